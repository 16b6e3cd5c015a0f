//! A file's text with plain punctuation, and the small words that every kind of line is made of.

use std::cell::Cell;
use std::ops::RangeInclusive;

use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_engine::Player;
use cardwright_files::fold_char;
use cardwright_ir::Zone;

pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

pub(super) struct Source {
    pub text: String,
    /// For each byte of `text` and for its end, the offset in the file. Empty when they are all the same.
    origins: Vec<u32>,
    /// How many players the scenario that is being read has.
    pub seats: Cell<usize>,
}

impl Source {
    pub fn new(file: &str) -> Self {
        if file.is_ascii() {
            return Self { text: file.replace('\t', " "), origins: Vec::new(), seats: Cell::new(2) };
        }
        let (mut text, mut origins) = (String::new(), Vec::new());
        for (offset, character) in file.char_indices() {
            match character {
                '\t' => text.push(' '),
                '→' => text.push_str("->"),
                _ => text.extend(fold_char(character)),
            }
            origins.resize(text.len(), offset as u32);
        }
        origins.push(file.len() as u32);
        Self { text, origins, seats: Cell::new(2) }
    }

    /// Where a slice of `text` is in the file.
    pub fn span(&self, piece: &str) -> Span {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        let origin = |offset: usize| self.origins.get(offset).map_or(offset, |&origin| origin as usize);
        Span::new(origin(start), origin(start + piece.len()))
    }

    pub fn mistake(&self, code: Code, piece: &str, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(code, self.span(piece), message, help))
    }

    /// A word that is none of the `known`, with the nearest as a suggestion.
    pub fn unknown(&self, piece: &str, what: &str, known: &[&str]) -> Box<Diagnostic> {
        let help = format!("write one of: {}", known.join(", "));
        let mistake = self.mistake(Code::UnknownWord, piece, format!("`{piece}` is not {what}"), &help);
        Box::new(mistake.suggesting(cardwright_dsl::nearest(piece, known.iter().copied())))
    }

    pub fn number(&self, piece: &str, range: RangeInclusive<i64>) -> Read<i64> {
        if !is_number(piece) {
            return Err(self.mistake(Code::Syntax, piece, format!("`{piece}` is not a number"), "write it in digits"));
        }
        piece.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let help = format!("write a number from {} to {}", range.start(), range.end());
            self.mistake(Code::TooLarge, piece, format!("{piece} is out of range"), &help)
        })
    }

    pub fn amount(&self, piece: &str) -> Read<i32> {
        Ok(self.number(piece, i32::MIN.into()..=i32::MAX.into())? as i32)
    }

    /// Refuses a player who has no seat in this scenario.
    pub fn seated(&self, player: Player, word: &str) -> Read<Player> {
        if player.index() < self.seats.get() {
            return Ok(player);
        }
        let message = format!("this scenario has {} players, and {player} is not one of them", self.seats.get());
        Err(self.mistake(Code::UnknownWord, word, message, &format!("add the line `Players: {}`", player.index() + 1)))
    }

    /// The items of a list. `nothing` is the empty one.
    pub fn list<'s>(&self, value: &'s str) -> Read<Vec<&'s str>> {
        if value.eq_ignore_ascii_case("nothing") {
            return Ok(Vec::new());
        }
        let items: Vec<&str> = value.split(';').map(str::trim).filter(|item| !item.is_empty()).collect();
        match items.get(super::MAX_ITEMS) {
            Some(extra) => {
                let message = format!("a list holds at most {} items", super::MAX_ITEMS);
                Err(self.mistake(Code::TooLarge, extra, message, "give copies a count: `40 Forest`"))
            }
            None => Ok(items),
        }
    }
}

pub(super) fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first word, and the rest.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// What follows these words, in any letter case and spacing.
pub(super) fn after<'s>(text: &'s str, words: &str) -> Option<&'s str> {
    words.split(' ').try_fold(text, |text, wanted| {
        let (word, rest) = split_word(text);
        word.eq_ignore_ascii_case(wanted).then_some(rest)
    })
}

/// What comes before these words, likewise.
pub(super) fn before<'s>(text: &'s str, words: &str) -> Option<&'s str> {
    words.rsplit(' ').try_fold(text, |text, wanted| {
        let rest = text.trim_end_matches(|character: char| !character.is_whitespace());
        text[rest.len()..].eq_ignore_ascii_case(wanted).then(|| rest.trim_end())
    })
}

pub(super) fn says(text: &str, words: &str) -> bool {
    after(text, words) == Some("")
}

pub(super) fn player(word: &str) -> Option<Player> {
    Player::ALL.into_iter().find(|player| word.eq_ignore_ascii_case(&player.to_string()))
}

/// `A's`, `B's` and so on.
pub(super) fn possessor(word: &str) -> Option<Player> {
    word.strip_suffix("'s").and_then(player)
}

pub(super) fn zone(word: &str) -> Option<Zone> {
    let word = before(word, "zone").unwrap_or(word);
    Zone::ALL.into_iter().find(|zone| zone.word().eq_ignore_ascii_case(word))
}
