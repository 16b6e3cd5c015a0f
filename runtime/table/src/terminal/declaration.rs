//! Attackers and blockers as the person types them: `1 2`, `1>2`, `1 2>b 3>c`, `all>b`.

use cardwright_engine::{Entity, Pair, View};

use super::command::{is_pass, player_called};
use crate::{Prompt, Shape};

/// What can be attacked or blocked, in the order of their numbers.
pub fn counterparts(prompt: &Prompt) -> Vec<Entity> {
    let mut counterparts: Vec<Entity> = prompt.fighters.iter().flat_map(|fighter| &fighter.1).copied().collect();
    counterparts.sort_unstable();
    counterparts.dedup();
    counterparts
}

/// Whether the person has to say which player a creature attacks.
pub fn has_several_defenders(prompt: &Prompt) -> bool {
    counterparts(prompt).iter().filter(|it| it.player().is_some()).count() > 1
}

/// The error is a sentence for the person.
pub fn parse(line: &str, prompt: &Prompt, view: &View) -> Result<Vec<Pair>, String> {
    if is_pass(line) {
        return Ok(prompt.required.clone());
    }
    let (counterparts, has_several) = (counterparts(prompt), has_several_defenders(prompt));
    let is_attack = prompt.shape == Shape::Attack;
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let tight = line.split('>').map(str::trim).collect::<Vec<_>>().join(">");
    let (mut pairs, mut next_defender) = (Vec::new(), None);
    // From the last word back, so that in `1 2>b` the defender is known when `1` is read.
    for word in tight.rsplit([' ', '\t', ',', ';']).filter(|word| !word.is_empty()) {
        let unknown = || match has_several {
            true => format!("\"{word}\" is not a listed number and a defender, like 1>{}.", example(prompt)),
            false => format!("\"{word}\" is not a pair of listed numbers, like 1>2."),
        };
        let (own, other) = word.split_once('>').map_or((word, None), |(own, other)| (own, Some(other)));
        let is_all = is_attack && own.eq_ignore_ascii_case("all");
        let fighters =
            if is_all { Some(&prompt.fighters[..]) } else { index(own).and_then(|at| prompt.fighters.get(at..=at)) };
        let fighters = fighters.ok_or_else(unknown)?;
        let named = |other: &str| {
            let player = player_called(other, view).filter(|_| is_attack).map(|it| it.entity());
            player.or_else(|| counterparts.get(index(other)?).copied()).ok_or_else(unknown)
        };
        let named = other.map(named).transpose()?.or(next_defender);
        next_defender = named.filter(|_| has_several);
        // `all` leaves out those that cannot, unless none can and the rules should say why.
        let is_open = |open: &[Entity]| named.is_none_or(|it| open.contains(&it));
        let is_choosy = is_all && fighters.iter().any(|it| is_open(&it.1));
        for (creature, open) in fighters.iter().rev().filter(|it| !is_choosy || is_open(&it.1)) {
            if is_all && pairs.iter().any(|pair: &Pair| pair.0 == *creature) {
                continue;
            } else if named.is_none() && open.iter().filter(|it| it.player().is_some()).count() > 1 {
                return Err(format!("Say whom to attack, like {own}>{}.", example(prompt)));
            }
            let implied = open.first().copied().filter(|_| is_attack || open.len() == 1);
            pairs.push((*creature, named.or(implied).ok_or_else(unknown)?));
        }
    }
    pairs.reverse();
    Ok(pairs)
}

/// The letter of a player who can be attacked.
pub fn example(prompt: &Prompt) -> String {
    counterparts(prompt).iter().find_map(|it| it.player()).map(|it| it.to_string().to_lowercase()).unwrap_or_default()
}
