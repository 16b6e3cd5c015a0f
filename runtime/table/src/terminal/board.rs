//! A position, as text.

use cardwright_engine::{CardView, CommanderView, Entity, ObjectView, Player, PlayerView, View};

use super::layout::{counted, flowed, in_a_line, rows};
use super::paint;

/// Every object that the viewer can see.
pub fn objects(view: &View) -> impl Iterator<Item = &ObjectView> {
    let private = view.players.iter().flat_map(|player| {
        let piles = [&player.hand, &player.graveyard, &player.sideboard, &player.designations];
        let library = player.known_library.iter().map(|known| &known.1);
        piles.into_iter().flatten().chain(library).chain(player.venture.iter().map(|venture| &venture.0))
    });
    let shared = [&view.battlefield, &view.stack, &view.exile, &view.command, &view.emblems, &view.phased_out];
    shared.into_iter().flatten().chain(private)
}

pub fn faces(object: &ObjectView) -> impl Iterator<Item = &CardView> {
    object.card.iter().chain(&object.underside).chain(&object.other_faces)
}

/// A card in full, without colors.
pub fn card_text(card: &CardView) -> String {
    let size = card.size.map(|(power, toughness)| format!("{power}/{toughness}"));
    let counters = [("Loyalty", card.loyalty), ("Defense", card.defense)];
    let counters = counters.into_iter().filter_map(|(kind, count)| Some(format!("{kind} {}", count?)));
    let lines = [format!("{} {}", card.name, card.cost).trim().to_owned(), card.type_line.clone(), card.text.clone()];
    let explained =
        card.keyword_abilities.iter().filter(|it| !it.reminder.is_empty() && !card.text.contains(&it.reminder));
    let reminders = explained.map(|it| format!("({}: {})", it.name, it.reminder));
    lines
        .into_iter()
        .chain(size)
        .chain(counters)
        .chain(reminders)
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Which sides of a table of more than two are drawn in full. The others have their lands and piles only counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The viewer's, and that of a player whom they control.
    Own,
    /// Those, and this player's.
    Also(Player),
    All,
}

pub struct Board<'v> {
    pub view: &'v View,
    pub companions: &'v [Entity],
    /// The reader sits at the table as the viewer. Otherwise every player is called by their letter.
    pub is_seated: bool,
}

