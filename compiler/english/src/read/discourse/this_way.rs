//! References to what an earlier step did: `destroyed this way`, `if you don't put a card into your hand this way`.

use cardwright_grammar::ast::*;

use super::referent::{Handle, StepId, Want, is_english, words_of};
use super::resolver::{Resolver, Step};
use super::{Settled, unclear};
use crate::read::grammar::modifier::is_this_way;
use crate::read::tree::*;
use crate::read::verbs::english;

/// What a step does with its objects, as far as `this way` can ask.
#[derive(Debug, Default)]
pub struct Course {
    /// Where they go.
    pub to: Option<NounWord>,
    /// None of them is in play beforehand.
    pub is_of_cards: bool,
    /// Each player who does it does it to their own.
    pub is_of_own: bool,
    /// It only allows or delays something, which has not happened yet.
    pub is_pending: bool,
    /// The words of the one card that it goes down a library to.
    pub last: Option<Vec<Word>>,
}

impl Course {
    pub fn of(phrase: &VerbPhrase) -> Self {
        use Verb::{Destroy, Discard, Draw, Exile, LookAt, Mill, Put, Return, Reveal, Sacrifice, Search, Shuffle};
        let is_goal = |it: &&Argument| !it.word.is(Preposition::From) && it.object.as_ref().is_some_and(is_zone);
        let to = match phrase.verb.verb() {
            Some(Destroy | Discard | Mill | Sacrifice) => Some(NounWord::Graveyard),
            Some(Exile) => Some(NounWord::Exile),
            Some(Put | Return | Shuffle) => {
                phrase.arguments.iter().find(is_goal).and_then(|it| head(it.object.as_ref()?).noun())
            }
            _ => None,
        };
        let mut says_theirs = false;
        for object in phrase.object.clone().iter_mut() {
            crate::walk::term(object, &mut |term| says_theirs |= term.is(Pronoun::They));
        }
        Self {
            to,
            is_of_cards: phrase.verb.is_any(&[Discard, Draw, LookAt, Mill, Reveal, Search])
                || phrase.object.as_ref().is_some_and(is_place),
            is_of_own: says_theirs || phrase.verb.is_any(&[Discard, Draw, Mill, Sacrifice]),
            is_pending: phrase.arguments.iter().any(|it| {
                it.word.is(Preposition::At) || is_duration(it) && !it.word.is(Adverb::UntilThisLeavesTheBattlefield)
            }) && !phrase.verb.is(Verb::Prevent),
            last: None,
        }
    }
}

/// Why some things are spoken of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// To do something with them, where they are.
    Act,
    /// To count them, wherever they have gone since.
    Count,
}

fn refused<T>() -> Settled<T> {
    Err(unclear("this way"))
}

/// The verb of the step that a phrase before `this way` speaks of.
fn step_verb(phrase: &VerbPhrase) -> Word {
    english(&phrase.verb).map_or_else(|| phrase.verb.clone(), |verb| verb.cause.into())
}

fn zone_after(phrase: &VerbPhrase, word: Preposition) -> Option<&Term> {
    argument(phrase, word)?.object.as_ref().filter(|it| is_place(it))
}

fn goal(phrase: &VerbPhrase) -> Option<&Term> {
    zone_after(phrase, Preposition::Into).or(zone_after(phrase, Preposition::To))
}

/// The zone that the words say that things went to.
fn goal_word(phrase: &VerbPhrase) -> Option<NounWord> {
    match phrase.verb.verb() {
        Some(Verb::Enter) => Some(NounWord::Battlefield),
        Some(Verb::Die) => Some(NounWord::Graveyard),
        _ => head(goal(phrase)?).noun(),
    }
}

fn take_this_way(noun: &mut Noun) -> Option<VerbPhrase> {
    match noun.modifiers.remove(noun.modifiers.iter().position(is_this_way)?) {
        Modifier::That(phrase) => Some(phrase),
        _ => None,
    }
}

