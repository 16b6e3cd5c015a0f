//! Lowers the fields of each kind of block.

use cardwright_dsl::ast::{self, Field, FieldKind, Statement, Term, Word};
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Declared, Lowered};
use crate::continuous::Held;
use crate::library::mark_of;
use crate::phrase::{Arguments, determiner};
use crate::scope::{Binding, Kinds, Things};
use crate::terms::{Habitat, is_reference};

/// The values of the fields of one kind.
macro_rules! values {
    ($fields:expr, $kind:ident) => {
        $fields.iter().filter_map(|field| if let FieldKind::$kind(value) = &field.kind { Some(value) } else { None })
    };
}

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

/// Adds the empty `Alter` wherever a replacement's steps would otherwise end with the event undone.
pub(crate) fn let_event_happen(steps: &mut Vec<Effect>) {
    let alters = |steps: &[Effect]| {
        steps
            .iter()
            .any(|step| walk::Node::Effect(step).contains(|node| matches!(node, walk::Node::Effect(Effect::Alter(_)))))
    };
    if steps.iter().any(|step| matches!(step, Effect::Alter(_))) {
        return;
    }
    let Some(index) = steps.iter().position(|step| alters(std::slice::from_ref(step))) else {
        return steps.push(Effect::Alter(Vec::new()));
    };
    // What follows a step that may alter the event runs on each of its paths, before the event.
    let rest = steps.split_off(index + 1);
    match &mut steps[index] {
        Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|path| finish(path, &rest)),
        Effect::May { steps, then, otherwise, .. } => {
            if alters(steps) {
                then.extend(rest.clone())
            } else {
                finish(then, &rest)
            }
            finish(otherwise, &rest);
        }
        Effect::ChooseBranch { branches, .. } => {
            branches.iter_mut().for_each(|branch| finish(&mut branch.steps, &rest))
        }
        _ => steps.extend(rest),
    }
}

fn finish(path: &mut Vec<Effect>, rest: &[Effect]) {
    path.extend_from_slice(rest);
    let_event_happen(path);
}

/// Where an object must be to answer events about itself (113.6).
fn zones_to_answer(patterns: &[EventPattern], replacing: bool, home: Zones) -> Zones {
    let zones = patterns.iter().map(|pattern| match pattern.kind {
        _ if pattern.subject.as_ref().is_none_or(|subject| !is_about_this(subject)) => home,
        EventKind::Cast if replacing => Zones::all(),
        EventKind::Cast | EventKind::Counter => Zones::STACK,
        EventKind::Move if pattern.to == Zones::BATTLEFIELD => Zones::BATTLEFIELD,
        EventKind::Move if replacing || pattern.looks_back() => pattern.from,
        EventKind::Move => pattern.to,
        EventKind::Discard | EventKind::Mill | EventKind::Draw | EventKind::Action | EventKind::Reveal => Zones::all(),
        _ => home,
    });
    zones.collect()
}

