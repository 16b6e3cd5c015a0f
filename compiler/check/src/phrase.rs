//! Views of a phrase that count which parts have been used, so that none is dropped in silence.

use std::cell::{Cell, RefCell};

use cardwright_dsl::ast::{Argument, Descriptor, Determiner, Member, Modifier, Mood, Noun, Term, VerbPhrase, Word};
use cardwright_dsl::vocabulary::{self, Class, Usage};
use cardwright_dsl::{Diagnostic, Span, print};
use cardwright_ir::Value;

use crate::checker::Lowered;

/// Which members of a list are used. Those past its width never are.
#[derive(Default)]
struct Used(Cell<u128>);

impl Used {
    fn take<'a, T, R>(&self, items: &'a [T], mut pick: impl FnMut(&'a T) -> Option<R>) -> Option<R> {
        let free = items.iter().take(128).enumerate().filter(|(index, _)| self.0.get() & (1 << index) == 0);
        free.into_iter().find_map(|(index, item)| pick(item).inspect(|_| self.0.set(self.0.get() | 1 << index)))
    }

    fn left<'a, T>(&self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.0.get().trailing_ones() as usize)
    }
}

/// The prepositions and adverbs of a verb or a field.
pub(crate) struct Arguments<'a> {
    list: &'a [Argument],
    used: Used,
}

impl<'a> Arguments<'a> {
    pub fn new(list: &'a [Argument]) -> Self {
        Self { list, used: Used::default() }
    }

    /// The object of a preposition.
    pub fn take(&self, preposition: &str) -> Option<&'a Term> {
        self.used.take(self.list, |argument| argument.object.as_ref().filter(|_| argument.word.text == preposition))
    }

    pub fn flag(&self, adverb: &str) -> bool {
        let is_it = |argument: &Argument| argument.object.is_none() && argument.word.text == adverb;
        self.used.take(self.list, |argument| is_it(argument).then_some(())).is_some()
    }

    /// Takes the next argument that is left.
    pub fn any(&self) -> Option<&'a Argument> {
        self.used.take(self.list, Some)
    }

    /// Whether it has this preposition or adverb, used or not.
    pub fn has(&self, word: &str) -> bool {
        self.list.iter().any(|argument| argument.word.text == word)
    }

    pub fn left(&self) -> Option<&'a Argument> {
        self.used.left(self.list)
    }

    /// Reports the first argument that is left, as meaning nothing after `label`.
    pub fn finish(&self, label: &str, help: &str) -> Lowered<()> {
        let Some(extra) = self.left() else { return Ok(()) };
        let word = extra.word.as_str();
        Err(self.with_others_left(fault!(ExtraWords, extra.span(), "`{word}` means nothing after `{label}`", "{help}")))
    }

    /// Marks the other arguments that are left. Completion reads this, to try many words at once.
    fn with_others_left(&self, mut fault: Diagnostic) -> Box<Diagnostic> {
        while let Some(other) = self.any() {
            if other.span().range() != fault.span.range() {
                fault = fault.with_related(other.span(), "this means nothing here either");
            }
        }
        fault.into()
    }
}

/// A verb phrase being lowered.
pub(crate) struct Phrase<'a> {
    pub tree: &'a VerbPhrase,
    pub subject: Option<&'a Term>,
    arguments: Arguments<'a>,
    object: Cell<Option<&'a Term>>,
    members: Cell<&'a [Member]>,
    also: Cell<bool>,
    /// The number from `for each`, until an amount is multiplied by it.
    pub times: RefCell<Option<Value>>,
    /// Which row of the vocabulary to show in a message.
    pub usage: Cell<Usage>,
}

impl<'a> std::ops::Deref for Phrase<'a> {
    type Target = Arguments<'a>;

    fn deref(&self) -> &Arguments<'a> {
        &self.arguments
    }
}

impl<'a> Phrase<'a> {
    pub fn new(subject: Option<&'a Term>, tree: &'a VerbPhrase, usage: Usage) -> Self {
        Self {
            tree,
            subject,
            arguments: Arguments::new(&tree.arguments),
            object: Cell::new(tree.object.as_ref()),
            members: Cell::default(),
            also: Cell::new(tree.also),
            times: RefCell::default(),
            usage: Cell::new(usage),
        }
    }

    pub fn with_members(self, members: &'a [Member]) -> Self {
        Self { members: Cell::new(members), ..self }
    }

