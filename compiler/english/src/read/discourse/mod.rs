//! Decides what the references in a parsed paragraph mean, and makes blocks of it.
//!
//! The script says less by pronoun than English does. So each `it`, `that creature` and `this way` is settled here, by
//! the habits of rules text, and written as a target, a name or a phrase that can mean only one thing.

mod amendment;
mod arrival;
mod clause;
mod comparison;
mod counters;
mod fallback;
mod finish;
mod implied;
mod instead;
mod introduction;
mod link;
mod losses;
mod opponents;
mod other;
mod passage;
mod placement;
mod process;
mod pronoun;
mod reference;
mod referent;
mod resolver;
mod result;
mod situation;
mod statics;
mod this_way;
mod zone;

use cardwright_grammar::ast::*;

use super::grammar::ability::Draft;
use super::grammar::body::{Body, Line};
use super::tree::*;
use super::{Obstacle, Refusal};
use crate::scripts::{both_modes_if, cannot_cast};
use passage::Passage;
use resolver::Resolver;

pub use link::{linked, name_created_tokens};
pub use zone::works_from_elsewhere;

type Settled<T> = Result<T, Refusal>;

fn unclear(words: &str) -> Refusal {
    Refusal { obstacle: Obstacle::Reference, words: words.to_owned() }
}

/// The blocks of a paragraph that is not part of a spell. `own_types` is `None` for a granted ability.
pub fn ability(draft: Draft, own_types: Option<&[&str]>) -> Settled<Vec<Member>> {
    match draft {
        Draft::Members(members) => Ok(members),
        Draft::Several(drafts) => {
            Ok(drafts.into_iter().map(|draft| ability(draft, own_types)).collect::<Settled<Vec<_>>>()?.concat())
        }
        Draft::Block(kind, fields, body) => block(kind, fields, body, own_types).map(|block| vec![block]),
        Draft::Casting(fields) => casting_of_permanent(fields),
        Draft::Sentences(body) => standing(body, own_types),
    }
}

/// Whether some sentences on an instant or sorcery are static abilities of the card.
pub fn is_about_the_card(body: &Body) -> bool {
    let fits = |line: &Line| matches!(line, Line::Steps(steps) if steps.iter().all(statics::is_about_the_card));
    body.choose.is_none() && body.both_modes_if.is_none() && body.lines.iter().all(fits)
}

/// The `Spell` block, after the optional cost that gives it both its modes, if it has one.
pub fn spell(fields: Vec<FieldKind>, mut body: Body, own_types: &[&str]) -> Settled<Vec<Member>> {
    let mut members = std::mem::take(&mut body.costs);
    if let Some(test) = body.both_modes_if.take() {
        if body.modes.len() != 2 || body.choose != Some(1.into()) {
            return Err(unclear("both"));
        }
        let Ability { kind, fields, .. } = both_modes_if(test);
        members.push(block(kind, fields.into_iter().map(|it| it.kind).collect(), Body::default(), None)?);
    }
    members.push(block(AbilityKind::Spell, fields, body, Some(own_types))?);
    Ok(members)
}

/// A spell, an activated or triggered ability, or a cost.
fn block(kind: AbilityKind, fields: Vec<FieldKind>, body: Body, own_types: Option<&[&str]>) -> Settled<Member> {
    let resolver = Resolver { of_spell: kind == AbilityKind::Spell, ..Resolver::new(own_types) };
    resolved_block(kind, fields, body, resolver)
}

fn resolved_block(
    mut kind: AbilityKind,
    mut fields: Vec<FieldKind>,
    mut body: Body,
    mut resolver: Resolver,
) -> Settled<Member> {
    if let AbilityKind::AlternativeCost(costs) | AbilityKind::OptionalCost(costs) | AbilityKind::AdditionalCost(costs) =
        &mut kind
    {
        resolver.costs(costs)?;
    }
    fields.iter_mut().try_for_each(|field| resolver.heading(field))?;
    if !resolver.targets.is_empty() {
        return Err(unclear("target"));
    }
    if body.both_modes_if.is_some() {
        return Err(unclear("this spell"));
    }
    // The X of a cost is announced, so its definition is a limit on that.
    if fields.iter_mut().any(costs_x) {
        for line in &mut body.lines {
            if let Line::Define(_, amount) = line {
                let test =
                    holds(TermKind::Variable('X'), verb(Verb::Be).argument(Preposition::EqualTo, amount.clone()));
                *line = Line::Limit(vec![FieldKind::If(test)]);
            }
        }
    }
    let body = with_x_of_spell(&mut fields, body);
    let is_reflexive = !body.prelude.is_empty();
    if is_reflexive {
        let (limits, steps) = mode(body.prelude, &mut resolver)?;
        fields.extend(limits.into_iter().chain(steps));
    }
    let first_of_body = fields.len();
    let (limits, rest) = mode(body.lines, &mut resolver)?;
    fields.extend(limits);
    if let Some(count) = body.choose {
        if !rest.is_empty() {
            return Err(unclear("choose"));
        }
        fields.push(FieldKind::Choose(count));
    }
    fields.extend(rest);
    let first_in_modes = resolver.current() + 1;
    for lines in body.modes {
        resolver.other_modes = first_in_modes..resolver.current() + 1;
        let mark = resolver.referents.mark();
        let (terms, steps) = mode(lines, &mut resolver)?;
        fields.push(FieldKind::Mode(terms.into_iter().chain(steps).map(Field::from).collect()));
        resolver.referents.forget_since(mark);
    }
    if is_reflexive {
        let done = holds(Term::you(), verb(Verb::Do));
        let own = [FieldKind::Trigger(done.clone())].into_iter().chain(fields.drain(first_of_body..)).collect();
        fields.push(FieldKind::Resolve(when(
            done,
            vec![establish(vec![Argument::adverb(Adverb::Once)], AbilityKind::Triggered, own)],
        )));
    }
    for field in &mut fields {
        if let FieldKind::Cost(costs) = field {
            finish::name_costs(costs, &resolver)?;
        }
    }
    let mut ability = Ability::new(kind, fields);
    if ability.kind != AbilityKind::Spell {
        zone::add_zone(&mut ability.fields);
    }
    zone::count_leaving_as_loss(&mut ability.fields);
    Ok(ability.into())
}

