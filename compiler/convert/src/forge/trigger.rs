//! `T:` lines.

use cardwright_ir::Zone;

use super::chain::{self, Effect};
use super::params::Params;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{Block, Cost, Event, Host, Place, Valid, possessive, zone};

const STEPS: &[(&str, &str)] = &[
    ("Upkeep", "upkeep"),
    ("Draw", "draw step"),
    ("Main1", "first main phase"),
    ("Main2", "second main phase"),
    ("BeginCombat", "combat"),
    ("EndCombat", "end of combat"),
    ("End of Turn", "end step"),
    ("Cleanup", "cleanup step"),
];

/// Modes in which something happens to `ValidCard`.
const HAPPENINGS: &[(&str, &str)] = &[
    ("Taps", "becomes tapped"),
    ("Untaps", "becomes untapped"),
    ("TurnFaceUp", "is turned face up"),
    ("TapsForMana", "is tapped for mana"),
    ("AttackerUnblocked", "goes unblocked"),
    ("Attacks", "attacks"),
];

/// Modes in which a player does something to `ValidCard`.
const DEEDS: &[(&str, (&str, Place))] = &[
    ("SpellCast", ("casts", Place::STACK)),
    ("Cycled", ("cycles", Place::Cards)),
    ("Drawn", ("draws", Place::Cards)),
    ("Discarded", ("discards", Place::Cards)),
    ("LandPlayed", ("plays", Place::BATTLEFIELD)),
    ("Sacrificed", ("sacrifices", Place::BATTLEFIELD)),
];

pub fn translate(params: &Params, host: &Host) -> Attempt<String> {
    let mut reader = Reader { params, host, event: Event::default(), conditions: chain::conditions(params, host)? };
    let trigger = reader.event()?;
    let mut block = Block::new(host);
    block.event = reader.event;
    block.description = params.peek("TriggerDescription").unwrap_or_default();
    // A card's own move says where it is by itself.
    let is_own_move = params.name == "ChangesZone" && block.event.subject.as_deref() == Some("this");
    match params.get("TriggerZones").map(zone).transpose()? {
        Some(zone) if zone != Zone::Battlefield && !is_own_move => block.field("Zone", zone.word())?,
        _ => {}
    }
    block.field("Trigger", &trigger)?;
    let turn = chain::turn(params).map(|whose| format!("it is {whose} turn"));
    block.conditions(reader.conditions.iter().chain(&turn))?;
    match params.get("DelayedTrigger") {
        Some(name) => host.expand(name, |text| {
            let later = Params::parse(text);
            later.accept("TriggerZones", "Battlefield");
            (later.name == "Phase").then_some(()).ok_or_else(|| Blocker::unknown("delayed trigger", later.name))?;
            delayed(&later, &mut block)?;
            later.finish(host)
        }),
        None => execute(params, &mut block),
    }?;
    params.finish(host)?;
    block.finish("Triggered Ability", "Resolve")
}

/// Makes one ability of two that differ only in their event, such as "blocks" and "becomes blocked".
pub fn join_alike(blocks: &str) -> String {
    const HEADING: &str = "Triggered Ability\nTrigger: ";
    let second = blocks.strip_prefix(HEADING).and_then(|rest| rest.split_once(&format!("\n{HEADING}")));
    match second.and_then(|(first, second)| Some((first.split_once('\n')?, second.split_once('\n')?))) {
        // An event that both match would trigger twice, and a step could not tell which event's card it means.
        Some(((first, body), (second, other_body)))
            if body == other_body
                && first != second
                && first.starts_with("this ")
                && !body.contains("that ")
                && !second.starts_with("a ") =>
        {
            format!("{HEADING}{first}\nTrigger: {second}\n{body}")
        }
        _ => blocks.into(),
    }
}

/// Writes steps that wait for the next step of some kind.
pub fn delayed(params: &Params, block: &mut Block) -> Attempt<()> {
    params.accept("Mode", "Phase");
    let step = look_up("step", params.need("Phase")?, STEPS)?;
    let whose = look_up(
        "player",
        params.get("ValidPlayer").unwrap_or("Each"),
        &[("You", "your"), ("Each", "the"), ("Player", "the")],
    )?;
    let steps = block.apart(|block| execute(params, block))?;
    if let [only] = &steps[..]
        && !["\n", " where ", " may ", " unless ", " as "].iter().any(|words| only.contains(words))
    {
        return block.step(format!("{only} at {whose} next {step}"));
    }
    let steps: String = steps.iter().map(|step| format!("\nResolve: {step}")).collect();
    block.under("once", |block| {
        block.step(format!("Triggered Ability\nTrigger: beginning of {whose} next {step}{steps}"))
    })
}

