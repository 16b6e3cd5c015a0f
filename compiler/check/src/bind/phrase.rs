//! The parts of a phrase, each of which is taken once or reported.

use std::cell::OnceCell;
use std::sync::Arc;

use cardwright_dsl::ast::{Argument, Member, Mood, Term, VerbPhrase, Word};
use cardwright_dsl::print;
use cardwright_dsl::signatures::{Form, Inflections, Position, Quantifiers};
use cardwright_dsl::vocabulary::{Adverb, Preposition};
use cardwright_typed::{Checked, Operand, Span, Things, fail};

/// The subject of a clause. If it is things, it is bound once for all the clause's phrases.
pub(super) struct Subject<'a> {
    pub term: &'a Term,
    pub things: OnceCell<Arc<Things>>,
}

impl<'a> Subject<'a> {
    pub fn of(term: Option<&'a Term>) -> Option<Self> {
        term.map(|term| Self { term, things: OnceCell::new() })
    }
}

/// A preposition with its object, or an adverb.
#[derive(Clone, Copy)]
pub(super) struct Adjunct<'a> {
    pub word: &'a Word,
    pub kind: AdjunctKind<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum AdjunctKind<'a> {
    Preposition(Option<Preposition>, &'a Term),
    Adverb(Option<Adverb>),
}

impl<'a> Adjunct<'a> {
    pub fn new(word: &'a Word, object: Option<&'a Term>) -> Self {
        let kind = match object {
            Some(object) => AdjunctKind::Preposition(Preposition::of(word.as_str()), object),
            None => AdjunctKind::Adverb(Adverb::of(word.as_str())),
        };
        Self { word, kind }
    }

    fn object_of(&self, prepositions: &[Preposition]) -> Option<&'a Term> {
        match self.kind {
            AdjunctKind::Preposition(Some(own), object) if prepositions.contains(&own) => Some(object),
            _ => None,
        }
    }

    fn is_one_of(&self, adverbs: &[Adverb]) -> bool {
        matches!(self.kind, AdjunctKind::Adverb(Some(own)) if adverbs.contains(&own))
    }

    pub fn span(&self) -> Span {
        match self.kind {
            AdjunctKind::Preposition(_, object) => self.word.span.to(object.span),
            AdjunctKind::Adverb(_) => self.word.span,
        }
    }

    fn words(&self) -> String {
        match self.kind {
            AdjunctKind::Preposition(_, object) => format!("{} {}", self.word.text, print::term(object)),
            AdjunctKind::Adverb(_) => self.word.text.to_string(),
        }
    }
}

/// What has not yet been taken of a phrase. One exists only inside [`Phrase::bind`] and [`Phrase::bind_adjuncts`].
pub(super) struct Phrase<'s, 'a> {
    /// The verb or, of a line that has none, its label.
    pub verb: &'a str,
    pub span: Span,
    /// The mood and the tense, until a form has allowed them.
    pub inflection: Option<Inflections>,
    pub subject: Option<&'s Subject<'a>>,
    pub object: Option<&'a Term>,
    pub adjuncts: Vec<Adjunct<'a>>,
    pub also: bool,
    pub below: &'a [Member],
    /// The table that it is being bound by, to show in a message.
    pub forms: &'static [Form],
    /// How the parties to its event can be quantified.
    pub parties: Quantifiers,
    /// Whether the clause asks it of each member of its subject in turn.
    pub is_subject_quantified: bool,
    /// The things in its slots, if the caller asks for them.
    pub operands: Option<Vec<(Position, Operand)>>,
}

pub(super) fn inflection(mood: Mood, is_past: bool) -> Inflections {
    let mood = match mood {
        Mood::Plain => Inflections::PLAIN,
        Mood::Not => Inflections::NOT,
        Mood::May => Inflections::MAY,
        Mood::Can => Inflections::CAN,
        Mood::Cannot => Inflections::CANNOT,
        Mood::Must => Inflections::MUST,
        Mood::Would => Inflections::WOULD,
    };
    mood | if is_past { Inflections::PAST } else { Inflections::PRESENT }
}

impl<'s, 'a> Phrase<'s, 'a> {
    /// Runs `take` on a phrase, and reports the first part that it leaves.
    pub fn bind<T>(
        subject: Option<&'s Subject<'a>>,
        tree: &'a VerbPhrase,
        below: &'a [Member],
        take: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let mut phrase = Self::whole(subject, tree, below);
        let value = take(&mut phrase)?;
        phrase.finish().map(|()| value)
    }

    /// Likewise, for the words after a label, or a preposition after a noun.
    pub fn bind_adjuncts<T>(
        label: &'a str,
        adjuncts: Vec<Adjunct<'a>>,
        take: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let span = adjuncts.iter().map(Adjunct::span).reduce(Span::to).unwrap_or_default();
        let mut phrase = Self { adjuncts, ..Self::empty(label, span) };
        let value = take(&mut phrase)?;
        phrase.finish().map(|()| value)
    }

    /// Answers a question about a phrase that is bound elsewhere.
    pub fn peek<T>(subject: Option<&'s Subject<'a>>, tree: &'a VerbPhrase, ask: impl FnOnce(&Self) -> T) -> T {
        ask(&Self::whole(subject, tree, &[]))
    }

