//! Constructors for building trees by hand. Every span is the default.

use super::*;

impl From<&'static str> for Word {
    fn from(text: &'static str) -> Self {
        Self { text: text.into(), span: Span::default() }
    }
}

impl From<String> for Word {
    fn from(text: String) -> Self {
        Self { text: text.into(), span: Span::default() }
    }
}

/// A singular word.
impl<W: Into<Word>> From<W> for Descriptor {
    fn from(word: W) -> Self {
        Self::Word { word: word.into(), plural: false }
    }
}

impl Descriptor {
    /// The plural of a word given in the singular.
    pub fn plural(word: impl Into<Word>) -> Self {
        Self::Word { word: word.into(), plural: true }
    }

    pub fn non(inner: impl Into<Self>) -> Self {
        Self::Non(Box::new(inner.into()))
    }
}

impl From<TermKind> for Term {
    fn from(kind: TermKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<Noun> for Term {
    fn from(noun: Noun) -> Self {
        TermKind::Noun(Box::new(noun)).into()
    }
}

impl From<u32> for Term {
    fn from(number: u32) -> Self {
        TermKind::Number(number).into()
    }
}

impl From<Quantity> for Term {
    fn from(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Exactly(term) => term,
            range => TermKind::Quantity(Box::new(range)).into(),
        }
    }
}

impl From<Mana> for Term {
    fn from(mana: Mana) -> Self {
        match &mana.symbols[..] {
            [only] if only.text == "X" => TermKind::Variable('X').into(),
            [only] if let Ok(number) = only.text.parse::<u32>() => number.into(),
            _ => TermKind::Mana(mana).into(),
        }
    }
}

impl From<Keyword> for Term {
    fn from(keyword: Keyword) -> Self {
        TermKind::Keywords(Joiner::And, vec![keyword]).into()
    }
}

impl Term {
    pub fn pronoun(text: &'static str) -> Self {
        TermKind::Pronoun(text.into()).into()
    }

    pub fn this() -> Self {
        Self::pronoun("this")
    }

    pub fn you() -> Self {
        Self::pronoun("you")
    }

    pub fn name(name: impl Into<Word>) -> Self {
        TermKind::Name(name.into()).into()
    }

    /// `+1/+1`, as the object of `get`.
    pub fn size(text: impl Into<Word>) -> Self {
        Noun::bare([Descriptor::Size(text.into())]).into()
    }

    /// `target's controller`, `your hand`
    pub fn possessing(self, word: impl Into<Descriptor>) -> Self {
        Noun::of(Determiner::Possessive(self), [word]).into()
    }
}

impl Mana {
    /// Reads symbols in braces: `{1}{G/W}`. It does not check that they exist.
    pub fn from_braces(text: &str) -> Option<Self> {
        let inner = text.strip_prefix('{')?.strip_suffix('}')?;
        let symbols: Vec<Word> = inner.split("}{").map(|symbol| symbol.to_owned().into()).collect();
        let plain = |symbol: &Word| !symbol.text.is_empty() && !symbol.text.contains(['{', '}', ' ']);
        symbols.iter().all(plain).then_some(Self { symbols })
    }
}

impl Keyword {
    pub fn new(name: impl Into<Word>) -> Self {
        Self { name: name.into(), arguments: Vec::new() }
    }

    pub fn argument(mut self, argument: impl Into<Cost>) -> Self {
        self.arguments.push(argument.into());
        self
    }
}

impl Noun {
    /// A description with no determiner.
    pub fn bare<D: Into<Descriptor>>(words: impl IntoIterator<Item = D>) -> Self {
        Self { determiner: None, words: words.into_iter().map(Into::into).collect(), modifiers: Vec::new() }
    }

    pub fn of<D: Into<Descriptor>>(determiner: Determiner, words: impl IntoIterator<Item = D>) -> Self {
        Self { determiner: Some(determiner), ..Self::bare(words) }
    }

    /// `2 damage`
    pub fn counted<D: Into<Descriptor>>(count: impl Into<Term>, words: impl IntoIterator<Item = D>) -> Self {
        Self::of(Determiner::Count(Quantity::Exactly(count.into())), words)
    }

