//! The changes that may leave the IR as it is. Two wordings that the Comprehensive Rules tell apart never belong here.

use cardwright_driver::standard_library;
use cardwright_ir::SubtypeKind;

use super::changes::{Change, Kind};
use super::context::words;

pub struct Synonym {
    pub reason: &'static str,
    pub covers: fn(&Change) -> bool,
}

const fn rule(reason: &'static str, covers: fn(&Change) -> bool) -> Synonym {
    Synonym { reason, covers }
}

pub const SYNONYMS: &[Synonym] = &[
    // Number
    rule("a verb only agrees with its subject", |it| it.kind == Kind::Agreement || it.is_among(&["don't", "doesn't"])),
    rule("a noun's ending counts nothing, except in `enchanted creature` and the like", |it| {
        let is_attached = ["enchanted", "equipped", "fortified"].contains(&it.previous());
        it.kind == Kind::Number && (!is_attached || matches!(words(it.before()).nth_back(1), Some("a" | "an")))
    }),
    // Determiners
    rule("`a` is `an`, `that` is `those`, and `another` is `other`, said once or twice", |it| {
        it.is(&["all", "each", "any"], &["other", "another"]) && it.precedes(&["other"])
            || it.is_among(&["a", "an"])
            || it.is_among(&["that", "those"])
            || it.is_among(&["another", "other"])
    }),
    rule("a singular noun is one thing, with or without `a`", |it| it.deletes(&["a", "an"])),
    rule("`any` is `a`", |it| it.is_among(&["a", "an", "any"]) && it.field() != "How"),
    rule(
        "`all`, `each`, and a plural with `the` or no article are the whole group, outside events and conditions",
        |it| (it.is_among(&["all", "each"]) || it.is(&["all"], &["", "the"])) && !it.is_in_test(),
    ),
    rule("a new card, token, counter, turn or die roll is always `another`", |it| {
        let is_counter = it.next() == "additional" || words(it.after()).take(2).any(|word| word == "counter");
        it.is(&["a", "an"], &["another"])
            && (is_counter
                || it.follows(&[
                    "draw", "draws", "mill", "mills", "create", "creates", "take", "takes", "roll", "rolls",
                ]))
    }),
    rule("a noun that names one thing needs no `the`", |it| {
        it.is_among(&["the", "", "a", "an"])
            && it.precedes(&["battlefield", "stack", "game", "emblem", "coin", "opponent", "opponent's"])
            || it.deletes(&["the"])
                && (it.precedes(&["chosen", "next", "same"]) || it.follows(&["before", "after", "during"]))
    }),
    rule("`each upkeep`, `an upkeep` and `each player's upkeep` are the same steps", |it| {
        it.is(&["each"], &["a", "an", "any", "all", "the", ""]) && it.follows(&["beginning of", "during"])
            || it.is(&["a"], &["all", "the"]) && it.after().ends_with(" would begin")
            || it.deletes(&["player's"]) && it.follows(&["beginning of each", "during each"])
    }),
    rule("a turn or a zone is one player's, so `an opponent's` is `each opponent's`", |it| {
        it.is_among(&["a", "an", "any", "all", "each", "the"])
            && it.precedes(&["opponent's"])
            && it.follows(&["during", "into"])
    }),
    rule("a card is in one zone, so `in a graveyard` is `in all graveyards`", |it| {
        it.is_among(&["a", "any", "all", "each", "the", ""])
            && it.precedes(&["graveyard", "graveyards", "hand", "hands", "library"])
            && it.follows(&["in", "from", "into", "except to"])
    }),
    // Tenses and moods
    rule("`was` is `is`, of a mark such as `kicked` and of how a spell was cast", |it| {
        let is_mark = standard_library().lexicon().mark(it.next()).is_some()
            || it.card.lines().any(|line| line.contains(" Cost: ") && line.ends_with(&format!(" as {}", it.next())));
        it.kind == Kind::Tense
            && it.is_among(BE)
            && it.is_in_test()
            && (is_mark || it.precedes(&["cast", "spent"]) || it.before().contains("mana spent"))
    }),
    rule("an object that has left is seen as it last was (608.2h)", |it| {
        it.kind == Kind::Tense && (it.is_among(BE) || it.is_among(HAVE)) && it.is_in_test() && subject_has_left(it)
    }),
    rule("`if you do` or `win` is `if you did` or `won`; after a step that is no choice, `don't` is `can't`", |it| {
        let ends_clause = it.after().starts_with([',', ':']);
        let is_forced = !words(it.ability()).any(|word| word == "may");
        ends_clause
            && (it.is_among(&["do", "does", "did"])
                || it.is_among(&["win", "wins", "won"])
                || it.is_among(&["lose", "loses", "lost"])
                || it.is_among(&["don't", "doesn't", "didn't"])
                || is_forced && it.is_among(&["don't", "doesn't", "didn't", "can't"]))
    }),
    rule("what `doesn't untap during` a step can't (502.3)", |it| {
        it.is_among(&["don't", "doesn't", "can't"]) && it.precedes(&["untap during"])
    }),
    // Actors and possessors
    rule("a subject that is left out is `you`, or `this` for what an object does", |it| {
        (it.is_among(&["you", ""]) || it.deletes(&["this"])) && it.is_subject()
    }),
    rule(
        "it doesn't matter who removes counters, or taps, untaps, reveals, shuffles, discards or moves what nobody chooses or gains control of",
        |it| {
            let mut rest = words(it.after());
            let (verb, object) = (rest.next().unwrap_or_default(), rest.next().unwrap_or_default());
            let is_chosen = matches!(object, "a" | "an" | "another" | "any" | "up" | "X" | "N")
                || it.after().contains(" that many ")
                || object.starts_with(|first: char| first.is_ascii_digit() || first == '(');
            let gives_control = it.after().contains("to the battlefield") && !it.after().contains(" under ");
            (it.kind == Kind::Actor || it.kind == Kind::Deletion)
                && it.is_subject()
                && !it.is_in_test()
                && (verb.starts_with("remove") && it.after().contains(" counter")
                    || ["tap", "untap", "reveal", "put", "return", "exile", "shuffle", "discard"]
                        .contains(&verb.trim_end_matches('s'))
                        && !(is_chosen || gives_control || it.after().contains(" counters on ")))
        },
    ),
    rule("a card goes to its owner's hand, library or graveyard, whoever's is named (400.3)", |it| {
        let zone = words(it.after()).find(|word| !word.ends_with("'s"));
        (it.kind == Kind::Possessor || it.deletes(&["your", "their", "its", "target's"]) || it.precedes(&["player's"]))
            && it.follows(&["to", "into", "on top of", "on the bottom of"])
            && matches!(zone, Some("hand" | "library" | "graveyard"))
            && it.verb != "be put"
            && !matches!(it.field(), "Trigger" | "Event" | "If")
    }),
    rule("opponents are yours, and a player discards from their own hand and skips their own turn", |it| {
        it.deletes(&["your"]) && it.precedes(&["opponents", "opponents'"])
            || it.deletes(&["your", "their", "target's"]) && matches!(it.verb, "discard" | "skip")
            || it.is(&["your", "their"], &["a player's", "each player's"]) && it.verb == "discard"
    }),
    rule("`your opponents` is `each opponent` in an effect, and `an opponent` where each is tested in turn", |it| {
        let is_relative = it.precedes(&["control", "controls", "own", "owns"]) && !it.begins_clause();
        it.is_among(&["your opponents", "an opponent"]) && (is_relative || it.is_in_test() || it.field() == "Effect")
            || it.is_among(&["your opponents", "each opponent"]) && !it.is_in_test() && it.field() != "Target"
    }),
    rule("a pronoun or `that …` is the thing that was last mentioned", is_same_reference),
    rule("in a replacement, damage is `all` of `that` damage, from the same source", |it| {
        let names_source = it.is_among(&["", "they", "target"]) && it.precedes(&["deal that much", "deals that much"]);
        it.field() == "Instead" && (names_source || it.is_among(&["that", "all"]) && it.follows(&["prevent"]))
    }),
    // Prepositions and conjunctions
    rule("`to`, `into` and `onto` all say where a card goes", |it| {
        it.is_among(&["to", "into", "onto"]) && zone(it).is_some()
    }),
    rule("`in`, `from` and `on` all say where a card is, but `on` a library is its top", |it| {
        let is_on_library = it.new == "on" && zone(it) == Some("library");
        it.is_among(&["in", "from", "on"])
            && zone(it).is_some()
            && !is_on_library
            && (it.field() != "Trigger" || it.verb == "there be")
    }),
    rule(
        "`of` is `with` or `from` before a chosen quality or a source, and `among` after a quality of a group",
        |it| {
            it.is_among(&["of", "with", "from"]) && it.precedes(&["the chosen"])
                || it.is_among(&["of", "from"]) && it.follows(&["ability", "abilities"])
                || it.is(&["among"], &["of"])
                    && it.follows(&["type", "types", "color", "colors", "names", "power", "toughness", "value"])
        },
    ),
    rule("`or` is `and` between what can't be done, and between groups whose members are tested in turn", |it| {
        it.is_among(&["and", "or"])
            && (it.precedes(&["can't"])
                || matches!(it.verb, "prevent" | "add")
                || it.after().contains(" in any combination"))
    }),
    rule("a static ability applies `if` and `as long as` its condition holds (611.3a)", |it| {
        it.is_among(&["if", "as long as"]) && it.field() == "Effect"
    }),
    // Words that repeat their neighbors
    rule(
        "a noun that the place implies: `nonland [permanent]`, `cast a red [spell]`, `search for a land [card]`",
        |it| {
            it.deletes(&["permanent", "permanents"]) && is_described(it)
                || it.deletes(&["spell", "spells"]) && it.verb == "cast" && is_described(it)
                || it.deletes(&["card", "cards"]) && matches!(it.verb, "search" | "discard") && is_described(it)
        },
    ),
    rule("what `becomes an artifact creature` keeps its other types, with or without `also` (205.1b)", |it| {
        it.deletes(&["also"]) && it.after().contains("artifact creature")
    }),
    rule("a token that is given no color is `colorless` (111.3)", |it| {
        it.deletes(&["colorless"]) && it.verb == "create"
    }),
    rule("a duration or a delay ends at the `next` such time", |it| {
        it.deletes(&["next"]) && it.follows(&["at the", "at your", "until your", "through your", "beginning of the"])
    }),
    rule("a filler: one of `FILLERS`, `with:`, `times:`, `pay` in a cost, `and` between colors", |it| {
        FILLERS
            .iter()
            .any(|(before, word, after)| it.deletes(&[word]) && it.follows(&[before]) && it.precedes(&[after]))
            || it.deletes(&["with", "times"]) && it.after() == ":"
            || it.deletes(&["pay"]) && (it.field().ends_with("Cost") || it.follows(&["Ward", "Morph", "replicate"]))
            || it.deletes(&["and"]) && it.follows(COLORS) && it.precedes(COLORS)
    }),
];

