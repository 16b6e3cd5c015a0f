//! What is worked out once about each ability.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityIndex, AbilityKind, Action, Activated, Alteration, Body, Casting, CastingKind, Change, Condition,
    Cost, Count, Effect, EventKind, EventPattern, Filter, Procedure, Relation, Selector, Slot, Static, Steps, Target,
    Trigger, Value, Zones, newer_node,
};

use super::joint::joint_rules;
use super::reads::Reads;
use super::separable::Separable;
use super::shapes::{
    ManaShape, adds_mana, bears_on_moves, defined_size, designates, forbids_only_near, guard_rules, is_announced,
    is_entangled, is_idempotent, is_only_this, layer_of, lone_step, mana_shape, names_this, removes_abilities,
    rules_own_counters, sheds_attachments,
};
use super::terms::{Aiming, Terms};
use crate::CardId;
use crate::masks::{Concerns, Hooks, Kinds, Layers, Rules, Touch};
use crate::query::Sieve;

pub(crate) struct AbilityInfo {
    /// A copy of the card's, which saves two look-ups.
    pub ability: Ability,
    pub card: CardId,
    pub index: AbilityIndex,
    pub hooks: Hooks,
    pub has_hooks: bool,
    /// It is a trigger with an intervening "if" (603.4).
    pub has_conditions: bool,
    /// The zones in which it belongs in the index.
    pub listens: Zones,
    /// The layers in which it changes objects.
    pub layers: Layers,
    pub reads: Reads,
    /// How its continuous effects can be applied to one object at a time, if they can.
    pub separable: Option<Separable>,
    pub removes_abilities: bool,
    /// All that it does is define its own object's size.
    pub only_defines_size: bool,
    /// As a floating effect, it does nothing more to its source by applying twice in a row.
    pub is_idempotent: bool,
    pub is_mana: bool,
    pub is_immediate: bool,
    /// It triggers only on events whose subject is its source.
    pub watches_itself: bool,
    /// All that it forbids is done by, or to, its source or its host.
    pub forbids_only_near: bool,
    /// What can be told at a glance of activating it, or of casting its card by it.
    pub terms: Terms,
    pub is_once_per_turn: bool,
    pub mana_shape: Option<ManaShape>,
    pub is_spell: bool,
    /// Its only step, if it has at most one target and keeps nothing of what the step did.
    pub lone_step: Option<Box<Effect>>,
    /// What an enchant ability makes its Aura target (303.4a).
    pub aura_target: Option<Box<Target>>,
    /// For each mode, its targets and where each could be.
    pub targets: Vec<(Vec<Target>, Vec<Sieve>)>,
    pub is_casting: bool,
    /// It bears on whether, or for how much, its card can be cast from the hand.
    pub sets_terms: bool,
    /// All that it does is change the cost of its own spell, so only that spell need consult it.
    pub prices_itself: bool,
    /// It replaces the entering of its own object, by name (614.12).
    pub shapes_entry: bool,
    /// It forbids or replaces the putting of counters on its own object, and on no other.
    pub rules_own_counters: bool,
    /// It is a state trigger that skips the stack only to give a designation, and so holds at every moment (702.131b).
    pub designates: bool,
    /// Replacements with a higher precedence apply first (616.1b, 616.1c).
    pub precedence: u8,
    /// A replacement that only says how a permanent enters, so that its order among others of the kind is moot.
    pub only_arranges: bool,
    /// Its steps do the same whichever object has it.
    pub impersonal: bool,
    pub regenerates: bool,
    /// It depends on the targets or the optional costs of a spell.
    pub reads_announcement: bool,
    /// The choice of one of its targets narrows another.
    pub entangled_targets: bool,
    /// Every cost written in it, its own first.
    pub costs: Vec<Cost>,
    /// For each of those, whether X is announced for it.
    pub costs_use_x: Vec<bool>,
    pub concerns: Concerns,
    /// The steps whose beginning it speaks of.
    steps: Steps,
}

