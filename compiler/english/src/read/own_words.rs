//! The words that a set invents. Any of them can also be plain English, as the subtype `You` is, and must not change
//! how another card is read. So a paragraph is read without them first, and then with as few as will do.

use cardwright_grammar::ast::{Definition, DefinitionKind};

use super::lexicon::{Category, Lexicon};
use super::token::{Paragraph, Token};

#[derive(Debug)]
pub struct OwnWords {
    /// Every word, the standard ones too.
    pub lexicon: Lexicon,
    /// In lower case.
    spellings: Vec<String>,
}

/// Where a word is taken for one of the set's subtypes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leeway {
    /// Where nothing else explains its capital.
    Inside,
    Capitalized,
    Anywhere,
}

impl Leeway {
    pub const RISING: [Self; 3] = [Self::Inside, Self::Capitalized, Self::Anywhere];
}

/// Whether a definition holds from the first reading: a keyword has places of its own in a sentence, and an action
/// with a standard name is meant to hide that.
pub fn is_sure(definition: &Definition, standard: &Lexicon) -> bool {
    match &definition.kind {
        DefinitionKind::Action { name, .. } => {
            standard.senses(name.as_str().split(' ').next().unwrap_or_default()).verb.is_some()
        }
        kind => matches!(kind, DefinitionKind::Keyword { .. }),
    }
}

impl OwnWords {
    pub fn new(lexicon: Lexicon, definitions: Vec<&Definition>) -> Self {
        Self { lexicon, spellings: Lexicon::default().with(definitions).words().map(str::to_owned).collect() }
    }

    pub fn may_be_in(&self, paragraph: &Paragraph) -> bool {
        self.spellings.iter().any(|word| paragraph.lower.contains(word))
    }
}

/// Gives their `standard` senses back to the words that are not to be taken for subtypes.
pub fn confine<'a>(tokens: &mut [Token<'a>], leeway: Leeway, standard: &'a Lexicon) {
    let mut opens_sentence = true;
    for token in tokens {
        let is_capitalized = token.written.starts_with(char::is_uppercase);
        let is_allowed = match leeway {
            Leeway::Inside => is_capitalized && !opens_sentence,
            Leeway::Capitalized => is_capitalized,
            Leeway::Anywhere => true,
        };
        if !is_allowed && token.senses.describer.as_ref().is_some_and(|it| it.category == Category::Subtype) {
            token.senses = standard.senses(token.word);
        }
        opens_sentence = matches!(token.word, "." | ":" | "-" | "•" | "\"");
    }
}
