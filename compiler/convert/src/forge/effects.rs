//! Forge's effects, each as steps. Those that move cards between zones are in `zones`, and the longest have their own files.

use cardwright_dsl::vocabulary::{Noun, Preposition, Verb};

use super::chain::{Effect, REMEMBERED, follow};
use super::trigger;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{
    Amount, Boost, Destination, Discard, Grant, Lasting, Modifier, Place, Produced, Step, Target, Thing, Valid,
    counter_kind, joined,
};

/// The commonest effects, for suggestions.
const COMMON: [&str; 12] = [
    "Pump",
    "PumpAll",
    "ChangeZone",
    "DealDamage",
    "DamageAll",
    "Draw",
    "Destroy",
    "GainLife",
    "LoseLife",
    "Token",
    "PutCounter",
    "Discard",
];

/// The keyword actions that `PutCounter` stands for.
const COUNTER_ACTIONS: [&str; 3] = ["Adapt", "Monstrosity", "Bolster"];

/// The effects that a player does.
const BY_PLAYERS: &str = "Surveil Draw Mill Scry GainLife LoseLife SetLife Poison AddTurn RevealHand Shuffle WinsGame \
    LosesGame ChooseColor ChooseType RearrangeTopOfLibrary";

/// The effects that are done to a target or, with `All` after their name, to whatever matches.
const ON_PERMANENTS: &str = "Pump Debuff Protection Animate Destroy Regenerate Tap Untap TapOrUntap Sacrifice \
    PutCounter RemoveCounter PreventDamage CopyPermanent Attach";

impl Effect<'_, '_> {
    pub fn write(&mut self) -> Attempt<()> {
        let params = self.params;
        match params.name {
            "ChangeZone" => self.change_zone(),
            "ChangeZoneAll" => self.change_zone_all(),
            "Dig" => self.dig(),
            "DealDamage" | "DamageAll" => self.damage(),
            "Mana" => self.mana(),
            "Token" => self.token(),
            "Discard" => self.discard(),
            "Sacrifice" => self.sacrifice(),
            "Counter" => self.counter(),
            "GainControl" => self.gain_control(),
            "DelayedTrigger" => trigger::delayed(params, self.block),
            "Clash" => self.contest("clash with an opponent", "OtherwiseSubAbility"),
            "FlipACoin" => self.contest("flip a coin", "LoseSubAbility"),
            "Fog" => self.block.step("prevent all combat damage this turn"),
            "Proliferate" => self.block.step("proliferate"),
            "Investigate" => self.block.step("investigate"),
            "SetState" => {
                let verb = look_up(
                    "change of state",
                    params.need("Mode")?,
                    &[("Transform", Verb::Transform), ("Flip", Verb::Flip)],
                )?;
                let what = self.things()?;
                self.block.step(format!("{verb} {what}"))
            }
            // Names go out of use by themselves.
            "Cleanup" if params.flag("ClearRemembered") => Ok(()),
            "Untap" if params.flag("UntapUpTo") => {
                let count = self.block.number(&self.amount("Amount")?)?;
                self.block.step(format!("untap up to {count} {}", self.valid("UntapType")?.plural(Place::BATTLEFIELD)?))
            }
            "PutCounter" if let Some(key) = COUNTER_ACTIONS.into_iter().find(|key| params.peek(key).is_some()) => {
                let amount = self.amount(key)?;
                let count = self.block.number(&amount)?;
                self.block.step(format!("{} {count}", key.to_lowercase()))
            }
            "Attach" if let Some(object) = params.get("Object") => {
                let (what, bearer) = (self.defined(object)?, self.things()?);
                self.block.step(format!("attach {what} to {bearer}"))
            }
            "Fight" => {
                let fighter = self.defined(params.need("Defined")?)?;
                let foe = self.target(Place::BATTLEFIELD)?.ok_or_else(|| Blocker::new("`Fight` without a target"))?;
                self.block.step(format!("{fighter} fights {foe}"))
            }
            name if BY_PLAYERS.split(' ').any(|known| known == name) => self.by_players(),
            _ => self.on_permanents(),
        }
    }

