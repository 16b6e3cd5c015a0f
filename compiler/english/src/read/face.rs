//! Gathers a face's paragraphs into blocks.

use cardwright_grammar::ast::*;

use super::grammar::ability::{Draft, paragraph};
use super::grammar::body::Body;
use super::grammar::vote::ballot;
use super::input::{Input, Scope};
use super::lexicon::{Category, Lexicon};
use super::own_words::{Leeway, confine};
use super::token::{Paragraph, Token};
use super::tree::*;
use super::{FaceText, Obstacle, Piece, Reader, Refusal, discourse, loose, slips};
use crate::scripts::{has_levels, have_base_size};

use super::headings;
use crate::section::Section;

/// The longest paragraph that is read, in bytes. No printed card comes near it.
const MOST_BYTES: usize = 4096;
/// How many words a refusal quotes.
const QUOTED_WORDS: usize = 4;

/// A lexicon with the set's own words, if those are to be read, and how freely.
type Own<'a> = Option<(&'a Lexicon, Leeway)>;

/// Whether a paragraph's words are taken as they stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Diction {
    Printed,
    Loose,
}

/// Whether a text can be trusted to say all that it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Publisher,
    Designer,
}

struct FaceReader<'a> {
    author: Author,
    reader: &'a Reader,
    face: &'a FaceText<'a>,
    /// What the card may call itself, longest first.
    names: Vec<&'a str>,
    /// The words of its type line.
    types: Vec<&'a str>,
    of_spell: bool,
    /// The paragraph that offers its one optional cost.
    optional_cost: Option<Paragraph>,
}

pub fn read(reader: &Reader, face: &FaceText, author: Author) -> Vec<Piece> {
    let types: Vec<&str> = face.type_line.split([' ', '-', '—']).filter(|word| !word.is_empty()).collect();
    let has_type = |name: &str| types.iter().any(|word| word.eq_ignore_ascii_case(name));
    let name = cardwright_files::fold_punctuation(face.name);
    let is_legend = has_type("legendary") || has_type("legend") || has_type("planeswalker");
    let names = own_names(&name, is_legend, &reader.lexicon);
    let of_spell = has_type("instant") || has_type("sorcery") || has_type("interrupt");
    let mut costs = face.text.lines().filter(|line| line.starts_with("As an additional cost"));
    let optional_cost = costs
        .next()
        .filter(|line| of_spell && line.contains(", you may ") && costs.next().is_none())
        .map(Paragraph::new);
    FaceReader { author, reader, face, names, types, of_spell, optional_cost }.read(face.text)
}

/// The card's name and, for a legend, its short forms: `Jace` for `Jace, the Mind Sculptor`.
fn own_names<'a>(name: &'a str, is_legend: bool, lexicon: &Lexicon) -> Vec<&'a str> {
    let mut names = vec![name];
    // A card that was rebalanced for Arena calls itself by its printed name.
    let name = name.strip_prefix("A-").inspect(|printed| names.push(printed)).unwrap_or(name);
    let short = [",", " the ", " of ", " "]
        .into_iter()
        .filter(|_| is_legend)
        .filter_map(|end| Some(name.split_once(end)?.0.trim_end_matches(',')));
    // A planeswalker's short name is also a subtype, and is read as one where a name makes no sense.
    let is_free = |short: &&str| {
        let senses = lexicon.senses(&short.to_ascii_lowercase());
        *short != "The"
            && senses.verb.is_none()
            && senses.describer.as_ref().is_none_or(|it| it.category == Category::Subtype && !it.plural)
    };
    names.extend(short.filter(is_free));
    // `King Darien` for `King Darien XLVIII`, and `Vault 87` for `Vault 87: Forced Evolution`.
    let is_numeral = |word: &str| word.chars().all(|letter| "IVXLC".contains(letter));
    names.extend(
        name.rsplit_once(' ').filter(|(_, last)| is_legend && is_numeral(last)).map(|(short, _)| short).filter(is_free),
    );
    names.extend(name.split_once(": ").map(|(short, _)| short).filter(|short| short.contains(' ')));
    names.retain(|name| !name.is_empty());
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names
}

