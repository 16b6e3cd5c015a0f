//! Reminder text (207.2a) for a set's own words, on cards that are to be shown.

use std::sync::Arc;

use cardwright_check::name_of;
use cardwright_dsl::ast::{Definition, DefinitionKind, Parameter, ParameterKind};
use cardwright_dsl::print::capitalized;
use cardwright_dsl::vocabulary::{plural, third_person};
use cardwright_dsl::{Home, as_written, parse};
use cardwright_ir::{CardSet, Definitions, Face, Types};
use rustc_hash::FxHashMap;

use crate::standard_library;
use crate::stored::library_with;
use crate::token_text::{TokenWriter, is_called};

const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// What rules text counts in words. Damage, life and sizes are in figures.
const COUNTED: &str = "artifact card copy counter creature enchantment land opponent permanent player spell target \
    time token turn";

/// Adds the reminder of each of the set's own keywords, actions, adjectives and tokens to the rules text of its cards
/// and their tokens, after the paragraph that first uses it. A face that explains the word itself is left as it is.
///
/// A token that is made by name gets its rules text too.
pub fn add_reminders(set: &mut CardSet) {
    for scope in scopes(set).into_iter().cloned().collect::<Vec<_>>() {
        let mut writer = TokenWriter::new(library_with(standard_library().with_subtypes(&set.subtypes), &scope));
        let cards = set.cards.iter_mut().filter(|card| card.provenance.definitions.as_ref() == Some(&scope));
        cards.for_each(|card| writer.word(card));
    }
    let tokens: Vec<&Face> = set.cards.iter().flat_map(|card| &card.tokens).collect();
    let entries = |scope: &Arc<[Definitions]>| {
        let entries = parsed(scope, set).into_iter().filter_map(|definition| Entry::new(definition, &tokens));
        (scope.clone(), entries.collect::<Vec<_>>())
    };
    let glossaries: Vec<_> = scopes(set).into_iter().map(entries).collect();
    for card in set.printed_mut() {
        // An unfinished card of a `.cardset` does not say whose definitions it uses.
        let is_own = |scope| card.provenance.definitions.as_ref().is_none_or(|own| own == scope);
        let Some((_, entries)) = glossaries.iter().find(|(scope, _)| is_own(scope)) else { continue };
        card.faces.iter_mut().chain(&mut card.tokens).for_each(|face| explain(face, entries));
    }
}

/// The definitions that a set's cards can use besides the standard ones, each once.
pub fn own_definitions(set: &CardSet) -> Vec<Definition> {
    without_hidden(scopes(set).into_iter().flat_map(|scope| parsed(scope, set)).collect())
}

fn scopes(set: &CardSet) -> Vec<&Arc<[Definitions]>> {
    let drafts = set.unfinished.iter().filter_map(|it| it.draft.as_deref());
    let mut scopes = Vec::new();
    for scope in set.cards.iter().chain(drafts).filter_map(|card| card.provenance.definitions.as_ref()) {
        if !scopes.contains(&scope) {
            scopes.push(scope);
        }
    }
    scopes
}

fn parsed(scope: &[Definitions], set: &CardSet) -> Vec<Definition> {
    let mut lexicon = standard_library().with_subtypes(&set.subtypes).lexicon().clone();
    let mut definitions = Vec::new();
    for (index, blocks) in scope.iter().enumerate() {
        let home = Home { name: Some(index.to_string().into()), is_private: blocks.is_lent };
        lexicon = lexicon.with_declarations_of(home, [&*blocks.text]);
        definitions.extend(parse(&blocks.text, &lexicon).file.definitions().cloned());
    }
    without_hidden(definitions)
}

/// Keeps the last definition of each word.
fn without_hidden(definitions: Vec<Definition>) -> Vec<Definition> {
    let key = |definition: &Definition| {
        let name = name_of(&definition.kind).map(|name| as_written(name.as_str()).into_owned());
        (
            std::mem::discriminant(&definition.kind),
            name.unwrap_or_else(|| cardwright_dsl::print::definition(definition)),
        )
    };
    let last: FxHashMap<_, usize> = definitions.iter().map(key).zip(0..).collect();
    definitions.into_iter().enumerate().filter(|(index, it)| last[&key(it)] == *index).map(|(_, it)| it).collect()
}

