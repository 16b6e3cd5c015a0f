//! What a game tells its callers.

mod audit;
mod explain;
mod hidden;
mod inspect;
mod log;
mod object;
mod twins;
mod view;

pub use log::LogEntry;
pub use object::ObjectRef;
pub use view::{CardView, ObjectView, PlayerView, View};
