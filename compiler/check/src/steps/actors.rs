//! Who does a step, and the refusal of a player who would have no part in it.

use cardwright_dsl::ast::{Joiner, Term, TermKind};
use cardwright_dsl::print;
use cardwright_ir::*;

use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase};
use crate::scope::Kinds;
use crate::terms::is_choice;

/// Whether the effect does a step, and no player.
///
/// The IR also keeps no player for some other verbs: those that move, tap, untap, reveal or shuffle, and `remove` with
/// a kind of counter. Cards do tell players to do those ("that player untaps this"), and the result is the same
/// whoever does, so they take any player.
fn is_impersonal(phrase: &Phrase<'_>) -> bool {
    match (phrase.verb(), phrase.object_head()) {
        ("flip", object) => object != "coin",
        ("remove", object) => object != "counter",
        ("take", object) => object != "turn",
        (verb, _) => matches!(
            verb,
            "attach"
                | "counter"
                | "destroy"
                | "do nothing"
                | "draw the game"
                | "end the turn"
                | "exchange control of"
                | "note"
                | "pair"
                | "regenerate"
                | "transform"
                | "turn"
                | "unattach"
        ),
    }
}

/// Whether whoever does a step picks any of what a term names.
fn leaves_choice(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(Joiner::And, parts) => parts.iter().any(leaves_choice),
        _ => is_choice(term),
    }
}

impl<'a> Checker<'a> {
    /// The player who does a step.
    pub(crate) fn actor(&mut self, phrase: &Phrase<'a>) -> Lowered<Selector> {
        phrase.subject.map_or(Ok(self.scope.you.clone()), |subject| Ok(self.things(subject, Kinds::PLAYER)?.selector))
    }

    /// The steps that `read` emits, which are done only if this player says so.
    pub(crate) fn decided_by(
        &mut self,
        player: &Selector,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<Vec<Effect>> {
        let outer = self.scope.decider.replace(player.clone());
        let steps = self.collect(read);
        self.scope.decider = outer;
        steps
    }

    /// Refuses `if you do` or `if you win` about another player's choice or flip, and `if they do` about your own.
    pub(crate) fn check_whose_result(&self, subject: Option<&Term>, result: &Value) -> Lowered<()> {
        let known = [&self.scope.asked, &self.scope.flipped].into_iter().flatten().find(|(own, _)| own == result);
        let (Some(subject), Some((_, player))) = (subject, known) else { return Ok(()) };
        let is_yours = *player == self.scope.you;
        if subject.is_pronoun("you") == is_yours {
            return Ok(());
        }
        let (words, help) = (print::term(subject), if is_yours { "write `you`" } else { "write `they`" });
        fail!(WrongType, subject.span, "`{words}` is not the player of the step before", "{help}");
    }

    /// Refuses the player of an impersonal step, unless they pick what it acts on.
    pub(super) fn check_has_part(&self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        if *player == self.scope.you || !is_impersonal(phrase) {
            return Ok(());
        }
        let object = phrase.tree.object.as_ref().filter(|_| phrase.verb() != "take");
        let bearer = object.and_then(Parts::new).and_then(|parts| parts.link("from"));
        let others = phrase.tree.arguments.iter().filter(|argument| matches!(argument.word.as_str(), "to" | "with"));
        let mut picked = object.into_iter().chain(bearer).chain(others.flat_map(|argument| &argument.object));
        if picked.any(leaves_choice) && !phrase.has("at random") { Ok(()) } else { self.check_decides(phrase, player) }
    }

    /// Reads the subject of a phrase that has no use for one.
    pub(crate) fn no_actor(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let player = self.actor(phrase)?;
        self.check_decides(phrase, &player)
    }

    /// Refuses a player other than you, unless they are asked whether the step is done.
    pub(crate) fn check_decides(&self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let has_say = *player == self.scope.you || self.scope.decider.as_ref() == Some(player);
        let Some(subject) = phrase.subject.filter(|_| !has_say) else { return Ok(()) };
        let (words, verb) = (print::term(subject), phrase.verb());
        let help = format!("begin with `{verb}`; a player has a part only by choosing, or with `may`");
        fail!(ExtraWords, subject.span, "`{words}` has no part in this step", "{help}");
    }
}
