//! Players' decks, and the converted classic pool, in play.

use std::path::PathBuf;
use std::sync::LazyLock;

use cardwright_bots::{BotKind, Deck, DeckList, DeckSource, Matchup, Section};
use cardwright_engine::Pool;

use crate::support::Sandbox;
use crate::{Test, rehearsal, shared};

pub const TESTS: &[Test] = &[
    ("every_list_is_read_in_full", every_list_is_read_in_full),
    ("the_decks_whose_cards_convert_play_out", the_decks_whose_cards_convert_play_out),
    ("greedy_beats_random_with_plain_creatures", greedy_beats_random_with_plain_creatures),
    ("converted_cards_are_played_and_their_abilities_used", converted_cards_are_played_and_their_abilities_used),
];

static CLASSIC: LazyLock<Pool> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    sandbox.run(&["convert", &shared("data/oracle/classic.json"), "-o", "classic"]).exits(0);
    let loaded = cardwright_driver::load(&[sandbox.path("classic")], None).expect("the converted cards load");
    Pool::link(loaded.sets).expect("the converted cards link")
});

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
        let first = if seed % 4 == 0 { BotKind::Greedy } else { BotKind::Random };
        let study = Matchup::new(&CLASSIC, sources, [first, BotKind::Random], seed).play(0..2, &()).unwrap();
        assert!(study.cut_short < study.games, "{} against {} never ends", deck.name, rival.name);
    }
}

fn greedy_beats_random_with_plain_creatures() {
    let deck = shared("cases/bench/creatures.dck");
    let run = Sandbox::new().run(&["sim", &deck, "--bots", "greedy,random", "--games", "100", "--format", "json"]);
    assert!(run.exits(0).json()["wins"][0].as_u64() >= Some(90));
}

fn converted_cards_are_played_and_their_abilities_used() {
    let missed = rehearsal::rehearse(&CLASSIC, 12);
    assert!(missed.cards.len() * 100 <= CLASSIC.cards().len(), "never played: {:?}", missed.cards);
    assert!(missed.abilities.len() * 10 <= missed.abilities_in_all, "never used: {:?}", missed.abilities);
}
