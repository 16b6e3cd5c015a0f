//! The questions about targets, and what each target is for.

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Action, Amount, CounterKind, Effect, Mode, Selector, Slot, Target};

use super::Asker;
use super::amounts::Quantity;
use super::english::{Noun, capitalized, counted, listed, spaced, told};
use super::names::Names;
use super::script::FOR_THIS;
use super::writer::{Awaited, Writer};
use crate::pool::builtin::MUTATION;
use crate::procedures::Frame;
use crate::queries::prior_choice::open_choice;
use crate::state::env::Env;
use crate::state::object::Identity;
use crate::state::stack::{Aim, Part, StackItem};
use crate::{AbilityId, Choice, Entity, Game, Player, Purpose};

impl<'a> Writer<'a> {
    /// Notes what to call targets that are yet to be chosen.
    pub fn await_targets(&mut self, targets: &[Target]) {
        for target in targets {
            let kind = self.peek(|it| it.kind(&target.filter));
            let first = self.targets(target);
            let awaited = Awaited::of_kind(&kind, first.is_plural);
            self.await_things(&target.slot, Awaited { first: Some(first), ..awaited });
        }
    }

    /// All that a mode will do, with its targets still open.
    pub fn outline(&mut self, mode: &Mode) -> String {
        self.is_now = false;
        self.await_targets(&mode.targets);
        told(&self.steps(&mode.steps))
    }

    /// `up to two target creatures`
    fn targets(&mut self, target: &Target) -> Noun {
        let kind = self.kind(&target.filter).targeted();
        let noun = self.so_many(&kind, &target.count, target.likeness);
        match noun.text.strip_prefix("a target") {
            Some("") => Noun::one("any target"),
            Some(rest) => Noun::one(format!("target{rest}")),
            None => noun,
        }
    }

    fn mode_steps(&self, mode: u8) -> &'a [Effect] {
        let body = self.scope.game.pool.body(self.ability);
        body.and_then(|body| body.modes.get(usize::from(mode))).map_or(&[], |mode| &mode.steps)
    }

    /// What a mode does with one of its targets. It is empty if its steps have no words for that.
    fn effect_on(&mut self, mode: u8, slot: &Slot) -> String {
        let pool = self.scope.game.pool;
        if self.ability == MUTATION {
            return format!("This spell merges with {}.", self.noun(&Selector::Bound(slot.clone())));
        } else if matches!(pool.ability(self.ability).kind, AbilityKind::Enchant(_)) {
            return format!("This Aura will enchant {}.", self.noun(&Selector::Bound(slot.clone())));
        }
        // The game may change before it resolves.
        (self.focus, self.is_now) = (Some(vec![slot.clone()]), false);
        told(&self.steps(self.mode_steps(mode)))
    }

    /// What a mode deals to a target or puts on it, such as `damage`, with the amount unless that is divided.
    fn dose(&mut self, mode: u8, slot: &Slot) -> Option<(String, Option<Quantity>)> {
        let mut found = Vec::new();
        for step in self.mode_steps(mode) {
            Node::Effect(step).walk(&mut |node| match node {
                Node::Action(Action::Damage { to: Selector::Bound(to), amount, sources: Selector::This })
                    if to == slot =>
                {
                    found.push(("damage".to_owned(), amount));
                }
                Node::Action(Action::AddCounters {
                    to: Selector::Bound(to),
                    kind: CounterKind::Named(kind),
                    amount,
                    ..
                }) if to == slot => {
                    found.push((format!("{kind} counter"), amount));
                }
                _ => {}
            });
        }
        let [(stuff, amount)] = &found[..] else { return None };
        Some((stuff.clone(), if let Amount::Each(value) = amount { Some(self.quantity(value)) } else { None }))
    }
}

/// `2 damage`, `3 +1/+1 counters`
fn so_much(stuff: &str, amount: i32) -> String {
    match stuff {
        "" => amount.to_string(),
        _ => counted(usize::try_from(amount).unwrap_or(0), stuff),
    }
}

