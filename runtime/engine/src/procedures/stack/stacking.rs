//! Puts triggered abilities on the stack (603.3).

use serde::{Deserialize, Serialize};

use super::targets::Targeting;
use crate::procedures::asking::Question;
use crate::procedures::{Engine, Flow, Task};
use crate::state::stack::Waiting;
use crate::{AbilityId, Choice, LogEntry, Purpose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Next,
    Modes(AbilityId),
    Targets(Targeting),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stacking {
    /// The next is last: in turn order from the active player, and of one player's the oldest source's first.
    pub queue: Vec<Waiting>,
    pub stage: Stage,
}

impl Stacking {
    pub fn of_waiting(game: &mut Engine<'_>) -> Self {
        let mut queue = std::mem::take(&mut game.state_mut().waiting);
        if queue.len() > 1 {
            let order = game.state.players();
            queue.sort_by_key(|it| (order.place_of(it.env.you), game.record(it.env.this).timestamp));
            queue.reverse();
        }
        Self { queue, stage: Stage::Next }
    }

    fn take_next(&mut self, game: &mut Engine<'_>) -> Flow<Option<Waiting>> {
        let Some(player) = self.queue.last().map(|next| next.env.you) else { return Ok(None) };
        let mut index = 0;
        if game.control.settings.order_triggers {
            // Like triggers stand together, and are one option.
            let theirs = (0..).zip(self.queue.iter().rev().take_while(|it| it.env.you == player));
            let mut previous = None;
            let options = theirs.filter(|&(_, it)| previous.replace(it) != Some(it));
            let options =
                options.map(|(index, it)| Choice::Ability { source: it.env.this, ability: it.ability, index });
            if let Choice::Ability { index: chosen, .. } =
                game.ask_among(Question::new(player, Purpose::OrderTriggers), options)?
            {
                index = usize::from(chosen);
            }
        }
        Ok(if index == 0 { self.queue.pop() } else { Some(self.queue.remove(self.queue.len() - 1 - index)) })
    }
}

impl Task for Stacking {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            match &mut self.stage {
                Stage::Next => {
                    game.make_room_on_stack(self.queue.len())?;
                    let Some(Waiting { ability, env }) = self.take_next(game)? else { return Ok(()) };
                    let entity = game.push_ability(ability, env);
                    game.refresh();
                    if game.scope(&game.top().env).has_modes(entity, ability, false) {
                        self.stage = Stage::Modes(ability);
                    } else {
                        // 603.3c, 603.3d
                        game.state_mut().log(|| LogEntry::NoTargets(entity));
                        game.retire(entity, None);
                    }
                }
                Stage::Modes(ability) => {
                    game.choose_modes(*ability, false)?;
                    self.stage = Stage::Targets(Targeting::default());
                }
                Stage::Targets(targeting) => {
                    // With no mode chosen, it is removed from the stack (603.3c).
                    let is_complete = targeting.run(game)? && !game.top().parts.is_empty();
                    let entity = game.top().entity;
                    self.stage = Stage::Next;
                    if is_complete {
                        game.note_modes();
                        game.log_stacked(entity);
                        game.announce_targets(entity);
                        game.announce_crime(entity);
                    } else {
                        game.retire(entity, None);
                    }
                }
            }
        }
    }
}
