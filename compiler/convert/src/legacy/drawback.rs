//! The one further effect that a script can have: `Drawback$YouGainLife/2`.

use cardwright_dsl::vocabulary::Verb;

use super::ability::{Action, Aim};
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{Amount, Discard, Host, Place, Valid};

const VERBS: [&str; 9] =
    ["GainLife", "LoseLife", "DrawCards", "DrawCard", "Draw", "Damage", "Discard", "HandToLibrary", "UntapUpTo"];
const PLAYERS: [&str; 7] = ["You", "Opp", "Tgt", "TgtCtrlr", "TgtOwner", "TgtCard", "Self"];

/// `main` is the step that it follows. October 2009 has no `Drawback$`, and means the player who drew.
pub fn parse(field: &str, main: &(Aim, Action), host: &Host) -> Attempt<(Aim, Action)> {
    let arguments: Vec<&str> = field.trim_start_matches("Drawback$").split('/').collect();
    let head = arguments[0].replace("NumToLibrary", "HandToLibrary").replace("NumOppDraw", "OppDraw");
    match (head.as_str(), head.strip_prefix("UntapAllTypeYouCtrl.")) {
        ("TapTgt", _) => return Ok((Aim::Targeted, Action::Verb(Verb::Tap))),
        ("UntapTgt", _) => return Ok((Aim::Targeted, Action::Verb(Verb::Untap))),
        (_, Some(kind)) => {
            return Ok((Aim::All(Valid::parse(kind, host)?.and("YouCtrl", host)?), Action::Verb(Verb::Untap)));
        }
        _ => {}
    }
    let unknown = || {
        let glued: Vec<String> = VERBS
            .iter()
            .flat_map(|verb| PLAYERS.map(|player| [format!("{player}{verb}"), format!("{verb}{player}")]))
            .flatten()
            .collect();
        Blocker::misspelt("drawback", &head, glued.iter().map(String::as_str))
    };
    let split = |verb: &'static str| Some((verb, head.strip_prefix(verb).or_else(|| head.strip_suffix(verb))?));
    let (verb, player) = VERBS.into_iter().find_map(split).ok_or_else(unknown)?;
    let aim = match (player, &main.0) {
        ("", Aim::Target(_)) | ("Tgt" | "TgtCtrlr", _) => Aim::TargetedPlayer,
        ("" | "You", _) => Aim::you(),
        ("Opp", _) => Aim::opponent(),
        ("TgtOwner", _) => Aim::TargetsOwner,
        ("TgtCard", _) => Aim::Targeted,
        ("Self", _) => Aim::this(),
        _ => return Err(unknown()),
    };
    let amount = match arguments.get(1).copied().ok_or_else(unknown)? {
        "X" => main.1.amount(),
        text if let Some(operation) = text.strip_prefix("X.") => main.1.amount().operate(operation, host)?,
        text => Amount::parse(text, host)?,
    };
    let action = match (verb, arguments[2..].join(".").as_str()) {
        ("GainLife", "") => Action::GainLife(amount),
        ("LoseLife", "") => Action::LoseLife(amount),
        ("Draw" | "DrawCard" | "DrawCards", "") => Action::Draw(amount),
        ("Damage", "") => Action::Damage(amount),
        ("Discard", "") => Action::Discard(Discard::Chosen(amount)),
        ("Discard", "AtRandom") => Action::Discard(Discard::AtRandom(amount)),
        ("Discard", extra) if let Some(kind) = extra.strip_prefix("UnlessDiscardType.") => {
            Action::Discard(Discard::Unless(amount, Valid::parse(kind, host)?))
        }
        ("HandToLibrary", place) if player != "Opp" => {
            let put = format!(
                "put {} from your hand",
                Valid::parse("Card", host)?.counted(&amount.quantity()?, Place::Cards)?
            );
            let (top, bottom) =
                (format!("{put} on top of your library"), format!("{put} on the bottom of your library"));
            let either = format!("{top} or {bottom}");
            Action::Step(
                look_up("place in a library", place, &[("Top", top), ("Bottom", bottom), ("TopOrBottom", either)])?
                    .into(),
            )
        }
        ("UntapUpTo", kind) => Action::Step(
            format!("untap up to {} {}", amount.term()?, Valid::parse(kind, host)?.plural(Place::BATTLEFIELD)?).into(),
        ),
        (_, extra) => return Err(Blocker::misspelt("field of a drawback", extra, ["AtRandom"])),
    };
    Ok((aim, action))
}

/// An extra of `spCounter`: `CC-LoseLife(3)`.
pub fn after_countering(extra: &str, host: &Host) -> Attempt<(Aim, Action)> {
    let (who, action) = extra.split_once('-').ok_or_else(|| Blocker::unknown("extra of a counterspell", extra))?;
    let player = look_up("player", who, &[("My", "You"), ("Opp", "Opp"), ("CC", "TgtCtrlr")])?;
    let field = format!("{player}{}", action.trim_end_matches(')').replace('(', "/"));
    parse(&field, &(Aim::you(), Action::Counter(None)), host)
}
