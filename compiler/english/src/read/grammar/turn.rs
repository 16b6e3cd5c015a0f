//! The shape of a turn: phases and steps that are added or skipped, and steps of a turn that is still to come.

use cardwright_grammar::ast::*;

use super::Steps;
use super::amount::number;
use super::noun::possessor;
use super::time::{inner_duration, is_next, step_name, time};
use super::verb::Subject;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

fn each(step: NounWord) -> Term {
    Noun::of(Determiner::Each, [step]).into()
}

fn extra(phase: NounWord) -> Term {
    Noun::of(Determiner::A, descriptors![Adjective::Extra, phase]).into()
}

fn is_now(time: Term) -> Condition {
    holds(Pronoun::It, verb(Verb::Be).object(time))
}

/// `an`, or how many times the step that adds one is repeated.
fn how_many(input: &mut Input) -> Parsed<Option<Term>> {
    let times = if input.eat("an") { None } else { Some(number(input)?) };
    input.expect("additional").map(|()| times)
}

fn repeated(times: Option<Term>, steps: Steps) -> Steps {
    match times {
        Some(times) => vec![StatementKind::Repeat { times, steps }.into()],
        None => steps,
    }
}

/// `after this phase, there is an additional combat phase`, `there is an additional end step after this step`
pub fn extra_phases(input: &mut Input) -> Parsed<Steps> {
    let is_placed = input.eat("after this main|combat? phase ,");
    input.expect("there is|are")?;
    let times = how_many(input)?;
    let kinds = [
        ("combat phase|phases", NounWord::Combat),
        ("beginning phase", NounWord::BeginningPhase),
        ("end step", NounWord::EndStep),
    ];
    let kind = input.pick(&kinds).ok_or(NO)?;
    require(match kind {
        NounWord::EndStep => !is_placed && input.eat("after this step"),
        _ => is_placed || input.eat("after this phase"),
    })?;
    let main = input.eat(",? followed by an additional main phase").then(|| extra(NounWord::MainPhase));
    let phases = joined(Joiner::And, [extra(kind)].into_iter().chain(main).collect());
    Ok(repeated(times, says(None, verb(Verb::Take).object(phases))))
}

/// `an additional upkeep step after this step`, after `gets`. Nobody gets a step in another's turn (500.10a).
pub fn extra_upkeeps(input: &mut Input, player: &Term) -> Parsed<Steps> {
    let times = how_many(input)?;
    input.expect("upkeep step|steps after this")?;
    let mut phrase = verb(Verb::Take).object(extra(NounWord::Upkeep));
    if !input.eat("step") {
        phrase = input.expect("phase").map(|()| phrase.adverb(Adverb::AfterThisPhase))?;
    }
    Ok(vec![when(is_now(player.clone().possessing(NounWord::Turn)), repeated(times, says(None, phrase)))])
}

/// `your first, second, or third turn of the game`
pub fn early_turn(input: &mut Input) -> Parsed<Condition> {
    let turns = [("your first , second , or third", 3_u32), ("your first or second", 2), ("your first", 1)];
    let last = input.pick(&turns).ok_or(NO)?;
    input.expect("turn|turns of the game")?;
    let is_early =
        holds(Term::you().possessing(NounWord::TurnCount), verb(Verb::Be).object(Quantity::OrLess(last.into())));
    Ok(Condition::Joined(Joiner::And, vec![is_now(Term::you().possessing(NounWord::Turn)), is_early]))
}

/// `which creatures attack this turn`, `which creatures block this combat and how those creatures block`, after `choose`.
pub fn combat_choice(input: &mut Input, chooser: Subject) -> Parsed<Steps> {
    let sides = [("which creatures attack", Verb::ChooseAttackers), ("which creatures block", Verb::ChooseBlockers)];
    let name = input.pick(&sides).ok_or(NO)?;
    let lasts = inner_duration(input).ok_or(NO)?;
    require(name == Verb::ChooseAttackers || input.eat("and how those creatures block"))?;
    Ok(says(chooser, VerbPhrase { arguments: vec![lasts], ..verb(name) }))
}

/// `it is your main phase`, `it is the first combat phase of the turn`
pub fn moment_test(input: &mut Input) -> Parsed<Condition> {
    input.expect("it is")?;
    let is_negated = input.eat("not");
    let test = if let Some(test) = input.maybe(early_turn) {
        test
    } else if let Some(step) = input.after("the first", step_name) {
        let whose = [("of the turn", each(step)), ("of your turn", Term::you().possessing(step))];
        let now = input.pick(&whose).ok_or(NO)?;
        let begun = times(holds(a(step), verb(Verb::Begin).in_past().adverb(Adverb::ThisTurn)));
        Condition::Joined(Joiner::And, vec![is_now(now), holds(begun, verb(Verb::Be).object(1))])
    } else {
        is_now(possessor(input)?.possessing(step_name(input)?))
    };
    Ok(if is_negated { not(test) } else { test })
}

/// `the beginning of enchanted player's first upkeep each turn`
pub fn first_of_its_kind(input: &mut Input) -> Parsed<VerbPhrase> {
    let player = input.after("the beginning of", possessor).ok_or(NO)?;
    let step = input.after("first", step_name).ok_or(NO)?;
    input.expect("each turn")?;
    Ok(verb(Verb::BeginningOf).object(player.possessing(step)).adverb(Adverb::ForTheFirstTimeEachTurn))
}

/// What follows `would begin`, as the step or turn that the subject has.
pub fn begin(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    if input.eat("an extra turn") {
        return Ok(verb(name).object(bare(NounWord::Turn)).adverb(Adverb::AsAnExtraTurn));
    }
    Ok(verb(name).object(bare(input.after("your|their", step_name).ok_or(NO)?)))
}

