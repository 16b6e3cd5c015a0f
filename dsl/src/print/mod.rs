//! Writes a syntax tree as script text. Parsing the text gives a tree with the same meaning, which prints the same.
//!
//! ```
//! use cardwright_dsl::ast::*;
//!
//! let step = Clause::new(Term::this(), VerbPhrase::new("deal").object(Noun::counted(2, ["damage"])).argument("to", Term::you()));
//! assert_eq!(cardwright_dsl::print::clause(&step), "this deals 2 damage to you");
//! ```

mod blocks;
mod clauses;
mod terms;

use cardwright_grammar::ast::*;

use crate::as_written;

/// Script text as it is written.
#[derive(Default)]
struct Printer {
    text: String,
    indent: usize,
    /// Whether the next line begins with a `-` bullet.
    bullet: bool,
    /// Whether the face is one on which a bare `0` would be a loyalty cost.
    is_planeswalker: bool,
}

impl Printer {
    fn written(write: impl FnOnce(&mut Self)) -> String {
        let mut printer = Self::default();
        write(&mut printer);
        printer.text
    }

    /// Adds a word, after a space if one is due.
    fn word(&mut self, word: &str) {
        if !self.text.is_empty() && !self.text.ends_with([' ', '(', '\n']) && !self.text.ends_with("non-") {
            self.text.push(' ');
        }
        self.text.push_str(&as_written(word));
    }

    fn enclosed(&mut self, enclose: bool, write: impl FnOnce(&mut Self)) {
        if enclose {
            self.word("(");
        }
        write(self);
        if enclose {
            self.text.push(')');
        }
    }

    fn name(&mut self, name: Option<&Word>) {
        if let Some(name) = name {
            self.word("as");
            self.word(name.as_str());
        }
    }
}

/// A whole file, with a blank line between its cards.
pub fn file(file: &File) -> String {
    Printer::written(|printer| printer.file(file))
}

/// A card's lines, each ended by a line break.
pub fn card(card: &Card) -> String {
    Printer::written(|printer| printer.card(card))
}

pub fn definition(definition: &Definition) -> String {
    Printer::written(|printer| printer.definition(definition))
}

/// A keyword line or a block, each line ended by a line break.
pub fn member(member: &Member) -> String {
    Printer::written(|printer| printer.member(member))
}

/// A field, with its label and any lines under it, each ended by a line break.
pub fn field(field: &Field) -> String {
    Printer::written(|printer| printer.field(field))
}

/// A statement with no label, and any lines under it.
pub fn statement(statement: &Statement) -> String {
    Printer::written(|printer| printer.statement(statement, false)).trim_end().to_owned()
}

pub fn condition(condition: &Condition) -> String {
    Printer::written(|printer| printer.condition(condition))
}

pub fn clause(clause: &Clause) -> String {
    Printer::written(|printer| printer.clause(clause))
}

pub fn costs(costs: &[Cost]) -> String {
    Printer::written(|printer| printer.costs(costs))
}

/// A keyword as a keyword line has it, in lower case.
pub fn keyword(keyword: &Keyword) -> String {
    Printer::written(|printer| printer.listed_keyword(keyword))
}

pub fn term(term: &Term) -> String {
    Printer::written(|printer| printer.term(term))
}

/// The text with its first letter as a capital.
pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn joiner_word(joiner: Joiner) -> &'static str {
    match joiner {
        Joiner::And => "and",
        Joiner::Or => "or",
    }
}
