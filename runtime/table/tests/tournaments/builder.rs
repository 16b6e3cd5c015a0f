use std::sync::{Arc, LazyLock};

use cardwright_engine::Variant;
use cardwright_ir::{CardSet, Unfinished};
use cardwright_table::builder::{CardIndex, Copies, DeckBuilder, DeckFolder, RealCards, WorkingDeck};
use serde_json::{Value, json};

use crate::{BUNDLED, served};

/// Shock is only among the real cards, and one card is unfinished.
static INDEX: LazyLock<Arc<CardIndex>> = LazyLock::new(|| {
    let edit = |set: &mut CardSet| {
        set.cards.retain(|card| card.name.as_str() != "Shock");
        set.unfinished.push(Unfinished::new("Half Done", "see /home/host/half.card".to_owned()));
    };
    served(edit).index()
});
static REAL: LazyLock<RealCards> = LazyLock::new(|| RealCards::installed(|| Ok(BUNDLED.clone())));

fn any() -> DeckBuilder<'static> {
    DeckBuilder::constructed(&INDEX, &REAL)
}

fn ask(builder: DeckBuilder<'_>, request: Value) -> Result<Value, String> {
    builder.answer(serde_json::from_value(request).unwrap()).map(|reply| json!(reply))
}

fn deck(list: &str) -> WorkingDeck {
    any().read(list, Variant::Ordinary).unwrap().0
}

fn copies(cards: &[(&str, u32)]) -> Copies {
    cards.iter().map(|&(name, count)| (name.to_owned(), count)).collect()
}

fn field<'v>(items: &'v Value, name: &str) -> Vec<&'v str> {
    items.as_array().unwrap().iter().map(|item| item[name].as_str().unwrap()).collect()
}

fn advised(builder: DeckBuilder<'_>, what: &str, deck: &WorkingDeck) -> WorkingDeck {
    serde_json::from_value(ask(builder, json!({what: deck})).unwrap()["deck"].take()).unwrap()
}

#[test]
fn a_search_takes_scryfalls_words_and_keeps_to_its_scope() {
    let search = |builder, query: &str, scope: &str, offset: usize| {
        ask(builder, json!({"search": {"query": query, "scope": scope, "offset": offset}}))
    };
    assert_eq!(search(any(), "!shock", "served", 0).unwrap()["count"], 0);
    assert_eq!(field(&search(any(), "!shock", "real", 0).unwrap()["cards"], "name"), ["Shock"]);
    assert_eq!(search(any(), "half done", "own", 0).unwrap()["unfinished"], json!(["Half Done"]));
    assert!(search(any(), "mv>", "own", 0).is_err());

    let pages = [0, 60].map(|offset| search(any(), "", "own", offset).unwrap());
    let [first, second] = pages.each_ref().map(|page| field(&page["cards"], "name"));
    assert!(first.len() == 60 && !second.is_empty() && second.iter().all(|name| !first.contains(name)));

    let owned = copies(&[("Lightning Bolt", 1), ("Llanowar Elves", 2)]);
    let found = search(DeckBuilder::limited(&INDEX, &owned), "c:r", "real", 0).unwrap();
    assert_eq!(field(&found["cards"], "name"), ["Lightning Bolt"]);
    assert_eq!(INDEX.side(found["cards"][0]["pictures"][0].as_str().unwrap()).unwrap().name(), "Lightning Bolt");
    assert!(["", "-", "0-0", "../x"].iter().all(|key| INDEX.side(key).is_none()));
}

#[test]
fn cards_that_were_found_for_somebodys_list_are_not_served() {
    let mut cards = served(|_| {});
    cards.borrowed.insert(cards.pool.find("Shock").unwrap());
    assert!(cards.index().describe("Shock").is_none());
    assert!(!cards.boosters().unwrap().cards().contains(&cards.pool.find("Shock").unwrap()));
}

#[test]
fn a_set_that_cannot_fill_boosters_says_why() {
    let lands = served(|set| set.cards.retain(|card| card.is_basic_land()));
    assert_eq!(lands.boosters().unwrap_err(), "There is no finished card to put in a booster, other than basic lands.");
    let faulty = served(|set| set.edition.booster = Some(Err("`rare` is no number".to_owned())));
    assert!(faulty.boosters().unwrap_err().contains("`rare` is no number"));
}

#[test]
fn a_list_is_read_and_written_without_loss() {
    let text = "// Name: Sideboard plan\n// Description: Hot\n4x shock (M19) 156\r\n3 Lightning Blot\n2 Half Done\n20 Mountain\n\
                Sideboard\n2 Llanowar Elves\n1 No Such Thing";
    let read = deck(text);
    assert_eq!(read.main, copies(&[("Shock", 4), ("Lightning Blot", 3), ("Half Done", 2), ("Mountain", 20)]));
    assert_eq!(read.sideboard, copies(&[("Llanowar Elves", 2), ("No Such Thing", 1)]));
    assert_eq!((read.name.as_str(), read.description.as_str()), ("Sideboard plan", "Hot"));
    assert_eq!(deck(&any().list(&read)), read);

    let messages: Vec<String> = any().problems(&read).into_iter().map(|fault| fault.message).collect();
    assert_eq!(
        messages,
        [
            "\"Half Done\" is unfinished: its script has a mistake, or a part that is yet to be written.",
            "\"Lightning Blot\" is not a known card; did you mean \"Lightning Bolt\"?",
        ]
    );
    assert!(any().read("", Variant::Ordinary).is_err());
}

