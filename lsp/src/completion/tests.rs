//! Every word of the bundled cards can be reached by completion.

use cardwright_dsl::outline::{self, Role, SourceLine};
use cardwright_dsl::{Scope, local_words, word_ranges};
use rayon::prelude::*;
use tower_lsp::lsp_types::Url;

use super::in_cards;
use crate::words::{Kind, marks};
use crate::workspace::{Document, Language, View, Workspace, bundled_sources};

/// The sample that is offered for any number, size or hybrid symbol.
fn sample_for(word: &str) -> &str {
    match word.chars().next() {
        _ if word.contains('/') && !word.contains(['W', 'U', 'B', 'R', 'G']) => "1/1",
        _ if word.contains('/') || word == "S" => "W",
        Some('0'..='9') => "1",
        Some('[') => "[0]",
        _ => word,
    }
}

/// Where the words of a line begin, other than those that an author makes up.
fn word_starts(line: &SourceLine<'_>, invented: &[std::ops::Range<usize>]) -> Vec<usize> {
    let of_value = match line.role {
        Role::Block => vec![0],
        Role::ManaCost | Role::Types => word_ranges(line.value.text).map(|word| word.start).collect(),
        _ if line.goal.is_some() => word_ranges(line.value.text).map(|word| word.start).collect(),
        _ => Vec::new(),
    };
    let starts = line
        .label
        .map(|label| label.offset)
        .into_iter()
        .chain(of_value.into_iter().map(|start| line.value.offset + start));
    starts.filter(|start| !invented.iter().any(|range| range.contains(start))).collect()
}

/// The words of a section that are not offered, and how many were tried.
fn misses(view: View<'_>, section: &str) -> (Vec<String>, usize) {
    let (lexicon, locals) = (view.library().lexicon(), local_words(section));
    let invented = marks(section, lexicon).into_iter().filter(|mark| mark.declares || mark.kind == Kind::Card);
    let invented: Vec<_> = invented.map(|mark| mark.range).collect();
    let (mut missed, mut tried) = (Vec::new(), 0);
    for line in outline::lines(section, Scope { lexicon, locals: &locals }) {
        let end = line.whole.range().end;
        for start in word_starts(&line, &invented) {
            tried += 1;
            let word = &section[start..][word_ranges(&section[start..end]).next().unwrap_or_default()];
            let sample = sample_for(word);
            // Nothing of the word is typed yet, nor the rest of its line.
            let text = format!("{}{}", &section[..start], &section[end..]);
            let meant = format!("{}{sample}{}", &section[..start], &section[start + word.len()..end]);
            let document = Document::new(view.document.uri.clone(), Language::Cards, text, None);
            // Only the words of this line need be tried, which makes the test many times quicker.
            let written = meant[line.whole.offset..].to_lowercase();
            let is_wanted = |text: &str| {
                written.contains(text) || text.starts_with(char::is_uppercase) && written.contains(&text.to_lowercase())
            };
            let is_offered = in_cards(View { document: &document, ..view }, start, &is_wanted).iter().any(|offer| {
                meant[offer.start..].starts_with(&offer.label)
                    && offer.start + offer.label.len() >= start + sample.len()
            });
            if !is_offered {
                missed.push(format!("{}‸{}", &section[line.whole.offset..start], &section[start..end]));
            }
        }
    }
    (missed, tried)
}

#[test]
fn every_word_of_the_bundled_cards_is_offered() {
    let uri = Url::parse("untitled:bundled").unwrap();
    let sources: Vec<String> = bundled_sources().map(|source| source.text).collect();
    let mut workspace = Workspace::new(cardwright_driver::standard_library().clone(), Vec::new());
    workspace.open(&uri, "cardwright", sources.join("\n\n"), 1);
    workspace.take_news();
    let view = workspace.view(&uri).unwrap();
    let sections = view.document.sections.par_iter().map(|section| misses(view, view.document.text_of(section)));
    let (missed, tried): (Vec<Vec<String>>, Vec<usize>) = sections.unzip();
    let (missed, tried) = (missed.concat(), tried.iter().sum::<usize>());
    assert!(tried > 1_000 && missed.is_empty(), "{} of {tried} missed:\n{}", missed.len(), missed.join("\n"));
}
