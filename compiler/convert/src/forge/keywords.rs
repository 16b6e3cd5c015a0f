//! Today's `K:` lines that stand for a block, and not for a keyword.

use cardwright_dsl::ast::AbilityKind;

use super::chain;
use super::params::Params;
use crate::blocker::{Attempt, Blocker};
use crate::passage::Line;
use crate::script::{Block, Cost, Host, Label, Script, joined};

/// `None` for any other line.
pub fn translate(line: &str, host: &Host) -> Option<Line> {
    let scripted = |script: Attempt<Script>| Line::scripted(line, script);
    Some(match line.split(':').collect::<Vec<_>>()[..] {
        ["ETBReplacement", "Other", effect] => described(scripted(as_it_enters(effect, host)), effect, host),
        ["ETBReplacement", _, effect, ..] => {
            described(scripted(Err(Blocker::unknown("replacement", "ETBReplacement"))), effect, host)
        }
        ["AlternateAdditionalCost", ref costs @ ..] => scripted(one_of(costs, host)),
        ["MayEffectFromOpeningHand", effect] if puts_itself_into_play(effect, host) => scripted(Ok(
            "Activated Ability\nZone: hand\nHow: from your opening hand\nResolve: put this onto the battlefield"
                .to_owned()
                .into(),
        )),
        _ => return None,
    })
}

/// The trigger that tribute implies, whose effect is in a variable that no line names.
pub fn without_tribute(line: &str, host: &Host) -> Line {
    let mut block = Block::new(host);
    let script = block
        .field(Label::Trigger, "this enters")
        .and_then(|()| block.field(Label::If, "not (this is honored)"))
        .and_then(|()| chain::follow("TrigNotTribute", &mut block))
        .and_then(|()| block.finish(AbilityKind::Triggered));
    described(Line::scripted(line, script), "TrigNotTribute", host)
}

fn described(line: Line, effect: &str, host: &Host) -> Line {
    let text = host.variables.get(effect).and_then(|text| super::description::of_effects(&Params::parse(text), host));
    Line { description: text.map(|text| text.replace("NICKNAME", "CARDNAME")), ..line }
}

fn as_it_enters(effect: &str, host: &Host) -> Attempt<Script> {
    let mut block = Block::new(host);
    block.under("as this enters", |block| chain::follow(effect, block))?;
    block.finish(AbilityKind::Static).map(Script::from)
}

/// An additional cost that can be paid in several ways.
fn one_of(costs: &[&str], host: &Host) -> Attempt<Script> {
    let way = |text: &&str| match &Cost::parse(text, host)?.steps()?[..] {
        [step] => Ok(step.to_string()),
        _ => Err(Blocker::new("a choice of costs that have several parts")),
    };
    Ok(format!("Additional Cost: {}", joined(costs.iter().map(way).collect::<Attempt<Vec<_>>>()?, " or ")).into())
}

fn puts_itself_into_play(effect: &str, host: &Host) -> bool {
    host.variables.get(effect).map(|text| Params::parse(text)).is_some_and(|params| {
        let wanted = [("Defined", "Self"), ("Origin", "Hand"), ("Destination", "Battlefield")];
        params.name == "ChangeZone"
            && wanted.into_iter().all(|(key, value)| params.accept(key, value))
            && params.finish(host).is_ok()
    })
}
