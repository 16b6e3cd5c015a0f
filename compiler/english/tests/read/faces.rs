//! What cards with several faces, doors or parts say.

use insta::assert_snapshot;

use crate::{CREATURE, SORCERY, scripts};

#[test]
fn layouts() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "Prototype {1}{G} — 1/4",
            "Orsa enters prepared.",
            "Whenever an Elf dies, Orsa becomes prepared.",
            "Whenever you cast a spell that has an Adventure, scry 1.",
            "Whenever you fully unlock a Room, scry X, where X is the number of unlocked doors among Rooms you control.",
            "{T}: Lock or unlock a door of target Room.",
            "Whenever this creature mutates, you gain X life, where X is the number of times this creature has mutated.",
            "If it's neither day nor night, it becomes day as Orsa enters.",
            "Whenever day becomes night or night becomes day, untap Orsa.",
            "{2}: Destroy target battle an opponent protects.",
            "{5}: If you both own and control Orsa and a creature named Wick Trimmer, exile them, then meld them into \
             The Lighthouse.",
        ]
    ));
}

#[test]
fn what_is_sacrificed_is_no_player() {
    assert_snapshot!(scripts(
        SORCERY,
        &["Target Elf you control deals 2 damage to any other target. Then sacrifice it."]
    ));
}
