//! Whether a qualifier after a list is of all its items, or only of the last.

use cardwright_grammar::ast::*;

use super::modifier::{Addition, modifiers};
use super::nominal::{Reading, nominal};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// The things that a qualifier with this word can fit, if only some can.
fn fitting(word: &Word) -> Option<fn(&Noun) -> bool> {
    use CoreKeyword::*;
    use Standard::*;
    let is_of_creatures =
        word.is_any(&[NounWord::Power, NounWord::Toughness, NounWord::BasePower, NounWord::BaseToughness])
            || word.is_any(&[Verb::Attack, Verb::Block, Verb::BecomeBlocked])
            || word.is_any(&[Adjective::Attacking, Adjective::Blocking, Adjective::Blocked, Adjective::Unblocked])
            || word.is(Preposition::BlockedBy)
            || word.is_any(&[Banding, Deathtouch, Defender, DoubleStrike, FirstStrike, Flying, Haste, Infect])
            || word.is_any(&[Lifelink, Menace, Reach, Trample, Vigilance])
            || word.is_any(&[Fear, Flanking, Horsemanship, Intimidate, Prowess, Shadow, Skulk, Toxic])
            || word.is(DoctorsCompanion)
            || word.text.ends_with("walk");
    if is_of_creatures {
        // A Vehicle has a size and keywords (301.7).
        Some(|kind| has_word(kind, NounWord::Creature) || has_word(kind, Vehicle))
    } else if word.is(NounWord::Loyalty) {
        Some(|kind| has_word(kind, NounWord::Planeswalker))
    } else if word.is(Preposition::AttachedTo) {
        Some(|kind| has_any_word(kind, &[Aura, Equipment, Fortification]))
    } else {
        None
    }
}

/// The last item of the noun's list, if the qualifier can describe it and not the others: in `artifact, enchantment,
/// or creature with flying`, only the creature flies.
pub fn only_item_for<'a>(qualifier: &Addition, noun: &'a mut Noun) -> Option<&'a mut Descriptor> {
    let (last, others) = noun.words.iter_mut().find_map(|word| match word {
        Descriptor::Joined(Joiner::Or, items) => items.split_last_mut(),
        _ => None,
    })?;
    let is = |item: &Descriptor, kind: fn(&Noun) -> bool| kind(&Noun::bare([item.clone()]));
    let mut words = Vec::new();
    match qualifier {
        Addition::Modifier(modifier) => of_modifier(modifier, &mut words),
        Addition::Word(word) => of_descriptor(word, &mut words),
    }
    let is_apart = |kind| is(last, kind) && others.iter().any(|other| !is(other, kind));
    // Nobody controls a player.
    let player = |kind: &Noun| has_any_word(kind, &[NounWord::Player, NounWord::Opponent]);
    let is_of_objects = matches!(qualifier, Addition::Modifier(Modifier::Relative { .. }));
    let follows_players = !is(last, player) && others.iter().all(|other| is(other, player));
    (words.into_iter().filter_map(fitting).any(is_apart) || is_of_objects && follows_players).then_some(last)
}

/// The rest of `target opponent, creature an opponent controls, or planeswalker an opponent controls`: further kinds
/// under the determiner of the first, each with its own qualifiers.
pub fn with_more_kinds(input: &mut Input, first: &Noun) -> Parsed<Noun> {
    let is_target = first_word(first).is(NounWord::Target);
    require(
        input.sees(",|or|and/or") && (is_target || matches!(first.determiner, Some(Determiner::A | Determiner::Each))),
    )?;
    let kind = |input: &mut Input| {
        require(!input.sees("enchanted|equipped|other"))?;
        let mut kind = Noun::bare(nominal(input, Reading::One)?);
        modifiers(input, &mut kind);
        require(kind.is_plural() == first.is_plural()).map(|()| kind)
    };
    let shared = first
        .words
        .iter()
        .take_while(|word| word.head().is(NounWord::Target) || word.head().is(Adjective::Other))
        .count();
    let mut kinds =
        vec![Noun { determiner: None, words: first.words[shared..].to_vec(), modifiers: first.modifiers.clone() }];
    kinds.extend(std::iter::from_fn(|| input.after(",", kind)));
    let last = input.after(if kinds.len() > 1 { ", or|and/or" } else { "or|and/or" }, kind).ok_or(NO)?;
    // Whose the last are, or where, could be meant of all that do not say.
    let situates = |kind: &Noun| {
        let is_of_place = |it: &Modifier| matches!(it, Modifier::Link { object, .. } if is_place(object));
        is_player(&kind.clone().into())
            || kind.modifiers.iter().any(|it| matches!(it, Modifier::Relative { .. }) || is_of_place(it))
    };
    // So could `card`, in `artifact with a counter or creature card`.
    let is_apart = situates(&last) || last.head().is_any(&[NounWord::Card, NounWord::Spell]);
    require(!kinds[0].words.is_empty() && (!is_apart || kinds.iter().all(situates)))?;
    kinds.push(last);
    let groups = kinds.into_iter().map(|mut kind| {
        for modifier in kind.modifiers.iter_mut().filter(|_| is_target) {
            if let Modifier::Link { word, .. } = modifier
                && word.is(Preposition::From)
            {
                *word = Preposition::In.into();
            }
        }
        Descriptor::Group(kind.into())
    });
    let words =
        first.words[..shared].iter().cloned().chain([Descriptor::Joined(Joiner::Or, groups.collect())]).collect();
    Ok(Noun { determiner: first.determiner.clone(), words, modifiers: Vec::new() })
}

/// Gathers the words that say what a modifier tests.
fn of_modifier<'a>(modifier: &'a Modifier, words: &mut Vec<&'a Word>) {
    match modifier {
        Modifier::Link { word, object } if word.is_any(&[Preposition::With, Preposition::Without]) => {
            match &object.kind {
                TermKind::Keywords(_, keywords) => words.extend(keywords.iter().map(|keyword| &keyword.name)),
                _ => words.extend(head(object)),
            }
        }
        Modifier::Link { word, .. } => words.push(word),
        Modifier::That(phrase) => words.push(&phrase.verb),
        Modifier::Relative { .. } | Modifier::Measure(_) => {}
    }
}

fn of_descriptor<'a>(descriptor: &'a Descriptor, words: &mut Vec<&'a Word>) {
    match descriptor {
        Descriptor::Word { word, .. } => words.push(word),
        Descriptor::Joined(_, parts) => parts.iter().for_each(|part| of_descriptor(part, words)),
        Descriptor::Non(inner) => of_descriptor(inner, words),
        Descriptor::Group(term) => {
            term.as_noun().iter().flat_map(|noun| &noun.modifiers).for_each(|it| of_modifier(it, words));
        }
        Descriptor::Size(_) => {}
    }
}