    fn by_players(&mut self) -> Attempt<()> {
        let (params, who) = (self.params, &self.players()?);
        let step = match params.name {
            "GainLife" => return self.block.life(who, Verb::Gain, &self.amount("LifeAmount")?),
            "LoseLife" => return self.block.life(who, Verb::Lose, &self.amount("LifeAmount")?),
            "SetLife" => {
                let total = self.block.number(&self.amount("LifeAmount")?)?;
                return self.block.step(format!("{} life total becomes {total}", who.possessive()));
            }
            "RearrangeTopOfLibrary" => {
                let count = self.amount("NumCards")?;
                let (cards, library) = (self.top_cards(&count, who)?, who.possessive());
                self.block.step(format!("look at {cards}"))?;
                if count != Amount::Fixed(1) {
                    self.block.step(format!("put them on top of {library} library"))?;
                }
                return if params.flag("MayShuffle") {
                    self.block.step(Step::from(format!("shuffle {library} library")).offered_to(&Thing::YOU))
                } else {
                    Ok(())
                };
            }
            "Draw" => {
                let delay = if params.flag("NextUpkeep") { " at the next upkeep" } else { "" };
                format!("draw {}{delay}", self.block.counted(&self.count("NumCards")?, Noun::Card)?)
            }
            "Mill" => {
                let step = Step::from(format!("mill {}", self.block.counted(&self.count("NumCards")?, Noun::Card)?));
                return self.block.step_by(who, step.named(params.flag("RememberMilled").then_some(REMEMBERED)));
            }
            "Scry" => format!("scry {}", self.block.number(&self.count("ScryNum")?)?),
            "Surveil" => format!("surveil {}", self.block.number(&self.count("Amount")?)?),
            "Poison" => format!("get {}", self.block.counted(&self.count("Num")?, "poison counter")?),
            "AddTurn" => format!("take {}", self.block.counted(&self.count("NumTurns")?, "extra turn")?),
            "RevealHand" if params.flag("Look") || self.block.says("look at") => {
                return self.block.step(format!("look at {} hand", who.possessive()));
            }
            "RevealHand" => format!("reveal {} hand", who.pronoun().possessive()),
            "Shuffle" => Verb::Shuffle.to_string(),
            "WinsGame" => "win the game".into(),
            "LosesGame" => "lose the game".into(),
            "ChooseColor" => "choose a color".into(),
            _ => look_up(
                "kind of type",
                params.need("Type")?,
                &[("Creature", "choose a creature type"), ("Card", "choose a card type")],
            )?
            .into(),
        };
        self.block.step_by(who, step)
    }

    fn on_permanents(&mut self) -> Attempt<()> {
        let params = self.params;
        let name = params.name.trim_end_matches("All");
        if !ON_PERMANENTS.split(' ').any(|known| known == name) {
            return Err(Blocker::misspelt("effect", params.name, COMMON));
        }
        let what = &if name == params.name { self.things()? } else { self.every("ValidCards")? };
        let subject = &what.as_subject();
        match name {
            "Pump" => {
                let size = |key| params.get(key).map_or(Ok(Amount::Fixed(0)), |text| Amount::parse(text, self.host));
                let grants = Grant::list(params.get("KW").unwrap_or_default(), self.host)?;
                self.block.boost(
                    subject,
                    &Boost { size: Some((size("NumAtt")?, size("NumDef")?)), grants },
                    self.lasting(),
                )
            }
            "Debuff" => {
                let boost = Boost { size: None, grants: Grant::list(params.need("Keywords")?, self.host)? };
                let keywords =
                    boost.keywords().filter(|_| boost.grants.iter().all(|grant| matches!(grant, Grant::Keyword(_))));
                let keywords = keywords.ok_or_else(|| Blocker::new("losing a rule that is not a keyword"))?;
                self.block.step(format!("{subject} loses {keywords}{}", self.lasting().suffix()))
            }
            "Protection" => self.protection(subject),
            "Animate" => self.animate(subject),
            "Destroy" => self.block.destroy(what, !params.flag("NoRegen")),
            "TapOrUntap" => self.block.step(Step::from(format!("tap {what} or untap {what}")).offered_to(&Thing::YOU)),
            "PutCounter" => {
                self.block.put_counters(&self.count("CounterNum")?, &counter_kind(params.need("CounterType")?), what)
            }
            "RemoveCounter" => {
                let noun = format!("{} counter", counter_kind(params.need("CounterType")?));
                let counters = if params.accept("CounterNum", "All") {
                    format!("all {noun}s")
                } else {
                    self.block.counted(&self.count("CounterNum")?, noun)?
                };
                self.block.step(format!("remove {counters} from {what}"))
            }
            "PreventDamage" => {
                let amount = self.block.number(&self.amount("Amount")?)?;
                self.block.step(format!("prevent the next {amount} damage to {what} this turn"))
            }
            "CopyPermanent" => {
                let copies = self.block.counted(&self.count("NumCopies")?, Noun::Copy)?;
                self.block.step(format!("create {copies} of {what}"))
            }
            "Attach" => self.block.step(format!("attach this to {what}")),
            verb => self.block.step(format!("{} {what}", verb.to_lowercase())),
        }
    }

