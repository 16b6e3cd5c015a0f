//! Parts that the rules never consult, whichever object has them. They are sought in what a card grants or sets up too.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityClass, AbilityIndex, AbilityKind, CastingKind, Change, Condition, Effect, EventKind, EventPattern,
    Filter, Keywords, Perk, Selector, Static, Status, Steps, Timing, Types, Value, Zones,
};

use super::{Linted, Part, Subject, cannot_work, conjuncts, place};

const HIDDEN: Zones = Zones::HAND.union(Zones::LIBRARY);

/// Whether the engine tells of such an event only once it has happened.
fn is_only_told(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(kind, GainControl | Mutate | DayOrNight | Crime | Unblocked | RollDie)
}

/// Whether it is a player's move, or a result that can be forbidden, and so never passes through replacements.
fn is_only_forbidden(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(kind, Cast | Activate | Target | Attack | Block | Prevent | Regenerate)
}

fn says(filter: Option<&Filter>, part: &Filter) -> bool {
    filter.is_some_and(|filter| conjuncts(filter).contains(part))
}

/// Whether it is `an object` or `a source`, with nothing to say where.
fn is_anywhere(filter: &Filter) -> bool {
    says(Some(filter), &Filter::Not(Box::new(Filter::Player))) && filter.domain().0.is_all()
}

fn lint_pattern(pattern: &EventPattern, part: Part) -> Linted {
    let (subject, other) = (pattern.subject.as_ref(), pattern.other.as_ref());
    let is_spell_type = |types| says(subject, &Filter::Type(types));
    match pattern.kind {
        EventKind::Activate if says(other, &Filter::Ability(AbilityClass::Triggered)) => {
            cannot_work(part, "a triggered ability is never activated, and has no cost", "write `activated`")
        }
        EventKind::Cast if says(subject, &Filter::Status(Status::Token)) => {
            cannot_work(part, "a token is created, and never cast", "write `create a token`")
        }
        EventKind::Cast if pattern.from == Zones::BATTLEFIELD => {
            cannot_work(part, "nothing is cast from the battlefield", "name another zone, or none")
        }
        EventKind::Move
            if pattern.to == Zones::BATTLEFIELD
                && [Types::INSTANT, Types::SORCERY].into_iter().any(is_spell_type)
                && part == Part::Event =>
        {
            cannot_work(part, "an instant or a sorcery never enters the battlefield", "write `you cast`")
        }
        EventKind::Move if pattern.from == pattern.to && [Zones::GRAVEYARD, Zones::HAND].contains(&pattern.to) => {
            cannot_work(part, format!("a card {} is not put there again", place(pattern.to)), "name another zone")
        }
        _ => Ok(()),
    }
}

/// Whether an ability is of use only before its object is a permanent.
fn is_for_cards(ability: &Ability) -> bool {
    match &ability.kind {
        AbilityKind::Casting(_) => true,
        AbilityKind::Static { statements, .. } if matches!(statements[..], [Static::Assist { .. }]) => {
            ability.zones.is_all()
        }
        _ => !ability.zones.contains(Zones::BATTLEFIELD),
    }
}

