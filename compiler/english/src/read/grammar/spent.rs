//! The mana that was spent on a spell or an ability.

use cardwright_grammar::ast::*;

use super::amount::quantity;
use super::cost::mana;
use super::nominal::color;
use super::noun::noun_phrase;
pub use crate::colors::SYMBOLS as COLORS;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Which mana is meant.
#[derive(Clone, Default)]
struct Sort {
    kind: Option<Descriptor>,
    source: Option<Term>,
}

impl Sort {
    fn spent_on(self, item: Term) -> Term {
        let spent = Noun::of(Determiner::The, self.kind.into_iter().chain([NounWord::Mana.into()]));
        let spent = spent.link(Preposition::SpentOn, item);
        self.source.into_iter().fold(spent, |spent, source| spent.link(Preposition::ProducedBy, source)).into()
    }
}

/// `a Treasure`, `creatures`, `an artifact source`: what produced some mana, wherever it is now.
pub fn sources(input: &mut Input) -> Parsed<Term> {
    input.eat("a|an");
    let mut noun = Noun::bare(super::nominal::nominal(input, super::nominal::Reading::One)?);
    set_plural(&mut noun, false);
    if !noun.head().is(NounWord::Source) {
        noun.words.push(NounWord::Source.into());
    }
    set_plural(&mut noun, true);
    Ok(noun.into())
}

/// `red mana`, `mana from a Treasure`
fn sort(input: &mut Input) -> Parsed<Sort> {
    let kind = input.pick_word(&[Adjective::Colored, Adjective::Colorless]).map(Descriptor::from);
    let kind = kind.or_else(|| input.maybe(color));
    input.expect("mana")?;
    Ok(Sort { kind, source: input.after("from", sources) })
}

/// A color word, as its symbol.
pub fn color_symbol(input: &mut Input) -> Parsed<Mana> {
    let symbol = COLORS.iter().find(|it| input.eat(it.1.text())).ok_or(NO)?.0;
    Ok(Mana { symbols: vec![symbol.into()] })
}

/// `{S}`, `{U}{U}`: one sort of mana, and how much of it.
fn symbols(input: &mut Input) -> Parsed<(Sort, usize)> {
    require(input.word().starts_with('{'))?;
    let Mana { symbols } = mana(input)?;
    require(symbols.iter().all(|it| it.text == symbols[0].text))?;
    let sort = match symbols[0].as_str() {
        "S" => Sort {
            kind: None,
            source: Some(Noun::bare(descriptors![Adjective::Snow, Descriptor::plural(NounWord::Source)]).into()),
        },
        letter => Sort { kind: Some(COLORS.iter().find(|it| it.0 == letter).ok_or(NO)?.1.into()), source: None },
    };
    Ok((sort, symbols.len()))
}

/// `spent to cast it`, `spent to activate this ability`
fn item(input: &mut Input) -> Parsed<Term> {
    input.expect("spent to")?;
    if input.eat("activate this ability") {
        return Ok(Pronoun::ThisAbility.into());
    }
    input.after("cast|play", noun_phrase).ok_or(NO)
}

/// What follows `for each` or `the amount of`.
pub fn mana_counted(input: &mut Input) -> Parsed<Term> {
    let (sort, each) = input.maybe(symbols).map_or_else(|| sort(input).map(|sort| (sort, 1)), Ok)?;
    input.eat("that was");
    let total = sort.spent_on(item(input)?);
    match each {
        1 => Ok(total),
        2 => Ok(TermKind::Half { of: Box::new(total), round_up: false }.into()),
        _ => Err(NO),
    }
}

/// `at least three red mana was spent to cast it`, `{C} wasn't spent to cast it`
pub fn mana_spent(input: &mut Input) -> Parsed<Condition> {
    if let Some(spent) = input.maybe(|input| mana(input).and_then(|spent| require(input.sees("was")).map(|()| spent))) {
        input.expect("was")?;
        let is_denied = input.eat("not");
        input.expect("spent to cast|play ~|it")?;
        let test = holds(spent, verb(Verb::BeSpent).in_past());
        return Ok(if is_denied { not(test) } else { test });
    }
    let how_much = if input.eat("no") { Some(Quantity::Exactly(0.into())) } else { input.maybe(quantity) };
    let how_much = how_much.unwrap_or(Quantity::OrMore(1.into()));
    let is = |total: Term| holds(total, verb(Verb::Be).object(how_much.clone()));
    if let Some(item) = input.after("colors of mana were", item) {
        return Ok(is(number_of(plural(NounWord::Color).link(Preposition::SpentOn, item))));
    }
    if let Some(item) = input.after("mana of the same color was", item) {
        let each = COLORS.map(|it| is(Sort { kind: Some(it.1.into()), source: None }.spent_on(item.clone())));
        return Ok(Condition::Joined(Joiner::Or, each.into()));
    }
    let sort = sort(input)?;
    Ok(is(sort.spent_on(input.after("was", item).ok_or(NO)?)))
}
