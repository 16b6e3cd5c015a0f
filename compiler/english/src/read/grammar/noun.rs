//! Noun phrases for objects and players.
//!
//! A phrase that is read here has a span, which tells the discourse that it is English and may refer to something. A
//! target keeps the word `target` as its first.

use cardwright_grammar::Span;
use cardwright_grammar::ast::*;

use super::amount::{number, quantity};
use super::modifier::{choice, modifiers};
use super::nominal::{Reading, nominal, qualities};
use super::zone::zone;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::token::{Kind, SELF};
use crate::read::tree::*;

/// The words before which `her` is no possessive.
const AFTER_HER: &[&str] = &[
    "", ".", ",", "and", "at", "deal", "for", "from", "if", "instead", "into", "onto", "this", "to", "under", "unless",
    "until", "with",
];

/// One phrase, with all that modifies it.
pub fn noun_phrase(input: &mut Input) -> Parsed<Term> {
    input.nested(|input| {
        let start = input.place();
        if let Some(five) = input.maybe(one_of_each_basic_type) {
            return Ok(five);
        }
        let mut term = short_phrase(input)?;
        if let Some(noun) = noun_mut(&mut term) {
            let is_reference = matches!(noun.determiner, Some(Determiner::That | Determiner::Those));
            if takes_modifiers(noun) {
                modifiers(input, noun);
                if let Some(wider) = input.maybe(|input| super::list::with_more_kinds(input, noun)) {
                    *noun = wider;
                }
            } else if is_reference {
                // `those creatures you control`
                require(!input.sees("you control"))?;
            }
            settle_definite(noun)?;
            if let Some(namesakes) = one_for_each_name(noun) {
                return Ok(namesakes);
            }
            term.span = input.since(start);
        }
        Ok(term)
    })
}

/// `artifacts named A and B` are those named A, and those named B.
fn one_for_each_name(noun: &Noun) -> Option<Term> {
    let (None, [Modifier::Link { word, object }]) = (&noun.determiner, &noun.modifiers[..]) else { return None };
    let TermKind::Joined(Joiner::And, names) = &object.kind else { return None };
    let mut kind = Noun::bare(noun.words.clone());
    set_plural(&mut kind, true);
    word.is(Preposition::Named).then(|| {
        joined(Joiner::And, names.iter().map(|it| kind.clone().link(word.clone(), it.clone()).into()).collect())
    })
}

/// A phrase with no modifiers, such as can take `'s` or begin a relative clause.
pub fn short_phrase(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    let mut term = base(input)?;
    if term.span.range().is_empty() {
        term.span = input.since(start);
    }
    while let Some(role) = input.after("'s", role) {
        noun_mut(&mut term).map_or(Ok(()), settle_definite)?;
        term = Term { span: input.since(start), ..term.possessing(role) };
    }
    Ok(term)
}

/// Several phrases as the object of a verb. One that a verb follows is left to begin the next clause.
pub fn objects(input: &mut Input) -> Parsed<Term> {
    phrases(input, |input| !starts_predicate(input))
}

/// Those that an event is done to. After `and/or`, it is enough that it is done to either.
pub fn parties(input: &mut Input) -> Parsed<Term> {
    let first = objects(input)?;
    Ok(joined(Joiner::Or, [first].into_iter().chain(input.after("and/or", noun_phrase)).collect()))
}

pub fn subjects(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    let term = phrases(input, |_| true)?;
    // In `they each deal damage equal to their power`, each has its own.
    if input.sees("each deal damage equal to their") && input.eat("each") {
        let term = if term.is(Pronoun::They) { Term { span: term.span, ..Term::from(Pronoun::Them) } } else { term };
        let each = Noun::of(Determiner::Each, [""; 0]).link(Preposition::Of, term);
        return Ok(Term { span: input.since(start), ..each.into() });
    }
    // `you and that player each draw a card`
    if matches!(term.kind, TermKind::Joined(..)) || term.as_noun().is_some_and(Noun::is_plural) {
        input.eat("each|both");
    } else if term.is(Pronoun::They) && input.sees("each get|gain|have|become") {
        input.advance(1);
    }
    Ok(term)
}

