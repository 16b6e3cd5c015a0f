//! What a pump or a static ability gives: a size, keywords, and the rules that Forge writes as keywords.

use cardwright_ir::Colors;

use super::{Amount, Block, Cost, Host, Place, Valid, indent, keyword, possessive};
use crate::blocker::{Attempt, Blocker};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boost {
    /// What is added to power and toughness.
    pub size: Option<(Amount, Amount)>,
    pub grants: Vec<Grant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Keyword(String),
    /// Statements that hold for the boost's duration, with `{}` for whatever has it.
    Rule(String),
    /// A step that brings its own timing, with `{}` likewise.
    Step(&'static str),
    /// Whole blocks.
    Ability(String),
}

/// How long a boost holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    /// It is a static ability's.
    Static,
    Forever,
    Until(&'static str),
}

impl Lasting {
    pub const TURN: Self = Self::Until("until end of turn");

    pub fn suffix(self) -> String {
        if let Self::Until(words) = self { format!(" {words}") } else { String::new() }
    }
}

/// The sentences that Forge matched word for word.
const RULES: &[(&str, &str)] = &[
    ("Unblockable", "{} can't be blocked"),
    ("CARDNAME can't block", "{} can't block"),
    ("CARDNAME cannot block", "{} can't block"),
    ("CARDNAME can't attack", "{} can't attack"),
    ("CARDNAME can't attack or block", "{} can't attack\n{} can't block"),
    ("CARDNAME attacks each turn if able", "{} must attack each combat"),
    ("CARDNAME attacks each combat if able", "{} must attack each combat"),
    ("CARDNAME blocks each turn if able", "{} must block each combat"),
    ("CARDNAME can attack as though it didn't have defender", "{} can attack despite defender"),
    ("CARDNAME can block only creatures with flying", "{} can block only creatures with flying"),
    ("CARDNAME can't be blocked by more than one creature", "{} can't be blocked by more than 1 creature"),
    ("CARDNAME can't be blocked by Walls", "{} can't be blocked by Walls"),
    ("CARDNAME can't be blocked except by Walls", "{} can't be blocked except by Walls"),
    ("All creatures able to block CARDNAME do so", "all creatures must block {}"),
    ("CARDNAME can't be regenerated", "{} can't be regenerated"),
    ("CARDNAME can't be countered", "{} can't be countered"),
    ("CARDNAME can't be the target of spells", "{} can't be targeted by spells"),
    ("CARDNAME can't be the target of Aura spells", "{} can't be targeted by Aura spells"),
    ("CARDNAME's activated abilities can't be activated", "abilities of {} can't be activated"),
    ("CARDNAME's power and toughness are switched", "{} switches power and toughness"),
    ("CARDNAME doesn't untap during your untap step", "{} doesn't untap during its controller's untap step"),
    ("CARDNAME does not untap during your untap phase", "{} doesn't untap during its controller's untap step"),
    ("CARDNAME untaps during each other player's untap step", "{} untaps during each untap step"),
    ("You may choose not to untap CARDNAME during your untap step", "{} may stay tapped"),
    ("Comes into play tapped", "{} enters tapped"),
    ("CARDNAME enters the battlefield tapped", "{} enters tapped"),
    ("Prevent all combat damage that would be dealt by CARDNAME", "prevent all combat damage by {}"),
    ("Prevent all combat damage that would be dealt to CARDNAME", "prevent all combat damage to {}"),
    ("Prevent all damage that would be dealt by CARDNAME", "prevent all damage by {}"),
    ("Prevent all damage that would be dealt to CARDNAME", "prevent all damage to {}"),
    (
        "Prevent all combat damage that would be dealt to and dealt by CARDNAME",
        "prevent all combat damage to {}\nprevent all combat damage by {}",
    ),
];

const KEYWORD_SENTENCES: &[(&str, &str)] = &[
    ("CARDNAME can block as though it had flying", "reach"),
    ("CARDNAME can't be the target of spells or abilities your opponents control", "hexproof"),
];

const STEPS: &[(&str, &str)] = &[
    ("CARDNAME doesn't untap during your next untap step", "{} doesn't untap during its controller's next untap step"),
    ("At the beginning of the end step, sacrifice CARDNAME", "sacrifice {} at the next end step"),
    ("At the beginning of the end step, exile CARDNAME", "exile {} at the next end step"),
    ("At the beginning of the end step, destroy CARDNAME", "destroy {} at the next end step"),
];

impl Boost {
    /// `+1/+0/Trample & Haste`, or just the size, or just the keywords.
    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        let is_number =
            |part: &str| part.trim().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
        Ok(match text.splitn(3, '/').collect::<Vec<_>>()[..] {
            [power, toughness, ref keywords @ ..] if is_number(power) => Self {
                size: Some((Amount::parse(power, host)?, Amount::parse(toughness, host)?)),
                grants: Grant::list(&keywords.concat(), host)?,
            },
            _ => Self { size: None, grants: Grant::list(text, host)? },
        })
    }

    pub fn is_empty(&self) -> bool {
        self.changed_size().is_none() && self.grants.is_empty()
    }

    fn changed_size(&self) -> Option<&(Amount, Amount)> {
        self.size.as_ref().filter(|size| **size != (Amount::Fixed(0), Amount::Fixed(0)))
    }

    pub fn keywords(&self) -> Option<String> {
        let keywords = self
            .grants
            .iter()
            .filter_map(|grant| if let Grant::Keyword(keyword) = grant { Some(&**keyword) } else { None });
        Some(keywords.collect::<Vec<_>>().join(" and ")).filter(|keywords| !keywords.is_empty())
    }
}

