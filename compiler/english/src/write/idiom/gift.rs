//! The gift keyword, which a script has as a cost and a step (702.174).

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::build::{not, when};
use crate::gift::{on_entering, presents, promise, was_promised};
use crate::write::condition::negated;
use crate::write::tree::*;

/// `Gift a card`, and the members without what that stands for.
pub fn gift(members: &[Member]) -> Option<(String, Vec<Member>)> {
    let promise = promise();
    let cost = members.iter().position(|member| *member == promise)?;
    presents().into_iter().find_map(|(words, given)| {
        let mut rest = members.to_vec();
        rest.remove(cost);
        let trigger = on_entering(given.clone());
        if let Some(at) = rest.iter().position(|member| *member == trigger) {
            rest.remove(at);
        } else {
            let spell = rest.iter_mut().find_map(|member| match member {
                Member::Ability(ability) if ability.kind == AbilityKind::Spell => Some(ability),
                _ => None,
            })?;
            let (at, first) = spell.fields.iter().enumerate().find_map(|(at, it)| Some((at, step_in(it)?)))?;
            if print::statement(first) != print::statement(&when(was_promised(), vec![given])) {
                return None;
            }
            spell.fields.remove(at);
        }
        Some((format!("Gift {words}"), rest))
    })
}

/// `the gift was promised`
pub fn promised(test: &Condition) -> Option<String> {
    let yes = was_promised();
    if *test == yes {
        return Some("the gift was promised".to_owned());
    }
    (Some(test) == negated(&yes).as_ref() || *test == not(yes)).then(|| "the gift wasn't promised".to_owned())
}
