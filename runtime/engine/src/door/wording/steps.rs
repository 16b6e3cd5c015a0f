//! The steps of a script in words: how they follow and depend on one another.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, Alteration, Cost, Count, Effect, Filter, Likeness, Manner, Pile, Price, QualityRange, Relation, Role,
    Selector, Slot, Status, Types, Value,
};

use super::amounts::Quantity;
use super::english::{Clause, Noun, listed, offered, spaced, stated};
use super::kinds::any_of;
use super::nouns::UNSAID;
use super::writer::{Awaited, Writer};

fn announced(step: &Effect) -> Option<&Action> {
    if let Effect::Do { action: action @ Action::Announce { .. }, .. } = step { Some(action) } else { None }
}

/// The slots that a step itself fills.
pub(super) fn filled_by(step: &Effect) -> Vec<&Slot> {
    match step {
        Effect::Do { affected, amount, .. } => affected.iter().chain(amount).collect(),
        Effect::Choose { into, .. } | Effect::ChooseQuality { into, .. } | Effect::ChooseNumber { into, .. } => {
            vec![into]
        }
        Effect::ChoosePile { chosen, other, .. } => vec![chosen, other],
        Effect::BindSet(slot, _) | Effect::BindNumber(slot, _) | Effect::ForEach { each: slot, .. } => vec![slot],
        Effect::Play { played, .. } => played.iter().collect(),
        _ => Vec::new(),
    }
}

