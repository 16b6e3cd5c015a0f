//! Sentences that do something.

use cardwright_dsl::ast::{self, DefinitionKind, Mood, VerbPhrase};
use cardwright_dsl::print;
use cardwright_dsl::signatures::{Inflections, Position, Presence, Slot, Type};
use cardwright_dsl::vocabulary::Preposition;
use cardwright_typed::{self as typed, *};

use super::{below, things_of};
use crate::bind::fill::{Table, Value};
use crate::bind::fit::Match;
use crate::bind::phrase::{Phrase, Subject};
use crate::bind::{Binder, Replacing, joiner};

/// What a sentence has around its clause, and wants to know of it.
#[derive(Default)]
struct Surroundings<'a> {
    members: &'a [ast::Member],
    /// Whether it has `for as long as`.
    lasts: bool,
    can_be_delayed: bool,
    is_guarded: bool,
    delay: Option<Time>,
    /// Of each phrase, if there is a guard or a delay.
    operands: Vec<Vec<(Position, Operand)>>,
}

/// What a phrase of a step is taken for.
enum Reading {
    Step(Match),
    Alteration(Match),
    Claim,
}

impl<'a> Binder<'a> {
    pub(super) fn sentence(&mut self, sentence: &'a ast::Sentence) -> Checked<Sentence> {
        let ast::Sentence { clause, name, guard, bindings, members } = sentence;
        let (lasts, is_guarded) = (matches!(guard, Some(ast::Guard::While(_))), guard.is_some());
        let mut around = Surroundings { members, lasts, can_be_delayed: true, is_guarded, ..Default::default() };
        let clause = self.clause(clause, &mut around)?;
        let Surroundings { delay, operands, .. } = around;
        let those_at = |phrases: &[Vec<(Position, Operand)>], wanted: fn(Position) -> bool| {
            phrases.iter().flatten().filter(|(position, _)| wanted(*position)).map(|(_, it)| it.clone()).collect()
        };
        let delay = delay.map(|time| Delayed { time, objects: those_at(&operands, |it| it == Position::Object) });
        let is_patient = |position| match position {
            Position::After(words) => matches!(words, [Preposition::To | Preposition::On]),
            other => other == Position::Object,
        };
        let guard = guard.as_ref().map(|guard| {
            self.noticed.anaphor = false;
            let kind = self.guard(guard)?;
            Checked::Ok(Guard {
                kind,
                patients: those_at(&operands[..1], is_patient),
                refers_back: self.noticed.anaphor,
            })
        });
        let guard = guard.transpose()?;
        if let Some(GuardKind::While(condition)) = guard.as_ref().map(|guard| &guard.kind)
            && !clause.phrases.iter().any(|phrase| matches!(phrase.kind, PhraseKind::Holds(..)))
        {
            fail!(
                Misplaced,
                condition.span,
                "this step doesn't last",
                "write `if`, or use a verb such as `gets` or `gains`"
            );
        }
        Ok(Sentence { clause, delay, name: self.declared(name.as_ref())?, guard, bindings: self.bindings(bindings)? })
    }

    /// `where X is …`
    pub(super) fn bindings(&mut self, bindings: &'a [(ast::Word, ast::Term)]) -> Checked<Vec<(Local, Number)>> {
        bindings.iter().map(|(letter, value)| Ok((self.local(letter), self.number(value)?))).collect()
    }

    fn guard(&mut self, guard: &'a ast::Guard) -> Checked<GuardKind> {
        match guard {
            ast::Guard::If(condition) => self.condition(condition).map(GuardKind::If),
            ast::Guard::Unless(condition) if let Some(price) = self.as_action(condition) => {
                self.plain_clause(price).map(GuardKind::UnlessDone)
            }
            ast::Guard::Unless(condition) => self.condition(condition).map(GuardKind::Unless),
            ast::Guard::While(condition) => self.condition(condition).map(GuardKind::While),
        }
    }

    /// The clause after `unless`, if it is something to do and not a state.
    pub(super) fn as_action(&self, condition: &'a ast::Condition) -> Option<&'a ast::Clause> {
        let ast::Condition::Clause(clause) = condition else { return None };
        let subject = Subject::of(clause.subject.as_ref());
        let is_action = |tree: &'a VerbPhrase| {
            let is_done = |phrase: &Phrase<'_, 'a>| match self.nearest_test(phrase) {
                None => !phrase.verb.starts_with("be "),
                Some(test) => self.nearest(Step::FORMS, phrase).is_some_and(|step| step.distance < test.distance()),
            };
            let is_past = tree.past || tree.arguments.iter().any(|argument| argument.word.is_window());
            tree.mood == Mood::Plain && !is_past && Phrase::peek(subject.as_ref(), tree, is_done)
        };
        (!clause.phrases.is_empty() && clause.phrases.iter().all(is_action)).then_some(clause)
    }

