//! Lowers what holds continuously: in a static ability, or from a step for a duration.

mod changes;
mod durations;
mod permissions;
mod rules;
mod shields;

pub(crate) use changes::Shape;

use cardwright_dsl::Span;
use cardwright_dsl::ast::{self, Guard, Joiner, Mood, Sentence, Statement, StatementKind, Term, TermKind};
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Phrase, head};
use crate::scope::{Answered, Kinds, Sort, Things};
use crate::steps::{as_action, is_things, phrases};
use crate::terms::{Habitat, is_reference};

/// What the phrases of one clause come to.
#[derive(Default)]
pub(crate) struct Holding {
    /// Changes to the clause's subject.
    changes: Vec<Change>,
    statements: Vec<Static>,
    /// Replacements, each with how much it can be used.
    shields: Vec<(AbilityKind, Uses)>,
    /// Where the ability must work, if not in its usual zones.
    zones: Option<Zones>,
    defining: bool,
    /// It permits `a` card to be played, and not every such card.
    permits_one: bool,
    /// What each member of the subject must pass as well.
    only_if: Option<Filter>,
    /// What it costs to do what is forbidden.
    toll: Option<(ManaCost, Value)>,
}

/// One ability that a line of a static block comes to.
pub(crate) struct Held {
    pub kind: AbilityKind,
    pub zones: Option<Zones>,
    pub conditions: Vec<Condition>,
}

/// Whether the `may` of a phrase grants a right, and does not ask the player now.
pub(crate) fn is_permission(phrase: &Phrase<'_>) -> bool {
    matches!(phrase.verb(), "cast" | "play" | "look at" | "pay for") || permissions::privilege(phrase.verb()).is_some()
}

