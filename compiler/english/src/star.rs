//! Starred sizes, which the text and the size define together.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

/// Writes `* is NUMBER` for two lines that define power and toughness by one number.
pub fn define_star_once(face: &mut Face) {
    let extra = match face.size.as_ref().map(Word::as_str) {
        Some("*/*") => "",
        Some("*/1+*") => " plus 1",
        _ => return,
    };
    for member in &mut face.members {
        if let Member::Ability(Ability { fields, .. }) = member
            && let [power, toughness] = &fields.iter().map(print::field).collect::<Vec<_>>()[..]
            && let Some(number) = power.trim_end().strip_prefix("Effect: this's power is ")
            && toughness.trim_end() == format!("Effect: this's toughness is {number}{extra}")
            && let FieldKind::Effect(Statement { kind: StatementKind::Sentence(sentence), .. }) = &mut fields[0].kind
        {
            sentence.clause.subject = Some(Term::pronoun("*"));
            fields.truncate(1);
        }
    }
}
