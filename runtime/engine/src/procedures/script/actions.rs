//! Turns each action into the events that it proposes.

use cardwright_ir::{Action, Circumstances, Destination, EventKind, Place, Selector, Step, Zone, newer_node};

use super::Script;
use crate::procedures::casting::payment::Payment;
use crate::procedures::stack::retargeting::Retargeting;
use crate::procedures::{Engine, Flow};
use crate::queries::value::Quota;
use crate::state::chance::shuffle;
use crate::state::env::Binding;
use crate::state::event::{Detail, Events};
use crate::state::ids::Set;
use crate::state::masks::Changes;
use crate::state::object::Flags;
use crate::{Entity, Event, Illegal, Outcome, Purpose};

impl Script {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn act(&mut self, game: &mut Engine<'_>, action: &Action, iteration: usize) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        if let Some(events) = scope.instructions(action).or_else(|| scope.plain_events(action)) {
            events.into_iter().for_each(|event| self.propose(iteration, event));
            return Ok(());
        }
        match action {
            Action::Move { what, to } => self.relocate(game, iteration, EventKind::Move, scope.found(what), to)?,
            Action::Counter { what, to } => {
                let mut victims = scope.found(what);
                victims.retain(|victim| game.record(*victim).is_in(Zone::Stack));
                self.relocate(
                    game,
                    iteration,
                    EventKind::Counter,
                    victims,
                    to.as_ref().unwrap_or(&Destination::Graveyard),
                )?;
            }
            Action::Create { players, token, count, arrival } => {
                self.create(game, iteration, (players, count), token, arrival)?
            }
            Action::Copy { player, what, count, new_targets, except, aimed_at } => {
                self.copy(game, iteration, (player, what), (count, *except), (*new_targets, aimed_at.as_ref()))?
            }
            Action::Retarget { player, what, must, only_one, to } => {
                let allowed = to.as_ref().map(|to| {
                    let mut allowed = Set::new();
                    scope.each_match(to, |candidate| allowed.push(candidate));
                    allowed
                });
                if self.progress.phase == 1 {
                    (self.progress.phase, self.progress.results) = (2, scope.found(what));
                }
                self.retarget(game, iteration, player, |item, player| {
                    Retargeting::new(item, player, *must).limited(*only_one, allowed.clone())
                })?;
            }
            Action::AddMana { player, output, amount, .. } => {
                let Some(player) = scope.actor(player) else { return Ok(()) };
                let (source, amount) = (scope.read(scope.this), scope.amount(amount));
                let mana = self.choose_mana(game, iteration, player, output, amount)?;
                let detail = Detail::Mana(mana, game.pool.restriction_id(self.ability, action));
                let total = mana.iter().map(|&amount| i32::from(amount)).sum();
                let is_further_mana = self.has_added_mana;
                self.has_added_mana |= total > 0;
                self.propose(
                    iteration,
                    Event { detail, is_further_mana, ..game.event(EventKind::Mana).by(player).of(source).sized(total) },
                );
            }
            Action::LoseMana(players) => {
                scope.select(players).into_iter().filter_map(crate::Entity::player).for_each(|it| game.lose_mana(it))
            }
            Action::PayMana { player, cost, times, helpers } => {
                let payer = scope.actor(player);
                if self.progress.phase == 1 {
                    self.progress.phase = 2;
                    let payment = payer.and_then(|payer| Some((payer, scope.due_from(payer, cost, times)?))).map(
                        |(player, due)| {
                            let aid = helpers.as_ref().map(|helpers| Box::new(scope.aid(helpers, &due)));
                            Payment::new(player, due, None).with_aid(aid)
                        },
                    );
                    game.control.paid = Err(Illegal::Mana);
                    if let Some(payment) = payment {
                        game.start(payment)?;
                    }
                }
                self.fell_short |= game.control.paid.is_err() && self.circumstances.contains(Circumstances::COST);
                // No event tells of a payment, so the step says itself who made it.
                if let Some(slot) = self.receivers.last_mut().and_then(|it| it.affected.take()) {
                    let paid = payer.filter(|_| game.control.paid.is_ok()).map(|it| it.entity());
                    self.write(game, iteration, slot, Binding::Set(paid.into_iter().collect()));
                }
            }
            Action::AddCounters { player, to, amount, .. } => {
                let player = scope.player(player).unwrap_or(scope.you);
                let wanted = scope.found(to).into_iter().map(|it| (it, scope.share_of(amount, it))).collect();
                self.choose_counters(game, iteration, (EventKind::AddCounters, player), wanted)?;
            }
            Action::RemoveCounters { from, amount, .. } => {
                let wanted = scope.found(from).into_iter().map(|it| (it, scope.affecting(it).amount(amount))).collect();
                self.choose_counters(game, iteration, (EventKind::RemoveCounters, scope.you), wanted)?;
            }
            Action::DivideCounters { player, among, kind, amount, are_removed } => {
                let change = if *are_removed { EventKind::RemoveCounters } else { EventKind::AddCounters };
                let (player, kind) = (scope.player(player).unwrap_or(scope.you), kind.as_ref().map(|it| it.symbol()));
                let (holders, total) = (scope.found(among), scope.amount(amount));
                self.divide_counters(game, iteration, (change, player), &holders, (kind, total))?;
            }
            Action::FlipCoin(players) => {
                for player in scope.players(players) {
                    let won = game.state_mut().flip_coin();
                    self.propose(iteration, game.event(EventKind::FlipCoin).by(player).sized(won.into()));
                }
            }
            Action::FlipCoins { player, count, are_called } => {
                let Some(player) = scope.actor(player) else { return Ok(()) };
                let count = count.as_ref().map(|it| scope.count(it));
                self.flip_coins(game, iteration, player, count, *are_called)?;
            }
            Action::RollDice { player, count, sides, modifier, highest } => {
                let Some(player) = scope.actor(player) else { return Ok(()) };
                let dice = (scope.count(count), sides.get(), scope.value(modifier));
                self.roll_dice(game, iteration, player, dice, highest.as_ref())?;
            }
            Action::Designate { player, name, action, face } => {
                let event = scope.actor(player).map(|player| game.action_event(player, action.symbol()));
                if let Some(face) = face.map(|face| game.pool.token(self.ability, face)) {
                    game.define_designation(name.symbol(), action.symbol(), face);
                }
                event.into_iter().for_each(|event| self.propose(iteration, event));
            }
            Action::Venture { players, dungeons } => self.venture(game, iteration, players, dungeons)?,
            Action::Unlock { player, what } => self.turn_doors(game, iteration, (player, what), true)?,
            Action::Lock { player, what } => self.turn_doors(game, iteration, (player, what), false)?,
            Action::Meld { what, with, arrival } => self.meld(game, iteration, [what, with], arrival),
            Action::EndTurn => {
                for event in game.end_the_turn() {
                    self.propose(iteration, event);
                }
            }
            Action::EndGrant => game.world.end_grant(self.iterations[iteration].this, self.ability),
            Action::DrawGame => return Err(game.end(Outcome::Draw)),
            Action::Regenerate(_)
            | Action::RemoveFromCombat(_)
            | Action::RemoveDamage(_)
            | Action::TurnFaceDown(_)
            | Action::Look { .. }
            | Action::ExtraTurn(_)
            | Action::ControlPlayers { .. }
            | Action::ExtraCombat { .. }
            | Action::ExtraStep { .. }
            | Action::ExtraBeginningPhase
            | Action::Emblem { .. }
            | Action::SetGauge { .. }
            | Action::Block(_)
            | Action::Prepare(_)
            | Action::Unprepare(_)
            | Action::SetTimeOfDay(_)
            | Action::DefineFaceDown { .. }
            | Action::Pair(_) => self.act_directly(game, action, iteration),
            // Listed so that a new action cannot be passed over in silence.
            Action::Destroy { .. }
            | Action::Sacrifice { .. }
            | Action::Discard(_)
            | Action::Mill { .. }
            | Action::Draw { .. }
            | Action::Damage { .. }
            | Action::GainLife { .. }
            | Action::LoseLife { .. }
            | Action::SetLife { .. }
            | Action::DoubleCounters { .. }
            | Action::Tap(_)
            | Action::Untap(_)
            | Action::Attach { .. }
            | Action::Unattach(_)
            | Action::TurnFaceUp(_)
            | Action::Turn(_)
            | Action::PhaseOut(_)
            | Action::Reveal(_)
            | Action::Shuffle(_)
            | Action::WinGame(_)
            | Action::LoseGame(_)
            | Action::Announce { .. } => {}
            _ => newer_node(),
        }
        Ok(())
    }

    /// The actions that nothing can replace or forbid.
    fn act_directly(&mut self, game: &mut Engine<'_>, action: &Action, iteration: usize) {
        let scope = game.scope(&self.iterations[iteration]);
        let permanents =
            |what| -> Set { scope.found(what).into_iter().filter(|&it| game.record(it).is_permanent()).collect() };
        let mut affected = Set::new();
        match action {
            Action::Regenerate(what) => {
                affected = permanents(what);
                affected.iter().for_each(|&it| game.give_regeneration_shield(it));
            }
            Action::RemoveFromCombat(what) => {
                affected = permanents(what);
                affected.iter().for_each(|&it| game.remove_from_combat(it));
            }
            Action::RemoveDamage(what) => {
                affected = permanents(what);
                affected.iter().for_each(|&it| game.remove_damage(it));
            }
            Action::TurnFaceDown(what) => {
                affected = permanents(what);
                // 708.2b, 712.16, 730.2j
                affected.retain(|it| {
                    !game.record(*it).is(Flags::FACE_DOWN)
                        && !game.has_two_sides(game.record(*it))
                        && !game.is_partly_double_faced(*it)
                });
                affected.iter().for_each(|&it| game.set_face_down(it, true));
            }
            Action::Prepare(what) => {
                affected = permanents(what);
                affected.retain(|it| game.prepare(*it));
            }
            Action::Unprepare(what) => {
                affected = permanents(what);
                affected.retain(|it| game.unprepare(*it));
            }
            Action::SetTimeOfDay(time) => game.set_time_of_day(*time),
            Action::DefineFaceDown { what, face } => {
                // What is put onto the battlefield at the same time enters so (708.3).
                let entry = |card| self.gathered.iter().find(|it| it.is_entry() && it.subject == Some(card));
                affected =
                    scope.found(what).into_iter().map(|it| entry(it).and_then(|it| it.result).unwrap_or(it)).collect();
                affected.retain(|it| game.record(*it).is(Flags::FACE_DOWN) && !game.record(*it).is_in(Zone::Exile));
                affected.iter().for_each(|&it| game.world.define_face_down(it, game.pool.token(self.ability, *face)));
            }
            Action::Look { players, at } => {
                let lookers = scope.players(players).fold(0, |bits, player| bits | player.bit());
                affected = scope.found(at);
                affected.iter().for_each(|&card| game.show(card, lookers));
            }
            Action::Pair(creatures) => {
                let is_single = |it: Entity| game.state.partners.iter().all(|pair| pair.0 != it);
                if let [one, other] = permanents(creatures)[..]
                    && game.can_be_partners(one, other)
                    && is_single(one)
                    && is_single(other)
                {
                    affected.extend([one, other]);
                    game.pair(one, other);
                }
            }
            // It is no declaration, so "can't be blocked" does not stop it (509.1h).
            Action::Block(attackers) => {
                affected = permanents(attackers);
                affected.retain(|it| game.record(*it).flags & (Flags::ATTACKING | Flags::BLOCKED) == Flags::ATTACKING);
                affected.iter().for_each(|&it| game.state_mut().object_mut(it).flags |= Flags::BLOCKED);
                game.touch(Changes::COMBAT);
                game.world
                    .announce(&affected.iter().map(|&it| game.event(EventKind::Block).to(it)).collect::<Events>());
            }
            Action::ExtraTurn(players) => {
                let (players, source): (Vec<_>, _) = (scope.players(players).collect(), scope.this);
                game.state_mut().extra_turn_sources.extend(players.iter().map(|_| source));
                game.state_mut().extra_turns.extend(players);
            }
            Action::ControlPlayers { player, controlled } => {
                let Some(controller) = scope.actor(player) else { return };
                for controlled in scope.players(controlled) {
                    game.state_mut().seat_mut(controlled).next_controller = Some(controller);
                }
            }
            Action::ExtraCombat { then_main } => {
                // The latest to be added comes first (500.8).
                let phases = &mut game.state_mut().turn.extra_phases;
                phases.extend(then_main.then_some(Step::SecondMain).into_iter().chain([Step::BeginningOfCombat]));
            }
            Action::ExtraStep { step, after_phase } => {
                let turn = &mut game.state_mut().turn;
                if *after_phase {
                    turn.extra_phases.push(*step);
                } else if turn.step == *step {
                    turn.repeats = turn.repeats.saturating_add(1);
                }
            }
            Action::ExtraBeginningPhase => game.state_mut().turn.extra_phases.push(Step::Untap),
            Action::Emblem { player, face } => {
                let face = game.pool.token(self.ability, *face);
                let maker = scope.read(scope.this);
                scope.players(player).for_each(|player| game.give_emblem(player, face, Some(maker)));
            }
            Action::SetGauge { of, gauge, to } => {
                affected = scope.found(of);
                let number = Binding::Number(scope.amount(to));
                affected
                    .iter()
                    .for_each(|&it| game.remember(it, crate::queries::standing::slot_of(*gauge), number.clone()));
            }
            _ => {}
        }
        self.report(game, affected);
    }

    /// Fills the current step's slots, where it has no events to fill them.
    pub(crate) fn report(&mut self, game: &mut Engine<'_>, affected: Set) {
        let Some(receiver) = self.receivers.last_mut() else { return };
        let (iteration, amount, set) = (receiver.iteration, receiver.amount.take(), receiver.affected.take());
        if let Some(slot) = amount {
            self.write(game, iteration, slot, Binding::Number(affected.len() as i32));
        }
        if let Some(slot) = set {
            self.write(game, iteration, slot, Binding::Set(affected));
        }
    }

    pub(crate) fn relocate(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        kind: EventKind,
        mut objects: Set,
        to: &Destination,
    ) -> Flow<()> {
        objects.retain(|object| object.player().is_none());
        for object in &mut objects {
            // While a permanent is entering, what can be moved is still the card that it comes from.
            let record = game.record(*object);
            *object = record.link.filter(|_| record.is(Flags::ENTERING)).unwrap_or(*object);
        }
        if let Destination::Library { place, ordered_by, random_order } = to {
            if *random_order {
                shuffle(&mut objects, &mut game.state_mut().rng);
            } else if *place != Place::Shuffled {
                objects = self.arrange(game, iteration, objects, ordered_by.as_ref())?;
            }
            if *place != Place::Bottom {
                // Each goes on top of the one before.
                objects.reverse();
            }
        }
        for object in objects {
            let landing = game.scope(&self.iterations[iteration]).affecting(object).landing(to);
            let event = game.move_event(kind, object, landing);
            self.propose(iteration, event);
        }
        Ok(())
    }

    /// Has the cards that go to each library put in order, the highest first (401.4).
    pub(crate) fn arrange(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        mut cards: Set,
        by: Option<&Selector>,
    ) -> Flow<Set> {
        let arranger = by.and_then(|by| game.scope(&self.iterations[iteration]).player(by));
        cards.retain(|card| !self.progress.picked.contains(card));
        while let Some(&first) = cards.first() {
            let owner = game.record(first).owner;
            let player = arranger.unwrap_or(owner);
            let mut options: Set = cards.iter().copied().filter(|&card| game.record(card).owner == owner).collect();
            let is_unseen = |card: Entity| game.record(card).known_to & player.bit() == 0;
            if options.iter().all(|&card| is_unseen(card) || game.record(card).identity == game.record(first).identity)
            {
                options.truncate(1);
            }
            let mut next = Set::new();
            game.pick(self.question(iteration, player, Purpose::Arrange), &options, Quota::exactly(1), &mut next)?;
            cards.retain(|card| !next.contains(card));
            self.progress.picked.extend(next);
        }
        Ok(std::mem::take(&mut self.progress.picked))
    }
}
