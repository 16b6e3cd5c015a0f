//! What a word means, whether the vocabulary has it or a definition makes it.

use std::borrow::Cow;

use cardwright_check::Library;
use cardwright_dsl::ast::{Definition, DefinitionKind, Parameter, ParameterKind};
use cardwright_dsl::signatures::{Form, Kinds, Notation, Position, Presence, Slot, Type};
use cardwright_dsl::vocabulary::{self, Class, Entry, Signature, Usage};
use cardwright_dsl::{Part, as_written, print};

/// One use of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning<'a> {
    BuiltIn(&'static Entry),
    Defined(&'a Definition),
}

/// Who does a defined action.
const ACTOR: Slot = Slot { position: Position::Subject, presence: Presence::Optional, ty: Type::Agent(Kinds::all()) };

impl<'a> Meaning<'a> {
    /// A defined action is a step and an event.
    pub fn suits(self, usages: &[Usage]) -> bool {
        match self {
            Self::BuiltIn(Entry { class: Class::Verb(usage), .. }) => usages.contains(usage),
            _ => usages.contains(&Usage::Step) || usages.contains(&Usage::Event),
        }
    }

    pub fn form(self) -> Option<&'static Form> {
        if let Self::BuiltIn(Entry { signature: Signature::Verb(form), .. }) = self { Some(form) } else { None }
    }

    pub fn help(self) -> &'a str {
        use DefinitionKind::*;
        match self {
            Self::BuiltIn(entry) => entry.help,
            Self::Defined(definition) => match &definition.kind {
                Keyword { reminder, .. } | Action { reminder, .. } | Adjective { reminder, .. } => {
                    reminder.as_ref().map_or("", |reminder| reminder.as_str())
                }
                _ => "",
            },
        }
    }

    /// A script that shows it: its example, or its definition.
    pub fn script(self) -> Cow<'static, str> {
        match self {
            Self::BuiltIn(entry) => entry.example.into(),
            Self::Defined(definition) => print::definition(definition).into(),
        }
    }

    fn parameters(self) -> &'a [Parameter] {
        use DefinitionKind::*;
        match self {
            Self::Defined(Definition { kind: Keyword { parameters, .. } | Action { parameters, .. }, .. }) => {
                parameters
            }
            _ => &[],
        }
    }

    /// Its slots. Each parameter of a definition is an object.
    pub fn slots(self) -> Vec<Slot> {
        match self {
            Self::BuiltIn(Entry { signature: Signature::Verb(form), .. }) => form.slots().copied().collect(),
            Self::BuiltIn(entry) => entry.signature.types().iter().copied().map(object).collect(),
            Self::Defined(_) => self.parameters().iter().map(|parameter| shown(parameter.kind).1).collect(),
        }
    }

    pub fn notation(self) -> Notation {
        let mut notation = match self {
            Self::BuiltIn(entry) => return entry.signature.notation(),
            Self::Defined(Definition { kind: DefinitionKind::Keyword { name, .. }, .. }) => {
                Notation { text: as_written(name.as_str()).into(), slots: Vec::new() }
            }
            Self::Defined(Definition { kind: DefinitionKind::Action { name, .. }, .. }) => {
                Notation { text: format!("[THING] {}", as_written(name.as_str())), slots: vec![(1..6, ACTOR)] }
            }
            Self::Defined(_) => return Notation::default(),
        };
        for (index, parameter) in self.parameters().iter().enumerate() {
            let (placeholder, slot) = shown(parameter.kind);
            notation.text.extend([if index == 0 { " " } else { ", " }, placeholder]);
            notation.slots.push((notation.text.len() - placeholder.len()..notation.text.len(), slot));
        }
        notation
    }
}

fn object(ty: Type) -> Slot {
    Slot { position: Position::Object, presence: Presence::Required, ty }
}

fn shown(parameter: ParameterKind) -> (&'static str, Slot) {
    match parameter {
        ParameterKind::Number => ("N", object(Type::Number)),
        ParameterKind::Cost => ("COST", object(Type::Payment)),
        ParameterKind::Description => ("DESCRIPTION", object(Type::Tally)),
        ParameterKind::Things => ("THINGS", object(Type::Picked(Kinds::all()))),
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
    let rows = vocabulary::rows_of(word).filter(|entry| part_of(entry.class) == Some(part));
    definition.map(Meaning::Defined).into_iter().chain(rows.map(Meaning::BuiltIn)).collect()
}

/// Leaves the meanings that suit some uses of a verb, unless none does.
pub(crate) fn narrow(meanings: &mut Vec<Meaning<'_>>, usages: &[Usage]) {
    if meanings.iter().any(|meaning| meaning.suits(usages)) {
        meanings.retain(|meaning| meaning.suits(usages));
    }
}

/// The row of a block's heading or a field's label.
pub(crate) fn label_row(label: &str) -> Option<&'static Entry> {
    vocabulary::rows_of(label).find(|entry| matches!(entry.class, Class::Block | Class::Field))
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
