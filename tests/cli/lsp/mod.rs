//! `cardwright lsp`, driven over its standard input and output.

mod capabilities;
mod completion;
mod diagnostics;
mod editing;
mod navigation;
mod protocol;
mod reading;
mod scopes;

use serde_json::Value;

use crate::support::Sandbox;
use crate::support::editor::Editor;

const SMOLDER: &str = "Define Keyword: smolder (N: number)\nReminder: When this dies, it deals N damage to each opponent.\n\
    Triggered Ability\nTrigger: this dies\nResolve: this deals N damage to each opponent\n";
const IMP: &str = "Émber Imp\n1 R\nCreature Imp\n1/1\nFlying, smolder 2\n";
const SPELL: &str = "Test Spell\n1 B\nSorcery\nSpell\n";

/// A server whose workspace holds these files.
fn editor_with(files: &[(&str, &str)]) -> (Sandbox, Editor) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let editor = Editor::start(&sandbox.path(""), &[]);
    (sandbox, editor)
}

/// One field of each member of a list.
fn each(list: &Value, field: &str) -> Vec<String> {
    let members = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    members.iter().map(|member| member[field].as_str().unwrap_or_default().to_owned()).collect()
}

fn codes(diagnostics: Vec<Value>) -> Vec<String> {
    each(&diagnostics.into(), "code")
}
