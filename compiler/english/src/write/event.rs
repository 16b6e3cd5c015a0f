//! Triggers, replacements and times.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::ability::Lines;
use super::reference::{Case, kind_of};
use super::tree::*;
use super::words::*;
use crate::build::{a, bare, holds, implied_leaving, measured, that, that_much, verb};
use crate::scripts;

/// Whether Oracle says `when`: the event comes once in an object's life, or it is a state.
fn comes_once(trigger: &Condition) -> bool {
    let Some((subject, phrase)) = simple_clause(trigger) else { return !matches!(trigger, Condition::Clause(_)) };
    let is_one = |term: &Term| {
        term.is(Pronoun::This)
            || is_haunted(term)
            || term.as_noun().is_some_and(|noun| noun.determiner.is_none() && has_word(noun, Adjective::Enchanted))
    };
    match phrase.verb.verb() {
        Some(
            Verb::Enter
            | Verb::Die
            | Verb::Leave
            | Verb::BePut
            | Verb::BeTurnedFaceUp
            | Verb::BeDiscarded
            | Verb::BecomeTheTargetOf,
        ) => subject.is_some_and(is_one),
        Some(Verb::Control | Verb::Have | Verb::ThereBe | Verb::Do | Verb::UnlockThisDoor) => true,
        Some(Verb::Be) => !has_argument(phrase, Adverb::ForMana),
        _ => {
            phrase.object.as_ref().is_some_and(|object| object.is(Pronoun::This))
                && subject.is_some_and(|it| it.is(Pronoun::You))
        }
    }
}

/// Events of one subject as one clause: `this enters or dies`.
fn merged(events: &[&Clause]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    for &event in events {
        let mut event = event.clone();
        for phrase in event.phrases.iter_mut().filter(|phrase| phrase.verb.is(Verb::Shuffle) && phrase.object.is_none())
        {
            let whose =
                if event.subject.as_ref().is_some_and(|it| it.is(Pronoun::You)) { Pronoun::You } else { Pronoun::They };
            phrase.object = Some(Term::from(whose).possessing(NounWord::Library));
        }
        match clauses.last_mut() {
            Some(last) if event.subject.is_some() && alike(last.subject.as_ref(), event.subject.as_ref()) => {
                last.phrases.extend(event.phrases.iter().cloned());
                last.joiner = Joiner::Or;
            }
            _ => clauses.push(event),
        }
    }
    clauses
}

