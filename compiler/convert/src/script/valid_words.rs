//! Wording a filter as a noun phrase.

use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, Verb, plural};
use cardwright_ir::Zone;

use super::valid::{Alternative, Base, Valid};
use super::{Amount, Comparison, Modifier, Quality, Quantity, Target, Thing, joined};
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
    /// Each with any that can stand in its place.
    words: Vec<Vec<Quality>>,
    is_plural: bool,
    tail: String,
}

impl Valid {
    /// A `Target:` line for one that matches, or for some number.
    pub fn target(&self, count: Option<Quantity>, place: Place) -> Attempt<Target> {
        // Alone, these would mean something else.
        let starts = [Adjective::Other, Adjective::Enchanted, Adjective::Equipped].map(Quality::from);
        let needs_article = |phrases: &[Phrase]| matches!(phrases, [only] if starts.contains(&only.words[0][0]));
        let words = match &count {
            None => {
                let phrases = self.phrases(place, false)?;
                if needs_article(&phrases) { self.one(place)? } else { either(&phrases) }
            }
            Some(count) if *count == Quantity::ONE.or_fewer() => format!("{count} {}", self.singular(place)?),
            Some(count) => self.counted(count, place)?,
        };
        let is_yours = |alternative: &Alternative| alternative.owner() == Some(true);
        Ok(Target {
            words,
            player: self.player().filter(|_| count.is_none() && place == Place::BATTLEFIELD),
            is_in_your_zone: matches!(place, Place::In(Zone::Graveyard | Zone::Hand | Zone::Library))
                && self.0.iter().any(is_yours),
        })
    }

    /// `nonblack creature you control`
    pub fn singular(&self, place: Place) -> Attempt<String> {
        Ok(either(&self.phrases(place, false)?))
    }

    /// `nonblack creatures you control`
    pub fn plural(&self, place: Place) -> Attempt<String> {
        Ok(either(&self.phrases(place, true)?))
    }

    /// Any one that matches: `this or another Ally you control`.
    pub fn one(&self, place: Place) -> Attempt<String> {
        self.joined(" or ", |rest| {
            let mut phrases = rest.phrases(place, false)?;
            if let [only] = &mut phrases[..]
                && only.words[0] == [Adjective::Other.into()]
            {
                only.words.remove(0);
                return Ok(format!("another {}", only.to_words()));
            }
            Ok(with_article(&either(&phrases)))
        })
    }

    /// Everything that matches: `all creatures`.
    pub fn all(&self, place: Place) -> Attempt<Thing> {
        if let Some(thing) = self.particular()? {
            return Ok(thing);
        }
        let object = self.joined(" and ", |rest| Ok(format!("all {}", rest.plural(place)?)))?;
        Ok(Thing::All { object, subject: self.subject(place)?.to_string() })
    }

    /// Everything that matches, one by one: `each creature`.
    pub fn each(&self, place: Place) -> Attempt<Thing> {
        self.joined(" and ", |rest| Ok(format!("each {}", rest.singular(place)?))).map(Thing::Described)
    }

    /// Everything that matches, as a subject: `creatures you control`.
    pub fn subject(&self, place: Place) -> Attempt<Thing> {
        self.particular()?.map_or_else(|| self.joined(" and ", |rest| rest.plural(place)).map(Thing::Described), Ok)
    }

    /// The one thing that it names, if it tests nothing of that.
    fn particular(&self) -> Attempt<Option<Thing>> {
        let (bare, condition) = self.without_condition()?;
        Ok(bare.named().filter(|_| condition.is_none()).cloned())
    }

    /// `a Goblin`, `2 Goblins`, `X Goblins`
    pub fn counted(&self, count: &Quantity, place: Place) -> Attempt<String> {
        if *count == Quantity::ONE { self.one(place) } else { Ok(format!("{count} {}", self.plural(place)?)) }
    }

