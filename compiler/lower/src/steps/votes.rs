//! Voting (701.38).

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail};

use super::actors::Player;
use super::command::only_name;
use crate::state::{Binding, Entities, Lowerer, Named};

/// What the number of votes for a word is known by. No script can spell it.
fn tally_of(word: &Name) -> Symbol {
    Symbol::of(&format!("\0{word}"))
}

impl<'a> Lowerer<'a> {
    pub(super) fn vote_on_words(&mut self, player: Player<'a>, words: &'a t::Names, is_secret: bool) -> Checked<()> {
        if !(2..=32).contains(&words.names.len()) {
            fail!(MissingWords, words.span, "a vote is between 2 to 32 words", "join them with `or`");
        }
        let (starting_with, depth) = (self.actor(player)?, self.scope.depth());
        let mut ballot = Vec::new();
        for word in &words.names {
            let slot = self.frame.slots.real();
            self.scope.names.push(Named {
                name: tally_of(word),
                binding: Binding::Number(Value::Bound(slot.clone())),
                depth,
            });
            ballot.push((word.to_string(), slot));
        }
        self.emit(Effect::Vote { starting_with, ballot: Ballot::Words(ballot), is_secret });
        Ok(())
    }

    pub(super) fn vote_on_things(
        &mut self,
        player: Player<'a>,
        candidates: &'a t::Operand,
        is_secret: bool,
    ) -> Checked<()> {
        let (starting_with, candidates) = (self.actor(player)?, self.operand(candidates)?);
        let winners = self.frame.slots.real();
        let leaders = Entities::new(Selector::Bound(winners.clone()), candidates.sort.plural(true));
        self.emit(Effect::Vote {
            starting_with,
            ballot: Ballot::Among { candidates: candidates.selector, winners },
            is_secret,
        });
        self.remember(&leaders);
        self.conclude_with(leaders);
        Ok(())
    }

    pub(crate) fn vote_count(&self, word: &t::Names) -> Checked<Value> {
        let name = only_name(word)?;
        match self.lookup(tally_of(name)) {
            Some(Named { binding: Binding::Number(count), .. }) => Ok(count.clone()),
            _ => fail!(
                UnboundReference,
                word.span,
                "no vote on \"{name}\" comes before this",
                "add a step with `call a vote on`"
            ),
        }
    }
}
