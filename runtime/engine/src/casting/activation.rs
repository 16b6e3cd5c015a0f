//! Activates an ability (602.2), a mana ability (605.3) or a special action (116).

use cardwright_ir::{AbilityKind, Activated, Circumstances, EventKind, Procedure, Timing, Zone, newer_node};
use serde::{Deserialize, Serialize};

use super::bill::Bill;
use super::paying::Paying;
use super::ways::{Attempt, own_cost};
use crate::decision::Question;
use crate::env::Binding;
use crate::events::Event;
use crate::game::{Flow, Task};
use crate::ids::set_of;
use crate::illegal::{Legality, Obstacle, require};
use crate::mana::{Due, Earmarks, Purse};
use crate::masks::{Concerns, Rules, Touch};
use crate::numbers::PAGE;
use crate::object::{Flags, Held, Marks, PUBLIC};
use crate::pool::{Aiming, Fodder};
use crate::query::{Proposal, Scope};
use crate::script::Script;
use crate::stack::{Parts, StackItem, Targeting};
use crate::storage::Overwrite;
use crate::world::CAST_X;
use crate::{AbilityId, Choice, Entity, Fate, Game, Illegal, Player, Purpose, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Begin,
    Modes,
    X,
    Targets,
    Pay,
    /// The mana has been paid, and the [`Fodder`] has yet to go.
    GiveUp,
    GivenUp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Activation {
    player: Player,
    source: Entity,
    held: Held,
    index: u16,
    /// For a mana ability used in an automatic payment: the mana in the pool that is meant for its cost.
    earmarked: Option<Earmarks>,
    stage: Stage,
    targeting: Targeting,
    paying: Option<Box<Paying>>,
    /// What it does at once, if it does not use the stack.
    script: Option<Box<Script>>,
}

impl<'p> Game<'p> {
    pub(crate) fn activated(&self, ability: AbilityId) -> Option<&'p Activated> {
        if let AbilityKind::Activated(activated) = &self.pool.ability(ability).kind { Some(activated) } else { None }
    }

    /// The ability that a [`Choice::Activate`] names.
    pub(crate) fn held_at(&self, source: Entity, ability: AbilityId, index: u16) -> Option<Held> {
        let object = self.record(source);
        let form = if self.pool.acts_face_down(ability) { object.base } else { object.traits.form };
        self.details(form).abilities.get(usize::from(index)).copied().filter(|held| held.ability == ability)
    }

    /// What is counted to limit an ability's uses in a turn, and the limit (606.3).
    fn use_limit(&self, held: Held) -> Option<(Option<Held>, usize)> {
        let activated = self.activated(held.ability)?;
        let per_turn = activated.per_turn.map(|most| (Some(held), usize::from(most)));
        activated.cost.loyalty.as_ref().map(|_| (None, 1)).or(per_turn)
    }

    fn activation_event(&self, player: Player, source: Entity, item: Entity) -> Event {
        self.event(EventKind::Activate).by(player).of(source).to(item)
    }

    /// Runs a test in the scope of an ability that the player might activate, if nothing but costs and targets is in
    /// the way.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn with_activation<T>(
        &self,
        (player, source, held): (Player, Entity, &Held),
        test: impl FnOnce(Scope<'_>, &Event) -> Result<T, Illegal>,
    ) -> Result<T, Illegal> {
        let (ability, object) = (self.pool.ability(held.ability), self.record(source));
        let activated = self.activated(held.ability).ok_or(Illegal::NoSuchMove)?;
        require(
            object.exists() && object.zone.is_none_or(|zone| ability.zones.contains(zone.set())),
            Illegal::WrongZone(object.zone),
        )?;
        let owner_scope = self.held_scope(source, held);
        let may = activated
            .activator
            .as_ref()
            .map_or(object.controller() == player, |who| owner_scope.matches(who, player.entity()));
        require(may, Illegal::NotYours(source))?;
        require(!(activated.cost.tap && object.is(Flags::TAPPED)), Illegal::Tapped(source))?;
        let is_in_time = match activated.timing {
            Timing::Instant if activated.cost.loyalty.is_none() => true,
            Timing::Instant | Timing::Sorcery => self.is_sorcery_time(player),
            Timing::AsCast => {
                let card = self.propose(&Attempt { player, card: source, face: 0, grant: None }, false);
                self.permits(&self.cast_event(source, &card.record), Some(&card))?;
                self.is_sorcery_time(player) || self.is_instant_speed(&card)
            }
            _ => newer_node(),
        };
        require(is_in_time, Illegal::Timing)?;
        if let Some((counted, most)) = self.use_limit(*held) {
            let uses = self.world.tables.activations.iter().filter(|&&used| used == (source, counted));
            require(uses.count() < most, Illegal::AlreadyUsed)?;
        }
        let proposal = Proposal::new(Entity::UNSTACKED, self.ability_record(held.ability, source, player));
        let scope = Scope { you: player, ..owner_scope.proposing(Some(&proposal)) };
        require(scope.all_hold(&ability.conditions), Illegal::Condition(Obstacle { source, ability: held.ability }))?;
        let event = self.activation_event(player, source, Entity::UNSTACKED);
        match activated.procedure {
            Procedure::Ability => self.permits(&event, Some(&proposal))?,
            Procedure::FaceDownAction => self.permits(&self.event_of(EventKind::TurnFaceUp, source), None)?,
            Procedure::SpecialAction => {}
            Procedure::OpeningHand => return Err(Illegal::Timing),
            _ => newer_node(),
        }
        test(scope, &event)
    }

    pub(crate) fn check_activation(&self, player: Player, source: Entity, held: &Held, purse: &Purse) -> Legality {
        self.with_activation((player, source, held), |scope, event| {
            let has_x = self.pool.info(held.ability).costs_use_x[0];
            let can_pay = |scope: &Scope<'_>| {
                scope.can_pay(&scope.ability_bill(held.ability, event), event, Entity::UNSTACKED, purse)
            };
            scope.check_some_x(has_x, can_pay, |scope| scope.has_modes(Entity::UNSTACKED, held.ability, false))
        })?;
        let is_hidden_ability = self.pool.acts_face_down(held.ability) && held.granter != Some(source);
        require(!is_hidden_ability || self.would_have_face_up(source, held), Illegal::NoSuchMove)
    }

    /// Whether a face-down permanent would keep one of its card's abilities if it were face up (702.37e).
    #[cold]
    fn would_have_face_up(&self, permanent: Entity, held: &Held) -> bool {
        // Only an effect that is not separable takes abilities away.
        let own = self.details(self.record(permanent).base).digest.glance;
        if !self.world.index.is_entangled && !own.marks.contains(Marks::MODIFIES) {
            return true;
        }
        let mut trial = Game::blank_table(self.pool, self.world.tables.clone(), Settings::default());
        trial.world.overwrite(&self.world);
        trial.world.log = None;
        trial.set_face_down(permanent, false);
        trial.refresh();
        trial.details_of(trial.record(permanent)).abilities.iter().any(|it| it.ability == held.ability)
    }
}

