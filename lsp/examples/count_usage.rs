//! Makes the table by which completion is ranked, from a folder of converted cards.
//!
//! `cargo run --release -p cardwright-lsp --example count_usage FOLDER lsp/src/completion/usage/counts.tsv`

use std::error::Error;
use std::path::PathBuf;

use cardwright_files::{files_under, read_text, write_atomically};

fn main() -> Result<(), Box<dyn Error>> {
    let [folder, table] = &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("name a folder of cards, and the table to write".into());
    };
    let files = files_under(folder, "card")?.iter().map(|path| read_text(path)).collect::<Result<Vec<_>, _>>()?;
    if files.is_empty() {
        return Err(format!("{} has no cards", folder.display()).into());
    }
    Ok(write_atomically(table, cardwright_lsp::count_usage(&files))?)
}
