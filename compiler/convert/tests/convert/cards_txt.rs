//! Forge's `cards.txt`.

use cardwright_convert::{NoteKind, Status};

use crate::{assert_has, convert, notes, only, reason, script, statuses};

fn creature(text: &str, lines: &str) -> String {
    format!("Ember Pup\n1 R\nCreature Dog\n{text}\n2/1\n{lines}\n\nEnd")
}

fn sorcery(text: &str, lines: &str) -> String {
    format!("Cinder Rain\n1 R\nSorcery\n{text}\n{lines}\n\nEnd")
}

fn aura(text: &str, lines: &str) -> String {
    format!("Warm Coat\nR\nEnchantment Aura\n{text}\nEnchant creature\n{lines}\n\nEnd")
}

#[test]
fn each_family_of_a_permanent_is_translated() {
    for (line, expected) in [
        ("First Strike", "First strike"),
        ("Cycling:2", "Cycling 2"),
        ("SVar:Evoke:R", "Evoke R"),
        ("This creature can block as though it had flying.", "Reach"),
        ("tap: add 1 G", "Cost: tap\nResolve: add C G"),
        ("WU,tap: add WW", "Cost: W/U, tap\nResolve: add W W"),
        ("paintap:1:B", "Resolve: add B\nResolve: this deals 1 damage to you"),
        ("RegenerateMe:G", "Cost: G\nResolve: regenerate this"),
        ("PTPump R:+1/+0", "Cost: R\nResolve: this gets +1/+0 until end of turn"),
        (
            "abPumpTgtC T Sac-Land:+1/+1/Trample",
            "Cost: tap, sacrifice a land\nTarget: creature\nResolve: target gets +1/+1 and gains trample",
        ),
        ("abDamageTgtC2:1", "Cost: 2\nTarget: creature\nResolve: this deals 1 damage to target"),
        ("abDamageTgtP SubCounter<P1P1/2>:1", "Cost: remove 2 +1/+1 counters from this"),
        ("abDrawCardsTgt T:2:Drawback$TgtDiscard/1", "Resolve: target draws 2 cards\nResolve: target discards a card"),
        ("etbDestroyTgtMay:Artifact,Land.nonBasic", "Resolve: you may destroy target"),
        ("SearchRebel:3", "for a Rebel permanent card with mana value 2 or less"),
        ("SearchMerc:3", "for a Mercenary permanent card with mana value 3 or less"),
        (
            "Spike 2",
            "Effect: this enters with 2 +1/+1 counters\nActivated Ability\nCost: 2, remove a +1/+1 counter from this",
        ),
        ("HandSize - 2 Opponent", "Effect: each opponent's maximum hand size is reduced by 2"),
        ("CostChange:All:More:1:Spell:All:Creature:NonType", "Effect: noncreature spells cost 1 more"),
        (
            "At the beginning of your upkeep, sacrifice CARDNAME unless you pay:G G",
            "Resolve: sacrifice this unless you pay G G",
        ),
        ("StaticEffect:Play:All Permanents:PTBonus/-1/-1:NonColor.black:", "Effect: nonblack creatures get -1/-1"),
        (
            "WheneverKeyword:Attacks:Self:Play:DrawCards/1:ControllingPlayer_Self:ASAP:PayMana/1:No Special Condition:Pup's trick",
            "Trigger: this attacks\nResolve: you may pay 1",
        ),
    ] {
        assert_has(&script(creature("no text", line)), expected);
    }
}

