//! Nouns, adjectives, pronouns and built-in keywords. `non` can precede any adjective, type or subtype.

use super::{Class, Entry};
use crate::signatures::{Kinds, Type};

words! { Noun, Class::Noun:
    Ability "ability" "An activated or triggered ability. `of THING` gives its source."
        "Target: activated ability\nResolve: counter target";
    Anywhere "anywhere" "Every zone." "Trigger: this is put into a graveyard from anywhere\nResolve: draw a card";
    Artifact "artifact" "The card type." "Resolve: exile all artifacts";
    BasePower "base power" "Power before bonuses and counters." "Effect: this has base power 4";
    BaseSize "base size" "Power and toughness before bonuses and counters." "Effect: creatures have base size 1/1";
    BaseToughness "base toughness" "Toughness before bonuses and counters." "Effect: this has base toughness 4";
    BasicLandType "basic land type" "Plains, Island, Swamp, Mountain or Forest."
        "Resolve: you gain life equal to the number of basic land types among lands you control";
    Battle "battle" "The card type." "Resolve: exile all battles";
    Battlefield "battlefield" "The zone of permanents." "Resolve: return this to the battlefield";
    BeginningPhase "beginning phase" "The untap, upkeep and draw steps, as a phase to add." "Resolve: take an extra beginning phase";
    Card "card" "An object that is neither a permanent nor a spell." "Resolve: exile all cards from your graveyard";
    CardName "card name" "The name of any card." "Resolve: choose a nonland card name";
    CardType "card type" "Artifact, creature, land and so on."
        "Resolve: you gain life equal to the number of card types among cards in your graveyard";
    ClassLevel "class level" "A permanent's level, which is 1 until a step sets it."
        "If: this's class level is 2 or more\nEffect: creatures you control get +1/+1";
    CleanupStep "cleanup step" "The last step of a turn." "Resolve: sacrifice this at the next cleanup step";
    Coin "coin" "What is flipped." "Resolve: flip a coin";
    Color "color" "White, blue, black, red or green." "Resolve: add 1 mana of any color";
    ColorIdentity "color identity" "The colors of a player's commanders, and of the mana symbols on them."
        "Resolve: add 1 mana of any color in your color identity";
    ColorIdentitySize "color identity size" "How many colors a player's commanders have in their color identity."
        "Resolve: you gain life equal to your color identity size";
    Combat "combat" "The combat phase; before `damage`, damage dealt by fighting in it."
        "Trigger: beginning of your combat\nResolve: draw a card";
    CombatDamageStep "combat damage step" "The step in which combat damage is dealt."
        "Trigger: beginning of each combat damage step\nResolve: draw a card";
    CommandZone "command zone" "Where commanders start." "Zone: command zone\nEffect: creatures you control get +1/+0";
    Commander "commander" "A card that a player has chosen to lead their deck. It stays one in every zone."
        "If: you control a commander\nEffect: this has flying";
    CommanderCastCount "commander cast count" "How many times a commander, or any of a player's, has been cast from the command zone."
        "Resolve: you gain life equal to your commander cast count";
    Control "control"
        "Whose a permanent is as it enters." "Resolve: return this to the battlefield under its owner's control";
    Controller "controller" "The player who controls an object." "Target: spell\nResolve: target's controller draws a card";
    Convoker "convoker" "A creature that was tapped to pay for a spell with convoke." "Resolve: untap this's convokers";
    Copy "copy" "A copy of an object." "Resolve: create a copy of this";
    Counter "counter" "A marker on an object or player. Its kind comes first."
        "Resolve: you gain life equal to the number of +1/+1 counters on this";
    CounterKind "counter kind" "What the counters of one name are."
        "Resolve: you gain life equal to the number of counter kinds among permanents you control";
    Creature "creature" "The card type." "Resolve: exile all creatures";
    CreatureType "creature type" "Elf, Goblin and so on." "Resolve: choose a creature type";
    D4 "d4" "A die with 4 sides." "Resolve: roll a d4\nResolve: you gain life equal to the result";
    D6 "d6" "A die with 6 sides." "Resolve: roll a d6\nResolve: you gain life equal to the result";
    D8 "d8" "A die with 8 sides." "Resolve: roll a d8\nResolve: you gain life equal to the result";
    D10 "d10" "A die with 10 sides." "Resolve: roll a d10\nResolve: you gain life equal to the result";
    D12 "d12" "A die with 12 sides." "Resolve: roll a d12\nResolve: you gain life equal to the result";
    D20 "d20" "A die with 20 sides." "Resolve: roll a d20\nResolve: you gain life equal to the result";
    CrewPower "crew power" "What a creature counts for as it crews a Vehicle: usually its power."
        "Effect: this's crew power is increased by 2";
    Damage "damage" "What sources deal." "Resolve: you gain life equal to the damage that was dealt to you this turn";
    DeclareAttackersStep "declare attackers step" "The step in which attackers are declared."
        "Only: during your declare attackers step\nCost: 1\nResolve: untap this";
    DeclareBlockersStep "declare blockers step" "The step in which blockers are declared."
        "Only: before the declare blockers step\nCost: 1\nResolve: untap this";
    Devotion "devotion" "How many mana symbols of a color are in the costs of your permanents."
        "Resolve: you gain life equal to your black devotion";
    DrawStep "draw step"
        "The step in which a player draws for the turn." "Trigger: beginning of your draw step\nResolve: draw a card";
    Dungeon "dungeon" "A series of rooms that a player ventures through." "Trigger: you complete a dungeon\nResolve: draw a card";
    DungeonCount "dungeon count" "How many dungeons a player has completed."
        "If: your dungeon count is 1 or more\nEffect: this has flying";
    Emblem "emblem"
        "A marker with abilities." "Resolve: you get an emblem with:\n  Static Ability\n  Effect: creatures get +1/+1";
    Enchantment "enchantment" "The card type." "Resolve: exile all enchantments";
    EndOfCombat "end of combat" "The last step of combat." "Resolve: sacrifice this at end of combat";
    EndStep "end step" "The step at the end of a turn." "Trigger: beginning of each end step\nResolve: draw a card";
    Exile "exile" "The zone of exiled cards." "Resolve: you gain life equal to the number of cards in exile";
    FirstMainPhase "first main phase"
        "The main phase before combat." "Trigger: beginning of your first main phase\nResolve: draw a card";
    Flip "flip" "The flip of a coin." "Trigger: you lose a flip\nResolve: draw a card";
    Game "game" "The game itself." "Resolve: you lose the game";
    Graveyard "graveyard" "A player's discard pile." "Resolve: exile each opponent's graveyard";
    Greater "greater" "The greater of some numbers." "Resolve: you gain life equal to the greater of (1 and this's power)";
    Hand "hand" "The cards a player holds." "Resolve: exile your hand";
    HeadsCount "heads count" "How many of the coins just tossed came up heads."
        "Resolve: toss 3 coins\nResolve: draw cards equal to the heads count";
    Instant "instant" "The card type." "Resolve: exile all instant cards from your graveyard";
    Kind "kind" "A kind of counter." "Resolve: put a counter of each kind on this";
    Land "land" "The card type." "Resolve: exile all lands";
    LandType "land type" "A subtype of lands." "Resolve: choose a land type";
    Lesser "lesser" "The lesser of some numbers." "Resolve: you gain life equal to the lesser of (5 and this's power)";
    Library "library" "A player's deck." "Resolve: exile the top card of your library";
    Life "life" "What players gain and lose." "Resolve: you gain life equal to the life you lost this turn";
    LifePayment "life payment" "The life that was paid for the Phyrexian mana symbols of a spell."
        "Resolve: you gain life equal to this's life payment";
    LifeTotal "life total" "How much life a player has." "Resolve: you gain life equal to your life total";
    LastRoll "last roll" "The highest result of the dice that a player last rolled."
        "Resolve: each player rolls a d6\nResolve: each player with the greatest last roll among players draws a card";
    LossCount "loss count" "How many of the coin flips just made were lost."
        "Resolve: flip 3 coins\nResolve: you lose life equal to the loss count";
    Loyalty "loyalty" "A planeswalker's loyalty counters; before `ability`, one that costs them."
        "Resolve: you gain life equal to this's loyalty";
    MainPhase "main phase" "Either main phase." "Resolve: add G at your next main phase";
    Mana "mana" "What pays costs; before `ability`, one that adds it."
        "Resolve: you gain life equal to the red mana spent on this";
    ManaCost "mana cost" "The symbols in a card's corner." "Resolve: sacrifice this unless you pay its mana cost";
    ManaSymbol "mana symbol" "A symbol in a mana cost."
        "Resolve: you gain life equal to the number of black mana symbols among cards in your graveyard";
    ManaValue "mana value" "The total of a mana cost." "Resolve: exile each permanent with mana value 3 or less";
    MaximumHandSize "maximum hand size"
        "How many cards a player keeps at the end of their turn." "Effect: you have no maximum hand size";
    MutationCount "mutation count" "How many times a creature has mutated."
        "Resolve: you gain life equal to this's mutation count";
    Name "name" "An object's name." "Resolve: search your library for up to 3 cards with different names";
    Number "number"
        "How many there are; or a number to choose." "Resolve: you gain life equal to the number of Elves you control";
    NumberOfTimes "number of times" "How often something in parentheses happened; for a state, 1 or 0."
        "Resolve: you gain life equal to the number of times (you drew a card this turn)";
    Object "object" "A permanent, a spell or a card in any zone." "Effect: red objects are also green";
    Opponent "opponent"
        "A player other than you; after a possessive, other than that player." "Resolve: each opponent loses 1 life";
    Owner "owner" "The player whose deck a card began in." "Resolve: return this to its owner's hand";
    Partner "partner" "The creature that one is paired with." "Resolve: tap this's partner";
    PartySize "party size" "How many of Cleric, Rogue, Warrior and Wizard a player's creatures can fill, one each."
        "Resolve: you gain life equal to your party size";
    Permanent "permanent" "An object on the battlefield; before `card` or `spell`, one that can be."
        "Resolve: exile all nonland permanents";
    PermanentType "permanent type" "A card type that a permanent can have."
        "Resolve: you gain life equal to the number of permanent types among cards in your graveyard";
    Chance "chance" "After `chosen by`: nobody picks, and each that fits is as likely."
        "Target: opponent chosen by chance\nResolve: target loses 1 life";
    OptionalVote "optional vote" "A vote that its player need not cast." "Effect: you get an additional optional vote";
    Pile "pile" "One of the two that `separate` makes. Once it is chosen, `the rest` is the other."
        "Resolve: separate all creatures\nResolve: an opponent chooses a pile\nResolve: exile the rest";
    Planeswalker "planeswalker" "The card type." "Resolve: exile all planeswalkers";
    Player "player" "Anyone who is in the game." "Resolve: each player draws a card";
    PostcombatMainPhase "postcombat main phase" "Each main phase of a turn but the first."
        "Trigger: beginning of your postcombat main phase\nResolve: draw a card";
    Power "power" "How much combat damage a creature deals."
        "Resolve: you gain life equal to the greatest power among creatures you control";
    Recipient "recipient"
        "In `that recipient`: what the event's damage is dealt to."
        "Trigger: a creature deals damage to a creature\nResolve: destroy that recipient";
    Result "result" "The total of the dice just rolled, or of those that triggered the ability."
        "Resolve: roll a d6\nResolve: draw a card if the result is 4 or more";
    Roll "roll" "In `an additional roll`: a die more each time, after which the lowest is ignored."
        "Effect: you get an additional roll";
    SaddlePower "saddle power" "What a creature counts for as it saddles a Mount: usually its power."
        "Effect: this's saddle power is increased by 2";
    SecondMainPhase "second main phase"
        "The second main phase of a turn, and no later one." "Trigger: beginning of your second main phase\nResolve: draw a card";
    Sideboard "sideboard" "The cards that a player owns outside the game."
        "Resolve: you may put a sorcery card from your sideboard into your hand";
    Sorcery "sorcery" "The card type." "Resolve: exile all sorcery cards from your graveyard";
    Source "source" "An object in any zone, as what deals damage or has an ability."
        "Effect: prevent all damage to you by red sources";
    Speed "speed" "A player's speed, which is 0 until a step sets it."
        "If: your speed is 4\nEffect: this has haste";
    Spell "spell" "A card or copy on the stack." "Target: noncreature spell\nResolve: counter target";
    SpellCount "spell count" "How many spells a player has cast in the game."
        "Resolve: you gain life equal to your spell count";
    StartingDeck "starting deck" "In a companion's condition: a player's deck, with its commanders."
        "How: as a companion\nIf: there are no creature cards in your starting deck\nCost: 3\nResolve: put this into your hand";
    StartingLifeTotal "starting life total"
        "How much life a player begins a game with: 20, or 40 in Commander." "Resolve: your life total becomes your starting life total";
    Stack "stack" "The zone of spells and abilities." "Event: this would leave the stack\nInstead: exile this";
    TailsCount "tails count" "How many of the coins just tossed came up tails."
        "Resolve: toss 3 coins\nResolve: you gain life equal to the tails count";
    Target "target" "In a `Target:` line, a creature, player, planeswalker or battle."
        "Target: any target\nResolve: this deals 1 damage to target";
    TemptationCount "temptation count" "How many times the Ring has tempted a player."
        "If: your temptation count is 2 or more\nEffect: this has menace";
    Token "token" "A permanent that is not a card." "Resolve: exile all creature tokens";
    Toughness "toughness" "How much damage destroys a creature." "Resolve: exile each creature with toughness 2 or less";
    Turn "turn" "One player's turn." "Only: during your turn\nCost: 1\nResolve: untap this";
    TurnCount "turn count" "How many turns a player has begun." "Resolve: you gain life equal to your turn count";
    Type "type" "A type of mana; after `the chosen`, whichever kind of type was chosen."
        "Resolve: add 1 mana of any type producible by lands you control";
    UnlockedDoorCount "unlocked door count" "How many of a Room's doors are unlocked."
        "Resolve: you gain life equal to the total unlocked door count of Rooms you control";
    UnspentMana "unspent mana" "The mana in a player's pool." "Resolve: you gain life equal to your unspent mana";
    UntapStep "untap step" "The first step of a turn." "Effect: this doesn't untap during your untap step";
    Upkeep "upkeep" "The step after the untap step." "Trigger: beginning of your upkeep\nResolve: draw a card";
    VariableCost "variable cost" "A mana cost with an X in it." "Effect: spells with a variable cost can't be cast";
    VariableValue "variable value" "The X that a spell was cast with."
        "Trigger: you cast a spell\nResolve: you gain life equal to its variable value";
    Vote "vote" "What each player has one of when a vote is called." "Effect: you get an additional vote";
    VoteCount "vote count" "How many votes a word got, in the vote that an earlier step called."
        "Resolve: call a vote on \"feast\" or \"study\"\nResolve: draw cards equal to the vote count of \"study\"";
    WinCount "win count" "How many of the coin flips just made were won."
        "Resolve: flip 3 coins\nResolve: draw cards equal to the win count";
    Zone "zone" "A place where objects are." "Effect: cards in any zone are also red";
}