impl Narrator<'_> {
    /// `whenever this creature attacks`. `limits` are those of a delayed trigger.
    pub(super) fn triggers(&mut self, triggers: &[&Condition], limits: &[Argument]) -> String {
        let implied: Vec<Condition> = triggers.iter().copied().filter_map(implied_leaving).collect();
        let triggers: Vec<&Condition> = triggers.iter().copied().filter(|it| !implied.contains(it)).collect();
        let is_once =
            limits.iter().any(|limit| limit.word.is(Adverb::Once)) || triggers.iter().all(|it| comes_once(it));
        self.recipient = triggers.first().and_then(|it| simple_clause(it)).and_then(|(_, event)| recipient_of(event));
        self.event_unit = match triggers.first().and_then(|it| simple_clause(it)) {
            Some((Some(who), change)) if who.is(Pronoun::You) && object_head(change).is(NounWord::Life) => {
                Some(format!("1 life you {}", participle(change.verb.as_str())))
            }
            _ => None,
        };
        self.has_event = true;
        let when = if is_once { "when" } else { "whenever" };
        let clauses: Option<Vec<&Clause>> =
            triggers.iter().map(|it| if let Condition::Clause(clause) = it { Some(clause) } else { None }).collect();
        let triggers = clauses.map_or_else(
            || triggers.iter().copied().cloned().collect(),
            |all| merged(&all).into_iter().map(Condition::from).collect::<Vec<_>>(),
        );
        let one = |trigger: &Condition| match simple_clause(trigger) {
            Some((_, phrase)) if phrase.verb.is(Verb::BeginningOf) && has_argument(phrase, Adverb::InThatTurn) => {
                format!("at the beginning of that turn's {}", text_of(object_head(phrase)))
            }
            Some((_, phrase @ VerbPhrase { object: Some(time), .. }))
                if phrase.verb.is(Verb::BeginningOf)
                    && has_argument(phrase, Adverb::ForTheFirstTimeEachTurn)
                    && let Some(player) = possessor_of(time) =>
            {
                format!(
                    "at the beginning of {} first {} each turn",
                    self.term_as(player, Case::Possessive),
                    text_of(head(time))
                )
            }
            Some((_, phrase @ VerbPhrase { object: Some(time), .. })) if phrase.verb.is(Verb::BeginningOf) => {
                spaced([self.moment(time), self.arguments(phrase)])
            }
            _ => format!("{when} {}", self.condition(trigger)),
        };
        let said = listed(&triggers.iter().map(one).collect::<Vec<_>>(), "and");
        match self.lasting(limits) {
            end if end.starts_with("until") => format!("{end}, {said}"),
            end => spaced([said, end]),
        }
    }

    fn lasting(&mut self, limits: &[Argument]) -> String {
        spaced(limits.iter().filter(|limit| is_duration(limit)).map(|limit| self.argument(limit)).collect::<Vec<_>>())
    }

    /// `at the beginning of your upkeep`, `at end of combat`
    pub(super) fn moment(&mut self, time: &Term) -> String {
        let turn = |narrator: &mut Self| {
            possessor_of(time).map(|owner| format!("on {} turn", narrator.term_as(owner, Case::Possessive)))
        };
        let is_next = time.as_noun().is_some_and(|noun| has_word(noun, Adjective::Next));
        match head(time).noun() {
            Some(NounWord::EndOfCombat) if !is_next => {
                spaced(["at end of combat".to_owned(), turn(self).unwrap_or_default()])
            }
            Some(NounWord::Combat) if !is_next && let Some(turn) = turn(self) => {
                format!("at the beginning of combat {turn}")
            }
            _ => format!("at the beginning of {}", self.term(time)),
        }
    }

    /// `during combat`, `before attackers are declared`
    pub(super) fn timing(&mut self, word: Preposition, time: &Term) -> String {
        match (word, head(time).noun(), possessor_of(time)) {
            (Preposition::Before, Some(NounWord::DeclareAttackersStep), None) => {
                "before attackers are declared".to_owned()
            }
            (Preposition::Before, Some(NounWord::DeclareBlockersStep), None) => {
                "before blockers are declared".to_owned()
            }
            (Preposition::After, Some(NounWord::DeclareAttackersStep), None) => {
                "after blockers are declared".to_owned()
            }
            (_, Some(NounWord::Combat), None) => format!("{word} combat"),
            (_, Some(step), None) if STEPS.contains(&step) && determiner(time) == Some(&Determiner::Each) => {
                format!("{word} the {step}")
            }
            _ => format!("{word} {}", self.term(time)),
        }
    }

    /// `if you would gain life, you gain twice that much life instead`
    pub(super) fn replacement(&mut self, lines: &Lines, limits: &[Argument]) -> String {
        self.has_event = true;
        let mut steps = lines.steps.clone();
        // An event that is not replaced goes on, with no need to say so.
        steps.retain(|step| !only_proceeds(step));
        let entering = lines.events.iter().find(|event| event.phrases.iter().all(|it| it.verb.is(Verb::Enter)));
        let mut worded: Vec<Statement> = steps.into_iter().cloned().collect();
        entering.and_then(|event| event.subject.as_ref()).into_iter().for_each(|it| word_entry(&mut worded, it));
        let steps: Vec<&Statement> = worded.iter().collect();
        if let Some(said) = self.shield(lines, &steps, limits).or_else(|| self.life_floor(lines, &steps, limits)) {
            return said;
        }
        if limits.is_empty()
            && let Some(said) = self.optional_skip(lines, &steps).or_else(|| self.doubling(lines, &steps))
        {
            return said;
        }
        if let Some(dealer) = harmless(lines, &steps) {
            let assigns = self.verb("assign", &VerbPhrase::default(), self.agreement(Some(dealer)));
            return spaced([
                self.term_as(dealer, Case::Subject),
                assigns,
                "no combat damage".to_owned(),
                self.lasting(limits),
            ]);
        }
        if let ([event], [Condition::Not(test)], []) = (&lines.events[..], &lines.tests[..], limits)
            && let (Some(who), [creating]) = (&event.subject, &event.phrases[..])
            && creating.verb.is(Verb::Create)
            && **test == holds(who.clone(), creating.clone().mood(Mood::Plain).in_past().adverb(Adverb::ThisTurn))
        {
            return format!(
                "the first time {} each turn, {}",
                self.clause(event, ""),
                self.instead(&steps, Some(creating))
            );
        }
        let opening = if limits.iter().any(|limit| limit.word.is(Adverb::Once)) { "the next time" } else { "if" };
        let is_sourceless = steps.first().is_some_and(|step| verb_of(step).is(Verb::Prevent))
            && !steps.iter().any(|step| has_term(step, |term| *term == that(NounWord::Source)));
        let events: Vec<String> =
            merged(&lines.events).iter().map(|event| self.replaced(event, is_sourceless)).collect();
        let (lead, end) = match self.lasting(limits) {
            end if end.starts_with("until") => (format!("{end},"), String::new()),
            end => (String::new(), end),
        };
        let most = limits
            .iter()
            .filter(|limit| limit.word.is(Preposition::For))
            .map(|limit| self.argument(limit))
            .collect::<String>();
        let tests =
            if lines.tests.is_empty() { String::new() } else { format!("while {}", self.conditions(&lines.tests)) };
        let event = spaced([lead, opening.to_owned(), listed(&events, "or"), end, most, tests]);
        format!("{event}, {}", self.instead(&steps, lines.events.first().and_then(|event| event.phrases.first())))
    }

    /// `double all damage that sources you control would deal`
    fn doubling(&mut self, lines: &Lines, steps: &[&Statement]) -> Option<String> {
        let ([event], [step], []) = (&lines.events[..], steps, &lines.tests[..]) else { return None };
        let twice = measured(TermKind::Twice(Box::new(that_much())).into(), bare(NounWord::Damage));
        let is_doubled = event.phrases == [verb(Verb::Deal).mood(Mood::Would).object(bare(NounWord::Damage))]
            && **step == verb(Verb::Deal).object(twice).into();
        let sources = event.subject.as_ref().filter(|_| is_doubled)?;
        Some(format!("double all damage that {} would deal", self.term(sources)))
    }

    fn replaced(&mut self, event: &Clause, is_sourceless: bool) -> String {
        match (&event.subject, &event.phrases[..]) {
            (Some(source), [phrase @ VerbPhrase { object: Some(damage), .. }])
                if phrase.verb.is(Verb::Deal) && is_any_source(source) && is_sourceless =>
            {
                spaced([self.term(damage), "would be dealt".to_owned(), self.arguments(phrase)])
            }
            (Some(counters), [phrase]) if phrase.verb.is(Verb::BePut) && has_argument(phrase, Adverb::ByAnEffect) => {
                let counters = self.term(counters);
                format!(
                    "an effect would put {counters} {}",
                    self.arguments(&without_arguments(phrase, &[Adverb::ByAnEffect]))
                )
            }
            (Some(turn), [phrase]) if has_argument(phrase, Adverb::AsAnExtraTurn) => {
                let player = possessor_of(turn).map_or_else(|| "a player".to_owned(), |player| self.term(player));
                format!("{player} would begin an extra turn")
            }
            (_, [phrase]) if has_argument(phrase, Adverb::ForMana) => {
                self.clause(&Clause { phrases: vec![phrase.clone().mood(Mood::Plain)], ..event.clone() }, "")
            }
            _ => self.clause(event, ""),
        }
    }

    fn instead(&mut self, steps: &[&Statement], event: Option<&VerbPhrase>) -> String {
        let Some((first, rest)) = steps.split_first() else { return "nothing happens instead".to_owned() };
        self.recipient = event.and_then(recipient_of);
        let event_verb = event.map(|event| &event.verb);
        let is_optional = phrase_of(first).is_some_and(|phrase| phrase.mood == Mood::May);
        match verb_of(first).verb() {
            Some(Verb::DoNothing) if is_optional && event_verb.is(Verb::Draw) => {
                "you may skip that draw instead".to_owned()
            }
            Some(Verb::Prevent | Verb::Proceed | Verb::Regenerate) => {
                let said =
                    if verb_of(first).is(Verb::Proceed) { "it happens".to_owned() } else { self.statement(first) };
                let later = self.sentences(rest);
                self.afterwords.push(later);
                said
            }
            Some(Verb::DoNothing) if rest.is_empty() && event_verb.is(Verb::Draw) => {
                "skip that draw instead".to_owned()
            }
            Some(Verb::DoNothing) if rest.is_empty() && event_verb.is(Verb::Begin) => {
                "skip that turn instead".to_owned()
            }
            Some(Verb::DoNothing)
                if rest.is_empty()
                    && event
                        .is_some_and(|event| event.verb.is(Verb::Gain) && object_head(event).is(NounWord::Life)) =>
            {
                let who = if self.subject.as_ref().is_some_and(|it| it.is(Pronoun::You)) {
                    "you gain"
                } else {
                    "that player gains"
                };
                format!("{who} no life instead")
            }
            Some(Verb::Produce)
                if phrase_of(first).and_then(|it| it.object.as_ref()).is_some_and(super::cost::is_mana) =>
            {
                format!("{} instead of any other type", self.series(steps))
            }
            Some(Verb::Put)
                if let Some(VerbPhrase { object: Some(counters), arguments, .. }) = phrase_of(first)
                    && event_verb.is(Verb::BePut)
                    && head(counters).is(NounWord::Counter)
                    && rest.is_empty()
                    && arguments.is_empty()
                    && counters.as_noun().is_some_and(|it| it.modifiers.is_empty()) =>
            {
                match (self.term(counters), event.is_some_and(|event| has_argument(event, Adverb::ByAnEffect))) {
                    (counters, true) => format!(
                        "it puts {} on that permanent instead",
                        counters.replace("many counters", "many of those counters")
                    ),
                    (counters, false) => format!("{counters} are put on it instead"),
                }
            }
            _ if rest.is_empty()
                && let StatementKind::May { who, steps } = &first.kind
                && who.is(Pronoun::You)
                && let [only] = &steps[..]
                && let Some(recipient) = redirected(only) =>
            {
                format!("you may have that damage dealt to {} instead", self.term(recipient))
            }
            _ if rest.is_empty() => match redirected(first) {
                Some(recipient) => format!("that damage is dealt to {} instead", self.term(recipient)),
                None => format!("{} instead", self.statement(&with_recipient(first, event))),
            },
            Some(Verb::DoNothing) if event_verb.is(Verb::Draw) => {
                format!("instead skip that draw and {}", self.series(rest))
            }
            _ if rest.first().is_some_and(|next| sentence_of(next).is_none()) => {
                format!("{} instead", self.series(steps))
            }
            _ => format!("instead {}", self.series(steps)),
        }
    }

    /// `damage that would reduce your life total to less than 1 reduces it to 1 instead`
    fn life_floor(&mut self, lines: &Lines, steps: &[&Statement], limits: &[Argument]) -> Option<String> {
        let ([event], [step]) = (&lines.events[..], steps) else { return None };

        let tests: Vec<&Condition> = lines
            .tests
            .iter()
            .flat_map(|&test| match test {
                Condition::Joined(Joiner::And, parts) => &parts[..],
                _ => std::slice::from_ref(test),
            })
            .collect();
        let [others @ .., has, loses] = &tests[..] else { return None };
        let TermKind::Quantity(total) = &simple_clause(has)?.1.object.as_ref()?.kind else { return None };
        let TermKind::Number(least) = total.term()?.kind else { return None };
        let floor = scripts::life_floor(least);
        let is_lethal = || {
            let total = Term::you().possessing(NounWord::LifeTotal);
            **loses == holds(that_much(), verb(Verb::Be).argument(Preposition::GreaterThanOrEqualTo, total))
        };
        let is_floor = (*event, *has, *step) == (&floor.event, &floor.is_above, &floor.instead)
            && (**loses == floor.would_pass || (least == 1 && is_lethal()));
        if !is_floor {
            return None;
        }
        let opening = if others.is_empty() { String::new() } else { format!("if {},", self.conditions(others)) };
        let ends: String = limits.iter().map(|limit| format!("{},", self.argument(limit))).collect();
        Some(spaced([
            opening,
            ends,
            format!("damage that would reduce your life total to less than {least} reduces it to {least} instead"),
        ]))
    }

    /// `all damage that would be dealt to you is dealt to this creature instead`, `prevent the next 3 damage …`
    fn shield(&mut self, lines: &Lines, steps: &[&Statement], limits: &[Argument]) -> Option<String> {
        let ([event], [step, later @ ..], []) = (&lines.events[..], steps, &lines.tests[..]) else { return None };
        let ([phrase], false) = (&event.phrases[..], limits.iter().any(|limit| limit.word.is(Adverb::Once))) else {
            return None;
        };
        let recipient = redirected(step).filter(|_| later.is_empty());
        let is_prevented =
            sentence_of(step).is_some_and(|it| it.guard.is_none() && it.clause == scripts::prevent_that_damage());
        let has_rider = is_prevented && !later.is_empty() && !limits.is_empty();
        if !phrase.verb.is(Verb::Deal) || (recipient.is_none() && !has_rider) {
            return None;
        }
        let most = limits
            .iter()
            .find(|limit| limit.word.is(Preposition::For))
            .and_then(|limit| determiner(limit.object.as_ref()?));
        let dealt = phrase.object.as_ref()?.as_noun().filter(|damage| damage.determiner.is_none())?;
        let damage = self.noun(&Noun { determiner: Some(most.cloned().unwrap_or(Determiner::All)), ..dealt.clone() });
        self.subject = None;
        let (to, end) = (self.arguments(phrase), self.lasting(limits));
        let source = event.subject.as_ref().filter(|source| !is_any_source(source));
        let by = source.map(|source| format!("by {}", self.term(source))).unwrap_or_default();
        let scope = spaced([damage, "that would be dealt".to_owned(), to, end, by]);
        if let Some(recipient) = recipient {
            return Some(format!("{scope} is dealt to {} instead", self.term(recipient)));
        }
        // It declares the name of what is prevented.
        self.statement(step);
        let later = self.sentences(later);
        self.afterwords.push(later);
        Some(format!("prevent {scope}"))
    }
}

