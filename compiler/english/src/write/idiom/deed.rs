//! What an earlier step did: `if a land card is revealed this way`, `creatures that died this way`, `that pile`.

use cardwright_grammar::ast::*;

use crate::build::{a, holds, that, verb};
use crate::write::Narrator;
use crate::write::reference::kind_of;
use crate::write::tree::*;
use crate::write::words::*;

/// The verbs whose deeds a test can ask about.
const DEEDS: &[Verb] = {
    use Verb::*;
    &[Counter, Destroy, Discard, Draw, Exile, Mill, Put, Return, Reveal, Sacrifice]
};

/// The things of `among …` or `formerly among …`, and the noun without them.
pub fn split_among(noun: &Noun) -> Option<(Noun, &Term)> {
    [Preposition::Among, Preposition::FormerlyAmong]
        .into_iter()
        .find_map(|word| Some((without_link(noun, word), link(noun, word)?)))
}

/// A test without its `not`, and whether it had one.
fn affirmed(test: &Condition) -> (&Condition, bool) {
    if let Condition::Not(inner) = test { (inner, true) } else { (test, false) }
}

/// The things of `there is …`.
fn sought(test: &Condition) -> Option<&Noun> {
    let (_, phrase) = simple_clause(test).filter(|(_, it)| it.verb.is(Verb::ThereBe) && it.mood == Mood::Plain)?;
    phrase.object.as_ref().filter(|_| phrase.arguments.is_empty() && !phrase.past)?.as_noun()
}

/// What some things must have in common: the `card type` of `with the same card type`.
fn shared(things: &Noun) -> Option<&Word> {
    link(things, Preposition::With)?.as_noun().filter(|it| has_word(it, Adjective::Same))?.head()
}

