//! What a script or a library declares.

use std::sync::{Arc, LazyLock};

use cardwright_ir::{Attribute, Name, Symbol};

use crate::{Face, Member, Operand, Span, Statement};

/// A name for things, a number or a quality: one that `as` gives, or one of the language's own.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    /// Whether it is a capital letter, which holds a number.
    pub is_letter: bool,
    /// Whether it means the same in a definition as on the card that uses it.
    pub is_shared: bool,
    /// Whether it can be left from an earlier use of the ability that sets it, as what was chosen or moved can.
    pub persists: bool,
    /// What it is kept under for other cards to ask, if it is also an adjective such as `haunted`.
    pub mark: Option<Name>,
    pub span: Span,
}

impl Local {
    pub fn letter(letter: char, span: Span) -> Self {
        let name = Name::new(letter.encode_utf8(&mut [0; 4]));
        Self { name, is_letter: true, is_shared: false, persists: false, mark: None, span }
    }

    pub fn symbol(&self) -> Symbol {
        self.name.symbol()
    }
}

/// What a step leaves behind under the language's own words: `the exiled card`, `the chosen color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Chosen,
    Discarded,
    Exiled,
    Revealed,
    Sacrificed,
    ChosenPlayer,
    ChosenNumber,
    ChosenColor,
    ChosenName,
    ChosenType,
    /// Of counter.
    ChosenKind,
    ChosenWord,
}

impl Trace {
    pub fn local(self) -> &'static Local {
        static LOCALS: LazyLock<[Local; 12]> = LazyLock::new(|| {
            let names = [
                "chosen",
                "discarded",
                "exiled",
                "revealed",
                "sacrificed",
                "chosen player",
                "chosen number",
                "chosen color",
                "chosen name",
                "chosen type",
                "chosen kind",
                "chosen word",
            ];
            names.map(|name| Local {
                name: name.into(),
                is_letter: false,
                is_shared: true,
                persists: true,
                mark: None,
                span: Span::default(),
            })
        });
        &LOCALS[self as usize]
    }

    /// What the choice of a quality leaves.
    pub fn of_choosing(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Color => Self::ChosenColor,
            Attribute::Name => Self::ChosenName,
            _ => Self::ChosenType,
        }
    }
}

/// Which of a library's definitions a word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefinitionId {
    /// Counted from the oldest, so that it is the same in every library that has the layer.
    pub layer: u32,
    pub index: u32,
}

/// A keyword, action, token or adjective. It is bound once, and lowered wherever it is used.
#[derive(Debug)]
pub struct Definition {
    /// As it is written.
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: DefinitionBody,
    /// The first `Todo:` line of an action or an adjective. Those of others are among their members.
    pub todo: Option<crate::Todo>,
    /// Of its heading.
    pub span: Span,
    /// Its text, and where in its file that begins, once a library holds it.
    pub source: (Arc<str>, usize),
    /// The first thing wrong with its words.
    pub mistake: Option<String>,
}

#[derive(Debug)]
pub enum DefinitionBody {
    Keyword {
        members: Vec<Member>,
        /// Whether it is written for spells as well as permanents, with a part that only one of them uses. Such a keyword
        /// has a cost of casting, as sneak does, or names its zones, as haunt does.
        serves_spells: bool,
    },
    Action(Vec<Statement>),
    Token(Box<Face>),
    /// With no meaning it is a mark.
    Adjective(Option<Operand>),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Symbol,
    pub kind: ParameterKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Number,
    Cost,
    Description,
    Things,
}

/// What one reference means.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    /// Of `it`, `that creature`, `target` or a name.
    pub reference: Span,
    /// Of the words that first spoke of those things.
    pub antecedent: Span,
    pub kinds: crate::Kinds,
    pub is_plural: bool,
}
