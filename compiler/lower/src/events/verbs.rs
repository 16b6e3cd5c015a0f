//! The pattern of each event verb.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, DamageKind, HowMany, Joiner, Kinds, Operand, ThingsKind, fail};

use super::{Event, Party, Purpose, Stated};
use crate::algebra::*;
use crate::players::is_every_opponent;
use crate::state::{Lowerer, Sort};
use crate::terms::{Bounds, Habitat};

/// How a phrase says that a player does something to an object.
enum Voice<'a> {
    Active(Stated<'a>, Stated<'a>),
    /// The object, and then who is said to do it.
    Passive(Stated<'a>, Stated<'a>),
}

impl<'a> Lowerer<'a> {
    pub(super) fn event_verb(&mut self, verb: &'a t::Event, event: &mut Event<'a>) -> Checked<()> {
        use EventKind as K;
        use Voice::{Active, Passive};
        use t::Event as E;
        match verb {
            E::Cast { player, spell, from } => self.playing(event, K::Cast, Active(player, spell), from),
            E::BeCast { spell, player, from } => self.playing(event, K::Cast, Passive(spell, player), from),
            E::Play { player, card, from } => self.playing(event, K::PlayLand, Active(player, card), from),
            E::BePlayed { card, player, from } => self.playing(event, K::PlayLand, Passive(card, player), from),
            E::Copy { .. } if matches!(event.purpose, Purpose::Rule | Purpose::Replacement) => {
                event.excludes("copy", "copying can trigger an ability, but can't be forbidden or replaced")
            }
            E::Copy { player, copy } => self.transitive(event, K::Copy, Active(player, copy)).map(drop),
            E::Discard { player, card } => self.transitive(event, K::Discard, Active(player, card)).map(drop),
            E::BeDiscarded { card, player } => self.transitive(event, K::Discard, Passive(card, player)).map(drop),
            E::Draw { player, card } => self.transitive(event, K::Draw, Active(player, card)).map(drop),
            E::Mill { player, card } => self.transitive(event, K::Mill, Active(player, card)).map(drop),
            E::Reveal { player, card } => self.transitive(event, K::Reveal, Active(player, card)).map(drop),
            E::Sacrifice { player, permanent } => {
                self.transitive(event, K::Sacrifice, Active(player, permanent)).map(drop)
            }
            E::BeSacrificed { permanent, player } => {
                self.transitive(event, K::Sacrifice, Passive(permanent, player)).map(drop)
            }
            E::GainControl { player, permanent } => {
                self.transitive(event, K::GainControl, Active(player, permanent)).map(drop)
            }
            E::LoseControl { player, permanent } => {
                event.pattern.kind = K::GainControl;
                self.player(event, Role::Other, player)?;
                self.object_party(event, Role::Subject, permanent).map(drop)
            }
            E::Tap { player, permanent, for_mana } => {
                let kind = tapping(*for_mana, event);
                self.transitive(event, kind, Active(player, permanent)).map(drop)
            }
            E::TappedIs { permanent, for_mana } | E::BecomeTapped { permanent, for_mana } => {
                let kind = tapping(*for_mana, event);
                self.intransitive(event, kind, permanent)
            }
            E::UntapOthers { player, permanent } => {
                self.by_player(event, K::Untap, player)?;
                self.party(event, Role::Subject, permanent, permanent.wanted).map(drop)
            }
            E::Untap { permanent } | E::UntappedIs { permanent } | E::BecomeUntapped { permanent } => {
                self.intransitive(event, K::Untap, permanent)
            }
            E::Produce { source } => self.intransitive(event, K::Mana, source),
            E::BeRegenerated { permanent } => self.intransitive(event, K::Regenerate, permanent),
            E::BeTurnedFaceUp { permanent } => self.intransitive(event, K::TurnFaceUp, permanent),
            E::GoUnblocked { attacker } => self.intransitive(event, K::Unblocked, attacker),
            E::Mutate { permanent } => self.intransitive(event, K::Mutate, permanent),
            E::DayOrNight {} => {
                event.pattern.kind = K::DayOrNight;
                Ok(())
            }
            E::Unlock { player, room } => self.transitive(event, K::Unlock, Active(player, room)).map(drop),
            E::FullyUnlock { player, room } => {
                self.transitive(event, K::Unlock, Active(player, room))?;
                narrow(&mut event.pattern.subject, unlocked_doors(Comparison::Equal, 2));
                Ok(())
            }
            E::UnlockThisDoor { player } => {
                (event.pattern.subject, event.pattern.name) = (Some(is(Selector::This)), Some(self.face.1.clone()));
                self.by_player(event, K::Unlock, player)
            }
            E::PhaseIn { permanent } => self.intransitive(event, K::PhaseIn, permanent),
            E::PhaseOut { permanent } => self.intransitive(event, K::PhaseOut, permanent),
            E::Transform { permanent } => self.intransitive(event, K::Turn, permanent),
            E::BeAttached { attachment, host } | E::BecomeAttached { attachment, host } => {
                self.with_other(event, K::Attach, attachment, Role::Other, host)
            }
            E::BecomeUnattached { attachment, host } => {
                self.with_other(event, K::Unattach, attachment, Role::Other, host)
            }
            E::BeCountered { spell, by } => self.with_other(event, K::Counter, spell, Role::Cause, by),
            E::BeDestroyed { permanent, by } => self.with_other(event, K::Destroy, permanent, Role::Cause, by),
            E::BeTargeted { target, by } => self.with_other(event, K::Target, target, Role::Other, by),
            E::BecomeTarget { target, spell } => {
                self.intransitive(event, K::Target, target)?;
                self.object_party(event, Role::Other, spell).map(drop)
            }
            E::Counter { counterer, spell } => {
                event.pattern.kind = K::Counter;
                self.subject(event, Role::Cause, counterer)?;
                self.object_party(event, Role::Subject, spell).map(drop)
            }
            E::BecomeMarked { permanent, mark } => {
                event.pattern.name = Some(mark.clone());
                self.intransitive(event, K::Action, permanent)
            }
            E::AbilityResolves {} if self.scope.depth() > 0 => {
                event.excludes("this ability", "only a card's own block can ask this")
            }
            E::AbilityResolves {} => {
                (self.frame.self_aware, event.pattern.name) = (Some(true), Some(self.own_tag()));
                self.intransitive(event, K::Action, &None)
            }
            E::Activate { player, ability } => {
                self.by_player(event, K::Activate, player)?;
                self.object_party(event, Role::Other, ability).map(|_| split_ability(&mut event.pattern))
            }
            E::BeActivated { ability, player } => {
                event.pattern.kind = K::Activate;
                self.subject(event, Role::Other, ability)?;
                self.optional_party(event, Role::Actor, player).map(|()| split_ability(&mut event.pattern))
            }

            E::Enter { permanent, tapped, from, under } => {
                self.intransitive(event, K::Move, permanent)?;
                self.check_is_permanent(event, permanent)?;
                event.pattern.to = Zones::BATTLEFIELD;
                if *tapped {
                    narrow(&mut event.pattern.subject, Filter::Status(Status::Tapped));
                }
                self.origin_and_control(event, from.as_ref(), under)
            }
            E::Die { permanent, under } => self.dying(event, permanent, under),
            E::BeExiled { object, from, under } => {
                self.leaver(event, object)?;
                event.pattern.to = Zones::EXILE;
                self.origin_and_control(event, from.as_ref(), under)
            }
            E::Leave { object, zone, under } => {
                self.leaver(event, object)?;
                self.origin_and_control(event, Some(zone), under)
            }
            E::BePut { object, to, from, under } | E::BeReturned { object, to, from, under } => {
                self.leaver(event, object)?;
                event.pattern.to = self.zones_of_subject(to, event)?;
                self.origin_and_control(event, from.as_ref(), under)
            }
            E::Resolve { spell } => {
                self.leaver(event, spell)?;
                (event.pattern.from, event.pattern.with) = (Zones::STACK, Circumstances::RESOLVED);
                Ok(())
            }

            E::Attack { attacker, defender, with, alone } => self.attacking(event, attacker, defender, with, *alone),
            E::Block { blocker, attacker, alone } => {
                self.intransitive(event, K::Block, blocker)?;
                self.combatant(event, *alone, attacker)
            }
            E::BeBlocked { attacker, blocker, alone } | E::BecomeBlocked { attacker, blocker, alone } => {
                event.pattern.kind = K::Block;
                self.subject(event, Role::Other, attacker)?;
                if *alone {
                    narrow(&mut event.pattern.other, Filter::Status(Status::Alone));
                }
                self.optional_party(event, Role::Subject, blocker)
            }

            E::Deal { source, damage, to } => {
                self.intransitive(event, K::Damage, source)?;
                self.damage(event, damage.as_ref(), to, &None)
            }
            E::BeDealt { recipient, damage, to, by } => {
                event.pattern.kind = K::Damage;
                // In `the damage that was dealt to you`, the subject is the damage.
                if recipient.is_some() || damage.is_some() || event.gap.is_none_or(|gap| !gap.kinds.is_empty()) {
                    self.subject(event, Role::Other, recipient)?;
                    if to.is_some() {
                        return event.excludes("to", "its subject is what is dealt the damage");
                    }
                }
                self.damage(event, damage.as_ref(), to, by)
            }
            E::DamageDealt { damage, to, by } => {
                event.pattern.kind = K::Damage;
                self.damage(event, Some(damage), to, by)
            }
            E::BePrevented { damage, to, by } => {
                event.pattern.kind = K::Prevent;
                self.damage(event, damage.as_ref(), to, by)
            }

            E::CountersPut { counters, bearer } => self.counter_event(event, K::AddCounters, counters, bearer),
            E::CountersRemoved { counters, bearer } => self.counter_event(event, K::RemoveCounters, counters, bearer),
            E::PutCounters { player, counters, bearer } => {
                self.player(event, Role::Actor, player)?;
                self.counter_event(event, K::AddCounters, counters, bearer)
            }
            E::RemoveCounters { player, counters, bearer } => {
                self.player(event, Role::Actor, player)?;
                self.counter_event(event, K::RemoveCounters, counters, bearer)
            }
            E::ReachChapter { saga, chapter } => self.reaching(event, saga, chapter),
            E::Expend { player, mana } => self.expending(event, player, mana),
            E::Begin { time } | E::BeginningOf { time } => self.beginning(event, time),

            E::GainLife { player, life } => self.by_amount(event, K::GainLife, player, life.as_ref()),
            E::LoseLife { player, life } => self.by_amount(event, K::LoseLife, player, life.as_ref()),
            E::Create { player, tokens } => {
                event.batched = tokens.is_plural;
                if !tokens.kinds.is_empty() {
                    narrow(&mut event.pattern.subject, all_of(self.adjectives(&tokens.kinds, &mut Sort::default())?));
                }
                self.by_amount(event, K::Create, player, Some(tokens))
            }
            E::Complete { player } => self.by_player(event, K::CompleteDungeon, player),
            E::ReachRoom { player, room, next } => {
                self.reach_room(room, next.as_ref())?;
                self.by_player(event, K::Action, player)
            }
            E::CommitCrime { player } => self.by_player(event, K::Crime, player),
            E::RollDie { player } => self.by_player(event, K::RollDie, player),
            E::RollResult { .. } | E::RollDice { .. } | E::ReachLevel { .. }
                if event.purpose != super::Purpose::Trigger =>
            {
                event.lacks("to be a trigger")
            }
            E::RollResult { player, result } => {
                event.amount = Some(self.bounds(result)?);
                self.by_player(event, K::RollDie, player)
            }
            E::RollDice { player } => {
                event.batched = true;
                self.by_player(event, K::RollDie, player)
            }
            E::ReachLevel { permanent, level } => {
                event.pattern.name = Some(crate::steps::gauges::LEVELING.into());
                event.amount = Some(Bounds::one(Comparison::Equal, self.value(level)?));
                self.intransitive(event, K::Action, permanent)
            }
            E::WinGame { player } => self.by_player(event, K::WinGame, player),
            E::LoseGame { player } => self.by_player(event, K::LoseGame, player),
            E::FlipCoin { player } => self.by_player(event, K::FlipCoin, player),
            E::WinFlip { player } | E::LoseFlip { player } => {
                event.amount =
                    Some(Bounds::one(Comparison::Equal, Value::Constant(matches!(verb, E::WinFlip { .. }).into())));
                self.by_player(event, K::FlipCoin, player)
            }
            E::Search { player, library } => {
                self.by_player(event, K::Search, player)?;
                self.place(library).map(|place| event.pattern.subject = place.owner)
            }
            E::Shuffle { player, library } => {
                self.by_player(event, K::Shuffle, player)?;
                match library.as_ref().map(|library| self.place(library)).transpose()?.and_then(|place| place.owner) {
                    None | Some(Filter::Is(Selector::Event(Role::Actor))) => Ok(()),
                    owner if owner == event.pattern.actor => Ok(()),
                    _ => event.lacks("the player's own library"),
                }
            }
        }
    }

