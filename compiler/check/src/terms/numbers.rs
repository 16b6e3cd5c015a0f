//! Terms that are numbers.

use cardwright_dsl::ast::{self, Descriptor, Determiner, Modifier, Operator, Term, TermKind, Word};
use cardwright_dsl::{Part, Span, print};
use cardwright_ir::*;

use super::places::flags;
use super::{Habitat, attribute_of};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::events::with_the_gone;
use crate::phrase::{Parts, determiner, head};
use crate::scope::{Binding, Kinds, Named};

pub(super) fn stat_of(word: &str) -> Option<Stat> {
    Some(match word {
        "power" => Stat::Power,
        "toughness" => Stat::Toughness,
        "mana value" => Stat::ManaValue,
        "loyalty" => Stat::Counters(Some("loyalty".into())),
        "life total" => Stat::Life,
        "starting life total" => Stat::StartingLife,
        "turn count" => Stat::TurnsTaken,
        "unspent mana" => Stat::Mana,
        _ => return None,
    })
}

/// `power`, or `power or toughness`.
pub(super) fn stats_of(descriptor: &Descriptor) -> Option<Vec<Stat>> {
    match descriptor {
        Descriptor::Joined(_, parts) => parts.iter().map(|part| stat_of(part.head()?.as_str())).collect(),
        other => Some(vec![stat_of(other.head()?.as_str())?]),
    }
}

fn holders_of(stat: &Stat) -> Kinds {
    if matches!(stat, Stat::Life | Stat::StartingLife | Stat::TurnsTaken | Stat::Mana) {
        Kinds::PLAYER
    } else {
        Kinds::OBJECT
    }
}

/// Whether a term is a number, and not things.
pub(crate) fn is_number(term: &Term) -> bool {
    match &term.kind {
        TermKind::Noun(noun) => {
            let counts =
                matches!(head(term), "number" | "devotion" | "greater" | "lesser" | "life" | "damage" | "mana");
            let times =
                noun.words.first().and_then(Descriptor::head).is_some_and(|first| first.text == "number of times");
            counts || times || stat_of(head(term)).is_some()
        }
        TermKind::Number(_)
        | TermKind::Variable(_)
        | TermKind::Arithmetic(..)
        | TermKind::Twice(_)
        | TermKind::Half { .. } => true,
        _ => term.is_pronoun("that much"),
    }
}

/// `2 +1/+1 counters`, `a charge counter`
pub(crate) struct Counters<'a> {
    pub parts: Parts<'a>,
    pub kind: Option<Name>,
}

/// Whether a size can name a counter that changes power and toughness (122.1a).
fn is_change_of_size(size: &str) -> bool {
    size.split('/').all(|side| side.strip_prefix(['+', '-']).is_some_and(|digits| digits.parse::<u32>().is_ok()))
}

