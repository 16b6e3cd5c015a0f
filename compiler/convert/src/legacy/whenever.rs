//! `WheneverKeyword`: a triggered ability in ten fields.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Noun, Verb};

use super::ability::{Action, Aim};
use super::continuous::narrow;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{
    Amount, Block, Boost, Cost, Destination, Discard, Grant, Host, Label, Place, Script, Target, Thing, Token, Valid,
    counter_kind,
};

pub struct Whenever {
    trigger: String,
    /// How steps refer to the card that caused the event.
    initiator: Thing,
    zone: Option<Noun>,
    conditions: Vec<&'static str>,
    choice: Choice,
    steps: Vec<(Aim, Action)>,
}

enum Choice {
    Mandatory,
    May(Thing),
    Pay(Cost),
}

/// Each event, with `{}` for its initiator and `{whose}` for the turn.
const EVENTS: &[(&str, &str)] = &[
    ("EntersBattleField", "{} enters"),
    ("PermanentIntoGraveyard", "{} dies"),
    ("LeavesBattleField", "{} leaves the battlefield"),
    ("CastSpell/Controller", "you cast {}"),
    ("CastSpell/Opponent", "an opponent casts {}"),
    ("Attacks", "{} attacks"),
    ("Attack - Alone", "{} attacks alone"),
    ("Blocks", "{} blocks"),
    ("BecomesBlocked", "{} becomes blocked"),
    ("isUnblocked", "{} goes unblocked"),
    ("BecomesTapped", "{} becomes tapped"),
    // Forge saw only combat damage.
    ("DealsDamage/Opponent", "{} deals combat damage to a player"),
    ("BeginningOfUpkeep", "beginning of {whose} upkeep"),
    ("BeginningOfEndStep", "beginning of {whose} end step"),
    ("DiscardsCard", "{} discards a card"),
    ("DrawCard", "{} draws a card"),
    ("GainLife", "{} gains life"),
];

impl Whenever {
    /// The trigger, and its printed wording.
    pub fn parse(line: &str, host: &Host) -> Attempt<(Self, String)> {
        let fields: Vec<&str> = line.splitn(10, ':').map(str::trim).collect();
        let [_, event, initiators, zone, effects, targets, "ASAP", choice, specials, text] = fields[..] else {
            return Err(Blocker::new("`WheneverKeyword` with other fields than its ten"));
        };
        let mut cause =
            initiators.split('!').try_fold(Valid::parse("Card", host)?, |valid, test| initiator(valid, test, host))?;
        let (mut whose, mut conditions) = ("each", Vec::new());
        for special in specials.split('!') {
            match special {
                "No Special Condition" | "SingleTarget" => {}
                "ControllerUpkeep" | "ControllerEndStep" => whose = "your",
                "MoreCardsInHand" => conditions.push(
                    "(the number of cards in your hand) is greater than (the number of cards in an opponent's hand)",
                ),
                "Initiator - OwnedByController" => cause = cause.and("YouCtrl", host)?,
                "Initiator - Other than Self" => cause = cause.and("Other", host)?,
                _ if let Some(keyword) = special.strip_prefix("Initiator - Has Keyword/") => {
                    cause = cause.and(&format!("with{keyword}"), host)?
                }
                _ => {
                    return Err(Blocker::misspelt(
                        "special condition",
                        special,
                        ["No Special Condition", "ControllerUpkeep"],
                    ));
                }
            }
        }
        let place = if event.starts_with("CastSpell") { Place::STACK } else { Place::BATTLEFIELD };
        let trigger = look_up("event", event, EVENTS)?.replace("{whose}", whose).replace("{}", &cause.one(place)?);
        let initiator = cause.that(place);
        if effects.split('!').count() != targets.split('!').count() {
            return Err(Blocker::new("effects and targets that do not pair up"));
        }
        let step = |(effect, target)| Ok((aim(target, &initiator, host)?, action(effect, &initiator, host)?));
        let steps = effects.split('!').zip(targets.split('!')).map(step).collect::<Attempt<_>>()?;
        // A card's own dies trigger says `Graveyard` too: that is where the card is when it resolves.
        let zone = look_up(
            "zone",
            zone,
            &[("Play", None), ("Any", None), ("Graveyard", Some(Noun::Graveyard)), ("Exiled", Some(Noun::Exile))],
        )?;
        let zone = zone.filter(|_| initiator != Thing::THIS);
        Ok((Self { trigger, initiator, zone, conditions, choice: Choice::parse(choice, host)?, steps }, text.into()))
    }

    pub fn lower(&self, host: &Host) -> Attempt<Script> {
        let mut block = Block::new(host);
        block.event.subject = Some(self.initiator.clone());
        self.zone.iter().try_for_each(|zone| block.field(Label::Zone, zone))?;
        block.field(Label::Trigger, &self.trigger)?;
        block.conditions(&self.conditions)?;
        let steps = |block: &mut Block| self.steps.iter().try_for_each(|(aim, action)| action.lower(aim, block));
        match &self.choice {
            Choice::Mandatory => steps(&mut block),
            Choice::May(who) => block.optional(who, steps),
            Choice::Pay(cost) => block.if_paid(&Thing::YOU, &cost.steps()?, steps),
        }?;
        block.finish(AbilityKind::Triggered).map(Script::from)
    }
}

