//! What comes before the first turn: permanents that a set-up places, companions (103.2b), mulligans (103.5) and
//! opening hands (103.6).

use std::collections::VecDeque;

use cardwright_ir::{EventKind, Place, Procedure, Zone};
use serde::{Deserialize, Serialize};

use crate::pool::builtin::BLANK_FACE;
use crate::procedures::asking::Question;
use crate::procedures::script::Script;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::moves::Landing;
use crate::queries::value::Quota;
use crate::state::chance::shuffle;
use crate::state::env::Env;
use crate::state::ids::{Set, TurnOrder};
use crate::state::masks::{Changes, Concerns};
use crate::state::object::{Flags, Identity, PUBLIC};
use crate::{AbilityId, CardId, Choice, Entity, Fate, LogEntry, MAX_SEATS, Placed, Player, Purpose, Setup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Opening {
    /// Each with whether it has been put off already.
    to_place: VecDeque<(Player, Placed, bool)>,
    placing: Option<Placed>,
    /// The players who have yet to say whether they have a companion, the next one last.
    unrevealed: Vec<Player>,
    /// The players who have not kept a hand, in the order they declare.
    undecided: VecDeque<Player>,
    hand_size: usize,
    pub mulligans: [usize; MAX_SEATS],
    /// A player who has a new hand, and the cards picked so far to go to the bottom.
    bottoming: Option<(Player, Set)>,
    /// The cards of the opening hands that have been considered for an action, and the action being taken.
    considered: Set,
    pub script: Option<Box<Script>>,
}

impl Opening {
    pub fn new(setup: &Setup, order: TurnOrder) -> Self {
        let sides = Player::ALL.into_iter().zip(&setup.sides);
        let to_place =
            sides.flat_map(|(player, side)| side.battlefield.iter().map(move |it| (player, it.clone(), false)));
        let undecided = order.filter(|_| setup.mulligans);
        let mut unrevealed: Vec<Player> = order.filter(|it| !setup.sides[it.index()].sideboard.is_empty()).collect();
        unrevealed.reverse();
        Self {
            to_place: to_place.collect(),
            placing: None,
            unrevealed,
            undecided: undecided.collect(),
            hand_size: setup.opening_hand.into(),
            mulligans: [0; MAX_SEATS],
            bottoming: None,
            considered: Set::new(),
            script: None,
        }
    }

    fn place_permanents(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            let entered = game.control.happened.first().filter(|event| event.is_entry()).and_then(|event| event.result);
            if let Some((placed, permanent)) = self.placing.take().zip(entered) {
                game.state_mut().object_mut(permanent).flags -= Flags::NEW_THIS_TURN;
                game.set_tapped(permanent, placed.tapped);
                placed.counters.iter().for_each(|&(kind, count)| game.set_counters(permanent, kind, count));
                game.relist(permanent);
                game.drop_caches();
                game.touch(Changes::all());
            }
            let Some((player, placed, was_put_off)) = self.to_place.pop_front() else { return Ok(()) };
            game.make_room_on_battlefield(1)?;
            let card = game.introduce(player, Zone::Exile, &[placed.card]);
            game.refresh();
            if !was_put_off && game.is_aura(game.record(card)) && game.possible_hosts(card).is_empty() {
                // What it is meant to enchant may come later.
                game.retire(card, None);
                self.to_place.push_back((player, placed, true));
                continue;
            }
            self.placing = Some(placed);
            let event = game.move_event(EventKind::Move, card, Landing::battlefield(player));
            game.happen_one(event)?;
        }
    }

    /// 103.6
    fn take_opening_actions(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                self.script = None;
            }
            let mut cards = game.state.players().flat_map(|player| &game.state.seat(player).hand).copied();
            let Some(card) = cards.find(|card| !self.considered.contains(card)) else { return Ok(()) };
            let (details, owner) = (game.details_of(game.record(card)), game.record(card).owner);
            let is_open = |&ability: &AbilityId| {
                game.activated(ability).is_some_and(|it| it.procedure == Procedure::OpeningHand)
                    && game.plain_scope(card, owner).all_hold(&game.pool.ability(ability).conditions)
            };
            let action = details.abilities.iter().map(|held| held.ability).find(is_open);
            if let Some(ability) = action
                && game.confirm(Question::new(owner, Purpose::May).from(card, ability))?
            {
                self.script = Some(Box::new(Script::of_mode(game.pool, ability, 0, Env::new(card, owner))));
            }
            self.considered.push(card);
        }
    }

    /// 103.2b
    fn reveal_companions(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let Some(&player) = self.unrevealed.last() {
            let mut cards = game.possible_companions(player);
            cards.dedup_by_key(|card| game.record(*card).identity);
            let options = cards.into_iter().map(Choice::Entity).chain([Choice::No]);
            if let Choice::Entity(card) = game.ask_among(Question::new(player, Purpose::Companion), options)? {
                game.show(card, PUBLIC);
                game.state_mut().seat_mut(player).companion = Some(card);
                game.state_mut().log(|| LogEntry::Companion(player, card));
            }
            self.unrevealed.pop();
        }
        Ok(())
    }

    fn take_mulligans(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            if let Some((player, picked)) = &mut self.bottoming {
                let hand = game.state.seat(*player).hand.clone();
                let question = Question::new(*player, Purpose::Choose(Fate::LibraryBottom));
                // The first is free in a multiplayer game (800.6).
                let count = self.mulligans[player.index()] - usize::from(game.state.is_multiplayer());
                game.pick(question, &hand, Quota::exactly(count), picked)?;
                picked.iter().for_each(|&card| _ = game.relocate(card, Zone::Library, Place::Bottom, false));
                self.bottoming = None;
            }
            let Some(&player) = self.undecided.front() else { return Ok(()) };
            let options =
                [Choice::No, Choice::Yes].into_iter().take(if game.state.seat(player).hand.is_empty() { 1 } else { 2 });
            let takes_one = game.ask_among(Question::new(player, Purpose::Mulligan), options)? == Choice::Yes;
            self.undecided.pop_front();
            if takes_one {
                game.state_mut().log(|| LogEntry::Mulligan(player));
                while let Some(&card) = game.state.seat(player).hand.last() {
                    game.relocate(card, Zone::Library, Place::Shuffled, false);
                }
                game.shuffle_library(player);
                for _ in 0..self.hand_size.min(game.state.seat(player).library.len()) {
                    game.world.draw(player, &mut game.event(EventKind::Draw));
                }
                self.mulligans[player.index()] += 1;
                self.undecided.push_back(player);
                self.bottoming = Some((player, Set::new()));
            } else if self.mulligans[player.index()] > 0 {
                let size = game.state.seat(player).hand.len();
                game.state_mut().log(|| LogEntry::Kept(player, size));
            }
        }
    }
}

