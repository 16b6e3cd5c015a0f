//! Every word that a set's scripts can use, with all that is asked of it at each keystroke.

use std::sync::Arc;

use cardwright_check::Library;
use cardwright_driver::standard_library;
use cardwright_dsl::signatures::{Inflections, Position, Presence, Sorts};
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{self, Adjective, Adverb, Entry, Noun, Preposition, Pronoun, Signature, Usage};
use cardwright_dsl::{Local, Part, Spelling, as_written};
use rustc_hash::FxHashMap;

use super::usage::{self, Class, Key, PHRASES};
use crate::words::sorts::{self, Range};

/// What is offered whether or not real cards have it.
const LITERALS: [&str; 14] = ["W", "U", "B", "R", "G", "C", "S", "X", "Y", "Z", "N", "M", "*", "*/*"];

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub label: String,
    pub role: Role,
    /// What it is a form of, or begins with.
    pub spelling: Option<Arc<Spelling>>,
    /// Whether it ends in `'s`.
    pub is_possessive: bool,
    /// Whether it is one of the [`PHRASES`]. Its role is then that of its first word.
    pub is_phrase: bool,
    pub key: Option<Key>,
    pub class: Option<Class>,
    /// Whether the set or the card declares it.
    pub is_own: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Role {
    Verb(Arc<[Use]>, Ending),
    /// With no noun, a subtype.
    Noun(Option<Noun>, Sorts),
    Adjective(Option<Adjective>, Sorts),
    /// A kind of counter, and the noun after it.
    Counter,
    Keyword,
    Pronoun(Pronoun),
    /// A name that the card gives.
    Name,
    Preposition(Preposition),
    Adverb(Adverb),
    Grammar(Token),
    Literal(Literal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Literal {
    Number,
    Letter,
    Mana,
    Size,
    /// A size with signs.
    Bonus,
    Loyalty,
    Star,
}

/// Which form of a verb a spelling is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// `draw`
    Base,
    /// `be`, which needs a helping verb.
    Infinitive,
    /// `are`
    Plural,
    /// `draws`, `is`
    Third,
    Past,
}

/// One way to use a verb.
#[derive(Clone, Debug)]
pub(super) struct Use {
    /// A defined action has none.
    pub row: Option<&'static Entry>,
    pub usage: Usage,
    pub inflections: Inflections,
    pub subject: Option<(Presence, Range)>,
    pub is_alteration: bool,
}

pub(crate) struct Catalog {
    /// In alphabetical order.
    pub(super) words: Vec<Word>,
    /// Where those of several words are, by their first in lower case.
    compounds: FxHashMap<String, Vec<usize>>,
    /// How many words of each class the set declares.
    own: FxHashMap<Class, usize>,
}

impl Catalog {
    pub fn new(library: &Library) -> Self {
        let mut uses = FxHashMap::default();
        let mut words: Vec<Word> = Vec::new();
        for spelling in library.lexicon().spellings().filter(|spelling| !spelling.text.contains('’')) {
            let verb = || uses.entry(&*spelling.word).or_insert_with(|| uses_of(&spelling.word)).clone();
            words.extend(role_of(spelling, verb).map(|role| forms(spelling, role, library)).unwrap_or_default());
        }
        let mut literals: Vec<&str> =
            usage::words().chain(LITERALS).filter(|text| Literal::of(text).is_some()).collect();
        literals.sort_unstable();
        literals.dedup();
        words.extend(literals.into_iter().filter_map(|text| {
            Some(Word { class: Class::of_literal(text), ..Word::new(text.into(), Role::Literal(Literal::of(text)?)) })
        }));
        words.sort_by(|first, second| first.label.cmp(&second.label));
        let phrases: Vec<Word> = PHRASES.iter().flat_map(|phrase| readings(phrase, &words)).collect();
        words.extend(phrases);

        let (mut compounds, mut own) = (FxHashMap::<String, Vec<usize>>::default(), FxHashMap::default());
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_phrase) {
            if let Some((first, _)) = word.label.split_once(' ') {
                compounds.entry(first.to_lowercase()).or_default().push(index);
            }
            word.class.filter(|_| word.is_own).into_iter().for_each(|class| *own.entry(class).or_default() += 1);
        }
        Self { words, compounds, own }
    }

    /// The words of the language that are several words, and have this one first.
    pub(super) fn compounds(&self, first: &str) -> impl Iterator<Item = &Word> + use<'_> {
        self.compounds.get(&first.to_lowercase()).into_iter().flatten().map(|&index| &self.words[index])
    }

    pub(super) fn own(&self, class: Class) -> usize {
        self.own.get(&class).copied().unwrap_or(0)
    }
}

