//! Clauses whose subject is not an object or a player: a life total, a size, damage, a phase.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Steps;
use super::amount::{amount, integer};
use super::causes::triggers_again;
use super::next_spell::{next_spell, nth_spell};
use super::nominal::size;
use super::noun::{noun_phrase, possessor};
use super::replacement::redirection;
use super::time::inner_duration;
use super::turn::extra_phases;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts;

pub fn impersonal(input: &mut Input) -> Parsed<Steps> {
    if let Some(steps) = input.maybe(no_triggers).or_else(|| input.maybe(super::verb::size::base_becomes)) {
        return Ok(steps);
    }
    if let Some(steps) = input.maybe(never_trigger) {
        return Ok(steps);
    }
    match input.word() {
        "after" | "there" => extra_phases(input),
        "no" => combat_limit(input),
        "damage" | "combat" => alt((unpreventable, life_floor)).parse_next(input),
        "all" => alt((lure, redirection)).parse_next(input),
        "the" if input.eat("the game is a draw") => Ok(says(None, verb(Verb::DrawTheGame))),
        "the" if input.eat("the damage can't be prevented") => Ok(says(
            Some(&bare(NounWord::Damage).into()),
            verb(Verb::BePrevented).mood(Mood::Cannot).argument(Preposition::By, Term::this()),
        )),
        "the" if input.eat("the \" legend rule \" does not apply") => {
            let exempt = input.after("to", noun_phrase).unwrap_or_else(|| plural(NounWord::Permanent).into());
            Ok(says(Some(&exempt), verb(Verb::IgnoreTheLegendRule)))
        }
        _ if let Some(steps) = input.maybe(super::casting::keyword_costs) => Ok(steps),
        "spend" if let Some(sources) = input.after("spend only mana produced by", super::spent::sources) => {
            input.expect("to cast ~")?;
            Ok(says(Some(&Term::you()), verb(Verb::SpendOnlyManaFrom).object(sources)))
        }

        "mana" => {
            let owner = input.after("mana of any type can be spent to activate", possessor).ok_or(NO)?;
            let abilities = plural(NounWord::Ability).link(Preposition::Of, owner);
            let phrase = verb(Verb::SpendManaAsAnyType).mood(Mood::May).argument(Preposition::For, abilities);
            input.expect("abilities").map(|()| says(Some(&Term::you()), phrase))
        }
        "each" if input.eat("each spell that would cost less than") => {
            let least = integer(input)?;
            require(input.after("mana to cast costs", integer) == Some(least) && input.eat("mana to cast"))?;
            Ok(says(Some(&plural(NounWord::Spell).into()), verb(Verb::Cost).object(Quantity::OrMore(least.into()))))
        }
        "spend" => {
            let kind = spent_on_x(input)?;
            Ok(says(
                Some(&Term::you()),
                verb(Verb::SpendOnly).object(kind).argument(Preposition::On, TermKind::Variable('X')),
            ))
        }
        "if" => triggers_again(input),
        "while" => {
            input.expect("while voting , you")?;
            let kinds =
                [("get an additional vote", NounWord::Vote), ("may vote an additional time", NounWord::OptionalVote)];
            let vote = Noun::of(Determiner::A, descriptors![Adjective::Additional, input.pick(&kinds).ok_or(NO)?]);
            Ok(says(Some(&Term::you()), verb(Verb::Get).object(vote)))
        }
        "the" => alt((redirection, next_spell, nth_spell, of_a_possessor)).parse_next(input),
        "equip" => {
            input.expect("equip costs you pay cost")?;
            let abilities = Noun::bare(descriptors![Standard::Equip, Descriptor::plural(NounWord::Ability)])
                .with(Modifier::relative(Term::you(), Verb::Activate));
            let less = verb(Verb::Cost).object(super::cost::mana(input)?).adverb(Adverb::Less);
            input.expect("less").map(|()| says(Some(&abilities.into()), less))
        }
        _ => of_a_possessor(input),
    }
}

