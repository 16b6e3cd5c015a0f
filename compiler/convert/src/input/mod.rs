//! The readers: from a file, folder or archive to records. The format is told from the content.

mod ability_words;
mod cards_txt;
mod cockatrice;
mod collection;
mod columns;
mod firemox;
mod forge;
mod forge_edition;
mod hub;
mod json;
mod json_keys;
mod layouts;
mod meld;
mod mse;
mod mse_boxes;
mod mse_markup;
mod mtg_data;
mod printings;
mod sheet;
mod shorthand;
mod symbols;
mod table;
mod wording;
mod workbook;

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

use cardwright_files::{MAX_TEXT_BYTES, ReadError, decode_file, fold_punctuation, read_bytes};
use cardwright_ir::Edition;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use serde::Serialize;

use crate::Error;
use crate::library::Library;
use crate::patterns::pattern;
use crate::record::{Entry, Record};

pub use ability_words::keep_defined;
pub use forge::token_face;

/// The largest JSON file or archive. These are not held in memory whole.
const MAX_STREAMED_BYTES: u64 = 8 << 30;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const XZ_SIGNATURE: &[u8] = b"\xfd7zXZ\0";

/// How many values a remark quotes.
const QUOTED_VALUES: usize = 5;

/// The real game's words, by which a designer's own are told.
static STANDARD: LazyLock<Library> = LazyLock::new(Library::standard);

/// Gives the text of a file that the source names.
type Neighbors<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// A format that can be converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SourceFormat {
    /// Forge's single file of 2008 to 2010.
    CardsTxt,
    /// Forge's scripts, a file for each card.
    ForgeScripts,
    /// Scryfall's or MTGJSON's data.
    Json,
    /// The Oracle text of `mtg-data.txt`.
    MtgData,
    /// A `.mse-set`.
    MagicSetEditor,
    /// An XML card database.
    Cockatrice,
    /// Rows under a row of headings: separated values, `.xlsx` or `.ods`.
    Spreadsheet,
    /// The JSON of a set on an MSE Hub site.
    MseHub,
    /// The JSON that LackeyBot reads.
    LackeyBot,
    /// The Magic Project's XML, a file for each card.
    Firemox,
}

/// Everything that an input holds.
#[derive(Debug)]
pub struct Input {
    pub format: SourceFormat,
    pub entries: Vec<Entry>,
    /// The name and code of the set, if it is one set.
    pub edition: Edition,
    pub keywords: Vec<DeclaredKeyword>,
    /// The `Define` blocks that an exported set carries.
    pub definitions: String,
    /// What the user should know of how it was read.
    pub remarks: Vec<String>,
}

/// A keyword that a set declares: `Smolder {1}` and `When this dies, it deals {1} damage to each opponent.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeclaredKeyword {
    pub name: String,
    /// The kind of its parameter, if it has one: `number`, `cost`.
    pub parameter: Option<String>,
    /// With [`DeclaredKeyword::ARGUMENT`] where the argument goes.
    pub reminder: String,
    /// Whether it is something to do, like scry, rather than an ability.
    pub is_action: bool,
}

impl DeclaredKeyword {
    pub const ARGUMENT: &str = "{param1}";
}

impl Input {
    fn new(format: SourceFormat, mut entries: Vec<Entry>) -> Self {
        meld::join(&mut entries);
        let (edition, keywords, definitions, remarks) = Default::default();
        Self { format, entries, edition, keywords, definitions, remarks }
    }

    fn note_tokens_passed_over(&mut self, count: usize) {
        if count > 0 {
            self.remarks.push(format!("Passed over {count} token entries: a card's script describes its tokens."));
        }
    }
}

impl SourceFormat {
    /// Whether its text is a designer's own, rather than Oracle's or Forge's.
    pub(crate) fn is_a_designers(self) -> bool {
        matches!(self, Self::MagicSetEditor | Self::Cockatrice | Self::Spreadsheet | Self::MseHub | Self::LackeyBot)
    }

