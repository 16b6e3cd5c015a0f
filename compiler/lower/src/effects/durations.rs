//! Steps that make something hold for a while.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, PhraseKind, Span, fail};

use super::Holding;
use super::statics::permitted;
use crate::PassageKind;
use crate::algebra::*;
use crate::keywords::Bundle;
use crate::players::is_every_opponent;
use crate::state::{Entities, Lowerer, Sort};
use crate::steps::Setting;
use crate::terms::Picking;

fn claims(phrases: &[t::Phrase]) -> impl Iterator<Item = &t::Claim> {
    phrases.iter().filter_map(|phrase| if let PhraseKind::Holds(claim, _) = &phrase.kind { Some(claim) } else { None })
}

fn duration_of(phrase: &t::Phrase) -> Option<&t::Duration> {
    if let PhraseKind::Holds(_, duration) = &phrase.kind { duration.as_ref() } else { None }
}

/// Whose turn or step a duration names.
fn player_of(duration: &t::Duration) -> Option<&t::Things> {
    use t::Duration::{During, Through, Until};
    if let Until { time } | Through { time } | During { time } = duration { time.player.as_deref() } else { None }
}

/// Some phrases that hold together, and for how long.
#[derive(Clone, Copy)]
struct Run<'a, 's> {
    phrases: &'a [t::Phrase],
    subject: Option<&'a t::Things>,
    duration: Option<&'a t::Duration>,
    setting: &'s Setting<'a>,
}

impl<'a> Lowerer<'a> {
    /// The duration that some words, or a `for as long as`, state.
    fn duration(
        &mut self,
        stated: Option<&'a t::Duration>,
        lasting: Option<&'a t::Condition>,
    ) -> Checked<Option<Duration>> {
        stated.and_then(player_of).map_or(Ok(()), |player| self.single_out(player))?;
        Ok(Some(match (stated, lasting) {
            (None, None) => return Ok(None),
            (Some(_), Some(condition)) => {
                fail!(ExtraWords, condition.span, "this line already says how long", "leave one of them out")
            }
            (None, Some(condition)) => {
                self.scope.lasting = true;
                let condition = self.condition(condition);
                self.scope.lasting = false;
                Duration::While(condition?)
            }
            (Some(t::Duration::EndOfTurn {}), _) => Duration::EndOfTurn,
            (Some(t::Duration::EndOfCombat {}), _) => Duration::EndOfCombat,
            (Some(t::Duration::Forever {}), _) => Duration::Forever,
            (Some(t::Duration::WhileThisStays {}), _) => Duration::While(is_on_battlefield(self.scope.this.clone())),
            (Some(t::Duration::Until { time }), _) => {
                self.time(time).map(|time| Duration::Until(time.first(), time.player_selector()))?
            }
            (Some(t::Duration::Through { time }), _) => {
                self.time(time).map(|time| Duration::Through(time.last(), time.player_selector()))?
            }
            (Some(t::Duration::During { time }), _) => {
                fail!(
                    ExtraWords,
                    time.span,
                    "this can't wait for a later time",
                    "write `through …`, or give it no other duration"
                )
            }
        }))
    }

    /// Emits `phrases`, which are some of a clause, as abilities that hold for its duration.
    pub(crate) fn establish_phrases(
        &mut self,
        phrases: &'a [t::Phrase],
        clause: &'a t::Clause,
        setting: &Setting<'a>,
    ) -> Checked<()> {
        if let ([t::Phrase { kind: PhraseKind::Holds(claim, None), .. }], None) = (phrases, setting.lasting)
            && let Some(t::Effect::GainFaceDown { objects, keywords, abilities }) = claim.effect()
        {
            return self.define_face_down(objects, keywords, abilities);
        }
        if let ([t::Phrase { kind: PhraseKind::Holds(claim, None), .. }], None) = (phrases, setting.lasting)
            && let Some(t::Effect::Be { objects, what: t::Becoming::Shaped { shape, also, abilities } }) =
                claim.effect()
            && let Some(concealed) = self.just_put_face_down(objects)?
        {
            return self.describe_face_down(concealed, shape, *also, abilities);
        }
        claims(phrases).try_for_each(|claim| self.settle_objects(claim))?;
        let last = &phrases[phrases.len() - 1];
        if duration_of(last).is_none() && phrases.iter().any(|phrase| duration_of(phrase).is_some()) {
            let help = "end the line with its duration or, if this part has none, give it a line of its own";
            fail!(MissingWords, last.span, "this doesn't say how long it lasts", "{help}");
        }
        // A duration covers the phrases since the one before it, and that of the clause's last phrase any that have none.
        phrases.split_inclusive(|phrase| duration_of(phrase).is_some()).try_for_each(|phrases| {
            let duration = phrases.iter().chain(clause.phrases.last()).find_map(duration_of);
            self.establish_run(Run { phrases, subject: clause.subject.as_deref(), duration, setting })
        })
    }

