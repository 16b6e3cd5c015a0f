//! Verbs for what is done.
//!
//! Any step can take `for each DESCRIPTION`, which multiplies it, and `at TIME`, which delays it.

use super::{Class, Entry, Usage};

pub const STEPS: &[Entry] = rows! { Class::Verb(Usage::Step);
    "add" "[PLAYER] add MANA [or MANA] [only for SPELLS]"
        "Adds mana." "Resolve: add R R or R W or W W";
    "add" "[PLAYER] add N mana of (any color | any one color | any type | the chosen color | MANA) [in any combination]"
        "Adds an amount of mana of a kind that the player picks."
        "Resolve: add 2 mana of any one color only for creature spells";
    "attach" "attach PERMANENTS to THING"
        "Attaches an Aura or Equipment." "Target: creature\nResolve: attach this to target";
    "become" "THINGS become ADJECTIVE"
        "Sets a mark, which is an adjective defined with no `Means:`." "Resolve: this becomes monstrous";
    "become blocked" "CREATURES become blocked"
        "Makes attackers blocked, though nothing blocks them." "Resolve: attacking creatures become blocked";
    "cast" "[PLAYER] cast CARDS [without paying its mana cost | by paying COST] [provided (CONDITION)]"
        "Casts a card now, whatever its timing. In the condition, `it` is the spell."
        "Resolve: you may cast a sorcery card from your hand without paying its mana cost";
    "change the target of" "[PLAYER] change the target of SPELL"
        "Changes a spell's targets to other legal ones, if there are any."
        "Target: spell\nResolve: change the target of target";
    "choose" "[PLAYER] choose THINGS [at random]"
        "Picks objects or players without targeting them."
        "Resolve: an opponent chooses a creature they control\nResolve: destroy it";
    "choose" "[PLAYER] choose (a color | a creature type | a card type | a card name | a number | QUALITY or QUALITY)"
        "Names a quality or a number, which later lines call `the chosen color`, `the chosen number` and so on."
        "Resolve: choose a color\nResolve: destroy all permanents of the chosen color";
    "choose new targets for" "[PLAYER] choose new targets for SPELLS"
        "Lets the player change any of a spell's targets." "Target: spell\nResolve: choose new targets for target";
    "copy" "[PLAYER] copy SPELLS [choosing new targets]"
        "Copies a spell or ability, or a card that a later step casts."
        "Target: instant spell\nResolve: copy target choosing new targets";
    "counter" "counter SPELLS [into ZONE | on top of LIBRARY | on the bottom of LIBRARY]"
        "Counters a spell or ability." "Target: spell\nResolve: counter target";
    "create" "[PLAYER] create N [tapped] [attacking] [SIZE] COLORS TYPES token [with KEYWORDS] [named \"NAME\"] [with:]"
        "Creates tokens. End the line in `with:` to give them blocks."
        "Resolve: create 2 1/1 white Spirit creature tokens with flying";
    "create" "[PLAYER] create N copy of THING [except DESCRIPTION]"
        "Creates tokens that are copies." "Target: creature\nResolve: create a copy of target except 1/1 with haste";
    "deal" "SOURCES deal N damage (to THINGS | divided among TARGETS)"
        "Deals damage. In a replacement of damage, it changes the amount or the recipient."
        "Target: any target\nResolve: this deals damage equal to its power to target";
    "destroy" "destroy PERMANENTS [without regeneration]"
        "Destroys permanents." "Resolve: destroy all creatures without regeneration";
    "discard" "[PLAYER] discard (CARDS | their hand) [at random]"
        "Discards cards from a hand." "Resolve: each opponent discards 2 cards";
    "do nothing" ""
        "Makes a replaced event not happen at all." "Event: you would draw a card\nInstead: do nothing";
    "draw" "[PLAYER] draw N cards"
        "Draws cards." "Resolve: draw a card for each Island you control";
    "draw the game" ""
        "Ends the game in a draw." "Resolve: draw the game";
    "end the turn" ""
        "Exiles the stack and goes on to the cleanup step." "Resolve: end the turn";
    "exchange control of" "exchange control of (PERMANENT and PERMANENT | TWO PERMANENTS)"
        "Swaps the controllers of two permanents, if both are still there."
        "Target: creature\nResolve: exchange control of this and target";
    "exchange life totals with" "[PLAYER] exchange life totals with PLAYER"
        "Swaps two players' life totals." "Target: opponent\nResolve: exchange life totals with target";
    "exile" "[PLAYER] exile (THINGS | ZONE) [face down] [with N KIND counters] [until this leaves the battlefield]"
        "Puts objects into exile." "Target: creature\nResolve: exile target";
    "flip" "[PLAYER] flip (a coin | PERMANENTS)"
        "Flips a coin, after which `you win` and `you lose` are conditions; or flips a flip card."
        "Resolve: flip a coin\nResolve: draw a card if you win";
    "gain" "[PLAYER] gain N life"
        "Gains life." "Resolve: you gain 3 life";
    "get" "[PLAYER] get (N KIND counters | an emblem with:)"
        "Gives a player counters or an emblem." "Resolve: each opponent gets a poison counter";
    "look at" "[PLAYER] look at (CARDS | ZONE)"
        "Shows hidden cards to one player." "Target: player\nResolve: look at target's hand";
    "lose" "[PLAYER] lose (N life | the game)"
        "Loses life, or the game." "Resolve: each opponent loses life equal to half their life total rounded up";
    "mill" "[PLAYER] mill N cards"
        "Puts the top cards of a library into its owner's graveyard." "Target: player\nResolve: target mills 3 cards";
    "move" "[PLAYER] move N KIND counters from THINGS onto THING"
        "Moves counters, if they can be put there."
        "Target: creature\nResolve: move a +1/+1 counter from this onto target";
    "note" "note (NUMBER | THINGS) as NAME"
        "Remembers a number or a set as it is now." "Resolve: note your life total as N\nResolve: draw N cards";
    "pair" "pair CREATURE with CREATURE"
        "Pairs two creatures, as soulbond does." "Resolve: pair this with another nonpaired creature you control";
    "pay" "[PLAYER] pay (MANA | N life | N KIND counters | COST | THING's mana cost)"
        "Pays a cost. `pay X` and `pay X life` let the player choose X, if nothing has set it."
        "Resolve: you may pay 1 U\nResolve: draw a card if you do";
    "phase out" "PERMANENTS phase out"
        "Phases permanents out." "Resolve: this phases out";
    "play" "[PLAYER] play CARDS [without paying its mana cost]"
        "Plays a land or casts a spell now."
        "Resolve: exile the top card of your library\nResolve: you may play it without paying its mana cost";
    "prevent" "prevent (that damage | N of that damage)"
        "In a replacement, prevents the damage being replaced."
        "Event: a source would deal damage to you\nInstead: prevent 1 of that damage";
    "proceed" ""
        "In a replacement, lets the event happen unchanged, before the steps that follow."
        "Event: you would gain life\nInstead: proceed\nInstead: draw a card";
    "produce" "SOURCE produce (N mana | MANA)"
        "In a replacement of mana, changes its amount or its type."
        "Event: you would tap a permanent for mana\nInstead: it produces twice that much mana";
    "put" "[PLAYER] put THINGS (into ZONE | onto the battlefield | on top of LIBRARY | on the bottom of LIBRARY)"
        "Moves objects. Onto the battlefield, it takes `tapped`, `attacking`, `face down`, `transformed`, `under \
         PLAYER's control`, `attached to THING` and `with N KIND counters`."
        "Resolve: you may put a land card from your hand onto the battlefield tapped";
    "put" "[PLAYER] put N KIND counters (on THINGS | divided among TARGETS)"
        "Puts counters on things. `a counter of each kind` adds one of each kind already there."
        "Resolve: put a +1/+1 counter on each creature you control";
    "regenerate" "regenerate PERMANENTS"
        "Shields permanents from their next destruction this turn." "Resolve: regenerate this";
    "remove" "[PLAYER] remove (N KIND counters | all damage) from THINGS"
        "Removes counters, or marked damage. With no kind, you pick it." "Cost: remove a charge counter from this\nResolve: draw a card";
    "remove" "remove PERMANENTS from combat"
        "Takes creatures out of combat." "Resolve: remove this from combat";
    "return" "[PLAYER] return THINGS [from ZONE] to ZONE"
        "Moves objects, as `put` does." "Target: creature\nResolve: return target to its owner's hand";
    "reveal" "[PLAYER] reveal (CARDS | ZONE) [at random]"
        "Shows cards to everyone." "Resolve: reveal the top 3 cards of your library";
    "reword" "reword THING from NAME to NAME [DURATION]"
        "Replaces one chosen color word or basic land type by another in an object's text."
        "Target: permanent\nResolve: choose a color as old\nResolve: choose a color as new\n\
         Resolve: reword target from old to new";
    "sacrifice" "[PLAYER] sacrifice PERMANENTS"
        "Sacrifices permanents that the player controls." "Resolve: each player sacrifices a land";
    "search" "[PLAYER] search ZONE [in any combination] for CARDS"
        "Finds cards, which the next steps call `it` or `them`."
        "Resolve: search your library for a basic land card\nResolve: put it into your hand\nResolve: shuffle";
    "shuffle" "[PLAYER] shuffle [LIBRARY | (THINGS | ZONE) into LIBRARY] [after searching]"
        "Shuffles a library, with any objects put into it." "Resolve: shuffle your graveyard into your library";
    "take" "[PLAYER] take (N extra turns | an extra combat | an extra combat and an extra main phase)"
        "Adds a turn after this one, or phases after this one." "Resolve: take an extra turn";
    "tap" "[PLAYER] tap PERMANENTS"
        "Taps permanents. Alone in a cost, it is {T}." "Cost: tap\nTarget: creature\nResolve: tap target";
    "transform" "transform PERMANENTS"
        "Turns a double-faced permanent over." "Resolve: transform this";
    "turn" "turn PERMANENTS (face up | face down)"
        "Turns permanents face up or face down." "Resolve: turn this face down";
    "unattach" "unattach PERMANENTS"
        "Detaches Equipment." "Resolve: unattach all Equipment attached to this";
    "untap" "[PLAYER] untap PERMANENTS"
        "Untaps permanents. Alone in a cost, it is {Q}." "Resolve: untap up to 2 lands";
    "win" "[PLAYER] win the game"
        "Wins the game." "Resolve: you win the game if you have 40 or more life";
};
