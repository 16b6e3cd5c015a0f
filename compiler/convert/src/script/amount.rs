//! Forge's numbers: `3`, `X`, and the `Count$…` expressions that variables hold.

use cardwright_dsl::vocabulary::{Noun, Pronoun};
use cardwright_ir::Zone;

use super::valid_words::Place;
use super::{Event, Host, Quantity, Valid, counter_kind};
use crate::blocker::{Attempt, Blocker, look_up};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Fixed(u32),
    /// The X that was paid.
    Paid,
    /// The amount of the event, or of the last step.
    ThatMuch,
    Count(Valid, Place),
    /// Any other number, in the card language. It can hold the marks of [`Event`].
    Term(String),
    /// The first number if the condition holds, or else the second.
    Either(String, u32, u32),
    Negative(Box<Amount>),
}

/// `GE3`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison(Relation, Amount);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

/// The heads that take no argument.
const TERMS: &[(&str, &str)] = &[
    ("Domain", "the number of basic land types among lands you control"),
    ("YourLifeTotal", "your life total"),
    ("OppLifeTotal", "your opponent's life total"),
    ("CardPower", "this's power"),
    ("CardToughness", "this's toughness"),
    ("CardManaCost", "this's mana value"),
    ("MaxCMCYouCtrl", "the greatest mana value among permanents you control"),
    ("GreatestPowerYouControl", "the greatest power among creatures you control"),
    ("NumBlockingMe", "the number of creatures blocking this"),
    ("TimesKicked", "the number of times (this was kicked)"),
    ("OppPoisonCounters", "the number of poison counters on your opponents"),
];

pub const THRESHOLD: &str = "there are 7 or more cards in your graveyard";
pub const HELLBENT: &str = "you have no cards in hand";
pub const METALCRAFT: &str = "you control 3 or more artifacts";

const CONDITIONS: &[(&str, &str)] = &[
    ("Delirium", "the number of card types among cards in your graveyard is 4 or more"),
    ("Threshold", THRESHOLD),
    ("Hellbent", HELLBENT),
    ("Metalcraft", METALCRAFT),
    ("IfMainPhase", "it is your main phase"),
    ("Landfall", "a land entered under your control this turn"),
    ("PlayerTurn", "it is your turn"),
    ("NotPlayerTurn", "not (it is your turn)"),
    ("Kicked", "this was kicked"),
];

const STATS: &[(&str, Noun)] =
    &[("CardPower", Noun::Power), ("CardToughness", Noun::Toughness), ("CardManaCost", Noun::ManaValue)];

/// Words that a legacy head is glued together from, each with its zone or its property.
const ZONE_WORDS: [(&str, Zone, Option<&str>); 10] = [
    ("YouCtrl", Zone::Battlefield, Some("YouCtrl")),
    ("OppCtrl", Zone::Battlefield, Some("YouDontCtrl")),
    ("OnBattlefield", Zone::Battlefield, None),
    ("InYourHand", Zone::Hand, Some("YouCtrl")),
    ("InOppHand", Zone::Hand, Some("YouDontCtrl")),
    ("InAllHands", Zone::Hand, None),
    ("InYourYard", Zone::Graveyard, Some("YouCtrl")),
    ("InOppYard", Zone::Graveyard, Some("YouDontCtrl")),
    ("InAllYards", Zone::Graveyard, None),
    ("InYourLibrary", Zone::Library, Some("YouCtrl")),
];
const PROPERTY_WORDS: [(&str, &str); 9] = [
    ("Untapped", "untapped"),
    ("Tapped", "tapped"),
    ("Multicolor", "MultiColor"),
    ("Monocolor", "MonoColor"),
    ("White", "White"),
    ("Blue", "Blue"),
    ("Black", "Black"),
    ("Red", "Red"),
    ("Green", "Green"),
];