    fn intransitive(&mut self, event: &mut Event<'a>, kind: EventKind, subject: Stated<'a>) -> Checked<()> {
        event.pattern.kind = kind;
        self.subject(event, Role::Subject, subject).map(drop)
    }

    fn with_other(
        &mut self,
        event: &mut Event<'a>,
        kind: EventKind,
        subject: Stated<'a>,
        role: Role,
        other: Stated<'a>,
    ) -> Checked<()> {
        self.intransitive(event, kind, subject)?;
        self.optional_party(event, role, other)
    }

    fn by_player(&mut self, event: &mut Event<'a>, kind: EventKind, player: Stated<'a>) -> Checked<()> {
        event.pattern.kind = kind;
        self.player(event, Role::Actor, player).map(drop)
    }

    fn transitive(&mut self, event: &mut Event<'a>, kind: EventKind, voice: Voice<'a>) -> Checked<Sort> {
        event.pattern.kind = kind;
        let sort = match voice {
            Voice::Active(player, object) => {
                self.player(event, Role::Actor, player)?;
                self.object_party(event, Role::Subject, object)?
            }
            Voice::Passive(object, player) => {
                let sort = self.subject(event, Role::Subject, object)?;
                self.optional_party(event, Role::Actor, player).map(|()| sort)?
            }
        };
        // Every card drawn, discarded or milled is a card. What is cast may be a copy of one (707.12).
        let may_be_copy = matches!(kind, EventKind::Cast | EventKind::PlayLand);
        event.pattern.subject.take_if(|subject| !may_be_copy && *subject == Filter::Status(Status::Card));
        Ok(sort)
    }

