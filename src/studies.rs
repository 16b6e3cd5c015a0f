//! The results of `sim`: read from files, added up, and reported.

use std::path::Path;

use anyhow::{Context, Result, bail};
use cardwright_bots::{CardRecord, LimitedStudy, Ratings, Report, Study};
use cardwright_engine::{CardId, Pool};
use cardwright_files::read_text;
use cardwright_ir::{Edition, Printed};
use cardwright_render::Side;
use rayon::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::output::print_aside;

#[derive(Serialize)]
#[serde(untagged)]
pub enum AnyStudy {
    Decks(Study),
    Limited(LimitedStudy),
}

impl AnyStudy {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Kind {
            limited: Option<IgnoredAny>,
        }

        let text = read_text(path)?;
        let study = serde_json::from_str(&text).and_then(|kind: Kind| match kind.limited {
            Some(_) => serde_json::from_str(&text).map(Self::Limited),
            None => serde_json::from_str(&text).map(Self::Decks),
        });
        study.with_context(|| format!("{} is not the output of `sim --format json`", path.display()))
    }

    pub fn is_limited(&self) -> bool {
        matches!(self, Self::Limited(_))
    }

    pub fn merge(self, other: Self) -> Result<Self> {
        Ok(match (self, other) {
            (Self::Decks(one), Self::Decks(other)) => Self::Decks(one.merge(other)?),
            (Self::Limited(one), Self::Limited(other)) => Self::Limited(one.merge(other)?),
            _ => bail!("one is of `sim --limited`, and the other of decks"),
        })
    }

    pub fn report(&self) -> Report {
        match self {
            Self::Decks(study) => Report::of_decks(study),
            Self::Limited(study) => Report::of_set(study),
        }
    }
}

/// Rates some cards by their scripts, and by the study at `path` as far as it has them.
pub fn ratings(pool: &Pool, cards: &[CardId], path: Option<&Path>) -> Result<Ratings> {
    let mut ratings = Ratings::read(pool, cards);
    let Some(path) = path else { return Ok(ratings) };
    let AnyStudy::Limited(study) = AnyStudy::read(path)? else {
        bail!("{} is a study of decks; ratings come from `sim --limited --format json`", path.display());
    };
    match cards.len().saturating_sub(ratings.recall(pool, &study)) {
        0 => {}
        all if all == cards.len() => {
            bail!("{} has none of these cards: it is a study of {}", path.display(), study.set)
        }
        some => print_aside(&format!(
            "Cards that are new or edited since the study, and rated by their scripts: {some}.\n"
        ))?,
    }
    Ok(ratings)
}

/// A report's page, with a picture of each card that the pool has as it was played.
pub fn page(report: &Report, pool: &Pool) -> Result<String> {
    let front = |record: &CardRecord| {
        let card = pool.find(&record.name).map(|card| pool.card(card)).filter(|card| record.describes(card))?;
        Side::of_card(Printed::finished(card), &Edition::default()).into_iter().next()
    };
    let records = report.pictured();
    let sides: Vec<(&str, Side)> = records.iter().filter_map(|it| Some((it.name.as_str(), front(it)?))).collect();
    if sides.len() < records.len() {
        let count = records.len() - sides.len();
        print_aside(&format!(
            "Cards with no picture: {count}. Give their set with --cards, as it was when they were played.\n"
        ))?;
    }
    let pictures: Vec<_> = sides.par_iter().map(|(name, side)| (*name, side.thumbnail_address())).collect();
    Ok(report.to_html(&pictures))
}
