//! Verbs for what happens.
//!
//! Any event can take `during TIME`, `because of SPELL` and `as a cost`, and a trigger `for the first time each turn`.
//! A subject or object with `1 or more` makes one trigger of simultaneous events.

use super::{Class, Entry, Usage};

pub const EVENTS: &[Entry] = rows! { Class::Verb(Usage::Event);
    "activate" "PLAYER activate ABILITY"
        "An ability is activated." "Effect: players can't activate nonmana abilities of artifacts";
    "attack" "CREATURE attack [PLAYER] [alone] | PLAYER attack"
        "A creature is declared as an attacker." "Trigger: a creature you control attacks alone\nResolve: draw a card";
    "be activated" "ABILITY be activated"
        "An ability is activated." "Effect: abilities of enchanted creature can't be activated";
    "be attached" "THING be attached [to THING]"
        "An Aura or Equipment is attached." "Effect: Auras can't be attached to this";
    "be cast" "SPELL be cast [by PLAYER] [from ZONE]" "A spell is cast." "Effect: creature spells can't be cast";
    "be countered" "SPELL be countered [by SPELL]" "A spell or ability is countered." "Effect: this can't be countered";
    "be dealt" "THING be dealt [N or more] [combat] damage [by SOURCE]"
        "Something is dealt damage." "Trigger: this is dealt damage\nResolve: draw a card";
    "be destroyed" "PERMANENT be destroyed [by SPELL]"
        "A permanent is destroyed." "Event: this would be destroyed\nInstead: regenerate this";
    "be discarded" "CARD be discarded [by PLAYER]"
        "A card is discarded." "Trigger: this is discarded\nResolve: draw a card";
    "be exiled" "THING be exiled [from ZONE]"
        "An object is put into exile." "Trigger: another creature is exiled\nResolve: draw a card";
    "be played" "LAND be played [by PLAYER]" "A land is played." "Effect: nonbasic lands can't be played";
    "be prevented" "[combat] damage can't be prevented [to THINGS] [by SOURCES]"
        "Damage is prevented." "Resolve: damage can't be prevented this turn";
    "be put" "THING be put into ZONE [from ZONE] | COUNTERS be put on THING"
        "An object changes zones, or counters are added."
        "Trigger: a card is put into an opponent's graveyard from anywhere\nResolve: draw a card";
    "be regenerated" "PERMANENT can't be regenerated"
        "A permanent regenerates." "Target: creature\nResolve: target can't be regenerated this turn";
    "be removed" "COUNTERS be removed from THING"
        "Counters are removed." "Trigger: a time counter is removed from this\nResolve: draw a card";
    "be returned" "THING be returned to ZONE [from ZONE]"
        "An object changes zones." "Trigger: a permanent is returned to your hand\nResolve: draw a card";
    "be sacrificed" "PERMANENT be sacrificed [by PLAYER]"
        "A permanent is sacrificed." "Trigger: an artifact is sacrificed\nResolve: draw a card";
    "be targeted" "THING be targeted [by SPELL]"
        "Something becomes a target." "Effect: this can't be targeted by black spells";
    "be turned face up" "PERMANENT be turned face up"
        "A face-down permanent is turned face up." "Trigger: this is turned face up\nResolve: draw a card";
    "become" "PERMANENT become (tapped | untapped)"
        "A permanent is tapped or untapped." "Trigger: this becomes tapped\nResolve: draw a card";
    "become attached" "THING become attached [to THING]"
        "An Aura or Equipment is attached." "Trigger: an Aura becomes attached to this\nResolve: draw a card";
    "become blocked" "CREATURE become blocked [by CREATURE]" "An attacker is blocked; with `by`, once for each blocker."
        "Trigger: this becomes blocked by a creature\nResolve: draw a card";
    "become the target of" "THING become the target of SPELL"
        "Something becomes a target." "Trigger: this becomes the target of a spell or ability\nResolve: draw a card";
    "become unattached" "THING become unattached [from THING]"
        "An Aura or Equipment is detached." "Trigger: this becomes unattached\nResolve: draw a card";
    "begin" "(STEP | TURN) begin"
        "A step or turn begins. Replace it to skip it." "Event: your draw step would begin\nInstead: you gain 1 life";
    "beginning of" "beginning of STEP"
        "A step begins: `your upkeep`, `each end step`, `your combat`, `each end of combat`, `the next end step`."
        "Trigger: beginning of each opponent's upkeep\nResolve: draw a card";
    "block" "CREATURE block [CREATURE] [alone]" "A creature blocks; with an object, once for each attacker."
        "Trigger: this blocks a creature without flying\nResolve: draw a card";
    "cast" "PLAYER cast SPELL [from ZONE]" "A spell is cast. `their second spell` counts this turn's."
        "Trigger: an opponent casts a creature spell\nResolve: draw a card";
    "counter" "SPELL counter SPELL"
        "A spell or ability is countered." "Trigger: a spell you control counters a spell\nResolve: draw a card";
    "create" "PLAYER create tokens"
        "Tokens are created." "Event: you would create tokens\nInstead: create twice that many tokens";
    "deal" "SOURCE deal [N or more] [combat | noncombat] damage [to THING]"
        "Damage is dealt." "Trigger: this deals combat damage to a player\nResolve: draw a card";
    "die" "PERMANENT die" "A permanent is put into a graveyard from the battlefield."
        "Trigger: another creature you control dies\nResolve: draw a card";
    "discard" "PLAYER discard CARD" "A card is discarded." "Trigger: an opponent discards a card\nResolve: draw a card";
    "draw" "PLAYER draw a card" "A card is drawn. `their second card` counts this turn's."
        "Trigger: an opponent draws a card\nResolve: draw a card";
    "enter" "PERMANENT enter [from ZONE] [under PLAYER's control]"
        "A permanent enters the battlefield." "Trigger: this or another Ally you control enters\nResolve: draw a card";
    "expend" "PLAYER expend N" "A spell brings the mana that a player has spent on spells this turn to N or more."
        "Trigger: you expend 4\nResolve: draw a card";
    "flip" "PLAYER flip a coin" "A coin is flipped." "Trigger: you flip a coin\nResolve: draw a card";
    "gain" "PLAYER gain [N or more] life" "A player gains life." "Trigger: you gain life\nResolve: draw a card";
    "gain control of" "PLAYER gain control of PERMANENT"
        "A permanent changes controller." "Trigger: an opponent gains control of this\nResolve: draw a card";
    "go unblocked" "CREATURE go unblocked"
        "A creature attacks and isn't blocked." "Trigger: this goes unblocked\nResolve: draw a card";
    "leave" "THING leave ZONE" "An object leaves a zone." "Trigger: this leaves the battlefield\nResolve: draw a card";
    "lose" "PLAYER lose ([N or more] life [from damage] | the game | a flip)"
        "A player loses life, the game or a coin flip." "Effect: you can't lose the game";
    "lose control of" "PLAYER lose control of PERMANENT"
        "A permanent changes controller." "Trigger: you lose control of this\nResolve: draw a card";
    "mill" "PLAYER mill CARD" "A card is milled." "Trigger: an opponent mills a creature card\nResolve: draw a card";
    "phase in" "PERMANENT phase in" "A permanent phases in." "Trigger: this phases in\nResolve: draw a card";
    "phase out" "PERMANENT phase out" "A permanent phases out." "Trigger: this phases out\nResolve: draw a card";
    "play" "PLAYER play (LAND | CARD)"
        "A land is played or, for a card, a spell is cast." "Trigger: you play a land\nResolve: draw a card";
    "produce" "SOURCE produce mana"
        "Mana is added, by tapping or otherwise." "Event: a land would produce mana\nInstead: it produces B";
    "put" "PLAYER put COUNTERS on THING"
        "Counters are added." "Trigger: you put a -1/-1 counter on a creature\nResolve: draw a card";
    "reach chapter" "SAGA reach chapter N" "Lore counters bring a Saga from fewer than N to N or more."
        "Trigger: this reaches chapter 2\nResolve: draw a card";
    "remove" "PLAYER remove COUNTERS from THING"
        "Counters are removed." "Trigger: you remove a time counter from this\nResolve: draw a card";
    "resolve" "SPELL resolve" "A spell leaves the stack as it finishes resolving."
        "Zone: stack\nEvent: this would resolve\nInstead: exile this";
    "reveal" "PLAYER reveal CARD"
        "A card is revealed." "Trigger: an opponent reveals a land card\nResolve: draw a card";
    "sacrifice" "PLAYER sacrifice PERMANENT"
        "A permanent is sacrificed." "Trigger: you sacrifice an artifact\nResolve: draw a card";
    "search" "PLAYER search LIBRARY" "A library is searched." "Effect: players can't search libraries";
    "shuffle" "PLAYER shuffle [their library]"
        "A library is shuffled." "Trigger: an opponent shuffles their library\nResolve: draw a card";
    "tap" "PLAYER tap PERMANENT [for mana]"
        "A permanent is tapped by its controller." "Trigger: an opponent taps a land for mana\nResolve: draw a card";
    "transform" "PERMANENT transform"
        "A permanent transforms or flips." "Trigger: this transforms\nResolve: draw a card";
    "untap" "PERMANENT untap | PLAYER untap PERMANENTS"
        "A permanent is untapped." "Effect: each player can untap at most 1 land during their untap step";
    "win" "PLAYER win (the game | a flip)"
        "A player wins the game or a coin flip." "Trigger: you win a flip\nResolve: draw a card";
};
