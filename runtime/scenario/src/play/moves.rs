//! Moves that are made with priority: casting, activating and playing a land.

use cardwright_engine::{Choice, Entity, Game, Illegal, Player, Purpose};

use super::{Doing, Fault, Manner, Open, Play};
use crate::answers::{FUSED, names_face};
use crate::search::search;
use crate::syntax::{Action, AnswerKind, Move, Reference, Verb};

/// A move that has been begun.
#[derive(Clone)]
pub(super) struct Attempt {
    pub choice: Choice,
    /// How long the log was.
    pub mark: usize,
    /// The given targets that were put to a decision, by position, with what was picked for each.
    pub aimed: Vec<(usize, Entity)>,
    /// It is on the stack with the given targets.
    pub is_stacked: bool,
    /// Why a given target looked illegal when the move began.
    pub objection: Option<Illegal>,
}

impl<'a> Play<'a> {
    pub(super) fn present_move(&self) -> Option<&'a Move> {
        match &self.script.scenario.lines.get(self.line)?.action {
            Action::Move(deed) => Some(deed),
            _ => None,
        }
    }

    pub(super) fn has_priority(&self, player: Player) -> bool {
        self.game.decision().is_some_and(|it| it.purpose == Purpose::Priority && it.acting_for == player)
    }

    pub(super) fn make_move(&mut self, deed: &Move) -> Open {
        let Doing::Moving(Attempt { choice, .. }) = self.doing else {
            return if self.has_priority(deed.player) { self.begin(deed) } else { self.drift() };
        };
        let is_stacked = self.check_targets(deed)?;
        if is_stacked && self.manner == Manner::Trial {
            self.next_line()
        } else if !self.is_at_rest() {
            self.decide()
        } else if let Some(reason) = self.game.taken_back(choice) {
            Err(self.illegal(&[reason]))
        } else if let Some(target) = deed.targets.first().filter(|_| !is_stacked) {
            Err(self.fault(format!("that takes no target, so `{}` is not used", target.text)))
        } else {
            self.next_line()
        }
    }

    pub(super) fn illegal(&self, reasons: &[Illegal]) -> Fault {
        let mut clauses: Vec<String> = Vec::new();
        for clause in reasons.iter().map(|&reason| self.game.explain(reason)) {
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        self.fault(format!("that is illegal: {}", clauses.join("; ")))
    }

    fn begin(&self, deed: &Move) -> Open {
        let objects = deed.card.find(&self.game);
        let candidates = candidates(&self.game, deed.verb, &deed.card, &objects);
        let offered = self.game.decision().map_or(&[][..], |decision| &decision.options);
        let legal: Vec<Choice> = candidates.iter().copied().filter(|it| offered.contains(it)).collect();
        if legal.is_empty() {
            return Err(self.refusal(deed, &objects, &candidates));
        }
        let legal = self.those_that_use_targets(legal)?;
        if let Some(answer) =
            self.next_answer(self.game.decider_for(deed.player)).filter(|_| self.manner == Manner::Strict)
            && matches!(answer.kind, AnswerKind::Ability(_))
            && self.distinct(legal.iter().copied()).len() > 1
        {
            let meant: Vec<Choice> = candidates.into_iter().filter(|&it| answer.kind.fits(&self.game, it)).collect();
            if !meant.is_empty() && meant.iter().all(|it| !offered.contains(it)) {
                return Err(self.refusal(deed, &objects, &meant));
            }
        }
        self.choose_among(legal)
    }

    fn refusal(&self, deed: &Move, objects: &[Entity], candidates: &[Choice]) -> Fault {
        let reason = |&choice: &Choice| match self.game.check_move(deed.player, choice).err()? {
            Illegal::NoTargets => Some(self.objection(deed, choice).unwrap_or(Illegal::NoTargets)),
            reason => Some(reason),
        };
        let mut reasons: Vec<Illegal> = candidates.iter().filter_map(reason).collect();
        // Copies in the library, or in another player's hand, are not what the line means.
        let remoteness = |reason: &Illegal| match reason {
            Illegal::NoSuchMove => 2,
            Illegal::WrongZone(_) | Illegal::NotYours(_) => 1,
            _ => 0,
        };
        let least = reasons.iter().map(remoteness).min();
        reasons.retain(|reason| Some(remoteness(reason)) == least && *reason != Illegal::NoSuchMove);
        let name = &deed.card.text;
        match deed.verb {
            _ if objects.is_empty() => self.fault(format!("there is no {name} in the game")),
            _ if !reasons.is_empty() => self.illegal(&reasons),
            Verb::Cast => self.fault(format!("{name} is not something that {} can cast", deed.player)),
            Verb::Play => self.fault(format!("{name} is not a land that {} can play", deed.player)),
            Verb::Activate => self.fault(format!("{name} has no activated ability, mana abilities aside")),
            Verb::TapForMana => self.fault(format!("{name} has no mana ability")),
        }
    }

    /// Records the option that is about to be taken, if it begins the move or gives it a target.
    pub(super) fn note_move(&mut self, choice: Choice) {
        let Some(deed) = self.present_move() else { return };
        if self.purpose() == Some(Purpose::Priority) {
            let (mark, objection) = (self.game.log().len(), self.objection(deed, choice));
            self.doing = Doing::Moving(Attempt { choice, mark, aimed: Vec::new(), is_stacked: false, objection });
        } else if let (Some(position), Choice::Entity(target)) = (self.target_position(), choice)
            && let Doing::Moving(attempt) = &mut self.doing
        {
            attempt.aimed.push((position, target));
        }
    }

    pub(super) fn trial(&self) -> Self {
        Self { manner: Manner::Trial, end: self.line + 1, ..self.clone() }
    }

    pub(super) fn refute(&mut self, deed: &Move) -> Open {
        let there = self.look_ahead(|play| play.has_priority(deed.player))?;
        match search(&there.trial()) {
            Ok(()) => Err(self.fault("that is legal")),
            Err(miss) if miss.gave_up => Err(self.fault("there are too many ways to try it, and the search gave up")),
            Err(_) => self.next_line(),
        }
    }
}

/// Every move that a line could mean, legal or not.
pub(crate) fn candidates(game: &Game<'_>, verb: Verb, named: &Reference, objects: &[Entity]) -> Vec<Choice> {
    let is_mana =
        |choice: &Choice| matches!(*choice, Choice::Activate { ability, .. } if game.pool().is_mana_ability(ability));
    let mut moves = Vec::new();
    for &card in objects.iter().filter(|it| it.player().is_none() && game.object(**it).as_ability().is_none()) {
        let faces = (0..=FUSED).filter(|&face| names_face(game, named, card, face));
        match verb {
            Verb::Cast => moves.extend(faces.map(|face| Choice::Cast { card, face })),
            Verb::Play => moves.extend(faces.map(|face| Choice::PlayLand { card, face })),
            Verb::Activate | Verb::TapForMana => {
                let abilities = game.object(card).activations().into_iter();
                // A Room is named by the door that is to be unlocked.
                let is_named = |it: &Choice| !matches!(*it, Choice::Activate { ability, .. } if game.pool().door_unlocked_by(ability).is_some_and(|door| !names_face(game, named, card, door)));
                moves.extend(abilities.filter(|it| is_mana(it) == (verb == Verb::TapForMana) && is_named(it)));
            }
        }
    }
    moves
}
