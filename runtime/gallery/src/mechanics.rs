//! The keywords, actions and ability words of a card.
//!
//! Compiled abilities say which keywords and actions a card has. They also hold the steps that a definition takes for
//! itself, so only a word that is printed counts. An unfinished card has nothing but its text.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, Action, Card, Effect, Name, Slot};

use crate::glossary::is_own;
use crate::text::{folded, has_words, plain_rules, without_reminders};
use crate::{Entry, Glossary};

/// What joins a keyword to its argument: `protection from red`.
const PREPOSITIONS: [&str; 5] = [" from", " with", " for", " to", " onto"];
/// The actions that have no definition, and so are not announced.
const UNANNOUNCED: [&str; 1] = ["mill"];
/// The keywords that generated text spells out, each with the words that give it away (702.172a, 702.174a).
const SPELLED_OUT: [(&str, &str); 2] = [("spree", "\n+ {"), ("gift", "you may promise an opponent a gift")];
/// The most words that are taken for the name of a mechanic.
const LONGEST_NAME: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A keyword ability (702).
    Keyword,
    /// A keyword action (701).
    Action,
    /// An ability word or a flavor word (207.2c, 207.2d).
    AbilityWord,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mechanic {
    /// In lower case.
    pub name: String,
    pub kind: Kind,
    /// Whether a set made it up. That is not known of an ability word.
    pub is_own: bool,
}

/// Each once, in order of name.
pub(crate) fn of(entry: &Entry) -> Vec<Mechanic> {
    let (card, glossary) = (&entry.card, &*entry.glossary);

    let text = card.faces.iter().map(plain_rules).collect::<Vec<_>>().join("\n");
    let mut found = Vec::new();
    for face in &card.faces {
        found.extend(face.keywords.words().map(|word| mechanic(word, Kind::Keyword, false)));
        let abilities = face.abilities.iter().filter_map(|index| card.abilities.get(usize::from(index.0)));
        for ability in abilities {
            let keywords =
                tags_of(ability).map(|tag| mechanic(&printed_name(tag.as_str()), Kind::Keyword, is_own(tag)));
            found.extend(keywords.filter(|it| has_words(&text, &it.name)));
        }
        let lines = face.text.lines();
        found.extend(lines.flat_map(|line| named_by(line, glossary, entry.unfinished.is_some())));
    }
    let spelled_out = SPELLED_OUT.into_iter().filter(|(_, words)| text.contains(words)).map(|(name, _)| name);
    let implied: Vec<&str> = found.iter().filter_map(family).chain(spelled_out).collect();
    found.extend(implied.into_iter().map(|name| mechanic(name, Kind::Keyword, false)));
    let actions: Vec<(&str, bool)> = match entry.unfinished {
        Some(_) => glossary.actions().collect(),
        None => {
            let announced = actions_of(card).into_iter().map(|name| (name.as_str(), is_own(name)));
            announced.chain(UNANNOUNCED.map(|name| (name, false))).collect()
        }
    };
    let effects = without_triggers(&text);
    let performed = actions.into_iter().filter(|(name, _)| has_verb(&effects, &name.to_lowercase()));
    found.extend(performed.map(|(name, is_own)| mechanic(&printed_name(name), Kind::Action, is_own)));
    // `Crew 2` also performs an action of that name, and `Boast —` looks like an ability word.
    found.sort();
    found.dedup_by(|later, earlier| later.name == earlier.name);
    found
}

fn mechanic(name: &str, kind: Kind, is_own: bool) -> Mechanic {
    Mechanic { name: name.to_owned(), kind, is_own }
}

/// Swampwalk is a landwalk, and swampcycling is cycling (702.14a, 702.29f).
fn family(mechanic: &Mechanic) -> Option<&'static str> {
    let families = [("walk", "landwalk"), ("cycling", "cycling")];
    let family = families.into_iter().find(|(ending, _)| mechanic.name.ends_with(ending));
    family.filter(|_| mechanic.kind == Kind::Keyword && !mechanic.is_own).map(|(_, name)| name)
}

/// Leaves out each `whenever you scry,`, which waits for an action and performs none.
fn without_triggers(text: &str) -> String {
    let is_trigger = |clause: &str| clause.trim_start().starts_with("when");
    text.split_inclusive([',', '.', '\n', '"']).filter(|clause| !is_trigger(clause)).collect()
}