impl Scope<'_> {
    pub(crate) fn ability_bill(&self, ability: AbilityId, event: &Event) -> Bill {
        // Nothing reprices a special action, which is not activated.
        let is_special = self.game.activated(ability).is_some_and(|it| it.procedure != Procedure::Ability);
        let event = if is_special { Event { kind: EventKind::Action, ..*event } } else { *event };
        self.bill(Due::default(), &[own_cost(ability)], &event, self.proposal.is_some())
    }
}

impl Activation {
    pub fn new(player: Player, source: Entity, held: Held, index: u16) -> Self {
        Self {
            player,
            source,
            held,
            index,
            earmarked: None,
            stage: Stage::Begin,
            targeting: Targeting::default(),
            paying: None,
            script: None,
        }
    }

    /// A mana ability that an automatic payment uses.
    /// Its own cost is paid from the pool, with `earmarked` if it can be.
    pub fn for_payment(player: Player, source: Entity, held: Held, earmarked: Earmarks) -> Self {
        Self { earmarked: Some(earmarked), ..Self::new(player, source, held, 0) }
    }

    fn uses_stack(&self, game: &Game<'_>) -> bool {
        let is_ordinary = game.activated(self.held.ability).is_some_and(|it| it.procedure == Procedure::Ability);
        is_ordinary && !game.pool.is_mana_ability(self.held.ability)
    }