fn phrases(input: &mut Input, may_end: fn(&Input) -> bool) -> Parsed<Term> {
    let first = noun_phrase(input)?;
    if !matches!(input.word(), "," | "and" | "or" | "and/or") {
        return Ok(first);
    }
    let rest = input.maybe(|input| {
        let mut rest = Vec::new();
        while let Some(middle) = input.after(",", noun_phrase) {
            rest.push(middle);
        }
        // Only a long list of picks can do without its last comma.
        require(rest.is_empty() || input.eat(",") || (rest.len() > 1 && input.sees("and a|an")))?;
        let is_any = input.sees("and/or");
        let joiner = input.pick(&[("and|and/or", Joiner::And), ("or", Joiner::Or)]).ok_or(NO)?;
        rest.push(noun_phrase(input)?);

        // In `target permanent with a counter on it or card in exile`, the last words are no phrase of their own.
        let stands_alone = |noun: &Noun| {
            noun.determiner.is_some()
                || noun.is_plural()
                || has_word(noun, NounWord::Target)
                || has_any_word(noun, ATTACHED)
        };
        require(may_end(input) && rest.iter().filter_map(Term::as_noun).all(stands_alone))?;
        rest.insert(0, first.clone());
        require(!is_any || super::places::any_or_all(&mut rest))?;
        Ok((joiner, rest))
    });
    let Some((joiner, mut terms)) = rest else { return Ok(first) };
    if joiner == Joiner::And {
        share_source(&mut terms);
    }
    Ok(super::places::listed(joiner, terms))
}

/// In `an artifact and a creature from among them`, both are picked from there.
fn share_source(terms: &mut [Term]) {
    let Some((last, others)) = terms.split_last_mut() else { return };
    let Some(last) = last.as_noun() else { return };
    // In `an artifact and a creature card from among them`, both are cards.
    if has_word(last, NounWord::Card)
        && matches!(&last.modifiers[..], [Modifier::Link { word, .. }] if word.is(Preposition::Among))
    {
        let is_pick = |it: &&mut Noun| {
            it.modifiers.is_empty()
                && matches!(it.determiner, Some(Determiner::A | Determiner::Count(_)))
                && !has_word(it, NounWord::Target)
        };
        others.iter_mut().filter_map(noun_mut).filter(is_pick).for_each(|noun| say_sort(noun, NounWord::Card));
    }
    let is_bare_pick = |it: &Term| {
        it.as_noun().is_some_and(|noun| {
            let is_pick = matches!(noun.determiner, Some(Determiner::A | Determiner::Count(Quantity::UpTo(_))));
            is_pick && noun.modifiers.is_empty() && has_word(noun, NounWord::Card) == has_word(last, NounWord::Card)
        })
    };
    if let [source @ Modifier::Link { word, .. }] = &last.modifiers[..]
        && word.is(Preposition::Among)
        && others.iter().all(is_bare_pick)
    {
        others.iter_mut().filter_map(noun_mut).for_each(|noun| noun.modifiers.push(source.clone()));
    }
    // A targeted card is always somewhere.
    let is_source = |it: &&Modifier| matches!(it, Modifier::Link { word, object } if word.is(Preposition::From) && is_place(object));
    let is_unplaced =
        |it: &&mut Noun| has_word(it, NounWord::Target) && has_word(it, NounWord::Card) && it.modifiers.is_empty();
    if let Some(source) = last.modifiers.last().filter(is_source) {
        others.iter_mut().filter_map(noun_mut).filter(is_unplaced).for_each(|noun| noun.modifiers.push(source.clone()));
    }
}

/// Whether the next word is a verb that has a subject before it.
pub fn starts_predicate(input: &Input) -> bool {
    let is_present = input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.present);
    is_present || matches!(input.word(), "can" | "can't" | "may" | "must" | "would" | "'s" | "was" | "were")
}

