//! A set's spoiler: one page with every card and the set's charts, and the files that it needs.
//!
//! The page holds all the cards as text, so it reads with no script. `page/gallery.js` only hides and sorts them.

mod cards;
mod charts;
mod filters;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use cardwright_render::{Side, file_stems};
use maud::{DOCTYPE, Markup, html};

use self::cards::{Picture, Symbols};
use crate::text::counted;
use crate::{Entry, Gallery, Stats};

/// The page's own name among its files.
pub const INDEX: &str = "index.html";
/// The folder of the cards' pictures.
pub const PICTURES: &str = "cards";

/// A page that needs no server, and asks for nothing but its own files.
pub struct Spoiler {
    /// The page, its style and script, and the mana symbols, by their paths from its folder.
    pub files: BTreeMap<String, String>,
    /// What is to be drawn in [`PICTURES`], as SVG and under the names that [`file_stems`] gives.
    pub sides: Vec<Side>,
    /// For each side of a set that is being edited, a number that changes with it and with its art.
    pub(crate) versions: Vec<u64>,
}

/// What the page has besides while its files are being edited.
pub(crate) struct Editing<'a> {
    /// It changes whenever they do.
    pub revision: u64,
    pub errors: &'a [String],
    /// For each card's name, a number that changes with its art.
    pub art: &'a BTreeMap<String, u64>,
}

impl Spoiler {
    /// The page is called by the names of the cards' sets.
    pub fn new(gallery: &Gallery) -> Self {
        Self::with(gallery, None)
    }

    pub(crate) fn with(gallery: &Gallery, editing: Option<&Editing<'_>>) -> Self {
        let entries = gallery.entries();
        let of_cards: Vec<Vec<Side>> = entries.iter().map(|it| Side::of_card(it.printed(), &it.edition)).collect();
        let printed: Vec<_> = entries.iter().map(Entry::printed).collect();
        let tokens = entries.first().map(|first| Side::of_tokens(&printed, &first.edition)).unwrap_or_default();
        let sides: Vec<Side> = of_cards.iter().flatten().chain(&tokens).cloned().collect();

        let (mut stems, mut versions) = (file_stems(&sides).into_iter(), Vec::new());
        let mut pictures = |sides: &[Side], art: Option<&u64>| -> Vec<Picture> {
            let picture = |(side, stem)| {
                let version = editing.map(|_| hash((side, art)));
                versions.extend(version);
                Picture::new(side, stem, version)
            };
            sides.iter().zip(&mut stems).map(picture).collect()
        };
        let mut symbols = Symbols::default();
        let cards = entries.iter().zip(&of_cards).map(|(entry, sides)| {
            let pictures = pictures(sides, editing.and_then(|it| it.art.get(entry.name())));
            cards::card(entry, &pictures, editing.is_some(), &mut symbols)
        });
        let cards: Vec<Markup> = cards.collect();
        let of_tokens = pictures(&tokens, None);
        let page = page(entries, &cards, &cards::tokens(tokens, &of_tokens), editing);

        let own = [
            (INDEX, page.into_string()),
            ("gallery.css", include_str!("../../page/gallery.css").to_owned()),
            ("gallery.js", include_str!("../../page/gallery.js").to_owned()),
        ];
        let own = own.into_iter().map(|(name, text)| (name.to_owned(), text));
        Self { files: own.chain(symbols.into_files()).collect(), sides, versions }
    }
}

fn page(entries: &[Entry], cards: &[Markup], tokens: &Markup, editing: Option<&Editing<'_>>) -> Markup {
    let stats = Stats::of(entries);
    let distinct = |part: fn(&Entry) -> Option<&str>| {
        Vec::from_iter(entries.iter().filter_map(part).collect::<BTreeSet<_>>()).join(", ")
    };
    let (name, code) = (distinct(|it| it.edition.name.as_deref()), distinct(|it| it.edition.code.as_deref()));
    let title = if name.is_empty() { "Cards" } else { &name };
    let unfinished = if stats.unfinished > 0 { format!(", {} unfinished", stats.unfinished) } else { String::new() };
    let size = counted(stats.cards, "card") + &unfinished;
    html! {
        (DOCTYPE)
        html lang="en" data-revision=[editing.map(|it| it.revision)] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                meta property="og:title" content=(title);
                meta name="description" property="og:description" content={ "A spoiler of " (size) "." };
                link rel="icon" href=(if editing.is_some() { "../icon.svg" } else { "data:," });
                link rel="stylesheet" href="gallery.css";
                // A module would not load from a folder on the disk.
                script defer src="gallery.js" {}
                @if editing.is_some() { script type="module" src="live.js" {} }
            }
            body {
                a.skip href="#cards" { "Skip to the cards" }
                header {
                    (part("masthead", &html! {
                        h1 { (title) }
                        p { @if !code.is_empty() { b.code { (code) } " " } (size) }
                    }))
                    (part("links", &html! {
                        nav aria-label="Sections" {
                            a href="#cards" { "Cards" }
                            @if !tokens.0.is_empty() { a href="#tokens" { "Tokens" } }
                            a href="#charts" { "Charts" }
                            @if editing.is_some() { a href="../" { "Play" } }
                        }
                    }))
                }
                (filters::form(&stats, editing.is_some()))
                main {
                    section #cards tabindex="-1" aria-labelledby="cards-heading" {
                        h2.unseen #cards-heading { "Cards" }
                        .grid #grid { @for card in cards { (card) } }
                        p #nothing hidden[!cards.is_empty()] { "No card to show." }
                    }
                    (part("tokens", tokens))
                    (part("charts", &charts::all(&stats)))
                }
                @if let Some(editing) = editing {
                    aside #notices aria-label="Errors" {
                        p #offline role="status" hidden { "The server has stopped. This page goes on when it is back." }
                        (part("errors", &errors(editing.errors)))
                    }
                }
                dialog #detail aria-label="One card" {
                    #shown tabindex="-1" {}
                    .buttons {
                        button #previous type="button" { "← Previous" }
                        button #close type="button" { "Close" }
                        button #next type="button" { "Next →" }
                    }
                }
            }
        }
    }
}

fn errors(errors: &[String]) -> Markup {
    html! {
        @if !errors.is_empty() {
            details open {
                summary { span role="alert" { (counted(errors.len(), "error")) " in the card files" } }
                div tabindex="0" role="group" aria-label="The errors" { @for error in errors { pre { (error) } } }
            }
        }
    }
}

/// Something that `page/live.js` replaces when its version changes.
fn part(id: &str, content: &Markup) -> Markup {
    html! { .part id=(id) data-version=(hash(&content.0)) { (content) } }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
