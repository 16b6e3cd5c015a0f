//! Makes the table from cards.

use std::collections::BTreeMap;

use cardwright_check::Library;
use cardwright_dsl::outline::{self, Role};
use cardwright_dsl::signatures::Block;
use cardwright_dsl::token::Goal;
use cardwright_dsl::{Scope, local_words};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::units::{Class, Unit, units};
use super::{Context, PHRASES};
use crate::completion::draft::Draft;
use crate::words::Reader;

/// One card in this many is kept out of the table, to measure it on.
const HELD_OUT: u32 = 10;
/// The fewest times that a word is seen in a context for its row to list it.
const MIN_COUNT: u32 = 4;
/// By level of context: the most words in a row.
const MAX_LISTED: [usize; 5] = [1_000, 30, 24, 12, 10];
/// A row is kept if it makes its words this much likelier than the more general row does, in nats over all of them.
const MIN_GAIN: f64 = 50.0;
/// The first level of context that counts phrases, which a more general one would offer out of place.
const PHRASE_LEVEL: usize = 2;
/// A row of that level with this many words is kept for its phrases, whatever it gains.
const MIN_FOR_PHRASES: u32 = 200;

#[derive(Default)]
struct Row {
    level: usize,
    /// The name of the next more general row.
    parent: String,
    total: u32,
    words: FxHashMap<String, u32>,
    /// Classes and phrases, each of which is counted as a word too.
    others: FxHashMap<String, u32>,
}

#[derive(Default)]
struct Counts(FxHashMap<String, Row>);

/// Whether the table leaves out the card with this first line.
pub fn is_held_out(name: &str) -> bool {
    crc32fast::hash(name.trim().as_bytes()).is_multiple_of(HELD_OUT)
}

/// The text of `counts.tsv`, for the files of a set.
pub fn count_usage(files: &[String]) -> String {
    let standard = cardwright_driver::standard_library();
    let library = cardwright_driver::with_definitions(standard, files.iter().map(String::as_str));
    let cards = files.iter().flat_map(|file| {
        let sections = outline::sections(file).into_iter().filter(|section| !section.is_definition);
        sections.map(|section| &file[section.range])
    });
    let cards: Vec<&str> = cards.filter(|card| !is_held_out(card.lines().next().unwrap_or_default())).collect();
    let seen = cards.par_iter().flat_map_iter(|card| words_of(card, &library));
    let mut counts = Counts::default();
    seen.collect::<Vec<_>>().into_iter().for_each(|(context, unit, phrases)| counts.add(&context, &unit, &phrases));
    let rows: BTreeMap<_, _> = counts.0.iter().filter(|(_, row)| counts.tells(row)).collect();
    rows.into_iter().filter_map(|(name, row)| row.written(name)).collect()
}

/// Each word of a card, with its place and the phrases that it begins.
fn words_of(section: &str, library: &Library) -> Vec<(Context, Unit, Vec<&'static str>)> {
    let locals = local_words(section);
    let scope = Scope { lexicon: library.lexicon(), locals: &locals };
    let lines = outline::lines(section, scope);
    let mut seen = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        let (draft, value) = (Draft { library, scope, lines: &lines, index }, line.value.text);
        let mut add = |context, unit| seen.push((context, unit, Vec::new()));
        match line.role {
            Role::Size | Role::Block => add(Context::of_line(&draft), Unit::new(0, value)),
            Role::Field if Block::of(line.field).is_some() => add(Context::of_line(&draft), Unit::new(0, line.field)),
            Role::Field if line.field == "Todo" || cardwright_dsl::ast::Detail::labelled(line.field).is_some() => {}
            Role::Field => add(Context::of_line(&draft), Unit::new(0, &format!("{}:", line.field))),
            Role::ManaCost | Role::Types => {
                for word in crate::words::parts(outline::Text { text: value, offset: 0 }, ' ') {
                    let class = library.subtype(word.text).map(|_| Class::Subtype);
                    add(Context::of_heading(&draft, &value[..word.offset]), Unit { class, ..Unit::new(0, word.text) });
                }
            }
            _ => {}
        }
        let Some(Ok(tokens)) = line.goal.map(|goal| scope.tokens(goal, value, 0)) else { continue };
        let units = units(value, &tokens, &draft);
        let (mut reader, mut tokens) = (Reader::new(line), tokens.into_iter().peekable());
        for (position, unit) in units.iter().enumerate().filter(|(_, unit)| unit.is_word()) {
            while let Some((token, _)) = tokens.next_if(|(_, span)| span.range().start < unit.start) {
                reader.read(token);
            }
            let context = match position == 0 && line.goal == Some(Goal::Keywords) {
                true => Context::of_line(&draft),
                false => Context::of_value(&draft, &reader.now(library), &units[..position]),
            };
            let is_here = |phrase: &&str| {
                let rest = value[unit.start..].strip_prefix(*phrase);
                rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '\''))
            };
            seen.push((context, unit.clone(), PHRASES.iter().copied().filter(is_here).collect()));
        }
    }
    seen
}

fn increment(counts: &mut FxHashMap<String, u32>, word: &str) {
    match counts.get_mut(word) {
        Some(count) => *count += 1,
        None => _ = counts.insert(word.to_owned(), 1),
    }
}

impl Counts {
    fn add(&mut self, Context { names }: &Context, unit: &Unit, phrases: &[&str]) {
        // A card's own names mean nothing in another.
        let is_name = matches!(unit.class, Some(Class::Name | Class::Possessor));
        let class = unit.class.map(Class::name);
        for (level, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let parent = || names[if level == Context::GIST { 2 } else { level.saturating_sub(1) }].clone();
            let row = self.0.entry(name.clone()).or_insert_with(|| Row { level, parent: parent(), ..Row::default() });
            row.total += 1;
            increment(&mut row.words, class.filter(|_| is_name).unwrap_or(&unit.text));
            let phrases = phrases.iter().copied().filter(|_| level >= PHRASE_LEVEL);
            class.filter(|_| !is_name).into_iter().chain(phrases).for_each(|other| increment(&mut row.others, other));
        }
    }

    /// Whether a row says enough that the more general one does not.
    fn tells(&self, row: &Row) -> bool {
        let parent = &self.0[&row.parent];
        let share = |row: &Row, word| row.words.get(word).map_or(0.5, |&count| f64::from(count)) / f64::from(row.total);
        let listed = commonest(&row.words, MAX_LISTED[row.level]).into_iter();
        let gain: f64 =
            listed.map(|(word, count)| f64::from(count) * (share(row, word) / share(parent, word)).ln()).sum();
        row.level == 0 || gain >= MIN_GAIN || row.level == PHRASE_LEVEL && row.total >= MIN_FOR_PHRASES
    }
}

fn commonest(counts: &FxHashMap<String, u32>, most: usize) -> Vec<(&String, u32)> {
    let mut all: Vec<_> = counts.iter().map(|(word, &count)| (word, count)).filter(|it| it.1 >= MIN_COUNT).collect();
    all.sort_by_key(|&(word, count)| (std::cmp::Reverse(count), word));
    all.truncate(most);
    all
}

impl Row {
    fn written(&self, name: &str) -> Option<String> {
        let listed = commonest(&self.words, MAX_LISTED[self.level]);
        let unlisted = self.total - listed.iter().map(|(_, count)| count).sum::<u32>();
        let all = listed.into_iter().chain(commonest(&self.others, MAX_LISTED[self.level]));
        let cells: String = all.map(|(word, count)| format!("\t{count} {word}")).collect();
        (!cells.is_empty()).then(|| format!("{name}\t{}\t{unlisted}{cells}\n", self.total))
    }
}
