//! The words of scripts that reading and writing know by name.

use cardwright_grammar::ast::{Term, TermKind, Word};

pub use cardwright_dsl::vocabulary::{
    Adjective, Adverb, BuiltIn as KnownWord, Keyword as CoreKeyword, Noun as NounWord, Preposition, Pronoun, Typed,
    Verb,
};

macro_rules! known {
    ($(#[$doc:meta])* $name:ident: $($(#[$word_doc:meta])* $variant:ident $word:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$word_doc])* $variant,)* }

        impl $name {
            const TEXTS: &[&str] = &[$($word,)*];
        }

        impl KnownWord for $name {
            fn text(self) -> &'static str {
                Self::TEXTS[self as usize]
            }
        }

        impl From<$name> for Word {
            fn from(word: $name) -> Self {
                word.text().into()
            }
        }
    };
}

known! {
    /// The words of `cards/std` that have English of their own.
    Standard:
    BecomeSaddled "become saddled", BecomeTheMonarch "become the monarch", ClashWith "clash with",
    ComeUpon "come upon", Cycle "cycle", Exert "exert", Explore "explore", Fight "fight", GoAgain "go again",
    HeedTheRing "heed the ring", TakeTheInitiative "take the initiative",

    Blessed "blessed", Cleaved "cleaved", Crafted "crafted", Devoured "devoured", Enhanced "enhanced",
    Escaped "escaped", Fabled "fabled", Foretold "foretold", Harnessed "harnessed", Haunted "haunted",
    Honored "honored", InitiativeHolding "initiative-holding", Kicked "kicked", Monarch "monarch",
    Monstrous "monstrous", Renowned "renowned", RingBearing "ring-bearing", Solved "solved", Suspected "suspected",
    Suspended "suspended", Teamed "teamed",

    Bloodthirst "bloodthirst", Boast "boast", Chapters "chapters", CopyLimit "copy limit",
    CostlessMayhem "costless mayhem", CraftWith "craft with", CraftWithAtLeast "craft with at least",
    Devouring "devouring", Equip "equip", EquipTo "equip to", Exhaust "exhaust", Fear "fear", Flanking "flanking",
    ForMirrodin "for mirrodin", Hideaway "hideaway", Horsemanship "horsemanship", Intimidate "intimidate",
    Landwalk "landwalk", LevelBar "level bar", Offering "offering", PowerUp "power-up",
    ProtectionFrom "protection from", Prowess "prowess", Shadow "shadow", Skulk "skulk",
    StartYourEngines "start your engines", Station "station", Suspension "suspension", Toxic "toxic",
    Typecycling "typecycling",
    UnlimitedCopies "unlimited copies",
    Vanishing "vanishing",

    CharacterSelect "character select", ChooseABackground "choose a background", DoctorsCompanion "doctor's companion",
    FatherAndSon "father and son", FriendsForever "friends forever", PartnerWith "partner with", Survivors "survivors",

    Charge "charge", Energy "energy", Level "level", Poison "poison", Time "time",

    Aura "Aura", Equipment "Equipment", Fortification "Fortification", Saga "Saga", Case "Case", Class "Class", Spacecraft "Spacecraft", Vehicle "Vehicle",
}

known! {
    /// What the tree holds as a pronoun, though the vocabulary has no such row.
    OtherPronoun:
    Target "target",
    Star "*",
    /// English, until the discourse says what it means.
    Itself "itself",
    /// Likewise.
    TheDifference "the difference",
    /// Likewise: what `with lesser power` compares with.
    TheRival "the rival",
    /// Likewise.
    TheAmassed "the amassed Army",
}

known! {
    /// What the reader's grammar leaves for its discourse. No script has these.
    Placeholder:
    /// The adverb for `it was bargained`, which only what has been cast can be.
    AsCast "as cast",
    /// The link for `of your choice`, which becomes a step.
    Choice "of the choice of",
    /// The link for `that was attached to`, whose object has gone.
    OnceAttachedTo "once attached to",
    /// The adverb for what an earlier step affected, which gets a name.
    ThisWay "this way",
    /// The verb that makes a loop of the steps before it.
    RepeatThisProcess "repeat this process",
}

pub const COLORS: [Adjective; 5] =
    [Adjective::White, Adjective::Blue, Adjective::Black, Adjective::Red, Adjective::Green];

pub const PLAYERS: &[NounWord] = &[NounWord::Player, NounWord::Opponent, NounWord::Controller, NounWord::Owner];

/// What dice and coins came to.
pub const LUCK: &[NounWord] =
    &[NounWord::Result, NounWord::WinCount, NounWord::LossCount, NounWord::HeadsCount, NounWord::TailsCount];

pub const PLAYER_PRONOUNS: &[Pronoun] = &[Pronoun::ActivePlayer, Pronoun::DefendingPlayer, Pronoun::EnchantedPlayer];

/// What is gained, lost or got by players, and not by objects.
pub const OF_PLAYERS: &[NounWord] = &[NounWord::Life, NounWord::Game, NounWord::Counter, NounWord::Emblem];

/// The keywords that are printed after `Partner—` (702.124i).
pub const PARTNER_GROUPS: &[Standard] =
    &[Standard::CharacterSelect, Standard::FatherAndSon, Standard::FriendsForever, Standard::Survivors];

pub const TYPES: &[NounWord] =
    &[NounWord::Type, NounWord::CardType, NounWord::CreatureType, NounWord::LandType, NounWord::BasicLandType];

pub const PERMANENT_TYPES: &[NounWord] =
    &[NounWord::Artifact, NounWord::Creature, NounWord::Enchantment, NounWord::Land, NounWord::Planeswalker];

pub const STEPS: &[NounWord] = {
    use NounWord::*;
    &[UntapStep, DrawStep, DeclareAttackersStep, DeclareBlockersStep, CombatDamageStep, EndStep, CleanupStep]
};

/// The times that are not called a step.
pub const OTHER_TIMES: &[NounWord] = {
    use NounWord::*;
    &[
        Turn,
        Upkeep,
        MainPhase,
        FirstMainPhase,
        Combat,
        EndOfCombat,
        SecondMainPhase,
        PostcombatMainPhase,
        BeginningPhase,
    ]
};

pub trait AnyPronoun: KnownWord {}

impl AnyPronoun for Pronoun {}

impl AnyPronoun for OtherPronoun {}

/// Asks a term which pronoun it is.
pub trait Pronominal {
    fn is(&self, pronoun: impl AnyPronoun) -> bool;
}

impl Pronominal for Term {
    fn is(&self, pronoun: impl AnyPronoun) -> bool {
        self.is_pronoun(pronoun.text())
    }
}

impl From<OtherPronoun> for Term {
    fn from(pronoun: OtherPronoun) -> Self {
        TermKind::Pronoun(pronoun.into()).into()
    }
}

#[cfg(test)]
mod tests {
    use cardwright_dsl::Lexicon;

    use super::*;

    #[test]
    fn the_standard_library_defines_each_standard_word() {
        let lexicon = Lexicon::default().with_declarations(cardwright_cards::STD.iter().map(|file| file.text));
        let missing: Vec<_> = Standard::TEXTS.iter().filter(|word| lexicon.lookup(word).next().is_none()).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
