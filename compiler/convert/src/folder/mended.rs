//! The definitions that someone wrote or mended in the output folder, which the next conversion uses.

use std::collections::HashSet;
use std::path::Path;

use cardwright_files::read_text;

use super::blocks::{Block, Mentions, definitions, text_of};
use super::manifest::{Key, Manifest};
use super::parts::is_unedited;
use super::shelves::Survey;
use super::{DEFINITIONS, Edits};
use crate::Error;

#[derive(Debug, Default)]
pub struct Mended {
    /// Those that no conversion made.
    pub own: String,
    /// Those that a conversion made and someone changed, and the converted ones that any of these needs.
    pub changed: String,
    keys: HashSet<Key>,
}

impl Mended {
    /// Those that the conversion is to overwrite, or that are `taken` from the source, are left out.
    pub fn read(folder: &Path, edits: Edits, taken: &[String]) -> Result<Self, Error> {
        let (manifest, survey) = (Manifest::read(folder), Survey::of(folder)?);
        let is_of_first_release = manifest.items.is_empty();
        let mut own: Vec<Block> = survey.neighbors.iter().flat_map(|text| definitions(text)).collect();
        let (mut changed, mut converted) = (Vec::new(), Vec::new());
        for (name, path) in &survey.files {
            if edits == Edits::Overwrite
                && (manifest.lists(name) || [DEFINITIONS, "cards.card"].contains(&name.as_str()))
            {
                continue;
            }
            let blocks = definitions(&read_text(path)?);
            let is_untouched = !blocks.is_empty() && manifest.vouches_for(folder, name);
            for block in blocks {
                let is_taken = block.key.iter().any(|key| taken.iter().any(|name| key.answers_to(name)));
                match block.key.as_ref().and_then(|key| manifest.items.get(key)) {
                    _ if is_taken => {}
                    item if is_untouched || item.is_some_and(|it| is_unedited(&block.sums, &it.base)) => {
                        converted.push(block)
                    }
                    item if item.is_some() || is_of_first_release && manifest.lists(name) => changed.push(block),
                    _ => own.push(block),
                }
            }
        }
        let mut mentions = Mentions::default();
        own.iter().chain(&changed).for_each(|block| mentions.add(&block.script));
        let by_hand: HashSet<&Key> = own.iter().chain(&changed).flat_map(|block| &block.key).collect();
        let converted: Vec<&Block> =
            converted.iter().filter(|it| it.key.iter().all(|key| !by_hand.contains(key))).collect();
        changed.extend(mentions.needed(&converted).into_iter().flatten());
        let text = |blocks: &[Block]| blocks.iter().map(|block| format!("{}\n", block.script)).collect();
        Ok(Self { own: text(&own), changed: text(&changed), keys: changed.into_iter().flat_map(|it| it.key).collect() })
    }

    /// The source's definitions, from those that it gives `without` the changed ones and `with` them. It still has a
    /// version of each changed one, so that the merge can tell when that changes too.
    pub fn of_source(&self, without: &str, with: &str) -> String {
        let (without, mut with) = (definitions(without), definitions(with));
        let mut blocks = Vec::new();
        for block in without {
            match with.iter().position(|other| other.key == block.key) {
                Some(position) => blocks.push(with.remove(position)),
                None if block.is_list() || block.key.iter().any(|key| self.keys.contains(key)) => blocks.push(block),
                None => {}
            }
        }
        let declared: HashSet<&str> = blocks.iter().filter(|block| block.is_list()).flat_map(Block::words).collect();
        let rest = with.iter().filter_map(|block| block.declaring(|word| !block.is_list() || !declared.contains(word)));
        text_of(blocks.iter().chain(&rest.collect::<Vec<_>>()))
    }
}
