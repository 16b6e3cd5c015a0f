//! Activates an ability (602.2), a mana ability (605.3) or a special action (116).

use cardwright_ir::{EventKind, Procedure, Zone};
use serde::{Deserialize, Serialize};

use super::paying::Paying;
use crate::procedures::asking::Question;
use crate::procedures::script::Script;
use crate::procedures::stack::targets::Targeting;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::Scope;
use crate::queries::casting::ways::own_cost;
use crate::queries::casting::x::PAGE;
use crate::queries::mana::plan::Earmarks;
use crate::queries::mana::supply::Funds;
use crate::state::CAST_X;
use crate::state::env::Binding;
use crate::state::illegal::Legality;
use crate::state::masks::Rules;
use crate::state::object::{Held, PUBLIC};
use crate::state::stack::{Parts, StackItem};
use crate::{Choice, Entity, Event, Illegal, Player, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Begin,
    Modes,
    X,
    Targets,
    Pay,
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
    pub targeting: Targeting,
    pub paying: Option<Paying>,
    /// What it does at once, if it does not use the stack.
    pub script: Option<Box<Script>>,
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

    fn uses_stack(&self, game: &Engine<'_>) -> bool {
        let is_ordinary = game.activated(self.held.ability).is_some_and(|it| it.procedure == Procedure::Ability);
        is_ordinary && !game.pool.is_mana_ability(self.held.ability)
    }

    pub(crate) fn event(&self, game: &Engine<'_>) -> Event {
        game.activation_event(self.player, self.source, game.top().entity)
    }

    pub(crate) fn begin(&self, game: &mut Engine<'_>) {
        let env = Scope { you: self.player, ..game.held_scope(self.source, &self.held) }.to_env();
        let is_noticed = game.is_heard(EventKind::Activate) || game.has_rule(Rules::REPRICE_ABILITY);
        if self.uses_stack(game) || is_noticed || !game.pool.cost(own_cost(self.held.ability)).mana.is_zero() {
            game.push_ability(self.held.ability, env);
        } else {
            game.state_mut().stack.push(StackItem { entity: Entity::UNSTACKED, env, parts: Parts::new() });
        }
    }

    pub(crate) fn announce_x(&self, game: &mut Engine<'_>) -> Flow<()> {
        let ability = self.held.ability;
        if game.pool.info(ability).costs_use_x[0] {
            let (event, funds) = (self.event(game), Funds::new(self.player));
            let fit = |game: &Engine<'_>, x| {
                let item = game.top();
                let can_pay = |scope: &Scope<'_>| {
                    scope.can_pay(&scope.ability_bill(ability, &event), &event, item.entity, &funds)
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

    pub(crate) fn advance(&mut self, game: &mut Engine<'_>) -> Flow<Legality> {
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
            if !self.targeting.run(game)? {
                return Ok(Err(Illegal::NoTargets));
            }
            match self.total_up(game) {
                Ok(paying) => (self.paying, self.stage) = (Some(paying), Stage::Pay),
                Err(reason) => return Ok(Err(reason)),
            }
        }
        self.paying.as_mut().map_or(Ok(Ok(())), |paying| paying.run(game))
    }

    pub(crate) fn total_up(&self, game: &mut Engine<'_>) -> Result<Paying, Illegal> {
        game.refresh();
        let (scope, event) = (game.scope(&game.top().env), self.event(game));
        let bill = scope.ability_bill(self.held.ability, &event);
        scope.can_meet(&bill, &event)?;
        let bill = bill.into_owned();
        Ok(Paying::new(game, bill, self.earmarked.clone()))
    }

    /// The costs are paid. Returns what happens at once, if the ability does not wait on the stack.
    pub(crate) fn complete(&self, game: &mut Engine<'_>) -> Option<Script> {
        let ability = self.held.ability;
        let activated = game.activated(ability)?;
        if let Some((counted, _)) = game.use_limit(self.held) {
            game.state_mut().activations.push((self.source, counted));
        }
        if game.record(self.source).is_in(Zone::Hand) {
            // 602.2a
            game.show(self.source, PUBLIC);
        }
        let (entity, source) = (game.top().entity, game.scope(&game.top().env).read(self.source));
        game.note_modes();
        game.note_action(self.earmarked.is_none());
        if entity != Entity::UNSTACKED && activated.procedure == Procedure::Ability {
            if self.uses_stack(game) {
                game.log_stacked(entity);
            }
            game.world.announce(&[game.activation_event(self.player, source, entity)]);
        }
        game.drop_riders(entity);
        if self.uses_stack(game) {
            game.announce_targets(entity);
            game.announce_crime(entity);
            return None;
        }
        let mode = game.top().parts.first().map_or(0, |part| part.mode);
        let env = game.top().env.clone();
        game.withdraw_top();
        if let (Procedure::FaceDownAction, Some(x)) = (activated.procedure, env.x) {
            // 702.37f
            game.remember(self.source, CAST_X, Binding::Number(x));
        }
        let script = Script::of_mode(game.pool, ability, mode, env);
        Some(if activated.cost.tap { script.tapping_for_mana() } else { script })
    }

    pub(crate) fn take_back(&self, game: &mut Engine<'_>, reason: Illegal) {
        let entity = game.top().entity;
        game.drop_riders(entity);
        game.withdraw_top();
        let choice = Choice::Activate { source: self.source, ability: self.held.ability, index: self.index };
        game.control.taken_back.push((choice, reason));
    }
}

impl Task for Activation {
    const IS_ANNOUNCEMENT: bool = true;

    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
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
