//! The words that a set invents, defined from their reminder text.
//!
//! [`mention`] finds what each reminder explains. The reminders of one word settle on a [`template`], which [`gloss`]
//! reads, and of which [`definition`] makes a `Define` block, or a stub. Then [`text`] gives each card its text without
//! those reminders, for the English reader.

mod casting;
mod definition;
mod gloss;
mod mechanic;
mod mention;
mod template;
mod text;
mod wording;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cardwright_dsl::print::capitalized;
use rayon::prelude::*;

use crate::input::DeclaredKeyword;
use crate::library::Library;
use crate::overlap::without_reminders;
use crate::patterns::rewritten;
use crate::record::{Face, Rules};
use mechanic::{Mechanic, Standing};
use mention::{Finder, Kind, Mention, Slot, Usage};
pub use text::Prepared;
use words::has_form_of;
pub use words::number;

/// Whose words a face's text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Designer,
    /// All that is in brackets is reminder text, and a real word has its real meaning.
    Wizards,
    Unknown,
}

/// What a set's reminders come to.
#[derive(Default)]
pub struct Mechanics {
    /// The `Define` blocks.
    pub source: String,
    /// The faces whose text is not read as it stands, by name and text.
    pub texts: HashMap<(String, String), Prepared>,
    /// The names of the keywords and actions that were defined.
    pub defined: BTreeSet<String>,
    /// Lists of words, each under what the user should know of them.
    pub remarks: Vec<(&'static str, BTreeSet<String>)>,
}

/// A face, with what its reminders explain.
struct Surveyed<'a> {
    face: &'a Face,
    author: Author,
    lines: Vec<Line>,
}

struct Line {
    original: String,
    /// Without the reminders of `mentions`.
    text: String,
    mentions: Vec<Mention>,
}

/// Defines what the reminders of some faces explain, and what `declared` does, unless `library` has it.
pub fn define(faces: &[(&Face, Author)], declared: &[DeclaredKeyword], library: &Library) -> Mechanics {
    let standard = Library::standard();
    let surveyed: Vec<Surveyed> =
        faces.par_iter().filter_map(|&(face, author)| Surveyed::new(face, author, &standard, library)).collect();
    let own_lines = surveyed.iter().flat_map(|face| &face.lines);
    let all_text: String = own_lines.map(|line| without_reminders(&line.original) + "\n").collect();
    let from_elsewhere = stated_elsewhere(declared, &all_text, &standard, library);

    let mut by_word: BTreeMap<(Kind, &str), (Vec<&Mention>, bool)> = BTreeMap::new();
    for face in &surveyed {
        for mention in face.lines.iter().flat_map(|line| &line.mentions) {
            let (mentions, is_a_designers) = by_word.entry((mention.kind, &mention.usage.name)).or_default();
            mentions.push(mention);
            *is_a_designers |= face.author == Author::Designer;
        }
    }
    for mention in &from_elsewhere {
        by_word.entry((mention.kind, &mention.usage.name)).or_insert((vec![mention], true));
    }
    let mechanic = |(mentions, may_be_stub)| Mechanic::new(mentions, may_be_stub, &all_text, &standard, library);
    let mut mechanics: Vec<Mechanic> = by_word.into_values().map(mechanic).collect();
    let source = definition::write(&mut mechanics, faces, &all_text, library);

    let extended = library.with(&source);

    let prepared = |face: &Surveyed| {
        let Rules::Printed(text) = &face.face.rules else { return None };
        let prepared = text::prepare(face, &mechanics, &face.finder(&standard, &extended))?;
        Some(((face.face.name.clone(), text.clone()), prepared))
    };
    let names =
        |test: &dyn Fn(&Mechanic) -> bool| mechanics.iter().filter(|it| test(it)).map(|it| it.name.clone()).collect();
    let is_defined = |it: &Mechanic| matches!(it.standing, Standing::Defined | Standing::Stub);
    Mechanics {
        texts: surveyed.par_iter().filter_map(prepared).collect(),
        defined: names(&|it| is_defined(it) && matches!(it.kind, Kind::Keyword | Kind::Action)),
        remarks: vec![
            (
                "Real words that mean what the set's reminder text says, on all its cards",
                names(&|it| it.is_real && is_defined(it)),
            ),
            (
                "Words with more than one meaning, which a card's own reminder text must settle",
                names(&|it| it.is_contested),
            ),
            (
                "Reminders that could not be read; replace the `Todo:` line of each in definitions.card to finish its cards",
                names(&|it| it.standing == Standing::Stub),
            ),
        ],
        source,
    }
}

