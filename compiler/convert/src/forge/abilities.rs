//! `A:` lines: activated abilities and spells.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::{Adverb, Noun};
use cardwright_ir::Zone;

use super::effects::list;
use super::params::Params;
use super::{chain, trigger};
use crate::blocker::{Attempt, Blocker, look_up};
use crate::mana::Mana;
use crate::script::{Ability, Block, Cost, Grant, Host, Label, Place, Script, Valid, keyword, zone};

/// The phases that scripts list, each with the time that they make up.
const TIMES: &[(&str, Time)] = &[
    ("Upkeep", Time::During(Noun::Upkeep)),
    ("Upkeep->BeginCombat", Time::Before(Noun::DeclareAttackersStep)),
    ("Upkeep,Draw,Main1,BeginCombat", Time::Before(Noun::DeclareAttackersStep)),
    ("BeginCombat->EndCombat", Time::During(Noun::Combat)),
    ("Declare Attackers - Play Instants and Abilities", Time::During(Noun::DeclareAttackersStep)),
    ("EndCombat", Time::During(Noun::EndOfCombat)),
    ("Declare Attackers", Time::During(Noun::DeclareAttackersStep)),
    ("Declare Blockers", Time::During(Noun::DeclareBlockersStep)),
    ("Upkeep->Declare Attackers", Time::Before(Noun::DeclareBlockersStep)),
];

#[derive(Clone, Copy)]
enum Time {
    During(Noun),
    Before(Noun),
}

pub fn activated(params: &Params, host: &Host) -> Attempt<Script> {
    let mut block = Block::new(host);
    let cost = activation_cost(params, host)?;
    refuse_fixed_x(&cost.mana, host)?;
    if params.name == "ChangeZone" && params.flag("Ninjutsu") {
        return Ok(format!("Ninjutsu {}", cost.mana).into());
    }
    if let Some(zone) = params.get("ActivationZone").map(zone).transpose()?.filter(|zone| *zone != Zone::Battlefield) {
        block.field(Label::Zone, zone.word())?;
    }
    if params.flag("AnyPlayer") || params.accept("Activator", "Player") {
        block.field(Label::How, "by any player")?;
    }
    restrictions(params, &mut block)?;
    block.field(Label::Cost, cost.words())?;
    body(params, block, AbilityKind::Activated).map(Script::from)
}

/// Forge works some costs out from the target, where a card has X chosen and restricts the target.
fn refuse_fixed_x(mana: &Mana, host: &Host) -> Attempt<()> {
    match host.variables.get("X").filter(|value| !value.contains("xPaid") && mana.symbols().any(|it| it == "X")) {
        Some(value) => Err(Blocker::new("an X in a cost that is not chosen").detail(*value)),
        None => Ok(()),
    }
}

/// `K:Chapter:3:First,Second,Third`, from after its name. Chapters with one effect share an ability.
pub fn chapters(fields: &str, host: &Host) -> Attempt<Script> {
    let names = list(fields.split_once(':').map_or("", |(_, names)| names));
    if fields.split(':').next() != Some(&names.len().to_string()) {
        return Err(Blocker::new("a Saga with another number of chapters than it says"));
    }
    let numbered: Vec<(&String, usize)> = names.iter().zip(1..).collect();
    let ability = |run: &[(&String, usize)]| {
        let mut block = Block::new(host);
        run.iter().try_for_each(|(_, number)| block.field(Label::Trigger, format!("this reaches chapter {number}")))?;
        chain::follow(run[0].0, &mut block)?;
        block.finish(AbilityKind::Triggered).map(Script::from)
    };
    let abilities = numbered.chunk_by(|one, next| one.0 == next.0).map(ability);
    [Ok(format!("Chapters {}", names.len()).into())].into_iter().chain(abilities).collect()
}

/// A planeswalker's ability that costs no loyalty is still a loyalty ability.
pub fn activation_cost(params: &Params, host: &Host) -> Attempt<Cost> {
    let cost = Cost::parse(params.need("Cost")?, host)?;
    if params.flag("Planeswalker") && cost.is_free() { Cost::parse("AddCounter<0/LOYALTY>", host) } else { Ok(cost) }
}

