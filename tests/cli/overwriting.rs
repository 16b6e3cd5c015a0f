//! No command destroys what it did not write.

use std::fs;
use std::process::Stdio;

use crate::support::{Run, Sandbox};

/// Each command that writes a file, without the file's name.
const WRITERS: [&str; 10] = [
    "convert cards.csv -o converted --report",
    "export set --to json -o",
    "export set --to cockatrice -o",
    "build set -o",
    "deck generate -o",
    "sim deck.txt --games 1 --bots random --html",
    "sim deck.txt --game 0 --bots random --save",
    "export set --to csv -o",
    "export set --to draftmancer -o",
    "export set --to mse -o",
];

fn run(sandbox: &Sandbox, command: &str) -> Run {
    sandbox.run(&command.split(' ').collect::<Vec<_>>())
}

fn sheet(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names.into_iter().fold("Name,Cost,Type\n".to_owned(), |sheet, name| format!("{sheet}{name},1,Artifact\n"))
}

fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", sheet(["Rock"])).write("deck.txt", "10 Forest\n");
    sandbox.write("set/cards.card", "Lamp\n1\nArtifact\n");
    sandbox
}

fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(sandbox.path(folder)).min_depth(1).sort_by_file_name();
    entries.into_iter().map(|entry| entry.unwrap().file_name().display().to_string()).collect()
}

#[test]
fn an_output_replaces_an_earlier_one_and_no_other_file() {
    for command in WRITERS {
        let sandbox = workshop();
        // Only `build` minds the name.
        let command = format!("{command} out.cardset");
        run(&sandbox, &command).exits(0);
        run(&sandbox, &command).exits(0);
        let theirs = "[\n  {\n    \"object\": \"card\",\n    \"id\": \"7\"\n  }\n]\n";
        sandbox.write("out.cardset", theirs);
        assert!(run(&sandbox, &command).exits(2).stderr.contains("choose another name"), "{command}");
        assert_eq!(sandbox.read("out.cardset"), theirs, "{command}");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let sandbox = workshop();
    fs::hard_link(sandbox.path("cards.csv"), sandbox.path("linked.json")).unwrap();
    run(&sandbox, "build set -o base.cardset").exits(0);
    sandbox.write("odd/cards.card", sheet(["Rock"]));
    for (command, input) in [
        ("convert cards.csv -o d --report set/../cards.csv", "cards.csv"),
        ("convert cards.csv -o d --report linked.json --force", "linked.json"),
        ("convert cards.csv -o cards.csv --force", "cards.csv"),
        ("convert odd/cards.card -o odd --force", "odd/cards.card"),
        ("export set --to json -o set/cards.card", "set/cards.card"),
        ("build set --cards base.cardset -o base.cardset", "base.cardset"),
        ("sim deck.txt --html deck.txt", "deck.txt"),
        ("sim deck.txt --game 0 --save ./deck.txt", "deck.txt"),
    ] {
        let before = fs::read(sandbox.path(input)).unwrap();
        assert!(run(&sandbox, command).exits(2).stderr.starts_with("error: cannot write"), "{command}");
        assert_eq!(fs::read(sandbox.path(input)).unwrap(), before, "{command}");
    }
    assert!(!sandbox.path("d").exists());
    run(&sandbox, "convert cards.csv -o d --report d/cards.card").exits(2);
    assert!(sandbox.read("d/cards.card").starts_with("Rock\n"));
}

#[test]
fn a_generated_deck_that_was_tuned_is_kept() {
    let sandbox = Sandbox::new();
    run(&sandbox, "deck generate -o draft.txt").exits(0);
    let tuned = sandbox.read("draft.txt") + "1 Shock\n";
    run(sandbox.write("draft.txt", &tuned), "deck generate -o draft.txt").exits(2);
    assert_eq!(sandbox.read("draft.txt"), tuned);
}

#[test]
fn an_export_or_a_page_that_was_edited_is_kept() {
    for (command, word) in
        [(WRITERS[1], "Lamp"), (WRITERS[2], "Lamp"), (WRITERS[5], "random"), (WRITERS[7], "Lamp"), (WRITERS[8], "Lamp")]
    {
        let (sandbox, command) = (workshop(), format!("{command} out"));
        run(&sandbox, &command).exits(0);
        run(sandbox.write("out", sandbox.read("out").replace('\n', "\r\n")), &command).exits(0);
        let edited = sandbox.read("out").replace(word, "Torch");
        run(sandbox.write("out", &edited), &command).exits(2);
        assert_eq!(sandbox.read("out"), edited, "{command}");
    }
}

#[test]
fn an_archive_that_was_edited_is_kept() {
    let (sandbox, command) = (workshop(), format!("{} out", WRITERS[9]));
    run(&sandbox, &command).exits(0);
    let mut edited = fs::read(sandbox.path("out")).unwrap();
    edited[40] ^= 1;
    run(sandbox.write("out", &edited), &command).exits(2);
    assert_eq!(fs::read(sandbox.path("out")).unwrap(), edited);
}

#[test]
fn an_export_from_standard_output_is_replaced_unless_its_first_card_went() {
    let sandbox = workshop();
    sandbox.write("set/more.card", "Urn\n1\nArtifact\n");
    for format in ["cockatrice", "json"] {
        let command = format!("export set --to {format}");
        sandbox.write("out", run(&sandbox, &command).exits(0).stdout);
        run(&sandbox, &format!("{command} -o out")).exits(0);
    }
    sandbox.write("out", format!("[{}", sandbox.read("out").split_once("\n  },").unwrap().1));
    run(&sandbox, "export set --to json -o out").exits(2);
}

#[test]
fn another_sources_set_is_replaced_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write("first.csv", sheet(["Urn", "Vase", "Jug"])).write("second.csv", sheet(["Urn", "Vase", "Cup"]));
    run(&sandbox, "convert first.csv -o d").exits(0);
    let refusal = run(&sandbox, "convert second.csv -o d").exits(2).stderr;
    assert!(refusal.contains("first.csv, and would lose 1 card (Jug)") && refusal.contains("--force"), "{refusal}");
    assert!(sandbox.read("d/cards.card").contains("Jug"));
    assert!(run(&sandbox, "convert second.csv -o d --force").exits(0).stderr.contains("Removed 1 card (Jug)"));
}