impl<'a> Surveyed<'a> {
    /// Nothing, if no word of the set can be in its text.
    fn new(face: &'a Face, author: Author, standard: &Library, library: &Library) -> Option<Self> {
        let Rules::Printed(text) = &face.rules else { return None };
        if author != Author::Designer && !text.contains(')') {
            return None;
        }
        let mut surveyed = Self { face, author, lines: Vec::new() };
        let finder = surveyed.finder(standard, library);
        let line = |original: String| {
            let plain = original.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('\u{a0}', " ");
            let is_ours = |(_, mentions): &(String, Vec<Mention>)| {
                author != Author::Wizards || !mentions.iter().any(|it| finder.is_real(&it.usage.name))
            };
            let found = plain.contains(')').then(|| finder.mentions(&plain)).flatten().filter(is_ours);
            let (text, mut mentions) = found.unwrap_or((plain, Vec::new()));
            for mention in mentions.iter_mut().filter(|it| it.is_second_hand) {
                mention.usage = finder.refined(mention.usage.clone(), &mention.reminder);
                mention.reminder = wording::first_hand(&mention.reminder, &mention.usage.name);
            }
            Line { original, text, mentions }
        };
        let lines: Vec<Line> = text.lines().map(|own| line(own.trim().into())).collect();
        surveyed.lines = lines;
        (author == Author::Designer || surveyed.lines.iter().any(|line| !line.mentions.is_empty())).then_some(surveyed)
    }

    fn finder<'b>(&self, standard: &'b Library, library: &'b Library) -> Finder<'b>
    where
        'a: 'b,
    {
        let is_own = self.author == Author::Designer;
        Finder { name: &self.face.name, type_line: &self.face.types, is_own, standard, library }
    }
}

/// The reminders in a set's list of keywords, and those of the prefixes that it defines, if its cards use the words.
fn stated_elsewhere(declared: &[DeclaredKeyword], text: &str, standard: &Library, library: &Library) -> Vec<Mention> {
    let from_list = |DeclaredKeyword { name, parameter, reminder, is_action }: &DeclaredKeyword| {
        let stand_in = match parameter.as_deref() {
            None => "",
            Some("number" | "one_word") => template::NUMBER,
            Some("cost" | "mana") => template::COST,
            Some(_) => return None,
        };
        // Magic Set Editor can spell an argument out, and suit a noun to its card.
        let reminder = rewritten!(reminder,
            r"\{(?:english_number(?:_a)?|for_mana_costs)\([^{}]*param1[^{}]*\)\}|\{param1\.value\}" => DeclaredKeyword::ARGUMENT,
            r#"\{if [^{}]*?then "([^"]*)" else "[^"]*"\}"# => "$1",
        );
        let (stop, type_line) = if *is_action { (".", "Sorcery") } else { ("", "Creature") };
        let keyword = format!("{} {stand_in}", capitalized(name));
        let line = format!("{}{stop} ({})", keyword.trim(), reminder.replace(DeclaredKeyword::ARGUMENT, stand_in));
        let finder = Finder { name: "CARDNAME", type_line, is_own: true, standard, library };
        let mut mentions = finder.mentions(&line)?.1;
        mentions.retain(|it| !mention::is_evergreen(&it.usage.name));
        Some(mentions)
    };
    let prefix = |(name, reminder)| Mention {
        kind: Kind::Prefix,
        usage: Usage { name, ..Usage::default() },
        reminder,
        type_line: "Creature".into(),
        is_second_hand: false,
        is_read_without: false,
    };
    let used = declared.iter().filter(|keyword| has_form_of(text, &keyword.name));
    used.filter_map(from_list).flatten().chain(library.own_labels().map(prefix)).collect()
}

/// A word with stand-ins for its arguments.
fn with_stand_ins(usage: &Usage) -> Usage {
    let stand_in = |(slot, argument): &(Slot, String)| match slot {
        Slot::Number => (*slot, template::NUMBER.into()),
        Slot::Cost => (*slot, template::COST.into()),
        Slot::Quality => (*slot, template::QUALITY.into()),
        Slot::Things => (*slot, argument.clone()),
    };
    Usage { arguments: usage.arguments.iter().map(stand_in).collect(), ..usage.clone() }
}
