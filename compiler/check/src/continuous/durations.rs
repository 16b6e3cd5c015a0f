//! Steps that make something hold for a while.

use cardwright_dsl::ast::{self, Argument, Determiner, Edge, Member, Mood, Statement, Term};
use cardwright_ir::*;

use super::Holding;
use crate::abilities::Bundle;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Arguments, Parts, Phrase, head};
use crate::scope::{Kinds, Things};
use crate::terms::{Picking, is_choice, is_reference};

const ADVERBS: [(&str, Duration); 5] = [
    ("until end of turn", Duration::EndOfTurn),
    ("this turn", Duration::EndOfTurn),
    ("until end of combat", Duration::EndOfCombat),
    ("this combat", Duration::EndOfCombat),
    ("for the rest of the game", Duration::Forever),
];

fn says_next(term: &Term) -> bool {
    Parts::new(term)
        .is_some_and(|parts| parts.word("next") || matches!(parts.determiner(), Some(Determiner::Edge(Edge::Next, _))))
}

pub(super) fn is_duration(argument: &Argument) -> bool {
    let word = argument.word.as_str();
    ADVERBS.iter().any(|(adverb, _)| *adverb == word)
        || matches!(word, "until" | "through" | "until this leaves the battlefield")
        || (word == "during" && argument.object.as_ref().is_some_and(says_next))
}

pub(super) fn states_duration(phrase: &Phrase<'_>) -> bool {
    phrase.tree.arguments.iter().any(is_duration)
}

impl<'a> Checker<'a> {
    /// The duration that some arguments, or a `for as long as`, state.
    fn duration(
        &mut self,
        arguments: &Arguments<'a>,
        lasting: Option<&'a ast::Condition>,
    ) -> Lowered<Option<Duration>> {
        if let Some(condition) = lasting {
            self.scope.lasting = true;
            let condition = self.condition(condition);
            self.scope.lasting = false;
            return Ok(Some(Duration::While(condition?)));
        }
        if let Some((_, duration)) = ADVERBS.into_iter().find(|(adverb, _)| arguments.flag(adverb)) {
            return Ok(Some(duration));
        }
        if arguments.flag("until this leaves the battlefield") {
            return Ok(Some(Duration::While(is_on_battlefield(self.scope.this.clone()))));
        }
        if let Some(term) = arguments.take("until") {
            return self.time(term).map(|time| Some(Duration::Until(time.first(), time.player_selector())));
        }
        let Some(term) = arguments.take("through") else { return Ok(None) };
        self.time(term).map(|time| Some(Duration::Through(time.last(), time.player_selector())))
    }

