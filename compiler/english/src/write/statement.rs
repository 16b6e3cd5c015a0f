//! Steps as sentences. An indented block becomes one sentence, so that it is clear how far an `if` or a `may` reaches.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use super::Narrator;
use super::ability::Lines;
use super::clause::Agreement;
use super::condition::negated;
use super::reference::{Case, kind_of};
use super::tree::*;
use super::words::*;
use crate::build::{holds, verb};
use crate::walk;

/// A sentence with nothing before or after its clause.
fn plain(step: &Statement) -> Option<&Sentence> {
    sentence_of(step).filter(|it| it.guard.is_none() && it.bindings.is_empty())
}

/// The letter and the amount of `note your life total as N`.
fn noted_number(step: &Statement) -> Option<(&Word, &Term)> {
    let letter = plain(step)?.name.as_ref().filter(|name| name.text.len() == 1 && verb_of(step).is(Verb::Note))?;
    Some((letter, phrase_of(step)?.object.as_ref()?))
}

fn is_you_do(test: &Condition) -> bool {
    simple_clause(test).is_some_and(|(_, phrase)| phrase.verb.is(Verb::Do))
        && *test == holds(Term::you(), verb(Verb::Do))
}

/// Whether the step is a trigger that begins `when you do`.
fn is_reflexive(step: &Statement) -> bool {
    let is_done = |field: &Field| matches!(&field.kind, FieldKind::Trigger(test) if is_you_do(test));
    matches!(step.kind, StatementKind::Establish { .. }) && has_block(step, &|block| block.fields.iter().any(is_done))
}

/// Whether the last line under a step is `Instead: do nothing`.
fn ends_in_nothing(step: &Statement) -> bool {
    match step.under() {
        Under::Steps(steps) => steps.last().is_some_and(ends_in_nothing),
        Under::Branches(branches) => branches.iter().flatten().next_back().is_some_and(ends_in_nothing),
        Under::Members(members)
            if let Some(Member::Ability(block)) = members.last()
                && let Some(last) = block.fields.last() =>
        {
            last.kind == FieldKind::Instead(verb(Verb::DoNothing).into()) || step_in(last).is_some_and(ends_in_nothing)
        }
        Under::Members(_) | Under::Nothing => false,
    }
}

/// Whether it is such as `creatures each player controls`.
fn is_each_players(things: &Term) -> bool {
    let controlled = || Modifier::relative(Noun::of(Determiner::Each, [NounWord::Player]), Verb::Control);
    things.as_noun().is_some_and(|noun| noun.is_plural() && noun.modifiers == [controlled()])
}

fn mentions(step: &Statement, name: &Word) -> bool {
    print::statement(step).split(|letter: char| !letter.is_alphanumeric()).any(|word| word == name.text)
}

/// Whether the last step is a replacement that uses nothing of those before. In a sentence of its own, it would seem
/// not to share their condition.
fn is_rider(steps: &[&Statement]) -> bool {
    let Some((last, earlier)) = steps.split_last() else { return false };
    let is_continuous = |step: &&Statement| phrase_of(step).is_some_and(|it| it.arguments.iter().any(is_duration));
    has_block(last, &|block| block.kind == AbilityKind::Replacement) && earlier.iter().all(is_continuous)
}

/// Whether the next step lasts for as long as this one does, by the same condition.
fn ends_with_next(sentence: &Sentence, next: Option<&Statement>) -> bool {
    match (&sentence.guard, next.and_then(sentence_of).and_then(|it| it.guard.as_ref())) {
        (Some(Guard::While(own)), Some(Guard::While(other))) => own == other,
        _ => false,
    }
}

fn gives_keywords(step: &Statement) -> bool {
    let phrase = phrase_of(step).filter(|phrase| phrase.verb.is_any(&[Verb::Gain, Verb::Have]));
    phrase.and_then(|phrase| phrase.object.as_ref()).is_some_and(|gift| matches!(gift.kind, TermKind::Keywords(..)))
}

/// Whether the step gives abilities in quotation marks, and does nothing else.
fn only_gives(step: &Statement) -> bool {
    plain(step).is_some_and(|it| {
        !it.members.is_empty() && it.clause.phrases.iter().all(|it| it.object.is_none() && it.arguments.is_empty())
    })
}

