//! Reads `instead` as the replacement effect, or the `if` and `otherwise`, that it stands for (614.1a, 614.15).

use cardwright_grammar::ast::*;
use cardwright_grammar::oracle::{INSTEAD, is_duration, is_one_object, reflexive_trigger};

use super::Reader;
use crate::{Code, Diagnostic, print};

const BOTH_WAYS: &str = "write both ways in full, with `if …` on one line and `otherwise …` on the next";

/// Why an `instead` cannot be read: a code, a message and help.
type Refusal = (Code, &'static str, &'static str);

/// Takes `instead` out of a line, and says where it was.
fn take_instead(statement: &mut Statement) -> Option<Span> {
    if let Some(trigger) = reflexive_trigger(statement) {
        let FieldKind::Resolve(inline) = &mut trigger.fields.last_mut()?.kind else { return None };
        return take_instead(inline);
    }
    if let StatementKind::Sentence(sentence) = &mut statement.kind {
        let arguments = &mut sentence.clause.phrases.last_mut()?.arguments;
        return arguments.pop_if(|last| last.word.text == INSTEAD).map(|instead| instead.word.span);
    }
    match statement.under_mut() {
        Under::Steps(steps) => take_instead(steps.last_mut()?),
        _ => None,
    }
}

/// The two parts of `if CONDITION, SENTENCE` or `SENTENCE if CONDITION`.
fn conditional(statement: &Statement) -> Option<(Condition, Statement)> {
    match &statement.kind {
        StatementKind::If { condition, steps } => match &steps[..] {
            [only @ Statement { kind: StatementKind::Sentence(_), .. }] => Some((condition.clone(), only.clone())),
            _ => None,
        },
        StatementKind::Sentence(sentence) if let Some(Guard::If(condition)) = &sentence.guard => {
            let step = Sentence { guard: None, ..(**sentence).clone() };
            Some((condition.clone(), Statement { span: statement.span, ..step.into() }))
        }
        _ => None,
    }
}

/// The event of a condition such as `target would die`.
fn event_of(condition: &Condition) -> Option<Clause> {
    let Condition::Clause(clause) = condition else { return None };
    clause.phrases.first().is_some_and(|first| first.mood == Mood::Would).then(|| clause.clone())
}

fn replacement(event: Clause, step: Statement) -> [Field; 2] {
    [
        Field { span: event.span, kind: FieldKind::Event(event) },
        Field { span: step.span, kind: FieldKind::Instead(step) },
    ]
}

/// `if target would die this turn, exile it instead`
fn shield(mut event: Clause, step: Statement, span: Span) -> Result<StatementKind, Refusal> {
    let help = "end the event with a duration, as in `if target would die this turn, exile it instead`";
    let duration = event.phrases.last_mut().and_then(|last| last.arguments.pop_if(|last| is_duration(last)));
    let duration = duration.ok_or((Code::MissingWords, "this doesn't say how long the replacement lasts", help))?;
    let block = Ability { kind: AbilityKind::Replacement, fields: replacement(event, step).into(), span };
    Ok(StatementKind::Establish { limits: vec![duration], lasting: None, members: vec![block.into()] })
}

fn sentence_of(statement: &Statement) -> Option<&Sentence> {
    if let StatementKind::Sentence(sentence) = &statement.kind { Some(sentence) } else { None }
}

fn verbs(sentence: &Sentence) -> Vec<&str> {
    sentence.clause.phrases.iter().map(|phrase| phrase.verb.as_str()).collect()
}

/// Whether a sentence is done whatever happens, and nothing hangs on it.
fn is_plain(sentence: &Sentence) -> bool {
    let is_optional = sentence.clause.phrases.iter().any(|phrase| phrase.mood == Mood::May);
    sentence.guard.is_none() && sentence.name.is_none() && !is_optional
}

/// Gives `it` the meaning that it has in the same place of the step that is replaced.
fn resolve(term: &mut Option<Term>, replaced: Option<&Term>) {
    if let Some((term, replaced)) = term.as_mut().zip(replaced)
        && ["it", "them", "they"].iter().any(|pronoun| term.is_pronoun(pronoun))
        && is_one_object(replaced)
    {
        term.kind = replaced.kind.clone();
    }
}

/// Gives a phrase the recipient and the duration that it leaves unsaid. It must repeat all else.
fn fill_in(phrase: &mut VerbPhrase, replaced: &VerbPhrase) -> Option<()> {
    let is_recipient = |argument: &Argument| matches!(argument.word.as_str(), "to" | "divided among");
    resolve(&mut phrase.object, replaced.object.as_ref());
    for old in &replaced.arguments {
        let is_like = |new: &&mut Argument| {
            new.word == old.word || is_recipient(new) && is_recipient(old) || is_duration(new) && is_duration(old)
        };
        match phrase.arguments.iter_mut().find(is_like) {
            Some(new) => resolve(&mut new.object, old.object.as_ref()),
            None if is_recipient(old) || is_duration(old) => phrase.arguments.push(old.clone()),
            None => return None,
        }
    }
    Some(())
}

impl Reader<'_, '_> {
    pub(super) fn settle_fields(&mut self, fields: &mut [Field]) {
        for field in &mut *fields {
            // The label has said it already.
            if let FieldKind::Instead(step) = &mut field.kind
                && conditional(step).is_none()
            {
                take_instead(step);
            }
        }
        self.settle_steps(fields.iter_mut().filter_map(|field| match &mut field.kind {
            FieldKind::Resolve(step) | FieldKind::Instead(step) => Some(step),
            _ => None,
        }));
    }