words! { Adjective, Class::Adjective:
    Activated "activated" "Of an ability with a cost." "Target: activated ability\nResolve: counter target";
    Additional "additional" "Beyond the usual number." "Effect: this can block an additional creature";
    Adventurous "adventurous" "Having an Adventure, whether or not it is cast as one."
        "Resolve: exile all adventurous cards from your graveyard";
    Attacking "attacking" "Declared as an attacker, and still in combat." "Resolve: exile all attacking creatures";
    Basic "basic" "The supertype." "Resolve: exile all nonbasic lands";
    Black "black" "The color." "Resolve: exile all black creatures";
    Blue "blue" "The color." "Resolve: exile all blue creatures";
    Green "green" "The color." "Resolve: exile all green creatures";
    Red "red" "The color." "Resolve: exile all red creatures";
    White "white" "The color." "Resolve: exile all white creatures";
    Blocked "blocked" "Attacking, and blocked." "Resolve: exile all blocked creatures";
    Blocking "blocking" "Declared as a blocker, and still in combat." "Resolve: exile all blocking creatures";
    Chosen "chosen" "Picked by a `choose` step, in this ability or another of the card."
        "Resolve: choose a creature\nResolve: exile the chosen creature";
    ChosenParity "chosen-parity" "Odd or even, whichever word was chosen."
        "Resolve: choose \"odd\" or \"even\"\nResolve: exile each creature with chosen-parity mana value";
    Colored "colored" "Of at least one color." "Resolve: exile all colored permanents";
    Colorless "colorless" "Of no color." "Resolve: exile all colorless creatures";
    Different "different"
        "Unlike the others picked with it." "Target: 2 creatures with different controllers\nResolve: tap them";
    Discarded "discarded" "Discarded by an earlier step or the cost."
        "Cost: discard a card\nResolve: you gain life equal to the discarded card's mana value";
    Enchanted "enchanted" "What this Aura is attached to; after a determiner or in the plural, having an Aura."
        "Resolve: exile enchanted creature";
    Equipped "equipped" "What this Equipment is attached to; after a determiner or in the plural, having Equipment."
        "Resolve: exile equipped creature";
    Even "even" "Of a number that 2 divides, such as 0."
        "Resolve: exile each creature with an even mana value";
    Every "every" "In `every creature type`." "Effect: this is every creature type";
    Excess "excess" "Of damage: beyond what is lethal. `that much` is then only the excess."
        "Trigger: a creature is dealt excess damage\nResolve: you gain that much life";
    Exiled "exiled" "Exiled by an earlier step, or by another ability of the card."
        "Resolve: exile a land\nResolve: return the exiled card to the battlefield";
    Extra "extra" "Of a turn, phase or step that is added." "Resolve: take an extra turn";
    FaceDown "face-down" "Turned face down." "Resolve: exile all face-down creatures";
    FaceUp "face-up" "Not face down." "Resolve: exile all face-up creatures";
    First "first" "The first this turn." "Trigger: you cast your first spell\nResolve: draw a card";
    GenericCost "generic-cost" "With a mana cost that is one number, such as `0`."
        "Resolve: exile all generic-cost artifacts";
    Goaded "goaded" "Made to attack, and to attack someone other than who goaded it." "Resolve: exile all goaded creatures";
    Greatest "greatest" "The highest number among some things." "Resolve: exile each creature with the greatest power";
    Kindred "kindred" "The card type." "Resolve: exile all kindred permanents";
    Least "least" "The lowest number among some things." "Resolve: exile each creature with the least toughness";
    Legendary "legendary" "The supertype." "Resolve: exile all legendary creatures";
    Monocolored "monocolored" "Of exactly one color." "Resolve: exile all monocolored creatures";
    Multicolored "multicolored" "Of two or more colors." "Resolve: exile all multicolored creatures";
    Next "next" "The first to come." "Resolve: draw a card at your next upkeep";
    Odd "odd" "Of a number that is not even."
        "Resolve: draw a card if your life total is odd";
    One "one" "In `any one color`." "Resolve: add 3 mana of any one color";
    Other "other" "Not this; in a later `Target:` line, not an earlier target; of a player, not you."
        "Resolve: exile all other creatures";
    Paired "paired" "Paired with another creature." "Resolve: exile all paired creatures";
    Prepared "prepared" "Of a permanent whose controller can cast a copy of its prepare spell."
        "Resolve: exile all prepared creatures";
    Revealed "revealed" "Revealed by an earlier step or the cost."
        "Cost: reveal a card from your hand\nResolve: exile the revealed card";
    Sacrificed "sacrificed" "Sacrificed by an earlier step or the cost."
        "Cost: sacrifice a creature\nResolve: you gain life equal to the sacrificed creature's power";
    Same "same" "Like the others picked with it." "Target: 2 creatures with the same controller\nResolve: tap them";
    Second "second" "The second this turn." "Trigger: you draw your second card\nResolve: you gain 1 life";
    Snow "snow" "The supertype." "Resolve: exile all snow lands";
    Tapped "tapped" "Turned sideways." "Resolve: exile all tapped creatures";
    TapCost "tap-cost" "Of an activated ability with {T} in its cost."
        "Effect: tap-cost abilities of creatures can't be activated";
    Third "third" "The third this turn." "Trigger: you cast your third spell\nResolve: draw a card";
    Fourth "fourth" "The fourth this turn or, of counters, on one thing."
        "Trigger: the fourth charge counter is put on this\nResolve: draw a card";
    Fifth "fifth" "The fifth this turn or, of counters, on one thing."
        "Trigger: the fifth charge counter is put on this\nResolve: draw a card";
    Sixth "sixth" "The sixth this turn or, of counters, on one thing."
        "Trigger: the sixth charge counter is put on this\nResolve: draw a card";
    Seventh "seventh" "The seventh this turn or, of counters, on one thing."
        "Trigger: the seventh charge counter is put on this\nResolve: draw a card";
    Eighth "eighth" "The eighth this turn or, of counters, on one thing."
        "Trigger: the eighth charge counter is put on this\nResolve: draw a card";
    Ninth "ninth" "The ninth this turn or, of counters, on one thing."
        "Trigger: the ninth charge counter is put on this\nResolve: draw a card";
    Tenth "tenth" "The tenth this turn or, of counters, on one thing."
        "Trigger: the tenth charge counter is put on this\nResolve: draw a card";
    Eleventh "eleventh" "The eleventh this turn or, of counters, on one thing."
        "Trigger: the eleventh charge counter is put on this\nResolve: draw a card";
    Twelfth "twelfth" "The twelfth this turn or, of counters, on one thing."
        "Trigger: the twelfth charge counter is put on this\nResolve: draw a card";
    Total "total" "Summed over some things." "Resolve: you gain life equal to the total power of creatures you control";
    Transformed "transformed" "Showing its second face." "Resolve: exile all transformed creatures";
    Triggered "triggered" "Of an ability that begins with a trigger." "Target: triggered ability\nResolve: counter target";
    Triggering "triggering"
        "The source of an ability that has triggered, and has not left the stack."
        "Resolve: exile all nontriggering enchantments";
    Unblocked "unblocked" "Attacking, and not blocked once blockers are declared." "Resolve: exile all unblocked creatures";
    Untapped "untapped" "Not tapped." "Resolve: exile all untapped creatures";
    World "world" "The supertype." "Resolve: exile all world permanents";
}

