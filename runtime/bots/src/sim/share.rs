//! Rates, and how far they can be trusted.

use std::fmt;

use serde::Serialize;

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    /// The successes.
    #[serde(rename = "wins")]
    pub part: u64,
    /// The trials.
    #[serde(rename = "games")]
    pub whole: u64,
}

impl Share {
    /// How many standard errors a 95% interval reaches to each side.
    pub(crate) const ERRORS: f64 = 1.959_964;

    /// From 0 to 1, or `None` out of nothing.
    pub fn rate(self) -> Option<f64> {
        (self.whole > 0).then(|| (self.part as f64 / self.whole as f64).min(1.0))
    }

    /// Wilson's 95% confidence interval for the true rate.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = Share::ERRORS;
        let Some(rate) = self.rate() else { return [0.0, 1.0] };
        let (count, pull) = (self.whole as f64, Z * Z / self.whole as f64);
        let spread = Z * ((rate * (1.0 - rate) + pull / 4.0) / count).sqrt();
        [-spread, spread].map(|offset| ((rate + pull / 2.0 + offset) / (1.0 + pull)).clamp(0.0, 1.0))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { part: self.part.saturating_add(other.part), whole: self.whole.saturating_add(other.whole) }
    }

    /// The interval in words: `48.1 to 54.3%`.
    pub(crate) fn range(self) -> String {
        let [low, high] = self.interval().map(|bound| bound * 100.0);
        if self.whole == 0 { "-".to_owned() } else { format!("{low:.1} to {high:.1}%") }
    }
}

/// Writes a percentage.
impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.rate().map_or("-".to_owned(), |rate| format!("{:.1}%", rate * 100.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::Share;

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Share { part: 50, whole: 100 }.range(), "40.4 to 59.6%");
        assert_eq!(Share { part: 0, whole: 10 }.range(), "0.0 to 27.8%");
        assert_eq!(Share { part: 0, whole: 0 }.to_string(), "-");
    }
}