    /// Reads the steps of one list whose meaning depends on the step before them.
    pub(super) fn settle_steps<'s>(&mut self, steps: impl Iterator<Item = &'s mut Statement>) {
        let mut earlier: Vec<&mut Statement> = Vec::new();
        for step in steps {
            if let Some(last) = earlier.last_mut() {
                self.refuse_step_after_trigger(last, step);
            }
            if let Some(word) = take_instead(step) {
                step.kind = self.instead(step, &mut earlier).unwrap_or_else(|refusal| self.refuse(word, refusal));
            }
            earlier.push(step);
        }
    }

    /// Makes a `Replacement Ability` of a block whose one `Effect:` is `if … would …, … instead`.
    pub(super) fn with_replacement(&mut self, mut ability: Ability) -> Ability {
        let effects = ability.fields.iter().filter(|field| matches!(field.kind, FieldKind::Effect(_))).count();
        let is_alone = effects == 1 && matches!(ability.kind, AbilityKind::Static | AbilityKind::Replacement);
        for index in 0..ability.fields.len() {
            let FieldKind::Effect(effect) = &mut ability.fields[index].kind else { continue };
            let Some(word) = take_instead(effect) else { continue };
            let parts = conditional(effect).filter(|_| is_alone && sentence_of(effect).is_none());
            if let Some((event, step)) = parts.and_then(|(condition, step)| Some((event_of(&condition)?, step))) {
                ability.kind = AbilityKind::Replacement;
                ability.fields.splice(index..=index, replacement(event, step));
                break;
            }
            let help = "give `if … would …, … instead` a block of its own, and any other effect its own `as long as …`";
            effect.kind = self.refuse(word, (Code::Misplaced, "one effect can't take the place of another", help));
        }
        ability
    }

    fn refuse(&mut self, word: Span, (code, message, help): Refusal) -> StatementKind {
        self.diagnostics.push(Diagnostic::new(code, word, message, help));
        StatementKind::Error
    }

    /// What a step that said `instead` becomes. The step that it replaces becomes the `if` before it.
    fn instead(&self, step: &Statement, earlier: &mut [&mut Statement]) -> Result<StatementKind, Refusal> {
        let help = "write `if CONDITION, STEP instead`, or `if EVENT this turn, STEP instead`";
        let (condition, mut new) =
            conditional(step).ok_or((Code::MissingWords, "this doesn't say when it is done instead", help))?;
        if let Some(event) = event_of(&condition) {
            let help = "write it like `if target would die this turn, exile it instead`";
            let is_in_order = sentence_of(step).is_none();
            return if is_in_order {
                shield(event, new, step.span)
            } else {
                Err((Code::Syntax, "the event comes first", help))
            };
        }
        let unclear = |message| (Code::AmbiguousReference, message, BOTH_WAYS);
        let Some((old, before)) = earlier.split_last_mut() else {
            return Err((Code::UnboundReference, "there is no step before this one for it to replace", BOTH_WAYS));
        };
        let which = unclear("it is not clear which steps this replaces");
        let replaced = sentence_of(old).filter(|old| is_plain(old) && old.bindings.is_empty()).ok_or(which)?;
        let StatementKind::Sentence(sentence) = &mut new.kind else { return Err(which) };
        let has_its_verb = |step: &Statement| sentence_of(step).is_some_and(|other| verbs(other) == verbs(sentence));
        let is_parallel = has_its_verb(old);
        let is_only = before.is_empty() || is_parallel && !before.iter().any(|step| has_its_verb(step));
        if !is_only || !is_plain(sentence) || print::condition(&condition).ends_with(" do") {
            return Err(which);
        }
        if is_parallel {
            let kept = unclear("it is not clear how much of the step before it this keeps");
            self.complete(&mut sentence.clause, &replaced.clause).ok_or(kept)?;
        } else if let ([new], [old], None) =
            (&mut sentence.clause.phrases[..], &replaced.clause.phrases[..], &replaced.clause.subject)
        {
            resolve(&mut new.object, old.object.as_ref());
        }
        let texts = [print::condition(&condition), print::clause(&sentence.clause), print::clause(&replaced.clause)];
        if texts.iter().any(|text| self.refers_back(text)) {
            return Err(unclear("a word such as `it` could mean something else once the step before is replaced"));
        }
        let test = Statement { kind: StatementKind::If { condition, steps: vec![new] }, span: step.span };
        Ok(StatementKind::Otherwise(vec![std::mem::replace(*old, test)]))
    }

    /// Gives `deals 4 damage` what it leaves unsaid of a clause with the same verbs.
    fn complete(&self, clause: &mut Clause, replaced: &Clause) -> Option<()> {
        let verb = &clause.phrases.first()?.verb;
        let row = self.row_at(verb.span)?;
        let typed = row.text.get(verb.span.range().start - row.offset..)?.split(' ').next()?;
        match (&clause.subject, &replaced.subject) {
            (None, Some(subject)) if typed.ends_with('s') && !verb.text.starts_with(typed) => {
                clause.subject = Some(subject.clone());
            }
            (None, Some(subject)) if !subject.is_pronoun("you") => return None,
            _ => resolve(&mut clause.subject, replaced.subject.as_ref()),
        }
        clause.phrases.iter_mut().zip(&replaced.phrases).try_for_each(|(new, old)| fill_in(new, old))
    }

    /// Whether some words have a pronoun for something that they have not named themselves.
    fn refers_back(&self, text: &str) -> bool {
        let names = |word: &&str| {
            matches!(*word, "this" | "target" | "each" | "that" | "enchanted" | "equipped")
                || self.scope.locals.iter().any(|local| local.text == *word)
        };
        let mut unnamed = text.split([' ', '\'', '(', ')', ',']).take_while(|word| !names(word));
        unnamed.any(|word| matches!(word, "it" | "its" | "them" | "they" | "their")) || text.contains("that much")
    }
}
