//! Says what the word under the cursor means, and what the card reads like.

use cardwright_driver::{generated_text, printing_lines};
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::outline::{self, Role};
use cardwright_dsl::{Part, Scope, local_words, parse, print};
use cardwright_ir::Card;
use tower_lsp::lsp_types::{Hover, HoverContents};

use crate::markup::Markup;
use crate::navigation::{definition, mark_at};
use crate::reference::{Reference, reference_with};
use crate::words::{Kind, Mark, Meaning, Situation, known_tokens, label_row, meanings, narrow};
use crate::workspace::{Key, Language, View};

pub(crate) fn at(view: View<'_>, offset: usize) -> Option<Hover> {
    let mark = mark_at(view, offset)?;
    let markup = view.workspace.editor.hover_markup;
    let card = |own: &Card| card(own, markup);
    let own_card = || {
        let section = view.document.text_of(view.document.section_at(offset)?);
        view.set.compiler.card_with_text(section).as_ref().map(card).or_else(|| draft(section, view))
    };
    let reference = reference_with(view, &mark);
    let help: Vec<String> = match mark.kind {
        Kind::Card if mark.declares => own_card().into_iter().collect(),
        Kind::Card => view.card_with_text(&Key::card(&mark.word)).iter().map(card).collect(),
        Kind::Label if view.document.language == Language::Cards => {
            let row = label_row(&mark.word).map(|row| meaning(&mark.word, Meaning::BuiltIn(row), markup));
            row.into_iter().chain(own_card()).collect()
        }
        Kind::Local if reference.is_none() => declaring_line(view, offset).into_iter().collect(),
        Kind::Word(part) => word(view, &mark, part),
        _ => Vec::new(),
    };
    let parts: Vec<String> = reference.iter().map(|reference| antecedent(view, reference)).chain(help).collect();
    let contents = HoverContents::Markup(markup.content(parts.join(markup.rule())));
    (!parts.is_empty()).then(|| Hover { contents, range: Some(view.document.range(mark.range)) })
}

/// The words that a reference means, and their line.
fn antecedent(view: View<'_>, Reference { words, antecedent }: &Reference) -> String {
    let (text, markup) = (&view.document.text, view.workspace.editor.hover_markup);
    let [words, meant] = [words, antecedent].map(|range| markup.title(&text[range.clone()]));
    format!("{words} means {meant}\n\n{}", markup.script(text[view.document.line_at(antecedent.start)].trim()))
}

fn word(view: View<'_>, mark: &Mark, part: Part) -> Vec<String> {
    let markup = view.workspace.editor.hover_markup;
    let word = view.library().lexicon().word(&mark.word, part).unwrap_or(&mark.word);
    let mut found = meanings(view.library(), word, part);
    if part == Part::Verb
        && let Some(situation) = situation_at(view, mark.range.start)
    {
        narrow(&mut found, situation.usages(situation.awaits_relative_verb()));
    }
    let subtype = view.library().subtype(word).filter(|_| part == Part::Subtype && found.is_empty());
    let carriers = subtype.map(|(name, kind)| {
        let types: Vec<&str> = kind.carriers().words().collect();
        format!("{}\n\nA subtype of: {}.", markup.title(name.as_str()), types.join(", "))
    });
    let counter = (part == Part::Counter).then(|| format!("{}\n\nA kind of counter.", markup.title(&mark.word)));
    found.into_iter().map(|found| meaning(&mark.word, found, markup)).chain(carriers).chain(counter).collect()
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
    Some(Situation::after(&line, before.map(|(token, _)| token), view.library()))
}

fn declaring_line(view: View<'_>, offset: usize) -> Option<String> {
    let document = view.document;
    let start = document.offset(definition(view, offset)?.range.start);
    Some(view.workspace.editor.hover_markup.script(document.text[document.line_at(start)].trim()))
}

fn meaning(word: &str, meaning: Meaning<'_>, markup: Markup) -> String {
    let form = meaning.notation().text;
    let title = markup.title(if form.is_empty() { word } else { &form });
    let parts = [title, markup.help(meaning.help()), markup.script(meaning.script().trim_end())];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn card(card: &Card, markup: Markup) -> String {
    let face = |(index, face): (usize, &cardwright_ir::Face)| {
        let cost = face.cost.as_ref().map(|cost| format!(" {cost}")).unwrap_or_default();
        let (name, types) = (markup.title(face.name.as_str()), markup.text(&face.type_line()));
        let heading = [&name, &markup.text(&cost), markup.line_break(), &types].concat();
        let size = face
            .size
            .as_ref()
            .map(ToString::to_string)
            .or(face.loyalty.map(|loyalty| format!("Loyalty {loyalty}")))
            .or(face.defense.map(|defense| format!("Defense {defense}")));
        let rest = face.text.lines().chain(size.as_deref()).map(|line| markup.text(line));
        let printing: Vec<String> = printing_lines(card, index).iter().map(|line| markup.text(line)).collect();
        let printing = (!printing.is_empty()).then(|| printing.join(markup.line_break()));
        std::iter::once(heading).chain(rest).chain(printing).collect::<Vec<_>>().join("\n\n")
    };
    card.faces.iter().enumerate().map(face).collect::<Vec<_>>().join(markup.rule())
}

/// The rules text of as much as is written of a card that cannot be played yet.
fn draft(section: &str, view: View<'_>) -> Option<String> {
    let Item::Card(card) = parse(section, view.library().lexicon()).file.items.pop()? else { return None };
    let markup = view.workspace.editor.hover_markup;
    let face = |(face, text): (&ast::Face, String)| {
        let printing = face.members.iter().filter(|member| matches!(member, ast::Member::Printing(..)));
        let printing: String = printing.map(print::member).collect();
        let text: Vec<String> = text.lines().chain(printing.lines()).map(|line| markup.text(line)).collect();
        format!("{}, so far\n\n{}", markup.title(face.name.as_str()), text.join("\n\n"))
    };
    Some(card.faces.iter().zip(generated_text(&card, view.library())).map(face).collect::<Vec<_>>().join("\n\n"))
}
