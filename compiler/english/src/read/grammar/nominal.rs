//! The adjectives and nouns at the heart of a noun phrase: `nonblack artifact or enchantment card`.

use cardwright_grammar::ast::*;

use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::Category;
use crate::read::token::Kind;
use crate::read::tree::{Adjective, NounWord, Typed};

/// What `and` between words means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// After `a` or `target`: nothing, except between colors.
    One,
    /// After `each` or `all`, or before a plural: either.
    Every,
    /// Of a token, or of what something becomes: both, and only between colors.
    Literal,
}

struct Item {
    descriptor: Descriptor,
    category: Category,
}

/// Adjectives and then nouns, with no conjunction.
type Run = Vec<Item>;

/// Words that end in a noun.
pub fn nominal(input: &mut Input, reading: Reading) -> Parsed<Vec<Descriptor>> {
    let (words, is_noun) = list(input, reading)?;
    require(is_noun)?;
    Ok(words)
}

/// Words that may all be adjectives.
pub fn qualities(input: &mut Input, reading: Reading) -> Parsed<Vec<Descriptor>> {
    Ok(list(input, reading)?.0)
}

/// `2/2`, `+1/-1`, `X/X`
pub fn size(input: &mut Input) -> Parsed<Word> {
    let (power, toughness) = input.word().split_once('/').ok_or(NO)?;
    let is_number = |text: &str| {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        matches!(digits, "x" | "y" | "*") || (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    require(is_number(power) && is_number(toughness))?;
    let text = input.word().to_ascii_uppercase();
    input.advance(1);
    Ok(text.into())
}

pub fn color(input: &mut Input) -> Parsed<Descriptor> {
    let found = item(input)?;
    require(found.category == Category::Color)?;
    Ok(found.descriptor)
}

fn item(input: &mut Input) -> Parsed<Item> {
    let token = input.token().ok_or(NO)?;
    // `equip abilities`
    let names_abilities = |keyword: &&crate::read::lexicon::Defined| {
        keyword.rest.is_empty() && matches!(input.word_at(1), "ability" | "abilities")
    };
    let found = if input.sees("loyalty ability|abilities") {
        Item { descriptor: NounWord::Loyalty.into(), category: Category::Adjective }
    } else if input.sees("mana ability|abilities") {
        Item { descriptor: NounWord::Mana.into(), category: Category::Adjective }
    } else if let Some(keyword) = token.senses.keywords.iter().find(names_abilities) {
        Item { descriptor: keyword.name.clone().into(), category: Category::Adjective }
    } else if let Some(known) = &token.senses.describer {
        Item {
            descriptor: Descriptor::Word { word: known.word.clone(), plural: known.plural },
            category: known.category,
        }
    } else if let Some(rest) = token.word.strip_prefix("non") {
        let known = input.state.lexicon.senses(rest.trim_start_matches('-')).describer.as_ref().ok_or(NO)?;
        let category = if known.category == Category::Color { Category::Color } else { Category::Adjective };
        Item { descriptor: Descriptor::non(known.word.clone()), category }
    } else if token.word.starts_with(|first: char| first.is_ascii_digit() || first == 'x' || first == '*') {
        return Ok(Item { descriptor: Descriptor::Size(size(input)?), category: Category::Adjective });
    } else {
        return Err(NO);
    };
    require(token.kind == Kind::Word)?;
    input.advance(1);
    Ok(found)
}

fn run(input: &mut Input) -> Parsed<Run> {
    let mut items = vec![item(input)?];
    while let Some(last) = items.last()
        && !last.descriptor.is_plural()
        && last.category != Category::Player
    {
        let before = last.category;
        let is_negation = matches!(last.descriptor, Descriptor::Non(_));
        let next = input.maybe(|input| {
            // `nonartifact, nonblack creature`
            let comma = is_negation && input.word_at(1).starts_with("non") && input.eat(",");
            let next = item(input)?;
            require(comma || !before.is_noun() || (next.category.is_noun() && next.category != Category::Player))?;
            require(before != Category::Sort || next.category == Category::Sort)?;
            Ok(next)
        });
        match next {
            Some(next) => items.push(next),
            None => break,
        }
    }
    Ok(items)
}

/// The words, and whether they end in a noun.
fn list(input: &mut Input, reading: Reading) -> Parsed<(Vec<Descriptor>, bool)> {
    let mut first = run(input)?;
    while matches!(input.word(), "," | "or" | "and" | "and/or") {
        let Some((joiner, rest)) = input.maybe(|input| alternatives(input, &first, reading)) else { break };
        // In `black spell or permanent` the color is surely of both, and an ability has none (113.7).
        let is_sort = |item: &Item| item.category == Category::Sort;
        let is_colored = first.iter().any(|it| it.category == Category::Color) && first.last().is_some_and(is_sort);
        let has_bare = rest.iter().any(|run| matches!(&run[..], [only] if is_sort(only)));
        require(!(is_colored && has_bare) || input.sees("from") || input.sees("of"))?;
        first = join(first, rest, joiner)?;
    }
    let is_noun = ends_in_noun(&first);
    Ok((first.into_iter().map(|item| item.descriptor).collect(), is_noun))
}

fn ends_in_noun(run: &Run) -> bool {
    run.last().is_some_and(|last| last.category.is_noun())
}

/// The runs that follow the first, in `a or b` or `a, b, or c`.
fn alternatives(input: &mut Input, first: &Run, reading: Reading) -> Parsed<(Joiner, Vec<Run>)> {
    let mut rest = Vec::new();
    while let Some(middle) = input.after(",", run) {
        rest.push(middle);
    }
    let are_colors = first.last().is_some_and(|item| item.category == Category::Color);
    // `a Goblin, Swamp or Mountain card`
    let are_subtypes = input.sees("or")
        && input.word_at(2) == "card"
        && [first].into_iter().chain(&rest).all(|run| matches!(&run[..], [only] if only.category == Category::Subtype));
    // `artifact, enchantment or land`
    let is_alike = |run: &Run| {
        let is_plural = first.last().is_some_and(|last| last.descriptor.is_plural());
        matches!(&run[..], [only] if only.category.is_noun() && only.descriptor.is_plural() == is_plural)
    };
    let lacks_comma = input.state.is_loose && rest.iter().all(is_alike);
    require(rest.is_empty() || input.eat(",") || are_colors || are_subtypes || lacks_comma)?;
    let conjunction = input.word();
    input.expect("or|and|and/or")?;
    // `enchanted creature` here starts a phrase of its own.
    require(!input.sees("enchanted|equipped creature|permanent|land|artifact|player"))?;
    let mut last = run(input)?;
    // In `Auras and Equipment`, the last is a plural too.
    if let Some(Item { descriptor: Descriptor::Word { word, plural }, .. }) = last.last_mut() {
        *plural |= first.last().is_some_and(|it| it.descriptor.is_plural())
            && cardwright_dsl::vocabulary::plural(word.as_str()) == word.as_str();
    }
    let is_plural = |run: &Run| run.last().is_some_and(|item| item.descriptor.is_plural());
    let is_subtype = |run: &Run| run.last().is_some_and(|item| item.category == Category::Subtype);

    let joiner = match (conjunction, reading) {
        ("and", Reading::Literal) if are_colors => Joiner::And,
        (_, Reading::Literal) => return Err(NO),
        ("and", Reading::One) if are_colors && !is_plural(&last) => Joiner::And,
        ("and", _) if are_colors => return Err(NO),
        ("and", _) if reading != Reading::Every && !is_plural(&last) => return Err(NO),
        // `instant and sorcery spells` is one phrase; `enchanted creature and other creatures` is two.
        ("and", Reading::One)
            if ends_in_noun(first)
                && !is_plural(first)
                && !is_subtype(first)
                && !matches!(&last[..], [word, _, ..] if word.category.is_noun()) =>
        {
            return Err(NO);
        }
        _ => Joiner::Or,
    };
    require(ends_in_noun(&last) || !ends_in_noun(first))?;
    rest.push(last);
    Ok((joiner, rest))
}

/// Joins the adjacent words where they are alike (`basic Forest or Plains card`), and otherwise the whole runs.
fn join(mut first: Run, mut rest: Vec<Run>, joiner: Joiner) -> Parsed<Run> {
    let kind = |item: &Item| match item.category {
        Category::CardType | Category::Subtype => Category::CardType,
        Category::Color => Category::Adjective,
        other => other,
    };
    let (pivot, prefix) = first.split_last().ok_or(NO)?;
    let (last, middle) = rest.split_last().ok_or(NO)?;
    let adjacent = middle.iter().all(|run| run.len() == 1)
        && !prefix.iter().any(|item| item.category.is_noun())
        && (prefix.is_empty() || pivot.category != Category::Sort)
        && (!pivot.category.is_noun() || rest.iter().all(|run| kind(&run[0]) == kind(pivot)))
        && (last.len() == 1 || !(pivot.descriptor.is_plural() || pivot.category == Category::Sort))
        && !last[1..].iter().any(|item| item.descriptor == pivot.descriptor)
// In `instant or Elf creature card`, the instant is no creature.
&& !(pivot.category == Category::CardType
    && matches!(&last[..], [own, of, ..] if own.category == Category::Subtype && of.category == Category::CardType));
    if adjacent {
        let mut suffix = rest.pop().ok_or(NO)?;
        let pivot = first.pop().ok_or(NO)?;
        let inner = suffix.remove(0);
        let category = inner.category;
        let parts = [pivot].into_iter().chain(rest.into_iter().flatten()).chain([inner]).map(|item| item.descriptor);
        first.push(Item { descriptor: Descriptor::Joined(joiner, parts.collect()), category });
        first.extend(suffix);
        return Ok(first);
    }
    // In `other artifact creatures and Vehicles`, the Vehicles are other ones too.
    let is_other = |item: &Item| item.descriptor == Adjective::Other.into();
    let is_outer = |item: &&Item| is_other(item) || item.descriptor == Descriptor::non(NounWord::Token);
    let is_of_all = is_other(&first[0]) && !rest.iter().flatten().any(is_other);
    let outer = if is_of_all { first.iter().take_while(is_outer).count() } else { 0 };
    let outer: Run = first.drain(..outer).collect();
    rest.insert(0, first);
    require(rest.iter().all(ends_in_noun))?;
    // In `artifact or basic land card`, both are cards.
    let ends_in_sort = |run: &Run| run.last().is_some_and(|item| matches!(item.category, Category::Sort));
    let alone = rest.iter().filter(|run| ends_in_sort(run)).count() == 1;
    let is_shared = |item: &mut Item| item.descriptor.head().is_any(&[NounWord::Card, NounWord::Spell]);
    let shared = rest.last_mut().filter(|run| alone && run.len() > 1).and_then(|run| run.pop_if(is_shared));
    let group = |mut run: Run| match run.len() {
        1 => run.remove(0).descriptor,
        _ => Descriptor::Group(Noun::bare(run.into_iter().map(|item| item.descriptor)).into()),
    };
    let groups = Descriptor::Joined(joiner, rest.into_iter().map(group).collect());
    Ok(outer.into_iter().chain([Item { descriptor: groups, category: Category::Sort }]).chain(shared).collect())
}
