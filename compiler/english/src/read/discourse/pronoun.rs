//! Puts pronouns back where the script can mean nothing else by them, as an author would.

use cardwright_grammar::ast::*;

use super::finish::each_list;
use super::resolver::Resolver;
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

pub fn shorten(steps: &mut Steps, resolver: &Resolver) {
    walk::terms(steps, &mut |term| {
        if let Some(whole) = each_of(term) {
            *term = whole.clone();
        } else if let TermKind::Joined(Joiner::Or, parts) = &term.kind
            && let [first, second] = &parts[..]
            && first == second
        {
            *term = first.clone();
        }
    });
    walk::sentences(steps, &mut own_zones);
    walk::statements(steps, &mut loop_of_players);
    let named = resolver.steps.iter().filter_map(|step| Some((step.name.as_ref()?, step)));
    for (name, step) in named {
        let uses = count(steps, name);
        each_list(steps, &mut |list| latest_result(list, name, uses, step.is_plural || step.is_shared));
    }
}

fn is_named(term: &Term, name: &Word) -> bool {
    matches!(&term.kind, TermKind::Name(own) if own == name)
}

fn count(steps: &mut [Statement], name: &Word) -> usize {
    let mut uses = 0;
    walk::terms(steps, &mut |term| uses += usize::from(is_named(term, name)));
    uses
}

/// Whether a term names something in particular, which a later pronoun could then mean.
fn is_particular(term: &Term) -> bool {
    match &term.kind {
        TermKind::Name(_) => true,
        TermKind::Pronoun(word) => !word.is_any(&[Pronoun::You, Pronoun::It, Pronoun::They, Pronoun::ThatMuch]),
        TermKind::Noun(noun) => {
            matches!(noun.determiner, Some(Determiner::That | Determiner::Those))
                || has_any_word(
                    noun,
                    &[Adjective::Enchanted, Adjective::Equipped, Adjective::Chosen, Adjective::Exiled],
                )
        }
        _ => false,
    }
}

/// `target reveals target's hand` is `target reveals their hand`.
fn own_zones(sentence: &mut Sentence) {
    let Some(subject) = sentence.clause.subject.clone().filter(|subject| !subject.is(Pronoun::You)) else { return };
    let [phrase] = &mut sentence.clause.phrases[..] else { return };
    let is_own = |term: &Term| {
        let owner = term.as_noun().and_then(|noun| noun.determiner.as_ref());
        is_zone(term) && matches!(owner, Some(Determiner::Possessive(owner)) if *owner == subject)
    };
    let mut shortened = Clause::from(phrase.clone());
    walk::clause_terms(&mut shortened, &mut |term| {
        if is_own(term) {
            noun_mut(term)
                .into_iter()
                .for_each(|noun| noun.determiner = Some(Determiner::Possessive(Term::from(Pronoun::They))));
        }
    });
    let mut has_rival = false;
    walk::clause_terms(&mut shortened, &mut |term| {
        has_rival |= is_player(term) || term.is(OtherPronoun::Target) || matches!(term.kind, TermKind::Name(_))
    });
    if !has_rival {
        sentence.clause.phrases = shortened.phrases;
    }
}

/// In `for each player:`, the member is `they`.
fn loop_of_players(statement: &mut Statement) {
    let StatementKind::ForEach { over, name: own, steps } = &mut statement.kind else { return };
    // However the text put it, the steps of a loop over opponents speak of its member.
    if over.as_noun() == Some(&bare(NounWord::Opponent)) {
        let opponent = crate::scripts::opponent_in_turn();
        walk::terms(steps, &mut |term| {
            if *term == opponent {
                *term = Term::name(own.get_or_insert_with(|| "rival".into()).clone());
            }
        });
    }
    let Some(name) = own.clone() else { return };
    let is_rival =
        |term: &Term| is_player(term) || (is_particular(term) && !is_named(term, &name) && !term.is(Pronoun::This));
    if is_player(over) && !walk::any_term(steps, is_rival) {
        replace(steps, &name, true);
        *own = None;
    }
}

/// A result is `it` or `them` for as long as each step is about nothing else.
fn latest_result(list: &mut Steps, name: &Word, uses: usize, is_plural: bool) {
    let makes =
        |step: &Statement| sentence_of(step).is_some_and(|it| it.name.as_ref() == Some(name) && it.guard.is_none());
    let Some(first) = list.iter().position(makes) else { return };
    let (maker, rest) = list[first..].split_at_mut(1);
    let length = rest.iter_mut().position(|step| !is_only_about(step, name)).unwrap_or(rest.len());
    let is_of_object = |term: &Term| is_particular(term) || term.is(Pronoun::They);
    if count(&mut rest[..length], name) == uses && !walk::any_term(maker, is_of_object) {
        replace(&mut rest[..length], name, is_plural);
        sentence_mut(&mut maker[0]).into_iter().for_each(|sentence| sentence.name = None);
    }
}

fn is_only_about(step: &mut Statement, name: &Word) -> bool {
    let is_it = |term: &Option<Term>| term.as_ref().is_some_and(|term| is_named(term, name));
    let is_plain = sentence_of(step).is_some_and(|sentence| {
        let clause = &sentence.clause;
        let acts_on_it = clause.subject.is_none() && clause.phrases.iter().all(|phrase| is_it(&phrase.object));
        let changes_it =
            is_it(&clause.subject) && clause.phrases.iter().all(|phrase| phrase.verb.is_any(&[Verb::Get, Verb::Gain]));
        let shuffles = clause.phrases.iter().all(|phrase| phrase.verb.is(Verb::Shuffle) && phrase.object.is_none());
        (acts_on_it || changes_it || shuffles)
            && sentence.guard.is_none()
            && sentence.bindings.is_empty()
            && sentence.name.is_none()
    });
    is_plain
        && !walk::any_term(std::slice::from_mut(step), |term| {
            matches!(term.kind, TermKind::Clause(_)) || is_particular(term) && !is_named(term, name)
        })
}

fn replace(steps: &mut [Statement], name: &Word, is_plural: bool) {
    let swap = |term: &mut Term, pronoun| {
        if is_named(term, name) {
            *term = Term::from(if is_plural { pronoun } else { Pronoun::It });
        }
    };
    walk::sentences(steps, &mut |sentence| {
        for phrase in &mut sentence.clause.phrases {
            let arguments = phrase.arguments.iter_mut().filter_map(|argument| argument.object.as_mut());
            phrase.object.iter_mut().chain(arguments).for_each(|object| swap(object, Pronoun::Them));
        }
    });
    walk::terms(steps, &mut |term| swap(term, Pronoun::They));
}
