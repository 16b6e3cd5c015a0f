//! A paragraph, as one kind of ability or another.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::separated;

use super::body::{Body, Line, body};
use super::casting::{Casting, casting, flash_at_a_price};
use super::condition::condition;
use super::cost::{costs, loyalty};
use super::event::trigger;
use super::keyword::{keyword_line, two_kickers};
use crate::read::discourse;
use crate::read::input::{Input, NO, Parsed, Words, require, words};
use crate::read::token::Token;
use crate::read::tree::*;
use crate::{scripts, walk};

/// A paragraph that has been parsed, and whose references are not yet settled.
#[derive(Clone, Debug)]
pub enum Draft {
    /// Keywords, which refer to nothing.
    Members(Vec<Member>),
    /// An activated or triggered ability, or a cost: the fields that open it, and what it does.
    Block(AbilityKind, Vec<FieldKind>, Body),
    /// An ability that has a choice of costs, as one block for each.
    Several(Vec<Draft>),
    /// An additional cost, or a limit on casting.
    Casting(Vec<FieldKind>),
    /// Sentences: a static ability or, on an instant or sorcery, part of the spell.
    Sentences(Body),
}

/// The words that name a theme and have no meaning in the rules (207.2c).
const ABILITY_WORDS: &[&str] = &[
    "adamant|addendum|alliance|battalion|bloodrush|celebration|channel|chroma|cohort|constellation|converge|coven",
    "delirium|domain|eerie|eminence|enrage|ferocious|flurry|formidable|grandeur|hellbent|heroic|imprint|inspired",
    "kinship|landfall|lieutenant|magecraft|metalcraft|morbid|paradox|parley|radiance|raid|rally|renew|revolt|strive",
    "survival|sweep|threshold|undergrowth|valiant|void|corrupted|disappear|infusion|opus|repartee|vivid",
    "fateful hour",
    "fathomless descent",
    "secret council",
    "tempting offer",
    "pack tactics",
    "spell mastery",
    "join forces",
    "will of the council",
    "council 's dilemma",
    "descend 4|8",
];

/// Reads every word that is left. `of_spell` says that the card is an instant or a sorcery.
pub fn paragraph(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    if (1..=4).any(|ahead| input.word_at(ahead) == "-") {
        input.maybe(|input| require(input.eat_any(ABILITY_WORDS) && input.eat("-")));
    }
    // A flavor word (207.2d) is told from an unknown keyword by its second capital.
    if let Some(dash) = input.input.iter().take(6).position(|token| token.word == "-") {
        let is_titled =
            |token: &Token| token.written.starts_with(char::is_uppercase) && token.senses.keywords.is_empty();
        let title =
            || input.input[..dash].iter().filter(|token| !matches!(token.word, "of" | "the" | "and" | "!" | "'s"));
        // No keyword stands before an equip ability, so there one capital is enough.
        let least = if input.word_at(dash + 1) == "equip" { 1 } else { 2 };
        if title().count() >= least && title().all(is_titled) {
            input.advance(dash + 1);
        }
    }
    let attempts: [fn(&mut Input, bool) -> Parsed<Draft>; 11] = [
        super::gift::gift,
        keywords,
        super::labelled::limited_equip,
        super::labelled::while_harnessed,
        activated,
        special,
        as_turned_up,
        as_it_changes,
        triggered,
        about_casting,
        sentences,
    ];
    let whole = |attempt: fn(&mut Input, bool) -> Parsed<Draft>| {
        input.maybe(|input| attempt(input, of_spell).ok().filter(|_| input.input.is_empty()).ok_or(NO))
    };
    attempts.into_iter().find_map(whole).ok_or(NO)
}

