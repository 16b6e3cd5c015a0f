//! Level bars, station symbols and the other headings of a text box.

use cardwright_grammar::ast::*;

use crate::section::{Section, launched, to_solve};
use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::tree::*;
use crate::write::words::*;

/// The level and the price of `Level bar 2, 1 U`.
pub fn level_bar(keyword: &Keyword) -> Option<(u32, &[Cost])> {
    match keyword.arguments.split_first().filter(|_| keyword.name.is(Standard::LevelBar))? {
        (Cost { kind: CostKind::Term(Term { kind: TermKind::Number(level), .. }), .. }, price) => Some((*level, price)),
        _ => None,
    }
}

/// The level from which a Class has a member, which is 1 for those that it always has.
fn level_of(member: &Member) -> u32 {
    let level = match member {
        Member::Keywords(keywords) => keywords.iter().find_map(level_bar).map(|it| it.0),
        Member::Ability(ability) if let Some((Section::Level(level), _)) = Section::of(ability) => Some(level),
        Member::Ability(ability)
            if let [trigger] = Lines::of(&ability.fields).triggers[..]
                && let Some((Some(class), reaching)) = simple_clause(trigger)
                && class.is(Pronoun::This)
                && reaching.verb.is(Verb::ReachLevel)
                && let Some(Term { kind: TermKind::Number(level), .. }) = &reaching.object =>
        {
            Some(*level)
        }
        _ => None,
    };
    level.unwrap_or(1)
}

/// The members in their printed order: those of a level stand under its bar (716.2).
pub fn by_level(members: &[Member]) -> Vec<&Member> {
    let is_bar = |member: &Member| matches!(member, Member::Keywords(_)) && level_of(member) > 1;
    let bars: Vec<u32> = members.iter().filter(|it| is_bar(it)).map(level_of).collect();
    let mut ordered: Vec<&Member> = members.iter().collect();
    if !bars.is_empty() {
        ordered.sort_by_key(|it| (Some(level_of(it)).filter(|level| bars.contains(level)), !is_bar(it)));
    }
    ordered
}

/// The blocks of a face whose test a heading can say.
pub fn headed_blocks(face: &Face) -> Vec<Ability> {
    let has = |test: &dyn Fn(&Keyword) -> bool| {
        face.members.iter().any(|member| matches!(member, Member::Keywords(keywords) if keywords.iter().any(test)))
    };
    let fits = |ability: &Ability| {
        Section::of(ability).is_some_and(|(section, _)| match section {
            Section::Level(own) => has(&|it| level_bar(it).is_some_and(|bar| bar.0 == own)),
            Section::Charge(_) => has(&|it| it.name.is(Standard::Station)),
            Section::Solved | Section::MaxSpeed | Section::Anchor(_) => true,
        })
    };
    let headed = |member: &Member| match member {
        Member::Ability(ability) if fits(ability) => Some(ability.clone()),
        _ => None,
    };
    face.members.iter().filter_map(headed).collect()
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
