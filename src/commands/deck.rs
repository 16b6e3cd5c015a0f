//! `cardwright deck`

use std::path::PathBuf;

use anyhow::{Context, Result};
use cardwright_bots::{Catalog, Deck, DeckError, DeckList, MAX_DECK_CARDS, Recipe, Role};
use cardwright_cards::{COMMANDER_DECKS, DECKS};
use cardwright_engine::{Pool, Variant};
use cardwright_files::ReadError;
use cardwright_ir::{Colors, ManaType, ManaTypes};
use clap::{Args, Subcommand, value_parser};
use serde_json::{Value, json};

use super::Outcome;
use crate::cards::Collection;
use crate::installed::Wanted;
use crate::{Options, decks, outputs};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Say whether a list can be played, and with --rules commander whether it keeps the deck rules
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

fn bundled() -> Vec<(&'static str, &'static str)> {
    [DECKS, COMMANDER_DECKS].concat()
}

fn check(deck: &str, variant: Variant, options: &Options) -> Result<Outcome> {
    let list = match DeckList::open(deck, &bundled()) {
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
    let pool = Collection::load(options, &Wanted::in_lists(&[&list]))?.pool;
    let mut verdict = Catalog::new(&pool).check_for(&list, variant);
    let can_start = verdict.errors.is_empty();
    if variant == Variant::Commander {
        verdict.enforce_rules();
    }
    let (name, sizes, is_playable) = (&verdict.deck.name, verdict.sizes, verdict.errors.is_empty());
    let letters = |colors| ManaTypes::of_colors(colors).types().map(ManaType::letter).collect::<Vec<_>>();
    let result = json!({
        "name": name, "playable": is_playable, "cards": sizes.main, "sideboard": sizes.sideboard,
        "list": counts(&verdict.deck, &pool), "errors": verdict.errors, "warnings": verdict.warnings,
        "rules": variant, "commanders": verdict.commanders, "companion": verdict.companion,
        "color_identity": verdict.color_identity.map(letters),
    });
    options.format.print(&result, || {
        let errors = verdict.errors.iter().map(|problem| format!("error: {problem}\n"));
        let problems: String = errors.chain(verdict.warnings.iter().map(|it| format!("warning: {it}\n"))).collect();
        let leaders = led_by(&verdict.commanders).map(|line| line + "\n").unwrap_or_default();
        let finding = match (is_playable, can_start) {
            (true, _) => "can be played",
            (false, true) => "breaks the deck rules of Commander",
            (false, false) => "cannot be played",
        };
        format!("{problems}{leaders}{name} {finding} ({sizes}).{}", decks::advice(&verdict, options))
    })?;
    Ok(if is_playable { Outcome::Fine } else { Outcome::ProblemsFound })
}

/// Names have commas and `and` in them.
fn led_by(commanders: &[String]) -> Option<String> {
    (!commanders.is_empty()).then(|| format!("Commander: {}", commanders.join(" + ")))
}

fn counts(deck: &Deck, pool: &Pool) -> Value {
    deck.counts().into_iter().map(|(card, count)| (pool.card(card).name.as_str(), count)).collect()
}

fn generate(arguments: &Generate, options: &Options) -> Result<Outcome> {
    let collection = Collection::load(options, &Wanted::named(arguments.with.clone()))?;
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
    let bundled = bundled();
    let width = bundled.iter().map(|(name, _)| name.len() + 2).max().unwrap_or_default();
    let (mut decks, mut text) = (Vec::new(), String::new());
    for (name, list) in bundled {
        let list = DeckList::parse(list)?;
        let commanders: Vec<String> = list.marked(Role::Commander).map(|entry| entry.name.clone()).collect();
        let about = list.description.unwrap_or_default();
        let leaders = led_by(&commanders).map(|it| format!(" [{it}]")).unwrap_or_default();
        text += &format!("{name:width$}{about}{leaders}\n");
        decks.push(json!({"name": name, "description": about, "commanders": commanders}));
    }
    options.format.print(&json!({"decks": decks}), || text)?;
    Ok(Outcome::Fine)
}
