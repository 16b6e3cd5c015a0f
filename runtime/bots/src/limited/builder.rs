//! Builds the best 40-card deck from some cards: two colors, a third if it pays, a curve, and lands to fit.

use cardwright_engine::{CardId, Pool};
use cardwright_ir::{ManaType, ManaTypes, Types};

use super::outline::{Outline, pairs};
use super::{Drafter, Ratings};
use crate::deck::mana_made;
use crate::{Deck, Unbuildable};

/// 100.2b
const DECK_SIZE: usize = 40;
const SPELLS: usize = 23;
/// How many spells of each mana value a deck wants: up to 1, then 2 to 5, then 6 or more.
const CURVE: [usize; 6] = [3, 7, 6, 5, 3, 2];
/// How many noncreature spells it wants at most.
const NONCREATURES: usize = 9;
/// What each card beyond one of those counts loses in worth, times how far beyond it is.
const CROWDING: f32 = 0.012;
/// The worth of a place in the deck that no spell fills.
const GAP: f32 = -0.15;
/// What a third color costs the deck, what each land that makes it takes off that, and what each of its symbols costs.
const SPLASH: (f32, f32, f32) = (0.11, 0.03, 0.035);
/// The least that a card on trial is taken to be worth: enough to be played, and seldom enough to change the colors.
const ON_TRIAL: f32 = 0.03;

/// A deck for limited play. Its sideboard is the rest of its pool.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LimitedDeck {
    /// It has 40 cards.
    pub deck: Deck,
    /// Its main colors, without any that it only splashes.
    pub colors: ManaTypes,
}

/// Builds decks, with the pool's basic lands.
#[derive(Clone, Debug)]
pub struct Builder {
    basics: [Option<CardId>; 6],
}

#[derive(Clone, Copy)]
struct Candidate<'r> {
    card: CardId,
    outline: &'r Outline,
    worth: f32,
}

/// The spells of one choice of colors.
struct Build<'r> {
    main: ManaTypes,
    colors: ManaTypes,
    spells: Vec<Candidate<'r>>,
    strength: f32,
}

impl Builder {
    /// Finds the basic lands.
    pub fn new(pool: &Pool) -> Self {
        let mut basics = [None; 6];
        for card in pool.cards().filter(|&card| pool.card(card).faces[0].types == Types::BASIC | Types::LAND) {
            mana_made(pool.card(card)).types().for_each(|mana| _ = basics[mana as usize].get_or_insert(card));
        }
        Self { basics }
    }

    /// The best deck by some ratings. A card that they lack stays in the sideboard.
    pub fn build(&self, cards: &[CardId], ratings: &Ratings) -> Result<LimitedDeck, Unbuildable> {
        let candidate = |&card| ratings.get(card).map(|it| Candidate { card, outline: &it.outline, worth: it.worth });
        self.best_deck(cards, cards.iter().filter_map(candidate).collect())
    }

    /// The deck that a bot thinks best, with the first of some `trials` that it can play. One of three or more colors is
    /// favored enough to be splashed, since no pair would ever try it.
    pub(super) fn build_for(
        &self,
        drafter: &Drafter<'_>,
        cards: &[CardId],
        trials: &[CardId],
    ) -> Result<LimitedDeck, Unbuildable> {
        let candidate = |&card| {
            drafter.ratings.get(card).map(|it| Candidate { card, outline: &it.outline, worth: drafter.worth(card, it) })
        };
        let mut candidates: Vec<_> = cards.iter().filter_map(candidate).collect();
        let untried = self.best_deck(cards, candidates.clone())?;
        let needs_splash = |outline: &Outline| !outline.is_land && pairs().all(|pair| !outline.fits(pair));
        let can_play = |it: &Candidate<'_>| it.outline.fits(untried.colors) || needs_splash(it.outline);
        let mut places =
            trials.iter().filter_map(|&card| candidates.iter().position(|it| it.card == card && can_play(it)));
        match places.find(|&at| !untried.deck.cards.contains(&candidates[at].card)) {
            Some(at) => {
                let splash = if needs_splash(candidates[at].outline) { SPLASH.0 + SPLASH.2 } else { 0.0 };
                candidates[at].worth = candidates[at].worth.max(ON_TRIAL) + splash;
                self.best_deck(cards, candidates)
            }
            None => Ok(untried),
        }
    }

