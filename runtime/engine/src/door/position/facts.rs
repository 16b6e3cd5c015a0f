//! All that bears on how a game goes on, in terms that are free of ids. Two games of one pool with the same facts are in
//! the same position.

use cardwright_ir::{Step, Symbol, Zone};
use rand::Rng;

use super::Start;
use super::arrangement::usual_turn;
use crate::state::env::{Binding, Env};
use crate::state::event::PastEvent;
use crate::state::floating::{Ending, Fixed, Floating};
use crate::state::masks::{Concerns, Layers};
use crate::state::object::{Flags, Form, Traits};
use crate::state::turn::Turn;
use crate::state::{MANA_SOURCES, MANA_SPENT, State};
use crate::{Entity, Event, Fighters, Game, Player, Purpose};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    /// What it is about, for people: `the effect of Giant Growth`.
    pub subject: String,
    pub reach: Reach,
    detail: String,
}

/// What it takes to bring a fact about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// A set-up can say it.
    SetUp,
    /// The moves that led to it.
    Moves,
    /// Likewise, and it is forgotten when the turn ends.
    ThisTurn,
    /// The moves of earlier turns.
    EarlierTurns,
}

const ZONES: [Zone; 7] =
    [Zone::Battlefield, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command, Zone::Library, Zone::Outside];

struct Facts<'g, 'p> {
    game: &'g Game<'p>,
    state: &'g State,
    all: Vec<Fact>,
}

#[doc(hidden)]
impl Game<'_> {
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Facts { game: self, state: &self.engine.state, all: self.facts_beyond_set_up() };
        facts.add_table();
        self.players().for_each(|player| facts.add_player(player));
        facts.all
    }

    /// Those that a set-up cannot say.
    pub fn facts_beyond_set_up(&self) -> Vec<Fact> {
        let mut facts = Facts { game: self, state: &self.engine.state, all: Vec::new() };
        facts.add_effects();
        facts.add_ties();
        facts.add_turn();
        facts.add_past();
        facts.all
    }

    /// Where an object is, as it would be in any game with the same facts.
    pub fn address(&self, entity: Entity) -> String {
        let (record, holder) = (self.engine.record(entity), self.holder(entity));
        match record.zone {
            _ if entity.player().is_some() || entity == Entity::UNSTACKED => entity.index().to_string(),
            _ if record.is(Flags::GONE) => {
                let became = record.link.filter(|&it| self.engine.record(it).exists()).map(|it| self.address(it));
                format!("gone {:?} {holder} {became:?}", record.base.face)
            }
            Some(Zone::Stack) => format!("stack {:?}", self.stack().position(|it| it == entity)),
            Some(zone) => match self.listed(holder, zone).iter().position(|&it| it == entity) {
                Some(position) => format!("{holder} {} {position}", zone.word()),
                None => format!("{holder} {} {:?}", zone.word(), record.base.face),
            },
            None => format!("{holder} {:?}", record.base.face),
        }
    }
}

impl Facts<'_, '_> {
    fn add(&mut self, reach: Reach, subject: impl Into<String>, detail: String) {
        self.all.push(Fact { subject: subject.into(), reach, detail });
    }

