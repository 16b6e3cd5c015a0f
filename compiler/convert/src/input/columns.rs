//! Which column of a spreadsheet holds what, by its heading.

use std::collections::BTreeMap;

use csv::StringRecord;

use super::sheet::Row;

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
    Defense,
    Indicator,
    Layout,
    Rarity,
    Number,
    SetCode,
    SetName,
    Flavor,
    Artist,
    Art,
    /// The `Define` blocks of an export.
    Definitions,
}

impl Column {
    /// Whether it says what a card is or does.
    pub fn is_of_rules(self) -> bool {
        (self as u8) < Self::Layout as u8
    }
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
            "desc",
        ],
    ),
    (Column::Size, &["pt", "powertoughness", "powerandtoughness", "powtou", "powtough", "powtgh", "size", "stats"]),
    (Column::Power, &["power", "pow", "pwr", "p"]),
    (Column::Toughness, &["toughness", "tough", "tou", "tgh", "t"]),
    (Column::Loyalty, &["loyalty", "startingloyalty", "loy", "loyaltydefense"]),
    (Column::Defense, &["defense", "defence"]),
    (Column::Indicator, &["colorindicator", "colourindicator", "indicator"]),
    (Column::Layout, &["layout", "cardlayout", "shape"]),
    (Column::Rarity, &["rarity", "cardrarity", "rar"]),
    (
        Column::Number,
        &[
            "collectornumber",
            "collectorsnumber",
            "collectorno",
            "collector",
            "cardnumber",
            "cardno",
            "setnumber",
            "number",
            "no",
            "num",
            "nr",
            "cn",
            "#",
        ],
    ),
    (Column::SetCode, &["setcode", "set", "expansion", "edition"]),
    (Column::SetName, &["setname"]),
    (Column::Definitions, &["cardwrightdefinitions"]),
    (Column::Flavor, &["flavortext", "flavourtext", "flavor", "flavour"]),
    (Column::Artist, &["artist", "illustrator", "artistname", "artcredit", "artistcredit", "illus"]),
    (
        Column::Art,
        &[
            "artfile",
            "artpath",
            "imagefile",
            "imagepath",
            "image",
            "art",
            "artwork",
            "picture",
            "illustration",
            "arturl",
            "imageurl",
        ],
    ),
];

