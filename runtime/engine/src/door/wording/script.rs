//! The questions that the steps of a script ask.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    AbilityKind, Action, Ballot, Change, Destination, Effect, ManaOutput, Manner, Place as Depth, Role, Selector, Slot,
    Trigger, Zone,
};

use super::amounts::Quantity;
use super::english::{
    Clause, Noun, capitalized, counted, listed, offered, sentence, spaced, stated, told, uncapitalized,
};
use super::steps::filled_by;
use super::writer::{Awaited, Writer, slot_read_by};
use super::{Asker, refusal_of};
use crate::procedures::script::Script;
use crate::procedures::script::place::Place;
use crate::state::env::{Binding, Env};
use crate::{Choice, Entity, Game, Purpose};

/// A question names at most so many things that its steps do not.
const MOST_RECALLED: usize = 3;

/// What comes before a quotation from the card.
pub(super) const FOR_THIS: &str = "It is for this:";

impl Game<'_> {
    /// The step of a script that asks the present question, with the objects and players that it has been given.
    #[doc(hidden)]
    pub fn asking_step(&self) -> Option<(&Effect, Vec<Entity>)> {
        let place = self.engine.asking_script()?.place(self.engine.pool)?;
        Some((place.step, self.subjects_at(&place)))
    }

    fn subjects_at(&self, place: &Place<'_>) -> Vec<Entity> {
        let (scope, mut filled, mut subjects) = (self.engine.scope(place.env), Vec::new(), Vec::new());
        Node::Effect(place.step).walk(&mut |node| match node {
            Node::Effect(step) => filled.extend(filled_by(step)),
            Node::Selector(selector @ (Selector::Bound(_) | Selector::Unmoved(_) | Selector::Event(_)))
                if slot_read_by(node).is_none_or(|slot| !filled.contains(&slot)) =>
            {
                for subject in scope.select(selector).into_iter().map(|it| scope.follow(it)) {
                    subjects.extend(Some(subject).filter(|it| !subjects.contains(it)));
                }
            }
            _ => {}
        });
        subjects
    }
}

/// Whether two steps are the same choice, made for different slots.
fn are_alike(one: &Effect, other: &Effect) -> bool {
    match (one, other) {
        (Effect::ChooseQuality { range: one, .. }, Effect::ChooseQuality { range: other, .. }) => one == other,
        (Effect::ChooseNumber { range: one, .. }, Effect::ChooseNumber { range: other, .. }) => one == other,
        (Effect::Choose { among: one, player, .. }, Effect::Choose { among: other, player: same, .. }) => {
            (one, player) == (other, same) && matches!(one, Selector::All(_))
        }
        _ => false,
    }
}

/// `to sacrifice`, if the first clause is something that the reader does to what is chosen.
fn aim_of(clauses: &mut Vec<Clause>, chosen: &Noun) -> String {
    let Some(Clause::Deed(doer, deed)) = clauses.first() else { return String::new() };
    let words: Vec<&str> = deed.split(' ').collect();
    if !doer.is_you() || words.get(1) != Some(&chosen.text.as_str()) || words[2..].contains(&"unless") {
        return String::new();
    }
    let aim = spaced(&["to", words[0], &words[2..].join(" ")]);
    clauses.remove(0);
    aim
}

