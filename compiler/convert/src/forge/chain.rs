//! An effect and its sub-abilities, with what all effects share: targets, defined things and conditions.

use cardwright_dsl::vocabulary::{Noun, Preposition, Pronoun};
use cardwright_ir::Zone;

use super::params::Params;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{
    Amount, Block, Comparison, Cost, Host, Modifier, Place, Quantity, Target, Thing, Valid, joined, zone,
};

/// The name of what one effect remembers for a later one.
pub const REMEMBERED: &str = "remembered";

/// One effect, being written into its ability's block.
pub struct Effect<'e, 'a> {
    pub params: &'e Params<'e>,
    pub block: &'e mut Block<'a>,
    pub host: &'a Host<'a>,
}

/// Writes an effect and those that follow it.
pub fn write<'a>(params: &Params, block: &mut Block<'a>) -> Attempt<()> {
    // The damage of the effects up to `DamageResolve` is dealt together.
    if !params.flag("DamageMap") {
        return write_in_turn(params, block);
    }
    block.under("at once", |block| write_in_turn(params, block))
}

fn write_in_turn<'a>(params: &Params, block: &mut Block<'a>) -> Attempt<()> {
    if params.name == "DamageResolve" {
        return params.finish(block.host);
    }
    let host = block.host;
    let own_steps = |block: &mut Block<'a>| Effect { params, block, host }.write_unless_paid();
    // Forge leaves a search to whoever makes it.
    if params.name == "ChangeZone"
        && params.peek("OptionalDecider").is_some()
        && params.peek("ChangeType").is_some()
        && params.peek("Defined").is_some_and(|who| who != "You")
    {
        return Err(Blocker::new("a search that another player may decline"));
    }
    let steps = block.apart(|block| {
        if params.accept("OptionalDecider", "You") { block.optional(&Thing::YOU, own_steps) } else { own_steps(block) }
    })?;
    // The conditions come second, since they can speak of the effect's target.
    let conditions = Effect { params, block, host }.step_conditions()?;
    let add = |block: &mut Block<'a>| block.steps(&steps);
    if conditions.is_empty() { add(block) } else { block.under(&format!("if {}", conditions.join(", and ")), add) }?;
    let next = params.get("SubAbility");
    params.finish(host)?;
    next.map_or(Ok(()), |name| follow(name, block))
}

/// Writes the effect that the variable `name` holds.
pub fn follow(name: &str, block: &mut Block) -> Attempt<()> {
    block.host.expand(name, |text| {
        let params = Params::parse(text);
        params.accept("Cost", "0");
        write(&params, block)
    })
}

/// The conditions that triggers, static abilities and activations state in the same keys.
pub fn conditions(params: &Params, host: &Host) -> Attempt<Vec<String>> {
    let mut conditions = Vec::new();
    let flagged: Vec<&str> =
        ["Threshold", "Hellbent", "Metalcraft", "Delirium"].into_iter().filter(|name| params.flag(name)).collect();
    for name in flagged.into_iter().chain(params.get("Activation")) {
        conditions.push(Amount::named_condition(name)?);
    }
    if let Some(valid) = params.get("IsPresent") {
        let mut valid = Valid::parse(valid, host)?;
        if let Some(player) = params.get("PresentPlayer") {
            valid = valid.and(look_up("player", player, &[("You", "YouCtrl"), ("Opponent", "YouDontCtrl")])?, host)?;
        }
        let place = Place::In(params.get("PresentZone").map_or(Ok(Zone::Battlefield), zone)?);
        conditions.push(valid.present(place, &comparison(params.get("PresentCompare"), host)?)?);
    }
    if let Some(name) = params.get("CheckSVar") {
        conditions.push(Amount::parse(name, host)?.passes(&comparison(params.get("SVarCompare"), host)?)?);
    }
    if params.accept("LifeTotal", "You") {
        conditions
            .push(format!("your life total is {}", Comparison::parse(params.need("LifeAmount")?, host)?.words()?));
    }
    Ok(conditions)
}

/// `your turn` or `an opponent's turn`, if the parameters ask for one.
pub fn turn(params: &Params) -> Option<&'static str> {
    [("PlayerTurn", "your"), ("OpponentTurn", "an opponent's")]
        .into_iter()
        .find(|(key, _)| params.flag(key))
        .map(|(_, whose)| whose)
}

fn comparison(text: Option<&str>, host: &Host) -> Attempt<Comparison> {
    text.map_or(Ok(Comparison::SOME), |text| Comparison::parse(text, host))
}

