//! `SP$ DealDamage | NumDmg$ 2 | …`: parameters that remember whether they were read.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::keys;
use crate::blocker::{Attempt, Blocker};
use crate::script::Host;

pub struct Params<'a> {
    pub text: &'a str,
    /// The first key: `SP`, `AB`, `DB` or `Mode`.
    pub kind: &'a str,
    /// Its value: the effect or the mode.
    pub name: &'a str,
    entries: Vec<Entry<'a>>,
    /// Every key that was asked for, to suggest in place of a misspelt one.
    asked: std::cell::RefCell<Vec<&'static str>>,
}

struct Entry<'a> {
    key: &'a str,
    value: &'a str,
    read: Cell<bool>,
}

impl<'a> Params<'a> {
    pub fn parse(text: &'a str) -> Self {
        let pairs = text.split('|').map(str::trim).filter(|pair| !pair.is_empty());
        let mut pairs =
            pairs.map(|pair| pair.split_once('$').map_or((pair, ""), |(key, value)| (key.trim(), value.trim())));
        let (kind, name) = pairs.next().unwrap_or_default();
        let entries = pairs.map(|(key, value)| Entry { key, value, read: Cell::new(false) }).collect();
        Self { text, kind, name, entries, asked: Vec::new().into() }
    }

    /// A key's value, without counting it as understood.
    pub fn peek(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    pub fn get(&self, key: &'static str) -> Option<&'a str> {
        debug_assert!(keys::is_known(key), "`{key}` is missing from the list of keys");
        self.asked.borrow_mut().push(key);
        let value = self.peek(key)?;
        // A repeat with another value stays unread.
        self.entries
            .iter()
            .filter(|entry| entry.key == key && entry.value == value)
            .for_each(|entry| entry.read.set(true));
        Some(value)
    }

    pub fn need(&self, key: &'static str) -> Attempt<&'a str> {
        self.get(key).ok_or_else(|| {
            match self
                .entries
                .iter()
                .map(|entry| Blocker::misspelt("key", entry.key, [key]))
                .find(Blocker::is_misspelling)
            {
                Some(slip) => slip,
                None => Blocker::new(format!("`{}` without `{key}$`", self.name)),
            }
        })
    }

    /// Whether `key` is `True`. Any value but that and `False` stays unread.
    pub fn flag(&self, key: &'static str) -> bool {
        ["True", "False"].into_iter().find(|value| self.accept(key, value)) == Some("True")
    }

    /// Counts `key` as understood if it has this value.
    pub fn accept(&self, key: &'static str, value: &str) -> bool {
        self.asked.borrow_mut().push(key);
        self.peek(key).is_some_and(|actual| actual.eq_ignore_ascii_case(value)) && self.get(key).is_some()
    }

    /// The values that can bear on the rules.
    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().filter(|entry| !keys::has_no_rules(entry.key)).map(|entry| entry.value)
    }

    /// A key that is not known to any effect.
    pub fn strange_key(&self) -> Option<&'a str> {
        self.entries.iter().map(|entry| entry.key).find(|key| !keys::is_known(key))
    }

    /// Whether it is the same effect as `other`, apart from these keys.
    pub fn repeats(&self, other: &Self, apart_from: &[&str]) -> bool {
        let rules = |params: &Self| -> BTreeSet<(&str, &str)> {
            let entries = params.entries.iter().map(|entry| (entry.key, entry.value));
            entries.filter(|(key, _)| !keys::has_no_rules(key) && !apart_from.contains(key)).collect()
        };
        self.name == other.name && rules(self) == rules(other)
    }

    /// Refuses any key that was not understood.
    pub fn finish(&self, host: &Host) -> Attempt<()> {
        if host.skips_unread_keys.get() {
            return Ok(());
        }
        let asked = self.asked.borrow();
        match self.entries.iter().find(|entry| !entry.read.get() && !keys::has_no_rules(entry.key)) {
            None => Ok(()),
            Some(entry) if asked.contains(&entry.key) => {
                Err(Blocker::unknown(&format!("value of `{}$`", entry.key), entry.value))
            }
            Some(entry) => Err(Blocker::misspelt(
                &format!("`{}` key", self.name),
                entry.key,
                asked.iter().copied().chain(keys::WITHOUT_RULES.split_whitespace()),
            )),
        }
    }
}
