//! Rules text in, script out. The texts are our own, one subject to a snapshot.

mod amounts;
mod casting;
mod changes;
mod faces;
mod implied;
mod keywords;
mod loose;
mod misreadings;
mod players;
mod referents;
mod refusals;
mod scope;
mod sequence;
mod slips;
mod standing;
mod subjects;
mod triggers;
mod zones;

use std::sync::LazyLock;

use cardwright_dsl::ast::{Item, Member};
use cardwright_dsl::{Lexicon, parse, print};
use cardwright_english::{FaceText, Reader, Refusal};

const LIBRARY: &str = include_str!("library.card");
const CREATURE: &str = "Legendary Creature — Elf Wizard";
const SORCERY: &str = "Sorcery";

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::default().with_declarations([LIBRARY]));
static READER: LazyLock<Reader> = LazyLock::new(|| {
    let parsed = parse(LIBRARY, &LEXICON);
    assert_eq!(parsed.diagnostics, []);
    Reader::new(
        parsed.file.items.iter().filter_map(|item| if let Item::Definition(it) = item { Some(it) } else { None }),
    )
});

fn read(type_line: &str, text: &str) -> Result<Vec<Member>, Refusal> {
    let pieces = READER.read_face(&FaceText { name: "Orsa, Lamp Keeper", type_line, text });
    Ok(pieces.into_iter().map(|piece| piece.reading).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The script of a text, which the language's own parser must accept.
#[track_caller]
fn script(type_line: &str, text: &str) -> String {
    let members = read(type_line, text).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
    let script: String = members.iter().map(|member| format!("{}\n", print::member(member).trim_end())).collect();
    let parsed = parse(&format!("Orsa\n1\nArtifact\n{script}"), &LEXICON);
    assert!(parsed.diagnostics.iter().all(|it| !it.is_error()), "{text}\n{script}\n{:?}", parsed.diagnostics);
    script
}

fn scripts(type_line: &str, texts: &[&str]) -> String {
    texts.iter().map(|text| format!("> {}\n{}\n", text.replace('\n', "\n> "), script(type_line, text))).collect()
}

#[test]
fn every_era_reads_alike() {
    let wordings: &[&[&str]] = &[
        &[
            "When Orsa, Lamp Keeper comes into play, remove target Wall from the game.",
            "When CARDNAME enters the battlefield, exile target Wall",
            "When this creature enters, exile target Wall. (Damage causes loss of life.)",
            "When Orsa enters, exile target Wall.",
        ],
        &["1R, tap: Add B B to your mana pool.", "{1}{R}, {T}: Add {B}{B}."],
        &["{T}: Add {2} to your mana pool.", "{T}: Add {C}{C}."],
        &[
            "Whenever you play a Goblin spell, ~ is unblockable this turn.",
            "Whenever you cast a Goblin spell, ~ can't be blocked this turn.",
        ],
        &[
            "{T}: Put two 2/1 red Goblin creature tokens with haste into play.",
            "{T}: Create two 2/1 red Goblin creature tokens with haste.",
        ],
        &[
            "{T}: Target player puts the top two cards of his or her library into his or her graveyard.",
            "{T}: Target player mills two cards.",
        ],
        &[
            "{T}: Choose one - Draw a card; or tap target Wall.",
            "{T}: Choose one —\n• Draw a card.\n• Tap target Wall.",
        ],
        &["[-2] Draw a card.", "−2: Draw a card."],
    ];
    for texts in wordings {
        for text in &texts[1..] {
            assert_eq!(script(CREATURE, text), script(CREATURE, texts[0]), "{text}");
        }
    }
}

#[test]
fn a_refused_paragraph_leaves_the_others() {
    let text = "Flying\nWhenever ~ attacks, juggle three torches at once.\n{T}: Draw a card.";
    let pieces = READER.read_face(&FaceText { name: "Orsa", type_line: CREATURE, text });
    let outcomes: Vec<_> =
        pieces.iter().map(|piece| piece.reading.as_ref().map(Vec::len).map_err(Refusal::to_string)).collect();
    assert_eq!(outcomes, [Ok(1), Err("cannot read \"juggle three torches at\"".to_owned()), Ok(1)]);
    assert_eq!(pieces.iter().map(|piece| piece.text.as_str()).collect::<Vec<_>>().join("\n"), text);
}

#[test]
fn a_name_that_is_a_verb_can_still_be_the_verb() {
    let face = FaceText { name: "Scry", type_line: SORCERY, text: "Scry 3." };
    assert_eq!(READER.read_face(&face)[0].reading, read(SORCERY, "Scry 3."));
}

#[test]
fn those_is_the_whole_class_in_its_own_sentence() {
    let text = "Elves you control get +X/+0 until end of turn, where X is the number of colors among those Elves.";
    let script = script(SORCERY, text);
    assert!(script.ends_with("the number of colors among Elves you control\n"), "{script}");
}