/// The paragraphs, with each mode's line joined to the line that offers it.
fn paragraphs(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_row = |last: &str| headings::is_table_row(line) && (last.contains("roll ") || last.contains("Roll "));
        match all.last_mut().filter(|last| line.starts_with('•') || bulleted(line).is_some() || is_row(last)) {
            Some(last) => last.extend(["\n", line]),
            None => all.push(line.to_owned()),
        }
    }
    all
}

/// A mode that has a cost or a worth in place of a bullet, with a bullet (700.2h, 700.2i).
fn bulleted(line: &str) -> Option<String> {
    let mode = line
        .strip_prefix('+')
        .map(str::trim_start)
        .filter(|it| it.starts_with('{'))
        .or(Some(line).filter(|it| it.starts_with("{P}")))?;
    Some(format!("• {mode}"))
}

/// Names the alternative cost that a later paragraph speaks of: `if the {1}{B} cost was paid`.
fn name_spoken_cost(text: &str, pieces: &mut [Piece]) {
    for member in pieces.iter_mut().filter_map(|piece| piece.reading.as_mut().ok()).flatten() {
        if let Member::Ability(Ability { kind: AbilityKind::AlternativeCost(costs), .. }) = member
            && let [Cost { kind: CostKind::Term(Term { kind: TermKind::Mana(mana), .. }), name }] = &mut costs[..]
        {
            let symbols: Vec<&str> = mana.symbols.iter().map(Word::as_str).collect();
            if text.contains(&format!("the {{{}}} cost was paid", symbols.join("}{"))) {
                *name = Some(crate::scripts::UNDERCUT.into());
            }
        }
    }
}

/// The parts of the one `Spell` block.
#[derive(Default)]
struct Spell {
    /// Which piece it is.
    index: Option<usize>,
    fields: Vec<FieldKind>,
    body: Body,
}

