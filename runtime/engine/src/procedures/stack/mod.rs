//! Putting triggered abilities on the stack, targeting and resolving.

pub(crate) mod resolve;
pub(crate) mod retargeting;
pub(crate) mod stacking;
pub(crate) mod targets;
