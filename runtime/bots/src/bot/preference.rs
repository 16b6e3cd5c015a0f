//! Rates the options of a decision at a glance, without playing any of them out.

use std::cmp::Reverse;

use cardwright_engine::{Choice, Decision, Entity, Fate, Game, Player, Purpose, Quality};
use cardwright_ir::{ManaType, Types, Zone};
use rustc_hash::FxHashMap;

use super::aim::{self, Aim};
use super::judge::Judge;
use super::mulligan::is_keepable;
use super::potency::Assessor;
use super::puppet::{acceptable, is_puppet};

/// One decision, ready to be rated.
pub(super) struct Preference<'a> {
    judge: &'a Judge,
    game: &'a Game<'a>,
    decision: &'a Decision,
    aim: Aim,
    /// Empty unless a quality is being chosen.
    census: FxHashMap<Quality, i32>,
}

impl<'a> Preference<'a> {
    pub fn new(judge: &'a Judge, game: &'a Game<'a>, decision: &'a Decision) -> Self {
        let census =
            if decision.purpose == Purpose::Quality { census(game, decision.player) } else { FxHashMap::default() };
        Self { judge, game, decision, census, aim: aim_of(game, decision).unwrap_or(Aim::Harm) }
    }

    /// The first of the options that are rated highest.
    pub fn favorite(&self) -> Choice {
        self.sensible().min_by_key(|&choice| Reverse(self.rate(choice))).unwrap_or(Choice::Done)
    }

    /// The options that neither lose the game nor go round a loop again, or all if there are none.
    fn sensible(&self) -> impl Iterator<Item = Choice> {
        let safe = acceptable(self.game, self.decision).iter().copied();
        let sensible = safe.filter(|&choice| choice != Choice::Higher && !self.game.is_repeat(choice));
        let others = if sensible.clone().next().is_none() { &self.decision.options[..] } else { &[] };
        sensible.chain(others.iter().copied())
    }

    /// At most `most` options that differ from one another, the favorite first.
    pub fn shortlist(&self, most: usize) -> Vec<Choice> {
        let mut options = self.sensible().collect::<Vec<_>>();
        options.sort_by_cached_key(|&choice| Reverse(self.rate(choice)));
        let last = options.last().copied().filter(|it| matches!(it, Choice::Number(_)));
        // The script may have been misread, so one of the other side's things is kept too.
        let outsider = options.iter().copied().find(|&it| matches!(it, Choice::Entity(_)) && self.rate(it) < 0);
        let mut kept = distinct(self.game, options, most);
        // Stopping, and the far end of a range, are always worth a look.
        let ends = last
            .into_iter()
            .chain(outsider)
            .chain(self.decision.options.contains(&Choice::Done).then_some(Choice::Done));
        kept.extend(ends.filter(|end| !kept.contains(end)).collect::<Vec<_>>());
        kept
    }

    fn rate(&self, choice: Choice) -> i32 {
        // The rating of an object or a player already says whose it is. Any other is for whoever's decision it is.
        let is_for_decider = matches!(choice, Choice::Entity(_)) && self.decision.purpose != Purpose::Legend;
        let rating = self.rate_plainly(choice);
        if !is_for_decider && is_puppet(self.game, self.decision) { rating.saturating_neg() } else { rating }
    }