fn keywords(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    require(!(of_spell && input.sees("ascend")))?;
    // Before 2022, hideaway had no number, and tapped the permanent.
    if input.input.len() == 1 && input.eat("hideaway") {
        let tapped = FieldKind::Effect(Clause::new(Term::this(), verb(Verb::Enter).adverb(Adverb::Tapped)).into());
        let keyword = Keyword::new(Standard::Hideaway).argument(Term::from(4));
        return Ok(Draft::Members(vec![
            Member::Keywords(vec![keyword]),
            Ability::new(AbilityKind::Static, [tapped]).into(),
        ]));
    }
    if let Some(ability) = input.maybe(super::commander::companion) {
        return Ok(Draft::Members(vec![ability.into()]));
    }
    if let Some(cost) = input.after("prototype", super::cost::mana) {
        input.expect("-")?;
        return Ok(Draft::Members(vec![Member::Prototype(cost, super::nominal::size(input)?)]));
    }
    if let Some(limit) = input.maybe(super::keyword_variant::copy_limit) {
        return Ok(Draft::Members(vec![Member::Keywords(vec![limit])]));
    }
    let kickers = input.maybe(two_kickers);
    kickers.map_or_else(|| Ok(vec![Member::Keywords(keyword_line(input)?)]), Ok).map(Draft::Members)
}

fn activated(input: &mut Input, _: bool) -> Parsed<Draft> {
    let named = input.maybe(super::labelled::label);
    let price = match input.maybe(loyalty) {
        Some(cost) => vec![cost],
        None => {
            require(
                input.input.iter().take_while(|token| !matches!(token.word, "." | "\"")).any(|token| token.word == ":"),
            )?;
            if let Some(either) = input.maybe(either_cost) {
                return Ok(either);
            }
            let price = costs(input)?;
            input.expect(":").map(|()| price)?
        }
    };
    let mut fields = vec![FieldKind::Cost(price)];
    fields.extend(named.into_iter().flatten());
    Ok(Draft::Block(AbilityKind::Activated, fields, body(input)?))
}

fn triggered(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    // `when the last time counter is removed from this`
    let last_counter = input.clone().after("when the last", super::counter::counter_noun).map(|mut kind| {
        set_plural(&mut kind, true);
        Noun { determiner: Some(Determiner::No), ..kind }
    });
    let mut events = trigger(input)?;
    let (mut about_this, mut is_delayed) = (false, false);
    for event in &mut events {
        walk::condition_terms(event, &mut |term| about_this |= term.is(Pronoun::This) || is_haunted(term));
        if let Condition::Clause(Clause { phrases, .. }) = event {
            let is_next = |phrase: &VerbPhrase| phrase.object.as_ref().is_some_and(super::time::is_next);
            is_delayed |= phrases.iter().any(|phrase| is_next(phrase) || phrase.ends_in_window());
        }
    }
    if let Some(test) = input.after("while", condition) {
        narrow(&mut events, |_| Ok(super::ordinal::provided(test.clone())))?;
    }
    input.expect(",")?;
    if events.len() == 1 {
        input.after("if", |input| narrow(&mut events, |event| super::past::manner_of_event(input, event)));
    }
    let mut fields: Vec<FieldKind> = events.into_iter().map(FieldKind::Trigger).collect();
    fields.extend(last_counter.map(|none_left| FieldKind::If(holds(Term::this(), verb(Verb::Have).object(none_left)))));
    let mut tests = input.after("if", |input| {
        let test = condition(input)?;
        require(input.eat(",") && !has_other_branch(input)).map(|()| test)
    });
    tests.iter_mut().for_each(|test| walk::condition_terms(test, &mut |term| about_this |= term.is(Pronoun::This)));
    fields.extend(tests.into_iter().map(FieldKind::If));
    let body = body(input)?;
    require(!is_delayed && (about_this || !of_spell || discourse::works_from_elsewhere(&body)))?;
    Ok(Draft::Block(AbilityKind::Triggered, fields, body))
}

/// Whether the next sentence is the `otherwise` of an `if` that has just been read, which then cannot stop the trigger.
fn has_other_branch(input: &Input) -> bool {
    let length = input.input.iter().take_while(|token| !matches!(token.word, "." | "if" | "unless" | "may")).count();
    (input.word_at(length), input.word_at(length + 1)) == (".", "otherwise")
}

