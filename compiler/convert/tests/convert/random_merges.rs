//! Random changes to a source and to its folder, against a plain model of a three-way merge.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::merging::Workshop;

const NAMES: [&str; 5] = ["Ape", "Bat", "Cat", "Doe", "Elk"];

/// A card's rules and flavor. Each change takes a number that has not been used, and odd rules stay unfinished.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Card([u32; 2]);

type Cards = BTreeMap<&'static str, Card>;

#[derive(Default)]
struct Model {
    source: Cards,
    folder: Cards,
    base: Cards,

    has_conflicts: bool,
    comments: Vec<String>,
}

impl Card {
    fn text(self) -> String {
        format!("{} {}", if self.0[0].is_multiple_of(2) { "Bushido" } else { "Hoots" }, self.0[0])
    }

    fn script(self, name: &str) -> String {
        format!("{name}\nR\nCreature Dog\n1/1\nBushido {}\nFlavor: Verse {}", self.0[0], self.0[1])
    }

    fn read(script: &str) -> Self {
        let number = |words: &[&str]| {
            let line = script.lines().find(|line| words.iter().any(|word| line.contains(word))).unwrap();
            line.rsplit(' ').next().unwrap().parse().unwrap()
        };
        Self([number(&["Bushido", "Hoots"]), number(&["Verse"])])
    }
}

impl Model {
    /// Merges, and gives the names in conflict.
    fn import(&mut self) -> BTreeSet<&'static str> {
        let mut conflicts = BTreeSet::new();
        for name in NAMES {
            let [base, own, new] = [&self.base, &self.folder, &self.source].map(|cards| cards.get(name).copied());
            let (mut next_base, mut next_own) = (new, own);
            match (base, own, new) {
                (None, None, _) => next_own = new,
                (Some(base), Some(own), None) if base == own => next_own = None,
                (Some(old), _, _) if own.is_some() != new.is_some() && new.is_none_or(|new| new.0[0] != old.0[0]) => {
                    next_base = base;
                    conflicts.insert(name);
                }
                (_, Some(mut own), Some(new)) => {
                    let (old, mut base) = (base.unwrap_or(Card([0; 2])), new);
                    for part in 0..2 {
                        if own.0[part] == old.0[part] {
                            own.0[part] = new.0[part];
                        } else if new.0[part] != old.0[part] && new.0[part] != own.0[part] {
                            base.0[part] = old.0[part];
                            conflicts.insert(name);
                        }
                    }
                    (next_base, next_own) = (Some(base), Some(own));
                }
                _ => {}
            }
            put(&mut self.base, name, next_base);
            put(&mut self.folder, name, next_own);
        }
        conflicts
    }
}

fn put(cards: &mut Cards, name: &'static str, card: Option<Card>) {
    cards.remove(name);
    cards.extend(card.map(|card| (name, card)));
}

/// Each card's file and lines.
fn scripts(shop: &Workshop) -> Vec<(&'static str, String, String)> {
    let mut found = Vec::new();
    for (file, text) in shop.snapshot().into_iter().filter(|(file, _)| file.ends_with(".card")) {
        for paragraph in String::from_utf8(text).unwrap().split("\n\n") {
            let script = paragraph.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
            let script = script.trim().to_owned();
            found
                .extend(NAMES.iter().find(|name| script.starts_with(**name)).map(|name| (*name, file.clone(), script)));
        }
    }
    found
}

