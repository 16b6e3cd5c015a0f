//! Conditions: what follows `if`, `unless` and `as long as`.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::{amount, comparison, quantity};
use super::cost::mana;
use super::counter::counters;
use super::event::{past_phrase, reoriented};
use super::keyword::keyword_term;
use super::modifier::{counters_on_it, sharing, stat_test};
use super::nominal::{Reading, nominal};
use super::noun::{description, noun_phrase, objects, possessor, quality, short_phrase};
use super::zone::{location, origin, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts;

pub fn condition(input: &mut Input) -> Parsed<Condition> {
    require(!super::excess::is_of_unknown_size(input))?;
    input.nested(|input| {
        let first = simple(input)?;
        let next = input.maybe(|input| {
            let mut rest: Vec<Condition> = std::iter::from_fn(|| input.after(",", simple)).collect();
            require(rest.is_empty() || input.eat(","))?;
            let joiner = input.pick(&[("and", Joiner::And), ("or", Joiner::Or)]).ok_or(NO)?;
            input.eat("if");
            rest.push(simple(input)?);
            Ok((joiner, rest))
        });
        Ok(match next {
            Some((joiner, rest)) => Condition::Joined(joiner, [first].into_iter().chain(rest).collect()),
            None => first,
        })
    })
}

fn negate_if(is_negated: bool, condition: Condition) -> Condition {
    if is_negated { not(condition) } else { condition }
}

fn simple(input: &mut Input) -> Parsed<Condition> {
    if let Some(test) = input.maybe(super::players::census).or_else(|| input.maybe(super::vote::outcome)) {
        return Ok(test);
    }
    if let Some(test) = input.maybe(super::deed::declined_move) {
        return Ok(test);
    }
    if let Some(test) =
        input.maybe(super::verb::faces::is_time_of_day).or_else(|| input.maybe(super::verb::faces::has_meld_pair))
    {
        return Ok(test);
    }
    if let Some(test) = input.maybe(super::standing::test).or_else(|| input.maybe(super::chance::outcome)) {
        return Ok(test);
    }
    if let Some(test) = input.maybe(super::tally::outnumbering).or_else(|| input.maybe(super::tally::odd_or_even)) {
        return Ok(test);
    }
    if input.eat("there is|are") {
        return existence(input);
    }
    if let Some(cards) = input.after("any of", |input| {
        let cards = noun_phrase(input)?;
        input.expect("remain exiled").map(|()| cards)
    }) {
        return Ok(there_are(
            a(NounWord::Card).link(Preposition::In, bare(NounWord::Exile)).link(Preposition::Among, cards),
        ));
    }
    // In the declare attackers step, whoever is attacked has been so in that step.
    if input.eat("you have been attacked this step") {
        return Ok(holds(
            a(NounWord::Creature),
            verb(Verb::Attack).in_past().object(Term::you()).adverb(Adverb::ThisTurn),
        ));
    }
    // A spell resolves in the step in which it was cast.
    let timed = |input: &mut Input| {
        let spell = short_phrase(input).ok().filter(|it| {
            matches!(it.kind, TermKind::Pronoun(_))
                || it.as_noun().is_some_and(|it| it.determiner == Some(Determiner::That))
        });
        Ok((spell.ok_or(NO)?, super::sentence::while_it_is(input)?))
    };
    if let Some((spell, now)) = input.after("you cast|played", timed) {
        return Ok(Condition::Joined(Joiner::And, vec![holds(spell, verb(Verb::BeCast).in_past()), now]));
    }

    if let Some((counted, phrase)) = input.maybe(|input| Ok((counters(input)?, super::deed::predicate(input)?))) {
        return Ok(holds(counted, phrase));
    }
    // `a permanent's ability is countered this way`
    if let Some(source) = input.maybe(|input| possessor(input).ok().filter(|_| input.eat("ability")).ok_or(NO)) {
        return Ok(holds(a(NounWord::Ability).link(Preposition::Of, source), super::deed::predicate(input)?));
    }
    if let Some(test) = input.maybe(damage_prevented) {
        return Ok(test);
    }
    if input.eat("you are the defending player") {
        return Ok(holds(Term::you(), verb(Verb::Be).object(Term::from(Pronoun::DefendingPlayer))));
    }
    if let Some(test) = input.after("you have", |input| {
        require(input.word_at(3) == "card" && input.word_at(4) == "types").and_then(|()| existence(input))
    }) {
        return Ok(test);
    }
    if input.eat_any(&["a player does", "any player does"]) {
        return Ok(holds(Term::from(Pronoun::They), verb(Verb::Do)));
    }
    if input.eat_any(&["no one does", "no player does"]) {
        return Ok(holds(Term::from(Pronoun::They), verb(Verb::Do).mood(Mood::Not)));
    }
    alt((
        uses_of_this_ability,
        zone_size,
        alt((
            super::ordinal::first_time,
            super::turn::moment_test,
            super::excess::damage_test,
            super::past::attackers_among,
            super::past::counters_moved,
            super::past::on_casting,
            super::past::of_both,
        )),
        super::spent::mana_spent,
        cost_paid,
        commonest_color,
        |input: &mut Input| counters_present(input, "is|are on"),
        about_a_subject,
        about_a_number,
    ))
    .parse_next(input)
}

/// `damage from a black source is prevented this way`
fn damage_prevented(input: &mut Input) -> Parsed<Condition> {
    input.expect("damage")?;
    let source = input.after("from", description);
    input.expect("is prevented this way")?;
    let prevented = holds(bare(NounWord::Damage), verb(Verb::Prevent).adverb(Placeholder::ThisWay));
    Ok(match source {
        Some(kind) => {
            Condition::Joined(Joiner::And, vec![prevented, holds(that(NounWord::Source), verb(Verb::Be).object(kind))])
        }
        None => prevented,
    })
}

/// `that creature was cast for its warp cost`
fn cast_for(input: &mut Input) -> Parsed<Condition> {
    let subject = super::noun::short_phrase(input)?;
    input.expect("was cast for its")?;
    let mark = input.state.lexicon.keyword(input.word()).and_then(|keyword| keyword.mark.clone()).ok_or(NO)?;
    input.advance(1);
    input.expect("cost").map(|()| holds(subject, verb(Verb::Be).object(Noun::bare([mark]))))
}

/// `its prowl cost was paid`, as the adjective that the keyword's definition declares.
fn cost_paid(input: &mut Input) -> Parsed<Condition> {
    if input.eat("it|~ devoured a creature") {
        let devoured = number_of(Noun::of(
            Determiner::The,
            descriptors![Standard::Devoured, Descriptor::plural(NounWord::Creature)],
        ));
        return Ok(holds(devoured, verb(Verb::Be).object(Quantity::OrMore(1.into()))));
    }
    let beheld = |input: &mut Input| {
        input.expect("a|an").and_then(|()| input.expect(input.word())).and_then(|()| input.expect("was beheld"))
    };
    if input.eat_any(&["its additional cost was paid", "~ 's additional cost was paid", "evidence was collected"])
        || input.maybe(beheld).is_some()
    {
        return Ok(holds(Term::this(), verb(Verb::Be).in_past().object(bare(Standard::Enhanced))));
    }
    if let Some(test) = input.maybe(cast_for) {
        return Ok(test);
    }
    let gift = [("the|its gift was promised", true), ("the|its gift was not promised", false)];
    if let Some(is_promised) = input.pick(&gift) {
        let test = holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([crate::scripts::PROMISED])));
        return Ok(negate_if(!is_promised, test));
    }
    if input.after("the", |input| mana(input).and_then(|_| input.expect("cost was paid"))).is_some() {
        return Ok(holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([crate::scripts::UNDERCUT]))));
    }
    if input.eat("~ is the first spell you have cast this game") {
        return Ok(holds(Term::you().possessing(NounWord::SpellCount), verb(Verb::Be).object(0)));
    }
    if input.eat("it|~ escaped") {
        return Ok(holds(Term::this(), verb(Verb::Be).in_past().object(bare(Standard::Escaped))));
    }
    if input.eat("tribute was not paid") {
        return Ok(not(holds(Term::this(), verb(Verb::Be).object(bare(Standard::Honored)))));
    }
    input.expect_any(&["its", "~ 's", "the"])?;
    let mark = input.state.lexicon.keyword(input.word()).and_then(|keyword| keyword.mark.clone()).ok_or(NO)?;
    input.advance(1);
    input.expect("cost was paid")?;
    Ok(holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([mark]))))
}