    /// Its name in a sentence: "a spreadsheet".
    pub fn description(self) -> &'static str {
        match self {
            Self::CardsTxt => "Forge's cards.txt",
            Self::ForgeScripts => "Forge card scripts",
            Self::Json => "Scryfall or MTGJSON data",
            Self::MtgData => "mtg-data.txt",
            Self::MagicSetEditor => "a Magic Set Editor set",
            Self::Cockatrice => "Cockatrice XML",
            Self::Spreadsheet => "a spreadsheet",
            Self::MseHub => "MSE Hub's JSON",
            Self::LackeyBot => "LackeyBot's JSON",
            Self::Firemox => "the Magic Project's XML",
        }
    }
}

pub fn read(path: &Path) -> Result<Input, Error> {
    let refuse = |cause: String| Error::Input { path: path.into(), cause };
    let mut input = if path.is_dir() {
        collection::read_folder(path).map_err(refuse)?
    } else if let Some(input) = read_large(path) {
        input?
    } else {
        let bytes = read_bytes(path, MAX_TEXT_BYTES)?;
        if bytes.starts_with(GZIP_SIGNATURE) { read_gzip(path, &bytes[..])? } else { read_held(path, bytes)? }
    };
    let is_real = |record: &Record| record.is_official || record.is_released;
    if input.format.is_a_designers()
        || input.format == SourceFormat::Json && !input.entries.iter().flatten().any(is_real)
    {
        input = shorthand::spell_out(input);
    }
    printings::take_once(&mut input);
    if input.entries.is_empty() {
        return Err(refuse(format!("it looks like {}, but holds no cards", input.format.description())));
    }
    Ok(input)
}

fn read_held(path: &Path, bytes: Vec<u8>) -> Result<Input, Error> {
    let input = if bytes.starts_with(collection::ZIP_SIGNATURE) {
        collection::read_zip(Cursor::new(bytes))
    } else if bytes.starts_with(XZ_SIGNATURE) {
        collection::read_tar(XzReader::new(&bytes[..], true))
    } else if collection::is_tar(&bytes) {
        collection::read_tar(&bytes[..])
    } else if bytes.starts_with(workbook::BINARY_SIGNATURE) {
        Err("it is an `.xls` file, or has a password; save it as `.xlsx`, with none".into())
    } else {
        let text = decode_file(path, &bytes).map_err(|cause| ReadError::NotText { path: path.into(), cause })?;
        read_text(&text, &collection::neighbors_in(path.parent().unwrap_or(path)))
    };
    input.map_err(|cause| Error::Input { path: path.into(), cause })
}

/// What is inside is read as it would be by itself.
fn read_gzip(path: &Path, packed: impl Read) -> Result<Input, Error> {
    let refuse = |cause: String| Error::Input { path: path.into(), cause };
    let (mut rest, mut start) = (MultiGzDecoder::new(packed).take(MAX_STREAMED_BYTES), Vec::new());
    let unpacked = rest.by_ref().take(MAX_TEXT_BYTES + 1).read_to_end(&mut start);
    unpacked.map_err(|cause| refuse(format!("its gzip data is damaged or cut short: {cause}")))?;
    if start.len() as u64 <= MAX_TEXT_BYTES {
        return read_held(path, start);
    }
    let json = json_start(&start).ok_or(ReadError::TooLarge { path: path.into(), limit: MAX_TEXT_BYTES })?;
    json::read_stream(BufReader::new(json.chain(rest))).map_err(refuse)
}

/// Streams a JSON file or an archive that is too large to hold. `None` for any other file.
fn read_large(path: &Path) -> Option<Result<Input, Error>> {
    let size = std::fs::metadata(path).ok()?.len();
    if !(MAX_TEXT_BYTES + 1..=MAX_STREAMED_BYTES).contains(&size) {
        return None;
    }
    let (mut start, mut rest) = ([0; 64], File::open(path).ok()?);
    rest.read_exact(&mut start).ok()?;
    let input = if start.starts_with(GZIP_SIGNATURE) {
        return Some(read_gzip(path, start.chain(rest)));
    } else if start.starts_with(collection::ZIP_SIGNATURE) {
        collection::read_zip(BufReader::new(File::open(path).ok()?))
    } else {
        json::read_stream(BufReader::new(json_start(&start)?.chain(rest)))
    };
    Some(input.map_err(|cause| Error::Input { path: path.into(), cause }))
}

