//! A position, written as the set-up of a scenario.

use std::collections::BTreeMap;

use cardwright_engine::{CardId, Entity, Fighters, Game, ObjectRef, Player, Setup, Side, Variant};
use cardwright_ir::{Step, Types};

use crate::session::companions;

/// The game's position as a `.scenario` file, to which moves and expectations can be added. It shows hidden cards.
///
/// Comments at the top list whatever the set-up cannot hold.
pub fn position_as_scenario(game: &Game<'_>) -> String {
    let position = Position::of(game);
    let players = &position.players;
    let mut lines = vec![format!("# The position in turn {}, {}.", game.turn(), game.step().word())];
    if players.iter().any(|&player| position.label(player) != player.to_string()) {
        lines.push(match game.players().len() {
            2 => "# A scenario begins with A's turn, so the players have changed names.".to_owned(),
            _ => {
                let changes: Vec<String> =
                    players.iter().map(|&it| format!("{it} is {}", position.label(it))).collect();
                format!("# A scenario begins with A's turn, and seats only those in the game: {}.", changes.join(", "))
            }
        });
    }
    let losses = position.losses();
    if !losses.is_empty() {
        lines.push("# The set-up cannot say that:".to_owned());
        lines.extend(losses.iter().map(|loss| format!("#   - {loss}")));
    }
    lines.push(format!("Scenario: Position from turn {}", game.turn()));
    lines.extend((players.len() > 2).then(|| format!("Players: {}", players.len())));
    lines.extend((game.variant() == Variant::Commander).then(|| "Rules: commander".to_owned()));
    players.iter().for_each(|&player| position.write_side(player, &mut lines));
    let preferences: Vec<_> = players.iter().map(|&it| (position.label(it), position.early_choices(it))).collect();
    if preferences.iter().any(|(_, answers)| !answers.is_empty()) || position.asks_at_the_start() {
        lines.push("Choices: any".to_owned());
    }
    for (label, answers) in preferences.iter().filter(|(_, answers)| !answers.is_empty()) {
        lines.push(format!("{label} prefers: {}", answers.join("; ")));
    }
    lines.push(format!("At: turn 1, {}", position.starting_step().word()));
    // A name that held a line end could otherwise add lines of its own.
    lines.into_iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

struct Position<'g> {
    game: &'g Game<'g>,
    /// Those whom the scenario seats, in its order.
    players: Vec<Player>,
}

impl<'g> Position<'g> {
    fn of(game: &'g Game<'g>) -> Self {
        let mut players: Vec<Player> = game.players().collect();
        players.rotate_left(game.active_player().index());
        if game.outcome().is_none() {
            players.retain(|&player| !game.has_lost(player));
        }
        Self { game, players }
    }

    fn label(&self, player: Player) -> String {
        let seat = self.players.iter().position(|&it| it == player);
        seat.map_or_else(|| "a player who has left".to_owned(), |seat| Player::ALL[seat].to_string())
    }

    /// Whether the scenario has its first player draw a card that they have drawn already (103.8c).
    fn draws_again(&self) -> bool {
        self.players.len() > 2 && self.game.step() >= Step::Draw
    }

    fn name(&self, entity: Entity) -> String {
        entity.player().map_or_else(|| self.game.name(entity), |player| self.label(player))
    }

