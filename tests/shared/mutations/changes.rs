//! Every way to delete one word of a script, or to swap it for another of its class.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use cardwright_dsl::{Lexicon, Part, Spelling};

use crate::support::typing::{self, Word};

const DETERMINERS: &[&str] =
    &["a", "an", "each", "all", "the", "another", "any", "no", "that", "those", "this", "target", "other"];
pub const MOODS: &[&str] = &["may", "can", "can't", "must", "would", "doesn't", "don't", "didn't"];
const PLAYERS: &[&str] = &[
    "you",
    "an opponent",
    "each opponent",
    "your opponents",
    "a player",
    "each player",
    "that player",
    "defending player",
    "target",
    "they",
];
const POSSESSORS: &[&str] = &[
    "your",
    "their",
    "its",
    "an opponent's",
    "each opponent's",
    "a player's",
    "each player's",
    "target's",
    "its owner's",
    "its controller's",
];
const REFERENCES: &[&str] = &["this", "it", "them", "target", "that creature"];
const CONJUNCTIONS: &[&str] = &["and", "or"];
const GUARDS: &[&str] = &["if", "unless", "as long as"];

/// The most words that a verb or a member of a class has.
const LONGEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Deletion,
    Determiner,
    Mood,
    Tense,
    /// A noun's singular for its plural, or the reverse.
    Number,
    /// Likewise of a verb.
    Agreement,
    Actor,
    Possessor,
    Reference,
    Preposition,
    Conjunction,
}

/// Some words of a card, and those that take their place. Either can be none.
pub struct Change<'a> {
    pub card: &'a str,
    pub range: Range<usize>,
    pub new: &'a str,
    pub kind: Kind,
    /// The dictionary form of the line's last verb that begins no later than the change, or else of its first.
    pub verb: &'a str,
    pub precedes_verb: bool,
}

impl<'a> Change<'a> {
    pub fn old(&self) -> &'a str {
        &self.card[self.range.clone()]
    }

    /// The line up to the change.
    pub fn before(&self) -> &'a str {
        self.card[..self.range.start].rsplit('\n').next().unwrap()
    }

    /// The rest of the line.
    pub fn after(&self) -> &'a str {
        self.card[self.range.end..].split('\n').next().unwrap()
    }

    pub fn apply(&self) -> String {
        let (before, after) = (&self.card[..self.range.start], &self.card[self.range.end..]);
        match (self.old(), self.new) {
            ("", new) => format!("{before}{new} {after}"),
            // A space left at the start of a line would indent it.
            (_, "") => [before, after.strip_prefix(' ').unwrap_or(after)].concat(),
            (_, new) => [before, new, after].concat(),
        }
    }
}

/// What each word can be swapped for.
pub struct Swaps<'a> {
    by_text: BTreeMap<&'a str, Vec<(Kind, &'a str)>>,
    /// The dictionary form of each spelling of a verb.
    verbs: BTreeMap<&'a str, &'a str>,
}