#[test]
fn each_family_of_a_spell_is_translated() {
    for (lines, expected) in [
        ("spDamageCP:2", "Target: any target\nResolve: this deals 2 damage to target"),
        ("spDamageTgtC:3:Drawback$DamageTgt/1", "Resolve: this deals 1 damage to target's controller"),
        ("spDamageAll:Player,Creature.withoutFlying:2", "to each player and each creature without flying"),
        ("spDestroyAll:Creature:NoRegen", "Resolve: destroy all creatures without regeneration"),
        ("spBounceTgt:Enchantment:Exile", "Resolve: exile target"),
        ("spDrawCards:3:Discard/1/AtRandom", "Resolve: draw 3 cards\nResolve: discard a card at random"),
        ("spGainLife:X\nSVar:X:Count$TypeYouCtrl.Mountain/Times.2", "2 times"),
        ("spDamageTgtP:X\nSVar:X:Count$Threshold.5.3", "7 or more cards in your graveyard"),
        ("spRaiseDead:2/Some", "Target: up to 2 creature cards in your graveyard"),
        (
            "spTutor:Land.Basic:TopOfLibrary",
            "Resolve: reveal it\nResolve: shuffle\nResolve: put it on top of your library",
        ),
        (
            "spCounter:Spell:Color(red,green):Exile:CC-LoseLife(2)",
            "Target: red or green spell\nResolve: counter target into exile",
        ),
        ("spPumpTgtCurse:-2/-0\nScry 2", "Resolve: target gets -2/-0 until end of turn\nResolve: scry 2"),
    ] {
        assert_has(&script(sorcery("no text", lines)), expected);
    }
}

#[test]
fn text_that_restates_a_script_takes_effect_once() {
    let count = |record: String, words: &str| script(record).matches(words).count();
    assert_eq!(count(sorcery("Destroy target artifact.", "spDestroyTgt:Artifact"), "destroy"), 1);
    assert_eq!(count(sorcery("Draw a card.", "spDamageCP:2\nCantrip\nDraw a card."), "draw a card"), 1);
    assert_eq!(count(creature("Reach", "This creature can block as though it had flying."), "each"), 1);
    let hunter = "When Ember Pup enters the battlefield, destroy target creature with power 4 or greater.";
    assert_eq!(count(creature(hunter, "etbDestroyTgt:Creature.powerGE4"), "destroy"), 1);
    assert_eq!(count(sorcery("no text", "spDrawCards:1:Draw a card. Proliferate.\nProliferate"), "proliferate"), 1);
    let affinity = "spDestroyTgt:Land\nCostChange:Player:Less:1:Self:All:All:Affinity/Artifact";
    assert_eq!(count(sorcery("Destroy target land.\\r\\nAffinity for artifacts", affinity), "ffinity"), 1);
    let both = script(aura(
        "Enchanted creature gets +2/+2.\\r\\nWhen CARDNAME enters the battlefield, draw a card.",
        "enPump:+2/+2",
    ));
    assert_eq!((both.matches("+2/+2").count(), both.matches("draw a card").count()), (1, 1));
}

#[test]
fn a_line_is_not_swallowed_by_a_text_with_the_same_words() {
    assert_has(
        &script(sorcery("Counter target spell.", "spCounter:Spell:None:Graveyard:None\nCARDNAME can't be countered.")),
        "can't be countered",
    );
    assert_has(&script(aura("Enchanted creature has shroud.", "Shroud\nenPump:Shroud")), "\nShroud\n");
    let upkeep = "At the beginning of your upkeep, you may pay 4. If you do, untap Ember Pup.";
    assert_has(&script(creature(upkeep, "CARDNAME doesn't untap during your untap step.")), "if you do, untap this");
    assert_has(
        &reason(sorcery("Destroy target creature.", "spDestroyTgt:Creature.Blue")),
        "leaves out part of its script",
    );
}

#[test]
fn a_text_line_can_hold_several_abilities() {
    let text = "When Ember Pup comes into play, draw a card. You gain 1 life. Other creatures you control get +1/+1.";
    assert_has(&script(creature(text, "Haste")), "Resolve: you gain 1 life\nStatic Ability\nEffect: other creatures");
    assert_has(
        &script(creature("Play this ability only once each turn.", "abPump R:+1/+0")),
        "Only: once each turn\nCost: R",
    );
}

#[test]
fn text_adds_to_a_script_that_it_does_not_restate() {
    assert_has(&script(sorcery("You gain 3 life.", "spDamageTgtCP:2")), "damage to target\nResolve: you gain 3 life");
}

#[test]
fn text_that_partly_restates_a_script_is_not_guessed_at() {
    assert_has(&reason(sorcery("Cinder Rain deals 3 damage to target creature.", "spDamageTgtC:2")), "partly restates");
}

#[test]
fn the_display_text_says_which_player_is_meant() {
    assert_has(&script(sorcery("no text", "spLoseLifeTgt:2:Target opponent loses 2 life.")), "Target: opponent");
}

