//! What the text of a mana ability says of the mana that it makes.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, Action, Activated, Cost, Destination, Effect, ManaOutput, ManaRange, ManaTypes, Selector, Timing, Value,
    Zones, newer_node,
};

use super::shapes::{has_mana_step, least_mana};
use crate::Pool;
use crate::state::mana::first_type;
use crate::state::mana_count::{Certainty, ManaCount, UNBOUNDED};
use crate::state::object::Held;

/// An activated mana ability.
pub(crate) struct ManaAbility {
    /// Its mana, if that can be counted on: some of each set of types.
    pub written: Vec<(ManaTypes, i32)>,
    pub certainty: Certainty,
    pub taps: bool,
    /// Every type that it could add.
    pub types: ManaTypes,
    /// The most that one use could add.
    most: i32,
    /// The mana that one use costs at least.
    input: i32,
    life: i32,
    /// It cannot be used again.
    is_once: bool,
    /// It might take nothing but `{T}`, and do nothing but add mana.
    may_be_free: bool,
    /// How many of its first steps there are, up to the last that adds mana.
    pub steps: usize,
    /// What is paid decides what it adds.
    pub reads_cost: bool,
}

/// The types that some steps could add, and the most mana.
#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn most_added(steps: &[Effect]) -> (ManaTypes, i32) {
    let either = |one: (ManaTypes, i32), other: (ManaTypes, i32)| (one.0 | other.0, one.1.max(other.1));
    let of_step = |step: &Effect| {
        if let Effect::Do { action: Action::AddMana { output, amount, .. }, .. } = step {
            let amount = if let Value::Constant(amount) = *amount { amount.clamp(0, UNBOUNDED) } else { UNBOUNDED };
            match output {
                ManaOutput::Exactly(all) => {
                    (all.iter().map(|it| it.set()).collect(), amount.saturating_mul(all.len() as i32))
                }
                ManaOutput::OneOf(range) | ManaOutput::Mixed(range) => {
                    (if let ManaRange::Types(types) = range { *types } else { ManaTypes::all() }, amount)
                }
                _ => newer_node(),
            }
        } else if let Effect::If { then, otherwise, .. } = step {
            either(most_added(then), most_added(otherwise))
        } else if let Effect::ChooseBranch { branches, .. } = step {
            branches.iter().map(|it| most_added(&it.steps)).fold(Default::default(), either)
        } else if has_mana_step(step) {
            (ManaTypes::all(), UNBOUNDED)
        } else {
            Default::default()
        }
    };
    steps
        .iter()
        .map(of_step)
        .fold(Default::default(), |sum, it| (sum.0 | it.0, sum.1.saturating_add(it.1).min(UNBOUNDED)))
}

/// The mana of a step that reads nothing of the game. Where it offers several mana of any one type, the first.
fn written_by(step: &Effect) -> Option<Vec<(ManaTypes, i32)>> {
    let Effect::Do {
        action: Action::AddMana { player: Selector::You, output, amount, only_for: None, terms: None },
        ..
    } = step
    else {
        return None;
    };
    let Value::Constant(amount @ 1..=255) = *amount else { return None };
    match output {
        ManaOutput::Exactly(all) => Some(all.iter().map(|it| (it.set(), amount)).collect()),
        ManaOutput::OneOf(ManaRange::Types(types)) if amount > 1 => Some(vec![(types.types().next()?.set(), amount)]),
        ManaOutput::OneOf(ManaRange::Types(types)) | ManaOutput::Mixed(ManaRange::Types(types)) => {
            (!types.is_empty()).then(|| vec![(*types, amount)])
        }
        _ => None,
    }
}

