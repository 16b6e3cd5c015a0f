//! Limited play (100.2b): boosters, drafts, 40-card decks, and studies of a set that is played that way.

mod booster;
mod builder;
mod draft;
mod drafter;
mod league;
mod outline;
mod ratings;
mod solo;
mod study;

pub use booster::{Boosters, NoCards};
pub use builder::{Builder, LimitedDeck};
pub use draft::{Draft, NotInPack};
pub use drafter::Drafter;
pub use league::{Event, League};
pub use ratings::{Evidence, Ratings};
pub use solo::SoloDraft;
pub use study::{ColorRecord, LimitedCard, LimitedStudy};

/// How many players draft together.
pub const DRAFT_SEATS: usize = 8;
/// How many boosters each player opens in a draft.
pub const DRAFT_BOOSTERS: usize = 3;
/// How many boosters a sealed pool has.
pub const SEALED_BOOSTERS: usize = 6;
