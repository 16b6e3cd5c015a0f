//! Real lists and real names, in the forms that people paste.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use cardwright_bots::{Catalog, DeckList, Verdict};
use cardwright_driver::RulesText;
use cardwright_engine::{Pool, Variant};
use cardwright_files::{files_under, name_key, read_text};
use cardwright_ir::{Card, CardSet, Face, Layout, Types};
use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("every_name_is_found_in_every_form_of_line", every_name_is_found_in_every_form_of_line),
    ("every_modern_list_has_its_sizes_in_every_layout", every_modern_list_has_its_sizes_in_every_layout),
    ("every_precon_keeps_the_rules_of_commander", every_precon_keeps_the_rules_of_commander),
];

fn paper() -> Vec<Value> {
    serde_json::from_str(&read_text(shared("data/oracle/paper.json").as_ref()).unwrap()).unwrap()
}

/// Every real card, with nothing but its name and whether it is a land.
static NAMES: LazyLock<Pool> = LazyLock::new(|| {
    let blank = |card: &Value| {
        let name = card["name"].as_str().unwrap();
        let front = card["type_line"].as_str().unwrap_or_default().split(" // ").next().unwrap();
        let types = if front.contains("Land") { Types::LAND } else { Types::ARTIFACT };
        let faces: Vec<Face> = name.split(" // ").take(2).map(|face| Face::new(face, types)).collect();
        Card::new(name, if faces.len() == 1 { Layout::Normal } else { Layout::Split }, faces)
    };
    Pool::link([CardSet::new(paper().iter().map(blank).collect(), Vec::new())]).unwrap()
});

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

const LINES: [fn(u32, &str) -> String; 8] = [
    |count, name| format!("{count} {name}\n"),
    |count, name| format!("{count}x {name} (abc) 12 *F* [Ramp] ^Have,#37d67a^\n"),
    |count, name| format!("{name} x{count}\n"),
    |count, name| format!("{name} {count}\n"),
    |count, name| format!("{name}\t{count}\n"),
    |count, name| format!("{count}\t{name}\tABC\n"),
    |count, name| format!("{},{count}\n", quoted(name)),
    |count, name| format!("{count};{};ABC\n", quoted(name)),
];

fn check(catalog: &Catalog<'_>, text: &str) -> Verdict {
    catalog.check(&DeckList::parse(text).unwrap_or_else(|error| panic!("{error}: {text}")))
}

fn every_name_is_found_in_every_form_of_line() {
    let catalog = Catalog::new(&NAMES);
    let mut misread = Vec::new();
    for (index, card) in NAMES.cards().enumerate() {
        let name = NAMES.card(card).name.as_str();
        let is_plain = name.chars().all(|it| it.is_ascii_alphabetic() || " '-".contains(it));
        let lines = LINES.iter().filter(|_| !is_plain || index % 50 == 0).map(|line| (line(2, name), 2));
        for (line, count) in lines.chain([(name.to_owned(), 1)]) {
            let found = DeckList::parse(&line).map(|list| catalog.check(&list).deck.cards);
            misread.extend((found != Ok(vec![card; count])).then_some(line));
        }
    }
    assert_eq!(misread, [""; 0]);
}