    pub fn lasting(&self) -> Lasting {
        let params = self.params;
        if params.flag("Permanent") || params.accept("Duration", "Permanent") {
            Lasting::Forever
        } else if params.flag("UntilEndOfCombat") || params.accept("Duration", "UntilEndOfCombat") {
            Lasting::Until("until end of combat")
        } else if params.accept("Duration", "UntilYourNextTurn") {
            Lasting::Until("until your next turn")
        } else {
            Lasting::TURN
        }
    }

    fn damage(&mut self) -> Attempt<()> {
        let params = self.params;
        // Its source is read first: `Targeted` there is an earlier effect's target.
        let source = self.defined(params.get("DamageSource").unwrap_or("Self"))?;
        let recipients = if params.name == "DealDamage" {
            params.peek("Tgt").or(params.peek("ValidTgts")).map_or_else(|| params.need("Defined"), Ok)?;
            self.things()?
        } else {
            let permanents = params.peek("ValidCards").map(|_| self.every("ValidCards")).transpose()?;
            let players = params.get("ValidPlayers").map(|players| self.defined(players)).transpose()?;
            Thing::Described(joined(permanents.into_iter().chain(players), " and "))
        };
        // Only a spell's damage is all from one step.
        if source == Thing::THIS
            && params.kind == "SP"
            && params.peek("SubAbility").is_none()
            && params.flag("NoPrevention")
        {
            self.block.step("damage can't be prevented by this this turn")?;
        }
        self.block.damage(&source, &self.amount("NumDmg")?, &recipients)
    }

    fn mana(&mut self) -> Attempt<()> {
        let (who, amount) = (&self.players()?, self.count("Amount")?);
        let step = match (self.params.need("Produced")?, &amount) {
            ("Any", Amount::Fixed(1)) => "add 1 mana of any color".into(),
            ("Any", _) => format!("add {} mana of any one color", self.block.number(&amount)?).into(),
            (text, Amount::Fixed(1)) if let Some(colors) = text.strip_prefix("Combo ") => {
                Step::adding(Produced::parse(colors)?.each())
            }
            (text, &Amount::Fixed(times @ 1..=20)) => {
                Step::adding(vec![Produced(Produced::parse(text)?.0.repeat(times as usize))])
            }
            (text, Amount::Count(valid, place)) => {
                format!("add {} for each {}", Produced::parse(text)?, valid.singular(*place)?).into()
            }
            (text, _) => format!("add {} mana of {}", self.block.number(&amount)?, Produced::parse(text)?).into(),
        };
        self.block.step_by(who, step)
    }

    fn protection(&mut self, what: &Thing) -> Attempt<()> {
        let qualities = if self.params.peek("Gains") == Some("Choice") && self.params.accept("Choices", "AnyColor") {
            self.block.step("choose a color")?;
            self.params.need("Gains").map(|_| vec!["the chosen color".into()])?
        } else {
            list(self.params.need("Gains")?)
        };
        let grants = qualities.iter().map(|quality| Grant::Keyword(format!("protection from {quality}"))).collect();
        self.block.boost(what, &Boost { size: None, grants }, self.lasting())
    }

    fn discard(&mut self) -> Attempt<()> {
        let (params, who) = (self.params, &self.players()?);
        let count = self.count("NumCards")?;
        let discard = match params.get("Mode").unwrap_or("TgtChoose") {
            "TgtChoose" if params.peek("UnlessType").is_some() => Discard::Unless(count, self.valid("UnlessType")?),
            "TgtChoose" => Discard::Chosen(count),
            "Random" => Discard::AtRandom(count),
            "Hand" => Discard::Hand,
            "RevealYouChoose" => {
                Discard::YouChoose(count, Valid::parse(params.get("DiscardValid").unwrap_or("Card"), self.host)?)
            }
            mode => {
                return Err(Blocker::misspelt(
                    "way of discarding",
                    mode,
                    ["TgtChoose", "Random", "Hand", "RevealYouChoose"],
                ));
            }
        };
        if params.flag("Optional") {
            return self.block.optional(who, |block| block.discard(&who.pronoun(), &discard));
        }
        self.block.discard(who, &discard)
    }

