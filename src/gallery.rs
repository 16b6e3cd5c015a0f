//! What the commands that search, count and show cards take from the compiler.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cardwright_driver::{RulesText, Severity, check_paths, read_card_set, standard_library};
use cardwright_dsl::ast::DefinitionKind;
use cardwright_dsl::{as_written, nearest};
use cardwright_files::has_extension;
use cardwright_gallery::{Glossary, Query, QueryError};
use cardwright_ir::CardSet;

use crate::diagnostics;

/// The cards at some paths, the broken ones too.
pub struct Sets {
    pub sets: Vec<CardSet>,
    /// Each error in their scripts, drawn.
    pub errors: Vec<String>,
}

impl Sets {
    /// The scripts can use the definitions at the paths of `context`.
    pub fn read(paths: &[PathBuf], context: &[PathBuf], color: bool) -> Result<Self> {
        let (stored, scripts): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|it| has_extension(it, "cardset"));
        let sets = stored.iter().map(|path| read_card_set(path, |_| true)).collect::<Result<_, _>>()?;
        let mut read = Self { sets, errors: Vec::new() };
        if !scripts.is_empty() {
            let compilation = check_paths(&scripts, &[context, &stored].concat(), RulesText::Oracle)?;
            read.errors = diagnostics::draw_each(&compilation, Severity::Error, color);
            read.sets.push(compilation.into_card_set());
        }
        Ok(read)
    }
}

/// The standard keywords and actions.
pub fn glossary() -> Glossary {
    let mut glossary = Glossary::default();
    for definition in standard_library().definitions() {
        match &definition.kind {
            DefinitionKind::Keyword { name, .. } => glossary.add_keyword(&as_written(name.as_str())),
            DefinitionKind::Action { name, .. } => glossary.add_action(&as_written(name.as_str())),
            _ => {}
        }
    }
    glossary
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