    fn at(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<String> {
        entities.into_iter().map(|it| self.game.address(it)).collect()
    }

    fn name(&self, entity: Entity) -> String {
        match entity.player() {
            Some(player) => player.to_string(),
            None => format!("{}'s {}", self.game.holder(entity), self.game.name(entity)),
        }
    }

    fn is_here(&self, entity: Entity) -> bool {
        !self.state.object(entity).is(Flags::GONE)
    }

    fn form(&self, form: Form) -> String {
        if form.details == 0 {
            return format!("{:?}", form.face);
        }
        let it = self.game.engine.details(form);
        let abilities: Vec<_> = it.abilities.iter().map(|held| held.ability).collect();
        let under: Vec<_> = it.under.iter().map(|&form| self.form(form)).collect();
        format!("{:?}", (form.face, &it.overlays, it.face_down, it.size, &it.subtypes, &it.rewording, abilities, under))
    }

    fn traits(&self, it: &Traits) -> String {
        let sets = (it.types.bits(), it.colors.bits(), it.keywords.bits());
        format!("{:?}", (sets, it.controller, it.power, it.toughness, self.form(it.form)))
    }

    fn binding(&self, binding: &Binding) -> String {
        match binding {
            Binding::Set(set) => self.at(set.iter().copied()).join(", "),
            plain => format!("{plain:?}"),
        }
    }

    fn event(&self, it: &Event) -> String {
        let parties = [it.subject, it.result, it.other, it.cause].map(|party| self.at(party));
        format!("{:?}", (it.kind, it.circumstances, it.step, it.actor, parties, it.amount, it.from, it.to, it.detail))
    }

    fn env(&self, env: &Env) -> String {
        let locals: Vec<_> = env.locals.iter().map(|it| (it.slot, self.binding(&it.value))).collect();
        let events: Vec<_> = env.events.iter().map(|it| self.event(it)).collect();
        format!("{:?}", (self.game.address(env.this), env.you, env.x, locals, events))
    }

    fn floating(&self, it: &Floating) -> String {
        let ending = match it.ending {
            Ending::ThroughUntapOf(entity) => format!("untap {}", self.game.address(entity)),
            Ending::Announced(entity) => format!("announced {}", self.game.address(entity)),
            plain => format!("{plain:?}"),
        };
        let fixed = |fixed: &Fixed| match *fixed {
            Fixed::Original(entity) => self.game.address(entity),
            Fixed::Form(form) => self.form(form),
            plain => format!("{plain:?}"),
        };
        let locks = it.locks.iter().filter(|lock| self.is_here(lock.entity));
        let mut locks: Vec<_> = locks
            .map(|lock| {
                (lock.statement, self.game.address(lock.entity), lock.fixed.iter().map(fixed).collect::<Vec<_>>())
            })
            .collect();
        locks.sort();
        format!("{:?}", (it.ability, self.env(&it.env), ending, it.remaining, locks))
    }

    /// What a set-up says of the table as a whole.
    fn add_table(&mut self) {
        let (game, state) = (self.game, self.state);
        let turn = &state.turn;
        self.add(Reach::SetUp, "the turn and step", format!("{:?}", (turn.number, turn.step, turn.active)));
        self.add(Reach::SetUp, "how the game ended", format!("{:?}", state.outcome));
        self.add(Reach::SetUp, "day and night", format!("{:?}", state.time_of_day));
        let chance = (state.rng.clone().next_u64(), &state.rolls, &state.flips);
        self.add(Reach::SetUp, "what chance will bring", format!("{chance:?}"));
        match game.decision() {
            Some(it) if it.purpose == Purpose::Priority => {
                self.add(
                    Reach::SetUp,
                    "who has priority",
                    format!("{:?}", (it.acting_for, turn.passed & state.present)),
                );
            }
            Some(it) => {
                let (source, picked) = (self.at(it.source), self.at(it.picked.iter().copied()));
                let so_far: Vec<_> = game.declared_so_far().into_iter().map(|it| self.at([it.0, it.1])).collect();
                let detail = format!("{:?}", (it.player, std::mem::discriminant(&it.purpose), source, picked, so_far));
                self.add(Reach::SetUp, format!("the decision that {} has to make", it.player), detail);
            }
            None => {}
        }
        for (fighters, subject) in [(Fighters::Attackers, "the attackers"), (Fighters::Blockers, "the blockers")] {
            let pairs: Vec<_> = game.combat(fighters).map(|it| self.at([it.0, it.1])).collect();
            self.add(Reach::SetUp, subject, format!("{pairs:?}"));
        }
        let goes_on = turn.step == Step::DeclareAttackers && state.combat.had_attackers;
        self.add(Reach::SetUp, "whether combat goes on", goes_on.to_string());
    }

    fn add_player(&mut self, player: Player) {
        let (game, seat) = (self.game, self.state.seat(player));
        if game.has_lost(player) {
            return self.add(Reach::SetUp, format!("that {player} is out of the game"), String::new());
        }
        let standing = (seat.life, seat.lands_played, game.mana_pool(player));
        let detail = format!("{:?}", (standing, game.counters_and_notes(player.entity()), game.belongings(player)));
        self.add(Reach::SetUp, format!("{player}'s life, mana, counters and designations"), detail);
        for zone in ZONES {
            for (position, entity) in game.listed(player, zone).into_iter().enumerate() {
                let record = self.state.object(entity);
                let mut detail = format!("{position} {:?}", game.description(entity));
                if zone == Zone::Battlefield {
                    let mut flags = record.flags & (Flags::IN_COMBAT | Flags::DOUBLE_FACED | Flags::DEATHTOUCHED);
                    flags.set(Flags::STRUCK_FIRST, record.is(Flags::STRUCK_FIRST) && game.step() < Step::CombatDamage);
                    detail += &format!("{:?}", (flags.bits(), self.traits(&record.traits), self.at(record.host)));
                }
                self.add(Reach::SetUp, format!("{} ({})", self.name(entity), zone.word()), detail);
            }
        }
    }

    fn add_effects(&mut self) {
        let (game, state) = (self.game, self.state);
        for (position, item) in state.stack.iter().enumerate() {
            let record = state.object(item.entity);
            let aims = item.parts.iter().flat_map(|part| &part.aims);
            let aims: Vec<_> = aims.map(|aim| (aim.instance, game.address(aim.entity), aim.share)).collect();
            let modes: Vec<_> = item.parts.iter().map(|part| (part.ability, part.mode)).collect();
            let notes: Vec<_> =
                state.memories_of(item.entity).iter().map(|it| (it.name, self.binding(&it.value))).collect();
            let detail = (position, self.traits(&record.traits), self.env(&item.env), modes, aims, notes);
            self.add(Reach::Moves, format!("{} on the stack", game.name(item.entity)), format!("{detail:?}"));
        }
        for waiting in &state.waiting {
            let detail = format!("{:?}", (waiting.ability, self.env(&waiting.env)));
            self.add(Reach::Moves, format!("a triggered ability of {}", game.name(waiting.env.this)), detail);
        }
        for (position, floating) in state.floating.iter().enumerate() {
            let detail = format!("{position} {}", self.floating(floating));
            self.add(Reach::Moves, format!("an effect of {}", game.name(floating.env.this)), detail);
        }
        // Only where one effect can undo another does their order matter (613.7).
        let orderly = |&permanent: &Entity| {
            let abilities = &game.engine.details(state.object(permanent).base).abilities;
            let mut modifiers = abilities.iter().flat_map(|held| &game.pool().info(held.ability).modifiers);
            modifiers.any(|it| it.removes_abilities || it.layers.intersects(!(Layers::ABILITY | Layers::ADD_SIZE)))
        };
        let listed = game.players().flat_map(|it| game.listed(it, Zone::Battlefield));
        let mut sources: Vec<Entity> = listed.filter(orderly).collect();
        if !sources.is_sorted_by_key(|&it| state.object(it).timestamp) {
            sources.sort_by_key(|&it| state.object(it).timestamp);
            self.add(Reach::Moves, "the order in which static abilities apply", format!("{:?}", self.at(sources)));
        }
    }

    /// What objects and players have of one another.
    fn add_ties(&mut self) {
        let (game, state) = (self.game, self.state);
        for holder in state.memory.chunk_by(|a, b| a.on == b.on).map(|it| it[0].on) {
            let record = state.object(holder);
            if !self.is_here(holder) || record.is_in(Zone::Stack) {
                continue;
            }
            let is_of_mana = |name: &Symbol| MANA_SPENT.contains(name) || MANA_SOURCES.contains(name);
            let minds_mana = game.concerns_of(record).contains(Concerns::MANA_SPENT);
            let is_listed = record.zone.is_some() || holder.player().is_some();
            for memory in game.live_memories(holder).filter(|it| minds_mana || !is_of_mana(&it.name)) {
                if !is_listed || game.note(memory).is_none() {
                    let detail = format!("{:?}", (game.address(holder), memory.name, self.binding(&memory.value)));
                    self.add(Reach::Moves, format!("what {} is linked to", self.name(holder)), detail);
                }
            }
        }
        for entity in game.battlefield().iter().copied().chain(game.phased_out()) {
            let (record, components) = (state.object(entity), game.engine.components_of(entity));
            let details = game.engine.details(record.base);
            let is_granted = details.abilities.iter().any(|it| it.granter.is_some_and(|granter| granter != entity));
            if !components.is_empty() || !details.overlays.is_empty() || !details.under.is_empty() || is_granted {
                let parts: Vec<_> = components.iter().map(|it| (it.identity, it.flags.bits())).collect();
                let detail = format!("{:?}", (game.address(entity), self.form(record.base), parts));
                self.add(Reach::Moves, format!("what {} is made of", self.name(entity)), detail);
            }
            if record.host.is_some_and(|it| it.player().is_none() && !state.object(it).is_in(Zone::Battlefield)) {
                self.add(Reach::Moves, format!("what {} is attached to", self.name(entity)), game.address(entity));
            }
        }
        for &emblem in &state.emblems {
            let maker = game.engine.details(state.object(emblem).base).abilities.first().and_then(|it| it.granter);
            if maker
                .is_some_and(|it| game.live_memories(it).any(|memory| game.note(memory).is_none_or(|it| it.0 != "x")))
            {
                self.add(Reach::Moves, format!("what {} is linked to", self.name(emblem)), String::new());
            }
        }
        for &(one, other) in &state.partners {
            self.add(Reach::Moves, format!("the pairing of {}", self.name(one)), self.at([one, other]).join(", "));
        }
        for (reach, uses) in [(Reach::ThisTurn, &state.activations), (Reach::Moves, &state.spent_triggers)] {
            for (position, &(source, held)) in uses.iter().filter(|it| !state.object(it.0).is(Flags::GONE)).enumerate()
            {
                let detail = format!("{:?}", (position, game.address(source), held.map(|it| it.ability)));
                self.add(reach, format!("the use of an ability of {}", self.name(source)), detail);
            }
        }
        for player in game.players().filter(|&it| !game.has_lost(it)) {
            let (seat, minds_mana) = (state.seat(player), state.concerns.contains(Concerns::MANA_SPENT));
            for mana in seat.mana.iter().filter(|it| minds_mana || it.is_snow || it.restriction.is_some()) {
                let detail = (mana.kind, mana.amount, mana.is_snow, mana.restriction, game.address(mana.source));
                self.add(Reach::Moves, format!("where {player}'s mana came from"), format!("{detail:?}"));
            }
            if seat.dungeons_completed > 0 {
                self.add(
                    Reach::Moves,
                    format!("the dungeons that {player} has completed"),
                    seat.dungeons_completed.to_string(),
                );
            }
            if let Some(controller) = seat.next_controller {
                self.add(Reach::Moves, format!("who controls {player} in their next turn"), controller.to_string());
            }
        }
    }

    fn add_turn(&mut self) {
        let (game, state) = (self.game, self.state);
        let Turn { number: turn, step, active, priority, .. } = state.turn;
        let usual = usual_turn(Start { turn, step, active, priority }, state.seats.len(), state.present);
        let course = |it: &Turn| {
            let added = (it.extra_phases.clone(), it.repeats, it.after_extra, it.is_only_upkeep, it.main_phases);
            (added, it.up_next, it.controller, it.added_by.is_some(), it.skipping)
        };
        if game.outcome().is_none() && (course(&state.turn) != course(&usual) || !state.extra_turns.is_empty()) {
            let detail = format!("{:?}", (course(&state.turn), &state.extra_turns));
            self.add(Reach::Moves, "the steps and turns that are to come", detail);
        }
        let is_at_priority = game.decision().is_some_and(|it| it.purpose == Purpose::Priority);
        if is_at_priority && state.turn.passed & state.present != usual.passed {
            self.add(Reach::Moves, "who has passed", String::new());
        }
        let pairs = game.combat(Fighters::Attackers).chain(game.combat(Fighters::Blockers));
        let fighters: Vec<Entity> = pairs.map(|it| it.0).collect();
        let is_alone =
            |it: &&Entity| state.object(**it).is(Flags::ATTACKING | Flags::BLOCKING) && !fighters.contains(it);
        let is_over = step == Step::DeclareAttackers && state.combat.had_attackers && fighters.is_empty();
        if is_over || !state.combat.bands.is_empty() || game.battlefield().iter().any(|it| is_alone(&it)) {
            let bands: Vec<_> = state.combat.bands.iter().map(|it| self.at(it.iter().copied())).collect();
            self.add(Reach::Moves, "the course of combat", format!("{bands:?}"));
        }
    }

    /// What the cards that are still in the game ask about.
    fn concerns(&self) -> Concerns {
        let (state, pool) = (self.state, self.game.pool());
        if state.lost == 0 {
            return state.concerns;
        }
        let objects = state.objects.0.iter().filter(|it| !it.is(Flags::GONE) && state.is_present(it.owner));
        let of_effects = state.floating.iter().map(|it| pool.card_info(pool.info(it.ability).card).concerns);
        let of_time = state.time_of_day.map(|_| Concerns::of_day_and_night());
        objects.map(|it| self.game.concerns_of(it)).chain(of_effects).chain(of_time).collect()
    }

    /// Only what some card of the game asks about.
    fn add_past(&mut self) {
        let state = self.state;
        let concerns = self.concerns();
        let asked = |concern, events| if concerns.contains(concern) { events } else { &[][..] };
        let periods: [(_, _, &[PastEvent]); 3] = [
            (Reach::ThisTurn, "this turn", &state.history),
            (Reach::EarlierTurns, "the last turn", asked(Concerns::LAST_TURN, &state.last_turn[..])),
            (Reach::EarlierTurns, "earlier turns", asked(Concerns::EARLIER_TURNS, &state.earlier_turns[..])),
        ];
        for (reach, period, events) in periods {
            // Events that happen at once are in the order of the battlefield, which a set-up gives player by player.
            let mut events: Vec<_> = events
                .iter()
                .filter(|it| concerns.history().hears(it.event.kind))
                .map(|it| self.event(&it.event))
                .collect();
            events.sort();
            if !events.is_empty() {
                self.add(reach, format!("what happened in {period}"), events.concat());
            }
        }
        if concerns.contains(Concerns::TALLIES) {
            let tallies: Vec<_> =
                state.players().map(|it| state.seat(it)).map(|it| (it.spells_cast, it.turns_taken)).collect();
            self.add(Reach::EarlierTurns, "how many turns and spells each player has had", format!("{tallies:?}"));
        }
    }
}
