//! The bot that searches: a Monte Carlo tree search over many deals of the cards that it cannot see.
//!
//! The tree holds the bot's own decisions in the present turn, each with the few options that the greedy bot finds
//! worth a thought. Beyond it all players follow their [`Instinct`] for some turns, and the position is judged.
//!
//! Luck sways a playout far more than one move does. So at the root every option is played on the same deals, and is
//! dropped once it clearly trails. Below the root, an option is picked by its upper confidence bound.

use cardwright_engine::{Choice, Decision, Game, Pair, Player, Purpose};
use cardwright_ir::Step;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::declaration::{Declaration, attacks_to_try, blocks_to_try};
use super::greedy::{self, Greedy, is_follow_up};
use super::instinct::{Instinct, Zeal, imagine, stop_after};
use super::weights::Weights;

/// The most playouts for one decision, unless it is told otherwise.
const PLAYOUTS: usize = 2_400;
/// With more permanents than this a playout is slower, and so there are fewer.
const ROOMY_BATTLEFIELD: usize = 20;
/// How many turns after the present one are played out against one opponent. Against more, it is up to the end of
/// the bot's next turn.
const HORIZON: u32 = 4;
/// The most options of one decision, and how far behind the best the greedy bot may put them.
const WIDTH: usize = 6;
const MARGIN: i32 = 140;
/// How far behind any other attack or block is taken to be.
const SECOND_BEST: i32 = 20;
/// The chance of winning that playouts must make up for each point behind: a sixth of what a point is worth.
const TRUST_IN_GREEDY: f32 = 0.000_17;
/// A lead of this many points is taken as an 85% chance of winning.
const CLEAR_LEAD: f32 = 400.0;
/// How often a move is tried before the tree grows to the next one.
const VISITS_TO_GROW: u32 = 16;
/// Options are compared after every so many deals.
const DEALS_IN_A_HEAT: usize = 20;
/// How many standard errors an option must trail by to be dropped, and lead by to unseat the greedy bot's choice.
const ERRORS_TO_DROP: f32 = 2.4;
const ERRORS_TO_UNSEAT: f32 = 0.5;
/// How much [`Attention`](super::stamina::Attention) each turn brings.
const ATTENTION: u64 = 72_000_000;
/// After so many moves in a turn the bot is in a loop, or as good as in one, and leaves the rest to the greedy bot.
const MOVES_SEARCHED: u32 = 16;
/// A gain in the chance of winning that is not worth searching for.
const TRIFLE: f32 = 0.002;

#[derive(Clone)]
pub(super) struct Search {
    pub playouts: usize,
    greedy: Greedy,
    rng: Xoshiro256PlusPlus,
    declaration: Declaration,
}

/// One answer, or all the answers of an attack or a block.
#[derive(Clone, Debug)]
enum Move {
    Answer(Choice),
    Declare(Vec<Pair>),
}

/// Tells apart the decisions that one move can lead to, as the deals differ.
#[derive(Clone, Copy, PartialEq)]
struct Situation {
    step: Step,
    purpose: Purpose,
    stack: usize,
}

struct Edge {
    taken: Move,
    /// What the greedy bot holds against it, as a chance of winning. Playouts are crude, and so must make up for this.
    handicap: f32,
    visits: u32,
    /// The sum of its playouts' advantages: how much better each ended than the first one of its deal.
    total: f32,
    children: Vec<(Situation, Vec<Edge>)>,
}

/// An option at the root, with its result on each deal so far.
struct Runner {
    edge: Edge,
    results: Vec<f32>,
}

/// One decision's search.
struct Explorer<'s> {
    greedy: &'s Greedy,
    player: Player,
    turn: u32,
    rivals: u32,
    playouts: usize,
}

