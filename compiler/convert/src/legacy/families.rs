//! Parsing the script families that are spells, activated abilities and "enters" triggers.

use cardwright_dsl::vocabulary::{Noun, Preposition, Verb};
use cardwright_ir::Zone;

use super::ability::{Ability, Action, Aim, Usage};
use super::drawback;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{
    Amount, Boost, Cost, Destination, Discard, Host, Modifier, Place, Produced, Quantity, Step, Target, Valid,
};

/// The families, for suggestions. `sp` and `ab` can begin most of them.
pub const NAMES: [&str; 36] = [
    "abPump",
    "abPumpTgtC",
    "spPumpTgt",
    "spPumpTgtCurse",
    "spAllPump",
    "abAllPump",
    "spDamageTgtC",
    "spDamageTgtP",
    "spDamageTgtCP",
    "abDamageTgtC",
    "abDamageTgtP",
    "abDamageTgtCP",
    "spDamageAll",
    "spDestroyTgt",
    "spDestroyAll",
    "etbDestroyTgt",
    "etbDestroyTgtMay",
    "spBounceTgt",
    "spBounceAll",
    "spDrawCards",
    "spDrawCardsTgt",
    "abDrawCards",
    "spGainLife",
    "abGainLife",
    "spLoseLifeTgt",
    "abLoseLifeTgt",
    "spDiscardTgt",
    "spDiscardOpp",
    "spTutor",
    "spRaiseDead",
    "spCounter",
    "RegenerateMe",
    "SearchRebel",
    "SearchMerc",
    "abAddReflectedMana",
    "TypeCycling",
];

/// The spellings of October 2009, with the later ones.
const RENAMED: [(&str, &str); 12] = [
    ("PTPump", "abPump"),
    ("KPump", "abPump"),
    ("PTKPump", "abPump"),
    ("TgtKPump", "abPumpTgt"),
    ("abTgtPTPump", "abPumpTgt"),
    ("abPumpTgtC", "abPumpTgt"),
    ("abDamageCP", "abDamageTgtCP"),
    ("spDamageCP", "spDamageTgtCP"),
    ("spDamageP", "spDamageTgtP"),
    ("spDamageC", "spDamageTgtC"),
    ("spPumpTgtC", "spPumpTgt"),
    ("etbDestroyTgtMay", "etbDestroyTgt"),
];

const DESTINATIONS: &[(&str, Destination)] = &[
    ("Hand", Destination::Hand),
    ("Exile", Destination::Exile),
    ("Graveyard", Destination::Graveyard),
    ("TopofLibrary", Destination::Top(0)),
    ("TopOfLibrary", Destination::Top(0)),
    ("Topdeck", Destination::Top(0)),
    ("ThirdFromTopOfLibrary", Destination::Top(2)),
    ("BottomofLibrary", Destination::Bottom),
    ("ShuffleIntoLibrary", Destination::Shuffled),
];

/// A line's abilities, and its display text. `None` if it is of none of these families.
pub fn parse(fields: &[&str], host: &Host) -> Option<Attempt<(Vec<Ability>, Option<String>)>> {
    if let Some(abilities) = fixed_family(fields, host).transpose() {
        return Some(abilities.map(|abilities| (abilities, None)));
    }
    let (written, cost) = split_head(fields[0]);
    let uncursed = written.replace("Curse", "");
    let name = RENAMED.iter().find(|(old, _)| *old == uncursed).map_or(&*uncursed, |(_, new)| new);
    let (prefix, family) =
        ["sp", "ab", "etb"].into_iter().find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?)))?;
    let mut rest = fields[1..].iter().copied().peekable();
    let steps = main_steps(family, &mut rest, host).transpose()?;
    Some(steps.and_then(|mut steps| {
        let usage = match prefix {
            "ab" => Usage::Activated(Cost::parse(cost, host)?),
            _ if !cost.is_empty() => return Err(Blocker::unknown("cost of a spell's script", cost)),
            "sp" => Usage::Spell,
            _ => Usage::Enters { optional: uncursed.ends_with("May") },
        };
        let is_old_drawback =
            |field: &&str| family.starts_with("DrawCards") && field.contains('/') && !field.contains(' ');
        if let Some(field) = rest.next_if(|field| field.starts_with("Drawback$") || is_old_drawback(field)) {
            steps.push(drawback::parse(field, &steps[0], host)?);
        }
        // What is left is the rules text, then the text for the stack.
        let description = match (rest.next().filter(|text| !text.is_empty()), &usage) {
            (Some(word), _) if !word.contains(' ') => return Err(Blocker::misspelt("field", word, ["NoRegen"])),
            (Some(text), Usage::Activated(cost)) => Some(format!("{}: {text}", cost.printed())),
            (text, _) => text.map(str::to_owned),
        };
        Ok((vec![Ability { usage, steps }], description))
    }))
}

