//! The effects that a step leaves in force, in words.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityIndex, AbilityKind, Change, ColorsOf, Duration, Effect, EventKind, EventPattern, Filter, Selector,
    Static, Step, Subtypes, Trigger, Types,
};

use super::amounts::Quantity;
use super::english::{Clause, listed, sentence, spaced, stated, told, uncapitalized, with_article};
use super::writer::{Writer, slot_read_by};
use crate::AbilityId;

/// How deep delayed triggers are written out inside one another.
const MOST_NESTED: u8 = 2;

impl<'a> Writer<'a> {
    pub fn established(&mut self, index: AbilityIndex, duration: &Duration) -> Vec<Clause> {
        let established = self.scope.game.pool.sibling(self.ability, index);
        let written = self.effect(established, duration);
        written
            .or_else(|| Some(vec![Clause::Fixed(self.own_text(established)?)]))
            .unwrap_or_else(|| self.vaguely(Vec::new()))
    }

    /// An effect that is in force, in a sentence.
    pub fn in_force(&mut self) -> String {
        let own = self.own_text(self.ability).filter(|_| !self.is_vague).map(|it| sentence(&it));
        self.is_vague = false;
        let written = own.or_else(|| Some(told(&self.effect(self.ability, &Duration::Forever)?)));
        let maker = self.maker_of(self.ability).unwrap_or(self.scope.game.pool.ability(self.ability));
        written.filter(|words| !self.fails_at(words)).unwrap_or_else(|| maker.text.replace('\n', " "))
    }

