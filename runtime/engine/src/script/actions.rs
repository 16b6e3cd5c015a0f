//! Turns each action into the events that it proposes.

use cardwright_ir::{
    Action, Amount, Arrival, Circumstances, CounterKind, Destination, EventKind, Layout, Place, Selector, Slot, Step,
    Symbol, Token, Value, Zone, newer_node,
};

use smallvec::SmallVec;

use super::Script;
use crate::chance::{flip_coin, shuffle};
use crate::decision::Quota;
use crate::env::Binding;
use crate::events::{Detail, Event, Events};
use crate::game::Flow;
use crate::ids::Set;
use crate::mana::Payment;
use crate::masks::Touch;
use crate::object::{Flags, Form, Identity, PUBLIC};
use crate::query::Scope;
use crate::stack::Retargeting;
use crate::{Entity, Game, Outcome, Purpose};

impl Scope<'_> {
    fn share_of(&self, amount: &Amount, recipient: Entity) -> i32 {
        match amount {
            Amount::Each(value) => self.affecting(recipient).amount(value),
            Amount::Share(slot) => self.share_in(slot, recipient),
        }
    }

    pub(crate) fn share_in(&self, slot: &Slot, recipient: Entity) -> i32 {
        let item = self.env.cause.and_then(|cause| self.game.world.item(cause));
        item.map_or(0, |item| item.share(self.game.pool, slot, recipient))
    }

    /// Whether the resolving ability's own source has transformed since the ability was put on the stack (701.27f).
    fn has_already_turned(&self, permanent: Option<Entity>) -> bool {
        let ability = self.env.cause.map(|cause| self.game.record(cause)).filter(|it| it.ability().is_some());
        ability.zip(permanent).is_some_and(|(ability, permanent)| {
            ability.host == Some(permanent) && self.game.record(permanent).timestamp > ability.timestamp
        })
    }

    fn counter_kinds(&self, kind: &CounterKind, holder: Entity) -> SmallVec<[Symbol; 1]> {
        match kind {
            CounterKind::Named(name) => [name.symbol()].into(),
            CounterKind::EachPresent | CounterKind::Chosen => {
                self.game.world.counters_on(holder).iter().map(|it| it.kind).collect()
            }
        }
    }

    /// The [plain events](Self::plain_events) of an action, if they happen at once, as several draws do not (121.2).
    #[inline]
    pub fn simultaneous_events(&self, action: &Action) -> Option<Events> {
        match self.sole_event(action) {
            Some(event) => Some(Events::from_buf_and_len([event; 2], 1)),
            None if matches!(action, Action::Draw { .. }) => None,
            None => self.plain_events(action),
        }
    }

    /// The one event of the commonest actions, where each of their selectors plainly has one member.
    #[inline]
    pub fn sole_event(&self, action: &Action) -> Option<Event> {
        let game = self.game;
        let for_player = |players: &Selector, kind, amount: &Value| {
            let player = self.sole(players)?;
            Some(game.event(kind).by(player.player()?).sized(self.affecting(player).amount(amount)))
        };
        match action {
            Action::Damage { sources, to, amount: Amount::Each(amount) } => {
                let (source, recipient) = (self.read(self.sole(sources)?), self.find(self.sole(to)?)?);
                Some(
                    game.event_of(EventKind::Damage, source)
                        .to(recipient)
                        .sized(self.testing(source).affecting(recipient).amount(amount)),
                )
            }
            Action::GainLife { players, amount } => for_player(players, EventKind::GainLife, amount),
            Action::LoseLife { players, amount } => for_player(players, EventKind::LoseLife, amount),
            Action::Draw { players, count: once @ Value::Constant(1) } => for_player(players, EventKind::Draw, once),
            _ => None,
        }
    }

    /// The events of an action that needs no decision and makes no object; `None` for any other action.
    pub fn plain_events(&self, action: &Action) -> Option<Events> {
        let game = self.game;
        let each = |what: &Selector, kind| self.found(what).into_iter().map(|it| game.event_of(kind, it)).collect();
        let buried = |what: &Selector, kind, test: &dyn Fn(Entity) -> bool| -> Events {
            let victims = self.found(what).into_iter().filter(|&it| test(it));
            victims.map(|it| game.departure(kind, it, Zone::Graveyard)).collect()
        };
        let for_players = |players: &Selector, kind, amount: &Value| {
            let sized = |player: crate::Player| self.affecting(player.entity()).amount(amount);
            self.players(players).map(|player| game.event(kind).by(player).sized(sized(player))).collect()
        };
        let once = &Value::Constant(1);
        let mut events = Events::new();
        match action {
            Action::AddCounters { kind: CounterKind::Chosen, .. }
            | Action::RemoveCounters { kind: CounterKind::Chosen, .. } => return None,
            Action::Destroy { what, can_regenerate } => {
                events = buried(what, EventKind::Destroy, &|it| game.record(it).is_permanent());
                events.iter_mut().for_each(|it| it.circumstances.set(Circumstances::NO_REGENERATION, !can_regenerate));
            }
            Action::Sacrifice { what, by } => {
                events = buried(what, EventKind::Sacrifice, &|it| self.can_sacrifice(it, by.as_ref()))
            }
            Action::Discard(what) => events = buried(what, EventKind::Discard, &|it| game.record(it).is_in(Zone::Hand)),
            Action::Mill { players, count } => {
                for player in self.players(players) {
                    let top =
                        game.world.seat(player).library.iter().rev().take(self.affecting(player.entity()).count(count));
                    events.extend(top.map(|&card| game.departure(EventKind::Mill, card, Zone::Graveyard)));
                }
            }
            Action::Draw { players, count } => events = for_players(players, EventKind::Draw, count),
            Action::Damage { sources, to, amount } => {
                let recipients = self.found(to);
                for source in self.read_all(sources) {
                    let scope = self.testing(source);
                    let damage = |&it: &Entity| {
                        game.event_of(EventKind::Damage, source).to(it).sized(scope.share_of(amount, it))
                    };
                    events.extend(recipients.iter().map(damage));
                }
            }
            Action::GainLife { players, amount } => events = for_players(players, EventKind::GainLife, amount),
            Action::LoseLife { players, amount } => events = for_players(players, EventKind::LoseLife, amount),
            Action::SetLife { players, total } => events.extend(self.players(players).map(|player| {
                let change = self.affecting(player.entity()).value(total).saturating_sub(game.world.seat(player).life);
                let kind = if change > 0 { EventKind::GainLife } else { EventKind::LoseLife };
                game.event(kind).by(player).sized(change.saturating_abs())
            })),
            Action::AddCounters { player, to, kind, amount } => {
                let player = self.player(player).unwrap_or(self.you);
                for holder in self.found(to) {
                    let add =
                        |kind| game.counters_event(EventKind::AddCounters, holder, kind, self.share_of(amount, holder));
                    self.counter_kinds(kind, holder).iter().for_each(|&kind| events.push(add(kind).by(player)));
                }
            }
            Action::RemoveCounters { from, kind, amount } => {
                for holder in self.found(from) {
                    let amount = self.affecting(holder).amount(amount);
                    let remove = |kind| game.counters_event(EventKind::RemoveCounters, holder, kind, amount);
                    events.extend(self.counter_kinds(kind, holder).into_iter().map(remove));
                }
            }
            Action::Tap(what) => {
                events = each(what, EventKind::Tap);
                events.iter_mut().for_each(|it| it.actor = Some(self.you));
            }
            Action::Untap(what) => events = each(what, EventKind::Untap),
            Action::Attach { what, to } => {
                let host = self.found(to).first().copied();
                let attach = |it| host.map(|host| game.event_of(EventKind::Attach, it).to(host));
                events.extend(self.found(what).into_iter().filter_map(attach));
            }
            Action::Unattach(what) => events = each(what, EventKind::Unattach),
            Action::TurnFaceUp(what) => events = each(what, EventKind::TurnFaceUp),
            Action::Turn(what) => {
                events = each(what, EventKind::Turn);
                events.retain(|event| !self.has_already_turned(event.subject));
            }
            Action::PhaseOut(what) => events = each(what, EventKind::PhaseOut),
            Action::Reveal(what) => events = each(what, EventKind::Reveal),
            Action::Shuffle(players) => events = for_players(players, EventKind::Shuffle, once),
            Action::WinGame(players) => events = for_players(players, EventKind::WinGame, once),
            Action::LoseGame(players) => events = for_players(players, EventKind::LoseGame, once),
            Action::Announce { name, player, subject, amount } => {
                let subject = subject.as_ref().and_then(|subject| self.read_all(subject).first().copied());
                events = for_players(player, EventKind::Action, amount);
                events.iter_mut().for_each(|it| (it.subject, it.detail) = (subject, Detail::Name(name.symbol())));
            }
            _ => return None,
        }
        Some(events)
    }
}

