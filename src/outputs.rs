//! The kinds of file that commands write, and how each is known again, so that only an earlier output is replaced.

use std::path::Path;

use cardwright_files::{OutputKind, read_bytes};

pub const CARD_SET: OutputKind =
    OutputKind { name: "a compiled set", recognizes: |text| text.starts_with("CARDSET\0") };

pub const CONVERSION_REPORT: OutputKind = OutputKind {
    name: "a conversion's report",
    recognizes: |text| begins(text, &["{", "\"format\": ", "\"converted\": ", "\"unfinished\": "]),
};

/// One from release 0.1 has no checksum. Other programs write these formats too, so its fields must then be exactly ours.
const EXPORT: OutputKind = OutputKind {
    name: "an export",
    recognizes: |text| {
        let is_json = begins(text, &["[", "{", "\"object\": \"card\",", "\"name\": ", "\"mana_cost\": "]);
        let set = ["<sets>", "<set>", "<name>CW", "<longname>", "<settype>Custom<", "</set>", "</sets>", "<cards>"];
        let database = text.split_once("\n<cockatrice_carddatabase version=\"4\">\n");
        // The checksum is on the first card, and would go with it.
        let number = text.split_once("\n    \"collector_number\": ");
        let has_first_card = number.is_some_and(|(_, rest)| rest.starts_with("\"1\""));
        [JSON_SEAL, XML_SEAL, LIST_SEAL, CSV_SEAL].iter().find_map(|seal| seal.is_intact(text)).unwrap_or_else(|| {
            is_json && has_first_card && text.contains("\n    \"set_name\": ")
                || database.is_some_and(|(_, rest)| begins(rest, &set))
        })
    },
};

/// The kind for an export to `path`. An archive is not text, so whether it is as it was written is told here.
pub fn export_at(path: &Path) -> OutputKind {
    let is_intact = |bytes: Vec<u8>| {
        let start = &bytes[..bytes.len().saturating_sub(archive_ending(&[]).len())];
        bytes.ends_with(&archive_ending(start))
    };
    match path.is_file() && read_bytes(path, MAX_ARCHIVE_BYTES).is_ok_and(is_intact) {
        true => OutputKind { recognizes: |_| true, ..EXPORT },
        false => EXPORT,
    }
}

const MAX_ARCHIVE_BYTES: u64 = 2 << 30;

/// A zip archive with a checksum for its comment. One with none ends in that comment's length.
pub fn sealed_archive(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - size_of::<u16>());
    bytes.extend(archive_ending(&bytes));
    bytes
}

fn archive_ending(start: &[u8]) -> Vec<u8> {
    let comment = format!("Cardwright's checksum: {:08x}", crc32fast::hash(start));
    [&(comment.len() as u16).to_le_bytes(), comment.as_bytes()].concat()
}

pub const STUDY_PAGE: OutputKind = OutputKind {
    name: "a report of games",
    recognizes: |text| {
        // One from release 0.1 has that heading, and may have no checksum.
        let is_page = ["<body class=\"report\">", "<h2>Length of games</h2>"].iter().any(|mark| text.contains(mark));
        text.starts_with("<!DOCTYPE html><html") && is_page && PAGE_SEAL.is_intact(text).unwrap_or(true)
    },
};

/// A spoiler's page, style, script or mana symbol.
pub const SPOILER_FILE: OutputKind = OutputKind {
    name: "part of a spoiler",
    recognizes: |text| {
        let is_intact = PAGE_SEAL.is_intact(text).or_else(|| CODE_SEAL.is_intact(text)) == Some(true);
        is_intact && !(STUDY_PAGE.recognizes)(text)
    },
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

/// A checksum near the start of a file, in a form that the file's readers pass over.
pub struct Seal {
    /// It goes before the first of these.
    place: &'static str,
    opening: &'static str,
    closing: &'static str,
}

pub const JSON_SEAL: Seal =
    Seal { place: "\n    \"set_name\": ", opening: "\n    \"cardwright_checksum\": \"", closing: "\"," };
pub const XML_SEAL: Seal = Seal { place: "\n", opening: "\n<!-- Cardwright's checksum: ", closing: " -->" };
pub const CSV_SEAL: Seal = Seal { place: "\n", opening: " (checksum ", closing: ")" };
pub const LIST_SEAL: Seal = Seal { place: "\n[Settings]", opening: "\n# Cardwright's checksum: ", closing: "." };
pub const PAGE_SEAL: Seal = Seal { place: "<head>", opening: "<!-- Cardwright's checksum: ", closing: " -->" };
pub const CODE_SEAL: Seal = Seal { place: "\n", opening: "\n/* Cardwright's checksum: ", closing: " */" };

impl Seal {
    pub fn apply(&self, text: &str) -> String {
        let (start, rest) = text.split_at(text.find(self.place).unwrap_or(text.len()));
        let checksum = crc32fast::hash(text.replace('\r', "").as_bytes());
        format!("{start}{}{checksum:08x}{}{rest}", self.opening, self.closing)
    }

    /// Whether `text` is as it was sealed. `None` if it has no such seal.
    fn is_intact(&self, text: &str) -> Option<bool> {
        let (start, rest) = text.split_once(self.opening)?;
        Some(rest.split_once(self.closing).is_some_and(|(_, rest)| self.apply(&format!("{start}{rest}")) == text))
    }
}

/// Whether the first lines of `text` start so, after their indentation.
fn begins(text: &str, starts: &[&str]) -> bool {
    let mut lines = text.lines();
    starts.iter().all(|start| lines.next().is_some_and(|line| line.trim_start().starts_with(start)))
}
