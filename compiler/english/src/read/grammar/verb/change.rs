//! Verbs that change what an object is, or has.

use cardwright_grammar::ast::*;

use super::copy::copy_exception;
use super::{Subject, acts_on, resource};
use crate::read::grammar::Steps;
use crate::read::grammar::ability::quoted;
use crate::read::grammar::amount::{amount, counted, number};
use crate::read::grammar::keyword::{keyword, keyword_kind, keyword_term};
use crate::read::grammar::modifier::card_name;
use crate::read::grammar::nominal::{Reading, qualities, size};
use crate::read::grammar::noun::{noun_phrase, objects, possessor, quality};
use crate::read::grammar::time::inner_duration;
use crate::read::grammar::zone::arrival;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::tree::*;
use crate::scripts::have_base_size;

/// Keywords and quoted abilities: `flying, haste, and "{T}: Draw a card."`
#[derive(Default)]
pub struct Gifts {
    pub keywords: Option<Term>,
    pub members: Vec<Member>,
}

impl Gifts {
    pub fn read(input: &mut Input) -> Parsed<Self> {
        let (mut keywords, mut members) = (Vec::new(), Vec::new());
        let mut item = |input: &mut Input| match input.word() {
            // With no number and no cost, it is only the part that works in exile.
            "suspend" if matches!(input.word_at(1), "." | "") => {
                input.expect("suspend").map(|()| keywords.push(Keyword::new(Standard::Suspension)))
            }
            "\"" | "'" => quoted(input).map(|granted| members.extend(granted)),
            _ => keyword(input).map(|found| keywords.extend(found)),
        };
        item(input)?;
        while input.sees(",|and") && input.after(",? and?", &mut item).is_some() {}
        let keywords = (!keywords.is_empty()).then(|| TermKind::Keywords(Joiner::And, keywords).into());
        Ok(Self { keywords, members })
    }

    pub fn given(self, subject: &Term, name: Verb) -> Steps {
        let mut steps =
            self.keywords.map_or_else(Vec::new, |keywords| says(Some(subject), verb(name).object(keywords)));
        if !self.members.is_empty() {
            steps.push(Sentence { members: self.members, ..Clause::new(subject.clone(), verb(name)).into() }.into());
        }
        steps
    }
}

pub fn get(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    if subject.is_none() {
        return Ok(says(None, verb(Verb::Get).object(resource::player_counters(input)?)));
    }
    let subject = subject.ok_or(NO)?;
    if let Some(members) =
        input.after("an emblem with", Gifts::read).filter(|it| it.keywords.is_none()).map(|it| it.members)
    {
        return Ok(vec![
            Sentence { members, ..Clause::new(subject.clone(), verb(Verb::Get).object(a(NounWord::Emblem))).into() }
                .into(),
        ]);
    }
    if let Some(steps) = input.maybe(|input| crate::read::grammar::turn::extra_upkeeps(input, subject)) {
        return Ok(steps);
    }
    if let Some(counters) = input.maybe(resource::player_counters) {
        if counters.words.iter().any(|kind| matches!(kind, Descriptor::Size(_))) && !is_player(subject) {
            return Ok(says(None, verb(Verb::Put).object(counters).argument(Preposition::On, subject.clone())));
        }
        return Ok(says(Some(subject), verb(Verb::Get).object(counters)));
    }
    input.eat("an additional");
    let bonus = |input: &mut Input| Ok(verb(Verb::Get).object(Term::size(size(input)?)));
    let first = bonus(input)?;
    if let Some(second) = input.after("or", bonus) {
        return Ok(choice_of(subject, vec![first, second]));
    }
    // `gets +1/+0 and first strike until end of turn` has lost a verb.
    let gifts = input.after("and", |input| {
        Gifts::read(input).ok().filter(|_| input.sees("until") || input.state.is_loose).ok_or(NO)
    });
    Ok([says(Some(subject), first), gifts.unwrap_or_default().given(subject, Verb::Gain)].concat())
}

/// The controller picks one of several effects on the same subject.
fn choice_of(subject: &Term, phrases: Vec<VerbPhrase>) -> Steps {
    vec![Clause { subject: Some(subject.clone()), phrases, joiner: Joiner::Or, ..Clause::default() }.into()]
}

