//! Verbs for what is true or false.

#[macro_export]
#[doc(hidden)]
macro_rules! state_signatures {
    ($reader:ident) => {
        $reader! {
            /// A condition that is not a test of objects or players.
            enum Fact in TESTED {
    Now "be" { time: Object (Time) } + { Subject (It) }
        => "Tests the time." "If: it is your turn\nEffect: this has first strike";
    Compare "be" { number: Subject (Number), bounds: Object (Bounds) } in TESTED_EITHER_WAY
        => "Tests a number. `was` is for an object that has left its zone."
        "If: your life total is 5 or less\nEffect: this has flying";
    Day "be day" {} + { Subject (It) } => "Tests the time of day." "If: it is day\nEffect: this has flying";
    Night "be night" {} + { Subject (It) } => "Tests the time of day." "If: it is night\nEffect: this has flying";
    Odd "be" { number: Subject (Number) } + { Object (State Adjective::Odd) }
        => "Tests whether a number is odd." "If: your life total is odd\nEffect: this has flying";
    Even "be" { number: Subject (Number) } + { Object (State Adjective::Even) }
        => "Tests whether a number is even." "If: your life total is even\nEffect: this has flying";
    Chosen "be chosen" { word: Subject (Names) } in TESTED_OF_THE_PAST
        => "Tests which word was chosen, in this ability or another of the card."
        "Resolve: choose \"war\" or \"peace\"\nResolve: draw a card if \"war\" was chosen";
    Spent "be spent" { mana: Subject (Symbols), spell: On [Every OBJECTS] } in TESTED_OF_THE_PAST
        => "Tests the mana that paid for a spell." "Trigger: this enters\nIf: B was spent\nResolve: draw a card";
    Done "do" { who: Subject (Agent THINGS) } in ANSWERED
        => "Tests whether the last `may` was taken, or else whether the last step affected anything."
        "Resolve: you may discard a card\nResolve: if you do, draw a card";
    Lost "lose" { who: Subject (Agent THINGS), flip: Object [Word Noun::Flip] } in TESTED_EITHER_WAY
        => "Tests whether the last coin flip or clash was lost." "Resolve: flip a coin\nResolve: sacrifice this if you lose";
    ThereAre "there be" { things: Object (Existing) }
        => "Counts things." "If: there are 7 or more cards in your graveyard\nEffect: this gets +2/+2";
    Won "win" { who: Subject (Agent THINGS), flip: Object [Word Noun::Flip] } in TESTED_EITHER_WAY
        => "Tests whether the last coin flip or clash was won." "Resolve: flip a coin\nResolve: draw a card if you win";
            }
        }

        $reader! {
            /// A test of the subject of a condition, or of the thing before `that`.
            enum Predicate in TESTED_EITHER_WAY {
    Be "be" {
        what: Object [Any THINGS], alone: Alone [], face_down: FaceDown [], face_up: FaceUp [], qualifiers: Group {Qualifier}
    } + { Subject [Tested THINGS] }
        => "Tests a thing. `was` is for a mark such as `kicked`, or for an object that has left its zone."
        "If: this is untapped\nEffect: this has first strike";
    BeAttached "be attached" { host: To [Any THINGS] } + { Subject [Tested PERMANENTS] }
        => "Tests whether it is attached." "If: this is attached to a creature\nEffect: this has shroud";
    BeBlocked "be blocked" { blocker: By [Any PERMANENTS] } + { Subject [Tested PERMANENTS] }
        => "Tests whether an attacker is blocked." "If: this is blocked\nEffect: this has first strike";
    BeCast "be cast" { from: From [Zone] } + { Subject [Tested OBJECTS] } in TESTED_OF_THE_PAST
        => "Tests how a spell or permanent was cast."
        "Trigger: this enters\nIf: this was cast from your hand\nResolve: draw a card";
    BeExiled "be exiled" {} + { Subject [Tested OBJECTS] } in TESTED
        => "Tests whether a card is in exile." "Zone: exile\nIf: this is exiled\nEffect: creatures get +1/+0";
    ComeUnder "come under" { player: Object (Control), since: Group (Since) } + { Subject [Tested PERMANENTS] }
        in TESTED_OF_THE_PAST
        => "Tests how long a permanent has been controlled."
        "If: this came under your control since your turn began\nEffect: this has flying";
    Control "control" { things: Object (Counted Kinds::NOT_PLAYER) } + { Subject [Tested PLAYERS] }
        => "Tests what a player controls." "If: you control 3 or more artifacts\nEffect: this gets +2/+2";
    HaveCards "have" { cards: Object (HeldCards) } + { Subject [Tested PLAYERS] } in TESTED
        => "Counts a player's cards in a zone." "If: you have no cards in hand\nEffect: this has flying";
    Have "have" { what: Object (Possession) } + { Subject [Tested THINGS] }
        => "Tests life, counters, keywords or a number such as `power 2 or less`."
        "If: you have 30 or more life\nEffect: this has flying";
    Own "own" { things: Object (Counted Kinds::NOT_PLAYER) } + { Subject [Tested PLAYERS] } in TESTED
        => "Tests what a player owns." "If: you own a card in exile\nEffect: this has flying";
    Share "share" { attribute: Object (Attribute), with: With (Any THINGS) } + { Subject [Tested THINGS] }
        => "Tests for a quality in common." "Resolve: destroy each other creature that shares a color with this";
            }
        }
    };
}
