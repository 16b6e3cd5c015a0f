//! The script families that are static abilities.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Adverb, Noun};

use crate::blocker::{Attempt, Blocker, look_up};
use crate::mana::Mana;
use crate::script::{
    Amount, Block, Boost, Cost, Grant, Host, Lasting, Member, Place, Script, Thing, Valid, counter_kind,
};

pub const NAMES: [&str; 8] =
    ["enPump", "enPumpCurse", "eqPump", "enControlCreature", "StaticEffect", "CostChange", "HandSize", "etbCounter"];

pub enum Continuous {
    /// `enPump` and `eqPump`, whose cost is the equip cost.
    Attachment {
        boost: Boost,
        equip: Option<Cost>,
    },
    Boost {
        affected: Valid,
        boost: Boost,
        condition: Option<String>,
    },
    /// The size is the number of these.
    Size(Valid),
    Control,
    CostChange(CostChange),
    Affinity(Valid),
    HandSize {
        whose: Thing,
        verb: &'static str,
        size: Option<u32>,
    },
    /// `Spike` adds the ability that moves them.
    EntersWith {
        count: Amount,
        kind: String,
        condition: Option<String>,
        movable: bool,
    },
    StaysTapped(Valid),
}

pub struct CostChange {
    /// `red spells you cast`, `this`, `abilities of creatures`
    affected: String,
    amount: Mana,
    direction: Adverb,
    condition: Option<&'static str>,
}

impl Continuous {
    /// The effect and its display text. `None` for a line of another family.
    pub fn parse(fields: &[&str], host: &Host) -> Option<Attempt<(Self, Option<String>)>> {
        let text = |rest: &[&str]| rest.first().map(|text| (*text).to_owned()).filter(|text| !text.is_empty());
        let words: Vec<&str> = fields[0].split_whitespace().collect();
        let enters = |count, kind, condition, movable| {
            Amount::parse(count, host).map(|count| Self::EntersWith {
                count,
                kind: counter_kind(kind),
                condition,
                movable,
            })
        };
        let (effect, description) = match (&words[..], &fields[1..]) {
            (["enPump" | "enPumpCurse"], [boost, rest @ ..]) => {
                (Boost::parse(boost, host).map(|boost| Self::Attachment { boost, equip: None }), text(rest))
            }
            (["eqPump", cost @ ..], [boost]) => (Self::equipment(&cost.join(" "), boost, host), None),
            (["stPumpEquipped"], ["Creature", boost, condition, rest @ ..])
                if condition.eq_ignore_ascii_case("no condition") && !boost.contains("SVar=") =>
            {
                let signed = format!("{}{boost}", if boost.starts_with('X') { "+" } else { "" });
                let description = text(&[&rest.join(":")]).filter(|text| text != "no text");
                (Boost::parse(&signed, host).map(|boost| Self::Attachment { boost, equip: None }), description)
            }
            // Its options repeat other lines of the record.
            (["enControlCreature"], _) => (Ok(Self::Control), None),
            (["StaticEffect"], ["Play", scope, effects, filters, rest @ ..]) => {
                (Self::static_effect(scope, effects, filters, host), text(&[&rest.join(":")]))
            }
            (["CostChange"], [who, direction, amount, what, colors, types, special]) => {
                (Self::cost_change([who, direction, amount, what, colors, types, special], host), None)
            }
            (["HandSize", operator, size, who], []) => (Self::hand_size(operator, size, who), None),
            (["etbCounter"], [kind, count]) => (enters(count, kind, None, false), None),
            (["etbCounter"], [kind, count, "isValid Card.kicked", rest @ ..]) => {
                (enters(count, kind, Some("this was kicked".into()), false), text(rest))
            }
            (["Spike", count], []) => (enters(count, "P1P1", None, true), None),
            (["Permanents", "don't", "untap", ..], [valid]) => (Valid::parse(valid, host).map(Self::StaysTapped), None),
            ([name, ..], _) if NAMES.contains(name) => {
                (Err(Blocker::new(format!("`{name}` with other fields than its own"))), None)
            }
            _ => return None,
        };
        Some(effect.map(|effect| (effect, description)))
    }

