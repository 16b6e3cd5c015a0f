//! The questions that come as a spell is cast or an ability activated, and what each way costs.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, CastingKind, Cost, Perk, Pip, Value, Zone};

use super::Asker;
use super::actions::symbols;
use super::english::{Noun, capitalized, counted, listed, number_word, offered, sentence, spaced};
use super::script::FOR_THIS;
use super::writer::{Awaited, Writer};
use crate::pool::CostRef;
use crate::procedures::Frame;
use crate::procedures::casting::cast::Cast;
use crate::queries::Scope;
use crate::queries::casting::ways::{Attempt, Way, casting_of};
use crate::queries::mana::supply::Funds;
use crate::state::stack::StackItem;
use crate::{Choice, Entity, Purpose};

impl<'g> Asker<'g> {
    fn cast(&self) -> Option<&'g Cast> {
        if let Frame::Cast(cast) = self.frame()? { Some(cast) } else { None }
    }

    /// The ways that can be paid for, as the engine numbers them.
    pub(super) fn open_ways(&self, attempt: &Attempt) -> Vec<Way> {
        let (engine, funds) = (&self.game.engine, Funds::new(attempt.player));
        let mut ways = engine.ways(attempt).to_vec();
        if ways.len() > 1 {
            ways.retain(|way| engine.check_way(attempt, way, &funds).is_ok());
        }
        ways
    }

    /// The total cost of the spell whose scope this is, as effects change it.
    fn total_cost(&self, scope: Scope<'_>, way: &Way) -> String {
        let pool = self.game.pool();
        let Ok((bill, _)) = scope.spell_bill(way, false) else { return String::new() };
        let printed = self.game.engine.face_of(scope.record(scope.this)).face.cost.as_ref().map_or(0, |it| it.x);
        let x_of = |cost: &Cost| cost.mana.x.saturating_add(if cost.has_mana_cost { printed } else { 0 });
        let own = if way.replaces_mana_cost { 0 } else { printed };
        let x = way.costs.iter().map(|&cost| x_of(pool.cost(cost))).fold(own, u8::saturating_add);
        let x = if scope.x.is_some() { 0 } else { x };
        let is_free = bill.due.is_nothing() && x == 0 && !bill.costs.is_empty();
        let mut parts = Vec::from_iter((!is_free).then(|| symbols(&bill.due, x)));
        for &cost in &bill.costs {
            let mut writer = Writer::new(self.names, scope, cost.ability);
            writer.has_heading = false;
            let discount = casting_of(pool.ability(cost.ability)).and_then(|it| it.discount.as_deref());
            let discount = discount.filter(|it| scope.binding(&it.into).is_none());
            if let Some(discount) = discount {
                let kind = writer.kind_among(&discount.among);
                let first = writer.so_many(&kind, &discount.count, None);
                let awaited = Awaited::of_kind(&kind, first.is_plural);
                writer.await_things(&discount.into, Awaited { first: Some(first), ..awaited });
            }
            let saving = if discount.is_some() { ", which lowers the mana" } else { "" };
            parts.push(writer.payment([], &pool.cost(cost).steps) + saving);
        }
        parts.retain(|part| !part.is_empty());
        listed(&parts, "and")
    }

    /// `face down, for {3}`
    pub(super) fn way_words(&self, attempt: &Attempt, way: &Way) -> String {
        let engine = &self.game.engine;
        let is_face_down = way.has_perk(engine, Perk::FaceDown);
        let proposal = engine.propose(&way.applied_to(engine, attempt), is_face_down);
        let cost = self.total_cost(engine.plain_scope(attempt.card, attempt.player).proposing(Some(&proposal)), way);
        let manner = match way.label.map(|it| (it.source, engine.pool.ability(it.ability).tags.first())) {
            _ if is_face_down => "face down".to_owned(),
            Some((source, Some(keyword))) if source == attempt.card => format!("with {keyword}"),
            Some((source, None)) if source == attempt.card && way.replaces_mana_cost => "by its own ability".to_owned(),
            Some((source, _)) if engine.record(source).link != Some(attempt.card) && source != attempt.card => {
                format!("through {}", self.names.full(source))
            }
            _ => return format!("for {cost}"),
        };
        format!("{manner}, for {cost}")
    }

    pub(super) fn way(&mut self) -> String {
        if let Some(cast) = self.cast() {
            for (index, way) in (0..).zip(&self.open_ways(&cast.attempt)) {
                let words = self.way_words(&cast.attempt, way);
                match way.label {
                    Some(it) => self.label(Choice::Ability { source: it.source, ability: it.ability, index }, &words),
                    None => self.label(Choice::ManaCost, &format!("normally, {words}")),
                }
            }
            self.point_out([cast.attempt.card]);
        }
        self.headed(&["Cast it in which way?"])
    }

    pub(super) fn optional_cost(&mut self) -> String {
        let engine = &self.game.engine;
        let Some((cast, id)) = self.cast().zip(self.decision.ability) else { return self.of_rules() };
        let (scope, ability) = (engine.scope(&engine.top().env), engine.pool.ability(id));
        let Some(casting) = casting_of(ability) else { return self.of_rules() };
        let (mut writer, you) = (Writer::new(self.names, scope, id), Noun::you());
        let mana = (!casting.cost.mana.is_zero()).then(|| format!("pay {}", casting.cost.mana));
        let steps = writer.with_doer(you.clone(), |it| it.steps(&casting.cost.steps));
        let deeds: Vec<String> = mana.into_iter().chain(steps.iter().map(|it| it.done_by(&you))).collect();
        let deed = match listed(&deeds, "and") {
            _ if writer.is_vague => "pay its cost".to_owned(),
            deed if deed.is_empty() => "pay {0}".to_owned(),
            deed => deed,
        };
        let again = if cast.times > 0 { " again" } else { "" };
        self.label_deed(&format!("{deed}{again}"));
        let purpose = ability.tags.first().map_or("as an additional cost".to_owned(), |it| format!("for {it}"));
        let count = match casting.kind {
            CastingKind::Optional { repeatable: true } if cast.times == 0 => "You can pay it many times.".to_owned(),
            CastingKind::Optional { repeatable: true } => format!("Paid {} so far.", counted(cast.times, "time")),
            _ => String::new(),
        };
        let total = format!("The spell would then cost {}.", self.total_cost(scope, &cast.way.with(id)));
        let total = if casting.cost.mana.is_zero() { String::new() } else { total };
        // The sentences that say what it is for: "If this spell was kicked, …".
        let text = &engine.face_of(scope.record(scope.this)).face.text;
        let is_about = |it: &&str| {
            casting.mark.as_ref().is_some_and(|mark| it.contains(mark.as_str())) && !ability.text.contains(it.trim())
        };
        let own = Some(ability.text.as_str()).filter(|it| ability.tags.is_empty() && !it.is_empty());
        let gain = text.split_inclusive(['.', '\n']).find(is_about).or(own);
        let gain = gain.map(|it| format!("{FOR_THIS} \"{}\"", it.trim())).unwrap_or_default();
        self.headed(&[format!("{}{again} {purpose}?", capitalized(&deed)), count, total, gain])
    }

    pub(super) fn splice(&mut self, card: Entity) -> String {
        let engine = &self.game.engine;
        let Some((cast, cost)) = self.cast().zip(self.decision.ability) else { return self.of_rules() };
        let text = engine.details_of(engine.record(card)).digest.spell.map(|it| &engine.pool.ability(it).text);
        let total = self.total_cost(engine.scope(&engine.top().env), &cast.way.with(cost));
        self.label_deed("splice it");
        self.point_out([card]);
        self.headed(&[
            format!("Splice {} onto it?", self.names.full(card)),
            text.map(|it| format!("That adds \"{}\"", it.replace('\n', " "))).unwrap_or_default(),
            format!("The spell would then cost {total}."),
        ])
    }

    /// What X is for: the chosen parts of a spell or ability, or else a paragraph of its card that speaks of X.
    fn use_of_x(&self, item: &StackItem) -> String {
        let engine = &self.game.engine;
        let mut sentences = Vec::new();
        for part in &item.parts {
            let mut writer = Writer::new(self.names, engine.scope(&item.env), part.ability);
            let mode = engine.pool.body(part.ability).and_then(|body| body.modes.get(usize::from(part.mode)));
            sentences
                .extend(mode.map(|mode| writer.outline(mode)).filter(|it| !writer.fails_at(it) && it.contains('X')));
        }
        if !sentences.is_empty() {
            return spaced(&sentences);
        }
        let own = self.decision.ability.map(|it| self.game.text_on(item.env.this, it)).unwrap_or_default();
        let source = engine.record(item.env.this);
        let mut lines = own.lines().chain(engine.face_of(source).face.text.lines());
        let reads_x = |it: &&Ability| Node::Ability(it).contains(|node| matches!(node, Node::Value(Value::X)));
        let mut abilities = engine.details_of(source).abilities.iter().map(|it| engine.pool.ability(it.ability));
        let line =
            lines.find(|line| line.replace("{X}", "").contains('X')).or_else(|| Some(&abilities.find(reads_x)?.text));
        line.map(|line| format!("{FOR_THIS} \"{line}\"")).unwrap_or_default()
    }

    pub(super) fn x(&mut self) -> String {
        let engine = &self.game.engine;
        let item = engine.top();
        let scope = engine.scope(&item.env);
        let cost = match (self.cast(), self.decision.ability.and_then(|it| Some((it, engine.activated(it)?)))) {
            (Some(cast), _) => self.total_cost(scope, &cast.way),
            (_, Some((id, activated))) => Writer::new(self.names, scope, id).cost(&activated.cost),
            _ => String::new(),
        };
        let cost = if cost.is_empty() { cost } else { format!("It costs {cost}.") };
        let from = match self.decision.options.first() {
            Some(Choice::Number(least)) if engine.control.next_page.is_some() => format!("Choose X, from {least} up."),
            _ => "Choose X.".to_owned(),
        };
        self.headed(&[from, cost, self.use_of_x(item)])
    }

    pub(super) fn mode(&mut self) -> String {
        let engine = &self.game.engine;
        let item = engine.top();
        let Some((id, body)) = self.decision.ability.and_then(|id| Some((id, engine.pool.body(id)?))) else {
            return self.of_rules();
        };
        let scope = engine.scope(&item.env);
        for (option, mode) in (0..=u8::MAX).map(Choice::Mode).zip(&body.modes) {
            let mut writer = Writer::new(self.names, scope, id);
            let text = if mode.text.is_empty() {
                writer.outline(mode)
            } else {
                self.game.reworded(&self.game.own_name(item.env.this, id), id, &mode.text).replace('\n', " ")
            };
            let cost = mode.cost.as_ref().map(|cost| writer.cost(cost)).filter(|cost| !text.contains(cost));
            self.label(option, &spaced(&[text, cost.map(|it| format!("(It costs {it} more.)")).unwrap_or_default()]));
        }
        self.label(Choice::Done, "no more modes");
        let chosen = item.parts.iter().filter(|part| part.ability == id).count();
        let quota = body.choose.as_ref().map(|count| scope.quota(count, None));
        let question = match quota.map_or((1, 1), |it| (it.min, it.max)) {
            (_, most) if body.modes.iter().any(|mode| mode.worth.is_some()) => {
                let modes =
                    item.parts.iter().filter(|part| part.ability == id).map(|it| &body.modes[usize::from(it.mode)]);
                let spent: usize = modes.map(|mode| usize::from(mode.worth.unwrap_or(1))).sum();
                format!("Choose modes worth up to {most}: {} left.", most.saturating_sub(spent))
            }
            (1, 1) => "Choose what it does.".to_owned(),
            (0, 1) => "Choose what it does, if anything.".to_owned(),
            (least, most) if least == most => format!("Choose {} of its modes.", number_word(most)),
            (0, most) if most < body.modes.len() => format!("Choose up to {} of its modes.", number_word(most)),
            (0, _) => "Choose any number of its modes.".to_owned(),
            (least, most) if most < body.modes.len() => format!("Choose {least} to {most} of its modes."),
            (least, _) => format!("Choose {} or more of its modes.", number_word(least)),
        };
        self.headed(&[question, if chosen > 0 { format!("({chosen} chosen so far.)") } else { String::new() }])
    }

    /// The choice of what lowers a spell's cost (601.2b).
    pub(super) fn discount(&mut self) -> Option<String> {
        let (engine, cast) = (&self.game.engine, self.cast()?);
        let scope = engine.scope(&engine.top().env);
        let discount = scope.open_discount(engine, &cast.way)?;
        let has_it = |it: &&CostRef| {
            casting_of(engine.pool.ability(it.ability)).is_some_and(|it| it.discount.as_deref() == Some(discount))
        };
        let cost = *cast.way.costs.iter().find(has_it)?;
        let mut writer = Writer::new(self.names, scope, cost.ability);
        let kind = writer.kind_among(&discount.among);
        let things = writer.so_many(&kind, &discount.count, None);
        writer.await_things(&discount.into, Awaited::of_kind(&kind, things.is_plural));
        let deed = offered(&writer.with_doer(Noun::you(), |it| it.steps(&engine.pool.cost(cost).steps)), &Noun::you());
        Some(self.headed(&[format!("Choose {things}, to lower the cost."), sentence(&deed), self.progress()]))
    }

    pub(super) fn payment(&mut self) -> String {
        let frames = &self.game.engine.control.frames;
        let Some((Frame::Payment(payment), below)) = frames.split_last() else { return self.of_rules() };
        let payee = match (payment.item, below.last()) {
            (Some(item), _) if item != Entity::UNSTACKED => format!("for {}", self.names.full(item)),
            (Some(_), _) => format!("for the ability of {}", self.names.full(self.game.engine.top().env.this)),
            (_, Some(Frame::Declaration(_))) => "for your attackers or blockers".to_owned(),
            (_, frame) => {
                let place = frame.and_then(Frame::script).and_then(|script| script.place(self.game.pool()));
                place.map(|it| format!("for {}", self.names.full(it.env.this))).unwrap_or_default()
            }
        };
        let price = spaced(&[symbols(&payment.due, 0), payee.clone()]);
        let life =
            if payment.life > 0 { format!("You are paying {} life already.", payment.life) } else { String::new() };
        match (self.decision.purpose, self.decision.options.first()) {
            (Purpose::PayLife, _) => {
                let Some(&Pip::OrLife(types)) = payment.due.pips.iter().find(|it| matches!(it, Pip::OrLife(_))) else {
                    return self.of_rules();
                };
                self.label(Choice::Yes, "pay 2 life");
                self.label(Choice::No, &format!("pay {}", Pip::Mana(types)));
                let question =
                    format!("Pay {price}: 2 life or {} for the next {}?", Pip::Mana(types), Pip::OrLife(types));
                spaced(&[question, life])
            }
            (_, Some(Choice::Entity(card))) => {
                let left = payment.helpers.iter().filter(|it| it.open_to.is_some()).count();
                let place = self.names.place(self.game.engine.record(*card).owner, Zone::Graveyard);
                format!("Exile which card from {place} to pay {payee}? {left} to go.")
            }
            (Purpose::CostlyPayment, _) => {
                format!("Every way to pay {price} costs you something more. Which will you take?")
            }
            _ => format!("Pay {price} with which mana?"),
        }
    }
}