/// `there are three or more counters on it`, as what it has.
fn counters_present(input: &mut Input, verb_and_place: &str) -> Parsed<Condition> {
    let counted = counters(input)?;
    input.expect(verb_and_place)?;
    Ok(holds(noun_phrase(input)?, verb(Verb::Have).object(counted)))
}

fn existence(input: &mut Input) -> Parsed<Condition> {
    let kinds = |input: &mut Input| {
        let how_many = quantity(input)?;
        Ok(holds(super::amount::counted(input)?, verb(Verb::Be).object(how_many)))
    };
    let things = |input: &mut Input| {
        // `an instant card and a sorcery card in your graveyard`
        let both = |input: &mut Input| match objects(input)?.kind {
            TermKind::Joined(Joiner::And, parts)
                if input.sees(",|.") && parts.iter().all(|it| head(it).is(NounWord::Card)) =>
            {
                Ok(parts)
            }
            _ => Err(NO),
        };
        if let Some(parts) = input.maybe(both) {
            return Ok(Condition::Joined(Joiner::And, parts.into_iter().map(there_are).collect()));
        }
        let things = noun_phrase(input)?;
        require(!input.sees("type|types")).map(|()| there_are(things))
    };
    alt((|input: &mut Input| counters_present(input, "on"), things, kinds)).parse_next(input)
}

