//! Writes out keywords and actions where they are used, within limits, and reports their mistakes there.

use cardwright_ir::walk::Node;
use cardwright_typed::{self as t, Checked, Code, DefinitionBody, DefinitionId, Diagnostic, Span, fail};

use super::{Binding, Lowerer, Named, Source};
use crate::definitions::broken;

/// How many lines one card may come to, once its keywords and actions are written out.
const MAX_LINES: usize = 2_000;
/// How much of an argument counts as one more line, on each line that can use it.
const NODES_PER_LINE: usize = 16;
pub const MAX_EXPANSION_DEPTH: usize = 8;

#[derive(Default)]
pub(crate) struct Expansion<'a> {
    /// The definitions being expanded, each with where it is used.
    uses: Vec<(Span, DefinitionId, &'a t::Definition)>,
    /// Where the latest mistake is in an argument that is the card's own words.
    fault_in_argument: Option<Span>,
    /// Where a mistake was met inside a definition, and in which.
    pub suspects: Vec<(Span, &'a t::Definition)>,
    /// The arguments of the outermost keyword being expanded.
    pub arguments: &'a [t::Argument],
    lines: usize,
}

impl<'a> Expansion<'a> {
    /// Where the card uses the definition being expanded.
    pub fn outermost_use(&self) -> Option<Span> {
        self.uses.first().map(|(span, ..)| *span)
    }

    pub fn innermost(&self) -> Option<(DefinitionId, &'a t::Definition)> {
        self.uses.last().map(|&(_, id, definition)| (id, definition))
    }

    pub fn serves_spells(&self) -> bool {
        self.uses.iter().any(|(.., it)| matches!(it.body, DefinitionBody::Keyword { serves_spells: true, .. }))
    }

    pub(super) fn at_outermost_use(&mut self, diagnostic: Diagnostic) -> Diagnostic {
        match self.uses.first() {
            Some(&(span, _, definition)) => self.at_use(diagnostic, span, definition),
            None => diagnostic,
        }
    }

    /// Moves a diagnostic from inside a definition, which may be in another file, to where the definition is used.
    fn at_use(&mut self, diagnostic: Diagnostic, span: Span, definition: &'a t::Definition) -> Diagnostic {
        if self.fault_in_argument.take().is_some_and(|own| own.range() == diagnostic.span.range()) {
            return diagnostic;
        }
        self.suspects.push((span, definition));
        let message = match diagnostic.code {
            Code::RecursiveDefinition | Code::TooLarge => diagnostic.message,
            _ => format!("in `{}`: {}", definition.name, diagnostic.message),
        };
        Diagnostic::new(diagnostic.code, span, message, diagnostic.help)
    }
}

impl<'a> Lowerer<'a> {
    pub fn count_line(&mut self, span: Span) -> Checked<()> {
        // A definition can use its argument many times in the next one's, which would multiply without end.
        let arguments = self.scope.names.iter().filter(|_| self.is_expanding());
        self.expansion.lines += 1 + arguments.map(|named| size(&named.binding) / NODES_PER_LINE).sum::<usize>();
        if self.expansion.lines > MAX_LINES {
            fail!(TooLarge, span, "this card comes to more than {MAX_LINES} lines", "use fewer keywords and actions");
        }
        Ok(())
    }

    pub fn is_expanding(&self) -> bool {
        !self.expansion.uses.is_empty()
    }

    /// Runs `read` on the body of a definition that is used at `span`. Its mistakes are reported there.
    pub fn expanding<T>(
        &mut self,
        span: Span,
        id: DefinitionId,
        read: impl FnOnce(&mut Self, &'a DefinitionBody) -> Checked<T>,
    ) -> Checked<T> {
        let definition = self.context.definition(id);
        self.count_line(span)?;
        if self.expansion.uses.iter().any(|(_, outer, _)| *outer == id) {
            let name = &definition.name;
            fail!(
                RecursiveDefinition,
                span,
                "`{name}` is defined in terms of itself",
                "to do steps again, use `repeat`"
            );
        }
        if self.expansion.uses.len() == MAX_EXPANSION_DEPTH {
            fail!(TooLarge, span, "definitions nest more than {MAX_EXPANSION_DEPTH} deep", "write some of them out");
        }
        if let Some(cause) = &definition.mistake {
            return Err(broken(definition, span, cause).into());
        }
        self.expansion.uses.push((span, id, definition));
        let source = std::mem::replace(&mut self.scope.source, Source::of(definition));
        let was_finished = self.report.todo.is_none();
        self.report.unfinished(definition.todo.as_ref());
        let result = read(self, &definition.body);
        // The definition may be in another file.
        if let Some(todo) = self.report.todo.as_mut().filter(|_| was_finished) {
            todo.span = span;
            todo.definition.get_or_insert_with(|| definition.name.to_string());
        }
        self.scope.source = source;
        self.expansion.uses.pop();
        result.map_err(
            |fault| if self.is_expanding() { fault } else { self.expansion.at_use(*fault, span, definition).into() },
        )
    }

    /// Runs `read` on the parts of the cost that a keyword was given under a name, with the names that were known there.
    pub fn in_argument(
        &mut self,
        name: &t::Local,
        read: impl FnOnce(&mut Self, &'a [t::CostPart]) -> Checked<()>,
    ) -> Checked<()> {
        let Some(Named { binding: Binding::Cost(parts, names, source), .. }) = self.lookup(name.symbol()).cloned()
        else {
            let help = "a cost is mana, or something to do, such as `sacrifice a creature`";
            let (name, span) = (&name.name, name.span);
            fail!(BadCost, span, "`{name}` can't be paid", "{help}");
        };
        parts.iter().try_for_each(|part| self.count_line(part.span))?;
        let own = (std::mem::replace(&mut self.scope.names, names), std::mem::replace(&mut self.scope.source, source));
        let result = read(self, parts);
        (self.scope.names, self.scope.source) = own;
        let is_given =
            |argument: &t::Argument| matches!(argument, t::Argument::Cost(given) if std::ptr::eq(&given[..], parts));
        if let Err(fault) = &result
            && self.expansion.arguments.iter().any(is_given)
        {
            self.expansion.fault_in_argument = Some(fault.span);
        }
        result
    }
}

/// How many nodes of the IR each use of a name copies.
fn size(binding: &Binding<'_>) -> usize {
    let mut count = 0;
    let mut add = |node: Node<'_>| node.walk(&mut |_| count += 1);
    match binding {
        Binding::Number(value) => add(Node::Value(value)),
        Binding::Things(things) => add(Node::Selector(&things.selector)),
        Binding::Description(it) => it
            .parts
            .iter()
            .chain(&it.domain)
            .map(Node::Filter)
            .chain(it.within.iter().map(Node::Selector))
            .for_each(add),
        _ => {}
    }
    count
}