/// Whoever possesses what follows: `your`, `its owner's`, `target player's`.
pub fn possessor(input: &mut Input) -> Parsed<Term> {
    let owner = input.maybe(|input| {
        let mut owner = short_phrase(input)?;
        input.expect("'s")?;
        noun_mut(&mut owner).map_or(Ok(()), settle_definite)?;
        Ok(owner)
    });
    owner.map_or_else(|| possessive_pronoun(input), Ok)
}

fn possessive_pronoun(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    let word = input.pick(&[("your", Pronoun::You), ("its|her", Pronoun::It), ("their", Pronoun::They)]).ok_or(NO)?;
    Ok(Term { span, ..Term::from(word) })
}

fn role(input: &mut Input) -> Parsed<Descriptor> {
    let roles = [("controller|controllers", NounWord::Controller), ("owner|owners", NounWord::Owner)];
    match input.pick(&roles) {
        Some(role) => Ok(role.into()),
        None => input.expect("opponents").map(|()| Descriptor::plural(NounWord::Opponent)),
    }
}

/// `a creature card`, `red`, `an Elf or a Goblin`: what something is.
pub fn description(input: &mut Input) -> Parsed<Term> {
    let one = |input: &mut Input| {
        let article = input.eat("a|an").then_some(Determiner::A);
        if input.eat("all colors") {
            return Ok(Noun::bare([Descriptor::Joined(Joiner::And, COLORS.map(Descriptor::from).into())]));
        }
        let reading = if input.eat("both") { Reading::Literal } else { Reading::One };
        let mut noun = Noun { determiner: article, ..Noun::bare(qualities(input, reading)?) };
        if noun.determiner.is_some() || noun.is_plural() {
            modifiers(input, &mut noun);
        }
        Ok(noun)
    };
    let first = one(input)?;
    let another = |input: &mut Input| require(input.sees("a|an")).and_then(|()| one(input));
    let second = input.maybe(|input| {
        let mut rest: Vec<Noun> = std::iter::from_fn(|| input.after(",", another)).collect();
        input.expect(if rest.is_empty() { "or" } else { ", or" })?;
        rest.push(another(input)?);
        Ok(rest)
    });
    Ok(match second {
        Some(rest) => {
            let groups = [first].into_iter().chain(rest).map(|noun| match (&noun.words[..], &noun.modifiers[..]) {
                ([only], []) => only.clone(),
                _ => Descriptor::Group(Noun { determiner: None, ..noun }.into()),
            });
            Noun::of(Determiner::A, [Descriptor::Joined(Joiner::Or, groups.collect())]).into()
        }
        None => first.into(),
    })
}

fn takes_modifiers(noun: &Noun) -> bool {
    let first = first_word(noun);
    match noun.determiner {
        Some(Determiner::That | Determiner::Those | Determiner::Possessive(_) | Determiner::Edge(..)) => false,
        Some(Determiner::The) => !first.is_any(REMEMBERED) && !first.is_any(&[Standard::Haunted, Standard::Crafted]),
        None => !noun.words.is_empty() && (noun.is_plural() || !first.is_any(ATTACHED)),
        _ => !noun.words.is_empty(),
    }
}

/// `the creature` is that creature, and `the cards in your hand` are all of them.
fn settle_definite(noun: &mut Noun) -> Parsed<()> {
    if noun.determiner != Some(Determiner::The) || !takes_modifiers(noun) || noun.head().is_some_and(is_quality) {
        return Ok(());
    }
    let of_this_way = noun.modifiers.iter().any(super::modifier::is_this_way);
    noun.determiner = Some(match (noun.modifiers.is_empty(), noun.is_plural()) {
        (true, false) => Determiner::That,
        (true, true) => Determiner::Those,
        (false, true) => Determiner::All,
        (false, false) if of_this_way => Determiner::All,
        // The text that follows says who settles a tie.
        (false, false) if noun.modifiers.iter().any(is_superlative) && !has_word(noun, NounWord::Player) => {
            Determiner::A
        }
        (false, false) => return Err(NO),
    });
    Ok(())
}

fn is_quality(word: &Word) -> bool {
    word.is(NounWord::Color) || word.is_any(TYPES)
}

