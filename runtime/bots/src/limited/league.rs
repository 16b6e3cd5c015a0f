//! Plays a set as it is opened or drafted, and learns from each batch of games before the next is drafted.

use std::collections::BTreeMap;

use cardwright_engine::{CardId, Game, Outcome, Player, Pool, Setup, Variant};
use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Filter, ManaTypes, Procedure, Zones};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Boosters, Builder, ColorRecord, DRAFT_BOOSTERS, DRAFT_SEATS, Draft, Drafter, LimitedCard, LimitedDeck,
    LimitedStudy, Ratings, SEALED_BOOSTERS,
};
use crate::sim::{Alarm, TURNS_FOR_EACH_SEAT, Tally, play_noting, seeds};
use crate::{Bot, BotKind, Run, Spectator, Unbuildable};

/// Each deck of a table plays one game, since new decks tell more than the same ones again, and cost next to nothing.
const GAMES_AT_A_TABLE: u64 = DRAFT_SEATS as u64 / 2;
/// The fewest tables between two lessons. Later there are more, so that threads seldom wait for one another.
const FIRST_BATCH: u64 = 32;
/// A card is put on trial while it has fewer games than the average card, divided by this.
const NEGLECT: u64 = 2;

/// How players come by their cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// Each opens six boosters.
    Sealed,
    /// Eight pass three boosters each.
    Draft,
}

impl Event {
    /// How many packs each player opens.
    pub fn boosters(self) -> usize {
        match self {
            Self::Sealed => SEALED_BOOSTERS,
            Self::Draft => DRAFT_BOOSTERS,
        }
    }
}

/// An endless series of tables of eight bots.
#[non_exhaustive]
pub struct League<'p> {
    /// What reports call the set.
    pub name: String,
    /// The unfinished cards that its packs lack, for reports.
    pub left_out: Vec<String>,
    /// The cards, with basic lands among them.
    pub pool: &'p Pool,
    /// What is opened.
    pub boosters: Boosters,
    /// How the decks come about.
    pub event: Event,
    /// What plays every deck.
    pub bot: BotKind,
    /// It decides all that is left to chance.
    pub seed: u64,
}

/// What the tables of one batch share.
struct Round<'a> {
    /// How many the whole study has.
    games: u64,
    ratings: &'a Ratings,
    /// A card with fewer games than this is put on trial.
    quota: u64,
    builder: &'a Builder,
}

/// What one table came to.
#[derive(Default)]
struct Results {
    tally: Tally,
    /// What the first and the second player of each won game drew, and whether the first won.
    lessons: Vec<([Vec<CardId>; 2], bool)>,
    /// Each deck's colors, and whether it won.
    decks: Vec<(ManaTypes, bool)>,
    /// Each card that was opened and, in a draft, which pick of its pack it was.
    picks: Vec<(CardId, usize)>,
}

impl<'p> League<'p> {
    /// A league of `greedy` bots.
    pub fn new(pool: &'p Pool, boosters: Boosters, event: Event, seed: u64) -> Self {
        Self { name: String::new(), left_out: Vec::new(), pool, boosters, event, bot: BotKind::Greedy, seed }
    }

    /// Plays its first games, on rayon's present pool. The result is the same on any number of threads.
    pub fn play(&self, games: u64, spectator: &impl Spectator) -> Result<LimitedStudy, Unbuildable> {
        let (cards, builder) = (self.boosters.cards(), Builder::new(self.pool));
        let mut ratings = Ratings::read(self.pool, &cards);
        let (mut tally, mut colors, mut picks) = (Tally::default(), BTreeMap::new(), BTreeMap::new());
        let (mut done, tables) = (0, games.div_ceil(GAMES_AT_A_TABLE));
        while done < tables {
            let batch = done..(done + (done / 8).clamp(FIRST_BATCH, 16 * FIRST_BATCH)).min(tables);
            done = batch.end;
            let quota = ratings.mean_games() / NEGLECT;
            let round = Round { games, ratings: &ratings, quota, builder: &builder };
            let bots = || [0; 2].map(|seed| Bot::new(self.bot, seed));
            let play = |bots: &mut _, table| self.play_table(table, &round, bots, spectator);
            for results in batch.into_par_iter().map_init(bots, play).collect::<Result<Vec<_>, _>>()? {
                tally = tally.plus(results.tally);
                results.lessons.iter().for_each(|([first, second], won)| ratings.learn([first, second], *won));
                for (own, has_won) in results.decks {
                    let (games, wins) = colors.entry(own.bits()).or_insert((0, 0));
                    (*games, *wins) = (*games + 1, *wins + u64::from(has_won));
                }
                for (card, pick) in results.picks {
                    let (opened, total) = picks.entry(card).or_insert((0, 0));
                    (*opened, *total) = (*opened + 1, *total + pick as u64);
                }
            }
            ratings.center();
        }
        let card = |&card: &CardId| {
            let ((opened, picks), printed) = (picks.get(&card).copied().unwrap_or_default(), self.pool.card(card));
            let colors = letters(ManaTypes::of_colors(printed.faces[0].colors));
            let (record, evidence) = (tally.record(self.pool, 0, card), ratings.evidence(card));
            LimitedCard { record, rarity: printed.rarity(), colors, opened, picks, evidence }
        };
        let color =
            |(bits, (games, wins))| ColorRecord { colors: letters(ManaTypes::from_bits_retain(bits)), games, wins };
        let mut colors: Vec<_> = colors.into_iter().map(color).collect();
        colors.sort_by(|one, other| one.colors.cmp(&other.colors));
        Ok(LimitedStudy {
            limited: self.event,
            set: self.name.clone(),
            booster: self.boosters.layout(),
            left_out: self.left_out.clone(),
            bot: self.bot,
            games,
            draws: games - tally.wins(),
            turns: tally.turns(),
            first_player_wins: tally.first_player_wins,
            cut_short: tally.cut_short,
            runs: vec![Run { seed: self.seed, start: 0, games }],
            cards: cards.iter().map(card).collect(),
            colors,
            lengths: tally.lengths,
        })
    }

