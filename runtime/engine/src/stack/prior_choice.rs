//! A color, type or name that a mode's targets depend on, and that is therefore chosen before them (601.2c).

use cardwright_ir::walk::Node;
use cardwright_ir::{Effect, Filter, Mode, QualityRange, Selector, Slot};

use crate::decision::Question;
use crate::env::{Binding, Env, Quality};
use crate::game::Flow;
use crate::query::Scope;
use crate::{AbilityId, Choice, Game, LogEntry, Pool, Purpose};

/// The mode's first step, if it is such a choice: what is chosen among, and the local slot that it sets.
pub(crate) fn prior_choice(mode: &Mode) -> Option<(&QualityRange, u8)> {
    let Effect::ChooseQuality { player: Selector::You, range, into: into @ Slot::Local(slot) } = mode.steps.first()?
    else {
        return None;
    };
    let reads_it = |node| matches!(node, Node::Filter(Filter::Quality(read)) if read == into);
    mode.targets.iter().any(|target| Node::Filter(&target.filter).contains(reads_it)).then_some((range, *slot))
}

/// The same, if it is still to be made.
fn open_choice<'p>(pool: &'p Pool, ability: AbilityId, mode: u8, env: &Env) -> Option<(&'p QualityRange, u8)> {
    prior_choice(pool.body(ability)?.modes.get(usize::from(mode))?).filter(|(_, slot)| env.local(*slot).is_none())
}

impl Scope<'_> {
    /// Whether `test` holds after some answer to the mode's choice; or as things are, if there is none to make.
    pub(crate) fn with_some_choice(&self, ability: AbilityId, mode: u8, test: impl Fn(&Scope<'_>) -> bool) -> bool {
        match open_choice(self.game.pool, ability, mode, self.env) {
            Some((range, slot)) => self.qualities(range).into_iter().any(|it| self.having_chosen(slot, it, &test)),
            None => test(self),
        }
    }

    fn having_chosen(&self, slot: u8, quality: Quality, test: impl Fn(&Scope<'_>) -> bool) -> bool {
        let mut env = self.env.clone();
        env.set_local(slot, Binding::Quality(quality));
        test(&Scope { env: &env, ..*self })
    }

    /// Whether a step that sets this slot was carried out before the targets were chosen.
    pub(crate) fn chose_before_targets(&self, ability: AbilityId, into: &Slot) -> bool {
        let modes = self.game.pool.body(ability).into_iter().flat_map(|body| &body.modes);
        modes.filter_map(prior_choice).any(|(_, slot)| *into == Slot::Local(slot) && self.env.local(slot).is_some())
    }
}

impl Game<'_> {
    /// Has the controller of the top of the stack make a mode's choice, among the answers that leave it targets.
    pub(super) fn choose_before_targets(&mut self, ability: AbilityId, mode: u8) -> Flow<()> {
        let env = &self.top().env;
        let Some((range, slot)) = open_choice(self.pool, ability, mode, env) else { return Ok(()) };
        let (you, question) = (env.you, Question::new(env.you, Purpose::Quality).from(env.this, ability));
        let list = |game: &Self, options: &mut Vec<Choice>| {
            let (scope, item) = (game.scope(&game.top().env), game.top().entity);
            let is_open = |&it: &Quality| scope.having_chosen(slot, it, |scope| scope.has_targets(item, ability, mode));
            options.extend(scope.qualities(range).into_iter().filter(is_open).map(Choice::Quality));
        };
        if let Choice::Quality(quality) = self.ask(question, list)? {
            self.world.log(|| LogEntry::Chose(you, Choice::Quality(quality)));
            self.top_mut().env.set_local(slot, Binding::Quality(quality));
        }
        Ok(())
    }
}
