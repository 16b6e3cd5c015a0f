//! The files that the editor has open, those of their sets on disk, and what is known of them.

mod analysis;
mod disk;
mod document;
mod recut;
mod report;
mod set;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cardwright_driver::{Library, check_manifest};
use cardwright_files::{Decoded, MAX_TEXT_BYTES, SET_MANIFEST, decode, decode_verbatim, read_bytes};
use cardwright_ir::Card;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentContentChangeEvent, Url};

use analysis::Compiler;
use analysis::bundled_sources;
pub(crate) use analysis::{Declared, Key};
use disk::{Root, Stamp};
pub(crate) use document::{Document, Language, Section};
pub(crate) use report::Finding;
use set::Set;
pub(crate) use view::View;

use crate::editor::Editor;

/// The files whose changes the editor is asked to tell of.
pub(crate) const WATCHED_FILES: &str = "**/*.{card,scenario,dck,dec,toml}";

pub(crate) struct Workspace {
    pub editor: Editor,
    folders: Vec<PathBuf>,
    sets: BTreeMap<Root, Set>,
    files: FxHashMap<PathBuf, File>,
    /// Knows the standard library and the definitions given with `--cards`, and no set.
    base: Compiler,
    bundled: OnceLock<Set>,
    /// The cards given with `--cards`, by each of their names.
    added: FxHashMap<Key, Card>,
    read_pool: fn() -> BTreeMap<String, bool>,
    /// Each name in the installed pool, with whether its card can be played.
    pool: OnceLock<FxHashMap<Key, (String, bool)>>,
    published: FxHashMap<PathBuf, (Url, Vec<Diagnostic>)>,
    /// The documents that were opened or edited since diagnostics were last taken.
    edited: BTreeSet<PathBuf>,
    /// Each warning, and whether the editor has been told of it.
    warnings: BTreeMap<String, bool>,
}

struct File {
    root: Root,
    /// Of the text that was read from disk.
    stamp: Stamp,
}

/// What the editor has not been told yet.
pub(crate) struct News {
    pub diagnostics: Vec<PublishDiagnosticsParams>,
    pub warnings: Vec<String>,
}

/// What a document is known by: its path, or for one that has none, its address.
fn path_of(uri: &Url) -> PathBuf {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file").unwrap_or_else(|| uri.as_str().into())
}

impl Workspace {
    pub fn new(library: Library, added: Vec<Card>, read_pool: fn() -> BTreeMap<String, bool>) -> Self {
        let keyed = |card: &Card| {
            let names = card.faces.iter().map(|face| &face.name).chain([&card.name]);
            names.map(|name| (Key::card(name.as_str()), card.clone())).collect::<Vec<_>>()
        };
        Self {
            editor: Editor::default(),
            folders: Vec::new(),
            sets: BTreeMap::new(),
            files: FxHashMap::default(),
            base: Compiler::new(library),
            bundled: OnceLock::new(),
            added: added.iter().flat_map(keyed).collect(),
            read_pool,
            pool: OnceLock::new(),
            published: FxHashMap::default(),
            edited: BTreeSet::new(),
            warnings: BTreeMap::new(),
        }
    }

    fn pool(&self) -> &FxHashMap<Key, (String, bool)> {
        self.pool.get_or_init(|| (self.read_pool)().into_iter().map(|card| (Key::card(&card.0), card)).collect())
    }

