//! Commanders (903), their partners, and companions (702.139).

use cardwright_grammar::ast::*;

use super::modifier::{Addition, card_name, that_clause};
use super::nominal::{Reading, nominal};
use super::noun::{noun_phrase, objects, short_phrase};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts;

/// `Partner with Pir, Imaginative Rascal`, `Partner—Friends forever`
pub fn partner(input: &mut Input) -> Parsed<Keyword> {
    if let Some(name) = input.after("partner with", card_name) {
        let mate = Term::from(bare(NounWord::Card).link(Preposition::Named, name));
        return Ok(Keyword::new(Standard::PartnerWith).argument(mate));
    }
    input.expect("partner -")?;
    input.pick_word(PARTNER_GROUPS).map(Keyword::new).ok_or(NO)
}

/// `your commander's color identity`, as the player.
pub fn color_identity(input: &mut Input) -> Parsed<Term> {
    input.expect("your commander|commanders 's color identity").map(|()| Term::you())
}

/// `time you've cast your commander from the command zone this game`, `colors in your commanders' color identity`
pub fn tally(input: &mut Input) -> Parsed<Term> {
    if let Some(player) = input.after("color|colors in", color_identity) {
        return Ok(player.possessing(NounWord::ColorIdentitySize));
    }
    let player = input.after("time|times", short_phrase).ok_or(NO)?;
    input.expect_any(&[
        "has|have cast a commander you? own? from the command zone this game",
        "is|has been cast from the command zone this game",
    ])?;
    Ok(player.possessing(NounWord::CommanderCastCount))
}

/// Any commander that you own, wherever it is.
pub fn your_commander() -> Noun {
    let own = Noun::of(Determiner::A, [NounWord::Commander, NounWord::Object])
        .with(Modifier::relative(Term::you(), Verb::Own));
    own.link(Preposition::In, Noun::of(Determiner::Any, [NounWord::Zone]))
}

/// A commander is called so in any zone, but in a script the word alone is a permanent.
pub fn say_what_sort(noun: &mut Noun) {
    let place = noun.modifiers.iter().find_map(|modifier| match modifier {
        Modifier::Link { word, object } if word.is_any(&[Preposition::In, Preposition::From]) => Some(object),
        _ => None,
    });
    let sort = match place.filter(|_| noun.head().is(NounWord::Commander)) {
        Some(Term { kind: TermKind::Joined(..), .. }) => NounWord::Object,
        Some(zone) if !head(zone).is(NounWord::Battlefield) => NounWord::Card,
        _ => return,
    };
    let plural = noun.is_plural();
    set_plural(noun, false);
    noun.words.push(Descriptor::Word { word: sort.into(), plural });
}

/// `Companion — Each permanent card in your starting deck has mana value 2 or less.`
pub fn companion(input: &mut Input) -> Parsed<Ability> {
    input.expect("companion -")?;
    let cards = match input.after("your starting deck contains", contents) {
        Some(cards) => cards,
        None => {
            let kind = input.after("each", |input| nominal(input, Reading::Every)).ok_or(NO)?;
            input.expect("in your starting deck")?;
            let required = match that_clause(input)? {
                Addition::Word(word @ Descriptor::Group(_)) => word,
                Addition::Word(word) => Descriptor::Group(Noun::bare([word]).into()),
                Addition::Modifier(modifier @ Modifier::Link { .. }) => {
                    Descriptor::Group(bare(NounWord::Object).with(modifier).into())
                }
                Addition::Modifier(_) => return Err(NO),
            };
            none_of([Descriptor::non(required)].into_iter().chain(kind).collect())
        }
    };
    input.eat(".");
    require(cards.head().is(NounWord::Card))?;
    let mut test = there_are(cards.link(Preposition::In, Term::you().possessing(NounWord::StartingDeck)));
    let mut refers = false;
    crate::walk::condition_terms(&mut test, &mut |term| {
        refers |= matches!(term.kind, TermKind::Pronoun(_)) && !term.is(Pronoun::You)
    });
    require(!refers).map(|()| scripts::companion(test))
}

fn none_of(words: Vec<Descriptor>) -> Noun {
    let mut cards = Noun::of(Determiner::No, words);
    set_plural(&mut cards, true);
    cards
}

/// `no creature cards`, `only Elf cards and land cards`
fn contents(input: &mut Input) -> Parsed<Noun> {
    if !input.eat("only") {
        return noun_phrase(input)?.as_noun().filter(|cards| cards.determiner.is_some()).cloned().ok_or(NO);
    }
    let allowed = objects(input)?;
    let kinds = match allowed.kind {
        TermKind::Joined(_, kinds) => kinds,
        _ => vec![allowed],
    };
    let other = |mut kind: Term| {
        set_plural(noun_mut(&mut kind).filter(|noun| noun.determiner.is_none()).ok_or(NO)?, false);
        Ok(Descriptor::non(Descriptor::Group(kind)))
    };
    let others = kinds.into_iter().map(other).chain([Ok(NounWord::Card.into())]);
    Ok(none_of(others.collect::<Parsed<_>>()?))
}