#[test]
fn a_source_is_converted_again_however_it_has_changed() {
    let sandbox = Sandbox::new();
    run(sandbox.write("old/a.csv", sheet(["Urn"])), "convert old/a.csv -o old/d").exits(0);
    fs::rename(sandbox.path("old"), sandbox.path("new")).unwrap();
    let again = run(sandbox.write("new/a.csv", sheet(["Cup"])), "convert ./new/a.csv -o new/d").exits(0);
    assert_eq!(again.stderr, "Removed 1 card (Urn) that this conversion does not have.\n");
    let copy = run(sandbox.write("b.csv", sheet(["Cup", "Jug"])), "convert b.csv -o new/d").exits(0);
    assert!(copy.stderr.contains("a.csv"), "{copy:?}");
}

#[test]
fn a_folder_that_names_no_source_is_told_by_its_cards() {
    let sandbox = Sandbox::new();
    run(sandbox.write("a.csv", sheet(["Urn", "Vase", "Jug"])), "convert a.csv -o d").exits(0);
    sandbox.write("d/.converted", sandbox.read("d/.converted").split_once('\n').unwrap().1);
    assert!(run(sandbox.write("b.csv", sheet(["Cup"])), "convert b.csv -o d").exits(2).stderr.contains("3 cards"));
    run(sandbox.write("a.csv", sheet(["Urn", "Vase"])), "convert a.csv -o d").exits(0);
}

#[test]
fn of_two_conversions_at_once_one_has_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", sheet((0..70).map(|number| format!("Urn {number}")))).write("b.csv", sheet(["Cup"]));
    let lock = cardwright_files::FolderLock::acquire(&sandbox.path("d")).unwrap();
    let start = |input| {
        let mut command = sandbox.command(&["convert", input, "-o", "d"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let children = ["a.csv", "b.csv"].map(start);
    drop(lock);
    let [a, b] = children.map(|mut child| child.wait().unwrap().success());
    assert_ne!(a, b);
    assert_eq!(listing(&sandbox, "d").len(), 3);
    assert_eq!(sandbox.path("d/cards.card").exists(), b);
}

#[test]
fn the_next_conversion_clears_away_what_an_interrupted_one_left() {
    let sandbox = workshop();
    sandbox.write("d/.converted", "00000000 red/a.card\n");
    for name in [".cardwright-lock", ".cardwright-x7Kq2p", "red/.cardwright-00aBcd", ".cardwright-backup"] {
        sandbox.write(&format!("d/{name}"), "");
    }
    run(&sandbox, "convert cards.csv -o d").exits(0);
    assert_eq!(listing(&sandbox, "d"), [".cardwright-backup", ".converted", "cards.card", "set.toml"]);
}

#[test]
fn a_file_whose_encoding_is_guessed_is_read_and_never_rewritten() {
    let sandbox = Sandbox::new();
    let script = b"B\x9Cuf\n{R}\nInstant\nSpell\nResolve: drwa 2 cards\n";
    sandbox.write("old.card", script).write("new.card", "Lamp\n{1}\nArtifact\n");
    for command in ["fmt", "check --fix"] {
        let run = run(&sandbox, command);
        assert!(run.status != 0 && run.stderr.contains("cannot write ./old.card: line 1 is not UTF-8"), "{run:?}");
        assert_eq!(run.stderr.matches("guessed to be windows-1252").count(), 1, "{run:?}");
        assert_eq!(fs::read(sandbox.path("old.card")).unwrap(), script);
    }
    assert_eq!(sandbox.read("new.card"), "Lamp\n1\nArtifact\n");
}
