//! Verbs for what holds, and for what is true.

use super::{Class, Entry, Usage};

pub const CONTINUOUS: &[Entry] = rows! { Class::Verb(Usage::Continuous);
    "assign damage as though unblocked" "CREATURES may assign damage as though unblocked"
        "Lets a blocked creature deal its combat damage to what it attacks."
        "Effect: this may assign damage as though unblocked";
    "assign damage by toughness" "CREATURES assign damage by toughness"
        "Makes creatures deal combat damage equal to their toughness." "Effect: creatures assign damage by toughness";
    "attack" "CREATURES (can't | must | can) attack [PLAYER] [alone] [despite KEYWORD] [unless PLAYER pays MANA]"
        "Restricts or requires attacks. `at most N creatures can attack each combat` limits them."
        "Effect: creatures can't attack you unless their controller pays 2";
    "be" "THINGS is [also] DESCRIPTION | THINGS isn't TYPES"
        "Sets colors, types or size, as `become` does; with `isn't`, takes types away."
        "Effect: nonbasic lands are Mountains";
    "be" "(* | this's power | this's toughness | PLAYER's maximum hand size) is NUMBER"
        "Defines a starred size, or sets a maximum hand size." "Effect: your maximum hand size is 4";
    "be blocked" "CREATURES (can't | must) be blocked [by CREATURES | except by CREATURES | by more than N creatures]"
        "Restricts or requires blocks." "Effect: this can't be blocked except by 3 or more creatures";
    "be protected from" "THINGS is protected from DESCRIPTION"
        "The rule behind the keyword. Cards say `Protection from red` or `gains protection from red`."
        "Effect: you are protected from red";
    "be increased by" "PLAYER's maximum hand size is increased by NUMBER"
        "Raises a maximum hand size." "Effect: your maximum hand size is increased by 2";
    "be reduced by" "PLAYER's maximum hand size is reduced by NUMBER"
        "Lowers a maximum hand size." "Effect: each opponent's maximum hand size is reduced by 2";
    "become" "THINGS [also] become ([SIZE] COLORS TYPES [with KEYWORDS] | a copy of THING [except DESCRIPTION])"
        "Sets colors, types or size. With `also`, colors and types are added to those it has."
        "Resolve: this also becomes a 3/3 green Ape creature with trample until end of turn";
    "become" "PLAYER's life total becomes NUMBER"
        "Sets a life total." "Resolve: your life total becomes 10";
    "block" "CREATURES (can't | must | can) block [[only] CREATURES | N additional creatures | any number of creatures]"
        "Restricts, requires or permits blocks." "Effect: this can block only creatures with flying";
    "cast" "PLAYERS may cast CARDS [from ZONE] [without paying its mana cost | by paying COST | as though it had flash]"
        "Permits casting. `each player can cast at most N spells each turn` limits it."
        "Effect: you may cast creature spells as though they had flash";
    "cost" "(SPELLS | ABILITIES) cost (MANA (less | more) | N or more | COST more) [for each DESCRIPTION]"
        "Changes what spells or activated abilities cost." "Effect: black spells you cast cost 1 less";
    "enter" "PERMANENTS enter [tapped] [with N KIND counters] [under PLAYER's control] [as a copy of THING]"
        "Changes how permanents enter the battlefield." "Effect: this enters tapped with 2 charge counters";
    "gain" "THINGS gain (KEYWORDS | :)"
        "Grants keywords or, with a colon, the blocks below." "Resolve: this gains flying and haste until end of turn";
    "gain control of" "[PLAYER] gain control of PERMANENTS"
        "Changes a controller." "Target: creature\nResolve: gain control of target until end of turn";
    "control" "PLAYER control PERMANENTS"
        "Changes a controller, in a static ability." "Effect: you control enchanted creature";
    "get" "CREATURES get SIZE [for each DESCRIPTION]"
        "Changes power and toughness." "Effect: this gets +1/+0 for each artifact you control";
    "have" "THINGS have (KEYWORDS | all activated abilities of OBJECTS | :)"
        "Grants keywords or, with a colon, the blocks below." "Effect: creatures you control have haste";
    "have" "THINGS have (base size SIZE | base power NUMBER | base toughness NUMBER | no maximum hand size)"
        "Sets base power or toughness, or lifts a player's hand limit."
        "Target: creature\nResolve: target has base size 0/2 until end of turn";
    "ignore the legend rule" "PERMANENTS ignore the legend rule"
        "Exempts permanents from the legend rule." "Effect: permanents ignore the legend rule";
    "keep unspent mana" "PLAYERS keep unspent mana"
        "Stops mana from emptying as steps end." "Effect: players keep unspent mana";
    "look at" "PLAYERS may look at CARDS"
        "Lets players see hidden cards at any time." "Effect: you may look at the top card of your library";
    "lose" "THINGS lose (KEYWORDS | all abilities | all creature types | all land types)"
        "Takes abilities or subtypes away." "Resolve: this loses defender until end of turn";
    "pay for" "you may pay for SPELLS (by tapping | by tapping for color | by exiling) THINGS"
        "Lets each of those things stand for one mana." "Effect: you may pay for this by tapping artifacts you control";
    "play" "PLAYERS may play (CARDS [from ZONE] | N additional lands | any number of lands)"
        "Permits playing cards, or more lands each turn." "Effect: you may play an additional land each turn";
    "prevent" "prevent (all | the next N | N) [combat] damage [to THINGS | divided among TARGETS] [by SOURCES]"
        "Prevents damage: all of it, a total amount, or an amount each time."
        "Target: any target\nResolve: prevent the next 2 damage to target this turn";
    "skip" "[PLAYER] skip their [next] (STEP | turn)"
        "Skips steps or turns." "Resolve: skip your next draw step";
    "spend mana as any color" "PLAYERS may spend mana as any color [for SPELLS | for ABILITIES]"
        "Lets any mana pay for colored symbols." "Effect: you may spend mana as any color";
    "spend only" "you spend only MANA on X"
        "Restricts the mana that pays for the X of this spell." "Additional Cost: X\nStatic Ability\nEffect: you spend only B on X";
    "stay tapped" "PERMANENTS may stay tapped"
        "Lets its controller choose not to untap it in their untap step." "Effect: this may stay tapped";
    "survive without life" "PLAYERS survive without life"
        "Stops players losing for having 0 or less life." "Effect: you survive without life";
    "switch power and toughness" "CREATURES switch power and toughness"
        "Swaps power and toughness." "Resolve: this switches power and toughness until end of turn";
    "trigger again" "abilities of OBJECTS trigger again [for (EVENT)]"
        "Makes triggered abilities trigger an additional time."
        "Effect: abilities of permanents you control trigger again for (a creature enters)";
    "untap" "PERMANENTS (don't untap during PLAYER's [next] untap step | untap during each untap step)"
        "Keeps permanents tapped, or untaps them in every turn."
        "Target: creature\nResolve: target doesn't untap during its controller's next untap step";
};

