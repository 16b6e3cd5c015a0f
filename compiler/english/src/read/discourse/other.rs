//! What `other` and `another` leave out.
//!
//! In a script they leave out the card itself, an earlier target, or you. English also uses them for whatever was last
//! named: `Whenever a creature enters, destroy all other creatures.`

use cardwright_grammar::ast::*;

use super::Settled;
use super::referent::{Handle, Referent, ReferentId, Sort, sort_of, words_of};
use super::resolver::Resolver;
use crate::read::tree::*;

impl Resolver {
    /// Turns `other` into `other than …` where it does not mean what a script would take it to.
    pub(super) fn settle_other(&mut self, term: &mut Term) -> Settled<()> {
        let says_other = |noun: &&mut Noun| {
            noun.determiner == Some(Determiner::Another) || noun.words.contains(&Adjective::Other.into())
        };
        let Some(noun) = noun_mut(term).filter(says_other) else { return Ok(()) };
        if has_word(noun, NounWord::Target) && !self.targets.is_empty() {
            return Ok(());
        }
        let is_linked = noun
            .modifiers
            .iter()
            .any(|it| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::ExiledWith)));
        let Some(id) = self.contrast(&words_of(noun), is_linked) else { return Ok(()) };
        // After `creatures you control`, `other creatures you control` cannot be other than those.
        if let Handle::Class(_, class) = &self.referents[id].handle
            && class.as_noun().is_some_and(|class| class.words == noun.words[1..] && class.modifiers == noun.modifiers)
        {
            return Ok(());
        }
        let excluded = self.words_for(id, &Term::from(Pronoun::It))?;
        noun.words.retain(|word| *word != Adjective::Other.into());
        if noun.determiner == Some(Determiner::Another) {
            noun.determiner = (!has_word(noun, NounWord::Target) || noun.words.len() == 1).then_some(Determiner::A);
        }
        noun.modifiers.insert(0, Modifier::Link { word: Preposition::OtherThan.into(), object: excluded });
        Ok(())
    }

    /// The earlier referent that things so described are other than, unless it is the card itself or you.
    fn contrast(&self, words: &[Word], is_linked: bool) -> Option<ReferentId> {
        let noun = words.last()?;
        if sort_of(words) == Sort::Player {
            return self.referents.latest(|_, referent| referent.sort == Sort::Player);
        }
        let is_generic = noun.is_any(&[NounWord::Permanent, NounWord::Card, NounWord::Spell, NounWord::Source]);
        let could_be_this = !is_linked
            && (is_generic
                || self
                    .own_types
                    .as_ref()
                    .is_none_or(|types| types.iter().any(|it| it.eq_ignore_ascii_case(noun.as_str()))));
        let is_alike = |referent: &Referent| {
            let by_subtype = |word: &Word| word.text.starts_with(char::is_uppercase);
            let is_same_kind = referent.words.contains(noun)
                || (noun.is(NounWord::Card)
                    && referent.gone
                    && referent.sort == Sort::Object
                    && !referent.is_called(NounWord::Spell))
                || (noun.is(NounWord::Permanent) && referent.sort == Sort::Object)
                || (noun.is(NounWord::Creature) && referent.words.last().is_some_and(by_subtype))
                || (words.last().is_some_and(by_subtype)
                    && !noun.is_any(&[Standard::Aura, Standard::Equipment])
                    && referent.is_called(NounWord::Creature)
// On an Elf, `if you control another Elf` is not about a target that may be none.
&& !(could_be_this && self.open.is_none() && referent.is_target()));
            // `Destroy target creature. If another creature died this turn, …`
            let is_tested = self.of_spell && self.open.is_none() && referent.is_target();
            is_same_kind && (!referent.gone || is_tested || noun.is_any(&[NounWord::Card, NounWord::Spell]))
        };
        let id = self.referents.latest(|_, referent| is_alike(referent) || (could_be_this && referent.is_this()))?;
        let is_other_itself = self.referents[id].is_called(Adjective::Other) || self.others.contains(&id);
        // After `this or another creature dies`, it is other than whichever did.
        let is_other_itself = is_other_itself && !(self.event_may_be_of_this && noun.is(NounWord::Card));
        let is_unfit = self.referents[id].is_this() || could_be_this && is_other_itself;
        (!is_unfit).then_some(id)
    }
}
