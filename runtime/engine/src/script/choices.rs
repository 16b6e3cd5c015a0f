//! The steps in which a player decides something.

use cardwright_ir::{
    Action, Attribute, BASIC_LAND_TYPES, Branch, Colors, Count, Destination, Effect, EventKind, Filter, Manner, Place,
    Price, QualityRange, Selector, Slot, SubtypeKind, Symbol, Types, Zone, newer_node,
};

use super::{Root, Script, Visit, Work};
use crate::casting::{Cast, Grant};
use crate::decision::{Question, Quota};
use crate::env::{Binding, Quality};
use crate::events::Event;
use crate::game::Flow;
use crate::ids::Set;
use crate::numbers::{Fit, PAGE};
use crate::object::{Identity, Object};
use crate::query::{Proposal, Scope};
use crate::{Choice, Entity, Fate, Game, LogEntry, Player, Purpose};

/// How many numbers are offered at first where any could be named.
const GENEROUS: i32 = 100;

fn quality_named_by(filter: &Filter) -> Option<Quality> {
    match filter {
        Filter::Color(colors) => Some(Quality::Color(*colors)),
        Filter::Type(types) => Some(Quality::Type(*types)),
        Filter::Subtype(name) => Some(Quality::Subtype(name.symbol())),
        Filter::Named(name) => Some(Quality::Name(name.symbol())),
        _ => None,
    }
}

/// What the next step will do with the chosen things.
fn fate(next: Option<&Effect>) -> Fate {
    let Some(Effect::Do { action, .. }) = next else { return Fate::Other };
    match action {
        Action::Sacrifice { .. } => Fate::Sacrifice,
        Action::Discard(_) => Fate::Discard,
        Action::Destroy { .. } => Fate::Destroy,
        Action::Tap(_) => Fate::Tap,
        Action::Untap(_) => Fate::Untap,
        Action::Reveal(_) => Fate::Reveal,
        Action::Move { to, .. } => match to {
            Destination::Hand => Fate::Hand,
            Destination::Graveyard => Fate::Graveyard,
            Destination::Exile { .. } => Fate::Exile,
            Destination::Battlefield(_) => Fate::Battlefield,
            Destination::Library { place: Place::FromTop(_), .. } => Fate::LibraryTop,
            Destination::Library { place: Place::Bottom, .. } => Fate::LibraryBottom,
            _ => Fate::Other,
        },
        _ => Fate::Other,
    }
}

impl Script {
    pub(super) fn question(&self, lane: usize, player: Player, purpose: Purpose) -> Question {
        Question::new(player, purpose).from(self.lanes[lane].this, self.ability)
    }

