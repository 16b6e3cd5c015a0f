//! Who does a step, and the refusal of a player who would have no part in it.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Joiner, Kinds, Pronoun, ThingsKind, fail};

use crate::state::Lowerer;

/// The subject of a step, which is `you` if it is left out.
pub(crate) type Player<'a> = &'a Option<t::Operand>;

/// Whether whoever does a step picks any of what a term names.
pub(super) fn leaves_choice(term: &t::Things) -> bool {
    match &term.kind {
        ThingsKind::Joined(Joiner::And, parts) => parts.iter().any(leaves_choice),
        _ => term.is_choice(),
    }
}

pub(super) fn is_chosen(picked: &t::Picked) -> bool {
    leaves_choice(&picked.things) && !picked.at_random
}

impl<'a> Lowerer<'a> {
    /// The player who does a step.
    pub(crate) fn actor(&mut self, player: Player<'a>) -> Checked<Selector> {
        player.as_ref().map_or(Ok(self.scope.you.clone()), |player| Ok(self.operand(player)?.selector))
    }

    /// Likewise, where the effect does it, and no player. Another than you is refused, unless they `choose` what it acts on.
    ///
    /// The IR also keeps no player for some other verbs: those that move, tap, untap, reveal or shuffle, and `remove` with
    /// a kind of counter. Cards do tell players to do those ("that player untaps this"), and the result is the same
    /// whoever does, so they take any player.
    pub(crate) fn bystander(&mut self, player: Player<'a>, chooses: bool) -> Checked<Selector> {
        let actor = self.actor(player)?;
        if chooses { Ok(actor) } else { self.check_decides(player, &actor).map(|()| actor) }
    }

    /// Refuses a player other than you, unless they are asked whether the step is done.
    pub(crate) fn check_decides(&self, player: Player<'a>, actor: &Selector) -> Checked<()> {
        let has_say = *actor == self.scope.you || self.scope.decider.as_ref() == Some(actor);
        let Some(subject) = player.as_ref().filter(|_| !has_say) else { return Ok(()) };
        let (words, help) =
            (self.words(subject.span), "begin with the verb; a player has a part only by choosing, or with `may`");
        fail!(ExtraWords, subject.span, "`{words}` has no part in this step", "{help}");
    }

    /// The steps that `read` emits, which are done only if this player says so.
    pub(crate) fn decided_by(
        &mut self,
        player: &Selector,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Vec<Effect>> {
        let outer = self.scope.decider.replace(player.clone());
        let steps = self.collect(read);
        self.scope.decider = outer;
        steps
    }

    /// Refuses `if you can't` about a choice, which can be declined by one who could do it.
    pub(crate) fn check_result(&mut self, subject: &'a t::Things, test: &t::Test, result: &Value) -> Checked<()> {
        if test.is_inability && self.scope.asked.as_ref().is_some_and(|(own, _)| own == result) {
            fail!(WrongType, test.span, "the step before can be declined by a player who is able", "write `don't`");
        }
        self.check_whose_result(subject, result)
    }

    /// Refuses `if you do` or `if you win` about another player's step, and `if they do` about your own.
    pub(crate) fn check_whose_result(&mut self, subject: &'a t::Things, result: &Value) -> Checked<()> {
        let known = [&self.scope.asked, &self.scope.flipped, &self.scope.done_by]
            .into_iter()
            .flatten()
            .find(|(own, _)| own == result);
        let Some((_, player)) = known.cloned() else { return Ok(()) };
        let is_yours = player == self.scope.you;
        let is_right = match subject.kind {
            ThingsKind::Pronoun(Pronoun::You) => is_yours,
            ThingsKind::Pronoun(Pronoun::They) => !is_yours,
            ThingsKind::Demonstrative(_) => !is_yours && self.things(subject, Kinds::PLAYER).is_ok(),
            // `any player may …`, and then `if a player does`.
            _ if subject.is_choice() => {
                let is_target = self.frame.targets.iter().any(|target| target.entities.selector == player);
                let is_chosen_opponent = subject.class() == Some(t::Class::Opponent) && !is_yours && !is_target;
                is_chosen_opponent || self.scope.accepting.as_ref() == Some(&player)
            }
            _ => self.things(subject, Kinds::all())?.selector == player,
        };
        if is_right {
            return Ok(());
        }
        let (words, help) = (self.words(subject.span), if is_yours { "write `you`" } else { "write `they`" });
        fail!(WrongType, subject.span, "`{words}` is not the player of the step before", "{help}");
    }

    /// Notes whose step a later `if you do` asks about.
    pub(super) fn note_doer(&mut self, subject: Option<&t::Things>) {
        let doer = match subject {
            None => Some(self.scope.you.clone()),
            Some(term) => {
                self.fixed(term).filter(|it| it.entities.are_players()).map(|it| it.entities.selector.clone())
            }
        };
        self.scope.done_by = self.scope.did.clone().zip(doer);
    }
}
