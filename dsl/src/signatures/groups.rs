//! Slots that several verbs share, or that exclude one another.

#[macro_export]
#[doc(hidden)]
macro_rules! group_signatures {
    ($reader:ident) => {
        $reader! {
            /// What any step can take.
            struct Multiplier { times: ForEach {Tally} }
        }
        $reader! {
            /// What the last phrase of a step can take.
            struct Delay { time: At [Time] }
        }
        $reader! {
            /// How long an effect of a step holds.
            enum Duration in STATED {
                EndOfTurn {} + { (UntilEndOfTurn ThisTurn) () };
                EndOfCombat {} + { (UntilEndOfCombat ThisCombat) () };
                Forever {} + { ForTheRestOfTheGame () };
                WhileThisStays {} + { UntilThisLeavesTheBattlefield () };
                Until { time: Until (Time) };
                Through { time: Through (Time) };
                During { time: During (NextTime) };
            }
        }
        $reader! {
            /// What any event can take.
            struct Circumstances {
                cause: BecauseOf [Party SPELLS], as_cost: AsACost [], from_damage: FromDamage [], by_effect: ByAnEffect [],
                except_first_draw: ExceptTheFirstInADrawStep [], except_as_sorcery: ExceptAsASorcery [],
                except_as_attacker: ExceptAsAnAttacker [], except_from: ExceptFrom [Zone], except_to: ExceptTo [Zone],
                as_extra_turn: AsAnExtraTurn [], in_that_turn: InThatTurn [],
                provided: Provided [Condition], first_time: ForTheFirstTimeEachTurn [], during: During [Time],
            }
        }
        $reader! {
            /// What an event can take after `can`, `can't` or `must`.
            struct RuleTerms { frequency: Group [Frequency], waiver: Group [Waiver], except_by: ExceptBy [Any THINGS] }
        }
        $reader! {
            enum Frequency in STATED {
                EachTurn {} + { EachTurn () };
                EachCombat {} + { EachCombat () };
            }
        }
        $reader! {
            enum Waiver in STATED {
                Despite { keyword: Despite (Keyword) };
                AsThoughItHad { keyword: AsThoughItHad (Keyword) };
            }
        }
        $reader! {
            /// What an event takes in a question about the past.
            enum Window in STATED {
                ThisTurn {} + { ThisTurn () };
                ThisCombat {} + { ThisCombat () };
                ThisGame {} + { ThisGame () };
                LastTurn {} + { LastTurn () };
                YourLastTurn {} + { DuringYourLastTurn () };
                JustNow {} + { JustNow () };
                BeforeTrigger {} + { BeforeItThisTurn () };
            }
        }
        $reader! {
            enum Destination in STATED {
                Battlefield { zone: (Onto To Into) (Home Noun::Battlefield), arrival: Group (Arrival) };
                Hand { zone: (To Into Onto) (Home Noun::Hand) };
                Graveyard { zone: (Into To Onto) (Home Noun::Graveyard) };
                Exile { zone: (Into To Onto) (Home Noun::Exile), face_down: FaceDown [] };
                Command { zone: (Into To Onto) (Home Noun::CommandZone) };
                Top { zone: OnTopOf (Home Noun::Library), order: Group [Order] };
                Bottom { zone: OnTheBottomOf (Home Noun::Library), order: Group [Order] };
                Within { zone: (Into To Onto) (Home Noun::Library), position: AtPosition (Numeral), order: Group [Order] };
            }
        }
        $reader! {
            enum Order in STATED {
                Random {} + { InARandomOrder () };
                Chosen {} + { InAnyOrder () };
            }
        }
        $reader! {
            /// How permanents enter.
            struct Arrival {
                tapped: Tapped [], prepared: Prepared [],
                untapped: Untapped [], attack: Group [Attack], face_down: FaceDown [], transformed: Transformed [],
                controller: Under [Control], host: AttachedTo [Choice DAMAGEABLE.union(OBJECTS)], counters: With {CounterList},
            }
        }
        $reader! {
            enum Attack in STATED {
                Attacking { defender: Against [Choice DAMAGEABLE] } + { Attacking () };
            }
        }
        $reader! {
    enum Dice in STATED {
        D4 { count: Object (Amount Noun::D4) };
        D6 { count: Object (Amount Noun::D6) };
        D8 { count: Object (Amount Noun::D8) };
        D10 { count: Object (Amount Noun::D10) };
        D12 { count: Object (Amount Noun::D12) };
        D20 { count: Object (Amount Noun::D20) };
    }
}

$reader! {
            enum Banishment in STATED {
                WhileThisStays {} + { UntilThisLeavesTheBattlefield () };
                WithCounters { counters: With (CounterList) };
            }
        }
        $reader! {
            enum Recipients in STATED {
                Each { things: To (Choice DAMAGEABLE) };
                Divided { targets: DividedAmong (Every DAMAGEABLE) };
            }
        }
        $reader! {
            enum Bearers in STATED {
                Each { things: On (Choice THINGS) };
                Divided { targets: DividedAmong (Every THINGS) };
            }
        }
        $reader! {
            enum Shielded in STATED {
                Each { things: To (Fitting DAMAGEABLE) };
                Divided { targets: DividedAmong (Every DAMAGEABLE) };
            }
        }
        $reader! {
            enum Price in STATED {
                Free {} + { WithoutPayingItsManaCost () };
                Paying { cost: ByPaying (Payment) };
            }
        }
        $reader! {
            /// From where, for what and when a card may be played.
            struct Permission {
                from: From [Zone], price: Group [Price], variation: Group (Variation), discount: DiscountedBy [Number],
                as_though: AsThoughItHad [Keyword], as_adventure: AsAnAdventure [], once_each_turn: OnceEachTurn [],
                using: Using [Keyword],
                riders: Below [Blocks],
            }
        }
        $reader! {
            /// How the cost of a spell differs, when an effect lets it be cast.
            struct Variation { also: ByAlsoPaying [Payment], substitution: Group [Substitution] }
        }
        $reader! {
            enum Substitution in STATED {
                AnyColor {} + { UsingAnyColor () };
                AnyType {} + { UsingAnyType () };
                Some { mana: Substituting (Symbols) };
            }
        }
        $reader! {
            /// What goes with mana.
            struct ManaTerms { not_for: NotFor [Any SPELLS], kept: Group [Keeping], riders: Below [Blocks] }
        }
        $reader! {
            enum Keeping in STATED {
                ThisTurn {} + { KeptThisTurn () };
                ThisCombat {} + { KeptThisCombat () };
            }
        }
        $reader! {
            enum Means in STATED {
                TapForColor { helpers: ByTappingForColor (Any THINGS) };
                Tap { helpers: ByTapping (Any THINGS) };
                Exile { helpers: ByExiling (Any THINGS) };
            }
        }
        $reader! {
            enum Copying in STATED {
                Of { original: AsACopyOf (Choice OBJECTS), exception: Group (Exception) };
            }
        }
        $reader! {
            /// How a copy differs from its original.
            struct Exception {
                difference: Except [Difference],
                sets_types: LosingItsOtherTypes [],
                keeps_colors: KeepingItsColors [],
                costless: WithoutAManaCost [],
                abilities: Below [Blocks],
            }
        }
        $reader! {
            enum Becoming in STATED {
                Chosen { quality: Object (Quality), also: Also [] };
                Copy { original: Object (CopyOf), exception: Group (Exception) };
                Everything { what: Object (Everything), also: Also [] };
                Shaped { shape: Object (Shape), also: Also [], abilities: Below [Blocks] };
            }
        }
        $reader! {
            enum Equality in STATED {
                Is { number: Object (Number) };
                EqualTo { number: EqualTo (Number) };
            }
        }
        $reader! {
            enum Since in STATED {
                LastUpkeep {} + { SinceYourLastUpkeepBegan () };
                Turn {} + { SinceYourTurnBegan () };
            }
        }
        $reader! {
            /// A preposition after a noun for things.
            enum Qualifier in STATED {
                In { zone: (In From On) (Zone) };
                Among { things: Among (Every THINGS) };
                FormerlyAmong { things: FormerlyAmong (Every THINGS) };
                ExiledWith { source: ExiledWith (Every OBJECTS) };
                ByChance {} + { ChosenBy (Word Noun::Chance) };
                ChosenBy { player: ChosenBy (Choice PLAYERS) };
                ChosenProvided { condition: ChosenProvided (Condition) };
                Alike { likeness: With (Likeness) };
                Extreme { superlative: With (Superlative) };
                With { what: With (Possession) };
                Without { what: Without (Possession) };
                /// Of a chosen quality; or, of an ability, its source.
                Of { what: (Of From) (Fitting THINGS) };
                Named { name: Named (CardName) };
                OwnFace { what: WhoseOwnFaceIs (Any THINGS) };
                OtherThan { things: OtherThan (Any THINGS) };
                SameName { things: WithTheSameNameAs (Any THINGS) };
                AttackedBy { attackers: AttackedBy (Every PERMANENTS.union(CARDS)) };
                TargetedBy { spells: TargetedBy (Every SPELLS) };
                ForWhich { condition: ForWhich (Condition) };
                AttachableTo { host: AttachableTo (Every THINGS) };
                AttachedTo { host: AttachedTo (Any THINGS) };
                EnchantedBy { aura: EnchantedBy (Any THINGS) };
                Attacking { defender: Attacking (Any THINGS) };
                BlockedBy { blocker: BlockedBy (Any THINGS) };
                Blocking { attacker: Blocking (Any THINGS) };
                ControlledBy { player: ControlledBy (Any PLAYERS) };
                OwnedBy { player: OwnedBy (Any PLAYERS) };
                PairedWith { partner: PairedWith (Any THINGS) };
                ProtectedBy { player: ProtectedBy (Any PLAYERS) };
            Targeting { target: Targeting (Any THINGS) };
                Holding { designation: Holding (Names) };
                StartingWith { first: StartingWith (Every PLAYERS) };
            }
        }
        $reader! {
            /// What comes before the colon of a delayed trigger or a shield.
            struct Lifetime { uses: Group [Uses], duration: Group [Duration] }
        }
        $reader! {
            enum Uses in STATED {
                Once {} + { Once () };
                Amount { damage: For (NextDamage) };
            }
        }
        $reader! {
            enum Timing in STATED {
                During { time: During (Time) };
                Before { time: Before (Time) };
                After { time: After (Time) };
            }
        }
        $reader! {
            /// The `Only:` lines of a spell.
            struct SpellLimits { times: Group {Timing}, nonzero_x: WithNonzeroX [] }
        }
        $reader! {
            /// The `Only:` lines of a triggered ability.
            struct TriggerLimits {
                times: Group {Timing}, per_turn: Group [PerTurn], once: Once [], done_once: DoneOnceEachTurn [],
            }
        }
        $reader! {
            /// The `Only:` lines of an activated ability.
            struct ActivationLimits {
                times: Group {Timing}, speed: Group [Speed], per_turn: Group [PerTurn], spending: Group [Spending], once: Once [],
                nonzero_x: WithNonzeroX [],
            }
        }
        $reader! {
            enum Speed in STATED {
                Sorcery {} + { AsASorcery () };
                Instant {} + { AsAnInstant () };
                AsCast {} + { AsYouCouldCastThis () };
            }
        }
        $reader! {
            enum PerTurn in STATED {
                Once {} + { OnceEachTurn () };
                Twice {} + { TwiceEachTurn () };
                ThreeTimes {} + { ThreeTimesEachTurn () };
            }
        }
        $reader! {
            enum Spending in STATED {
                Only { mana: Spending (ManaTypes), part: On (Number) };
            }
        }
        $reader! {
            /// The `How:` lines of a triggered ability.
            struct TriggerManner { at_once: WithoutTheStack [], choosing: Group (Choosing) }
        }
        $reader! {
            /// How modes are chosen: the `How:` lines of a spell.
            struct Choosing { rule: Group [ModeRule], widening: Group [Widening] }
        }
        $reader! {
            enum ModeRule in STATED {
                Repeatable {} + { RepeatingModes () };
                Unchosen {} + { WithANewMode () };
                UnchosenThisTurn {} + { WithANewModeThisTurn () };
                AtRandom {} + { AtRandom () };
                DifferentPlayers {} + { WithAPlayerForEachMode () };
            }
        }
        $reader! {
            enum Widening in STATED {
                All { condition: AllModesProvided (Condition) };
                Any { condition: AnyModesProvided (Condition) };
            }
        }
        $reader! {
            /// The `How:` line of a mode.
            struct ModeManner { worth: Worth [Numeral] }
        }
        $reader! {
            /// The `How:` lines of an activated ability.
            struct ActivationManner {
                procedure: Group [Procedure], discount: DiscountedBy [Number], by: By [Fitting PLAYERS],
                less_cost_of: DiscountedByTheManaCostOf [Every OBJECTS], keyword: AsPartOf [Keyword],
                choosing: Group (Choosing),
            }
        }
        $reader! {
            enum Procedure in STATED {
                SpecialAction {} + { AsASpecialAction () };
                FaceDownAction {} + { AsAFaceDownAction () };
                OpeningHand {} + { FromYourOpeningHand () };
                Companion {} + { AsACompanion () };
            }
        }
        $reader! {
            /// The `How:` lines of an alternative, optional or additional cost.
            struct CastingManner { perk: Group [Perk], repetition: Group [Repetition], discount: DiscountedBy [Number],
                less_cost_of: DiscountedByTheManaCostOf [Every OBJECTS], per_extra_mode: ForEachExtraMode [] }
        }
        $reader! {
            enum Perk in STATED {
                FaceDown {} + { FaceDown () };
                AllModes {} + { WithAllModes () };
                Flash {} + { AsAnInstant () };
            Transformed {} + { Transformed () };
            Mutating {} + { Mutating () };
                Untargeted {} + { WithoutTargets () };
            }
        }
        $reader! {
            /// Of an optional cost.
            enum Repetition in STATED {
                Repeatedly {} + { Repeatedly () };
                Splice { spell: Onto (Any THINGS) };
            }
        }
    };
}