impl Adjective {
    /// `first`, `second` and so on, in order.
    pub const ORDINALS: [Self; 12] = {
        use Adjective::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth, Ninth, Tenth, Eleventh, Twelfth]
    };
}

words! { Pronoun, Class::Pronoun:
    ActivePlayer "active player" "The player whose turn it is." "Resolve: active player draws a card";
    DefendingPlayer "defending player" "The player whom the attacker in question attacks, or whose planeswalker it does." "Trigger: this attacks\nResolve: defending player loses 1 life";
    EnchantedPlayer "enchanted player" "The player this Aura is attached to." "Resolve: enchanted player loses 1 life";
    It "it" "The latest object mentioned." "Trigger: another creature enters\nResolve: tap it";
    ThatMuch "that much" "The amount of the event, or else of the last step that had one."
        "Trigger: this deals damage\nResolve: you gain that much life";
    TheGranter "the granter" "In a granted ability, the object that granted it."
        "Effect: creatures have:\n  Activated Ability\n  Cost: 1\n  Resolve: tap the granter";
    TheRest "the rest" "What has not moved of the latest cards looked at or revealed."
        "Resolve: look at the top 3 cards of your library\nResolve: put 1 of them into your hand\nResolve: exile the rest";
    Them "them" "The latest things mentioned." "Resolve: tap all Elves\nResolve: put a +1/+1 counter on them";
    They "they" "The latest player mentioned." "Trigger: a player casts a spell\nResolve: they lose 1 life";
    This "this" "The object with the ability." "Resolve: exile this";
    ThisAbility "this ability"
        "The block it is in, to ask how often that was activated or has resolved (counting now). After `except`, a \
        copy keeps it."
        "Cost: R\nResolve: sacrifice this if the number of times (you activated this ability this turn) is 4 or more";
    You "you" "The ability's controller." "Resolve: you gain 1 life";
}

