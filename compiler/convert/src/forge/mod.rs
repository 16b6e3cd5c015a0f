//! Forge's per-card scripts: the `K:`, `A:`, `T:`, `S:`, `R:` and `SVar:` lines of a face.

mod abilities;
mod animate;
mod chain;
mod continuous;
mod description;
mod effects;
mod keys;
mod keywords;
mod params;
mod rules;
mod tokens;
mod trigger;
mod zones;

use crate::blocker::{Attempt, Blocker};
use crate::legacy;
use crate::library::Library;
use crate::mana::Mana;
use crate::passage::Line;
use crate::record::{Face, Rules};
use crate::script::{Cost, Host, Script, variable};

use params::Params;

/// Keys that say nothing of the rules.
const METADATA: [&str; 9] =
    ["MeldPair", "SetInfo", "AI", "DeckHas", "DeckHints", "DeckNeeds", "Rarity", "Picture", "Draft"];

/// A face's script, line by line.
#[derive(Default)]
pub struct Translation {
    pub lines: Vec<Line>,
    /// `Text:`, which is for what the other lines don't describe.
    pub text: String,
}

pub fn translate(face: &Face, source: &[String], library: &Library) -> Translation {
    let keywords_and_variables: Vec<&str> = source.iter().map(|line| line.strip_prefix("K:").unwrap_or(line)).collect();
    let host = &Host::new(&face.name, &face.types, &keywords_and_variables, library);
    let mana = &Mana::from_forge(&face.cost).ok().flatten().unwrap_or_default();
    let mut script = Translation::default();
    let mut rest: Vec<&str> = source.iter().map(String::as_str).collect();
    while !rest.is_empty() {
        let line = rest.remove(0);
        let (key, value) = line.split_once(':').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
        match key {
            _ if METADATA.iter().any(|known| known.eq_ignore_ascii_case(key)) => {}
            "Text" | "text" if value.eq_ignore_ascii_case("no text") => {}
            "Text" | "text" => script.text = format!("{}\\n{value}", script.text),
            // It is read by itself, as a second account of the whole card.
            "Oracle" => {}
            "Variant" if value.contains(":FlavorName:") => {}
            "K" if let Some(keyword) = keywords::translate(value, host) => {
                script.lines.push(Line { source: with_variables(&[line], host), ..keyword })
            }
            "K" if value.to_lowercase().starts_with("enchant")
                && source.iter().any(|line| is_aura_spell(line, host)) => {}
            "K" if let Some(fields) = value.strip_prefix("Chapter:") => {
                script.lines.push(Line::scripted(&with_variables(&[line], host), abilities::chapters(fields, host)))
            }
            "K" => script
                .lines
                .extend(legacy::translate(value, host).map(|keyword| Line { source: line.into(), ..keyword })),
            "A" if is_aura_spell(line, host) => script.lines.extend(aura(line, source, mana, host)),
            "A" | "T" | "S" | "R" if !is_part_of_evoke(line, source) => {
                let companions: Vec<&str> = take_companions(line, &mut rest);
                script.lines.push(ability(&[&[line], &companions[..]].concat(), mana, host));
            }
            "T" => {}
            _ if let Some((name, value)) = variable(line) => {
                script.lines.extend(special_variable(line, name, value, host))
            }
            _ => script.lines.push(Line::blocked(
                line,
                Blocker::misspelt("line", key, ["Text", "SVar", "Oracle", "Types", "ManaCost", "Loyalty"]),
            )),
        }
    }
    script
}

/// A keyword of the face's script of which its `Oracle:` line says nothing.
pub fn keyword_not_printed(face: &Face, library: &Library) -> Option<String> {
    let Rules::Forge(lines) = &face.rules else { return None };
    let text = lines.iter().find_map(|line| line.strip_prefix("Oracle:"))?.to_lowercase();
    let names = lines.iter().filter_map(|line| line.strip_prefix("K:")?.split(':').next());
    // A kind of keyword is printed as one of its members: `swampwalk`, `plainscycling`.
    let is_printed = |name: &str| text.contains(name.trim_start_matches("land").trim_start_matches("type"));
    names.map(str::to_lowercase).find(|name| library.has_keyword(name) && !is_printed(name))
}

fn params(line: &str) -> Params<'_> {
    Params::parse(line.split_once(':').map_or("", |(_, value)| value))
}

fn is_aura_spell(line: &str, host: &Host) -> bool {
    line.starts_with("A:") && !host.is_spell && matches!(params(line), Params { kind: "SP", name: "Attach", .. })
}

/// Scripts spell out the sacrifice that the keyword already has.
fn is_part_of_evoke(line: &str, source: &[String]) -> bool {
    let is_sacrifice = |name: &str| {
        source
            .iter()
            .filter_map(|line| variable(line))
            .any(|(known, value)| known == name && Params::parse(value).name == "Sacrifice")
    };
    let trigger = params(line);
    trigger.peek("ValidCard") == Some("Card.Self+evoked")
        && trigger.peek("Execute").is_some_and(is_sacrifice)
        && source.iter().any(|line| line.contains("Evoke:"))
}

