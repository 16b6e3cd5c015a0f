//! Finds the words that a file's definitions declare, before the file is parsed.

use cardwright_files::plain_words;

use super::{Form, Layer, Lexicon, Part, Spelling};
use crate::structure::{Heading, HeadingKind, labels, names_after_as, outline};

pub(super) fn scan(source: &str, layer: &mut Layer) {
    if !labels::may_define(source) {
        return;
    }
    let definitions = outline::sections(source).into_iter().filter(|section| section.is_definition);
    for mut lines in
        definitions.map(|section| source[section.range].trim_start_matches('\u{feff}').lines().map(str::trim))
    {
        let Some(heading) = lines.next().and_then(Heading::read) else { continue };
        if heading.kind == HeadingKind::Keyword {
            let label = |line: &str| labels::standard(line.split_once(':')?.0.trim_end());
            let costs = lines.filter(|line| matches!(label(line), Some("Optional Cost" | "Alternative Cost")));
            let marks = costs.filter_map(|line| names_after_as(line).last());
            marks.for_each(|mark| layer.add_plain(mark.to_owned().into(), Part::Adjective));
        }
        let mut names = heading.names().map(plain_words);
        match heading.kind {
            HeadingKind::Keyword => {
                let form = if heading.parameters.is_some() { Form::TakesArguments } else { Form::Plain };
                if let Some(name) = names.next().map(|name| name.to_lowercase()) {
                    layer.add(name.clone().into(), name.into(), Part::Keyword, form);
                }
            }
            HeadingKind::Action => {
                let Some(name) = names.next() else { continue };
                layer.add_verb(&name, name.clone().into());
                for (index, form) in names.enumerate() {
                    let inflection = Form::Verb { past: index > 0, negated: false };
                    layer.add(form.into(), name.clone().into(), Part::Verb, inflection);
                }
            }
            HeadingKind::Adjective => names.for_each(|name| layer.add_plain(name.into(), Part::Adjective)),
            HeadingKind::Counters => names.for_each(|name| layer.add_plain(name.into(), Part::Counter)),
            HeadingKind::Token | HeadingKind::Subtypes(_) => {
                names.for_each(|name| layer.add_noun(name.into(), Part::Subtype));
            }
        }
    }
}

impl Lexicon {
    /// The spellings that a file's definitions declare, in no order.
    pub fn declared_by(source: &str) -> Vec<Spelling> {
        let mut layer = Layer::default();
        scan(source, &mut layer);
        layer.0.into_values().flatten().collect()
    }
}
