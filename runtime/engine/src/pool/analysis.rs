//! What is worked out once about each ability.

use bitflags::bitflags;
use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityIndex, AbilityKind, Activated, Alteration, Body, Casting, CastingKind, Condition, Cost, Count,
    Duration, Effect, EventKind, EventPattern, Filter, Perk, Procedure, Selector, Slot, Static, Steps, Target, Timing,
    Trigger, Value, Zones, newer_node,
};
use serde::{Deserialize, Serialize};

use super::mana::ManaAbility;
use super::modifier::Modifier;
use super::program::Program;
use super::rules::{concerns_of, guard_rules, mana_rules, rules_of, sheds_attachments};
use super::shapes::{
    adds_mana, bears_on_moves, defined_size, designates, forbids_only_near, ignores_sources, is_announced,
    is_entangled, is_only_this, is_own_term, least_mana_of, names_this, outlasts_mana, rules_own_counters,
};
use super::sieve::Sieve;
use crate::state::aspects::Aspects;
use crate::state::due::Bill;
use crate::state::masks::{Concerns, Hooks, Kinds, Rules, TAPPING};
use crate::state::object::Features;
use crate::{AbilityId, CardId};

bitflags! {
    /// Things that are true of some abilities.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Facts: u32 {
        /// 605.1
        const MANA = 1;
        /// It is what its spell does, or what its Aura enchants.
        const SPELL = 1 << 1;
        /// It belongs among the [active](crate::state::index::Index::active) abilities.
        const HAS_HOOKS = 1 << 2;
        /// It belongs among the [usable](crate::state::index::Index::usable) ones.
        const USABLE = 1 << 3;
        /// A trigger that skips the stack.
        const IMMEDIATE = 1 << 4;
        /// It triggers only so many times.
        const LIMITED = 1 << 5;
        /// It triggers only on events whose subject is its source.
        const WATCHES_ITSELF = 1 << 6;
        /// A state trigger that skips the stack only to give a designation, and so holds at every moment (702.131b).
        const DESIGNATES = 1 << 7;
        /// All that it forbids is done by, or to, its source or its host.
        const FORBIDS_ONLY_NEAR = 1 << 8;
        /// It forbids or replaces the putting of counters on its own object, and on no other.
        const RULES_OWN_COUNTERS = 1 << 9;
        /// It only defines its own object's size, and reads no other's.
        const DEFINES_SIZE = 1 << 10;
        /// A replacement that only says how a permanent enters, so that its order among others of the kind is moot.
        const ONLY_ARRANGES = 1 << 11;
        /// A replacement whose steps do the same whichever object has it.
        const IMPERSONAL = 1 << 12;
        const REGENERATES = 1 << 13;
        /// It depends on the targets or the optional costs of a spell.
        const READS_ANNOUNCEMENT = 1 << 14;
        /// The choice of one of its targets narrows another.
        const ENTANGLED_TARGETS = 1 << 15;
        /// Tapping for mana cannot make the rest of its own cost unpayable.
        const OUTLASTS_MANA = 1 << 16;
        /// It can be activated only when a sorcery could be cast.
        const SORCERY_TIMING = 1 << 17;
        /// Others than its controller may be able to activate it.
        const SHARED = 1 << 18;
        /// Its own cost has `{T}`.
        const TAPS = 1 << 19;
        /// It is a cost of casting.
        const CASTING = 1 << 20;
        /// "A counter" or "a token" is each one of several to it (603.2c).
        const COUNTS_EACH = 1 << 21;
        /// A replacement that asks neither what deals some damage nor how much.
        const IGNORES_SOURCES = 1 << 22;
/// A trigger that looks back, with a test of the game in its event.
const LOOKS_BACK_AT_GAME = 1 << 23;
    }
}

pub(crate) struct AbilityInfo {
    /// A copy of the card's, which saves two look-ups.
    pub ability: Ability,
    pub card: CardId,
    pub index: AbilityIndex,
    pub facts: Facts,
    /// What it makes of an object that has it.
    pub features: Features,
    pub hooks: Hooks,
    /// The zones in which it is in force.
    pub listens: Zones,
    pub modifiers: Vec<Modifier>,
    pub mana: Option<Box<ManaAbility>>,
    /// The least mana that activating it, or casting a card by it, can cost by itself.
    pub least_mana: u8,
    /// What an enchant ability makes its Aura target (303.4a).
    pub aura_target: Option<Box<Target>>,
    /// Replacements with a higher precedence apply first (616.1b, 616.1c).
    pub precedence: u8,
    /// The door that it unlocks, if it is that special action.
    pub door: Option<u8>,
    /// Every cost written in it, its own first.
    pub costs: Vec<Cost>,
    /// For each of those, whether X is announced for it.
    pub costs_use_x: Vec<bool>,
    /// One of its conditions is about the X that is announced for it.
    pub limits_x: bool,
    /// The conditions of its "for as long as" durations, in the order written.
    pub durations: Vec<Condition>,
    /// What its own cost comes to, if that is the same every time.
    pub bill: Option<Bill>,
    pub program: Program,
    pub concerns: Concerns,
}

