//! Reads `Define` blocks.

use cardwright_grammar::Line;
use cardwright_grammar::ast::{Definition, DefinitionKind, Parameter, ParameterKind, Statement, Term, Word};
use cardwright_grammar::token::Goal;

use super::{Reader, Row, labels};
use crate::lexer::{Shape, lex};
use crate::nearest::is_label_slip;
use crate::vocabulary::{self, Class};
use crate::{Code, Diagnostic, nearest};

pub(crate) const PARAMETER_KINDS: [(&str, ParameterKind); 4] = [
    ("number", ParameterKind::Number),
    ("cost", ParameterKind::Cost),
    ("description", ParameterKind::Description),
    ("things", ParameterKind::Things),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeadingKind {
    Keyword,
    Action,
    Token,
    Adjective,
    Counters,
    Subtypes(&'static str),
}

/// The first line of a definition: `Define Action: scry, scries (N: number)`.
#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
    pub kind: HeadingKind,
    names: &'a str,
    /// What is in parentheses.
    pub parameters: Option<&'a str>,
}

impl<'a> Heading<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let (what, value) = Some(line).filter(|line| line.starts_with(['D', 'd']))?.split_once(':')?;
        let what = labels::standard(what.trim_end())?.strip_prefix("Define ")?;
        let kind = match what {
            "Keyword" => HeadingKind::Keyword,
            "Action" => HeadingKind::Action,
            "Token" => HeadingKind::Token,
            "Adjective" => HeadingKind::Adjective,
            "Counters" => HeadingKind::Counters,
            _ => HeadingKind::Subtypes(what.strip_suffix(" Types")?),
        };
        let (names, parameters) = match value.split_once('(') {
            Some((names, rest)) => (names, Some(rest.strip_suffix(')').unwrap_or(rest))),
            None => (value, None),
        };
        Some(Self { kind, names, parameters })
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.names.split(',').map(str::trim).filter(|name| !name.is_empty())
    }

    /// Each parameter's name and type.
    pub fn parameter_list(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.parameters.into_iter().flat_map(|list| list.split(',')).map(|parameter| {
            let (name, kind) = parameter.split_once(':').unwrap_or((parameter, &parameter[parameter.len()..]));
            (name.trim(), kind.trim())
        })
    }
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn definition(&mut self) -> Option<Definition> {
        let row = self.rows[0];
        self.index = 1;
        let Some(heading) = Heading::read(row.text) else {
            let label = row.labelled().map_or(row, |(label, _)| label);
            let known = vocabulary::entries().filter(|entry| entry.class == Class::Block).map(|entry| entry.word);
            let help =
                "define a `Keyword`, `Action`, `Token`, `Adjective`, `Counters`, or types such as `Creature Types`";
            let diagnostic = Diagnostic::new(Code::BadDefinition, label.span(), "this can't be defined", help);
            let near = nearest(label.text, known);
            self.diagnostics
                .push(diagnostic.suggesting(near).sure_if(near.is_some_and(|near| is_label_slip(label.text, near))));
            return None;
        };
        let names = self.names(row, heading)?;
        let parameters = self.parameters(row, heading);
        let name = names[0].clone();
        let kind = match heading.kind {
            HeadingKind::Keyword => {
                let name = Word { text: name.text.to_lowercase().into(), ..name };
                DefinitionKind::Keyword { name, parameters, reminder: self.reminder(), members: self.all_members() }
            }
            HeadingKind::Action => {
                let third_person = names.get(1).cloned();
                DefinitionKind::Action {
                    name,
                    third_person,
                    parameters,
                    reminder: self.reminder(),
                    todos: self.todos(),
                    steps: self.steps(),
                }
            }
            HeadingKind::Token => DefinitionKind::Token(self.token_face(name)),
            HeadingKind::Adjective => {
                DefinitionKind::Adjective { name, reminder: self.reminder(), todos: self.todos(), means: self.means() }
            }
            HeadingKind::Counters => DefinitionKind::Counters(names),
            HeadingKind::Subtypes(what) => {
                DefinitionKind::Subtypes { card_type: Word { text: what.into(), span: row.span() }, names }
            }
        };
        if let Some(extra) = self.peek() {
            let help = match heading.kind {
                HeadingKind::Action => "an action has a `Reminder:`, any `Todo:` lines, and then only `Resolve:` lines",
                _ => "if it begins a card, a cost line and a type line must follow it",
            };
            self.error(Code::Misplaced, extra.span(), "this line can't be part of the definition above", help);
        }
        Some(Definition { kind, span: row.span() })
    }

    fn names(&mut self, row: Row<'a>, heading: Heading<'a>) -> Option<Vec<Word>> {
        let (most, capital) = match heading.kind {
            HeadingKind::Keyword | HeadingKind::Adjective => (1, false),
            HeadingKind::Action => (2, false),
            HeadingKind::Token => (1, true),
            HeadingKind::Counters => (usize::MAX, false),
            HeadingKind::Subtypes(_) => (usize::MAX, true),
        };
        let names: Vec<Word> = heading.names().map(|name| row.part(name).name()).collect();
        if names.is_empty() || names.len() > most {
            let help = "write it like `Define Keyword: smolder (N: number)`";
            self.error(Code::BadDefinition, row.span(), "this definition needs one name", help);
            return None;
        }
        for name in &names {
            let words = lex(name.as_str()).all(|lexeme| matches!(lexeme.shape, Shape::Word | Shape::Apostrophe));
            let ends_in_letter =
                name.text.rsplit_once(' ').is_some_and(|(_, last)| !capital && last.len() == 1 && last != "a");
            if ends_in_letter {
                let help = "write it like `Define Keyword: smolder (N: number)`";
                self.error(Code::BadDefinition, name.span, "a parameter goes in parentheses, with its type", help);
                return None;
            } else if !words || name.text.len() < 2 || name.text.starts_with(char::is_uppercase) != capital {
                let help = if capital { "use words, beginning with a capital" } else { "use words in lower case" };
                let diagnostic = Diagnostic::new(
                    Code::BadDefinition,
                    name.span,
                    format!("`{}` can't be the name here", name.text),
                    help,
                );
                let recased = if capital { crate::print::capitalized(name.as_str()) } else { name.text.to_lowercase() };
                self.diagnostics.push(diagnostic.correcting(Some(recased).filter(|_| words && name.text.len() > 1)));
            }
        }
        Some(names)
    }

    fn parameters(&mut self, row: Row<'a>, heading: Heading<'a>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        let most = match heading.kind {
            HeadingKind::Keyword => 4,
            HeadingKind::Action => 1,
            _ => 0,
        };
        for (name, kind) in heading.parameter_list() {
            let default = kind.strip_prefix("number or ").and_then(|it| it.parse::<u8>().ok()).map(u32::from);
            let default = default.filter(|_| matches!(heading.kind, HeadingKind::Action));
            let kind = if default.is_some() { &kind[.."number".len()] } else { kind };
            let (name, kind) = (row.part(name), row.part(kind));
            let Some(&(_, known)) = PARAMETER_KINDS.iter().find(|(known, _)| *known == kind.text) else {
                let help = "write `name: number`, `cost`, `description` or `things`";
                let span = if kind.text.is_empty() { name.span() } else { kind.span() };
                let near = nearest(kind.text, PARAMETER_KINDS.map(|(known, _)| known));
                let diagnostic = Diagnostic::new(Code::BadDefinition, span, "this parameter has no known type", help);
                self.diagnostics
                    .push(diagnostic.suggesting(near).sure_if(near.is_some_and(|near| is_label_slip(kind.text, near))));
                // A guess at its type keeps the lines that use it from being reported too.
                let guess = PARAMETER_KINDS.iter().find(|(known, _)| Some(*known) == near).map(|(_, kind)| *kind);
                let guess = guess.or((name.text.len() == 1).then_some(ParameterKind::Number));
                parameters.extend(guess.map(|kind| Parameter { name: name.word(), kind, default }));
                continue;
            };
            let is_letter = matches!(name.text, "N" | "M" | "X" | "Y" | "Z");
            let is_word = name.text.starts_with(char::is_lowercase) && lex(name.text).count() == 1;
            if !(if known == ParameterKind::Number { is_letter } else { is_word }) {
                let help = "a number is called `N` or `M`; anything else has one word in lower case";
                self.error(Code::BadDefinition, name.span(), "this parameter can't have this name", help);
            } else if parameters.len() == most {
                let help = "a keyword has up to four parameters, an action has one, and other definitions have none";
                self.error(Code::BadDefinition, name.span(), "this is one parameter too many", help);
            }
            parameters.push(Parameter { name: name.word(), kind: known, default });
        }
        parameters
    }

    /// The value of the next row, if it has this label.
    fn take_labelled(&mut self, label: &str) -> Option<Row<'a>> {
        let (_, value) = self.peek()?.labelled().filter(|(found, _)| found.text == label)?;
        self.index += 1;
        Some(value)
    }

    fn reminder(&mut self) -> Option<Word> {
        self.take_labelled("Reminder").map(|value| value.word())
    }

    fn todos(&mut self) -> Vec<Word> {
        std::iter::from_fn(|| self.take_labelled("Todo")).map(|value| value.word()).collect()
    }

    fn means(&mut self) -> Option<Term> {
        let value = self.take_labelled("Means")?;
        match self.value(Goal::Term, value)? {
            Line::Term(term, None) => Some(term),
            _ => self.unnameable(value),
        }
    }

    fn steps(&mut self) -> Vec<Statement> {
        let mut steps = Vec::new();
        while self.peek_at(0).is_some()
            && let Some(value) = self.take_labelled("Resolve")
        {
            steps.push(self.statement(value));
        }
        self.settle_steps(steps.iter_mut());
        steps
    }
}
