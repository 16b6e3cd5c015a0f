//! What can be cast, played or activated, and for how much.

pub(crate) mod activation;
pub(crate) mod bill;
pub(crate) mod discount;
pub(crate) mod listing;
pub(crate) mod payments;
pub(crate) mod permission;
pub(crate) mod ways;
pub(crate) mod x;
