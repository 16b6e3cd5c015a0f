//! Which modes and targets are legal (115, 700.2).

use cardwright_ir::walk::Node;
use cardwright_ir::{Attribute, Filter, Keywords, Likeness, ModeRule, Relation, Selector, Symbol, Target};

use super::Scope;
use super::triggers::trigger_of;
use super::value::Quota;
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::state::env::Binding;
use crate::state::ids::Set;
use crate::state::illegal::{Legality, require};
use crate::state::limits::MAX_SELECTIONS;
use crate::{AbilityId, Entity, Illegal, Limit};

/// Whether there is a target for each of some players, which is legal only while that player controls it.
pub(crate) fn is_for_each_player(target: &Target) -> bool {
    let is_of_someone = |part: &Filter| matches!(part, Filter::Related(Relation::Controller, _));
    target.likeness == Some(Likeness::Different(Attribute::Controller))
        && matches!(&target.filter, Filter::And(parts) if parts.iter().any(is_of_someone))
}

impl<'a> Scope<'a> {
    /// Whether `item`, a spell or ability with this scope, can target something that fits its description.
    fn can_reach(&self, item: Entity, candidate: Entity) -> Legality {
        let game = self.game;
        // 115.5
        require(candidate != item, Illegal::WrongTarget(candidate))?;
        if game.is_exposed(game.record(candidate)) { Ok(()) } else { self.gets_past_guards(item, candidate) }
    }

    #[inline(never)]
    fn gets_past_guards(&self, item: Entity, candidate: Entity) -> Legality {
        let game = self.game;
        let object = game.record(candidate);
        let event = game.targeting(item, self.you, candidate);
        if object.has(Keywords::SHROUD | Keywords::HEXPROOF) && object.is_permanent() {
            for (keyword, applies) in [(Keywords::SHROUD, true), (Keywords::HEXPROOF, object.controller() != self.you)]
            {
                let is_barred =
                    applies && object.has(keyword) && !game.disregards_keyword(&event, keyword, self.proposal);
                require(!is_barred, Illegal::Keyword(candidate, keyword))?;
            }
        }
        let record = self.record(item);
        let source = record.host.filter(|_| record.ability().is_some()).unwrap_or(item);
        game.unprotected(candidate, source, self.proposal)?;
        game.permits(&event, self.proposal)
    }

    pub(crate) fn can_target(&self, item: Entity, target: &Target, candidate: Entity) -> Legality {
        require(
            self.game.record(candidate).exists() && self.matches(&target.filter, candidate),
            Illegal::WrongTarget(candidate),
        )?;
        self.can_reach(item, candidate)
    }

    pub(crate) fn legal_targets(&self, item: Entity, target: &Target) -> Set {
        let mut legal = Set::new();
        self.each_match(&target.filter, |candidate| {
            if self.can_reach(item, candidate).is_ok() {
                legal.push(candidate);
            }
        });
        legal
    }

    /// The fewest targets there must be; none can be given a share of nothing (601.2d).
    pub(crate) fn target_quota(&self, target: &Target) -> Quota {
        if let Some((mark, if_paid)) = &target.only_if_paid
            && (self.is_mark_supposed || self.game.state.recall_number(self.this, mark.symbol()) > 0) != *if_paid
        {
            return Quota::exactly(0);
        }
        let mut quota = self.quota(&target.count, target.likeness);
        if let Some(total) = &target.divide {
            quota.max = quota.max.min(self.count(total));
            quota.min = quota.min.min(quota.max);
        }
        quota
    }

    pub(crate) fn has_targets(&self, item: Entity, ability: AbilityId, mode: u8) -> bool {
        if self.x == Some(0) && self.game.pool.body(ability).is_some_and(|body| body.needs_x) {
            return false;
        }
        let targets = self.game.pool.targets(ability, mode);
        let info = self.game.pool.info(ability);
        if info.limits_x && self.x.is_some() && !self.all_hold(&self.game.pool.ability(ability).conditions) {
            return false;
        }
        if info.is(Facts::ENTANGLED_TARGETS) {
            return self.with_some_choice(ability, mode, |scope| {
                scope.can_complete(item, targets, &[], &mut { MAX_SELECTIONS })
            });
        }
        targets.iter().all(|target| {
            let mut needed = self.target_quota(target).min;
            needed == 0
                || self.any_match(&target.filter, &mut |candidate| {
                    needed -= usize::from(self.can_reach(item, candidate).is_ok());
                    needed == 0
                })
        })
    }

    /// Whether the first of `targets`, for which `picked` are chosen so far, and all the others can be filled.
    pub(crate) fn can_complete(
        &self,
        item: Entity,
        targets: &[Target],
        picked: &[Entity],
        steps_left: &mut u32,
    ) -> bool {
        let [target, rest @ ..] = targets else { return true };
        let needed = self.target_quota(target).min;
        let mut open = if picked.len() < needed { self.legal_targets(item, target) } else { Set::new() };
        open.retain(|it| !picked.contains(it));
        let reads_these = |node| matches!(node, Node::Selector(Selector::Bound(slot)) if *slot == target.slot);
        let search = Selection { scope: self, needed, likeness: target.likeness };
        if !rest.iter().any(|later| Node::Filter(&later.filter).contains(reads_these)) {
            return search.extend(&mut picked.into(), &open, steps_left, &mut |_, _| true)
                && self.can_complete(item, rest, &[], steps_left);
        }
        search.extend(&mut picked.into(), &open, steps_left, &mut |picked, steps_left| {
            let mut env = self.env.clone();
            env.assume(&target.slot, Binding::Set(Set::from_slice(picked)));
            Scope { env: &env, ..*self }.can_complete(item, rest, &[], steps_left)
        })
    }

