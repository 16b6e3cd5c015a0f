//! Steps of a replacement that change its event, and do not make a new one.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Span, Step, fail};

use super::actors::Player;
use crate::algebra::*;
use crate::players::is_every_opponent;
use crate::state::{Answered, Binding, Entities, Lowerer, Sort};
use crate::terms::Times;

impl<'a> Lowerer<'a> {
    /// Emits a step as a change to the event being replaced, if it repeats that event's verb.
    pub(super) fn repeats_event(&mut self, step: &'a Step, times: &mut Times<'a>) -> Checked<bool> {
        use EventKind as K;
        let Some(event) = self.scope.replaced().cloned() else { return Ok(false) };
        let alterations = match (step, event.kind) {
            (Step::Deal { to: Some(t::Recipients::Divided { .. }), .. } | Step::Deal { spills: true, .. }, _) => {
                return Ok(false);
            }
            (Step::Deal { sources: Some(source), .. }, K::Damage)
                if !self.is_party(source, Role::Subject, &event)? =>
            {
                return Ok(false);
            }
            // An event has one player, so what each of several does is a new one.
            (
                Step::GainLife { player: Some(player), .. }
                | Step::LoseLife { player: Some(player), .. }
                | Step::Mill { player: Some(player), .. }
                | Step::Draw { player: Some(player), .. },
                _,
            ) if is_every_opponent(player) || matches!(player.kind, t::ThingsKind::Joined(..)) => return Ok(false),
            (Step::Deal { sources: _, damage, to, spills: false }, K::Damage) => {
                let to = if let Some(t::Recipients::Each { things }) = to { Some(things) } else { None };
                self.altered_damage(damage, to, &event, times)?
            }
            (Step::GainLife { player, amount }, K::GainLife)
            | (Step::LoseLife { player, amount }, K::LoseLife)
            | (Step::Mill { player, count: amount }, K::MillCards)
            | (Step::Draw { player, count: amount }, K::Draw | K::DrawCards) => {
                self.altered_amount(player, amount, &event, times)?
            }
            (Step::Create { player, tokens, arrival, back: None }, K::Create)
                if let [
                    t::Token {
                        count,
                        is_tapped: false,
                        is_attacking: false,
                        host: None,
                        kind: t::TokenKind::Same,
                        span: _,
                    },
                    more @ ..,
                ] = &tokens[..]
                    && self.arrival(arrival, &mut Times::default())? == Arrival::default() =>
            {
                let mut alterations =
                    more.iter().map(|token| self.more_tokens(token, times)).collect::<Checked<Vec<_>>>()?;
                alterations.extend(self.altered_amount(player, count, &event, times)?);
                alterations
            }
            (Step::Create { player, tokens, arrival, back: None }, K::Create)
                if let [t::Token { count, is_tapped: false, is_attacking: false, host: None, kind, span }] =
                    &tokens[..]
                    && self.arrival(arrival, &mut Times::default())? == Arrival::default()
                    && self.amount(count, &mut Times::default(), None)? == Value::EventAmount =>
            {
                let (token, _) = self.token(kind, *span, &self.scope.you.clone())?;
                let mut alterations = vec![Alteration::OtherTokens(token)];
                alterations.extend(self.altered_amount(player, count, &event, times)?);
                alterations
            }
            (
                Step::PutCounters { player, counters: t::Counters { kind, amount: Some(amount), span: _ }, on },
                K::AddCounters,
            ) => {
                let is_same = match (kind, on) {
                    (
                        t::CounterKind::Each
                        | t::CounterKind::Chosen(_)
                        | t::CounterKind::Matching(_)
                        | t::CounterKind::Those,
                        _,
                    )
                    | (_, Some(t::Bearers::Divided { .. })) => false,
                    (t::CounterKind::Named(name), _) if Some(name) != event.name.as_ref() => false,
                    (_, Some(t::Bearers::Each { things })) => self.is_party(things, Role::Subject, &event)?,
                    (_, None) => true,
                };
                if !is_same {
                    return Ok(false);
                }
                let amount = self.new_amount(amount, times)?;
                self.check_alters(player, &event).map(|()| Vec::from_iter(amount))?
            }
            (Step::Regenerate { player, what: t::Picked { things, at_random: false, from: None } }, K::Destroy) => {
                self.check_is_party(things, &event)?;
                self.check_alters(player, &event).map(|()| vec![Alteration::Regenerate])?
            }
            _ => return Ok(false),
        };
        self.alter(alterations, false);
        Ok(true)
    }

