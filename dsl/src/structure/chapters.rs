//! Reads a Saga's `Chapter I` as the triggered ability that it stands for (714.2b).

use cardwright_grammar::ast::*;
use cardwright_grammar::oracle::clause_at;

use super::{Reader, Row};
use crate::{Code, Lexicon, Part, Span};

/// The numerals of chapters, from the first.
pub const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
const REACH: &str = "reach chapter";

/// The numbers in a chapter's heading: `Chapter I`, `Chapter 2`, `Chapters I and II`, `I, II:`.
pub(super) fn heading(row: Row<'_>, lexicon: &Lexicon) -> Option<Vec<Term>> {
    let text = row.text.trim_end_matches([':', ' ', '-', '–', '—']);
    let is_named = text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("chapter"));
    if !is_named && !text.bytes().all(|byte| b"IVX, ".contains(&byte)) {
        return None;
    }
    let mut words = text.split(|mark: char| mark == ',' || mark.is_whitespace()).filter(|word| !word.is_empty());
    let has_digits = match is_named.then(|| words.next()).flatten().map(str::to_lowercase).as_deref() {
        Some("chapter") if lexicon.word("chapter", Part::Keyword).is_none() => true,
        // `Chapters 3` is the keyword.
        Some("chapters") | None => false,
        Some(_) => return None,
    };
    let number = |word| {
        let roman = NUMERALS.iter().zip(1..).find(|(numeral, _)| numeral.eq_ignore_ascii_case(word)).map(|(_, it)| it);
        let number = roman.or_else(|| word.parse::<u8>().ok().filter(|&number| has_digits && number > 0))?;
        Some(Term { kind: TermKind::Number(number.into()), span: row.part(word).span() })
    };
    words.filter(|word| *word != "and").map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

pub(super) fn ability(numbers: &[Term], fields: Vec<Field>, span: Span) -> Ability {
    let trigger = |number: &Term| {
        let event = clause_at(number.span, "this", REACH, Some(number.clone()));
        Field { kind: FieldKind::Trigger(event.into()), span: number.span }
    };
    Ability { kind: AbilityKind::Triggered, fields: numbers.iter().map(trigger).chain(fields).collect(), span }
}

/// The chapter that a line waits for, if it is `Trigger: this reaches chapter N`.
pub fn chapter_of(field: &Field) -> Option<u32> {
    let FieldKind::Trigger(Condition::Clause(Clause { phrases, .. })) = &field.kind else { return None };
    match &phrases[..] {
        [VerbPhrase { verb, object: Some(Term { kind: TermKind::Number(number), .. }), .. }] if verb.text == REACH => {
            Some(*number)
        }
        _ => None,
    }
}

fn ability_of(member: &Member) -> Option<&Ability> {
    if let Member::Ability(ability) = member { Some(ability) } else { None }
}

impl Reader<'_, '_> {
    /// Gives a face with chapter headings the keyword `Chapters N`, for its last one (714.2d), unless it has that.
    pub(super) fn count_chapters(&mut self, face: &mut Face) {
        let is_headed = |ability: &&Ability| {
            ability.fields.first().and_then(chapter_of).is_some()
                && self.row_at(ability.span).and_then(|row| heading(row, self.scope.lexicon)).is_some()
        };
        let mut members = face.members.iter().enumerate();
        let first = members.find_map(|(index, member)| Some((index, ability_of(member).filter(is_headed)?.span)));
        let Some((index, span)) = first else { return };
        if face.types.iter().all(|word| word.text != "Saga") {
            self.error(Code::Misplaced, span, "only a Saga has chapters", "give it the types `Enchantment Saga`");
        }
        let name = self.scope.lexicon.word("chapters", Part::Keyword).unwrap_or("chapters");
        let is_stated =
            |member: &Member| matches!(member, Member::Keywords(all) if all.iter().any(|it| it.name.text == name));
        let fields = face.members.iter().filter_map(ability_of).flat_map(|ability| &ability.fields);
        if let Some(last) = fields.filter_map(chapter_of).max().filter(|_| !face.members.iter().any(is_stated)) {
            let keyword = Keyword::new(Word { text: name.to_owned().into(), span });
            face.members.insert(index, Member::Keywords(vec![keyword.argument(Term { span, ..last.into() })]));
        }
    }
}