    fn play_table(
        &self,
        table: u64,
        &Round { games, ratings, quota, builder }: &Round<'_>,
        bots: &mut [Bot; 2],
        spectator: &impl Spectator,
    ) -> Result<Results, Unbuildable> {
        let (seeds, mut results) = (&mut seeds(self.seed, table), Results::default());
        let drafters: Vec<_> = (0..DRAFT_SEATS).map(|_| Drafter::exploring(ratings, seeds.next_u64())).collect();
        let pools = self.pools(&drafters, seeds.next_u64(), &mut results.picks);
        let build = |(drafter, cards): (&Drafter<'_>, &Vec<CardId>)| {
            let neglected = |card: &CardId| ratings.get(*card).is_some_and(|it| it.games < quota);
            let mut trials: Vec<_> = cards.iter().copied().filter(neglected).collect();
            trials.shuffle(&mut SplitMix64::seed_from_u64(seeds.next_u64()));
            builder.build_for(drafter, cards, &trials)
        };
        let mut decks = drafters.iter().zip(&pools).map(build).collect::<Result<Vec<_>, _>>()?;
        decks.shuffle(seeds);
        for (index, pair) in (table * GAMES_AT_A_TABLE..games).zip(decks.chunks(2)) {
            let _alarm = Alarm(spectator, index);
            spectator.game_over(index, &self.play_game(pair, bots, seeds, &mut results));
        }
        Ok(results)
    }

    fn pools(&self, drafters: &[Drafter<'_>], seed: u64, picks: &mut Vec<(CardId, usize)>) -> Vec<Vec<CardId>> {
        if self.event == Event::Sealed {
            let packs = self.boosters.open(drafters.len() * SEALED_BOOSTERS, seed);
            picks.extend(packs.iter().flatten().map(|&card| (card, 0)));
            return packs.chunks(SEALED_BOOSTERS).map(<[_]>::concat).collect();
        }
        let (mut draft, mut round, mut pick) = (Draft::new(&self.boosters, drafters.len(), seed), 0, 0);
        while !draft.is_over() {
            pick = if std::mem::replace(&mut round, draft.round()) == round { pick + 1 } else { 1 };
            let choices = drafters.iter().enumerate().map(|(seat, it)| it.pick(draft.pack(seat)?, draft.picks(seat)));
            for (seat, card) in choices.collect::<Vec<_>>().into_iter().enumerate() {
                picks.extend(card.filter(|&card| draft.pick(seat, card).is_ok()).map(|card| (card, pick)));
            }
        }
        (0..drafters.len()).map(|seat| draft.picks(seat).to_vec()).collect()
    }

    fn play_game(
        &self,
        decks: &[LimitedDeck],
        bots: &mut [Bot; 2],
        seeds: &mut SplitMix64,
        results: &mut Results,
    ) -> Game<'p> {
        let mut sides: Vec<_> = decks.iter().map(|it| it.deck.side()).collect();
        // Every imagined game would deal them anew, and only a wish or a companion can tell.
        if !sides
            .iter()
            .flat_map(|side| side.library.iter().chain(&side.sideboard))
            .any(|&it| looks_outside(self.pool, it))
        {
            sides.iter_mut().for_each(|side| side.sideboard.clear());
        }
        let mut setup = Setup::new(Variant::Ordinary, sides, seeds.next_u64());
        (setup.first, setup.settings.keep_log, setup.settings.max_turns) = (Player::A, true, 2 * TURNS_FOR_EACH_SEAT);
        bots.iter_mut().for_each(|bot| bot.rematch(seeds.next_u64()));
        let (game, notes) = play_noting(self.pool, &setup, bots);
        let winner = game.outcome().and_then(Outcome::winner);
        let drawn = [Player::A, Player::B].map(|player| notes.drawn(&game, player));
        results.lessons.extend(winner.map(|winner| (drawn, winner == Player::A)));
        results.decks.extend(decks.iter().zip(Player::ALL).map(|(deck, seat)| (deck.colors, winner == Some(seat))));
        results.tally.count_game(&game, setup.first, &[0, 0]);
        results.tally.count_cards(&game, &setup, &[0, 0], notes);
        game
    }
}

/// Whether a card has to do with cards outside the game.
fn looks_outside(pool: &Pool, card: CardId) -> bool {
    let names_it = |node| matches!(node, Node::Filter(Filter::Zone(zones)) if zones.contains(Zones::OUTSIDE) && *zones != Zones::all());
    let is_companion =
        |it: &Ability| matches!(&it.kind, AbilityKind::Activated(it) if it.procedure == Procedure::Companion);
    pool.card(card).abilities.iter().any(|it| is_companion(it) || Node::Ability(it).contains(names_it))
}

/// `WU`, or `C` for no color.
fn letters(colors: ManaTypes) -> String {
    let colors = colors & ManaTypes::ANY_COLOR;
    if colors.is_empty() { "C".to_owned() } else { colors.types().map(|mana| mana.letter()).collect() }
}
