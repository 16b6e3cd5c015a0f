//! The steps that add and pay mana.

use cardwright_ir::{Action, Effect, ManaOutput, newer_node};

use super::Script;
use crate::procedures::asking::Question;
use crate::procedures::{Engine, Flow};
use crate::queries::mana::plan::Warning;
use crate::state::due::Due;
use crate::state::env::Env;
use crate::{Choice, Limit, Outcome, Player, Purpose};

impl Script {
    /// Settles the types of `amount` times an output, in `progress.mana`.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn choose_mana(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: Player,
        output: &ManaOutput,
        amount: i32,
    ) -> Flow<[u16; 6]> {
        let Ok(amount) = u16::try_from(amount) else { return Err(game.end(Outcome::Exceeded(Limit::Mana))) };
        let mut mana = [0_u16; 6];
        let (range, each) = match output {
            ManaOutput::Exactly(types) => {
                types.iter().for_each(|&it| mana[it as usize] = mana[it as usize].saturating_add(amount));
                return Ok(mana);
            }
            ManaOutput::OneOf(range) => (range, amount),
            ManaOutput::Mixed(range) => (range, 1),
            _ => newer_node(),
        };
        let types = game.scope(&self.iterations[iteration]).mana_range(range);
        while self.progress.mana.iter().sum::<u16>() < amount {
            let question = self.question(iteration, player, Purpose::ManaType);
            let Choice::Mana(chosen) = game.ask_among(question, types.types().map(Choice::Mana))? else { break };
            self.progress.mana[chosen as usize] += each;
            game.spend_work()?;
        }
        Ok(std::mem::take(&mut self.progress.mana))
    }
}

impl<'p> Engine<'p> {
    /// What it would cost a player to take up an offer, if its steps pay in a way that does harm.
    pub(crate) fn warning_of(&self, env: &Env, player: Player, steps: &[Effect]) -> Option<Warning> {
        let (scope, mut due, mut life) = (self.scope(env), Due::default(), 0_u32);
        for step in steps {
            match step {
                Effect::Do { action: Action::PayMana { player: payer, cost, times, helpers: None }, .. }
                    if scope.player(payer) == Some(player) =>
                {
                    due.add(&scope.due_from(player, cost, times)?, 1);
                }
                Effect::Do { action: Action::LoseLife { players, amount }, .. }
                    if scope.contains(players, player.entity()) =>
                {
                    life = life.saturating_add(scope.affecting(player.entity()).amount(amount).unsigned_abs());
                }
                _ => {}
            }
        }
        self.warning(player, &due, life)
    }

    /// Asks whether a player will take up an offer, and tells them of any harm in paying for it.
    pub(crate) fn confirm_offer(&mut self, question: Question, env: &Env, steps: &[Effect]) -> Flow<bool> {
        let warning = self.control.answer.is_none().then(|| self.warning_of(env, question.player, steps)).flatten();
        let Some(Warning { words, is_fatal }) = warning else { return self.confirm(question) };
        let mut options = [(Choice::Yes, format!("yes: {words}")), (Choice::No, "no".to_owned())];
        options.rotate_left(is_fatal.into());
        let answer = self.ask_labelled(question, options);
        Ok(answer.inspect_err(|_| self.control.decision.fatal = is_fatal.into())? == Choice::Yes)
    }
}