    fn card_name(&self, entity: Entity) -> Option<&'g str> {
        self.game.object(entity).card().map(|card| self.game.pool().card(card).name.as_str())
    }

    fn permanents(&self, controller: Player) -> impl Iterator<Item = ObjectRef<'g>> {
        let game = self.game;
        game.battlefield().iter().map(|&it| game.object(it)).filter(move |it| it.controller() == controller)
    }

    /// A set-up has no combat, so a position within one starts from its beginning.
    fn starting_step(&self) -> Step {
        match self.game.step() {
            Step::Untap => Step::Upkeep,
            // The card is already in hand, and in a game of two the first turn has no draw step.
            Step::Draw => Step::FirstMain,
            step if (Step::DeclareAttackers..=Step::EndOfCombat).contains(&step) => Step::BeginningOfCombat,
            step => step,
        }
    }

    fn write_side(&self, player: Player, lines: &mut Vec<String>) {
        let (game, label) = (self.game, self.label(player));
        let names = |cards: &[Entity]| -> Vec<String> {
            cards.iter().filter_map(|&card| self.card_name(card)).map(str::to_owned).collect()
        };
        let owned = |zone: &[Entity], test: fn(ObjectRef<'_>) -> bool| {
            let is_listed = |it: &Entity| game.object(*it).owner() == player && test(game.object(*it));
            names(&zone.iter().copied().filter(is_listed).collect::<Vec<_>>())
        };
        let (mut hand, mut library) = (names(game.hand(player)), names(game.library(player)));
        if player == self.players[0] && self.draws_again() {
            library.extend(hand.pop());
        }
        library.reverse();
        lines.push(format!("{label} life: {}", game.life(player)));
        let zones = [
            ("commander", owned(game.command_zone(), |it| it.is_commander())),
            ("battlefield", self.permanents(player).filter_map(|it| self.placement(it)).collect()),
            ("hand", hand),
            ("graveyard", names(game.graveyard(player))),
            ("exile", owned(game.exile(), |_| true)),
            ("library", if library.is_empty() { vec!["nothing".to_owned()] } else { library }),
            ("sideboard", names(game.sideboard(player))),
        ];
        for (zone, cards) in zones.iter().filter(|(_, cards)| !cards.is_empty()) {
            let runs = cards.chunk_by(PartialEq::eq).map(|run| match run {
                [only] if !only.starts_with(|first: char| first.is_ascii_digit()) => only.clone(),
                _ => format!("{} {}", run.len(), run[0]),
            });
            lines.push(format!("{label} {zone}: {}", runs.collect::<Vec<_>>().join("; ")));
        }
    }

    fn placement(&self, permanent: ObjectRef<'_>) -> Option<String> {
        let name = self.card_name(permanent.entity())?;
        let mut counters: BTreeMap<String, i32> = self.entering_counters(permanent.card()?).map(|it| (it, 0)).collect();
        counters.extend(permanent.counters().map(|(kind, count)| (kind.to_owned(), count)));
        let mut notes: Vec<String> = permanent.is_tapped().then(|| "tapped".to_owned()).into_iter().collect();
        notes.extend(counters.iter().map(|(kind, count)| format!("{count} {kind} counters")));
        Some(if notes.is_empty() { name.to_owned() } else { format!("{name} ({})", notes.join(", ")) })
    }

    /// A game that ends as soon as this card has entered.
    fn alone(&self, card: CardId) -> Game<'g> {
        let mut setup = Setup::default();
        setup.sides[0].battlefield.push(card.into());
        setup.settings.max_turns = 0;
        Game::new(self.game.pool(), &setup)
    }

    /// Whether the set-up puts a question before the first turn, as a permanent enters or about a companion.
    fn asks_at_the_start(&self) -> bool {
        let (game, mut setup) = (self.game, Setup::default());
        let cards = |zone: &[Entity]| zone.iter().filter_map(|&it| game.object(it).card()).collect();
        let side = |&player: &Player| {
            let mut side = Side::default();
            side.battlefield = self.permanents(player).filter_map(|it| Some(it.card()?.into())).collect();
            [side.hand, side.graveyard, side.library, side.sideboard] =
                [game.hand(player), game.graveyard(player), game.library(player), game.sideboard(player)].map(cards);
            side
        };
        (setup.sides, setup.settings.max_turns) = (self.players.iter().map(side).collect(), 0);
        Game::new(game.pool(), &setup).decision().is_some()
    }

    /// The kinds of counter that a card enters with, which it would get back unless the set-up says otherwise.
    fn entering_counters(&self, card: CardId) -> impl Iterator<Item = String> + use<> {
        let alone = self.alone(card);
        let counters = alone.battlefield().iter().flat_map(|&it| alone.object(it).counters());
        counters.map(|(kind, _)| kind.to_owned()).collect::<Vec<_>>().into_iter()
    }

    /// What the player's Auras enchant, what was chosen for their permanents, and their companion.
    fn early_choices(&self, player: Player) -> Vec<String> {
        let choices = |permanent: ObjectRef<'_>| {
            let host = permanent.attached_to().filter(|_| permanent.has_subtype("Aura"));
            host.map(|host| self.name(host))
                .into_iter()
                .chain(self.game.view_object(player, permanent.entity()).choices)
        };
        let companion = companions(self.game).into_iter().filter(|&it| self.game.object(it).owner() == player);
        let entering = self.permanents(player).filter(|it| it.card().is_some()).flat_map(choices);
        entering.chain(companion.map(|it| self.name(it))).collect()
    }

    fn losses(&self) -> Vec<String> {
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
            self.note_counters(card, &mut losses);
        }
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
        } else if permanent.name() != card {
            note(format!("is a copy, or another face, of {card}"));
        }
        let asks = permanent.card().is_some_and(|card| self.alone(card).decision().is_some());
        if asks && self.game.view_object(permanent.controller(), entity).choices.is_empty() {
            note("made a certain choice as it entered".to_owned());
        }
        if permanent.owner() != permanent.controller() {
            note(format!("is owned by {}", self.label(permanent.owner())));
        }
        permanent.goaded_by().into_iter().for_each(|it| note(format!("is goaded by {}", self.label(it))));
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
