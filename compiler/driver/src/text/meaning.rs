//! Whether two compiled cards mean the same.
//!
//! The IR is compared in its serialized form, so that a new node needs nothing here. Each card is first put in a normal
//! form, which has no text, no indices, and slots numbered in the order of their use.

use cardwright_ir::{Ability, AbilityKind, Card, Change, Keywords, Static};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// The fields that are only for people to read.
const PROSE: [&str; 3] = ["text", "label", "script"];
/// The lists whose order means nothing, and in which a repeat adds nothing.
const SETS: [&str; 7] = ["And", "Or", "Union", "Each", "Any", "patterns", "conditions"];
/// The other lists whose order means nothing.
const BAGS: [&str; 6] = ["Sum", "Product", "Minimum", "Maximum", "abilities", "counters"];
/// The fields in which a step leaves a result that nothing need read.
const RESULTS: [&str; 5] = ["affected", "amount", "by", "played", "prevented"];

/// Whether two cards have the same IR, apart from their text, the naming of slots, and the order of abilities, targets,
/// conjuncts and other parts that form a set.
pub fn same_meaning(first: &Card, second: &Card) -> bool {
    first == second || normal_form(first) == normal_form(second)
}

/// As [`same_meaning`], and it does not matter how continuous effects are grouped into abilities: `gets +1/+1 and has
/// flying` is the same as two lines. Nor does it matter which of two names a thing is given.
pub fn same_effects(first: &Card, second: &Card) -> bool {
    first == second || Normalizer::new(first, true).card() == Normalizer::new(second, true).card()
}

/// What [`same_meaning`] compares, for finding where two cards differ.
pub fn normal_form(card: &Card) -> Value {
    Normalizer::new(card, false).card()
}

fn serialized(node: &impl Serialize) -> Value {
    serde_json::to_value(node).expect("the IR has only strings as keys")
}

struct Normalizer<'a> {
    card: &'a Card,
    /// Whether to allow for [`same_effects`].
    is_lenient: bool,
    /// Which abilities have been written out in place of their index.
    reached: Vec<bool>,
    /// The abilities being written out, so that one which grants itself ends.
    open: Vec<usize>,
}

impl<'a> Normalizer<'a> {
    fn new(card: &'a Card, is_lenient: bool) -> Self {
        Self { card, is_lenient, reached: vec![false; card.abilities.len()], open: Vec::new() }
    }

    fn card(mut self) -> Value {
        let mut faces = serialized(&self.card.faces);
        self.inline(&mut faces);
        let mut others = Vec::new();
        for index in 0..self.reached.len() {
            if !self.reached[index] {
                others.extend(self.ability(index));
            }
        }
        let mut card = json!({ "layout": self.card.layout, "faces": faces, "abilities": others });
        sort(&mut card, true);
        for face in card["faces"].as_array_mut().into_iter().flatten() {
            face["abilities"].as_array_mut().into_iter().flatten().for_each(number_local_slots);
        }
        rename(&mut card, "Linked", &mut FxHashMap::default());
        sort(&mut card, false);
        card
    }

    /// An ability, or its parts if it is split.
    fn ability(&mut self, index: usize) -> Vec<Value> {
        let Some(ability) = self.card.abilities.get(index).filter(|_| !self.open.contains(&index)) else {
            return vec![Value::Null];
        };
        self.reached[index] = true;
        self.open.push(index);
        let mut parts: Vec<Value> = match self.is_lenient {
            true => single_effects(ability).iter().map(serialized).collect(),
            false => vec![serialized(ability)],
        };
        parts.iter_mut().for_each(|part| self.inline(part));
        if self.is_lenient {
            parts.iter_mut().for_each(name_plainly);
        }
        self.open.pop();
        parts
    }

    /// Drops prose, and puts each ability and token in the place of its index.
    fn inline(&mut self, node: &mut Value) {
        let index_in = |node: &Value| node.as_u64().map(|index| index as usize);
        match node {
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.inline(item));
                *items = items.drain(..).flat_map(one_step_for_each_ability).collect();
            }
            Value::Object(fields) => {
                fields.retain(|key, _| !PROSE.contains(&key.as_str()));
                for (key, field) in fields {
                    match (key.as_str(), index_in(field)) {
                        ("ability", Some(index)) => *field = self.ability(index).into(),
                        ("Printed" | "except" | "face", Some(index)) => {
                            *field = serialized(&self.card.tokens.get(index));
                            self.inline(field);
                        }
                        ("abilities", _) => {
                            let indices: Vec<usize> =
                                field.as_array().into_iter().flatten().filter_map(index_in).collect();
                            *field = indices.into_iter().flat_map(|index| self.ability(index)).collect();
                        }
                        _ => self.inline(field),
                    }
                }
            }
            _ => {}
        }
    }
}

/// Where only one thing can set a trigger off, names it as that thing: `that land` is `enchanted land`.
fn name_plainly(ability: &mut Value) {
    fn replace(node: &mut Value, old: &Value, new: &Value) {
        if node == old {
            node.clone_from(new);
        } else if node.get("Triggered").is_none() && node.get("Replacement").is_none() {
            children(node).for_each(|child| replace(child, old, new));
        }
    }

    for fields in ability["kind"].as_object_mut().into_iter().flat_map(Map::values_mut) {
        let subject = match fields.pointer("/trigger/Each").and_then(Value::as_array).map(Vec::as_slice) {
            Some([only]) => only.pointer("/subject/Is").cloned(),
            _ => None,
        };
        if let Some(subject) = subject {
            replace(fields, &json!({ "Event": "Subject" }), &subject);
        }
    }
}