impl<'g> Asker<'g> {
    pub(super) fn of_script(&mut self, script: &'g Script) -> Option<String> {
        let engine = &self.game.engine;
        let place = script.place(engine.pool)?;
        let mut writer = Writer::new(self.names, engine.scope(place.env), script.ability);
        writer.is_paying = place.is_cost;
        let mut sentences = match (self.decision.purpose, place.step) {
            (Purpose::OrderDoers, _) => self.next_doer(&mut writer, &place),
            (_, Effect::May { .. }) => self.offer(&mut writer, &place)?,
            (_, Effect::Choose { .. }) => self.choice(&mut writer, &place)?,
            (_, Effect::ChooseQuality { range, into, .. }) => {
                let question = sentence(&format!("choose {}{}", writer.range(range), self.part_in_rewording(into)));
                writer.await_things(into, Awaited::called(Noun::one("the chosen kind")));
                vec![question, self.use_of(&mut writer, &place.later, into)]
            }
            (_, Effect::ChooseNumber { into, .. }) => {
                writer.await_number(into, Quantity::ThatMany);
                vec!["Choose a number.".to_owned(), self.use_of(&mut writer, &place.later, into)]
            }
            (_, Effect::ChooseBranch { .. }) => self.branch(&mut writer, &place)?,
            (_, Effect::ChoosePile { piles, chosen, other, .. }) => {
                for (option, pile) in (0..).map(Choice::Mode).zip(piles) {
                    let cards = writer.scope.found(pile).to_vec();
                    let (seen, unseen): (Vec<Entity>, Vec<Entity>) =
                        cards.iter().partition(|&&it| self.names.can_point_at(it));
                    let mut names: Vec<String> = seen.iter().map(|&it| self.names.numbered(it)).collect();
                    names.extend((!unseen.is_empty()).then(|| counted(unseen.len(), "face-down card")));
                    let words = if names.is_empty() { "The empty pile".to_owned() } else { names.join(" + ") };
                    self.point_out(cards.iter().copied());
                    self.labels.push((option, capitalized(&words), cards));
                }
                writer.await_things(chosen, Awaited::called(Noun::one("that pile")));
                writer.await_things(other, Awaited::called(Noun::one("the other pile")));
                writer.focus = Some(vec![chosen.clone(), other.clone()]);
                vec!["Choose a pile.".to_owned(), told(&writer.steps(place.later.iter().copied()))]
            }
            (_, Effect::Vote { ballot, .. }) => self.vote(&mut writer, &place, ballot),
            (_, Effect::Do { action, .. }) => self.detail(&mut writer, &place, action)?,
            _ => return None,
        };
        if writer.is_vague && !sentences.iter().any(|it| it.contains(FOR_THIS)) {
            sentences.push(format!("{FOR_THIS} {}", self.quoted_text()));
        }
        sentences.push(self.progress());
        sentences.push(match place.later.iter().filter(|later| are_alike(place.step, later)).count() {
            0 => String::new(),
            1 => "(One more such choice follows.)".to_owned(),
            count => format!("({count} more such choices follow.)"),
        });
        let mut heading = self.heading();
        if place.is_cost {
            heading += ", as a cost";
        }
        let recalled = self.recall(&mut writer, &place);
        if !recalled.is_empty() {
            heading += &format!(", for {}", listed(&recalled, "and"));
        }
        self.point_out(writer.mentioned.iter().copied());
        self.show_seen(&place);
        Some(format!("{heading}: {}", spaced(&sentences)))
    }

    /// The names of what the step is about, where its words have left that unsaid.
    fn recall(&self, writer: &mut Writer<'_>, place: &Place<'_>) -> Vec<String> {
        let this = writer.scope.follow(place.env.this);
        let mut unsaid = self.game.subjects_at(place);
        unsaid.retain(|it| {
            ![this, self.names.viewer.entity()].contains(it)
                && !writer.mentioned.contains(it)
                && !self.decision.options.contains(&Choice::Entity(*it))
                && !self.decision.picked.contains(it)
                && self.names.can_point_at(*it)
        });
        // A card is shown rather than named.
        let is_card =
            |it: &Entity| !matches!(self.game.engine.record(*it).zone, None | Some(Zone::Battlefield | Zone::Stack));
        writer.mentioned.extend(unsaid.extract_if(.., |it| is_card(it)));
        if unsaid.len() > MOST_RECALLED { Vec::new() } else { unsaid.into_iter().map(|it| writer.name(it)).collect() }
    }

    /// Shows the cards that the script has had the player look at.
    fn show_seen(&mut self, place: &Place<'_>) {
        let scope = self.game.engine.scope(place.env);
        for local in &place.env.locals {
            let Binding::Set(cards) = &local.value else { continue };
            for card in cards.iter().filter_map(|&it| scope.find(it)) {
                let record = scope.record(card);
                if record.is_in(Zone::Library) || record.is_in(Zone::Hand) && record.owner != self.names.viewer {
                    self.show(card);
                }
            }
        }
    }

