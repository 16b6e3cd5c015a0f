//! Keywords and actions that a set invents, defined from their reminder text.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use cardwright_dsl::print::capitalized;
use cardwright_files::fold_punctuation;

use crate::input::DeclaredKeyword;
use crate::library::Library;
use crate::mana::Mana;
use crate::overlap::without_reminders;
use crate::record::{Face, Rules};

/// Stands for the argument while the reminder is read. No card has it.
const STAND_IN: &str = "97";
/// The type line under which an action's reminder is read.
const OF_AN_ACTION: &str = "Action Sorcery";
/// How many of a keyword's reminders are tried as the pattern for all.
const MOST_MODELS: usize = 16;
const NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// The real words that cards print without reminder text. A bare use of one is always the real word.
const EVERGREEN: &str = "deathtouch, defender, double strike, enchant, equip, fight, first strike, flash, flying, haste, \
    hexproof, indestructible, lifelink, menace, mill, prowess, reach, regenerate, scry, shroud, surveil, trample, \
    vigilance, ward";
/// How words in brackets begin that add to a real word, and do not define it.
const RIDERS: [&str; 7] = ["also ", "and ", "but ", "if ", "only ", "then ", "unless "];

/// What the reminder texts of a set define.
pub struct Findings {
    pub keywords: Vec<Invented>,
    /// The names whose reminders disagree, and are not all beyond the reader.
    pub contested: BTreeSet<String>,
}

pub struct Invented {
    pub name: String,
    /// Whether the name is that of a real keyword or action.
    pub is_real: bool,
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
    /// Its line with the reminder in its place, where that says the same.
    spelt_out: Option<String>,
}

/// The keywords whose reminder text is declared, or is the same on most cards but for the argument.
/// `with_actions` is for a designer's text: Oracle's reminders only sketch an action.
pub fn keywords(faces: &[&Face], declared: &[DeclaredKeyword], with_actions: bool, library: &Library) -> Findings {
    let mut usages: BTreeMap<String, Vec<Usage>> = BTreeMap::new();
    for face in faces {
        let Rules::Printed(text) = &face.rules else { continue };
        let lines = text.lines().filter(|line| line.contains(')'));
        for (name, usage) in lines.filter_map(|line| usage(line, face, library)) {
            if with_actions || usage.type_line != OF_AN_ACTION {
                usages.entry(name).or_default().push(usage);
            }
        }
    }
    let (mut keywords, mut contested) = (BTreeMap::new(), BTreeSet::new());
    for (name, usages) in usages {
        let inferred = infer(&name, &usages, library);
        let is_readable =
            |usage: &Usage| library.english("CARDNAME", &usage.type_line, &with_named_subject(&usage.reminder)).is_ok();
        let is_agreed = inferred.as_ref().map_or(usages.len() == 1, |(_, agreeing)| *agreeing == usages.len());
        if !is_agreed && usages.iter().any(is_readable) {
            contested.insert(name.clone());
        }
        keywords.extend(inferred.map(|(keyword, _)| (name, keyword)));
    }
    for DeclaredKeyword { name, parameter, reminder, is_action } in declared {
        let parameter = match parameter.as_deref() {
            None => Parameter::None,
            Some("number" | "one_word") => Parameter::Number,
            Some("cost" | "mana") => Parameter::Cost,
            Some(_) => continue,
        };
        let (name, reminder) = (name.to_lowercase(), plain_arguments(reminder));
        let type_line = if *is_action { OF_AN_ACTION } else { "Creature" }.into();
        // The editor copies the real keywords into a set, with their real reminders.
        let is_real = is_real(&name, library);
        let line =
            format!("{name} {STAND_IN} {{{STAND_IN}}} ({reminder})").replace(DeclaredKeyword::ARGUMENT, STAND_IN);
        if !is_real || !is_evergreen(&name) && library.check_brackets(&line, "CARDNAME", "", &line).is_err() {
            keywords.entry(name.clone()).or_insert(Invented { name, is_real, parameter, reminder, type_line });
        }
    }
    Findings { keywords: keywords.into_values().collect(), contested }
}

/// A face's text, with its own reminder in the place of each word that means something else on other cards.
pub fn spell_out<'a>(text: &'a str, face: &Face, library: &Library) -> Cow<'a, str> {
    if library.contested.is_empty() {
        return text.into();
    }
    let line = |line: &str| {
        let (_, usage) = usage(line, face, library).filter(|(name, _)| library.contested.contains(name))?;
        usage.spelt_out.filter(|line| library.english(&face.name, &face.types, line).is_ok())
    };
    text.lines().map(|own| line(own).unwrap_or_else(|| own.into())).collect::<Vec<_>>().join("\n").into()
}

/// Whether a line has a keyword that is the set's own, with a reminder that the definition does not have.
pub fn is_defined_by(line: &str, face: &Face, library: &Library) -> bool {
    usage(line, face, library).is_some_and(|(name, _)| library.contested.contains(&name))
}

fn is_real(name: &str, library: &Library) -> bool {
    library.has_keyword(name) || library.is_verb(name)
}

fn is_evergreen(name: &str) -> bool {
    EVERGREEN.split(", ").any(|word| word == name)
}