impl AbilityInfo {
    pub(super) fn of(siblings: &[Ability], card: CardId, index: AbilityIndex) -> Self {
        let ability = &siblings[usize::from(index.0)];
        let mut info = Self {
            ability: ability.clone(),
            card,
            index,
            hooks: Hooks::default(),
            has_hooks: false,
            has_conditions: !ability.conditions.is_empty() && matches!(ability.kind, AbilityKind::Triggered { .. }),
            listens: ability.zones,
            layers: Layers::empty(),
            reads: Reads { touch: Touch::zones(Zones::BATTLEFIELD), ..Reads::default() },
            separable: Separable::of(ability, siblings),
            sets_terms: false,
            prices_itself: false,
            removes_abilities: false,
            only_defines_size: defined_size(ability).is_some(),
            is_idempotent: is_idempotent(ability),
            is_mana: false,
            is_immediate: false,
            watches_itself: false,
            forbids_only_near: false,
            terms: Terms::of(ability),
            is_once_per_turn: false,
            mana_shape: None,
            is_spell: false,
            lone_step: None,
            aura_target: None,
            targets: Vec::new(),
            is_casting: false,
            shapes_entry: false,
            rules_own_counters: rules_own_counters(ability),
            designates: designates(ability),
            precedence: 0,
            only_arranges: false,
            impersonal: false,
            regenerates: false,
            reads_announcement: Node::Ability(ability).contains(is_announced),
            entangled_targets: false,
            costs: Vec::new(),
            costs_use_x: Vec::new(),
            concerns: Concerns::default(),
            steps: Steps::empty(),
        };
        Node::Ability(ability).walk(&mut |node| info.note(node));
        info.concerns |= info.reads.concerns;
        info.lone_step = lone_step(ability).filter(|_| info.terms.aiming != Aiming::Involved).cloned().map(Box::new);
        info.note_kind(ability);
        info.has_hooks = info.hooks != Hooks::default();
        if info.has_hooks {
            info.hooks.steps = info.steps;
        }
        let minds_steps = |node| match node {
            Node::Condition(Condition::During(_)) | Node::Selector(Selector::DefendingPlayer) => true,
            Node::Pattern(pattern) => !pattern.steps.is_all(),
            _ => false,
        };
        if (bears_on_moves(ability) || info.is_mana) && Node::Ability(ability).contains(minds_steps) {
            info.concerns |= Concerns::STEPS;
        }
        let own = match &ability.kind {
            AbilityKind::Activated(activated) => Some(&activated.cost),
            AbilityKind::Casting(casting) => Some(&casting.cost),
            _ => None,
        };
        if let Some(position) = own.and_then(|own| info.costs.iter().position(|cost| cost == own)) {
            info.costs.swap(0, position);
        }
        let sieves =
            |targets: &[Target]| (targets.to_vec(), targets.iter().map(|target| Sieve::of(&target.filter)).collect());
        info.targets = match (&ability.kind, &info.aura_target) {
            (_, Some(target)) => vec![sieves(std::slice::from_ref(target))],
            (
                AbilityKind::Spell(body)
                | AbilityKind::Triggered { body, .. }
                | AbilityKind::Activated(Activated { body, .. }),
                _,
            ) => body.modes.iter().map(|mode| sieves(&mode.targets)).collect(),
            _ => Vec::new(),
        };
        if info.targets.iter().flat_map(|mode| &mode.0).any(|target| target.likeness.is_some()) {
            info.concerns |= Concerns::SIZES_READ;
        }
        let uses_x =
            |cost: &Cost| cost.mana.x > 0 || Node::Cost(cost).contains(|it| matches!(it, Node::Value(Value::X)));
        info.costs_use_x = info.costs.iter().map(uses_x).collect();
        info
    }

    /// Its target, if it has exactly one and leaves nothing else about it to choose.
    #[inline]
    pub fn sole_target(&self) -> Option<(&Target, &Sieve)> {
        let (targets, sieves) =
            self.targets.first().filter(|_| matches!(self.terms.aiming, Aiming::One | Aiming::AnyPlayer))?;
        targets.first().zip(sieves.first())
    }

