//! The person's decision, in the few shapes that a table has to draw.

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, Illegal, Pair, Player, Purpose};
use cardwright_ir::{Step, Types, Zone};
use serde::Serialize;

use super::preferences::is_mana_ability;
use super::words::{capitalized, player_name};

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
    /// Whose decision it is: the person's own, or that of a player whom they control or who has left.
    pub acting_for: Player,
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
    /// Why each of the other cards in hand, and each commander in the command zone, cannot be played now.
    pub refusals: Vec<(Entity, String)>,
}

impl Prompt {
    pub(super) fn new(game: &Game<'_>, decision: &Decision) -> Self {
        let is_numeric = decision.options.iter().all(|option| matches!(option, Choice::Number(_) | Choice::Higher));
        let (viewer, player) = (decision.player, decision.acting_for);
        let (addressed, whose) = match player {
            _ if player == viewer => (String::new(), "your"),
            other => (format!("For {}: ", player_name(game, viewer, other)), "their"),
        };
        let (shape, text) = match decision.purpose {
            Purpose::Priority => (Shape::Priority, addressed + &priority_text(game, viewer, player)),
            Purpose::Mulligan => (Shape::Mulligan, mulligan_text(game, viewer)),
            Purpose::Attack => (Shape::Attack, format!("{addressed}Choose {whose} attackers.")),
            Purpose::Block => (Shape::Block, format!("{addressed}Choose {whose} blockers.")),
            _ if is_numeric => (Shape::Number, game.prompt()),
            _ => (Shape::Choice, game.prompt()),
        };
        let mut prompt = Self {
            shape,
            text,
            acting_for: player,
            source: None,
            offers: Vec::new(),
            picked: decision.picked.clone(),
            fighters: Vec::new(),
            required: Vec::new(),
            refusals: Vec::new(),
        };
        if let Some(fighters) = fighters_of(decision.purpose) {
            prompt.fighters = game.possible_pairs(fighters);
            prompt.required = smallest_declaration(game, fighters, player);
        } else {
            prompt.source = decision.source;
            prompt.offers =
                decision.options.iter().map(|&choice| Offer::new(game, viewer, decision.purpose, choice)).collect();
        }
        if shape == Shape::Priority {
            let is_offered = |card: Entity| prompt.offers.iter().any(|offer| offer.object == Some(card));
            let commanders = game.command_zone().iter().filter(|&&it| game.object(it).owner() == player);
            let others = game.hand(player).iter().chain(commanders).copied().filter(|&card| !is_offered(card));
            prompt.refusals = others.filter_map(|card| Some((card, refusal(game, viewer, player, card)?))).collect();
        }
        prompt
    }
}

impl Offer {
    fn new(game: &Game<'_>, viewer: Player, purpose: Purpose, choice: Choice) -> Self {
        let label = match (purpose, choice) {
            (Purpose::Mulligan, Choice::No) => "Keep".to_owned(),
            (Purpose::Mulligan, _) => "Mulligan".to_owned(),
            (Purpose::Priority, Choice::Pass) if game.stack().next().is_some() => "Resolve".to_owned(),
            (Purpose::Priority, Choice::Cast { card, .. }) if game.object(card).zone() == Some(Zone::Command) => {
                format!("{} from the command zone", capitalized(&game.describe(choice, Some(viewer))))
            }
            _ => capitalized(&game.describe(choice, Some(viewer))),
        };
        let object = match choice {
            Choice::Entity(entity) => Some(entity),
            Choice::PlayLand { card, .. } | Choice::Cast { card, .. } if purpose == Purpose::Priority => Some(card),
            Choice::Activate { source, .. } => Some(source),
            _ => None,
        };
        let is_default = choice == Choice::Pass || (purpose, choice) == (Purpose::Mulligan, Choice::No);
        // The id of an unseen card would let it be followed from hand to library.
        let object = object.filter(|&it| it.player().is_some() || game.view_object(viewer, it).id.is_some());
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
    let moment = |game: &Game<'_>| (game.turn(), game.step(), game.decision().map(|it| (it.acting_for, it.purpose)));
    let start = moment(game);
    while let Some(choice) = game.answer_toward(wanted).filter(|_| moment(game) == start) {
        give(game, choice);
    }
}

fn smallest_declaration(game: &Game<'_>, fighters: Fighters, declarer: Player) -> Vec<Pair> {
    if game.check_declaration(fighters, &[]).is_ok() {
        return Vec::new();
    }
    let mut trial = game.clone();
    declare(&mut trial, &[], |trial, choice| trial.answer(choice).expect("the game proposed it"));
    trial.combat(fighters).filter(|pair| trial.object(pair.0).controller() == declarer).collect()
}

fn priority_text(game: &Game<'_>, viewer: Player, player: Player) -> String {
    if let Some(top) = game.stack().next_back() {
        return format!("Respond to {}, or let it resolve.", game.name_for(Some(viewer), top));
    }
    let whose = match game.active_player() {
        active if active == viewer => "Your".to_owned(),
        active if active == player => "Their".to_owned(),
        active => format!("{}'s", capitalized(&player_name(game, viewer, active))),
    };
    match game.step() {
        Step::FirstMain if game.active_player() == player => {
            format!("{whose} main phase: play cards, or pass to combat.")
        }
        Step::DeclareAttackers => "Attackers are declared.".to_owned(),
        Step::DeclareBlockers => "Blockers are declared: last chance before damage.".to_owned(),
        step @ (Step::FirstMain | Step::SecondMain) => format!("{whose} {} phase.", step.word()),
        Step::End => format!("{whose} end step."),
        step => format!("{whose} {} step.", step.word()),
    }
}

fn mulligan_text(game: &Game<'_>, viewer: Player) -> String {
    let order = match game.active_player() {
        first if first == viewer => "You play".to_owned(),
        first => format!("{} plays", capitalized(&player_name(game, viewer, first))),
    };
    format!("{order} first. Keep these {} cards?", game.hand(viewer).len())
}

fn refusal(game: &Game<'_>, viewer: Player, player: Player, card: Entity) -> Option<String> {
    let is_land = game.object(card).types().contains(Types::LAND);
    let attempt = if is_land { Choice::PlayLand { card, face: 0 } } else { Choice::Cast { card, face: 0 } };
    Some(cannot(game, viewer, attempt, game.check_move(player, attempt).err()?))
}

pub(super) fn cannot(game: &Game<'_>, viewer: Player, attempt: Choice, reason: Illegal) -> String {
    format!("You cannot {}: {}.", game.describe(attempt, Some(viewer)), game.explain_to(Some(viewer), reason))
}
