//! `cardwright explain`

use anyhow::{Result, bail};
use cardwright_driver::{standard_library, standard_sources};
use cardwright_dsl::ast::File;
use cardwright_dsl::{Code, nearest, parse, reference};
use clap::Args;
use serde_json::json;

use super::Outcome;
use crate::{Options, cards};

#[derive(Args)]
pub struct Arguments {
    /// A diagnostic's code, or a word of the language; with none, the codes are listed
    #[arg(value_name = "CODE")]
    words: Vec<String>,
    /// Print the whole language reference, in Markdown
    #[arg(long, conflicts_with = "words")]
    reference: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let asked = arguments.words.join(" ");
    let text = match Code::from_name(&asked) {
        Some(code) => page(code),
        None if asked.is_empty() && !arguments.reference => {
            Code::ALL.iter().map(|code| format!("{code:22}{}\n", code.summary())).collect()
        }
        None => from_reference(&asked, options)?,
    };
    options.format.print(&json!({ "topic": asked, "text": text }), || text.clone())?;
    Ok(Outcome::Fine)
}

fn page(code: Code) -> String {
    let page = code.page();
    let example = |(title, script): (&str, Option<&str>)| {
        let lines: String = script?.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())).collect();
        Some(format!("\n{title}:\n\n{lines}"))
    };
    let examples: String =
        [("For example", page.wrong), ("Mended", page.right)].into_iter().filter_map(example).collect();
    format!("{}[{code}]: {}\n\n{}\n{examples}", code.severity().as_str(), code.summary(), page.text)
}

/// What the reference says of a word or, with none, all of it.
fn from_reference(word: &str, options: &Options) -> Result<String> {
    let loaded = cards::load(options)?;
    let lexicon = loaded.library.lexicon();
    let standard: Vec<File> =
        standard_sources().iter().map(|source| parse(&source.text, standard_library().lexicon()).file).collect();
    if word.is_empty() {
        return Ok(reference::page(standard.iter().flat_map(File::definitions)));
    }
    let added = loaded.compilations.iter().flat_map(|set| &set.files).map(|file| &file.tree);
    if let Some(text) =
        reference::word(word.trim_end_matches(':'), lexicon, added.chain(&standard).flat_map(File::definitions))
    {
        return Ok(text);
    }
    let codes = Code::ALL.iter().map(|code| code.as_str());
    match nearest(word, codes.chain(lexicon.spellings().map(|spelling| &*spelling.text))) {
        Some(near) => bail!("there is no page for `{word}`; did you mean `{near}`?"),
        None => bail!("there is no page for `{word}`; `cardwright explain` lists the codes"),
    }
}
