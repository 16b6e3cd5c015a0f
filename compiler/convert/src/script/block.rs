//! The lines of one ability, as they are gathered.

use super::{Amount, Host};
use crate::blocker::{Attempt, Blocker};

/// How a triggered ability's steps refer to the parts of its event.
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// The card that moved, was cast, attacked or dealt damage.
    pub subject: Option<String>,
    /// What was dealt damage or targeted.
    pub recipient: Option<String>,
    pub attacker: Option<String>,
    pub blocker: Option<String>,
    pub player: Option<String>,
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

/// What targets are called when an ability has several.
const TARGET_NAMES: [&str; 6] =
    ["first-target", "second-target", "third-target", "fourth-target", "fifth-target", "sixth-target"];

pub struct Block<'a> {
    pub host: &'a Host<'a>,
    pub event: Event,
    /// Its printed wording, which alone says whether the opponent is targeted.
    pub description: &'a str,
    /// Its `Cost:`, `Trigger:`, `If:` and other such lines.
    fields: Vec<String>,
    targets: Vec<String>,
    steps: Vec<String>,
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
        Self { host, event: Event::default(), description: "", fields, targets, steps, letters, bindings, fork: None }
    }

    pub fn field(&mut self, label: &str, value: &str) -> Attempt<()> {
        self.fields.push(format!("{label}: {}", self.resolve(value)?));
        Ok(())
    }

    /// Adds an `If:` line for each.
    pub fn conditions(&mut self, conditions: impl IntoIterator<Item = impl AsRef<str>>) -> Attempt<()> {
        conditions.into_iter().try_for_each(|condition| self.field("If", condition.as_ref()))
    }

    /// Declares a target, and returns how steps refer to it.
    pub fn target(&mut self, description: &str) -> Attempt<String> {
        self.targets.push(self.resolve(description)?);
        self.latest_target()
    }

    pub fn latest_target(&self) -> Attempt<String> {
        let name = self.targets.len().checked_sub(1).and_then(|latest| TARGET_NAMES.get(latest));
        name.map(|name| format!("<{name}>")).ok_or_else(|| Blocker::new("a reference to a target that is not there"))
    }

    /// Forge had two players, so its "opponent" stands for a target as often as not.
    pub fn opponent(&mut self) -> Attempt<String> {
        match self.targets.iter().zip(TARGET_NAMES).find(|(description, _)| *description == "opponent") {
            Some((_, name)) => Ok(format!("<{name}>")),
            None if self.says("target opponent") => self.target("opponent"),
            None if self.event.attacker.is_some() && self.says("defending player") => Ok("defending player".into()),
            None if self.event.is_opponents && self.says("that player") => Ok("that player".into()),
            None => Ok("each opponent".into()),
        }
    }

    /// Whether its printed wording has these words.
    pub fn says(&self, words: &str) -> bool {
        self.description.to_lowercase().contains(words)
    }

    /// The `Target:` line that `reference` came from.
    pub fn description_of(&self, reference: &str) -> Option<&str> {
        let position = TARGET_NAMES.iter().position(|name| reference == format!("<{name}>"))?;
        self.targets.get(position).map(String::as_str)
    }

    /// A number or a letter for `amount`, which the next step defines.
    pub fn number(&mut self, amount: &Amount) -> Attempt<String> {
        if amount.is_one_word() {
            return amount.term();
        }
        let term = amount.term();
        if let Some((letter, _)) = self.bindings.iter().find(|(_, bound)| Ok(bound) == term.as_ref()) {
            return Ok(letter.to_string());
        }
        if let Amount::Either(condition, yes, no) = amount {
            let fork = || Fork { condition: condition.clone(), yes: *yes, no: *no };
            if *self.fork.get_or_insert_with(fork) == fork() {
                return Ok(Fork::MARK.into());
            }
        }
        let letter = self.letters.pop().ok_or_else(|| Blocker::new("too many numbers in one ability"))?;
        self.bindings.push((letter, term?));
        Ok(letter.to_string())
    }

    /// Adds a step. Lines after its first are nested under it.
    pub fn step(&mut self, step: impl AsRef<str>) -> Attempt<()> {
        let step = step.as_ref();
        let (first, nested) = step.split_at(step.find(":\n").unwrap_or(step.len()));
        // A token's `with:` ends its line.
        let (first, nested) =
            first.strip_suffix(" with").map_or((first, nested.into()), |first| (first, format!(" with{nested}")));
        let bindings: String =
            self.bindings.drain(..).map(|(letter, term)| format!(" where {letter} is {term}")).collect();
        let step = self.resolve(&format!("{first}{bindings}{nested}"))?;
        match self.fork.take() {
            None => self.steps.push(step),
            Some(Fork { condition, yes, no }) => {
                self.steps.push(nest(&format!("if {condition}"), &[step.replace(Fork::MARK, &yes.to_string())]));
                if no > 0 {
                    self.steps.push(nest("otherwise", &[step.replace(Fork::MARK, &no.to_string())]));
                }
            }
        }
        Ok(())
    }

    /// The steps that `write` adds, which are kept out of the block.
    pub fn apart(&mut self, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<Vec<String>> {
        let outer = std::mem::take(&mut self.steps);
        let written = write(self);
        let inner = std::mem::replace(&mut self.steps, outer);
        written.map(|()| inner)
    }

    /// Adds the steps that `write` makes under a line such as `if you do`.
    pub fn under(&mut self, heading: &str, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<()> {
        let steps = self.apart(write)?;
        self.step(nest(heading, &steps))
    }

    /// Adds steps that `who` may do.
    pub fn optional(&mut self, who: &str, write: impl FnOnce(&mut Self) -> Attempt<()>) -> Attempt<()> {
        self.under(&format!("{who} may"), write)
    }

    /// Adds steps that are done if `who` chooses to pay.
    pub fn if_paid(
        &mut self,
        who: &str,
        payment: &[String],
        write: impl FnOnce(&mut Self) -> Attempt<()>,
    ) -> Attempt<()> {
        self.optional(who, |block| payment.iter().try_for_each(|part| block.step(part)))?;
        self.under(&format!("if {who} do"), write)
    }

    /// The block's heading and the lines before its targets.
    pub fn heading(&self, heading: &str) -> String {
        [heading].into_iter().chain(self.fields.iter().map(String::as_str)).collect::<Vec<_>>().join("\n")
    }

    /// The block's text, with `label` before each step.
    pub fn finish(self, heading: &str, label: &str) -> Attempt<String> {
        if self.steps.is_empty() {
            return Err(Blocker::new("an ability that does nothing"));
        }
        let named = self.targets.len() > 1;
        let targets = self.targets.iter().zip(TARGET_NAMES).map(|(description, name)| {
            if named { format!("Target: {description} as {name}") } else { format!("Target: {description}") }
        });
        let steps = self.steps.iter().map(|step| format!("{label}: {step}"));
        let heading = Some(self.heading(heading)).filter(|heading| !heading.is_empty());
        let text = heading.into_iter().chain(targets).chain(steps).collect::<Vec<_>>().join("\n");
        Ok(TARGET_NAMES
            .iter()
            .fold(text, |text, name| text.replace(&format!("<{name}>"), if named { name } else { "target" })))
    }

    fn resolve(&self, text: &str) -> Attempt<String> {
        let Event { subject, attacker, blocker, .. } = &self.event;
        let target = self.latest_target().ok();
        let marks = [
            (Event::TARGET, &target),
            (Event::SUBJECT, subject),
            (Event::ATTACKER, attacker),
            (Event::BLOCKER, blocker),
        ];
        marks.into_iter().filter(|(mark, _)| text.contains(mark)).try_fold(text.to_owned(), |text, (mark, meaning)| {
            let missing =
                || Blocker::new(format!("a reference to a {} that is not there", mark.trim_matches(['<', '>'])));
            Ok(text.replace(mark, meaning.as_ref().ok_or_else(missing)?))
        })
    }
}

fn nest(heading: &str, steps: &[String]) -> String {
    format!("{heading}:\n{}", indent(&steps.join("\n")))
}

pub fn indent(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}
