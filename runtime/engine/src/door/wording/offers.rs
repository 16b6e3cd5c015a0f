//! "You may", and "unless": what is offered, and what comes of each answer.

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Action, Effect, Slot, Value};

use super::Asker;
use super::english::{Clause, Noun, capitalized, offered, sentence, stated};
use super::writer::{Writer, slot_read_by};
use crate::Purpose;
use crate::procedures::script::place::Place;
use crate::state::env::Binding;

/// The slot in which a step notes a fixed number, and the number.
fn note_in(step: &Effect) -> Option<(&Slot, i32)> {
    if let Effect::BindNumber(slot, Value::Constant(number)) = step { Some((slot, *number)) } else { None }
}

/// What to call steps that have no words of their own, such as `go again`.
fn named_deed(writer: &mut Writer<'_>, steps: &[Effect], player: &Noun) -> String {
    match steps.last() {
        Some(Effect::Do { action: Action::Announce { name, subject: None, .. }, .. }) => name.to_string(),
        Some(Effect::Do { action, .. }) if let Some(clause) = writer.announcement(action) => clause.done_by(player),
        _ => writer.vaguely("take the offer".to_owned()),
    }
}

impl Asker<'_> {
    pub(super) fn offer(&mut self, writer: &mut Writer<'_>, place: &Place<'_>) -> Option<Vec<String>> {
        let Effect::May { steps, then, otherwise, .. } = place.step else { return None };
        let player = Noun::one(self.names.player(self.decision.acting_for));
        let before = writer.is_now;
        let mut deeds = writer.with_doer(player.clone(), |it| it.steps(steps));
        let is_vague = writer.is_vague;
        let mut then = writer.steps(self.outcome_of(place, then));
        writer.is_now = before;
        let otherwise = writer.steps(self.outcome_of(place, otherwise));
        let deed = match offered(&deeds, &player) {
            _ if self.decision.purpose == Purpose::RevealDrawn => {
                format!("reveal {}, which you have just drawn", writer.name(place.env.this))
            }
            _ if is_vague && let Some(printed) = self.printed_offer() => printed,
            deed if deed.is_empty() => named_deed(writer, steps, &player),
            // A keyword action whose effect is a state, such as exerting, is asked by its name.
            _ if let [Effect::Establish { .. }, Effect::Do { action: Action::Announce { .. }, .. }] = &steps[..] => {
                then.splice(..0, deeds.drain(..));
                named_deed(writer, steps, &player)
            }
            deed => deed,
        };
        if deeds.len() <= 1 && !is_vague && self.decision.purpose == Purpose::May {
            self.label_deed(&deed);
        }
        // A bare payment is for something, though no step here says what.
        let only_pays =
            |step: &Effect| matches!(step, Effect::Do { action: Action::PayMana { .. } | Action::LoseLife { .. }, .. });
        writer.is_vague |= then.is_empty() && otherwise.is_empty() && steps.iter().all(only_pays);
        let outcome = |lead: &str, clauses: &[Clause]| match stated(clauses) {
            words if words.is_empty() => words,
            words => sentence(&format!("{lead}, {words}")),
        };
        let mut sentences =
            vec![format!("{}?", capitalized(&deed)), outcome("if you do", &then), outcome("if you don't", &otherwise)];
        let is_replacement = matches!(self.game.pool().ability(writer.ability).kind, AbilityKind::Replacement { .. });
        let alters = |node| matches!(node, Node::Effect(Effect::Alter(_)));
        if let Some(event) = place.env.events.first().filter(|it| is_replacement && !it.is_entry())
            && !steps.iter().any(|step| Node::Effect(step).contains(alters))
        {
            sentences.push(format!("That replaces this: {}.", self.event_words(event)));
        }
        Some(sentences)
    }

    /// The steps that follow from one answer to an offer. Some only note the answer, for a later step to test.
    fn outcome_of<'s>(&self, place: &Place<'s>, own: &'s [Effect]) -> Vec<&'s Effect> {
        let Effect::May { then, otherwise, .. } = place.step else { return Vec::new() };
        let notes: Vec<&Slot> = then.iter().chain(otherwise).filter_map(|step| Some(note_in(step)?.0)).collect();
        let (mut env, mut steps) = (place.env.clone(), Vec::from_iter(own));
        own.iter().filter_map(note_in).for_each(|(slot, answer)| env.assume(slot, Binding::Number(answer)));
        for later in &place.later {
            let Effect::If { condition, then, otherwise } = later else { continue };
            let has = |test: &dyn Fn(Node<'_>) -> bool| Node::Condition(condition).contains(test);
            if has(&|node| slot_read_by(node).is_some_and(|slot| notes.contains(&slot)))
                && !has(&|node| matches!(node, Node::Selector(_)))
            {
                steps.extend(if self.game.engine.scope(&env).holds(condition) { then } else { otherwise });
            }
        }
        steps
    }

    /// What follows `may` in the ability's text, if it has the word once.
    fn printed_offer(&self) -> Option<String> {
        let text = self.game.text_on(self.decision.source?, self.decision.ability?);
        let (_, rest) = text.split_once(" may ").filter(|(_, rest)| !rest.contains(" may "))?;
        rest.split(['.', '\n']).next().map(str::to_owned)
    }
}
