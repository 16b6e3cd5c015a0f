//! Signs that a record lacks part of its card. Forge wrote many abilities in Java, and left them out of the record.

use std::collections::HashMap;
use std::sync::LazyLock;

use cardwright_files::name_key;
use cardwright_ir::{BASIC_LAND_TYPES, Types};

use crate::blocker::Blocker;
use crate::header::Header;
use crate::legacy::is_metadata;
use crate::overlap::without_reminders;
use crate::record::Rules;

/// For each card that is known to have lacked an ability, the most that a lacking record of it held.
static KNOWN: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
    let rows = include_str!("gaps.txt").lines().filter_map(|line| line.split_once(' '));
    rows.filter_map(|(held, name)| Some((name_key(name), held.parse().ok()?))).collect()
});

/// Whether the record is of a card that is known to have lacked an ability, and holds no more than it did then.
pub fn known(name: &str, rules: &Rules) -> Option<Blocker> {
    let lacking = *KNOWN.get(&name_key(name))?;
    (held(rules)? <= lacking).then(|| lacks("Forge kept one of its abilities in Java"))
}

/// How many sentences and rules lines a record holds.
fn held(rules: &Rules) -> Option<usize> {
    let sentences = |text: &str| without_reminders(text).split('.').filter(|part| part.contains(' ')).count();
    let is_rules = |line: &str| !is_metadata(line) && !line.contains("Count$");
    match rules {
        Rules::Printed(_) => None,
        Rules::Legacy { text, lines } => Some(sentences(text) + lines.iter().filter(|line| is_rules(line)).count()),
        Rules::Forge(lines) if lines.iter().any(|line| line.starts_with("Oracle:")) => None,
        Rules::Forge(lines) => Some(
            lines
                .iter()
                .map(|line| match line.split_once(':') {
                    Some(("Text", "no text")) => 0,
                    Some(("Text", text)) => sentences(text),
                    Some(("K" | "A" | "T" | "S", _)) | Some(("SVar", _)) if is_rules(line) => 1,
                    _ => 0,
                })
                .sum(),
        ),
    }
}

/// A sign, in a finished script, that no real card is like it.
pub fn seen(header: &Header, script: &str) -> Option<Blocker> {
    let is = |types: Types| header.types.intersects(types);
    let has_subtype = |wanted: &str| header.subtypes.iter().any(|subtype| subtype == wanted);
    let rules = script.lines().skip(header.lines().len()).collect::<Vec<_>>().join("\n").to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| rules.contains(word));
    // What only brings a card into play, or taxes it there.
    let is_incidental = |line: &str| {
        ["this enters tapped", "beginning of your upkeep", "sacrifice this unless"]
            .iter()
            .any(|words| line.contains(words))
    };
    let does_something = rules.lines().any(|line| {
        ["resolve:", "effect:", "instead:"].iter().any(|label| line.contains(label)) && !is_incidental(line)
    });
    let is_only_put = |line: &str| {
        let kind = line.strip_prefix("resolve: put a ").and_then(|rest| rest.strip_suffix(" counter on this"));
        kind.is_some_and(|kind| {
            !kind.contains('/') && !matches!(kind, "time" | "fade") && rules.matches(" counter").count() == 1
        })
    };
    let signs = [
        (rules.lines().any(is_only_put), "nothing uses its counters"),
        (
            is(Types::INSTANT | Types::SORCERY) && !rules.lines().any(|line| line == "spell"),
            "it is a spell that does nothing",
        ),
        (is(Types::PLANESWALKER) && !does_something, "it is a planeswalker with no abilities"),
        (
            !is(Types::CREATURE | Types::INSTANT | Types::SORCERY)
                && !does_something
                && !says(&["totem armor", "umbra armor", "exalted", "crew"])
                && !BASIC_LAND_TYPES.iter().any(|(subtype, _)| has_subtype(subtype)),
            "it is a permanent that does nothing",
        ),
        (has_subtype("Equipment") && !says(&["equip ", "attach"]), "it is Equipment with no equip cost"),
        (
            header.size.as_ref().is_some_and(|size| size.ends_with("/0"))
                && !says(&["counter", "get", "copy", "modular", "graft", "sunburst", "devour", "amplify", "base"]),
            "it is a creature that dies at once",
        ),
        (
            header.cost_line().contains('X')
                && !rules.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "x")
                && !says(&["sunburst"]),
            "nothing uses the X in its cost",
        ),
        (says(&["level up"]) && !says(&["level counter"]), "it can level up but has no levels"),
        (says(&["kicker"]) && !says(&["kicked"]), "nothing uses its kicker"),
    ];
    signs.into_iter().find(|(shows, _)| *shows).map(|(_, sign)| lacks(sign))
}

/// Takes the `(NOTE: …)` remarks out of a text. Each is a doubt: most name an ability that Forge left out.
pub fn split_remarks(text: &str) -> (String, Vec<Blocker>) {
    let (mut rest, mut remarks) = (text.to_owned(), Vec::new());
    while let Some(start) = rest.find("(NOTE").or_else(|| rest.find("(Note")) {
        let mut depth = 0;
        let closes = |(_, character): &(usize, char)| {
            depth += i32::from(*character == '(') - i32::from(*character == ')');
            depth == 0
        };
        let end = rest[start..].char_indices().find(closes).map_or(rest.len(), |(offset, _)| start + offset + 1);
        remarks.push(Blocker::new("a remark says that the record is not the whole card").detail(&rest[start..end]));
        rest.replace_range(start..end, "");
    }
    (rest, remarks)
}

const LACKS: &str = "the record lacks part of the card";

pub fn is_gap(blocker: &Blocker) -> bool {
    blocker.cause == LACKS
}

fn lacks(sign: &str) -> Blocker {
    Blocker::new(LACKS).detail(sign)
}
