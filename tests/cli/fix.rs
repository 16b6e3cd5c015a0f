//! `cardwright check --fix`, and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::Sandbox;

const SPELL: &str = "Æon Wave\n1 B\nSorcery\nSpell\n";

#[test]
fn fixes_are_applied_until_none_is_left() {
    let sandbox = Sandbox::new();
    let slips = "# Keep me\nReslove: destory all tapd creatures.\nResolve: gains X life – controller, 2\n";
    sandbox.write("a.card", format!("{SPELL}{}", slips.replace("tapd", "taped")).replace('\n', "\r\n"));
    let run = sandbox.run(&["check", "--fix"]).exits(0);
    assert!(run.stdout.contains("fixed ./a.card:6: `destory` is now `destroy`\n"), "{}", run.stdout);
    let mended = format!("{SPELL}# Keep me\nResolve: destroy all tapped creatures\nResolve: you gain 2 life\n");
    assert_eq!(sandbox.read("a.card"), mended.replace('\n', "\r\n"));
}

#[test]
fn what_has_no_fix_is_reported_and_left() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", format!("{SPELL}Resolve: draw two cards\nResolve: juggle a card\n"));
    let report = sandbox.run(&["check", "--fix", "--format", "json"]).exits(1).json();
    assert_eq!((&report["fixed"][0]["new"], &report["diagnostics"][0]["line"]), (&"2".into(), &6.into()));
    assert_eq!(sandbox.read("a.card"), format!("{SPELL}Resolve: draw 2 cards\nResolve: juggle a card\n"));
}

#[test]
fn watching_runs_again_after_each_change() {
    for (command, fine, broken) in [("check", "no errors", "1 error"), ("test", "2 passed, 0 failed", "1 failed")] {
        let sandbox = Sandbox::new();
        sandbox.run(&["new", "."]).exits(0);
        let mut watcher = sandbox.command(&[command, "--watch"]);
        let mut watcher = watcher.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut summary =
            || lines.find(|line| line.contains(" cards, ") || line.contains(" passed, ")).unwrap_or_default();
        let first = summary();
        let change = if command == "check" { "deals N dammage" } else { "deals 10 damage" };
        sandbox.write(
            "keywords.card",
            sandbox.read("keywords.card").replace("this deals N damage", &format!("this {change}")),
        );
        let second = summary();
        watcher.kill().and_then(|()| watcher.wait()).unwrap();
        assert!(first.contains(fine) && second.contains(broken), "{first}\n{second}");
    }
}
