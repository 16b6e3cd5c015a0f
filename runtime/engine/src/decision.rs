//! The one door into a game: what is asked, and what can be answered.

use cardwright_ir::{Likeness, ManaType, Step};
use serde::{Deserialize, Serialize};

use crate::game::{Flow, Paused};
use crate::ids::Set;
use crate::pool::PROTECTION;
use crate::{AbilityId, Entity, Game, Player, Quality};

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Choice {
    /// Pass priority, or go on from a pause.
    Pass,
    Yes,
    No,
    /// Pick no more.
    Done,
    /// An object or a player.
    Entity(Entity),
    /// Play this face of the card as a land; the first face is 0.
    PlayLand {
        card: Entity,
        face: u8,
    },
    /// Begin to cast this face of the card. Face 2 is both halves of a split card with fuse.
    Cast {
        card: Entity,
        face: u8,
    },
    /// Activate an ability, or take a special action. `index` tells apart the source's abilities.
    Activate {
        source: Entity,
        ability: AbilityId,
        index: u16,
    },
    /// Cast the spell for its mana cost, by the ordinary permission.
    ManaCost,
    /// A trigger, a replacement, or a way to cast a spell. `index` tells apart the options.
    Ability {
        source: Entity,
        ability: AbilityId,
        index: u16,
    },
    /// A mode or a branch, from 0.
    Mode(u8),
    Number(i32),
    Mana(ManaType),
    Quality(Quality),
    /// One of the ways to pay mana; 0 is the automatic one.
    Payment(u16),
    /// See the next numbers, which are higher than all those on offer.
    Higher,
}

/// What will become of the things that are being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fate {
    Sacrifice,
    Discard,
    Destroy,
    Exile,
    Graveyard,
    Hand,
    Battlefield,
    LibraryTop,
    LibraryBottom,
    Tap,
    Untap,
    Reveal,
    Other,
}

/// What a [`Decision`] is about, and so which [`Choice`]s answer it.
///
/// Several things are picked one at a time, with `Done` on offer once there are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Purpose {
    /// `Pass`, `PlayLand`, `Cast` or `Activate`.
    Priority,
    /// `Pass`. A pause before a step's turn-based actions, or where a skipped step would have been.
    StepBegins { step: Step, skipped: bool },
    /// `Pass`. A pause after a step, skipped or not.
    StepEnded(Step),
    /// `No` keeps the hand, and `Yes` takes a mulligan.
    Mulligan,
    /// `PlayLand` or `Cast`: which face to play when an effect says to.
    Face,
    /// `ManaCost` or `Ability`: how to cast the spell.
    Way,
    /// `Yes` or `No`: whether to pay the ability's optional cost, or to pay it once more.
    OptionalCost,
    /// `Yes` or `No`: whether to splice this card onto the spell.
    Splice(Entity),
    /// `Number`, or `Higher` after very many.
    X,
    /// `Mode` or `Done`.
    Mode,
    /// `Entity` or `Done`, for one instance of the word "target" in a mode of the ability.
    Target { mode: u8, index: u8 },
    /// `Entity`: the target that takes the place of this one.
    Retarget(Entity),
    /// `Number`: this target's share.
    Divide(Entity),
    /// `Yes` or `No`: whether to pay 2 life for a Phyrexian mana symbol.
    PayLife,
    /// `Payment`.
    Payment,
    /// `Mana`: the type to add.
    ManaType,
    /// `Entity` or `Done`.
    Choose(Fate),
    /// `Entity` or `Done`, among the cards of a library.
    Search(Fate),
    /// `Quality`.
    Quality,
    /// `Number`, or `Higher` after very many.
    Number,
    /// `Mode`, described by the labels.
    Branch,
    /// `Yes` or `No`.
    May,
    /// `Entity`: of the cards left to put in a library, the one to be highest.
    Arrange,
    /// `Ability`: the trigger to put on the stack next. The oldest source's comes first.
    OrderTriggers,
    /// `Ability`: the replacement to apply first.
    Replacement,
    /// `Entity`: what an Aura that is entering enchants.
    Enchant,
    /// `Entity`: the legendary permanent to keep.
    Legend,
    /// `Yes` or `No`: whether to untap the source.
    Untap,
    /// `No`, or the `Entity` that the source attacks.
    Attack,
    /// `Entity`: what the source, which enters attacking, attacks.
    Defender,
    /// `No`, or the `Entity` that the source blocks.
    Block,
    /// `Yes` or `No`: whether the source assigns its damage as though it weren't blocked.
    AssignAsUnblocked,
    /// `Number`: the combat damage that the source assigns to this creature. Lethal damage comes first.
    AssignDamage(Entity),
    /// `No`, or the `Entity` that the source, which has banding, attacks in a band with.
    Band,
    /// `Number`: how much of the damage from this source a shield prevents, where it cannot prevent all (615.7).
    Shield(Entity),
    /// `Entity`: of the cards that went to a graveyard together and have no place yet, the one to be highest (404.3).
    ArrangeGraveyard,
    /// `Number`: the combat damage that the source assigns to this blocker before an attacker with trample assigns its
    /// own (702.19b). It assigns the rest in its turn.
    AssignAhead(Entity),
    /// `Entity`: the spliced card whose text comes next (702.47b).
    OrderSplices,
    /// `Entity`: the next of several objects to do a keyword action (701.44d, 701.50d).
    OrderDoers,
    /// `Yes` or `No`: whether to reveal the source, a card that was just drawn (702.94a).
    RevealDrawn,
    /// `Payment`, where every way to pay does harm: the gentlest comes first. `No` undoes what is being paid for. Or
    /// `Entity`: a card to exile in place of mana.
    CostlyPayment,
}