impl Subject<'_> {
    fn ability(&self, index: AbilityIndex) -> &Ability {
        &self.card.abilities[usize::from(index.0)]
    }

    pub(super) fn lint_moot(self, ability: &Ability) -> Linted {
        let (mut pending, mut seen) = (vec![ability], Vec::new());
        while let Some(ability) = pending.pop() {
            let mut verdict = self.lint_kind(ability);
            Node::Ability(ability).walk(&mut |node| {
                let inner = match node {
                    Node::Effect(Effect::Establish { ability, .. }) => std::slice::from_ref(ability),
                    Node::Change(Change::Grant { abilities, .. }) => &abilities[..],
                    _ => &[],
                };
                for &index in inner {
                    if !seen.contains(&index) {
                        seen.push(index);
                        pending.push(&self.card.abilities[usize::from(index.0)]);
                    }
                }
                if verdict.is_ok() {
                    verdict = self.lint_node(node);
                }
            });
            verdict?;
        }
        Ok(())
    }

    fn lint_kind(self, ability: &Ability) -> Linted {
        let patterns = super::events::patterns_of(ability);
        patterns.iter().try_for_each(|pattern| lint_pattern(pattern, Part::Event))?;
        let body = match &ability.kind {
            AbilityKind::Replacement { .. }
                if patterns.iter().any(|it| is_only_told(it.kind) || is_only_forbidden(it.kind)) =>
            {
                return cannot_work(Part::Event, "this event can't be replaced", "use a `Triggered Ability`");
            }
            AbilityKind::Activated(activated) if activated.cost.tap && activated.cost.untap => {
                return cannot_work(Part::Cost, "a permanent can't pay both `tap` and `untap`", "keep one of them");
            }
            AbilityKind::Activated(activated) => {
                lint_timing(ability, activated.timing == Timing::Sorcery)?;
                &activated.body
            }
            AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => body,
            _ => return Ok(()),
        };
        let is_unseen = |filter: &Filter| {
            is_anywhere(filter)
                || conjuncts(filter).iter().any(|it| matches!(it, Filter::Zone(zones) if HIDDEN.contains(*zones)))
        };
        if body.modes.iter().flat_map(|mode| &mode.targets).any(|target| is_unseen(&target.filter)) {
            let help = "target something in a public zone, or target the player and `choose` the card in a step";
            return cannot_work(Part::Whole, "a card in a hand or a library can't be targeted", help);
        }
        Ok(())
    }

    fn lint_node(self, node: Node<'_>) -> Linted {
        match node {
            Node::Static(statement) => self.lint_rule(statement),
            Node::Effect(Effect::Choose { among: Selector::All(filter), .. }) if is_anywhere(filter) => cannot_work(
                Part::Steps,
                "this would pick among all the cards of hands and libraries too",
                "say where, or write `permanent` or `source`",
            ),
            Node::Effect(Effect::Repeat { times: Value::Constant(0), .. }) => {
                cannot_work(Part::Steps, "what is repeated 0 times is never done", "write another number")
            }
            Node::Selector(Selector::Slice { count, .. }) if **count == Value::Constant(0) => {
                cannot_work(Part::Steps, "this is done to 0 cards", "write another number")
            }
            Node::Change(Change::AddSize { power: Value::Constant(0), toughness: Value::Constant(0) }) => {
                cannot_work(Part::Steps, "+0/+0 changes nothing", "write another number")
            }
            _ => Ok(()),
        }
    }

    fn lint_rule(self, statement: &Static) -> Linted {
        match statement {
            Static::Forbid(pattern) | Static::Limit { pattern, .. }
                if is_only_told(pattern.kind)
                    || pattern.kind == EventKind::FlipCoin
                    || pattern.kind == EventKind::Action && pattern.subject.is_some() =>
            {
                cannot_work(Part::Steps, "this can't be forbidden", "forbid the spell or the ability that does it")
            }
            Static::Reprice { pattern, .. }
                if pattern.kind == EventKind::Cast && says(pattern.subject.as_ref(), &Filter::Type(Types::LAND)) =>
            {
                cannot_work(Part::Steps, "a land is played, and has no cost", "name another type")
            }
            Static::Forbid(pattern) | Static::Reprice { pattern, .. } => lint_pattern(pattern, Part::Steps),
            Static::Permit { from, .. } if (Zones::BATTLEFIELD | Zones::STACK).contains(*from) => {
                cannot_work(Part::Steps, format!("what is {} can't be played", place(*from)), "name another zone")
            }
            Static::Modify { affected: Selector::All(filter), changes } => {
                changes.iter().try_for_each(|change| self.lint_grant(filter.domain().0, change))
            }
            _ => Ok(()),
        }
    }

    /// A change to objects in these zones.
    pub(super) fn lint_grant(self, zones: Zones, change: &Change) -> Linted {
        let Change::Grant { keywords, abilities } = change else { return Ok(()) };
        let is_idle = keywords.is_empty() && abilities.iter().all(|&index| is_for_cards(self.ability(index)));
        if keywords.contains(Keywords::FLASH) && zones == Zones::STACK {
            let help = "write `you may cast … as though it had flash`";
            cannot_work(Part::Steps, "a spell that has been cast has no use for flash", help)
        } else if is_idle && !abilities.is_empty() && zones == Zones::BATTLEFIELD {
            let help = "give it to `spells you cast`, or to `cards in your hand`";
            cannot_work(Part::Steps, "this ability does nothing on the battlefield", help)
        } else {
            Ok(())
        }
    }

    /// A cost of casting that buys nothing on this face.
    pub(super) fn lint_casting(self, ability: &Ability) -> Linted {
        let AbilityKind::Casting(casting) = &ability.kind else { return Ok(()) };
        let texts: Vec<_> = self
            .abilities()
            .filter_map(|it| if let AbilityKind::Spell(body) = &it.kind { Some(body) } else { None })
            .collect();
        let buys_modes = casting.perk == Some(Perk::AllModes) || casting.kind == CastingKind::PerExtraMode;
        if self.face.types.contains(Types::LAND) && casting.perk != Some(Perk::FaceDown) {
            cannot_work(Part::Whole, "a land is played, and never cast", "remove this cost")
        } else if buys_modes && !texts.iter().any(|body| body.choose.is_some()) {
            cannot_work(Part::Whole, "this pays for more modes, and there are none", "add `Choose:` and its modes")
        } else if casting.perk == Some(Perk::Untargeted)
            && texts.iter().all(|body| body.modes.iter().all(|it| it.targets.is_empty()))
        {
            cannot_work(Part::Whole, "this does away with targets, and there are none", "add a `Target:` line")
        } else {
            Ok(())
        }
    }
}

/// Limits on activating that leave no time for it.
fn lint_timing(ability: &Ability, is_sorcery: bool) -> Linted {
    let mut open = if is_sorcery { Steps::MAIN } else { Steps::all() - Steps::UNTAP };
    for condition in &ability.conditions {
        let parts = if let Condition::And(parts) = condition { &parts[..] } else { std::slice::from_ref(condition) };
        for part in parts {
            match part {
                Condition::During(steps) => open &= *steps,
                Condition::Matches(Selector::ActivePlayer, Filter::Opponent) if is_sorcery => open = Steps::empty(),
                _ => {}
            }
        }
    }
    if open.is_empty() {
        return cannot_work(
            Part::Whole,
            "its limits leave no time at which it can be activated",
            "remove an `Only:` line",
        );
    }
    Ok(())
}