impl Amount {
    /// A number, a variable's name or an expression, with any sign.
    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let amount = match unsigned.parse() {
            Ok(number) => Self::Fixed(number),
            Err(_) if unsigned.contains('$') => Self::expression(unsigned, host)?,
            // The script only makes room for these, and Forge fills them in as it plays.
            Err(_) if unsigned == "AFLifeLost" => {
                return Err(Blocker::new("a number that Forge keeps").detail(unsigned));
            }
            Err(_) => host.expand(unsigned, |value| Self::parse(value, host))?,
        };
        Ok(if text.starts_with('-') { amount.negated() } else { amount })
    }

    /// The condition that Forge calls `Threshold`, `Hellbent` and so on.
    pub fn named_condition(name: &str) -> Attempt<String> {
        look_up("condition", name, CONDITIONS).map(str::to_owned)
    }

    /// Whether it can stand before a noun.
    pub fn is_one_word(&self) -> bool {
        self.is_plain() || *self == Self::ThatMuch
    }

    /// Whether it is a figure or a letter.
    fn is_plain(&self) -> bool {
        matches!(self, Self::Fixed(_) | Self::Paid)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Negative(amount) => *amount,
            amount => Self::Negative(Box::new(amount)),
        }
    }

    /// Applies `Plus.2`, `Twice` and the like.
    pub fn operate(self, operation: &str, host: &Host) -> Attempt<Self> {
        let (name, operand) = operation.split_once('.').unwrap_or((operation, ""));
        if let ("Times", Some(factor)) = (name, operand.strip_prefix('-')) {
            return Ok(self.operate(&format!("Times.{factor}"), host)?.negated());
        }
        let (value, operand) = (self.operand()?, || Self::parse(operand, host)?.operand());
        Ok(Self::Term(match name {
            "Negative" => return Ok(self.negated()),
            "Plus" => format!("{value} plus {}", operand()?),
            "Minus" => format!("{value} minus {}", operand()?),
            "NMinus" => format!("{} minus {value}", operand()?),
            "Times" => format!("{} times {value}", operand()?),
            "Twice" => format!("twice {value}"),
            "HalfUp" => format!("half {value} rounded up"),
            "HalfDown" => format!("half {value} rounded down"),
            _ => return Err(Blocker::misspelt("operation", name, ["Plus", "Minus", "Times", "Twice", "Negative"])),
        }))
    }

    /// The number in the card language.
    pub fn term(&self) -> Attempt<String> {
        match self {
            Self::Fixed(number) => Ok(number.to_string()),
            Self::Paid => Ok("X".into()),
            Self::ThatMuch => Ok(Pronoun::ThatMuch.to_string()),
            Self::Count(valid, place) => Ok(format!("the number of {}", valid.plural(*place)?)),
            Self::Term(term) => Ok(term.clone()),
            Self::Either(..) => Err(Blocker::new("a number that depends on a condition, inside another")),
            Self::Negative(_) => Err(Blocker::new("a negative number where none can be")),
        }
    }

    /// Likewise, before a noun.
    pub fn quantity(&self) -> Attempt<Quantity> {
        if let Self::Fixed(number) = self { Ok(Quantity::Fixed(*number)) } else { self.term().map(Quantity::Words) }
    }

    /// The condition that it passes `comparison`.
    pub fn passes(&self, comparison: &Comparison) -> Attempt<String> {
        match self {
            Self::Count(valid, place) => valid.present(*place, comparison),
            _ => Ok(format!("{} is {}", self.operand()?, comparison.words()?)),
        }
    }

    fn operand(&self) -> Attempt<String> {
        self.term().map(|term| if self.is_plain() { term } else { format!("({term})") })
    }

    fn expression(text: &str, host: &Host) -> Attempt<Self> {
        let (value, operation) = text.split_once('/').unwrap_or((text, ""));
        let (source, head) = value.split_once('$').unwrap_or(("", value));
        let stat = |who: &str| Ok(Self::Term(format!("{who}'s {}", look_up("count", head, STATS)?)));
        let amount = match (source, head.trim()) {
            ("Count", head) => Self::count(head, host),
            ("Number" | "SVar", number) => Self::parse(number, host),
            ("TriggerCount", "DamageAmount" | "LifeAmount") => Ok(Self::ThatMuch),
            ("TriggerCount", "NumBlockers") => {
                Ok(Self::Term(format!("the number of creatures blocking {}", Event::ATTACKER)))
            }
            ("Targeted", _) => stat(Event::TARGET),
            ("TriggeredCard", _) => stat(Event::SUBJECT),
            ("TriggeredAttacker", _) => stat(Event::ATTACKER),
            ("TriggeredBlocker", _) => stat(Event::BLOCKER),
            ("Sacrificed", _) => stat("the sacrificed permanent"),
            ("Discarded", _) => stat("the discarded card"),
            ("Exiled", _) => stat("the exiled card"),
            ("TargetedPlayer", "CardsInHand") => {
                Ok(Self::Term(format!("the number of cards in {}'s hand", Event::TARGET)))
            }
            ("TargetedPlayer", "LifeTotal") => Ok(Self::Term(format!("{}'s life total", Event::TARGET))),
            _ => Err(Blocker::unknown(
                "count",
                &format!("{source}${}", head.split([' ', '.']).next().unwrap_or_default()),
            )),
        }?;
        if operation.is_empty() { Ok(amount) } else { amount.operate(operation, host) }
    }

    fn count(text: &str, host: &Host) -> Attempt<Self> {
        if let Some((zone, valid)) = text.strip_prefix("Valid").and_then(|rest| rest.split_once(' ')) {
            let zone = if zone.is_empty() { Zone::Battlefield } else { super::zone(zone)? };
            return Ok(Self::Count(Valid::parse(valid, host)?, Place::In(zone)));
        }
        if let Some(valid) = text.strip_prefix("ThisTurnEntered Graveyard from Battlefield ") {
            let died = Valid::parse(valid, host)?.plural(Place::BATTLEFIELD)?;
            return Ok(Self::Term(format!("the number of {died} that died this turn")));
        }
        let (head, argument) = text.split_once('.').unwrap_or((text, ""));
        let numbers = argument.split_once('.').and_then(|(yes, no)| Some((yes.parse().ok()?, no.parse().ok()?)));
        Ok(match (head, argument) {
            ("xPaid", "") => Self::Paid,
            (_, "") if let Ok(term) = look_up("count", head, TERMS) => Self::Term(term.into()),
            (_, "") if let Some(stat) = head.strip_prefix("Tgt") => {
                Self::Term(format!("{}'s {}", Event::TARGET, look_up("count", stat, STATS)?))
            }
            ("CardCounters", kind) => Self::Term(format!("the number of {} counters on this", counter_kind(kind))),
            _ if let Some((yes, no)) = numbers => Self::Either(Self::named_condition(head)?, yes, no),
            _ => Self::glued_count(head, argument, host)?,
        })
    }

    /// `NumTypeWhiteOppCtrl.Creature`: every word of the head must be known.
    fn glued_count(head: &str, argument: &str, host: &Host) -> Attempt<Self> {
        let mut rest = head.to_owned();
        let mut take = |word: &str| rest.find(word).map(|at| rest.replace_range(at..at + word.len(), "")).is_some();
        let place = ZONE_WORDS.into_iter().find(|(word, ..)| take(word));
        let mut filter = match (take("Type"), take("Named")) {
            (true, false) => format!("Card.{argument}"),
            (false, true) if argument != host.name && argument == host.name.replace(' ', "") => {
                return Err(Blocker::misspelt("card name", argument, [host.name]));
            }
            (false, true) => format!("Card.named{argument}"),
            (false, false) if argument.is_empty() => "Card".into(),
            _ => return Err(Blocker::unknown("count", &format!("{head}.{argument}"))),
        };
        for (_, property) in PROPERTY_WORDS.into_iter().filter(|(word, _)| take(word)) {
            filter = format!("{filter}.{property}");
        }
        let _filler = (take("Num"), take("Cards"));
        let Some((_, zone, whose)) = place.filter(|_| rest.is_empty()) else {
            return Err(Blocker::misspelt("count", head, TERMS.iter().map(|&(head, _)| head).chain(["xPaid"])));
        };
        let filter = whose.map_or(filter.clone(), |whose| format!("{filter}.{whose}"));
        Ok(Self::Count(Valid::parse(&filter, host)?, Place::In(zone)))
    }
}

