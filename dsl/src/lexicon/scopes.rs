//! Which declaration of a word a set sees: its own, then a standard one, then one that another set lends.

use std::sync::Arc;

use super::{Form, Layer, Lexicon, Part, Spelling, declared, hygiene};

/// The set that some definitions belong to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Home {
    /// Tells it from other sets. Definitions with no home are simply added to those before them.
    pub name: Option<Arc<str>>,
    /// Whether its words hide others only for its own files. Those of a set with no cards are there to be used by
    /// other sets, and hide for them too.
    pub is_private: bool,
}

impl Lexicon {
    /// This lexicon with the words that the `Define` blocks of some files declare, which hide those that it has.
    pub fn with_declarations<'a>(&self, sources: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_declarations_of(Home::default(), sources)
    }

    /// The words that a set sees, once these files of it are added.
    pub fn with_declarations_of<'a>(&self, home: Home, sources: impl IntoIterator<Item = &'a str>) -> Self {
        let outer = if home.name.is_some() { self.seen_from(home.name.as_deref()) } else { self.clone() };
        outer.with_layer(declared::layer(sources, Some(&outer)), Some(home))
    }

    /// This lexicon with the words of the standard library, which stand beside the built-in ones.
    pub fn with_standard<'a>(&self, sources: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_layer(declared::layer(sources, None), None)
    }

    /// This lexicon with those of some subtypes that it lacks.
    pub fn with_subtypes<'a>(&self, subtypes: impl IntoIterator<Item = &'a str>) -> Self {
        let mut layer = Layer::default();
        let new = subtypes.into_iter().filter(|subtype| self.word(subtype, Part::Subtype).is_none());
        new.for_each(|subtype| layer.add_noun(subtype, subtype.to_owned().into(), None));
        self.with_layer(layer, None)
    }

    /// The same words as the set with this name sees them, or one that has declared none.
    pub fn seen_from(&self, name: Option<&str>) -> Self {
        let is_named = |home: &Option<Home>| home.as_ref().is_some_and(|home| home.name.is_some());
        if !self.scopes.iter().any(|scope| is_named(&scope.home)) {
            return self.clone();
        }
        let nearness = |scope: &Scope| match &scope.home {
            Some(home) if name.is_some() && home.name.as_deref() == name => Nearness::Own,
            Some(home) if home.is_private => Nearness::Lent,
            _ => Nearness::Shared,
        };
        let mut scopes: Vec<&Scope> = self.scopes.iter().map(|scope| &**scope).collect();
        scopes.sort_by_key(|scope| nearness(scope));
        let mut seen = Self { scopes: self.scopes.clone(), ..Self::empty() };
        scopes.into_iter().for_each(|scope| seen.cover(scope, nearness(scope) == Nearness::Lent));
        seen
    }

    pub(super) fn empty() -> Self {
        Self { scopes: Arc::new([]), words: Arc::default(), has_rivals: false }
    }

    /// With no `home`, the words are standard.
    pub(super) fn with_layer(&self, layer: Layer, home: Option<Home>) -> Self {
        let mut lexicon = self.clone();
        if !layer.0.is_empty() {
            let finished = |(first, mut spellings): (Arc<str>, Vec<Spelling>)| {
                spellings.iter_mut().for_each(|spelling| spelling.standing.is_standard = home.is_none());
                (first, spellings.into())
            };
            let scope = Scope { words: layer.0.into_iter().map(finished).collect(), home };
            lexicon.cover(&scope, false);
            lexicon.scopes = self.scopes.iter().cloned().chain([Arc::new(scope)]).collect();
        }
        lexicon
    }

    /// Puts the words of a scope over those that are seen so far.
    fn cover(&mut self, scope: &Scope, is_lent: bool) {
        let words = Arc::make_mut(&mut self.words);
        for (first, own) in &scope.words {
            let below = words.get(first).map_or(&[][..], |below| below);
            if below.is_empty() && !is_lent {
                words.insert(first.clone(), own.clone());
                continue;
            }
            let mut above = own.to_vec();
            above.iter_mut().for_each(|spelling| spelling.standing.is_lent = is_lent);
            let is_seen = |old: &&Spelling| !own.iter().any(|new| new.text == old.text && new.part == old.part);
            let mut below: Vec<Spelling> = below.iter().filter(is_seen).cloned().collect();
            for new in &mut above {
                for old in &mut below {
                    if new.rivals(old) {
                        (new.standing.hides, old.standing.is_hidden, self.has_rivals) = (true, true, true);
                    }
                }
            }
            words.insert(first.clone(), above.into_iter().chain(below).collect());
        }
    }

    /// The dictionary form of a word that the next scope declares.
    pub(super) fn fresh(&self, text: &str) -> String {
        let is_taken = self.lookup(text).any(|known| known.part != Part::Counter) || crate::structure::is_type(text);
        if is_taken { hygiene::distinct(text, self.scopes.len()) } else { text.to_owned() }
    }

    /// The dictionary form of the mark with this spelling, if there is one.
    pub fn mark<'a>(&'a self, text: &str) -> Option<&'a str> {
        self.lookup(text).find(|known| known.is_mark).map(|known| &*known.word)
    }

    /// The dictionary form of an adjective that one card's cost declares. It is the mark of that name, if there is one.
    pub(crate) fn local_mark(&self, text: &str) -> String {
        match self.mark(text) {
            Some(mark) => mark.to_owned(),
            // No declarations have the number of the built-in words.
            None if self.lookup(text).any(|known| known.part != Part::Counter) => hygiene::distinct(text, 0),
            None => text.to_owned(),
        }
    }
}

/// The words that were declared together, by their first lexeme.
pub(super) struct Scope {
    words: Vec<(Arc<str>, Arc<[Spelling]>)>,
    home: Option<Home>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Lent,
    Shared,
    Own,
}

/// How a spelling stands to the others that a set sees.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub is_standard: bool,
    /// Whether it is another set's.
    pub is_lent: bool,
    /// Whether a farther word of another part of speech has the same spelling.
    pub hides: bool,
    /// Whether a nearer one has. It is then read only in a line that can be read in no other way.
    pub is_hidden: bool,
}

impl Spelling {
    /// Whether it competes with a farther spelling. The place of a counter's kind or of a participle tells it apart.
    fn rivals(&self, farther: &Self) -> bool {
        self.text == farther.text
            && !(self.standing.is_standard && farther.standing.is_standard)
            && !matches!(self.form, Form::Verb { past: true, .. })
            && self.part != Part::Counter
            && farther.part != Part::Counter
    }
}
