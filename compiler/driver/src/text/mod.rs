//! Rules text: writing it for compiled cards, and comparing an author's `Text:` lines with the script.

mod claim;
mod definition;
mod difference;
mod meaning;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use cardwright_check::{CheckedCard, Library, Verdict, check_card};
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Code, Diagnostic, as_written, parse, print};
use cardwright_english::{FaceText, Reader};
use rayon::prelude::*;

use crate::{Compilation, standard_library};
use claim::Claim;
pub(crate) use claim::without_chapter_count;
pub use meaning::{normal_form, same_effects, same_meaning};
pub use wording::{RulesText, generated_text};

/// Reads rules text with a library's definitions, to compare it with scripts. It costs nothing until there is some.
#[doc(hidden)]
pub struct TextChecker {
    library: Library,
    reader: OnceLock<Reader>,
}

impl Compilation {
    /// One for each set, by its position.
    pub(crate) fn text_checkers(&self) -> BTreeMap<usize, TextChecker> {
        let mut checkers = BTreeMap::new();
        self.files
            .iter()
            .for_each(|file| _ = checkers.entry(file.set).or_insert_with(|| TextChecker::new(&file.library)));
        checkers
    }

    /// Adds a warning for each `Text:` that says something other than its script, and a hint for each that cannot be read.
    ///
    /// A face with such a warning gets its script's words, so that nobody is shown one card and plays another.
    pub fn with_texts_compared(mut self) -> Self {
        let checkers = self.text_checkers();
        let misworded = self.files.par_iter_mut().flat_map_iter(|file| {
            let checker = &checkers[&file.set];
            let cards: Vec<_> = file.tree.cards().zip(&mut file.cards).collect();
            let compare = |(tree, card): (&ast::Card, &mut CheckedCard)| {
                let Verdict::Playable(compiled) = &mut card.verdict else { return Vec::new() };
                let mut found = Vec::new();
                for (index, diagnostic) in checker.mismatches_by_face(tree, compiled) {
                    let is_mismatch = diagnostic.code == Code::TextMismatch;
                    if is_mismatch {
                        compiled.faces[index].text = generated_text(tree, &checker.library).swap_remove(index);
                    }
                    found.push((diagnostic, is_mismatch.then(|| compiled.name.to_string())));
                }
                found
            };
            let found: Vec<_> = cards.into_par_iter().flat_map_iter(compare).collect();
            let (diagnostics, names): (Vec<_>, Vec<_>) = found.into_iter().unzip();
            file.diagnostics.extend(diagnostics);
            file.diagnostics.extend(file.tree.definitions().flat_map(|it| checker.mismatches_in_definition(it)));
            file.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
            names.into_iter().flatten()
        });
        self.misworded = misworded.collect();
        self.misworded.dedup();
        self
    }
}

#[doc(hidden)]
impl TextChecker {
    pub fn new(library: &Library) -> Self {
        Self { library: library.clone(), reader: OnceLock::new() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The reader of rules text, which knows the library's words.
    pub fn reader(&self) -> &Reader {
        self.reader.get_or_init(|| {
            let known = standard_library();
            let declaration = |are_standard: bool| -> ast::Definition {
                let names = self.library.subtypes().into_iter().map(|(name, _)| name.to_string());
                let names =
                    names.filter(|name| known.subtype(name).is_some() == are_standard).map(Into::into).collect();
                ast::DefinitionKind::Subtypes { card_type: ast::Word::default(), names }.into()
            };
            let (standard_subtypes, own_subtypes) = (declaration(true), declaration(false));
            let known: Vec<_> = known.definitions().collect();
            let (mut standard, mut own): (Vec<_>, Vec<_>) =
                self.library.definitions().partition(|definition| known.contains(definition));
            standard.insert(0, &standard_subtypes);
            own.insert(0, &own_subtypes);
            Reader::of_set(&standard, &own)
        })
    }

    /// A warning for each `Text:` that says something other than its script. `compiled` is what `card` compiles to.
    ///
    /// Text that cannot be read, or whose reading does not check, is not held against the script: it gets a hint.
    pub fn mismatches(&self, card: &ast::Card, compiled: &cardwright_ir::Card) -> Vec<Diagnostic> {
        self.mismatches_by_face(card, compiled).into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }

    fn mismatches_by_face(&self, card: &ast::Card, compiled: &cardwright_ir::Card) -> Vec<(usize, Diagnostic)> {
        let claims = card
            .faces
            .iter()
            .enumerate()
            .flat_map(|(index, face)| claim::all(face).into_iter().map(move |claim| (index, claim)));
        claims.filter_map(|(index, claim)| Some((index, self.mismatch(card, index, &claim, compiled)?))).collect()
    }

    fn mismatch(
        &self,
        card: &ast::Card,
        index: usize,
        claim: &Claim,
        compiled: &cardwright_ir::Card,
    ) -> Option<Diagnostic> {
        let face = &card.faces[index];
        let unread = |cause: String| {
            let help = format!("{cause}; reword it, or remove it to have the text written from the script");
            Some(Diagnostic::new(Code::UnreadText, claim.span, "this text can't be compared with the script", help))
        };
        let read = |name: &str, type_line: &str| {
            self.read(&FaceText { name, type_line, text: &claim.text }).or_else(|cause| {
                let bare = |line| self.without_token_reminder(self.without_ability_word(line));
                let lines: Vec<String> = claim.text.lines().map(bare).collect();
                self.read(&FaceText { name, type_line, text: &lines.join("\n") }).map_err(|_| cause)
            })
        };
        let reading = match claim.read(face, read) {
            Ok(reading) => reading?,
            Err(cause) => return unread(cause),
        };
        if claim.is_scripted_as(&reading) {
            return None;
        }
        let mut described = card.clone();
        claim.replace(&mut described.faces[index], reading.clone());
        let described = match self.compile(&described) {
            Ok((_, described)) if same_effects(compiled, &described) => return None,
            Ok((parsed, _)) => parsed,
            Err(cause) => return unread(format!("what it says does not check ({cause})")),
        };
        // Both are put in the writer's words, so that only what they mean can differ.
        let [scripted, described] = [card, &described].map(|card| generated_text(card, &self.library));
        difference::warning(claim, &reading, scripted.get(index)?, described.get(index)?)
    }

    /// A set's own ability word is declared nowhere, and has no rules (207.2c).
    fn without_ability_word<'a>(&self, line: &'a str) -> &'a str {
        let is_unknown = |word: &str| {
            let is_name =
                word.split(' ').count() <= 3 && word.chars().all(|it| it.is_alphabetic() || " '".contains(it));
            is_name && word.contains(char::is_lowercase) && self.library.keyword(&word.to_lowercase()).is_none()
        };
        let is_read = |text: &str| self.read(&FaceText { name: "", type_line: "Creature", text }).is_ok();
        line.split_once(" — ").filter(|(word, _)| is_unknown(word) && !is_read(line)).map_or(line, |(_, rest)| rest)
    }

