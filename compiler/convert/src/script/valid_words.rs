//! Wording a filter as a noun phrase.

use cardwright_dsl::vocabulary::plural;
use cardwright_ir::{Colors, Types, Zone};

use super::valid::{Alternative, Base, Valid};
use super::{Amount, Comparison};
use crate::blocker::{Attempt, Blocker};

/// Where the things are, which decides their noun and how their player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    In(Zone),
    /// Cards whose zone the sentence gives in another way.
    Cards,
    /// Sources of damage.
    Sources,
}

impl Place {
    pub const BATTLEFIELD: Self = Self::In(Zone::Battlefield);
    pub const STACK: Self = Self::In(Zone::Stack);
}

/// One alternative's words, in the order of card English.
#[derive(Clone, PartialEq, Eq)]
struct Phrase {
    words: Vec<String>,
    tail: String,
}

impl Valid {
    /// For a `Target:` line, where `other` and `enchanted` alone would mean something else.
    pub fn target(&self, place: Place) -> Attempt<String> {
        let words = self.singular(place)?;
        if ["other ", "enchanted ", "equipped "].iter().any(|word| words.starts_with(word)) {
            self.one(place)
        } else {
            Ok(words)
        }
    }

    /// `nonblack creature you control`
    pub fn singular(&self, place: Place) -> Attempt<String> {
        self.description(place, false)
    }

    /// `nonblack creatures you control`
    pub fn plural(&self, place: Place) -> Attempt<String> {
        self.description(place, true)
    }

    /// Any one that matches: `this or another Ally you control`.
    pub fn one(&self, place: Place) -> Attempt<String> {
        self.joined(" or ", |rest| {
            let words = rest.singular(place)?;
            Ok(words.strip_prefix("other ").map_or_else(|| with_article(&words), |words| format!("another {words}")))
        })
    }

    /// Everything that matches: `all creatures`.
    pub fn all(&self, place: Place) -> Attempt<String> {
        self.joined(" and ", |rest| Ok(format!("all {}", rest.plural(place)?)))
    }

    /// Everything that matches, one by one: `each creature`.
    pub fn each(&self, place: Place) -> Attempt<String> {
        self.joined(" and ", |rest| Ok(format!("each {}", rest.singular(place)?)))
    }

    /// Everything that matches, as a subject: `creatures you control`.
    pub fn subject(&self, place: Place) -> Attempt<String> {
        self.joined(" and ", |rest| rest.plural(place))
    }

    /// `a Goblin`, `2 Goblins`, `X Goblins`
    pub fn counted(&self, count: &str, place: Place) -> Attempt<String> {
        if count == "1" { self.one(place) } else { Ok(format!("{count} {}", self.plural(place)?)) }
    }

    /// Splits `Card.Self+tapped` into `this` and the condition `this is tapped`.
    pub fn without_condition(&self) -> Attempt<(Self, Option<String>)> {
        let (Some(name), [tests]) = (self.named(), &self.0[..]) else { return Ok((self.clone(), None)) };
        let bare = Alternative { base: tests.base.clone(), ..Alternative::default() };
        let (features, modifiers): (Vec<String>, Vec<String>) =
            tests.modifiers.iter().cloned().partition(|modifier| modifier.starts_with("with "));
        let rest = Alternative { base: Base::Object, modifiers, ..tests.clone() };
        let mut conditions: Vec<String> =
            features.iter().map(|feature| feature.replacen("with", &format!("{name} has"), 1)).collect();
        if rest == (Alternative { words: rest.words.clone(), ..Alternative::default() })
            && rest.words.iter().all(|word| rank(word) < SUBTYPE)
        {
            conditions.extend(
                rest.words
                    .iter()
                    .map(|word| format!("{name} {} {word}", if word.ends_with("kicked") { "was" } else { "is" })),
            );
        } else {
            conditions.push(format!("{name} is {}", Self(vec![rest]).one(Place::BATTLEFIELD)?));
        }
        let condition = Some(conditions.join(", and ")).filter(|condition| !condition.is_empty());
        Ok((Self(vec![bare]), condition))
    }

