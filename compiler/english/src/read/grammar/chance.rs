//! Dice (706) and coins (705).

use cardwright_grammar::ast::*;

use super::amount::{amount, integer, number, quantity};
use super::body::{Line, lines};
use super::verb::Subject;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

const DICE: [(&str, &str, NounWord); 6] = [
    ("d4", "four", NounWord::D4),
    ("d6", "six", NounWord::D6),
    ("d8", "eight", NounWord::D8),
    ("d10", "ten", NounWord::D10),
    ("d12", "twelve", NounWord::D12),
    ("d20", "twenty", NounWord::D20),
];

/// `a`, `two`, `that many`
fn how_many(input: &mut Input) -> Parsed<Determiner> {
    if input.eat("a") { Ok(Determiner::A) } else { Ok(Determiner::Count(Quantity::Exactly(number(input)?))) }
}

/// `roll a d20 and add its power`, `roll two six-sided dice`
pub fn roll(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Vec<Statement>> {
    let count = how_many(input)?;
    let is_said = |it: &(&str, &str, _)| input.eat(it.0) || input.eat(&format!("{} - sided die|dice", it.1));
    let (.., die) = DICE.into_iter().find(is_said).ok_or(NO)?;
    let mut phrase = verb(name).object(Noun::of(count, [die]));
    phrase.arguments.extend(input.after("and add", amount).map(|it| Argument::new(Preposition::Adding, it)));
    Ok(says(subject, phrase))
}

/// What follows `flip`, unless that is one coin to be won or lost.
pub fn flip_coins(input: &mut Input, subject: Subject) -> Parsed<Vec<Statement>> {
    let count = how_many(input)?;
    let plural = input.pick(&[("coin", false), ("coins", true)]).ok_or(NO)?;
    let coins = Noun::of(count, [Descriptor::Word { word: NounWord::Coin.into(), plural }]);
    // 705.2
    let is_tossed = input.input.iter().any(|token| matches!(token.word, "heads" | "tails"));
    let phrase = verb(if is_tossed { Verb::Toss } else { Verb::Flip }).object(coins);
    if !plural && !is_tossed {
        input.expect("until you lose a flip")?;
        return require(subject.is_none()).map(|()| says(None, phrase.adverb(Adverb::UntilAFlipIsLost)));
    }
    Ok(says(subject, phrase))
}

/// `whenever you roll` …
pub fn rolling(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    if let Some(name) = input.pick(&[("a die", Verb::RollADie), ("one or more dice", Verb::RollDice)]) {
        return Ok(verb(name));
    }
    let least = input.clone().after("a", integer).ok_or(NO)?;
    input.advance(1);
    let result = if input.word_at(2) == "higher" {
        input.advance(1);
        input.expect("or higher").map(|()| Quantity::OrMore(least.into()))?
    } else {
        quantity(input)?
    };
    Ok(verb(name).object(result))
}

/// `the result`, as an amount.
pub fn result(input: &mut Input) -> Parsed<Term> {
    if input.eat("the other result") {
        return Ok(Noun::of(Determiner::The, descriptors![Adjective::Other, NounWord::Result]).into());
    }
    input.expect_any(&["the|that result", "the total of those results"]).map(|()| the(NounWord::Result).into())
}

fn side(input: &mut Input) -> Parsed<Term> {
    input.expect("come|comes|came up")?;
    Ok(the(input.pick(&[("heads", NounWord::HeadsCount), ("tails", NounWord::TailsCount)]).ok_or(NO)?).into())
}

/// `flip you win`, `coins that came up heads`, after `for each` or `the number of`.
pub fn tally(input: &mut Input) -> Parsed<Term> {
    let counts = [("flip|flips you win|won", NounWord::WinCount), ("flip|flips you lose|lost", NounWord::LossCount)];
    input.pick(&counts).map(|count| the(count).into()).or_else(|| input.after("coin|coins that", side)).ok_or(NO)
}

/// `it comes up heads`, `the roll was 4 or higher`, `you have rolled three or more dice this turn`
pub fn outcome(input: &mut Input) -> Parsed<Condition> {
    if let Some(count) = input.after("you have rolled", quantity) {
        input.expect("dice this turn")?;
        let rolled = holds(Term::you(), verb(Verb::RollADie).in_past().adverb(Adverb::ThisTurn));
        return Ok(holds(times(rolled), verb(Verb::Be).object(count)));
    }
    if let Some(least) = input.after("the roll was", integer) {
        return input.expect("or higher").map(|()| result_is(Quantity::OrMore(least.into())));
    }
    let count: u32 = input.pick(&[("it", 1), ("the coin", 1), ("both coins", 2)]).ok_or(NO)?;
    Ok(holds(side(input)?, verb(Verb::Be).object(count)))
}

fn result_is(range: Quantity) -> Condition {
    holds(the(NounWord::Result), verb(Verb::Be).object(range))
}

/// `10—19 | …`, up to its last full stop (706.3a).
pub fn table_row(input: &mut Input) -> Parsed<Line> {
    let bar = input.input.iter().take(4).position(|token| token.word == "|").ok_or(NO)?;
    let range: String = input.input[..bar].iter().map(|token| token.word).collect();
    let figure = |text: &str| text.parse::<u32>().map_err(|_| NO);
    let range = match (range.strip_suffix('+'), range.split_once('-')) {
        (Some(least), _) => Quantity::OrMore(figure(least)?.into()),
        (_, Some((least, most))) => Quantity::Between(figure(least)?, figure(most)?),
        _ => Quantity::Exactly(figure(&range)?.into()),
    };
    input.advance(bar + 1);
    // A flavor word (207.2d).
    if input.word_at(1) == "!" && input.word_at(2) == "-" {
        input.advance(3);
    }
    let next = input.input.iter().position(|token| token.word == "|").unwrap_or(input.input.len());
    let length = input.input[..next].iter().rposition(|token| token.word == ".").ok_or(NO)?;
    let mut row = Input { input: &input.input[..length], ..*input };
    let said = row.nested(lines)?;
    require(row.input.is_empty())?;
    input.advance(length);
    Ok(Line::Row(result_is(range), said))
}

/// `If you would roll one or more dice, instead roll that many dice plus one and ignore the lowest roll.`
pub fn advantage(input: &mut Input) -> Parsed<Vec<Statement>> {
    input.expect("if you would roll one or more dice , instead roll that many dice plus one")?;
    input.expect("and ignore the lowest roll")?;
    let roll = Noun::of(Determiner::A, descriptors![Adjective::Additional, NounWord::Roll]);
    Ok(says(Some(&Term::you()), verb(Verb::Get).object(roll)))
}
