//! What a pump or a static ability gives: a size, keywords, and the rules that Forge writes as keywords.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Keyword, Verb};
use cardwright_ir::Colors;

use super::{Ability, Amount, Block, Cost, Host, Label, Place, Step, Thing, Valid, joined, keyword};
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
    /// Statements that hold for the boost's duration.
    Rules(Vec<Rule>),
    /// It does not untap next time.
    Frozen,
    /// This is done to it at the next end step.
    Doomed(Verb),
    /// Whole blocks.
    Ability(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// With `{}` for whatever has it.
    Says(String),
    /// It attacks or blocks whenever it can.
    Must(Verb),
    StaysTapped,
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

/// The sentences that Forge matched word for word, and that are one [`Rule::Says`].
const RULES: &[(&str, &str)] = &[
    ("Unblockable", "{} can't be blocked"),
    ("CARDNAME can't block", "{} can't block"),
    ("CARDNAME cannot block", "{} can't block"),
    ("CARDNAME can't attack", "{} can't attack"),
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
    ("CARDNAME untaps during each other player's untap step", "{} untaps during each untap step"),
    ("You may choose not to untap CARDNAME during your untap step", "{} may stay tapped"),
    ("Comes into play tapped", "{} enters tapped"),
    ("CARDNAME enters the battlefield tapped", "{} enters tapped"),
    ("Prevent all combat damage that would be dealt by CARDNAME", "prevent all combat damage by {}"),
    ("Prevent all combat damage that would be dealt to CARDNAME", "prevent all combat damage to {}"),
    ("Prevent all damage that would be dealt by CARDNAME", "prevent all damage by {}"),
    ("Prevent all damage that would be dealt to CARDNAME", "prevent all damage to {}"),
];

impl Rule {
    fn about(&self, who: &Thing, lasting: Lasting) -> String {
        let statement = match self {
            Self::Says(words) => words.replace("{}", &who.to_string()),
            Self::Must(verb) if lasting == Lasting::TURN => format!("{who} must {verb}"),
            Self::Must(verb) => format!("{who} must {verb} each combat"),
            Self::StaysTapped => format!("{who} doesn't untap during {} untap step", controllers(who)),
        };
        if lasting == Lasting::TURN { statement + " this turn" } else { statement + &lasting.suffix() }
    }
}

fn controllers(permanent: &Thing) -> String {
    if *permanent == Thing::THIS { Thing::YOU } else { Thing::IT.controller() }.possessive()
}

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
        let upkeep = sentence
            .strip_prefix("At the beginning of your upkeep, ")
            .and_then(|rest| rest.split_once(" unless you pay"));
        let says = |words: String| Self::Rules(vec![Rule::Says(words)]);
        Ok(if let Some(grant) = Self::fixed(&sentence) {
            grant
        } else if let Some(color) =
            sentence.strip_prefix("CARDNAME is ").filter(|word| Colors::from_word(word).is_some())
        {
            says(format!("{{}} is {color}"))
        } else if let Some(color) =
            sentence.strip_prefix("CARDNAME can't be blocked by ").and_then(|rest| rest.strip_suffix(" creatures"))
        {
            says(format!("{{}} can't be blocked by {color} creatures"))
        } else if let Some(valid) = sentence.strip_prefix("CantBeBlockedBy ") {
            says(format!("{{}} can't be blocked by {}", Valid::parse(valid, host)?.plural(Place::BATTLEFIELD)?))
        } else if let Some(valid) = sentence.strip_prefix("PreventAllDamageBy ") {
            says(format!("prevent all damage to {{}} by {}", Valid::parse(valid, host)?.plural(Place::Sources)?))
        } else if let Some((penalty, price)) =
            upkeep.or(sentence.strip_prefix("Upkeep:").map(|price| ("sacrifice CARDNAME", price)))
        {
            let (penalty, price) =
                (penalty.replace("CARDNAME", "this"), Cost::parse(price.trim_start_matches(':'), host)?);
            let step = Step::from(penalty).qualified(format_args!("unless you {}", joined(price.steps()?, " and ")));
            Self::Ability(at_beginning_of("your upkeep", step))
        } else {
            Self::Keyword(keyword(&sentence, host)?)
        })
    }

    /// A sentence that has no part that varies.
    fn fixed(sentence: &str) -> Option<Self> {
        let says = |rules: &[&str]| Self::Rules(rules.iter().map(|&words| Rule::Says(words.into())).collect());
        Some(match sentence {
            "CARDNAME can't attack or block" => says(&["{} can't attack", "{} can't block"]),
            "Prevent all combat damage that would be dealt to and dealt by CARDNAME" => {
                says(&["prevent all combat damage to {}", "prevent all combat damage by {}"])
            }
            "CARDNAME attacks each turn if able" | "CARDNAME attacks each combat if able" => {
                Self::Rules(vec![Rule::Must(Verb::Attack)])
            }
            "CARDNAME blocks each turn if able" => Self::Rules(vec![Rule::Must(Verb::Block)]),
            "CARDNAME doesn't untap during your untap step" | "CARDNAME does not untap during your untap phase" => {
                Self::Rules(vec![Rule::StaysTapped])
            }
            "CARDNAME doesn't untap during your next untap step" => Self::Frozen,
            "At the beginning of the end step, sacrifice CARDNAME" => Self::Doomed(Verb::Sacrifice),
            "At the beginning of the end step, exile CARDNAME" => Self::Doomed(Verb::Exile),
            "At the beginning of the end step, destroy CARDNAME" => Self::Doomed(Verb::Destroy),
            "CARDNAME can block as though it had flying" => Self::Keyword(Keyword::Reach.to_string()),
            "CARDNAME can't be the target of spells or abilities your opponents control" => {
                Self::Keyword(Keyword::Hexproof.to_string())
            }
            _ => says(&[RULES.iter().find(|(known, _)| *known == sentence)?.1]),
        })
    }

    /// The keyword line or blocks of a card or token that has it.
    pub fn printed(&self) -> Attempt<String> {
        Ok(match self {
            Self::Keyword(text) | Self::Ability(text) => text.clone(),
            Self::Rules(rules) => {
                let effects = rules.iter().map(|rule| rule.about(&Thing::THIS, Lasting::Static).into()).collect();
                Ability::new(AbilityKind::Static, Vec::new(), effects).to_string()
            }
            Self::Doomed(verb) => at_beginning_of("each end step", format!("{verb} this").into()),
            Self::Frozen => return Err(Blocker::new("a passing effect where a lasting ability is wanted")),
        })
    }
}

