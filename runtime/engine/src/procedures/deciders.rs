//! Who answers a decision that its own player does not: one who is controlled (723.5), or has left (800.4g, 800.4h).

use cardwright_ir::{Privilege, Static};

use super::Engine;
use super::asking::Question;
use crate::state::ids::TurnOrder;
use crate::state::masks::Rules;
use crate::{Choice, Entity, Player, Purpose};

pub(super) const COMMANDS_COMBAT: Rules =
    Rules::allowing(Privilege::ChooseAttackers).union(Rules::allowing(Privilege::ChooseBlockers));

impl Engine<'_> {
    /// Settles who answers the present decision. That may take another decision first.
    #[cold]
    pub(crate) fn appoint_decider(&mut self) {
        let mut player = self.declares_for_others().unwrap_or(self.control.decision.acting_for);
        if !self.state.is_present(player) && self.state.outcome.is_none() {
            let absent = player;
            player = self.stand_in_for(absent);
            self.show_options(absent, player);
        }
        self.control.decision.player = self.state.decider_for(player);
    }

    /// The player whom an effect lets make the present declaration of attackers or blockers. The latest effect wins.
    fn declares_for_others(&self) -> Option<Player> {
        let wanted = match self.control.decision.purpose {
            Purpose::Attack => Privilege::ChooseAttackers,
            Purpose::Block => Privilege::ChooseBlockers,
            _ => return None,
        };
        let choosers = self.statements(Rules::allowing(wanted), None).filter_map(|statement| match statement.says {
            Static::Allow { who, privilege } if *privilege == wanted => {
                self.state.players().find(|player| statement.scope.matches(who, player.entity()))
            }
            _ => None,
        });
        choosers.last()
    }

    /// Shows a stand-in the hidden cards that the absent player was to choose among.
    fn show_options(&mut self, absent: Player, stand_in: Player) {
        for option in self.control.decision.options.clone() {
            if let Choice::Entity(card) = option
                && self.record(card).known_to & absent.bit() != 0
            {
                self.show(card, stand_in.bit());
            }
        }
    }

    /// The player who chooses for an absent one. If that is open, the decision gives way to the choice of who does.
    fn stand_in_for(&mut self, absent: Player) -> Player {
        let (state, decision) = (&self.state, &self.control.decision);
        let asker = state.stack.last().filter(|it| decision.ability.is_some() && decision.source == Some(it.env.this));
        let Some((item, controller)) = asker.map(|it| (it.entity, it.env.you)).filter(|it| state.is_present(it.1))
        else {
            return state.player_after(absent);
        };
        let others = TurnOrder::new(state.present & !self.control.conceded & !controller.bit(), controller);
        let options: Vec<Choice> = others.map(|it| Choice::Entity(it.entity())).collect();
        match (self.control.stand_in, others.take(2).collect::<Vec<_>>().as_slice()) {
            (Some((asked, whose, chosen)), _) if (asked, whose) == (item, absent) && state.is_present(chosen) => chosen,
            (_, &[only]) => only,
            _ => {
                let question = Question {
                    source: decision.source,
                    ability: decision.ability,
                    ..Question::new(controller, Purpose::Chooser)
                };
                self.control.postponed = Some(Box::new(decision.clone()));
                self.control.decision.options = options;
                self.pause_for(question);
                controller
            }
        }
    }

    /// Takes the answer to who will make a postponed decision, and puts that.
    #[cold]
    pub(crate) fn take_stand_in(&mut self, choice: Choice) {
        let Some(decision) = self.control.postponed.take() else { return };
        let chosen = if let Choice::Entity(entity) = choice { Entity::player(entity) } else { None };
        self.control.stand_in = chosen.map(|chosen| (self.top().entity, decision.acting_for, chosen));
        self.control.decision = *decision;
        self.appoint_decider();
    }
}
