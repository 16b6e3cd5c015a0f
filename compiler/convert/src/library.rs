//! The definitions that converted cards can use: `cards/std`, and the set's own.

use std::collections::{BTreeSet, HashMap};

use cardwright_driver::{
    RulesText, Source, TextChecker, Verdict, compile_file, generated_text, standard_library, with_definitions,
};

use cardwright_dsl::ast::{Definition, DefinitionKind, File, Item};
use cardwright_dsl::{Code, Diagnostic, Part, as_written, parse, print};
use cardwright_english::{FaceText, Obstacle, Piece, Refusal};
use cardwright_ir::Card;

use crate::blocker::{Attempt, Blocker};
use crate::mechanics::Prepared;
use crate::tidy::tidy;

/// Definitions that the user wrote. They are used, and neither written again nor replaced.
#[derive(Clone, Default)]
pub struct Handwritten {
    /// Those of other folders, with the standard ones.
    pub lent: Option<cardwright_driver::Library>,
    /// The `Define` blocks of the set itself.
    pub own: String,
}

impl std::fmt::Debug for Handwritten {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Handwritten").field("own", &self.own).finish_non_exhaustive()
    }
}

pub struct Library {
    /// What the set's definitions stand on, and their text. They can use one another, so they are compiled together.
    base: cardwright_driver::Library,
    own: String,
    texts: TextChecker,
    checked: cardwright_driver::Library,
    keywords: BTreeSet<String>,
    subtypes: BTreeSet<String>,
    /// The faces whose text is not read as it stands, since it has the set's own words, by name and text.
    pub prepared: HashMap<(String, String), Prepared>,
}

/// A card that checks.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its script, formatted.
    pub text: String,
    /// `None` if it has `Todo:` lines.
    pub card: Option<Card>,
}

impl Library {
    pub fn standard() -> Self {
        Self::starting_from(&Handwritten::default())
    }

    pub fn starting_from(handwritten: &Handwritten) -> Self {
        let base = handwritten.lent.as_ref().unwrap_or_else(|| standard_library());
        Self::new(base.clone(), handwritten.own.clone())
    }

    /// This library with more definitions, if they check.
    pub fn extended(&self, text: &str) -> Option<Self> {
        Some(self.with(text)).filter(|extended| extended.fault(text).is_none())
    }

    /// This library with more definitions, whether or not they check.
    pub fn with(&self, text: &str) -> Self {
        Self::new(self.base.clone(), format!("{}\n{text}", self.own))
    }

    /// The first thing wrong with some of its definitions, and whether that is their own fault. They can be unfinished.
    pub fn fault(&self, text: &str) -> Option<(Blocker, bool)> {
        let file = compile_file(Source::new("definitions.card", text), &self.checked, RulesText::Script);
        let first = file.diagnostics.iter().find(|diagnostic| diagnostic.code != Code::Unfinished);
        let of_card = || (!file.cards.is_empty()).then(|| (Blocker::new("it would be read as a card"), true));
        first.map(|it| (does_not_check(it, text), it.code != Code::BrokenDefinition)).or_else(of_card)
    }

    /// Those that are not standard.
    fn own_definitions(&self) -> impl Iterator<Item = &Definition> {
        let is_own = |it: &&Definition| self.checked.identity(&it.kind).is_some_and(|(_, meaning)| meaning.is_some());
        self.checked.definitions().filter(is_own)
    }

    /// Whether it has a keyword, action, token or adjective of this name that is not standard.
    pub fn defines(&self, name: &str) -> bool {
        self.own_definitions().filter_map(|it| self.checked.identity(&it.kind)).any(|it| as_written(it.0) == name)
    }

    /// Its own keywords that have no abilities, with their reminders.
    pub fn own_labels(&self) -> impl Iterator<Item = (String, String)> {
        self.own_definitions().filter_map(|definition| match &definition.kind {
            DefinitionKind::Keyword { name, reminder: Some(reminder), members, .. } if members.is_empty() => {
                Some((as_written(name.as_str()).into_owned(), reminder.as_str().to_owned()))
            }
            _ => None,
        })
    }

