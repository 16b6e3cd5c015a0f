//! What the terms of an ability depend on.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Attribute, Change, ColorsOf, Condition, Filter, Relation, Selector, Stat, Status, Subtypes, Symbol, Types, Value,
    Zones, newer_node,
};

use super::builtin::land_ability;
use super::sieve::Sieve;
use crate::state::aspects::Aspects;
use crate::state::masks::Changes;
use crate::state::object::{BASIC_LAND_HINTS, hint_of};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// The traits of objects.
    pub aspects: Aspects,
    /// The classes whose members come and go.
    pub classes: Vec<Sieve>,
    /// All else.
    pub changes: Changes,
}

impl Reads {
    /// Takes in a term and all below it.
    pub(crate) fn take_in(&mut self, node: Node<'_>) {
        node.walk(&mut |node| self.note(node));
    }

    /// Takes in what one node reads itself.
    pub(crate) fn note(&mut self, node: Node<'_>) {
        match node {
            Node::Selector(selector) => self.note_selector(selector),
            Node::Filter(filter) => self.note_filter(filter),
            Node::Value(Value::Party(_)) => self.aspects |= Aspects::SUBTYPES,
            Node::Value(Value::X | Value::Bound(_) | Value::ManaSpent { .. })
            | Node::Condition(Condition::Chosen(..)) => self.changes |= Changes::MEMORY,
            Node::Value(Value::Stat(stat, _)) => self.note_stat(stat),
            Node::Value(
                Value::Distinct(attribute, _) | Value::Commonest(attribute, _) | Value::Fewest(attribute, _),
            ) => self.note_attribute(*attribute),
            Node::Value(Value::History { .. }) => self.changes |= Changes::HISTORY | Changes::TURN,
            Node::Condition(Condition::Possible(_)) => self.note_everything(),
            Node::Condition(Condition::During(_)) => self.changes |= Changes::TURN,
            Node::Condition(Condition::TimeOfDay(_)) => self.changes |= Changes::MEMORY,
            Node::Change(Change::GrantActivatedOf(_)) => self.aspects |= Aspects::ABILITIES,
            Node::Change(Change::Copy { .. }) => self.aspects |= Aspects::FACE,
            Node::Change(
                Change::Reword { .. }
                | Change::AddColors(ColorsOf::Chosen(_))
                | Change::SetColors(ColorsOf::Chosen(_))
                | Change::AddSubtypes(Subtypes::Chosen(_))
                | Change::SetSubtypes(_, Subtypes::Chosen(_)),
            ) => self.changes |= Changes::MEMORY,
            _ => {}
        }
    }

