//! Cuts an edited text into sections, reading only those near the edit.

use std::ops::Range;

use cardwright_dsl::outline;
use rustc_hash::FxHashMap;

use super::Section;

/// Whether a line begins a section depends on fewer lines around it than this, and each section has a line.
const REACH: usize = 6;

/// Makes the sections of `old` those of `new`. One whose text is unchanged keeps its analysis.
pub(super) fn recut(sections: &mut Vec<Section>, old: &str, new: &str) {
    let moved = |offset: usize| offset + new.len() - old.len();
    let (replaced, cut) = near_edit(sections, old, new).unwrap_or_else(|| (0..sections.len(), outline::sections(new)));
    let known: FxHashMap<&str, _> =
        sections[replaced.clone()].iter().map(|section| (&old[section.range.clone()], &section.analysis)).collect();
    let section = |outline::Section { range, is_definition }| {
        let analysis = known.get(&new[range.clone()]).and_then(|&analysis| analysis.clone());
        Section { range, is_definition, analysis }
    };
    let cut: Vec<Section> = cut.into_iter().map(section).collect();
    sections[replaced.end..].iter_mut().for_each(|own| own.range = moved(own.range.start)..moved(own.range.end));
    sections.splice(replaced, cut);
}

/// The sections that an edit can have changed, and what takes their place. `None` if its effect may reach further.
fn near_edit(sections: &[Section], old: &str, new: &str) -> Option<(Range<usize>, Vec<outline::Section>)> {
    let (before, after) = unchanged(old.as_bytes(), new.as_bytes());
    let moved = |offset: usize| offset + new.len() - old.len();
    let first = sections.partition_point(|section| section.range.end < before).checked_sub(REACH + 1);
    let last = sections.partition_point(|section| section.range.start <= old.len() - after) + REACH;
    let start = first.map_or(0, |first| sections[first].range.start);
    let end = sections.get(last + REACH).map(|section| moved(section.range.end));
    let mut cut = outline::sections(&new[start..end.unwrap_or(new.len())]);
    cut.iter_mut().for_each(|section| section.range = start + section.range.start..start + section.range.end);
    if first.is_some_and(|first| cut.first().is_none_or(|own| own.range != sections[first].range)) {
        return None;
    }
    if end.is_some() {
        cut.truncate(cut.iter().position(|section| section.range.start == moved(sections[last].range.start))?);
    }
    Some((first.unwrap_or(0)..if end.is_some() { last } else { sections.len() }, cut))
}

/// About how many bytes two texts begin with alike, and how many of the rest they end with alike. Neither is too many.
fn unchanged(old: &[u8], new: &[u8]) -> (usize, usize) {
    const STEP: usize = 64;
    let is_same = |(old, new): &(&[u8], &[u8])| old == new;
    let before = STEP * old.chunks_exact(STEP).zip(new.chunks_exact(STEP)).take_while(is_same).count();
    let ends = old[before..].rchunks_exact(STEP).zip(new[before..].rchunks_exact(STEP));
    (before, STEP * ends.take_while(is_same).count())
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    const PIECES: [&str; 12] = [
        "Frog\nG\nCreature Frog\n1/1\n\n",
        "Æon\n1 R\nInstant\n",
        "Define Counters: é\n",
        "Define Token: Ember\n",
        "// Back\n",
        "//\n",
        "G\n",
        "Land\n",
        "Name\n",
        "  Resolve: shuffle\n",
        "# why\n",
        "\n",
    ];

    #[test]
    fn the_sections_after_an_edit_are_those_of_the_whole_text() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let pieces = |count, random: &mut Xoshiro256PlusPlus| -> String {
            (0..count).map(|_| *PIECES.choose(random).unwrap()).collect()
        };
        let (mut text, mut sections, mut local) = (String::new(), Vec::new(), 0);
        for _ in 0..1_000 {
            let start = text.floor_char_boundary(random.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + random.random_range(0..30));
            let count = if text.len() < 1_500 { 100 } else { random.random_range(0..3) };
            let new = [&text[..start], &pieces(count, &mut random), &text[end..]].concat();
            local += usize::from(near_edit(&sections, &text, &new).is_some_and(|(own, _)| own.len() < sections.len()));
            recut(&mut sections, &text, &new);
            let cut = sections.iter().map(|own| (own.range.clone(), own.is_definition));
            assert!(cut.eq(outline::sections(&new).into_iter().map(|own| (own.range, own.is_definition))), "{new}");
            text = new;
        }
        assert!(local > 500, "{local}");
    }
}