    /// Notes what one node of the ability holds.
    fn note(&mut self, node: Node<'_>) {
        self.reads.note(node);
        match node {
            Node::Cost(cost) => self.costs.push(cost.clone()),
            Node::Effect(Effect::Choose { likeness: Some(_), .. }) => self.concerns |= Concerns::SIZES_READ,
            Node::Action(Action::Copy { .. })
            | Node::Filter(Filter::Related(Relation::Target, _))
            | Node::Selector(Selector::Related(Relation::Target, _)) => self.concerns |= Concerns::SPELL_COPIES,
            Node::Pattern(pattern) if pattern.kind == EventKind::BeginStep => self.steps |= pattern.steps,
            Node::Change(change) => {
                self.layers |= layer_of(change);
                self.concerns |= match change {
                    Change::AddTypes(types) | Change::SetTypes(types) => {
                        Concerns::of_traits(*types, Default::default())
                    }
                    Change::Grant { keywords, .. } => Concerns::of_traits(Default::default(), *keywords),
                    Change::SwitchSize => Concerns::SIZE_SWITCHES,
                    _ => Concerns::default(),
                };
                self.removes_abilities |= removes_abilities(change);
            }
            _ => {}
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_kind(&mut self, ability: &Ability) {
        match &ability.kind {
            AbilityKind::Spell(body) => {
                (self.is_spell, self.listens) = (true, Zones::empty());
                self.entangled_targets = is_entangled(body);
            }
            AbilityKind::Enchant(filter) => self.enchant(filter),
            AbilityKind::Activated(activated) => self.activated(ability, activated),
            AbilityKind::Triggered { trigger, body } => self.triggered(trigger, body),
            AbilityKind::Static { statements, .. } => self.continuous(ability, statements),
            AbilityKind::Replacement { patterns, steps } => self.replacement(patterns, steps),
            AbilityKind::Casting(casting) => self.casting(ability.zones, casting),
            _ => newer_node(),
        }
    }

    fn enchant(&mut self, filter: &Filter) {
        let sieve = Sieve::of(filter);
        (self.is_spell, self.listens) = (true, Zones::empty());
        if !sieve.is_exact || sieve.tests_status() {
            (self.hooks.rules, self.listens) = (Rules::FUSSY_ATTACHMENT, Zones::BATTLEFIELD);
        }
        self.aura_target = Some(Box::new(Target::new(filter.clone(), Count::one(), Slot::Local(u8::MAX))));
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn casting(&mut self, zones: Zones, casting: &Casting) {
        self.is_casting = true;
        if matches!(casting.kind, CastingKind::Splice(_)) {
            self.concerns |= Concerns::SPLICE;
        }
        let permits;
        (self.sets_terms, permits) = match casting.kind {
            CastingKind::Alternative => (zones.contains(Zones::HAND), !zones.is_all()),
            CastingKind::Permission => (zones.contains(Zones::HAND), true),
            CastingKind::Optional { .. } | CastingKind::Splice(_) => (casting.perk.is_some(), false),
            CastingKind::Additional => (true, false),
            _ => newer_node(),
        };
        self.listens &= if permits { Zones::CARDS - Zones::HAND } else { Zones::empty() };
        self.hooks.rules = Rules::DISTANT_CAST;
    }

    fn activated(&mut self, ability: &Ability, activated: &Activated) {
        self.entangled_targets = is_entangled(&activated.body);
        self.is_mana =
            activated.procedure == Procedure::Ability && activated.cost.loyalty.is_none() && adds_mana(&activated.body);
        if self.is_mana {
            // Asking whether such a cost can be paid would ask the solver in turn.
            let pays_mana = Node::Cost(&activated.cost)
                .contains(|it| matches!(it, Node::Action(Action::PayMana { .. }) | Node::Effect(Effect::Play { .. })));
            self.mana_shape = (!pays_mana).then(|| mana_shape(ability, activated));
            self.listens -= Zones::BATTLEFIELD;
            self.hooks.rules = Rules::DISTANT_MANA;
        } else {
            self.hooks.rules = Rules::ACTIVATED;
            if activated.procedure == Procedure::OpeningHand {
                self.concerns |= Concerns::OPENING_HAND;
            }
            if matches!(activated.procedure, Procedure::FaceDownAction | Procedure::OpeningHand) {
                self.listens = Zones::empty();
            }
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn triggered(&mut self, trigger: &Trigger, body: &Body) {
        self.entangled_targets = is_entangled(body);
        self.is_immediate = matches!(trigger, Trigger::Immediate(_));
        let inner = if let Trigger::Immediate(inner) = trigger { inner } else { trigger };
        self.is_once_per_turn = matches!(inner, Trigger::OncePerTurn(_));
        match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => {
                for pattern in patterns {
                    let kinds =
                        if pattern.looks_back() { &mut self.hooks.looks_back } else { &mut self.hooks.triggers };
                    *kinds |= Kinds::of_pattern(pattern);
                }
                self.is_mana = patterns.iter().all(|pattern| pattern.kind == EventKind::Mana) && adds_mana(body);
                self.hooks.rules.set(Rules::MANA_TRIGGER, self.is_mana);
                self.watches_itself = patterns.iter().all(|pattern| is_only_this(&pattern.subject));
                if self.is_immediate {
                    self.concerns |= Concerns::IMMEDIATE_TRIGGERS;
                }
                if patterns.iter().all(|pattern| pattern.kind == EventKind::Activate && is_only_this(&pattern.subject))
                {
                    self.listens -= Zones::LIBRARY;
                }
            }
            Trigger::State(_) => self.hooks.rules = Rules::STATE_TRIGGER,
            Trigger::Reflexive | Trigger::OncePerTurn(_) | Trigger::Immediate(_) => self.listens = Zones::empty(),
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn continuous(&mut self, ability: &Ability, statements: &[Static]) {
        for statement in statements {
            self.hooks.rules |= guard_rules(statement);
            if !ability.conditions.is_empty() && sheds_attachments(statement) {
                self.hooks.rules |= Rules::FUSSY_ATTACHMENT;
            }
            self.hooks.rules |= match statement {
                // What is granted may change a cost, and the index cannot know that until the spell is on the stack.
                Static::Modify { affected: Selector::All(filter), changes }
                    if filter.domain().0 == Zones::STACK
                        && changes
                            .iter()
                            .any(|it| matches!(it, Change::Grant { abilities, .. } if !abilities.is_empty())) =>
                {
                    Rules::ENDOWS_SPELLS | Rules::REPRICE_SPELL | Rules::ASSIST
                }
                Static::Modify { .. } => Rules::empty(),
                Static::Forbid(pattern) => {
                    self.hooks.forbids |= Kinds::of(pattern.kind);
                    Rules::FORBID | joint_rules(ability, pattern.kind)
                }
                Static::Require(_) => Rules::REQUIRE,
                Static::Limit { pattern, .. } => {
                    self.hooks.forbids |= Kinds::of(pattern.kind);
                    Rules::LIMIT
                }
                Static::Toll { .. } => Rules::TOLL,
                Static::Disregard { .. } => Rules::DISREGARD,
                Static::Protection { .. } => Rules::PROTECTION,
                Static::Allow { privilege, .. } => Rules::allowing(*privilege),
                Static::Adjust { .. } => Rules::ADJUST,
                Static::Reprice { pattern, .. } if pattern.kind == EventKind::Cast => Rules::REPRICE_SPELL,
                Static::Reprice { .. } => Rules::REPRICE_ABILITY,
                Static::Permit { .. } => Rules::PERMIT,
                Static::Assist { .. } => Rules::ASSIST,
                Static::Show { .. } => Rules::SHOW,
                Static::Retrigger { .. } => Rules::RETRIGGER,
                _ => newer_node(),
            };
        }
        self.forbids_only_near = statements.iter().all(forbids_only_near);
        let prices_this = |statement: &Static| {
            matches!(statement, Static::Reprice { pattern, .. }
                if pattern.kind == EventKind::Cast && is_only_this(&pattern.subject))
        };
        self.prices_itself = !statements.is_empty() && ability.zones.is_all() && statements.iter().all(prices_this);
        if statements.is_empty() || self.prices_itself {
            self.listens = Zones::empty();
        }
    }

    fn replacement(&mut self, patterns: &[EventPattern], steps: &[Effect]) {
        let enters = |pattern: &EventPattern| pattern.kind.moves() && pattern.to == Zones::BATTLEFIELD;
        for pattern in patterns {
            self.hooks.replaces |= Kinds::of_pattern(pattern);
            self.shapes_entry |= enters(pattern) && pattern.subject.as_ref().is_some_and(names_this);
        }
        if patterns.iter().all(|pattern| enters(pattern) && is_only_this(&pattern.subject)) {
            self.listens = Zones::empty();
        }
        let (mut alters, mut diverts) = (false, false);
        self.impersonal = true;
        for step in steps {
            Node::Effect(step).walk(&mut |node| match node {
                Node::Effect(Effect::Alter(_)) => alters = true,
                Node::Alteration(Alteration::Arrive(arrival)) if arrival.controller.is_some() => self.precedence = 2,
                Node::Alteration(Alteration::Copy { .. }) => self.precedence = self.precedence.max(1),
                Node::Alteration(Alteration::Destination(_)) => diverts = true,
                Node::Alteration(Alteration::Regenerate) => self.regenerates = true,
                Node::Selector(Selector::This | Selector::Granter | Selector::Bound(_))
                | Node::Value(Value::X | Value::Bound(_)) => self.impersonal = false,
                _ => {}
            });
        }
        self.only_arranges = patterns.iter().all(enters) && alters && !diverts && self.precedence == 0;
    }
}
