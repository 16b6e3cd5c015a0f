//! One module per command. Each reads its arguments, calls a library and prints; the logic is in the libraries.

mod booster;
mod build;
mod check;
mod completions;
mod convert;
mod deck;
mod draft;
mod explain;
mod export;
mod fmt;
mod lsp;
mod new;
mod play;
mod pool;
mod render;
mod replay;
mod sealed;
mod search;
mod serve;
mod show;
mod sim;
mod stats;
mod test;

use anyhow::Result;
use clap::Subcommand;

pub use self::search::with_negations_shielded;
use crate::Options;

#[derive(Subcommand)]
pub enum Command {
    /// Make a starter set: cards, a keyword, scenarios and a deck
    New(new::Arguments),
    /// Find the mistakes in card scripts
    Check(check::Arguments),
    /// Lay card scripts out in the standard way
    Fmt(fmt::Arguments),
    /// Compile a set to a .cardset file
    Build(build::Arguments),
    /// Run scenarios: tests of how cards play
    Test(test::Arguments),
    /// Show a card's text, script or compiled form
    Show(show::Arguments),
    /// Find cards, with the words of Scryfall's search
    Search(search::Arguments),
    /// Count a set by color, rarity, type, cost and mechanic
    Stats(stats::Arguments),
    /// Have bots play decks against each other, or draft and play a set
    Sim(sim::Arguments),
    /// Check, generate or list decks
    Deck(deck::Arguments),
    /// Open a booster of a set, or a pack of a cube
    Booster(booster::Arguments),
    /// Open six boosters, and build a deck from them
    Sealed(sealed::Arguments),
    /// Draft against seven bots in the terminal
    Draft(draft::Arguments),
    /// Convert another tool's cards to Cardwright's language
    Convert(convert::Arguments),
    /// Install the real cards, for decks and scenarios to use
    Pool(pool::Arguments),
    /// Write a set for Cockatrice, Draftmancer or Magic Set Editor, or as CSV or JSON
    Export(export::Arguments),
    /// Draw a set's cards, as pictures or as sheets to print
    Render(render::Arguments),
    /// Play against a bot in the terminal
    Play(play::Arguments),
    /// Play against bots or friends in the browser, and see your cards as you edit them
    Serve(serve::Arguments),
    /// Show a saved game, or write one of its positions as a scenario
    Replay(replay::Arguments),
    /// Explain a diagnostic's code, or a word of the language
    Explain(explain::Arguments),
    /// Run the language server, for an editor
    Lsp(lsp::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
}

/// How a command that ran to its end went. One that could not run returns an error instead: exit status 2.
pub enum Outcome {
    /// Exit status 0.
    Fine,
    /// Exit status 1: errors were found, or a scenario failed.
    ProblemsFound,
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Outcome> {
        match self {
            Self::Check(arguments) => check::run(&arguments, options),
            Self::Build(arguments) => build::run(&arguments, options),
            Self::Test(arguments) => test::run(&arguments, options),
            Self::Show(arguments) => show::run(&arguments, options),
            Self::Search(arguments) => search::run(&arguments, options),
            Self::Stats(arguments) => stats::run(&arguments, options),
            Self::Sim(arguments) => sim::run(&arguments, options),
            Self::Deck(arguments) => deck::run(&arguments, options),
            Self::Booster(arguments) => booster::run(&arguments, options),
            Self::Sealed(arguments) => sealed::run(&arguments, options),
            Self::Draft(arguments) => draft::run(&arguments, options),
            Self::Export(arguments) => export::run(&arguments, options),
            Self::Render(arguments) => render::run(&arguments, options),
            Self::Convert(arguments) => convert::run(&arguments, options),
            Self::Pool(arguments) => pool::run(&arguments, options),
            Self::Play(arguments) => play::run(&arguments, options),
            Self::Serve(arguments) => serve::run(&arguments, options),
            Self::Replay(arguments) => replay::run(&arguments, options),
            Self::New(arguments) => new::run(&arguments, options),
            Self::Fmt(arguments) => fmt::run(&arguments, options),
            Self::Explain(arguments) => explain::run(&arguments, options),
            Self::Lsp(_) => lsp::run(options),
            Self::Completions(arguments) => completions::run(&arguments),
        }
    }
}
