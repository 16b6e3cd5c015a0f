//! The terms that come with mana, or with leave to play a card.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Steps;
use super::ability::Draft;
use super::body::{Body, Line, lines};
use super::cost::{costs, mana};
use super::noun::{noun_phrase, objects};
use super::verb::predicate;
use crate::read::discourse;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::token::Token;
use crate::read::tree::*;
use crate::walk;

/// A sentence or a clause that says more about some mana, or about how a card may be cast.
pub fn terms(input: &mut Input) -> Parsed<Line> {
    require(input.sees("if|when|until|this|mana|you|they|a|spells|that"))?;
    alt((kept_mana, barred_mana, mana_rider, casting_terms)).parse_next(input)
}

fn kept_mana(input: &mut Input) -> Parsed<Line> {
    let ends = [("until end of turn", Adverb::KeptThisTurn), ("until end of combat", Adverb::KeptThisCombat)];
    let end = input.pick(&ends).ok_or(NO)?;
    input.expect(", you|they do not lose this mana as steps and? phases? end")?;
    Ok(Line::Amend(Verb::Add, vec![Argument::adverb(end)]))
}

fn barred_mana(input: &mut Input) -> Parsed<Line> {
    let spells = input.after("this mana can't be spent to cast", objects).ok_or(NO)?;
    Ok(Line::Amend(Verb::Add, vec![Argument::new(Preposition::NotFor, all_such(spells))]))
}

/// `spells` for `a spell`. One `from your hand` is on the stack by the time that it is paid for.
pub fn all_such(mut things: Term) -> Term {
    if let Some(noun) = noun_mut(&mut things) {
        if noun.determiner == Some(Determiner::A) {
            noun.determiner = None;
            set_plural(noun, true);
        }
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, object } = modifier
                && word.is(Preposition::From)
            {
                *modifier = Modifier::That(verb(Verb::BeCast).in_past().argument(Preposition::From, object.clone()));
            }
        }
    }
    things
}

fn you(name: Verb, what: impl Into<Term>) -> FieldKind {
    FieldKind::Trigger(holds(Term::you(), verb(name).object(what)))
}

/// The block of a rider. One that only changes the spell does not use the stack.
fn rider(mut fields: Vec<FieldKind>, lines: Vec<Line>, is_immediate: bool) -> Parsed<Vec<Member>> {
    fields.extend(is_immediate.then(|| FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)])));
    let draft = Draft::Block(AbilityKind::Triggered, fields, Body { lines, ..Body::default() });
    discourse::ability(draft, None).map_err(|_| NO)
}

/// `it gains haste`, `that creature enters with a counter on it`, of a spell that has just been cast.
pub fn of_the_spell(input: &mut Input) -> Parsed<Steps> {
    input.expect_any(&["it", "that spell|creature|artifact|permanent"])?;
    let spell = that(NounWord::Spell);
    let mut steps = predicate(input, Some(&spell))?;
    steps.extend(input.after("and", |input| predicate(input, Some(&spell))).into_iter().flatten());
    Ok(steps)
}

/// `When that mana is spent to cast a creature spell, scry 1.`, `If that mana is spent on a spell, it gains haste.`
fn mana_rider(input: &mut Input) -> Parsed<Line> {
    if input.sees("that spell can't be countered") {
        let steps = of_the_spell(input)?;
        return Ok(Line::Riders(
            Verb::Add,
            rider(vec![you(Verb::Cast, a(NounWord::Spell))], vec![Line::Steps(steps)], true)?,
        ));
    }
    let is_immediate = input.pick(&[("if", true), ("when", false)]).ok_or(NO)?;
    input.eat("any of");
    input.expect_any(&["that|this mana is spent", "you spend that|this mana"])?;
    input.expect_any(&["on", "to cast"])?;
    let mut triggers = vec![you(Verb::Cast, objects(input)?)];
    triggers.extend(input.after("or activate", objects).map(|abilities| you(Verb::Activate, abilities)));
    input.expect(",")?;
    let said = if is_immediate { vec![Line::Steps(of_the_spell(input)?)] } else { lines(input)? };
    Ok(Line::Riders(Verb::Add, rider(triggers, said, is_immediate)?))
}