impl<'a> Swaps<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        let of = |parts: &'static [Part]| lexicon.spellings().filter(move |spelling| parts.contains(&spelling.part));
        let prepositions: Vec<&str> =
            of(&[Part::Link, Part::Preposition]).filter(|it| !it.is_phrase()).map(|it| &*it.text).collect();
        let classes = [
            (Kind::Determiner, DETERMINERS),
            (Kind::Mood, MOODS),
            (Kind::Actor, PLAYERS),
            (Kind::Possessor, POSSESSORS),
            (Kind::Reference, REFERENCES),
            (Kind::Conjunction, CONJUNCTIONS),
            (Kind::Conjunction, GUARDS),
            (Kind::Preposition, &prepositions),
        ];
        let mut by_text = BTreeMap::<_, Vec<_>>::new();
        for (kind, class) in classes {
            class.iter().for_each(|&old| by_text.entry(old).or_default().extend(class.iter().map(|&new| (kind, new))));
        }
        let mut inflections = BTreeMap::<_, Vec<&Spelling>>::new();
        for spelling in of(&[Part::Verb, Part::Noun, Part::Subtype]) {
            // An alias has another number of words, and is a synonym by definition.
            let key = (&spelling.word, spelling.part == Part::Verb, spelling.text.split(' ').count());
            inflections.entry(key).or_default().push(spelling);
        }
        for forms in inflections.values() {
            for old in forms {
                by_text
                    .entry(&*old.text)
                    .or_default()
                    .extend(forms.iter().map(|new| (inflection(old, new), &*new.text)));
            }
        }
        for (old, swaps) in &mut by_text {
            swaps.retain(|(_, new)| new != old);
            swaps.sort_by_key(|&(kind, new)| (new, kind));
            swaps.dedup_by_key(|(_, new)| *new);
        }
        Self { by_text, verbs: of(&[Part::Verb]).map(|it| (&*it.text, &*it.word)).collect() }
    }

    /// The changes to a card's script. Its name, comments and free text are left alone.
    pub fn changes(&self, card: &'a str) -> Vec<Change<'a>> {
        let words = typing::words(card);
        let lines = words.chunk_by(|left, right| !card[left.range.end..right.range.start].contains('\n'));
        // `an` → `each` and `an opponent` → `each opponent` are one change.
        let mut seen = HashSet::new();
        lines.flat_map(|line| self.changes_of_line(card, line)).filter(|change| seen.insert(change.apply())).collect()
    }

    fn changes_of_line(&self, card: &'a str, line: &[Word]) -> Vec<Change<'a>> {
        let phrases =
            |index: usize| line[index..].iter().take(LONGEST).map(move |last| line[index].range.start..last.range.end);
        let verb_at = |index: usize| {
            let verb = phrases(index).rev().find_map(|range| self.verbs.get(&card[range]).copied());
            let before = card[..line[index].range.start].trim_end_matches(' ');
            // Within a clause, `counter` is the noun.
            verb.filter(|&verb| verb != "counter" || before.ends_with([':', ',', '\n']) || before.ends_with("may"))
        };
        let verbs: Vec<Option<&str>> = (0..line.len()).map(verb_at).collect();
        let mut changes = Vec::new();
        for (index, Word { range, part }) in line.iter().enumerate() {
            let verb = verbs[..=index].iter().rev().chain(&verbs).find_map(|verb| *verb).unwrap_or_default();
            let mut add = |range: Range<usize>, kind, new| {
                let next = line.iter().position(|word| word.range.start >= range.end);
                let precedes_verb = next.is_some_and(|next| verbs[next].is_some());
                changes.push(Change { card, range, new, kind, verb, precedes_verb });
            };
            add(range.clone(), Kind::Deletion, "");
            if !matches!(part, typing::Part::Value | typing::Part::Keyword) {
                continue;
            }
            for phrase in phrases(index) {
                let swaps = self.by_text.get(&card[phrase.clone()]).into_iter().flatten();
                swaps.for_each(|&(kind, new)| add(phrase.clone(), kind, new));
            }
            // The plain mood and a subject that is left out have no word to swap.
            let (gap, before) = (range.start..range.start, card[..range.start].trim_end_matches(' '));
            if verbs[index].is_some() && !MOODS.iter().any(|mood| before.ends_with(mood)) {
                MOODS.iter().filter(|&&mood| mood != "don't").for_each(|mood| add(gap.clone(), Kind::Mood, mood));
                if before.ends_with([':', ',', '\n']) {
                    PLAYERS.iter().for_each(|player| add(gap.clone(), Kind::Actor, player));
                }
            }
        }
        changes
    }
}

/// How two forms of one word differ.
fn inflection(old: &Spelling, new: &Spelling) -> Kind {
    if old.text.contains("n't") != new.text.contains("n't") {
        Kind::Mood
    } else if old.is_past() != new.is_past() {
        Kind::Tense
    } else if old.part == Part::Verb {
        Kind::Agreement
    } else {
        Kind::Number
    }
}