impl AbilityInfo {
    pub(crate) fn of(ability: &Ability, id: AbilityId, card: CardId, index: AbilityIndex) -> Self {
        let mut info = Self {
            ability: ability.clone(),
            card,
            index,
            facts: Facts::empty(),
            features: Features::empty(),
            hooks: Hooks::default(),
            listens: ability.zones,
            modifiers: Modifier::all_of(ability),
            mana: None,
            least_mana: u8::MAX,
            aura_target: None,
            precedence: 0,
            door: None,
            costs: Vec::new(),
            costs_use_x: Vec::new(),
            limits_x: false,
            durations: Vec::new(),
            bill: None,
            program: Program::default(),
            concerns: Concerns::default(),
        };
        let (mut steps, mut minds_steps) = (Steps::empty(), false);
        Node::Ability(ability).walk(&mut |node| {
            info.note(node);
            match node {
                Node::Condition(Condition::During(_)) | Node::Selector(Selector::DefendingPlayer) => minds_steps = true,
                Node::Pattern(pattern) => {
                    minds_steps |= !pattern.steps.is_all();
                    steps |= if pattern.kind == EventKind::BeginStep { pattern.steps } else { Steps::empty() };
                }
                _ => {}
            }
        });
        info.note_kind(ability);
        if info.hooks != Hooks::default() && !info.is(Facts::USABLE) {
            (info.facts, info.hooks.steps) = (info.facts | Facts::HAS_HOOKS, steps);
        }
        info.concerns.set(Concerns::STEPS, minds_steps && (bears_on_moves(ability) || info.is(Facts::MANA)));
        info.facts.set(Facts::RULES_OWN_COUNTERS, rules_own_counters(ability));
        let own = match &ability.kind {
            AbilityKind::Activated(activated) => Some(&activated.cost),
            AbilityKind::Casting(casting) => Some(&casting.cost),
            _ => None,
        };
        if let Some(position) = own.and_then(|own| info.costs.iter().position(|cost| cost == own)) {
            info.costs.swap(0, position);
            info.facts.set(Facts::OUTLASTS_MANA, outlasts_mana(&info.costs[0]));
        }
        let uses_x = |cost: &Cost| cost.mana.x > 0 || reads_x(Node::Cost(cost));
        info.costs_use_x = info.costs.iter().map(uses_x).collect();
        let announces_x = match ability.kind {
            AbilityKind::Activated(_) => info.costs_use_x[0],
            _ => matches!(ability.kind, AbilityKind::Spell(_)),
        };
        info.limits_x = announces_x && ability.conditions.iter().any(|it| reads_x(Node::Condition(it)));
        if let AbilityKind::Activated(activated) = &ability.kind
            && !info.costs_use_x[0]
        {
            info.bill = Bill::of_fixed(&activated.cost, id);
        }
        info.program = Program::of(ability, &info.costs);
        info
    }

    pub(crate) fn is(&self, facts: Facts) -> bool {
        self.facts.intersects(facts)
    }

