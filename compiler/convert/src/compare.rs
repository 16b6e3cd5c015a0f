//! Whether two compiled cards play alike.

use cardwright_ir::Card;

pub fn same_rules(one: &Card, other: &Card) -> bool {
    one.abilities == other.abilities && one.faces[0].keywords == other.faces[0].keywords
}
