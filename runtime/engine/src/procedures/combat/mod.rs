//! Combat (506 to 511).

pub(crate) mod bands;
pub(crate) mod constraints;
pub(crate) mod damage;
pub(crate) mod declaration;
pub(crate) mod search;
