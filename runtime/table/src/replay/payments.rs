//! Finds a recorded payment among today's ways to pay, by what each does. Their order and their labels can change.

use cardwright_engine::{Choice, Game};

use super::outcome::fingerprint;

/// Each way to pay, with the game just after it.
fn ways<'p>(game: &Game<'p>) -> impl Iterator<Item = (Choice, Game<'p>)> {
    let options = game.decision().into_iter().flat_map(|decision| &decision.options);
    options.filter(|option| matches!(option, Choice::Payment(_))).filter_map(|&way| {
        let mut after = game.clone();
        after.answer(way).is_ok().then_some((way, after))
    })
}

/// The way that leads to the position with this fingerprint. Of several, the one that the move spells.
pub(super) fn way_to(game: &Game<'_>, expected: u32, spelled: Option<Choice>) -> Option<Choice> {
    let fitting: Vec<Choice> = ways(game).filter(|way| fingerprint(&way.1) == expected).map(|way| way.0).collect();
    spelled.filter(|way| fitting.contains(way)).or(fitting.first().copied())
}

/// The way that uses the permanents which version 1 lists: `{G} from Forest, {R} from the pool`.
pub(super) fn way_using(game: &Game<'_>, list: &str) -> Option<Choice> {
    let list = list.rsplit_once(" #").filter(|it| it.1.parse::<u32>().is_ok()).map_or(list, |it| it.0);
    let mut listed: Vec<&str> = list.split(", {").filter_map(|mana| Some(mana.split_once("} from ")?.1)).collect();
    listed.retain(|&source| source != "the pool");
    listed.sort_unstable();
    let used: Vec<(Choice, Vec<&str>)> = ways(game).map(|(way, after)| (way, used_up(game, &after))).collect();
    // A source that makes several mana is listed for each.
    let is_among = |some: &[&str], all: &[&str]| some.iter().all(|name| all.contains(name));
    let by_kind = || used.iter().find(|(_, names)| is_among(names, &listed) && is_among(&listed, names));
    used.iter().find(|(_, names)| *names == listed).or_else(by_kind).map(|way| way.0)
}

/// The names of the permanents that have become tapped or left, in order.
fn used_up<'g>(before: &'g Game<'_>, after: &Game<'_>) -> Vec<&'g str> {
    let source = before.decision().and_then(|decision| decision.source);
    // An ability's own source is tapped for the rest of its cost.
    let paid_for = source.map(|it| before.object(it).as_ability().map_or(it, |(source, _)| source));
    let is_used = |&&it: &&_| {
        let (was, is) = (before.object(it), after.object(it));
        Some(it) != paid_for && (!is.exists() || is.is_tapped() && !was.is_tapped())
    };
    let mut names: Vec<&str> =
        before.battlefield().iter().filter(is_used).map(|&it| before.object(it).name()).collect();
    names.sort_unstable();
    names
}