impl<'a> Effect<'_, 'a> {
    pub fn amount(&self, key: &'static str) -> Attempt<Amount> {
        Amount::parse(self.params.need(key)?, self.host)
    }

    /// An amount that is 1 unless it is stated.
    pub fn count(&self, key: &'static str) -> Attempt<Amount> {
        Amount::parse(self.params.get(key).unwrap_or("1"), self.host)
    }

    pub fn valid(&self, key: &'static str) -> Attempt<Valid> {
        Valid::parse(self.params.need(key)?, self.host)
    }

    /// The permanents that the effect is done to: its targets, or what is defined, or this.
    pub fn things(&mut self) -> Attempt<Thing> {
        self.things_in(Place::BATTLEFIELD, "Self")
    }

    /// The players who do it: likewise, or you.
    pub fn players(&mut self) -> Attempt<Thing> {
        self.things_in(Place::BATTLEFIELD, "You")
    }

    pub fn things_in(&mut self, place: Place, default: &str) -> Attempt<Thing> {
        match self.target(place)? {
            Some(target) => {
                self.params.accept("Defined", "Targeted");
                Ok(target)
            }
            None => self.defined(self.params.get("Defined").unwrap_or(default)),
        }
    }

    /// Every permanent that matches `key`; of one player's, if a player is targeted or defined.
    pub fn every(&mut self, key: &'static str) -> Attempt<Thing> {
        let valid = self.valid(key)?;
        let words = if matches!(self.params.name, "DamageAll" | "PutCounterAll") { Valid::each } else { Valid::all };
        if self.params.peek("ValidTgts").or(self.params.peek("Defined")).is_none() {
            return words(&valid, Place::BATTLEFIELD);
        }
        let player = self.players()?;
        let theirs = |alternative: &mut crate::script::Alternative| {
            // With a player given, Forge reads `YouCtrl` as that player's.
            alternative.yours = None;
            alternative.modifiers.push(Modifier::link(Preposition::ControlledBy, &player));
        };
        words(&valid.map(theirs), Place::BATTLEFIELD)
    }

    /// Declares the effect's target, if it has one.
    pub fn target(&mut self, place: Place) -> Attempt<Option<Thing>> {
        let valid = match (self.params.get("Tgt"), self.params.get("ValidTgts")) {
            (None, None) => return Ok(None),
            (_, Some(valid)) => valid,
            (Some(kind), None) => {
                let kinds = [("C", "Creature"), ("P", "Player"), ("CP", "Any")];
                look_up("kind of target", kind.trim_start_matches("Tgt"), &kinds)?
            }
        };
        let place = self.params.get("TgtZone").map_or(Ok(place), |word| zone(word).map(Place::In))?;
        let count = self.target_count()?;
        let target = match (valid, count) {
            ("Any" | "Creature,Player" | "Player,Creature", None) if self.params.name.contains("Damage") => {
                Target::any()
            }
            ("Any", Some(count)) => Target::described(format!("{count} targets")),
            (_, count) => Valid::parse(valid, self.host)?.target(count, place)?,
        };
        self.block.target(target).map(Some)
    }

    fn target_count(&self) -> Attempt<Option<Quantity>> {
        let bound = |key| self.params.get(key).unwrap_or("1").parse::<u32>();
        Ok(match (bound("TargetMin"), bound("TargetMax")) {
            (Ok(1), Ok(1)) => None,
            (least, Err(_)) if self.amount("TargetMax") == Ok(Amount::Paid) => match least {
                Ok(0) => Some(Quantity::Words("X".into()).or_fewer()),
                _ if self.amount("TargetMin") == Ok(Amount::Paid) => Some(Quantity::Words("X".into())),
                _ => return Err(Blocker::new("a number of targets that is computed")),
            },
            (Ok(0), Ok(most)) => Some(Quantity::Fixed(most).or_fewer()),
            (Ok(least), Ok(most)) if least == most => Some(Quantity::Fixed(most)),
            (Ok(least), Ok(most)) if least < most => Some(Quantity::Words(format!("{least} to {most}"))),
            // Such scripts count the possible targets, to stand for "any number" and for "X" alike.
            _ => return Err(Blocker::new("a number of targets that is computed")),
        })
    }

    pub fn defined(&mut self, name: &str) -> Attempt<Thing> {
        if let Some(thing) = name.strip_suffix("Controller") {
            return self.defined(thing).map(|thing| if thing == Thing::THIS { Thing::YOU } else { thing.controller() });
        }
        if let Some(thing) = name.strip_suffix("Owner") {
            return self.defined(thing).map(Thing::owner);
        }
        let event = &self.block.event;
        let part = |part: &Option<Thing>| {
            part.clone().ok_or_else(|| Blocker::new(format!("`{name}` where no trigger gives one")))
        };
        let thing = match name {
            "Self" | "Card.Self" => Thing::THIS,
            "You" => Thing::YOU,
            "Opponent" | "Player.Opponent" => self.block.opponent()?,
            "Each" | "Player" => Thing::Each(Noun::Player),
            "DefendingPlayer" | "TriggeredDefendingPlayer" => Thing::Pronoun(Pronoun::DefendingPlayer),
            "Enchanted" | "Equipped" => self.host.attached.clone(),
            "Targeted" | "ParentTarget" | "TargetedPlayer" => self.block.latest_target()?,
            "Remembered" | "Imprinted" => Thing::Described(REMEMBERED.into()),
            "TriggeredCard" if event.recipient.is_some() => {
                return Err(Blocker::new("`TriggeredCard` where a trigger has a source and a target"));
            }
            "TriggeredCard"
            | "TriggeredSource"
            | "TriggeredSpellAbility"
            | "TriggeredCardLKICopy"
            | "TriggeredNewCardLKICopy" => part(&event.subject)?,
            "TriggeredTarget" => part(&event.recipient)?,
            "TriggeredAttacker" | "TriggeredAttackerLKICopy" => part(&event.attacker)?,
            "TriggeredBlocker" | "TriggeredBlockerLKICopy" => part(&event.blocker)?,
            "TriggeredPlayer" | "TriggeredActivator" => part(&event.player)?,
            _ => {
                return Err(Blocker::misspelt(
                    "defined thing",
                    name,
                    ["Self", "You", "Opponent", "Targeted", "Enchanted"],
                ));
            }
        };
        Ok(self.block.refer(thing))
    }

    /// The name under which the effect keeps what it affected for a later one, if it does.
    pub fn memory(&self) -> Option<&'static str> {
        let _replaces_earlier = (self.params.flag("ForgetOtherTargets"), self.params.flag("ForgetOtherRemembered"));
        let keys = ["RememberTargets", "RememberChanged", "Imprint"];
        (keys.into_iter().filter(|key| self.params.flag(key)).count() > 0).then_some(REMEMBERED)
    }

    fn write_unless_paid(&mut self) -> Attempt<()> {
        let Some(price) = self.params.get("UnlessCost") else { return self.write() };
        let (params, host) = (self.params, self.host);
        let steps = self.block.apart(|block| Effect { params, block, host }.write())?;
        let payer = self.defined(params.get("UnlessPayer").unwrap_or("TargetedController"))?;
        let payment = match host.variables.contains_key(price) {
            true => vec![format!("pay {}", self.block.number(&Amount::parse(price, host)?)?).into()],
            false => Cost::parse(price, host)?.steps()?,
        };
        if params.flag("UnlessSwitched") {
            return self.block.if_paid(&payer, &payment, |block| block.steps(&steps));
        }
        match &steps[..] {
            [step] if step.is_one_clause() => {
                self.block.step(step.clone().qualified(format!("unless {payer} {}", joined(payment, " and "))))
            }
            _ => {
                self.block.optional(&payer, |block| block.steps(&payment))?;
                self.block.under("otherwise", |block| block.steps(&steps))
            }
        }
    }

    fn step_conditions(&mut self) -> Attempt<Vec<String>> {
        let (params, host) = (self.params, self.host);
        let mut conditions =
            params.get("Condition").map(Amount::named_condition).into_iter().collect::<Attempt<Vec<_>>>()?;
        if let Some(valid) = params.get("ConditionPresent") {
            let (valid, comparison) = (Valid::parse(valid, host)?, comparison(params.get("ConditionCompare"), host)?);
            if params.peek("ConditionDefined") == Some("Remembered") && valid.is_anything() {
                return Err(Blocker::new("a test of whether anything was remembered"));
            }
            let valid = match params.get("ConditionDefined").map(|name| self.defined(name)).transpose()? {
                Some(thing) => valid.map(|alternative| alternative.base = crate::script::Base::Named(thing.clone())),
                None => valid,
            };
            conditions.push(valid.present(Place::BATTLEFIELD, &comparison)?);
        }
        if let Some(name) = params.get("ConditionCheckSVar") {
            conditions.push(Amount::parse(name, host)?.passes(&comparison(params.get("ConditionSVarCompare"), host)?)?);
        }
        conditions.extend(params.get("ConditionManaSpent").map(|mana| format!("{mana} was spent")));
        Ok(conditions)
    }
}