    fn event(&self, game: &Game<'_>) -> Event {
        game.activation_event(self.player, self.source, game.top().entity)
    }

    fn begin(&self, game: &mut Game<'_>) {
        let env = Scope { you: self.player, ..game.held_scope(self.source, &self.held) }.to_env();
        let is_noticed = game.is_heard(EventKind::Activate) || game.has_rule(Rules::REPRICE_ABILITY);
        if self.uses_stack(game) || is_noticed || !game.pool.cost(own_cost(self.held.ability)).mana.is_zero() {
            game.push_ability(self.held.ability, env);
        } else {
            game.world.stack.push(StackItem { entity: Entity::UNSTACKED, env, parts: Parts::new() });
        }
    }

    fn announce_x(&self, game: &mut Game<'_>) -> Flow<()> {
        let ability = self.held.ability;
        if game.pool.info(ability).costs_use_x[0] {
            let (event, purse) = (self.event(game), Purse::new(self.player));
            let fit = |game: &Game<'_>, x| {
                let item = game.top();
                let can_pay = |scope: &Scope<'_>| {
                    scope.can_pay(&scope.ability_bill(ability, &event), &event, item.entity, &purse)
                };
                let can_aim = |scope: &Scope<'_>| {
                    item.parts.iter().all(|part| scope.has_targets(item.entity, ability, part.mode))
                };
                game.scope(&item.env).fit_x(x, can_pay, can_aim)
            };
            let question = Question::new(self.player, Purpose::X).from(self.source, ability);
            let x = game.ask_any_number(question, (0, PAGE), fit)?;
            game.top_mut().env.x = x.or(Some(0));
        }
        Ok(())
    }

    fn advance(&mut self, game: &mut Game<'_>) -> Flow<Legality> {
        if self.stage == Stage::Begin {
            game.make_room_on_stack(1)?;
            game.spend_work()?;
            self.begin(game);
            self.stage = Stage::Modes;
        }
        if self.stage == Stage::Modes {
            game.choose_modes(self.held.ability, false)?;
            self.stage = Stage::X;
        }
        if self.stage == Stage::X {
            self.announce_x(game)?;
            self.stage = Stage::Targets;
        }
        if self.stage == Stage::Targets {
            if game.pool.info(self.held.ability).terms.aiming != Aiming::Nothing && !self.targeting.run(game)? {
                return Ok(Err(Illegal::NoTargets));
            } else if self.pay_plainly(game) {
                self.stage = Stage::GiveUp;
            } else {
                match self.total_up(game) {
                    Ok(paying) => (self.paying, self.stage) = (Some(Box::new(paying)), Stage::Pay),
                    Err(reason) => return Ok(Err(reason)),
                }
            }
        }
        if self.stage != Stage::Pay {
            self.give_up_fodder(game)?;
        }
        self.paying.as_mut().map_or(Ok(Ok(())), |paying| paying.run(game))
    }

    /// Pays the mana and the `{T}` of plain terms that no effect bears on, if counting is enough. Says whether it did.
    fn pay_plainly(&self, game: &mut Game<'_>) -> bool {
        game.refresh();
        let terms = &game.pool.info(self.held.ability).terms;
        let is_offered = self.earmarked.is_none() && !game.pool.is_mana_ability(self.held.ability);
        let is_plain = terms.is_plain
            && !game.record(self.source).is_marked(Marks::OTHER_MANA)
            && is_offered
            && !game.is_activating_contested()
            && !game.world.concerns.contains(Concerns::IMMEDIATE_TRIGGERS)
            && game.control.settings.take_shortcuts
            && !game.world.index.watched.contains(Touch::TAPPED);
        let is_paid = is_plain
            && terms
                .need
                .as_ref()
                .is_some_and(|need| game.pay_by_tally(self.player, need, terms.taps.then_some(self.source)));
        if is_paid && terms.taps && game.world.log.is_some() {
            game.announce(&[game.event_of(EventKind::Tap, self.source).under(Circumstances::COST)]);
        }
        is_paid
    }

    /// Pays the rest of plain terms, as their script would.
    fn give_up_fodder(&mut self, game: &mut Game<'_>) -> Flow<()> {
        if self.stage == Stage::GiveUp {
            let sacrifice = |game: &Game<'_>, victim| game.departure(EventKind::Sacrifice, victim, Zone::Graveyard);
            let event = match &game.pool.info(self.held.ability).terms.fodder {
                None => return Ok(()),
                Some(Fodder::This) => sacrifice(game, self.source),
                Some(Fodder::Counters(kind, change)) => game.counters_change(self.source, *kind, *change),
                Some(Fodder::OneOf(sieve, filter, slot)) => {
                    let question = Question::new(self.player, Purpose::Choose(Fate::Sacrifice))
                        .from(self.source, self.held.ability);
                    let list = |game: &Game<'_>, options: &mut Vec<Choice>| {
                        game.scope(&game.top().env)
                            .each_match_within(*sieve, filter, |it| options.push(Choice::Entity(it)))
                    };
                    let Choice::Entity(victim) = game.ask(question, list)? else { return Ok(()) };
                    game.top_mut().env.assume(slot, Binding::Set(set_of(victim)));
                    sacrifice(game, victim)
                }
            };
            self.stage = Stage::GivenUp;
            game.happen_one(event.under(Circumstances::COST))?;
        }
        if let Some(item) = game.world.stack.last_mut() {
            item.env.trail.extend(game.control.happened.iter().filter_map(|event| event.result));
        }
        Ok(())
    }

    #[inline(never)]
    fn total_up(&self, game: &mut Game<'_>) -> Result<Paying, Illegal> {
        game.refresh();
        let (scope, event) = (game.scope(&game.top().env), self.event(game));
        let bill = scope.ability_bill(self.held.ability, &event);
        scope.can_meet(&bill, &event)?;
        let is_certain =
            bill.due.is_nothing() || !game.has_rule(Rules::REPRICE_ABILITY) && game.has_only_plain_mana(self.player);
        Ok(Paying::new(game, bill, is_certain, self.earmarked.clone()))
    }

    /// The costs are paid. Returns what happens at once, if the ability does not wait on the stack.
    fn complete(&self, game: &mut Game<'_>) -> Option<Script> {
        let ability = self.held.ability;
        let activated = game.activated(ability)?;
        if let Some((counted, _)) = game.use_limit(self.held) {
            game.world.tables_mut().activations.push((self.source, counted));
        }
        if game.record(self.source).is_in(Zone::Hand) {
            // 602.2a
            game.show(self.source, PUBLIC);
        }
        let (entity, source) = (game.top().entity, game.scope(&game.top().env).read(self.source));
        game.note_action(self.earmarked.is_none());
        if entity != Entity::UNSTACKED && activated.procedure == Procedure::Ability {
            if self.uses_stack(game) {
                game.log_stacked(entity);
            }
            game.announce(&[game.activation_event(self.player, source, entity)]);
        }
        if self.uses_stack(game) {
            game.announce_targets(entity);
            return None;
        }
        let mode = game.top().parts.first().map_or(0, |part| part.mode);
        let env = game.top().env.clone();
        game.withdraw_top();
        if let (Procedure::FaceDownAction, Some(x)) = (activated.procedure, env.x) {
            // 702.37f
            game.world.remember(self.source, CAST_X, Binding::Number(x));
        }
        let script = Script::of_mode(ability, mode, env);
        Some(if activated.cost.tap { script.tapping_for_mana() } else { script })
    }

    fn take_back(&self, game: &mut Game<'_>, reason: Illegal) {
        game.withdraw_top();
        let choice = Choice::Activate { source: self.source, ability: self.held.ability, index: self.index };
        game.control.taken_back.push((choice, reason));
    }
}

impl Game<'_> {
    fn withdraw_top(&mut self) {
        match self.top().entity {
            Entity::UNSTACKED => drop(self.world.stack.pop()),
            entity => drop(self.retire(entity, None)),
        }
    }
}

impl Task for Activation {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        if self.script.is_none() {
            if let Err(reason) = self.advance(game)? {
                self.take_back(game, reason);
                return Ok(());
            }
            self.script = self.complete(game).map(Box::new);
        }
        self.script.as_mut().map_or(Ok(()), |script| script.finish(game))
    }
}
