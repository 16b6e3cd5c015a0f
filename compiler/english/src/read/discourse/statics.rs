//! Makes static and replacement abilities of sentences that have no cost and no trigger.

use cardwright_grammar::ast::*;

use super::Settled;
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::read::{Obstacle, Refusal};
use crate::{scripts, walk};

fn is_effect(sentence: &Sentence) -> bool {
    let holds = |phrase: &VerbPhrase| {
        (is_continuous(phrase) || is_standing_skip(phrase)) && !phrase.arguments.iter().any(is_duration)
    };
    sentence.clause.joiner == Joiner::And && sentence.clause.phrases.iter().all(holds)
}

/// Whether a statement can be part of a static or replacement ability by itself.
pub fn can_stand(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Sentence(sentence) => is_effect(sentence),
        StatementKind::If { steps, .. } | StatementKind::Otherwise(steps) => steps.iter().all(can_stand),
        StatementKind::Establish { limits, lasting, members } => {
            let replaces = |it: &Member| matches!(it, Member::Ability(it) if it.kind == AbilityKind::Replacement);
            limits.is_empty() && lasting.is_none() && members.iter().all(replaces)
        }
        StatementKind::AsEnters(_) => true,
        _ => false,
    }
}

/// Whether a statement on an instant or sorcery is about the card, and not something that it does.
pub fn is_about_the_card(statement: &Statement) -> bool {
    let is_this = |term: &Option<Term>| term.as_ref().is_some_and(|term| term.is(Pronoun::This));
    can_stand(statement)
        && match &statement.kind {
            StatementKind::Sentence(sentence) => {
                is_this(&sentence.clause.subject)
                    || sentence.clause.phrases.iter().all(|it| {
                        is_own_damage_unpreventable(it)
                            || it.verb.is_any(&[Verb::SpendOnly, Verb::SpendNoMana, Verb::SpendOnlyManaFrom])
                    })
                    || sentence.clause.phrases.iter().any(|it| it.verb.is(Verb::Cast) && is_this(&it.object))
            }
            StatementKind::If { steps, .. } => steps.iter().all(is_about_the_card),
            StatementKind::Establish { members, .. } => members.iter().all(|member| {
                let of_this = |field: &Field| matches!(&field.kind, FieldKind::Event(event) if is_this(&event.subject));
                matches!(member, Member::Ability(ability) if ability.fields.iter().any(of_this))
            }),
            _ => false,
        }
}

pub fn blocks(steps: Steps) -> Settled<Vec<Member>> {
    let mut members = Vec::new();
    gather(steps, &[], &mut members)?;
    Ok(members)
}

fn gather(steps: Steps, tests: &[Condition], members: &mut Vec<Member>) -> Settled<()> {
    let opening = || tests.iter().cloned().map(FieldKind::If).map(Field::from);
    let mut effects: Vec<Field> = Vec::new();
    let mut inner_members = Vec::new();
    let mut last_test = None;
    for mut step in steps {
        if !can_stand(&step) {
            let words = phrase_of(&step).map_or("a step", |phrase| phrase.verb.as_str());
            return Err(Refusal { obstacle: Obstacle::Wording, words: format!("{words} (as a static ability)") });
        }
        match step.kind {
            StatementKind::If { condition, steps } => {
                gather(steps, &[tests, std::slice::from_ref(&condition)].concat(), &mut inner_members)?;
                last_test = Some(condition);
            }
            StatementKind::Otherwise(steps) => {
                let test = last_test.take().ok_or_else(|| super::unclear("otherwise"))?;
                gather(steps, &[tests, &[not(test)]].concat(), &mut inner_members)?;
            }
            StatementKind::Establish { members: replacements, .. } => {
                for mut member in replacements {
                    if let Member::Ability(ability) = &mut member {
                        enter_after_all(ability);
                        ability.fields.splice(..0, opening());
                    }
                    inner_members.push(member);
                }
            }
            _ => {
                if let Some(sentence) = sentence_mut(&mut step) {
                    last_test = match &sentence.guard {
                        Some(Guard::If(test) | Guard::While(test)) => Some(test.clone()),
                        _ => None,
                    };
                    let enters = sentence.clause.phrases.iter().any(|phrase| phrase.verb.is(Verb::Enter));
                    if let Some(test) = last_test.clone().filter(|_| !enters) {
                        sentence.guard = Some(Guard::While(test));
                    }
                }
                effects.push(FieldKind::Effect(step).into());
            }
        }
    }
    if !effects.is_empty() {
        members.push(
            Ability { fields: opening().chain(effects).collect(), ..Ability::new(AbilityKind::Static, []) }.into(),
        );
    }
    members.append(&mut inner_members);
    Ok(())
}

/// In a replacement of the card's own entering, to put it onto the battlefield is to let the event go on.
fn enter_after_all(ability: &mut Ability) {
    let enters = FieldKind::Event(Clause::new(Term::this(), verb(Verb::Enter).mood(Mood::Would)));
    if ability.fields.iter().any(|field| field.kind == enters) {
        let arrives = scripts::put_onto_battlefield(Term::this());
        for step in ability.fields.iter_mut().filter_map(walk::field_statement) {
            walk::sentences(std::slice::from_mut(step), &mut |sentence| {
                if sentence.clause == arrives {
                    sentence.clause = verb(Verb::Proceed).into();
                }
            });
        }
    }
}
