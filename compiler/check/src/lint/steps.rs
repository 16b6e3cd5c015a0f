//! Conditions and steps that can have no effect, found by following the zones that `this` and the targets can be in.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Amount, Body, Change, Condition, Destination, Effect, EventKind, Filter, Layout,
    Manner, Name, Relation, Selector, Slot, Static, Types, Value, Zones,
};

use super::events::patterns_of;
use super::{Finding, Linted, Part, Subject, cannot_work, conjuncts, is_copying, is_this, place};

/// What is known of an object that a script refers to.
#[derive(Clone)]
struct Known<'a> {
    reference: Selector,
    /// It is in one of these, if it can still be found.
    zones: Zones,
    /// What a target was chosen by, until it moves or any effect is set up.
    description: Option<&'a Filter>,
}

#[derive(Clone)]
struct Flow<'a> {
    subject: Subject<'a>,
    ability: &'a Ability,
    known: Vec<Known<'a>>,
}

fn is_whose(filter: &Filter, relation: Relation, player: &Filter) -> bool {
    conjuncts(filter)
        .iter()
        .any(|part| matches!(part, Filter::Related(own, who) if *own == relation && **who == *player))
}

impl<'a> Subject<'a> {
    pub(super) fn lint_steps(self, ability: &'a Ability) -> Linted {
        let this = Known { reference: Selector::This, zones: zones_on_resolving(ability), description: None };
        let mut flow = Flow { subject: self, ability, known: vec![this] };
        // A replacement acts while its object is between zones, and a static ability takes no steps.
        let (cost, body) = match &ability.kind {
            AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => (&[][..], Some(body)),
            AbilityKind::Activated(activated) => (&activated.cost.steps[..], Some(&activated.body)),
            AbilityKind::Static { .. } => (&[][..], None),
            _ => return Ok(()),
        };
        ability.conditions.iter().try_for_each(|condition| flow.condition(condition))?;
        flow.steps(cost, Part::Cost)?;
        body.map_or(Ok(()), |body| flow.body(body))
    }
}

/// Where an ability's object is, as far as its references follow, when the steps begin (400.7e).
fn zones_on_resolving(ability: &Ability) -> Zones {
    let patterns = patterns_of(ability);
    let each = patterns.iter().map(|pattern| match pattern.kind {
        EventKind::Move if is_this(pattern.subject.as_ref()) => pattern.to,
        kind if kind.moves() || matches!(kind, EventKind::Action | EventKind::Unattach) => Zones::all(),
        _ => ability.zones,
    });
    if patterns.is_empty() { ability.zones } else { each.collect() }
}