impl FaceReader<'_> {
    fn read(&self, text: &str) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut spell = Spell::default();
        let mut rest = paragraphs(text).into_iter().peekable();
        let mut offset = 0;
        let mut section = None;
        while let Some(text) = rest.next() {
            if let Some(reading) = self.in_section(&text, &mut section) {
                pieces.push(Piece { text, reading });
                continue;
            }
            if let Some(range) = level_range(&text) {
                let lines: Vec<String> =
                    std::iter::from_fn(|| rest.next_if(|line| level_range(line).is_none())).collect();
                let reading = self.level(range, &lines);
                pieces.push(Piece { text: [text].into_iter().chain(lines).collect::<Vec<_>>().join("\n"), reading });
                continue;
            }
            let draft = self.parse(&text, offset);
            offset += 2 * MOST_BYTES as u32;
            match draft {
                Ok(Some(Draft::Casting(fields))) if self.of_spell => spell.fields.extend(fields),
                Ok(Some(Draft::Sentences(body))) if self.of_spell && !discourse::is_about_the_card(&body) => {
                    spell.body.choose = spell.body.choose.or(body.choose);
                    spell.body.modes.extend(body.modes);
                    spell.body.both_modes_if = spell.body.both_modes_if.or(body.both_modes_if);
                    spell.body.lines.extend(body.lines);
                    spell.body.costs.extend(body.costs);
                    spell.body.prelude.extend(body.prelude);
                }
                other => {
                    let mut reading = other.and_then(|draft| self.ability(draft));
                    if reading.as_ref().is_err_and(|refusal| refusal.obstacle == Obstacle::Reference) {
                        reading = self.linked(&text, &mut pieces).map_or(reading, Ok);
                    }
                    pieces.push(Piece { text, reading });
                    continue;
                }
            }
            match spell.index {
                Some(index) => pieces[index].text.extend(["\n", &text]),
                None => {
                    spell.index = Some(pieces.len());
                    pieces.push(Piece { text, reading: Ok(Vec::new()) });
                }
            }
        }
        add_chapters(&mut pieces);
        name_spoken_cost(text, &mut pieces);
        let members = pieces.iter_mut().filter_map(|piece| piece.reading.as_mut().ok()).flatten();
        discourse::name_created_tokens(
            members.filter_map(|it| if let Member::Ability(it) = it { Some(it) } else { None }).collect(),
        );
        if let Some(index) = spell.index {
            pieces[index].reading = discourse::spell(spell.fields, spell.body, &self.types);
        }
        for Piece { text, reading } in pieces.iter_mut().filter(|_| self.author == Author::Designer) {
            if let Some(slip) = reading.as_mut().ok().and_then(|members| slips::refuse(members, text).err()) {
                *reading = Err(slip);
            }
        }
        pieces
    }

    fn ability(&self, draft: Option<Draft>) -> Result<Vec<Member>, Refusal> {
        draft.map_or(Ok(Vec::new()), |draft| discourse::ability(draft, Some(&self.types)))
    }

    /// Reads a paragraph as one that refers to the nearest triggered ability before it that can be referred to.
    fn linked(&self, text: &str, earlier: &mut [Piece]) -> Option<Vec<Member>> {
        let draft = self.parse(text, 0).ok()??;
        earlier.iter_mut().rev().filter_map(|piece| piece.reading.as_mut().ok()).flatten().find_map(|member| {
            match member {
                Member::Ability(ability) if ability.kind == AbilityKind::Triggered => {
                    discourse::linked(draft.clone(), ability, Some(&self.types)).ok()
                }
                _ => None,
            }
        })
    }

    /// Parses a paragraph whose words are placed from `offset`. Reminder text alone is nothing.
    fn parse(&self, text: &str, offset: u32) -> Result<Option<Draft>, Refusal> {
        if text.len() > MOST_BYTES {
            return Err(Refusal { obstacle: Obstacle::Size, words: text.chars().take(40).collect() });
        }
        let can_be_cleaved = self.of_spell && self.face.text.lines().any(|line| line.starts_with("Cleave "));
        let either_way = can_be_cleaved.then(|| super::cleave::spelled_out(text)).flatten();
        let lines: Vec<String> = either_way
            .as_deref()
            .unwrap_or(text)
            .lines()
            .map(|line| bulleted(line).unwrap_or_else(|| line.to_owned()))
            .collect();
        let words = Paragraph::new(&lines.join("\n"));
        let draft = match self.parse_in(Diction::Printed, &words, offset) {
            Err(refusal) if refusal.obstacle == Obstacle::Wording => self.parse_in(Diction::Loose, &words, offset),
            draft => draft,
        };
        draft.and_then(|draft| self.reader.check_brackets(text, self.face).map(|()| draft))
    }

    fn parse_in(&self, diction: Diction, words: &Paragraph, offset: u32) -> Result<Option<Draft>, Refusal> {
        let mut draft = self.parse_with(words, None, diction, offset);
        if let Some(own) = self.reader.own.as_ref().filter(|own| draft.is_err() && own.may_be_in(words)) {
            for leeway in Leeway::RISING {
                draft = draft.or_else(|_| self.parse_with(words, Some((&own.lexicon, leeway)), diction, offset));
            }
        }
        draft
    }

    fn parse_with(&self, words: &Paragraph, own: Own, diction: Diction, offset: u32) -> Result<Option<Draft>, Refusal> {
        let first = self.parse_as(words, &self.names, own, diction, offset);
        // A card's name can be a word of its text: `Regenerate target creature.`
        let is_word = |name: &&str| self.lexicon(own).knows(&name.to_ascii_lowercase());
        if first.is_ok() || !self.names.iter().any(is_word) {
            return first;
        }
        let distinct: Vec<&str> = self.names.iter().copied().filter(|name| !is_word(name)).collect();
        self.parse_as(words, &distinct, own, diction, offset).or(first)
    }

    fn lexicon<'a>(&'a self, own: Own<'a>) -> &'a Lexicon {
        own.map_or(&self.reader.lexicon, |(lexicon, _)| lexicon)
    }

    fn parse_as(
        &self,
        words: &Paragraph,
        names: &[&str],
        own: Own,
        diction: Diction,
        offset: u32,
    ) -> Result<Option<Draft>, Refusal> {
        let lexicon = self.lexicon(own);
        let mut tokens = words.tokens(lexicon, names, offset);
        own.into_iter().for_each(|(_, leeway)| confine(&mut tokens, leeway, &self.reader.lexicon));
        if tokens.is_empty() {
            return Ok(None);
        }
        if self.author == Author::Designer {
            slips::unclear_character(&tokens)?;
        }
        if let Some(offer) = &self.optional_cost {
            let offer = offer.tokens(lexicon, names, 0);
            let cost = offer.splitn(2, |token| token.word == "may").nth(1).unwrap_or_default();
            loose::ask_about_cost(&mut tokens, cost, lexicon);
        }
        if diction == Diction::Printed {
            return self.parse_tokens(&tokens, lexicon, diction).map(Some);
        }
        let tokens = loose::reworded(tokens, lexicon, self.of_spell, offset);
        let draft = self.parse_tokens(&tokens, lexicon, diction).or_else(|refusal| {
            let ways = loose::with_opening_comma(&tokens, lexicon);
            let mut drafts = ways.iter().filter_map(|way| self.parse_tokens(way, lexicon, diction).ok());
            drafts.next().filter(|_| drafts.next().is_none()).ok_or(refusal)
        });
        draft.map(Some)
    }

    fn parse_tokens(&self, tokens: &[Token], lexicon: &Lexicon, diction: Diction) -> Result<Draft, Refusal> {
        let mut scope = Scope::new(lexicon, self.face.name);
        scope.is_loose = diction == Diction::Loose;
        scope.text_pairs = tokens.get(5).is_some_and(|token| token.word == "paired");
        scope.ballot = ballot(tokens);
        let draft = paragraph(&mut Input { input: tokens, state: &scope }, self.of_spell);
        match draft {
            _ if scope.is_exhausted() => Err(Refusal { obstacle: Obstacle::Size, words: quote(tokens) }),
            Ok(draft) => Ok(draft),
            Err(_) => {
                let read = tokens.partition_point(|token| Some(token.start) <= scope.furthest());
                // A sentence that stops short is known by its last words.
                let is_short = tokens.get(read).is_none_or(|token| token.word == ".");
                let from = if is_short { read.saturating_sub(QUOTED_WORDS - 1) } else { read };
                Err(Refusal { obstacle: Obstacle::Wording, words: quote(&tokens[from..]) })
            }
        }
    }

    /// Reads a paragraph that has a heading, or that stands under `section`, the latest.
    fn in_section(&self, text: &str, section: &mut Option<Section>) -> Option<Result<Vec<Member>, Refusal>> {
        let read = |text: &str| self.ability(self.parse(text, 0)?);
        let within = |section: &Section, text: &str| {
            Ok(read(text)?.into_iter().map(|it| section.enclose(it)).collect::<Vec<_>>())
        };
        let has_type = |subtype: Standard| self.types.contains(&subtype.text());
        if let Some((bar, level)) = headings::level_bar(text).filter(|_| has_type(Standard::Class)) {
            *section = Some(Section::Level(level));
            return Some(Ok(vec![bar]));
        }
        if let Some((charge, rest)) = headings::station_symbol(text).filter(|_| !self.of_spell) {
            let is_new = section.replace(Section::Charge(charge)) != Some(Section::Charge(charge));
            // The size is printed beside the last symbol, whose text is keywords.
            let last = self.face.text.lines().filter_map(headings::station_symbol).map(|it| it.0).max();
            let has_keywords = || read(rest).is_ok_and(|it| matches!(it[..], [Member::Keywords(_)]));
            let launch = headings::stated_launch(self.face.text).or_else(|| last.filter(|_| has_keywords()));
            let launch =
                (is_new && launch == Some(charge) && has_type(Standard::Spacecraft)).then(|| headings::launch(charge));
            return Some(within(&Section::Charge(charge), rest).map(|all| launch.into_iter().chain(all).collect()));
        }
        if let Some(section) = section {
            return Some(within(section, text));
        }
        if let Some((section, rest)) = headings::one_paragraph(text).filter(|_| !self.of_spell) {
            return Some(within(&section, rest));
        }
        let anchors = headings::Anchors::of(text)?;
        let opening = Paragraph::new(anchors.opening);
        let opening = opening.tokens(&self.reader.lexicon, &self.names, 0);
        opening.iter().map(|it| it.word).eq(["as", "~", "enters"]).then(|| {
            let each = anchors.bullets.iter().map(|(word, text)| within(&Section::Anchor(word.clone()), text));
            Ok([vec![anchors.choice()], each.collect::<Result<Vec<_>, _>>()?.concat()].concat())
        })
    }

    /// A level's size and abilities hold while the creature has that many level counters (711.2).
    fn level(&self, (least, most): (u32, Option<u32>), lines: &[String]) -> Result<Vec<Member>, Refusal> {
        let bounds = [Some(Quantity::OrMore(least.into())), most.map(|most| Quantity::OrLess(most.into()))];
        let mut fields: Vec<FieldKind> = bounds.into_iter().flatten().map(has_levels).map(FieldKind::If).collect();
        let is_size = |line: &&String| {
            line.split_once('/')
                .is_some_and(|(power, toughness)| power.parse::<u32>().and(toughness.parse::<u32>()).is_ok())
        };
        let size =
            lines.first().filter(is_size).ok_or(Refusal { obstacle: Obstacle::Wording, words: "level".to_owned() })?;
        fields.push(FieldKind::Effect(Clause::new(Term::this(), have_base_size(size.clone().into())).into()));
        let mut members = Vec::new();
        for line in &lines[1..] {
            members.extend(self.ability(self.parse(line, 0)?)?);
        }
        if !members.is_empty() {
            fields.push(FieldKind::Effect(
                Sentence { members, ..Clause::new(Term::this(), verb(Verb::Have)).into() }.into(),
            ));
        }
        Ok(vec![Ability::new(AbilityKind::Static, fields).into()])
    }
}

