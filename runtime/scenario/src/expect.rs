//! Checks an expectation. An error says what was found instead.

use cardwright_dsl::nearest;
use cardwright_engine::{Commander, Entity, Game, LogEntry, ObjectRef, Outcome, Player};
use cardwright_ir::{EventKind, Gauge, Types, Zone, type_line};

use crate::catalog::Catalog;
use crate::reference::objects_in;
use crate::syntax::{Expectation, Property, Reference};

fn require(holds: bool, found: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(found()) }
}

/// `2 Forest; Hill Giant`.
fn inventory(game: &Game<'_>, objects: &[Entity]) -> String {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for name in objects.iter().map(|&object| game.name(object)) {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    let items = counts.into_iter().map(|(name, count)| if count == 1 { name } else { format!("{count} {name}") });
    or_nothing(items.collect::<Vec<_>>().join("; "), "nothing")
}

fn or_nothing(text: String, nothing: &str) -> String {
    if text.is_empty() { nothing.to_owned() } else { text }
}

fn zone_name(player: Option<Player>, zone: Zone) -> String {
    player.map_or_else(|| zone.word().to_owned(), |player| format!("{player} {}", zone.word()))
}

pub(crate) fn outcome_words(game: &Game<'_>) -> String {
    match game.outcome() {
        None => "the game is not over".to_owned(),
        Some(Outcome::Won(player)) => format!("{player} has won"),
        Some(_) => "the game is a draw".to_owned(),
    }
}

impl Expectation {
    pub fn check(&self, game: &Game<'_>) -> Result<(), String> {
        let outcome = || outcome_words(game);
        match *self {
            Self::Life(player, life) => {
                require(game.life(player) == life, || format!("{player} life is {}", game.life(player)))
            }
            Self::Count { player, zone, count, ref of } => {
                let objects = objects_in(game, zone, player);
                let found = objects.iter().filter(|&&it| of.as_ref().is_none_or(|of| of.describes(game, it))).count();
                require(found == count, || {
                    let what = of.as_ref().map_or("in all", |of| &of.text);
                    format!("{} has {found} {what} (it holds {})", zone_name(player, zone), inventory(game, &objects))
                })
            }
            Self::OnTop { player, zone, ref card } => {
                let top = objects_in(game, zone, Some(player)).pop();
                require(top.is_some_and(|top| card.describes(game, top)), || {
                    format!("{} has {} on top", zone_name(Some(player), zone), inventory(game, top.as_slice()))
                })
            }
            Self::PlayerCounters(player, ref kind, count) => {
                let found = game.object(player.entity()).counter(kind);
                require(found == count, || format!("{player} has {found} {kind} counters"))
            }
            Self::Gauge(player, gauge, number) => {
                let found = game.object(player.entity()).gauge(gauge);
                require(found == number, || format!("it is {found}"))
            }
            Self::Rolled(player, result) => {
                let found = game.log().iter().rev().find_map(|entry| match entry {
                    LogEntry::Event(it) if (it.kind, it.actor) == (EventKind::RollDie, Some(player)) => Some(it.amount),
                    _ => None,
                });
                require(found == Some(result), || {
                    format!("{player} rolled {}", found.map_or("no die".to_owned(), |it| it.to_string()))
                })
            }
            Self::ManaPool(player, ref mana) => {
                let pool = game.mana_pool(player);
                let wanted = |kind| mana.iter().filter(|&&it| it == kind).count();
                require(pool.iter().all(|&(kind, amount)| amount as usize == wanted(kind)), || {
                    let letters = pool.iter().filter(|it| it.1 > 0).map(|&(kind, amount)| match amount {
                        ..=12 => vec![kind.letter().to_string(); amount as usize].join(" "),
                        _ => format!("{amount} {}", kind.letter()),
                    });
                    format!("{player}'s mana pool is {}", or_nothing(letters.collect::<Vec<_>>().join(" "), "empty"))
                })
            }
            Self::Won(player) => require(game.outcome() == Some(Outcome::Won(player)), outcome),
            Self::Lost(player, holds) => require(game.has_lost(player) == holds, || {
                format!("{player} has {}lost", if holds { "not " } else { "" })
            }),
            Self::Designated(player, ref name, holds) => {
                let is_meant = |it: &ObjectRef<'_>| is_same_word(it.name(), name);
                let holder = game.designations().map(|it| game.object(it)).find(is_meant).map(ObjectRef::owner);
                require((holder == Some(player)) == holds, || {
                    holder.map_or("nobody has that designation".to_owned(), |it| format!("{it} has it"))
                })
            }
            Self::InRoom(player, ref room) => {
                let found = game.venture(player).map(|it| it.1);
                let is_there = found
                    .zip(room.as_deref())
                    .map_or(found == room.as_deref(), |(found, room)| is_same_word(found, room));
                require(is_there, || format!("{player} is in {}", found.unwrap_or("no dungeon")))
            }
            Self::CommanderDamage(player, amount, ref commander) => {
                let is_meant = |it: &&Commander| {
                    commander.controller.is_none_or(|owner| owner == it.owner)
                        && commander.name.as_ref().is_some_and(|name| game.pool().find(&name.text) == Some(it.card))
                };
                let found = game.commanders().iter().find(is_meant).map(|it| it.damage_to(player));
                require(found == Some(amount), || {
                    found.map_or(format!("{} is no commander", commander.text), |it| {
                        format!("it has dealt {player} {it}")
                    })
                })
            }
            Self::Draw => require(game.outcome().is_some_and(|it| it.winner().is_none()), outcome),
            Self::NotOver => require(game.outcome().is_none(), outcome),
            Self::TimeOfDay(time) => require(game.time_of_day() == time, || {
                format!("it is {}", game.time_of_day().map_or("neither day nor night", |time| time.word()))
            }),
            Self::Turn(player) => {
                require(game.active_player() == player, || format!("it is {}'s turn", game.active_player()))
            }
            Self::Object { ref subject, holds, ref property } => check_object(game, subject, holds, property),
        }
    }

