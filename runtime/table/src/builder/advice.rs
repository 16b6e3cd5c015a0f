//! Builds a deck for a person, or the part of it that they have left.

use std::hash::{BuildHasher, RandomState};

use cardwright_bots::{Builder, Generator, Ratings, Recipe, copies_allowed, mana_made};
use cardwright_engine::{CardId, Pool, Variant};
use cardwright_ir::{Card, Colors, ManaType, ManaTypes, Pip, Types};

use super::deck::cards_of;
use super::{Copies, DeckBuilder, Supply, WorkingDeck, copies_of, sentence};

/// A deck with this share of lands, in percent, is taken to have all its spells.
const MOST_LANDS: u32 = 48;
/// Any other gets this share, as 17 is of 40.
const USUAL_LANDS: u32 = 42;
/// And any gets at least this share, though it then has more cards than it needs.
pub(super) const FEWEST_LANDS: u32 = 33;
/// The places that are left for lands when a deck of 60 is filled, and one of 100.
const LANDS: (u32, u32) = (24, 38);

impl<'a> DeckBuilder<'a> {
    /// The deck with new basic lands, shared out by its spells' mana symbols and by what its other lands make.
    pub(super) fn with_lands(&self, mut deck: WorkingDeck) -> Result<WorkingDeck, String> {
        deck.main.retain(|name, _| self.cards.basics().all(|(_, basic)| basic != name));
        let cards = self.playing(&deck);
        let (lands, spells): (Vec<&Card>, Vec<&Card>) = cards.into_iter().partition(|card| is_land(card));
        if spells.is_empty() {
            return Err("Put some spells in the deck first: the lands are chosen to fit them.".to_owned());
        }
        let (size, spell_count) = (self.size_for(&deck), deck.size() - lands.len() as u32);
        let wanted = match size.saturating_sub(spell_count) {
            room if room * 100 > size * MOST_LANDS => (size * USUAL_LANDS).div_ceil(100),
            room if room * 100 >= size * FEWEST_LANDS || deck.rules == Variant::Commander => room,
            _ => (spell_count * USUAL_LANDS).div_ceil(100 - USUAL_LANDS),
        };
        let (colors, symbols) = needs(&spells);
        // A deck of colorless spells can take any land that its commander allows.
        let allowed =
            self.identity(&deck).map_or(ManaTypes::all(), |it| ManaTypes::of_colors(it) | ManaTypes::COLORLESS);
        let usable = |colors: ManaTypes| self.cards.basics().filter(move |it| (colors & allowed).contains(it.0.set()));
        let mut basics: Vec<_> = usable(colors).collect();
        if basics.is_empty() {
            basics.extend(usable(ManaTypes::all()).last().or(self.cards.basics().next()));
        }
        // Shares are more even than the symbols are, so that the lesser color can be cast. A splash needs little.
        let share = |(mana, name): (ManaType, &'a str)| {
            let count = symbols.iter().filter(|symbol| symbol.contains(mana.set())).count();
            (name, count + count.min(6) + 1, lands.iter().filter(|land| mana_made(land).contains(mana.set())).count())
        };
        let mut shares: Vec<_> = basics.into_iter().map(share).collect();
        for _ in lands.len()..wanted as usize {
            let neediest = shares.iter_mut().max_by_key(|(_, weight, sources)| weight * 1000 / (2 * sources + 1));
            let (name, _, sources) = neediest.ok_or("There is no basic land to make mana with.")?;
            *deck.main.entry((*name).to_owned()).or_default() += 1;
            *sources += 1;
        }
        Ok(deck)
    }

