//! Checks a syntax tree: binds it to the typed tree, has that lowered to the IR, and finds what in the IR cannot work. It
//! reads no files, and knows no card by name. A mistake costs its line, and checking goes on.
//!
//! All but [`Library`] serves Cardwright's own crates, is hidden from these pages, and can change in any release: to
//! compile cards, use [`cardwright-driver`](https://docs.rs/cardwright-driver).

mod bind;
mod library;
mod lint;
mod wording;

use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::{Card, InvalidCard, Layout};
use cardwright_lower::{self as lower, LoweredCard};
use cardwright_typed::{Todo, fault};

pub use library::Library;
use wording::Script;
#[doc(hidden)]
pub use {
    cardwright_typed::Resolution,
    library::name_of,
    wording::{Wording, Words},
};

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct CheckedCard {
    /// For a split card, both halves' names joined by ` // `.
    pub name: String,
    /// Of the first face's name.
    pub span: Span,
    pub verdict: Verdict,
    /// Its faces and printing, if it can't be played. They have no abilities, and only the text of `Text:` lines.
    pub draft: Option<Box<Card>>,
    /// What each reference in its script means, in order of position.
    pub resolutions: Vec<Resolution>,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Verdict {
    Playable(cardwright_ir::Card),
    /// It has a `Todo:` line, with these words.
    Unfinished(String),
    /// It has an error.
    Broken,
}

/// The mistakes of every card and definition of a file, which was parsed from `source`. The library must hold the
/// file's own definitions.
#[doc(hidden)]
pub fn check_file(file: &ast::File, source: &str, library: &Library) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for item in &file.items {
        match item {
            Item::Card(card) => _ = check_card(card, source, library, None, &mut diagnostics),
            Item::Definition(definition) => diagnostics.extend(check_definition(definition, source, library)),
            Item::Comment(_) => {}
        }
    }
    diagnostics
}

/// Checks one card, and adds its mistakes to `diagnostics`. Without a `wording`, rules text is the script's own lines.
#[doc(hidden)]
pub fn check_card(
    card: &ast::Card,
    source: &str,
    library: &Library,
    wording: Option<&dyn Wording>,
    diagnostics: &mut Vec<Diagnostic>,
) -> CheckedCard {
    let Some(front) = card.faces.first().map(|face| &face.name) else {
        let (name, draft, resolutions) = Default::default();
        return CheckedCard { name, span: card.span, verdict: Verdict::Broken, draft, resolutions };
    };
    let bind::Bound { tree, passages, diagnostics: mut found } = bind::card(card, source, library);
    let lowered = lower::card(&tree, source, &Script { source, faces: &card.faces, passages, library, wording });
    let LoweredCard { faces, tokens, abilities, origins, resolutions, diagnostics: mut later, is_broken, todo } =
        lowered;
    // It is said once, since one line can presume it in several ways.
    let mut is_for_two = false;
    later.retain(|it| it.code != Code::TwoPlayers || !std::mem::replace(&mut is_for_two, true));
    found.append(&mut later);
    let reported = found.len();
    let printing = bind::printing(card, &mut found);
    let is_broken = is_broken || found.len() > reported;
    diagnostics.append(&mut found);
    let name = match tree.layout {
        Layout::Split => card.faces.iter().map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // "),
        _ => front.text.to_string(),
    };
    diagnostics.extend(todo.as_ref().map(|Todo { span, definition, .. }| {
        let remedy = match definition {
            Some(word) => format!("the definition of `{word}` is finished"),
            None => "this line is replaced by its script".into(),
        };
        fault!(Unfinished, *span, "{name} is unfinished", "it can't be played until {remedy}")
    }));
    let mut compiled = Card::new(&name, tree.layout, faces);
    compiled.printing = printing;
    let mut draft = None;
    let verdict = match todo {
        _ if is_broken => {
            draft = Some(draft_of(compiled));
            Verdict::Broken
        }
        Some(Todo { words, definition, .. }) => {
            draft = Some(draft_of(compiled));
            Verdict::Unfinished(match definition {
                Some(word) => format!("the definition of `{word}`: {words}"),
                None => words,
            })
        }
        None => {
            (compiled.tokens, compiled.abilities, compiled.is_for_two) = (tokens, abilities, is_for_two);
            compiled.script = source.get(card.span.range()).unwrap_or_default().to_owned();
            if let Err(InvalidCard { problem, .. }) = compiled.validate() {
                let help = "make its abilities simpler";
                diagnostics.push(fault!(TooLarge, front.span, "this card can't be compiled: {problem}", "{help}"));
                draft = Some(draft_of(compiled));
                Verdict::Broken
            } else {
                lint::lint(card, &compiled, &origins, diagnostics);
                Verdict::Playable(compiled)
            }
        }
    };
    CheckedCard { name, span: front.span, verdict, draft, resolutions }
}

/// All that can be trusted of a card that can't be played.
#[doc(hidden)]
pub fn draft_of(card: Card) -> Box<Card> {
    let mut draft = Card::new(card.name.as_str(), card.layout, card.faces);
    draft.printing = card.printing;
    for face in &mut draft.faces {
        (face.abilities, face.back) = Default::default();
    }
    draft.into()
}

/// Checks one definition by itself, with stand-ins for its arguments.
#[doc(hidden)]
pub fn check_definition(definition: &ast::Definition, source: &str, library: &Library) -> Vec<Diagnostic> {
    let Some(bind::Bound { tree, passages, mut diagnostics }) = bind::definition(definition, source, library) else {
        return Vec::new();
    };
    let script = Script { source, faces: &[], passages, library, wording: None };
    diagnostics.extend(lower::definition(&tree, source, &script));
    diagnostics
}
