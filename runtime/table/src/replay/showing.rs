//! A replay as it is shown: played again while today's rules agree with it, and otherwise from its record.

use std::path::Path;

use cardwright_engine::{Outcome, Player};

use super::file::File;
use super::review::leavers;
use super::{Damage, Moment, Parting, ReplayError, Review, Seat, read_with};

use crate::session::Line;
use crate::terminal::{draw_recorded, draw_table};

/// One moment of a replay, with what is to be said of the file.
#[derive(Debug)]
#[doc(hidden)]
pub struct Showing {
    pub seats: Vec<Seat>,
    pub seed: String,
    /// `ordinary`, `commander`, or a later release's word.
    pub rules: String,
    pub scene: Scene,
    pub parting: Option<Parting>,
    /// Why it can't be resumed at all.
    pub unplayable: Option<Damage>,
    /// Whether the scene falls short of the moment, because the rules part before it and the file has no record.
    pub stops_short: bool,
}

/// A position and the log that leads to it, as text.
#[derive(Debug)]
#[doc(hidden)]
pub struct Scene {
    pub turn: u32,
    pub step: String,
    pub life: Vec<i32>,
    /// The players who have left a game of more than two.
    pub left: Vec<String>,
    pub is_over: bool,
    pub winner: Option<String>,
    pub standing: String,
    pub log: Vec<Line>,
    /// In ANSI colors.
    pub table: String,
    /// It shows hidden cards.
    pub scenario: String,
}

impl Showing {
    /// The end of a `.replay` file, or its first priority at or after `until`, as `viewer` knew it or in full.
    pub fn open(path: &Path, until: Option<Moment>, viewer: Option<Player>) -> Result<Self, ReplayError> {
        let file = read_with(path, File::parse)?;
        let last = Player::seated(file.game.seats.len()).next_back();
        if let Some((player, last)) = viewer.zip(last).filter(|(player, last)| player > last) {
            return Err(ReplayError::NoSuchPlayer { player, last });
        }
        Self::of(&file, until, viewer).map_err(|damage| ReplayError::refused(path, damage))
    }

    pub(super) fn of(file: &File, until: Option<Moment>, viewer: Option<Player>) -> Result<Self, Damage> {
        let reader = viewer.map_or(0, |viewer| viewer.index() + 1);
        let recorded = file.record.as_ref().map(|record| record.scene(until, reader, draw_recorded));
        let showing = |scene| {
            let (seats, seed) = (file.seats(), file.game.seed.clone());
            let rules = file.game.rules.variant.as_deref().unwrap_or("ordinary").to_owned();
            Self { seats, seed, rules, scene, parting: None, unplayable: None, stops_short: false }
        };
        match (file.follow(), recorded) {
            (Err(damage), None) => Err(damage),
            (Err(damage), Some(scene)) => Ok(Self { unplayable: Some(damage), ..showing(scene) }),
            (Ok((_, replay)), Some(scene)) if replay.parting.is_some() => {
                Ok(Self { parting: replay.parting, ..showing(scene) })
            }
            (Ok((pool, replay)), _) => {
                let review = replay.review(&pool, until, viewer);
                let stops_short = replay.parting.is_some() && until.is_none_or(|it| Moment::of(&review.game) < it);
                let scene = Scene::of(review, viewer, replay.position(&pool, until).text);
                Ok(Self { parting: replay.parting, stops_short, ..showing(scene) })
            }
        }
    }
}

impl Scene {
    fn of(review: Review<'_>, viewer: Option<Player>, scenario: String) -> Self {
        let game = &review.game;
        Self {
            turn: game.turn(),
            step: game.step().word().to_owned(),
            life: game.players().map(|player| game.life(player)).collect(),
            left: leavers(game),
            is_over: game.outcome().is_some(),
            winner: game.outcome().and_then(Outcome::winner).map(|winner| winner.to_string()),
            standing: review.standing(),
            table: draw_table(game, viewer),
            scenario,
            log: review.log,
        }
    }
}