/// A step that establishes a split ability becomes a step for each part.
fn one_step_for_each_ability(step: Value) -> Vec<Value> {
    let Some(parts) = step.pointer("/Establish/ability").and_then(Value::as_array) else { return vec![step] };
    let with = |part: &Value| {
        let mut step = step.clone();
        step["Establish"]["ability"] = part.clone();
        step
    };
    parts.iter().map(with).collect()
}

/// A static ability as one for each thing that it says.
fn single_effects(ability: &Ability) -> Vec<Ability> {
    let AbilityKind::Static { statements, defining } = &ability.kind else { return vec![ability.clone()] };
    let single_changes = |change: &Change| match change {
        Change::Grant { keywords, abilities } => {
            let built_in = keywords.iter().map(|keywords| Change::Grant { keywords, abilities: Vec::new() });
            let others = abilities
                .iter()
                .map(|&ability| Change::Grant { keywords: Keywords::empty(), abilities: vec![ability] });
            built_in.chain(others).collect()
        }
        Change::SetSize { power: power @ Some(_), toughness: toughness @ Some(_) } => vec![
            Change::SetSize { power: power.clone(), toughness: None },
            Change::SetSize { power: None, toughness: toughness.clone() },
        ],
        _ => vec![change.clone()],
    };
    let single_statements = |statement: &Static| match statement {
        Static::Modify { affected, changes } => {
            let alone = |change| Static::Modify { affected: affected.clone(), changes: vec![change] };
            changes.iter().flat_map(single_changes).map(alone).collect()
        }
        _ => vec![statement.clone()],
    };
    let alone = |statement| {
        let mut alone = ability.clone();
        alone.kind = AbilityKind::Static { statements: vec![statement], defining: *defining };
        alone
    };
    match statements.is_empty() {
        true => vec![ability.clone()],
        false => statements.iter().flat_map(single_statements).map(alone).collect(),
    }
}

fn children(node: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match node {
        Value::Array(items) => Box::new(items.iter_mut()),
        Value::Object(fields) => {
            // A mode's steps come before its targets, so that targets are numbered as they are used.
            let (targets, others): (Vec<_>, Vec<_>) = fields.iter_mut().partition(|(key, _)| *key == "targets");
            Box::new(others.into_iter().chain(targets).map(|(_, field)| field))
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// Orders the lists that are sets. Until slots have their final names, `is_blind` leaves those out of the order.
fn sort(node: &mut Value, is_blind: bool) {
    children(node).for_each(|child| sort(child, is_blind));
    let Some(fields) = node.as_object_mut() else { return };
    for (key, field) in fields.iter_mut() {
        let Some(items) = field.as_array_mut() else { continue };
        let is_set = SETS.contains(&key.as_str());
        if is_set || BAGS.contains(&key.as_str()) || (key == "targets" && !is_blind) {
            let inner_key = if key == "conditions" { "And" } else { key };
            let flattened =
                |item: Value| item.get(inner_key).and_then(Value::as_array).cloned().unwrap_or_else(|| vec![item]);
            *items = items.drain(..).flat_map(flattened).collect();
            items.sort_by_cached_key(|item| sort_key(item, is_blind));
            items.dedup_by(|first, second| is_set && first == second);
        }
    }
    let only =
        ["And", "Or", "Union"].iter().find_map(|key| fields.get(*key)?.as_array().filter(|items| items.len() == 1));
    if let Some(only) = only {
        *node = only[0].clone();
    }
}

fn sort_key(node: &Value, is_blind: bool) -> String {
    fn blind(node: &mut Value) {
        match node.get("Local").or(node.get("Linked")) {
            Some(_) => *node = Value::Null,
            None => children(node).for_each(blind),
        }
    }
    let mut node = node.clone();
    if is_blind {
        blind(&mut node);
    }
    node.to_string()
}

fn number_local_slots(ability: &mut Value) {
    fn count(node: &mut Value, uses: &mut FxHashMap<u64, u32>) {
        match node.get("Local").and_then(Value::as_u64) {
            Some(slot) => *uses.entry(slot).or_default() += 1,
            None => children(node).for_each(|child| count(child, uses)),
        }
    }
    fn drop_unread(node: &mut Value, uses: &FxHashMap<u64, u32>) {
        let is_unread = |field: &Value| field.get("Local").and_then(Value::as_u64).is_some_and(|slot| uses[&slot] == 1);
        let fields = node.as_object_mut().into_iter().flat_map(Map::iter_mut);
        fields
            .filter(|(key, field)| RESULTS.contains(&key.as_str()) && is_unread(field))
            .for_each(|(_, field)| *field = Value::Null);
        children(node).for_each(|child| drop_unread(child, uses));
    }
    let mut uses = FxHashMap::default();
    count(ability, &mut uses);
    drop_unread(ability, &uses);
    rename(ability, "Local", &mut FxHashMap::default());
}

/// Numbers the slots of one kind in the order of their first use.
fn rename(node: &mut Value, kind: &str, numbers: &mut FxHashMap<String, usize>) {
    match node.get_mut(kind) {
        Some(name) => {
            let next = numbers.len();
            *name = (*numbers.entry(name.to_string()).or_insert(next)).into();
        }
        None => children(node).for_each(|child| rename(child, kind, numbers)),
    }
}
