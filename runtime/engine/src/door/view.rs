//! A game as one player may see it.

use cardwright_ir::{
    AbilityKind, Face, Gauge, Layout, ManaType, Selector, Static, Step, TimeOfDay, Trigger, Types, Zone, type_line,
};
use serde::Serialize;

use super::keywords::KeywordView;
use super::wording::english::capitalized;
use super::wording::names::Names;
use super::wording::writer::Writer;
use crate::queries::casting::ways::Attempt;
use crate::state::env::Binding;
use crate::state::object::{Flags, Identity};
use crate::{Commander, Entity, Fighters, Game, Outcome, Player, Purpose};

/// The characteristics of an object, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardView {
    /// Its name now, which a copy effect can change.
    pub name: String,
    /// As printed, such as `{1}{G}`; empty for none.
    pub cost: String,
    /// The names of its colors.
    pub colors: Vec<&'static str>,
    /// Its types and supertypes.
    pub types: Vec<&'static str>,
    /// Supertypes, types and subtypes, as a card shows them.
    pub type_line: String,
    /// Those of its keywords that are built in, such as flying.
    pub keywords: Vec<&'static str>,
    /// All its keywords: those, and the standard ones and a set's own, such as swampwalk.
    pub keyword_abilities: Vec<KeywordView>,
    /// A paragraph to a line.
    pub text: String,
    /// Power and toughness, if it has them.
    pub size: Option<(i32, i32)>,
    /// The size printed on the face, to compare with the present one.
    pub printed_size: Option<String>,
    /// Its loyalty, if it has one.
    pub loyalty: Option<i32>,
    /// A battle's defense.
    pub defense: Option<i32>,
}

/// An object, with as much of its card as the viewer knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ObjectView {
    /// Absent, like `card`, for a card in a hidden zone that the viewer does not know.
    pub id: Option<Entity>,
    /// What it is now.
    pub card: Option<CardView>,
    /// What a face-down permanent or spell really is, if the viewer knows.
    pub underside: Option<CardView>,
    /// The faces of the card that are not showing: both halves of a split card, or the other side.
    pub other_faces: Vec<CardView>,
    /// How the faces of its card go together, if the viewer knows the card.
    pub layout: Option<Layout>,
    /// What tells it from its controller's other objects of the same name in its zone, as in `Forest #2`.
    pub number: Option<u32>,
    /// The player who owns it (108.3).
    pub owner: Player,
    /// The player who controls it, or its owner if nobody does.
    pub controller: Player,
    /// It is a token (111.1).
    pub is_token: bool,
    /// It is a commander (903.3), as far as the viewer knows.
    pub is_commander: bool,
    /// The players who have goaded it (701.15).
    pub goaded_by: Vec<Player>,
    /// The player who protects it, if it is a battle (310.8).
    pub protector: Option<Player>,
    /// The names of its locked doors, if it is a Room (709.5).
    pub locked_doors: Vec<String>,
    /// It is a prepared permanent (722.3).
    pub is_prepared: bool,
    /// Who may play it from exile, when its timing allows: the viewer, if they are one of several.
    pub castable_by: Option<Player>,
    /// The names of the cards and tokens under the topmost, if it is a merged or melded permanent that is face up (730.2).
    pub merged_with: Vec<String>,
    /// It is a tapped permanent.
    pub is_tapped: bool,
    /// It is face down (708).
    pub is_face_down: bool,
    /// Shown only in its controller's turn, when it keeps the creature from attacking.
    pub is_summoning_sick: bool,
    /// The damage marked on it.
    pub damage: i32,
    /// How many counters of each kind are on it.
    pub counters: Vec<(String, i32)>,
    /// The object or player that it enchants, equips or fortifies.
    pub attached_to: Option<Entity>,
    /// The creature that it is paired with (702.95).
    pub paired_with: Option<Entity>,
    /// The permanent that has exiled it, and still refers to it.
    pub exiled_with: Option<Entity>,
    /// What has been chosen for it, such as a color. On the stack: its modes, the costs paid, X, and what each of
    /// several targets gets.
    pub choices: Vec<String>,
    /// Its level, if it is a Class, and its marks, such as `solved` or `foretold`.
    pub standing: Vec<String>,
    /// For an ability on the stack.
    pub source: Option<Entity>,
    /// What it targets, on the stack.
    pub targets: Vec<Entity>,
    /// The value chosen for X, on the stack.
    pub x: Option<i32>,
}

