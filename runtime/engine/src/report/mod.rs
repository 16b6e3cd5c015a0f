//! What a game tells its callers.

mod audit;
mod explain;
mod hidden;
mod inspect;
mod log;
mod view;

pub use inspect::ObjectRef;
pub use log::LogEntry;
pub use view::{CardView, ObjectView, PlayerView, View};
