//! `cardwright search`

use std::ffi::OsString;

use anyhow::Result;
use cardwright_gallery::{Summary, join_shell_words, listing, with_quotes_restored};
use clap::{Args, CommandFactory};
use serde::Serialize;

use super::Outcome;
use crate::gallery::{self, read_query};
use crate::installed::{self, NO_POOL};
use crate::output::{self, Format};
use crate::{Cli, Options, cards};

const WORDS: &str = "\
The words are Scryfall's:
  goblin  \"war chief\"  !\"Hill Giant\"   in the name, or the whole name
  t:legend  o:\"~ dies\"  kw:flying      type, rules text, keyword
  c:rg  c<=boros  c:m  id:esper        colors, color identity
  mv<=2  m:2WW  pow>tou  loy=3         mana value, cost, size, loyalty
  r>=rare  cn:17  ft:sea  a:avon       rarity, number, flavor, artist
  is:dfc  is:vanilla  is:unfinished    and others
  -t:land  (t:elf or t:goblin)         not, either
  order:mv  direction:desc

Put single quotes around a query that has < > ( ) ! or \" in it.
With --cards, only those cards are searched. Otherwise the bundled cards are, and the installed pool.";

#[derive(Args)]
#[command(after_help = WORDS)]
pub struct Arguments {
    /// What to find, such as 't:goblin mv<=2'
    #[arg(required = true)]
    query: Vec<String>,
    /// Search the bundled cards and the installed pool as well as --cards
    #[arg(long)]
    all: bool,
    /// Show each card's rules text
    #[arg(long)]
    text: bool,
}

/// The command line, with a space before each word of a search that would be taken for an option, such as `-t:land`.
/// Letting the query take such words would have it take every later option too.
pub fn with_negations_shielded(mut words: Vec<OsString>) -> Vec<OsString> {
    let Some(start) = words.iter().position(|word| word == "search") else { return words };
    let opening = Cli::command().ignore_errors(true).try_get_matches_from(&words[..=start]);
    if opening.is_ok_and(|matches| matches.subcommand_name() == Some("search")) {
        for word in &mut words[start..] {
            if let Some(text) = word.to_str().filter(|it| it.starts_with('-') && !it.starts_with("--") && *it != "-h") {
                *word = format!(" {text}").into();
            }
        }
    }
    words
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let typed = join_shell_words(&arguments.query);
    let query = read_query(&typed)?;
    let mut sets = cards::load(options)?.sets;
    let mut hint = None;
    if !options.cards.is_empty() && !arguments.all {
        sets.remove(0);
    } else if let Some(mut pool) = installed::open()? {
        sets.insert(0, pool.printed()?);
    } else {
        hint = Some(NO_POOL.to_owned());
    }
    let gallery = gallery::of(sets);
    let found = gallery.search(&query);
    match options.format {
        Format::Text => output::print_text(&listing(&found, arguments.text))?,
        Format::Json => {
            output::print_json(&Found { count: found.len(), cards: found.iter().map(|it| it.summary()).collect() })?
        }
    }
    if found.is_empty() {
        let finds_some = |other: &String| other.parse().is_ok_and(|query| !gallery.search(&query).is_empty());
        let phrase = with_quotes_restored(&typed).filter(finds_some);
        let phrase = phrase.map(|it| format!("A shell takes quotes away. For the phrase, search for '{it}'."));
        phrase.or(hint).into_iter().try_for_each(|hint| output::print_aside(&(hint + "\n")))?;
    }

    Ok(Outcome::Fine)
}

#[derive(Serialize)]
struct Found<'a> {
    count: usize,
    cards: Vec<Summary<'a>>,
}
