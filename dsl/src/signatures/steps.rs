//! Verbs for what is done.

#[macro_export]
#[doc(hidden)]
macro_rules! step_signatures {
    ($reader:ident) => {
        $reader! {
            /// Something done at once: after `Resolve:`, `Instead:` or `Cost:`.
            enum Step in OFFERED {
    Add "add" { player: Subject [Agent PLAYERS], mana: Object (Mana), only_for: OnlyFor [Any SPELLS], terms: Group (ManaTerms) }
        => "Adds mana: some symbols, a choice of them, or an amount of a kind. A trigger below hears of what each mana is spent on."
        "Resolve: add 2 mana of any one color only for creature spells";
    Attach "attach" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS), to: To (Choice DAMAGEABLE) }
        => "Attaches an Aura or Equipment." "Target: creature\nResolve: attach this to target";
    SetLife "become" { players: Subject (Whose Noun::LifeTotal), total: Object (Number) }
        => "Sets a life total." "Resolve: your life total becomes 10";
    SetLevel "become" { permanents: Subject (Whose Noun::ClassLevel), level: Object (Number) }
        => "Sets a level." "Cost: 2\nResolve: this's class level becomes 2";
    SetSpeed "become" { players: Subject (Whose Noun::Speed), speed: Object (Number) }
        => "Sets a player's speed." "Resolve: your speed becomes 1";
    SetTemptations "become" { players: Subject (Whose Noun::TemptationCount), count: Object (Number) }
        => "Sets how often the Ring has tempted a player." "Resolve: your temptation count becomes 1";
    SetMark "become" { things: Subject (Agent THINGS), mark: Object (Mark) }
        => "Sets a mark, which is an adjective defined with no `Means:`." "Resolve: this becomes monstrous";
    BecomeBlocked "become blocked" { attackers: Subject (Agent PERMANENTS) }
        => "Makes attackers blocked, though nothing blocks them." "Resolve: attacking creatures become blocked";
    BecomeDay "become day" {} + { Subject (It) } => "Makes it day." "Resolve: it becomes day";
            BecomeNight "become night" {} + { Subject (It) } => "Makes it night." "Resolve: it becomes night";
            Prepare "become prepared" { permanents: Subject (Agent PERMANENTS) }
                => "Lets the controller of a permanent with a prepare spell cast a copy of that, once."
                "Resolve: creatures you control become prepared";
            Unprepare "become unprepared" { permanents: Subject (Agent PERMANENTS) }
                => "Makes permanents stop being prepared." "Resolve: creatures become unprepared";
            VoteOnWords "call a vote on" { player: Subject [Agent PLAYERS], words: Object (Names), is_secret: Secretly [] }
        => "Has each player vote, starting with the one who calls it. `the vote count of` a word gives the result."
        "Resolve: call a vote on \"feast\" or \"study\"\nResolve: draw cards equal to the vote count of \"study\"";
    VoteOnThings "call a vote on" { player: Subject [Agent PLAYERS], candidates: Object (Every THINGS), is_secret: Secretly [] }
        => "Has each player vote for one of some things. Afterwards, `them` is those with the most votes."
        "Resolve: call a vote on all creatures\nResolve: exile them";
    Cast "cast" {
        player: Subject [Agent PLAYERS], cards: Object (Picked CARDS), price: Group [Price], variation: Group (Variation), provided: Provided [Condition]
    } => "Casts a card now, whatever its timing. In the condition, `it` is the spell."
        "Resolve: you may cast a sorcery card from your hand without paying its mana cost";
        ChangeOneTarget "change a target of" { player: Subject [Agent PLAYERS], spells: Object (Picked SPELLS), to: To [Any THINGS] }
        => "Changes one of a spell's targets, if the new one is legal." "Target: spell\nResolve: change a target of target to this";
    ChangeTarget "change the target of" { player: Subject [Agent PLAYERS], spells: Object (Picked SPELLS), to: To [Any THINGS] }
        => "Changes a spell's targets to other legal ones, if there are any."
        "Target: spell\nResolve: change the target of target";
    ChooseWord "choose" { player: Subject [Agent PLAYERS], words: Object (Names) }
        => "Picks a word, which `was chosen` tests." "Resolve: choose \"war\" or \"peace\"\nResolve: draw a card if \"war\" was chosen";
    ChoosePile "choose" { player: Subject [Agent PLAYERS] } + { Object (Word Noun::Pile) }
        => "Picks one of the piles that were last separated. Afterwards it is `them`, and the other is `the rest`."
        "Resolve: separate all creatures\nResolve: an opponent chooses a pile\nResolve: destroy them";
    ChooseResult "choose" { player: Subject [Agent PLAYERS] } + { Object (Word Noun::Result) }
        => "Picks one of two dice to be `the result`, and leaves `the other result`."
        "Resolve: roll 2 d6\nResolve: choose a result\nResolve: draw cards equal to the other result";
    ChooseNumber "choose" { player: Subject [Agent PLAYERS], range: Object (NumberRange), above: GreaterThan [Number] }
        => "Names a number, which later lines call `the chosen number`."
        "Resolve: choose a number\nResolve: destroy all creatures with power equal to the chosen number";
    ChooseQuality "choose" { player: Subject [Agent PLAYERS], range: Object (QualityRange) }
        => "Names a color, a type or a card name, which later lines call `the chosen color` and so on."
        "Resolve: choose a color\nResolve: destroy all permanents of the chosen color";
    Choose "choose" { player: Subject [Agent PLAYERS], things: Object (Picked THINGS) }
        => "Picks objects or players without targeting them."
        "Resolve: an opponent chooses a creature they control\nResolve: destroy it";
    ChooseNewTargets "choose new targets for" { player: Subject [Agent PLAYERS], spells: Object (Picked SPELLS) }
        => "Lets the player change any of a spell's targets." "Target: spell\nResolve: choose new targets for target";
    Claim "claim" { player: Subject [Agent PLAYERS], designation: Object (Names), abilities: Below [Blocks] }
        => "In an action: gives a designation that one player has at a time. Its holder has the blocks below, which can claim it too."
        "Define Action: seize the crown, seizes the crown\nResolve: you claim \"Crown\" with:\n  Static Ability\n  \
         Effect: creatures you control get +1/+0";
    ControlTurn "control the next turn of" { player: Subject [Agent PLAYERS], controlled: Object (Picked PLAYERS) }
        => "Lets one player see what another sees, and make all their decisions, in that one's next turn."
        "Target: opponent\nResolve: you control the next turn of target";
    Copy "copy" {
        player: Subject [Agent PLAYERS], original: Object (Picked SPELLS.union(CARDS)), exception: Group (Exception),
                    new_targets: ChoosingNewTargets [], aimed_at: AimedAt [Every THINGS]
    } => "Copies a spell or ability, or a card that a later step casts."
        "Target: instant spell\nResolve: copy target choosing new targets";
    Counter "counter" { player: Subject [Agent PLAYERS], spells: Object (Picked SPELLS), to: Group [Destination] }
        => "Counters a spell or ability." "Target: spell\nResolve: counter target";
    Create "create" { player: Subject [Agent PLAYERS], tokens: Object (Tokens), arrival: Group (Arrival),
        back: TransformingInto [Tokens] }
        => "Creates tokens, or with `a copy of` tokens that are copies. End the line in `with:` to give them blocks."
        "Resolve: create 2 1/1 white Spirit creature tokens with flying";
    Deal "deal" {
        sources: Subject [Agent OBJECTS], damage: Object (Damage), to: Group [Recipients], spills: WithTheExcessToItsController []
    }
        => "Deals damage. In a replacement of damage, it changes the amount or the recipient."
        "Target: any target\nResolve: this deals damage equal to its power to target";
    Descend "descend into" { player: Subject [Agent PLAYERS], dungeon: Object (Names), rooms: Below (Blocks) }
        => "Moves on to the next room of the player's dungeon or, if they are in none, enters this one. Each block is a room."
        "Resolve: descend into \"Cellar\" with:\n  Triggered Ability\n  Trigger: you reach room \"Vault\"\n  Resolve: draw a card";
    Destroy "destroy" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS), outright: WithoutRegeneration [] }
        => "Destroys permanents." "Resolve: destroy all creatures without regeneration";
    Discard "discard" { player: Subject [Agent PLAYERS], cards: Object (Picked CARDS) }
        => "Discards cards from a hand, or a whole hand." "Resolve: each opponent discards 2 cards";
    DoNothing "do nothing" { player: Subject [Agent PLAYERS] }
        => "Makes a replaced event not happen at all." "Event: you would draw a card\nInstead: do nothing";
    DoubleCounters "double" { player: Subject [Agent PLAYERS], counters: Object (Counters), on: On (Every THINGS) }
        => "Puts as many counters again on each thing." "Resolve: double all +1/+1 counters on creatures you control";
    Draw "draw" { player: Subject [Agent PLAYERS], count: Object (Amount Noun::Card) }
        => "Draws cards." "Resolve: draw a card for each Island you control";
    DrawTheGame "draw the game" { player: Subject [Agent PLAYERS] }
        => "Ends the game in a draw." "Resolve: draw the game";
    EndTheTurn "end the turn" { player: Subject [Agent PLAYERS] }
        => "Exiles the stack and goes on to the cleanup step." "Resolve: end the turn";
    EndThisEffect "end this effect" { player: Subject [Agent PLAYERS] }
                    => "In an ability that a step grants: ends all that the granting line does."
                    "Resolve: this loses flying and gains:\n  Activated Ability\n  How: as a special action\n  Cost: W\n  \
                     Resolve: end this effect";
                ExchangeControl "exchange control of" { player: Subject [Agent PLAYERS], pair: Object (Picked PERMANENTS) }
        => "Swaps the controllers of two permanents, if both are still there."
        "Target: creature\nResolve: exchange control of this and target";
    SwapLife "exchange life totals" { pair: Subject (Agent PLAYERS) }
        => "Swaps the life totals of two players." "Target: 2 players\nResolve: they exchange life totals";
    ExchangeLife "exchange life totals with" { player: Subject [Agent PLAYERS], other: Object (Picked PLAYERS) }
        => "Swaps two players' life totals." "Target: opponent\nResolve: exchange life totals with target";
    Exile "exile" {
        player: Subject [Agent PLAYERS], what: Object (Picked OBJECTS), face_down: FaceDown [], terms: Group [Banishment]
    } => "Puts objects, or a whole zone, into exile." "Target: creature\nResolve: exile target";
    FlipCoin "flip" { player: Subject [Agent PLAYERS], again: UntilAFlipIsLost [] } + { Object (Word Noun::Coin) }
        => "Flips a coin, after which `you win` and `you lose` are conditions."
        "Resolve: flip a coin\nResolve: draw a card if you win";
    FlipCoins "flip" { player: Subject [Agent PLAYERS], count: Object (Amount Noun::Coin) }
        => "Flips coins, each to be won or lost." "Resolve: flip 2 coins\nResolve: draw cards equal to the win count";
    Flip "flip" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Flips a flip card." "Resolve: flip this";
    GainLife "gain" { player: Subject [Agent PLAYERS], amount: Object (Amount Noun::Life) }
        => "Gains life." "Resolve: you gain 3 life";
    GetCounters "get" { player: Subject [Agent PLAYERS], counters: Object (Counters) }
        => "Gives a player counters." "Resolve: each opponent gets a poison counter";
    GetEmblem "get" { player: Subject [Agent PLAYERS], abilities: Below (Blocks) } + { Object (Word Noun::Emblem) }
        => "Gives a player an emblem." "Resolve: you get an emblem with:\n  Static Ability\n  Effect: creatures get +1/+1";
    Lock "lock a door of" { player: Subject [Agent PLAYERS], rooms: Object (Picked PERMANENTS) }
                => "Locks an unlocked door of the player's choice." "Resolve: lock a door of a Room you control";
            LookAt "look at" { player: Subject [Agent PLAYERS], cards: Object (Picked OBJECTS) }
        => "Shows hidden cards, or a whole zone, to one player." "Target: player\nResolve: look at target's hand";
    LoseGame "lose" { player: Subject [Agent PLAYERS] } + { Object (Word Noun::Game) }
        => "Loses the game." "Resolve: you lose the game";
    LoseLife "lose" { player: Subject [Agent PLAYERS], amount: Object (Amount Noun::Life) }
        => "Loses life." "Resolve: each opponent loses life equal to half their life total rounded up";
    LoseMana "lose all unspent mana" { player: Subject [Agent PLAYERS] }
                    => "Empties a player's mana pool." "Resolve: each opponent loses all unspent mana";
    Meld "meld" { player: Subject [Agent PLAYERS], partner: With (Choice PERMANENTS), tapped: Tapped [], attacking: Attacking [] }
                + { Object (This) }
                => "Exiles this and the other permanent. If they are the cards named, they return as this card's second face."
                "Resolve: meld this with a creature you control named \"Grizzly Bears\"\nLayout: meld\n// Two Bears\nno cost\nEnchantment";
            Mill "mill" { player: Subject [Agent PLAYERS], count: Object (Amount Noun::Card) }
        => "Puts the top cards of a library into its owner's graveyard." "Target: player\nResolve: target mills 3 cards";
    MoveCounters "move" {
        player: Subject [Agent PLAYERS], counters: Object (Counters), from: From (Choice OBJECTS), to: Onto (Choice OBJECTS)
    } => "Moves counters, if they can be put there." "Target: creature\nResolve: move a +1/+1 counter from this onto target";
    NoteNumber "note" { player: Subject [Agent PLAYERS], number: Object (Number) }
        => "Remembers a number as it is now, under the name after `as`."
        "Resolve: note your life total as N\nResolve: draw N cards";
    NoteThings "note" { player: Subject [Agent PLAYERS], things: Object (Every THINGS) }
        => "Remembers a set as it is now, under the name after `as`."
        "Resolve: note all tapped creatures as sleepers\nResolve: untap all creatures\nResolve: destroy sleepers";
    Pair "pair" { player: Subject [Agent PLAYERS], first: Object (Picked PERMANENTS), second: With (Choice PERMANENTS) }
        => "Pairs two creatures, as soulbond does." "Resolve: pair this with another nonpaired creature you control";
    Pay "pay" { player: Subject [Agent PLAYERS], payment: Object (Payment), helpers: ByTapping [Any PERMANENTS] }
        => "Pays mana, life, counters or a cost. `pay X` and `pay X life` let the player choose X, if nothing has set it."
        "Resolve: you may pay 1 U\nResolve: draw a card if you do";
    PhaseOut "phase out" { permanents: Subject (Agent PERMANENTS) }
        => "Phases permanents out." "Resolve: this phases out";
    PhaseOutOthers "phase out" { what: Object (Picked PERMANENTS) }
        => "Phases permanents out, which you may have to choose." "Resolve: phase out a creature you control";
    Play "play" {
        player: Subject [Agent PLAYERS], cards: Object (Picked CARDS), price: Group [Price], variation: Group (Variation), provided: Provided [Condition]
    } => "Plays a land or casts a spell now."
        "Resolve: exile the top card of your library\nResolve: you may play it without paying its mana cost";
    PutCounters "put" { player: Subject [Agent PLAYERS], counters: Object (Counters), on: Group [Bearers] }
        => "Puts counters on things. `a counter of each kind` adds one of each kind already there. `those counters` are like those of the trigger."
        "Resolve: put a +1/+1 counter on each creature you control";
    Put "put" { player: Subject [Agent PLAYERS], what: Object (Picked OBJECTS), to: Group (Destination) }
        => "Moves objects." "Resolve: you may put a land card from your hand onto the battlefield tapped";
    ReceiveEmblem "receive emblem" { player: Subject [Agent PLAYERS], name: Object (Names), abilities: Below (Blocks) }
        => "Gives a player an emblem that has a name."
        "Resolve: you receive emblem \"Banner\" with:\n  Static Ability\n  Effect: creatures get +1/+1";
    Regenerate "regenerate" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Shields permanents from their next destruction this turn." "Resolve: regenerate this";
    RemoveCounters "remove" { player: Subject [Agent PLAYERS], counters: Object (Counters), from: From (Choice THINGS) }
        => "Removes counters. With no kind, you pick it." "Cost: remove a charge counter from this\nResolve: draw a card";
    RemoveDivided "remove" { player: Subject [Agent PLAYERS], counters: Object (Counters), among: Among (Every THINGS) }
        => "Removes so many counters in all, from holders that the player picks."
        "Cost: remove 2 +1/+1 counters among creatures you control\nResolve: draw a card";
    RemoveDamage "remove" { player: Subject [Agent PLAYERS], damage: Object (AllDamage), from: From (Choice PERMANENTS) }
        => "Removes marked damage." "Resolve: remove all damage from this";
    RemoveFromCombat "remove" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) } + { FromCombat () }
        => "Takes creatures out of combat." "Resolve: remove this from combat";
    Return "return" { player: Subject [Agent PLAYERS], what: Object (Picked OBJECTS), to: Group (Destination) }
        => "Moves objects, as `put` does." "Target: creature\nResolve: return target to its owner's hand";
    Reveal "reveal" { player: Subject [Agent PLAYERS], cards: Object (Picked OBJECTS) }
        => "Shows cards, or a whole zone, to everyone." "Resolve: reveal the top 3 cards of your library";
    Roll "roll" { player: Subject [Agent PLAYERS], dice: Group (Dice), modifier: Adding [Number] }
        => "Rolls dice. Later steps read `the result`." "Resolve: roll a d20\nResolve: draw a card if the result is 10 to 19";
    Sacrifice "sacrifice" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Sacrifices permanents that the player controls." "Resolve: each player sacrifices a land";
    Search "search" {
        player: Subject [Agent PLAYERS], zone: Object (Zone), any_zones: InAnyCombination [], cards: For (Choice CARDS)
    } => "Finds cards, which the next steps call `it` or `them`."
        "Resolve: search your library for a basic land card\nResolve: put it into your hand\nResolve: shuffle";
    Separate "separate" { player: Subject [Agent PLAYERS], things: Object (Every OBJECTS), shown: WithOnePileFaceUp [] }
        => "Parts things into two piles, for `choose a pile`."
        "Resolve: separate all lands\nResolve: an opponent chooses a pile\nResolve: tap them";
    ShuffleInto "shuffle" { player: Subject [Agent PLAYERS], what: Object (Picked OBJECTS), library: Into (Home Noun::Library) }
        => "Shuffles objects, or a whole zone, into a library." "Resolve: shuffle your graveyard into your library";
    Shuffle "shuffle" { player: Subject [Agent PLAYERS], owner: Object [Whose Noun::Library], if_searched: AfterSearching [] }
        => "Shuffles a library." "Resolve: shuffle";
    Forget "forget" { things: Object (Every THINGS) }
        => "Empties what the card's abilities remember. Chosen objects otherwise add up."
        "Resolve: the chosen player loses 1 life\nResolve: forget the chosen player\nResolve: choose an opponent";
    Disclose "disclose" { players: Object (Every PLAYERS) }
        => "Tells everyone which player you chose, which `choose` does not."
        "Resolve: choose an opponent\nResolve: disclose them";
    ClearMark "stop being" { things: Subject (Agent THINGS), mark: Object (Mark) }
        => "Takes a mark away." "Resolve: this stops being monstrous";
    TakeTurns "take" { player: Subject [Agent PLAYERS], count: Object (ExtraTurns) }
        => "Adds a turn after this one." "Resolve: take an extra turn";
    TakePhases "take" { player: Subject [Agent PLAYERS], phases: Object (ExtraPhases), after_phase: AfterThisPhase [] }
        => "Adds phases after this one, or repeats this step." "Resolve: take an extra combat and an extra main phase";
    Tap "tap" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Taps permanents. Alone in a cost, it is {T}." "Cost: tap\nTarget: creature\nResolve: tap target";
    Toss "toss" { player: Subject [Agent PLAYERS], count: Object (Amount Noun::Coin) }
        => "Flips coins for heads or tails, which nobody wins or loses."
        "Resolve: toss a coin\nResolve: draw a card if the heads count is 1";
    Transform "transform" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Turns a double-faced permanent over." "Resolve: transform this";
    TransformItself "transform" { permanents: Subject (Agent PERMANENTS) }
        => "Turns a double-faced permanent over." "Resolve: this transforms";
    TurnFaceUp "turn" { player: Subject [Agent PLAYERS], what: Object (Picked OBJECTS) } + { FaceUp () }
        => "Turns objects face up." "Target: face-down creature\nResolve: turn target face up";
    TurnFaceDown "turn" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) } + { FaceDown () }
        => "Turns permanents face down." "Resolve: turn this face down";
    Unattach "unattach" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Detaches Equipment." "Resolve: unattach all Equipment attached to this";
    Unlock "unlock a door of" { player: Subject [Agent PLAYERS], rooms: Object (Picked PERMANENTS) }
                => "Unlocks a locked door of the player's choice." "Resolve: unlock a door of a Room you control";
            Untap "untap" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS) }
        => "Untaps permanents. Alone in a cost, it is {Q}." "Resolve: untap up to 2 lands";
    Win "win" { player: Subject [Agent PLAYERS] } + { Object (Word Noun::Game) }
        => "Wins the game." "Resolve: you win the game if you have 40 or more life";
            }
        }

        $reader! {
            /// A step that only a replacement has, and that changes its event.
            enum Alteration in OFFERED {
    Deal "be dealt" { damage: Subject (Damage), to: To [Choice DAMAGEABLE] }
        => "Changes the amount of the damage, or its recipient."
        "Event: a source would deal damage to you\nInstead: that damage is dealt to this";
    Become "become" { also: Also [], shape: Object (SizedShape), abilities: Below [Blocks] } + { Subject (This) }
        => "As this enters, sets its copiable values." "Effect: as this enters, this becomes a 3/3 creature with flying";
    Enter "enter" { entrant: Subject (Agent OBJECTS), copy: Group [Copying], arrival: Group (Arrival) }
        => "Changes how the permanent enters." "Event: a creature would enter\nInstead: it enters tapped";
    Prevent "prevent" { player: Subject [Agent PLAYERS], amount: Object (Prevented) }
        => "Prevents the damage being replaced."
        "Event: a source would deal damage to you\nInstead: prevent 1 of that damage";
    Proceed "proceed" { player: Subject [Agent PLAYERS] }
        => "Lets the event happen unchanged, before the steps that follow."
        "Event: you would gain life\nInstead: proceed\nInstead: draw a card";
    Produce "produce" { source: Subject (Agent THINGS), mana: Object (Mana) }
        => "Changes the amount of the mana, or its type."
        "Event: you would tap a permanent for mana\nInstead: it produces twice that much mana";
            }
        }
    };
}