#[test]
fn a_name_cannot_add_lines_to_a_list() {
    let mut named = deck("40 Forest");
    named.name = "Mine\n4 Shock".to_owned();
    assert_eq!(ask(any(), json!({"review": named})).unwrap()["list"], "// Name: Mine 4 Shock\n40 Forest\n");
    for main in [json!({"Forest\n4 Shock": 1}), json!({"Forest": u32::MAX, "Island": u32::MAX})] {
        assert!(ask(any(), json!({"review": {"main": main}})).is_err());
    }
}

#[test]
fn broken_rules_of_construction_are_told_in_words() {
    let warnings = |list| ask(any(), json!({"review": deck(list)})).unwrap()["warnings"].take();
    assert_eq!(
        field(&warnings("4 Shock\n50 Mountain\nSideboard\n1 Shock\n15 Forest"), "message"),
        [
            "The deck has 54 cards, and needs at least 60.",
            "There are 5 of \"Shock\", and the limit is 4 (rule 100.2a).",
            "The sideboard has 16 cards, and the limit is 15 (rule 100.4a)."
        ]
    );
    assert_eq!(warnings("4 Shock\n56 Mountain"), json!([]));
    assert_eq!(
        field(&warnings("Commander\n1 Queen Marchesa\n\n1 Llanowar Elves\n98 Swamp"), "card"),
        ["Llanowar Elves"]
    );
}

#[test]
fn a_deck_of_a_pool_has_only_its_cards_and_basic_lands() {
    let owned = copies(&[("Lightning Bolt", 6)]);
    let problems = |list| -> Vec<String> {
        DeckBuilder::limited(&INDEX, &owned).problems(&deck(list)).into_iter().map(|fault| fault.message).collect()
    };
    assert!(problems("6 Lightning Bolt\n34 Mountain").is_empty());
    assert_eq!(problems("6 Lightning Bolt\n33 Mountain"), ["The deck has 39 cards, and needs at least 40."]);
    assert_eq!(
        problems("7 Lightning Bolt\n33 Mountain"),
        ["The deck has 7 of \"Lightning Bolt\", and you have only 6."]
    );
    assert_eq!(problems("1 Llanowar Elves\n39 Forest"), ["\"Llanowar Elves\" is not among your cards."]);
}

#[test]
fn suggested_lands_fit_the_spells() {
    let owned = Copies::new();
    let lands = |list| {
        let deck = advised(DeckBuilder::limited(&INDEX, &owned), "lands", &deck(list));
        ["Mountain", "Forest", "Island"].map(|name| deck.main.get(name).copied().unwrap_or(0))
    };
    assert_eq!(lands("23 Lightning Bolt\n5 Island"), [17, 0, 0]);
    assert_eq!(lands("12 Lightning Bolt\n11 Llanowar Elves"), [9, 8, 0]);
    assert_eq!(lands("22 Lightning Bolt\n2 Llanowar Elves"), [14, 2, 0]);
    // The spells are not all there yet.
    assert_eq!(lands("5 Llanowar Elves"), [0, 17, 0]);
}

#[test]
fn a_completed_deck_keeps_its_cards_and_is_legal() {
    for (list, size) in [("2 Shock\n1 Llanowar Elves", 60), ("Commander\n1 Queen Marchesa\n\n1 Shock", 100)] {
        let (begun, done) = (deck(list), advised(any(), "complete", &deck(list)));
        assert!(begun.main.iter().all(|(name, count)| done.main[name] >= *count), "{done:?}");
        let review = ask(any(), json!({"review": done})).unwrap();
        assert_eq!((done.size(), &review["errors"], &review["warnings"]), (size, &json!([]), &json!([])), "{done:?}");
    }
    assert_eq!(advised(any(), "complete", &WorkingDeck::default()).size(), 60);
}

#[test]
fn saving_replaces_no_other_list_unasked() {
    let saves = tempfile::tempdir().unwrap();
    let folder = DeckFolder::within(saves.path());
    let first = folder.save("../My: deck", "40 Forest\n", false).unwrap();
    assert_eq!(std::path::Path::new(&first.path), saves.path().join("decks/my-deck.txt"));
    for (may_replace, kept) in [(false, "40 Forest\n"), (true, "40 Island\n")] {
        assert_eq!(folder.save("My deck", "40 Island\n", may_replace).unwrap().is_saved, may_replace);
        assert_eq!(std::fs::read_to_string(&first.path).unwrap(), kept);
    }
    assert_eq!(folder.decks(), [first.path]);
}