    /// Emits `phrases`, which are some of a `clause`, as abilities that hold for its duration.
    pub(crate) fn establish_phrases(
        &mut self,
        phrases: &[Phrase<'a>],
        clause: &[Phrase<'a>],
        lasting: Option<&'a ast::Condition>,
        statement: Option<&'a Statement>,
    ) -> Lowered<()> {
        if let ([phrase], None) = (phrases, lasting)
            && phrase.verb() == "gain"
            && phrase.mood() == Mood::Plain
            && phrase.flag("while face down")
        {
            return self.define_face_down(phrase);
        }
        for phrase in phrases {
            self.settle_objects(phrase)?;
        }
        let own = phrases.iter().filter(|phrase| states_duration(phrase)).count();
        if let Some(last) = phrases.last().filter(|last| own > 0 && !states_duration(last)) {
            let help = "end the line with its duration or, if this part has none, give it a line of its own";
            fail!(MissingWords, last.span(), "this doesn't say how long it lasts", "{help}");
        }
        if own > 1 {
            // A duration covers the phrases since the one before it.
            let mut runs = phrases.split_inclusive(states_duration);
            return runs.try_for_each(|run| self.establish_phrases(run, &[], lasting, statement));
        }
        let stating = phrases.iter().chain(clause.last()).find(|phrase| states_duration(phrase)).unwrap_or(&phrases[0]);
        // Several branches or runs can share the last phrase's duration, so each reads it from a view of its own.
        let arguments = Arguments::new(&stating.tree.arguments);
        if let Some(argument) =
            stating.tree.arguments.iter().find(|argument| is_duration(argument)).filter(|_| lasting.is_none())
        {
            let word = argument.word.as_str();
            let _ = stating.flag(word) || stating.take(word).is_some();
        }
        let next = arguments.take("during").filter(|term| says_next(term));
        let establish = |this: &mut Self| this.establish_held(phrases, &arguments, next, lasting, statement);
        let controller =
            next.and_then(Parts::new).and_then(|parts| parts.owner()).filter(|owner| head(owner) == "controller");
        if let Some(controller) =
            controller.filter(|_| phrases[0].subject.is_some_and(|subject| !self.is_fixed(subject)))
        {
            // A rule about a description also covers what comes to fit it later (611.2c).
            let players = Things::new(Selector::all(Filter::Player), crate::scope::Sort::PLAYER);
            return self.each(players, |this, player| {
                this.fix(controller, player);
                establish(this)
            });
        }
        // Each has a shield of its own, and its own controller's next turn.
        let per_member = match controller {
            Some(_) => phrases[0].subject,
            _ if phrases[0].verb() == "prevent" && phrases[0].tree.object.as_ref().is_some_and(says_next) => phrases[0]
                .tree
                .arguments
                .iter()
                .find(|argument| matches!(argument.word.as_str(), "to" | "divided among"))
                .and_then(|it| it.object.as_ref()),
            _ => None,
        };
        if let Some(term) = per_member.filter(|_| phrases[0].has("divided among")) {
            let amount = phrases[0].peek_object()?.as_noun().and_then(|noun| match &noun.determiner {
                Some(Determiner::Edge(_, amount)) => amount.as_ref(),
                _ => None,
            });
            let Some(amount) = amount else { return phrases[0].missing("an amount") };
            let (members, slot) = self.divide(term, |this| this.value(amount))?;
            return self.each(members, |this, member| {
                let share = Value::Share(slot, member.selector.clone());
                this.bind("share", crate::scope::Binding::Number(share));
                this.fix(term, member);
                establish(this)
            });
        }
        match per_member.map(|term| Lowered::Ok((term, self.things(term, Kinds::all())?))).transpose()? {
            Some((term, members)) if members.sort.plural => self.each(members, |this, member| {
                this.fix(term, member);
                establish(this)
            }),
            _ => establish(self),
        }
    }

    /// Works out now the objects that a lasting phrase picks or refers to.
    fn settle_objects(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let object = phrase.tree.object.as_ref();
        let terms: Vec<&Term> = match phrase.verb() {
            "gain control of" | "reword" => object.into_iter().collect(),
            "cast" | "play" | "look at" if phrase.mood() == Mood::May => {
                object.filter(|term| is_reference(term)).into_iter().collect()
            }
            "become" => object
                .and_then(|term| Parts::headed(term, "copy"))
                .and_then(|parts| parts.link("of"))
                .into_iter()
                .collect(),
            "prevent" | "attack" | "block" | "be blocked" => {
                let parties = object.filter(|_| phrase.verb() != "prevent").into_iter().chain(
                    phrase
                        .tree
                        .arguments
                        .iter()
                        .filter(|it| matches!(it.word.as_str(), "to" | "by"))
                        .flat_map(|it| &it.object),
                );
                parties.filter(|term| is_reference(term) && !is_choice(term)).collect()
            }
            _ => Vec::new(),
        };
        for term in terms {
            if !self.is_fixed(term) {
                let player =
                    if phrase.verb() == "gain control of" { self.actor(phrase)? } else { self.scope.you.clone() };
                let things = self.pick(term, Picking::new(&player, Kinds::all()))?;
                self.remember(&things);
                self.fix(term, things);
            }
        }
        Ok(())
    }

    fn establish_held(
        &mut self,
        phrases: &[Phrase<'a>],
        arguments: &Arguments<'a>,
        next: Option<&'a Term>,
        lasting: Option<&'a ast::Condition>,
        statement: Option<&'a Statement>,
    ) -> Lowered<()> {
        let effects = self.inner_ability(|this| {
            statement.into_iter().for_each(|statement| this.retitle(statement));
            let mut holding = Holding::default();
            this.hold(phrases, &mut holding)?;
            let time = next.map(|term| this.time(term)).transpose()?;
            let duration = match &time {
                Some(time) if time.steps == Steps::UNTAP => {
                    only_in_untap_step(&mut holding, time.player.clone());
                    Some(Duration::Through(Step::Untap, time.player_selector()))
                }
                Some(time) if time.steps.is_all() => Some(Duration::EndOfTurn),
                Some(time) => Some(Duration::Through(time.last(), None)),
                None => this.duration(arguments, lasting)?,
            };
            let is_change = |statement: &Static| match statement {
                Static::Forbid(pattern) => pattern.kind == EventKind::Counter,
                other => matches!(other, Static::Modify { .. } | Static::Protection { .. }),
            };
            let needs_none =
                holding.statements.iter().all(is_change) && holding.shields.iter().all(|(_, uses)| *uses == Uses::Once);
            let Some(duration) = duration.or(needs_none.then_some(Duration::Forever)) else {
                return phrases[0].missing("a duration, such as `this turn`");
            };
            let uses = if holding.permits_one { Uses::Once } else { Uses::Unlimited };
            let own = (!holding.statements.is_empty()).then_some((statics(holding.statements), uses));
            let mut effects = Vec::new();
            for (kind, uses) in own.into_iter().chain(holding.shields) {
                effects.push(Effect::Establish {
                    ability: this.add_ability(kind, Zones::all(), Vec::new()),
                    duration: duration.clone(),
                    uses,
                });
            }
            if let Some(time) = time.filter(|time| time.steps != Steps::UNTAP) {
                // It starts as that turn or step does, with no trigger to respond to.
                effects.insert(0, Effect::Alter(Vec::new()));
                let ability = this.add_ability(
                    AbilityKind::Replacement { patterns: vec![time.beginning()], steps: effects },
                    Zones::all(),
                    Vec::new(),
                );
                effects = vec![Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Once }];
            }
            Ok(effects)
        })?;
        self.written().extend(effects);
        self.scope.did = Some(ONE);
        let subject = phrases[0]
            .subject
            .filter(|term| self.is_fixed(term))
            .map(|term| self.things(term, Kinds::all()))
            .transpose()?;
        if let Some(things @ Things { .. }) = subject.filter(|_| self.scope.naming.is_some()) {
            self.conclude_with(things);
        }
        Ok(())
    }

    /// `once this turn:` and the blocks under it.
    pub(crate) fn establish_blocks(
        &mut self,
        limits: &Arguments<'a>,
        lasting: Option<&'a ast::Condition>,
        members: &'a [Member],
        statement: &'a Statement,
    ) -> Lowered<()> {
        let uses = match limits.take("for").map(|term| (term, Parts::headed(term, "damage"))) {
            Some((_, Some(parts))) if let Some(Determiner::Edge(Edge::Next, Some(amount))) = parts.determiner() => {
                parts.finish()?;
                Uses::Amount(self.value(amount)?)
            }
            Some((term, _)) => fail!(
                WrongType,
                term.span,
                "this is not an amount of damage",
                "write `for the next 3 damage this turn:`"
            ),
            None if limits.flag("once") => Uses::Once,
            None => Uses::Unlimited,
        };
        self.end_clause();
        let (duration, bundle) = self.inner_ability(|this| {
            let duration = this.duration(limits, lasting)?.unwrap_or(Duration::Forever);
            let mut bundle = Bundle::default();
            this.members(members, &mut bundle);
            Lowered::Ok((duration, bundle))
        })?;
        limits.finish(
            "this line's other words",
            "write `once:`, `this turn:`, `once this turn:` or `until your next turn:`",
        )?;
        let lasts = |index: &AbilityIndex| {
            matches!(
                self.abilities[usize::from(index.0)].kind,
                AbilityKind::Static { .. } | AbilityKind::Replacement { .. } | AbilityKind::Triggered { .. }
            )
        };
        if !bundle.abilities.iter().all(lasts) || members.iter().any(|member| matches!(member, Member::Keywords(_))) {
            fail!(
                Misplaced,
                statement.span,
                "only a triggered, replacement or static ability can be set up",
                "to grant another kind, write `this gains:`"
            );
        }
        for ability in bundle.abilities {
            self.emit(Effect::Establish { ability, duration: duration.clone(), uses: uses.clone() });
        }
        Ok(())
    }
}

/// Confines "doesn't untap" to the turn-based untapping of one player's step.
fn only_in_untap_step(holding: &mut Holding, player: Option<Filter>) {
    for statement in &mut holding.statements {
        if let Static::Forbid(pattern) = statement {
            pattern.with |= Circumstances::TURN_BASED;
            player.clone().into_iter().for_each(|player| {
                narrow(&mut pattern.subject, satisfies(Condition::Matches(Selector::ActivePlayer, player)))
            });
        }
    }
}
