//! Writes a game's deeds as the lines of a strict scenario.
//!
//! The deeds are made side by side in the game and in the scenario's own, whose objects have other ids and ages. It is
//! the second that the lines are written from.

use std::mem::discriminant;

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, LogEntry, Pair, Player, Purpose};
use cardwright_ir::{Step, Zone};

use super::Deed;
use super::naming::{self, name, refer, uncounted};
use crate::answers::{FUSED, distinct, object_of, unsaid_answer};
use crate::parse;
use crate::play::candidates;
use crate::reference::objects_in;
use crate::syntax::{AnswerKind, Moment, Verb};

/// How the targets of a move are given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// After `->`, which reads better but leaves it to the runner where each belongs.
    Arrows,
    Answers,
}

enum Entry<'p> {
    Line(String),
    Answer(Answer<'p>),
}

struct Answer<'p> {
    player: Player,
    text: String,
    kind: AnswerKind,
    /// It gives a target of the move that is being made.
    is_target: bool,
    /// The game and its options, if the runner would do the same without this answer.
    needless: Option<(Box<Game<'p>>, Vec<Choice>)>,
}

struct Scribe<'p> {
    game: Game<'p>,
    style: Style,
    entries: Vec<Entry<'p>>,
    /// The steps that have begun since the latest line.
    steps: Vec<Moment>,
    /// How many spells and abilities have resolved since then, in the present step.
    resolved: usize,
    /// The turn of the latest line.
    turn: u32,
    /// The game before the move that is being made, and where its line is.
    moving: Option<(Game<'p>, usize)>,
    /// The latest move, and where its line is, until a player has priority again.
    attempt: Option<(Choice, usize)>,
    /// The game before the declarations that are being made, where their lines belong, and the pairs so far.
    declaring: Option<(Game<'p>, usize, Vec<Pair>)>,
}

/// The lines that take `stage`, which is in the position of `start`, through the same deeds.
pub(super) fn transcribe(start: &Game<'_>, deeds: &[Deed], stage: &Game<'_>, style: Style) -> Option<Vec<String>> {
    let (mut end, mut asks_payments) = (start.clone(), false);
    for &deed in deeds {
        asks_payments |= matches!(deed, Deed::Answer(Choice::Payment(1..)));
        deed.apply(&mut end);
    }
    asks_payments |= end.decision().is_some_and(|it| matches!(it.purpose, Purpose::Payment | Purpose::CostlyPayment));
    let (mut game, mut settings) = (stage.clone(), stage.settings());
    settings.choose_payments = asks_payments && start.settings().choose_payments;
    game.set_settings(settings);
    let mut entries = Vec::new();
    entries.extend(settings.choose_payments.then(|| Entry::Line("Payments: asked".to_owned())));
    let turn = game.turn();
    let mut scribe = Scribe {
        game,
        style,
        entries,
        steps: Vec::new(),
        resolved: 0,
        turn,
        moving: None,
        attempt: None,
        declaring: None,
    };
    let mut real = start.clone();
    for &deed in deeds {
        scribe.follow(&real, deed)?;
        deed.apply(&mut real);
    }
    scribe.catch_up(real.decision());
    scribe.wait();
    Some(lines_of(scribe.entries))
}

/// Whether a game can be set not to put this decision, and to take the first option.
fn can_go_unasked(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::StepBegins { .. } | Purpose::StepEnded(_) | Purpose::OrderTriggers | Purpose::Payment)
}

/// What an option is, in terms that are the same in both games.
fn signature(game: &Game<'_>, choice: Choice) -> (Option<String>, Choice) {
    let none = Entity::default();
    let blank = match choice {
        Choice::Entity(_) => Choice::Entity(none),
        Choice::Cast { face, .. } => Choice::Cast { card: none, face },
        Choice::PlayLand { face, .. } => Choice::PlayLand { card: none, face },
        Choice::Activate { ability, .. } => Choice::Activate { source: none, ability, index: 0 },
        Choice::Ability { ability, .. } => Choice::Ability { source: none, ability, index: 0 },
        plain => plain,
    };
    (object_of(choice).map(|it| game.address(it)), blank)
}

impl<'p> Scribe<'p> {
    /// Answers what only the scenario's game asks, until it is asking what the real one is.
    fn catch_up(&mut self, wanted: Option<&Decision>) {
        while let Some(own) = self.game.decision().filter(|it| can_go_unasked(it.purpose)) {
            if wanted.is_some_and(|it| it.purpose == own.purpose) {
                return;
            }
            self.give(own.options[0]);
        }
    }

