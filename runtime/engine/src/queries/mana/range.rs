//! The types of mana that an effect offers, and the mana that one asks for.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, Effect, ManaOutput, ManaRange, ManaType, ManaTypes, Payable, Procedure, Selector, Slot, Value, newer_node,
};

use crate::floors::Position;
use crate::queries::Scope;
use crate::state::due::Due;
use crate::state::object::{Flags, Held};
use crate::{Entity, Quality};

/// The permanents that "could produce" has been asked of, with what is so far known of each.
pub(crate) type Reflections = Vec<(Entity, ManaTypes)>;

/// Whether a term depends on how an ability was paid for or what set it off, which 106.7 leaves open.
pub(crate) fn is_open(term: Node<'_>) -> bool {
    term.contains(|node| {
        matches!(
            node,
            Node::Value(Value::X | Value::EventAmount | Value::Bound(Slot::Local(_)))
                | Node::Selector(Selector::Event(_) | Selector::Bound(Slot::Local(_)))
        )
    })
}

impl<'a> Scope<'a> {
    /// Lands may ask of one another, so what they could produce is worked out again until it stops growing.
    pub(crate) fn mana_range(&self, range: &ManaRange) -> ManaTypes {
        let mut known = Reflections::new();
        loop {
            let (types, mut has_grown, mut next) = (self.range_given(range, &mut known), false, 0);
            while let Some(&(source, before)) = known.get(next) {
                let after = before | self.game.could_produce(source, &mut known);
                (known[next].1, has_grown) = (after, has_grown || after != before);
                next += 1;
            }
            if !has_grown {
                return types;
            }
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn range_given(&self, range: &ManaRange, known: &mut Reflections) -> ManaTypes {
        match range {
            ManaRange::Types(types) => *types,
            ManaRange::Chosen(slot) => match self.quality(slot) {
                Some(Quality::Color(colors)) => ManaTypes::of_colors(colors),
                _ => ManaTypes::empty(),
            },
            ManaRange::CommanderIdentity => ManaTypes::of_colors(self.game.state.seat(self.you).color_identity),
            ManaRange::Produced => {
                let produced = |mana: &ManaType| self.events.iter().any(|event| event.mana()[*mana as usize] > 0);
                ManaType::ALL.iter().filter(|mana| produced(mana)).map(|mana| mana.set()).collect()
            }
            ManaRange::CouldProduce { sources, among } => {
                let mut types = ManaTypes::empty();
                for source in self.read_all(sources) {
                    match known.iter().find(|it| it.0 == source) {
                        Some(&(_, more)) => types |= more,
                        None => known.push((source, ManaTypes::empty())),
                    }
                }
                types & *among
            }
            ManaRange::ColorsOf(objects) => self
                .read_all(objects)
                .into_iter()
                .map(|it| ManaTypes::of_colors(self.record(it).traits.colors))
                .collect(),
            _ => newer_node(),
        }
    }

    /// The types that part of an ability would add if it resolved now.
    fn would_add(&self, node: Node<'_>, taps: bool, known: &mut Reflections) -> ManaTypes {
        let mut types = ManaTypes::empty();
        match node {
            Node::Action(Action::AddMana { output, amount, .. }) => {
                let amount = if is_open(Node::Value(amount)) { 1 } else { self.amount(amount) };
                let written = match output {
                    ManaOutput::Exactly(all) => all.iter().map(|mana| mana.set()).collect(),
                    ManaOutput::OneOf(range) | ManaOutput::Mixed(range) => self.range_given(range, known),
                    _ => newer_node(),
                };
                let amount = u16::try_from(amount).unwrap_or(u16::MAX);
                let kinds = written.types().filter(|_| amount > 0);
                types.extend(kinds.map(|kind| self.game.replaced_types(self.this, taps, kind, amount)));
            }
            Node::Effect(Effect::If { condition, then, otherwise }) if !is_open(Node::Condition(condition)) => {
                let steps = if self.holds(condition) { then } else { otherwise };
                types.extend(steps.iter().map(|step| self.would_add(Node::Effect(step), taps, known)));
            }
            Node::Ability(_) | Node::Effect(_) => node.children(&mut |part| types |= self.would_add(part, taps, known)),
            _ => {}
        }
        types
    }

    /// The mana that an effect asks for, unless it is a cost that cannot be paid (118.6).
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn due(&self, cost: &Payable, times: &Value) -> Option<Due> {
        let once = match cost {
            Payable::Cost(cost) => Due::of(cost, self.amount(&Value::X)),
            Payable::CostOf(object) => {
                let (game, record) = (self.game, self.record(*self.read_all(object).first()?));
                // A permanent that was given a way to turn face up does so for its card's cost (701.40b).
                let is_special = |ability| game.activated(ability).is_some_and(|it| it.procedure != Procedure::Ability);
                let is_manifest = *object == Selector::This
                    && (self.granter == Some(self.this) && record.is(Flags::FACE_DOWN)
                        || game.details_of(record).abilities.iter().any(|it| is_special(it.ability)));
                if is_manifest { game.pool.face_info(record.base.face) } else { game.face_of(record) }.due.clone()?
            }
            _ => newer_node(),
        };
        let mut due = Due::default();
        due.add(&once, self.amount(times));
        Some(due)
    }
}

impl<'p> Position<'p> {
    /// 106.7
    fn could_produce(&self, source: Entity, known: &mut Reflections) -> ManaTypes {
        let abilities = self.details_of(self.record(source)).abilities.iter();
        let would_add = |held: &Held| {
            let taps =
                self.pool.is_mana_ability(held.ability) && self.activated(held.ability).is_some_and(|it| it.cost.tap);
            self.held_scope(source, held).would_add(Node::Ability(self.pool.ability(held.ability)), taps, known)
        };
        abilities.map(would_add).collect()
    }
}
