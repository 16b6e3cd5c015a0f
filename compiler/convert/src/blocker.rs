//! Why a piece of a card was not converted.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocker {
    /// Worded so that every card with the same trouble has the same cause: the summary ranks these.
    pub cause: String,
    /// What is particular to this card, or empty.
    pub detail: String,
}

const SUGGESTION: &str = "did you mean";

pub type Attempt<T> = Result<T, Blocker>;

impl Blocker {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), detail: String::new() }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Whether it is a slip of the pen, which the author should mend.
    pub fn is_misspelling(&self) -> bool {
        self.detail.contains(SUGGESTION)
    }

    /// A word that is not understood where it stands: ``unknown zone `Attic` ``.
    pub fn unknown(kind: &str, word: &str) -> Self {
        Self::new(format!("unknown {kind} `{word}`"))
    }

    /// The same, with the nearest of the `known` words as a suggestion.
    pub fn misspelt<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let distance = |known: &str| strsim::damerau_levenshtein(&known.to_lowercase(), &word.to_lowercase());
        let near = known.into_iter().filter(|known| *known != word && known.len().abs_diff(word.len()) <= 2);
        match near.map(|known| (distance(known), known)).min() {
            Some((distance, meant)) if distance <= (word.len() / 4).min(2) => {
                Self::unknown(kind, word).detail(format!("{SUGGESTION} `{meant}`?"))
            }
            _ => Self::unknown(kind, word),
        }
    }
}

/// The meaning of `word` in `table`, or else a blocker with a suggestion.
pub fn look_up<T: Clone>(kind: &str, word: &str, table: &[(&str, T)]) -> Attempt<T> {
    match table.iter().find(|(known, _)| *known == word) {
        Some((_, meaning)) => Ok(meaning.clone()),
        None => Err(Blocker::misspelt(kind, word, table.iter().map(|(known, _)| *known))),
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cause, detail } = self;
        if detail.is_empty() { formatter.write_str(cause) } else { write!(formatter, "{cause}: {detail}") }
    }
}
