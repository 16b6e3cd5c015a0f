//! Puts a position into a game. Nothing enters, and nothing triggers.

use cardwright_ir::{Action, Layout, ManaType, Place, Step, Steps, Symbol, TimeOfDay, Zone};
use rand::Rng;

use super::description::{FLAGS, usually_known_to};
use super::{Belonging, Description, Note, Remark, Start};
use crate::state::command::{Commander, Venture};
use crate::state::env::Binding;
use crate::state::ids::TurnOrder;
use crate::state::masks::{Changes, Concerns};
use crate::state::object::{Flags, Form, Identity, PUBLIC};
use crate::state::turn::{Stage, Turn};
use crate::state::{DEFENSE, LOYALTY, PROTECTOR};
use crate::{Entity, FaceId, Fighters, Game, LogEntry, Pair, Player};

/// A game that is being given a position, at the pause before its first step.
pub struct Arrangement<'g, 'p> {
    game: &'g mut Game<'p>,
    /// What a change of control would undo, and so waits until effects have been applied.
    permanents: Vec<(Entity, Vec<Remark>)>,
    combat: Vec<(Fighters, Pair)>,
}

impl<'g, 'p> Arrangement<'g, 'p> {
    pub const MAX_CHANCE_USED: u32 = 1_000_000;

    pub fn new(game: &'g mut Game<'p>) -> Self {
        Self { game, permanents: Vec::new(), combat: Vec::new() }
    }

