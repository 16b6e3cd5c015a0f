//! Keywords, as their definitions shape them.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::number;
use super::cost::{costs, mana};
use super::modifier::modifiers;
use super::nominal::{Reading, qualities};
use super::noun::quality;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::Defined;
use crate::read::tree::*;
use crate::scripts;

/// A paragraph of keywords: `Flying, protection from red`.
pub fn keyword_line(input: &mut Input) -> Parsed<Vec<Keyword>> {
    let joint = if input.state.is_loose { ",|;|.? and?" } else { ",|;" };
    let mut groups = vec![keyword(input)?];
    groups.extend(std::iter::from_fn(|| input.after(joint, keyword)));
    super::keyword_variant::define_x(input, groups.last_mut().ok_or(NO)?)?;
    input.eat(".");
    // An X that nothing defines is not one that a player announces.
    let is_x = |it: &Keyword| {
        matches!(&it.arguments[..], [Cost { kind: CostKind::Term(Term { kind: TermKind::Variable(_), .. }), .. }])
    };
    let takes_number = |it: &Keyword| {
        input.state.lexicon.keyword(it.name.as_str()).is_some_and(|it| it.parameters == [ParameterKind::Number])
    };
    require(!groups.iter().flatten().any(|it| is_x(it) && takes_number(it)))?;
    Ok(groups.into_iter().flatten().collect())
}

/// `flying`, `flying, first strike, and haste`, `flying or reach`
pub fn keyword_term(input: &mut Input) -> Parsed<Term> {
    let mut keywords = keyword(input)?;
    if let [first] = &keywords[..]
        && first.name.text.ends_with(" from")
        && let Some(other) = input.after("or from", kind_of_thing)
    {
        keywords.push(Keyword::new(first.name.clone()).argument(other));
        return Ok(TermKind::Keywords(Joiner::Or, keywords).into());
    }
    let rest = input.maybe(|input| {
        let mut rest = Vec::new();
        while let Some(middle) = input.after(",", keyword) {
            rest.extend(middle);
        }
        let joiner = input.pick(&[(",? and", Joiner::And), (",? or", Joiner::Or)]).ok_or(NO)?;
        rest.extend(keyword(input)?);
        Ok((joiner, rest))
    });
    let (joiner, rest) = rest.unwrap_or_default();
    require(joiner == Joiner::And || keywords.len() == 1)?;
    keywords.extend(rest);
    Ok(TermKind::Keywords(joiner, keywords).into())
}

/// One keyword; or several, for `protection from red and from blue`.
pub fn keyword(input: &mut Input) -> Parsed<Vec<Keyword>> {
    if let Some(found) = input.maybe(super::commander::partner).or_else(|| input.maybe(super::keyword_variant::variant))
    {
        return Ok(vec![found]);
    }
    if let Some(kind) = input.after("landwalk of", quality) {
        return Ok(vec![Keyword::new(Standard::Landwalk).argument(kind)]);
    }
    let token = input.token().ok_or(NO)?;
    for defined in &token.senses.keywords {
        if let Some(found) = input.maybe(|input| {
            input.advance(1);
            input.expect(&defined.rest)?;
            with_arguments(input, defined)
        }) {
            return Ok(found);
        }
    }
    compound(input).map(|found| vec![found])
}

fn with_arguments(input: &mut Input, defined: &Defined) -> Parsed<Vec<Keyword>> {
    let mut found = Keyword::new(defined.name.clone());
    for &kind in &defined.parameters {
        found.arguments.extend(argument_of(input, kind)?);
    }
    let mut all = vec![found];
    if defined.rest == "from" && defined.parameters == [ParameterKind::Description] {
        // `protection from red and blue` is from each, and not only from what is both.
        if let [Cost { kind: CostKind::Term(kind), .. }] = &all[0].arguments[..]
            && let Some([Descriptor::Joined(Joiner::And, colors)]) = kind.as_noun().map(|it| &it.words[..])
        {
            let from = |color: &Descriptor| {
                Keyword::new(defined.name.clone()).argument(Term::from(Noun::bare([color.clone()])))
            };
            all = colors.iter().map(from).collect();
        }
        while let Some(more) = input.after(",? and? from", kind_of_thing) {
            all.push(Keyword::new(defined.name.clone()).argument(more));
        }
    }
    Ok(all)
}

pub fn argument_of(input: &mut Input, kind: ParameterKind) -> Parsed<Vec<Cost>> {
    match kind {
        ParameterKind::Number => Ok(vec![number(input)?.into()]),
        ParameterKind::Cost if input.sees(".|until") && costs_its_mana_cost(input) => {
            input.state.priced.set(true);
            let more = further_costs(input);
            Ok([scripts::own_mana_cost()].into_iter().chain(more).collect())
        }
        ParameterKind::Cost if input.eat("-|:") => costs(input),
        ParameterKind::Cost => {
            let first = Term::from(mana(input)?);
            Ok(vec![match input.after("or", mana) {
                Some(other) => verb(Verb::Pay).object(joined(Joiner::Or, vec![first, other.into()])).into(),
                None => first.into(),
            }])
        }
        ParameterKind::Description | ParameterKind::Things => Ok(vec![kind_of_thing(input)?.into()]),
    }
}

