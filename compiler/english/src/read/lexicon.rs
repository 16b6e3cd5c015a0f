//! What each word can be. Verbs come from the language's vocabulary; keywords, actions and subtypes from definitions.

use cardwright_dsl::vocabulary::{self, Class};
use cardwright_grammar::ast::*;
use rustc_hash::FxHashMap;

use super::spelling::{Respelling, respellings};
use super::verbs::{self, EventParser, StepParser, Wording};
use crate::known::{Adjective, COLORS, NounWord};

/// Everything that one lower-case word can mean.
#[derive(Debug, Default)]
pub struct Senses {
    pub verb: Option<VerbForm>,
    /// The built-in verbs whose English begins with the word, longest first.
    pub steps: Vec<Wording<StepParser>>,
    pub events: Vec<Wording<EventParser>>,
    pub participles: Vec<Wording<EventParser>>,
    pub describer: Option<Describer>,
    /// It says how a spell was cast: `kicked`.
    pub is_mark: bool,
    pub number: Option<u32>,
    /// The keywords whose names begin with the word, longest first.
    pub keywords: Vec<Defined>,
    /// Likewise, the library's actions.
    pub actions: Vec<Defined>,
    /// The older phrases that begin with the word.
    pub respellings: Vec<Respelling>,
}

#[derive(Clone, Debug)]
pub struct VerbForm {
    pub lemma: String,
    /// The form can be a past tense or a participle.
    pub past: bool,
    /// The form can be a present tense.
    pub present: bool,
}

/// A word that describes objects or players.
#[derive(Clone, Debug)]
pub struct Describer {
    pub word: Word,
    pub category: Category,
    pub plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Color,
    Adjective,
    CardType,
    Subtype,
    /// `card`, `spell`, `permanent`: what sort of object it is.
    Sort,
    Player,
}

impl Category {
    pub fn is_noun(self) -> bool {
        !matches!(self, Self::Color | Self::Adjective)
    }
}

/// A keyword or an action.
#[derive(Clone, Debug)]
pub struct Defined {
    pub name: Word,
    /// The words of its name after the first.
    pub rest: String,
    pub parameters: Vec<ParameterKind>,
    /// Its number can be left out: `connives`.
    pub has_default: bool,
    /// The adjective that its cost declares: `kicked`.
    pub mark: Option<Word>,
    /// It has no abilities of its own, and so can stand before one: `Exhaust — …`
    pub is_label: bool,
}

#[derive(Debug, Default)]
pub struct Lexicon {
    words: FxHashMap<String, Senses>,
    unknown: Senses,
}

pub const BASIC_LAND_TYPES: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];
const COLOR_COUNTS: &[Adjective] =
    &[Adjective::Colorless, Adjective::Colored, Adjective::Monocolored, Adjective::Multicolored];
const STATES: &[Adjective] = {
    use Adjective::*;
    &[
        Attacking,
        Blocked,
        Blocking,
        Enchanted,
        Equipped,
        FaceDown,
        FaceUp,
        Goaded,
        Prepared,
        Adventurous,
        Tapped,
        Transformed,
        Unblocked,
        Untapped,
    ]
};
const KINDS: &[Adjective] = {
    use Adjective::*;
    &[Activated, Basic, Kindred, Legendary, Other, Snow, Triggered, World]
};
const NOUNS: &[(&[NounWord], Category)] = {
    use NounWord::*;
    &[
        (&[Artifact, Battle, Creature, Enchantment, Instant, Land, Planeswalker, Sorcery], Category::CardType),
        // It describes as a type does: `commander creatures`, `noncommander`.
        (&[Commander], Category::CardType),
        (&[Ability, Card, Object, Permanent, Source, Spell, Token], Category::Sort),
        (&[Player, Opponent], Category::Player),
    ]
};
pub const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";
/// Verbs of rules text that stand for no built-in verb.
const OTHER_VERBS: &str = "cause cycle remain repeat support target";
const IRREGULAR_FORMS: &[(&str, &str, bool)] = &[
    ("are", "be", false),
    ("were", "be", true),
    ("been", "be", true),
    ("chosen", "choose", true),
    ("drawn", "draw", true),
    ("become", "become", true),
];

impl Lexicon {
    pub fn new<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> Self {
        let mut lexicon = Self::default();
        lexicon.add_built_in_words();
        lexicon.with(definitions)
    }