    pub fn verb(&self) -> &'a str {
        self.tree.verb.as_str()
    }

    pub fn mood(&self) -> Mood {
        self.tree.mood
    }

    pub fn span(&self) -> Span {
        self.tree.span
    }

    /// The last word of the object.
    pub fn object_head(&self) -> &'a str {
        self.tree.object.as_ref().map_or("", head)
    }

    pub fn optional_object(&self) -> Option<&'a Term> {
        self.object.take()
    }

    pub fn object(&self) -> Lowered<&'a Term> {
        self.optional_object().map_or_else(|| self.missing("something to act on"), Ok)
    }

    /// The object, which is left to be taken.
    pub fn peek_object(&self) -> Lowered<&'a Term> {
        self.tree.object.as_ref().map_or_else(|| self.missing("something to act on"), Ok)
    }

    pub fn required_subject(&self) -> Lowered<&'a Term> {
        self.subject.map_or_else(|| self.missing("a subject"), Ok)
    }

    pub fn require(&self, preposition: &str) -> Lowered<&'a Term> {
        self.take(preposition).map_or_else(|| self.missing(&format!("`{preposition} …`")), Ok)
    }

    pub fn members(&self) -> &'a [Member] {
        self.members.take()
    }

    pub fn also(&self) -> bool {
        self.also.take()
    }

    /// The signatures of the verb, as help.
    pub fn forms(&self) -> String {
        let of = |usage: Option<Usage>| {
            let fits = |class| matches!(class, Class::Verb(own) if usage.is_none_or(|usage| usage == own));
            let rows = vocabulary::rows_of(self.verb()).filter(|row| fits(row.class) && !row.signature.is_empty());
            rows.map(|row| format!("`{}`", row.signature)).collect::<Vec<_>>().join(", or ")
        };
        match [of(Some(self.usage.get())), of(None)].into_iter().find(|forms| !forms.is_empty()) {
            Some(forms) => format!("the form is {forms}"),
            None => format!("`cardwright explain {}` shows what it takes", self.verb()),
        }
    }

    pub fn missing<T>(&self, what: &str) -> Lowered<T> {
        let (verb, forms) = (self.verb(), self.forms());
        fail!(MissingWords, self.span(), "`{verb}` needs {what}", "{forms}");
    }

    /// Reports a term that this verb can't take.
    pub fn unfit<T>(&self, term: &Term) -> Lowered<T> {
        let (verb, forms, words) = (self.verb(), self.forms(), print::term(term));
        fail!(WrongType, term.span, "`{verb}` can't take `{words}`", "{forms}");
    }

    /// Checks that the object is this one word, such as the `coin` of `a coin`.
    pub fn plain_object(&self, word: &str) -> Lowered<()> {
        let object = self.object()?;
        match object.as_noun() {
            Some(Noun { determiner: None | Some(Determiner::A | Determiner::The), words, modifiers })
                if words.len() == 1 && modifiers.is_empty() && head(object) == word =>
            {
                Ok(())
            }
            _ => self.unfit(object),
        }
    }

    /// Reports the first part that is left.
    pub fn finish(&self) -> Lowered<()> {
        let verb = self.verb();
        let (span, words) = match (self.object.get(), self.left()) {
            (Some(object), _) => (object.span, print::term(object)),
            (_, Some(Argument { word, object: None })) => (word.span, word.text.to_string()),
            (_, Some(extra @ Argument { word, object: Some(object) })) => {
                (extra.span(), format!("{} {}", word.text, print::term(object)))
            }
            _ if self.also.get() => (self.span(), "also".to_owned()),
            _ if !self.members.get().is_empty() => {
                let help = "blocks go under `have:`, `gain:`, or a token's `with:`";
                fail!(Indentation, self.span(), "`{verb}` can't take the lines below it", "{help}");
            }
            _ => return Ok(()),
        };
        let forms = self.forms();
        Err(self.with_others_left(fault!(ExtraWords, span, "`{words}` means nothing with `{verb}` here", "{forms}")))
    }
}

/// Whether a phrase is its verb and no more, for a caller that reads it without a [`Phrase`].
pub(crate) fn is_bare(phrase: &VerbPhrase) -> bool {
    !phrase.also && phrase.object.is_none() && phrase.arguments.is_empty()
}

/// The last word of a noun, or nothing.
pub(crate) fn head(term: &Term) -> &str {
    term.as_noun().and_then(Noun::head).map_or("", Word::as_str)
}

