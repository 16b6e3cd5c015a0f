//! What the gift keyword stands for in a script (702.174).

use cardwright_grammar::ast::*;

use crate::build::*;
use crate::scripts::PROMISED;
use crate::tree::*;

/// The opponent to whom it is promised.
const RECEIVER: &str = "giftee";

/// The words for each gift, and what its receiver does (702.174d to 702.174i).
pub fn presents() -> [(&'static str, Statement); 6] {
    let token = |words: Vec<Descriptor>| {
        verb(Verb::Create).object(Noun::of(Determiner::A, words.into_iter().chain([NounWord::Token.into()])))
    };
    let blue = |size: &'static str, subtype: &'static str| {
        token(vec![Descriptor::Size(size.into()), Adjective::Blue.into(), subtype.into(), NounWord::Creature.into()])
    };
    let turn = Noun::of(Determiner::A, [Descriptor::from(Adjective::Extra), NounWord::Turn.into()]);
    [
        ("a card", verb(Verb::Draw).object(a(NounWord::Card))),
        ("a Food", token(vec!["Food".into()])),
        ("a Treasure", token(vec!["Treasure".into()])),
        ("a tapped Fish", blue("1/1", "Fish").adverb(Adverb::Tapped)),
        ("an Octopus", blue("8/8", "Octopus")),
        ("an extra turn", verb(Verb::Take).object(turn)),
    ]
    .map(|(words, deed)| (words, Clause::new(Term::name(RECEIVER), deed).into()))
}

/// The cost by which a gift is promised.
pub fn promise() -> Member {
    let choice = Cost { name: Some(RECEIVER.into()), ..verb(Verb::Choose).object(a(NounWord::Opponent)).into() };
    let mark = Cost { name: Some(PROMISED.into()), ..Term::from(0).into() };
    Ability::new(AbilityKind::OptionalCost(vec![choice, mark]), []).into()
}

pub fn was_promised() -> Condition {
    holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([PROMISED])))
}

/// The trigger by which a permanent gives its gift.
pub fn on_entering(given: Statement) -> Member {
    let enters = FieldKind::Trigger(holds(Term::this(), verb(Verb::Enter)));
    Ability::new(AbilityKind::Triggered, [enters, FieldKind::If(was_promised()), FieldKind::Resolve(given)]).into()
}
