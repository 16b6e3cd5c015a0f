//! The three-way merge of cards and definitions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use cardwright_files::WriteError;

use super::blocks::{Block, Mentions};
use super::changes::Contents;
use super::incoming::Incoming;
use super::ledger::{Clash, Ledger};
use super::manifest::{Item, ItemKind, Key, Sums, checksum};
use super::parts::{self, RECORD, RULES, Side};
use super::shelves::Shelves;
use crate::shelving::UNFINISHED;

/// The position of a file, and that of a block in it.
type Place = (usize, usize);

pub struct Merge<'a, 'b> {
    pub ledger: &'a mut Ledger<'b>,
    pub shelves: &'a mut Shelves,
    places: HashMap<Key, Place>,
}

impl<'a, 'b> Merge<'a, 'b> {
    pub fn new(ledger: &'a mut Ledger<'b>, shelves: &'a mut Shelves) -> Self {
        Self { ledger, shelves, places: HashMap::new() }
    }

    /// Finds bases for a folder of the first release, which kept only a checksum of each file. A file that still has
    /// it is its own base, and so is one that today's conversion would give again.
    pub fn recover_bases(&mut self, files: &BTreeMap<String, String>, incoming: &[Incoming<'_>]) {
        let Ledger { earlier, folder, .. } = &mut *self.ledger;
        if !earlier.items.is_empty() {
            return;
        }
        let is_unchanged =
            |(name, text): &(&String, &String)| earlier.sums_of(name).any(|it| it == checksum(parts::bare(text)));
        let unchanged: BTreeSet<&str> = files.iter().filter(is_unchanged).map(|(name, _)| name.as_str()).collect();
        for new in incoming.iter().filter(|new| unchanged.contains(new.file)) {
            let mut base = new.bare_sums();
            base.insert(RECORD.into(), new.sums[RECORD]);
            earlier.items.insert(new.key.clone(), new.item(Some(new.file), base));
        }
        for shelf in &self.shelves.files {
            let blocks = if earlier.vouches_for(folder, &shelf.name) { &shelf.blocks[..] } else { &[] };
            for (key, block) in blocks.iter().filter_map(|block| Some((block.key.clone()?, block))) {
                let item = Item { file: Some(shelf.name.clone()), ..Item::new(key.0, &block.name, block.sums.clone()) };
                earlier.items.entry(key).or_insert(item);
            }
        }
    }

    /// `neighbors` are the other files of the set, whose cards can need the folder's definitions.
    pub fn run(mut self, incoming: &[Incoming<'_>], neighbors: &[String]) -> Result<(), WriteError> {
        let by_key: HashMap<&Key, &Incoming<'_>> = incoming.iter().map(|new| (&new.key, new)).collect();
        self.find_places(&by_key);
        self.follow_renames(incoming, &by_key);
        for file in incoming.chunk_by(|one, next| one.file == next.file) {
            let home = self.shelves.position(file[0].file)?;
            let blocks = &self.shelves.files[home].blocks;
            // What arrives goes after the nearest block before it that is in this file already.
            let mut next = blocks.iter().position(|block| block.key.is_some()).unwrap_or(blocks.len());
            for new in file {
                let place = self.places.get(&new.key).copied();
                let arrival = match place {
                    Some(place) => self.merge(new, place, home),
                    None => self.add(new),
                };
                let shelf = &mut self.shelves.files[home];
                if let Some(block) = arrival {
                    shelf.arrivals.entry(next).or_default().push(block);
                    shelf.is_changed = true;
                } else if let Some((_, position)) = place.filter(|(file, _)| *file == home) {
                    next = position + 1;
                }
            }
        }
        let is_gone =
            |key: &&Key| key.0 != ItemKind::File && !by_key.contains_key(key) && self.places.contains_key(key);
        let gone: Vec<Key> = self.ledger.earlier.items.keys().filter(is_gone).cloned().collect();
        let (cards, definitions): (Vec<Key>, Vec<Key>) = gone.into_iter().partition(|key| key.0 == ItemKind::Card);
        cards.iter().for_each(|key| self.remove_card(key));
        self.remove_definitions(definitions, &by_key, neighbors);
        Ok(())
    }

    fn block(&self, (file, position): Place) -> &Block {
        &self.shelves.files[file].blocks[position]
    }

    fn change(&mut self, (file, position): Place) -> &mut Block {
        self.shelves.files[file].is_changed = true;
        &mut self.shelves.files[file].blocks[position]
    }

    /// Where someone mended a copy and left the original, or a move was interrupted, the copy that adds nothing goes.
    fn find_places(&mut self, incoming: &HashMap<&Key, &Incoming<'_>>) {
        let mut copies = HashMap::<Key, Vec<Place>>::new();
        for (file, shelf) in self.shelves.files.iter().enumerate() {
            for (position, block) in shelf.blocks.iter().enumerate() {
                block.key.iter().for_each(|key| copies.entry(key.clone()).or_default().push((file, position)));
            }
        }
        for (key, mut places) in copies {
            let (item, new) = (self.ledger.earlier.items.get(&key), incoming.get(&key));
            let versions = [item.map(|item| &item.base), new.map(|new| &new.sums)];
            // The parts of a copy that are someone's own.
            let edits = |place: Place| -> BTreeMap<&String, Option<u32>> {
                let sums = &self.block(place).sums;
                let parts = sums.keys().chain(versions.iter().flatten().flat_map(|sums| sums.keys()));
                let is_own = |part: &&String| {
                    *part != RECORD && versions.iter().flatten().all(|it| it.get(*part) != sums.get(*part))
                };
                parts.filter(is_own).map(|part| (part, sums.get(part).copied())).collect()
            };
            let is_at_home = |place: Place| new.is_some_and(|new| new.file == self.shelves.files[place.0].name);
            places.sort_by_key(|&place| (Reverse(edits(place).len()), !is_at_home(place)));
            let is_spare = |place: &Place| {
                let kept = edits(places[0]);
                (item.is_some() || new.is_some()) && edits(*place).iter().all(|(part, sum)| kept.get(part) == Some(sum))
            };
            for place in places[1..].iter().copied().filter(is_spare).collect::<Vec<_>>() {
                if self.block(place).comments().is_subset(&self.block(places[0]).comments()) {
                    *self.change(place) = Block::default();
                } else {
                    self.change(place).empty();
                }
            }
            self.places.insert(key, places[0]);
        }
    }

    /// A card that is gone and one that is new are the same card if they alone have their record.
    fn follow_renames(&mut self, incoming: &[Incoming<'_>], by_key: &HashMap<&Key, &Incoming<'_>>) {
        let items = &self.ledger.earlier.items;
        let mut alike = BTreeMap::<u32, (Vec<&Key>, Vec<&Key>)>::new();
        for (key, item) in items.iter().filter(|(key, _)| key.0 == ItemKind::Card) {
            item.base.get(RECORD).into_iter().for_each(|record| alike.entry(*record).or_default().0.push(key));
        }
        incoming.iter().for_each(|new| alike.entry(new.sums[RECORD]).or_default().1.push(&new.key));
        let rename = |(old, new): (Vec<&Key>, Vec<&Key>)| {
            let (&[old], &[new]) = (&old[..], &new[..]) else { return None };
            let is_ours_alone = self.places.get(old).is_some_and(|&place| {
                let (block, item) = (self.block(place), &items[old]);
                let is_in_place = item.file.as_ref() == Some(&self.shelves.files[place.0].name);
                parts::is_unedited(&block.sums, &item.base) && block.comments().is_empty() && is_in_place
            });
            let are_both_here = self.places.contains_key(old) && self.places.contains_key(new);
            let is_rename = new.0 == ItemKind::Card && !by_key.contains_key(old) && !items.contains_key(new);
            (is_rename && !is_ours_alone && !are_both_here && !self.ledger.is_taken(old))
                .then(|| (old.clone(), new.clone()))
        };
        for (old, new) in alike.into_values().filter_map(rename).collect::<Vec<_>>() {
            let item = self.ledger.earlier.items.remove(&old);
            self.ledger.earlier.items.extend(item.map(|item| (new.clone(), item)));
            let place = self.places.remove(&old);
            self.places.extend(place.map(|place| (new, place)));
        }
    }

    /// For what the source has and the folder lacks. A definition always comes back, since cards need it, and so do
    /// the cards of a file that is gone.
    fn add(&mut self, new: &Incoming<'_>) -> Option<Block> {
        let was_deleted = |item: &&Item| {
            let is_taken = self.ledger.is_taken(&new.key);
            item.kind == ItemKind::Card && !is_taken && item.file.as_ref().is_none_or(|file| self.shelves.has(file))
        };
        let name = new.block.name.clone();
        match self.ledger.earlier.items.get(&new.key).filter(was_deleted) {
            Some(item) if new.is_changed_since(&item.base) => {
                let clash =
                    new.clash(new.item(None, item.base.clone()), "changed in the source, and deleted here", None);
                self.ledger.clashes.push(clash);
            }
            Some(_) => {
                self.ledger.merged.deleted.push(name);
                self.ledger.record(new.item(None, new.sums.clone()));
            }
            None => {
                self.ledger.merged.added.extend((!new.block.is_list()).then_some(name));
                self.ledger.record(new.item(Some(new.file), new.sums.clone()));
                return Some(new.block.clone());
            }
        }
        None
    }

    /// For what both have. Gives the block if it is to move to the file at `home`.
    fn merge(&mut self, new: &Incoming<'_>, place: Place, home: usize) -> Option<Block> {
        let (own, file) = (self.block(place), self.shelves.files[place.0].name.clone());
        let item = self.ledger.earlier.items.get(&new.key);
        let base = item.map(|item| item.base.clone()).unwrap_or_default();
        let sides = new.sides(own, &base, self.ledger.is_taken(&new.key));
        let won_by = |sides_wanted: &[Side]| -> Vec<&str> {
            sides.iter().filter(|(_, side)| sides_wanted.contains(side)).map(|(part, _)| part.as_str()).collect()
        };
        let (theirs, ours) = (won_by(&[Side::Source]), won_by(&[Side::Folder, Side::Conflict]));
        let old_name =
            item.map(|item| &item.name).filter(|name| **name == own.name && **name != new.block.name).cloned();

        let mut block = own.clone();
        if theirs.contains(&RULES) {
            let script = parts::with_details(&new.block.script, &own.script, &ours);
            let (script, strays) = parts::with_comments(&script, &own.script);
            block.above.push_str(&strays);
            block.fill(new.key.0, script);
        } else if !theirs.is_empty() || old_name.is_some() {
            let renamed = old_name.as_ref().map(|name| parts::renamed(&own.script, name, &new.block.name));
            let script = parts::with_details(renamed.as_ref().unwrap_or(&own.script), &new.block.script, &theirs);
            block.fill(new.key.0, script);
        }
        let is_changed = block.script != own.script;
        let is_where_put = item.is_some_and(|item| item.file.as_ref() == Some(&file));
        let moves = place.0 != home && is_where_put && !ours.contains(&RULES);
        let put = if moves || place.0 == home { Some(new.file) } else { is_where_put.then_some(file.as_str()) };

        let (disputed, mut sums) = (won_by(&[Side::Conflict]), new.sums.clone());
        let lasting = sides.keys().map(String::as_str).filter(|part| disputed.contains(part) || new.is_silent_on(part));
        for part in lasting.chain(disputed.contains(&RULES).then_some(RECORD)) {
            sums.remove(part);
            sums.extend(base.get(part).map(|sum| (part.to_owned(), *sum)));
        }
        let (name, merged) = (&new.block.name, &mut self.ledger.merged);
        // A mended definition finishes a card without changing its script.
        let changes_status = moves && file.starts_with(UNFINISHED) != new.file.starts_with(UNFINISHED);
        merged.updated.extend((is_changed && !theirs.is_empty() || changes_status).then(|| name.clone()));
        merged.renamed.extend(old_name.map(|old| (old, name.clone())));
        if disputed.is_empty() {
            merged.kept.extend(ours.iter().any(|part| !new.is_silent_on(part)).then(|| name.clone()));
            self.ledger.record(new.item(put, sums));
        } else {
            let what = disputed.join(", ").to_lowercase();
            let reason = match base.contains_key(RULES) {
                true => format!("changed both here and in the source ({what})"),
                false => format!("differs from the source ({what}), and it is not known which of them changed"),
            };
            let now_in = if moves { new.file } else { &file };
            self.ledger.clashes.push(new.clash(new.item(put, sums), &reason, Some(now_in.into())));
        }
        if moves {
            self.change(place);
            self.shelves.files[place.0].departures.insert(place.1);
            return Some(Block { blanks: new.block.blanks, ..block });
        } else if is_changed {
            *self.change(place) = block;
        }
        None
    }

    fn remove_card(&mut self, key: &Key) {
        let (place, item) = (self.places[key], self.ledger.earlier.items[key].clone());
        if parts::is_unedited(&self.block(place).sums, &item.base) || self.ledger.is_taken(key) {
            self.change(place).empty();
            self.ledger.merged.removed.push(item.name);
        } else {
            let reason = "changed here, and no longer among the source's cards".into();
            let (file, contents) = (Some(self.shelves.files[place.0].name.clone()), Contents::Text(String::new()));
            self.ledger.clashes.push(Clash { item, reason, file, contents, settled: Sums::new() });
        }
    }

    /// One that was edited is its editor's from now on. Another stays for as long as a script by hand may need it.
    fn remove_definitions(
        &mut self,
        mut gone: Vec<Key>,
        incoming: &HashMap<&Key, &Incoming<'_>>,
        neighbors: &[String],
    ) {
        let items = &self.ledger.earlier.items;
        gone.retain(|key| parts::is_unedited(&self.block(self.places[key]).sums, &items[key].base));
        if gone.is_empty() {
            return;
        }
        let mut mentions = Mentions::default();
        neighbors.iter().for_each(|text| mentions.add(text));
        let is_by_hand = |block: &&Block| {
            let is_converted = |key| incoming.get(key).is_some_and(|new| new.sums.get(RULES) == block.sums.get(RULES));
            block.key.as_ref().is_some_and(|key| !is_converted(key) && gone.binary_search(key).is_err())
        };
        self.shelves.blocks().filter(is_by_hand).for_each(|block| mentions.add(&block.script));
        let lists = incoming.values().map(|new| &new.block).filter(|block| block.is_list());
        let declared: BTreeSet<&str> = lists.flat_map(Block::words).collect();
        let needed = mentions.needed(&gone.iter().map(|key| self.block(self.places[key])).collect::<Vec<_>>());
        for (key, needed) in gone.iter().zip(needed) {
            let (place, item) = (self.places[key], self.ledger.earlier.items[key].clone());
            match needed.and_then(|block| block.declaring(|word| !block.is_list() || !declared.contains(word))) {
                Some(block) if block.script == self.block(place).script => self.ledger.record(item),
                Some(block) => {
                    self.ledger.record(Item { name: block.name.clone(), base: block.sums.clone(), ..item });
                    *self.change(place) = block;
                }
                None => {
                    let is_list = self.block(place).is_list();
                    self.ledger.merged.removed.extend((!is_list).then_some(item.name));
                    self.change(place).empty();
                }
            }
        }
    }
}
