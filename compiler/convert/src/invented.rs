//! Keywords and actions that a set invents, defined from their reminder text.

use std::collections::BTreeMap;

use cardwright_dsl::print::capitalized;
use cardwright_files::fold_punctuation;

use crate::input::DeclaredKeyword;
use crate::library::Library;
use crate::mana::Mana;
use crate::record::{Record, Rules};

/// Stands for the argument while the reminder is read. No card has it.
const STAND_IN: &str = "97";
/// The type line under which an action's reminder is read.
const OF_AN_ACTION: &str = "Action Sorcery";
const NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub struct Invented {
    name: String,
    parameter: Parameter,
    /// With [`DeclaredKeyword::ARGUMENT`] for the argument.
    reminder: String,
    /// Of a card that has it, or [`OF_AN_ACTION`].
    type_line: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parameter {
    None,
    Number,
    Cost,
}

/// `Smolder 2 (When this dies, …)` on one card.
struct Usage {
    parameter: Parameter,
    argument: String,
    reminder: String,
    type_line: String,
}

/// The unknown keywords whose reminder text is declared, or is the same on every card but for the argument.
/// `with_actions` is for a designer's text: Oracle's reminders only sketch an action.
pub fn keywords(
    records: &[&Record],
    declared: &[DeclaredKeyword],
    with_actions: bool,
    library: &Library,
) -> Vec<Invented> {
    let mut usages: BTreeMap<String, Vec<Usage>> = BTreeMap::new();
    for face in records.iter().flat_map(|record| &record.faces) {
        let Rules::Printed(text) = &face.rules else { continue };
        if !text.contains(')') {
            continue;
        }
        let used =
            |line: &str| usage(line, &face.types, library).or_else(|| with_actions.then(|| action(line, library))?);
        for (name, usage) in fold_punctuation(text).replace(&face.name, "CARDNAME").lines().filter_map(used) {
            usages.entry(name).or_default().push(usage);
        }
    }
    let mut keywords: BTreeMap<String, Invented> =
        usages.into_iter().filter_map(|(name, usages)| Some((name.clone(), infer(name, &usages)?))).collect();
    for DeclaredKeyword { name, parameter, reminder, is_action } in
        declared.iter().filter(|keyword| !library.has_keyword(&keyword.name.to_lowercase()))
    {
        let parameter = match parameter.as_deref() {
            None => Parameter::None,
            Some("number" | "one_word") => Parameter::Number,
            Some("cost" | "mana") => Parameter::Cost,
            Some(_) => continue,
        };
        let (name, reminder) = (name.to_lowercase(), plain_arguments(reminder));
        let type_line = if *is_action { OF_AN_ACTION } else { "Creature" }.into();
        keywords.entry(name.clone()).or_insert(Invented { name, parameter, reminder, type_line });
    }
    keywords.into_values().collect()
}

/// Magic Set Editor can spell an argument out: `{english_number(param1)}`.
fn plain_arguments(reminder: &str) -> String {
    let spellings = ["{english_number(param1)}", "{english_number_a(param1)}", "{param1.value}"];
    spellings
        .into_iter()
        .fold(reminder.into(), |text: String, spelling| text.replace(spelling, DeclaredKeyword::ARGUMENT))
}

fn usage(line: &str, types: &str, library: &Library) -> Option<(String, Usage)> {
    let (keywords, reminder) = line.trim().strip_suffix(')')?.split_once(" (")?;
    let keyword = keywords.rsplit([',', ';']).next()?.trim();
    // `Gnaw—Pay 2 life.`
    let priced = keyword.strip_suffix('.').and_then(|keyword| keyword.split_once('-'));
    let figures = keyword.find(|letter: char| letter.is_ascii_digit() || letter == '{').unwrap_or(keyword.len());
    let (name, argument) = priced.map_or(keyword.split_at(figures), |(name, price)| (name, price.trim()));
    let parameter = match argument {
        "" => Parameter::None,
        _ if priced.is_some() => Parameter::Cost,
        _ if argument.parse::<u32>().is_ok() => Parameter::Number,
        _ => Mana::from_printed(argument).ok().map(|_| Parameter::Cost)?,
    };
    let name = name.trim_end_matches([' ', '-']).to_lowercase();
    let is_new = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic) && !library.is_rules_word(word);
    let is_name =
        name.split(' ').count() <= 3 && name.split(' ').next().is_some_and(is_new) && !library.has_keyword(&name);
    let is_name = is_name && name.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
    is_name.then(|| {
        (name, Usage { parameter, argument: argument.into(), reminder: reminder.into(), type_line: types.into() })
    })
}