impl<'a> Flow<'a> {
    fn known(&self, reference: &Selector) -> Option<&Known<'a>> {
        self.known.iter().find(|known| known.reference == *reference)
    }

    fn name(reference: &Selector) -> &'static str {
        if *reference == Selector::This { "`this`" } else { "the target" }
    }

    fn condition(&self, condition: &Condition) -> Linted {
        let (reference, filter) = match condition {
            Condition::And(parts) => return parts.iter().try_for_each(|part| self.condition(part)),
            Condition::Exists(Selector::Among(reference, filter)) => (&**reference, &**filter),
            Condition::Matches(reference, filter) => (reference, filter),
            _ => return Ok(()),
        };
        if *reference != Selector::This {
            return Ok(());
        }
        let (wanted, zones) = (filter.domain().0, self.ability.zones | zones_on_resolving(self.ability));
        if !wanted.is_empty() && !wanted.intersects(zones) {
            let message = format!("this ability works only {}, so `this` is never {}", place(zones), place(wanted));
            let words = wanted.words().collect::<Vec<_>>().join(" or ");
            return cannot_work(Part::Condition, message, format!("add the line `Zone: {words}`"));
        }
        conjuncts(filter).iter().try_for_each(|part| match part {
            Filter::Marked(mark) if !self.is_ever_set(mark) => cannot_work(
                Part::Condition,
                format!("nothing makes this {mark}"),
                "add the keyword, the cost or the step that does",
            ),
            _ => Ok(()),
        })
    }

    fn is_ever_set(&self, mark: &Name) -> bool {
        self.subject.mentions(|node| match node {
            Node::Ability(Ability { kind: AbilityKind::Casting(casting), .. }) => casting.mark.as_ref() == Some(mark),
            Node::Effect(
                Effect::Mark(_, set) | Effect::BindNumber(Slot::Linked(set), _) | Effect::BindSet(Slot::Linked(set), _),
            ) => set == mark,
            _ => false,
        })
    }

    fn body(&self, body: &'a Body) -> Linted {
        body.modes.iter().try_for_each(|mode| {
            let mut flow = self.clone();
            for target in mode.targets.iter().filter(|target| !target.filter.domain().1) {
                let (reference, zones) = (Selector::Bound(target.slot.clone()), target.filter.domain().0);
                flow.known.push(Known { reference, zones, description: Some(&target.filter) });
            }
            flow.steps(&mode.steps, Part::Steps)
        })
    }

    fn steps(&mut self, steps: &'a [Effect], part: Part) -> Linted {
        steps.iter().try_for_each(|step| self.step(step, part))
    }

    /// Follows each of some lists of steps, of which one is taken.
    fn either(&mut self, paths: &[&[&'a [Effect]]], part: Part) -> Linted {
        let before = self.clone();
        self.known.iter_mut().for_each(|known| known.zones = Zones::empty());
        for path in paths {
            let mut flow = before.clone();
            path.iter().try_for_each(|steps| flow.steps(steps, part))?;
            for (known, after) in self.known.iter_mut().zip(flow.known) {
                (known.zones, known.description) =
                    (known.zones | after.zones, known.description.and(after.description));
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &'a Effect, part: Part) -> Linted {
        match step {
            Effect::Do { action, .. } => self.action(action, part),
            Effect::If { then, otherwise, .. } => self.either(&[&[then], &[otherwise]], part),
            Effect::May { steps, then, otherwise, .. } => self.either(&[&[steps, then], &[otherwise]], part),
            Effect::ChooseBranch { branches, .. } => {
                let paths: Vec<[&[Effect]; 1]> = branches.iter().map(|branch| [&branch.steps[..]]).collect();
                self.either(&paths.iter().map(|path| &path[..]).collect::<Vec<_>>(), part)
            }
            Effect::Together(steps) => self.steps(steps, part),
            Effect::ForEach { steps, .. } | Effect::Repeat { steps, .. } | Effect::Loop { steps, .. } => {
                self.either(&[&[steps], &[]], part)
            }
            Effect::Choose { among, manner, into, .. } => self.choice(among, manner, into, part),
            Effect::Establish { ability, .. } => self.effect(&self.subject.card.abilities[usize::from(ability.0)]),
            Effect::Play { .. } => {
                self.lose_track();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn lose_track(&mut self) {
        self.known.iter_mut().for_each(|known| (known.zones, known.description) = (Zones::all(), None));
    }

    fn choice(&self, among: &Selector, manner: &Manner, into: &Slot, part: Part) -> Linted {
        let you = Filter::Is(Selector::You);
        if let Selector::All(filter) | Selector::Among(_, filter) = among
            && [Relation::Controller, Relation::Owner]
                .into_iter()
                .any(|it| is_whose(filter, it, &you) && is_whose(filter, it, &Filter::Opponent))
        {
            return cannot_work(
                part,
                "you can sacrifice or discard only what is yours",
                "have them do it: `an opponent sacrifices a creature`",
            );
        }
        let reads = |node: Node<'_>| matches!(node, Node::Selector(Selector::Bound(slot) | Selector::Unmoved(slot)) | Node::Value(Value::Bound(slot)) if slot == into);
        if matches!(manner, Manner::Search(_)) && !Node::Ability(self.ability).contains(reads) {
            let help = "add steps such as `Resolve: put it into your hand` and `Resolve: shuffle`";
            return cannot_work(part, "nothing is done with what the search finds", help);
        }
        Ok(())
    }

    /// An effect that a step sets up.
    fn effect(&mut self, effect: &Ability) -> Linted {
        let AbilityKind::Static { statements, .. } = &effect.kind else { return Ok(()) };
        for statement in statements {
            let Static::Modify { affected, changes } = statement else { continue };
            if let Some(known) = self.known(affected).filter(|known| known.description.is_some()) {
                changes.iter().try_for_each(|change| self.subject.lint_grant(known.zones, change))?;
            }
            if changes.iter().any(|it| matches!(it, Change::AddSize { .. } | Change::SetSize { .. })) {
                self.require(affected, Zones::BATTLEFIELD | Zones::STACK, "has no size to change", Part::Steps)?;
                if *affected == Selector::This && !self.subject.can_be(Types::CREATURE) {
                    let message = format!("this is for a creature, and `this` is {}", self.subject.kind());
                    return cannot_work(Part::Steps, message, self.subject.creature_help());
                }
            }
        }
        self.known.iter_mut().for_each(|known| known.description = None);
        Ok(())
    }

    /// Checks that a reference can be in one of the zones where something can be done to it.
    fn require(&self, what: &Selector, needed: Zones, lack: &str, part: Part) -> Linted {
        let Some(known) = self.known(what).filter(|known| !known.zones.intersects(needed)) else { return Ok(()) };
        let message = format!("by now {} is {}, and {lack}", Self::name(what), place(known.zones));
        cannot_work(part, message, "act on something that is still on the battlefield, or return it there first")
    }

    /// What an action is done to, checked against the zone that the script says it is in.
    fn patient<'s>(&self, what: &'s Selector, part: Part) -> Result<&'s Selector, Finding> {
        let Selector::Among(reference, filter) = what else { return Ok(what) };
        let wanted = filter.domain().0;
        if let Some(known) = self.known(reference).filter(|known| !known.zones.intersects(wanted)) {
            let message = format!("{} is {}, and not {}", Self::name(reference), place(known.zones), place(wanted));
            let zone = wanted.words().collect::<Vec<_>>().join(" or ");
            let help = match **reference {
                Selector::This => format!("add the line `Zone: {zone}`, or leave the zone out"),
                _ => format!("say where in the `Target:` line, as in `creature card {}`", place(wanted)),
            };
            cannot_work(part, message, help)?;
        }
        Ok(reference)
    }

    fn action(&mut self, action: &Action, part: Part) -> Linted {
        let nothing = Value::Constant(0);
        let (what, to) = match action {
            Action::Move { what, to } => {
                let known = self.known(what).filter(|known| known.zones == to.zone().set());
                if known.is_some() && !matches!(to, Destination::Library { .. } | Destination::Exile { .. }) {
                    let message = format!("{} is {} already", Self::name(what), place(to.zone().set()));
                    let help = match what {
                        Selector::This => "say where it comes from, as in `return this from your graveyard`",
                        _ => "say where it is in the `Target:` line, as in `creature card in your graveyard`",
                    };
                    return cannot_work(part, message, help);
                }
                (what, to.zone().set())
            }
            Action::Sacrifice { what, by } => {
                self.require(what, Zones::BATTLEFIELD, "can't be sacrificed", part)?;
                let description = self.known(what).and_then(|known| known.description);
                if *by == Some(Selector::You)
                    && description.is_some_and(|it| is_whose(it, Relation::Controller, &Filter::Opponent))
                {
                    return cannot_work(
                        part,
                        "you can sacrifice only what you control",
                        "write `its controller sacrifices it`",
                    );
                }
                (what, Zones::all() - Zones::BATTLEFIELD)
            }
            Action::Destroy { what, .. } => {
                self.require(what, Zones::BATTLEFIELD, "can't be destroyed", part)?;
                (what, Zones::all())
            }
            Action::Discard(what) => {
                if let Some(known) = self.known(what).filter(|known| !known.zones.contains(Zones::HAND)) {
                    let message = format!("{} is {}, and can't be discarded", Self::name(what), place(known.zones));
                    return cannot_work(
                        part,
                        message,
                        "discard a card from a hand, or write `put … into its owner's graveyard`",
                    );
                }
                (what, Zones::all())
            }
            Action::Counter { what, .. } => (what, Zones::all()),
            Action::TurnFaceUp(what) => {
                return self.require(what, Zones::BATTLEFIELD | Zones::EXILE | Zones::STACK, "is not face down", part);
            }
            Action::Mill { count: amount, .. }
            | Action::Draw { count: amount, .. }
            | Action::Create { count: amount, .. }
            | Action::GainLife { amount, .. }
            | Action::Damage { amount: Amount::Each(amount), .. }
            | Action::AddCounters { amount: Amount::Each(amount), .. }
                if *amount == nothing =>
            {
                return cannot_work(part, "an amount of 0 does nothing", "write another number, or remove the step");
            }
            Action::AddCounters { to, .. } => {
                return self.require(to, Zones::BATTLEFIELD | Zones::EXILE | Zones::STACK, "takes no counters", part);
            }
            Action::Damage { to, .. } => return self.require(to, Zones::BATTLEFIELD, "can't be dealt damage", part),
            Action::Tap(what) | Action::Untap(what) | Action::Regenerate(what) | Action::PhaseOut(what) => {
                return self.require(what, Zones::BATTLEFIELD, "is no permanent", part);
            }
            Action::Turn(Selector::This)
                if self.subject.card.layout == Layout::Normal && !self.subject.mentions(is_copying) =>
            {
                let help = "add a second face, with `// Its Name`, and `Layout: transforming` or `Layout: flip`";
                return cannot_work(part, "this card has no other face to turn to", help);
            }
            Action::Turn(what) => return self.require(what, Zones::BATTLEFIELD, "can't be turned over", part),
            _ => return Ok(()),
        };
        let moved = self.patient(what, part)?;
        match self.known.iter().position(|known| known.reference == *moved) {
            // A part of it may have stayed.
            Some(at) if moved != what => {
                (self.known[at].zones, self.known[at].description) = (self.known[at].zones | to, None)
            }
            Some(at) => (self.known[at].zones, self.known[at].description) = (to, None),
            // Whatever moved may be any of them.
            None => self.known.iter_mut().for_each(|known| known.zones |= to),
        }
        Ok(())
    }
}
