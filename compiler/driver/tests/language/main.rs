//! The language, from text to diagnostics and IR.

mod bundled;
mod cannot_work;
mod diagnostics;
mod lowering;
mod opponents;
mod robustness;
mod rules_text;
mod scopes;
mod vocabulary;

use cardwright_driver::{Compilation, RulesText, Source, Verdict, compile, standard_library};
use cardwright_dsl::Renderer;
use cardwright_ir::Card;

fn compiled(text: &str) -> Compilation {
    compile(vec![Source::new("set.card", text)], standard_library(), RulesText::Script)
}

fn drawn(compilation: &Compilation) -> String {
    let each = compilation.diagnostics();
    each.map(|(source, diagnostic)| Renderer::new(&source.name(), &source.text, false).render(diagnostic)).collect()
}

/// The one card of a script that has no mistake.
#[track_caller]
fn card(text: &str) -> Card {
    let mut compilation = compiled(text);
    assert!(!compilation.has_errors(), "{}", drawn(&compilation));
    match compilation.files.remove(0).cards.remove(0).verdict {
        Verdict::Playable(card) => card,
        other => panic!("{other:?}"),
    }
}

/// Makes a card of some lines, with the block heading and the type that they call for.
fn around(lines: &str) -> String {
    let outermost =
        || lines.lines().take_while(|line| !line.ends_with("Ability")).filter(|line| !line.starts_with(' '));
    let has = |label: &str| outermost().any(|line| line.starts_with(label));
    let first = lines.lines().next().unwrap_or_default();
    let is_member = ["Color:", "Layout:", "Loyalty:", "Rarity:", "Number:", "Flavor:", "Artist:", "Art:"]
        .iter()
        .any(|label| first.starts_with(label));
    let (types, heading) = match () {
        () if first.starts_with("Define") => return format!("{lines}\n"),
        () if lines.contains("\nSpell\n") => ("Sorcery", ""),
        () if first.starts_with("Enchant ") => ("Enchantment Aura", ""),
        () if first.starts_with("Loyalty:") => ("Planeswalker", ""),
        () if first.starts_with("Defense:") => ("Battle", ""),
        () if first.starts_with("Prototype:") || lines.contains("How: mutating") => {
            ("Artifact Creature Golem\n4/4", "")
        }
        () if first.starts_with("Fly") => ("Creature Bird\n1/1", ""),
        () if is_member || !first.contains(':') || first.contains(" Cost:") => ("Artifact", ""),
        () if has("Trigger:") => ("Artifact", "Triggered Ability\n"),
        () if has("Event:") => ("Artifact", "Replacement Ability\n"),
        () if has("Effect:") => ("Artifact", "Static Ability\n"),
        () if has("Cost:") || has("How:") => ("Artifact", "Activated Ability\n"),
        () => ("Sorcery", "Spell\n"),
    };
    let is_attached = lines.contains("enchanted ") || lines.contains("equipped ");
    let types = if types == "Artifact" && is_attached { "Artifact Equipment" } else { types };
    format!("Sample\n1 G\n{types}\n{heading}{lines}\n")
}
