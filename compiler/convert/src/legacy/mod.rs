//! The keyword and script lines of `cards.txt`, which also survive as the `K:` lines of per-card scripts.

mod ability;
mod continuous;
mod drawback;
mod families;
mod whenever;

use cardwright_ir::Colors;

use crate::blocker::{Attempt, Blocker};
use crate::passage::Line;
use crate::script::{Grant, Host, Script, keyword, variable};

use ability::Ability;
use continuous::Continuous;
use whenever::Whenever;

/// What a line means.
enum Meaning {
    /// A hint for Forge's computer player, a picture, or a value that other lines use.
    NoRules,
    /// A keyword, or a sentence that Forge knew by heart.
    Printed(Grant),
    /// A color that the cost does not give.
    Color(Colors),
    /// English, with its printed meaning.
    Sentence(String),
    /// A step that follows the spell's own.
    Rider(String),
    Abilities(Vec<Ability>),
    Whenever(Box<Whenever>),
    Continuous(Continuous),
}

/// `SVar`s that are neither rules nor values.
const METADATA: [&str; 16] = [
    "Picture",
    "Rarity",
    "PicCount",
    "RemAIDeck",
    "RemRandomDeck",
    "PlayMain1",
    "BuffedBy",
    "AntiBuffedBy",
    "NeedsToPlay",
    "SacMe",
    "EquipMe",
    "EnchantMe",
    "DeckWants",
    "DeckNeeds",
    "DeckHints",
    "AIPreference",
];

/// Whether a line has no bearing on the rules.
pub fn is_metadata(line: &str) -> bool {
    // Five records of 2010 misspell the prefix.
    let line = line.replacen("SVars:", "SVar:", 1);
    variable(&line).is_some_and(|(name, _)| METADATA.contains(&name))
}

/// Translates one line. `None` if it has no rules of its own.
pub fn translate(source: &str, host: &Host) -> Option<Line> {
    let text = source.replace(host.name, "CARDNAME").replace("named CARDNAME", &format!("named {}", host.name));
    // A count of namesakes needs the name itself.
    let text = if source.contains("Count$") { source } else { &text };
    let (meaning, description) = match parse(text, host) {
        Ok((meaning, description)) => (Ok(meaning), description),
        Err(blocker) => (Err(blocker), last_field_if_prose(text)),
    };
    let line = |script: Attempt<Script>| Line { description: description.clone(), ..Line::scripted(source, script) };
    Some(match meaning {
        Err(blocker) => line(Err(blocker)),
        Ok(Meaning::NoRules) => return None,
        Ok(Meaning::Sentence(words)) => Line::sentence(source, words),
        Ok(Meaning::Color(color)) => {
            line(Ok(color.words().map(|word| format!("Color: {word}")).collect::<String>().into()))
        }
        Ok(Meaning::Printed(grant)) => line(grant.printed().map(Script::from)),
        Ok(Meaning::Rider(step)) => Line { is_rider: true, ..line(Ok(format!("Spell\nResolve: {step}").into())) },
        Ok(Meaning::Abilities(abilities)) => line(abilities.iter().map(|ability| ability.lower(host)).collect()),
        Ok(Meaning::Whenever(trigger)) => line(trigger.lower(host)),
        Ok(Meaning::Continuous(effect)) => line(effect.lower(host)),
    })
}

/// A line's meaning, and the display text that it carries.
fn parse(line: &str, host: &Host) -> Attempt<(Meaning, Option<String>)> {
    let fields: Vec<&str> = line.split(':').map(str::trim).collect();
    if let Some(effect) = Continuous::parse(&fields, host) {
        return effect.map(|(effect, description)| (Meaning::Continuous(effect), description));
    }
    if let Some(family) = families::parse(&fields, host) {
        return family.map(|(abilities, description)| (Meaning::Abilities(abilities), description));
    }
    let meaning = match fields[..] {
        ["WheneverKeyword", ..] => {
            let (trigger, description) = Whenever::parse(line, host)?;
            return Ok((Meaning::Whenever(Box::new(trigger)), Some(description)));
        }
        // A filter and a price, which the last field words.
        ["Creatures can't attack unless their controller pays", _, _, words] => Meaning::Sentence(words.into()),
        // A replacement, which Forge words as a trigger.
        [sentence]
            if let Some(rest) =
                sentence.strip_prefix("When CARDNAME is put ").filter(|it| it.ends_with(" instead.")) =>
        {
            Meaning::Sentence(format!("If CARDNAME would be put {rest}"))
        }
        _ if is_metadata(line) => Meaning::NoRules,
        ["Landfall"] | ["maxLevel", _] => Meaning::NoRules,
        // These stood for rules of Forge's own; a spell can't use them.
        ["Shroud" | "Indestructible"] if host.is_spell => Meaning::NoRules,
        ["SVar", name @ ("Buyback" | "Evoke"), price] => {
            Meaning::Printed(Grant::Keyword(keyword(&format!("{name}:{price}"), host)?))
        }
        ["SVar", _, value, ..] if value.starts_with("Count$") => Meaning::NoRules,
        ["SVar", name, ..] => {
            return Err(Blocker::misspelt("SVar", name, METADATA.into_iter().chain(["Buyback", "Evoke"])));
        }
        [sentence]
            if let Some(color) = sentence
                .strip_prefix("CARDNAME is ")
                .and_then(|rest| Colors::from_word(rest.trim_end_matches('.'))) =>
        {
            Meaning::Color(color)
        }
        ["Draw a card." | "Cantrip"] if host.is_spell => Meaning::Rider("draw a card".into()),
        [action] if host.is_spell && (action == "Proliferate" || action.starts_with("Scry ")) => {
            Meaning::Rider(action.to_lowercase())
        }
        _ if let Some(ability) = families::mana_line(line, host) => Meaning::Abilities(vec![ability]),
        _ => match Grant::known(line, host) {
            Ok(grant) => Meaning::Printed(grant),
            Err(blocker) => Meaning::Sentence(sentence(line, blocker)?),
        },
    };
    Ok((meaning, None))
}

/// The line as English, unless it is plainly a keyword or a script that went wrong.
fn sentence(line: &str, as_keyword: Blocker) -> Attempt<String> {
    let head = line.split([':', ' ']).next().unwrap_or_default();
    let is_script =
        head.chars().skip(1).any(char::is_uppercase) && head.chars().any(char::is_lowercase) && !head.contains('\'');
    if as_keyword.is_misspelling() {
        Err(as_keyword)
    } else if is_script {
        Err(Blocker::misspelt(
            "script family",
            head,
            families::NAMES.into_iter().chain(continuous::NAMES).chain(["WheneverKeyword"]),
        ))
    } else {
        Ok(line.into())
    }
}

/// The display text of a line that could not be parsed: its last field, if that is a sentence.
fn last_field_if_prose(line: &str) -> Option<String> {
    let fields = line.match_indices(':').map(|(at, _)| &line[at + 1..]);
    // A filter or a list of keywords is no sentence, however many words it has.
    let mut fields = fields.filter(|rest| !rest.split(':').next().is_some_and(|field| field.contains("HIDDEN")));
    let whole_abilities = ["WheneverKeyword", "StaticEffect", "stPump", "stAnimate", "stPrevent", "etbCounter"];
    let prose = fields.find(|rest| {
        rest.split(':').next().is_some_and(|field| {
            field.split(' ').count() > 4 && !field.contains(['/', '!']) || field.ends_with('.') && field.contains(' ')
        })
    })?;
    whole_abilities.iter().any(|family| line.starts_with(family)).then(|| prose.trim().to_owned())
}
