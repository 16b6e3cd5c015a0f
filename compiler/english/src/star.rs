//! Starred sizes, which the text and the size define together.

use cardwright_grammar::ast::*;

use crate::build::arithmetic;
use crate::tree::*;

/// Writes `* is NUMBER` for two lines that define power and toughness by one number.
pub fn define_star_once(face: &mut Face) {
    let is_one_tougher = match face.size.as_ref().map(Word::as_str) {
        Some("*/*") => false,
        Some("*/1+*") => true,
        _ => return,
    };
    let toughness_like = |power: &Sentence| {
        let mut toughness = power.clone();
        toughness.clause.subject = Some(Term::this().possessing(NounWord::Toughness));
        let number = &mut toughness.clause.phrases.last_mut()?.object;
        if is_one_tougher {
            *number = Some(arithmetic(Operator::Plus, number.take()?, 1.into()));
        }
        Some(FieldKind::Effect(toughness.into()))
    };
    for member in &mut face.members {
        if let Member::Ability(Ability { fields, .. }) = member
            && let [first, second] = &mut fields[..]
            && let FieldKind::Effect(Statement { kind: StatementKind::Sentence(power), .. }) = &mut first.kind
            && power.clause.subject == Some(Term::this().possessing(NounWord::Power))
            && power.clause.phrases.iter().all(|phrase| phrase.verb.is(Verb::Be) && phrase.mood == Mood::Plain)
            && toughness_like(power).as_ref() == Some(&second.kind)
        {
            power.clause.subject = Some(OtherPronoun::Star.into());
            fields.truncate(1);
        }
    }
}
