//! What each continuous effect on objects applies to, reads and writes.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Change, Filter, Relation, Selector, Static, Subtypes, Types, newer_node};

use super::builtin::land_ability;
use super::reads::{Reads, subtype_aspects};
use super::shapes::layer_of;
use super::sieve::{Sieve, Whose};
use crate::state::aspects::{Aspects, ByLayer};
use crate::state::masks::{Changes, Layers};
use crate::state::object::BASIC_LAND_HINTS;

/// One `Modify` statement.
pub(crate) struct Modifier {
    pub statement: usize,
    pub subject: Subject,
    pub layers: Layers,
    pub writes: ByLayer,
    /// An effect that writes one of these could alter what this one applies to or does. Outside the layer of its
    /// `subject`, those are aspects of other objects, whose traits would not yet be final.
    pub sensitive: ByLayer,
    /// What it reads, apart from the traits of an object that it might apply to.
    pub reads: Reads,
    pub removes_abilities: bool,
    /// It goes on reading the game even as a floating effect (611.2c).
    pub is_never_fixed: bool,
    /// Its changes can differ from one affected object to the next.
    pub varies: bool,
}

#[derive(PartialEq)]
pub(crate) enum Subject {
    This,
    Host,
    Class(Sieve),
    Other,
}

impl Modifier {
    pub(crate) fn all_of(ability: &Ability) -> Vec<Self> {
        let AbilityKind::Static { statements, .. } = &ability.kind else { return Vec::new() };
        let modifier = |(statement, says): (usize, &Static)| match says {
            Static::Modify { affected, changes } if !changes.is_empty() => {
                Some(Self::of(ability, statement, affected, changes))
            }
            _ => None,
        };
        statements.iter().enumerate().filter_map(modifier).collect()
    }

    fn of(ability: &Ability, statement: usize, affected: &Selector, changes: &[Change]) -> Self {
        let layers: Layers = changes.iter().map(layer_of).collect();
        let (mut reads, mut tests) = (Reads::default(), Reads::default());
        ability.conditions.iter().for_each(|condition| reads.take_in(Node::Condition(condition)));
        let subject = match affected {
            Selector::This => Subject::This,
            Selector::Related(Relation::Host, of) if **of == Selector::This => Subject::Host,
            Selector::All(filter) => {
                split_reads(filter, &mut tests, &mut reads);
                Subject::Class(Sieve::of(filter))
            }
            _ => {
                reads.take_in(Node::Selector(affected));
                Subject::Other
            }
        };
        if layers.contains(Layers::CONTROL) {
            // Who "you" is.
            reads.aspects |= Aspects::CONTROLLER;
        }
        let (mut writes, mut sensitive) = (ByLayer::default(), ByLayer::default());
        let mut read_from =
            |layer: Layers, aspects| sensitive[layer.position()..].iter_mut().for_each(|it| *it |= aspects);
        read_from(layers, reads.aspects);
        for change in changes {
            let before = std::mem::take(&mut reads.aspects);
            reads.take_in(Node::Change(change));
            read_from(layer_of(change), reads.aspects);
            reads.aspects |= before;
            writes[layer_of(change).position()] |= written_by(change);
        }
        sensitive[layers.position()] |= tests.aspects;
        reads.changes |= tests.changes;
        if !reads.aspects.is_empty() {
            reads.changes |= Changes::FACES;
        }
        let mentions = |test: fn(Node<'_>) -> bool| changes.iter().any(|it| Node::Change(it).contains(test));

        Self {
            statement,
            subject,
            layers,
            writes,
            sensitive,
            removes_abilities: mentions(|it| {
                matches!(
                    it,
                    Node::Change(
                        Change::LoseAllAbilities
                            | Change::Lose { .. }
                            | Change::LoseListed(_)
                            | Change::Withhold { .. }
                            | Change::SetSubtypes(..)
                    )
                )
            }),
            is_never_fixed: !ability.conditions.is_empty()
                || mentions(|it| matches!(it, Node::Change(Change::GrantActivatedOf(_)))),
            varies: mentions(|it| matches!(it, Node::Selector(Selector::Affected))),

            reads,
        }
    }

    /// Whether it belongs among the [listed](crate::state::index::Listed) effects, as a static ability's.
    pub(crate) fn is_listed(&self) -> bool {
        self.subject != Subject::This || !self.reads.changes.is_empty() || !self.reads.classes.is_empty()
    }
}

/// Sorts what a filter reads into the traits of the object that it tests, and all else.
fn split_reads(filter: &Filter, own: &mut Reads, others: &mut Reads) {
    match filter {
        Filter::And(parts) | Filter::Or(parts) => parts.iter().for_each(|part| split_reads(part, own, others)),
        Filter::Not(inner) => split_reads(inner, own, others),
        Filter::Related(Relation::Controller | Relation::Owner, who) if Whose::of(who).is_some() => {
            own.note(Node::Filter(filter));
        }
        Filter::Related(..) | Filter::Shares(..) | Filter::Did { .. } => others.take_in(Node::Filter(filter)),
        _ => {
            own.note(Node::Filter(filter));
            Node::Filter(filter).children(&mut |child| others.take_in(child));
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn written_by(change: &Change) -> Aspects {
    // A basic land type brings its mana ability (305.6).
    let lists = Aspects::SUBTYPES | Aspects::ABILITIES;
    let if_any = |is_any: bool| if is_any { Aspects::ABILITIES } else { Aspects::empty() };
    match change {
        Change::Copy { .. } => Aspects::all() - Aspects::CONTROLLER,
        Change::Controller(_) => Aspects::CONTROLLER,
        Change::Reword { .. } => lists,
        Change::Rename(_) => lists | Aspects::FACE,
        Change::AddTypes(types) => Aspects::types(*types),
        Change::RemoveTypes(types) => Aspects::types(*types) | lists,
        Change::SetTypes(types) => Aspects::types(Types::CARD_TYPES | *types) | lists,
        Change::AddSubtypes(subtypes) => match subtypes {
            Subtypes::Listed(names) => names
                .iter()
                .map(|it| subtype_aspects(it.symbol()) | if_any(land_ability(it.symbol()).is_some()))
                .collect(),
            Subtypes::Chosen(_) => lists,
            Subtypes::EveryCreatureType => Aspects::subtypes(!BASIC_LAND_HINTS),
        },
        // 305.7
        Change::SetSubtypes(..) => lists | Aspects::KEYWORDS,
        Change::AddColors(_) | Change::SetColors(_) => Aspects::COLORS,
        Change::Grant { keywords, abilities } => Aspects::keywords(*keywords) | if_any(!abilities.is_empty()),
        Change::Lose { keywords, tagged } | Change::Withhold { keywords, tagged } => {
            Aspects::keywords(*keywords) | if_any(!tagged.is_empty())
        }
        Change::LoseListed(_) | Change::GrantActivatedOf(_) => Aspects::ABILITIES,
        Change::LoseAllAbilities => Aspects::ABILITIES | Aspects::KEYWORDS,
        Change::SetSize { .. } | Change::AddSize { .. } | Change::SwitchSize => Aspects::SIZE,
        _ => newer_node(),
    }
}
