//! Tells reminder text, which has no rules of its own (207.2a), from other words in brackets.
//!
//! A reminder is known by its outline: a row of `reminders.txt`, or the `Reminder:` line of a definition.

use std::sync::LazyLock;

use cardwright_files::fold_punctuation;
use cardwright_grammar::ast::{Definition, DefinitionKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexicon::{BASIC_LAND_TYPES, NUMBERS};
use super::spelling::in_todays_words;

/// The words in which the wordings of one reminder differ freely.
const FILLER: &str = "a an the this that these those it its they their them they're he she him his her you you're \
    you've is are was were be been being to of on in into onto for with by as at from and then ~ cardname card has \
    have had do does one there which also so";
/// The small words that can change a rule. Each counts only by the two words of an outline that it is between.
const SMALL: [&str; 7] = ["creature", "permanent", "spell", "or", "your", THAT_ONE, COUNT];
/// Stands before the noun of `that creature`.
const THAT_ONE: &str = "that";
/// Stands before a number above one that counts something, as a cost does not.
const COUNT: &str = "#";

/// How the sentences begin that only give an example, or name the card's other part.
const ASIDES: [&str; 3] = ["For example", "Transforms from ", "Melds with "];
/// The most sentences in one pair of brackets.
const MOST_SENTENCES: usize = 16;

static FILLER_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| FILLER.split(' ').chain(["", "-", ","]).collect());
static NUMBER_WORDS: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| NUMBERS.split(' ').zip(0..).collect());

static OF_THE_RULES: LazyLock<Vec<Outline>> = LazyLock::new(|| {
    let rows = include_str!("reminders.txt").lines().filter(|line| !line.starts_with('#'));
    let outline = |(cues, rest): (&str, &str)| {
        let (needed, optional) = rest.split_once(" / ").unwrap_or((rest, ""));
        let mut outline = Outline::new(cues.split(", ").map(str::to_owned).collect(), words(optional));
        for part in needed.split(' ') {
            match part.strip_suffix('?') {
                Some(small) => outline.allow(small),
                None if SMALL.contains(&part) => outline.require(vec![part.to_owned()]),
                None => outline.require(words(part)),
            }
        }
        outline
    };
    rows.filter_map(|row| row.split_once(": ")).map(outline).collect()
});

#[derive(Debug)]
struct Outline {
    /// What it explains, one of which its paragraph must have.
    cues: Vec<String>,
    /// In order, each with its alternatives.
    needed: Vec<Vec<String>>,
    optional: Vec<String>,
    /// The small words that it must have, and those that it can, each with how many needed words come before it.
    small_needed: Vec<(usize, String)>,
    small_optional: Vec<(usize, String)>,
}

/// The reminders of the rules, and of some definitions.
#[derive(Debug)]
pub struct Reminders {
    defined: Vec<Outline>,
}

impl Reminders {
    pub fn new<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> Self {
        let outline = |definition: &Definition| {
            let (name, parameters, reminder) = match &definition.kind {
                DefinitionKind::Keyword { name, parameters, reminder, .. }
                | DefinitionKind::Action { name, parameters, reminder, .. } => (name, &parameters[..], reminder),
                DefinitionKind::Adjective { name, reminder, .. } => (name, &[][..], reminder),
                _ => return None,
            };
            // An argument is among the words of the paragraph.
            let is_parameter = |part: &str| parameters.iter().any(|it| it.name.as_str().eq_ignore_ascii_case(part));
            let is_fixed = |word: &String| !word.split(['+', '-', '/', '{', '}']).any(is_parameter);
            // The keyword that holds a counter's rules is not printed.
            let cue = name.as_str().trim_end_matches("-rule").to_lowercase();
            let mut outline = Outline::new(vec![cue], Vec::new());
            for word in words(reminder.as_ref()?.as_str()) {
                if is_fixed(&word) {
                    outline.require(vec![word]);
                } else {
                    SMALL.iter().for_each(|small| outline.allow(small));
                }
            }
            Some(outline)
        };
        Self { defined: definitions.into_iter().filter_map(outline).collect() }
    }

