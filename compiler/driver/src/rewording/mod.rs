//! Turns an error into an edit, when its line has the wording of printed cards or of table talk.
//!
//! An edit is offered only if its lines then check. The other errors that it cures were its effects, and are dropped.

mod attempt;
mod card;
mod habits;
mod heading;
mod keyword;
mod levels;
mod naming;
mod scripting;

use cardwright_dsl::{Code, Diagnostic, outline};
use rayon::prelude::*;

use crate::{Compilation, TextChecker};
pub(crate) use card::with_own_definitions;
use card::{Better, Card};

/// How many cards of a file, and how many errors of a card, are looked into.
const MAX_CARDS: usize = 200;
const MAX_ERRORS: usize = 8;
/// The longest card that is checked again.
const MAX_BYTES: usize = 8_000;

impl Compilation {
    /// Gives a fix to each error whose line has the wording of printed cards, and drops the errors that the fix cures.
    pub fn with_rewordings(mut self) -> Self {
        let checkers = self.text_checkers();
        self.files
            .par_iter_mut()
            .for_each(|file| reword(&file.source.text, &checkers[&file.set], &mut file.diagnostics));
        self
    }
}

/// Improves the diagnostics of a text, which are in order of position and stay so.
pub fn reword(text: &str, texts: &TextChecker, diagnostics: &mut Vec<Diagnostic>) {
    if !diagnostics.iter().any(|found| may_improve(found, text)) {
        return;
    }
    let mut looked_into = 0;
    for section in outline::sections(text).into_iter().map(|section| section.range) {
        let before = |offset: usize| diagnostics.partition_point(|found| found.span.range().start < offset);
        let (own, text) = (before(section.start)..before(section.end + 1), &text[section.clone()]);
        let is_worthwhile = diagnostics[own.clone()].iter().any(|found| may_improve(found, text));
        if is_worthwhile && looked_into < MAX_CARDS && text.len() <= MAX_BYTES {
            looked_into += 1;
            let mut found = diagnostics[own.clone()].to_vec();
            reword_card(text, section.start, texts, &mut found);
            diagnostics.splice(own, found);
        }
    }
}

fn may_improve(diagnostic: &Diagnostic, text: &str) -> bool {
    match diagnostic.code {
        Code::TooLarge | Code::BrokenDefinition => false,
        // It may lack a layout.
        Code::CannotWork => text.contains("//"),
        _ => diagnostic.is_error(),
    }
}

/// `offset` is that of the card's text, in its diagnostics' terms.
fn reword_card(text: &str, offset: usize, texts: &TextChecker, diagnostics: &mut Vec<Diagnostic>) {
    let card = Card::new(text, texts);
    let is_same = |own: &Diagnostic, found: &Diagnostic| {
        own.code == found.code && own.span.range().start + offset == found.span.range().start
    };
    let mut improved: Vec<(&Diagnostic, Diagnostic)> = Vec::new();
    for mistake in card.found.iter().filter(|found| may_improve(found, text)) {
        let Some(index) = diagnostics.iter().position(|found| is_same(mistake, found)) else { continue };
        if improved.len() == MAX_ERRORS {
            break;
        }
        let own = diagnostics.remove(index);
        let Some(Better { diagnostic, cured }) = card.improve(mistake) else {
            improved.push((mistake, own));
            continue;
        };
        diagnostics.retain(|found| !cured.iter().any(|own| is_same(own, found)));
        improved
            .retain(|(earlier, _)| !cured.iter().any(|own| own == *earlier && own.span.start == earlier.span.start));
        improved.push((mistake, diagnostic.moved(offset)));
    }
    diagnostics.extend(improved.into_iter().map(|(_, diagnostic)| diagnostic));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
}

impl Card<'_> {
    /// The least edit that is surely meant; or else the best guess; or else advice.
    fn improve(&self, mistake: &Diagnostic) -> Option<Better> {
        if !mistake.is_error() {
            return self.with_layout(mistake);
        }
        if let Some(better) = self.with_level_bars(mistake).or_else(|| self.with_keyword_mended(mistake)) {
            return Some(better);
        }
        // The same words can mean something else as a script.
        if self.is_in_sentence(mistake)
            && let Some(better) = self.scripted(mistake).filter(Better::is_sure)
        {
            return Some(better);
        }
        let by_habit = match self.by_habit(mistake) {
            Some(better) if better.is_sure() => return Some(better),
            guess => guess,
        };
        if self.is_mended_by_own_fix(mistake) {
            return None;
        }
        let by_rule = self.with_heading_mended(mistake).or_else(|| self.with_names(mistake));
        match by_rule.or_else(|| self.scripted(mistake)) {
            Some(better) if better.is_sure() => Some(better),
            guess => {
                by_habit.or(guess).or_else(|| self.advice(mistake).or_else(|| self.unread(mistake)).map(Better::from))
            }
        }
    }
}