    fn sacrifice(&mut self) -> Attempt<()> {
        let Some(valid) = self.params.get("SacValid").filter(|valid| *valid != "Self" && *valid != "Card.Self") else {
            let _whose = self.params.accept("Defined", "Self") || self.params.accept("Defined", "You");
            return self.block.step("sacrifice this");
        };
        let valid = Valid::parse(valid, self.host)?
            .map(|alternative| alternative.yours = alternative.yours.filter(|yours| !yours));
        // Some scripts define this card where they mean its controller.
        let who = if self.params.accept("Defined", "Self") { Thing::YOU } else { self.players()? };
        self.params.accept("ChangeNum", self.params.peek("Amount").unwrap_or("1"));
        let count = self.block.number(&self.count("Amount")?)?;
        self.block.step_by(&who, format!("sacrifice {}", valid.counted(&count, Place::BATTLEFIELD)?))
    }

    fn counter(&mut self) -> Attempt<()> {
        let params = self.params;
        let what = match params.get("TargetType") {
            None if params.peek("ValidTgts").is_none() => self.defined(params.need("Defined")?)?,
            None | Some("Spell") => {
                let mut spells = self.valid("ValidTgts")?;
                if params.peek("TargetValidTargeting").is_some() {
                    let aim = self.valid("TargetValidTargeting")?.one(Place::BATTLEFIELD)?;
                    spells = spells
                        .map(|alternative| alternative.modifiers.push(Modifier::link(Preposition::Targeting, &aim)));
                }
                self.block.target(Target::described(spells.singular(Place::STACK)?))?
            }
            Some(kinds) => {
                let known = [
                    ("Activated", "activated ability"),
                    ("Activated,Triggered", "ability"),
                    ("Spell,Activated,Triggered", "spell or ability"),
                ];
                params.accept("ValidTgts", "Card");
                self.block.target(Target::described(look_up("thing to counter", kinds, &known)?))?
            }
        };
        let places = [
            ("Graveyard", Destination::Graveyard),
            ("Exile", Destination::Exile),
            ("Hand", Destination::Hand),
            ("TopOfLibrary", Destination::Top(0)),
            ("BottomOfLibrary", Destination::Bottom),
        ];
        self.block
            .counter(&what, params.get("Destination").map(|place| look_up("destination", place, &places)).transpose()?)
    }

    fn gain_control(&mut self) -> Attempt<()> {
        let (params, what) = (self.params, &self.things()?);
        let mut ends = list(params.get("LoseControl").unwrap_or_default());
        ends.sort();
        let durations = [
            ("", (Lasting::Forever, None)),
            ("EOT", (Lasting::TURN, None)),
            ("LeavesPlay", (Lasting::Until("until this leaves the battlefield"), None)),
            ("LeavesPlay,LoseControl", (Lasting::Forever, Some("you control this"))),
            ("LeavesPlay,Untap", (Lasting::Forever, Some("this is tapped"))),
            ("LeavesPlay,LoseControl,Untap", (Lasting::Forever, Some("you control this, and this is tapped"))),
        ];
        let (lasting, condition) = look_up("duration of control", &ends.join(","), &durations)?;
        let who = self.defined(params.get("NewController").unwrap_or("You"))?;
        let step = Step::from(format!("gain control of {what}{}", lasting.suffix()));
        self.block.step_by(
            &who,
            condition.into_iter().fold(step, |step, test| step.qualified(format_args!("for as long as {test}"))),
        )?;
        if params.flag("Untap") {
            self.block.step(format!("untap {what}"))?;
        }
        let grants = Grant::list(params.get("AddKWs").unwrap_or_default(), self.host)?;
        self.block.boost(what, &Boost { size: None, grants }, Lasting::TURN)
    }

    /// A clash or a coin flip, and what follows from it.
    fn contest(&mut self, step: &str, losing_key: &'static str) -> Attempt<()> {
        self.block.step(step)?;
        for (key, heading) in [
            ("WinSubAbility", "if you win"),
            (losing_key, if losing_key == "LoseSubAbility" { "if you lose" } else { "if you don't win" }),
        ] {
            if let Some(name) = self.params.get(key) {
                self.block.under(heading, |block| follow(name, block))?;
            }
        }
        Ok(())
    }
}

pub fn list(text: &str) -> Vec<String> {
    text.split([',', '&']).map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
