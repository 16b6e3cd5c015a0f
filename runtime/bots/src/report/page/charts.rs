//! The page's small drawings.

use maud::{Markup, html};

use crate::Share;
use crate::report::speed::Speed;

/// Longer games share the last bar of the chart.
const LONGEST_CHARTED: u32 = 60;

/// The rates at the two ends of a line.
#[derive(Clone, Copy)]
pub struct Scale(f64, f64);

impl Scale {
    pub const WHOLE: Self = Self(0.0, 1.0);

    /// The least that holds the intervals of some rates, apart from those that have far fewer games than others.
    pub fn around(rates: &[Share]) -> Self {
        let most = rates.iter().map(|rate| rate.whole).max().unwrap_or(0);
        let intervals = rates.iter().filter(|rate| rate.whole >= most / 16).map(|rate| rate.interval());
        let [low, high] = intervals.fold([0.4, 0.6], |[low, high], it| [it[0].min(low), it[1].max(high)]);
        Self((low * 10.0).floor() / 10.0, (high * 10.0).ceil() / 10.0)
    }

    pub fn label(self) -> String {
        format!("{:.0} to {:.0}%", self.0 * 100.0, self.1 * 100.0)
    }

    fn place(self, rate: f64) -> String {
        percent(((rate - self.0) / (self.1 - self.0)).clamp(0.0, 1.0))
    }
}

/// A rate and its interval on a line, with a mark to compare it with.
pub fn interval_chart(share: Share, mark: f64, scale: Scale) -> Markup {
    let [low, high] = share.interval();
    html! {
        svg height="16" aria-hidden="true" {
            line.axis x1="0" x2="100%" y1="8" y2="8" {}
            line.mark x1=(scale.place(mark)) x2=(scale.place(mark)) y1="0" y2="16" {}
            @if let Some(rate) = share.rate() {
                line.interval x1=(scale.place(low)) x2=(scale.place(high)) y1="8" y2="8" {}
                @if (scale.0..=scale.1).contains(&rate) { circle cx=(scale.place(rate)) cy="8" r="3.5" {} }
            }
        }
    }
}

pub fn length_chart(speed: &Speed) -> Markup {
    const HEIGHT: f64 = 48.0;
    let last = speed.lengths.keys().max().copied().unwrap_or(1);
    let longest = last.clamp(1, LONGEST_CHARTED);
    let mut bars = vec![0_u64; longest as usize];
    for (&turns, &games) in &speed.lengths {
        let bar = &mut bars[turns.clamp(1, longest) as usize - 1];
        *bar = bar.saturating_add(games);
    }
    let (tallest, width) = (bars.iter().fold(1, |most, &games| games.max(most)), 1.0 / f64::from(longest));
    html! {
        svg height=(HEIGHT + 16.0) role="img" aria-label="How many games took each number of turns" {
            @for (turns, games) in (1_u32..).zip(bars) {
                @let (left, height) = (f64::from(turns - 1) * width, HEIGHT * games as f64 / tallest as f64);
                @let label = if turns == longest && last > longest { format!("{turns}+") } else { turns.to_string() };
                rect x=(percent(left)) width=(percent(width * 0.85)) y=(format!("{:.1}", HEIGHT - height))
                    height=(format!("{height:.1}")) { title { (label) " turns: " (games) " games" } }
                @if turns % 5 == 0 { text x=(percent(left + width * 0.42)) y=(HEIGHT + 13.0) { (label) } }
            }
        }
    }
}

fn percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}
