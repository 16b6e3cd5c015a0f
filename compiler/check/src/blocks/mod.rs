//! Lowers the fields of each kind of block.

use cardwright_dsl::ast::{self, Field, FieldKind};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::continuous::Held;
use crate::costs::one_generic;
use crate::library::mark_of;
use crate::phrase::Arguments;
use crate::scope::Kinds;
use crate::terms::Habitat;

/// The values of the fields of one kind.
macro_rules! values {
    ($fields:expr, $kind:ident) => {
        $fields.iter().filter_map(|field| if let FieldKind::$kind(value) = &field.kind { Some(value) } else { None })
    };
}

mod answers;
mod modes;

pub(crate) use answers::let_event_happen;

fn label(kind: &FieldKind) -> &'static str {
    match kind {
        FieldKind::Text(_) | FieldKind::Todo(_) | FieldKind::Error => "",
        FieldKind::If(_) => "If",
        FieldKind::Zone(_) => "Zone",
        FieldKind::Cost(_) => "Cost",
        FieldKind::Only(_) => "Only",
        FieldKind::How(_) => "How",
        FieldKind::Target { .. } => "Target",
        FieldKind::Resolve(_) => "Resolve",
        FieldKind::Choose(_) => "Choose",
        FieldKind::Mode(_) => "-",
        FieldKind::Trigger(_) => "Trigger",
        FieldKind::Effect(_) => "Effect",
        FieldKind::Event(_) => "Event",
        FieldKind::Instead(_) => "Instead",
    }
}

impl<'a> Checker<'a> {
    /// The abilities that one block comes to.
    pub(crate) fn block_abilities(&mut self, ability: &'a ast::Ability) -> Lowered<Vec<AbilityIndex>> {
        use ast::AbilityKind::*;
        let (name, allowed, needed): (_, &[&str], &[&str]) = match ability.kind {
            Spell => ("a `Spell`", &["Cost", "Only", "Target", "Resolve", "Choose", "-"], &[]),
            Activated => {
                ("an `Activated Ability`", &["Cost", "Only", "How", "Target", "Resolve", "Choose", "-"], &["Cost"])
            }
            Triggered => {
                ("a `Triggered Ability`", &["Trigger", "Only", "How", "Target", "Resolve", "Choose", "-"], &["Trigger"])
            }
            Static => ("a `Static Ability`", &["Effect"], &["Effect"]),
            Replacement => ("a `Replacement Ability`", &["Event", "Instead"], &["Event", "Instead"]),
            _ => ("a cost", &["How"], &[]),
        };
        let fields = &ability.fields[..];
        self.check_fields(fields, name, allowed, &["If", "Zone"])?;
        let is_free = values!(fields, How).flatten().any(|how| how.word.text == "from your opening hand");
        if !is_free
            && let Some(missing) =
                needed.iter().find(|needed| fields.iter().all(|field| label(&field.kind) != **needed))
        {
            fail!(MissingField, ability.span, "this block has no `{missing}:` line", "{name} needs one");
        }
        let mut zones = None;
        for term in values!(fields, Zone) {
            let place = self.place(term)?;
            if place.owner.is_some_and(|owner| owner != is(Selector::You)) {
                fail!(ExtraWords, term.span, "a card is only ever in its owner's zones", "name the zone alone");
            }
            zones = Some(zones.unwrap_or(Zones::empty()) | place.zones);
        }
        match &ability.kind {
            Spell => self.spell(ability, zones),
            Activated => self.activated(ability, zones),
            Triggered => self.triggered(ability, zones).map(|index| self.one_for_each_chapter(ability, index)),
            Static => Ok(self.static_block(fields, zones)),
            Replacement => self.replacement(fields, zones).map(|index| vec![index]),
            AlternativeCost(costs) | OptionalCost(costs) | AdditionalCost(costs) => {
                self.casting(ability, costs, zones).map(|index| vec![index])
            }
        }
    }