/// The family's name, and the cost after it. March 2010 can leave out the space between them.
fn split_head(head: &str) -> (&str, &str) {
    let glued = ["abDamageTgtCP", "abDamageTgtC", "abDamageTgtP"].into_iter().find(|name| head.starts_with(name));
    let (name, cost) = head.split_at(glued.map(str::len).or(head.find(' ')).unwrap_or(head.len()));
    (name, cost.trim())
}

type Fields<'a, 'b> = std::iter::Peekable<std::iter::Copied<std::slice::Iter<'b, &'a str>>>;

/// The main effect of a family, named without its prefix.
fn main_steps(family: &str, fields: &mut Fields, host: &Host) -> Attempt<Option<Vec<(Aim, Action)>>> {
    let mut next = || fields.next().ok_or_else(|| Blocker::new("a script line with a field missing").detail(family));
    let target = |noun| Aim::Target(Target::one(noun));
    let player = if family.ends_with("Tgt") { target(Noun::Player) } else { Aim::you() };
    let permanents = |text: &str| -> Attempt<Aim> {
        let valid = Valid::parse(text, host)?;
        Ok(if family.ends_with("All") { Aim::All(valid) } else { Aim::Target(valid.target(None, Place::BATTLEFIELD)?) })
    };
    Ok(Some(vec![match family {
        "Pump" => (Aim::this(), Action::Pump(Boost::parse(next()?, host)?)),
        "PumpTgt" => (target(Noun::Creature), Action::Pump(Boost::parse(next()?, host)?)),
        "AllPump" => (Aim::All(pump_scope(next()?, host)?), Action::Pump(Boost::parse(next()?, host)?)),
        _ if let Some(kind) = family.strip_prefix("DamageTgt") => {
            let kinds = [
                ("C", Target::one(Noun::Creature)),
                ("P", Target::one(Noun::Player)),
                ("CP", Target::any()),
                ("Opp", Target::one(Noun::Opponent)),
            ];
            (Aim::Target(look_up("kind of target", kind, &kinds)?), Action::Damage(amount(next()?, host)?))
        }
        "DamageAll" => (permanents(next()?)?, Action::Damage(amount(next()?, host)?)),
        "DestroyTgt" | "DestroyAll" => {
            (permanents(next()?)?, Action::Destroy { can_regenerate: fields.next_if_eq(&"NoRegen").is_none() })
        }
        "BounceTgt" | "BounceAll" => {
            (permanents(next()?)?, Action::Move(look_up("destination", next()?, DESTINATIONS)?))
        }
        "DrawCards" | "DrawCardsTgt" => (player, Action::Draw(amount(next()?, host)?)),
        "GainLife" | "GainLifeTgt" => (player, Action::GainLife(amount(next()?, host)?)),
        "LoseLife" | "LoseLifeTgt" => (player, Action::LoseLife(amount(next()?, host)?)),
        "LoseLifeGainLife" => {
            let life = amount(next()?, host)?;
            return Ok(Some(vec![
                (target(Noun::Player), Action::LoseLife(life.clone())),
                (Aim::you(), Action::GainLife(life)),
            ]));
        }
        "DiscardTgt" => (player, Action::Discard(discard(next()?, next()?, host)?)),
        "DiscardOpp" => (target(Noun::Opponent), Action::Discard(discard(next()?, next()?, host)?)),
        "Tutor" => {
            (Aim::you(), Action::Search(Valid::parse(next()?, host)?, look_up("destination", next()?, DESTINATIONS)?))
        }
        "RaiseDead" => (Aim::Target(Target::described(raised(next()?, host)?)), Action::Move(Destination::Hand)),
        "Counter" => return counterspell(next()?, next()?, next()?, next()?, host).map(Some),
        _ => return Ok(None),
    }]))
}

