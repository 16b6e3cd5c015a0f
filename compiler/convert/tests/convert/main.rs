//! Each format, from its text to scripts and a report.

mod brackets;
mod cards_txt;
mod designers;
mod firemox;
mod folder;
mod forge;
mod forge_today;
mod hub;
mod merging;
mod mse;
mod neighbors;
mod oracle;
mod printing;
mod random_merges;
mod sheets;

use cardwright_convert::{CardReport, Conversion, Error, NoteKind, Source, Status};

fn read(contents: impl AsRef<[u8]>) -> Result<Source, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), contents).unwrap();
    Source::read(file.path())
}

fn convert(contents: impl AsRef<[u8]>) -> Conversion {
    read(contents).unwrap().convert()
}

/// The script of an input's only card, which must convert, without its `Text:` lines.
#[track_caller]
fn script(contents: impl AsRef<[u8]>) -> String {
    let conversion = convert(contents);
    assert_eq!(only(&conversion).status, Status::Converted, "{}", only(&conversion).reason);
    without_text(&conversion.files["cards.card"])
}

fn without_text(script: &str) -> String {
    script.split_inclusive('\n').filter(|line| !line.starts_with("Text:")).collect()
}

/// Why an input's only card is unfinished.
#[track_caller]
fn reason(contents: impl AsRef<[u8]>) -> String {
    let conversion = convert(contents);
    assert_eq!(only(&conversion).status, Status::Unfinished, "{:#?}", conversion.files);
    only(&conversion).reason.clone()
}

#[track_caller]
fn only(conversion: &Conversion) -> &CardReport {
    let [card] = &conversion.report.cards[..] else { panic!("{:#?}", conversion.report.cards) };
    card
}

/// A spreadsheet of creatures with these texts, named `Card 0` and so on.
fn sheet(texts: &[&str]) -> String {
    let row = |(index, text)| format!("Card {index},R,Creature - Dog,\"{text}\",1/1\n");
    "Name,Cost,Type,Text,P/T\n".to_owned() + &texts.iter().enumerate().map(row).collect::<String>()
}

fn statuses(conversion: &Conversion) -> Vec<(&str, Status)> {
    conversion.report.cards.iter().map(|card| (card.name.as_str(), card.status)).collect()
}

fn notes(card: &CardReport) -> Vec<NoteKind> {
    card.notes.iter().map(|note| note.kind).collect()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected\n{part}\nin\n{text}");
}

#[test]
fn what_cannot_be_converted_is_refused_with_the_cause() {
    for (contents, cause) in [
        (&b""[..], "it is empty"),
        (b"Dear diary,\ntoday I made a card.\n", "its format is not one that can be converted"),
        (b"[{\"name\": \"Cut", "its JSON is damaged or cut short"),
        (b"<html></html>", "<html> is not a Cockatrice card database"),
        (b"PK\x03\x04 not really", "a zip archive that cannot be opened"),
        (&zip(&[("xl/workbook.xml", "<workbook/>")]), "a spreadsheet that cannot be opened"),
        (b"\xd0\xcf\x11\xe0", "save it as `.xlsx`"),
        (b"Name,Cost\nEmber Pup,1R\n", "it has no `Type` column"),
        (b"Cost,Type\n1R,Creature\n", "it has no `Name` column"),
        (b"Name,Type,Text (v1),Text (v2)\n", "`Text (v1)` and `Text (v2)` could each be the one to read"),
        (b"Name,Type,Text (old)\n", "it has no `Text` column"),
        (
            br#"[{"name": "Pup", "type": "Land", "rules_text": "Haste"}, {"card_name": "Owl"}]"#,
            "`card_name`, `rules_text`",
        ),
        (b"{\"object\": \"list\", \"data\": []}", "holds no cards"),
    ] {
        assert_has(&read(contents).unwrap_err().to_string(), cause);
    }
}