impl Game<'_> {
    /// What an item's slots hold while one of its parts is carried out.
    fn env_of(&self, item: &StackItem, part: &Part) -> Env {
        let mut env = item.env.clone();
        part.bind(self.engine.pool, &mut env);
        env
    }

    /// Which instance of the word "target" this is, from 1, over all the item's parts; and how many there are.
    fn rank_of(&self, item: &StackItem, part: usize, instance: u8) -> (usize, usize) {
        let counts = || item.parts.iter().map(|it| self.engine.pool.targets(it.ability, it.mode).len());
        (counts().take(part).sum::<usize>() + usize::from(instance) + 1, counts().sum())
    }

    /// What a chosen target gets, or else which it is.
    fn note_on(&self, names: &Names<'_>, item: &StackItem, at: usize, aim: &Aim) -> String {
        let part = &item.parts[at];
        let (env, target) =
            (self.env_of(item, part), &self.engine.pool.targets(part.ability, part.mode)[usize::from(aim.instance)]);
        match Writer::new(names, self.engine.scope(&env), part.ability).dose(part.mode, &target.slot) {
            dose if target.divide.is_some() => so_much(&dose.map(|it| it.0).unwrap_or_default(), aim.share),
            Some((stuff, Some(Quantity::Known(amount)))) => so_much(&stuff, amount),
            _ => format!("target {}", self.rank_of(item, at, aim.instance).0),
        }
    }

    /// The text of an ability on the stack. One that has none of its own is written from its steps.
    pub(crate) fn stacked_text(&self, viewer: Player, entity: Entity, source: Entity, ability: AbilityId) -> String {
        let item = self.engine.state.item(entity).filter(|_| self.is_of_the_rules(source));
        let written = item.and_then(|item| {
            let (names, part) = (Names::new(self, viewer), item.parts.first()?);
            let env = self.env_of(item, part);
            let mut writer = Writer::new(&names, self.engine.scope(&env), ability);
            if part.aims.is_empty() {
                writer.await_targets(self.engine.pool.targets(ability, part.mode));
            }
            Some(told(&writer.steps(writer.mode_steps(part.mode)))).filter(|words| !words.is_empty())
        });
        written.unwrap_or_else(|| self.text_on(source, ability))
    }

    /// Which target gets what, where a spell or ability has several.
    pub(crate) fn fates_of_targets(&self, names: &Names<'_>, entity: Entity) -> Vec<String> {
        let Some(item) = self.engine.state.item(entity) else { return Vec::new() };
        let mut fates = Vec::new();
        for (at, part) in item.parts.iter().enumerate() {
            let (env, targets) = (self.env_of(item, part), self.engine.pool.targets(part.ability, part.mode));
            for aims in part.aims.chunk_by(|one, other| one.instance == other.instance) {
                let target = &targets[usize::from(aims[0].instance)];
                if target.divide.is_some() {
                    let share =
                        |aim: &Aim| format!("{} to {}", self.note_on(names, item, at, aim), names.full(aim.entity));
                    fates.extend(aims.iter().map(share));
                } else if item.targets().count() > aims.len() {
                    let mut writer = Writer::new(names, self.engine.scope(&env), part.ability);
                    writer.await_targets(&targets[usize::from(part.aims[part.aims.len() - 1].instance) + 1..]);
                    let effect = writer.effect_on(part.mode, &target.slot);
                    let named: Vec<String> = aims.iter().map(|aim| names.full(aim.entity)).collect();
                    let plain =
                        format!("target {}: {}", self.rank_of(item, at, aims[0].instance).0, listed(&named, "and"));
                    fates.push(if writer.fails_at(&effect) { plain } else { effect });
                }
            }
        }

        fates.dedup();
        fates
    }
}