/// The most shares of an amount that are offered one by one.
const MAX_SHARES: i32 = 1_000;

/// The shares from `least` to `most`. Of a very long range, those near either end.
pub(crate) fn shares(least: i32, most: i32) -> impl DoubleEndedIterator<Item = i32> {
    let low = least..=most.min(least.saturating_add(MAX_SHARES));
    let high = most.saturating_sub(MAX_SHARES).max(low.end().saturating_add(1))..=most;
    let is_long = *low.end() < most;
    low.chain(high.filter(move |_| is_long))
}

/// Something that a player must decide before the game goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    pub player: Player,
    pub purpose: Purpose,
    /// The object that asks, or that the question is about.
    pub source: Option<Entity>,
    /// The ability that asks.
    pub ability: Option<AbilityId>,
    /// Every legal answer.
    pub options: Vec<Choice>,
    /// What has been picked so far, where several things are.
    pub picked: Vec<Entity>,
    /// For branches and payments, a few words for each option.
    pub(crate) labels: Vec<String>,
    /// How many options at the end are not safe.
    pub(crate) fatal: u16,
}

impl Decision {
    /// The options apart from those that pay so much that the player would lose the game. Those come last.
    #[inline]
    pub fn safe_options(&self) -> &[Choice] {
        &self.options[..self.options.len() - usize::from(self.fatal)]
    }

    pub(crate) fn withdraw(&mut self, at: usize) -> Choice {
        self.fatal -= u16::from(at >= self.safe_options().len());
        if at < self.labels.len() {
            self.labels.remove(at);
        }
        self.options.remove(at)
    }
}

crate::storage::overwritable!(
    Decision { options, picked, labels },
    copying { player, purpose, source, ability, fatal }
);

/// An answer that the game does not accept. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    #[error("the game is over")]
    GameOver,
    #[error("that is not one of the options")]
    NotAnOption,
}

/// A [`Decision`] without its options.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub player: Player,
    pub purpose: Purpose,
    pub source: Option<Entity>,
    pub ability: Option<AbilityId>,
}

impl Question {
    pub fn new(player: Player, purpose: Purpose) -> Self {
        Self { player, purpose, source: None, ability: None }
    }

    pub fn about(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }

    pub fn from(self, source: Entity, ability: AbilityId) -> Self {
        Self { source: Some(source), ability: Some(ability), ..self }
    }
}

/// How many things to pick, and what they must be to one another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub min: usize,
    pub max: usize,
    pub likeness: Option<Likeness>,
}

impl Quota {
    pub fn exactly(count: usize) -> Self {
        Self { min: count, max: count, likeness: None }
    }
}

