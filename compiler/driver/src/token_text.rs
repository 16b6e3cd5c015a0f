//! Rules text for a card's tokens. The compiler gives none to one that is made by name, and words any other as its maker.

use cardwright_check::Library;
use cardwright_dsl::as_written;
use cardwright_dsl::ast::{self, DefinitionKind};
use cardwright_dsl::print::capitalized;
use cardwright_ir::{Card, Face, Name, Types};
use rustc_hash::FxHashMap;

use crate::generated_text;

/// Words the tokens of the cards that were compiled with one library.
pub struct TokenWriter {
    library: Library,
    /// The text of each defined token that has been met.
    defined: FxHashMap<Name, Option<String>>,
}

impl TokenWriter {
    pub fn new(library: Library) -> Self {
        Self { library, defined: FxHashMap::default() }
    }

    pub fn word(&mut self, card: &mut Card) {
        for token in card.tokens.iter_mut().filter(|token| token.types.intersects(Types::PERMANENT)) {
            if !token.text.is_empty() || token.abilities.is_empty() && token.keywords.is_empty() {
                token.text =
                    token.text.lines().map(|line| of_itself(line, token, &card.faces)).collect::<Vec<_>>().join("\n");
                continue;
            }
            let defined = self.defined.entry(token.name.clone()).or_insert_with(|| defined_text(token, &self.library));
            token.text = defined.clone().unwrap_or_else(|| {
                let abilities = token.abilities.iter().filter_map(|index| card.abilities.get(usize::from(index.0)));
                let tags = abilities.filter_map(|ability| ability.tags.first()).map(Name::as_str);
                let mut keywords: Vec<&str> = token.keywords.words().map(|word| word as &str).collect();
                keywords.extend(tags.filter(|tag| self.library.keyword(tag).is_some()));
                keywords.dedup();
                capitalized(&keywords.join(", "))
            });
        }
    }
}

/// A paragraph with `this token` for what its maker calls itself, unless the maker's text quotes it so.
fn of_itself(paragraph: &str, token: &Face, makers: &[Face]) -> String {
    let is_quoted = |maker: &Face| maker.text.contains(paragraph.trim_end_matches('.'));
    if makers.iter().any(is_quoted) {
        return paragraph.into();
    }
    let nouns = |face: &Face| {
        let subtypes = face.subtypes.iter().map(ToString::to_string);
        face.types.words().map(str::to_lowercase).chain(subtypes).collect::<Vec<_>>()
    };
    let mut others: Vec<String> = makers.iter().flat_map(nouns).chain(["permanent".into()]).collect();
    others.retain(|noun| !nouns(token).contains(noun));
    let renamed = makers.iter().filter(|maker| !paragraph.contains(&format!("named {}", maker.name)));
    let renamed = renamed.filter(|maker| !token.subtypes.contains(&maker.name)).map(|maker| maker.name.to_string());
    let own_names = others.iter().flat_map(|noun| [format!("this {noun}"), format!("This {noun}")]).chain(renamed);
    let text = own_names.fold(paragraph.to_owned(), |text, name| with_whole(&text, &name, "this token"));
    capitalized(&text).replace(". this token", ". This token").replace(": this token", ": This token")
}

/// `text` with `new` wherever `old` is whole words.
fn with_whole(text: &str, old: &str, new: &str) -> String {
    let mut pieces = text.split(old);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |before, after| {
        let is_part = before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        before + if is_part { old } else { new } + after
    })
}

/// Whether a token is the one that `Define Token:` gives a name.
pub fn is_called(token: &Face, name: &str) -> bool {
    token.name.as_str() == name || token.name.as_str().strip_suffix(" Token") == Some(name)
}

fn defined_text(token: &Face, library: &Library) -> Option<String> {
    let faces = library.definitions().filter_map(|definition| match &definition.kind {
        DefinitionKind::Token(face) if is_called(token, &as_written(face.name.as_str())) => Some(face),
        _ => None,
    });
    // A set's own hides a standard one.
    let face = faces.max_by_key(|face| face.name.as_str().len())?;
    let text = generated_text(&ast::Card::from(face.clone()), library).pop()?;
    // The standard library's name for a rule of all Roles (704.5y) is on no card.
    Some(text.replace("\nUnderstudy", ""))
}
