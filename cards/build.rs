//! Lists the files of each embedded folder, so that adding one needs no change to the code.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// Each folder, with the extension of the files that are embedded.
const FOLDERS: [(&str, &str); 2] = [("std", "card"), ("core", "card")];

fn main() -> Result<(), Box<dyn Error>> {
    for (folder, extension) in FOLDERS {
        println!("cargo:rerun-if-changed={folder}");
        let mut list = String::from("&[\n");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|own| own == extension) {
                let name = path.to_string_lossy().replace('\\', "/");
                let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))");
                writeln!(list, "    File {{ name: {name:?}, text: {text} }},")?;
            }
        }
        std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join(format!("{folder}.rs")), list + "]")?;
    }
    Ok(())
}
