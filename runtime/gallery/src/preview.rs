//! The spoiler of a set that is being edited, made again whenever its files change.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use cardwright_files::Picture;
use cardwright_ir::{Art, ArtSource};
use cardwright_render::{Side, file_stems};

use crate::spoiler::{Editing, INDEX, PICTURES, hash};
use crate::{Entry, Gallery, Spoiler};

/// The files that a [`Preview`] shows.
pub trait Sources: Send + Sync {
    /// A number that changes whenever a script or a `set.toml` does. It is asked for often.
    fn stamp(&self) -> u64;

    /// The cards, and each error in their scripts.
    ///
    /// # Errors
    ///
    /// With the reason, when there are no cards to be had at all.
    fn load(&self) -> Result<(Gallery, Vec<String>), String>;
}

/// A spoiler for a server to hand out, which also lists its set's errors and redraws itself in the browser.
pub struct Preview {
    sources: Box<dyn Sources>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Of the sources as they were last loaded.
    stamp: Option<u64>,
    gallery: Gallery,
    errors: Vec<String>,
    revision: Option<u64>,
    files: BTreeMap<String, String>,
    pictures: HashMap<String, Arc<Drawing>>,
}

/// A side, which is drawn when it is first asked for and kept until it or its art changes.
struct Drawing {
    side: Side,
    version: u64,
    svg: OnceLock<String>,
}

/// The length and time of a picture's file, or why it cannot be used.
type ArtStamp = Result<Option<(u64, SystemTime)>, String>;

impl Preview {
    /// Nothing is loaded until the page is asked for.
    pub fn new(sources: impl Sources + 'static) -> Self {
        Self { sources: Box::new(sources), state: Mutex::default() }
    }

    /// The media type and content of the page's file with a name. The name is only looked up, and opens nothing.
    pub fn file(&self, name: &str) -> Option<(&'static str, String)> {
        let name = if name.is_empty() { INDEX } else { name };
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if matches!(name, INDEX | "revision") || state.revision.is_none() {
            self.refresh(&mut state);
        }
        let content = match (name, state.pictures.get(name).cloned()) {
            ("revision", _) => state.revision?.to_string(),
            ("live.js", _) => include_str!("../page/live.js").to_owned(),
            (_, None) => state.files.get(name)?.clone(),
            (_, Some(drawing)) => {
                drop(state);
                drawing.svg.get_or_init(|| drawing.side.svg()).clone()
            }
        };
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        };
        Some((media_type, content))
    }

    fn refresh(&self, state: &mut State) {
        let stamp = Some(self.sources.stamp());
        if stamp != state.stamp {
            match self.sources.load() {
                Ok((gallery, errors)) => (state.gallery, state.errors) = (gallery, errors),
                // The cards stay as they last were.
                Err(reason) => state.errors = vec![format!("error: {reason}")],
            }
            state.stamp = stamp;
        }
        let (mut art, mut errors) = (BTreeMap::new(), state.errors.clone());
        for entry in state.gallery.entries() {
            let stamps: Vec<(&Art, ArtStamp)> = art_of(entry).map(|art| (art, art_stamp(art))).collect();
            let faults = stamps.iter().filter_map(|(art, stamp)| Some((&art.path, stamp.as_ref().err()?)));
            errors.extend(
                faults.map(|(path, fault)| format!("{}: cannot use the picture {path}: {fault}", entry.name())),
            );
            if !stamps.is_empty() {
                art.insert(entry.name().to_owned(), hash(Vec::from_iter(stamps.iter().map(|(_, stamp)| stamp))));
            }
        }
        let revision = hash((stamp, &art));
        if state.revision == Some(revision) {
            return;
        }
        let editing = Editing { revision, errors: &errors, art: &art };
        let Spoiler { files, sides, versions } = Spoiler::with(&state.gallery, Some(&editing));
        let paths = file_stems(&sides).into_iter().map(|stem| format!("{PICTURES}/{stem}.svg"));
        let pictures = paths.zip(sides).zip(versions).map(|((path, side), version)| {
            let kept = state.pictures.get(&path).filter(|old| old.version == version).cloned();
            (path, kept.unwrap_or_else(|| Arc::new(Drawing { side, version, svg: OnceLock::new() })))
        });
        state.pictures = pictures.collect();
        (state.files, state.revision) = (files, Some(revision));
    }
}

fn art_of(entry: &Entry) -> impl Iterator<Item = &Art> {
    (0..entry.card.faces.len()).filter_map(|face| entry.card.illustration(face).art.as_ref())
}

fn art_stamp(art: &Art) -> ArtStamp {
    let ArtSource::Folder(folder) = &art.source else { return Ok(None) };
    // Only a path that stays in the folder is looked at.
    Picture::check(folder, &art.path).map_err(|fault| fault.to_string())?;
    Ok(folder.join(&art.path).metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?))))
}
