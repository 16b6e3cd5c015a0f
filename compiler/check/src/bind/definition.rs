//! Keywords, actions, tokens and adjectives, each bound once for all its uses.

use cardwright_dsl::as_written;
use cardwright_dsl::ast::{self, DefinitionKind};
use cardwright_dsl::signatures::Type;
use cardwright_ir::Symbol;
use cardwright_typed::*;

use super::lines::todo;
use super::{Binder, Bound};
use crate::Library;
use crate::library::name_of;

/// Binds a definition that was parsed from `source`. A list of subtypes or counters has nothing to bind.
pub(crate) fn definition<'a>(
    tree: &'a ast::Definition,
    source: &'a str,
    library: &'a Library,
) -> Option<Bound<'a, Definition>> {
    let mut binder = Binder { in_definition: true, ..Binder::new(library, source) };
    let body = match &tree.kind {
        DefinitionKind::Keyword { parameters, members, .. } => {
            binder.parameters = parameters;
            let serves_spells = members.iter().any(serves_spells);
            DefinitionBody::Keyword { members: members.iter().map(|it| binder.member(it)).collect(), serves_spells }
        }
        DefinitionKind::Action { parameters, todos, steps, .. } => {
            binder.parameters = parameters;
            if steps.is_empty() && todos.is_empty() {
                let fault = fault!(MissingField, tree.span, "this action has no steps", "add a `Resolve:` line");
                binder.attempt::<()>(Err(fault.into()));
            }
            DefinitionBody::Action(binder.statements(steps))
        }
        DefinitionKind::Token(face) => DefinitionBody::Token(Box::new(binder.face(face, true))),
        DefinitionKind::Adjective { means, .. } => {
            let means = means.as_ref().map(|means| binder.operand(means, Type::Fitting(Kinds::all()))).transpose();
            DefinitionBody::Adjective(binder.attempt(means).flatten())
        }
        DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => return None,
    };
    let todo = match &tree.kind {
        DefinitionKind::Action { todos, .. } | DefinitionKind::Adjective { todos, .. } => todos.first().map(todo),
        _ => None,
    };
    let definition = Definition {
        name: as_written(name_of(&tree.kind)?.as_str()).as_ref().into(),
        parameters: binder.parameters.iter().map(parameter).collect(),
        body,
        todo,
        span: tree.span,
        source: Default::default(),
        mistake: binder.diagnostics.first().map(|first| first.message.clone()),
    };
    Some(binder.finish(definition))
}

fn parameter(ast::Parameter { name, kind, default: _ }: &ast::Parameter) -> Parameter {
    let kind = match kind {
        ast::ParameterKind::Number => ParameterKind::Number,
        ast::ParameterKind::Cost => ParameterKind::Cost,
        ast::ParameterKind::Description => ParameterKind::Description,
        ast::ParameterKind::Things => ParameterKind::Things,
    };
    Parameter { name: Symbol::of(name.as_str()), kind }
}

fn serves_spells(member: &ast::Member) -> bool {
    use ast::AbilityKind::{AdditionalCost, AlternativeCost, OptionalCost};
    let ast::Member::Ability(block) = member else { return false };
    matches!(block.kind, AlternativeCost(_) | OptionalCost(_) | AdditionalCost(_))
        || block.fields.iter().any(|field| matches!(field.kind, ast::FieldKind::Zone(_)))
}