    pub(super) fn alteration(
        &mut self,
        alteration: &'a t::Alteration,
        span: Span,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        use t::Alteration as A;
        let needed = match alteration {
            A::Proceed { .. } => None,
            A::Deal { .. } | A::Prevent { .. } => Some(EventKind::Damage),
            A::Produce { .. } => Some(EventKind::Mana),
            A::Become { .. } | A::Enter { .. } => Some(EventKind::Move),
        };
        let event = self.event_to_alter(needed, span)?;
        let alterations = match alteration {
            A::Proceed { player } => self.check_alters(player, &event).map(|()| Vec::new())?,
            A::Prevent { player, amount } => {
                let prevention = self.prevention(amount, times)?;
                self.check_alters(player, &event).map(|()| vec![prevention])?
            }
            A::Deal { damage, to } => self.altered_damage(damage, to.as_ref(), &event, times)?,
            A::Produce { source, mana } => {
                self.check_is_party(source, &event).and_then(|()| self.altered_mana(mana, times))?
            }
            A::Enter { entrant, copy, arrival } => return self.alter_arrival(entrant, copy, arrival, span, times),
            A::Become { also, shape, abilities } => {
                // That sets copiable values (707.2).
                if !(*also || Types::CREATURE.contains(shape.types) && shape.subtypes.is_empty()) {
                    fail!(MissingWords, span, "as it enters, it can only gain types", "write `also becomes`");
                }
                let except = Some(self.overlay(Some(shape), &shape.keywords, abilities)?);
                self.alter(vec![Alteration::Copy { of: Selector::This, except }], true);
                return Ok(());
            }
        };
        self.alter(alterations, false);
        Ok(())
    }

    fn event_to_alter(&self, kind: Option<EventKind>, span: Span) -> Checked<Answered> {
        match self.scope.replaced().filter(|event| kind.is_none_or(|kind| kind == event.kind)) {
            Some(event) => Ok(event.clone()),
            None => {
                let (words, help) =
                    (self.words(span), "use it after `Instead:`, in a `Replacement Ability` of such an event");
                fail!(Misplaced, span, "`{words}` has no event to change here", "{help}");
            }
        }
    }

    /// The event has then happened, so the same verb again makes a new one; unless it is an entering, which `stays_open`.
    fn alter(&mut self, alterations: Vec<Alteration>, stays_open: bool) {
        self.emit(Effect::Alter(alterations));
        self.scope.event.iter_mut().for_each(|event| event.replacing = stays_open);
    }

    /// Refuses a player who has no part in the event, or in changing it.
    fn check_alters(&mut self, player: Player<'a>, event: &Answered) -> Checked<()> {
        let actor = self.actor(player)?;
        if event.has(Role::Actor, &actor) { Ok(()) } else { self.check_decides(player, &actor) }
    }

    fn is_party(&mut self, term: &'a t::Things, role: Role, event: &Answered) -> Checked<bool> {
        let entities = self.pick_any(term)?;
        let is_party = event.has(role, &entities.selector);
        self.fix(term, entities);
        Ok(is_party)
    }

    fn check_is_party(&mut self, term: &'a t::Things, event: &Answered) -> Checked<()> {
        if self.is_party(term, Role::Subject, event)? {
            return Ok(());
        }
        let words = self.words(term.span);
        fail!(
            WrongType,
            term.span,
            "`{words}` is not what the event happens to",
            "write `it`, or the words of the `Event:` line"
        );
    }

    fn new_amount(&mut self, amount: &'a t::Amount, times: &mut Times<'a>) -> Checked<Option<Alteration>> {
        Ok(Some(self.amount(amount, times, None)?)
            .filter(|amount| *amount != Value::EventAmount)
            .map(Alteration::Amount))
    }

