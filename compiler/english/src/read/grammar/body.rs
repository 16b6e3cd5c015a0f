//! The sentences of an ability, its modes, and the sentences that only amend another.

use cardwright_grammar::ast::*;

use super::condition::condition;
use super::noun::{noun_phrase, objects};
use super::replacement::as_shield;
use super::sentence::sentence;
use super::statement::spent_on_x;
use super::terms::{all_such, terms};
use super::time::timing;
use super::zone::destination;
use super::{Steps, modes};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

pub use super::verb::{Kept, keeping};

/// One sentence.
#[derive(Clone, Debug)]
pub enum Line {
    Steps(Steps),
    /// Steps that, on some condition, take the place of earlier ones.
    Instead {
        steps: Steps,
        /// The word comes before them, and not after.
        is_opening: bool,
    },
    /// A row of a results table, and the results that it is for.
    Row(Condition, Vec<Line>),
    /// Says more about the last step that has this verb.
    Amend(Verb, Vec<Argument>),
    /// Gives triggers to the last step that has this verb.
    Riders(Verb, Vec<Member>),
    /// `X is the number of Elves you control.`
    Define(Word, Term),
    /// `X can't be greater than your life total.` It is made into steps or a limit as soon as it is read.
    Cap(Term),
    /// `This effect doesn't remove this Aura.`
    SparesThis,
    /// `The same is true for spells you control.` It is made into steps as soon as it is read.
    Likewise(Term),
    /// `Each opponent does the same.` Likewise.
    Imitated(Term),
    /// `It's still a land.`
    Still,
    /// `You may pay {W} to end this effect.`
    Escape(Term),
    /// Says when or how often the ability can be used.
    Limit(Vec<FieldKind>),
}

/// What a spell or ability does.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// How many of the modes are chosen, if it has any.
    pub choose: Option<Term>,
    pub modes: Vec<Vec<Line>>,
    /// When a spell can have both of its two modes, though it says `choose one`.
    pub both_modes_if: Option<Condition>,
    /// The sentences outside any mode.
    pub lines: Vec<Line>,
    /// The sentences before `when you do`, if it is that trigger which has the modes.
    pub prelude: Vec<Line>,
    /// The optional costs that a spell's sentences speak of.
    pub costs: Vec<Member>,
}

pub fn body(input: &mut Input) -> Parsed<Body> {
    if let Some(test) = input.maybe(modes::both_modes) {
        input.eat(".");
        return Ok(Body { both_modes_if: Some(test), ..Body::default() });
    }
    if let Some(offered) = input.maybe(modes::offer) {
        return modes::modes(input, offered);
    }
    input.maybe(modes::reflexive).map_or_else(|| Ok(Body { lines: lines(input)?, ..Body::default() }), Ok)
}

pub fn lines(input: &mut Input) -> Parsed<Vec<Line>> {
    let mut all = Vec::new();
    loop {
        let before = *input;
        let follower = input
            .maybe(|input| super::likewise::for_other_keywords(input, all.last()))
            .or_else(|| input.maybe(|input| as_it_enters(input, all.last())))
            .or_else(|| input.maybe(|input| super::terms::of_own_casting(input, all.last())))
            .or_else(|| input.maybe(|input| super::afterthought::of_arrival(input, all.last_mut())));
        let mut next = match follower.map_or_else(|| line(input, !all.is_empty()), Ok)? {
            Line::Likewise(subjects) => likewise(all.last(), subjects)?,
            Line::Cap(most) if all.iter_mut().any(|line| caps(line, &most)) => Line::Steps(Vec::new()),
            Line::Cap(most) => {
                let test = verb(Verb::Be).argument(Preposition::LessThanOrEqualTo, most);
                Line::Limit(vec![FieldKind::If(holds(TermKind::Variable('X'), test))])
            }
            Line::Imitated(players) => imitated(all.last(), players)?,
            other => other,
        };
        if let Line::Steps(steps) = &mut next
            && let [step] = &mut steps[..]
        {
            input.after(".", |input| super::counter::ceiling(input, step));
        }
        let spoken = &before.input[..before.input.len() - input.input.len()];
        if spoken.windows(2).any(|pair| pair[0].word == "prevented" && pair[1].word == "this")
            && let Some(Line::Steps(steps)) = all.last_mut()
            && let Some(last) = steps.last_mut()
            && let Some(shield) = as_shield(last)
        {
            *last = shield;
        }
        all.push(next);
        all.extend(input.after(",? and", terms));
        let stopped = input.eat(".");
        if matches!(input.word(), "" | "•" | ";") {
            return Ok(all);
        }
        require(stopped)?;
    }
}