/// `no more than one creature can attack each combat`
fn combat_limit(input: &mut Input) -> Parsed<Steps> {
    let creatures = noun_phrase(input)?;
    let name = input.pick(&[("can attack", Verb::Attack), ("can block", Verb::Block)]).ok_or(NO)?;
    let mut phrase = verb(name).mood(Mood::Can);
    phrase.object = input.pick(&[("you", Term::you()), ("~", Term::this())]);
    input.expect("each combat|turn")?;
    Ok(says(Some(&creatures), phrase.adverb(Adverb::EachCombat)))
}

fn unpreventable(input: &mut Input) -> Parsed<Steps> {
    let damage = super::event::damage(input)?.into();
    let mut phrase = verb(Verb::BePrevented).mood(Mood::Cannot);
    phrase
        .arguments
        .extend(input.after("that would be dealt by", noun_phrase).map(|by| Argument::new(Preposition::By, by)));
    input.expect("can't be prevented")?;
    phrase.arguments.extend(inner_duration(input));
    Ok(says(Some(&damage), phrase))
}

/// `all creatures able to block this do so`
fn lure(input: &mut Input) -> Parsed<Steps> {
    let blockers = noun_phrase(input)?;
    input.expect("able to block")?;
    let mut phrase = verb(Verb::Block).mood(Mood::Must).object(super::noun::subjects(input)?);
    phrase.arguments.extend(inner_duration(input));
    input.expect("do so")?;
    Ok(says(Some(&blockers), phrase))
}

fn of_a_possessor(input: &mut Input) -> Parsed<Steps> {
    let owner = possessor(input)?;
    if let Some(total) = input.after("life total become|becomes equal? to?", amount) {
        return Ok(says(Some(&owner.possessing(NounWord::LifeTotal)), verb(Verb::Become).object(total)));
    }
    if input.eat("life total can't change") {
        let phrases =
            [Verb::Gain, Verb::Lose].map(|name| verb(name).mood(Mood::Cannot).object(bare(NounWord::Life))).into();
        return Ok(vec![Clause { subject: Some(owner), phrases, ..Clause::default() }.into()]);
    }
    if input.eat("maximum hand size is") {
        let name =
            input.pick(&[("increased by", Verb::BeIncreasedBy), ("reduced by", Verb::BeReducedBy)]).unwrap_or(Verb::Be);
        let size = input.after("equal to", amount).map_or_else(|| integer(input).map(Term::from), Ok)?;
        return Ok(says(Some(&owner.possessing(NounWord::MaximumHandSize)), verb(name).object(size)));
    }
    if input.eat("activated abilities cost") {
        let abilities = Noun::bare(descriptors![Adjective::Activated, Descriptor::plural(NounWord::Ability)])
            .link(Preposition::Of, owner)
            .into();
        return super::verb::cost_change(input, &abilities);
    }
    if input.eat("activated abilities can't be activated|played") {
        let class = if input.eat("unless they are mana abilities") {
            Descriptor::non(NounWord::Mana)
        } else {
            Adjective::Activated.into()
        };
        let abilities = Noun::bare([class, Descriptor::plural(NounWord::Ability)]).link(Preposition::Of, owner).into();
        let mut phrase = verb(Verb::BeActivated).mood(Mood::Cannot);
        phrase.arguments.extend(inner_duration(input));
        return Ok(says(Some(&abilities), phrase));
    }
    if let Some(base) = input.after("power and toughness become", size) {
        let mut phrase = scripts::have_base_size(base);
        phrase.arguments.extend(inner_duration(input));
        return Ok(says(Some(&owner), phrase));
    }
    starred_size(input, owner)
}

