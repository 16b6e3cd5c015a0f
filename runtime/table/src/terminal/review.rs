//! A replay, as text in ANSI colors.

use std::fmt::Display;

use cardwright_engine::{Entity, Game, Player};

use super::board::{Board, Detail};
use super::{layout, paint};
use crate::session::{companions, listed};
use crate::{Parting, Seat, Showing};

/// Its log, its position, and where today's rules part from it.
pub fn draw_showing(showing: &Showing, viewer: Option<Player>) -> String {
    let Showing { seats, seed, scene, .. } = showing;
    let mut text = introduction(seats, seed) + &layout::log(&scene.log) + &scene.table;
    text += &format!("\n{}\n", paint::strong(&scene.standing));
    if let Some(parting) = &showing.parting {
        text += &format!("\n{}\n", paint::warning(&parting.to_string()));
        text += &match showing.stops_short {
            true => paint::plain(&remainder(parting, viewer)),
            false => "It is shown as it was played, and can be resumed from that move.\n".to_owned(),
        };
    }
    text.extend(
        showing.unplayable.iter().map(|cause| paint::warning(&format!("It can't be resumed: {cause}.")) + "\n"),
    );
    text
}

/// What a file with no record still tells of the rest of its game.
fn remainder(parting: &Parting, viewer: Option<Player>) -> String {
    let mut text = "The log and the position above are as today's rules play it up to there.\n".to_owned();
    if viewer.is_some() && !parting.remaining_moves.is_empty() {
        text += "Its remaining moves name hidden cards, and are listed only without --as.\n";
    } else if !parting.remaining_moves.is_empty() {
        text += "Its remaining moves:\n";
        let numbered = (parting.move_number()..).zip(&parting.remaining_moves);
        text.extend(numbered.map(|(number, recorded)| format!("{number:>5}  {recorded}\n")));
    }
    text + &format!("Its recorded ending: {}.\n", parting.recorded_ending)
}

pub(super) fn introduction(seats: &[Seat], seed: impl Display) -> String {
    let sides = ('A'..).zip(seats).map(|(letter, seat)| format!("{} ({letter}: {})", seat.deck, seat.player));
    let sides: Vec<String> = sides.collect();
    let (first, others) = sides.split_at(sides.len().min(1));
    paint::strong(&format!("{} against {}, seed {seed}", first.concat(), listed(others))) + "\n"
}

/// The table as `viewer` sees it, or with every hand and sideboard shown.
pub(crate) fn draw_table(game: &Game<'_>, viewer: Option<Player>) -> String {
    let mut view = game.view(viewer.unwrap_or(Player::A));
    for side in view.players.iter_mut().filter(|_| viewer.is_none()) {
        let own = |cards: &[Entity]| cards.iter().map(|&card| game.view_object(side.player, card)).collect();
        (side.hand, side.sideboard) = (own(game.hand(side.player)), own(game.sideboard(side.player)));
    }
    Board { view: &view, companions: &companions(game), is_seated: viewer.is_some() }.position(Detail::All)
}

/// A table that a replay stored without its colors.
pub(crate) fn draw_recorded(table: &str) -> String {
    paint::plain(table)
}