    /// As far as it has been arranged.
    pub fn game(&self) -> &Game<'p> {
        self.game
    }

    /// Adds an object to its zone, on top.
    pub fn put(&mut self, description: &Description) {
        let Description { face, is_token, zone, holder, ref remarks } = *description;
        let (mut owner, mut flags) = (holder, Flags::empty());
        for remark in remarks {
            flags |= FLAGS.iter().find(|it| it.0 == *remark).map_or(Flags::empty(), |it| it.1);
            if let Remark::OwnedBy(player) = *remark {
                owner = player;
            }
        }
        let base = self.base(description);
        let (engine, identity) = (&mut self.game.engine, if is_token { Identity::Token } else { Identity::Card(face) });
        let info = engine.pool.face_info(base.face);
        if is_token && matches!(info.layout, Layout::Transforming | Layout::Modal) {
            flags |= Flags::DOUBLE_FACED;
            flags.set(Flags::TURNED, info.is_second);
        }
        let is_face_down = flags.contains(Flags::FACE_DOWN);
        let mut record = engine.blank(identity, base, owner, Some(zone), usually_known_to(zone, holder, is_face_down));
        (record.flags, record.base_controller) = (flags, holder);
        let entity = engine.store(record);
        engine.dress(entity, base);
        engine.insert(entity, Place::FromTop(0));
        if zone == Zone::Battlefield {
            for (kind, count) in [(LOYALTY, info.face.loyalty), (DEFENSE, info.face.defense)] {
                count.filter(|_| !is_face_down).into_iter().for_each(|it| engine.set_counters(entity, kind, it));
            }
            self.permanents.push((entity, remarks.clone()));
        }
        if !is_token && (zone == Zone::Command || remarks.contains(&Remark::Commander)) {
            let (card, state) = (engine.pool.card_with(face), engine.world.state_mut());
            state.object_mut(entity).flags |= Flags::COMMANDER;
            state
                .commanders
                .insert(state.commanders.partition_point(|it| it.owner <= owner), Commander::new(owner, card));
            let colors = engine.pool.card(card).color_identity();
            engine.state_mut().seat_mut(owner).color_identity |= colors;
        }
        remarks.iter().for_each(|remark| self.remark(entity, remark));
    }

    /// The copiable values of what is described.
    fn base(&mut self, description: &Description) -> Form {
        let (pool, remarks) = (self.game.pool(), &description.remarks);
        let copied = remarks.iter().find_map(|it| if let Remark::CopyOf(face) = *it { Some(face) } else { None });
        let mut face = copied.unwrap_or(description.face);
        self.heed(description.face);
        self.heed(face);
        let info = pool.face_info(face);
        let can_turn = matches!(info.layout, Layout::Transforming | Layout::Modal) && !info.is_second;
        if remarks.contains(&Remark::Prototyped) && info.face.prototype.is_some() {
            face = pool.nth_face(info.card, 1);
        } else if remarks.contains(&Remark::Turned) && can_turn && copied.is_none() {
            face = info.other.unwrap_or(face);
        }
        match remarks.iter().find_map(|it| if let Remark::Size(a, b) = *it { Some((a, b)) } else { None }) {
            Some(size) => self.game.engine.edited(face.into(), |details| details.size = Some(size)),
            None => face.into(),
        }
    }

    /// Has the game keep track of all that the card behind a face asks about.
    fn heed(&mut self, face: FaceId) {
        let pool = self.game.pool();
        let state = self.game.engine.state_mut();
        state.concerns |= pool.card_info(pool.card_with(face)).concerns;
        state.index.heard |= state.concerns.history();
    }

    /// Gives an object or a player what one remark says.
    pub fn remark(&mut self, entity: Entity, remark: &Remark) {
        if let Remark::FaceDownAs(face) = *remark {
            self.heed(face);
        }
        let engine = &mut self.game.engine;
        let (owner, commander) = (engine.record(entity).owner, engine.commander_at(engine.record(entity)));
        match (remark, commander) {
            (Remark::Prepared, _) => _ = engine.prepare(entity),
            (Remark::Companion, _) => {
                engine.show(entity, PUBLIC);
                engine.state_mut().seat_mut(owner).companion = Some(entity);
            }
            (Remark::OnAdventure, _) => engine.send_on_adventure(entity, owner),
            (Remark::KnownTo(players), _) => {
                engine.state_mut().object_mut(entity).known_to = players.iter().fold(0, |bits, it| bits | it.bit());
            }
            (&Remark::Damage(damage), _) => {
                let state = engine.state_mut();
                (state.object_mut(entity).damage, state.turn.has_damage) = (damage, true);
            }
            (Remark::Counters(kind, count), _) => engine.set_counters(entity, Symbol::of(kind), *count),
            (&Remark::Tax(tax), Some(at)) => engine.state_mut().commanders[at].casts = (tax / 2) as i32,
            (&Remark::DamageTo(player, damage), Some(at)) => {
                engine.state_mut().commanders[at].damage[player.index()] = damage;
            }
            (&Remark::CastFrom(zone), _) => engine.state_mut().object_mut(entity).cast_from = Some(zone),
            (Remark::Note(name, note), _) => {
                let card = engine.pool.card_with(engine.record(entity).base.face);
                let Some(slot) = engine.pool.slot_called(card, name) else { return };
                let seats = engine.state.seats.len() as i32;
                let value = match note {
                    Note::Players(players) if slot == PROTECTOR => {
                        Binding::Number(players.first().map_or(0, |it| it.index() as i32 + 1))
                    }
                    Note::Players(players) => Binding::Set(players.iter().map(|it| it.entity()).collect()),
                    &Note::Number(seat) if slot == PROTECTOR => Binding::Number(seat.clamp(0, seats)),
                    &Note::Number(number) => Binding::Number(number),
                    &Note::Quality(quality) => Binding::Quality(quality),
                };
                engine.remember(entity, slot, value);
            }
            (&Remark::FaceDownAs(face), _) => engine.define_face_down(entity, face),
            // The others are part of its making, or wait for the finish.
            _ => {}
        }
    }

    pub fn give(&mut self, player: Player, belonging: &Belonging) {
        self.heed(belonging.face());
        let (pool, engine) = (self.game.pool(), &mut self.game.engine);
        match *belonging {
            // Whatever made it is long gone.
            Belonging::Emblem(face) => engine.give_emblem(player, face, Some(Entity::UNSTACKED)),
            Belonging::Designation(face) => pool.each_action(pool.card_with(face), |step, token| {
                if let Action::Designate { name, action, face: Some(index), .. } = step
                    && token(index.0) == face
                {
                    engine.define_designation(name.symbol(), action.symbol(), face);
                    engine.designate(player, Some(action.symbol()));
                }
            }),
            Belonging::Room(face, room) => {
                engine.enter_dungeon(player, face);
                let seat = engine.state_mut().seat_mut(player);
                seat.venture = seat.venture.map(|it| Venture { room, ..it });
            }
        }
    }

    pub fn add_mana(&mut self, player: Player, mana: ManaType) {
        self.game.engine.add_mana(player, player.entity(), ManaType::ALL.map(|it| (it == mana).into()), None);
    }

    pub fn set_lands_played(&mut self, player: Player, count: i32) {
        self.game.engine.state_mut().seat_mut(player).lands_played = count;
    }

    pub fn set_time_of_day(&mut self, time: TimeOfDay) {
        let state = self.game.engine.state_mut();
        (state.time_of_day, state.concerns) = (Some(time), state.concerns | Concerns::of_day_and_night());
        state.index.heard |= state.concerns.history();
    }

    /// A player who has nothing is out of the game.
    pub fn unseat(&mut self, player: Player) {
        let state = self.game.engine.state_mut();
        (state.present, state.lost) = (state.present & !player.bit(), state.lost | player.bit());
        state.object_mut(player.entity()).flags |= Flags::GONE;
    }

    /// Passes over the first numbers that chance would give.
    pub fn use_chance(&mut self, count: u32) {
        (0..count).for_each(|_| _ = self.game.engine.state_mut().rng.next_u64());
    }

    /// Applies the effects of all that has been put, so that objects can be found by what they are.
    pub fn refresh(&mut self) {
        let engine = &mut self.game.engine;
        engine.relist_everything();
        engine.touch(Changes::all());
        engine.refresh();
    }

    pub fn attach(&mut self, attachment: Entity, host: Entity) {
        self.game.engine.set_host(attachment, Some(host));
    }

    pub fn enlist(&mut self, fighters: Fighters, pair: Pair) {
        self.combat.push((fighters, pair));
    }

    /// With a start, the game goes there and runs to its first decision. Without, it stays at its pause.
    pub fn finish(mut self, start: Option<Start>) {
        start.into_iter().for_each(|start| self.set_turn(start));
        self.refresh();
        let engine = &mut self.game.engine;
        for (entity, remarks) in &self.permanents {
            let (controller, state) = (engine.record(*entity).controller(), engine.world.state_mut());
            state.object_mut(*entity).flags.set(Flags::NEW_THIS_TURN, remarks.contains(&Remark::New));
            state.object_mut(*entity).flags.set(Flags::BLOCKED, remarks.contains(&Remark::Blocked));
            if start.is_some() && state.concerns.contains(Concerns::UPKEEPS) {
                state.held_last_upkeep.extend((!remarks.contains(&Remark::NewSinceUpkeep)).then_some(*entity));
                let is_in_upkeep = state.turn.step == Step::Upkeep && state.turn.active == controller;
                state.held_this_upkeep.extend(is_in_upkeep.then_some(*entity));
            }
        }
        self.combat.iter().for_each(|&(fighters, pair)| engine.enlist(fighters, &[pair]));
        for (entity, _) in self.permanents.iter().filter(|it| it.1.contains(&Remark::PhasedOut)) {
            if engine.record(*entity).exists() {
                let controller = engine.record(*entity).controller();
                engine.phase_out(*entity, controller);
            }
        }
        let step = engine.state.turn.step;
        let combat = &mut engine.state_mut().combat;
        combat.had_attackers =
            !combat.attacks.is_empty() || (Step::DeclareBlockers..=Step::CombatDamage).contains(&step);
        combat.blocks_declared = combat.had_attackers && step >= Step::DeclareBlockers;
        self.refresh();
        let engine = &mut self.game.engine;
        if step == Step::FirstStrikeDamage {
            engine.mark_first_strikers();
        }
        let state = engine.state_mut();
        (state.unsettled, state.is_endangered) = (true, true);
        state.waiting.clear();
        state.history.clear();
        state.log.iter_mut().for_each(Vec::clear);
        let Turn { number, active, .. } = state.turn;
        state.log(|| LogEntry::Turn(number, active));
        if start.is_some() {
            engine.control.is_asking = false;
            engine.run();
        }
    }

    fn set_turn(&mut self, start: Start) {
        let state = self.game.engine.state_mut();
        state.turn = Turn { has_damage: state.turn.has_damage, ..usual_turn(start, state.seats.len(), state.present) };
        let seats = state.seats.len() as u32;
        for (index, seat) in (0..).zip(&mut state.seats) {
            let turns_ago = (start.active.index() as u32 + seats - index) % seats;
            seat.turns_taken = start.turn.saturating_sub(turns_ago).div_ceil(seats) as i32;
        }
    }
}

/// A turn that has come so far with nothing added to it or skipped.
pub(super) fn usual_turn(Start { turn, step, active, priority }: Start, seats: usize, present: u8) -> Turn {
    let earlier = TurnOrder::new(present, active).take_while(|&it| it != priority);
    Turn {
        number: turn,
        step,
        stage: if step == Step::Untap { Stage::NextStep } else { Stage::Settle },
        up_next: Player::ALL[(active.index() + 1) % seats],
        priority,
        passed: earlier.fold(0, |bits, it| bits | it.bit()),
        // 103.8a
        skipping: if turn == 1 && seats == 2 && step < Step::Draw { Steps::DRAW } else { Steps::empty() },
        main_phases: u32::from(step >= Step::FirstMain) + u32::from(step >= Step::SecondMain),
        is_disturbed: step == Step::Cleanup,
        ..Turn::before_game(active)
    }
}
