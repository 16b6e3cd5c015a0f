//! Importing again, into a folder that someone has worked in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cardwright_convert::{Edits, Error, Merged, Source};
use cardwright_driver::{RulesText, check_paths};
use tempfile::TempDir;

use crate::assert_has;

const SMOLDER: &str = "Smolder 1 (When this creature dies, it deals 1 damage to each opponent.)";

/// A spreadsheet, and the folder that it is converted to. Paths start from that folder.
pub struct Workshop(TempDir);

/// As much of a PNG file as tells its size.
pub fn png(width: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), b"\0\0\0\x01\x08\x02\0\0\0"].concat()
}

impl Workshop {
    pub fn new() -> Self {
        let shop = Self(TempDir::new().unwrap());
        fs::create_dir(shop.path("")).unwrap();
        shop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("out").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        assert_has(&self.read(name), from);
        self.write(name, self.read(name).replace(from, to))
    }

    /// Each row is a name, and then any of a text, a rarity, a flavor and a picture.
    fn sheet(&self, rows: &str) -> &Self {
        let row = |row: &str| {
            let commas = ",".repeat(4_usize.saturating_sub(row.matches(',').count() - row.matches(", ").count()));
            format!("R,Creature - Dog,1/1,{row}{commas}\n")
        };
        self.write(
            "../set.csv",
            "Cost,Type,P/T,Name,Text,Rarity,Flavor,Art\n".to_owned() + &rows.lines().map(row).collect::<String>(),
        )
    }

    fn convert(&self, edits: Edits, taken: &[String]) -> Result<Merged, Error> {
        let (source, folder) = (Source::read(&self.0.path().join("set.csv"))?, self.0.path().join("out"));
        let replaced = source.for_folder(&folder, edits, taken)?.convert().replace(&folder, edits)?;
        Ok(replaced.merged.map(|merged| *merged).unwrap_or_default())
    }

    pub fn import_once(&self, rows: &str) -> Merged {
        self.sheet(rows).convert(Edits::Merge, &[]).unwrap()
    }

    /// Imports twice, since that must change nothing.
    #[track_caller]
    pub fn import(&self, rows: &str) -> Merged {
        let (merged, before) = (self.import_once(rows), self.snapshot());
        assert_eq!(self.import_once(rows).conflicts, merged.conflicts);
        assert!(self.snapshot() == before, "a second import changed the folder");
        merged
    }

    pub fn take(&self, name: &str) {
        self.convert(Edits::Merge, &[name.into()]).unwrap();
    }

    pub fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        let files = walkdir::WalkDir::new(self.path("")).into_iter().flatten().filter(|it| it.file_type().is_file());
        let name = |path: &Path| path.strip_prefix(self.path("")).unwrap().display().to_string().replace('\\', "/");
        files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
    }

    /// How many cards can be played, in a folder with no error.
    #[track_caller]
    fn playable(&self) -> usize {
        let compilation = check_paths(&[self.path("")], &[], RulesText::Script).unwrap();
        assert!(
            !compilation.has_errors(),
            "{:?}",
            compilation.diagnostics().map(|(_, it)| &it.message).collect::<Vec<_>>()
        );
        compilation.into_card_set().cards.len()
    }
}

fn card(name: &str, lines: &str) -> String {
    format!("{name}\nR\nCreature Dog\n1/1\n{lines}")
}

fn conflicts(merged: &Merged) -> Vec<&str> {
    merged.conflicts.iter().map(|conflict| conflict.name.as_str()).collect()
}

#[test]
fn new_printing_reaches_a_mended_card_wherever_it_is() {
    let shop = Workshop::new();
    shop.import("Owl,Hoots.,C\nPup,Yaps.,C");
    shop.write("unfinished/cards.card", card("Owl", "Rarity: common\nFlying\n"));
    shop.write("mine/dogs.card", card("Pup", "# Yapping is menacing.\nMenace\nRarity: common\nFlavor: Mine.\n"));
    let merged = shop.import("Owl,Hoots.,R,Who?\nPup,Yaps.,U");
    assert_eq!(shop.read("unfinished/cards.card"), card("Owl", "Flavor: Who?\nRarity: rare\nFlying\n"));
    assert_eq!(
        shop.read("mine/dogs.card"),
        card("Pup", "# Yapping is menacing.\nMenace\nRarity: uncommon\nFlavor: Mine.\n")
    );
    assert_eq!((conflicts(&merged).len(), merged.updated.len(), merged.kept.len(), shop.playable()), (0, 2, 2, 2));
}