    pub fn with(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Adds a [`Modifier::Link`].
    pub fn link(self, word: impl Into<Word>, object: impl Into<Term>) -> Self {
        self.with(Modifier::Link { word: word.into(), object: object.into() })
    }
}

impl Modifier {
    /// `you control`
    pub fn relative(subject: impl Into<Term>, verb: impl Into<Word>) -> Self {
        Self::Relative { subject: subject.into(), phrase: VerbPhrase::new(verb) }
    }
}

impl Argument {
    pub fn new(preposition: impl Into<Word>, object: impl Into<Term>) -> Self {
        Self { word: preposition.into(), object: Some(object.into()) }
    }

    pub fn adverb(word: impl Into<Word>) -> Self {
        Self { word: word.into(), object: None }
    }

    pub fn span(&self) -> Span {
        self.object.as_ref().map_or(self.word.span, |object| self.word.span.to(object.span))
    }
}

impl VerbPhrase {
    pub fn new(verb: impl Into<Word>) -> Self {
        Self { verb: verb.into(), ..Self::default() }
    }

    pub fn mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    pub fn in_past(self) -> Self {
        Self { past: true, ..self }
    }

    pub fn object(self, object: impl Into<Term>) -> Self {
        Self { object: Some(object.into()), ..self }
    }

    pub fn argument(mut self, preposition: impl Into<Word>, object: impl Into<Term>) -> Self {
        self.arguments.push(Argument::new(preposition, object));
        self
    }

    pub fn adverb(mut self, word: impl Into<Word>) -> Self {
        self.arguments.push(Argument::adverb(word));
        self
    }
}

impl Clause {
    pub fn new(subject: impl Into<Term>, phrase: VerbPhrase) -> Self {
        Self { subject: Some(subject.into()), ..phrase.into() }
    }
}

/// A clause with no subject.
impl From<VerbPhrase> for Clause {
    fn from(phrase: VerbPhrase) -> Self {
        Self { phrases: vec![phrase], ..Self::default() }
    }
}

impl From<Clause> for Condition {
    fn from(clause: Clause) -> Self {
        Self::Clause(clause)
    }
}

impl Condition {
    pub fn span(&self) -> Span {
        match self {
            Self::Clause(clause) => clause.span,
            Self::Joined(_, parts) => parts.iter().map(Self::span).reduce(Span::to).unwrap_or_default(),
            Self::Not(inner) => inner.span(),
        }
    }
}

impl From<Clause> for Sentence {
    fn from(clause: Clause) -> Self {
        Self { clause, ..Self::default() }
    }
}

impl From<StatementKind> for Statement {
    fn from(kind: StatementKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<Sentence> for Statement {
    fn from(sentence: Sentence) -> Self {
        StatementKind::Sentence(Box::new(sentence)).into()
    }
}

impl From<Clause> for Statement {
    fn from(clause: Clause) -> Self {
        Sentence::from(clause).into()
    }
}

impl From<VerbPhrase> for Statement {
    fn from(phrase: VerbPhrase) -> Self {
        Clause::from(phrase).into()
    }
}

impl From<Term> for Cost {
    fn from(term: Term) -> Self {
        Self { kind: CostKind::Term(term), name: None }
    }
}

impl From<Clause> for Cost {
    fn from(clause: Clause) -> Self {
        Self { kind: CostKind::Action(clause), name: None }
    }
}

impl From<VerbPhrase> for Cost {
    fn from(phrase: VerbPhrase) -> Self {
        Clause::from(phrase).into()
    }
}

impl Cost {
    pub fn span(&self) -> Span {
        match &self.kind {
            CostKind::Term(term) => term.span,
            CostKind::Action(clause) => clause.span,
        }
    }
}

impl From<FieldKind> for Field {
    fn from(kind: FieldKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl Ability {
    pub fn new(kind: AbilityKind, fields: impl IntoIterator<Item = FieldKind>) -> Self {
        Self { kind, fields: fields.into_iter().map(Field::from).collect(), span: Span::default() }
    }
}

impl From<Ability> for Member {
    fn from(ability: Ability) -> Self {
        Self::Ability(ability)
    }
}

impl From<Face> for Card {
    fn from(face: Face) -> Self {
        Self { faces: vec![face], span: Span::default() }
    }
}

impl From<DefinitionKind> for Definition {
    fn from(kind: DefinitionKind) -> Self {
        Self { kind, span: Span::default() }
    }
}
