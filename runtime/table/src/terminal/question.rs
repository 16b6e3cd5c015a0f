//! A question and its options, as text.

use cardwright_engine::Game;

use super::board::{Board, in_hand};
use super::declaration::{counterparts, example, has_several_defenders};
use super::paint;
use crate::{Offer, Prompt, Shape};

/// Past this many options, a list shows only its start.
const MAX_LISTED: usize = 60;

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

/// The game's present question as the terminal puts it: what is asked and marked, and then the rest.
pub fn draw_question(game: &Game<'_>) -> Option<(String, String)> {
    let decision = game.decision()?;
    let (prompt, view) = (Prompt::new(game, decision), game.view(decision.player));
    let board = Board { view: &view, companions: &[], is_seated: true };
    Some((heading(&prompt, &board), options(&prompt, &board)))
}

pub fn draw(prompt: &Prompt, board: &Board<'_>) -> String {
    heading(prompt, board) + &options(prompt, board)
}

fn heading(prompt: &Prompt, board: &Board<'_>) -> String {
    let mut lines = vec![paint::strong(&prompt.text)];
    lines.extend(prompt.cards.iter().map(|card| format!("  Card: {}", in_hand(card))));
    // That a question is about its own source goes without saying.
    for mark in prompt.marks.iter().filter(|it| Some(it.object) != prompt.source || !it.note.is_empty()) {
        let note = if mark.note.is_empty() { String::new() } else { paint::plain(&format!(": {}", mark.note)) };
        lines.push(format!(
            "  {} {}{note}",
            if mark.is_subject { "About:" } else { "Also:" },
            board.option(mark.object)
        ));
    }
    if !prompt.picked.is_empty() {
        let picked: Vec<String> = prompt.picked.iter().map(|&it| board.option(it)).collect();
        lines.push(paint::plain(&format!("  Picked: {}", picked.join("; "))));
    }
    lines.join("\n") + "\n"
}

fn options(prompt: &Prompt, board: &Board<'_>) -> String {
    let mut lines = Vec::new();
    let hint = match prompt.shape {
        Shape::Attack | Shape::Block => list_fighters(board, prompt, &mut lines),
        Shape::Number => {
            let numbers = || prompt.offers.iter().filter_map(|offer| offer.label.parse::<i32>().ok());
            let more = if numbers().count() < prompt.offers.len() { ", or \"higher\"" } else { "" };
            format!("A number from {} to {}{more}.", numbers().min().unwrap_or(0), numbers().max().unwrap_or(0))
        }
        _ => list_offers(board, prompt, &mut lines),
    };
    lines.push(paint::faint(&format!("{hint} ? for help.")));
    lines.join("\n") + "\n"
}

fn list_offers(board: &Board<'_>, prompt: &Prompt, lines: &mut Vec<String>) -> String {
    let offers = numbered(prompt);
    let shown = offers.iter().filter(|(_, offer)| !offer.is_mana_ability).take(MAX_LISTED);
    for (number, (_, offer)) in (1..).zip(shown) {
        let label = match offer.object.filter(|_| prompt.shape == Shape::Choice) {
            Some(entity) => board.offer(&offer.label, entity),
            None => paint::plain(&offer.label),
        };
        lines.push(format!("  {} {label}", paint::strong(&format!("{number:>2}"))));
    }
    match prompt.offers.iter().find(|offer| offer.is_default) {
        Some(default) => format!("A number or a name, or Enter to {}.", default.label.to_lowercase()),
        None if offers.len() > MAX_LISTED => format!("There are {} more: type a name.", offers.len() - MAX_LISTED),
        None if board.is_multiplayer()
            && offers.iter().any(|it| it.1.object.is_some_and(|it| it.player().is_some())) =>
        {
            "A number, a name or a player's letter.".to_owned()
        }
        None => "A number or a name.".to_owned(),
    }
}

fn list_fighters(board: &Board<'_>, prompt: &Prompt, lines: &mut Vec<String>) -> String {
    let counterparts = counterparts(prompt);
    let is_block = prompt.shape == Shape::Block;
    for (number, (creature, _)) in (1..).zip(&prompt.fighters) {
        lines.push(format!("  {} {}", paint::strong(&format!("{number:>2}")), board.option(*creature)));
    }
    if is_block || counterparts.len() > 1 {
        lines.push(if is_block { "Attackers:" } else { "Defenders:" }.to_owned());
        for (number, &counterpart) in (1..).zip(&counterparts) {
            lines.push(format!("  {} {}", paint::strong(&format!("{number:>2}")), board.option(counterpart)));
        }
    }
    let fewest = if prompt.required.is_empty() { "none" } else { "only those that must" };
    match (is_block, counterparts.len()) {
        (true, _) => format!("Pairs of blocker and attacker, like 1>2 2>1, or Enter for {fewest}."),
        _ if has_several_defenders(prompt) => {
            let letter = example(prompt);
            format!("Attackers and their defender, like 1 2>{letter} or all>{letter}, or Enter for {fewest}.")
        }
        (false, 1) => format!("Numbers, like 1 2, or all, or Enter for {fewest}."),
        (false, _) => format!("Pairs of attacker and defender, like 1>2 2>1, or all, or Enter for {fewest}."),
    }
}