/// The beginning of a step in one particular turn.
pub struct Appointment {
    limits: Vec<Adverb>,
    event: VerbPhrase,
    /// Whose next turn it is in, unless the event says which.
    turn_of: Option<Term>,
}

impl Appointment {
    /// `at the beginning of that turn's end step`, `at this turn's next end of combat`
    pub fn read(input: &mut Input) -> Parsed<Self> {
        let at = |limits: &[Adverb], time: Term| Self {
            limits: limits.into(),
            event: verb(Verb::BeginningOf).object(time),
            turn_of: None,
        };
        if let Some(step) = input.after("at this turn 's next", step_name) {
            return Ok(at(&[Adverb::Once, Adverb::ThisTurn], each(step)));
        }
        input.expect("at the beginning of")?;
        if let Some(step) = input.after("that turn 's", step_name) {
            let once = at(&[Adverb::Once], each(step));
            return Ok(Self { event: once.event.adverb(Adverb::InThatTurn), ..once });
        }
        let in_next_turn = input.after("the", |input| {
            let step = step_name(input)?;
            let player = input.after("on|of", possessor).ok_or(NO)?;
            input.expect("next turn")?;
            Ok(Self { turn_of: Some(player), ..at(&[Adverb::Once, Adverb::ThisTurn], each(step)) })
        });
        if let Some(found) = in_next_turn {
            return Ok(found);
        }
        let time = time(input)?;
        input.expect("this turn")?;
        Ok(at(if is_next(&time) { &[Adverb::Once, Adverb::ThisTurn] } else { &[Adverb::ThisTurn] }, time))
    }

    pub fn keep(self, steps: Steps) -> Statement {
        let trigger = FieldKind::Trigger(Clause::from(self.event).into());
        let fields = [trigger].into_iter().chain(steps.into_iter().map(FieldKind::Resolve)).collect();
        let waiting =
            establish(self.limits.into_iter().map(Argument::adverb).collect(), AbilityKind::Triggered, fields);
        self.turn_of.into_iter().fold(waiting, in_next_turn_of)
    }
}

/// Permissions to play particular cards, which hold whenever a test does.
pub fn permitted_while(test: Condition, permissions: Steps) -> Parsed<Steps> {
    let permits = |phrase: &VerbPhrase| phrase.mood == Mood::May && phrase.verb.is_any(&[Verb::Cast, Verb::Play]);
    require(permissions.iter().all(|step| phrase_of(step).is_some_and(permits)))?;
    let fields = [FieldKind::If(test)].into_iter().chain(permissions.into_iter().map(FieldKind::Effect)).collect();
    Ok(vec![establish(vec![Argument::adverb(Adverb::ForTheRestOfTheGame)], AbilityKind::Static, fields)])
}

/// `during its controller's next combat phase`, after `attacks`.
pub fn in_next_combat(input: &mut Input, creature: &Term) -> Parsed<Steps> {
    input.expect("during its controller 's next combat phase if able")?;
    let attack = Clause::new(creature.clone(), verb(Verb::Attack).mood(Mood::Must).adverb(Adverb::ThisCombat));
    let combat = creature.clone().possessing(NounWord::Controller).possessing(NounWord::Combat);
    let is_new = creature.as_noun().is_some_and(|noun| has_word(noun, NounWord::Target));
    let mut steps = if is_new { says(None, verb(Verb::Choose).object(creature.clone())) } else { Vec::new() };
    steps.push(as_it_begins(combat, attack.into()));
    Ok(steps)
}

pub fn in_next_turn_of(step: Statement, player: Term) -> Statement {
    as_it_begins(player.possessing(NounWord::Turn), step)
}

/// Does a step when a turn or phase next begins.
fn as_it_begins(time: Term, step: Statement) -> Statement {
    let fields = vec![
        FieldKind::Trigger(Clause::from(verb(Verb::BeginningOf).object(time)).into()),
        FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]),
        FieldKind::Resolve(step),
    ];
    establish(vec![Argument::adverb(Adverb::Once)], AbilityKind::Triggered, fields)
}

/// What follows `skip`, where it is of one turn: `your draw step this turn`, `all combat phases of their next turn`.
pub fn skipped_in_a_turn(input: &mut Input, player: &Term) -> Parsed<Steps> {
    let skip = |limits: &[Adverb], time: Term, begins: VerbPhrase| {
        let fields = vec![
            FieldKind::Event(Clause::new(time, begins.mood(Mood::Would))),
            FieldKind::Instead(verb(Verb::DoNothing).into()),
        ];
        establish(limits.iter().copied().map(Argument::adverb).collect(), AbilityKind::Replacement, fields)
    };
    if let Some(step) = input.after("the", step_name) {
        input.expect("of that turn")?;
        return Ok(vec![skip(&[Adverb::Once], a(step).into(), verb(Verb::Begin).adverb(Adverb::InThatTurn))]);
    }
    if let Some(step) = input.after("all", step_name) {
        input.expect("of your|their next turn")?;
        return Ok(vec![in_next_turn_of(skip(&[Adverb::ThisTurn], a(step).into(), verb(Verb::Begin)), player.clone())]);
    }
    input.expect("your|their")?;
    let limits: &[Adverb] = if input.eat("next") { &[Adverb::Once, Adverb::ThisTurn] } else { &[Adverb::ThisTurn] };
    let time = player.clone().possessing(step_name(input)?);
    input.expect("this turn").map(|()| vec![skip(limits, time, verb(Verb::Begin))])
}
