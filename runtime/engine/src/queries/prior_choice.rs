//! A color, type or name that a mode's targets depend on, and that is therefore chosen before them (601.2c).

use cardwright_ir::{QualityRange, Slot};

use super::Scope;
use crate::pool::shapes::prior_choice;
use crate::state::env::{Binding, Env};
use crate::{AbilityId, Pool, Quality};

/// The same, if it is still to be made.
pub(crate) fn open_choice<'p>(
    pool: &'p Pool,
    ability: AbilityId,
    mode: u8,
    env: &Env,
) -> Option<(&'p QualityRange, u8)> {
    prior_choice(pool.body(ability)?.modes.get(usize::from(mode))?).filter(|(_, slot)| env.local(*slot).is_none())
}

impl<'a> Scope<'a> {
    /// Whether `test` holds after some answer to the mode's choice; or as things are, if there is none to make.
    pub(crate) fn with_some_choice(&self, ability: AbilityId, mode: u8, test: impl Fn(&Scope<'_>) -> bool) -> bool {
        match open_choice(self.game.pool, ability, mode, self.env) {
            Some((range, slot)) => self.qualities(range).into_iter().any(|it| self.having_chosen(slot, it, &test)),
            None => test(self),
        }
    }

    pub(crate) fn having_chosen(&self, slot: u8, quality: Quality, test: impl Fn(&Scope<'_>) -> bool) -> bool {
        let mut env = self.env.clone();
        env.set_local(slot, Binding::Quality(quality));
        test(&Scope { env: &env, ..*self })
    }

    /// Whether a step that sets this slot was carried out before the targets were chosen.
    pub(crate) fn chose_before_targets(&self, ability: AbilityId, into: &Slot) -> bool {
        let modes = self.game.pool.body(ability).into_iter().flat_map(|body| &body.modes);
        modes.filter_map(prior_choice).any(|(_, slot)| *into == Slot::Local(slot) && self.env.local(slot).is_some())
    }
}