    fn whole(subject: Option<&'s Subject<'a>>, tree: &'a VerbPhrase, below: &'a [Member]) -> Self {
        let VerbPhrase { mood, past, also, verb, object, arguments, span } = tree;
        Self {
            inflection: Some(inflection(*mood, *past)),
            subject,
            object: object.as_ref(),
            adjuncts: adjuncts(arguments),
            also: *also,
            below,
            ..Self::empty(verb.as_str(), *span)
        }
    }

    fn empty(verb: &'a str, span: Span) -> Self {
        Self {
            verb,
            span,
            inflection: None,
            subject: None,
            object: None,
            adjuncts: Vec::new(),
            also: false,
            below: &[],
            forms: &[],
            parties: Quantifiers::all(),
            is_subject_quantified: false,
            operands: None,
        }
    }

    fn finish(self) -> Checked<()> {
        let Self { verb, span, inflection, subject, object, ref adjuncts, also, below, .. } = self;
        let (span, words) = match (subject.map(|subject| subject.term).or(object), adjuncts.first()) {
            (Some(term), _) => (term.span, print::term(term)),
            (_, Some(adjunct)) => (adjunct.span(), adjunct.words()),
            _ if also => (span, "also".to_owned()),
            _ if inflection.is_some() => return self.misinflected(),
            _ if !below.is_empty() => {
                let help = "blocks go under `have:`, `gain:`, or a token's `with:`";
                fail!(Indentation, span, "`{verb}` can't take the lines below it", "{help}");
            }
            _ => return Ok(()),
        };
        let help = self.help();
        fail!(ExtraWords, span, "`{words}` means nothing with `{verb}` here", "{help}");
    }

    /// The object of one of these prepositions, which is left to be taken.
    pub fn peek_after(&self, prepositions: &[Preposition]) -> Option<&'a Term> {
        self.adjuncts.iter().find_map(|adjunct| adjunct.object_of(prepositions))
    }

    pub fn take_after(&mut self, prepositions: &[Preposition]) -> Option<&'a Term> {
        let index = self.adjuncts.iter().position(|adjunct| adjunct.object_of(prepositions).is_some())?;
        self.adjuncts.remove(index).object_of(prepositions)
    }

    pub fn has_adverb(&self, adverbs: &[Adverb]) -> bool {
        self.adjuncts.iter().any(|adjunct| adjunct.is_one_of(adverbs))
    }

    pub fn take_adverb(&mut self, adverbs: &[Adverb]) -> bool {
        let index = self.adjuncts.iter().position(|adjunct| adjunct.is_one_of(adverbs));
        index.map(|index| self.adjuncts.remove(index)).is_some()
    }

    /// Takes the mood and the tense, if they are among those allowed.
    pub fn inflect(&mut self, allowed: Inflections) -> Checked<()> {
        if !self.inflection.is_none_or(|own| allowed.contains(own)) {
            return self.misinflected_for(allowed);
        }
        self.inflection = None;
        Ok(())
    }

    fn misinflected<T>(&self) -> Checked<T> {
        self.misinflected_for(Inflections::PLAIN | Inflections::PRESENT)
    }

    fn misinflected_for<T>(&self, allowed: Inflections) -> Checked<T> {
        use Inflections as I;
        let (verb, extra) = (self.verb, self.inflection.unwrap_or(I::empty()) - allowed);
        let helpers = [(I::NOT, "doesn't"), (I::MAY, "may"), (I::CAN, "can"), (I::CANNOT, "can't"), (I::MUST, "must")];
        let helper = |set: I| helpers.into_iter().find(|(mood, _)| set.contains(*mood)).map(|(_, word)| word);
        let (what, help) = match (helper(extra), helper(allowed)) {
            _ if extra.contains(I::WOULD) => ("with `would`".into(), "use a `Replacement Ability` for that".into()),
            (Some(word), _) => (format!("with `{word}`"), self.help()),
            (_, Some(word)) if extra.contains(I::PLAIN) => (format!("without `{word}`"), self.help()),
            _ if extra.contains(I::PLAIN) => ("without `would`".into(), "write `would` before the verb".into()),
            _ if extra.contains(I::PAST) => {
                ("of the past".into(), "use the present, or `note` it in an earlier step".into())
            }
            _ => ("of the present".to_owned(), "write it in the past tense".to_owned()),
        };
        fail!(Misplaced, self.span, "`{verb}` can't be said {what} here", "{help}");
    }

    /// The signatures of the verb.
    pub fn help(&self) -> String {
        let is_own = |form: &&Form| form.verb.is_empty() || form.verb == self.verb;
        let forms: Vec<String> = self.forms.iter().filter(is_own).map(|form| format!("`{form}`")).collect();
        match forms.len() {
            0 => format!("`cardwright explain {}` shows what it takes", self.verb.trim_end_matches(':')),
            _ => format!("the form is {}", forms.join(", or ")),
        }
    }

    pub fn missing<T>(&self, what: &str) -> Checked<T> {
        let (verb, help) = (self.verb, self.help());
        fail!(MissingWords, self.span, "`{verb}` needs {what}", "{help}");
    }

    /// Reports a term that this verb can't take.
    pub fn unfit<T>(&self, term: &Term) -> Checked<T> {
        let (verb, help, words) = (self.verb, self.help(), print::term(term));
        fail!(WrongType, term.span, "`{verb}` can't take `{words}`", "{help}");
    }
}

pub(super) fn adjuncts<'a>(arguments: impl IntoIterator<Item = &'a Argument>) -> Vec<Adjunct<'a>> {
    arguments.into_iter().map(|Argument { word, object }| Adjunct::new(word, object.as_ref())).collect()
}
