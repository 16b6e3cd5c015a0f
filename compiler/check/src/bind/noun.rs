//! The parts of a noun, each of which is taken once or reported.

use cardwright_dsl::ast::{self, Descriptor, Determiner, Modifier, Term};
use cardwright_dsl::print;
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition};
use cardwright_typed::{Checked, fail};

use super::phrase::{Adjunct, Phrase};

/// What is left of a list.
struct Left<'a, T> {
    items: &'a [T],
    /// A bit for each that has been taken. Those past its width never are.
    taken: u128,
}

impl<'a, T> Left<'a, T> {
    fn take<R>(&mut self, mut pick: impl FnMut(&'a T) -> Option<R>) -> Option<R> {
        let free = self.items.iter().take(128).enumerate().filter(|(index, _)| self.taken & (1 << index) == 0);
        let (index, value) = free.into_iter().find_map(|(index, item)| Some((index, pick(item)?)))?;
        self.taken |= 1 << index;
        Some(value)
    }

    fn first(&self) -> Option<&'a T> {
        self.items.get(self.taken.trailing_ones() as usize)
    }
}

/// What has not yet been taken of a noun. One exists only inside [`Parts::bind`].
pub(super) struct Parts<'a> {
    pub term: &'a Term,
    pub is_plural: bool,
    determiner: Option<&'a Determiner>,
    words: Left<'a, Descriptor>,
    modifiers: Left<'a, Modifier>,
}

impl<'a> Parts<'a> {
    /// Runs `take` on a noun, and reports the first part that it leaves.
    pub fn bind<T>(term: &'a Term, take: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let Some(noun @ ast::Noun { determiner, words, modifiers }) = term.as_noun() else {
            let words = print::term(term);
            fail!(WrongType, term.span, "`{words}` can't stand here", "I expected a noun");
        };
        let mut parts = Self {
            term,
            is_plural: noun.is_plural(),
            determiner: determiner.as_ref(),
            words: Left { items: words, taken: 0 },
            modifiers: Left { items: modifiers, taken: 0 },
        };
        let value = take(&mut parts)?;
        parts.finish().map(|()| value)
    }

    /// Likewise, with its last word taken, which the caller has looked at.
    pub fn bind_headed<T>(term: &'a Term, take: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        Self::bind(term, |parts| {
            if let [others @ .., Descriptor::Word { .. }] = parts.words.items {
                parts.words.items = others;
            }
            take(parts)
        })
    }

    fn finish(self) -> Checked<()> {
        let Self { term, is_plural: _, determiner, words, modifiers } = self;
        let (span, help) = match (words.first(), modifiers.first()) {
            (Some(word), _) => (word.span(), "remove it"),
            (_, Some(modifier)) => {
                (modifier.span(), "it belongs to the nearest noun: if another is meant, add parentheses")
            }
            _ if determiner.is_some() => {
                let words = print::term(term);
                fail!(ExtraWords, term.span, "`{words}` can't begin that way here", "leave out its first word");
            }
            _ => return Ok(()),
        };
        let (span, words) = (if span.range().is_empty() { term.span } else { span }, print::term(term));
        fail!(ExtraWords, span, "this part of `{words}` means nothing here", "{help}");
    }

    /// For a caller that gives every determiner its meaning, or refuses it.
    pub fn determiner(&mut self) -> Option<&'a Determiner> {
        self.determiner.take()
    }

    pub fn determiner_if(&mut self, test: impl FnOnce(&Determiner) -> bool) -> bool {
        self.determiner.take_if(|own| test(own)).is_some()
    }

    /// Takes an `a` or a `the`, before a noun that there is only one of.
    pub fn article(&mut self) {
        self.determiner_if(|own| matches!(own, Determiner::A | Determiner::The));
    }

    pub fn the(&mut self) -> bool {
        self.determiner_if(|own| *own == Determiner::The)
    }

    /// The `you` of `your hand`.
    pub fn owner(&mut self) -> Option<&'a Term> {
        let Some(Determiner::Possessive(owner)) = self.determiner else { return None };
        self.determiner = None;
        Some(owner)
    }

    pub fn descriptor<T>(&mut self, read: impl FnMut(&'a Descriptor) -> Option<T>) -> Option<T> {
        self.words.take(read)
    }

    /// Takes the first plain word that `read` knows.
    pub fn word<T>(&mut self, read: impl Fn(&'a ast::Word) -> Option<T>) -> Option<T> {
        self.descriptor(|descriptor| if let Descriptor::Word { word, .. } = descriptor { read(word) } else { None })
    }

    pub fn noun(&mut self, noun: Noun) -> bool {
        self.word(|word| (word.text == noun.text()).then_some(())).is_some()
    }

    pub fn adjective(&mut self, adjective: Adjective) -> bool {
        self.word(|word| (word.text == adjective.text()).then_some(())).is_some()
    }

    pub fn modifier<T>(&mut self, read: impl FnMut(&'a Modifier) -> Option<T>) -> Option<T> {
        self.modifiers.take(read)
    }

    pub fn after(&mut self, preposition: Preposition) -> Option<&'a Term> {
        self.modifier(|modifier| match modifier {
            Modifier::Link { word, object } if word.text == preposition.text() => Some(object),
            _ => None,
        })
    }

    /// Gives the prepositions that are left to the verb. The grammar gives `on target` to the noun in `put a +1/+1
    /// counter on target`, as it does in `exile an Aura on the battlefield`.
    pub fn yield_to(&mut self, phrase: &mut Phrase<'_, 'a>) {
        let link = |modifier: &'a Modifier| match modifier {
            Modifier::Link { word, object } => Some(Adjunct::new(word, Some(object))),
            _ => None,
        };
        let links: Vec<Adjunct<'a>> = std::iter::from_fn(|| self.modifier(link)).collect();
        phrase.adjuncts.splice(..0, links);
    }
}

/// The last word of a noun, or nothing.
pub(super) fn last_word(term: &Term) -> &str {
    term.as_noun().and_then(ast::Noun::head).map_or("", ast::Word::as_str)
}

/// The last word, if it is a noun of the vocabulary.
pub(super) fn head(term: &Term) -> Option<Noun> {
    Noun::of(term.as_noun()?.head()?.as_str())
}

pub(super) fn first_word(term: &Term) -> Option<&ast::Word> {
    if let Descriptor::Word { word, .. } = term.as_noun()?.words.first()? { Some(word) } else { None }
}

/// The first word, if it is an adjective of the vocabulary and others follow it.
pub(super) fn first_adjective(term: &Term) -> Option<Adjective> {
    term.as_noun().filter(|noun| noun.words.len() > 1).and(first_word(term)).and_then(|it| Adjective::of(it.as_str()))
}

pub(super) fn determiner(term: &Term) -> Option<&Determiner> {
    term.as_noun()?.determiner.as_ref()
}

/// Whether a term is one plain word, whatever its determiner.
pub(super) fn is_one_word(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| matches!(noun.words[..], [Descriptor::Word { .. }]) && noun.modifiers.is_empty())
}
