//! A script that is past a limit gets a short refusal.

use crate::support::Sandbox;

const SPELL: &str = "Zap\n1\nSorcery\nSpell\n";

/// Keywords that each give the one before their own argument, ninety times over.
fn multiplying(parameter: &str, innermost: &str, joiner: &str, argument: &str) -> String {
    let (name, own) = (|level: u8| format!("dig{}", char::from(b'a' + level)), &parameter[..1]);
    let repeated = [own; 90].join(joiner);
    let level = |level| format!("Define Keyword: {} ({parameter})\n{} ({repeated})\n", name(level), name(level - 1));
    let levels: String = (1..6).map(level).collect();
    format!("Define Keyword: diga ({parameter})\n{innermost} {own}\n{levels}\nRock\nX\nArtifact\ndigf {argument}\n")
}

#[test]
fn each_is_refused_in_a_few_lines() {
    let cases = [
        (format!("{SPELL}Resolve: {}", "a".repeat(100_000)), "longer than 16 KiB"),
        (format!("{}\n1\nArtifact", "é".repeat(100_000)), "longer than 16 KiB"),
        (format!("{SPELL}{}", "Resolve: drwa\n".repeat(2_000)), "more than 2000 lines"),
        (format!("{SPELL}Resolve: draw 1000001 cards"), "too large"),
        (multiplying("k: cost", "Cycling", ", ", "pay 1 life"), "more than 2000 lines"),
        (multiplying("k: description", "Protection from", " or ", "red"), "more than 2000 lines"),
        (multiplying("N: number", "Bushido", " plus ", "X"), "more than 2000 lines"),
    ];
    for (script, reason) in cases {
        let printed = Sandbox::new().write("a.card", &script).run(&["check"]).exits(1).stdout;
        assert!(printed.contains("error[too-large]") && printed.contains(reason), "{script:.200}\n{printed:.2000}");
        assert!(printed.len() < 10_000, "{printed:.2000}");
    }
}

#[test]
fn a_file_of_errors_is_not_read_to_its_end() {
    let cards: String = (0..1_100).map(|index| format!("Zap {index}\n1\nSorcery\nSpell\nResolve: !\n")).collect();
    let report = Sandbox::new().write("a.card", cards).run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!((report["errors"].as_u64(), &report["diagnostics"][1_000]["code"]), (Some(1_001), &"too-large".into()));
}
