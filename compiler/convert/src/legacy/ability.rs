//! The typed form of the `sp…`, `ab…` and `etb…` families, and its script.

use crate::blocker::Attempt;
use crate::script::{Amount, Block, Boost, Cost, Destination, Discard, Host, Lasting, Place, Token, Valid, possessive};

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
    Fixed(String),
    /// A new target, by its description.
    Target(String),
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
    Verb(&'static str),
    /// A whole step of the aim's: `add G`.
    Step(String),
}

impl Aim {
    pub fn this() -> Self {
        Self::Fixed("this".into())
    }

    pub fn you() -> Self {
        Self::Fixed("you".into())
    }

    pub fn opponent() -> Self {
        Self::Fixed("each opponent".into())
    }

    fn words(&self, block: &mut Block) -> Attempt<String> {
        Ok(match self {
            Self::Fixed(words) => words.clone(),
            Self::Target(description) => block.target(description)?,
            Self::All(valid) => valid.all(Place::BATTLEFIELD)?,
            Self::Targeted => block.latest_target()?,
            Self::TargetsOwner => format!("{}'s owner", block.latest_target()?),
            Self::TargetedPlayer => {
                let target = block.latest_target()?;
                let is_player = matches!(block.description_of(&target), Some("player" | "opponent"));
                if is_player { target } else { format!("{target}'s controller") }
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
            _ => Amount::that_much(),
        }
    }

    pub fn lower(&self, aim: &Aim, block: &mut Block) -> Attempt<()> {
        let who = &match (self, aim) {
            (Self::Damage(_), Aim::All(valid)) => valid.each(Place::BATTLEFIELD)?,
            _ => aim.words(block)?,
        };
        let owner = if matches!(aim, Aim::All(_)) { "their owner" } else { "its owner" };
        match self {
            Self::Damage(amount) => block.damage("this", amount, who),
            Self::Pump(boost) => block.boost(who.trim_start_matches("all "), boost, Lasting::TURN),
            Self::Destroy { can_regenerate } => block.destroy(who, *can_regenerate),
            Self::Move(destination) => block.step(destination.step(who, &possessive(owner))),
            Self::Counter(destination) => block.counter(who, *destination),
            Self::Draw(amount) => block.cards(who, "draw", amount),
            Self::GainLife(amount) => block.life(who, "gain", amount),
            Self::LoseLife(amount) => block.life(who, "lose", amount),
            Self::Discard(discard) => block.discard(who, discard),
            Self::Search(valid, destination) => block.search(who, valid, &Amount::Fixed(1), *destination),
            Self::PutCounters(amount, kind) => block.put_counters(amount, kind, who),
            Self::Create(count, token) => block.create(who, count, token),
            Self::Verb(verb) => block.step(format!("{verb} {who}")),
            Self::Step(step) => block.step_by(who, step),
        }
    }
}

impl Ability {
    pub fn lower(&self, host: &Host) -> Attempt<String> {
        let mut block = Block::new(host);
        let steps = |block: &mut Block| self.steps.iter().try_for_each(|(aim, action)| action.lower(aim, block));
        let heading = match &self.usage {
            Usage::Spell => "Spell",
            Usage::Activated(cost) => block.field("Cost", &cost.words()).map(|()| "Activated Ability")?,
            Usage::Enters { .. } => block.field("Trigger", "this enters").map(|()| "Triggered Ability")?,
        };
        match self.usage {
            Usage::Enters { optional: true } => block.optional("you", steps)?,
            _ => steps(&mut block)?,
        }
        block.finish(heading, "Resolve")
    }
}