/// What follows `gains`, `has` or `loses`, when it is not life.
pub fn abilities(input: &mut Input, subject: &Term, name: Verb) -> Parsed<Steps> {
    let all = |word: NounWord| Noun { determiner: Some(Determiner::All), ..plural(word) };
    let about = |phrase| Ok(says(Some(subject), phrase));
    if name == Verb::Lose
        && let Some(lost) = input.after("all", several_losses)
    {
        return Ok(lost.into_iter().flat_map(|it| says(Some(subject), verb(name).object(it))).collect());
    }
    if name == Verb::Lose && input.eat("this ability") {
        return about(verb(name).object(Pronoun::ThisAbility));
    }
    if name == Verb::Gain && input.eat("all basic land types") {
        return about(VerbPhrase { also: true, ..verb(Verb::Become).object(Noun::bare(BASIC_LAND_TYPES)) });
    }
    if name == Verb::Lose {
        let everything = [
            ("all abilities", NounWord::Ability),
            ("all creature types", NounWord::CreatureType),
            ("all land types", NounWord::LandType),
        ];
        let lost = match input.pick(&everything) {
            Some(kind) => all(kind).into(),
            None => input.after("your? choice? of?", keyword_term).map_or_else(|| keyword_kind(input), Ok)?,
        };
        if let TermKind::Keywords(Joiner::Or, options) = lost.kind {
            return Ok(choice_of(subject, options.into_iter().map(|option| verb(Verb::Lose).object(option)).collect()));
        }
        return about(verb(Verb::Lose).object(lost));
    }

    if input.eat("all creature types") {
        return about(VerbPhrase {
            also: true,
            ..verb(Verb::Become).object(Noun::bare(descriptors![Adjective::Every, NounWord::CreatureType]))
        });
    }
    if let Some(owners) = input.after("all activated abilities of", noun_phrase) {
        let abilities =
            Noun::of(Determiner::All, descriptors![Adjective::Activated, Descriptor::plural(NounWord::Ability)]);
        return about(verb(name).object(abilities.link(Preposition::Of, owners)));
    }
    if let Some(model) = input.after("base power and toughness equal to", possessor) {
        input.expect("power and toughness")?;
        let phrase = have_base_size("Y/Z".into());
        let bindings = vec![
            ("Y".into(), model.clone().possessing(NounWord::Power)),
            ("Z".into(), model.possessing(NounWord::Toughness)),
        ];
        return Ok(vec![Sentence { bindings, ..Clause::new(subject.clone(), phrase).into() }.into()]);
    }
    if input.eat("no maximum hand size") {
        return about(verb(Verb::Have).object(Noun::of(Determiner::No, [NounWord::MaximumHandSize])));
    }
    if let Some(each) = input.after("base power and base? toughness each equal to", amount) {
        let phrase = have_base_size("Y/Y".into());
        return Ok(vec![
            Sentence { bindings: vec![("Y".into(), each)], ..Clause::new(subject.clone(), phrase).into() }.into(),
        ]);
    }
    if let Some(base) = input.after("base power and toughness", size) {
        let gifts = input.after(",|and", Gifts::read).unwrap_or_default();
        return Ok([says(Some(subject), have_base_size(base)), gifts.given(subject, Verb::Have)].concat());
    }
    let one_side = |input: &mut Input| {
        let stat = input.pick_word(&[NounWord::BasePower, NounWord::BaseToughness]).ok_or(NO)?;
        Ok(verb(Verb::Have).object(bare(stat).with(Modifier::Measure(Quantity::Exactly(number(input)?)))))
    };
    if let Some(first) = input.maybe(one_side) {
        return input
            .after("or", one_side)
            .map_or_else(|| about(first.clone()), |second| Ok(choice_of(subject, vec![first.clone(), second])));
    }
    let options = input.after("your? choice? of?", |input| match keyword_term(input)?.kind {
        TermKind::Keywords(Joiner::Or, options) => Ok(options),
        _ => Err(NO),
    });
    if let Some(options) = options {
        return Ok(choice_of(subject, options.into_iter().map(|option| verb(name).object(option)).collect()));
    }
    Ok(Gifts::read(input)?.given(subject, name))
}

/// `other card types and abilities`, `land types and abilities`, after `loses all`. The discourse settles `other`.
fn several_losses(input: &mut Input) -> Parsed<Vec<Noun>> {
    let other = input.pick_word(&[Adjective::Other]).map(Descriptor::from);
    let kinds = [
        ("abilities", NounWord::Ability),
        ("card types", NounWord::CardType),
        ("creature types", NounWord::CreatureType),
        ("land types", NounWord::LandType),
    ];
    let kind = |input: &mut Input| input.pick(&kinds).ok_or(NO);
    let mut lost = vec![kind(input)?];
    lost.extend(std::iter::from_fn(|| input.sees(",|and").then(|| input.after(",? and?", kind))?));
    require(other.is_some() || lost.len() > 1)?;
    Ok(lost
        .into_iter()
        .map(|kind| Noun::of(Determiner::All, other.clone().into_iter().chain([Descriptor::plural(kind)])))
        .collect())
}

