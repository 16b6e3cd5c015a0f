//! The steps that add and pay mana.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, ManaOutput, ManaRange, ManaType, ManaTypes, Payable, Procedure, Selector, Value, newer_node,
};

use super::Script;
use crate::env::Quality;
use crate::game::Flow;
use crate::mana::Due;
use crate::query::Scope;
use crate::{Choice, Entity, Game, Player, Purpose};

/// How many lands deep "could produce" looks, where lands ask it of one another.
const MAX_REFLECTIONS: u8 = 2;

impl Script {
    /// Settles the types of `amount` times an output, in `progress.mana`.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn choose_mana(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        player: Player,
        output: &ManaOutput,
        amount: i32,
    ) -> Flow<[u16; 6]> {
        let amount = u16::try_from(amount).unwrap_or(u16::MAX);
        let mut mana = [0_u16; 6];
        let (range, each) = match output {
            ManaOutput::Exactly(types) => {
                types.iter().for_each(|&it| mana[it as usize] = mana[it as usize].saturating_add(amount));
                return Ok(mana);
            }
            ManaOutput::OneOf(range) => (range, amount),
            ManaOutput::Mixed(range) => (range, 1),
            _ => newer_node(),
        };
        let types = game.scope(&self.lanes[lane]).mana_range(range);
        while self.progress.mana.iter().sum::<u16>() < amount {
            let question = self.question(lane, player, Purpose::ManaType);
            let Choice::Mana(chosen) = game.ask_among(question, types.types().map(Choice::Mana))? else { break };
            self.progress.mana[chosen as usize] += each;
            game.spend_work()?;
        }
        Ok(std::mem::take(&mut self.progress.mana))
    }
}

impl Scope<'_> {
    pub fn mana_range(&self, range: &ManaRange) -> ManaTypes {
        self.range_within(range, MAX_REFLECTIONS)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn range_within(&self, range: &ManaRange, reflections: u8) -> ManaTypes {
        match range {
            ManaRange::Types(types) => *types,
            ManaRange::Chosen(slot) => match self.quality(slot) {
                Some(Quality::Color(colors)) => ManaTypes::of_colors(colors),
                _ => ManaTypes::empty(),
            },
            ManaRange::Produced => {
                let produced = |mana: &ManaType| self.events.iter().any(|event| event.mana()[*mana as usize] > 0);
                ManaType::ALL.iter().filter(|mana| produced(mana)).map(|mana| mana.set()).collect()
            }
            ManaRange::CouldProduce { .. } if reflections == 0 => ManaTypes::empty(),
            ManaRange::CouldProduce { sources, among } => {
                let types =
                    self.read_all(sources).into_iter().map(|source| self.could_produce(source, reflections - 1));
                types.collect::<ManaTypes>() & *among
            }
            ManaRange::ColorsOf(objects) => self
                .read_all(objects)
                .into_iter()
                .map(|it| ManaTypes::of_colors(self.record(it).traits.colors))
                .collect(),
            _ => newer_node(),
        }
    }

    /// 106.7
    fn could_produce(&self, source: Entity, reflections: u8) -> ManaTypes {
        let mut types = ManaTypes::empty();
        for held in &self.game.details_of(self.record(source)).abilities {
            let scope = self.game.held_scope(source, held);
            Node::Ability(self.game.pool.ability(held.ability)).walk(&mut |node| match node {
                Node::Action(Action::AddMana { output: ManaOutput::Exactly(all), .. }) => {
                    types.extend(all.iter().map(|mana| mana.set()));
                }
                Node::Action(Action::AddMana {
                    output: ManaOutput::OneOf(range) | ManaOutput::Mixed(range), ..
                }) => {
                    types |= scope.range_within(range, reflections);
                }
                _ => {}
            });
        }
        types
    }

    /// The mana that an effect asks for, unless it is a cost that cannot be paid (118.6).
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn due(&self, cost: &Payable, times: &Value) -> Option<Due> {
        let once = match cost {
            Payable::Cost(cost) => Due::of(cost, self.amount(&Value::X)),
            Payable::CostOf(object) => {
                let (game, record) = (self.game, self.record(*self.read_all(object).first()?));
                // A permanent that was given a way to turn face up does so for its card's cost (701.40b).
                let is_special = |ability| game.activated(ability).is_some_and(|it| it.procedure != Procedure::Ability);
                let is_manifest = *object == Selector::This
                    && game.details_of(record).abilities.iter().any(|it| is_special(it.ability));
                if is_manifest { game.pool.face_info(record.base.face) } else { game.face_of(record) }.due.clone()?
            }
            _ => newer_node(),
        };
        let mut due = Due::default();
        due.add(&once, self.amount(times));
        Some(due)
    }
}
