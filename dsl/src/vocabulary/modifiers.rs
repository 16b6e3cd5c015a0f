//! Prepositions and adverbs.

use super::{Class, Entry, Noun};
use crate::signatures::Kinds;
use crate::signatures::Type::*;

const PLAYERS: Kinds = Kinds::PLAYER;
const PERMANENTS: Kinds = Kinds::PERMANENT;
const CARDS: Kinds = Kinds::CARD;
const SPELLS: Kinds = Kinds::ON_STACK;
const OBJECTS: Kinds = Kinds::OBJECT;
const THINGS: Kinds = Kinds::all();

words! { Preposition, Class::Link:
    Among "among" [Every(THINGS)]
        "Narrows a set, or says where to count." "Resolve: mill 3 cards\nResolve: exile all land cards among them";
    AttachableTo "attachable to" [Every(THINGS)] "Of an Aura or Equipment that could be attached there."
        "Resolve: search your library for an Aura card attachable to this";
    AttachedTo "attached to" [Any(THINGS)] "Of an Aura or Equipment." "Resolve: exile all Auras attached to this";
    AttackedBy "attacked by" [Every(PERMANENTS)] "Of the player or planeswalker that a creature attacks."
        "Trigger: this attacks\nResolve: this deals 1 damage to each player or planeswalker attacked by this";
    Attacking "attacking" [Any(THINGS)] "What a creature attacks." "Resolve: exile all creatures attacking you";
    BlockedBy "blocked by" [Any(PERMANENTS)] "Of an attacker." "Resolve: exile all creatures blocked by this";
    Blocking "blocking" [Any(PERMANENTS)] "Of a blocker." "Resolve: exile all creatures blocking this";
    ChosenBy "chosen by" [Choice(PLAYERS)] "Who picks a target." "Target: creature chosen by an opponent\nResolve: tap target";
    ChosenProvided "chosen provided" [Condition] "Of a spell's target: it has it only if a cost was paid, or was not."
        "Kicker 1\nSpell\nTarget: land chosen provided (this was kicked)\nResolve: destroy target";
    ControlledBy "controlled by" [Any(PLAYERS)] "The same as `PLAYER controls`, for a longer subject."
        "Resolve: exile all lands controlled by a player with 5 or less life";
    DownTo "down to" [Any(CARDS)] "How far down a library to go, that card included."
        "Resolve: exile the top cards of your library down to a land card";
    EnchantedBy "enchanted by" [Any(PERMANENTS)]
        "What is attached to it." "Resolve: exile all creatures enchanted by an Aura you control";
    EqualTo "equal to" [Number] "Gives an amount, or compares one." "Resolve: draw cards equal to this's power";
    ExiledWith "exiled with" [Every(OBJECTS)] "Of `this`: what any of its abilities has exiled, while it stays there."
        "Cost: 1\nResolve: exile a land\nResolve: you gain 1 life for each card exiled with this";
    ForWhich "for which" [Condition] "Any test, in which `it` or `they` is the thing tested."
        "Resolve: exile each creature for which (its power is greater than its toughness)";
    FormerlyAmong "formerly among" [Every(THINGS)]
        "Narrows a step's result by how things were then: as they arrived, or as they last were in play."
        "Resolve: destroy all creatures as dead\nResolve: draw a card for each Elf you control formerly among dead";
    From "from" [Zone] "Where something is, or comes from." "Resolve: exile a card from your hand";
    GreaterThan "greater than" [Number]
        "Compares a number." "Resolve: exile each creature with power greater than this's power";
    GreaterThanOrEqualTo "greater than or equal to" [Number]
        "Compares a number." "Resolve: exile each creature with power greater than or equal to your life total";
    Holding "holding" [Names] "In a definition, of the player who has a designation that `claim` gives."
        "Define Adjective: champion\nMeans: player holding \"Crown\"";
    In "in" [Zone, Whose(Noun::ColorIdentity)] "Where something is." "Resolve: exile all cards in all graveyards";
    LessThan "less than" [Number]
        "Compares a number." "Resolve: exile each creature with power less than this's power";
    LessThanOrEqualTo "less than or equal to" [Number]
        "Compares a number." "Resolve: exile each creature with power less than or equal to the number of Swamps";
    Matching "matching" [Every(OBJECTS)] "Of counters: as many of each kind as that object has, or last had."
        "Trigger: this dies\nTarget: creature\nResolve: put counters matching this on target";
    Named "named" [CardName] "An object's name." "Resolve: exile all creatures named \"Grizzly Bears\"";
    Of "of" [Tally, Quality, Zone, Number, ManaTypes, Names]
        "Says whose, or of which chosen quality." "Resolve: you gain life equal to the power of enchanted creature";
    On "on" [Every(THINGS), Zone]
        "Where counters or damage are." "Resolve: you gain life equal to the number of charge counters on this";
    OtherThan "other than" [Any(THINGS)] "Leaves things out." "Resolve: exile all creatures other than enchanted creature";
    OwnedBy "owned by" [Any(PLAYERS)]
        "The same as `PLAYER owns`, for a longer subject." "Resolve: exile all permanents owned by an opponent";
    PairedWith "paired with" [Any(PERMANENTS)] "Its partner." "Resolve: exile each creature paired with this";
    WhoseOwnFaceIs "whose own face is" [Any(OBJECTS)] "Whatever effects do to it, and though it is face down."
        "Resolve: exile each permanent whose own face is a creature";
    ProducedBy "produced by" [Any(OBJECTS)] "Of mana that was spent: its source."
        "Resolve: you gain life equal to the mana spent on this produced by Treasure sources";
    ProducibleBy "producible by" [Any(PERMANENTS)]
        "Mana that they could produce." "Resolve: add 1 mana of any color producible by lands your opponents control";
    ProtectedBy "protected by" [Any(PLAYERS)] "Of a battle." "Resolve: exile each battle protected by an opponent";
    SpentOn "spent on" [Every(OBJECTS)] "The mana, or the colors of mana, that paid for it."
        "Resolve: you gain life equal to the number of colors spent on this";
    StartingWith "starting with" [Every(PLAYERS)] "After `each player`: they take turns from that one on, and not all at once."
        "Resolve: each player starting with you may sacrifice a creature";
    TargetedBy "targeted by" [Every(SPELLS)]
        "The targets of a spell or ability." "Target: spell\nResolve: tap each creature targeted by target";
    Targeting "targeting" [Any(THINGS)]
        "What a spell or ability targets." "Target: spell targeting a creature you control\nResolve: counter target";
    With "with" [Possession]
        "What something has; also `no abilities`, `2 targets`, `the greatest power` or `different names`."
        "Resolve: exile all creatures with flying with power 3 or more";
    WithTheSameNameAs "with the same name as" [Any(OBJECTS)]
        "Shares a name." "Resolve: exile all creatures with the same name as this";
    Without "without" [Possession]
        "What something lacks." "Resolve: exile all creatures without flying";

    , Class::Preposition:
    Adding "adding" [Number] "What is added to the result of a die."
        "Resolve: roll a d20 adding your speed\nResolve: you gain life equal to the result";
    After "after" [Time] "Later in the turn than a step." "Only: after combat\nCost: 1\nResolve: untap this";
    Against "against" [Choice(THINGS)] "What a creature that enters attacking attacks."
        "Resolve: put a creature card from your hand onto the battlefield tapped attacking against defending player";
    AimedAt "aimed at" [Every(THINGS)] "Makes a copy for each of those that the original could target and does not, with that target."
        "Target: spell\nResolve: copy target aimed at creatures you control";
    AllModesProvided "all modes provided" [Condition] "Every mode is chosen, if this holds as they are."
        "How: all modes provided (you control an Elf)\nChoose: 1\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    AnyModesProvided "any modes provided" [Condition] "More modes may be chosen, if this holds as they are."
        "How: any modes provided (you control an Elf)\nChoose: 1\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    AsACopyOf "as a copy of" [Choice(OBJECTS)] "What a permanent enters as." "Effect: this may enter as a copy of a creature";
    AsPartOf "as part of" [Keyword] "Makes an activated ability one of a keyword's, for what speaks of `an exhaust ability`."
        "How: as part of exhaust\nOnly: once\nCost: 1\nResolve: untap this";
    AsThoughItHad "as though it had" [Keyword]
        "Of `flash` or `haste`: gives the keyword's freedom without the keyword." "Effect: this can attack as though it had haste";
    At "at" [Time] "Delays a step until that step next begins." "Resolve: sacrifice this at the next end step";
    AtPosition "at position" [Numeral]
        "How far from the top of a library: 1 is the top." "Resolve: put this into its owner's library at position 3";
    BecauseOf "because of" [Party(SPELLS)] "The spell or ability that caused an event."
        "Trigger: you discard a card because of a spell an opponent controls\nResolve: draw a card";
    Before "before" [Time]
        "Earlier in the turn than a step." "Only: before the declare attackers step\nCost: 1\nResolve: untap this";
    By "by" [Party(THINGS)] "Who or what does it." "Effect: this can't be blocked by Walls";
    ByAlsoPaying "by also paying" [Payment] "A cost besides the spell's others."
        "Effect: you may cast spells from your graveyard by also paying 2 life";
    ByExiling "by exiling" [Any(CARDS)]
        "Each pays for one generic mana." "Effect: you may pay for this by exiling cards in your graveyard";
    ByPaying "by paying" [Payment] "A cost in place of the mana cost." "Effect: you may cast spells by paying W U B R G";
    ByTapping "by tapping" [Any(PERMANENTS)]
        "Each pays for one generic mana." "Effect: you may pay for this by tapping artifacts you control";
    ByTappingForColor "by tapping for color" [Any(PERMANENTS)] "Each pays for one mana, generic or of its color."
        "Effect: you may pay for this by tapping for color creatures you control";
    Despite "despite" [Keyword] "As though that keyword did not forbid it." "Effect: this can attack despite defender";
    DiscountedBy "discounted by" [Number] "How much less generic mana an ability or a spell costs. Of a cost of casting: for each object that it takes."
        "Cost: 6\nHow: discounted by the number of Elves you control\nResolve: draw a card";
    DiscountedByTheManaCostOf "discounted by the mana cost of" [Every(OBJECTS)] "Lowers an activated ability's cost by whole mana costs. Of a cost of casting: `it` is each object that it takes."
        "Cost: 4 G\nHow: discounted by the mana cost of this\nResolve: draw a card";
    DividedAmong "divided among" [Every(THINGS)] "Splits an amount as the targets are chosen; or counters among other things, as they are put on."
        "Target: 1 to 3 targets\nResolve: this deals 3 damage divided among them";
    During "during" [Time] "In a turn, phase or step." "Effect: your opponents can't cast spells during your turn";
    Except "except" [Difference] "How a copy differs: added types and keywords, another size, color or name, `nonlegendary`, `this ability`."
        "Resolve: create a copy of this except black Zombie";
    ExceptBy "except by" [Any(THINGS)]
        "The only ones that can." "Effect: this can't be blocked except by artifact creatures";
    ExceptFrom "except from" [Zone] "Of a move or a cast: from anywhere else."
        "Trigger: you cast a spell except from your hand\nResolve: draw a card";
    ExceptTo "except to" [Zone] "Of a move: to anywhere else."
        "Trigger: a creature leaves the battlefield except to a graveyard\nResolve: draw a card";
    For "for" [Choice(OBJECTS), NextDamage, Happening]
        "What is searched for; or how much damage a shield takes." "Resolve: search your library for a card";
    ForEach "for each" [Tally]
        "Multiplies an amount, or repeats a step." "Resolve: you gain 2 life for each creature you control";
    Into "into" [Zone] "Where something goes." "Resolve: put this into its owner's graveyard";
    LeadingTo "leading to" [Names] "The rooms that come after one."
        "Resolve: descend into \"Cellar\" with:\n  Triggered Ability\n  Trigger: you reach room \"Stair\" leading to \"Vault\"\n  \
         Resolve: you gain 1 life\n  Triggered Ability\n  Trigger: you reach room \"Vault\"\n  Resolve: draw a card";
    NotFor "not for" [Any(SPELLS)] "What mana can't be spent on." "Resolve: add C not for nonartifact spells";
    OnTheBottomOf "on the bottom of" [Library]
        "Where something goes." "Resolve: put this on the bottom of its owner's library";
    OnTopOf "on top of" [Library] "Where something goes." "Resolve: put this on top of its owner's library";
    OnlyFor "only for" [Any(SPELLS)]
        "What mana may be spent on." "Resolve: add C C only for (artifact spells) or (abilities of artifacts)";
    Onto "onto" [Zone, Any(OBJECTS)]
        "Where something goes." "Resolve: put a creature card from your hand onto the battlefield";
    Provided "provided" [Condition] "What must hold as an event happens. Unlike `If:`, it is not tested again on resolving."
        "Trigger: this attacks provided (you control an Elf)\nResolve: draw a card";
    Spending "spending" [ManaTypes]
        "With `on X`: the only mana that can pay for the X of an activated ability."
        "Only: spending B on X\nCost: X\nResolve: you gain X life";
    Substituting "substituting" [Symbols] "That mana can be spent as though it were of any color. `S` is snow mana."
        "Effect: you may cast spells from your graveyard substituting C";
    Through "through" [Time] "Lasts until the end of that step or turn, when it next comes."
        "Resolve: this gains flying through your next turn";
    To "to" [Choice(THINGS), Zone] "Where something goes, or who is dealt damage." "Resolve: this deals 1 damage to each player";
    TurningItInto "turning it into" [ManaTypes] "What unspent mana becomes, when it would be lost."
        "Effect: you keep unspent mana turning it into C";

    TransformingInto "transforming into" [Tokens] "The back face of a double-faced token."
        "Resolve: create a colorless Incubator artifact token transforming into a 1/1 white Soldier creature token";
    Under "under" [Control]
        "Who controls a permanent as it enters or leaves." "Resolve: return this to the battlefield under your control";
    Until "until" [Time] "Lasts until that step or turn next begins." "Resolve: this gains flying until your next turn";
    Using "using" [Keyword] "Of a permission to cast: only for the alternative cost of that keyword."
        "Blitz 2\nStatic Ability\nEffect: you may cast this from your graveyard using blitz";
    Worth "worth" [Numeral] "Of a mode that counts as several."
        "Choose: up to 3\n- Resolve: you gain 1 life\n- How: worth 2\n  Resolve: draw a card";

}

