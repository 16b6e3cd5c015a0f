//! Recognises the continuous effects that can be applied to one object at a time.
//!
//! Such an effect depends on no other (613.8): it takes no ability away, and reads only what earlier layers settle.
//! Of other objects it reads at most how many there are of one class.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Change, Condition, Filter, Relation, Selector, Static, Value, Zones};

use super::reads::Reads;
use super::shapes::{layer_of, removes_abilities};
use crate::masks::{Layers, Touch};
use crate::query::Sieve;

/// The zones whose every change is an object's arrival or departure.
const SETTLED_ZONES: Zones = Zones::CARDS.union(Zones::BATTLEFIELD);

pub(crate) struct Separable {
    pub modifiers: Vec<Modifier>,
    /// It has no conditions, so that as a floating effect it reads nothing (611.2c).
    pub can_float: bool,
    /// What it reads as a static ability, if it is separable as one.
    pub standing: Option<Standing>,
}

pub(crate) struct Standing {
    /// The class of objects that it counts.
    pub census: Option<Sieve>,
    /// What else it reads. A change to that has everything worked out again.
    pub touch: Touch,
    /// The zones in which an object's coming or going matters to it.
    pub reaches: Zones,
    /// Its numbers are the same whichever of a player's objects has it.
    pub is_impersonal: bool,
    /// It gives a class of objects types, or abilities that are more than keywords.
    pub reshapes: bool,
}

/// One `Modify` statement.
pub(crate) struct Modifier {
    pub statement: usize,
    pub subject: Subject,
    pub layers: Layers,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    This,
    Host,
    Class(Sieve),
    /// Only a floating effect, whose objects are fixed, has any other.
    Other,
}

fn subject_of(affected: &Selector) -> Subject {
    match affected {
        Selector::This => Subject::This,
        Selector::Related(Relation::Host, of) if **of == Selector::This => Subject::Host,
        Selector::All(filter) => class_of(filter).map_or(Subject::Other, Subject::Class),
        _ => Subject::Other,
    }
}

fn class_of(filter: &Filter) -> Option<Sieve> {
    Some(Sieve::of(filter)).filter(|sieve| sieve.is_exact && !sieve.players && SETTLED_ZONES.contains(sieve.zones))
}

/// Whether each of the layers that are read comes before all that are written.
fn precedes(read: Layers, written: Layers) -> bool {
    read.bits() < 1 << written.bits().trailing_zeros().min(15)
}

impl Separable {
    pub(super) fn of(ability: &Ability, siblings: &[Ability]) -> Option<Self> {
        let AbilityKind::Static { statements, .. } = &ability.kind else { return None };
        let modifies = |ability| Node::Ability(ability).contains(|node| matches!(node, Node::Change(_)));
        let mut separable = Self { modifiers: Vec::new(), can_float: ability.conditions.is_empty(), standing: None };
        for (statement, says) in statements.iter().enumerate() {
            let Static::Modify { affected, changes } = says else { continue };
            for change in changes {
                match change {
                    Change::Copy { .. } | Change::Reword { .. } | Change::GrantActivatedOf(_) => return None,
                    Change::Grant { abilities, .. }
                        if abilities.iter().any(|it| modifies(&siblings[usize::from(it.0)])) =>
                    {
                        return None;
                    }

                    _ if removes_abilities(change) => return None,
                    _ => {}
                }
            }
            let layers = changes.iter().map(layer_of).collect();
            separable.modifiers.push(Modifier { statement, subject: subject_of(affected), layers });
        }
        separable.standing = Standing::of(ability, statements, &separable.modifiers);
        Some(separable)
    }
}

/// What an ability's conditions and numbers read.
#[derive(Default)]
struct Survey {
    counted: Vec<Sieve>,
    rest: Reads,
    is_personal: bool,
}

impl Survey {
    fn take_in(&mut self, node: Node<'_>) {
        if let Node::Value(Value::Count(Selector::All(filter)))
        | Node::Condition(Condition::Exists(Selector::All(filter))) = node
            && let Some(class) = class_of(filter).filter(|class| !class.tests_status())
        {
            self.is_personal |= node.contains(|it| matches!(it, Node::Selector(Selector::This)));
            return self.counted.push(class);
        }
        self.rest.note(node);
        self.is_personal |= matches!(node, Node::Selector(selector) if *selector != Selector::You)
            || matches!(node, Node::Value(Value::X | Value::Bound(_)));
        node.children(&mut |child| self.take_in(child));
    }
}

impl Standing {
    fn of(ability: &Ability, statements: &[Static], modifiers: &[Modifier]) -> Option<Self> {
        let mut survey = Survey::default();
        ability.conditions.iter().for_each(|condition| survey.take_in(Node::Condition(condition)));
        let (mut touch, mut reaches, mut written) = (Touch::empty(), Zones::empty(), Layers::empty());
        let mut reshapes = false;
        for modifier in modifiers {
            let Static::Modify { changes, .. } = &statements[modifier.statement] else { continue };
            changes.iter().for_each(|change| survey.take_in(Node::Change(change)));
            written |= modifier.layers;
            match modifier.subject {
                Subject::This | Subject::Host => {}
                Subject::Class(class) if precedes(class.layers(), modifier.layers) => {
                    if class.tests_status() {
                        touch |= Touch::TAPPED | Touch::COMBAT;
                    }
                    reaches |= class.zones;
                    reshapes |= modifier.layers.contains(Layers::TYPE)
                        || changes
                            .iter()
                            .any(|it| matches!(it, Change::Grant { abilities, .. } if !abilities.is_empty()));
                }
                _ => return None,
            }
        }
        let census = survey.counted.first().copied();
        let is_census_sound =
            survey.counted.iter().all(|class| Some(*class) == census && precedes(class.layers(), written));
        // Control is left to the full computation, which has only to be told when such an effect comes or goes.
        let is_control_fixed = !written.contains(Layers::CONTROL)
            || reaches.is_empty() && census.is_none() && survey.rest == Reads::default();
        if !is_census_sound || !is_control_fixed || !(survey.rest.layers - Layers::CONTROL).is_empty() {
            return None;
        }
        if survey.rest != Reads::default() || survey.is_personal {
            touch |= survey.rest.touch | Touch::zones(Zones::BATTLEFIELD);
        }
        reaches |= census.map_or(Zones::empty(), |class| class.zones);
        let is_impersonal = !survey.is_personal && survey.rest == Reads::default();
        Some(Self { census, touch, reaches, is_impersonal, reshapes })
    }
}
