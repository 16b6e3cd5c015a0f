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
    for text in
        ["| SpellDescription$ CARDNAME deals 2 damage to any target.", "\nOracle:Cinder deals 2 damage to any target."]
    {
        let conversion = convert(instant(&format!("{BOLT} | Sparkle$ True {text}")));
        assert_eq!((only(&conversion).status, notes(only(&conversion))), (Status::Converted, vec![NoteKind::Fallback]));
        assert_has(&only(&conversion).reason, "`Sparkle`");
    }
}

#[test]
fn a_description_that_leaves_something_out_is_no_fallback() {
    let source = instant(&format!(
        "{BOLT} | SubAbility$ Draw | SpellDescription$ CARDNAME deals 2 damage to any target.\nSVar:Draw:DB$ Draw | Sparkle$ True"
    ));
    assert_has(&convert(&source).files["unfinished/cards.card"], "Todo: SVar:Draw:DB$ Draw | Sparkle$ True");
}

#[test]
fn the_script_wins_a_disagreement_which_is_reported() {
    for text in
        ["| SpellDescription$ CARDNAME deals 3 damage to any target.", "\nOracle:Cinder deals 3 damage to any target."]
    {
        let conversion = convert(instant(&format!("{BOLT} {text}")));
        assert_has(&conversion.files["cards.card"], "deals 2 damage");
        assert_eq!(notes(only(&conversion)), [NoteKind::Disagreement]);
        assert_eq!(notes(only(&convert(instant(&format!("{BOLT} {}", text.replace('3', "2")))))), []);
    }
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
