//! Rarity, number, flavor and art, from a script to a compiled set.

use cardwright_driver::{RulesText, load};
use cardwright_ir::{ArtSource, Rarity};

use crate::support::Sandbox;

const HARE: &str = "Salt Hare\nW\nCreature Rabbit\n1/1\n";

/// As much of a PNG file as tells its size.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), b"\x08\x02\0\0\0"].concat()
}

fn codes(sandbox: &Sandbox, status: i32) -> Vec<String> {
    let report = sandbox.run(&["check", "set", "--format", "json"]).exits(status).json();
    report["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn printing_and_pictures_survive_formatting_building_and_loading() {
    let sandbox = Sandbox::new();
    let lines = "rarity:  rare\nNumber: 17a\nFlavor: “Run,”  # it said.\nFlavor: {T}: twice\nArtist: Unknown\nArt: art/a  b.png\n";
    let owl =
        "Owl\nU\nCreature Bird\n1/1\nNumber: 2\nArt: art/owl.png\nText: Flying\nText: Hoots.\nTodo: Hoots.\nFlying\n";
    sandbox.write("set/cards.card", format!("{HARE}{lines}\n{owl}"));
    sandbox.write("set/set.toml", "name = \"Saltglass\"\ncode = \"SLG\"\n");
    sandbox.write("set/art/a  b.png", png(3, 2)).write("set/art/owl.png", png(4, 2));
    sandbox.run(&["fmt", "set"]).exits(0);
    sandbox.run(&["build", "set", "-o", "set.cardset"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("set")).unwrap();

    let set = load(&[sandbox.path("set.cardset")], RulesText::Oracle).unwrap().sets.pop().unwrap();
    assert_eq!((set.edition.name.as_deref(), set.edition.code.as_deref()), (Some("Saltglass"), Some("SLG")));
    let [owl, hare] = &set.printed().into_iter().map(|it| it.card).collect::<Vec<_>>()[..] else { panic!("two cards") };
    assert_eq!((hare.rarity(), hare.number()), (Some(Rarity::Rare), Some("17a")));
    assert_eq!(hare.illustration(0).flavor.as_deref(), Some("“Run,”  # it said.\n{T}: twice"));
    assert_eq!(owl.faces[0].text, "Flying\nHoots.");
    for (card, width) in [(hare, 3), (owl, 4)] {
        assert_eq!(card.illustration(0).art.as_ref().unwrap().source, ArtSource::Stored(png(width, 2).into()));
    }
    let shown = sandbox.run(&["show", "Salt Hare", "--cards", "set.cardset"]).exits(0).stdout;
    assert!(shown.ends_with("twice\nArtist: Unknown\nArt: art/a  b.png\nRarity: rare\nNumber: 17a\n"), "{shown}");
}

#[test]
fn art_that_is_outside_the_folder_or_too_large_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.png", png(1, 1)).write("set/wide.png", png(7_000, 7_000)).write("set/note.png", "Dear diary");
    let heavy =
        std::fs::File::options().append(true).open(sandbox.write("set/heavy.png", png(1, 1)).path("set/heavy.png"));
    heavy.unwrap().set_len(17 << 20).unwrap();
    let absolute = sandbox.path("secret.png").display().to_string();
    let mut paths = vec!["../secret.png", "..\\secret.png", &absolute, "wide.png", "heavy.png", "note.png"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.png", sandbox.path("set/link.png")).unwrap();
        paths.push("link.png");
    }
    let card = |(index, path)| format!("Card {index}\n1\nArtifact\nArt: {path}\n\n");
    sandbox.write("set/cards.card", paths.iter().enumerate().map(card).collect::<String>());
    assert_eq!(codes(&sandbox, 1), vec!["bad-printing"; paths.len()]);
    sandbox.run(&["build", "set", "-o", "set.cardset"]).exits(1);
    assert!(!sandbox.path("set.cardset").exists());
}

#[test]
fn a_missing_picture_and_a_number_that_is_taken_are_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", format!("{HARE}Number: 7\nArt: gone.png\n"));
    sandbox.write("set/b.card", "Urn\n1\nArtifact\nNumber: 007\n\nJug\n1\nArtifact\nNumber: 7a\n");
    assert_eq!(codes(&sandbox, 0), ["missing-art", "duplicate-number"]);
}

#[test]
fn text_is_compared_past_a_sets_own_ability_word() {
    let sandbox = Sandbox::new();
    let script = "Text: Noon — When this creature dies, scry 1.\nTriggered Ability\nTrigger: this dies\nResolve: scry";
    assert!(codes(sandbox.write("set/a.card", format!("{HARE}{script} 1\n")), 0).is_empty());
    assert_eq!(codes(sandbox.write("set/a.card", format!("{HARE}{script} 2\n")), 0), ["text-mismatch"]);
}
