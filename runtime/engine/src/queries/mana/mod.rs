//! Whether a cost can be paid, and how.
//!
//! [`count`] bounds a player's mana, which settles most costs. For the rest, [`supply`] lists the uses of each source by
//! a [`forecast`] of its abilities, [`model`] groups them, [`solver`] finds how often to make each, [`order`] when, and
//! [`matching`] where each mana goes. [`plan`] chooses among ways by their [`harm`].

pub(crate) mod aid;
pub(crate) mod claims;
pub(crate) mod count;
pub(crate) mod forecast;
pub(crate) mod free;
pub(crate) mod harm;
pub(crate) mod matching;
pub(crate) mod model;
pub(crate) mod order;
pub(crate) mod plan;
pub(crate) mod range;
pub(crate) mod solver;
pub(crate) mod supply;