    fn follow(&mut self, real: &Game<'_>, deed: Deed) -> Option<()> {
        let wanted = real.decision()?;
        let is_only_real = can_go_unasked(wanted.purpose) && self.game.decision()?.purpose != wanted.purpose;
        if is_only_real && matches!(deed, Deed::Answer(Choice::Payment(0) | Choice::Pass)) {
            return Some(());
        }
        self.catch_up(Some(wanted));
        let own = self.game.decision()?;
        if (discriminant(&own.purpose), own.player) != (discriminant(&wanted.purpose), wanted.player) {
            return None;
        }
        match deed {
            Deed::Answer(Choice::Pass) => self.give(Choice::Pass),
            Deed::Answer(choice) => {
                let sought = signature(real, choice);
                let earlier = wanted.options.iter().take_while(|&&it| it != choice);
                let rank = earlier.filter(|&&it| signature(real, it) == sought).count();
                let found = own.options.iter().copied().filter(|&it| signature(&self.game, it) == sought).nth(rank)?;
                self.give(found);
            }
            Deed::Concede(player) => {
                self.wait();
                self.entries.push(Entry::Line(format!("Concede: {player}")));
                self.game.concede(player);
            }
        }
        Some(())
    }

    /// Writes what an option takes, and takes it.
    fn give(&mut self, choice: Choice) {
        let Some(decision) = self.game.decision() else { return };
        let top =
            self.game.stack().next_back().filter(|_| decision.purpose == Purpose::Priority && choice == Choice::Pass);

        match (decision.purpose, choice) {
            (Purpose::StepBegins { step, .. }, _) => {
                self.steps.push(Moment { turn: self.game.turn(), step });
                self.resolved = 0;
                if matches!(step, Step::DeclareAttackers | Step::DeclareBlockers) {
                    self.declaring = Some((self.game.clone(), self.entries.len(), Vec::new()));
                }
            }
            (Purpose::Attack | Purpose::Block, Choice::Entity(other)) => {
                self.declaring.iter_mut().for_each(|it| it.2.extend(decision.source.zip(Some(other))));
            }
            (Purpose::Attack | Purpose::Block, _) | (_, Choice::Pass | Choice::Higher) => {}
            (Purpose::Priority, _) => self.write_move(choice),
            (purpose, _) => {
                let is_fit =
                    |it: &Choice| *it != Choice::Higher && (purpose, *it) != (Purpose::CostlyPayment, Choice::No);
                self.write_answer(choice, decision.options.iter().copied().filter(is_fit).collect());
            }
        }
        let mark = self.game.log().len();
        self.game.answer(choice).expect("it is one of the options");
        if let Some(top) = top {
            let has_begun = self.game.log()[mark..].iter().any(|it| matches!(it, LogEntry::Resolves(_)));
            self.resolved += usize::from(has_begun || self.game.stack().all(|it| it != top));
        }
        self.write_targets(mark);
        if self.game.decision().is_none_or(|it| matches!(it.purpose, Purpose::Priority | Purpose::StepEnded(_))) {
            // A move that was taken back has changed nothing (733.1).
            if let Some((_, line)) = self.attempt.take().filter(|it| self.game.taken_back(it.0).is_some()) {
                self.entries.truncate(line);
            }
            self.moving = None;
            self.write_declarations();
        }
    }

