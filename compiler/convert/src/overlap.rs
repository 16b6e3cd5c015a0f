//! Whether some English and a script say the same thing, judged by their words.
//!
//! Old records often hold an ability twice, as a script line and in their text. This is how the two are paired, so that
//! the ability takes effect once. It errs towards "partly", which leaves the card unfinished.

use std::collections::BTreeSet;

use cardwright_ir::Colors;

/// The words of a text or script that carry meaning, in one spelling.
#[derive(Clone, Debug, Default)]
pub struct Words {
    stems: BTreeSet<String>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    /// A spell or a static ability.
    #[default]
    Plain,
    Keyword,
    Activated,
    Triggered,
}

/// Words that a script leaves unsaid, or says by its layout.
const FILLER: &str = "a an the and or of to on in into onto from it its it's this that those these they them their \
    your you cardname he she his her is are be has have had with then for by as at all each any one 1 when whenever \
    beginning until end turn get gain put play battlefield card permanent owner player resolve effect trigger cost \
    static ability activated triggered spell where equal number x y z n long if can't without do mana pool token step \
    0 additional return";

/// What must be in a text that restates a script, if the script has it. So must its numbers and keywords.
const ESSENTIALS: &str = "target damage destroy exile draw discard life counter search sacrifice regenerate tap untap \
    hand library graveyard less more block attack prevent affinity maximum add itself";

/// Marks a static ability of the card itself, and a text that names the card.
const ITSELF: &str = "itself";

const SYNONYMS: &[(&str, &str)] = &[
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("regeneration", "regenerate"),
    ("regenerated", "regenerate"),
    ("countered", "counter"),
    ("unblockable", "block"),
    ("blocked", "block"),
    ("greater", "more"),
    ("fewer", "less"),
    ("come", "enter"),
    ("another", "other"),
    ("controller", "control"),
    ("librarie", "library"),
];

impl Words {
    /// `is_keyword` says whether a text begins with one.
    pub fn of_text(text: &str, name: &str, is_keyword: impl Fn(&str) -> bool) -> Self {
        let text = without_reminders(&text.replace(name, "CARDNAME")).to_lowercase();
        let text = text
            .replace("converted mana cost", "mana value")
            .replace("is put into a graveyard from the battlefield", "dies");
        let start = text.split_once(" - ").map_or(&*text, |(_, rest)| rest).trim_start();
        let kind = match text.split('"').next().unwrap_or_default() {
            _ if ["when", "at "].iter().any(|word| start.starts_with(word)) => Kind::Triggered,
            unquoted if unquoted.contains(':') => Kind::Activated,
            _ if is_keyword(start) => Kind::Keyword,
            _ => Kind::Plain,
        };
        let mut stems = stems(&text);
        stems.extend(["cardname", "this "].iter().any(|word| text.contains(word)).then(|| ITSELF.into()));
        Self { stems, kind }
    }

    pub fn of_script(script: &str) -> Self {
        let kind = match script.lines().next() {
            Some("Activated Ability") => Kind::Activated,
            Some("Triggered Ability") => Kind::Triggered,
            Some(line) if !line.contains(':') && line != "Spell" && line != "Static Ability" => Kind::Keyword,
            _ => Kind::Plain,
        };
        // Text does not restate an Equipment's equip cost.
        let lines = script.lines().filter(|line| !line.starts_with("Equip "));
        let text = lines.collect::<Vec<_>>().join("\n").to_lowercase().replace("any target", "target creature");
        let mut stems = stems(&text);
        stems.extend(text.contains("effect: this ").then(|| ITSELF.into()));
        Self { stems, kind }
    }

    pub fn merge(mut self, other: &Self) -> Self {
        self.stems.extend(other.stems.iter().cloned());
        self
    }

    /// The words of this text that `script` does not account for.
    pub fn beyond<'a>(&'a self, script: &'a Self) -> impl Iterator<Item = &'a str> {
        self.stems.difference(&script.stems).map(String::as_str).filter(|word| *word != ITSELF)
    }

    /// Whether this text has all the essentials of `script`, which has some.
    pub fn restates(&self, script: &Self, is_keyword: impl Fn(&str) -> bool) -> bool {
        let mut essentials = script.essentials(&is_keyword).peekable();
        let same_kind = self.kind == script.kind;
        match essentials.peek() {
            Some(_) => same_kind && essentials.all(|word| self.stems.contains(word)),
            None => same_kind && !script.stems.is_empty() && script.stems.is_subset(&self.stems),
        }
    }

    /// Whether this text has any of the essentials of `script`, other than a number or a target.
    pub fn touches(&self, script: &Self, is_keyword: impl Fn(&str) -> bool) -> bool {
        let telling = |word: &&str| !["target", ITSELF].contains(word) && word.parse::<u32>().is_err();
        self.kind == script.kind && script.essentials(&is_keyword).filter(telling).any(|word| self.stems.contains(word))
    }

    /// Whether this text could be of the same ability as `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind
    }

    /// Whether `script` has a number that this text lacks.
    pub fn contradicts(&self, script: &Self) -> bool {
        script.beyond(self).any(is_number)
    }

    /// Whether this script, read from a text, leaves out something of `script` and has nothing in its place.
    pub fn says_less(&self, script: &Self, is_keyword: impl Fn(&str) -> bool) -> bool {
        let matters =
            |word: &str| word == "may" || Colors::from_word(word).is_some() || is_essential(word, &is_keyword);
        script.beyond(self).any(|word| word != "target" && matters(word)) && !self.beyond(script).any(matters)
    }

    fn essentials<'a>(&'a self, is_keyword: &'a impl Fn(&str) -> bool) -> impl Iterator<Item = &'a str> {
        self.stems.iter().map(String::as_str).filter(move |word| is_essential(word, is_keyword))
    }
}

fn is_essential(word: &str, is_keyword: &impl Fn(&str) -> bool) -> bool {
    is_number(word) || is_keyword(word) || ESSENTIALS.split(' ').any(|known| known == word)
}

fn is_number(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit()) && !word.contains('x')
}

fn stems(text: &str) -> BTreeSet<String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && !"+-/'".contains(character));
    let is_filler = |word: &str| word.is_empty() || word == "-" || FILLER.split(' ').any(|filler| filler == word);
    let stem = |word: &str| {
        let word = word.trim_end_matches("'s").trim_end_matches('\'').replace("-0", "+0");
        let singular = word.strip_suffix('s').filter(|rest| !rest.ends_with('s') && !is_filler(&word)).unwrap_or(&word);
        SYNONYMS.iter().find(|(from, _)| *from == singular).map_or(singular, |(_, to)| to).to_owned()
    };
    words.map(stem).filter(|word| !is_filler(word)).collect()
}

pub fn without_reminders(text: &str) -> String {
    let mut depth = 0_usize;
    let outside = |character: &char| {
        let before = depth;
        depth = if *character == '(' { depth + 1 } else { depth.saturating_sub(usize::from(*character == ')')) };
        before == 0 && depth == 0
    };
    text.chars().filter(outside).collect()
}
