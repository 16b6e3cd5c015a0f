//! One traversal of the IR, for every pass that asks what an ability contains.

use crate::*;

/// Any part of an ability.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Node<'a> {
    /// A whole ability: the usual root of a walk.
    Ability(&'a Ability),
    /// A cost. Its loyalty and its steps are below it; its mana is no node.
    Cost(&'a Cost),
    /// One step, with any steps that it holds below it.
    Effect(&'a Effect),
    /// What an [`Effect::Do`] does, or a [`Condition::Possible`] asks about.
    Action(&'a Action),
    /// One part of an [`Effect::Alter`].
    Alteration(&'a Alteration),
    /// One statement of a static ability.
    Static(&'a Static),
    /// One part of a [`Static::Modify`].
    Change(&'a Change),
    /// A description of events. Its filters and its name are below it.
    Pattern(&'a EventPattern),
    /// A set of objects and players.
    Selector(&'a Selector),
    /// A test of one object or player.
    Filter(&'a Filter),
    /// A number.
    Value(&'a Value),
    /// Something that is true or false of the game.
    Condition(&'a Condition),
    /// A subtype, counter, keyword, action or card name.
    Name(&'a Name),
    /// A reference to another of the card's abilities, which the walk does not follow.
    AbilityIndex(AbilityIndex),
    /// A reference to one of [`Card::tokens`], which the walk does not follow.
    TokenIndex(TokenIndex),
}

impl<'a> Node<'a> {
    /// Visits this node and all below it, parents first.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    /// Whether this node, or one below it, passes the test.
    pub fn contains(self, mut test: impl FnMut(Node<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |node| found = found || test(node));
        found
    }

    /// Visits the nodes directly below this one.
    pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
        match self {
            Self::Ability(node) => ability(node, visit),
            Self::Cost(node) => {
                (&node.loyalty, &node.steps).parts(visit);
                node.aided.iter().for_each(|it| it.1.parts(visit));
            }
            Self::Effect(node) => effect(node, visit),
            Self::Action(node) => action(node, visit),
            Self::Alteration(node) => alteration(node, visit),
            Self::Static(node) => statement(node, visit),
            Self::Change(node) => change(node, visit),
            Self::Pattern(node) => (&node.actor, &node.subject, &node.other, (&node.cause, &node.name)).parts(visit),
            Self::Selector(node) => selector(node, visit),
            Self::Filter(node) => filter(node, visit),
            Self::Value(node) => value(node, visit),
            Self::Condition(node) => condition(node, visit),
            Self::Name(_) | Self::AbilityIndex(_) | Self::TokenIndex(_) => {}
        }
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Node<'a>);

/// Something that is a node or holds some.
trait Parts<'a> {
    fn parts(self, visit: Visit<'_, 'a>);
}

macro_rules! parts {
    ($($type:ty: |$it:ident, $visit:ident| $body:expr;)*) => {$(
        impl<'a> Parts<'a> for &'a $type {
            fn parts(self, $visit: Visit<'_, 'a>) {
                let $it = self;
                $body
            }
        }
    )*};
}

parts! {
    Cost: |it, visit| visit(Node::Cost(it));
    Effect: |it, visit| visit(Node::Effect(it));
    Action: |it, visit| visit(Node::Action(it));
    Alteration: |it, visit| visit(Node::Alteration(it));
    Static: |it, visit| visit(Node::Static(it));
    Change: |it, visit| visit(Node::Change(it));
    EventPattern: |it, visit| visit(Node::Pattern(it));
    Selector: |it, visit| visit(Node::Selector(it));
    Filter: |it, visit| visit(Node::Filter(it));
    Value: |it, visit| visit(Node::Value(it));
    Condition: |it, visit| visit(Node::Condition(it));
    Name: |it, visit| visit(Node::Name(it));
    AbilityIndex: |it, visit| visit(Node::AbilityIndex(*it));
    TokenIndex: |it, visit| visit(Node::TokenIndex(*it));
    Count: |it, visit| (&it.min, &it.max).parts(visit);
    Branch: |it, visit| it.steps.parts(visit);
    Body: |it, visit| (&it.choose, &it.modes).parts(visit);
    Mode: |it, visit| (&it.targets, &it.steps, &it.cost).parts(visit);
    Target: |it, visit| (&it.filter, &it.count, &it.divide, &it.chooser).parts(visit);
    Arrival: |it, visit| (&it.controller, &it.defender, &it.attached_to, &it.counters).parts(visit);
    (Name, Value): |it, visit| (&it.0, &it.1).parts(visit);
    Price: |it, visit| match it {
        Price::Normal | Price::Using(_) => {}
        Price::Instead(cost) => cost.parts(visit),
        Price::Varied(terms) => (&terms.instead, &terms.also, &terms.less).parts(visit),
    };
    ManaTerms: |it, visit| (&it.not_for, &it.riders).parts(visit);
    Discount: |it, visit| (&it.among, &it.count, &it.each).parts(visit);
    Amount: |it, visit| if let Amount::Each(each) = it { each.parts(visit) };
    CounterKind: |it, visit| match it {
        CounterKind::Named(name) => name.parts(visit),
        CounterKind::Matching(model) => model.parts(visit),
        CounterKind::EachPresent | CounterKind::Chosen | CounterKind::Bound(_) | CounterKind::AsEvent => {}
    };
    Payable: |it, visit| if let Payable::CostOf(object) = it { object.parts(visit) };
    Subtypes: |it, visit| if let Subtypes::Listed(names) = it { names.parts(visit) };
    Stat: |it, visit| if let Stat::Counters(kind) = it { kind.parts(visit) };
    Ballot: |it, visit| if let Ballot::Among { candidates, .. } = it { candidates.parts(visit) };
    Manner: |it, visit| if let Manner::Search(owner) = it { owner.parts(visit) };
    Uses: |it, visit| if let Uses::Amount(amount) = it { amount.parts(visit) };
    Adjustment: |it, visit| if let Adjustment::Add(by) | Adjustment::Set(by) = it { by.parts(visit) };
    QualityRange: |it, visit| match it {
        QualityRange::Any(_) => {}
        QualityRange::Words(words) => words.parts(visit),
        QualityRange::CardName(filter) => filter.parts(visit),
        QualityRange::Listed(filters) => filters.parts(visit),
        QualityRange::CountersOn(bearers) => bearers.parts(visit),
    };
    Duration: |it, visit| match it {
        Duration::Forever | Duration::EndOfTurn | Duration::EndOfCombat => {}
        Duration::Until(_, player) | Duration::Through(_, player) => player.parts(visit),
        Duration::While(condition) => condition.parts(visit),
    };
    Token: |it, visit| match it {
        Token::Printed(index) => index.parts(visit),
        Token::Copy { of, except } => (of, except).parts(visit),
        Token::Sized { face, power, toughness } => (face, power, toughness).parts(visit),
    };
    Destination: |it, visit| match it {
        Destination::Hand | Destination::Graveyard | Destination::Command | Destination::Exile { .. } => {}
        Destination::Library { ordered_by, .. } => ordered_by.parts(visit),
        Destination::Battlefield(arrival) => arrival.parts(visit),
    };
    ManaOutput: |it, visit| if let ManaOutput::OneOf(range) | ManaOutput::Mixed(range) = it {
        match range {
            ManaRange::Types(_) | ManaRange::Chosen(_) | ManaRange::Produced | ManaRange::CommanderIdentity => {}
            ManaRange::CouldProduce { sources, .. } | ManaRange::ColorsOf(sources) => sources.parts(visit),
        }
    };
    CostChange: |it, visit| match it {
        CostChange::More { times, .. } | CostChange::Less { times, .. } | CostChange::LessDownToOne(times) => {
            times.parts(visit)
        }
        CostChange::AtLeast(_) | CostChange::AnyColor | CostChange::Substitute(_) => {}
        CostChange::OnlyManaFrom(sources) => sources.parts(visit),
        CostChange::Restrict { amount, .. } => amount.parts(visit),
        CostChange::Also(cost) => cost.parts(visit),
CostChange::LessCostOf(objects) => objects.parts(visit),
    };
    Trigger: |it, visit| match it {
        Trigger::Each(patterns) | Trigger::Any(patterns) => patterns.parts(visit),
        Trigger::State(condition) => condition.parts(visit),
        Trigger::Reflexive | Trigger::Room { .. } => {}
        Trigger::OncePerTurn(inner) | Trigger::Limited { inner, .. } | Trigger::Immediate(inner) => (**inner).parts(visit),
        Trigger::PerPlayer(player, inner) => (player, &**inner).parts(visit),
    };
}

macro_rules! containers {
    ($($container:ident: |$it:ident| $items:expr;)*) => {$(
        impl<'a, T> Parts<'a> for &'a $container<T> where &'a T: Parts<'a> {
            fn parts(self, visit: Visit<'_, 'a>) {
                let $it = self;
                $items.for_each(|item: &'a T| item.parts(visit));
            }
        }
    )*};
}

containers! {
    Vec: |it| it.iter();
    Option: |it| it.iter();
    Box: |it| std::iter::once(&**it);
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<'a, $($part: Parts<'a>),*> Parts<'a> for ($($part),*) {
            fn parts(self, visit: Visit<'_, 'a>) {
                $(self.$index.parts(visit);)*
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

fn ability<'a>(node: &'a Ability, visit: Visit<'_, 'a>) {
    (&node.conditions, &node.tags).parts(visit);
    match &node.kind {
        AbilityKind::Spell(body) => body.parts(visit),
        AbilityKind::Activated(it) => (&it.cost, &it.activator, &it.body).parts(visit),
        AbilityKind::Triggered { trigger, body } => (trigger, body).parts(visit),
        AbilityKind::Static { statements, .. } => statements.parts(visit),
        AbilityKind::Replacement { patterns, steps } => (patterns, steps).parts(visit),
        AbilityKind::Casting(casting) => {
            if let CastingKind::Splice(onto) = &casting.kind {
                onto.parts(visit);
            }
            (&casting.discount, &casting.cost).parts(visit);
        }
        AbilityKind::Enchant(host) => host.parts(visit),
    }
}

fn effect<'a>(node: &'a Effect, visit: Visit<'_, 'a>) {
    match node {
        Effect::Do { action, .. } => action.parts(visit),
        Effect::Choose { player, among, count, manner, .. } => (player, among, count, manner).parts(visit),
        Effect::ChooseQuality { player, range, .. } => (player, range).parts(visit),
        Effect::ChooseNumber { player, range, .. } => (player, range).parts(visit),
        Effect::ChooseBranch { player, branches } => (player, branches).parts(visit),
        Effect::ChoosePile { player, piles: [first, second], .. } => (player, first, second).parts(visit),
        Effect::BindSet(_, set) => set.parts(visit),
        Effect::Mark(set, name) | Effect::Unmark(set, name) => (set, name).parts(visit),
        Effect::BindNumber(_, number) => number.parts(visit),
        Effect::If { condition, then, otherwise } => (condition, then, otherwise).parts(visit),
        Effect::May { player, steps, then, otherwise, .. } => (player, steps, then, otherwise).parts(visit),
        Effect::ForEach { over, steps, starting_with, .. } => (over, starting_with, steps).parts(visit),
        Effect::Disclose(set) => set.parts(visit),
        Effect::Vote { starting_with, ballot, .. } => (starting_with, ballot).parts(visit),
        Effect::Together(steps) => steps.parts(visit),
        Effect::Repeat { times, steps } => (times, steps).parts(visit),
        Effect::Loop { steps, again_if } => (steps, again_if).parts(visit),
        Effect::Alter(alterations) => alterations.parts(visit),
        Effect::Establish { ability, duration, uses } => (ability, duration, uses).parts(visit),
        Effect::Play { player, what, price, provided, .. } => (player, what, price, provided).parts(visit),
    }
}

fn action<'a>(node: &'a Action, visit: Visit<'_, 'a>) {
    use Action::*;
    match node {
        Move { what, to } => (what, to).parts(visit),
        Sacrifice { what, by } => (what, by).parts(visit),
        Counter { what, to } => (what, to).parts(visit),
        Destroy { what, .. } => what.parts(visit),
        Discard(it) | Tap(it) | Untap(it) | Unattach(it) | Regenerate(it) | RemoveFromCombat(it) | RemoveDamage(it)
        | TurnFaceUp(it) | TurnFaceDown(it) | Turn(it) | PhaseOut(it) | Reveal(it) | Shuffle(it) | FlipCoin(it)
        | ExtraTurn(it) | WinGame(it) | LoseGame(it) => it.parts(visit),
        Mill { players, count: amount }
        | Draw { players, count: amount }
        | GainLife { players, amount }
        | LoseLife { players, amount }
        | SetLife { players, total: amount } => (players, amount).parts(visit),
        Create { players, token, count, arrival } => (players, token, count, arrival).parts(visit),
        Copy { player, what, count, except, aimed_at, .. } => (player, what, count, (except, aimed_at)).parts(visit),
        Retarget { player, what, to, .. } => (player, what, to).parts(visit),
        Attach { what: first, to: second }
        | ControlPlayers { player: first, controlled: second }
        | Look { players: first, at: second } => (first, second).parts(visit),
        Damage { sources, to, amount } => (sources, to, amount).parts(visit),
        AddCounters { player, to, kind, amount } => (player, to, kind, amount).parts(visit),
        RemoveCounters { from, kind, amount } => (from, kind, amount).parts(visit),
        AddMana { player, output, amount, only_for, terms } => (player, output, amount, (only_for, terms)).parts(visit),
        LoseMana(players) => players.parts(visit),
        DivideCounters { player, among, amount, .. } => (player, among, amount).parts(visit),
        DoubleCounters { player, on, .. } => (player, on).parts(visit),
        PayMana { player, cost, times, helpers } => (player, cost, times, helpers).parts(visit),
        Emblem { player: who, face } | DefineFaceDown { what: who, face } => (who, face).parts(visit),
        Unlock { player, what } | Lock { player, what } => (player, what).parts(visit),
        Prepare(permanents) | Unprepare(permanents) => permanents.parts(visit),
        Meld { what, with, arrival } => (what, with, arrival).parts(visit),
        Pair(creatures) | Block(creatures) => creatures.parts(visit),
        Announce { name, player, subject, other, amount } => (name, player, (subject, other), amount).parts(visit),
        Designate { player, name, action, face } => (player, name, action, face).parts(visit),
        FlipCoins { player, count, .. } => (player, count).parts(visit),
        RollDice { player, count, modifier, .. } => (player, count, modifier).parts(visit),
        SetGauge { of, to, .. } => (of, to).parts(visit),
        Venture { players, dungeons } => (players, dungeons).parts(visit),
        SetTimeOfDay(_)
        | ExtraCombat { .. }
        | ExtraStep { .. }
        | ExtraBeginningPhase
        | EndGrant
        | EndTurn
        | DrawGame => {}
    }
}

fn alteration<'a>(node: &'a Alteration, visit: Visit<'_, 'a>) {
    match node {
        Alteration::Amount(amount) => amount.parts(visit),
        Alteration::Prevent { amount, .. } => amount.parts(visit),
        Alteration::Recipient(it) | Alteration::Actor(it) => it.parts(visit),
        Alteration::Destination(to) => to.parts(visit),
        Alteration::Arrive(arrival) => arrival.parts(visit),
        Alteration::Copy { of, except } => (of, except).parts(visit),
        Alteration::OtherTokens(token) => token.parts(visit),
        Alteration::MoreTokens { face, count } => (face, count).parts(visit),
        Alteration::Mana(output) => output.parts(visit),
        Alteration::Regenerate => {}
    }
}

fn statement<'a>(node: &'a Static, visit: Visit<'_, 'a>) {
    match node {
        Static::Modify { affected, changes } => (affected, changes).parts(visit),
        Static::Forbid(pattern) | Static::Require(pattern) => pattern.parts(visit),
        Static::Limit { pattern, most: number } | Static::Toll { pattern, times: number, .. } => {
            (pattern, number).parts(visit)
        }
        Static::Disregard { pattern, keyword } => (pattern, keyword).parts(visit),
        Static::Protection { of, from } => (of, from).parts(visit),
        Static::Allow { who, .. } | Static::Goad(who) => who.parts(visit),
        Static::Adjust { who, by, .. } => (who, by).parts(visit),
        Static::Reprice { pattern, change } => (pattern, change).parts(visit),
        Static::Permit { players, cards, price, terms, .. } => (players, cards, price, &terms.riders).parts(visit),
        Static::KeepMana { players, .. } => players.parts(visit),
        Static::LifeForMana { players, spells, .. } => (players, spells).parts(visit),
        Static::Assist { spells, helpers, .. } => (spells, helpers).parts(visit),
        Static::Show { cards, to } => (cards, to).parts(visit),
        Static::Mute(abilities) => abilities.parts(visit),
        Static::Retrigger { sources, events } | Static::Silence { sources, events } => (sources, events).parts(visit),
    }
}

fn change<'a>(node: &'a Change, visit: Visit<'_, 'a>) {
    match node {
        Change::Copy { of, except } => (of, except).parts(visit),
        Change::Controller(members) | Change::GrantActivatedOf(members) => members.parts(visit),
        Change::AddSubtypes(subtypes) | Change::SetSubtypes(_, subtypes) => subtypes.parts(visit),
        Change::Grant { abilities, .. } => abilities.parts(visit),
        Change::Rename(face) | Change::LoseListed(face) => face.parts(visit),
        Change::Lose { tagged, .. } | Change::Withhold { tagged, .. } => tagged.parts(visit),
        Change::SetSize { power, toughness } => (power, toughness).parts(visit),
        Change::AddSize { power, toughness } => (power, toughness).parts(visit),
        Change::Reword { .. }
        | Change::AddTypes(_)
        | Change::RemoveTypes(_)
        | Change::SetTypes(_)
        | Change::AddColors(_)
        | Change::SetColors(_)
        | Change::LoseAllAbilities
        | Change::SwitchSize => {}
    }
}

fn selector<'a>(node: &'a Selector, visit: Visit<'_, 'a>) {
    use Selector::*;
    match node {
        This | You | Granter | Candidate | Affected | ActivePlayer | DefendingPlayer | Bound(_) | Event(_)
        | Unmoved(_) | TestedPlayer(_) => {}
        All(filter) | DamageSources(filter) => filter.parts(visit),
        Among(set, filter) | Formerly(set, filter) => (set, filter).parts(visit),
        Related(_, set) => set.parts(visit),
        Union(sets) => sets.parts(visit),
        Past { pattern, .. } => pattern.parts(visit),
        Slice { players, count, .. } => (players, count).parts(visit),
        TopUntil { players, filter, count } | Topmost { players, filter, count } => {
            (players, filter, count).parts(visit)
        }
    }
}

fn filter<'a>(node: &'a Filter, visit: Visit<'_, 'a>) {
    use Filter::*;
    match node {
        And(filters) | Or(filters) => filters.parts(visit),
        Not(filter) | Related(_, filter) | Printed(filter) | AsSpell(filter) | HasAbility(filter) => {
            filter.parts(visit)
        }
        Is(set) | AttachableTo(set) | Shares(_, set) => set.parts(visit),
        Subtype(name) | Named(name) | Tagged(name) => name.parts(visit),
        Compare(stat, _, number) => (stat, number).parts(visit),
        Did { pattern, .. } => pattern.parts(visit),
        Satisfies(condition) | PlayerSatisfies(_, condition) => condition.parts(visit),
        Player | Opponent | Zone(_) | Spell | Ability(_) | Type(_) | Color(_) | Keyword(_) | Status(_) | Quality(_)
        | Marked(_) | CastFrom(_) => {}
    }
}

fn value<'a>(node: &'a Value, visit: Visit<'_, 'a>) {
    use Value::*;
    match node {
        Constant(_) | X | Bound(_) | EventAmount => {}
        Count(set) | Party(set) | Distinct(_, set) | Commonest(_, set) | Fewest(_, set) | Share(_, set) => {
            set.parts(visit)
        }
        Stat(stat, set) => (stat, set).parts(visit),
        Greatest(set, each) | Least(set, each) => (set, each).parts(visit),
        History { pattern, .. } => pattern.parts(visit),
        ManaSpent { on, from, .. } => (on, from).parts(visit),
        Sum(values) | Product(values) | Minimum(values) | Maximum(values) => values.parts(visit),
        Quotient { dividend, .. } => dividend.parts(visit),
        If { condition, then, otherwise } => (condition, then, otherwise).parts(visit),
    }
}

fn condition<'a>(node: &'a Condition, visit: Visit<'_, 'a>) {
    match node {
        Condition::And(conditions) | Condition::Or(conditions) => conditions.parts(visit),
        Condition::Not(condition) => condition.parts(visit),
        Condition::Exists(set) => set.parts(visit),
        Condition::Matches(set, filter) => (set, filter).parts(visit),
        Condition::Compare(left, _, right) => (left, right).parts(visit),
        Condition::Possible(action) => action.parts(visit),
        Condition::Chosen(_, word) => word.parts(visit),
        Condition::During(_) | Condition::TimeOfDay(_) => {}
    }
}
