//! Forge's costs: `1 B T Sac<1/Creature>`.

use cardwright_dsl::vocabulary::Verb;
use cardwright_ir::Zone;

use super::valid_words::{Place, with_article};
use super::{Amount, Base, Host, Quantity, Step, Thing, Valid, counter_kind};
use crate::blocker::{Attempt, Blocker};
use crate::mana::Mana;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub mana: Mana,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Tap,
    Untap,
    /// `+1`, `-X`
    Loyalty(String),
    /// A step, in the card language and as a card prints it.
    Action {
        script: String,
        printed: String,
    },
}

const ACTIONS: [&str; 15] = [
    "PayEnergy",
    "Reveal",
    "Exert",
    "Mill",
    "Sac",
    "Discard",
    "PayLife",
    "SubCounter",
    "AddCounter",
    "tapXType",
    "Return",
    "Exile",
    "ExileFromGrave",
    "ExileFromHand",
    "ExileFromTop",
];

impl Cost {
    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        let mut cost = Self::default();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let word_end = rest.find(' ').unwrap_or(rest.len());
            let end =
                if rest[..word_end].contains('<') { rest.find('>').map_or(rest.len(), |at| at + 1) } else { word_end };
            cost.add(&rest[..end], host)?;
            rest = rest[end..].trim_start();
        }
        Ok(cost)
    }

    pub fn is_free(&self) -> bool {
        self.mana.is_free() && self.parts.is_empty()
    }

    /// For a `Cost:` line or a keyword: `1 B, tap, sacrifice a creature`.
    pub fn words(&self) -> String {
        self.join(self.mana.to_string(), |part| match part {
            Part::Tap => Verb::Tap.to_string(),
            Part::Untap => Verb::Untap.to_string(),
            Part::Loyalty(change) => format!("[{change}]"),
            Part::Action { script, .. } => script.clone(),
        })
    }

    /// As printed before an ability's colon.
    pub fn printed(&self) -> String {
        self.join(self.mana.braced(), |part| match part {
            Part::Tap => "{T}".into(),
            Part::Untap => "{Q}".into(),
            Part::Loyalty(change) => change.clone(),
            Part::Action { printed, .. } => printed.clone(),
        })
    }

    /// As steps of a resolving ability.
    pub fn steps(&self) -> Attempt<Vec<Step>> {
        let mana = Some(Ok(format!("pay {}", self.mana).into())).filter(|_| !self.mana.is_free());
        let parts = self.parts.iter().map(|part| match part {
            Part::Action { script, .. } => Ok(script.as_str().into()),
            Part::Tap => Ok("tap this".into()),
            Part::Untap | Part::Loyalty(_) => Err(Blocker::new("a cost that only an activated ability can have")),
        });
        mana.into_iter().chain(parts).collect()
    }

    fn join(&self, mana: String, word: impl Fn(&Part) -> String) -> String {
        let mana = Some(mana).filter(|_| !self.mana.is_free() || self.parts.is_empty());
        mana.into_iter().chain(self.parts.iter().map(word)).collect::<Vec<_>>().join(", ")
    }

    fn add(&mut self, word: &str, host: &Host) -> Attempt<()> {
        let bracketed = word.strip_suffix('>').and_then(|word| word.split_once('<'));
        match word {
            "T" | "Tap" | "tap" => self.parts.insert(0, Part::Tap),
            "Q" | "Untap" => self.parts.insert(0, Part::Untap),
            _ if let Some(kind) = word.strip_prefix("Sac-") => self.parts.push(action("Sac", "1", kind, host)?),
            _ if let Some((name, arguments)) = bracketed => {
                // A third argument says which permanent has the counters, or else is only a description.
                let mut arguments = arguments.split('/');
                let (first, second) = (arguments.next().unwrap_or_default(), arguments.next().unwrap_or_default());
                if name.ends_with("Counter") && arguments.next().is_some_and(|holder| holder != "CARDNAME") {
                    return Err(Blocker::new("a cost with counters on another permanent").detail(word));
                }
                // Until September 2010 a counter's kind came first.
                let (count, what) = if second.parse::<u32>().is_ok() { (second, first) } else { (first, second) };
                self.parts.push(action(name, count, what, host)?);
            }
            _ => {
                self.mana.push_forge(word).map_err(|cause| Blocker::new("a cost that cannot be read").detail(cause))?
            }
        }
        Ok(())
    }
}

