//! Short random games that are arranged so that every card of a pool gets played, and its abilities used.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_bots::{Bot, BotKind};
use cardwright_engine::{AbilityId, CardId, Choice, Game, LogEntry, Pool, Setup};
use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Action, BASIC_LAND_TYPES, EventKind, Name, Types, Zone};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

/// How many of the cards that are still wanted go into one game.
const CAST_SIZE: usize = 8;
const TURNS: u32 = 8;
const MAX_DECISIONS: usize = 500;

/// Playing a card, or using one of its abilities.
type Deed = (CardId, Option<u16>);

/// What no game got to.
pub struct Missed {
    pub cards: Vec<String>,
    /// The card of each.
    pub abilities: Vec<String>,
    pub abilities_in_all: usize,
}

/// The cards that a game's own are given to work on.
struct Props<'p> {
    pool: &'p Pool,
    all: Vec<CardId>,
    lands: [CardId; 5],
    /// Permanents that stay on the battlefield when they are put there alone.
    permanents: Vec<CardId>,
    by_subtype: BTreeMap<&'p Name, Vec<CardId>>,
}

/// Each round deals the cards that still have something to do into new games.
pub fn rehearse(pool: &Pool, cards: &[CardId], rounds: u64) -> Missed {
    let props = Props::new(pool);
    let mut wanted: BTreeSet<Deed> = cards.iter().flat_map(|&card| deeds(pool, card)).collect();
    let abilities_in_all = wanted.len() - cards.len();
    for round in 0..rounds {
        let mut cards: Vec<CardId> = wanted.iter().map(|deed| deed.0).collect();
        cards.dedup();
        cards.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(round));
        let games = cards.par_chunks(CAST_SIZE).enumerate();
        let done: BTreeSet<Deed> =
            games.flat_map_iter(|(at, cast)| props.play(cast, round << 32 | at as u64)).collect();
        wanted = &wanted - &done;
    }
    let names = |of_abilities| {
        let deeds = wanted.iter().filter(|deed| deed.1.is_some() == of_abilities);
        deeds.map(|deed| pool.card(deed.0).name.to_string()).collect()
    };
    Missed { cards: names(false), abilities: names(true), abilities_in_all }
}

/// Abilities that add mana are left out, for they leave no trace on the stack.
fn deeds(pool: &Pool, id: CardId) -> impl Iterator<Item = Deed> {
    let card = pool.card(id);
    let printed = card.faces.iter().flat_map(|face| &face.abilities).map(|index| index.0);
    let usable = printed.filter(|&index| {
        let ability = &card.abilities[usize::from(index)];
        matches!(ability.kind, AbilityKind::Activated(_) | AbilityKind::Triggered { .. })
            && !Node::Ability(ability).contains(|node| matches!(node, Node::Action(Action::AddMana { .. })))
    });
    usable.map(Some).chain([None]).map(move |ability| (id, ability))
}

impl<'p> Props<'p> {
    fn new(pool: &'p Pool) -> Self {
        let lands = BASIC_LAND_TYPES.map(|(name, _)| pool.find(name).expect("the basic lands are bundled"));
        let (mut permanents, mut by_subtype) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for id in pool.cards() {
            let (card, face) = (pool.card(id), &pool.card(id).faces[0]);
            if face.types.intersects(Types::PERMANENT) && card.abilities.len() <= 1 {
                permanents.push(id);
                face.subtypes.iter().for_each(|subtype| by_subtype.entry(subtype).or_default().push(id));
            }
        }
        Self { pool, all: pool.cards().collect(), lands, permanents, by_subtype }
    }

    /// A permanent of each subtype that a card names: a Goblin for "sacrifice a Goblin".
    fn partners(&self, card: CardId, rng: &mut Xoshiro256PlusPlus) -> Vec<CardId> {
        let mut partners = Vec::new();
        for ability in &self.pool.card(card).abilities {
            Node::Ability(ability).walk(&mut |node| {
                if let Node::Name(name) = node {
                    partners.extend(self.by_subtype.get(name).and_then(|cards| cards.choose(rng)));
                }
            });
        }
        partners.truncate(3);
        partners
    }

    fn setup(&self, cast: &[CardId], seed: u64) -> Setup {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut setup = Setup::default();
        (setup.seed, setup.settings.max_turns, setup.settings.keep_log) = (seed, TURNS, true);
        for (side, cast) in setup.sides.iter_mut().zip(cast.chunks(cast.len().div_ceil(2)).cycle()) {
            let partners: Vec<CardId> = cast.iter().flat_map(|&card| self.partners(card, rng)).collect();
            let permanents = self.permanents.sample(rng, 4).chain(&partners).copied();
            side.battlefield = self.lands.repeat(4).into_iter().chain(permanents).map(Into::into).collect();
            side.hand = [cast, cast, &self.lands[..1]].concat();
            side.graveyard = self.all.sample(rng, 7).chain(&partners).chain(cast).copied().collect();
            side.library = self.all.sample(rng, 20).chain(&self.lands).copied().collect();
        }
        setup
    }

    fn play(&self, cast: &[CardId], seed: u64) -> Vec<Deed> {
        let mut game = Game::new(self.pool, &self.setup(cast, seed));
        let (mut bot, mut used) = (Bot::new(BotKind::Random, seed), Vec::<AbilityId>::new());
        for _ in 0..MAX_DECISIONS {
            let Some(choice) = bot.choose(&game) else { break };
            // Otherwise a card with cycling is nearly always cycled before the first main phase.
            if let Choice::Activate { source, .. } = choice
                && game.object(source).zone() == Some(Zone::Hand)
                && game.turn() <= 2
            {
                continue;
            }
            game.answer(choice).expect("an option is accepted");
            // A special action is in no log.
            if let Choice::Activate { ability, .. } = choice
                && game.taken_back(choice).is_none()
            {
                used.push(ability);
            }
        }
        let played = game.log().iter().filter_map(|entry| match *entry {
            LogEntry::Stacked(entity, _) => Some(game.object(entity)),
            LogEntry::Event(event) if event.kind == EventKind::PlayLand => Some(game.object(event.subject?)),
            _ => None,
        });
        used.extend(played.clone().filter_map(|object| Some(object.as_ability()?.1)));
        let abilities =
            used.into_iter().filter_map(|it| self.pool.origin(it)).map(|(card, index)| (card, Some(index.0)));
        played.filter_map(|object| Some((object.card()?, None))).chain(abilities).collect()
    }
}