    pub fn with<'a>(mut self, definitions: impl IntoIterator<Item = &'a Definition>) -> Self {
        definitions.into_iter().for_each(|definition| self.define(&definition.kind));
        self
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.keys().map(String::as_str)
    }

    pub fn senses(&self, word: &str) -> &Senses {
        self.words.get(word).unwrap_or(&self.unknown)
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// The keyword with this name of one word.
    pub fn keyword(&self, name: &str) -> Option<&Defined> {
        self.senses(name).keywords.iter().find(|keyword| keyword.rest.is_empty())
    }

    fn entry(&mut self, word: &str) -> &mut Senses {
        self.words.entry(cardwright_dsl::as_written(word).to_ascii_lowercase()).or_default()
    }

    fn add_built_in_words(&mut self) {
        for entry in vocabulary::entries() {
            match entry.class {
                Class::Keyword if entry.signature.is_empty() => {
                    self.add_keyword(entry.word.into(), Vec::new(), None, false)
                }
                Class::Keyword => self.add_keyword(entry.word.into(), vec![ParameterKind::Description], None, false),
                _ => {}
            }
        }
        for english in verbs::all() {
            self.add_verb(split_first(english.verb.text()).0);
            for &wording in &english.steps {
                self.add_verb(wording.first);
                insert_wording(&mut self.entry(wording.first).steps, wording);
            }
            for &wording in &english.events {
                self.add_verb(wording.first);
                insert_wording(&mut self.entry(wording.first).events, wording);
            }
            for &wording in &english.participles {
                insert_wording(&mut self.entry(wording.first).participles, wording);
            }
        }
        OTHER_VERBS.split(' ').for_each(|verb| self.add_verb(verb));
        for &(form, lemma, past) in IRREGULAR_FORMS {
            self.add_form(form, lemma, past);
        }
        COLORS.iter().chain(COLOR_COUNTS).for_each(|&color| self.add_describer(color.into(), Category::Color));
        STATES.iter().chain(KINDS).for_each(|&word| self.add_describer(word.into(), Category::Adjective));
        for &(words, category) in NOUNS {
            words.iter().for_each(|&word| self.add_describer(word.into(), category));
        }
        for (word, number) in NUMBERS.split(' ').zip(0..).chain([("thirty", 30), ("forty", 40), ("fifty", 50)]) {
            self.entry(word).number = Some(number);
        }
        for respelling in respellings() {
            self.entry(split_first(respelling.0).0).respellings.push(respelling);
        }
    }

    fn define(&mut self, definition: &DefinitionKind) {
        let kinds = |parameters: &[Parameter]| parameters.iter().map(|parameter| parameter.kind).collect();
        match definition {
            DefinitionKind::Keyword { name, parameters, members, .. } => {
                let mark = members.iter().find_map(declared_adjective);
                if let Some(mark) = &mark {
                    self.add_describer(mark.clone(), Category::Adjective);
                    self.entry(mark.as_str()).is_mark = true;
                }
                self.add_keyword(name.clone(), kinds(parameters), mark, members.is_empty() && parameters.is_empty());
            }
            DefinitionKind::Action { name, third_person, parameters, .. } => {
                let (first, rest) = split_first(name.as_str());
                self.add_verb(first);
                if let Some(form) = third_person {
                    self.add_form(split_first(form.as_str()).0, first, false);
                }
                let action = Defined {
                    name: name.clone(),
                    rest: rest.to_owned(),
                    parameters: kinds(parameters),
                    has_default: parameters.iter().any(|it| it.default.is_some()),
                    mark: None,
                    is_label: false,
                };
                insert_by_length(&mut self.entry(first).actions, action);
            }
            DefinitionKind::Token(face) => self.add_describer(face.name.clone(), Category::Subtype),
            DefinitionKind::Adjective { name, .. } => self.add_describer(name.clone(), Category::Adjective),
            DefinitionKind::Subtypes { names, .. } => {
                names.iter().for_each(|name| self.add_describer(name.clone(), Category::Subtype));
            }
            DefinitionKind::Counters(_) => {}
        }
    }

    fn add_keyword(&mut self, name: Word, parameters: Vec<ParameterKind>, mark: Option<Word>, is_label: bool) {
        let lower = name.as_str().to_ascii_lowercase();
        let (first, rest) = split_first(&lower);
        insert_by_length(
            &mut self.entry(first).keywords,
            Defined { name, rest: rest.to_owned(), parameters, has_default: false, mark, is_label },
        );
    }

    fn add_verb(&mut self, lemma: &str) {
        if self.senses(lemma).verb.as_ref().is_none_or(|verb| verb.lemma != lemma) {
            self.add_form(lemma, lemma, false);
            self.add_form(&vocabulary::third_person(lemma), lemma, false);
            self.add_form(&vocabulary::past(lemma), lemma, true);
        }
    }

    fn add_form(&mut self, form: &str, lemma: &str, past: bool) {
        let verb = self.entry(form).verb.get_or_insert(VerbForm { lemma: lemma.to_owned(), past, present: !past });
        verb.past |= past;
        verb.present |= !past;
    }

    /// The first meaning given to a word stands, so a subtype cannot hide a built-in word.
    fn add_describer(&mut self, word: Word, category: Category) {
        // A name of several words is looked up as one.
        let spelling =
            if category == Category::Subtype { word.as_str().replace(' ', "-") } else { word.as_str().to_owned() };
        self.entry(&spelling).describer.get_or_insert(Describer { word: word.clone(), category, plural: false });
        if category.is_noun() {
            let plural = vocabulary::plural(word.as_str());
            self.entry(&plural).describer.get_or_insert(Describer { word, category, plural: true });
        }
    }
}

fn split_first(phrase: &str) -> (&str, &str) {
    phrase.split_once(' ').unwrap_or((phrase, ""))
}

fn insert_wording<Parser>(list: &mut Vec<Wording<Parser>>, wording: Wording<Parser>) {
    list.insert(list.partition_point(|other| other.rest.len() > wording.rest.len()), wording);
}

/// A later definition of a name replaces an earlier one.
fn insert_by_length(list: &mut Vec<Defined>, defined: Defined) {
    list.retain(|other| other.rest != defined.rest);
    list.insert(list.partition_point(|other| other.rest.len() > defined.rest.len()), defined);
}

fn declared_adjective(member: &Member) -> Option<Word> {
    match member {
        Member::Ability(Ability {
            kind: AbilityKind::AlternativeCost(costs) | AbilityKind::OptionalCost(costs),
            ..
        }) => costs.last()?.name.clone(),
        _ => None,
    }
}
