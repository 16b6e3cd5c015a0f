//! Starred sizes, which the text and the size define together.

use cardwright_grammar::ast::*;

use crate::build::arithmetic;
use crate::tree::*;

/// A line that defines a part of a size.
pub struct Star {
    /// `power` or `toughness`; `None` for `*` itself.
    pub stat: Option<NounWord>,
    /// Its number ends in `plus 1`.
    pub adds_one: bool,
}

impl Star {
    pub fn defined_by(field: &Field) -> Option<Self> {
        let FieldKind::Effect(effect) = &field.kind else { return None };
        let phrase = phrase_of(effect).filter(|phrase| phrase.verb.is(Verb::Be) && phrase.mood == Mood::Plain)?;
        let stat = match sentence_of(effect)?.clause.subject.as_ref()? {
            star if star.is(OtherPronoun::Star) => None,
            own if possessor_of(own)?.is(Pronoun::This) => {
                Some(head(own).noun().filter(|stat| matches!(stat, NounWord::Power | NounWord::Toughness))?)
            }
            _ => return None,
        };
        let is_one_more = |number: &Term| match &number.kind {
            TermKind::Arithmetic(Operator::Plus, _, more) => more.kind == TermKind::Number(1),
            _ => false,
        };
        Some(Self { stat, adds_one: phrase.object.as_ref().is_some_and(is_one_more) })
    }
}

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
            && Star::defined_by(first).is_some_and(|star| star.stat == Some(NounWord::Power))
            && let FieldKind::Effect(Statement { kind: StatementKind::Sentence(power), .. }) = &mut first.kind
            && toughness_like(power).as_ref() == Some(&second.kind)
        {
            power.clause.subject = Some(OtherPronoun::Star.into());
            fields.truncate(1);
        }
    }
}