    pub fn view(&self, uri: &Url) -> Option<View<'_>> {
        self.view_of(&path_of(uri))
    }

    fn view_of(&self, path: &Path) -> Option<View<'_>> {
        let set = self.sets.get(&self.files.get(path)?.root)?;
        Some(View { workspace: self, set, document: set.get(path)? })
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.sets.values().flat_map(Set::documents)
    }

    pub fn add_folder(&mut self, uri: &Url) {
        self.folders.push(path_of(uri));
    }

    pub fn remove_folder(&mut self, uri: &Url) {
        self.folders.retain(|folder| *folder != path_of(uri));
    }

    pub fn open(&mut self, uri: &Url, language_id: &str, text: String, version: i32) {
        let path = path_of(uri);
        let named = if language_id.ends_with("scenario") { Language::Scenario } else { Language::Cards };
        let document = match self.take(&path) {
            Some(mut known) => {
                known.set_text(text);
                (known.uri, known.version) = (uri.clone(), Some(version));
                known
            }
            None => self.document(uri.clone(), Language::of(&path).unwrap_or(named), text, Some(version)),
        };
        self.put(&path, Root::of(&path, &self.folders), document, None);
        self.edited.insert(path);
        self.rescan();
    }

    pub fn change(&mut self, uri: &Url, changes: Vec<TextDocumentContentChangeEvent>, version: i32) {
        let path = path_of(uri);
        let Some(root) = self.files.get(&path).map(|file| file.root.clone()) else { return };
        let Some(mut document) = self.take(&path) else { return };
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            let spliced = range
                .map(|range| document.bytes(range))
                .map(|old| [&document.text[..old.start], &text, &document.text[old.end..]].concat());
            document.set_text(spliced.unwrap_or(text));
        }
        document.version = Some(version);
        self.put(&path, root, document, None);
        self.edited.insert(path);
    }

    pub fn close(&mut self, uri: &Url) {
        self.take(&path_of(uri));
        self.rescan();
    }

    /// Looks at the disk again, and reads these files whatever their stamps say.
    pub fn refresh<'a>(&mut self, changed: impl IntoIterator<Item = &'a Url>) {
        for uri in changed {
            self.files.entry(path_of(uri)).and_modify(|file| file.stamp = None);
        }
        self.rescan();
    }

    fn document(&self, uri: Url, language: Language, text: String, version: Option<i32>) -> Document {
        Document::new(uri, language, text, version, self.editor.encoding)
    }

    fn take(&mut self, path: &Path) -> Option<Document> {
        self.sets.get_mut(&self.files.remove(path)?.root)?.remove(path)
    }

    fn put(&mut self, path: &Path, root: Root, document: Document, stamp: Stamp) {
        self.sets.entry(root.clone()).or_insert_with(|| Set::new(self.base.clone())).insert(path, document);
        self.files.insert(path.into(), File { root, stamp });
    }

    fn is_open(&self, path: &Path) -> bool {
        self.view_of(path).is_some_and(|view| view.document.version.is_some())
    }

    /// Brings the files that are not open, and the set of each file, into line with the disk.
    fn rescan(&mut self) {
        let open: BTreeSet<PathBuf> = self.files.keys().filter(|path| self.is_open(path)).cloned().collect();
        let folders = self.folders.iter().map(|folder| Root { path: folder.clone(), is_deep: true });
        let roots: BTreeSet<Root> = folders.chain(open.iter().map(|path| Root::of(path, &self.folders))).collect();
        let mut found: BTreeMap<PathBuf, Stamp> = open.iter().map(|path| (path.clone(), None)).collect();
        for root in roots.iter().filter(|root| !root.list(&mut found)).collect::<Vec<_>>() {
            self.warn(format!(
                "{} holds too many files to read them all; a set.toml marks a set's own folder",
                root.path.display()
            ));
        }
        for gone in self.files.keys().filter(|path| !found.contains_key(*path)).cloned().collect::<Vec<_>>() {
            self.take(&gone);
        }
        let mut sets = BTreeSet::new();
        for (path, stamp) in found {
            let (root, is_open) = (Root::of(&path, &self.folders), open.contains(&path));
            if sets.insert(root.clone()) {
                self.read_manifest(&root);
            }
            if self
                .files
                .get(&path)
                .is_some_and(|file| file.root == root && (is_open || stamp.is_some() && file.stamp == stamp))
            {
                continue;
            }
            let document = match self.take(&path).filter(|_| is_open) {
                Some(moved) => Some(self.document(moved.uri, moved.language, moved.text, moved.version)),
                None => self.read(&path),
            };
            if let Some(document) = document {
                self.put(&path, root, document, stamp);
            }
        }
    }

    /// A set that the command line refuses is still checked here, as well as it can be.
    fn read_manifest(&mut self, root: &Root) {
        if root.path.join(SET_MANIFEST).is_file()
            && let Err(error) = check_manifest(&root.path)
        {
            self.warn(error.to_string());
        }
    }

    fn read(&mut self, path: &Path) -> Option<Document> {
        let bytes = read_bytes(path, MAX_TEXT_BYTES).map_err(|error| self.warn(error.to_string())).ok()?;
        let decoded = decode_verbatim(&bytes).and_then(|saved| Ok((decode(&bytes)?, saved)));
        let (text, Decoded { text: saved, guess }) =
            decoded.map_err(|cause| self.warn(format!("cannot read {}: {cause}", path.display()))).ok()?;
        guess.inspect(|guess| self.warn(format!("{}: {guess}", path.display())));
        let mut document = self.document(Url::from_file_path(path).ok()?, Language::of(path)?, text, None);
        document.is_as_saved = guess.is_none() && saved.replace("\r\n", "\n").replace('\r', "\n") == document.text;
        Some(document)
    }

    /// Keeps a warning for the editor, which is told of it once.
    fn warn(&mut self, warning: String) {
        self.warnings.entry(warning).or_insert(false);
    }

    /// Checks what has changed.
    pub fn take_news(&mut self) -> News {
        let changed: BTreeSet<_> = self.sets.values_mut().flat_map(|set| set.settle(&self.base)).collect();
        self.sets.retain(|_, set| set.documents().next().is_some());
        let mut diagnostics = Vec::new();
        for path in changed {
            let old = self.published.remove(&*path);
            let is_edited = self.edited.remove(&*path);
            let Some(view) = self.view_of(&path) else {
                diagnostics.extend(old.map(|(uri, _)| PublishDiagnosticsParams::new(uri, Vec::new(), None)));
                continue;
            };
            let Document { uri, version, .. } = view.document;
            let new: Vec<Diagnostic> = view.findings().iter().map(|finding| finding.for_editor(view)).collect();
            if is_edited || old.map(|(_, old)| old).unwrap_or_default() != new {
                diagnostics.push(PublishDiagnosticsParams::new(uri.clone(), new.clone(), *version));
            }
            if !new.is_empty() {
                self.published.insert(path.to_path_buf(), (uri.clone(), new));
            }
        }
        let untold = self.warnings.iter_mut().filter(|(_, told)| !**told);
        let warnings = untold.map(|(warning, told)| {
            *told = true;
            warning.clone()
        });
        News { diagnostics, warnings: warnings.collect() }
    }

    /// The standard library and the bundled cards, as documents in the cache folder.
    fn bundled(&self) -> &Set {
        self.bundled.get_or_init(|| {
            let mut set = Set::new(self.base.clone());
            for source in bundled_sources() {
                let path = disk::cache_folder().join(source.path);
                if let Ok(uri) = Url::from_file_path(&path) {
                    set.insert(&path, self.document(uri, Language::Cards, source.text, None));
                }
            }
            set.settle(&self.base);
            set
        })
    }

    /// Puts a bundled document on disk, where an editor can open it.
    pub fn make_readable(&self, document: &Document) {
        let path = path_of(&document.uri);
        let is_bundled = self.bundled().get(&path).is_some_and(|bundled| std::ptr::eq(bundled, document));
        if is_bundled && !std::fs::read(&path).is_ok_and(|bytes| bytes == document.text.as_bytes()) {
            // If this fails, the editor says that it cannot open the file.
            drop(cardwright_files::write_atomically(&path, &document.text));
        }
    }
}