impl Grant {
    /// Keywords joined by ` & `.
    pub fn list(text: &str, host: &Host) -> Attempt<Vec<Self>> {
        let keywords = text.split(" & ").flat_map(|part| part.split("<>")).map(str::trim);
        keywords.filter(|keyword| !keyword.is_empty()).map(|keyword| Self::parse(keyword, host)).collect()
    }

    /// A keyword, or any sentence, in which `CARDNAME` is what receives it.
    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        Self::known(text, host).or_else(|blocker| {
            let sentence = text.trim_start_matches("HIDDEN ");
            let is_sentence = sentence.contains(' ') && !blocker.is_misspelling();
            let script = is_sentence.then(|| host.library.english("CARDNAME", "Creature", sentence)).ok_or(blocker)?;
            script.map(|script| Self::Ability(script.trim_end().into()))
        })
    }

    /// A keyword, or a sentence that Forge knew by heart.
    pub fn known(text: &str, host: &Host) -> Attempt<Self> {
        let mut sentence = text.trim_start_matches("HIDDEN ").trim_end_matches('.').to_owned();
        for this in ["This card", "This creature", "this card", "this creature"] {
            sentence = sentence.replace(this, "CARDNAME");
        }
        let find = |table: &'static [(&str, &'static str)]| {
            table.iter().find(|(known, _)| *known == sentence).map(|row| row.1)
        };
        let upkeep = sentence
            .strip_prefix("At the beginning of your upkeep, ")
            .and_then(|rest| rest.split_once(" unless you pay"));
        Ok(if let Some(rule) = find(RULES) {
            Self::Rule(rule.into())
        } else if let Some(step) = find(STEPS) {
            Self::Step(step)
        } else if let Some(keyword) = find(KEYWORD_SENTENCES) {
            Self::Keyword(keyword.into())
        } else if let Some(color) =
            sentence.strip_prefix("CARDNAME is ").filter(|word| Colors::from_word(word).is_some())
        {
            Self::Rule(format!("{{}} is {color}"))
        } else if let Some(color) =
            sentence.strip_prefix("CARDNAME can't be blocked by ").and_then(|rest| rest.strip_suffix(" creatures"))
        {
            Self::Rule(format!("{{}} can't be blocked by {color} creatures"))
        } else if let Some(valid) = sentence.strip_prefix("CantBeBlockedBy ") {
            Self::Rule(format!("{{}} can't be blocked by {}", Valid::parse(valid, host)?.plural(Place::BATTLEFIELD)?))
        } else if let Some(valid) = sentence.strip_prefix("PreventAllDamageBy ") {
            Self::Rule(format!("prevent all damage to {{}} by {}", Valid::parse(valid, host)?.plural(Place::Sources)?))
        } else if let Some((penalty, price)) =
            upkeep.or(sentence.strip_prefix("Upkeep:").map(|price| ("sacrifice CARDNAME", price)))
        {
            let (penalty, price) =
                (penalty.replace("CARDNAME", "this"), Cost::parse(price.trim_start_matches(':'), host)?);
            let step = format!("{penalty} unless you {}", price.steps()?.join(" and "));
            Self::Ability(format!("Triggered Ability\nTrigger: beginning of your upkeep\nResolve: {step}"))
        } else {
            Self::Keyword(keyword(&sentence, host)?)
        })
    }

    /// The keyword line or blocks of a card or token that has it.
    pub fn printed(&self) -> Attempt<String> {
        Ok(match self {
            Self::Keyword(text) | Self::Ability(text) => text.clone(),
            Self::Rule(rule) => {
                let rule = rule.replace("{}", "this").replace("its controller's", "your");
                format!("Static Ability\nEffect: {}", rule.replace('\n', "\nEffect: "))
            }
            Self::Step(step) => match step.strip_suffix(" at the next end step") {
                Some(step) => format!(
                    "Triggered Ability\nTrigger: beginning of each end step\nResolve: {}",
                    step.replace("{}", "this")
                ),
                None => return Err(Blocker::new("a passing effect where a lasting ability is wanted")),
            },
        })
    }
}

