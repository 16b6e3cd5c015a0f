//! Forge's per-card scripts.

use cardwright_convert::{NoteKind, Status};

use crate::{assert_has, convert, notes, only, reason, script, statuses, zip};

fn creature(lines: &str) -> String {
    format!(
        "Name:Ember Pup\nManaCost:1 R\nTypes:Creature Dog\nText:no text\nPT:2/1\n{lines}\nSVar:Rarity:Common\nEnd\n"
    )
}

fn instant(lines: &str) -> String {
    format!("Name:Cinder\nManaCost:R\nTypes:Instant\n{lines}\n")
}

const BOLT: &str = "A:SP$ DealDamage | Cost$ R | Tgt$ TgtCP | NumDmg$ 2";

#[test]
fn scripts_are_translated_without_their_descriptions() {
    for (source, expected) in [
        (instant(BOLT), "Spell\nTarget: any target\nResolve: this deals 2 damage to target\n"),
        (
            instant(
                "A:SP$ Destroy | Cost$ R Sac<1/Land> | ValidTgts$ Artifact | SubAbility$ SVar=Gain\nSVar:Gain:DB$GainLife | Defined$ TargetedController | LifeAmount$ 3",
            ),
            "Cost: sacrifice a land\nTarget: artifact\nResolve: destroy target\nResolve: target's controller gains 3 life",
        ),
        (
            instant("A:SP$ Counter | Cost$ R | TargetType$ Spell | ValidTgts$ Card | UnlessCost$ 1"),
            "Resolve: counter target unless target's controller pays 1",
        ),
        (
            instant(&format!("{BOLT}\nA:SP$ DealDamage | Cost$ 3 R | Tgt$ TgtCP | NumDmg$ 2 | Flashback$ True")),
            "Flashback 3 R\nSpell",
        ),
        (
            creature(
                "A:AB$ ChangeZone | Cost$ 2 B | ActivationZone$ Graveyard | Origin$ Graveyard | Destination$ Hand | SorcerySpeed$ True",
            ),
            "Zone: graveyard\nOnly: as a sorcery\nCost: 2 B\nResolve: return this to your hand",
        ),
        (
            creature(
                "T:Mode$ ChangesZone | Origin$ Battlefield | Destination$ Graveyard | ValidCard$ Creature.Other+YouCtrl | OptionalDecider$ You | Execute$ Make\n\
                SVar:Make:AB$ Token | Cost$ 0 | TokenAmount$ 2 | TokenName$ Spirit | TokenTypes$ Creature,Spirit | TokenColors$ White | TokenPower$ 1 | TokenToughness$ 1 | TokenKeywords$ Flying",
            ),
            "Trigger: another creature you control dies\nResolve: you may create 2 1/1 white Spirit creature tokens with flying",
        ),
        (
            creature(
                "S:Mode$ Continuous | Affected$ Card.Self | AddPower$ 2 | AddKeyword$ HIDDEN CARDNAME can't block. | IsPresent$ Swamp.YouCtrl",
            ),
            "If: you control a Swamp\nEffect: this gets +2/+0\nEffect: this can't block",
        ),
        (
            creature(
                "S:Mode$ Continuous | Affected$ Creature.Sliver | AddAbility$ Regen\nSVar:Regen:AB$ Regenerate | Cost$ 2",
            ),
            "Effect: Sliver creatures have:\n  Activated Ability\n  Cost: 2\n  Resolve: regenerate this",
        ),
    ] {
        assert_has(&script(source), expected);
    }
}

#[test]
fn a_defined_size_is_the_whole_number() {
    let lines =
        "S:Mode$ Continuous | CharacteristicDefining$ True | SetPower$ X | SetToughness$ X\nSVar:X:Count$YourLifeTotal";
    assert_has(&script(creature(lines).replace("2/1", "*/*")), "Effect: * is your life total\n");
    let more = creature(&format!("{lines}/Plus.1")).replace("2/1", "1+*/1+*");
    assert_has(&script(more), "1+*/1+*\nStatic Ability\nEffect: this's power is your life total plus 1\n");
}

#[test]
fn a_planeswalker_is_legendary_and_its_free_ability_costs_loyalty() {
    let source =
        "Name:Ash\nManaCost:3 R\nTypes:Planeswalker Chandra\nLoyalty:3\nA:AB$ Draw | Cost$ 0 | Planeswalker$ True";
    assert_has(&script(source), "Legendary Planeswalker Chandra\nLoyalty: 3\nActivated Ability\nCost: [0]\n");
}

