//! CSV that a spreadsheet opens as it was written, and that `convert` reads back.

use cardwright_dsl::print;
use cardwright_files::terminal_safe;
use cardwright_ir::{Face, Illustration, Printed, Rarity};
use csv::{QuoteStyle, WriterBuilder};

use super::tokens::{self, Token};
use super::{
    Export, braced_cost, color_letters, colors, front, indicator, layout_name, mana_value, power_and_toughness,
};

/// A size has two columns, since a spreadsheet takes `2/1` for a date.
const OF_A_FACE: [&str; 12] = [
    "Name",
    "Cost",
    "Type",
    "Text",
    "Power",
    "Toughness",
    "Loyalty",
    "Defense",
    "Color Indicator",
    "Flavor",
    "Artist",
    "Art",
];
const OF_A_CARD: [&str; 7] = ["Rarity", "Layout", "Color", "Mana Value", "Status", "Set", "Set Name"];
/// What begins a formula. Excel takes the wide forms too, in some languages.
const OPERATORS: [char; 9] = ['=', '+', '-', '@', '\t', '＝', '＋', '－', '＠'];

struct Row {
    number: String,
    faces: Vec<[String; OF_A_FACE.len()]>,
    card: [String; OF_A_CARD.len()],
}

pub fn rows(export: Export) -> String {
    let printed = export.printed();
    let of_tokens = tokens::of(&printed).into_iter().map(|(token, _)| Row::of_token(token, export));
    let rows: Vec<Row> = printed.iter().map(|&card| Row::of_card(card, export)).chain(of_tokens).collect();
    let backs = if rows.iter().any(|row| row.faces.len() > 1) { &OF_A_FACE[..] } else { &[] };

    // By the mark, Excel knows that the file is UTF-8.
    let mut text = format!("\u{feff}Number,{},{},", OF_A_FACE.join(","), OF_A_CARD.join(","));
    text.extend(backs.iter().map(|heading| format!("{heading} 2,")));
    text.push_str("Cardwright Definitions\n");

    // They are spread over the rows, since a cell holds only so much.
    let definitions: Vec<String> = export.definitions().iter().map(print::definition).collect();
    let mut shares = definitions.chunks(definitions.len().div_ceil(printed.len().max(1)).max(1));
    // A spreadsheet may cut rows at semicolons and tabs too, but not within quotes.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(text.into_bytes());
    for Row { number, faces, card } in rows {
        let mut faces = faces.into_iter();
        let [front, back] = [faces.next(), faces.next()].map(Option::unwrap_or_default);
        let share = shares.next().map(|blocks| prose(blocks.join("\n").trim_end())).unwrap_or_default();
        let cells = [number].into_iter().chain(front).chain(card).chain(back.into_iter().take(backs.len()));
        writer.write_record(cells.chain([share])).expect("the rows are of one length");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

impl Row {
    fn of_card(Printed { card, unfinished, .. }: Printed, export: Export) -> Self {
        let face = |(index, face): (usize, &Face)| {
            cells(face, face.name.as_str(), &face.type_line(), card.illustration(index))
        };
        Self {
            number: plain(card.number().unwrap_or_default()),
            faces: card.faces.iter().enumerate().map(face).collect(),
            card: [
                card.rarity().map(Rarity::word).unwrap_or_default().into(),
                layout_name(card.layout, &card.faces[0]).into(),
                color_letters(colors(front(card))).concat(),
                mana_value(front(card)).to_string(),
                if unfinished.is_some() { "unfinished" } else { "finished" }.into(),
                plain(&export.own_code().unwrap_or_default()),
                prose(export.name),
            ],
        }
    }

    fn of_token(token: Token, export: Export) -> Self {
        Self {
            number: String::new(),
            faces: vec![cells(token.face(), &token.name(), &token.type_line(), &Illustration::default())],
            card: [
                String::new(),
                if token.is_emblem() { "emblem" } else { "token" }.into(),
                color_letters(token.face().colors).concat(),
                String::new(),
                String::new(),
                plain(&export.own_code().unwrap_or_default()),
                prose(export.name),
            ],
        }
    }
}

fn cells(face: &Face, name: &str, type_line: &str, illustration: &Illustration) -> [String; OF_A_FACE.len()] {
    let (power, toughness) = power_and_toughness(face);
    let number = |number: Option<i32>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        plain(name),
        braced_cost(face),
        plain(type_line),
        plain(face.text.trim()),
        plain(&power.unwrap_or_default()),
        plain(&toughness.unwrap_or_default()),
        plain(&number(face.loyalty)),
        plain(&number(face.defense)),
        color_letters(indicator(face)).concat(),
        prose(illustration.flavor.as_deref().unwrap_or_default()),
        prose(illustration.artist.as_deref().unwrap_or_default()),
        prose(illustration.art.as_ref().map_or("", |art| &art.path)),
    ]
}

/// A cell of the card itself. An apostrophe also keeps `007`, `1-2` and `1e3` as they are, and a name in quotes.
fn plain(text: &str) -> String {
    let is_count = text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    let has_word = text.contains(|it: char| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'e') || it == '*');
    let is_misread = text.starts_with(|it: char| it.is_ascii_digit()) && !is_count && !has_word;
    let is_quoted = text.starts_with(['"', '“']) && text.ends_with(['"', '”']);
    let looks_escaped = text.strip_prefix(['\'', '‘', '’']).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    if is_misread || is_quoted || looks_escaped { format!("'{}", terminal_safe(text)) } else { prose(text) }
}

/// A cell that would be a formula gets an apostrophe, as does one that would seem to have got one.
fn prose(text: &str) -> String {
    let text = terminal_safe(text);
    let looks_escaped =
        text.strip_prefix('\'').is_some_and(|rest| rest.starts_with(OPERATORS) || rest.starts_with('\''));
    if text.trim_start_matches(' ').starts_with(OPERATORS) || looks_escaped { format!("'{text}") } else { text.into() }
}