#[test]
fn a_number_that_the_display_text_contradicts_is_not_kept() {
    let conversion = convert(sorcery("no text", "spLoseLifeTgt:2:Target player loses 3 life."));
    assert_eq!(only(&conversion).status, Status::Unfinished);
    assert_eq!(notes(only(&conversion)), [NoteKind::Disagreement]);
}

#[test]
fn a_misspelt_field_gets_a_suggestion_and_no_guess() {
    for (record, suggestion) in [
        (sorcery("Destroy target artifact.", "spDestroyTgt:Artfact"), "did you mean `Artifact`?"),
        (sorcery("no text", "spDestroyTgt:Creature.Nonblack"), "did you mean `nonBlack`?"),
        (sorcery("no text", "spDestroyTgt:Land:Drawback$DamgeTgtCtrlr/2"), "did you mean `DamageTgtCtrlr`?"),
        (sorcery("no text", "spDestroyTgt:Land:NoRegn"), "did you mean `NoRegen`?"),
        (sorcery("no text", "spDestoryTgt:Land"), "did you mean `spDestroyTgt`?"),
        (creature("no text", "Echo:2B"), "did you mean `2 B`?"),
        (creature("no text", "Flyng"), "did you mean `flying`?"),
    ] {
        assert_has(&reason(record), suggestion);
    }
}

#[test]
fn placeholders_and_markers_are_not_rules() {
    let starred =
        creature("Ember Pup's power and toughness are each equal to the number of Dogs you control.", "Landfall");
    assert_has(&script(starred), "Creature Dog\n*/*\n");
    assert_eq!(
        script("Grove\nG\nLand Forest\nno text\ntap: add G\nSVars:Rarity:Rare\n"),
        "Grove\nno cost\nLand Forest\n"
    );
    assert_has(
        &script("Fen\nno cost\nLand\n\ntap: add B\ntap: add G\n"),
        "Land\nActivated Ability\nCost: tap\nResolve: add B or G\n",
    );
}

#[test]
fn a_record_that_lacks_part_of_its_card_is_unfinished() {
    assert_has(&reason("Royal Assassin\n1 B B\nCreature Human Assassin\nno text\n1/1\n"), "lacks part of the card");
    assert_has(&reason(sorcery("no text", "Cycling:2")), "a spell that does nothing");
    assert_has(&reason("Old Sword\n2\nArtifact Equipment\nEquipped creature gets +1/+1.\n"), "no equip cost");
    assert_has(&reason(creature("(NOTE: \"Convoke\" is not implemented.)", "Haste")), "Convoke");
    script("Royal Assassin\n1 B B\nCreature Human Assassin\ntap: Destroy target tapped creature.\n1/1\n");
}

#[test]
fn unread_words_are_kept_beside_what_was_understood() {
    let conversion = convert(creature("Ember Pup frolics wildly.", "Haste"));
    assert_has(&conversion.files["unfinished/cards.card"], "2/1\nTodo: Ember Pup frolics wildly.\nHaste\n");
}

#[test]
fn a_broken_record_is_reported_with_its_line_and_the_rest_convert() {
    let file = b"Bear\r\n1 G\r\nCreature \x97 Bear\r\n \r\n2/2\n\nOops\nG\nCreature Elf\nno text\n\nBear\nG\nCreature Bear\nno text\n1/1\n\n\
        D\xe9j\xe0 Owl\nU\nCreature Bird\nno text\n1/1\nFlying\xa0";
    let conversion = convert(file);
    let expected = [
        ("Bear", Status::Converted),
        ("Oops", Status::Failed),
        ("Bear", Status::Failed),
        ("Déjà Owl", Status::Converted),
    ];
    assert_eq!(statuses(&conversion), expected);
    assert_has(&conversion.report.cards[1].reason, "line 7: a creature's fifth line should be its size");
    assert_has(&conversion.report.cards[2].reason, "line 12: duplicate name: another card at line 1");
    assert_has(&conversion.files["unfinished/failed.txt"], "Oops\nG\nCreature Elf\n");
    assert_has(&conversion.report.to_string(), "--oracle");
}