fn explain(face: &mut Face, entries: &[Entry]) {
    let paragraphs: Vec<&str> = face.text.lines().collect();
    // A card's name can hold one of the words.
    let name = face.name.as_str();
    let has_several_words = name.contains(' ');
    let unnamed = |paragraph: &&str| if has_several_words { paragraph.replace(name, "~") } else { (*paragraph).into() };
    let unnamed: Vec<String> = paragraphs.iter().map(unnamed).collect();
    let mut added: Vec<_> = entries.iter().filter_map(|entry| entry.first_use(&unnamed)).collect();
    if added.is_empty() {
        return;
    }
    added.sort();
    let ends: Vec<usize> = paragraphs.iter().map(|paragraph| paragraph.len()).collect();
    let mut paragraphs: Vec<String> = paragraphs.into_iter().map(str::to_owned).collect();
    for (index, at, reminder) in added.into_iter().rev() {
        // In a list of keywords, the reminder follows its own, and the rest start a new line.
        let is_list = !unnamed[index].contains(['.', ':', '"', '—', '~', '(']);
        let (paragraph, reminder) = (&mut paragraphs[index], format!(" ({reminder})"));
        let first_line = &paragraph[..paragraph.find(" (").unwrap_or(paragraph.len())];
        match first_line.get(at..).and_then(|rest| rest.find(", ")).filter(|_| is_list) {
            Some(length) => {
                let rest = capitalized(&paragraph[at + length + 2..]);
                paragraph.replace_range(at + length.., &format!("{reminder}\n{rest}"));
            }
            None => paragraph.insert_str(if is_list { first_line.len() } else { ends[index] }, &reminder),
        }
    }
    face.text = paragraphs.join("\n");
}

/// A word, and what explains it.
struct Entry {
    /// As rules text can have it, in lower case, each with its reminder.
    forms: Vec<(String, String)>,
    parameters: Vec<Parameter>,
    is_action: bool,
}

impl Entry {
    fn new(definition: Definition, tokens: &[&Face]) -> Option<Self> {
        let name = as_written(name_of(&definition.kind)?.as_str()).into_owned();
        let is_action = matches!(definition.kind, DefinitionKind::Action { .. });
        let (other, parameters, reminder) = match definition.kind {
            DefinitionKind::Keyword { parameters, reminder, .. } => (None, parameters, reminder?),
            DefinitionKind::Action { third_person: form, parameters, reminder, .. } => {
                let form = form.map_or_else(|| third_person(&name), |form| as_written(form.as_str()).into_owned());
                (Some(form), parameters, reminder?)
            }
            DefinitionKind::Adjective { reminder, .. } => (None, Vec::new(), reminder?),
            DefinitionKind::Token(_) => {
                let token = tokens.iter().find(|token| is_called(token, &name))?;
                let forms = [("token", false), ("tokens", true)].map(|(noun, are_several)| {
                    (format!("{name} {noun}").to_ascii_lowercase(), what_it_is(token, are_several))
                });
                return Some(Self { forms: forms.into(), parameters: Vec::new(), is_action });
            }
            DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => return None,
        };
        let forms = [name].into_iter().chain(other).map(|form| (form.to_ascii_lowercase(), reminder.as_str().into()));
        Some(Self { forms: forms.collect(), parameters, is_action })
    }