/// `power and toughness are each equal to …`, `power is equal to … and its toughness is equal to that number plus 1`
fn starred_size(input: &mut Input, owner: Term) -> Parsed<Steps> {
    require(owner.is(Pronoun::This))?;
    let define = |stat: NounWord, value: Term| {
        clause(Some(&owner.clone().possessing(stat)), verb(Verb::Be).object(value)).into()
    };
    if let Some(value) = input.after("power and toughness are each equal to", amount) {
        return Ok(vec![define(NounWord::Power, value.clone()), define(NounWord::Toughness, value)]);
    }
    let stat = input
        .pick(&[("power is equal to", NounWord::Power), ("toughness is equal to", NounWord::Toughness)])
        .ok_or(NO)?;
    let value = amount(input)?;
    let second = input.after("and its toughness is equal to that number plus", integer);
    let second = second.map(|more| arithmetic(Operator::Plus, value.clone(), more.into()));
    let second = second
        .or_else(|| input.after("and its toughness is equal to", amount))
        .map(|value| define(NounWord::Toughness, value));
    Ok([define(stat, value)].into_iter().chain(second).collect())
}

/// `damage that would reduce your life total to less than 1 reduces it to 1 instead`
fn life_floor(input: &mut Input) -> Parsed<Steps> {
    input.expect("damage that would reduce your life total to less than")?;
    let floor = integer(input)?;
    require(input.after("reduces it to", integer) == Some(floor) && input.eat("instead"))?;
    let scripts::LifeFloor { event, is_above, would_pass, instead } = scripts::life_floor(floor);
    let fields =
        vec![FieldKind::Event(event), FieldKind::If(is_above), FieldKind::If(would_pass), FieldKind::Instead(instead)];
    Ok(vec![establish(Vec::new(), AbilityKind::Replacement, fields)])
}

/// `spend only black mana on X`, as the mana that may be spent.
pub fn spent_on_x(input: &mut Input) -> Parsed<Term> {
    input.expect("spend only")?;
    let symbol = |input: &mut Input| super::spent::color_symbol(input).map(Term::from);
    let kinds = [symbol(input)?].into_iter().chain(input.after("and/or", symbol)).collect();
    input.expect("mana on x").map(|()| joined(Joiner::Or, kinds))
}

/// `creatures entering don't cause abilities to trigger`
fn no_triggers(input: &mut Input) -> Parsed<Steps> {
    require(input.input.iter().take(12).any(|token| token.word == "cause"))?;
    let mut cause = super::noun::noun_phrase(input)?;
    let one = noun_mut(&mut cause).filter(|noun| noun.determiner.is_none() && noun.is_plural()).ok_or(NO)?;
    one.determiner = Some(Determiner::A);
    if let Some(Descriptor::Joined(_, kinds)) = one.words.last_mut() {
        kinds.iter_mut().for_each(|kind| *kind = kind.head().cloned().map_or(kind.clone(), Descriptor::from));
    }
    set_plural(one, false);
    let happening = |input: &mut Input| {
        input.pick(&[("entering the? battlefield?", Verb::Enter), ("dying", Verb::Die)]).map(verb).ok_or(NO)
    };
    let phrases: Vec<_> = [happening(input)?].into_iter().chain(input.after("or", happening)).collect();
    input.expect("do not cause abilities")?;
    let sources = input.after("of", noun_phrase).unwrap_or_else(|| plural(NounWord::Object).into());
    input.expect("to trigger")?;
    let joiner = if phrases.len() > 1 { Joiner::Or } else { Joiner::And };
    let event =
        TermKind::Clause(Box::new(Clause { subject: Some(cause), phrases, joiner, ..Clause::default() }.into()));
    let abilities = plural(NounWord::Ability).link(Preposition::Of, sources).into();
    Ok(says(Some(&abilities), verb(Verb::StaySilent).argument(Preposition::For, event)))
}

/// `ward abilities of creatures do not trigger`
fn never_trigger(input: &mut Input) -> Parsed<Steps> {
    require(input.word_at(1) == "abilities")?;
    let mut abilities = super::keyword::keyword_kind(input)?;
    let sources = input.after("of", noun_phrase).ok_or(NO)?;
    let noun = noun_mut(&mut abilities).ok_or(NO)?;
    noun.determiner = None;
    set_plural(noun, true);
    noun.modifiers.push(super::modifier::link(Preposition::Of, sources));
    input.expect("do not trigger").map(|()| says(Some(&abilities), verb(Verb::NeverTrigger)))
}
