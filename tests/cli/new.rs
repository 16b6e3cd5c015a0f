//! `cardwright new`

use crate::support::Sandbox;

#[test]
fn the_starter_set_passes_everything() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "sets/ember"]).exits(0);
    sandbox.run(&["check", "sets/ember", "--deny-warnings"]).exits(0);
    sandbox.run(&["fmt", "sets/ember", "--check"]).exits(0);
    sandbox.run(&["test", "sets/ember", "--deny-skips"]).exits(0);
    sandbox.run(&["deck", "check", "sets/ember/starter.dck", "--cards", "sets/ember"]).exits(0);
}

#[test]
fn nothing_is_written_over() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("ember/cards.card", "mine").run(&["new", "ember"]).exits(2);
    assert!(run.stderr.contains("cards.card is already there"));
    assert_eq!(sandbox.read("ember/cards.card"), "mine");
    assert!(!sandbox.path("ember/set.toml").exists());
    assert!(sandbox.run(&["new", "ember/cards.card"]).exits(2).stderr.contains("is a file"));
}
