//! The lowering of each step's verb.

use cardwright_dsl::ast::{DefinitionKind, Joiner, ParameterKind, Term, TermKind};
use cardwright_ir::*;

use super::unknown_step;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, has_plain_article, head};
use crate::scope::{Binding, Kinds, Named, Sort, Things};
use crate::terms::{Habitat, Picking};

impl<'a> Checker<'a> {
    pub(super) fn step_verb(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        if self.alteration(phrase)? {
            return Ok(());
        }
        let verb = phrase.verb();
        match (verb, phrase.object_head()) {
            ("deal", _) => self.deal(phrase),
            ("become", _) => self.become_step(phrase),
            ("become blocked", _) => self.on_own_subject(phrase, Action::Block),
            ("phase out", _) => self.on_own_subject(phrase, Action::PhaseOut),
            ("transform", _) if phrase.tree.object.is_none() => self.on_own_subject(phrase, Action::Turn),
            _ if let Some(definition) = self.input.library.action(verb) => {
                self.library_action(phrase, &definition.kind)
            }
            _ => {
                let player = self.actor(phrase)?;
                self.check_has_part(phrase, &player)?;
                self.player_step(phrase, player)
            }
        }
    }

    fn player_step(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let verb = phrase.verb();
        let plain = |this: &mut Self, action| {
            this.act(action, Sort::PLAYER, false);
            Ok(())
        };
        match (verb, phrase.object_head()) {
            ("add", _) => self.add_mana(phrase, &player),
            ("pay", _) => {
                let times = self.multiplied(ONE, phrase)?;
                self.pay(phrase.object()?, &player, times)
            }
            ("put" | "get" | "remove", "counter") => self.counters(phrase, &player),
            ("move", "counter") => self.move_counters(phrase, &player),
            ("remove", "damage") => self.remove_damage(phrase, &player),
            ("remove", _) if phrase.flag("from combat") => {
                self.on_object(phrase, &player, Kinds::PERMANENT, Action::RemoveFromCombat)
            }
            ("get", "emblem") => self.emblem(phrase, player),
            ("lose", "game") => phrase.plain_object("game").and_then(|()| plain(self, Action::LoseGame(player))),
            ("win", _) => phrase.plain_object("game").and_then(|()| plain(self, Action::WinGame(player))),
            ("gain" | "lose", _) => self.life(phrase, player),
            ("draw" | "mill", _) => self.draw_or_mill(phrase, player),
            ("put", "token") if phrase.has("onto") => {
                fail!(
                    WrongType,
                    phrase.object()?.span,
                    "a token can't be moved onto the battlefield",
                    "write `create` to make one"
                )
            }
            ("exile" | "put" | "return", _) => self.move_step(phrase, &player),
            ("shuffle", _) => self.shuffle(phrase, player),
            ("sacrifice" | "discard" | "destroy" | "counter", _) => self.remove_step(phrase, &player),
            ("look at" | "reveal", _) => self.show(phrase, player),
            ("search", _) => self.search(phrase, &player),
            ("choose", _) => self.choose(phrase, player),
            ("note", _) => self.note(phrase),
            ("create", _) => self.create(phrase, player),
            ("cast" | "play", _) => self.play_now(phrase, player),
            ("copy", _) => self.copy(phrase, player),
            ("tap", _) => self.on_object(phrase, &player, Kinds::PERMANENT, Action::Tap),
            ("untap", _) => self.on_object(phrase, &player, Kinds::PERMANENT, Action::Untap),
            ("regenerate", _) => self.on_object(phrase, &player, Kinds::PERMANENT, Action::Regenerate),
            ("unattach", _) => self.on_object(phrase, &player, Kinds::PERMANENT, Action::Unattach),
            ("flip", "coin") => {
                phrase.plain_object("coin")?;
                self.act(Action::FlipCoin(player.clone()), Sort::PLAYER, false);
                self.scope.won = self.scope.did.take();
                self.scope.flipped = self.scope.won.clone().map(|won| (won, player));
                Ok(())
            }
            ("flip" | "transform", _) => self.on_object(phrase, &player, Kinds::PERMANENT, Action::Turn),
            ("turn", _) if phrase.flag("face up") => self.on_object(phrase, &player, Kinds::OBJECT, Action::TurnFaceUp),
            ("turn", _) if phrase.flag("face down") => {
                self.on_object(phrase, &player, Kinds::PERMANENT, Action::TurnFaceDown)
            }
            ("turn", _) => phrase.missing("`face up` or `face down`"),
            ("pair", _) => {
                let first = self.object(phrase, Picking::new(&player, Kinds::PERMANENT))?.selector;
                let second = self.pick(phrase.require("with")?, Picking::new(&player, Kinds::PERMANENT))?.selector;
                plain(self, Action::Pair(union(vec![first, second])))
            }
            ("attach", _) => {
                let what = self.object(phrase, Picking::new(&player, Kinds::PERMANENT))?;
                let host = self.pick(phrase.require("to")?, Picking::new(&player, Kinds::DAMAGEABLE))?;
                self.remember(&host);
                self.act(Action::Attach { what: what.selector, to: host.selector }, what.sort, false);
                Ok(())
            }
            ("change the target of" | "choose new targets for", _) => {
                let retarget =
                    |what| Action::Retarget { player: player.clone(), what, must: verb.starts_with("change") };
                self.on_object(phrase, &player, Kinds::ON_STACK, retarget)
            }
            ("exchange control of", _) => self.exchange_control(phrase, &player),
            ("exchange life totals with", _) => self.exchange_life(phrase, player),
            ("take", _) => self.take(phrase, player),
            ("end the turn", _) => plain(self, Action::EndTurn),
            ("draw the game", _) => plain(self, Action::DrawGame),
            ("do nothing", _) => Ok(()),
            ("prevent" | "proceed" | "produce" | "enter", _) => {
                fail!(
                    Misplaced,
                    phrase.span(),
                    "`{verb}` has no event to change here",
                    "use it after `Instead:` in a `Replacement Ability`"
                );
            }
            ("get" | "move" | "remove", _) => phrase.unfit(phrase.object()?),
            _ => unknown_step(verb, phrase.tree.verb.span),
        }
    }

