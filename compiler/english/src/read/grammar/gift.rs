//! Gift, whose effect is part of a spell's own text (702.174).

use cardwright_grammar::ast::*;

use super::ability::Draft;
use super::body::{Body, Line};
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;
use crate::scripts::PROMISED;

/// The opponent to whom it is promised.
const RECEIVER: &str = "giftee";

/// What the receiver does (702.174d to 702.174i).
fn present(input: &mut Input) -> Parsed<VerbPhrase> {
    let token = |words: Vec<Descriptor>| {
        verb(Verb::Create).object(Noun::of(Determiner::A, words.into_iter().chain([NounWord::Token.into()])))
    };
    let blue = |size: &'static str, subtype: &'static str| {
        token(descriptors![Descriptor::Size(size.into()), Adjective::Blue, subtype, NounWord::Creature].into())
    };
    let presents = [
        ("a card", verb(Verb::Draw).object(a(NounWord::Card))),
        ("a food", token(vec!["Food".into()])),
        ("a treasure", token(vec!["Treasure".into()])),
        ("a tapped fish", blue("1/1", "Fish").adverb(Adverb::Tapped)),
        ("an octopus", blue("8/8", "Octopus")),
        (
            "an extra turn",
            verb(Verb::Take).object(Noun::of(Determiner::A, descriptors![Adjective::Extra, NounWord::Turn])),
        ),
    ];
    input.pick(&presents).ok_or(NO)
}

/// `Gift a card`
pub fn gift(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    let given: Statement = Clause::new(Term::name(RECEIVER), input.after("gift", present).ok_or(NO)?).into();
    let choice = Cost { name: Some(RECEIVER.into()), ..verb(Verb::Choose).object(a(NounWord::Opponent)).into() };
    let promise = Cost { name: Some(PROMISED.into()), ..Term::from(0).into() };
    let cost: Member = Ability::new(AbilityKind::OptionalCost(vec![choice, promise]), []).into();
    let is_promised = holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([PROMISED])));
    if of_spell {
        let lines = vec![Line::Steps(vec![when(is_promised, vec![given])])];
        return Ok(Draft::Sentences(Body { costs: vec![cost], lines, ..Body::default() }));
    }
    let enters = FieldKind::Trigger(holds(Term::this(), verb(Verb::Enter)));
    let trigger = Ability::new(AbilityKind::Triggered, [enters, FieldKind::If(is_promised), FieldKind::Resolve(given)]);
    Ok(Draft::Members(vec![cost, trigger.into()]))
}