impl Word {
    fn new(label: String, role: Role) -> Self {
        let key = usage::key(&label);
        Self { label, role, spelling: None, is_possessive: false, is_phrase: false, key, class: None, is_own: false }
    }

    fn spelt(&self, label: String) -> Self {
        Self { spelling: self.spelling.clone(), ..Self::new(label, self.role.clone()) }
    }

    fn possessive(&self) -> Self {
        Self { is_possessive: true, ..self.spelt(format!("{}'s", self.label)) }
    }

    /// The forms of a word that a card declares for itself.
    pub fn of_local(local: &Local<'_>) -> Vec<Self> {
        let own = |word: Self, class| Self { class: Some(class), is_own: true, key: None, ..word };
        if local.describes {
            return vec![own(Self::new(local.text.into(), Role::Adjective(None, Sorts::THING)), Class::Adjective)];
        }
        let name = Self::new(local.text.into(), Role::Name);
        vec![own(name.possessive(), Class::Possessor), own(name, Class::Name)]
    }

    pub fn is_plural(&self) -> bool {
        self.spelling.as_ref().is_some_and(|spelling| spelling.is_plural())
    }
}

impl Literal {
    pub fn of(text: &str) -> Option<Self> {
        let is_mana = |symbol: &str| matches!(symbol, "W" | "U" | "B" | "R" | "G" | "C" | "S" | "P");
        Some(match text.rsplit_once('/') {
            Some((_, last)) if is_mana(last) => Self::Mana,
            Some(_) if text.starts_with(['+', '-']) => Self::Bonus,
            Some(_) if !text.contains(' ') => Self::Size,
            _ if is_mana(text) => Self::Mana,
            _ if matches!(text, "X" | "Y" | "Z" | "N" | "M") => Self::Letter,
            _ if text == "*" => Self::Star,
            _ if text.starts_with('[') => Self::Loyalty,
            _ => return text.parse::<u32>().ok().map(|_| Self::Number),
        })
    }
}

fn uses_of(verb: &str) -> Arc<[Use]> {
    let built_in = vocabulary::rows_of(verb).filter_map(|row| {
        let (vocabulary::Class::Verb(usage), Signature::Verb(form)) = (row.class, row.signature) else { return None };
        let subject = form.slots().find(|slot| slot.position == Position::Subject);
        let subject = subject.map(|slot| (slot.presence, [slot.ty].into_iter().collect()));
        let is_alteration = row.signature.is_alteration();
        Some(Use { row: Some(row), usage, inflections: form.inflections, subject, is_alteration })
    });
    let built_in: Arc<[Use]> = built_in.collect();
    let action = |usage, inflections| {
        let subject = Some((Presence::Optional, Range { sorts: Sorts::THING, nouns: Vec::new() }));
        Use { row: None, usage, inflections, subject, is_alteration: false }
    };
    let (step, event) = (Inflections::PLAIN | Inflections::PRESENT, Inflections::all() - Inflections::STATIC);
    if built_in.is_empty() { [action(Usage::Step, step), action(Usage::Event, event)].into() } else { built_in }
}

fn role_of(spelling: &Spelling, uses: impl FnOnce() -> Arc<[Use]>) -> Option<Role> {
    let word = &*spelling.word;
    Some(match spelling.part {
        Part::Verb => Role::Verb(uses(), ending(spelling)),
        Part::Noun | Part::Subtype => Role::Noun(Noun::of(word), sorts::of_noun(Noun::of(word), spelling.is_plural())),
        Part::Adjective => Role::Adjective(Adjective::of(word), sorts::of_adjective(Adjective::of(word))),
        Part::Counter => Role::Counter,
        Part::Keyword => Role::Keyword,
        Part::Pronoun => Role::Pronoun(Pronoun::of(word)?),
        Part::Link | Part::Preposition => Role::Preposition(Preposition::of(word)?),
        Part::Adverb => Role::Adverb(Adverb::of(word)?),
        Part::Grammar => Role::Grammar(spelling.token()?.clone()),
    })
}

