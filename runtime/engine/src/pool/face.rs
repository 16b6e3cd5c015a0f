//! What is worked out once about each face.

use cardwright_ir::{AbilityKind, Card, Face, Layout, ManaCost, Procedure, Prototype, Types, Zones};

use super::analysis::Facts;
use super::builtin::{DEFEAT, land_ability};
use crate::state::SIEGE;
use crate::state::due::{Bill, Due};
use crate::state::forms::{Details, Digest};
use crate::state::mana_count::ManaCount;
use crate::state::object::{BASIC_LAND_HINTS, Features, Held, Identity, Object, Traits, hint_of};
use crate::{AbilityId, CardId, FaceId, Player, Pool};

/// What a face is to its card.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    First,
    Second,
    /// Both halves of a split card (709.4).
    Whole,
    /// A Room with both doors locked (709.5).
    Locked,
    /// Rule 718.3b.
    Prototyped,
    /// With its position among the card's tokens.
    Token(usize),
}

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
    pub has_x: bool,
    /// What its mana cost comes to, if that is the same every time.
    pub bill: Option<Bill>,
    /// What it makes as a permanent that can pay `{T}`, if it has a mana ability that is not plain.
    pub mana: Option<Box<ManaCount>>,
    /// The record of a new card with this face.
    pub record: Object,
    pub mana_value: i32,
}

impl FaceInfo {
    /// Describes the face that will be added to the pool next.
    pub(crate) fn of(pool: &Pool, card: &Card, id: CardId, face: &Face, side: Side, first_ability: u32) -> Self {
        let own = FaceId(pool.faces.len() as u32);
        let back_or_front = if let Side::Token(token) = side { other_side(card, token) } else { None };
        let layout = match side {
            Side::Token(_) if back_or_front.is_some() => Layout::Transforming,
            Side::Token(_) => Layout::Normal,
            _ => card.layout,
        };
        let is_second = side == Side::Second || back_or_front.is_some() && face.back.is_none();
        let is_whole = side == Side::Whole;
        let other = match side {
            Side::First if layout != Layout::Normal => Some(FaceId(own.0 + 1)),
            Side::Second => Some(FaceId(own.0 - 1)),
            Side::Token(token) => back_or_front.map(|other| FaceId(own.0 - token as u32 + other as u32)),
            _ => None,
        };

        let mut face = face.clone();
        let front = &card.faces[0];
        if is_second && layout == Layout::Flip {
            // 710.1c
            face.cost.clone_from(&front.cost);
            face.colors = front.colors;
        }
        // 712.8e
        let priced = if side == Side::Second && layout == Layout::Transforming { &front.cost } else { &face.cost };

        let mut details =
            Details { subtypes: face.subtypes.iter().map(|it| it.symbol()).collect(), ..Details::default() };
        let written = face.abilities.iter().map(|index| AbilityId(first_ability + u32::from(index.0)));
        let intrinsic = details.subtypes.iter().filter_map(|&subtype| land_ability(subtype));
        let intrinsic = intrinsic.filter(|_| face.types.contains(Types::LAND));
        let defeat = (face.types.contains(Types::BATTLE) && details.subtypes.contains(&SIEGE)).then_some(DEFEAT);
        details.abilities = written.chain(intrinsic).chain(defeat).map(Held::from).collect();
        details.digest = pool.digest(&details, &face, layout);

        let (power, toughness) = face.size.as_ref().map_or((0, 0), |size| (size.power, size.toughness));
        let traits = Traits {
            form: own.into(),
            types: face.types,
            colors: face.colors,
            controller: Player::A,
            keywords: face.keywords,
            power,
            toughness,
            summary: details.digest.summary,
        };
        let mana_value = priced.as_ref().map_or(0, |cost| i32::try_from(cost.mana_value()).unwrap_or(i32::MAX));

        let due = face.cost.as_ref().map(|cost| Due::of(cost, 0));
        let has_x = face.cost.as_ref().is_some_and(|cost| cost.x > 0);
        let record = Object::new(Identity::Card(own), own.into(), traits);
        let bill = due.clone().filter(|_| !has_x).map(|due| Bill { due, ..Bill::default() });
        let mana =
            record.has_feature(Features::OTHER_MANA).then(|| Box::new(pool.count_permanent(&details.abilities, true)));
        Self {
            bill,
            mana,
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
            mana_value,
        }
    }
}

impl Pool {
    pub(crate) fn digest(&self, details: &Details, face: &Face, layout: Layout) -> Digest {
        let mut digest = Digest::default();
        let summary = &mut digest.summary;
        summary.subtype_hints = details.subtypes.iter().fold(0, |hints, &subtype| hints | hint_of(subtype));
        summary.subtype_hints |= if details.every_creature_type { !BASIC_LAND_HINTS } else { 0 };
        summary.least_mana = face.cost.as_ref().map_or(u8::MAX, crate::pool::shapes::least_mana);
        if matches!(layout, Layout::Split | Layout::Modal | Layout::Adventure | Layout::Omen)
            || face.prototype.is_some()
        {
            (summary.features, summary.least_mana) = (Features::TWO_FACES | Features::OWN_TIMING, 0);
            // A locked door can be unlocked.
            summary.listens.set(Zones::BATTLEFIELD, layout == Layout::Split);
        }
        for held in &details.abilities {
            let info = self.info(held.ability);
            summary.listens |= info.listens;
            summary.features |= info.features;
            summary.plain_mana |= info.mana.as_ref().and_then(|it| it.plain()).unwrap_or_default();
            if info.features.intersects(Features::CASTING | Features::OWN_TERMS) {
                summary.least_mana = summary.least_mana.min(info.least_mana);
            } else if info.is(Facts::SPELL) {
                digest.spell.get_or_insert(held.ability);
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

/// A prototype card as it is when it is cast prototyped (718.3b).
pub(crate) fn prototyped(card: &Card) -> Option<Face> {
    let [face] = &card.faces[..] else { return None };
    let Prototype { cost, size } = face.prototype.clone()?;
    let mut prototyped = face.clone();
    (prototyped.colors, prototyped.cost, prototyped.size) = (cost.colors(), Some(cost), Some(size));
    Some(prototyped)
}

/// The position among a card's tokens of the other face of one that is double-faced (111.10i).
fn other_side(card: &Card, token: usize) -> Option<usize> {
    let back_of = |face: &Face| face.back.map(|back| usize::from(back.0));
    back_of(card.tokens.get(token)?).or_else(|| card.tokens.iter().position(|front| back_of(front) == Some(token)))
}

/// A split card as it is off the stack: both halves together (709.4).
pub(crate) fn joined(card: &Card) -> Face {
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
