//! Counts games as they end, by id. Names are looked up once, when the counts become a [`Study`].

use std::collections::{BTreeMap, BTreeSet};

use cardwright_engine::{AbilityId, CardId, Game, LogEntry, MAX_SEATS, Outcome, Player, Pool, Setup};
use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Action, Card, EventKind, Trigger};

use super::{AbilityRecord, CardRecord, DeckSource, Entrant, Matchup, Run, Study};
use crate::Deck;

/// What a game's log does not tell.
#[derive(Default)]
pub(crate) struct Notes {
    opening_hands: [Vec<CardId>; MAX_SEATS],
    used: Vec<(Player, AbilityId)>,
}

impl Notes {
    pub fn see_hand(&mut self, game: &Game<'_>, player: Player) {
        self.opening_hands[player.index()] =
            game.hand(player).iter().filter_map(|&it| game.object(it).card()).collect();
    }

    /// Each copy of a card that a player kept in their opening hand, or drew.
    pub fn drawn(&self, game: &Game<'_>, player: Player) -> Vec<CardId> {
        let draws = game.log().iter().filter_map(|entry| match entry {
            LogEntry::Event(event) if event.kind == EventKind::Draw => event.result.or(event.subject),
            _ => None,
        });
        let own = draws.map(|entity| game.object(entity)).filter(|it| it.owner() == player).filter_map(|it| it.card());
        self.opening_hands[player.index()].iter().copied().chain(own).collect()
    }

    pub fn see_activation(&mut self, player: Player, ability: AbilityId) {
        self.used.push((player, ability));
    }
}

/// Something that is counted for one player's card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    InDeck,
    Drawn,
    Cast,
    Used(u16),
}

/// How often something happened, and how often in a game that its player won.
#[derive(Clone, Copy, Default)]
struct Count {
    times: u64,
    wins: u64,
}

/// It counts by deck, and not by seat.
#[derive(Default)]
pub(crate) struct Tally {
    wins: [u64; MAX_SEATS],
    pub first_player_wins: u64,
    pub cut_short: u64,
    pub lengths: BTreeMap<u32, u64>,
    facts: BTreeMap<(usize, CardId, Fact), Count>,
}

impl Tally {
    pub fn count_game(&mut self, game: &Game<'_>, first: Player, seating: &[usize]) {
        *self.lengths.entry(game.turn()).or_default() += 1;
        match game.outcome() {
            Some(Outcome::Won(winner)) => {
                self.wins[seating[winner.index()]] += 1;
                self.first_player_wins += u64::from(winner == first);
            }
            Some(Outcome::Draw) => {}
            _ => self.cut_short += 1,
        }
    }

    pub fn count_cards(&mut self, game: &Game<'_>, setup: &Setup, seating: &[usize], mut notes: Notes) {
        let mut once = BTreeSet::new();
        for (player, side) in game.players().zip(&setup.sides) {
            once.extend(side.library.iter().chain(&side.commanders).map(|&card| (player, card, Fact::InDeck)));
            let at_hand = notes.drawn(game, player).into_iter().chain(side.commanders.iter().copied());
            once.extend(at_hand.map(|card| (player, card, Fact::Drawn)));
        }
        for entry in game.log() {
            let entity = match *entry {
                LogEntry::Event(event) if event.kind == EventKind::PlayLand => event.subject,
                LogEntry::Stacked(entity, _) => Some(entity),
                _ => continue,
            };
            let Some(object) = entity.map(|entity| game.object(entity)) else { continue };
            once.extend(object.card().map(|card| (object.owner(), card, Fact::Cast)));
            if let Some((_, ability)) = object.as_ability()
                && matches!(game.pool().ability(ability).kind, AbilityKind::Triggered { .. })
            {
                notes.used.push((object.controller(), ability));
            }
        }
        let uses = notes.used.into_iter().filter_map(|(player, ability)| {
            game.pool().origin(ability).map(|(card, index)| (player, card, Fact::Used(index.0)))
        });
        let winner = game.outcome().and_then(Outcome::winner);
        for (player, card, fact) in once.into_iter().chain(uses) {
            self.add(
                (seating[player.index()], card, fact),
                Count { times: 1, wins: u64::from(winner == Some(player)) },
            );
        }
    }

