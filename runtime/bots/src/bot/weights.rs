//! The numbers by which bots judge. They are tuned by self-play: see `examples/tune.rs`.
//!
//! Worth is in points, of which a 2/2 creature with no abilities has about 110. A share is in percent.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        #[derive(Clone, Debug)]
        pub struct Weights {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Weights {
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
    life = 40,
    danger = 150,

    /// A creature, and each point of its power and toughness.
    creature = 34,
    power = 24,
    toughness = 15,
    /// What keywords add: for each point of power, but for reach, deathtouch and indestructible.
    flying = 12,
    first_strike = 6,
    double_strike = 20,
    vigilance = 4,
    trample = 3,
    menace = 6,
    lifelink = 9,
    hexproof = 6,
    unblockable = 14,
    reach = 8,
    deathtouch = 32,
    indestructible = 50,
    /// The share of its worth that a creature keeps if it can only attack, or only block.
    attacker_only = 80,
    blocker_only = 60,

    /// Any other permanent, each point of its mana value, and one that is a token.
    permanent = 45,
    permanent_cost = 14,
    token = 25,
    /// A planeswalker, and each of its loyalty counters.
    planeswalker = 110,
    loyalty = 22,
    /// A counter on what is not a creature, and a Class's level.
    counter = 6,
    level = 45,
    /// A player's first land, what each later one is worth less, and the least.
    land = 135,
    later_land = 14,
    spare_land = 18,
    /// Each color that a player's permanents make, and each that they make twice.
    color = 5,

    /// The shares of what an ability does, each time, that it adds to its permanent.
    activated = 100,
    each_turn = 130,
    on_attack = 70,
    on_others = 70,
    on_leaving = 40,
    /// A static or replacement ability whose effect does not show in sizes and keywords.
    rule = 15,

    /// A permanent card in hand, and the share that it has there of what it will be worth.
    held = 22,
    held_share = 28,
    /// Removal in hand, and each point of toughness that it deals with. A lesser target is not worth it.
    held_removal = 50,
    held_reach = 10,
    held_sweeper = 160,
    held_counter = 70,
    held_trick = 45,
    held_other = 30,
    /// What a card in hand loses for each land that it still lacks, and if it lacks a color.
    lacking_land = 3,
    lacking_color = 8,
    /// The share of its worth that a land has in hand.
    held_land = 45,
    /// The share of its worth in hand that a card has in a graveyard, if it can be used from there.
    buried = 50,
    /// Mana that is left for a counterspell, or for another instant, in the other players' turns.
    reserve_for_counter = 40,
    reserve_for_instant = 15,

    /// The shares that count of the next attack that can be made, and of the one after it.
    next_attack = 45,
    later_attack = 20,
    /// Likewise, in planning an attack.
    reply = 70,
    follow_up = 20,
    /// The most that the prospect of a lethal attack is worth.
    lethal_prospect = 1_200,
    /// A point of damage, to a defender who is far from death.
    damage = 11,
    /// What a second blocker must gain.
    second_blocker = 25,
    /// What another attack or block must gain over the planned one, when both are played out.
    second_thought = 8,

    /// What a move must gain to be made now if it could wait: in a main phase, and when attackers or a spell are known.
    patience = 25,
    patience_in_combat = 10,
    /// How far the likeliest option is favored, for reasons that may lie beyond this turn.
    favorite = 12,
}

impl Default for Weights {
    fn default() -> Self {
        Self::TUNED
    }
}
