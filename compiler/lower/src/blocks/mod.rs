//! Lowers each kind of block.

mod activated;
mod answers;
mod casting;
mod modes;
mod optional_targets;
mod timing;

use cardwright_ir::*;
use cardwright_typed::{self as t, BlockKind, Checked, fail};

pub(crate) use answers::let_event_happen;

use crate::effects::Held;
use crate::keywords::{Bundle, Paragraph};
use crate::state::{Lowerer, Slots};
use crate::{PassageKind, one_player};

/// Stands for the block being read, in an exception to copying, until that has an index.
pub(crate) const THIS_ABILITY: AbilityIndex = AbilityIndex(u16::MAX);

impl<'a> Lowerer<'a> {
    pub(crate) fn ability(&mut self, block: &'a t::Block, into: &mut Bundle) -> Checked<()> {
        self.count_line(block.span)?;
        let is_outermost = self.scope.depth() == 0;
        let is_of_casting = matches!(block.kind, BlockKind::Spell { .. } | BlockKind::Casting(_));
        let frame = &mut self.frame;
        if is_outermost {
            (frame.slots, frame.leaves) =
                (Slots::starting_at(if is_of_casting { frame.casting_slots } else { 0 }), None);
            frame.targets.clear();
            frame.number += 1;
        }
        self.report.unfinished(block.todo.as_ref());
        if block.is_incomplete {
            self.report.lost_line();
        }
        let (known, earlier_faces) = (self.output.abilities.len(), self.output.tokens.len());
        let abilities = self.scoped(|this| {
            this.entitle(PassageKind::Block, block.span);
            this.scope.lacks_attacker = match block.kind {
                BlockKind::Spell { .. } | BlockKind::Activated { .. } | BlockKind::Casting(_) => true,
                BlockKind::Static(_) | BlockKind::Replacement { .. } => false,
                BlockKind::Triggered { .. } => this.scope.lacks_attacker,
            };
            this.block_abilities(block)
        })?;
        let kept = self
            .output
            .tokens
            .iter_mut()
            .skip(earlier_faces)
            .flat_map(|face| &mut face.abilities)
            .filter(|it| **it == THIS_ABILITY);
        kept.zip(abilities.first().into_iter().cycle()).for_each(|(index, own)| *index = *own);
        into.abilities.extend(abilities);
        into.paragraphs
            .extend(self.has_own_words().then(|| Paragraph::Worded(self.passage(PassageKind::Block, block.span))));
        if is_outermost && is_of_casting {
            self.frame.casting_slots = self.frame.slots.used();
        }
        if self.frame.slots.exhausted {
            fail!(TooLarge, block.span, "this ability has too many steps to keep track of", "split it into several");
        }
        if is_outermost && let Some(deed) = one_player::deed_of_several(&self.output.abilities[known..]) {
            let help = "write `an opponent` or `target`, or put the step under `for each opponent:`";
            self.presume_two(block.span, format!("only one player can {deed}, and this can name several"), help);
        }
        Ok(())
    }

    /// The abilities that one block comes to.
    fn block_abilities(&mut self, block: &'a t::Block) -> Checked<Vec<AbilityIndex>> {
        match &block.kind {
            BlockKind::Spell { limits, choosing, cost, body } => self.spell(block, limits, choosing, cost, body),
            BlockKind::Activated { limits, manner, cost, body } => self.activated(block, limits, manner, cost, body),
            BlockKind::Triggered { trigger, limits, manner, body } => {
                self.triggered(block, trigger.as_ref(), limits, manner, body)
            }
            BlockKind::Static(lines) => Ok(self.static_block(block, lines)),
            BlockKind::Replacement { events, steps } => self.replacement(block, events, steps).map(|index| vec![index]),
            BlockKind::Casting(casting) => self.casting(block, casting).map(|index| vec![index]),
        }
    }

    /// The `If:` lines of a block.
    fn conditions(&mut self, block: &'a t::Block) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for line in &block.conditions {
            let result = self.condition(line);
            conditions.extend(self.attempt(result));
            self.end_clause();
        }
        conditions
    }

    /// The `Cost:` lines of a block.
    fn cost_lines(&mut self, parts: &'a [t::CostPart]) -> Cost {
        let cost = if parts.is_empty() { Ok(Cost::default()) } else { self.cost(parts) };
        self.attempt(cost).unwrap_or_default()
    }

    fn static_block(&mut self, block: &'a t::Block, lines: &'a [t::Static]) -> Vec<AbilityIndex> {
        let (conditions, zones) = (self.conditions(block), block.zones);
        let mut all: Vec<Held> = Vec::new();
        for line in lines {
            self.frame.number += usize::from(self.scope.depth() == 0);
            let result = self.static_line(line);
            for held in self.attempt(result).unwrap_or_default() {
                match (all.last_mut(), &held) {
                    (
                        Some(Held { kind: AbilityKind::Static { statements, defining: false }, zones, conditions }),
                        held,
                    ) if (*zones, &*conditions) == (held.zones, &held.conditions)
                        && let AbilityKind::Static { statements: more, defining: false } = &held.kind =>
                    {
                        statements.extend_from_slice(more);
                    }
                    _ => all.push(held),
                }
            }
        }
        let add = |mut held: Held| {
            if let (AbilityKind::Static { defining: defining @ true, .. }, false) =
                (&mut held.kind, conditions.is_empty())
            {
                (*defining, held.zones) = (false, None);
            }
            let usual = if matches!(held.kind, AbilityKind::Replacement { .. }) && self.scope.home != Zones::STACK {
                Zones::BATTLEFIELD
            } else {
                self.scope.home
            };
            self.add_ability(
                held.kind,
                zones.or(held.zones).unwrap_or(usual),
                [conditions.clone(), held.conditions].concat(),
            )
        };
        all.into_iter().map(add).collect()
    }
}
