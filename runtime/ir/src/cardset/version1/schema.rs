//! The IR as version 1 stored it, with every field, variant and flag in its order. **This never changes.**
//!
//! `[T]` is a list, `(T?)` is optional and `(T, U)` is a tuple.

use super::transcode::{FlagTable, Shape, spell_flags};
use crate::{Circumstances, Colors, Keywords, ManaTypes, Steps, Types, Zones};

macro_rules! shape {
    ([$item:tt]) => { &Shape::List(shape!($item)) };
    (($inner:tt?)) => { &Shape::Optional(shape!($inner)) };
    (($only:tt)) => { shape!($only) };
    (($($part:tt),*)) => { &Shape::Tuple(&[$(shape!($part)),*]) };
    ({ $($field:ident: $shape:tt),* }) => { &Shape::Record(&[$((stringify!($field), shape!($shape))),*]) };
    ($name:ident) => { &$name };
}

macro_rules! records {
    ($($name:ident { $($field:ident: $shape:tt),* $(,)? })*) => {
        $(pub(super) static $name: Shape = Shape::Record(&[$((stringify!($field), shape!($shape))),*]);)*
    };
}

macro_rules! choices {
    ($($name:ident { $($variant:ident $(($($tuple:tt)*))? $({ $($record:tt)* })?),* $(,)? })*) => {$(
        pub(super) static $name: Shape = Shape::Choice(&[$(
            (stringify!($variant), choices!(@content $(($($tuple)*))? $({ $($record)* })?))
        ),*]);
    )*};
    (@content) => { None };
    (@content $content:tt) => { Some(shape!($content)) };
}

macro_rules! flags {
    ($($name:ident: $today:ty as $bits:ty { $($flag:ident),* $(,)? })*) => {$(
        static $name: Shape = Shape::Flags(FlagTable {
            is_byte: <$bits>::BITS == 8,
            names: &[$(stringify!($flag)),*],
            spell: spell_flags::<$today>,
        });
    )*};
}

static BOOL: Shape = Shape::Bool;
static BYTE: Shape = Shape::Byte;
static NATURAL: Shape = Shape::Natural;
static INTEGER: Shape = Shape::Integer;
static TEXT: Shape = Shape::Text;

records! {
    CARD { name: TEXT, layout: LAYOUT, faces: [FACE], tokens: [FACE], abilities: [ABILITY], script: TEXT }
    FACE {
        name: TEXT, cost: (MANA_COST?), colors: COLORS, types: TYPES, subtypes: [TEXT], size: (SIZE?),
        loyalty: (INTEGER?), keywords: KEYWORDS, abilities: [NATURAL], text: TEXT,
    }
    SIZE { power: INTEGER, toughness: INTEGER, starred: (TEXT?) }
    ABILITY { kind: ABILITY_KIND, zones: ZONES, conditions: [CONDITION], tags: [TEXT], text: TEXT }
    ACTIVATED { cost: COST, timing: TIMING, per_turn: (BYTE?), activator: (FILTER?), procedure: PROCEDURE, body: BODY }
    CASTING { kind: CASTING_KIND, cost: COST, mark: (TEXT?), perk: (PERK?) }
    COST { mana: MANA_COST, tap: BOOL, untap: BOOL, loyalty: (VALUE?), steps: [EFFECT] }
    BODY { choose: (COUNT?), modes: [MODE] }
    MODE { targets: [TARGET], steps: [EFFECT], text: TEXT }
    TARGET { filter: FILTER, count: COUNT, likeness: (LIKENESS?), divide: (VALUE?), chooser: (SELECTOR?), slot: SLOT }
    BRANCH { label: TEXT, steps: [EFFECT] }
    ARRIVAL {
        controller: (SELECTOR?), tapped: BOOL, attacking: BOOL, face_down: BOOL, turned: BOOL, attached_to: (SELECTOR?),
        counters: [(TEXT, VALUE)],
    }
    EVENT_PATTERN {
        kind: EVENT_KIND, actor: (FILTER?), subject: (FILTER?), other: (FILTER?), cause: (FILTER?), from: ZONES,
        to: ZONES, steps: STEPS, name: (TEXT?), with: CIRCUMSTANCES, without: CIRCUMSTANCES,
    }
    COUNT { min: VALUE, max: (VALUE?) }
    MANA_COST { x: BYTE, generic: NATURAL, pips: [PIP] }
}

