//! One line of play: a game, and how far through a scenario's lines it has got.

mod decide;
mod declare;
mod moves;
mod targets;

use cardwright_engine::{Choice, Entity, Game, MAX_SEATS, Outcome, Pair, Purpose};
use cardwright_ir::{Step, Symbol};
use rustc_hash::FxHashSet;

use self::decide::{Habit, Spent};
use self::moves::Attempt;
pub(crate) use self::moves::candidates;
use crate::arranging::Placements;
use crate::expect::outcome_words;
use crate::syntax::{Action, Moment, Mood, Place, Scenario};

/// A scenario that is ready to play.
pub(crate) struct Script {
    pub scenario: Scenario,
    /// The names and subtypes of its cards: what a search tries when one must be chosen.
    pub words: FxHashSet<Symbol>,
    pub placements: Placements,
}

/// Why a line of play fails.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub place: Place,
    pub found: String,
}

/// One way to go on from an open decision.
pub(crate) struct Branch {
    pick: Pick,
    spends: Option<Spent>,
    /// How great a departure it is from the first branch.
    pub cost: u32,
}

enum Pick {
    Option(Choice),
    Declaration(Vec<Pair>),
}

/// What a step leaves open: nothing, or some branches with the likeliest first.
type Open = Result<Option<Vec<Branch>>, Fault>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Strict,
    Searched,
    /// A copy, which finds out whether the present move can be made at all.
    Trial,
}

/// How far the present line has got.
#[derive(Clone)]
enum Doing {
    Nothing,
    WaitingFor(Entity),
    Moving(Attempt),
    Declaring(Vec<Pair>),
}

#[derive(Clone)]
pub(crate) struct Play<'a> {
    script: &'a Script,
    game: Game<'a>,
    manner: Manner,
    /// The set-up's placements have been made.
    is_arranged: bool,
    line: usize,
    /// The line at which it has passed.
    end: usize,
    doing: Doing,
    /// A step that began only so that an `Expect` or a `Wait` could be carried out, and that an `At` may still name.
    entered: Option<Moment>,
    /// How many of each player's `chooses` have been used.
    chosen: [usize; MAX_SEATS],
    /// How many were needed to look ahead, and so are not left over.
    foreseen: [usize; MAX_SEATS],
    /// Which of each player's `prefers` have been used.
    preferred: [Vec<usize>; MAX_SEATS],
    habits: Vec<Habit>,
    /// The blocks of the lines just before, which other players declare in the same step.
    blocks: Vec<Pair>,
}

