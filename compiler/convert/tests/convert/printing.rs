//! What a script says of how its card is printed.

use std::fs;

use cardwright_convert::{NoteKind, Source, Status};

use crate::merging::{Workshop, png};
use crate::{assert_has, convert, notes, only, read, sheet};

const OWL: &str = "Name,Cost,Type,P/T,Text,Rarity,Number,Flavor,Artist\nOwl,U,Creature - Bird,1/1";
const DETAILS: &str = "1/1\nRarity: rare\nNumber: 7\nArtist: Unknown\nFlavor: Who?\nFlavor: You.\n";

#[test]
fn finished_and_unfinished_cards_keep_their_printing() {
    for (text, file) in [("Flying", "cards.card"), ("Hoots.", "unfinished/cards.card")] {
        assert_has(&convert(format!("{OWL},{text},R,7,\"Who?\nYou.\",Unknown\n")).files[file], DETAILS);
    }
    let oracle = r#"[{"name": "Owl", "mana_cost": "{U}", "type_line": "Creature — Bird", "oracle_text": "Reach",
        "power": "1", "toughness": "1", "rarity": "common", "flavor_text": "Another."}]"#;
    let source: Source = read(format!("{OWL},Flying,R,7,\"Who?\nYou.\",Unknown\n")).unwrap();
    assert_has(&source.with_oracle(read(oracle).unwrap()).convert().files["cards.card"], &format!("{DETAILS}Reach\n"));
}

#[test]
fn real_cards_keep_their_numbers_unless_those_of_several_sets_collide() {
    let card = |name, set, number| serde_json::json!({"name": name, "type_line": "Land", "set": set, "collector_number": number, "released_at": "2000"});
    for (number, kept) in [("2", 2), ("1", 0)] {
        let conversion = convert(serde_json::json!([card("Fen", "aaa", "1"), card("Tor", "bbb", number)]).to_string());
        assert_eq!(conversion.files["cards.card"].matches("Number:").count(), kept);
    }
}

#[test]
fn a_detail_that_no_script_can_hold_blocks_nothing() {
    let conversion = convert(format!("{OWL},Flying,R,7,{},Unknown\n", "Hoo ".repeat(5_000)));
    assert_eq!((only(&conversion).status, notes(only(&conversion))), (Status::Converted, vec![NoteKind::Printing]));
    assert_has(&conversion.files["cards.card"], "Artist: Unknown\nFlying\n");
}

#[test]
fn a_designers_card_keeps_its_wording() {
    for (typed, printed) in [
        ("Flying", &[][..]),
        ("Noon - When ~ dies, scry 1.", &["Noon — When Card 0 dies, scry 1."]),
        ("1R, T: Scry 1.\nWard—Pay 2 life.", &["{1}{R}, {T}: Scry 1.", "Ward—Pay 2 life."]),
        (
            "Reach (It can block creatures with flying.)\nHoots.",
            &["Reach (It can block creatures with flying.)", "Hoots."],
        ),
    ] {
        let text = convert(sheet(&[typed])).files.into_values().collect::<String>();
        assert_eq!(text.lines().filter_map(|line| line.strip_prefix("Text: ")).collect::<Vec<_>>(), printed);
    }
}

#[test]
fn pictures_are_copied_only_from_the_sources_folder() {
    let shop = Workshop::new();
    let outside = tempfile::tempdir().unwrap();
    let secret = outside.path().join("secret.png");
    fs::write(&secret, png(9)).unwrap();
    shop.write("../a/My Owl.JPG", png(1)).write("../b/my-owl.png", png(2)).write("../huge.png", png(40_000_000));
    let climbing = format!("../{}/secret.png", outside.path().file_name().unwrap().display());
    let mut paths = vec!["a/My Owl.JPG", "b/my-owl.png", "b/my-owl.png", "gone.png", "huge.png", &climbing];
    paths.push(secret.to_str().unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, shop.path("../link.png")).unwrap();
        paths.push("link.png");
    }
    let rows: Vec<String> = paths.iter().enumerate().map(|(index, path)| format!("Urn {index},,,,{path}")).collect();
    shop.import(&rows.join("\n"));
    let pictures = shop.snapshot().into_iter().filter(|(name, _)| name.starts_with("art/"));
    assert_eq!(Vec::from_iter(pictures), [("art/my-owl-2.png".into(), png(2)), ("art/my-owl.png".into(), png(1))]);
    assert_eq!(shop.read("cards.card").matches("\nArt: ").count(), 3);
    let report = Source::read(&shop.path("../set.csv")).unwrap().convert().report;
    assert_eq!(report.converted, paths.len());
    assert_has(&report.to_string(), "Urn 3: its picture `gone.png` was left out: there is no such file");
}
