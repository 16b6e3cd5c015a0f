//! The players who have the most of something: `controls the most lands`, `has more life than each other player`.

use cardwright_grammar::ast::*;

use super::comparative::with_same;
use super::modifier::link;
use super::nominal::{Reading, nominal};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// What players are ranked by.
enum Measure {
    Life,
    Hand,
    Controlled(Noun),
}

impl Measure {
    /// Reads `controls` or `has`, then some words of degree, then the measure.
    fn read(input: &mut Input, degree: &str) -> Parsed<Self> {
        let is_controlled = input.pick(&[("control|controls", true), ("has|have|with", false)]).ok_or(NO)?;
        input.expect(degree)?;
        if is_controlled {
            return nominal(input, Reading::One).map(|words| Self::Controlled(Noun::bare(words)));
        }
        if input.eat("life") { Ok(Self::Life) } else { input.expect("cards in hand").map(|()| Self::Hand) }
    }

    /// No player has more than this one.
    fn is_led_by(&self, player: Term) -> Condition {
        let greatest = |what| Noun::of(Determiner::The, descriptors![Adjective::Greatest, what]);
        let at_least = |most: Noun, things: Noun| Noun {
            determiner: Some(Determiner::Count(Quantity::OrMore(most.into()))),
            ..things
        };
        let most_of =
            |things: Noun, role| greatest(NounWord::Number).link(Preposition::Of, things.with(with_same(role)));
        let phrase = match self {
            Self::Life => {
                let most = greatest(NounWord::LifeTotal).link(Preposition::Among, plural(NounWord::Player));
                verb(Verb::Have).object(at_least(most, bare(NounWord::Life)))
            }
            Self::Hand => {
                let hands = Term::from(a(NounWord::Player)).possessing(NounWord::Hand);
                let most = most_of(plural(NounWord::Card).link(Preposition::In, hands), NounWord::Owner);
                verb(Verb::Have)
                    .object(at_least(most, plural(NounWord::Card)).link(Preposition::In, bare(NounWord::Hand)))
            }
            Self::Controlled(things) => {
                verb(Verb::Control).object(at_least(most_of(things.clone(), NounWord::Controller), things.clone()))
            }
        };
        holds(player, phrase)
    }

    fn leaders(&self, determiner: Determiner) -> Noun {
        let test = TermKind::Clause(Box::new(self.is_led_by(Pronoun::They.into())));
        Noun::of(determiner, [NounWord::Player]).with(link(Preposition::ForWhich, test))
    }
}

/// What is said of a player. To have `the most`, a tie is enough.
pub fn leads(input: &mut Input, player: &Term) -> Parsed<Condition> {
    require(!input.sees("with"))?;
    let determiner = player.as_noun().and_then(|noun| noun.determiner.clone());
    if let Some(measure @ Measure::Controlled(_)) = input.maybe(|input| Measure::read(input, "the most")) {
        input.eat("or is|are tied for the? most");
        return Ok(measure.is_led_by(player.clone()));
    }
    let measure = Measure::read(input, "more")?;
    input.expect("than each other player")?;
    let is_clear = there_are(measure.leaders(Determiner::Count(Quantity::Exactly(1.into()))));
    if determiner == Some(Determiner::A) && player.as_noun().is_some_and(|it| *it == a(NounWord::Player)) {
        input.state.has_leader.set(true);
        return Ok(is_clear);
    }
    require(matches!(determiner, None | Some(Determiner::That)))?;
    Ok(Condition::Joined(Joiner::And, vec![measure.is_led_by(player.clone()), is_clear]))
}

/// `player who controls the most Wizards`, after `the`, once the text has asked that there be only one.
pub fn sole_leader(input: &mut Input) -> Parsed<Term> {
    require(input.state.has_leader.get())?;
    input.expect("player who?")?;
    Ok(Measure::read(input, "the most")?.leaders(Determiner::Each).into())
}