words! { Keyword, Class::Keyword:
    Banding "banding" "It can attack in a band, and its controller assigns damage to it." "Effect: this has banding";
    Daybound "daybound" "It transforms as it becomes night, and in no other way." "Effect: this has daybound";
    Deathtouch "deathtouch" "Any damage it deals to a creature is lethal." "Effect: this has deathtouch";
    Defender "defender" "It can't attack." "Effect: this has defender";
    DoubleStrike "double strike" "It deals both first-strike and regular combat damage." "Effect: this has double strike";
    FirstStrike "first strike" "It deals combat damage before creatures without it." "Effect: this has first strike";
    Flash "flash" "It can be cast whenever an instant could." "Effect: this has flash";
    Flying "flying" "Only creatures with flying or reach can block it." "Effect: this has flying";
    Fuse "fuse" "Both halves can be cast together from the hand." "Fuse";
    Haste "haste" "It can attack and use {T} as soon as it arrives." "Effect: this has haste";
    Hexproof "hexproof" "Opponents can't target it." "Effect: this has hexproof";
    Indestructible "indestructible" "It can't be destroyed." "Effect: this has indestructible";
    Infect "infect" "Its damage is -1/-1 counters to creatures, and poison to players." "Effect: this has infect";
    Lifelink "lifelink" "Its damage also gains its controller that much life." "Effect: this has lifelink";
    Menace "menace" "It can't be blocked by one creature alone." "Effect: this has menace";
    Nightbound "nightbound" "It transforms as it becomes day, and in no other way." "Effect: this has nightbound";
    Phasing "phasing" "It phases in or out in each of its controller's untap steps." "Effect: this has phasing";
    Reach "reach" "It can block creatures with flying." "Effect: this has reach";
    Shroud "shroud" "Nobody can target it." "Effect: this has shroud";
    Trample "trample" "Its excess combat damage can go to what it attacks." "Effect: this has trample";
    Vigilance "vigilance" "Attacking doesn't tap it." "Effect: this has vigilance";
    Wither "wither" "Its damage to creatures is -1/-1 counters." "Effect: this has wither";
    Enchant "enchant" [Type::Any(Kinds::all())] "Says what an Aura targets and can be attached to." "Enchant creature you control";
}
