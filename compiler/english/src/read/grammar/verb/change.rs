//! Verbs that change what an object is, or has.

use cardwright_grammar::ast::*;

use super::{Subject, resource};
use crate::read::grammar::Steps;
use crate::read::grammar::ability::quoted;
use crate::read::grammar::amount::{amount, counted, number};
use crate::read::grammar::keyword::{keyword, keyword_kind, keyword_term};
use crate::read::grammar::nominal::{Reading, qualities, size};
use crate::read::grammar::noun::{noun_phrase, objects, possessor, quality};
use crate::read::grammar::time::inner_duration;
use crate::read::grammar::zone::arrival;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::{BASIC_LAND_TYPES, COLORS};
use crate::read::tree::*;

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
                input.expect("suspend").map(|()| keywords.push(Keyword::new("suspension")))
            }
            "\"" | "'" => quoted(input).map(|granted| members.extend(granted)),
            _ => keyword(input).map(|found| keywords.extend(found)),
        };
        item(input)?;
        while input.sees(",|and") && input.after(",? and?", &mut item).is_some() {}
        let keywords = (!keywords.is_empty()).then(|| TermKind::Keywords(Joiner::And, keywords).into());
        Ok(Self { keywords, members })
    }

    fn given(self, subject: &Term, name: &'static str) -> Steps {
        let mut steps =
            self.keywords.map_or_else(Vec::new, |keywords| says(Some(subject), verb(name).object(keywords)));
        if !self.members.is_empty() {
            steps.push(Sentence { members: self.members, ..Clause::new(subject.clone(), verb(name)).into() }.into());
        }
        steps
    }
}

pub fn get(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if let Some(members) =
        input.after("an emblem with", Gifts::read).filter(|it| it.keywords.is_none()).map(|it| it.members)
    {
        return Ok(vec![
            Sentence { members, ..Clause::new(subject.clone(), verb("get").object(a("emblem"))).into() }.into(),
        ]);
    }
    if let Some(counters) = input.maybe(resource::player_counters) {
        return Ok(says(Some(subject), verb("get").object(counters)));
    }
    input.eat("an additional");
    let bonus = |input: &mut Input| Ok(verb("get").object(Term::size(size(input)?)));
    let first = bonus(input)?;
    if let Some(second) = input.after("or", bonus) {
        return Ok(choice_of(subject, vec![first, second]));
    }
    Ok(says(Some(subject), first))
}

/// The controller picks one of several effects on the same subject.
fn choice_of(subject: &Term, phrases: Vec<VerbPhrase>) -> Steps {
    vec![Clause { subject: Some(subject.clone()), phrases, joiner: Joiner::Or, ..Clause::default() }.into()]
}