/// `mana of any type can be spent`, `you may spend colorless mana as though it were mana of any color`
pub fn substitution(input: &mut Input) -> Parsed<Argument> {
    let kinds = [("any color", Adverb::UsingAnyColor), ("any type", Adverb::UsingAnyType)];
    if input.eat("mana of") {
        let kind = input.pick(&kinds).ok_or(NO)?;
        return input.expect("can be spent").map(|()| Argument::adverb(kind));
    }
    input.eat("you|they may");
    input.expect("spend")?;
    let sort = input
        .pick(&[("colorless mana", "C"), ("mana from snow sources", "S")])
        .map(|it| Mana { symbols: vec![it.into()] });
    if let Some(symbol) = sort.or_else(|| input.maybe(super::spent::color_symbol).filter(|_| input.eat("mana"))) {
        input.expect("as though it were mana of any color")?;
        return Ok(Argument::new(Preposition::Substituting, symbol));
    }
    input.expect("mana as though it were mana of")?;
    input.pick(&kinds).map(Argument::adverb).ok_or(NO)
}

/// The spells that were just spoken of.
pub const THOSE_SPELLS: &[&str] =
    &["to cast it|them", "to cast that|those spell|spells", "to cast a? spell|spells this way"];

fn casting_terms(input: &mut Input) -> Parsed<Line> {
    let amend = |argument| Ok(Line::Amend(Verb::Cast, vec![argument]));
    if input.eat_any(&["a spell cast this way costs", "spells you cast this way cost"]) {
        let change = Term::from(mana(input)?);
        let ways = [("more to cast", Preposition::ByAlsoPaying), ("less to cast", Preposition::DiscountedBy)];
        return amend(Argument::new(input.pick(&ways).ok_or(NO)?, change));
    }
    if input.eat("if a spell cast this way would be put into your|a graveyard , exile it instead") {
        let spell = that(NounWord::Spell);
        let buried = verb(Verb::BePut).mood(Mood::Would).argument(Preposition::Into, a(NounWord::Graveyard));
        let fields = vec![
            FieldKind::Event(Clause::new(spell.clone(), buried)),
            FieldKind::Instead(verb(Verb::Exile).object(spell).into()),
        ];
        let limits = [Adverb::Once, Adverb::ThisTurn].map(Argument::adverb).into();
        let steps = vec![establish(limits, AbilityKind::Replacement, fields)];
        return Ok(Line::Riders(
            Verb::Cast,
            rider(vec![you(Verb::Cast, a(NounWord::Spell))], vec![Line::Steps(steps)], true)?,
        ));
    }
    if input.eat("if you cast a spell this way ,") {
        if let Some(life) = input.after("pay", life_for_mana_value) {
            input.expect("rather than pay|paying its mana cost")?;
            return amend(Argument::new(Preposition::ByPaying, life));
        }
        if let Some(steps) = input.maybe(of_the_spell) {
            return Ok(Line::Riders(
                Verb::Cast,
                rider(vec![you(Verb::Cast, a(NounWord::Spell))], vec![Line::Steps(steps)], true)?,
            ));
        }
    }
    let leniency = substitution(input)?;
    input.expect_any(THOSE_SPELLS).and_then(|()| amend(leniency))
}

/// `If you do, it enters with a counter on it`, after leave to cast the card itself from somewhere.
pub fn of_own_casting(input: &mut Input, before: Option<&Line>) -> Parsed<Line> {
    let Some(Line::Steps(steps)) = before else { return Err(NO) };
    let is_leave = |phrase: &VerbPhrase| {
        (phrase.mood, phrase.verb.verb()) == (Mood::May, Some(Verb::Cast))
            && phrase.object.as_ref().is_some_and(|it| it.is(Pronoun::This))
            && argument(phrase, Preposition::From).is_some()
    };
    require(steps.last().and_then(phrase_of).is_some_and(is_leave))?;
    input.expect_any(&["if you do ,", "if you cast it|~ this way ,"])?;
    let steps = of_the_spell(input)?;
    require(input.ends_sentence())?;
    Ok(Line::Riders(Verb::Cast, rider(vec![you(Verb::Cast, a(NounWord::Spell))], vec![Line::Steps(steps)], true)?))
}

fn life_for_mana_value(input: &mut Input) -> Parsed<Term> {
    input.expect_any(&["life equal to its mana value", "life equal to that|the spell 's mana value"])?;
    Ok(bare(NounWord::Life).link(Preposition::EqualTo, Term::from(Pronoun::It).possessing(NounWord::ManaValue)).into())
}

/// Some costs as the one term after `by paying`. Only the card itself can be named in them, since `this` is the spell.
fn as_price(mut parts: Vec<Cost>, is_own: bool) -> Parsed<Term> {
    if let [Cost { kind: CostKind::Term(only), .. }] = &parts[..] {
        return Ok(only.clone());
    }
    let mut names_source = false;
    for part in &mut parts {
        if let CostKind::Action(action) = &mut part.kind {
            walk::clause_terms(action, &mut |term| names_source |= term.is(Pronoun::This));
        }
    }
    require(is_own || !names_source)?;
    Ok(match &parts[..] {
        [Cost { kind: CostKind::Action(only), .. }] => TermKind::Clause(Box::new(only.clone().into())),
        _ => TermKind::Costs(parts),
    }
    .into())
}