/// `becomes` and `is`.
pub fn become_(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let subject = subject.ok_or(NO)?;
    let about = |phrase| Ok(says(Some(subject), phrase));
    if name == Verb::Be && input.eat_any(&["not", "no longer"]) {
        input.eat("a|an");
        require(!input.sees("goaded"))?;
        return about(verb(Verb::Be).mood(Mood::Not).object(Noun::bare(qualities(input, Reading::Literal)?)));
    }
    // Before 2013, these were not keywords.
    if name == Verb::Be && input.eat("unblockable") {
        return about(verb(Verb::BeBlocked).mood(Mood::Cannot));
    }
    if name == Verb::Be && input.eat("indestructible") {
        return about(verb(Verb::Have).object(Keyword::new(CoreKeyword::Indestructible)));
    }
    if name == Verb::Be && input.eat("goaded") {
        return about(verb(Verb::StayGoaded));
    }
    if name == Verb::Become && input.eat("blocked") {
        return about(verb(Verb::BecomeBlocked));
    }
    if let Some(original) = input.after("a? copy|copies of", noun_phrase) {
        let mut phrase = verb(Verb::Become).object(a(NounWord::Copy).link(Preposition::Of, original));
        phrase.arguments.extend(inner_duration(input));
        let (exception, members) = input.maybe(copy_exception).unwrap_or_default();
        phrase.arguments.splice(..0, exception);
        return Ok(vec![Sentence { members, ..Clause::new(subject.clone(), phrase).into() }.into()]);
    }
    if input.eat("your choice of") {
        let option = |input: &mut Input| input.nested(|input| become_(input, Some(subject), name));
        let mut branches = vec![option(input)?];
        branches.extend(std::iter::from_fn(|| input.after(", or?", option)));
        branches.extend(input.after("or", option));
        require(branches.len() > 1)?;
        return Ok(vec![StatementKind::ChooseOne { who: Term::you(), branches }.into()]);
    }
    if input.eat("every basic land type in addition to its|their other types") {
        return about(VerbPhrase { also: true, ..verb(name).object(Noun::bare(BASIC_LAND_TYPES)) });
    }
    if let Some(nonbasic) =
        input.pick(&[("every nonbasic land type", Some(Descriptor::non(Adjective::Basic))), ("every land type", None)])
    {
        let words = [Adjective::Every.into()].into_iter().chain(nonbasic).chain([NounWord::LandType.into()]);
        return about(VerbPhrase { also: retention(input) == Kept::Types, ..verb(name).object(Noun::bare(words)) });
    }
    if let Some(options) = input.maybe(|input| {
        let first = new_nature(input)?;
        input.expect("or")?;
        require(input.sees("a|an")).and_then(|()| Ok([first, new_nature(input)?]))
    }) {
        return Ok(choice_of(subject, options.map(|option| verb(name).object(option)).into()));
    }
    let also = input.eat("also");
    let (mut term, mut members, mut bindings) = (new_nature(input)?, Vec::new(), Vec::new());
    if let Some(noun) = noun_mut(&mut term) {
        let named = input.after("named", card_name);
        // Its size and its abilities come in either order.
        let mut joint = "with";
        loop {
            let plain =
                |input: &mut Input| input.after("base power and toughness", size).map(|it| (it, Vec::new())).ok_or(NO);
            if let Some((size, letters)) =
                input.after(joint, |input| input.maybe(plain).map_or_else(|| super::size::stated(input), Ok))
            {
                noun.words.insert(0, Descriptor::Size(size));
                bindings = letters;
            } else if let Some(gifts) = input.after(joint, Gifts::read) {
                noun.modifiers
                    .extend(gifts.keywords.map(|object| Modifier::Link { word: Preposition::With.into(), object }));
                members.extend(gifts.members);
            } else {
                break;
            }
            joint = ",|and and?";
        }
        let named = named.or_else(|| input.after("named", card_name));
        noun.modifiers.splice(..0, named.map(|object| Modifier::Link { word: Preposition::Named.into(), object }));
    }
    let every_type = input.eat("with|and all creature types");
    let lasts = inner_duration(input);
    let kept = retention(input);
    let mut phrases = keeping(verb(name).object(term), if also { Kept::All } else { kept });
    phrases.extend(every_type.then(|| VerbPhrase {
        also: true,
        ..verb(name).object(Noun::bare(descriptors![Adjective::Every, NounWord::CreatureType]))
    }));
    phrases.last_mut().ok_or(NO)?.arguments.extend(lasts);

    let changed = Clause { subject: Some(subject.clone()), phrases, ..Clause::default() };
    Ok(vec![Sentence { members, bindings, ..changed.into() }.into()])
}