/// Takes some words for a pronoun.
fn pronoun(input: &mut Input, count: usize, word: impl Into<Term>) -> Parsed<Term> {
    let span = input.place();
    input.advance(count);
    Ok(Term { span, ..word.into() })
}

fn base(input: &mut Input) -> Parsed<Term> {
    if let Some(pile) = input.sees("one|that|the").then(|| input.maybe(super::piles::pile)).flatten() {
        return Ok(pile);
    }
    let token = input.token().ok_or(NO)?;
    match (token.word, input.word_at(1)) {
        (SELF, _) if token.kind == Kind::OwnName && input.state.granted.get() => pronoun(input, 1, Pronoun::TheGranter),
        (SELF, _) => pronoun(input, 1, Pronoun::This),
        ("you", _) => pronoun(input, 1, Pronoun::You),
        ("it", _) if token.kind == Kind::OwnName && !input.state.granted.get() => pronoun(input, 1, Pronoun::This),
        ("it", _) => pronoun(input, 1, Pronoun::It),
        ("they", _) => pronoun(input, 1, Pronoun::They),
        ("them", _) => pronoun(input, 1, Pronoun::Them),
        ("itself" | "themselves" | "himself" | "herself", _) => pronoun(input, 1, OtherPronoun::Itself),
        ("attacking" | "active", "player") => pronoun(input, 2, Pronoun::ActivePlayer),
        ("defending", "player") => pronoun(input, 2, Pronoun::DefendingPlayer),
        ("enchanted", "player" | "opponent") => pronoun(input, 2, Pronoun::EnchantedPlayer),
        ("either", "of") if input.word_at(2) == "them" => {
            input.advance(2);
            Ok(Noun::counted(1, [""; 0]).link(Preposition::Of, noun_phrase(input)?).into())
        }
        ("either", "of") if input.word_at(2) == "those" => {
            input.advance(2);
            noun_phrase(input)
        }
        ("one", "of") if input.eat("one of your opponents") => Ok(a(NounWord::Opponent).into()),
        ("your", "opponents") if input.word_at(2) == "who" => {
            input.advance(2);
            Ok(plural(NounWord::Opponent).into())
        }
        ("your" | "its" | "their", _) => Ok(possessive_pronoun(input)?.possessing(role(input)?)),
        ("the", _) => {
            input.advance(1);
            definite(input)
        }
        ("that", "attacking") if input.word_at(2) == "player" => pronoun(input, 3, Pronoun::ActivePlayer),
        ("that", "target") if input.word_at(2) == "is" => {
            input.advance(2);
            Ok(that(NounWord::Target))
        }
        ("her", next) if AFTER_HER.contains(&next) => pronoun(input, 1, Pronoun::It),
        ("that", "player") if input.sees("that player or that planeswalker|permanent 's controller") => {
            let other = if input.word_at(4) == "permanent" { NounWord::Permanent } else { NounWord::Planeswalker };
            input.advance(7);
            // A player is their own controller.
            let either = Descriptor::Joined(Joiner::Or, vec![NounWord::Player.into(), other.into()]);
            Ok(Term { span: Span { start: token.start, end: token.start + 1 }, ..that(either) }
                .possessing(NounWord::Controller))
        }
        ("that" | "those", next) if !matches!(next, "many" | "much") => {
            input.advance(1);
            let determiner = if token.word == "that" { Determiner::That } else { Determiner::Those };
            input.eat(if input.word_at(1).starts_with("card") { "exiled|revealed" } else { "" });
            let words = match input.pick(&[("copy|copies", NounWord::Copy)]) {
                Some(copy) => vec![copy.into()],
                None => nominal(input, Reading::One)?,
            };
            Ok(Noun::of(determiner, words).into())
        }
        // Soulbond's pair.
        ("both", "creatures") | ("each", "of")
            if input.state.text_pairs && input.eat_any(&["both creatures", "each of those creatures"]) =>
        {
            Ok(joined(Joiner::And, vec![Term::this(), Term::this().possessing(NounWord::Partner)]))
        }
        ("all", "cards")
            if input.eat_any(&[
                "all cards revealed this way that were not put onto the battlefield",
                "all cards exiled this way that were not cast",
            ]) =>
        {
            Ok(Pronoun::TheRest.into())
        }
        ("all", "but") => {
            input.expect("all but the bottom")?;
            let kept = input.maybe(number).unwrap_or(1.into());
            let library = input.after("card|cards of", zone).ok_or(NO)?;
            let count = arithmetic(
                Operator::Minus,
                number_of(plural(NounWord::Card).link(Preposition::In, library.clone())),
                kept,
            );
            Ok(Noun { determiner: Some(Determiner::Edge(Edge::Top, Some(count))), ..plural(NounWord::Card) }
                .link(Preposition::Of, library)
                .into())
        }
        ("each" | "all" | "both", "of") => {
            input.advance(2);
            let mut whole = noun_phrase(input)?;
            if let Some(noun) =
                noun_mut(&mut whole).filter(|noun| has_word(noun, NounWord::Opponent) && noun.is_plural())
            {
                *noun = match noun.determiner.take() {
                    // There are no teams.
                    Some(Determiner::Those) => return Err(NO),
                    Some(Determiner::Possessive(player)) if !player.is(Pronoun::You) => {
                        Noun::of(Determiner::Each, [NounWord::Player]).link(Preposition::OtherThan, player)
                    }
                    _ => Noun::of(Determiner::Each, [NounWord::Opponent]),
                };
            } else if token.word == "each" && whole.as_noun().is_none_or(|noun| !has_word(noun, NounWord::Target)) {
                whole = Noun::of(Determiner::Each, [""; 0]).link(Preposition::Of, whole).into();
            }
            Ok(whole)
        }
        _ => determined(input),
    }
}