fn about_a_number(input: &mut Input) -> Parsed<Condition> {
    // A later `their` needs the player to be the subject.
    if input.sees("a|an player|opponent 's life total is less|greater than")
        && input.input.iter().take(13).any(|it| it.word == "their")
    {
        let player = possessor(input)?;
        input.expect("life total is")?;
        return Ok(holds(player, verb(Verb::Have).object(life_within(input)?)));
    }
    let number = amount(input)?;
    let past = input.pick(&[("is|remains", false), ("was", true)]).ok_or(NO)?;
    let phrase = VerbPhrase { past, ..verb(Verb::Be) };
    // `its power is greater than that creature's`
    let elided = input.maybe(|input| {
        let word = input.pick_word(&[Preposition::GreaterThan, Preposition::LessThan]).ok_or(NO)?;
        let rival = possessor(input)?;
        require(input.sees(",|.") && head(&number).is_any(&[NounWord::Power, NounWord::Toughness]))?;
        Ok(Argument::new(word, rival.possessing(head(&number).noun().ok_or(NO)?)))
    });
    if let Some(argument) = elided {
        return Ok(holds(number, VerbPhrase { arguments: vec![argument], ..phrase }));
    }
    Ok(holds(
        number,
        match comparison(input)? {
            Modifier::Measure(quantity) => phrase.object(quantity),
            Modifier::Link { word, object } => phrase.argument(word, object),
            _ => return Err(NO),
        },
    ))
}

fn about_a_subject(input: &mut Input) -> Parsed<Condition> {
    let subject = noun_phrase(input)?;
    let first = state(input, &subject)?;
    // `attacked or blocked this turn` is read whole by `history`; this is `is red and has flying`.
    let next = input.maybe(|input| {
        let joiner = input.pick(&[("and", Joiner::And), ("or", Joiner::Or)]).ok_or(NO)?;
        require(input.sees("is|was|has|have|controls|control") || super::deed::is_ahead(input))?;
        Ok((joiner, state(input, &subject)?))
    });
    Ok(match next {
        Some((joiner, second)) => Condition::Joined(joiner, vec![first, second]),
        None => first,
    })
}