    /// A clause that is no sentence: a cost, or what is done to avoid a step.
    pub(in crate::bind) fn plain_clause(&mut self, clause: &'a ast::Clause) -> Checked<Clause> {
        self.clause(clause, &mut Surroundings::default())
    }

    fn clause(&mut self, tree: &'a ast::Clause, around: &mut Surroundings<'a>) -> Checked<Clause> {
        let ast::Clause { subject, phrases: trees, joiner: how, span } = tree;
        let subject = Subject::of(subject.as_ref());
        let is_delayed =
            trees.last().is_some_and(|last| last.arguments.iter().any(|it| it.word.text == Preposition::At.text()));
        let (mut phrases, mut may) = (Vec::with_capacity(trees.len()), None);
        for (index, own) in trees.iter().enumerate() {
            let kind = Phrase::bind(subject.as_ref(), own, below(tree, index, around.members), |phrase| {
                if around.can_be_delayed && index + 1 == trees.len() {
                    around.delay = self.group::<Delay>(phrase)?.time;
                }
                phrase.operands = (around.is_guarded || is_delayed).then(Vec::new);
                let lasts = |this: &Self| around.lasts || trees.iter().any(|it| this.states_duration(it));
                let own_may = (own.mood == Mood::May).then(|| self.take_may(phrase, lasts(self)));
                match own_may {
                    _ if index == 0 => may = own_may,
                    Some(May::Asks) if may != Some(May::Asks) => {
                        fail!(
                            Misplaced,
                            own.span,
                            "only a whole step can be optional",
                            "give this part a line of its own"
                        )
                    }
                    _ => {}
                }
                let is_altering = self.replacing != Replacing::Nothing && !lasts(self);
                let kind = self.step_phrase(phrase, own, is_altering)?;
                around.operands.extend(phrase.operands.take());
                Ok(kind)
            })?;
            let is_offered = *how == ast::Joiner::Or && trees.len() > 1;
            let label = is_offered.then(|| print::clause(&VerbPhrase { mood: Mood::Plain, ..own.clone() }.into()));
            phrases.push(typed::Phrase { kind, label: label.unwrap_or_default(), span: own.span });
        }
        if phrases.is_empty() {
            fail!(MissingWords, *span, "this step has no verb", "say what is done, as in `draw a card`");
        }
        Ok(Clause { subject: things_of(subject), may, joiner: joiner(*how), phrases, span: *span })
    }

    fn states_duration(&self, tree: &'a VerbPhrase) -> bool {
        Phrase::peek(None, tree, |phrase| self.nearest_alternative(Duration::FORMS, phrase).distance.is_none())
    }

    /// Says what a phrase's `may` does. One that asks is the clause's, and is taken from the phrase.
    fn take_may(&self, phrase: &mut Phrase<'_, 'a>, lasts: bool) -> May {
        let permits = self
            .nearest(Effect::FORMS, phrase)
            .is_some_and(|it| Effect::FORMS[it.index].inflections.contains(Inflections::MAY));
        if permits && (lasts || self.nearest(Step::FORMS, phrase).is_none()) {
            return May::Permits;
        }
        phrase.inflection = phrase.inflection.map(|own| (own - Inflections::MAY) | Inflections::PLAIN);
        May::Asks
    }

    fn step_phrase(
        &mut self,
        phrase: &mut Phrase<'_, 'a>,
        tree: &'a VerbPhrase,
        is_altering: bool,
    ) -> Checked<PhraseKind> {
        self.check_verb_for_object(tree)?;
        let is_plain = phrase.inflection.is_some_and(|own| own.intersects(Inflections::PLAIN | Inflections::WOULD));
        let table = if is_plain { self.reading(phrase, is_altering) } else { Some(Reading::Claim) };
        Ok(match table {
            Some(Reading::Step(found)) => PhraseKind::Step(Box::new(self.form(found, phrase)?), self.group(phrase)?),
            Some(Reading::Alteration(found)) => {
                PhraseKind::Alteration(Box::new(self.form(found, phrase)?), self.group(phrase)?)
            }
            Some(Reading::Claim) => {
                let duration = self.optional_group(phrase)?;
                PhraseKind::Holds(self.claim(phrase, tree, false)?, duration)
            }
            None => PhraseKind::Action(Box::new(self.action(phrase, &tree.verb)?), self.group(phrase)?),
        })
    }

