//! Checks a definition by itself, so that its mistakes are shown where they are.

use std::sync::LazyLock;

use cardwright_dsl::ast::{Definition, DefinitionKind, Face, Parameter, ParameterKind, Word};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::Selector;

use crate::abilities::Bundle;
use crate::algebra::ONE;
use crate::attachment::Before;
use crate::checker::{Checker, Input, Memory};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Description, Habitat};

static NAMELESS: LazyLock<Face> = LazyLock::new(Face::default);

pub(crate) fn check(definition: &Definition, input: Input<'_>) -> Vec<Diagnostic> {
    let mut checker = checked(&definition.kind, definition.span, input);
    // Each definition of a circle is broken by the next, so none would have the error.
    checker.blame_definitions(|diagnostic| diagnostic.code != Code::RecursiveDefinition);
    let todo = checker.todo.map(|words| {
        fault!(Unfinished, words.span, "this definition is unfinished", "no card that uses it can be played")
    });
    checker.diagnostics.into_iter().chain(todo).collect()
}

fn checked<'a>(definition: &'a DefinitionKind, span: Span, input: Input<'a>) -> Checker<'a> {
    let mut checker = Checker::new(input, &NAMELESS, Memory::default());
    checker.definition(definition, span);
    if !checker.memory.wanted.is_empty() {
        checker = Checker::new(input, &NAMELESS, Memory { second_pass: true, ..checker.memory });
        checker.definition(definition, span);
    }
    checker
}

/// The diagnostic for a use, at `span`, of a definition that has a mistake of its own.
pub(crate) fn broken(definition: &DefinitionKind, span: Span, cause: &str) -> Diagnostic {
    let name = name_of(definition).map_or("", Word::as_str);
    fault!(BrokenDefinition, span, "the definition of `{name}` has a mistake", "mend that first: {cause}")
        .caused_by(name)
}

/// The name of a keyword, action, adjective or token.
pub fn name_of(definition: &DefinitionKind) -> Option<&Word> {
    match definition {
        DefinitionKind::Keyword { name, .. }
        | DefinitionKind::Action { name, .. }
        | DefinitionKind::Adjective { name, .. } => Some(name),
        DefinitionKind::Token(face) => Some(&face.name),
        DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => None,
    }
}

impl<'a> Checker<'a> {
    /// Replaces what was found inside each definition that is wrong however it is used, by one diagnostic that says so.
    pub(crate) fn blame_definitions(&mut self, may_replace: impl Fn(&Diagnostic) -> bool) {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.dedup_by_key(|(span, _)| span.range());
        let mut causes: Vec<(&DefinitionKind, Option<String>)> = Vec::new();
        for (span, definition) in suspects {
            let known = causes.iter().position(|(own, _)| std::ptr::eq(*own, definition)).unwrap_or_else(|| {
                let alone = checked(definition, span, Input { source: "", wording: None, ..self.input }).diagnostics;
                causes.push((definition, alone.into_iter().find(Diagnostic::is_error).map(|error| error.message)));
                causes.len() - 1
            });
            let Some(cause) = &causes[known].1 else { continue };
            let is_from_it = |found: &mut Diagnostic| found.span.range() == span.range() && may_replace(found);
            if self.diagnostics.extract_if(.., is_from_it).count() > 0 {
                self.diagnostics.push(broken(definition, span, cause));
            }
        }
    }

    fn definition(&mut self, definition: &'a DefinitionKind, span: Span) {
        self.scope.has_x = true;
        match definition {
            DefinitionKind::Keyword { parameters, members, .. } => {
                self.stand_in_for(parameters);
                self.members(members, &mut Bundle::default());
            }
            DefinitionKind::Action { parameters, steps, .. } => {
                self.stand_in_for(parameters);
                if steps.is_empty() {
                    self.report(fault!(MissingField, span, "this action has no steps", "add a `Resolve:` line"));
                }
                let result = self.block(steps);
                self.attempt(result);
            }
            DefinitionKind::Token(tree) => {
                let face = self.face(tree, true);
                let result = self.check_hosts(&face, self.enchants, Before::default());
                self.attempt(result);
            }
            DefinitionKind::Adjective { means, .. } => {
                let result = means.as_ref().map(|means| self.filter(means, Habitat::Anywhere)).transpose();
                self.attempt(result);
            }
            DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => {}
        }
    }

    fn stand_in_for(&mut self, parameters: &'a [Parameter]) {
        for parameter in parameters {
            let binding = match parameter.kind {
                ParameterKind::Number => Binding::Number(ONE),
                ParameterKind::Cost => Binding::Cost(&[], Vec::new()),
                ParameterKind::Description => {
                    Binding::Description(Description { sort: Sort::of(Kinds::OBJECT), ..Description::default() })
                }
                ParameterKind::Things => {
                    Binding::Things(Things::new(Selector::Bound(self.slots.real()), Sort::of(Kinds::all())))
                }
            };
            self.bind(parameter.name.as_str(), binding);
        }
    }
}
