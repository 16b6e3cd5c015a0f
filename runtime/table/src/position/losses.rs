//! What a position has that the set-up of a scenario cannot say.

use cardwright_engine::{Entity, Fighters, ObjectRef};
use cardwright_ir::Types;

use super::Position;

impl Position<'_> {
    pub(super) fn losses(&self) -> Vec<String> {
        let game = self.game;
        let mut losses = Vec::new();
        game.battlefield().iter().for_each(|&permanent| self.note_permanent(game.object(permanent), &mut losses));
        losses.extend(game.stack().map(|it| format!("{} is on the stack", self.name(it))));
        losses.extend(game.phased_out().map(|it| format!("{} is phased out", self.name(it))));
        losses
            .extend(game.emblems().iter().map(|&it| format!("{} has an emblem", self.label(game.object(it).owner()))));
        losses.extend(game.lingering_effects().map(|(source, _)| format!("an effect of {} lasts", self.name(source))));
        for (fighters, verb) in [(Fighters::Attackers, "attacks"), (Fighters::Blockers, "blocks")] {
            losses.extend(game.combat(fighters).map(|it| format!("{} {verb} {}", self.name(it.0), self.name(it.1))));
        }
        for &card in game.exile() {
            losses.extend(game.object(card).is_face_down().then(|| format!("exile has {}", self.name(card))));
            losses.extend(
                game.object(card)
                    .castable_by()
                    .map(|it| format!("{} may play {} from exile", self.label(it), self.name(card))),
            );
            self.note_counters(card, &mut losses);
        }
        losses.extend(game.time_of_day().map(|time| format!("it is {}", time.word())));
        self.note_command_zone(&mut losses);
        for &player in &self.players {
            let label = self.label(player);
            self.note_counters(player.entity(), &mut losses);
            if game.mana_pool(player).iter().any(|&(_, amount)| amount > 0) {
                losses.push(format!("{label} has unspent mana"));
            }
            if game.decider_for(player) != player {
                losses.push(format!("{} controls {label} in this turn", self.label(game.decider_for(player))));
            }
            if game.lands_played(player) > 0 {
                losses.push(format!("{label} has played a land this turn"));
            }
        }
        losses.extend(game.extra_turns().iter().map(|&it| format!("{} has an extra turn to come", self.label(it))));
        if game.active_player() != self.players[0] {
            losses.push("this is the turn of a player who has left".to_owned());
        }
        if self.draws_again() {
            losses.push(match game.hand(self.players[0]) {
                [] => "A has had this turn's card (in the scenario A draws another)".to_owned(),
                _ => "A has had this turn's card (in the scenario one of their hand is on top, to be drawn)".to_owned(),
            });
        }
        if self.permanents(self.players[0]).any(ObjectRef::is_tapped) {
            losses.push("A's tapped permanents stay tapped (in the scenario they untap)".to_owned());
        }
        losses.push("the turn's earlier steps have been played (the scenario plays them again)".to_owned());
        losses.dedup();
        losses
    }

    fn note_command_zone(&self, losses: &mut Vec<String>) {
        let game = self.game;
        let holder = |entity: Entity| self.label(game.object(entity).owner());
        for commander in game.commanders().iter().filter(|it| self.players.contains(&it.owner)) {
            let name = format!("{}'s {}", self.label(commander.owner), game.pool().card(commander.card).name);
            let is_it = |it: ObjectRef<'_>| (it.owner(), it.card()) == (commander.owner, Some(commander.card));
            if !game.command_zone().iter().any(|&it| is_it(game.object(it))) {
                losses.push(format!("{name} is a commander (in the scenario it is an ordinary card)"));
            }
            losses.extend((commander.tax() > 0).then(|| format!("{name} has a commander tax of {}", commander.tax())));
            for (player, damage) in self.players.iter().map(|&it| (it, commander.damage_to(it))).filter(|it| it.1 > 0) {
                losses.push(format!("{name} has dealt {damage} commander damage to {}", self.label(player)));
            }
        }
        let others = game.command_zone().iter().filter(|&&it| !game.object(it).is_commander());
        losses.extend(others.map(|&it| format!("{}'s {} is in the command zone", holder(it), self.name(it))));
        losses.extend(game.designations().map(|it| format!("{} has the designation {}", holder(it), self.name(it))));
        for (dungeon, room) in self.players.iter().filter_map(|&player| game.venture(player)) {
            losses.push(format!("{} is in {room}, in {}", holder(dungeon), self.name(dungeon)));
        }
    }

    fn note_permanent(&self, permanent: ObjectRef<'_>, losses: &mut Vec<String>) {
        let (entity, controller) = (permanent.entity(), self.label(permanent.controller()));
        let mut note = |fact: String| losses.push(format!("{controller}'s {} {fact}", self.name(entity)));
        let Some(card) = self.card_name(entity) else { return note("is a token".to_owned()) };
        if permanent.is_face_down() {
            note("is face down".to_owned());
        } else if permanent.name() != card && !permanent.has_subtype("Room") {
            note(format!("is a copy, or another face, of {card}"));
        }
        let asks = permanent.card().is_some_and(|card| self.alone(card).decision().is_some());
        if asks && self.game.view_object(permanent.controller(), entity).choices.is_empty() {
            note("made a certain choice as it entered".to_owned());
        }
        if permanent.owner() != permanent.controller() {
            note(format!("is owned by {}", self.label(permanent.owner())));
        }
        permanent.marks().for_each(|it| note(format!("is {it}")));
        if let level @ 2.. = permanent.gauge(cardwright_ir::Gauge::Level) {
            note(format!("is level {level}"));
        }
        permanent.goaded_by().into_iter().for_each(|it| note(format!("is goaded by {}", self.label(it))));
        permanent.protector().into_iter().for_each(|it| note(format!("is protected by {}", self.label(it))));
        permanent.merged_cards().for_each(|it| note(format!("is merged with {}", self.game.pool().card(it).name)));
        if permanent.is_prepared() {
            note("is prepared".to_owned());
        }
        if permanent.has_subtype("Room") && !permanent.name().is_empty() {
            note(format!("has {} unlocked", permanent.name()));
        }
        if permanent.damage() > 0 {
            note(format!("has {} damage", permanent.damage()));
        }
        if permanent.types().contains(Types::CREATURE)
            && permanent.is_summoning_sick()
            && permanent.controller() == self.players[0]
        {
            note("is summoning sick".to_owned());
        }
        if let Some(host) = permanent.attached_to().filter(|_| !permanent.has_subtype("Aura")) {
            note(format!("is attached to {}", self.name(host)));
        }
    }

    fn note_counters(&self, holder: Entity, losses: &mut Vec<String>) {
        let counters = self.game.object(holder).counters();
        losses.extend(counters.map(|(kind, count)| format!("{} has {count} {kind} counters", self.name(holder))));
    }
}
