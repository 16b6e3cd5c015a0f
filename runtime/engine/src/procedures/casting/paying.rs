//! Pays the total cost of the spell or ability on top of the stack (601.2g, 601.2h).

use cardwright_ir::{Action, Circumstances, Effect, EventKind};
use serde::{Deserialize, Serialize};

use super::payment::Payment;
use crate::Illegal;
use crate::pool::CostRef;
use crate::pool::analysis::Facts;
use crate::procedures::script::Script;
use crate::procedures::{Engine, Flow};
use crate::queries::mana::count::Besides;
use crate::queries::mana::plan::Earmarks;
use crate::state::due::Bill;
use crate::state::mana_count::Certainty;
use crate::state::masks::TAPPING;
use crate::state::{LOYALTY, State};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Symbols,
    /// Costs that tap things come before mana, which would otherwise tap those things first.
    EarlySteps,
    Mana,
    Receipt,
    LateSteps,
    Loyalty,
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Paying {
    bill: Bill,
    stage: Stage,
    pub script: Option<Box<Script>>,
    /// The game before anything was paid, if the payment could fail part-way (733.1).
    checkpoint: Option<Box<State>>,
    /// For a mana ability used in an automatic payment: the mana already in the pool that is meant for it.
    earmarked: Option<Earmarks>,
}

pub(crate) fn taps_things(game: &Engine<'_>, cost: CostRef) -> bool {
    game.pool.cost(cost).steps.iter().any(|step| matches!(step, Effect::Do { action: Action::Tap(_), .. }))
}

impl<'p> Engine<'p> {
    /// Whether the cost of the top of the stack takes all of its player's life.
    fn takes_last_life(&self, bill: &Bill) -> bool {
        let env = &self.top().env;
        bill.takes_life(self) && i64::from(bill.claims(&self.scope(env)).life()) >= self.life(env.you).max(1).into()
    }

    /// Whether one part of the cost of the top of the stack could be paid, and a later one not.
    fn could_fail_midway(&mut self, bill: &Bill) -> bool {
        let (source, player) = (self.top().env.this, self.top().env.you);
        let comes_first = bill.tap || bill.untap || bill.taps_things(self);
        if bill.costs.len() > 1
            || bill.costs.iter().any(|&cost| self.pool.cost(cost).steps.len() > 2)
            || comes_first && self.takes_last_life(bill)
        {
            return true;
        } else if bill.due.is_nothing() || !comes_first && bill.costs.is_empty() {
            return false;
        }
        self.keep_mana_count(player);
        let tapped = bill.tap.then_some(source);
        let besides = Besides { tapped: tapped.as_slice(), certainty: Some(Certainty::Free), helpers: 0 };
        // The player may decline a way to pay that does harm.
        bill.costs.iter().any(|cost| cost.nth > 0 || !self.pool.info(cost.ability).is(Facts::OUTLASTS_MANA))
            || self.control.settings.choose_payments
            || self.state.index.heard.meets(TAPPING)
            || self.has_involved_source(player, tapped)
            || self.count_toward(player, &bill.due, &besides) != Some(true)
    }
}

impl Paying {
    pub(crate) fn new(game: &mut Engine<'_>, bill: Bill, earmarked: Option<Earmarks>) -> Self {
        let checkpoint = (earmarked.is_none() && game.could_fail_midway(&bill)).then(|| game.checkpoint());
        Self { bill, stage: Stage::Symbols, script: None, checkpoint, earmarked }
    }

    pub fn run(&mut self, game: &mut Engine<'_>) -> Flow<Result<(), Illegal>> {
        let verdict = self.pay(game)?;
        if let (Err(_), Some(checkpoint)) = (verdict, self.checkpoint.take()) {
            game.restore(*checkpoint);
        }
        Ok(verdict)
    }

    pub(crate) fn pay(&mut self, game: &mut Engine<'_>) -> Flow<Result<(), Illegal>> {
        let item = game.top();
        let (entity, source, player) = (item.entity, item.env.this, item.env.you);
        loop {
            match self.stage {
                Stage::Symbols => {
                    self.stage = Stage::EarlySteps;
                    if self.bill.tap || self.bill.untap {
                        let kind = if self.bill.tap { EventKind::Tap } else { EventKind::Untap };
                        game.happen_one(game.event_of(kind, source).under(Circumstances::COST))?;
                    }
                }
                Stage::EarlySteps | Stage::LateSteps => {
                    if !self.take_steps(game)? {
                        return Ok(Err(Illegal::Cost));
                    }
                    self.stage = if self.stage == Stage::EarlySteps { Stage::Mana } else { Stage::Loyalty };
                }
                Stage::Mana => {
                    self.stage = Stage::Receipt;
                    game.control.paid = Ok(());
                    if !self.bill.due.is_nothing() || self.earmarked.is_none() && game.takes_last_life(&self.bill) {
                        let mut payment = Payment::new(player, std::mem::take(&mut self.bill.due), Some(entity))
                            .with_aid(self.bill.aid.take());
                        (payment.rest, payment.earmarked) = (Some(self.bill.clone()), self.earmarked.take());
                        payment.can_decline = true;
                        game.start(payment)?;
                    }
                }
                Stage::Receipt if game.control.paid.is_ok() => self.stage = Stage::LateSteps,
                Stage::Receipt => return Ok(game.control.paid),
                Stage::Loyalty => {
                    self.stage = Stage::Done;
                    if let Some(change) = self.bill.loyalty {
                        game.happen_one(game.counters_change(source, LOYALTY, change).under(Circumstances::COST))?;
                    }
                }
                Stage::Done => return Ok(Ok(())),
            }
        }
    }

    /// Carries out the costs that belong to this stage, and says whether they were paid in full.
    fn take_steps(&mut self, game: &mut Engine<'_>) -> Flow<bool> {
        loop {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                if script.fell_short {
                    return Ok(false);
                }
                std::mem::swap(&mut game.top_mut().env, script.env_mut());
                self.script = None;
            }
            let is_due = |cost: &CostRef| self.stage == Stage::LateSteps || taps_things(game, *cost);
            let Some(at) = self.bill.costs.iter().position(is_due) else { return Ok(true) };
            self.script =
                Some(Box::new(Script::of_cost(game.pool, self.bill.costs.remove(at), game.top().env.clone())));
        }
    }
}