fn every_modern_list_has_its_sizes_in_every_layout() {
    let catalog = Catalog::new(&NAMES);
    let paths = files_under(shared("data/modern-decks").as_ref(), "txt").unwrap();
    assert_eq!(paths.len(), 865);
    for (index, path) in paths.iter().enumerate() {
        let text = read_text(path).unwrap();
        let (main, side) = text.split_once("\nSideboard\n").unwrap_or((&text, ""));
        let [main, side]: [Vec<(u32, &str)>; 2] = [main, side].map(|part| {
            part.lines()
                .filter_map(|line| line.split_once(' '))
                .filter_map(|it| Some((it.0.parse().ok()?, it.1)))
                .collect()
        });
        let size = |part: &[(u32, &str)]| part.iter().map(|(count, _)| count).sum::<u32>();
        let is_land = |name| catalog.find(name).is_ok_and(|it| NAMES.card(it).faces[0].types.contains(Types::LAND));
        let (lands, spells): (Vec<_>, Vec<_>) = main.iter().partition(|(_, name)| is_land(name));
        let line = LINES[index % LINES.len()];
        let [lands_text, spells_text, side_text] = [&lands, &spells, &side]
            .map(|part| part.iter().map(|&(count, name)| line(count, name)).collect::<String>());
        let layouts = [
            (text.clone(), size(&side)),
            (format!("{spells_text}\n{lands_text}"), 0),
            (format!("{lands_text}\n{spells_text}"), 0),
            (format!("{spells_text}{lands_text}\n{side_text}"), size(&side)),
            (format!("{spells_text}\n{lands_text}\n{side_text}"), size(&side)),
            (format!("Good Stuff ({})\n{spells_text}\nLands\n{lands_text}\n{side_text}", size(&spells)), size(&side)),
        ];
        for (layout, (text, sideboard)) in
            layouts.iter().enumerate().filter(|(layout, _)| [0, 1 + index % 5].contains(layout))
        {
            let Verdict { sizes, warnings, .. } = check(&catalog, text);
            let is_right = (sizes.main, sizes.sideboard) == (size(&main), *sideboard);
            let is_doubted = warnings.iter().any(|warning| warning.card.is_none());
            // Only the lists of an unusual size can be in doubt.
            let is_usual = [60, 100].contains(&size(&main)) && [0, 15].contains(&size(&side));
            let place = format!("{}, layout {layout}: {sizes}, {warnings:?}", path.display());
            assert!(if layout == 0 { is_right && !is_doubted } else { is_right || is_doubted && !is_usual }, "{place}");
        }
    }
}

/// The real cards of some lists, converted.
fn converted(lists: &[String]) -> Pool {
    let lists: Vec<DeckList> = lists.iter().map(|text| DeckList::parse(text).unwrap()).collect();
    let keys: BTreeSet<String> = lists.iter().flat_map(|list| &list.entries).map(|it| name_key(&it.name)).collect();
    let is_listed = |name: &str| name.split(" // ").chain([name]).any(|name| keys.contains(&name_key(name)));
    let cards: Vec<Value> = paper().into_iter().filter(|card| is_listed(card["name"].as_str().unwrap())).collect();
    let sandbox = Sandbox::new();
    sandbox.write("cards.json", Value::from(cards).to_string()).run(&["convert", "cards.json", "-o", "set"]).exits(0);
    Pool::link(cardwright_driver::load(&[sandbox.path("set")], RulesText::Oracle).unwrap().sets).unwrap()
}

fn every_precon_keeps_the_rules_of_commander() {
    let paths = files_under(shared("data/modern-decks/commander").as_ref(), "txt").unwrap();
    assert_eq!(paths.len(), 106);
    let texts: Vec<String> = paths.iter().map(|path| read_text(path).unwrap()).collect();
    let pool = converted(&texts);
    let catalog = Catalog::new(&pool);
    let (mut judged, mut faults) = (0, Vec::new());
    for (path, text) in paths.iter().zip(&texts) {
        let (leaders, rest) = text.split_once("\nCommander\n").unwrap().1.split_once("\n\nDeck\n").unwrap();
        let names: Vec<&str> = leaders.lines().map(|line| line.strip_prefix("1 ").unwrap()).collect();
        let (rest, each) = (rest.trim_end(), |form: fn(&str) -> String| leaders.lines().map(form).collect::<String>());
        let layouts = [
            text.clone(),
            format!("{rest}\n\n{leaders}"),
            format!("{leaders}\n\n{rest}"),
            format!("{rest}\n{}", each(|line| format!("SB: {line}\n"))),
            format!("{rest}\n{}", each(|line| format!("{line} *CMDR*\n"))),
        ];
        for (layout, text) in layouts.iter().enumerate() {
            let verdict = catalog.check_for(&DeckList::parse(text).unwrap(), Variant::Commander);
            let place = format!("{}, layout {layout}", path.display());
            let fronts = verdict.commanders.iter().map(|name| name.split(" // ").next());
            assert!(fronts.eq(names.iter().map(|name| name.split(" // ").next())), "{place}: {verdict:?}");
            let broken = verdict.errors.iter().filter(|error| error.card.is_none()).chain(&verdict.warnings);
            faults.extend(broken.map(|problem| format!("{place}: {problem}")));
            judged += usize::from(layout == 0 && verdict.color_identity.is_some());
        }
    }
    assert_eq!(faults, [""; 0]);
    // An unfinished commander has no color identity, and so would pass anything.
    assert!(judged >= 48, "only {judged} decks have finished commanders");
}
