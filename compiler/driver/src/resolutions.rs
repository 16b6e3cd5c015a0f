//! Asks the checker what the references of a script mean.

use cardwright_check::{Library, Resolution, check_card};
use cardwright_dsl::ast::{
    AbilityKind, Card, DefinitionKind, Field, FieldKind, Item, Member, Parameter, ParameterKind, Statement,
};
use cardwright_dsl::parse;

/// A card for the lines of a definition. Its first block sets each letter that a parameter can be, and it has no
/// references of its own.
const HOST: &str = "Host\nX\nArtifact\nActivated Ability\nZone: graveyard\nCost: 0\nResolve: note 1 as N\n\
    Resolve: note 1 as M\nResolve: note 1 as X\nResolve: note 1 as Y\nResolve: note 1 as Z\nActivated Ability\nCost: 0\n";

/// What each reference of a parsed card or definition means. A line with a mistake may have none.
pub fn resolutions(item: &Item, library: &Library) -> Vec<Resolution> {
    // No host stands in for these, and `it` may mean one.
    let are_things = |it: &Parameter| matches!(it.kind, ParameterKind::Things | ParameterKind::Description);
    match item {
        Item::Card(card) => of_card(card, library),
        Item::Definition(definition) => match &definition.kind {
            DefinitionKind::Keyword { parameters, .. } | DefinitionKind::Action { parameters, .. }
                if parameters.iter().any(are_things) =>
            {
                Vec::new()
            }
            DefinitionKind::Keyword { members, .. } => of_members(members, library),
            DefinitionKind::Action { steps, .. } => of_steps(steps, library),
            DefinitionKind::Token(face) => of_card(&face.clone().into(), library),
            _ => Vec::new(),
        },
        Item::Comment(_) => Vec::new(),
    }
}

pub(crate) fn of_card(card: &Card, library: &Library) -> Vec<Resolution> {
    // The source is only quoted in messages.
    check_card(card, "", library, None, &mut Vec::new()).resolutions
}

pub(crate) fn of_steps(steps: &[Statement], library: &Library) -> Vec<Resolution> {
    of_fields(steps.iter().map(|step| Field { kind: FieldKind::Resolve(step.clone()), span: step.span }), library)
}

pub(crate) fn of_fields(fields: impl IntoIterator<Item = Field>, library: &Library) -> Vec<Resolution> {
    on_host(HOST, library, |members| {
        if let Some(Member::Ability(block)) = members.last_mut() {
            block.fields.extend(fields);
        }
    })
}

fn of_members(own: &[Member], library: &Library) -> Vec<Resolution> {
    let is_spell = own.iter().any(|it| matches!(it, Member::Ability(block) if block.kind == AbilityKind::Spell));
    let host = HOST.replace("Artifact", if is_spell { "Sorcery" } else { "Artifact" });
    on_host(&host, library, |members| _ = members.splice(1.., own.iter().cloned()))
}

/// The lines that `add` gives the host keep their spans.
fn on_host(host: &str, library: &Library, add: impl FnOnce(&mut Vec<Member>)) -> Vec<Resolution> {
    let Some(Item::Card(mut card)) = parse(host, library.lexicon()).file.items.pop() else { return Vec::new() };
    add(&mut card.faces[0].members);
    of_card(&card, library)
}