/// What is said of a subject.
pub fn state(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    // Straight after it has entered, it has had no other controller.
    if subject.is(Pronoun::It) && input.sees("entered under your control ,") && input.eat("entered under your control")
    {
        return Ok(holds(Term::you(), verb(Verb::Control).object(subject.clone())));
    }
    let standing = input.maybe(|input| super::players::standing(input, subject));
    let standing = standing.or_else(|| input.maybe(|input| super::standing::state(input, subject)));
    let compared = || input.maybe(|input| against_several(input, subject));
    if let Some(found) = standing.or_else(compared).or_else(|| input.maybe(|input| history(input, subject))) {
        return Ok(found);
    }
    if let Some(found) = input.maybe(|input| super::leaders::leads(input, subject)) {
        return Ok(found);
    }
    if let Some(found) = input.maybe(|input| super::past::recollection(input, subject)) {
        return Ok(found);
    }
    let is_negated = input.eat("do|does|did not");
    let about =
        |phrase: VerbPhrase| Ok(holds(subject.clone(), phrase.mood(if is_negated { Mood::Not } else { Mood::Plain })));
    let past = matches!(input.word(), "was" | "were" | "had");
    let (lemma, name) = (input.lemma(), input.verb().ok_or(NO));
    match lemma {
        "" if is_negated => about(verb(Verb::Do)),
        // In `each opponent who doesn't loses 2 life`, the verb is the sentence's.
        _ if is_negated && !past && input.word() != lemma && input.word().ends_with('s') => about(verb(Verb::Do)),
        "" if input.eat("can't") && input.sees(",") => Ok(holds(subject.clone(), verb(Verb::Do).mood(Mood::Cannot))),
        "pay" if !is_negated && input.word_at(1) == "," => {
            input.advance(1);
            about(verb(Verb::Do))
        }
        "do" => {
            input.advance(1);
            about(verb(Verb::Do))
        }
        "win" | "lose" => {
            input.advance(1);
            input.eat("the flip|clash");
            about(verb(name?))
        }
        "control" | "own" => {
            let name = name?;
            input.expect("control|controls|own|owns")?;
            // In `you control a Forest or this entered this turn`, the last is the subject of another test.
            let whole_list =
                |input: &mut Input| objects(input).ok().filter(|_| !input.sees("entered|attacked|died")).ok_or(NO);
            let things =
                alt((|input: &mut Input| more_than(input, None), whole_list, noun_phrase)).parse_next(input)?;
            let TermKind::Joined(joiner, parts) = things.kind else {
                return about(verb(name).object(things));
            };
            let each = parts.into_iter().map(|part| holds(subject.clone(), verb(name).object(part)));
            Ok(negate_if(is_negated, Condition::Joined(joiner, each.collect())))
        }
        "have" if let Some(had) = input.after("has|have|had", possession) => {
            about(VerbPhrase { past, ..verb(Verb::Have).object(had) })
        }
        "have" if let Some(total) = input.after("have total", super::amount::stat) => {
            let Modifier::Measure(bound) = comparison(input)? else { return Err(NO) };
            Ok(holds(
                Noun::of(Determiner::The, descriptors![Adjective::Total, total]).link(Preposition::Of, subject.clone()),
                verb(Verb::Be).object(bound),
            ))
        }
        "have"
            if is_player(subject)
                && !is_negated
                && let Some(leader) = input.after("has|have", super::comparative::superlative) =>
        {
            about(verb(Verb::Be).object(a(NounWord::Player).with(leader)))
        }
        "have" | "target" => Ok(negate_if(
            is_negated,
            holds(subject.clone(), verb(Verb::Be).object(super::modifier::as_description(input)?)),
        )),
        "share"
            if !is_negated
                && let Some(test) = input.maybe(|input| super::tally::has_commonest_color(input, subject)) =>
        {
            Ok(test)
        }
        "share" => about(sharing(input)?),
        "cast" | "play" if subject.is(Pronoun::You) => {
            input.advance(1);
            let spell = noun_phrase(input)?;
            require(matches!(spell.kind, TermKind::Pronoun(_)))?;
            Ok(negate_if(is_negated, was_cast(input, &spell)))
        }
        "be" | "remain" => {
            input.advance(1);
            // `have the city's blessing` is respelled with `are`, and can follow `do not`.
            let is_negated = is_negated || input.eat("not");
            // `a creature is not blocked` would be read as `no creature is blocked`.
            require(!is_negated || !subject.as_noun().is_some_and(is_indefinite))?;
            input.eat("still");
            Ok(negate_if(is_negated, being(input, subject, past)?))
        }
        _ => Err(NO),
    }
}

fn history(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    let openings = [
        ("attacked or", (Verb::Attack, Joiner::Or)),
        ("gained or", (Verb::Gain, Joiner::Or)),
        ("gained and", (Verb::Gain, Joiner::And)),
    ];
    let either = input.pick(&openings);
    let phrase = past_phrase(input)?;
    // A script would add up what all such things dealt, or were dealt.
    let is_of_any_one =
        !is_player(subject) && subject.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::A));
    let amount = phrase.object.as_ref().and_then(Term::as_noun).filter(|noun| noun.head().is(NounWord::Damage));
    require(!is_of_any_one || amount.is_none_or(|damage| damage.determiner.is_none()))?;
    let last = reoriented(subject.clone(), phrase.clone())?.into();
    Ok(match either {
        Some((name, joiner)) => {
            let object = (name == Verb::Gain).then(|| bare(NounWord::Life).into());
            let first = holds(subject.clone(), VerbPhrase { verb: name.into(), object, ..phrase });
            Condition::Joined(joiner, vec![first, last])
        }
        None => last,
    })
}

