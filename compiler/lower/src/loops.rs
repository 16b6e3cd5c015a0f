//! Steps that are done for each of some things or players.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, ConditionKind, GuardKind, Pronoun, StatementKind, fail};

use crate::state::{Entities, Lowerer};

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
        let outer = self.scope.in_loop.replace(each.clone());
        let steps = self.collect(|this| read(this, member));
        self.end_clause();
        let are_opponents = members.selector == self.opponent();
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
                mention.entities.sort.plural = !are_opponents;
            }
        }
        // `that much` is the total for your opponents, within each turn of an outer loop.
        if let Some(amount) =
            self.scope.last_amount.as_mut().filter(|it| are_opponents && it.in_loop == Some(each.clone()))
        {
            amount.in_loop.clone_from(&outer);
        }
        self.scope.in_loop = outer;
        self.emit(Effect::ForEach { over: members.selector, each, steps: steps?, starting_with: None });
        Ok(())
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