    fn playing(
        &mut self,
        event: &mut Event<'a>,
        kind: EventKind,
        voice: Voice<'a>,
        from: &'a Option<t::Place>,
    ) -> Checked<()> {
        if !self.transitive(event, kind, voice)?.types.contains(Types::LAND) && kind == EventKind::PlayLand {
            (event.pattern.kind, event.or_land) = (EventKind::Cast, true);
        }
        self.comes_from(event, from.as_ref())
    }

    fn attacking(
        &mut self,
        event: &mut Event<'a>,
        attacker: Stated<'a>,
        defender: Stated<'a>,
        with: Stated<'a>,
        alone: bool,
    ) -> Checked<()> {
        event.pattern.kind = EventKind::Attack;
        let sort = match attacker.as_ref().map(|attacker| (attacker.wanted, &attacker.kind)) {
            // In `this and 2 or more other creatures attack`, the event is this one's, in that company.
            Some((wanted, ThingsKind::Joined(Joiner::And, parts)))
                if let ([first, company], true) = (&parts[..], event.purpose.is_answer()) =>
            {
                let others = self.describe_counted(company, Habitat::Battlefield)?.selector()?;
                let attackers = Value::Count(among(others, Filter::Status(Status::Attacking)));
                event.pattern.subject = Some(satisfies(self.bounds_of(company)?.test(attackers)));
                self.party(event, Role::Subject, first, wanted)?
            }
            _ => self.subject(event, Role::Subject, attacker)?,
        };
        if sort.kinds == Kinds::PLAYER {
            as_actor(event);
            self.optional_party(event, Role::Subject, with)?;
        } else if with.is_some() {
            return event.excludes("with", "only a player attacks with creatures");
        }
        self.combatant(event, alone, defender)
    }

