//! The form by which cards are picked and sorted. Each control is named for the `data-` attribute that it tests.

use maud::{Markup, html};

use super::part;
use crate::Stats;
use crate::stats::{Tally, cost_label};
use crate::text::capitalized;

const ORDERS: [(&str, &str); 6] = [
    ("", "Number"),
    ("name", "Name"),
    ("color", "Color"),
    ("rarity", "Rarity"),
    ("mv", "Mana value"),
    ("type", "Type"),
];
const VIEWS: [(&str, &str); 3] = [("", "Pictures"), ("both", "Pictures and text"), ("text", "Text")];

/// It is hidden until its script runs. An author can always ask for the unfinished cards, even when none is left.
pub(super) fn form(stats: &Stats, is_for_author: bool) -> Markup {
    let present = |tally: &Tally| Vec::from_iter(tally.0.iter().filter(|it| it.1 > 0).map(|it| it.0.clone()));
    let choices = html! {
        (chips("color", "Color", present(&stats.colors)))
        @if stats.has_rarities() { (chips("rarity", "Rarity", present(&stats.rarities))) }
        (chips("type", "Type", present(&stats.types)))
        (chips("mv", "Mana value", stats.curve.iter().map(|column| cost_label(column.mana_value))))
        @if is_for_author || stats.unfinished > 0 {
            (chips("status", "Script", ["finished", "unfinished"].map(str::to_owned)))
        }
        label.menu {
            span { "Mechanic" }
            select name="mechanic" {
                option value="" { "Any" }
                @for (heading, usages) in stats.mechanics.searchable() {
                    optgroup label=(heading) {
                        @for usage in usages { option value=(usage.name) { (capitalized(&usage.name)) } }
                    }
                }
            }
        }
    };
    html! {
        form #filters role="search" aria-label="Cards" autocomplete="off" hidden {
            input type="search" name="text" aria-label="Search the cards' text" placeholder="Name, type or text";
            details #more open {
                summary { "Filter and sort" }
                div {
                    (part("choices", &choices))
                    (menu("order", "Sort by", &ORDERS))
                    label.menu.toggle { input type="checkbox" name="reverse" value="yes"; "Reversed" }
                    (menu("view", "Show", &VIEWS))
                }
            }
            p.result { output #count {} button #clear type="button" { "Clear" } }
        }
    }
}

fn chips(name: &str, legend: &str, values: impl IntoIterator<Item = String>) -> Markup {
    html! {
        fieldset class=(name) {
            legend { (legend) }
            @for value in values {
                label.chip {
                    input.unseen type="checkbox" name=(name) value=(value);
                    @if matches!(name, "color" | "rarity") { span.dot.(value) {} }
                    (capitalized(&value))
                }
            }
        }
    }
}

fn menu(name: &str, label: &str, options: &[(&str, &str)]) -> Markup {
    html! {
        label.menu {
            span { (label) }
            select name=(name) { @for (value, text) in options { option value=(value) { (text) } } }
        }
    }
}
