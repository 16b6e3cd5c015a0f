//! The rules text that is written from a script.

use cardwright_driver::{RulesText, Source, compile, generated_text, standard_library};
use cardwright_dsl::vocabulary;
use cardwright_ir::AbilityKind;

const LIBRARY: &str = "Define Keyword: gleam (N: number)\nDefine Keyword: wait (N: number, price: cost)\n\
    Define Action: spy, spies (N: number)\nResolve: mill N cards\n";

/// The text of a card called Sample. `script` begins with its type line.
fn text_of(script: &str) -> String {
    let compilation = super::compiled(&format!("{LIBRARY}Sample\n1 G\n{script}\n"));
    let file = &compilation.files[0];
    generated_text(file.tree.cards().last().expect("a card"), &file.library).remove(0)
}

/// Each case is the lines of a block and, after ` => `, its text.
#[track_caller]
fn check(heading: &str, cases: &[&str]) {
    for case in cases {
        let (lines, text) = case.split_once(" => ").expect("a case has an arrow");
        assert_eq!(text_of(&format!("{heading}\n{lines}")), text);
    }
}

#[test]
fn a_target_is_described_where_it_is_first_used() {
    check(
        "Instant\nSpell",
        &[
            "Target: tapped creature\nResolve: destroy target creature => Destroy target tapped creature.",
            "Target: creature\nResolve: untap target\nResolve: target gets +1/+1 this turn => Untap target creature. It gets +1/+1 this turn.",
            "Target: up to 2 other creatures\nResolve: tap them => Tap up to two other target creatures.",
            "Target: 2 lands\nResolve: return target to its owner's hand => Return two target lands to their owners' hands.",
            "Target: player\nResolve: target mills 2 cards\nResolve: target spies 1 => Target player mills two cards. That player spies 1.",
            "Target: creature you control as ally\nTarget: any target as foe\nResolve: ally deals damage equal to its power to foe \
         => Target creature you control deals damage equal to its power to any target.",
            "Target: creature you control\nResolve: you gain life equal to target's power => You gain life equal to the power of target creature you control.",
            "Target: land\nResolve: draw a card => Draw a card. Choose target land.",
        ],
    );
}

#[test]
fn a_pronoun_is_worded_by_what_the_checker_takes_it_for() {
    check(
        "Instant\nSpell",
        &[
            "Target: creature\nResolve: you gain life equal to its power\nResolve: destroy target \
         => You gain life equal to target creature's power. Destroy it.",
            "Target: creature as prey\nTarget: player as foe\nResolve: tap it\nResolve: they draw a card \
         => Tap target creature. Target player draws a card.",
            "Target: player\nResolve: exile all cards from (target's hand and target's graveyard) \
         => Exile all cards from target player's hand and graveyard.",
            "Target: opponent\nResolve: target reveals their hand\nResolve: draw a card for each Elf card among it \
         => Target opponent reveals their hand. Draw a card for each Elf card from among it.",
            "Resolve: Elves get +1/+1 for each charge counter on it until end of turn \
         => Elves get +1/+1 until end of turn for each charge counter on them.",
            "Resolve: create 2 1/1 green Elf creature tokens with:\n  Flying\nResolve: they gain haste until end of turn \
         => Create two 1/1 green Elf creature tokens with flying. They gain haste until end of turn.",
            "Target: 2 lands\nResolve: untap target\nResolve: exile it => Untap two target lands. Exile them.",
            "Target: 2 creatures\nResolve: untap target\nResolve: they gain haste until end of turn \
         => Untap two target creatures. They gain haste until end of turn.",
        ],
    );
    check(
        "Artifact\nTriggered Ability\nTrigger: a creature attacks",
        &["Target: player\nResolve: tap it\nResolve: they lose 1 life \
        => Whenever a creature attacks, tap it. Target player loses 1 life."],
    );
}