    /// The condition that the number of matches passes `comparison`.
    pub fn present(&self, place: Place, comparison: &Comparison) -> Attempt<String> {
        if let (_, Some(condition)) = self.without_condition()? {
            return match comparison.presence().or((*comparison == Comparison::equal(1)).then_some(true)) {
                Some(true) => Ok(condition),
                Some(false) => Ok(format!("not ({condition})")),
                None => Err(Blocker::new("a count of one particular card")),
            };
        }
        if let (Some(name), Place::In(zone), Some(is_there)) = (self.named(), place, comparison.presence()) {
            let test = format!(
                "{name} is in {}",
                if zone == Zone::Battlefield { "the battlefield".into() } else { format!("a {}", zone.word()) }
            );
            return Ok(if is_there { test } else { format!("not ({test})") });
        }
        let yours = place == Place::BATTLEFIELD && self.0.iter().all(|alternative| alternative.yours == Some(true));
        let things = self.clone().map(|alternative| alternative.yours = alternative.yours.filter(|_| !yours));
        let (one, several) = if yours { ("you control", "you control") } else { ("there is", "there are") };
        Ok(match comparison.presence() {
            Some(true) => format!("{one} {}", things.one(place)?),
            Some(false) => format!("{several} no {}", things.plural(place)?),
            None if let Ok(quantity) = comparison.quantity() => {
                format!("{several} {quantity} {}", things.plural(place)?)
            }
            None => format!("({}) is {}", Amount::Count(self.clone(), place).term()?, comparison.words()?),
        })
    }

    /// How a later step refers to the one that matched: `that creature`.
    pub fn that(&self, place: Place) -> String {
        let nouns: Vec<String> = self.0.iter().map(|alternative| alternative.head(place)).collect();
        match self.named() {
            Some(name) => name.into(),
            None if nouns.iter().all(|noun| *noun == nouns[0]) => format!("that {}", nouns[0]),
            None => format!("that {}", Alternative::default().head(place)),
        }
    }

    /// The particular things by name, then the players, then a description of the objects.
    fn joined(&self, joiner: &str, describe: impl Fn(&Self) -> Attempt<String>) -> Attempt<String> {
        let mut parts = Vec::new();
        let mut objects = Vec::new();
        for alternative in &self.0 {
            let alone = Self(vec![alternative.clone()]);
            match (&alternative.base, alone.without_condition()?) {
                (Base::Named(name), (_, None)) => parts.push(name.clone()),
                (Base::Named(_), (_, Some(condition))) => {
                    return Err(Blocker::new("a test of one particular card").detail(condition));
                }
                (Base::Player(_), _) => parts.push(describe(&alone)?),
                (Base::Object, _) => objects.push(alternative.clone()),
            }
        }
        if !objects.is_empty() {
            parts.push(describe(&Self(objects))?);
        }
        Ok(parts.join(joiner))
    }

    fn description(&self, place: Place, many: bool) -> Attempt<String> {
        let mut phrases =
            self.0.iter().map(|alternative| alternative.phrase(place, many)).collect::<Attempt<Vec<_>>>()?;
        phrases.dedup();
        Ok(match factor(&phrases) {
            Some(phrase) => phrase.to_words(),
            None => phrases.iter().map(|phrase| format!("({})", phrase.to_words())).collect::<Vec<_>>().join(" or "),
        })
    }
}

/// One phrase for several that differ in one word: `attacking or blocking creature`.
fn factor(phrases: &[Phrase]) -> Option<Phrase> {
    let first = phrases.first()?;
    let alike = |place: usize| {
        phrases.iter().all(|phrase| {
            let same_others =
                phrase.words.iter().zip(&first.words).enumerate().all(|(index, (a, b))| index == place || a == b);
            same_others && phrase.words.len() == first.words.len() && phrase.tail == first.tail
        })
    };
    let place = (0..first.words.len()).find(|&place| alike(place))?;
    let mut phrase = first.clone();
    phrase.words[place] = phrases.iter().map(|phrase| phrase.words[place].as_str()).collect::<Vec<_>>().join(" or ");
    Some(phrase)
}

impl Phrase {
    fn to_words(&self) -> String {
        self.words.join(" ") + &self.tail
    }
}

