//! Changes the targets of a spell or ability (115.7).

use serde::{Deserialize, Serialize};

use crate::procedures::asking::Question;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::targets::is_for_each_player;
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::limits::MAX_SELECTIONS;
use crate::state::stack::{Part, StackItem};
use crate::{Entity, Limit, LogEntry, Player, Purpose};

/// Asks for the new targets one by one, offering those that lead to a legal whole (115.7e).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Retargeting {
    pub item: Entity,
    player: Player,
    /// Every target changes or, if that cannot be, none does (115.7a).
    must: bool,
    /// One target changes, if any can, and the others stay (115.7b).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    only_one: bool,
    /// What the effect lets a new target be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    allowed: Option<Set>,
    /// A new copy tells of its targets once they are all settled.
    announces: bool,
    /// For each part so far, the targets that take the places of its first ones.
    pub chosen: Vec<Set>,
}

/// The change of one part's targets.
pub(crate) struct Substitution<'a> {
    game: &'a Engine<'a>,
    item: &'a StackItem,
    part: &'a Part,
    must: bool,
    allowed: Option<&'a Set>,
}

impl Substitution<'_> {
    /// What the next target can be, those after it aside. Keeping it comes first.
    pub(crate) fn candidates(&self, chosen: &[Entity]) -> Set {
        let (game, aims) = (self.game, &self.part.aims);
        let old = aims[chosen.len()];
        let target = &game.pool.targets(self.part.ability, self.part.mode)[usize::from(old.instance)];
        let legal_given = |chosen: &[Entity]| {
            let (mut part, mut env) = (self.part.clone(), self.item.env.clone());
            part.aims.iter_mut().zip(chosen).for_each(|(aim, &new)| aim.entity = new);
            part.bind(game.pool, &mut env);
            game.scope(&env).legal_targets(self.item.entity, target)
        };
        let mut candidates = legal_given(chosen);
        // It can stay though it is illegal, unless the change is what made it so (115.7d).
        let can_stay = !self.must && (candidates.contains(&old.entity) || !legal_given(&[]).contains(&old.entity));
        // Trading places with another target of the same word changes nothing, unless their shares differ.
        let is_moot = |new: Entity| {
            !self.must
                && aims[chosen.len()..].iter().any(|it| it.instance == old.instance && it.entity == new)
                && aims.iter().all(|it| it.instance != old.instance || it.share == old.share)
        };
        candidates.retain(|new| *new != old.entity && !is_moot(*new) && self.allowed.is_none_or(|it| it.contains(new)));
        if is_for_each_player(target) {
            candidates.retain(|new| game.record(*new).controller() == old.holder);
        }
        if can_stay {
            candidates.insert(0, old.entity);
        }
        let earlier = || aims.iter().zip(chosen).filter(|(aim, _)| aim.instance == old.instance);
        let is_unchanged = earlier().all(|(aim, &new)| aim.entity == new);
        let fellows: Set = earlier().map(|(_, &new)| new).collect();
        candidates.retain(|&mut new| {
            let is_alike = || game.are_alike(&[&fellows[..], &[new]].concat(), target.likeness);
            !fellows.contains(&new) && (is_unchanged && new == old.entity || is_alike())
        });
        candidates
    }

    /// Those of the candidates after which the rest can be chosen too.
    pub(crate) fn options(&self, chosen: &[Entity]) -> Set {
        let mut options = self.candidates(chosen);
        options.retain(|&mut new| self.can_finish(&[chosen, &[new]].concat(), &mut { MAX_SELECTIONS }));
        options
    }

    /// What one target can become while all the others stay.
    fn sole_changes(&self, at: usize) -> Set {
        let old: Set = self.part.aims.iter().map(|aim| aim.entity).collect();
        let mut options = self.candidates(&old[..at]);
        options.retain(|&mut new| {
            let mut changed = old.clone();
            changed[at] = new;
            new != old[at] && (at + 1..old.len()).all(|next| self.candidates(&changed[..next]).contains(&old[next]))
        });
        options
    }

    fn can_finish(&self, chosen: &[Entity], steps_left: &mut u32) -> bool {
        chosen.len() == self.part.aims.len()
            || self.game.spend_search(steps_left, Limit::Selections)
                && self.candidates(chosen).iter().any(|&new| self.can_finish(&[chosen, &[new]].concat(), steps_left))
    }
}

impl Retargeting {
    pub fn new(item: Entity, player: Player, must: bool) -> Self {
        Self { item, player, must, only_one: false, allowed: None, announces: true, chosen: Vec::new() }
    }

    pub fn limited(self, only_one: bool, allowed: Option<Set>) -> Self {
        Self { only_one, allowed, ..self }
    }

    pub fn of_copy(item: Entity, player: Player) -> Self {
        Self { announces: false, ..Self::new(item, player, false) }
    }

    /// What the next target of a part can be.
    fn options(&self, game: &Engine<'_>, item: &StackItem, at: usize) -> Set {
        let (part, chosen) = (&item.parts[at], &self.chosen[at]);
        let allowed = self.allowed.as_ref();
        if !self.only_one {
            return Substitution { game, item, part, must: self.must, allowed }.options(chosen);
        }
        let changes = |(at, aim): (usize, usize)| {
            Substitution { game, item, part: &item.parts[at], must: false, allowed }.sole_changes(aim)
        };
        let here = (at, chosen.len());
        let has_changed = item.targets().zip(self.chosen.iter().flatten()).any(|(old, &new)| old != new);
        let mut options = if has_changed { Set::new() } else { changes(here) };
        let places =
            item.parts.iter().enumerate().flat_map(|(at, part)| (0..part.aims.len()).map(move |aim| (at, aim)));
        if options.is_empty() || places.filter(|&place| place > here).any(|place| !changes(place).is_empty()) {
            options.insert(0, part.aims[chosen.len()].entity);
        }
        options
    }

    pub(crate) fn choose(&mut self, game: &mut Engine<'_>, position: usize) -> Flow<bool> {
        for at in 0..game.state.stack[position].parts.len() {
            while let item = &game.state.stack[position]
                && let part = &item.parts[at]
                && let Some(old) = part.aims.get(self.chosen[at].len())
            {
                let options = self.options(game, item, at);
                let question =
                    Question::new(self.player, Purpose::Retarget(old.entity)).from(item.env.this, part.ability);
                let Some(new) = game.ask_entity(question, &options)? else { return Ok(false) };
                self.chosen[at].push(new);
            }
        }
        Ok(true)
    }
}

impl Task for Retargeting {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let Some(position) = game.state.stack.iter().position(|item| item.entity == self.item) else { return Ok(()) };
        game.refresh();
        self.chosen.resize(game.state.stack[position].parts.len(), Set::new());
        if !self.choose(game, position)? {
            return Ok(());
        }
        let item = &mut game.state_mut().stack[position];
        let (controller, mut known): (_, Set) = (item.env.you, item.targets().collect());
        for (aim, &new) in item.parts.iter_mut().flat_map(|part| &mut part.aims).zip(self.chosen.iter().flatten()) {
            aim.entity = new;
        }
        if !self.chosen.iter().flatten().eq(&known) {
            game.state_mut().log(|| LogEntry::Retargeted(self.item, self.chosen.iter().flatten().copied().collect()));
        }
        let mut events = Events::new();
        for &new in self.chosen.iter().flatten().filter(|_| self.announces) {
            if !known.contains(&new) {
                known.push(new);
                events.push(game.targeting(self.item, controller, new));
            }
        }
        game.world.announce(&events);
        Ok(())
    }
}