const BE: &[&str] = &["be", "is", "are", "was", "were", "isn't", "aren't", "wasn't", "weren't"];
const HAVE: &[&str] = &["has", "have", "had"];
const COLORS: &[&str] = &["white", "blue", "black", "red", "green"];

/// A word that adds nothing, between the words that come before and after it.
const FILLERS: &[(&str, &str, &str)] = &[
    ("", "activated", "abilities of"),
    ("", "for", "as long as"),
    ("any number", "of", ""),
    ("choose a", "card", "name"),
    ("for each", "of", ""),
    ("that", "much", "damage"),
    ("the number of", "times", ""),
    ("with", "the", "greatest"),
    ("with", "the", "least"),
    ("your library and", "your", "graveyard"),
    ("the", "total", "mana value of"),
    ("the", "total", "power of"),
    ("the", "total", "toughness of"),
];

/// The zone that the words after a preposition name.
fn zone<'a>(change: &Change<'a>) -> Option<&'a str> {
    let is_lead = |word: &&str| {
        word.ends_with("'s")
            || [
                "a",
                "an",
                "all",
                "any",
                "each",
                "the",
                "that",
                "chosen",
                "defending",
                "your",
                "their",
                "its",
                "opponents'",
            ]
            .contains(word)
    };
    let zones = ["battlefield", "exile", "graveyard", "hand", "library", "stack", "zone"];
    words(change.after()).find(|word| !is_lead(word)).filter(|noun| zones.contains(&noun.trim_end_matches('s')))
}