    /// Notes what one node of the ability holds.
    fn note(&mut self, node: Node<'_>) {
        self.concerns |= concerns_of(node);
        if is_announced(node) {
            self.facts |= Facts::READS_ANNOUNCEMENT;
        }
        match node {
            Node::Cost(cost) => self.costs.push(cost.clone()),
            Node::Effect(Effect::Establish { duration: Duration::While(condition), .. }) => {
                self.durations.push(condition.clone());
            }
            _ => {}
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_kind(&mut self, ability: &Ability) {
        match &ability.kind {
            AbilityKind::Spell(body) => {
                (self.facts, self.listens) = (self.facts | Facts::SPELL, Zones::empty());
                self.note_body(body);
            }
            AbilityKind::Enchant(filter) => self.enchant(filter),
            AbilityKind::Activated(activated) => self.activated(ability, activated),
            AbilityKind::Triggered { trigger, body } => self.triggered(ability, trigger, body),
            AbilityKind::Static { statements, .. } => self.continuous(ability, statements),
            AbilityKind::Replacement { patterns, steps } => self.replacement(patterns, steps),
            AbilityKind::Casting(casting) => self.casting(ability.zones, casting),
            _ => newer_node(),
        }
    }

    fn note_body(&mut self, body: &Body) {
        self.facts.set(Facts::ENTANGLED_TARGETS, is_entangled(body));
    }

    fn enchant(&mut self, filter: &Filter) {
        let sieve = Sieve::of(filter);
        (self.facts, self.listens) = (self.facts | Facts::SPELL, Zones::empty());
        if !sieve.is_exact || sieve.tests_status() {
            (self.hooks.rules, self.listens) = (Rules::CONDITIONAL_ATTACHMENT, Zones::BATTLEFIELD);
        }
        self.aura_target = Some(Box::new(Target::new(filter.clone(), Count::one(), Slot::Local(u8::MAX))));
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn casting(&mut self, zones: Zones, casting: &Casting) {
        self.features |= Features::CASTING;
        self.features.set(Features::OWN_TIMING, casting.perk == Some(Perk::Flash));
        self.concerns.set(Concerns::SPLICE, matches!(casting.kind, CastingKind::Splice(_)));
        let permits = match casting.kind {
            CastingKind::Alternative => !zones.is_all(),
            CastingKind::Permission => true,
            CastingKind::Optional { .. }
            | CastingKind::Splice(_)
            | CastingKind::Additional
            | CastingKind::PerExtraMode => false,
            _ => newer_node(),
        };
        if casting.discount.is_some() {
            self.least_mana = 0;
        } else if casting.kind == CastingKind::Alternative {
            self.least_mana = least_mana_of(&casting.cost);
        }
        self.listens &= if permits { Zones::CARDS - Zones::HAND } else { Zones::empty() };
        (self.facts, self.hooks.rules) = (self.facts | Facts::USABLE | Facts::CASTING, Rules::empty());
    }

    fn activated(&mut self, ability: &Ability, activated: &Activated) {
        let Activated { cost, body, procedure, .. } = activated;
        self.note_body(body);
        (self.facts, self.least_mana) = (self.facts | Facts::USABLE, least_mana_of(cost));
        self.facts.set(Facts::TAPS, cost.tap);
        self.facts.set(Facts::SHARED, activated.activator.is_some());
        let is_slow =
            activated.timing == Timing::Sorcery || activated.timing == Timing::Instant && cost.loyalty.is_some();
        self.facts.set(Facts::SORCERY_TIMING, is_slow);
        if *procedure == Procedure::Ability && cost.loyalty.is_none() && adds_mana(body) {
            (self.facts, self.hooks.rules) = (self.facts | Facts::MANA, Rules::DISTANT_MANA);
            self.listens -= Zones::BATTLEFIELD;
            self.mana = ManaAbility::of(ability, activated).map(Box::new);
            self.features.set(Features::OTHER_MANA, self.mana.as_ref().is_some_and(|it| it.plain().is_none()));
            self.features.set(Features::UNTAPPED_MANA, !cost.tap);
            self.features.set(Features::DISTANT_MANA, !self.listens.is_empty());
        } else {
            self.concerns.set(Concerns::OPENING_HAND, *procedure == Procedure::OpeningHand);
            self.concerns.set(Concerns::COMPANIONS, *procedure == Procedure::Companion);
            if matches!(procedure, Procedure::FaceDownAction | Procedure::OpeningHand) {
                self.listens = Zones::empty();
            }
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn triggered(&mut self, ability: &Ability, trigger: &Trigger, body: &Body) {
        self.note_body(body);
        self.facts.set(Facts::IMMEDIATE, matches!(trigger, Trigger::Immediate(_)));
        let counts = Node::Ability(ability).contains(|node| matches!(node, Node::Value(Value::EventAmount)));
        self.facts.set(Facts::COUNTS_EACH, ability.conditions.is_empty() && !counts);
        self.facts.set(Facts::DESIGNATES, designates(ability));
        let inner = if let Trigger::Immediate(inner) = trigger { inner } else { trigger };
        self.facts.set(Facts::LIMITED, matches!(inner, Trigger::OncePerTurn(_) | Trigger::Limited { .. }));
        match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => {
                for pattern in patterns {
                    let kinds =
                        if pattern.looks_back() { &mut self.hooks.looks_back } else { &mut self.hooks.triggers };
                    *kinds |= Kinds::of_pattern(pattern);
                    let tests_game =
                        |it| matches!(it, Node::Filter(Filter::Satisfies(_) | Filter::PlayerSatisfies(..)));
                    if pattern.looks_back() && Node::Pattern(pattern).contains(tests_game) {
                        self.facts |= Facts::LOOKS_BACK_AT_GAME;
                    }
                }
                if patterns.iter().all(|pattern| pattern.kind == EventKind::Mana) && adds_mana(body) {
                    (self.facts, self.hooks.rules) = (self.facts | Facts::MANA, Rules::MANA_TRIGGER);
                }
                self.facts.set(Facts::WATCHES_ITSELF, patterns.iter().all(|pattern| is_only_this(&pattern.subject)));
                if self.is(Facts::WATCHES_ITSELF) && patterns.iter().all(|it| it.kind == EventKind::Activate) {
                    self.listens -= Zones::LIBRARY;
                }
            }
            Trigger::State(_) => self.hooks.rules = Rules::STATE_TRIGGER,
            Trigger::Reflexive
            | Trigger::Room { .. }
            | Trigger::OncePerTurn(_)
            | Trigger::Limited { .. }
            | Trigger::Immediate(_)
            | Trigger::PerPlayer(..) => self.listens = Zones::empty(),
            _ => newer_node(),
        }
    }

    fn continuous(&mut self, ability: &Ability, statements: &[Static]) {
        for statement in statements {
            self.hooks.rules |= rules_of(ability, statement) | guard_rules(statement) | mana_rules(statement);
            let reads_more_than_kind =
                |it| matches!(it, Node::Filter(Filter::Compare(..) | Filter::Status(_) | Filter::Did { .. }));
            if sheds_attachments(statement)
                && (!ability.conditions.is_empty() || Node::Static(statement).contains(reads_more_than_kind))
            {
                self.hooks.rules |= Rules::CONDITIONAL_ATTACHMENT;
            }
            if let Static::Forbid(pattern) | Static::Limit { pattern, .. } = statement {
                self.hooks.forbids |= Kinds::of(pattern.kind);
            }
        }
        let reads_size = self.modifiers.iter().any(|it| it.reads.aspects.contains(Aspects::SIZE));
        self.facts.set(Facts::DEFINES_SIZE, defined_size(ability).is_some() && !reads_size);
        self.facts.set(Facts::FORBIDS_ONLY_NEAR, statements.iter().all(forbids_only_near));
        self.features.set(Features::MODIFIES, !self.modifiers.is_empty());
        self.features.set(Features::GUARD, self.hooks.rules.contains(Rules::GUARD));
        if self.is(Facts::DEFINES_SIZE) {
            // There it is worked out when it is asked for.
            self.listens -= Zones::LIBRARY | Zones::HAND;
        } else if is_own_term(ability) {
            (self.features, self.listens) = (self.features | Features::OWN_TERMS, Zones::empty());
            self.features.set(Features::ASSISTED, self.hooks.rules.contains(Rules::ASSIST));
            self.features.set(Features::OWN_TIMING, self.hooks.rules.intersects(Rules::PRIVILEGES));
            self.least_mana = if self.hooks.rules.contains(Rules::CHEAPENS_SPELLS) { 0 } else { u8::MAX };
        } else if statements.is_empty() {
            self.listens = Zones::empty();
        }
    }

    fn replacement(&mut self, patterns: &[EventPattern], steps: &[Effect]) {
        let enters = |pattern: &EventPattern| pattern.kind.moves() && pattern.to == Zones::BATTLEFIELD;
        for pattern in patterns {
            self.hooks.replaces |= Kinds::of_pattern(pattern);
            if enters(pattern) && pattern.subject.as_ref().is_some_and(names_this) {
                self.features |= Features::SHAPES_ENTRY;
            }
        }
        self.hooks.rules.set(Rules::HINDERS_MANA | Rules::HELPS_MANA, self.hooks.replaces.meets(TAPPING));
        if patterns.iter().all(|pattern| enters(pattern) && is_only_this(&pattern.subject)) {
            self.listens = Zones::empty();
        }
        let (mut alters, mut diverts) = (false, false);
        self.facts |= Facts::IMPERSONAL;
        self.facts.set(Facts::IGNORES_SOURCES, ignores_sources(patterns, steps));
        let mut untaps = false;
        for step in steps {
            Node::Effect(step).walk(&mut |node| match node {
                Node::Effect(Effect::Alter(_)) => alters = true,
                Node::Alteration(Alteration::Arrive(arrival)) if arrival.controller.is_some() => self.precedence = 2,
                Node::Alteration(Alteration::Copy { .. }) => self.precedence = self.precedence.max(1),
                Node::Alteration(Alteration::Destination(_)) => diverts = true,
                Node::Alteration(Alteration::Arrive(arrival)) if arrival.untapped => untaps = true,
                Node::Alteration(Alteration::Regenerate) => self.facts |= Facts::REGENERATES,
                Node::Selector(Selector::This | Selector::Granter | Selector::Bound(_))
                | Node::Value(Value::X | Value::Bound(_)) => self.facts -= Facts::IMPERSONAL,
                _ => {}
            });
        }
        self.facts.set(
            Facts::ONLY_ARRANGES,
            patterns.iter().all(enters) && alters && !diverts && !untaps && self.precedence == 0,
        );
    }
}

pub(crate) fn reads_x(term: Node<'_>) -> bool {
    term.contains(|it| matches!(it, Node::Value(Value::X)))
}