/// What follows `the`.
fn definite(input: &mut Input) -> Parsed<Term> {
    if let Some(edge) = input.pick(&[("top", Edge::Top), ("bottom", Edge::Bottom)]) {
        if let Some(library) = input.after("half of", zone) {
            let half = super::fraction::halved(
                input,
                number_of(plural(NounWord::Card).link(Preposition::In, library.clone())),
            )?;
            return Ok(Noun { determiner: Some(Determiner::Edge(edge, Some(half))), ..plural(NounWord::Card) }
                .link(Preposition::Of, library)
                .into());
        }
        let count = input.maybe(number);
        let words = nominal(input, Reading::One)?;
        if edge == Edge::Top && input.ends_sentence() {
            return Ok(Noun::of(Determiner::Edge(edge, count), words).into());
        }
        input.expect("of")?;
        return Ok(Noun::of(Determiner::Edge(edge, count), words).link(Preposition::Of, zone(input)?).into());
    }
    let pronouns = [
        ("rest of the cards revealed|exiled this way", Pronoun::TheRest),
        ("rest of the|those cards", Pronoun::TheRest),
        ("rest of the revealed cards", Pronoun::TheRest),
        ("rest", Pronoun::TheRest),
        ("exiled cards that? were? not cast this way", Pronoun::TheRest),
        ("active|attacking player", Pronoun::ActivePlayer),
        ("player whose turn it is", Pronoun::ActivePlayer),
        ("defending player", Pronoun::DefendingPlayer),
    ];
    if let Some(pronoun) = input.pick(&pronouns) {
        return Ok(Term::from(pronoun));
    }
    if let Some(leader) =
        input.maybe(super::comparative::leading_player).or_else(|| input.maybe(super::leaders::sole_leader))
    {
        return Ok(leader);
    }
    if let Some(holder) = input.maybe(super::players::title) {
        return Ok(holder);
    }
    if let Some(role) = input.maybe(role) {
        input.expect("of")?;
        return Ok(noun_phrase(input)?.possessing(role));
    }
    if let Some(determiner) = input.pick(&[("copy", Determiner::That), ("copies", Determiner::Those)]) {
        return Ok(Noun::of(determiner, [NounWord::Copy]).into());
    }
    if let Some(attacker) = input.after("player or planeswalker", |input| {
        let attacker = short_phrase(input)?;
        input.expect("is attacking").map(|()| attacker)
    }) {
        let either = Descriptor::Joined(Joiner::Or, vec![NounWord::Player.into(), NounWord::Planeswalker.into()]);
        return Ok(Noun::of(Determiner::Each, [either]).link(Preposition::AttackedBy, attacker).into());
    }
    if input.eat_any(&["amassed army", "army you amassed"]) {
        return Ok(OtherPronoun::TheAmassed.into());
    }
    if input.eat("other one") {
        return Ok(Term::from(Pronoun::TheRest));
    }
    if input.sees("other") && input.input.get(1).is_none_or(|next| next.senses.describer.is_none()) {
        input.advance(1);
        return Ok(Term::from(Pronoun::TheRest));
    }
    if let Some(position) = input.pick_word(&[Adjective::First, Adjective::Second]) {
        let words = [position.into()].into_iter().chain(nominal(input, Reading::One)?);
        return require(!input.sees("you|they|that|of|cast")).map(|()| Noun::of(Determiner::That, words).into());
    }
    if input.eat("milled card|cards") {
        return Ok(plural(NounWord::Card).with(Modifier::That(verb(Verb::Mill).adverb(Placeholder::ThisWay))).into());
    }
    let deeds = [("returned", Verb::Return), ("destroyed", Verb::Destroy), ("countered", Verb::Counter)];
    if let Some(deed) = input.pick(&deeds) {
        let mut things = Noun::bare(nominal(input, Reading::One)?);
        set_plural(&mut things, true);
        return Ok(things.with(Modifier::That(verb(deed).adverb(Placeholder::ThisWay))).into());
    }
    if input.eat("creature it|~ haunts") {
        return Ok(Noun::of(Determiner::The, descriptors![Standard::Haunted, NounWord::Creature]).into());
    }
    if input.eat("exiled card|cards used to craft it|~") {
        return Ok(crafted_cards());
    }
    if input.eat("named card") {
        return Ok(a(NounWord::Card).link(Preposition::With, chosen(NounWord::Name)).into());
    }
    let adjective = input.pick_word(REMEMBERED);
    let words = adjective.map(Descriptor::from).into_iter().chain(nominal(input, Reading::One)?);
    Ok(Noun::of(Determiner::The, words).into())
}