    /// The `a Food token` of `create that many tokens and a Food token`.
    fn more_tokens(&mut self, tree: &'a t::Token, times: &mut Times<'a>) -> Checked<Alteration> {
        let t::Token { count, is_tapped, is_attacking, host, kind, span } = tree;
        match self.token(kind, *span, &self.scope.you.clone())? {
            (Token::Printed(face), _) if !is_tapped && !is_attacking && host.is_none() => {
                Ok(Alteration::MoreTokens { face, count: self.amount(count, times, None)? })
            }
            _ => fail!(
                WrongType,
                *span,
                "these tokens can't be added to the others",
                "create them in a step of their own"
            ),
        }
    }

    fn prevention(&mut self, amount: &'a t::Prevented, times: &mut Times<'a>) -> Checked<Alteration> {
        let amount = match amount {
            t::Prevented::All => None,
            t::Prevented::Part(amount) => Some(self.amount(amount, times, None)?),
        };
        let prevented = self.frame.slots.spare();
        self.conclude(Binding::Number(Value::Bound(prevented.clone())), Value::Bound(prevented.clone()), false);
        Ok(Alteration::Prevent { amount, prevented: Some(prevented) })
    }

    fn altered_damage(
        &mut self,
        damage: &'a t::Amount,
        to: Option<&'a t::Operand>,
        event: &Answered,
        times: &mut Times<'a>,
    ) -> Checked<Vec<Alteration>> {
        let mut alterations = Vec::from_iter(self.new_amount(damage, times)?);
        if let Some(recipient) = to
            && !self.is_party(recipient, Role::Other, event)?
        {
            alterations.push(Alteration::Recipient(self.operand(recipient)?.selector));
        }
        Ok(alterations)
    }

    fn altered_amount(
        &mut self,
        player: Player<'a>,
        amount: &'a t::Amount,
        event: &Answered,
        times: &mut Times<'a>,
    ) -> Checked<Vec<Alteration>> {
        let (player, is_draw) = (self.actor(player)?, event.kind == EventKind::Draw);
        let amount = self.new_amount(amount, times)?.filter(|amount| !is_draw || *amount != Alteration::Amount(ONE));
        if is_draw && amount.is_none() {
            let card = Entities::new(Selector::Event(Role::Subject), Sort::of(Kinds::CARD));
            self.mention(&card);
            self.conclude_with(card);
        }
        Ok(amount.into_iter().chain((!event.has(Role::Actor, &player)).then_some(Alteration::Actor(player))).collect())
    }

    fn altered_mana(&mut self, mana: &'a t::Mana, times: &mut Times<'a>) -> Checked<Vec<Alteration>> {
        if let t::ManaKind::Same(amount) = &mana.kind {
            return self.new_amount(amount, times).map(Vec::from_iter);
        }
        let (output, amount) = self.mana_output(mana, times)?;
        let is_stated = matches!(mana.kind, t::ManaKind::Amount(_)) && amount != Value::EventAmount;
        Ok([Alteration::Mana(output)].into_iter().chain(is_stated.then_some(Alteration::Amount(amount))).collect())
    }

    /// `it enters tapped`
    pub(crate) fn alter_arrival(
        &mut self,
        entrant: &'a t::Operand,
        copy: &'a Option<t::Copying>,
        arrival: &'a t::Arrival,
        span: Span,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let event = self.event_to_alter(Some(EventKind::Move), span)?;
        self.check_is_party(entrant, &event)?;
        let mut alterations = Vec::new();
        if let Some(t::Copying::Of { original, exception }) = copy {
            let original = self.choose(original, &self.scope.you.clone())?;
            self.remember(&original);
            alterations.push(Alteration::Copy { of: original.selector, except: self.exception(exception, span)? });
        }
        let arrival = self.arrival(arrival, times)?;
        // Counters are counted while it is still itself, with its own X.
        let place = if arrival.counters.is_empty() { alterations.len() } else { 0 };
        alterations.splice(place..place, (arrival != Arrival::default()).then_some(Alteration::Arrive(arrival)));
        self.alter(alterations, true);
        Ok(())
    }
}