impl Choice {
    fn parse(text: &str, host: &Host) -> Attempt<Self> {
        Ok(match text.split_once('/').unwrap_or((text, "")) {
            ("No_Condition", _) => Self::Mandatory,
            ("Yes_No", _) => Self::May(Thing::YOU),
            ("Opponent_Yes_No", _) => Self::May(Thing::Described("an opponent".into())),
            ("PayMana", mana) => Self::Pay(Cost::parse(mana, host)?),
            ("SacrificeType", kind) => Self::Pay(Cost::parse(&format!("Sac<1/{kind}>"), host)?),
            (name, _) => {
                return Err(Blocker::misspelt(
                    "condition",
                    name,
                    ["No_Condition", "Yes_No", "PayMana", "SacrificeType"],
                ));
            }
        })
    }
}

fn initiator(valid: Valid, test: &str, host: &Host) -> Attempt<Valid> {
    match test.split_once('/').unwrap_or((test, "")) {
        ("No_Initiator" | "Any", _) => Ok(valid),
        ("Self", _) => valid.and("Self", host),
        ("Enchanted_Creature" | "Equipped_Creature", _) => valid.and("AttachedBy", host),
        ("Controller" | "ControllingPlayer_Self", _) => Valid::parse("You", host),
        ("ControllingPlayer_Opponent", _) => Valid::parse("Opponent", host),
        ("Type" | "Color" | "OneTypeOfMany", words) => valid.and_any(words.split('/'), host),
        (name, _) => {
            Err(Blocker::misspelt("initiator", name, ["No_Initiator", "Self", "Type", "Color", "OneTypeOfMany"]))
        }
    }
}

fn aim(target: &str, initiator: &Thing, host: &Host) -> Attempt<Aim> {
    if let Some(filters) = target.strip_prefix("NormalInput/Specific/") {
        let valid =
            filters.split('/').try_fold(Valid::parse("Card", host)?, |valid, filter| narrow(valid, filter, host))?;
        return valid.target(None, Place::BATTLEFIELD).map(Aim::Target);
    }
    let aims = [
        ("Self", Aim::this()),
        ("Initiating_Card", Aim::Fixed(initiator.clone())),
        ("ControllingPlayer_Self", Aim::you()),
        ("ControllingPlayer_Opponent", Aim::opponent()),
        ("ControllingPlayer_Initiator", Aim::Fixed(initiator.clone().controller())),
        ("NormalInput/Creature", Aim::Target(Target::one(Noun::Creature))),
        ("NormalInput/Player", Aim::Target(Target::one(Noun::Player))),
        ("InputType - CreatureORPlayer", Aim::Target(Target::any())),
    ];
    look_up("target", target, &aims)
}

fn action(effect: &str, initiator: &Thing, host: &Host) -> Attempt<Action> {
    let (name, argument) = effect.split_once('/').unwrap_or((effect, ""));
    let amount = || match argument {
        "Power" | "Toughness" => Ok(Amount::Term(format!("{initiator}'s {}", argument.to_lowercase()))),
        "Life_Gained" => Ok(Amount::ThatMuch),
        _ => Amount::parse(&argument.replace("ControlledAmountType/", "Count$TypeYouCtrl."), host),
    };
    Ok(match name.split(['-', '.']).collect::<Vec<_>>()[..] {
        ["DrawCards"] => Action::Draw(amount()?),
        ["DiscardCards"] => Action::Discard(Discard::Chosen(amount()?)),
        ["Damage"] => Action::Damage(amount()?),
        ["ModifyLife"] if argument.starts_with('-') => Action::LoseLife(amount()?.negated()),
        ["ModifyLife"] => Action::GainLife(amount()?),
        ["+1+1 Counters"] => Action::PutCounters(amount()?, "+1/+1".into()),
        ["CustomCounter", kind] => Action::PutCounters(amount()?, counter_kind(kind)),
        ["StatsPumpEOT" | "KeywordPumpEOT"] => Action::Pump(Boost::parse(argument, host)?),
        ["TapPermanent"] => Action::Verb(Verb::Tap),
        ["UntapPermanent"] => Action::Verb(Verb::Untap),
        ["CopySpell"] => Action::Verb(Verb::Copy),
        ["Destroy"] => Action::Destroy { can_regenerate: true },
        ["MoveFrom", _, zone] => {
            let battlefield = Destination::Battlefield { tapped: false, yours: false };
            let zones = [
                ("Play", battlefield),
                ("Hand", Destination::Hand),
                ("Graveyard", Destination::Graveyard),
                ("Exiled", Destination::Exile),
            ];
            Action::Move(look_up("zone", zone, &zones)?)
        }
        ["MakeToken", subtypes, color, power, toughness, keyword, ""] => {
            let colors =
                [("W", "White"), ("U", "Blue"), ("B", "Black"), ("R", "Red"), ("G", "Green"), ("c", "Colorless")];
            let words =
                subtypes.split(' ').chain([look_up("color", color, &colors)?, "Creature"]).map(str::to_owned).collect();
            let grants = if keyword == "None" { Vec::new() } else { Grant::list(keyword, host)? };
            let size = Some((Amount::parse(power, host)?, Amount::parse(toughness, host)?));
            Action::Create(amount()?, Token { size, states: Vec::new(), words, name: None, grants })
        }
        _ => {
            return Err(Blocker::misspelt(
                "effect",
                name,
                ["DrawCards", "DiscardCards", "Damage", "ModifyLife", "StatsPumpEOT"],
            ));
        }
    })
}
