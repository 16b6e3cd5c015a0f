//! Effects on one spell of a turn: the next, the first or the second (611.2f).

use cardwright_grammar::ast::*;

use super::Steps;
use super::amount::amount;
use super::modifier::modifiers;
use super::nominal::{Reading, nominal};
use super::verb::predicate;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// `creature spell with flying you cast`, up to the words that say when.
fn spell_you_cast(input: &mut Input, when: &str) -> Parsed<Noun> {
    let mut spell = Noun::bare(nominal(input, Reading::One)?);
    require(spell.head().is(NounWord::Spell))?;
    let length =
        (0..input.input.len()).find(|&at| input.word_at(at) == "you" && input.word_at(at + 1) == "cast").ok_or(NO)?;
    let mut before = Input { input: &input.input[..length], ..*input };
    modifiers(&mut before, &mut spell);
    require(before.input.is_empty())?;
    input.advance(length + 2);
    if input.sees("with") {
        modifiers(input, &mut spell);
    }
    input.expect(when).map(|()| spell)
}

fn all_you_cast(spell: &Noun) -> Term {
    let mut spells = spell.clone();
    spells.modifiers.insert(0, Modifier::relative(Term::you(), Verb::Cast));
    set_plural(&mut spells, true);
    spells.into()
}

fn one(spell: Noun) -> Noun {
    Noun { determiner: Some(Determiner::A), ..spell }
}

fn with_flash() -> VerbPhrase {
    verb(Verb::Cast).argument(Preposition::AsThoughItHad, Keyword::new(CoreKeyword::Flash))
}

fn once_this_turn(kind: AbilityKind, fields: Vec<FieldKind>) -> Statement {
    establish([Adverb::Once, Adverb::ThisTurn].map(Argument::adverb).into(), kind, fields)
}

fn when_next_cast(spell: Noun, is_immediate: bool, steps: Steps) -> Steps {
    let trigger = FieldKind::Trigger(holds(Term::you(), verb(Verb::Cast).object(one(spell))));
    let how = is_immediate.then(|| FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]));
    let fields = [trigger].into_iter().chain(how).chain(steps.into_iter().map(FieldKind::Resolve));
    vec![once_this_turn(AbilityKind::Triggered, fields.collect())]
}

/// `the next creature spell you cast this turn costs {1} less to cast`
pub fn next_spell(input: &mut Input) -> Parsed<Steps> {
    let spell = input.after("the next", |input| spell_you_cast(input, "this turn")).ok_or(NO)?;
    if input.eat("can't be countered") {
        input.eat("by spells or abilities");
        let step = Clause::new(that(NounWord::Spell), verb(Verb::BeCountered).mood(Mood::Cannot));
        return Ok(when_next_cast(spell, true, vec![step.into()]));
    }
    if input.sees("enters|gains") {
        return Ok(when_next_cast(spell, true, predicate(input, Some(&that(NounWord::Spell)))?));
    }
    let spells = all_you_cast(&spell);
    let effects = if input.eat("can be cast") {
        let phrase = match input.eat("without paying its mana cost") {
            true => verb(Verb::PayFor).argument(Preposition::ByPaying, 0),
            false => input
                .expect("as though it had flash")
                .map(|()| verb(Verb::Cast).argument(Preposition::AsThoughItHad, Keyword::new(CoreKeyword::Flash)))?,
        };
        says(Some(&Term::you()), phrase.mood(Mood::May).object(spells))
    } else {
        require(input.sees("costs|has"))?;
        predicate(input, Some(&spells))?
    };
    // The number is fixed now, and not as the spell is cast (608.2h).
    let fixed = input.after(", where x is", amount).map(|number| {
        input.eat("as this ability resolves");
        Statement::from(Sentence { name: Some("X".into()), ..Clause::from(verb(Verb::Note).object(number)).into() })
    });
    let lasting = once_this_turn(AbilityKind::Static, effects.into_iter().map(FieldKind::Effect).collect());
    Ok(fixed.into_iter().chain([lasting]).collect())
}

/// What follows `copy`: `the next instant spell you cast this turn when you cast it`.
pub fn copy_next_spell(input: &mut Input) -> Parsed<Steps> {
    let spell = input.after("the next", |input| spell_you_cast(input, "this turn when you cast it")).ok_or(NO)?;
    Ok(when_next_cast(spell, false, says(None, verb(Verb::Copy).object(that(NounWord::Spell)))))
}

/// `the second spell you cast each turn costs {1} less to cast`
pub fn nth_spell(input: &mut Input) -> Parsed<Steps> {
    let earlier = input.pick(&[("the first", 0_u32), ("the second", 1)]).ok_or(NO)?;
    let of_any_turn = input.maybe(|input| spell_you_cast(input, "each turn costs"));
    let own_turn = holds(Term::from(Pronoun::It), verb(Verb::Be).object(Term::you().possessing(NounWord::Turn)));
    let own_turn = of_any_turn.is_none().then_some(own_turn);
    let spell = of_any_turn.map_or_else(|| spell_you_cast(input, "during each of your turns costs"), Ok)?;
    let mut steps = super::verb::cost_change(input, &all_you_cast(&spell))?;
    if input.eat("and can be cast as though it had flash") {
        steps.extend(says(Some(&Term::you()), with_flash().mood(Mood::May).object(all_you_cast(&spell))));
    }
    let steps = own_turn.into_iter().fold(steps, |steps, test| vec![when(test, steps)]);
    let cast = holds(Term::you(), verb(Verb::Cast).in_past().object(one(spell)).adverb(Adverb::ThisTurn));
    let test = if earlier == 0 { not(cast) } else { holds(times(cast), verb(Verb::Be).object(earlier)) };
    Ok(vec![when(test, steps)])
}
