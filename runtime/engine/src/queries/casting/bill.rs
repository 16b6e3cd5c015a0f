//! The total cost of a spell or ability (601.2f), and whether it can be paid.

use cardwright_ir::{
    Action, CastingKind, Circumstances, Cost, CostChange, Effect, EventKind, Filter, Keywords, ManaCost, ManaTypes,
    Payable, Pip, Procedure, Selector, Static, Substitution, Value, Zone, newer_node,
};

use super::discount::Savings;
use super::ways::casting_of;
use crate::floors::Position;
use crate::pool::CostRef;
use crate::pool::analysis::Facts;
use crate::pool::shapes::is_announced;
use crate::pool::shapes::keyword_priced_by;
use crate::queries::Scope;
use crate::queries::mana::claims::Claims;
use crate::queries::mana::supply::Funds;
use crate::queries::pattern::Moment;
use crate::state::LOYALTY;
use crate::state::due::{Aid, Bill, Due};
use crate::state::illegal::{Legality, require};
use crate::state::masks::Rules;
use crate::state::object::{Features, Flags, Held};
use crate::{Entity, Event, Illegal, Player};
use cardwright_ir::walk::Node;

impl Bill {
    pub(crate) fn add(&mut self, scope: &Scope<'_>, reference: CostRef) {
        let cost = scope.game.pool.cost(reference);
        if !cost.mana.is_zero() {
            self.due.add(&Due::of(&cost.mana, scope.x.unwrap_or(0)), 1);
        }
        if let Some((part, helpers)) = cost.aided.as_deref() {
            let aid = scope.aid(helpers, &Due::of(part, scope.x.unwrap_or(0)));
            let earlier = self.aid.take().map_or(0, |it| it.most);
            self.aid = Some(Box::new(Aid { most: aid.most.saturating_add(earlier), ..aid }));
        }
        self.tap |= cost.tap;
        self.untap |= cost.untap;
        self.loyalty = cost.loyalty.as_ref().map(|loyalty| scope.value(loyalty)).or(self.loyalty);
        match scope.own_mana_cost(cost) {
            Some(own) => self.due.add(&Due::of(own, scope.x.unwrap_or(0)), 1),
            None if let [
                Effect::Do {
                    action: Action::PayMana { cost: mana @ Payable::Cost(_), times, helpers: None, .. }, ..
                },
            ] = &cost.steps[..]
                && let Some(due) = scope.due(mana, times) =>
            {
                self.due.add(&due, 1)
            }
            None if !cost.steps.is_empty() => self.costs.push(reference),
            None => {}
        }
        if cost.has_mana_cost {
            match &scope.game.face_of(scope.record(scope.this)).face.cost {
                Some(own) => self.due.add(&Due::of(own, scope.x.unwrap_or(0)), 1),
                // No mana cost is an unpayable one (118.6).
                None => self.due.generic = u32::MAX,
            }
        }
    }

    pub fn steps<'p>(&self, game: &Position<'p>) -> impl Iterator<Item = &'p Effect> {
        let pool = game.pool;
        self.costs.iter().flat_map(|&cost| &pool.cost(cost).steps)
    }

    /// What its mana must be made without.
    pub fn claims(&self, scope: &Scope<'_>) -> Claims {
        if self.costs.is_empty() && !self.tap && !self.untap {
            return Claims::default();
        }
        scope.later_claims(self.steps(scope.game), self.tap || self.untap)
    }

    pub fn taps_things(&self, game: &Position<'_>) -> bool {
        self.steps(game).any(|step| matches!(step, Effect::Do { action: Action::Tap(_), .. }))
    }

    pub fn takes_life(&self, game: &Position<'_>) -> bool {
        self.steps(game).any(|step| matches!(step, Effect::Do { action: Action::LoseLife { .. }, .. }))
    }
}

impl<'a> Scope<'a> {
    /// The spell's mana cost, if a cost is to pay just that. It is then mana like any other, with its X and its reductions.
    pub(crate) fn own_mana_cost(&self, cost: &Cost) -> Option<&ManaCost> {
        let [
            Effect::Do {
                action: Action::PayMana { cost: Payable::CostOf(Selector::This), times: Value::Constant(1), .. },
                ..
            },
        ] = &cost.steps[..]
        else {
            return None;
        };
        let spell = self.record(self.this);
        self.game.face_of(spell).face.cost.as_ref().filter(|_| !spell.is_in(Zone::Battlefield))
    }

