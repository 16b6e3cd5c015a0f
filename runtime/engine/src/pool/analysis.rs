//! What is worked out once about each ability.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityIndex, AbilityKind, Action, Activated, Alteration, Attribute, Body, CastingKind, Change, Condition,
    Cost, Count, Effect, EventKind, EventPattern, Filter, Procedure, Relation, Selector, Slot, Stat, Static, Status,
    Steps, Target, Trigger, Value, Zones,
};

use super::shapes::{
    ManaShape, adds_mana, is_always_ready, is_announced, is_declaration, is_entangled, is_only_this, is_outright,
    joint_rule, layer_of, mana_shape, names_this,
};
use crate::CardId;
use crate::masks::{Concerns, Hooks, Kinds, Layers, Rules, Touch};
use crate::query::Reach;

pub(crate) struct AbilityInfo {
    pub card: CardId,
    pub index: AbilityIndex,
    pub hooks: Hooks,
    /// The zones in which it belongs in the index.
    pub listens: Zones,
    /// The layers in which it changes objects.
    pub layers: Layers,
    /// The layers whose results decide what it applies to.
    pub reads_layers: Layers,
    /// What else its continuous effects depend on.
    pub reads: Touch,
    pub removes_abilities: bool,
    pub is_mana: bool,
    pub is_immediate: bool,
    pub is_once_per_turn: bool,
    pub mana_shape: Option<ManaShape>,
    pub is_spell: bool,
    /// It has one step, which makes one batch of events and keeps nothing of them.
    pub is_outright: bool,
    /// It has no conditions, and each of its targets can be a player.
    pub is_always_ready: bool,
    /// What an enchant ability makes its Aura target (303.4a).
    pub aura_target: Option<Box<Target>>,
    /// For each mode, its targets and where each could be.
    pub targets: Vec<(Vec<Target>, Vec<Reach>)>,
    pub is_casting: bool,
    /// It replaces the entering of its own object, by name (614.12).
    pub shapes_entry: bool,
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
    pub(super) fn of(ability: &Ability, card: CardId, index: AbilityIndex) -> Self {
        let mut info = Self {
            card,
            index,
            hooks: Hooks::default(),
            listens: ability.zones,
            layers: Layers::empty(),
            reads_layers: Layers::empty(),
            reads: Touch::zones(Zones::BATTLEFIELD),
            removes_abilities: false,
            is_mana: false,
            is_immediate: false,
            is_once_per_turn: false,
            mana_shape: None,
            is_spell: false,
            is_outright: is_outright(ability),
            is_always_ready: is_always_ready(ability),
            aura_target: None,
            targets: Vec::new(),
            is_casting: false,
            shapes_entry: false,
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
        match &ability.kind {
            AbilityKind::Spell(body) => {
                (info.is_spell, info.listens) = (true, Zones::empty());
                info.entangled_targets = is_entangled(body);
            }
            AbilityKind::Enchant(filter) => {
                (info.is_spell, info.listens) = (true, Zones::empty());
                info.aura_target = Some(Box::new(Target {
                    filter: filter.clone(),
                    count: Count::one(),
                    likeness: None,
                    divide: None,
                    chooser: None,
                    slot: Slot::Local(u8::MAX),
                }));
            }
            AbilityKind::Activated(activated) => info.activated(ability, activated),
            AbilityKind::Triggered { trigger, body } => info.triggered(trigger, body),
            AbilityKind::Static { statements, .. } => info.continuous(ability, statements),
            AbilityKind::Replacement { patterns, steps } => info.replacement(patterns, steps),
            AbilityKind::Casting(casting) => {
                info.is_casting = true;
                let permits = match casting.kind {
                    CastingKind::Alternative => !ability.zones.is_all(),
                    CastingKind::Permission => true,
                    _ => false,
                };
                info.listens &= if permits { Zones::CARDS - Zones::HAND } else { Zones::empty() };
                info.hooks.rules = Rules::DISTANT_CAST;
            }
        }
        if info.hooks != Hooks::default() {
            info.hooks.steps = info.steps;
        }
        let minds_steps = |node| match node {
            Node::Condition(Condition::During(_)) | Node::Selector(Selector::DefendingPlayer) => true,
            Node::Pattern(pattern) => !pattern.steps.is_all(),
            _ => false,
        };
        let is_response = matches!(ability.kind, AbilityKind::Triggered { .. } | AbilityKind::Replacement { .. });
        if (!is_response || info.is_mana) && Node::Ability(ability).contains(minds_steps) {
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
        let reaches =
            |targets: &[Target]| (targets.to_vec(), targets.iter().map(|target| Reach::of(&target.filter)).collect());
        info.targets = match (&ability.kind, &info.aura_target) {
            (_, Some(target)) => vec![reaches(std::slice::from_ref(target))],
            (
                AbilityKind::Spell(body)
                | AbilityKind::Triggered { body, .. }
                | AbilityKind::Activated(Activated { body, .. }),
                _,
            ) => body.modes.iter().map(|mode| reaches(&mode.targets)).collect(),
            _ => Vec::new(),
        };
        let uses_x =
            |cost: &Cost| cost.mana.x > 0 || Node::Cost(cost).contains(|it| matches!(it, Node::Value(Value::X)));
        info.costs_use_x = info.costs.iter().map(uses_x).collect();
        info
    }

    /// Notes what one node of the ability reads or holds.
    fn note(&mut self, node: Node<'_>) {
        let sizes = Layers::SET_SIZE | Layers::ADD_SIZE | Layers::SWITCH_SIZE;
        match node {
            Node::Cost(cost) => self.costs.push(cost.clone()),
            Node::Pattern(pattern) if pattern.kind == EventKind::BeginStep => self.steps |= pattern.steps,
            Node::Selector(selector) => match selector {
                Selector::All(filter) => self.reads |= Touch::zones(filter.domain().0),
                Selector::ActivePlayer | Selector::DefendingPlayer => self.reads |= Touch::TURN,
                Selector::Bound(_) | Selector::Unmoved(_) => self.reads |= Touch::ZONES | Touch::MEMORY,
                Selector::Slice { .. }
                | Selector::TopUntil { .. }
                | Selector::Topmost { .. }
                | Selector::Event(_)
                | Selector::Granter => {
                    self.reads |= Touch::ZONES;
                }
                Selector::Related(relation, _) => self.note_relation(*relation),
                _ => {}
            },
            Node::Filter(filter) => match filter {
                Filter::Type(_) | Filter::Subtype(_) => self.reads_layers |= Layers::TYPE,
                Filter::Color(_) => self.reads_layers |= Layers::COLOR,
                Filter::Keyword(_) | Filter::Tagged(_) => self.reads_layers |= Layers::ABILITY,
                Filter::Status(status) => match status {
                    Status::Tapped => self.reads |= Touch::TAPPED,
                    Status::Multicolored | Status::Monocolored => self.reads_layers |= Layers::COLOR,
                    Status::NoAbilities => self.reads_layers |= Layers::ABILITY,
                    Status::NewThisTurn | Status::NewSinceLastUpkeep => self.reads |= Touch::TURN,
                    Status::Triggering => self.reads = Touch::all(),
                    Status::FaceDown | Status::Turned | Status::Token | Status::Card => {}
                    _ => self.reads |= Touch::COMBAT,
                },
                Filter::Quality(_) | Filter::Marked(_) => {
                    self.reads |= Touch::MEMORY;
                    self.reads_layers |= Layers::TYPE | Layers::COLOR;
                }
                Filter::Shares(attribute, _) => self.note_attribute(*attribute),
                Filter::Related(relation, _) => self.note_relation(*relation),
                Filter::Compare(stat, ..) => self.note_stat(stat, sizes),
                Filter::Did { pattern, .. } => self.note_history(pattern),
                _ => {}
            },
            Node::Value(value) => match value {
                Value::X | Value::Bound(_) => self.reads |= Touch::MEMORY,
                Value::Stat(stat, _) => self.note_stat(stat, sizes),
                Value::Distinct(attribute, _) => self.note_attribute(*attribute),
                Value::History { pattern, .. } => self.note_history(pattern),
                _ => {}
            },
            Node::Condition(Condition::During(_)) => self.reads |= Touch::TURN,
            Node::Static(Static::Limit { pattern, .. }) if !is_declaration(pattern) => self.note_history(pattern),
            Node::Change(change) => {
                self.layers |= layer_of(change);
                self.concerns |= match change {
                    Change::AddTypes(types) | Change::SetTypes(types) => {
                        Concerns::of_traits(*types, Default::default())
                    }
                    Change::Grant { keywords, .. } => Concerns::of_traits(Default::default(), *keywords),
                    _ => Concerns::default(),
                };
                self.reads |= Touch::MEMORY;
                self.removes_abilities |=
                    matches!(change, Change::LoseAllAbilities | Change::Lose { .. } | Change::SetSubtypes(..));
            }
            _ => {}
        }
    }

    fn note_relation(&mut self, relation: Relation) {
        match relation {
            Relation::Controller => self.reads_layers |= Layers::CONTROL,
            Relation::Blocker | Relation::Blocked | Relation::Attacked => self.reads |= Touch::COMBAT,
            Relation::Target | Relation::Source => self.reads = Touch::all(),
            _ => {}
        }
    }

    fn note_attribute(&mut self, attribute: Attribute) {
        self.reads_layers |= match attribute {
            Attribute::Color => Layers::COLOR,
            Attribute::Controller => Layers::CONTROL,
            _ => Layers::TYPE,
        };
    }

    fn note_stat(&mut self, stat: &Stat, sizes: Layers) {
        match stat {
            Stat::Power | Stat::Toughness => self.reads_layers |= sizes,
            Stat::Damage => self.reads |= Touch::DAMAGE,
            Stat::Counters(_) => self.reads |= Touch::COUNTERS,
            Stat::Life => self.reads |= Touch::LIFE,
            Stat::TurnsTaken => self.reads |= Touch::TURN,
            Stat::Mana => self.reads |= Touch::MANA,
            Stat::ManaSpent(_) | Stat::ColorsSpent => self.concerns |= Concerns::MANA_SPENT,
            Stat::Mark(_) | Stat::ManaValue | Stat::ManaSymbols(_) | Stat::XSymbols => self.reads |= Touch::MEMORY,
        }
    }

    fn note_history(&mut self, pattern: &EventPattern) {
        self.concerns |= Concerns::history_of(pattern.kind);
        self.reads |= Touch::HISTORY | Touch::TURN;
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
                    *kinds |= Kinds::of(pattern.kind);
                }
                self.is_mana = patterns.iter().all(|pattern| pattern.kind == EventKind::Mana) && adds_mana(body);
                self.hooks.rules.set(Rules::MANA_TRIGGER, self.is_mana);
                if patterns.iter().all(|pattern| pattern.kind == EventKind::Activate && is_only_this(&pattern.subject))
                {
                    self.listens -= Zones::LIBRARY;
                }
            }
            Trigger::State(_) => self.hooks.rules = Rules::STATE_TRIGGER,
            Trigger::Reflexive | Trigger::OncePerTurn(_) | Trigger::Immediate(_) => self.listens = Zones::empty(),
        }
    }

    fn continuous(&mut self, ability: &Ability, statements: &[Static]) {
        for statement in statements {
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
                    Rules::FORBID | joint_rule(ability, pattern.kind)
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
            };
        }
        if statements.is_empty() {
            self.listens = Zones::empty();
        }
    }

    fn replacement(&mut self, patterns: &[EventPattern], steps: &[Effect]) {
        let enters = |pattern: &EventPattern| pattern.kind.moves() && pattern.to == Zones::BATTLEFIELD;
        for pattern in patterns {
            self.hooks.replaces |= Kinds::of(pattern.kind);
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
