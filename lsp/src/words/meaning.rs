//! What a word means, whether the vocabulary has it or a definition makes it.

use std::borrow::Cow;
use std::sync::LazyLock;

use cardwright_check::Library;
use cardwright_dsl::Part;
use cardwright_dsl::ast::{Definition, DefinitionKind, Parameter, ParameterKind};
use cardwright_dsl::print;
use cardwright_dsl::vocabulary::{self, Class, Entry, Usage};
use rustc_hash::FxHashMap;

/// One use of a word.
#[derive(Clone, Debug)]
pub(crate) struct Meaning<'a> {
    /// As in the vocabulary table.
    pub signature: Cow<'static, str>,
    pub help: Cow<'a, str>,
    /// Of a built-in verb. A defined action is a step and an event.
    pub usage: Option<Usage>,
    example: &'static str,
    definition: Option<&'a Definition>,
}

impl Meaning<'_> {
    pub fn suits(&self, usages: &[Usage]) -> bool {
        let suits = |usage| usages.contains(&usage);
        self.usage.map_or_else(|| suits(Usage::Step) || suits(Usage::Event), suits)
    }

    /// A script that shows it: its example, or its definition.
    pub fn script(&self) -> Cow<'static, str> {
        self.definition.map_or(self.example.into(), |definition| print::definition(definition).into())
    }
}

impl From<&Entry> for Meaning<'_> {
    fn from(entry: &Entry) -> Self {
        let usage = if let Class::Verb(usage) = entry.class { Some(usage) } else { None };
        Self {
            signature: entry.signature.into(),
            help: entry.help.into(),
            usage,
            example: entry.example,
            definition: None,
        }
    }
}

/// The uses of a word, given in its dictionary form.
pub(crate) fn meanings<'a>(library: &'a Library, word: &str, part: Part) -> Vec<Meaning<'a>> {
    let definition = match part {
        Part::Verb => library.action(word),
        Part::Keyword => library.keyword(word),
        Part::Adjective => library.adjective(word),
        Part::Subtype => library.token(word),
        _ => None,
    };
    let rows = rows_of(word).filter(|entry| part_of(entry.class) == Some(part));
    definition.map(defined).into_iter().chain(rows.map(Meaning::from)).collect()
}

/// Leaves the meanings that suit some uses of a verb, unless none does.
pub(crate) fn narrow(meanings: &mut Vec<Meaning<'_>>, usages: &[Usage]) {
    if meanings.iter().any(|meaning| meaning.suits(usages)) {
        meanings.retain(|meaning| meaning.suits(usages));
    }
}

/// The row of a block's heading or a field's label.
pub(crate) fn label_row(label: &str) -> Option<&'static Entry> {
    rows_of(label).find(|entry| matches!(entry.class, Class::Block | Class::Field))
}

/// Completion asks for the rows of hundreds of words at a keystroke.
fn rows_of(word: &str) -> impl Iterator<Item = &'static Entry> + use<> {
    static ROWS: LazyLock<FxHashMap<&str, Vec<&Entry>>> = LazyLock::new(|| {
        vocabulary::entries().map(|entry| (entry.word, vocabulary::rows_of(entry.word).collect())).collect()
    });
    ROWS.get(word).into_iter().flatten().copied()
}

fn part_of(class: Class) -> Option<Part> {
    Some(match class {
        Class::Verb(_) => Part::Verb,
        Class::Adjective => Part::Adjective,
        Class::Noun => Part::Noun,
        Class::Pronoun => Part::Pronoun,
        Class::Keyword => Part::Keyword,
        Class::Link => Part::Link,
        Class::Preposition => Part::Preposition,
        Class::Adverb => Part::Adverb,
        Class::Block | Class::Field => return None,
    })
}

fn defined(definition: &Definition) -> Meaning<'_> {
    let (signature, reminder) = match &definition.kind {
        DefinitionKind::Keyword { name, parameters, reminder, .. } => (signature(name.as_str(), parameters), reminder),
        DefinitionKind::Action { name, parameters, reminder, .. } => {
            (format!("[THING] {}", signature(name.as_str(), parameters)), reminder)
        }
        DefinitionKind::Adjective { reminder, .. } => (String::new(), reminder),
        _ => (String::new(), &None),
    };
    let help = reminder.as_ref().map_or("", |reminder| reminder.as_str()).into();
    Meaning { signature: signature.into(), help, usage: None, example: "", definition: Some(definition) }
}

fn signature(name: &str, parameters: &[Parameter]) -> String {
    let placeholders = parameters.iter().map(|parameter| match parameter.kind {
        ParameterKind::Number => "N",
        ParameterKind::Cost => "COST",
        ParameterKind::Description => "DESCRIPTION",
        ParameterKind::Things => "THINGS",
    });
    format!("{name} {}", placeholders.collect::<Vec<_>>().join(", ")).trim_end().to_owned()
}