    fn note_everything(&mut self) {
        (self.aspects, self.changes) = (Aspects::all(), Changes::all());
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_selector(&mut self, selector: &Selector) {
        match selector {
            Selector::All(filter) => {
                let class = Sieve::of(filter);
                self.changes |= Changes::zones(class.zones & Zones::STACK);
                self.classes.push(class);
            }
            Selector::DamageSources(_) => self.note_everything(),
            Selector::ActivePlayer => self.changes |= Changes::TURN,
            Selector::DefendingPlayer => self.changes |= Changes::TURN | Changes::COMBAT,
            Selector::Bound(_) | Selector::Unmoved(_) => self.changes |= Changes::ZONES | Changes::MEMORY,
            Selector::Slice { .. }
            | Selector::Topmost { .. }
            | Selector::TopUntil { .. }
            | Selector::Event(_)
            | Selector::Granter => self.changes |= Changes::ZONES,
            Selector::Related(relation, _) => self.note_relation(*relation),
            Selector::Past { .. } => self.changes |= Changes::HISTORY | Changes::TURN,
            Selector::This
            | Selector::You
            | Selector::Candidate
            | Selector::Affected
            | Selector::TestedPlayer(_)
            | Selector::Among(..)
            | Selector::Formerly(..)
            | Selector::Union(_) => {}
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_filter(&mut self, filter: &Filter) {
        match filter {
            Filter::Type(types) => self.aspects |= Aspects::types(*types),
            Filter::Subtype(name) => self.aspects |= subtype_aspects(name.symbol()),
            Filter::Color(_) => self.aspects |= Aspects::COLORS,
            Filter::Keyword(keywords) => self.aspects |= Aspects::keywords(*keywords),
            Filter::Tagged(_) => self.aspects |= Aspects::ABILITIES,
            Filter::Named(_) => self.aspects |= Aspects::FACE,
            Filter::Status(status) => self.note_status(*status),
            Filter::Quality(_) => {
                self.changes |= Changes::MEMORY;
                self.aspects |= Aspects::TYPES | Aspects::SUBTYPES | Aspects::COLORS | Aspects::FACE;
            }
            Filter::Marked(_) => self.changes |= Changes::MEMORY,
            Filter::Shares(attribute, _) => self.note_attribute(*attribute),
            Filter::Related(relation, _) => self.note_relation(*relation),
            Filter::Compare(stat, ..) => self.note_stat(stat),
            Filter::Did { .. } => self.changes |= Changes::HISTORY | Changes::TURN,
            Filter::HasAbility(_) => self.aspects |= Aspects::ABILITIES,
            Filter::AsSpell(_) | Filter::AttachableTo(_) => self.note_everything(),
            Filter::And(_)
            | Filter::Or(_)
            | Filter::Not(_)
            | Filter::Is(_)
            | Filter::Player
            | Filter::Opponent
            | Filter::Zone(_)
            | Filter::Spell
            | Filter::Ability(_)
            | Filter::CastFrom(_)
            | Filter::Satisfies(_)
            | Filter::Printed(_)
            | Filter::PlayerSatisfies(..) => {}
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_status(&mut self, status: Status) {
        match status {
            Status::Tapped => self.changes |= Changes::TAPPED,
            Status::Multicolored | Status::Monocolored => self.aspects |= Aspects::COLORS,
            Status::GenericCost => self.aspects |= Aspects::FACE,
            Status::NoAbilities => self.aspects |= Aspects::ABILITIES | Aspects::KEYWORDS,
            Status::NewThisTurn | Status::NewSinceLastUpkeep => self.changes |= Changes::TURN,
            Status::Triggering => self.changes = Changes::all(),
            Status::Adventurer => self.aspects |= Aspects::FACE,
            Status::FaceDown | Status::Turned | Status::Prepared => self.changes |= Changes::FACES,
            Status::Token | Status::Card | Status::Commander => {}
            Status::Goaded => self.note_everything(),
            Status::Attacking | Status::Blocking | Status::Blocked | Status::Unblocked | Status::Alone => {
                self.changes |= Changes::COMBAT;
            }
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_relation(&mut self, relation: Relation) {
        match relation {
            Relation::Controller | Relation::Opponent => self.aspects |= Aspects::CONTROLLER,
            Relation::Blocker | Relation::Blocked | Relation::Attacked => self.changes |= Changes::COMBAT,
            Relation::Target | Relation::Source | Relation::Partner | Relation::Convoker => {
                self.changes = Changes::all()
            }
            Relation::Host | Relation::Attachment => self.changes |= Changes::ATTACHMENT,
            Relation::Protector => self.changes |= Changes::MEMORY,
            Relation::Owner => {}
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_attribute(&mut self, attribute: Attribute) {
        self.aspects |= match attribute {
            Attribute::Color => Aspects::COLORS,
            Attribute::Controller => Aspects::CONTROLLER,
            Attribute::Name | Attribute::ManaValue => Aspects::FACE,
            Attribute::CardType | Attribute::PermanentType => Aspects::TYPES,
            Attribute::Power | Attribute::Toughness => return self.note_stat(&Stat::Power),
            Attribute::CounterKind => return self.note_stat(&Stat::Counters(None)),
            Attribute::CreatureType | Attribute::LandType | Attribute::BasicLandType => Aspects::SUBTYPES,
            Attribute::Owner => Aspects::empty(),
            _ => newer_node(),
        };
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_stat(&mut self, stat: &Stat) {
        match stat {
            Stat::CrewPower | Stat::SaddlePower | Stat::Targets => self.changes = Changes::all(),
            Stat::Power | Stat::Toughness => self.aspects |= Aspects::SIZE | Aspects::types(Types::CREATURE),
            Stat::BasePower | Stat::BaseToughness => {
                self.aspects |= Aspects::SIZE | Aspects::FACE | Aspects::types(Types::CREATURE)
            }
            Stat::Damage => self.changes |= Changes::DAMAGE,
            Stat::UnlockedDoors | Stat::Mutations => self.changes |= Changes::FACES,
            Stat::Counters(_) => self.changes |= Changes::COUNTERS,
            Stat::Life | Stat::StartingLife => self.changes |= Changes::LIFE,
            Stat::SpellsCast => self.changes |= Changes::ZONES,
            Stat::TurnsTaken => self.changes |= Changes::TURN,
            Stat::Mana | Stat::ColoredMana(_) => self.changes |= Changes::MANA,
            Stat::ManaSpent(_) | Stat::ColorsSpent | Stat::Mark(_) | Stat::CommandCasts | Stat::DungeonsCompleted => {
                self.changes |= Changes::MEMORY
            }
            Stat::Gauge(_) | Stat::LifeSpent => self.changes |= Changes::MEMORY,
            Stat::IdentityColors => {}
            Stat::ManaValue | Stat::ManaSymbols(_) | Stat::XSymbols | Stat::AnnouncedX => {
                self.changes |= Changes::MEMORY;
                self.aspects |= Aspects::FACE;
            }
            _ => newer_node(),
        }
    }
}

/// A change of text can make any basic land type of another (612.2).
pub(crate) fn subtype_aspects(subtype: Symbol) -> Aspects {
    Aspects::subtypes(if land_ability(subtype).is_some() { BASIC_LAND_HINTS } else { hint_of(subtype) })
}
