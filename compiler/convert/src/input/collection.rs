//! Folders and archives: a file for each card, a Magic Set Editor set, or one file and its pictures.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::io::{Read, Seek};
use std::path::{Component, Path};
use std::sync::Arc;

use cardwright_files::{MAX_PICTURE_BYTES, MAX_TEXT_BYTES, decode_file, plain_cause, read_bytes, read_text_within};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Input, SourceFormat, firemox, forge, forge_edition, hub, read_text, some_of, workbook};
use crate::record::{Art, Origin, Unreadable};

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const MAX_FILES: usize = 200_000;
/// The most text in all the files together, which also stops an archive that unpacks without end.
const MAX_TOTAL_BYTES: u64 = 4 * MAX_TEXT_BYTES;
/// The most that a tar archive can unpack to, since all of it must be read to find its text.
const MAX_ARCHIVE_BYTES: u64 = 8 * MAX_TOTAL_BYTES;
const MAX_TOTAL_PICTURE_BYTES: u64 = 1 << 30;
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
    files.read(Some(folder))
}

/// Reads the files that a source in `folder` names. None may be outside it, even by a link.
pub fn neighbors_in(folder: &Path) -> impl Fn(&str) -> Result<String, String> {
    let room = Cell::new(MAX_TOTAL_BYTES);
    move |name| {
        let outside = || "it is outside the set's folder".to_owned();
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(outside());
        }
        let [folder, file] =
            [folder.join("."), folder.join(name)].map(|path| path.canonicalize().map_err(|error| plain_cause(&error)));
        let (folder, file) = (folder?, file?);
        if !file.starts_with(folder) || !file.is_file() {
            return Err(outside());
        }
        let text = read_text_within(&file, room.get().min(MAX_TEXT_BYTES)).map_err(|error| error.to_string())?;
        room.set(room.get().saturating_sub(text.len() as u64));
        Ok(text)
    }
}

/// Gives the cards the pictures that they name, each by `find`. One that it does not give is remarked on.
fn hold_pictures(input: &mut Input, mut find: impl FnMut(&str) -> Option<Vec<u8>>, remark: &str) {
    let (mut held, mut lacking, mut room) = (HashMap::new(), BTreeSet::new(), MAX_TOTAL_PICTURE_BYTES);
    for face in input.entries.iter_mut().flatten().flat_map(|record| &mut record.faces) {
        let Some(Art::Beside(path)) = face.art.take() else { continue };
        let bytes: &Option<Arc<[u8]>> = held.entry(path.clone()).or_insert_with(|| {
            let bytes = find(&path).filter(|_| room > 0)?;
            room = room.saturating_sub(bytes.len() as u64);
            Some(bytes.into())
        });
        face.art = bytes.clone().map(Art::Held);
        lacking.extend(face.art.is_none().then_some(path));
    }
    input.remarks.extend((!lacking.is_empty()).then(|| format!("{remark}: {}.", some_of(&lacking))));
}

