//! Which column of a spreadsheet holds what, by its heading.

use std::collections::BTreeMap;

use csv::StringRecord;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Cost,
    Supertypes,
    Types,
    Subtypes,
    Text,
    Size,
    Power,
    Toughness,
    Loyalty,
    Indicator,
}

/// The headings of each column, as letters only. Where a sheet has several, the first listed counts.
const HEADINGS: &[(Column, &[&str])] = &[
    (Column::Name, &["cardname", "name", "cardtitle", "title", "card"]),
    (Column::Cost, &["manacost", "castingcost", "cost", "cardcost", "mana", "mc", "cc"]),
    (Column::Supertypes, &["supertype", "supertypes"]),
    (Column::Types, &["typeline", "fulltype", "type", "cardtype", "types", "cardtypes"]),
    (Column::Subtypes, &["subtype", "subtypes", "creaturetype", "creaturetypes"]),
    (
        Column::Text,
        &[
            "rulestext",
            "ruletext",
            "oracletext",
            "cardtext",
            "text",
            "textbox",
            "rules",
            "oracle",
            "abilities",
            "ability",
            "abilitytext",
            "effect",
            "effects",
            "description",
        ],
    ),
    (Column::Size, &["pt", "powertoughness", "powerandtoughness", "powtou", "powtough", "powtgh", "size", "stats"]),
    (Column::Power, &["power", "pow", "pwr", "p"]),
    (Column::Toughness, &["toughness", "tough", "tou", "tgh", "t"]),
    (Column::Loyalty, &["loyalty", "startingloyalty", "loy"]),
    (Column::Indicator, &["colorindicator", "colourindicator", "indicator"]),
];

/// Columns that never hold rules. Any other unknown one is named to the user.
const BOOKKEEPING: &[&str] = &[
    "",
    "slot",
    "id",
    "code",
    "no",
    "number",
    "collectornumber",
    "set",
    "rarity",
    "flavor",
    "flavour",
    "flavortext",
    "flavourtext",
    "artist",
    "illustrator",
    "art",
    "image",
    "notes",
    "note",
    "comments",
    "cmc",
    "mv",
    "manavalue",
    "color",
    "colour",
    "colors",
    "colours",
    "designer",
    "status",
];

/// The headings that each hold one of a card's abilities, however often they come.
const OF_ONE_ABILITY: [&str; 3] = ["ability", "abilitytext", "effect"];

pub struct Header {
    pub cells: StringRecord,
    pub columns: Vec<Option<Column>>,
    /// Headings that differ only in their remarks, so that nothing says which is meant.
    pub rivals: Option<String>,
}

/// `Ability 2 (optional)`, in its parts.
struct Heading {
    /// Its letters, in lower case.
    key: String,
    /// Its place among the columns of its kind, from 1.
    part: u32,
    /// Whether it has words in brackets, or a number that is no such place: `Text (old)`, `Cost 2024`.
    has_remark: bool,
}

impl Heading {
    fn of(cell: &str) -> Self {
        let (words, remark) = cell.split_once(['(', '[']).unwrap_or((cell, ""));
        let digits: String = words.chars().filter(char::is_ascii_digit).collect();
        let part = digits.parse().ok().filter(|part| (1..=9).contains(part));
        Self {
            key: words.chars().filter(|character| character.is_alphabetic()).collect::<String>().to_lowercase(),
            part: part.unwrap_or(1),
            has_remark: !remark.is_empty() || part.is_none() && !digits.is_empty(),
        }
    }

    fn is_second_name(&self) -> bool {
        self.part == 2 && HEADINGS.iter().any(|(column, keys)| *column == Column::Name && keys.contains(&&*self.key))
    }
}

impl Header {
    /// `None` if the row has fewer than two known headings.
    pub fn of(cells: StringRecord) -> Option<Self> {
        let headings: Vec<Heading> = cells.iter().map(Heading::of).collect();
        let has_two_faces = headings.iter().any(Heading::is_second_name);
        let (mut columns, mut rivals) = (vec![None; headings.len()], None);
        for &(column, keys) in HEADINGS {
            let rank = |heading: &Heading| Some((heading.has_remark, keys.iter().position(|key| *key == heading.key)?));
            let Some((_, best)) = headings.iter().filter_map(rank).min() else { continue };
            let mut parts: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
            for (index, heading) in headings.iter().enumerate().filter(|(_, heading)| heading.key == keys[best]) {
                parts.entry(heading.part).or_default().push(index);
            }
            let is_ability = OF_ONE_ABILITY.contains(&keys[best]);
            let is_list = matches!(column, Column::Text | Column::Supertypes | Column::Types | Column::Subtypes);
            let wanted = if is_ability || is_list && !has_two_faces { usize::MAX } else { 1 };
            for mut alike in parts.into_values().take(wanted) {
                if alike.iter().any(|&index| !headings[index].has_remark) {
                    alike.retain(|&index| !headings[index].has_remark);
                } else if alike.len() > 1 {
                    let quoted: Vec<String> = alike.iter().map(|&index| format!("`{}`", cells[index].trim())).collect();
                    rivals = Some(quoted.join(" and "));
                }
                alike.truncate(if is_ability { usize::MAX } else { 1 });
                alike.into_iter().for_each(|index| columns[index] = Some(column));
            }
        }
        (columns.iter().flatten().count() > 1).then_some(Self { cells, columns, rivals })
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    /// The headings of the columns that are not read, and might hold rules.
    pub fn unknown(&self) -> String {
        let headings = self.unread().flatten().filter(|heading| !BOOKKEEPING.contains(&&*Heading::of(heading).key));
        headings.collect::<Vec<_>>().join(", ")
    }

    /// For each column, its heading if it is not read and is of a second face: `Name 2`, `Back text`.
    pub fn of_second_face(&self) -> impl Iterator<Item = Option<&str>> {
        let is_of_second_face = |cell: &&str| {
            let key: String = cell.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
            let of_back = key.strip_prefix("back").or(key.strip_suffix("back"));
            Heading::of(cell).is_second_name()
                || of_back.is_some_and(|rest| HEADINGS.iter().any(|(_, keys)| keys.contains(&rest)))
        };
        self.unread().map(move |heading| heading.filter(is_of_second_face))
    }

    fn unread(&self) -> impl Iterator<Item = Option<&str>> {
        self.cells.iter().zip(&self.columns).map(|(heading, column)| column.is_none().then(|| heading.trim()))
    }
}
