//! Restrictions on attacking or blocking that look at the rest of the declaration, and which way they lean.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, Comparison, Condition, EventKind, Filter, Relation, Selector, Status, Value};

use crate::state::masks::Rules;

/// How a term can change as creatures join a declaration. A test rises by becoming true, and a set by growing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Trend {
    rises: bool,
    falls: bool,
}

impl Trend {
    const RISES: Self = Self { rises: true, falls: false };

    pub(crate) fn and(self, other: Self) -> Self {
        Self { rises: self.rises || other.rises, falls: self.falls || other.falls }
    }

    fn reversed(self) -> Self {
        Self { rises: self.falls, falls: self.rises }
    }

    fn either_way(self) -> Self {
        self.and(self.reversed())
    }
}

fn trend(node: Node<'_>, kind: EventKind) -> Trend {
    let is_declared = |relation: Relation| match kind {
        EventKind::Attack => relation == Relation::Attacked,
        _ => matches!(relation, Relation::Blocker | Relation::Blocked),
    };
    let mut parts = Trend::default();
    node.children(&mut |child| parts = parts.and(trend(child, kind)));
    match node {
        Node::Filter(Filter::Status(status)) => match (status, kind) {
            (Status::Attacking, EventKind::Attack) | (Status::Blocking | Status::Blocked, EventKind::Block) => {
                Trend::RISES
            }
            // It is asked of a creature that is itself declared.
            (Status::Alone, _) => Trend::RISES.reversed(),
            _ => parts,
        },
        Node::Filter(Filter::Related(relation, _)) | Node::Selector(Selector::Related(relation, _)) => {
            if is_declared(*relation) { parts.and(Trend::RISES) } else { parts }
        }
        Node::Filter(Filter::Not(_)) | Node::Condition(Condition::Not(_)) => parts.reversed(),
        Node::Condition(Condition::Compare(left, comparison, right)) => {
            let difference = trend(Node::Value(left), kind).and(trend(Node::Value(right), kind).reversed());
            match (comparison, left, right) {
                (Comparison::AtLeast | Comparison::Greater, ..) => difference,
                (Comparison::AtMost | Comparison::Less, ..) | (_, Value::Count(_), Value::Constant(0)) => {
                    difference.reversed()
                }
                (Comparison::Equal, ..) => difference.either_way(),
            }
        }
        Node::Condition(Condition::Matches(members, filter)) => {
            trend(Node::Selector(members), kind).either_way().and(trend(Node::Filter(filter), kind))
        }
        Node::Filter(Filter::Compare(..))
        | Node::Selector(Selector::Slice { .. } | Selector::TopUntil { .. } | Selector::Topmost { .. }) => {
            parts.either_way()
        }
        Node::Value(Value::Count(_) | Value::Sum(_)) => parts,
        Node::Value(_) => parts.either_way(),
        _ => parts,
    }
}

/// The rule bits of an ability that forbids events of this kind.
pub(crate) fn joint_rules(ability: &Ability, kind: EventKind) -> Rules {
    let mut rules = match kind {
        EventKind::Attack => Rules::JOINT_ATTACK,
        EventKind::Block => Rules::JOINT_BLOCK,
        _ => return Rules::empty(),
    };
    if trend(Node::Ability(ability), kind) == Trend::default() {
        return Rules::empty();
    }
    // The bits are the ability's, and so must hold for both declarations.
    let [attacks, blocks] = [EventKind::Attack, EventKind::Block].map(|kind| trend(Node::Ability(ability), kind));
    rules.set(Rules::NO_HELP_FROM_MORE, !attacks.and(blocks).falls);
    rules.set(Rules::NO_HARM_FROM_MORE, !attacks.and(blocks).rises);
    rules
}
