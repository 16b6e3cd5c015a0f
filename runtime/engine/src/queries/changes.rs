//! The numbers and qualities that a continuous effect gives.

use cardwright_ir::{Change, ColorsOf, Procedure, Selector, Slot, Subtypes};

use super::Scope;
use crate::floors::Position;
use crate::pool::shapes::prices;
use crate::state::floating::Fixed;
use crate::state::index::Active;
use crate::state::object::Held;
use crate::{Entity, Quality};

impl<'a> Scope<'a> {
    pub(crate) fn fix(&self, change: &Change) -> Fixed {
        let fixed = match change {
            Change::Copy { of, .. } => self.read_all(of).first().copied().map(Fixed::Original),
            Change::Controller(player) => self.player(player).map(Fixed::Controller),
            Change::AddColors(colors) | Change::SetColors(colors) => {
                let quality = match colors {
                    ColorsOf::Listed(colors) => Some(self.reworded(Quality::Color(*colors))),
                    ColorsOf::Chosen(slot) => self.quality(slot),
                };
                if let Some(Quality::Color(colors)) = quality { Some(Fixed::Colors(colors)) } else { None }
            }
            Change::AddSubtypes(Subtypes::Chosen(slot)) | Change::SetSubtypes(_, Subtypes::Chosen(slot)) => {
                if let Some(Quality::Subtype(subtype)) = self.quality(slot) {
                    Some(Fixed::Subtype(subtype))
                } else {
                    None
                }
            }
            Change::SetSize { power: Some(power), toughness: Some(toughness) } if power == toughness => {
                let size = self.value(power);
                Some(Fixed::Size(size, size))
            }
            Change::SetSize { power, toughness } => {
                let [power, toughness] = [power, toughness].map(|part| part.as_ref().map_or(0, |it| self.value(it)));
                Some(Fixed::Size(power, toughness))
            }
            Change::AddSize { power, toughness } => Some(Fixed::Size(self.value(power), self.value(toughness))),
            _ => None,
        };
        fixed.unwrap_or(Fixed::Nothing)
    }
}

impl<'p> Position<'p> {
    /// The activated abilities that an object acquires from others, with what they say of their own costs.
    pub(crate) fn lent_abilities(&self, origin: &Active, borrower: Entity, lenders: &Selector) -> Vec<Held> {
        let scope = self.active_scope(origin).affecting(borrower);
        // What a resolving effect named goes on lending, wherever it has gone (611.2c).
        let is_fixed = matches!(lenders, Selector::Bound(Slot::Local(_)));
        let mut lenders = if is_fixed { scope.read_all(lenders) } else { scope.found(lenders) };
        // Their order must not depend on whose turn it is.
        lenders.sort_unstable();
        let mut lent = Vec::new();
        for lender in lenders {
            let abilities = &self.details_of(self.record(lender)).abilities;
            for held in abilities {
                let Some(activated) = self.activated(held.ability) else { continue };
                let held = Held { lender: activated.per_turn.map(|_| lender), ..*held };
                if activated.procedure == Procedure::Ability && !lent.contains(&held) {
                    lent.push(held);
                    let is_its_price =
                        |rule: &&Held| prices(self.pool.ability(rule.ability), self.pool.ability(held.ability));
                    let rules: Vec<Held> =
                        abilities.iter().filter(is_its_price).filter(|it| !lent.contains(it)).copied().collect();
                    lent.extend(rules);
                }
            }
        }
        lent
    }
}