/// Adds a circumstance to each event.
fn narrow(events: &mut [Condition], mut circumstance: impl FnMut(&VerbPhrase) -> Parsed<Argument>) -> Parsed<()> {
    events.iter_mut().try_for_each(|event| {
        let Condition::Clause(Clause { phrases, .. }) = event else { return Err(NO) };
        let phrase = phrases.last_mut().ok_or(NO)?;
        circumstance(phrase).map(|argument| phrase.arguments.push(argument))
    })
}

/// `As this enters or is turned face up, …`. Nobody can respond, and no state is checked, in between (708.11).
fn as_turned_up(input: &mut Input, _: bool) -> Parsed<Draft> {
    let also_entering = input.pick(&[("as ~ enters or is", true), ("as ~ is", false)]).ok_or(NO)?;
    let mut steps =
        input.after("turned face up ,", super::sentence::sentence).filter(|it| !it.instead).ok_or(NO)?.steps;
    input.eat(".");
    // What it becomes would be a copiable value.
    let mut changes = false;
    walk::sentences(&mut steps, &mut |it| changes |= it.clause.phrases.iter().any(is_continuous));
    require(!changes)?;
    let body = |steps| Body { lines: vec![Line::Steps(steps)], ..Body::default() };
    let entering = also_entering.then(|| Draft::Sentences(body(vec![StatementKind::AsEnters(steps.clone()).into()])));
    let fields = vec![
        FieldKind::Trigger(holds(Term::this(), verb(Verb::BeTurnedFaceUp))),
        FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]),
    ];
    Ok(Draft::Several(
        entering.into_iter().chain([Draft::Block(AbilityKind::Triggered, fields, body(steps))]).collect(),
    ))
}

/// `As this transforms into …, choose an opponent`: nothing can be done before these steps.
fn as_it_changes(input: &mut Input, _: bool) -> Parsed<Draft> {
    require(input.eat("as") && (input.sees("~ transforms into ~") || input.sees("~ becomes attached")))?;
    let events = super::event::events(input)?;
    let steps = input.after(",", super::sentence::sentence).filter(|it| !it.instead).ok_or(NO)?.steps;
    input.eat(".");
    // An Aura that is attached to nothing would be gone before these steps.
    require(!steps.iter().any(|step| verb_of(step).is(Verb::Attach)))?;
    let mut fields: Vec<FieldKind> = events.into_iter().map(|event| FieldKind::Trigger(event.into())).collect();
    fields.push(FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]));
    Ok(Draft::Block(AbilityKind::Triggered, fields, Body { lines: vec![Line::Steps(steps)], ..Body::default() }))
}

fn about_casting(input: &mut Input, _: bool) -> Parsed<Draft> {
    if let Some(members) = input.maybe(flash_at_a_price).or_else(|| input.maybe(super::casting::with_reduction)) {
        return Ok(Draft::Members(members));
    }
    Ok(match casting(input)? {
        Casting::Block(kind, fields) => Draft::Block(kind, fields, Body::default()),
        Casting::Fields(fields) => Draft::Casting(fields),
    })
}

fn sentences(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    let start = *input;
    let mut body = body(input)?;
    body.costs.extend(of_spell.then(|| super::past::noted_on_casting(&start)).flatten());
    Ok(Draft::Sentences(body))
}

/// An ability in quotation marks.
pub fn quoted(input: &mut Input) -> Parsed<Vec<Member>> {
    let mark = input.pick(&[("\"", "\""), ("'", "'")]).ok_or(NO)?;
    let length = input.input.iter().position(|token| token.word == mark).ok_or(NO)?;
    let mut inner = Input { input: &input.input[..length], state: input.state };
    let was_granted = input.state.granted.replace(true);
    let draft = inner.nested(|inner| paragraph(inner, false));
    input.state.granted.set(was_granted);
    let members = discourse::ability(draft?, None).map_err(|_| NO)?;
    input.advance(length + 1);
    Ok(members)
}

