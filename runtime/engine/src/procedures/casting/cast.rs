//! Casts a spell (601.2), or plays a land.

use cardwright_ir::{CastingKind, EventKind, Perk, Place, Static, Zone};
use serde::{Deserialize, Serialize};

use super::paying::Paying;
use crate::procedures::asking::Question;
use crate::procedures::stack::targets::Targeting;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::Scope;
use crate::queries::casting::payments::{COST_GRANTERS, granted_mark};
use crate::queries::casting::permission::Leave;
use crate::queries::casting::ways::{Attempt, Grant, Way, casting_of};
use crate::queries::casting::x::PAGE;
use crate::queries::mana::supply::Funds;
use crate::queries::moves::Landing;
use crate::queries::value::Quota;
use crate::state::CAST_X;
use crate::state::env::{Binding, Env};
use crate::state::floating::Remaining;
use crate::state::ids::Set;
use crate::state::masks::{Concerns, Kinds, Rules};
use crate::state::object::{Features, Flags, Held, PUBLIC};
use crate::state::stack::{Parts, StackItem};
use crate::{AbilityId, Choice, Entity, Event, Fate, Illegal, Player, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Stage {
    Face,
    Land,
    Landed,
    Way,
    Options,
    Modes,
    Splices,
    /// The modes of the other half and of the spliced cards are chosen.
    MoreModes,
    X,
    Targets,
    /// What lowers the cost is picked.
    Discounts,
    Pay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub attempt: Attempt,
    pub way: Way,
    /// The spell's optional costs that are yet to be considered.
    options: Vec<Held>,
    /// How many times the first of those is to be paid so far.
    pub times: usize,
    /// The cards in hand that have been considered for splicing.
    seen: Vec<Entity>,
    /// Those that are spliced, each with its text, until that is among the spell's parts.
    spliced: Vec<(Entity, AbilityId)>,
    /// The further text whose modes are being chosen, and where its parts begin.
    adding: Option<(AbilityId, usize)>,
    pub targeting: Targeting,
    pub paying: Option<Paying>,
    /// It is being cast at a time that only an optional cost allows.
    needs_flash: bool,
    /// Where the card was in its zone.
    position: usize,
    /// What has been picked so far for a discount.
    picked: Set,
    stage: Stage,
}

impl Cast {
    fn new(attempt: Attempt, stage: Stage) -> Self {
        Self {
            attempt,
            way: Way::default(),
            options: Vec::new(),
            times: 0,
            seen: Vec::new(),
            spliced: Vec::new(),
            adding: None,
            targeting: Targeting::default(),
            paying: None,
            needs_flash: false,
            position: 0,
            picked: Set::new(),
            stage,
        }
    }

    pub fn spell(player: Player, card: Entity, face: u8) -> Self {
        Self::new(Attempt { player, card, face, grant: None }, Stage::Way)
    }

    pub fn land(player: Player, card: Entity, face: u8) -> Self {
        Self::new(Attempt { player, card, face, grant: None }, Stage::Land)
    }

    pub fn by_effect(player: Player, card: Entity, grant: Grant) -> Self {
        Self::new(Attempt { player, card, face: 0, grant: Some(grant) }, Stage::Face)
    }

    pub(crate) fn question(&self, purpose: Purpose) -> Question {
        Question::new(self.attempt.player, purpose).about(self.attempt.card)
    }

    fn choose_face(&mut self, game: &mut Engine<'_>) -> Flow<bool> {
        let (attempt, card) = (self.attempt, self.attempt.card);
        let list = |game: &Engine<'_>, options: &mut Vec<Choice>| {
            let object = game.record(card);
            let is_playable = object.exists() && !matches!(object.zone, None | Some(Zone::Battlefield | Zone::Stack));
            for face in Grant::faces_among(attempt.grant.filter(|_| is_playable).map_or(0, |grant| grant.faces)) {
                let attempt = Attempt { face, ..attempt };
                options.extend(game.check_land(&attempt).ok().map(|()| Choice::PlayLand { card, face }));
                options.extend(
                    game.check_cast(&attempt, &Funds::new(attempt.player)).ok().map(|()| Choice::Cast { card, face }),
                );
            }
        };
        (self.attempt.face, self.stage) = match game.ask(self.question(Purpose::Face), list)? {
            Choice::PlayLand { face, .. } => (face, Stage::Land),
            Choice::Cast { face, .. } => (face, Stage::Way),
            _ => return Ok(false),
        };
        Ok(true)
    }

    fn play_land(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let Attempt { player, card, face, .. } = self.attempt;
        game.make_room_on_battlefield(1)?;
        self.stage = Stage::Landed;
        let leaves = game.leaves_for_land(&self.attempt);
        game.attach_riders(&leaves, card);
        game.use_up(&leaves);
        game.state_mut().seat_mut(player).lands_played += 1;
        let flags = if face > 0 { Flags::TURNED } else { Flags::empty() };
        let event = game.move_event(EventKind::PlayLand, card, Landing { flags, ..Landing::battlefield(player) });
        game.happen_one(event.by(player))
    }

    pub(crate) fn choose_way(&mut self, game: &mut Engine<'_>) -> Flow<bool> {
        let mut ways = game.ways(&self.attempt);
        let mut chosen = 0;
        if ways.len() > 1 {
            let funds = Funds::new(self.attempt.player);
            ways.retain(|way| game.check_way(&self.attempt, way, &funds).is_ok());
            let choice_of = |(index, way): (u16, &Way)| match way.label {
                Some(label) => Choice::Ability { source: label.source, ability: label.ability, index },
                None => Choice::ManaCost,
            };
            let answer = game.ask_among(self.question(Purpose::Way), (0..).zip(&ways).map(choice_of))?;
            chosen = (0..).zip(&ways).position(|way| choice_of(way) == answer).unwrap_or(ways.len());
        }
        Ok(ways.into_iter().nth(chosen).map(|way| self.way = way).is_some())
    }

    fn list_spell(&self, game: &mut Engine<'_>, spell: Entity) {
        game.state_mut().stack.push(StackItem {
            entity: spell,
            env: Env::new(spell, self.attempt.player),
            parts: Parts::new(),
        });
        game.insert(spell, Place::FromTop(0));
    }

    /// 601.2a
    fn put_on_stack(&mut self, game: &mut Engine<'_>) {
        let Attempt { player, card, grant, .. } = self.attempt;
        let before = *game.record(card);
        let face_down = self.way.has_perk(game, Perk::FaceDown);
        let castings = game.castings(&self.attempt);
        if !castings.is_empty() && !face_down && !self.way.has_perk(game, Perk::Transformed) {
            let optional =
                castings.iter().filter(|(_, _, casting)| matches!(casting.kind, CastingKind::Optional { .. }));
            self.options = optional.map(|(held, ..)| *held).collect();
            self.needs_flash = grant.is_none()
                && !game.is_sorcery_time(player)
                && !game.is_instant_speed(&game.propose(&self.attempt, false));
        }
        let spell = game.successor(card, Zone::Stack);
        let mut record = *game.record(spell);
        let face = game.face_to_play(&self.way.applied_to(game, &self.attempt));
        if face != record.base.face {
            record.base = face.into();
        }
        // What let it be cast this way goes on applying to the spell (400.7g).
        let is_used =
            |held: &Held| held.granter.is_some() && self.way.costs.iter().any(|cost| cost.ability == held.ability);
        if let Some((used, ..)) = castings.iter().find(|(held, ..)| is_used(held)) {
            let granted = game
                .details_of(&before)
                .abilities
                .iter()
                .filter(|it| (it.granter, it.maker) == (used.granter, used.maker));
            let granted: Vec<Held> = granted.copied().collect();
            record.base = game.edited(record.base, |details| details.abilities.extend(granted));
        }
        (record.base_controller, record.cast_from) = (player, before.zone);
        record.flags |= before.flags & Flags::DOUBLE_FACED;
        record.traits = game.traits_of(record.base, player);
        if face_down {
            (record.flags, record.known_to) =
                (Flags::FACE_DOWN | record.flags & Flags::COMMANDER, before.known_to | player.bit());
        }
        *game.state_mut().object_mut(spell) = record;
        if face_down {
            game.dress(spell, record.base);
        }
        game.attach_riders(&self.way.leaves, spell);
        self.position = game.retire(card, Some(spell));
        if !before.is_in(Zone::Hand) {
            game.keep_track_of(spell);
        }
        self.list_spell(game, spell);
        self.way.costs.iter().for_each(|cost| game.mark_paid(spell, cost.ability));
        if game.has_rule(Rules::ENDOWS_SPELLS) {
            game.effects_awaiting(spell).into_iter().for_each(|id| game.endow(id, spell));
        }
    }

    /// An effect on spells can give it further costs, now that it is one (601.2a).
    fn add_granted_options(&mut self, game: &Engine<'_>) {
        let spell = game.top().entity;
        let is_optional = |held: &&Held| {
            matches!(casting_of(game.pool.ability(held.ability)).map(|it| &it.kind), Some(CastingKind::Optional { .. }))
        };
        for held in game.details_of(game.record(spell)).abilities.iter().filter(is_optional) {
            if !self.options.contains(held) {
                self.options.push(*held);
            }
        }
    }

    /// 601.2b
    fn consider_option(&mut self, game: &mut Engine<'_>, held: Held) -> Flow<bool> {
        let (spell, ability, times) = (game.top().entity, held.ability, self.times);
        let scope = game.scope(&game.top().env);
        let way = self.way.with(ability);

        let Some(casting) = casting_of(game.pool.ability(ability)) else { return Ok(false) };
        if times > 0 && casting.kind != (CastingKind::Optional { repeatable: true })
            || !scope.all_hold(&game.pool.ability(ability).conditions)
            || scope.check_terms(&way, &Funds::new(self.attempt.player)).is_err()
        {
            return Ok(false);
        }
        let is_needed = self.needs_flash && casting.perk == Some(Perk::Flash) && !self.way.has_perk(game, Perk::Flash);
        let changes_targets = casting.mark.is_some()
            && game.mark_of_targets(game.details_of(game.record(spell)).digest.spell) == casting.mark.as_ref();
        let is_needed = is_needed
            || (changes_targets || casting.discount.is_some())
                && scope.check_terms(&self.way, &Funds::new(self.attempt.player)).is_err();
        let is_paid = is_needed || game.confirm(self.question(Purpose::OptionalCost).from(spell, ability))?;
        if is_paid {
            (self.way, self.times) = (way, times + 1);
            game.mark_paid(spell, ability);
            game.note_granted_cost(spell, held, self.times);
            game.refresh();
            // Each payment makes the bill longer to add up.
            (0..times / 32).try_for_each(|_| game.spend_work())?;
        }
        Ok(is_paid)
    }

    /// 702.47
    fn consider_splices(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let (spell, player) = (game.top().entity, self.attempt.player);
        loop {
            let has_casting = |card: &&Entity| game.record(**card).has_feature(Features::CASTING);
            let Some(&card) =
                game.state.seat(player).hand.iter().filter(has_casting).find(|card| !self.seen.contains(card))
            else {
                break;
            };
            let (details, scope) = (game.details_of(game.record(card)), game.scope(&game.top().env));
            let splices = |held: &&Held| {
                matches!(casting_of(game.pool.ability(held.ability)).map(|it| &it.kind),
                    Some(CastingKind::Splice(onto)) if game.plain_scope(card, player).matches(onto, spell))
            };
            let cost = details.abilities.iter().find(splices).map(|held| held.ability);
            let offer = cost.zip(details.digest.spell).filter(|&(cost, text)| {
                scope.has_modes(spell, text, false)
                    && scope.check_terms(&self.way.with(cost), &Funds::new(player)).is_ok()
            });
            if let Some((cost, text)) = offer
                && game.confirm(Question::new(player, Purpose::Splice(card)).from(spell, cost))?
            {
                self.way = self.way.with(cost);
                game.show(card, PUBLIC);
                self.spliced.push((card, text));
            }
            self.seen.push(card);
        }
        Ok(())
    }

    /// Adds a fused half, then the spliced cards in the order that the caster chooses (702.47b).
    fn add_texts(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            if let Some((text, first)) = self.adding {
                game.choose_modes_from(first, text, false, &|_, _| true)?;
                self.adding = None;
            }
            let is_first_of_kind =
                |&(at, &(_, text)): &(usize, &(Entity, AbilityId))| self.spliced[..at].iter().all(|it| it.1 != text);
            let cards: Vec<Entity> =
                self.spliced.iter().enumerate().filter(is_first_of_kind).map(|(_, it)| it.0).collect();
            let next = game.ask_entity(self.question(Purpose::OrderSplices).about(game.top().entity), &cards)?;
            let Some(at) = self.spliced.iter().position(|it| Some(it.0) == next) else { return Ok(()) };
            self.adding = Some((self.spliced.remove(at).1, game.top().parts.len()));
        }
    }

    pub(crate) fn announce_x(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let item = game.top();
        let (spell, scope) = (item.entity, game.scope(&item.env));
        if scope.announces_x(&self.way) {
            let funds = Funds::new(self.attempt.player);
            let fit = |game: &Engine<'_>, x| {
                let item = game.top();
                let can_aim =
                    |scope: &Scope<'_>| item.parts.iter().all(|part| scope.has_targets(spell, part.ability, part.mode));
                game.scope(&item.env).fit_x(x, |scope| scope.can_pay_for_spell(&self.way, &funds), can_aim)
            };
            let x = game.ask_any_number(self.question(Purpose::X).about(spell), (0, PAGE), fit)?.unwrap_or(0);
            game.top_mut().env.x = Some(x);
            game.remember(spell, CAST_X, Binding::Number(x));
        }
        Ok(())
    }

    /// Has the caster choose among the modes that they can pay for, and adds what those cost.
    fn choose_modes(&mut self, game: &mut Engine<'_>, text: AbilityId) -> Flow<()> {
        let (spell, funds) = (game.top().entity, Funds::new(self.attempt.player));
        let can_pay = |game: &Engine<'_>, modes: &[u8]| {
            let (way, scope) = (self.way.with_modes(game, spell, text, modes), game.scope(&game.top().env));
            way.costs.len() == self.way.costs.len() || scope.can_pay_for_spell(&way, &funds).is_ok()
        };
        game.choose_modes_from(0, text, self.way.has_perk(game, Perk::AllModes), &can_pay)?;
        if game.pool.body(text).is_some_and(|body| body.choose.is_some()) {
            let modes: Vec<u8> = game.top().parts.iter().map(|part| part.mode).collect();
            self.way = self.way.with_modes(game, spell, text, &modes);
        }
        Ok(())
    }

    /// Whether a cost that was chosen calls for more modes than there were targets for.
    fn lacks_modes(&self, game: &Engine<'_>) -> bool {
        let item = game.top();
        let text =
            item.parts.first().filter(|_| !self.way.costs.is_empty()).and_then(|part| game.pool.body(part.ability));
        text.and_then(|body| body.choose.as_ref())
            .is_some_and(|count| item.parts.len() < game.scope(&item.env).quota(count, None).min)
    }

    /// Has the caster pick what lowers the cost, and enough of it (601.2b). Says whether there is enough.
    fn pick_for_discounts(&mut self, game: &mut Engine<'_>) -> Flow<bool> {
        while let Some(discount) = game.scope(&game.top().env).open_discount(game, &self.way) {
            let (scope, funds) = (game.scope(&game.top().env), Funds::new(self.attempt.player));
            let suffices = |picked: &[Entity]| scope.can_pay_having_picked(&self.way, discount, picked, &funds).is_ok();
            let (mut candidates, quota) = (scope.discount_candidates(discount), scope.quota(&discount.count, None));
            if quota.max == 1 {
                candidates.retain(|it| suffices(&[*it]));
            }
            let Some(min) = (quota.min..=quota.max.min(candidates.len())).find(|&count| suffices(&candidates[..count]))
            else {
                return Ok(false);
            };
            let question = self.question(Purpose::Choose(Fate::Other)).about(game.top().entity);
            game.pick(question, &candidates, Quota { min, ..quota }, &mut self.picked)?;
            game.top_mut().env.assume(&discount.into, Binding::Set(std::mem::take(&mut self.picked)));
        }
        Ok(true)
    }

    /// 601.2e, 601.2f
    pub(crate) fn total_up(&self, game: &mut Engine<'_>) -> Result<Paying, Illegal> {
        game.refresh();
        let scope = game.scope(&game.top().env);
        let (bill, event) = scope.spell_bill(&self.way, false)?;
        game.permits(&event, None)?;
        scope.can_meet(&bill, &event)?;
        Ok(Paying::new(game, bill, None))
    }

    /// 601.2i
    pub(crate) fn complete(&self, game: &mut Engine<'_>) {
        let spell = game.top().entity;
        game.control.played = Some(spell);
        game.note_command_cast(spell);
        game.state_mut().seat_mut(self.attempt.player).spells_cast += 1;
        if !game.state.floating.is_empty() {
            game.end_effects_on_next_spell(spell);
        }
        if !game.state.castable.is_empty() {
            game.note_cast_from_exile(self.attempt.card);
        }
        game.use_up(&self.way.leaves);
        game.note_action(self.attempt.grant.is_none());
        const TOLD: Kinds = Kinds::of(EventKind::Move).with(EventKind::Cast).with(EventKind::Target);
        if game.state.index.heard.meets(TOLD) || game.state.log.is_some() || game.record(spell).is(Flags::FACE_DOWN) {
            self.tell(game, spell);
        }
        game.drop_riders(spell);
    }

    pub(crate) fn tell(&self, game: &mut Engine<'_>, spell: Entity) {
        let object = *game.record(spell);
        if object.is(Flags::FACE_DOWN) && object.cast_from == Some(Zone::Hand) {
            game.obscure_hand(object.owner);
        }
        if game.state.index.heard.meets(Kinds::of(EventKind::Move)) {
            let departure = game.departure(EventKind::Move, self.attempt.card, Zone::Stack);
            game.world.announce(&[Event { result: Some(spell), ..departure.by(self.attempt.player) }]);
        }
        game.log_stacked(spell);
        game.world.announce(&[game.cast_event(spell, &object)]);
        game.announce_targets(spell);
        game.announce_crime(spell);
    }

    /// Puts the card back as it was (733.1).
    pub(crate) fn take_back(&self, game: &mut Engine<'_>, reason: Illegal) {
        let Attempt { card, face, .. } = self.attempt;
        let spell = game.top().entity;
        game.drop_riders(spell);
        game.world.retire(spell, None);
        let object = game.state_mut().object_mut(card);
        (object.flags, object.link) = (object.flags - Flags::GONE, None);
        game.relist_at(card, self.position);
        game.relist(card);
        game.control.played = None;
        game.control.taken_back.push((Choice::Cast { card, face }, reason));
    }

    pub(crate) fn advance(&mut self, game: &mut Engine<'_>) -> Flow<Result<(), Illegal>> {
        if self.stage < Stage::Targets {
            self.announce(game)?;
        }
        if self.stage == Stage::Targets {
            if self.lacks_modes(game) || !game.top().parts.is_empty() && !self.targeting.run(game)? {
                return Ok(Err(Illegal::NoTargets));
            }
            self.stage = Stage::Discounts;
        }
        if self.stage == Stage::Discounts {
            if !self.pick_for_discounts(game)? {
                return Ok(Err(Illegal::Mana));
            }
            match self.total_up(game) {
                Ok(paying) => (self.paying, self.stage) = (Some(paying), Stage::Pay),
                Err(reason) => return Ok(Err(reason)),
            }
        }
        self.paying.as_mut().map_or(Ok(Ok(())), |paying| paying.run(game))
    }

    /// 601.2b
    pub(crate) fn announce(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let (Stage::Options, Some(&held)) = (self.stage, self.options.first()) {
            if !self.consider_option(game, held)? {
                game.note_granted_cost(game.top().entity, held, std::mem::take(&mut self.times));
                self.options.remove(0);
            }
        }
        let spell = game.record(game.top().entity);
        let (face, text) = (game.face_of(spell), self.way.text_of(game, spell));
        if self.stage <= Stage::Modes {
            self.stage = Stage::Modes;
            if let Some(ability) = text {
                self.choose_modes(game, ability)?;
                if face.is_whole {
                    let other_half = game.other_half(game.record(game.top().entity));
                    self.adding = other_half.map(|half| (half, game.top().parts.len()));
                }
            }
            self.stage = Stage::Splices;
        }
        if self.stage == Stage::Splices && text.is_some() && game.state.concerns.contains(Concerns::SPLICE) {
            self.consider_splices(game)?;
        }
        if self.adding.is_some() || !self.spliced.is_empty() {
            self.stage = Stage::MoreModes;
            self.add_texts(game)?;
        }
        if !self.way.costs.is_empty() || face.has_x {
            self.stage = Stage::X;
            self.announce_x(game)?;
        }
        self.stage = Stage::Targets;
        Ok(())
    }
}