    /// The lines that lead to the latest step that has begun.
    fn steps_to_go(&mut self) -> Vec<Entry<'p>> {
        let steps = std::mem::take(&mut self.steps);
        let Some(&now) = steps.last() else { return Vec::new() };
        self.turn = now.turn;
        let line = |verb: &str| Entry::Line(format!("{verb}: turn {}, {}", now.turn, now.step.word()));
        let earlier = steps.iter().filter(|&&it| it == now).skip(1);
        earlier.flat_map(|_| [line("At"), line("Stop")]).chain([line("At")]).collect()
    }

    /// Writes the lines that bring the runner to the present round of priorities.
    fn write_waits(&mut self) {
        let steps = self.steps_to_go();
        self.entries.extend(steps);
        let resolved = std::mem::take(&mut self.resolved);
        let (count, what) = if self.game.stack().next().is_none() {
            (resolved.min(1), "stack empty")
        } else {
            (resolved, "one resolves")
        };
        self.entries.extend((0..count).map(|_| Entry::Line(format!("Wait: {what}"))));
    }

    /// Writes the lines that bring the runner to the present decision, or to the step whose declaration it is.
    fn wait(&mut self) {
        let line = match self.game.decision().map(|it| (it.purpose, it.acting_for)) {
            Some((Purpose::Priority, player)) => {
                self.write_waits();
                format!("Wait: {player} has priority")
            }
            Some((Purpose::Attack | Purpose::Block, _)) => {
                let steps = self.steps_to_go();
                self.entries.extend(steps);
                return self.declaring.iter_mut().for_each(|it| it.1 = self.entries.len());
            }
            Some(_) => {
                self.write_declarations();
                // It would stop at any decision that is left to the runner.
                for entry in self.entries.iter_mut().rev() {
                    let Entry::Answer(answer) = entry else { break };
                    answer.needless = None;
                }
                (self.steps, self.resolved, self.turn, self.moving) = (Vec::new(), 0, self.game.turn(), None);
                "Wait: a decision".to_owned()
            }
            None => format!("Stop: turn {}, {}", self.game.turn(), self.game.step().word()),
        };
        self.entries.push(Entry::Line(line));
    }

    fn write_move(&mut self, choice: Choice) {
        self.write_waits();
        let game = &self.game;
        let (Some(decision), Some(object)) = (game.decision(), object_of(choice)) else { return };
        let faces = game.object(object).card().map_or(&[][..], |it| &game.pool().card(it).faces);
        let (verb, words, face) = match choice {
            Choice::Cast { face, .. } => (Verb::Cast, "casts", Some(face).filter(|&it| it != FUSED)),
            Choice::PlayLand { face, .. } => (Verb::Play, "plays", Some(face)),
            Choice::Activate { ability, .. } if game.pool().is_mana_ability(ability) => {
                (Verb::TapForMana, "taps for mana", None)
            }
            Choice::Activate { ability, .. } => (Verb::Activate, "activates", game.pool().door_unlocked_by(ability)),
            _ => return,
        };
        let face = face.and_then(|it| faces.get(usize::from(it))).map(|it| it.name.to_string());
        // The runner takes the first of several that are alike.
        let offered =
            distinct(game, decision.options.iter().copied().filter(|it| discriminant(it) == discriminant(&choice)));
        let rivals = if offered.contains(&choice) { &offered } else { &decision.options };
        let rivals: Vec<Entity> = rivals.iter().filter_map(|&it| object_of(it)).collect();
        let text = refer(game, object, &face.unwrap_or_else(|| name(game, object)), &rivals);
        let meant = parse::reference(&text, game.players().len()).map(|it| candidates(game, verb, &it, &it.find(game)));
        let legal = meant.into_iter().flatten().filter(|it| decision.options.contains(it)).collect();
        self.moving = Some((game.clone(), self.entries.len()));
        self.attempt = Some((choice, self.entries.len()));
        self.entries.push(Entry::Line(format!("{} {words}: {text}", decision.acting_for)));
        self.write_answer(choice, legal);
    }

    fn write_answer(&mut self, choice: Choice, options: Vec<Choice>) {
        let game = &self.game;
        let Some(decision) = game.decision().filter(|_| options.len() > 1) else { return };
        let is_idle = decision.purpose != Purpose::PayLife && distinct(game, options.iter().copied()).len() == 1;
        let usual =
            unsaid_answer(game, &options).or((is_idle || decision.purpose == Purpose::PayLife).then(|| options[0]));
        let (text, kind) = if is_idle || usual == Some(choice) {
            naming::by_position(game, choice)
        } else {
            naming::answer(game, choice, &options)
        };
        let is_target = matches!(decision.purpose, Purpose::Target { .. });
        let needless = (usual == Some(choice)).then(|| (Box::new(game.clone()), options));
        self.entries.push(Entry::Answer(Answer { player: decision.player, text, kind, is_target, needless }));
    }

    /// Moves the targets of a move to its line, once the log shows from `mark` on that it is on the stack.
    fn write_targets(&mut self, mark: usize) {
        let mut log = self.game.log().iter().skip(mark);
        let Some(targets) =
            log.find_map(|it| if let LogEntry::Stacked(_, targets) = it { Some(targets) } else { None })
        else {
            return;
        };
        let Some((before, line)) = self.moving.take().filter(|_| self.style == Style::Arrows && !targets.is_empty())
        else {
            return;
        };
        let zones = [Zone::Battlefield, Zone::Stack, Zone::Graveyard, Zone::Exile];
        let rivals: Vec<Entity> = zones.into_iter().flat_map(|zone| objects_in(&before, zone, None)).collect();
        // A trigger that the move set off has no place on its line, and nor has a target that is new.
        let is_own = |it: &LogEntry| match it {
            LogEntry::Stacked(item, _) => Some(self.game.object(*item).as_ability().is_none_or(|(_, ability)| {
                matches!(self.game.pool().ability(ability).kind, cardwright_ir::AbilityKind::Activated(_))
            })),
            _ => None,
        };
        if self.game.log().iter().skip(mark).find_map(is_own) != Some(true)
            || targets.iter().any(|it| it.player().is_none() && !rivals.contains(it))
        {
            return;
        }
        let targets: Vec<String> =
            targets.iter().map(|&it| uncounted(refer(&before, it, &name(&before, it), &rivals))).collect();
        let mut answers = self.entries.split_off(line + 1);
        answers.retain(|it| !matches!(it, Entry::Answer(Answer { is_target: true, .. })));
        if let Some(Entry::Line(text)) = self.entries.last_mut() {
            *text += &format!(" -> {}", targets.join("; "));
        }
        self.entries.extend(answers);
    }

    fn write_declarations(&mut self) {
        let Some((before, at, mut pairs)) = self.declaring.take() else { return };
        let (fighters, verb) = match before.step() {
            Step::DeclareAttackers => (Fighters::Attackers, "attacks"),
            _ => (Fighters::Blockers, "blocks"),
        };
        // A creature that has no choice is not asked about.
        let forced: Vec<Pair> = self.game.combat(fighters).filter(|it| !pairs.contains(it)).collect();
        pairs.extend(forced.into_iter().filter(|it| before.battlefield().contains(&it.0)));
        if pairs.is_empty() {
            return;
        }
        let is_next =
            self.turn == before.turn() && self.steps.iter().filter(|it| it.step == before.step()).count() == 1;
        let mut lines = self.steps_to_go();
        lines.retain(|_| !is_next);
        let called = |entity| refer(&before, entity, &name(&before, entity), before.battlefield());
        let active = before.active_player();
        for player in std::iter::once(active).chain(before.opponents(active)) {
            let own = pairs.iter().filter(|it| before.object(it.0).controller() == player);
            let items: Vec<String> = own.map(|it| format!("{} -> {}", uncounted(called(it.0)), called(it.1))).collect();
            lines.extend((!items.is_empty()).then(|| Entry::Line(format!("{player} {verb}: {}", items.join("; ")))));
        }
        self.entries.splice(at..at, lines);
    }
}