    /// The object of a step, with any `from ZONE`, `at random` and `for each` that bear on it.
    pub(crate) fn object(&mut self, phrase: &Phrase<'a>, mut picking: Picking) -> Lowered<Things> {
        let term = phrase.object()?;
        if crate::terms::is_choice(term) {
            picking.times = self.times(phrase)?;
            if phrase.flag("at random") {
                picking.manner = Manner::AtRandom;
            }
        }
        let mut things = self.pick(term, picking)?;
        self.remember(&things);
        if let Some(origin) = phrase.take("from") {
            let place = self.place(origin)?;
            if things.selector == Selector::This && (self.scope.depth() == 0 || self.scope.paying) {
                self.leaves = Some(place.zones);
            }
            things.selector = among(things.selector, place.filter());
        }
        Ok(things)
    }

    fn on_object(
        &mut self,
        phrase: &Phrase<'a>,
        player: &Selector,
        wanted: Kinds,
        action: impl FnOnce(Selector) -> Action,
    ) -> Lowered<()> {
        let mut picking = Picking::new(player, wanted);
        if self.scope.paying && matches!(phrase.verb(), "tap" | "untap") {
            let tapped = Filter::Status(Status::Tapped);
            picking.needs = Some(if phrase.verb() == "tap" { not(tapped) } else { tapped });
        }
        let things = self.object(phrase, picking)?;
        self.act(action(things.selector), things.sort, things.sort.plural);
        Ok(())
    }

    /// `this phases out`, and also `phase out target`.
    fn on_own_subject(&mut self, phrase: &Phrase<'a>, action: fn(Selector) -> Action) -> Lowered<()> {
        let Some(subject) = phrase.subject else {
            return self.on_object(phrase, &self.scope.you.clone(), Kinds::PERMANENT, action);
        };
        let things = self.things(subject, Kinds::PERMANENT)?;
        self.act(action(things.selector), things.sort, false);
        Ok(())
    }

    fn copy(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let original = self.object(phrase, Picking::new(&player, Kinds::ON_STACK | Kinds::CARD))?;
        let (count, new_targets) = (self.multiplied(ONE, phrase)?, phrase.flag("choosing new targets"));
        let sort = Sort { token: true, ..original.sort.plural(original.sort.plural || count != ONE) };
        let copies = self.act(Action::Copy { player, what: original.selector, count, new_targets }, sort, false);
        self.mention(&copies);
        Ok(())
    }

    fn play_now(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let castable = (phrase.verb() == "cast").then(|| not(Filter::Type(Types::LAND)));
        let cards = self.object(phrase, Picking { needs: castable.clone(), ..Picking::new(&player, Kinds::CARD) })?;
        let described = phrase.tree.object.as_ref().is_some_and(|term| !crate::terms::is_reference(term));
        let mut tests = Vec::from_iter(castable.clone());
        if let Some(term) = phrase.tree.object.as_ref().filter(|term| described && head(term) == "spell") {
            tests.extend(self.scoped(|this| this.describe_counted(term, Habitat::Anywhere))?.parts);
        }
        if let Some(term) = phrase.take("provided") {
            let TermKind::Clause(condition) = &term.kind else { return phrase.unfit(term) };
            tests.push(self.of_candidate(Sort::of(Kinds::SPELL), |this, _| this.condition(condition))?);
        }
        let provided = (!tests.is_empty()).then(|| all_of(tests));
        let what = match castable.filter(|_| !described && cards.selector != Selector::This) {
            Some(castable) => among(cards.selector, castable),
            None => cards.selector,
        };
        let (price, played) = (self.price(phrase)?, self.slots.spare());
        self.emit(Effect::Play { player, what, price, played: Some(played.clone()), provided });
        let spells =
            Things::new(Selector::Bound(played), Sort { kinds: Kinds::SPELL | Kinds::PERMANENT, ..cards.sort });
        self.conclude_with(spells);
        Ok(())
    }

