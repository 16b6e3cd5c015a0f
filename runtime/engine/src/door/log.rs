//! The record of a game, and its sentences.

use cardwright_ir::{Circumstances, EventKind, ManaType, Place, Zone};

use super::wording::english::{capitalized, counted, listed, possessive};

use crate::state::event::Detail;
use crate::state::object::Flags;
use crate::{Entity, Event, Game, LogEntry, Player};

pub(crate) fn place(zone: Zone) -> &'static str {
    [
        "the library",
        "the hand",
        "the graveyard",
        "exile",
        "the battlefield",
        "the stack",
        "the command zone",
        "outside the game",
    ][zone as usize]
}

/// A subject and a regular verb that agrees with it.
pub(crate) fn does(subject: &str, verb: &str) -> String {
    let ending = match (subject, verb.ends_with("ch")) {
        ("you", _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{subject} {verb}{ending}")
}

/// Where in a library an event puts a card, up to the word `library`.
fn depth(event: &Event) -> Option<&'static str> {
    match event.detail {
        Detail::Library(Place::FromTop(0)) => Some("the top of"),
        Detail::Library(Place::Bottom) => Some("the bottom of"),
        _ => None,
    }
}

impl<'p> Game<'p> {
    /// Empty unless [`Settings::keep_log`](crate::Settings::keep_log) is on.
    pub fn log(&self) -> &[LogEntry] {
        self.engine.state.log.as_deref().unwrap_or_default()
    }

    /// What to call an object or a player, for someone who sees everything.
    pub fn name(&self, entity: Entity) -> String {
        self.name_for(None, entity)
    }

    /// An entry as a sentence, for one player or for someone who sees everything. Some entries are not worth one.
    pub fn narrate(&self, entry: &LogEntry, viewer: Option<Player>) -> Option<String> {
        let name = |entity: &Entity| self.name_for(viewer, *entity);
        let acts = |player: Player, verb: &str| does(&name(&player.entity()), verb);
        let sentence = match entry {
            LogEntry::Turn(number, player) => return Some(format!("Turn {number} ({})", name(&player.entity()))),
            LogEntry::Mulligan(player) => format!("{} a mulligan", acts(*player, "take")),
            LogEntry::Event(event) => self.narrate_event(event, viewer)?,
            LogEntry::Stacked(entity, targets) => {
                let object = self.object(*entity);
                let deed = match object.as_ability().map(|(_, ability)| self.engine.activated(ability)) {
                    None => format!("{} {}", acts(object.controller(), "cast"), name(entity)),
                    Some(Some(_)) => format!("{} {}", acts(object.controller(), "activate"), name(entity)),
                    Some(None) => format!("{} triggers", name(entity)),
                };
                let targets: Vec<String> = targets.iter().map(name).collect();
                if targets.is_empty() { deed } else { format!("{deed}, targeting {}", targets.join(" and ")) }
            }
            LogEntry::Kept(player, size) => format!("{} {}", acts(*player, "keep"), counted(*size, "card")),
            LogEntry::Announced(entity, choices) => {
                let choices: Vec<&str> = choices.iter().map(|it| it.trim_end_matches('.')).collect();
                format!("for {}: {}", name(entity), choices.join("; "))
            }
            LogEntry::Divided(entity, shares) => {
                let shares: Vec<String> = shares.iter().map(|(it, share)| format!("{share} to {}", name(it))).collect();
                format!("for {}: {}", name(entity), listed(&shares, "and"))
            }
            LogEntry::Retargeted(entity, targets) => {
                format!("{} now targets {}", name(entity), listed(&targets.iter().map(name).collect::<Vec<_>>(), "and"))
            }
            LogEntry::Resolves(entity) => format!("{} resolves", name(entity)),
            LogEntry::NoTargets(entity) => format!("{} has no legal target, and does nothing", name(entity)),
            LogEntry::Lapses(entity) => format!("{} does nothing: its condition no longer holds", name(entity)),
            LogEntry::ChosePile(player, pile) => {
                format!("{} {}", acts(*player, "choose"), self.engine.pile_name(viewer, pile))
            }
            LogEntry::Voted(player, word) => format!("{} for {word}", acts(*player, "vote")),
            LogEntry::VotedFor(player, candidate) => format!("{} for {}", acts(*player, "vote"), name(candidate)),
            LogEntry::Ventured(player, dungeon, room) => {
                format!("{} into {room}, in {}", acts(*player, "venture"), name(dungeon))
            }
            LogEntry::TimeOfDay(time) => format!("it becomes {}", time.word()),
            LogEntry::Protects(player, battle) => format!("{} {}", acts(*player, "protect"), name(battle)),
            LogEntry::Prepared(permanent) => format!("{} becomes prepared", name(permanent)),
            LogEntry::Locked(player, door) => format!("{} {}", acts(*player, "lock"), self.engine.pool.spelling(*door)),
            LogEntry::Companion(player, card) => format!("{} {} as a companion", acts(*player, "reveal"), name(card)),
            LogEntry::Controls(player, controlled) => {
                format!("{} {} in this turn", acts(*player, "control"), name(&controlled.entity()))
            }
            LogEntry::Chose(player, choice) => {
                format!("{} {}", acts(*player, "choose"), self.describe(*choice, viewer))
            }
        };
        Some(capitalized(&sentence) + ".")
    }

    /// The first sentence for some entries, and how many of them it tells of. Cards that are placed together at one end
    /// of a library, as by scrying, are told of together, and only counted for a viewer who does not know them.
    pub fn narrate_next(&self, entries: &[LogEntry], viewer: Option<Player>) -> (Option<String>, usize) {
        let placing = |entry: &LogEntry| match entry {
            LogEntry::Event(event) if event.is_rearrangement() => {
                Some((self.engine.record(event.subject?).owner, depth(event)?, event.cause, event.subject?))
            }
            _ => None,
        };
        let Some((owner, end, cause, _)) = entries.first().and_then(placing) else {
            return (entries.first().and_then(|entry| self.narrate(entry, viewer)), 1);
        };
        let run = entries.iter().map_while(placing).take_while(|it| (it.0, it.1, it.2) == (owner, end, cause));
        let cards: Vec<Entity> = run.map(|it| it.3).collect();
        let is_known = |card: &&Entity| viewer.is_none_or(|it| self.knows(it, **card));
        let mut names: Vec<String> = cards.iter().filter(is_known).map(|&it| self.name_for(viewer, it)).collect();
        // They may have been put there in a random order.
        names.sort();
        let unknown = cards.len() - names.len();
        names.extend((unknown > 0).then(|| counted(unknown, "card")));
        let verb = if cards.len() == 1 { "goes" } else { "go" };
        let library = possessive(&self.name_for(viewer, owner.entity()));
        (Some(capitalized(&format!("{} {verb} to {end} {library} library.", listed(&names, "and")))), cards.len())
    }

    pub(crate) fn narrate_event(&self, event: &Event, viewer: Option<Player>) -> Option<String> {
        let name = |entity: Option<Entity>| entity.map(|it| self.name_for(viewer, it)).unwrap_or_default();
        let actor = name(event.actor.map(Player::entity));
        let acts = |verb: &str| does(&actor, verb);
        let shown = event
            .result
            .filter(|_| event.is_entry() || event.subject.is_none_or(|it| self.engine.record(it).is(Flags::FACE_DOWN)));
        let (subject, other, amount) = (name(shown.or(event.subject)), name(event.other), event.amount);
        let counters = || {
            let kind = event.name().map_or("", |kind| self.engine.pool.spelling(kind));
            format!("{amount} {kind} counter{}", if amount == 1 { "" } else { "s" })
        };
        let diverted = match event.to {
            Some(zone) if zone != Zone::Graveyard => format!(", to {}", place(zone)),
            _ => String::new(),
        };
        Some(match event.kind {
            EventKind::Move if event.to.is_none() => format!("{subject} leaves the game"),
            EventKind::Move => match (event.from, event.to?) {
                (_, Zone::Stack) | (Some(Zone::Stack), Zone::Graveyard) => return None,
                (Some(Zone::Library), Zone::Library) if let Some(end) = depth(event) => {
                    format!("{subject} goes to {end} the library")
                }
                (Some(from), Zone::Library) if let Some(end) = depth(event) => {
                    format!("{subject} goes from {} to {end} the library", place(from))
                }
                (Some(Zone::Library), Zone::Library) => format!("{subject} is placed in the library"),
                (None, to) if to != Zone::Battlefield => format!("{subject} goes to {}", place(to)),
                (None | Some(Zone::Stack), Zone::Battlefield) => format!("{subject} enters for {actor}"),
                (from, to) => format!("{subject} goes from {} to {}", place(from?), place(to)),
            },
            EventKind::Destroy => format!("{subject} is destroyed{diverted}"),
            EventKind::Sacrifice => format!("{} {subject}{diverted}", acts("sacrifice")),
            EventKind::Discard => format!("{} {subject}{diverted}", acts("discard")),
            EventKind::Mill => format!("{} {subject}{diverted}", acts("mill")),
            EventKind::Counter => format!("{subject} is countered{diverted}"),
            EventKind::PlayLand => format!("{} {subject}", acts("play")),
            EventKind::Draw if viewer.is_some_and(|viewer| Some(viewer) != event.actor) => {
                format!("{} a card", acts("draw"))
            }
            EventKind::Draw => format!("{} {subject}", acts("draw")),
            EventKind::Damage => format!("{subject} deals {amount} damage to {other}"),
            EventKind::Prevent => format!("{amount} damage to {other} is prevented"),
            EventKind::Regenerate => format!("{subject} regenerates"),
            EventKind::GainLife => format!("{} {amount} life", acts("gain")),
            EventKind::LoseLife if event.circumstances.contains(Circumstances::FROM_DAMAGE) => return None,
            EventKind::LoseLife => format!("{} {amount} life", acts("lose")),
            EventKind::AddCounters => format!("{} {}", does(&subject, "get"), counters()),
            EventKind::RemoveCounters => format!("{} {}", does(&subject, "lose"), counters()),
            EventKind::Tap if event.cause.is_some() => format!("{subject} is tapped"),
            EventKind::Untap if event.cause.is_some() => format!("{subject} is untapped"),
            EventKind::Mana => {
                let mana = ManaType::ALL.into_iter().zip(event.mana()).filter(|&(_, amount)| amount > 0);
                let symbols = mana.map(|(kind, amount)| match amount {
                    ..=5 => format!("{{{}}}", kind.letter()).repeat(amount.into()),
                    _ => format!("{amount} {{{}}}", kind.letter()),
                });
                format!("{subject} adds {} for {actor}", symbols.collect::<String>())
            }
            EventKind::Attack => format!("{subject} attacks {other}"),
            EventKind::Block => format!("{subject} blocks {other}"),
            EventKind::Attach => format!("{subject} is attached to {other}"),
            EventKind::Unattach => format!("{subject} is no longer attached to {other}"),
            EventKind::GainControl => format!("{} control of {subject}", acts("gain")),
            EventKind::TurnFaceUp => format!("{subject} is turned face up"),
            EventKind::Turn => format!("{subject} turns over"),
            EventKind::Unlock => format!("{} {}", acts("unlock"), self.engine.pool.spelling(event.name()?)),
            EventKind::Mutate => format!("{subject} mutates"),
            EventKind::PhaseIn => format!("{subject} phases in"),
            EventKind::PhaseOut => format!("{subject} phases out"),
            EventKind::Search => match event.subject.and_then(Entity::player) {
                Some(owner) if viewer.is_some_and(|it| it != owner) && Some(owner) == event.actor => {
                    format!("{} their library", acts("search"))
                }
                _ => format!("{} {} library", acts("search"), possessive(&subject)),
            },
            EventKind::Shuffle => acts("shuffle"),
            EventKind::Reveal => format!("{} {}", acts("reveal"), self.name(event.subject?)),
            EventKind::FlipCoin if let Detail::Heads(is_heads) = event.detail => {
                format!("{} {}", acts("flip"), if is_heads { "heads" } else { "tails" })
            }
            EventKind::RollDie if let Detail::Die(sides) = event.detail => {
                format!("{} {amount} with a d{sides}", acts("roll"))
            }
            EventKind::Crime => format!("{} a crime", acts("commit")),
            EventKind::FlipCoin => format!("{} a coin flip", acts(if amount > 0 { "win" } else { "lose" })),
            EventKind::Action => {
                let designation = self.engine.state.designations.iter().find(|it| Some(it.action) == event.name())?;
                format!("{} the designation {}", acts("get"), self.engine.pool.spelling(designation.name))
            }
            EventKind::CompleteDungeon => format!("{} {subject}", acts("complete")),
            EventKind::LoseGame => format!("{} the game", acts("lose")),
            EventKind::WinGame => format!("{} the game", acts("win")),
            _ => return None,
        })
    }

    /// What to call an object or a player, without telling the viewer what they do not know.
    pub fn name_for(&self, viewer: Option<Player>, entity: Entity) -> String {
        self.engine.name_for(viewer, entity)
    }
}