#[test]
fn an_unknown_key_is_never_ignored() {
    assert_has(&reason(instant(&format!("{BOLT} | Sparkle$ True"))), "unknown `DealDamage` key `Sparkle`");
    assert_has(&reason(instant("A:SP$ DealDamage | Cost$ R | Tgt$ TgtCP | NumDgm$ 2")), "did you mean `NumDmg`?");
    assert_has(&reason(creature("Sparkle:yes")), "unknown line `Sparkle`");
    assert_has(
        &reason(creature("A:AB$ Draw | Cost$ T | SubAbility$ Loop\nSVar:Loop:DB$ Draw | SubAbility$ Loop")),
        "without end",
    );
}

#[test]
fn a_script_that_is_beyond_us_falls_back_on_its_text_and_says_so() {
    for (source, cause) in [
        (
            format!("{BOLT} | Sparkle$ True | SpellDescription$ CARDNAME deals 2 damage to any target. Scry 1."),
            "`Sparkle`",
        ),
        (format!("{BOLT} | Sparkle$ True\nOracle:Cinder deals 2 damage to any target."), "`Sparkle`"),
        ("A:SP$ Glitter | Cost$ R | Sparkle$ 2 | SpellDescription$ Scry 2.".into(), "`Glitter`"),
    ] {
        let conversion = convert(instant(&source));
        assert_eq!((only(&conversion).status, notes(only(&conversion))), (Status::Converted, vec![NoteKind::Fallback]));
        assert_has(&only(&conversion).reason, cause);
    }
}

#[test]
fn a_description_that_says_nothing_of_an_unknown_key_is_no_fallback() {
    let described = "SpellDescription$ CARDNAME deals 2 damage to any target.";
    let silent = format!("{BOLT} | Sparkle$ True | {described}");
    assert_has(&reason(instant(&silent)), "key `Sparkle`: (and otherwise: its description says nothing of that)");
    // Here the script fails before it comes to the key.
    assert_has(&reason(instant(&format!("{BOLT} | TargetMax$ Y | Sparkle$ True | {described}"))), "number of targets");
    // A second spell that only looks like the first is not its flashback.
    reason(instant(&format!("{BOLT}\nA:SP$ DealDamage | Cost$ 3 R | Tgt$ TgtCP | NumDmg$ 4 | Flashback$ True")));
    assert_has(&script(instant(&format!("{BOLT} | NoPrevention$ True | {described}"))), "damage can't be prevented");
}

#[test]
fn an_x_that_forge_works_out_from_the_target_is_not_left_free() {
    let source = "A:AB$ Destroy | Cost$ X | ValidTgts$ Artifact | SpellDescription$ Destroy target artifact with converted \
        mana cost X.\nSVar:X:Targeted$CardManaCost";
    assert_has(&script(creature(source)), "Target: artifact with mana value X\n");
}

#[test]
fn a_text_line_that_a_script_already_does_takes_effect_once() {
    let source = "Name:Frost\nManaCost:U\nTypes:Enchantment Aura\nText:When enchanted creature is dealt damage, destroy it.\n\
        K:Enchant creature\nS:Mode$ Continuous | Affected$ Creature.EnchantedBy | AddKeyword$ Defender & HIDDEN When CARDNAME \
        is dealt damage, destroy it. | Description$ Enchanted creature has defender.";
    assert_eq!(script(source).matches("destroy").count(), 1);
}

#[test]
fn a_text_line_is_no_repeat_of_another_kind_of_ability_with_its_words() {
    let source = "Name:Dry Well\nManaCost:2 B\nTypes:Enchantment\nText:Players can't gain life.\n\
        T:Mode$ SpellCast | TargetsValid$ Card.Self | Execute$ Drain | TriggerDescription$ Whenever CARDNAME becomes \
        the target of a spell, that spell's controller loses 2 life.\n\
        SVar:Drain:AB$LoseLife | Cost$ 0 | Defined$ TriggeredPlayer | LifeAmount$ 2\n";
    assert_has(&script(source), "Effect: players can't gain life");
}

#[test]
fn a_repeat_of_a_spell_can_be_its_kicker_or_alternative_cost() {
    let kicked = format!(
        "{BOLT} | SpellDescription$ CARDNAME deals 2 damage to any target. If CARDNAME was kicked, it deals 3 damage instead.\n\
        A:SP$ DealDamage | Cost$ 2 R | Tgt$ TgtCP | NumDmg$ 3 | SpellDescription$ Kicker 2"
    );
    assert_has(&script(instant(&kicked)), "Kicker 2\nSpell\nTarget: any target\nResolve: if this was kicked");
    let free = "A:SP$ Draw | Cost$ R | SpellDescription$ Draw a card.\n\
        A:SP$ Draw | Cost$ PayLife<3> | SpellDescription$ You may pay 3 life rather than pay CARDNAME's mana cost.";
    assert_has(&script(instant(free)), "Alternative Cost: pay 3 life\nSpell\nResolve: draw a card\n");
}