pub const STATES: &[Entry] = rows! { Class::Verb(Usage::State);
    "be" "THING is DESCRIPTION | NUMBER is COMPARISON | it is TIME"
        "Tests a thing, a number or the time. `was` tests a thing as it last was."
        "If: it is your turn\nEffect: this has first strike";
    "be cast" "THING was cast [from ZONE]"
        "Tests how a spell or permanent was cast."
        "Trigger: this enters\nIf: this was cast from your hand\nResolve: draw a card";
    "be spent" "MANA was spent [on THING]"
        "Tests the mana that paid for a spell." "Trigger: this enters\nIf: B was spent\nResolve: draw a card";
    "come under" "THING came under your control (since your last upkeep began | since your turn began)"
        "Tests how long a permanent has been controlled."
        "If: this came under your control since your turn began\nEffect: this has flying";
    "control" "PLAYER control PERMANENTS"
        "Tests what a player controls." "If: you control 3 or more artifacts\nEffect: this gets +2/+2";
    "do" "PLAYER (do | don't)"
        "Tests whether the last `may` was taken, or else whether the last step affected anything."
        "Resolve: you may discard a card\nResolve: if you do, draw a card";
    "have" "PLAYER have (N life | N cards in hand | N KIND counters) | THING has (KEYWORDS | N KIND counters | STAT N)"
        "Tests a player's or an object's numbers and abilities." "If: you have no cards in hand\nEffect: this has flying";
    "lose" "PLAYER lose"
        "Tests whether the last coin flip or clash was lost." "Resolve: flip a coin\nResolve: sacrifice this if you lose";
    "own" "PLAYER own THINGS"
        "Tests what a player owns." "If: you own a card in exile\nEffect: this has flying";
    "share" "THING share (a color | a creature type | a card type | a name | a controller) with THINGS"
        "Tests for a quality in common." "Resolve: destroy each other creature that shares a color with this";
    "there be" "there (is | are) THINGS"
        "Counts things." "If: there are 7 or more cards in your graveyard\nEffect: this gets +2/+2";
    "win" "PLAYER win"
        "Tests whether the last coin flip or clash was won." "Resolve: flip a coin\nResolve: draw a card if you win";
};
