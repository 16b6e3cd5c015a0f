//! Phrases that say what happens: in triggers, replacements, rules and questions about the past.

use cardwright_dsl::ast::{self, DefinitionKind, Determiner, Mood, Term, TermKind, VerbPhrase};
use cardwright_dsl::signatures::{Inflections, Position, Presence, Quantifiers, Slot, Type};
use cardwright_dsl::vocabulary::{self, Adjective, Adverb, Noun, Verb};
use cardwright_typed::*;

use crate::bind::Binder;
use crate::bind::fill::{Table, Value};
use crate::bind::noun::{determiner, first_adjective, head};
use crate::bind::phrase::{Phrase, Subject};
use crate::bind::terms::pronoun;

/// An event is of some things, and never of all that there are.
const SOME: Quantifiers = Quantifiers::all().difference(Quantifiers::EVERY).difference(Quantifiers::ONLY);

impl<'a> Binder<'a> {
    /// The `Trigger:` lines of a block.
    pub(super) fn trigger(&mut self, lines: &[&'a ast::Condition]) -> Checked<Trigger> {
        let mut clauses = Vec::new();
        for line in lines {
            match line {
                ast::Condition::Clause(clause) if !self.is_state(clause) => clauses.push(clause),
                _ if lines.len() == 1 => return self.condition(line).map(Trigger::State),
                _ => fail!(
                    Misplaced,
                    line.span(),
                    "a state can't be one of several triggers",
                    "give it a block of its own"
                ),
            }
        }
        match clauses[..] {
            [clause] if clause.phrases[0].verb.text == Verb::Do.text() => self.reflexive(clause),
            _ => self.events(clauses, false).map(Trigger::Events),
        }
    }

    /// `you do`, under `once:`.
    fn reflexive(&mut self, clause: &'a ast::Clause) -> Checked<Trigger> {
        let [only] = &clause.phrases[..] else {
            fail!(ExtraWords, clause.span, "`you do` takes no more words", "put any test on an `If:` line");
        };
        Phrase::bind(None, only, &[], |phrase| phrase.inflect(Inflections::PLAIN | Inflections::PRESENT))?;
        let who = clause.subject.as_ref().map(|who| self.operand(who, Type::Any(Kinds::PLAYER))).transpose()?;
        if let Some(who) = who.as_ref().filter(|who| !who.is_reference()) {
            fail!(WrongType, who.span, "this is not the player of the step before", "write `you do` or `they do`");
        }
        Ok(Trigger::Reflexive(who, clause.span))
    }

    /// Whether a trigger is a state, and not an event.
    fn is_state(&self, clause: &'a ast::Clause) -> bool {
        let is_state = |phrase: &Phrase<'_, 'a>| match Verb::of(phrase.verb) {
            Some(Verb::Be) => !phrase.has_adverb(&[Adverb::ForMana]),
            Some(Verb::Do) => false,
            _ => !Event::FORMS.iter().any(|form| form.verb == phrase.verb) && self.nearest_test(phrase).is_some(),
        };
        clause.phrases.iter().all(|tree| Phrase::peek(None, tree, is_state))
    }

    /// The events that an ability answers.
    pub(super) fn events(
        &mut self,
        clauses: impl IntoIterator<Item = &'a ast::Clause>,
        replaces: bool,
    ) -> Checked<Vec<Happening>> {
        let mut events = Vec::new();
        for ast::Clause { subject, phrases, joiner, span } in clauses {
            if phrases.is_empty() {
                fail!(MissingWords, *span, "this event has no verb", "say what happens, as in `this enters`");
            } else if phrases.len() > 1 && *joiner == ast::Joiner::And {
                fail!(
                    Misplaced,
                    *span,
                    "two events can't be joined by `and`",
                    "write `or`, or test one in an `If:` line"
                );
            }
            let subject = Subject::of(subject.as_ref());
            for (index, tree) in phrases.iter().enumerate() {
                let moods = match (replaces, index) {
                    (false, _) => Inflections::PLAIN,
                    (true, 0) => Inflections::WOULD,
                    (true, _) => Inflections::WOULD | Inflections::PLAIN,
                };
                events.push(Phrase::bind(subject.as_ref(), tree, &[], |phrase| {
                    phrase.inflect(moods | Inflections::PRESENT)?;
                    self.happening(phrase, tree, SOME)
                })?);
            }
        }
        Ok(events)
    }

    /// `(a creature enters)`
    pub(in crate::bind) fn enclosed_events(
        &mut self,
        term: &'a Term,
        phrase: &Phrase<'_, 'a>,
    ) -> Checked<Vec<Happening>> {
        match &term.kind {
            TermKind::Clause(condition) if let ast::Condition::Clause(clause) = &**condition => {
                self.events([clause], false)
            }
            _ => phrase.unfit(term),
        }
    }

    /// `a creature died this turn`, `you cast this turn`. If it is not a condition, it is a relative clause.
    pub(in crate::bind) fn past_event(
        &mut self,
        subject: Option<&Subject<'a>>,
        tree: &'a VerbPhrase,
        is_condition: bool,
    ) -> Checked<Test> {
        let (happening, window) = self.happened(subject, tree, is_condition)?;
        let kind = TestKind::Happened(Box::new(happening), window);
        Ok(Test { kind, is_denied: tree.mood == Mood::Not, is_inability: false, is_past: true, span: tree.span })
    }

    pub(in crate::bind) fn happened(
        &mut self,
        subject: Option<&Subject<'a>>,
        tree: &'a VerbPhrase,
        is_condition: bool,
    ) -> Checked<(Happening, Window)> {
        Phrase::bind(subject, tree, &[], |phrase| {
            let Some(window) = self.optional_group(phrase)? else {
                return phrase.missing("`this turn` or `last turn`");
            };
            // The past of `cast` and `put` is spelt as their present is.
            let is_alike = !tree.past && tree.mood == Mood::Plain && vocabulary::past(phrase.verb) == phrase.verb;
            let tense = if is_alike { Inflections::PRESENT } else { Inflections::PAST };
            phrase.inflect(Inflections::PLAIN | Inflections::NOT | tense)?;
            // `each opponent lost life this turn` is asked of each of them.
            let is_of_players = subject.is_some_and(|it| matches!(head(it.term), Some(Noun::Player | Noun::Opponent)));
            phrase.is_subject_quantified = is_of_players && is_condition;
            Ok((self.happening(phrase, tree, SOME)?, window))
        })
    }

    /// The event of a phrase whose mood and tense the caller has taken.
    pub(super) fn happening(
        &mut self,
        phrase: &mut Phrase<'_, 'a>,
        tree: &VerbPhrase,
        parties: Quantifiers,
    ) -> Checked<Happening> {
        phrase.parties = parties;
        check_ordinal(phrase)?;
        let kind = match self.nearest(Event::FORMS, phrase) {
            Some(found) => HappeningKind::Event(self.form(found, phrase)?),
            None => self.action_event(phrase, &tree.verb)?,
        };
        Ok(Happening { kind, circumstances: self.group(phrase)?, span: tree.span })
    }

    fn action_event(&mut self, phrase: &mut Phrase<'_, 'a>, verb: &ast::Word) -> Checked<HappeningKind> {
        let text = verb.as_str();
        let Some((_, DefinitionKind::Action { parameters, .. })) = self.library.action_with_id(text) else {
            let help = "events are such as `enters`, `dies`, `attacks`, `casts` and `beginning of your upkeep`";
            fail!(WrongType, verb.span, "`{text}` is not something that happens", "{help}");
        };
        let names = self.action_names(text, parameters);
        if let Some(object) = phrase.object.filter(|_| names.passive.is_none()) {
            return phrase.unfit(object);
        }
        let party = |position| Slot { position, presence: Presence::Optional, ty: Type::Party(Kinds::all()) };
        let doer = Operand::take(self, phrase, party(Position::Subject))?;
        Ok(HappeningKind::Action { names, doer, patient: Operand::take(self, phrase, party(Position::Object))? })
    }
}

/// Refuses `an opponent casts your second spell`: a player's spells and cards are counted apart from the others'.
fn check_ordinal(phrase: &Phrase<'_, '_>) -> Checked<()> {
    use vocabulary::Pronoun::{They, You};
    let is_ordinal = |term: &&Term| first_adjective(term).is_some_and(|it| Adjective::ORDINALS.contains(&it));
    let Some(object) = phrase.object.filter(is_ordinal) else { return Ok(()) };
    let is_you = phrase.subject.is_none_or(|subject| pronoun(subject.term) == Some(You));
    let (pronoun_needed, word) = if is_you { (You, "your") } else { (They, "their") };
    match determiner(object) {
        Some(Determiner::Possessive(owner)) if pronoun(owner) == Some(pronoun_needed) => Ok(()),
        _ => fail!(WrongType, object.span, "this counts only what the same player has done", "begin it with `{word}`"),
    }
}