/// The first bytes of a file without any byte-order mark, if they are JSON's.
fn json_start(start: &[u8]) -> Option<&[u8]> {
    let unmarked = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    matches!(unmarked.trim_ascii_start(), [b'[' | b'{', ..]).then_some(unmarked)
}

fn read_text(text: &str, neighbors: Neighbors) -> Result<Input, String> {
    let start = text.trim_start();
    if start.is_empty() {
        Err("it is empty".into())
    } else if json::recognizes(start) {
        hub::is_likely(text).then(|| hub::read(text)).flatten().map_or_else(|| json::read(text), Ok)
    } else if firemox::recognizes(text) {
        Ok(firemox::input(vec![firemox::read(text, None)]))
    } else if start.starts_with('<') {
        cockatrice::read(text)
    } else if mse::recognizes(text) {
        mse::read(text, neighbors)
    } else if forge::recognizes(text) {
        Ok(Input::new(SourceFormat::ForgeScripts, forge::read(text)))
    } else if forge_edition::recognizes(text) {
        Err("it is a Forge edition, which only lists cards; name the folder that holds their scripts".into())
    } else if let Some(input) = table::read(text) {
        input
    } else if mtg_data::recognizes(text) {
        Ok(Input::new(SourceFormat::MtgData, mtg_data::read(text)))
    } else if cards_txt::recognizes(text) {
        Ok(cards_txt::read(text))
    } else if table::lacks_only_names(text) {
        Err("it has no `Name` column; rename the one that holds it".into())
    } else {
        Err("its format is not one that can be converted: Forge's cards.txt or card scripts, Scryfall or MTGJSON \
             JSON, mtg-data.txt, a Magic Set Editor set, MSE Hub's or LackeyBot's JSON, Cockatrice XML, or a \
             spreadsheet with Name and Type columns"
            .into())
    }
}

/// Text from before 2018 with that year's change to all such cards, by which they can target planeswalkers.
pub fn with_any_target(text: &str) -> String {
    text.replace("to target creature or player", "to any target")
}

/// `text` with plain spaces, quotes and dashes. A joiner between emoji, or between letters that need one, stays.
pub fn plain_punctuation(text: &str) -> Cow<'_, str> {
    const JOINER: char = '\u{200d}';
    if text.is_ascii() || !text.contains(JOINER) {
        return fold_punctuation(text);
    }
    let is_foreign = |character: char| !character.is_ascii();
    let joined = text.split(JOINER).map(fold_punctuation).fold(String::new(), |mut plain, piece| {
        plain.extend((plain.ends_with(is_foreign) && piece.starts_with(is_foreign)).then_some(JOINER));
        plain + &piece
    });
    joined.into()
}

/// The lines of `text` with plain punctuation and no outer spaces.
fn tidy_lines(text: &str) -> Vec<String> {
    text.lines().map(|line| plain_punctuation(line).replace('\t', " ").trim().to_owned()).collect()
}

/// `` `a`, `b`, `c`, `d`, `e` and 7 more ``
fn some_of(values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut values = values.into_iter();
    let quoted = |value: &str| format!("`{}`", value.replace('\n', " ").chars().take(100).collect::<String>());
    let first: Vec<String> = values.by_ref().take(QUOTED_VALUES).map(|value| quoted(value.as_ref())).collect();
    match values.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// `text` without its outer spaces, unless nothing is left.
fn filled(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// `2/1` from its two numbers. A missing one leaves a gap, which is refused later.
fn size_of(power: &str, toughness: &str) -> Option<String> {
    filled(&format!("{power}{toughness}")).map(|_| format!("{}/{}", power.trim(), toughness.trim()))
}