/// Leaves out the needless answers, unless their decision would take the player's next one.
fn lines_of(entries: Vec<Entry<'_>>) -> Vec<String> {
    let mut next: [Option<AnswerKind>; cardwright_engine::MAX_SEATS] = Default::default();
    let mut kept: Vec<(Option<Player>, String)> = Vec::new();
    for entry in entries.into_iter().rev() {
        match entry {
            Entry::Line(text) => kept.push((None, text)),
            Entry::Answer(Answer { player, text, kind, needless, .. }) => {
                let is_needed = needless.is_none_or(|(game, options)| {
                    let takes = |later: &AnswerKind| {
                        let is_eager = unsaid_answer(&game, &options).is_some()
                            || matches!(
                                later,
                                AnswerKind::Option(_)
                                    | AnswerKind::Mode(_)
                                    | AnswerKind::Ability(_)
                                    | AnswerKind::PayLife
                            );
                        is_eager && options.iter().any(|&it| later.fits(&game, it))
                    };
                    next[player.index()].as_ref().is_some_and(takes)
                });
                if is_needed {
                    next[player.index()] = Some(kind);
                    kept.push((Some(player), text));
                }
            }
        }
    }
    kept.reverse();
    let lines = kept.chunk_by(|one, other| one.0.is_some() && one.0 == other.0).flat_map(|run| run.chunks(100));
    lines
        .map(|run| {
            let text = run.iter().map(|it| it.1.as_str()).collect::<Vec<_>>().join("; ");
            run[0].0.map_or_else(|| text.clone(), |player| format!("{player} chooses: {text}"))
        })
        .collect()
}