    /// What a card with no `Todo:` line lacks: a definition that has one.
    pub fn lack(&self, script: &str) -> Blocker {
        let mut file = compile_file(Source::new("converted.card", script), &self.checked, RulesText::Script);
        match file.cards.pop().map(|card| card.verdict) {
            Some(Verdict::Unfinished(words)) => Blocker::new(words),
            _ => Blocker::new("its script does not check"),
        }
    }

    pub fn has_token(&self, name: &str) -> bool {
        self.checked.token(name).is_some()
    }

    pub fn has_counter(&self, kind: &str) -> bool {
        self.checked.lexicon().word(kind, Part::Counter).is_some()
    }

    /// Some words with the last in its dictionary form: `Elf`, of `Elves`.
    pub fn singular(&self, words: &str) -> String {
        let (first, last) = words.rsplit_once(' ').unwrap_or(("", words));
        let known = self.checked.lexicon().lookup(last).find(|spelling| spelling.is_plural());
        format!("{first} {}", known.map_or(last.into(), |spelling| as_written(&spelling.word))).trim().into()
    }

    fn new(base: cardwright_driver::Library, own: String) -> Self {
        let checked = with_definitions(&base, [own.as_str()]);
        let spellings = |part| checked.lexicon().spellings().filter(move |spelling| spelling.part == part);
        let words = |part| spellings(part).map(|spelling| as_written(&spelling.word).into_owned()).collect();
        Self {
            texts: TextChecker::new(&checked),
            keywords: words(Part::Keyword),
            subtypes: words(Part::Subtype),
            prepared: HashMap::new(),
            checked,
            base,
            own,
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.keywords.iter().map(String::as_str)
    }

    pub fn subtypes(&self) -> impl Iterator<Item = &str> {
        self.subtypes.iter().map(String::as_str)
    }

    pub fn has_keyword(&self, name: &str) -> bool {
        self.keywords.contains(name)
    }

    /// Whether lower-case `text` begins with a keyword.
    pub fn starts_with_keyword(&self, text: &str) -> bool {
        let ends = text.match_indices([' ', ',', '.']).map(|(at, _)| at).chain([text.len()]);
        ends.take(3).any(|end| self.has_keyword(&text[..end]))
    }

    pub fn has_subtype(&self, name: &str) -> bool {
        self.subtypes.contains(name)
    }

    /// Whether the card language has a use for `word`.
    pub fn is_rules_word(&self, word: &str) -> bool {
        self.checked.lexicon().lookup(word).next().is_some()
    }

    /// Whether `word` is free to be a keyword or an action, as the name of a counter is.
    pub fn is_free(&self, word: &str) -> bool {
        self.checked.lexicon().lookup(word).all(|spelling| spelling.part == Part::Counter)
    }

    pub fn has_action(&self, name: &str) -> bool {
        self.checked.action(name).is_some()
    }

    pub fn is_verb(&self, word: &str) -> bool {
        self.checked.lexicon().lookup(word).any(|spelling| spelling.part == Part::Verb)
    }

    /// The words of one part of speech, in their dictionary forms.
    pub fn words(&self, part: Part) -> impl Iterator<Item = &str> {
        self.checked.lexicon().spellings().filter(move |spelling| spelling.part == part).map(|spelling| &*spelling.word)
    }

    /// Refuses a paragraph of `text` that has words in brackets which are no known reminder.
    pub fn check_brackets(&self, paragraph: &str, name: &str, type_line: &str, text: &str) -> Attempt<()> {
        let face = FaceText { name, type_line, text };
        self.texts.reader().check_brackets(paragraph, &face).map_err(|refusal| blocker_for(&refusal))
    }

    /// The script for some rules text, if all of it can be read.
    pub fn english(&self, name: &str, type_line: &str, text: &str) -> Attempt<String> {
        self.paragraphs(name, type_line, text).iter().map(script_of).collect()
    }

    /// The parts of some rules text, each with its reading.
    pub fn paragraphs(&self, name: &str, type_line: &str, text: &str) -> Vec<Piece> {
        self.texts.reader().read_face(&FaceText { name, type_line, text })
    }

    /// The same of a designer's text, in which likely slips are refused.
    pub fn designed_paragraphs(&self, name: &str, type_line: &str, text: &str) -> Vec<Piece> {
        self.texts.reader().read_design(&FaceText { name, type_line, text })
    }

    /// The lines of one card, as an author would have them.
    pub fn format(&self, lines: &str) -> Attempt<String> {
        let mut card = self.parse_card(lines)?;
        tidy(&mut card);
        Ok(print::card(&card))
    }

    /// Checks one card's formatted text.
    pub fn check(&self, text: String) -> Attempt<Compiled> {
        let mut file = compile_file(Source::new("converted.card", text), &self.checked, RulesText::Script);
        refuse_errors(&file.diagnostics, &file.source.text)?;
        let card = match file.cards.pop().filter(|_| file.tree.items.len() == 1).map(|card| card.verdict) {
            Some(Verdict::Playable(card)) => Some(card),
            Some(Verdict::Unfinished(_)) => None,
            _ => return Err(Blocker::new("its script does not check")),
        };
        Ok(Compiled { text: file.source.text, card })
    }

    /// The rules text that the compiler would write for each face of a card.
    pub fn text_of(&self, script: &str) -> Vec<String> {
        self.parse_card(script).map(|card| generated_text(&card, &self.checked)).unwrap_or_default()
    }

    /// Whether a card checks, and none of its `Text:` lines is read as something other than its script.
    pub fn agrees_with_its_text(&self, script: &str) -> bool {
        let (Ok(tree), Ok(compiled)) = (self.parse_card(script), self.check(script.into())) else { return false };
        let mismatches = compiled.card.map(|card| self.texts.mismatches(&tree, &card)).unwrap_or_default();
        mismatches.iter().all(|diagnostic| diagnostic.code != Code::TextMismatch)
    }

    fn parse_card(&self, text: &str) -> Attempt<cardwright_dsl::ast::Card> {
        let parsed = parse(text, self.checked.lexicon());
        refuse_errors(&parsed.diagnostics, text)?;
        let File { mut items } = parsed.file;
        match (items.pop(), items.is_empty()) {
            (Some(Item::Card(card)), true) => Ok(card),
            _ => Err(Blocker::new("its name or its text would be read as something else")),
        }
    }
}

pub fn script_of(piece: &Piece) -> Attempt<String> {
    match &piece.reading {
        Ok(members) => Ok(members.iter().map(print::member).collect()),
        Err(refusal) => Err(blocker_for(refusal)),
    }
}

fn blocker_for(refusal: &Refusal) -> Blocker {
    match refusal.obstacle {
        Obstacle::Brackets => {
            Blocker::new("words in brackets that are no known reminder").detail(format!("({})", refusal.words))
        }
        _ => Blocker::new(refusal.to_string()),
    }
}

/// The first error, with the line that it is on. A part with no effect is one here: it is most likely misread.
fn refuse_errors(diagnostics: &[Diagnostic], text: &str) -> Attempt<()> {
    let Some(error) = diagnostics.iter().find(|diagnostic| {
        diagnostic.is_error() || matches!(diagnostic.code, Code::UnusedTarget | Code::CannotWork | Code::TwoPlayers)
    }) else {
        return Ok(());
    };
    Err(does_not_check(error, text))
}

fn does_not_check(error: &Diagnostic, text: &str) -> Blocker {
    let before = text.get(..error.span.start as usize).unwrap_or_default();
    let line = text.lines().nth(before.matches('\n').count()).unwrap_or_default();
    Blocker::new(format!("does not check: {}", error.message)).detail(format!("in `{}`", line.trim()))
}