    /// The deck that a bot would build of the owned cards. Of any cards, it is this deck with its gaps filled.
    ///
    /// # Errors
    ///
    /// When there are no cards to do it with.
    pub fn complete(&self, mut deck: WorkingDeck) -> Result<WorkingDeck, String> {
        if let Supply::Owned(owned) = self.supply {
            let names = owned.keys().map(String::as_str).chain(self.cards.basics().map(|(_, name)| name));
            let pool = self.link(names.filter_map(|name| self.cards.find(name)))?;
            let ratings =
                Ratings::read(&pool, &Vec::from_iter(pool.cards().filter(|&it| !pool.card(it).is_basic_land())));
            let built = Builder::new(&pool).build(&cards_of(owned, &pool), &ratings);
            deck.main = copies_of(&built.map_err(|it| sentence(&it.to_string()))?.deck.cards, &pool);
            return Ok(deck);
        }
        let pool = self.link(self.cards.entries())?;
        let is_own = |card| self.cards.find(pool.card(card).name.as_str()).is_some_and(|it| self.cards.is_own(it));
        let (offers, lands) = match deck.rules {
            Variant::Commander => (self.best_for_commander(&deck, &pool, is_own)?, LANDS.1),
            _ => (self.generated(&deck, &pool, is_own)?, LANDS.0),
        };
        let playing = self.playing(&deck);
        let held = playing.iter().filter(|card| is_land(card)).count() as u32;
        let nonbasic = playing.iter().filter(|card| is_land(card) && !card.is_basic_land()).count() as u32;
        let mut room = self.size_for(&deck).saturating_sub(deck.size() - held + lands.max(nonbasic));
        for card in offers.into_iter().map(|card| pool.card(card)).filter(|card| !is_land(card)) {
            let copies: u32 = deck.entries().filter(|it| it.0 == card.name.as_str()).map(|it| it.1).sum();
            if room > 0 && copies < copies_allowed(card, deck.rules) {
                *deck.main.entry(card.name.to_string()).or_default() += 1;
                room -= 1;
            }
        }
        self.with_lands(deck)
    }

    /// The cards of a few random decks in this one's colors, since it may have some of the first one's already.
    fn generated(
        &self,
        deck: &WorkingDeck,
        pool: &Pool,
        is_own: impl Fn(CardId) -> bool,
    ) -> Result<Vec<CardId>, String> {
        let has_own = self.cards.set_name().is_some();
        let generator = Generator::new(pool, |card| !has_own || is_own(card));
        let (mut recipe, mut cards) = (Recipe::default(), Vec::new());
        recipe.colors = needs(&self.playing(deck)).0;
        for _ in 0..3 {
            let made =
                generator.deck(&recipe, RandomState::new().hash_one(())).map_err(|it| sentence(&it.to_string()))?;
            if recipe.colors.is_empty() {
                recipe.colors = needs(&Vec::from_iter(made.cards.iter().map(|&card| pool.card(card)))).0;
            }
            cards.extend(made.cards);
        }
        Ok(cards)
    }

    /// The cards within the commanders' colors: the user's own first, and then the best as the bots read them.
    fn best_for_commander(
        &self,
        deck: &WorkingDeck,
        pool: &Pool,
        is_own: impl Fn(CardId) -> bool,
    ) -> Result<Vec<CardId>, String> {
        let identity = self.identity(deck).ok_or("Choose a commander first: the deck is built in its colors.")?;
        let fits = |card: &Card| identity.contains(card.color_identity()) && !card.is_for_two;
        let mut cards: Vec<CardId> = pool.cards().filter(|&card| fits(pool.card(card))).collect();
        let ratings = Ratings::read(pool, &cards);
        let worth = |card| (ratings.worth(card).unwrap_or_default() * 1e6) as i64;
        cards.sort_by_cached_key(|&card| (!is_own(card), -worth(card)));
        Ok(cards)
    }

    fn identity(&self, deck: &WorkingDeck) -> Option<Colors> {
        let commanders = deck.commanders.keys().filter_map(|name| self.card(name));
        commanders.map(Card::color_identity).reduce(|one, other| one | other)
    }

    /// Each playable card of a deck and of its commanders, once for each copy.
    pub(super) fn playing(&self, deck: &WorkingDeck) -> Vec<&'a Card> {
        let cards = |copies: &Copies| -> Vec<&'a Card> {
            let known = copies.iter().filter_map(|(name, &count)| Some((self.card(name)?, count as usize)));
            known.flat_map(|(card, count)| std::iter::repeat_n(card, count)).collect()
        };
        [cards(&deck.commanders), cards(&deck.main)].concat()
    }
}

pub(super) fn is_land(card: &Card) -> bool {
    card.faces[0].types.contains(Types::LAND)
}

/// The types of mana that some spells need, and their colored symbols. A hybrid symbol needs only one of its types.
fn needs(spells: &[&Card]) -> (ManaTypes, Vec<ManaTypes>) {
    let pips = spells.iter().flat_map(|card| &card.faces[0].cost).flat_map(|cost| &cost.pips);
    let symbols: Vec<ManaTypes> =
        pips.filter_map(|pip| if let Pip::Mana(types) = pip { Some(*types) } else { None }).collect();
    let needed: ManaTypes = symbols.iter().copied().filter(|symbol| symbol.bits().is_power_of_two()).collect();
    let colors = symbols.iter().fold(needed, |colors, symbol| match symbol.types().next() {
        Some(first) if !symbol.intersects(colors) => colors | first.set(),
        _ => colors,
    });
    (colors, symbols)
}