    fn rate_plainly(&self, choice: Choice) -> i32 {
        let game = self.game;
        match (self.decision.purpose, choice) {
            (Purpose::Mulligan, Choice::Yes) => {
                if is_keepable(self.judge, game, self.decision.acting_for) {
                    -1
                } else {
                    1
                }
            }
            (Purpose::PayLife, Choice::Yes) => -1,
            (_, Choice::Yes) => 1,
            (Purpose::X, Choice::Number(number)) => number,
            (Purpose::Number, Choice::Number(number)) => -number.saturating_sub(3).saturating_abs(),
            (Purpose::Divide(target), Choice::Number(number)) => {
                let object = game.object(target);
                -number.saturating_sub(object.toughness().saturating_sub(object.damage())).saturating_abs()
            }
            (Purpose::Mode, Choice::Mode(mode)) => {
                let body = self.decision.ability.and_then(|ability| game.pool().body(ability));
                let card = self.decision.ability.and_then(|it| game.pool().origin(it)).map(|it| game.pool().card(it.0));
                let assessor = Assessor { weights: &self.judge.weights, card };
                body.and_then(|body| body.modes.get(usize::from(mode))).map_or(0, |mode| assessor.potency(&mode.steps))
            }
            (Purpose::Target { .. } | Purpose::Retarget(_) | Purpose::Enchant | Purpose::Vote, Choice::Entity(it)) => {
                self.rate_target(it)
            }
            (Purpose::Choose(fate) | Purpose::Search(fate), Choice::Entity(entity)) => self.rate_pick(fate, entity),
            (Purpose::Arrange, Choice::Entity(card)) => self.for_holder(card, self.desire(card)),
            (Purpose::Legend, Choice::Entity(entity)) => self.judge.worth(game, entity),
            (Purpose::Companion, Choice::Entity(card)) => self.desire(card).max(1),
            // The weakest player is the easiest to finish, and has the most reason to side against the others.
            (Purpose::Defender | Purpose::Chooser | Purpose::Protector, Choice::Entity(entity)) => {
                self.for_holder(entity, -1_000) + entity.player().map_or(0, |player| self.frailty(player))
            }
            (_, Choice::Mana(mana)) => self.demand(mana),
            (_, Choice::Quality(quality)) => self.census.get(&quality).copied().unwrap_or(0),
            _ => 0,
        }
    }

    /// Turns what something is worth to the holder of an entity into what it is worth to the decider.
    fn for_holder(&self, entity: Entity, worth: i32) -> i32 {
        let holder = entity.player().unwrap_or_else(|| self.game.object(entity).controller());
        if holder == self.decision.player { worth } else { -worth }
    }

    fn desire(&self, card: Entity) -> i32 {
        self.judge.desire(self.game, self.game.object(card).owner(), card)
    }

    /// How many of the decider's opponents have more life than this one.
    fn frailty(&self, player: Player) -> i32 {
        let healthier =
            self.game.opponents(self.decision.player).filter(|&it| self.game.life(it) > self.game.life(player));
        if player == self.decision.player { 0 } else { healthier.count() as i32 }
    }

    fn rate_target(&self, target: Entity) -> i32 {
        let object = self.game.object(target);
        let worth = match (target.player(), self.aim) {
            (Some(player), Aim::Wound(damage)) if damage >= self.game.life(player) => 10_000,
            (Some(player), _) => 30 + self.frailty(player),
            (None, Aim::Wound(damage))
                if object.types().contains(Types::CREATURE)
                    && damage < object.toughness().saturating_sub(object.damage()) =>
            {
                5
            }
            (None, Aim::Help) if self.is_threatened(target) => 1_500 + self.judge.worth(self.game, target),
            (None, Aim::Help) if object.is_blocked() || object.is_blocking() => {
                1_000 + self.judge.worth(self.game, target)
            }
            (None, Aim::Help) if object.is_attacking() => 500 + self.judge.worth(self.game, target),
            (None, _) => self.judge.worth(self.game, target),
        };
        self.for_holder(target, if self.aim == Aim::Help { worth } else { -worth })
    }

    /// Whether another player's spell or ability targets it.
    fn is_threatened(&self, target: Entity) -> bool {
        let mut stack = self.game.stack().rev().take(3).map(|it| self.game.object(it));
        stack.any(|it| it.controller() != self.decision.player && it.targets().any(|own| own == target))
    }