impl Writer<'_> {
    pub fn steps<'s>(&mut self, steps: impl IntoIterator<Item = &'s Effect>) -> Vec<Clause> {
        let steps: Vec<&Effect> = steps.into_iter().collect();
        let (mut clauses, mut at) = (Vec::new(), 0);
        while let Some(&step) = steps.get(at) {
            let action = self.keyword_action(&steps[at..]);
            let length = action.as_ref().map_or(1, |it| it.0);
            let is_wanted = self
                .focus
                .as_ref()
                .is_none_or(|slots| steps[at..at + length].iter().any(|step| self.reads(Node::Effect(step), slots)));
            if let Some(focus) = self.focus.as_mut().filter(|_| is_wanted) {
                focus.extend(filled_by(step).into_iter().cloned());
            }
            let (before, was_vague) = (clauses.len(), std::mem::take(&mut self.is_vague));
            match action {
                Some((_, announcement)) if is_wanted => clauses.extend(self.announcement(announcement)),
                None if is_wanted || matches!(step, Effect::BindSet(..) | Effect::BindNumber(..)) => {
                    let next = steps[at + 1..].iter().copied().find(|step| announced(step).is_none());
                    clauses.extend(self.step(step, next));
                }
                _ => self.pass_over(step),
            }
            // Words that say too little are left to the card's own.
            if self.is_vague {
                clauses.truncate(before);
            }
            self.is_vague |= was_vague;
            self.is_now &= matches!(step, Effect::BindSet(..) | Effect::BindNumber(..) | Effect::Choose { .. })
                || matches!(step, Effect::Do { action: Action::Announce { .. } | Action::PayMana { .. }, .. });
            at += length;
        }
        clauses.dedup();
        clauses
    }

    /// Notes what a step that is not written would leave in its slots.
    fn pass_over(&mut self, step: &Effect) {
        Node::Effect(step).walk(&mut |node| {
            let Node::Effect(step) = node else { return };
            for slot in filled_by(step) {
                let noun = match step {
                    Effect::Do { action: Action::Create { .. }, .. } => Noun::one("the token"),
                    Effect::Choose { .. } | Effect::ChooseQuality { .. } => Noun::one("what is chosen"),
                    _ => Noun::one(UNSAID),
                };
                self.await_things(slot, Awaited::called(noun));
                self.await_number(slot, Quantity::Unknown);
            }
        });
    }

    /// How many of these steps are a keyword action that is better named than written out, and its announcement. Only
    /// the end of an action is marked, so it is found if it has two parties, or begins with the top of a library.
    fn keyword_action<'s>(&self, steps: &[&'s Effect]) -> Option<(usize, &'s Action)> {
        let end_of = |name: &str| {
            let is_end = |it: &Action| matches!(it, Action::Announce { name: own, .. } if own.as_str() == name);
            steps.iter().position(|step| announced(step).is_some_and(is_end))
        };
        match steps[0] {
            Effect::Do { action: start @ Action::Announce { name, other: Some(_), .. }, .. } => {
                let end = end_of(name.as_str().split(',').next()?)?;
                steps[..end].iter().any(|step| matches!(step, Effect::If { .. })).then_some((end + 1, start))
            }
            Effect::BindSet(slot, Selector::Slice { pile: Pile::LibraryTop, count, .. }) => {
                let uses = |step: &Effect| self.reads(Node::Effect(step), std::slice::from_ref(slot));
                let is_end = |at: &usize| announced(steps[*at]).is_some() && announced(steps[at - 1]).is_none();
                let has_one_party =
                    |at: &usize| matches!(announced(steps[*at]), Some(Action::Announce { other: None, .. }));
                let end = (1..steps.len()).filter(is_end).find(has_one_party)?;
                let action = announced(steps[end])?;
                let is_of_these = matches!(action, Action::Announce { amount, .. } if amount == &**count);
                (is_of_these && uses(steps[end - 1])).then_some((end + 1, action))
            }
            _ => None,
        }
    }

    pub fn announcement(&mut self, action: &Action) -> Option<Clause> {
        let Action::Announce { name, player, subject, other, amount } = action else { return None };
        let verb = name.as_str().split(',').next()?;
        Some(match (subject, other) {
            (Some(object), Some(doer)) => Clause::Deed(self.noun(doer), format!("{verb} {}", self.noun(object))),
            (Some(doer), None) if *player == doer.clone().related(Relation::Controller) => {
                Clause::Deed(self.noun(doer), verb.to_owned())
            }
            (Some(object), None) => Clause::Deed(self.noun(player), format!("{verb} {}", self.noun(object))),
            _ => Clause::Deed(self.noun(player), spaced(&[verb, &self.quantity(amount).alone().unwrap_or_default()])),
        })
    }

    fn step(&mut self, step: &Effect, next: Option<&Effect>) -> Vec<Clause> {
        let clause = match step {
            Effect::Do { action, affected, amount } => {
                let clause = self.action(action);
                self.await_outcome(action, affected.as_ref(), amount.as_ref());
                clause
            }
            Effect::Choose { player, among, count, likeness, manner, into } => {
                self.choice((player, among, manner), (count, *likeness), into, next)
            }
            Effect::ChooseQuality { player, range, into } => {
                self.await_things(into, Awaited::called(Noun::one("the chosen kind")));
                Some(Clause::Deed(self.noun(player), format!("choose {}", self.range(range))))
            }
            Effect::ChooseNumber { player, into, .. } => {
                self.await_number(into, Quantity::ThatMany);
                Some(Clause::Deed(self.noun(player), "choose a number".to_owned()))
            }
            Effect::ChooseBranch { player, branches } => {
                let chooser = self.noun(player);
                let mut each = Vec::new();
                for branch in branches {
                    let clauses = self.unfocused(|it| it.with_doer(chooser.clone(), |it| it.steps(&branch.steps)));
                    each.extend((!clauses.is_empty()).then(|| offered(&clauses, &chooser)));
                }
                // Only the first verb would be made to agree with another subject.
                let lead = if chooser.is_you() { "" } else { "choose to " };
                (!each.is_empty()).then(|| Clause::Deed(chooser, format!("{lead}{}", each.join(" or "))))
            }
            Effect::ChoosePile { player, chosen, other, .. } => {
                self.await_things(chosen, Awaited::called(Noun::one("that pile")));
                self.await_things(other, Awaited::called(Noun::one("the other pile")));
                Some(Clause::Deed(self.noun(player), "choose a pile".to_owned()))
            }
            Effect::BindSet(slot, things) => {
                // It may never be spoken of.
                let (is_settled, was_vague) = (self.members(things).is_some(), std::mem::take(&mut self.is_vague));
                let first = self.noun(things);
                let first = if std::mem::replace(&mut self.is_vague, was_vague) { Noun::one(UNSAID) } else { first };
                let is_same =
                    is_settled || first.text == UNSAID || matches!(things, Selector::Bound(_) | Selector::Related(..));
                let later = if is_same { first.clone() } else { Noun::pronoun(first.is_plural) };
                let (holder, are_in_play) = (self.holder_among(things), self.sort_of(things).are_in_play);
                self.await_things(slot, Awaited { first: Some(first), later, holder, are_in_play });
                None
            }
            Effect::BindNumber(slot, value) => {
                let (was_vague, quantity) = (self.is_vague, self.quantity(value));
                self.is_vague = was_vague;
                self.await_number(slot, quantity);
                None
            }
            Effect::If { condition, then, otherwise } => match self.foresee(condition, !otherwise.is_empty()) {
                Some(holds) => return self.steps(if holds { then } else { otherwise }),
                None => {
                    let is_about = self.focus.as_ref().is_some_and(|it| self.reads(Node::Condition(condition), it));
                    let test = self.condition(condition);
                    if test.is_none() && self.is_known(Node::Condition(condition)) {
                        let mut clauses = self.steps(if self.scope.holds(condition) { then } else { otherwise });
                        let last = clauses.pop();
                        clauses.extend(last.map(|it| it.followed_by(", as things stand")));
                        return clauses;
                    }
                    let write = |it: &mut Self| [then, otherwise].map(|steps| stated(&it.steps(steps)));
                    let [then, otherwise] = if is_about { self.unfocused(write) } else { write(self) };
                    match (test, then.as_str(), otherwise.as_str()) {
                        (_, "", "") => None,
                        (None, ..) => self.vaguely(None),
                        (Some(test), _, "") => Some(Clause::Fixed(format!("if {test}, {then}"))),
                        (Some(test), "", _) => Some(Clause::Fixed(format!("unless {test}, {otherwise}"))),
                        (Some(test), ..) => Some(Clause::Fixed(format!("if {test}, {then}; otherwise {otherwise}"))),
                    }
                }
            },
            Effect::May { player, by, steps, then, otherwise } => {
                return self.offer(player, by.as_ref(), [steps, then, otherwise]);
            }
            Effect::ForEach { over, each, steps, .. } => return self.for_each(over, each, steps),
            Effect::Together(steps) | Effect::Loop { steps, .. } => return self.steps(steps),
            Effect::Repeat { times, steps } => {
                let times = self.quantity(times);
                let mut clauses = self.steps(steps);
                let last = clauses.pop();
                let more = if times.is_one() { String::new() } else { format!(", {}", times.of("time")) };
                clauses.extend(last.map(|it| it.followed_by(&more)));
                return clauses;
            }
            Effect::Alter(alterations) => return alterations.iter().filter_map(|it| self.alteration(it)).collect(),
            Effect::Establish { ability, duration, .. } => return self.established(*ability, duration),
            Effect::Play { player, what, price, .. } => {
                let (player, cards) = (self.noun(player), self.members(what).unwrap_or_default());
                let is_land =
                    |it: &crate::Entity| self.names.knows(*it) && self.scope.record(*it).has_type(Types::LAND);
                let verb = if !cards.is_empty() && cards.iter().all(is_land) { "play" } else { "cast" };
                Some(Clause::Deed(player, spaced(&[verb, &self.noun(what).text, &self.price(price)])))
            }
            Effect::Mark(things, mark) => Some(Clause::Deed(self.noun(things), format!("become {mark}"))),
            Effect::Unmark(things, mark) => Some(Clause::Deed(self.noun(things), format!("stop being {mark}"))),
            Effect::Vote { .. } => Some(Clause::Fixed("each player votes".to_owned())),
            _ => None,
        };
        clause.into_iter().collect()
    }

    fn await_outcome(&mut self, action: &Action, affected: Option<&Slot>, amount: Option<&Slot>) {
        if let Some(slot) = affected {
            let is_plural = match action {
                Action::Create { count, .. } | Action::Draw { count, .. } | Action::Mill { count, .. } => {
                    *count != Value::Constant(1)
                }
                Action::Move { what, .. }
                | Action::Destroy { what, .. }
                | Action::Sacrifice { what, .. }
                | Action::Tap(what)
                | Action::Untap(what)
                | Action::Discard(what) => self.peek(|it| it.noun(what).is_plural),
                _ => false,
            };
            self.await_things(slot, Awaited::called(Noun::pronoun(is_plural)));
        }
        if let Some(slot) = amount {
            let quantity = match action {
                Action::RemoveCounters { from, amount: Value::Constant(number), .. }
                    if !self.peek(|it| it.noun(from).is_plural) =>
                {
                    Quantity::Known(*number)
                }
                _ => Quantity::ThatMany,
            };
            self.await_number(slot, quantity);
        }
    }

    /// A choice is said with the step that acts on it, where it can be: `sacrifice a creature`.
    fn choice(
        &mut self,
        (player, among, manner): (&Selector, &Selector, &Manner),
        (count, likeness): (&Count, Option<Likeness>),
        into: &Slot,
        next: Option<&Effect>,
    ) -> Option<Clause> {
        let (chooser, kind) = (self.noun(player), self.kind_among(among));
        let acts_on_it = next.is_some_and(|next| {
            matches!(next, Effect::Do { .. } | Effect::Alter(_) | Effect::Play { .. })
                && self.reads(Node::Effect(next), std::slice::from_ref(into))
        });
        let is_given_up =
            matches!(next, Some(Effect::Do { action: Action::Discard(_) | Action::Sacrifice { .. }, .. }));
        let is_own = matches!(among, Selector::All(filter) if Node::Filter(filter).contains(|node| {
            matches!(node, Node::Filter(Filter::Is(holder)) if holder == player || *holder == Selector::You)
        }));
        let holder =
            if is_own { Some(chooser.clone()) } else { kind.holder.clone().or_else(|| self.holder_among(among)) };
        let is_folded = acts_on_it && (if is_given_up { is_own } else { self.doer.as_ref() == Some(&chooser) });
        let is_search = matches!(manner, Manner::Search(_));
        let said = if is_search || is_given_up && is_folded { kind.clone().bare() } else { kind.clone() };
        let mut things = match (self.members(among), among) {
            (Some(only), _) if only.len() == 1 && count.min == Value::Constant(1) => self.noun_for(&only),
            (None, Selector::Bound(_) | Selector::Unmoved(_)) if *count == Count::one() => Noun::one("one of them"),
            _ => self.so_many(&said, count, likeness),
        };
        let mut awaited = Awaited { holder, ..Awaited::of_kind(&kind, things.is_plural) };
        let clause = match manner {
            Manner::Search(owner) => {
                let whose = if owner == player { chooser.own().to_owned() } else { self.noun(owner).possessive() };
                let things = if things.text.starts_with("up to one ") { said.a("") } else { things.text };
                let place =
                    if kind.place().contains(" or ") { kind.place().to_owned() } else { format!("{whose} library") };
                Some(Clause::Deed(chooser, format!("search {place} for {things}")))
            }
            _ => {
                things.text += if *manner == Manner::AtRandom { " at random" } else { "" };
                awaited.first = is_folded.then(|| things.clone());
                (!is_folded).then(|| Clause::Deed(chooser, format!("choose {things}")))
            }
        };
        self.await_things(into, awaited);
        clause
    }

    /// `a color`
    pub fn range(&mut self, range: &QualityRange) -> String {
        match range {
            QualityRange::Any(attribute) => any_of(*attribute),
            QualityRange::CardName(filter) => {
                let kind = self.kind(&Filter::And(vec![filter.clone(), Filter::Status(Status::Card)]));
                format!("the name of {}", kind.bare().a(""))
            }
            QualityRange::Listed(filters) => match filters.first() {
                Some(Filter::Color(_)) => "a color".to_owned(),
                Some(Filter::Type(_)) => "a card type".to_owned(),
                _ => "a type".to_owned(),
            },
            QualityRange::CountersOn(holders) => format!("a kind of counter on {}", self.noun(holders)),
            QualityRange::Words(words) => listed(&words.iter().map(|it| it.as_str()).collect::<Vec<_>>(), "or"),
            _ => "a quality".to_owned(),
        }
    }

    fn offer(
        &mut self,
        player: &Selector,
        by: Option<&Slot>,
        [steps, then, otherwise]: [&Vec<Effect>; 3],
    ) -> Vec<Clause> {
        let is_about_deeds =
            self.focus.as_ref().is_some_and(|it| steps.iter().any(|step| self.reads(Node::Effect(step), it)));
        let write = |it: &mut Self, steps: &[Effect]| {
            if is_about_deeds { it.unfocused(|it| it.steps(steps)) } else { it.steps(steps) }
        };
        // With "unless" it is said first, and so has the first mention of a target.
        let early = then.is_empty().then(|| write(self, otherwise));
        let [player, again] = [player; 2].map(|player| match self.noun(player) {
            several if several.is_plural || several.text.starts_with("each ") => Noun::one("any player"),
            one => one,
        });
        by.into_iter().for_each(|slot| self.await_things(slot, Awaited::called(again.clone())));
        let deeds = self.unfocused(|it| it.with_doer(again.clone(), |it| it.steps(steps)));
        let then = write(self, then);
        let mut otherwise = early.unwrap_or_else(|| write(self, otherwise));
        let deeds = offered(&deeds, &again);
        if deeds.is_empty() {
            return then;
        }
        if then.is_empty()
            && !deeds.contains(", then ")
            && let Some(last) = otherwise.pop()
        {
            otherwise.push(last.followed_by(&format!(" unless {}", player.does(&deeds))));
            return otherwise;
        }
        let outcomes = [(" and, if so, ", then), ("; if not, ", otherwise)];
        let outcomes = outcomes.iter().filter(|it| !it.1.is_empty()).map(|(lead, it)| format!("{lead}{}", stated(it)));
        vec![Clause::Deed(player, format!("may {deeds}{}", outcomes.collect::<String>()))]
    }

    fn for_each(&mut self, over: &Selector, each: &Slot, steps: &[Effect]) -> Vec<Clause> {
        let first = match (self.noun(over), over) {
            (all, Selector::All(filter)) if all.text.starts_with("all ") => {
                Noun::one(format!("each {}", self.kind(filter).one("in")))
            }
            (all, _) if all.is_plural => Noun::one(format!("each of {all}")),
            (one, _) => one,
        };
        let is_several = first.text.starts_with("each ");
        let later = if is_several { self.sort_of(over).pronoun(false) } else { first.clone() };
        self.await_things(each, Awaited { first: Some(first.clone()), ..Awaited::called(later) });
        let is_about = self.focus.as_ref().is_some_and(|it| self.reads(Node::Selector(over), it));
        let mut clauses = if is_about { self.unfocused(|it| it.steps(steps)) } else { self.steps(steps) };
        if self.awaited(each).is_some_and(|it| it.first.is_some()) && is_several {
            let last = clauses.pop();
            clauses.extend(last.map(|it| it.followed_by(&format!(" for {first}"))));
        }
        clauses
    }

    fn alteration(&mut self, alteration: &Alteration) -> Option<Clause> {
        let subject = |it: &mut Self| it.noun(&Selector::Event(Role::Subject));
        let instead = match alteration {
            Alteration::Arrive(arrival) => {
                let how = self.arrival(arrival);
                return (!how.is_empty()).then(|| Clause::Deed(subject(self), format!("enter {how}")));
            }
            Alteration::Copy { of, .. } => {
                return Some(Clause::Deed(subject(self), format!("enter as a copy of {}", self.noun(of))));
            }
            Alteration::Prevent { amount, .. } => {
                let part = amount.as_ref().and_then(|it| self.quantity(it).alone()).map(|it| it + " of");
                return Some(self.affect(
                    "prevent",
                    "prevented",
                    Noun::one(spaced(&[&part.unwrap_or_default(), "that damage"])),
                    "",
                ));
            }
            Alteration::Amount(amount) => {
                Clause::Deed(Noun::one("the amount"), format!("be {}", self.quantity(amount).alone()?))
            }
            Alteration::Recipient(to) => {
                Clause::Deed(Noun::one("that damage"), format!("be dealt to {}", self.noun(to)))
            }
            Alteration::Actor(player) => Clause::Deed(self.noun(player), "do so".to_owned()),
            Alteration::Destination(to) => self.movement(&Selector::Event(Role::Subject), to),
            Alteration::Regenerate => Clause::Deed(subject(self), "regenerate".to_owned()),
            Alteration::OtherTokens(token) => {
                let tokens = self.tokens(token, &Quantity::ThatMany);
                self.affect("create", "created", Noun::many(tokens), "")
            }
            _ => return None,
        };
        Some(instead.followed_by(" instead"))
    }

    pub fn price(&mut self, price: &Price) -> String {
        let instead = match price {
            Price::Instead(cost) => &**cost,
            Price::Varied(terms) if let Some(cost) = &terms.instead => cost,
            _ => return String::new(),
        };
        match self.cost(instead) {
            cost if cost.is_empty() => "without paying its mana cost".to_owned(),
            cost => format!("for {cost}"),
        }
    }

    /// `{1}{R}, and discard a card`. It is empty for no cost.
    pub fn cost(&mut self, cost: &Cost) -> String {
        let mana = if cost.mana.is_zero() { String::new() } else { cost.mana.to_string() };
        let own = if cost.has_mana_cost { "its mana cost".to_owned() } else { String::new() };
        self.payment([own, mana], &cost.steps)
    }

    /// What is paid, where `symbols` are the parts that have no verb.
    pub fn payment<'s>(
        &mut self,
        symbols: impl IntoIterator<Item = String>,
        steps: impl IntoIterator<Item = &'s Effect>,
    ) -> String {
        let was_vague = std::mem::take(&mut self.is_vague);
        let deeds = self.unfocused(|it| it.with_doer(Noun::you(), |it| it.steps(steps)));
        let deeds = deeds.iter().map(|deed| deed.done_by(&Noun::you()));
        let deeds = deeds.map(|deed| deed.strip_prefix("pay ").map_or_else(|| format!("\"{deed}\""), str::to_owned));
        let unsaid = self.is_vague.then(|| "a further cost that the card gives".to_owned());
        self.is_vague = was_vague;
        listed(&symbols.into_iter().filter(|it| !it.is_empty()).chain(deeds).chain(unsaid).collect::<Vec<_>>(), "and")
    }
}
