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
use super::zone::{origin, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::COLORS;
use crate::read::tree::*;

pub fn condition(input: &mut Input) -> Parsed<Condition> {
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
    if input.eat("there is|are") {
        return existence(input);
    }
    // In the declare attackers step, whoever is attacked has been so in that step.
    if input.eat("you have been attacked this step") {
        return Ok(holds(a("creature"), verb("attack").in_past().object(Term::you()).adverb("this turn")));
    }
    // A spell resolves in the phase in which it was cast.
    if input.eat("you cast|played ~ during your main phase") {
        let now = holds(Term::pronoun("it"), verb("be").object(Term::you().possessing("main phase")));
        return Ok(Condition::Joined(Joiner::And, vec![holds(Term::this(), verb("be cast").in_past()), now]));
    }
    if input.eat("damage is prevented this way") {
        return Ok(holds(bare("damage"), verb("prevent").adverb(super::modifier::THIS_WAY)));
    }
    if input.eat("you are the defending player") {
        return Ok(holds(Term::you(), verb("be").object(Term::pronoun("defending player"))));
    }
    if let Some(test) = input.after("you have", |input| {
        require(input.word_at(3) == "card" && input.word_at(4) == "types").and_then(|()| existence(input))
    }) {
        return Ok(test);
    }
    if input.eat_any(&["a player does", "any player does"]) {
        return Ok(holds(Term::pronoun("they"), verb("do")));
    }
    if input.eat_any(&["no one does", "no player does"]) {
        return Ok(holds(Term::pronoun("they"), verb("do").mood(Mood::Not)));
    }
    alt((
        uses_of_this_ability,
        zone_size,
        whose_turn,
        mana_spent,
        cost_paid,
        commonest_color,
        counters_present,
        about_a_subject,
        about_a_number,
    ))
    .parse_next(input)
}

fn whose_turn(input: &mut Input) -> Parsed<Condition> {
    input.expect("it is")?;
    let is_negated = input.eat("not");
    let turn = possessor(input)?.possessing("turn");
    input.expect("turn")?;
    Ok(negate_if(is_negated, holds(Term::pronoun("it"), verb("be").object(turn))))
}

fn mana_spent(input: &mut Input) -> Parsed<Condition> {
    let how_much = input.maybe(|input| {
        let how_much = if input.eat("no") { Quantity::Exactly(0.into()) } else { quantity(input)? };
        let kind = input.maybe(super::nominal::color);
        input.expect("mana was spent to cast|play").map(|()| (how_much, kind))
    });
    if let Some((how_much, kind)) = how_much {
        let spent =
            Noun::of(Determiner::The, kind.into_iter().chain(["mana".into()])).link("spent on", noun_phrase(input)?);
        return Ok(holds(spent, verb("be").object(how_much)));
    }
    let spent = mana(input)?;
    input.expect("was spent to cast|play ~|it")?;
    Ok(holds(spent, verb("be spent").in_past()))
}

/// `its prowl cost was paid`, as the adjective that the keyword's definition declares.
fn cost_paid(input: &mut Input) -> Parsed<Condition> {
    if input.eat("it|~ devoured a creature") {
        let devoured = number_of(Noun::of(Determiner::The, ["devoured".into(), Descriptor::plural("creature")]));
        return Ok(holds(devoured, verb("be").object(Quantity::OrMore(1.into()))));
    }
    let beheld = |input: &mut Input| {
        input.expect("a|an").and_then(|()| input.expect(input.word())).and_then(|()| input.expect("was beheld"))
    };
    if input.eat_any(&["its additional cost was paid", "~ 's additional cost was paid", "evidence was collected"])
        || input.maybe(beheld).is_some()
    {
        return Ok(holds(Term::this(), verb("be").in_past().object(bare("enhanced"))));
    }
    if input.eat("it|~ escaped") {
        return Ok(holds(Term::this(), verb("be").in_past().object(bare("escaped"))));
    }
    if input.eat("tribute was not paid") {
        return Ok(not(holds(Term::this(), verb("be").object(bare("honored")))));
    }
    input.expect_any(&["its", "~ 's", "the"])?;
    let mark = input.state.lexicon.keyword(input.word()).and_then(|keyword| keyword.mark.clone()).ok_or(NO)?;
    input.advance(1);
    input.expect("cost was paid")?;
    Ok(holds(Term::this(), verb("be").in_past().object(Noun::bare([mark]))))
}

/// `there are three or more counters on it`, as what it has.
fn counters_present(input: &mut Input) -> Parsed<Condition> {
    let counted = counters(input)?;
    input.expect("is|are? on")?;
    Ok(holds(noun_phrase(input)?, verb("have").object(counted)))
}

fn existence(input: &mut Input) -> Parsed<Condition> {
    let kinds = |input: &mut Input| {
        let how_many = quantity(input)?;
        Ok(holds(super::amount::counted(input)?, verb("be").object(how_many)))
    };
    let things = |input: &mut Input| {
        let things = noun_phrase(input)?;
        require(!input.sees("type|types")).map(|()| there_are(things))
    };
    alt((counters_present, things, kinds)).parse_next(input)
}

fn about_a_number(input: &mut Input) -> Parsed<Condition> {
    let number = amount(input)?;
    let past = input.pick(&[("is", false), ("was", true)]).ok_or(NO)?;
    let phrase = VerbPhrase { past, ..verb("be") };
    // `its power is greater than that creature's`
    let elided = input.maybe(|input| {
        let word = input.pick(&[("greater than", "greater than"), ("less than", "less than")]).ok_or(NO)?;
        let rival = possessor(input)?;
        require(input.sees(",|.") && matches!(head(&number), "power" | "toughness"))?;
        Ok(Argument::new(word, rival.possessing(head(&number).to_owned())))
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
        require(input.sees("is|was|has|have|controls|control"))?;
        Ok((joiner, state(input, &subject)?))
    });
    Ok(match next {
        Some((joiner, second)) => Condition::Joined(joiner, vec![first, second]),
        None => first,
    })
}

/// What is said of a subject.
pub fn state(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    if let Some(found) = input.maybe(|input| history(input, subject)) {
        return Ok(found);
    }
    let is_negated = input.eat("do|does|did not");
    let about =
        |phrase: VerbPhrase| Ok(holds(subject.clone(), phrase.mood(if is_negated { Mood::Not } else { Mood::Plain })));
    let past = matches!(input.word(), "was" | "were" | "had");
    let lemma = input.lemma();
    match lemma {
        "" if is_negated => about(verb("do")),
        "" if input.eat("can't") && input.sees(",") => Ok(holds(subject.clone(), verb("do").mood(Mood::Cannot))),
        "do" => {
            input.advance(1);
            about(verb("do"))
        }
        "win" | "lose" => {
            input.advance(1);
            input.eat("the flip|clash");
            about(verb(lemma.to_owned()))
        }
        "control" | "own" => {
            input.expect("control|controls|own|owns")?;
            let things = alt((|input: &mut Input| more_than(input, None), objects)).parse_next(input)?;
            let TermKind::Joined(joiner, parts) = things.kind else {
                return about(verb(lemma.to_owned()).object(things));
            };
            let each = parts.into_iter().map(|part| holds(subject.clone(), verb(lemma.to_owned()).object(part)));
            Ok(negate_if(is_negated, Condition::Joined(joiner, each.collect())))
        }
        "have" if let Some(had) = input.after("has|have|had", possession) => {
            about(VerbPhrase { past, ..verb("have").object(had) })
        }
        "have" if let Some(total) = input.after("have total", super::amount::stat) => {
            let Modifier::Measure(bound) = comparison(input)? else { return Err(NO) };
            Ok(holds(Noun::of(Determiner::The, ["total", total]).link("of", subject.clone()), verb("be").object(bound)))
        }
        "have" | "target" => Ok(negate_if(
            is_negated,
            holds(subject.clone(), verb("be").object(super::modifier::as_description(input)?)),
        )),
        "share" => about(sharing(input)?),
        "cast" | "play" if subject.is_pronoun("you") => {
            input.advance(1);
            let spell = noun_phrase(input)?;
            let mut phrase = verb("be cast").in_past();
            phrase.arguments.extend(origin(input));
            require(matches!(spell.kind, TermKind::Pronoun(_)))?;
            Ok(negate_if(is_negated, holds(spell, phrase)))
        }
        "be" | "remain" => {
            input.advance(1);
            let is_negated = input.eat("not");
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
        ("attacked or", ("attack", Joiner::Or)),
        ("gained or", ("gain", Joiner::Or)),
        ("gained and", ("gain", Joiner::And)),
    ];
    let either = input.pick(&openings);
    let phrase = past_phrase(input)?;
    let last = reoriented(subject.clone(), phrase.clone())?.into();
    Ok(match either {
        Some((name, joiner)) => {
            let object = (name == "gain").then(|| bare("life").into());
            let first = holds(subject.clone(), VerbPhrase { verb: name.into(), object, ..phrase });
            Condition::Joined(joiner, vec![first, last])
        }
        None => last,
    })
}

/// What follows `is` or `was`.
fn being(input: &mut Input, subject: &Term, past: bool) -> Parsed<Condition> {
    let is = |object: Term| holds(subject.clone(), VerbPhrase { past, ..verb("be").object(object) });
    if let Some(price) = input.after("kicked with its", mana) {
        input.expect("kicker")?;
        return Ok(is(Noun::bare([super::keyword::kicked_with(&price)?]).into()));
    }
    if input.eat("kicked") {
        return Ok(is(bare("kicked").into()));
    }
    // `the second creature spell you cast this turn`, of what set the ability off.
    if let Some(earlier) = input.pick(&[("the first", 0), ("the second", 1), ("the third", 2_u32)]) {
        let kind = Noun::of(Determiner::A, nominal(input, Reading::One)?);
        let name = input.pick(&[("you have? cast this turn", "cast"), ("you played this turn", "play")]).ok_or(NO)?;
        let before = holds(Term::you(), verb(name).in_past().object(kind.clone()).adverb("before it this turn"));
        return Ok(Condition::Joined(
            Joiner::And,
            vec![is(kind.into()), holds(times(before), verb("be").object(earlier))],
        ));
    }
    let has =
        |kind: &'static str| holds(subject.clone(), verb("have").object(Noun::of(Determiner::A, [kind, "counter"])));
    if input.state.text_pairs && input.eat("paired with another|a creature") {
        return Ok(is(bare("paired").into()));
    }
    if input.eat("poisoned") {
        return Ok(has("poison"));
    }
    if input.eat("suspended") {
        let exiled = holds(subject.clone(), verb("be").argument("in", bare("exile")));
        return Ok(Condition::Joined(Joiner::And, vec![exiled, has("time")]));
    }
    if input.eat("attacking alone") {
        let alone = there_are(Noun::counted(1, ["attacking", "creature"]));
        return Ok(Condition::Joined(Joiner::And, vec![is(bare("attacking").into()), alone]));
    }
    if let Some(defender) = input.after("attacking", |input| input.expect("you").map(|()| Term::you())) {
        return Ok(match subject.as_noun().filter(|noun| is_indefinite(noun)) {
            Some(noun) => there_are(noun.clone().link("attacking", defender)),
            None => is(a("creature").link("attacking", defender).into()),
        });
    }
    if past && input.eat("cast") {
        let arguments = origin(input).into_iter().collect();
        return Ok(holds(subject.clone(), VerbPhrase { arguments, ..verb("be cast").in_past() }));
    }
    let exiled = |input: &mut Input| input.expect("exiled").map(|()| bare("exile").into());
    if let Some(place) = input.after("in|on", zone).or_else(|| input.maybe(exiled)) {
        // A script can only ask where something is now.
        require(!past)?;
        return Ok(match subject.as_noun().filter(|noun| is_indefinite(noun)) {
            Some(noun) => there_are(noun.clone().link("in", place)),
            None => holds(subject.clone(), verb("be").argument("in", place)),
        });
    }
    if let Some(kind) = input.after("of?", quality) {
        return Ok(is(a("object").link("of", kind).into()));
    }
    for (pattern, word) in [("attached to", "attached to"), ("blocking", "blocking"), ("blocked by", "blocked by")] {
        if let Some(other) = input.after(pattern, noun_phrase) {
            return Ok(is(a("permanent").link(word, other).into()));
        }
    }
    if input.eat("a mana ability") {
        return Ok(is(Noun::of(Determiner::A, ["mana", "ability"]).into()));
    }
    let described = description(input)?;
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

fn is_indefinite(noun: &Noun) -> bool {
    let counts =
        matches!(noun.determiner, Some(Determiner::A | Determiner::Another | Determiner::No | Determiner::Count(_)));
    counts && !has_word(noun, "target")
}

/// `more lands than you`, as a count of lands. `holder` is the zone that cards are counted in.
fn more_than(input: &mut Input, holder: Option<&'static str>) -> Parsed<Term> {
    let margin = input.after("at least", super::amount::integer);
    require(margin.is_none() || input.sees("more"))?;
    let bound: fn(Term) -> Quantity = match input.pick(&[("more", true), ("fewer|less", false)]).ok_or(NO)? {
        true => Quantity::MoreThan,
        false => Quantity::FewerThan,
    };
    let is_life = holder.is_some() && input.eat("life");
    let noun = if is_life { bare("life") } else { Noun::bare(nominal(input, Reading::One)?) };
    require(is_life || holder.is_none() || input.eat("in hand"))?;
    input.expect("than")?;
    let mut rival = short_phrase(input)?;
    input.eat("do|does");
    // With two players, each opponent is the opponent.
    if head(&rival) == "opponent"
        && !rival.as_noun().is_some_and(|noun| has_word(noun, "target"))
        && !matches!(rival.as_noun().ok_or(NO)?.determiner, Some(Determiner::That) | None)
    {
        rival = Noun::of(Determiner::Possessive(Term::you()), ["opponent"]).into();
    }
    let counted = |noun: Noun, theirs| {
        let count = match margin {
            Some(margin) => Quantity::OrMore(arithmetic(Operator::Plus, theirs, margin.into())),
            None => bound(theirs),
        };
        Noun { determiner: Some(Determiner::Count(count)), ..noun }
    };
    Ok(match holder {
        _ if is_life => counted(noun, rival.possessing("life total")),
        Some(place) => {
            counted(noun.clone(), number_of(noun.link("in", rival.possessing(place)))).link("in", bare(place))
        }
        None => counted(noun.clone(), number_of(noun.with(Modifier::relative(rival, "control")))),
    }
    .into())
}

/// What follows `has`.
fn possession(input: &mut Input) -> Parsed<Term> {
    let life = |input: &mut Input| {
        let count = quantity(input)?;
        input.expect("life").map(|()| Noun::of(Determiner::Count(count), ["life"]).into())
    };
    let cards = |input: &mut Input| {
        let mut cards = noun_phrase(input)?;
        let noun = noun_mut(&mut cards).filter(|noun| has_word(noun, "card")).ok_or(NO)?;
        if input.eat("in hand") {
            noun.modifiers.push(Modifier::Link { word: "in".into(), object: bare("hand").into() });
        }
        // Whose zone it is, is the subject's.
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, object } = modifier
                && word.text == "in"
                && let Some(place) = noun_mut(object)
            {
                place.determiner = None;
            }
        }
        Ok(cards)
    };
    let own_counters = |input: &mut Input| counters(input).map(Term::from);
    let comparative = |input: &mut Input| more_than(input, Some("hand"));
    alt((counters_on_it, own_counters, life, comparative, cards, stat_test, keyword_term, super::keyword::keyword_kind))
        .parse_next(input)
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
    let tests =
        rivals.map(|rival| holds(count(own.clone()), verb("be").argument("greater than or equal to", count(rival))));
    Ok(Condition::Joined(Joiner::And, tests.collect()))
}

/// `your library has twenty or more cards in it`
fn zone_size(input: &mut Input) -> Parsed<Condition> {
    let place = zone(input)?;
    input.expect("has")?;
    let cards = Noun { determiner: Some(Determiner::Count(quantity(input)?)), ..plural("card") };
    input.expect("cards in it")?;
    Ok(match place.as_noun().and_then(|noun| noun.determiner.as_ref()) {
        Some(Determiner::A) => {
            let pile = Noun { determiner: None, ..place.as_noun().cloned().ok_or(NO)? };
            holds(a("player"), verb("have").object(cards.link("in", pile)))
        }
        _ => there_are(cards.link("in", place)),
    })
}

/// `this ability has been activated four or more times this turn`, `this is the third time this ability has resolved`
fn uses_of_this_ability(input: &mut Input) -> Parsed<Condition> {
    let ability = Term::pronoun("this ability");
    let (event, count) = if let Some(count) = input.after("this ability has been activated|played", quantity) {
        input.expect("times this turn")?;
        (Clause::new(Term::you(), verb("activate").object(ability)), count)
    } else {
        input.expect("this is the")?;
        let count: u32 = input.pick(&[("first", 1), ("second", 2), ("third", 3), ("fourth", 4)]).ok_or(NO)?;
        input.expect("time this ability has resolved this turn")?;
        (Clause::new(ability, verb("resolve")), Quantity::Exactly(count.into()))
    };
    let phrases = event.phrases.into_iter().map(|phrase| phrase.in_past().adverb("this turn")).collect();
    Ok(holds(times(Clause { phrases, ..event }.into()), verb("be").object(count)))
}
