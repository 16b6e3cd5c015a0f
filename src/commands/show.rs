//! `cardwright show`

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use cardwright_driver::printing_lines;
use cardwright_dsl::nearest;
use cardwright_files::name_key;
use cardwright_ir::{Card, CardSet};
use clap::Args;

use super::Outcome;
use crate::installed::{self, NO_POOL, Wanted};
use crate::{Options, cards};

/// How many names are offered for a part of one.
const MOST_LISTED: usize = 8;

#[derive(Args)]
pub struct Arguments {
    /// The name of a card, or of either face
    #[arg(required = true)]
    name: Vec<String>,
    /// Show its script
    #[arg(long, conflicts_with = "ir")]
    script: bool,
    /// Show its compiled form
    #[arg(long)]
    ir: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let (mut sets, name) = (cards::load(options)?.sets, arguments.name.join(" "));
    sets.insert(0, Wanted { words: vec![name.clone()], ..Wanted::default() }.lacking_in(&sets)?);
    let card = find(&sets, &name)?;
    options.format.print(card, || match (arguments.script, arguments.ir) {
        (true, _) => card.script.clone(),
        (_, true) => format!("{:#?}", card.clone().without_script()),
        _ => (0..card.faces.len()).map(|face| printed(card, face)).collect::<Vec<_>>().join("\n//\n"),
    })?;
    Ok(Outcome::Fine)
}

fn find<'a>(sets: &'a [CardSet], name: &str) -> Result<&'a Card> {
    let key = name_key(name);
    let names = |card: &'a Card| card.named_faces().iter().map(|face| face.name.as_str()).chain([card.name.as_str()]);
    for set in sets.iter().rev() {
        if let Some(card) = set.cards.iter().find(|card| names(card).any(|own| name_key(own) == key)) {
            return Ok(card);
        }
        if let Some(card) = set.unfinished.iter().find(|card| name_key(card.name.as_str()) == key) {
            bail!("{} is unfinished: {}", card.name, card.reason);
        }
    }
    let unfinished = sets.iter().flat_map(|set| &set.unfinished).map(|card| card.name.as_str());
    let mut all: BTreeSet<&str> = sets.iter().flat_map(|set| &set.cards).flat_map(names).chain(unfinished).collect();
    let installed = installed::open()?.map(|mut pool| pool.names()).transpose()?.unwrap_or_default();
    all.extend(installed.keys().map(String::as_str));
    if let Some(list) = with_words(&key, &all) {
        bail!("there is no card called \"{name}\"; did you mean {list}?");
    }
    match nearest(name, all) {
        Some(near) => bail!("there is no card called \"{name}\"; did you mean \"{near}\"?"),
        None if installed.is_empty() => {
            bail!("there is no card called \"{name}\"; add your own with --cards\n{NO_POOL}")
        }
        None => bail!("there is no card called \"{name}\"; add your own with --cards"),
    }
}

/// Lists the names that begin with some words, and then those that have them later.
fn with_words(key: &str, names: &BTreeSet<&str>) -> Option<String> {
    let place = |name: &str| format!(" {}", name_key(name)).find(&format!(" {key}")).filter(|_| !key.is_empty());
    let mut found: Vec<(bool, &str)> = names.iter().filter_map(|&name| Some((place(name)? > 0, name))).collect();
    found.sort_unstable();
    let mut items: Vec<String> = found.iter().take(MOST_LISTED).map(|(_, name)| format!("\"{name}\"")).collect();
    items.extend((found.len() > MOST_LISTED).then(|| format!("one of {} more", found.len() - MOST_LISTED)));
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) })
}

fn printed(card: &Card, index: usize) -> String {
    let face = &card.faces[index];
    let title = face.cost.as_ref().map_or_else(|| face.name.to_string(), |cost| format!("{}  {cost}", face.name));
    let corner = face
        .size
        .as_ref()
        .map(ToString::to_string)
        .or(face.loyalty.map(|loyalty| format!("Loyalty: {loyalty}")))
        .or(face.defense.map(|defense| format!("Defense: {defense}")));
    let lines =
        [title, face.type_line(), face.text.clone()].into_iter().chain(corner).chain(printing_lines(card, index));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
