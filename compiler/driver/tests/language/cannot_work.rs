//! Scripts that are understood, and have a part that never does anything.

use std::fmt::Write;

use cardwright_dsl::Code;

use crate::{compiled, drawn};

const WOLF: &str = "Creature Wolf\n2/2";
const BACK: &str = "// Far Side\nno cost\nCreature Wolf\n3/3";

/// A type line, some lines that cannot work, and the words to change in them so that they do.
const CASES: &[(&str, &str, (&str, &str))] = &[
    (
        "Enchantment Saga",
        "Chapters 1\nTriggered Ability\nTrigger: this reaches chapter 2\nResolve: scry 1",
        ("Chapters 1", "Chapters 2"),
    ),
    (
        "Enchantment Saga",
        "Triggered Ability\nTrigger: this reaches chapter 1\nResolve: scry 1",
        ("Triggered", "Chapters 1\nTriggered"),
    ),
    ("Artifact Equipment", "Equip 1\nFlying", ("Flying", "Static Ability\nEffect: equipped creature has flying")),
    ("Artifact Equipment", "Equip 1\nStatic Ability\nEffect: this gets +1/+0", ("this", "equipped creature")),
    (
        "Artifact Equipment",
        "Equip 1\nTriggered Ability\nTrigger: this blocks\nResolve: scry 1",
        ("this", "equipped creature"),
    ),
    ("Artifact", "Equip 1", ("Artifact", "Artifact Equipment")),
    (
        "Artifact",
        "Triggered Ability\nTrigger: this is turned face up\nResolve: scry 1",
        ("Triggered", "Morph 2\nTriggered"),
    ),
    ("Instant", "Hexproof\nSpell\nResolve: scry 1", ("Hexproof\n", "")),
    ("Instant", "Fuse\nSpell\nResolve: scry 1", ("Fuse\n", "")),
    ("Instant", "Spell\nResolve: draw 0 cards", ("0", "2")),
    ("Instant", "Spell\nResolve: scry 0", ("0", "2")),
    ("Instant", "Spell\nTarget: creature\nResolve: target gets +0/+0 until end of turn", ("+0/", "+1/")),
    (
        "Sorcery",
        "Spell\nResolve: scry 1\nTriggered Ability\nTrigger: a creature dies\nResolve: scry 1",
        ("a creature dies", "you cast this"),
    ),
    ("Instant", "Spell\nTarget: creature\nResolve: exile target\nResolve: tap target", ("exile", "untap")),
    (
        "Instant",
        "Spell\nTarget: creature\nResolve: put target onto the battlefield",
        ("creature", "creature card in your graveyard"),
    ),
    (
        "Instant",
        "Spell\nTarget: creature an opponent controls\nResolve: sacrifice target",
        ("sacrifice", "its controller sacrifices"),
    ),
    (
        "Instant",
        "Spell\nResolve: search your library for a card\nResolve: shuffle",
        ("Resolve: shuffle", "Resolve: exile it\nResolve: shuffle"),
    ),
    (
        "Instant",
        "Spell\nResolve: scry 1\nStatic Ability\nEffect: creatures can't block",
        ("Static Ability\nEffect: creatures can't block", "Resolve: creatures can't block this turn"),
    ),
    (WOLF, "Triggered Ability\nTrigger: an opponent casts a land\nResolve: scry 1", ("casts", "plays")),
    (
        WOLF,
        "Triggered Ability\nTrigger: this enters\nIf: this was kicked\nResolve: scry 1",
        ("Triggered", "Kicker 2\nTriggered"),
    ),
    (
        WOLF,
        "Triggered Ability\nTrigger: you gain life\nIf: this is in exile\nResolve: scry 1",
        ("If:", "Zone: exile\nIf:"),
    ),
    (WOLF, "Triggered Ability\nTrigger: this dies\nResolve: this gets +1/+1 until end of turn", ("dies", "attacks")),
    (WOLF, "Activated Ability\nCost: sacrifice this\nResolve: untap this", ("sacrifice this", "2")),
    (WOLF, "Activated Ability\nZone: graveyard\nCost: 1, tap\nResolve: scry 1", (", tap", "")),
    (WOLF, "Replacement Ability\nEvent: you would proliferate\nInstead: scry 1", ("proliferate", "draw a card")),
    ("Instant", "Spell\nTarget: card in your hand\nResolve: exile target", ("hand", "graveyard")),
    ("Instant", "Spell\nTarget: card in a graveyard\nResolve: discard target", ("discard", "exile")),
    ("Instant", "Entwine 2\nSpell\nResolve: scry 1", ("Entwine 2\n", "")),
    ("Instant", "Overload 2\nSpell\nResolve: scry 1", ("Overload 2\n", "")),
    ("Instant", "Spell\nResolve: repeat 0 times:\n  scry 1", ("0", "2")),
    (WOLF, "Activated Ability\nCost: tap, untap\nResolve: scry 1", (", untap", "")),
    (WOLF, "Static Ability\nEffect: spells you cast have flash", ("flash", "cascade")),
    (
        WOLF,
        "Static Ability\nEffect: creatures you control have flashback 2",
        ("creatures you control", "sorcery cards in your graveyard"),
    ),
    (WOLF, "Static Ability\nEffect: land spells you cast cost 1 less", ("land", "creature")),
    (WOLF, "Static Ability\nEffect: players can't flip coins", ("flip coins", "gain life")),
    (WOLF, "Replacement Ability\nEvent: you would cast a spell\nInstead: scry 1", ("cast a spell", "draw a card")),
    (WOLF, "Triggered Ability\nTrigger: an instant enters\nResolve: scry 1", ("instant", "artifact")),
    ("Planeswalker\nLoyalty: 3", "Activated Ability\nCost: {0}\nResolve: scry 1", ("Cost: {0}", "Cost: [0]")),
];