#[test]
fn a_mode_of_a_definition_describes_its_target() {
    let script = "Define Keyword: meddle (N: number)\nActivated Ability\nCost: 1\nChoose: 1\n\
        - Target: up to N lands\n  Resolve: tap them\n- Target: player\n  Resolve: target mills N cards\n\n\
        Sample\n1\nArtifact\nMeddle 2\n";
    let compilation = compile(vec![Source::new("set.card", script)], standard_library(), RulesText::Oracle);
    let card = compilation.into_card_set().cards.remove(0);
    let AbilityKind::Activated(ability) = &card.abilities[0].kind else { panic!("no activated ability") };
    let texts: Vec<&str> = ability.body.modes.iter().map(|mode| mode.text.as_str()).collect();
    assert_eq!(texts, ["Tap up to X target lands.", "Target player mills X cards."]);
}

#[test]
fn numbers_are_words_except_for_damage_and_life() {
    check(
        "Sorcery\nSpell",
        &[
            "Resolve: draw 2 cards\nResolve: lose 2 life => Draw two cards. You lose 2 life.",
            "Resolve: create 1 8/8 green Ape creature token => Create an 8/8 green Ape creature token.",
            "Resolve: destroy all creatures as N\nResolve: gain N life => Destroy all creatures. You gain life equal to the number of creatures destroyed this way.",
            "Resolve: each player loses X life where X is the number of Elves => Each player loses X life, where X is the number of Elves.",
        ],
    );
}

#[test]
fn a_block_of_steps_is_one_sentence() {
    check(
        "Sorcery\nSpell",
        &[
            "Resolve: for each player:\n  they discard their hand\n  they draw 7 cards => Each player discards their hand, then draws seven cards.",
            "Resolve: you may:\n  pay 2\n  sacrifice a land\nResolve: if you do, draw a card => You may pay {2} and sacrifice a land. If you do, draw a card.",
            "Resolve: this turn:\n  Triggered Ability\n  Trigger: a creature blocks\n  Resolve: tap it => Whenever a creature blocks this turn, tap it.",
            "Cost: discard a card\nChoose: 1 or 2\n- Target: land\n  Resolve: tap target\n- Resolve: draw a card \
         => As an additional cost to cast this spell, discard a card.\nChoose one or both —\n• Tap target land.\n• Draw a card.",
        ],
    );
}

#[test]
fn abilities_have_their_costs_triggers_and_limits() {
    check(
        "Creature Elf\n1/1",
        &[
            "Activated Ability\nOnly: as a sorcery\nCost: 2 G/W, tap, sacrifice this\nResolve: add C => {2}{G/W}, {T}, Sacrifice this creature: Add {C}. Activate only as a sorcery.",
            "Activated Ability\nZone: graveyard\nCost: 2\nResolve: return this to your hand => {2}: Return this card from your graveyard to your hand.",
            "Triggered Ability\nTrigger: beginning of your combat\nIf: this is tapped\nResolve: untap this => At the beginning of combat on your turn, if this creature is tapped, untap it.",
            "Triggered Ability\nTrigger: this reaches chapter 1\nTrigger: this reaches chapter 2\nResolve: draw a card => I, II — Draw a card.",
            "Static Ability\nIf: this has 2 or more level counters\nEffect: this has base size 3/3\nEffect: this has:\n  Flying => LEVEL 2+\n3/3\nFlying",
            "Replacement Ability\nEvent: this would die\nInstead: exile this => If this creature would die, exile it instead.",
            "Static Ability\nEffect: lands have:\n  Activated Ability\n  Cost: sacrifice this\n  Resolve: untap the granter => Lands have \"Sacrifice this land: Untap Sample.\"",
        ],
    );
}

#[test]
fn a_keyword_is_written_by_the_types_of_its_parameters() {
    check(
        "Creature Elf\n1/1",
        &[
            "Flying, gleam 2, ward 2 => Flying, gleam 2\nWard {2}",
            "Protection from red, protection from blue, landwalk Swamp => Protection from red and from blue, swampwalk",
            "Ward 1, pay 2 life => Ward—{1}, Pay 2 life.",
            "Wait 3, 1 G => Wait 3—{1}{G}",
        ],
    );
}

