//! Things and numbers compared: who has the most, what is greater, what several things share.

use cardwright_grammar::ast::*;

use crate::build::{arithmetic, bare, holds, plural, verb};
use crate::scripts;
use crate::write::Narrator;
use crate::write::reference::Case;
use crate::write::tree::*;
use crate::write::words::*;

/// The test of a noun's only modifier, if that is `for which`.
fn only_test(noun: &Noun) -> Option<&Condition> {
    match &link(noun, Preposition::ForWhich).filter(|_| noun.modifiers.len() == 1)?.kind {
        TermKind::Clause(test) => Some(test),
        _ => None,
    }
}

/// For a test that no player has more of something: the player, the verb and the things.
fn lead(test: &Condition) -> Option<(&Term, &'static str, Noun)> {
    let (player, phrase) = simple_clause(test).filter(|(_, it)| it.mood == Mood::Plain && !it.past)?;
    let things = phrase.object.as_ref()?.as_noun()?;
    let Some(Determiner::Count(Quantity::OrMore(most))) = &things.determiner else { return None };
    let most = most.as_noun().filter(|it| has_word(it, Adjective::Greatest))?;
    let is_of_all = match link(most, Preposition::Of).and_then(Term::as_noun) {
        Some(counted) => {
            let roles = [NounWord::Controller, NounWord::Owner].map(scripts::with_same);
            counted.words.len() == things.words.len() && counted.modifiers.last().is_some_and(|it| roles.contains(it))
        }
        None => link(most, Preposition::Among).and_then(Term::as_noun) == Some(&plural(NounWord::Player)),
    };
    let has = if phrase.verb.is(Verb::Control) { "controls" } else { "has" };
    is_of_all.then_some((player?, has, Noun { determiner: None, ..things.clone() }))
}

/// The verb and the things, if the noun is the players who have the most of them.
fn leaders(noun: &Noun) -> Option<(&'static str, Noun)> {
    let (_, has, things) = lead(only_test(noun).filter(|_| noun.words == bare(NounWord::Player).words)?)?;
    Some((has, things))
}

fn sole_leader(test: &Condition) -> Option<(&'static str, Noun)> {
    let (_, phrase) = simple_clause(test).filter(|(_, it)| it.verb.is(Verb::ThereBe) && it.mood == Mood::Plain)?;
    let players = phrase.object.as_ref()?.as_noun()?;
    leaders(players).filter(|_| players.determiner == Some(Determiner::Count(Quantity::Exactly(1.into()))))
}

/// The number and the rival of `object with power greater than this's power`.
fn exceeded(noun: &Noun) -> Option<(&str, &Term)> {
    let is_bare = noun.words.len() == 1 && noun.head().is(NounWord::Object) && noun.modifiers.len() == 1;
    let number = link(noun, Preposition::With).filter(|_| is_bare)?.as_noun()?;
    let other = link(number, Preposition::GreaterThan).filter(|it| text_of(head(it)) == text_of(number.head()))?;
    Some((text_of(number.head()), possessor_of(other)?))
}