    pub(super) fn choose<'p>(
        &mut self,
        game: &mut Game<'p>,
        visit: Visit<'p>,
        (player, among, manner): (&Selector, &Selector, &Manner),
        quota: Quota,
        into: &Slot,
    ) -> Flow<()> {
        let lane = visit.lane;
        let scope = game.scope(&self.lanes[lane]);
        let chooser = scope.player(player);
        let mut purpose = Purpose::Choose(fate(visit.next));
        let mut can_see = true;
        if let (Manner::Search(library), Some(searcher)) = (manner, chooser) {
            purpose = Purpose::Search(fate(visit.next));
            if self.progress.phase == 0 {
                self.progress.phase = 1;
                let search = game.event(EventKind::Search).by(searcher);
                let searches = scope.players(library).map(|owner| search.of(owner.entity()));
                let cause = self.lanes[lane].cause;
                game.happen(searches.map(|search| Event { cause, ..search }).collect())?;
            }
            if self.progress.phase == 1 {
                self.progress.phase = if game.control.happened.is_empty() { 3 } else { 2 };
            }
            can_see = self.progress.phase == 2;
        }
        let scope = game.scope(&self.lanes[lane]);
        let mut candidates = scope.candidates(among, into, visit.next.filter(|_| visit.careful));
        if let (Fate::Sacrifice | Fate::Discard, Some(Work::Block(block))) = (fate(visit.next), self.work.last()) {
            // One thing cannot be given up for two lanes.
            for &earlier in &block.lanes[..self.routes.len()] {
                if let Some(Binding::Set(taken)) =
                    game.scope(&self.lanes[earlier]).binding(into).filter(|_| matches!(into, Slot::Local(_)))
                {
                    candidates.retain(|candidate| !taken.contains(candidate));
                }
            }
        }
        if !can_see {
            candidates.retain(|candidate| !game.record(*candidate).is_in(Zone::Library));
        }
        self.fell_short |= matches!(self.root, Root::Cost(_)) && visit.careful && candidates.len() < quota.min;
        if *manner == Manner::AtRandom {
            crate::chance::shuffle(&mut candidates, &mut game.world.rng);
            self.progress.picked = candidates.into_iter().take(quota.max).collect();
        } else if let Some(chooser) = chooser.filter(|_| !self.fell_short) {
            for &candidate in &candidates {
                if matches!(game.record(candidate).zone, Some(Zone::Library | Zone::Hand)) {
                    game.show(candidate, chooser.bit());
                }
            }
            if matches!(purpose, Purpose::Search(_)) {
                // The order of the options must not tell the order of the library.
                candidates.sort_by_key(|&candidate| (game.record(candidate).identity, candidate));
            }
            game.pick(self.question(lane, chooser, purpose), &candidates, quota, &mut self.progress.picked)?;
        }
        let picked = std::mem::take(&mut self.progress.picked);
        let is_short = picked.len() < quota.min || !game.is_enough(&picked, quota.likeness);
        self.fell_short |= matches!(self.root, Root::Cost(_)) && visit.careful && is_short;
        self.bind(game, lane, into, Binding::Set(picked));
        Ok(())
    }

    pub(super) fn choose_quality(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        player: &Selector,
        range: &QualityRange,
        into: &Slot,
    ) -> Flow<()> {
        let env = &self.lanes[lane];
        if game.scope(env).chose_before_targets(self.ability, into) {
            return Ok(());
        }
        let Some(player) = game.scope(env).player(player) else { return Ok(()) };
        let list = |game: &Game<'_>, options: &mut Vec<Choice>| {
            options.extend(game.scope(env).qualities(range).into_iter().map(Choice::Quality));
        };
        if let Choice::Quality(quality) = game.ask(self.question(lane, player, Purpose::Quality), list)? {
            game.world.log(|| LogEntry::Chose(player, Choice::Quality(quality)));
            self.bind(game, lane, into, Binding::Quality(quality));
        }
        Ok(())
    }

    pub(super) fn choose_number<'p>(
        &mut self,
        game: &mut Game<'p>,
        visit: Visit<'p>,
        player: &Selector,
        range: &Count,
        into: &Slot,
    ) -> Flow<()> {
        let env = &self.lanes[visit.lane];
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
        let fit = |game: &Game<'_>, number: i32| {
            let can_pay = || number == least || game.scope(&assuming(number)).can_carry_out(payment, &[]);
            if number as usize <= max && can_pay() { Fit::Open } else { Fit::Beyond }
        };
        let page = if payment.is_empty() && max == usize::MAX { GENEROUS } else { PAGE };
        let answer = game.ask_any_number(self.question(visit.lane, player, Purpose::Number), (least, page), fit);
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
            game.world.log(|| LogEntry::Chose(player, Choice::Number(number)));
            self.bind(game, visit.lane, into, Binding::Number(number));
        }
        Ok(())
    }

    /// Adds or removes so many counters for each holder, of kinds that are picked one by one among those it has.
    pub(super) fn choose_counters(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        change: EventKind,
        wanted: Vec<(Entity, i32)>,
    ) -> Flow<()> {
        let (you, tag) = (self.lanes[lane].you, self.receivers.len() as u32 - 1);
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
                .world
                .counters_on(holder)
                .iter()
                .filter(|it| left > 0 && (change == EventKind::AddCounters || it.count > taken(Some(it.kind))));
            let options: Vec<Choice> = open.map(|it| Choice::Quality(Quality::Name(it.kind))).collect();
            let amount = if options.len() == 1 { left } else { 1 };
            let Choice::Quality(Quality::Name(kind)) =
                game.ask_among(self.question(lane, you, Purpose::Quality), options)?
            else {
                self.progress.count += 1;
                continue;
            };
            match self.gathered.iter_mut().find(|it| own(it) && it.name() == Some(kind)) {
                Some(event) => event.amount += amount,
                None => self.propose(lane, game.counters_event(change, holder, kind, amount).by(you)),
            }
        }
        Ok(())
    }

    pub(super) fn choose_branch(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        player: &Selector,
        branches: &[Branch],
    ) -> Flow<Option<u8>> {
        let scope = game.scope(&self.lanes[lane]);
        let Some(player) = scope.player(player) else { return Ok(None) };
        let mut open: Vec<(u8, &Branch)> = (0..=u8::MAX).zip(branches).collect();
        if open.iter().any(|(_, branch)| scope.can_carry_out(&branch.steps, &[])) {
            open.retain(|(_, branch)| scope.can_carry_out(&branch.steps, &[]));
        } else {
            self.fell_short |= matches!(self.root, Root::Cost(_));
        }
        let options = open.into_iter().map(|(index, branch)| (Choice::Mode(index), branch.label.clone()));
        Ok(match game.ask_labelled(self.question(lane, player, Purpose::Branch), options)? {
            Choice::Mode(index) => Some(index),
            _ => None,
        })
    }

    /// Asks each player in turn whether they will carry out the steps, and says whether one will.
    pub(super) fn offer(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        players: &Selector,
        by: Option<&Slot>,
        steps: &[Effect],
    ) -> Flow<bool> {
        let players: Vec<Player> = game.scope(&self.lanes[lane]).players(players).collect();
        let is_drawn = self.lanes[lane].events.first().is_some_and(|it| it.kind == EventKind::Draw);
        let reveals = matches!(steps, [Effect::Do { action: Action::Reveal(Selector::This), .. }]);
        let purpose = if is_drawn && reveals && game.pool.info(self.ability).is_immediate {
            Purpose::RevealDrawn
        } else {
            Purpose::May
        };
        while let Some(&player) = players.get(self.progress.count) {
            if let Some(by) = by {
                self.bind(game, lane, by, Binding::Set(Set::from_slice(&[player.entity()])));
            }
            if game.scope(&self.lanes[lane]).can_carry_out(steps, &[])
                && game.confirm_offer(self.question(lane, player, purpose), &self.lanes[lane], steps)?
            {
                return Ok(true);
            }
            self.progress.count += 1;
        }
        Ok(false)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn play(
        &mut self,
        game: &mut Game<'_>,
        lane: usize,
        (player, what, provided): (&Selector, &Selector, Option<&Filter>),
        price: &Price,
        played: Option<&Slot>,
    ) -> Flow<()> {
        let scope = game.scope(&self.lanes[lane]);
        let Some(player) = scope.player(player) else { return Ok(()) };
        if self.progress.phase == 0 {
            (self.progress.phase, self.progress.picked) = (1, scope.found(what));
        }
        loop {
            if self.progress.phase == 2 {
                self.progress.phase = 1;
                self.progress.results.extend(game.control.played);
                self.lanes[lane].trail.extend(game.control.played);
            }
            let Some(&card) = self.progress.picked.get(self.progress.count) else { break };
            (self.progress.phase, self.progress.count) = (2, self.progress.count + 1);
            let price = match price {
                Price::Normal => None,
                Price::Instead(cost) => Some(game.pool.cost_ref(self.ability, cost)),
                _ => newer_node(),
            };
            let faces = game.scope(&self.lanes[lane]).faces_that_match(player, card, provided);
            game.start(Cast::by_effect(player, card, Grant { price, faces }))?;
        }
        if let Some(slot) = played {
            let results = std::mem::take(&mut self.progress.results);
            self.bind(game, lane, slot, Binding::Set(results));
        }
        Ok(())
    }
}

