//! The `.replay` file: JSON, with a format version and a checksum. Version 1 is version 2 without the record.
//!
//! The checksum is the CRC-32 of `game` written without white space, which lets a file survive a change of line ends or
//! encoding. A game with a field that this release does not know can be shown, and is never played.

use std::io::{Read, Write};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Damage;
use super::record::Record;
use super::start::{Rules, StoredSeat};

/// The version of the file that this release writes.
pub const FORMAT_VERSION: u32 = 2;
pub(super) const FORMAT_NAME: &str = "cardwright replay";
/// The most that the cards, or the record, may unpack to: 256 MiB.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<G> {
    format: String,
    version: u32,
    checksum: String,
    game: G,
}

/// Version 1's checksum depends on the order of these fields, and a new one must be left out where it is not set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredGame {
    pub seats: Vec<StoredSeat>,
    /// A seat's letter, as `conceded` is.
    pub first: String,
    /// In decimal, because many JSON tools round large numbers.
    pub seed: String,
    pub rules: Rules,
    /// The answers to the decisions that had several options, and the concessions that the game went on from.
    pub moves: Vec<String>,
    /// How many decisions with one option followed the last move, if the game did not run to its end.
    pub forced_passes: Option<u32>,
    pub conceded: Option<String>,
    pub ending: String,
    /// A `.cardset`, [packed](pack). Version 1 has it in Base64 alone.
    pub cards: String,
    /// A [`Record`] as JSON, packed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
}

/// A file whose checksum is sound.
pub(super) struct File {
    pub game: StoredGame,
    /// Version 1 has none.
    pub record: Option<Record>,
    /// The first field that this release does not know.
    pub unknown_field: Option<String>,
}

impl File {
    pub fn parse(text: &str) -> Result<Self, Damage> {
        let blame = |error: serde_json::Error| match error.is_eof() {
            _ if !text.contains(FORMAT_NAME) => Damage::NotAReplay,
            true => Damage::Truncated,
            false => Damage::Malformed(error.to_string()),
        };
        let header: Header = serde_json::from_str(text).map_err(blame)?;
        if header.format.as_deref() != Some(FORMAT_NAME) {
            return Err(Damage::NotAReplay);
        }
        if let Some(version) = header.version.filter(|version| !(1..=FORMAT_VERSION).contains(version)) {
            return Err(Damage::Version(version));
        }
        let file: Envelope<Value> = serde_json::from_str(text).map_err(blame)?;
        let mut unknown_field = None;
        let game = serde_ignored::deserialize(&file.game, |path| _ = unknown_field.get_or_insert(path.to_string()));
        if let Some(field) = unknown_field.as_ref().filter(|_| file.version == 1) {
            return Err(Damage::Malformed(format!("unknown field `{field}`")));
        }
        let game: StoredGame = game.map_err(blame)?;
        if file.checksum != if file.version == 1 { checksum(&game) } else { sorted_checksum(file.game) } {
            return Err(Damage::Checksum);
        }
        if game.seats.len() < 2 {
            return Err(Damage::Malformed("it has fewer than two seats".into()));
        }
        let record = match (&game.record, file.version) {
            (None, 1) => None,
            (Some(packed), 2..) => Some(Record::parse(&unpack(packed, "record")?, game.seats.len(), game.moves.len())?),
            _ => return Err(Damage::Malformed("its record does not go with its version".into())),
        };
        Ok(Self { game, record, unknown_field })
    }

    /// The bytes of its `.cardset`.
    pub fn cards(&self) -> Result<Vec<u8>, Damage> {
        match self.record {
            Some(_) => unpack(&self.game.cards, "cards"),
            None => BASE64.decode(&self.game.cards).map_err(|_| Damage::Malformed("its cards are not Base64".into())),
        }
    }
}

impl StoredGame {
    pub fn to_text(&self) -> String {
        let checksum = sorted_checksum(serde_json::to_value(self).expect(PLAIN));
        let file = Envelope { format: FORMAT_NAME.to_owned(), version: FORMAT_VERSION, checksum, game: self };
        serde_json::to_string_pretty(&file).expect(PLAIN) + "\n"
    }
}

pub(super) const PLAIN: &str = "it holds only strings, numbers and lists";

fn checksum(game: &impl Serialize) -> String {
    format!("{:08x}", crc32fast::hash(&serde_json::to_vec(game).expect(PLAIN)))
}

fn sorted_checksum(mut game: Value) -> String {
    game.sort_all_objects();
    checksum(&game)
}

/// In gzip, and then in Base64.
pub(crate) fn pack(bytes: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    BASE64.encode(packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory can be written to"))
}

pub(crate) fn unpack(packed: &str, field: &str) -> Result<Vec<u8>, Damage> {
    let fault = |cause: String| Damage::Malformed(format!("its {field} cannot be unpacked: {cause}"));
    let (packed, mut bytes) = (BASE64.decode(packed).map_err(|it| fault(it.to_string()))?, Vec::new());
    GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes).map_err(|it| fault(it.to_string()))?;
    if bytes.len() as u64 == MAX_UNPACKED_BYTES {
        Err(fault("that passes the limit of 256 MiB".into()))
    } else {
        Ok(bytes)
    }
}