    /// `It's an artifact with …` explains a set's own token, whose definition has no `Reminder:` line to know it by.
    fn without_token_reminder(&self, line: &str) -> String {
        let Some((start, end)) = line.find('(').zip(line.rfind(')')).filter(|(start, end)| start < end) else {
            return line.into();
        };
        let is_own = |definition| !standard_library().definitions().any(|standard| standard == definition);
        let names = self.library.definitions().filter_map(|definition| match &definition.kind {
            ast::DefinitionKind::Token(face) => Some((as_written(face.name.as_str()), definition)),
            _ => None,
        });
        let names = names.filter(|(name, definition)| line.contains(&**name) && is_own(*definition));
        let openings = names.flat_map(|(name, _)| {
            let named = ["A NAME ", "An NAME ", "NAMEs ", "NAME tokens "].map(|it| it.replace("NAME", &name));
            named.into_iter().chain(["It's a", "It is a", "They're ", "They are "].map(str::to_owned))
        });
        let begins_sentence = |at: &usize| *at == start + 1 || *at > start && line[..*at].ends_with(". ");
        match openings.filter_map(|it| line[..end].match_indices(&it).map(|(at, _)| at).find(begins_sentence)).min() {
            Some(at) if at == start + 1 => [line[..start].trim_end(), &line[end + 1..]].concat(),
            Some(at) => [line[..at].trim_end(), &line[end..]].concat(),
            None => line.into(),
        }
    }

    /// Writes a card's text, reads that, and compiles the reading. For a card whose text says all that it does, the
    /// result has the [`same_meaning`].
    ///
    /// # Errors
    ///
    /// Why the text could not be read, or its reading did not check.
    pub fn round_trip(&self, card: &ast::Card) -> Result<cardwright_ir::Card, String> {
        let mut again = card.clone();
        for (face, text) in again.faces.iter_mut().zip(generated_text(card, &self.library)) {
            let type_line = claim::type_line(face);
            let reading = self.read(&FaceText { name: face.name.as_str(), type_line: &type_line, text: &text })?;
            claim::replace_abilities(face, reading);
        }
        self.compile(&again).map(|(_, compiled)| compiled)
    }

    fn read(&self, face: &FaceText) -> Result<Vec<ast::Member>, String> {
        let readings: Result<Vec<_>, _> =
            self.reader().read_face(face).into_iter().map(|piece| piece.reading).collect();
        readings.map(|members| members.concat()).map_err(|refusal| refusal.to_string())
    }

    /// Compiles a tree that has no source, by way of its script. Gives that script's tree too, which has spans.
    fn compile(&self, card: &ast::Card) -> Result<(ast::Card, cardwright_ir::Card), String> {
        let source = print::card(card);
        let parsed = parse(&source, self.library.lexicon());
        let mut diagnostics = parsed.diagnostics;
        let checked = match <[Item; 1]>::try_from(parsed.file.items) {
            Ok([Item::Card(card)]) => {
                Some((check_card(&card, &source, &self.library, None, &mut diagnostics).verdict, card))
            }
            _ => None,
        };
        match (checked, diagnostics.into_iter().find(Diagnostic::is_error)) {
            (Some((Verdict::Playable(compiled), card)), None) => Ok((card, compiled)),
            (_, error) => Err(error.map_or_else(|| "the card is unfinished".to_owned(), |error| error.message)),
        }
    }
}
