//! A set's numbers as charts. Each is a table or a list, and its bars only repeat what that says.
//!
//! Lengths are attributes of SVG, since the server's policy forbids inline styles.

use maud::{Markup, html};

use crate::Stats;
use crate::stats::{Labelled, Tally, Usage, cost_label};
use crate::text::{capitalized, counted};

/// A longer chart folds the rest away.
const MOST_ROWS: usize = 10;
/// A full bar stands for at least this many cards, so that one card does not look like many.
const LEAST_SCALE: usize = 6;
/// A chart with a longer label gives its labels more room.
const LONG_LABEL: usize = 18;
/// How many shades a grid's cells have.
const SHADES: usize = 4;

/// A label with its bar, whose parts each have a class and a count.
struct Row<'a> {
    label: &'a str,
    parts: Vec<(&'a str, usize)>,
    note: Option<String>,
}

impl Row<'_> {
    fn count(&self) -> usize {
        self.parts.iter().map(|(_, count)| count).sum()
    }
}

pub(super) fn all(stats: &Stats) -> Markup {
    let searchable = stats.mechanics.searchable().count();
    html! {
        section aria-labelledby="charts-heading" {
            h2 #charts-heading { "Charts" }
            p.lead { "These count the whole set, and a mechanic's bar is divided by color. Choose a label to see its cards." }
            .charts {
                (bars("Colors", Some("color"), &colored(&stats.colors)))
                (curve(stats))
                @if stats.has_rarities() {
                    (bars("Rarities", Some("rarity"), &colored(&stats.rarities)))
                    (grid("Color by rarity", "rarity", "", &stats.color_by_rarity))
                }
                (bars("Types", Some("type"), &plain(&stats.types)))
                (grid("Creatures by color and mana value", "mv", "&type=creature", &stats.creature_curve_by_color))
                @for (index, (heading, usages)) in stats.mechanics.lists().enumerate() {
                    (bars(heading, (index < searchable).then_some("mechanic"), &Vec::from_iter(usages.iter().map(usage))))
                }
                (bars("Creature types", None, &plain(&stats.creature_types)))
                (bars("Multicolor", None, &with_class(&stats.multicolor, |_| "multicolor")))
            }
            a href="#" { "Back to the top" }
        }
    }
}

fn with_class<'a>(tally: &'a Tally, class: fn(&str) -> &str) -> Vec<Row<'a>> {
    tally.0.iter().map(|(label, count)| Row { label, parts: vec![(class(label), *count)], note: None }).collect()
}

fn colored(tally: &Tally) -> Vec<Row<'_>> {
    with_class(tally, |label| label)
}

fn plain(tally: &Tally) -> Vec<Row<'_>> {
    with_class(tally, |_| "plain")
}

fn usage(usage: &Usage) -> Row<'_> {
    Row {
        label: &usage.name,
        parts: usage.colors.0.iter().map(|(color, count)| (color.as_str(), *count)).collect(),
        note: usage.mentions.filter(|&count| count > 0).map(|count| format!("named by {count} more")),
    }
}

/// A value as part of an address.
fn escaped(value: &str) -> String {
    let escape = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") };
    value.bytes().map(escape).collect()
}

fn percent(count: usize, most: usize) -> String {
    format!("{:.1}%", 100.0 * count as f64 / most.max(1) as f64)
}