/// A card's `SP$` lines. After the first they are modes, or other ways to cast it.
pub fn spell(lines: &[Params], mana: &Mana, host: &Host) -> Attempt<Script> {
    refuse_fixed_x(mana, host)?;
    let (mut keywords, mut modes) = (Vec::new(), Vec::new());
    for params in lines {
        match casting_keyword(params, lines, host)? {
            Some(keyword) => keywords.push(Script::from(keyword)),
            None => modes.push(params),
        }
    }
    let is_modal = modes.first().is_some_and(|first| label(first).to_lowercase().starts_with("choose one"));
    let block = match modes[..] {
        [only] => {
            let mut block = Block::new(host);
            restrictions(only, &mut block)?;
            let cost = additional_cost(only, mana, host)?;
            if !cost.is_free() {
                block.field(Label::Cost, cost.words())?;
            }
            body(only, block, AbilityKind::Spell)?
        }
        _ if is_modal && !label(modes[0]).contains("both") => {
            let mode = |params: &&Params| match additional_cost(params, mana, host)?.is_free() {
                true => bullet(params, host),
                false => Err(Blocker::new("a mode with a cost of its own")),
            };
            let mut block = Block::new(host);
            block.field(Label::Choose, 1)?;
            block.finish_with_modes(AbilityKind::Spell, modes.iter().map(mode).collect::<Attempt<_>>()?)
        }
        _ => return Err(Blocker::new("several spell scripts on one card")),
    };
    Ok(keywords.into_iter().chain([block.into()]).collect())
}

/// An Aura's `SP$ Attach`, which gives its Enchant line.
pub fn aura(params: &Params, mana: &Mana, host: &Host) -> Attempt<String> {
    let enchant = format!("Enchant {}", Valid::parse(params.need("ValidTgts")?, host)?.singular(Place::BATTLEFIELD)?);
    let cost = additional_cost(params, mana, host)?;
    params.finish(host)?;
    Ok(if cost.is_free() { enchant } else { format!("{enchant}\nAdditional Cost: {}", cost.words()) })
}