    /// Refuses a misspelt keyword or type, which everything would lack.
    pub fn check_words(&self, catalog: &Catalog<'_>) -> Result<(), String> {
        let (word, known, what) = match self {
            Self::Object { property: Property::Keyword(word), .. } => (word, &catalog.keywords, "keyword"),
            Self::Object { property: Property::Type(word), .. } => (word, &catalog.types, "type"),
            _ => return Ok(()),
        };
        let is_known = known.iter().any(|it| is_same_word(it, word));
        match nearest(word, known.iter().copied()).filter(|_| !is_known) {
            Some(near) => Err(format!("no card has the {what} `{word}`; did you mean `{near}`?")),
            None => Ok(()),
        }
    }
}

fn check_object(game: &Game<'_>, subject: &Reference, holds: bool, property: &Property) -> Result<(), String> {
    let zone = subject.zone.unwrap_or(Zone::Battlefield);
    let objects = objects_in(game, zone, subject.controller);
    let named = || objects.iter().filter(|&&it| subject.describes(game, it)).map(|&it| game.object(it));
    require(named().any(|object| property.holds(game, object) == holds), || {
        let mut found: Vec<String> = named().map(|object| property.found(game, object)).collect();
        found.dedup();
        if found.is_empty() {
            let place = zone_name(subject.controller, zone);
            format!("there is no {} ({place} holds {})", subject.text, inventory(game, &objects))
        } else {
            format!("{} {}", subject.text, found.join(", and another "))
        }
    })
}

/// Whether two words differ only in case and punctuation.
pub(crate) fn is_same_word(one: &str, other: &str) -> bool {
    let letters = |word| str::chars(word).filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(one).eq(letters(other))
}

fn keywords<'g>(game: &'g Game<'_>, object: ObjectRef<'g>) -> impl Iterator<Item = &'g str> {
    let tags = object.abilities().flat_map(|ability| &game.pool().ability(ability).tags);
    object.keywords().words().map(|word| -> &'g str { word }).chain(tags.map(|tag| tag.as_str()))
}

impl Property {
    fn holds(&self, game: &Game<'_>, object: ObjectRef<'_>) -> bool {
        match self {
            Self::Size(power, toughness) if has_size(object) => {
                (object.power(), object.toughness()) == (*power, *toughness)
            }
            // A number that cannot be determined is 0 (107.2).
            Self::Size(power, toughness) => (*power, *toughness) == (0, 0),
            Self::State(state) => state.holds(object),
            Self::Colors(colors) => object.colors() == *colors,
            Self::AttachedTo(host) => object.attached_to().is_some_and(|it| host.means(game, it)),
            Self::Attached => object.attached_to().is_some(),
            Self::Level(level) => object.gauge(Gauge::Level) == *level,
            Self::Mark(mark) => object.marks().any(|it| is_same_word(it, mark)),
            Self::Damage(damage) => object.damage() == *damage,
            Self::Counters(kind, count) => object.counter(kind) == *count,
            Self::Type(word) => match Types::from_word(word) {
                Some(kind) => object.types().contains(kind),
                None => object.has_subtype(word) || object.subtypes().any(|it| is_same_word(it, word)),
            },
            // `protection` stands for every `protection from`.
            Self::Keyword(word) => keywords(game, object).any(|it| {
                is_same_word(it, word)
                    || it.strip_prefix(word.as_str()).is_some_and(|rest| [" from", " for"].contains(&rest))
            }),
        }
    }

    fn found(&self, game: &Game<'_>, object: ObjectRef<'_>) -> String {
        match self {
            Self::Size(..) if has_size(object) => format!("is {}/{}", object.power(), object.toughness()),
            Self::Size(..) => "is not a creature".to_owned(),
            Self::State(state) => format!("is {}{}", if state.holds(object) { "" } else { "not " }, state.word()),
            Self::Colors(_) => {
                format!("is {}", or_nothing(object.colors().words().collect::<Vec<_>>().join(" and "), "colorless"))
            }
            Self::AttachedTo(_) | Self::Attached => {
                format!("is attached to {}", inventory(game, object.attached_to().as_slice()))
            }
            Self::Level(_) => format!("is level {}", object.gauge(Gauge::Level)),
            Self::Mark(_) => format!("is {}", or_nothing(object.marks().collect::<Vec<_>>().join(" and "), "unmarked")),
            Self::Damage(_) => format!("has {} damage", object.damage()),
            Self::Counters(..) => {
                let counters: Vec<String> = object.counters().map(|(kind, count)| format!("{count} {kind}")).collect();
                format!("has {} counters", or_nothing(counters.join(" and "), "no"))
            }
            Self::Type(_) => format!("has the types {}", type_line(object.types(), object.subtypes())),
            Self::Keyword(_) => {
                let mut words: Vec<&str> = keywords(game, object).collect();
                words.dedup();
                format!("has {}", or_nothing(words.join(", "), "no keyword"))
            }
        }
    }
}

/// 208.3
fn has_size(object: ObjectRef<'_>) -> bool {
    object.types().contains(Types::CREATURE) || object.zone() != Some(Zone::Battlefield)
}
