//! Reads from a game what an [`Arrangement`](super::Arrangement) can put into another.

use cardwright_ir::{Name, Zone};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Belonging, Description, Note, Remark, own_slots};
use crate::events::zones::seen_in;
use crate::pool::builtin::CARD;
use crate::state::env::Binding;
use crate::state::masks::Concerns;
use crate::state::object::{Flags, Identity, Object};
use crate::state::{DEFENSE, LOYALTY, Memory, PROTECTOR};
use crate::{Entity, FaceId, Game, Player};

/// The remarks that are no more than a flag.
pub(super) const FLAGS: [(Remark, Flags); 6] = [
    (Remark::Tapped, Flags::TAPPED),
    (Remark::FaceDown, Flags::FACE_DOWN),
    (Remark::Turned, Flags::TURNED),
    (Remark::New, Flags::NEW_THIS_TURN),
    (Remark::Unlocked(0), Flags::LEFT_UNLOCKED),
    (Remark::Unlocked(1), Flags::RIGHT_UNLOCKED),
];

/// Who knows a card, unless a remark says.
pub(super) fn usually_known_to(zone: Zone, holder: Player, is_face_down: bool) -> u8 {
    if is_face_down { holder.bit() } else { seen_in(zone, holder) }
}

#[doc(hidden)]
impl Game<'_> {
    /// The objects that a set-up lists for a player in a zone, in the order that they are put there.
    pub fn listed(&self, holder: Player, zone: Zone) -> Vec<Entity> {
        let mut all = match zone {
            Zone::Battlefield => self.battlefield().iter().copied().chain(self.phased_out()).collect(),
            Zone::Exile => self.exile().to_vec(),
            Zone::Command => self.command_zone().to_vec(),
            _ => return self.engine.state.pile(holder, zone).to_vec(),
        };
        all.retain(|&it| self.holder(it) == holder && self.engine.record(it).identity != Identity::Copy);
        all
    }

    /// Who controls a permanent, effects aside, or owns anything else.
    pub fn holder(&self, entity: Entity) -> Player {
        let record = self.engine.record(entity);
        if record.is_in(Zone::Battlefield) { record.base_controller } else { record.owner }
    }

    /// One of the [`listed`](Self::listed) objects.
    pub fn description(&self, entity: Entity) -> Description {
        let (engine, record, holder) = (&self.engine, self.engine.record(entity), self.holder(entity));
        let zone = record.zone.unwrap_or(Zone::Battlefield);
        let (face, mut remarks) = self.faces(record);
        remarks.extend(FLAGS.into_iter().filter(|it| record.is(it.1)).map(|it| it.0));
        let has_blocker = self.combat(crate::Fighters::Blockers).any(|it| it.1 == entity);
        let is_unsettled = engine.state.held_last_upkeep.binary_search(&entity).is_err();
        let asks = self.concerns_of(record);
        let states = [
            (Remark::NewSinceUpkeep, zone == Zone::Battlefield && is_unsettled && asks.contains(Concerns::UPKEEPS)),
            (Remark::Prepared, record.is(Flags::PREPARED)),
            (Remark::PhasedOut, record.is(Flags::PHASED_OUT)),
            (Remark::Blocked, record.is(Flags::BLOCKED) && !has_blocker),
            (Remark::Commander, record.is(Flags::COMMANDER) && zone != Zone::Command),
            (Remark::Companion, engine.state.seat(record.owner).companion == Some(entity)),
            (Remark::OnAdventure, self.object(entity).castable_by().is_some()),
            (Remark::OwnedBy(record.owner), record.owner != holder),
            (Remark::Damage(record.damage), record.damage > 0),
        ];
        remarks.extend(states.into_iter().filter(|it| it.1).map(|it| it.0));
        let knowers = |bits: u8| self.players().filter(|it| bits & it.bit() != 0).collect::<Vec<_>>();
        if knowers(record.known_to) != knowers(usually_known_to(zone, holder, record.is(Flags::FACE_DOWN))) {
            remarks.push(Remark::KnownTo(knowers(record.known_to)));
        }
        remarks.extend(record.cast_from.filter(|_| asks.contains(Concerns::CAST_FROM)).map(Remark::CastFrom));
        if let Some(commander) = engine.commander_at(record).map(|at| &self.commanders()[at]) {
            remarks.extend((commander.tax() > 0).then(|| Remark::Tax(commander.tax())));
            let dealt = self.players().map(|it| (it, commander.damage_to(it))).filter(|it| it.1 > 0);
            remarks.extend(dealt.map(|(player, damage)| Remark::DamageTo(player, damage)));
        }
        let printed = engine.pool.face(record.base.face);
        for (kind, printed) in [(LOYALTY, printed.loyalty), (DEFENSE, printed.defense)] {
            let is_due = zone == Zone::Battlefield && printed > Some(0) && !record.is(Flags::FACE_DOWN);
            if is_due && engine.state.counter(entity, kind) == 0 {
                remarks.push(Remark::Counters(engine.pool.spelling(kind).to_owned(), 0));
            }
        }
        remarks.extend(self.counters_and_notes(entity));
        Description { face, is_token: !record.is_card(), zone, holder, remarks }
    }

    /// What an object physically is, and the remarks that lead from there to its copiable values.
    fn faces(&self, record: &Object) -> (FaceId, Vec<Remark>) {
        let (pool, details, mut remarks) = (self.engine.pool, self.engine.details(record.base), Vec::new());
        let (info, mut base) = (pool.face_info(record.base.face), record.base.face);
        let resting = pool.card_info(info.card).resting_face;
        if pool.face(resting).prototype.is_some() && base == pool.nth_face(info.card, 1) {
            base = resting;
            remarks.push(Remark::Prototyped);
        }
        let face = if let Identity::Card(face) = record.identity { face } else { base };
        let is_own_back = record.is(Flags::TURNED) && pool.face_info(face).other == Some(base);
        remarks.extend((base != face && !is_own_back).then_some(Remark::CopyOf(base)));
        remarks.extend(details.size.map(|(power, toughness)| Remark::Size(power, toughness)));
        remarks.extend(details.face_down.map(Remark::FaceDownAs));
        (face, remarks)
    }

    /// What the card that an object is, or copies, asks about.
    pub(super) fn concerns_of(&self, record: &Object) -> Concerns {
        self.engine.pool.card_info(self.engine.pool.card_with(record.base.face)).concerns
    }

    /// Those of an object or of a player, each sorted by name.
    pub fn counters_and_notes(&self, holder: Entity) -> Vec<Remark> {
        let mut counters: Vec<_> = self.object(holder).counters().collect();
        counters.sort_unstable();
        let mut notes: Vec<_> = self.live_memories(holder).filter_map(|it| self.note(it)).collect();
        notes.sort_by_key(|it| it.0);
        let counters = counters.into_iter().map(|(kind, count)| Remark::Counters(kind.to_owned(), count));
        counters.chain(notes.into_iter().map(|(name, note)| Remark::Note(name.to_owned(), note))).collect()
    }

    /// Without those that are as good as unset, and those that come with a designation.
    pub(super) fn live_memories(&self, holder: Entity) -> impl Iterator<Item = &Memory> {
        let state = &self.engine.state;
        state.memories_of(holder).iter().filter(|memory| {
            memory.value != Binding::Number(0)
                && !matches!(&memory.value, Binding::Set(set) if set.is_empty())
                && state.designations.iter().all(|it| it.name != memory.name)
        })
    }

    /// Nothing, if no remark can say it.
    pub(super) fn note(&self, memory: &Memory) -> Option<(&str, Note)> {
        let own = own_slots().into_iter().find(|it| it.1 == memory.name).map(|it| it.0);
        let pool = self.engine.pool;
        let card = pool.card_with(self.engine.record(memory.on).base.face);
        let written = || pool.slots_of(card).into_iter().find(|it| it.symbol() == memory.name).map(Name::as_str);
        let name = own.or_else(written).or_else(|| pool.known_name(memory.name)).filter(|name| {
            name.chars().all(|it| it.is_alphanumeric() || " -_'".contains(it))
                && pool.slot_called(card, name) == Some(memory.name)
        })?;
        let note = match &memory.value {
            &Binding::Number(seat) if memory.name == PROTECTOR => {
                Note::Players(self.players().filter(|it| it.index() as i32 + 1 == seat).collect())
            }
            Binding::Number(number) => Note::Number(*number),
            Binding::Quality(quality) => Note::Quality(*quality),
            Binding::Set(set) => Note::Players(set.iter().map(|it| it.player()).collect::<Option<_>>()?),
        };
        Some((name, note))
    }

    /// What rad counters bring with them is not among these.
    pub fn belongings(&self, player: Player) -> Vec<Belonging> {
        let face = |entity: Entity| {
            let record = self.engine.record(entity);
            Some(record.base.face).filter(|&it| record.owner == player && self.pool().card_with(it) != CARD)
        };
        let emblems = self.emblems().iter().filter_map(|&it| face(it)).map(Belonging::Emblem);
        let mut designations: Vec<FaceId> = self.designations().filter_map(face).collect();
        designations.sort_by_key(|&it| self.pool().face(it).name.as_str());
        let venture = self.engine.state.seat(player).venture;
        let room = venture.and_then(|it| Some(Belonging::Room(face(it.dungeon)?, it.room)));
        emblems.chain(designations.into_iter().map(Belonging::Designation)).chain(room).collect()
    }

    /// How many numbers chance has given, if the game began with this seed.
    pub fn chance_used(&self, seed: u64) -> Option<u32> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..=super::Arrangement::MAX_CHANCE_USED).find(|_| {
            let is_there = rng == self.engine.state.rng;
            rng.next_u64();
            is_there
        })
    }
}
