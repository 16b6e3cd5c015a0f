//! A report as one HTML page, with no scripts and nothing to download. `maud` escapes all the text in it.

mod charts;
mod sheet;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use cardwright_ir::ManaType;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::charts::{Scale, interval_chart, length_chart};
use super::ranking::Row;
use super::table::Table;
use super::unused::UnusedAbility;
use super::{AGREEMENT, Highlights, Report, counted, points};
use crate::CardRecord;

/// With these a page has about 10 MB.
const MAX_PICTURES: usize = 450;
/// How many unused abilities are shown before the rest are asked for.
const UNUSED: usize = 4;

/// The `data:` addresses of cards' pictures, by their names. Each is in the page once, as a class.
struct Pictures<'a>(BTreeMap<&'a str, (usize, &'a str)>);

impl Pictures<'_> {
    fn class(&self, row: &Row) -> Option<String> {
        self.0.get(row.record.name.as_str()).map(|(number, _)| format!("picture p{number}"))
    }

    fn style(&self) -> String {
        self.0.values().map(|(number, address)| format!(".p{number}{{background-image:url({address})}}\n")).collect()
    }
}

impl Report {
    /// The cards that its page has room to show. Of very many, those are the ones that stand out most.
    pub fn pictured(&self) -> Vec<&CardRecord> {
        let (mut rows, mut seen) = (self.rows().collect::<Vec<_>>(), HashSet::new());
        rows.sort_by_key(|row| Reverse((row.stands_out, (row.margin() * 1e6) as i64)));
        let records = rows.into_iter().map(|row| &row.record);
        records.filter(|record| seen.insert(record.name.as_str())).take(MAX_PICTURES).collect()
    }

    /// The page. `pictures` pairs cards' names with `data:` addresses in base 64.
    pub fn to_html(&self, pictures: &[(&str, String)]) -> String {
        let is_inert = |address: &str| address.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/=:;,".contains(&it));
        let pictures = pictures.iter().filter(|(_, address)| is_inert(address)).enumerate();
        let pictures =
            Pictures(pictures.map(|(number, (name, address))| (*name, (number, address.as_str()))).collect());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("report.css"))) (PreEscaped(sheet::style())) }
                }
                body class="report" {
                    header {
                        h1 { (self.title) }
                        p { (self.headline) ". " (self.notes.join(" ")) }
                    }
                    (self.summary(&pictures))
                    @for (number, ranking) in self.rankings.iter().enumerate() {
                        (sheet::sortable(ranking, number, &pictures))
                    }
                    style { (PreEscaped(pictures.style())) }
                }
            }
        };
        page.into_string()
    }

    fn summary(&self, pictures: &Pictures<'_>) -> Markup {
        html! {
            @if self.event.is_none() { section.decks { (table(&self.deck_table(), Scale::WHOLE)) } }
            @if let Some(comparison) = &self.comparison {
                section.changes {
                    h2 { "Since the earlier study" }
                    @for changes in comparison.tables() { (table(&changes, Scale::WHOLE)) }
                    p { (comparison.remarks().join(" ")) }
                }
            }
            @if !self.rankings.is_empty() {
                div.columns { @for highlights in self.highlights() { (gallery(&highlights, pictures)) } }
            }
            div.columns {
                @if self.event.is_some() {
                    @let [pairs, singles] = self.color_tables();
                    @let scale = Scale::around(&self.standings.iter().map(|it| it.wins).collect::<Vec<_>>());
                    section.colors { h2 { "Color pairs" } (table(&pairs, scale)) }
                    section.colors { h2 { "Colors" } (table(&singles, scale)) (self.speed_section()) }
                } @else {
                    section { (self.speed_section()) }
                }
                @if !self.rankings.is_empty() { section { (self.unused_section()) } }
            }
            @if self.event.is_some() { p.trust { b { "How far to trust this. " } (AGREEMENT.join(" ")) } }
        }
    }

    fn speed_section(&self) -> Markup {
        html! {
            h2 { "Speed" }
            (length_chart(&self.speed))
            p { (self.speed.spread()) " " (self.speed.endings()) }
        }
    }

    fn unused_section(&self) -> Markup {
        let (first, rest) = self.unused.abilities.split_at(self.unused.abilities.len().min(UNUSED));
        let list = |abilities: &[UnusedAbility]| {
            html! {
                ul { @for it in abilities {
                    li { b { (it.card) } " " span.faint { "cast in " (counted(it.chances, "game")) } br; (it.text) }
                } }
            }
        };
        html! {
            h2 { "Never used" }
            (list(first))
            @if !rest.is_empty() { details { summary { (rest.len()) " more" } (list(rest)) } }
            @for remark in self.unused.remarks() { p { (remark) } }
        }
    }
}

fn gallery(highlights: &Highlights<'_>, pictures: &Pictures<'_>) -> Markup {
    html! {
        section {
            h2 { (highlights.heading) }
            div.gallery {
                @for row in &highlights.rows {
                    figure.card tabindex="0" {
                        @match pictures.class(row) {
                            Some(class) => div class={ "face " (class) } {},
                            None => div.face { (row.record.name) br; (row.record.cost) br; (row.record.type_line) },
                        }
                        figcaption {
                            strong class=[row.finding()] { (points(row.gap())) } " " (row.peers.trim_start_matches("card").trim_start_matches(" of"))
                            br; span.faint { (row.wins()) " of " (row.wins().whole) }
                            b { (row.record.name) }
                        }
                        (close_up(row, pictures))
                    }
                }
            }
            @if let Some(remark) = &highlights.remark { p { (remark) } }
        }
    }
}

/// What is shown of the card under the pointer or the focus.
fn close_up(row: &Row, pictures: &Pictures<'_>) -> Markup {
    let CardRecord { name, cost, type_line, text, .. } = &row.record;
    html! {
        div.close-up {
            @if let Some(class) = pictures.class(row) { div class={ "face " (class) } {} }
            div { b { (name) } br; (cost) br; i { (type_line) } p { (text) } }
        }
    }
}

fn table(table: &Table, scale: Scale) -> Markup {
    let class = |column: usize| (column < table.words).then_some("words");
    html! {
        table {
            tr {
                @for (column, heading) in table.header.iter().enumerate() { th class=[class(column)] { (heading) } }
                th.plot { (scale.label()) }
                th {}
            }
            @for (side, line) in table.lines.iter().enumerate() {
                tr class={ "side-" (side) } {
                    @for (column, cell) in line.cells.iter().enumerate() {
                        td class=[class(column)] { @if column == 0 { (dots(&line.colors)) } (cell) }
                    }
                    td.plot { @if let Some((rate, mark)) = line.plot { (interval_chart(rate, mark, scale)) } }
                    td.words { @if let Some(word) = line.finding { span class=(word) { (word) } } }
                }
            }
        }
    }
}

fn dots(letters: &str) -> Markup {
    html! { @for mana in letters.chars().filter_map(ManaType::from_letter) { i class={ "dot " (mana.letter()) } {} } }
}
