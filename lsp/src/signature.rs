//! Shows the form of the verb, keyword or field being written, and which part of it the cursor is at.

use cardwright_dsl::Part;
use tower_lsp::lsp_types::*;

use crate::editor::Editor;
use crate::hover::situation_at;
use crate::words::forms::{Place, openings};
use crate::words::{Governor, Meaning, Situation, label_row, meanings, narrow};
use crate::workspace::{Language, View};

pub(crate) fn at(view: View<'_>, offset: usize) -> Option<SignatureHelp> {
    let (document, library, editor) = (view.document, view.library(), view.workspace.editor);
    (document.language == Language::Cards).then_some(())?;
    let situation = situation_at(view, offset);
    let (mut found, likeliest, places) = match &situation {
        Some(Situation { governor: Governor::Keyword(word), .. }) => {
            (meanings(library, word, Part::Keyword), None, vec![Place::Object])
        }
        Some(at) if !at.main.verb.is_empty() => {
            let mut found = meanings(library, &at.main.verb, Part::Verb);
            narrow(&mut found, at.usages(false));
            let place = |governor: &Governor| match governor {
                Governor::Word(word) => Some(Place::After(*word)),
                _ => (*governor == Governor::Verb).then_some(Place::Object),
            };
            let places = [&at.governor, &at.outer].into_iter().filter_map(place).collect();
            (found, at.readings(library, false).first().and_then(|first| first.form()), places)
        }
        _ => {
            let (label, _) = document.text[document.line_at(offset).start..offset].split_once(':')?;
            (vec![Meaning::BuiltIn(label_row(label.trim_start_matches([' ', '\t', '-']))?)], None, vec![Place::Object])
        }
    };
    found.retain(|meaning| !meaning.notation().text.is_empty());
    let best = found.iter().position(|meaning| meaning.form() == likeliest).unwrap_or(0);
    let mut signatures: Vec<_> = found.into_iter().map(|meaning| describe(meaning, &places, editor)).collect();
    let active_parameter = signatures.get(best)?.active_parameter;
    if !editor.takes_parameter_per_signature {
        signatures.iter_mut().for_each(|signature| signature.active_parameter = None);
    }
    Some(SignatureHelp { signatures, active_signature: Some(best as u32), active_parameter })
}

/// A form, with the first of these places that it has marked.
fn describe(meaning: Meaning<'_>, places: &[Place], editor: Editor) -> SignatureInformation {
    let notation = meaning.notation();
    let (text, slots) = (&notation.text, &notation.slots);
    let slot_of = |place: &Place| {
        slots.iter().position(|(_, slot)| openings([*slot], &[]).iter().any(|opening| opening.place == *place))
    };
    // The protocol counts these in UTF-16 whatever the encoding of positions.
    let units = |offset: usize| text[..offset].encode_utf16().count() as u32;
    let parameters = slots.iter().map(|(range, _)| ParameterInformation {
        label: match editor.takes_parameter_offsets {
            true => ParameterLabel::LabelOffsets([units(range.start), units(range.end)]),
            false => ParameterLabel::Simple(text[range.clone()].to_owned()),
        },
        documentation: None,
    });
    SignatureInformation {
        label: text.clone(),
        documentation: Some(editor.signature_markup.documentation(meaning.help())),
        parameters: Some(parameters.collect()),
        active_parameter: places.iter().find_map(slot_of).map(|index| index as u32),
    }
}