fn script(types: &str, lines: &str) -> String {
    format!("Sample\n1 G\n{types}\n{lines}\n")
}

#[test]
fn a_part_that_cannot_work_is_reported_until_it_is_mended() {
    let turning = "Activated Ability\nCost: 2\nResolve: transform this";
    let with_faces = [
        (script(WOLF, turning), script(WOLF, &format!("Layout: transforming\n{turning}\n{BACK}"))),
        (
            script(WOLF, &format!("Layout: transforming\n{BACK}")),
            script(WOLF, &format!("Layout: transforming\n{turning}\n{BACK}")),
        ),
        (
            script(WOLF, &format!("Layout: modal\n{BACK}")),
            script(WOLF, &format!("Layout: modal\n{BACK}")).replace("no cost", "3"),
        ),
    ];
    let each = CASES
        .iter()
        .map(|&(types, lines, (from, to))| (script(types, lines), script(types, lines).replacen(from, to, 1)));
    let (mut report, mut faults) = (String::new(), String::new());
    for (wrong, right) in each.chain(with_faces) {
        let compilation = compiled(&wrong);
        match &compilation.files[0].diagnostics[..] {
            [only] if only.code == Code::CannotWork => {
                writeln!(report, "`{}`\n  {}\n  help: {}", &wrong[only.span.range()], only.message, only.help).unwrap();
            }
            _ => writeln!(faults, "not reported:\n{wrong}{}", drawn(&compilation)).unwrap(),
        }
        faults.push_str(&drawn(&compiled(&right)));
    }
    assert!(faults.is_empty(), "{faults}");
    insta::assert_snapshot!(report);
}

#[test]
fn what_a_card_can_make_of_itself_is_allowed_for() {
    let animating = "Activated Ability\nCost: 2\nResolve: this also becomes a 2/2 Golem creature until end of turn";
    let attacking = "Triggered Ability\nTrigger: this attacks\nResolve: scry 1";
    let returning = "Triggered Ability\nTrigger: this dies\nResolve: return this to the battlefield\nResolve: tap this";
    for text in [
        script("Artifact", &format!("Flying\n{animating}\n{attacking}")),
        script("Artifact Vehicle\n3/3", &format!("Trample\nCrew 1\n{attacking}")),
        script(WOLF, returning),
        "Sample\nno cost\nLand\nVigilance\n".to_owned(),
    ] {
        assert_eq!(drawn(&compiled(&text)), "");
    }
}

#[test]
fn only_the_next_spell_can_be_given_an_ability_before_it_is_cast() {
    let next = "Spell\nResolve: once this turn:\n  Static Ability\n  Effect: spells you cast have cascade";
    assert_eq!(drawn(&compiled(&script("Sorcery", next))), "");
    for lines in [&next.replace("once ", ""), "Spell\nResolve: spells you cast from your hand have cascade this turn"] {
        assert!(drawn(&compiled(&script("Sorcery", lines))).contains("cast later"), "{lines}");
    }
}
