//! `S:` lines.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::Noun;
use cardwright_ir::{Types, Zone};

use super::effects::list;
use super::params::Params;
use super::{abilities, chain};
use crate::blocker::{Attempt, Blocker};
use crate::script::{Amount, Block, Boost, Grant, Host, Label, Lasting, Place, Script, Thing, Valid, zone};

pub fn translate(params: &Params, host: &Host) -> Attempt<Script> {
    if params.name != "Continuous" {
        return super::rules::translate(params, host);
    }
    let mut block = Block::new(host);
    let defining = params.flag("CharacteristicDefining");
    match params.get("EffectZone") {
        Some("All") if defining => {}
        None | Some("Battlefield") => {}
        Some(word) => block.field(Label::Zone, zone(word)?.word())?,
    }
    let place = Place::In(params.get("AffectedZone").map_or(Ok(Zone::Battlefield), zone)?);
    let (affected, state) = Valid::parse(params.get("Affected").unwrap_or("Self"), host)?.without_condition()?;
    let named = params.get("Condition").map(Amount::named_condition).transpose()?;
    let turn = chain::turn(params).map(|whose| format!("it is {whose} turn"));
    block.conditions(chain::conditions(params, host)?.iter().chain(&state).chain(&named).chain(&turn))?;

    let who = &affected.subject(place)?;
    if params.accept("GainControl", "You") {
        block.step(format!("you control {who}"))?;
    }
    if params.flag("RemoveAllAbilities") {
        block.step(format!("{who} loses all abilities"))?;
    }
    for keyword in params.get("RemoveKeyword").map(list).unwrap_or_default() {
        block.step(format!("{who} loses {}", crate::script::keyword(&keyword, host)?))?;
    }
    limits(params, who, &mut block)?;
    qualities(params, who, &mut block)?;
    let amount = |key| params.get(key).map(|text| Amount::parse(text, host)).transpose();
    let base = (amount("SetPower")?, amount("SetToughness")?);
    if defining { define_size(base, &mut block) } else { set_size(base, who, &mut block) }?;
    let size = (amount("AddPower")?.unwrap_or(Amount::Fixed(0)), amount("AddToughness")?.unwrap_or(Amount::Fixed(0)));
    let mut grants = Grant::list(params.get("AddKeyword").unwrap_or_default(), host)?;
    grants.extend(Grant::list(params.get("AddHiddenKeyword").unwrap_or_default(), host)?);
    grants.extend(abilities::granted(params, ["AddAbility", "AddTrigger", "AddSVar"], host)?);
    block.boost(who, &Boost { size: Some(size), grants }, Lasting::Static)?;
    params.finish(host)?;
    block.finish(AbilityKind::Static).map(Script::from)
}

/// Changes to hand sizes, land plays and the number of creatures that can be blocked.
fn limits(params: &Params, who: &Thing, block: &mut Block) -> Attempt<()> {
    let number = |text: &str| text.parse::<i32>().map_err(|_| Blocker::unknown("limit", text));
    let more = |text: &str, noun: &str| match text {
        "Unlimited" => Ok(format!("any number of {noun}s")),
        "1" => Ok(format!("an additional {noun}")),
        _ => number(text).map(|count| format!("{count} additional {noun}s")),
    };
    let hand_size = format!("{} maximum hand size", who.possessive());
    match params.get("SetMaxHandSize") {
        Some("Unlimited") => block.step(format!("{who} has no maximum hand size"))?,
        Some(size) => block.step(format!("{hand_size} is {}", number(size)?))?,
        None => {}
    }
    if let Some(change) = params.get("RaiseMaxHandSize").map(number).transpose()? {
        let verb = if change < 0 { "reduced" } else { "increased" };
        block.step(format!("{hand_size} is {verb} by {}", change.unsigned_abs()))?;
    }
    if let Some(count) = params.get("AdjustLandPlays") {
        block.step(format!("{who} may play {} each turn", more(count, "land")?))?;
    }
    if let Some(count) = params.get("CanBlockAmount").or(params.flag("CanBlockAny").then_some("Unlimited")) {
        block.step(format!("{who} can block {}", more(count, "creature")?))?;
    }
    Ok(())
}

fn qualities(params: &Params, who: &Thing, block: &mut Block) -> Attempt<()> {
    for (key, verb) in [("AddType", "is also"), ("AddColor", "is also"), ("SetColor", "is")] {
        if let Some(words) = params.get(key).map(list) {
            let body = block.body(None, &words)?;
            let has_noun = body.has_subtype || words.iter().any(|word| Types::from_word(word).is_some());
            block.step(format!("{who} {verb} {}{}", if has_noun { "a " } else { "" }, body.words))?;
        }
    }
    Ok(())
}

/// Forge gives the whole number, which is not the `*` of a size such as `1+*/1+*`.
fn define_size(size: (Option<Amount>, Option<Amount>), block: &mut Block) -> Attempt<()> {
    [(Noun::Power, size.0), (Noun::Toughness, size.1)].into_iter().try_for_each(|(stat, amount)| {
        amount.map_or(Ok(()), |amount| block.step(format!("this's {stat} is {}", amount.term()?)))
    })
}

fn set_size(size: (Option<Amount>, Option<Amount>), who: &Thing, block: &mut Block) -> Attempt<()> {
    let base = match size {
        (None, None) => return Ok(()),
        (Some(power), Some(toughness)) => format!("size {}/{}", block.number(&power)?, block.number(&toughness)?),
        (Some(power), None) => format!("power {}", block.number(&power)?),
        (None, Some(toughness)) => format!("toughness {}", block.number(&toughness)?),
    };
    block.step(format!("{who} has base {base}"))
}
