//! The shape of a turn: phases and steps that are added or skipped, and steps of a turn that is still to come.

use cardwright_grammar::ast::*;

use crate::build::{a, holds, times, verb};
use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::reference::Case;
use crate::write::tree::*;
use crate::write::words::*;

/// The limits and the lines of the one block that a step establishes, if it has no test or target.
fn only_block(step: &Statement) -> Option<(&[Argument], Lines<'_>)> {
    let StatementKind::Establish { limits, lasting: None, members } = &step.kind else { return None };
    let [Member::Ability(block)] = &members[..] else { return None };
    let lines = Lines::of(&block.fields);
    (lines.tests.is_empty() && lines.targets.is_empty() && lines.choose.is_none()).then_some((&limits[..], lines))
}

fn are(limits: &[Argument], words: &[Adverb]) -> bool {
    limits.len() == words.len() && limits.iter().zip(words).all(|(limit, &word)| limit.word.is(word))
}

/// The time whose beginning is a block's trigger.
fn awaited<'a>(lines: &Lines<'a>) -> Option<&'a Term> {
    let [trigger] = lines.triggers[..] else { return None };
    let (_, phrase) = simple_clause(trigger)?;
    phrase.object.as_ref().filter(|_| phrase.verb.is(Verb::BeginningOf) && phrase.arguments.is_empty())
}

/// The time whose beginning a block replaces, and what is said of that beginning.
fn replaced_time<'a>(lines: &Lines<'a>) -> Option<(&'a Term, &'a [Argument])> {
    let [event] = lines.events[..] else { return None };
    let [phrase] = &event.phrases[..] else { return None };
    Some((event.subject.as_ref().filter(|_| phrase.verb.is(Verb::Begin))?, &phrase.arguments))
}

fn skipped<'a>(lines: &Lines<'a>) -> Option<(&'a Term, &'a [Argument])> {
    replaced_time(lines).filter(|_| matches!(lines.steps[..], [only] if *only == verb(Verb::DoNothing).into()))
}

fn time_name(time: &Term) -> &str {
    if head(time).is(NounWord::Combat) { "combat phase" } else { text_of(head(time)) }
}

/// A step that adds a phase or a step, and how many times it is done.
fn added(step: &Statement) -> Option<(&VerbPhrase, Option<&Term>)> {
    match &step.kind {
        StatementKind::Repeat { times, steps } if steps.len() == 1 => {
            added(&steps[0]).filter(|(_, inner)| inner.is_none()).map(|(phrase, _)| (phrase, Some(times)))
        }
        StatementKind::Sentence(it) if it.guard.is_none() && it.clause.subject.is_none() => {
            Some((phrase_of(step).filter(|it| it.verb.is(Verb::Take) && it.mood == Mood::Plain)?, None))
        }
        _ => None,
    }
}