    /// The paragraph of its first use, the place in that, and the reminder with that use's arguments.
    fn first_use(&self, paragraphs: &[String]) -> Option<(usize, usize, String)> {
        let mut uses = Vec::new();
        for (index, paragraph) in paragraphs.iter().enumerate() {
            for (form, reminder) in &self.forms {
                for (at, rest) in after_word(paragraph, form) {
                    let is_bracketed = paragraph[..at].matches('(').count() > paragraph[..at].matches(')').count();
                    // A keyword's counter and its cost are named after it.
                    let is_namesake = [" counter", " cost"].iter().any(|noun| rest.starts_with(noun));
                    let Some(arguments) = self.arguments(rest).filter(|_| !is_bracketed && !is_namesake) else {
                        continue;
                    };
                    if rest.contains('(') {
                        return None;
                    }
                    let filled = self.parameters.iter().zip(arguments).fold(reminder.clone(), fill);
                    // After `Whenever you kindle, …`, the bare steps would seem to be that ability's.
                    let clause = paragraph[..at].rsplit([',', '.', '—', '"']).next().unwrap_or_default();
                    let is_awaited = self.is_action && clause.trim_start().starts_with("When");
                    let reminder = match filled.split_at_checked(1).filter(|_| is_awaited && !filled.starts_with("To "))
                    {
                        Some((first, rest)) => format!("To {}, {}{rest}", self.forms[0].0, first.to_lowercase()),
                        None => capitalized(&filled),
                    };
                    uses.push((index, at, reminder));
                }
            }
        }
        uses.into_iter().min()
    }

    /// One for each parameter, from the words that follow its name. `None` if those only speak of it.
    fn arguments(&self, mut rest: &str) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let start = rest.trim_start_matches([' ', '—']);
            let up_to = |ends: &[&str]| ends.iter().filter_map(|end| start.find(end)).min().unwrap_or(start.len());
            let length = match parameter.kind {
                ParameterKind::Number if after_word(start, "x").first().is_some_and(|(at, _)| *at == 0) => 1,
                ParameterKind::Number => start.find(|it: char| !it.is_ascii_digit()).unwrap_or(start.len()),
                ParameterKind::Cost if rest.starts_with('—') => up_to(&[".", " ("]),
                ParameterKind::Cost => {
                    let is_symbol = |piece: &&str| piece.starts_with('{') && piece.ends_with('}');
                    start.split_inclusive('}').take_while(is_symbol).map(str::len).sum()
                }
                ParameterKind::Description | ParameterKind::Things => {
                    let next = self.parameters.get(index + 1).map(|it| it.kind);
                    let figures =
                        start.find(|it: char| it.is_ascii_digit()).filter(|_| next == Some(ParameterKind::Number));
                    up_to(&[".", ",", ";", "\"", "—", " {", " (", " until "]).min(figures.unwrap_or(usize::MAX))
                }
            };
            arguments.push(if length > 0 { start[..length].trim().into() } else { parameter.default?.to_string() });
            rest = &start[length..];
        }
        Some(arguments)
    }
}

/// Where each whole use of the lower-case `word` begins, and what follows it.
fn after_word<'a>(text: &'a str, word: &str) -> Vec<(usize, &'a str)> {
    let lower = text.to_ascii_lowercase();
    let stands_alone = |at: &usize| {
        !lower[..*at].ends_with(char::is_alphabetic) && !lower[at + word.len()..].starts_with(char::is_alphabetic)
    };
    lower.match_indices(word).map(|(at, _)| at).filter(stands_alone).map(|at| (at, &text[at + word.len()..])).collect()
}

/// Puts an argument wherever a reminder names its parameter.
fn fill(reminder: String, (parameter, argument): (&Parameter, String)) -> String {
    let name = &*as_written(parameter.name.as_str());
    let (mut done, mut rest) = (String::new(), reminder);
    let is_it = |text: &str, at: usize| text[at..].starts_with(name) || name.len() > 1;
    while let Some((at, after)) =
        after_word(&rest, &name.to_ascii_lowercase()).into_iter().find(|it| is_it(&rest, it.0))
    {
        done.push_str(&rest[..at]);
        let mut after = after.to_owned();
        match parameter.kind {
            ParameterKind::Number => write_number(&mut done, &argument, &mut after),
            ParameterKind::Cost => write_cost(&mut done, &argument, &mut after),
            ParameterKind::Description | ParameterKind::Things => done.push_str(&argument),
        }
        rest = after;
    }
    done + &rest
}

