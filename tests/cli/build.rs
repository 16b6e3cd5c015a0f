//! `cardwright build`

use std::fs;

use crate::support::Sandbox;

const SET: &str = "Bear\n1 G\nCreature Bear\n2/2\n\nElk\n2 G\nCreature Elk\n3/3\nTodo: its antlers\n";

#[test]
fn a_built_set_is_loaded_by_other_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("set/all.card", SET);
    let built = sandbox.run(&["build", "set", "-o", "first.cardset"]).exits(0);
    assert_eq!(built.stdout, "Wrote first.cardset: 1 playable, 1 unfinished\n");
    sandbox.run(&["build", "set", "-o", "second.cardset"]).exits(0);
    assert_eq!(fs::read(sandbox.path("first.cardset")).unwrap(), fs::read(sandbox.path("second.cardset")).unwrap());
    assert!(sandbox.run(&["show", "Bear", "--cards", "first.cardset"]).exits(0).stdout.contains("2/2"));
    assert!(sandbox.run(&["show", "Elk", "--cards", "first.cardset"]).exits(2).stderr.contains("its antlers"));
}

#[test]
fn an_error_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("set/all.card", SET.replace("2/2", "Flyng")).write("set.cardset", "old");
    assert!(sandbox.run(&["build", "set", "-o", "set.cardset"]).exits(1).stdout.contains("nothing was written"));
    assert_eq!(sandbox.read("set.cardset"), "old");
    assert!(sandbox.run(&["show", "Bear", "--cards", "set.cardset"]).exits(2).stderr.contains("not a .cardset"));
}

#[test]
fn a_script_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("all.card", SET).run(&["build", "all.card", "-o", "all.card"]).exits(2);
    assert_eq!(sandbox.read("all.card"), SET);
}

#[test]
fn a_damaged_truncated_or_newer_set_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("all.card", SET).run(&["build", "all.card", "-o", "a.cardset"]).exits(0);
    assert!(sandbox.run(&["check", "a.cardset"]).exits(2).stderr.contains("it is a compiled .cardset"));
    let whole = fs::read(sandbox.path("a.cardset")).unwrap();
    let changed = |index: usize| [&whole[..index], &[whole[index] + 1], &whole[index + 1..]].concat();
    for (bytes, reason) in [(whole[..99].to_vec(), "truncated"), (changed(99), "damaged"), (changed(8), "version")] {
        let run = sandbox.write("a.cardset", bytes).run(&["show", "Bear", "--cards", "a.cardset"]).exits(2);
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}
