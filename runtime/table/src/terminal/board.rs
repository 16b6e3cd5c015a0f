//! A position and a question, as text.

use cardwright_engine::{CardView, Entity, ObjectView, PlayerView, View};

use super::paint;
use crate::{Line, Offer, Prompt, Shape};

/// Past this many options, a list shows only its start.
const MAX_LISTED: usize = 60;

pub fn log(lines: &[Line]) -> String {
    let draw = |line: &Line| if line.is_heading { paint::strong(&line.text) } else { paint::plain(&line.text) };
    lines.iter().map(|line| format!("{}{}\n", if line.is_heading { "" } else { "  " }, draw(line))).collect()
}

/// Every object that the viewer can see.
pub fn objects(view: &View) -> impl Iterator<Item = &ObjectView> {
    let private = view.players.iter().flat_map(|player| {
        player.hand.iter().chain(&player.graveyard).chain(player.known_library.iter().map(|known| &known.1))
    });
    view.battlefield.iter().chain(&view.stack).chain(&view.exile).chain(&view.emblems).chain(private)
}

pub fn faces(object: &ObjectView) -> impl Iterator<Item = &CardView> {
    object.card.iter().chain(&object.underside).chain(&object.other_faces)
}

/// The whole table, with `names` for the viewer and the other player.
pub fn position(view: &View, names: [&str; 2]) -> String {
    let board = Board { view, names };
    let title = match view.turn {
        0 => "Opening hands".to_owned(),
        turn => format!("Turn {turn} ({}), {}", board.name(view.active.entity()), view.step.word()),
    };
    let mut text = format!("\n{}\n", paint::faint(&format!("{:─<72}", format!("── {title} "))));
    for player in [view.viewer.opponent(), view.viewer] {
        text += &board.side(&view.players[player.index()]);
    }
    text + &rows("Stack", view.stack.iter().rev().map(|object| board.object(object)))
}

/// A card in full, without colors.
pub fn card_text(card: &CardView) -> String {
    let size = card.size.map(|(power, toughness)| format!("{power}/{toughness}"));
    let loyalty = card.loyalty.map(|loyalty| format!("Loyalty {loyalty}"));
    let lines = [format!("{} {}", card.name, card.cost).trim().to_owned(), card.type_line.clone(), card.text.clone()];
    lines.into_iter().chain(size).chain(loyalty).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The offers that get numbers, each with its position in the prompt. Mana abilities come last, out of the way.
pub fn numbered(prompt: &Prompt) -> Vec<(usize, &Offer)> {
    let mut offers: Vec<_> = prompt.offers.iter().enumerate().collect();
    offers.retain(|(_, offer)| prompt.shape != Shape::Priority || !offer.is_default);
    offers.sort_by_key(|(_, offer)| offer.is_mana_ability);
    if prompt.shape == Shape::Priority {
        // A second copy of a card in hand is the same move.
        let mut labels = std::collections::HashSet::new();
        offers.retain(|(_, offer)| offer.label.starts_with("Activate") || labels.insert(&offer.label));
    }
    offers
}

/// What can be attacked or blocked, in the order of their letters.
pub fn counterparts(prompt: &Prompt) -> Vec<Entity> {
    let mut counterparts: Vec<Entity> = prompt.fighters.iter().flat_map(|fighter| &fighter.1).copied().collect();
    counterparts.sort_unstable();
    counterparts.dedup();
    counterparts
}

pub fn question(prompt: &Prompt, view: &View) -> String {
    let board = Board { view, names: ["You", "Opponent"] };
    let mut lines = vec![paint::strong(&prompt.text)];
    if !prompt.picked.is_empty() {
        let picked: Vec<String> = prompt.picked.iter().map(|&it| board.name(it)).collect();
        lines.push(paint::plain(&format!("  Picked: {}", picked.join("; "))));
    }
    let hint = match prompt.shape {
        Shape::Attack | Shape::Block => board.list_fighters(prompt, &mut lines),
        Shape::Number => {
            let numbers = || prompt.offers.iter().filter_map(|offer| offer.label.parse::<i32>().ok());
            let more = if numbers().count() < prompt.offers.len() { ", or \"higher\"" } else { "" };
            format!("A number from {} to {}{more}.", numbers().min().unwrap_or(0), numbers().max().unwrap_or(0))
        }
        _ => board.list_offers(prompt, &mut lines),
    };
    lines.push(paint::faint(&format!("{hint} ? for help.")));
    lines.join("\n") + "\n"
}

fn rows(label: &str, entries: impl IntoIterator<Item = String>) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(entries).map(|(label, entry)| format!("  {}{entry}\n", paint::faint(&format!("{label:<11}")))).collect()
}

