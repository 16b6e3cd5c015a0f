//! The lowering of each step's verb.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Span, Step, fail};

use super::actors::{Player, is_chosen, leaves_choice};
use crate::algebra::*;
use crate::state::{Entities, Lowerer, Sort};
use crate::terms::{Habitat, Picking, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn step(&mut self, step: &'a Step, span: Span, times: &mut Times<'a>) -> Checked<()> {
        if self.repeats_event(step, times)? {
            return Ok(());
        }
        match step {
            Step::Add { player, mana, only_for, terms } => self.add_mana(player, mana, only_for.as_ref(), terms, times),
            Step::LoseMana { player } => {
                self.actor(player).map(|players| _ = self.act(Action::LoseMana(players), Sort::PLAYER, false))
            }
            Step::Pay { player, payment, helpers } => {
                let (player, times) = (self.actor(player)?, self.multiplied(ONE, times)?);
                match helpers {
                    Some(helpers) => self.pay_with_help(payment, &player, times, helpers),
                    None => self.pay(payment, &player, times),
                }
            }
            Step::Deal { sources, damage, to, spills } => {
                self.deal(sources.as_ref(), damage, to.as_ref(), span, times)?;
                if *spills { self.spill_excess(span) } else { Ok(()) }
            }
            Step::GainLife { player, amount } => {
                self.life(player, amount, times, |players, amount| Action::GainLife { players, amount })
            }
            Step::LoseLife { player, amount } => {
                self.life(player, amount, times, |players, amount| Action::LoseLife { players, amount })
            }
            Step::SetLife { players, total } => self.set_life(players, total),
            Step::SwapLife { pair } => self.swap_life(pair),
            Step::ExchangeLife { player, other } => self.exchange_life(player, other, times),
            Step::Draw { player, count } => {
                self.cards(player, count, span, times, |players, count| Action::Draw { players, count }).map(drop)
            }
            Step::Mill { player, count } => {
                self.scope.shown =
                    self.cards(player, count, span, times, |players, count| Action::Mill { players, count })?;
                Ok(())
            }
            Step::GetCounters { player, counters } => self.get_counters(player, counters, times),
            Step::PutCounters { player, counters, on } => self.put_counters(player, counters, on.as_ref(), times),
            Step::RemoveCounters { player, counters, from } => self.remove_counters(player, counters, from, times),
            Step::RemoveDivided { player, counters, among } => self.remove_divided(player, counters, among, times),
            Step::DoubleCounters { player, counters, on } => self.double_counters(player, counters, on),
            Step::MoveCounters { player, counters, from, to } => self.move_counters(player, counters, from, to, times),
            Step::RemoveDamage { player, damage: (), from } => {
                let player = self.bystander(player, leaves_choice(from))?;
                let Entities { selector, sort } = self.choose(from, &player)?;
                self.done(Action::RemoveDamage(selector), sort)
            }

            Step::Exile { player, what, face_down, terms } => {
                self.exile(player, what, *face_down, terms.as_ref(), times)
            }
            Step::Put { player, what, to } | Step::Return { player, what, to } => self.move_to(player, what, to, times),
            Step::Sacrifice { player, what } => self.sacrifice(player, what, times),
            Step::Discard { player, cards } => self.discard(player, cards, times),
            Step::Destroy { player, what, outright } => self.destroy(player, what, *outright, times),
            Step::Counter { player, spells, to } => self.counter(player, spells, to.as_ref(), times),
            Step::Shuffle { player, owner, if_searched } => self.shuffle(player, owner.as_ref(), *if_searched, span),
            Step::ShuffleInto { player, what, library } => self.shuffle_into(player, what, library, times),

            Step::LookAt { player, cards } => self.show(player, cards, false, times),
            Step::Reveal { player, cards } => self.show(player, cards, true, times),
            Step::Search { player, zone, any_zones, cards } => self.search(player, zone, *any_zones, cards, times),
            Step::Choose { player, things } => self.choose_things(player, things, times),
            Step::ChooseNumber { player, range, above } => self.choose_number(player, range, above.as_ref()),
            Step::ChooseQuality { player, range } => self.choose_quality(player, range, span),
            Step::NoteNumber { player, number } => self.noting(player, span).and_then(|()| self.note_number(number)),
            Step::NoteThings { player, things } => self.noting(player, span).and_then(|()| self.note_things(things)),

            Step::Create { player, tokens, arrival, back } => {
                self.create(player, tokens, arrival, times)?;
                back.as_ref().map_or(Ok(()), |back| self.give_back_face(back, span))
            }
            Step::Claim { player, designation, abilities } => self.claim(player, designation, abilities.as_deref()),
            Step::Descend { player, dungeon, rooms } => self.descend(player, dungeon, rooms),
            Step::Forget { things } => self.forget_things(things, span),
            Step::Disclose { players } => self.operand(players).map(|it| self.emit(Effect::Disclose(it.selector))),
            Step::VoteOnWords { player, words, is_secret } => self.vote_on_words(player, words, *is_secret),
            Step::VoteOnThings { player, candidates, is_secret } => self.vote_on_things(player, candidates, *is_secret),
            Step::ControlTurn { player, controlled } => {
                let player = self.actor(player)?;
                let controlled = self.object_of(controlled, &player, times)?;
                self.remember(&controlled);
                self.emit(Action::ControlPlayers { player, controlled: controlled.selector });
                Ok(())
            }
            Step::GetEmblem { player, abilities } => self.emblem(player, "Emblem".into(), abilities),
            Step::ReceiveEmblem { player, name, abilities } => {
                self.emblem(player, super::command::only_name(name)?.clone(), abilities)
            }
            Step::Cast { player, cards, price, variation, provided } => {
                self.play_now(player, cards, (price, variation), provided, true, times)
            }
            Step::Play { player, cards, price, variation, provided } => {
                self.play_now(player, cards, (price, variation), provided, false, times)
            }
            Step::Copy { player, original, exception, new_targets, aimed_at } => {
                self.copy(player, original, exception, (*new_targets, aimed_at.as_ref()), times)
            }
            Step::ChangeOneTarget { player, spells, to } | Step::ChangeTarget { player, spells, to } => {
                let only_one = matches!(step, Step::ChangeOneTarget { .. });
                let player = self.actor(player)?;
                let to = to.as_ref().map(|to| self.test_of(to, Habitat::Battlefield)).transpose()?;
                self.act_on(spells, Picking::new(&player, spells.things.wanted), times, |what| Action::Retarget {
                    player,
                    what,
                    must: true,
                    only_one,
                    to,
                })
            }
            Step::ChooseNewTargets { player, spells } => {
                let player = self.actor(player)?;
                self.act_on(spells, Picking::new(&player, spells.things.wanted), times, |what| Action::Retarget {
                    player,
                    what,
                    must: false,
                    only_one: false,
                    to: None,
                })
            }

            Step::Tap { player, what } => {
                self.tap(player, what, not(Filter::Status(Status::Tapped)), times, Action::Tap)
            }
            Step::Untap { player, what } => {
                self.tap(player, what, Filter::Status(Status::Tapped), times, Action::Untap)
            }
            Step::Regenerate { player, what } => self.affect(player, what, times, Action::Regenerate),
            Step::Unattach { player, what } => self.affect(player, what, times, Action::Unattach),
            Step::RemoveFromCombat { player, what } => self.affect(player, what, times, Action::RemoveFromCombat),
            Step::Flip { player, what } | Step::Transform { player, what } => {
                self.affect(player, what, times, Action::Turn)
            }
            Step::TurnFaceUp { player, what } => self.affect(player, what, times, Action::TurnFaceUp),
            Step::TurnFaceDown { player, what } => self.affect(player, what, times, Action::TurnFaceDown),
            Step::PhaseOutOthers { what } => self.affect(&None, what, times, Action::PhaseOut),
            Step::PhaseOut { permanents } => self.befall(permanents, Action::PhaseOut),
            Step::TransformItself { permanents } => self.befall(permanents, Action::Turn),
            Step::BecomeBlocked { attackers } => self.befall(attackers, Action::Block),
            Step::Prepare { permanents } => self.befall(permanents, Action::Prepare),
            Step::Unprepare { permanents } => self.befall(permanents, Action::Unprepare),
            Step::BecomeDay {} => self.done(Action::SetTimeOfDay(TimeOfDay::Day), Sort::PLAYER),
            Step::BecomeNight {} => self.done(Action::SetTimeOfDay(TimeOfDay::Night), Sort::PLAYER),
            Step::Unlock { player, rooms } => self.turn_doors(player, rooms, true, times),
            Step::Lock { player, rooms } => self.turn_doors(player, rooms, false, times),
            Step::Meld { player, partner, tapped, attacking } => self.meld(player, partner, *tapped, *attacking),
            Step::SetMark { things, mark } => self.set_mark(things, mark),
            Step::Pair { player, first, second } => {
                let player = self.bystander(player, is_chosen(first) || leaves_choice(second))?;
                let pair =
                    vec![self.object_of(first, &player, times)?.selector, self.choose(second, &player)?.selector];
                self.done(Action::Pair(union(pair)), Sort::PLAYER)
            }
            Step::Attach { player, what, to } => {
                let player = self.bystander(player, is_chosen(what) || leaves_choice(to))?;
                let (what, host) = (self.object_of(what, &player, times)?, self.choose(to, &player)?);
                self.remember(&host);
                self.done(Action::Attach { what: what.selector, to: host.selector }, what.sort)
            }
            Step::ExchangeControl { player, pair } => self.exchange_control(player, pair, times),

            Step::FlipCoin { player, again: false } => self.actor(player).map(|player| self.flip_coin(player)),
            Step::FlipCoin { player, again: true } => self.actor(player).map(|it| self.flip_coins(it, None, true)),
            Step::FlipCoins { player, count } | Step::Toss { player, count } => {
                let (player, count) = (self.actor(player)?, self.amount(count, times, None)?);
                self.flip_coins(player, Some(count), matches!(step, Step::FlipCoins { .. }));
                Ok(())
            }
            Step::Roll { player, dice, modifier } => self.roll(player, dice, modifier.as_ref(), times),
            Step::ChooseResult { player } => self.choose_result(player, span),
            Step::Separate { player, things, shown } => self.separate(player, things, *shown),
            Step::ChoosePile { player } => self.choose_pile(player, span),
            Step::ChooseWord { player, words } => self.choose_word(player, words),
            Step::SetLevel { permanents, level } => self.set_gauge(permanents, Gauge::Level, level),
            Step::SetSpeed { players, speed } => self.set_gauge(players, Gauge::Speed, speed),
            Step::SetTemptations { players, count } => self.set_gauge(players, Gauge::Temptations, count),
            Step::ClearMark { things, mark } => {
                self.operand(things).map(|things| self.emit(Effect::Unmark(things.selector, mark.clone())))
            }
            Step::TakeTurns { player, count } => {
                let (turn, times) = (Action::ExtraTurn(self.actor(player)?).into(), self.amount(count, times, None)?);
                self.emit(if times == ONE { turn } else { Effect::Repeat { times, steps: vec![turn] } });
                Ok(())
            }
            Step::TakePhases { player, phases, after_phase } => self.add_phases(player, phases, *after_phase, span),
            Step::Win { player } => {
                self.actor(player).and_then(|player| self.done(Action::WinGame(player), Sort::PLAYER))
            }
            Step::LoseGame { player } => {
                self.actor(player).and_then(|player| self.done(Action::LoseGame(player), Sort::PLAYER))
            }
            Step::EndTheTurn { player } => {
                self.bystander(player, false).and_then(|_| self.done(Action::EndTurn, Sort::PLAYER))
            }
            Step::EndThisEffect { .. } if !self.scope.granted => {
                fail!(Misplaced, span, "there is no effect to end here", "write it in an ability that a step grants")
            }
            Step::EndThisEffect { player } => self.bystander(player, false).map(|_| self.emit(Action::EndGrant)),
            Step::DrawTheGame { player } => {
                self.bystander(player, false).and_then(|_| self.done(Action::DrawGame, Sort::PLAYER))
            }
            Step::DoNothing { player } => self.bystander(player, false).map(drop),
        }
    }

    /// Emits an action whose amount does not vary.
    fn done(&mut self, action: Action, sort: Sort) -> Checked<()> {
        self.act(action, sort, false);
        Ok(())
    }

    /// The object of a step, which this player chooses if there is a choice.
    pub(super) fn object_of(
        &mut self,
        picked: &'a t::Picked,
        player: &Selector,
        times: &mut Times<'a>,
    ) -> Checked<Entities> {
        self.object(picked, Picking::new(player, picked.things.wanted), times)
    }

    /// The object of a step, with any `from ZONE`, `at random` and `for each` that bear on it.
    pub(super) fn object(
        &mut self,
        picked: &'a t::Picked,
        mut picking: Picking,
        times: &mut Times<'a>,
    ) -> Checked<Entities> {
        let t::Picked { things: term, at_random, from } = picked;
        if term.is_choice() {
            picking.times = self.times(times)?;
        }
        if *at_random {
            picking.manner = Manner::AtRandom;
        }
        let rounds = picking.times.clone();
        let mut entities = self.pick(term, picking)?;
        if let (Selector::Slice { count, .. }, Some(rounds)) = (&mut entities.selector, rounds) {
            (**count, entities.sort.plural) = (product((**count).clone(), rounds), true);
        }
        self.remember(&entities);
        if let Some(origin) = from {
            let place = self.place(origin)?;
            if entities.selector == Selector::This && (self.scope.depth() == 0 || self.scope.paying) {
                self.frame.leaves = Some(place.zones);
            }
            entities.selector = among(entities.selector, place.filter());
        }
        Ok(entities)
    }

    pub(super) fn act_on(
        &mut self,
        what: &'a t::Picked,
        picking: Picking,
        times: &mut Times<'a>,
        action: impl FnOnce(Selector) -> Action,
    ) -> Checked<()> {
        let Entities { selector, sort } = self.object(what, picking, times)?;
        self.act(action(selector), sort, sort.plural);
        Ok(())
    }

    /// What the effect does to some objects: a player has a part only by choosing them.
    fn affect(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        times: &mut Times<'a>,
        action: fn(Selector) -> Action,
    ) -> Checked<()> {
        let player = self.bystander(player, is_chosen(what))?;
        self.act_on(what, Picking::new(&player, what.things.wanted), times, action)
    }

    /// As a cost, it can be done only to things that are `ready`.
    fn tap(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        ready: Filter,
        times: &mut Times<'a>,
        action: fn(Selector) -> Action,
    ) -> Checked<()> {
        let picking = Picking {
            needs: self.scope.paying.then_some(ready),
            ..Picking::new(&self.actor(player)?, what.things.wanted)
        };
        self.act_on(what, picking, times, action)
    }

    /// `this phases out`
    fn befall(&mut self, subject: &'a t::Operand, action: fn(Selector) -> Action) -> Checked<()> {
        let Entities { selector, sort } = self.operand(subject)?;
        self.done(action(selector), sort)
    }

    fn copy(
        &mut self,
        player: Player<'a>,
        original: &'a t::Picked,
        exception: &'a t::Exception,
        (new_targets, aimed_at): (bool, Option<&'a t::Operand>),
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let span = original.things.span;
        let (original, count) = (self.object_of(original, &player, times)?, self.multiplied(ONE, times)?);
        let sort = Sort { token: true, ..original.sort.plural(original.sort.plural || count != ONE) };
        let aimed_at = aimed_at.map(|things| self.operand(things).map(|it| it.selector)).transpose()?;
        let except = self.exception(exception, span)?;
        let copies = self.act(
            Action::Copy { player, what: original.selector, count, new_targets, except, aimed_at },
            sort,
            false,
        );
        self.mention(&copies);
        Ok(())
    }

    fn play_now(
        &mut self,
        player: Player<'a>,
        picked: &'a t::Picked,
        (price, variation): (&'a Option<t::Price>, &'a t::Variation),
        provided: &'a Option<t::Condition>,
        is_cast: bool,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (player, term) = (self.actor(player)?, &picked.things);
        let castable = is_cast.then(|| not(Filter::Type(Types::LAND)));
        let is_offered = self.scope.optional && self.written().is_empty();
        let cards =
            self.object(picked, Picking { needs: castable.clone(), ..Picking::new(&player, term.wanted) }, times)?;
        let mut tests = Vec::from_iter(castable.clone());
        if !term.is_reference() && term.class() == Some(t::Class::Spell) {
            tests.extend(self.scoped(|this| this.describe_counted(term, Habitat::Anywhere))?.parts);
        }
        if let Some(condition) = provided {
            let spell = Sort { origin: cards.sort.origin, ..Sort::of(Kinds::SPELL) };
            tests.push(self.of_candidate(spell, |this, _| this.condition(condition))?);
        }
        let provided = (!tests.is_empty()).then(|| all_of(tests));
        self.scope.departed.push(cards.selector.clone());
        let mut what = match castable.filter(|_| term.is_reference() && cards.selector != Selector::This) {
            Some(castable) => among(cards.selector, castable),
            None => cards.selector,
        };
        // `you may cast them` is an offer of each, in any order.
        if is_offered && cards.sort.plural && !term.is_choice() && !term.is_choices() {
            let (into, count) = (self.frame.slots.real(), Count { min: ONE, max: None });
            let among = std::mem::replace(&mut what, Selector::Bound(into.clone()));
            self.emit(Effect::Choose {
                player: player.clone(),
                among,
                count,
                likeness: None,
                manner: Manner::Freely,
                into,
            });
        }
        let (price, played) = (self.price(price, variation, None)?, self.frame.slots.spare());
        self.emit(Effect::Play { player, what, price, played: Some(played.clone()), provided });
        self.conclude_with(Entities::new(
            Selector::Bound(played),
            Sort { kinds: Kinds::SPELL | Kinds::PERMANENT, ..cards.sort },
        ));
        Ok(())
    }

    /// Control is exchanged only if both permanents are there, with different controllers (701.12a, 701.12b).
    fn exchange_control(&mut self, player: Player<'a>, pair: &'a t::Picked, times: &mut Times<'a>) -> Checked<()> {
        let player = self.bystander(player, is_chosen(pair))?;
        let (span, pair) = (pair.things.span, self.object_of(pair, &player, times)?);
        if !pair.sort.plural {
            fail!(
                WrongType,
                span,
                "an exchange takes two permanents",
                "write it like `exchange control of this and target`"
            );
        }
        let both = Selector::Bound(self.bound(among(pair.selector, ON_BATTLEFIELD)));
        let controllers = Selector::Bound(self.bound(both.clone().related(Relation::Controller)));
        let (each, taken) = (self.frame.slots.real(), self.frame.slots.real());
        let taker = Selector::Bound(each.clone());
        let others = among(both, not(related(Relation::Controller, is(taker.clone()))));
        let change =
            Static::Modify { affected: Selector::Bound(taken.clone()), changes: vec![Change::Controller(taker)] };
        let ability = self.add_ability(statics(vec![change]), Zones::all(), Vec::new());
        let take = Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Unlimited };
        let possible = Condition::Compare(Value::Count(controllers.clone()), Comparison::Equal, Value::Constant(2));
        let steps = vec![Effect::BindSet(taken, others), take];
        self.scope.did = Some(truth(possible.clone()));
        self.emit(when(possible, vec![Effect::ForEach { over: controllers, each, steps, starting_with: None }]));
        Ok(())
    }

    fn exchange_life(&mut self, player: Player<'a>, other: &'a t::Picked, times: &mut Times<'a>) -> Checked<()> {
        let player = self.actor(player)?;
        let other = self.object_of(other, &player, times)?.selector;
        let swaps = [(&player, &other), (&other, &player)].map(|(taker, giver)| {
            let slot = self.frame.slots.real();
            self.emit(Effect::BindNumber(slot.clone(), Value::Stat(Stat::Life, giver.clone())));
            Action::SetLife { players: taker.clone(), total: Value::Bound(slot) }
        });
        // 701.12a
        let possible = swaps.clone().map(|swap| Condition::Possible(Box::new(swap)));
        let possible = both(
            [both(vec![Condition::Exists(player), Condition::Exists(other)])].into_iter().chain(possible).collect(),
        );
        self.emit(when(possible, vec![Effect::Together(swaps.map(Effect::from).into())]));
        Ok(())
    }

    fn swap_life(&mut self, pair: &'a t::Operand) -> Checked<()> {
        let Entities { selector: players, sort } = self.operand(pair)?;
        if !sort.plural {
            fail!(WrongType, pair.span, "this is only one player", "name two, or add `with` and the other");
        }
        let (life, both_totals) = (|of| Value::Stat(Stat::Life, of), self.frame.slots.real());
        self.emit(Effect::BindNumber(both_totals.clone(), life(players.clone())));
        let total = sum(Value::Bound(both_totals), negative(life(Selector::Affected)));
        let are_two = Condition::Compare(Value::Count(players.clone()), Comparison::Equal, Value::Constant(2));
        let swap = Action::SetLife { players, total };
        // 701.12a
        self.emit(when(both(vec![are_two, Condition::Possible(Box::new(swap.clone()))]), vec![swap.into()]));
        Ok(())
    }

    /// `this becomes monstrous`
    fn set_mark(&mut self, things: &'a t::Operand, mark: &Name) -> Checked<()> {
        match self.operand(things)?.selector {
            Selector::This => {
                self.emit(Effect::BindNumber(Slot::Linked(mark.clone()), ONE));
                self.emit(Action::Announce {
                    name: mark.clone(),
                    player: Selector::You,
                    subject: Some(Selector::This),
                    other: None,
                    amount: ONE,
                });
            }
            others => self.emit(Effect::Mark(others, mark.clone())),
        }
        Ok(())
    }
}