impl Task for Cast {
    const IS_ANNOUNCEMENT: bool = true;

    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        game.control.played = None;
        if matches!(self.stage, Stage::Face) && !self.choose_face(game)? {
            return Ok(());
        }
        if matches!(self.stage, Stage::Land) {
            self.play_land(game)?;
        }
        if matches!(self.stage, Stage::Landed) {
            game.drop_riders(self.attempt.card);
            game.control.played = game.control.happened.first().and_then(|event| event.result);
            game.note_action(self.attempt.grant.is_none());
            return Ok(());
        }
        if matches!(self.stage, Stage::Way) {
            game.make_room_on_stack(1)?;
            if !self.choose_way(game)? {
                return Ok(());
            }
            self.put_on_stack(game);
            game.refresh();
            if game.record(game.top().entity).is(Flags::MODIFIED) {
                self.add_granted_options(game);
            }
            self.stage = Stage::Options;
        }
        match self.advance(game)? {
            Ok(()) => self.complete(game),
            Err(reason) => self.take_back(game, reason),
        }
        Ok(())
    }
}

impl<'p> Engine<'p> {
    fn attach_riders(&mut self, leaves: &[Leave], item: Entity) {
        for leave in leaves {
            for rider in self.riders_of(leave) {
                let env = self.active_scope(&leave.active).to_env();
                self.attach_rider(rider, env, item);
            }
        }
    }