    /// Whether all that is in a pair of brackets only explains `context`, the text outside them.
    pub fn explain(&self, bracketed: &str, context: &str) -> bool {
        let context = fold_punctuation(context).to_lowercase();
        let mut given = words(&context);
        given.push("x".into());
        // 305.6
        let lands = BASIC_LAND_TYPES.iter().zip("wubrg".chars());
        given.extend(
            lands.filter(|(land, _)| context.contains(&land.to_lowercase())).map(|(_, it)| format!("{{{it}}}")),
        );
        let is_cued = |outline: &&Outline| outline.cues.iter().any(|cue| context.contains(cue));
        let outlines: Vec<&Outline> = OF_THE_RULES.iter().chain(&self.defined).filter(is_cued).collect();
        let sentences = sentences(bracketed);
        if sentences.len() > MOST_SENTENCES {
            return false;
        }
        // Whether the first so many sentences are a series of reminders.
        let mut is_known = vec![true];
        for end in 1..=sentences.len() {
            let fits = |start: usize| outlines.iter().any(|it| it.fits(&sentences[start..end], &given, &context));
            is_known.push((0..end).any(|start| is_known[start] && fits(start)));
        }
        is_known[sentences.len()]
    }
}

impl Outline {
    fn new(cues: Vec<String>, optional: Vec<String>) -> Self {
        Self { cues, needed: Vec::new(), optional, small_needed: Vec::new(), small_optional: Vec::new() }
    }

    fn require(&mut self, choices: Vec<String>) {
        match &choices[..] {
            [] => {}
            [small] if SMALL.contains(&small.as_str()) => self.small_needed.push((self.needed.len(), small.clone())),
            _ => self.needed.push(choices),
        }
    }

    fn allow(&mut self, small: &str) {
        self.small_optional.push((self.needed.len(), small.to_owned()));
    }

    /// Whether `context` gives what this explains a number above one, as in `annihilator 2`.
    fn has_count(&self, context: &str) -> bool {
        let after = self.cues.iter().filter_map(|cue| context.split_once(cue.as_str())?.1.strip_prefix(' '));
        after.filter_map(|rest| rest.split([' ', '.', ',']).next()).any(|word| word.parse().is_ok_and(|n: u32| n > 1))
    }

    /// `given` are the words of the paragraph. Each sentence must have more than those.
    fn fits(&self, sentences: &[Vec<String>], given: &[String], context: &str) -> bool {
        let is_given = |word: &String| {
            let is_given_number = |part: &str| part == "0" || given.iter().any(|it| it == part);
            given.contains(word)
                || word.contains('/') && word.split('/').all(|it| is_given_number(it.trim_matches('+')))
        };
        let mut needed = self.needed.iter().peekable();
        let mut small = Vec::new();
        for sentence in sentences {
            let mut is_part = false;
            for word in sentence {
                let is_it = |choice: &String| choice == word || choice == "{}" && word.starts_with('{');
                if SMALL.contains(&word.as_str()) {
                    small.push((self.needed.len() - needed.len(), word.clone()));
                } else if needed.next_if(|choices| choices.iter().any(is_it)).is_some() || self.optional.contains(word)
                {
                    is_part = true;
                } else if !is_given(word) {
                    return false;
                }
            }
            if !is_part {
                return false;
            }
        }
        needed.next().is_none()
            && small.iter().all(|it| self.small_needed.contains(it) || self.small_optional.contains(it))
            && self.small_needed.iter().all(|it| small.contains(it) || it.1 == COUNT && !self.has_count(context))
    }
}

