//! Edits of several lines at once, which give things the names and places that scripts know them by.

use std::ops::Range;
use std::sync::LazyLock;

use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::{Code, Diagnostic, Span, word_ranges};
use regex_lite::{Captures, Regex};

use super::card::{Better, Card, Edit, content, level};
use super::scripting::refers_back;

const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

static NUMBERED_TARGET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\btarget #?([1-4])($|[ ,:'’)])|\b(?:the )?(first|second|third|fourth) target($|[ ,:'’)])")
        .expect("it is valid")
});
static TARGET_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^Target(?: ([1-4]))?: *(.*?)(?: as (\S+))?$").expect("it is valid"));

impl Card<'_> {
    pub(super) fn with_names(&self, error: &Diagnostic) -> Option<Better> {
        let index = self.line_of(error)?;
        let (message, help, edit) = match error.code {
            Code::BadDefinition => return self.with_parameter_renamed(error),
            Code::AmbiguousReference if let Some(edit) = self.steps_under_trigger(index) => {
                (&*error.message, error.help.clone(), edit)
            }
            _ => self.targets_named(index)?,
        };
        self.verified(Diagnostic::new(error.code, error.span, message, help), edit)
    }

    /// One edit that makes several, which are in order.
    pub(super) fn joined(&self, changes: Vec<(Range<usize>, String)>, is_sure: bool) -> Option<Edit> {
        let range = changes.first()?.0.start..changes.last()?.0.end;
        let (mut text, mut end) = (String::new(), range.start);
        for (old, new) in changes {
            text.extend([&self.text[end..old.start], &new]);
            end = old.end;
        }
        Some(Edit { range, text, is_sure })
    }

    /// `target 1` and `the second target`, which count the `Target:` lines of a block or a mode.
    fn targets_named(&self, index: usize) -> Option<(&str, String, Edit)> {
        let words = |line: &SourceLine<'_>| &self.text[content(line)];
        let label_number = |line| TARGET_LINE.captures(words(line))?.get(1);
        if !NUMBERED_TARGET.is_match(words(&self.lines[index])) && label_number(&self.lines[index]).is_none() {
            return None;
        }
        let begins_part = |line: &SourceLine<'_>| line.bullet || matches!(line.role, Role::Block | Role::Name);
        let first = self.lines[..=index].iter().rposition(begins_part)?;
        let lines =
            &self.lines[first..=first + self.lines[first + 1..].iter().take_while(|it| !begins_part(it)).count()];
        let (mut names, mut changes) = (Vec::new(), Vec::new());
        for line in lines.iter().filter(|line| !cardwright_dsl::is_prose(line.field)) {
            let mut is_known = true;
            let named = |found: &Captures<'_>| {
                let by_word = found.get(3).and_then(|word| ORDINALS.iter().position(|own| *own == word.as_str()));
                let position = by_word.or_else(|| found[1].parse::<usize>().ok().map(|number| number - 1));
                let name = position.and_then(|position| names.get(position));
                is_known &= name.is_some();
                format!(
                    "{}{}",
                    name.map_or("", String::as_str),
                    found.get(2).or(found.get(4)).map_or("", |it| it.as_str())
                )
            };
            let mut new = NUMBERED_TARGET.replace_all(words(line), named).into_owned();
            if let Some(target) = TARGET_LINE.captures(&new.clone()) {
                is_known &= target.get(1).is_none_or(|number| number.as_str() == (names.len() + 1).to_string());
                let name = target.get(3).map(|name| name.as_str().to_owned());
                names.push(name.or_else(|| Some(format!("{}-target", ORDINALS.get(names.len())?)))?);
                new = format!("Target: {} as {}", &target[2], names.last()?);
            }
            is_known.then_some(())?;
            changes.extend((new != words(line)).then(|| (content(line), new)));
        }
        // With one line, the number may count the things that it targets.
        let [first, _, ..] = &names[..] else { return None };
        let help = format!("end each `Target:` line with `as NAME`, such as `as {first}`, and use those names");
        Some(("targets have names, and not numbers", help, self.joined(changes, true)?))
    }

    /// A parameter whose name is not one that its type can have.
    fn with_parameter_renamed(&self, error: &Diagnostic) -> Option<Better> {
        let (old, after) = (self.text.get(error.span.range())?, self.text.get(error.span.range().end..)?);
        let names = match after.trim_start().strip_prefix(':')?.trim_start().split([',', ')']).next()?.trim() {
            "number" => ["N", "M"],
            "cost" => ["price", "toll"],
            "description" => ["kind", "sort"],
            "things" => ["rival", "subject"],
            _ => return None,
        };
        let words = |line: &SourceLine<'_>| {
            let offset = line.value.offset;
            word_ranges(line.value.text).map(|word| offset + word.start..offset + word.end).collect::<Vec<_>>()
        };
        let scripts = || self.lines.iter().filter(|line| line.goal.is_some() || line.role == Role::Definition);
        let is_free = |name: &&str| scripts().flat_map(words).all(|word| self.text[word] != **name);
        let new = names.into_iter().find(is_free).filter(|_| !names.contains(&old))?;
        // In English, `A` is an article. Where the letter was a mana symbol, the new name does not check.
        let uses = self.lines[1..].iter().filter(|line| line.goal.is_some() || line.label.is_some() && old != "A");
        let uses = uses.flat_map(words).filter(|word| &self.text[word.clone()] == old);
        let changes = [error.span.range()].into_iter().chain(uses).map(|word| (word, new.to_owned())).collect();
        let help = format!("call it `{new}`: a number is `N` or `M`, and anything else one word in lower case");
        let (diagnostic, edit) =
            (Diagnostic::new(error.code, error.span, &error.message, help), self.joined(changes, true)?);
        // A line that uses it may have another mistake, which is mended next.
        let is_faulty =
            |line: &SourceLine<'_>| self.errors().any(|found| line.whole.span().touches(found.span.range().start));
        if self.lines[1..].iter().any(|line| line.whole.offset < edit.range.end && is_faulty(line)) {
            return Some(
                diagnostic.with_fix(Span::new(edit.range.start, edit.range.end), edit.text).sure_if(true).into(),
            );
        }
        self.verified(diagnostic, edit)
    }

    /// Puts the steps after a `when you do, …` under it, as a printed card would have them.
    fn steps_under_trigger(&self, index: usize) -> Option<Edit> {
        let opening = &self.lines[index.checked_sub(1)?];
        let inline = opening.value.text.strip_prefix("when you do,")?.trim_start();
        let is_step =
            |line: &&SourceLine<'_>| !line.bullet && level(line) == level(opening) && line.field == opening.field;
        let steps: Vec<_> = self.lines[index..].iter().take_while(is_step).collect();
        let margin = self.margin(opening);
        let mut changes = vec![(opening.value.range(), format!("when you do:\n{margin}  {inline}"))];
        changes.extend(steps.iter().map(|step| (content(step), format!("  {}", step.value.text))));
        let is_only_use = |step: &&SourceLine<'_>| {
            let has_target = |line: &SourceLine<'_>| line.value.text.contains("target") && line.field == opening.field;
            has_target(step) && has_target(opening) && !self.lines[..index - 1].iter().any(has_target)
        };
        let is_sure =
            steps.iter().all(|step| is_only_use(step) || refers_back(step.value.text) && inline.contains("target"));
        self.joined(changes, is_sure)
    }
}
