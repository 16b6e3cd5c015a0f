//! What the person types.

use std::path::PathBuf;

use cardwright_engine::{Player, View};
use cardwright_files::name_key;
use cardwright_ir::Step;

use super::board::{self, Detail};
use super::{declaration, question};
use crate::{Action, Preferences, Prompt, Shape, Snapshot};

const HELP: &str = "\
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

/// What more there is to a game of more than two.
const MULTIPLAYER_HELP: &str = "\
b, me              Take a player as a target, or as any other option
1 2>b 3>c, all>b   Say whom creatures attack
skip               Pass until your turn, but for what attacks or targets you or yours
board b, board all Show a player's cards in full, or everyone's
stop everyone      Switch stopping in combats without you, and in every end step
watch              Once you have left the game, see the bots finish it";

pub fn help(view: &View) -> String {
    if view.players.len() > 2 { format!("{HELP}\n\n{MULTIPLAYER_HELP}") } else { HELP.to_owned() }
}

#[derive(Debug, PartialEq)]
pub enum Command {
    Act(Action),
    Board(Detail),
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
    Everyone,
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
            Self::Everyone => {
                switch(&mut preferences.stop_for_everyone, "Stopping in every opponent's combat and end step")
            }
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
        return answer(line, prompt, &snapshot.view).map(Command::Act);
    }
    Ok(match (verb.to_lowercase().as_str(), rest) {
        _ if line.starts_with('#') => Command::Nothing,
        ("?" | "help", "") => Command::Help,
        ("u" | "undo" | "cancel", "") => Command::Act(Action::Undo),
        ("end", "") => Command::Act(Action::EndTurn),
        ("skip", "") => Command::Act(Action::Skip),
        ("watch", "") if snapshot.can_watch => Command::Act(Action::Watch),
        ("concede", "") => Command::Act(Action::Concede),
        ("q" | "quit", "") => Command::Quit,
        ("board", "") => Command::Board(Detail::Own),
        ("board", all) if all.eq_ignore_ascii_case("all") => Command::Board(Detail::All),
        ("board", whose) if snapshot.view.players.len() > 2 => {
            let player = player_called(whose, &snapshot.view).ok_or("Say whose: board b, or board all.")?;
            Command::Board(Detail::Also(player))
        }
        ("log", "") => Command::Log,
        ("control", "") => Command::Prefer(Change::FullControl),
        ("payments", "") => Command::Prefer(Change::Payments),
        ("stop", whom) if whom.eq_ignore_ascii_case("everyone") => Command::Prefer(Change::Everyone),
        ("stop", _) => Command::Prefer(stop(rest).ok_or("Say whose step: stop my upkeep, or stop their end step.")?),
        ("card", "") => return Err("Say which: card NAME.".to_owned()),
        ("card", name) => Command::Card(name.to_owned()),
        ("save", "") => return Err("Say where: save FILE.".to_owned()),
        ("save", path) => Command::Save(path.into()),
        ("position", path) => Command::Position((!path.is_empty()).then(|| path.into())),
        _ => match &snapshot.prompt {
            Some(prompt) => Command::Act(
                answer(line, prompt, &snapshot.view)
                    .map_err(|complaint| refusal(line, snapshot).unwrap_or(complaint))?,
            ),
            None if is_pass(line) => Command::Nothing,
            None if snapshot.can_watch => {
                return Err("You have left the game: watch, save FILE, undo or quit.".to_owned());
            }
            None => return Err("The game is over: save FILE, undo or quit.".to_owned()),
        },
    })
}

/// `b`, `player b` or `me`, in a game of more than two. With two players those may be the start of a card's name.
pub fn player_called(words: &str, view: &View) -> Option<Player> {
    let words = words.to_lowercase();
    let letter = words.strip_prefix("player ").unwrap_or(&words);
    let is_meant = |it: &Player| it.to_string().eq_ignore_ascii_case(letter) || *it == view.viewer && words == "me";
    view.players.iter().map(|it| it.player).find(is_meant).filter(|_| view.players.len() > 2)
}

pub fn is_pass(line: &str) -> bool {
    ["", "pass", "none"].iter().any(|word| word.eq_ignore_ascii_case(line))
}

fn stop(words: &str) -> Option<Change> {
    let (whose, step) = words.split_once(' ')?;
    let is_own = [("my", true), ("their", false)].into_iter().find(|it| it.0.eq_ignore_ascii_case(whose))?.1;
    let step =
        Step::ALL.into_iter().find(|it| it.word().starts_with(&step.trim().to_lowercase()) && *it != Step::Untap);
    Some(Change::Stop { is_own, step: step? })
}

/// Why the card that the line names cannot be played.
fn refusal(line: &str, snapshot: &Snapshot) -> Option<String> {
    let key = name_key(line);
    let is_named = |card| {
        let faces = board::objects(&snapshot.view).filter(|it| it.id == Some(card)).flat_map(board::faces);
        faces
            .map(|face| name_key(&face.name))
            .any(|name| key.ends_with(&name) || key.len() > 2 && name.starts_with(&key))
    };
    snapshot.prompt.as_ref()?.refusals.iter().find(|refusal| is_named(refusal.0)).map(|refusal| refusal.1.clone())
}

fn answer(line: &str, prompt: &Prompt, view: &View) -> Result<Action, String> {
    if matches!(prompt.shape, Shape::Attack | Shape::Block) {
        return declaration::parse(line, prompt, view).map(Action::Declare);
    }
    let position = |test: &dyn Fn(&crate::Offer) -> bool| prompt.offers.iter().position(test).map(Action::Answer);
    let (key, offers) = (name_key(line), question::numbered(prompt));
    if prompt.shape == Shape::Number {
        return position(&|offer| offer.label.eq_ignore_ascii_case(line))
            .ok_or_else(|| "Type one of the numbers on offer.".to_owned());
    }
    if let Some(action) = position(&|offer| name_key(&offer.label) == key || is_pass(line) && offer.is_default) {
        return Ok(action);
    }
    let mut briefly = prompt.offers.iter().enumerate().filter(|(_, offer)| name_key(&offer.brief) == key);
    if let (Some((only, _)), None) = (briefly.next(), briefly.next()) {
        return Ok(Action::Answer(only));
    }
    if is_pass(line) {
        return Err("This needs an answer: type an option's number.".to_owned());
    }
    if let Some(player) = player_called(line, view) {
        let action = position(&|offer| offer.object == Some(player.entity()));
        return action.ok_or_else(|| format!("Player {player} is not one of the options."));
    }
    if let Ok(number) = line.parse::<usize>() {
        let offer = offers.get(number.wrapping_sub(1)).filter(|(_, offer)| !offer.is_mana_ability);
        return offer.map(|offer| Action::Answer(offer.0)).ok_or_else(|| format!("There is no option {number}."));
    }
    let mut matches: Vec<_> = offers.iter().filter(|(_, offer)| name_key(&offer.label).contains(&key)).collect();
    if matches.is_empty() {
        matches.extend(offers.iter().filter(|(_, offer)| name_key(&offer.brief).contains(&key)));
    }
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