impl Narrator<'_> {
    pub(in crate::write) fn compared_test(&mut self, test: &Condition) -> Option<String> {
        if let Some((has, things)) = sole_leader(test) {
            self.has_leader = true;
            return Some(format!("a player {has} more {} than each other player", self.ranked(things)));
        }
        if let Condition::Joined(_, parts) = test {
            if let Condition::Joined(Joiner::And, first) = parts.first()?
                && let Some(subject) = simple_clause(first.first()?)?.0
                && *test == scripts::has_commonest_color(subject)
            {
                return Some(format!("{} {}", self.term_as(subject, Case::Subject), scripts::HAS_COMMONEST_COLOR));
            }
            let (Condition::Joined(Joiner::And, _), [leads, is_alone]) = (test, &parts[..]) else { return None };
            let (player, has, things) = lead(leads)?;
            sole_leader(is_alone).filter(|(_, same)| *same == things)?;
            let player = self.term_as(player, Case::Subject);
            return Some(format!("{player} {has} more {} than each other player", self.ranked(things)));
        }
        let (subject, phrase) =
            simple_clause(test).filter(|(_, it)| it.verb.is(Verb::Be) && it.mood == Mood::Plain && !it.past)?;
        if head(subject?).is(NounWord::TemptationCount) {
            return self.standing_clause(subject, phrase);
        }
        let nature = phrase.object.as_ref()?.as_noun()?;
        let numbers = match &nature.words[..] {
            [Descriptor::Joined(Joiner::Or, either), _] if nature.modifiers.is_empty() => either
                .iter()
                .map(|it| if let Descriptor::Group(group) = it { exceeded(group.as_noun()?) } else { None })
                .collect::<Option<Vec<_>>>()?,
            _ => vec![exceeded(nature)?],
        };
        let rival = numbers.first().map(|it| it.1).filter(|rival| numbers.iter().all(|it| it.1 == *rival))?;
        let names: Vec<String> = numbers.iter().map(|it| it.0.to_owned()).collect();
        let subject = self.term_as(subject?, Case::Subject);
        self.mentions.note_object();
        Some(format!("{subject} has greater {} than {}", listed(&names, "or"), self.term(rival)))
    }

    fn ranked(&mut self, mut things: Noun) -> String {
        if things.head().is(NounWord::Card) {
            return "cards in hand".to_owned();
        }
        let is_counted = !things.head().is(NounWord::Life);
        set_plural(&mut things, is_counted);
        self.plain_noun(&things)
    }

    pub(in crate::write) fn compared_noun(&mut self, noun: &Noun) -> Option<String> {
        if let Some((has, things)) = leaders(noun)
            && self.has_leader
            && noun.determiner == Some(Determiner::Each)
        {
            return Some(format!("the player who {has} the most {}", self.ranked(things)));
        }
        if let Some(Determiner::Count(Quantity::OrMore(least))) = &noun.determiner
            && let TermKind::Arithmetic(Operator::Plus, base, margin) = &least.kind
            && noun.head().is(NounWord::Life)
            && !head(base).is(NounWord::LifeTotal)
        {
            return Some(format!("at least {} life more than {}", self.amount(margin), self.amount(base)));
        }
        let which = match noun.head().noun()? {
            NounWord::Greater => "greater",
            NounWord::Lesser => "less",
            _ => return None,
        };
        let TermKind::Joined(_, both) = &link(noun, Preposition::Of)?.kind else { return None };
        let [first, second] = &both[..] else { return None };
        if let TermKind::Arithmetic(Operator::Minus, left, right) = &first.kind
            && *second == arithmetic(Operator::Minus, (**right).clone(), (**left).clone())
            && noun.head().is(NounWord::Greater)
        {
            return Some(format!("the difference between {} and {}", self.amount(left), self.amount(right)));
        }
        Some(format!("{} or {}, whichever is {which}", self.amount(first), self.amount(second)))
    }

    /// `that share a color`, `with toughness greater than its power`
    pub(in crate::write) fn compared_link(&mut self, word: &Word, object: &Term, noun: &Noun) -> Option<String> {
        if let Some(shared) = head(object).noun().filter(|it| *it == NounWord::Color || TYPES.contains(it))
            && matches!(noun.determiner, Some(Determiner::Count(_)))
            && scripts::with_same(shared) == (Modifier::Link { word: word.clone(), object: object.clone() })
        {
            return Some(format!("that share a {shared}"));
        }
        let TermKind::Clause(test) = &object.kind else { return None };
        if !word.is(Preposition::ForWhich) || noun.is_plural() {
            return None;
        }
        let at_max_speed = holds(Term::from(Pronoun::They).possessing(NounWord::Speed), verb(Verb::Be).object(4));
        if matches!(&**test, Condition::Not(inner) if **inner == at_max_speed) {
            return Some("who doesn't have max speed".to_owned());
        }
        let (number, phrase) = simple_clause(test)?;
        let name =
            head(number?).filter(|it| it.is_any(&[NounWord::Power, NounWord::Toughness, NounWord::ManaValue]))?;
        let ([bound], None, Mood::Plain) = (&phrase.arguments[..], &phrase.object, phrase.mood) else { return None };
        possessor_of(number?)?.is(Pronoun::It).then(|| format!("with {} {}", name.text, self.argument(bound)))
    }
}

/// Whether the noun is a creature that is the only attacker (506.5).
pub fn is_attacking_alone(noun: &Noun) -> bool {
    let attacker = [Descriptor::from(Adjective::Attacking), NounWord::Creature.into()];
    noun.words == attacker && only_test(noun) == Some(&crate::build::there_are(Noun::counted(1, attacker)))
}
