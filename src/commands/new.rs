//! `cardwright new`

use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_files::{SET_MANIFEST, write_together};
use clap::Args;
use serde_json::json;

use super::Outcome;
use crate::Options;

const FILES: [(&str, &str); 5] = [
    (SET_MANIFEST, include_str!("../starter/set.toml")),
    ("cards.card", include_str!("../starter/cards.card")),
    ("keywords.card", include_str!("../starter/keywords.card")),
    ("cards.scenario", include_str!("../starter/cards.scenario")),
    ("starter.dck", include_str!("../starter/starter.dck")),
];

#[derive(Args)]
pub struct Arguments {
    /// The folder to make the set in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, options: &Options) -> Result<Outcome> {
    let files = FILES.map(|(name, text)| (folder.join(name), text));
    if folder.is_file() {
        bail!("{} is a file, and a set is a folder", folder.display());
    } else if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} is already there, so nothing was written", path.display());
    }
    write_together(files.iter().map(|(path, text)| (path.as_path(), text)))?;
    options.format.print(&json!({ "files": files.map(|(path, _)| path.display().to_string()) }), || {
        let next = "cardwright check\n  cardwright test\n  cardwright play starter.dck starter.dck --cards .";
        format!("Made a set in {}. In that folder, try:\n  {next}", folder.display())
    })?;
    Ok(Outcome::Fine)
}
