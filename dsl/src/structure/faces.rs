//! Finds where each card begins, and reads its name, cost, type line and size.

use cardwright_files::fold_char;
use cardwright_grammar::ast::{Face, Mana, Member, Word};

use super::labels::says;
use super::{Heading, HeadingKind, Reader, Row};
use crate::lexer::{Lexeme, lex};
use crate::{Code, Diagnostic, Part, Span};

const TYPE_WORDS: [&str; 14] = [
    "Artifact",
    "Basic",
    "Battle",
    "Creature",
    "Enchantment",
    "Instant",
    "Kindred",
    "Land",
    "Legendary",
    "Planeswalker",
    "Snow",
    "Sorcery",
    "Tribal",
    "World",
];

/// Whether a word of a type line is a card type or a supertype.
pub(crate) fn is_type(word: &str) -> bool {
    TYPE_WORDS.contains(&word)
}

pub(super) fn is_cost(row: &Row<'_>) -> bool {
    let has_word = row.text.as_bytes().get(1).is_some_and(u8::is_ascii_lowercase);
    says(row.text, "no cost") || (!has_word && lex(row.text).all(|lexeme| lexeme.is_mana()))
}

fn mana_of(row: &Row<'_>) -> Mana {
    let symbol = |lexeme: Lexeme<'_>| Word {
        text: lexeme.mana_symbol().unwrap_or(lexeme.text).to_owned().into(),
        span: Span::new(row.offset + lexeme.start, row.offset + lexeme.end()),
    };
    Mana { symbols: lex(row.text).map(symbol).collect() }
}

/// The words of a type line, without its dash.
pub(crate) fn words_of_types(line: &str) -> impl Iterator<Item = &str> {
    let parts = |character: char| character.is_whitespace() || matches!(character, '–' | '—');
    line.split(parts).filter(|word| !word.chars().all(|own| fold_char(own).is_none_or(|own| own == '-')))
}

pub(super) fn is_type_line(row: &Row<'_>) -> bool {
    let mut words = words_of_types(row.text);
    words.next().is_some_and(is_type) && words.all(|word| !word.starts_with(char::is_lowercase) && !word.contains(':'))
}

pub(super) fn is_size(row: &Row<'_>) -> bool {
    row.text.contains('/')
        && row.text.chars().all(|own| matches!(fold_char(own), Some('0'..='9' | '/' | '*' | '+' | '-' | 'X')))
}

/// Whether a row is a planeswalker's loyalty, if it comes straight after the type line.
pub(super) fn is_loyalty(row: &Row<'_>, types: &str) -> bool {
    let is_number = !row.text.is_empty() && row.text.bytes().all(|byte| byte.is_ascii_digit());
    (is_number || row.text == "X") && is_planeswalker(types)
}

pub(crate) fn is_planeswalker(types: &str) -> bool {
    words_of_types(types).any(|word| word == "Planeswalker")
}