    /// Emits a run once; or for each member, where each has a shield of its own, or its own controller's next turn.
    fn establish_run(&mut self, run: Run<'a, '_>) -> Checked<()> {
        let next = if let Some(t::Duration::During { time }) = run.duration { time.player.as_deref() } else { None };
        // Each player has a next turn of their own.
        let in_turn = match run.duration.and_then(player_of) {
            Some(player) if player.is(t::Pronoun::They) => run.subject.filter(|it| self.is_fixed(it)),
            _ => next.filter(|it| is_every_opponent(it)),
        };
        if let Some(term) = in_turn
            && let players = self.things(term, Kinds::all())?
            && players.are_players()
            && players.sort.plural
        {
            return self.each_as(term, players, |this| this.establish(run, None));
        }
        next.map_or(Ok(()), |player| self.single_out(player))?;
        let per_member = match (
            next.filter(|player| player.related_by(Relation::Controller).is_some()),
            claims(run.phrases).next().and_then(t::Claim::effect),
        ) {
            (Some(controller), _)
                if run.subject.is_some_and(|subject| !self.is_fixed(subject) && !subject.is_each()) =>
            {
                // A rule about a description also covers what comes to fit it later (611.2c).
                let players = Entities::new(Selector::all(Filter::Player), Sort::PLAYER);
                return self.each_as(controller, players, |this| this.establish(run, None));
            }
            (Some(_), _) => run.subject,
            (
                _,
                Some(t::Effect::Prevent {
                    shield: t::Shield { size: t::ShieldSize::Next(total), .. },
                    to: Some(to),
                    ..
                }),
            ) => match to {
                t::Shielded::Each { things } => Some(&**things),
                t::Shielded::Divided { targets } => {
                    let (members, slot) = self.divide(targets, |this| this.value(total))?;
                    return self.each(members, |this, member| {
                        let share = Value::Share(slot, member.selector.clone());
                        this.fix(targets, member);
                        this.establish(run, Some(share))
                    });
                }
            },
            _ => None,
        };
        match per_member.map(|term| Checked::Ok((term, self.things(term, Kinds::all())?))).transpose()? {
            Some((term, members)) if members.sort.plural => {
                self.each_as(term, members, |this| this.establish(run, None))
            }
            _ => self.establish(run, None),
        }
    }

    /// Works out now the objects that a lasting phrase picks or refers to.
    fn settle_objects(&mut self, claim: &'a t::Claim) -> Checked<()> {
        use t::Effect as E;
        use t::Event::{Attack, BeBlocked, Block};
        let is_named = |term: &&t::Operand| term.is_reference() && !term.is_choice();
        let (chooser, terms) = match &claim.kind {
            t::ClaimKind::Effect(effect) => match &**effect {
                E::GainControl { player, objects } => (player, [Some(objects), None]),
                E::Reword { objects, .. } | E::Become { what: t::Becoming::Copy { original: objects, .. }, .. } => {
                    (&None, [Some(objects), None])
                }
                E::Prevent { to, by, .. } => {
                    let to = if let Some(t::Shielded::Each { things }) = to { Some(things) } else { None };
                    (&None, [to.filter(is_named), by.as_ref().filter(is_named)])
                }
                E::PayFor { .. } => return Ok(()),
                other => {
                    // Leave to play or look at the top card is of whichever card comes to be there (611.2c).
                    let stays = |cards: &&t::Operand| !matches!(cards.kind, t::ThingsKind::Slice(_));
                    (&None, [permitted(other).filter(|cards| cards.is_reference()).filter(stays), None])
                }
            },
            t::ClaimKind::Rule(rule) => match &rule.happening.kind {
                t::HappeningKind::Event(
                    Attack { defender: other, .. } | Block { attacker: other, .. } | BeBlocked { blocker: other, .. },
                ) => (&None, [other.as_ref().filter(is_named), None]),
                _ => return Ok(()),
            },
        };
        for term in terms.into_iter().flatten() {
            if !self.is_fixed(term) {
                let picking = Picking::new(&self.actor(chooser)?, Kinds::all());
                let entities = self.pick(term, picking)?;
                self.remember(&entities);
                self.fix(term, entities);
            }
        }
        Ok(())
    }