fn action(name: &str, count: &str, what: &str, host: &Host) -> Attempt<Part> {
    let count = match Amount::parse(count, host)? {
        amount @ (Amount::Fixed(_) | Amount::Paid) => amount.quantity()?,
        _ => return Err(Blocker::new("a cost whose size is counted").detail(name)),
    };
    if let ("AddCounter" | "SubCounter", "LOYALTY") = (name, what) {
        let sign = match name {
            _ if count == Quantity::Fixed(0) => "",
            "AddCounter" => "+",
            _ => "-",
        };
        return Ok(Part::Loyalty(format!("{sign}{count}")));
    }
    let what = if what == "NICKNAME" { "CARDNAME" } else { what };
    let words = |this| action_words(name, &count, what, &this, host);
    Ok(Part::Action { script: words(Thing::THIS)?, printed: words(Thing::Described("CARDNAME".into()))? })
}

/// `this` is what the card calls itself.
fn action_words(name: &str, count: &Quantity, what: &str, this: &Thing, host: &Host) -> Attempt<String> {
    let valid = || {
        Valid::parse(what, host).map(|valid| {
            valid.map(|alternative| {
                if alternative.base == Base::Named(Thing::THIS) {
                    alternative.base = Base::Named(this.clone());
                }
            })
        })
    };
    let yours = || {
        Ok(valid()?
            .map(|alternative| alternative.yours = alternative.yours.or(Some(true)).filter(|_| what != "CARDNAME")))
    };
    let anyones = || Ok(valid()?.map(|alternative| alternative.yours = None));
    let counted = |noun: String| if *count == Quantity::ONE { with_article(&noun) } else { format!("{count} {noun}s") };
    let cards = |zone: Zone| -> Attempt<String> {
        Ok(format!("exile {} from your {}", anyones()?.counted(count, Place::Cards)?, zone.word()))
    };
    Ok(match (name, what) {
        ("AddCounter", kind) => format!("put {} on {this}", counted(format!("{} counter", counter_kind(kind)))),
        ("SubCounter", kind) => format!("remove {} from {this}", counted(format!("{} counter", counter_kind(kind)))),
        ("PayEnergy", _) => format!("pay {}", counted("energy counter".into())),
        ("Mill", _) => format!("mill {}", counted("card".into())),
        ("Exert", "CARDNAME") => format!("exert {this}"),
        ("Reveal", kind) if !matches!(kind, "CARDNAME" | "Hand") => {
            format!("reveal {} from your hand", anyones()?.counted(count, Place::Cards)?)
        }
        ("PayLife", _) => format!("pay {count} life"),
        ("Sac", _) => format!("sacrifice {}", anyones()?.counted(count, Place::BATTLEFIELD)?),
        ("Discard", "Hand") => "discard your hand".into(),
        ("Discard", "Random") => format!("discard {} at random", counted("card".into())),
        ("Discard", "Any") => format!("discard {}", counted("card".into())),
        ("Discard", _) => format!("discard {}", anyones()?.counted(count, Place::Cards)?),
        ("tapXType", _) => format!(
            "tap {}",
            yours().and_then(|valid: Valid| valid.and("untapped", host))?.counted(count, Place::BATTLEFIELD)?
        ),
        ("Return", _) => format!("return {} to its owner's hand", yours()?.counted(count, Place::BATTLEFIELD)?),
        ("Exile", _) => format!("exile {}", yours()?.counted(count, Place::BATTLEFIELD)?),
        ("ExileFromGrave" | "ExileFromHand", "CARDNAME") => format!("exile {this}"),
        ("ExileFromGrave", _) => cards(Zone::Graveyard)?,
        ("ExileFromHand", _) => cards(Zone::Hand)?,
        ("ExileFromTop", "Card") if *count == Quantity::ONE => "exile the top card of your library".into(),
        ("ExileFromTop", "Card") => format!("exile the top {count} cards of your library"),
        _ => return Err(Blocker::misspelt("cost", name, ACTIONS)),
    })
}
