//! Whether a move, or a target for one, is legal, and if not then why.

use cardwright_ir::Zones;

use crate::queries::Scope;
use crate::queries::casting::ways::Attempt;
use crate::queries::mana::supply::Funds;
use crate::state::illegal::{Legality, require};
use crate::{Choice, Entity, Game, Illegal, Player, Purpose};

impl<'p> Game<'p> {
    /// Whether a player could make a move, if they had priority now. The move is a `PlayLand`, `Cast` or `Activate`.
    pub fn check_move(&self, player: Player, choice: Choice) -> Legality {
        if let Some(reason) = self.taken_back(choice) {
            return Err(reason);
        }
        let attempt = |card: Entity, face| {
            let object = self
                .engine
                .state
                .objects
                .0
                .get(card.index())
                .filter(|object| object.exists())
                .ok_or(Illegal::NoSuchMove)?;
            require(
                object.zone.is_some_and(|zone| Zones::CARDS.contains(zone.set())),
                Illegal::WrongZone(object.zone),
            )?;
            require(self.engine.playable_faces(card).contains(&face), Illegal::NoSuchMove)?;
            Ok(Attempt { player, card, face, grant: None })
        };
        match choice {
            Choice::PlayLand { card, face } => self.engine.check_land(&attempt(card, face)?),
            Choice::Cast { card, face } => self.engine.check_cast(&attempt(card, face)?, &Funds::new(player)),
            Choice::Activate { source, ability, index } if source.index() < self.engine.state.objects.0.len() => {
                let held = self.engine.held_at(source, ability, index).ok_or(Illegal::NoSuchMove)?;
                self.engine.check_activation(player, source, &held, &Funds::new(player))?;
                require(self.engine.has_ability_face_up(choice), Illegal::NoSuchMove)
            }
            _ => Err(Illegal::NoSuchMove),
        }
    }

    /// Why a move that was begun at this priority could not be finished, and was undone (733.1).
    pub fn taken_back(&self, choice: Choice) -> Option<Illegal> {
        self.engine.reason_taken_back(choice)
    }

    /// Whether something could be a target of a `Cast` or `Activate` that has not begun, its other choices aside.
    pub fn check_aim(&self, player: Player, choice: Choice, candidate: Entity) -> Legality {
        let is_known =
            |entity: Entity| require(entity.index() < self.engine.state.objects.0.len(), Illegal::NoSuchMove);
        let check = |scope: Scope<'_>, item, ability| {
            let modes = 0..self.engine.pool.body(ability).map_or(1, |body| body.modes.len()) as u8;
            let targets =
                modes.flat_map(|mode| self.engine.pool.targets(ability, mode).iter().map(move |it| (mode, it)));
            let verdicts = targets.map(|(mode, target)| {
                let fits = |scope: &Scope<'_>| scope.can_target(item, target, candidate).is_ok();
                if scope.with_some_choice(ability, mode, fits) {
                    Ok(())
                } else {
                    scope.can_target(item, target, candidate)
                }
            });
            let vagueness = |verdict: &Legality| (verdict.is_err(), matches!(verdict, Err(Illegal::WrongTarget(_))));
            verdicts.min_by_key(vagueness).unwrap_or(Err(Illegal::NoSuchMove))
        };
        is_known(candidate)?;
        match choice {
            Choice::Cast { card, face } => {
                is_known(card)?;
                require(self.engine.playable_faces(card).contains(&face), Illegal::NoSuchMove)?;
                let proposal = self.engine.propose(&Attempt { player, card, face, grant: None }, false);
                let ability = self.engine.details_of(&proposal.record).digest.spell.ok_or(Illegal::NoSuchMove)?;
                check(self.engine.plain_scope(card, player).proposing(Some(&proposal)), card, ability)
            }
            Choice::Activate { source, ability, index } => {
                is_known(source)?;
                let held = self.engine.held_at(source, ability, index).ok_or(Illegal::NoSuchMove)?;
                self.engine
                    .with_activation((player, source, &held), |scope, _| check(scope, Entity::UNSTACKED, ability))
            }
            _ => Err(Illegal::NoSuchMove),
        }
    }

    /// During a [`Purpose::Target`] decision, whether something could be that target, other targets aside.
    pub fn check_target(&self, candidate: Entity) -> Legality {
        let decision = &self.engine.control.decision;
        let (Purpose::Target { mode, index }, Some(ability)) = (decision.purpose, decision.ability) else {
            return Err(Illegal::NoSuchMove);
        };
        let item = self
            .engine
            .state
            .stack
            .last()
            .filter(|_| candidate.index() < self.engine.state.objects.0.len())
            .ok_or(Illegal::NoSuchMove)?;
        self.engine.scope(&item.env).can_target(
            item.entity,
            &self.engine.pool.targets(ability, mode)[usize::from(index)],
            candidate,
        )
    }
}