impl Search {
    pub fn new(seed: u64, weights: Weights) -> Self {
        Self {
            playouts: PLAYOUTS,
            greedy: Greedy::new(seed, ATTENTION, weights),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            declaration: Declaration::default(),
        }
    }

    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision) -> Choice {
        self.greedy.judge.attention.renew(game);
        let (restraint, is_declaration) =
            (&self.greedy.restraint, matches!(decision.purpose, Purpose::Attack | Purpose::Block));
        if !is_declaration
            && (restraint.stamina.moves(game) > MOVES_SEARCHED || restraint.suspects_loop(game, decision))
        {
            self.greedy.judge.attention.limit(greedy::ATTENTION);
            return self.greedy.choose(game, decision);
        }
        let rivals = game.opponents(decision.player).count() as u32;
        let explorer = Explorer {
            greedy: &self.greedy,
            player: decision.player,
            turn: game.turn(),
            rivals,
            playouts: self.playouts,
        };
        let mut search = || explorer.search(game, decision, &mut self.rng);
        if is_declaration {
            let plan = || if let Move::Declare(pairs) = search() { pairs } else { Vec::new() };
            return self.declaration.answer(game, decision, plan);
        }
        let choice = if let Move::Answer(choice) = search() { choice } else { decision.options[0] };
        self.greedy.restraint.allow(game, decision, choice)
    }
}

impl Explorer<'_> {
    fn search(&self, game: &Game<'_>, decision: &Decision, rng: &mut Xoshiro256PlusPlus) -> Move {
        let edges = self.edges(game, decision).into_iter();
        let mut runners: Vec<Runner> = edges.map(|edge| Runner { edge, results: Vec::new() }).collect();
        let mut playouts = self.playouts.saturating_mul(ROOMY_BATTLEFIELD.pow(2))
            / game.battlefield().len().max(ROOMY_BATTLEFIELD).pow(2);
        while runners.len() > 1 && playouts >= runners.len() && !self.greedy.judge.attention.is_spent() {
            playouts -= runners.len();
            let deal = imagine(
                game,
                self.player,
                rng.next_u64(),
                self.turn.saturating_add(HORIZON.max(self.rivals + 1)),
                [Zeal::Alert; 2],
            );
            // Everyone trails several opponents taken together, so there the present position counts as even.
            let even = if self.rivals > 1 { self.greedy.judge.position(&deal, self.player) } else { 0 };
            let mut par = None;
            for runner in &mut runners {
                let instinct = Instinct::new(&self.greedy.judge, self.player, Zeal::Alert, Zeal::Alert);
                let result = self.descend(&mut runner.edge, &mut deal.clone(), instinct, even, par);
                par.get_or_insert(result);
                runner.results.push(result - runner.edge.handicap);
            }
            drop_stragglers(&mut runners);
        }
        // The options are in the greedy bot's order, which stands unless the playouts say otherwise.
        let lead = |runner: &Runner| {
            let (mean, error) = runner.lead_over(&runners[0]);
            mean - ERRORS_TO_UNSEAT * error
        };
        let best =
            (0..runners.len()).rev().max_by(|&one, &other| lead(&runners[one]).total_cmp(&lead(&runners[other])));
        runners.swap_remove(best.unwrap_or(0)).edge.taken
    }

    /// The options worth searching, the likeliest first. There is at least one.
    fn edges(&self, game: &Game<'_>, decision: &Decision) -> Vec<Edge> {
        let judge = &self.greedy.judge;
        let declarations = |others: Vec<Vec<Pair>>| {
            let best = self.greedy.best_declaration(game, decision);
            let is_best = |pairs: &Vec<Pair>| pairs.len() == best.len() && pairs.iter().all(|it| best.contains(it));
            let others = others.into_iter().filter(|it| !is_best(it)).map(|it| (Move::Declare(it), SECOND_BEST));
            [(Move::Declare(best.clone()), 0)].into_iter().chain(others).collect()
        };
        let moves: Vec<(Move, i32)> = match decision.purpose {
            Purpose::Attack => declarations(attacks_to_try(judge, game, decision)),
            Purpose::Block => declarations(blocks_to_try(judge, game, decision)),
            _ => {
                let lines = self.greedy.lines(game, decision);
                let behind = lines.iter().map(|line| (Move::Answer(line.choice), (lines[0].gain - line.gain).max(0)));
                behind.filter(|it| it.1 <= MARGIN).take(WIDTH).collect()
            }
        };
        let edge = |(taken, behind)| Edge {
            taken,
            handicap: behind as f32 * TRUST_IN_GREEDY,
            visits: 0,
            total: 0.0,
            children: Vec::new(),
        };
        moves.into_iter().map(edge).collect()
    }

    /// Takes an edge and plays on, growing the tree. Returns the chance of winning at the end.
    fn descend(
        &self,
        edge: &mut Edge,
        game: &mut Game<'_>,
        mut instinct: Instinct<'_>,
        even: i32,
        par: Option<f32>,
    ) -> f32 {
        edge.taken.make(game, &instinct);
        let is_own = |game: &Game<'_>, it: &Decision| it.player == self.player || game.turn() != self.turn;
        instinct.play_until(game, is_own);
        let result = match self.select(edge, game) {
            Some(next) => self.descend(next, game, instinct, even, par),
            None => {
                if self.rivals > 1 {
                    // A number of turns would reach further round the table in a line that removes a player.
                    instinct.play_until(game, |game, _| game.turn() > self.turn && game.active_player() == self.player);
                    stop_after(game, self.player, game.turn(), [Zeal::Alert; 2]);
                }
                let ahead = (instinct.finish(game) - even) as f32 / CLEAR_LEAD;
                0.5 + 0.5 * ahead / (1.0 + ahead * ahead).sqrt()
            }
        };
        edge.visits += 1;
        edge.total += result - par.unwrap_or(result);
        result
    }

    /// The edge to take next, unless the tree ends here. What follows from a move, such as its targets, is added to the
    /// tree at once; the next move only when this one has been tried often.
    fn select<'e>(&self, edge: &'e mut Edge, game: &Game<'_>) -> Option<&'e mut Edge> {
        let decision = game.decision().filter(|it| it.player == self.player && game.turn() == self.turn)?;
        let situation = Situation { step: game.step(), purpose: decision.purpose, stack: game.stack().count() };
        if edge.children.iter().all(|child| child.0 != situation) {
            if edge.visits < VISITS_TO_GROW && !is_follow_up(decision, self.player) {
                return None;
            }
            edge.children.push((situation, self.edges(game, decision)));
        }
        let (_, edges) = edge.children.iter_mut().find(|child| child.0 == situation)?;
        let (visits, total) = edges.iter().fold((0, 0.0), |sum, it| (sum.0 + it.visits, sum.1 + it.total));
        let average = total / visits.max(1) as f32;
        let bound = |rank: usize, edge: &Edge| {
            let prior = if rank == 0 { 1.0 } else { 0.1 / rank as f32 };
            let tries = edge.visits as f32 + 1.0;
            (edge.total + average) / tries + 0.5 * prior * (visits as f32 + 1.0).sqrt() / tries
        };
        let open = edges.iter_mut().enumerate().filter(|(_, it)| it.taken.is_open(decision));
        open.max_by(|one, other| bound(one.0, one.1).total_cmp(&bound(other.0, other.1))).map(|(_, edge)| edge)
    }
}