pub fn read_zip(reader: impl Read + Seek) -> Result<Input, String> {
    let damaged = |error: zip::result::ZipError| format!("it is a zip archive that cannot be opened: {error}");
    let mut archive = ZipArchive::new(reader).map_err(damaged)?;
    if workbook::recognizes(&archive) {
        return workbook::read(archive);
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
    let mut input = files.read(None)?;
    let find = |path: &str| {
        let mut bytes = Vec::new();
        let member = archive.by_name(path.replace('\\', "/").trim_start_matches("./")).ok()?;
        // One byte too many is enough for it to be refused as too large.
        member.take(MAX_PICTURE_BYTES + 1).read_to_end(&mut bytes).ok().map(|_| bytes)
    };
    hold_pictures(&mut input, find, "Pictures that the archive lacks, or that are past its first 1 GiB of them");
    Ok(input)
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
    if archive.into_inner().limit() == 0 {
        return Err(format!("it unpacks to more than {} MiB", MAX_ARCHIVE_BYTES >> 20));
    }
    let mut input = files.read(None)?;
    hold_pictures(&mut input, |_| None, "Pictures that were left out, since a tar archive must be unpacked for them");
    Ok(input)
}

fn may_hold_cards(name: &str) -> bool {
    let hidden = name.split('/').any(|part| part.starts_with('.') && part.len() > 2 || part == "__MACOSX");
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    !hidden
        && (is_mse_set(name)
            || is_mse_part(name)
            || extension.is_some_and(|extension| TEXT_EXTENSIONS.contains(&extension.as_str())))
}

fn is_mse_set(name: &str) -> bool {
    name.rsplit('/').next() == Some("set")
}

/// Whether Magic Set Editor would give this name to a file that its `set` includes.
fn is_mse_part(name: &str) -> bool {
    name.rsplit('/')
        .next()
        .is_some_and(|file| file == "card" || file.starts_with("card ") || file.starts_with("keyword "))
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

    /// `folder` is where they are, unless they came from an archive.
    fn read(mut self, folder: Option<&Path>) -> Result<Input, String> {
        self.texts.sort();
        let all = |is_wanted: fn(&str, &str) -> bool| -> Vec<_> {
            self.texts.iter().filter(|(name, text)| is_wanted(name, text.as_deref().unwrap_or_default())).collect()
        };
        // MSE Hub's folder for a set has it in other formats too.
        let hub_sets = || all(|name, text| name.ends_with(".json") && hub::is_likely(text));
        let sets = Some(all(|name, _| is_mse_set(name))).filter(|sets| !sets.is_empty()).unwrap_or_else(hub_sets);
        if sets.len() > 1 {
            return Err(format!(
                "it holds several sets; name one of them: {}",
                some_of(sets.iter().map(|(name, _)| name))
            ));
        }
        if let Some((name, text)) = sets.first().copied().or(self.texts.first().filter(|_| self.texts.len() == 1)) {
            return self
                .read_one(name, text.as_deref().map_err(|cause| format!("{name}: {cause}"))?, folder)
                .map_err(|cause| format!("{name}: {cause}"));
        }
        if self.texts.iter().any(|(_, text)| text.as_deref().is_ok_and(firemox::recognizes)) {
            let card = |(name, text): &(String, Result<String, String>)| match text {
                Ok(text) => firemox::read(text, Some(name)),
                Err(cause) => Err(unreadable_file(name.clone(), cause.clone(), String::new())),
            };
            let cards = self.texts.iter().filter(|(name, _)| name.to_lowercase().ends_with(".xml")).map(card);
            return Ok(firemox::input(cards.collect()));
        }
        if !self.texts.iter().any(|(_, text)| text.as_deref().is_ok_and(forge::recognizes)) {
            return Err("it holds no Forge card scripts (.txt) and no Magic Set Editor `set` file".into());
        }
        Ok(read_forge(self.texts.into_iter().filter(|(name, _)| name.to_lowercase().ends_with(".txt"))))
    }

    fn read_one(&self, name: &str, text: &str, folder: Option<&Path>) -> Result<Input, String> {
        let within = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let packed = |file: &str| {
            let found = self.texts.binary_search_by(|(name, _)| name.as_str().cmp(&format!("{within}{file}")));
            found.map_err(|_| "the archive has no such file".to_owned()).and_then(|index| self.texts[index].1.clone())
        };
        let mut input = match folder {
            Some(folder) => read_text(text, &neighbors_in(&folder.join(within))),
            None => read_text(text, &packed),
        }?;
        for face in input.entries.iter_mut().flatten().flat_map(|record| &mut record.faces) {
            if let Some(Art::Beside(path)) = &mut face.art {
                path.insert_str(0, within);
            }
        }
        Ok(input)
    }
}

/// Forge's `res` or `custom` folder, or the card scripts alone.
fn read_forge(files: impl Iterator<Item = (String, Result<String, String>)>) -> Input {
    let (mut cards, mut tokens, mut broken, mut editions) = (Vec::new(), forge::Tokens::new(), Vec::new(), Vec::new());
    for (name, text) in files {
        let is_token = name.split('/').any(|folder| matches!(folder, "tokenscripts" | "tokens"));
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(text) = text.as_deref().ok().filter(|text| forge_edition::recognizes(text)) {
            editions.push(forge_edition::read(text));
            continue;
        }
        match read_script_file(name, text) {
            Ok(scripts) if is_token => tokens.extend(scripts.into_iter().next().map(|script| (stem, script))),
            Ok(scripts) => cards.extend(scripts),
            Err(unreadable) => broken.push(Err(unreadable)),
        }
    }
    let mut input = Input::new(SourceFormat::ForgeScripts, [forge::entries(&cards, &tokens), broken].concat());
    if !tokens.is_empty() {
        input.remarks.push(format!("Token scripts, each of which goes into the cards that make it: {}.", tokens.len()));
    }
    forge_edition::apply(&editions, &mut input);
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
    Err(unreadable_file(name, cause, source))
}

fn unreadable_file(name: String, cause: String, source: String) -> Unreadable {
    Unreadable { origin: Origin { file: Some(name.clone()), line: Some(1) }, name, cause, source }
}
