//! `m:`

use cardwright_ir::{Layout, ManaCost, ManaType, ManaTypes, Pip};

use super::syntax::Value;
use super::{Operator, QueryError, Test, by_inclusion};

/// `m:2WW` is at least those symbols, in the cost of a face or of a whole split card.
pub(super) fn cost(operator: Operator, value: &Value<'_>) -> Result<Test, QueryError> {
    let unread = || value.error(format!("`{}` is not a mana cost such as `2WW` or `{{G/U}}{{G/U}}`", value.text));
    let (wanted, operator) = (read(value.text).ok_or_else(unread)?, operator.with_colon_as(Operator::AtLeast));
    Ok(Box::new(move |entry| {
        let holds = |own: &ManaCost| operator.holds(by_inclusion(includes(own, &wanted), includes(&wanted, own)));
        let costs = || entry.card.faces.iter().filter_map(|face| face.cost.as_ref());
        let whole = || {
            let mut sum = ManaCost::default();
            costs().for_each(|cost| sum.add(cost));
            sum
        };
        costs().any(holds) || entry.card.layout == Layout::Split && holds(&whole())
    }))
}

fn includes(cost: &ManaCost, part: &ManaCost) -> bool {
    let count = |cost: &ManaCost, pip: &Pip| cost.pips.iter().filter(|it| *it == pip).count();
    cost.x >= part.x && cost.generic >= part.generic && part.pips.iter().all(|it| count(cost, it) >= count(part, it))
}

fn read(text: &str) -> Option<ManaCost> {
    let (text, mut cost) = (text.to_ascii_uppercase(), ManaCost::default());
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let digits = rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len());
        let symbol;
        (symbol, rest) = match rest.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None => rest.split_at_checked(digits.max(1))?,
        };
        match symbol.parse::<u32>() {
            Ok(generic) => cost.generic = cost.generic.checked_add(generic)?,
            Err(_) if symbol == "X" => cost.x = cost.x.checked_add(1)?,
            Err(_) => cost.pips.push(pip(symbol)?),
        }
    }
    Some(cost)
}

fn pip(symbol: &str) -> Option<Pip> {
    let types = |letters: &str| -> Option<ManaTypes> {
        letters.split('/').map(|letter| Some(ManaType::from_letter(letter.parse().ok()?)?.set())).collect()
    };
    match (symbol.strip_prefix("2/"), symbol.strip_suffix("/P")) {
        _ if symbol == "S" => Some(Pip::Snow),
        (Some(letters), _) => types(letters).map(Pip::OrTwo),
        (_, Some(letters)) => types(letters).map(Pip::OrLife),
        _ => types(symbol).map(Pip::Mana),
    }
}