#[test]
fn layout_and_comments_are_no_edits_and_are_not_lost() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Haste\nRat,Menace");
    shop.edit("cards.card", "Owl\n", "# My set\n\n# Too good?\nOwl\n").edit(
        "cards.card",
        "Flying",
        "# Or reach\nFlying  ",
    );
    shop.edit("cards.card", "Rat\nR", "Rat\n# Cheap\nR");
    shop.write("cards.card", format!("\u{feff}{}", shop.read("cards.card").replace('\n', "\r\n")));
    assert_eq!(shop.import("Owl,Hoots.\nPup,Reach").removed, ["Rat"]);
    let expected = format!("\u{feff}# My set\n\n{}\n# Cheap\n", card("Pup", "Reach\n"));
    assert_eq!(shop.read("cards.card"), expected.replace('\n', "\r\n"));
    assert_has(&shop.read("unfinished/cards.card"), "# Too good?\n# Or reach\nOwl\n");
}

#[test]
fn a_conflict_is_settled_for_good_by_deleting_its_note() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Haste\nRat,Menace");
    shop.write("cards.card", [card("Owl", "Defender\n"), card("Pup", "Trample\n")].join("\n"));
    let rows = "Owl,Reach,R\nRat,Lifelink";
    assert_eq!(conflicts(&shop.import(rows)), ["Owl", "Rat", "Pup"]);
    assert_has(&shop.read("conflicts/owl.txt"), &card("Owl", "Rarity: rare\nReach\n"));
    fs::remove_dir_all(shop.path("conflicts")).unwrap();
    assert!(shop.import(rows).conflicts.is_empty());
    assert_eq!(shop.read("cards.card"), [card("Owl", "Rarity: rare\nDefender\n"), card("Pup", "Trample\n")].join("\n"));

    assert_eq!(conflicts(&shop.import("Owl,Vigilance,R\nRat,Lifelink")), ["Owl"]);
    shop.write("conflicts/owl.txt", "My thoughts");
    assert_eq!(shop.import("Owl,Haste,R\nRat,Lifelink").conflicts[0].source_version, "conflicts/owl-2.txt");
    assert_eq!(shop.read("conflicts/owl.txt"), "My thoughts");
    shop.take("Rat");
    assert_eq!(shop.playable(), 3);
}

#[test]
fn a_mended_card_follows_its_new_name() {
    let shop = Workshop::new();
    shop.import("Owl,Owl hoots.\nPup,Haste");
    shop.edit("unfinished/cards.card", "Todo: Owl hoots.", "Flying");
    assert_eq!(shop.import("Old Owl,Old Owl hoots.\nPup,Haste").renamed, [("Owl".into(), "Old Owl".into())]);
    assert_eq!(shop.read("unfinished/cards.card"), card("Old Owl", "Text: Old Owl hoots.\nFlying\n"));
}

#[test]
fn a_set_that_grows_is_filed_afresh_around_its_edits() {
    let rows = |count: usize| (0..count).map(|number| format!("Pup {number:02}\n")).collect::<String>();
    let (shop, fresh) = (Workshop::new(), Workshop::new());
    shop.import_once(&rows(3));
    shop.edit("cards.card", &card("Pup 01", ""), &card("Pup 01", "Haste\n"));
    shop.import(&rows(61));
    fresh.import_once(&rows(61).replace("Pup 01\n", "Pup 99\n"));
    assert_eq!(shop.read("cards.card"), card("Pup 01", "Haste\n"));
    assert_eq!(shop.read("red.card") + "\n" + &card("Pup 99", ""), fresh.read("red.card"));
}

#[test]
fn a_definition_by_hand_finishes_the_cards_that_no_one_has_mended() {
    let (shop, rows) = (Workshop::new(), "Owl,Smolder 2\nPup,Smolder 1");
    shop.import(rows);
    shop.edit("unfinished/cards.card", "Todo: Smolder 1", "Haste");
    let definition = "Define Keyword: smolder (N: number)\nTriggered Ability\nTrigger: this dies\nResolve: scry N\n";
    let merged = shop.write("definitions.card", definition).import(rows);
    assert_eq!((merged.updated, merged.kept, merged.conflicts), (vec!["Owl".into()], vec!["Pup".into()], vec![]));
    assert_eq!(shop.read("cards.card"), card("Owl", "Smolder 2\n"));
    assert_eq!((shop.read("definitions.card"), shop.playable()), (definition.into(), 2));
}

