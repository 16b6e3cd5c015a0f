//! `cardwright booster`

use anyhow::Result;
use cardwright_engine::CardId;
use clap::{Args, value_parser};
use serde_json::json;

use super::Outcome;
use crate::Options;
use crate::drafting::listing;
use crate::packs::PackArguments;

#[derive(Args)]
pub struct Arguments {
    /// How many packs to open
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=10_000))]
    count: u16,
    #[command(flatten)]
    packs: PackArguments,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let (packs, ratings, seed) = arguments.packs.open(arguments.count.into(), options)?;
    let (pool, opened) = (&packs.collection.pool, packs.boosters.open(arguments.count.into(), seed));
    let rated = |&card: &CardId| (pool.card(card), ratings.grade(card).filter(|_| arguments.packs.ratings.is_some()));
    let described = |card: &CardId| {
        let (card, rating) = rated(card);
        let rating = rating.map(|rating| (f64::from(rating) * 10.0).round() / 10.0);
        json!({"name": card.name.as_str(), "rarity": card.rarity(), "rating": rating})
    };
    let boosters: Vec<Vec<_>> = opened.iter().map(|pack| pack.iter().map(described).collect()).collect();
    options.format.print(&json!({"seed": seed, "boosters": boosters}), || {
        let shown = |(pack, number): (&Vec<CardId>, u32)| {
            format!("{}, pack {number} (seed {seed})\n\n{}", packs.name, listing(pack.iter().map(rated)))
        };
        opened.iter().zip(1..).map(shown).collect::<Vec<_>>().join("\n")
    })?;
    Ok(Outcome::Fine)
}
