//! Targets that a spell has only if an optional cost was paid (601.2c, 702.33g).

use cardwright_ir::walk::Node;
use cardwright_ir::{Body, Condition, Effect, Filter, Selector, Slot, Value};

/// Makes each target that is used only under "if this was kicked", or the like, count for nothing otherwise.
pub(crate) fn tie_to_costs(mut body: Body) -> Body {
    for mode in &mut body.modes {
        for target in mode.targets.iter_mut().filter(|target| target.divide.is_none()) {
            let (Some(condition), Some(max)) = (only_condition(&mode.steps, &target.slot), &mut target.count.max)
            else {
                continue;
            };
            for bound in [&mut target.count.min, max] {
                let (then, otherwise) = (Box::new(bound.clone()), Box::new(Value::Constant(0)));
                *bound = Value::If { condition: Box::new(condition.clone()), then, otherwise };
            }
        }
    }
    body
}

/// The test of a paid cost that guards every step which uses a slot.
fn only_condition<'e>(steps: &'e [Effect], slot: &Slot) -> Option<&'e Condition> {
    let uses = |step: &Effect| {
        Node::Effect(step).contains(|node| matches!(node, Node::Selector(Selector::Bound(it)) if it == slot))
    };
    let mut guards =
        steps.iter().filter(|step| uses(step)).map(|step| match step {
            Effect::If {
                condition: paid @ Condition::Matches(Selector::This, Filter::Marked(_)), otherwise, ..
            } if !otherwise.iter().any(uses) => Some(paid),
            _ => None,
        });
    let first = guards.next()??;
    guards.all(|guard| guard == Some(first)).then_some(first)
}