/// The abilities and triggers that an effect gives. The third key lists variables that they use, which are at hand.
pub fn granted(
    params: &Params,
    [abilities, triggers, variables]: [&'static str; 3],
    host: &Host,
) -> Attempt<Vec<Grant>> {
    params.get(variables);
    let names = [abilities, triggers].into_iter().flat_map(|key| list(params.get(key).unwrap_or_default()));
    let translate = |text| match Params::parse(text) {
        params @ Params { kind: "AB", .. } => activated(&params, host),
        params => trigger::translate(&params, host).map(|trigger| trigger.ability.into()),
    };
    let blocks = names.map(|name| host.expand(&name, translate)).collect::<Attempt<Script>>()?;
    Ok((!blocks.0.is_empty()).then(|| Grant::Ability(blocks.to_string())).into_iter().collect())
}

/// What a script prints before its cost or its text.
pub fn label(params: &Params) -> String {
    let pieces = ["PrecostDesc", "CostDesc", "SpellDescription"].into_iter().filter_map(|key| params.peek(key));
    pieces.collect::<Vec<_>>().join(" ")
}

/// The keyword that a repeat of the spell stands for.
pub fn casting_keyword(params: &Params, all: &[Params], host: &Host) -> Attempt<Option<String>> {
    let label = label(params);
    // A spell that is bought back ends by returning itself.
    let returns = |name: &str| {
        let effect = host.variables.get(name.trim_start_matches("SVar=")).map(|text| Params::parse(text));
        effect.is_some_and(|it| (it.peek("Origin"), it.peek("Destination")) == (Some("Stack"), Some("Hand")))
    };
    let is_bought_back = params.peek("SubAbility").is_some_and(returns) && all[0].peek("SubAbility").is_none();
    let differences = ["Cost", "Flashback", "ActivationZone", if is_bought_back { "SubAbility" } else { "" }];
    let repeats_first = params.repeats(&all[0], &differences) && !std::ptr::eq(params, &all[0]);
    let cost = || Cost::parse(params.need("Cost")?, host);
    Ok(match label.split([' ', '-']).next().unwrap_or_default() {
        _ if params.peek("Flashback").is_some() && repeats_first => Some(format!("Flashback {}", cost()?.words())),
        "Retrace" if repeats_first => Some("Retrace".into()),
        "Buyback" if repeats_first => {
            let (whole, plain) = (cost()?, Cost::parse(all[0].need("Cost")?, host)?);
            let extra = Cost { mana: Mana::default(), ..whole.clone() };
            (whole.mana == plain.mana && plain.parts.is_empty()).then(|| format!("Buyback {}", extra.words()))
        }
        "Entwine" => Some(keyword(&label.split('(').next().unwrap_or_default().replace(" - ", " "), host)?),
        _ => None,
    })
}

/// What a spell's `Cost$` has besides the card's mana cost, which it repeats.
fn additional_cost(params: &Params, mana: &Mana, host: &Host) -> Attempt<Cost> {
    let Some(text) = params.get("Cost") else { return Ok(Cost::default()) };
    let cost = Cost::parse(text, host)?;
    let sorted = |mana: &Mana| {
        let mut symbols: Vec<String> = mana.symbols().map(str::to_owned).collect();
        symbols.sort();
        symbols
    };
    if sorted(&cost.mana) != sorted(mana) {
        return Err(
            Blocker::new("a spell script whose cost is not the card's").detail(format!("`{}` and `{mana}`", cost.mana))
        );
    }
    Ok(Cost { mana: Mana::default(), ..cost })
}

fn restrictions(params: &Params, block: &mut Block) -> Attempt<()> {
    if params.flag("SorcerySpeed") {
        block.field(Label::Only, Adverb::AsASorcery)?;
    }
    if let Some(limit) = params.get("ActivationLimit") {
        block.field(
            Label::Only,
            look_up(
                "limit",
                limit,
                &[("1", Adverb::OnceEachTurn), ("2", Adverb::TwiceEachTurn), ("3", Adverb::ThreeTimesEachTurn)],
            )?,
        )?;
    }
    let whose = chain::turn(params);
    let time = params.get("ActivationPhases").map(|phases| look_up("list of phases", phases, TIMES)).transpose()?;
    if let Some(whose) = whose.filter(|_| !matches!(time, Some(Time::During(_)))) {
        block.field(Label::Only, format!("during {whose} turn"))?;
    }
    match time {
        Some(Time::During(step)) => block.field(Label::Only, format!("during {} {step}", whose.unwrap_or("any")))?,
        Some(Time::Before(step)) => block.field(Label::Only, format!("before the {step}"))?,
        None => {}
    }
    block.conditions(chain::conditions(params, block.host)?)
}

pub fn body<'a>(params: &Params<'a>, mut block: Block<'a>, kind: AbilityKind) -> Attempt<Ability> {
    block.description = params.peek("SpellDescription").unwrap_or(block.description);
    if params.name != "Charm" {
        chain::write(params, &mut block)?;
        return block.finish(kind);
    }
    let host = block.host;
    let most = params.get("CharmNum").unwrap_or("1");
    let count = match params.get("MinCharmNum").filter(|least| *least != most) {
        None => most.into(),
        Some("0") => format!("up to {most}"),
        Some("1") if most.parse() == Ok(list(params.need("Choices")?).len()) && most != "2" => "1 or more".into(),
        Some(least) => format!("{least} to {most}"),
    };
    block.field(Label::Choose, count)?;
    let modes = list(params.need("Choices")?)
        .into_iter()
        .map(|name| host.expand(&name, |text| bullet(&Params::parse(text), host)));
    let modes = modes.collect::<Attempt<Vec<_>>>()?;
    params.finish(host)?;
    Ok(block.finish_with_modes(kind, modes))
}

/// One mode.
fn bullet<'a>(params: &Params<'a>, host: &'a Host<'a>) -> Attempt<Ability> {
    body(params, Block::new(host), AbilityKind::Spell)
}
