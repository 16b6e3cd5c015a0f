//! `cardwright check`

use serde_json::json;

use crate::support::Sandbox;

const BEAR: &str = "Bear\n1 G\nCreature Bear\n2/2\n";
const TYPO: &str =
    "Séance Bolt\nR\nInstant\nSpell\nTarget: creature named \"Séance\" or plaer\nResolve: destroy target\n";

#[test]
fn a_sound_folder_is_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("set/bear.card", BEAR).write("set/notes.txt", "?").write("set/.old/bear.card", BEAR);
    assert_eq!(sandbox.run(&["check"]).exits(0).stdout, "1 card, no errors, no warnings\n");
    assert_eq!(sandbox.run(&["check", "set", "set/bear.card"]).exits(0).stdout, "1 card, no errors, no warnings\n");
}

#[test]
fn a_mistake_is_drawn_or_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("bolt.card", TYPO.replace('\n', "\r\n"));
    insta::assert_snapshot!(sandbox.run(&["check", "bolt.card"]).exits(1).stdout);
    let report = sandbox.run(&["check", "bolt.card", "--format", "json"]).exits(1).json();
    let expected = json!([{
        "file": "bolt.card", "line": 5, "column": 36, "severity": "error", "code": "unknown-word",
        "message": "`plaer` is not a word I know", "help": "did you mean `player`?",
    }]);
    assert_eq!((&report["cards"], &report["diagnostics"]), (&json!(1), &expected));
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::new();
    sandbox.write("bear.card", format!("{BEAR}Todo: its roar\n"));
    sandbox.run(&["check"]).exits(0);
    sandbox.run(&["check", "--deny-warnings"]).exits(1);
}

#[test]
fn a_file_sees_the_definitions_of_its_set_and_of_other_cards() {
    let sandbox = Sandbox::new();
    sandbox.write("set/words.card", "Define Keyword: glow\nFlying\n").write("set/bear.card", format!("{BEAR}Glow\n"));
    sandbox.run(&["check", "set/bear.card"]).exits(1);
    sandbox.run(&["check", "set/bear.card", "--cards", "set/words.card"]).exits(0);
    sandbox.write("set/set.toml", "").run(&["check", "set/bear.card"]).exits(0);
}

#[test]
fn it_cannot_run_without_cards() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["check", "absent.card"]).exits(2).stderr.contains("absent.card: there is no such file"));
    assert!(sandbox.run(&["check"]).exits(2).stderr.contains("holds no .card files"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("bear.card", format!("{BEAR}Flying \u{1b}[31m\n"));
    assert!(!sandbox.run(&["check"]).exits(1).stdout.contains('\u{1b}'));
}

#[test]
fn a_damaged_or_later_manifest_stops_every_command_that_reads_its_set() {
    let sandbox = Sandbox::new();
    sandbox.write("set/deep/bear.card", BEAR).write("set/a.scenario", "Scenario: S\nExpect: A life is 20\n");
    for fine in ["", "format = 1", "\u{feff}name = \"Ærie\"\r\nformat = 1\r\n[notes]\r\nformat = \"cube\""] {
        sandbox.write("set/set.toml", fine).run(&["check", "set"]).exits(0);
    }
    for (manifest, reason) in [
        ("format = 2", "the set is in format 2, and this release reads up to 1"),
        ("Format = 2", "the set is in format 2"),
        ("format = \"1\"", "write `format = 1`"),
        ("format = 0", "write `format = 1`"),
        ("# Mine\nformat: 1", "line 2 is not TOML"),
        ("\0\0\0\u{1}\0", "not a text file"),
    ] {
        sandbox.write("set/set.toml", manifest);
        for command in ["check", "fmt set", "check set/deep/bear.card", "test set", "show Bear --cards set"] {
            let message = sandbox.run(&command.split(' ').collect::<Vec<_>>()).exits(2).stderr;
            assert!(message.contains("set.toml: ") && message.contains(reason), "{command}: {message}");
        }
    }
}
