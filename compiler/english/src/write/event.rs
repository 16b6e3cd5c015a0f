//! Triggers, replacements and times.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use super::Narrator;
use super::ability::Lines;
use super::reference::{Case, kind_of};
use super::tree::*;
use super::words::*;

/// Whether Oracle says `when`: the event comes once in an object's life, or it is a state.
fn comes_once(trigger: &Condition) -> bool {
    let Some((subject, phrase)) = simple_clause(trigger) else { return !matches!(trigger, Condition::Clause(_)) };
    let is_one = |term: &Term| {
        term.is_pronoun("this")
            || is_haunted(term)
            || term.as_noun().is_some_and(|noun| noun.determiner.is_none() && has_word(noun, "enchanted"))
    };
    match phrase.verb.as_str() {
        "enter" | "die" | "leave" | "be put" | "be turned face up" | "be discarded" | "become the target of" => {
            subject.is_some_and(is_one)
        }
        "control" | "have" | "there be" | "do" => true,
        "be" => !has_argument(phrase, "for mana"),
        _ => {
            phrase.object.as_ref().is_some_and(|object| object.is_pronoun("this"))
                && subject.is_some_and(|it| it.is_pronoun("you"))
        }
    }
}

/// Events of one subject as one clause: `this enters or dies`.
fn merged(events: &[&Clause]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    for &event in events {
        let mut event = event.clone();
        for phrase in event.phrases.iter_mut().filter(|phrase| phrase.verb.text == "shuffle" && phrase.object.is_none())
        {
            let whose = if event.subject.as_ref().is_some_and(|it| it.is_pronoun("you")) { "you" } else { "they" };
            phrase.object = Some(Term::pronoun(whose).possessing("library"));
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
        let is_once = limits.iter().any(|limit| limit.word.text == "once") || triggers.iter().all(|it| comes_once(it));
        self.recipient = triggers.first().and_then(|it| simple_clause(it)).and_then(|(_, event)| recipient_of(event));
        self.event_unit = match triggers.first().and_then(|it| simple_clause(it)) {
            Some((Some(who), change)) if who.is_pronoun("you") && object_head(change) == "life" => {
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
            Some((_, phrase @ VerbPhrase { object: Some(time), .. })) if phrase.verb.text == "beginning of" => {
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
        let is_next = time.as_noun().is_some_and(|noun| has_word(noun, "next"));
        match head(time) {
            "end of combat" if !is_next => spaced(["at end of combat".to_owned(), turn(self).unwrap_or_default()]),
            "combat" if !is_next && let Some(turn) = turn(self) => format!("at the beginning of combat {turn}"),
            _ => format!("at the beginning of {}", self.term(time)),
        }
    }

    /// `during combat`, `before attackers are declared`
    pub(super) fn timing(&mut self, word: &str, time: &Term) -> String {
        match (word, head(time), possessor_of(time)) {
            ("before", "declare attackers step", None) => "before attackers are declared".to_owned(),
            ("before", "declare blockers step", None) => "before blockers are declared".to_owned(),
            ("after", "declare attackers step", None) => "after blockers are declared".to_owned(),
            (_, "combat", None) => format!("{word} combat"),
            (_, step, None) if step.ends_with(" step") && determiner(time) == Some(&Determiner::Each) => {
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
        let entering = lines.events.iter().find(|event| event.phrases.iter().all(|it| it.verb.text == "enter"));
        let mut worded: Vec<Statement> = steps.into_iter().cloned().collect();
        entering.and_then(|event| event.subject.as_ref()).into_iter().for_each(|it| word_entry(&mut worded, it));
        let steps: Vec<&Statement> = worded.iter().collect();
        if let Some(said) = self.shield(lines, &steps, limits).or_else(|| self.life_floor(lines, &steps, limits)) {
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
        let opening = if limits.iter().any(|limit| limit.word.text == "once") { "the next time" } else { "if" };
        let is_sourceless = steps.first().is_some_and(|step| verb_of(step) == "prevent")
            && !steps.iter().any(|step| print::statement(step).contains("that source"));
        let events: Vec<String> =
            merged(&lines.events).iter().map(|event| self.replaced(event, is_sourceless)).collect();
        let (lead, end) = match self.lasting(limits) {
            end if end.starts_with("until") => (format!("{end},"), String::new()),
            end => (String::new(), end),
        };
        let most = limits
            .iter()
            .filter(|limit| limit.word.text == "for")
            .map(|limit| self.argument(limit))
            .collect::<String>();
        let tests =
            if lines.tests.is_empty() { String::new() } else { format!("while {}", self.conditions(&lines.tests)) };
        let event = spaced([lead, opening.to_owned(), listed(&events, "or"), end, most, tests]);
        format!("{event}, {}", self.instead(&steps, lines.events.first().and_then(|event| event.phrases.first())))
    }

    fn replaced(&mut self, event: &Clause, is_sourceless: bool) -> String {
        match (&event.subject, &event.phrases[..]) {
            (Some(source), [phrase @ VerbPhrase { object: Some(damage), .. }])
                if phrase.verb.text == "deal" && is_any_source(source) && is_sourceless =>
            {
                spaced([self.term(damage), "would be dealt".to_owned(), self.arguments(phrase)])
            }
            (Some(counters), [phrase]) if phrase.verb.text == "be put" && has_argument(phrase, "by an effect") => {
                let counters = self.term(counters);
                format!(
                    "an effect would put {counters} {}",
                    self.arguments(&without_arguments(phrase, &["by an effect"]))
                )
            }
            (_, [phrase]) if has_argument(phrase, "for mana") => {
                self.clause(&Clause { phrases: vec![phrase.clone().mood(Mood::Plain)], ..event.clone() }, "")
            }
            _ => self.clause(event, ""),
        }
    }

    fn instead(&mut self, steps: &[&Statement], event: Option<&VerbPhrase>) -> String {
        let Some((first, rest)) = steps.split_first() else { return "nothing happens instead".to_owned() };
        self.recipient = event.and_then(recipient_of);
        let event_verb = event.map_or("", |event| event.verb.as_str());
        let is_optional = phrase_of(first).is_some_and(|phrase| phrase.mood == Mood::May);
        match verb_of(first) {
            "do nothing" if is_optional && event_verb == "draw" => "you may skip that draw instead".to_owned(),
            "prevent" | "proceed" | "regenerate" => {
                let said = if verb_of(first) == "proceed" { "it happens".to_owned() } else { self.statement(first) };
                let later = self.sentences(rest);
                self.afterwords.push(later);
                said
            }
            "do nothing" if rest.is_empty() && event_verb == "draw" => "skip that draw instead".to_owned(),
            "do nothing" if rest.is_empty() && event_verb == "begin" => "skip that turn instead".to_owned(),
            "do nothing"
                if rest.is_empty()
                    && event.is_some_and(|event| event.verb.text == "gain" && object_head(event) == "life") =>
            {
                let who = if self.subject.as_ref().is_some_and(|it| it.is_pronoun("you")) {
                    "you gain"
                } else {
                    "that player gains"
                };
                format!("{who} no life instead")
            }
            "produce" if phrase_of(first).and_then(|it| it.object.as_ref()).is_some_and(super::cost::is_mana) => {
                format!("{} instead of any other type", self.series(steps))
            }
            "put"
                if let Some(VerbPhrase { object: Some(counters), arguments, .. }) = phrase_of(first)
                    && (event_verb, head(counters)) == ("be put", "counter")
                    && rest.is_empty()
                    && arguments.is_empty()
                    && counters.as_noun().is_some_and(|it| it.modifiers.is_empty()) =>
            {
                match (self.term(counters), event.is_some_and(|event| has_argument(event, "by an effect"))) {
                    (counters, true) => format!(
                        "it puts {} on that permanent instead",
                        counters.replace("many counters", "many of those counters")
                    ),
                    (counters, false) => format!("{counters} are put on it instead"),
                }
            }
            _ if rest.is_empty() => match redirected(first) {
                Some(recipient) => format!("that damage is dealt to {} instead", self.term(recipient)),
                None => format!("{} instead", self.statement(&with_recipient(first, event))),
            },
            "do nothing" if event_verb == "draw" => format!("instead skip that draw and {}", self.series(rest)),
            _ if rest.first().is_some_and(|next| sentence_of(next).is_none()) => {
                format!("{} instead", self.series(steps))
            }
            _ => format!("instead {}", self.series(steps)),
        }
    }

    /// `damage that would reduce your life total to less than 1 reduces it to 1 instead`
    fn life_floor(&mut self, lines: &Lines, steps: &[&Statement], limits: &[Argument]) -> Option<String> {
        let ([event], [step]) = (&lines.events[..], steps) else { return None };
        let step = print::statement(step);
        let least: u32 = step.strip_prefix("you lose life equal to your life total minus ")?.parse().ok()?;
        let tests: Vec<&Condition> = lines
            .tests
            .iter()
            .flat_map(|&test| match test {
                Condition::Joined(Joiner::And, parts) => &parts[..],
                _ => std::slice::from_ref(test),
            })
            .collect();
        let [others @ .., has, loses] = &tests[..] else { return None };
        let loses = print::condition(loses).replace("or equal to your life total", "your life total minus 1");
        let is_floor = print::clause(event) == "you would lose life from damage"
            && print::condition(has) == format!("your life total is {least} or more")
            && loses == format!("that much is greater than your life total minus {least}");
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
        let ([phrase], false) = (&event.phrases[..], limits.iter().any(|limit| limit.word.text == "once")) else {
            return None;
        };
        let recipient = redirected(step).filter(|_| later.is_empty());
        let is_prevented = sentence_of(step)
            .is_some_and(|it| it.guard.is_none() && print::clause(&it.clause) == "prevent that damage");
        let has_rider = is_prevented && !later.is_empty() && !limits.is_empty();
        if phrase.verb.text != "deal" || (recipient.is_none() && !has_rider) {
            return None;
        }
        let most =
            limits.iter().find(|limit| limit.word.text == "for").and_then(|limit| determiner(limit.object.as_ref()?));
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
    let is_all = print::clause(&Clause { subject: None, ..(*event).clone() }) == "would deal combat damage";
    event.subject.as_ref().filter(|_| is_all && print::statement(step) == "do nothing")
}

/// How later words refer to what an event's damage is dealt to.
fn recipient_of(event: &VerbPhrase) -> Option<Noun> {
    argument(event, "to").map(|damaged| Noun::of(Determiner::That, [kind_of(damaged)]))
}

/// A step that changes only the amount of damage, with who is still dealt it.
fn with_recipient(step: &Statement, event: Option<&VerbPhrase>) -> Statement {
    let mut step = step.clone();
    if let (StatementKind::Sentence(sentence), Some(recipient)) =
        (&mut step.kind, event.and_then(|event| argument(event, "to")))
        && let [phrase] = &mut sentence.clause.phrases[..]
        && phrase.verb.text == "deal"
        && phrase.arguments.is_empty()
        && !matches!(recipient.kind, TermKind::Joined(..))
    {
        let is_any = determiner(recipient) == Some(&Determiner::A);
        let recipient =
            if is_any { Noun::of(Determiner::That, [kind_of(recipient)]).into() } else { recipient.clone() };
        phrase.arguments.push(Argument::new("to", recipient));
    }
    step
}

fn is_any_source(term: &Term) -> bool {
    print::term(term) == "a source"
}

/// Who is dealt the damage instead, if that is all that a step changes.
fn redirected(step: &Statement) -> Option<&Term> {
    let sentence = sentence_of(step).filter(|sentence| sentence.guard.is_none())?;
    let phrase = phrase_of(step).filter(|phrase| phrase.verb.text == "deal" && phrase.mood == Mood::Plain)?;
    let is_same = print::term(phrase.object.as_ref()?) == "that much damage";
    argument(phrase, "to")
        .filter(|_| is_same && sentence.clause.subject.as_ref().is_none_or(|source| head(source) == "source"))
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
        let proceeds = verb_of(step) == "proceed";
        match &mut step.kind {
            StatementKind::Sentence(sentence) if proceeds => {
                let battlefield = Noun::of(Determiner::The, ["battlefield"]);
                sentence.clause = VerbPhrase::new("put").object(entering.clone()).argument("onto", battlefield).into();
            }
            StatementKind::If { steps, .. } | StatementKind::Otherwise(steps) => word_entry(steps, entering),
            _ => {}
        }
    }
}
