//! What keeps a bot from going round a loop for ever, or thinking about one for ever.

use std::cell::Cell;

use cardwright_engine::{AbilityId, Choice, Decision, Game, Purpose};
use rustc_hash::FxHashMap;

/// After this many rounds, a bot stays in a loop only if it can see a gain.
const SUSPICIOUS_ROUNDS: u32 = 8;

/// Counts a bot's moves in a turn, so that an ability that costs nothing cannot make a game endless.
#[derive(Clone, Copy)]
pub(super) struct Stamina {
    most: u32,
    turn: u32,
    moves: u32,
}

impl Stamina {
    pub const OF_A_BOT: Self = Self { most: 100, turn: 0, moves: 0 };
    pub const IMAGINED: Self = Self { most: 20, turn: 0, moves: 0 };

    /// Counts a move, and says whether it may be made.
    pub fn spend(&mut self, game: &Game<'_>) -> bool {
        (self.moves, self.turn) = (self.moves(game) + 1, game.turn());
        self.moves <= self.most
    }

    pub fn moves(&self, game: &Game<'_>) -> u32 {
        if self.turn == game.turn() { self.moves } else { 0 }
    }
}

/// Leaves loops, those that change the game each time round among them.
#[derive(Clone)]
pub(super) struct Restraint {
    pub stamina: Stamina,
    turn: u32,
    askers: FxHashMap<AbilityId, Asker>,
}

/// An ability that has put a question in this turn.
#[derive(Clone, Copy)]
struct Asker {
    rounds: u32,
    /// The height of the stack, and the turn's work, when it last asked.
    height: usize,
    work: u32,
}

impl Restraint {
    pub fn new(stamina: Stamina) -> Self {
        Self { stamina, turn: 0, askers: FxHashMap::default() }
    }

    /// The ability that asks, as it stands with this question, and whether it has gone round: something has happened,
    /// and the stack is no lower. That is not so while a long run of triggers goes on the stack or comes off it.
    fn asker(&self, game: &Game<'_>, decision: &Decision) -> Option<(AbilityId, Asker, bool)> {
        let ability = decision.ability.filter(|_| decision.purpose != Purpose::Priority)?;
        let (height, work) = (game.stack().size_hint().1.unwrap_or(0), game.work());
        let before = self.askers.get(&ability).filter(|_| self.turn == game.turn());
        let is_round = before.is_some_and(|it| work > it.work && height >= it.height);
        let rounds = before.map_or(0, |it| it.rounds) + u32::from(is_round);
        Some((ability, Asker { rounds, height, work }, is_round))
    }

    pub fn suspects_loop(&self, game: &Game<'_>, decision: &Decision) -> bool {
        self.asker(game, decision).is_some_and(|(_, asker, _)| asker.rounds > SUSPICIOUS_ROUNDS)
    }

    /// The choice itself or, once there have been too many, the way to decline it. Where there is none, each option
    /// gets its chance to end the loop.
    pub fn allow(&mut self, game: &Game<'_>, decision: &Decision, choice: Choice) -> Choice {
        if std::mem::replace(&mut self.turn, game.turn()) != game.turn() {
            self.askers.clear();
        }
        let asker = self.asker(game, decision);
        self.askers.extend(asker.map(|(ability, asker, _)| (ability, asker)));
        let rounds = asker.filter(|it| it.2).map_or(0, |it| it.1.rounds);
        match [Choice::Pass, Choice::No].into_iter().find(|it| decision.options.contains(it)) {
            Some(refusal) if choice != refusal && !self.stamina.spend(game) => refusal,
            None if rounds > self.stamina.most => {
                let scrambled = rounds.wrapping_mul(0x9e37_79b9) >> 16;
                decision.options[scrambled as usize % decision.options.len()]
            }
            _ => choice,
        }
    }
}

/// How much thought a bot has left, counted in the permanents and steps of the games that it imagines. Each turn brings
/// more, so a game's time is bounded by its turns. Only a very long turn or a very large board uses it up.
#[derive(Clone)]
pub(super) struct Attention {
    each_turn: u64,
    turn: u32,
    left: Cell<u64>,
}

impl Attention {
    /// How many turns' worth can be saved up.
    const SAVED: u64 = 8;

    pub fn new(each_turn: u64) -> Self {
        Self { each_turn, turn: 0, left: Cell::new(Self::SAVED * each_turn) }
    }

    pub fn renew(&mut self, game: &Game<'_>) {
        let turns = game.turn().saturating_sub(std::mem::replace(&mut self.turn, game.turn()));
        self.left.set((self.left.get() + u64::from(turns) * self.each_turn).min(Self::SAVED * self.each_turn));
    }

    /// Gives up whatever it has beyond what `each_turn` could have saved up.
    pub fn limit(&self, each_turn: u64) {
        self.left.set(self.left.get().min(Self::SAVED * each_turn));
    }

    pub fn pay(&self, amount: usize) {
        self.left.set(self.left.get().saturating_sub(amount as u64));
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}