    /// Records that a step affected these things.
    pub(crate) fn conclude_with(&mut self, things: Things) {
        // A slot that holds a set reads as the number of its members.
        let count = match &things.selector {
            Selector::Bound(slot) => Value::Bound(slot.clone()),
            other => Value::Count(other.clone()),
        };
        let plural = things.sort.plural;
        self.conclude(Binding::Things(things), count, plural);
    }

    pub(crate) fn price(&mut self, phrase: &Phrase<'a>) -> Lowered<Price> {
        if phrase.flag("without paying its mana cost") {
            return Ok(Price::Instead(Box::default()));
        }
        phrase
            .take("by paying")
            .map_or(Ok(Price::Normal), |term| Ok(Price::Instead(Box::new(self.cost_of_term(term)?))))
    }

    fn take(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let object = phrase.object()?;
        let extra = |term: &'a Term, word| Parts::headed(term, word).filter(|parts| parts.word("extra"));
        let is_extra =
            |term, word| extra(term, word).is_some_and(|parts| has_plain_article(term) && parts.finish().is_ok());
        let action = match &object.kind {
            _ if let Some(turns) = extra(object, "turn") => {
                let (times, turn) = (self.amount(&turns, phrase, None)?, Action::ExtraTurn(player).into());
                turns.finish()?;
                self.emit(if times == ONE { turn } else { Effect::Repeat { times, steps: vec![turn] } });
                return Ok(());
            }
            _ if is_extra(object, "combat") => Action::ExtraCombat { then_main: false },
            TermKind::Joined(Joiner::And, both)
                if let [first, second] = &both[..]
                    && is_extra(first, "combat")
                    && is_extra(second, "main phase") =>
            {
                Action::ExtraCombat { then_main: true }
            }
            _ => return phrase.unfit(object),
        };
        self.emit(action);
        Ok(())
    }

    /// Control is exchanged only if both permanents are there (701.12a).
    fn exchange_control(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let pair = self.object(phrase, Picking::new(player, Kinds::PERMANENT))?;
        let both = Selector::Bound(self.bound(among(pair.selector, ON_BATTLEFIELD)));
        let first = Selector::Bound(self.bound(among(both.clone(), related(Relation::Controller, is(Selector::You)))));
        let second = Selector::Bound(self.bound(among(both, related(Relation::Controller, Filter::Opponent))));
        let sides = [(first.clone(), Selector::You.related(Relation::Opponent)), (second.clone(), Selector::You)];
        let swaps = sides.map(|(affected, taker)| {
            let kind = statics(vec![Static::Modify { affected, changes: vec![Change::Controller(taker)] }]);
            Effect::Establish {
                ability: self.add_ability(kind, Zones::all(), Vec::new()),
                duration: Duration::Forever,
                uses: Uses::Unlimited,
            }
        });
        let possible = both_exist(first, second);
        self.scope.did = Some(truth(possible.clone()));
        self.emit(when(possible, swaps.into()));
        Ok(())
    }

    fn exchange_life(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let other = self.object(phrase, Picking::new(&player, Kinds::PLAYER))?.selector;
        let swaps = [(&player, &other), (&other, &player)].map(|(taker, giver)| {
            let slot = self.slots.real();
            self.emit(Effect::BindNumber(slot.clone(), Value::Stat(Stat::Life, giver.clone())));
            Action::SetLife { players: taker.clone(), total: Value::Bound(slot) }
        });
        // 701.12a
        let possible = swaps.clone().map(|swap| Condition::Possible(Box::new(swap)));
        let possible = both([both_exist(player, other)].into_iter().chain(possible).collect());
        self.emit(when(possible, vec![Effect::Together(swaps.map(Effect::from).into())]));
        Ok(())
    }

    /// `your life total becomes 10`, `this becomes monstrous`
    fn become_step(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let (subject, object) = (phrase.required_subject()?, phrase.object()?);
        if let Some(parts) = Parts::headed(subject, "life total") {
            let players = self.possessor(&parts, Kinds::PLAYER)?;
            parts.finish()?;
            let set = |this: &mut Self, players: Things| {
                this.mention(&players);
                let total = this.value(object)?;
                this.act(Action::SetLife { players: players.selector, total }, Sort::PLAYER, false);
                Ok(())
            };
            return if players.sort.plural { self.each(players, set) } else { set(self, players) };
        }
        let things = self.things(subject, Kinds::all())?;
        let filter = self.filter(object, Habitat::Anywhere)?;
        match filter {
            Filter::Marked(mark) if things.selector == Selector::This => {
                self.emit(Effect::BindNumber(Slot::Linked(mark.clone()), ONE));
                self.emit(Action::Announce {
                    name: mark,
                    player: Selector::You,
                    subject: Some(Selector::This),
                    amount: ONE,
                });
            }
            Filter::Marked(mark) => self.emit(Effect::Mark(things.selector, mark)),
            _ => return phrase.unfit(object),
        }
        Ok(())
    }