fn ending(verb: &Spelling) -> Ending {
    let first = verb.text.trim_start_matches("there ").split(' ').next().unwrap_or_default().trim_end_matches("n't");
    match first {
        _ if verb.is_past() => Ending::Past,
        "be" => Ending::Infinitive,
        "are" => Ending::Plural,
        _ if first.ends_with('s') && !verb.word.starts_with(first) => Ending::Third,
        _ => Ending::Base,
    }
}

/// The ways to write a spelling.
fn forms(spelling: &Spelling, role: Role, library: &Library) -> Vec<Word> {
    let text = &*spelling.text;
    let mut standard = standard_library().lexicon().lookup(text);
    let is_own = !standard.any(|known| known.word == spelling.word && known.part == spelling.part);
    let class = match &role {
        Role::Verb(..) if library.action(&spelling.word).is_some() => {
            Some(Class::of_action(text, &as_written(&spelling.word), spelling.is_past()))
        }
        Role::Noun(None, _) => Some(if spelling.is_plural() { Class::Subtypes } else { Class::Subtype }),
        Role::Adjective(None, _) => Some(Class::Adjective),
        Role::Keyword => Some(Class::Keyword),
        _ => None,
    };
    let word = Word { spelling: Some(Arc::new(spelling.clone())), class, is_own, ..Word::new(text.into(), role) };
    let counter = |noun, class| Word { class: Some(class), is_own, ..word.spelt(format!("{text} {noun}")) };
    let is_simple = !spelling.is_plural() && !spelling.is_phrase();
    let negated = || word.spelt(format!("non{}{text}", if spelling.part == Part::Subtype { "-" } else { "" }));
    let others = match &word.role {
        Role::Counter => return vec![counter("counter", Class::Counter), counter("counters", Class::Counters)],
        Role::Grammar(Token::Where(_)) => {
            return ["X", "Y", "Z", "N", "M"].map(|letter| word.spelt(format!("where {letter} is"))).into();
        }
        // Converted cards spell a reflexive trigger out, so it is ranked as the step that it resembles.
        Role::Grammar(Token::WhenYouDo) => return vec![Word { key: usage::key("if you do:"), ..word }],
        Role::Grammar(Token::Target) => vec![word.possessive()],
        Role::Pronoun(Pronoun::You | Pronoun::It | Pronoun::They | Pronoun::Them | Pronoun::TheRest) => Vec::new(),
        Role::Pronoun(_) => vec![word.possessive()],
        Role::Noun(Some(Noun::Combat | Noun::Mana), _) if is_simple => vec![negated()],
        Role::Noun(Some(Noun::Card | Noun::Spell | Noun::Ability | Noun::Source | Noun::Object), _)
        | Role::Noun(Some(Noun::Copy | Noun::Partner | Noun::Recipient | Noun::Target), _)
        | Role::Noun(Some(_), Sorts::PLAYER)
            if is_simple =>
        {
            vec![word.possessive()]
        }
        Role::Noun(_, sorts) if is_simple && sorts.intersects(Sorts::THING) => vec![word.possessive(), negated()],
        Role::Adjective(_, sorts) if is_simple && sorts.intersects(Sorts::NOT_PLAYER) => vec![negated()],
        _ => Vec::new(),
    };
    others.into_iter().chain([word]).collect()
}

/// A phrase, once for each reading of the longest word that it begins with.
fn readings(phrase: &str, words: &[Word]) -> Vec<Word> {
    let named = |first: &str| {
        let start = words.partition_point(|word| *word.label < *first);
        let own = words[start..].iter().take_while(|word| word.label == first);
        own.map(|word| Word { is_phrase: true, is_possessive: word.is_possessive, ..word.spelt(phrase.into()) })
            .collect()
    };
    let mut each = phrase.rmatch_indices(' ').map(|(end, _)| named(&phrase[..end]));
    each.find(|own: &Vec<Word>| !own.is_empty()).unwrap_or_default()
}