impl<'a> Checker<'a> {
    /// The counters that a term speaks of, if it does.
    pub(crate) fn counters_in(&self, term: &'a Term) -> Lowered<Option<Counters<'a>>> {
        let Some(parts) = Parts::headed(term, "counter") else { return Ok(None) };
        parts.word("additional");
        let kind = parts.descriptor(|word| match word {
            Descriptor::Word { word, .. } | Descriptor::Size(word) => Some(word),
            _ => None,
        });
        if let Some(Word { text, span }) = kind {
            let is_declared = || self.input.library.lexicon().lookup(text).any(|own| own.part == Part::Counter);
            if text.contains('/') && !is_change_of_size(text) {
                let help = "a counter that changes size has signs and numbers: `+1/+1` or `-1/-1`";
                fail!(WrongType, *span, "`{text}` is not a kind of counter", "{help}");
            } else if !text.contains('/') && !is_declared() {
                let help = format!("declare a new kind of counter with `Define Counters: {text}`");
                fail!(UnknownWord, *span, "`{text}` is not a kind of counter", "{help}");
            }
        }
        Ok(Some(Counters { parts, kind: kind.map(|word| Name::new(word.as_str())) }))
    }

    pub(crate) fn value(&mut self, term: &'a Term) -> Lowered<Value> {
        Ok(match &term.kind {
            TermKind::Number(number) => Value::Constant(*number as i32),
            TermKind::Variable(letter) => self.variable(*letter, term.span)?,
            TermKind::Pronoun(word) if word.text == "that much" => self.that_much(term.span)?,
            TermKind::Twice(single) => product(Value::Constant(2), self.value(single)?),
            TermKind::Half { of, round_up } => {
                Value::Quotient { dividend: Box::new(self.value(of)?), divisor: 2, round_up: *round_up }
            }
            TermKind::Arithmetic(operator, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                match operator {
                    Operator::Plus => sum(left, right),
                    Operator::Minus => sum(left, negative(right)),
                    Operator::Times => product(left, right),
                }
            }
            TermKind::Clause(condition) => self.occurrences(condition)?,
            _ => match Parts::new(term).filter(|_| is_number(term)) {
                Some(parts) => {
                    let value = self.noun_value(&parts)?;
                    parts.finish()?;
                    value
                }
                None => return not_a_number(term),
            },
        })
    }

    pub(crate) fn variable(&mut self, letter: char, span: Span) -> Lowered<Value> {
        const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let name = LETTERS.find(letter).map_or("", |index| &LETTERS[index..=index]);
        let index = self.scope.names.iter().rposition(|named| named.name == name);
        match index.map(|index| (index, self.scope.names[index].clone())) {
            Some((_, Named { binding: Binding::Number(value), depth, .. })) => Ok(self.import_number(&value, depth)),
            Some((index, named)) if let Binding::Deferred(term) = named.binding => {
                // Hidden while it is worked out, so that it can't be defined by itself.
                self.scope.names[index].name = "";
                let value = self.value(term);
                self.scope.names[index].name = named.name;
                let value = value?;
                let per_thing =
                    walk::Node::Value(&value).contains(|node| matches!(node, walk::Node::Selector(Selector::Affected)));
                if !self.scope.in_steps
                    || per_thing
                    || named.depth != self.scope.depth()
                    || matches!(value, Value::Constant(_))
                {
                    self.used_bindings.push(term.span.start);
                    return Ok(value);
                }
                // It is kept only if it is used again.
                let slot = self.slots.spare();
                self.emit(Effect::BindNumber(slot.clone(), value.clone()));
                self.used_bindings.push(term.span.start);
                self.scope.names[index].binding = Binding::Number(Value::Bound(slot));
                Ok(value)
            }
            _ if letter == 'X' && (self.scope.has_x || self.scope.paying) => {
                self.scope.has_x = true;
                Ok(Value::X)
            }
            _ => match self.recall(name, span)? {
                Some(Binding::Number(value)) => Ok(value),
                _ if letter == 'T' && self.quote(span) == "T" => {
                    Err(fault!(BadCost, span, "`T` is not a symbol here", "").correcting(Some("tap")).into())
                }
                _ => {
                    let cost = if letter == 'X' { "put X in the cost, or " } else { "" };
                    fail!(
                        UnboundReference,
                        span,
                        "nothing sets {letter}",
                        "{cost}add `where {letter} is …`, or `as {letter}` to an earlier step"
                    );
                }
            },
        }
    }

    pub(crate) fn that_much(&mut self, span: Span) -> Lowered<Value> {
        let event = self.scope.event.clone().filter(|event| event.has_amount);
        let step =
            self.scope.last_amount.clone().filter(|last| event.as_ref().is_none_or(|event| event.depth <= last.depth));
        let help = "put `as N` after the step that is meant, and write `N`";
        match (event, step) {
            (Some(_), Some(step)) if step.varies => {
                fail!(AmbiguousReference, span, "this could be the event's amount, or the last step's", "{help}")
            }
            (Some(event), _) => Ok(self.import_number(&Value::EventAmount, event.depth)),
            (None, Some(step))
                if step.in_loop.is_some() && self.scope.in_loop.is_some() && step.in_loop != self.scope.in_loop =>
            {
                fail!(
                    AmbiguousReference,
                    span,
                    "this would be the total for all of them",
                    "put both steps under one `for each …:`"
                );
            }
            (None, Some(step)) => Ok(self.import_number(&step.value, step.depth)),
            (None, None) => fail!(UnboundReference, span, "no amount has been mentioned", "{help}"),
        }
    }

    /// The two numbers of `2/2` or, if `signed`, of `+1/-X`.
    pub(crate) fn size(&mut self, size: &Word, signed: bool) -> Lowered<(Value, Value)> {
        let mut side = |text: &str| {
            let digits = text.trim_start_matches(['+', '-']);
            if (digits.len() < text.len()) != signed || digits == "*" {
                let help = if signed { "a change has signs: `+1/+1`" } else { "a size is plain numbers: `2/2`" };
                fail!(WrongType, size.span, "this is not the kind of size that fits here", "{help}");
            }
            let magnitude = match (digits.parse::<u32>(), digits.chars().next()) {
                (Ok(number), _) if number <= cardwright_dsl::MAX_NUMBER => Value::Constant(number as i32),
                (_, Some(letter)) if letter.is_ascii_uppercase() => self.variable(letter, size.span)?,
                _ => fail!(TooLarge, size.span, "this number is too large", "use a smaller one"),
            };
            Ok(if text.starts_with('-') { negative(magnitude) } else { magnitude })
        };
        let (power, toughness) = size.text.split_once('/').unwrap_or_default();
        Ok((side(power)?, side(toughness)?))
    }

    fn noun_value(&mut self, parts: &Parts<'a>) -> Lowered<Value> {
        let (term, word) = (parts.term, head(parts.term));
        if !matches!(parts.determiner(), Some(Determiner::The | Determiner::Possessive(_))) {
            return not_a_number(term);
        }
        if parts.word("number of times") {
            return match parts.descriptor(|word| if let Descriptor::Group(group) = word { Some(group) } else { None }) {
                Some(Term { kind: TermKind::Clause(condition), .. }) => self.occurrences(condition),
                _ => fail!(
                    MissingWords,
                    term.span,
                    "this doesn't say of what",
                    "add it in parentheses: `(this was kicked)`"
                ),
            };
        }
        parts.word(word);
        if let Some(stat) = stat_of(word) {
            return self.stat_value(parts, stat);
        }
        let of = || {
            parts.link("of").ok_or_else(|| {
                Box::new(fault!(
                    MissingWords,
                    term.span,
                    "`{word}` needs `of …`",
                    "write it like `the number of lands you control`"
                ))
            })
        };
        match word {
            "number" if parts.word("chosen") => match self.chosen("chosen number", term.span)? {
                Binding::Number(value) => Ok(value),
                _ => not_a_number(term),
            },
            "number" if parts.owner().is_none() => self.number_of(of()?),
            "greater" | "lesser" if let TermKind::Joined(_, numbers) = &of()?.kind => {
                let numbers = numbers.iter().map(|number| self.value(number)).collect::<Lowered<_>>()?;
                Ok(if word == "greater" { Value::Maximum(numbers) } else { Value::Minimum(numbers) })
            }
            "devotion" if let Some(colors) = parts.descriptor(|word| flags(word, Colors::from_word)) => {
                let player = is(self.possessor(parts, Kinds::PLAYER)?.selector);
                Ok(Value::Stat(
                    Stat::ManaSymbols(colors),
                    Selector::all(all_of([ON_BATTLEFIELD, related(Relation::Controller, player)])),
                ))
            }
            "mana" if let Some(spell) = parts.link("spent on") => {
                let colors = parts.descriptor(|word| flags(word, Colors::from_word)).unwrap_or(Colors::all());
                Ok(Value::Stat(Stat::ManaSpent(colors), self.things(spell, Kinds::OBJECT)?.selector))
            }
            "damage" if let Some(bearer) = parts.link("on") => {
                Ok(Value::Stat(Stat::Damage, self.things(bearer, Kinds::PERMANENT)?.selector))
            }
            "life" | "damage" if parts.owner().is_none() => self.total_in_history(parts),
            _ => not_a_number(term),
        }
    }

    fn stat_value(&mut self, parts: &Parts<'a>, stat: Stat) -> Lowered<Value> {
        let holders = holders_of(&stat);
        if let Some(greatest) = parts.word_as(|word| ["least", "greatest"].iter().position(|known| *known == word)) {
            let Some(rivals) = parts.link("among").or_else(|| parts.link("of")) else {
                fail!(MissingWords, parts.term.span, "this doesn't say among what", "add `among …`");
            };
            let (rivals, own) = (
                with_the_gone(self.things(rivals, holders)?.selector),
                Box::new(Value::Stat(stat, Selector::Candidate)),
            );
            return Ok(if greatest == 1 { Value::Greatest(rivals, own) } else { Value::Least(rivals, own) });
        }
        parts.word("total");
        Ok(Value::Stat(stat, with_the_gone(self.possessor(parts, holders)?.selector)))
    }

    /// What follows `the number of` or `for each`.
    pub(crate) fn number_of(&mut self, term: &'a Term) -> Lowered<Value> {
        self.check_uncounted(term)?;
        self.tally(term)
    }

    /// Likewise, for a caller that gives the count of some counters or qualities its meaning.
    pub(crate) fn tally(&mut self, term: &'a Term) -> Lowered<Value> {
        if let Some(Counters { parts, kind }) = self.counters_in(term)? {
            parts.take_count();
            let has = |modifier: &'a Modifier| match modifier {
                Modifier::Relative { subject, phrase }
                    if phrase.verb.text == "have"
                        && phrase.mood == ast::Mood::Plain
                        && crate::phrase::is_bare(phrase) =>
                {
                    Some(subject)
                }
                _ => None,
            };
            let Some(bearer) = parts.link("on").or_else(|| parts.modifier(has)) else {
                fail!(
                    MissingWords,
                    term.span,
                    "this doesn't say where the counters are",
                    "add `on this`, or `you have`"
                );
            };
            let value = Value::Stat(Stat::Counters(kind), self.any_of_things(bearer)?);
            return parts.finish().map(|()| value);
        }
        if matches!(term.kind, TermKind::Clause(_))
            || (is_number(term) && (term.as_noun().is_none() || determiner(term).is_some()))
        {
            return self.value(term);
        }
        if let Some(parts) = Parts::new(term)
            && let Some(value) = self.number_of_qualities(&parts)?
        {
            parts.take_count();
            return parts.finish().map(|()| value);
        }
        let description = self.describe(term, Habitat::Battlefield)?;
        if let Some(value) = crate::events::count_in_history(&description)? {
            return Ok(value);
        }
        if description.is_homeless() {
            fail!(
                MissingWords,
                term.span,
                "this doesn't say where the cards are",
                "add a zone, such as `in your hand`"
            );
        }
        Ok(Value::Count(description.selector()?))
    }

