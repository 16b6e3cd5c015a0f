//! Recorded games of the bundled decks, so that any change in play shows as a diff.

use cardwright_bots::{BotKind, Deck, DeckList, DeckSource, Matchup};
use cardwright_cards::DECKS;
use cardwright_driver::{RulesText, bundled_cards};
use cardwright_engine::Pool;

const GAMES: usize = 50;

#[test]
fn the_recorded_games_play_as_they_did() {
    let pool = Pool::link([bundled_cards(RulesText::Oracle)]).unwrap();
    let deck = |list| DeckSource::Fixed(Deck::from_list(&DeckList::parse(list).unwrap(), &pool).unwrap());
    for game in 0..GAMES {
        let [(first, one), (second, other)] = [game / DECKS.len(), game].map(|index| DECKS[index % DECKS.len()]);
        // A random bot does what no other would, and a greedy one reaches what a deck is for.
        let matchup = Matchup::new(&pool, [deck(one), deck(other)], [BotKind::Random, BotKind::Greedy], 1);
        let mut log = Vec::new();
        matchup.narrate(game as u64, |line| log.push(line)).unwrap();
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false, snapshot_path => "games" }, {
            insta::assert_snapshot!(format!("{game:02}-{first}-{second}"), log.join("\n"));
        });
    }
}
