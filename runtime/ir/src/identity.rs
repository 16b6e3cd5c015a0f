//! Color identity (903.4).

use crate::{AbilityKind, Card, Change, Colors, ColorsOf, Face, ManaCost, ManaType, Static};

impl Card {
    /// Its color identity: the colors of all its faces, and of the mana symbols in their costs and rules text (903.4).
    pub fn color_identity(&self) -> Colors {
        let of_face = |face: &Face| {
            let cost = face.cost.as_ref().map_or(Colors::empty(), ManaCost::colors);
            face.colors | cost | symbol_colors(&face.text) | self.defined_colors(face)
        };
        self.faces.iter().map(of_face).collect()
    }

    /// The colors that a face's characteristic-defining abilities give it (604.3).
    fn defined_colors(&self, face: &Face) -> Colors {
        let abilities = face.abilities.iter().filter_map(|index| self.abilities.get(usize::from(index.0)));
        let statements = abilities.flat_map(|ability| match &ability.kind {
            AbilityKind::Static { statements, defining: true } => &statements[..],
            _ => &[],
        });
        let changes =
            statements.flat_map(|it| if let Static::Modify { changes, .. } = it { &changes[..] } else { &[] });
        let colors = |change: &Change| match change {
            Change::SetColors(ColorsOf::Listed(colors)) | Change::AddColors(ColorsOf::Listed(colors)) => *colors,
            _ => Colors::empty(),
        };
        changes.map(colors).collect()
    }
}

/// The colors of the mana symbols in some rules text, outside its reminders (903.4c).
fn symbol_colors(text: &str) -> Colors {
    let (mut colors, mut brackets) = (Colors::empty(), 0_usize);
    for (at, character) in text.char_indices() {
        match character {
            '(' => brackets += 1,
            ')' => brackets = brackets.saturating_sub(1),
            '{' if brackets == 0 => {
                let symbol = text[at + 1..].split('}').next().unwrap_or_default();
                let letters = symbol.split('/').filter_map(|part| part.parse().ok());
                colors.extend(letters.filter_map(ManaType::from_letter).map(|mana| mana.set().colors()));
            }
            _ => {}
        }
    }
    colors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_count_and_reminders_do_not() {
        assert_eq!(symbol_colors("{T}, Pay {E}{TK}: Add {C} or {G}."), Colors::GREEN);
        assert_eq!(symbol_colors("{2/W}{U/P}: Draw."), Colors::WHITE | Colors::BLUE);
        assert_eq!(symbol_colors("Extort (You may pay {W/B}.)\n{R}: It gets +1/+0."), Colors::RED);
        assert_eq!(symbol_colors("Destroy target Swamp or black creature."), Colors::empty());
    }
}
