//! Folders and archives: Forge's `cardsfolder`, a Magic Set Editor set, or one zipped file.

use std::io::{Read, Seek};
use std::path::Path;

use cardwright_files::{MAX_TEXT_BYTES, decode_file, read_bytes};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Input, SourceFormat, forge, read_text};
use crate::record::{Origin, Unreadable};

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const MAX_FILES: usize = 200_000;
/// The most text in all the files together, which also stops an archive that unpacks without end.
const MAX_TOTAL_BYTES: u64 = 4 * MAX_TEXT_BYTES;
/// The most that a tar archive can unpack to, since all of it must be read to find its text.
const MAX_ARCHIVE_BYTES: u64 = 8 * MAX_TOTAL_BYTES;
/// Pictures, styles and the like are passed over.
const TEXT_EXTENSIONS: [&str; 5] = ["txt", "json", "xml", "csv", "tsv"];

/// The text files of a folder or archive, by relative path. One that cannot be read holds the cause.
#[derive(Default)]
struct Files {
    texts: Vec<(String, Result<String, String>)>,
    bytes: u64,
}

pub fn read_folder(folder: &Path) -> Result<Input, String> {
    let mut files = Files::default();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| error.to_string())?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() && may_hold_cards(&name) {
            files.add(name, read_bytes(entry.path(), MAX_TEXT_BYTES).map_err(|error| error.to_string()))?;
        }
    }
    files.read()
}

pub fn read_zip(reader: impl Read + Seek) -> Result<Input, String> {
    let damaged = |error: zip::result::ZipError| format!("it is a zip archive that cannot be opened: {error}");
    let mut archive = ZipArchive::new(reader).map_err(damaged)?;
    if ["xl/workbook.xml", "content.xml"].iter().any(|name| archive.index_for_name(name).is_some()) {
        return Err("it is a spreadsheet program's own file; save the sheet as CSV".into());
    }
    let mut files = Files::default();
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let name = member.name().map_err(damaged)?.replace('\\', "/");
        if member.is_file() && may_hold_cards(&name) {
            let mut bytes = Vec::new();
            let outcome = member.take(MAX_TOTAL_BYTES + 1).read_to_end(&mut bytes);
            files.add(name, outcome.map(|_| bytes).map_err(|error| format!("it is damaged: {error}")))?;
        }
    }
    files.read()
}

pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar")
}

pub fn read_tar(reader: impl Read) -> Result<Input, String> {
    let damaged = |error: std::io::Error| format!("it is not a whole tar archive: {error}");
    let mut archive = tar::Archive::new(reader.take(MAX_ARCHIVE_BYTES));
    let mut files = Files::default();
    for member in archive.entries().map_err(damaged)? {
        let member = member.map_err(damaged)?;
        let name = member.path().map_err(damaged)?.to_string_lossy().replace('\\', "/");
        if member.header().entry_type().is_file() && may_hold_cards(&name) {
            let (size, mut bytes) = (member.size().min(MAX_TOTAL_BYTES + 1), Vec::new());
            if (member.take(size).read_to_end(&mut bytes).map_err(damaged)? as u64) < size {
                return Err(damaged(std::io::ErrorKind::UnexpectedEof.into()));
            }
            files.add(name, Ok(bytes))?;
        }
    }
    match archive.into_inner().limit() {
        0 => Err(format!("it unpacks to more than {} MiB", MAX_ARCHIVE_BYTES >> 20)),
        _ => files.read(),
    }
}

fn may_hold_cards(name: &str) -> bool {
    let hidden = name.split('/').any(|part| part.starts_with('.') && part.len() > 2 || part == "__MACOSX");
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    !hidden && (is_mse_set(name) || extension.is_some_and(|extension| TEXT_EXTENSIONS.contains(&extension.as_str())))
}

fn is_mse_set(name: &str) -> bool {
    name.rsplit('/').next() == Some("set")
}

impl Files {
    fn add(&mut self, name: String, bytes: Result<Vec<u8>, String>) -> Result<(), String> {
        self.bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        if self.bytes > MAX_TOTAL_BYTES || self.texts.len() == MAX_FILES {
            return Err(format!("it holds more than {MAX_FILES} files or {} MiB of text", MAX_TOTAL_BYTES >> 20));
        }
        let text = bytes.and_then(|bytes| decode_file(name.as_ref(), &bytes).map_err(|error| error.to_string()));
        self.texts.push((name, text));
        Ok(())
    }

    fn read(mut self) -> Result<Input, String> {
        self.texts.sort();
        let mse_set = self.texts.iter().find(|(name, _)| is_mse_set(name));
        if let Some((name, text)) = mse_set.or(self.texts.first().filter(|_| self.texts.len() == 1)) {
            return text.clone().and_then(|text| read_text(&text)).map_err(|cause| format!("{name}: {cause}"));
        }
        if !self.texts.iter().any(|(_, text)| text.as_deref().is_ok_and(forge::recognizes)) {
            return Err("it holds no Forge card scripts (.txt) and no Magic Set Editor `set` file".into());
        }
        Ok(read_forge(self.texts.into_iter().filter(|(name, _)| name.to_lowercase().ends_with(".txt"))))
    }
}

/// Forge's `res` or `custom` folder, or the card scripts alone.
fn read_forge(files: impl Iterator<Item = (String, Result<String, String>)>) -> Input {
    let (mut cards, mut tokens, mut broken, mut editions) = (Vec::new(), forge::Tokens::new(), Vec::new(), 0);
    for (name, text) in files {
        let is_token = name.split('/').any(|folder| matches!(folder, "tokenscripts" | "tokens"));
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if text.as_deref().is_ok_and(forge::is_edition) {
            editions += 1;
            continue;
        }
        match read_script_file(name, text) {
            Ok(scripts) if is_token => tokens.extend(scripts.into_iter().next().map(|script| (stem, script))),
            Ok(scripts) => cards.extend(scripts),
            Err(unreadable) => broken.push(Err(unreadable)),
        }
    }
    let mut input = Input::new(SourceFormat::ForgeScripts, [forge::entries(&cards, &tokens), broken].concat());
    let remarks = [
        (tokens.len(), "Token scripts, each of which goes into the cards that make it"),
        (editions, "Editions passed over, since rarities, numbers and boosters are no part of a card's rules"),
    ];
    input.remarks.extend(remarks.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{what}: {count}.")));
    input
}

fn read_script_file(name: String, text: Result<String, String>) -> Result<Vec<forge::Script>, Unreadable> {
    let (cause, source) = match text {
        Ok(text) if forge::recognizes(&text) => {
            let mut scripts = forge::scripts(&text);
            scripts.iter_mut().for_each(|script| script.origin.file = Some(name.clone()));
            return Ok(scripts);
        }
        Ok(text) => ("it is not a card script: it needs `Name:` and `Types:` lines".into(), text),
        Err(cause) => (cause, String::new()),
    };
    Err(Unreadable { origin: Origin { file: Some(name.clone()), line: Some(1) }, name, cause, source })
}
