//! Players' decks, and the converted classic pool, in play.

use std::path::PathBuf;
use std::sync::LazyLock;

use cardwright_bots::{BotKind, Deck, DeckList, DeckSource, Generator, Matchup, Section};
use cardwright_driver::{RulesText, Verdict, bundled_cards};
use cardwright_engine::{Pool, Variant};
use cardwright_ir::CardSet;

use crate::support::Sandbox;
use crate::{Test, laws, rehearsal, rules_text, shared};

pub const TESTS: &[Test] = &[
    ("every_list_is_read_in_full", every_list_is_read_in_full),
    ("the_decks_whose_cards_convert_play_out", the_decks_whose_cards_convert_play_out),
    ("tables_of_random_decks_play_without_a_fault", tables_of_random_decks_play_without_a_fault),
    ("greedy_beats_random_with_plain_creatures", greedy_beats_random_with_plain_creatures),
    ("converted_cards_are_played_and_their_abilities_used", converted_cards_are_played_and_their_abilities_used),
    ("the_engine_keeps_its_laws_with_converted_cards", the_engine_keeps_its_laws_with_converted_cards),
    ("successive_questions_can_be_told_apart", successive_questions_can_be_told_apart),
];

static CLASSIC: LazyLock<Pool> = LazyLock::new(|| {
    let converted = &*rules_text::POOL;
    let cards = converted.files.iter().flat_map(|file| &file.cards).filter_map(|card| match &card.verdict {
        Verdict::Playable(card) => Some(card.clone()),
        _ => None,
    });
    let set = CardSet::new(cards.collect(), converted.library.subtypes());
    Pool::link([bundled_cards(RulesText::Script), set]).expect("the converted cards link")
});

fn the_engine_keeps_its_laws_with_converted_cards() {
    let cards: Vec<_> = CLASSIC.cards().collect();
    for setup in (0..60).map(|seed| laws::setup(&CLASSIC, &cards, seed)) {
        laws::no_card_is_lost_or_duplicated(&CLASSIC, &setup);
        laws::caches_equal_a_full_recomputation(&CLASSIC, &setup);
        laws::shortcuts_and_pauses_change_nothing(&CLASSIC, &setup);
        laws::seats::those_who_have_left_take_no_part(&CLASSIC, &setup);
        laws::seats::commanders_are_conserved(&CLASSIC, &setup);
        laws::secrecy::nothing_names_an_unknown_card(&CLASSIC, &setup);
    }
}

fn successive_questions_can_be_told_apart() {
    let cards: Vec<_> = CLASSIC.cards().collect();
    let law =
        |seed| laws::questions::successive_questions_can_be_told_apart(&CLASSIC, &laws::setup(&CLASSIC, &cards, seed));
    assert!((0..40).map(law).sum::<usize>() > 50);
}

fn lists() -> Vec<(PathBuf, DeckList)> {
    let folders = ["forge", "magarena"].map(|it| std::fs::read_dir(shared(&format!("data/decks/{it}"))).unwrap());
    let mut paths: Vec<PathBuf> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), DeckList::open(path.to_str().unwrap(), &[]).unwrap())).collect()
}

fn every_list_is_read_in_full() {
    let lists = lists();
    assert_eq!(lists.len(), 134);
    for (path, list) in lists {
        let text = cardwright_files::read_text(&path).unwrap();
        let main = text.lines().take_while(|line| *line != "[sideboard]");
        let copies: u32 = main.filter_map(|line| line.split_once(' ')?.0.parse::<u32>().ok()).sum();
        assert_eq!(list.size(Section::Main), copies, "{}", path.display());
    }
}

fn the_decks_whose_cards_convert_play_out() {
    let decks: Vec<Deck> = lists().iter().filter_map(|(_, list)| Deck::from_list(list, &CLASSIC).ok()).collect();
    assert!(decks.len() >= 50, "only {} decks are playable", decks.len());
    for (seed, (deck, rival)) in (0..).zip(decks.iter().zip(decks.iter().cycle().skip(1))) {
        let sources = [deck, rival].map(|deck| DeckSource::Fixed(deck.clone()));
        let first = if seed % 8 == 1 { BotKind::Greedy } else { BotKind::Random };
        let study = Matchup::new(&CLASSIC, sources, [first, BotKind::Random], seed).play(0..2, &()).unwrap();
        assert!(study.cut_short < study.games, "{} against {} never ends", deck.name, rival.name);
    }
}

fn tables_of_random_decks_play_without_a_fault() {
    for variant in [Variant::Ordinary, Variant::Commander] {
        let decks = [(); 4].map(|()| DeckSource::Random(Box::new(Generator::new(&CLASSIC, |_| true))));
        let mut matchup = Matchup::new(&CLASSIC, decks, [BotKind::Random; 4], 1);
        matchup.variant = variant;
        let audit = matchup.audit(0..20, 20, &()).unwrap();
        assert!(audit.faults.is_empty() && audit.cut_short.len() <= 1, "{audit}");
    }
}

fn greedy_beats_random_with_plain_creatures() {
    let deck = shared("cases/bench/creatures.dck");
    let run = Sandbox::new().run(&["sim", &deck, "--bots", "greedy,random", "--games", "100", "--format", "json"]);
    assert!(run.exits(0).json()["wins"][0].as_u64() >= Some(90));
}

/// A sample of the cards, unless `CARDWRIGHT_EVERY_CARD` is set. The few that are missed have no mana cost, or need a
/// position that chance seldom makes.
fn converted_cards_are_played_and_their_abilities_used() {
    let stride = if std::env::var_os("CARDWRIGHT_EVERY_CARD").is_some() { 1 } else { 8 };
    let cards: Vec<_> = CLASSIC.cards().step_by(stride).collect();
    let missed = rehearsal::rehearse(&CLASSIC, &cards, 12);
    assert!(missed.cards.len() * 100 <= cards.len(), "never played: {:?}", missed.cards);
    assert!(missed.abilities.len() * 10 <= missed.abilities_in_all, "never used: {:?}", missed.abilities);
}