    /// `colors among permanents you control`, `black mana symbols among …`, `life you gained this turn`
    fn number_of_qualities(&mut self, parts: &Parts<'a>) -> Lowered<Option<Value>> {
        let word = head(parts.term);
        let attribute = attribute_of(word).filter(|_| parts.owner().is_none());
        if attribute.is_none() && !matches!(word, "mana symbol" | "life" | "damage") {
            return Ok(None);
        }
        parts.word(word);
        parts.word("different");
        if matches!(word, "life" | "damage") {
            return self.total_in_history(parts).map(Some);
        }
        if let Some(spell) = parts.link("spent on").filter(|_| word == "color") {
            return Ok(Some(Value::Stat(Stat::ColorsSpent, self.things(spell, Kinds::OBJECT)?.selector)));
        }
        let Some(bearers) = parts.link("among").or_else(|| parts.link("of")) else {
            fail!(MissingWords, parts.term.span, "this doesn't say where to count them", "add `among …`");
        };
        let bearers = with_the_gone(self.things(bearers, Kinds::OBJECT)?.selector);
        Ok(Some(match attribute {
            Some(attribute) => Value::Distinct(attribute, bearers),
            None => {
                let colors = parts.descriptor(|word| flags(word, Colors::from_word)).unwrap_or(Colors::all());
                Value::Stat(Stat::ManaSymbols(colors), bearers)
            }
        }))
    }
}

fn not_a_number<T>(term: &Term) -> Lowered<T> {
    let words = print::term(term);
    fail!(
        WrongType,
        term.span,
        "`{words}` is not a number",
        "I expected something like `2`, `its power` or `the number of …`"
    );
}