impl Script {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn act(&mut self, game: &mut Game<'_>, action: &Action, lane: usize) -> Flow<()> {
        let scope = game.scope(&self.lanes[lane]);
        if let Some(events) = scope.plain_events(action) {
            events.into_iter().for_each(|event| self.propose(lane, event));
            return Ok(());
        }
        match action {
            Action::Move { what, to } => self.relocate(game, lane, EventKind::Move, scope.found(what), to)?,
            Action::Counter { what, to } => {
                let mut victims = scope.found(what);
                victims.retain(|victim| game.record(*victim).is_in(Zone::Stack));
                self.relocate(game, lane, EventKind::Counter, victims, to.as_ref().unwrap_or(&Destination::Graveyard))?;
            }
            Action::Create { players, token, count, arrival } => {
                self.create(game, lane, (players, count), token, arrival)?
            }
            Action::Copy { player, what, count, new_targets } => {
                self.copy(game, lane, (player, what), count, *new_targets)?
            }
            Action::Retarget { player, what, must } => {
                if self.progress.phase == 1 {
                    (self.progress.phase, self.progress.results) = (2, scope.found(what));
                }
                self.retarget(game, lane, player, |item, player| Retargeting::new(item, player, *must))?;
            }
            Action::AddMana { player, output, amount, only_for } => {
                let Some(player) = scope.player(player) else { return Ok(()) };
                let (source, amount) = (scope.read(scope.this), scope.amount(amount));
                let mana = self.choose_mana(game, lane, player, output, amount)?;
                let detail = Detail::Mana(mana, only_for.as_ref().map(|filter| game.pool.restriction_id(filter)));
                let total = mana.iter().map(|&amount| i32::from(amount)).sum();
                self.propose(lane, Event { detail, ..game.event(EventKind::Mana).by(player).of(source).sized(total) });
            }
            Action::PayMana { player, cost, times } => {
                if self.progress.phase == 1 {
                    self.progress.phase = 2;
                    let payment = scope.player(player).zip(scope.due(cost, times));
                    game.control.paid = false;
                    if let Some((player, due)) = payment {
                        game.start(Payment::new(player, due, None))?;
                    }
                }
                self.fell_short |= !game.control.paid && self.circumstances.contains(Circumstances::COST);
            }
            Action::AddCounters { to, amount, .. } => {
                let wanted = scope.found(to).into_iter().map(|it| (it, scope.share_of(amount, it))).collect();
                self.choose_counters(game, lane, EventKind::AddCounters, wanted)?;
            }
            Action::RemoveCounters { from, amount, .. } => {
                let wanted = scope.found(from).into_iter().map(|it| (it, scope.affecting(it).amount(amount))).collect();
                self.choose_counters(game, lane, EventKind::RemoveCounters, wanted)?;
            }
            Action::FlipCoin(players) => {
                for player in scope.players(players) {
                    let won = flip_coin(&mut game.world.rng);
                    self.propose(lane, game.event(EventKind::FlipCoin).by(player).sized(won.into()));
                }
            }
            Action::EndTurn => {
                for event in game.end_the_turn() {
                    self.propose(lane, event);
                }
            }
            Action::DrawGame => return Err(game.end(Outcome::Draw)),
            Action::Regenerate(_)
            | Action::RemoveFromCombat(_)
            | Action::RemoveDamage(_)
            | Action::TurnFaceDown(_)
            | Action::Look { .. }
            | Action::ExtraTurn(_)
            | Action::ExtraCombat { .. }
            | Action::Emblem { .. }
            | Action::Block(_)
            | Action::Pair(_) => self.act_directly(game, action, lane),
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
    fn act_directly(&mut self, game: &mut Game<'_>, action: &Action, lane: usize) {
        let scope = game.scope(&self.lanes[lane]);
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
                // 708.2b, 712.16
                affected.retain(|it| {
                    let object = game.record(*it);
                    let layout = game.pool.face_info(object.base.face).layout;
                    !object.is(Flags::FACE_DOWN) && !matches!(layout, Layout::Transforming | Layout::Modal)
                });
                affected.iter().for_each(|&it| game.set_face_down(it, true));
            }
            Action::Look { players, at } => {
                let lookers = scope.players(players).fold(0, |bits, player| bits | player.bit());
                affected = scope.found(at);
                affected.iter().for_each(|&card| game.show(card, lookers));
            }
            Action::Pair(creatures) => {
                let is_single = |it: Entity| game.world.tables.partners.iter().all(|pair| pair.0 != it);
                if let [one, other] = permanents(creatures)[..]
                    && game.can_be_partners(one, other)
                    && is_single(one)
                    && is_single(other)
                {
                    affected.extend([one, other]);
                    game.world.tables_mut().partners.extend([(one, other), (other, one)]);
                    game.world.index.stale = true;
                }
            }
            // It is no declaration, so "can't be blocked" does not stop it (509.1h).
            Action::Block(attackers) => {
                affected = permanents(attackers);
                affected.retain(|it| game.record(*it).flags & (Flags::ATTACKING | Flags::BLOCKED) == Flags::ATTACKING);
                affected.iter().for_each(|&it| game.world.object_mut(it).flags |= Flags::BLOCKED);
                game.world.touch(Touch::COMBAT);
                game.announce(&affected.iter().map(|&it| game.event(EventKind::Block).to(it)).collect::<Events>());
            }
            Action::ExtraTurn(players) => {
                let players: Vec<_> = scope.players(players).collect();
                game.world.tables_mut().extra_turns.extend(players);
            }
            Action::ExtraCombat { then_main } => {
                // The latest to be added comes first (500.8).
                let phases = &mut game.world.turn.extra_phases;
                phases.extend(then_main.then_some(Step::SecondMain).into_iter().chain([Step::BeginningOfCombat]));
            }
            Action::Emblem { player, face } => {
                let face = game.pool.token(self.ability, *face);
                for player in scope.players(player) {
                    let record = game.blank(Identity::Emblem, face.into(), player, None, PUBLIC);
                    let emblem = game.store(record);
                    game.world.tables_mut().emblems.push(emblem);
                    game.listen_to(emblem);
                }
            }
            _ => {}
        }
        self.report(game, affected);
    }

