//! What is known of a place in a card, by which its words are counted.

use cardwright_dsl::Part;
use cardwright_dsl::ast::Mood;
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::signatures::Block;
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::Noun;

use super::units::{Class, Unit};
use crate::completion::draft::Draft;
use crate::words::{Governor, Meaning, Situation, meanings, word_of};

/// The types that say most of what a card does, the most telling first.
const KINDS: [&str; 12] = [
    "Aura",
    "Equipment",
    "Saga",
    "Vehicle",
    "Planeswalker",
    "Creature",
    "Land",
    "Artifact",
    "Enchantment",
    "Instant",
    "Sorcery",
    "Battle",
];

/// The names of the rows that speak of a place, the most general first:
///
/// 0. any place;
/// 1. the last word;
/// 2. that, and the slot;
/// 3. the slot, and the last two words;
/// 4. early in a line: the gist of the line above, and the last word.
pub(crate) struct Context {
    pub(super) names: [String; 5],
}

impl Context {
    pub(super) const GIST: usize = 4;

    fn new(slot: &str, [earlier, last]: [&str; 2], coarse: &str, gist: Option<String>) -> Self {
        let gist = gist.map(|gist| format!("4 {slot}|{gist}|{last}")).unwrap_or_default();
        let names = [
            "0".to_owned(),
            format!("1 {coarse}"),
            format!("2 {slot}|{coarse}"),
            format!("3 {slot}|{earlier}|{last}"),
            gist,
        ];
        Self { names }
    }

    /// Of the start of a line.
    pub fn of_line(draft: &Draft<'_>) -> Self {
        let (enclosure, line) = (draft.enclosure(), draft.line());
        let within = match enclosure.block {
            _ if line.bullet => "bullet",
            _ if enclosure.is_mode => "mode",
            Some(block) => block.heading,
            None if line.depth > 0 => "indented",
            None => "card",
        };
        let last = format!("after {}", above(draft).map_or("", name));
        Self::new(&format!("line {within}"), [kind(draft), &last], &last, Some(gist(draft)))
    }

    /// Of a word of a cost or a type line.
    pub fn of_heading(draft: &Draft<'_>, before: &str) -> Self {
        let is_types = draft.line().role == Role::Types;
        let slot = if is_types { "types" } else { "cost" };
        let mut words = before.split_whitespace().rev().filter(|word| !word.starts_with(['-', '–', '—']));
        let [last, earlier] = [words.next().unwrap_or(slot), words.next().unwrap_or("")];
        let coarse = if draft.library.subtype(last).is_some() { Class::Subtype.name() } else { last };
        let cost = draft.heading(Role::ManaCost);
        let colors = is_types.then(|| "WUBRG".matches(|color| cost.contains(color)).collect());
        Self::new(slot, [earlier, last], &format!("{slot} {coarse}"), colors)
    }

    /// Of the place after some units of a value.
    pub fn of_value(draft: &Draft<'_>, at: &Situation, units: &[Unit]) -> Self {
        let line = draft.line();
        let label = format!("{}:", if line.role == Role::Step { "step" } else { line.field });
        let fine = |back: usize| match units.len().checked_sub(back) {
            Some(index) => units[index].fine(),
            None if back == units.len() + 1 => &label,
            None => "",
        };
        let coarse = units.last().map_or(&*label, Unit::coarse);
        let is_early = units.len() < 2 && line.goal != Some(Goal::Keywords);
        Self::new(&slot(draft, at), [fine(2), fine(1)], coarse, is_early.then(|| gist(draft)))
    }
}

/// The kind of clause, its verb, and the part of that verb's form.
fn slot(draft: &Draft<'_>, at: &Situation) -> String {
    let (line, library) = (draft.line(), draft.library);
    // A set's own words are known by what they take.
    let takes = |word: &str, part| {
        let slots = meanings(library, word, part).into_iter().flat_map(Meaning::slots);
        slots.take(1).map(|slot| slot.ty.filler().notation).collect::<String>()
    };
    let clause = match line.goal {
        Some(Goal::Keywords) => "Keywords".to_owned(),
        Some(Goal::Term | Goal::Arguments) => line.field.to_owned(),
        _ => format!("{:?}", at.clause),
    };
    let verb = &*at.that_clause().filter(|own| !own.verb.is_empty()).unwrap_or(&at.main).verb;
    let verb = if library.action(verb).is_some() { format!("<act {}>", takes(verb, Part::Verb)) } else { verb.into() };
    let part = match &at.governor {
        _ if at.awaits_relative_verb() => return format!("{clause} relative"),
        Governor::Subject | Governor::Verb | Governor::Field => String::new(),
        Governor::Word(word) => word.text().to_owned(),
        Governor::Keyword(word) => format!("<keyword {}>", takes(word, Part::Keyword)),
        Governor::Grammar(ty) => ty.filler().notation,
        Governor::Nothing => ".".to_owned(),
    };
    [clause, verb, part].iter().filter(|own| !own.is_empty()).map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn above<'a>(draft: &Draft<'a>) -> Option<&'a SourceLine<'a>> {
    draft.earlier().find(|line| !cardwright_dsl::is_prose(line.field))
}

fn name<'a>(line: &SourceLine<'a>) -> &'a str {
    match line.role {
        Role::Field => line.field,
        // A chapter's heading stands for its trigger.
        Role::Block => Block::of(line.value.text).map_or("Trigger", |block| block.heading),
        Role::Size if !line.value.text.contains('/') => "Loyalty",
        Role::Step => "step",
        Role::Keywords => "keywords",
        Role::Types => "types",
        _ => "heading",
    }
}

fn kind(draft: &Draft<'_>) -> &'static str {
    let types = draft.heading(Role::Types);
    KINDS.into_iter().find(|kind| types.contains(kind)).unwrap_or_default()
}

/// What the line above is about: its verb, or the noun of a target. Of a heading, the kind of card.
fn gist(draft: &Draft<'_>) -> String {
    let Some(line) = above(draft) else { return String::new() };
    let tokens = match line.goal {
        Some(goal) if goal != Goal::Keywords => draft.scope.tokens(goal, line.value.text, 0).unwrap_or_default(),
        _ if line.role == Role::Types => return format!("{} {}", kind(draft), mana_value(draft)),
        _ => return format!("{} {}", name(line), kind(draft)),
    };
    let (mut word, mut in_relative_clause) = ("", false);
    for (token, _) in &tokens {
        word = match token {
            Token::Relative | Token::That if line.field == "Target" => break,
            Token::Link(_) if line.field == "Target" => break,
            Token::Word(_) if line.field == "Target" => word_of(token).and_then(Noun::of).map_or(word, Noun::text),
            Token::Relative | Token::That => {
                in_relative_clause = true;
                word
            }
            Token::Mood((Mood::May, _)) | Token::MayBlock => return format!("{} may", name(line)),
            Token::Verb(_) if std::mem::take(&mut in_relative_clause) => word,
            Token::Verb(verb) => return format!("{} {}", name(line), verb.word.as_str()),
            _ => word,
        };
    }
    format!("{} {word}", name(line))
}

fn mana_value(draft: &Draft<'_>) -> u32 {
    let symbols = draft.heading(Role::ManaCost).split([' ', '{', '}']).filter(|symbol| !symbol.is_empty());
    symbols.map(|symbol| symbol.parse().unwrap_or(1)).fold(0, u32::saturating_add).min(7)
}