    fn establish(
        &mut self,
        Run { phrases, subject, duration, setting }: Run<'a, '_>,
        share: Option<Value>,
    ) -> Checked<()> {
        let next = if let (Some(t::Duration::During { time }), None) = (duration, setting.lasting) {
            Some(time)
        } else {
            None
        };
        let mut did = ONE;
        let effects = self.inner_ability(|this| {
            setting.line.into_iter().for_each(|line| this.entitle(PassageKind::Statement, line));
            let toll = setting.toll.map(|mana| (mana.clone(), ONE));
            let mut holding = Holding { share, toll, is_for_later: next.is_some(), ..Holding::default() };
            this.hold(subject, claims(phrases), &mut holding)?;
            holding.check_paid(phrases[0].span)?;
            let has = |claim: &t::Claim| matches!(claim.effect(), Some(t::Effect::Have { .. }));
            let are_spells = holding.subject.as_ref().is_some_and(|it| it.sort.kinds == Kinds::SPELL && it.sort.plural);
            if are_spells && subject.is_some_and(|it| !it.is_reference()) && claims(phrases).any(has) {
                return misses_later_spells(phrases[0].span);
            }

            did = holding.statements.iter().find_map(control_changes).map_or(ONE, truth);
            let time = next.map(|time| this.time(time)).transpose()?;
            let duration = match &time {
                Some(time) if time.steps == Steps::UNTAP => {
                    only_in_untap_step(&mut holding, time.player.clone());
                    Some(Duration::Through(Step::Untap, time.player_selector()))
                }
                Some(time) if time.steps.is_all() => Some(Duration::EndOfTurn),
                Some(time) => Some(Duration::Through(time.last(), None)),
                None => this.duration(duration, setting.lasting)?,
            };
            let is_change = |statement: &Static| match statement {
                Static::Forbid(pattern) => pattern.kind == EventKind::Counter,
                other => matches!(other, Static::Modify { .. } | Static::Protection { .. }),
            };
            let needs_none =
                holding.statements.iter().all(is_change) && holding.shields.iter().all(|(_, uses)| *uses == Uses::Once);
            // A spell enters the battlefield in the turn in which it is cast, or never.
            let is_of_spell =
                holding.subject.as_ref().is_some_and(|it| it.sort.kinds == Kinds::SPELL && !it.sort.plural);
            let enters = claims(phrases).all(|claim| matches!(claim.effect(), Some(t::Effect::Enter { .. })));
            let duration = duration.or((is_of_spell && enters).then_some(Duration::EndOfTurn));
            let Some(duration) = duration.or(needs_none.then_some(Duration::Forever)) else {
                fail!(
                    MissingWords,
                    phrases[0].span,
                    "this doesn't say how long it lasts",
                    "add a duration, such as `this turn`"
                );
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
        self.scope.did = Some(did);
        if let Some(term) = subject.filter(|term| self.is_fixed(term)) {
            let entities = self.things(term, Kinds::all())?;
            if self.scope.naming.is_some() {
                self.conclude_with(entities);
            }
        }
        Ok(())
    }

    /// `once this turn:` and the blocks under it.
    pub(crate) fn establish_blocks(
        &mut self,
        t::Lifetime { uses, duration }: &'a t::Lifetime,
        lasting: Option<&'a t::Condition>,
        members: &'a [t::Member],
        line: Span,
    ) -> Checked<()> {
        let uses = match uses {
            Some(t::Uses::Amount { damage }) => Uses::Amount(self.value(damage)?),
            Some(t::Uses::Once {}) => Uses::Once,
            None => Uses::Unlimited,
        };
        self.end_clause();
        let (duration, bundle) = self.inner_ability(|this| {
            let duration = this.duration(duration.as_ref(), lasting)?.unwrap_or(Duration::Forever);
            let mut bundle = Bundle::default();
            this.members(members, &mut bundle);
            Checked::Ok((duration, bundle))
        })?;
        let lasts = |index: &AbilityIndex| {
            matches!(
                self.output.ability(*index).kind,
                AbilityKind::Static { .. } | AbilityKind::Replacement { .. } | AbilityKind::Triggered { .. }
            )
        };
        if !bundle.abilities.iter().all(lasts) || members.iter().any(|member| matches!(member, t::Member::Keywords(_)))
        {
            fail!(
                Misplaced,
                line,
                "only a triggered, replacement or static ability can be set up",
                "to grant another kind, write `this gains:`"
            );
        }
        if uses != Uses::Once && bundle.abilities.iter().any(|index| changes_spells(&self.output.ability(*index).kind))
        {
            return misses_later_spells(line);
        }
        for ability in bundle.abilities {
            self.emit(Effect::Establish { ability, duration: duration.clone(), uses: uses.clone() });
        }
        Ok(())
    }
}

fn changes_spells(ability: &AbilityKind) -> bool {
    let AbilityKind::Static { statements, .. } = ability else { return false };
    statements.iter().any(|statement| {
        matches!(statement, Static::Modify { affected: Selector::All(filter), .. } if filter.domain().0 == Zones::STACK)
    })
}

/// What a step changes is settled as it resolves (611.2c), except for the next spell (611.2f).
fn misses_later_spells<T>(span: Span) -> Checked<T> {
    let help =
        "for the next spell, put a `Static Ability` under `once this turn:`; for those on the stack, write `gain`";
    fail!(Misplaced, span, "this would not reach the spells that are cast later", "{help}");
}

/// For a change of control of particular things: that they, and whoever is to have them, are still there (800.4b).
fn control_changes(statement: &Static) -> Option<Condition> {
    let Static::Modify { affected: things @ (Selector::This | Selector::Bound(_)), changes } = statement else {
        return None;
    };
    let [Change::Controller(player)] = &changes[..] else { return None };
    let is_present = Condition::Exists(Selector::all(all_of([Filter::Player, is(player.clone())])));
    Some(both(vec![Condition::Exists(things.clone()), is_present]))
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
