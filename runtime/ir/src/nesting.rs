//! Stops a file of deeply nested terms from overflowing the stack while it is read.

use std::cell::Cell;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Condition, Effect, Filter, MAX_DEPTH, Selector, Trigger, Value};

thread_local! {
    /// How many terms enclose the one being read.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Wraps the derived methods, which `#[serde(remote = "Self")]` makes inherent. Every cycle of the IR's types passes
/// through one of these.
macro_rules! limit_nesting {
    ($($term:ty),*) => {$(
        impl Serialize for $term {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $term {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let depth = DEPTH.get();
                if depth > MAX_DEPTH {
                    return Err(D::Error::custom("an ability nests too deeply"));
                }
                DEPTH.set(depth + 1);
                let term = Self::deserialize(deserializer);
                DEPTH.set(depth);
                term
            }
        }
    )*};
}

limit_nesting!(Selector, Filter, Value, Condition, Effect, Trigger);
