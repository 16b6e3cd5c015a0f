//! Compares the `Text:` lines of a definition, by way of a card that has its body.

use cardwright_check::{Verdict, check_card};
use cardwright_dsl::ast::{
    Ability, AbilityKind, Definition, DefinitionKind, Face, FieldKind, Item, Parameter, ParameterKind,
};
use cardwright_dsl::{Diagnostic, parse, print};

use super::{TextChecker, claim};

/// The cards that a body is tried on, after their name. The first that checks is used.
const HOSTS: [&str; 4] =
    ["X\nCreature\n1/1\n", "X\nSorcery\n", "X\nArtifact Equipment\n", "X\nSorcery\nSpell\nResolve: shuffle\n"];
/// Values that no definition is likely to have of its own, one for each parameter.
const NUMBERS: [&str; 4] = ["191", "192", "193", "194"];
const SUBTYPES: [&str; 4] = ["Brushwagg", "Camarid", "Graveborn", "Pentavite"];

#[doc(hidden)]
impl TextChecker {
    /// A warning for each `Text:` of a definition that says something other than its script. The text can use the
    /// parameters' names.
    pub fn mismatches_in_definition(&self, definition: &Definition) -> Vec<Diagnostic> {
        let (name, parameters, members, token) = match &definition.kind {
            DefinitionKind::Keyword { parameters, members, .. } => ("CARDNAME", &parameters[..], members.clone(), None),
            DefinitionKind::Action { parameters, steps, .. } => {
                let spell = Ability::new(AbilityKind::Spell, steps.iter().cloned().map(FieldKind::Resolve));
                ("CARDNAME", &parameters[..], vec![spell.into()], None)
            }
            DefinitionKind::Token(face) => (face.name.as_str(), &[][..], face.members.clone(), Some(face)),
            _ => return Vec::new(),
        };
        let own = Face { members, ..Face::default() };
        let claims = claim::all(&own);
        if claims.is_empty() {
            return Vec::new();
        }
        let body: String = own.members.iter().map(print::member).collect();
        let body: String = body.split_inclusive('\n').map(|line| with_values(line, parameters)).collect();
        let compared = |source: String| {
            let [Item::Card(card)] = &parse(&source, self.library.lexicon()).file.items[..] else { return None };
            let checked = check_card(card, &source, &self.library, None, &mut Vec::new());
            let Verdict::Playable(compiled) = checked.verdict else { return None };
            let warnings = claim::all(&card.faces[0]).into_iter().zip(&claims).filter_map(|(sample, own)| {
                let Diagnostic { code, message, help, .. } = self.mismatch(card, 0, &sample, &compiled)?;
                Some(Diagnostic::new(code, own.span, with_names(message, parameters), with_names(help, parameters)))
            });
            Some(warnings.collect())
        };
        match token {
            Some(face) => compared(print::card(&face.clone().into())),
            None => HOSTS.iter().find_map(|host| compared(format!("{name}\n{host}{body}"))),
        }
        .unwrap_or_default()
    }
}

fn stand_ins(parameters: &[Parameter]) -> impl Iterator<Item = (&Parameter, &'static str)> {
    parameters.iter().zip(NUMBERS.into_iter().zip(SUBTYPES)).map(|(parameter, (number, subtype))| {
        (
            parameter,
            if matches!(parameter.kind, ParameterKind::Number | ParameterKind::Cost) { number } else { subtype },
        )
    })
}

fn with_values(line: &str, parameters: &[Parameter]) -> String {
    let is_text = line.trim_start_matches(['-', ' ']).starts_with("Text:");
    let replaced = |piece: &str| {
        let (word, after) = piece.split_at(piece.trim_end_matches(|last: char| !last.is_alphanumeric()).len());
        match stand_ins(parameters).find(|(parameter, _)| parameter.name.text == word) {
            Some((parameter, value)) if is_text && parameter.kind == ParameterKind::Cost => {
                format!("{{{value}}}{after}")
            }
            Some((_, value)) => format!("{value}{after}"),
            None => piece.to_owned(),
        }
    };
    line.split_inclusive(|character: char| !character.is_alphanumeric()).map(replaced).collect()
}

fn with_names(text: String, parameters: &[Parameter]) -> String {
    stand_ins(parameters).fold(text, |text, (parameter, value)| {
        text.replace(&format!("{{{value}}}"), value).replace(value, parameter.name.as_str())
    })
}
