//! What one player calls objects and abilities, so that like ones can be told apart.

use std::cell::OnceCell;

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Action, Change, Face, Payable, Selector, Trigger, Types, Zone};
use rustc_hash::FxHashMap;

use super::english::{capitalized, possessive, spaced};
use crate::state::object::{Flags, Identity};
use crate::{AbilityId, Entity, Game, Player};

/// The names of things, for one viewer.
pub(crate) struct Names<'g> {
    pub game: &'g Game<'g>,
    pub viewer: Player,
    numbers: OnceCell<FxHashMap<Entity, u32>>,
}

impl<'g> Names<'g> {
    pub fn new(game: &'g Game<'g>, viewer: Player) -> Self {
        Self { game, viewer, numbers: OnceCell::new() }
    }

    /// Its place among its controller's namesakes in its zone, if it has had any there.
    pub fn number(&self, entity: Entity) -> Option<u32> {
        self.numbers.get_or_init(|| self.game.number_namesakes()).get(&entity).copied()
    }

    /// `Forest #2`
    pub fn numbered(&self, entity: Entity) -> String {
        if let Some((source, _)) = self.game.object(entity).as_ability() {
            return format!("the ability of {}", self.numbered(source));
        }
        let record = self.game.engine.record(entity);
        let is_unknown = record.is(Flags::FACE_DOWN) && !self.knows(entity);
        let name = match record.zone {
            Some(Zone::Battlefield) if is_unknown => "face-down creature".to_owned(),
            Some(Zone::Stack) if is_unknown => "face-down spell".to_owned(),
            _ => self.game.name_for(Some(self.viewer), entity),
        };
        self.number(entity).map_or_else(|| name.clone(), |number| format!("{name} #{number}"))
    }

    /// `your opponent's Forest #2`. The viewer's own things, and those that nobody has, go by their names alone.
    pub fn full(&self, entity: Entity) -> String {
        let (record, name) = (self.game.engine.record(entity), self.numbered(entity));
        if entity.player().is_some() || record.controller() == self.viewer {
            return name;
        }
        let bare = ["a ", "an ", "the "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(&name);
        format!("{} {bare}", self.whose(record.controller()))
    }

    pub fn player(&self, player: Player) -> String {
        self.game.name_for(Some(self.viewer), player.entity())
    }

    pub fn whose(&self, player: Player) -> String {
        possessive(&self.player(player))
    }

    pub fn knows(&self, entity: Entity) -> bool {
        self.game.knows(self.viewer, entity)
    }

    /// Whether it has an id that the viewer may be told. That of an unseen card would let it be followed.
    pub fn can_point_at(&self, entity: Entity) -> bool {
        self.knows(entity)
            || !matches!(self.game.engine.record(entity).zone, Some(Zone::Library | Zone::Hand | Zone::Outside))
    }

    /// A zone of a player's: `your graveyard`, `exile`.
    pub fn place(&self, owner: Player, zone: Zone) -> String {
        match zone {
            Zone::Library | Zone::Hand | Zone::Graveyard | Zone::Outside => {
                format!("{} {}", self.whose(owner), zone.word())
            }
            _ => crate::door::log::place(zone).to_owned(),
        }
    }
}

/// The words by which rules text can call an object `this …`.
fn kinds_of(face: &Face) -> impl Iterator<Item = String> {
    let subtypes = face.subtypes.iter().map(ToString::to_string);
    let types = (face.types & Types::CARD_TYPES).words().map(str::to_lowercase);
    subtypes.chain(types).chain(["permanent".to_owned()])
}

impl Game<'_> {
    /// Numbers the objects that have shared a zone, a controller and a name. An object keeps its number when the others
    /// leave, and the count starts again once all have.
    fn number_namesakes(&self) -> FxHashMap<Entity, u32> {
        struct Run {
            first: Entity,
            count: u32,
            /// Ids are given out in order, so they also tell when the last of these left.
            until: usize,
        }
        let (mut runs, mut numbers) = (FxHashMap::<_, Run>::default(), FxHashMap::default());
        for (id, record) in self.engine.state.objects.0.iter().enumerate() {
            let is_public =
                matches!(record.zone, Some(Zone::Battlefield | Zone::Stack | Zone::Graveyard | Zone::Exile));
            if !is_public || record.ability().is_some() {
                continue;
            }
            let name = (!record.is(Flags::FACE_DOWN)).then(|| self.engine.name_of(record).symbol());
            let entity = Entity::at(id);
            let until = if record.is(Flags::GONE) { record.link.map_or(id, Entity::index) } else { usize::MAX };
            let key = (record.zone, record.controller(), name);
            match runs.get_mut(&key).filter(|run| run.until > id) {
                Some(run) => {
                    (run.count, run.until) = (run.count + 1, run.until.max(until));
                    numbers.extend([(run.first, 1), (entity, run.count)]);
                }
                None => _ = runs.insert(key, Run { first: entity, count: 1, until }),
            }
        }
        numbers
    }