    /// Fills the current step's slots, where it has no events to fill them.
    fn report(&mut self, game: &mut Game<'_>, affected: Set) {
        let Some(receiver) = self.receivers.last_mut() else { return };
        let (lane, amount, set) = (receiver.lane, receiver.amount.take(), receiver.affected.take());
        if let Some(slot) = amount {
            self.write(game, lane, slot, Binding::Number(affected.len() as i32));
        }
        if let Some(slot) = set {
            self.write(game, lane, slot, Binding::Set(affected));
        }
    }

    fn relocate(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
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
                shuffle(&mut objects, &mut game.world.rng);
            } else if *place != Place::Shuffled {
                objects = self.arrange(game, lane, objects, ordered_by.as_ref())?;
            }
            if *place != Place::Bottom {
                // Each goes on top of the one before.
                objects.reverse();
            }
        }
        for object in objects {
            let landing = game.scope(&self.lanes[lane]).affecting(object).landing(to);
            let event = game.move_event(kind, object, landing);
            self.propose(lane, event);
        }
        Ok(())
    }

    /// Has the cards that go to each library put in order, the highest first (401.4).
    fn arrange(&mut self, game: &mut Game<'_>, lane: usize, mut cards: Set, by: Option<&Selector>) -> Flow<Set> {
        let arranger = by.and_then(|by| game.scope(&self.lanes[lane]).player(by));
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
            game.pick(self.question(lane, player, Purpose::Arrange), &options, Quota::exactly(1), &mut next)?;
            cards.retain(|card| !next.contains(card));
            self.progress.picked.extend(next);
        }
        Ok(std::mem::take(&mut self.progress.picked))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn create(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        (players, count): (&Selector, &Value),
        token: &Token,
        arrival: &Arrival,
    ) -> Flow<()> {
        let env = &self.lanes[lane];
        if self.progress.phase == 1 {
            self.progress.phase = 2;
            let scope = game.scope(env);
            let create = |player: crate::Player| {
                let amount = scope.affecting(player.entity()).amount(count);
                Event { cause: env.cause, ..game.event(EventKind::Create).by(player).sized(amount) }
            };
            let events = scope.players(players).map(create).collect();
            game.happen_after(events, &env.applied)?;
        }
        let face = |index| game.pool.token(self.ability, index);
        let forms: Vec<Form> = match token {
            Token::Printed(index) => vec![face(*index).into()],
            Token::Sized { face: index, power, toughness } => {
                let (face, size) = (face(*index), (game.scope(env).value(power), game.scope(env).value(toughness)));
                vec![game.edited(face.into(), |details| details.size = Some(size))]
            }
            Token::Copy { of, except } => {
                let except = except.map(face);
                let originals = game.scope(env).read_all(of);
                originals.into_iter().filter(|it| it.player().is_none()).map(|it| game.copy_of(it, except)).collect()
            }
            _ => newer_node(),
        };
        let landing = game.scope(env).arrival(arrival);
        for created in std::mem::take(&mut game.control.happened) {
            let Some(creator) = created.actor else { continue };
            game.make_room_on_battlefield((created.amount as usize).saturating_mul(forms.len()))?;
            for &form in &forms {
                for _ in 0..created.amount {
                    let mut landing = landing.clone();
                    // A token copy of a back face enters with that face up (707.8a).
                    if game.pool.face_info(form.face).is_second
                        && game.pool.face_info(form.face).layout == Layout::Transforming
                    {
                        landing.flags |= Flags::TURNED;
                    }
                    let event = game.token_event(form, creator, landing);
                    self.propose(lane, event);
                }
            }
        }
        Ok(())
    }

    fn copy(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        (player, what): (&Selector, &Selector),
        count: &Value,
        new_targets: bool,
    ) -> Flow<()> {
        let scope = game.scope(&self.lanes[lane]);
        let Some(copier) = scope.player(player) else { return Ok(()) };
        if self.progress.phase == 1 {
            self.progress.phase = 2;
            let (originals, count) = (scope.read_all(what), scope.count(count));
            game.make_room_on_stack(count.saturating_mul(originals.len()))?;
            for original in originals {
                self.progress.results.extend((0..count).filter_map(|_| game.copy_object(original, copier)));
            }
        }
        if new_targets {
            self.retarget(game, lane, player, Retargeting::of_copy)?;
        }
        let copies = std::mem::take(&mut self.progress.results);
        copies.iter().for_each(|&copy| game.announce_targets(copy));
        self.report(game, copies);
        Ok(())
    }

    /// Lets a player change the targets of each of `progress.results`.
    fn retarget(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        player: &Selector,
        task: impl Fn(Entity, crate::Player) -> Retargeting,
    ) -> Flow<()> {
        let Some(player) = game.scope(&self.lanes[lane]).player(player) else { return Ok(()) };
        while let Some(&item) = self.progress.results.get(self.progress.count) {
            self.progress.count += 1;
            game.start(task(item, player))?;
        }
        Ok(())
    }
}
