//! The laws of a table with many seats.

use cardwright_engine::{CardId, Choice, Game, LogEntry, Player, Pool, Purpose, Setup};
use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Action, EventKind};

use super::games::{every_object, logged, play, story};

/// A player who concedes in the middle of a cast or a vote stays until it is done, but decides nothing more.
pub fn those_who_have_left_take_no_part(pool: &Pool, setup: &Setup) {
    play(pool, &logged(setup), |game, _| {
        let (decision, story) = (game.decision().expect("the game goes on"), || story(game, setup.seed));
        let has_left = |player: Player| !game.object(player.entity()).exists();
        assert!(!game.has_lost(decision.player), "{} decides: {}", decision.player, story());
        for option in &decision.options {
            if let Choice::Entity(entity) = *option {
                let holder = entity.player().unwrap_or(game.object(entity).controller());
                assert!(holder.index() < setup.sides.len(), "an empty seat is offered: {}", story());
                let is_aimed = matches!(decision.purpose, Purpose::Target { .. } | Purpose::Attack | Purpose::Defender);
                let is_forbidden = (is_aimed || entity.player().is_some()) && has_left(holder);
                assert!(!is_forbidden, "{} is offered: {}", game.name(entity), story());
            }
        }
        if decision.purpose != Purpose::Priority {
            return;
        }
        assert!(!game.has_lost(decision.acting_for), "{} has priority: {}", decision.acting_for, story());
        assert!(game.players().all(|it| game.has_lost(it) == has_left(it)), "a loser stays: {}", story());
        let dungeons = game.players().filter_map(|player| Some(game.venture(player)?.0));
        let unlisted = game.emblems().iter().copied().chain(game.designations()).chain(dungeons);
        for entity in every_object(game).into_iter().chain(unlisted) {
            let object = game.object(entity);
            // 702.26n lets a permanent stay phased out under a player who has left.
            let is_controlled = has_left(object.controller()) && game.phased_out().all(|it| it != entity);
            assert!(!has_left(object.owner()) && !is_controlled, "{} stays: {}", game.name(entity), story());
        }
    });
}

/// 506.2, 802.4a
pub fn creatures_fight_only_their_own_battles(pool: &Pool, setup: &Setup) {
    play(pool, &logged(setup), |game, _| {
        let decision = game.decision().expect("the game goes on");
        for option in &decision.options {
            let is_fitting = match (decision.purpose, *option) {
                (Purpose::Attack | Purpose::Defender, Choice::Entity(defender)) => {
                    defender.player().unwrap_or(game.object(defender).controller()) != game.active_player()
                }
                (Purpose::Block, Choice::Entity(attacker)) => {
                    game.defending_player(attacker) == Some(decision.acting_for)
                }
                _ => true,
            };
            assert!(is_fitting, "{} is offered: {}", game.describe(*option, None), story(game, setup.seed));
        }
    });
}

/// The cards that can add a turn, or skip one.
pub fn could_change_turns(pool: &Pool, card: CardId) -> bool {
    pool.card(card).abilities.iter().any(|ability| {
        let skips = matches!(&ability.kind, AbilityKind::Replacement { patterns, .. }
            if patterns.iter().any(|it| it.kind == EventKind::BeginTurn));
        skips || Node::Ability(ability).contains(|node| matches!(node, Node::Action(Action::ExtraTurn { .. })))
    })
}

/// For a set-up with no card that [`could_change_turns`].
pub fn turns_go_round_those_who_are_left(pool: &Pool, setup: &Setup) {
    let (end, _) = play(pool, &logged(setup), |_, _| {});
    let mut circle: Vec<Player> = end.players().collect();
    circle.rotate_left(setup.first.index());
    let mut turns = 0;
    for entry in end.log() {
        match *entry {
            LogEntry::Event(event) if event.kind == EventKind::LoseGame => circle.retain(|&it| Some(it) != event.actor),
            LogEntry::Turn(number, player) => {
                turns += 1;
                assert_eq!((number, player), (turns, circle[0]), "seed {}", setup.seed);
                circle.rotate_left(1);
            }
            _ => {}
        }
    }
}

/// Each is one card wherever it goes, and what is remembered of it only grows.
pub fn commanders_are_conserved(pool: &Pool, setup: &Setup) {
    let sides = Player::ALL.into_iter().zip(&setup.sides);
    let mut named: Vec<_> =
        sides.flat_map(|(owner, side)| side.commanders.iter().map(move |&it| (owner, Some(it)))).collect();
    named.sort();
    let mut before = Game::new(pool, setup).commanders().to_vec();
    play(pool, &logged(setup), |game, _| {
        let objects = every_object(game).into_iter().map(|entity| game.object(entity));
        let mut found: Vec<_> = objects.filter(|it| it.is_commander()).map(|it| (it.owner(), it.card())).collect();
        found.sort();
        [&mut found, &mut named].into_iter().for_each(|cards| cards.retain(|card| !game.has_lost(card.0)));
        assert_eq!(found, named, "{}", story(game, setup.seed));
        assert_eq!(game.commanders().len(), before.len());
        for (now, then) in game.commanders().iter().zip(&before) {
            let has_grown = now.casts >= then.casts && game.players().all(|it| now.damage_to(it) >= then.damage_to(it));
            assert!((now.owner, now.card) == (then.owner, then.card) && has_grown, "{}", story(game, setup.seed));
        }
        before = game.commanders().to_vec();
    });
}
