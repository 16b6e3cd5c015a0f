//! Levels (716), speed (702.179) and the like.

use cardwright_ir::{Action, Gauge, Stat, Value};
use cardwright_typed::{self as t, Checked};

use crate::state::{Entities, Lowerer};

/// The action that a change of level is announced as. No definition can have its name.
pub(crate) const LEVELING: &str = "class level:";

impl<'a> Lowerer<'a> {
    pub(super) fn set_gauge(&mut self, holders: &'a t::Operand, gauge: Gauge, number: &'a t::Number) -> Checked<()> {
        let holders = self.operand(holders)?;
        let set = |this: &mut Self, holder: Entities| {
            this.mention(&holder);
            let (of, to) = (holder.selector, this.value(number)?);
            this.emit(Action::SetGauge { of: of.clone(), gauge, to });
            if gauge == Gauge::Level {
                let amount = Value::Stat(Stat::Gauge(gauge), of.clone());
                let player = this.scope.you.clone();
                this.emit(Action::Announce { name: LEVELING.into(), player, subject: Some(of), other: None, amount });
            }
            Ok(())
        };
        if holders.sort.plural { self.each(holders, set) } else { set(self, holders) }
    }
}
