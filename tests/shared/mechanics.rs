//! Wizards' own mechanics, under other names, are defined from their reminder text alone and play like ours.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_bots::{BotKind, Deck, DeckList, DeckSource, Matchup};
use cardwright_driver::{RulesText, bundled_cards, check_paths, normal_form, standard_sources};
use cardwright_engine::Pool;
use cardwright_ir::{Card, CardSet};
use regex_lite::Regex;
use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("real_mechanics_are_defined_from_their_reminders", real_mechanics_are_defined_from_their_reminders),
    ("a_designers_set_converts", a_designers_set_converts),
];

/// Why the games of a word can differ: its reminder says less than the rule, or the bots weigh the two scripts unalike.
const DIFFERENCES: &[(&str, &str)] = &[
    ("blitz", "the bots"),
    ("ripple", "the bots"),
    ("shadow", "the bots"),
    ("suspect", "the bots"),
    ("gravestorm", "one reminder gives the copies no new targets"),
    ("multikicker", "it does not say that the spell is kicked"),
];
/// Without `CARDWRIGHT_EVERY_CARD`, one word in so many is tried.
const STRIDE: usize = 5;
const CARDS_FOR_A_WORD: usize = 2;

/// A word that no rule knows: `bzushido`.
fn renamed(word: &str) -> String {
    format!("{}z{}", &word[..1], &word[1..])
}

fn text<'a>(card: &'a Value, field: &str) -> &'a str {
    card[field].as_str().unwrap_or_default()
}

/// The words that `cards/std` defines.
fn words() -> BTreeSet<String> {
    let heading = Regex::new(r"(?m)^Define (?:Keyword|Action|Token|Adjective): ([^,(\n]+)").unwrap();
    let names =
        |source: &str| heading.captures_iter(source).map(|found| found[1].trim().to_owned()).collect::<Vec<_>>();
    standard_sources().iter().flat_map(|source| names(&source.text)).collect()
}

/// For each word, the cards with the shortest text in which a reminder follows it. No card serves two words.
fn cards_by_word(pool: &[Value], words: impl Iterator<Item = String>) -> BTreeMap<String, Vec<&Value>> {
    let with_reminders =
        pool.iter().filter(|card| card["layout"] == "normal" && text(card, "oracle_text").contains('('));
    let mut cards: Vec<(String, &Value)> =
        with_reminders.map(|it| (text(it, "oracle_text").to_lowercase(), it)).collect();
    cards.sort_by_key(|(text, _)| text.len());
    let mut found = BTreeMap::new();
    for word in words {
        let lower = word.to_lowercase();
        let explained =
            Regex::new(&format!(r"(?m)(^|, ){lower}\b[^.(\n,]*\.? \(|\b{lower}(s|d|ed)?\b[^.(\n]*\. \(")).unwrap();
        let fits = |(own, card): &mut (String, &Value)| {
            own.contains(&lower) && explained.is_match(own) && !text(card, "name").to_lowercase().contains(&lower)
        };
        let own: Vec<&Value> = cards.extract_if(.., fits).take(CARDS_FOR_A_WORD).map(|(_, card)| card).collect();
        found.insert(word, own);
    }
    found
}

/// The card as a designer's, with every form of the word renamed.
fn hidden(card: &Value, word: &str) -> Value {
    let stem = if word == "kicker" { "kick" } else { word.trim_end_matches(['e', 'y']) };
    let forms = Regex::new(&format!(r"(?i)\b{stem}(e|er|y|ies|s|es|ed|d|ing)?\b")).unwrap();
    let mut card = card.clone();
    card["oracle_text"] =
        forms.replace_all(text(&card, "oracle_text"), |it: &regex_lite::Captures| renamed(&it[0])).into();
    card.as_object_mut().unwrap().retain(|key, _| !matches!(key.as_str(), "released_at" | "set" | "object"));
    card
}

fn converted(sandbox: &Sandbox, folder: &str, cards: Vec<Value>) -> CardSet {
    sandbox.write("cards.json", Value::from(cards).to_string()).run(&["convert", "cards.json", "-o", folder]).exits(0);
    let set = check_paths(&[sandbox.path(folder)], &[], RulesText::Script).expect("a converted set");
    assert!(!set.has_errors(), "{:?}", set.diagnostics().find(|(_, it)| it.is_error()).map(|it| it.1));
    set.into_card_set()
}

/// A card's rules, without the names of the word, of its marks and of its tags.
fn rules(card: &Card, word: &str) -> Value {
    fn blind(node: &mut Value, starts: &[String]) {
        match node {
            Value::String(name) if starts.iter().any(|start| name.to_lowercase().starts_with(start)) => name.clear(),
            Value::Array(items) => items.iter_mut().for_each(|item| blind(item, starts)),
            Value::Object(fields) => {
                fields.remove("tags");
                fields.values_mut().for_each(|field| blind(field, starts));
            }
            _ => {}
        }
    }
    let start = word[..word.len().min(4)].to_lowercase();
    let mut form = normal_form(card);
    blind(&mut form, &[renamed(&start), start]);
    form
}