impl<'a> Checker<'a> {
    /// Whether a phrase of a step says what holds, and not what is done. `lasting` if it has `for as long as`.
    pub(crate) fn is_continuous(&self, phrase: &Phrase<'a>, clause: &[Phrase<'a>], lasting: bool) -> bool {
        let (verb, word) = (phrase.verb(), phrase.object_head());
        let object = phrase.tree.object.as_ref();
        let lasts = || lasting || clause.iter().any(|phrase| durations::states_duration(phrase));
        let altering = self.scope.replaced().is_some() && !lasts();
        match verb {
            _ if matches!(phrase.mood(), Mood::Not | Mood::Can | Mood::Cannot | Mood::Must) => true,
            "get" => !matches!(word, "counter" | "emblem"),
            "gain" | "lose" => {
                let is_keywords = |term: &Term| matches!(term.kind, TermKind::Keywords(..) | TermKind::Joined(..));
                object.map_or(verb == "gain", |term| is_keywords(term) || changes::is_size(term))
                    || word == "ability"
                    || word.ends_with(" type")
            }
            "become" if altering && self.sets_size_on_entering(phrase) => false,
            "become" => !self.is_mark(word) && phrase.subject.is_none_or(|subject| head(subject) != "life total"),
            "cast" | "play" | "look at" => phrase.mood() == Mood::May && lasts(),
            "prevent" | "enter" => !altering,
            "be"
            | "be increased by"
            | "be protected from"
            | "be reduced by"
            | "cost"
            | "gain control of"
            | "have"
            | "pay for"
            | "reword"
            | "skip"
            | "trigger again"
            | "switch power and toughness" => true,
            _ => permissions::privilege(verb).is_some(),
        }
    }

    /// Lowers some phrases that share a subject.
    fn hold(&mut self, phrases: &[Phrase<'a>], holding: &mut Holding) -> Lowered<()> {
        let subject = phrases[0].subject.filter(|subject| is_things(subject));
        let things = subject.map(|term| self.holders(term)).transpose()?;
        let mentioned = self.scope.pending.len();
        for phrase in phrases {
            phrase.usage.set(Usage::Continuous);
            if phrase.mood() == Mood::Would || phrase.tree.past {
                fail!(
                    Misplaced,
                    phrase.span(),
                    "this doesn't say what holds",
                    "for `would`, use a `Replacement Ability`"
                );
            }
            let is_rule = matches!(phrase.mood(), Mood::Can | Mood::Cannot | Mood::Must)
                || (phrase.mood() == Mood::Not && phrase.verb() != "be");
            match &things {
                Some(things) if !is_rule && things.sort.plural && things.sort.kinds != Kinds::PLAYER => {
                    let each = Things::new(Selector::Affected, things.sort.plural(false));
                    self.scope.pending.push(crate::scope::Mention { focus: true, ..self.mention_of(each) });
                }
                Some(things) => self.mention(things),
                None => {}
            }
            if is_rule {
                self.rule(phrase, holding)?;
            } else if !self.permission(phrase, holding)? && !self.shield(phrase, holding)? {
                self.change(phrase, things.as_ref(), holding)?;
            }
            self.scope.pending.truncate(mentioned);
        }
        if !holding.changes.is_empty() {
            let affected = things.map_or(self.scope.this.clone(), |things| things.selector);
            let affected = among(affected, holding.only_if.clone().unwrap_or(all_of([])));
            holding.statements.insert(0, Static::Modify { affected, changes: std::mem::take(&mut holding.changes) });
        }
        Ok(())
    }

    /// The subject of what holds, where `any player` is both.
    fn holders(&mut self, term: &'a Term) -> Lowered<Things> {
        if crate::phrase::determiner(term) == Some(&ast::Determiner::Any)
            && head(term) == "player"
            && !self.is_fixed(term)
        {
            return Ok(Things::new(self.any_of_things(term)?, Sort::PLAYER.plural(true)));
        }
        self.things(term, Kinds::all())
    }

    /// A test for the members of a phrase's subject.
    fn who(&mut self, phrase: &Phrase<'a>, wanted: Kinds, holding: &Holding) -> Lowered<Filter> {
        let Some(subject) = phrase.subject else {
            return Ok(is(if wanted == Kinds::PLAYER { self.scope.you.clone() } else { self.scope.this.clone() }));
        };
        let description = self.describe(subject, Habitat::Battlefield)?;
        crate::terms::expect(subject, description.sort.kinds, wanted)?;
        Ok(all_of([description.filter()?].into_iter().chain(holding.only_if.clone())))
    }

    /// The abilities that one line of a static block comes to.
    pub(crate) fn static_statement(&mut self, statement: &'a Statement) -> Lowered<Vec<Held>> {
        self.count_line(statement.span)?;
        match &statement.kind {
            StatementKind::Sentence(sentence)
                if sentence
                    .clause
                    .phrases
                    .iter()
                    .all(|it| it.verb.text == "enter" && matches!(it.mood, Mood::Plain | Mood::May)) =>
            {
                self.entering(sentence.clause.subject.as_ref(), statement.span, |this| this.steps([statement]))
            }
            StatementKind::Sentence(sentence) => self.with_bindings(sentence, |this| this.static_sentence(sentence)),
            StatementKind::AsEnters(steps) => self.entering(None, statement.span, |this| this.steps(steps)),
            StatementKind::If { condition, steps } => {
                let test = self.condition(condition)?;
                self.end_clause();
                let held = steps.iter().map(|step| self.static_statement(step)).collect::<Lowered<Vec<_>>>()?;
                Ok(held
                    .into_iter()
                    .flatten()
                    .map(|held| Held { conditions: [vec![test.clone()], held.conditions].concat(), ..held })
                    .collect())
            }
            StatementKind::Error => {
                self.unreadable();
                Ok(Vec::new())
            }
            _ => fail!(
                Misplaced,
                statement.span,
                "a static ability has no steps",
                "say what holds, as in `this has flying`, or use another block"
            ),
        }
    }

    fn static_sentence(&mut self, sentence: &'a Sentence) -> Lowered<Vec<Held>> {
        let clause = &sentence.clause;
        if let Some(name) = &sentence.name {
            fail!(ExtraWords, name.span, "a static ability has no result to name", "remove `as` and the name");
        }
        if clause.joiner == Joiner::Or && clause.phrases.iter().any(|phrase| phrase.mood != Mood::Cannot) {
            fail!(
                AmbiguousOr,
                clause.span,
                "a static ability can't offer a choice",
                "write `and`, as in `can't attack and can't block`"
            );
        }
        let phrases = phrases(clause, &sentence.members, Usage::Continuous);
        if let Some(optional) = phrases.iter().find(|phrase| phrase.mood() == Mood::May && !is_permission(phrase)) {
            let help = "remove `may`; to ask a player each time, use a `Replacement Ability` with `Instead: you may …`";
            fail!(Misplaced, optional.span(), "a static ability can't offer this choice", "{help}");
        }
        let (mut holding, mut conditions) = (Holding::default(), Vec::new());
        if let Some(guard) = &sentence.guard {
            if let Some(object) = clause.phrases[0].object.as_ref().filter(|_| is_permission(&phrases[0]))
                && is_reference(object)
            {
                let things = self.things(object, Kinds::all())?;
                self.mention(&things);
            }
            conditions.extend(self.static_guard(guard, clause.subject.as_ref(), &mut holding)?);
        }
        let changes_only = phrases.iter().all(|phrase| phrase.mood() == Mood::Plain && phrase.verb() != "untap");
        if changes_only && let Some(time) = phrases.last().and_then(|last| last.take("during")) {
            conditions.push(self.recurring_time(time)?.condition());
        }
        self.hold(&phrases, &mut holding)?;
        if let Some(duration) =
            phrases.iter().filter_map(|phrase| phrase.left()).find(|argument| durations::is_duration(argument))
        {
            fail!(
                Misplaced,
                duration.span(),
                "a static ability holds all the time",
                "remove the duration, or make this a step of another block"
            );
        }
        phrases.iter().try_for_each(Phrase::finish)?;
        if holding.toll.is_some() {
            fail!(
                Misplaced,
                clause.span,
                "only attacking and blocking can have a price",
                "write `can't attack unless … pays 1`, or `costs 1 more`"
            );
        }
        let Holding { statements, shields, zones, defining, .. } = holding;
        let defining = defining && conditions.is_empty() && !self.scope.granted;
        let own = (!statements.is_empty()).then_some(AbilityKind::Static { statements, defining });
        let zones = if defining { Some(Zones::all()) } else { zones };
        let kinds = own.into_iter().chain(shields.into_iter().map(|(kind, _)| kind));
        Ok(kinds.map(|kind| Held { kind, zones, conditions: conditions.clone() }).collect())
    }

    /// The condition of a whole line; or none, if its guard is asked of each member of its subject, or is a price.
    fn static_guard(
        &mut self,
        guard: &'a Guard,
        subject: Option<&'a Term>,
        holding: &mut Holding,
    ) -> Lowered<Option<Condition>> {
        let (Guard::If(condition) | Guard::Unless(condition) | Guard::While(condition)) = guard;
        let negate = matches!(guard, Guard::Unless(_));
        if let Some(price) = as_action(condition).filter(|_| negate) {
            holding.toll = Some(self.toll(subject, price)?);
            return Ok(None);
        }
        let test = |this: &mut Self, condition: &'a ast::Condition| {
            this.condition(condition).map(|test| if negate { negated(test) } else { test })
        };
        if let Some(term) = subject.filter(|term| is_things(term)) {
            let things = self.things(term, Kinds::all())?;
            if is_reference(term) && !things.sort.plural {
                self.mention(&things);
                self.fix(term, things);
            } else {
                self.focus_read = false;
                let filter = self.of_candidate(things.sort, |this, _| test(this, condition))?;
                if self.focus_read {
                    holding.only_if = Some(filter);
                    return Ok(None);
                }
            }
        }
        let result = test(self, condition).map(Some);
        self.scope.pending.clear();
        result
    }

    /// A replacement of the entering of `subject`, or of this, whose steps `read` emits.
    fn entering(&mut self, subject: Option<&'a Term>, line: Span, read: impl FnOnce(&mut Self)) -> Lowered<Vec<Held>> {
        let (pattern, mut steps) = self.scoped(|this| {
            let (pattern, entrant) = this.entrance(subject, line)?;
            this.mention(&entrant);
            this.end_clause();
            let steps = this.collect(|this| {
                read(this);
                Ok(())
            })?;
            Lowered::Ok((pattern, steps))
        })?;
        self.slots.tidy_steps(&mut steps);
        let mut conditions = Vec::new();
        if let [Effect::If { condition, then, otherwise }] = &mut steps[..]
            && otherwise.is_empty()
        {
            conditions.push(condition.clone());
            steps = std::mem::take(then);
        }
        crate::blocks::let_event_happen(&mut steps);
        Ok(vec![Held { kind: AbilityKind::Replacement { patterns: vec![pattern], steps }, zones: None, conditions }])
    }

    /// The event of a subject's entering. It becomes the event that steps alter, and the subject what enters.
    fn entrance(&mut self, subject: Option<&'a Term>, line: Span) -> Lowered<(EventPattern, Things)> {
        let (filter, sort) = match subject {
            Some(term) => {
                let description = self.describe(term, Habitat::Anywhere)?;
                crate::terms::expect(term, description.sort.kinds, Kinds::OBJECT)?;
                (description.clone().unplaced().filter()?, description.sort.plural(false))
            }
            None => (is(self.scope.this.clone()), Sort::of(Kinds::OBJECT)),
        };
        let own = (filter == Filter::Is(Selector::This)).then_some(Selector::This);
        if own.is_some() {
            self.check_may_be_permanent(subject.map_or(line, |subject| subject.span))?;
        }
        let entrant = Things::new(own.clone().unwrap_or(Selector::Event(Role::Subject)), sort);
        subject.into_iter().for_each(|term| self.fix(term, entrant.clone()));
        let (fixed, depth) = ([None, own, None], self.scope.depth());
        self.scope.event = Some(Answered {
            kind: EventKind::Move,
            name: None,
            replacing: true,
            has_amount: false,
            enters: true,
            fixed,
            depth,
        });
        Ok((moving(Zones::all(), Zones::BATTLEFIELD, filter), entrant))
    }
}
