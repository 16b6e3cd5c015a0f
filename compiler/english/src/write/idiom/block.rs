//! Blocks that a card prints in a form of their own: levels, chapters, rooms, kickers.

use cardwright_grammar::ast::*;

use crate::build::{holds, that, verb};
use crate::scripts;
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
    let cleanup = || Noun::of(Determiner::Edge(Edge::Next, None), [NounWord::CleanupStep]).into();
    matches!(&ability.fields[..], [_, Field { kind: FieldKind::If(_), .. }, _])
        && ability.fields.iter().map(|field| &field.kind).eq(&scripts::price_of_hurrying(cleanup()))
}

/// `II`, for the trigger `this reaches chapter 2`.
fn chapter(trigger: &Condition) -> Option<String> {
    let (_, phrase) = simple_clause(trigger).filter(|(_, phrase)| phrase.verb.is(Verb::ReachChapter))?;
    let TermKind::Number(number) = phrase.object.as_ref()?.kind else { return None };
    let numerals = ["I", "II", "III", "IV", "V", "VI"];
    numerals.get((number as usize).checked_sub(1)?).map(|numeral| (*numeral).to_owned())
}

impl Narrator<'_> {
    pub(in crate::write) fn special_block(&mut self, ability: &Ability, lines: &Lines) -> Option<Vec<String>> {
        // The test that reads the count says all of this.
        if super::count_on_casting(ability).is_some() {
            return Some(Vec::new());
        }
        if let Some(paragraphs) = self.section(ability) {
            return Some(paragraphs);
        }
        if let Some((_, price)) = kicker(ability) {
            return Some(vec![format!("Kicker {}", self.costs_before_colon(price))]);
        }
        if let AbilityKind::OptionalCost(price) = &ability.kind
            && Member::Ability(ability.clone()) == crate::gift::promise()
        {
            // This names the receiver.
            self.costs_in_prose(price);
            return Some(vec!["You may promise an opponent a gift as you cast this spell.".to_owned()]);
        }
        if is_price_of_hurrying(ability) {
            return Some(vec![PRICE_OF_HURRYING.to_owned()]);
        }
        let one = self.chapters(lines).or_else(|| self.room(lines)).or_else(|| self.companion(lines));
        let one = one.or_else(|| self.opening_hand(lines)).or_else(|| self.exertion(lines));
        let one = one.or_else(|| self.offer_of_both_modes(ability)).or_else(|| self.labelled(ability, lines));
        let one = one.or_else(|| self.endable(ability));
        one.map(|paragraph| vec![paragraph]).or_else(|| self.level(lines))
    }

    /// `the next creature spell you cast this turn can't be countered`
    pub(in crate::write) fn next_spell(&mut self, lines: &Lines, limits: &[Argument]) -> Option<String> {
        let ([trigger], [step], []) = (&lines.triggers[..], &lines.steps[..], &lines.tests[..]) else { return None };
        let (caster, casting) = simple_clause(trigger)?;
        let effect = &sentence_of(step)?.clause;
        let is_next_spell = caster.is_some_and(|it| it.is(Pronoun::You))
            && casting.verb.is(Verb::Cast)
            && casting.mood == Mood::Plain
            && effect.subject == Some(that(NounWord::Spell))
            && lines.is_done(Adverb::WithoutTheStack)
            && limits == [Adverb::Once, Adverb::ThisTurn].map(Argument::adverb);
        let spell = casting.object.as_ref()?.as_noun().filter(|_| is_next_spell)?;
        let spell = self.plain_noun(&Noun { determiner: None, ..spell.clone() });
        Some(format!("the next {spell} you cast this turn {}", self.predicates(effect, Agreement::Singular, "")))
    }

    /// `I, II — Draw a card.`
    fn chapters(&mut self, lines: &Lines) -> Option<String> {
        let numerals: Vec<String> = lines.triggers.iter().map(|trigger| chapter(trigger)).collect::<Option<_>>()?;
        (!numerals.is_empty() && lines.tests.is_empty())
            .then(|| format!("{} — {}", numerals.join(", "), self.body(lines, "", "")))
    }

    /// `Goblin Lair — Create a 1/1 red Goblin creature token.`
    fn room(&mut self, lines: &Lines) -> Option<String> {
        let (_, reaching) = simple_clause(lines.triggers.first()?).filter(|(_, it)| it.verb.is(Verb::ReachRoom))?;
        let opening =
            if lines.tests.is_empty() { String::new() } else { format!("if {},", self.conditions(&lines.tests)) };
        let next = argument(reaching, Preposition::LeadingTo).map(|rooms| format!("(Leads to {}.)", self.term(rooms)));
        Some(format!(
            "{} — {}",
            self.term(reaching.object.as_ref()?),
            self.body(lines, &opening, &next.unwrap_or_default())
        ))
    }

    fn opening_hand(&mut self, lines: &Lines) -> Option<String> {
        let (first, rest) = lines.steps.split_first().filter(|_| lines.is_done(Adverb::FromYourOpeningHand))?;
        match rest {
            [] if **first == scripts::put_onto_battlefield(Term::this()).into() => Some(
                "If this card is in your opening hand, you may begin the game with it on the battlefield.".to_owned(),
            ),
            [_, ..] if **first == verb(Verb::Reveal).object(Term::this()).into() => {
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
        if !verb_of(first).is(Standard::Exert)
            || **trigger != holds(Term::this(), verb(Verb::Attack))
            || **first != scripts::may_exert()
        {
            return None;
        }
        let offer = format!("You may exert {} as it attacks.", self.term(&Term::this()));
        Some(spaced([offer, self.with_targets(lines, |narrator| narrator.sentences(rest))]))
    }

    /// A leveler's band: `LEVEL 2-6`, a size, and abilities (711.2).
    fn level(&mut self, lines: &Lines) -> Option<Vec<String>> {
        let bound = |test: &Condition, side: fn(Term) -> Quantity| {
            let Determiner::Count(count) = determiner(simple_clause(test)?.1.object.as_ref()?)? else { return None };
            let TermKind::Number(level) = count.term()?.kind else { return None };
            (*test == scripts::has_levels(side(level.into()))).then_some(level)
        };
        let range = match lines.tests[..] {
            [least] => format!("{}+", bound(least, Quantity::OrMore)?),
            [least, most] => format!("{}-{}", bound(least, Quantity::OrMore)?, bound(most, Quantity::OrLess)?),
            _ => return None,
        };
        let (first, gifts) = lines.steps.split_first()?;
        let Descriptor::Size(size) = phrase_of(first)?.object.as_ref()?.as_noun()?.words.last()? else { return None };
        if **first != Clause::new(Term::this(), scripts::have_base_size(size.clone())).into() {
            return None;
        }
        let abilities = match gifts {
            [] => Vec::new(),
            [gift]
                if let Some(Sentence { clause, guard: None, members, .. }) = sentence_of(gift)
                    && *clause == Clause::new(Term::this(), verb(Verb::Have)) =>
            {
                self.members(members)
            }
            _ => return None,
        };
        Some([format!("LEVEL {range}"), size.text.to_string()].into_iter().chain(abilities).collect())
    }
}