    /// Says that the attacker or blocker is alone, and whom it meets.
    fn combatant(&mut self, event: &mut Event<'a>, alone: bool, other: Stated<'a>) -> Checked<()> {
        if alone {
            narrow(&mut event.pattern.subject, Filter::Status(Status::Alone));
        }
        if other.is_none() && event.gap.is_none() { Ok(()) } else { self.subject(event, Role::Other, other).map(drop) }
    }

    fn damage(
        &mut self,
        event: &mut Event<'a>,
        damage: Option<&'a t::SomeDamage>,
        to: Stated<'a>,
        by: Stated<'a>,
    ) -> Checked<()> {
        damage.iter().for_each(|damage| damage_of_kind(damage.kind, &mut event.pattern));
        if damage.is_some_and(|damage| damage.is_excess) {
            if !matches!(event.purpose, Purpose::Trigger | Purpose::History) || event.pattern.kind != EventKind::Damage
            {
                return event.excludes("excess", "that is known only once the damage has been dealt");
            }
            event.pattern.with |= Circumstances::EXCESS;
        }
        self.threshold(event, damage.map(|damage| &damage.threshold))?;
        self.optional_party(event, Role::Other, to)?;
        self.optional_party(event, Role::Subject, by)
    }

    fn by_amount(
        &mut self,
        event: &mut Event<'a>,
        kind: EventKind,
        player: Stated<'a>,
        amount: Option<&'a t::Threshold>,
    ) -> Checked<()> {
        self.by_player(event, kind, player)?;
        self.threshold(event, amount)
    }