#[test]
fn no_example_of_the_vocabulary_is_left_in_script() {
    for entry in vocabulary::entries()
        .filter(|entry| !entry.example.starts_with("Define") && entry.example.contains("Resolve: "))
    {
        let heading = if entry.example.starts_with("Trigger: ") { "Triggered Ability" } else { "Spell" };
        let heading = if entry.example.contains("\nSpell\n") { String::new() } else { format!("{heading}\n") };
        let text = text_of(&format!("Sorcery\n{heading}{}", entry.example));
        // Oracle has these too.
        let plain = text.replace("any target", "it").replace("could target", "could").replace("(Leads to", "Leads to");
        let is_script = ["(", "this's", " target.", "  ", " ."].iter().any(|remnant| plain.contains(remnant));
        assert!(text.starts_with(char::is_uppercase) && text.contains('.') && !is_script, "{}: {text}", entry.example);
    }
}

#[test]
fn a_loop_over_players_is_what_each_of_them_does() {
    check(
        "Sorcery\nSpell",
        &[
            "Resolve: for each opponent:\n  they discard a card unless they pay 2 => Each opponent discards a card unless that player pays {2}.",
            "Target: land your opponent controls\nResolve: for each opponent:\n  tap target => For each opponent, tap target land that player controls.",
            "Resolve: for each player:\n  they choose a land they control as kept\n  destroy all lands they control other than kept \
         => Each player chooses a land they control. Destroy the rest.",
        ],
    );
}

#[test]
fn rules_are_worded_as_oracle_has_them() {
    check(
        "Creature Elf\n1/1",
        &[
            "Replacement Ability\nEvent: this would enter\nInstead: sacrifice a land\nInstead: if you do, proceed \
         => If this creature would enter, sacrifice a land instead. If you do, put this creature onto the battlefield.",
            "Static Ability\nEffect: abilities of an Elf trigger again for (a creature dies) \
         => If a creature dying causes a triggered ability of an Elf to trigger, that ability triggers an additional time.",
            "Activated Ability\nCost: 5\nHow: discounted by 2 times the number of Elves\nResolve: draw a card \
         => {5}: Draw a card. This ability costs {2} less to activate for each Elf.",
            "Triggered Ability\nTrigger: this attacks provided (you control an Island)\nResolve: draw a card \
         => Whenever this creature attacks while you control an Island, draw a card.",
            "Static Ability\nEffect: permanents ignore the legend rule => The \"legend rule\" doesn't apply.",
            "Activated Ability\nCost: 1\nResolve: if the number of times (this ability resolved this turn) is 2, draw a card \
         => {1}: If this is the second time this ability has resolved this turn, draw a card.",
        ],
    );
}

#[test]
fn a_pronoun_keeps_its_number_past_a_condition() {
    check(
        "Creature Elf\n1/1\nTriggered Ability\nTrigger: this attacks",
        &["If: you control no other creatures\nResolve: it gets +2/+0 until end of combat => \
        Whenever this creature attacks, if you control no other creatures, it gets +2/+0 until end of combat."],
    );
}

#[test]
fn designations_votes_and_turns_are_worded_as_oracle_has_them() {
    check(
        "Sorcery\nSpell",
        &[
            "Resolve: take the initiative if you aren't monarch => You take the initiative if you're not the monarch.",
            "Resolve: if there are no monarch players, tap each creature an initiative-holding player controls \
         => If there is no monarch, tap each creature the player who has the initiative controls.",
            "Resolve: if your dungeon count is 1 or more, draw cards equal to your dungeon count \
         => If you've completed a dungeon, draw cards equal to the number of dungeons you've completed.",
            "Resolve: call a vote on \"feast\" or \"study\"\nResolve: you gain (2 times the vote count of \"feast\") life\n\
         Resolve: draw a card if the vote count of \"study\" is greater than or equal to the vote count of \"feast\" \
         => Starting with you, each player votes for feast or study. You gain 2 life for each feast vote. \
         Draw a card if study gets more votes or the vote is tied.",
            "Target: Elf\nResolve: call a vote on \"nap\" or \"toil\"\n\
         Resolve: if the vote count of \"nap\" is greater than the vote count of \"toil\", tap target \
         => Choose target Elf. Starting with you, each player votes for nap or toil. If nap gets more votes, tap it.",
            "Resolve: call a vote on all lands\nResolve: tap them \
         => Starting with you, each player votes for a land. Tap each permanent with the most votes or tied for most votes.",
            "Resolve: each player starting with you sacrifices a land => Starting with you, each player sacrifices a land.",
            "Target: opponent\nResolve: control the next turn of target => You control target opponent during that player's next turn.",
            "Target: Elf\nResolve: target stays goaded for the rest of the game => Target Elf is goaded for the rest of the game.",
            "Target: any number of lands an opponent controls with different controllers\nResolve: for each of target as prey:\n  tap prey \
         => For each opponent, tap up to one target land that player controls.",
            "Resolve: descend into \"Cellar\" with:\n  Triggered Ability\n  Trigger: you reach room \"Vault\"\n  Resolve: draw a card \
         => Venture into Cellar with \"Vault — Draw a card.\"",
        ],
    );
}

