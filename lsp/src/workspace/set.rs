//! The files that share definitions and names. After a change, only the sections that it can affect are checked again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use cardwright_dsl::Lexicon;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{Compiler, Declared, Key};
use super::document::{Document, Language, Section};

pub(crate) struct Set {
    pub compiler: Compiler,
    documents: BTreeMap<Arc<Path>, Document>,
    /// What each document had when the set was last settled.
    settled: FxHashMap<Arc<Path>, Summary>,
    /// The documents that declare each name, in order, once for each declaration.
    owners: FxHashMap<Key, Vec<Arc<Path>>>,
    changed: BTreeSet<Arc<Path>>,
}

/// What other documents can see of one.
#[derive(Default)]
struct Summary {
    definitions: Vec<String>,
    /// Each name, and whether it is of an unfinished card.
    names: Vec<(Key, bool)>,
}

impl Set {
    pub fn new(compiler: Compiler) -> Self {
        Self {
            compiler,
            documents: BTreeMap::new(),
            settled: FxHashMap::default(),
            owners: FxHashMap::default(),
            changed: BTreeSet::new(),
        }
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values()
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    pub fn insert(&mut self, path: &Path, document: Document) {
        self.documents.insert(path.into(), document);
        self.changed.insert(path.into());
    }

    /// Takes a document out, to be changed and put back or to be forgotten.
    pub fn remove(&mut self, path: &Path) -> Option<Document> {
        let (path, document) = self.documents.remove_entry(path)?;
        self.changed.insert(path);
        Some(document)
    }

    /// The first declaration of a name.
    pub fn declaration(&self, key: &Key) -> Option<(&Document, &Section, &Declared)> {
        let document = self.documents.get(self.owners.get(key)?.first()?)?;
        document.declared().find(|(_, name)| name.key == *key).map(|(section, name)| (document, section, name))
    }

    pub fn is_declared_twice(&self, key: &Key) -> bool {
        self.owners.get(key).is_some_and(|owners| owners.len() > 1)
    }

    /// Checks what has changed, and gives the documents whose diagnostics may have.
    pub fn settle(&mut self, base: &Compiler) -> BTreeSet<Arc<Path>> {
        if self.changed.is_empty() {
            return BTreeSet::new();
        }
        self.renew_definitions(base);
        let compiler = &self.compiler;
        let changed = self.documents.iter_mut().filter(|(path, _)| self.changed.contains(*path));
        let unchecked = changed.flat_map(|(_, Document { text, sections, .. })| {
            let text: &str = text;
            sections.iter_mut().filter(|section| section.analysis.is_none()).map(move |section| (text, section))
        });
        unchecked.collect::<Vec<_>>().into_par_iter().with_min_len(16).for_each(|(text, section)| {
            section.analysis = Some(Arc::new(compiler.analyze(&text[section.range.clone()])));
        });
        self.renew_names();
        std::mem::take(&mut self.changed)
    }

    fn renew_definitions(&mut self, base: &Compiler) {
        let mut differing: Vec<String> = Vec::new();
        for path in &self.changed {
            let new: Vec<String> =
                self.documents.get(path).into_iter().flat_map(definitions).map(str::to_owned).collect();
            let old = std::mem::replace(&mut self.settled.entry(path.clone()).or_default().definitions, new.clone());
            let (old, new): (FxHashSet<String>, FxHashSet<String>) =
                (old.into_iter().collect(), new.into_iter().collect());
            differing.extend(old.symmetric_difference(&new).cloned());
        }
        if differing.is_empty() {
            return;
        }
        let all: Vec<&str> = self.documents.values().flat_map(definitions).collect();
        self.compiler = base.with_definitions(&all);
        let stems = stems_affected(&differing, all);
        for (path, Document { text, sections, .. }) in &mut self.documents {
            for section in sections {
                // An unknown word may now have another suggestion.
                let has_error = section.analysis().diagnostics.iter().any(|diagnostic| diagnostic.is_error());
                if has_error || stems.iter().any(|stem| text[section.range.clone()].contains(stem)) {
                    section.analysis = None;
                    self.changed.insert(path.clone());
                }
            }
        }
    }

    fn renew_names(&mut self) {
        let mut affected: Vec<Arc<Path>> = Vec::new();
        let mut any_differ = false;
        for path in &self.changed {
            let declared = self.documents.get(path).into_iter().flat_map(Document::declared);
            let new: Vec<(Key, bool)> = declared.map(|(_, name)| (name.key.clone(), name.unfinished)).collect();
            let old = &mut self.settled.entry(path.clone()).or_default().names;
            if *old == new {
                continue;
            }
            any_differ = true;
            for (key, _) in std::mem::take(old) {
                let Some(owners) = self.owners.get_mut(&key) else { continue };
                owners.retain(|owner| owner != path);
                affected.extend(owners.iter().cloned());
                if owners.is_empty() {
                    self.owners.remove(&key);
                }
            }
            for (key, _) in &new {
                let owners = self.owners.entry(key.clone()).or_default();
                affected.extend(owners.first().cloned());
                owners.insert(owners.partition_point(|owner| owner <= path), path.clone());
            }
            *old = new;
        }
        let scenarios =
            self.documents.iter().filter(|(_, document)| any_differ && document.language == Language::Scenario);
        self.changed.extend(affected.into_iter().chain(scenarios.map(|(path, _)| path.clone())));
    }
}

fn definitions(document: &Document) -> impl Iterator<Item = &str> {
    document.sections.iter().filter(|section| section.is_definition).map(|section| document.text_of(section))
}

/// Text that any script must hold to use one of the `differing` definitions, by itself or through `others`.
fn stems_affected(differing: &[String], mut others: Vec<&str>) -> FxHashSet<String> {
    let stems_of = |definition: &str| {
        Lexicon::declared_by(definition).into_iter().map(|spelling| {
            // The first letter may be a capital.
            spelling.text.split(' ').next().unwrap_or_default().chars().skip(1).collect::<String>()
        })
    };
    let mut stems: FxHashSet<String> = FxHashSet::default();
    let mut latest: Vec<String> = differing.iter().flat_map(|definition| stems_of(definition)).collect();
    while !latest.is_empty() {
        let users: Vec<&str> = others.extract_if(.., |other| latest.iter().any(|stem| other.contains(stem))).collect();
        stems.extend(std::mem::replace(&mut latest, users.into_iter().flat_map(stems_of).collect()));
    }
    stems
}
