//! `T:` lines.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::Noun;
use cardwright_ir::Zone;

use super::chain::{self, Effect};
use super::params::Params;
use crate::blocker::{Attempt, Blocker, look_up};
use crate::script::{
    Ability, Alternative, Base, Block, Cost, Event, Host, Label, Place, Script, Step, Thing, Valid, zone,
};

const STEPS: &[(&str, Noun)] = &[
    ("Upkeep", Noun::Upkeep),
    ("Draw", Noun::DrawStep),
    ("Main1", Noun::FirstMainPhase),
    ("Main2", Noun::PostcombatMainPhase),
    ("BeginCombat", Noun::Combat),
    ("EndCombat", Noun::EndOfCombat),
    ("End of Turn", Noun::EndStep),
    ("Cleanup", Noun::CleanupStep),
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

/// A triggered ability, with what tells whether another can share its block.
pub struct Trigger {
    pub ability: Ability,
    /// What its event begins with, unless that is a step or a state.
    doer: Option<Doer>,
    /// Its steps speak of a part of the event.
    needs_event: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doer {
    This,
    /// Any that fits a description, as this might.
    Any,
    Other,
}

pub fn translate(params: &Params, host: &Host) -> Attempt<Trigger> {
    let conditions = chain::conditions(params, host)?;
    let mut reader = Reader { params, host, event: Event::default(), doer: None, conditions };
    let trigger = reader.event()?;
    let mut block = Block::new(host);
    block.event = reader.event;
    block.description = params.peek("TriggerDescription").unwrap_or_default();
    // A card's own move says where it is by itself.
    let is_own_move = params.name == "ChangesZone" && block.event.subject == Some(Thing::THIS);
    match params.get("TriggerZones").map(zone).transpose()? {
        Some(zone) if zone != Zone::Battlefield && !is_own_move => block.field(Label::Zone, zone.word())?,
        _ => {}
    }
    // Such a condition is tested as the ability triggers, and not again.
    let provisos = if params.flag("NoResolvingCheck") { std::mem::take(&mut reader.conditions) } else { Vec::new() };
    let proviso = (!provisos.is_empty()).then(|| format!(" provided ({})", provisos.join(", and ")));
    block.field(Label::Trigger, trigger + &proviso.unwrap_or_default())?;
    let turn = chain::turn(params).map(|whose| format!("it is {whose} turn"));
    block.conditions(reader.conditions.iter().chain(&turn))?;
    let effect = params.peek("Execute").and_then(|name| host.variables.get(name)).map(|text| Params::parse(text));
    if let Some(modes) = effect.filter(|effect| effect.name == "Charm") {
        params.need("Execute")?;
        params.finish(host)?;
        let ability = super::abilities::body(&modes, block, AbilityKind::Triggered)?;
        return Ok(Trigger { ability, doer: reader.doer, needs_event: true });
    }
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
    let needs_event = block.needs_event || host.variables.values().any(|value| value.contains("TriggerCount"));
    Ok(Trigger { ability: block.finish(AbilityKind::Triggered)?, doer: reader.doer, needs_event })
}

/// Makes one ability of two that differ only in their event, such as "blocks" and "becomes blocked".
pub fn join_alike(mut triggers: Vec<Trigger>) -> Script {
    // An event that both match would trigger twice, and a step could not tell which event's card it means.
    if let [first, second] = &mut triggers[..]
        && first.doer == Some(Doer::This)
        && second.doer != Some(Doer::Any)
        && !first.needs_event
        && let ([own @ (Label::Trigger, _), rest @ ..], [other @ (Label::Trigger, _), other_rest @ ..]) =
            (&first.ability.fields[..], &second.ability.fields[..])
        && own != other
        && rest == other_rest
        && first.ability.steps == second.ability.steps
    {
        first.ability.fields.insert(1, other.clone());
        triggers.pop();
    }
    triggers.into_iter().map(|trigger| Script::from(trigger.ability)).collect()
}

/// Writes steps that wait for the next step of some kind.
pub fn delayed(params: &Params, block: &mut Block) -> Attempt<()> {
    params.accept("Mode", "Phase");
    let step = look_up("step", params.need("Phase")?, STEPS)?;
    // The next turn's upkeep is the next one.
    let _is_of_next_turn = step == Noun::Upkeep && params.flag("NextTurn");
    let whose = look_up(
        "player",
        params.get("ValidPlayer").unwrap_or("Each"),
        &[("You", "your"), ("Each", "the"), ("Player", "the")],
    )?;
    let steps = block.apart(|block| execute(params, block))?;
    let time = format!("{whose} next {step}");
    if let [only] = &steps[..]
        && only.can_be_delayed()
    {
        return block.step(only.clone().followed_by(format_args!("at {time}")));
    }
    let trigger = vec![(Label::Trigger, format!("beginning of {time}"))];
    block.step(Step::over("once", [Ability::new(AbilityKind::Triggered, trigger, steps)]))
}

/// Writes the trigger's effect, with its choice and its cost.
fn execute(params: &Params, block: &mut Block) -> Attempt<()> {
    let host = block.host;
    let decider = params.get("OptionalDecider").map(|name| Effect { params, block, host }.defined(name)).transpose()?;
    host.expand(params.need("Execute")?, |text| {
        let effect = Params::parse(text);
        let cost = Cost::parse(effect.get("Cost").unwrap_or("0"), host)?;
        let write = |block: &mut Block| chain::write(&effect, block);
        match decider {
            Some(who) if who != Thing::YOU => Err(Blocker::new("a trigger that another player may decline")),
            _ if !cost.is_free() => block.if_paid(&Thing::YOU, &cost.steps()?, write),
            Some(_) => block.optional(&Thing::YOU, write),
            None => write(block),
        }
    })
}

struct Reader<'r, 'a> {
    params: &'r Params<'a>,
    host: &'r Host<'a>,
    event: Event,
    doer: Option<Doer>,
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
                self.event.player = Some(that.clone().controller());
                (self.event.attacker, self.event.subject) = (Some(that.clone()), Some(that));
                Ok(format!("{what} {phrase}{}", if mode == "Attacks" && params.flag("Alone") { " alone" } else { "" }))
            }
        }
    }

    /// How the event names what matches `text`, and how its steps refer to that.
    fn thing(&mut self, text: &str, place: Place) -> Attempt<(String, Thing)> {
        let valid = self.party(text)?;
        Ok((valid.one(place)?, valid.that(place)))
    }

    /// What takes part in the event. A test of one particular card becomes a condition.
    fn party(&mut self, text: &str) -> Attempt<Valid> {
        let (valid, condition) = Valid::parse(text, self.host)?.without_condition()?;
        self.conditions.extend(condition);
        self.doer.get_or_insert(
            match valid.0.iter().find(|alternative| alternative.base != Base::Object).map(|first| &first.base) {
                Some(Base::Named(Thing::THIS)) => Doer::This,
                Some(Base::Player(Noun::Player)) => Doer::Any,
                None if !valid.0.iter().all(|alternative| alternative.other) => Doer::Any,
                _ => Doer::Other,
            },
        );
        Ok(valid)
    }

    fn player(&mut self, text: Option<&str>) -> Attempt<String> {
        let who = self.party(text.unwrap_or("Player"))?;
        self.event.player = Some(who.that(Place::BATTLEFIELD));
        self.event.is_opponents = who.player() == Some(Noun::Opponent);
        who.one(Place::BATTLEFIELD)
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
        let attached = self.host.attached.clone().controller().possessive();
        let players = [
            ("You", "your"),
            ("Each", "each"),
            ("Player", "each"),
            ("Opponent", "each opponent's"),
            ("EnchantedController", &attached),
            ("Player.EnchantedController", &attached),
        ];
        let player = self.params.get("ValidPlayer").unwrap_or("Each");
        let whose = look_up("player", player, &players)?;
        self.event.is_opponents = player == "Opponent";
        self.event.player = Some(if player == "You" { Thing::YOU } else { Thing::That(Noun::Player) });
        Ok(format!("beginning of {whose} {step}"))
    }

    fn damage(&mut self) -> Attempt<String> {
        let params = self.params;
        let damage = match params.get("CombatDamage") {
            None => Noun::Damage.text(),
            Some(value) => {
                look_up("kind of damage", value, &[("True", "combat damage"), ("False", "noncombat damage")])?
            }
        };
        let dealer = params.get("ValidSource").map(|text| self.party(text)).transpose()?;
        let source =
            dealer.as_ref().map(|valid| Ok((valid.one(Place::Sources)?, valid.that(Place::Sources)))).transpose()?;
        let mut recipient = params.get("ValidTarget").map(|text| self.thing(text, Place::BATTLEFIELD)).transpose()?;
        self.event.is_opponents = params.peek("ValidTarget") == Some("Opponent");
        // Your creature's combat damage to a player is to an opponent, so the printed words are as exact.
        let is_yours = |alternative: &Alternative| {
            alternative.base == Base::Named(Thing::THIS)
                || alternative.yours == Some(true) && alternative.modifiers.is_empty()
        };
        let is_yours = dealer.is_some_and(|valid| valid.0.iter().all(is_yours));
        let says_player =
            params.peek("TriggerDescription").is_some_and(|text| text.contains("combat damage to a player"));
        if let Some((words, _)) = recipient.as_mut().filter(|_| {
            self.event.is_opponents && is_yours && says_player && params.peek("CombatDamage") == Some("True")
        }) {
            *words = "a player".into();
        }
        self.event.subject = Some(source.as_ref().map_or(Thing::That(Noun::Source), |(_, that)| that.clone()));
        self.event.recipient = recipient.as_ref().map(|(_, that)| that.clone());
        if source.is_none() && (recipient.is_none() || self.names_source()) {
            self.doer = Some(Doer::Any);
        }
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
