//! No player is shown a card that is hidden from them.
//!
//! Two laws hold what a player is shown to what the game says that they know. The third holds that to the rules.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_engine::{CardId, Choice, Entity, Game, LogEntry, Player, Pool, Purpose, Quality, Setup, Wording};
use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, Action, Destination, Effect, EventKind, Static, Zones};

use super::games::{dealt_cards, every_object, logged, play, story};

/// The prompt and the options, which only the decider is shown.
fn question(game: &Game<'_>, viewer: Player) -> Vec<String> {
    let Some(decision) = game.decision().filter(|it| it.player == viewer) else { return Vec::new() };
    // Any card can be named.
    let Wording { text, labels, marks, cards, .. } = game.wording();
    let options = decision.options.iter().zip(labels).filter(|it| !matches!(it.0, Choice::Quality(Quality::Name(_))));
    let shown = cards.into_iter().map(|card| game.name(card));
    let labels = options.flat_map(|(&option, label)| [game.describe(option, Some(viewer)), format!("{label:?}")]);
    labels.chain(shown).chain([text, format!("{marks:?}")]).collect()
}

fn lines(game: &Game<'_>, viewer: Player, from: usize) -> Vec<String> {
    let log = game.log();
    let both = |at: usize| [game.narrate(&log[at], Some(viewer)), game.narrate_next(&log[at..], Some(viewer)).0];
    (from..log.len()).flat_map(both).flatten().collect()
}

/// If anything that a player is shown told of the unknown cards, dealing them again would change it.
pub fn what_is_shown_does_not_depend_on_unknown_cards(pool: &Pool, setup: &Setup) {
    let mut told = 0;
    play(pool, &logged(setup), |game, made| {
        let decider = game.decision().expect("the game goes on").player;
        let is_due = |viewer: &Player| *viewer == decider && made % 5 == 0 || made % 29 == viewer.index();
        for viewer in game.players().filter(is_due) {
            let mut other = game.clone();
            other.redeal(viewer, made as u64);
            let words = |game: &Game<'_>| (question(game, viewer), lines(game, viewer, told));
            assert_eq!(words(&other), words(game), "{viewer} in {}", story(game, setup.seed));
            assert!(other.view(viewer) == game.view(viewer), "{viewer}'s view in {}", story(game, setup.seed));
        }
        told = game.log().len();
    });
}

/// The cards of a game whose names could come up in no other way: in another card, or as a word of a sentence.
fn telltale_names<'p>(pool: &'p Pool, setup: &Setup) -> BTreeMap<CardId, &'p str> {
    let cards: BTreeSet<CardId> = dealt_cards(setup).into_iter().map(|card| card.1).collect();
    let words = |card: CardId| {
        pool.card(card).faces.iter().chain(&pool.card(card).tokens).flat_map(|it| [it.name.as_str(), &it.text])
    };
    let names = cards.iter().map(|&card| (card, pool.card(card).faces[0].name.as_str()));
    let is_telltale = |&(card, name): &(CardId, &str)| {
        name.contains(' ') && cards.iter().all(|&other| other == card || words(other).all(|it| !it.contains(name)))
    };
    names.filter(is_telltale).collect()
}

/// No view, prompt, option or line of the log names a card of which its reader has never known a copy.
pub fn nothing_names_an_unknown_card(pool: &Pool, setup: &Setup) {
    let mut secrets = vec![telltale_names(pool, setup); setup.sides.len()];
    let mut told = 0;
    play(pool, &logged(setup), |game, made| {
        let (mut objects, mut published) = (every_object(game), Vec::new());
        for entry in game.log().iter().skip(told) {
            match *entry {
                LogEntry::Event(event) if event.kind == EventKind::Reveal => published.extend(event.subject),
                LogEntry::Event(event) => objects.extend([event.subject, event.result].into_iter().flatten()),
                LogEntry::Chose(_, Choice::Quality(Quality::Name(name))) => {
                    secrets.iter_mut().for_each(|it| it.retain(|_, secret| *secret != pool.spelling(name)));
                }
                _ => {}
            }
        }
        for (viewer, secrets) in game.players().zip(&mut secrets) {
            let known = objects.iter().filter(|&&it| game.knows(viewer, it)).chain(&published);
            let commanders = game.commanders().iter().map(|it| it.card);
            known.filter_map(|&it| game.object(it).card()).chain(commanders).for_each(|card| _ = secrets.remove(&card));
            let mut shown = [question(game, viewer), lines(game, viewer, told)].concat();
            if made % 29 == viewer.index() {
                shown.push(serde_json::to_string(&game.view(viewer)).expect("a view can be serialised"));
            }
            let shown = shown.join("\n");
            let leak = secrets.values().find(|&name| shown.contains(name));
            assert_eq!(leak, None, "{viewer} is told it in {}", story(game, setup.seed));
        }
        told = game.log().len();
    });
}

/// The cards that can show a card to a player, or put a seen card into a hidden zone.
pub fn could_show_cards(pool: &Pool, card: CardId) -> bool {
    let shows = |node| match node {
        Node::Action(Action::Look { .. } | Action::Reveal(_) | Action::Counter { to: Some(_), .. }) => true,
        Node::Action(Action::Move { to, .. }) => matches!(to, Destination::Hand | Destination::Library { .. }),
        Node::Action(Action::ControlPlayers { .. }) => true,
        Node::Static(Static::Show { .. }) | Node::Effect(Effect::Choose { .. }) | Node::Alteration(_) => true,
        _ => false,
    };
    let is_used_from_hand = |ability: &Ability| ability.zones == Zones::HAND;
    pool.card(card).abilities.iter().any(|ability| Node::Ability(ability).contains(shows) || is_used_from_hand(ability))
}

/// For a set-up with no card that [`could_show_cards`].
pub fn hidden_cards_stay_hidden(pool: &Pool, setup: &Setup) {
    let mut setup = logged(setup);
    setup.mulligans = false;
    play(pool, &setup, |game, made| {
        let is_midway = game.decision().is_some_and(|it| it.purpose != Purpose::Priority);
        for viewer in game.players().filter(|it| is_midway || made % setup.sides.len() == it.index()) {
            let view = game.view(viewer);
            for seat in &view.players {
                let is_as_it_should_be = match seat.player == viewer {
                    true => seat.hand.iter().all(|card| card.card.is_some()),
                    false => {
                        seat.hand.iter().all(|it| it.card.is_none() && it.id.is_none()) && seat.sideboard.is_empty()
                    }
                };
                assert!(is_as_it_should_be && seat.known_library.is_empty(), "{}", story(game, setup.seed));
            }
            // A card that is cast from the command zone is seen to go.
            let is_secret = |it: Entity| {
                ![game.object(it).owner(), game.object(it).controller()].contains(&viewer)
                    && !game.object(it).is_commander()
            };
            let face_down = view.battlefield.iter().chain(&view.stack).filter(|it| it.is_face_down);
            for object in face_down.filter(|it| it.id.is_some_and(is_secret)) {
                let is_blank = object.underside.is_none() && object.card.as_ref().is_some_and(|it| it.name.is_empty());
                assert!(is_blank, "{viewer} sees a face-down card: {}", story(game, setup.seed));
            }
        }
    });
}