    /// Those of some things that could be every target of a spell or ability, and are none (707.10d).
    pub(crate) fn other_targets(&self, original: Entity, things: &Selector) -> Set {
        let Some(item) = self.game.state.item(original).filter(|item| item.targets().next().is_some()) else {
            return Set::new();
        };
        let (scope, mut found) = (self.game.scope(&item.env), self.found(things));
        found.retain(|&mut it| {
            item.parts.iter().all(|part| {
                let targets = self.game.pool.targets(part.ability, part.mode);
                part.aims.iter().all(|aim| {
                    aim.entity != it && scope.can_target(original, &targets[usize::from(aim.instance)], it).is_ok()
                })
            })
        });
        found
    }

    /// The modes of an ability that could be chosen (700.2a).
    pub(crate) fn open_modes(&self, item: Entity, ability: AbilityId) -> impl Iterator<Item = u8> {
        let count = self.game.pool.body(ability).map_or(1, |body| body.modes.len());
        let used = self.used_modes(ability);
        (0..count as u8).filter(move |&mode| used >> mode & 1 == 0 && self.has_targets(item, ability, mode))
    }

    /// A bit for each mode that cannot be chosen again.
    pub(crate) fn used_modes(&self, ability: AbilityId) -> i32 {
        self.game.mode_record(ability).map_or(0, |name| self.game.state.recall_number(self.this, name))
    }

    /// Whether each of some modes could target a player of its own, other than those taken.
    pub(crate) fn can_aim_apart(&self, item: Entity, ability: AbilityId, modes: &[u8], taken: &[Entity]) -> bool {
        let [mode, rest @ ..] = modes else { return true };
        let Some(target) = self.game.pool.targets(ability, *mode).first() else {
            return self.can_aim_apart(item, ability, rest, taken);
        };
        let mut players = self.legal_targets(item, target).into_iter().filter(|it| !taken.contains(it));
        players.any(|player| self.can_aim_apart(item, ability, rest, &[taken, &[player]].concat()))
    }

    /// Whether enough of an ability's modes have targets: with `all`, every one.
    pub(crate) fn has_modes(&self, item: Entity, ability: AbilityId, all: bool) -> bool {
        let needed = match self.game.pool.body(ability) {
            Some(body) if body.choose.is_none() => {
                let bounds_x = body.needs_x || self.x.is_some() && self.game.pool.info(ability).limits_x;
                return body.modes[0].targets.is_empty() && !bounds_x || self.has_targets(item, ability, 0);
            }
            Some(body) if all => body.modes.len(),
            Some(body) => {
                let least = body.choose.as_ref().map_or(1, |count| self.quota(count, None).min);
                // A triggered ability takes as many as it can (603.3c).
                let one_will_do =
                    body.rule == ModeRule::Repeatable || trigger_of(self.game.pool.ability(ability)).is_some();
                if one_will_do { least.min(1) } else { least }
            }
            None => 1,
        };
        self.open_modes(item, ability).take(needed).count() == needed
    }
}

impl Position<'_> {
    /// Where an object keeps the modes that have been chosen for an ability, if those cannot be chosen again.
    pub(crate) fn mode_record(&self, ability: AbilityId) -> Option<Symbol> {
        let turn = match self.pool.body(ability)?.rule {
            ModeRule::Unchosen => 0,
            ModeRule::UnchosenThisTurn => self.state.turn.number,
            _ => return None,
        };
        Some(Symbol::of(&format!("\0modes {} {turn}", { ability.0 })))
    }
}

/// A search for enough targets of one instance of the word.
pub(crate) struct Selection<'s> {
    scope: &'s Scope<'s>,
    needed: usize,
    likeness: Option<Likeness>,
}

impl Selection<'_> {
    /// Whether some of `open` can join `picked` to make enough, and a selection that `suits`.
    pub(crate) fn extend(
        &self,
        picked: &mut Set,
        open: &[Entity],
        steps_left: &mut u32,
        suits: &mut dyn FnMut(&[Entity], &mut u32) -> bool,
    ) -> bool {
        let game = self.scope.game;
        if !game.spend_search(steps_left, Limit::Selections) {
            return false;
        } else if picked.len() >= self.needed {
            return suits(picked, steps_left);
        }
        let fits = |&candidate: &Entity| game.are_alike(&[picked, &[candidate][..]].concat(), self.likeness);
        let open: Set = open.iter().copied().filter(fits).collect();
        for (at, &candidate) in open.iter().enumerate() {
            if picked.len() + self.scope.most_alike(&open[at..], self.likeness) < self.needed {
                break;
            }
            picked.push(candidate);
            if self.extend(picked, &open[at + 1..], steps_left, suits) {
                return true;
            }
            picked.pop();
        }
        false
    }
}
