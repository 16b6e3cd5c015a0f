//! Writes the script for rules text that stands where a script should, by way of the English reader.

mod fields;
mod paragraphs;
mod quotes;
mod steps;

use std::ops::Range;

use cardwright_dsl::ast::Member;
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::{Code, Diagnostic, Part, Scope, Span, local_words, vocabulary};
use cardwright_english::{FaceText, Piece};

use super::card::{Better, Card, Edit, content, level};

/// The most lines that are read together.
const MAX_LINES: usize = 24;

/// What some rules text is printed on.
#[derive(Clone, Copy)]
struct Bearer<'a> {
    name: &'a str,
    types: &'a str,
}

/// In an ability that is given to something, the card's name would not mean that thing.
const RECEIVER: Bearer<'static> = Bearer { name: "", types: "" };

impl Bearer<'_> {
    fn is_spell(self) -> bool {
        self.types.contains("Instant") || self.types.contains("Sorcery")
    }
}

/// The lines of one block, mode or list of steps.
struct Block {
    heading: Option<usize>,
    lines: Range<usize>,
}

/// Whether a line has one of the language's labels.
fn is_field(line: &SourceLine<'_>) -> bool {
    line.role == Role::Field && vocabulary::rows_of(line.field).next().is_some()
}

/// Whether a line has a label that makes it part of the block above it.
fn is_of_block(line: &SourceLine<'_>) -> bool {
    is_field(line)
        && !line.field.ends_with(" Cost")
        && !matches!(line.field, "Loyalty" | "Defense" | "Prototype" | "Color" | "Layout")
        && cardwright_dsl::ast::Detail::labelled(line.field).is_none()
}

/// Whether some words have a pronoun that is for no target of their own.
pub(super) fn refers_back(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic()).take_while(|word| *word != "target");
    words.any(|word| matches!(word, "it" | "its" | "they" | "them" | "their" | "that" | "those" | "other" | "another"))
}

/// A script with its reflexive trigger in the short form, if that has a target and so takes none of its block's.
fn with_when_you_do(script: &str) -> Option<String> {
    const LONG_FORM: &str = "Resolve: if you do:\n  once:\n    Triggered Ability\n    Trigger: you do\n";
    let (before, rest) =
        script.split_once(LONG_FORM).filter(|(before, _)| before.is_empty() || before.ends_with('\n'))?;
    let (own, after) =
        rest.split_at(rest.split_inclusive('\n').take_while(|line| line.starts_with(' ')).map(str::len).sum());
    let lines: Option<String> =
        own.split_inclusive('\n').map(|line| line.strip_prefix("  ").filter(|it| it.starts_with(' '))).collect();
    let is_apart = own.starts_with("    Target:") && !script.contains(" as ");
    lines.filter(|_| is_apart).map(|lines| format!("{before}Resolve: when you do:\n{lines}{after}"))
}

