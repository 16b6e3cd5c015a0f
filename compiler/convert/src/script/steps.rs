//! The steps that scripts of both generations ask for.

use cardwright_dsl::vocabulary::plural;
use cardwright_ir::{Colors, Zone};

use super::valid::quality;
use super::valid_words::with_article;
use super::{Amount, Block, Boost, Grant, Place, Valid, indent, own, possessive};
use crate::blocker::{Attempt, Blocker};

/// Where cards are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Hand,
    Graveyard,
    Exile,
    /// Under this many cards of the library.
    Top(u32),
    Bottom,
    Shuffled,
    Battlefield {
        tapped: bool,
        yours: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Discard {
    Chosen(Amount),
    AtRandom(Amount),
    Hand,
    /// The hand is revealed, and you choose among the cards that match.
    YouChoose(Amount, Valid),
    /// The player can discard one card that matches instead.
    Unless(Amount, Valid),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub size: Option<(Amount, Amount)>,
    /// States, colors and types, in Forge's spelling.
    pub words: Vec<String>,
    pub name: Option<String>,
    pub grants: Vec<Grant>,
}

impl Destination {
    /// The step that moves `what` here. `whose` says whose zone it is: `your`, `its owner's`.
    pub fn step(self, what: &str, whose: &str) -> String {
        // A card that was found in a library does not "return".
        let is_new = matches!(what, "it" | "them" | "picked" | "the rest") || what.ends_with("among seen");
        match self {
            Self::Hand if is_new => format!("put {what} into {whose} hand"),
            Self::Hand => format!("return {what} to {whose} hand"),
            Self::Graveyard => format!("put {what} into {whose} graveyard"),
            Self::Exile => format!("exile {what}"),
            Self::Top(0) => format!("put {what} on top of {whose} library"),
            Self::Top(under) => format!("put {what} into {whose} library at position {}", under.saturating_add(1)),
            Self::Bottom => format!("put {what} on the bottom of {whose} library"),
            Self::Shuffled => format!("shuffle {what} into {whose} library"),
            Self::Battlefield { tapped, yours } => {
                let control = match (yours, whose) {
                    (true, _) => " under your control",
                    (false, "your" | "their") => "",
                    (false, _) => " under its owner's control",
                };
                format!("put {what} onto the battlefield{}{control}", if tapped { " tapped" } else { "" })
            }
        }
    }

    pub fn zone(self) -> Zone {
        match self {
            Self::Hand => Zone::Hand,
            Self::Graveyard => Zone::Graveyard,
            Self::Exile => Zone::Exile,
            Self::Top(_) | Self::Bottom | Self::Shuffled => Zone::Library,
            Self::Battlefield { .. } => Zone::Battlefield,
        }
    }
}

impl Block<'_> {
    /// `a card`, `3 cards`, `X cards`
    pub fn counted(&mut self, amount: &Amount, noun: &str) -> Attempt<String> {
        Ok(if *amount == Amount::Fixed(1) {
            with_article(noun)
        } else {
            format!("{} {}", self.number(amount)?, plural(noun))
        })
    }

    /// `3 life`, `life equal to its power`
    fn measured(&mut self, amount: &Amount, noun: &str) -> Attempt<String> {
        match amount.term() {
            Ok(term) if !amount.is_one_word() => Ok(format!("{noun} equal to ({term})")),
            _ => Ok(format!("{} {noun}", self.number(amount)?)),
        }
    }

    /// A step by a player. Yours needs no subject.
    pub fn step_by(&mut self, who: &str, step: impl AsRef<str>) -> Attempt<()> {
        if who == "you" { self.step(step) } else { self.step(format!("{who} {}", step.as_ref())) }
    }

    pub fn damage(&mut self, source: &str, amount: &Amount, recipients: &str) -> Attempt<()> {
        let damage = self.measured(amount, "damage")?;
        self.step(format!("{source} deals {damage} to {recipients}"))
    }

    /// `verb` is `gain` or `lose`.
    pub fn life(&mut self, who: &str, verb: &str, amount: &Amount) -> Attempt<()> {
        let life = self.measured(amount, "life")?;
        self.step(format!("{who} {verb} {life}"))
    }

    /// `verb` is `draw` or `mill`.
    pub fn cards(&mut self, who: &str, verb: &str, amount: &Amount) -> Attempt<()> {
        let cards = self.counted(amount, "card")?;
        self.step_by(who, format!("{verb} {cards}"))
    }

    pub fn destroy(&mut self, what: &str, can_regenerate: bool) -> Attempt<()> {
        self.step(format!("destroy {what}{}", if can_regenerate { "" } else { " without regeneration" }))
    }

    /// Counters a spell, which goes to its owner's graveyard unless `to` says otherwise.
    pub fn counter(&mut self, what: &str, to: Option<Destination>) -> Attempt<()> {
        let place = match to {
            None | Some(Destination::Graveyard) => "",
            Some(Destination::Exile) => " into exile",
            Some(Destination::Hand) => " into its owner's hand",
            Some(Destination::Top(0)) => " on top of its owner's library",
            Some(Destination::Bottom) => " on the bottom of its owner's library",
            Some(_) => return Err(Blocker::new("a place that a countered spell can't be sent to")),
        };
        self.step(format!("counter {what}{place}"))
    }

    pub fn put_counters(&mut self, amount: &Amount, kind: &str, on: &str) -> Attempt<()> {
        let counters = self.counted(amount, &format!("{kind} counter"))?;
        self.step(format!("put {counters} on {on}"))
    }

    pub fn discard(&mut self, who: &str, discard: &Discard) -> Attempt<()> {
        match discard {
            Discard::Chosen(amount) => self.cards(who, "discard", amount),
            Discard::AtRandom(amount) => {
                let cards = self.counted(amount, "card")?;
                self.step_by(who, format!("discard {cards} at random"))
            }
            Discard::Hand => self.step_by(who, format!("discard {} hand", own(who))),
            Discard::YouChoose(amount, valid) => {
                self.step_by(who, format!("reveal {} hand", own(who)))?;
                let cards = valid.counted(&self.number(amount)?, Place::Cards)?;
                self.step(format!("choose {cards} in {} hand as picked", possessive(who)))?;
                self.step_by(who, "discard picked")
            }
            Discard::Unless(amount, valid) => {
                let (cards, instead) = (self.counted(amount, "card")?, valid.one(Place::Cards)?);
                let payer = if who == "you" { "you" } else { "they" };
                self.step_by(who, format!("discard {cards} unless {payer} discard {instead}"))
            }
        }
    }

    /// `who` searches their library. What goes to a hidden zone is revealed, unless any card would do.
    pub fn search(&mut self, who: &str, valid: &Valid, count: &Amount, to: Destination) -> Attempt<()> {
        // What each player finds is their own.
        if who.starts_with("each ") {
            return self.under(&format!("for {who}"), |block| block.search("they", valid, count, to));
        }
        let valid = valid.clone().of_any_player();
        let (cards, found) = match self.number(count)?.as_str() {
            "1" => (valid.one(Place::Cards)?, "it"),
            count if valid.is_anything() => (valid.counted(count, Place::Cards)?, "them"),
            count => (valid.counted(&format!("up to {count}"), Place::Cards)?, "them"),
        };
        self.step_by(who, format!("search {} library for {cards}", own(who)))?;
        if !valid.is_anything() && matches!(to.zone(), Zone::Hand | Zone::Library) {
            self.step_by(who, format!("reveal {found}"))?;
        }
        let mut steps = [to.step(found, own(who)), "shuffle".into()];
        if to.zone() == Zone::Library {
            steps.reverse();
        }
        steps.into_iter().try_for_each(|step| self.step_by(who, step))
    }

    pub fn create(&mut self, who: &str, count: &Amount, token: &Token) -> Attempt<()> {
        let boost = Boost { size: None, grants: token.grants.clone() };
        let noun = format!("{} token", self.body(token.size.as_ref(), &token.words)?);
        let mut step = format!("create {}", self.counted(count, &noun)?);
        step.extend(boost.keywords().map(|keywords| format!(" with {keywords}")));
        step.extend(token.name.as_ref().map(|name| format!(" named \"{name}\"")));
        let others = token.grants.iter().filter(|grant| !matches!(grant, Grant::Keyword(_)));
        let blocks = others.map(Grant::printed).collect::<Attempt<Vec<_>>>()?;
        if !blocks.is_empty() {
            step = format!("{step} with:\n{}", indent(&blocks.join("\n")));
        }
        self.step_by(who, step)
    }

    /// `tapped 2/2 black and green Zombie artifact creature`, from Forge's words in any order.
    pub fn body(&mut self, size: Option<&(Amount, Amount)>, words: &[String]) -> Attempt<String> {
        let (mut states, mut colors, mut subtypes, mut types) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for word in words {
            match word.as_str() {
                "tapped" | "attacking" => states.push(word.clone()),
                "Legendary" | "Snow" => states.push(word.to_lowercase()),
                "Colorless" => colors.push("colorless".into()),
                _ => match quality(word, self.host)? {
                    color if Colors::from_word(&color).is_some() => colors.push(color),
                    subtype if subtype == *word => subtypes.push(subtype),
                    card_type => types.push(card_type),
                },
            }
        }
        types.sort_by_key(|word| word == "creature");
        if let Some((power, toughness)) = size {
            states.push(format!("{}/{}", self.number(power)?, self.number(toughness)?));
        }
        states.extend(Some(colors.join(" and ")).filter(|colors| !colors.is_empty()));
        Some([states, subtypes, types].concat().join(" "))
            .filter(|body| !body.is_empty())
            .ok_or_else(|| Blocker::new("no types, colors or size"))
    }
}

/// Forge's mana as a step adds it: a digit is that much colorless mana, and joined letters are separate.
pub fn produced(text: &str) -> Attempt<String> {
    let mut symbols = Vec::new();
    for symbol in text.chars().filter(|symbol| *symbol != ' ') {
        match symbol.to_digit(10) {
            Some(count @ 1..) => symbols.extend((0..count).map(|_| "C".to_owned())),
            None if "WUBRGC".contains(symbol) => symbols.push(symbol.into()),
            _ => return Err(Blocker::unknown("mana", text)),
        }
    }
    Ok(symbols.join(" "))
}
