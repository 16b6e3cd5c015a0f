//! What a command says of the decks that it is about to play.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow};
use cardwright_bots::Verdict;
use cardwright_engine::{Player, Variant};
use cardwright_table::{Deal, Session, Shelf};
use clap::{Args, ValueEnum};

use crate::Options;
use crate::installed::{self, NO_POOL};
use crate::output::{print_aside, print_error};

/// The option of every command that plays or checks decks.
#[derive(Args)]
pub struct Rules {
    /// The rules of the game
    #[arg(long, value_enum, default_value_t)]
    rules: RulesName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RulesName {
    /// 20 life, and no commanders
    #[default]
    Ordinary,
    /// 40 life, and a commander for each deck
    Commander,
}

impl Rules {
    pub fn variant(&self) -> Variant {
        match self.rules {
            RulesName::Ordinary => Variant::Ordinary,
            RulesName::Commander => Variant::Commander,
        }
    }
}

/// A seed that is short enough to type.
pub fn chance_seed() -> u64 {
    u64::from(RandomState::new().hash_one(()) as u32)
}

/// Prints the decks' warnings, and returns a line for each with its size. A deck that cannot be played is an error.
pub fn review(verdicts: &[Verdict], options: &Options) -> Result<String> {
    let (mut warnings, mut refusals) = (Vec::new(), Vec::new());
    for verdict in verdicts {
        let name = &verdict.deck.name;
        match verdict.clone().playable() {
            Ok(_) => warnings.push(verdict.warnings.iter().map(|it| format!("warning: {name}: {it}\n")).collect()),
            Err(refusal) => refusals.push(format!("{refusal}{}", advice(verdict, options))),
        }
    }
    // A deck can be in several seats.
    for texts in [&mut warnings, &mut refusals] {
        let mut seen = HashSet::new();
        texts.retain(|text: &String| seen.insert(text.clone()));
    }
    print_aside(&warnings.concat())?;
    if let Some(last) = refusals.pop() {
        refusals.into_iter().try_for_each(|refusal| print_error(&anyhow!(refusal)))?;
        return Err(anyhow!(last));
    }
    let lines = Player::ALL.iter().zip(verdicts);
    Ok(lines.map(|(player, verdict)| format!("{player} plays {} ({}).\n", verdict.deck.name, verdict.sizes)).collect())
}

/// Starts a game against a bot, having said what there is to say of its decks on standard error.
pub fn deal(shelf: &Shelf, deal: &Deal, options: &Options) -> Result<Session> {
    let verdicts = shelf.decks(deal)?;
    print_aside(&review(&verdicts, options)?)?;
    Ok(shelf.seat(deal, verdicts)?)
}

/// Further lines, if the deck may be made of cards that were not loaded.
pub fn advice(verdict: &Verdict, options: &Options) -> String {
    let may_be_own = verdict.errors.iter().any(|it| it.card.is_some() && it.suggestion.is_none() && it.rule.is_none());
    let own = (may_be_own && options.cards.is_empty()).then_some("Add your own cards with --cards.");
    let real = (verdict.has_unknown_names && matches!(installed::open(), Ok(None))).then_some(NO_POOL);
    own.into_iter().chain(real).flat_map(|line| ["\n", line]).collect()
}