    fn rate_pick(&self, fate: Fate, entity: Entity) -> i32 {
        let zone = self.game.object(entity).zone();
        let gain = match (zone, fate) {
            (None, _) => return self.for_holder(entity, -1 - entity.player().map_or(0, |it| self.frailty(it))),
            (Some(Zone::Battlefield | Zone::Stack), Fate::Untap | Fate::Other) => self.judge.worth(self.game, entity),
            (Some(Zone::Battlefield | Zone::Stack), _) => -self.judge.worth(self.game, entity),
            (_, Fate::Battlefield) => self.judge.worth(self.game, entity),
            (Some(Zone::Library), Fate::LibraryBottom | Fate::Graveyard | Fate::Exile) => {
                self.judge.weights.average_card - self.desire(entity)
            }
            (Some(Zone::Hand), Fate::Reveal | Fate::Other) => self.desire(entity).max(1),
            (Some(Zone::Hand), _) | (_, Fate::Exile) => -self.desire(entity).max(1),
            _ => self.desire(entity).max(1),
        };
        self.for_holder(entity, gain)
    }

    /// How many cards in hand need this mana.
    fn demand(&self, mana: ManaType) -> i32 {
        let hand = self.game.hand(self.decision.player).iter().map(|&card| self.game.object(card));
        hand.filter(|&card| self.judge.card(self.game, card).needs.contains(mana.set())).count() as i32
    }
}

/// How many of the cards that matter have each quality. A subtype is mostly named to help one's own cards, and anything
/// else to hinder the other players'.
fn census(game: &Game<'_>, player: Player) -> FxHashMap<Quality, i32> {
    let mut census = FxHashMap::default();
    let mut count = |quality| *census.entry(quality).or_default() += 1;
    let graveyards = game.opponents(player).flat_map(|opponent| game.graveyard(opponent));
    let seen = game.battlefield().iter().chain(game.hand(player)).chain(graveyards);
    for object in seen.map(|&entity| game.object(entity)) {
        if object.controller() == player {
            object.face().subtypes.iter().for_each(|subtype| count(Quality::Subtype(subtype.symbol())));
        } else if !object.types().contains(Types::BASIC) {
            object.colors().iter().for_each(|color| count(Quality::Color(color)));
            object.types().iter().for_each(|kind| count(Quality::Type(kind)));
            count(Quality::Name(object.face().name.symbol()));
        }
    }
    census
}

fn aim_of(game: &Game<'_>, decision: &Decision) -> Option<Aim> {
    let pool = game.pool();
    match decision.purpose {
        Purpose::Enchant => Some(aim::of_aura(pool.card(game.object(decision.source?).card()?))),
        Purpose::Target { mode, index } => {
            let ability = decision.ability?;
            let card = pool.card(pool.origin(ability)?.0);
            let Some(body) = pool.body(ability) else { return Some(aim::of_aura(card)) };
            let mode = body.modes.get(usize::from(mode))?;
            Some(aim::at_target(card, mode.targets.get(usize::from(index))?, &mode.steps))
        }
        _ => None,
    }
}

/// The first `most` options, leaving out each that comes to the same as an earlier one.
pub(super) fn distinct(game: &Game<'_>, options: impl IntoIterator<Item = Choice>, most: usize) -> Vec<Choice> {
    let are_same = |one: Choice, other: Choice| match (one, other) {
        (Choice::Entity(a), Choice::Entity(b)) => game.are_interchangeable(a, b),
        (Choice::PlayLand { card: a, face: x }, Choice::PlayLand { card: b, face: y })
        | (Choice::Cast { card: a, face: x }, Choice::Cast { card: b, face: y }) => {
            let key = |card| (game.object(card).card(), game.object(card).zone());
            x == y && key(a) == key(b)
        }
        (Choice::Activate { source: a, ability: x, .. }, Choice::Activate { source: b, ability: y, .. }) => {
            x == y && game.are_interchangeable(a, b)
        }
        _ => false,
    };
    let mut kept: Vec<Choice> = Vec::new();
    for option in options {
        if kept.len() < most && !kept.iter().any(|&known| are_same(known, option)) {
            kept.push(option);
        }
    }
    kept
}