    fn check_fields(&mut self, fields: &[Field], name: &str, allowed: &[&str], common: &[&str]) -> Lowered<()> {
        let mut after_steps = false;
        for field in fields {
            let own = label(&field.kind);
            if !own.is_empty() && !allowed.contains(&own) && !common.contains(&own) {
                let known = allowed
                    .iter()
                    .chain(common)
                    .filter(|label| **label != "-")
                    .map(|label| format!("`{label}:`"))
                    .collect::<Vec<_>>()
                    .join(", ");
                let what = if own == "-" { "modes".to_owned() } else { format!("`{own}:` line") };
                fail!(Misplaced, field.span, "{name} has no {what}", "it takes {known}; a new block needs its heading");
            }
            if after_steps && matches!(own, "Cost" | "Trigger" | "Event") {
                fail!(
                    Misplaced,
                    field.span,
                    "this `{own}:` line comes after the steps",
                    "move it up or, if it begins a new ability, put a heading above it"
                );
            }
            after_steps |= matches!(own, "Resolve" | "Instead");
        }
        Ok(())
    }

    /// The `If:` lines of a block.
    fn conditions(&mut self, fields: &'a [Field]) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for line in values!(fields, If) {
            let result = self.condition(line);
            conditions.extend(self.attempt(result));
            self.end_clause();
        }
        conditions
    }

    fn costs(&mut self, fields: &'a [Field]) -> Cost {
        let mut cost = Cost::default();
        for parts in values!(fields, Cost) {
            let result = self.cost(parts, false, &mut cost);
            self.attempt(result);
        }
        cost
    }

    /// The `during`, `before` and `after` of an `Only:` line.
    fn times_allowed(&mut self, only: &Arguments<'a>, conditions: &mut Vec<Condition>) -> Lowered<()> {
        for word in ["during", "before", "after"] {
            while let Some(term) = only.take(word) {
                let mut time = self.recurring_time(term)?;
                let (first, last) = (time.first().set().bits(), time.last().set().bits());
                time.steps = match word {
                    "before" => Steps::from_bits_truncate(first - 1),
                    "after" => Steps::from_bits_truncate(!(last * 2 - 1)),
                    _ => time.steps,
                };
                conditions.push(time.condition());
            }
        }
        Ok(())
    }

    fn spell(&mut self, ability: &'a ast::Ability, zones: Option<Zones>) -> Lowered<Vec<AbilityIndex>> {
        let fields = &ability.fields[..];
        if self.scope.home != Zones::STACK || zones.is_some() {
            let help = "for what a permanent does as it arrives, use a `Triggered Ability` with `Trigger: this enters`";
            fail!(Misplaced, ability.span, "only an instant or a sorcery has a `Spell` block", "{help}");
        }
        let mut conditions = self.conditions(fields);
        for only in values!(fields, Only).map(|arguments| Arguments::new(arguments)) {
            self.times_allowed(&only, &mut conditions)?;
            only.finish("Only:", "a spell can be cast only `during`, `before` or `after` some time")?;
        }
        let cost = self.costs(fields);
        let body = self.body(fields, ability.span)?;
        let mut abilities = Vec::new();
        if cost != Cost::default() {
            let casting = Casting::new(CastingKind::Additional, cost);
            abilities.push(self.add_ability(AbilityKind::Casting(casting), Zones::all(), Vec::new()));
        }
        abilities.push(self.add_ability(
            AbilityKind::Spell(crate::optional_targets::tie_to_costs(body)),
            Zones::STACK,
            conditions,
        ));
        Ok(abilities)
    }

    fn reprice_this_ability(&mut self, change: CostChange) -> Static {
        self.self_aware.get_or_insert(false);
        let (subject, other) = (Some(is(Selector::This)), Some(Filter::Tagged(self.own_tag())));
        let pattern =
            EventPattern::new(EventKind::Activate).with_role(Role::Subject, subject).with_role(Role::Other, other);
        Static::Reprice { pattern, change }
    }

    /// A mark that only this ability sets, to count its uses.
    fn own_mark(&self) -> Name {
        Name::qualified(&format!("used {}", self.abilities.len()), self.face.name.as_str())
    }

    fn activated(&mut self, ability: &'a ast::Ability, zones: Option<Zones>) -> Lowered<Vec<AbilityIndex>> {
        // Where a granted ability works says nothing of the one that grants it.
        let outer = (self.scope.depth() > 0).then(|| self.leaves.take());
        let fields = &ability.fields[..];
        let mut repricing = Vec::new();
        let mut conditions = self.scoped(|this| this.conditions(fields));
        let (mut timing, mut per_turn, mut activator, mut procedure) =
            (Timing::Instant, None, None, Procedure::Ability);
        let mut cost = self.costs(fields);
        for only in values!(fields, Only).map(|arguments| Arguments::new(arguments)) {
            self.times_allowed(&only, &mut conditions)?;
            let timings = [("as a sorcery", Timing::Sorcery), ("as you could cast this", Timing::AsCast)];
            // A second limit of one kind is left over, and so reported.
            if timing == Timing::Instant {
                timing = timings.into_iter().find(|(word, _)| only.flag(word)).map_or(timing, |(_, timing)| timing);
            }
            let limits = ["once each turn", "twice each turn", "three times each turn"];
            per_turn = per_turn
                .or_else(|| limits.into_iter().zip(1..).find(|(word, _)| only.flag(word)).map(|(_, limit)| limit));
            if let Some(mana) = only.take("spending") {
                let change = self.restriction(mana, only.take("on"))?;
                repricing.push(self.reprice_this_ability(change));
            }
            if only.flag("once") {
                conditions.push(Condition::Matches(Selector::This, not(Filter::Marked(self.own_mark()))));
                cost.steps.push(Effect::BindNumber(Slot::Linked(self.own_mark()), ONE));
            }
            only.finish("Only:", "it takes `as a sorcery`, `once each turn`, `during …`, `before …` and `after …`")?;
        }
        for how in values!(fields, How).map(|arguments| Arguments::new(arguments)) {
            let procedures = [
                ("as a special action", Procedure::SpecialAction),
                ("as a face-down action", Procedure::FaceDownAction),
                ("from your opening hand", Procedure::OpeningHand),
            ];
            if procedure == Procedure::Ability {
                procedure = procedures.into_iter().find(|(word, _)| how.flag(word)).map_or(procedure, |(_, it)| it);
            }
            if let Some(term) = how.take("discounted by") {
                let change = CostChange::Less { cost: one_generic(), times: self.scoped(|this| this.value(term))? };
                repricing.push(self.reprice_this_ability(change));
            }
            if activator.is_none()
                && let Some(term) = how.take("by")
            {
                let players = self.describe(term, Habitat::Battlefield)?;
                crate::terms::expect(term, players.sort.kinds, Kinds::PLAYER)?;
                activator = Some(players.filter()?);
            }
            how.finish("How:", "it takes `by any player`, `as a special action` and `as a face-down action`")?;
        }
        let body = self.body(fields, ability.span)?;
        let usual = if procedure == Procedure::OpeningHand { Zones::HAND } else { self.scope.home };
        let zones = zones.or(self.leaves).unwrap_or(usual);
        self.leaves = outer.unwrap_or(self.leaves);
        let mut activated = Activated::new(cost, body);
        (activated.timing, activated.per_turn) = (timing, per_turn);
        (activated.activator, activated.procedure) = (activator, procedure);
        let own = self.add_ability(AbilityKind::Activated(activated), zones, conditions);
        Ok([own]
            .into_iter()
            .chain(repricing.into_iter().map(|rule| self.add_ability(statics(vec![rule]), zones, Vec::new())))
            .collect())
    }

    fn static_block(&mut self, fields: &'a [Field], zones: Option<Zones>) -> Vec<AbilityIndex> {
        let conditions = self.conditions(fields);
        let mut all: Vec<Held> = Vec::new();
        for statement in values!(fields, Effect) {
            self.block += usize::from(self.scope.depth() == 0);
            let result = self.static_statement(statement);
            for held in self.attempt(result).unwrap_or_default() {
                match (all.last_mut(), &held) {
                    (
                        Some(Held { kind: AbilityKind::Static { statements, defining: false }, zones, conditions }),
                        held,
                    ) if (*zones, &*conditions) == (held.zones, &held.conditions)
                        && let AbilityKind::Static { statements: more, defining: false } = &held.kind =>
                    {
                        statements.extend_from_slice(more);
                    }
                    _ => all.push(held),
                }
            }
        }
        let add = |mut held: Held| {
            if let (AbilityKind::Static { defining: defining @ true, .. }, false) =
                (&mut held.kind, conditions.is_empty())
            {
                (*defining, held.zones) = (false, None);
            }
            let usual = if matches!(held.kind, AbilityKind::Replacement { .. }) && self.scope.home != Zones::STACK {
                Zones::BATTLEFIELD
            } else {
                self.scope.home
            };
            self.add_ability(
                held.kind,
                zones.or(held.zones).unwrap_or(usual),
                [conditions.clone(), held.conditions].concat(),
            )
        };
        all.into_iter().map(add).collect()
    }

    fn casting(
        &mut self,
        ability: &'a ast::Ability,
        parts: &'a [ast::Cost],
        zones: Option<Zones>,
    ) -> Lowered<AbilityIndex> {
        let conditions = self.conditions(&ability.fields);
        let (mark, mut cost, mut perk) = (mark_of(&ability.kind), Cost::default(), None);
        self.cost(parts, mark.is_some(), &mut cost)?;
        let mut kind = match ability.kind {
            ast::AbilityKind::AlternativeCost(_) => CastingKind::Alternative,
            ast::AbilityKind::OptionalCost(_) => CastingKind::Optional { repeatable: false },
            _ if zones.is_some() => CastingKind::Permission,
            _ => CastingKind::Additional,
        };
        for how in values!(ability.fields, How).map(|arguments| Arguments::new(arguments)) {
            let perks = [
                ("face down", Perk::FaceDown),
                ("with all modes", Perk::AllModes),
                ("as an instant", Perk::Flash),
                ("without targets", Perk::Untargeted),
            ];
            perk = perk.or_else(|| perks.into_iter().find(|(word, _)| how.flag(word)).map(|(_, perk)| perk));
            if matches!(kind, CastingKind::Optional { .. }) {
                if how.flag("repeatedly") {
                    kind = CastingKind::Optional { repeatable: true };
                } else if let Some(spell) = how.take("onto") {
                    kind = CastingKind::Splice(self.describe(spell, Habitat::Anywhere)?.unplaced().filter()?);
                }
            }
            let help = "a cost takes one of `face down`, `with all modes` and `as an instant`; \
                        an optional one, `repeatedly` or `onto …`";
            how.finish("How:", help)?;
        }
        if perk == Some(Perk::Untargeted) && mark.is_none() {
            fail!(
                MissingWords,
                ability.span,
                "a cost `without targets` needs a name",
                "end it in `as overloaded`, or the like"
            );
        }
        let is_own_option = matches!(kind, CastingKind::Optional { .. }) && !self.is_expanding();
        let library = self.input.library;
        let seen = |text| library.lexicon().mark(text).filter(|_| !self.is_expanding()).unwrap_or(text);
        let mark = mark.or(is_own_option.then(|| seen("enhanced")));
        // Paying `kicked-red` also counts as a payment of `kicked`.
        let family = mark.and_then(|mark| mark.split_once('-')).map(|(family, _)| seen(family));
        if let Some(family) = family.filter(|family| library.has_mark(family)) {
            let times = Slot::Linked(library.mark(family));
            let once_more = Value::Sum(vec![Value::Bound(times.clone()), Value::Constant(1)]);
            cost.steps.push(Effect::BindNumber(times, once_more));
        }
        let mut casting = Casting::new(kind, cost);
        (casting.mark, casting.perk) = (mark.map(|mark| library.mark(mark)), perk);
        Ok(self.add_ability(AbilityKind::Casting(casting), zones.unwrap_or(Zones::all()), conditions))
    }
}
