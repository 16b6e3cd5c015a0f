//! Compiles again the cards of a `.cardset` that an earlier release compiled, so that they gain what has been mended
//! since. A card whose script can't be trusted to mean the same, or no longer checks, plays as it was stored.

mod version1;

use cardwright_check::{Library, Verdict};
use cardwright_dsl::{Home, parse};
use cardwright_ir::{Card, CardSet, Definitions, Provenance, REVISION};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::version1::Witness;
use crate::{RulesText, Source, compile_file, standard_library};

/// Compiles again whichever of its cards can gain by it.
pub fn bring_up_to_date(set: &mut CardSet) {
    let mut groups: FxHashMap<Provenance, Vec<&mut Card>> = FxHashMap::default();
    for card in set.cards.iter_mut().filter(|card| card.provenance.revision < REVISION && !card.script.is_empty()) {
        groups.entry(card.provenance.clone()).or_default().push(card);
    }
    for (provenance, cards) in groups {
        let witness = provenance.definitions.is_none().then(|| Witness::new(&set.subtypes));
        let definitions = provenance.definitions.unwrap_or_default();
        let library = library_with(standard_library().with_subtypes(&set.subtypes), &definitions);
        let provenance = Provenance::new(definitions);
        cards.into_par_iter().for_each(|card| {
            let is_right = |new: &Card| witness.as_ref().is_none_or(|witness| witness.vouches_for(card, new));
            if let Some(new) = compile_again(card, &library, RulesText::Oracle).filter(is_right) {
                let printing = card.printing.take();
                *card = new;
                // Its pictures are not in its script.
                card.printing = printing;
                card.provenance = provenance.clone();
            }
        });
    }
}

pub(crate) fn library_with(base: Library, definitions: &[Definitions]) -> Library {
    let add = |library: Library, (index, set): (usize, &Definitions)| {
        let home = Home { name: Some(index.to_string().into()), is_private: set.is_lent };
        let lexicon = library.lexicon().with_declarations_of(home, [&*set.text]);
        library.with_definitions([(&lexicon, &parse(&set.text, &lexicon))]).with_lexicon(lexicon)
    };
    definitions.iter().enumerate().fold(base, add).lent()
}

fn compile_again(card: &Card, library: &Library, rules_text: RulesText) -> Option<Card> {
    let [checked] = compile_file(Source::new("", &card.script), library, rules_text).cards.try_into().ok()?;
    match checked.verdict {
        Verdict::Playable(new) if new.name == card.name => Some(new),
        _ => None,
    }
}
