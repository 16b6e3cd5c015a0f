//! Says what rules text leaves to the reader, and a script would not assume.

use cardwright_grammar::ast::*;

use super::finish::each_list;
use super::instead::borrow_amount;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::scripts::{with_different, with_same};
use crate::walk;

pub fn spell_out(steps: &mut Steps) {
    walk::sentences(steps, &mut |sentence| sentence.clause.phrases.iter_mut().for_each(pick_among_rivals));
    each_list(steps, &mut |list| {
        for index in 1..list.len() {
            let (earlier, later) = list.split_at_mut(index);
            take_the_same_damage(&mut earlier[index - 1], &later[0]);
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

/// In `each opponent sacrifices a creature with the greatest power`, it may be the greatest of theirs, or of all.
pub fn require_rivals(steps: &mut Steps) -> Settled<()> {
    let lacks_rivals = |noun: &Noun| {
        let is_alone = |extreme: &Noun| {
            has_any_word(extreme, &[Adjective::Greatest, Adjective::Least]) && extreme.modifiers.is_empty()
        };
        noun.modifiers.len() == 1 && linked_by(noun, Preposition::With).and_then(Term::as_noun).is_some_and(is_alone)
    };
    let mut is_unclear = false;
    walk::sentences(steps, &mut |Sentence { clause, .. }| {
        let is_anothers = clause.subject.as_ref().is_some_and(|it| is_player(it) && !it.is(Pronoun::You));
        let takes_own = |phrase: &&VerbPhrase| is_anothers || phrase.verb.is_any(&[Verb::Sacrifice, Verb::Discard]);
        is_unclear |=
            clause.phrases.iter().filter(takes_own).filter_map(|it| it.object.as_ref()?.as_noun()).any(lacks_rivals);
    });
    if is_unclear { Err(unclear("the greatest or least")) } else { Ok(()) }
}

/// `two target creatures an opponent controls` are one opponent's, and so are cards in `an opponent's graveyard`.
pub fn hold_to_one_player(targets: &mut Noun) {
    let is_one =
        |player: &Term| is_player(player) && player.as_noun().is_some_and(|it| it.determiner == Some(Determiner::A));
    let role = targets.modifiers.iter().find_map(|modifier| match modifier {
        Modifier::Relative { subject, phrase } if is_one(subject) && phrase.mood == Mood::Plain => {
            phrase.verb.is(Verb::Control).then_some(NounWord::Controller)
        }
        Modifier::Link { object, .. } if is_place(object) && possessor_of(object).is_some_and(is_one) => {
            Some(NounWord::Owner)
        }
        _ => None,
    });
    if let Some(role) = role.filter(|_| targets.is_plural())
        && !targets.modifiers.iter().any(|it| *it == with_same(role) || *it == with_different(role))
    {
        targets.modifiers.push(with_same(role));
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
