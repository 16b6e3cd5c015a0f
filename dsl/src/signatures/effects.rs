//! Verbs for what holds.

#[macro_export]
#[doc(hidden)]
macro_rules! effect_signatures {
    ($reader:ident) => {
        $reader! {
            /// Something that holds: after `Effect:`, or as a step, for a duration.
            enum Effect in STATED {
    AssignAsUnblocked "assign damage as though unblocked" { creatures: Subject [Agent PERMANENTS] } in PERMITTED
        => "Lets a blocked creature deal its combat damage to what it attacks."
        "Effect: this may assign damage as though unblocked";
    AssignToughness "assign damage by toughness" { creatures: Subject [Agent PERMANENTS] }
        => "Makes creatures deal combat damage equal to their toughness." "Effect: creatures assign damage by toughness";
    SetHandSize "be" { players: Subject (Whose Noun::MaximumHandSize), size: Object (Number) }
        => "Sets a maximum hand size." "Effect: your maximum hand size is 4";
    DefineStar "be" { value: Group (Equality) } + { Subject (Star) }
        => "Defines the `*` in this object's size."
        "Resolve: create a */* green Ape creature token with:\n  Static Ability\n  Effect: * is your life total";
    DefinePower "be" { object: Subject (Whose Noun::Power), value: Group (Equality) }
        => "Defines this object's power." "Effect: this's power is equal to your life total";
    DefineToughness "be" { object: Subject (Whose Noun::Toughness), value: Group (Equality) }
        => "Defines this object's toughness." "Effect: this's toughness is equal to your life total";
    SetCrewPower "be" { creatures: Subject (Whose Noun::CrewPower), value: Group (Equality) }
        => "Sets what a creature counts for as it crews." "Effect: this's crew power is this's toughness";
    SetSaddlePower "be" { creatures: Subject (Whose Noun::SaddlePower), value: Group (Equality) }
        => "Sets what a creature counts for as it saddles." "Effect: this's saddle power is this's toughness";
    Be "be" { objects: Subject (Agent OBJECTS), what: Group (Becoming) }
        => "Sets colors, types or size, as `become` does." "Effect: nonbasic lands are Mountains";
    BeNot "be" { objects: Subject (Agent OBJECTS), types: Object (CardTypes) } in DENIED
        => "Takes types away." "Effect: this isn't a creature";
    MostBlockers "be blocked" { attackers: Subject [Agent PERMANENTS], most: By (MoreCreaturesThan) } in FORBIDDEN
        => "Limits the number of blockers." "Effect: this can't be blocked by more than 1 creature";
    FewestBlockers "be blocked" { attackers: Subject [Agent PERMANENTS], least: ExceptBy (AtLeastCreatures) } in FORBIDDEN
        => "Asks for several blockers." "Effect: this can't be blocked except by 3 or more creatures";
    RaiseHandSize "be increased by" { players: Subject (Whose Noun::MaximumHandSize), by: Object (Number) }
        => "Raises a maximum hand size." "Effect: your maximum hand size is increased by 2";
    RaiseCrewPower "be increased by" { creatures: Subject (Whose Noun::CrewPower), by: Object (Number) }
        => "Makes a creature count for more as it crews." "Effect: this's crew power is increased by 2";
    RaiseSaddlePower "be increased by" { creatures: Subject (Whose Noun::SaddlePower), by: Object (Number) }
        => "Makes a creature count for more as it saddles." "Effect: this's saddle power is increased by 2";
    Protect "be protected from" { things: Subject (Agent THINGS), from: Object (Fitting THINGS) }
        => "The rule behind the keyword. Cards say `Protection from red` or `gains protection from red`."
        "Effect: you are protected from red";
    LowerHandSize "be reduced by" { players: Subject (Whose Noun::MaximumHandSize), by: Object (Number) }
        => "Lowers a maximum hand size." "Effect: each opponent's maximum hand size is reduced by 2";
    BeCommander "be your commander" {} + { Subject (This) } in ALLOWED
        => "Lets a card lead a Commander deck, whatever its types." "Effect: this can be your commander";
    ChangeHandSize "become" { players: Subject (Whose Noun::MaximumHandSize), size: Object (Number) }
        => "Sets a maximum hand size." "Resolve: your maximum hand size becomes 4 for the rest of the game";
    Become "become" { objects: Subject (Agent OBJECTS), what: Group (Becoming) }
        => "Sets colors, types or size, or makes a copy. With `also`, colors and types are added to those it has."
        "Resolve: this also becomes a 3/3 green Ape creature with trample until end of turn";
    BlockMore "block" {
        blockers: Subject [Agent PERMANENTS], more: Object (Allowance Noun::Creature), times: ForEach {Tally},
        each_combat: EachCombat []
    } in ALLOWED => "Lets a creature block several." "Effect: this can block an additional creature";
    MayCast "cast" { players: Subject [Agent PLAYERS], cards: Object (Fitting OBJECTS), terms: Group (Permission) } in PERMITTED
        => "Permits casting. A trigger below hears of each spell that is cast this way." "Effect: you may cast creature spells as though they had flash";
    ChooseAttackers "choose attackers" { players: Subject [Agent PLAYERS] }
        => "Lets a player make every declaration of attackers." "Resolve: you choose attackers this turn";
    ChooseBlockers "choose blockers" { players: Subject [Agent PLAYERS] }
        => "Lets a player make every declaration of blockers." "Resolve: you choose blockers this turn";
    Control "control" { player: Subject [Agent PLAYERS], objects: Object (Every PERMANENTS.union(Kinds::SPELL)) } in STATIC
        => "Changes a controller, in a static ability." "Effect: you control enchanted creature";
    CostAtLeast "cost" { priced: Subject (Agent SPELLS), least: Object (Floor) }
        => "Sets the least that spells or activated abilities cost." "Effect: spells cost 3 or more";
    CostDownToOne "cost" { priced: Subject (Agent SPELLS), generic: Object (Numeral), times: ForEach {Tally} }
        + { Less (), ButAtLeastOneMana () }
        => "Lowers a cost, and leaves one mana to pay."
        "Effect: activated abilities of creatures cost 1 less but at least one mana";
    CostLess "cost" { priced: Subject (Agent SPELLS), mana: Object (ManaAmount), times: ForEach {Tally} } + { Less () }
        => "Lowers what spells or activated abilities cost." "Effect: black spells you cast cost 1 less";
    CostMore "cost" { priced: Subject (Agent SPELLS), mana: Object (ManaAmount), times: ForEach {Tally} } + { More () }
        => "Raises what spells or activated abilities cost." "Effect: noncreature spells cost 1 more";
    CostAlso "cost" { priced: Subject (Agent SPELLS), cost: Object (Payment) } + { More () }
        => "Adds a cost other than mana." "Effect: black spells cost 2 life more";
    Enter "enter" {
        entrants: Subject (Agent OBJECTS), copy: Group [Copying], arrival: Group (Arrival), times: ForEach {Tally}
    } => "Changes how permanents enter the battlefield." "Effect: this enters tapped with 2 charge counters";
    GainFaceDown "gain" { objects: Subject (Agent OBJECTS), keywords: Object [Keywords], abilities: Below [Blocks] }
        + { WhileFaceDown () }
        => "Gives a face-down object abilities, as copiable values."
        "Target: face-down creature\nResolve: target gains ward 2 while face down";
    Gain "gain" { things: Subject (Agent THINGS), gains: Object [Gains], abilities: Below [Blocks] }
        => "Grants keywords or, with a colon, the blocks below." "Resolve: this gains flying and haste until end of turn";
    GainControl "gain control of" { player: Subject [Agent PLAYERS], objects: Object (Choice PERMANENTS.union(Kinds::SPELL)) }
        => "Changes a controller." "Target: creature\nResolve: gain control of target until end of turn";
    RollMore "get" { players: Subject [Agent PLAYERS], more: Object (Allowance Noun::Roll) }
        => "Has a player roll more dice each time, and ignore as many of the lowest." "Effect: you get an additional roll";
    MayVoteMore "get" { players: Subject [Agent PLAYERS], more: Object (Allowance Noun::OptionalVote) }
        => "Lets a player vote more often." "Effect: you get an additional optional vote";
    GainAbilitiesBelow "gain the abilities below" { objects: Subject (Agent OBJECTS) }
        => "Grants the abilities that are printed after this one, but for those of the same keyword."
        "Trigger: this enters\nTarget: creature\nResolve: target gains the abilities below until end of turn\nFlying";
    VoteMore "get" { players: Subject [Agent PLAYERS], more: Object (Allowance Noun::Vote) }
        => "Gives more votes." "Effect: you get an additional vote";
    Get "get" { permanents: Subject (Agent PERMANENTS), change: Object (SizeChange), times: ForEach {Tally} }
        => "Changes power and toughness." "Effect: this gets +1/+0 for each artifact you control";
    LiftHandSize "have" { players: Subject [Agent PLAYERS] } + { Object (NoHandSize) }
        => "Lifts a player's hand limit." "Effect: you have no maximum hand size";
    Have "have" { things: Subject (Agent THINGS), gains: Object [Gains], abilities: Below [Blocks] }
        => "Grants keywords, `all activated abilities of …` or the blocks below a colon; or sets `base size 0/2`."
        "Effect: creatures you control have haste";
    Withhold "have" { objects: Subject (Agent OBJECTS), keywords: Object (Losses) } in FORBIDDEN
                    => "Takes keywords away, and stops any effect from granting them." "Effect: creatures can't have flying";
                IgnoreLegendRule "ignore the legend rule" { permanents: Subject [Agent PERMANENTS] }
        => "Exempts permanents from the legend rule." "Effect: permanents ignore the legend rule";
    KeepSomeMana "keep unspent" { players: Subject [Agent PLAYERS], mana: Object (ManaTypes) }
                    => "Stops some mana from emptying as steps end." "Effect: you keep unspent R";
                KeepMana "keep unspent mana" { players: Subject [Agent PLAYERS], becomes: TurningItInto [ManaTypes] }
        => "Stops mana from emptying as steps end." "Effect: players keep unspent mana";
    MayLook "look at" { players: Subject [Agent PLAYERS], cards: Object (Every OBJECTS) } in PERMITTED
        => "Lets players see hidden cards at any time." "Effect: you may look at the top card of your library";
    Lose "lose" { objects: Subject (Agent OBJECTS), losses: Object (Losses) }
        => "Takes away keywords, `this ability`, `all abilities` or `all creature types`." "Resolve: this loses defender until end of turn";
    PayInstead "pay for" {
                    players: Subject [Agent PLAYERS], spells: Object (Fitting OBJECTS), cost: ByPaying (Payment), once_each_turn: OnceEachTurn [],
                } in PERMITTED
                    => "Offers an alternative cost, wherever the spell is cast from." "Effect: you may pay for Zombie spells by paying 0";
                PayFor "pay for" { player: Subject [Agent PLAYERS], spells: Object (Fitting OBJECTS), means: Group (Means) } in PERMITTED
        => "Lets each of those things stand for one mana." "Effect: you may pay for this by tapping artifacts you control";
    PayLife "pay life for" { players: Subject [Agent PLAYERS], mana: Object (ManaTypes), spells: On [Fitting SPELLS] } in PERMITTED
                    => "Lets 2 life pay for each such symbol in any cost or, with `on`, for one in each of those spells."
                    "Effect: you may pay life for G on green permanent spells";
                PlayMore "play" {
        players: Subject [Agent PLAYERS], more: Object (Allowance Noun::Land), times: ForEach {Tally}, each_turn: EachTurn []
    } in PERMITTED => "Permits more lands each turn." "Effect: you may play an additional land each turn";
    MayPlay "play" { players: Subject [Agent PLAYERS], cards: Object (Fitting OBJECTS), terms: Group (Permission) } in PERMITTED
        => "Permits playing cards." "Effect: you may play land cards from your graveyard";
    Prevent "prevent" {
        player: Subject [Agent PLAYERS], shield: Object (Shield), to: Group [Shielded], by: By [Fitting OBJECTS],
        times: ForEach {Tally}
    } => "Prevents damage: all of it, a total amount, or an amount each time."
        "Target: any target\nResolve: prevent the next 2 damage to target this turn";
    Reword "reword" {
        player: Subject [Agent PLAYERS], objects: Object (Choice PERMANENTS.union(Kinds::SPELL)), from: From (Quality),
        to: To (Quality)
    } => "Replaces one chosen color word or basic land type by another in an object's text."
        "Target: permanent\nResolve: choose a color as old\nResolve: choose a color as new\n\
         Resolve: reword target from old to new";
    Skip "skip" { players: Subject [Agent PLAYERS], time: Object (Time) }
        => "Skips steps or turns." "Resolve: skip your next draw step";
    SpendAsAnyColor "spend mana as any color" { players: Subject [Agent PLAYERS], on: For [Fitting SPELLS], only: Substituting [Symbols] } in PERMITTED
        => "Lets any mana pay for colored symbols." "Effect: you may spend mana as any color";
    SpendAsAnyType "spend mana as any type" { players: Subject [Agent PLAYERS], on: For (Fitting SPELLS) } in PERMITTED
                    => "Lets any mana pay for colored symbols, and for `C`." "Effect: you may spend mana as any type for creature spells";
                SpendNoMana "spend no mana" { player: Subject [Agent PLAYERS] } + { On (This) } in STATIC
                    => "Leaves only convoke and the like to pay for this spell." "Convoke\nStatic Ability\nEffect: you spend no mana on this";
                SpendOnlyFrom "spend only mana from" { player: Subject [Agent PLAYERS], sources: Object (Fitting OBJECTS) } in STATIC
                    => "Restricts the mana that pays for this spell, by what produced it." "Effect: you spend only mana from creature sources";
                SpendOnly "spend only" { player: Subject [Agent PLAYERS], mana: Object (ManaTypes), part: On (Number) } in STATIC
        => "Restricts the mana that pays for the X of this spell."
        "Additional Cost: X\nStatic Ability\nEffect: you spend only B on X";
    StayGoaded "stay goaded" { creatures: Subject [Agent PERMANENTS] }
        => "Makes creatures attack if able, and attack a player other than you if able."
        "Resolve: this stays goaded for the rest of the game";
        NeverTrigger "never trigger" { abilities: Subject [Agent SPELLS] }
        => "Keeps abilities of some kind from triggering." "Effect: ward abilities of creatures never trigger";
    StaySilent "stay silent" { sources: Subject (AbilitiesOf), event: For (Happening) }
        => "Keeps an event from causing abilities to trigger."
        "Effect: abilities of objects stay silent for (a creature enters)";
    StayTapped "stay tapped" { permanents: Subject [Agent PERMANENTS] } in PERMITTED
        => "Lets its controller choose not to untap it in their untap step." "Effect: this may stay tapped";
    SurviveWithoutLife "survive without life" { players: Subject [Agent PLAYERS] }
        => "Stops players losing for having 0 or less life." "Effect: you survive without life";
    DoublePower "double power" { creatures: Subject (Agent PERMANENTS) }
        => "Adds to each creature's power what it now is, even if that is negative."
        "Resolve: this doubles power until end of turn";
    DoubleToughness "double toughness" { creatures: Subject (Agent PERMANENTS) }
        => "Likewise its toughness." "Resolve: this doubles power and doubles toughness until end of turn";
    SwitchSize "switch power and toughness" { creatures: Subject (Agent OBJECTS) }
        => "Swaps power and toughness." "Resolve: this switches power and toughness until end of turn";
    TriggerAgain "trigger again" { sources: Subject (AbilitiesOf), event: For [Happening] }
        => "Makes triggered abilities trigger an additional time."
        "Effect: abilities of permanents you control trigger again for (a creature enters)";
    UntapEveryTurn "untap" { permanents: Subject [Agent PERMANENTS], time: During (Time) } in STATIC
        => "Untaps permanents in every turn." "Effect: this untaps during each untap step";
                LoyaltyAsInstant "use loyalty abilities" { permanents: Subject [Agent PERMANENTS] } + { AsAnInstant () } in PERMITTED
                    => "Lets loyalty abilities be activated at any priority." "Effect: planeswalkers you control may use loyalty abilities as an instant";
                LoyaltyTwice "use loyalty abilities" { permanents: Subject [Agent PERMANENTS] } + { TwiceEachTurn () } in PERMITTED
                    => "Lets loyalty abilities be activated twice in a turn." "Effect: planeswalkers you control may use loyalty abilities twice each turn";
            }
        }
    };
}