impl Alternative {
    /// Its most general noun.
    fn head(&self, place: Place) -> String {
        let card_type =
            self.words.iter().filter(|word| rank(word) > SUBTYPE && *word != "token").max_by_key(|word| rank(word));
        match (&self.base, place, card_type) {
            (Base::Player(_), ..) => "player".into(),
            (_, Place::BATTLEFIELD | Place::Sources, Some(word)) => word.clone(),
            (_, Place::BATTLEFIELD, None) => "permanent".into(),
            (_, Place::Sources, None) => "source".into(),
            (_, Place::STACK, _) => "spell".into(),
            _ => "card".into(),
        }
    }

    fn phrase(&self, place: Place, many: bool) -> Attempt<Phrase> {
        let mut words = self.words.clone();
        words.sort_by_key(|word| rank(word));
        if words.len() == 2 && rank(&words[0]) == SUBTYPE && words[1] == "permanent" && place == Place::BATTLEFIELD {
            words.pop();
        }
        let is_noun = words.last().is_some_and(|word| rank(word) >= SUBTYPE);
        match (&self.base, place) {
            (Base::Named(name), _) => {
                return Err(Blocker::new("one particular card where a kind is wanted").detail(name));
            }
            (Base::Player(noun), _) => words.push((*noun).into()),
            (_, Place::BATTLEFIELD) if is_noun => {}
            (_, Place::Sources) if is_noun && !words.iter().any(|word| word == "instant" || word == "sorcery") => {}
            _ => words.push(Self::default().head(place)),
        }
        if self.other {
            words.insert(0, "other".into());
        }
        if let Some(noun) = words.last_mut().filter(|_| many) {
            *noun = plural(noun);
        }
        let mut tail = [self.whereabouts(place, many), self.modifiers.clone()];
        if !matches!(place, Place::BATTLEFIELD | Place::STACK | Place::Sources)
            && !self.modifiers.iter().any(|words| words.contains('('))
        {
            tail.reverse();
        }
        let tail = tail.into_iter().flatten();
        Ok(Phrase { words, tail: tail.map(|modifier| format!(" {modifier}")).collect() })
    }

    fn whereabouts(&self, place: Place, many: bool) -> Vec<String> {
        let relative = |yours, verb: &str| match (yours, many) {
            (true, _) => format!("you {verb}"),
            (false, false) => format!("an opponent {verb}s"),
            (false, true) => format!("your opponents {verb}"),
        };
        // Outside the battlefield and the stack, Forge counts a card's owner as its controller.
        let owner = self.owned.or(self.yours);
        match place {
            Place::BATTLEFIELD | Place::STACK | Place::Sources => {
                let controller = self.yours.map(|yours| relative(yours, "control"));
                controller.into_iter().chain(self.owned.map(|yours| relative(yours, "own"))).collect()
            }
            Place::Cards => owner.map(|yours| relative(yours, "own")).into_iter().collect(),
            Place::In(Zone::Exile) => {
                owner.map(|yours| relative(yours, "own")).into_iter().chain(["in exile".into()]).collect()
            }
            Place::In(zone) => vec![match (owner, many) {
                (Some(true), _) => format!("in your {}", zone.word()),
                (Some(false), _) => format!("in an opponent's {}", zone.word()),
                (None, false) => format!("in a {}", zone.word()),
                (None, true) => format!("in all {}", plural(zone.word())),
            }],
        }
    }
}

/// The rank of a subtype. Adjectives rank lower, and nouns higher.
const SUBTYPE: usize = 4;

fn rank(word: &str) -> usize {
    const NOUNS: [&str; 9] =
        ["instant", "sorcery", "enchantment", "artifact", "land", "planeswalker", "creature", "permanent", "token"];
    match NOUNS.iter().position(|noun| *noun == word) {
        Some(position) => SUBTYPE + 1 + position,
        None if word.starts_with(char::is_uppercase) => SUBTYPE,
        None if word.starts_with("non") => 3,
        None if Colors::from_word(word).is_some() => 2,
        None => usize::from(Types::from_word(word).is_some()),
    }
}

pub fn with_article(words: &str) -> String {
    let vowel = words.trim_start_matches('(').to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {words}", if vowel { "an" } else { "a" })
}