    fn equipment(cost: &str, boost: &str, host: &Host) -> Attempt<Self> {
        let boost = if boost == "0" || boost == "none" { Boost::default() } else { Boost::parse(boost, host)? };
        Ok(Self::Attachment { boost, equip: Some(Cost::parse(cost, host)?) })
    }

    fn static_effect(scope: &str, effects: &str, filters: &str, host: &Host) -> Attempt<Self> {
        let mut boost = Boost::default();
        for effect in effects.split('!') {
            match effect.split_once('/').unwrap_or((effect, "")) {
                ("PTBonus", size) => boost.size = Boost::parse(size, host)?.size,
                ("Keyword", keyword) => boost.grants.push(Grant::parse(keyword, host)?),
                // The filters' field then gives the scope to count in.
                ("SetPT", counts)
                    if let Some((power, toughness)) = counts.split_once('/')
                        && power == toughness =>
                {
                    return narrow(scope_of(filters, host)?, power, host).map(Self::Size);
                }
                (name, _) => return Err(Blocker::misspelt("static effect", name, ["PTBonus", "Keyword", "SetPT"])),
            }
        }
        let (mut affected, mut condition) = (scope_of(scope, host)?, None);
        for filter in filters.split('!') {
            match filter.strip_prefix("CardsInHandMore/") {
                Some(count) => condition = Some(format!("you have {count} or more cards in hand")),
                None => affected = narrow(affected, filter, host)?,
            }
        }
        if boost.size.is_some() && affected.named().is_none() && !filters.contains("Type.Creature") {
            affected = affected.and("Creature", host)?;
        }
        Ok(Self::Boost { affected, boost, condition })
    }

    fn cost_change([who, direction, amount, what, colors, types, special]: [&&str; 7], host: &Host) -> Attempt<Self> {
        if let (Some(kind), "Self", "Less", "1") = (special.strip_prefix("Affinity/"), *what, *direction, *amount) {
            return Valid::parse(kind, host).map(Self::Affinity);
        }
        let conditions = [
            ("NoSpecial", None),
            ("OnlyOneBonus", None),
            ("All Conditions", None),
            ("NonType", None),
            ("CardIsTapped", Some("this is tapped")),
        ];
        let condition = look_up("special rule of a cost change", special, &conditions)?;
        let mut valid = Valid::parse("Card", host)?;
        for (list, prefix) in [(colors, ""), (types, if *special == "NonType" { "non" } else { "" })] {
            let mut words = list.split('/').filter(|word| *word != "All").map(|word| format!("{prefix}{word}"));
            valid = if *special == "OnlyOneBonus" && list.contains('/') {
                valid.and_any(words, host)?
            } else {
                words.try_fold(valid, |valid, word| valid.and(&word, host))?
            };
        }
        let casters =
            look_up("player", who, &[("Player", " you cast"), ("Opponent", " your opponents cast"), ("All", "")])?;
        let affected = match *what {
            "Self" => Thing::THIS.to_string(),
            "Spell" => valid.plural(Place::STACK)? + casters,
            "Ability" if *who == "All" => format!("activated abilities of {}", valid.plural(Place::BATTLEFIELD)?),
            _ => return Err(Blocker::misspelt("thing whose cost changes", what, ["Self", "Spell"])),
        };
        let amount = Mana::from_forge(amount).ok().flatten().ok_or_else(|| Blocker::unknown("mana", amount))?;
        let direction = look_up("direction", direction, &[("Less", Adverb::Less), ("More", Adverb::More)])?;
        Ok(Self::CostChange(CostChange { affected, amount, direction, condition }))
    }