    /// Writes out an action that a definition names, with `you` as whoever does it.
    fn library_action(&mut self, phrase: &Phrase<'a>, definition: &'a DefinitionKind) -> Lowered<()> {
        let DefinitionKind::Action { parameters, .. } = definition else { return Ok(()) };
        let takes_things = parameters.iter().any(|parameter| matches!(parameter.kind, ParameterKind::Things));
        match phrase.subject.map(|term| self.things(term, Kinds::all())).transpose()? {
            // Several objects take turns to do it (701.44d, 701.50d).
            Some(doers) if doers.sort.plural && doers.sort.kinds != Kinds::PLAYER && !takes_things => {
                self.each(doers, |checker, doer| checker.write_out_action(phrase, definition, Some(doer)))
            }
            subject => self.write_out_action(phrase, definition, subject),
        }
    }

    fn write_out_action(
        &mut self,
        phrase: &Phrase<'a>,
        definition: &'a DefinitionKind,
        subject: Option<Things>,
    ) -> Lowered<()> {
        let DefinitionKind::Action { parameters, steps, .. } = definition else { return Ok(()) };
        let (mut this, mut you, mut announced) = (self.scope.this.clone(), self.scope.you.clone(), None);
        if let Some(Things { selector, sort }) = subject {
            let settled = if is_stable(&selector) { selector } else { Selector::Bound(self.bound(selector)) };
            if sort.kinds == Kinds::PLAYER {
                you = settled;
            } else {
                // The object may have changed hands since its ability was put on the stack (701.44a).
                you = settled.clone().related(Relation::Controller);
                (this, announced) = (settled.clone(), Some(settled));
            }
        }
        let (mut names, mut amount, mut patient, mut given) = (Vec::new(), ONE, None, None);
        for parameter in parameters {
            let binding = match parameter.kind {
                ParameterKind::Number => {
                    amount = self.value(phrase.object()?)?;
                    if !matches!(amount, Value::Constant(_) | Value::X | Value::Bound(_)) {
                        let slot = self.slots.real();
                        self.emit(Effect::BindNumber(slot.clone(), std::mem::replace(&mut amount, Value::Bound(slot))));
                    }
                    Binding::Number(amount.clone())
                }
                ParameterKind::Things => {
                    let mut things = self.object(phrase, Picking::new(&you, Kinds::all()))?;
                    if !is_stable(&things.selector) {
                        things.selector = Selector::Bound(self.bound(things.selector));
                    }
                    match announced {
                        Some(_) => patient = Some(things.selector.clone()),
                        None => announced = Some(things.selector.clone()),
                    }
                    given = Some(things.clone());
                    Binding::Things(things)
                }
                ParameterKind::Description => Binding::Description(self.describe(phrase.object()?, Habitat::Anywhere)?),
                ParameterKind::Cost => {
                    return phrase.missing("a number, a description or things: an action can't take a cost");
                }
            };
            names.push(Named { name: parameter.name.as_str(), binding, depth: self.scope.depth() });
        }
        // It is announced first, so that a doer which the action takes away still sees it (603.10a).
        if patient.is_some() {
            let name = self.passive_name(phrase.verb());
            self.emit(Action::Announce { name, player: you.clone(), subject: patient, amount: ONE });
        }
        let (won, did, outcome) = self.expanding(&phrase.tree.verb, definition, |checker| {
            checker.scoped(|checker| {
                checker.scope.forget();
                (checker.scope.names, checker.scope.this, checker.scope.you) = (names, this, you.clone());
                checker.steps(steps);
                Ok((checker.scope.won.take(), checker.scope.did.take(), checker.scope.outcome.take()))
            })
        })?;
        (self.scope.won, self.scope.did, self.scope.outcome) = (won.or(self.scope.won.take()), did, outcome);
        if let Some(things) = given.filter(|_| self.scope.outcome.is_none()) {
            self.conclude_with(things);
        }
        let name = self.input.library.announcement(phrase.verb(), phrase.verb());
        self.emit(Action::Announce { name, player: you, subject: announced, amount });
        Ok(())
    }
}

fn both_exist(first: Selector, second: Selector) -> Condition {
    both(vec![Condition::Exists(first), Condition::Exists(second)])
}
