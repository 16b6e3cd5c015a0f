//! A set's word hides a standard or built-in one, and changes nothing else.

use std::collections::BTreeSet;

use cardwright_driver::{RulesText, Source, compile, normal_form, standard_library};
use cardwright_dsl::vocabulary::{plural, third_person};
use cardwright_dsl::{Part, print};
use cardwright_ir::Name;
use rayon::prelude::*;
use regex_lite::Regex;

use crate::{card, drawn};

/// Sets that declare and use a word: `@` as it is, `@s` with its ending, and `@@` with a capital.
const USES: [&str; 6] = [
    "Define Keyword: @\nStatic Ability\nEffect: this gets +1/+1\n\nSample\n1\nCreature\n1/1\n@@\nStatic Ability\n\
     Effect: Elves with @ have haste and @\nEffect: Orcs lose @\n",
    "Define Action: @ (N: number)\nResolve: you gain N life\n\nSample\n1\nCreature\n1/1\nTriggered Ability\n\
     Trigger: you @\nResolve: @ 2\nResolve: this @s 3\n",
    "Define Adjective: @\nMeans: Elf or Orc\n\nSample\n1\nCreature\n1/1\nStatic Ability\nIf: this is @\n\
     Effect: @ Apes get +1/+1\n",
    "Define Adjective: @\n\nSample\n1\nCreature\n1/1\nTriggered Ability\nTrigger: this becomes @\nIf: this isn't @\n\
     Resolve: this becomes @\n",
    "Define Counters: @\n\nSample\n1\nCreature\n1/1\nActivated Ability\nCost: remove 2 @ counters from this\n\
     Resolve: put 3 @ counters on this\n",
    "Sample\n1\nInstant\nOptional Cost: 2 as @\nSpell\nResolve: you gain 2 life if this was @\n",
];

fn with_word(uses: &str, word: &str) -> String {
    uses.replace("@@", &print::capitalized(word)).replace("@s", &third_person(word)).replace('@', word)
}

/// What a set compiles to, without the qualifiers of its names; or its mistakes.
fn meaning(text: &str) -> Result<String, String> {
    let compilation = compile(vec![Source::new("set.card", text)], standard_library(), RulesText::Oracle);
    if compilation.diagnostics().next().is_some() {
        return Err(drawn(&compilation));
    }
    let card = compilation.into_card_set().cards.remove(0);
    assert!(card.faces[0].text.chars().all(|letter| letter < '\u{fdd0}'), "{:?}", card.faces[0].text);
    Ok(Regex::new(r"\\n[0-9a-f]{16}").unwrap().replace_all(&normal_form(&card).to_string(), "").into_owned())
}

#[test]
fn a_set_means_the_same_whether_or_not_its_word_is_known() {
    let is_content = |part| matches!(part, Part::Verb | Part::Noun | Part::Adjective | Part::Keyword | Part::Adverb);
    let spellings = || standard_library().lexicon().spellings();
    let words: BTreeSet<&str> = spellings().filter(|it| is_content(it.part)).map(|it| &*it.word).collect();
    let is_structure = |word: &str| spellings().any(|it| it.text == word && it.part == Part::Grammar);
    let cases: Vec<(&str, &str)> = USES.iter().flat_map(|&uses| words.iter().map(move |&word| (uses, word))).collect();
    let invented = USES.map(|uses| meaning(&with_word(uses, "glorp")).unwrap());
    let fault = |&(uses, word): &(&str, &str)| {
        let forms = [word.to_owned(), third_person(word), plural(word)];
        let is_needed = uses.split([' ', '\n']).any(|own| forms.iter().any(|form| form == own));
        // A word with a digit, such as `d6`, is no name at all.
        let is_name = word.chars().all(|letter| letter.is_alphabetic() || "-'".contains(letter));
        if !is_name || matches!(word, "additional" | "be" | "spell") || is_needed || is_structure(word) {
            return None;
        }
        let expected = invented[USES.iter().position(|own| *own == uses)?].replace("glorp", word);
        let text = with_word(uses, word);
        meaning(&text).map_or_else(Some, |found| (found != expected).then(|| format!("{text}{found}\n{expected}\n")))
    };
    let faults: Vec<String> = cases.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} words:\n{}", faults.len(), faults.concat());
}

