//! The built-in verbs. What each takes is in [`signatures`](crate::signatures).

use crate::signatures::{Form, tables};

macro_rules! verbs {
    ($($variant:ident $word:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Verb { $($variant,)* }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The verb with this dictionary form. A set's word that hides it is another.
            pub fn of(text: &str) -> Option<Self> {
                match text {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }
    };
}

verbs! {
    Activate "activate";
    Add "add";
    AssignDamageAsThoughUnblocked "assign damage as though unblocked";
    AssignDamageByToughness "assign damage by toughness";
    Attach "attach";
    Attack "attack";
    Be "be";
    BeActivated "be activated";
    BeAttached "be attached";
    BeBlocked "be blocked";
    BeCast "be cast";
    BeCountered "be countered";
    BeDay "be day";
    BeChosen "be chosen";
    BeDealt "be dealt";
    BeDestroyed "be destroyed";
    BeDiscarded "be discarded";
    BeExiled "be exiled";
    BeIncreasedBy "be increased by";
    BeNight "be night";
    BePlayed "be played";
    BePrevented "be prevented";
    BeProtectedFrom "be protected from";
    BePut "be put";
    BeReducedBy "be reduced by";
    BeRegenerated "be regenerated";
    BeRemoved "be removed";
    BeReturned "be returned";
    BeSacrificed "be sacrificed";
    BeSpent "be spent";
    BeTargeted "be targeted";
    BeTurnedFaceUp "be turned face up";
    BeYourCommander "be your commander";
    Become "become";
    BecomeAttached "become attached";
    BecomeBlocked "become blocked";
    BecomeDay "become day";
    BecomeNight "become night";
    BecomePrepared "become prepared";
    BecomeTheTargetOf "become the target of";
    BecomeUnattached "become unattached";
    BecomeUnprepared "become unprepared";
    Begin "begin";
    BeginningOf "beginning of";
    Block "block";
    CallAVoteOn "call a vote on";
    Disclose "disclose";
    Forget "forget";
    Cast "cast";
        ChangeATargetOf "change a target of";
    ChangeBetweenDayAndNight "change between day and night";
    ChangeTheTargetOf "change the target of";
    Choose "choose";
    ChooseAttackers "choose attackers";
    ChooseBlockers "choose blockers";
    ChooseNewTargetsFor "choose new targets for";
    Claim "claim";
    ComeUnder "come under";
    CommitACrime "commit a crime";
    Complete "complete";
    Control "control";
    ControlTheNextTurnOf "control the next turn of";
    Copy "copy";
    Cost "cost";
    Counter "counter";
    Create "create";
    Deal "deal";
    DescendInto "descend into";
    Destroy "destroy";
    Die "die";
    Discard "discard";
    Do "do";
    DoNothing "do nothing";
    Double "double";
    DoublePower "double power";
    DoubleToughness "double toughness";
    Draw "draw";
    DrawTheGame "draw the game";
    EndTheTurn "end the turn";
    EndThisEffect "end this effect";
    Enter "enter";
    ExchangeControlOf "exchange control of";
    ExchangeLifeTotals "exchange life totals";
    ExchangeLifeTotalsWith "exchange life totals with";
    Exile "exile";
    Expend "expend";
    Flip "flip";
    Gain "gain";
    GainControlOf "gain control of";
    GainTheAbilitiesBelow "gain the abilities below";
    Get "get";
    GoUnblocked "go unblocked";
    Have "have";
    IgnoreTheLegendRule "ignore the legend rule";
    KeepUnspentMana "keep unspent mana";
    KeepUnspent "keep unspent";
    Leave "leave";
    LockADoorOf "lock a door of";
    LookAt "look at";
    Lose "lose";
    LoseAllUnspentMana "lose all unspent mana";
    LoseControlOf "lose control of";
    Meld "meld";
    Mill "mill";
    Move "move";
    Mutate "mutate";
    Note "note";
    Own "own";
    Pair "pair";
    Pay "pay";
    PayFor "pay for";
    PayLifeFor "pay life for";
    PhaseIn "phase in";
    PhaseOut "phase out";
    Play "play";
    Prevent "prevent";
    Proceed "proceed";
    Produce "produce";
    Put "put";
    ReachChapter "reach chapter";
    ReachLevel "reach level";
    ReachRoom "reach room";
    ReceiveEmblem "receive emblem";
    Regenerate "regenerate";
    Remove "remove";
    Resolve "resolve";
    Return "return";
    Reveal "reveal";
    Reword "reword";
    Roll "roll";
    RollADie "roll a die";
    RollDice "roll dice";
    Sacrifice "sacrifice";
    Search "search";
    Separate "separate";
    Share "share";
    Shuffle "shuffle";
    Skip "skip";
    SpendManaAsAnyColor "spend mana as any color";
    SpendManaAsAnyType "spend mana as any type";
    SpendNoMana "spend no mana";
    SpendOnly "spend only";
    SpendOnlyManaFrom "spend only mana from";
    StayGoaded "stay goaded";
    StayTapped "stay tapped";
    StopBeing "stop being";
    SurviveWithoutLife "survive without life";
    SwitchPowerAndToughness "switch power and toughness";
    Take "take";
    Tap "tap";
    ThereBe "there be";
    Toss "toss";
    Transform "transform";
    TriggerAgain "trigger again";
        NeverTrigger "never trigger";
    StaySilent "stay silent";
    Turn "turn";
    Unattach "unattach";
    UnlockADoorOf "unlock a door of";
    UnlockTheLastDoorOf "unlock the last door of";
    UnlockThisDoor "unlock this door";
    Untap "untap";
    UseLoyaltyAbilities "use loyalty abilities";
    Win "win";
}

impl std::fmt::Display for Verb {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.text())
    }
}

// The build fails, with the verb as its message, unless the verbs here are just those of the signatures.
const _: () = {
    let mut has_signature = [false; Verb::ALL.len()];
    macro_rules! note_table {
        ($(#[$doc:meta])* $kind:ident $table:ident $($rows:tt)*) => {
            note_verbs(tables::$table::FORMS, &mut has_signature)
        };
    }
    crate::signatures!(note_table);
    let mut at = 0;
    while at < Verb::ALL.len() {
        let verb_without_a_signature = Verb::ALL[at].text();
        assert!(has_signature[at], "{}", verb_without_a_signature);
        at += 1;
    }
};

const fn note_verbs(mut forms: &[Form], has_signature: &mut [bool]) {
    while let [form, rest @ ..] = forms {
        if !form.verb.is_empty() {
            has_signature[position(form.verb)] = true;
        }
        forms = rest;
    }
}

const fn position(verb_to_add_above: &str) -> usize {
    let mut at = 0;
    while !same(Verb::ALL[at].text().as_bytes(), verb_to_add_above.as_bytes()) {
        at += 1;
        assert!(at < Verb::ALL.len(), "{}", verb_to_add_above);
    }
    at
}

/// `==`, which a constant cannot call.
const fn same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([first, left @ ..], [other, right @ ..]) => *first == *other && same(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}
