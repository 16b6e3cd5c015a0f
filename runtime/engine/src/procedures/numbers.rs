//! Asks for a number that may be as large as a player likes (107.1c), a page of numbers at a time.

use super::asking::Question;
use super::{Engine, Flow};
use crate::Choice;
use crate::queries::casting::x::{Fit, PAGE};

/// The most shares of an amount that are offered one by one.
const MAX_SHARES: i32 = 1_000;

/// The shares from `least` to `most`. Of a very long range, those near either end.
pub(crate) fn shares(least: i32, most: i32) -> impl DoubleEndedIterator<Item = i32> {
    let low = least..=most.min(least.saturating_add(MAX_SHARES));
    let high = most.saturating_sub(MAX_SHARES).max(low.end().saturating_add(1))..=most;
    let is_long = *low.end() < most;
    low.chain(high.filter(move |_| is_long))
}

impl<'p> Engine<'p> {
    /// Has a player name one of the open numbers from `least` up. The first page has `page` more than that one.
    pub(crate) fn ask_any_number(
        &mut self,
        question: Question,
        (least, page): (i32, i32),
        fit: impl Fn(&Self, i32) -> Fit,
    ) -> Flow<Option<i32>> {
        loop {
            let (first, page) = self.control.next_page.map_or((least, page), |first| (first, PAGE));
            let list = |game: &Self, options: &mut Vec<Choice>| {
                let fits = (first..=i32::MAX).map(|number| (number, fit(game, number)));
                let mut open = fits.take_while(|it| it.1 != Fit::Beyond).filter(|it| it.1 == Fit::Open);
                options.extend(open.by_ref().take(page as usize + 1).map(|it| Choice::Number(it.0)));
                options.extend(open.next().map(|_| Choice::Higher));
            };
            let answer = self.ask(question, list)?;
            self.control.next_page = match self.control.decision.options[..] {
                [.., Choice::Number(last), Choice::Higher] if answer == Choice::Higher => Some(last + 1),
                _ => None,
            };
            if answer != Choice::Higher {
                return Ok(if let Choice::Number(number) = answer { Some(number) } else { None });
            }
            self.spend_work()?;
        }
    }
}