/// Whether the rows begin with a misspelt `Define …:`, and not with a card's name.
fn is_unknown_definition(rows: &[Row<'_>]) -> bool {
    rows[0].text.starts_with("Define ") && rows[0].text.contains(':') && !rows.get(1).is_some_and(is_cost)
}

pub(super) fn begins_definition(rows: &[Row<'_>]) -> bool {
    Heading::read(rows[0].text).is_some() || is_unknown_definition(rows)
}

/// Whether a face's name is that of a card's second face.
pub(super) fn is_second(name: &Row<'_>) -> bool {
    name.text.starts_with("//")
}

/// The rows that begin a face or a definition. A heading with one bad line is still found by the other two.
pub(super) fn starts(rows: &[Row<'_>]) -> Vec<usize> {
    let test = |index: usize, test: fn(&Row<'_>) -> bool| rows.get(index).is_some_and(test);
    let costs: Vec<bool> = rows.iter().map(is_cost).collect();
    let has_cost = |index: usize| costs.get(index + 1) == Some(&true);
    let whole = |index: usize| has_cost(index) && test(index + 2, is_type_line);
    let mut starts = Vec::new();
    let mut index = 0;
    while let Some(row) = rows.get(index) {
        let could_be_name = || row.after_blank || (row.labelled().is_none() && row.indent == 0);
        let length = if whole(index) {
            3
        } else if row.text == "//" && index > 0 && whole(index + 1) {
            4
        } else if begins_definition(&rows[index..]) {
            1 + usize::from(
                Heading::read(row.text).is_some_and(|it| it.kind == HeadingKind::Token) && !whole(index + 1),
            )
        } else if whole(index + 1) || whole(index + 2) || !could_be_name() {
            0
        } else if has_cost(index) {
            3
        } else if (row.after_blank || index == 0 || is_second(row))
            && test(index + 1, is_type_line)
            && !rows[index + 1].after_blank
        {
            2
        } else if test(index + 2, is_type_line) && !rows[index + 1].after_blank && !rows[index + 2].after_blank {
            if rows[index + 1].text.starts_with("Define ") { 0 } else { 3 }
        } else {
            0
        };
        starts.extend((length > 0).then_some(index));
        index += length.max(1);
    }
    starts
}

pub(super) fn no_heading(row: &Row<'_>) -> Diagnostic {
    let help = "a card begins with three lines: its name, its cost (such as `1 G`) and its types";
    Diagnostic::new(Code::BadHeading, row.span(), "this line belongs to no card", help)
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn face(&mut self) -> Face {
        self.index = 1;
        let reported = self.diagnostics.len();
        let heading = self.name_under_slashes().unwrap_or(self.rows[0]);
        let name = heading.part(heading.text.strip_prefix("//").unwrap_or(heading.text).trim_start()).name();
        let cost = self.printed_cost(heading);
        let broken = self.diagnostics.len() > reported;
        let mut face = Face { cost, ..self.face_from_types(name) };
        face.members.extend(broken.then_some(Member::Error(heading.span())));
        face
    }

    /// Reports a second face whose `//` is alone on its line, and passes the name below it.
    fn name_under_slashes(&mut self) -> Option<Row<'a>> {
        let slashes = self.rows[0];
        let name = self.peek().filter(|name| slashes.text == "//" && !is_cost(name) && !is_type_line(name))?;
        self.index += 1;
        let (message, help) = ("a second face's name is on the line with `//`", format!("write `// {}`", name.text));
        let diagnostic = Diagnostic::new(Code::BadHeading, slashes.span(), message, help);
        let gap = Span::new(slashes.span().range().end, name.offset);
        // A longer gap can hold a comment. After a blank line, the slashes may only part two cards.
        let is_adjacent = gap.range().len() <= "\r\n".len() && !name.after_blank;
        self.diagnostics.push(if is_adjacent {
            diagnostic.with_fix(gap, " ").sure_if(!slashes.after_blank)
        } else {
            diagnostic
        });
        Some(name)
    }

    fn printed_cost(&mut self, heading: Row<'_>) -> Option<Mana> {
        let row = self.peek()?;
        if let Some(cost) = self.rows.get(self.index + 1).copied().filter(|next| is_type_line(&row) && is_cost(next)) {
            let (span, message) = (row.span().to(cost.span()), "the cost comes before the types");
            let diagnostic = Diagnostic::new(Code::BadHeading, span, message, "swap these two lines");
            self.diagnostics.push(diagnostic.with_fix(span, format!("{}\n{}", cost.text, row.text)));
            self.rows.swap(self.index, self.index + 1);
            self.index += 1;
            return None;
        } else if is_type_line(&row) {
            let help = "put its cost, such as `1 G` or `no cost`, on the line after the name";
            let diagnostic = Diagnostic::new(Code::BadHeading, heading.span(), "this card has no cost line", help);
            self.diagnostics.push(match words_of_types(row.text).any(|word| word == "Land") {
                true => diagnostic.with_fix(Span::new(row.offset, row.offset), "no cost\n"),
                false => diagnostic,
            });
            return None;
        }
        self.index += 1;
        if !is_cost(&row) {
            let packed = row
                .text
                .chars()
                .all(|letter| letter.is_ascii_digit() || "XWUBRGC ".contains(letter.to_ascii_uppercase()));
            let spaced = row.text.to_uppercase().replace(' ', "").chars().fold(String::new(), |mut spaced, letter| {
                let in_number = letter.is_ascii_digit() && spaced.ends_with(|last: char| last.is_ascii_digit());
                spaced.extend((!spaced.is_empty() && !in_number).then_some(' '));
                spaced + letter.encode_utf8(&mut [0; 4])
            });
            let near = if packed {
                Some(spaced.as_str())
            } else {
                crate::nearest(row.text, ["no cost"]).or(row.text.eq_ignore_ascii_case("none").then_some("no cost"))
            };
            let (message, help) = ("this is not a mana cost", "write it like `1 B B`, `{1}{B}{B}` or `no cost`");
            // `Cub` is a name.
            let is_word = row.text.len() > 2
                && row.text.chars().skip(1).all(char::is_lowercase)
                && row.text.starts_with(char::is_uppercase);
            let diagnostic = Diagnostic::new(Code::BadCost, row.span(), message, help);
            self.diagnostics.push(diagnostic.suggesting(near).sure_if(!(packed && is_word)));
            return None;
        }
        (!says(row.text, "no cost")).then(|| mana_of(&row))
    }

    /// What follows `Prototype:`.
    pub(super) fn prototype(&mut self, value: Row<'a>) -> Member {
        let parts = value.text.split_once(',').map(|(cost, size)| (value.part(cost.trim()), value.part(size.trim())));
        match parts.filter(|(cost, size)| {
            !cost.text.is_empty() && !says(cost.text, "no cost") && is_cost(cost) && is_size(size)
        }) {
            Some((cost, size)) => Member::Prototype(mana_of(&cost), size.name()),
            None => {
                self.error(Code::BadSize, value.span(), "this is not a cost and a size", "write it like `1 W W, 3/3`");
                Member::Error(value.span())
            }
        }
    }

    /// Reads a token, which has a cost line only if it has a mana cost.
    pub(super) fn token_face(&mut self, name: Word) -> Face {
        let cost = self.peek().filter(is_cost).and_then(|row| self.printed_cost(row));
        Face { cost, ..self.face_from_types(name) }
    }

    /// Reads a type line, and all that follows it.
    fn face_from_types(&mut self, name: Word) -> Face {
        let (mut face, mut types) = (Face { name, ..Face::default() }, "");
        if let Some(row) = self.peek().filter(|row| !is_size(row) && row.labelled().is_none()) {
            self.index += 1;
            (types, self.is_planeswalker) = (row.text, is_planeswalker(row.text));
            for word in words_of_types(row.text) {
                face.types.push(self.type_word(row.part(word).name(), &face.types));
            }
        }
        if let Some(row) = self.peek().filter(is_size) {
            self.index += 1;
            face.size = Some(row.name());
        }
        let loyalty = self.peek().filter(|row| face.size.is_none() && is_loyalty(row, types));
        self.index += usize::from(loyalty.is_some());
        face.members = self.all_members();
        face.members.splice(0..0, loyalty.map(|row| Member::Loyalty(row.word())));
        self.count_chapters(&mut face);
        face
    }

    /// A word of a type line in its dictionary form. A subtype hides a type only after the type that carries it.
    fn type_word(&self, word: Word, before: &[Word]) -> Word {
        let lexicon = self.scope.lexicon;
        let carries = |carrier: &str| {
            before
                .iter()
                .any(|own| own.text == carrier || carrier == "Spell" && matches!(own.as_str(), "Instant" | "Sorcery"))
        };
        let is_carried = || lexicon.lookup(word.as_str()).filter_map(|own| own.carrier).take(1).any(carries);
        match lexicon.word(word.as_str(), Part::Subtype) {
            Some(own) if own != word.text && (!is_type(word.as_str()) || is_carried()) => {
                Word { text: own.to_owned().into(), ..word }
            }
            _ => word,
        }
    }

    /// Reports a size that is not straight after the type line.
    pub(super) fn misplaced_size(&mut self, row: Row<'_>) -> bool {
        let misplaced = is_size(&row);
        if misplaced {
            self.error(Code::BadSize, row.span(), "this size is out of place", "put it straight after the type line");
        }
        misplaced
    }
}
