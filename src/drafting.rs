//! A person's draft in the terminal.

use std::io::{BufRead, IsTerminal, StdinLock};

use anyhow::Result;
use cardwright_bots::{DRAFT_BOOSTERS, Deck, SoloDraft};
use cardwright_engine::{CardId, Pool};
use cardwright_files::name_key;
use cardwright_ir::{Card, Face};

const HELP: &str = "\
Type a card's number, or its name or a part of it. Or type:
  picks    what you have taken
  suggest  what a bot would take
  pack     this pack again
  undo     take back your last pick
  auto     have a bot make the rest of your picks
  quit     the same, and say how to come back to this pick
";

/// A draft, and each position on the way to it.
pub struct Drafting<'a> {
    pool: &'a Pool,
    pub draft: SoloDraft<'a>,
    /// The draft before each pick, and the number that was picked.
    earlier: Vec<(SoloDraft<'a>, usize)>,
}

/// Why a person's picking ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// They asked a bot to finish.
    HandedOver,
    /// They quit, or their input ended.
    Left,
}

impl<'a> Drafting<'a> {
    pub fn new(pool: &'a Pool, draft: SoloDraft<'a>) -> Self {
        Self { pool, draft, earlier: Vec::new() }
    }

    /// The numbers that were picked, as `--picks` takes them.
    pub fn numbers(&self) -> String {
        self.earlier.iter().map(|(_, number)| number.to_string()).collect::<Vec<_>>().join(",")
    }

    /// Takes the card with a number, counted from 1, if the pack has one.
    pub fn pick(&mut self, number: usize) -> Option<CardId> {
        let (card, before) = (*self.draft.pack().get(number.checked_sub(1)?)?, self.draft.clone());
        self.draft.pick(card).ok()?;
        self.earlier.push((before, number));
        Some(card)
    }

    /// Asks for picks until there are no more. `save` is called after each change.
    pub fn converse(
        &mut self,
        mut input: StdinLock<'_>,
        say: impl Fn(&str) -> Result<()>,
        save: impl Fn(&Self) -> Result<()>,
    ) -> Result<Ending> {
        say(HELP)?;
        let mut shown = None;
        while !self.draft.pack().is_empty() {
            if shown.replace(self.earlier.len()) != Some(self.earlier.len()) {
                say(&self.pack())?;
                save(self)?;
            }
            say("> ")?;
            let mut bytes = Vec::new();
            let has_ended = input.read_until(b'\n', &mut bytes)? == 0;
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            if has_ended || !input.is_terminal() {
                say(&format!("{line}\n"))?;
            }
            say(&match line.to_lowercase().as_str() {
                _ if has_ended => return Ok(Ending::Left),
                "quit" | "q" | "exit" => return Ok(Ending::Left),
                "auto" => return Ok(Ending::HandedOver),
                "" | "help" | "h" | "?" => HELP.to_owned(),
                "picks" | "p" => self.picks(),
                "pack" => self.pack(),
                "suggest" | "s" => self.suggestion(),
                "undo" | "u" => self.undo(),
                _ => self.take(line),
            })?;
        }
        Ok(Ending::Finished)
    }

    fn name(&self, card: CardId) -> &str {
        self.pool.card(card).name.as_str()
    }

    fn pack(&self) -> String {
        let (round, pick) = self.draft.place();
        let direction = if round % 2 == 1 { "left" } else { "right" };
        let cards = listing(self.draft.pack().iter().map(|&card| (self.pool.card(card), None)));
        format!("\nPack {round} of {DRAFT_BOOSTERS}, pick {pick}, passing {direction}\n\n{cards}\n")
    }

    fn picks(&self) -> String {
        let mut deck = Deck::default();
        deck.cards = self.draft.picks().to_vec();
        let mut rows: Vec<_> =
            deck.counts().into_iter().map(|(card, count)| (&self.pool.card(card).faces[0], count)).collect();
        rows.sort_by_key(|(face, _)| (face.colors.bits(), face.cost.as_ref().map(|cost| cost.mana_value())));
        let lines: String = rows.iter().map(|(face, count)| format!("  {count} {}\n", title(face))).collect();
        format!("Your picks so far: {}.\n{lines}", deck.cards.len())
    }

    fn suggestion(&self) -> String {
        let mut numbered = self.draft.pack().iter().zip(1..);
        let found = self.draft.suggestion().and_then(|card| numbered.find(|(it, _)| **it == card));
        found
            .map(|(&card, number): (_, u32)| format!("A bot would take {number}, {}.\n", self.name(card)))
            .unwrap_or_default()
    }

    fn undo(&mut self) -> String {
        let Some((before, number)) = self.earlier.pop() else { return "You have not picked yet.\n".to_owned() };
        self.draft = before;
        format!("You put back {}.\n", self.name(self.draft.pack()[number - 1]))
    }

    fn take(&mut self, words: &str) -> String {
        let size = self.draft.pack().len();
        match words.parse().map_or_else(|_| self.number_of(words), Ok).map(|number| self.pick(number)) {
            Ok(Some(card)) => format!("You take {}.\n", self.name(card)),
            Ok(None) => format!("The cards are numbered from 1 to {size}.\n"),
            Err(refusal) => refusal,
        }
    }

    /// The one card that has these words for its name or, failing that, at the start of a word of it.
    fn number_of(&self, words: &str) -> Result<usize, String> {
        let (key, pack) = (name_key(words), self.draft.pack());
        let numbered = || pack.iter().zip(1..).map(|(&card, number)| (name_key(self.name(card)), number));
        let mut found: Vec<(String, usize)> = numbered().filter(|(name, _)| *name == key).collect();
        if found.is_empty() && key.chars().count() > 2 {
            found.extend(numbered().filter(|(name, _)| format!(" {name}").contains(&format!(" {key}"))));
        }
        match &found[..] {
            [] => Err(format!("This pack has no \"{words}\". Type a number, a name, or `help`.\n")),
            [(name, number), rest @ ..] if rest.iter().all(|other| other.0 == *name) => Ok(*number),
            _ => {
                let names: Vec<_> = found.iter().map(|(_, at)| format!("{at}, {}", self.name(pack[at - 1]))).collect();
                Err(format!("That could be {}.\n", names.join("; or ")))
            }
        }
    }
}

/// Numbered cards with their text, and any rating of each.
pub fn listing<'c>(cards: impl Iterator<Item = (&'c Card, Option<f32>)>) -> String {
    let mut text = String::new();
    for ((card, rating), number) in cards.zip(1_u32..) {
        let rarity = card.rarity().map(|rarity| format!("  ({})", rarity.word())).unwrap_or_default();
        let rating = rating.map(|rating| format!("  rated {rating:.1}")).unwrap_or_default();
        for (position, face) in card.faces.iter().enumerate() {
            text += &match position {
                0 => format!("{number:>3}  {}{rarity}{rating}\n", title(face)),
                _ => format!("     // {}\n", title(face)),
            };
            text.extend(face.text.lines().map(|line| format!("       {line}\n")));
        }
    }
    text
}

/// `Hill Giant  {3}{R}  Creature — Giant  3/3`
fn title(face: &Face) -> String {
    let counters = face.loyalty.or(face.defense).map(|counters| format!("[{counters}]"));
    let (cost, size) = (face.cost.as_ref().map(ToString::to_string), face.size.as_ref().map(ToString::to_string));
    [Some(face.name.to_string()), cost, Some(face.type_line()), size, counters]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ")
}
