//! Making one ability of the many mana lines of a Forge record.

use cardwright_dsl::ast::AbilityKind;
use cardwright_dsl::vocabulary::Verb;
use cardwright_ir::BASIC_LAND_TYPES;

use crate::header::Header;
use crate::passage::Line;
use crate::script::{Ability, Label, Produced, Script, Step};

const COLORS: [char; 5] = ['W', 'U', 'B', 'R', 'G'];

/// Forge has a line for each color of a dual land, and for the mana that a basic land type gives by itself.
pub fn merge(lines: Vec<Line>, header: &Header) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::new();
    for line in lines {
        let Some(ability) = ManaAbility::of(&line) else {
            merged.push(line);
            continue;
        };
        if ability.is_intrinsic(header) {
            continue;
        }
        let sibling = merged.iter_mut().find_map(|earlier| {
            let other = ManaAbility::of(earlier)?;
            (other.rest == ability.rest && other.is_colored() && ability.is_colored()).then_some((earlier, other))
        });
        match sibling {
            Some((earlier, other)) => {
                let script = ability.with(Step::adding([other.choices, ability.choices.clone()].concat()));
                *earlier = Line::scripted(&format!("{}\n{}", earlier.source, line.source), Ok(script));
            }
            None => merged.push(line),
        }
    }
    for line in &mut merged {
        if let Some(ability) = ManaAbility::of(line).filter(ManaAbility::is_of_any_color) {
            line.script = Some(Ok(ability.with("add 1 mana of any color".into())));
        }
    }
    merged
}

/// An activated ability that adds fixed mana.
struct ManaAbility {
    choices: Vec<Produced>,
    /// Its script, with an empty step at `place`.
    rest: Script,
    place: usize,
}

impl ManaAbility {
    fn of(line: &Line) -> Option<Self> {
        let script = line.script()?;
        let place = script.activated()?.steps.iter().position(|step| !step.mana().is_empty())?;
        let mut rest = script.clone();
        let choices = std::mem::take(&mut rest.activated_mut()?.steps[place]).mana().to_vec();
        Some(Self { choices, rest, place })
    }

    fn with(&self, step: Step) -> Script {
        let mut script = self.rest.clone();
        if let Some(ability) = script.activated_mut() {
            ability.steps[self.place] = step;
        }
        script
    }

    /// Whether one of the card's land types gives it (305.6).
    fn is_intrinsic(&self, header: &Header) -> bool {
        let gives = |((subtype, _), color): (&(&str, _), char)| {
            self.choices == [Produced(vec![color])] && header.subtypes.iter().any(|own| own == subtype)
        };
        let tap = vec![(Label::Cost, Verb::Tap.to_string())];
        self.rest == Ability::new(AbilityKind::Activated, tap, vec![Step::default()]).into()
            && BASIC_LAND_TYPES.iter().zip(COLORS).any(gives)
    }

    fn is_colored(&self) -> bool {
        self.choices.iter().flat_map(|mana| &mana.0).all(|symbol| COLORS.contains(symbol))
    }

    fn is_of_any_color(&self) -> bool {
        self.choices.len() == COLORS.len() && COLORS.iter().all(|&color| self.choices.contains(&Produced(vec![color])))
    }
}
