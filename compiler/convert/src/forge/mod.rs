//! Forge's per-card scripts: the `K:`, `A:`, `T:`, `S:` and `SVar:` lines of a face.

mod abilities;
mod chain;
mod continuous;
mod description;
mod effects;
mod params;
mod trigger;
mod zones;

use crate::blocker::{Attempt, Blocker};
use crate::legacy;
use crate::library::Library;
use crate::mana::Mana;
use crate::passage::Line;
use crate::record::Face;
use crate::script::{Cost, Host, variable};

use params::Params;

/// Keys that say nothing of the rules.
const METADATA: [&str; 8] = ["SetInfo", "AI", "DeckHas", "DeckHints", "DeckNeeds", "Rarity", "Picture", "Draft"];

/// A face's script, line by line.
#[derive(Default)]
pub struct Script {
    pub lines: Vec<Line>,
    /// `Text:`, which is for what the other lines don't describe.
    pub text: String,
}

pub fn translate(face: &Face, source: &[String], library: &Library) -> Script {
    let keywords_and_variables: Vec<&str> = source.iter().map(|line| line.strip_prefix("K:").unwrap_or(line)).collect();
    let host = &Host::new(&face.name, &face.types, &keywords_and_variables, library);
    let mana = &Mana::from_forge(&face.cost).ok().flatten().unwrap_or_default();
    let mut script = Script::default();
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
            "K" if value.to_lowercase().starts_with("enchant")
                && source.iter().any(|line| is_aura_spell(line, host)) => {}
            "K" => script
                .lines
                .extend(legacy::translate(value, host).map(|keyword| Line { source: line.into(), ..keyword })),
            "A" if is_aura_spell(line, host) => script.lines.extend(aura(line, source, mana, host)),
            "A" | "T" | "S" if !is_part_of_evoke(line, source) => {
                let companions: Vec<&str> = take_companions(line, &mut rest);
                script.lines.push(ability(&[&[line], &companions[..]].concat(), mana, host));
            }
            "T" => {}
            _ if let Some((name, value)) = variable(line) => {
                script.lines.extend(special_variable(line, name, value, host))
            }
            _ => script.lines.push(Line::scripted(
                line,
                Err(Blocker::misspelt("line", key, ["Text", "SVar", "Oracle", "Types", "ManaCost", "Loyalty"])),
            )),
        }
    }
    script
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
    let lines: Vec<Params> = source.iter().map(|line| params(line)).collect();
    let each = |translate: fn(&Params, &Host) -> Attempt<String>| {
        lines.iter().map(|params| translate(params, host)).collect::<Attempt<Vec<_>>>().map(|blocks| blocks.join("\n"))
    };
    let (script, description) = match (&source[0][..1], lines[0].kind) {
        ("A", "SP") if host.is_spell => (abilities::spell(&lines, mana, host), description::of_spell(&lines, host)),
        ("A", "AB") => (each(abilities::activated), description::of_activated(&lines[0], host)),
        ("T", "Mode") => (
            each(trigger::translate).map(|blocks| trigger::join_alike(&blocks)),
            description::of_trigger_or_static(&lines, host),
        ),
        ("S", "Mode") => (each(continuous::translate), description::of_trigger_or_static(&lines, host)),
        (_, kind) => (Err(Blocker::unknown("kind of ability for this card", kind)), None),
    };
    Line { description, ..Line::scripted(&with_variables(source, host), script) }
}

/// The lines, and the `SVar`s that they lead to, so that a `Todo:` loses nothing.
fn with_variables(lines: &[&str], host: &Host) -> String {
    let mut source = lines.join("\n");
    let mut unused: Vec<_> = host.variables.iter().collect();
    let mentions = |source: &str, name: &str| {
        source.split(|character: char| !character.is_alphanumeric()).any(|word| word == name)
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
        "FullCost" | "ETBReplacement" => Some(Line::scripted(line, Err(Blocker::unknown("SVar", name)))),
        _ => None,
    }
}