/// A description as a keyword's argument.
pub fn kind_of_thing(input: &mut Input) -> Parsed<Term> {
    if input.eat_any(&["all colors", "each color"]) {
        return Ok(Noun::bare([Descriptor::Joined(Joiner::Or, COLORS.map(Descriptor::from).into())]).into());
    }
    if input.eat("the chosen card? name") {
        return Ok(plural(NounWord::Object).link(Preposition::With, chosen(NounWord::Name)).into());
    }
    // 702.16k
    let players =
        [("the chosen player", chosen(NounWord::Player)), ("each of your opponents", a(NounWord::Opponent).into())];
    if let Some(player) = input.pick(&players) {
        return Ok(plural(NounWord::Object).link(Preposition::ControlledBy, player).into());
    }
    if input.eat("everything") {
        return Ok(plural(NounWord::Object).into());
    }
    let described = |input: &mut Input| {
        input.eat("a|an");
        // In `protection from red and flying`, `and` ends the description.
        let mut noun = Noun::bare(qualities(input, Reading::One)?);
        modifiers(input, &mut noun);
        // The keywords look at an ability's source.
        require(!noun.head().is(NounWord::Ability)).map(|()| noun.into())
    };
    let measured = |input: &mut Input| {
        Ok(plural(NounWord::Object).link(Preposition::With, super::modifier::stat_test(input)?).into())
    };
    alt((quality, described, measured)).parse_next(input)
}

/// `snow swampwalk`, `basic landcycling {2}`: a description that is joined to its keyword.
fn compound(input: &mut Input) -> Parsed<Keyword> {
    let lexicon = input.state.lexicon;
    let split = |word: &'static str, ahead: usize| Some((input.word_at(ahead).strip_suffix(word)?, ahead));
    let families = [("walk", Standard::Landwalk), ("cycling", Standard::Typecycling)];
    let (name, (stem, ahead)) = families
        .into_iter()
        .find_map(|(ending, name)| Some((name, split(ending, 0).or_else(|| split(ending, 1))?)))
        .ok_or(NO)?;
    let defined = lexicon.keyword(name.text()).ok_or(NO)?;
    let mut described = if ahead == 1 { qualities(input, Reading::One)? } else { Vec::new() };
    described.push(lexicon.senses(stem).describer.as_ref().ok_or(NO)?.word.clone().into());
    input.advance(1);
    let mut found = Keyword::new(defined.name.clone()).argument(Term::from(Noun::bare(described)));
    for &kind in defined.parameters.iter().skip(1) {
        found.arguments.extend(argument_of(input, kind)?);
    }
    Ok(found)
}

/// A keyword with any argument: `fading`, `a morph ability`.
pub fn keyword_kind(input: &mut Input) -> Parsed<Term> {
    input.eat("a|an|all");
    let candidates = &input.token().ok_or(NO)?.senses.keywords;
    input.advance(1);
    let defined = candidates.iter().find(|defined| input.eat(&defined.rest)).ok_or(NO)?;
    input.eat("ability|abilities");
    Ok(Noun::of(Determiner::A, descriptors![defined.name.clone(), NounWord::Ability]).into())
}

/// `Kicker {1}{B} and/or {G}`: two costs, each known by its color.
pub fn two_kickers(input: &mut Input) -> Parsed<Vec<Member>> {
    input.expect("kicker")?;
    let first = mana(input)?;
    input.expect("and/or")?;
    let prices = [first, mana(input)?];
    require(kicked_with(&prices[0])? != kicked_with(&prices[1])?)?;
    let block = |price: Mana| {
        let cost = Cost { name: Some(kicked_with(&price)?), ..Term::from(price).into() };
        Ok(Ability::new(AbilityKind::OptionalCost(vec![cost]), []).into())
    };
    prices.into_iter().map(block).collect()
}

/// The adjective for a spell whose kicker of this cost was paid.
pub fn kicked_with(price: &Mana) -> Parsed<Word> {
    let color = price.symbols.iter().find_map(|symbol| "WUBRG".find(symbol.as_str())).ok_or(NO)?;
    Ok(format!("kicked-{}", COLORS[color]).into())
}

/// Whether the next sentence is `The flashback cost is equal to its mana cost.`
fn costs_its_mana_cost(input: &Input) -> bool {
    after_its_mana_cost(input).is_some()
}

/// What follows `The escape cost is equal to its mana cost`, in the next sentence.
fn after_its_mana_cost<'a>(input: &Input<'a>) -> Option<Input<'a>> {
    let stop = input.input.iter().position(|token| token.word == ".").unwrap_or(input.input.len());
    let mut rest = Input { input: input.input.get(stop + 3..).unwrap_or_default(), ..*input };
    rest.eat_any(&["cost is equal to its mana cost", "cost is equal to that|the card 's mana cost"]).then_some(rest)
}

fn further_costs(input: &Input) -> Vec<Cost> {
    after_its_mana_cost(input).and_then(|mut rest| rest.after("plus", costs)).unwrap_or_default()
}