/// What happens to life totals, hands and the battlefield in a seeded game of a deck of one card against itself.
fn game(pool: &Pool, card: &Card, word: &str, seed: u64) -> Vec<String> {
    let lands = "4 Plains\n4 Island\n4 Swamp\n4 Mountain\n4 Forest";
    let list = DeckList::parse(&format!("14 {}\n6 Grizzly Bears\n4 Hill Giant\n{lands}", card.name)).unwrap();
    let deck = || DeckSource::Fixed(Deck::from_list(&list, pool).unwrap());
    let mut log = Vec::new();
    Matchup::new(pool, [deck(), deck()], [BotKind::Greedy; 2], 1).narrate(seed, |line| log.push(line)).unwrap();
    let is_result = Regex::new(r"^\nTurn|\d life| deals \d| draws | enters for | is destroyed| wins").unwrap();
    log.iter().filter(|line| is_result.is_match(line)).map(|line| line.replace(&renamed(word), word)).collect()
}

fn real_mechanics_are_defined_from_their_reminders() {
    let is_whole = std::env::var_os("CARDWRIGHT_EVERY_CARD").is_some();
    let pool: Vec<Value> = serde_json::from_slice(&std::fs::read(shared("data/oracle/paper.json")).unwrap()).unwrap();
    let by_word = cards_by_word(&pool, words().into_iter().step_by(if is_whole { 1 } else { STRIDE }));
    let all = || by_word.iter().flat_map(|(word, cards)| cards.iter().map(move |&card| (card, word)));
    let sandbox = Sandbox::new();
    let ours = converted(&sandbox, "ours", all().map(|(card, _)| card.clone()).collect());
    let theirs = converted(&sandbox, "theirs", all().map(|(card, word)| hidden(card, word)).collect());
    let definitions = sandbox.read("theirs/definitions.card");
    let pools = [&ours, &theirs].map(|set| Pool::link([bundled_cards(RulesText::Script), set.clone()]).unwrap());

    let (mut tried, mut same, mut alike, mut unlike, mut undefined) = (0, 0, 0, Vec::new(), Vec::new());
    for (word, cards) in &by_word {
        let named =
            |set: &CardSet, card: &Value| set.cards.iter().find(|it| it.name.as_str() == text(card, "name")).cloned();
        let pairs: Vec<_> = cards.iter().filter_map(|card| Some((named(&ours, card)?, named(&theirs, card)))).collect();
        tried += usize::from(!pairs.is_empty());
        let is_defined = definitions
            .split("\n\n")
            .any(|block| block.contains(&format!(": {}", renamed(word))) && !block.contains("Todo:"));
        let both: Vec<(&Card, &Card)> = pairs.iter().filter_map(|(our, their)| Some((our, their.as_ref()?))).collect();
        let differing = both.iter().find(|(our, their)| rules(our, word) != rules(their, word));
        let first_difference = |&(our, their): &(&Card, &Card), seed| {
            let [ours, theirs] = [game(&pools[0], our, word, seed), game(&pools[1], their, word, seed)];
            ours.into_iter()
                .zip(theirs)
                .find(|(one, other)| one != other)
                .map(|lines| format!("{}: {lines:?}", our.name))
        };
        match differing {
            _ if pairs.is_empty() => {}
            _ if !is_defined || both.is_empty() => undefined.push(word.as_str()),
            None => same += 1,
            Some(pair) => match (0..if is_whole { 2 } else { 1 }).find_map(|seed| first_difference(pair, seed)) {
                None => alike += 1,
                Some(difference) => unlike.push((word.as_str(), difference)),
            },
        }
    }
    let defined = tried - undefined.len();
    println!("{defined} of {tried} words are defined: {same} with the same rules, {alike} with the same games.");
    println!("Not defined: {}.\nOther games: {unlike:#?}", undefined.join(", "));
    unlike.retain(|(word, _)| DIFFERENCES.iter().all(|(known, _)| known != word));
    assert!(unlike.is_empty(), "these play unlike ours: {unlike:#?}");
    let (least_defined, least_same) = if is_whole { (141, 78) } else { (28, 18) };
    assert!(defined >= least_defined && same >= least_same, "{defined} are defined, {same} with the same rules");
}

fn a_designers_set_converts() {
    let sandbox = Sandbox::new();
    let report = sandbox
        .run(&["convert", &shared("cases/designer/saltglass.csv"), "-o", "set", "--format", "json"])
        .exits(0)
        .json();
    assert!(report["converted"].as_u64() >= Some(57), "{:#}", report["blockers"]);
    assert!(!sandbox.read("set/definitions.card").contains("Todo:"));
}