    /// `this creature`. Of several types, it is the one that the ability's card has in quotation marks, if any.
    pub(crate) fn own_name(&self, entity: Entity, ability: AbilityId) -> String {
        let (pool, record) = (self.engine.pool, self.engine.record(entity));
        let types = [Types::CREATURE, Types::PLANESWALKER, Types::LAND, Types::ARTIFACT, Types::ENCHANTMENT];
        let words = types.into_iter().filter(|&it| record.has_type(it)).flat_map(Types::words).map(str::to_lowercase);
        let words: Vec<String> = words.collect();
        // The card of a face-down object's ability may be the hidden one.
        let card = pool.origin(ability).filter(|_| !record.is(Flags::FACE_DOWN));
        let faces = card.map_or(&[][..], |(card, _)| &pool.card(card).faces);
        let quotes = || faces.iter().flat_map(|face| face.text.split('"').skip(1).step_by(2));
        let is_quoted = |word: &&String| quotes().any(|quote| quote.contains(&format!("his {word}")));
        let kind = match (record.zone, words.iter().find(is_quoted).or(words.first())) {
            (Some(Zone::Battlefield), Some(word)) => word.clone(),
            (Some(Zone::Battlefield), None) => "permanent".to_owned(),
            (Some(Zone::Stack), _) => "spell".to_owned(),
            _ if record.identity == Identity::Emblem => "emblem".to_owned(),
            _ => "card".to_owned(),
        };
        format!("this {kind}")
    }

    /// An ability's text, as it reads on the object that has it.
    pub(crate) fn text_on(&self, holder: Entity, ability: AbilityId) -> String {
        // The abilities of a designation or a dungeon carry the text of whichever card brought it in.
        if self.is_of_the_rules(holder) {
            return match &self.engine.pool.ability(ability).kind {
                AbilityKind::Triggered { trigger: Trigger::Room { name, .. }, .. } => name.clone(),
                _ => self.name(holder),
            };
        }
        let own = || self.reworded(&self.own_name(holder, ability), ability, &self.engine.pool.ability(ability).text);
        self.face_down_text(ability).unwrap_or_else(own)
    }

    pub(crate) fn is_of_the_rules(&self, object: Entity) -> bool {
        matches!(self.engine.record(object).identity, Identity::Designation | Identity::Dungeon)
    }

    /// An ability that an object has for being face down carries the text of what turned it so. That of disguise's ward
    /// would tell the hidden card's cost, so it is given its own keyword's.
    fn face_down_text(&self, id: AbilityId) -> Option<String> {
        let (pool, mut cost) = (self.engine.pool, String::new());
        let (card, index) = pool.origin(id).map(|(card, index)| (pool.card(card), index))?;
        let token = card.tokens.iter().position(|token| token.abilities.contains(&index))?;
        let lists_it =
            |node| matches!(node, Node::Action(Action::DefineFaceDown { face, .. }) if usize::from(face.0) == token);
        let ability = pool.ability(id);
        card.abilities.iter().find(|it| it.text == ability.text && Node::Ability(it).contains(lists_it))?;
        Node::Ability(ability).walk(&mut |node| {
            if let Node::Action(Action::PayMana { cost: Payable::Cost(mana), .. }) = node {
                cost = mana.to_string();
            }
        });
        Some(ability.tags.first().map(|keyword| capitalized(&spaced(&[keyword.as_str(), &cost]))).unwrap_or_default())
    }

    /// Likewise a part of its text, in which the object calls itself `own`. That of a granted ability, or of a token's,
    /// was written as though the card that makes it had it.
    pub(crate) fn reworded(&self, own: &str, ability: AbilityId, text: &str) -> String {
        let pool = self.engine.pool;
        let Some((card, index)) = pool.origin(ability).map(|(card, index)| (pool.card(card), index)) else {
            return text.to_owned();
        };
        let grants = |node| matches!(node, Node::Change(Change::Grant { abilities, .. }) if abilities.contains(&index));
        let is_lent = card.faces.iter().all(|face| !face.abilities.contains(&index))
            && (card.tokens.iter().any(|token| token.abilities.contains(&index))
                || card.abilities.iter().any(|it| Node::Ability(it).contains(grants)));
        if !is_lent {
            return text.to_owned();
        }
        let names_granter =
            Node::Ability(pool.ability(ability)).contains(|node| matches!(node, Node::Selector(Selector::Granter)));

        let mut text = text.to_owned();
        for face in &card.faces {
            let name =
                Some(face.name.to_string()).filter(|it| !names_granter && !text.contains(&format!("named {it}")));
            for old in kinds_of(face).flat_map(|kind| [format!("this {kind}"), format!("This {kind}")]).chain(name) {
                let mut pieces = text.split(&old);
                let start = pieces.next().unwrap_or_default().to_owned();
                text = pieces.fold(start, |done, next| {
                    let starts_sentence = done.is_empty() || [". ", ": ", "\n"].iter().any(|end| done.ends_with(end));
                    let own = if starts_sentence { capitalized(own) } else { own.to_owned() };
                    done + &own + next
                });
            }
        }
        text
    }
}