/// Writes the trigger's effect, with its choice and its cost.
fn execute(params: &Params, block: &mut Block) -> Attempt<()> {
    let host = block.host;
    let decider = params.get("OptionalDecider").map(|name| Effect { params, block, host }.defined(name)).transpose()?;
    host.expand(params.need("Execute")?, |text| {
        let effect = Params::parse(text);
        let cost = Cost::parse(effect.get("Cost").unwrap_or("0"), host)?;
        match decider.as_deref() {
            None | Some("you") if !cost.is_free() => {
                block.if_paid("you", &cost.steps()?, |block| chain::write(&effect, block))
            }
            None => chain::write(&effect, block),
            Some("you") => block.optional("you", |block| chain::write(&effect, block)),
            Some(_) => Err(Blocker::new("a trigger that another player may decline")),
        }
    })
}

struct Reader<'r, 'a> {
    params: &'r Params<'a>,
    host: &'r Host<'a>,
    event: Event,
    conditions: Vec<String>,
}

impl Reader<'_, '_> {
    fn event(&mut self) -> Attempt<String> {
        let params = self.params;
        match params.name {
            "ChangesZone" => self.zone_change(),
            "Phase" => self.step(),
            "DamageDone" => self.damage(),
            "Blocks" | "AttackerBlocked" => self.block(),
            "Always" if self.conditions.len() == 1 => Ok(self.conditions.remove(0)),
            "LifeGained" => Ok(format!("{} gains life", self.player(params.get("ValidPlayer"))?)),
            "LifeLost" => Ok(format!("{} loses life", self.player(params.get("ValidPlayer"))?)),
            "SpellAbilityCast" | "BecomesTarget" => {
                let key = if params.name == "BecomesTarget" { "ValidTarget" } else { "TargetsValid" };
                let (what, that) = self.thing(params.need(key)?, Place::BATTLEFIELD)?;
                self.event.recipient = Some(that);
                Ok(format!("{what} becomes the target of a spell or ability"))
            }
            mode if let Ok((verb, place)) = look_up("mode", mode, DEEDS) => self.deed(verb, place),
            mode => {
                let phrase = look_up("trigger", mode, HAPPENINGS)?;
                let (what, that) = self.thing(params.need("ValidCard")?, Place::BATTLEFIELD)?;
                self.event.player = Some(format!("{} controller", possessive(&that)));
                (self.event.attacker, self.event.subject) = (Some(that.clone()), Some(that));
                Ok(format!("{what} {phrase}{}", if mode == "Attacks" && params.flag("Alone") { " alone" } else { "" }))
            }
        }
    }

    /// How the event names what matches `text`, and how its steps refer to that.
    fn thing(&mut self, text: &str, place: Place) -> Attempt<(String, String)> {
        let (valid, condition) = Valid::parse(text, self.host)?.without_condition()?;
        self.conditions.extend(condition);
        Ok((valid.one(place)?, valid.that(place)))
    }

    fn player(&mut self, text: Option<&str>) -> Attempt<String> {
        let (who, that) = self.thing(text.unwrap_or("Player"), Place::BATTLEFIELD)?;
        (self.event.player, self.event.is_opponents) = (Some(that), who == "an opponent");
        Ok(who)
    }

    fn zone_change(&mut self) -> Attempt<String> {
        let end = |key| self.params.get(key).filter(|word| *word != "Any").map(zone).transpose();
        let (from, to) = (end("Origin")?, end("Destination")?);
        // Only a permanent can have been damaged or enchanted.
        let was_permanent = ["DamagedBy", "AttachedBy", "EnchantedBy"]
            .iter()
            .any(|word| self.params.peek("ValidCard").is_some_and(|valid| valid.contains(word)));
        let from = from.or((was_permanent && to == Some(Zone::Graveyard)).then_some(Zone::Battlefield));
        let is_permanent = from == Some(Zone::Battlefield) || to == Some(Zone::Battlefield);
        let (what, that) =
            self.thing(self.params.need("ValidCard")?, if is_permanent { Place::BATTLEFIELD } else { Place::Cards })?;
        self.event.subject = Some(that);
        Ok(match (from, to) {
            (None, Some(Zone::Battlefield)) => format!("{what} enters"),
            (Some(Zone::Battlefield), Some(Zone::Graveyard)) => format!("{what} dies"),
            (Some(Zone::Battlefield), None) => format!("{what} leaves the battlefield"),
            (Some(Zone::Battlefield), Some(Zone::Hand)) => format!("{what} is returned to a hand from the battlefield"),
            (None, Some(Zone::Graveyard)) => format!("{what} is put into a graveyard from anywhere"),
            _ => return Err(Blocker::new("a trigger on an unusual change of zone")),
        })
    }