/// With a filter's name, each label is a link that sets it.
fn bars(heading: &str, filter: Option<&str>, rows: &[Row<'_>]) -> Markup {
    let most = rows.iter().map(Row::count).fold(LEAST_SCALE, usize::max);
    let is_wordy = rows.iter().any(|row| row.label.len() > LONG_LABEL);
    let (shown, rest) = rows.split_at(if rows.len() > MOST_ROWS + 2 { MOST_ROWS } else { rows.len() });
    let table = |rows: &[Row<'_>]| {
        html! {
            table.bars.wordy[is_wordy] aria-label=(heading) {
                @for row in rows {
                    tr {
                        th scope="row" {
                            @if let Some(filter) = filter.filter(|_| row.count() > 0) {
                                a.filter href={ "?" (filter) "=" (escaped(row.label)) } { (capitalized(row.label)) }
                            } @else {
                                (capitalized(row.label))
                            }
                            @if let Some(note) = &row.note { " " small { (note) } }
                        }
                        td.count { (row.count()) }
                        td.bar { (bar(row, most)) }
                    }
                }
            }
        }
    };
    html! {
        @if !rows.is_empty() {
            .chart {
                h3 { (heading) }
                (table(shown))
                @if !rest.is_empty() { details { summary { (rest.len()) " more" } (table(rest)) } }
            }
        }
    }
}

fn bar(row: &Row<'_>, most: usize) -> Markup {
    let starts = row.parts.iter().scan(0, |end, (_, count)| Some(std::mem::replace(end, *end + count)));
    let is_divided = row.parts.iter().any(|&(class, _)| class != row.label && class != "plain");
    let parts = row.parts.iter().map(|(class, count)| format!("{count} {class}")).collect::<Vec<_>>().join(", ");
    html! {
        svg role=[is_divided.then_some("img")] aria-hidden=[(!is_divided).then_some("true")] {
            @if is_divided { title { (parts) } }
            @for (start, (class, count)) in starts.zip(&row.parts) {
                rect class=(class) x=(percent(start, most)) width=(percent(*count, most)) height="100%" rx="2" {}
            }
        }
    }
}

fn curve(stats: &Stats) -> Markup {
    let most = stats.curve.iter().map(|column| column.cards).max().unwrap_or(0);
    html! {
        @if let Some(average) = stats.average_mana_value {
            .chart {
                h3 { "Mana curve" }
                ol.columns {
                    @for column in &stats.curve {
                        @let label = cost_label(column.mana_value);
                        @let words = format!("Mana value {label}: {}, {}", counted(column.cards, "card"), counted(column.creatures, "creature"));
                        li {
                            a.filter href={ "?mv=" (escaped(&label)) } title=(words) {
                                svg aria-hidden="true" {
                                    @let top = percent(most - column.cards, most);
                                    rect.other y=(top) height=(percent(column.others, most)) width="100%" {}
                                    rect.plain y=(percent(most - column.creatures, most)) height=(percent(column.creatures, most)) width="100%" {}
                                    text x="50%" y=(top) dy="-5" { (column.cards) }
                                }
                                span aria-hidden="true" { (label) }
                                span.unseen { (words) }
                            }
                        }
                    }
                }
                p.legend {
                    span { span.dot.plain {} "Creatures" } " "
                    span { span.dot.other {} "Other spells" } " "
                    span { "Average " (format!("{average:.2}")) }
                }
            }
        }
    }
}

/// A word is cut to its first letter, as a card prints its rarity.
fn column_heading(label: &str) -> Markup {
    html! {
        @if label.starts_with(char::is_alphabetic) {
            span aria-hidden="true" title=(capitalized(label)) { (capitalized(&label[..1])) }
            span.unseen { (label) }
        } @else {
            (label)
        }
    }
}

/// A cell is a link that sets its row's color, its column's filter, and any that `also` names.
fn grid(heading: &str, filter: &str, also: &str, grid: &Labelled<Tally>) -> Markup {
    let most = grid.0.iter().map(|(_, tally)| tally.most()).max().unwrap_or(0);
    html! {
        @if let Some((_, first)) = grid.0.first() {
            .chart {
                h3 { (heading) }
                table.cells aria-label=(heading) {
                    tr { td {} @for (label, _) in &first.0 { th scope="col" { (column_heading(label)) } } }
                    @for (color, tally) in &grid.0 {
                        tr {
                            th scope="row" { span.dot.(color) {} (capitalized(color)) }
                            @for (label, count) in &tally.0 {
                                td class={ "shade-" ((count * SHADES).div_ceil(most)) } {
                                    @if *count == 0 {
                                        "0"
                                    } @else {
                                        a.filter href={ "?color=" (color) "&" (filter) "=" (escaped(label)) (also) } { (count) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