/// The subject and the phrase of a test that says `this way`.
fn deed_in(condition: &Condition) -> Option<(&Term, &VerbPhrase)> {
    let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = condition else { return None };
    Some((subject, phrases.first().filter(|phrase| argument(phrase, Placeholder::ThisWay).is_some())?))
}

/// Whether a step is done only on a test of what was done `this way`.
pub fn tests_deed(step: &Statement) -> bool {
    fn asks(test: &Condition) -> bool {
        match test {
            Condition::Joined(_, parts) => parts.iter().any(asks),
            Condition::Not(inner) => asks(inner),
            Condition::Clause(_) => deed_in(test).is_some(),
        }
    }
    match (&step.kind, sentence_of(step).and_then(|it| it.guard.as_ref())) {
        (StatementKind::If { condition, .. }, _) | (_, Some(Guard::If(condition))) => asks(condition),
        _ => false,
    }
}

/// Whether it is some one player, and not any of several.
fn is_one_player(term: &Term) -> bool {
    term.as_noun().is_none_or(|noun| matches!(noun.determiner, Some(Determiner::That | Determiner::Possessive(_))))
}

fn all(mut noun: Noun) -> Noun {
    noun.determiner = Some(Determiner::All);
    set_plural(&mut noun, true);
    noun
}

impl Resolver {
    /// The earlier steps that a phrase speaks of.
    fn done_by(&mut self, phrase: &VerbPhrase) -> Settled<Vec<StepId>> {
        let (name, to) = (step_verb(phrase), goal_word(phrase));
        let only_moves = to.is_some() && (name.is_any(&[Verb::Put, Verb::Return]) || phrase.verb.is(Verb::Die));
        let fits = |step: &Step| {
            (only_moves || step.verb == name)
                && (to.is_none() || step.course.to == to)
                && !(only_moves && step.object.as_ref().is_some_and(|it| it.is(Pronoun::This)))
        };
        let earlier = (1..=self.current()).filter(|&id| Some(id) != self.open && !self.other_modes.contains(&id));
        let mut found: Vec<StepId> = earlier.filter(|&id| fits(&self.steps[id as usize - 1])).collect();
        if found.last().is_some_and(|&last| last > self.paid_steps) {
            found.retain(|&id| id > self.paid_steps);
        }
        // What a search found is exiled by one step, whatever else the ability exiles.
        if zone_after(phrase, Preposition::From).is_some()
            && let Some(search) = self.steps.iter().rposition(|step| step.verb.is(Verb::Search))
        {
            found.retain(|&id| id as usize > search);
        }
        // Of two steps with one verb, the text may mean either, unless only one is done or they fill one zone.
        let are_ways = self.alternatives.iter().any(|(ways, _)| found.iter().all(|id| ways.contains(id)));
        let is_pending = |id: &StepId| {
            let step = &self.steps[*id as usize - 1];
            step.course.is_pending || step.verb.is(Verb::Prevent) && step.is_open
        };
        if found.is_empty() || found.len() > 1 && !only_moves || are_ways || found.iter().any(is_pending) {
            return refused();
        }
        found.iter().for_each(|&id| self.use_whole(id));
        Ok(found)
    }

    /// Notes a use of all that a step affected. That is after any loop that it is in, and not in each round.
    pub(super) fn use_whole(&mut self, step: StepId) {
        let outermost = self.loops.iter().filter(|steps| steps.contains(&step)).map(|steps| steps.start).min();
        self.used.push(outermost.map_or(step, |start| start - 1));
    }

    /// Whether several players did a step, whose result is then all of theirs.
    fn is_of_several(&self, step: StepId) -> bool {
        self.steps[step as usize - 1].is_shared || self.loops.iter().any(|steps| steps.contains(&step))
    }

    fn result_of(&mut self, steps: &[StepId]) -> Term {
        joined(Joiner::And, steps.iter().map(|&step| Term::name(self.result_name(step))).collect())
    }