/// An amount, including October 2009's `NumCardsType/Bird/InPlay`.
fn amount(text: &str, host: &Host) -> Attempt<Amount> {
    match text.split('/').collect::<Vec<_>>()[..] {
        ["NumCardsType", kind, "InPlay"] => Amount::parse(&format!("Count$TypeOnBattlefield.{kind}"), host),
        ["NumCardsType", kind, "YouCtrl"] => Amount::parse(&format!("Count$TypeYouCtrl.{kind}"), host),
        _ => Amount::parse(text, host),
    }
}

/// `YouCtrl/Samurai`
fn pump_scope(text: &str, host: &Host) -> Attempt<Valid> {
    let mut words = text.split('/');
    let scope =
        look_up("scope", words.next().unwrap_or_default(), &[("YouCtrl", "Creature.YouCtrl"), ("All", "Creature")])?;
    words.try_fold(Valid::parse(scope, host)?, |valid, word| valid.and(word, host))
}

fn discard(mode: &str, count: &str, host: &Host) -> Attempt<Discard> {
    let (count, instead) =
        count.split_once("/UnlessDiscardType.").map_or((count, None), |(count, kind)| (count, Some(kind)));
    let (mode, among) = mode.split_once('/').unwrap_or((mode, "Card"));
    let count = Amount::parse(count, host)?;
    Ok(match (mode, instead) {
        ("TgtChoose" | "OppChoose", Some(kind)) => Discard::Unless(count, Valid::parse(kind, host)?),
        ("TgtChoose" | "OppChoose", None) => Discard::Chosen(count),
        ("AtRandom", None) => Discard::AtRandom(count),
        ("Hand", None) => Discard::Hand,
        ("RevealYouChoose", None) => Discard::YouChoose(count, Valid::parse(among, host)?),
        _ => {
            return Err(Blocker::misspelt(
                "way of discarding",
                mode,
                ["TgtChoose", "OppChoose", "AtRandom", "RevealYouChoose"],
            ));
        }
    })
}

/// `2/Some/Artifact`
fn raised(text: &str, host: &Host) -> Attempt<String> {
    let mut words = text.split('/').peekable();
    let count = Amount::parse(words.next().unwrap_or_default(), host)?.quantity()?;
    let count = if words.next_if_eq(&"Some").is_some() { count.or_fewer() } else { count };
    let kind = Some(words.collect::<Vec<_>>().join(".")).filter(|kind| !kind.is_empty()).unwrap_or("Creature".into());
    let (valid, place) = (Valid::parse(&kind, host)?.and("YouCtrl", host)?, Place::In(Zone::Graveyard));
    if count == Quantity::ONE { valid.singular(place) } else { valid.counted(&count, place) }
}

