//! Phrases that say what holds, and the lines of a static block.

use cardwright_dsl::ast::{self, Mood, Term, TermKind, VerbPhrase};
use cardwright_dsl::signatures::{Inflections, Position, Presence, Quantifiers, Slot, Type};
use cardwright_dsl::vocabulary::{self, Noun, Preposition, Verb};
use cardwright_typed::*;

use super::{below, things_of};
use crate::bind::fill::{Table, Value};
use crate::bind::fit::Match;
use crate::bind::noun::{determiner, head, is_one_word};
use crate::bind::phrase::{Phrase, Subject};
use crate::bind::terms::{is_size, pronoun};
use crate::bind::{Binder, Replacing};
use crate::wording::Words;

impl<'a> Binder<'a> {
    /// What a phrase says holds: an effect if one of its forms is in that mood, and otherwise a rule about an event.
    pub(super) fn claim(
        &mut self,
        phrase: &mut Phrase<'_, 'a>,
        tree: &'a VerbPhrase,
        is_static: bool,
    ) -> Checked<Claim> {
        self.check_verb_for_object(tree)?;
        let mood = match tree.mood {
            Mood::Plain | Mood::May | Mood::Would => None,
            Mood::Can => Some(RuleMood::Can),
            Mood::Cannot => Some(RuleMood::Cannot),
            Mood::Must => Some(RuleMood::Must),
            Mood::Not => Some(RuleMood::DoesNot),
        };
        let is_denial = tree.mood == Mood::Not && Verb::of(phrase.verb) == Some(Verb::Be);
        let effect =
            self.nearest(Effect::FORMS, phrase).filter(|it| mood.is_none() || is_denial || it.distance.is_none());
        let verb = phrase.verb;
        let kind = match (effect, mood) {
            (Some(found), _) if !is_static && Effect::FORMS[found.index].inflections.contains(Inflections::STATIC) => {
                let help = "put it after `Effect:` in a `Static Ability`";
                fail!(WrongType, tree.verb.span, "`{verb}` is not something that a step can do", "{help}");
            }
            (Some(found), _) => ClaimKind::Effect(Box::new(self.form(found, phrase)?)),
            (None, Some(mood)) => {
                phrase.inflect(Inflections::all() - Inflections::PAST)?;
                let happening = self.happening(phrase, tree, Quantifiers::all())?;
                ClaimKind::Rule(Box::new(Rule { mood, happening, terms: self.group(phrase)? }))
            }
            (None, None) => {
                let help = "make it a step of a spell, or of a triggered or activated ability";
                fail!(Misplaced, tree.span, "`{verb}` is done once, and does not hold", "{help}");
            }
        };
        Ok(Claim { kind, span: tree.span })
    }

    /// Reports `gets flying` and `gains +1/+1`.
    pub(super) fn check_verb_for_object(&self, tree: &VerbPhrase) -> Checked<()> {
        let meant = match (Verb::of(tree.verb.as_str()), &tree.object) {
            (Some(Verb::Get), Some(Term { kind: TermKind::Keywords(..), .. })) if tree.arguments.is_empty() => {
                Verb::Have
            }
            (Some(Verb::Get), Some(Term { kind: TermKind::Keywords(..), .. })) => Verb::Gain,
            (Some(Verb::Gain | Verb::Have), Some(object)) if is_size(object) => Verb::Get,
            _ => return Ok(()),
        };
        let (span, meant) = (tree.verb.span, meant.text());
        let meant = if self.quote(span).ends_with('s') { vocabulary::third_person(meant) } else { meant.into() };
        Err(fault!(WrongType, span, "a creature gets a size, and gains or has a keyword", "")
            .correcting(Some(meant))
            .into())
    }