    /// The one step, if the words take in all that it affected, so that its name or its amount will do.
    fn covered(&mut self, noun: &Noun, phrase: &VerbPhrase, steps: &[StepId]) -> Option<StepId> {
        let &[id] = steps else { return None };
        let is_partial = (argument(phrase, Preposition::By).is_some() && self.is_of_several(id))
            || zone_after(phrase, Preposition::From).is_some()
            || self.must_arrive(phrase, id)
            || self.owner_named(phrase, id).is_some();
        let step = &self.steps[id as usize - 1];
        let own = &step.words;
        let is_plain = noun.words.iter().all(|word| matches!(word, Descriptor::Word { .. } | Descriptor::Size(_)));
        let fits = |word: &Word| {
            word.is_any(&[NounWord::Permanent, NounWord::Counter])
                || word.is(NounWord::Card) && (step.course.is_of_cards || own.is_empty())
                || own.contains(word)
        };
        let types = [NounWord::Artifact, NounWord::Creature, NounWord::Enchantment, NounWord::Land];
        let is_kind = |word: &&Word| word.is_any(&types) || word.text.starts_with(char::is_uppercase);
        let has_alternatives = own.iter().filter(|word| word.is_any(&types)).count() > 1 || step.has_alternatives;
        let words = words_of(noun);
        let is_of_cards = words.len() > 1 && words[0].is(NounWord::Permanent) && !own.contains(&words[0]);
        let covers = noun.modifiers.is_empty()
            && is_plain
            && words.iter().all(fits)
            && !is_of_cards
            && !(has_alternatives && words.iter().any(|word| is_kind(&word)));
        (covers && !is_partial && !phrase.verb.is(Verb::BeDealt) && phrase.mood == Mood::Plain).then_some(id)
    }

    /// What is sent to a graveyard need not reach it, and so need not die.
    fn must_arrive(&self, phrase: &VerbPhrase, step: StepId) -> bool {
        goal_word(phrase) == Some(NounWord::Graveyard) && self.steps[step as usize - 1].course.to.is_some()
    }

