//! Whether two scripts differ in more than their wording.
//!
//! Forge's scripts reach the printed effect by their own road, and say `opponent` for any player but you. Their IR is
//! therefore seldom that of their text. A difference is worth reporting only if a term is on one side alone: a number,
//! a type, a verb, a keyword, a zone, a choice.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// Phrases that say the same, each with the words that stand for it. They are applied in order.
const PARAPHRASES: &[(&str, &str)] = &[
    ("enters under your control", "you control enters"),
    ("enters under an opponent's control", "an opponent controls enters"),
    ("is put into a graveyard from the battlefield", "dies"),
    ("is put into your graveyard from the battlefield", "you control dies"),
    ("was put into your graveyard from the battlefield", "you control died"),
    ("is put into an opponent's graveyard from the battlefield", "an opponent controls dies"),
    ("creature is put into a graveyard\n", "creature dies\n"),
    ("you don't control", "opponent control"),
    (" other player", " opponent"),
    ("your opponent", "opponent"),
    ("enters tapped under your control", "you control enters tapped"),
    ("you own dies", "you control dies"),
    ("controlled by", "control"),
    ("searches", "search"),
    ("dealt", "deal"),
    ("that many", "that much"),
    ("not (it is your turn)", "opponent turn"),
    ("under its owner's control", ""),
    ("under your control", ""),
    ("under target's control", "target"),
    ("if you don't", ""),
    ("if you do", ""),
    ("is tapped for", "tap for"),
    ("this's power is", ""),
    ("this's toughness is", ""),
    ("as this enters", "before this enters"),
    ("W or U or B or R or G", "mana of any color"),
    ("you control enchanted", "control enchanted"),
    ("every creature type", "changeling"),
    ("any target", "target creature or player"),
    ("player or planeswalker", "player"),
    ("creature or planeswalker", "creature"),
    (" or a planeswalker you control", ""),
    ("until end of turn", "turn"),
    ("life total", "life"),
    ("up to", "may"),
    ("any number", "may"),
    ("twice", "2"),
    ("each creature and each planeswalker", "each creature"),
    (" were ", " was "),
    ("base size", ""),
    ("without regeneration", "regenerate"),
    ("Resolve: you ", ""),
    ("Instead: do nothing", "prevent"),
    ("on top of", ""),
    ("the rest", ""),
];

/// Words that only join the others, or that one wording needs and another does not.
const GRAMMAR: &str = "a an the of in into onto on to from among for each all and or as at once note where is are was \
    be equal number times plus X Y N Z * 1 it its them they their that this those with has have had gain get become \
    also do does if long during there by than other another put return battlefield card permanent object source \
    recipient Resolve Effect If Static Triggered Activated Replacement Ability Trigger Event Zone Only Cost Target \
    more greater no not non don't doesn't without except unless otherwise would deal top look reveal library owner own \
    activated triggered cast granter seen shown picked found group remembered moved buried hit drawn made member rival \
    exiled revealed sacrificed discarded";

static GRAMMAR_STEMS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| GRAMMAR.split_whitespace().map(stem).collect());

/// The terms that say which player, and those that say so only by reference.
const PLAYERS: [&str; 4] = ["you", "opponent", "player", "control"];
const REFERENCES: [&str; 6] =
    ["that player", "defending player", "chosen player", "controller", "each player", "they "];

/// Ways to say `non` other than by that prefix.
const NEGATIONS: [&str; 5] = ["not (", "otherwise", "other than", "except", "unless"];

/// What a script says, without how it is put.
pub struct Gist {
    /// Each by its stem.
    terms: BTreeMap<String, String>,
    /// In the order of their first use.
    numbers: Vec<String>,
    /// Whether it speaks of a player who could be either one.
    is_of_either_player: bool,
    has_negation: bool,
}

