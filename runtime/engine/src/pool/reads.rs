//! What the terms of an ability depend on.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Attribute, Change, ColorsOf, Condition, EventPattern, Filter, Pile, Relation, Selector, Stat, Static, Status,
    Subtypes, Value, newer_node,
};

use super::shapes::is_declaration;
use crate::masks::{Concerns, Layers, Touch};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reads {
    /// The layers whose results are read.
    pub layers: Layers,
    /// What else is.
    pub touch: Touch,
    /// What a game must keep track of for that.
    pub concerns: Concerns,
}

impl Reads {
    pub fn note(&mut self, node: Node<'_>) {
        let sizes = Layers::SET_SIZE | Layers::ADD_SIZE | Layers::SWITCH_SIZE;
        match node {
            Node::Selector(selector) => match selector {
                Selector::All(filter) => self.touch |= Touch::zones(filter.domain().0),
                Selector::ActivePlayer | Selector::DefendingPlayer => self.touch |= Touch::TURN,
                Selector::Bound(_) | Selector::Unmoved(_) => self.touch |= Touch::ZONES | Touch::MEMORY,
                Selector::Slice { pile: Pile::GraveyardTop | Pile::GraveyardBottom, .. } | Selector::Topmost { .. } => {
                    self.touch |= Touch::ZONES;
                    self.concerns |= Concerns::GRAVEYARD_ORDER;
                }
                Selector::Slice { .. } | Selector::TopUntil { .. } | Selector::Event(_) | Selector::Granter => {
                    self.touch |= Touch::ZONES;
                }
                Selector::Related(relation, _) => self.note_relation(*relation),
                Selector::Past { pattern, .. } => self.note_history(pattern),
                _ => {}
            },
            Node::Filter(filter) => match filter {
                Filter::Type(_) | Filter::Subtype(_) => self.layers |= Layers::TYPE,
                Filter::Color(_) => self.layers |= Layers::COLOR,
                Filter::Keyword(_) | Filter::Tagged(_) => self.layers |= Layers::ABILITY,
                Filter::Status(status) => match status {
                    Status::Tapped => self.touch |= Touch::TAPPED,
                    Status::Multicolored | Status::Monocolored => self.layers |= Layers::COLOR,
                    Status::NoAbilities => self.layers |= Layers::ABILITY,
                    Status::NewThisTurn => self.touch |= Touch::TURN,
                    Status::NewSinceLastUpkeep => {
                        self.touch |= Touch::TURN;
                        self.concerns |= Concerns::UPKEEPS;
                    }
                    Status::Triggering => self.touch = Touch::all(),
                    Status::FaceDown | Status::Turned | Status::Token | Status::Card => {}
                    _ => self.touch |= Touch::COMBAT,
                },
                Filter::Quality(_) | Filter::Marked(_) => {
                    self.touch |= Touch::MEMORY;
                    self.layers |= Layers::TYPE | Layers::COLOR;
                }
                Filter::Shares(attribute, _) => self.note_attribute(*attribute),
                Filter::Related(relation, _) => self.note_relation(*relation),
                Filter::Compare(stat, ..) => self.note_stat(stat, sizes),
                Filter::Did { pattern, .. } => self.note_history(pattern),
                _ => {}
            },
            Node::Value(value) => match value {
                Value::X | Value::Bound(_) => self.touch |= Touch::MEMORY,
                Value::Stat(stat, _) => self.note_stat(stat, sizes),
                Value::Distinct(attribute, _) => self.note_attribute(*attribute),
                Value::History { pattern, .. } => self.note_history(pattern),
                _ => {}
            },
            Node::Condition(Condition::Possible(_)) => self.touch = Touch::all(),
            Node::Condition(Condition::During(_)) => self.touch |= Touch::TURN,
            Node::Static(Static::Limit { pattern, .. }) if !is_declaration(pattern) => self.note_history(pattern),
            Node::Change(Change::GrantActivatedOf(_)) => self.layers |= Layers::ABILITY | Layers::TYPE,
            Node::Change(Change::Copy { .. }) => {
                self.touch |= Touch::MEMORY;
                self.layers |= Layers::COPY;
            }
            Node::Change(
                Change::Reword { .. }
                | Change::AddColors(ColorsOf::Chosen(_))
                | Change::SetColors(ColorsOf::Chosen(_))
                | Change::AddSubtypes(Subtypes::Chosen(_))
                | Change::SetSubtypes(_, Subtypes::Chosen(_)),
            ) => self.touch |= Touch::MEMORY,
            _ => {}
        }
    }

    fn note_relation(&mut self, relation: Relation) {
        match relation {
            Relation::Controller => self.layers |= Layers::CONTROL,
            Relation::Blocker | Relation::Blocked | Relation::Attacked => self.touch |= Touch::COMBAT,
            Relation::Target | Relation::Source | Relation::Partner => self.touch = Touch::all(),
            Relation::Host | Relation::Attachment => self.touch |= Touch::ATTACHMENT,
            _ => {}
        }
    }

    fn note_attribute(&mut self, attribute: Attribute) {
        self.layers |= match attribute {
            Attribute::Color => Layers::COLOR,
            Attribute::Controller => Layers::CONTROL,
            _ => Layers::TYPE,
        };
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn note_stat(&mut self, stat: &Stat, sizes: Layers) {
        match stat {
            Stat::Power | Stat::Toughness => {
                self.layers |= sizes;
                self.concerns |= Concerns::SIZES_READ;
            }
            Stat::Damage => self.touch |= Touch::DAMAGE,
            Stat::Counters(_) => self.touch |= Touch::COUNTERS,
            Stat::Life | Stat::StartingLife => self.touch |= Touch::LIFE,
            Stat::TurnsTaken => self.touch |= Touch::TURN,
            Stat::Mana => self.touch |= Touch::MANA,
            Stat::ManaSpent(_) | Stat::ColorsSpent => self.concerns |= Concerns::MANA_SPENT,
            Stat::Mark(_) | Stat::ManaValue | Stat::ManaSymbols(_) | Stat::XSymbols => self.touch |= Touch::MEMORY,
            _ => newer_node(),
        }
    }

    fn note_history(&mut self, pattern: &EventPattern) {
        self.concerns |= Concerns::history_of(pattern.kind);
        self.touch |= Touch::HISTORY | Touch::TURN;
    }
}