/// Whether Oracle would join a step to the one before it: `search your library for a card, put it …, then shuffle`.
fn continues(first: &Statement, before: &Statement, next: &Statement) -> bool {
    let (Some(earlier), Some(later)) = (plain(before), plain(next)) else { return false };
    let is_certain = |step: &Statement| phrase_of(step).is_some_and(|phrase| phrase.mood == Mood::Plain);
    let same_doer = alike(earlier.clause.subject.as_ref(), later.clause.subject.as_ref())
        || later.clause.subject.as_ref().is_some_and(|it| it.is(Pronoun::They));
    let joins = match (verb_of(first).verb(), verb_of(before).verb(), verb_of(next).verb()) {
        _ if is_shuffle_after_searching(next) => false,
        (_, Some(Verb::Shuffle), Some(Verb::Put)) => verb_of(first).is(Verb::Search),
        (_, Some(Verb::Shuffle), _) => false,
        (Some(Verb::Search), _, Some(Verb::Reveal | Verb::Put | Verb::Exile | Verb::Shuffle))
        | (Some(Verb::Draw), Some(Verb::Draw), Some(Verb::Discard))
        | (Some(Verb::Discard), Some(Verb::Discard), Some(Verb::Draw)) => true,
        _ => false,
    };
    joins && same_doer && is_certain(before) && is_certain(next)
}

