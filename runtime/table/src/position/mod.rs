//! A position, written as the set-up of a scenario.

mod losses;

use std::collections::BTreeMap;

use cardwright_engine::{CardId, Entity, Game, ObjectRef, Player, Setup, Side, Variant};
use cardwright_ir::Step;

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
}
