//! `cardwright check --fix`, and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use cardwright_driver::{
    CheckedCard, RulesText, Source, Verdict, bundled_sources, compile, same_meaning, standard_library,
};
use cardwright_ir::{Card, Symbol};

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
    sandbox.write("a.card", format!("{SPELL}Resolve: draw 2 crads\nResolve: juggle a card\n"));
    let report = sandbox.run(&["check", "--fix", "--format", "json"]).exits(1).json();
    assert_eq!((&report["fixed"][0]["new"], &report["diagnostics"][0]["line"]), (&"cards".into(), &6.into()));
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

/// Runs `--fix` on one file, and gives its text and what is still reported.
fn fixed(text: &str) -> (String, serde_json::Value) {
    let sandbox = Sandbox::new();
    let report = sandbox.write("a.card", text).run(&["check", "--fix", "--format", "json"]).json();
    (sandbox.read("a.card"), report["diagnostics"].clone())
}

#[test]
fn an_invented_word_is_offered_a_declaration_and_left() {
    let text = "Bell Keeper\n2\nArtifact Creature Monkk\n1/2\nActivated Ability\nCost: tap\nTarget: Wizrad\n\
        Resolve: put a charm counter on target\n";
    let (after, left) = fixed(text);
    assert_eq!(after, text);
    let helps: Vec<&str> = left.as_array().unwrap().iter().map(|it| it["help"].as_str().unwrap()).collect();
    assert_eq!(helps[0], "declare it with `Define Creature Types: Monkk`, or did you mean `Monk`?");
    assert!(helps[1].contains("Types: Wizrad`") && helps[2].contains("`Define Counters: charm`"), "{helps:?}");
}

#[test]
fn a_fix_that_would_only_bring_another_error_is_neither_made_nor_promised() {
    let text = format!("{SPELL}Resolve: destory each player\n");
    assert_eq!(fixed(&text).0, text);
    let run = Sandbox::new().write("a.card", text).run(&["check"]).exits(1);
    assert!(!run.stdout.contains("can mend"), "{}", run.stdout);
}

#[test]
fn a_fix_is_not_made_if_it_would_change_another_card() {
    // Once its heading can be read, the definition hides the keyword that the first card has.
    let text = "Moth\n1\nCreature\n1/1\nFlying\n\nDefine Keywrod: flying\nReach\n\nElk\n1\nCreature\n1/1\nTrampel\n";
    assert_eq!(fixed(text).0, text.replace("Trampel", "Trample"));
}

#[test]
fn a_line_is_put_in_a_block_only_if_the_card_then_checks() {
    let wrapped = "Moth\n1\nArtifact\nStatic Ability\nEffect: at most 1\ncreature can attack each combat\nFlyng\n";
    assert_eq!(fixed(wrapped).0, wrapped.replace("Flyng", "Flying"));
}

#[test]
fn the_cards_of_a_mended_definition_are_mended_too() {
    let text = "Define Keywrod: hop\nReach\n\nFrog\nG\nCreature\n1/1\nFlyng, hop\n";
    let (after, left) = fixed(text);
    assert_eq!((after, left), (text.replace("Keywrod", "Keyword").replace("Flyng", "Flying"), serde_json::json!([])));
}

/// A line with two letters swapped, a letter lost or doubled, its label or a colon lost; or no line at all.
fn damaged(line: &str, kind: usize, place: usize) -> String {
    let words = || {
        line.char_indices()
            .filter(|&(at, _)| line.get(at..at + 2).is_some_and(|two| two.bytes().all(|it| it.is_ascii_lowercase())))
    };
    let at = words().nth(place % words().count().max(1)).map(|(at, _)| at);
    match (kind, at) {
        (0, Some(at)) => format!("{}{}{}{}\n", &line[..at], &line[at + 1..at + 2], &line[at..=at], &line[at + 2..]),
        (1, Some(at)) => format!("{}{}\n", &line[..at], &line[at + 1..]),
        (2, Some(at)) => format!("{}{}\n", &line[..=at], &line[at..]),
        (3, _) => format!("{}\n", line.split_once(": ").map_or(line, |(_, value)| value)),
        (4, _) => format!("{}\n", line.replacen(':', "", 1)),
        _ => String::new(),
    }
}

#[test]
fn a_damaged_card_is_restored_or_stays_broken() {
    let compiled = |texts: Vec<String>| {
        let sources = texts.into_iter().enumerate().map(|(index, text)| Source::new(index.to_string(), text));
        compile(sources.collect(), standard_library(), RulesText::Script).with_rewordings()
    };
    let bundled = compile(bundled_sources(), standard_library(), RulesText::Script).into_card_set().cards;
    let cards: Vec<_> = bundled.iter().filter(|card| card.script.lines().count() > 4).collect();
    let mut restored = 0;
    for seed in 0..6 {
        let text = |(index, card): (usize, &&Card)| {
            let chance = Symbol::of(&format!("{seed} {}", card.name)).to_bits() as usize >> 8;
            let lines: Vec<&str> = card.script.lines().collect();
            let hit = 3 + chance % (lines.len() - 3);
            let each = lines.iter().enumerate().map(|(at, line)| match at == hit {
                true => damaged(line, (index + seed) % 6, chance >> 8),
                false => format!("{line}\n"),
            });
            each.collect()
        };
        let before = compiled(cards.iter().enumerate().map(text).collect());
        for source in before.mended(|_| true).0 {
            let index: usize = source.name().parse().unwrap();
            let (old, new) = (&before.files[index], compiled(vec![source.text.clone()]).files.remove(0));
            assert!(new.diagnostics.len() <= old.diagnostics.len(), "{}\n{}", old.source.text, source.text);
            if let ([CheckedCard { verdict: Verdict::Playable(card), .. }], []) = (&new.cards[..], &new.diagnostics[..])
            {
                assert!(same_meaning(card, cards[index]), "{}\n{}", old.source.text, source.text);
                restored += 1;
            }
        }
    }
    assert!(restored > cards.len(), "only {restored} of {} were restored", 6 * cards.len());
}