    fn hand_size(operator: &str, size: &str, who: &str) -> Attempt<Self> {
        Ok(Self::HandSize {
            whose: look_up(
                "player",
                who,
                &[("Self", Thing::YOU), ("Opponent", Thing::Each(Noun::Opponent)), ("All", Thing::Each(Noun::Player))],
            )?,
            verb: look_up("operator", operator, &[("=", "is"), ("+", "is increased by"), ("-", "is reduced by")])?,
            size: Some(size)
                .filter(|size| *size != "INF")
                .map(str::parse)
                .transpose()
                .map_err(|_| Blocker::unknown("number", size))?,
        })
    }

    pub fn lower(&self, host: &Host) -> Attempt<Script> {
        let mut block = Block::new(host);
        let mut further = None;
        match self {
            Self::Attachment { boost, equip } => {
                further = equip.as_ref().map(|cost| Member::Equip(cost.words()));
                if boost.is_empty() {
                    return Ok(Script(further.into_iter().collect()));
                }
                block.boost(&host.attached, boost, Lasting::Static)?;
            }
            Self::Boost { affected, boost, condition } => {
                let (affected, state) = affected.without_condition()?;
                block.conditions(condition.iter().chain(&state))?;
                block.boost(&affected.subject(Place::BATTLEFIELD)?, boost, Lasting::Static)?;
            }
            Self::Size(counted) => block.step(format!("* is the number of {}", counted.plural(Place::BATTLEFIELD)?))?,
            Self::Control => block.step(format!("you control {}", host.attached))?,
            Self::Affinity(kind) => return Ok(format!("Affinity for {}", kind.plural(Place::BATTLEFIELD)?).into()),
            Self::CostChange(CostChange { affected, amount, direction, condition }) => {
                block.conditions(condition)?;
                block.step(format!("{affected} cost {amount} {direction}"))?;
            }
            Self::HandSize { whose, size: None, .. } => block.step(format!("{whose} have no maximum hand size"))?,
            Self::HandSize { whose, verb, size: Some(size) } => {
                block.step(format!("{} maximum hand size {verb} {size}", whose.possessive()))?;
            }
            Self::EntersWith { count, kind, condition, movable } => {
                block.conditions(condition)?;
                let counters = block.counted(count, format!("{kind} counter"))?;
                block.step(format!("this enters with {counters}"))?;
                further = movable.then(|| Member::Lines(SPIKE.into()));
            }
            Self::StaysTapped(valid) => {
                block.step(format!(
                    "{} don't untap during its controller's untap step",
                    valid.plural(Place::BATTLEFIELD)?
                ))?;
            }
        }
        Ok(Script([Member::Ability(block.finish(AbilityKind::Static)?)].into_iter().chain(further).collect()))
    }
}

const SPIKE: &str = "Activated Ability
Cost: 2, remove a +1/+1 counter from this
Target: creature
Resolve: put a +1/+1 counter on target";

fn scope_of(scope: &str, host: &Host) -> Attempt<Valid> {
    const SCOPES: &[(&str, &str)] = &[
        ("Permanents you Control", "Card.YouCtrl"),
        ("All Permanents", "Card"),
        ("Permanents your Opponents Control", "Card.YouDontCtrl"),
        ("Enchanted Permanent", "Card.AttachedBy"),
        ("Eqiupped Permanent", "Card.AttachedBy"),
        ("Self", "Card.Self"),
    ];
    Valid::parse(look_up("scope", scope, SCOPES)?, host)
}

/// Applies a filter of `StaticEffect` or `WheneverKeyword`: `NonType.Land`, `with.Flying`.
pub fn narrow(valid: Valid, filter: &str, host: &Host) -> Attempt<Valid> {
    const PREFIXES: &[(&str, &str)] = &[
        ("Type", ""),
        ("Color", ""),
        ("NonType", "non"),
        ("NonColor", "non"),
        ("with", "with"),
        ("without", "without"),
    ];
    match filter.split_once('.') {
        Some((name, word)) => valid.and(&format!("{}{word}", look_up("filter", name, PREFIXES)?), host),
        None => valid.and(look_up("filter", filter, &[("NotSelf", "Other"), ("enchanted", "enchanted")])?, host),
    }
}
