//! What a reference means when nothing salient fits: something that a test or a count spoke of in passing.

use cardwright_grammar::ast::*;

use super::referent::{Handle, Sort, Want, is_english, is_thing, words_of};
use super::resolver::Resolver;
use crate::read::tree::*;

/// Some words that a later reference can be replaced by.
pub struct Aside {
    term: Term,
    words: Vec<Word>,
    is_plural: bool,
}

impl Resolver {
    /// Keeps the particular objects that a test has spoken of since `mark`: `another player controls enchanted creature`.
    pub(super) fn set_aside_since(&mut self, mark: usize) {
        for id in self.referents.mentioned_since(mark) {
            let it = &self.referents[id];
            if let (Handle::Fixed(term), Sort::Object, Some(false)) = (&it.handle, it.sort, it.plural) {
                self.asides.push(Aside { term: term.clone(), words: it.words.clone(), is_plural: false });
            }
        }
    }

    /// Keeps the things that a test counts: `there are cards in exile`, `you control exactly one creature`.
    pub(super) fn set_aside_counted(&mut self, test: &Clause) {
        let [VerbPhrase { verb: name, object: Some(things), mood: Mood::Plain, past: false, .. }] = &test.phrases[..]
        else {
            return;
        };
        let Some(mut noun) = things.as_noun().filter(|noun| is_thing(noun) && is_english(things)).cloned() else {
            return;
        };
        let is_one = noun.determiner == Some(Determiner::Count(Quantity::Exactly(1.into())));
        match &test.subject {
            Some(you) if you.is(Pronoun::You) && name.is(Verb::Control) => {
                noun.modifiers.push(Modifier::relative(Term::you(), Verb::Control))
            }
            _ if name.is(Verb::ThereBe) => {}
            _ => return,
        }
        if is_one || (noun.is_plural() && noun.determiner != Some(Determiner::No)) {
            self.set_aside_all(noun, !is_one);
        }
    }

    pub(super) fn set_aside_all(&mut self, noun: Noun, is_plural: bool) {
        let mut all = Noun { determiner: Some(Determiner::All), ..noun };
        set_plural(&mut all, true);
        self.asides.push(Aside { words: words_of(&all), term: all.into(), is_plural });
    }

    /// Replaces a reference by the one aside that fits it, and tells whether there is one.
    pub(super) fn fall_back(&self, reference: &mut Term, want: Want) -> bool {
        let is_plural = reference.as_noun().map_or(!reference.is(Pronoun::It), Noun::is_plural);
        let fits =
            |it: &&Aside| it.is_plural == is_plural && head(reference).is_none_or(|noun| it.words.contains(noun));
        let mut fitting = self.asides.iter().filter(fits);
        let first = fitting.next().filter(|_| want.sort != Sort::Player);
        let Some(only) = first.filter(|first| fitting.all(|it| it.term.kind == first.term.kind)) else { return false };
        *reference = Term { span: reference.span, ..only.term.clone() };
        true
    }
}