    pub(super) fn statics(&mut self, trees: impl IntoIterator<Item = &'a ast::Statement>) -> Vec<Static> {
        let bind = |tree: &'a ast::Statement| {
            let kind = self.static_line(tree);
            Static { kind: self.attempt(kind).unwrap_or(StaticKind::Error), span: tree.span }
        };
        trees.into_iter().map(bind).collect()
    }

    fn static_line(&mut self, tree: &'a ast::Statement) -> Checked<StaticKind> {
        self.passages.push(Words::Statement(tree));
        let enters = |it: &VerbPhrase| it.verb.text == Verb::Enter.text() && matches!(it.mood, Mood::Plain | Mood::May);
        Ok(match &tree.kind {
            ast::StatementKind::Sentence(sentence) if sentence.clause.phrases.iter().all(enters) => {
                let sentence = self.while_replacing(Replacing::Event, |this| this.sentence(sentence))?;
                let (subject, kind) = (sentence.clause.subject.clone(), StatementKind::Sentence(Box::new(sentence)));
                StaticKind::Entering { subject, steps: vec![Statement { kind, span: tree.span }] }
            }
            ast::StatementKind::Sentence(sentence) => StaticKind::Sentence(Box::new(self.static_sentence(sentence)?)),
            ast::StatementKind::AsEnters(steps) => {
                let steps = self.while_replacing(Replacing::OwnEntry, |this| this.statements(steps));
                StaticKind::Entering { subject: None, steps }
            }
            ast::StatementKind::If { condition, steps } => {
                StaticKind::If { condition: self.condition(condition)?, effects: self.statics(steps) }
            }
            ast::StatementKind::Error => {
                self.lines_lost += 1;
                StaticKind::Error
            }
            _ => {
                let help = "say what holds, as in `this has flying`, or use another block";
                fail!(Misplaced, tree.span, "a static ability has no steps", "{help}");
            }
        })
    }

    fn static_sentence(&mut self, sentence: &'a ast::Sentence) -> Checked<StaticSentence> {
        let ast::Sentence { clause, name, guard, bindings, members } = sentence;
        let ast::Clause { subject, phrases, joiner, span } = clause;
        if let Some(name) = name {
            fail!(ExtraWords, name.span, "a static ability has no result to name", "remove `as` and the name");
        }
        if *joiner == ast::Joiner::Or && phrases.iter().any(|phrase| phrase.mood != Mood::Cannot) {
            fail!(
                AmbiguousOr,
                *span,
                "a static ability can't offer a choice",
                "write `and`, as in `can't attack and can't block`"
            );
        }
        let changes_only = phrases.iter().all(|it| it.mood == Mood::Plain && it.verb.text != Verb::Untap.text());
        let (own, mut claims, mut during) = (Subject::of(subject.as_ref()), Vec::with_capacity(phrases.len()), None);
        for (index, tree) in phrases.iter().enumerate() {
            claims.push(Phrase::bind(own.as_ref(), tree, below(clause, index, members), |phrase| {
                self.check_holds_always(phrase, tree)?;
                if changes_only && index + 1 == phrases.len() {
                    during = phrase.take_after(&[Preposition::During]).map(|time| self.time(time)).transpose()?;
                }
                self.claim(phrase, tree, true)
            })?);
        }
        let guard = guard.as_ref().map(|guard| self.static_guard(guard, subject.as_ref())).transpose()?;
        Ok(StaticSentence { subject: things_of(own), claims, during, guard, bindings: self.bindings(bindings)? })
    }

    fn check_holds_always(&self, phrase: &Phrase<'_, 'a>, tree: &VerbPhrase) -> Checked<()> {
        let permits = |it: Match| Effect::FORMS[it.index].inflections.contains(Inflections::MAY);
        if tree.mood == Mood::May && !self.nearest(Effect::FORMS, phrase).is_some_and(permits) {
            let help = "remove `may`; to ask a player each time, use a `Replacement Ability` with `Instead: you may …`";
            fail!(Misplaced, tree.span, "a static ability can't offer this choice", "{help}");
        }
        if !phrase.adjuncts.is_empty() && self.nearest_alternative(Duration::FORMS, phrase).distance.is_none() {
            let span = phrase.adjuncts.last().map_or(tree.span, |last| last.span());
            let help = "remove the duration, or make this a step of another block";
            fail!(Misplaced, span, "a static ability holds all the time", "{help}");
        }
        Ok(())
    }

    fn static_guard(&mut self, guard: &'a ast::Guard, subject: Option<&Term>) -> Checked<StaticGuard> {
        match guard {
            ast::Guard::If(condition) | ast::Guard::While(condition) => {
                self.condition(condition).map(StaticGuard::While)
            }
            ast::Guard::Unless(condition) if let Some(price) = self.as_action(condition) => self.toll(price, subject),
            ast::Guard::Unless(condition) => self.condition(condition).map(StaticGuard::Unless),
        }
    }

    /// The price in `unless their controller pays 2`, which is paid for each creature.
    fn toll(&mut self, price: &'a ast::Clause, subject: Option<&Term>) -> Checked<StaticGuard> {
        let (tree, payer) = match (&price.phrases[..], &price.subject) {
            ([tree], Some(payer)) if tree.verb.text == Verb::Pay.text() => (tree, payer),
            _ => fail!(
                BadCost,
                price.span,
                "the price of attacking or blocking is mana",
                "write `unless its controller pays 2`"
            ),
        };
        if !is_controller_of(payer, subject) {
            fail!(
                BadCost,
                payer.span,
                "only a creature's controller can pay for it",
                "write `its controller` or `their controller`"
            );
        }
        Phrase::bind(None, tree, &[], |phrase| {
            phrase.inflect(Inflections::PLAIN | Inflections::PRESENT)?;
            let slot = Slot { position: Position::Object, presence: Presence::Required, ty: Type::ManaAmount };
            let Some(mana) = ManaAmount::take(self, phrase, slot)? else { return phrase.missing("mana") };
            Ok(StaticGuard::Toll(mana, self.group(phrase)?))
        })
    }
}

/// Whether the words for a player name the controller of a rule's subject, which is `this` if there is none.
fn is_controller_of(player: &Term, subject: Option<&Term>) -> bool {
    use vocabulary::Pronoun::{It, They, This, You};
    let is_this = |term: &Term| pronoun(term) == Some(This);
    match determiner(player).filter(|_| head(player) == Some(Noun::Controller) && is_one_word(player)) {
        Some(ast::Determiner::Possessive(of)) => {
            matches!(pronoun(of), Some(It | They)) || subject.map_or(is_this(of), |it| it == of)
        }
        _ => {
            let you_control =
                |modifier: &ast::Modifier| *modifier == ast::Modifier::relative(Term::you(), Verb::Control.text());
            let is_yours =
                |term: &Term| is_this(term) || term.as_noun().is_some_and(|it| it.modifiers.iter().any(you_control));
            pronoun(player) == Some(You) && subject.is_none_or(is_yours)
        }
    }
}