    /// The player of `returned to your hand`, where the step may have filled other hands too.
    fn owner_named<'p>(&self, phrase: &'p VerbPhrase, step: StepId) -> Option<&'p Term> {
        let is_of_anyone = !self.steps[step as usize - 1].course.is_of_cards || self.is_of_several(step);
        possessor_of(goal(phrase)?)
            .filter(|owner| is_of_anyone && is_one_player(owner) && !head(owner).is(NounWord::Owner))
    }

    /// Those of some steps' results that fit a description.
    fn affected(&mut self, noun: Noun, phrase: &VerbPhrase, steps: &[StepId], purpose: Purpose) -> Settled<Noun> {
        let first = steps[0];
        let mut described = Term::from(noun);
        self.inner(&mut described, Want::ANY)?;
        let Some(mut noun) = described.as_noun().cloned() else { return refused() };
        if phrase.mood == Mood::Not {
            return Ok(noun.link(Preposition::OtherThan, self.result_of(steps)));
        }
        let are_cards = steps.iter().all(|&id| self.steps[id as usize - 1].course.is_of_cards);
        if let Some(player) = argument(phrase, Preposition::By).and_then(|it| it.object.clone())
            && steps.iter().any(|&id| self.is_of_several(id))
        {
            if !steps.iter().all(|&id| self.steps[id as usize - 1].course.is_of_own) {
                return refused();
            }
            noun.modifiers.push(self.held_by(player, if are_cards { Verb::Own } else { Verb::Control })?);
        }
        if let Some(owner) = self.owner_named(phrase, first) {
            noun.modifiers.push(self.held_by(owner.clone(), Verb::Own)?);
        }
        // The cards as they were found, before they were moved.
        if let Some(mut from) = zone_after(phrase, Preposition::From).cloned() {
            let found = self.step(first).source.filter(|_| steps.len() == 1 && are_cards).map_or_else(refused, Ok)?;
            self.inner(&mut from, Want::ANY)?;
            return Ok(noun.link(Preposition::In, from).link(Preposition::FormerlyAmong, self.result_of(&[found])));
        }
        let (is_card, whole) = (has_word(&noun, NounWord::Card), self.result_of(steps));
        let has_moved = !are_cards && (self.step(first).course.to.is_some() || self.step(first).verb.is(Verb::Counter));
        let arrives = self.step(first).course.to == Some(NounWord::Battlefield);
        if self.must_arrive(phrase, first) {
            let (determiner, is_plural) = (noun.determiner.take(), noun.is_plural());
            let mut arrived = match is_card {
                true => Noun { determiner, ..noun }.link(Preposition::In, a(NounWord::Graveyard)).link(
                    if are_cards && purpose == Purpose::Count {
                        Preposition::FormerlyAmong
                    } else {
                        Preposition::Among
                    },
                    whole,
                ),
                false => Noun { determiner, ..bare(NounWord::Object) }
                    .link(Preposition::In, a(NounWord::Graveyard))
                    .link(Preposition::Among, all(noun).link(Preposition::FormerlyAmong, whole)),
            };
            set_plural(&mut arrived, is_plural);
            return Ok(arrived);
        }
        if is_card && arrives {
            // It is a permanent by now.
            noun.words.retain(|word| !word.head().is(NounWord::Card));
            noun.words.push(NounWord::Permanent.into());
        } else if is_card && has_moved {
            noun.words.insert(0, Descriptor::non(NounWord::Token));
        }
        let moves_on = |step: &Step| step.course.to.is_some() || step.verb.is_any(&[Verb::Cast, Verb::Play]);
        let may_have_moved_on = self.steps[first as usize..].iter().any(moves_on);
        let is_former = match is_card {
            true => arrives || are_cards && purpose == Purpose::Count && may_have_moved_on,
            false => has_moved || arrives,
        };
        if !is_card && are_cards && !arrives {
            return refused();
        }
        Ok(noun.link(if is_former { Preposition::FormerlyAmong } else { Preposition::Among }, whole))
    }

    fn held_by(&mut self, mut player: Term, how: Verb) -> Settled<Modifier> {
        if !is_one_player(&player) {
            return refused();
        }
        self.inner(&mut player, Want::PLAYER)?;
        Ok(Modifier::relative(player, how))
    }

    /// Replaces a term that says `this way`, and tells whether it did.
    pub(super) fn this_way(&mut self, term: &mut Term) -> Settled<bool> {
        let (span, is_count) = (term.span, head(term).is(NounWord::Number));
        let Some(noun) = noun_mut(term) else { return Ok(false) };
        if let (true, [Modifier::Link { object, .. }]) = (is_count, &mut noun.modifiers[..])
            && !is_player(object)
            && let Some(mut counted) = object.as_noun().cloned()
            && let Some(phrase) = take_this_way(&mut counted)
        {
            let steps = self.done_by(&phrase)?;
            match self.covered(&counted, &phrase, &steps) {
                Some(step) => *term = self.amount_of(step)?,
                None if counted.head().is(NounWord::Counter) => return refused(),
                None => *object = self.affected(counted, &phrase, &steps, Purpose::Count)?.into(),
            }
            return Ok(true);
        }
        let Some(phrase) = take_this_way(noun) else { return Ok(false) };
        let noun = noun.clone();
        if is_player(term) && !phrase.verb.is(Verb::BeDealt) {
            // The players who did it.
            let test = self.deed(&Term::from(Pronoun::They), &phrase, true)?;
            self.inner(term, Want::ANY)?;
            noun_mut(term).into_iter().for_each(|players| {
                let test = TermKind::Clause(Box::new(test.clone())).into();
                players.modifiers.push(Modifier::Link { word: Preposition::ForWhich.into(), object: test });
            });
            return Ok(true);
        }
        let steps = self.done_by(&phrase)?;
        // In `each player who owns a card exiled this way`, later words would have to mean each one's own.
        if self.in_description && noun.determiner == Some(Determiner::A) {
            return refused();
        }
        let is_whole = matches!(noun.determiner, None | Some(Determiner::All | Determiner::Each));
        *term = match steps[..] {
            [step]
                if head(term).is_any(&[NounWord::Damage, NounWord::Life]) && !self.is_asked_of_one(&phrase, step) =>
            {
                self.amount_of(step)?
            }
            _ if noun.words.first() == Some(&Adjective::Other.into()) && noun.words.len() == 2 => {
                if !noun.modifiers.is_empty() {
                    return Err(unclear("other"));
                }
                Term::from(Pronoun::TheRest)
            }
            _ if is_whole && let Some(step) = self.covered(&noun, &phrase, &steps) => {
                Term::name(self.result_name(step))
            }
            _ => self.affected(noun, &phrase, &steps, Purpose::Act)?.into(),
        };
        term.span = span;
        Ok(true)
    }

    fn is_asked_of_one(&self, phrase: &VerbPhrase, step: StepId) -> bool {
        argument(phrase, Preposition::By).is_some() && self.is_of_several(step)
    }

    /// `if a land card is discarded this way`, `if that creature dies this way`
    pub(super) fn condition_this_way(&mut self, condition: &mut Condition) -> Settled<bool> {
        let Some((subject, phrase)) = deed_in(condition) else { return Ok(false) };
        *condition = self.deed(&subject.clone(), &phrase.clone(), false)?;
        Ok(true)
    }

    /// A test of what was done. With `is_of_each`, it is made of each of several players.
    fn deed(&mut self, subject: &Term, phrase: &VerbPhrase, is_of_each: bool) -> Settled<Condition> {
        let (is_denied, mut phrase) = (phrase.mood != Mood::Plain, phrase.clone().mood(Mood::Plain));
        // `each player who can't` is of the step before, which gives up one thing.
        if phrase.verb.is(Verb::Do) {
            let step = self
                .steps
                .iter()
                .rev()
                .nth(usize::from(
                    self.open.is_some() || self.steps.last().is_some_and(|it| it.verb.is(Preposition::ForEach)),
                ))
                .filter(|it| it.verb.is_any(&[Verb::Discard, Verb::Sacrifice]) && !it.is_plural);
            let Some(step) = step else { return refused() };
            let thing = if step.course.is_of_cards { NounWord::Card } else { NounWord::Permanent };
            phrase = VerbPhrase { verb: step.verb.clone(), ..phrase }.object(a(thing));
        }
        let is_active = phrase.object.is_some() && !phrase.verb.is(Verb::BeDealt);
        let things = if is_active { phrase.object.take() } else { Some(subject.clone()) };
        let mut things = things.filter(|things| !is_zone(things)).map_or_else(refused, Ok)?;
        if is_active && (is_one_player(subject) || !head(subject).is(NounWord::Player)) {
            phrase = phrase.argument(Preposition::By, subject.clone());
        }
        let steps = self.done_by(&phrase)?;
        let first = steps[0];
        // An action is several steps, and its amount is that of the last.
        let is_action = phrase.verb.verb().is_none();
        if is_action || is_of_each && !(is_active && self.is_of_several(first)) {
            return refused();
        }
        // `a Plains card or an Island card` is one description.
        if let TermKind::Joined(Joiner::Or, parts) = &things.kind {
            let group = |part: &Term| {
                let noun = part.as_noun().filter(|noun| noun.determiner == Some(Determiner::A))?;
                Some(Descriptor::Group(Noun { determiner: None, ..noun.clone() }.into()))
            };
            let Some(groups) = parts.iter().map(group).collect() else { return refused() };
            let is_card = parts.iter().filter_map(Term::as_noun).all(|it| has_word(it, NounWord::Card));
            let sort = if is_card { NounWord::Card } else { NounWord::Permanent };
            things = Noun::of(Determiner::A, descriptors![Descriptor::Joined(Joiner::Or, groups), sort]).into();
        }
        let noun = things.as_noun().filter(|noun| noun.determiner != Some(Determiner::That));
        let how_many = match noun.and_then(|noun| noun.determiner.clone()) {
            None | Some(Determiner::A | Determiner::Another) => Quantity::OrMore(1.into()),
            Some(Determiner::No) => Quantity::Exactly(0.into()),
            // `two cards that share a color` need not be all that were milled.
            Some(Determiner::Count(Quantity::Exactly(count))) => Quantity::OrMore(count),
            Some(Determiner::Count(count)) => count,
            Some(_) => return refused(),
        };
        let is_amount = head(&things).is_any(&[NounWord::Damage, NounWord::Life, NounWord::Counter]);
        let is_single = steps.len() == 1 && !self.step(first).is_plural && !self.is_of_several(first);
        let is_one = noun.is_some_and(|noun| noun.determiner == Some(Determiner::A));
        // It would trigger once for each (603.12a).
        let is_last = noun.is_some_and(|noun| self.steps[first as usize - 1].course.last == Some(words_of(noun)));
        if argument(&phrase, Adverb::Once).is_some() && is_one && !is_single && !is_last {
            return refused();
        }
        let whole = match noun {
            Some(noun) if !is_amount => self.covered(noun, &phrase, &steps),
            _ if steps.len() > 1 || self.is_asked_of_one(&phrase, first) || phrase.verb.is(Verb::BeDealt) => {
                return refused();
            }
            _ => Some(first).filter(|_| is_amount || !self.must_arrive(&phrase, first)),
        };
        let mut found = None;
        let (count, test) = match (whole, noun) {
            (Some(step), _) => {
                let count = self.amount_of(step)?;
                (count.clone(), holds(count, verb(Verb::Be).object(how_many.clone())))
            }
            (None, None) => {
                let arrived = plural(NounWord::Object).link(Preposition::In, a(NounWord::Graveyard));
                let count = number_of(arrived.link(Preposition::Among, self.result_of(&steps)));
                (count.clone(), holds(count, verb(Verb::Be).object(how_many.clone())))
            }
            (None, Some(noun)) => {
                let mut some = noun.clone();
                if let Some(Determiner::Count(count)) = &mut some.determiner {
                    *count = how_many.clone();
                } else if some.determiner == Some(Determiner::Another) {
                    some.determiner = Some(Determiner::A);
                    some.modifiers.push(Modifier::Link { word: Preposition::OtherThan.into(), object: Term::this() });
                }
                let some = self.affected(some, &phrase, &steps, Purpose::Count)?;
                found = Some(some.clone());
                let mut each = Noun { determiner: None, ..some.clone() };
                set_plural(&mut each, true);
                (number_of(each), there_are(some))
            }
        };
        if noun.is_some_and(|it| it.determiner == Some(Determiner::Count(Quantity::OrMore(1.into()))))
            || head(&things).is(NounWord::Damage) && argument(&phrase, Adverb::Once).is_some()
        {
            self.counted = Some(count);
        }
        if let Some(noun) =
            noun.filter(|it| !is_denied && !is_of_each && !is_amount && it.determiner != Some(Determiner::No))
        {
            self.introduce_affected(noun, found, is_single || is_last, first);
        }
        // `it` is then the thing that was asked about.
        if noun.is_none() && is_english(&things) {
            self.inner(&mut things, Want::OBJECT)?;
        }
        Ok(if is_denied { not(test) } else { test })
    }

    /// What a test has found to be affected is the next `it` or `they`. `found` describes it, if it is not all.
    fn introduce_affected(&mut self, said: &Noun, found: Option<Noun>, is_single: bool, step: StepId) {
        let handle = match found {
            Some(found) if is_player(&said.clone().into()) || !is_single && said.is_plural() => {
                Handle::Fixed(all(found).into())
            }
            _ if !is_single => return,
            _ if said.head().is(NounWord::Ability) => {
                let source = Term::name(self.result_name(step)).possessing(NounWord::Source);
                self.introduce(Handle::Fixed(source), vec![NounWord::Permanent.into()], Some(false));
                return;
            }
            _ if self.step(step).course.to == Some(NounWord::Battlefield) => Handle::Result(step),
            _ => return self.step(step).referent.into_iter().for_each(|id| self.referents.mention(id)),
        };
        let id = self.introduce(handle, words_of(said), Some(said.is_plural() && !is_single));
        self.referents[id].gone &= self.step(step).course.to != Some(NounWord::Battlefield);
    }
}
