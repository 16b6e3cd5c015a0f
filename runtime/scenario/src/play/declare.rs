//! Declarations of attackers and blockers.

use cardwright_engine::{Entity, Fighters, Game, Pair, Player, Purpose};

use super::{Branch, Doing, Fault, Manner, Open, Pick, Play};
use crate::reference::single_out;
use crate::syntax::{Action, Declaration, Mood, Reference};

/// How many readings of a declaration are considered, where creatures share names.
const MAX_READINGS: usize = 256;
/// The largest declaration whose every part is tried when the whole is illegal.
const MAX_PARTS: usize = 10;

impl Play<'_> {
    pub(super) fn declare(&mut self, declaration: &Declaration) -> Open {
        if matches!(self.doing, Doing::Declaring(_)) {
            return if self.is_at_rest() { self.next_line() } else { self.decide() };
        }
        match declaration.mood {
            Mood::Cannot => {
                let there = self.look_ahead(|play| play.is_time_for(declaration))?;
                if there.legal_readings(declaration).is_ok() {
                    Err(self.fault("that is legal"))
                } else {
                    self.next_line()
                }
            }
            Mood::Tries if self.game.outcome().is_some() => self.next_line(),
            _ if !self.is_time_for(declaration) => self.drift(),
            _ if declaration.pairs.iter().any(|pair| pair.1.is_opponent)
                && self.game.opponents(declaration.player).count() > 1 =>
            {
                Err(self.fault("there is a choice of defender: name it after `->`"))
            }
            Mood::Tries if self.obstacle(declaration).is_some() => self.next_line(),
            Mood::Tries => match self.legal_readings(declaration) {
                Ok(readings) => self.choose_reading(readings),
                Err(_) => Ok(Some(branches(self.compromises(declaration), self.manner))),
            },
            Mood::Does => self.choose_reading(self.legal_readings(declaration)?),
        }
    }

    /// Whether the game is about to take the step. Unless an `At` names it, another player's attack is let pass.
    fn is_time_for(&self, declaration: &Declaration) -> bool {
        let lines = &self.script.scenario.lines[..self.line];
        let is_named = || lines.iter().any(|line| matches!(line.action, Action::At(it) if it == self.now()));
        matches!(self.purpose(), Some(Purpose::StepBegins { step, .. }) if step == declaration.step())
            && (self.can_declare(declaration) || declaration.fighters == Fighters::Blockers || is_named())
    }

    fn can_declare(&self, declaration: &Declaration) -> bool {
        (self.game.active_player() == declaration.player) == (declaration.fighters == Fighters::Attackers)
    }

    /// Whether the present line is a block, and another defending player's follows it (802.4).
    pub(super) fn has_fellow_blocker(&self) -> bool {
        let lines = self.script.scenario.lines[self.line..].iter().map(|line| &line.action);
        let mut blocks = lines.map_while(|action| match action {
            Action::Declare(it) if it.fighters == Fighters::Blockers && self.can_declare(it) => Some(it),
            _ => None,
        });
        let Some(own) = blocks.next() else { return false };
        blocks.find(|it| it.mood != Mood::Cannot).is_some_and(|next| next.player != own.player)
    }

    /// Why the player declares nothing in this step.
    fn obstacle(&self, declaration: &Declaration) -> Option<String> {
        if !self.can_declare(declaration) {
            Some(format!("it is {}'s turn", self.game.active_player()))
        } else if matches!(self.purpose(), Some(Purpose::StepBegins { skipped: true, .. })) {
            Some(format!("this turn has no {} step", declaration.step().word()))
        } else {
            None
        }
    }

    fn legal_readings(&self, declaration: &Declaration) -> Result<Vec<Vec<Pair>>, Fault> {
        if let Some(obstacle) = self.obstacle(declaration) {
            return Err(self.fault(format!("that is illegal: {obstacle}")));
        }
        let mut references = declaration.pairs.iter().flat_map(|(creature, counterpart)| [creature, counterpart]);
        if let Some(absent) = references.find(|it| in_play(&self.game, it).is_empty()) {
            return Err(self.fault(format!("there is no {} on the battlefield", absent.text)));
        }
        let mut reasons = Vec::new();
        let mut readings = readings(&self.game, declaration);
        readings.retain(|it| {
            self.game
                .check_declaration_by(declaration.player, declaration.fighters, it)
                .map_err(|why| reasons.push(why))
                .is_ok()
        });
        if readings.is_empty() { Err(self.illegal(&reasons[..reasons.len().min(1)])) } else { Ok(readings) }
    }

    fn choose_reading(&self, readings: Vec<Vec<Pair>>) -> Open {
        if self.manner == Manner::Strict && readings.len() > 1 {
            let name = |entity| single_out(&self.game, entity, self.game.battlefield());
            let write = |reading: &Vec<Pair>| {
                reading
                    .iter()
                    .map(|pair| format!("{} -> {}", name(pair.0), name(pair.1)))
                    .collect::<Vec<_>>()
                    .join("; ")
            };
            let (one, other) = (write(&readings[0]), write(&readings[1]));
            return Err(self.fault(format!("that could mean `{one}` or `{other}`: write which")));
        }
        Ok(Some(branches(readings, self.manner)))
    }

    /// What to aim for when a declaration is illegal: its largest legal parts, and then the whole of it, to which the
    /// game adds what it must.
    fn compromises(&self, declaration: &Declaration) -> Vec<Vec<Pair>> {
        let wholes = readings(&self.game, declaration);
        let mut parts: Vec<Vec<Pair>> = Vec::new();
        for whole in wholes.iter().filter(|whole| whole.len() <= MAX_PARTS).take(MAX_PARTS) {
            let part =
                |mask: usize| (0..whole.len()).filter(|bit| mask >> bit & 1 == 0).map(|bit| whole[bit]).collect();
            parts.extend((1..1 << whole.len()).map(part));
        }
        parts.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        parts.dedup();
        let is_legal =
            |part: &Vec<Pair>| self.game.check_declaration_by(declaration.player, declaration.fighters, part).is_ok();
        let most = parts.iter().find(|part| is_legal(part)).map(Vec::len);
        parts.retain(|part| Some(part.len()) == most && is_legal(part));
        parts.extend(wholes);
        parts
    }
}

