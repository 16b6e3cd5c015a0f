//! The commonest `S:` lines that change the rules rather than objects, and the commonest `R:` lines.

use cardwright_dsl::ast::AbilityKind;

use super::chain;
use super::params::Params;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{Ability, Amount, Block, Host, Place, Script, Thing, Valid};

/// Each mode with the key for what it is about, and what it says of that.
const MODES: &[(&str, (&str, &str))] = &[
    ("CantAttack", ("ValidCard", "can't attack")),
    ("CantBlock", ("ValidCard", "can't block")),
    ("CantBlockBy", ("ValidAttacker", "can't be blocked")),
    ("MustAttack", ("ValidCreature", "must attack each combat")),
    ("MustBlock", ("ValidCreature", "must block each combat")),
    ("ReduceCost", ("ValidCard", "less")),
    ("RaiseCost", ("ValidCard", "more")),
];

/// A static ability of one mode, or of several joined by commas.
pub fn translate(params: &Params, host: &Host) -> Attempt<Script> {
    let mut block = Block::new(host);
    block.conditions(chain::conditions(params, host)?)?;
    block.conditions(params.get("Condition").map(Amount::named_condition).transpose()?)?;
    for mode in params.name.split(',').map(str::trim) {
        let (key, words) =
            look_up("static ability", mode, MODES).map_err(|blocker| match blocker.is_misspelling() {
                true => blocker,
                false => Blocker::misspelt("static ability", mode, ["Continuous"]),
            })?;
        let (what, state) = Valid::parse(params.need(key)?, host)?.without_condition()?;
        block.conditions(state)?;
        if mode.ends_with("Cost") {
            block.step(format!("{} {words}", priced(params, &what)?))?;
            continue;
        }
        let blockers =
            params.peek("ValidBlocker").filter(|_| mode == "CantBlockBy").and_then(|_| params.get("ValidBlocker"));
        let blockers = blockers.map(|valid| Valid::parse(valid, host)?.plural(Place::BATTLEFIELD)).transpose()?;
        let by = blockers.map(|blockers| format!(" by {blockers}")).unwrap_or_default();
        block.step(format!("{} {words}{by}", what.subject(Place::BATTLEFIELD)?))?;
    }
    params.finish(host)?;
    block.finish(AbilityKind::Static).map(Script::from)
}

/// `red spells you cast cost 1`
fn priced(params: &Params, spells: &Valid) -> Attempt<String> {
    look_up("thing whose cost changes", params.need("Type")?, &[("Spell", ())])?;
    let amount = params.need("Amount")?;
    let amount: u32 = amount.parse().map_err(|_| Blocker::unknown("change of cost", amount))?;
    if spells.named() == Some(&Thing::THIS) {
        params.accept("EffectZone", "All");
        return Ok(format!("this costs {amount}"));
    }
    let casters = [("You", " you cast"), ("Opponent", " your opponents cast"), ("Player", "")];
    let casters = look_up("player", params.get("Activator").unwrap_or("Player"), &casters)?;
    Ok(format!("{}{casters} cost {amount}", spells.plural(Place::STACK)?))
}

pub fn replacement(params: &Params, host: &Host) -> Attempt<Script> {
    let taps = |text| {
        let effect = Params::parse(text);
        effect.accept("Defined", "Self");
        Ok(effect.name == "Tap" && effect.flag("ETB") && effect.finish(host).is_ok())
    };
    let is_own = params.accept("ValidCard", "Card.Self");
    let effect = match params.name {
        "Moved"
            if is_own
                && params.accept("Destination", "Battlefield")
                && host.expand(params.need("ReplaceWith")?, taps)? =>
        {
            "this enters tapped"
        }
        "Counter" if is_own && params.accept("Layer", "CantHappen") && params.accept("ValidSA", "Spell") => {
            "this can't be countered"
        }
        event => return Err(Blocker::unknown("replacement", event)),
    };
    params.finish(host).map(|()| Ability::new(AbilityKind::Static, Vec::new(), vec![effect.into()]).into())
}