    fn best_deck(&self, cards: &[CardId], candidates: Vec<Candidate<'_>>) -> Result<LimitedDeck, Unbuildable> {
        let (lands, spells): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.outline.is_land);
        let best = |builds: &mut dyn Iterator<Item = (ManaTypes, ManaTypes)>| {
            let builds = builds.map(|(main, colors)| Build::new(&spells, &lands, main, colors));
            builds.max_by(|one, other| one.strength.total_cmp(&other.strength))
        };
        let first = best(&mut pairs().map(|pair| (pair, pair)));
        let main = first.as_ref().map_or(ManaTypes::empty(), |build| build.main);
        // Either of the two best colors may do better as the splash.
        let has_source = |mana: &ManaType| {
            self.basics[*mana as usize].is_some() || lands.iter().any(|it| it.outline.makes.contains(mana.set()))
        };
        let available: ManaTypes = ManaType::ALL.into_iter().filter(has_source).map(|mana| mana.set()).collect();
        let triples = available.types().map(|third| main | third.set());
        let splashes =
            triples.flat_map(|colors| pairs().filter(move |&it| colors.contains(it)).map(move |it| (it, colors)));
        let has_use = |colors: ManaTypes| {
            colors != main
                && spells.iter().any(|it| it.worth > SPLASH.2 && it.outline.fits(colors) && !it.outline.fits(main))
        };
        let splashes = splashes.filter(|it| has_use(it.1));
        // A small or many-colored set can leave no other way to fill a deck.
        let last_resort =
            (first.as_ref().is_none_or(|it| it.spells.len() < SPELLS)).then_some((main, main | available));
        let mut choices = splashes.chain(last_resort);
        let wider = best(&mut choices).filter(|it| first.as_ref().is_none_or(|first| it.strength > first.strength));
        let build = wider.or(first).filter(|build| !build.spells.is_empty()).ok_or(Unbuildable::NoSpells)?;

        let mut deck = Deck { cards: build.spells.iter().map(|it| it.card).collect(), ..Deck::default() };
        let colors = build.colors_used();
        deck.cards.extend(self.lands(&build, lands, DECK_SIZE - build.spells.len())?);
        deck.sideboard = cards.to_vec();
        for card in &deck.cards {
            if let Some(at) = deck.sideboard.iter().position(|it| it == card) {
                deck.sideboard.remove(at);
            }
        }
        let words: Vec<&str> = (colors & build.main).colors().words().collect();
        deck.name = if words.is_empty() { "colorless".to_owned() } else { words.join("-") };
        Ok(LimitedDeck { deck, colors: colors & build.main })
    }

    fn lands(&self, build: &Build<'_>, mut own: Vec<Candidate<'_>>, count: usize) -> Result<Vec<CardId>, Unbuildable> {
        let colors = Some(build.colors_used()).filter(|it| !it.is_empty()).unwrap_or(build.main);
        let made = |land: &Candidate<'_>| (land.outline.makes & colors).bits().count_ones();
        own.retain(|land| land.outline.fits(colors));
        own.iter_mut().for_each(|land| land.worth += [-0.01, 0.005, 0.02, 0.03][made(land).min(3) as usize]);
        own.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        let mut colorless = 0;
        own.retain(|land| {
            colorless += usize::from(made(land) == 0);
            land.worth > 0.0 && (made(land) > 0 || colorless <= 2)
        });
        own.truncate(count / 2);

        // The main colors get more even shares than their symbols have, so that the lesser one can be cast.
        let share = |mana: ManaType| {
            let symbols = build.symbols().filter(|symbol| *symbol == mana.set()).count();
            let sources = own.iter().filter(|land| land.outline.makes.contains(mana.set())).count();
            Some((self.basics[mana as usize]?, symbols + if build.main.contains(mana.set()) { 6 } else { 3 }, sources))
        };
        let mut shares: Vec<_> = colors.types().filter_map(share).collect();
        let mut lands: Vec<CardId> = own.iter().map(|land| land.card).collect();
        while lands.len() < count {
            let neediest = shares.iter_mut().max_by_key(|(_, weight, sources)| weight * 1000 / (2 * sources + 1));
            let (land, _, sources) = neediest.ok_or(Unbuildable::NoLands)?;
            lands.push(*land);
            *sources += 1;
        }
        Ok(lands)
    }
}