/// A phrase that begins with an article, a number, `target` or nothing.
fn determined(input: &mut Input) -> Parsed<Term> {
    let mut determiner = match input.word() {
        "a" | "an" => Some(Determiner::A),
        "another" => Some(Determiner::Another),
        "each" => Some(Determiner::Each),
        "all" => Some(Determiner::All),
        "any" if !input.sees("any number") => Some(Determiner::Any),
        "no" if !input.sees("no more") => Some(Determiner::No),
        _ => None,
    };
    input.advance(usize::from(determiner.is_some()));
    input.eat(if determiner == Some(Determiner::All) { "the" } else { "" });
    if determiner.is_none()
        && let Some(count) = input.maybe(quantity)
    {
        let any_number = count == Quantity::AnyNumber;
        determiner = Some(Determiner::Count(count));
        let is_part = if any_number { input.sees("them|those|the") } else { input.eat("of") };
        if is_part {
            let whole = noun_phrase(input)?;
            return Ok(Noun { determiner, ..Noun::default() }.link(Preposition::Of, whole).into());
        }
    }
    let mut words: Vec<Descriptor> = Vec::new();
    let is_third = determiner == Some(Determiner::A) && input.sees("second|third target") && input.eat("second|third");
    determiner = if is_third { Some(Determiner::Another) } else { determiner };
    let other = input.sees("other target|targets") && input.eat("other");
    if input.eat("targets") {
        require(matches!(determiner, Some(Determiner::Count(_))))?;
        words.push(Descriptor::plural(NounWord::Target));
    } else if input.eat("target") {
        words.push(NounWord::Target.into());
    }
    words.extend(other.then_some(Adjective::Other.into()));
    let every = matches!(determiner, Some(Determiner::Each | Determiner::All));
    if input.eat("suspended card|cards") {
        return Ok(
            Noun { determiner, words: words.into_iter().chain([suspended()]).collect(), modifiers: Vec::new() }.into()
        );
    }
    // They count though they have since left the battlefield (702.51c).
    if let Some(spell) = input.after("creature|creatures that convoked", short_phrase) {
        require(words.is_empty() && (every || determiner.is_none()))?;
        return Ok(spell.possessing(Descriptor::plural(NounWord::Convoker)));
    }
    let is_face_up = input.sees("face-up exiled") && input.eat("face-up");
    let cards = |input: &mut Input| {
        nominal(input, Reading::One).ok().filter(|it| it.last().and_then(Descriptor::head).is(NounWord::Card)).ok_or(NO)
    };
    if let Some(cards) = input.after("exiled", cards) {
        words.extend(is_face_up.then_some(Adjective::FaceUp.into()).into_iter().chain(cards));
        return Ok(Noun { determiner, words, modifiers: Vec::new() }
            .link(Preposition::In, bare(NounWord::Exile))
            .into());
    }
    match input.maybe(|input| nominal(input, if every { Reading::Every } else { Reading::One })) {
        Some(described) if input.eat("or suspended card") => {
            words.push(Descriptor::Joined(
                Joiner::Or,
                vec![Descriptor::Group(Noun::bare(described).into()), suspended()],
            ));
            require(!input.sees("you|with|that"))?;
        }
        Some(described) => words.extend(described),
        None => require(!words.is_empty() && determiner.is_some())?,
    }
    Ok(Noun { determiner, words, modifiers: Vec::new() }.into())
}