/// Changes, moves, deletes, adds or remarks on one card.
fn edit_by_hand(shop: &Workshop, model: &mut Model, name: &'static str, fresh: u32, random: &mut Random) {
    let append = |script: &str| {
        let mine = fs::read_to_string(shop.path("mine.card")).unwrap_or_default();
        shop.write("mine.card", format!("{mine}\n{script}\n"));
    };
    let Some((_, file, script)) = scripts(shop).into_iter().find(|(own, ..)| *own == name) else {
        if !model.base.contains_key(name) {
            append(&Card([fresh; 2]).script(name));
            model.folder.insert(name, Card([fresh; 2]));
        }
        return;
    };
    let replace = |with: &str| _ = shop.write(&file, shop.read(&file).replace(&script, with));
    let Card([rules, flavor]) = model.folder[name];
    match random.random_range(0..6) {
        0 | 1 => {
            replace(&Card([fresh, flavor]).script(name));
            model.folder.insert(name, Card([fresh, flavor]));
        }
        2 => {
            replace(&script.replace(&format!("Verse {flavor}"), &format!("Verse {fresh}")));
            model.folder.insert(name, Card([rules, fresh]));
        }
        3 => {
            replace("");
            append(&script);
        }
        4 => {
            replace("");
            model.folder.remove(name);
        }
        _ => {
            model.comments.push(format!("# Remark {fresh}\n"));
            replace(&format!("# Remark {fresh}\n{script}"));
        }
    }
}

#[test]
fn a_merge_loses_nothing_and_keeps_to_its_model() {
    let seeds = std::env::var("MERGE_SEEDS").map_or(3, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (shop, mut model, mut random) = (Workshop::new(), Model::default(), Random::seed_from_u64(seed));
        let mut numbers = 10..;
        for round in 0..12 {
            for _ in 0..5 {
                let (name, fresh) = (*NAMES.choose(&mut random).unwrap(), numbers.next().unwrap());
                match random.random_range(0..10) {
                    // An empty source is refused.
                    0 if model.source.len() > 1 => _ = model.source.remove(name),
                    0..5 => model.source.entry(name).or_insert(Card([fresh; 2])).0[random.random_range(0..2)] = fresh,
                    _ if round > 0 => edit_by_hand(&shop, &mut model, name, fresh, &mut random),
                    _ => _ = model.source.insert(name, Card([fresh; 2])),
                }
            }
            let rows = model.source.iter().map(|(name, card)| format!("{name},{},,Verse {}\n", card.text(), card.0[1]));
            let (rows, manifest) = (rows.collect::<String>(), fs::read(shop.path(".converted")));
            let files = shop.snapshot().into_keys().filter(|file| file.ends_with(".card"));
            let mut merged = shop.import_once(&rows);
            if let Some(manifest) = manifest.ok().filter(|_| !model.has_conflicts && random.random_bool(0.3)) {
                // As though it had been killed just before it wrote the manifest.
                files.filter(|file| !shop.path(file).exists()).for_each(|file| _ = shop.write(&file, ""));
                merged = shop.write(".converted", manifest).import_once(&rows);
            }

            let (expected, context) = (model.import(), format!("seed {seed}, round {round}"));
            let mut cards: Vec<_> =
                scripts(&shop).iter().map(|(name, _, script)| (*name, Card::read(script))).collect();
            cards.sort_by_key(|(name, _)| *name);
            assert_eq!(cards, Vec::from_iter(model.folder.clone()), "{context}");
            assert_eq!(BTreeSet::from_iter(merged.conflicts.iter().map(|it| it.name.as_str())), expected, "{context}");
            let all = String::from_utf8(shop.snapshot().into_values().flatten().collect()).unwrap();
            assert!(model.comments.iter().all(|comment| all.matches(comment).count() == 1), "{context}");

            model.has_conflicts = false;
            for conflict in merged.conflicts {
                let (name, note) = (*expected.get(conflict.name.as_str()).unwrap(), conflict.source_version);
                let theirs = shop.read(&note).split_once("\n\n").map(|(_, script)| Card::read(script));
                assert_eq!(theirs, model.source.get(name).copied(), "{context}");
                if random.random_bool(0.4) {
                    fs::remove_file(shop.path(&note)).unwrap();
                    put(&mut model.base, name, theirs);
                } else {
                    model.has_conflicts = true;
                }
            }
        }
    }
}
