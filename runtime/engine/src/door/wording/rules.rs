//! The questions that the rules themselves ask.

use cardwright_ir::{EventKind, Quantity, Zone};

use super::Asker;
use super::english::{Noun, capitalized, counted, listed, offered, sentence, spaced};
use super::writer::Writer;
use crate::procedures::Frame;
use crate::state::floating::{Floating, Remaining};
use crate::state::stack::Waiting;
use crate::{Choice, Entity, Event, Fate, Purpose};

impl Asker<'_> {
    pub(super) fn of_rules(&mut self) -> String {
        let (source, name, player) = (self.decision.source, self.source_name(), self.decision.acting_for);
        let engine = &self.game.engine;
        match (self.decision.purpose, self.frame()) {
            (Purpose::Priority, _) if let Some(top) = self.game.stack().next_back() => {
                let below = match self.game.stack().count() - 1 {
                    0 => String::new(),
                    1 => "1 more is under it.".to_owned(),
                    count => format!("{count} more are under it."),
                };
                spaced(&[format!("Respond to {}, or let it resolve.", self.names.numbered(top)), below])
            }
            (Purpose::Priority, _) => "You have priority.".to_owned(),
            (Purpose::StepBegins { step, .. }, _) => format!("The game pauses before {}.", step.word()),
            (Purpose::StepEnded(step), _) => format!("The game pauses after {}.", step.word()),
            (Purpose::Mulligan, Some(Frame::Opening(opening))) => {
                // The first is free in a multiplayer game (800.6).
                let is_free = engine.state.is_multiplayer() && opening.mulligans[player.index()] == 0;
                let held = self.game.hand(player).len();
                self.label(Choice::No, "keep");
                self.label(Choice::Yes, "mulligan");
                let hand = if held == 1 { "this card".to_owned() } else { format!("these {held} cards") };
                format!("Keep {hand}? After a mulligan you would keep {}.", held.saturating_sub(usize::from(!is_free)))
            }
            (Purpose::Choose(_), Some(Frame::Opening(opening))) => {
                let count = opening.mulligans[player.index()] - usize::from(engine.state.is_multiplayer());
                let kept = self.game.hand(player).len().saturating_sub(count);
                let question = format!(
                    "Mulligan to {kept}: choose {} to put on the bottom of your library.",
                    counted(count, "card")
                );
                spaced(&[question, self.progress()])
            }
            (Purpose::Choose(Fate::Discard), Some(Frame::Cleanup(_))) => {
                let most = engine.quantity(player.entity(), Quantity::HandSize, 7).max(0) as usize;
                let excess = counted(self.game.hand(player).len().saturating_sub(most), "card");
                spaced(&[format!("The maximum hand size is {most}: choose {excess} to discard."), self.progress()])
            }
            (Purpose::Choose(Fate::Untap), Some(Frame::Untapping(untapping))) => {
                untapping.chosen.iter().for_each(|&it| self.mark(it, "untaps".to_owned(), false));
                match untapping.chosen.len() {
                    0 => "Not all of these can untap. Choose one that does.".to_owned(),
                    count => format!("Not all of these can untap. Choose one that does, besides the {count} marked."),
                }
            }
            (Purpose::Choose(_), Some(Frame::Cast(_))) if let Some(question) = self.discount() => question,
            (Purpose::Companion, _) => {
                self.label(Choice::No, "no companion");
                "Reveal a companion? You could later pay to put it into your hand.".to_owned()
            }
            (Purpose::May, Some(Frame::Opening(_)))
                if let Some((card, ability)) = source.zip(self.decision.ability) =>
            {
                let mut writer = Writer::new(self.names, engine.plain_scope(card, player), ability);
                let steps = engine.pool.body(ability).into_iter().flat_map(|body| &body.modes).flat_map(|it| &it.steps);
                let deed = offered(&writer.steps(steps), &Noun::one(self.names.player(player)));
                let deed = if writer.fails_at(&deed) { format!("use this: {}", self.quoted_text()) } else { deed };
                self.point_out([card]);
                self.label_deed(&deed);
                self.headed(&[format!("Before the game begins, {deed}?")])
            }
            (Purpose::Branch, Some(Frame::Resolution(resolution))) => {
                self.point_out(resolution.merges_with);
                self.headed(&["Does it go over or under? The top card gives the name, types and size."])
            }
            (Purpose::OrderTriggers, Some(Frame::Stacking(stacking))) => {
                let waiting: Vec<&Waiting> =
                    stacking.queue.iter().rev().take_while(|it| it.env.you == player).collect();
                for &option in &self.decision.options {
                    if let Choice::Ability { index, .. } = option {
                        self.label_trigger(option, waiting[usize::from(index)], &waiting);
                    }
                }
                let count = waiting.len();
                format!("{count} abilities are waiting. Which goes on the stack next? The last to go resolves first.")
            }
            (Purpose::Replacement, _) if let Some(event) = engine.contested_event() => {
                self.point_out(event.subject.into_iter().chain(event.other));
                let count = self.decision.options.len();
                format!("{count} effects could change this: {}. Which applies first?", self.event_words(&event))
            }
            (Purpose::Shield(dealer), _) if let Some(event) = engine.contested_event() => {
                let is_it = |it: &&Floating| Some(it.ability) == self.decision.ability && Some(it.env.this) == source;
                let left = match engine.state.floating.iter().find(is_it).map(|it| it.remaining) {
                    Some(Remaining::Amount(left)) => format!("It has {left} left, which cannot cover all the damage."),
                    _ => String::new(),
                };
                self.point_out([dealer].into_iter().chain(event.other));
                self.headed(&[sentence(&self.event_words(&event)), "Use it on how much of that?".to_owned(), left])
            }
            (Purpose::ArrangeGraveyard, _) => {
                let graveyard = self.names.place(player, Zone::Graveyard);
                format!(
                    "Put these {} cards into {graveyard}, in order. Which lies highest?",
                    self.decision.options.len()
                )
            }
            (Purpose::Enchant, _) => {
                self.point_out(source);
                self.headed(&["It is entering. Choose what it enchants."])
            }
            (Purpose::Protector, _) => self.headed(&["Choose the opponent who protects it. The others can attack it."]),
            (Purpose::Legend, _) if let Some(&Choice::Entity(legend)) = self.decision.options.first() => {
                let name = self.game.name_for(Some(self.names.viewer), legend);
                format!("Only one {name} can stay (the legend rule). Choose it: the rest go to the graveyard.")
            }
            (Purpose::Untap, _) => {
                self.point_out(source);
                self.label(Choice::Yes, "untap it");
                self.label(Choice::No, "leave it tapped");
                format!("Untap {name}?")
            }
            (Purpose::CommandZone, _) if let Some(commander) = source => {
                self.point_out(source);
                self.label(Choice::Yes, "to the command zone");
                match engine.record(commander).zone.filter(|_| matches!(self.frame(), Some(Frame::StateCheck(_)))) {
                    Some(zone) => {
                        let place = self.names.place(engine.record(commander).owner, zone);
                        self.label(Choice::No, &format!("leave it in {place}"));
                        format!("Put {name} into the command zone from {place}?")
                    }
                    None => format!("Put {name} into the command zone, instead of a hand or a library?"),
                }
            }
            // A task that has changed hands, or is over, may no longer say what it asked.
            _ => self.headed(&[format!("Choose, as this says: {}", self.quoted_text())]),
        }
    }

    fn label_trigger(&mut self, option: Choice, Waiting { ability, env }: &Waiting, all: &[&Waiting]) {
        /// With more, their causes are not compared.
        const MOST_COMPARED: usize = 20;
        let engine = &self.game.engine;
        let mut writer = Writer::new(self.names, engine.scope(env), *ability);
        let effect = match engine.pool.body(*ability).map(|body| &body.modes[..]) {
            Some([mode]) => writer.outline(mode),
            _ => String::new(),
        };
        let effect =
            if writer.fails_at(&effect) { self.game.text_on(env.this, *ability).replace('\n', " ") } else { effect };
        // Its causes are named where they tell it from another trigger of the same ability.
        let like = all.iter().filter(|it| (it.ability, it.env.this) == (*ability, env.this)).take(MOST_COMPARED);
        let others: Vec<Vec<Entity>> = like.map(|it| self.cause_of(&it.env)).collect();
        let mut causes = self.cause_of(env);
        causes.retain(|it| {
            others.iter().any(|other| !other.contains(it)) && !writer.mentioned.contains(&writer.scope.follow(*it))
        });
        let names: Vec<String> = causes.into_iter().map(|it| writer.name(it)).collect();
        let cause = if names.is_empty() { String::new() } else { format!(", for {}", listed(&names, "and")) };
        let words = format!("{}{cause}: {}", self.names.full(env.this), sentence(&effect));
        self.labels.push((option, capitalized(&words), [&[env.this], &writer.mentioned[..]].concat()));
    }

    /// An event that has yet to happen, as a clause.
    pub(super) fn event_words(&self, event: &Event) -> String {
        let name = |entity: Option<Entity>| Noun::one(entity.map(|it| self.names.full(it)).unwrap_or_default());
        let actor = name(event.actor.map(crate::Player::entity));
        let cards = counted(usize::try_from(event.amount).unwrap_or(0), "card");
        match (event.kind, event.to) {
            (EventKind::Draw | EventKind::DrawCards, _) => actor.does(&format!("draw {cards}")),
            (EventKind::MillCards, _) => actor.does(&format!("mill {cards}")),
            (EventKind::Create, _) => {
                actor.does(&format!("create {}", counted(usize::try_from(event.amount).unwrap_or(0), "token")))
            }
            (EventKind::Damage, _) => {
                name(event.subject).does(&format!("deal {} damage to {}", event.amount, name(event.other)))
            }
            (EventKind::Destroy, _) => name(event.subject).does("be destroyed"),
            (EventKind::Untap, _) => name(event.subject).does("untap"),
            (EventKind::BeginStep, _) => format!("{} {} begins", actor.possessive(), event.step.word()),
            (EventKind::BeginTurn, _) => format!("{} turn begins", actor.possessive()),
            (kind, Some(zone)) if kind.moves() => {
                let subject = name(event.subject.or(event.result));
                let place = crate::door::log::place(zone);
                subject.does(&if zone == Zone::Battlefield { "enter".to_owned() } else { format!("go to {place}") })
            }
            (EventKind::AddCounters, _) => {
                let kind = event.name().map_or("", |kind| self.game.pool().spelling(kind));
                let counters = counted(usize::try_from(event.amount).unwrap_or(0), &format!("{kind} counter"));
                name(event.subject).does(&format!("get {counters}"))
            }
            _ => self.game.narrate_event(event, Some(self.names.viewer)).unwrap_or("what is about to happen".into()),
        }
    }
}
