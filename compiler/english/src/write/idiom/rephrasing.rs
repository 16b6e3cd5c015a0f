//! Steps whose parts Oracle says in another order, or in sentences of their own.

use cardwright_grammar::ast::*;

use crate::build::{a, bare, chosen, measured, plural, that_much, there_are};
use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// Whether the first step only picks the colors that the second calls `the color or colors of your choice`.
pub fn picks_colors(steps: &[&Statement]) -> bool {
    let [first, next, ..] = steps else { return false };
    let colors = Noun { determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))), ..plural(NounWord::Color) };
    **first == VerbPhrase::new(Verb::Choose).object(colors).into()
        && phrase_of(next).is_some_and(|it| it.object == Some(chosen(NounWord::Color)))
}

impl Narrator<'_> {
    pub(in crate::write) fn rephrased(&mut self, step: &Statement) -> Option<String> {
        match &step.kind {
            StatementKind::Sentence(sentence) => self.token_sized_after(sentence),
            StatementKind::If { condition, steps } => self.if_player_is_hit(condition, steps),
            StatementKind::ForEach { over, name: Some(name), steps } => self.each_dealing(over, name, steps),
            _ => None,
        }
    }

    /// `create a black Spirit creature token. Its power is equal to … and its toughness is equal to …`
    fn token_sized_after(&mut self, sentence: &Sentence) -> Option<String> {
        let [(first, power), (second, toughness)] = &sentence.bindings[..] else { return None };
        let mut sizeless = Sentence { bindings: Vec::new(), ..sentence.clone() };
        let creating =
            sizeless.clause.phrases.last_mut().filter(|it| it.verb.is(Verb::Create) && second.text == "Z")?;
        let token = noun_mut(creating.object.as_mut()?).filter(|it| it.determiner == Some(Determiner::A))?;
        let size = format!("{}/{}", first.text, second.text);
        let place = token.words.iter().position(|it| matches!(it, Descriptor::Size(word) if word.text == size))?;
        token.words.remove(place);
        let said = self.statement(&sizeless.into());
        let [power, toughness] = [power, toughness].map(|amount| {
            self.mentions.note_object();
            self.amount(amount)
        });
        self.mentions.note_object();
        self.afterwords.push(format!("Its power is equal to {power} and its toughness is equal to {toughness}."));
        Some(said)
    }

    /// `if a player is dealt damage this way, they can't gain life`
    fn if_player_is_hit(&mut self, test: &Condition, steps: &[Statement]) -> Option<String> {
        let [only] = steps else { return None };
        let clause = &sentence_of(only).filter(|it| it.guard.is_none())?.clause;
        let players = clause.subject.as_ref()?.as_noun().filter(|it| it.head().is(NounWord::Player))?;
        let hit = link(players, Preposition::Among)?;
        self.mentions.step_named(hit).filter(|it| it.verb.is(Verb::Deal))?;
        (*test == there_are(a(NounWord::Player).link(Preposition::Among, hit.clone()))).then(|| {
            format!("if a player is dealt damage this way, they {}", self.predicates(clause, Agreement::Plural, ""))
        })
    }

    /// `target creature and up to one other target creature each deal damage equal to their power to …`
    fn each_dealing(&mut self, over: &Term, name: &Word, steps: &[Statement]) -> Option<String> {
        let ([only], TermKind::Joined(..)) = (steps, &over.kind) else { return None };
        let (member, victim) = (Term::name(name.clone()), argument(phrase_of(only)?, Preposition::To)?);
        let damage = measured(member.clone().possessing(NounWord::Power), bare(NounWord::Damage));
        let dealing = VerbPhrase::new(Verb::Deal).object(damage).argument(Preposition::To, victim.clone());
        (*only == Clause::new(member, dealing).into())
            .then(|| format!("{} each deal damage equal to their power to {}", self.term(over), self.term(victim)))
    }

    pub(in crate::write) fn rephrased_clause(&mut self, clause: &Clause) -> Option<String> {
        let subject = clause.subject.as_ref()?;
        match &clause.phrases[..] {
            [power, toughness] if power.verb.is(Verb::DoublePower) && toughness.verb.is(Verb::DoubleToughness) => {
                let doubled = format!("double the power and toughness of {}", self.term(subject));
                Some(spaced([doubled, self.arguments(toughness)]))
            }
            [phrase] if phrase.verb.is(Verb::BeTargeted) && has_argument(phrase, Preposition::Despite) => {
                let mut rest = phrase.clone();
                let end = rest.arguments.pop_if(|it| it.word.is(Adverb::UntilEndOfTurn))?;
                Some(format!("{}, {}", end.word.text, self.clause(&Clause::new(subject.clone(), rest), "")))
            }
            [phrase]
                if phrase.verb.is(Verb::Be)
                    && phrase.also
                    && self.mentions.is_latest(subject)
                    && self.mentions.step_named(subject).is_some_and(|it| {
                        it.verb.is(Verb::Put) && it.object.as_ref().and_then(determiner) == Some(&Determiner::Each)
                    }) =>
            {
                Some(format!("each of them {}", self.predicate(phrase, Agreement::Singular)))
            }
            [phrase] if phrase.verb.is(Verb::BePrevented) && phrase.mood == Mood::Plain && !phrase.past => {
                Some(format!("{} that would be dealt {} is prevented", self.term(subject), self.arguments(phrase)))
            }
            [phrase] if phrase.verb.is(Verb::Enter) && has_argument(phrase, Preposition::AsACopyOf) => {
                let counters = argument(phrase, Preposition::With).filter(|it| head(it).is(NounWord::Counter))?;
                let is_plain = phrase.arguments.len() == 2;
                let copying = Clause::new(subject.clone(), without_arguments(phrase, &[Preposition::With]));
                is_plain.then(|| {
                    format!(
                        "{}, except it enters {}",
                        self.clause(&copying, ""),
                        self.possession("with", counters, false)
                    )
                })
            }
            _ => None,
        }
    }

    /// `Return it to your hand. If that land is a Plains, you may return it to the battlefield instead`
    pub(super) fn optional_upgrade(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [Statement { kind: StatementKind::If { condition, steps: offer }, .. }, otherwise, ..] = steps else {
            return None;
        };
        let ([better, declined], StatementKind::Otherwise(usual)) = (&offer[..], &otherwise.kind) else { return None };
        let [usual] = &usual[..] else { return None };
        if declined != *otherwise || phrase_of(better)?.mood != Mood::May {
            return None;
        }
        let said = self.statement(usual);
        let upgrade = format!("if {}, {} instead", self.condition(condition), self.statement(better));
        self.afterwords.push(sentence(&upgrade));
        Some((said, 2))
    }

    /// `Count the number of cards in your library. Your life total becomes that number`
    pub(super) fn counted_first(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [first, next, ..] = steps else { return None };
        let number = phrase_of(first).filter(|it| it.verb.is(Verb::Note))?.object.as_ref()?;
        let changed = sentence_of(next)?.clause.subject.as_ref().filter(|_| head(number).is(NounWord::Number))?;
        if **next != Clause::new(changed.clone(), VerbPhrase::new(Verb::Become).object(that_much())).into() {
            return None;
        }
        let said = format!("count {}", self.amount(number));
        let change = format!("{} becomes that number", self.term(changed));
        self.afterwords.push(sentence(&change));
        Some((said, 2))
    }

    /// `those tokens plus a Clue token`
    pub(in crate::write) fn those_and_more(&mut self, parts: &[Term]) -> Option<String> {
        let [those, more] = parts else { return None };
        (*those == measured(that_much(), plural(NounWord::Token)).into())
            .then(|| format!("those tokens plus {}", self.term(more)))
    }
}
