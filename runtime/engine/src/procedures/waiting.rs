//! Reads the tasks that wait for the present decision, so that it can be put into words.

use super::batch::FollowUp;
use super::script::Script;
use super::stack::stacking::{Stacking, Stage};
use super::stack::targets::Targeting;
use super::{Engine, Frame};
use crate::Event;

impl Frame {
    /// The script that the task is in the middle of.
    pub(crate) fn script(&self) -> Option<&Script> {
        match self {
            Self::Script(script) => Some(script),
            Self::Resolution(resolution) => resolution.script.as_deref(),
            Self::Opening(opening) => opening.script.as_deref(),
            Self::StateCheck(check) => check.script.as_deref(),
            Self::Cast(cast) => cast.paying.as_ref()?.script.as_deref(),
            Self::Activation(it) => it.script.as_deref().or_else(|| it.paying.as_ref()?.script.as_deref()),
            Self::Batch(batch) => match (&batch.vetting, batch.follow_ups.first()) {
                (Some(vetting), _) if let Some(applying) = &vetting.applying => Some(&applying.script),
                (_, Some(FollowUp::Script(script))) => Some(script),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Engine<'_> {
    /// The script that asks, if one does.
    pub(crate) fn asking_script(&self) -> Option<&Script> {
        let script = self.control.frames.last()?.script()?;
        (Some(script.ability) == self.control.decision.ability).then_some(script)
    }

    pub(crate) fn targeting_in_progress(&self) -> Option<&Targeting> {
        match self.control.frames.last()? {
            Frame::Cast(cast) => Some(&cast.targeting),
            Frame::Activation(activation) => Some(&activation.targeting),
            Frame::Stacking(stacking) if let Stacking { stage: Stage::Targets(targeting), .. } = &**stacking => {
                Some(targeting)
            }
            _ => None,
        }
    }

    /// The event that replacements are being applied to.
    pub(crate) fn contested_event(&self) -> Option<Event> {
        let Frame::Batch(batch) = self.control.frames.last()? else { return None };
        Some(batch.vetting.as_ref()?.pending.front()?.event)
    }
}
