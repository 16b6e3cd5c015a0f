//! Copies, counters, and changes to characteristics and to targets.

use crate::{CREATURE, script};

/// Each text has a script with these words in it.
#[track_caller]
fn assert_says(cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let script = script(CREATURE, text);
        assert!(script.contains(words), "{text}\n{script}");
    }
}

#[test]
fn copies_and_counters() {
    assert_says(&[
        ("{T}: Create a token that's a copy of target Wall, except it isn't legendary.", "except nonlegendary"),
        ("When Orsa dies, put its counters on target Wall.", "put (counters matching this) on target"),
        ("{T}: Move a counter from target Wall onto Orsa.", "move (a counter) from target onto this"),
    ]);
}

#[test]
fn changed_targets() {
    assert_says(&[
        ("{T}: Change a target of target red spell to Orsa.", "change a target of target to this"),
        (
            "{T}: Change the target of target spell with a single target. The new target must be a Wall.",
            "change the target of target to a Wall",
        ),
        ("{T}: You may change any targets of target red spell.", "choose new targets for target"),
    ]);
}

#[test]
fn what_is_not_on_the_battlefield() {
    assert_says(&[
        ("As long as Orsa isn't on the battlefield, it's a Wall in addition to its other types.", "Zone: anywhere"),
        (
            "{T}: Exile target Wall. At the beginning of the next end step, return that card to the battlefield under \
             its owner's control. If it entered under your control, put a +1/+1 counter on Orsa.",
            "\n  Resolve: if you control target, put a +1/+1 counter on this",
        ),
    ]);
}

#[test]
fn leaders_and_namesakes() {
    assert_says(&[
        (
            "{T}: Each player who controls the most Walls draws a card.",
            "(the greatest number of Walls with the same controller) or more Walls",
        ),
        ("{T}: Draw a card if you control two or more Walls with the same name.", "2 or more Walls with the same name"),
        ("Orsa enters tapped unless it's your first or second turn of the game.", "your turn count is 2 or less"),
    ]);
}