/// `When this enters, plumb 2. (To plumb 2, mill two cards.)`, where the last sentence ends in a command.
fn action(line: &str, library: &Library) -> Option<(String, Usage)> {
    let (text, reminder) = line.trim().strip_suffix(')')?.split_once(". (")?;
    let last = text.rsplit([',', '.', ':']).next()?.trim().to_lowercase();
    let command =
        [" and ", "then ", "you may "].iter().fold(&*last, |rest, joint| rest.rsplit(joint).next().unwrap_or(rest));
    let (name, argument) = command.split_once(' ').unwrap_or((command, ""));
    let parameter =
        if argument.is_empty() { Parameter::None } else { argument.parse::<u32>().ok().map(|_| Parameter::Number)? };
    let steps = reminder.strip_prefix(&format!("To {command}, ")).unwrap_or(reminder);
    let usage =
        Usage { parameter, argument: argument.into(), reminder: capitalized(steps), type_line: OF_AN_ACTION.into() };
    (!name.is_empty() && name.chars().all(char::is_alphabetic) && !library.is_rules_word(name))
        .then(|| (name.into(), usage))
}

fn infer(name: String, usages: &[Usage]) -> Option<Invented> {
    // "A counter" hides a 1, so another number shows better where the argument goes.
    let model = usages.iter().find(|usage| usage.argument != "1").unwrap_or(&usages[0]);
    let fits_all = |template: &String| {
        let fits = |usage: &Usage| {
            gist(&template.replace(DeclaredKeyword::ARGUMENT, &usage.argument)) == gist(&usage.reminder)
        };
        usages.iter().all(|usage| usage.parameter == model.parameter && fits(usage))
    };
    let reminder = model.templates().into_iter().find(fits_all)?;
    Some(Invented { name, parameter: model.parameter, reminder, type_line: model.type_line.clone() })
}

impl Usage {
    /// The ways that its reminder could hold its argument.
    fn templates(&self) -> Vec<String> {
        let mark = DeclaredKeyword::ARGUMENT;
        let marked = |is_argument: &dyn Fn(&str) -> bool| {
            let words = self.reminder.split_inclusive([' ', ',', '.']).map(|piece| {
                let word = piece.trim_end_matches([' ', ',', '.']);
                if is_argument(word) { piece.replacen(word, mark, 1) } else { piece.into() }
            });
            words.collect::<String>()
        };
        let in_sizes = |text: &str| text.replace(&format!("+{}", self.argument), &format!("+{mark}"));
        let templates = match self.parameter {
            Parameter::None => return vec![self.reminder.clone()],
            Parameter::Cost => vec![self.reminder.replace(&self.argument, mark)],
            Parameter::Number => {
                let counted = marked(&|word| number(word).is_some_and(|number| number.to_string() == self.argument));
                let article = self.reminder.replacen(
                    " a ",
                    &format!(" {mark} "),
                    usize::from(self.argument == "1" && self.reminder.matches(" a ").count() == 1),
                );
                vec![counted.clone(), article, in_sizes(&counted)]
            }
        };
        templates.into_iter().filter(|template| template.contains(mark)).collect()
    }
}

/// Reminders say "this dies" where rules text says "this creature dies".
fn with_named_subject(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let is_subject = |index: usize| {
        let is_verb = |next: &&str| {
            next.trim_end_matches([',', '.']).ends_with('s') || matches!(*next, "can't" | "can" | "would")
        };
        words[index].eq_ignore_ascii_case("this") && words.get(index + 1).is_some_and(is_verb)
    };
    (0..words.len())
        .map(|index| if is_subject(index) { "CARDNAME" } else { words[index] })
        .collect::<Vec<_>>()
        .join(" ")
}

/// `3` or `three`.
pub fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| Some(NUMBER_WORDS.iter().position(|known| *known == word)? + 1))
}

/// A reminder's words, without what changes with the number.
fn gist(text: &str) -> Vec<String> {
    let word = |word: &str| match word {
        "a" | "an" => "1".into(),
        _ => number(word).map_or_else(|| word.trim_end_matches('s').into(), |number| number.to_string()),
    };
    text.to_lowercase().split([' ', ',', '.']).filter(|word| !word.is_empty()).map(word).collect()
}

impl Invented {
    /// Its `Define` block, if its reminder can be read.
    pub fn definition(&self, library: &Library) -> Option<String> {
        let (signature, stand_in, name) = match self.parameter {
            Parameter::None => ("", String::new(), STAND_IN),
            Parameter::Number => (" (N: number)", STAND_IN.into(), "N"),
            Parameter::Cost => (" (price: cost)", format!("{{{STAND_IN}}}"), "price"),
        };
        let text = with_named_subject(&self.reminder.replace(DeclaredKeyword::ARGUMENT, &stand_in));
        let mut script = library.english("CARDNAME", &self.type_line, &text).ok()?;
        let kind = if self.type_line == OF_AN_ACTION { "Action" } else { "Keyword" };
        if kind == "Action" {
            script = script.strip_prefix("Spell\n")?.into();
        }
        let reminder =
            self.reminder.replace(DeclaredKeyword::ARGUMENT, name).replace("CARDNAME", "this").replace('\n', " ");
        let heading = format!("Define {kind}: {}{signature}\nReminder: {reminder}\n", self.name);
        (!script.is_empty() && !self.reminder.contains(STAND_IN)).then(|| heading + &script.replace(STAND_IN, name))
    }
}
