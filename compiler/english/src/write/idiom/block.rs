//! Blocks that a card prints in a form of their own: levels, chapters, kickers.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// The adjective and the price of one of several kickers: `Optional Cost: R as kicked-red`.
pub fn kicker(ability: &Ability) -> Option<(&str, &[Cost])> {
    let AbilityKind::OptionalCost(price) = &ability.kind else { return None };
    let name = price.last()?.name.as_ref()?.as_str();
    (name.starts_with("kicked-") && ability.fields.is_empty()).then_some((name, price))
}

pub const PRICE_OF_HURRYING: &str = "If you cast it any time a sorcery couldn't have been cast, the controller of \
    the permanent it becomes sacrifices it at the beginning of the next cleanup step.";

/// Whether it is the reader's script for [`PRICE_OF_HURRYING`].
pub fn is_price_of_hurrying(ability: &Ability) -> bool {
    let script = ["Trigger: this enters", "If: this was hurried", "Resolve: sacrifice this at the next cleanup step"];
    ability.fields.len() == script.len()
        && ability.fields.iter().zip(script).all(|(field, line)| print::field(field).trim_end() == line)
}

/// `II`, for the trigger `this reaches chapter 2`.
fn chapter(trigger: &Condition) -> Option<String> {
    let (_, phrase) = simple_clause(trigger).filter(|(_, phrase)| phrase.verb.text == "reach chapter")?;
    let TermKind::Number(number) = phrase.object.as_ref()?.kind else { return None };
    let numerals = ["I", "II", "III", "IV", "V", "VI"];
    numerals.get((number as usize).checked_sub(1)?).map(|numeral| (*numeral).to_owned())
}

impl Narrator<'_> {
    pub(in crate::write) fn special_block(&mut self, ability: &Ability, lines: &Lines) -> Option<Vec<String>> {
        if let Some((_, price)) = kicker(ability) {
            return Some(vec![format!("Kicker {}", self.costs_before_colon(price))]);
        }
        if is_price_of_hurrying(ability) {
            return Some(vec![PRICE_OF_HURRYING.to_owned()]);
        }
        let one = self.chapters(lines).or_else(|| self.opening_hand(lines)).or_else(|| self.exertion(lines));
        one.map(|paragraph| vec![paragraph]).or_else(|| self.level(lines))
    }

    /// `the next creature spell you cast this turn can't be countered`
    pub(in crate::write) fn next_spell(&mut self, lines: &Lines, limits: &[Argument]) -> Option<String> {
        let ([trigger], [step], []) = (&lines.triggers[..], &lines.steps[..], &lines.tests[..]) else { return None };
        let (_, casting) = simple_clause(trigger).filter(|_| print::condition(trigger).starts_with("you cast "))?;
        let effect = &sentence_of(step).filter(|_| print::statement(step).starts_with("that spell "))?.clause;
        let ends: Vec<&str> = limits.iter().map(|limit| limit.word.as_str()).collect();
        let spell = casting
            .object
            .as_ref()?
            .as_noun()
            .filter(|_| lines.is_done("without the stack") && ends == ["once", "this turn"])?;
        let spell = self.plain_noun(&Noun { determiner: None, ..spell.clone() });
        Some(format!("the next {spell} you cast this turn {}", self.predicates(effect, Agreement::Singular, "")))
    }

    /// `I, II — Draw a card.`
    fn chapters(&mut self, lines: &Lines) -> Option<String> {
        let numerals: Vec<String> = lines.triggers.iter().map(|trigger| chapter(trigger)).collect::<Option<_>>()?;
        (!numerals.is_empty() && lines.tests.is_empty())
            .then(|| format!("{} — {}", numerals.join(", "), self.body(lines, "", "")))
    }

    fn opening_hand(&mut self, lines: &Lines) -> Option<String> {
        let (first, rest) = lines.steps.split_first().filter(|_| lines.is_done("from your opening hand"))?;
        match (print::statement(first).as_str(), rest) {
            ("put this onto the battlefield", []) => Some(
                "If this card is in your opening hand, you may begin the game with it on the battlefield.".to_owned(),
            ),
            ("reveal this", [_, ..]) => {
                let steps = self.with_targets(lines, |narrator| narrator.sentences_after("if you do,", rest));
                Some(format!("You may reveal this card from your opening hand. {steps}"))
            }
            _ => None,
        }
    }

    /// `You may exert this creature as it attacks.`
    fn exertion(&mut self, lines: &Lines) -> Option<String> {
        let ([trigger], [first, rest @ ..], []) = (&lines.triggers[..], &lines.steps[..], &lines.tests[..]) else {
            return None;
        };
        if verb_of(first) != "exert"
            || print::condition(trigger) != "this attacks"
            || print::statement(first) != "you may exert this"
        {
            return None;
        }
        let offer = format!("You may exert {} as it attacks.", self.term(&Term::this()));
        Some(spaced([offer, self.with_targets(lines, |narrator| narrator.sentences(rest))]))
    }

    /// A leveler's band: `LEVEL 2-6`, a size, and abilities (711.2).
    fn level(&mut self, lines: &Lines) -> Option<Vec<String>> {
        let bound = |test: &Condition, side: &str| {
            print::condition(test)
                .strip_prefix("this has ")?
                .strip_suffix(&format!(" or {side} level counters"))?
                .parse::<u32>()
                .ok()
        };
        let range = match lines.tests[..] {
            [least] => format!("{}+", bound(least, "more")?),
            [least, most] => format!("{}-{}", bound(least, "more")?, bound(most, "less")?),
            _ => return None,
        };
        let (first, gifts) = lines.steps.split_first()?;
        let size =
            print::statement(first).strip_prefix("this has base size ").filter(|size| !size.contains(' '))?.to_owned();
        let abilities = match gifts {
            [] => Vec::new(),
            [gift] if print::statement(gift).starts_with("this has:") => self.members(&sentence_of(gift)?.members),
            _ => return None,
        };
        Some([format!("LEVEL {range}"), size].into_iter().chain(abilities).collect())
    }
}