/// What follows `is` or `was`.
fn being(input: &mut Input, subject: &Term, past: bool) -> Parsed<Condition> {
    let is = |object: Term| holds(subject.clone(), VerbPhrase { past, ..verb(Verb::Be).object(object) });
    if let Some(price) = input.after("kicked with its", mana) {
        input.expect("kicker")?;
        return Ok(is(Noun::bare([super::keyword::kicked_with(&price)?]).into()));
    }
    if input.eat("kicked twice") {
        let kicked = holds(Term::this(), verb(Verb::Be).in_past().object(bare(Standard::Kicked)));
        return Ok(Condition::Joined(
            Joiner::And,
            vec![
                is(bare(Standard::Kicked).into()),
                holds(times(kicked), verb(Verb::Be).object(Quantity::OrMore(2.into()))),
            ],
        ));
    }
    if let Some(count) = input.after("enchanted by", quantity) {
        input.expect("aura|auras")?;
        let auras = Noun::bare([Descriptor::plural(Standard::Aura)]).link(Preposition::AttachedTo, subject.clone());
        return Ok(holds(number_of(auras), verb(Verb::Be).object(count)));
    }
    if input.eat("kicked") {
        return Ok(is(bare(Standard::Kicked).into()));
    }
    // `the second creature spell you cast this turn`, of what set the ability off.
    if let Some(earlier) = input.pick(&[("the first", 0), ("the second", 1), ("the third", 2_u32)]) {
        let kind = Noun::of(Determiner::A, nominal(input, Reading::One)?);
        let name =
            input.pick(&[("you have? cast this turn", Verb::Cast), ("you played this turn", Verb::Play)]).ok_or(NO)?;
        let before = holds(Term::you(), verb(name).in_past().object(kind.clone()).adverb(Adverb::BeforeItThisTurn));
        return Ok(Condition::Joined(
            Joiner::And,
            vec![is(kind.into()), holds(times(before), verb(Verb::Be).object(earlier))],
        ));
    }
    let has = |kind: Standard| {
        holds(subject.clone(), verb(Verb::Have).object(Noun::of(Determiner::A, descriptors![kind, NounWord::Counter])))
    };
    if input.state.text_pairs && input.eat("paired with another|a creature") {
        return Ok(is(bare(Adjective::Paired).into()));
    }
    if let Some(side) = input.pick(&[("face down", Adjective::FaceDown), ("face up", Adjective::FaceUp)]) {
        require(!subject.as_noun().is_some_and(is_indefinite))?;
        return Ok(is(bare(side).into()));
    }
    if input.eat("poisoned") {
        return Ok(has(Standard::Poison));
    }
    if input.eat("suspended") {
        let exiled = holds(subject.clone(), verb(Verb::Be).argument(Preposition::In, bare(NounWord::Exile)));
        return Ok(Condition::Joined(Joiner::And, vec![exiled, has(Standard::Time)]));
    }
    if input.eat("attacking alone") {
        return Ok(Condition::Joined(Joiner::And, vec![is(bare(Adjective::Attacking).into()), one_attacker()]));
    }
    if let Some(defender) = input.after("attacking", |input| short_phrase(input).ok().filter(is_player).ok_or(NO)) {
        return Ok(match subject.as_noun().filter(|noun| is_indefinite(noun)) {
            Some(noun) => there_are(noun.clone().link(Preposition::Attacking, defender)),
            None => is(a(NounWord::Creature).link(Preposition::Attacking, defender).into()),
        });
    }
    if past && input.eat("cast") {
        return Ok(was_cast(input, subject));
    }
    if let Some(cards) = subject.as_noun().filter(|noun| is_indefinite(noun) && !past && input.eat("exiled with ~|it"))
    {
        return Ok(there_are(cards.clone().link(Preposition::ExiledWith, Term::this())));
    }
    let exiled = |input: &mut Input| input.expect("exiled").map(|()| bare(NounWord::Exile).into());
    if let Some(place) = input.maybe(location).or_else(|| input.maybe(exiled)) {
        // A script can only ask where something is now.
        require(!past)?;
        return Ok(match subject.as_noun().filter(|noun| is_indefinite(noun)) {
            Some(noun) => there_are(noun.clone().link(Preposition::In, place)),
            None => holds(subject.clone(), verb(Verb::Be).argument(Preposition::In, place)),
        });
    }
    if let Some(kind) = input.after("of?", quality) {
        return Ok(is(a(NounWord::Object).link(Preposition::Of, kind).into()));
    }
    if let Some(other) = input.after("blocking or blocked by", noun_phrase) {
        let either = [Preposition::Blocking, Preposition::BlockedBy]
            .map(|word| is(a(NounWord::Creature).link(word, other.clone()).into()));
        return Ok(Condition::Joined(Joiner::Or, either.into()));
    }
    // Later words may speak of a partner that is not described, which nothing here would name.
    let described = |partner: &Term| partner.as_noun().is_some_and(|noun| !noun.modifiers.is_empty());
    if let Some(partner) = input.after("paired with", |input| noun_phrase(input).ok().filter(described).ok_or(NO)) {
        return Ok(is(a(NounWord::Creature).link(Preposition::PairedWith, partner).into()));
    }
    if let Some(kind) = input.after("the only", |input| nominal(input, Reading::One)) {
        if input.eat("you control") {
            let controls = |things: Term| holds(Term::you(), verb(Verb::Control).object(things));
            let own = Noun::of(Determiner::A, kind.clone()).with(Modifier::relative(Term::you(), Verb::Control));
            return Ok(Condition::Joined(Joiner::And, vec![is(own.into()), controls(Noun::counted(1, kind).into())]));
        }
        let place = location(input)?;
        let there = holds(subject.clone(), verb(Verb::Be).argument(Preposition::In, place.clone()));
        return Ok(Condition::Joined(
            Joiner::And,
            vec![there, there_are(Noun::counted(1, kind).link(Preposition::In, place))],
        ));
    }
    for word in [Preposition::AttachedTo, Preposition::Blocking, Preposition::BlockedBy] {
        if let Some(other) = input.after(word.text(), noun_phrase) {
            return Ok(is(a(NounWord::Permanent).link(word, other).into()));
        }
    }
    if input.eat("a mana ability") {
        return Ok(is(Noun::of(Determiner::A, [NounWord::Mana, NounWord::Ability]).into()));
    }
    let is_mark = past && subject.is(Pronoun::It) && input.token().is_some_and(|token| token.senses.is_mark);
    let described = description(input)?;
    if is_mark {
        return Ok(holds(subject.clone(), verb(Verb::Be).in_past().object(described).adverb(Placeholder::AsCast)));
    }
    Ok(match subject.as_noun().filter(|noun| is_indefinite(noun)) {
        // `two or more creatures are attacking`
        Some(noun) => {
            let mut all = noun.clone();
            all.words.splice(..0, described.as_noun().filter(|it| it.modifiers.is_empty()).ok_or(NO)?.words.clone());
            there_are(all)
        }
        None => is(described),
    })
}