/// `LEVEL 2-6`, `LEVEL 7+`
fn level_range(line: &str) -> Option<(u32, Option<u32>)> {
    let range = line.strip_prefix("LEVEL ")?;
    match range.split_once('-') {
        Some((least, most)) => Some((least.parse().ok()?, Some(most.parse().ok()?))),
        None => Some((range.strip_suffix('+')?.parse().ok()?, None)),
    }
}

fn quote(tokens: &[Token]) -> String {
    let end = tokens.iter().position(|token| token.word == ".").map_or(tokens.len(), |stop| stop + 1);
    let words: Vec<&str> = tokens[..end].iter().take(QUOTED_WORDS).map(|token| token.word).collect();
    words.join(" ").replace(" ,", ",").replace(" .", ".").replace(" 's", "'s")
}

/// A Saga's last chapter says when it is sacrificed (714.4).
fn add_chapters(pieces: &mut [Piece]) {
    let chapter = |field: &Field| match &field.kind {
        FieldKind::Trigger(Condition::Clause(event)) => {
            event.phrases.first().filter(|it| it.verb.is(Verb::ReachChapter))?.object.clone()
        }
        _ => None,
    };
    for members in pieces.iter_mut().rev().filter_map(|piece| piece.reading.as_mut().ok()) {
        if let Some(Member::Ability(ability)) = members.last()
            && let Some(last) = ability.fields.iter().rev().find_map(chapter)
        {
            members.insert(0, Member::Keywords(vec![Keyword::new(Standard::Chapters).argument(last)]));
            return;
        }
    }
}
