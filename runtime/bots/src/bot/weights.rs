//! The numbers by which bots judge. They are tuned by self-play: see `examples/tune.rs`.
//!
//! Worth is in points, of which a 2/2 creature with no abilities has about 130. A share is in percent.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        /// What a bot takes each feature of a position to be worth.
        #[derive(Clone, Debug)]
        pub struct Weights {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Weights {
            /// Those that bots play with.
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each weight, with its name.
            pub fn each_mut(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    /// A point of life is worth so many tenths, and `danger` more divided by the life that is left.
    life = 48,
    danger = 195,

    /// A creature, and each point of its power and toughness.
    creature = 32,
    power = 28,
    toughness = 20,
    /// What keywords add: for each point of power, but for reach, deathtouch and indestructible.
    flying = 17,
    first_strike = 5,
    double_strike = 19,
    vigilance = 6,
    trample = 2,
    menace = 8,
    lifelink = 8,
    hexproof = 5,
    unblockable = 16,
    reach = 10,
    deathtouch = 29,
    indestructible = 59,
    /// The share of its worth that a creature keeps if it can only attack, or only block.
    attacker_only = 75,
    blocker_only = 64,

    /// Any other permanent, each point of its mana value, and one that is a token.
    permanent = 35,
    permanent_cost = 11,
    token = 22,
    /// A planeswalker, and each of its loyalty counters.
    planeswalker = 129,
    loyalty = 19,
    /// A counter on what is not a creature, and a Class's level.
    counter = 6,
    level = 36,
    /// A player's first land, what each later one is worth less, and the least.
    land = 125,
    later_land = 19,
    spare_land = 19,
    /// Each color that a player's permanents make, and each that they make twice.
    color = 4,

    /// The shares of what an ability does, each time, that it adds to its permanent.
    activated = 80,
    each_turn = 130,
    on_attack = 76,
    on_others = 76,
    on_leaving = 36,
    /// A static or replacement ability whose effect does not show in sizes and keywords.
    rule = 17,

    /// A card in hand that the bot has not seen.
    unseen = 66,
    /// The share of a land's worth that such a card adds to a hand with none.
    hope_of_land = 25,
    /// Any card in a graveyard.
    graveyard = 2,
    /// A permanent card in hand, and the share that it has there of what it will be worth.
    held = 22,
    held_share = 25,
    /// Removal in hand, and each point of toughness that it deals with. A lesser target is not worth it.
    held_removal = 58,
    held_reach = 8,
    held_sweeper = 150,
    held_counter = 74,
    held_trick = 49,
    held_other = 29,
    /// The share of what any other spell does that it has in hand besides.
    other_share = 15,
    /// The share of all that which counts, and what it loses for each turn's mana that cheaper cards in hand need first.
    fresh = 130,
    decay = 18,
    /// What a card in hand loses for each land that it still lacks, and if it lacks a color.
    lacking_land = 8,
    lacking_color = 15,
    /// The share of its worth that a land has in hand.
    held_land = 70,
    /// The share of its worth in hand that a card has in a graveyard, if it can be used from there.
    buried = 32,
    /// Mana that is left for a counterspell, or for another instant, in the other players' turns.
    reserve_for_counter = 42,
    reserve_for_instant = 6,

    /// The shares that count of the next attack that can be made, and of the one after it.
    next_attack = 56,
    later_attack = 22,
    /// Likewise, in planning an attack.
    reply = 68,
    follow_up = 18,
    /// The most that the prospect of a lethal attack is worth.
    lethal_prospect = 1_104,
    /// A point of damage, to a defender who is far from death.
    damage = 10,
    /// What a second blocker must gain.
    second_blocker = 30,
    /// What another attack or block must gain over the planned one, when both are played out.
    second_thought = 6,

    /// What a move must gain to be made now if it could wait: in a main phase, and when attackers or a spell are known.
    patience = 26,
    patience_in_combat = 9,
    /// How far the likeliest option is favored, for reasons that may lie beyond this turn.
    favorite = 10,
    /// How far behind the best an option may be, and still be played on to the end of the next turn.
    contention = 90,
    /// The share that the position then has, beside that at the end of this turn.
    foresight = 130,
    /// How many such options are played on.
    contenders = 3,
    /// How far an attack with one more creature is favored among those that are played out.
    boldness = 36,
    /// How much a card is wanted for each point of its mana value that can be paid, and how much an unknown one is.
    desire_cost = 8,
    average_card = 60,

}