fn new_nature(input: &mut Input) -> Parsed<Term> {
    if let Some(picked) = input.maybe(quality) {
        return Ok(picked);
    }
    let start = input.place();
    if let Some(chooser) = input.after("the color or colors", crate::read::grammar::modifier::choice) {
        let colors =
            Noun { determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))), ..plural(NounWord::Color) };
        return Ok(Term { span: input.since(start), ..colors.with(chooser).into() });
    }
    if input.eat("all colors") {
        return Ok(Noun::bare([Descriptor::Joined(Joiner::And, COLORS.map(Descriptor::from).into())]).into());
    }
    if input.eat_any(&["every creature type", "all creature types"]) {
        return Ok(Noun::bare(descriptors![Adjective::Every, NounWord::CreatureType]).into());
    }
    let determiner = input.eat("a|an").then_some(Determiner::A);
    let mut noun = Noun { determiner, ..Noun::bare(qualities(input, Reading::Literal)?) };
    if noun.words.last().is_some_and(is_subtype) {
        noun.words.extend(input.maybe(more_subtypes).into_iter().flatten());
    }
    let states = [
        Adjective::Tapped,
        Adjective::Untapped,
        Adjective::Blocked,
        Adjective::Unblocked,
        Adjective::Attacking,
        Adjective::Goaded,
    ];
    require(!has_any_word(&noun, &states))?;
    // To set one of these marks is not all that it takes.
    require(!has_any_word(&noun, &[Standard::Foretold, Standard::Suspected]))?;
    Ok(noun.into())
}

fn is_subtype(word: &Descriptor) -> bool {
    text_of(word.head()).starts_with(char::is_uppercase)
}

/// The rest of `a Cleric, Rogue, and Wizard`.
fn more_subtypes(input: &mut Input) -> Parsed<Vec<Descriptor>> {
    let one = |input: &mut Input| match <[Descriptor; 1]>::try_from(qualities(input, Reading::Literal)?) {
        Ok([only]) if is_subtype(&only) && !only.is_plural() => Ok(only),
        _ => Err(NO),
    };
    let mut all: Vec<Descriptor> = std::iter::from_fn(|| input.after(",", one)).collect();
    all.push(input.after(", and", one).ok_or(NO)?);
    Ok(all)
}

/// What a changed object keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    Types,
    All,
}

pub fn retention(input: &mut Input) -> Kept {
    let phrases = [
        ("in addition to its|their other colors and types", Kept::All),
        ("in addition to its|their other colors", Kept::All),
        ("in addition to its|their other types and colors", Kept::All),
        ("in addition to its|their other creature|land? types", Kept::Types),
        ("that is|are still a|an? land|lands|artifact|enchantment|planeswalker", Kept::Types),
    ];
    input.pick(&phrases).unwrap_or(Kept::Nothing)
}

/// The phrases that change an object so that it keeps what it should. An artifact creature keeps its types (205.1b).
pub fn keeping(mut phrase: VerbPhrase, kept: Kept) -> Vec<VerbPhrase> {
    let Some(noun) = phrase.object.as_mut().and_then(noun_mut) else { return vec![phrase] };
    let is_artifact_creature = has_word(noun, NounWord::Artifact) && has_word(noun, NounWord::Creature);
    // It does not keep its creature types, if it is given some.
    if kept == Kept::Nothing && (!is_artifact_creature || noun.words.iter().any(is_subtype)) {
        return vec![phrase];
    }

    let colors: Vec<Descriptor> = noun.words.extract_if(.., |word| kept != Kept::All && is_color(word)).collect();
    let recolor = (!colors.is_empty()).then(|| verb(phrase.verb.clone()).object(Noun::bare(colors)));
    recolor.into_iter().chain([VerbPhrase { also: true, ..phrase }]).collect()
}

