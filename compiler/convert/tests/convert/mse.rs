//! Magic Set Editor's folders, pictures and frames with several text boxes, and Forge's editions.

use cardwright_convert::{Edits, Source, Status};

use crate::{assert_has, convert, reason, script, statuses, zip};

/// A set of one card, whose fields are parted by `|`.
fn card(fields: &str) -> String {
    format!("mse_version: 2.0.2\ncard:\n\tname: Hare\n\tcasting_cost: W\n\t{}\n", fields.replace('|', "\n\t"))
}

#[test]
fn a_frames_boxes_are_joined_as_they_are_printed() {
    for (fields, printed) in [
        (
            "super_type: Planeswalker|loyalty: 3|loyalty_cost_1: +1|level_1_text: Scry 1.|loyalty_cost_2: -2|level_2_text: Scry 2.",
            "Planeswalker,3,\"+1: Scry 1.\n-2: Scry 2.\"",
        ),
        (
            "super_type: Enchantment|sub_type: Saga|level_1_text: Scry 1.|level_2_text: Scry 2.|styling_data:|\tsnap_chapter_to_box: 1,2,2",
            "Enchantment Saga,,\"I - Scry 1.\nII, III - Scry 2.\"",
        ),
        (
            "super_type: Enchantment|sub_type: Class|level_9_text: <sym>1W</sym>:|level_2_text: You have hexproof.",
            "Enchantment Class,,\"{1}{W}: Level 2\nYou have hexproof.\"",
        ),
        (
            "super_type: Creature|power: 1|toughness: 1|rule_text: Level up <sym>1</sym>|level_1: 2+|power_2: 3|toughness_2: 3|level_2_text: Flying",
            "Creature,1/1,\"Level up {1}\nLEVEL 2+\n3/3\nFlying\"",
        ),
        ("super_type: Instant|rule_text: Stale.|special_text: Scry 1.", "Instant,,Scry 1."),
    ] {
        assert_eq!(script(card(fields)), script(format!("Name,Cost,Type,P/T,Text\nHare,W,{printed}\n")), "{fields}");
    }
    assert_has(&reason(card("super_type: Enchantment|sub_type: Saga|level_1_text: Scry 1.")), "which chapters");
}

#[test]
fn a_second_face_needs_a_frame_that_shows_it() {
    let halves = "super_type: Instant|rule_text: Scry 1.|name_2: Hop|casting_cost_2: U|super_type_2: Instant|rule_text_2: Scry 2.";
    assert_has(&script(card(&format!("{halves}|stylesheet: m15-split-fusable"))), "scry 1\n// Hop");
    assert_has(&script(card(&format!("{halves}|stylesheet: m15-mainframe-dfc"))), "Layout: modal");
    assert_has(&reason(card(&format!("{halves}|stylesheet: m15"))), "may show only one");
}

/// The start of a picture of one pixel.
const GIF: &str = "GIF89a\u{1}\0\u{1}\0\0\0\0;";

#[test]
fn a_folder_and_its_zip_give_their_cards_and_pictures() {
    let set = "mse_version: 2.0.2\nset_info:\n\ttitle: Hares\n\tartist: Ana\ninclude_file: card hare\ninclude_file: ../card owl\n";
    let hare = card("super_type: Artifact|image: image1|rarity: mythic rare|custom_card_number: 7/60");
    let files = [("set", set), ("card hare", &hare), ("image1", GIF), ("../card owl", &hare.replace("Hare", "Owl"))];
    let root = tempfile::tempdir().unwrap();
    let (folder, packed) = (root.path().join("a.mse-set"), root.path().join("b.mse-set"));
    std::fs::create_dir(&folder).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    std::fs::write(&packed, zip(&files[..3])).unwrap();
    for (index, source) in [folder.join("set"), folder, packed].iter().enumerate() {
        let (conversion, out) = (Source::read(source).unwrap().convert(), root.path().join(index.to_string()));
        assert_eq!(statuses(&conversion), [("Hare", Status::Converted), ("../card owl", Status::Failed)]);
        assert_has(&conversion.files["cards.card"], "Rarity: mythic\nNumber: 7\nArtist: Ana\nArt: art/");
        conversion.write(&out, Edits::Keep).unwrap();
        assert_eq!(std::fs::read_dir(out.join("art")).unwrap().count(), 1);
        assert_has(&std::fs::read_to_string(out.join("set.toml")).unwrap(), "Hares");
    }
}

#[test]
fn a_forge_edition_gives_printings_and_subtypes() {
    let edition = "[metadata]\nCode=HRE\n[promo]\n90 S Hare\n[cards]\n7 R Hare @Ana\n8 C Owl\n[CreatureTypes]\nGnoblin:Gnoblins\n";
    let conversion = convert(zip(&[
        ("editions/Hares.txt", edition),
        ("cards/hare.txt", "Name:Hare\nManaCost:W\nTypes:Artifact\nOracle:\n"),
    ]));
    assert_has(&conversion.files["cards.card"], "Rarity: rare\nNumber: 7\nArtist: Ana\n");
    assert_has(&conversion.files["definitions.card"], "Define Creature Types: Gnoblin");
    assert_has(&conversion.report.remarks.join("\n"), "no script here: `Owl`");
}