impl Asker<'_> {
    fn mark_targets(&mut self, item: &StackItem) {
        for (at, part) in item.parts.iter().enumerate() {
            for aim in &part.aims {
                self.mark(aim.entity, self.game.note_on(self.names, item, at, aim), false);
            }
        }
    }

    /// The part of a mode's text from its first target on, for when its steps have no good words.
    fn mode_text(&self, source: Entity, part: &Part) -> String {
        let mode = self.game.pool().body(part.ability).and_then(|body| body.modes.get(usize::from(part.mode)));
        let text = mode.map(|mode| mode.text.clone()).filter(|text| !text.is_empty());
        let text = text.unwrap_or_else(|| self.game.text_on(source, part.ability)).replace('\n', " ");
        let before = &text[..text.find("arget").unwrap_or(0)];
        let start = [". ", ": "].iter().filter_map(|end| before.rfind(end)).max().filter(|_| !before.contains('"'));
        format!("{FOR_THIS} \"{}\"", &text[start.map_or(0, |at| at + 2)..])
    }

    pub(super) fn target(&mut self) -> String {
        let engine = &self.game.engine;
        let place = engine.targeting_in_progress().zip(engine.state.stack.last());
        let Some((targeting, item, part)) = place.and_then(|(it, item)| Some((it, item, item.parts.get(it.part)?)))
        else {
            return self.of_rules();
        };
        let (env, targets) = (self.game.env_of(item, part), engine.pool.targets(part.ability, part.mode));
        let (target, later) =
            (&targets[usize::from(targeting.instance)], &targets[usize::from(targeting.instance) + 1..]);
        let mut writer = Writer::new(self.names, engine.scope(&env), part.ability);
        self.mark_targets(item);
        let rank = match self.game.rank_of(item, targeting.part, targeting.instance) {
            (_, 1) => String::new(),
            (nth, all) => format!(" ({nth} of {all})"),
        };
        if let Purpose::Divide(recipient) = self.decision.purpose {
            let stuff = writer.dose(part.mode, &target.slot).map(|it| it.0).unwrap_or_default();
            let given: i32 =
                part.aims.iter().filter(|aim| aim.instance == targeting.instance).map(|aim| aim.share).sum();
            let total = target.divide.as_ref().map_or(0, |it| writer.scope.amount(it));
            let others = &targeting.picked[targeting.shared + 1..];
            others.iter().for_each(|&it| self.mark(it, "at least 1".to_owned(), false));
            self.mark(recipient, String::new(), true);
            let how = match stuff.as_str() {
                "" => "How much".to_owned(),
                "damage" => "How much damage".to_owned(),
                _ => format!("How many {stuff}s"),
            };
            let others: Vec<String> = others.iter().map(|&it| self.names.full(it)).collect();
            let others = if others.len() > 3 { format!("{} others", others.len()) } else { listed(&others, "and") };
            let left = format!("{} of {total} left, to share with {others}.", total - given);
            return self.headed(&[format!("{how} for {}?", self.names.full(recipient)), left]);
        }
        let things = writer.targets(target);
        writer.await_targets(&[std::slice::from_ref(target), later].concat());
        writer.awaited.iter_mut().filter(|it| it.0 == target.slot).for_each(|it| it.1.first = None);
        let question = match (self.decision.purpose, open_choice(engine.pool, part.ability, part.mode, &item.env)) {
            (Purpose::Quality, Some((range, slot))) => {
                writer.await_things(&Slot::Local(slot), Awaited::called(Noun::one("the chosen kind")));
                format!("Choose {}, and then {}.", writer.range(range), writer.targets(target))
            }
            (Purpose::Chooser, _) => format!("Which player will choose {things}{rank}?"),
            _ => format!("Choose {things}{rank}."),
        };
        writer.is_vague = false;
        let mut effect = writer.effect_on(part.mode, &target.slot);
        if writer.fails_at(&effect) {
            // The text does not say which of several targets this is.
            effect = spaced(&[
                if targets.len() > 1 && writer.is_vague { effect } else { String::new() },
                self.mode_text(env.this, part),
            ]);
        }
        let is_about_event = Node::Ability(engine.pool.ability(part.ability))
            .contains(|node| matches!(node, Node::Selector(Selector::Event(_))));
        let mut causes = self.cause_of(&item.env);
        causes.retain(|it| is_about_event && !writer.mentioned.contains(&writer.scope.follow(*it)));
        let causes: Vec<String> = causes.into_iter().map(|it| writer.name(it)).collect();
        let cause =
            if causes.is_empty() { String::new() } else { format!("It triggered for {}.", listed(&causes, "and")) };
        let this = writer.scope.follow(env.this);
        let is_news = |it: &Entity| *it != this && item.targets().all(|target| target != *it);
        self.point_out(writer.mentioned.iter().copied().filter(is_news));
        self.headed(&[question, effect, cause, self.progress()])
    }

    pub(super) fn new_target(&mut self, old: Entity) -> String {
        let engine = &self.game.engine;
        let Some(Frame::Retargeting(task)) = self.frame() else { return self.of_rules() };
        let Some(item) = engine.state.item(task.item) else { return self.of_rules() };
        let mut parts = item.parts.iter().zip(&task.chosen).enumerate();
        let Some((at, (part, chosen))) = parts.find(|(_, (part, chosen))| chosen.len() < part.aims.len()) else {
            return self.of_rules();
        };
        let aim = &part.aims[chosen.len()];
        let (env, target) =
            (self.game.env_of(item, part), &engine.pool.targets(part.ability, part.mode)[usize::from(aim.instance)]);
        let mut writer = Writer::new(self.names, engine.scope(&env), part.ability);
        let awaited = Awaited::of_kind(&writer.kind(&target.filter), false);
        writer.await_things(&target.slot, awaited);
        let effect = match target.divide {
            Some(_) => format!("It gets {}.", self.game.note_on(self.names, item, at, aim)),
            None => writer.effect_on(part.mode, &target.slot),
        };
        let effect = if writer.fails_at(&effect) { self.mode_text(env.this, part) } else { effect };
        let (done, all) = (task.chosen.iter().map(|it| it.len()).sum::<usize>(), item.targets().count());
        for (nth, &new) in (1..).zip(task.chosen.iter().flatten()) {
            self.mark(new, format!("target {nth}"), false);
        }
        self.mark(old, "the target now".to_owned(), true);
        if self.decision.options.contains(&Choice::Entity(old)) {
            self.label(Choice::Entity(old), &format!("no change: {}", self.names.full(old)));
        }
        let rank = if all > 1 { format!(" ({} of {all})", done + 1) } else { String::new() };
        let question = format!("Choose a target in place of {}{rank}.", self.names.full(old));
        let is_copy = engine.record(item.entity).identity == Identity::Copy;
        let name = capitalized(&self.names.full(item.entity));
        spaced(&[format!("{name}{}:", if is_copy { ", a copy" } else { "" }), question, effect])
    }
}