/// What follows `was cast`.
fn was_cast(input: &mut Input, spell: &Term) -> Condition {
    let from = |zone: Option<Argument>| {
        holds(spell.clone(), VerbPhrase { arguments: zone.into_iter().collect(), ..verb(Verb::BeCast).in_past() })
    };
    match super::zone::other_origin(input) {
        Some(zone) => Condition::Joined(Joiner::And, vec![from(None), not(from(Some(zone)))]),
        None => from(origin(input)),
    }
}

pub fn one_attacker() -> Condition {
    there_are(Noun::counted(1, descriptors![Adjective::Attacking, NounWord::Creature]))
}

fn is_indefinite(noun: &Noun) -> bool {
    let counts =
        matches!(noun.determiner, Some(Determiner::A | Determiner::Another | Determiner::No | Determiner::Count(_)));
    counts && !has_word(noun, NounWord::Target)
}

/// `more lands than you`
struct Comparative {
    things: Noun,
    /// The zone that they are counted in, unless they are controlled.
    holder: Option<NounWord>,
    is_more: bool,
    /// `at least two more`
    margin: Option<u32>,
    rival: Term,
}

impl Comparative {
    fn read(input: &mut Input, holder: Option<NounWord>) -> Parsed<Self> {
        let margin = input.after("at least", super::amount::integer);
        require(margin.is_none() || input.sees("more"))?;
        let is_more = input.pick(&[("more", true), ("fewer|less", false)]).ok_or(NO)?;
        let is_life = holder.is_some() && input.eat("life");
        let things = if is_life { bare(NounWord::Life) } else { Noun::bare(nominal(input, Reading::One)?) };
        require(is_life || holder.is_none() || input.eat("in hand"))?;
        input.expect("than")?;
        let rival = short_phrase(input)?;
        input.eat("do|does");
        Ok(Self { things, holder, is_more, margin, rival })
    }