impl Block<'_> {
    /// Gives `who` a boost.
    pub fn boost(&mut self, who: &str, boost: &Boost, lasting: Lasting) -> Attempt<()> {
        let (gain, until) = (if lasting == Lasting::Static { "has" } else { "gains" }, lasting.suffix());
        let mut phrases = Vec::new();
        if let Some((power, toughness)) = boost.changed_size() {
            phrases.push(format!("gets {}", self.size_change(power, toughness)?));
        }
        phrases.extend(boost.keywords().map(|keywords| format!("{gain} {keywords}")));
        if !phrases.is_empty() {
            self.step(format!("{who} {}{until}", phrases.join(" and ")))?;
        }
        let controllers = if who == "this" { "your".into() } else { possessive("its controller") };
        let about = |statement: &str| statement.replace("{}", who).replace("its controller's", &controllers);
        for grant in &boost.grants {
            match grant {
                Grant::Keyword(_) => {}
                Grant::Rule(rule) => rule.lines().try_for_each(|line| {
                    let line = about(line);
                    self.step(if lasting == Lasting::TURN {
                        line.replace(" each combat", "") + " this turn"
                    } else {
                        line + &until
                    })
                })?,
                Grant::Step(step) if lasting != Lasting::Static => self.step(about(step))?,
                Grant::Step(_) | Grant::Ability(_) => {
                    self.step(format!("{who} {gain}{until}:\n{}", indent(&grant.printed()?)))?
                }
            }
        }
        Ok(())
    }

    fn size_change(&mut self, power: &Amount, toughness: &Amount) -> Attempt<String> {
        let weakens = [power, toughness].iter().any(|amount| matches!(amount, Amount::Negative(_)));
        let mut signed = |amount: &Amount| match amount {
            Amount::Negative(amount) => self.number(amount).map(|number| format!("-{number}")),
            Amount::Fixed(0) if weakens => Ok("-0".into()),
            _ => self.number(amount).map(|number| format!("+{number}")),
        };
        Ok(format!("{}/{}", signed(power)?, signed(toughness)?))
    }
}