/// What assigns no combat damage, if that is all that a replacement says.
fn harmless<'a>(lines: &Lines<'a>, steps: &[&Statement]) -> Option<&'a Term> {
    let ([event], [step], []) = (&lines.events[..], steps, &lines.tests[..]) else { return None };
    let is_all = event.phrases == [scripts::would_deal_combat_damage()];
    event.subject.as_ref().filter(|_| is_all && **step == verb(Verb::DoNothing).into())
}

/// How later words refer to what an event's damage is dealt to.
fn recipient_of(event: &VerbPhrase) -> Option<Noun> {
    argument(event, Preposition::To).map(|damaged| Noun::of(Determiner::That, [kind_of(damaged)]))
}

/// A step that changes only the amount of damage, with who is still dealt it.
fn with_recipient(step: &Statement, event: Option<&VerbPhrase>) -> Statement {
    let mut step = step.clone();
    if let (StatementKind::Sentence(sentence), Some(recipient)) =
        (&mut step.kind, event.and_then(|event| argument(event, Preposition::To)))
        && let [phrase] = &mut sentence.clause.phrases[..]
        && phrase.verb.is(Verb::Deal)
        && phrase.arguments.is_empty()
        && !matches!(recipient.kind, TermKind::Joined(..))
    {
        let is_any = determiner(recipient) == Some(&Determiner::A);
        let recipient =
            if is_any { Noun::of(Determiner::That, [kind_of(recipient)]).into() } else { recipient.clone() };
        phrase.arguments.push(Argument::new(Preposition::To, recipient));
    }
    step
}