    /// The things, counted by the rival's number.
    fn counted(self) -> Term {
        let Self { things, holder, is_more, margin, rival } = self;
        let is_life = things.head().is(NounWord::Life);
        let theirs = match holder {
            _ if is_life => rival.possessing(NounWord::LifeTotal),
            Some(place) => number_of(things.clone().link(Preposition::In, rival.possessing(place))),
            None => number_of(things.clone().with(Modifier::relative(rival, Verb::Control))),
        };
        let count = match margin {
            Some(margin) => Quantity::OrMore(arithmetic(Operator::Plus, theirs, margin.into())),
            None if is_more => Quantity::MoreThan(theirs),
            None => Quantity::FewerThan(theirs),
        };
        let counted = Noun { determiner: Some(Determiner::Count(count)), ..things };
        holder.filter(|_| !is_life).into_iter().fold(counted, |it, place| it.link(Preposition::In, bare(place))).into()
    }
}

/// Whether a term ranges over players: `an opponent`, `each other player`.
fn is_any_of_several(players: &Term) -> bool {
    let is_one = |noun: &Noun| match &noun.determiner {
        Some(Determiner::That) => true,
        Some(Determiner::Possessive(_)) => !noun.is_plural(),
        _ => has_word(noun, NounWord::Target) || has_any_word(noun, REMEMBERED),
    };
    players.as_noun().is_some_and(|noun| !is_one(noun))
}

/// A comparison with one player, as a count.
fn more_than(input: &mut Input, holder: Option<NounWord>) -> Parsed<Term> {
    Comparative::read(input, holder).ok().filter(|it| !is_any_of_several(&it.rival)).map(Comparative::counted).ok_or(NO)
}

/// `you control more lands than each opponent` is turned around, since a script would add up all of theirs.
fn against_several(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    let verbs = [("control|controls", (Verb::Control, None)), ("has|have", (Verb::Have, Some(NounWord::Hand)))];
    let (name, holder) = input.pick(&verbs).ok_or(NO)?;
    let said = Comparative::read(input, holder)?;
    // In `no opponent has more life than that player`, a script's `that player` could be each opponent.
    if let Some(all @ Noun { determiner: Some(Determiner::No), .. }) = subject.as_noun()
        && said.things.head().is(NounWord::Life)
        && said.rival.as_noun().is_some_and(|rival| rival.determiner == Some(Determiner::That))
        && (said.is_more, said.margin) == (true, None)
    {
        // Nobody has more than they do themselves, so `other` makes no difference.
        let mut all = Noun { determiner: None, ..all.clone() };
        all.words.retain(|word| *word != Adjective::Other.into());
        set_plural(&mut all, true);
        let most = Noun::of(Determiner::The, descriptors![Adjective::Greatest, NounWord::LifeTotal]);
        let at_least = verb(Verb::Be).argument(Preposition::GreaterThanOrEqualTo, most.link(Preposition::Among, all));
        return Ok(holds(said.rival.possessing(NounWord::LifeTotal), at_least));
    }
    let rivals = said.rival.clone();
    let noun = rivals.as_noun().filter(|_| subject.is(Pronoun::You) && said.margin.is_none()).ok_or(NO)?;
    require(matches!(noun.determiner, Some(Determiner::A | Determiner::Another | Determiner::Each)))?;
    let turned = Comparative { is_more: !said.is_more, rival: subject.clone(), ..said };
    Ok(holds(rivals, verb(name).object(turned.counted())))
}