    /// The `3 or more` before `damage` or `life`. With no such noun, a relative clause is about the amount.
    fn threshold(&mut self, event: &mut Event<'a>, threshold: Option<&'a t::Threshold>) -> Checked<()> {
        match threshold {
            Some(threshold) => {
                event.amount = Some(self.how_many(&threshold.how_many)?).filter(|it| *it != Bounds::some())
            }
            None if event.takes_amount_gap() => {}
            None => return event.lacks("something to act on"),
        }
        Ok(())
    }

    fn counter_event(
        &mut self,
        event: &mut Event<'a>,
        kind: EventKind,
        counters: &'a t::SomeCounters,
        bearer: &'a Operand,
    ) -> Checked<()> {
        let t::SomeCounters { kind: name, nth, threshold } = counters;
        (event.pattern.kind, event.pattern.name) = (kind, name.clone());
        self.party(event, Role::Subject, bearer, bearer.wanted)?;
        if let Some(nth) = nth {
            if (kind, event.purpose) != (EventKind::AddCounters, Purpose::Trigger) {
                return event.excludes("an ordinal", "it is for a trigger on a counter that is put");
            }
            event.batched = event.parties.last().is_some_and(|bearer| bearer.fixed.is_some());
            narrow(&mut event.pattern.subject, has_just_reached(name.clone(), Value::Constant(*nth)));
            return Ok(());
        }
        self.threshold(event, Some(threshold))?;
        // "1 or more counters" triggers once, and "a counter" for each.
        if matches!(threshold.how_many, HowMany::Count(_)) || (threshold.is_plural && event.purpose.is_answer()) {
            // On one thing, counters of several kinds are one time.
            event.batched = name.is_none() || event.parties.last().is_some_and(|bearer| bearer.fixed.is_some());
            event.amount.get_or_insert_with(Bounds::some);
        }
        Ok(())
    }

    /// Lore counters are added, and their number passes the chapter's (714.2b).
    fn reaching(&mut self, event: &mut Event<'a>, saga: Stated<'a>, chapter: &'a t::Number) -> Checked<()> {
        (event.pattern.name, event.batched) = (Some("lore".into()), true);
        self.intransitive(event, EventKind::AddCounters, saga)?;
        let chapter = self.value(chapter)?;
        let is_past =
            Filter::Compare(Stat::Counters(Some("lore".into())), Comparison::Greater, Box::new(chapter.clone()));
        narrow(&mut event.pattern.subject, has_just_reached(Some("lore".into()), chapter));
        // A Saga with read ahead skips the chapters before the one that it starts at (702.155a).
        let entering = EventPattern::new(EventKind::Move).between(Zones::all(), Zones::BATTLEFIELD);
        let is_new = Filter::Did { role: Role::Subject, pattern: Box::new(entering), window: Window::ThisTurn };
        narrow(&mut event.pattern.subject, not(all_of([Filter::Tagged("read ahead".into()), is_past, is_new])));
        Ok(())
    }

    /// A spell is cast, and the mana spent on spells this turn passes a mark (700.14).
    fn expending(&mut self, event: &mut Event<'a>, player: Stated<'a>, mana: &'a t::Number) -> Checked<()> {
        self.by_player(event, EventKind::Cast, player)?;
        let mut own = event.pattern.clone();
        if !matches!(own.actor, Some(Filter::Is(_))) {
            own.actor = Some(is(Selector::Event(Role::Actor)));
        }
        let total = Value::History { pattern: Box::new(own), window: Window::ThisTurn, amounts: true };
        let (mark, spent) = (self.value(mana)?, Value::Stat(Stat::ManaSpent(Colors::all()), Selector::Candidate));
        let crossed = [
            Condition::Compare(total.clone(), Comparison::AtLeast, mark.clone()),
            Condition::Compare(total, Comparison::Less, sum(mark, spent)),
        ];
        event.pattern.subject = Some(all_of(crossed.map(satisfies)));
        Ok(())
    }