/// Takes the later lines that belong to one printed ability with `first`, and so share its description.
fn take_companions<'a>(first: &str, rest: &mut Vec<&'a str>) -> Vec<&'a str> {
    let text = |line| ["TriggerDescription", "Description"].into_iter().find_map(|key| params(line).peek(key));
    let mut described = text(first);
    let mut open = true;
    let belongs = |line: &mut &'a str| match (params(first).kind, line.get(..2) == first.get(..2)) {
        ("SP", true) => params(line).kind == "SP",
        ("Mode", true) if open => {
            open = described.is_none() || text(line).is_none() || text(line) == described;
            described = described.or(text(line));
            open
        }
        _ => false,
    };
    rest.extract_if(.., belongs).collect()
}

fn ability(source: &[&str], mana: &Mana, host: &Host) -> Line {
    let whole = with_variables(source, host);
    let strange = whole.lines().find_map(|line| {
        let params = variable(line).map_or_else(|| params(line), |(_, value)| Params::parse(value));
        let key = params.strange_key().filter(|_| matches!(params.kind, "SP" | "AB" | "DB" | "Mode" | "Event"))?;
        Some(Blocker::unknown(&format!("`{}` key", params.name), key))
    });
    let script = script_of(source, mana, host).and_then(|script| strange.clone().map_or(Ok(script), Err));
    let mut line = Line { description: description_of(source, host), ..Line::scripted(&whole, script.clone()) };
    if let Err(blocker) = script {
        host.skips_unread_keys.set(true);
        line.known_part = script_of(source, mana, host).ok().map(|script| script.to_string());
        host.skips_unread_keys.set(false);
        // The keys of an unknown effect are what its description describes. Nothing vouches for any other.
        let is_of_unknown_effect = ["effect", "trigger", "static ability", "replacement"]
            .iter()
            .any(|kind| blocker.cause.starts_with(&format!("unknown {kind} ")));
        line.description.take_if(|_| strange.is_some() && line.known_part.is_none() && !is_of_unknown_effect);
    }
    line
}

fn script_of(source: &[&str], mana: &Mana, host: &Host) -> Attempt<Script> {
    let lines: Vec<Params> = source.iter().map(|line| params(line)).collect();
    let each =
        |translate: fn(&Params, &Host) -> Attempt<Script>| lines.iter().map(|params| translate(params, host)).collect();
    match (&source[0][..1], lines[0].kind) {
        ("A", "SP") if host.is_spell => abilities::spell(&lines, mana, host),
        ("A", "AB") => each(abilities::activated),
        ("T", "Mode") => {
            lines.iter().map(|params| trigger::translate(params, host)).collect::<Attempt<_>>().map(trigger::join_alike)
        }
        ("S", "Mode") => each(continuous::translate),
        ("R", "Event") => each(rules::replacement),
        (_, kind) => Err(Blocker::unknown("kind of ability for this card", kind)),
    }
}

fn description_of(source: &[&str], host: &Host) -> Option<String> {
    let lines: Vec<Params> = source.iter().map(|line| params(line)).collect();
    let text = match (&source[0][..1], lines[0].kind) {
        ("A", "SP") if host.is_spell => description::of_spell(&lines, host),
        ("A", "AB") => description::of_activated(&lines[0], host),
        ("T" | "S", "Mode") | ("R", "Event") => description::of_trigger_or_static(&lines, host),
        _ => None,
    };
    text.map(|text| text.replace("NICKNAME", "CARDNAME"))
}

/// The lines, and the `SVar`s that they lead to, so that a `Todo:` loses nothing.
fn with_variables(lines: &[&str], host: &Host) -> String {
    let mut source = lines.join("\n");
    let mut unused: Vec<_> = host.variables.iter().collect();
    let mentions = |source: &str, name: &str| {
        source.split(|character: char| !character.is_alphanumeric() && character != '_').any(|word| word == name)
    };
    while let Some(position) = unused.iter().position(|(name, _)| mentions(&source, name)) {
        let (name, value) = unused.remove(position);
        source = format!("{source}\nSVar:{name}:{value}");
    }
    source
}

fn aura(line: &str, source: &[String], mana: &Mana, host: &Host) -> Vec<Line> {
    let attach = params(line);
    let printed =
        source.iter().filter_map(|line| line.strip_prefix("K:")).find(|keyword| keyword.starts_with("Enchant "));
    let description = printed.map(|keyword| keyword.trim_end_matches(" Curse").to_owned());
    let enchant = Line { description, ..Line::scripted(line, abilities::aura(&attach, mana, host)) };
    // In 2011 this hint for the computer player also changed control.
    let controls =
        attach.peek("AILogic") == Some("GainControl") && !source.iter().any(|line| line.contains("GainControl$"));
    let control =
        controls.then(|| Line::scripted(line, Ok(format!("Static Ability\nEffect: you control {}", host.attached))));
    [enchant].into_iter().chain(control).collect()
}

/// The few variables that are abilities by their name alone.
fn special_variable(line: &str, name: &str, value: &str, host: &Host) -> Option<Line> {
    match name {
        "Buyback" | "Evoke" => legacy::translate(line, host),
        "AltCost" => {
            let (cost, description) =
                value.split_once('$').map_or((value, None), |(cost, text)| (cost, Some(text.to_owned())));
            Some(Line {
                description,
                ..Line::scripted(
                    line,
                    Cost::parse(cost, host).map(|cost| format!("Alternative Cost: {}", cost.words())),
                )
            })
        }
        "TrigNotTribute" => Some(keywords::without_tribute(line, host)),
        "FullCost" | "ETBReplacement" => Some(Line::blocked(line, Blocker::unknown("SVar", name))),
        _ => None,
    }
}