impl Gist {
    pub fn of(script: &str) -> Self {
        let plain =
            PARAPHRASES.iter().fold(without_strict_bounds(script), |text, (phrase, words)| text.replace(phrase, words));
        let words = plain.split(|letter: char| letter.is_whitespace() || ",:()".contains(letter));
        let mut gist = Self {
            terms: BTreeMap::new(),
            numbers: Vec::new(),
            is_of_either_player: REFERENCES.iter().any(|words| script.contains(words)),
            has_negation: NEGATIONS.iter().any(|words| script.contains(words)),
        };
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let mut follows_subtype = false;
        for (index, word) in words.iter().map(|word| word.trim_end_matches("'s")).enumerate() {
            // `+1/+1 for each` is `+X/+X`.
            let is_multiple = words.get(index + 1) == Some(&"for") && word.starts_with(['+', '-']);
            let term = if is_multiple { "X" } else { stem(word) };
            // `Wall creature` is `Wall`, and `enchanted land` is `enchanted Forest`.
            let is_implied =
                follows_subtype && matches!(term, "creature" | "land") || index > 0 && words[index - 1] == "enchanted";
            let is_grammar = GRAMMAR_STEMS.contains(term);
            follows_subtype = !is_grammar && term.len() > 1 && term.starts_with(char::is_uppercase);
            let is_number = term.contains(|digit: char| digit.is_ascii_digit());
            if !is_implied
                && !is_grammar
                && !is_variable_size(term)
                && gist.terms.insert(term.into(), word.into()).is_none()
                && is_number
            {
                gist.numbers.push(term.into());
            }
        }
        gist
    }

    /// Whether it has a term that `other` lacks.
    pub fn says_more_than(&self, other: &Self) -> bool {
        self.beyond(other).next().is_some()
    }

    /// The words on which two scripts differ: none, if they come to the same.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let is_open = self.is_of_either_player || other.is_of_either_player;
        let negated: Vec<&str> = self.negated_by(other).chain(other.negated_by(self)).flatten().collect();
        let is_covered =
            |term: &str| is_open && (PLAYERS.contains(&term) || is_reference(term)) || negated.contains(&term);
        let own = self.beyond(other).chain(other.beyond(self)).filter(|(term, _)| !is_covered(term));
        let words: Vec<String> = own.map(|(_, word)| word.clone()).collect();
        if words.is_empty() && self.numbers != other.numbers { self.numbers.clone() } else { words }
    }

    /// Each term such as `nonblack` for which `other` has `not … black`, and that `black`.
    fn negated_by<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [&'a str; 2]> {
        let pairs =
            self.terms.keys().filter_map(|term| Some([term, term.strip_prefix("non")?.trim_start_matches('-')]));
        pairs.filter(|[_, plain]| other.has_negation && other.terms.contains_key(*plain))
    }

    fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a String, &'a String)> {
        self.terms.iter().filter(|(term, _)| !other.terms.contains_key(*term))
    }
}

/// With `3 or less` for `fewer than 4`.
fn without_strict_bounds(script: &str) -> String {
    let script = script.replace("less than ", "fewer than ");
    let mut pieces = script.split("fewer than ");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let rest = piece.trim_start_matches(|digit: char| digit.is_ascii_digit());
        match piece[..piece.len() - rest.len()].parse::<i64>() {
            Ok(bound) => format!("{text}{} or less{rest}", bound - 1),
            Err(_) => format!("{text}less than {piece}"),
        }
    })
}

fn is_reference(term: &str) -> bool {
    matches!(term, "controller" | "defending" | "chosen")
}

fn is_variable_size(term: &str) -> bool {
    term.contains('/') && term.contains(['X', 'Y', '*'])
}

/// What a word's singular and plural share. The names of targets are all `target`.
fn stem(word: &str) -> &str {
    match word.split_once('-') {
        Some(("target" | "first" | "second" | "third" | "fourth" | "fifth" | "sixth", _)) => "target",
        _ if word == "your" => "you",
        _ => {
            let word = word.strip_suffix('s').unwrap_or(word);
            ["ie", "y", "ve", "f"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(one: &str, other: &str) -> bool {
        Gist::of(one).differences(&Gist::of(other)).is_empty()
    }

    #[test]
    fn another_wording_agrees() {
        assert!(agree("Trigger: this dies", "Trigger: this is put into a graveyard from the battlefield"));
        assert!(agree("Resolve: each opponent discards a card", "Resolve: that player discards a card"));
        assert!(agree("If: you control fewer than 4 lands", "If: you control 3 or less lands"));
        assert!(agree("If: this is nonattacking", "If: not (this is attacking)"));
        assert!(agree("Resolve: destroy all Wall creatures", "Resolve: destroy each Wall"));
    }

    #[test]
    fn another_term_or_order_of_numbers_does_not() {
        assert!(!agree("Target: tapped creature", "Target: creature"));
        assert!(!agree("Resolve: you may draw a card", "Resolve: draw a card"));
        assert!(!agree("Target: creature you control", "Target: creature an opponent controls"));
        assert!(!agree("Resolve: draw 2 cards\nResolve: mill 3 cards", "Resolve: draw 3 cards\nResolve: mill 2 cards"));
    }
}