/// What follows `gains`, `has` or `loses`, when it is not life.
pub fn abilities(input: &mut Input, subject: &Term, lemma: &str) -> Parsed<Steps> {
    let all = |word: &'static str| Noun { determiner: Some(Determiner::All), ..plural(word) };
    let about = |phrase| Ok(says(Some(subject), phrase));
    if lemma == "lose" {
        let everything =
            [("all abilities", "ability"), ("all creature types", "creature type"), ("all land types", "land type")];
        let lost = match input.pick(&everything) {
            Some(kind) => all(kind).into(),
            None => input.after("your? choice? of?", keyword_term).map_or_else(|| keyword_kind(input), Ok)?,
        };
        if let TermKind::Keywords(Joiner::Or, options) = lost.kind {
            return Ok(choice_of(subject, options.into_iter().map(|option| verb("lose").object(option)).collect()));
        }
        return about(verb("lose").object(lost));
    }
    let name = if lemma == "gain" { "gain" } else { "have" };
    if input.eat("all creature types") {
        return about(VerbPhrase { also: true, ..verb("become").object(Noun::bare(["every", "creature type"])) });
    }
    if let Some(owners) = input.after("all activated abilities of", noun_phrase) {
        let abilities = Noun::of(Determiner::All, ["activated".into(), Descriptor::plural("ability")]);
        return about(verb(name).object(abilities.link("of", owners)));
    }
    if let Some(model) = input.after("base power and toughness equal to", possessor) {
        input.expect("power and toughness")?;
        let phrase = verb("have").object(Noun::bare(["base size".into(), Descriptor::Size("Y/Z".into())]));
        let bindings =
            vec![("Y".into(), model.clone().possessing("power")), ("Z".into(), model.possessing("toughness"))];
        return Ok(vec![Sentence { bindings, ..Clause::new(subject.clone(), phrase).into() }.into()]);
    }
    if input.eat("no maximum hand size") {
        return about(verb("have").object(Noun::of(Determiner::No, ["maximum hand size"])));
    }
    if let Some(each) = input.after("base power and base? toughness each equal to", amount) {
        let phrase = verb("have").object(Noun::bare(["base size".into(), Descriptor::Size("Y/Y".into())]));
        return Ok(vec![
            Sentence { bindings: vec![("Y".into(), each)], ..Clause::new(subject.clone(), phrase).into() }.into(),
        ]);
    }
    if let Some(base) = input.after("base power and toughness", size) {
        return about(verb("have").object(Noun::bare(["base size".into(), Descriptor::Size(base)])));
    }
    if let Some(stat) = input.pick(&[("base power", "base power"), ("base toughness", "base toughness")]) {
        return about(verb("have").object(bare(stat).with(Modifier::Measure(Quantity::Exactly(number(input)?)))));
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

/// `becomes` and `is`.
pub fn become_(input: &mut Input, subject: &Term, lemma: &str) -> Parsed<Steps> {
    let name = if lemma == "be" { "be" } else { "become" };
    let about = |phrase| Ok(says(Some(subject), phrase));
    if name == "be" && input.eat_any(&["not", "no longer"]) {
        input.eat("a|an");
        return about(verb("be").mood(Mood::Not).object(Noun::bare(qualities(input, Reading::Literal)?)));
    }
    // Before 2013, these were not keywords.
    if name == "be" && input.eat("unblockable") {
        return about(verb("be blocked").mood(Mood::Cannot));
    }
    if name == "be" && input.eat("indestructible") {
        return about(verb("have").object(Keyword::new("indestructible")));
    }
    if name == "become" && input.eat("blocked") {
        return about(verb("become blocked"));
    }
    if let Some(original) = input.after("a? copy|copies of", noun_phrase) {
        let mut phrase = verb("become").object(a("copy").link("of", original));
        phrase.arguments.extend(inner_duration(input));
        let (exception, members) = input.maybe(copy_exception).unwrap_or_default();
        phrase.arguments.splice(..0, exception);
        return Ok(vec![Sentence { members, ..Clause::new(subject.clone(), phrase).into() }.into()]);
    }
    if input.eat("your choice of") {
        let option = |input: &mut Input| input.nested(|input| become_(input, subject, lemma));
        let mut branches = vec![option(input)?];
        branches.extend(std::iter::from_fn(|| input.after(", or?", option)));
        require(branches.len() > 2)?;
        return Ok(vec![StatementKind::ChooseOne { who: Term::you(), branches }.into()]);
    }
    if input.eat("every basic land type in addition to its|their other types") {
        return about(VerbPhrase { also: true, ..verb(name).object(Noun::bare(BASIC_LAND_TYPES)) });
    }
    if let Some(options) = input.maybe(|input| {
        let first = new_nature(input)?;
        input.expect("or")?;
        require(input.sees("a|an")).and_then(|()| Ok([first, new_nature(input)?]))
    }) {
        return Ok(choice_of(subject, options.map(|option| verb(name).object(option)).into()));
    }
    let also = input.eat("also");
    let (mut term, mut members, mut size_from) = (new_nature(input)?, Vec::new(), None);
    if let Some(noun) = noun_mut(&mut term) {
        size_from = input.after("with base? power and base? toughness each equal to", amount);
        let base = input.after("with base power and toughness", size);
        let has_base = base.is_some();
        if let Some(base) = base {
            noun.words.insert(0, Descriptor::Size(base));
        } else if size_from.is_some() {
            noun.words.insert(0, Descriptor::Size("Y/Y".into()));
        }
        if let Some(gifts) = input.after(if has_base { ",|and" } else { "with" }, Gifts::read) {
            noun.modifiers.extend(gifts.keywords.map(|object| Modifier::Link { word: "with".into(), object }));
            members = gifts.members;
        }
    }
    let every_type = input.eat("with|and all creature types");
    let lasts = inner_duration(input);
    let kept = retention(input);
    let mut phrases = keeping(verb(name).object(term), if also { Kept::All } else { kept });
    phrases.extend(
        every_type.then(|| VerbPhrase { also: true, ..verb(name).object(Noun::bare(["every", "creature type"])) }),
    );
    phrases.last_mut().ok_or(NO)?.arguments.extend(lasts);
    let bindings = size_from.map(|size| (Word::from("Y"), size)).into_iter().collect();
    let changed = Clause { subject: Some(subject.clone()), phrases, ..Clause::default() };
    Ok(vec![Sentence { members, bindings, ..changed.into() }.into()])
}

fn new_nature(input: &mut Input) -> Parsed<Term> {
    if let Some(picked) = input.maybe(quality) {
        return Ok(picked);
    }
    if input.eat("all colors") {
        return Ok(Noun::bare([Descriptor::Joined(Joiner::And, COLORS.map(Descriptor::from).into())]).into());
    }
    if input.eat_any(&["every creature type", "all creature types"]) {
        return Ok(Noun::bare(["every", "creature type"]).into());
    }
    let determiner = input.eat("a|an").then_some(Determiner::A);
    let noun = Noun { determiner, ..Noun::bare(qualities(input, Reading::Literal)?) };
    require(!["tapped", "untapped", "blocked", "unblocked", "attacking"].iter().any(|state| has_word(&noun, state)))?;
    Ok(noun.into())
}

/// What a changed object keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    Types,
    All,
}

fn retention(input: &mut Input) -> Kept {
    let phrases = [
        ("in addition to its|their other colors and types", Kept::All),
        ("in addition to its|their other colors", Kept::All),
        ("in addition to its|their other creature|land? types", Kept::Types),
        ("that is|are still a|an? land|lands|artifact|enchantment|planeswalker", Kept::Types),
    ];
    input.pick(&phrases).unwrap_or(Kept::Nothing)
}

/// The phrases that change an object so that it keeps what it should. An artifact creature keeps its types (205.1b).
pub fn keeping(mut phrase: VerbPhrase, kept: Kept) -> Vec<VerbPhrase> {
    let Some(noun) = phrase.object.as_mut().and_then(noun_mut) else { return vec![phrase] };
    let is_artifact_creature = has_word(noun, "artifact") && has_word(noun, "creature");
    if kept == Kept::Nothing && !is_artifact_creature {
        return vec![phrase];
    }
    let is_color =
        |word: &Descriptor| word.head().is_some_and(|word| COLORS.contains(&word.as_str()) || word.text == "colorless");
    let colors: Vec<Descriptor> = noun.words.extract_if(.., |word| kept != Kept::All && is_color(word)).collect();
    let recolor = (!colors.is_empty()).then(|| verb(phrase.verb.clone()).object(Noun::bare(colors)));
    recolor.into_iter().chain([VerbPhrase { also: true, ..phrase }]).collect()
}

/// `, except it's an artifact in addition to its other types and it has haste`
pub fn copy_exception(input: &mut Input) -> Parsed<(Option<Argument>, Vec<Member>)> {
    if input.eat_any(&[",? except it has|gains this ability", "and gains this ability"]) {
        return Ok((Some(Argument::new("except", Term::pronoun("this ability"))), Vec::new()));
    }
    input.expect(",? except that?")?;
    let (mut noun, mut members) = (Noun::default(), Vec::new());
    let mut part = |input: &mut Input| {
        input.eat_any(&["it|they", "the token|tokens"]);
        if input.eat("has|have|gains") {
            let gifts = Gifts::read(input)?;
            noun.modifiers.extend(gifts.keywords.map(|object| Modifier::Link { word: "with".into(), object }));
            members.extend(gifts.members);
            return Ok(());
        }
        input.expect("is|are still? a|an?")?;
        let words = qualities(input, Reading::Literal)?;
        let is_type = |word: &Descriptor| {
            word.head().is_some_and(|word| !COLORS.contains(&word.as_str()) && word.text != "legendary")
        };
        require((retention(input) == Kept::Types) == words.iter().any(is_type))?;
        noun.words.extend(words);
        Ok(())
    };
    part(input)?;
    while input.sees(",|and") && input.after(",? and?", &mut part).is_some() {}
    let exception = match (noun.words.is_empty(), noun.modifiers.pop()) {
        (true, None) => None,
        (true, Some(Modifier::Link { object, .. })) => Some(object),
        (_, last) => Some(last.into_iter().fold(noun, Noun::with).into()),
    };
    Ok((exception.map(|object| Argument::new("except", object)), members))
}

/// `enters tapped`, `enters with two +1/+1 counters on it`, `enter as a copy of any creature on the battlefield`
pub fn enter(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let mut phrase = VerbPhrase { arguments: arrival(input), ..verb("enter") };
    let mut members = Vec::new();
    if let Some(mut original) = input.after("as a copy of", noun_phrase) {
        if let Some(noun) = noun_mut(&mut original).filter(|noun| noun.determiner == Some(Determiner::Any)) {
            noun.determiner = Some(Determiner::A);
        }
        let (exception, gained) = input.maybe(copy_exception).unwrap_or_default();
        phrase = phrase.argument("as a copy of", original);
        phrase.arguments.extend(exception);
        members = gained;
    }
    require(!phrase.arguments.is_empty())?;
    phrase.arguments.extend(input.after("for each", counted).map(|times| Argument::new("for each", times)));
    let mut steps: Steps = vec![Sentence { members, ..Clause::new(subject.clone(), phrase).into() }.into()];
    // `with two +1/+1 counters on it and with flying`
    if let Some(gifts) = input.after("and with", Gifts::read) {
        steps.extend(gifts.given(subject, "have"));
    }
    Ok(steps)
}

pub fn switch(input: &mut Input) -> Parsed<Steps> {
    let whose = match input.after("the power and toughness of", noun_phrase) {
        Some(whose) => whose,
        None => {
            let whose = possessor(input)?;
            input.expect("power and toughness").map(|()| whose)?
        }
    };
    Ok(says(Some(&whose), verb("switch power and toughness")))
}

pub fn exchange(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    if let Some(other) = input.after("life totals with", noun_phrase) {
        return Ok(says(subject, verb("exchange life totals with").object(other)));
    }
    input.expect("control of")?;
    Ok(says(None, verb("exchange control of").object(objects(input)?)))
}
