//! Adds phases and steps to a turn (500.8 to 500.10).

use cardwright_ir::*;
use cardwright_typed::{Checked, ExtraPhases, Span, fail};

use super::actors::Player;
use crate::state::Lowerer;

impl<'a> Lowerer<'a> {
    pub(super) fn add_phases(
        &mut self,
        player: Player<'a>,
        phases: &ExtraPhases,
        after_phase: bool,
        span: Span,
    ) -> Checked<()> {
        self.bystander(player, false)?;
        self.emit(match phases {
            ExtraPhases::Upkeep => Action::ExtraStep { step: Step::Upkeep, after_phase },
            _ if after_phase => fail!(ExtraWords, span, "`after this phase` is only for an upkeep", "remove it"),
            ExtraPhases::EndStep => Action::ExtraStep { step: Step::End, after_phase },
            ExtraPhases::Beginning => Action::ExtraBeginningPhase,
            ExtraPhases::Combat { then_main } => Action::ExtraCombat { then_main: *then_main },
        });
        Ok(())
    }
}