/// Columns that never hold rules. Any other unknown one is named to the user.
const BOOKKEEPING: &[&str] = &[
    "",
    "slot",
    "id",
    "code",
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

/// Words by which a heading's remark says that the column no longer counts.
const OUTDATED: &str = "old older oldest previous prev former original orig earlier before was backup unused obsolete \
    outdated deprecated ignore ignored";

/// Words by which a remark only says how to fill the column in: `Subtype(s)`, `Supertype (if any)`.
const HINTS: &str = "s optional opt if only e eg";

/// Words that give a column to one face.
const BACKS: [&str; 6] = ["back", "backface", "backside", "second", "secondface", "reverse"];
const FRONTS: [&str; 3] = ["front", "frontface", "frontside"];

pub struct Header {
    pub cells: StringRecord,
    pub columns: Vec<Option<Column>>,
    /// For each column, whether it is of a second face: `Name 2`, `Back text`.
    pub backs: Vec<bool>,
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
    /// The words in brackets, in lower case.
    remark: String,
    is_back: bool,
}

impl Heading {
    fn of(cell: &str) -> Self {
        let (words, remark) = cell.split_once(['(', '[']).unwrap_or((cell, ""));
        let digits: String = words.chars().filter(char::is_ascii_digit).collect();
        let part = digits.parse().ok().filter(|part| (1..=9).contains(part));
        let letters = |words: &str| words.chars().filter(|it| it.is_alphabetic()).collect::<String>().to_lowercase();
        let is_count = words.contains('#') && matches!(&*letters(words), "" | "card" | "set");
        let key = if is_count { "#".to_owned() } else { letters(words) };
        let is_known = |key: &&str| HEADINGS.iter().any(|(_, keys)| keys.contains(key));
        let of_face = |faces: &[&str]| {
            let rest = |face: &&str| key.strip_prefix(face).or(key.strip_suffix(face)).filter(is_known);
            faces.iter().find_map(rest).or_else(|| faces.contains(&&*letters(remark)).then_some(&key))
        };
        let (back, front) = (of_face(&BACKS), of_face(&FRONTS));
        let remark = if [&BACKS[..], &FRONTS].concat().contains(&&*letters(remark)) { "" } else { remark };
        Self {
            key: back.or(front).unwrap_or(&key).to_owned(),
            part: part.unwrap_or(1),
            has_remark: !remark.is_empty() || part.is_none() && !digits.is_empty(),
            remark: remark.to_lowercase(),
            is_back: back.is_some(),
        }
    }

    fn remarks_any_of(&self, words: &str) -> bool {
        self.remark.split(|it: char| !it.is_alphabetic()).any(|word| words.split(' ').any(|known| known == word))
    }

    fn is_second_name(&self) -> bool {
        self.part == 2 && HEADINGS.iter().any(|(column, keys)| *column == Column::Name && keys.contains(&&*self.key))
    }
}

impl Header {
    /// `None` if the row has fewer than two known headings.
    pub fn of(cells: StringRecord) -> Option<Self> {
        let mut headings: Vec<Heading> = cells.iter().map(Heading::of).collect();
        // Only beside a second name does `Text 2` mean a second face, and not a second paragraph.
        if headings.iter().any(Heading::is_second_name) {
            for heading in headings.iter_mut().filter(|it| it.part == 2 && !OF_ONE_ABILITY.contains(&&*it.key)) {
                (heading.part, heading.is_back) = (1, true);
            }
        }
        let (mut columns, mut rivals) = (vec![None; headings.len()], None);
        let has_plain = |column, is_back| {
            let mut keys = HEADINGS.iter().filter(|(kind, _)| *kind == column).flat_map(|(_, keys)| *keys);
            keys.any(|key| {
                headings.iter().any(|heading| heading.key == *key && !heading.has_remark && heading.is_back == is_back)
            })
        };
        for (&(column, keys), is_back) in HEADINGS.iter().flat_map(|it| [(it, false), (it, true)]) {
            let is_said_plainly = match column {
                Column::Size => has_plain(Column::Power, is_back) && has_plain(Column::Toughness, is_back),
                Column::Power | Column::Toughness => has_plain(Column::Size, is_back),
                _ => false,
            };
            let counts =
                |heading: &Heading| !(heading.remarks_any_of(OUTDATED) || heading.has_remark && is_said_plainly);
            let current =
                || headings.iter().enumerate().filter(|(_, heading)| heading.is_back == is_back && counts(heading));
            let rank = |heading: &Heading| Some((heading.has_remark, keys.iter().position(|key| *key == heading.key)?));
            let Some((_, best)) = current().filter_map(|(_, heading)| rank(heading)).min() else { continue };
            let mut parts: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
            for (index, heading) in current().filter(|(_, heading)| heading.key == keys[best]) {
                parts.entry(heading.part).or_default().push(index);
            }
            let is_ability = OF_ONE_ABILITY.contains(&keys[best]);
            let is_list = matches!(column, Column::Text | Column::Supertypes | Column::Types | Column::Subtypes);
            let wanted = if is_ability || is_list { usize::MAX } else { 1 };
            for mut alike in parts.into_values().take(wanted) {
                if alike.iter().any(|&index| !headings[index].has_remark) {
                    alike.retain(|&index| !headings[index].has_remark);
                } else if alike.len() > 1 && column.is_of_rules() {
                    let quoted: Vec<String> = alike.iter().map(|&index| format!("`{}`", cells[index].trim())).collect();
                    rivals = Some(quoted.join(" and "));
                }
                alike.truncate(if is_ability { usize::MAX } else { 1 });
                alike.into_iter().for_each(|index| columns[index] = Some(column));
            }
        }
        let backs = headings.iter().map(|heading| heading.is_back).collect();
        (columns.iter().flatten().filter(|it| it.is_of_rules()).count() > 1).then_some(Self {
            cells,
            columns,
            backs,
            rivals,
        })
    }

    pub fn has(&self, column: Column) -> bool {
        self.has_for(column, false)
    }

    pub fn has_for(&self, column: Column, is_back: bool) -> bool {
        self.columns.iter().zip(&self.backs).any(|own| own == (&Some(column), &is_back))
    }

    /// The columns that are not read, and might hold rules: by their headings, or else by their places.
    pub fn unknown(&self, rows: &[Row]) -> String {
        // Bare numbers under no heading only count the rows.
        let is_used = |index| rows.iter().any(|row| row.cells.get(index).is_some_and(says_something));
        let names = self.unread().enumerate().filter_map(|(index, heading)| match heading? {
            "" => is_used(index).then(|| format!("column {} (no heading)", index + 1)),
            heading => (!BOOKKEEPING.contains(&&*Heading::of(heading).key)).then(|| heading.to_owned()),
        });
        names.collect::<Vec<_>>().join(", ")
    }

    /// The place, from 1, of a cell with no heading into which the text of `row` may run on.
    pub fn overflow(&self, row: &StringRecord) -> Option<usize> {
        let runs_on = |&index: &usize| {
            self.columns[index - 1] == Some(Column::Text)
                && self.cells[index].trim().is_empty()
                && row.get(index).is_some_and(says_something)
        };
        (1..self.columns.len()).find(runs_on).map(|index| index + 1)
    }

    /// For each column, its heading if it adds to the type line under a remark that may mean that it should not:
    /// `Supertype (v1)`.
    pub fn unsure(&self) -> impl Iterator<Item = Option<&str>> {
        let columns = || self.cells.iter().zip(&self.columns);
        let of_types = columns().find(|(_, column)| **column == Some(Column::Types)).map(|(cell, _)| Heading::of(cell));
        columns().map(move |(cell, column)| {
            let heading = matches!(column, Some(Column::Supertypes | Column::Subtypes | Column::Indicator))
                .then(|| Heading::of(cell))?;
            let is_shared = of_types.as_ref().is_some_and(|types| types.has_remark && types.remark == heading.remark);
            (heading.has_remark && !is_shared && !heading.remarks_any_of(HINTS)).then(|| cell.trim())
        })
    }

    fn unread(&self) -> impl Iterator<Item = Option<&str>> {
        self.cells.iter().zip(&self.columns).map(|(heading, column)| column.is_none().then(|| heading.trim()))
    }
}

fn says_something(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}
