//! Which two cards can be commanders together (702.124).

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, Card, Filter, Types};

use super::commander::front_abilities;

const PARTNER: &str = "partner";
const PARTNER_WITH: &str = "partner with";
const BACKGROUND: &str = "choose a background";
const DOCTOR: &str = "doctor's companion";

/// The tag of each partner ability, with its rule and what it asks of the other commander.
const ABILITIES: [(&str, &str, &str); 8] = [
    (PARTNER_WITH, "702.124j", "each must have partner with the other"),
    ("friends forever", "702.124i", "both must have friends forever"),
    ("character select", "702.124i", "both must have character select"),
    ("father and son", "702.124i", "both must have father and son"),
    ("survivors", "702.124i", "both must have survivors"),
    (BACKGROUND, "702.124k", "choose a Background needs a legendary Background enchantment"),
    (DOCTOR, "702.124m", "Doctor's companion needs a legendary Time Lord Doctor with no other creature type"),
    // Last, since another kind can be tagged as this too (702.124n) and does not pair with it (702.124f).
    (PARTNER, "702.124h", "both must have partner, of the same kind"),
];

/// A card's partner abilities, each with its row of [`ABILITIES`].
fn abilities(card: &Card) -> impl Iterator<Item = (&Ability, (&'static str, &'static str, &'static str))> {
    front_abilities(card).filter_map(|ability| {
        let row = ABILITIES.into_iter().find(|row| ability.tags.iter().any(|tag| tag.in_full() == row.0))?;
        Some((ability, row))
    })
}

fn has(card: &Card, tag: &str) -> bool {
    abilities(card).any(|(_, row)| row.0 == tag)
}

fn is_legendary(card: &Card, types: Types) -> bool {
    card.faces[0].types.contains(Types::LEGENDARY | types)
}

pub(super) fn is_background(card: &Card) -> bool {
    is_legendary(card, Types::ENCHANTMENT) && card.faces[0].subtypes.iter().any(|it| it.as_str() == "Background")
}

pub(super) fn chooses_background(card: &Card) -> bool {
    has(card, BACKGROUND)
}

fn is_doctor(card: &Card) -> bool {
    let mut words: Vec<&str> = card.faces[0].subtypes.iter().flat_map(|it| it.as_str().split(' ')).collect();
    words.sort_unstable();
    is_legendary(card, Types::CREATURE) && words == ["Doctor", "Lord", "Time"]
}

fn is_partner_with(card: &Card, other: &Card) -> bool {
    let names_other = |node| matches!(node, Node::Filter(Filter::Named(name)) if *name == other.faces[0].name);
    abilities(card).any(|(ability, row)| row.0 == PARTNER_WITH && Node::Ability(ability).contains(names_other))
}

/// Whether two cards can be commanders together. If not, the reason and its rule.
pub(super) fn pair(one: &Card, other: &Card) -> Result<(), (&'static str, &'static str)> {
    let are_legendary = |types| is_legendary(one, types) && is_legendary(other, types);
    let mut refusal = None;
    for (card, mate) in [(one, other), (other, one)] {
        for (_, (tag, rule, need)) in abilities(card) {
            let is_met = match tag {
                BACKGROUND => is_background(mate),
                DOCTOR => are_legendary(Types::CREATURE) && is_doctor(mate),
                _ if !are_legendary(Types::empty()) => {
                    refusal.get_or_insert(("both must be legendary", rule));
                    false
                }
                PARTNER_WITH => is_partner_with(card, mate) && is_partner_with(mate, card),
                _ => has(mate, tag),
            };
            if is_met {
                return Ok(());
            }
            refusal.get_or_insert((need, rule));
        }
    }
    Err(refusal.unwrap_or(("neither has a partner ability", "702.124a")))
}