/// `As it enters, choose a color`, after a sentence about how the card itself enters.
fn as_it_enters(input: &mut Input, before: Option<&Line>) -> Parsed<Line> {
    let is_own_entry = |it: &Sentence| {
        it.clause.subject.as_ref().is_some_and(|it| it.is(Pronoun::This)) && it.clause.phrases[0].verb.is(Verb::Enter)
    };
    require(
        matches!(before, Some(Line::Steps(steps)) if steps.last().and_then(sentence_of).is_some_and(is_own_entry)),
    )?;
    let said = input.after("as it enters ,", sentence).filter(|said| !said.instead).ok_or(NO)?;
    Ok(Line::Steps(vec![StatementKind::AsEnters(said.steps).into()]))
}

fn caps(line: &mut Line, most: &Term) -> bool {
    if let Line::Steps(steps) = line { cap_payment(steps, most) } else { false }
}

/// Makes `you may pay {X}` a choice of a number that has a limit, and tells whether the steps were that.
pub fn cap_payment(steps: &mut Steps, most: &Term) -> bool {
    let (x, [step]) = (Term::from(TermKind::Variable('X')), &mut steps[..]) else { return false };
    let offer = Clause::new(Term::you(), verb(Verb::Pay).mood(Mood::May).object(x.clone()));
    let is_offer = sentence_of(step).is_some_and(|it| {
        it.guard.is_none()
            && it.clause.phrases == offer.phrases
            && it.clause.subject.as_ref().is_some_and(|who| who.is(Pronoun::You))
    });
    if is_offer {
        let number = a(NounWord::Number).link(Preposition::LessThanOrEqualTo, most.clone());
        let choice = Sentence { name: Some("X".into()), ..Clause::from(verb(Verb::Choose).object(number)).into() };
        *step = StatementKind::May { who: Term::you(), steps: vec![choice.into(), verb(Verb::Pay).object(x).into()] }
            .into();
    }
    is_offer
}

fn line(input: &mut Input, is_later: bool) -> Parsed<Line> {
    let whole = |input: &mut Input, line: Line| {
        require(input.ends_sentence() || input.sees(";|•") || input.sees(", and that spell")).map(|()| line)
    };
    if let Some(found) = input.maybe(|input| amendment(input, is_later).and_then(|line| whole(input, line))) {
        return Ok(found);
    }
    if let Some(found) =
        input.maybe(|input| require(is_later).and_then(|()| terms(input)).and_then(|line| whole(input, line)))
    {
        return Ok(found);
    }
    let imitators = |input: &mut Input| {
        require(is_later && input.sees("each opponent|player|other"))?;
        let players = noun_phrase(input)?;
        input.expect("does the same").and_then(|()| whole(input, Line::Imitated(players)))
    };
    if let Some(found) = input.maybe(imitators).or_else(|| input.maybe(super::chance::table_row)) {
        return Ok(found);
    }
    if let Some(fields) = input.maybe(limit) {
        return Ok(Line::Limit(fields));
    }
    let start = *input;
    let said = sentence(input)?;
    let is_opening = start.input[..start.input.len() - input.input.len()]
        .windows(2)
        .any(|it| (it[0].word, it[1].word) == (",", "instead"));
    Ok(if said.instead { Line::Instead { steps: said.steps, is_opening } } else { Line::Steps(said.steps) })
}