    fn step(&mut self) -> Attempt<String> {
        let step = look_up("step", self.params.need("Phase")?, STEPS)?;
        let attached = format!("{}'s controller's", self.host.attached);
        let players = [
            ("You", "your"),
            ("Each", "each"),
            ("Player", "each"),
            ("Opponent", "each opponent's"),
            ("EnchantedController", &attached),
        ];
        let whose = look_up("player", self.params.get("ValidPlayer").unwrap_or("Each"), &players)?;
        self.event.is_opponents = whose == "each opponent's";
        self.event.player = Some(if whose == "your" { "you" } else { "that player" }.into());
        Ok(format!("beginning of {whose} {step}"))
    }

    fn damage(&mut self) -> Attempt<String> {
        let params = self.params;
        let damage = match params.get("CombatDamage") {
            None => "damage",
            Some(value) => {
                look_up("kind of damage", value, &[("True", "combat damage"), ("False", "noncombat damage")])?
            }
        };
        let source = params.get("ValidSource").map(|text| self.thing(text, Place::Sources)).transpose()?;
        let mut recipient = params.get("ValidTarget").map(|text| self.thing(text, Place::BATTLEFIELD)).transpose()?;
        self.event.is_opponents = params.peek("ValidTarget") == Some("Opponent");
        // Your creature's combat damage to a player is to an opponent, so the printed words are as exact.
        let is_yours = source.as_ref().is_some_and(|(source, _)| source == "this" || source.ends_with("you control"));
        let says_player =
            params.peek("TriggerDescription").is_some_and(|text| text.contains("combat damage to a player"));
        if let Some((words, _)) = recipient
            .as_mut()
            .filter(|_| self.event.is_opponents && is_yours && says_player && damage == "combat damage")
        {
            *words = "a player".into();
        }
        self.event.subject = Some(source.as_ref().map_or("that source".into(), |(_, that)| that.clone()));
        self.event.recipient = recipient.as_ref().map(|(_, that)| that.clone());
        Ok(match (source, recipient) {
            (Some((source, _)), Some((recipient, _))) => format!("{source} deals {damage} to {recipient}"),
            (Some((source, _)), None) => format!("{source} deals {damage}"),
            (None, Some((recipient, _))) if self.names_source() => format!("a source deals {damage} to {recipient}"),
            (None, Some((recipient, _))) => format!("{recipient} is dealt {damage}"),
            (None, None) => format!("a source deals {damage}"),
        })
    }

    fn names_source(&self) -> bool {
        self.host.variables.values().any(|value| value.contains("TriggeredSource"))
    }

    fn block(&mut self) -> Attempt<String> {
        let params = self.params;
        let blocks = params.name == "Blocks";
        let (what, that) = self.thing(params.need("ValidCard")?, Place::BATTLEFIELD)?;
        let other = params.get(if blocks { "ValidBlocked" } else { "ValidBlocker" });
        let other = other.map(|text| self.thing(text, Place::BATTLEFIELD)).transpose()?;
        let pair = (Some(that.clone()), other.as_ref().map(|(_, that)| that.clone()));
        (self.event.blocker, self.event.attacker) = if blocks { pair } else { (pair.1, pair.0) };
        self.event.subject = Some(that);
        Ok(match (blocks, other) {
            (true, None) => format!("{what} blocks"),
            (true, Some((attacker, _))) => format!("{what} blocks {attacker}"),
            (false, None) => format!("{what} becomes blocked"),
            (false, Some((blocker, _))) => format!("{what} becomes blocked by {blocker}"),
        })
    }

    fn deed(&mut self, verb: &str, place: Place) -> Attempt<String> {
        let params = self.params;
        let valid = Valid::parse(params.get("ValidCard").unwrap_or("Card"), self.host)?;
        let stated = ["ValidActivatingPlayer", "ValidControllingPlayer", "ValidPlayer"]
            .into_iter()
            .find_map(|key| params.get(key));
        // Scripts often tell the player by who controls the card.
        let yours = valid.0[0].yours.or(valid.0[0].owned).or(valid.named().map(|_| true));
        if valid.0.iter().any(|alternative| alternative.yours != valid.0[0].yours) {
            return Err(Blocker::new("a trigger on different players' cards"));
        }
        let who = self.player(stated.or(yours.map(|yours| if yours { "You" } else { "Opponent" })))?;
        let (valid, condition) = valid.of_any_player().without_condition()?;
        self.conditions.extend(condition);
        self.event.subject = Some(valid.that(place));
        Ok(format!("{who} {verb} {}", valid.one(place)?))
    }
}