impl Narrator<'_> {
    pub(in crate::write) fn turn_idiom(&mut self, step: &Statement) -> Option<String> {
        if let StatementKind::If { condition, steps } = &step.kind {
            return self.extra_upkeeps(condition, steps);
        }
        if let Some((phrase, Some(count))) = added(step)
            && object_head(phrase).is(NounWord::Combat)
        {
            let count = self.short_number(count, &Noun::default());
            return Some(format!("after this phase, there are {count} additional combat phases"));
        }
        let (limits, lines) = only_block(step)?;
        if let Some((time, when)) = skipped(&lines) {
            if are(limits, &[Adverb::Once]) && are(when, &[Adverb::InThatTurn]) {
                return Some(format!("skip the {} of that turn", time_name(time)));
            }
            let is_next = are(limits, &[Adverb::Once, Adverb::ThisTurn]);
            let player =
                possessor_of(time).filter(|_| when.is_empty() && (is_next || are(limits, &[Adverb::ThisTurn])))?;
            let (skips, whose) = self.skipping(player);
            return Some(spaced([
                skips.as_str(),
                whose,
                if is_next { "next" } else { "" },
                time_name(time),
                "this turn",
            ]));
        }
        let time = awaited(&lines)?;
        if are(limits, &[Adverb::Once, Adverb::ThisTurn])
            && *time == Noun::of(Determiner::Each, [NounWord::EndOfCombat]).into()
        {
            return Some(format!("at this turn's next end of combat, {}", self.series(&lines.steps)));
        }
        let is_next_turn =
            are(limits, &[Adverb::Once]) && lines.is_done(Adverb::WithoutTheStack) && head(time).is(NounWord::Turn);
        let [only] = lines.steps[..] else { return None };
        self.in_next_turn(possessor_of(time).filter(|_| is_next_turn)?, only)
    }

    /// `target player skips`, and `their`.
    fn skipping(&mut self, player: &Term) -> (String, &'static str) {
        let skips = self.verb("skip", &VerbPhrase::default(), self.agreement(Some(player)));
        (spaced([self.term_as(player, Case::Subject), skips]), if player.is(Pronoun::You) { "your" } else { "their" })
    }

    /// A step that is done as a player's next turn begins, and is about that turn.
    fn in_next_turn(&mut self, player: &Term, step: &Statement) -> Option<String> {
        let Some((limits, lines)) = only_block(step) else {
            let mut sentence = sentence_of(step).filter(|it| it.clause.phrases.len() == 1)?.clone();
            let phrase = sentence.clause.phrases.first_mut().filter(|it| it.mood == Mood::Must)?;
            phrase.arguments.pop_if(|it| it.word.is(Adverb::ThisTurn))?;
            let whose = self.term_as(player, Case::Possessive);
            return Some(format!("during {whose} next turn, {}", self.statement(&sentence.into())));
        };
        if let Some((time, [])) = skipped(&lines).filter(|_| are(limits, &[Adverb::ThisTurn])) {
            let (skips, whose) = self.skipping(player);
            return Some(format!("{skips} all {}s of {whose} next turn", time_name(time)));
        }
        let time = awaited(&lines).filter(|_| are(limits, &[Adverb::Once, Adverb::ThisTurn]))?;
        self.subject = None;
        let whose = self.term_as(player, Case::Possessive);
        Some(format!("at the beginning of the {} of {whose} next turn, {}", time_name(time), self.series(&lines.steps)))
    }

    /// Nobody gets a step in another's turn (500.10a), so the test goes without saying.
    fn extra_upkeeps(&mut self, test: &Condition, steps: &[Statement]) -> Option<String> {
        let [only] = steps else { return None };
        let (phrase, count) = added(only).filter(|(it, _)| object_head(it).is(NounWord::Upkeep))?;
        let player = possessor_of(simple_clause(test)?.1.object.as_ref()?)?;
        if *test != holds(Pronoun::It, verb(Verb::Be).object(player.clone().possessing(NounWord::Turn))) {
            return None;
        }
        let gets = self.verb("get", phrase, self.agreement(Some(player)));
        let upkeeps = match count {
            Some(count) => format!("{} additional upkeep steps", self.short_number(count, &Noun::default())),
            None => "an additional upkeep step".to_owned(),
        };
        let now = if has_argument(phrase, Adverb::AfterThisPhase) { "phase" } else { "step" };
        Some(format!("{} {gets} {upkeeps} after this {now}", self.term_as(player, Case::Subject)))
    }

    /// `if you would begin your draw step, you may skip that step instead`
    pub(in crate::write) fn optional_skip(&mut self, lines: &Lines, steps: &[&Statement]) -> Option<String> {
        let ((time, []), [first, rest @ ..]) = (replaced_time(lines)?, steps) else { return None };
        let is_offer = phrase_of(first).is_some_and(|it| it.verb.is(Verb::DoNothing) && it.mood == Mood::May);
        if !is_offer || !possessor_of(time)?.is(Pronoun::You) {
            return None;
        }
        let tests =
            if lines.tests.is_empty() { String::new() } else { format!(" while {}", self.conditions(&lines.tests)) };
        let name = time_name(time);
        let kind = name.rsplit(' ').next().filter(|it| matches!(*it, "turn" | "phase")).unwrap_or("step");
        self.then_say(rest);
        Some(format!("if you would begin your {name}{tests}, you may skip that {kind} instead"))
    }

    /// `it's the first combat phase of the turn`, `it's the first time that creature became tapped this turn`
    pub(in crate::write) fn first_of_the_turn(&mut self, test: &Condition) -> Option<String> {
        match test {
            Condition::Not(inner) => {
                let (subject, phrase) = simple_clause(inner).filter(|(_, it)| it.mood == Mood::Plain)?;
                let mut phrase = phrase.clone();
                phrase.arguments.pop_if(|it| it.word.is(Adverb::BeforeItThisTurn))?;
                let event = holds(subject?.clone(), phrase.adverb(Adverb::ThisTurn));
                Some(format!("it is the first time {}", self.condition(&event)))
            }
            Condition::Joined(Joiner::And, parts) => {
                let [now, count] = &parts[..] else { return None };
                let time = simple_clause(now)?.1.object.as_ref()?;
                let step = head(time).noun()?;
                let begun = times(holds(a(step), verb(Verb::Begin).in_past().adverb(Adverb::ThisTurn)));
                let whose = if possessor_of(time).is_some() { "your" } else { "the" };
                (*count == holds(begun, verb(Verb::Be).object(1))
                    && *now == holds(Pronoun::It, verb(Verb::Be).object(time.clone()))
                    && possessor_of(time).is_none_or(|it| it.is(Pronoun::You)))
                .then(|| format!("it is the first {} of {whose} turn", time_name(time)))
            }
            _ => None,
        }
    }
}