    /// None if its verb is in no table of steps or effects.
    fn reading(&self, phrase: &Phrase<'_, 'a>, is_altering: bool) -> Option<Reading> {
        let alteration = self.nearest(Alteration::FORMS, phrase).filter(|found| {
            // Only `this` gets new copiable values, and only as it enters.
            let is_of_this = Alteration::FORMS[found.index].slots().any(|slot| slot.ty == Type::This);
            !is_of_this
                || (self.replacing == Replacing::OwnEntry && found.distance.is_none() && phrase.adjuncts.is_empty())
        });
        let step = self.nearest(Step::FORMS, phrase);
        match (alteration, step) {
            (Some(found), _) if is_altering => return Some(Reading::Alteration(found)),
            (_, Some(found)) if found.distance.is_none() => return Some(Reading::Step(found)),
            _ => {}
        }
        match (step, self.nearest(Effect::FORMS, phrase)) {
            (Some(step), effect) if effect.is_none_or(|it| step.distance <= it.distance) => Some(Reading::Step(step)),
            (_, Some(_)) => Some(Reading::Claim),
            // Lowering says that it has no event to change.
            _ => alteration.map(Reading::Alteration),
        }
    }

    /// A verb that a definition gives. Its one parameter, if it has any, is its object.
    fn action(&mut self, phrase: &mut Phrase<'_, 'a>, verb: &ast::Word) -> Checked<Action> {
        let text = verb.as_str();
        let Some((definition, DefinitionKind::Action { parameters, .. })) = self.library.action_with_id(text) else {
            fail!(
                WrongType,
                verb.span,
                "`{text}` is not something that a step can do",
                "it belongs in a trigger or a condition"
            );
        };
        phrase.inflect(Inflections::PLAIN | Inflections::PRESENT)?;
        let slot = |position, ty| Slot { position, presence: Presence::Required, ty };
        let doer = Operand::take(self, phrase, slot(Position::Subject, Type::Agent(Kinds::all())))?;
        let object = |ty| slot(Position::Object, ty);
        let argument = match parameters.iter().map(|it| it.kind).collect::<Vec<_>>()[..] {
            [] => Some(None),
            [ast::ParameterKind::Number] if let (None, Some(default)) = (phrase.object, parameters[0].default) => {
                Some(Some(Argument::Number(Number {
                    kind: cardwright_typed::NumberKind::Constant(default),
                    span: verb.span,
                })))
            }
            [ast::ParameterKind::Cost] => {
                cardwright_typed::Payment::take(self, phrase, object(Type::Payment))?.map(|payment| {
                    let (span, kind) = (payment.span, cardwright_typed::CostKind::Payment(payment));
                    Some(Argument::Cost(vec![cardwright_typed::CostPart { kind, name: None, span }]))
                })
            }
            [ast::ParameterKind::Number] => {
                Number::take(self, phrase, object(Type::Number))?.map(|it| Some(Argument::Number(it)))
            }
            [ast::ParameterKind::Things] => {
                Picked::take(self, phrase, object(Type::Picked(Kinds::all())))?.map(|it| Some(Argument::Things(it)))
            }
            [ast::ParameterKind::Description] => Operand::take(self, phrase, object(Type::Fitting(Kinds::all())))?
                .map(|it| Some(Argument::Description(it))),
            _ => return phrase.missing("a definition with one parameter: an action takes no more"),
        };
        let Some(argument) = argument else { return phrase.missing("something to act on") };
        Ok(Action { definition, names: self.action_names(text, parameters), doer, argument, span: verb.span })
    }

    pub(super) fn action_names(&self, verb: &str, parameters: &[ast::Parameter]) -> ActionNames {
        let takes_things = parameters.iter().any(|it| it.kind == ast::ParameterKind::Things);
        ActionNames {
            active: self.library.announcement(verb, verb),
            passive: takes_things.then(|| self.library.announcement(verb, &format!("{verb}, done to"))),
        }
    }
}