impl Narrator<'_> {
    pub(super) fn sentences(&mut self, steps: &[&Statement]) -> String {
        self.sentences_after("", steps)
    }

    /// Whole sentences, the first of which begins with `opening`.
    pub(super) fn sentences_after(&mut self, mut opening: &str, mut steps: &[&Statement]) -> String {
        let mut all = Vec::new();
        while let Some(first) = steps.first() {
            if self.is_static {
                self.mentions.forget_latest();
            }
            if let Some(table) = (!all.is_empty()).then(|| self.results_table(steps)).flatten() {
                return spaced(all) + &table;
            }
            if self.is_unspoken(steps) {
                steps = &steps[1..];
                continue;
            }
            // `this process` is all that has been said.
            if all.is_empty()
                && let StatementKind::Repeat { times: Term { kind: TermKind::Number(times @ 2..), .. }, steps: process } =
                    &first.kind
                && process.len() > 1
            {
                let more =
                    if *times == 2 { "once".to_owned() } else { format!("{} more times", number_word(times - 1)) };
                all.push(self.sentences_after(opening, &process.iter().collect::<Vec<_>>()));
                all.push(format!("Repeat this process {more}."));
                (opening, steps) = ("", &steps[1..]);
                continue;
            }
            // A target that a delayed trigger's step was the first to speak of would seem to be the trigger's own.
            // One that the outcomes of a vote share would seem to be the first outcome's.
            let is_vote = plain(first).is_some_and(|it| it.clause.phrases[0].verb.is(Verb::CallAVoteOn));
            if opening.is_empty() && (is_vote || self.only_delayed_steps_target(first)) {
                let targets: Vec<String> = self.mentions.unsaid_targets().iter().map(|it| self.term(it)).collect();
                all.extend(targets.iter().map(|target| sentence(&format!("choose {target}"))));
            }
            let length = match noted_number(first) {
                Some((letter, _)) => {
                    1 + steps[1..]
                        .iter()
                        .take_while(|step| sentence_of(step).is_some() && mentions(step, letter))
                        .count()
                        .max(1)
                        .min(steps.len() - 1)
                }
                None => 1 + steps.windows(2).take_while(|pair| continues(first, pair[0], pair[1])).count(),
            };
            let (said, length) = self.sequence_idiom(steps).unwrap_or_else(|| (self.series(&steps[..length]), length));
            // After a trigger, `if` would be taken for one that is tested twice (603.4).
            let is_misread = !opening.is_empty() && said.starts_with("if ");
            all.push(self.finished(&spaced([opening, if is_misread { "then" } else { "" }, &said])));
            (opening, steps) = ("", &steps[length..]);
        }
        all.push(sentence(opening.trim_end_matches(',')));
        spaced(all)
    }

    /// Whether the step is a delayed trigger that has no target of its own, and speaks of one only in what it does.
    fn only_delayed_steps_target(&self, step: &Statement) -> bool {
        let StatementKind::Establish { members, .. } = &step.kind else { return false };
        let Some(Member::Ability(Ability { kind: AbilityKind::Triggered, fields, .. })) = members.first() else {
            return false;
        };
        let is_target = |term: &Term| self.mentions.names_target(term);
        let mut is_in_heading = fields.iter().any(|field| matches!(field.kind, FieldKind::Target { .. }));
        for field in fields.iter().filter(|field| step_in(field).is_none()) {
            walk::heading_terms(&mut field.kind.clone(), &mut |term| is_in_heading |= is_target(term));
        }
        !is_in_heading && fields.iter().filter_map(step_in).any(|step| has_term(step, is_target))
    }

    /// Whether the first step only gives a name to what the text will say anyway. If so, the name is now known.
    fn is_unspoken(&mut self, steps: &[&Statement]) -> bool {
        if super::idiom::picks_colors(steps) {
            self.has_unsaid_colors = true;
            return true;
        }
        let Some(first) = steps.first() else { return false };
        let Some(Sentence { name: Some(name), clause, .. }) = plain(first) else { return false };
        let Some(things) = clause.phrases.first().and_then(|phrase| phrase.object.as_ref()) else { return false };
        if verb_of(first).is(Verb::Note) && name.text == crate::scripts::CREATED {
            return true;
        }
        // A target that is kept for another ability.
        if verb_of(first).is(Verb::Note) && self.mentions.is_said_target(things) {
            self.mentions.declare_ahead(name, VerbPhrase::new(Verb::Note).object(self.mentions.described(things)));
            return true;
        }
        let Some(next) = steps.get(1) else { return false };
        let counted = things.as_noun().and_then(|number| self.mentions.step_named(link(number, Preposition::Of)?));
        match (verb_of(first).verb(), counted) {
            (Some(Verb::Note), Some(step)) if head(things).is(NounWord::Number) => {
                self.mentions.declare_ahead(name, (*step).clone())
            }
            (Some(Verb::Note), _) if name.text.len() > 1 && print::statement(next).contains(&print::term(things)) => {
                let is_looped = steps.iter().any(
                    |step| matches!(&step.kind, StatementKind::ForEach { over, .. } if print::term(over) == name.text),
                );
                let is_counted =
                    steps.iter().any(|step| print::statement(step).contains(&format!("for each of {}", name.text)));
                let verb = if is_looped || is_counted {
                    Verb::Note.into()
                } else {
                    verb_of(next).cloned().unwrap_or_default()
                };
                let step = VerbPhrase::new(verb).object(things.clone()).argument(Preposition::To, things.clone());
                self.mentions.declare_ahead(name, step);
            }
            (Some(Verb::Choose), _)
                if head(things).is_any(&[NounWord::Source, NounWord::Pile])
                    && clause.subject.is_none()
                    && mentions(next, name) =>
            {
                self.mentions.declare_pick(name, things)
            }
            _ => return false,
        }
        true
    }

    /// Ends a sentence, and adds those that were to follow it.
    pub(super) fn finished(&mut self, words: &str) -> String {
        spaced([sentence(words)].into_iter().chain(std::mem::take(&mut self.afterwords)))
    }

    /// Steps in a row, within one sentence.
    pub(super) fn series(&mut self, steps: &[&Statement]) -> String {
        // A test, an `otherwise` or a delayed trigger after the first step begins a sentence of its own.
        let branches = |step: &&Statement| {
            matches!(
                step.kind,
                StatementKind::If { .. } | StatementKind::Otherwise(_) | StatementKind::Establish { .. }
            ) && !ends_in_nothing(step)
        };
        if let Some(said) = self.villainous_choice(steps) {
            self.then_say(&steps[3..]);
            return said;
        }
        let opening =
            1 + usize::from(steps.first().is_some_and(|first| verb_of(first).is_any(&[Verb::Note, Verb::Choose])));
        // What followed a copy's `except` would be read as part of it.
        let follows_exception =
            |at: usize| phrase_of(steps[at - 1]).is_some_and(|it| has_argument(it, Preposition::Except));
        let ends = |&at: &usize| {
            (branches(&steps[at]) && !is_rider(&steps[..=at]))
                || follows_exception(at)
                || is_shuffle_after_searching(steps[at])
        };
        let (steps, later) = steps.split_at((opening..steps.len()).find(ends).unwrap_or(steps.len()));
        let parts = self.parts(steps, None);
        self.then_say(later);
        in_order(&parts, steps)
    }

    /// Has some steps follow the present sentence, as sentences of their own.
    pub(super) fn then_say(&mut self, steps: &[&Statement]) {
        if !steps.is_empty() {
            let amendments = std::mem::take(&mut self.afterwords);
            let later = self.sentences(steps);
            self.afterwords = amendments.into_iter().chain([later]).collect();
        }
    }

    /// Steps or effects that happen at once.
    pub(super) fn together(&mut self, steps: &[&Statement]) -> String {
        let mut parts = self.parts(steps, None);
        // `deals 2 damage to any target and 1 damage to you`
        for part in parts.iter_mut().skip(1) {
            let shares = |verb: Verb| steps.iter().all(|step| verb_of(step).is_any(&[verb, Verb::Note]));
            let shared =
                [(Verb::Deal, "deals "), (Verb::Create, "create ")].into_iter().find(|&(verb, _)| shares(verb));
            if let Some(rest) = shared.and_then(|(_, words)| part.strip_prefix(words)) {
                *part = rest.to_owned();
            }
        }
        listed(&parts, "and")
    }

    /// Each step, without a subject that it shares with the one before. `doer` is a subject already written.
    pub(super) fn parts(&mut self, steps: &[&Statement], doer: Option<(&Term, Agreement)>) -> Vec<String> {
        let mut carried = doer.map(|(subject, agreement)| (subject.clone(), agreement));
        let mut parts = Vec::new();
        let mut noted = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if self.is_unspoken(&steps[index..]) {
                continue;
            }
            if let Some((letter, amount)) = noted_number(step).filter(|_| index + 1 < steps.len()) {
                noted.push((letter.clone(), amount.clone()));
                continue;
            }
            let sentence = sentence_of(step);
            let subject = sentence.and_then(|sentence| sentence.clause.subject.as_ref());
            let is_same = |(earlier, agreement): &&(Term, Agreement)| match subject {
                Some(subject) if subject.is(Pronoun::They) => self.is_player(earlier) && !earlier.is(Pronoun::You),
                Some(subject) => {
                    alike(Some(earlier), Some(subject))
                        && (*agreement == Agreement::Command
                            || !matches!(determiner(subject), Some(Determiner::A | Determiner::Count(_))))
                }
                None => sentence.is_some() && earlier.is(Pronoun::You) && *agreement == Agreement::Command,
            };
            let shared = carried.as_ref().filter(is_same).map(|(_, agreement)| *agreement);
            parts.push(match (sentence, shared) {
                // `has vigilance and "…"`
                (Some(sentence), Some(_)) if index > 0 && only_gives(step) && gives_keywords(steps[index - 1]) => {
                    self.gifts(&sentence.members, &self.receiver(&sentence.clause))
                }
                // The duration is said once, after the last effect that has it.
                (Some(sentence), _) if !self.is_static && ends_with_next(sentence, steps.get(index + 1).copied()) => {
                    self.sentence(&Sentence { guard: None, ..sentence.clone() }, shared)
                }
                (Some(sentence), Some(_)) => self.sentence(sentence, shared),
                _ => self.statement(step),
            });
            if shared.is_none() {
                carried = subject.map(|subject| (subject.clone(), self.agreement(Some(subject))));
            }
            // A verb with no subject would fall under the `may`.
            carried.take_if(|_| phrase_of(step).is_some_and(|phrase| phrase.mood == Mood::May));
        }
        if let Some(last) = parts.last_mut() {
            *last += &self.where_is(&noted);
        }
        parts
    }

    /// `, where X is the number of Elves you control`, or nothing.
    pub(super) fn where_is(&mut self, bindings: &[(Word, Term)]) -> String {
        let earlier = self.definitions.len();
        let mut said: Vec<String> =
            self.definitions.iter().map(|(letter, amount)| format!("{letter} is {amount}")).collect();
        // After `a spell with {X} in its mana cost`, X is that spell's.
        let spells_own = crate::build::that(NounWord::Spell).possessing(NounWord::VariableValue);
        let is_implied = self.has_event && self.free_letter == 'X';
        for (letter, amount) in bindings.iter().filter(|it| !(is_implied && it.0.text == "X" && it.1 == spells_own)) {
            let letter = letter.text.chars().map(|letter| self.letter(letter)).collect::<String>();
            let definition = format!("{letter} is {}", self.amount(amount));
            said.extend((!said.contains(&definition)).then_some(definition));
        }
        self.definitions.drain(..earlier);
        if said.is_empty() { String::new() } else { format!(", where {}", listed(&said, "and")) }
    }

    /// One step, with no capital or full stop.
    pub(super) fn statement(&mut self, statement: &Statement) -> String {
        fn all(steps: &[Statement]) -> Vec<&Statement> {
            steps.iter().collect()
        }
        if let Some(said) =
            self.turn_idiom(statement).or_else(|| self.counter_idiom(statement)).or_else(|| self.rephrased(statement))
        {
            return said;
        }
        match &statement.kind {
            StatementKind::Sentence(sentence) => self.sentence(sentence, None),
            StatementKind::If { .. } if let Some(said) = self.exchange_with_size(statement) => said,
            StatementKind::If { condition, steps } if self.clone().deed(condition).is_some() => {
                let (test, then) = (self.condition(condition), self.series(&all(steps)));
                match then.strip_prefix("when you do, ").filter(|_| steps.len() == 1) {
                    Some(then) => format!("when {}, {then}", test.replacen(" was ", " is ", 1)),
                    None => format!("if {test}, {then}"),
                }
            }
            StatementKind::If { condition: Condition::Not(inner), steps } if negated(inner).is_none() => {
                format!("unless {}, {}", self.condition(inner), self.series(&all(steps)))
            }
            // `when you do` has the test in it.
            StatementKind::If { condition, steps }
                if is_you_do(condition) && matches!(&steps[..], [only] if is_reflexive(only)) =>
            {
                self.series(&all(steps))
            }
            StatementKind::If { condition, steps } => {
                format!("if {}, {}", self.condition(condition), self.series(&all(steps)))
            }
            StatementKind::Otherwise(steps) => format!("otherwise, {}", self.series(&all(steps))),
            StatementKind::ForEach { over, name, steps } => self.for_each(over, name.as_ref(), &all(steps)),
            StatementKind::May { who, steps } => self.may(who, steps),
            StatementKind::Repeat { times, steps } => {
                let said = self.repeated(times, &all(steps));
                self.mentions.gather_finds(steps.iter().filter_map(|step| sentence_of(step)?.name.as_ref()));
                said
            }
            StatementKind::RepeatWhile { condition, steps }
                if let Some(rounds) = super::idiom::rounds(condition, steps) =>
            {
                self.series(&all(&rounds))
            }
            StatementKind::RepeatWhile { condition, steps } => {
                let said = self.series(&all(steps));
                let again = sentence(&format!("if {}, repeat this process", self.condition(condition)));
                self.afterwords.push(again);
                said
            }
            StatementKind::AtOnce(steps)
                if steps.iter().all(|step| verb_of(step).is_any(&[Verb::Tap, Verb::Untap])) =>
            {
                format!("simultaneously {}", self.together(&all(steps)))
            }
            StatementKind::AtOnce(steps) => self.together(&all(steps)),
            StatementKind::ChooseOne { who, branches } => self.choice(who, branches, false),
            StatementKind::Establish { limits, lasting, members } => {
                self.established(limits, lasting.as_ref(), members)
            }
            StatementKind::AsEnters(steps) => {
                let this = self.term_as(&Term::this(), Case::Subject);
                format!("as {this} enters, {}", self.series(&all(steps)))
            }
            StatementKind::Error => String::new(),
        }
    }

    /// `skip your next two turns`, `investigate twice`, `do this three times: …`
    fn repeated(&mut self, times: &Term, steps: &[&Statement]) -> String {
        if !matches!(times.kind, TermKind::Number(_) | TermKind::Variable('X')) {
            return format!("for each {}, {}", self.each_of(times), self.series(steps));
        }
        let count = self.short_number(times, &Noun::default());
        let is_bare_verb = |step: &Statement| {
            plain(step).is_some() && phrase_of(step).is_some_and(|it| it.object.is_none() && it.arguments.is_empty())
        };
        match steps {
            [only] if verb_of(only).is(Verb::Skip) && matches!(times.kind, TermKind::Number(_)) => {
                self.statement(only).replacen("next ", &format!("next {count} "), 1) + "s"
            }
            [only] if is_bare_verb(only) => {
                format!("{} {}", self.statement(only), format!("{count} times").replace("two times", "twice"))
            }
            _ => format!("do this {count} times: {}", capitalized(&self.series(steps))),
        }
    }

    /// With `shared`, the subject is already written.
    fn sentence(&mut self, sentence: &Sentence, shared: Option<Agreement>) -> String {
        let mut clause = sentence.clause.clone();
        super::idiom::merge_recoloring(&mut clause);
        let bindings =
            if super::idiom::inline_size(&mut clause, &sentence.bindings) { &[] } else { &sentence.bindings[..] };
        let outer = std::mem::replace(&mut self.bindings, bindings.to_vec());
        let mut opening = String::new();
        if let Some(last) = clause.phrases.last_mut().filter(|_| !sentence.members.is_empty() && shared.is_none())
            && let Some(end) = last.arguments.pop_if(|last| is_duration(last))
        {
            opening = format!("{},", self.argument(&end));
        }
        let guard = match &sentence.guard {
            Some(Guard::If(test))
                if shared.is_none()
                    && simple_clause(test)
                        .is_some_and(|(_, it)| it.verb.is_any(&[Verb::Do, Verb::Win, Verb::Lose])) =>
            {
                opening = spaced([format!("if {},", self.condition(test)), opening]);
                None
            }
            guard => guard.as_ref(),
        };
        // What it gains is not lost with the rest.
        let loses_others = matches!(guard, Some(Guard::While(_)))
            && !sentence.members.is_empty()
            && shared.is_none()
            && super::idiom::take_loss_of_abilities(&mut clause);
        let riders = self.riders(sentence);
        let mut gifts =
            if riders.is_some() { String::new() } else { self.gifts(&sentence.members, &self.receiver(&clause)) };
        // After a token's name or a `for each`, they would seem to be part of it.
        if let Some(tokens) = clause.phrases.last().and_then(|phrase| phrase.object.as_ref())
            && (tokens
                .as_noun()
                .is_some_and(|it| link(it, Preposition::Named).is_some() && link(it, Preposition::With).is_some())
                || clause.phrases.iter().any(|it| it.verb.is(Verb::Create) && has_argument(it, Preposition::ForEach)))
            && !gifts.is_empty()
        {
            let have = if self.is_plural(tokens) { "they have" } else { "it has" };
            self.afterwords.push(super::words::sentence(&format!("{have} {}", std::mem::take(&mut gifts))));
        }
        let said = match shared {
            Some(agreement) => self.predicates(&clause, agreement, &gifts),
            None => self.clause(&clause, &gifts),
        };
        let lose = self.verb("lose", &VerbPhrase::default(), self.agreement(clause.subject.as_ref()));
        let mut said = if loses_others { format!("{said} and {lose} all other abilities") } else { said };
        self.afterwords.extend(riders.into_iter().flatten());
        let guard = guard.map(|guard| self.guard(guard, &clause)).unwrap_or_default();
        let bindings = self.where_is(bindings);
        self.bindings = outer;

        if let (Some(name), Some(phrase)) = (&sentence.name, clause.phrases.last()) {
            let noted = phrase.object.as_ref().filter(|it| phrase.verb.is(Verb::Note) && self.is_player(it));
            match noted {
                // A loop can sort its players under several names, which only those names tell apart.
                Some(player) if self.mentions.is_member(player) => {
                    said += &format!(" as {}", name.text);
                    self.mentions.declare_group(name);
                }
                Some(player) => {
                    let player = self.mentions.described(player);
                    self.mentions.declare_result(name, &VerbPhrase::new(Verb::Note).object(player), false);
                }
                None => self.mentions.declare_result(name, phrase, false),
            }
        }
        spaced([opening, said, guard, bindings])
    }

    /// What the abilities that a clause gives call their object.
    fn receiver(&self, clause: &Clause) -> String {
        let last = clause.phrases.last();
        match (last.and_then(object_head).noun(), &clause.subject) {
            _ if last.is_some_and(|phrase| phrase.verb.is(Verb::Create)) => "this token".to_owned(),
            (Some(NounWord::Emblem), _) => "this emblem".to_owned(),
            (Some(NounWord::Creature), _) => "this creature".to_owned(),
            (_, Some(subject)) if super::idiom::is_pair(subject) => "this creature".to_owned(),
            (_, Some(subject)) if subject.is(Pronoun::This) && self.own_name.starts_with("this ") => {
                self.own_name.clone()
            }
            (_, Some(subject)) => match kind_of(&self.mentions.described(subject)).noun() {
                Some(kind @ (NounWord::Creature | NounWord::Land | NounWord::Artifact | NounWord::Enchantment)) => {
                    format!("this {kind}")
                }
                _ => "this permanent".to_owned(),
            },
            _ => "this permanent".to_owned(),
        }
    }

    fn guard(&mut self, guard: &Guard, clause: &Clause) -> String {
        match guard {
            Guard::If(test) => format!("if {}", self.condition(test)),
            Guard::While(test) if self.is_static => match self.while_it_holds(test) {
                // Each of several has a controller, whom the subject has named.
                said if clause.subject.as_ref().is_some_and(is_each_players) => {
                    said.replace("its controller", "that player")
                }
                said => said,
            },
            Guard::While(test) => format!("for as long as {}", self.condition(test)),
            Guard::Unless(test) => {
                let is_toll = clause.phrases.iter().all(|it| it.mood == Mood::Cannot)
                    && clause.subject.as_ref().is_some_and(|subject| self.is_plural(subject))
                    && simple_clause(test)
                        .is_some_and(|(_, phrase)| phrase.verb.is(Verb::Pay) && phrase.arguments.is_empty());
                spaced(["unless", &self.condition(test), if is_toll { "for each of those creatures" } else { "" }])
            }
        }
    }

    /// Delayed triggers, shields and effects that last.
    fn established(&mut self, limits: &[Argument], lasting: Option<&Condition>, members: &[Member]) -> String {
        let opening = lasting.map(|test| format!("for as long as {},", self.condition(test))).unwrap_or_default();
        let mut parts = Vec::new();
        for member in members {
            let Member::Ability(ability) = member else { continue };
            let lines = Lines::of(&ability.fields);
            parts.push(match ability.kind {
                AbilityKind::Replacement => self.replacement(&lines, limits),
                AbilityKind::Triggered if let Some(said) = self.next_spell(&lines, limits) => said,
                AbilityKind::Static if let Some(said) = self.next_spell_as_cast(&lines, limits) => said,

                AbilityKind::Triggered => {
                    let trigger = self.triggers(&lines.triggers, limits);
                    let tests = if lines.tests.is_empty() {
                        String::new()
                    } else {
                        format!("if {},", self.conditions(&lines.tests))
                    };
                    let opening = spaced([format!("{trigger},"), tests]);
                    match lines.choose {
                        Some(_) => self.body(&lines, &opening, "").trim_end_matches('.').to_owned(),
                        None => spaced([opening, self.with_targets(&lines, |narrator| narrator.series(&lines.steps))]),
                    }
                }
                _ => {
                    let ends: Vec<String> = limits.iter().map(|limit| format!("{},", self.argument(limit))).collect();
                    let tests: Vec<String> =
                        lines.tests.iter().map(|test| format!("{},", self.while_it_holds(test))).collect();
                    spaced(ends.into_iter().chain(tests).chain([self.together(&lines.steps)]))
                }
            });
        }
        spaced([opening, listed(&parts, "and")])
    }
}

/// `a and b`, where the order is plain; otherwise `a, b, then c`.
pub fn in_order(parts: &[String], steps: &[&Statement]) -> String {
    let is_ordered = |step: &&Statement| {
        verb_of(step)
            .is_none_or(|verb| verb.is_any(&[Verb::Shuffle, Verb::Discard, Verb::Draw, Verb::Return, Verb::Put]))
    };
    match parts {
        [_, _] if !steps[1..].iter().any(is_ordered) => listed(parts, "and"),
        [most @ .., last] if !most.is_empty() => format!("{}, then {last}", most.join(", ")),
        _ => parts.concat(),
    }
}