/// An effect that a spell or ability has left in force, and that shows on no object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EffectView {
    /// The name of what made it.
    pub source: String,
    /// What it does.
    pub text: String,
}

/// What all players know of a commander, wherever it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CommanderView {
    /// The name of its card.
    pub name: String,
    /// How much more it costs to cast from the command zone (903.8).
    pub tax: u32,
    /// The combat damage that it has dealt to each player who has had any (903.10a).
    pub damage: Vec<(Player, i32)>,
}

/// A player, and their own zones.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// Whose seat this is.
    pub player: Player,
    /// The player as a target, or as something attacked.
    pub id: Entity,
    /// Their life total.
    pub life: i32,
    /// How many counters of each kind they have.
    pub counters: Vec<(String, i32)>,
    /// How much of each type is in their mana pool.
    pub mana: Vec<(ManaType, u32)>,
    /// How many cards are in their library.
    pub library_size: usize,
    /// The library's cards that the viewer knows, each with how many lie above it. During a search, where they lie is
    /// not told.
    pub known_library: Vec<(Option<usize>, ObjectView)>,
    /// One for each card in hand, known or not.
    pub hand: Vec<ObjectView>,
    /// The top card is last.
    pub graveyard: Vec<ObjectView>,
    /// Those of their cards outside the game that the viewer knows.
    pub sideboard: Vec<ObjectView>,
    /// Their commanders.
    pub commanders: Vec<CommanderView>,
    /// The designations that they have, such as the monarch's, each with its inherent abilities.
    pub designations: Vec<ObjectView>,
    /// Their speed, how often the Ring has tempted them, and their marks.
    pub standing: Vec<String>,
    /// The dungeon that they are in, and the name of the room.
    pub venture: Option<(ObjectView, String)>,
    /// Who controls them in this turn (723.1).
    pub controlled_by: Option<Player>,
    /// They have lost or conceded.
    pub has_lost: bool,
}

/// Everything that one player may see.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The player who sees this.
    pub viewer: Player,
    /// The number of the turn, counting every player's.
    pub turn: u32,
    /// The step that the turn is in.
    pub step: Step,
    /// The player whose turn it is.
    pub active: Player,
    /// Whether it is day or night, if either (731).
    pub time_of_day: Option<TimeOfDay>,
    /// In the order of their seats.
    pub players: Vec<PlayerView>,
    /// The permanents that are phased in.
    pub battlefield: Vec<ObjectView>,
    /// The top is last.
    pub stack: Vec<ObjectView>,
    /// Every player's cards in exile.
    pub exile: Vec<ObjectView>,
    /// Every player's cards in the command zone.
    pub command: Vec<ObjectView>,
    /// Every player's emblems.
    pub emblems: Vec<ObjectView>,
    /// The permanents that are phased out (702.26).
    pub phased_out: Vec<ObjectView>,
    /// Each attacker, and what it attacks.
    pub attacks: Vec<(Entity, Entity)>,
    /// Each blocker, and an attacker that it blocks.
    pub blocks: Vec<(Entity, Entity)>,
    /// The shields, delayed triggers and changes to the rules that are in force, oldest first.
    pub effects: Vec<EffectView>,
    /// Whose extra turns are to come, the next first.
    pub extra_turns: Vec<Player>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

impl CardView {
    /// A face as it is printed.
    pub fn of_face(face: &Face) -> Self {
        Self {
            name: face.name.to_string(),
            cost: face.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
            colors: face.colors.words().collect(),
            types: face.types.words().collect(),
            type_line: face.type_line(),
            keywords: face.keywords.words().collect(),
            keyword_abilities: KeywordView::built_in(face.keywords),
            text: face.text.clone(),
            size: face.size.as_ref().map(|size| (size.power, size.toughness)),
            printed_size: face.size.as_ref().map(ToString::to_string),
            loyalty: face.loyalty,
            defense: face.defense,
        }
    }
}

