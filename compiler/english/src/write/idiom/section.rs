//! Level bars, station symbols and the other headings of a text box.

use cardwright_grammar::ast::*;

use crate::section::{Section, launched, to_solve};
use crate::write::Narrator;
use crate::write::tree::*;
use crate::write::words::*;

/// The level and the price of `Level bar 2, 1 U`.
pub fn level_bar(keyword: &Keyword) -> Option<(u32, &[Cost])> {
    match keyword.arguments.split_first().filter(|_| keyword.name.is(Standard::LevelBar))? {
        (Cost { kind: CostKind::Term(Term { kind: TermKind::Number(level), .. }), .. }, price) => Some((*level, price)),
        _ => None,
    }
}

/// The blocks of a face whose test a heading can say. Those of a level must stand under its bar.
pub fn headed_blocks(face: &Face) -> Vec<Ability> {
    let (mut level, mut has_station, mut headed) = (1, false, Vec::new());
    for member in &face.members {
        match member {
            Member::Keywords(keywords) => {
                level = keywords.iter().find_map(level_bar).map_or(level, |it| it.0);
                has_station |= keywords.iter().any(|it| it.name.is(Standard::Station));
            }
            Member::Ability(ability) => {
                let fits = Section::of(ability).is_some_and(|(section, _)| match section {
                    Section::Level(own) => own == level,
                    Section::Charge(_) => has_station,
                    Section::Solved | Section::MaxSpeed | Section::Anchor(_) => true,
                });
                headed.extend(fits.then(|| ability.clone()));
            }
            _ => {}
        }
    }
    headed
}

impl Narrator<'_> {
    pub(super) fn section(&mut self, ability: &Ability) -> Option<Vec<String>> {
        let fields = || ability.fields.iter().map(|it| &it.kind);
        if let Some(FieldKind::If(test)) = fields().nth(1)
            && fields().eq(&to_solve(test.clone()))
        {
            return Some(vec![format!("To solve — {}", sentence(&self.condition(test)))]);
        }
        let (section, plain) = Section::of(ability).filter(|_| self.headed.contains(ability))?;
        let heading = match &section {
            Section::Level(_) => String::new(),
            Section::Charge(charge) if plain.fields.iter().map(|it| &it.kind).eq([&launched()]) => {
                return Some(vec![format!("(It's an artifact creature at {charge}+.)")]);
            }
            Section::Charge(charge) => format!("{charge}+ | "),
            Section::Solved => "Solved — ".to_owned(),
            Section::MaxSpeed => "Max speed — ".to_owned(),
            Section::Anchor(word) => format!("• {} — ", word.text),
        };
        Some(self.ability(&plain).into_iter().map(|paragraph| format!("{heading}{paragraph}")).collect())
    }
}
