//! Says what rules text leaves to the reader, and a script would not assume.

use cardwright_grammar::ast::*;

use super::finish::each_list;
use super::instead::borrow_amount;
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

pub fn spell_out(steps: &mut Steps) {
    walk::sentences(steps, &mut |sentence| sentence.clause.phrases.iter_mut().for_each(pick_among_rivals));
    each_list(steps, &mut |list| {
        for index in 1..list.len() {
            let (earlier, later) = list.split_at_mut(index);
            take_the_same_damage(&mut earlier[index - 1], &later[0]);
            last_while_face_down(&earlier[index - 1], &mut later[0]);
        }
    });
}

fn linked_by(noun: &Noun, wanted: Preposition) -> Option<&Term> {
    noun.modifiers.iter().find_map(|modifier| match modifier {
        Modifier::Link { word, object } if word.is(wanted) => Some(object),
        _ => None,
    })
}

/// `a creature with the greatest power among creatures they control` is one of theirs, and not any that ties with it.
fn pick_among_rivals(phrase: &mut VerbPhrase) {
    let is_control = |it: &&Modifier| matches!(it, Modifier::Relative { phrase, .. } if phrase.verb.is(Verb::Control));
    let control = |noun: &Noun| {
        let extreme = linked_by(noun, Preposition::With)?.as_noun()?;
        let rivals = linked_by(extreme, Preposition::Among)?.as_noun()?;
        let is_bare = noun.determiner == Some(Determiner::A) && noun.modifiers.len() == 1;
        let is_extreme = has_any_word(extreme, &[Adjective::Greatest, Adjective::Least]);
        rivals.modifiers.iter().find(is_control).filter(|_| is_bare && is_extreme).cloned()
    };
    // A player can sacrifice only their own.
    if !phrase.verb.is(Verb::Sacrifice)
        && let Some(noun) = phrase.object.as_mut().and_then(noun_mut)
        && let Some(control) = control(noun)
    {
        noun.modifiers.insert(0, control);
    }
}

/// In `unless its controller has this deal that much damage to them`, it is the damage that they avoid.
fn take_the_same_damage(offer: &mut Statement, fallback: &Statement) {
    let deals = |steps: &[Statement]| matches!(steps, [only] if verb_of(only).is(Verb::Deal));
    if let (StatementKind::May { steps, .. }, StatementKind::Otherwise(avoided)) = (&mut offer.kind, &fallback.kind)
        && deals(steps)
        && deals(avoided)
    {
        borrow_amount(steps, avoided);
    }
}

/// After `turn it face down`, `it's a 2/2 Spirit` holds for each until it is turned face up (708.2, 708.8).
fn last_while_face_down(turning: &Statement, step: &mut Statement) {
    let (Some(turning), Some(sentence)) = (sentence_of(turning), sentence_mut(step)) else { return };
    let ([turn], [phrase], Some(subject)) =
        (&turning.clause.phrases[..], &sentence.clause.phrases[..], sentence.clause.subject.clone())
    else {
        return;
    };
    let is_turned =
        turn.object.as_ref() == Some(&subject) || turning.name.clone().map(Term::name).as_ref() == Some(&subject);
    let describes = phrase.verb.is(Verb::Be) && phrase.arguments.is_empty() && sentence.guard.is_none();
    // What arrives face down must enter as it is described, in one step with its move.
    let arrives = turn.verb.is_any(&[Verb::Put, Verb::Return]);
    if argument(turn, Adverb::FaceDown).is_none() || arrives || !is_turned || !describes {
        return;
    }
    let is_plural = phrase.object.as_ref().and_then(Term::as_noun).is_some_and(Noun::is_plural);
    let name = Word::from("concealed");
    let each = if is_plural { Term::name(name.clone()) } else { subject.clone() };
    sentence.guard = Some(Guard::While(holds(each.clone(), verb(Verb::Be).object(Noun::bare([Adjective::FaceDown])))));
    sentence.clause.subject = Some(each);
    if is_plural {
        step.kind = StatementKind::ForEach { over: subject, name: Some(name), steps: vec![step.clone()] };
    }
}

/// In `cast spells from among those cards for as long as they remain exiled`, they are the cards.
pub fn name_permitted_cards(permission: &Clause, test: &mut Condition) {
    let permits = |phrase: &&VerbPhrase| phrase.verb.is_any(&[Verb::Cast, Verb::Play]);
    let permitted = permission.phrases.iter().find(permits).and_then(|phrase| phrase.object.as_ref()?.as_noun());
    if let Some(cards) = permitted.and_then(|noun| linked_by(noun, Preposition::Among))
        && let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = test
        && subject.is(Pronoun::They)
        && phrases.iter().all(|phrase| phrase.verb.is(Verb::Be))
    {
        *subject = cards.clone();
    }
}

/// In `If it's a land card, you may put it onto the battlefield. Otherwise, put it into your hand`, a land that is not
/// put there goes to the hand too.
pub fn cover_refusal(test: &mut Statement, otherwise: &Statement) {
    fn moved(steps: &[Statement]) -> Option<(&Term, Mood)> {
        let [only] = steps else { return None };
        let phrase = phrase_of(only).filter(|phrase| phrase.verb.is(Verb::Put))?;
        Some((phrase.object.as_ref().filter(|it| matches!(it.kind, TermKind::Name(_)))?, phrase.mood))
    }
    if let (StatementKind::If { steps, .. }, StatementKind::Otherwise(others)) = (&mut test.kind, &otherwise.kind)
        && let Some((card, _)) = moved(others)
        && moved(steps) == Some((card, Mood::May))
    {
        steps.push(otherwise.clone());
    }
}
