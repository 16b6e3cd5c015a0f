//! Whole paragraphs of rules text, which become keyword lines and blocks.

use std::ops::Range;
use std::sync::LazyLock;

use cardwright_dsl::ast::{AbilityKind, FieldKind, Member};
use cardwright_dsl::outline::Role;
use cardwright_dsl::{NUMERALS, chapter_of, print, vocabulary};
use regex_lite::Regex;

use super::{Bearer, Block, is_field, is_of_block};
use crate::rewording::card::{Card, Edit, content};
use crate::text::without_chapter_count;

/// A line as a card would print it, where people type its opening in another way.
pub(super) fn printed(line: &str) -> String {
    static OPENINGS: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
        let openings = [
            (r"^[-*–] +", "• "),
            (r"^(?:Chapters? )?([IV]+(?:, [IV]+)*) ?[:—–-] ?", "$1 — "),
            (r"^\[([+−-]?\w+)\]:? ", "$1: "),
        ];
        openings.map(|(pattern, new)| (Regex::new(pattern).expect("it is valid"), new))
    });
    OPENINGS.iter().fold(line.to_owned(), |line, (pattern, new)| pattern.replace(&line, *new).into_owned())
}

/// A chapter is written under its heading, from which a Saga's last one is known.
fn written(mut member: Member) -> String {
    let Member::Ability(ability) = &mut member else { return print::member(&member) };
    let numeral = |field| NUMERALS.get(usize::try_from(chapter_of(field)?).ok()?.checked_sub(1)?).copied();
    let numerals: Vec<&str> = ability.fields.iter().filter_map(numeral).collect();
    if numerals.is_empty() {
        return print::member(&member);
    }
    let fields = ability.fields.iter().filter(|field| numeral(field).is_none());
    format!("Chapter {}\n{}", numerals.join(", "), fields.map(print::field).collect::<String>())
}

impl Card<'_> {
    /// Takes some lines for whole abilities. A heading with no other lines goes with them.
    pub(super) fn as_paragraphs(&self, run: Range<usize>, block: &Block) -> Option<Edit> {
        let (first, last, next) = (&self.lines[run.start], &self.lines[run.end - 1], self.lines.get(run.end));
        let heading = block.heading.filter(|heading| heading + 1 == run.start).map(|heading| &self.lines[heading]);
        let is_plain = heading.is_none_or(|heading| vocabulary::rows_of(heading.value.text).next().is_some());
        // The last of them would take the lines after it for its own.
        let cuts_block = next.is_some_and(|next| is_of_block(next) && next.depth >= first.depth);
        if first.bullet || cuts_block || !is_plain || is_field(first) && heading.is_none() {
            return None;
        }
        let text = |index: usize| {
            let line = &self.lines[index];
            printed(if is_field(line) { line.value.text } else { line.whole.text })
        };
        let text = run.clone().map(text).collect::<Vec<_>>().join("\n");
        let scripts = self.scripts_of(self.bearer(run.start), &text)?;
        // Words that go on from a line above, or to one below, are no paragraph.
        let above = &self.lines[run.start.checked_sub(1)?];
        let is_begun = is_field(first)
            || !first.whole.text.starts_with(char::is_lowercase)
                && !cardwright_dsl::is_prose(above.field)
                && (!self.is_prose(above) || above.whole.text.ends_with(['.', ')', '"', '”']));
        let is_ended = last.whole.text.ends_with(['.', ')', '"', '”']) || !next.is_some_and(|next| self.is_prose(next));
        let is_sure = is_begun && is_ended && !scripts.iter().any(|script| self.may_repeat(script, run.clone()));
        let start = heading.map_or(content(first).start, |heading| heading.whole.offset);
        let has_comment =
            self.text[start..last.whole.offset.max(start)].lines().any(|it| it.trim_start().starts_with('#'));
        (!has_comment).then(|| Edit { range: start..last.whole.range().end, text: scripts.concat(), is_sure })
    }

    /// The script of each keyword line and block of some text. A block keeps as `Text:` words that are as printed.
    pub(super) fn scripts_of(&self, bearer: Bearer<'_>, text: &str) -> Option<Vec<String>> {
        let mut scripts = Vec::new();
        for piece in self.read(bearer, text) {
            let is_printed =
                !piece.text.starts_with(char::is_lowercase) && piece.text.lines().all(|line| text.contains(line));
            let mut members = without_chapter_count(piece.reading.ok()?);
            // A paragraph that leans on another could not be compared with its script.
            let stands_alone =
                || self.members(bearer, &piece.text).map(without_chapter_count).as_ref() == Some(&members);
            if is_printed
                && stands_alone()
                && let [Member::Ability(ability)] = &mut members[..]
            {
                ability
                    .fields
                    .splice(0..0, piece.text.lines().map(|line| FieldKind::Text(line.to_owned().into()).into()));
            }
            scripts.extend(members.into_iter().map(written));
        }
        Some(scripts).filter(|scripts| !scripts.is_empty())
    }

    /// Whether the face may have this script already, so that its text was only a caption.
    fn may_repeat(&self, script: &str, run: Range<usize>) -> bool {
        let mut new = script.lines().map(str::trim).filter(|line| !line.starts_with("Text:"));
        let (heading, first) = (new.clone().next(), new.clone().nth(1));
        let own = |index: usize| self.lines.get(index).map(|line| line.whole.text);
        let heads_block = self.lines.get(run.end).is_some_and(|next| next.role == Role::Block)
            && own(run.end) == heading
            && (own(run.end + 1) == first || heading == Some(AbilityKind::Static.heading()));
        heads_block || new.all(|new| self.face_at(run.start).iter().any(|line| line.whole.text == new))
    }
}
