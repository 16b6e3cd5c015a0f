//! References from one triggered ability to the one before it (607): `When this leaves, that player gains 6 life.`

use cardwright_grammar::ast::*;

use super::referent::Handle;
use super::resolver::Resolver;
use super::{Settled, resolved_block, unclear};
use crate::read::grammar::ability::Draft;
use crate::read::tree::*;
use crate::scripts::CREATED;
use crate::walk;

/// Reads a triggered ability that refers to the player whom an earlier one targets, or to the token that it creates.
/// The earlier ability is made to remember that.
pub fn linked(draft: Draft, earlier: &mut Ability, own_types: Option<&[&str]>) -> Settled<Vec<Member>> {
    let Draft::Block(AbilityKind::Triggered, fields, body) = draft else { return Err(unclear("that")) };
    let mut remembering = earlier.clone();
    let (name, noun) = remember(&mut remembering).ok_or_else(|| unclear("that"))?;
    let mut resolver = Resolver::new(own_types);
    resolver.introduce(Handle::Fixed(Term::name(name)), vec![noun.into()], Some(false));
    let block = resolved_block(AbilityKind::Triggered, fields, body, resolver)?;
    *earlier = remembering;
    Ok(vec![block])
}

/// The name of what the ability keeps, and a noun for it.
fn remember(ability: &mut Ability) -> Option<(Word, NounWord)> {
    let is_player_target =
        |field: &Field| matches!(&field.kind, FieldKind::Target { what, name: None } if is_player(what));
    if ability.fields.iter().any(is_player_target) {
        let note = Sentence {
            name: Some("victim".into()),
            ..Clause::from(verb(Verb::Note).object(Term::from(OtherPronoun::Target))).into()
        };
        ability.fields.push(FieldKind::Resolve(note.into()).into());
        return Some(("victim".into(), NounWord::Player));
    }
    ability.fields.iter_mut().find_map(|field| {
        let FieldKind::Resolve(step) = &mut field.kind else { return None };
        let creates = phrase_of(step)?.verb.is(Verb::Create);
        let sentence = sentence_mut(step).filter(|_| creates)?;
        Some((sentence.name.get_or_insert("made".into()).clone(), NounWord::Token))
    })
}

/// If any of a face's abilities speaks of those, has each step that creates tokens remember them.
pub fn name_created_tokens(mut abilities: Vec<&mut Ability>) {
    let mut is_wanted = false;
    let mut look = |term: &mut Term| is_wanted |= term.kind == TermKind::Name(CREATED.into());
    for field in abilities.iter_mut().flat_map(|ability| &mut ability.fields) {
        walk::heading_terms(&mut field.kind, &mut look);
        walk::field_statement(field).into_iter().for_each(|step| walk::terms(std::slice::from_mut(step), &mut look));
    }
    for ability in abilities.into_iter().filter(|_| is_wanted) {
        let mut own_names = Vec::new();
        for step in ability.fields.iter_mut().filter_map(walk::field_statement) {
            walk::sentences(std::slice::from_mut(step), &mut |sentence| {
                if sentence.clause.phrases.iter().any(|phrase| phrase.verb.is(Verb::Create)) {
                    own_names.extend(sentence.name.clone());
                    sentence.name.get_or_insert(CREATED.into());
                }
            });
        }
        let note = |name| Sentence {
            name: Some(CREATED.into()),
            ..Clause::from(verb(Verb::Note).object(Term::name(name))).into()
        };
        ability.fields.extend(own_names.into_iter().map(|name| Field::from(FieldKind::Resolve(note(name).into()))));
    }
}