fn counterspell(kind: &str, tests: &str, destination: &str, extras: &str, host: &Host) -> Attempt<Vec<(Aim, Action)>> {
    let mut spells = Valid::parse("Card", host)?;
    for test in tests.split_whitespace().filter(|test| *test != "None") {
        let (name, values) = test.trim_end_matches(')').split_once('(').unwrap_or((test, ""));
        spells = match (name, values.split_once(',')) {
            ("CMC", Some((relation, number))) => {
                let relation = look_up(
                    "comparison",
                    relation,
                    &[("<", "LT"), ("<=", "LE"), ("==", "EQ"), (">=", "GE"), (">", "GT")],
                )?;
                spells.and(&format!("cmc{relation}{number}"), host)?
            }
            ("Type" | "Color", _) => spells.and_any(values.split(',').map(|it| it.replace("Non-", "non")), host)?,
            ("Targets", _) => {
                let yours =
                    |value: &str| value.strip_prefix("My-").map_or(value.into(), |kind| format!("{kind}.YouCtrl"));
                let aim = Valid::parse(&values.split(',').map(yours).collect::<Vec<_>>().join(","), host)?
                    .one(Place::BATTLEFIELD)?;
                spells.map(|alternative| alternative.modifiers.push(Modifier::link(Preposition::Targeting, &aim)))
            }
            _ => return Err(Blocker::misspelt("test of a spell", name, ["Type", "Color", "Targets"])),
        };
    }
    let target = match kind {
        "Spell" => spells.singular(Place::STACK)?,
        "Ability" if spells.is_anything() => Noun::Ability.to_string(),
        "SpellOrAbility" if spells.is_anything() => "spell or ability".into(),
        _ => return Err(Blocker::misspelt("thing to counter", kind, ["Spell", "Ability"])),
    };
    let destination =
        Some(destination).filter(|word| *word != "None").map(|word| look_up("destination", word, DESTINATIONS));
    let counter = Ok((Aim::Target(Target::described(target)), Action::Counter(destination.transpose()?)));
    let extras =
        extras.split_whitespace().filter(|extra| *extra != "None").map(|extra| drawback::after_countering(extra, host));
    [counter].into_iter().chain(extras).collect()
}

/// The families whose line gives only a cost or a number.
fn fixed_family(fields: &[&str], host: &Host) -> Attempt<Option<Vec<Ability>>> {
    let activated = |cost: &str, steps| Ok(Ability { usage: Usage::Activated(Cost::parse(cost, host)?), steps });
    let number = |text: &str| text.parse::<u32>().map_err(|_| Blocker::unknown("number", text));
    let recruit = |price: &str, subtype: &str, most: u32| {
        let valid = Valid::parse(&format!("Permanent.{subtype}+cmcLE{most}"), host)?;
        activated(
            &format!("{price} T"),
            vec![(Aim::you(), Action::Search(valid, Destination::Battlefield { tapped: false, yours: false }))],
        )
    };
    let ability: Attempt<Ability> = match *fields {
        ["RegenerateMe", cost] => activated(cost, vec![(Aim::this(), Action::Verb(Verb::Regenerate))]),
        ["Untap", cost] => activated(cost, vec![(Aim::this(), Action::Verb(Verb::Untap))]),
        ["paintap", damage, mana] => {
            let add = Action::Step(Step::adding(vec![Produced::parse(mana)?]));
            activated("T", vec![(Aim::you(), add), (Aim::you(), Action::Damage(Amount::Fixed(number(damage)?)))])
        }
        ["SearchMerc", price] => recruit(price, "Mercenary", number(price)?),
        ["SearchRebel", price] => recruit(price, "Rebel", number(price)?.saturating_sub(1)),
        ["abAddReflectedMana", kind, whose] => {
            let kind = look_up("kind of mana", kind, &[("Color", Noun::Color), ("Type", Noun::Type)])?;
            let whose = look_up("player", whose, &[("You", "you control"), ("Opp", "your opponents control")])?;
            activated(
                "T",
                vec![(
                    Aim::you(),
                    Action::Step(format!("add 1 mana of any {kind} producible by lands {whose}").into()),
                )],
            )
        }
        ["abTapDestroyTgt", valid] => {
            let target = Aim::Target(Target::described(Valid::parse(valid, host)?.singular(Place::BATTLEFIELD)?));
            activated("T", vec![(target, Action::Destroy { can_regenerate: true })])
        }
        _ => return Ok(None),
    };
    ability.map(|ability| Some(vec![ability]))
}

/// `1, tap: add W U`. `None` for any other line, or for one that says more than which mana.
pub fn mana_line(line: &str, host: &Host) -> Option<Ability> {
    let (cost, mana) = line.split_once(": add ").or_else(|| line.split_once(": Add "))?;
    let cost = cost.replace("Sacrifice CARDNAME", "Sac<1/CARDNAME>").replace(',', " ");
    let mana = Produced::parse(mana.trim_end_matches('.').trim_end_matches(" to your mana pool")).ok()?;
    let usage = Usage::Activated(Cost::parse(&cost, host).ok()?);
    Some(Ability { usage, steps: vec![(Aim::you(), Action::Step(Step::adding(vec![mana])))] })
}