impl Board<'_> {
    /// The whole table: the others in turn order, and then the viewer.
    pub fn position(&self, detail: Detail) -> String {
        let view = self.view;
        let title = match view.turn {
            0 => "Opening hands".to_owned(),
            turn => format!("Turn {turn} ({}), {}", self.name(view.active.entity()), view.step.word()),
        };
        let title = title + &view.time_of_day.map(|time| format!(", {}", time.word())).unwrap_or_default();
        let mut text = format!("\n{}\n", paint::faint(&format!("{:─<72}", format!("── {title} "))));
        let (before, after) = view.players.split_at(view.viewer.index() + 1);
        for player in after.iter().chain(before) {
            let is_own = player.controlled_by == Some(view.viewer) || player.player == view.viewer;
            let is_full =
                is_own || !self.is_multiplayer() || [Detail::All, Detail::Also(player.player)].contains(&detail);
            text += &self.side(player, is_full);
        }
        let stacked = |object| if self.is_multiplayer() { self.owned(object) } else { self.object(object) };
        let effects = view.effects.iter().map(|it| paint::plain(&format!("{}: {}", it.source, it.text)));
        text + &rows("Effects", counted(effects))
            + &rows("Attacks", self.attacks())
            + &rows("Stack", view.stack.iter().rev().map(stacked))
    }

    pub fn is_multiplayer(&self) -> bool {
        self.view.players.len() > 2
    }

    fn find(&self, entity: Entity) -> Option<&ObjectView> {
        objects(self.view).find(|object| object.id == Some(entity))
    }

    pub fn name(&self, entity: Entity) -> String {
        match entity.player() {
            Some(player) if !self.is_seated => player.to_string(),
            Some(player) if player == self.view.viewer => "You".to_owned(),
            Some(player) if self.is_multiplayer() => format!("Player {player}"),
            Some(_) => "Opponent".to_owned(),
            None => self.find(entity).map_or("something that has left", title).to_owned(),
        }
    }

    /// As a question calls it: `Forest #2`.
    fn numbered(&self, entity: Entity) -> String {
        self.name(entity) + &self.find(entity).map(number).unwrap_or_default()
    }

    /// A player's name within a phrase.
    fn agent(&self, player: Player) -> String {
        match (self.is_seated, player == self.view.viewer) {
            (true, true) => "you".to_owned(),
            (true, false) if !self.is_multiplayer() => "your opponent".to_owned(),
            _ => player.to_string(),
        }
    }

    /// `your`, `their` or `C's`
    fn whose(&self, player: Player) -> String {
        match (self.is_seated, player == self.view.viewer) {
            (true, true) => "your".to_owned(),
            (true, false) if !self.is_multiplayer() => "their".to_owned(),
            _ => format!("{player}'s"),
        }
    }

    fn heading(&self, player: &PlayerView, facts: &[String]) -> String {
        format!("{}{}\n", paint::strong(&format!("{:<13}", self.name(player.id))), facts.join(", "))
    }

    fn side(&self, player: &PlayerView, is_full: bool) -> String {
        if player.has_lost && self.is_multiplayer() {
            return self.heading(player, &[paint::faint("out of the game")]);
        }
        let view = self.view;
        let is_theirs = |object: &&ObjectView| object.controller == player.player;
        let exile: Vec<&ObjectView> = view.exile.iter().filter(is_theirs).collect();
        let mut facts = vec![
            paint::strong(&format!("{} life", player.life)),
            format!("{} in hand", player.hand.len()),
            format!("{} in library", player.library_size),
        ];
        let piles = [(player.graveyard.len(), "graveyard"), (exile.len(), "exile")];
        facts.extend(piles.iter().filter(|it| !is_full && it.0 > 0).map(|(size, pile)| format!("{size} in {pile}")));
        facts.extend(player.counters.iter().map(|(kind, count)| paint::plain(&format!("{count} {kind}"))));
        facts.extend(player.mana.iter().map(|(kind, amount)| paint::plain(&format!("{amount} {{{}}}", kind.letter()))));
        facts.extend(player.designations.iter().map(|it| paint::strong(title(it))));
        facts.extend(player.standing.iter().map(|it| paint::plain(it)));
        facts.extend(player.controlled_by.map(|it| paint::warning(&format!("controlled by {}", self.agent(it)))));
        let mut text = self.heading(player, &facts) + &self.command_zone(player);

        let is_plain_land =
            |it: &&ObjectView| it.card.as_ref().is_some_and(|it| it.types.contains(&"Land") && it.size.is_none());
        let (lands, others): (Vec<_>, Vec<_>) = view.battlefield.iter().filter(is_theirs).partition(is_plain_land);
        let names = |objects: &mut dyn Iterator<Item = &ObjectView>| self.list(objects.map(painted_title));
        let in_play = counted(others.into_iter().map(|permanent| self.object(permanent)));
        if is_full {
            text += &rows("Lands", self.list(lands.into_iter().map(|land| self.object(land))));
            text += &rows("In play", in_play);
        } else {
            let untapped = lands.iter().filter(|land| !land.is_tapped).count();
            text += &rows("Lands", (!lands.is_empty()).then(|| format!("{} ({untapped} untapped)", lands.len())));
            text += &rows("In play", flowed(in_play));
        }
        text +=
            &rows("Emblems", view.emblems.iter().filter(is_theirs).flat_map(faces).map(|it| paint::plain(&it.text)));
        text += &rows("Phased out", names(&mut view.phased_out.iter().filter(is_theirs)));
        if is_full {
            text += &rows("Graveyard", names(&mut player.graveyard.iter()));
            let listed = |it: &ObjectView| {
                if it.castable_by.is_some()
                    || it.exiled_with.is_some()
                    || !it.counters.is_empty()
                    || !it.standing.is_empty()
                {
                    self.object(it)
                } else {
                    painted_title(it)
                }
            };
            text += &rows("Exile", self.list(exile.into_iter().map(listed)));
        }
        let known = player.known_library.iter().filter_map(|(depth, card)| Some(((*depth)? + 1, painted_title(card))));
        text += &rows("Library", self.list(known.map(|(place, name)| format!("#{place} {name}"))));
        let is_companion = |card: &&ObjectView| card.id.is_some_and(|it| self.companions.contains(&it));
        let (companions, sideboard): (Vec<_>, Vec<_>) = player.sideboard.iter().partition(is_companion);
        text += &rows("Sideboard", flowed(counted(sideboard.into_iter().map(painted_title))));
        text += &rows("Companion", companions.into_iter().map(painted_title));
        text + &rows("Hand", counted(player.hand.iter().filter(|it| it.card.is_some()).map(in_hand)))
    }

    fn list(&self, entries: impl Iterator<Item = String>) -> Vec<String> {
        if self.is_multiplayer() { flowed(counted(entries)) } else { in_a_line(counted(entries)) }
    }

    /// A player's commanders, the damage that commanders have dealt them, and their dungeon.
    fn command_zone(&self, player: &PlayerView) -> String {
        let cards = || self.view.command.iter().filter(|it| it.owner == player.player);
        let commander = |commander: &CommanderView| {
            let is_it = |card: &CardView| {
                commander.name.split(" // ").any(|name| name == card.name) || card.name == commander.name
            };
            let waiting = cards().find(|it| it.is_commander && it.card.as_ref().is_some_and(is_it));
            let tax = (commander.tax > 0).then(|| format!("tax {{{}}}", commander.tax));
            let facts: Vec<String> = waiting.map(|_| "in the command zone".to_owned()).into_iter().chain(tax).collect();
            let name = match waiting.and_then(|it| it.card.as_ref()) {
                Some(card) => format!("{} {}", paint::name(&card.name, card), paint::plain(&card.cost)),
                None => paint::plain(&commander.name),
            };
            name + &remarks(&facts)
        };
        let damage = self.view.players.iter().filter(|it| !it.has_lost).flat_map(|owner| {
            owner.commanders.iter().filter_map(|commander| {
                let (_, amount) = commander.damage.iter().find(|it| it.0 == player.player)?;
                Some(paint::plain(&format!("{amount} from {} {}", self.whose(owner.player), commander.name)))
            })
        });
        let room = |(dungeon, room): &(ObjectView, String)| paint::plain(&format!("{}: {room}", title(dungeon)));
        rows("Commander", player.commanders.iter().map(commander))
            + &rows("Command", cards().filter(|it| !it.is_commander).map(painted_title))
            + &rows("Damage", flowed(damage.collect()))
            + &rows("Dungeon", player.venture.iter().map(room))
    }

    /// For each player, planeswalker or battle that is attacked, by what. With two players the creatures say enough.
    fn attacks(&self) -> Vec<String> {
        let attacks = if self.is_multiplayer() { &self.view.attacks[..] } else { &[] };
        let mut defenders: Vec<Entity> = attacks.iter().map(|attack| attack.1).collect();
        defenders.sort_unstable();
        defenders.dedup();
        let summary = |defender: Entity| {
            let attackers = || attacks.iter().filter(|it| it.1 == defender).filter_map(|it| self.find(it.0));
            let power: i64 = attackers().filter_map(|it| it.card.as_ref()?.size).map(|it| i64::from(it.0.max(0))).sum();
            let names = counted(attackers().map(painted_title)).join("; ");
            format!("{} on {}: {names}", paint::strong(&format!("{power} power")), paint::plain(&self.place(defender)))
        };
        defenders.into_iter().map(summary).collect()
    }

    /// What something points at. Among several opponents, a name alone does not say whose it is.
    fn place(&self, entity: Entity) -> String {
        match self.find(entity).filter(|_| self.is_multiplayer()) {
            Some(object) => format!("{} {}", self.whose(object.controller), self.numbered(entity)),
            None => self.numbered(entity),
        }
    }

    /// A permanent, spell or ability, with all that has happened to it.
    fn object(&self, object: &ObjectView) -> String {
        painted_title(object) + &self.details(object)
    }

    fn details(&self, object: &ObjectView) -> String {
        let Some(card) = &object.card else { return String::new() };
        let mut facts: Vec<String> = object.is_commander.then(|| "commander".to_owned()).into_iter().collect();
        facts.extend(card.keyword_abilities.iter().filter(|it| !it.is_dormant).map(|keyword| keyword.name.clone()));
        facts.extend(object.underside.iter().map(|card| card.name.clone()));
        facts.extend(object.is_tapped.then(|| "tapped".to_owned()));
        facts.extend(object.is_summoning_sick.then(|| "summoning sick".to_owned()));
        facts.extend(object.goaded_by.iter().map(|it| format!("goaded by {}", self.agent(*it))));
        facts.extend(object.protector.map(|it| format!("protected by {}", self.agent(it))));
        facts.extend(object.locked_doors.iter().map(|door| format!("{door} is locked")));
        facts.extend(object.is_prepared.then(|| "prepared".to_owned()));
        facts.extend(object.merged_with.iter().map(|name| format!("with {name}")));
        facts.extend(object.castable_by.map(|it| format!("playable by {}", self.agent(it))));
        facts.extend((object.damage > 0).then(|| format!("{} damage", object.damage)));
        facts.extend(object.counters.iter().map(|(kind, count)| format!("{count} {kind}")));
        facts.extend(object.choices.iter().chain(&object.standing).cloned());
        facts.extend(object.source.map(|_| card.text.replace('\n', " ")));
        facts.extend(object.paired_with.map(|it| format!("paired with {}", self.numbered(it))));
        facts.extend(object.exiled_with.map(|it| format!("exiled with {}", self.name(it))));
        facts.extend(object.attached_to.map(|host| format!("on {}", self.place(host))));
        facts.extend(object.targets.iter().map(|&target| format!("targeting {}", self.place(target))));
        for (pairs, verb) in [(&self.view.attacks, "attacking"), (&self.view.blocks, "blocking")] {
            let own = pairs.iter().filter(|pair| Some(pair.0) == object.id);
            facts.extend(own.map(|pair| format!("{verb} {}", self.numbered(pair.1))));
        }
        card.size.map(|(power, toughness)| format!(" {power}/{toughness}")).unwrap_or_default() + &remarks(&facts)
    }

    fn owned(&self, object: &ObjectView) -> String {
        format!("{}{}", paint::faint(&format!("{} ", self.whose(object.controller))), self.object(object))
    }

    /// Enough of an object or a player to tell it from the others.
    pub fn option(&self, entity: Entity) -> String {
        let player = self.view.players.iter().find(|it| it.id == entity && self.is_multiplayer());
        let life: Vec<String> = player.iter().map(|it| format!("{} life", it.life)).collect();
        match self.find(entity) {
            Some(object) => {
                let whose =
                    (object.controller != self.view.viewer).then(|| format!("{} ", self.whose(object.controller)));
                let name = painted_title(object) + &number(object);
                format!("{}{name}{}", whose.map(|it| paint::faint(&it)).unwrap_or_default(), self.details(object))
            }
            None => paint::plain(&self.name(entity)) + &remarks(&life),
        }
    }

    /// An option that stands for an object or a player, in the question's own words for it.
    pub fn offer(&self, label: &str, entity: Entity) -> String {
        match self.find(entity) {
            Some(object @ ObjectView { card: Some(card), .. }) => paint::name(label, card) + &self.details(object),
            None if entity.player().is_some() && !label.contains(':') => self.option(entity),
            _ => paint::plain(label),
        }
    }
}

fn number(object: &ObjectView) -> String {
    object.number.map(|number| format!(" #{number}")).unwrap_or_default()
}

fn remarks(facts: &[String]) -> String {
    if facts.is_empty() { String::new() } else { paint::faint(&format!(" ({})", facts.join(", "))) }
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

pub fn in_hand(object: &ObjectView) -> String {
    let mut text = painted_title(object) + &number(object);
    if let Some(card) = object.card.as_ref().filter(|card| !card.types.contains(&"Basic")) {
        let size = card.size.map(|(power, toughness)| format!("{power}/{toughness}"));
        let details = [size.unwrap_or_else(|| card.type_line.clone()), card.text.replace('\n', " / ")];
        text += &format!(" {}  {}", paint::plain(&card.cost), paint::faint(details.join("  ").trim_end()));
    }
    text
}
