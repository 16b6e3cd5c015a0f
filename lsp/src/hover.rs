//! Says what the word under the cursor means, and what the card reads like.

use cardwright_driver::generated_text;
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::outline::{self, Role};
use cardwright_dsl::{Part, Scope, local_words, parse};
use cardwright_ir::Card;
use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use crate::navigation::{definition, mark_at};
use crate::words::{Kind, Mark, Meaning, Situation, known_tokens, label_row, meanings, narrow};
use crate::workspace::{Key, Language, View};

pub(crate) fn at(view: View<'_>, offset: usize) -> Option<Hover> {
    let mark = mark_at(view, offset)?;
    let own_card = || {
        let section = view.document.text_of(view.document.section_at(offset)?);
        view.set.compiler.card_with_text(section).as_ref().map(card).or_else(|| draft(section, view))
    };
    let parts: Vec<String> = match mark.kind {
        Kind::Card if mark.declares => own_card().into_iter().collect(),
        Kind::Card => view.card_with_text(&Key::card(&mark.word)).iter().map(card).collect(),
        Kind::Label if view.document.language == Language::Cards => {
            let row = label_row(&mark.word).map(|row| meaning(&mark.word, &row.into()));
            row.into_iter().chain(own_card()).collect()
        }
        Kind::Local => declaring_line(view, offset).into_iter().collect(),
        Kind::Word(Part::Pronoun) if mark.word == "target" => declaring_line(view, offset).into_iter().collect(),
        Kind::Word(part) => word(view, &mark, part),
        _ => Vec::new(),
    };
    let contents =
        HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n---\n\n") });
    (!parts.is_empty()).then(|| Hover { contents, range: Some(view.document.range(mark.range)) })
}

fn word(view: View<'_>, mark: &Mark, part: Part) -> Vec<String> {
    let word = view.library().lexicon().word(&mark.word, part).unwrap_or(&mark.word);
    let mut found = meanings(view.library(), word, part);
    if part == Part::Verb
        && let Some(situation) = situation_at(view, mark.range.start)
    {
        let usages = situation.usages(situation.awaits.is_some());
        narrow(&mut found, usages);
    }
    let subtype = view.library().subtype(word).filter(|_| part == Part::Subtype && found.is_empty());
    let carriers = subtype.map(|(name, kind)| {
        format!(
            "**{}**\n\nA subtype of: {}.",
            escaped(name.as_str()),
            kind.carriers().words().collect::<Vec<_>>().join(", ")
        )
    });
    let counter = (part == Part::Counter).then(|| format!("**{}**\n\nA kind of counter.", escaped(&mark.word)));
    found.iter().map(|found| meaning(&mark.word, found)).chain(carriers).chain(counter).collect()
}

/// Where the line that holds an offset has got to there.
pub(crate) fn situation_at(view: View<'_>, offset: usize) -> Option<Situation> {
    let range = view.document.section_being_typed(offset);
    let (section, offset) = (&view.document.text[range.clone()], offset - range.start);
    let locals = local_words(section);
    let scope = Scope { lexicon: view.library().lexicon(), locals: &locals };
    let line = *outline::lines(section, scope).get(section[..offset].matches('\n').count())?;
    let tokens = known_tokens(line.value, line.goal.filter(|_| line.role != Role::Comment)?, scope);
    let before = tokens.into_iter().filter(|(_, span)| span.range().end <= offset);
    let mut situation = Situation::after(&line, before.map(|(token, _)| token));
    situation.await_argument(view.library());
    Some(situation)
}

fn declaring_line(view: View<'_>, offset: usize) -> Option<String> {
    let document = view.document;
    let start = document.offset(definition(view, offset)?.range.start);
    Some(script(document.text[document.line_at(start)].trim()))
}

fn meaning(word: &str, meaning: &Meaning<'_>) -> String {
    let title = if meaning.signature.is_empty() { word } else { &meaning.signature };
    let parts = [format!("**{}**", escaped(title)), plain(&meaning.help), script(meaning.script().trim_end())];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn card(card: &Card) -> String {
    let face = |face: &cardwright_ir::Face| {
        let cost = face.cost.as_ref().map(|cost| format!(" {cost}")).unwrap_or_default();
        let heading =
            format!("**{}**{}  \n{}", escaped(face.name.as_str()), escaped(&cost), escaped(&face.type_line()));
        let size =
            face.size.as_ref().map(ToString::to_string).or(face.loyalty.map(|loyalty| format!("Loyalty {loyalty}")));
        let rest = face.text.lines().chain(size.as_deref()).map(escaped);
        std::iter::once(heading).chain(rest).collect::<Vec<_>>().join("\n\n")
    };
    card.faces.iter().map(face).collect::<Vec<_>>().join("\n\n---\n\n")
}

/// The rules text of as much as is written of a card that cannot be played yet.
fn draft(section: &str, view: View<'_>) -> Option<String> {
    let Item::Card(card) = parse(section, view.library().lexicon()).file.items.pop()? else { return None };
    let face = |face: &ast::Face| {
        let text: Vec<String> = generated_text(face, view.library()).lines().map(escaped).collect();
        format!("**{}**, so far\n\n{}", escaped(face.name.as_str()), text.join("\n\n"))
    };
    Some(card.faces.iter().map(face).collect::<Vec<_>>().join("\n\n"))
}

/// A fenced block that nothing in the text can close.
fn script(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}cardwright\n{text}\n{fence}")
}

/// What Markdown gives a meaning.
const SPECIAL: &str = "\\`*_[]<>&#|~";

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let escape = |character| SPECIAL.contains(character).then_some('\\').into_iter().chain([character]);
    text.chars().flat_map(escape).collect()
}

/// Help as Markdown, in which only `code` is special.
pub(crate) fn plain(help: &str) -> String {
    if !help.bytes().any(|byte| SPECIAL.as_bytes().contains(&byte)) {
        return help.to_owned();
    }
    if help.matches('`').count() % 2 == 1 || help.contains("``") {
        return escaped(help);
    }
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { escaped(part) } else { format!("`{part}`") };
    help.split('`').enumerate().map(part).collect()
}
