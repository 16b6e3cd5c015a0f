//! The terms of mana, of permissions to cast, and of choosing modes.

use insta::assert_snapshot;

use crate::{CREATURE, SORCERY, scripts};

#[test]
fn mana_and_permissions() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "{T}: Add {G}. When that mana is spent to cast an Elf spell, scry 2.",
            "{T}: Add {U}{U}. This mana can't be spent to cast a creature spell.",
            "When Orsa dies, add {B}{B}. Until end of turn, you don't lose this mana as steps and phases end.",
            "You don't lose unspent blue mana as steps and phases end.",
            "Once during each of your turns, you may cast a Wall spell from your graveyard.",
            "You may pay {1} rather than pay the mana cost for Wall spells you cast.",
            "{T}: The next Elf spell you cast this turn costs {3} less to cast.",
        ]
    ));
}

#[test]
fn rules_of_modes() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Choose two. You may choose the same mode more than once.\n• Scry 1.\n• You gain 2 life.",
            "Choose up to four {P} worth of modes. You may choose the same mode more than once.\n\
             {P} — Scry 1.\n{P}{P}{P} — You gain 9 life.",
            "Spree\n+ {1} — Scry 1.\n+ {2}{W} — You gain 9 life.",
        ]
    ));
}
