//! Numbers, and the phrases that stand for them.

use cardwright_dsl::vocabulary::plural;
use cardwright_grammar::ast::*;

use super::Narrator;
use super::reference::{Case, affected_by, kind_of};
use super::tree::*;
use super::words::*;

/// Damage and life are counted in figures, and everything else in words.
fn takes_figures(noun: &Noun) -> bool {
    noun.head().is_any(&[NounWord::Damage, NounWord::Life])
        || link(noun, Preposition::Of).is_some_and(|whole| head(whole).is(NounWord::Damage))
}

fn is_substance(noun: &Noun) -> bool {
    takes_figures(noun) || noun.head().is(NounWord::Mana)
}

impl Narrator<'_> {
    /// A number that stands alone: `3`, `twice the number of Elves you control`.
    pub(super) fn amount(&mut self, term: &Term) -> String {
        match &term.kind {
            TermKind::Number(number) => number.to_string(),
            TermKind::Variable(letter) => match self.mentions.step_counted_by(*letter) {
                Some(step) => self.amount_of_step(&step),
                None => self.letter(*letter).to_string(),
            },
            _ if term.is(Pronoun::ThatMuch) => "that number".to_owned(),
            TermKind::Arithmetic(operator, left, right) => {
                format!("{} {} {}", self.amount(left), operator_word(*operator), self.amount(right))
            }
            TermKind::Twice(single) => format!("twice {}", self.amount(single)),
            TermKind::Half { of, round_up } => format!("half {}, {}", self.amount(of), rounding(*round_up)),
            _ => self.term(term),
        }
    }

    /// The letter that the text has for a letter of the script.
    pub(super) fn letter(&mut self, letter: char) -> char {
        if let Some(&(_, written)) = self.letters.iter().find(|(own, _)| *own == letter) {
            return written;
        }
        let written = self.unused_letter(if matches!(letter, 'X' | 'Y') { letter } else { self.free_letter });
        self.letters.push((letter, written));
        written
    }

    /// The first letter, from the usual one on, that stands for no other amount.
    fn unused_letter(&self, usual: char) -> char {
        let taken = || self.letters.iter().map(|it| it.1).chain(self.definitions.iter().map(|it| it.0));
        (usual..='Z').chain(('A'..='W').rev()).find(|&letter| taken().all(|it| it != letter)).unwrap_or(usual)
    }

    /// A letter for a long amount, which the end of the sentence defines.
    pub(super) fn abbreviated(&mut self, amount: &Term) -> String {
        if self.is_short(amount) {
            return self.amount(amount);
        }
        let before = self.clone();
        let words = self.amount(amount);
        if let Some((letter, _)) = self.definitions.iter().find(|(_, known)| *known == words) {
            return letter.to_string();
        }
        let bound = before.bindings.iter().find(|(_, term)| term == amount || before.clone().amount(term) == words);
        let letter = match bound.and_then(|(letter, _)| letter.text.parse().ok()) {
            Some(letter) => self.letter(letter),
            None => self.unused_letter(self.free_letter),
        };
        self.definitions.push((letter, words));
        letter.to_string()
    }

    /// `+X/+0`
    pub(super) fn size(&mut self, size: &str) -> String {
        let part = |letter: char| {
            if letter.is_ascii_uppercase() {
                self.abbreviated(&TermKind::Variable(letter).into())
            } else {
                letter.to_string()
            }
        };
        size.chars().map(part).collect()
    }

    /// A phrase whose amount is a multiple, as `2 life for each …`.
    pub(super) fn as_multiple(&self, phrase: &VerbPhrase) -> Option<VerbPhrase> {
        let mut phrase = Some(phrase).filter(|phrase| !has_argument(phrase, Preposition::ForEach))?.clone();
        let counters =
            phrase.arguments.iter_mut().find(|it| it.word.is(Preposition::With)).and_then(|it| it.object.as_mut());
        let TermKind::Noun(noun) = &mut counters.or(phrase.object.as_mut())?.kind else { return None };
        let is_things = !is_substance(noun) && !noun.words.is_empty();
        let Some(Determiner::Count(Quantity::Exactly(count))) = &mut noun.determiner else { return None };
        let is_count = |times: &Term| {
            (times.is(Pronoun::ThatMuch) && self.event_unit.is_some() && !is_things)
                || matches!(times.kind, TermKind::Variable(_) | TermKind::Noun(_))
                    && !self.is_short(times)
                    && head(times).is_none_or(|word| {
                        word.is_any(&[NounWord::Number, NounWord::NumberOfTimes, NounWord::Damage, NounWord::Life])
                            || word.is_any(&[NounWord::VoteCount, NounWord::CommanderCastCount, NounWord::PartySize])
                            || word.is_any(&LUCK[1..])
                    })
        };
        let (each, times) = match &count.kind {
            TermKind::Arithmetic(Operator::Times, each, times)
                if matches!(each.kind, TermKind::Number(_)) && is_count(times) =>
            {
                ((**each).clone(), (**times).clone())
            }
            _ if is_things
                && is_count(count)
                && phrase.verb.is_any(&[
                    Verb::Draw,
                    Verb::Put,
                    Verb::Create,
                    Verb::Enter,
                    Verb::Exile,
                    Verb::Return,
                    Verb::Take,
                ]) =>
            {
                (1.into(), count.clone())
            }
            _ => return None,
        };
        *count = each;
        Some(phrase.argument(Preposition::ForEach, times))
    }

    fn amount_of_step(&mut self, step: &VerbPhrase) -> String {
        match (step.verb.verb(), object_head(step).noun()) {
            (Some(Verb::Note), _) => "the noted number".to_owned(),
            (Some(Verb::Choose), Some(NounWord::Number)) => "the chosen number".to_owned(),
            (Some(Verb::Prevent), _) => "the damage prevented this way".to_owned(),
            (_, Some(substance @ (NounWord::Damage | NounWord::Life | NounWord::Mana))) => {
                format!("the {substance} {} this way", participle(step.verb.as_str()))
            }
            _ => format!("the number of {} {}", plural(&self.kind_affected_by(step)), self.this_way(step)),
        }
    }

    fn kind_affected_by(&self, step: &VerbPhrase) -> String {
        let kind = affected_by(step).map(|things| kind_of(&self.mentions.described(things)));
        kind.unwrap_or(NounWord::Card.into()).text.into_owned()
    }

    /// What follows `for each`: a description, a reference, or a number.
    pub(super) fn each_of(&mut self, over: &Term) -> String {
        match &over.kind {
            TermKind::Arithmetic(Operator::Plus, left, right) => {
                format!("{} and each {}", self.each_of(left), self.each_of(right))
            }
            TermKind::Arithmetic(Operator::Minus, left, right) if right.kind == TermKind::Number(1) => {
                format!("{} beyond the first", self.each_of(left))
            }
            TermKind::Variable(letter) if let Some(step) = self.mentions.step_counted_by(*letter) => {
                let amount = self.amount_of_step(&step);
                match amount.strip_prefix("the number of ") {
                    Some(_) => format!("{} {}", self.kind_affected_by(&step), self.this_way(&step)),
                    None => amount.replacen("the", "1", 1),
                }
            }
            TermKind::Name(_)
                if let Some(step) = self.mentions.step_named(over)
                    && !step.verb.is_any(&[Verb::Choose, Verb::Note]) =>
            {
                self.mentions.note_object();
                format!("{} {}", self.kind_affected_by(&step), self.this_way(&step))
            }
            TermKind::Noun(_) if let Some(unit) = self.tallied(over, false) => unit,
            TermKind::Noun(noun) if has_word(noun, Standard::Devoured) => "creature it devoured".to_owned(),
            TermKind::Noun(noun) => match (noun.head().noun(), link(noun, Preposition::Of), &noun.determiner) {
                (Some(NounWord::Number), Some(things), _) => self.each_of(things),
                (Some(NounWord::NumberOfTimes), Some(event), _) => format!("time {}", self.term(event)),
                _ if let [times, Descriptor::Group(event)] = &noun.words[..]
                    && times.head().is(NounWord::NumberOfTimes) =>
                {
                    format!("time {}", self.term(event))
                }
                (Some(NounWord::Object | NounWord::Player), ..)
                    if link(noun, Preposition::TargetedBy).is_some_and(|spell| spell.is(Pronoun::This)) =>
                {
                    "target".to_owned()
                }
                (Some(NounWord::Damage | NounWord::Life), _, Some(Determiner::The)) => {
                    self.noun(noun).replacen("the", "1", 1)
                }
                (_, _, None | Some(Determiner::All | Determiner::Each)) => {
                    let mut one = Noun { determiner: None, ..(**noun).clone() };
                    set_plural(&mut one, false);
                    self.noun(&one)
                }
                _ => format!("of {}", self.term(over)),
            },
            _ if over.is(Pronoun::ThatMuch)
                && let Some(unit) = &self.event_unit =>
            {
                unit.clone()
            }
            _ => format!("of {}", self.term(over)),
        }
    }

    /// `3 or less`, after `power` or `is`.
    pub(super) fn measure(&mut self, quantity: &Quantity) -> String {
        let number = quantity.term().map(|number| self.amount(number)).unwrap_or_default();
        let is_short = quantity.term().is_some_and(|number| self.is_short(number));
        match quantity {
            Quantity::Exactly(_) if is_short => number,
            Quantity::Exactly(_) => format!("equal to {number}"),
            Quantity::OrLess(_) | Quantity::UpTo(_) | Quantity::AtMost(_) if is_short => format!("{number} or less"),
            Quantity::OrLess(_) | Quantity::UpTo(_) | Quantity::AtMost(_) => format!("less than or equal to {number}"),
            Quantity::OrMore(_) if is_short => format!("{number} or greater"),
            Quantity::OrMore(_) => format!("greater than or equal to {number}"),
            Quantity::MoreThan(_) => format!("greater than {number}"),
            Quantity::FewerThan(_) => format!("less than {number}"),
            Quantity::Between(least, most) => range(*least, *most, |number| number.to_string()),
            Quantity::AnyNumber => "any number".to_owned(),
        }
    }

    /// How many of a noun there are: `two`, `up to X`, `one or more`.
    pub(super) fn count(&mut self, quantity: &Quantity, noun: &Noun) -> String {
        let number = quantity.term().map(|number| self.short_number(number, noun)).unwrap_or_default();
        let fewer = if is_substance(noun) { "less" } else { "fewer" };
        match quantity {
            Quantity::Exactly(_)
                if is_one(quantity) && noun.head().is_any(&[NounWord::Card, NounWord::Counter, NounWord::Token]) =>
            {
                "a".to_owned()
            }
            Quantity::Exactly(_) => number,
            Quantity::UpTo(_) => format!("up to {number}"),
            Quantity::AtMost(_) => format!("no more than {number}"),
            Quantity::OrLess(_) => format!("{number} or {fewer}"),
            Quantity::OrMore(_) => format!("{number} or more"),
            Quantity::MoreThan(_) => format!("more than {number}"),
            Quantity::FewerThan(_) => format!("{fewer} than {number}"),
            Quantity::Between(least, most) => range(*least, *most, number_word),
            Quantity::AnyNumber if noun.words.is_empty() => "any number".to_owned(),
            Quantity::AnyNumber => format!("any {} of", if is_substance(noun) { "amount" } else { "number" }),
        }
    }

    pub(super) fn short_number(&mut self, number: &Term, noun: &Noun) -> String {
        match &number.kind {
            TermKind::Number(number) if !takes_figures(noun) => number_word(*number),
            TermKind::Pronoun(_) => if is_substance(noun) { "that much" } else { "that many" }.to_owned(),
            TermKind::Variable(letter) if self.mentions.is_latest_count(*letter) && !self.has_event => {
                self.short_number(&Term::from(Pronoun::ThatMuch), noun)
            }
            _ if !self.is_short(number) => self.abbreviated(number),
            TermKind::Twice(single) => format!("twice {}", self.short_number(single, noun)),
            _ => self.amount(number),
        }
    }

    /// Whether a number can stand before a noun.
    fn is_short(&self, number: &Term) -> bool {
        match &number.kind {
            TermKind::Number(_) | TermKind::Pronoun(_) => true,
            TermKind::Variable(letter) => self.mentions.step_counted_by(*letter).is_none_or(|step| {
                // `pay any amount of {E}. It deals that much damage`
                step.verb.is(Verb::Pay) && self.mentions.is_latest_count(*letter) && !self.has_event
            }),
            TermKind::Twice(single) => self.is_short(single),
            _ => false,
        }
    }

    /// A noun whose amount is too long to come first, as the noun without it and the amount.
    pub(super) fn split_amount(&self, noun: &Noun) -> Option<(Noun, Term)> {
        match (&noun.determiner, link(noun, Preposition::EqualTo)) {
            (Some(Determiner::Count(Quantity::Exactly(count))), _)
                if !self.is_short(count) && !noun.words.is_empty() =>
            {
                Some((Noun { determiner: None, ..noun.clone() }, count.clone()))
            }
            (None, Some(count)) if is_substance(noun) || noun.is_plural() => {
                Some((without_link(noun, Preposition::EqualTo), count.clone()))
            }
            _ => None,
        }
    }

    /// What comes before `equal to`: `damage`, `a number of +1/+1 counters`.
    pub(super) fn unnumbered(&mut self, noun: &Noun) -> String {
        let mut noun = noun.clone();
        set_plural(&mut noun, true);
        let is_plain = is_substance(&noun) || (noun.head().is(NounWord::Card) && noun.words.len() == 1);
        spaced([if is_plain { "" } else { "a number of" }, &self.plain_noun(&noun)])
    }

    /// Counters and where they are: `a number of +1/+1 counters on it equal to its power`.
    pub(super) fn counters_on(&mut self, counters: &Noun, place: impl FnOnce(&mut Self) -> String) -> String {
        let alters_event = |it: &Term| matches!(&it.kind, TermKind::Arithmetic(_, it, _) if it.is(Pronoun::ThatMuch));
        match self.split_amount(counters) {
            Some((kind, count)) if !alters_event(&count) => {
                format!("{} {} equal to {}", self.unnumbered(&kind), place(self), self.amount(&count))
            }
            // Only a player's energy is `{E}`.
            _ if has_word(counters, Standard::Energy) => format!("{} {}", self.plain_noun(counters), place(self)),
            _ => format!("{} {}", self.noun(counters), place(self)),
        }
    }

    /// A noun that is a number, or whose number needs words of its own.
    pub(super) fn number_phrase(&mut self, noun: &Noun) -> Option<String> {
        if let Some((things, count)) = self.split_amount(noun) {
            return Some(self.counted(&things, &count));
        }
        if let Some(units) = self.tallied(&noun.clone().into(), true) {
            return Some(format!("the number of {units}"));
        }
        match (noun.head().noun(), &noun.determiner, &noun.words[..]) {
            (Some(NounWord::Devotion), Some(Determiner::Possessive(owner)), [color, _]) => Some(format!(
                "{} devotion to {}",
                self.term_as(owner, Case::Possessive),
                self.descriptor(color).replace(" or ", " and ")
            )),
            (Some(NounWord::Mana), Some(Determiner::The), _) if link(noun, Preposition::SpentOn).is_some() => {
                Some(self.plain_noun(noun).replacen("the", "the amount of", 1))
            }
            (Some(NounWord::Number), ..)
                if link(noun, Preposition::Of)?
                    .as_noun()
                    .is_some_and(|things| has_word(things, Standard::Devoured)) =>
            {
                Some("the number of creatures it devoured".to_owned())
            }
            (Some(NounWord::Number), ..)
                if link(noun, Preposition::Of)?.as_noun() == Some(&crate::build::plural(NounWord::Opponent)) =>
            {
                Some("the number of opponents you have".to_owned())
            }
            (Some(NounWord::NumberOfTimes), ..) => {
                Some(format!("the number of times {}", self.term(link(noun, Preposition::Of)?)))
            }
            (Some(NounWord::Number), ..) if let Some(step) = self.mentions.step_named(link(noun, Preposition::Of)?) => {
                Some(self.amount_of_step(&step))
            }
            (Some(NounWord::ManaSymbol), ..) if let Some(whose) = link(noun, Preposition::Among) => {
                let costs = if self.is_plural(whose) { "costs" } else { "cost" };
                Some(format!(
                    "{} in the mana {costs} of {}",
                    self.plain_noun(&without_link(noun, Preposition::Among)),
                    self.term(whose)
                ))
            }
            (Some(NounWord::Counter), Some(Determiner::Count(Quantity::Exactly(count))), _)
                if has_word(noun, Standard::Energy) && noun.modifiers.is_empty() =>
            {
                Some(match count.kind {
                    TermKind::Number(count @ 1..=5) => "{E}".repeat(count as usize),
                    _ => format!("{} {{E}}", self.short_number(count, noun)),
                })
            }
            (Some(NounWord::Counter), Some(Determiner::Count(Quantity::AnyNumber)), _)
                if has_word(noun, Standard::Energy) && noun.modifiers.is_empty() =>
            {
                Some("any amount of {E}".to_owned())
            }
            (_, Some(Determiner::Count(Quantity::MoreThan(rival))), _) => self.comparative("more", noun, rival),
            (_, Some(Determiner::Count(Quantity::OrMore(least))), _)
                if let TermKind::Arithmetic(Operator::Plus, rival, margin) = &least.kind =>
            {
                let more = format!("at least {} more", self.clone().short_number(margin, noun));
                self.comparative(&more, noun, rival)
            }
            (_, Some(Determiner::Count(Quantity::FewerThan(rival))), _) => {
                self.comparative(if is_substance(noun) { "less" } else { "fewer" }, noun, rival)
            }
            _ => None,
        }
    }

    fn counted(&mut self, things: &Noun, count: &Term) -> String {
        let exactly = |count: &Term| Noun {
            determiner: Some(Determiner::Count(Quantity::Exactly(count.clone()))),
            ..things.clone()
        };
        match &count.kind {
            TermKind::Half { of, round_up }
                if head(of).is(NounWord::LifeTotal)
                    && things.head().is(NounWord::Life)
                    && let Some(owner) = possessor_of(of) =>
            {
                format!("half {} life, {}", self.term_as(owner, Case::Possessive), rounding(*round_up))
            }
            TermKind::Arithmetic(operator @ (Operator::Plus | Operator::Minus), left, right)
                if left.is(Pronoun::ThatMuch) && !is_substance(things) && self.is_short(right) =>
            {
                let mut things = things.clone();
                set_plural(&mut things, true);
                let change = spaced([operator_word(*operator), &self.short_number(right, &things)]);
                match operator {
                    Operator::Plus => format!("that many {change} {}", self.plain_noun(&things)),
                    _ => format!("that many {} {change}", self.plain_noun(&things)),
                }
            }
            TermKind::Arithmetic(operator @ (Operator::Plus | Operator::Minus), left, right)
                if left.is(Pronoun::ThatMuch) =>
            {
                format!("{} {} {}", self.plain_noun(&exactly(left)), operator_word(*operator), self.amount(right))
            }
            // With a letter, the amount need not wait for the end of a long noun.
            _ if self.is_short(count)
                || (things.head().is(NounWord::Card) && (things.words.len() > 1 || !things.modifiers.is_empty())) =>
            {
                self.plain_noun(&exactly(count))
            }
            _ => format!("{} equal to {}", self.unnumbered(things), self.amount(count)),
        }
    }

    /// `more lands than you`, where the rival's number counts the same things.
    fn comparative(&mut self, more: &str, noun: &Noun, number: &Term) -> Option<String> {
        let rival = match number.as_noun().and_then(|number| link(number, Preposition::Of)).and_then(Term::as_noun) {
            Some(theirs) if theirs.head() == noun.head() && theirs.words.len() == noun.words.len() => {
                match &theirs.modifiers[..] {
                    [Modifier::Relative { subject, phrase }]
                        if phrase.verb.is(Verb::Control) && phrase.mood == Mood::Plain =>
                    {
                        subject
                    }
                    [Modifier::Link { object, .. }] if head(object).is(NounWord::Hand) => possessor_of(object)?,
                    _ => return None,
                }
            }
            _ => possessor_of(number)
                .filter(|_| head(number).is(NounWord::LifeTotal) && noun.head().is(NounWord::Life))?,
        };
        let mut things = Noun { determiner: None, ..noun.clone() };
        set_plural(&mut things, true);
        let things = self.plain_noun(&things);
        Some(format!("{more} {things} than {}", self.term(rival)))
    }
}

fn operator_word(operator: Operator) -> &'static str {
    match operator {
        Operator::Plus => "plus",
        Operator::Minus => "minus",
        Operator::Times => "times",
    }
}

fn rounding(round_up: bool) -> &'static str {
    if round_up { "rounded up" } else { "rounded down" }
}

/// `one, two, or three`
fn range(least: u32, most: u32, write: impl Fn(u32) -> String) -> String {
    match most.checked_sub(least) {
        Some(0..=3) => listed(&(least..=most).map(write).collect::<Vec<_>>(), "or"),
        _ => format!("{} to {}", write(least), write(most)),
    }
}
