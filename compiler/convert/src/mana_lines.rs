//! Making one ability of the many mana lines of a Forge record.

use cardwright_ir::BASIC_LAND_TYPES;

use crate::header::Header;
use crate::passage::Line;

/// Forge has a line for each color of a dual land, and for the mana that a basic land type gives by itself.
pub fn merge(lines: Vec<Line>, header: &Header) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::new();
    for line in lines {
        let Some((before, mana, after)) = line.translation().and_then(mana_ability) else {
            merged.push(line);
            continue;
        };
        let gives = |((subtype, _), symbol): (&(&str, _), &str)| {
            symbol == mana && header.subtypes.iter().any(|own| own == subtype)
        };
        if (before, after) == ("Activated Ability\nCost: tap", "")
            && BASIC_LAND_TYPES.iter().zip(["W", "U", "B", "R", "G"]).any(gives)
        {
            continue;
        }
        let sibling = merged.iter_mut().find_map(|earlier| {
            let (same_before, choices, same_after) = mana_ability(earlier.translation()?)?;
            let is_alike =
                (same_before, same_after) == (before, after) && !choices.contains('C') && !mana.contains('C');
            let choices = format!("{choices} or {mana}");
            is_alike.then_some((earlier, choices))
        });
        match sibling {
            Some((earlier, choices)) => {
                *earlier = Line::scripted(
                    &format!("{}\n{}", earlier.source, line.source),
                    Ok(format!("{before}{ADD}{choices}{after}")),
                );
            }
            None => merged.push(line),
        }
    }
    for script in merged.iter_mut().filter_map(|line| line.script.as_mut()?.as_mut().ok()) {
        if let Some((before, choices, after)) = mana_ability(script)
            && choices.len() == "W or U or B or R or G".len()
            && "WUBRG".chars().all(|color| choices.contains(color))
        {
            *script = format!("{before}{ADD}1 mana of any color{after}");
        }
    }
    merged
}

const ADD: &str = "\nResolve: add ";

/// An activated ability that adds fixed mana: its lines before the mana, the mana, and its lines after.
fn mana_ability(script: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = script.split_once(ADD).filter(|_| script.starts_with("Activated"))?;
    let (mana, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
    mana.split(' ').all(|word| word == "or" || word.len() == 1).then_some((before, mana, after))
}
