//! The typed form of the `sp…`, `ab…` and `etb…` families, and its script.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Noun, Verb};

use crate::blocker::Attempt;
use crate::script::{
    Amount, Block, Boost, Cost, Destination, Discard, Host, Label, Lasting, Place, Script, Step, Target, Thing, Token,
    Valid,
};

pub struct Ability {
    pub usage: Usage,
    pub steps: Vec<(Aim, Action)>,
}

pub enum Usage {
    Spell,
    Activated(Cost),
    Enters { optional: bool },
}

/// What a step is done to, or by.
#[derive(Clone)]
pub enum Aim {
    /// `this`, `you`, `each opponent`
    Fixed(Thing),
    /// A new target.
    Target(Target),
    All(Valid),
    /// The latest target.
    Targeted,
    /// The latest target if that is a player, or else its controller.
    TargetedPlayer,
    TargetsOwner,
}

#[derive(Clone)]
pub enum Action {
    Damage(Amount),
    Pump(Boost),
    Destroy {
        can_regenerate: bool,
    },
    Move(Destination),
    Counter(Option<Destination>),
    Draw(Amount),
    GainLife(Amount),
    LoseLife(Amount),
    Discard(Discard),
    Search(Valid, Destination),
    PutCounters(Amount, String),
    Create(Amount, Token),
    /// A verb that takes the aim as its object: `tap`, `regenerate`.
    Verb(Verb),
    /// A whole step of the aim's: `add G`.
    Step(Step),
}

impl Aim {
    pub fn this() -> Self {
        Self::Fixed(Thing::THIS)
    }

    pub fn you() -> Self {
        Self::Fixed(Thing::YOU)
    }

    pub fn opponent() -> Self {
        Self::Fixed(Thing::Each(Noun::Opponent))
    }

    fn thing(&self, block: &mut Block) -> Attempt<Thing> {
        Ok(match self {
            Self::Fixed(thing) => thing.clone(),
            Self::Target(target) => block.target(target.clone())?,
            Self::All(valid) => valid.all(Place::BATTLEFIELD)?,
            Self::Targeted => block.latest_target()?,
            Self::TargetsOwner => block.latest_target()?.owner(),
            Self::TargetedPlayer => {
                let target = block.latest_target()?;
                if block.target_line(&target).is_some_and(|line| line.player.is_some()) {
                    target
                } else {
                    target.controller()
                }
            }
        })
    }
}

impl Action {
    /// The amount that a drawback calls X.
    pub fn amount(&self) -> Amount {
        match self {
            Self::Damage(amount) | Self::Draw(amount) | Self::GainLife(amount) | Self::LoseLife(amount) => {
                amount.clone()
            }
            _ => Amount::ThatMuch,
        }
    }

    pub fn lower(&self, aim: &Aim, block: &mut Block) -> Attempt<()> {
        let who = &match (self, aim) {
            (Self::Damage(_), Aim::All(valid)) => valid.each(Place::BATTLEFIELD)?,
            _ => aim.thing(block)?,
        };
        let owner = if matches!(aim, Aim::All(_)) { Thing::THEY } else { Thing::IT }.owner();
        match self {
            Self::Damage(amount) => block.damage(&Thing::THIS, amount, who),
            Self::Pump(boost) => block.boost(who, boost, Lasting::TURN),
            Self::Destroy { can_regenerate } => block.destroy(who, *can_regenerate),
            Self::Move(destination) => block.step(destination.step(who, &owner)),
            Self::Counter(destination) => block.counter(who, *destination),
            Self::Draw(amount) => block.cards(who, Verb::Draw, amount),
            Self::GainLife(amount) => block.life(who, Verb::Gain, amount),
            Self::LoseLife(amount) => block.life(who, Verb::Lose, amount),
            Self::Discard(discard) => block.discard(who, discard),
            Self::Search(valid, destination) => block.search(who, valid, &Amount::Fixed(1), *destination),
            Self::PutCounters(amount, kind) => block.put_counters(amount, kind, who),
            Self::Create(count, token) => block.create(who, count, token),
            Self::Verb(verb) => block.step(format!("{verb} {who}")),
            Self::Step(step) => block.step_by(who, step.clone()),
        }
    }
}

impl Ability {
    pub fn lower(&self, host: &Host) -> Attempt<Script> {
        let mut block = Block::new(host);
        let steps = |block: &mut Block| self.steps.iter().try_for_each(|(aim, action)| action.lower(aim, block));
        let kind = match &self.usage {
            Usage::Spell => AbilityKind::Spell,
            Usage::Activated(cost) => block.field(Label::Cost, cost.words()).map(|()| AbilityKind::Activated)?,
            Usage::Enters { .. } => block.field(Label::Trigger, "this enters").map(|()| AbilityKind::Triggered)?,
        };
        match self.usage {
            Usage::Enters { optional: true } => block.optional(&Thing::YOU, steps)?,
            _ => steps(&mut block)?,
        }
        block.finish(kind).map(Script::from)
    }
}
