//! `For each opponent, destroy up to one target creature that player controls.`
//!
//! Targets are chosen before any loop begins. So the script chooses them all at once, no two of one player's, and then
//! goes through those.

use cardwright_grammar::ast::*;

use super::resolver::Target;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::scripts::{opponent_in_turn, with_different};
use crate::walk;

/// What a loop over all players calls its member, where it has a target. It is gone from the script that is read.
pub fn player_in_turn() -> Term {
    Term::name("player-in-turn")
}

/// The players of a loop, and the words for its member.
type Looped = (NounWord, Term);

pub fn target_one_of_each(steps: &mut Steps, targets: &mut [Target]) -> Settled<()> {
    spread(steps, targets, &(NounWord::Opponent, opponent_in_turn()))?;
    spread(steps, targets, &(NounWord::Player, player_in_turn()))?;
    if walk::any_term(steps, |term| term.kind == player_in_turn().kind) { Err(unclear("that player")) } else { Ok(()) }
}

fn spread(steps: &mut Steps, targets: &mut [Target], looped: &Looped) -> Settled<()> {
    let mut spread = Vec::new();
    let mut note =
        |name: &Word, what: &mut Term| spread.extend(one_of_each(what, looped).map(|role| (name.clone(), role)));
    targets.iter_mut().for_each(|target| note(&target.placeholder, &mut target.what));
    walk::statements(steps, &mut |step| {
        // A trigger that is made inside the loop can name the member.
        let mut has_loop = false;
        walk::statements(std::slice::from_mut(step), &mut |it| {
            has_loop |= matches!(it.kind, StatementKind::ForEach { .. })
        });
        for field in walk::established(step).flatten().filter(|_| has_loop) {
            if let FieldKind::Target { what, name: Some(name) } = &mut field.kind {
                note(name, what);
            }
        }
    });
    match <[_; 1]>::try_from(spread) {
        Ok([(name, role)]) => go_through(steps, &Term::name(name), role?, looped),
        Err(several) if several.is_empty() => Ok(()),
        Err(_) => Err(unclear("that player")),
    }
}

/// If a target is described by a loop's opponent, makes it one of each's, and gives what that player is to it.
fn one_of_each(target: &mut Term, (players, member): &Looped) -> Option<Settled<NounWord>> {
    let mut mentions = 0;
    let theirs = target.clone();
    walk::term(target, &mut |term| {
        if term == member {
            *term = a(*players).into();
            mentions += 1;
        }
    });
    if mentions == 0 {
        return None;
    }
    let (theirs, noun) = (theirs.as_noun()?, noun_mut(target)?);
    let role_in = |modifier: &Modifier| match modifier {
        _ if *modifier == Modifier::relative(member.clone(), Verb::Control) => Some(NounWord::Controller),
        Modifier::Link { object, .. } if *object == member.clone().possessing(NounWord::Graveyard) => {
            Some(NounWord::Owner)
        }
        _ => None,
    };
    let role = theirs.modifiers.iter().find_map(role_in).filter(|_| mentions == 1);
    let count = match (&noun.determiner, role) {
        (Some(Determiner::Count(Quantity::UpTo(most))), Some(_)) if *most == 1.into() => Quantity::AnyNumber,
        // An opponent who has none is passed over.
        (None, Some(NounWord::Controller)) => {
            let mut one = Noun { determiner: Some(Determiner::A), ..theirs.clone() };
            one.modifiers.retain(|modifier| role_in(modifier).is_none());
            let has_one = TermKind::Clause(Box::new(holds(Pronoun::They, verb(Verb::Control).object(one))));
            Quantity::Exactly(number_of(plural(*players).link(Preposition::ForWhich, has_one)))
        }
        _ => return Some(Err(unclear("that player"))),
    };
    noun.determiner = Some(Determiner::Count(count));
    set_plural(noun, true);
    noun.modifiers.extend(role.map(with_different));
    role.map(Ok)
}

/// Makes the loop over opponents that uses the targets a loop over them.
fn go_through(steps: &mut Steps, targets: &Term, role: NounWord, (players, member): &Looped) -> Settled<()> {
    let (victim, mut loops) = (Word::from("victim"), 0);
    walk::statements(steps, &mut |step| {
        let StatementKind::ForEach { over, name, steps } = &mut step.kind else { return };
        if over.as_noun() != Some(&bare(*players)) || !walk::any_term(steps, |term| term == targets) {
            return;
        }
        // Any other step would be done too seldom or too often: not for an opponent with no target, or once for each.
        let is_about_target = |step: &mut Statement| {
            let is_neutral = verb_of(step).is_any(&[Verb::Note, Verb::Shuffle]);
            is_neutral || walk::any_term(std::slice::from_mut(step), |term| matches!(term.kind, TermKind::Name(_)))
        };
        if !steps.iter_mut().all(is_about_target) {
            return;
        }
        walk::terms(steps, &mut |term| {
            if term == targets {
                *term = Term::name(victim.clone());
            } else if term == member {
                *term = Term::name(victim.clone()).possessing(role);
            }
        });
        loops += 1;
        (*over, *name) = (targets.clone(), Some(victim.clone()));
    });
    if loops == 1 { Ok(()) } else { Err(unclear("that player")) }
}