impl Move {
    fn is_open(&self, decision: &Decision) -> bool {
        match self {
            Self::Answer(choice) => decision.options.contains(choice),
            Self::Declare(_) => true,
        }
    }

    fn make(&self, game: &mut Game<'_>, instinct: &Instinct<'_>) {
        match self {
            Self::Answer(choice) => instinct.apply(game, *choice),
            Self::Declare(pairs) => instinct.declare(game, pairs),
        }
    }
}

impl Runner {
    /// By how much it beats another on an average deal, and the standard error of that.
    fn lead_over(&self, other: &Self) -> (f32, f32) {
        let count = self.results.len().max(1) as f32;
        let leads = self.results.iter().zip(&other.results).map(|(own, others)| own - others);
        let mean = leads.clone().sum::<f32>() / count;
        (mean, leads.map(|lead| (lead - mean) * (lead - mean)).sum::<f32>().sqrt() / count)
    }
}

/// Drops the options that clearly trail the leader, and the later of two that come to the same.
fn drop_stragglers(runners: &mut Vec<Runner>) {
    let deals = runners[0].results.len();
    if !deals.is_multiple_of(DEALS_IN_A_HEAT) {
        return;
    }
    let total = |at: usize| runners[at].results.iter().sum::<f32>();
    let leader = (0..runners.len()).rev().max_by(|&one, &other| total(one).total_cmp(&total(other))).unwrap_or(0);
    let stays = |(at, runner): (usize, &Runner)| {
        let (lead, error) = runner.lead_over(&runners[leader]);
        at == leader || lead + ERRORS_TO_DROP * error > if at < leader { 0.0 } else { TRIFLE }
    };
    let mut staying = runners.iter().enumerate().map(stays).collect::<Vec<_>>().into_iter();
    runners.retain(|_| staying.next() == Some(true));
}