impl View {
    /// Every object in it.
    pub fn objects_mut(&mut self) -> impl Iterator<Item = &mut ObjectView> {
        let private = self.players.iter_mut().flat_map(|player| {
            let piles = [&mut player.hand, &mut player.graveyard, &mut player.sideboard, &mut player.designations];
            let library = player.known_library.iter_mut().map(|known| &mut known.1);
            piles.into_iter().flatten().chain(library).chain(player.venture.iter_mut().map(|venture| &mut venture.0))
        });
        let Self { battlefield, stack, exile, command, emblems, phased_out, .. } = self;
        [battlefield, stack, exile, command, emblems, phased_out].into_iter().flatten().chain(private)
    }
}

impl<'p> Game<'p> {
    /// It does not depend on any card that the viewer does not know, so it is safe to send to them.
    pub fn view(&self, viewer: Player) -> View {
        let names = Names::new(self, viewer);
        let one = |entity| self.view_named(&names, entity);
        let all = |entities: &[Entity]| entities.iter().copied().map(one).collect();
        let is_searching = self.decision().is_some_and(|it| matches!(it.purpose, Purpose::Search(_)));
        let player_view = |player: Player| {
            let library = self.library(player);
            let mut known: Vec<(usize, Entity)> =
                library.iter().rev().copied().enumerate().filter(|&(_, it)| self.knows(viewer, it)).collect();
            if is_searching {
                known.sort_by_key(|&(_, card)| (self.engine.record(card).identity, card));
            }
            PlayerView {
                player,
                id: player.entity(),
                life: self.life(player),
                counters: self.named_counters(player.entity()),
                mana: self.mana_pool(player).into_iter().filter(|&(_, amount)| amount > 0).collect(),
                library_size: library.len(),
                known_library: known
                    .into_iter()
                    .map(|(depth, it)| ((!is_searching).then_some(depth), one(it)))
                    .collect(),
                hand: all(self.hand(player)),
                graveyard: all(self.graveyard(player)),
                sideboard: self
                    .sideboard(player)
                    .iter()
                    .filter(|&&it| self.knows(viewer, it))
                    .map(|&it| one(it))
                    .collect(),
                commanders: self
                    .commanders()
                    .iter()
                    .filter(|it| it.owner == player)
                    .map(|it| self.view_commander(it))
                    .collect(),
                designations: self.designations().filter(|&it| self.object(it).owner() == player).map(one).collect(),
                venture: self.venture(player).map(|(dungeon, room)| (one(dungeon), room.to_owned())),
                standing: self.standing(player.entity()),
                controlled_by: Some(self.decider_for(player)).filter(|&it| it != player),
                has_lost: self.has_lost(player),
            }
        };
        View {
            viewer,
            turn: self.turn(),
            step: self.step(),
            active: self.active_player(),
            time_of_day: self.time_of_day(),
            players: self.players().map(player_view).collect(),
            battlefield: all(self.battlefield()),
            stack: all(&self.stack().collect::<Vec<_>>()),
            exile: all(self.exile()),
            command: all(self.command_zone()),
            emblems: all(self.emblems()),
            phased_out: all(&self.phased_out().collect::<Vec<_>>()),
            attacks: self.combat(Fighters::Attackers).collect(),
            blocks: self.combat(Fighters::Blockers).collect(),
            effects: self.view_effects(&names),
            extra_turns: self.extra_turns().iter().rev().copied().collect(),
            outcome: self.outcome(),
        }
    }

    fn view_effects(&self, names: &Names<'_>) -> Vec<EffectView> {
        let mut effects = Vec::new();
        for floating in &self.engine.state.floating {
            let shows_elsewhere = match &self.engine.pool.ability(floating.ability).kind {
                AbilityKind::Static { statements, .. } => {
                    statements.iter().all(|it| matches!(it, Static::Modify { .. } | Static::Goad(_)))
                }
                AbilityKind::Triggered { trigger, .. } => matches!(trigger, Trigger::Immediate(_) | Trigger::Reflexive),
                _ => false,
            };
            // Its words would say which card a hidden source is.
            let (source, scope) = (floating.env.this, self.engine.scope(&floating.env));
            if shows_elsewhere || !names.knows(source) || !names.knows(scope.follow(source)) {
                continue;
            }
            let mut writer = Writer::new(names, scope, floating.ability);
            writer.has_heading = false;
            let text = writer.in_force();
            effects.extend((!text.is_empty()).then(|| EffectView { source: capitalized(&names.full(source)), text }));
        }
        effects
    }

