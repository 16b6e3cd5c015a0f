//! Rewrites the positional forms of Forge's version-2 format, whose values follow the phrase, into plain wording.

use cardwright_grammar::token::Goal;

use crate::print::capitalized;
use crate::vocabulary;

const COLORS: [(&str, &str); 6] =
    [("W", "white"), ("U", "blue"), ("B", "black"), ("R", "red"), ("G", "green"), ("C", "colorless")];

/// The plain wording of a line, if it is in a positional form.
pub(super) fn rewrite(goal: Goal, text: &str) -> Option<String> {
    match goal {
        Goal::Condition if text.starts_with("comes into play") => {
            Some(text.replacen("comes into play", "this enters", 1))
        }
        Goal::Statement => statement(text),
        _ => None,
    }
}

fn statement(text: &str) -> Option<String> {
    let dashed = || [" – ", " — ", " - "].into_iter().find_map(|dash| text.split_once(dash));
    let (template, values) = if text.bytes().all(|byte| byte.is_ascii() && byte != b',' && byte != b'-') {
        None
    } else {
        dashed().or_else(|| text.split_once(','))
    }?;
    let mut values: Vec<&str> = values.split(',').map(|value| value.trim().trim_end_matches(" paid")).collect();
    if values.iter().any(|value| value.is_empty() || value.split(' ').count() > 2) {
        return None;
    }
    let subject = match values[0] {
        "controller" => "you",
        "opponent" => "each opponent",
        "target" | "target player" => "target",
        _ => "",
    };
    if !subject.is_empty() {
        values.remove(0);
    }
    let phrase = match (template.trim().strip_prefix("damage "), &values[..]) {
        (Some(victim), [amount]) => format!("this deals {amount} damage to {victim}"),
        _ if template.trim() == "create token" => token(&values)?,
        _ => fill(template.trim(), &values)?,
    };
    Some(match (subject, phrase.split_once(' ')) {
        ("", _) => phrase,
        ("you", Some((verb, rest))) => format!("you {} {rest}", verb.strip_suffix('s').unwrap_or(verb)),
        (_, Some((verb, rest))) if !verb.ends_with('s') => {
            format!("{subject} {} {rest}", vocabulary::third_person(verb))
        }
        _ => format!("{subject} {phrase}"),
    })
}

/// `1, 1, soldier, W`
fn token(values: &[&str]) -> Option<String> {
    let [power, toughness, subtypes, colors, keywords @ ..] = values else { return None };
    let color = |letter: char| COLORS.iter().find(|(known, _)| known.starts_with(letter)).map(|(_, color)| *color);
    let colors: Vec<&str> = colors.chars().filter(|letter| *letter != ' ').map(color).collect::<Option<_>>()?;
    let subtypes: Vec<String> = subtypes.split(' ').map(capitalized).collect();
    let with = if keywords.is_empty() { String::new() } else { format!(" with {}", keywords.join(" and ")) };
    Some(format!("create a {power}/{toughness} {} {} creature token{with}", colors.join(" and "), subtypes.join(" ")))
}

/// Puts each value in the place of an `X`, in order. Every value must have a place.
fn fill(template: &str, values: &[&str]) -> Option<String> {
    let mut values = values.iter();
    let mut words: Vec<String> = Vec::new();
    for word in template.replace("(subtype X)", "(subtype)").replace("keyword X", "X").split(' ') {
        match word {
            "X" => words.push((*values.next()?).to_owned()),
            "X/X" => {
                let signed =
                    |value: &&str| if value.starts_with(['+', '-']) { (*value).into() } else { format!("+{value}") };
                words.push(format!("{}/{}", values.next().map(signed)?, values.next().map(signed)?));
            }
            "(subtype)" => words.insert(words.len().checked_sub(1)?, capitalized(values.next()?)),
            _ => words.push(word.to_owned()),
        }
    }
    if words.first().is_some_and(|first| first == "your") {
        let noun = words.iter().position(|word| word.ends_with('s') && word.starts_with(char::is_lowercase))?;
        words.insert(noun + 1, "you control".to_owned());
        words.remove(0);
    }
    values.next().is_none().then(|| words.join(" "))
}
