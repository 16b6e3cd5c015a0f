//! A script's own English, for when the script is beyond us, and to compare it with.

use super::abilities::{activation_cost, casting_keyword, label};
use super::keys::CUES;
use super::params::Params;
use crate::script::{Cost, Host};

/// The longest chain of sub-abilities that is followed.
const MAX_CHAIN: usize = 32;

pub fn of_activated(params: &Params, host: &Host) -> Option<String> {
    let cost = activation_cost(params, host).ok()?;
    let text =
        format!("{} {}: {}", params.peek("PrecostDesc").unwrap_or_default(), cost.printed(), of_effects(params, host)?);
    let shows_zone = |zone: &str| {
        zone == "Battlefield"
            || [zone.to_lowercase().as_str(), "discard CARDNAME"].iter().any(|words| text.contains(words))
    };
    params.peek("ActivationZone").is_none_or(shows_zone).then(|| text.trim().into())
}

pub fn of_trigger_or_static(lines: &[Params], host: &Host) -> Option<String> {
    let mut texts: Vec<&str> =
        lines.iter().filter_map(|params| params.peek("TriggerDescription").or(params.peek("Description"))).collect();
    texts.dedup();
    let is_repeat = |text: &&str| texts.iter().any(|other| other != text && other.contains(text));
    let text = texts.iter().copied().filter(|text| !is_repeat(text)).collect::<Vec<_>>().join("\n");
    (!text.is_empty() && lines.iter().all(|params| covers(&text, &reached(params, host), host))).then_some(text)
}

pub fn of_spell(lines: &[Params], host: &Host) -> Option<String> {
    let (mut paragraphs, mut modes) = (Vec::new(), Vec::new());
    for params in lines {
        match casting_keyword(params, lines, host).ok()? {
            Some(keyword) => paragraphs.push(keyword),
            None if let Some(price) = other_price(params, lines) => paragraphs.push(price),
            None => modes.push(params),
        }
    }
    if modes.len() > 1 && !label(modes[0]).to_lowercase().starts_with("choose ") {
        return None;
    }
    let worded = |params: &&Params| {
        Some(format!("{} {}", params.peek("PrecostDesc").unwrap_or_default(), of_effects(params, host)?))
    };
    let text = modes.iter().map(worded).collect::<Option<Vec<_>>>()?.concat();
    let extra =
        Cost { mana: Default::default(), ..Cost::parse(modes.first()?.peek("Cost").unwrap_or("0"), host).ok()? };
    if !extra.is_free() && !text.contains("additional cost") {
        paragraphs.push(format!("As an additional cost to cast CARDNAME, {}.", extra.printed().replace(", ", " and ")));
    }
    paragraphs.push(text.trim().into());
    Some(paragraphs.join("\n"))
}

/// What a card prints for a repeat of its spell that is the kicked one, or is the same for an alternative cost.
fn other_price(params: &Params, all: &[Params]) -> Option<String> {
    let (label, mut others) = (label(params), all.iter().filter(|other| !std::ptr::eq(*other, params)));
    let is_alternative = |other: &Params| {
        params.repeats(other, &["Cost", "IsPresent", "PresentCompare", "CheckSVar", "SVarCompare", "OpponentTurn"])
    };
    let is_price = match label.starts_with("Kicker") {
        true => others.any(|other| super::abilities::label(other).contains("kicked")),
        false => label.contains("rather than pay") && others.any(is_alternative),
    };
    is_price.then(|| label.replace("CARDNAME mana cost", "CARDNAME's mana cost"))
}

/// The descriptions of an effect and its sub-abilities, unless they plainly leave something out.
pub fn of_effects(params: &Params, host: &Host) -> Option<String> {
    let chain = chain(params, host);
    let mut text = String::new();
    for piece in chain.iter().filter_map(|params| params.peek("SpellDescription")) {
        if !text.to_lowercase().contains(piece.trim_end_matches('.').to_lowercase().as_str()) {
            text = format!("{text} {piece}");
        }
    }
    (!text.is_empty() && covers(&text, &reached(params, host), host)).then(|| text.trim().into())
}

fn chain<'a>(first: &Params<'a>, host: &Host<'a>) -> Vec<Params<'a>> {
    let next = |params: &Params| {
        let name =
            ["SubAbility", "Execute", "DelayedTrigger", "ReplaceWith"].into_iter().find_map(|key| params.peek(key))?;
        host.variables.get(name.trim_start_matches("SVar=")).map(|text| Params::parse(text))
    };
    std::iter::successors(Some(Params::parse(first.text)), next).take(MAX_CHAIN).collect()
}

/// Every effect that a line leads to, by any key, but for those that only tidy up after another.
fn reached<'a>(first: &Params<'a>, host: &Host<'a>) -> Vec<Params<'a>> {
    let (mut reached, mut unused) = (vec![Params::parse(first.text)], host.variables.clone());
    let mut next = 0;
    while let Some(params) = reached.get(next) {
        let names = params.values().flat_map(|value| value.split([',', '&']));
        let texts: Vec<&str> =
            names.filter_map(|name| unused.remove(name.trim().trim_start_matches("SVar="))).collect();
        reached.extend(texts.into_iter().map(Params::parse).filter(|it| it.peek("Origin") != Some("Command")));
        next += 1;
    }
    reached
}

fn covers(text: &str, chain: &[Params], host: &Host) -> bool {
    let text = text.to_lowercase();
    // A pump that gives nothing is only there to have a target.
    let does = |params: &Params, effect: &str| {
        params.name == effect
            && (effect != "Pump" || ["NumAtt", "NumDef", "KW"].iter().any(|key| params.peek(key).is_some()))
    };
    let applies = |cue: &str| {
        chain.iter().any(|params| does(params, cue) || params.peek(cue).is_some_and(|value| value != "False"))
    };
    let mut keywords = chain.iter().filter_map(|params| params.peek("KW")).flat_map(|list| list.split(" & "));
    let is_left_out = |keyword: &str| host.library.has_keyword(keyword) && !text.contains(keyword);
    CUES.iter().filter(|(cue, _)| applies(cue)).all(|(_, words)| words.iter().any(|word| text.contains(word)))
        && !keywords.any(|keyword| is_left_out(&keyword.to_lowercase()))
}
