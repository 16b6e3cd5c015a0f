//! Which kind of thing each noun and adjective speaks of, and which kinds a signature's placeholders want.

use std::sync::LazyLock;

use bitflags::bitflags;
use cardwright_check::{Library, check_file};
use cardwright_dsl::ast::PLACES;
use cardwright_dsl::vocabulary::{self, Class};
use cardwright_dsl::{Code, Lexicon, parse};
use rustc_hash::FxHashMap;

use crate::words::pattern::{Slot, atoms};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Sorts: u16 {
        const OBJECT = 1;
        const PLAYER = 1 << 1;
        const ZONE = 1 << 2;
        const TIME = 1 << 3;
        /// An amount or a quality: `power`, `life`, `color`, `greatest`.
        const ABSTRACT = 1 << 4;
        /// A written number.
        const COUNT = 1 << 5;
        const KEYWORD = 1 << 6;
        const MANA = 1 << 7;
        const SIZE = 1 << 8;
        /// A kind of counter.
        const COUNTER = 1 << 9;

        const THING = Self::OBJECT.bits() | Self::PLAYER.bits();
        /// What can be someone's or something's, so that a term for it can begin with its owner.
        const OWNED = Self::PLAYER.bits() | Self::ZONE.bits() | Self::TIME.bits() | Self::ABSTRACT.bits();
    }
}

/// Blocks that the checker accepts only if `@` is a word of that sort. The first that it accepts decides.
const TESTS: [(Class, Sorts, &str); 8] = [
    (Class::Noun, Sorts::TIME, "Only: during each @"),
    (Class::Noun, Sorts::PLAYER, "Resolve: each @ draws a card"),
    (Class::Noun, Sorts::PLAYER, "Resolve: this's @ draws a card"),
    (Class::Noun, Sorts::OBJECT, "Target: any @"),
    (Class::Noun, Sorts::OBJECT, "Target: @ spell"),
    (Class::Noun, Sorts::OBJECT, "Target: @ in a graveyard"),
    (Class::Adjective, Sorts::OBJECT, "Target: @ permanent"),
    (Class::Adjective, Sorts::OBJECT, "Target: @ ability"),
];

pub(super) static SORTS: LazyLock<FxHashMap<&str, Sorts>> = LazyLock::new(|| {
    let library = Library::default();
    let accepts = |line: String| {
        let source = format!("Test\n1\nArtifact\nActivated Ability\nCost: 1\n{line}\nResolve: shuffle");
        let parsed = parse(&source, library.lexicon());
        let checked = check_file(&parsed.file, &source, &library);
        parsed.diagnostics.iter().chain(&checked).all(|found| found.code == Code::UnusedTarget)
    };
    let words = vocabulary::entries().filter(|entry| matches!(entry.class, Class::Noun | Class::Adjective));
    let sorted = words.map(|entry| {
        let mut tests = TESTS.iter().filter(|(class, ..)| *class == entry.class);
        let passed = tests.find(|(.., line)| accepts(line.replace('@', entry.word)));
        let tested = passed.map_or(Sorts::ABSTRACT, |(_, sort, _)| *sort);
        (entry.word, if PLACES.contains(&entry.word) { Sorts::ZONE } else { tested })
    });
    sorted.collect()
});

impl Sorts {
    /// The sort of a noun or adjective. Those that definitions add, subtypes among them, describe objects.
    pub fn of(word: &str) -> Self {
        SORTS.get(word).copied().unwrap_or(Self::OBJECT)
    }

    /// What a placeholder wants. One that is not known here takes anything.
    pub fn wanted_by(placeholder: &str) -> Self {
        match placeholder.trim_end_matches('S') {
            "PERMANENT" | "CREATURE" | "CARD" | "SPELL" | "LAND" | "AURA" | "SOURCE" | "TYPE" | "COLOR" => Self::OBJECT,
            "ABILITY" | "ABILITIE" => Self::OBJECT | Self::KEYWORD,
            "THING" | "TARGET" | "SUBJECT" => Self::THING,
            "DESCRIPTION" => Self::THING | Self::ABSTRACT | Self::SIZE | Self::COUNTER,
            "PLAYER" => Self::PLAYER,
            "ZONE" | "LIBRARY" => Self::ZONE,
            "STEP" | "TURN" | "TIME" => Self::TIME,
            "N" | "TWO" => Self::COUNT,
            "NUMBER" | "STAT" | "COMPARISON" => Self::COUNT | Self::ABSTRACT,
            "KEYWORD" => Self::KEYWORD,
            "MANA" | "COST" => Self::MANA,
            "SIZE" => Self::SIZE,
            "KIND" => Self::COUNTER,
            "COUNTER" => Self::COUNTER | Self::COUNT,
            "DURATION" => Self::empty(),
            _ => Self::all(),
        }
    }
}

/// What a verb's signature has before the verb.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub sorts: Sorts,
    /// Whether it is words, and not a placeholder.
    pub is_spelt_out: bool,
}

/// By verb and signature. All of them are asked for at the start of a step.
pub(super) static SUBJECTS: LazyLock<FxHashMap<(&str, &str), Subject>> = LazyLock::new(|| {
    let (lexicon, verbs) =
        (Lexicon::default(), vocabulary::entries().filter(|row| matches!(row.class, Class::Verb(_))));
    verbs.map(|row| ((row.word, row.signature), Subject::read(row.signature, row.word, &lexicon))).collect()
});

impl Subject {
    pub fn of(signature: &str, verb: &str, lexicon: &Lexicon) -> Self {
        // Every defined action has this subject.
        if signature.starts_with("[THING] ") {
            return Self { sorts: Sorts::THING, is_spelt_out: false };
        }
        SUBJECTS.get(&(verb, signature)).copied().unwrap_or_else(|| Self::read(signature, verb, lexicon))
    }

    fn read(signature: &str, verb: &str, lexicon: &Lexicon) -> Self {
        let atoms = atoms(signature, verb, lexicon);
        let subject = atoms.iter().filter(|atom| atom.slot == Slot::Subject && atom.is_placeholder());
        let is_spelt_out = atoms.first().is_some_and(|first| first.slot == Slot::Subject && !first.is_placeholder());
        Self { sorts: subject.map(|atom| Sorts::wanted_by(atom.text)).collect(), is_spelt_out }
    }
}