/// `by paying 3 life and discarding a card in addition to paying its other costs`
pub fn price(input: &mut Input, is_own: bool) -> Parsed<Argument> {
    const GERUNDS: [(&str, &str); 7] = [
        ("paying", "pay"),
        ("discarding", "discard"),
        ("sacrificing", "sacrifice"),
        ("exiling", "exile"),
        ("removing", "remove"),
        ("tapping", "tap"),
        ("foraging", "forage"),
    ];
    input.expect("by")?;
    let price = match input.after("paying", life_for_mana_value) {
        Some(life) => life,
        None => {
            let plain = |token: &Token<'_>| GERUNDS.iter().find(|it| it.0 == token.word).map(|it| it.1);
            let ends = |at: &usize| matches!(input.word_at(*at), "rather" | "addition");
            let length = (1..input.input.len()).find(ends).ok_or(NO)?;
            let length = length - usize::from(input.word_at(length) == "addition");
            let reworded = input.input[..length].iter().map(|token| match plain(token) {
                Some(word) => Token { word, senses: input.state.lexicon.senses(word), ..*token },
                None => *token,
            });
            let tokens: Vec<Token> = reworded.collect();
            let mut inner = Input { input: &tokens, state: input.state };
            let parts = costs(&mut inner)?;
            require(inner.input.is_empty())?;
            input.advance(length);
            as_price(parts, is_own)?
        }
    };
    let ways = [
        ("rather than paying its|their mana cost|costs", Preposition::ByPaying),
        ("in addition to paying? its|their other costs", Preposition::ByAlsoPaying),
    ];
    Ok(Argument::new(input.pick(&ways).ok_or(NO)?, price))
}

/// What follows `may`: `pay {0} rather than pay the mana cost for Zombie spells you cast`.
pub fn offered_price(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let price = as_price(costs(input)?, false)?;
    input.expect("rather than pay the mana cost for")?;
    let spells = noun_phrase(input)?;
    require(head(&spells).is(NounWord::Spell))?;
    let phrase = verb(Verb::PayFor).mood(Mood::May).object(all_such(spells)).argument(Preposition::ByPaying, price);
    Ok(says(Some(subject), phrase))
}

/// `Once during each of your turns, you may cast …`
pub fn once_each_turn(input: &mut Input) -> Parsed<Steps> {
    let is_own_turn =
        input.pick(&[("once each turn ,", false), ("once? during each of your turns ,", true)]).ok_or(NO)?;
    input.expect("you may")?;
    let mut steps = super::clause::optional(input, &Term::you())?;
    // Lines of one block share the one use.
    if let [Statement { kind: StatementKind::ChooseOne { branches, .. }, .. }] = &steps[..] {
        steps = super::clause::share_zone(branches.concat())?;
    }
    for step in &mut steps {
        let clause = &mut sentence_mut(step).ok_or(NO)?.clause;
        let [phrase] = &mut clause.phrases[..] else { return Err(NO) };
        require(phrase.verb.is_any(&[Verb::Cast, Verb::Play, Verb::PayFor]))?;
        let is_one = |it: &&mut Noun| it.determiner == Some(Determiner::Count(Quantity::Exactly(1.into())));
        if let Some(one) = phrase.object.as_mut().and_then(noun_mut).filter(is_one) {
            one.determiner = Some(Determiner::A);
        }
        (phrase.mood, clause.subject) = (Mood::May, Some(Term::you()));
        phrase.arguments.push(Argument::adverb(Adverb::OnceEachTurn));
    }
    // `If you do, it gains …` is of the card, whether it is played or cast.
    if let Some(is_immediate) = input.pick(&[(". if you do ,", true), (". when you do ,", false)]) {
        let start = *input;
        for sentence in steps.iter_mut().filter_map(sentence_mut) {
            *input = start;
            let (name, noun) = if sentence.clause.phrases[0].verb.is(Verb::Play) {
                (Verb::Play, NounWord::Land)
            } else {
                (Verb::Cast, NounWord::Spell)
            };
            let said = match is_immediate {
                true => input.after("it", |input| predicate(input, Some(&that(noun)))).ok_or(NO)?,
                false => super::sentence::sentence(input).ok().filter(|it| !it.instead).ok_or(NO)?.steps,
            };
            sentence.members = rider(vec![you(name, a(noun))], vec![Line::Steps(said)], is_immediate)?;
        }
    }
    let own_turn = holds(Term::from(Pronoun::It), verb(Verb::Be).object(Term::you().possessing(NounWord::Turn)));
    Ok(if is_own_turn { vec![when(own_turn, steps)] } else { steps })
}