    fn beginning(&mut self, event: &mut Event<'a>, time: &'a t::Time) -> Checked<()> {
        if time.is_next && time.player.as_deref().is_some_and(is_every_opponent) {
            let help =
                "for the first, write `an opponent's`; for each, put `for each opponent:` above, and write `their`";
            fail!(WrongType, time.span, "each opponent has a next one of their own", "{help}");
        }
        event.pattern = self.awaited_time(time)?.beginning();
        let fixed = if let Some(Filter::Is(player)) = &event.pattern.actor { Some(player.clone()) } else { None };
        event.parties.push(Party {
            role: Role::Actor,
            sort: Sort { origin: self.origin(time.span), ..Sort::PLAYER },
            fixed,
        });
        Ok(())
    }

    /// A library action, as an event.
    pub(super) fn action_event(
        &mut self,
        names: &t::ActionNames,
        doer: Stated<'a>,
        patient: Stated<'a>,
        event: &mut Event<'a>,
    ) -> Checked<()> {
        (event.pattern.kind, event.pattern.name) = (EventKind::Action, Some(names.active.clone()));
        if self.subject(event, Role::Subject, doer)?.kinds == Kinds::PLAYER {
            as_actor(event);
            self.optional_party(event, Role::Subject, patient)?;
            event.pattern.subject.take_if(|subject| *subject == Filter::Zone(Zones::CARDS));
            return Ok(());
        }
        // In `this exploits a creature`, the doer is the other party.
        let Some(patient) = patient else { return Ok(()) };
        event.pattern.name.clone_from(&names.passive);
        event.pattern.other = event.pattern.subject.take();
        event.parties[0].role = Role::Other;
        event.gap_role = event.gap_role.map(|_| Role::Other);
        let description = self.describe(patient, Habitat::Anywhere)?;
        event.parties.push(Party { role: Role::Subject, sort: description.sort, fixed: None });
        event.pattern.subject = Some(description.unplaced().filter()?);
        Ok(())
    }
}

/// Had fewer than so many counters before the event, and now has that many or more (122.7).
fn has_just_reached(kind: Option<Name>, count: Value) -> Filter {
    let has = |how, bound| Filter::Compare(Stat::Counters(kind.clone()), how, Box::new(bound));
    all_of([has(Comparison::AtLeast, count.clone()), has(Comparison::Less, sum(count, Value::EventAmount))])
}

fn tapping(is_for_mana: bool, event: &mut Event<'_>) -> EventKind {
    event.pattern.with.set(Circumstances::TAPPED_FOR_MANA, is_for_mana);
    if is_for_mana { EventKind::Mana } else { EventKind::Tap }
}

/// Makes the first party, who has turned out to be a player, the one who does it.
fn as_actor(event: &mut Event<'_>) {
    event.pattern.actor = event.pattern.subject.take();
    event.gap_role = event.gap_role.map(|_| Role::Actor);
    event.parties[0].role = Role::Actor;
    event.anyone.iter_mut().for_each(|(_, player)| *player = Selector::Event(Role::Actor));
}

pub(crate) fn damage_of_kind(kind: DamageKind, pattern: &mut EventPattern) {
    pattern.with.set(Circumstances::COMBAT, kind == DamageKind::Combat);
    pattern.without.set(Circumstances::COMBAT, kind == DamageKind::Noncombat);
}

/// Moves what a pattern says of an ability's source and controller to the roles that hold those.
pub(crate) fn split_ability(pattern: &mut EventPattern) {
    let parts = match pattern.other.take() {
        Some(Filter::And(parts)) => parts,
        other => other.into_iter().collect(),
    };
    let any_ability = any_of([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability));
    for part in parts {
        match part {
            Filter::Related(Relation::Source, source) => narrow(&mut pattern.subject, *source),
            Filter::Related(Relation::Controller, player) => narrow(&mut pattern.actor, *player),
            Filter::Ability(AbilityClass::Activated) => {}
            other if other == any_ability => {}
            other => narrow(&mut pattern.other, other),
        }
    }
}