    /// Splits `Card.Self+tapped` into `this` and the condition `this is tapped`.
    pub fn without_condition(&self) -> Attempt<(Self, Option<String>)> {
        let (Some(name), [tests]) = (self.named(), &self.0[..]) else { return Ok((self.clone(), None)) };
        let bare = Alternative { base: tests.base.clone(), ..Alternative::default() };
        let (features, modifiers): (Vec<Modifier>, Vec<Modifier>) =
            tests.modifiers.iter().cloned().partition(|modifier| modifier.preposition == Some(Preposition::With));
        let rest = Alternative { base: Base::Object, modifiers, ..tests.clone() };
        let mut conditions: Vec<String> =
            features.iter().map(|feature| format!("{name} has {}", feature.words)).collect();
        if rest == (Alternative { words: rest.words.clone(), ..Alternative::default() })
            && !rest.words.iter().any(Quality::is_noun)
        {
            conditions.extend(
                rest.words
                    .iter()
                    .map(|word| format!("{name} {} {word}", if word.is_of_casting() { "was" } else { "is" })),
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
    pub fn that(&self, place: Place) -> Thing {
        let nouns: Vec<Noun> = self.0.iter().map(|alternative| alternative.head(place)).collect();
        match self.named() {
            Some(name) => name.clone(),
            None if nouns.iter().all(|noun| *noun == nouns[0]) => Thing::That(nouns[0]),
            None => Thing::That(Alternative::default().head(place)),
        }
    }

    /// The particular things by name, then the players, then a description of the objects.
    fn joined(&self, joiner: &str, describe: impl Fn(&Self) -> Attempt<String>) -> Attempt<String> {
        let mut parts = Vec::new();
        let mut objects = Vec::new();
        for alternative in &self.0 {
            let alone = Self(vec![alternative.clone()]);
            match (&alternative.base, alone.without_condition()?) {
                (Base::Named(name), (_, None)) => parts.push(name.to_string()),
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

    fn phrases(&self, place: Place, many: bool) -> Attempt<Vec<Phrase>> {
        let mut phrases =
            self.0.iter().map(|alternative| alternative.phrase(place, many)).collect::<Attempt<Vec<_>>>()?;
        phrases.dedup();
        Ok(factor(&phrases).map_or(phrases, |phrase| vec![phrase]))
    }
}

fn either(phrases: &[Phrase]) -> String {
    match phrases {
        [only] => only.to_words(),
        _ => joined(phrases.iter().map(|phrase| format!("({})", phrase.to_words())), " or "),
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
    phrase.words[place] = phrases.iter().flat_map(|phrase| phrase.words[place].clone()).collect();
    Some(phrase)
}

impl Phrase {
    fn to_words(&self) -> String {
        let word = |(place, choices): (usize, &Vec<Quality>)| match self.is_plural && place + 1 == self.words.len() {
            true => joined(choices.iter().map(|noun| plural(&noun.to_string())), " or "),
            false => joined(choices, " or "),
        };
        joined(self.words.iter().enumerate().map(word), " ") + &self.tail
    }
}

impl Alternative {
    /// Its most general noun.
    fn head(&self, place: Place) -> Noun {
        let nouns = self.words.iter().filter(|word| **word != Noun::Token.into());
        match (&self.base, place, nouns.max_by_key(|word| word.rank())) {
            (Base::Player(_), ..) => Noun::Player,
            (_, Place::BATTLEFIELD | Place::Sources, Some(Quality::Noun(noun))) => *noun,
            (_, Place::BATTLEFIELD, _) => Noun::Permanent,
            (_, Place::Sources, _) => Noun::Source,
            (_, Place::STACK, _) => Noun::Spell,
            _ => Noun::Card,
        }
    }

    /// Whether it is your card. Outside the battlefield and the stack, Forge counts a card's owner as its controller.
    fn owner(&self) -> Option<bool> {
        self.owned.or(self.yours)
    }

    fn phrase(&self, place: Place, many: bool) -> Attempt<Phrase> {
        let mut words = self.words.clone();
        words.sort_by_key(Quality::rank);
        if matches!(words[..], [Quality::Subtype(_), Quality::Noun(Noun::Permanent)]) && place == Place::BATTLEFIELD {
            words.pop();
        }
        let is_noun = words.last().is_some_and(Quality::is_noun);
        let is_spell = |word: &Quality| matches!(word, Quality::Noun(Noun::Instant | Noun::Sorcery));
        match (&self.base, place) {
            (Base::Named(name), _) => {
                return Err(Blocker::new("one particular card where a kind is wanted").detail(name.to_string()));
            }
            (Base::Player(noun), _) => words.push((*noun).into()),
            (_, Place::BATTLEFIELD) if is_noun => {}
            (_, Place::Sources) if is_noun && !words.iter().any(is_spell) => {}
            _ => words.push(Self::default().head(place).into()),
        }
        if self.other {
            words.insert(0, Adjective::Other.into());
        }
        let mut tail = [self.whereabouts(place, many), self.modifiers.iter().map(Modifier::to_string).collect()];
        if !matches!(place, Place::BATTLEFIELD | Place::STACK | Place::Sources)
            && !self.modifiers.iter().any(|modifier| modifier.must_be_last)
        {
            tail.reverse();
        }
        let tail = tail.into_iter().flatten();
        let words = words.into_iter().map(|word| vec![word]).collect();
        Ok(Phrase { words, is_plural: many, tail: tail.map(|modifier| format!(" {modifier}")).collect() })
    }

    fn whereabouts(&self, place: Place, many: bool) -> Vec<String> {
        let relative = |yours, verb: Verb| match (yours, many) {
            (true, _) => format!("you {verb}"),
            (false, false) => format!("an opponent {verb}s"),
            (false, true) => format!("your opponents {verb}"),
        };
        let owner = self.owner();
        match place {
            Place::BATTLEFIELD | Place::STACK | Place::Sources => {
                let controller = self.yours.map(|yours| relative(yours, Verb::Control));
                controller.into_iter().chain(self.owned.map(|yours| relative(yours, Verb::Own))).collect()
            }
            Place::Cards => owner.map(|yours| relative(yours, Verb::Own)).into_iter().collect(),
            Place::In(Zone::Exile) => {
                owner.map(|yours| relative(yours, Verb::Own)).into_iter().chain(["in exile".into()]).collect()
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

pub fn with_article(words: &str) -> String {
    let vowel = words.trim_start_matches('(').to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {words}", if vowel { "an" } else { "a" })
}