/// The limits that some sentences set; and their `Target:` and `Resolve:` lines.
fn mode(lines: Vec<Line>, resolver: &mut Resolver) -> Settled<(Vec<FieldKind>, Vec<FieldKind>)> {
    let Passage { mut steps, mut limits, .. } = Passage::of(lines, resolver, false)?;
    finish::require_untargeted(&mut limits)?;
    let mut targets = std::mem::take(&mut resolver.targets);
    finish::name_results(&mut steps, resolver);
    finish::drop_declarations(&mut steps);
    implied::require_rivals(&mut steps)?;
    implied::spell_out(&mut steps);
    losses::settle_other_losses(&mut steps)?;
    opponents::target_one_of_each(&mut steps, &mut targets)?;
    finish::settle_multiples(&mut steps);
    finish::spread_bindings(&mut steps, &mut targets, false)?;
    finish::unpreventable_first(&mut steps, resolver.of_spell)?;
    finish::star_tokens(&mut steps);
    finish::cast_any_number(&mut steps);
    finish::require_limits(&mut steps)?;
    let mut fields = finish::name_targets(&mut steps, targets);
    arrival::enter_as_described(&mut steps);
    pronoun::shorten(&mut steps, resolver);
    crate::walk::sentences(&mut steps, &mut |sentence| finish::link_bearers(&mut sentence.clause));
    fields.extend(steps.into_iter().map(FieldKind::Resolve));
    Ok((limits, fields))
}

fn standing(body: Body, own_types: Option<&[&str]>) -> Settled<Vec<Member>> {
    let mut resolver = Resolver { is_static: true, ..Resolver::new(own_types) };
    let Passage { mut steps, limits, .. } = Passage::of(body.lines, &mut resolver, true)?;
    if body.choose.is_some() || body.both_modes_if.is_some() || !limits.is_empty() || !resolver.targets.is_empty() {
        return Err(Refusal { obstacle: Obstacle::Wording, words: "target (in a static ability)".to_owned() });
    }
    finish::name_results(&mut steps, &resolver);
    losses::settle_other_losses(&mut steps)?;
    finish::settle_multiples(&mut steps);
    finish::spread_bindings(&mut steps, &mut [], true)?;
    let mut members = statics::blocks(steps)?;
    for member in &mut members {
        if let Member::Ability(ability) = member {
            zone::add_zone(&mut ability.fields);
        }
    }
    Ok(members)
}

/// A permanent has no `Spell` block, so its additional cost and its limits on casting are blocks of their own.
fn casting_of_permanent(fields: Vec<FieldKind>) -> Settled<Vec<Member>> {
    let forbid = |test: Condition| {
        standing(Body { lines: vec![Line::Steps(vec![when(not(test), vec![cannot_cast()])])], ..Body::default() }, None)
    };
    let blocks = fields.into_iter().map(|field| match field {
        FieldKind::Cost(costs) => {
            block(AbilityKind::AdditionalCost(costs), Vec::new(), Body::default(), None).map(|it| vec![it])
        }
        FieldKind::If(test) => forbid(test),
        FieldKind::Only(limits) => match &limits[..] {
            [Argument { word, object: Some(time) }] if word.is(Preposition::During) => {
                forbid(holds(Term::from(Pronoun::It), verb(Verb::Be).object(time.clone())))
            }
            _ => Err(unclear("only")),
        },
        _ => Err(unclear("only")),
    });
    Ok(blocks.collect::<Settled<Vec<_>>>()?.concat())
}

/// After `whenever you cast a spell with {X} in its mana cost`, an X that nothing defines is that spell's (107.3e).
fn with_x_of_spell(fields: &mut [FieldKind], mut body: Body) -> Body {
    let mut is_of_spell = false;
    for trigger in fields.iter_mut().filter(|it| matches!(it, FieldKind::Trigger(_))) {
        crate::walk::heading_terms(trigger, &mut |term| is_of_spell |= head(term).is(NounWord::VariableCost));
    }
    let (mut is_used, mut is_defined) = (false, false);
    for line in &mut body.lines {
        is_defined |= matches!(line, Line::Define(..));
        if let Line::Steps(steps) = line {
            is_used |= crate::walk::any_term(steps, |term| crate::walk::uses_variable(term, 'X'));
            crate::walk::sentences(steps, &mut |it| is_defined |= !it.bindings.is_empty());
        }
    }
    if is_of_spell && is_used && !is_defined {
        body.lines.push(Line::Define("X".into(), that(NounWord::Spell).possessing(NounWord::VariableValue)));
    }
    body
}

fn costs_x(field: &mut FieldKind) -> bool {
    let mut found = false;
    crate::walk::heading_terms(field, &mut |term| found |= crate::walk::uses_variable(term, 'X'));
    found && matches!(field, FieldKind::Cost(_))
}
