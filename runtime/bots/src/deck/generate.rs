//! Builds decks from any cards, with a mana curve and lands to fit.

use cardwright_engine::{CardId, Pool};
use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, BASIC_LAND_TYPES, Card, ManaOutput, ManaRange, ManaType, ManaTypes, Pip, Types, newer_node,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Deck;

/// The percentage of the spells at each mana value: up to 1, then 2 to 5, then 6 or more.
const CURVE: [usize; 6] = [14, 26, 24, 18, 11, 7];
const LAND_PERCENT: usize = 40;
const CREATURE_PERCENT: usize = 60;
/// At most one land in this many is not basic.
const NONBASIC_SHARE: usize = 4;
const MAX_COPIES: usize = 4;
/// How many cards are tried for one place, so that the size of the pool does not change the cost of a deck.
const TRIES: usize = 400;

/// What kind of deck to build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// How many cards, lands included: 60 by default.
    pub size: usize,
    /// With none, about two are picked.
    pub colors: ManaTypes,
    /// Cards that it must hold, four of each. Their colors are added.
    pub include: Vec<CardId>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { size: 60, colors: ManaTypes::empty(), include: Vec::new() }
    }
}

/// No deck can be built as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unbuildable {
    /// The pool has no spell in the colors.
    #[error("no spell can be cast with the colors of this deck")]
    NoSpells,
    /// The pool has no basic land for them.
    #[error("there is no basic land to make mana with")]
    NoLands,
}

#[derive(Clone, Copy)]
struct Spell {
    card: CardId,
    rung: usize,
    is_creature: bool,
}

/// Some cards, sorted for picking.
#[derive(Default)]
struct Stock {
    spells: Vec<Spell>,
    lands: Vec<CardId>,
}

/// Builds decks. Making one reads every card; building a deck reads few.
pub struct Generator<'p> {
    pool: &'p Pool,
    /// The favoured cards, then the others.
    stocks: [Stock; 2],
    basics: [Option<CardId>; 6],
}

impl<'p> Generator<'p> {
    /// Builds from the `favoured` cards, and from the rest of the pool where those are too few.
    pub fn new(pool: &'p Pool, favoured: impl Fn(CardId) -> bool) -> Self {
        let mut generator = Self { pool, stocks: Default::default(), basics: [None; 6] };
        for card in pool.cards().filter(|&card| !pool.card(card).is_for_two) {
            let face = &pool.card(card).faces[0];
            let stock = &mut generator.stocks[usize::from(!favoured(card))];
            if face.types == Types::BASIC | Types::LAND {
                mana_made(pool.card(card))
                    .types()
                    .for_each(|mana| _ = generator.basics[mana as usize].get_or_insert(card));
            } else if face.types.contains(Types::LAND) {
                stock.lands.push(card);
            } else if let Some(cost) = &face.cost {
                let mana_value = cost.mana_value() as usize + 2 * usize::from(cost.x);
                let rung = mana_value.clamp(1, CURVE.len()) - 1;
                stock.spells.push(Spell { card, rung, is_creature: face.types.contains(Types::CREATURE) });
            }
        }
        generator
    }