#[test]
fn mending_one_stub_finishes_every_card_that_uses_it() {
    let (shop, rows) = (Workshop::new(), "Owl,Hoot 2 (Juggle 2 moons.)\nPup,Hoot 1");
    shop.import_once(rows);
    let stub = shop.read("definitions.card");
    let todo = stub.lines().find(|line| line.starts_with("Todo:")).unwrap();
    shop.edit("definitions.card", todo, "Triggered Ability\nTrigger: this dies\nResolve: scry N");
    assert_eq!(shop.import(rows).updated, ["Owl", "Pup"]);
    assert!(shop.playable() == 2 && !shop.path("unfinished").exists());
}

#[test]
fn a_mended_definition_is_kept_and_is_in_conflict_when_its_reminder_changes() {
    let (shop, rows) = (Workshop::new(), format!("Owl,\"{SMOLDER}\""));
    shop.import(&rows);
    shop.edit("definitions.card", "Trigger: this dies", "Trigger: this leaves the battlefield");
    assert_eq!(shop.import(&rows).kept, ["Define Keyword: smolder"]);
    assert_eq!(conflicts(&shop.import(&rows.replace("dies", "attacks"))), ["Define Keyword: smolder"]);
    assert_has(&shop.read("definitions.card"), "leaves the battlefield");
    shop.take("smolder");
    assert_has(&shop.read("definitions.card"), "Trigger: this attacks");
    assert_eq!(shop.playable(), 1);
}

#[test]
fn a_definition_stays_while_a_card_by_hand_needs_it() {
    let shop = Workshop::new();
    let counters = "Pup,\"When ~ enters, put a brine counter and a grit counter on it.\"";
    shop.import(&format!("Owl,\"{SMOLDER}\"\n{counters}"));
    let mine = card("Imp", "Smolder 3\nActivated Ability\nCost: 1\nResolve: put a brine counter on this\n");
    shop.write("mine.card", mine).import("Owl\nPup");
    assert!(shop.read("definitions.card").contains("Counters: brine\n") && shop.playable() == 3);
    shop.write("mine.card", "").import("Owl\nPup");
    assert!(!shop.path("definitions.card").exists());
}

#[test]
fn a_broken_file_is_merged_around_and_an_unsure_one_is_not_rewritten() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Haste");
    shop.edit("cards.card", "Flying", "Flyng (((\n  Resolve:");
    shop.import("Owl,Flying,R\nPup,Reach");
    assert_eq!(
        shop.read("cards.card"),
        [card("Owl", "Rarity: rare\nFlyng (((\n  Resolve:\n"), card("Pup", "Reach\n")].join("\n")
    );

    shop.write("cards.card", [&b"# Caf\xe9\n\n"[..], shop.read("cards.card").as_bytes()].concat());
    shop.import("Owl,Flying,R\nPup,Reach");
    let before = shop.snapshot();
    let refusal = shop.sheet("Owl,Flying,R\nPup,Haste\nRat,Gnaws.").convert(Edits::Merge, &[]).unwrap_err();
    assert_has(&refusal.to_string(), "cards.card: line 1 is not UTF-8");
    assert!(shop.snapshot() == before);
}

#[test]
fn a_file_that_cannot_be_written_leaves_all_as_it_was() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Yaps.");
    let mut permissions = fs::metadata(shop.path(".converted")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(shop.path(".converted"), permissions).unwrap();
    let before = shop.snapshot();
    assert!(matches!(shop.sheet("Owl,Hoots.\nPup,Haste").convert(Edits::Merge, &[]), Err(Error::Write(_))));
    assert!(shop.snapshot() == before);
}

#[test]
fn an_interrupted_move_is_finished() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Yaps.");
    let before = shop.edit("unfinished/cards.card", "Pup\n", "# Good dog\nPup\n").snapshot();
    shop.import("Owl,Flying\nPup,Haste");
    let after = shop.snapshot();
    for name in [".converted", "unfinished/cards.card"] {
        shop.write(name, &before[name]);
    }
    shop.import("Owl,Flying\nPup,Haste");
    assert!(shop.snapshot() == after, "{:?}", shop.snapshot().keys());
}