    /// The permanent whose abilities refer to an exiled card.
    fn exiler_of(&self, card: Entity) -> Option<Entity> {
        let state = &self.engine.state;
        let holds = |it: &&crate::state::Memory| matches!(&it.value, Binding::Set(set) if set.contains(&card));
        let linked = state.memory.iter().filter(holds).map(|memory| memory.on);
        let waiting = state.floating.iter().map(|it| &it.env).filter(|env| {
            let scope = self.engine.scope(env);
            env.locals.iter().any(|local| scope.found(&Selector::local(local.slot)).contains(&card))
        });
        linked.chain(waiting.map(|env| env.this)).find(|&it| self.engine.record(it).is_permanent())
    }

    /// Who has leave to play an exiled card. Whether another player has can depend on what it is.
    fn player_of(&self, viewer: Player, card: Entity) -> Option<Player> {
        let is_permitted = |&player: &Player| {
            self.engine
                .playable_faces(card)
                .any(|face| !self.engine.ways(&Attempt { player, card, face, grant: None }).is_empty())
        };
        let mut players = [viewer].into_iter().chain(self.opponents(viewer)).filter(|_| self.knows(viewer, card));
        self.object(card).castable_by().or_else(|| players.find(is_permitted))
    }

    fn view_commander(&self, commander: &Commander) -> CommanderView {
        let damage = self.players().map(|it| (it, commander.damage_to(it))).filter(|it| it.1 > 0).collect();
        CommanderView { name: self.engine.pool.card(commander.card).name.to_string(), tax: commander.tax(), damage }
    }

    fn standing(&self, holder: Entity) -> Vec<String> {
        let object = self.object(holder);
        let gauges = [("level", Gauge::Level), ("speed", Gauge::Speed), ("the Ring", Gauge::Temptations)];
        let is_shown = |gauge| object.gauge(gauge) > i32::from(gauge == Gauge::Level && !object.has_subtype("Class"));
        let gauges = gauges.into_iter().filter(|it| is_shown(it.1));
        let mut marks: Vec<String> = object.marks().map(str::to_owned).collect();
        marks.sort();
        gauges.map(|(word, gauge)| format!("{word} {}", object.gauge(gauge))).chain(marks).collect()
    }

    fn named_counters(&self, holder: Entity) -> Vec<(String, i32)> {
        let mut counters: Vec<_> =
            self.object(holder).counters().map(|(kind, count)| (kind.to_owned(), count)).collect();
        counters.sort();
        counters
    }

    /// One object, which may have left its zone, as a player sees it.
    pub fn view_object(&self, viewer: Player, entity: Entity) -> ObjectView {
        self.view_named(&Names::new(self, viewer), entity)
    }

    fn view_named(&self, names: &Names<'_>, entity: Entity) -> ObjectView {
        let viewer = names.viewer;
        let (object, record) = (self.object(entity), self.engine.record(entity));
        let is_known = self.knows(viewer, entity);
        let is_in_play = matches!(record.zone, Some(Zone::Battlefield | Zone::Stack));
        let qualities = self.engine.state.memories_of(entity).iter().filter_map(|memory| match memory.value {
            Binding::Quality(quality) => Some(self.quality_word(quality)),
            _ => None,
        });
        let is_exiled = record.is_in(Zone::Exile) && record.exists();
        let faces = object.card().filter(|_| is_known).map_or(&[][..], |card| &self.engine.pool.card(card).faces);

        // A card that is exiled face down has no characteristics, but those who may look at it see its face.
        let underside = self.engine.pool.face(record.base.face);
        let is_concealed = object.is_face_down() && !is_in_play;
        let shown = if is_concealed { underside } else { object.face() };
        let other_faces = faces.iter().filter(|face| faces.len() > 1 && face.name != shown.name);
        ObjectView {
            id: (is_known || !matches!(record.zone, Some(Zone::Library | Zone::Hand | Zone::Outside)))
                .then_some(entity),
            card: (is_known || is_in_play)
                .then(|| if is_concealed { CardView::of_face(shown) } else { self.card_view(viewer, entity) }),
            underside: (is_known && is_in_play && object.is_face_down()).then(|| CardView::of_face(underside)),
            other_faces: other_faces.map(CardView::of_face).collect(),
            layout: object.card().filter(|_| is_known).map(|card| self.engine.pool.card(card).layout),
            number: names.number(entity),
            owner: object.owner(),
            controller: object.controller(),
            is_token: object.is_token(),
            is_commander: is_known && object.is_commander(),
            goaded_by: object.goaded_by(),
            protector: object.protector(),
            locked_doors: object.locked_doors().map(str::to_owned).collect(),
            is_prepared: object.is_prepared(),
            castable_by: is_exiled.then(|| self.player_of(viewer, entity)).flatten(),
            merged_with: if object.is_face_down() { Vec::new() } else { self.names_under(entity) },
            is_tapped: object.is_tapped(),
            is_face_down: object.is_face_down(),
            is_summoning_sick: object.is_summoning_sick() && object.controller() == self.active_player(),
            damage: object.damage(),
            counters: self.named_counters(entity),
            attached_to: object.attached_to(),
            paired_with: self.engine.state.partners.iter().find(|pair| pair.0 == entity).map(|pair| pair.1),
            exiled_with: is_exiled.then(|| self.exiler_of(entity)).flatten(),
            choices: qualities
                .chain(self.engine.announced_choices(entity))
                .chain(self.fates_of_targets(names, entity))
                .collect(),
            standing: if is_in_play || is_exiled { self.standing(entity) } else { Vec::new() },
            source: object.as_ability().map(|(source, _)| source),
            targets: object.targets().collect(),
            x: object.x(),
        }
    }