/// The words of each sentence. Two reminders can share one, so a clause with a new subject counts as another.
fn sentences(text: &str) -> Vec<Vec<String>> {
    let joints = [", and it ", ", it ", ", it's ", ", and attacking "];
    let cut = |text: String, joint: &&str| text.replace(joint, &format!("\n{}", &joint[1..]));
    let text = fold_punctuation(text).replace(". ", "\n").replace(".\" ", "\n");
    let is_rule = |line: &&str| *line != "." && !ASIDES.iter().any(|aside| line.starts_with(aside));
    let text = text.lines().map(str::trim).filter(is_rule).collect::<Vec<_>>().join("\n");
    joints.iter().fold(text, cut).lines().filter(|line| !line.is_empty()).map(words).collect()
}

/// The words that carry meaning, each in one form.
fn words(text: &str) -> Vec<String> {
    let text = in_todays_words(fold_punctuation(text).to_lowercase());
    let mut spaced = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        let is_joint = character == '-' && spaced.ends_with(char::is_alphanumeric);
        match character {
            '{' => spaced.push_str(" {"),
            '}' => spaced.push_str("} "),
            _ if character.is_alphanumeric() || "+-*/'~".contains(character) && !is_joint => spaced.push(character),
            ',' | '.' | ':' => spaced.push_str(" , "),
            _ => spaced.push(' '),
        }
    }
    let is_filler = |word: &str| FILLER_WORDS.contains(word);
    let words = spaced.split(' ').map(|word| word.trim_end_matches("'s").trim_matches('\''));
    // In `swampwalk`, the description and the keyword are two words.
    let parts = words.flat_map(|word| {
        let described = ["walk", "cycling"].iter().find_map(|keyword| word.strip_suffix(keyword));
        <[&str; 2]>::from(word.split_at(described.unwrap_or(word).len()))
    });
    let parts: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
    let mut found = Vec::new();
    for (index, &part) in parts.iter().enumerate() {
        let (before, word) = (index.checked_sub(1).map(|it| parts[it]), stem(part));
        let is_object = matches!(word.as_str(), "creature" | "permanent" | "spell");
        // `this creature` is only another name for the card.
        if is_filler(part) || is_filler(&word) || is_object && before == Some("this") {
            continue;
        }
        if is_object && before == Some("that") {
            found.push(THAT_ONE.to_owned());
        } else if is_count(part, parts.get(index + 1).copied()) {
            found.push(COUNT.to_owned());
        }
        found.push(word);
    }
    found
}

/// Older texts and designers write costs without braces, so only the next word tells whether a figure counts things.
fn is_count(word: &str, next: Option<&str>) -> bool {
    let follows_cost = |next: &str| {
        next.len() == 1 || matches!(next, "as" | "to" | "and" | "or" | "in" | "rather" | "less" | "more" | "mana")
    };
    let is_figure = word == "x" || word.parse().is_ok_and(|number: u32| number > 1);
    NUMBER_WORDS.get(word).is_some_and(|&number| number > 1) || is_figure && !next.is_none_or(follows_cost)
}

fn stem(word: &str) -> String {
    match word {
        _ if let Some(number) = NUMBER_WORDS.get(word) => number.to_string(),
        // Older texts and designers write symbols without braces.
        _ if let Some(number) = word.strip_prefix('{').and_then(|it| it.strip_suffix('}'))
            && (number == "x" || number.parse::<u32>().is_ok()) =>
        {
            number.into()
        }
        "w" | "u" | "b" | "r" | "g" | "c" | "t" => format!("{{{word}}}"),
        "play" | "plays" | "played" => "cast".into(),
        "playing" => "casting".into(),
        "whenever" => "when".into(),
        _ if word != "can't" && word.ends_with("n't") => "not".into(),
        _ if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) => format!("{stem}y"),
        _ => word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word).into(),
    }
}

/// A text without its brackets, and what each pair holds.
pub fn part_brackets(source: &str) -> (String, Vec<&str>) {
    let (mut text, mut bracketed) = (String::with_capacity(source.len()), Vec::new());
    let mut rest = source;
    while let Some((before, after)) = rest.split_once('(')
        && let Some((inside, after)) = after.split_once(')')
    {
        text.push_str(before);
        bracketed.push(inside);
        rest = after;
    }
    (text + rest, bracketed)
}
