//! A translated script, kept as its parts until it is written out.

use std::fmt;

use cardwright_dsl::ast::AbilityKind;

use super::Thing;
use crate::blocker::{Attempt, Blocker};

/// What some lines of a record come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(pub Vec<Member>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Member {
    Ability(Ability),
    /// An equip cost that a script gives, and that no text restates.
    Equip(String),
    /// Keywords or blocks of which nothing more is asked.
    Lines(String),
}

/// A block, or one of its modes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub kind: AbilityKind,
    /// Its `Cost:`, `Trigger:`, `If:` and other such lines, each with its label.
    pub fields: Vec<(Label, String)>,
    pub steps: Vec<Step>,
    pub modes: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Choose,
    Cost,
    How,
    If,
    Only,
    Target,
    Trigger,
    Zone,
}

impl Label {
    fn text(self) -> &'static str {
        match self {
            Self::Choose => "Choose",
            Self::Cost => "Cost",
            Self::How => "How",
            Self::If => "If",
            Self::Only => "Only",
            Self::Target => "Target",
            Self::Trigger => "Trigger",
            Self::Zone => "Zone",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    line: String,
    /// The letters that it defines after `where`.
    pub(super) bindings: Vec<(char, String)>,
    /// What comes before its colon, and the lines under it.
    below: Option<(&'static str, String)>,
    /// It has a choice, a name or a condition.
    is_qualified: bool,
    /// What it can add, if it only adds one of these to your mana.
    mana: Vec<Produced>,
}

/// Mana symbols, each one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Produced(pub Vec<char>);

impl Script {
    /// Its first block, if that is an activated ability.
    pub fn activated(&self) -> Option<&Ability> {
        match self.0.first()? {
            Member::Ability(ability) if ability.kind == AbilityKind::Activated => Some(ability),
            _ => None,
        }
    }

    pub fn activated_mut(&mut self) -> Option<&mut Ability> {
        match self.0.first_mut()? {
            Member::Ability(ability) if ability.kind == AbilityKind::Activated => Some(ability),
            _ => None,
        }
    }
}

impl From<Ability> for Script {
    fn from(ability: Ability) -> Self {
        Self(vec![Member::Ability(ability)])
    }
}

impl From<String> for Script {
    fn from(lines: String) -> Self {
        Self(vec![Member::Lines(lines)])
    }
}

impl FromIterator<Script> for Script {
    fn from_iter<I: IntoIterator<Item = Script>>(scripts: I) -> Self {
        Self(scripts.into_iter().flat_map(|script| script.0).collect())
    }
}

impl fmt::Display for Script {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&joined(&self.0, "\n"))
    }
}

impl fmt::Display for Member {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ability(ability) => ability.fmt(formatter),
            Self::Equip(cost) => write!(formatter, "Equip {cost}"),
            Self::Lines(lines) => formatter.write_str(lines),
        }
    }
}

impl Ability {
    pub fn new(kind: AbilityKind, fields: Vec<(Label, String)>, steps: Vec<Step>) -> Self {
        Self { kind, fields, steps, modes: Vec::new() }
    }

    /// All but its heading.
    fn body(&self) -> String {
        let label = if self.kind == AbilityKind::Static { "Effect" } else { "Resolve" };
        let fields = self.fields.iter().map(|(label, value)| format!("{}: {value}", label.text()));
        let steps = self.steps.iter().map(|step| format!("{label}: {step}"));
        let modes = self.modes.iter().map(|mode| format!("-{}", &indent(&mode.body())[1..]));
        joined(fields.chain(steps).chain(modes), "\n")
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.kind.heading(), self.body())
    }
}

impl Step {
    /// `add W or U`
    pub fn adding(choices: Vec<Produced>) -> Self {
        Self { line: format!("add {}", joined(&choices, " or ")), mana: choices, ..Self::default() }
    }

    /// A line such as `if you do`, with steps or blocks under it.
    pub fn over(heading: impl Into<String>, lines: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        Self { below: Some(("", joined(lines, "\n"))), ..heading.into().into() }
    }

    /// With the blocks that a token has.
    pub fn with(self, blocks: &[String]) -> Self {
        Self { below: (!blocks.is_empty()).then(|| (" with", blocks.join("\n"))), ..self }
    }

    /// Done by a player. Yours needs no subject.
    pub fn by(self, who: &Thing) -> Self {
        if *who == Thing::YOU { self } else { self.reworded(|line| format!("{who} {line}")) }
    }

    pub fn offered_to(self, who: &Thing) -> Self {
        Self { is_qualified: true, ..self.reworded(|line| format!("{who} may {line}")) }
    }

    /// With words such as `at the next upkeep`.
    pub fn followed_by(self, words: impl fmt::Display) -> Self {
        self.reworded(|line| format!("{line} {words}"))
    }

    /// With words that must end it: `unless you pay 2`, `as picked`, `for as long as …`.
    pub fn qualified(self, words: impl fmt::Display) -> Self {
        Self { is_qualified: true, ..self.followed_by(words) }
    }

    pub fn named(self, name: Option<&str>) -> Self {
        name.into_iter().fold(self, |step, name| step.qualified(format_args!("as {name}")))
    }

    fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self { line: reword(&self.line), mana: Vec::new(), ..self }
    }

    /// Whether a condition can follow it.
    pub fn is_one_clause(&self) -> bool {
        self.below.is_none() && self.bindings.is_empty()
    }

    /// Whether a time can follow it.
    pub fn can_be_delayed(&self) -> bool {
        self.is_one_clause() && !self.is_qualified
    }

    pub fn mana(&self) -> &[Produced] {
        if self.bindings.is_empty() { &self.mana } else { &[] }
    }

    /// All its words, to fill in marks.
    pub(super) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let terms = self.bindings.iter_mut().map(|(_, term)| term);
        [&mut self.line].into_iter().chain(terms).chain(self.below.as_mut().map(|(_, lines)| lines))
    }
}

impl From<String> for Step {
    fn from(line: String) -> Self {
        Self { line, ..Self::default() }
    }
}

impl From<&str> for Step {
    fn from(line: &str) -> Self {
        line.to_owned().into()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.line)?;
        self.bindings.iter().try_for_each(|(letter, term)| write!(formatter, " where {letter} is {term}"))?;
        self.below.iter().try_for_each(|(lead, lines)| write!(formatter, "{lead}:\n{}", indent(lines)))
    }
}

impl Produced {
    /// Forge's mana as a step adds it: a digit is that much colorless mana, and joined letters are separate.
    pub fn parse(text: &str) -> Attempt<Self> {
        let mut symbols = Vec::new();
        for symbol in text.chars().filter(|symbol| *symbol != ' ') {
            match symbol.to_digit(10) {
                Some(count @ 1..) => symbols.extend((0..count).map(|_| 'C')),
                None if "WUBRGC".contains(symbol) => symbols.push(symbol),
                _ => return Err(Blocker::unknown("mana", text)),
            }
        }
        Ok(Self(symbols))
    }

    /// Each of its symbols by itself.
    pub fn each(&self) -> Vec<Self> {
        self.0.iter().map(|&symbol| Self(vec![symbol])).collect()
    }
}

impl fmt::Display for Produced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&joined(&self.0, " "))
    }
}

pub fn joined(parts: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn indent(lines: &str) -> String {
    joined(lines.lines().map(|line| format!("  {line}")), "\n")
}