impl Scope<'_> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn qualities(&self, range: &QualityRange) -> Vec<Quality> {
        match range {
            QualityRange::Any(attribute) => self.every_quality(*attribute),
            QualityRange::CardName(filter) => self.card_names(filter),
            QualityRange::Listed(filters) => filters.iter().filter_map(quality_named_by).collect(),
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn every_quality(&self, attribute: Attribute) -> Vec<Quality> {
        let pool = self.game.pool;
        match attribute {
            Attribute::Color => Colors::all().iter().map(Quality::Color).collect(),
            Attribute::CardType => Types::CARD_TYPES.iter().map(Quality::Type).collect(),
            Attribute::CreatureType => pool.subtypes_of(SubtypeKind::Creature).map(Quality::Subtype).collect(),
            Attribute::LandType => pool.subtypes_of(SubtypeKind::Land).map(Quality::Subtype).collect(),
            Attribute::BasicLandType => {
                BASIC_LAND_TYPES.iter().map(|(name, _)| Quality::Subtype(Symbol::of(name))).collect()
            }
            Attribute::Name => self.card_names(&Filter::And(Vec::new())),
            Attribute::Controller | Attribute::Owner | Attribute::ManaValue => Vec::new(),
            _ => newer_node(),
        }
    }

    /// The names of the pool's faces that match in some zone.
    fn card_names(&self, filter: &Filter) -> Vec<Quality> {
        let pool = self.game.pool;
        let template = *self.game.record(Entity::UNSTACKED);
        let zone = Zone::ALL.into_iter().find(|zone| filter.domain().0.contains(zone.set()));
        let mut names = Vec::new();
        for card in pool.cards() {
            for (position, face) in (0..).zip(&pool.card(card).faces) {
                let id = pool.nth_face(card, position);
                let traits = self.game.traits_of(id.into(), self.you);
                let record = Object { identity: Identity::Card(id), traits, zone, ..template };
                let proposal = Proposal::new(Entity::UNSTACKED, record);
                if self.proposing(Some(&proposal)).matches(filter, Entity::UNSTACKED) {
                    names.push(Quality::Name(face.name.symbol()));
                }
            }
        }
        names
    }
}