fn amendment(input: &mut Input, is_later: bool) -> Parsed<Line> {
    let start = input.place();
    let adverb = |name, word: Adverb| Ok(Line::Amend(name, vec![Argument::adverb(word)]));
    match input.word() {
        "it" | "they" if input.eat("it|they is|are still a|an? land|lands|artifact|enchantment|planeswalker") => {
            Ok(Line::Still)
        }
        "you" | "that" if input.eat("you may choose a? new target|targets for the|that|each copy|copies") => {
            adverb(Verb::Copy, Adverb::ChoosingNewTargets)
        }
        "x" if input.eat("x can't be 0|zero") => {
            Ok(Line::Limit(vec![FieldKind::Only(vec![Argument::adverb(Adverb::WithNonzeroX)])]))
        }
        "excess" if input.eat("excess damage is dealt to that creature 's controller instead") => {
            adverb(Verb::Deal, Adverb::WithTheExcessToItsController)
        }
        "you" if is_later && let Some(price) = input.after("you may pay", super::cost::mana) => {
            input.expect("to end this effect").map(|()| Line::Escape(price.into()))
        }
        "x" if input.eat("x can't be greater than") => super::amount::amount(input).map(Line::Cap),
        "x" => input.expect("x is").and_then(|()| Ok(Line::Define("X".into(), super::amount::amount(input)?))),
        "round" => super::fraction::awaited_rounding(input).map(|()| Line::Steps(Vec::new())),
        "this" if input.eat("this effect does not remove ~") => Ok(Line::SparesThis),
        "this" if input.eat("this effect can't reduce the") => {
            let amounts = [
                "amount of mana an ability costs to activate",
                "mana in that cost",
                "mana in that ability 's activation cost",
            ];
            require(input.eat_any(&amounts) && input.eat("to less than one mana"))?;
            adverb(Verb::Cost, Adverb::ButAtLeastOneMana)
        }
        // A colored reduction never takes away generic mana.
        "this" if input.eat("this effect reduces only the amount of colored mana you pay") => {
            Ok(Line::Steps(Vec::new()))
        }
        "this" if input.eat("this ability costs") => {
            let amount = Term::from(super::cost::mana(input)?);
            input.expect("less to activate")?;
            let discount =
                |total| Ok(Line::Limit(vec![FieldKind::How(vec![Argument::new(Preposition::DiscountedBy, total)])]));
            if amount.kind == TermKind::Variable('X') {
                return discount(input.after(", where x is", super::amount::amount).ok_or(NO)?);
            }
            require(matches!(amount.kind, TermKind::Number(_)))?;
            let times = match input.after("if", condition).or_else(|| input.maybe(super::sentence::while_it_is)) {
                Some(test) => TermKind::Clause(Box::new(test)).into(),
                None => input.after("for each", super::amount::counted).ok_or(NO)?,
            };
            let total =
                if amount.kind == TermKind::Number(1) { times } else { arithmetic(Operator::Times, amount, times) };
            discount(total)
        }
        "if" if input.eat("if you do , ~ gains this ability") => {
            Ok(Line::Amend(Verb::Become, vec![Argument::new(Preposition::Except, Term::from(Pronoun::ThisAbility))]))
        }
        "if" if input.eat(
            "if two or more creatures|permanents are tied for least|greatest power|toughness , you choose one of them",
        ) =>
        {
            Ok(Line::Steps(Vec::new()))
        }
        "then" if input.eat("then each player who searched a|their library this way shuffles it?") => Ok(Line::Steps(
            says(Some(&Term { span: input.since(start), ..Term::from(Pronoun::They) }), verb(Verb::Shuffle)),
        )),
        // On an activated ability; on a spell it is a paragraph of its own.
        "spend" if is_later && let Some(kind) = input.maybe(spent_on_x) => {
            Ok(Line::Limit(vec![FieldKind::Only(vec![
                Argument::new(Preposition::Spending, kind),
                Argument::new(Preposition::On, TermKind::Variable('X')),
            ])]))
        }
        "each" if input.eat("each of those players may choose new targets for their copy") => {
            adverb(Verb::Copy, Adverb::ChoosingNewTargets)
        }
        // The keyword was given this cost as it was read.
        "the"
            if input.word_at(2) == "cost"
                && input.state.lexicon.keyword(input.word_at(1)).is_some()
                && input.state.priced.get() =>
        {
            input.advance(2);
            input.expect("cost is equal to")?;
            input.expect_any(&["its mana cost", "that|the card 's mana cost"])?;
            input.after("plus", super::cost::costs);
            Ok(Line::Steps(Vec::new()))
        }
        "the" if input.eat("the token|tokens enters|enter tapped and attacking") => {
            Ok(Line::Amend(Verb::Create, [Adverb::Tapped, Adverb::Attacking].map(Argument::adverb).into()))
        }
        "the" if input.eat("the same is true for") => Ok(Line::Likewise(super::noun::subjects(input)?)),
        "spend" => Ok(Line::Amend(Verb::Add, vec![Argument::new(Preposition::OnlyFor, mana_use(input)?)])),
        "if" => {
            input.expect("if that|the spell is countered this way ,")?;
            let place = match input.after("put it|that card?", destination) {
                Some(place) => place,
                None => input
                    .eat_any(&["exile it", "remove it from the game"])
                    .then(|| vec![Argument::new(Preposition::Into, bare(NounWord::Exile))])
                    .ok_or(NO)?,
            };
            input.expect("instead of putting? it? into")?;
            input.expect_any(&["its owner 's graveyard", "that player 's graveyard"])?;
            Ok(Line::Amend(Verb::Counter, place))
        }
        _ => {
            require(input.input.iter().take(9).any(|token| token.word == "regenerated"))?;
            let destroyed = noun_phrase(input)?;
            let refers = destroyed.as_noun().is_none_or(|noun| {
                matches!(noun.determiner, Some(Determiner::That | Determiner::Those))
                    || noun.modifiers.iter().any(super::modifier::is_this_way)
            });
            require(refers && input.eat("can't be regenerated"))?;
            adverb(Verb::Destroy, Adverb::WithoutRegeneration)
        }
    }
}

