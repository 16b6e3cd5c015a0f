//! `If it had counters on it, put those counters on …`

use cardwright_grammar::ast::*;

use super::resolver::Resolver;
use super::{Settled, unclear};
use crate::read::tree::*;

impl Resolver {
    /// Remembers the counters that a test asks about, and what has them.
    pub(super) fn note_counters(&mut self, test: &Clause) {
        if let (Some(bearer), [phrase]) = (&test.subject, &test.phrases[..])
            && phrase.verb.is(Verb::Have)
            && phrase.mood == Mood::Plain
            && let Some(counters) =
                phrase.object.as_ref().and_then(Term::as_noun).filter(|it| it.head().is(NounWord::Counter))
        {
            let mut kind = Noun::bare(counters.words.clone());
            set_plural(&mut kind, true);
            self.counters = Some((kind, Term { span: Default::default(), ..bearer.clone() }));
        }
    }

    /// Says which `those counters` are. To put them somewhere is to put as many there (122.8).
    pub(super) fn settle_counters(&mut self, phrase: &mut VerbPhrase) -> Settled<()> {
        let are_those =
            |noun: &&mut Noun| noun.determiner == Some(Determiner::Those) && noun.head().is(NounWord::Counter);
        let Some(noun) = phrase.object.as_mut().and_then(noun_mut).filter(are_those) else { return Ok(()) };
        // Those `of that kind` are the trigger's, which is what a script means by the word.
        if !noun.modifiers.is_empty() {
            noun.modifiers.clear();
            return Ok(());
        }
        let (kind, bearer) = self.counters.clone().ok_or_else(|| unclear("those counters"))?;
        if phrase.verb.is(Verb::Put) {
            *noun = as_many_as(kind, bearer);
            return Ok(());
        }
        *noun = Noun { determiner: Some(Determiner::All), ..kind };
        if phrase.arguments.is_empty() {
            phrase.arguments.push(Argument::new(Preposition::From, bearer));
        }
        Ok(())
    }
}