words! { Adverb, Class::Adverb:
    Alone "alone" "As the only attacker or blocker." "Effect: this can't attack alone";
    AsACompanion "as a companion"
        "As a special action at sorcery speed, from outside the game, if its `If:` lines held of the starting deck."
        "How: as a companion\nIf: there are no creature cards in your starting deck\nCost: 3\nResolve: put this into your hand";
    AsACost "as a cost" "Of an event that pays a cost." "Effect: players can't sacrifice creatures as a cost";
    AfterSearching "after searching" "Of a shuffle: only if the search `in any combination` before it took in the library."
        "Resolve: search your library and your graveyard in any combination for a land card\n\
         Resolve: put it into your hand\nResolve: shuffle after searching";
    AfterThisPhase "after this phase" "Of an extra upkeep: in a phase of its own, and not straight after this step."
        "Trigger: this attacks\nResolve: take an extra upkeep after this phase";
    AsAFaceDownAction "as a face-down action" "As a special action of the permanent while it is face down."
        "How: as a face-down action\nCost: 2\nResolve: turn this face up";
    AsASorcery "as a sorcery"
        "In your main phase, while the stack is empty." "Only: as a sorcery\nCost: 1\nResolve: untap this";
    AsASpecialAction "as a special action" "At once, without the stack." "How: as a special action\nCost: 1\nResolve: untap this";
    AsAnInstant "as an instant" "At any priority: of a cost that lets the card be cast so, or of a mana ability that must wait for it." "Optional Cost: 2\nHow: as an instant";
    AsAnExtraTurn "as an extra turn" "Of a turn that an effect has added."
        "Event: an opponent's turn would begin as an extra turn\nInstead: do nothing";
    AsAnAdventure "as an Adventure" "Of a permission: only the card's Adventure can be cast."
        "Effect: you may cast this from your graveyard as an Adventure";
    AsYouCouldCastThis "as you could cast this"
        "Whenever the card could be cast." "Zone: hand\nOnly: as you could cast this\nCost: 1\nResolve: untap this";
    AtRandom "at random" "Picked by chance." "Resolve: discard a card at random";
    Secretly "secretly" "Of a vote: nobody learns of one until all are cast." "Resolve: call a vote on all creatures secretly\nResolve: exile them";
    Attacking "attacking" "Of a creature that enters in combat."
        "Resolve: put a creature card from your hand onto the battlefield tapped attacking";
    BeforeItThisTurn "before it this turn" "This turn, before the event that triggered the ability."
        "Trigger: you cast this\nResolve: copy this for each spell that was cast before it this turn";
    ButAtLeastOneMana "but at least one mana" "Of a reduction that leaves one mana to pay."
        "Effect: activated abilities of creatures cost 1 less but at least one mana";
    ByAnEffect "by an effect" "Of an event that is no cost, result of damage or turn-based action."
        "Event: counters would be put on a permanent by an effect\nInstead: put twice that many counters";
    ChoosingNewTargets "choosing new targets"
        "The copy's controller may change its targets." "Target: spell\nResolve: copy target choosing new targets";
    DoneOnceEachTurn "done once each turn" "Of a trigger that begins with `you may`: only until you accept, in each turn."
        "Trigger: you gain life\nOnly: done once each turn\nResolve: you may draw a card";
    DuringYourLastTurn "during your last turn" "In the latest turn that you have finished."
        "If: this attacked during your last turn\nEffect: this can't attack";
    EachCombat "each combat" "Of a limit or a requirement." "Effect: this must attack each combat";
    EachTurn "each turn" "Of a limit or a permission." "Effect: each player can cast at most 1 spell each turn";
    ExceptAsASorcery "except as a sorcery" "Of a spell that is cast when a sorcery could not be."
        "Effect: your opponents can't cast spells except as a sorcery";
    ExceptAsAnAttacker "except as an attacker" "Of tapping: other than to attack."
        "Trigger: a creature becomes tapped except as an attacker\nResolve: draw a card";
    ExceptTheFirstInADrawStep "except the first in a draw step" "Of every draw but a player's first in their own draw step."
        "Trigger: an opponent draws a card except the first in a draw step\nResolve: you gain 1 life";
    FaceDown "face down" "With its face hidden." "Resolve: exile the top card of your library face down";
    FaceUp "face up" "With its face shown." "Target: face-down creature\nResolve: turn target face up";
    ForEachExtraMode "per extra mode" "Of an additional cost that is paid for each mode beyond the first."
        "Additional Cost: 2\nHow: per extra mode";
    ForMana "for mana"
        "Of tapping: for a mana ability." "Trigger: enchanted land is tapped for mana\nResolve: its controller adds G";
    ForTheFirstTimeEachTurn "for the first time each turn"
        "Only the turn's first such event." "Trigger: you gain life for the first time each turn\nResolve: draw a card";
    ForTheRestOfTheGame "for the rest of the game" "With no end." "Resolve: you have no maximum hand size for the rest of the game";
    FromCombat "from combat" "Out of combat." "Resolve: remove this from combat";
    FromDamage "from damage"
        "Of life or counters: as a result of damage." "Event: you would lose life from damage\nInstead: do nothing";
    FromYourOpeningHand "from your opening hand"
        "Of an activated ability with no cost: before the game begins."
        "How: from your opening hand\nResolve: put this onto the battlefield";
    InARandomOrder "in a random order"
        "Of cards put into a library." "Resolve: put your hand on the bottom of your library in a random order";
    InAnyOrder "in any order" "Of cards put into a library: the player who puts them there orders them."
        "Resolve: put your hand on the bottom of your library in any order";
    InAnyCombination "in any combination" "Each mana is chosen by itself; or a search may leave its library out."
        "Resolve: add 3 mana of R or G in any combination";
    KeptThisCombat "kept until end of combat" "Of mana that is not lost as steps end." "Resolve: add R kept until end of combat";
    KeptThisTurn "kept until end of turn" "Of mana that is not lost as steps and phases end." "Resolve: add R kept until end of turn";
    InThatTurn "in that turn" "Of a step in the extra turn that an earlier step has added."
        "Resolve: take an extra turn\nResolve: once:\n  Triggered Ability\n  Trigger: beginning of your end step in that turn\n  \
         Resolve: you lose the game";
    JustNow "just now" "Of the past: by the earlier steps of this spell or ability."
        "Target: creature\nResolve: this deals 4 damage to target\nResolve: draw a card if excess damage was dealt just now";
    KeepingItsColors "keeping its colors" "Of a copy: it has the colors after `except` as well as the original's."
        "Resolve: create a copy of this except red keeping its colors";
    LastTurn "last turn" "In the turn before this one."
        "Trigger: beginning of each upkeep\nIf: no spells were cast last turn\nResolve: draw a card";
    Less "less" "Lowers a cost." "Effect: this costs 1 less for each artifact you control";
    LosingItsOtherTypes "losing its other types" "Of a copy: the types after `except` replace the original's of their kind."
        "Resolve: create a copy of this except a 4/4 black Zombie losing its other types";
    More "more" "Raises a cost." "Effect: noncreature spells cost 1 more";
    Mutating "mutating" "Of a cost for which a creature spell targets a non-Human creature of its owner's, and merges with it."
        "Alternative Cost: 1 G\nHow: mutating";
    Once "once"
        "The next time only; of an activated or triggered ability, once for each object." "Only: once\nCost: 1\nResolve: untap this";
    OnceEachTurn "once each turn" "At most once in a turn." "Only: once each turn\nCost: 1\nResolve: untap this";
    Prepared "prepared" "Of a permanent that enters prepared." "Effect: this enters prepared";
    Repeatedly "repeatedly"
        "Of an optional cost that can be paid any number of times." "Optional Cost: 1 as kicked\nHow: repeatedly";
    RepeatingModes "repeating modes" "The same mode can be chosen more than once."
        "How: repeating modes\nChoose: 3\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    SinceYourLastUpkeepBegan "since your last upkeep began"
        "As echo asks." "If: this came under your control since your last upkeep began\nEffect: this has haste";
    SinceYourTurnBegan "since your turn began"
        "As summoning sickness asks." "If: this came under your control since your turn began\nEffect: this has flying";
    Tapped "tapped" "Of a permanent that enters tapped." "Effect: this enters tapped";
    ThisCombat "this combat" "Until the end of this combat; or, of the past, so far in it."
        "Resolve: this can't be blocked this combat";
    ThisGame "this game" "Of the past: at any time so far." "If: this didn't deal damage this game\nEffect: this has hexproof";
    ThisTurn "this turn"
        "Until the end of the turn; or, of the past, so far in it." "Resolve: this can't be blocked this turn";
    ThreeTimesEachTurn "three times each turn"
        "At most three times in a turn." "Only: three times each turn\nCost: 1\nResolve: untap this";
    Transformed "transformed" "With its second face up: of a permanent that enters, or of a cost that casts the card so." "Resolve: return this to the battlefield transformed";
    TwiceEachTurn "twice each turn" "At most twice in a turn." "Only: twice each turn\nCost: 1\nResolve: untap this";
    Untapped "untapped" "Of a permanent that enters untapped, though it was to enter tapped." "Effect: lands you control enter untapped";
    UntilAFlipIsLost "until a flip is lost" "Of a coin that is flipped again and again."
        "Resolve: flip a coin until a flip is lost\nResolve: draw cards equal to the win count";
    UntilEndOfCombat "until end of combat" "Until the end of this combat." "Resolve: this gets +2/+0 until end of combat";
    UntilEndOfTurn "until end of turn" "Until the cleanup step." "Resolve: this gets +2/+0 until end of turn";
    UntilThisLeavesTheBattlefield "until this leaves the battlefield" "For as long as this stays; an exiled card then returns."
        "Target: creature\nResolve: exile target until this leaves the battlefield";
    UsingAnyColor "using mana of any color" "Any mana can pay for the spell's colored symbols."
        "Effect: you may cast spells from your graveyard using mana of any color";
    UsingAnyType "using mana of any type" "Any mana can pay for the spell's colored symbols, and for its `C`."
        "Effect: you may cast spells from your graveyard using mana of any type";
    WhileFaceDown "while face down" "Of what a face-down object gains: as a copiable value, until it turns face up."
        "Target: face-down creature\nResolve: target gains ward 2 while face down";
    WithAllModes "with all modes" "Of a cost that chooses every mode." "Optional Cost: 2\nHow: with all modes";
    WithANewMode "with a new mode" "Only a mode that has not been chosen for this object."
        "Cost: 1\nHow: with a new mode\nChoose: 1\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    WithANewModeThisTurn "with a new mode this turn" "Only a mode that has not been chosen for this object in this turn."
        "Cost: 1\nHow: with a new mode this turn\nChoose: 1\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    WithAPlayerForEachMode "with a player for each mode" "Each mode must target a different player."
        "How: with a player for each mode\nChoose: 1 or 2\n- Target: player\n  Resolve: target draws a card\n\
         - Target: player\n  Resolve: target loses 3 life";
    WithNonzeroX "with a nonzero variable" "X can't be 0." "Cost: X\nOnly: with a nonzero variable\nResolve: you gain X life";
    WithTheExcessToItsController "with the excess to its controller"
        "Of damage to one creature: what is more than lethal goes to its controller instead."
        "Target: creature\nResolve: this deals 4 damage to target with the excess to its controller";
    WithOnePileFaceUp "with one pile face up" "Everyone sees the first of two piles."
        "Resolve: look at the top 4 cards of your library\nResolve: separate them with one pile face up\n\
         Resolve: an opponent chooses a pile\nResolve: exile the rest";
    WithoutAManaCost "without a mana cost" "Of a copy, after what `except` says of it."
        "Resolve: create a copy of this except white Zombie without a mana cost";
    WithoutPayingItsManaCost "without paying its mana cost"
        "For free." "Effect: you may cast spells from your hand without paying their mana costs";
    WithoutTargets "without targets" "Of a cost for which the spell affects all that its `Target:` lines describe."
        "Alternative Cost: 4 U as spread\nHow: without targets";
    WithoutTheStack "without the stack"
        "Of a trigger that is carried out at once, as the rules' own actions are."
        "Trigger: beginning of your first main phase\nHow: without the stack\nResolve: put a lore counter on this";
    WithoutRegeneration "without regeneration"
        "It can't be regenerated." "Target: creature\nResolve: destroy target without regeneration";
}