impl Task for Opening {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        if self.placing.is_some() || !self.to_place.is_empty() {
            self.place_permanents(game)?;
            game.state_mut().waiting.clear();
            game.state_mut().history.clear();
            game.state_mut().log.iter_mut().for_each(Vec::clear);
        }
        if game.state.concerns.contains(Concerns::COMPANIONS) {
            self.reveal_companions(game)?;
        }
        self.take_mulligans(game)?;
        if self.hand_size > 0 && game.state.concerns.contains(Concerns::OPENING_HAND) {
            self.take_opening_actions(game)
        } else {
            Ok(())
        }
    }
}

impl Engine<'_> {
    /// Seats the players, deals their cards, and runs to the first decision.
    pub(crate) fn begin(&mut self, setup: &Setup) {
        // No id is 0. The players, and the stand-in for abilities that skip the stack, take the next ones.
        for id in 0..=Entity::UNSTACKED.index() {
            let player = Entity::at(id).player().unwrap_or(Player::A);
            let record = self.blank(Identity::Player, BLANK_FACE.into(), player, None, PUBLIC);
            self.store(record);
        }
        Player::seated(setup.sides.len()).for_each(|player| self.deal(player, setup));
        self.refresh();
        // A pause is recorded where it arises.
        self.start(Opening::new(setup, self.state.players())).ok();
        self.run();
    }

    fn deal(&mut self, player: Player, setup: &Setup) {
        let side = &setup.sides[player.index()];

        let mut library: Vec<CardId> = side.library.iter().rev().copied().collect();
        // Shuffled before ids are given out, so that an id says nothing about its card.
        if setup.shuffle {
            shuffle(&mut library, &mut self.state_mut().rng);
        }
        let (library, drawn) = library.split_at(library.len().saturating_sub(usize::from(setup.opening_hand)));

        let piles = [
            (Zone::Library, library),
            (Zone::Hand, &side.hand),
            (Zone::Hand, drawn),
            (Zone::Graveyard, &side.graveyard),
            (Zone::Exile, &side.exile),
            (Zone::Outside, &side.sideboard),
        ];
        for (zone, cards) in piles {
            if !cards.is_empty() {
                self.introduce(player, zone, cards);
            }
        }
        side.commanders.iter().for_each(|&card| self.introduce_commander(player, card));
    }
}