#[test]
fn pictures_are_merged_as_cards_are() {
    let (shop, rows) = (Workshop::new(), "Owl,,,,owl.png");
    let picture = |name: &str| fs::read(shop.path(name)).ok();
    shop.write("../owl.png", png(1)).import(rows);
    assert_eq!(shop.write("../owl.png", png(2)).import(rows).updated, ["art/owl.png"]);
    assert_eq!(shop.write("art/owl.png", png(3)).import(rows).kept, ["art/owl.png"]);
    assert_eq!(conflicts(&shop.write("../owl.png", png(4)).import(rows)), ["art/owl.png"]);
    assert_eq!([picture("art/owl.png"), picture("conflicts/owl.png")], [Some(png(3)), Some(png(4))]);
    shop.take("art/owl.png");

    fs::remove_file(shop.path("../owl.png")).unwrap();
    shop.import("Owl,Flying,,,owl.png");
    assert_eq!(
        (shop.read("cards.card"), picture("art/owl.png")),
        (card("Owl", "Art: art/owl.png\nFlying\n"), Some(png(4)))
    );
    shop.import("Owl");
    assert_eq!(Vec::from_iter(shop.snapshot().into_keys()), [".converted", "cards.card", "set.toml"]);
}

#[test]
fn the_sets_name_is_merged_among_the_users_own_keys() {
    let shop = Workshop::new();
    let import = |name: &str| {
        let sheet = format!("Name,Cost,Type,Set Name,Set Code\nUrn,1,Artifact,{name},SLG\n");
        shop.write("../set.csv", sheet).convert(Edits::Merge, &[]).unwrap()
    };
    shop.write("set.toml", "# Mine\nby = 'me'\n\n[plans]\nname = 'later'\n");
    import("Salt");
    shop.edit("set.toml", "\"SLG\"", "'SAL' # Shorter");
    import("Saltglass");
    let expected = "# Mine\nby = 'me'\nname = \"Saltglass\"\ncode = 'SAL' # Shorter\n\n[plans]\nname = 'later'\n";
    assert_eq!(shop.read("set.toml"), expected);
    shop.edit("set.toml", "Saltglass", "Dunes");
    assert_eq!(conflicts(&import("Glass")), ["set.toml"]);
    assert_has(&shop.read("conflicts/set-toml.txt"), "name = \"Glass\"");
}

#[test]
fn a_folder_of_the_first_release_loses_nothing() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compatibility/converted-1");
    let opened = || {
        let shop = Workshop::new();
        for name in [".converted", "cards.card", "unfinished/cards.card", "../set.csv"] {
            shop.write(name, fs::read(stored.join("out").join(name)).unwrap());
        }
        shop.edit("unfinished/cards.card", "Todo: Hoots.", "Flying");
        shop
    };
    let shop = opened();
    let merged = shop.import("Owl,Hoots.,R\nPup,Reach,C\nRat,Gnaws.,C");
    assert_eq!((conflicts(&merged).len(), shop.playable()), (0, 2));
    assert_has(&shop.read("unfinished/cards.card"), &card("Owl", "Rarity: rare\nFlying\n"));
    assert_eq!(shop.read("cards.card"), card("Pup", "Rarity: common\nReach\n"));

    // With another card of the edited file changed too, that file's bases are unknown.
    let shop = opened();
    assert_eq!(conflicts(&shop.import("Owl,Hoots.,R\nPup,Haste\nRat,Gnaws.\nYak,Lows.")), ["Owl"]);
    assert_has(&shop.read("unfinished/cards.card"), &card("Owl", "Rarity: rare\nFlying\n"));
}

#[test]
fn an_unfinished_card_with_no_base_is_finished_only_if_that_loses_nothing() {
    let shop = Workshop::new();
    let cards =
        [("Owl", "Todo: Bushido 1\nFlying\n"), ("Pup", "Todo: Rebalance\n"), ("Rat", "Todo: Bushido 1\nReach\n")];
    shop.write("mine.card", cards.map(|(name, lines)| card(name, lines)).join("\n"));
    assert_eq!(
        conflicts(&shop.import("Owl,\"Flying, bushido 1\"\nPup,Bushido 1\nRat,Bushido 1")),
        ["Owl", "Pup", "Rat"]
    );
    shop.write("mine.card", card("Yak", "Todo: Bushido 1\n"));
    assert_eq!(shop.import("Yak,Bushido 1").updated, ["Yak"]);
}

#[test]
fn force_writes_the_converted_files_afresh_and_no_others() {
    let shop = Workshop::new();
    shop.import("Owl,Flying\nPup,Haste");
    shop.write("cards.card", b"\0 not even text").write("mine.card", card("Pup", "Reach\n"));
    shop.convert(Edits::Overwrite, &[]).unwrap();
    assert_eq!([shop.read("cards.card"), shop.read("mine.card")], [card("Owl", "Flying\n"), card("Pup", "Reach\n")]);
}