impl<'r> Build<'r> {
    fn new(spells: &[Candidate<'r>], lands: &[Candidate<'r>], main: ManaTypes, colors: ManaTypes) -> Self {
        let castable = |spell: &Candidate<'r>| {
            let symbols = spell.outline.symbols(main).or(spell.outline.symbols(colors))?;
            let splashed = symbols.iter().filter(|symbol| !symbol.intersects(main)).count();
            Some(Candidate { worth: spell.worth - SPLASH.2 * (splashed * splashed) as f32, ..*spell })
        };
        let mut open: Vec<_> = spells.iter().filter_map(castable).collect();
        let mut build = Self { main, colors, spells: Vec::new(), strength: 0.0 };
        let (mut rungs, mut noncreatures) = ([0; CURVE.len()], 0);
        while build.spells.len() < SPELLS {
            let rung = |spell: &Candidate<'_>| spell.outline.mana_value.clamp(1, CURVE.len()) - 1;
            let fitted = |spell: &Candidate<'_>| {
                let past_curve = (rungs[rung(spell)] + 1_usize).saturating_sub(CURVE[rung(spell)]);
                let past_spells =
                    if spell.outline.is_creature { 0 } else { (noncreatures + 1_usize).saturating_sub(NONCREATURES) };
                // There can hardly be too many cheap spells.
                let past_curve = past_curve as f32 * if rung(spell) < 3 { 0.3 } else { 1.0 };
                spell.worth - CROWDING * (past_curve + past_spells as f32)
            };
            let best = open.iter().map(fitted).enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
            let Some((position, worth)) = best else { break };
            let spell = open.swap_remove(position);
            rungs[rung(&spell)] += 1;
            noncreatures += usize::from(!spell.outline.is_creature);
            build.strength += worth.max(GAP);
            build.spells.push(spell);
        }
        build.strength += GAP * 2.0 * (SPELLS - build.spells.len()) as f32;
        for third in (colors - main).types() {
            let fixing = lands.iter().filter(|it| it.outline.makes.contains(third.set()) && it.outline.fits(colors));
            build.strength -= SPLASH.0 - SPLASH.1 * fixing.count().min(3) as f32;
        }
        build
    }

    fn symbols(&self) -> impl Iterator<Item = ManaTypes> {
        let costs = self.spells.iter().map(|it| it.outline.symbols(self.main).or(it.outline.symbols(self.colors)));
        costs
            .flatten()
            .flatten()
            .map(|&symbol| if symbol.intersects(self.main) { symbol & self.main } else { symbol & self.colors })
    }

    /// Those of its colors that some spell needs. Hybrid symbols need no more than one.
    fn colors_used(&self) -> ManaTypes {
        let needed: ManaTypes = self.symbols().filter(|symbol| symbol.bits().is_power_of_two()).collect();
        self.symbols().fold(needed, |used, symbol| match symbol.types().next() {
            Some(first) if !symbol.intersects(used) => used | first.set(),
            _ => used,
        })
    }
}
