//! The kinds of file that commands write, and how each is known again, so that only an earlier output is replaced.

use cardwright_files::OutputKind;

pub const CARD_SET: OutputKind =
    OutputKind { name: "a compiled set", recognizes: |text| text.starts_with("CARDSET\0") };

pub const CONVERSION_REPORT: OutputKind = OutputKind {
    name: "a conversion's report",
    recognizes: |text| begins(text, &["{", "\"format\": ", "\"converted\": ", "\"unfinished\": "]),
};

/// Other programs write these formats too, so the fields must be exactly ours.
pub const EXPORT: OutputKind = OutputKind {
    name: "an export",
    recognizes: |text| {
        let is_json = begins(text, &["[", "{", "\"object\": \"card\",", "\"name\": ", "\"mana_cost\": "]);
        let set = ["<sets>", "<set>", "<name>CW", "<longname>", "<settype>Custom<", "</set>", "</sets>", "<cards>"];
        let database = text.split_once("\n<cockatrice_carddatabase version=\"4\">\n");
        is_json && text.contains("\n    \"set_name\": ") || database.is_some_and(|(_, rest)| begins(rest, &set))
    },
};

pub const STUDY_PAGE: OutputKind = OutputKind {
    name: "a report of games",
    recognizes: |text| text.starts_with("<!DOCTYPE html><html") && text.contains("<h2>Length of games</h2>"),
};

/// A generated list is there to be tuned, and is then its owner's.
pub const GENERATED_DECK: OutputKind = OutputKind {
    name: "a generated deck",
    recognizes: |text| text.rsplit_once(SEAL).is_some_and(|(list, _)| sealed(list) == text),
};

const SEAL: &str = "// Checksum: ";

/// A deck list with a last line by which an edit can be told.
pub fn sealed(list: &str) -> String {
    format!("{list}{SEAL}{:08x}\n", crc32fast::hash(list.as_bytes()))
}

/// Whether the first lines of `text` start so, after their indentation.
fn begins(text: &str, starts: &[&str]) -> bool {
    let mut lines = text.lines();
    starts.iter().all(|start| lines.next().is_some_and(|line| line.trim_start().starts_with(start)))
}