/// The keywords that an ability is part of, without the tag by which it counts its own uses.
pub(crate) fn tags_of(ability: &Ability) -> impl Iterator<Item = &Name> {
    ability.tags.iter().filter(|tag| !tag.as_str().ends_with(|last: char| last.is_ascii_digit()))
}

/// The actions that a card performs. Setting a mark, such as `monstrous`, is announced too, and is none.
pub(crate) fn actions_of(card: &Card) -> Vec<&Name> {
    let (mut announced, mut marks) = (Vec::new(), Vec::new());
    for ability in &card.abilities {
        Node::Ability(ability).walk(&mut |node| match node {
            Node::Action(Action::Announce { name, other: None, .. } | Action::Designate { action: name, .. }) => {
                announced.push(name);
            }
            Node::Effect(Effect::BindNumber(Slot::Linked(mark), _)) => marks.push(mark),
            _ => {}
        });
    }
    announced.retain(|name| !marks.contains(name) && !name.as_str().ends_with(|last: char| last.is_ascii_digit()));
    announced
}

/// What players call a keyword: `affinity`, for the definition `affinity for`.
pub(crate) fn printed_name(defined: &str) -> String {
    let name = folded(defined) + " ";
    let end = PREPOSITIONS.iter().filter_map(|word| name.find(&format!("{word} "))).min();
    name[..end.unwrap_or(name.len() - 1)].to_owned()
}

/// Whether a text has a verb, as an order or in the third person.
pub(crate) fn has_verb(text: &str, name: &str) -> bool {
    let (verb, rest) = name.split_at(name.find(' ').unwrap_or(name.len()));
    let stem = verb.strip_suffix('y').unwrap_or(verb);
    let forms = [(verb, ""), (verb, "s"), (verb, "es"), (stem, "ies")];
    text.contains(stem) && forms.iter().any(|(start, ending)| has_words(text, &format!("{start}{ending}{rest}")))
}

/// What a paragraph names by its shape: the word before a dash, or a list of keywords. With `guesses`, a word that is
/// in no glossary is taken for a keyword of the set's own.
fn named_by(paragraph: &str, glossary: &Glossary, guesses: bool) -> Vec<Mechanic> {
    let (line, has_reminder) = (without_reminders(paragraph), paragraph.contains('('));
    let line = line.trim();
    let known = |words: &str| glossary.keyword_at(words).map(|(name, is_own)| mechanic(name, Kind::Keyword, is_own));
    let keyword = |words: &str| {
        let guess = || leading_name(words).filter(|_| guesses).map(|name| mechanic(&name, Kind::Keyword, true));
        known(words).or_else(guess)
    };
    if let Some((head, ability)) = line.split_once('—').or_else(|| line.split_once(" - ")) {
        let is_chapter = head.chars().all(|letter| "IVX, ".contains(letter));
        let words = folded(head.trim());
        let is_label = !is_chapter
            && !ability.is_empty()
            && words.split(' ').count() <= LONGEST_NAME
            && !head.contains([':', ',']);
        let Some(name) = leading_name(&words).filter(|_| is_label) else { return Vec::new() };
        // A keyword's cost follows its dash with no space, and an ability word has nothing to be reminded of.
        let is_keyword = line.contains('—') && !ability.starts_with(' ') || guesses && has_reminder;
        return match known(&words) {
            _ if matches!(&*name, "solved" | "to solve") => Vec::new(),
            Some(it) if it.name == name || !ability.starts_with(' ') && line.contains('—') => vec![it],
            _ if is_keyword => keyword(&words).into_iter().collect(),
            // It can head a keyword too.
            _ => [mechanic(&name, Kind::AbilityWord, false)]
                .into_iter()
                .chain(known(&folded(ability.trim())).filter(|_| !ability.contains('.')))
                .collect(),
        };
    }
    let is_sentence = line.ends_with(['.', '"', '”', ':']) || line.contains([':', '•', '|']);
    if is_sentence { Vec::new() } else { folded(line).split([',', ';']).filter_map(|it| keyword(it.trim())).collect() }
}

/// The words before a keyword's number, cost or preposition, if they are few enough to be its name.
fn leading_name(words: &str) -> Option<String> {
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && *word != "x"
            && word.chars().all(|letter| letter.is_alphabetic() || "-'!".contains(letter))
    };
    let name: Vec<&str> = words.split(' ').take_while(is_word).collect();
    let is_continuation = matches!(name.first(), Some(&("and" | "or" | "from" | "choose" | "level")));
    ((1..=LONGEST_NAME).contains(&name.len()) && !is_continuation).then(|| printed_name(&name.join(" ")))
}
