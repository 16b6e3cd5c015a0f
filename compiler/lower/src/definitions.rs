//! Lowers a definition by itself, so that its mistakes are shown where they are.

use cardwright_ir::Selector;
use cardwright_typed::{Code, Definition, DefinitionBody, Diagnostic, Kinds, ParameterKind, Span, fault};

use crate::Context;
use crate::algebra::ONE;
use crate::keywords::Bundle;
use crate::state::{Binding, Entities, Lowerer, Memory, Sort, Source};
use crate::steps::command::Command;
use crate::terms::{Description, Habitat};

/// The mistakes of a definition that was parsed from `source`, apart from those in its words. Its arguments are stand-ins.
pub fn definition(definition: &Definition, source: &str, context: &dyn Context) -> Vec<Diagnostic> {
    let mut lowerer = alone(definition, Source { text: source, start: 0 }, context);
    // Each definition of a circle is broken by the next, so none would have the error.
    lowerer.blame_definitions(|diagnostic| diagnostic.code != Code::RecursiveDefinition);
    let todo = lowerer.report.todo.map(|todo| {
        fault!(Unfinished, todo.span, "this definition is unfinished", "no card that uses it can be played")
    });
    lowerer.report.diagnostics.into_iter().chain(todo).collect()
}

fn alone<'a>(definition: &'a Definition, source: Source<'a>, context: &'a dyn Context) -> Lowerer<'a> {
    let mut lowerer = Lowerer::new(context, source, Memory::new(&definition.name));
    lowerer.definition(definition);
    if lowerer.memory.needs_second_pass() {
        lowerer = Lowerer::new(context, source, lowerer.memory.for_second_pass());
        lowerer.definition(definition);
    }
    lowerer
}

/// The diagnostic for a use, at `span`, of a definition that has a mistake of its own.
pub(crate) fn broken(definition: &Definition, span: Span, cause: &str) -> Diagnostic {
    let name = &definition.name;
    fault!(BrokenDefinition, span, "the definition of `{name}` has a mistake", "mend that first: {cause}")
        .caused_by(name.as_str())
}

impl<'a> Lowerer<'a> {
    /// Replaces what was found inside each definition that is wrong however it is used, by one diagnostic that says so.
    pub(crate) fn blame_definitions(&mut self, may_replace: impl Fn(&Diagnostic) -> bool) {
        let mut suspects = std::mem::take(&mut self.expansion.suspects);
        suspects.dedup_by_key(|(span, _)| span.range());
        let mut causes: Vec<(&Definition, Option<String>)> = Vec::new();
        for (span, definition) in suspects {
            let known = causes.iter().position(|(own, _)| std::ptr::eq(*own, definition)).unwrap_or_else(|| {
                let found = alone(definition, Source::of(definition), self.context).report.diagnostics;
                causes.push((definition, found.into_iter().find(Diagnostic::is_error).map(|error| error.message)));
                causes.len() - 1
            });
            let Some(cause) = &causes[known].1 else { continue };
            let is_from_it = |found: &mut Diagnostic| found.span.range() == span.range() && may_replace(found);
            if self.report.diagnostics.extract_if(.., is_from_it).count() > 0 {
                self.report.diagnostics.push(broken(definition, span, cause));
            }
        }
    }

    fn definition(&mut self, definition: &'a Definition) {
        (self.scope.has_x, self.report.is_broken) = (true, definition.mistake.is_some());
        self.command = Command::within(definition);
        self.report.unfinished(definition.todo.as_ref());
        for parameter in &definition.parameters {
            let binding = match parameter.kind {
                ParameterKind::Number => Binding::Number(ONE),
                ParameterKind::Cost => Binding::Cost(&[], Vec::new(), Source::default()),
                ParameterKind::Description => {
                    Binding::Description(Description { sort: Sort::of(Kinds::OBJECT), ..Description::default() })
                }
                ParameterKind::Things => {
                    let given = Selector::Bound(self.frame.slots.real());
                    self.scope.departed.push(given.clone());
                    Binding::Things(Entities::new(given, Sort::of(Kinds::all())))
                }
            };
            self.bind(parameter.name, binding);
        }
        let result = match &definition.body {
            DefinitionBody::Keyword { members, serves_spells: _ } => {
                let is_spell = |it: &cardwright_typed::Member| matches!(it, cardwright_typed::Member::Block(it) if matches!(it.kind, cardwright_typed::BlockKind::Spell { .. }));
                if members.iter().any(is_spell) {
                    self.scope.home = cardwright_ir::Zones::STACK;
                }
                self.members(members, &mut Bundle::default());
                Ok(())
            }
            DefinitionBody::Action(steps) => self.block(steps).map(drop),
            DefinitionBody::Token(tree) => {
                let (face, _) = self.face(tree);
                self.check_hosts(&face, self.attachments.enchants, Default::default())
            }
            DefinitionBody::Adjective(means) => {
                means.iter().try_for_each(|it| self.filter(it, Habitat::Anywhere).map(drop))
            }
        };
        self.attempt(result);
    }
}
