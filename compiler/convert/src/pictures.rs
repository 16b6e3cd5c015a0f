//! The pictures of a source's cards, and what they are called in the output folder.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use cardwright_files::{Picture, PictureError, is_same_file, name_key};

use crate::folder::checksum;
use crate::record::{Art, Face};

/// Where pictures go in the output folder.
pub const ART: &str = "art/";
const MAX_STEM_BYTES: usize = 60;

/// The pictures that can be used. Those in files are read again when they are written, and not held meanwhile.
#[derive(Debug, Default)]
pub struct Pictures {
    /// The folder of the source. A pipe has none.
    folder: Option<PathBuf>,
    /// Each with its checksum, by its path in the output folder.
    pub files: BTreeMap<String, (Art, u32)>,
    /// What became of each picture, by its [`label`].
    outcomes: HashMap<(bool, String), Result<String, String>>,
}

impl Pictures {
    pub fn gather<'a>(source: &Path, faces: impl Iterator<Item = &'a Face>) -> Self {
        let folder = match source.is_dir() {
            true => Some(source.into()),
            false => Path::new(".").join(source).parent().filter(|_| source.is_file()).map(Path::to_owned),
        };
        let mut pictures = Self { folder, ..Self::default() };
        let mut wanted: Vec<_> = faces.filter_map(|face| Some((label(face)?, face.art.as_ref()?))).collect();
        // The output folder can be the source's own, so what is in `art/` already has the first claim to its name.
        wanted.sort_by_cached_key(|(label, _)| (!label.1.starts_with(ART), label.clone()));
        wanted.dedup_by(|(later, _), (earlier, _)| later == earlier);
        for (label, art) in wanted {
            let outcome = pictures.add(&label.1, art).map_err(|error| match art {
                Art::Beside(path) => format!("its picture `{path}` was left out: {error}"),
                Art::Held(_) => format!("its picture was left out: {error}"),
            });
            pictures.outcomes.insert(label, outcome);
        }
        pictures
    }

    fn add(&mut self, label: &str, art: &Art) -> Result<String, PictureError> {
        let picture = self.read(art)?;
        let words = match art {
            Art::Beside(_) => {
                label.rsplit(['/', '\\']).next().map(|file| file.rsplit_once('.').map_or(file, |it| it.0))
            }
            Art::Held(_) => None,
        };
        let path = |stem: &String| format!("{ART}{stem}.{}", picture.format.extension());
        let mut paths = stems(words.unwrap_or(label)).map(|stem| path(&stem));
        let path = paths.find(|path| !self.files.contains_key(path)).expect("the stems never end");
        self.files.insert(path.clone(), (art.clone(), checksum(&picture.bytes)));
        Ok(path)
    }

    pub fn read(&self, art: &Art) -> Result<Picture, PictureError> {
        match art {
            Art::Beside(path) if path.contains("://") => {
                Err(PictureError::Unreadable("it is an address, and nothing is downloaded".into()))
            }
            Art::Beside(path) => match Picture::read(self.folder.as_ref().ok_or(PictureError::Missing)?, path) {
                Err(PictureError::Outside) => Err(PictureError::Unreadable("it is outside the source's folder".into())),
                outcome => outcome,
            },
            Art::Held(bytes) => Picture::from_bytes(bytes.clone()),
        }
    }

    /// Whether the picture at a path in the output folder is the very file that the source names.
    pub fn is_original(&self, name: &str, output: &Path) -> bool {
        let (Some((Art::Beside(path), _)), Some(folder)) = (self.files.get(name), &self.folder) else { return false };
        is_same_file(&folder.join(path.replace('\\', "/")), &output.join(name))
    }

    /// The path of a face's picture in the output folder, or why it has none there.
    pub fn of(&self, face: &Face) -> Option<&Result<String, String>> {
        self.outcomes.get(&label(face)?)
    }
}

/// Whether a face's picture is a file; and that file's path, or else the face's name.
fn label(face: &Face) -> Option<(bool, String)> {
    Some(match face.art.as_ref()? {
        Art::Beside(path) => (true, path.clone()),
        Art::Held(_) => (false, face.name.clone()),
    })
}

/// Names for a file that recall some words and are safe on every system: `salt-owl`, `salt-owl-2` and so on.
pub fn stems(words: &str) -> impl Iterator<Item = String> + use<> {
    let key = name_key(words).replace('\'', "");
    let parts = key.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut stem = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    stem.truncate(MAX_STEM_BYTES);
    let is_device = matches!(stem.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if stem.is_empty() || is_device || !key.is_ascii() {
        stem = format!("{stem}-{:08x}", crc32fast::hash(key.as_bytes())).trim_start_matches('-').into();
    }
    (1_usize..).map(move |count| if count == 1 { stem.clone() } else { format!("{stem}-{count}") })
}