impl<'a> Card<'a> {
    /// An error whose fix is the script for its line, and for the lines like it that follow.
    pub(super) fn scripted(&self, error: &Diagnostic) -> Option<Better> {
        let index = self
            .line_of(error)
            .filter(|_| !matches!(error.code, Code::MissingField | Code::Indentation | Code::AmbiguousReference))?;
        // One word is a slip, or a line that is still being typed.
        let line =
            Some(&self.lines[index]).filter(|line| line.value.text.contains(' ') || line.whole.text.ends_with('.'))?;
        let is_like = |other: &&SourceLine<'_>| match self.is_prose(line) {
            true => self.is_prose(other) && other.depth == line.depth && (!line.bullet || !other.bullet),
            false => {
                (other.role, other.field, other.depth, other.bullet) == (line.role, line.field, level(line), false)
            }
        };
        let later = self.lines[index + 1..].iter().take_while(|other| is_like(other) && self.has_error(other));
        let is_step = matches!(line.field, "Resolve" | "Instead") || self.is_prose(line);
        let most = if is_step { later.take(MAX_LINES).count() } else { 0 };
        let runs = (0..=most).rev().map(|more| index..index + 1 + more);
        // A mode is never left behind by the line that offers it.
        let is_whole = |run: &Range<usize>| run.end > index + most || !self.lines[run.end].bullet;
        runs.filter(is_whole).find_map(|run| {
            self.scripts(run.clone()).into_iter().find_map(|edit| self.with_script(error, run.clone(), edit))
        })
    }

    /// The ways to take some lines, the likeliest first.
    fn scripts(&self, run: Range<usize>) -> Vec<Edit> {
        let (line, block) = (&self.lines[run.start], self.block_at(run.start));
        let mut edits = Vec::new();
        if self.is_prose(line) {
            edits.extend(self.as_paragraphs(run.clone(), &block));
            if block.lines.start < run.start || block.heading.is_some() || line.bullet {
                edits.extend(self.as_steps(run, &block));
            }
        } else if matches!(line.role, Role::Field | Role::Step) && line.goal.is_some() {
            edits.extend(self.with_quotes_opened(run.start).filter(|_| run.len() == 1));
            let heading = block.heading.map_or("", |heading| self.lines[heading].value.text);
            match line.field {
                "Effect" if heading.starts_with("Static") || heading.is_empty() => {
                    edits.extend(self.as_effects(run.start, &block))
                }
                "Resolve" | "Instead" | "Effect" => edits.extend(self.as_steps(run.clone(), &block)),
                _ => edits.extend(self.as_part(run.start, &block)),
            }
            edits.extend(self.as_paragraphs(run, &block));
        }
        edits
    }

    fn with_script(&self, error: &Diagnostic, run: Range<usize>, mut edit: Edit) -> Option<Better> {
        let (first, last) = (&self.lines[run.start], &self.lines[run.end - 1]);
        edit.text = with_when_you_do(&edit.text).unwrap_or(edit.text);
        let lines = edit.text.lines().map(str::trim).filter(|line| !line.starts_with("Text:"));
        let help = format!("write `{}`", lines.collect::<Vec<_>>().join(" ⏎ "));
        // A line that was read as a script has been told what is wrong with it.
        let is_read = self.is_script(first);
        let diagnostic = match is_read {
            true => Diagnostic::new(error.code, error.span, &error.message, help),
            false => Diagnostic::unscripted(Span::new(content(first).start, last.whole.range().end)).with_help(help),
        };
        // The reader settles by the custom of printed cards what these errors ask the author to.
        let is_doubted = is_read && matches!(error.code, Code::ExtraWords | Code::Misplaced);
        edit.is_sure &= !is_doubted && error.code != Code::AmbiguousOr;
        edit.text = edit.text.trim_end().replace('\n', &format!("\n{}", self.margin(first)));
        self.verified(diagnostic, edit)
    }

    /// Says which words keep a paragraph from being read.
    pub(super) fn unread(&self, error: &Diagnostic) -> Option<Diagnostic> {
        let index = self.line_of(error)?;
        let (line, words) = (&self.lines[index], self.lines[index].whole.text);
        let is_sentence = words.trim_end_matches(['"', '”', ')']).ends_with('.') && words.split(' ').count() > 2;
        if !self.is_prose(line) || !is_sentence || line.bullet || error.fix.as_ref().is_some_and(|fix| fix.is_sure) {
            return None;
        }
        let refusal =
            self.read(self.bearer(index), &paragraphs::printed(words)).into_iter().find_map(|it| it.reading.err())?;
        let help = format!("{refusal}; reword it, or put `Text:` before it and write its script in a block");
        Some(Diagnostic::unscripted(line.whole.span()).with_help(help))
    }

    fn has_error(&self, line: &SourceLine<'_>) -> bool {
        self.errors().any(|error| line.whole.span().touches(error.span.range().start) && error.code != Code::BadSize)
    }

    /// Whether an error is in a line that has a label, and after it whole sentences as they are printed.
    pub(super) fn is_in_sentence(&self, error: &Diagnostic) -> bool {
        self.line_of(error).map(|index| &self.lines[index]).is_some_and(|line| {
            !self.is_prose(line) && line.value.text.starts_with(char::is_uppercase) && line.value.text.ends_with('.')
        })
    }

    /// Whether the words after a line's label are in an order that scripts have.
    fn is_script(&self, line: &SourceLine<'_>) -> bool {
        let locals = local_words(self.text);
        let scope = Scope { lexicon: self.texts.library().lexicon(), locals: &locals };
        !self.is_prose(line)
            && line.goal.and_then(|goal| scope.parse(goal, line.value.text, 0, &mut Vec::new())).is_some()
    }

    /// Whether a line has no label, and is no keyword line either.
    fn is_prose(&self, line: &SourceLine<'_>) -> bool {
        matches!(line.role, Role::Keywords | Role::Field) && !is_field(line) && self.has_error(line)
    }

    /// The block that a line is in, or would be in if it had a label.
    fn block_at(&self, index: usize) -> Block {
        let own = level(&self.lines[index]);
        let is_within = |line: &&SourceLine<'_>| {
            level(line) > own || level(line) == own && !line.bullet && (is_of_block(line) || line.role == Role::Step)
        };
        let end = index + 1 + self.lines[index + 1..].iter().take_while(is_within).count();
        if self.lines[index].bullet {
            return Block { heading: None, lines: index..end };
        }
        let start = index - self.lines[..index].iter().rev().take_while(is_within).count();
        match start.checked_sub(1).filter(|&above| level(&self.lines[above]) == own) {
            Some(above) if self.lines[above].bullet => Block { heading: None, lines: above..end },
            above => Block { heading: above.filter(|&above| self.lines[above].role == Role::Block), lines: start..end },
        }
    }

    /// What a line's text is printed on.
    fn bearer(&self, index: usize) -> Bearer<'a> {
        let (face, line) = (self.face_at(index), &self.lines[index]);
        let heading =
            self.lines[..index].iter().rev().find(|above| above.role == Role::Block && above.depth <= line.depth);
        let begins_ability = self.is_prose(line) && !line.bullet && self.block_at(index).lines.start == index;
        let is_nested = line.depth > 0 && (begins_ability || heading.is_some_and(|heading| heading.depth > 0));
        let value = |role| face.iter().find(|line| line.role == role).map(|line| line.value.text);
        let is_action = face[0].label.is_some_and(|label| label.text == "Define Action");
        match value(Role::Types) {
            _ if is_nested => RECEIVER,
            Some(types) => Bearer { name: face[0].value.text, types },
            None => Bearer { name: "", types: if is_action { "Sorcery" } else { "" } },
        }
    }

    /// Some words with `~` for each `this` that has no noun, and so is the card, as in a script.
    fn with_own_name(&self, text: &str) -> String {
        let lexicon = self.texts.library().lexicon();
        let is_noun = |word: &str| {
            let word = word.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
            matches!(word, "way" | "effect" | "phase" | "step" | "one")
                || lexicon
                    .lookup(word)
                    .any(|known| matches!(known.part, Part::Noun | Part::Subtype) && !known.is_plural())
        };
        let words: Vec<&str> = text.split(' ').collect();
        let named =
            |(index, word): (usize, &&str)| match word.strip_prefix("this").or_else(|| word.strip_prefix("This")) {
                Some("") if words.get(index + 1).is_some_and(|next| is_noun(next)) => (*word).to_owned(),
                Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("~{rest}"),
                _ => (*word).to_owned(),
            };
        words.iter().enumerate().map(named).collect::<Vec<_>>().join(" ")
    }

    fn read(&self, bearer: Bearer<'_>, text: &str) -> Vec<Piece> {
        let read =
            |text: &str| self.texts.reader().read_face(&FaceText { name: bearer.name, type_line: bearer.types, text });
        let pieces = read(text);
        let is_refused = pieces.iter().any(|piece| piece.reading.is_err());
        is_refused.then(|| self.with_own_name(text)).filter(|named| named != text).map_or(pieces, |named| read(&named))
    }

    /// The keyword lines and blocks for some text, if every word of it is understood.
    fn members(&self, bearer: Bearer<'_>, text: &str) -> Option<Vec<Member>> {
        let pieces = self.read(bearer, text).into_iter();
        Some(pieces.map(|piece| piece.reading.ok()).collect::<Option<Vec<_>>>()?.concat())
    }
}