impl ManaAbility {
    /// There is none for one whose cost could be judged only by asking about mana in turn.
    pub(crate) fn of(ability: &Ability, activated: &Activated) -> Option<Self> {
        let Activated { cost, body, .. } = activated;
        let pays_mana = |it| matches!(it, Node::Action(Action::PayMana { .. }) | Node::Effect(Effect::Play { .. }));
        if Node::Cost(cost).contains(pays_mana) {
            return None;
        }
        let (mut life, mut gives_itself, mut takes_more) = (0_i32, false, cost.untap || !cost.mana.is_zero());
        for step in &cost.steps {
            match step {
                Effect::Do {
                    action: Action::LoseLife { players: Selector::You, amount: Value::Constant(paid @ 0..=255) },
                    ..
                } => {
                    life += paid;
                }
                Effect::Do { action, .. } if gives_up_source(action, ability.zones) => gives_itself = true,
                _ => takes_more = true,
            }
        }
        let steps = body.modes.first().map_or(&[][..], |mode| &mode.steps);
        let is_open = activated.timing == Timing::Instant
            && activated.per_turn.is_none()
            && activated.activator.is_none()
            && ability.conditions.is_empty()
            && (ability.zones == Zones::BATTLEFIELD || ability.zones == Zones::HAND && !cost.tap)
            && body.modes.len() == 1;
        let is_once = cost.tap || gives_itself;
        let written = steps.first().and_then(written_by).filter(|_| is_open && is_once && !takes_more);
        let may_be_free = *cost == Cost::tapping() && matches!(steps, [Effect::Do { .. }]);
        let modes = body.modes.iter().map(|mode| most_added(&mode.steps));
        let (types, most) = modes.fold((ManaTypes::empty(), 0), |sum, it| (sum.0 | it.0, UNBOUNDED.min(sum.1 + it.1)));
        let certainty = match &written {
            Some(parts)
                if may_be_free
                    && steps.len() == 1
                    && (most == 1
                        || parts.iter().map(|it| it.0).collect::<ManaTypes>() == types
                            && parts.iter().all(|it| it.0.bits().is_power_of_two())) =>
            {
                Certainty::Free
            }
            Some(_) => Certainty::Sure,
            None => Certainty::AtMost,
        };
        let reads_slot = |node| matches!(node, Node::Value(Value::Bound(_)) | Node::Selector(Selector::Bound(_)));
        let adding = steps.iter().rposition(has_mana_step).map_or(0, |last| last + 1);
        Some(Self {
            written: written.unwrap_or_default(),
            certainty,
            taps: cost.tap,
            types,
            most,
            input: least_mana(&cost.mana).into(),
            life,
            is_once: is_once || activated.per_turn == Some(1),
            may_be_free,
            steps: adding,
            reads_cost: steps[..adding].iter().any(|step| Node::Effect(step).contains(reads_slot)),
        })
    }

    /// The types among which it adds one mana for `{T}`, if that is all there is to it.
    pub(crate) fn plain(&self) -> Option<ManaTypes> {
        (self.certainty == Certainty::Free && self.most == 1).then_some(self.types)
    }

    /// How much it adds of each type, if those are written.
    pub(crate) fn amounts(&self) -> [u16; 6] {
        let mut amounts = [0; 6];
        self.written.iter().for_each(|&(types, amount)| amounts[first_type(types) as usize] += amount as u16);
        amounts
    }
}

fn gives_up_source(action: &Action, zones: Zones) -> bool {
    match action {
        Action::Sacrifice { what, .. } => *what == Selector::This && zones == Zones::BATTLEFIELD,
        Action::Move { what, to: Destination::Exile { .. } } => *what == Selector::This,
        _ => false,
    }
}

/// Bounds the mana of one source that has these abilities.
pub(crate) fn count_source<'a>(abilities: impl Iterator<Item = &'a ManaAbility> + Clone) -> ManaCount {
    let mut count = ManaCount::default();
    for level in [Certainty::Free, Certainty::Sure] {
        let (certain, table) = (abilities.clone().filter(|it| it.certainty <= level), &mut count.other[level as usize]);
        let size = |it: &&ManaAbility| it.written.iter().map(|part| part.1).sum::<i32>();
        match certain.clone().max_by_key(size) {
            Some(most) if size(&most) > 1 => most.written.iter().for_each(|part| table.add_some(part.0, part.1)),
            _ => table.add_one(certain.clone().map(|it| it.written[0].0).collect()),
        }
        count.life = certain.map(|it| it.life).max().unwrap_or(0);
    }
    count.has_uncounted = abilities.clone().any(|it| it.may_be_free && it.certainty != Certainty::Free);
    // Only one of the abilities with `{T}` can be used.
    let tapping = abilities.clone().filter(|it| it.taps);
    let most = tapping.clone().map(|it| it.most).max().unwrap_or(0);
    let net = tapping.clone().map(|it| it.most - it.input).fold(0, i32::max);
    count.allow(tapping.map(|it| it.types).collect(), most, most - net);
    for other in abilities.filter(|it| !it.taps) {
        let most = if other.is_once { other.most } else { UNBOUNDED };
        count.allow(other.types, most, if other.most <= other.input { most } else { other.input });
    }
    count
}

impl Pool {
    /// What a permanent with these abilities can make, if it can pay `{T}` or if it cannot.
    pub(crate) fn count_permanent(&self, abilities: &[Held], is_ready: bool) -> ManaCount {
        let infos = abilities.iter().map(|held| self.info(held.ability));
        let usable =
            infos.filter(|it| it.ability.zones.contains(Zones::BATTLEFIELD)).filter_map(|it| it.mana.as_deref());
        count_source(usable.filter(|it| is_ready || !it.taps))
    }
}
