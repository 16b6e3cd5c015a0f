//! The lines of one ability, as they are gathered.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Noun, Pronoun};

use super::thing::TARGET_NAMES;
use super::{Ability, Amount, Host, Label, Quantity, Step, Target, Thing};
use crate::blocker::{Attempt, Blocker};

/// How a triggered ability's steps refer to the parts of its event.
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// The card that moved, was cast, attacked or dealt damage.
    pub subject: Option<Thing>,
    /// What was dealt damage or targeted.
    pub recipient: Option<Thing>,
    pub attacker: Option<Thing>,
    pub blocker: Option<Thing>,
    pub player: Option<Thing>,
    /// Whether the player in the event is an opponent.
    pub is_opponents: bool,
}

/// Marks for what an amount can refer to but cannot know. [`Block::step`] fills them in.
impl Event {
    pub const TARGET: &str = "<target>";
    pub const SUBJECT: &str = "<subject>";
    pub const ATTACKER: &str = "<attacker>";
    pub const BLOCKER: &str = "<blocker>";
}

pub struct Block<'a> {
    pub host: &'a Host<'a>,
    pub event: Event,
    /// Its printed wording, which alone says whether the opponent is targeted.
    pub description: &'a str,
    /// Whether a step speaks of `that creature` or the like, which another event would not give.
    pub needs_event: bool,
    fields: Vec<(Label, String)>,
    targets: Vec<Target>,
    steps: Vec<Step>,
    /// The letters that no number has yet.
    letters: Vec<char>,
    /// The numbers that the next step must define.
    bindings: Vec<(char, String)>,
    fork: Option<Fork>,
}

/// A number of the next step that depends on a condition. The step is written once for each value.
#[derive(PartialEq, Eq)]
struct Fork {
    condition: String,
    yes: u32,
    no: u32,
}

impl Fork {
    const MARK: &str = "<?>";
}

impl<'a> Block<'a> {
    pub fn new(host: &'a Host<'a>) -> Self {
        let pays_x = host.variables.values().any(|value| value.contains("xPaid"));
        let letters = if pays_x { vec!['N', 'Z', 'Y'] } else { vec!['N', 'Z', 'Y', 'X'] };
        let (fields, targets, steps, bindings) = Default::default();
        Self {
            host,
            event: Event::default(),
            description: "",
            needs_event: false,
            fields,
            targets,
            steps,
            letters,
            bindings,
            fork: None,
        }
    }

    pub fn field(&mut self, label: Label, value: impl ToString) -> Attempt<()> {
        let mut value = value.to_string();
        self.resolve(&mut value)?;
        self.fields.push((label, value));
        Ok(())
    }

    /// Adds an `If:` line for each.
    pub fn conditions(&mut self, conditions: impl IntoIterator<Item = impl AsRef<str>>) -> Attempt<()> {
        conditions.into_iter().try_for_each(|condition| self.field(Label::If, condition.as_ref()))
    }

    /// Declares a target, and returns how steps refer to it.
    pub fn target(&mut self, mut target: Target) -> Attempt<Thing> {
        self.resolve(&mut target.words)?;
        self.targets.push(target);
        self.latest_target()
    }

    pub fn latest_target(&self) -> Attempt<Thing> {
        let latest = self.targets.len().checked_sub(1).filter(|latest| *latest < TARGET_NAMES.len());
        latest.map(Thing::Target).ok_or_else(|| Blocker::new("a reference to a target that is not there"))
    }

    /// Forge had two players, so its "opponent" stands for a target as often as not.
    pub fn opponent(&mut self) -> Attempt<Thing> {
        match self.targets.iter().position(|target| target.player == Some(Noun::Opponent)) {
            Some(place) => Ok(Thing::Target(place)),
            None if self.says("target opponent") => self.target(Target::one(Noun::Opponent)),
            None if self.event.attacker.is_some() && self.says("defending player") => {
                Ok(Thing::Pronoun(Pronoun::DefendingPlayer))
            }
            None if self.event.is_opponents && self.says("that player") => Ok(self.refer(Thing::That(Noun::Player))),
            None => Ok(Thing::Each(Noun::Opponent)),
        }
    }

    /// Notes that a step speaks of this part of the event.
    pub fn refer(&mut self, part: Thing) -> Thing {
        self.needs_event |= matches!(part.root(), Thing::That(_));
        part
    }

    /// Whether its printed wording has these words.
    pub fn says(&self, words: &str) -> bool {
        self.description.to_lowercase().contains(words)
    }

    /// The `Target:` line that declares a thing.
    pub fn target_line(&self, thing: &Thing) -> Option<&Target> {
        if let Thing::Target(place) = thing { self.targets.get(*place) } else { None }
    }

