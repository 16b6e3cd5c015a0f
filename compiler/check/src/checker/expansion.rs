//! Writes out keywords and actions where they are used, within limits, and reports their mistakes there.

use cardwright_dsl::ast::{self, DefinitionKind, Word};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::walk::Node;

use super::{Checker, Lowered};
use crate::definitions::broken;
use crate::scope::{Binding, Named};

/// How many lines one card may come to, once its keywords and actions are written out.
const MAX_LINES: usize = 2_000;
/// How much of an argument counts as one more line, on each line that can use it.
const NODES_PER_LINE: usize = 16;
pub(crate) const MAX_EXPANSION_DEPTH: usize = 8;

impl<'a> Checker<'a> {
    pub fn count_line(&mut self, span: Span) -> Lowered<()> {
        // A definition can use its argument many times in the next one's, which would multiply without end.
        let arguments = self.scope.names.iter().filter(|_| self.is_expanding());
        self.lines += 1 + arguments.map(|named| size(&named.binding) / NODES_PER_LINE).sum::<usize>();
        if self.lines > MAX_LINES {
            fail!(TooLarge, span, "this card comes to more than {MAX_LINES} lines", "use fewer keywords and actions");
        }
        Ok(())
    }

    pub fn is_expanding(&self) -> bool {
        !self.expansion.is_empty()
    }

    /// Where the card uses the definition being expanded.
    pub fn outermost_use(&self) -> Option<Span> {
        self.expansion.first().map(|(name, _)| name.span)
    }

    /// The name of the innermost definition being expanded.
    pub fn current_definition(&self) -> Option<&'a str> {
        self.expansion.last().map(|(name, _)| name.as_str())
    }

    /// Whether a keyword being expanded is written for spells as well as permanents, with a part that only one of them
    /// uses. Such a keyword has a cost of casting, as sneak does, or names its zones, as haunt does.
    pub fn expansion_serves_spells(&self) -> bool {
        use ast::AbilityKind::{AdditionalCost, AlternativeCost, OptionalCost};
        let serves = |member: &ast::Member| {
            let ast::Member::Ability(block) = member else { return false };
            matches!(block.kind, AlternativeCost(_) | OptionalCost(_) | AdditionalCost(_))
                || block.fields.iter().any(|field| matches!(field.kind, ast::FieldKind::Zone(_)))
        };
        self.expansion
            .iter()
            .any(|(_, kind)| matches!(kind, DefinitionKind::Keyword { members, .. } if members.iter().any(serves)))
    }

    /// Runs `read` on the body of a definition. Its mistakes are reported where it is used.
    pub fn expanding<T>(
        &mut self,
        name: &'a Word,
        definition: &'a DefinitionKind,
        read: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let (text, span) = (name.as_str(), name.span);
        self.count_line(span)?;
        if self.expansion.iter().any(|(_, outer)| std::ptr::eq(*outer, definition)) {
            fail!(
                RecursiveDefinition,
                span,
                "`{text}` is defined in terms of itself",
                "to do steps again, use `repeat`"
            );
        }
        if self.expansion.len() == MAX_EXPANSION_DEPTH {
            fail!(TooLarge, span, "definitions nest more than {MAX_EXPANSION_DEPTH} deep", "write some of them out");
        }
        if let Some(cause) = self.input.library.misreading(definition) {
            return Err(broken(definition, span, cause).into());
        }
        self.expansion.push((name, definition));
        let result = read(self);
        self.expansion.pop();
        result.map_err(|fault| if self.is_expanding() { fault } else { self.at_use(*fault, name, definition).into() })
    }

    /// Runs `read` on the parts of a cost that a keyword was given, with the names that were known there.
    pub fn in_argument(
        &mut self,
        parts: &[ast::Cost],
        names: Vec<Named<'a>>,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        parts.iter().try_for_each(|part| self.count_line(part.span()))?;
        let own = std::mem::replace(&mut self.scope.names, names);
        let result = read(self);
        self.scope.names = own;
        if let Err(fault) = &result
            && self.given.as_ptr_range().contains(&parts.as_ptr())
        {
            self.fault_in_given = Some(fault.span);
        }
        result
    }

    /// Moves a diagnostic from inside a definition, which may be in another file, to where the definition is used.
    pub(super) fn at_use(&mut self, diagnostic: Diagnostic, name: &Word, definition: &'a DefinitionKind) -> Diagnostic {
        if self.fault_in_given.take().is_some_and(|span| span.range() == diagnostic.span.range()) {
            return diagnostic;
        }
        self.suspects.push((name.span, definition));
        let message = match diagnostic.code {
            Code::RecursiveDefinition | Code::TooLarge => diagnostic.message,
            _ => format!("in `{}`: {}", name.text, diagnostic.message),
        };
        Diagnostic::new(diagnostic.code, name.span, message, diagnostic.help)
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