    /// The ability that establishes another.
    fn maker_of(&self, established: AbilityId) -> Option<&'a Ability> {
        let pool = self.scope.game.pool;
        let (card, index) = pool.origin(established)?;
        let makes = |node| matches!(node, Node::Effect(Effect::Establish { ability, .. }) if *ability == index);
        pool.card(card).abilities.iter().find(|it| Node::Ability(it).contains(makes))
    }

    /// Nothing, if it is of a kind that has no words here.
    fn effect(&mut self, established: AbilityId, duration: &Duration) -> Option<Vec<Clause>> {
        let pool = self.scope.game.pool;
        if let AbilityKind::Triggered { trigger, body } = &pool.ability(established).kind {
            // One may establish itself again.
            let ([mode], when, ..MOST_NESTED) = (&body.modes[..], self.occasion(trigger)?, self.depth) else {
                return None;
            };
            if let (Trigger::Immediate(_), Some(end)) = (trigger, when.strip_prefix("when ")) {
                return Some(vec![Clause::Fixed(format!("that lasts until {}", end.trim_end_matches(',')))]);
            }
            self.is_now = false;
            self.await_targets(&mode.targets);
            self.depth += 1;
            let words = stated(&self.unfocused(|it| it.steps(&mode.steps)));
            self.depth -= 1;
            return (!words.is_empty()).then(|| vec![Clause::Fixed(spaced(&[when, words]))]);
        }
        let before = (self.mentioned.len(), self.awaited.clone(), self.is_vague);
        let statements = pool.statements(established).iter().map(|statement| self.statement(statement));
        let mut clauses = statements.collect::<Option<Vec<Clause>>>().unwrap_or_default();
        let Some(last) = clauses.pop() else {
            self.mentioned.truncate(before.0);
            (self.awaited, self.is_vague) = (before.1, before.2);
            return None;
        };
        clauses.push(last.followed_by(&self.duration(duration)));
        Some(clauses)
    }

    /// An established effect's own text, without its last stop, and with a name for what it calls the target. That of a
    /// keyword has only the keyword's.
    fn own_text(&mut self, established: AbilityId) -> Option<String> {
        let ability = self.scope.game.pool.ability(established);
        if ability.text.is_empty() || self.maker_of(established).is_some_and(|maker| maker.text == ability.text) {
            return None;
        }
        let mut slots = Vec::new();
        Node::Ability(ability).walk(&mut |node| slots.extend(slot_read_by(node).cloned()));
        slots.dedup();
        let text = ability.text.replace('\n', " ");
        let name = self.scope.game.name_of(self.scope.record(self.scope.this)).as_str();
        let mut text = if !name.is_empty() && text.starts_with(name) { text } else { uncapitalized(&text) };
        // Its "you" is another player.
        self.is_vague |=
            self.scope.you != self.names.viewer && self.doer.is_none() && self.has_heading && text.contains("you");
        match &slots[..] {
            [] => {}
            [slot] if text.contains("the target") => {
                let target = self.noun(&Selector::Bound(slot.clone()));
                self.is_vague |= text.contains("the targets") != target.is_plural;
                text = text.replace("the target's", &target.possessive());
                text = text.replace("the targets", &target.text).replace("the target", &target.text);
            }
            [_] if ["the chosen", "the exiled", "this way"].iter().any(|words| text.contains(words)) => {}
            // It calls things by the names that its script gave them.
            _ => self.is_vague = true,
        }
        Some(text.trim_end_matches('.').to_owned())
    }

    /// When a delayed trigger does its steps.
    fn occasion(&mut self, trigger: &Trigger) -> Option<String> {
        let (Trigger::Each(patterns) | Trigger::Any(patterns)) = trigger.core() else {
            return (*trigger == Trigger::Reflexive).then(String::new);
        };
        match &patterns[..] {
            [EventPattern { kind: EventKind::BeginStep, steps, .. }] => {
                Some(format!("at the next {},", steps.words().next()?))
            }
            [pattern @ EventPattern { kind: EventKind::Move, subject: Some(Filter::Is(Selector::This)), .. }]
                if pattern.to.is_all() =>
            {
                Some(format!("when {},", self.noun(&Selector::This).does("leave the battlefield")))
            }
            _ => None,
        }
    }

    fn duration(&mut self, duration: &Duration) -> String {
        let mut next = |step: Step, player: &Option<Selector>| {
            let whose = player.as_ref().map_or("the".to_owned(), |it| self.noun(it).possessive());
            format!("{whose} next {}", if matches!(step, Step::Untap | Step::Cleanup) { "turn" } else { step.word() })
        };
        match duration {
            Duration::EndOfTurn => " until end of turn".to_owned(),
            Duration::EndOfCombat => " until end of combat".to_owned(),
            Duration::Until(step, player) => format!(" until {}", next(*step, player)),
            Duration::Through(Step::Untap, Some(Selector::You)) => {
                format!(" in {} next untap step", self.names.whose(self.scope.you))
            }
            Duration::Through(Step::Untap, _) => " in its controller's next untap step".to_owned(),
            Duration::Through(step, player) => format!(" until the end of {}", next(*step, player)),
            Duration::While(_) => self.vaguely(" for a time".to_owned()),
            _ => String::new(),
        }
    }

    fn statement(&mut self, statement: &Static) -> Option<Clause> {
        match statement {
            Static::Modify { affected, changes } => {
                if let [Change::Controller(player)] = &changes[..] {
                    return Some(Clause::Deed(self.noun(player), format!("gain control of {}", self.noun(affected))));
                }
                let subject = self.noun(affected);
                let changes = changes.iter().map(|change| self.change(change)).collect::<Option<Vec<String>>>()?;
                // After the first, each verb must agree by itself.
                let agreeing =
                    |change: &String| subject.does(change).split_off(subject.does("may").len() - "may".len());
                let (first, rest) = changes.split_first()?;
                let verbs: Vec<String> = [first.clone()].into_iter().chain(rest.iter().map(agreeing)).collect();
                Some(Clause::Deed(subject, listed(&verbs, "and")))
            }
            Static::Forbid(pattern) => {
                let (things, verb) = match (pattern.kind, &pattern.subject, &pattern.other) {
                    (EventKind::Attack, Some(Filter::Is(things)), None) => (things, "can't attack"),
                    (EventKind::Block, Some(Filter::Is(things)), None) => (things, "can't block"),
                    (EventKind::Block, None, Some(Filter::Is(things))) => (things, "can't be blocked"),
                    (EventKind::Untap, Some(Filter::Is(things)), None) => (things, "don't untap"),
                    (EventKind::Untap, Some(Filter::And(tests)), None)
                        if let [Filter::Is(things), Filter::Satisfies(_)] = &tests[..] =>
                    {
                        (things, "don't untap")
                    }
                    (EventKind::Activate, Some(Filter::Is(things)), None) => (things, "can't use activated abilities"),
                    (EventKind::Regenerate, Some(Filter::Is(things)), None) => (things, "can't be regenerated"),
                    _ => return None,
                };
                Some(Clause::Deed(self.noun(things), verb.to_owned()))
            }
            Static::Require(pattern) => {
                let Some(Filter::Is(things)) = &pattern.subject else { return None };
                let (subject, verb) =
                    (self.noun(things), if pattern.kind == EventKind::Attack { "attack" } else { "block" });
                let other = match &pattern.other {
                    Some(Filter::Is(other)) => self.noun(other).text,
                    Some(_) => return None,
                    None => String::new(),
                };
                Some(Clause::Deed(subject, spaced(&["must", verb, &other, "if able"])))
            }
            Static::Goad(Filter::Is(things)) => Some(Clause::Deed(self.noun(things), "be goaded".to_owned())),
            Static::Permit { players, cards: Filter::Is(cards), price, .. } => {
                let player = self.noun(players);
                Some(Clause::Deed(player, spaced(&["may play", &self.noun(cards).text, &self.price(price)])))
            }
            _ => None,
        }
    }

    fn change(&mut self, change: &Change) -> Option<String> {
        let pool = self.scope.game.pool;
        let types = |types: Types| with_article(&spaced(&types.words().collect::<Vec<_>>()).to_lowercase());
        Some(match change {
            Change::AddSize { power, toughness } => {
                let [power, toughness] = [power, toughness].map(|value| self.quantity(value));
                let (power, toughness) = match (power, toughness) {
                    (Quantity::Known(power), Quantity::Known(toughness)) => (power, toughness),
                    (Quantity::Words(words), Quantity::Known(0)) => return Some(format!("get +X/+0 (X is {words})")),
                    _ => return None,
                };
                let side =
                    |own: i32, other: i32| if own == 0 && other < 0 { "-0".to_owned() } else { format!("{own:+}") };
                format!("get {}/{}", side(power, toughness), side(toughness, power))
            }
            Change::SetSize { power: Some(power), toughness: Some(toughness) } => {
                let [power, toughness] = [power, toughness].map(|value| self.quantity(value));
                let (Quantity::Known(power), Quantity::Known(toughness)) = (power, toughness) else { return None };
                format!("have base power and toughness {power}/{toughness}")
            }
            Change::Grant { keywords, abilities } => {
                let word = |index: &AbilityIndex| match pool.ability(pool.sibling(self.ability, *index)) {
                    ability if !ability.tags.is_empty() && !ability.text.ends_with('.') => {
                        Some(uncapitalized(&ability.text))
                    }
                    ability if ability.text.is_empty() || ability.text == pool.ability(self.ability).text => None,
                    ability => {
                        let granted = pool.sibling(self.ability, *index);
                        Some(format!("\"{}\"", self.names.game.reworded("this permanent", granted, &ability.text)))
                    }
                };
                let built_in = keywords.words().map(|word| Some(word.to_owned()));
                let mut words = built_in.chain(abilities.iter().map(word)).collect::<Option<Vec<String>>>()?;
                words.dedup();
                format!("gain {}", listed(&words, "and"))
            }
            Change::Copy { of, .. } => format!("become a copy of {}", self.noun(of)),
            Change::AddTypes(added) => format!("become {} too", types(*added)),
            Change::SetTypes(set) => format!("become {}", types(*set)),
            Change::AddSubtypes(Subtypes::Chosen(_)) | Change::SetSubtypes(_, Subtypes::Chosen(_)) => {
                "become the chosen type".to_owned()
            }
            Change::AddColors(ColorsOf::Chosen(_)) | Change::SetColors(ColorsOf::Chosen(_)) => {
                "become the chosen color".to_owned()
            }
            Change::LoseAllAbilities => "lose all abilities".to_owned(),
            _ => return None,
        })
    }
}
