//! What scripts compile to.

use cardwright_ir::{Ability, Duration, Effect, Zones, walk};

use crate::{around, card};

fn abilities(lines: &str) -> Vec<Ability> {
    let mut abilities = card(&around(lines)).abilities;
    abilities.iter_mut().for_each(|ability| ability.text.clear());
    abilities
}

/// The IR on one line for each ability, without the parts that are at their defaults.
fn brief(lines: &str) -> String {
    let every_step = format!(" steps: {:?},", cardwright_ir::Steps::all());
    let every_zone = format!("{:?}", Zones::all());
    let unset =
        ["actor", "subject", "other", "cause", "name", "affected", "amount", "likeness", "divide", "chooser", "by"];
    let shown = abilities(lines).into_iter().map(|ability| {
        let text = format!("{:?} in {:?} if {:?}", ability.kind, ability.zones, ability.conditions);
        let text = text.replace(&every_step, "").replace(&every_zone, "any").replace(" if []", "");
        let text = unset.iter().fold(text, |text, field| text.replace(&format!(" {field}: None,"), ""));
        text.replace(" with: Circumstances(0x0),", "")
            .replace(" without: Circumstances(0x0)", "")
            .replace(", text: \"\"", "")
    });
    format!("{lines}\n=> {}\n\n", shown.collect::<Vec<_>>().join("\n=> "))
}

#[test]
fn each_kind_of_step_has_its_shape() {
    let scripts = [
        "Target: tapped creature\nResolve: destroy target creature",
        "Target: 1 or 2 targets\nResolve: this deals 2 damage divided among them",
        "Resolve: each player sacrifices a land unless they pay 2",
        "Resolve: you may discard a card\nResolve: if you do, draw a card\nResolve: otherwise you lose 1 life",
        "Resolve: this deals damage equal to the number of Islands they control to each player",
        "Trigger: another creature enters\nResolve: it gets +1/+1 and gains haste until end of turn",
        "Trigger: this blocks a creature or becomes blocked by a creature\nResolve: destroy that creature at end of combat",
        "Effect: as this enters, choose a color\nEffect: creatures of the chosen color can't attack you",
        "Effect: this enters tapped unless you pay 2 life",
        "Effect: each creature has flying as long as it is untapped",
        "Event: you would gain life\nInstead: you gain twice that much life",
        "Event: a creature would die\nInstead: you may exile it",
        "Cost: X, tap, sacrifice a creature\nResolve: you gain life equal to X plus the sacrificed creature's power",
        "Resolve: draw a card for each creature that died this turn",
        "Flashback 1 U, pay 3 life",
    ];
    insta::assert_snapshot!(scripts.map(brief).concat());
}

#[test]
fn one_meaning_has_one_form() {
    let pairs = [
        ("Resolve: you may draw a card", "Resolve: you may:\n  draw a card"),
        ("Resolve: draw X cards where X is your life total", "Resolve: draw cards equal to your life total"),
        ("Resolve: draw a card if you control a Swamp", "Resolve: if you control a Swamp, draw a card"),
        ("Resolve: draw a card for each Elf", "Resolve: draw (the number of Elves) cards"),
        ("Target: land\nResolve: tap it", "Target: land as field\nResolve: tap field"),
        ("Trigger: a land enters\nResolve: tap it", "Trigger: a land enters the battlefield\nResolve: tap that land"),
        (
            "Target: 1 (enchanted creatures) or (tapped lands)\nResolve: tap it",
            "Target: an (enchanted creature) or (tapped land)\nResolve: tap it",
        ),
        ("Cost: {1}{G}, {T}\nResolve: untap this", "Cost: 1 G\nCost: tap\nResolve: untap this"),
        ("Effect: your creatures get +1/+1", "Effect: creatures you control get X/X, 1, 1"),
    ];
    for (first, second) in pairs {
        assert_eq!(abilities(first), abilities(second), "{second}");
    }
}

#[test]
fn a_duration_covers_the_phrases_since_the_one_before() {
    let lines =
        "Target: creature\nResolve: target gains flying and gets +1/+1 until end of turn and can't block this combat";
    let mut durations = Vec::new();
    for ability in &card(&around(lines)).abilities {
        walk::Node::Ability(ability).walk(&mut |node| {
            if let walk::Node::Effect(Effect::Establish { duration, .. }) = node {
                durations.push(duration.clone());
            }
        });
    }
    assert_eq!(durations, [Duration::EndOfTurn, Duration::EndOfCombat]);
}

#[test]
fn zones_are_inferred() {
    let cases = [
        ("Trigger: this dies\nResolve: draw a card", Zones::BATTLEFIELD),
        ("Trigger: you cast this\nResolve: draw a card", Zones::STACK),
        ("Trigger: this is put into a graveyard from anywhere\nResolve: draw a card", Zones::GRAVEYARD),
        ("Trigger: you cycle this\nResolve: draw a card", Zones::all()),
        ("Cost: 1\nResolve: return this from your graveyard to your hand", Zones::GRAVEYARD),
        ("Cost: discard this\nResolve: draw a card", Zones::HAND),
        ("Effect: this costs 1 less", Zones::all()),
        ("Effect: this can't be countered", Zones::STACK),
    ];
    for (lines, zones) in cases {
        assert_eq!(abilities(lines)[0].zones, zones, "{lines}");
    }
}

#[test]
fn a_keyword_tags_its_abilities_outermost_first() {
    let tags: Vec<String> = abilities("Swampwalk")[0].tags.iter().map(ToString::to_string).collect();
    assert_eq!(tags, ["swampwalk", "landwalk", "landwalk Swamp"]);
}
