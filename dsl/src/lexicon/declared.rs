//! Finds the words that a file's definitions declare, before the file is parsed.

use std::borrow::Cow;

use cardwright_files::plain_words;

use super::{Form, Layer, Lexicon, Part, Spelling};
use crate::structure::{Heading, HeadingKind, labels, names_after_as, outline};

/// The words of some files. Those that `outer` has already are told apart from them.
pub(super) fn layer<'a>(sources: impl IntoIterator<Item = &'a str>, outer: Option<&Lexicon>) -> Layer {
    let mut scan = Scan { layer: Layer::default(), outer };
    for source in sources.into_iter().filter(|source| labels::may_define(source)) {
        let definitions = outline::sections(source).into_iter().filter(|section| section.is_definition);
        definitions.for_each(|section| scan.definition(source[section.range].trim_start_matches('\u{feff}')));
    }
    scan.layer
}

struct Scan<'a> {
    layer: Layer,
    outer: Option<&'a Lexicon>,
}

impl Scan<'_> {
    fn definition(&mut self, text: &str) {
        let mut lines = text.lines().map(str::trim);
        let Some(heading) = lines.next().and_then(Heading::read) else { return };
        let label = |line: &str| labels::standard(line.split_once(':')?.0.trim_end());
        let mut names = heading.names().map(plain_words);
        match heading.kind {
            HeadingKind::Keyword => {
                let costs = lines.filter(|line| matches!(label(line), Some("Optional Cost" | "Alternative Cost")));
                for mark in costs.filter_map(|line| names_after_as(line).last()) {
                    // A cost that is paid `as kicked` is a way to be kicked.
                    if !self.outer_has(mark, |known| known.is_mark && !known.standing.is_lent) {
                        self.adjective(mark, true);
                    }
                }
                let form = if heading.parameters.is_some() { Form::TakesArguments } else { Form::Plain };
                if let Some(name) = names.next().map(|name| name.to_lowercase()) {
                    self.layer.add(name.clone().into(), self.word(&name), Part::Keyword, form);
                }
            }
            HeadingKind::Action => {
                let Some(name) = names.next() else { return };
                self.layer.add_verb(&name, self.word(&name));
                for (index, form) in names.enumerate() {
                    let inflection = Form::Verb { past: index > 0, negated: false };
                    self.layer.add(form.into(), self.word(&name), Part::Verb, inflection);
                }
            }
            HeadingKind::Adjective => {
                let is_mark = !lines.any(|line| matches!(label(line), Some("Means" | "Todo")));
                names.for_each(|name| self.adjective(&name, is_mark));
            }
            // Counters with one name are interchangeable (122.1), whoever declares it.
            HeadingKind::Counters => {
                names.for_each(|name| _ = self.layer.add(name.clone().into(), name.into(), Part::Counter, Form::Plain));
            }
            HeadingKind::Token => {
                for name in names {
                    self.layer.add_noun(&name, self.word(&name), None);
                    if name.contains(' ') {
                        self.layer.add_noun(&name.replace(' ', "-"), self.word(&name), None);
                    }
                }
            }
            HeadingKind::Subtypes(carrier) => {
                for name in names {
                    if !self.outer_has(&name, |known| known.standing.is_standard && known.carrier == Some(carrier)) {
                        self.layer.add_noun(&name, self.word(&name), Some(carrier));
                    }
                }
            }
        }
    }

    fn adjective(&mut self, name: &str, is_mark: bool) {
        if let Some(spelling) = self.layer.add(name.to_owned().into(), self.word(name), Part::Adjective, Form::Plain) {
            spelling.is_mark |= is_mark;
        }
    }

    fn word(&self, name: &str) -> Cow<'static, str> {
        self.outer.map_or_else(|| name.to_owned(), |outer| outer.fresh(name)).into()
    }

    fn outer_has(&self, name: &str, test: impl Fn(&Spelling) -> bool) -> bool {
        self.outer.is_some_and(|outer| outer.lookup(name).any(test))
    }
}

impl Lexicon {
    /// The spellings that a file's definitions declare, in no order. Their dictionary forms are as they are written.
    pub fn declared_by(source: &str) -> Vec<Spelling> {
        layer([source], None).0.into_values().flatten().collect()
    }
}