/// Whether a describing word is left to stand for the noun.
fn is_described(change: &Change) -> bool {
    !change.begins_clause() && !change.follows(&["a", "an", "all", "each", "another", "that", "the", "cast", "casts"])
}

/// Whether the ability has already moved the word before a verb, or triggers on its leaving.
fn subject_has_left(change: &Change) -> bool {
    let (ability, subject) = (change.ability(), change.previous());
    let is_leaving = |line: &str| {
        line.contains("Trigger: ") && [" dies", " leaves ", " is put into "].iter().any(|verb| line.contains(verb))
    };
    let moves = |verb: &&str| ability.contains(&format!("{verb} {subject}"));
    ["destroy", "exile", "sacrifice", "counter", "return", "put", "cast"].iter().any(moves)
        || matches!(subject, "this" | "it" | "creature") && ability.lines().any(is_leaving)
}

fn is_creature_type(word: &str) -> bool {
    standard_library().subtype(word).is_some_and(|(_, kind)| *kind == SubtypeKind::Creature)
}

/// Whether both wordings refer back, and the new one describes something that the ability has mentioned.
fn is_same_reference(change: &Change) -> bool {
    let mentions = |nouns: &[&str]| nouns.iter().any(|noun| change.ability().contains(noun));
    let old = ["this", "it", "them", "they", "target", "that creature", "that player", "defending player"];
    let is_apt = match change.new {
        "it" | "them" | "they" | "its" | "their" => true,
        "this" => change.old() != "target",
        "target" | "target's" => change.old() != "this" && mentions(&["Target:"]),
        "that creature" => mentions(&["creature"]) || words(change.ability()).any(is_creature_type),
        "that player" => mentions(&["player", "opponent"]),
        _ => false,
    };
    matches!(change.kind, Kind::Actor | Kind::Reference | Kind::Possessor)
        && (old.contains(&change.old()) || ["its", "their", "target's"].contains(&change.old()))
        && is_apt
}
