//! Forms are shown from their data.

use cardwright_dsl::signatures::{Form, NAMED_GROUPS, PLACEHOLDERS, tables};

fn shown(forms: &[Form], verb: &str) -> Vec<String> {
    forms.iter().filter(|form| form.verb == verb).map(Form::to_string).collect()
}

#[test]
fn a_form_shows_its_slots_and_its_mood() {
    assert_eq!(shown(tables::Step::FORMS, "destroy"), ["[PLAYER] destroy PERMANENTS [without regeneration]"]);
    assert_eq!(shown(tables::Step::FORMS, "return"), ["[PLAYER] return OBJECTS DESTINATION"]);
    assert_eq!(shown(tables::Effect::FORMS, "stay tapped"), ["[PERMANENTS] may stay tapped"]);
    assert_eq!(shown(tables::Fact::FORMS, "be spent"), ["MANA was spent [on OBJECTS]"]);
}

#[test]
fn every_placeholder_is_explained() {
    let verbs = [tables::Step::FORMS, tables::Effect::FORMS, tables::Event::FORMS, tables::Predicate::FORMS];
    let groups = NAMED_GROUPS.iter().map(|(_, forms)| *forms);
    let known = || PLACEHOLDERS.iter().map(|(name, _)| *name).chain(NAMED_GROUPS.iter().map(|(name, _)| *name));
    let is_placeholder = |word: &&str| !word.is_empty() && *word == word.to_uppercase();
    for text in verbs.into_iter().chain(groups).flatten().map(Form::to_string) {
        for word in text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(is_placeholder) {
            assert!(known().any(|name| name == word || name.strip_suffix('S') == Some(word)), "{word} in {text}");
        }
    }
}
