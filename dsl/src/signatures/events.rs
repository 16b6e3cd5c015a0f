//! Verbs for what happens.

#[macro_export]
#[doc(hidden)]
macro_rules! event_signatures {
    ($reader:ident) => {
        $reader! {
            /// Something that happens: after `Trigger:` or `Event:`, with `can't` or `must`, or with `this turn`.
            ///
            /// A party that is left out is the thing that a relative clause describes; or else, as a subject, `this` or `you`.
            enum Event in INFLECTED {
    Activate "activate" { player: Subject [Party PLAYERS], ability: Object [Party ABILITIES] }
        => "An ability is activated." "Effect: players can't activate nonmana abilities of artifacts";
    Attack "attack" {
        attacker: Subject [Party DAMAGEABLE], defender: Object [Party DAMAGEABLE], with: With [Party PERMANENTS], alone: Alone []
    } => "A creature is declared as an attacker, or a player attacks. A ban can end in `unless their controller pays 2`."
        "Trigger: a creature you control attacks alone\nResolve: draw a card";
    TappedIs "be" { permanent: Subject [Party PERMANENTS], for_mana: ForMana [] } + { Object (State Adjective::Tapped) }
        => "A permanent is tapped." "Trigger: a land is tapped for mana\nResolve: draw a card";
    UntappedIs "be" { permanent: Subject [Party PERMANENTS] } + { Object (State Adjective::Untapped) }
        => "A permanent is untapped." "Effect: this can't be untapped";
    BeActivated "be activated" { ability: Subject [Party ABILITIES], player: By [Party PLAYERS] }
        => "An ability is activated." "Effect: abilities of enchanted creature can't be activated";
    BeAttached "be attached" { attachment: Subject [Party OBJECTS], host: To [Party THINGS] }
        => "An Aura or Equipment is attached." "Effect: Auras can't be attached to this";
    BeBlocked "be blocked" { attacker: Subject [Party PERMANENTS], blocker: By [Party PERMANENTS], alone: Alone [] }
        => "An attacker is blocked. A ban can end in `except by Walls`." "Effect: this can't be blocked by Walls";
    BeCast "be cast" { spell: Subject [Party OBJECTS], player: By [Party PLAYERS], from: From [Zone] }
        => "A spell is cast." "Effect: creature spells can't be cast";
    BeCountered "be countered" { spell: Subject [Party SPELLS], by: By [Party THINGS] }
        => "A spell or ability is countered." "Effect: this can't be countered";
    DamageDealt "be dealt" { damage: Subject (SomeDamage), to: To [Party DAMAGEABLE], by: By [Party OBJECTS] }
        => "Damage is dealt." "Event: damage would be dealt to this\nInstead: do nothing";
    BeDealt "be dealt" {
        recipient: Subject [Party DAMAGEABLE], damage: Object [SomeDamage], to: To [Party DAMAGEABLE], by: By [Party OBJECTS]
    } => "Something is dealt damage." "Trigger: this is dealt damage\nResolve: draw a card";
    BeDestroyed "be destroyed" { permanent: Subject [Party PERMANENTS], by: By [Party THINGS] }
        => "A permanent is destroyed." "Event: this would be destroyed\nInstead: regenerate this";
    BeDiscarded "be discarded" { card: Subject [Party CARDS], player: By [Party PLAYERS] }
        => "A card is discarded." "Trigger: this is discarded\nResolve: draw a card";
    BeExiled "be exiled" { object: Subject [Party OBJECTS], from: From [Zone], under: Under [Control] }
        => "An object is put into exile." "Trigger: another creature is exiled\nResolve: draw a card";
    BePlayed "be played" { card: Subject [Party OBJECTS], player: By [Party PLAYERS], from: From [Zone] }
        => "A land is played." "Effect: nonbasic lands can't be played";
    BePrevented "be prevented" { damage: Subject [SomeDamage], to: To [Party DAMAGEABLE], by: By [Party OBJECTS] }
        => "Damage is prevented." "Resolve: damage can't be prevented this turn";
    CountersPut "be put" { counters: Subject (SomeCounters), bearer: On (Party THINGS) }
        => "Counters are added. `the third charge counter` is the one that brings them to three." "Trigger: 1 or more +1/+1 counters are put on this\nResolve: draw a card";
    BePut "be put" { object: Subject [Party OBJECTS], to: (Into To Onto) (Zone), from: From [Zone], under: Under [Control] }
        => "An object changes zones."
        "Trigger: a card is put into an opponent's graveyard from anywhere\nResolve: draw a card";
    BeRegenerated "be regenerated" { permanent: Subject [Party PERMANENTS] }
        => "A permanent regenerates." "Target: creature\nResolve: target can't be regenerated this turn";
    CountersRemoved "be removed" { counters: Subject (SomeCounters), bearer: From (Party THINGS) }
        => "Counters are removed." "Trigger: a time counter is removed from this\nResolve: draw a card";
    BeReturned "be returned" {
        object: Subject [Party OBJECTS], to: (To Into Onto) (Zone), from: From [Zone], under: Under [Control]
    } => "An object changes zones." "Trigger: a permanent is returned to your hand\nResolve: draw a card";
    BeSacrificed "be sacrificed" { permanent: Subject [Party PERMANENTS], player: By [Party PLAYERS] }
        => "A permanent is sacrificed." "Trigger: an artifact is sacrificed\nResolve: draw a card";
    BeTargeted "be targeted" { target: Subject [Party THINGS], by: By [Party THINGS] }
        => "Something becomes a target." "Effect: this can't be targeted by black spells";
    BeTurnedFaceUp "be turned face up" { permanent: Subject [Party PERMANENTS] }
        => "A face-down permanent is turned face up." "Trigger: this is turned face up\nResolve: draw a card";
    BecomeMarked "become" { permanent: Subject [Party PERMANENTS], mark: Object (Mark) }
        => "A step sets a mark on a permanent." "Trigger: this becomes monstrous\nResolve: draw a card";
    BecomeTapped "become" { permanent: Subject [Party PERMANENTS], for_mana: ForMana [] } + { Object (State Adjective::Tapped) }
        => "A permanent is tapped." "Trigger: this becomes tapped\nResolve: draw a card";
    BecomeUntapped "become" { permanent: Subject [Party PERMANENTS] } + { Object (State Adjective::Untapped) }
        => "A permanent is untapped." "Trigger: this becomes untapped\nResolve: draw a card";
    BecomeAttached "become attached" { attachment: Subject [Party OBJECTS], host: To [Party THINGS] }
        => "An Aura or Equipment is attached." "Trigger: an Aura becomes attached to this\nResolve: draw a card";
    BecomeBlocked "become blocked" { attacker: Subject [Party PERMANENTS], blocker: By [Party PERMANENTS], alone: Alone [] }
        => "An attacker is blocked; with `by`, once for each blocker."
        "Trigger: this becomes blocked by a creature\nResolve: draw a card";
    BecomeTarget "become the target of" { target: Subject [Party THINGS], spell: Object [Party SPELLS] }
        => "Something becomes a target." "Trigger: this becomes the target of a spell or ability\nResolve: draw a card";
    BecomeUnattached "become unattached" { attachment: Subject [Party PERMANENTS], host: From [Party THINGS] }
        => "An Aura or Equipment is detached." "Trigger: this becomes unattached\nResolve: draw a card";
    Begin "begin" { time: Subject (Time) }
        => "A step or turn begins. Replace it to skip it." "Event: your draw step would begin\nInstead: you gain 1 life";
    BeginningOf "beginning of" { time: Object (Time) }
        => "A step begins: `your upkeep`, `each end step`, `your combat`, `each end of combat`, `the next end step`."
        "Trigger: beginning of each opponent's upkeep\nResolve: draw a card";
    Block "block" { blocker: Subject [Party PERMANENTS], attacker: Object [Party DAMAGEABLE], alone: Alone [] }
        => "A creature blocks; with an object, once for each attacker. `can block only …` bans the rest."
        "Trigger: this blocks a creature without flying\nResolve: draw a card";
    Cast "cast" { player: Subject [Party PLAYERS], spell: Object [Party OBJECTS], from: From [Zone] }
        => "A spell is cast. `their second spell` counts this turn's, and `can cast at most 1 spell` limits them."
        "Trigger: an opponent casts a creature spell\nResolve: draw a card";
    DayOrNight "change between day and night" {} + { Subject (It) }
                => "Day becomes night, or night becomes day." "Trigger: it changes between day and night\nResolve: draw a card";
            Counter "counter" { counterer: Subject [Party THINGS], spell: Object [Party SPELLS] }
        => "A spell or ability is countered." "Trigger: a spell you control counters a spell\nResolve: draw a card";
    CommitCrime "commit a crime" { player: Subject [Party PLAYERS] }
        => "A spell or ability is put on the stack that targets an opponent, what they control, or a card in their graveyard."
        "Trigger: you commit a crime\nResolve: draw a card";
    Complete "complete" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Dungeon) }
        => "A player is done with the last room of a dungeon." "Trigger: you complete a dungeon\nResolve: draw a card";
    Copy "copy" { player: Subject [Party PLAYERS], copy: Object [Party SPELLS] }
        => "A copy of a spell or ability is put on the stack." "Trigger: you copy an instant spell\nResolve: draw a card";
    Create "create" { player: Subject [Party PLAYERS], tokens: Object (Threshold Noun::Token) }
        => "Tokens are created." "Event: you would create tokens\nInstead: create twice that many tokens";
    Deal "deal" { source: Subject [Party OBJECTS], damage: Object [SomeDamage], to: To [Party DAMAGEABLE] }
        => "Damage is dealt." "Trigger: this deals combat damage to a player\nResolve: draw a card";
    Die "die" { permanent: Subject [Party PERMANENTS.union(CARDS)], under: Under [Control] }
        => "A permanent is put into a graveyard from the battlefield."
        "Trigger: another creature you control dies\nResolve: draw a card";
    Discard "discard" { player: Subject [Party PLAYERS], card: Object [Party CARDS] }
        => "A card is discarded." "Trigger: an opponent discards a card\nResolve: draw a card";
    Draw "draw" { player: Subject [Party PLAYERS], card: Object [Party CARDS] }
        => "A card is drawn. `their second card` counts this turn's."
        "Trigger: an opponent draws a card\nResolve: draw a card";
    Enter "enter" { permanent: Subject [Party PERMANENTS.union(CARDS)], tapped: Tapped [], from: From [Zone], under: Under [Control] }
        => "A permanent enters the battlefield." "Trigger: this or another Ally you control enters\nResolve: draw a card";
    Expend "expend" { player: Subject [Party PLAYERS], mana: Object (Number) }
        => "A spell brings the mana that a player has spent on spells this turn to that number or more."
        "Trigger: you expend 4\nResolve: draw a card";
    FlipCoin "flip" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Coin) }
        => "A coin is flipped." "Trigger: you flip a coin\nResolve: draw a card";
    GainLife "gain" { player: Subject [Party PLAYERS], life: Object [Threshold Noun::Life] }
        => "A player gains life." "Trigger: you gain life\nResolve: draw a card";
    GainControl "gain control of" { player: Subject [Party PLAYERS], permanent: Object [Party PERMANENTS] }
        => "A permanent changes controller." "Trigger: an opponent gains control of this\nResolve: draw a card";
    GoUnblocked "go unblocked" { attacker: Subject [Party PERMANENTS] }
        => "A creature attacks and isn't blocked." "Trigger: this goes unblocked\nResolve: draw a card";
    Leave "leave" { object: Subject [Party OBJECTS], zone: Object (Zone), under: Under [Control] }
        => "An object leaves a zone." "Trigger: this leaves the battlefield\nResolve: draw a card";
    LoseLife "lose" { player: Subject [Party PLAYERS], life: Object [Threshold Noun::Life] }
        => "A player loses life." "Trigger: an opponent loses life\nResolve: draw a card";
    LoseGame "lose" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Game) }
        => "A player loses the game." "Effect: you can't lose the game";
    LoseFlip "lose" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Flip) }
        => "A player loses a coin flip." "Trigger: you lose a flip\nResolve: draw a card";
    LoseControl "lose control of" { player: Subject [Party PLAYERS], permanent: Object [Party PERMANENTS] }
        => "A permanent changes controller." "Trigger: you lose control of this\nResolve: draw a card";
    Mill "mill" { player: Subject [Party PLAYERS], card: Object [Party CARDS] }
        => "A card is milled." "Trigger: an opponent mills a creature card\nResolve: draw a card";
    Mutate "mutate" { permanent: Subject [Party PERMANENTS] }
                => "A spell merges with a creature." "Trigger: this mutates\nResolve: draw a card";
            PhaseIn "phase in" { permanent: Subject [Party PERMANENTS] }
        => "A permanent phases in." "Trigger: this phases in\nResolve: draw a card";
    PhaseOut "phase out" { permanent: Subject [Party PERMANENTS] }
        => "A permanent phases out." "Trigger: this phases out\nResolve: draw a card";
    Play "play" { player: Subject [Party PLAYERS], card: Object [Party OBJECTS], from: From [Zone] }
        => "A land is played or, for a card, a spell is cast." "Trigger: you play a land\nResolve: draw a card";
    Produce "produce" { source: Subject [Party PERMANENTS] } + { Object (Word Noun::Mana) }
        => "Mana is added, by tapping or otherwise." "Event: a land would produce mana\nInstead: it produces B";
    PutCounters "put" { player: Subject [Party PLAYERS], counters: Object (SomeCounters), bearer: On (Party THINGS) }
        => "Counters are added." "Trigger: you put a -1/-1 counter on a creature\nResolve: draw a card";
    ReachChapter "reach chapter" { saga: Subject [Party PERMANENTS], chapter: Object (Number) }
        => "Lore counters bring a Saga from fewer than that number to it or more."
        "Trigger: this reaches chapter 2\nResolve: draw a card";
    ReachLevel "reach level" { permanent: Subject [Party PERMANENTS], level: Object (Number) }
        => "A class level becomes that number." "Trigger: this reaches level 2\nResolve: draw a card";
    ReachRoom "reach room" { player: Subject [Party PLAYERS], room: Object (Names), next: LeadingTo [Names] }
        => "Under `descend into`: you come to this room. The first is the entrance, and each leads only to later ones."
        "Resolve: descend into \"Cellar\" with:\n  Triggered Ability\n  Trigger: you reach room \"Vault\"\n  Resolve: draw a card";
    RemoveCounters "remove" { player: Subject [Party PLAYERS], counters: Object (SomeCounters), bearer: From (Party THINGS) }
        => "Counters are removed." "Trigger: you remove a time counter from this\nResolve: draw a card";
    AbilityResolves "resolve" {} + { Subject (ThisAbility) }
        => "The ability that asks resolves. It counts this time."
        "Cost: 1\nResolve: draw a card if the number of times (this ability resolved this turn) is 3";
    Resolve "resolve" { spell: Subject [Party OBJECTS] }
        => "A spell leaves the stack as it finishes resolving." "Zone: stack\nEvent: this would resolve\nInstead: exile this";
    Reveal "reveal" { player: Subject [Party PLAYERS], card: Object [Party CARDS] }
        => "A card is revealed." "Trigger: an opponent reveals a land card\nResolve: draw a card";
    RollResult "roll" { player: Subject [Party PLAYERS], result: Object (Bounds) }
        => "A die has such a result." "Trigger: you roll 4 or more\nResolve: draw a card";
    RollDie "roll a die" { player: Subject [Party PLAYERS] }
        => "A die is rolled: once for each." "Trigger: you roll a die\nResolve: draw a card";
    RollDice "roll dice" { player: Subject [Party PLAYERS] }
        => "One or more dice are rolled." "Trigger: you roll dice\nResolve: you gain life equal to the result";
    Sacrifice "sacrifice" { player: Subject [Party PLAYERS], permanent: Object [Party PERMANENTS] }
        => "A permanent is sacrificed." "Trigger: you sacrifice an artifact\nResolve: draw a card";
    Search "search" { player: Subject [Party PLAYERS], library: Object (Library) }
        => "A library is searched." "Effect: players can't search libraries";
    Shuffle "shuffle" { player: Subject [Party PLAYERS], library: Object [Library] }
        => "A library is shuffled." "Trigger: an opponent shuffles their library\nResolve: draw a card";
    Tap "tap" { player: Subject [Party PLAYERS], permanent: Object [Party PERMANENTS], for_mana: ForMana [] }
        => "A permanent is tapped by its controller." "Trigger: an opponent taps a land for mana\nResolve: draw a card";
    Transform "transform" { permanent: Subject [Party PERMANENTS] }
        => "A permanent transforms or flips." "Trigger: this transforms\nResolve: draw a card";
    Unlock "unlock a door of" { player: Subject [Party PLAYERS], room: Object [Party PERMANENTS] }
                => "A door is unlocked, as its Room enters or later."
                "Trigger: you unlock a door of a Room\nResolve: draw a card";
            FullyUnlock "unlock the last door of" { player: Subject [Party PLAYERS], room: Object [Party PERMANENTS] }
                => "A Room is fully unlocked." "Trigger: you unlock the last door of a Room\nResolve: draw a card";
            UnlockThisDoor "unlock this door" { player: Subject [Party PLAYERS] }
                => "The door that has the ability is unlocked, as its Room enters or later."
                "Trigger: you unlock this door\nResolve: draw a card";
            UntapOthers "untap" { player: Subject [Party PLAYERS], permanent: Object (Party PERMANENTS) }
        => "A player untaps a permanent." "Effect: each player can untap at most 1 land during their untap step";
    Untap "untap" { permanent: Subject [Party PERMANENTS] }
        => "A permanent untaps. `doesn't untap during …` keeps it tapped."
        "Target: creature\nResolve: target doesn't untap during its controller's next untap step";
    WinGame "win" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Game) }
        => "A player wins the game." "Effect: your opponents can't win the game";
    WinFlip "win" { player: Subject [Party PLAYERS] } + { Object (Word Noun::Flip) }
        => "A player wins a coin flip." "Trigger: you win a flip\nResolve: draw a card";
            }
        }
    };
}
