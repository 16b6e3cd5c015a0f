//! Shows the form of the verb, keyword or field being written, and which part of it the cursor is at.

use cardwright_dsl::Part;
use cardwright_dsl::token::Token;
use tower_lsp::lsp_types::*;

use crate::hover::{plain, situation_at};
use crate::words::pattern::{Slot, atoms};
use crate::words::{Governor, Meaning, Situation, label_row, meanings, narrow, word_of};
use crate::workspace::{Language, View};

pub(crate) fn at(view: View<'_>, offset: usize) -> Option<SignatureHelp> {
    let (document, library) = (view.document, view.library());
    (document.language == Language::Cards).then_some(())?;
    let situation = situation_at(view, offset);
    let keyword =
        situation.as_ref().and_then(|at| if let Governor::Keyword(word) = &at.governor { Some(word) } else { None });
    let (word, mut found): (&str, Vec<Meaning<'_>>) =
        match (keyword, situation.as_ref().and_then(|at| at.verbs.first())) {
            (Some(keyword), _) => (keyword, meanings(library, keyword, Part::Keyword)),
            (_, Some(verb)) => (verb, meanings(library, verb, Part::Verb)),
            _ => {
                let (label, _) = document.text[document.line_at(offset).start..offset].split_once(':')?;
                let row = label_row(label.trim_start_matches([' ', '\t', '-']))?;
                (row.word, vec![row.into()])
            }
        };
    let usages = situation.as_ref().map_or(&[][..], |at| at.usages(false));
    narrow(&mut found, usages);
    found.retain(|meaning| !meaning.signature.is_empty());
    let described = |meaning: &Meaning<'_>| describe(view, word, meaning, situation.as_ref());
    let (signatures, scores): (Vec<_>, Vec<_>) = found.iter().map(described).unzip();
    let best = (0..scores.len()).rev().max_by_key(|&index| scores[index])?;
    let active_parameter = signatures[best].active_parameter;
    Some(SignatureHelp { signatures, active_signature: Some(best as u32), active_parameter })
}

/// A signature, and how many of the words typed it has.
fn describe(
    view: View<'_>,
    word: &str,
    meaning: &Meaning<'_>,
    at: Option<&Situation>,
) -> (SignatureInformation, usize) {
    let label = &*meaning.signature;
    let atoms = atoms(label, word, view.library().lexicon());
    let slot = match at.map(|at| (&at.governor, &at.outer)) {
        Some((Governor::Word(word), _)) if atoms.iter().any(|atom| atom.slot == Slot::After(word)) => Slot::After(word),
        Some((Governor::Keyword(_), _)) | None => Slot::Object,
        Some((_, Governor::Word(word))) => Slot::After(word),
        _ => Slot::Object,
    };
    let placeholders: Vec<_> = atoms.iter().filter(|atom| atom.is_placeholder()).collect();
    let is_counted =
        at.is_some_and(|at| at.phrase.iter().any(|token| matches!(token, Token::Number(_) | Token::Variable(_))));
    let mut in_slot = (0..placeholders.len()).filter(|&index| placeholders[index].slot == slot);
    let active = in_slot.clone().find(|&index| !(is_counted && placeholders[index].text == "N")).or(in_slot.next());
    let units = |offset: usize| label[..offset].encode_utf16().count() as u32;
    let parameters = placeholders.iter().map(|atom| ParameterInformation {
        label: ParameterLabel::LabelOffsets([units(atom.range.start), units(atom.range.end)]),
        documentation: None,
    });
    let typed =
        at.into_iter().flat_map(|at| at.nouns.iter().map(|noun| &**noun).chain(at.phrase.iter().filter_map(word_of)));
    let score = usize::from(active.is_some()) + typed.filter(|noun| label.contains(noun)).count();
    let help = MarkupContent { kind: MarkupKind::Markdown, value: plain(&meaning.help) };
    let information = SignatureInformation {
        label: label.to_owned(),
        documentation: Some(Documentation::MarkupContent(help)),
        parameters: Some(parameters.collect()),
        active_parameter: active.map(|index| index as u32),
    };
    (information, score)
}
