//! Steps that are done for each of some things or players.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, ConditionKind, GuardKind, Pronoun, Span, StatementKind, fail};

use crate::algebra::when;
use crate::state::{Entities, Lowerer, Share};

fn is_about_them(condition: &t::Condition) -> bool {
    match &condition.kind {
        ConditionKind::Not(inner) => is_about_them(inner),
        ConditionKind::Joined(_, parts) => parts.iter().any(is_about_them),
        ConditionKind::Clause { subject, .. } => subject.as_ref().is_some_and(|it| it.is(Pronoun::They)),
    }
}

/// Whether a line says more of each player whom the line before it was about.
fn goes_on_about_them(statement: &t::Statement) -> bool {
    match &statement.kind {
        StatementKind::Sentence(sentence) => {
            let guard = sentence.guard.as_ref().map(|guard| &guard.kind);
            sentence.clause.subject.as_ref().is_some_and(|it| it.is(Pronoun::They))
                || matches!(guard, Some(GuardKind::If(test) | GuardKind::Unless(test)) if is_about_them(test))
        }
        StatementKind::If { condition, .. } => is_about_them(condition),
        StatementKind::May { who, .. } => who.is(Pronoun::They),
        _ => false,
    }
}

/// If some lines begin with `each player …` and go on with `they …`, that subject and how many are about it.
pub(crate) fn lines_about_each_player(lines: &[t::Statement]) -> Option<(&t::Things, usize)> {
    let [t::Statement { kind: StatementKind::Sentence(first), .. }, second, rest @ ..] = lines else { return None };
    let subject = first.clause.subject.as_deref().filter(|it| it.is_universal() && goes_on_about_them(second))?;
    let goes_on = |it: &&t::Statement| goes_on_about_them(it) || matches!(it.kind, StatementKind::Otherwise(_));
    let are_players = matches!(subject.class(), Some(t::Class::Player | t::Class::Opponent));
    are_players.then(|| (subject, 2 + rest.iter().take_while(goes_on).count()))
}

impl<'a> Lowerer<'a> {
    /// Emits a loop, with each member in focus.
    pub(crate) fn each(
        &mut self,
        members: Entities,
        read: impl FnOnce(&mut Self, Entities) -> Checked<()>,
    ) -> Checked<()> {
        let each = self.frame.slots.real();
        let member = Entities::new(Selector::Bound(each.clone()), members.sort.plural(false));
        self.end_clause();
        let mentioned = self.scope.mentions.len();
        self.focus(member.clone());
        let are_opponents = members.selector == self.opponent();
        let total = if are_opponents { self.split_total() } else { None };
        let (outer, did) = (self.scope.in_loop.replace(each.clone()), self.scope.did.clone());
        let steps = self.collect(|this| read(this, member));
        self.end_clause();
        // The loop may be in a branch that is not taken, and then its variable holds no one.
        let is_known = members.are_players()
            && (are_opponents
                || matches!(members.selector, Selector::Bound(_))
                || members.selector == Selector::all(Filter::Player));
        for mention in self.scope.mentions.iter_mut().skip(mentioned) {
            mention.focus = false;
            mention.entities.sort.plural |= matches!(mention.entities.selector, Selector::Bound(_));
            if is_known && mention.entities.selector == Selector::Bound(each.clone()) {
                mention.entities.selector = members.selector.clone();
            }
        }
        self.scope.in_loop.clone_from(&outer);
        let (steps, are_players) = (steps?, members.are_players());
        let earlier = total.clone().flatten().filter(|_| std::mem::take(&mut self.frame.has_read_share));
        match earlier.as_ref().and_then(|earlier| Some((earlier, self.steps_of_loop(earlier)?))) {
            Some((earlier, before)) => {
                before.push(Effect::BindSet(each.clone(), Selector::Bound(earlier.clone())));
                before.extend(steps);
            }
            None => {
                self.emit(Effect::ForEach { over: members.selector, each: each.clone(), steps, starting_with: None })
            }
        }
        let variable = earlier.unwrap_or(each.clone());
        // `that much` is the total for your opponents, within each turn of an outer loop.
        match self.scope.last_amount.as_mut().filter(|_| are_opponents) {
            Some(amount) if amount.in_loop == Some(each) => {
                (amount.in_loop, amount.share) = (outer, Share::Total(Some(variable.clone())))
            }
            Some(amount) if let Some(earlier) = total => amount.share = Share::Total(earlier),
            _ => {}
        }
        if let Some(result @ Value::Bound(_)) =
            self.scope.did.clone().filter(|it| are_players && Some(it) != did.as_ref())
        {
            self.scope.looped = Some((result, variable));
        }
        Ok(())
    }

    /// As a loop over opponents begins, makes `that much` each one's own, if it is a total for them all. Gives the variable
    /// of the loop that made it, if that is the last step, and so can go on with the steps of this one.
    fn split_total(&mut self) -> Option<Option<Slot>> {
        let Share::Total(maker) = self.scope.last_amount.as_ref()?.share.clone() else { return None };
        let maker = match self.written().last() {
            Some(Effect::ForEach { each, starting_with: None, .. }) => maker.filter(|maker| maker == each),
            _ => None,
        };
        self.scope.last_amount.as_mut()?.share = if maker.is_some() { Share::Own } else { Share::Lost };
        Some(maker)
    }

    /// Those members of a loop that has ended for whom a condition held, as their steps were done.
    pub(crate) fn members_for_which(&mut self, each: &Slot, condition: Condition, span: Span) -> Checked<Selector> {
        let members = self.frame.slots.real();
        let Some(steps) = self.steps_of_loop(each) else {
            let help = "put both steps under one `for each …:`";
            fail!(AmbiguousReference, span, "it is no longer known which of the players did", "{help}");
        };
        steps.push(when(condition, vec![Effect::BindSet(members.clone(), Selector::Bound(each.clone()))]));
        Ok(Selector::Bound(members))
    }

    /// Emits a loop in which a term means each member.
    pub(crate) fn each_as(
        &mut self,
        term: &'a t::Things,
        members: Entities,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.each(members, |this, member| {
            this.fix(term, member);
            read(this)
        })
    }
    /// The player after `starting with`, if a loop is over `each player starting with …`.
    pub(crate) fn first_in_turn(&mut self, members: &'a t::Things) -> Checked<Option<Selector>> {
        let are_players = matches!(members.class(), Some(t::Class::Player | t::Class::Opponent));
        let mut modifiers = members.description().filter(|_| are_players).into_iter().flat_map(|it| &it.modifiers);
        let first = modifiers.find_map(|modifier| match modifier {
            t::Modifier::Qualifier(t::Qualifier::StartingWith { first }, _) => Some(first),
            _ => None,
        });
        let Some((term, first)) = first.map(|it| self.operand(it).map(|first| (it, first))).transpose()? else {
            return Ok(None);
        };
        if first.sort.plural {
            fail!(WrongType, term.span, "only one player can start", "write `you`, or name one player");
        }
        self.scope.awaits_order = true;
        Ok(Some(first.selector))
    }

    /// Has the players of the loop that was just emitted take turns.
    pub(crate) fn take_turns_from(&mut self, first: Option<Selector>) {
        if let Some(Effect::ForEach { starting_with, .. }) = self.written().last_mut() {
            *starting_with = first;
        }
    }
}
