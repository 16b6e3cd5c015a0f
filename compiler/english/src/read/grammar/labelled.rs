//! Abilities that a keyword stands before: `Exhaust — {3}: …`, `∞ — At the beginning …`

use cardwright_grammar::ast::*;

use super::ability::{Draft, paragraph};
use super::body::{Body, Line, lines};
use super::keyword::argument_of;
use crate::read::discourse;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts;

/// The lines that the keyword before an activated ability stands for.
pub fn label(input: &mut Input) -> Parsed<Vec<FieldKind>> {
    // 702.57b
    if input.eat("forecast -") {
        let upkeep = Argument::new(Preposition::During, Term::you().possessing(NounWord::Upkeep));
        return Ok([upkeep, Argument::adverb(Adverb::OnceEachTurn)].map(|limit| FieldKind::Only(vec![limit])).into());
    }
    let keywords = &input.token().ok_or(NO)?.senses.keywords;
    require(keywords.iter().any(|it| it.is_label))?;
    input.advance(1);
    let keyword = keywords.iter().find(|it| it.is_label && input.eat(&it.rest)).ok_or(NO)?;
    input.expect("-").map(|()| scripts::part_of(&keyword.name))
}

/// `Equip {4}. This ability costs {1} less to activate for each …`, written out so that the limit is of that ability.
pub fn limited_equip(input: &mut Input, _: bool) -> Parsed<Draft> {
    input.expect("equip")?;
    let mut fields = vec![FieldKind::Cost(argument_of(input, ParameterKind::Cost)?)];
    input.expect(".")?;
    let limits = lines(input)?;
    require(limits.iter().all(|line| matches!(line, Line::Limit(_))))?;
    fields.extend(scripts::part_of(&Standard::Equip.into()));
    fields.push(FieldKind::Only(vec![Argument::adverb(Adverb::AsASorcery)]));
    let bearer =
        Noun::bare([NounWord::Target, NounWord::Creature]).with(Modifier::relative(Term::you(), Verb::Control));
    let bearer = Term { span: cardwright_grammar::Span { start: u32::MAX - 1, end: u32::MAX }, ..bearer.into() };
    let attach = verb(Verb::Attach).object(Term::this()).argument(Preposition::To, bearer);
    let lines = [Line::Steps(says(None, attach))].into_iter().chain(limits).collect();
    Ok(Draft::Block(AbilityKind::Activated, fields, Body { lines, ..Body::default() }))
}

/// 702.186b
pub fn while_harnessed(input: &mut Input, _: bool) -> Parsed<Draft> {
    input.expect("∞ -")?;
    let members = discourse::ability(input.nested(|input| paragraph(input, false))?, None).map_err(|_| NO)?;
    let has = Sentence { members, ..Clause::new(Term::this(), verb(Verb::Have)).into() };
    let is_harnessed = holds(Term::this(), verb(Verb::Be).object(bare(Standard::Harnessed)));
    let fields = [FieldKind::If(is_harnessed), FieldKind::Effect(has.into())];
    Ok(Draft::Members(vec![Ability::new(AbilityKind::Static, fields).into()]))
}
