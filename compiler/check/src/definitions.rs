//! Checks a definition by itself, so that its mistakes are shown where they are.

use cardwright_dsl::ast::{Definition, DefinitionKind, Face, Parameter, ParameterKind, Word};
use cardwright_dsl::vocabulary::{self, Class};
use cardwright_dsl::{Code, Diagnostic};
use cardwright_ir::Selector;

use crate::abilities::Bundle;
use crate::algebra::ONE;
use crate::checker::{Checker, Input, Memory};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Description, Habitat};

pub(crate) fn check(definition: &Definition, input: Input<'_>) -> Vec<Diagnostic> {
    let nameless = Face::default();
    let mut checker = Checker::new(input, &nameless, Memory::default());
    checker.definition(definition);
    if !checker.memory.wanted.is_empty() {
        checker = Checker::new(input, &nameless, Memory { second_pass: true, ..checker.memory });
        checker.definition(definition);
    }
    let todo = checker.todo.map(|words| {
        fault!(Unfinished, words.span, "this definition is unfinished", "no card that uses it can be played")
    });
    // A mistake inside another definition is reported there.
    let own = |diagnostic: &Diagnostic| {
        diagnostic.code == Code::RecursiveDefinition || !diagnostic.message.starts_with("in `")
    };
    checker.diagnostics.into_iter().filter(own).chain(todo).collect()
}

impl<'a> Checker<'a> {
    fn definition(&mut self, definition: &'a Definition) {
        self.scope.has_x = true;
        match &definition.kind {
            DefinitionKind::Keyword { name, parameters, members, .. } => {
                self.check_unreserved(name, |class| class == Class::Keyword);
                self.stand_in_for(parameters);
                self.members(members, &mut Bundle::default());
            }
            DefinitionKind::Action { name, parameters, steps, .. } => {
                self.check_unreserved(name, |class| matches!(class, Class::Verb(_)));
                self.stand_in_for(parameters);
                if steps.is_empty() {
                    self.report(fault!(
                        MissingField,
                        definition.span,
                        "this action has no steps",
                        "add a `Resolve:` line"
                    ));
                }
                let result = self.block(steps);
                self.attempt(result);
            }
            DefinitionKind::Token(face) => drop(self.face(face, true)),
            DefinitionKind::Adjective { name, means, .. } => {
                self.check_unreserved(name, |class| matches!(class, Class::Adjective | Class::Noun));
                let result = means.as_ref().map(|means| self.filter(means, Habitat::Anywhere)).transpose();
                self.attempt(result);
            }
            DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => {}
        }
    }

    fn check_unreserved(&mut self, name: &Word, clashes: impl Fn(Class) -> bool) {
        let text = name.as_str();
        if vocabulary::rows_of(text).any(|row| clashes(row.class)) {
            self.report(fault!(DuplicateName, name.span, "`{text}` is built in", "pick another name"));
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