    /// Which of the two words of a text-changing effect a slot is for (612).
    fn part_in_rewording(&self, slot: &Slot) -> &'static str {
        let pool = self.game.pool();
        let card = self.decision.ability.and_then(|it| pool.origin(it));
        let mut part = "";
        for ability in card.into_iter().flat_map(|(card, _)| &pool.card(card).abilities) {
            Node::Ability(ability).walk(&mut |node| match node {
                Node::Change(Change::Reword { from, .. }) if from == slot => part = ": the word to replace",
                Node::Change(Change::Reword { to, .. }) if to == slot => part = ": the word to put in its place",
                _ => {}
            });
        }
        part
    }

    pub(super) fn quoted_text(&self) -> String {
        let text = self.decision.source.zip(self.decision.ability).map(|(source, it)| self.game.text_on(source, it));
        format!("\"{}\"", text.unwrap_or_default().replace('\n', " "))
    }

    fn choice(&mut self, writer: &mut Writer<'_>, place: &Place<'_>) -> Option<Vec<String>> {
        let Effect::Choose { among, count, likeness, manner, into, .. } = place.step else { return None };
        let kind = writer.kind_among(among);
        let mut holders = self.decision.options.iter().filter_map(|option| match option {
            Choice::Entity(thing) => Some(self.game.engine.record(*thing).owner),
            _ => None,
        });
        let first = holders.next().filter(|&first| holders.all(|it| it == first) && !kind.are_players);
        let is_in_play = |it: &Choice| matches!(it, Choice::Entity(it) if self.game.engine.record(*it).is_permanent());
        let holder = match self.decision.options.iter().any(is_in_play) {
            true => kind.holder.clone(),
            false => first.map(|it| Noun::one(self.names.player(it))),
        };
        let is_search = matches!(manner, Manner::Search(_));
        let things = writer.so_many(&if is_search { kind.clone().bare() } else { kind.clone() }, count, *likeness);
        let chosen = kind.pronoun(things.is_plural);
        writer.await_things(into, Awaited { holder, ..Awaited::of_kind(&kind, things.is_plural) });
        let mut slots = vec![into.clone()];
        Node::Selector(among).walk(&mut |node| {
            slots.extend(
                matches!(node, Node::Selector(Selector::Unmoved(_))).then(|| slot_read_by(node).cloned()).flatten(),
            )
        });
        (writer.focus, writer.is_now) = (Some(slots), false);
        let mut clauses = writer.steps(place.later.iter().copied());
        let aim = aim_of(&mut clauses, &chosen);
        // What becomes of the chosen is said, though something that follows from it may not be.
        writer.is_vague &= aim.is_empty();
        if let (&[Choice::Entity(card), Choice::Done], Some(deed)) =
            (&self.decision.options[..], aim.strip_prefix("to "))
            && self.decision.picked.is_empty()
            && !is_search
        {
            return Some(self.sole_candidate(writer, card, deed, &clauses));
        }
        let question = match manner {
            Manner::Search(owner) => {
                let things =
                    if things.text.starts_with("up to one ") { kind.clone().bare().a("") } else { things.text };
                match kind.place() {
                    places if places.contains(" or ") => format!("search {places} for {things}"),
                    _ => format!("search {} library for {things}", writer.noun(owner).possessive()),
                }
            }
            _ if place.later.iter().take(3).any(|step| matches!(step, Effect::ChoosePile { .. }))
                && !kind.are_players =>
            {
                "make two piles: choose what goes in the first".to_owned()
            }
            _ => format!("choose {}", things.text),
        };
        let rest = match told(&clauses) {
            _ if clauses.is_empty() && aim.is_empty() => self.other_use_of(writer),
            rest if aim.is_empty() || rest.is_empty() => rest,
            _ => spaced(&[sentence(&format!("then {}", stated(&clauses[..1]))), told(&clauses[1..])]),
        };
        Some(vec![sentence(&spaced(&[question, aim])), rest])
    }

    /// With one thing that can be taken or left, as when scrying 1, the choice is a yes or a no.
    fn sole_candidate(&mut self, writer: &mut Writer<'_>, thing: Entity, deed: &str, later: &[Clause]) -> Vec<String> {
        let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
        self.labels.push((Choice::Entity(thing), capitalized(&format!("{verb} it{rest}")), vec![thing]));
        let question = format!("{} {}{rest}?", capitalized(verb), writer.name(thing));
        match later {
            [Clause::Deed(doer, other)]
                if doer.is_you() && other.contains("the rest") && self.is_alone(writer, thing) =>
            {
                let other = other.replace("the rest", "it");
                self.label(Choice::Done, &other);
                vec![question, format!("If you don't, {other}.")]
            }
            _ => {
                self.label(Choice::Done, &refusal_of(verb));
                vec![question, told(later)]
            }
        }
    }

    /// Whether it is the only card that the script has had the player look at.
    fn is_alone(&self, writer: &Writer<'_>, thing: Entity) -> bool {
        let sets = writer
            .scope
            .env
            .locals
            .iter()
            .filter_map(|it| if let Binding::Set(set) = &it.value { Some(set) } else { None });
        sets.filter(|set| set.contains(&thing)).all(|set| set.len() == 1)
    }

    /// What the steps, or else the card's other abilities, do with what a slot is given.
    pub(super) fn use_of(&self, writer: &mut Writer<'_>, steps: &[&Effect], slot: &Slot) -> String {
        (writer.focus, writer.is_now) = (Some(vec![slot.clone()]), false);
        match writer.steps(steps.iter().copied()) {
            clauses if clauses.is_empty() => self.other_use_of(writer),
            clauses => told(&clauses),
        }
    }

    fn other_use_of(&self, writer: &Writer<'_>) -> String {
        let (pool, slots) = (self.game.pool(), writer.focus.as_deref().unwrap_or_default());
        let is_read =
            |node: Node<'_>| slot_read_by(node).is_some_and(|it| matches!(it, Slot::Linked(_)) && slots.contains(it));
        let abilities = pool.origin(writer.ability).into_iter().flat_map(|(card, _)| &pool.card(card).abilities);
        let mut readers = abilities.filter(|it| Node::Ability(it).contains(is_read));
        match readers.find(|it| !it.text.is_empty() && it.text != pool.ability(writer.ability).text) {
            Some(reader) => format!("{FOR_THIS} \"{}\"", reader.text.replace('\n', " ")),
            None => format!("{FOR_THIS} {}", self.quoted_text()),
        }
    }

    fn branch(&mut self, writer: &mut Writer<'_>, place: &Place<'_>) -> Option<Vec<String>> {
        let Effect::ChooseBranch { branches, .. } = place.step else { return None };
        let player = Noun::one(self.names.player(self.decision.acting_for));
        let mut deeds = Vec::new();
        for (option, branch) in (0..=u8::MAX).map(Choice::Mode).zip(branches) {
            writer.is_now = true;
            let clauses = writer.with_doer(player.clone(), |it| it.steps(&branch.steps));
            if self.decision.options.contains(&option) {
                deeds.push((option, offered(&clauses, &player)));
            }
        }
        let is_vague = std::mem::take(&mut writer.is_vague);
        let is_told_apart = |(at, deed): (usize, &(Choice, String))| {
            !deed.1.is_empty() && deeds[..at].iter().all(|earlier| earlier.1 != deed.1)
        };
        let deeds: Vec<String> = match !is_vague && deeds.iter().enumerate().all(is_told_apart) {
            true => deeds.into_iter().inspect(|(option, deed)| self.label(*option, deed)).map(|it| it.1).collect(),
            false => self.decision.labels.iter().map(|it| uncapitalized(it.trim_end_matches('.'))).collect(),
        };
        // The compiler's own labels may not say what they are of.
        writer.is_vague = self.labels.is_empty();
        Some(vec![format!("{}?", capitalized(&deeds.join(", or ")))])
    }

    fn vote(&self, writer: &mut Writer<'_>, place: &Place<'_>, ballot: &Ballot) -> Vec<String> {
        let question = match ballot {
            Ballot::Among { candidates, winners } => {
                let kind = writer.kind_among(candidates);
                writer.await_things(winners, Awaited::called(Noun::one("what has the most votes")));
                format!("Vote for {}. {}", kind.a("in"), self.use_of(writer, &place.later, winners))
            }
            Ballot::Words(words) => {
                for (word, slot) in words {
                    writer.await_number(slot, Quantity::Words(format!("the number of {word} votes")));
                }
                (writer.focus, writer.is_now) = (Some(words.iter().map(|it| it.1.clone()).collect()), false);
                let words: Vec<&String> = words.iter().map(|it| &it.0).collect();
                spaced(&[
                    format!("Vote for {}.", listed(&words, "or")),
                    told(&writer.steps(place.later.iter().copied())),
                ])
            }
            _ => writer.vaguely("Vote.".to_owned()),
        };
        vec![question, if place.given > 0 { format!("(This is vote {}.)", place.given + 1) } else { String::new() }]
    }

    fn next_doer(&self, writer: &mut Writer<'_>, place: &Place<'_>) -> Vec<String> {
        let mut announced = [place.step].into_iter().chain(place.later.iter().copied()).filter_map(|step| match step {
            Effect::Do { action: Action::Announce { name, other: None, .. }, .. } => Some(name),
            _ => None,
        });
        let left = self.decision.options.len();
        writer.mentioned.extend(self.game.subjects_at(place));
        vec![match announced.next_back() {
            Some(action) => format!("They {action} one at a time. Which of these {left} goes next?"),
            None => format!("It is done for one at a time. Which of these {left} goes next?"),
        }]
    }

    /// A choice that an action leaves open.
    fn detail(&mut self, writer: &mut Writer<'_>, place: &Place<'_>, action: &Action) -> Option<Vec<String>> {
        let nth = |total: Quantity, noun: &str| match total {
            Quantity::Known(total @ 2..) => format!("(This is {noun} {} of {total}.)", place.given + 1),
            _ => String::new(),
        };
        Some(match (self.decision.purpose, action) {
            (Purpose::ManaType, Action::AddMana { output, amount, .. }) => match (output, writer.quantity(amount)) {
                (ManaOutput::Mixed(_), total) => vec!["Add which type of mana?".to_owned(), nth(total, "mana")],
                (_, Quantity::Known(1)) => vec!["Add which type of mana?".to_owned()],
                (_, total) => vec![format!("Add {} of which type?", total.much("mana"))],
            },

            (Purpose::ManaType, _) => vec!["Add which type of mana?".to_owned()],
            (Purpose::Arrange, Action::Move { to: Destination::Library { place: depth, .. }, .. }) => {
                let Some(&Choice::Entity(card)) = self.decision.options.first() else { return None };
                let library = self.names.place(self.game.engine.record(card).owner, Zone::Library);
                let end = if *depth == Depth::Bottom { "on the bottom" } else { "on top" };
                let question = match place.picked.last() {
                    Some(&above) => format!("Which is next, under {}?", writer.name(above)),
                    None if *depth == Depth::Bottom => "Which of them lies highest?".to_owned(),
                    None => "Which is the top card?".to_owned(),
                };
                let left = counted(self.decision.options.len(), "card");
                writer.mentioned.extend(self.game.subjects_at(place));
                vec![format!("Put {left} {end} of {library}, in order."), question]
            }
            (Purpose::Arrange, _) => vec!["Which of these lies highest in the library?".to_owned()],
            (Purpose::Venture, _) => match self.game.venture(self.decision.acting_for) {
                Some((dungeon, room)) => {
                    self.label_rooms(dungeon);
                    vec![format!("Venture from {room} into which room?")]
                }
                None => vec!["Venture into which dungeon?".to_owned()],
            },
            (Purpose::Branch, Action::Unlock { what, .. } | Action::Lock { what, .. }) => {
                let room = *writer.scope.found(what).get(place.finished)?;
                let verb = if matches!(action, Action::Lock { .. }) { "Lock" } else { "Unlock" };
                vec![format!("{verb} which door of {}?", writer.name(room))]
            }
            (purpose, Action::DivideCounters { amount, are_removed, .. }) => {
                let whole = sentence(&stated(writer.action(action).as_slice()));
                let question = match (purpose, place.picked.first()) {
                    (Purpose::Quality, Some(&holder)) => format!("Which kind, from {}?", writer.name(holder)),
                    _ if *are_removed => "Remove the next from which?".to_owned(),
                    _ => "Put the next on which?".to_owned(),
                };
                vec![whole, question, nth(writer.quantity(amount), "counter")]
            }
            (
                Purpose::Quality,
                Action::AddCounters { to: holders, .. } | Action::RemoveCounters { from: holders, .. },
            ) => {
                let holder = *writer.scope.found(holders).get(place.finished)?;
                let question = match action {
                    Action::AddCounters { .. } => format!("Put which kind of counter on {}?", writer.name(holder)),
                    _ => format!("Remove which kind of counter from {}?", writer.name(holder)),
                };
                vec![
                    question,
                    if place.given > 0 { format!("({} chosen so far.)", place.given) } else { String::new() },
                ]
            }
            _ => return None,
        })
    }

    fn label_rooms(&mut self, dungeon: Entity) {
        for id in self.game.object(dungeon).abilities() {
            let AbilityKind::Triggered { trigger: Trigger::Room { name, .. }, body } =
                &self.game.pool().ability(id).kind
            else {
                continue;
            };
            let Some(at) = self.decision.labels.iter().position(|label| label == name) else { continue };
            let mut writer =
                Writer::new(self.names, self.game.engine.plain_scope(dungeon, self.decision.acting_for), id);
            let effect = writer.outline(&body.modes[0]);
            let effect = if writer.fails_at(&effect) { self.game.text_on(dungeon, id) } else { effect };
            self.label(self.decision.options[at], &format!("{name}: {effect}"));
        }
    }

    /// What a trigger is about, besides its source.
    pub(super) fn cause_of(&self, env: &Env) -> Vec<Entity> {
        let scope = self.game.engine.scope(env);
        let parties = [Role::Subject, Role::Other].into_iter().flat_map(|role| scope.select(&Selector::Event(role)));
        let is_other = |it: &Entity| scope.follow(*it) != scope.follow(env.this) && self.names.can_point_at(*it);
        parties.filter(is_other).take(MOST_RECALLED).collect()
    }
}
