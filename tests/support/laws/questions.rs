//! A player can tell each question from the one before it, and each option from the others.

use std::collections::HashSet;
use std::mem::discriminant;

use cardwright_engine::{AbilityId, Choice, Entity, Game, Pool, Purpose, Setup};
use cardwright_ir::Zone;
use cardwright_table::terminal::draw_question;

use super::games::{logged, play, story};

/// What a question means, as the engine's state has it.
#[derive(Debug)]
struct Meaning {
    /// With the target's slot, or the thing that gets a share.
    purpose: Purpose,
    ability: Option<AbilityId>,
    /// The step of the script that asks, or else the whole ability.
    step: String,
    /// The source, and then what the step has been given to act on.
    subjects: Vec<Entity>,
    /// How much of the same choice has been made: things picked, and targets, modes and costs announced.
    progress: (usize, usize, Vec<String>),
}

impl Meaning {
    fn of(game: &Game<'_>) -> Self {
        let decision = game.decision().expect("the game goes on");
        let top = game.stack().next_back();
        let (step, given) = match game.asking_step() {
            Some((step, subjects)) => (format!("{step:?}"), subjects),
            None => (format!("{:?}", decision.ability.and_then(|it| game.pool().body(it))), Vec::new()),
        };
        let announced =
            top.filter(|_| matches!(decision.purpose, Purpose::Target { .. } | Purpose::Mode | Purpose::OptionalCost));
        Self {
            purpose: decision.purpose,
            ability: decision.ability,
            step,
            subjects: decision
                .source
                .or(top.filter(|_| decision.purpose == Purpose::Priority))
                .into_iter()
                .chain(given)
                .collect(),
            progress: (
                decision.picked.len(),
                announced.map_or(0, |it| game.object(it).targets().count()),
                announced
                    .filter(|_| !matches!(decision.purpose, Purpose::Target { .. }))
                    .map(|it| game.view_object(decision.player, it).choices)
                    .unwrap_or_default(),
            ),
        }
    }

    /// Whether one ability asks both, for the same kind of purpose.
    fn is_close_to(&self, later: &Self, game: &Game<'_>) -> bool {
        let source = |it: &Self| it.subjects.first().map(|&it| game.name(it));
        self.purpose != Purpose::Priority
            && discriminant(&self.purpose) == discriminant(&later.purpose)
            && (self.ability, source(self)) == (later.ability, source(later))
    }

    /// `game` is at the later question. Things that the player could see at once are different things. One that has gone
    /// is the same as a like one that takes its place, as when a second Shock is cast.
    fn differs_from(&self, later: &Self, game: &Game<'_>) -> bool {
        let viewer = game.decision().expect("the game goes on").player;
        let are_apart = |(&one, &other): (&Entity, &Entity)| {
            let [first, second] = [one, other].map(|it| game.object(it));
            let is_in_sight = !matches!(first.zone(), Some(Zone::Hand | Zone::Library | Zone::Outside));
            let name = |it| game.name_for(Some(viewer), it);
            one != other
                && (first.exists() && second.exists() && is_in_sight
                    || game.knows(viewer, one) && name(one) != name(other))
        };
        let is_same_purpose = match (self.purpose, later.purpose) {
            (Purpose::Divide(one), Purpose::Divide(other))
            | (Purpose::AssignDamage(one), Purpose::AssignDamage(other))
            | (Purpose::Retarget(one), Purpose::Retarget(other))
            | (Purpose::Splice(one), Purpose::Splice(other)) => !are_apart((&one, &other)),
            (one, other) => one == other,
        };
        // Two abilities number their slots apart, and may still do the same.
        let unnumbered = |step: &str| {
            step.split("Local(").map(|it| it.trim_start_matches(|it: char| it.is_ascii_digit())).collect::<String>()
        };
        let is_same_step = if self.ability == later.ability {
            self.step == later.step
        } else {
            unnumbered(&self.step) == unnumbered(&later.step)
        };
        !is_same_purpose
            || !is_same_step
            || self.progress != later.progress
            || self.subjects.iter().zip(&later.subjects).any(are_apart)
    }
}

/// Gives `tell` each question as the terminal puts it, with any fault in it. A declaration is one question at the table,
/// and a priority with an empty stack is about nothing, so those are left out.
pub fn examine(pool: &Pool, setup: &Setup, mut tell: impl FnMut(&Game<'_>, &str, Option<String>)) -> usize {
    let mut close_pairs = 0;
    let mut setup = logged(setup);
    setup.settings.order_triggers = true;
    let mut latest: Vec<Option<(String, Meaning)>> = setup.sides.iter().map(|_| None).collect();
    play(pool, &setup, |game, _| {
        let decision = game.decision().expect("the game goes on");
        let is_idle = decision.purpose == Purpose::Priority && game.stack().next().is_none();
        if is_idle || matches!(decision.purpose, Purpose::Attack | Purpose::Block) {
            return;
        }
        let (heading, options) = draw_question(game).expect("the game goes on");
        let (meaning, wording) = (Meaning::of(game), game.wording());
        let mut labels = HashSet::new();
        let is_hidden_or_mana = |option: &Choice| match *option {
            Choice::Activate { ability, .. } if pool.is_mana_ability(ability) => true,
            Choice::Entity(it)
            | Choice::Cast { card: it, .. }
            | Choice::PlayLand { card: it, .. }
            | Choice::Activate { source: it, .. } => {
                matches!(game.object(it).zone(), Some(Zone::Hand | Zone::Library | Zone::Outside))
            }
            _ => false,
        };
        let mut distinct = wording.labels.iter().zip(&decision.options).filter(|it| !is_hidden_or_mana(it.1));
        let is_close = |(_, earlier): &(String, Meaning)| {
            earlier.is_close_to(&meaning, game) && earlier.differs_from(&meaning, game)
        };
        close_pairs += usize::from(latest[decision.player.index()].as_ref().is_some_and(is_close));
        let fault = match &latest[decision.player.index()] {
            Some((words, earlier)) if *words == heading && earlier.differs_from(&meaning, game) => {
                Some(format!("the same words meant {earlier:?}, and now {meaning:?}"))
            }
            _ if wording.text.contains("Choose, as this says") => Some("it has no words of its own".to_owned()),
            _ => distinct.find(|it| !labels.insert(&it.0.text)).map(|it| format!("two options are {}", it.0.text)),
        };
        tell(game, &format!("{heading}{options}"), fault);
        // Passing priority in between does not make two like questions any easier to tell apart.
        let earlier = &mut latest[decision.player.index()];
        if decision.purpose != Purpose::Priority || earlier.as_ref().is_none_or(|it| it.1.purpose == Purpose::Priority)
        {
            *earlier = Some((heading, meaning));
        }
    });
    close_pairs
}

/// Gives how often one ability asked two like questions in a row that meant different things, without which the law
/// would say little.
pub fn successive_questions_can_be_told_apart(pool: &Pool, setup: &Setup) -> usize {
    examine(pool, setup, |game, question, fault| assert_eq!(fault, None, "{question}\nin {}", story(game, setup.seed)))
}
