//! What is worked out once about each face.

use cardwright_ir::{AbilityKind, Card, Face, Layout, ManaCost, Procedure, Types, Zones};

use super::{Aiming, ManaShape, Pool, land_ability};
use crate::mana::{Due, Need};
use crate::masks::Rules;
use crate::object::{Details, Digest, Held, Identity, Marks, Object, Traits, hint_of};
use crate::{AbilityId, CardId, FaceId, Player};

pub(crate) struct FaceInfo {
    pub face: Face,
    pub card: CardId,
    /// The card's layout; a token's is normal.
    pub layout: Layout,
    /// For one of two printed faces, the other.
    pub other: Option<FaceId>,
    pub is_second: bool,
    /// Whether it stands for both halves of a split card (709.4).
    pub is_whole: bool,
    pub traits: Traits,
    pub details: Details,
    /// Its mana cost, with X as 0.
    pub due: Option<Due>,
    pub need: Option<Need>,
    pub has_x: bool,
    pub play: Play,
    /// As a spell it has no conditions, and no target that could not be a player.
    pub is_always_aimed: bool,
    /// The record of a new card with this face.
    pub record: Object,
    pub mana_value: i32,
}

/// How a card with this face is played from the hand, if no effect bears on it.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Play {
    Land,
    /// For this mana, when a sorcery could be cast.
    Slow(Need),
    /// For this mana, at any time.
    Quick(Need),
    /// Only the full checks can tell.
    Odd,
}

impl FaceInfo {
    /// Describes the face that will be added to the pool next. It is the card's `position`th, tokens included.
    pub(super) fn of(pool: &Pool, card: &Card, id: CardId, face: &Face, position: usize, first_ability: u32) -> Self {
        let own = FaceId(pool.faces.len() as u32);
        let is_printed = position < card.faces.len();
        let is_whole = position == card.faces.len() + card.tokens.len();
        let layout = if is_printed || is_whole { card.layout } else { Layout::Normal };
        let is_second = is_printed && position == 1;
        let other = (is_printed && layout != Layout::Normal).then(|| FaceId(own.0 - position as u32 * 2 + 1));

        let mut face = face.clone();
        let front = &card.faces[0];
        if is_second && layout == Layout::Flip {
            // 710.1c
            face.cost.clone_from(&front.cost);
            face.colors = front.colors;
        }
        // 712.8e
        let priced = if is_second && layout == Layout::Transforming { &front.cost } else { &face.cost };

        let mut details =
            Details { subtypes: face.subtypes.iter().map(|it| it.symbol()).collect(), ..Details::default() };
        let written = face.abilities.iter().map(|index| AbilityId(first_ability + u32::from(index.0)));
        let intrinsic = details.subtypes.iter().filter_map(|&subtype| land_ability(subtype));
        let intrinsic = intrinsic.filter(|_| face.types.contains(Types::LAND));
        details.abilities = written.chain(intrinsic).map(Held::from).collect();
        details.digest = pool.digest(&details, layout);

        let (power, toughness) = face.size.as_ref().map_or((0, 0), |size| (size.power, size.toughness));
        let traits = Traits {
            form: own.into(),
            types: face.types,
            colors: face.colors,
            controller: Player::A,
            keywords: face.keywords,
            power,
            toughness,
            glance: details.digest.glance,
        };
        let mana_value = priced.as_ref().map_or(0, |cost| i32::try_from(cost.mana_value()).unwrap_or(i32::MAX));
        let need = face.cost.as_ref().and_then(Need::of);
        let due = face.cost.as_ref().map(|cost| Due::of(cost, 0));
        let has_x = face.cost.as_ref().is_some_and(|cost| cost.x > 0);
        let record = Object::new(Identity::Card(own), own.into(), traits);
        let play = match need {
            _ if !record.is_plain_card() || record.is_marked(Marks::OWN_PRICE) => Play::Odd,
            _ if record.has_type(Types::LAND) => Play::Land,
            Some(need) if record.is_quick() => Play::Quick(need),
            need => need.map_or(Play::Odd, Play::Slow),
        };
        let is_always_aimed = details
            .digest
            .spell
            .is_none_or(|spell| matches!(pool.info(spell).terms.aiming, Aiming::Nothing | Aiming::AnyPlayer));
        Self {
            play,
            is_always_aimed,
            has_x,
            record,
            face,
            card: id,
            layout,
            other,
            is_second,
            is_whole,
            traits,
            details,
            due,
            need,
            mana_value,
        }
    }
}

impl Pool {
    pub(crate) fn digest(&self, details: &Details, layout: Layout) -> Digest {
        let mut digest = Digest::default();
        let glance = &mut digest.glance;
        glance.marks.set(Marks::TWO_FACES, matches!(layout, Layout::Split | Layout::Modal));
        let hints = details.subtypes.iter().fold(0, |hints, &subtype| hints | hint_of(subtype));
        glance.subtype_hints = if details.every_creature_type { u8::MAX } else { hints };
        for held in &details.abilities {
            let info = self.info(held.ability);
            glance.listens |= info.listens;
            for (mark, applies) in [
                (Marks::SHAPES_ENTRY, info.shapes_entry),
                (Marks::CASTING, info.is_casting),
                (Marks::MODIFIES, !info.layers.is_empty()),
                (Marks::OWN_TERMS, info.sets_terms),
                (Marks::OWN_PRICE, info.prices_itself),
            ] {
                glance.marks.set(mark, applies || glance.marks.contains(mark));
            }
            digest.guards |= info.hooks.rules.contains(Rules::GUARD);
            if info.is_spell {
                digest.spell.get_or_insert(held.ability);
            }
            match info.mana_shape {
                Some(ManaShape::Plain(types)) => glance.plain_mana |= types,
                Some(_) if info.costs[0].tap => glance.marks |= Marks::OTHER_MANA,
                Some(_) => glance.marks |= Marks::OTHER_MANA | Marks::UNTAPPED_MANA,
                None => {}
            }
        }
        digest
    }

    /// Whether a face-down permanent with this face could use a special action (702.37e).
    pub(crate) fn acts_face_down(&self, ability: AbilityId) -> bool {
        let ability = self.ability(ability);
        let hidden = Procedure::FaceDownAction;
        matches!(&ability.kind, AbilityKind::Activated(activated) if activated.procedure == hidden)
            && ability.zones.contains(Zones::BATTLEFIELD)
    }
}

/// A split card as it is off the stack: both halves together (709.4).
pub(super) fn joined(card: &Card) -> Face {
    let mut whole = Face::new(card.name.as_str(), Types::empty());
    for half in &card.faces {
        if let Some(cost) = &half.cost {
            whole.cost.get_or_insert_with(ManaCost::default).add(cost);
        }
        whole.colors |= half.colors;
        whole.types |= half.types;
        whole.keywords |= half.keywords;
        let new_subtypes: Vec<_> = half.subtypes.iter().filter(|it| !whole.subtypes.contains(it)).cloned().collect();
        whole.subtypes.extend(new_subtypes);
        whole.abilities.extend(&half.abilities);
    }
    let texts: Vec<String> = card.faces.iter().map(|half| format!("{}: {}", half.name, half.text)).collect();
    whole.text = texts.join("\n");
    whole
}