impl Narrator<'_> {
    /// The noun without its step, and that step, if it is some of what one affected.
    fn affected(&self, noun: &Noun) -> Option<(Noun, VerbPhrase)> {
        let (things, whole) = split_among(noun)?;
        let step = self.mentions.step_named(whole).filter(|it| it.verb.is_any(DEEDS))?;
        (!self.mentions.is_linked(whole)).then(|| (things, (*step).clone()))
    }

    /// The description of a step's victims, if the noun is those of them that reached a graveyard.
    fn buried(&self, noun: &Noun) -> Option<Noun> {
        let (rest, whole) =
            split_among(noun).filter(|_| link(noun, Preposition::In) == Some(&a(NounWord::Graveyard).into()))?;
        let rest = without_link(&rest, Preposition::In);
        if noun.head().is(NounWord::Card) {
            return self.affected(noun).map(|_| rest);
        }
        let victims = whole.as_noun().filter(|_| noun.head().is(NounWord::Object) && rest.modifiers.is_empty())?;
        let mut victims = Noun { determiner: rest.determiner, ..self.affected(victims)?.0 };
        set_plural(&mut victims, noun.is_plural());
        Some(victims)
    }

    pub(in crate::write) fn noun_of_deed(&mut self, noun: &Noun) -> Option<String> {
        if let Some(victims) = self.buried(noun) {
            let fate = if victims.head().is(NounWord::Creature) { "that died" } else { "put into a graveyard" };
            return Some(format!("{} {fate} this way", self.plain_noun(&victims)));
        }
        match &noun.determiner {
            Some(Determiner::The) if has_word(noun, Adjective::Excess) && noun.head().is(NounWord::Damage) => {
                Some(self.plain_noun(noun).replacen("the", "the amount of", 1))
            }
            Some(Determiner::Possessive(ability))
                if noun.head().is(NounWord::Source)
                    && self.is_source_a_permanent
                    && self.mentions.step_named(ability).is_some_and(|it| it.verb.is(Verb::Counter)) =>
            {
                Some("that permanent".to_owned())
            }
            Some(Determiner::The)
                if let Some(cards) = link(noun, Preposition::Of).and_then(Term::as_noun)
                    && shared(cards).is(NounWord::Owner)
                    && self.affected(cards).is_some_and(|(_, step)| step.verb.is(Verb::Discard)) =>
            {
                Some(self.plain_noun(noun).replacen("with the same owner", "a player", 1))
            }
            _ => None,
        }
    }

    /// A test of what a step affected.
    pub(in crate::write) fn deed(&mut self, test: &Condition) -> Option<String> {
        let (test, is_denied) = affirmed(test);
        let Some(noun) = sought(test) else { return self.deed_by_count(test, is_denied) };
        let (things, fate) = match self.buried(noun) {
            Some(victims) => (victims, "put into a graveyard this way".to_owned()),
            None => self.affected(noun).map(|(things, step)| (things, self.this_way(&step)))?,
        };
        let is_one = things.determiner == Some(Determiner::A);
        let said = match (&things.determiner, shared(&things)) {
            (Some(Determiner::Count(Quantity::OrMore(least))), Some(quality)) if !is_denied => {
                let determiner = Some(Determiner::Count(Quantity::Exactly(least.clone())));
                let some = Noun { determiner, ..without_link(&things, Preposition::With) };
                format!("{} that share {}", self.noun(&some), with_article(quality.as_str()))
            }
            (Some(Determiner::Count(Quantity::OrMore(_))), _) if !is_denied => self.noun(&things),
            _ if is_one => self.noun(&things),
            _ => return None,
        };
        self.is_source_a_permanent = !is_denied
            && things.head().is(NounWord::Ability)
            && link(&things, Preposition::Of).is_some_and(|source| {
                let kind = kind_of(source);
                kind.is(NounWord::Permanent) || kind.is_any(PERMANENT_TYPES)
            });
        Some(format!("{said} {}{} {fate}", if is_one { "was" } else { "were" }, if is_denied { "n't" } else { "" }))
    }

    /// `a card wasn't drawn this way`, for a test of a step's amount.
    fn deed_by_count(&mut self, test: &Condition, is_denied: bool) -> Option<String> {
        let (count, phrase) = simple_clause(test).filter(|(_, it)| it.verb.is(Verb::Be) && it.mood == Mood::Plain)?;
        let TermKind::Variable(letter) = count?.kind else { return None };
        let step = self.mentions.step_counted_by(letter).filter(|it| it.verb.is_any(DEEDS))?;
        let kind = kind_of(&self.mentions.described(step.object.as_ref()?));
        let bound = phrase.object.as_ref().filter(|_| names_objects(Some(&kind)))?;
        let mut fate = self.this_way(&step);
        if argument(&step, Preposition::Into).and_then(possessor_of).is_some_and(|it| it.is(Pronoun::You)) {
            fate = fate.replace("into a hand", "into your hand");
        }
        let said = match bound.kind {
            TermKind::Number(0) if !is_denied => format!("no {} was", kind.text),
            _ if *bound == Quantity::OrMore(1.into()).into() => {
                format!("{} was{}", with_article(kind.as_str()), if is_denied { "n't" } else { "" })
            }
            _ => return None,
        };
        self.mentions.note_object();
        Some(format!("{said} {fate}"))
    }

    /// `damage from a red source is prevented this way`
    pub(in crate::write) fn prevented_from(&mut self, test: &Condition) -> Option<String> {
        let Condition::Joined(Joiner::And, parts) = test else { return None };
        let [some, kind] = &parts[..] else { return None };
        let (count, source) = (simple_clause(some)?.0?, simple_clause(kind)?.1.object.as_ref()?);
        let TermKind::Variable(letter) = count.kind else { return None };
        let is_it = self.mentions.step_counted_by(letter)?.verb.is(Verb::Prevent)
            && *some == holds(count.clone(), verb(Verb::Be).object(Quantity::OrMore(1.into())))
            && *kind == holds(that(NounWord::Source), verb(Verb::Be).object(source.clone()));
        is_it.then(|| format!("damage from {} is prevented this way", self.term(source)))
    }

    /// `who discarded a card this way`, for a test of each player's share of what a step affected.
    pub(in crate::write) fn who_did(&mut self, test: &Condition) -> Option<String> {
        let (test, is_denied) = affirmed(test);
        let (mut things, step) = self.affected(sought(test)?)?;
        let is_theirs = |it: &Modifier| {
            matches!(it, Modifier::Relative { subject, phrase } if subject.is(Pronoun::They)
                && phrase.mood == Mood::Plain
                && phrase.verb.is_any(&[Verb::Own, Verb::Control]))
        };
        let theirs = things.modifiers.iter().position(is_theirs);
        things.modifiers.remove(theirs.filter(|_| step.verb.is_any(&[Verb::Discard, Verb::Mill, Verb::Sacrifice]))?);
        let did = if is_denied { format!("didn't {}", step.verb.text) } else { participle(step.verb.as_str()) };
        Some(format!("who {did} {} this way", self.noun(&things)))
    }

    /// The phrase with `that many` tokens, if there is one for each counter that was just removed.
    pub(in crate::write) fn as_many_as_removed(&self, phrase: &VerbPhrase) -> Option<VerbPhrase> {
        let mut phrase = Some(phrase).filter(|it| it.verb.is(Verb::Create) && self.event_unit.is_none())?.clone();
        let Some(Determiner::Count(Quantity::Exactly(count))) = &mut noun_mut(phrase.object.as_mut()?)?.determiner
        else {
            return None;
        };
        let TermKind::Variable(letter) = count.kind else { return None };
        self.mentions
            .step_counted_by(letter)
            .filter(|it| it.verb.is(Verb::Remove) && self.mentions.is_latest_count(letter))?;
        *count = Pronoun::ThatMuch.into();
        Some(phrase)
    }

    /// Whether the term means the pile that was chosen (700.3).
    pub(in crate::write) fn is_chosen_pile(&self, term: &Term) -> bool {
        self.mentions.step_named(term).is_some_and(|it| it.verb.is(Verb::Choose) && object_head(&it).is(NounWord::Pile))
    }
}
