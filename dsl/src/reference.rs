//! Writes the language reference, in Markdown, from the vocabulary table and a library's definitions.

use cardwright_grammar::ast::{Definition, DefinitionKind, Word};

use crate::signatures::{Block, Form, NAMED_GROUPS, PLACEHOLDERS, tables};
use crate::vocabulary::{self, ALIASES, Class, Entry, Usage};
use crate::{Code, Lexicon, Part, print};

const INTRODUCTION: &str = "\
# Language reference

Every word that a script can use. `cardwright explain WORD` shows one of them, and `cardwright explain --reference`
prints this page. The [tutorial](tutorial.md) shows how they make a card.

In a form, [CAPITALS](#parts-of-a-form) stand for words of your own, `[…]` is optional, `[…]…` can be repeated and `|`
separates alternatives. A verb agrees with its subject, and a noun can be plural. What a step picks can also take
`from ZONE` and `at random`, and an amount can be `equal to NUMBER`. An example is one or more lines of a block.
";

/// Each table's class, title and opening sentence.
const CHAPTERS: [(Class, &str, &str); 13] = [
    (Class::Block, "Blocks and definitions", "A card's blocks follow its heading. A definition stands between cards."),
    (Class::Field, "Fields", "The lines of a block, a card or a definition."),
    (Class::Verb(Usage::Step), "Steps", "After `Resolve:`, `Instead:` or `Cost:`. A step with no subject is yours."),
    (Class::Verb(Usage::Continuous), "Effects", "After `Effect:`; or as a step, with a duration."),
    (
        Class::Verb(Usage::Event),
        "Events",
        "After `Trigger:`; after `Event:`, with `would`; or in an effect, with `can't`.",
    ),
    (Class::Verb(Usage::State), "Conditions", "After `If:`, `if`, `unless` or `as long as`."),
    (Class::Noun, "Nouns", "`non` can come before any type or subtype."),
    (Class::Adjective, "Adjectives", "All the adjectives before a noun hold, unless `or` joins them."),
    (Class::Pronoun, "References", "`target` means the block's only `Target:` line. `as NAME` names anything else."),
    (Class::Link, "Words after a noun", "Each belongs to the nearest noun before it that can take it."),
    (Class::Preposition, "Words after a verb", "Each takes a term."),
    (Class::Adverb, "Durations and manners", "These stand alone."),
    (Class::Keyword, "Built-in keywords", "The rules consult these directly."),
];

/// The whole reference. `definitions` are those of the standard library.
pub fn page<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> String {
    let mut page = INTRODUCTION.to_owned();
    for (class, title, opening) in CHAPTERS {
        let rows = vocabulary::entries().filter(|entry| entry.class == class);
        let cells = rows.map(|entry| vec![code(&form(entry)), help(entry), code(entry.example)]);
        page += &table(title, opening, &["Form", "Meaning", "Example"], cells.collect());
    }
    page += &parts();
    let lexicon = Lexicon::default();
    let grammar = lexicon.spellings().filter(|spelling| spelling.part == Part::Grammar && !spelling.text.contains('’'));
    page += &format!("\n## Words of the grammar\n\n{}\n", list(grammar.map(|spelling| &*spelling.text)));
    let aliases = ALIASES.iter().map(|(alias, word)| vec![code(alias), code(word)]);
    page += &table("Other spellings", "These mean the same.", &["Spelling", "Word"], aliases.collect());
    page += &library(&definitions.into_iter().collect::<Vec<_>>());
    let codes =
        Code::ALL.iter().map(|kind| vec![code(kind.as_str()), kind.severity().as_str().into(), kind.summary().into()]);
    let opening = "`cardwright explain CODE` says more, with an example.";
    page + &table("Diagnostics", opening, &["Code", "Severity", "Meaning"], codes.collect())
}

/// What the reference says of one word, in any of its forms, as plain text.
pub fn word<'a>(
    word: &str,
    lexicon: &Lexicon,
    definitions: impl IntoIterator<Item = &'a Definition>,
) -> Option<String> {
    let lower = word.to_lowercase();
    let forms = lexicon.lookup(word).chain(lexicon.lookup(&lower));
    let forms: Vec<_> = forms.map(|spelling| crate::as_written(&spelling.word)).collect();
    let is_meant = |known: &str| forms.iter().any(|form| form == known) || known.eq_ignore_ascii_case(word);
    let rows = vocabulary::entries().filter(|entry| is_meant(entry.word));
    let rows: Vec<&Entry> = rows.collect();
    let groups = groups_in(&rows.iter().map(|entry| form(entry)).collect::<String>());
    let row = |entry| format!("{}\n{}\n\n    {}\n", form(entry), help(entry), entry.example.replace('\n', "\n    "));
    let defined =
        definitions.into_iter().filter(|definition| names(definition).iter().any(|name| is_meant(name.as_str())));
    let mut parts: Vec<String> =
        defined.map(print::definition).chain(rows.into_iter().map(row)).chain(groups).collect();
    parts.dedup();
    (!parts.is_empty()).then(|| parts.join("\n"))
}