    /// Totals a mana cost and other costs, as effects change them for the `Cast` or `Activate` event. A hopeful total
    /// also has the reductions that choices yet to be made could earn.
    pub(crate) fn bill(&self, (due, less): (Due, Savings), costs: &[CostRef], event: &Event, is_hopeful: bool) -> Bill {
        let mut bill = Bill { due, ..Bill::default() };
        costs.iter().for_each(|&cost| bill.add(self, cost));
        let rule = if event.kind == EventKind::Cast { Rules::REPRICE_SPELL } else { Rules::REPRICE_ABILITY };
        let subject = event.subject.unwrap_or(Entity::UNSTACKED);
        if less.generic == 0
            && less.mana_costs.is_none()
            && !self.game.has_rule(rule)
            && (event.kind != EventKind::Cast || !self.record(subject).has_feature(Features::OWN_TERMS))
        {
            return bill;
        }
        self.reprice(&mut bill, &less, rule, event, is_hopeful);
        bill
    }

    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn reprice(&self, bill: &mut Bill, savings: &Savings, rule: Rules, event: &Event, is_hopeful: bool) {
        let subject = event.subject.unwrap_or(Entity::UNSTACKED);
        let (mut less, mut least, mut substitutions) = (Due::default(), 0, Vec::new());
        less.generic = savings.generic;
        let (mut restrictions, mut down_to_one, mut whole_costs) = (Vec::new(), 0_u32, Vec::new());
        // A special action is not activated, so only what names its keyword changes its cost (116.1).
        let ability = event.other.and_then(|it| self.game.activated(self.record(it).ability()?));
        let is_special = ability.is_some_and(|it| it.procedure != Procedure::Ability);
        self.game.each_term(rule, subject, self.proposal, |statement| {
            let Static::Reprice { pattern, change } = statement.says else { return };
            if !statement.covers(pattern, event) || is_special && keyword_priced_by(pattern).is_none() {
                return;
            }
            let scope = Scope { affected: event.subject, events: std::slice::from_ref(event), ..statement.scope };
            let x = scope.amount(&Value::X);
            match change {
                CostChange::More { cost, times } => bill.due.add(&Due::of(cost, x), scope.amount(times)),
                CostChange::Less { cost, times } => less.add(&Due::of(cost, x), scope.amount(times)),
                CostChange::LessDownToOne(amount) => {
                    down_to_one = down_to_one.saturating_add(scope.amount(amount).unsigned_abs())
                }
                CostChange::AnyColor => substitutions.push(Substitution::ForColors(ManaTypes::all())),
                CostChange::Substitute(substitution) => substitutions.push(*substitution),
                CostChange::OnlyManaFrom(_) => bill.due.minds_sources = true,
                CostChange::LessCostOf(objects) => {
                    let priced = scope
                        .read_all(objects)
                        .into_iter()
                        .map(|it| scope.record(it))
                        .filter(|it| !self.game.has_lost_cost(it));
                    whole_costs.extend(priced.filter_map(|it| self.game.face_of(it).due.as_ref()));
                }
                CostChange::Restrict { types, amount } => {
                    restrictions.push((*types, Scope { x: self.x, ..scope }.amount(amount)))
                }
                CostChange::AtLeast(mana) => least = least.max(u32::from(*mana)),
                CostChange::Also(cost) => bill.add(self, self.game.pool.cost_ref(statement.active.held.ability, cost)),
                _ => newer_node(),
            }
        });
        if is_hopeful {
            less.add(&self.possible_reductions(rule, event, subject), 1);
        }
        bill.due.generic -= down_to_one.min(bill.due.generic).min(bill.due.size().saturating_sub(1));
        whole_costs.into_iter().chain(savings.mana_costs.as_deref()).for_each(|cost| bill.due.reduce_wholly(cost));
        bill.due.reduce(&less);
        for (types, amount) in restrictions {
            let moved = bill.due.generic.min(amount.unsigned_abs());
            bill.due.generic -= moved;
            bill.due.add(&Due::of_pip(Pip::Mana(types)), moved as i32);
        }
        if let Some(payer) = event.actor {
            self.offer_life(&mut bill.due, payer, event.subject.filter(|_| event.kind == EventKind::Cast));
        }
        substitutions.into_iter().for_each(|it| bill.due.substitute(it));
        bill.due.raise_to(least);
    }

    /// Makes Phyrexian those symbols for which an effect lets the payer pay life.
    pub(crate) fn offer_life(&self, due: &mut Due, payer: Player, spell: Option<Entity>) {
        for statement in self.game.statements(Rules::REPRICE_ABILITY, self.proposal) {
            let Static::LifeForMana { players, types, spells } = statement.says else { continue };
            let most = match spells {
                _ if !statement.scope.matches(players, payer.entity()) => 0,
                Some(filter) => usize::from(spell.is_some_and(|it| statement.scope.matches(filter, it))),
                None => usize::MAX,
            };
            let symbols = due.pips.iter_mut().filter_map(|pip| match *pip {
                Pip::Mana(own) if own.intersects(*types) => Some((pip, own)),
                _ => None,
            });
            symbols.take(most).for_each(|(pip, own)| *pip = Pip::OrLife(own));
        }
    }

