//! A position, written as the set-up of a scenario.

use std::collections::BTreeMap;

use cardwright_engine::{CardId, Entity, Fighters, Game, ObjectRef, Player, Setup};
use cardwright_ir::{Step, Types};

/// The game's position as a `.scenario` file, to which moves and expectations can be added. It shows hidden cards.
///
/// Comments at the top list whatever the set-up cannot hold.
pub fn position_as_scenario(game: &Game<'_>) -> String {
    let position = Position { game };
    let mut lines = vec![format!("# The position in turn {}, {}.", game.turn(), game.step().word())];
    if game.active_player() == Player::B {
        lines.push("# A scenario begins with A's turn, so the players have changed names.".to_owned());
    }
    let losses = position.losses();
    if !losses.is_empty() {
        lines.push("# The set-up cannot say that:".to_owned());
        lines.extend(losses.iter().map(|loss| format!("#   - {loss}")));
    }
    lines.push(format!("Scenario: Position from turn {}", game.turn()));
    let players = [game.active_player(), game.active_player().opponent()];
    players.into_iter().for_each(|player| position.write_side(player, &mut lines));
    let preferences = players.map(|player| (position.label(player), position.entering_choices(player)));
    let asks = |&it: &Entity| game.object(it).card().is_some_and(|card| position.alone(card).decision().is_some());
    if preferences.iter().any(|(_, answers)| !answers.is_empty()) || game.battlefield().iter().any(asks) {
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
}

impl<'g> Position<'g> {
    fn label(&self, player: Player) -> Player {
        if player == self.game.active_player() { Player::A } else { Player::B }
    }

    fn name(&self, entity: Entity) -> String {
        entity.player().map_or_else(|| self.game.name(entity), |player| self.label(player).to_string())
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
            // The first turn has no draw step, and the card is already in hand.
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
        let exiled: Vec<Entity> =
            game.exile().iter().copied().filter(|&it| game.object(it).owner() == player).collect();
        let mut library = names(game.library(player));
        library.reverse();
        lines.push(format!("{label} life: {}", game.life(player)));
        let zones = [
            ("battlefield", self.permanents(player).filter_map(|it| self.placement(it)).collect()),
            ("hand", names(game.hand(player))),
            ("graveyard", names(game.graveyard(player))),
            ("exile", names(&exiled)),
            ("library", if library.is_empty() { vec!["nothing".to_owned()] } else { library }),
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

    /// The kinds of counter that a card enters with, which it would get back unless the set-up says otherwise.
    fn entering_counters(&self, card: CardId) -> impl Iterator<Item = String> + use<> {
        let alone = self.alone(card);
        let counters = alone.battlefield().iter().flat_map(|&it| alone.object(it).counters());
        counters.map(|(kind, _)| kind.to_owned()).collect::<Vec<_>>().into_iter()
    }

    /// What the player's Auras enchant, and what was chosen for their permanents.
    fn entering_choices(&self, player: Player) -> Vec<String> {
        let choices = |permanent: ObjectRef<'_>| {
            let host = permanent.attached_to().filter(|_| permanent.has_subtype("Aura"));
            host.map(|host| self.name(host))
                .into_iter()
                .chain(self.game.view_object(player, permanent.entity()).choices)
        };
        self.permanents(player).filter(|it| it.card().is_some()).flat_map(choices).collect()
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
        for player in Player::BOTH {
            let label = self.label(player);
            self.note_counters(player.entity(), &mut losses);
            if game.mana_pool(player).iter().any(|&(_, amount)| amount > 0) {
                losses.push(format!("{label} has unspent mana"));
            }
            if game.lands_played(player) > 0 {
                losses.push(format!("{label} has played a land this turn"));
            }
        }
        losses.extend(game.extra_turns().iter().map(|&it| format!("{} has an extra turn to come", self.label(it))));
        if self.permanents(game.active_player()).any(ObjectRef::is_tapped) {
            losses.push("A's tapped permanents stay tapped (in the scenario they untap)".to_owned());
        }
        losses.push("the turn's earlier steps have been played (the scenario plays them again)".to_owned());
        losses.dedup();
        losses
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
        if permanent.damage() > 0 {
            note(format!("has {} damage", permanent.damage()));
        }
        if permanent.types().contains(Types::CREATURE) && permanent.is_summoning_sick() && controller == Player::A {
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
