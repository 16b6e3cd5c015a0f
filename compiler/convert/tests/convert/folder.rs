//! The output folder.

use std::fs;

use cardwright_convert::{Conversion, Edits};

use crate::{assert_has, convert};

fn sheet(rows: &str) -> Conversion {
    convert(format!("Name,Cost,Type,Text,P/T\n{rows}"))
}

#[test]
fn a_second_run_replaces_and_removes_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.card"), "# Mine\n").unwrap();
    sheet("Owl,U,Creature,Hoots.,1/1").write(folder.path(), Edits::Keep).unwrap();
    assert!(folder.path().join("unfinished/cards.card").exists());

    sheet("Owl,U,Creature,Flying,1/1").write(folder.path(), Edits::Keep).unwrap();
    let mut names: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".converted", "cards.card", "mine.card", "set.toml"]);
}

#[test]
fn edits_are_kept_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, conversion) = (folder.path().join("cards.card"), sheet("Owl,U,Creature,Flying,1/1"));
    conversion.write(folder.path(), Edits::Keep).unwrap();
    fs::write(&path, "# Edited\n").unwrap();

    assert_has(&conversion.write(folder.path(), Edits::Keep).unwrap_err().to_string(), "cards.card; use --force");
    assert_eq!(fs::read_to_string(&path).unwrap(), "# Edited\n");
    conversion.write(folder.path(), Edits::Overwrite).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), conversion.files["cards.card"]);
}

#[test]
fn a_large_set_is_filed_by_color_and_initial() {
    let rows = |name: &str, cost: &str, count| {
        (0..count).map(|number| format!("{name} {number},{cost},Creature,,1/1\n")).collect::<Vec<_>>().concat()
    };
    let conversion = sheet(&[rows("Ape", "G", 150), rows("../Bear", "G", 60), rows("Imp", "B", 3)].concat());
    assert_eq!(conversion.files.keys().collect::<Vec<_>>(), ["black.card", "green/a.card", "green/other.card"]);
}