/// What follows `has`.
pub fn possession(input: &mut Input) -> Parsed<Term> {
    let life = |input: &mut Input| {
        let count = quantity(input)?;
        input.expect("life")?;
        let count = match count {
            Quantity::OrMore(margin) if let Some(base) = input.after("more than", amount) => {
                Quantity::OrMore(arithmetic(Operator::Plus, base, margin))
            }
            count => count,
        };
        Ok(Noun::of(Determiner::Count(count), [NounWord::Life]).into())
    };
    let cards = |input: &mut Input| {
        let mut cards = noun_phrase(input)?;
        let noun = noun_mut(&mut cards).filter(|noun| has_word(noun, NounWord::Card)).ok_or(NO)?;
        if input.eat("in hand") {
            noun.modifiers.push(Modifier::Link { word: Preposition::In.into(), object: bare(NounWord::Hand).into() });
        }
        // Whose zone it is, is the subject's.
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, object } = modifier
                && word.is(Preposition::In)
                && let Some(place) = noun_mut(object)
            {
                place.determiner = None;
            }
        }
        Ok(cards)
    };
    let own_counters = |input: &mut Input| counters(input).map(Term::from);
    let comparative = |input: &mut Input| more_than(input, Some(NounWord::Hand));
    alt((counters_on_it, own_counters, life, comparative, cards, stat_test, keyword_term, super::keyword::keyword_kind))
        .parse_next(input)
}

/// What follows `whose life total is`, as the life that they have.
pub fn life_within(input: &mut Input) -> Parsed<Term> {
    let mut life = Noun::of(Determiner::Count(super::comparative::bound(input)?), [NounWord::Life]).into();
    // The script's `they` is the same player.
    crate::walk::term(&mut life, &mut |term| {
        if term.is(Pronoun::They) {
            *term = Pronoun::They.into();
        }
    });
    Ok(life)
}

/// `blue is the most common color among all permanents or is tied for most common`
fn commonest_color(input: &mut Input) -> Parsed<Condition> {
    let own = super::nominal::color(input)?;
    input.expect("is the most common color among")?;
    let among = noun_phrase(input)?.as_noun().cloned().ok_or(NO)?;
    input.expect("or is tied for most common")?;
    let count = |color: Descriptor| {
        let words = [color].into_iter().chain(among.words.iter().cloned()).collect();
        number_of(Noun { determiner: None, words, ..among.clone() })
    };
    let rivals = COLORS.into_iter().map(Descriptor::from).filter(|color| *color != own);
    let tests = rivals.map(|rival| {
        holds(count(own.clone()), verb(Verb::Be).argument(Preposition::GreaterThanOrEqualTo, count(rival)))
    });
    Ok(Condition::Joined(Joiner::And, tests.collect()))
}

/// `your library has twenty or more cards in it`
fn zone_size(input: &mut Input) -> Parsed<Condition> {
    let place = zone(input)?;
    input.expect("has")?;
    let determiner = if input.eat("no") { Determiner::No } else { Determiner::Count(quantity(input)?) };
    let cards = Noun { determiner: Some(determiner), ..plural(NounWord::Card) };
    input.expect("cards in it")?;
    Ok(match place.as_noun().and_then(|noun| noun.determiner.as_ref()) {
        Some(Determiner::A) => {
            let pile = Noun { determiner: None, ..place.as_noun().cloned().ok_or(NO)? };
            holds(a(NounWord::Player), verb(Verb::Have).object(cards.link(Preposition::In, pile)))
        }
        _ => there_are(cards.link(Preposition::In, place)),
    })
}

/// `this ability has been activated four or more times this turn`, `this is the third time this ability has resolved`
fn uses_of_this_ability(input: &mut Input) -> Parsed<Condition> {
    let (times, count) = if let Some(count) = input.after("this ability has been activated|played", quantity) {
        input.expect("times this turn")?;
        (scripts::times_activated(), count)
    } else {
        let is_short = input.pick(&[("this is the", false), ("it is the", true)]).ok_or(NO)?;
        let count: u32 = input.pick(&[("first", 1), ("second", 2), ("third", 3), ("fourth", 4)]).ok_or(NO)?;
        // `If it's the second time` follows a sentence that says it in full.
        require(
            input.eat("time this ability has resolved this turn") || (is_short && input.eat("time") && input.sees(",")),
        )?;
        (scripts::times_resolved(), Quantity::Exactly(count.into()))
    };
    Ok(holds(times, verb(Verb::Be).object(count)))
}