#[test]
fn todays_keys_are_translated_without_their_descriptions() {
    for (lines, expected) in [
        ("K:Protection:Artifact:artifacts\nK:Ward:2\nDeckHints:Type$Dog", "Protection from artifacts\nWard 2\n"),
        (
            "S:Mode$ CantAttack,CantBlock | ValidCard$ Card.Self",
            "Effect: this can't attack\nEffect: this can't block\n",
        ),
        (
            "S:Mode$ CantBlockBy | ValidAttacker$ Creature.Self | ValidBlocker$ Wall",
            "Effect: this can't be blocked by Walls\n",
        ),
        (
            "S:Mode$ ReduceCost | ValidCard$ Dog | Type$ Spell | Activator$ You | Amount$ 1",
            "Effect: Dog spells you cast cost 1 less\n",
        ),
        (
            "S:Mode$ Continuous | Affected$ Card.Self | AddKeyword$ First Strike | Condition$ PlayerTurn",
            "If: it is your turn\nEffect: this has first strike\n",
        ),
        (
            "R:Event$ Moved | ValidCard$ Card.Self | Destination$ Battlefield | ReplaceWith$ Rest | ReplacementResult$ Updated\n\
            SVar:Rest:DB$ Tap | Defined$ Self | ETB$ True",
            "Effect: this enters tapped\n",
        ),
        (
            "A:AB$ ChangeZone | Cost$ T | ValidTgts$ Land | Origin$ Battlefield | Destination$ Exile | Duration$ UntilHostLeavesPlay",
            "Resolve: exile target until this leaves the battlefield\n",
        ),
        (
            "A:AB$ Charm | Cost$ T | Choices$ Spy,Clue | MinCharmNum$ 1 | CharmNum$ 2\nSVar:Spy:DB$ Surveil | Amount$ 2\nSVar:Clue:DB$ Investigate",
            "Choose: 1 or 2\n- Resolve: surveil 2\n- Resolve: investigate\n",
        ),
    ] {
        assert_has(&script(creature(lines)), expected);
    }
    let saga = "Name:Tale\nManaCost:2W 2W\nTypes:Enchantment Saga\nK:Chapter:3:Life,Life,Card\n\
        SVar:Life:DB$ GainLife | LifeAmount$ 2\nSVar:Card:DB$ Draw\nOracle:";
    assert_has(&script(saga), "Tale\n2/W 2/W\nEnchantment Saga\nChapters 3\n");
    assert_has(
        &script(saga),
        "Trigger: this reaches chapter 1\nTrigger: this reaches chapter 2\nResolve: you gain 2 life\n",
    );
}

#[test]
fn another_wording_is_no_disagreement() {
    let source = "T:Mode$ ChangesZone | Origin$ Battlefield | Destination$ Graveyard | ValidCard$ Creature.YouCtrl | Execute$ Drain \
        | TriggerDescription$ Whenever a creature is put into your graveyard from the battlefield, each other player loses 1 life.\n\
        SVar:Drain:DB$ LoseLife | Defined$ Opponent | LifeAmount$ 1";
    assert_eq!(notes(only(&convert(creature(source)))), []);
    assert_eq!(notes(only(&convert(creature(&source.replace("Creature.", "Dog."))))), [NoteKind::Disagreement]);
}

#[test]
fn a_description_that_leaves_something_out_is_no_fallback() {
    let source = instant(&format!(
        "{BOLT} | SubAbility$ Draw | SpellDescription$ CARDNAME deals 2 damage to any target.\nSVar:Draw:DB$ Draw | Sparkle$ True"
    ));
    assert_has(&convert(&source).files["unfinished/cards.card"], "Todo: SVar:Draw:DB$ Draw | Sparkle$ True");
}

#[test]
fn a_card_is_what_its_oracle_line_says() {
    let source = instant(&format!("{BOLT}\nOracle:Cinder deals 3 damage to any target."));
    assert_has(&script(&source), "deals 3 damage");
    assert_eq!(notes(only(&convert(&source))), [NoteKind::Disagreement]);
    assert_eq!(notes(only(&convert(source.replace('3', "2")))), []);

    let unread = reason(instant(&format!("{BOLT}\nOracle:Cinder deals 2 damage to any target, twice over.")));
    assert_has(&unread, "cannot read");
    assert_has(&unread, "Resolve: this deals 2 damage to target");
}

