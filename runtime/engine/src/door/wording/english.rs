//! The little grammar that questions need: nouns, clauses and lists.

/// The verbs that have one form for every subject.
const MODALS: [&str; 3] = ["may", "can't", "must"];

/// A noun phrase.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Noun {
    pub text: String,
    pub is_plural: bool,
}

impl Noun {
    pub fn one(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_plural: false }
    }

    pub fn many(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_plural: true }
    }

    pub fn you() -> Self {
        Self::one("you")
    }

    pub fn is_you(&self) -> bool {
        self.text == "you"
    }

    /// `it` or `them`
    pub fn pronoun(is_plural: bool) -> Self {
        if is_plural { Self::many("them") } else { Self::one("it") }
    }

    pub fn possessive(&self) -> String {
        possessive(&self.text)
    }

    /// The possessive for what is a subject's own: `your library`, `their library`.
    pub fn own(&self) -> &'static str {
        if self.is_you() { "your" } else { "their" }
    }

    /// Words in which the zones of this player, their subject, are `their` own.
    fn owning(&self, words: &str) -> String {
        let own = |words: String, zone| {
            words.replace(&format!("{} {zone}", self.possessive()), &format!("{} {zone}", self.own()))
        };
        ["hand", "library", "graveyard"].into_iter().fold(words.to_owned(), own)
    }

    /// For what each of several gets in full: `each of them`.
    pub fn each(self) -> Self {
        if self.text == "them" || self.text.starts_with("those ") { Self::one(format!("each of {self}")) } else { self }
    }

    /// The noun with a verb that agrees with it.
    pub fn does(&self, verb: &str) -> String {
        let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
        let is_third = !self.is_plural && !self.is_you();
        let form = match first {
            "be" if is_third => "is".to_owned(),
            "be" => "are".to_owned(),
            "have" if is_third => "has".to_owned(),
            "don't" if is_third => "doesn't".to_owned(),
            _ if !is_third || MODALS.contains(&first) => first.to_owned(),
            _ => with_s(first),
        };
        format!("{} {form}{rest}", if self.text == "them" { "they" } else { &self.text })
    }
}

impl std::fmt::Display for Noun {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Something that is done.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Clause {
    /// A subject, and the rest with its verb in the plain form.
    Deed(Noun, String),
    /// Words that are taken as they stand.
    Fixed(String),
}

impl Clause {
    /// Without a subject: what follows `you may`.
    pub fn done_by(&self, doer: &Noun) -> String {
        match self {
            Self::Deed(subject, rest) if subject == doer => subject.owning(rest),
            Self::Deed(subject, rest) if MODALS.iter().any(|modal| rest.starts_with(modal)) => {
                format!("have it so that {}", subject.does(rest))
            }
            Self::Deed(subject, rest) => format!("have {subject} {}", subject.owning(rest)),
            Self::Fixed(words) => words.clone(),
        }
    }

    pub fn followed_by(self, more: &str) -> Self {
        match self {
            Self::Deed(subject, rest) => Self::Deed(subject, rest + more),
            Self::Fixed(words) => Self::Fixed(words + more),
        }
    }
}

/// Clauses as a statement. What the reader does is an order, as on a card.
pub(crate) fn stated(clauses: &[Clause]) -> String {
    let mut previous = Noun::you();
    let parts = clauses.iter().map(|clause| match clause {
        Clause::Deed(subject, rest) => {
            let is_same = std::mem::replace(&mut previous, subject.clone()) == *subject;
            let is_order = is_same && subject.is_you() && !rest.starts_with("may ") && !rest.starts_with("get ");
            if is_order { rest.clone() } else { subject.does(&subject.owning(rest)) }
        }
        Clause::Fixed(words) => words.clone(),
    });
    in_turn(parts.collect())
}

/// Likewise, with a sentence for each.
pub(crate) fn told(clauses: &[Clause]) -> String {
    spaced(&clauses.chunks(1).map(|clause| sentence(&stated(clause))).collect::<Vec<_>>())
}

/// Clauses as something that `doer` can choose to do.
pub(crate) fn offered(clauses: &[Clause], doer: &Noun) -> String {
    in_turn(clauses.iter().map(|clause| clause.done_by(doer)).collect())
}

fn in_turn(parts: Vec<String>) -> String {
    match &parts[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{}, then {last}", earlier.join(", ")),
        _ => parts.concat(),
    }
}

/// `a, b and c`
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The parts that are not empty, with spaces between them.
pub(crate) fn spaced(parts: &[impl AsRef<str>]) -> String {
    parts.iter().map(AsRef::as_ref).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn uncapitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Empty for no words.
pub(crate) fn sentence(words: &str) -> String {
    let is_closed = words.is_empty() || words.ends_with('.') || words.ends_with(".\"");
    capitalized(words) + if is_closed { "" } else { "." }
}

pub(crate) fn possessive(name: &str) -> String {
    match name {
        "you" => "your".to_owned(),
        "it" => "its".to_owned(),
        "them" => "their".to_owned(),
        _ => format!("{name}'s"),
    }
}

fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x', 'o']) || word.ends_with("ch") || word.ends_with("sh") => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

pub(crate) fn plural(noun: &str) -> String {
    match noun.strip_suffix("lf").map(|stem| format!("{stem}lves")) {
        _ if ["Plains", "folk", "Equipment", "mana", "life", "damage"].iter().any(|it| noun.ends_with(it)) => {
            noun.to_owned()
        }
        Some(plural) => plural,
        None => with_s(noun),
    }
}

pub(crate) fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U', '8']) || noun.starts_with("X/");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

pub(crate) fn number_word(number: usize) -> String {
    const WORDS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// `1 card`, `2 cards`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}