fn at_beginning_of(time: &str, step: Step) -> String {
    Ability::new(AbilityKind::Triggered, vec![(Label::Trigger, format!("beginning of {time}"))], vec![step]).to_string()
}

impl Block<'_> {
    /// Gives `who` a boost.
    pub fn boost(&mut self, who: &Thing, boost: &Boost, lasting: Lasting) -> Attempt<()> {
        let who = &who.as_subject();
        let (gain, until) = (if lasting == Lasting::Static { "has" } else { "gains" }, lasting.suffix());
        let mut phrases = Vec::new();
        if let Some((power, toughness)) = boost.changed_size() {
            phrases.push(format!("gets {}", self.size_change(power, toughness)?));
        }
        phrases.extend(boost.keywords().map(|keywords| format!("{gain} {keywords}")));
        if !phrases.is_empty() {
            self.step(format!("{who} {}{until}", phrases.join(" and ")))?;
        }
        for grant in &boost.grants {
            match grant {
                Grant::Keyword(_) => {}
                Grant::Rules(rules) => rules.iter().try_for_each(|rule| self.step(rule.about(who, lasting)))?,
                Grant::Frozen if lasting != Lasting::Static => {
                    self.step(format!("{who} doesn't untap during {} next untap step", controllers(who)))?
                }
                Grant::Doomed(verb) if lasting != Lasting::Static => {
                    self.step(format!("{verb} {who} at the next end step"))?
                }
                Grant::Frozen | Grant::Doomed(_) | Grant::Ability(_) => {
                    self.step(Step::over(format!("{who} {gain}{until}"), [grant.printed()?]))?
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