/// `enters tapped`, `enters with two +1/+1 counters on it`, `enter as a copy of any creature on the battlefield`
pub fn enter(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let subject = subject.ok_or(NO)?;
    if subject.is(Pronoun::This) && input.eat("under the control of an opponent of your choice") {
        let control = Term::from(a(NounWord::Opponent)).possessing(NounWord::Control);
        return Ok(says(Some(subject), verb(Verb::Enter).argument(Preposition::Under, control)));
    }
    if let Some(steps) = input.maybe(|input| super::counters::enter_with_choice(input, subject)) {
        return Ok(steps);
    }
    if let Some(untapped) = input.adverb(Adverb::Untapped) {
        return Ok(says(Some(subject), VerbPhrase { arguments: vec![untapped], ..verb(Verb::Enter) }));
    }
    let mut phrase = VerbPhrase { arguments: arrival(input), ..verb(Verb::Enter) };
    let mut members = Vec::new();
    if let Some(mut original) = input.after("as a copy of", noun_phrase) {
        if let Some(noun) = noun_mut(&mut original).filter(|noun| noun.determiner == Some(Determiner::Any)) {
            noun.determiner = Some(Determiner::A);
        }
        let (exception, gained) = input.maybe(copy_exception).unwrap_or_default();
        phrase = phrase.argument(Preposition::AsACopyOf, original);
        phrase.arguments.extend(exception);
        members = gained;
    }
    require(!phrase.arguments.is_empty())?;
    phrase.arguments.extend(input.after("for each", counted).map(|times| Argument::new(Preposition::ForEach, times)));
    let mut steps: Steps = vec![Sentence { members, ..Clause::new(subject.clone(), phrase).into() }.into()];
    if let Some(more) = input.after("plus|and", crate::read::grammar::counter::counters_as_it_enters) {
        let mut arguments: Vec<_> = more.into_iter().map(|counted| Argument::new(Preposition::With, counted)).collect();
        arguments.extend(input.after("for each", counted).map(|times| Argument::new(Preposition::ForEach, times)));
        steps.extend(says(Some(subject), VerbPhrase { arguments, ..verb(Verb::Enter) }));
    }
    // `with two +1/+1 counters on it and with flying`
    if let Some(gifts) = input.after("and with", Gifts::read) {
        steps.extend(gifts.given(subject, Verb::Have));
    }
    Ok(steps)
}

pub fn switch(input: &mut Input, _: Subject, name: Verb) -> Parsed<Steps> {
    let whose = match input.after("the power and toughness of", noun_phrase) {
        Some(whose) => whose,
        None => {
            let whose = possessor(input)?;
            input.expect("power and toughness").map(|()| whose)?
        }
    };
    Ok(says(Some(&whose), verb(name)))
}

pub fn control(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    require(subject.is_none_or(|it| it.is(Pronoun::You)))?;
    let controlled = objects(input)?;
    let is_for_a_turn = input.eat_any(&["during their next turn", "during that player 's next turn"]);
    require(is_for_a_turn == is_player(&controlled))?;
    Ok(says(subject, verb(if is_for_a_turn { Verb::ControlTheNextTurnOf } else { name }).object(controlled)))
}

pub fn attach(input: &mut Input, _: Subject, name: Verb) -> Parsed<Steps> {
    let what = objects(input)?;
    input.expect("to")?;
    // In `target Aura attached to a land to another land with the same controller`, that is not the Aura's.
    let compares = input.input.iter().take_while(|token| token.word != ".").any(|token| token.word == "same");
    require(!compares || what.as_noun().is_some_and(Noun::is_plural))?;
    Ok(says(None, verb(name).object(what).argument(Preposition::To, noun_phrase(input)?)))
}

pub fn unattach(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let mut what = objects(input)?;
    // Anywhere else, `from them` picks some of a group.
    if let Some(Modifier::Link { word, .. }) = noun_mut(&mut what).and_then(|noun| noun.modifiers.last_mut())
        && word.is(Preposition::Among)
    {
        *word = Preposition::AttachedTo.into();
    }
    if let Some(host) = input.after("from", noun_phrase) {
        noun_mut(&mut what)
            .ok_or(NO)?
            .modifiers
            .push(Modifier::Link { word: Preposition::AttachedTo.into(), object: host });
    }
    Ok(says(subject, verb(name).object(what)))
}

pub fn turn(input: &mut Input, _: Subject, name: Verb) -> Parsed<Steps> {
    let what = noun_phrase(input)?;
    let face = input.pick_word(&[Adverb::FaceUp, Adverb::FaceDown]).ok_or(NO)?;
    Ok(says(None, verb(name).object(what).adverb(face)))
}

pub fn flip(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if let Some(steps) = input.maybe(|input| crate::read::grammar::chance::flip_coins(input, subject)) {
        return Ok(steps);
    }
    if input.eat("a coin") {
        Ok(says(subject, verb(name).object(a(NounWord::Coin))))
    } else {
        acts_on(input, subject, name)
    }
}