choices! {
    LAYOUT { Normal, Split, Flip, Transforming, Modal }
    ABILITY_KIND {
        Spell(BODY), Activated(ACTIVATED), Triggered { trigger: TRIGGER, body: BODY },
        Static { statements: [STATIC], defining: BOOL }, Replacement { patterns: [EVENT_PATTERN], steps: [EFFECT] },
        Casting(CASTING), Enchant(FILTER),
    }
    TIMING { Instant, Sorcery, AsCast }
    PROCEDURE { Ability, SpecialAction, FaceDownAction, OpeningHand }
    TRIGGER {
        Each([EVENT_PATTERN]), Any([EVENT_PATTERN]), State(CONDITION), Reflexive, OncePerTurn(TRIGGER),
        Immediate(TRIGGER),
    }
    CASTING_KIND { Additional, Optional { repeatable: BOOL }, Alternative, Permission, Splice(FILTER) }
    PERK { FaceDown, AllModes, Flash, Untargeted }
    EFFECT {
        Do { action: ACTION, affected: (SLOT?), amount: (SLOT?) },
        Choose { player: SELECTOR, among: SELECTOR, count: COUNT, likeness: (LIKENESS?), manner: MANNER, into: SLOT },
        ChooseQuality { player: SELECTOR, range: QUALITY_RANGE, into: SLOT },
        ChooseNumber { player: SELECTOR, range: COUNT, into: SLOT },
        ChooseBranch { player: SELECTOR, branches: [BRANCH] }, BindSet(SLOT, SELECTOR), BindNumber(SLOT, VALUE),
        If { condition: CONDITION, then: [EFFECT], otherwise: [EFFECT] },
        May { player: SELECTOR, by: (SLOT?), steps: [EFFECT], then: [EFFECT], otherwise: [EFFECT] },
        ForEach { over: SELECTOR, each: SLOT, steps: [EFFECT] }, Together([EFFECT]),
        Repeat { times: VALUE, steps: [EFFECT] }, Loop { steps: [EFFECT], again_if: CONDITION }, Alter([ALTERATION]),
        Establish { ability: NATURAL, duration: DURATION, uses: USES },
        Play { player: SELECTOR, what: SELECTOR, price: PRICE, played: (SLOT?) }, Mark(SELECTOR, TEXT),
    }
    MANNER { Freely, AtRandom, Search(SELECTOR) }
    QUALITY_RANGE { Any(ATTRIBUTE), CardName(FILTER), Listed([FILTER]) }
    PRICE { Normal, Instead(COST) }
    DURATION { Forever, EndOfTurn, EndOfCombat, Until(STEP, (SELECTOR?)), Through(STEP, (SELECTOR?)), While(CONDITION) }
    USES { Unlimited, Once, Amount(VALUE) }
    ACTION {
        Move { what: SELECTOR, to: DESTINATION }, Destroy { what: SELECTOR, can_regenerate: BOOL },
        Sacrifice { what: SELECTOR, by: (SELECTOR?) }, Discard(SELECTOR), Mill { players: SELECTOR, count: VALUE },
        Draw { players: SELECTOR, count: VALUE }, Counter { what: SELECTOR, to: (DESTINATION?) },
        Create { players: SELECTOR, token: TOKEN, count: VALUE, arrival: ARRIVAL },
        Copy { player: SELECTOR, what: SELECTOR, count: VALUE, new_targets: BOOL },
        Retarget { player: SELECTOR, what: SELECTOR, must: BOOL },
        Damage { sources: SELECTOR, to: SELECTOR, amount: AMOUNT }, GainLife { players: SELECTOR, amount: VALUE },
        LoseLife { players: SELECTOR, amount: VALUE }, SetLife { players: SELECTOR, total: VALUE },
        AddCounters { player: SELECTOR, to: SELECTOR, kind: COUNTER_KIND, amount: AMOUNT },
        RemoveCounters { from: SELECTOR, kind: COUNTER_KIND, amount: VALUE }, Tap(SELECTOR), Untap(SELECTOR),
        AddMana { player: SELECTOR, output: MANA_OUTPUT, amount: VALUE, only_for: (FILTER?) },
        PayMana { player: SELECTOR, cost: PAYABLE, times: VALUE }, Attach { what: SELECTOR, to: SELECTOR },
        Unattach(SELECTOR), Regenerate(SELECTOR), RemoveFromCombat(SELECTOR), RemoveDamage(SELECTOR),
        TurnFaceUp(SELECTOR), TurnFaceDown(SELECTOR), Turn(SELECTOR), PhaseOut(SELECTOR), Reveal(SELECTOR),
        Look { players: SELECTOR, at: SELECTOR }, Shuffle(SELECTOR), FlipCoin(SELECTOR), ExtraTurn(SELECTOR),
        ExtraCombat { then_main: BOOL }, EndTurn, WinGame(SELECTOR), LoseGame(SELECTOR), DrawGame,
        Emblem { player: SELECTOR, face: NATURAL },
        Announce { name: TEXT, player: SELECTOR, subject: (SELECTOR?), amount: VALUE }, Pair(SELECTOR), Block(SELECTOR),
    }
    AMOUNT { Each(VALUE), Share(SLOT) }
    COUNTER_KIND { Named(TEXT), EachPresent, Chosen }
    PAYABLE { Cost(MANA_COST), CostOf(SELECTOR) }
    TOKEN {
        Printed(NATURAL), Copy { of: SELECTOR, except: (NATURAL?) },
        Sized { face: NATURAL, power: VALUE, toughness: VALUE },
    }
    DESTINATION {
        Hand, Graveyard, Exile { face_down: BOOL },
        Library { place: PLACE, ordered_by: (SELECTOR?), random_order: BOOL }, Battlefield(ARRIVAL),
    }
    PLACE { FromTop(BYTE), Bottom, Shuffled }
    ALTERATION {
        Amount(VALUE), Prevent { amount: (VALUE?), prevented: (SLOT?) }, Recipient(SELECTOR), Actor(SELECTOR),
        Destination(DESTINATION), Arrive(ARRIVAL), Copy { of: SELECTOR, except: (NATURAL?) }, Mana(MANA_OUTPUT),
        Regenerate,
    }
    STATIC {
        Modify { affected: SELECTOR, changes: [CHANGE] }, Forbid(EVENT_PATTERN), Require(EVENT_PATTERN),
        Limit { pattern: EVENT_PATTERN, most: VALUE }, Toll { pattern: EVENT_PATTERN, cost: MANA_COST, times: VALUE },
        Disregard { pattern: EVENT_PATTERN, keyword: TEXT }, Protection { of: SELECTOR, from: FILTER },
        Allow { who: FILTER, privilege: PRIVILEGE }, Adjust { who: FILTER, quantity: QUANTITY, by: ADJUSTMENT },
        Reprice { pattern: EVENT_PATTERN, change: COST_CHANGE },
        Permit { players: SELECTOR, cards: FILTER, from: ZONES, price: PRICE },
        Assist { spells: FILTER, helpers: FILTER, means: MEANS }, Show { cards: SELECTOR, to: SELECTOR },
        Retrigger { sources: FILTER, events: [EVENT_PATTERN] },
    }
    CHANGE {
        Copy { of: SELECTOR, except: (NATURAL?) }, Controller(SELECTOR), Reword { from: SLOT, to: SLOT },
        AddTypes(TYPES), RemoveTypes(TYPES), SetTypes(TYPES), AddSubtypes(SUBTYPES),
        SetSubtypes(SUBTYPE_KIND, SUBTYPES), AddColors(COLORS_OF), SetColors(COLORS_OF),
        Grant { keywords: KEYWORDS, abilities: [NATURAL] }, Lose { keywords: KEYWORDS, tagged: [TEXT] },
        LoseAllAbilities, SetSize { power: (VALUE?), toughness: (VALUE?) }, AddSize { power: VALUE, toughness: VALUE },
        SwitchSize, GrantActivatedOf(SELECTOR),
    }
    SUBTYPES { Listed([TEXT]), Chosen(SLOT), EveryCreatureType }
    COLORS_OF { Listed(COLORS), Chosen(SLOT) }
    PRIVILEGE {
        IgnoreLegendRule, CastAsInstant, StayTapped, UntapEveryTurn, AssignAsUnblocked, AssignToughness,
        SpendAsAnyColor, KeepMana, SurviveWithoutLife,
    }
    QUANTITY { HandSize, LandPlays, Blocks, FewestBlockers, MostBlockers }
    ADJUSTMENT { Add(VALUE), Set(VALUE), Unlimited }
    COST_CHANGE {
        More { cost: MANA_COST, times: VALUE }, Less { cost: MANA_COST, times: VALUE }, AtLeast(BYTE), Also(COST),
        AnyColor, Restrict { types: MANA_TYPES, amount: VALUE }, LessDownToOne(VALUE),
    }
    MEANS { TapForColor, Tap, Exile }
    EVENT_KIND {
        Move, Destroy, Sacrifice, Discard, Mill, Counter, PlayLand, Draw, Create, Cast, Activate, Target, Damage,
        Prevent, Regenerate, GainLife, LoseLife, AddCounters, RemoveCounters, Tap, Untap, Mana, Attack, Block,
        Unblocked, Attach, Unattach, GainControl, TurnFaceUp, Turn, PhaseIn, PhaseOut, Search, Shuffle, Reveal,
        FlipCoin, BeginTurn, BeginStep, LoseGame, WinGame, Action,
    }
    ROLE { Actor, Subject, Other, Cause }
    SLOT { Local(BYTE), Linked(TEXT) }
    SELECTOR {
        This, You, Granter, Candidate, Affected, ActivePlayer, DefendingPlayer, Bound(SLOT), Event(ROLE), All(FILTER),
        Among(SELECTOR, FILTER), Related(RELATION, SELECTOR), Union([SELECTOR]), Unmoved(SLOT),
        Slice { players: SELECTOR, pile: PILE, count: VALUE },
        TopUntil { players: SELECTOR, filter: FILTER, count: VALUE },
        Topmost { players: SELECTOR, filter: FILTER, count: VALUE },
    }
    PILE { LibraryTop, LibraryBottom, GraveyardTop, GraveyardBottom }
    RELATION { Controller, Owner, Opponent, Host, Attachment, Blocker, Blocked, Attacked, Target, Source, Partner }
    FILTER {
        And([FILTER]), Or([FILTER]), Not(FILTER), Is(SELECTOR), Player, Opponent, Zone(ZONES), Spell,
        Ability(ABILITY_CLASS), Type(TYPES), Subtype(TEXT), Color(COLORS), Named(TEXT), Keyword(KEYWORDS), Tagged(TEXT),
        Status(STATUS), Quality(SLOT), Shares(ATTRIBUTE, SELECTOR), Related(RELATION, FILTER),
        Compare(STAT, COMPARISON, VALUE), Marked(TEXT), CastFrom(ZONES),
        Did { role: ROLE, pattern: EVENT_PATTERN, window: WINDOW }, Satisfies(CONDITION),
    }
    ABILITY_CLASS { Activated, Triggered, Mana, Loyalty }
    STATUS {
        Tapped, Attacking, Blocking, Blocked, Unblocked, Alone, FaceDown, Turned, Token, Card, Multicolored,
        Monocolored, NoAbilities, NewThisTurn, NewSinceLastUpkeep, Triggering,
    }
    ATTRIBUTE { Name, Color, CardType, CreatureType, LandType, BasicLandType, Controller, Owner, ManaValue }
    STAT {
        Power, Toughness, ManaValue, Damage, Counters((TEXT?)), ManaSymbols(COLORS), ManaSpent(COLORS), ColorsSpent,
        Mark(TEXT), Life, TurnsTaken, Mana, XSymbols, StartingLife,
    }
    COMPARISON { Less, AtMost, Equal, AtLeast, Greater }
    VALUE {
        Constant(INTEGER), X, Bound(SLOT), EventAmount, Count(SELECTOR), Stat(STAT, SELECTOR),
        Greatest(SELECTOR, VALUE), Least(SELECTOR, VALUE), Distinct(ATTRIBUTE, SELECTOR),
        History { pattern: EVENT_PATTERN, window: WINDOW, amounts: BOOL }, Sum([VALUE]), Product([VALUE]),
        Minimum([VALUE]), Maximum([VALUE]), Quotient { dividend: VALUE, divisor: BYTE, round_up: BOOL },
        If { condition: CONDITION, then: VALUE, otherwise: VALUE }, Share(SLOT, SELECTOR),
    }
    WINDOW { ThisTurn, BeforeTrigger, LastTurn }
    CONDITION {
        And([CONDITION]), Or([CONDITION]), Not(CONDITION), Exists(SELECTOR), Matches(SELECTOR, FILTER),
        Compare(VALUE, COMPARISON, VALUE), During(STEPS),
    }
    LIKENESS {
        Same(ATTRIBUTE), Different(ATTRIBUTE), PowerAtLeast(NATURAL), PowerAtMost(NATURAL), ManaValueAtMost(NATURAL),
        ManaValueAtLeast(NATURAL),
    }
    MANA_TYPE { White, Blue, Black, Red, Green, Colorless }
    PIP { Mana(MANA_TYPES), OrTwo(MANA_TYPES), OrLife(MANA_TYPES), Snow }
    MANA_OUTPUT { Exactly([MANA_TYPE]), OneOf(MANA_RANGE), Mixed(MANA_RANGE) }
    MANA_RANGE {
        Types(MANA_TYPES), Chosen(SLOT), Produced, CouldProduce { sources: SELECTOR, among: MANA_TYPES },
        ColorsOf(SELECTOR),
    }
    STEP {
        Untap, Upkeep, Draw, FirstMain, BeginningOfCombat, DeclareAttackers, DeclareBlockers, FirstStrikeDamage,
        CombatDamage, EndOfCombat, SecondMain, End, Cleanup,
    }
    SUBTYPE_KIND { Artifact, Creature, Enchantment, Land, Planeswalker, Spell }
}