/// `N cards` is `a card` or `two cards`, and `N life` is `2 life`.
fn write_number(before: &mut String, figure: &str, after: &mut String) {
    let phrase = after.strip_prefix(' ').and_then(|rest| rest.split(['.', ',', ':', ';']).next()).unwrap_or_default();
    let ends_phrase =
        |word: &&str| "damage life mana and then to for on of from until with if".split(' ').any(|it| it == *word);
    let singular = |word: &str| COUNTED.split_whitespace().find(|&noun| noun == word || plural(noun) == word);
    let words: Vec<&str> = phrase.split(' ').take_while(|word| !ends_phrase(word)).collect();
    // In `N creature tokens` it is the last of the nouns that is counted.
    let first = words.iter().position(|word| singular(word).is_some());
    let last = first.map(|at| at + words[at..].iter().take_while(|word| singular(word).is_some()).count() - 1);
    let Some((at, noun)) = last.and_then(|at| Some((at, singular(words[at])?))) else {
        return before.push_str(figure);
    };
    let is_one = figure == "1" && words[0] != "or";
    let start = words[..at].iter().map(|word| word.len() + 1).sum::<usize>() + 1;
    let (range, article) = (start..start + words[at].len(), article(words[0]));
    let is_spelt = ["up to ", "least ", "than "].iter().any(|words| before.ends_with(words)) || noun == "time";
    if is_one && (before.ends_with("top ") || before.ends_with("bottom ")) {
        before.pop();
    } else if is_one && !is_spelt {
        before.push_str(article);
    } else {
        before.push_str(figure.parse().ok().and_then(|number: usize| NUMBERS.get(number).copied()).unwrap_or(figure));
    }
    after.replace_range(range, &if is_one { noun.to_owned() } else { plural(noun) });
}

/// A cost in words has a capital only before a colon, and brings its own verb.
fn write_cost(before: &mut String, cost: &str, after: &mut String) {
    if before.ends_with('{') && after.starts_with('}') {
        before.pop();
        after.remove(0);
    }
    let is_before_colon = after.split('.').next().is_some_and(|sentence| sentence.contains(':'));
    let starts_sentence = before.is_empty() || before.ends_with(". ");
    if starts_sentence || is_before_colon && before.ends_with([',', ' ', '"']) && !before.ends_with("pay ") {
        return before.push_str(cost);
    }
    let lowered = |part: &str| part.get(..1).map_or(part.into(), |first| first.to_lowercase() + &part[1..]);
    let words = cost.split(", ").map(lowered).collect::<Vec<String>>().join(" and ");
    let has_verb = !cost.starts_with('{');
    match before.strip_suffix("pay ").filter(|_| has_verb) {
        Some(start) => before.truncate(start.len()),
        None if has_verb && before.ends_with("for ") => return before.extend(["\"", cost, "\""]),
        None => {}
    }
    before.push_str(&words);
}

fn article(word: &str) -> &'static str {
    if word.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U', '8']) { "an" } else { "a" }
}

/// `It's an artifact with "{1}, Sacrifice this token: Scry 1."`
fn what_it_is(token: &Face, are_several: bool) -> String {
    let is_creature = token.types.contains(Types::CREATURE);
    let mut colors = token.colors.words().collect::<Vec<_>>().join(" and ");
    if is_creature && colors.is_empty() {
        colors = "colorless".into();
    }
    let subtypes = token.subtypes.iter().map(ToString::to_string).filter(|it| !token.name.as_str().starts_with(it));
    let types = token.types.words().map(str::to_lowercase);
    let size = token.size.iter().map(ToString::to_string);
    let words: Vec<String> = size.chain([colors]).chain(subtypes).chain(types).filter(|it| !it.is_empty()).collect();
    let kind = words.join(" ");
    let kind = if are_several { format!("They're {kind}s") } else { format!("It's {} {kind}", article(&kind)) };
    let ability = |line: &str| match line.ends_with(['.', '"']) || line.contains(':') {
        true => format!("\"{}\"", line.replace('"', "'")),
        false => line.get(..1).map_or(line.into(), |first| first.to_lowercase() + &line[1..]),
    };
    match token.text.lines().map(ability).collect::<Vec<String>>().join(" and ").replace(".\" and ", "\" and ") {
        abilities if abilities.is_empty() => format!("{kind}."),
        abilities if abilities.ends_with('"') => format!("{kind} with {abilities}"),
        abilities => format!("{kind} with {abilities}."),
    }
}