fn is_about_this(filter: &Filter) -> bool {
    match filter {
        Filter::And(parts) => parts.iter().any(is_about_this),
        other => *other == Filter::Is(Selector::This),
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
            zones = Some(zones.unwrap_or(Zones::empty()) | self.place(term)?.zones);
        }
        match &ability.kind {
            Spell => self.spell(ability, zones),
            Activated => self.activated(ability, zones),
            Triggered => self.triggered(ability, zones).map(|index| vec![index]),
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
                let (earlier, later) = (
                    Steps::from_bits_truncate(time.first().set().bits() - 1),
                    Steps::from_bits_truncate(!(time.last().set().bits() * 2 - 1)),
                );
                time.steps = [time.steps, earlier, later][usize::from(word != "during") + usize::from(word == "after")];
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
            let casting = Casting { kind: CastingKind::Additional, cost, mark: None, perk: None };
            abilities.push(self.add_ability(AbilityKind::Casting(casting), Zones::all(), Vec::new()));
        }
        abilities.push(self.add_ability(
            AbilityKind::Spell(crate::optional_targets::tie_to_costs(body)),
            Zones::STACK,
            conditions,
        ));
        Ok(abilities)
    }

    /// A mark that only this ability sets, to count its uses.
    fn own_mark(&self) -> Name {
        format!("used {}", self.abilities.len()).as_str().into()
    }

    fn activated(&mut self, ability: &'a ast::Ability, zones: Option<Zones>) -> Lowered<Vec<AbilityIndex>> {
        let fields = &ability.fields[..];
        let mut restriction = None;
        let mut conditions = self.scoped(|this| this.conditions(fields));
        let (mut timing, mut per_turn, mut activator, mut procedure) =
            (Timing::Instant, None, None, Procedure::Ability);
        let mut cost = self.costs(fields);
        for only in values!(fields, Only).map(|arguments| Arguments::new(arguments)) {
            self.times_allowed(&only, &mut conditions)?;
            let timings = [("as a sorcery", Timing::Sorcery), ("as you could cast this", Timing::AsCast)];
            timing = timings.into_iter().find(|(word, _)| only.flag(word)).map_or(timing, |(_, timing)| timing);
            let limits = ["once each turn", "twice each turn", "three times each turn"];
            per_turn =
                limits.into_iter().zip(1..).find(|(word, _)| only.flag(word)).map(|(_, limit)| limit).or(per_turn);
            if let Some(mana) = only.take("spending") {
                let (subject, other) = (Some(is(Selector::This)), Some(Filter::Tagged(self.own_tag())));
                let pattern = EventPattern { subject, other, ..EventPattern::new(EventKind::Activate) };
                restriction = Some(Static::Reprice { pattern, change: self.restriction(mana, only.take("on"))? });
                self.self_aware.get_or_insert(false);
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
            procedure =
                procedures.into_iter().find(|(word, _)| how.flag(word)).map_or(procedure, |(_, procedure)| procedure);
            if let Some(term) = how.take("by") {
                let players = self.describe(term, Habitat::Battlefield)?;
                crate::terms::expect(term, players.sort.kinds, Kinds::PLAYER)?;
                activator = Some(players.filter()?);
            }
            how.finish("How:", "it takes `by any player`, `as a special action` and `as a face-down action`")?;
        }
        let body = self.body(fields, ability.span)?;
        let usual = if procedure == Procedure::OpeningHand { Zones::HAND } else { self.scope.home };
        let zones = zones.or(self.leaves.filter(|_| self.scope.depth() == 0)).unwrap_or(usual);
        let activated = Activated { cost, timing, per_turn, activator, procedure, body };
        let own = self.add_ability(AbilityKind::Activated(activated), zones, conditions);
        Ok([own]
            .into_iter()
            .chain(restriction.map(|rule| self.add_ability(statics(vec![rule]), zones, Vec::new())))
            .collect())
    }

    fn triggered(&mut self, ability: &'a ast::Ability, zones: Option<Zones>) -> Lowered<AbilityIndex> {
        let fields = &ability.fields[..];
        let result = self.trigger(&values!(fields, Trigger).collect::<Vec<_>>());
        let (mut trigger, mut conditions) = self.attempt(result).unwrap_or((Trigger::Reflexive, Vec::new()));
        self.end_clause();
        conditions.extend(self.conditions(fields));
        for only in values!(fields, Only).map(|arguments| Arguments::new(arguments)) {
            self.times_allowed(&only, &mut conditions)?;
            if only.flag("once each turn") {
                trigger = Trigger::OncePerTurn(Box::new(trigger));
            }
            only.finish("Only:", "a trigger takes `once each turn`, `during …`, `before …` and `after …`")?;
        }
        let body = self.body(fields, ability.span)?;
        for how in values!(fields, How).map(|arguments| Arguments::new(arguments)) {
            if body.choose.is_none() && body.modes[0].targets.is_empty() && how.flag("without the stack") {
                trigger = Trigger::Immediate(Box::new(trigger));
            }
            how.finish("How:", "a trigger with no targets or modes takes `without the stack`")?;
        }
        let usual = self.leaves.filter(|_| self.scope.depth() == 0).unwrap_or(self.scope.home);
        let inferred = match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => zones_to_answer(patterns, false, usual),
            _ => usual,
        };
        Ok(self.add_ability(AbilityKind::Triggered { trigger, body }, zones.unwrap_or(inferred), conditions))
    }

    fn static_block(&mut self, fields: &'a [Field], zones: Option<Zones>) -> Vec<AbilityIndex> {
        let conditions = self.conditions(fields);
        let mut all: Vec<Held> = Vec::new();
        for statement in values!(fields, Effect) {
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

    fn replacement(&mut self, fields: &'a [Field], zones: Option<Zones>) -> Lowered<AbilityIndex> {
        let answer = self.answer(&values!(fields, Event).collect::<Vec<_>>(), true)?;
        let conditions = [answer.conditions, self.conditions(fields)].concat();
        let statements: Vec<&Statement> = values!(fields, Instead).collect();
        let mut steps = self.collect(|this| {
            this.steps(&statements);
            Ok(())
        })?;
        self.slots.tidy_steps(&mut steps);
        // With only `you may …` or `… if …`, the event otherwise goes on.
        if let [Effect::May { otherwise, .. } | Effect::If { otherwise, .. }] = &mut steps[..]
            && otherwise.is_empty()
            && !statements.iter().any(|statement| matches!(statement.kind, ast::StatementKind::Otherwise(_)))
        {
            otherwise.push(Effect::Alter(Vec::new()));
        }
        let zones = zones.unwrap_or_else(|| zones_to_answer(&answer.patterns, true, self.scope.home));
        Ok(self.add_ability(AbilityKind::Replacement { patterns: answer.patterns, steps }, zones, conditions))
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
            let perks =
                [("face down", Perk::FaceDown), ("with all modes", Perk::AllModes), ("as an instant", Perk::Flash)];
            perk = perk.or_else(|| perks.into_iter().find(|(word, _)| how.flag(word)).map(|(_, perk)| perk));
            if matches!(kind, CastingKind::Optional { .. }) {
                if how.flag("repeatedly") {
                    kind = CastingKind::Optional { repeatable: true };
                } else if let Some(spell) = how.take("onto") {
                    kind = CastingKind::Splice(self.describe(spell, Habitat::Anywhere)?.unplaced().filter()?);
                }
            }
            how.finish("How:", "a cost takes one of `face down`, `with all modes` and `as an instant`; an optional one, `repeatedly` or `onto …`")?;
        }
        let casting = Casting { kind, cost, mark: mark.map(Name::new), perk };
        Ok(self.add_ability(AbilityKind::Casting(casting), zones.unwrap_or(Zones::all()), conditions))
    }

    fn body(&mut self, fields: &'a [Field], span: Span) -> Lowered<Body> {
        let modes: Vec<&Field> = fields.iter().filter(|field| label(&field.kind) == "-").collect();
        let counts: Vec<&Term> = values!(fields, Choose).collect();
        let count = match (&counts[..], &modes[..]) {
            ([], []) => return Ok(Body { choose: None, modes: vec![self.mode(fields, span)?] }),
            ([], [first, ..]) => {
                fail!(MissingField, first.span, "these modes have no `Choose:` line", "put `Choose: 1` above them")
            }
            ([count], [_, _, ..]) if modes.len() <= 32 => self.bounds_of_term(count)?.count(),
            ([.., last], _) => fail!(
                MissingField,
                last.span,
                "`Choose:` comes once, before 2 to 32 modes",
                "begin each mode with `- `"
            ),
        };
        if let Some(outside) = fields.iter().find(|field| matches!(label(&field.kind), "Target" | "Resolve")) {
            fail!(Misplaced, outside.span, "this line is in none of the modes", "indent it under a `- ` bullet");
        }
        if matches!(count.min, Value::Constant(least) if least as usize > modes.len()) {
            fail!(NeverMatches, counts[0].span, "there are not that many modes", "choose fewer");
        }
        let mut lowered = Vec::new();
        for field in modes {
            let FieldKind::Mode(fields) = &field.kind else { continue };
            self.check_fields(fields, "a mode", &["Target", "Resolve"], &[])?;
            let mode = self.scoped(|this| this.mode(fields, field.span))?;
            lowered.push(Mode { text: self.mode_text(fields), ..mode });
        }
        Ok(Body { choose: Some(count), modes: lowered })
    }

    fn mode(&mut self, fields: &'a [Field], span: Span) -> Lowered<Mode> {
        let first = self.targets.len();
        for field in fields {
            match &field.kind {
                FieldKind::Target { what, name } => {
                    self.scope.targets = first..self.targets.len() + 1;
                    let result = self.declare_target(what, name.as_ref());
                    self.attempt(result);
                }
                FieldKind::Todo(words) => drop(self.todo.get_or_insert(words)),
                FieldKind::Error => self.unreadable(),
                _ => {}
            }
        }
        let own = first..self.targets.len();
        self.scope.targets.end = self.scope.targets.end.min(own.end);
        let statements: Vec<&Statement> = values!(fields, Resolve).collect();
        if statements.is_empty() {
            fail!(MissingField, span, "this has no `Resolve:` line", "say what it does, as in `Resolve: draw a card`");
        }
        let steps = self.collect(|this| {
            this.steps(&statements);
            Ok(())
        })?;
        for index in own.clone() {
            let Declared { target, term, .. } = &self.targets[index];
            if !self.slots.was_read(&target.slot) {
                self.report(fault!(
                    UnusedTarget,
                    term.span,
                    "no step uses this target",
                    "refer to it as `target`, or by its name"
                ));
            }
        }
        Ok(Mode {
            targets: self.targets[own].iter().map(|declared| declared.target.clone()).collect(),
            steps,
            text: String::new(),
        })
    }

    fn declare_target(&mut self, term: &'a Term, name: Option<&'a Word>) -> Lowered<()> {
        let words = || print::term(term);
        let is_host = term.as_noun().is_some_and(|noun| noun.determiner.is_none()) && !crate::terms::is_place(term);
        if (is_reference(term) && !is_host)
            || matches!(
                determiner(term),
                Some(ast::Determiner::All | ast::Determiner::Each | ast::Determiner::No | ast::Determiner::Only)
            )
        {
            let (words, help) =
                (words(), "describe what can be targeted, as in `Target: creature` or `Target: up to 2 lands`");
            let fault = fault!(WrongType, term.span, "`{words}` can't be a target line", "{help}");
            let without = words.strip_prefix("target ").filter(|_| self.quote(term.span) == words);
            return Err(fault.suggesting(without).into());
        }
        if matches!(term.kind, ast::TermKind::Joined(ast::Joiner::And, _)) {
            let help = "for one target of either kind, write `or`; for two, give each a `Target:` line";
            fail!(AmbiguousOr, term.span, "a `Target:` line declares one kind of target", "{help}");
        }
        let count = self.count(term)?;
        let mut description = match term.as_noun().filter(|_| is_host && is_reference(term)) {
            // Here, `enchanted creature` is any that has an Aura.
            Some(noun) => self.describe_noun(noun, &noun.words, Habitat::Battlefield, term.span)?,
            None => self.describe_counted(term, Habitat::Battlefield)?,
        };
        if description.is_homeless() {
            let words = words();
            fail!(MissingWords, term.span, "`{words}` doesn't say where", "add a zone, such as `in your graveyard`");
        }
        let chooser = description.chooser.take().map(|chooser| self.things(chooser, Kinds::PLAYER)).transpose()?;
        let (likeness, slot) = (description.likeness.take(), self.slots.real());
        let things = Things::new(Selector::Bound(slot.clone()), description.sort.plural(count.max != Some(ONE)));
        let target = Target {
            filter: description.filter()?,
            count,
            likeness,
            divide: None,
            chooser: chooser.map(|it| it.selector),
            slot,
        };
        self.targets.push(Declared { target, things: things.clone(), term, depth: self.scope.depth() });
        self.end_clause();
        self.scope.mentions.push(crate::scope::Mention { declared: true, ..self.mention_of(things.clone()) });
        name.map_or(Ok(()), |name| self.declare(name, Binding::Things(things)))
    }
}
