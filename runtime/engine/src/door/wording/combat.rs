//! The questions of combat.

use cardwright_ir::Keywords;

use super::Asker;
use super::english::{listed, spaced};
use crate::procedures::Frame;
use crate::{Choice, Entity, Purpose};

impl Asker<'_> {
    pub(super) fn of_combat(&mut self) -> String {
        let Some(creature) = self.decision.source else { return self.of_rules() };
        let name = self.names.full(creature);
        match self.decision.purpose {
            Purpose::AssignDamage(foe) | Purpose::AssignAhead(foe) => return self.assignment(creature, foe),
            _ => self.point_out([creature]),
        }
        match self.decision.purpose {
            Purpose::Attack => format!("Attack with {name}?"),
            Purpose::Block => format!("Block with {name}?"),
            Purpose::Defender => self.headed(&["It enters attacking. Choose what it attacks."]),
            Purpose::Band => {
                let band = self.game.engine.band_of(creature);
                let others: Vec<Entity> = band.into_iter().filter(|&it| it != creature).collect();
                others.iter().for_each(|&it| self.mark(it, "in the band".to_owned(), false));
                self.label(Choice::No, if others.is_empty() { "no band" } else { "no more" });
                let count =
                    if others.is_empty() { String::new() } else { format!("It has {} so far.", others.len() + 1) };
                self.headed(&["Choose an attacker to join its band, which is blocked as one.".to_owned(), count])
            }
            _ => {
                let defender = self.game.engine.state.combat.defender_of(creature);
                let defender = defender.map(|it| format!("to {}", self.names.full(it))).unwrap_or_default();
                self.label(Choice::Yes, "as though unblocked");
                self.label(Choice::No, "to its blockers");
                self.headed(&[spaced(&["Assign its combat damage", &defender, "as though it weren't blocked?"])])
            }
        }
    }

    fn assignment(&mut self, source: Entity, foe: Entity) -> String {
        let engine = &self.game.engine;
        let Some(Frame::DamageStep(step)) = self.frame() else { return self.of_rules() };
        let (total, lethal) = (step.unassigned(engine, source), step.lethal(engine, source, foe));
        self.mark(foe, format!("{lethal} is lethal"), true);
        let name = self.names.full(foe);
        if matches!(self.decision.purpose, Purpose::AssignAhead(_)) {
            let question = format!("How much of its {total} combat damage goes to {name} first?");
            return self.headed(&[
                question,
                format!("An attacker with trample counts that toward the {lethal} that is lethal."),
            ]);
        }
        let given = &step.events[step.first_event..];
        for (event, recipient) in given.iter().filter_map(|it| Some((it, it.other?))) {
            self.mark(recipient, format!("{} damage", event.amount), false);
        }
        let left = total - given.iter().map(|it| it.amount).sum::<i32>();
        let foes = step.foes_of(engine, source);
        let mut others: Vec<String> = foes.iter().skip(given.len() + 1).map(|&it| self.names.full(it)).collect();
        if others.len() > 3 {
            others = vec![format!("{} other creatures", others.len())];
        }
        let beyond = engine.state.combat.defender_of(source).filter(|_| engine.record(source).has(Keywords::TRAMPLE));

        others.extend(beyond.map(|it| format!("{} (by trample)", self.names.full(it))));
        self.headed(&[
            format!("How much combat damage to {name}?"),
            format!("{left} of {total} left, and {lethal} is lethal."),
            format!("The rest is for {}.", listed(&others, "and")),
        ])
    }
}