    fn add(&mut self, key: (usize, CardId, Fact), more: Count) {
        let count = self.facts.entry(key).or_default();
        count.times += more.times;
        count.wins += more.wins;
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.wins = std::array::from_fn(|deck| self.wins[deck] + other.wins[deck]);
        self.first_player_wins += other.first_player_wins;
        self.cut_short += other.cut_short;
        other.lengths.into_iter().for_each(|(turns, games)| *self.lengths.entry(turns).or_default() += games);
        other.facts.into_iter().for_each(|(key, count)| self.add(key, count));
        self
    }

    pub fn wins(&self) -> u64 {
        self.wins.iter().sum()
    }

    pub fn turns(&self) -> u64 {
        self.lengths.iter().map(|(&turns, games)| u64::from(turns) * games).sum()
    }

    pub fn into_study(self, matchup: &Matchup<'_>, run: Run) -> Study {
        Study {
            rules: matchup.variant,
            games: run.games,
            wins: self.wins[..matchup.decks.len()].to_vec(),
            draws: run.games - self.wins(),
            turns: self.turns(),
            first_player_wins: self.first_player_wins,
            cut_short: self.cut_short,
            runs: vec![run],
            players: (0..matchup.decks.len()).map(|deck| self.entrant(matchup, deck)).collect(),
            lengths: self.lengths,
        }
    }

    fn entrant(&self, matchup: &Matchup<'_>, position: usize) -> Entrant {
        let (pool, source) = (matchup.pool, &matchup.decks[position]);
        let deck = if let DeckSource::Fixed(deck) = source { deck } else { &Deck::default() };
        let name = |&card: &CardId| pool.card(card).name.to_string();
        let copies = |cards: &[CardId]| {
            let mut copies = BTreeMap::new();
            cards.iter().for_each(|card| *copies.entry(name(card)).or_default() += 1);
            copies
        };
        let cards = self.facts.keys().filter(|key| key.0 == position && key.2 == Fact::InDeck);
        Entrant {
            deck: source.name().to_owned(),
            bot: matchup.bots[position],
            list: copies(&deck.cards),
            commanders: copies(&deck.commanders).into_keys().collect(),
            sideboard: Some(copies(&deck.sideboard)),
            cards: cards.map(|key| self.record(pool, position, key.1)).collect(),
        }
    }

    pub fn record(&self, pool: &Pool, deck: usize, id: CardId) -> CardRecord {
        let count = |fact| self.facts.get(&(deck, id, fact)).copied().unwrap_or_default();
        let card = pool.card(id);
        let printed = card.faces.iter().flat_map(|face| &face.abilities).map(|index| index.0);
        let abilities = printed.filter(|&index| is_counted(&card.abilities[usize::from(index)]));
        CardRecord {
            games: count(Fact::InDeck).times,
            drawn: count(Fact::Drawn).times,
            won_when_drawn: count(Fact::Drawn).wins,
            cast: count(Fact::Cast).times,
            won_when_cast: count(Fact::Cast).wins,
            abilities: abilities
                .map(|index| AbilityRecord { text: label(card, index), uses: count(Fact::Used(index)).times })
                .collect(),
            ..CardRecord::of(card)
        }
    }
}

/// Abilities that add mana are left out, as are those that skip the stack, such as the ones that give a Saga its lore
/// counters. They leave no trace there.
fn is_counted(ability: &Ability) -> bool {
    matches!(ability.kind, AbilityKind::Activated(_) | AbilityKind::Triggered { .. })
        && !matches!(ability.kind, AbilityKind::Triggered { trigger: Trigger::Immediate(_), .. })
        && !Node::Ability(ability).contains(|node| matches!(node, Node::Action(Action::AddMana { .. })))
}

fn label(card: &Card, index: u16) -> String {
    let ability = &card.abilities[usize::from(index)];
    match ability.tags.first() {
        _ if !ability.text.is_empty() => ability.text.replace('\n', " "),
        Some(keyword) => keyword.to_string(),
        None => format!("ability {}", u32::from(index) + 1),
    }
}
