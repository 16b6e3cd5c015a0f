//! Finds the headings that part a text box into [`Section`]s.

use cardwright_grammar::ast::*;

use super::tree::*;
use crate::section::{Section, choose_between, launched};

/// What follows some words and a dash.
pub fn after_dash<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let rest = text.get(words.len()..).filter(|_| text[..words.len()].eq_ignore_ascii_case(words))?;
    Some(rest.trim_start().strip_prefix(['—', '–', '-'])?.trim_start())
}

/// `{1}{U}: Level 2`, and its level.
pub fn level_bar(text: &str) -> Option<(Member, u32)> {
    let (price, level) = text.split_once(": Level ")?;
    let (price, level) = (Mana::from_braces(price)?, level.trim_end_matches('.').parse::<u32>().ok()?);
    let keyword = Keyword::new(Standard::LevelBar).argument(Term::from(level)).argument(Term::from(price));
    Some((Member::Keywords(vec![keyword]), level))
}

/// `8+ | Flying`
pub fn station_symbol(text: &str) -> Option<(u32, &str)> {
    let (charge, rest) = text.split_once("+ | ")?;
    Some((charge.parse().ok()?, rest))
}

/// `Solved — …`, `Max speed — …`: a section of one paragraph.
pub fn one_paragraph(text: &str) -> Option<(Section, &str)> {
    let headings = [(Section::Solved, "Solved"), (Section::MaxSpeed, "Max speed")];
    headings.into_iter().find_map(|(section, words)| Some((section, after_dash(text, words)?)))
}

/// `As this enters, choose Khans or Dragons.`, and a bullet for each word.
pub struct Anchors<'a> {
    /// What comes before `choose`.
    pub opening: &'a str,
    pub bullets: Vec<(Word, &'a str)>,
}

impl<'a> Anchors<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let (first, bullets) = text.split_once("\n•")?;
        let (opening, words) = first.strip_suffix('.')?.rsplit_once(", choose ")?;
        let (words, bullets): (Vec<_>, Vec<_>) = (words.split(" or ").collect(), bullets.split("\n•").collect());
        let bullet =
            |(word, text): (&&str, &&'a str)| Some(((*word).to_owned().into(), after_dash(text.trim(), word)?));
        let all = words.iter().zip(&bullets).map(bullet).collect::<Option<_>>()?;
        (words.len() == bullets.len()).then_some(Self { opening, bullets: all })
    }

    pub fn choice(&self) -> Member {
        let choice = choose_between(self.bullets.iter().map(|it| it.0.clone()));
        Ability::new(AbilityKind::Static, [FieldKind::Effect(StatementKind::AsEnters(vec![choice.into()]).into())])
            .into()
    }
}

/// The charge at which a reminder says that a Spacecraft is a creature.
pub fn stated_launch(text: &str) -> Option<u32> {
    text.split_once("an artifact creature at ")?.1.split_once('+')?.0.parse().ok()
}

pub fn launch(charge: u32) -> Member {
    Section::Charge(charge).enclose(Ability::new(AbilityKind::Static, [launched()]).into())
}

/// Whether a line is a row of a results table: `1—9 | …` (706.3a).
pub fn is_table_row(line: &str) -> bool {
    let is_range = |range: &str| range.chars().all(|it| it.is_ascii_digit() || "+—–- ".contains(it));
    line.starts_with(|it: char| it.is_ascii_digit()) && line.split_once('|').is_some_and(|it| is_range(it.0))
}