/// `Spend this mana only to cast artifact spells or activate abilities of artifacts.`
fn mana_use(input: &mut Input) -> Parsed<Term> {
    input.expect("spend this mana only")?;
    let purpose = |input: &mut Input| {
        input.expect("to? cast|play|activate")?;
        objects(input).map(all_such)
    };
    let mut uses = vec![purpose(input)?];
    uses.extend(std::iter::from_fn(|| input.sees(",|or|and").then(|| input.after(",? or|and?", purpose))?));
    Ok(joined(Joiner::Or, uses))
}

const TRIGGER_LIMITS: &[(&str, Adverb)] = &[
    ("this ability triggers only once each|per turn", Adverb::OnceEachTurn),
    ("this ability triggers only twice each turn", Adverb::TwiceEachTurn),
    ("this ability triggers only once", Adverb::Once),
    ("do this only once each turn", Adverb::DoneOnceEachTurn),
];

/// `Activate only during your turn and only if you control a Swamp.`
pub fn limit(input: &mut Input) -> Parsed<Vec<FieldKind>> {
    let mut fields = Vec::new();
    if input.eat("any player may activate|play this ability") {
        fields
            .push(FieldKind::How(vec![Argument::new(Preposition::By, Noun::of(Determiner::Any, [NounWord::Player]))]));
        if !input.eat("but") {
            return Ok(fields);
        }
    } else if input.eat("only") {
        let who = noun_phrase(input)?;
        input.expect("may activate|play this ability")?;
        fields.push(FieldKind::How(vec![Argument::new(Preposition::By, who)]));
        if !input.eat("and") {
            return Ok(fields);
        }
    } else if let Some(most) = input.pick(TRIGGER_LIMITS) {
        fields.push(FieldKind::Only(vec![Argument::adverb(most)]));
        fields.extend(input.after("and only", super::time::during).map(|time| FieldKind::Only(vec![time])));
        return Ok(fields);
    } else if let Some(time) = input.after("this ability triggers only", super::time::during) {
        return Ok(vec![FieldKind::Only(vec![time])]);
    } else if let Some(time) = input.after("you can't activate this ability", super::sentence::while_it_is) {
        return Ok(vec![FieldKind::If(not(time))]);
    } else {
        input.expect("activate|play|use")?;
        input.eat("this ability");
    }
    let is_anyones = !fields.is_empty();
    fields.extend(restrictions(input)?);
    // Whoever activates an ability controls it.
    let mut own = |term: &mut Term| {
        if is_anyones && term.is(Pronoun::They) {
            *term = Term::you();
        }
    };
    for field in &mut fields {
        walk::heading_terms(field, &mut own);
    }
    Ok(fields)
}