#[test]
fn a_script_that_its_description_contradicts_is_unfinished() {
    let source = instant(&format!("{BOLT} | SpellDescription$ CARDNAME deals 3 damage to any target."));
    assert_has(&reason(&source), "the text says `Resolve: this deals 3 damage to target`; the script says");
    assert_eq!(notes(only(&convert(&source))), [NoteKind::Disagreement]);
    assert_eq!(notes(only(&convert(source.replace('3', "2")))), []);
}

#[test]
fn what_only_forge_can_work_out_is_not_taken_at_its_word() {
    for lines in [
        "A:AB$ GainLife | Cost$ T | LifeAmount$ AFLifeLost\nSVar:AFLifeLost:Number$0",
        "A:AB$ Draw | Cost$ AddCounter<1/M1M1/Creature.YouCtrl/a creature you control>",
        "A:AB$ Draw | Cost$ SubCounter<1/TIME/Permanent.YouCtrl/a permanent you control>",
        "A:AB$ PutCounter | Cost$ T | ValidTgts$ Permanent | CounterType$ ExistingCounter",
    ] {
        reason(creature(lines));
    }
    let aura = "Name:Moss\nManaCost:G\nTypes:Enchantment Aura\nK:Enchant:Permanent\n\
        S:Mode$ Continuous | Affected$ Creature.EnchantedBy | AddKeyword$ Shroud\n";
    assert_has(&reason(aura), "a condition on what an Aura enchants");
    assert_has(&script(aura.replace("Creature.", "Permanent.")), "Effect: enchanted permanent has shroud");
}

#[test]
fn todays_layout_is_read() {
    let source = "Name:Flint\nManaCost:R\nTypes:Instant\nA:SP$ DealDamage | ValidTgts$ Any | NumDmg$ 1\nAlternateMode:Split\n\
        Oracle:Flint deals 1 damage to any target.\n\nALTERNATE\n\nName:Steel\nManaCost:W\nTypes:Instant\n\
        A:SP$ Charm | Choices$ Life,Card\nSVar:Life:DB$ GainLife | LifeAmount$ 2\nSVar:Card:DB$ Draw\nAI:RemoveDeck:All\n\
        Oracle:Choose one —\\n• You gain 2 life.\\n• Draw a card.\n";
    assert_eq!((only(&convert(source)).name.as_str(), notes(only(&convert(source)))), ("Flint // Steel", vec![]));
    assert_has(
        &script(source),
        "// Steel\nW\nInstant\nSpell\nChoose: 1\n- Resolve: you gain 2 life\n- Resolve: draw a card\n",
    );
}

#[test]
fn a_vanilla_back_face_does_not_stop_the_fallback() {
    let source = "Name:Pup\nManaCost:R\nTypes:Creature Dog\nPT:1/1\nA:AB$ Glitter | Cost$ R\nAlternateMode:DoubleFaced\n\
        Oracle:{R}: Transform Pup.\n\nALTERNATE\n\nName:Hound\nManaCost:no cost\nColors:red\nTypes:Creature Dog\nPT:3/3\nOracle:\n";
    assert_has(&script(source), "Resolve: transform this\n// Hound\nno cost\nCreature Dog\n3/3\nColor: red\n");
}

#[test]
fn a_zip_is_read_file_by_file() {
    let files = [
        ("c/cinder.txt", &*instant(BOLT)),
        ("e/ember_pup.txt", &creature("K:Haste")),
        ("notes.txt", "to do"),
        ("art.png", ""),
    ];
    let conversion = convert(zip(&files));
    assert_eq!(
        statuses(&conversion),
        [("Cinder", Status::Converted), ("Ember Pup", Status::Converted), ("notes.txt", Status::Failed)]
    );
    assert_eq!(conversion.report.cards[1].file.as_deref(), Some("e/ember_pup.txt"));
}

#[test]
fn an_opponent_who_stands_for_one_player_is_read_from_the_description() {
    let attack = |description: &str| {
        creature(&format!(
            "T:Mode$ Attacks | ValidCard$ Card.Self | Execute$ Tap | TriggerDescription$ {description}\n\
            SVar:Tap:AB$ Tap | Cost$ 0 | ValidTgts$ Creature.YouDontCtrl"
        ))
    };
    let tapping = |whose: &str| attack(&format!("Whenever CARDNAME attacks, tap target creature {whose} controls."));
    assert_has(&script(tapping("defending player")), "Target: creature defending player controls");
    assert_has(&script(tapping("an opponent")), "Target: creature an opponent controls");
    assert_has(&reason(tapping("the rudest player")), "right only with two players");
}