    /// Counts a use of some permissions.
    fn use_up(&mut self, leaves: &[Leave]) {
        for &Leave { active, statement, is_single } in leaves {
            if matches!(&self.pool.statements(active.held.ability)[statement], Static::Permit { terms, .. } if terms.once_each_turn)
            {
                self.state_mut().activations.push((active.source, Some(active.held)));
            }
            self.end_floating(|floating| is_single && Some(floating.id) == active.floating);
        }
    }

    /// What was for the next spell applies to no other. What it gave this one stays.
    #[inline(never)]
    fn end_effects_on_next_spell(&mut self, spell: Entity) {
        for id in self.effects_awaiting(spell) {
            match self.floating(id).is_some_and(|it| it.locks.is_empty()) {
                true => self.end_floating(|floating| floating.id == id),
                false => self.set_remaining(id, Remaining::Unlimited),
            }
        }
    }

    /// Keeps how many times an optional cost is paid, for the abilities that were granted with it.
    fn note_granted_cost(&mut self, spell: Entity, held: Held, times: usize) {
        let mark = casting_of(self.pool.ability(held.ability)).and_then(|casting| casting.mark.as_ref());
        if let Some((mark, granter)) = mark.zip(held.granter) {
            self.remember(spell, COST_GRANTERS, Binding::Set(Set::from_slice(&[granter])));
            self.remember(spell, granted_mark(mark.symbol(), granter), Binding::Number(times as i32));
        }
    }

    /// Counts one payment of a cost that has a mark.
    fn mark_paid(&mut self, spell: Entity, ability: AbilityId) {
        if let Some(mark) = casting_of(self.pool.ability(ability)).and_then(|casting| casting.mark.as_ref()) {
            let times = self.state.recall_number(spell, mark.symbol());
            self.remember(spell, mark.symbol(), Binding::Number(times + 1));
        }
    }
}
