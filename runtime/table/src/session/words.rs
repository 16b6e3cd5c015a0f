//! How a game ended for the person, and the phrases that a session's sentences share.

use cardwright_engine::{Game, Outcome, Player};

/// What to tell a person whose game is over, whether or not the bots' is.
pub(super) fn result(game: &Game<'_>, viewer: Player, has_conceded: bool) -> String {
    let own = if has_conceded { "You concede." } else { "You lose." };
    match game.outcome() {
        None => {
            let standing = |it: Player| format!("{} ({} life)", player_name(game, viewer, it), game.life(it));
            let others: Vec<String> = game.opponents(viewer).map(standing).collect();
            format!("{own} Still in the game: {}.", listed(&others))
        }
        Some(Outcome::Won(winner)) if winner == viewer => "You win!".to_owned(),
        Some(Outcome::Won(_)) if game.players().len() == 2 => own.to_owned(),
        Some(Outcome::Won(winner)) => format!("{own} {} wins.", capitalized(&player_name(game, viewer, winner))),
        // Those who lose together draw (104.4a).
        Some(draw) if has_conceded || game.has_lost(viewer) && draw != Outcome::Draw => {
            format!("{own} {}", describe_draw(draw))
        }
        Some(draw) => describe_draw(draw),
    }
}

pub(crate) fn describe_draw(outcome: Outcome) -> String {
    match outcome {
        Outcome::Loop => "The game is a draw: it is in a loop that nobody leaves.".to_owned(),
        Outcome::Exceeded(limit) => format!("The game is a draw: it reached {limit}."),
        _ => "The game is a draw.".to_owned(),
    }
}

/// As the viewer's log has it.
pub(super) fn player_name(game: &Game<'_>, viewer: Player, player: Player) -> String {
    game.name_for(Some(viewer), player.entity())
}

/// `B, C and D`
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