/// Whether a term is this one word after its determiner, so that taking it for the word drops nothing.
pub(crate) fn is_just(term: &Term, word: &str) -> bool {
    Parts::headed(term, word).is_some_and(|parts| parts.finish().is_ok())
}

/// The `your` of `your control`.
pub(crate) fn whose_control(term: &Term) -> Option<&Term> {
    Parts::new(term).filter(|_| is_just(term, "control"))?.owner()
}

pub(crate) fn determiner(term: &Term) -> Option<&Determiner> {
    term.as_noun()?.determiner.as_ref()
}

/// Whether a term begins with a number, `no` or `only`. Unlike an article, these must be given a meaning.
pub(crate) fn is_counted(term: &Term) -> bool {
    matches!(determiner(term), Some(Determiner::Count(_) | Determiner::No | Determiner::Only))
}

/// Whether a term begins with nothing that bears on its meaning.
pub(crate) fn has_plain_article(term: &Term) -> bool {
    matches!(determiner(term), None | Some(Determiner::A | Determiner::The))
}

/// A noun that is not a description of things: `2 damage`, `your next upkeep`, `the number of lands`.
pub(crate) struct Parts<'a> {
    pub term: &'a Term,
    pub noun: &'a Noun,
    words: Used,
    modifiers: Used,
    /// Whether it [is counted](is_counted), and nothing has used that yet.
    count: Cell<bool>,
}

impl<'a> Parts<'a> {
    pub fn new(term: &'a Term) -> Option<Self> {
        let count = Cell::new(is_counted(term));
        Some(Self { term, noun: term.as_noun()?, words: Used::default(), modifiers: Used::default(), count })
    }

    /// The parts of a noun that ends in this word, which is taken.
    pub fn headed(term: &'a Term, word: &str) -> Option<Self> {
        Self::new(term).filter(|parts| head(term) == word && parts.word(word))
    }

    pub fn determiner(&self) -> Option<&'a Determiner> {
        self.noun.determiner.as_ref()
    }

    /// The determiner, for a caller that gives any number, `no` or `only` its meaning.
    pub fn take_count(&self) -> Option<&'a Determiner> {
        self.count.set(false);
        self.determiner()
    }

    /// The possessor of `your hand`.
    pub fn owner(&self) -> Option<&'a Term> {
        match self.determiner() {
            Some(Determiner::Possessive(owner)) => Some(owner),
            _ => None,
        }
    }

    pub fn word(&self, text: &str) -> bool {
        self.word_as(|word| (word == text).then_some(())).is_some()
    }

    /// Takes the first plain word that `read` knows.
    pub fn word_as<T>(&self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        self.descriptor(|descriptor| match descriptor {
            Descriptor::Word { word, .. } => read(word.as_str()),
            _ => None,
        })
    }

    pub fn descriptor<T>(&self, read: impl FnMut(&'a Descriptor) -> Option<T>) -> Option<T> {
        self.words.take(&self.noun.words, read)
    }

    pub fn link(&self, text: &str) -> Option<&'a Term> {
        self.modifier(|modifier| match modifier {
            Modifier::Link { word, object } if word.text == text => Some(object),
            _ => None,
        })
    }

    pub fn modifier<T>(&self, read: impl FnMut(&'a Modifier) -> Option<T>) -> Option<T> {
        self.modifiers.take(&self.noun.modifiers, read)
    }

    /// Reports the first word, modifier or count that is left.
    pub fn finish(&self) -> Lowered<()> {
        let (span, help) = match (self.words.left(&self.noun.words), self.modifiers.left(&self.noun.modifiers)) {
            (Some(word), _) => (word.span(), "remove it"),
            (_, Some(modifier)) => {
                (modifier.span(), "it belongs to the nearest noun: if another is meant, add parentheses")
            }
            _ if self.count.get() => return uncountable(self.term),
            _ => return Ok(()),
        };
        let span = if span.range().is_empty() { self.term.span } else { span };
        let words = print::term(self.term);
        fail!(ExtraWords, span, "this part of `{words}` means nothing here", "{help}");
    }
}

pub(crate) fn uncountable<T>(term: &Term) -> Lowered<T> {
    let words = print::term(term);
    fail!(ExtraWords, term.span, "`{words}` can't be counted here", "leave out the number, `no` or `only`");
}
