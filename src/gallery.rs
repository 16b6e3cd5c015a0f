//! What the commands that search, count and show cards take from the compiler.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cardwright_driver::{RulesText, Severity, load, own_definitions, standard_library};
use cardwright_dsl::ast::DefinitionKind;
use cardwright_dsl::{as_written, nearest};

use cardwright_gallery::{Gallery, Glossary, Preview, Query, QueryError, Sources};
use cardwright_ir::CardSet;

use crate::{diagnostics, shown, watch};

/// The gallery that `serve` shows: the cards at some paths or, with none, the bundled ones.
pub fn preview(paths: &[PathBuf]) -> Preview {
    Preview::new(Watched(paths.to_vec()))
}

struct Watched(Vec<PathBuf>);

impl Sources for Watched {
    fn stamp(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(watch::look_at(&self.0))
    }

    fn load(&self) -> Result<(Gallery, Vec<String>), String> {
        let loaded = load(&self.0, RulesText::Oracle).map_err(|error| error.to_string())?;
        let mut sets = Vec::from_iter(loaded.sets.into_iter().skip(self.0.len().min(1)));
        for (set, path) in sets.iter_mut().zip(&self.0) {
            shown::complete(set, Some(path)).map_err(|error| error.to_string())?;
        }
        let errors = loaded.compilations.iter().flat_map(|it| diagnostics::draw_each(it, Severity::Error, false));
        Ok((of(sets), errors.collect()))
    }
}

/// The cards of some sets, with every keyword and action that they could use, finished or not.
pub fn of(sets: Vec<CardSet>) -> Gallery {
    let mut glossary = Glossary::default();
    let own: Vec<_> = sets.iter().flat_map(own_definitions).collect();
    let standard = standard_library().definitions().map(|it| (it, false));
    // A set can hold a copy of a standard definition.
    for (definition, is_own) in own.iter().map(|it| (it, true)).chain(standard) {
        match &definition.kind {
            DefinitionKind::Keyword { name, .. } => glossary.add_keyword(&as_written(name.as_str()), is_own),
            DefinitionKind::Action { name, .. } => glossary.add_action(&as_written(name.as_str()), is_own),
            _ => {}
        }
    }
    Gallery::new(sets, glossary)
}

/// The error points at the fault, and says what could stand there.
pub fn read_query(text: &str) -> Result<Query> {
    text.parse().map_err(|QueryError { message, span, choices, .. }| {
        let help = match nearest(&text[span.clone()], choices.iter().copied()) {
            Some(near) => format!("\nDid you mean `{near}`?"),
            None if choices.is_empty() => String::new(),
            None => format!("\nThese are: {}.", choices.join(", ")),
        };
        let (indent, width) = (text[..span.start].chars().count(), text[span].chars().count());
        let line = text.replace(char::is_whitespace, " ");
        anyhow!("{message}\n  {line}\n  {}{}{help}", " ".repeat(indent), "^".repeat(width.max(1)))
    })
}