    /// A number or a letter for `amount`, which the next step defines.
    pub fn number(&mut self, amount: &Amount) -> Attempt<Quantity> {
        if amount.is_one_word() {
            return amount.quantity();
        }
        let term = amount.term();
        if let Some((letter, _)) = self.bindings.iter().find(|(_, bound)| Ok(bound) == term.as_ref()) {
            return Ok(Quantity::Words(letter.to_string()));
        }
        if let Amount::Either(condition, yes, no) = amount {
            let fork = || Fork { condition: condition.clone(), yes: *yes, no: *no };
            if *self.fork.get_or_insert_with(fork) == fork() {
                return Ok(Quantity::Words(Fork::MARK.into()));
            }
        }
        let letter = self.letters.pop().ok_or_else(|| Blocker::new("too many numbers in one ability"))?;
        self.bindings.push((letter, term?));
        Ok(Quantity::Words(letter.to_string()))
    }

    pub fn step(&mut self, step: impl Into<Step>) -> Attempt<()> {
        let mut step: Step = step.into();
        step.bindings.append(&mut self.bindings);
        step.texts().try_for_each(|text| self.resolve(text))?;
        let Some(Fork { condition, yes, no }) = self.fork.take() else {
            self.steps.push(step);
            return Ok(());
        };
        let branch = |heading: String, number: u32| {
            let mut step = step.clone();
            step.texts().for_each(|text| fill(text, Fork::MARK, &number.to_string()));
            Step::over(heading, [step])
        };
        self.steps.push(branch(format!("if {condition}"), yes));
        self.steps.extend((no > 0).then(|| branch("otherwise".into(), no)));
        Ok(())
    }

    pub fn steps(&mut self, steps: &[Step]) -> Attempt<()> {
        steps.iter().try_for_each(|step| self.step(step.clone()))
    }

    /// The steps that `write` adds, which are kept out of the block.
    pub fn apart(&mut self, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<Vec<Step>> {
        let outer = std::mem::take(&mut self.steps);
        let written = write(self);
        let inner = std::mem::replace(&mut self.steps, outer);
        written.map(|()| inner)
    }

    /// Adds the steps that `write` makes under a line such as `if you do`.
    pub fn under(&mut self, heading: &str, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<()> {
        let steps = self.apart(write)?;
        self.step(Step::over(heading, steps))
    }

    /// Adds steps that `who` may do.
    pub fn optional(&mut self, who: &Thing, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<()> {
        self.under(&format!("{who} may"), write)
    }

    /// Adds steps that are done if `who` chooses to pay.
    pub fn if_paid(
        &mut self,
        who: &Thing,
        payment: &[Step],
        write: impl FnOnce(&mut Self) -> Attempt<()>,
    ) -> Attempt<()> {
        self.optional(who, |block| block.steps(payment))?;
        self.under(&format!("if {who} do"), write)
    }

    /// A block that has modes in place of steps.
    pub fn finish_with_modes(self, kind: AbilityKind, modes: Vec<Ability>) -> Ability {
        Ability { modes, ..Ability::new(kind, self.fields, Vec::new()) }
    }

    pub fn finish(mut self, kind: AbilityKind) -> Attempt<Ability> {
        if self.steps.is_empty() {
            return Err(Blocker::new("an ability that does nothing"));
        }
        let count = self.targets.len();
        for (Target { words, .. }, name) in self.targets.into_iter().zip(TARGET_NAMES) {
            self.fields.push((Label::Target, if count > 1 { format!("{words} as {name}") } else { words }));
        }
        for (place, name) in TARGET_NAMES.into_iter().enumerate().take(count) {
            let (mark, name) = (Thing::Target(place).to_string(), if count > 1 { name } else { Noun::Target.text() });
            let fields = self.fields.iter_mut().map(|(_, value)| value);
            fields.chain(self.steps.iter_mut().flat_map(Step::texts)).for_each(|text| fill(text, &mark, name));
        }
        Ok(Ability::new(kind, self.fields, self.steps))
    }

    /// Fills in the marks of [`Event`].
    fn resolve(&mut self, text: &mut String) -> Attempt<()> {
        for mark in [Event::TARGET, Event::SUBJECT, Event::ATTACKER, Event::BLOCKER] {
            if !text.contains(mark) {
                continue;
            }
            let meaning = match mark {
                Event::TARGET => self.latest_target().ok(),
                Event::SUBJECT => self.event.subject.clone(),
                Event::ATTACKER => self.event.attacker.clone(),
                _ => self.event.blocker.clone(),
            };
            let missing =
                || Blocker::new(format!("a reference to a {} that is not there", mark.trim_matches(['<', '>'])));
            fill(text, mark, &self.refer(meaning.ok_or_else(missing)?).to_string());
        }
        Ok(())
    }
}

fn fill(text: &mut String, mark: &str, words: &str) {
    *text = text.replace(mark, words);
}