/// `the chosen color`, `that type`, `the color of your choice`
pub fn quality(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    if input.eat_any(&["the chosen", "that"]) {
        return Ok(chosen(quality_noun(input)?));
    }
    input.expect("the|a")?;
    let noun = a(quality_noun(input)?);
    let noun = noun.with(choice(input)?);
    Ok(Term { span: input.since(start), ..noun.into() })
}

pub fn quality_noun(input: &mut Input) -> Parsed<NounWord> {
    let nouns = [
        ("color|colors", NounWord::Color),
        ("creature type|types", NounWord::CreatureType),
        ("card type|types", NounWord::CardType),
        ("basic land type|types", NounWord::BasicLandType),
        ("land type|types", NounWord::LandType),
        ("type", NounWord::Type),
        ("name|names", NounWord::Name),
    ];
    input.pick(&nouns).ok_or(NO)
}

pub fn crafted_cards() -> Term {
    Noun::of(Determiner::The, descriptors![Standard::Crafted, Descriptor::plural(NounWord::Card)]).into()
}

/// The library says what `suspended` means, and this says where.
fn suspended() -> Descriptor {
    Descriptor::Group(
        Noun::bare(descriptors![Standard::Suspended, NounWord::Card])
            .link(Preposition::In, bare(NounWord::Exile))
            .into(),
    )
}

fn is_superlative(modifier: &Modifier) -> bool {
    let extreme = |noun: &Noun| has_word(noun, Adjective::Greatest) || has_word(noun, Adjective::Least);
    matches!(modifier, Modifier::Link { object, .. } if object.as_noun().is_some_and(extreme))
}

/// `artifact and land you control`, after `for each`, where `and` means either.
pub fn every_kind(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    let mut noun = Noun::bare(nominal(input, Reading::Every)?);
    require(noun.words.iter().any(|word| matches!(word, Descriptor::Joined(..))) && !starts_predicate(input))?;
    modifiers(input, &mut noun);
    Ok(Term { span: input.since(start), ..noun.into() })
}

/// `a land of each basic land type`
fn one_of_each_basic_type(input: &mut Input) -> Parsed<Term> {
    input.expect("a land")?;
    let card = input.pick_word(&[NounWord::Card]).map(Word::from);
    input.expect("of each basic land type")?;
    let each =
        BASIC_LAND_TYPES.map(|name| Noun::of(Determiner::A, [name.into()].into_iter().chain(card.clone())).into());
    Ok(joined(Joiner::And, each.into()))
}
