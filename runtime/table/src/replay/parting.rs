//! Where today's rules part from a recorded game.

use std::fmt;

use super::outcome::last_turn;

/// Where today's rules part from a recorded game. It is displayed as a sentence that names no card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parting {
    /// How many of the file's moves were made.
    pub moves_made: usize,
    /// The others, as the file spells them. They can name hidden cards.
    pub remaining_moves: Vec<String>,
    /// Whether the moves that were made have led to another position. Otherwise the next one is not possible.
    pub has_other_outcome: bool,
    /// How the recorded game ended, in words.
    pub recorded_ending: String,
}

impl Parting {
    /// The move at which they part, counted from 1: the first that was not made, or else the last.
    pub fn move_number(&self) -> usize {
        self.moves_made + usize::from(!self.remaining_moves.is_empty())
    }

    /// The turn in which the recorded game ended.
    pub fn recorded_turns(&self) -> Option<u32> {
        last_turn(&self.recorded_ending)
    }
}

impl fmt::Display for Parting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, moves) = (self.move_number(), self.moves_made + self.remaining_moves.len());
        let cause = match (self.has_other_outcome, self.remaining_moves.is_empty()) {
            (_, true) => "every move can be made, but they lead to another ending",
            (true, false) => "the moves before it lead to another position",
            (false, false) => "it is not possible when its time comes",
        };
        write!(formatter, "Today's rules part from this game at move {number} of {moves}: {cause}.")
    }
}