#[test]
fn a_standard_definition_keeps_its_meaning() {
    let cases = [
        ("Define Action: cycle (card: things)\nResolve: you gain 5 life", "Cycling 1"),
        ("Define Action: draw\nResolve: you gain 5 life", "Cycling 1"),
        ("Define Keyword: haste\nFlying", "Unearth 1"),
        ("Define Keyword: typecycling\nFlying", "Swampcycling 1"),
        ("Define Adjective: artifact\nMeans: Elf", "Fear"),
        ("Define Adjective: renowned\nMeans: Elf", "Renown 1"),
        ("Define Adjective: evoked", "Evoke 1"),
        ("Define Land Types: Servo", "Fabricate 1"),
        ("Define Creature Types: Clue", "Triggered Ability\nTrigger: this dies\nResolve: investigate"),
        ("Define Token: Clue\nArtifact", "Triggered Ability\nTrigger: this dies\nResolve: investigate"),
    ];
    for (definition, lines) in cases {
        let sample = format!("Sample\n1\nCreature\n1/1\n{lines}\n");
        assert_eq!(card(&format!("{definition}\n\n{sample}")), card(&sample), "{definition}");
    }
}

#[test]
fn a_hidden_word_of_another_part_of_speech_is_read_where_nothing_else_fits() {
    let cases = [
        ("Define Keyword: explore\nFlying", "Resolve: this explores\nResolve: explore"),
        ("Define Keyword: tap\nFlying", "Resolve: tap each Elf"),
        ("Define Action: exile\nResolve: shuffle", "Resolve: return each Elf card in exile to its owner's hand"),
        ("Define Keyword: power\nFlying", "Resolve: you gain life equal to this's power"),
    ];
    for (definition, lines) in cases {
        let sample = format!("Sample\n1\nCreature\n1/1\nActivated Ability\nCost: tap\n{lines}\n");
        assert_eq!(card(&format!("{definition}\n\n{sample}")), card(&sample), "{definition}");
    }
}

#[test]
fn a_cards_name_for_something_is_not_a_definitions() {
    let text = "Define Action: cull\nResolve: sacrifice a creature as @\n\nSample\n1\nArtifact\nTriggered Ability\n\
        Trigger: this enters\nTarget: creature\nResolve: exile target as prisoner\nActivated Ability\nCost: tap\n\
        Resolve: cull\nTriggered Ability\nTrigger: this dies\nResolve: return prisoner to its owner's hand\n";
    assert_eq!(meaning(&with_word(text, "prisoner")).unwrap(), meaning(&with_word(text, "victim")).unwrap());
}

fn tag(definitions: &str, keyword: &str) -> Name {
    let card = card(&format!("{definitions}\n\nSample\n1\nCreature\n1/1\n{keyword}\n"));
    card.abilities[0].tags[0].clone()
}

#[test]
fn a_keyword_is_known_in_play_by_its_definition() {
    let of = |reminder: &str, life: u8| {
        let action = format!("Define Action: stoke\nResolve: you gain {life} life");
        tag(
            &format!(
                "{action}\n\nDefine Keyword: smolder\n{reminder}Triggered Ability\nTrigger: this dies\nResolve: stoke"
            ),
            "Smolder",
        )
    };
    assert_eq!(of("", 1).as_str(), "smolder");
    assert_eq!(of("", 1), of("Reminder: It stokes.\n", 1));
    assert_ne!(of("", 1), of("", 2));

    let copy = print::definition(standard_library().keyword("cycling").unwrap());
    assert_eq!(tag(&copy, "Cycling 1"), Name::new("cycling"));
    let own_verb = format!("{copy}\nDefine Action: cycle (card: things)\nResolve: shuffle");
    assert_ne!(tag(&own_verb, "Cycling 1"), Name::new("cycling"));
}

#[test]
fn a_subtype_that_is_declared_again_is_the_same_unless_its_kind_differs() {
    let subtypes = |definition: &str, types: &str| {
        card(&format!("{definition}\n\nSample\n1\n{types}\n")).faces[0].subtypes.clone()
    };
    assert_eq!(subtypes("Define Creature Types: Elf", "Creature Elf\n1/1"), [Name::new("Elf")]);
    let own = subtypes("Define Artifact Types: Elf", "Artifact Elf");
    assert!(own[0].as_str() == "Elf" && own[0] != Name::new("Elf"));
    assert_eq!(subtypes("Define Creature Types: Snow", "Creature Snow\n1/1"), [Name::new("Snow")]);
    assert_eq!(subtypes("Define Creature Types: Snow", "Snow Creature\n1/1"), []);
}