impl<'a> Play<'a> {
    pub fn new(script: &'a Script, game: Game<'a>) -> Self {
        Self {
            script,
            game,
            manner: if script.scenario.is_searched { Manner::Searched } else { Manner::Strict },
            is_arranged: false,
            line: 0,
            end: script.scenario.lines.len(),
            doing: Doing::Nothing,
            entered: None,
            chosen: [0; MAX_SEATS],
            foreseen: [0; MAX_SEATS],
            preferred: Default::default(),
            habits: Vec::new(),
            blocks: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// Greater for a line of play that has come nearer to passing.
    pub fn progress(&self) -> (usize, usize) {
        (self.line, if let Doing::Moving(attempt) = &self.doing { 1 + attempt.aimed.len() } else { 0 })
    }

    pub fn fault(&self, found: impl Into<String>) -> Fault {
        let lines = &self.script.scenario.lines;
        Fault { place: lines[self.line.min(lines.len() - 1)].place.clone(), found: found.into() }
    }

    /// Plays on until it has passed, fails, or has more than one way to go.
    pub fn advance(&mut self) -> Open {
        while self.line < self.end {
            if let Some(Outcome::Exceeded(limit)) = self.game.outcome() {
                return Err(self.fault(format!("the game outgrew {limit}")));
            }
            if !self.is_arranged && self.is_at_rest() && self.game.outcome().is_none() {
                self.script.placements.arrange(&self.script.scenario, &mut self.game)?;
                (self.is_arranged, self.entered) = (true, self.script.scenario.start.or(self.entered));
            }
            match self.step()? {
                Some(branches) if branches.len() > 1 => return Ok(Some(branches)),
                only => only.into_iter().flatten().for_each(|branch| self.take(branch)),
            }
        }
        let used = |player: usize| self.chosen[player].max(self.foreseen[player]);
        let left_over =
            self.script.scenario.sides.iter().enumerate().find_map(|(player, side)| side.chooses.get(used(player)));
        match left_over.filter(|_| self.manner != Manner::Trial) {
            Some(answer) => {
                let found = format!("the answer `{}` is left over; a decision with one option takes none", answer.text);
                Err(Fault { place: answer.place.clone(), found })
            }
            None => Ok(None),
        }
    }

    pub fn take(&mut self, branch: Branch) {
        match branch.pick {
            Pick::Declaration(pairs) if self.has_fellow_blocker() => {
                self.blocks.extend(pairs);
                self.line += 1;
            }
            Pick::Declaration(mut pairs) => {
                pairs.append(&mut self.blocks);
                self.doing = Doing::Declaring(pairs);
                self.answer(Choice::Pass);
            }
            Pick::Option(choice) => {
                self.note_answer(choice, branch.spends, branch.cost > 0);
                self.note_move(choice);
                self.answer(choice);
            }
        }
    }

    fn answer(&mut self, choice: Choice) {
        if self.is_at_rest() {
            self.entered = None;
        }
        self.game.answer(choice).expect("only the decision's own options are given");
    }

    fn purpose(&self) -> Option<Purpose> {
        self.game.decision().map(|decision| decision.purpose)
    }

    /// Whether nothing is half done: a player has priority, or the game is paused or over.
    fn is_at_rest(&self) -> bool {
        matches!(self.purpose(), None | Some(Purpose::Priority | Purpose::StepBegins { .. } | Purpose::StepEnded(_)))
    }

    fn now(&self) -> Moment {
        Moment { turn: self.game.turn(), step: self.game.step() }
    }

    fn next_line(&mut self) -> Open {
        (self.line, self.doing) = (self.line + 1, Doing::Nothing);
        Ok(None)
    }

    fn game_over(&self) -> Fault {
        self.fault(format!("the game is over: {}", outcome_words(&self.game)))
    }

    /// What happens when no line calls for anything: priority is passed, and other decisions are made.
    fn drift(&mut self) -> Open {
        match self.purpose() {
            None => Err(self.game_over()),
            Some(_) if self.is_at_rest() => {
                self.answer(Choice::Pass);
                Ok(None)
            }
            Some(_) => self.decide(),
        }
    }

    /// A copy that has drifted on to a point, for a line that must change nothing.
    fn look_ahead(&mut self, is_there: impl Fn(&Self) -> bool) -> Result<Self, Fault> {
        let mut copy = self.clone();
        let turn = self.game.turn();
        for _ in 0..cardwright_engine::MAX_WORK {
            if is_there(&copy) {
                self.foreseen = std::array::from_fn(|player| self.foreseen[player].max(copy.chosen[player]));
                return Ok(copy);
            }
            copy.drift()?.into_iter().flatten().take(1).for_each(|first| copy.take(first));
        }
        Err(self.fault(format!("the game does not get there from turn {turn}")))
    }

    fn step(&mut self) -> Open {
        let script = self.script;
        if let Some(line) = self.awaited_decision() {
            self.line = line;
            return self.next_line();
        }
        match &script.scenario.lines[self.line].action {
            Action::WaitForPriority(player) if self.has_priority(*player) => self.next_line(),
            Action::WaitForPriority(_) | Action::WaitForDecision if self.game.outcome().is_some() => self.next_line(),
            Action::WaitForPriority(_) | Action::WaitForDecision => self.drift(),
            Action::At(moment) => {
                let begins = matches!(self.purpose(), Some(Purpose::StepBegins { .. }));
                self.play_until(*moment, begins || self.entered == Some(*moment))
            }
            Action::Stop(moment) => self.play_until(*moment, matches!(self.purpose(), Some(Purpose::StepEnded(_)))),
            Action::Move(deed) if deed.mood != Mood::Cannot || self.manner == Manner::Trial => self.make_move(deed),
            Action::Declare(declaration) if declaration.mood != Mood::Cannot || self.is_at_rest() => {
                self.declare(declaration)
            }
            _ if !self.is_settled() && !self.is_conceding_midway() => {
                let open = self.drift();
                self.entered = Some(self.now());
                open
            }
            Action::Move(deed) => self.refute(deed),
            Action::Declare(declaration) => self.declare(declaration),
            Action::Concede(player) => {
                self.game.concede(*player);
                self.next_line()
            }
            Action::Expect(expectation) => {
                expectation.check(&self.game).map_err(|found| self.fault(found))?;
                self.next_line()
            }
            _ if self.purpose() != Some(Purpose::Priority) => self.next_line(),
            Action::WaitForEmptyStack if self.game.stack().next().is_none() => self.next_line(),
            Action::WaitForEmptyStack => self.drift(),
            Action::WaitForOne => self.wait_for_one(),
        }
    }

    /// The line that waits for the present decision, if one does: this line, or the one after a move that has been begun.
    fn awaited_decision(&self) -> Option<usize> {
        let position = self.line + usize::from(matches!(self.doing, Doing::Moving(_) | Doing::Declaring(_)));
        let line =
            self.script.scenario.lines.get(position).filter(|it| matches!(it.action, Action::WaitForDecision))?;
        let decision = self.game.decision().filter(|it| it.options.len() > 1 && !self.is_at_rest())?;
        let is_answered = matches!(decision.purpose, Purpose::Attack | Purpose::Block)
            || self.next_answer(decision.player).is_some_and(|it| it.place.number < line.place.number);
        (!is_answered && self.manner != Manner::Trial).then_some(position)
    }

    /// A player can leave while a decision waits.
    fn is_conceding_midway(&self) -> bool {
        let lines = &self.script.scenario.lines[self.line.saturating_sub(1)..=self.line];
        matches!((&lines[0].action, &lines[lines.len() - 1].action), (Action::WaitForDecision, Action::Concede(_)))
    }

    fn play_until(&mut self, moment: Moment, is_at_edge: bool) -> Open {
        if self.game.outcome().is_some() || is_at_edge && self.now() == moment {
            self.next_line()
        } else if self.game.turn() > moment.turn {
            Err(self.fault("that step is already past"))
        } else {
            self.drift()
        }
    }

    fn wait_for_one(&mut self) -> Open {
        let top = self.game.stack().next_back();
        match self.doing {
            Doing::WaitingFor(item) if self.game.stack().any(|it| it == item) => self.drift(),
            Doing::WaitingFor(_) => self.next_line(),
            _ => {
                self.doing = Doing::WaitingFor(top.ok_or_else(|| self.fault("the stack is empty"))?);
                Ok(None)
            }
        }
    }

    /// Whether state-based actions and triggers have been seen to. The beginning of a step counts only if nothing will
    /// happen in it, or if going on would pass up a declaration that a later line makes.
    fn is_settled(&self) -> bool {
        match self.purpose() {
            Some(Purpose::StepBegins { step, skipped }) => {
                skipped && !self.is_leaving_untap() || self.will_declare(step)
            }
            Some(Purpose::StepEnded(_)) => !self.is_leaving_untap(),
            _ => self.is_at_rest(),
        }
    }

    /// Nothing is checked in the untap step, so what stands there is carried out in the upkeep (502.4).
    fn is_leaving_untap(&self) -> bool {
        self.entered.is_some() && matches!(self.game.step(), Step::Untap | Step::Upkeep | Step::Draw)
    }

    fn will_declare(&self, step: Step) -> bool {
        let verdict = |action: &Action| match action {
            Action::Declare(declaration) => Some(declaration.step() == step),
            Action::Move(deed) if deed.mood == Mood::Cannot => None,
            Action::Expect(_) | Action::WaitForEmptyStack | Action::Concede(_) => None,
            Action::At(_) | Action::Stop(_) | Action::WaitForOne | Action::Move(_) => Some(false),
            Action::WaitForPriority(_) | Action::WaitForDecision => Some(false),
        };
        self.script.scenario.lines[self.line..].iter().find_map(|line| verdict(&line.action)).unwrap_or(false)
    }
}
