//! What the person types.

use std::path::PathBuf;

use cardwright_engine::Pair;
use cardwright_files::name_key;
use cardwright_ir::Step;

use super::board;
use crate::{Action, Preferences, Prompt, Shape, Snapshot};

pub const HELP: &str = "\
2, shock           Take the option with that number, or with those words
Enter, pass        Pass priority, keep the hand, or declare nothing
1 2, 1>2, all      Declare attackers or blockers
activate forest    Tap for mana by hand (costs are otherwise paid for you)
end                Pass to the end of the turn
undo               Take back your latest move, or cancel a spell
card NAME          Read a card
board, log         Show the table, or the whole log
stop my upkeep     Switch a stop on or off (also: stop their end step)
control, payments  Switch stopping at every priority, or choosing how to pay
save FILE          Save the game as a replay
position [FILE]    Write the position as a scenario's set-up
concede, quit";

#[derive(Debug, PartialEq)]
pub enum Command {
    Act(Action),
    Board,
    Log,
    Help,
    Card(String),
    Prefer(Change),
    Save(PathBuf),
    Position(Option<PathBuf>),
    Quit,
    /// A comment, or a pass after the end of the game.
    Nothing,
}

/// A preference to switch.
#[derive(Debug, PartialEq)]
pub enum Change {
    Stop { is_own: bool, step: Step },
    FullControl,
    Payments,
}

impl Change {
    /// Switches it, and says how it now stands.
    pub fn apply(self, preferences: &mut Preferences) -> String {
        let switch = |setting: &mut bool, name: &str| {
            *setting = !*setting;
            format!("{name} is {}.", if *setting { "on" } else { "off" })
        };
        match self {
            Self::FullControl => switch(&mut preferences.full_control, "Stopping at every priority"),
            Self::Payments => switch(&mut preferences.choose_payments, "Choosing how to pay"),
            Self::Stop { is_own, step } => {
                let stops = if is_own { &mut preferences.own_stops } else { &mut preferences.opponent_stops };
                match stops.iter().position(|&stop| stop == step) {
                    Some(position) => _ = stops.remove(position),
                    None => stops.push(step),
                }
                stops.sort();
                let words: Vec<&str> = stops.iter().map(|stop| stop.word()).collect();
                let list = if words.is_empty() { "none".to_owned() } else { words.join(", ") };
                format!("Stops in {} turn: {list}.", if is_own { "your" } else { "their" })
            }
        }
    }
}