impl Comparison {
    pub const SOME: Self = Self(Relation::AtLeast, Amount::Fixed(1));

    pub fn equal(number: u32) -> Self {
        Self(Relation::Equal, Amount::Fixed(number))
    }

    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        use Relation::{AtLeast, AtMost, Equal, Less, More};
        let (relation, amount) = text.split_at_checked(2).ok_or_else(|| Blocker::unknown("comparison", text))?;
        let relation = look_up(
            "comparison",
            relation,
            &[("LT", Less), ("LE", AtMost), ("EQ", Equal), ("GE", AtLeast), ("GT", More)],
        )?;
        Ok(match (relation, Amount::parse(amount, host)?) {
            (Less, Amount::Fixed(number @ 1..)) => Self(AtMost, Amount::Fixed(number - 1)),
            (More, Amount::Fixed(number)) => Self(AtLeast, Amount::Fixed(number.saturating_add(1))),
            (relation, amount) => Self(relation, amount),
        })
    }

    /// Whether it asks for some or for none, if it asks just that.
    pub fn presence(&self) -> Option<bool> {
        match self {
            Self(Relation::AtLeast, Amount::Fixed(1)) => Some(true),
            Self(Relation::AtMost | Relation::Equal, Amount::Fixed(0)) => Some(false),
            _ => None,
        }
    }

    /// Whether it is with a figure or a letter.
    pub fn is_plain(&self) -> bool {
        self.1.is_plain()
    }

    /// Before a noun: `3 or more`.
    pub fn quantity(&self) -> Attempt<String> {
        match self {
            Self(Relation::AtLeast | Relation::AtMost, Amount::Fixed(_)) => self.words(),
            _ => Err(Blocker::new("an exact or changing number of things")),
        }
    }

    /// After a number or `power`: `3 or more`, `less than your life total`.
    pub fn words(&self) -> Attempt<String> {
        let term = self.1.operand()?;
        Ok(match (self.0, self.is_plain()) {
            (Relation::AtMost, true) => format!("{term} or less"),
            (Relation::AtLeast, true) => format!("{term} or more"),
            (Relation::Equal, true) => term,
            (Relation::Less, _) => format!("less than {term}"),
            (Relation::More, _) => format!("greater than {term}"),
            (Relation::AtMost, false) => format!("less than or equal to {term}"),
            (Relation::AtLeast, false) => format!("greater than or equal to {term}"),
            (Relation::Equal, false) => format!("equal to {term}"),
        })
    }
}
