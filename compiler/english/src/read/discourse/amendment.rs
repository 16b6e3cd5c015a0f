//! Sentences that only say more about an earlier one.

use cardwright_grammar::ast::*;

use super::passage::Passage;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::grammar::body::{Kept, keeping};
use crate::read::tree::*;
use crate::walk;

impl Passage {
    /// `Create a token. It has "…"` is part of what the token is.
    pub fn give_to_token(&mut self, steps: &mut Steps) -> bool {
        let is_gift = |step: &Statement| {
            sentence_of(step).is_some_and(|it| {
                let is_of_it =
                    it.clause.subject.as_ref().is_some_and(|who| {
                        who.is(Pronoun::It) || who.is(Pronoun::They) || head(who).is(NounWord::Token)
                    });
                let has = |phrase: &VerbPhrase| {
                    phrase.verb.is(Verb::Have)
                        && phrase.arguments.is_empty()
                        && phrase.object.as_ref().is_none_or(|it| it.as_noun().is_none())
                };
                is_of_it && it.guard.is_none() && it.clause.phrases.iter().all(has)
            })
        };
        let mut last = None;
        walk::sentences(&mut self.steps, &mut |sentence| {
            last = sentence.clause.phrases.first().map(|it| (it.verb.clone(), sentence.clause.span.start))
        });
        let Some((_, id)) = last.filter(|(name, _)| name.is(Verb::Create) && steps.iter().all(is_gift)) else {
            return false;
        };
        let mut members = Vec::new();
        for gift in steps.iter_mut().filter_map(sentence_mut) {
            let keywords = gift.clause.phrases.iter().filter_map(|phrase| match &phrase.object.as_ref()?.kind {
                TermKind::Keywords(_, keywords) => Some(Member::Keywords(keywords.clone())),
                _ => None,
            });
            members.extend(keywords);
            members.append(&mut gift.members);
        }
        walk::sentences(&mut self.steps, &mut |sentence| {
            if sentence.clause.span.start == id {
                sentence.members.append(&mut members);
            }
        });
        true
    }

    pub fn amend(&mut self, name: Verb, arguments: &[Argument]) -> Settled<()> {
        let mut amended = false;
        let has_verb = |step: &mut Statement| {
            let mut found = false;
            walk::sentences(std::slice::from_mut(step), &mut |it| {
                found |= it.clause.phrases.iter().any(|it| it.verb.is(name))
            });
            found
        };
        let last = self.steps.iter_mut().rposition(has_verb).ok_or_else(|| unclear("this step"))?;
        let is_branch = matches!(self.steps[last].kind, StatementKind::Otherwise(_));
        let first = self.last_sentence.min(last - usize::from(is_branch && last > 0));
        walk::sentences(&mut self.steps[first..], &mut |sentence| {
            for phrase in sentence.clause.phrases.iter_mut().filter(|phrase| phrase.verb.is(name)) {
                phrase.arguments.retain(|argument| !arguments.contains(argument));
                let at = match name {
                    Verb::Cost => phrase.arguments.len(),
                    Verb::Cast | Verb::Play => {
                        phrase.arguments.iter().position(is_duration).unwrap_or(phrase.arguments.len())
                    }
                    _ => 0,
                };
                phrase.arguments.splice(at..at, arguments.iter().cloned());
                amended = true;
            }
        });
        if amended { Ok(()) } else { Err(unclear("this step")) }
    }

    /// Says more about the last leave to cast a card. Where there is none, `play` takes in casting.
    pub fn add_terms(&mut self, arguments: &[Argument], riders: Vec<Member>) -> Settled<()> {
        let mut last = None;
        walk::sentences(&mut self.steps, &mut |it| {
            last = it
                .clause
                .phrases
                .iter()
                .filter_map(|it| it.verb.verb())
                .rfind(|it| matches!(it, Verb::Cast | Verb::Play))
                .or(last);
        });
        let name = last.ok_or_else(|| unclear("this way"))?;
        self.amend(name, arguments)?;
        if riders.is_empty() { Ok(()) } else { self.add_riders(name, riders) }
    }

    /// Only where one step has the verb is it sure which is meant.
    pub fn add_riders(&mut self, name: Verb, riders: Vec<Member>) -> Settled<()> {
        let mut bearers = 0;
        walk::sentences(&mut self.steps, &mut |sentence| {
            if sentence.clause.phrases.iter().any(|it| it.verb.is(name)) {
                sentence.members.extend(riders.iter().cloned());
                bearers += 1;
            }
        });
        if bearers == 1 { Ok(()) } else { Err(unclear("this way")) }
    }

    /// The protection that an Aura grants is from everything of that kind but the Aura.
    pub fn spare_this(&mut self) -> Settled<()> {
        let mut amended = false;
        walk::terms(&mut self.steps, &mut |term| {
            let TermKind::Keywords(_, keywords) = &mut term.kind else { return };
            for keyword in keywords.iter_mut().filter(|keyword| keyword.name.is(Standard::ProtectionFrom)) {
                if let [Cost { kind: CostKind::Term(kind), .. }] = &mut keyword.arguments[..] {
                    let objects = match kind.as_noun() {
                        Some(noun) if noun.determiner.is_none() => {
                            Noun::bare([Descriptor::Group(kind.clone()), Descriptor::plural(NounWord::Object)])
                        }
                        _ => plural(NounWord::Object).link(Preposition::Of, kind.clone()),
                    };
                    *kind = objects.link(Preposition::OtherThan, Term::from(Pronoun::TheGranter)).into();
                    amended = true;
                }
            }
        });
        if amended { Ok(()) } else { Err(unclear("this effect")) }
    }

    /// The ability's only lasting effect, on the card itself, comes with a special action that ends it (116.2c).
    pub fn allow_ending(&mut self, price: Term) -> Settled<()> {
        let mut effects =
            self.steps.iter_mut().filter_map(sentence_mut).filter(|it| it.clause.phrases.iter().any(is_continuous));
        let (Some(effect), None) = (effects.next(), effects.next()) else { return Err(unclear("this effect")) };
        if !effect.clause.subject.as_ref().is_some_and(|it| it.is(Pronoun::This)) {
            return Err(unclear("this effect"));
        }
        effect.members.push(crate::scripts::ending(price));
        self.steps.insert(0, crate::scripts::note_user());
        Ok(())
    }

    pub fn keep_types(&mut self) -> Settled<()> {
        let mut amended = false;
        walk::sentences(&mut self.steps[self.last_sentence..], &mut |sentence| {
            let changes = |phrase: &VerbPhrase| {
                phrase.verb.is_any(&[Verb::Become, Verb::Be])
                    && phrase.object.as_ref().is_none_or(|it| !head(it).is(NounWord::CreatureType))
            };
            if let Some(index) = sentence.clause.phrases.iter().rposition(changes) {
                let kept = keeping(sentence.clause.phrases[index].clone(), Kept::Types);
                sentence.clause.phrases.splice(index..=index, kept);
                amended = true;
            }
        });
        if amended { Ok(()) } else { Err(unclear("it is still")) }
    }
}