flags! {
    CIRCUMSTANCES: Circumstances as u8 {
        COMBAT, FROM_DAMAGE, TAPPED_FOR_MANA, TURN_BASED, RESOLVED, NO_REGENERATION, COST,
    }
    MANA_TYPES: ManaTypes as u8 { WHITE, BLUE, BLACK, RED, GREEN, COLORLESS }
    COLORS: Colors as u8 { WHITE, BLUE, BLACK, RED, GREEN }
    TYPES: Types as u16 {
        ARTIFACT, CREATURE, ENCHANTMENT, LAND, PLANESWALKER, INSTANT, SORCERY, KINDRED, BASIC, LEGENDARY, SNOW, WORLD,
    }
    KEYWORDS: Keywords as u32 {
        FLASH, DEFENDER, FLYING, FIRST_STRIKE, DOUBLE_STRIKE, VIGILANCE, REACH, TRAMPLE, MENACE, DEATHTOUCH, LIFELINK,
        HASTE, HEXPROOF, SHROUD, INDESTRUCTIBLE, INFECT, WITHER, PHASING, BANDING, FUSE,
    }
    ZONES: Zones as u8 { LIBRARY, HAND, GRAVEYARD, EXILE, BATTLEFIELD, STACK }
    STEPS: Steps as u16 {
        UNTAP, UPKEEP, DRAW, FIRST_MAIN, BEGINNING_OF_COMBAT, DECLARE_ATTACKERS, DECLARE_BLOCKERS, FIRST_STRIKE_DAMAGE,
        COMBAT_DAMAGE, END_OF_COMBAT, SECOND_MAIN, END, CLEANUP,
    }
}