    /// What a step has a player pay.
    pub(crate) fn due_from(&self, payer: Player, cost: &Payable, times: &Value) -> Option<Due> {
        let mut due = self.due(cost, times)?;
        self.offer_life(&mut due, payer, None);
        Some(due)
    }

    /// The reductions that do not apply yet, and might once targets and optional costs are chosen (601.2f).
    fn possible_reductions(&self, rule: Rules, event: &Event, subject: Entity) -> Due {
        let (game, mut total) = (self.game, Due::default());
        let own = game.own_terms(subject, self.record(subject));
        for active in game
            .state
            .index
            .active
            .iter()
            .copied()
            .chain(own)
            .filter(|it| game.pool.info(it.held.ability).is(Facts::READS_ANNOUNCEMENT))
        {
            let (info, scope) =
                (game.pool.info(active.held.ability), game.active_scope(&active).proposing(self.proposal));
            let is_own = Some(active.source) == event.subject;
            let is_near = is_own || scope.you == self.you && game.record(active.source).is_permanent();
            // A mark can still be earned only by an optional cost.
            let is_optional = |held: &Held| {
                casting_of(game.pool.ability(held.ability))
                    .is_some_and(|it| matches!(it.kind, CastingKind::Optional { .. }))
            };
            let is_settled = || {
                let asks = |test: fn(Node<'_>) -> bool| Node::Ability(&info.ability).contains(test);
                !asks(|it| is_announced(it) && !matches!(it, Node::Filter(Filter::Marked(_))))
                    && !game.details_of(self.record(subject)).abilities.iter().any(is_optional)
            };
            if !(info.hooks.rules.contains(rule) && is_near) || is_settled() {
                continue;
            }
            let holds = scope.all_hold(&game.pool.ability(active.held.ability).conditions);
            for statement in game.pool.statements(active.held.ability) {
                if let Static::Reprice { pattern, change: CostChange::Less { cost, times } } = statement
                    && !(holds && scope.matches_event(pattern, event, Moment::Pending) && scope.amount(times) > 0)
                {
                    total.add(&Due::of(cost, 0), scope.amount(times).max(1));
                }
            }
        }
        total
    }

    /// Whether every part of a bill but its mana can be paid. `event` is what it would pay for.
    pub(crate) fn can_meet(&self, bill: &Bill, event: &Event) -> Legality {
        let (game, source) = (self.game, self.this);
        if bill.tap || bill.untap {
            let object = game.record(source);
            require(object.is_permanent(), Illegal::Cost)?;
            require(!(bill.tap && object.is(Flags::TAPPED)), Illegal::Tapped(source))?;
            require(!bill.untap || object.is(Flags::TAPPED), Illegal::Untapped(source))?;
            let is_ready =
                !object.is_summoning_sick() || game.disregards_keyword(event, Keywords::HASTE, self.proposal);
            require(is_ready, Illegal::SummoningSick(source))?;
            let kind = if bill.tap { EventKind::Tap } else { EventKind::Untap };
            if game.state.index.hooks.forbids.hears(kind) {
                game.permits(&game.event_of(kind, source), None)?;
            }
        }
        // 606.6
        require(
            bill.loyalty.is_none_or(|change| game.state.counter(source, LOYALTY).saturating_add(change) >= 0),
            Illegal::Cost,
        )?;
        let tapped = bill.tap.then_some(source);
        let can_pay = |same: &[CostRef]| match same.len() {
            1 => self.can_carry_out(&game.pool.cost(same[0]).steps, tapped.as_slice()),
            times => self.can_repeat(&game.pool.cost(same[0]).steps, times as i32, tapped.as_slice()),
        };
        require(bill.costs.chunk_by(CostRef::eq).all(can_pay), Illegal::Cost)
    }

    /// Whether a whole bill can be paid, for `item`: the spell or the ability.
    pub(crate) fn can_pay(&self, bill: &Bill, event: &Event, item: Entity, funds: &Funds) -> Legality {
        self.can_meet(bill, event)?;
        require(funds.covers(self, item, bill), Illegal::Mana)
    }
}

impl<'p> Position<'p> {
    /// 119.4, 119.8
    pub(crate) fn can_pay_life(&self, player: Player, amount: i32) -> bool {
        let payment = self.event(EventKind::LoseLife).by(player).sized(amount).under(Circumstances::COST);
        self.state.seat(player).life >= amount && self.permits(&payment, None).is_ok()
    }
}
