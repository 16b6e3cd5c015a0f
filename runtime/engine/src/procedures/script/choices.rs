//! The steps in which a player decides something.

use cardwright_ir::{
    Action, Branch, Count, Effect, EventKind, Filter, Manner, Price, QualityRange, Selector, Slot, Symbol, Zone,
};

use super::{Script, Visit};
use crate::pool::analysis::Facts;
use crate::procedures::asking::Question;
use crate::procedures::casting::cast::Cast;
use crate::procedures::{Engine, Flow};
use crate::queries::casting::ways::Grant;
use crate::queries::casting::x::{Fit, PAGE};
use crate::queries::value::Quota;
use crate::state::chance::shuffle;
use crate::state::env::Binding;
use crate::state::ids::Set;
use crate::{Choice, Entity, Event, Fate, LogEntry, Player, Purpose, Quality};

/// How many numbers are offered at first where any could be named.
const GENEROUS: i32 = 100;

impl Script {
    pub(crate) fn question(&self, iteration: usize, player: Player, purpose: Purpose) -> Question {
        Question::new(player, purpose).from(self.iterations[iteration].this, self.ability)
    }

    pub(crate) fn choose<'p>(
        &mut self,
        game: &mut Engine<'p>,
        visit: Visit<'p>,
        (player, among, manner): (&Selector, &Selector, &Manner),
        quota: Quota,
        into: &Slot,
    ) -> Flow<()> {
        let iteration = visit.iteration;
        let scope = game.scope(&self.iterations[iteration]);
        let chooser = scope.player(player);
        let mut purpose = Purpose::Choose(visit.fate);
        let mut can_see = true;
        if let (Manner::Search(library), Some(searcher)) = (manner, chooser) {
            purpose = Purpose::Search(visit.fate);
            if self.progress.phase == 0 {
                self.progress.phase = 1;
                let search = game.event(EventKind::Search).by(searcher);
                let searches = scope.players(library).map(|owner| search.of(owner.entity()));
                let cause = self.iterations[iteration].cause;
                game.happen(searches.map(|search| Event { cause, ..search }).collect())?;
            }
            if self.progress.phase == 1 {
                self.progress.phase = if game.control.happened.is_empty() { 3 } else { 2 };
            }
            can_see = self.progress.phase == 2;
        }
        let scope = game.scope(&self.iterations[iteration]);
        let mut candidates = scope.candidates(among, into, visit.next.filter(|_| visit.careful));
        if matches!(visit.fate, Fate::Sacrifice | Fate::Discard) || matches!(manner, Manner::Search(_)) {
            // One thing cannot be given up, or found, for two iterations.
            for &earlier in &self.block.iterations[..self.routes.len()] {
                if let Some(Binding::Set(taken)) = game
                    .scope(&self.iterations[earlier as usize])
                    .binding(into)
                    .filter(|_| matches!(into, Slot::Local(_)))
                {
                    candidates.retain(|candidate| !taken.contains(candidate));
                }
            }
        }
        if !can_see {
            candidates.retain(|candidate| !game.record(*candidate).is_in(Zone::Library));
        }
        self.fell_short |= self.is_cost() && visit.careful && candidates.len() < quota.min;
        if *manner == Manner::AtRandom {
            shuffle(&mut candidates, &mut game.state_mut().rng);
            let picked = &mut self.progress.picked;
            for candidate in candidates {
                picked.push(candidate);
                if picked.len() > quota.max || !game.are_alike(picked, quota.likeness) {
                    picked.pop();
                }
            }
        } else if let Some(chooser) = chooser.filter(|_| !self.fell_short) {
            for &candidate in &candidates {
                if matches!(game.record(candidate).zone, Some(Zone::Library | Zone::Hand | Zone::Outside)) {
                    game.show(candidate, chooser.bit());
                }
            }
            if matches!(purpose, Purpose::Search(_)) {
                // The order of the options must not tell the order of the library.
                candidates.sort_unstable_by_key(|&candidate| (game.record(candidate).identity, candidate));
            }
            game.pick(self.question(iteration, chooser, purpose), &candidates, quota, &mut self.progress.picked)?;
        }
        let picked = std::mem::take(&mut self.progress.picked);
        let is_short = picked.len() < quota.min || !game.is_enough(&picked, quota.likeness);
        self.fell_short |= self.is_cost() && visit.careful && is_short;
        self.bind(game, iteration, into, Binding::Set(picked));
        Ok(())
    }

    pub(crate) fn choose_quality(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: &Selector,
        range: &QualityRange,
        into: &Slot,
    ) -> Flow<()> {
        let env = &self.iterations[iteration];
        if game.scope(env).chose_before_targets(self.ability, into) {
            return Ok(());
        }
        let Some(player) = game.scope(env).player(player) else { return Ok(()) };
        let list = |game: &Engine<'_>, options: &mut Vec<Choice>| {
            options.extend(game.scope(env).qualities(range).into_iter().map(Choice::Quality));
        };
        let answer = match range {
            QualityRange::Words(words) => {
                let options = (0..=u8::MAX).map(Choice::Mode).zip(words.iter().map(ToString::to_string));
                match game.ask_labelled(self.question(iteration, player, Purpose::Branch), options)? {
                    Choice::Mode(at) => Choice::Quality(Quality::Name(words[usize::from(at)].symbol())),
                    other => other,
                }
            }
            _ => game.ask(self.question(iteration, player, Purpose::Quality), list)?,
        };
        if let Choice::Quality(quality) = answer {
            game.state_mut().log(|| LogEntry::Chose(player, Choice::Quality(quality)));
            self.bind(game, iteration, into, Binding::Quality(quality));
        }
        Ok(())
    }

    pub(crate) fn choose_number<'p>(
        &mut self,
        game: &mut Engine<'p>,
        visit: Visit<'p>,
        player: &Selector,
        range: &Count,
        into: &Slot,
    ) -> Flow<()> {
        let env = &self.iterations[visit.iteration];
        let scope = game.scope(env);
        let Some(player) = scope.player(player) else { return Ok(()) };
        let Quota { min, max, .. } = scope.quota(range, None);
        let pays = |next: &&Effect| {
            visit.careful || matches!(next, Effect::Do { action: Action::PayMana { .. } | Action::LoseLife { .. }, .. })
        };
        let payment = visit.next.filter(pays);
        let payment = payment.map_or(&[][..], std::slice::from_ref);
        let assuming = |number| {
            let mut trial = env.clone();
            trial.assume(into, Binding::Number(number));
            trial
        };
        let least = i32::try_from(min).unwrap_or(i32::MAX);
        let fit = |game: &Engine<'_>, number: i32| {
            let can_pay = || number == least || game.scope(&assuming(number)).can_carry_out(payment, &[]);
            if number as usize <= max && can_pay() { Fit::Open } else { Fit::Beyond }
        };
        let page = if payment.is_empty() && max == usize::MAX { GENEROUS } else { PAGE };
        let answer = game.ask_any_number(self.question(visit.iteration, player, Purpose::Number), (least, page), fit);
        if answer.is_err() && !payment.is_empty() {
            let is_safe = |choice: &Choice| {
                let Choice::Number(number) = *choice else { return true };
                game.warning_of(&assuming(number), player, payment).is_none_or(|it| !it.is_fatal)
            };
            let options = &game.control.decision.options;
            let numbers = options.strip_suffix(&[Choice::Higher]).unwrap_or(options);
            let safe = numbers.partition_point(is_safe);
            game.control.decision.fatal = if safe < numbers.len() { (options.len() - safe) as u16 } else { 0 };
        }
        if let Some(number) = answer? {
            game.state_mut().log(|| LogEntry::Chose(player, Choice::Number(number)));
            self.bind(game, visit.iteration, into, Binding::Number(number));
        }
        Ok(())
    }

    /// Adds or removes so many counters for each holder, of kinds that are picked one by one among those it has.
    pub(crate) fn choose_counters(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (change, you): (EventKind, Player),
        wanted: Vec<(Entity, i32)>,
    ) -> Flow<()> {
        let tag = self.receivers.len() as u32 - 1;
        while let Some(&(holder, count)) = wanted.get(self.progress.count) {
            let own = |event: &Event| event.tag == tag && event.subject == Some(holder);
            let taken = |kind: Option<Symbol>| -> i32 {
                self.gathered
                    .iter()
                    .filter(|it| own(it) && (kind.is_none() || it.name() == kind))
                    .map(|it| it.amount)
                    .sum()
            };
            let left = count - taken(None);
            let open = game
                .state
                .counters_on(holder)
                .iter()
                .filter(|it| left > 0 && (change == EventKind::AddCounters || it.count > taken(Some(it.kind))));
            let options: Vec<Choice> = open.map(|it| Choice::Quality(Quality::Name(it.kind))).collect();
            let amount = if options.len() == 1 { left } else { 1 };
            let Choice::Quality(Quality::Name(kind)) =
                game.ask_among(self.question(iteration, you, Purpose::Quality), options)?
            else {
                self.progress.count += 1;
                continue;
            };
            match self.gathered.iter_mut().find(|it| own(it) && it.name() == Some(kind)) {
                Some(event) => event.amount += amount,
                None => self.propose(iteration, game.counters_event(change, holder, kind, amount).by(you)),
            }
        }
        Ok(())
    }

    pub(crate) fn choose_branch(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: &Selector,
        branches: &[Branch],
    ) -> Flow<Option<u8>> {
        let scope = game.scope(&self.iterations[iteration]);
        let Some(player) = scope.player(player) else { return Ok(None) };
        let mut open: Vec<(u8, &Branch)> = (0..=u8::MAX).zip(branches).collect();
        if open.iter().any(|(_, branch)| scope.can_carry_out(&branch.steps, &[])) {
            open.retain(|(_, branch)| scope.can_carry_out(&branch.steps, &[]));
        } else {
            self.fell_short |= self.is_cost();
        }
        let options = open.into_iter().map(|(index, branch)| (Choice::Mode(index), branch.label.clone()));
        Ok(match game.ask_labelled(self.question(iteration, player, Purpose::Branch), options)? {
            Choice::Mode(index) => Some(index),
            _ => None,
        })
    }

    /// Asks each player in turn whether they will carry out the steps, and says whether one will.
    pub(crate) fn offer(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        players: &Selector,
        by: Option<&Slot>,
        steps: &[Effect],
    ) -> Flow<bool> {
        let players: Vec<Player> = game.scope(&self.iterations[iteration]).players(players).collect();
        let is_drawn = self.iterations[iteration].events.first().is_some_and(|it| it.kind == EventKind::Draw);
        let reveals = matches!(steps, [Effect::Do { action: Action::Reveal(Selector::This), .. }]);
        let purpose = if is_drawn && reveals && game.pool.info(self.ability).is(Facts::IMMEDIATE) {
            Purpose::RevealDrawn
        } else {
            Purpose::May
        };
        // One who leaves the game meanwhile drops out of the list.
        while let Some(&player) = players.iter().find(|it| !self.progress.picked.contains(&it.entity())) {
            if let Some(by) = by {
                self.bind(game, iteration, by, Binding::Set(Set::from_slice(&[player.entity()])));
            }
            if game.scope(&self.iterations[iteration]).can_carry_out(steps, &[])
                && game.confirm_offer(self.question(iteration, player, purpose), &self.iterations[iteration], steps)?
            {
                return Ok(true);
            }
            self.progress.picked.push(player.entity());
        }
        Ok(false)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn play(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (player, what, provided): (&Selector, &Selector, Option<&Filter>),
        price: &Price,
        played: Option<&Slot>,
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let Some(player) = scope.actor(player) else { return Ok(()) };
        if self.progress.phase == 0 {
            (self.progress.phase, self.progress.picked) = (1, scope.found(what));
        }
        loop {
            if self.progress.phase == 2 {
                self.progress.phase = 1;
                self.progress.results.extend(game.control.played);
                self.iterations[iteration].trail.extend(game.control.played);
            }
            let Some(&card) = self.progress.picked.get(self.progress.count) else { break };
            (self.progress.phase, self.progress.count) = (2, self.progress.count + 1);
            let quote = game.scope(&self.iterations[iteration]).quote(self.ability, price);
            let faces = game.scope(&self.iterations[iteration]).faces_that_match(player, card, provided);
            game.start(Cast::by_effect(player, card, Grant { quote, faces }))?;
        }
        if let Some(slot) = played {
            let results = std::mem::take(&mut self.progress.results);
            self.bind(game, iteration, slot, Binding::Set(results));
        }
        Ok(())
    }
}
