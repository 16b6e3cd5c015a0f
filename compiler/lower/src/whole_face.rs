//! What a keyword asks of the rest of its face: the abilities printed below it, or a part in the spell.

use cardwright_ir::{AbilityIndex, AbilityKind, Change, Keywords, Static};
use cardwright_typed::{Checked, Span, fail};

use crate::keywords::Bundle;
use crate::state::Lowerer;

/// Stands for the abilities below, in a grant, until the face has been read.
const BELOW: AbilityIndex = AbilityIndex(u16::MAX - 1);

/// An ability that grants those printed after it (702.165a).
pub(crate) struct Below {
    /// How many abilities the face had with it.
    position: usize,
    /// The built-in keywords that have come since.
    pub keywords: Keywords,
}

impl Lowerer<'_> {
    pub(crate) fn grant_of_abilities_below(&mut self, span: Span) -> Checked<Change> {
        if self.scope.granted || self.scope.depth() > 1 {
            fail!(
                Misplaced,
                span,
                "only a card's own ability has abilities printed below it",
                "list those that are meant"
            );
        }
        self.frame.grants_below = true;
        Ok(Change::Grant { keywords: Keywords::empty(), abilities: vec![BELOW] })
    }

    /// Notes where a face's ability ends, if it has granted those below.
    pub(crate) fn note_grant_below(&mut self, face: &mut Bundle) {
        if self.scope.depth() == 0 && std::mem::take(&mut self.frame.grants_below) {
            face.below.push(Below { position: face.abilities.len(), keywords: Keywords::empty() });
        }
    }

    /// Fills in each such grant, in the order in which they were read.
    pub(crate) fn settle_grants_below(&mut self, face: &Bundle) {
        for Below { position, keywords } in &face.below {
            let tags = face.abilities[..*position].last().map(|&own| self.output.ability(own).tags.clone());
            let is_akin = |index| tags.iter().flatten().any(|tag| self.output.ability(index).tags.contains(tag));
            let abilities = face.abilities[*position..].iter().copied().filter(|&index| !is_akin(index)).collect();
            let statements = self.output.abilities.iter_mut().flat_map(|ability| match &mut ability.kind {
                AbilityKind::Static { statements, .. } => &mut statements[..],
                _ => &mut [],
            });
            let mut changes = statements.flat_map(|statement| match statement {
                Static::Modify { changes, .. } => &mut changes[..],
                _ => &mut [],
            });
            if let Some(grant) =
                changes.find(|it| matches!(it, Change::Grant { abilities, .. } if *abilities == [BELOW]))
            {
                *grant = Change::Grant { keywords: *keywords, abilities };
            }
        }
    }

    /// Adds the `Spell` blocks of keywords to the end of the face's own (702.113a).
    pub(crate) fn join_spells(&mut self, face: &mut Vec<AbilityIndex>, span: Span) -> Checked<()> {
        let is_spell = |index: &AbilityIndex| matches!(self.output.ability(*index).kind, AbilityKind::Spell(_));
        let mut spells: Vec<AbilityIndex> = face.iter().copied().filter(is_spell).collect();
        spells.sort_by_key(|&index| !self.output.ability(index).tags.is_empty());
        let Some((&own, others)) = spells.split_first() else { return Ok(()) };
        for &other in others {
            let AbilityKind::Spell(mut more) = self.output.ability(other).kind.clone() else { continue };
            let conditions = self.output.ability(other).conditions.clone();
            let spell = self.output.ability_mut(own);
            match &mut spell.kind {
                AbilityKind::Spell(body) if body.choose.is_none() && more.choose.is_none() => {
                    body.modes[0].targets.append(&mut more.modes[0].targets);
                    body.modes[0].steps.append(&mut more.modes[0].steps);
                }
                _ => {
                    fail!(Misplaced, span, "a keyword can't add steps to a spell with modes", "write them in each mode")
                }
            }
            spell.conditions.extend(conditions);
            face.retain(|&index| index != other);
        }
        Ok(())
    }
}