fn branches(declarations: Vec<Vec<Pair>>, manner: Manner) -> Vec<Branch> {
    let branch = |(rank, pairs)| Branch { pick: Pick::Declaration(pairs), spends: None, cost: u32::from(rank > 0) };
    declarations
        .into_iter()
        .enumerate()
        .take(if manner == Manner::Strict { 1 } else { usize::MAX })
        .map(branch)
        .collect()
}

fn in_play(game: &Game<'_>, reference: &Reference) -> Vec<Entity> {
    let everything = game.players().map(Player::entity).chain(game.battlefield().iter().copied());
    everything.filter(|&it| reference.means(game, it)).collect()
}

/// The different declarations that the names could mean. A pair that names something absent is left out.
fn readings(game: &Game<'_>, declaration: &Declaration) -> Vec<Vec<Pair>> {
    let narrowed = |mut entities: Vec<Entity>, keep: &dyn Fn(Entity) -> bool| {
        if entities.iter().any(|&it| keep(it)) {
            entities.retain(|&it| keep(it));
        }
        entities
    };
    let is_theirs = |it| game.object(it).controller() == declaration.player;
    let is_foe = |it| !is_theirs(it) && (declaration.fighters == Fighters::Attackers || game.object(it).is_attacking());
    let mut readings: Vec<Vec<Pair>> = vec![Vec::new()];
    for (creature, counterpart) in &declaration.pairs {
        let creatures = narrowed(in_play(game, creature), &is_theirs);
        let counterparts = narrowed(in_play(game, counterpart), &is_foe);
        if creatures.is_empty() || counterparts.is_empty() {
            continue;
        }
        let mut longer = Vec::new();
        for reading in &readings {
            let is_free = |it| reading.iter().all(|pair| pair.0 != it && pair.1 != it);
            // Of the objects that are not yet in the reading and differ in nothing, the first stands for all.
            let distinct = |among: &[Entity]| -> Vec<Entity> {
                let has_twin =
                    |at: usize| among[..at].iter().any(|&it| is_free(it) && game.are_interchangeable(it, among[at]));
                (0..among.len()).filter(|&at| !is_free(among[at]) || !has_twin(at)).map(|at| among[at]).collect()
            };
            for creature in distinct(&narrowed(creatures.clone(), &is_free)) {
                for counterpart in distinct(&counterparts) {
                    let mut reading = reading.clone();
                    reading.push((creature, counterpart));
                    reading.sort_unstable();
                    if longer.len() < MAX_READINGS && !longer.contains(&reading) {
                        longer.push(reading);
                    }
                }
            }
        }
        readings = longer;
    }
    readings
}