fn is_any_source(term: &Term) -> bool {
    term.as_noun() == Some(&a(NounWord::Source))
}

/// Who is dealt the damage instead, if that is all that a step changes.
fn redirected(step: &Statement) -> Option<&Term> {
    let sentence = sentence_of(step).filter(|sentence| sentence.guard.is_none())?;
    let phrase = phrase_of(step).filter(|phrase| phrase.verb.is(Verb::Deal) && phrase.mood == Mood::Plain)?;
    let is_same = *phrase.object.as_ref()?.as_noun()? == measured(that_much(), bare(NounWord::Damage));
    argument(phrase, Preposition::To)
        .filter(|_| is_same && sentence.clause.subject.as_ref().is_none_or(|source| head(source).is(NounWord::Source)))
}

/// Words each `proceed` as what then happens: `put this onto the battlefield`.
fn word_entry(steps: &mut [Statement], entering: &Term) {
    // After an offer, `otherwise` would be taken for what happens when the event is not replaced.
    if let [.., Statement { kind: StatementKind::If { condition, .. }, .. }, last] = steps
        && let (StatementKind::Otherwise(steps), Some(condition)) = (&last.kind, super::condition::negated(condition))
    {
        last.kind = StatementKind::If { condition, steps: steps.clone() };
    }
    for step in steps {
        let proceeds = verb_of(step).is(Verb::Proceed);
        match &mut step.kind {
            StatementKind::Sentence(sentence) if proceeds => {
                sentence.clause = scripts::put_onto_battlefield(entering.clone());
            }
            StatementKind::If { steps, .. } | StatementKind::Otherwise(steps) => word_entry(steps, entering),
            _ => {}
        }
    }
}
