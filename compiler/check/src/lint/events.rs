//! Events that never happen, and that an ability waits for.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Circumstances, Destination, EventKind, EventPattern, Filter, Layout, Perk, Selector,
    Trigger, Types, Zones,
};

use super::{Linted, Part, Subject, cannot_work, conjuncts, is_copying, is_this, place};

/// The events that an ability answers.
pub(super) fn patterns_of(ability: &Ability) -> &[EventPattern] {
    match &ability.kind {
        AbilityKind::Triggered { trigger, .. } => match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => patterns,
            _ => &[],
        },
        AbilityKind::Replacement { patterns, .. } => patterns,
        _ => &[],
    }
}

impl Subject<'_> {
    pub(super) fn lint_events(self, ability: &Ability) -> Linted {
        let patterns = patterns_of(ability);
        // "Play" is a cast or a land drop, of which one is enough.
        let is_play =
            |it: &&EventPattern| it.kind == EventKind::Cast && patterns.iter().any(|it| it.kind == EventKind::PlayLand);
        patterns.iter().filter(|it| !is_play(it)).try_for_each(|pattern| self.lint_event(pattern, ability))
    }

    fn lint_event(self, pattern: &EventPattern, ability: &Ability) -> Linted {
        let (by_this, to_this) = (is_this(pattern.subject.as_ref()), is_this(pattern.other.as_ref()));
        let never = |deed: &str, help: &str| cannot_work(Part::Event, format!("{} never {deed}", self.kind()), help);
        let is_land = |filter: &Filter| conjuncts(filter).contains(&Filter::Type(Types::LAND));
        let in_combat = pattern.with.contains(Circumstances::COMBAT);
        let needs_creature = match pattern.kind {
            EventKind::Attack | EventKind::Unblocked if by_this => Some("attacks"),
            EventKind::Block if by_this => Some("blocks"),
            EventKind::Block if to_this => Some("is blocked"),
            EventKind::Damage if by_this && in_combat => Some("deals combat damage"),
            _ => None,
        };
        match (pattern.kind, needs_creature) {
            (_, Some(deed)) if !self.can_be(Types::CREATURE) => never(deed, self.creature_help()),
            (EventKind::Damage, _) if to_this && !self.can_be(Types::DAMAGEABLE) => {
                never("is dealt damage", self.creature_help())
            }
            (EventKind::Attack, _) if to_this && !self.can_be(Types::PLANESWALKER | Types::BATTLE) => {
                never("is attacked", "only a player or a planeswalker is: write `attacks you`")
            }
            (EventKind::Cast, _) if pattern.subject.as_ref().is_some_and(is_land) => {
                cannot_work(Part::Event, "a land is played, and never cast", "write `play a land`")
            }
            (EventKind::Cast, _) if by_this && self.face.types.contains(Types::LAND) => {
                never("is cast", "write `you play this`, or `this enters`")
            }
            (EventKind::Turn, _) if by_this && self.card.layout == Layout::Normal => cannot_work(
                Part::Event,
                "a card with one face never transforms",
                "add a second face, with `// Its Name`, and `Layout: transforming`",
            ),
            (EventKind::TurnFaceUp, _) if by_this && !self.can_be_face_down() => {
                cannot_work(Part::Event, "nothing puts this face down", "add a keyword such as `Morph 2`")
            }
            (EventKind::Action, _) if matches!(ability.kind, AbilityKind::Replacement { .. }) => cannot_work(
                Part::Event,
                "a keyword action has already been done by the time that it could be replaced",
                "use a `Triggered Ability`, or replace one of the action's steps",
            ),
            (EventKind::Action, _) if by_this && let Some(name) = &pattern.name => {
                let does =
                    |node: Node<'_>| matches!(node, Node::Action(Action::Announce { name: done, .. }) if done == name);
                if self.mentions(does) {
                    return Ok(());
                }
                cannot_work(
                    Part::Event,
                    format!("no ability of this card makes `{name}` happen"),
                    "add the keyword or the ability that does",
                )
            }
            (EventKind::BeginStep | EventKind::Attack | EventKind::Block, _) if ability.zones == Zones::STACK => {
                cannot_work(
                    Part::Event,
                    format!("this ability works only {}, which is empty when that happens", place(ability.zones)),
                    "set it up from the `Spell`, under `Resolve: this turn:` or `Resolve: once:`",
                )
            }
            (EventKind::Move, _)
                if ability.zones == Zones::STACK
                    && !self.is_permanent()
                    && !by_this
                    && matches!(ability.kind, AbilityKind::Triggered { .. })
                    && [pattern.from, pattern.to].contains(&Zones::BATTLEFIELD) =>
            {
                cannot_work(
                    Part::Event,
                    format!("{} does not stay on the battlefield to see this happen", self.kind()),
                    "set it up from the `Spell`, under `Resolve: this turn:`, or make the card a permanent",
                )
            }
            _ => Ok(()),
        }
    }

    fn can_be_face_down(self) -> bool {
        let is_cast_so = |it: &Ability| matches!(&it.kind, AbilityKind::Casting(it) if it.perk == Some(Perk::FaceDown));
        let hides = |node: Node<'_>| match node {
            Node::Action(Action::TurnFaceDown(_) | Action::TurnFaceUp(Selector::This)) => true,
            Node::Action(Action::Move { to: Destination::Battlefield(arrival), .. }) => arrival.face_down,
            other => is_copying(other),
        };
        self.abilities().any(is_cast_so) || self.mentions(hides)
    }
}