/// The error is a sentence for the person.
pub fn parse(line: &str, snapshot: &Snapshot) -> Result<Command, String> {
    let line = line.trim();
    let (verb, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
    // An option such as "Stop Cold" or the creature type "Log" wins over the command that it looks like.
    let is_label = |prompt: &Prompt| prompt.offers.iter().any(|offer| name_key(&offer.label) == name_key(line));
    if let Some(prompt) = snapshot.prompt.as_ref().filter(|prompt| is_label(prompt)) {
        return answer(line, prompt).map(Command::Act);
    }
    Ok(match (verb.to_lowercase().as_str(), rest) {
        _ if line.starts_with('#') => Command::Nothing,
        ("?" | "help", "") => Command::Help,
        ("u" | "undo" | "cancel", "") => Command::Act(Action::Undo),
        ("end", "") => Command::Act(Action::EndTurn),
        ("concede", "") => Command::Act(Action::Concede),
        ("q" | "quit", "") => Command::Quit,
        ("board", "") => Command::Board,
        ("log", "") => Command::Log,
        ("control", "") => Command::Prefer(Change::FullControl),
        ("payments", "") => Command::Prefer(Change::Payments),
        ("stop", _) => Command::Prefer(stop(rest).ok_or("Say whose step: stop my upkeep, or stop their end step.")?),
        ("card", "") => return Err("Say which: card NAME.".to_owned()),
        ("card", name) => Command::Card(name.to_owned()),
        ("save", "") => return Err("Say where: save FILE.".to_owned()),
        ("save", path) => Command::Save(path.into()),
        ("position", path) => Command::Position((!path.is_empty()).then(|| path.into())),
        _ => match &snapshot.prompt {
            Some(prompt) => {
                Command::Act(answer(line, prompt).map_err(|complaint| refusal(line, snapshot).unwrap_or(complaint))?)
            }
            None if is_pass(line) => Command::Nothing,
            None => return Err("The game is over: save FILE, undo or quit.".to_owned()),
        },
    })
}

fn is_pass(line: &str) -> bool {
    ["", "pass", "none"].iter().any(|word| word.eq_ignore_ascii_case(line))
}

fn stop(words: &str) -> Option<Change> {
    let (whose, step) = words.split_once(' ')?;
    let is_own = [("my", true), ("their", false)].into_iter().find(|it| it.0.eq_ignore_ascii_case(whose))?.1;
    let step =
        Step::ALL.into_iter().find(|it| it.word().starts_with(&step.trim().to_lowercase()) && *it != Step::Untap);
    Some(Change::Stop { is_own, step: step? })
}

/// Why the card in hand that the line names cannot be played.
fn refusal(line: &str, snapshot: &Snapshot) -> Option<String> {
    let refusals = &snapshot.prompt.as_ref()?.refusals;
    let hand = &snapshot.view.players[snapshot.view.viewer.index()].hand;
    let key = name_key(line);
    let named = hand.iter().find(|object| board::faces(object).any(|card| key.ends_with(&name_key(&card.name))))?;
    refusals.iter().find(|refusal| Some(refusal.0) == named.id).map(|refusal| refusal.1.clone())
}

fn answer(line: &str, prompt: &Prompt) -> Result<Action, String> {
    if matches!(prompt.shape, Shape::Attack | Shape::Block) {
        return declaration(line, prompt).map(Action::Declare);
    }
    let position = |test: &dyn Fn(&crate::Offer) -> bool| prompt.offers.iter().position(test).map(Action::Answer);
    let (key, offers) = (name_key(line), board::numbered(prompt));
    if prompt.shape == Shape::Number {
        return position(&|offer| offer.label.eq_ignore_ascii_case(line))
            .ok_or_else(|| "Type one of the numbers on offer.".to_owned());
    }
    if let Some(action) = position(&|offer| name_key(&offer.label) == key || is_pass(line) && offer.is_default) {
        return Ok(action);
    }
    if is_pass(line) {
        return Err("This needs an answer: type an option's number.".to_owned());
    }
    if let Ok(number) = line.parse::<usize>() {
        let offer = offers.get(number.wrapping_sub(1)).filter(|(_, offer)| !offer.is_mana_ability);
        return offer.map(|offer| Action::Answer(offer.0)).ok_or_else(|| format!("There is no option {number}."));
    }
    let mut matches: Vec<_> = offers.iter().filter(|(_, offer)| name_key(&offer.label).contains(&key)).collect();
    // "forest" plays one from the hand, and never taps one by surprise.
    matches.retain(|(_, offer)| !offer.is_mana_ability || key.starts_with("activate"));
    matches.dedup_by_key(|(_, offer)| &offer.label);
    match matches[..] {
        [only] => Ok(Action::Answer(only.0)),
        [] => Err(format!("No option matches \"{line}\". Type ? for help.")),
        _ => {
            let labels: Vec<&str> = matches.iter().take(5).map(|(_, offer)| offer.label.as_str()).collect();
            Err(format!("Several options match: {}.", labels.join("; ")))
        }
    }
}

fn declaration(line: &str, prompt: &Prompt) -> Result<Vec<Pair>, String> {
    if is_pass(line) {
        return Ok(prompt.required.clone());
    }
    if line.eq_ignore_ascii_case("all") && prompt.shape == Shape::Attack {
        return Ok(prompt.fighters.iter().filter_map(|(creature, open)| Some((*creature, *open.first()?))).collect());
    }
    let counterparts = board::counterparts(prompt);
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let pair = |word: &str| {
        let (own, other) = word.split_once('>').map_or((word, None), |(own, other)| (own, Some(other)));
        let (creature, open) = prompt.fighters.get(index(own)?)?;
        let counterpart = match other {
            Some(other) => counterparts.get(index(other)?),
            None => open.first().filter(|_| prompt.shape == Shape::Attack || open.len() == 1),
        };
        Some((*creature, *counterpart?))
    };
    let tight = line.split('>').map(str::trim).collect::<Vec<_>>().join(">");
    let words = tight.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    words
        .map(|word| pair(word).ok_or_else(|| format!("\"{word}\" is not a pair of listed numbers, like 1>2.")))
        .collect()
}