    /// The same recipe and seed give the same deck.
    pub fn deck(&self, recipe: &Recipe, seed: u64) -> Result<Deck, Unbuildable> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let colors = self.pick_colors(recipe, rng);
        let included = recipe.include.iter().flat_map(|&card| [card; MAX_COPIES]).take(recipe.size);
        let (mut lands, mut cards): (Vec<_>, Vec<_>) =
            included.partition(|&card| self.pool.card(card).faces[0].types.contains(Types::LAND));
        let spell_count = recipe.size - lands.len().max(recipe.size * LAND_PERCENT / 100);
        self.add_spells(&mut cards, spell_count, colors, rng)?;
        self.add_lands(&mut lands, recipe.size - cards.len(), &cards, colors, rng)?;
        cards.append(&mut lands);
        let words: Vec<&str> = colors.colors().words().collect();
        let name = if words.is_empty() { "colorless".to_owned() } else { words.join("-") };
        Ok(Deck { name: format!("Generated {name}"), cards, ..Deck::default() })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn pips(&self, card: CardId) -> impl Iterator<Item = ManaTypes> + use<'p> {
        let pips = self.pool.card(card).faces[0].cost.iter().flat_map(|cost| &cost.pips);
        pips.filter_map(|pip| match *pip {
            Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => Some(types),
            Pip::Snow => None,
            _ => newer_node(),
        })
    }

    /// Takes the colors of cards picked at random, so that a set's colors come up as often as it has them.
    fn pick_colors(&self, recipe: &Recipe, rng: &mut Xoshiro256PlusPlus) -> ManaTypes {
        let with = |colors: ManaTypes, card| {
            self.pips(card).fold(colors, |colors, pip| if pip.intersects(colors) { colors } else { colors | pip })
        };
        let included = recipe.include.iter();
        let mut colors =
            included.fold(recipe.colors, |colors, &card| with(colors | mana_used(self.pool.card(card)), card));
        let spells = self.stocks.iter().map(|stock| &stock.spells).find(|spells| !spells.is_empty());
        for _ in 0..if recipe.colors.is_empty() { 8 } else { 0 } {
            if colors.bits().count_ones() < 2
                && let Some(spell) = spells.and_then(|spells| spells.choose(rng))
            {
                colors = with(colors, spell.card);
            }
        }
        colors
    }

    fn add_spells(
        &self,
        cards: &mut Vec<CardId>,
        count: usize,
        colors: ManaTypes,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<(), Unbuildable> {
        let mut rungs = [0; CURVE.len()];
        let mut creatures = 0;
        while cards.len() < count {
            let wants_creature = creatures * 100 <= cards.len() * CREATURE_PERCENT;
            let room = |spell: &Spell| (count * CURVE[spell.rung]).div_ceil(100).saturating_sub(rungs[spell.rung]);
            let held = |spell: &Spell| cards.iter().filter(|&&card| card == spell.card).count();
            // The lower, the better: what matters most is the limit on copies, then the curve.
            let misfit =
                |spell: &Spell| (held(spell) >= MAX_COPIES, room(spell) == 0, spell.is_creature != wants_creature);
            let mut offers = Vec::new();
            for stock in &self.stocks {
                if offers.iter().all(|spell| misfit(spell).0) {
                    let start = rng.random_range(0..stock.spells.len().max(1));
                    let tried = (0..TRIES).filter_map(|_| stock.spells.choose(rng));
                    let castable = |spell: &&Spell| self.pips(spell.card).all(|pip| pip.intersects(colors));
                    let lucky = tried.filter(castable).find(|spell| misfit(spell) == (false, false, false));
                    let in_turn = stock.spells[start..].iter().chain(&stock.spells[..start]);
                    offers.extend(lucky.or_else(|| in_turn.filter(castable).min_by_key(|spell| misfit(spell))));
                }
            }
            let spell: Spell = offers.into_iter().min_by_key(misfit).ok_or(Unbuildable::NoSpells)?;
            let most = MAX_COPIES.saturating_sub(held(&spell)).min(room(&spell)).min(count - cards.len());
            let copies = rng.random_range(2..=MAX_COPIES).min(most).max(1);
            cards.extend(std::iter::repeat_n(spell.card, copies));
            rungs[spell.rung] += copies;
            creatures += if spell.is_creature { copies } else { 0 };
        }
        Ok(())
    }

    fn add_lands(
        &self,
        lands: &mut Vec<CardId>,
        count: usize,
        spells: &[CardId],
        colors: ManaTypes,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<(), Unbuildable> {
        for &land in self.stocks[0].lands.sample(rng, TRIES / 10) {
            if lands.len() + 2 > count / NONBASIC_SHARE {
                break;
            }
            let card = self.pool.card(land);
            let makes_colors = |made: ManaTypes| colors.contains(made & ManaTypes::ANY_COLOR) || made.contains(colors);
            let fits = makes_colors(mana_made(card)) && (colors | ManaTypes::COLORLESS).contains(mana_used(card));
            if fits && !lands.contains(&land) {
                lands.extend([land; 2]);
            }
        }
        let available = |colors: ManaTypes| colors.types().filter_map(|mana| Some((mana, self.basics[mana as usize]?)));
        let colors = if available(colors).next().is_some() { colors } else { ManaTypes::all() };
        let symbols =
            |mana: ManaType| spells.iter().flat_map(|&it| self.pips(it)).filter(move |it| it.contains(mana.set()));
        // Each color's share is a little more even than that of its symbols, so that the lesser one can be cast.
        let mut shares: Vec<_> = available(colors).map(|(mana, land)| (land, symbols(mana).count() + 4, 0)).collect();
        shares.shuffle(rng);
        while lands.len() < count {
            let neediest = shares.iter_mut().max_by_key(|(_, weight, given)| weight * 1000 / (2 * given + 1));
            let (land, _, given) = neediest.ok_or(Unbuildable::NoLands)?;
            lands.push(*land);
            *given += 1;
        }
        Ok(())
    }
}

/// The types of mana that a card says it adds, or adds by its land types.
pub fn mana_made(card: &Card) -> ManaTypes {
    let subtypes = &card.faces[0].subtypes;
    let innate = BASIC_LAND_TYPES.iter().filter(|(name, _)| subtypes.iter().any(|it| it.as_str() == *name));
    let abilities = card.abilities.iter().map(|ability| mana_added(Node::Ability(ability)));
    innate.map(|(_, mana)| mana.set()).chain(abilities).collect()
}

/// The types of mana that part of a script could add.
#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn mana_added(node: Node<'_>) -> ManaTypes {
    let mut added = ManaTypes::empty();
    node.walk(&mut |node| {
        if let Node::Action(Action::AddMana { output, .. }) = node {
            added |= match output {
                ManaOutput::Exactly(types) => types.iter().map(|mana| mana.set()).collect(),
                ManaOutput::OneOf(ManaRange::Types(types)) | ManaOutput::Mixed(ManaRange::Types(types)) => *types,
                ManaOutput::OneOf(_) | ManaOutput::Mixed(_) => ManaTypes::ANY_COLOR,
                _ => newer_node(),
            };
        }
    });
    added
}

/// The types of mana in the costs of a card's abilities.
pub(crate) fn mana_used(card: &Card) -> ManaTypes {
    let mut used = ManaTypes::empty();
    for ability in &card.abilities {
        Node::Ability(ability).walk(&mut |node| {
            if let Node::Cost(cost) = node {
                used |= ManaTypes::of_colors(cost.mana.colors());
            }
        });
    }
    used
}
