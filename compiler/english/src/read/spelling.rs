//! Phrases that changed over the years with no change of meaning, and contractions. The grammar sees only one form.

/// Some words, and the words that stand for them.
pub type Respelling = (&'static str, &'static str);

/// Of those that begin with one word, the first that fits is used.
pub fn respellings() -> impl Iterator<Item = Respelling> {
    OLDER.iter().chain(OTHERS).copied()
}

/// Lower-case text without the commonest older phrases, for reminders, which are compared and not parsed.
pub fn in_todays_words(text: String) -> String {
    OLDER.iter().fold(text, |text, (old, new)| if text.contains(old) { text.replace(old, new) } else { text })
}

/// Those that can be replaced in a text that is not split into words.
const OLDER: &[Respelling] = &[
    ("comes into play", "enters"),
    ("come into play", "enter"),
    ("enters the battlefield", "enters"),
    ("enter the battlefield", "enter"),
    ("into play", "onto the battlefield"),
    ("from play", "from the battlefield"),
    ("converted mana costs", "mana value"),
    ("converted mana cost", "mana value"),
    ("cannot", "can't"),
    ("he or she", "they"),
    ("him or her", "them"),
    ("his or her", "their"),
];

const OTHERS: &[Respelling] = &[
    ("aren't", "are not"),
    ("can not", "can't"),
    ("didn't", "did not"),
    ("doesn't", "does not"),
    ("don't", "do not"),
    ("hasn't", "has not"),
    ("haven't", "have not"),
    ("isn't", "is not"),
    ("wasn't", "was not"),
    ("weren't", "were not"),
    ("it 's owner", "its owner"),
    ("it 's", "it is"),
    ("he 's", "it is"),
    ("she 's", "it is"),
    ("that 's", "that is"),
    ("there 's", "there is"),
    ("they're", "they are"),
    ("they've", "they have"),
    ("you're", "you are"),
    ("you've", "you have"),
    ("himself or herself", "themselves"),
    ("his/her", "their"),
    ("he", "it"),
    ("she", "it"),
    ("him", "it"),
    ("her owner", "its owner"),
    ("her controller", "its controller"),
    ("her name", "its name"),
    ("his", "its"),
    ("came into play", "entered"),
    ("entered the battlefield", "entered"),
    ("in play", "on the battlefield"),
    ("leave play", "leave the battlefield"),
    ("leaves play", "leaves the battlefield"),
    ("mana values", "mana value"),
    ("precombat main", "first main"),
    ("tribal", "kindred"),
    ("look at the top of your library any time", "look at the top card of your library any time"),
    ("fortified", "equipped"),
    ("totem armor", "umbra armor"),
    ("non-token", "nontoken"),
    ("enchanted artifact creature", "enchanted creature"),
    ("the enchanted creature", "enchanted creature"),
    ("the equipped creature", "equipped creature"),
    ("father & son", "father and son"),
    ("young hero role", "young-hero role"),
    ("time lord", "time-lord"),
    // What a rule defines.
    ("cast using teamwork", "teamed"),
    ("cycle or discard", "discard"),
    ("cycles or discards", "discards"),
    ("and/or have an adventure", "and/or adventurous cards"),
    ("fully unlock", "unlock the last door of"),
    ("fully unlocks", "unlocks the last door of"),
    ("cycled or discarded", "discarded"),
    ("saddled until end of turn", "saddled"),
    ("for outlaws", "for outlaw permanents"),
    ("outlaws you control", "outlaw permanents you control"),
    ("outlaw you control", "outlaw permanent you control"),
    ("control an outlaw", "control an outlaw permanent"),
    ("control another outlaw", "control another outlaw permanent"),
    ("while saddled", "while it is saddled"),
    ("have the city 's blessing", "are blessed"),
    ("have an enduring story", "are fabled"),
    ("targets only a single", "targets only a"),
    ("they each deal damage equal to their", "each of them deals damage equal to its"),
    ("planeswalkers ' loyalty abilities", "loyalty abilities of planeswalkers"),
    ("a spell was warped", "a warped spell was cast"),
    // No spell is ever there.
    ("spells in your graveyard", "cards in your graveyard"),
    ("players in the game", "players"),
    // What is entering is not yet counted, and a later choice takes the place of an earlier one.
    ("you already control", "you control"),
    ("last chosen color", "chosen color"),
    // There are no teams.
    ("your team controls", "you control"),
    ("your team gained", "you gained"),
    ("your team 's", "your"),
    // A slip that can mean nothing else.
    ("if your control", "if you control"),
    ("start your engines !", "start your engines"),
    (
        "the ring tempts you , if you chose a creature other than ~ as your ring-bearer",
        "you heed the ring while you control a ring-bearing creature other than ~",
    ),
    ("the ring tempts you", "you heed the ring"),
    ("you choose a creature as your ring-bearer", "you heed the ring while you control a ring-bearing creature"),
    ("is your ring-bearer", "is a ring-bearing permanent you control on the battlefield"),
    ("your ring-bearer", "each ring-bearing permanent you control"),
    ("ring-bearer", "ring-bearing permanent"),
    ("ring-bearers", "ring-bearing permanents"),
    // Each of them has the chance.
    ("unless an opponent pays", "unless any opponent pays"),
    // It is any that you own, but only these words say where it is.
    ("control your commander", "control a commander you own"),
    ("attack with your commander", "attack with one or more commanders you own"),
    ("only to cast your commander", "only to cast a commander spell you own"),
    ("mana to cast your commander", "mana to cast a commander spell you own"),
    ("your commander attacks", "a commander you own attacks"),
    ("your commander deals combat", "a commander you own deals combat"),
    ("your commander enters", "a commander you own enters"),
    ("your commander from the command zone", "a commander you own from the command zone"),
    ("your commander into your hand from the command zone", "a commander you own from the command zone into your hand"),
    ("you descended this turn", "a permanent card was put into your graveyard from anywhere this turn"),
];

/// What a card calls itself after `this`.
pub const SELF_NOUNS: &[&str] = &[
    "artifact",
    "aura",
    "battle",
    "case",
    "class",
    "spacecraft",
    "card",
    "creature",
    "emblem",
    "enchantment",
    "equipment",
    "fortification",
    "land",
    "permanent",
    "planet",
    "planeswalker",
    "room",
    "saga",
    "siege",
    "spell",
    "token",
    "vehicle",
];
