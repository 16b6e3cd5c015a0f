//! A study as one HTML page, with no scripts and nothing to download. `maud` escapes all the text in it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::table::listed;
use super::{Entrant, Share, Study};

/// Longer games share the last bar of the chart.
const LONGEST_CHARTED: u32 = 60;

impl Study {
    /// A report with charts.
    pub fn to_html(&self) -> String {
        let names: Vec<String> = self.players.iter().map(|entrant| entrant.deck.clone()).collect();
        let title = listed(&names, if names.len() == 2 { " against " } else { " and " });
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    h1 { (title) }
                    p { (self.headline()) ". " (self.footnote()) }
                    (self.win_rates())
                    h2 { "Length of games" }
                    (self.length_chart())
                    @for (side, (entrant, rate)) in self.standings().enumerate().filter(|(_, it)| !it.0.cards.is_empty()) {
                        section class={ "side-" (side) } { (cards(entrant, rate)) }
                    }
                }
            }
        };
        page.into_string()
    }

    fn win_rates(&self) -> Markup {
        html! {
            table {
                tr { th { "Deck" } th { "Bot" } th { "Wins" } th { "Win rate" } th { "95% interval" } th.plot { "0 to 100%" } }
                @for (side, (entrant, rate)) in self.standings().enumerate() {
                    tr class={ "side-" (side) } {
                        td { b { (entrant.deck) } }
                        td { (entrant.bot) }
                        td { (rate.part) }
                        td { (rate) }
                        td { (rate.range()) }
                        td { (interval_chart(rate, 1.0 / self.players.len() as f64)) }
                    }
                }
            }
        }
    }

    fn length_chart(&self) -> Markup {
        const HEIGHT: f64 = 120.0;
        let longest = self.lengths.keys().max().map_or(1, |&turns| turns.clamp(1, LONGEST_CHARTED));
        let mut bars = vec![0_u64; longest as usize];
        for (&turns, &games) in &self.lengths {
            let bar = &mut bars[turns.clamp(1, longest) as usize - 1];
            *bar = bar.saturating_add(games);
        }
        let (tallest, width) = (bars.iter().fold(1, |most, &games| games.max(most)), 1.0 / f64::from(longest));
        html! {
            figure {
                svg height=(HEIGHT + 20.0) role="img" aria-label="How many games took each number of turns" {
                    @for (turns, games) in (1_u32..).zip(bars) {
                        @let (left, height) = (f64::from(turns - 1) * width, HEIGHT * games as f64 / tallest as f64);
                        @let label = if turns == LONGEST_CHARTED { format!("{turns}+") } else { turns.to_string() };
                        rect x=(percent(left)) width=(percent(width * 0.85)) y=(format!("{:.1}", HEIGHT - height))
                            height=(format!("{height:.1}")) { title { (label) " turns: " (games) " games" } }
                        @if turns % 5 == 0 {
                            text x=(percent(left + width * 0.42)) y=(HEIGHT + 15.0) { (label) }
                        }
                    }
                }
                figcaption { "Games by their number of turns, counting every player's." }
            }
        }
    }
}

fn cards(entrant: &Entrant, deck_rate: Share) -> Markup {
    html! {
        h2 { (entrant.deck) " (" (entrant.bot) ")" }
        p { "A bar is the 95% interval of the win rate when the card was drawn. The dashed line is the deck's own." }
        table {
            tr { th { "Card" } th { "Drawn" } th { "Cast" } th { "Won if cast" } th { "Won if drawn" } th.plot { "0 to 100%" } }
            @for card in entrant.ranked_cards() {
                tr {
                    td { b { (card.name) } " " (card.cost) small { (card.type_line) "\n" (card.text) } }
                    td { (card.drawn_rate()) }
                    td { (card.cast_rate()) }
                    td { (card.win_rate_cast()) }
                    td { (card.win_rate_drawn()) }
                    td { (interval_chart(card.win_rate_drawn(), deck_rate.rate().unwrap_or(0.5))) }
                }
            }
        }
        @if entrant.unused_abilities().next().is_some() {
            h3 { "Never used" }
            ul { @for (card, ability) in entrant.unused_abilities() { li { b { (card.name) } ": " (ability.text) } } }
        }
    }
}

/// A rate and its interval on a line from 0 to 1, with a mark to compare it with.
fn interval_chart(share: Share, mark: f64) -> Markup {
    let [low, high] = share.interval();
    html! {
        svg height="20" role="img" aria-label=(share.range()) {
            title { (share.range()) }
            line.axis x1="0" x2="100%" y1="10" y2="10" {}
            line.mark x1=(percent(mark)) x2=(percent(mark)) y1="0" y2="20" {}
            @if let Some(rate) = share.rate() {
                line.interval x1=(percent(low)) x2=(percent(high)) y1="10" y2="10" {}
                circle cx=(percent(rate)) cy="10" r="4" {}
            }
        }
    }
}

fn percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}
