//! The rules of a Commander deck (903.3 to 903.5). Nothing is said that rests on an unknown or unfinished card.

use std::collections::BTreeMap;

use cardwright_engine::{CardId, Game, Player, Pool, Setup, Variant};
use cardwright_ir::{Ability, AbilityKind, BASIC_LAND_TYPES, Card, Colors, Privilege, Static, Types};

use super::sideboard::COMMANDER_DECK;
use super::{Catalog, DeckList, Problem, Role, Section, Verdict, partner};

/// The limits that a card can set on its copies, from two up.
const NUMBER_WORDS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// The abilities that a card has outside the game and in the deck: those of its front face (712.8a).
pub(super) fn front_abilities(card: &Card) -> impl Iterator<Item = &Ability> {
    card.faces[0].abilities.iter().map(|index| &card.abilities[usize::from(index.0)])
}

/// Whether a card can be a commander by itself (903.3).
pub(super) fn can_lead(pool: &Pool, card: CardId) -> bool {
    let says_so = front_abilities(pool.card(card)).any(|ability| match &ability.kind {
        AbilityKind::Static { statements, .. } => {
            statements.iter().any(|it| matches!(it, Static::Allow { privilege: Privilege::BeCommander, .. }))
        }
        _ => false,
    });
    // A card's own abilities can make it a creature off the battlefield (113.6c), so the engine is asked what it is.
    let game = Game::new(pool, &Setup::duel([vec![card], Vec::new()], 0));
    let object = game.object(game.hand(Player::A)[0]);
    let is_craft = object.has_subtype("Vehicle") || object.has_subtype("Spacecraft") && object.face().size.is_some();
    says_so || object.types().contains(Types::LEGENDARY) && (object.types().contains(Types::CREATURE) || is_craft)
}

/// Names the commanders in the verdict, and adds a warning for each rule that is broken.
pub(super) fn check(catalog: &Catalog<'_>, list: &DeckList, verdict: &mut Verdict) {
    let pool = catalog.pool;
    let commanders: Vec<_> = list.marked(Role::Commander).map(|entry| (entry.line, catalog.card_of(entry))).collect();
    verdict.commanders = list.marked(Role::Commander).map(|entry| catalog.name_of(entry)).collect();
    let identities = commanders.iter().map(|(_, card)| Some(pool.card((*card)?).color_identity()));
    verdict.color_identity = identities.collect::<Option<Colors>>().filter(|_| !commanders.is_empty());
    verdict.warnings.extend(check_commanders(pool, &commanders));

    // The first line of each card, and its copies.
    let mut cards = BTreeMap::<CardId, (usize, u32)>::new();
    for entry in list.entries.iter().filter(|entry| entry.section == Section::Main) {
        if let Some(card) = catalog.card_of(entry) {
            cards.entry(card).or_insert((entry.line, 0)).1 += entry.count;
        }
    }
    for (card, (line, copies)) in cards {
        let card = pool.card(card);
        let faults =
            too_many(card, copies).into_iter().chain(verdict.color_identity.and_then(|it| off_color(card, it)));
        let problem = |(fault, rule): (String, _)| Problem::of_card(line, card.name.as_str(), &fault).breaking(rule);
        verdict.warnings.extend(faults.map(problem));
    }

    let size = verdict.sizes.main;
    // Without commanders, they could be what is missing.
    if size != COMMANDER_DECK && !commanders.is_empty() {
        let cards = if size == 1 { "card" } else { "cards" };
        let message = format!("the deck has {size} {cards}, and must have exactly {COMMANDER_DECK} with its commander");
        verdict.warnings.push(Problem::new(message).breaking("903.5a"));
    }
}

/// Each commander has its line, and its card if that can be played.
fn check_commanders(pool: &Pool, commanders: &[(usize, Option<CardId>)]) -> Vec<Problem> {
    let known = commanders.iter().filter_map(|&(line, id)| Some((line, id?, pool.card(id?))));
    let known: Vec<(usize, CardId, &Card)> = known.collect();
    let may_have_background =
        known.len() < commanders.len() || known.iter().any(|(.., card)| partner::chooses_background(card));
    let mut problems = Vec::new();
    for &(line, id, card) in &known {
        let fault = |fault| Problem::of_card(line, card.name.as_str(), fault);
        let is_background = partner::is_background(card);
        if is_background && !may_have_background {
            problems.push(fault("can be a commander only beside one with choose a Background").breaking("702.124k"));
        } else if !(can_lead(pool, id) || is_background && commanders.len() > 1) {
            let reason = "cannot be a commander: it is not a legendary creature, Vehicle, or Spacecraft with power and \
                          toughness, and does not say that it can be";
            problems.push(fault(reason).breaking("903.3"));
        }
    }
    if let [(.., one), (line, _, other)] = known[..]
        && problems.is_empty()
        && let Err((reason, rule)) = partner::pair(one, other)
    {
        let fault = format!("cannot be a commander beside \"{}\": {reason}", one.name);
        problems.push(Problem::of_card(line, other.name.as_str(), &fault).breaking(rule));
    }
    problems
}

fn too_many(card: &Card, copies: u32) -> Option<(String, &'static str)> {
    let most = copies_allowed(card, Variant::Commander);
    (copies > most).then(|| (format!("is in the deck {copies} times, and the limit is {most}"), "903.5b"))
}

/// How many of a card a constructed deck can have (100.2a, 903.5b). A card's own limit has no effect in a game (113.6n),
/// so only its text has it.
pub fn copies_allowed(card: &Card, variant: Variant) -> u32 {
    let face = &card.faces[0];
    if face.types.contains(Types::BASIC | Types::LAND) {
        return u32::MAX;
    }
    let stated = face.text.lines().find_map(|line| line.strip_prefix("A deck can have ")?.split_once(" cards named "));
    let limit = stated.and_then(|(amount, _)| match amount.strip_prefix("up to ") {
        Some(number) => (2..).zip(NUMBER_WORDS).find(|it| it.1 == number).map(|it| it.0).or(number.parse().ok()),
        None => (amount == "any number of").then_some(u32::MAX),
    });
    limit.unwrap_or(if variant == Variant::Commander { 1 } else { 4 })
}

fn off_color(card: &Card, identity: Colors) -> Option<(String, &'static str)> {
    let has_type = |name: &str| card.faces.iter().flat_map(|face| &face.subtypes).any(|it| it.as_str() == name);
    let made: Colors = BASIC_LAND_TYPES.iter().filter(|it| has_type(it.0)).map(|it| it.1.set().colors()).collect();
    let of_land = || {
        let fault = format!("makes {} mana, which is outside the commander's color identity", beyond(made, identity)?);
        Some((fault, "903.5d"))
    };
    outside_identity(card, identity).map(|fault| (fault, "903.5c")).or_else(of_land)
}

/// What is wrong with a card that has a color which the commanders lack.
pub(super) fn outside_identity(card: &Card, identity: Colors) -> Option<String> {
    Some(format!("has {} in its color identity, and the commander does not", beyond(card.color_identity(), identity)?))
}

fn beyond(colors: Colors, identity: Colors) -> Option<String> {
    (!identity.contains(colors)).then(|| (colors - identity).words().collect::<Vec<_>>().join(" and "))
}