#[test]
fn commanders_and_cards_outside_the_game_are_worded_as_oracle_has_them() {
    check(
        "Creature Elf\n1/1",
        &[
            "Partner with card named \"Mate\", father and son, choose a background \
         => Partner with Mate\nPartner—Father & son\nChoose a Background",
            "Activated Ability\nCost: pay life equal to your color identity size\nResolve: add 1 mana of any color in your color identity \
         => Pay life equal to the number of colors in your commanders' color identity: \
         Add one mana of any color in your commander's color identity.",
            "Activated Ability\nCost: 1\nResolve: put a commander card you own from the command zone into your hand \
         => {1}: Put your commander from the command zone into your hand.",
            "Activated Ability\nCost: 1\nResolve: put an Elf card from your sideboard into your hand \
         => {1}: Put an Elf card you own from outside the game into your hand.",
            "Static Ability\nZone: command zone\nEffect: Elves get +1/+0 for each of your commander cast count \
         => As long as this card is in the command zone, Elves get +1/+0 for each time you've cast a commander from the command zone this game.",
            "Static Ability\nEffect: you get an additional vote => While voting, you get an additional vote.",
            "Activated Ability\nHow: as a companion\nIf: there are no non-(Elf) creature cards in your starting deck\nCost: 3\n\
         Resolve: put this into your hand => Companion — Each creature card in your starting deck is an Elf.",
        ],
    );
}

#[test]
fn two_amounts_never_share_a_letter() {
    check(
        "Instant\nSpell",
        &[
            "Resolve: if you control an Elf:\n  note your life total as N\n  note the number of Elves as M\n  draw a card if N is greater than M \
         => If you control an Elf, draw a card if X is greater than Y, where X is your life total and Y is the number of Elves.",
            "Target: up to (the number of Elves) creatures\nResolve: target gets +X/+X until end of turn where X is the number of Elves \
         => Up to X target creatures each get +X/+X until end of turn, where X is the number of Elves.",
        ],
    );
}

#[test]
fn players_that_a_loop_notes_go_by_their_name() {
    let text = text_of(
        "Enchantment\nTriggered Ability\nTrigger: this enters\nResolve: for each player as voter:\n  \
        note voter as hosts if voter controls an Elf\nStatic Ability\nEffect: creatures controlled by hosts get +1/+0",
    );
    assert!(text.contains("note that player as hosts"), "{text}");
    assert!(text.ends_with("Creatures controlled by the players noted as hosts get +1/+0."), "{text}");
}

#[test]
fn a_granted_ability_does_not_call_its_holder_by_the_granters_name() {
    let script = "Sample\nG\nInstant\nSpell\nTarget: creature\nResolve: target gains until end of turn:\n  \
        Activated Ability\n  Cost: 1\n  Resolve: untap this\n";
    let set = compile(vec![Source::new("sample.card", script)], standard_library(), RulesText::Oracle).into_card_set();
    let granted = set.cards[0].abilities.iter().find(|it| matches!(it.kind, AbilityKind::Activated(_))).unwrap();
    assert_eq!(granted.text, "{1}: Untap this permanent.");
}
