//! The headings of blocks and the labels of fields.

use super::Value::*;
use super::{Class, Entry};
use crate::signatures::{Kinds, Type};

pub const BLOCKS: &[Entry] = rows! { Class::Block;
    "Spell" "What an instant or sorcery does." "Resolve: draw 2 cards";
    "Activated Ability" "Something a player can pay for." "Cost: 2, tap\nResolve: draw a card";
    "Triggered Ability"
        "Something that happens when something else does." "Trigger: this dies\nResolve: draw a card";
    "Static Ability" "Something that holds all the time." "Effect: creatures you control get +1/+1";
    "Replacement Ability"
        "Changes an event before it happens." "Event: this would die\nInstead: exile this";
    "Additional Cost" (Other("COSTS"))
        "Must be paid to cast the card. With `Zone:`, it lets the card be cast from there."
        "Additional Cost: sacrifice a creature";
    "Alternative Cost" (Other("COSTS [as ADJECTIVE]"))
        "May be paid rather than the mana cost." "Alternative Cost: pay 1 life, exile a blue card from your hand";
    "Optional Cost" (Other("COSTS [as ADJECTIVE]"))
        "May be paid as well as the mana cost." "Optional Cost: 1 R as boosted";
    "Define Action" (Declaration("VERB[, THIRD PERSON]"))
        "Makes a verb out of steps." "Define Action: loot (N: number)\nResolve: draw N cards\nResolve: discard N cards";
    "Define Adjective" (Other("WORD"))
        "Names a description." "Define Adjective: mighty\nMeans: creature with power 5 or more";
    "Define Counters" (Other("KIND, …")) "Declares kinds of counter." "Define Counters: ember, frost";
    "Define Keyword" (Declaration("NAME")) "Makes a keyword out of blocks."
        "Define Keyword: gleam (N: number)\nTriggered Ability\nTrigger: this enters\nResolve: you gain N life";
    "Define Token" (Other("NAME"))
        "Names a token, for `create a NAME token`." "Define Token: Ember\nArtifact\nIndestructible";
    "Define Artifact Types" (Other("NAME, …"))
        "Declares artifact subtypes." "Define Artifact Types: Gizmo";
    "Define Battle Types" (Other("NAME, …")) "Declares battle subtypes." "Define Battle Types: Skirmish";
    "Define Creature Types" (Other("NAME, …"))
        "Declares creature subtypes." "Define Creature Types: Gnoblin";
    "Define Enchantment Types" (Other("NAME, …"))
        "Declares enchantment subtypes." "Define Enchantment Types: Omenstone";
    "Define Land Types" (Other("NAME, …")) "Declares land subtypes." "Define Land Types: Glacier";
    "Define Planeswalker Types" (Other("NAME, …"))
        "Declares planeswalker subtypes." "Define Planeswalker Types: Morwen";
    "Define Spell Types" (Other("NAME, …")) "Declares spell subtypes." "Define Spell Types: Chant";
};

pub const FIELDS: &[Entry] = rows! { Class::Field;
    "Art" (Other("PATH")) "The face's picture: a PNG, JPEG, WebP or GIF file, named from the set's folder." "Art: art/hare.png";
    "Artist" (Other("WORDS")) "Who made the face's picture." "Artist: Unknown";
    "Choose" (Term(Type::Numeral)) "How many modes are chosen. Each mode begins with `-`."
        "Choose: 1\n- Resolve: draw a card\n- Resolve: you gain 3 life";
    "Color" (Colors) "Colors that the cost does not give." "Color: green";
    "Cost" (Other("COST, …")) "What is paid to activate an ability; on a spell, an additional cost."
        "Cost: 1 B, tap, sacrifice a creature\nResolve: draw a card";
    "Defense" (Term(Type::Numeral)) "A battle's starting defense." "Defense: 4";
    "Effect" (Other("STATEMENT")) "One thing that a static ability says." "Effect: this can't block";
    "Event" (Other("THING would VERB"))
        "The event that is replaced." "Event: you would gain life\nInstead: draw that many cards";
    "Flavor" (Other("WORDS")) "One line of the face's flavor text." "Flavor: It listens.";
    "How" (Manner) "Who may activate an ability, or how; or what else paying a cost does."
        "How: by any player\nCost: 1\nResolve: untap this";
    "If" (Other("CONDITION"))
        "Must hold to cast, activate, trigger, resolve or apply." "If: you control a Forest\nEffect: this gets +1/+2";
    "Instead" (Other("STEP")) "One step in place of the event. Repeating the event's verb alters it."
        "Event: you would gain life\nInstead: you gain twice that much life";
    "Layout" (OneOf(&["split", "flip", "transforming", "modal", "adventure", "omen", "preparation", "meld"]))
        "How a card's two faces relate." "Layout: flip\n// Other Side\nno cost\nEnchantment";
    "Loyalty" (Term(Type::Numeral)) "A planeswalker's starting loyalty." "Loyalty: 3";
    "Means" (Term(Type::Any(Kinds::all())))
        "What a defined adjective stands for." "Define Adjective: mighty\nMeans: creature with power 5 or more";
    "Number" (Other("WORD")) "The card's collector number." "Number: 17";
    "Only" (Limits)
        "When, or how often, a spell or ability can be used." "Only: during your upkeep\nCost: 1\nResolve: untap this";
    "Prototype" (Other("COST, SIZE")) "Another mana cost, color and size that a creature can be cast with."
        "Prototype: 1 W W, 3/3";
    "Rarity" (OneOf(&["common", "uncommon", "rare", "mythic", "special", "bonus"]))
        "How often the card is in a booster." "Rarity: rare";
    "Reminder" (Other("WORDS")) "A definition's reminder text."
        "Define Keyword: shy\nReminder: It can't block.\nStatic Ability\nEffect: this can't block";
    "Resolve" (Other("STEP")) "One step of a spell or ability." "Resolve: draw a card";
    "Target" (Named(Type::Choice(Kinds::all())))
        "Declares a target, checked on casting and again on resolving." "Target: up to 2 creatures\nResolve: tap them";
    "Text" (Other("WORDS"))
        "The printed rules text, which is compared with the script." "Text: Draw a card.\nResolve: draw a card";
    "Todo" (Other("WORDS"))
        "Marks the card unfinished: it cannot be played." "Todo: the second ability\nResolve: draw a card";
    "Trigger" (Other("EVENT | STATE")) "What sets the ability off. With several lines, any of them."
        "Trigger: this enters or dies\nResolve: draw a card";
    "Zone" (Term(Type::Zone)) "Where the card must be for the ability to work."
        "Zone: graveyard\nCost: 2 B\nResolve: return this to your hand";
};
