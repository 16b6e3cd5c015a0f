//! Lists the card files of each embedded folder, so that adding one needs no change to the code.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    for folder in ["std", "core", "staples"] {
        println!("cargo:rerun-if-changed={folder}");
        let mut list = String::from("&[\n");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "card") {
                let name = path.to_string_lossy().replace('\\', "/");
                let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))");
                writeln!(list, "    File {{ name: {name:?}, text: {text} }},")?;
            }
        }
        std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join(format!("{folder}.rs")), list + "]")?;
    }
    Ok(())
}