impl Game<'_> {
    /// The answer that players take for granted, where the present decision is one that they seldom think to make.
    pub fn customary_answer(&self) -> Option<Choice> {
        let decision = self.decision()?;
        let first = *decision.options.first()?;
        let is_customary = match decision.purpose {
            Purpose::Replacement => matches!(first, Choice::Ability { ability: PROTECTION, .. }),
            purpose => matches!(
                purpose,
                Purpose::Shield(_)
                    | Purpose::ArrangeGraveyard
                    | Purpose::AssignAhead(_)
                    | Purpose::OrderSplices
                    | Purpose::OrderDoers
                    | Purpose::RevealDrawn
            ),
        };
        is_customary.then_some(first)
    }

    /// Gets a player's answer, or pauses for it. A paused task runs again from its last stage, and must reach this same
    /// call. A question with one option is not put, and one with none is answered `Done`.
    pub(crate) fn ask(&mut self, question: Question, list: impl FnOnce(&Self, &mut Vec<Choice>)) -> Flow<Choice> {
        if let Some(answer) = self.control.answer.take() {
            return Ok(answer);
        }
        self.list_options(list);
        if !self.control.shunned.is_empty() {
            self.leave_out_shunned();
        }
        match self.control.decision.options[..] {
            [] => Ok(Choice::Done),
            [only] => Ok(only),
            _ => self.steer().map_or_else(|| Err(self.pause_for(question)), Ok),
        }
    }

    #[inline]
    pub(crate) fn list_options(&mut self, list: impl FnOnce(&Self, &mut Vec<Choice>)) {
        self.refresh();
        let mut options = std::mem::take(&mut self.control.decision.options);
        options.clear();
        list(self, &mut options);
        self.control.decision.options = options;
    }

    /// Keeps a mana ability from using up what the rest of an automatic payment needs.
    fn leave_out_shunned(&mut self) {
        let (shunned, options) = (&self.control.shunned, &mut self.control.decision.options);
        let is_open = |it: &Choice| !matches!(it, Choice::Entity(entity) if shunned.binary_search(entity).is_ok());
        if options.iter().any(is_open) {
            options.retain(is_open);
        }
    }

    /// The answer that an automatic payment has planned for this question, if any.
    fn steer(&mut self) -> Option<Choice> {
        let (steering, options) = (&mut self.control.steering, &self.control.decision.options);
        let wants_more =
            || matches!((steering.first(), options.last()), (Some(Choice::Number(_)), Some(Choice::Higher)));
        match steering.iter().position(|planned| options.contains(planned)) {
            Some(at) => Some(steering.remove(at)),
            None => wants_more().then_some(Choice::Higher),
        }
    }

    /// Puts the question, with the options already listed.
    pub(crate) fn pause_for(&mut self, question: Question) -> Paused {
        let decision = &mut self.control.decision;
        (decision.player, decision.purpose) = (question.player, question.purpose);
        (decision.source, decision.ability) = (question.source, question.ability);
        decision.picked.clear();
        decision.labels.clear();
        decision.fatal = 0;
        self.control.is_asking = true;
        Paused
    }

    pub(crate) fn ask_among(&mut self, question: Question, options: impl IntoIterator<Item = Choice>) -> Flow<Choice> {
        self.ask(question, |_, list| list.extend(options))
    }

    pub(crate) fn ask_labelled(
        &mut self,
        question: Question,
        options: impl IntoIterator<Item = (Choice, String)>,
    ) -> Flow<Choice> {
        let (options, labels): (Vec<Choice>, Vec<String>) = options.into_iter().unzip();
        self.ask_among(question, options).inspect_err(|_| self.control.decision.labels = labels)
    }

    pub(crate) fn confirm(&mut self, question: Question) -> Flow<bool> {
        Ok(self.ask_among(question, [Choice::Yes, Choice::No])? == Choice::Yes)
    }

    pub(crate) fn ask_entity(&mut self, question: Question, among: &[Entity]) -> Flow<Option<Entity>> {
        Ok(match self.ask_among(question, among.iter().copied().map(Choice::Entity))? {
            Choice::Entity(entity) => Some(entity),
            _ => None,
        })
    }

    pub(crate) fn ask_number(&mut self, question: Question, among: impl IntoIterator<Item = i32>) -> Flow<Option<i32>> {
        Ok(match self.ask_among(question, among.into_iter().map(Choice::Number))? {
            Choice::Number(number) => Some(number),
            _ => None,
        })
    }

    /// Has a player add candidates to `picked`, until they stop or no more can be added.
    pub(crate) fn pick(
        &mut self,
        question: Question,
        candidates: &[Entity],
        quota: Quota,
        picked: &mut Set,
    ) -> Flow<()> {
        if (quota.min, quota.max) == (1, 1) && picked.is_empty() && quota.likeness.is_none() {
            self.ask_entity(question, candidates)?.into_iter().for_each(|only| picked.push(only));
            return Ok(());
        }
        self.pick_where(question, candidates, quota, picked, |_, _| true)
    }

    /// Likewise, offering only the candidates that leave the selection `viable`.
    pub(crate) fn pick_where(
        &mut self,
        question: Question,
        candidates: &[Entity],
        quota: Quota,
        picked: &mut Set,
        viable: impl Fn(&Self, &[Entity]) -> bool,
    ) -> Flow<()> {
        if picked.is_empty() && candidates.len() <= quota.min && quota.likeness.is_none() {
            picked.extend_from_slice(candidates);
            return Ok(());
        }
        while picked.len() < quota.max {
            let list = |game: &Self, options: &mut Vec<Choice>| {
                let mut trial = picked.clone();
                for &candidate in candidates.iter().filter(|candidate| !picked.contains(candidate)) {
                    trial.push(candidate);
                    if game.are_alike(&trial, quota.likeness) && viable(game, &trial) {
                        options.push(Choice::Entity(candidate));
                    }
                    trial.pop();
                }
                if picked.len() >= quota.min && game.is_enough(picked, quota.likeness) {
                    options.push(Choice::Done);
                }
            };
            match self.ask(question, list) {
                Ok(Choice::Entity(entity)) => picked.push(entity),
                Ok(_) => break,
                Err(paused) => {
                    self.control.decision.picked.extend_from_slice(picked);
                    return Err(paused);
                }
            }
        }
        Ok(())
    }
}
