//! Forge's `cards.txt` (2008 to 2010): records whose first lines are told by position.

use super::{Input, SourceFormat, tidy_lines};
use crate::header::{is_size, is_type_line};
use crate::mana::Mana;
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

pub fn recognizes(text: &str) -> bool {
    let lines = tidy_lines(text);
    (0..lines.len().min(200)).any(|start| starts_record(&lines[start..]))
}

pub fn read(text: &str) -> Input {
    let lines = tidy_lines(text);
    let mut input = Input::new(SourceFormat::CardsTxt, Vec::new());
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        if line.is_empty() {
            next += 1;
        } else if is_end(&lines[next..]) {
            next += 1;
            // Forge stopped here, but a card that someone added at the end of the file is still theirs.
            if (next..lines.len()).any(|start| starts_record(&lines[start..])) {
                input
                    .remarks
                    .push(format!("The cards after `End` on line {next}, which Forge ignored, were read too."));
            } else {
                break;
            }
        } else {
            let length = record_length(&lines[next..]);
            input.entries.push(read_record(&lines[next..next + length], Origin::line(next + 1)));
            next += length;
        }
    }
    input
}

fn is_end(lines: &[String]) -> bool {
    lines[0].eq_ignore_ascii_case("End") && !starts_record(lines)
}

fn starts_record(lines: &[String]) -> bool {
    matches!(lines, [name, cost, types, ..]
        if !name.is_empty() && !cost.is_empty() && Mana::from_forge(cost).is_ok() && is_type_line(types))
}

/// A record ends at a blank line, other than an empty text line, or where the next one plainly starts.
fn record_length(lines: &[String]) -> usize {
    const TEXT_LINE: usize = 3;
    let ends_at = |index: usize| {
        let rest = &lines[index..];
        rest[0].is_empty() && index != TEXT_LINE || starts_record(rest) || is_end(rest)
    };
    (1..lines.len()).find(|&index| ends_at(index)).unwrap_or(lines.len())
}

fn read_record(lines: &[String], origin: Origin) -> Entry {
    let broken =
        |cause: String| Unreadable { origin: origin.clone(), name: lines[0].clone(), cause, source: lines.join("\n") };
    let [name, cost, types, text, rest @ ..] = lines else {
        return Err(broken("the record stops before its fourth line: name, cost, types, text".into()));
    };
    if let Err(cause) = Mana::from_forge(cost) {
        return Err(broken(format!("its second line should be a cost or `no cost`: {cause}")));
    }
    if !is_type_line(types) {
        return Err(broken(format!("its third line should be a type line, but is `{types}`")));
    }
    let (size, rest) = match rest {
        _ if !types.split_whitespace().any(|word| word.eq_ignore_ascii_case("Creature")) => (None, rest),
        [size, rest @ ..] if is_size(size) => (Some(size.clone()), rest),
        _ if is_size(text) => return Err(broken("its text line is missing; write `no text` before the size".into())),
        _ => return Err(broken("a creature's fifth line should be its size, such as `2/2`".into())),
    };
    let text = if text.eq_ignore_ascii_case("no text") { String::new() } else { text.clone() };
    let rules = Rules::Legacy { text, lines: rest.to_vec() };
    let face = Face { name: name.clone(), cost: cost.clone(), types: types.clone(), size, rules, ..Face::default() };
    Ok(Record::single(origin, face))
}