    /// The components of a permanent under the topmost. One that is face down stays so, and is not named (730.2e).
    fn names_under(&self, permanent: Entity) -> Vec<String> {
        let pool = self.engine.pool;
        let names = self.engine.components_of(permanent).iter().skip(1).filter_map(|it| match it.identity {
            _ if it.flags.contains(Flags::FACE_DOWN) => Some("a face-down card".to_owned()),
            Identity::Card(face) => Some(pool.card(pool.face_info(face).card).faces[0].name.to_string()),
            _ => it.base.map(|form| pool.face(form.face).name.to_string()),
        });
        names.collect()
    }

    fn card_view(&self, viewer: Player, entity: Entity) -> CardView {
        let (object, record) = (self.object(entity), self.engine.record(entity));
        let face = object.face();
        let mut view = CardView { name: object.name().to_owned(), ..CardView::of_face(face) };
        if let Some((source, ability)) = object.as_ability() {
            let colors =
                if self.knows(viewer, source) { self.object(source).colors().words().collect() } else { Vec::new() };
            let (name, text) =
                (self.name_for(Some(viewer), source), self.stacked_text(viewer, entity, source, ability));
            return CardView { name, colors, type_line: "Ability".to_owned(), text, ..view };
        }
        // A Room with no unlocked door has no name, and a player must still tell which it is.
        if view.name.is_empty() {
            view.name = object.locked_doors().collect::<Vec<_>>().join(" // ");
        }
        view.colors = object.colors().words().collect();
        view.types = object.types().words().collect();
        view.keywords = object.keywords().words().collect();
        view.keyword_abilities = self.keyword_views(entity);
        view.type_line = match record.identity {
            Identity::Emblem => "Emblem".to_owned(),
            Identity::Dungeon => "Dungeon".to_owned(),
            _ => type_line(object.types(), object.subtypes()),
        };
        let has_size =
            object.types().contains(Types::CREATURE) || face.size.is_some() && !record.is_in(Zone::Battlefield);
        view.size = has_size.then(|| (object.power(), object.toughness()));
        let printed = &self.engine.face_of(record).details.abilities;
        let held = &self.engine.details_of(record).abilities;
        let keeps_its_text =
            object.keywords().contains(face.keywords) && printed.iter().all(|ability| held.contains(ability));
        let (keywords, skipped) = if keeps_its_text {
            (object.keywords() - face.keywords, &printed[..])
        } else {
            (object.keywords(), &[][..])
        };
        let mut lines: Vec<String> = view.text.lines().filter(|_| keeps_its_text).map(str::to_owned).collect();
        lines.push(keywords.words().collect::<Vec<_>>().join(", "));
        lines.extend(held.iter().filter(|it| !skipped.contains(it)).map(|it| self.text_on(entity, it.ability)));
        lines.retain(|line| !line.is_empty());
        lines.dedup();
        CardView { text: lines.join("\n"), ..view }
    }
}
