//! How a word combines with others.

use std::fmt;

use crate::signatures::{Form, Notation, Position, Presence, Slot, Type, tables};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    /// The word takes nothing.
    None,
    Verb(&'static Form),
    /// A preposition or a keyword, and the types that can follow it. A verb's form can allow fewer.
    Term(&'static str, &'static [Type]),
    /// A label, and what follows its colon.
    Line(&'static str, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Term(Type),
    /// A term, which `as` can name.
    Named(Type),
    /// The [limits](crate::signatures::Block::limits) of its block.
    Limits,
    /// The [manner](crate::signatures::Block::manner) of its block.
    Manner,
    OneOf(&'static [&'static str]),
    Colors,
    /// A name as it is shown, and then any parameters.
    Declaration(&'static str),
    /// Clauses, names or free text, as they are shown.
    Other(&'static str),
}

impl Signature {
    pub fn is_empty(&self) -> bool {
        *self == Self::None
    }

    /// Whether it is of a step that only a replacement has.
    pub fn is_alteration(&self) -> bool {
        matches!(self, Self::Verb(form) if tables::Alteration::FORMS.contains(form))
    }

    /// The types that can follow a preposition, a keyword or a label.
    pub fn types(&self) -> &[Type] {
        match self {
            Self::Term(_, types) => types,
            Self::Line(_, Value::Term(ty) | Value::Named(ty)) => std::slice::from_ref(ty),
            _ => &[],
        }
    }

    pub fn notation(&self) -> Notation {
        let mut terms: Vec<String> = self.types().iter().map(|ty| ty.filler().notation).collect();
        terms.dedup();
        let terms = if terms.len() > 1 { format!("({})", terms.join(" | ")) } else { terms.concat() };
        let (lead, shown, tail) = match *self {
            Self::None => return Notation::default(),
            Self::Verb(form) => return form.notation(),
            Self::Term(word, _) => (format!("{word} "), terms, ""),
            Self::Line(label, value) => {
                let (shown, tail) = match value {
                    Value::Term(_) => (terms, ""),
                    Value::Named(_) => (terms, " [as NAME]"),
                    Value::Limits => ("LIMITS".into(), ""),
                    Value::Manner => ("MANNER".into(), ""),
                    Value::OneOf(words) => (words.join(" | "), ""),
                    Value::Colors => ("COLORS".into(), ""),
                    Value::Declaration(name) => (name.into(), " [(NAME: TYPE, …)]"),
                    Value::Other(shown) => (shown.into(), ""),
                };
                (format!("{label}: "), shown, tail)
            }
        };
        let ty = self.types().first().copied().unwrap_or(Type::Nothing);
        let slot = Slot { position: Position::Object, presence: Presence::Required, ty };
        Notation { slots: vec![(lead.len()..lead.len() + shown.len(), slot)], text: [&lead, &shown, tail].concat() }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.notation().text)
    }
}