/// Entries in the order that they first appear, with a count for repeats.
fn counted(entries: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for entry in entries {
        match counts.iter_mut().find(|known| known.0 == entry) {
            Some(known) => known.1 += 1,
            None => counts.push((entry, 1)),
        }
    }
    counts.into_iter().map(|(entry, count)| if count == 1 { entry } else { format!("{count} {entry}") }).collect()
}

struct Board<'v> {
    view: &'v View,
    names: [&'v str; 2],
}

impl Board<'_> {
    fn find(&self, entity: Entity) -> Option<&ObjectView> {
        objects(self.view).find(|object| object.id == Some(entity))
    }

    fn name(&self, entity: Entity) -> String {
        match entity.player() {
            Some(player) => self.names[usize::from(player != self.view.viewer)].to_owned(),
            None => self.find(entity).map_or("something that has left", title).to_owned(),
        }
    }

    fn side(&self, player: &PlayerView) -> String {
        let view = self.view;
        let mut facts = vec![
            paint::strong(&format!("{} life", player.life)),
            format!("{} in hand", player.hand.len()),
            format!("{} in library", player.library_size),
        ];
        facts.extend(player.counters.iter().map(|(kind, count)| paint::plain(&format!("{count} {kind}"))));
        facts.extend(player.mana.iter().map(|(kind, amount)| paint::plain(&format!("{amount} {{{}}}", kind.letter()))));
        let mut text = format!("{}{}\n", paint::strong(&format!("{:<13}", self.name(player.id))), facts.join(", "));

        let is_theirs = |object: &&ObjectView| object.controller == player.player;
        let is_plain_land =
            |it: &&ObjectView| it.card.as_ref().is_some_and(|it| it.types.contains(&"Land") && it.size.is_none());
        let (lands, others): (Vec<_>, Vec<_>) = view.battlefield.iter().filter(is_theirs).partition(is_plain_land);
        let in_a_line = |entries: Vec<String>| (!entries.is_empty()).then(|| counted(entries).join("; "));
        let names = |objects: &mut dyn Iterator<Item = &ObjectView>| in_a_line(objects.map(painted_title).collect());
        text += &rows("Lands", in_a_line(lands.into_iter().map(|land| self.object(land)).collect()));
        text += &rows("In play", counted(others.into_iter().map(|permanent| self.object(permanent))));
        text +=
            &rows("Emblems", view.emblems.iter().filter(is_theirs).flat_map(faces).map(|it| paint::plain(&it.text)));
        text += &rows("Phased out", names(&mut view.phased_out.iter().filter(is_theirs)));
        text += &rows("Graveyard", names(&mut player.graveyard.iter()));
        text += &rows("Exile", names(&mut view.exile.iter().filter(is_theirs)));
        let known = player.known_library.iter().filter_map(|(depth, card)| Some(((*depth)? + 1, painted_title(card))));
        text += &rows("Library", in_a_line(known.map(|(place, name)| format!("#{place} {name}")).collect()));
        text + &rows("Hand", counted(player.hand.iter().filter(|it| it.card.is_some()).map(in_hand)))
    }

    /// A permanent, spell or ability, with all that has happened to it.
    fn object(&self, object: &ObjectView) -> String {
        let Some(card) = &object.card else { return painted_title(object) };
        let mut facts: Vec<String> = card.keywords.iter().map(|&keyword| keyword.to_owned()).collect();
        facts.extend(object.underside.iter().map(|card| card.name.clone()));
        facts.extend(object.is_tapped.then(|| "tapped".to_owned()));
        facts.extend(object.is_summoning_sick.then(|| "summoning sick".to_owned()));
        facts.extend((object.damage > 0).then(|| format!("{} damage", object.damage)));
        facts.extend(object.counters.iter().map(|(kind, count)| format!("{count} {kind}")));
        facts.extend(object.choices.iter().cloned());
        facts.extend(object.source.map(|_| card.text.replace('\n', " ")));
        facts.extend(object.x.map(|x| format!("X is {x}")));
        facts.extend(object.attached_to.map(|host| format!("on {}", self.name(host))));
        facts.extend(object.targets.iter().map(|&target| format!("targeting {}", self.name(target))));
        for (pairs, verb) in [(&self.view.attacks, "attacking"), (&self.view.blocks, "blocking")] {
            let own = pairs.iter().filter(|pair| Some(pair.0) == object.id);
            facts.extend(own.map(|pair| format!("{verb} {}", self.name(pair.1))));
        }
        let mut text = painted_title(object);
        text.extend(card.size.map(|(power, toughness)| format!(" {power}/{toughness}")));
        text.extend((!facts.is_empty()).then(|| paint::faint(&format!(" ({})", facts.join(", ")))));
        text
    }

    /// Enough of an object to tell it from its namesakes.
    fn option(&self, entity: Entity) -> String {
        match self.find(entity) {
            Some(object) if object.controller == self.view.viewer => self.object(object),
            Some(object) => format!("{}{}", paint::faint("their "), self.object(object)),
            None => paint::plain(&self.name(entity)),
        }
    }

    fn list_offers(&self, prompt: &Prompt, lines: &mut Vec<String>) -> String {
        let offers = numbered(prompt);
        let shown = offers.iter().filter(|(_, offer)| !offer.is_mana_ability).take(MAX_LISTED);
        for (number, (_, offer)) in (1..).zip(shown) {
            let label = match offer.object.filter(|_| prompt.shape == Shape::Choice) {
                Some(entity) => self.option(entity),
                None => paint::plain(&offer.label),
            };
            lines.push(format!("  {} {label}", paint::strong(&format!("{number:>2}"))));
        }
        match prompt.offers.iter().find(|offer| offer.is_default) {
            Some(default) => format!("A number or a name, or Enter to {}.", default.label.to_lowercase()),
            None if offers.len() > MAX_LISTED => format!("There are {} more: type a name.", offers.len() - MAX_LISTED),
            None => "A number or a name.".to_owned(),
        }
    }

    fn list_fighters(&self, prompt: &Prompt, lines: &mut Vec<String>) -> String {
        let counterparts = counterparts(prompt);
        let is_block = prompt.shape == Shape::Block;
        for (number, (creature, _)) in (1..).zip(&prompt.fighters) {
            lines.push(format!("  {} {}", paint::strong(&format!("{number:>2}")), self.option(*creature)));
        }
        if is_block || counterparts.len() > 1 {
            lines.push(if is_block { "Attackers:" } else { "Defenders:" }.to_owned());
            for (number, &counterpart) in (1..).zip(&counterparts) {
                lines.push(format!("  {} {}", paint::strong(&format!("{number:>2}")), self.option(counterpart)));
            }
        }
        let fewest = if prompt.required.is_empty() { "none" } else { "only those that must" };
        match (is_block, counterparts.len()) {
            (true, _) => format!("Pairs of blocker and attacker, like 1>2 2>1, or Enter for {fewest}."),
            (false, 1) => format!("Numbers, like 1 2, or all, or Enter for {fewest}."),
            (false, _) => format!("Pairs of attacker and defender, like 1>2 2>1, or all, or Enter for {fewest}."),
        }
    }
}

fn title(object: &ObjectView) -> &str {
    match &object.card {
        Some(card) if !card.name.is_empty() => &card.name,
        _ if object.is_face_down => "Face-down card",
        _ => "Unknown card",
    }
}

fn painted_title(object: &ObjectView) -> String {
    object.card.as_ref().map_or_else(|| paint::faint(title(object)), |card| paint::name(title(object), card))
}

fn in_hand(object: &ObjectView) -> String {
    let mut text = painted_title(object);
    if let Some(card) = object.card.as_ref().filter(|card| !card.types.contains(&"Basic")) {
        let size = card.size.map(|(power, toughness)| format!("{power}/{toughness}"));
        let details = [size.unwrap_or_else(|| card.type_line.clone()), card.text.replace('\n', " / ")];
        text += &format!(" {}  {}", paint::plain(&card.cost), paint::faint(details.join("  ").trim_end()));
    }
    text
}
