//! The person's decision, in the few shapes that a table has to draw.

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, Illegal, Pair, Purpose};
use cardwright_ir::{Step, Types};
use serde::Serialize;

use super::PERSON;
use super::preferences::is_mana_ability;

/// How a [`Prompt`] is best drawn. One that is not known can be drawn as [`Shape::Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Play something, or pass.
    Priority,
    /// Keep the hand, or not.
    Mulligan,
    /// A whole declaration, made from [`Prompt::fighters`].
    Attack,
    /// Likewise, of blockers.
    Block,
    /// Every offer's label is a number. After very many, a last one leads to higher numbers.
    Number,
    /// Any other question, as a list of offers.
    Choice,
}

/// One option of a decision. It is answered by its position among the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The words for its button.
    pub label: String,
    /// The object or player that stands for it on the table.
    pub object: Option<Entity>,
    /// A table may want to fold these away.
    pub is_mana_ability: bool,
    /// Whether it is the answer of someone who just wants to go on.
    pub is_default: bool,
}

/// The decision that the person must make.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prompt {
    /// Which of the other fields matter.
    pub shape: Shape,
    /// The question.
    pub text: String,
    /// The object that asks.
    pub source: Option<Entity>,
    /// Empty for a declaration.
    pub offers: Vec<Offer>,
    /// What has been picked so far, where several things are.
    pub picked: Vec<Entity>,
    /// Each creature that can be declared, with what it can attack or block.
    pub fighters: Vec<(Entity, Vec<Entity>)>,
    /// A smallest legal declaration: usually none.
    pub required: Vec<Pair>,
    /// Why each of the other cards in hand cannot be played now.
    pub refusals: Vec<(Entity, String)>,
}

impl Prompt {
    pub(super) fn new(game: &Game<'_>, decision: &Decision) -> Self {
        let is_numeric = decision.options.iter().all(|option| matches!(option, Choice::Number(_) | Choice::Higher));
        let (shape, text) = match decision.purpose {
            Purpose::Priority => (Shape::Priority, priority_text(game)),
            Purpose::Mulligan => (Shape::Mulligan, mulligan_text(game)),
            Purpose::Attack => (Shape::Attack, "Choose your attackers.".to_owned()),
            Purpose::Block => (Shape::Block, "Choose your blockers.".to_owned()),
            _ if is_numeric => (Shape::Number, game.prompt()),
            _ => (Shape::Choice, game.prompt()),
        };
        let mut prompt = Self {
            shape,
            text,
            source: None,
            offers: Vec::new(),
            picked: decision.picked.clone(),
            fighters: Vec::new(),
            required: Vec::new(),
            refusals: Vec::new(),
        };
        if let Some(fighters) = fighters_of(decision.purpose) {
            prompt.fighters = game.possible_pairs(fighters);
            prompt.required = smallest_declaration(game, fighters);
        } else {
            prompt.source = decision.source;
            prompt.offers = decision.options.iter().map(|&choice| Offer::new(game, decision.purpose, choice)).collect();
        }
        if shape == Shape::Priority {
            let is_offered = |card: Entity| prompt.offers.iter().any(|offer| offer.object == Some(card));
            let others = game.hand(PERSON).iter().copied().filter(|&card| !is_offered(card));
            prompt.refusals = others.filter_map(|card| Some((card, refusal(game, card)?))).collect();
        }
        prompt
    }
}

impl Offer {
    fn new(game: &Game<'_>, purpose: Purpose, choice: Choice) -> Self {
        let label = match (purpose, choice) {
            (Purpose::Mulligan, Choice::No) => "Keep".to_owned(),
            (Purpose::Mulligan, _) => "Mulligan".to_owned(),
            (Purpose::Priority, Choice::Pass) if game.stack().next().is_some() => "Resolve".to_owned(),
            _ => capitalized(&game.describe(choice, Some(PERSON))),
        };
        let object = match choice {
            Choice::Entity(entity) => Some(entity),
            Choice::PlayLand { card, .. } | Choice::Cast { card, .. } if purpose == Purpose::Priority => Some(card),
            Choice::Activate { source, .. } => Some(source),
            _ => None,
        };
        let is_default = choice == Choice::Pass || (purpose, choice) == (Purpose::Mulligan, Choice::No);
        // The id of an unseen card would let it be followed from hand to library.
        let object = object.filter(|&it| it.player().is_some() || game.view_object(PERSON, it).id.is_some());
        Self { label, object, is_mana_ability: is_mana_ability(game, choice), is_default }
    }
}

pub(super) fn fighters_of(purpose: Purpose) -> Option<Fighters> {
    match purpose {
        Purpose::Attack => Some(Fighters::Attackers),
        Purpose::Block => Some(Fighters::Blockers),
        _ => None,
    }
}

/// Answers the rest of the present declaration as near to `wanted` as is legal, by way of `give`.
pub(super) fn declare<'p>(game: &mut Game<'p>, wanted: &[Pair], mut give: impl FnMut(&mut Game<'p>, Choice)) {
    let moment = |game: &Game<'_>| (game.turn(), game.step(), game.decision().map(|it| (it.player, it.purpose)));
    let start = moment(game);
    while let Some(choice) = game.answer_toward(wanted).filter(|_| moment(game) == start) {
        give(game, choice);
    }
}

fn smallest_declaration(game: &Game<'_>, fighters: Fighters) -> Vec<Pair> {
    if game.check_declaration(fighters, &[]).is_ok() {
        return Vec::new();
    }
    let mut trial = game.clone();
    declare(&mut trial, &[], |trial, choice| trial.answer(choice).expect("the game proposed it"));
    trial.combat(fighters).collect()
}

fn priority_text(game: &Game<'_>) -> String {
    if let Some(top) = game.stack().next_back() {
        return format!("Respond to {}, or let it resolve.", game.name_for(Some(PERSON), top));
    }
    let whose = if game.active_player() == PERSON { "Your" } else { "Your opponent's" };
    match game.step() {
        Step::FirstMain if game.active_player() == PERSON => {
            "Your main phase: play cards, or pass to combat.".to_owned()
        }
        Step::DeclareAttackers => "Attackers are declared.".to_owned(),
        Step::DeclareBlockers => "Blockers are declared: last chance before damage.".to_owned(),
        step @ (Step::FirstMain | Step::SecondMain) => format!("{whose} {} phase.", step.word()),
        Step::End => format!("{whose} end step."),
        step => format!("{whose} {} step.", step.word()),
    }
}

fn mulligan_text(game: &Game<'_>) -> String {
    let order = if game.active_player() == PERSON { "You play" } else { "Your opponent plays" };
    format!("{order} first. Keep these {} cards?", game.hand(PERSON).len())
}

fn refusal(game: &Game<'_>, card: Entity) -> Option<String> {
    let is_land = game.object(card).types().contains(Types::LAND);
    let attempt = if is_land { Choice::PlayLand { card, face: 0 } } else { Choice::Cast { card, face: 0 } };
    Some(cannot(game, attempt, game.check_move(PERSON, attempt).err()?))
}

pub(super) fn cannot(game: &Game<'_>, attempt: Choice, reason: Illegal) -> String {
    format!("You cannot {}: {}.", game.describe(attempt, Some(PERSON)), game.explain_to(Some(PERSON), reason))
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