/// `only during your turn, before attackers are declared, and only if …`
pub fn restrictions(input: &mut Input) -> Parsed<Vec<FieldKind>> {
    let one = |input: &mut Input| {
        input.expect_any(&["only", "no more than"])?;

        if input.eat_any(&["as an instant", "any time you could cast|play an instant"]) {
            return Ok(FieldKind::Only(vec![Argument::adverb(Adverb::AsAnInstant)]));
        }
        match input.after("if", condition) {
            Some(test) => Ok(FieldKind::If(test)),
            None => timing(input).map(FieldKind::Only),
        }
    };
    let mut fields = vec![one(input)?];
    while let Some(more) = input.after(",? and?", one) {
        fields.push(more);
    }
    Ok(fields)
}

/// Repeats a sentence that says what some things are, for other things.
fn likewise(before: Option<&Line>, subjects: Term) -> Parsed<Line> {
    let Some(Line::Steps(steps)) = before else { return Err(NO) };
    let [step] = &steps[..] else { return Err(NO) };
    let model =
        sentence_of(step).filter(|it| it.clause.phrases.iter().all(|phrase| phrase.verb.is(Verb::Be))).ok_or(NO)?;
    let each = match subjects.kind {
        TermKind::Joined(Joiner::And, parts) => parts,
        _ => vec![subjects],
    };
    let repeat = |subject| {
        Sentence { clause: Clause { subject: Some(subject), ..model.clause.clone() }, ..model.clone() }.into()
    };
    Ok(Line::Steps(each.into_iter().map(repeat).collect()))
}

/// Repeats a step of yours that speaks of nothing particular, for other players.
fn imitated(before: Option<&Line>, players: Term) -> Parsed<Line> {
    let Some(Line::Steps(steps)) = before else { return Err(NO) };
    let [step] = &steps[..] else { return Err(NO) };
    let model =
        sentence_of(step).filter(|it| it.clause.subject.as_ref().is_none_or(|it| it.is(Pronoun::You))).ok_or(NO)?;
    let mut again = [Sentence { clause: Clause { subject: None, ..model.clause.clone() }, ..model.clone() }.into()];
    let is_plain = model.guard.is_none() && model.clause.phrases.iter().all(|phrase| phrase.mood == Mood::Plain);
    require(
        is_plain
            && !walk::any_term(&mut again, |term| {
                matches!(term.kind, TermKind::Pronoun(_)) || !term.span.range().is_empty()
            }),
    )?;
    sentence_mut(&mut again[0]).ok_or(NO)?.clause.subject = Some(players);
    Ok(Line::Steps(again.into()))
}
