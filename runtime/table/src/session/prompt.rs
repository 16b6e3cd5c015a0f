//! The person's decision, in the few shapes that a table has to draw.

use cardwright_engine::{
    Choice, Decision, Entity, Fighters, Game, Illegal, Label, Mark, ObjectView, Pair, Player, Purpose,
};
use cardwright_ir::{Step, Types, Zone};
use serde::Serialize;

use super::keywords::with_reminder;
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
    /// The words for its button, which say what it does.
    pub label: String,
    /// The object or player that stands for it on the table.
    pub object: Option<Entity>,
    /// The other objects that its words speak of.
    pub about: Vec<Entity>,
    /// At priority, it only passes, or plays a card's first face in the usual way.
    pub is_plain: bool,
    /// A table may want to fold these away.
    pub is_mana_ability: bool,
    /// Whether it is the answer of someone who just wants to go on.
    pub is_default: bool,
    /// A shorter answer that also picks it, such as `yes`.
    #[serde(skip)]
    pub(crate) brief: String,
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
    /// What the question is about, and the targets and shares that were settled before it.
    pub marks: Vec<Mark>,
    /// The cards to show with it.
    pub cards: Vec<ObjectView>,
    /// Each creature that can be declared, with what it can attack or block.
    pub fighters: Vec<(Entity, Vec<Entity>)>,
    /// A smallest legal declaration: usually none.
    pub required: Vec<Pair>,
    /// Why each of the other cards in hand, and each commander in the command zone, cannot be played now.
    pub refusals: Vec<(Entity, String)>,
}

impl Prompt {
    pub(crate) fn new(game: &Game<'_>, decision: &Decision) -> Self {
        let is_numeric = decision.options.iter().all(|option| matches!(option, Choice::Number(_) | Choice::Higher));
        let (viewer, player) = (decision.player, decision.acting_for);
        let (addressed, whose) = match player {
            _ if player == viewer => (String::new(), "your"),
            other => (format!("For {}: ", player_name(game, viewer, other)), "their"),
        };
        let mut wording = game.wording();
        wording.text = with_reminder(game, decision, wording.text);
        let (shape, text) = match decision.purpose {
            Purpose::Priority if game.stack().next().is_some() => (Shape::Priority, wording.text),
            Purpose::Priority => (Shape::Priority, addressed + &priority_text(game, viewer, player)),
            Purpose::Mulligan => (Shape::Mulligan, format!("{} {}", who_starts(game, viewer), wording.text)),
            Purpose::Attack => (Shape::Attack, format!("{addressed}Choose {whose} attackers.")),
            Purpose::Block => (Shape::Block, format!("{addressed}Choose {whose} blockers.")),
            _ if is_numeric => (Shape::Number, wording.text),
            _ => (Shape::Choice, wording.text),
        };
        let mut prompt = Self {
            shape,
            text,
            acting_for: player,
            source: None,
            offers: Vec::new(),
            picked: decision.picked.iter().copied().filter(|&it| can_point_at(game, viewer, it)).collect(),
            marks: Vec::new(),
            cards: Vec::new(),
            fighters: Vec::new(),
            required: Vec::new(),
            refusals: Vec::new(),
        };
        if let Some(fighters) = fighters_of(decision.purpose) {
            prompt.fighters = game.possible_pairs(fighters);
            prompt.required = smallest_declaration(game, fighters, player);
        } else {
            prompt.source = decision.source.filter(|&it| can_point_at(game, viewer, it));
            let options = decision.options.iter().zip(wording.labels);
            prompt.offers = options.map(|(&choice, label)| Offer::new(game, decision, choice, label)).collect();
            prompt.marks = wording.marks;
            prompt.cards = wording.cards.into_iter().map(|card| game.view_object(viewer, card)).collect();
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
    fn new(game: &Game<'_>, decision: &Decision, choice: Choice, label: Label) -> Self {
        let (viewer, purpose) = (decision.player, decision.purpose);
        let resolves = (purpose, choice) == (Purpose::Priority, Choice::Pass) && game.stack().next().is_some();

        let is_default = choice == Choice::Pass || (purpose, choice) == (Purpose::Mulligan, Choice::No);
        Self {
            label: if resolves { "Resolve".to_owned() } else { label.text },
            object: label.object,
            about: label.about,
            is_plain: !label.is_unusual,
            is_mana_ability: is_mana_ability(game, choice),
            is_default,
            brief: game.describe(choice, Some(viewer)),
        }
    }
}

/// The id of an unseen card would let it be followed from hand to library.
fn can_point_at(game: &Game<'_>, viewer: Player, entity: Entity) -> bool {
    game.knows(viewer, entity)
        || !matches!(game.object(entity).zone(), Some(Zone::Library | Zone::Hand | Zone::Outside))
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

fn who_starts(game: &Game<'_>, viewer: Player) -> String {
    match game.active_player() {
        first if first == viewer => "You play first.".to_owned(),
        first => format!("{} plays first.", capitalized(&player_name(game, viewer, first))),
    }
}

fn refusal(game: &Game<'_>, viewer: Player, player: Player, card: Entity) -> Option<String> {
    let is_land = game.object(card).types().contains(Types::LAND);
    let attempt = if is_land { Choice::PlayLand { card, face: 0 } } else { Choice::Cast { card, face: 0 } };
    Some(cannot(game, viewer, attempt, game.check_move(player, attempt).err()?))
}

pub(super) fn cannot(game: &Game<'_>, viewer: Player, attempt: Choice, reason: Illegal) -> String {
    format!("You cannot {}: {}.", game.describe(attempt, Some(viewer)), game.explain_to(Some(viewer), reason))
}
