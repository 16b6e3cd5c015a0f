//! The steps that scripts of both generations ask for.

use cardwright_dsl::vocabulary::{Adjective, Noun, Pronoun, Verb, plural};
use cardwright_ir::Zone;

use super::valid::quality;
use super::valid_words::with_article;
use super::{Amount, Block, Boost, Grant, Place, Quality, Quantity, Step, Thing, Valid, joined};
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
    /// `tapped`, `attacking`
    pub states: Vec<Adjective>,
    /// Colors and types, in Forge's spelling.
    pub words: Vec<String>,
    pub name: Option<String>,
    pub grants: Vec<Grant>,
}

/// What an object is made, or made as: `2/2 black and green Zombie artifact creature`.
pub struct Body {
    pub words: String,
    pub has_subtype: bool,
}

impl Destination {
    /// The step that moves `what` here, to a zone of `owner`'s.
    pub fn step(self, what: &Thing, owner: &Thing) -> Step {
        // A card that was found in a library does not "return".
        let is_new = matches!(what, Thing::Pronoun(Pronoun::It | Pronoun::Them | Pronoun::TheRest) | Thing::Seen(_));
        let whose = owner.possessive();
        Step::from(match self {
            Self::Hand if is_new => format!("put {what} into {whose} hand"),
            Self::Hand => format!("return {what} to {whose} hand"),
            Self::Graveyard => format!("put {what} into {whose} graveyard"),
            Self::Exile => format!("exile {what}"),
            Self::Top(0) => format!("put {what} on top of {whose} library"),
            Self::Top(under) => format!("put {what} into {whose} library at position {}", under.saturating_add(1)),
            Self::Bottom => format!("put {what} on the bottom of {whose} library"),
            Self::Shuffled => format!("shuffle {what} into {whose} library"),
            Self::Battlefield { tapped, yours } => {
                let control = match (yours, owner) {
                    (true, _) => " under your control",
                    (false, Thing::Pronoun(Pronoun::You | Pronoun::They)) => "",
                    (false, _) => " under its owner's control",
                };
                format!("put {what} onto the battlefield{}{control}", if tapped { " tapped" } else { "" })
            }
        })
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
    pub fn counted(&mut self, amount: &Amount, noun: impl ToString) -> Attempt<String> {
        let noun = &noun.to_string();
        Ok(if *amount == Amount::Fixed(1) {
            with_article(noun)
        } else {
            format!("{} {}", self.number(amount)?, plural(noun))
        })
    }

    /// `3 life`, `life equal to its power`
    fn measured(&mut self, amount: &Amount, noun: Noun) -> Attempt<String> {
        match amount.term() {
            Ok(term) if !amount.is_one_word() => Ok(format!("{noun} equal to ({term})")),
            _ => Ok(format!("{} {noun}", self.number(amount)?)),
        }
    }

    pub fn step_by(&mut self, who: &Thing, step: impl Into<Step>) -> Attempt<()> {
        self.step(step.into().by(who))
    }

    pub fn damage(&mut self, source: &Thing, amount: &Amount, recipients: &Thing) -> Attempt<()> {
        let damage = self.measured(amount, Noun::Damage)?;
        self.step(format!("{source} deals {damage} to {recipients}"))
    }

    /// `verb` is `gain` or `lose`.
    pub fn life(&mut self, who: &Thing, verb: Verb, amount: &Amount) -> Attempt<()> {
        let life = self.measured(amount, Noun::Life)?;
        self.step(format!("{who} {verb} {life}"))
    }

    /// `verb` is `draw` or `mill`.
    pub fn cards(&mut self, who: &Thing, verb: Verb, amount: &Amount) -> Attempt<()> {
        let cards = self.counted(amount, Noun::Card)?;
        self.step_by(who, format!("{verb} {cards}"))
    }

    pub fn destroy(&mut self, what: &Thing, can_regenerate: bool) -> Attempt<()> {
        self.step(format!("destroy {what}{}", if can_regenerate { "" } else { " without regeneration" }))
    }

    /// Counters a spell, which goes to its owner's graveyard unless `to` says otherwise.
    pub fn counter(&mut self, what: &Thing, to: Option<Destination>) -> Attempt<()> {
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

    pub fn put_counters(&mut self, amount: &Amount, kind: &str, on: &Thing) -> Attempt<()> {
        let counters = self.counted(amount, format!("{kind} counter"))?;
        self.step(format!("put {counters} on {on}"))
    }

    pub fn discard(&mut self, who: &Thing, discard: &Discard) -> Attempt<()> {
        let own = who.pronoun().possessive();
        match discard {
            Discard::Chosen(amount) => self.cards(who, Verb::Discard, amount),
            Discard::AtRandom(amount) => {
                let cards = self.counted(amount, Noun::Card)?;
                self.step_by(who, format!("discard {cards} at random"))
            }
            Discard::Hand => self.step_by(who, format!("discard {own} hand")),
            Discard::YouChoose(amount, valid) => {
                self.step_by(who, format!("reveal {own} hand"))?;
                let cards = valid.counted(&self.number(amount)?, Place::Cards)?;
                self.step(Step::from(format!("choose {cards} in {} hand", who.possessive())).named(Some("picked")))?;
                self.step_by(who, "discard picked")
            }
            Discard::Unless(amount, valid) => {
                let (cards, instead) = (self.counted(amount, Noun::Card)?, valid.one(Place::Cards)?);
                let step = Step::from(format!("discard {cards}"));
                self.step_by(who, step.qualified(format_args!("unless {} discard {instead}", who.pronoun())))
            }
        }
    }

    /// `who` searches their library. What goes to a hidden zone is revealed, unless any card would do.
    pub fn search(&mut self, who: &Thing, valid: &Valid, count: &Amount, to: Destination) -> Attempt<()> {
        // What each player finds is their own.
        if matches!(who, Thing::Each(_)) {
            return self.under(&format!("for {who}"), |block| block.search(&Thing::THEY, valid, count, to));
        }
        let valid = valid.clone().of_any_player();
        let (cards, found) = match self.number(count)? {
            Quantity::Fixed(1) => (valid.one(Place::Cards)?, Pronoun::It),
            count if valid.is_anything() => (valid.counted(&count, Place::Cards)?, Pronoun::Them),
            count => (valid.counted(&count.or_fewer(), Place::Cards)?, Pronoun::Them),
        };
        self.step_by(who, format!("search {} library for {cards}", who.pronoun().possessive()))?;
        if !valid.is_anything() && matches!(to.zone(), Zone::Hand | Zone::Library) {
            self.step_by(who, format!("reveal {found}"))?;
        }
        let mut steps = [to.step(&Thing::Pronoun(found), &who.pronoun()), Verb::Shuffle.text().into()];
        if to.zone() == Zone::Library {
            steps.reverse();
        }
        steps.into_iter().try_for_each(|step| self.step_by(who, step))
    }

    pub fn create(&mut self, who: &Thing, count: &Amount, token: &Token) -> Attempt<()> {
        let boost = Boost { size: None, grants: token.grants.clone() };
        let body = self.body(token.size.as_ref(), &token.words)?.words;
        let noun = joined(token.states.iter().map(|state| state.text()).chain([&*body, Noun::Token.text()]), " ");
        let mut step = format!("create {}", self.counted(count, noun)?);
        step.extend(boost.keywords().map(|keywords| format!(" with {keywords}")));
        step.extend(token.name.as_ref().map(|name| format!(" named \"{name}\"")));
        let others = token.grants.iter().filter(|grant| !matches!(grant, Grant::Keyword(_)));
        let blocks = others.map(Grant::printed).collect::<Attempt<Vec<_>>>()?;
        self.step_by(who, Step::from(step).with(&blocks))
    }

    /// From Forge's words, in any order.
    pub fn body(&mut self, size: Option<&(Amount, Amount)>, words: &[String]) -> Attempt<Body> {
        let (mut parts, mut colors, mut subtypes, mut types) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for word in words {
            match quality(word, self.host)? {
                supertype @ Quality::Adjective(Adjective::Legendary | Adjective::Snow) => {
                    parts.push(supertype.to_string())
                }
                color if color.is_color() || color == Adjective::Colorless.into() => colors.push(color),
                subtype @ Quality::Subtype(_) => subtypes.push(subtype),
                card_type => types.push(card_type),
            }
        }
        types.sort_by_key(|word| *word == Noun::Creature.into());
        if let Some((power, toughness)) = size {
            parts.push(format!("{}/{}", self.number(power)?, self.number(toughness)?));
        }
        parts.extend((!colors.is_empty()).then(|| joined(colors, " and ")));
        parts.extend(subtypes.iter().chain(&types).map(Quality::to_string));
        if parts.is_empty() {
            return Err(Blocker::new("no types, colors or size"));
        }
        Ok(Body { words: parts.join(" "), has_subtype: !subtypes.is_empty() })
    }
}
