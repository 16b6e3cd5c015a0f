//! A ranking that can be sorted and filtered with no script: each row holds its place in every order, and the style
//! uses the one whose heading is chosen.

use std::cmp::Ordering;

use cardwright_ir::{ManaType, Rarity};
use maud::{Markup, html};

use super::charts::{Scale, interval_chart};
use super::{Pictures, close_up, dots};
use crate::report::color_names;
use crate::report::ranking::{Ranking, Row};

/// The card's name, and every figure.
const MOST_COLUMNS: usize = 11;
/// The filter for the cards that are beyond noise.
const FOUND: &str = "found";

pub fn style() -> String {
    let order = |column| format!(".ranking:has([value=\"{column}\"]:checked) tbody tr{{order:var(--o{column})}}\n");
    let letters = ManaType::ALL.map(|mana| mana.letter().to_string());
    let classes = Rarity::WORDS.iter().map(|it| it.1).chain(letters.iter().map(String::as_str)).chain([FOUND]);
    let filter = |class| format!(".ranking:has([value={class}]:checked) tbody tr:not(.{class}){{display:none}}\n");
    (0..MOST_COLUMNS).map(order).chain(classes.map(filter)).collect()
}

pub fn sortable(ranking: &Ranking, number: usize, pictures: &Pictures<'_>) -> Markup {
    let (rows, columns) = (&ranking.rows, ranking.columns());
    let mut orders = vec![places(rows, |one, other| one.record.name.cmp(&other.record.name))];
    for column in &columns {
        let key = |row: &Row| (column.key)(row).unwrap_or(f64::NEG_INFINITY);
        orders.push(places(rows, |one, other| key(other).total_cmp(&key(one))));
    }
    let scale = Scale::around(&rows.iter().map(Row::wins).collect::<Vec<_>>());
    let sorter = |column: usize, heading: &str| {
        html! { label { input type="radio" name={ "order" (number) } value=(column) checked[column == columns.len()]; (heading) } }
    };
    html! {
        section.ranking {
            h2 { (ranking.title) }
            p { (ranking.legend()) " Choose a heading to sort by it. A bar is the interval, and a dashed line the average." }
            (filters(rows, number))
            table {
                thead { tr {
                    th.words { (sorter(0, "Card")) }
                    @for (at, column) in columns.iter().enumerate() { th title=(column.meaning) { (sorter(at + 1, column.heading)) } }
                    th.plot { (scale.label()) }
                    th {}
                } }
                tbody {
                    @for (at, row) in rows.iter().enumerate() {
                        @let style: String = orders.iter().enumerate().map(|(column, it)| format!("--o{column}:{};", it[at])).collect();
                        tr class=(classes(row)) style=(style) {
                            td.words.card tabindex="0" {
                                span.faint { (at + 1) }
                                @if let Some(class) = pictures.class(row) { span class={ "art " (class) } {} }
                                b { (row.record.name) } span.dots { (dots(&row.colors)) }
                                (close_up(row, pictures))
                            }
                            @for column in &columns { td { ((column.text)(row)) } }
                            td.plot { (interval_chart(row.wins(), row.average, scale)) }
                            td.words { @if let Some(word) = row.finding() { span class=(word) { (word) } } }
                        }
                    }
                }
            }
        }
    }
}

/// The place of each row in an order.
fn places(rows: &[Row], compare: impl Fn(&Row, &Row) -> Ordering) -> Vec<usize> {
    let (mut order, mut places) = ((0..rows.len()).collect::<Vec<_>>(), vec![0; rows.len()]);
    order.sort_by(|&one, &other| compare(&rows[one], &rows[other]));
    order.into_iter().enumerate().for_each(|(place, row)| places[row] = place);
    places
}

/// The filters that a row passes.
fn classes(row: &Row) -> String {
    let letters = row.colors.chars().filter_map(ManaType::from_letter).map(|mana| mana.letter().to_string());
    let words = row.rarity.map(Rarity::word).into_iter().chain(row.stands_out.then_some(FOUND));
    letters.chain(words.map(str::to_owned)).collect::<Vec<_>>().join(" ")
}

fn filters(rows: &[Row], number: usize) -> Markup {
    let rarities = Rarity::WORDS.into_iter().filter(|(rarity, _)| rows.iter().any(|row| row.rarity == Some(*rarity)));
    let rarities: Vec<_> = rarities.map(|(_, word)| (word.to_owned(), word.to_owned())).collect();
    let letters = ManaType::ALL.map(|mana| mana.letter().to_string());
    let letters = letters.into_iter().filter(|letter| rows.iter().any(|row| row.colors.contains(letter.as_str())));
    let colors: Vec<_> = letters.map(|letter| (color_names(&letter).to_lowercase(), letter)).collect();
    html! {
        div.filters {
            @for (kind, choices) in [("rarity", rarities), ("color", colors)] {
                @if choices.len() > 1 {
                    span role="radiogroup" aria-label=(kind) {
                        label { input type="radio" name={ (kind) (number) } checked; "any " (kind) }
                        @for (word, class) in choices { label { input type="radio" name={ (kind) (number) } value=(class); (word) } }
                    }
                }
            }
            span {
                label { input type="checkbox" value=(FOUND); "only beyond noise" }
                label { input.reverse type="checkbox"; "reverse the order" }
            }
        }
    }
}