/// The keyword or action that a line defines by its reminder, unless the library reads the line as it is.
fn usage(line: &str, face: &Face, library: &Library) -> Option<(String, Usage)> {
    let unnamed = fold_punctuation(line).replace(&face.name, "CARDNAME");
    let (name, usage) = keyword(&unnamed, &face.types, library).or_else(|| action(&unnamed, library))?;
    let reads = |line: &str| library.english(&face.name, &face.types, line).is_ok();
    if !is_real(&name, library) {
        return (!reads(line)).then_some((name, usage));
    }
    // After a real word, brackets can also hold a rule that is added to it.
    let is_outright = || line.contains(&format!("(To {name}")) || !reads(&without_reminders(line));
    let may_add = is_evergreen(&name) || RIDERS.iter().any(|word| usage.reminder.to_lowercase().starts_with(word));
    let is_known = library.check_brackets(line, &face.name, &face.types, line).is_ok();
    (!is_known && (!may_add || is_outright())).then_some((name, usage))
}

/// Magic Set Editor can spell an argument out: `{english_number(param1)}`.
fn plain_arguments(reminder: &str) -> String {
    let spellings = ["{english_number(param1)}", "{english_number_a(param1)}", "{param1.value}"];
    spellings
        .into_iter()
        .fold(reminder.into(), |text: String, spelling| text.replace(spelling, DeclaredKeyword::ARGUMENT))
}

fn keyword(line: &str, types: &str, library: &Library) -> Option<(String, Usage)> {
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
    let is_new = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic) && library.is_free(word);
    let is_name = name.split(' ').count() <= 3 && name.split(' ').next().is_some_and(is_new) || is_real(&name, library);
    let is_name = is_name && name.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
    let others = keywords.trim_end().strip_suffix(keyword).unwrap_or_default().trim_end_matches([',', ';', ' ']);
    let spelt_out = Some(format!("{others}\n{}", with_named_subject(reminder)).trim().into());
    let (argument, reminder) = (argument.into(), reminder.into());
    is_name.then(|| (name, Usage { parameter, argument, reminder, type_line: types.into(), spelt_out }))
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
    // Only the first sentence would fall under a `may`.
    let before = text.get(..text.len().saturating_sub(command.len())).filter(|it| !it.contains(" may "));
    let spelt_out = before.map(|before| format!("{before}{steps}"));
    let (argument, reminder) = (argument.into(), capitalized(steps));
    let usage = Usage { parameter, argument, reminder, type_line: OF_AN_ACTION.into(), spelt_out };
    let is_name = !name.is_empty() && name.chars().all(char::is_alphabetic);
    (is_name && (library.is_free(name) || is_real(name, library))).then(|| (name.into(), usage))
}

/// The keyword that more than half of the usages agree on, and how many do.
fn infer(name: &str, usages: &[Usage], library: &Library) -> Option<(Invented, usize)> {
    let gists: Vec<Vec<String>> = usages.iter().map(|usage| gist(&usage.reminder)).collect();
    let agreeing = |model: &Usage, template: &str| {
        let fits = |(usage, own): &(&Usage, &Vec<String>)| {
            usage.parameter == model.parameter
                && gist(&template.replace(DeclaredKeyword::ARGUMENT, &usage.argument)) == **own
        };
        usages.iter().zip(&gists).filter(fits).count()
    };
    // "A counter" hides a 1, so another number shows better where the argument goes.
    let mut models: Vec<&Usage> = usages.iter().collect();
    models.sort_by_key(|usage| usage.argument == "1");
    let candidates =
        models.into_iter().take(MOST_MODELS).flat_map(|model| model.templates().into_iter().map(move |it| (model, it)));
    let scored = candidates.map(|(model, template)| (agreeing(model, &template), model, template));
    let (count, model, reminder) = scored.min_by_key(|(count, ..)| std::cmp::Reverse(*count))?;
    let (is_real, type_line) = (is_real(name, library), model.type_line.clone());
    let keyword = Invented { name: name.into(), is_real, parameter: model.parameter, reminder, type_line };
    (2 * count > usages.len()).then_some((keyword, count))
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
    /// Whether it can hide the real word of its name: no card means that one, and its own reminder does not.
    /// `before` and `after` are the library without it and with it.
    pub fn suits(&self, faces: &[&Face], before: &Library, after: &Library) -> bool {
        let stem = self.name.trim_end_matches(['e', 'y']);
        let mentions = |text: &str| {
            let text = text.to_lowercase();
            text.match_indices(stem).any(|(at, _)| !text[..at].ends_with(char::is_alphabetic))
        };
        let keeps_its_meaning = |face: &Face, line: &str| {
            // A mode is read as a spell.
            let (types, line) = line.strip_prefix('•').map_or((&*face.types, line), |mode| ("Sorcery", mode));
            let Ok(script) = before.english(&face.name, types, line) else { return true };
            let follows = !is_evergreen(&self.name) && !line.contains('(') && mentions(line);
            !mentions(&script) || follows && after.english(&face.name, types, line).is_ok()
        };
        let suits = |face: &&Face| match &face.rules {
            Rules::Printed(text) => text.lines().all(|line| keeps_its_meaning(face, line)),
            _ => !mentions(&face.to_string()),
        };
        // Any script may need a verb of the language itself.
        let is_built_in = before.is_verb(&self.name) && !before.has_action(&self.name);
        !is_built_in && !mentions(&self.reminder) && faces.iter().all(suits)
    }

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