/// `{3}, {T} or {U}, {T}: …`
fn either_cost(input: &mut Input) -> Parsed<Draft> {
    let first = costs(input)?;
    input.expect("or")?;
    let prices = [first, costs(input)?];
    input.expect(":")?;
    let body = body(input)?;
    require(!body.lines.iter().any(|line| matches!(line, Line::Limit(_))))?;
    Ok(Draft::Several(
        prices.map(|price| Draft::Block(AbilityKind::Activated, vec![FieldKind::Cost(price)], body.clone())).into(),
    ))
}

/// Abilities whose trigger or cost the text does not spell out: a chapter, exerting, an opening hand.
fn special(input: &mut Input, _: bool) -> Parsed<Draft> {
    if let Some(test) = input.after("to solve -", condition) {
        input.eat(".");
        let mut fields = crate::section::to_solve(test);
        let Some(FieldKind::Resolve(step)) = fields.pop() else { return Err(NO) };
        return Ok(Draft::Block(
            AbilityKind::Triggered,
            fields,
            Body { lines: vec![Line::Steps(vec![step])], ..Body::default() },
        ));
    }
    require(input.sees("if|you|whenever|i|ii|iii|iv|v|vi"))?;

    let with_first = |first: Statement, mut body: Body| {
        body.lines.insert(0, Line::Steps(vec![first]));
        body
    };
    let before_the_game = || {
        vec![
            FieldKind::Zone(bare(NounWord::Hand).into()),
            FieldKind::How(vec![Argument::adverb(Adverb::FromYourOpeningHand)]),
        ]
    };
    if input.eat("if ~ is in your opening hand , you may begin the game with it on the battlefield .?") {
        let put = scripts::put_onto_battlefield(Term::this());
        return Ok(Draft::Block(AbilityKind::Activated, before_the_game(), with_first(put.into(), Body::default())));
    }
    if input.eat("you may reveal ~ from your opening hand . if you do ,") {
        return Ok(Draft::Block(
            AbilityKind::Activated,
            before_the_game(),
            with_first(verb(Verb::Reveal).object(Term::this()).into(), body(input)?),
        ));
    }
    if input.eat("you may exert ~ as it attacks .?") {
        let rest = if input.input.is_empty() { Body::default() } else { body(input)? };
        // It is an optional cost of attacking (701.43d), so nobody can respond.
        let attacks = vec![
            FieldKind::Trigger(holds(Term::this(), verb(Verb::Attack))),
            FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]),
        ];
        return Ok(Draft::Block(AbilityKind::Triggered, attacks, with_first(scripts::may_exert(), rest)));
    }
    // Battalion
    if let Some(mut others) = input.after("whenever ~ and", super::noun::noun_phrase) {
        input.expect("attack ,")?;
        require(
            noun_mut(&mut others)
                .is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Count(Quantity::OrMore(_))))),
        )?;
        // They are no referent, so that `it` is the card itself.
        others.span = Default::default();
        let fields =
            vec![FieldKind::Trigger(holds(joined(Joiner::And, vec![Term::this(), others]), verb(Verb::Attack)))];
        return Ok(Draft::Block(AbilityKind::Triggered, fields, body(input)?));
    }
    let numeral = |input: &mut Input| {
        let number = ["i", "ii", "iii", "iv", "v", "vi"]
            .into_iter()
            .zip(1_u32..)
            .find(|(numeral, _)| input.eat(numeral))
            .ok_or(NO)?
            .1;
        Ok(FieldKind::Trigger(holds(Term::this(), verb(Verb::ReachChapter).object(number))))
    };
    let chapters = separated(1.., numeral, words(",")).parse_next(input)?;
    input.expect("-|:")?;
    Ok(Draft::Block(AbilityKind::Triggered, chapters, body(input)?))
}
