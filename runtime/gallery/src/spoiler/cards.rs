//! Each card on the page: its pictures, its words, and the values that it is filtered and sorted by.

use std::collections::BTreeMap;

use cardwright_ir::{Rarity, Types};
use cardwright_render::{Side, symbol_svg};
use maud::{Markup, html};

use super::{PICTURES, hash};
use crate::Entry;
use crate::query::rank;
use crate::stats::{NO_RARITY, cost_label};
use crate::summary::{corner, cost};
use crate::text::capitalized;

pub(super) struct Picture {
    name: String,
    stem: String,
    address: String,
}

impl Picture {
    /// A new version has a browser ask for the picture again.
    pub fn new(side: &Side, stem: String, version: Option<u64>) -> Self {
        let version = version.map(|version| format!("?v={version:x}")).unwrap_or_default();
        Self { name: side.name(), address: format!("{PICTURES}/{stem}.svg{version}"), stem }
    }

    fn link(&self) -> Markup {
        html! {
            a.picture href=(self.address) { img src=(self.address) alt=(self.name) width="630" height="880" loading="lazy"; }
        }
    }
}

/// The drawings of the symbols that the page has used, by their paths.
#[derive(Default)]
pub(super) struct Symbols(BTreeMap<String, String>);

impl Symbols {
    pub fn into_files(self) -> impl Iterator<Item = (String, String)> {
        self.0.into_iter()
    }

    /// Some text with its symbols drawn. Their letters stay, to be searched, copied and spoken.
    fn draw(&mut self, text: &str) -> Markup {
        html! {
            @for piece in text.split_inclusive('}') {
                @let symbol = piece.strip_suffix('}').and_then(|it| it.rsplit_once('{'));
                @if let Some((before, code, path)) = symbol.and_then(|(before, code)| Some((before, code, self.path(code)?))) {
                    (before)
                    span.symbol { img src=(path) alt=""; span.unseen { "{" (code) "}" } }
                } @else {
                    (piece)
                }
            }
        }
    }

    fn path(&mut self, code: &str) -> Option<String> {
        let is_plain = code.len() <= 8 && code.chars().all(|it| it.is_ascii_alphanumeric() || it == '/');
        let path = is_plain.then(|| format!("symbols/mana-{}.svg", code.to_lowercase().replace('/', "-")))?;
        if !self.0.contains_key(&path) {
            self.0.insert(path.clone(), symbol_svg(code)?);
        }
        Some(path)
    }
}

/// Why a card is unfinished can name a file, so only its author is told.
pub(super) fn card(entry: &Entry, pictures: &[Picture], is_for_author: bool, symbols: &mut Symbols) -> Markup {
    let (card, rarity) = (&entry.card, entry.card.rarity());
    let faces = 0..card.faces.len();
    let content = html! {
        @for (index, picture) in pictures.iter().enumerate() {
            .side {
                (picture.link())
                .words {
                    @for face in faces.clone().filter(|&face| pictures.len() == 1 || face == index) {
                        (words(entry, face, symbols))
                    }
                }
                p.caption {
                    @if index > 0 {
                        span.back { "↩ Back of " (pictures[0].name) }
                    } @else {
                        @if let Some(number) = card.number() { span { "#" (number) } " " }
                        @if let Some(word) = rarity.map(Rarity::word) { span.rarity.(word) { (capitalized(word)) } " " }
                        @if entry.unfinished.is_some() { b.unfinished { "Unfinished" } }
                    }
                }
                @if let Some(reason) = entry.unfinished.as_ref().filter(|_| is_for_author && index == 0) {
                    p.reason { "Unfinished: " (reason) }
                }
            }
        }
    };
    // A card that the charts leave out is under none of their filters.
    let known = |value: String| (!entry.is_unreadable()).then_some(value);
    let list = |words: Vec<&str>| words.join("|").to_lowercase();
    let (colors, types) = (entry.colors().words().collect(), (entry.types() & Types::CARD_TYPES).words().collect());
    let mechanics = list(entry.mechanics().iter().map(|it| it.name.as_str()).collect());
    html! {
        article.card
            id={ "card-" (pictures.first().map_or("", |it| it.stem.as_str())) }
            data-version=(hash((&content.0, &mechanics, entry.color_rank())))
            data-color=[known(entry.pile().word().to_owned())]
            data-colors=(list(colors))
            data-rarity=[known(rarity.map_or(NO_RARITY, Rarity::word).to_owned())]
            data-type=(list(types))
            data-mv=[known(cost_label(entry.mana_value())).filter(|_| !entry.types().contains(Types::LAND))]
            data-mechanic=(mechanics)
            data-status=(if entry.unfinished.is_some() { "unfinished" } else { "finished" })
            data-by-name=(entry.name())
            data-by-color=(entry.color_rank())
            data-by-rarity=[rarity.map(rank)]
            data-by-mv=(entry.mana_value())
            data-by-type=(card.faces.first().map(|face| face.type_line()).unwrap_or_default().trim_start_matches("Legendary "))
        { (content) }
    }
}

fn words(entry: &Entry, index: usize, symbols: &mut Symbols) -> Markup {
    let (face, illustration) = (&entry.card.faces[index], entry.card.illustration(index));
    let corner = corner(face);
    html! {
        .face {
            .title { h3 { (face.name) } " " span.cost { (symbols.draw(&cost(face))) } } " "
            p.types { (face.type_line()) } " "
            @for paragraph in face.text.lines() { p { (rules(paragraph, symbols)) } " " }
            @for line in illustration.flavor.iter().flat_map(|flavor| flavor.lines()) { p.flavor { (line) } " " }
            @if !corner.is_empty() { p.corner { (corner) } " " }
            @if let Some(artist) = &illustration.artist { p.artist { "Art by " (artist) } " " }
        }
    }
}

/// A paragraph, with its reminder text in italics (207.2a).
fn rules(paragraph: &str, symbols: &mut Symbols) -> Markup {
    html! {
        @for piece in paragraph.split_inclusive(')') {
            @let (rule, reminder) = piece.split_at(piece.find('(').unwrap_or(piece.len()));
            (symbols.draw(rule))
            @if !reminder.is_empty() { i { (symbols.draw(reminder)) } }
        }
    }
}

pub(super) fn tokens(sides: Vec<Side>, pictures: &[Picture]) -> Markup {
    html! {
        @if !pictures.is_empty() {
            section aria-labelledby="tokens-heading" {
                h2 #tokens-heading { "Tokens" }
                .grid {
                    @for (mut side, picture) in sides.into_iter().zip(pictures) {
                        .side {
                            (picture.link())
                            @if let Some(panel) = side.panel_mut() {
                                p.unseen { (panel.type_line) " " (panel.size.as_deref().unwrap_or_default()) " " (panel.text) }
                            }
                        }
                    }
                }
            }
        }
    }
}