fn form(entry: &Entry) -> String {
    if entry.signature.is_empty() { entry.word.to_owned() } else { entry.signature.to_string() }
}

fn help(entry: &Entry) -> String {
    if entry.signature.is_alteration() { format!("In a replacement only. {}", entry.help) } else { entry.help.into() }
}

fn alternatives(forms: &[Form], between: &str) -> String {
    forms.iter().map(Form::to_string).collect::<Vec<_>>().join(between)
}

/// What the named groups of some forms stand for, and the groups in those.
fn groups_in(forms: &str) -> Vec<String> {
    let mut groups: Vec<String> = Vec::new();
    for (name, own) in NAMED_GROUPS {
        if forms.contains(name) || groups.iter().any(|group| group.contains(name)) {
            groups.push(format!("{name} is\n\n    {}\n", alternatives(own, "\n    ")));
        }
    }
    groups
}

/// The tables that explain the capitals of a form, and what a form leaves unsaid.
fn parts() -> String {
    let group = |title: String, forms: &[Form]| vec![title, code(&alternatives(forms, "\n"))];
    let terms = PLACEHOLDERS.iter().map(|(name, meaning)| vec![code(name), (*meaning).to_owned()]);
    let rows = terms.chain(NAMED_GROUPS.iter().map(|(name, forms)| group(code(name), forms))).collect();
    let opening = "A plural stands for one thing or several. Each line of a group is an alternative.";
    let capitals = table("Parts of a form", opening, &["Name", "Stands for"], rows);
    let shared = [
        ("Any step", tables::Multiplier::FORMS),
        ("The last verb of a step", tables::Delay::FORMS),
        ("Any event", tables::Circumstances::FORMS),
        ("An event after `can`, `can't` or `must`", tables::RuleTerms::FORMS),
        ("An event in a condition", tables::Window::FORMS),
        ("The line above a delayed trigger or a shield", tables::Lifetime::FORMS),
    ];
    let of_block = |block: &Block| {
        let lines = [("LIMITS", block.limits), ("MANNER", block.manner)].into_iter();
        let lines = lines.filter(|(_, forms)| !forms.is_empty());
        lines.map(|(name, forms)| group(format!("`{name}` of `{}`", block.heading), forms)).collect::<Vec<_>>()
    };
    let rows = shared.into_iter().map(|(title, forms)| group(title.into(), forms));
    let rows = rows.chain(Block::ALL.iter().flat_map(of_block)).collect();
    let opening = "An effect that is a step also takes a `DURATION`.";
    capitals + &table("What many forms take", opening, &["Where", "Takes"], rows)
}

fn names(definition: &Definition) -> &[Word] {
    use DefinitionKind::*;
    match &definition.kind {
        Keyword { name, .. } | Action { name, .. } | Adjective { name, .. } => std::slice::from_ref(name),
        Token(face) => std::slice::from_ref(&face.name),
        Subtypes { names, .. } | Counters(names) => names,
    }
}

/// A table for each kind of definition, or a list for a kind that has only names.
fn library(definitions: &[&Definition]) -> String {
    let mut chapters: std::collections::BTreeMap<String, (Vec<Vec<String>>, Vec<&str>)> = Default::default();
    for definition in definitions {
        let script = print::definition(definition);
        let (heading, body) = script.split_once('\n').unwrap_or_default();
        let (label, declared) = heading.split_once(": ").unwrap_or_default();
        let (rows, listed) = chapters.entry(label.trim_start_matches("Define ").to_lowercase()).or_default();
        match body.strip_prefix("Reminder: ").and_then(|rest| rest.lines().next()) {
            _ if matches!(definition.kind, DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_)) => {
                listed.extend(names(definition).iter().map(Word::as_str));
            }
            Some(reminder) => rows.push(vec![code(declared), reminder.to_owned()]),
            None => rows.push(vec![code(declared), code(body.trim_end())]),
        }
    }
    let chapter = |(kind, (mut rows, listed)): (String, (Vec<Vec<String>>, Vec<&str>))| {
        rows.sort();
        match rows.is_empty() {
            true => format!("\n## Standard {kind}\n\n{}\n", list(listed.into_iter())),
            false => {
                table(&format!("Standard {kind}s"), "These are defined in `cards/std`.", &["Name", "Meaning"], rows)
            }
        }
    };
    chapters.into_iter().map(chapter).collect()
}

fn table(title: &str, opening: &str, headings: &[&str], rows: Vec<Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
    };
    let body: String = rows.into_iter().map(row).collect();
    format!("\n## {title}\n\n{opening}\n\n| {} |\n|{}\n{body}", headings.join(" | "), "---|".repeat(headings.len()))
}

/// Lines of script, for a table's cell.
fn code(lines: &str) -> String {
    let line = |line: &str| format!("{}`{}`", "&nbsp;".repeat(line.len() - line.trim_start().len()), line.trim_start());
    lines.lines().map(line).collect::<Vec<_>>().join("<br>")
}

fn list<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut words: Vec<String> = words.map(code).collect();
    words.sort();
    words.chunks(8).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n")
}
