//! `cardwright draft`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardwright_bots::{DRAFT_BOOSTERS, DRAFT_SEATS, Deck, Ratings, SoloDraft};
use cardwright_files::{read_text, terminal_safe, write_atomically};
use clap::Args;
use serde_json::Value;

use super::Outcome;
use crate::drafting::{Drafting, Ending};
use crate::output::{Format, print_aside, print_verbatim};
use crate::packs::{PackArguments, Packs};
use crate::{Options, outputs};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    /// Have a bot take your seat
    #[arg(long)]
    auto: bool,
    /// Go on from these picks, each a card's number in its pack
    #[arg(long, value_name = "N,N", value_delimiter = ',', requires = "seed")]
    picks: Vec<usize>,
    /// Write the deck to a file, which holds your picks until then
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let (packs, ratings, seed) = arguments.packs.open(DRAFT_SEATS * DRAFT_BOOSTERS, options)?;
    let mut drafting = Drafting::new(&packs.collection.pool, SoloDraft::new(&packs.boosters, &ratings, seed));
    for (&number, pick) in arguments.picks.iter().zip(1_u32..) {
        drafting
            .pick(number)
            .with_context(|| format!("--picks does not fit this draft: pick {pick} has no card {number}"))?;
    }
    let lists = Lists { packs: &packs, ratings: &ratings, seed };
    if let Some(path) = arguments.output.as_ref().filter(|path| !lists.are_in(path, &drafting)) {
        outputs::GENERATED_DECK.check(path, arguments.packs.inputs(options))?;
    }
    // A person's picks cannot be had again by chance, so their list gets no seal, and no other draft replaces it.
    let write = |drafting: &Drafting<'_>, list: &str| -> Result<()> {
        let list = if drafting.numbers().is_empty() { outputs::sealed(list) } else { list.to_owned() };
        Ok(arguments.output.iter().try_for_each(|path| write_atomically(path, &list))?)
    };
    let say = |text: &str| match options.format {
        Format::Text => print_verbatim(terminal_safe(text).as_bytes()),
        Format::Json => Ok(print_aside(text)?),
    };
    if !arguments.auto {
        say(&format!("{}: a draft with seven bots (seed {seed})\n\n", packs.name))?;
        let ending = drafting.converse(io::stdin().lock(), say, |drafting| write(drafting, &lists.so_far(drafting)));
        if !matches!(ending, Ok(Ending::Finished | Ending::HandedOver)) {
            print_aside(&format!("To come back to this pick, draft again with {}\n", lists.way_back(&drafting)))?;
        }
        say(if ending? == Ending::Finished { "\n" } else { "A bot makes the rest of your picks.\n\n" })?;
    }
    let (result, list) = lists.finished(&drafting)?;
    // The deck goes to both places, whichever fails.
    let written = write(&drafting, &list);
    options.format.print(&result, || list)?;
    written?;
    arguments.output.iter().try_for_each(|path| print_aside(&format!("Wrote the deck to {}.\n", path.display())))?;
    Ok(Outcome::Fine)
}

/// Writes a draft as deck lists.
struct Lists<'a> {
    packs: &'a Packs,
    ratings: &'a Ratings,
    seed: u64,
}

impl Lists<'_> {
    /// The options that lead to a draft's present pick.
    fn way_back(&self, drafting: &Drafting<'_>) -> String {
        match drafting.numbers() {
            numbers if numbers.is_empty() => format!("--seed {}", self.seed),
            numbers => format!("--seed {} --picks {numbers}", self.seed),
        }
    }

    fn so_far(&self, drafting: &Drafting<'_>) -> String {
        let mut picks = Deck::default();
        (picks.name, picks.cards) = ("picks so far".to_owned(), drafting.draft.picks().to_vec());
        format!("{}// To go on, draft with {}\n", picks.to_list(&self.packs.collection.pool), self.way_back(drafting))
    }

    /// The deck once a bot has made any picks that are left: as JSON, and as a list.
    fn finished(&self, drafting: &Drafting<'_>) -> Result<(Value, String)> {
        let (mut draft, comment) = (drafting.draft.clone(), format!("Drafted with {}", self.way_back(drafting)));
        draft.finish();
        let (built, list) = self.packs.build(draft.picks(), self.ratings, &comment)?;
        Ok((self.packs.deck_json(&built, draft.picks(), self.seed), list))
    }

    /// Whether a file is as this very draft left it, so that going on from here loses nothing.
    fn are_in(&self, path: &Path, drafting: &Drafting<'_>) -> bool {
        let is_left =
            |text: String| text == self.so_far(drafting) || self.finished(drafting).is_ok_and(|(_, list)| text == list);
        path.is_file() && read_text(path).is_ok_and(is_left)
    }
}
