//! Forge's keywords: `First Strike`, `Bushido 1`, `Cycling:2`, `Protection from red`.

use super::valid::quality;
use super::{Cost, Host, Place, Valid};
use crate::blocker::{Attempt, Blocker};

/// A keyword and its arguments, in the card language.
pub fn keyword(text: &str, host: &Host) -> Attempt<String> {
    let text = text.trim().trim_end_matches('.');
    let cost = |text: &str| Cost::parse(text, host).map(|cost| cost.words());
    let kind = |text: &str| Valid::parse(text, host)?.singular(Place::BATTLEFIELD);
    Ok(match text.split(':').map(str::trim).collect::<Vec<_>>()[..] {
        ["Suspend", time, price] => format!("suspend {}, {}", cost(time)?, cost(price)?),
        ["TypeCycling", "Basic", price] => format!("basic landcycling {}", cost(price)?),
        ["TypeCycling", land, price] if let Ok(name) = known(&format!("{land}cycling"), host) => {
            format!("{name} {}", cost(price)?)
        }
        ["TypeCycling", subtype, price] => format!("typecycling {}, {}", quality(subtype, host)?, cost(price)?),
        // A third field only words the second.
        ["Champion", valid] | ["Champion", valid, _] => format!("champion {}", kind(valid)?),
        ["Enchant", valid] | ["Enchant", valid, _] => format!("enchant {}", kind(valid)?),
        ["Protection", valid] | ["Protection", valid, _] => {
            let place = |kind: &str| if kind.starts_with("Spell") { Place::STACK } else { Place::Sources };
            let from = |kind: &str| Ok(format!("protection from {}", Valid::parse(kind, host)?.plural(place(kind))?));
            valid.split(',').map(from).collect::<Attempt<Vec<_>>>()?.join(", ")
        }
        ["Splice", kind, price] => format!("splice onto {}, {}", quality(kind, host)?, cost(price)?),
        ["Partner with", name] | ["Partner with", name, _] => format!("partner with card named \"{name}\""),
        // The keyword would take an X that is counted for one that is paid.
        [name, "X"] if host.variables.get("X").is_some_and(|value| !value.contains("xPaid")) => {
            return Err(Blocker::new("a keyword whose number is counted").detail(name));
        }
        ["Landwalk", subtype] => known(&format!("{subtype}walk"), host)?,
        ["Affinity", valid] => format!("affinity for {}", Valid::parse(valid, host)?.plural(Place::BATTLEFIELD)?),
        [name, argument] => format!("{} {}", known(name, host)?, cost(argument)?),
        [words] => spaced(words, host)?,
        ref fields => return Err(Blocker::unknown("keyword", fields[0])),
    })
}

/// A keyword with no colon, whose argument follows a space.
fn spaced(words: &str, host: &Host) -> Attempt<String> {
    let lower = words.to_lowercase();
    if lower == "protection from everything" {
        return Ok("protection from objects".into());
    }
    if lower.starts_with("protection from ") {
        return Ok(format!("protection from {}", &words["protection from ".len()..]));
    }
    if lower == "totem armor" {
        return Ok("umbra armor".into());
    }
    if lower.starts_with("enchant ") {
        // `Curse` only steers Forge's computer player.
        let what = words["enchant ".len()..].trim_end_matches(" Curse").split(' ');
        let word = |word: &str| if host.library.has_subtype(word) { word.into() } else { word.to_lowercase() };
        return Ok(format!("enchant {}", what.map(word).collect::<Vec<_>>().join(" ")));
    }
    let mut splits = words.match_indices(' ').map(|(at, _)| words.split_at(at));
    match splits.find(|(name, _)| host.library.has_keyword(&name.to_lowercase())) {
        Some((name, argument)) if !host.library.has_keyword(&lower) => {
            Ok(format!("{} {}", name.to_lowercase(), Cost::parse(argument, host)?.words()))
        }
        _ => known(words, host),
    }
}

fn known(name: &str, host: &Host) -> Attempt<String> {
    let lower = name.to_lowercase();
    if host.library.has_keyword(&lower) {
        Ok(lower)
    } else {
        Err(Blocker::misspelt("keyword", name, host.library.keywords()))
    }
}

/// `+1/+1` for `P1P1`, `charge` for `CHARGE`.
pub fn counter_kind(name: &str) -> String {
    let sign = |letter: u8| if letter == b'P' { '+' } else { '-' };
    match *name.to_uppercase().as_bytes() {
        [a @ (b'P' | b'M'), power @ b'0'..=b'9', b @ (b'P' | b'M'), toughness @ b'0'..=b'9'] => {
            format!("{}{}/{}{}", sign(a), char::from(power), sign(b), char::from(toughness))
        }
        _ => name.to_lowercase(),
    }
}
