//! `cardwright deck`

use std::path::PathBuf;

use anyhow::{Context, Result};
use cardwright_bots::{Catalog, Deck, DeckError, DeckList, MAX_DECK_CARDS, Recipe};
use cardwright_cards::DECKS;
use cardwright_engine::{Pool, Variant};
use cardwright_files::ReadError;
use cardwright_ir::{Colors, ManaType, ManaTypes};
use clap::{Args, Subcommand, value_parser};
use serde_json::{Value, json};

use super::Outcome;
use crate::cards::Collection;
use crate::{Options, decks, outputs};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Say whether a list can be played
    Check {
        /// A file, or a bundled deck's name
        deck: String,
        #[command(flatten)]
        rules: decks::Rules,
    },
    /// Build a deck, from the cards given with --cards as far as they go
    Generate(Generate),
    /// List the bundled decks
    List,
}

#[derive(Args)]
struct Generate {
    /// Its colors, such as `RG` or `red,green` [default: about two, by chance]
    #[arg(long, value_parser = parse_colors)]
    colors: Option<ManaTypes>,
    /// Build it around four of this card (repeatable)
    #[arg(long, value_name = "CARD")]
    with: Vec<String>,
    /// How many cards it has
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(10..=i64::from(MAX_DECK_CARDS)))]
    size: u32,
    /// One seed gives one deck
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write the list to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_colors(text: &str) -> Result<ManaTypes> {
    let color = |word: &str| match Colors::from_word(word) {
        Some(color) => Some(ManaTypes::of_colors(color)),
        None => word.to_uppercase().chars().map(|letter| ManaType::from_letter(letter).map(ManaType::set)).collect(),
    };
    let colors: Option<ManaTypes> = text.split([',', '-', ' ']).map(color).collect();
    colors.context("use the letters W, U, B, R and G, or the colors' names")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    match &arguments.action {
        Action::Check { deck, rules } => check(deck, rules.variant(), options),
        Action::Generate(arguments) => generate(arguments, options),
        Action::List => list(options),
    }
}

fn check(deck: &str, variant: Variant, options: &Options) -> Result<Outcome> {
    let list = match DeckList::open(deck, DECKS) {
        Ok(list) => list,
        Err(error @ (DeckError::NotFound { .. } | DeckError::Unreadable(ReadError::Io { .. }))) => {
            return Err(error.into());
        }
        Err(error) => {
            let result = json!({"playable": false, "errors": [{"message": error.to_string()}], "warnings": []});
            options.format.print(&result, || format!("error: {error}"))?;
            return Ok(Outcome::ProblemsFound);
        }
    };
    let pool = Collection::load(options)?.pool;
    let verdict = Catalog::new(&pool).check_for(&list, variant);
    let (name, is_playable) = (&verdict.deck.name, verdict.errors.is_empty());
    let sizes = verdict.sizes;
    let result = json!({
        "name": name, "playable": is_playable, "cards": sizes.main, "sideboard": sizes.sideboard,
        "list": counts(&verdict.deck, &pool), "errors": verdict.errors, "warnings": verdict.warnings,
    });
    options.format.print(&result, || {
        let errors = verdict.errors.iter().map(|problem| format!("error: {problem}\n"));
        let problems: String = errors.chain(verdict.warnings.iter().map(|it| format!("warning: {it}\n"))).collect();
        let ability = if is_playable { "can" } else { "cannot" };
        format!("{problems}{name} {ability} be played ({sizes}).{}", decks::advice(&verdict, options))
    })?;
    Ok(if is_playable { Outcome::Fine } else { Outcome::ProblemsFound })
}

fn counts(deck: &Deck, pool: &Pool) -> Value {
    deck.counts().into_iter().map(|(card, count)| (pool.card(card).name.as_str(), count)).collect()
}

fn generate(arguments: &Generate, options: &Options) -> Result<Outcome> {
    let collection = Collection::load(options)?;
    let (pool, mut recipe) = (&collection.pool, Recipe::default());
    let catalog = Catalog::new(pool);
    recipe.size = arguments.size as usize;
    recipe.colors = arguments.colors.unwrap_or_default();
    recipe.include = arguments.with.iter().map(|name| catalog.find(name)).collect::<Result<_, _>>()?;
    let deck = collection.generator().deck(&recipe, arguments.seed)?;
    let mut text = deck.to_list(pool);
    if let Some(path) = &arguments.output {
        outputs::GENERATED_DECK.write(path, outputs::sealed(&text))?;
        text = format!("Wrote {} to {}.", deck.name, path.display());
    }
    options
        .format
        .print(&json!({"name": deck.name, "cards": deck.cards.len(), "list": counts(&deck, pool)}), || text)?;
    Ok(Outcome::Fine)
}

fn list(options: &Options) -> Result<Outcome> {
    let describe =
        |&(name, text): &(&'static str, &str)| Ok((name, DeckList::parse(text)?.description.unwrap_or_default()));
    let decks: Vec<(&str, String)> = DECKS.iter().map(describe).collect::<Result<_>>()?;
    let result: Vec<Value> = decks.iter().map(|(name, about)| json!({"name": name, "description": about})).collect();
    let text = || decks.iter().map(|(name, about)| format!("{name:16}{about}\n")).collect();
    options.format.print(&json!({"decks": result}), text)?;
    Ok(Outcome::Fine)
}
