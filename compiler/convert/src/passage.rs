//! A face's rules, cut into passages that each stand or fall by themselves.

use cardwright_ir::{BASIC_LAND_TYPES, Types};

use crate::blocker::{Attempt, Blocker};
use crate::header::Header;
use crate::library::Library;
use crate::overlap::{Words, without_reminders};

/// A translated script line.
#[derive(Clone, Debug)]
pub struct Line {
    pub source: String,
    /// In the card language. `None` for a line that is only English.
    pub script: Option<Attempt<String>>,
    /// The English that it carries.
    pub description: Option<String>,
    /// A step that follows the spell's others.
    pub is_rider: bool,
}

#[derive(Clone, Debug)]
pub struct Passage {
    /// The source's words, for `Todo:` lines.
    pub source: String,
    /// The ways to read it, the most trusted first.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub script: Attempt<String>,
    /// Whether it is of English, rather than of a script.
    pub is_english: bool,
}

/// Which is trusted where a script line and its text differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    /// A per-card script is what Forge plays.
    Script,
    /// The fields of `cards.txt` only approximate the text, but a number in them is what was played.
    Text,
}

impl Line {
    pub fn scripted(source: &str, script: Attempt<String>) -> Self {
        Self { source: source.into(), script: Some(script), description: None, is_rider: false }
    }

    pub fn sentence(source: &str, words: String) -> Self {
        Self { source: source.into(), script: None, description: Some(words), is_rider: false }
    }

    fn translation(&self) -> Option<&str> {
        self.script.as_ref()?.as_deref().ok()
    }
}

impl Passage {
    pub fn blocked(source: &str, blocker: Blocker) -> Self {
        Self { source: source.into(), readings: vec![Reading { script: Err(blocker), is_english: false }] }
    }
}

/// Cuts the rules of one face.
pub struct Cutter<'a> {
    pub header: &'a Header,
    pub library: &'a Library,
}

impl Cutter<'_> {
    /// Printed rules text.
    pub fn printed(&self, text: &str) -> Vec<Passage> {
        let passage = |(source, script)| Passage { source, readings: vec![Reading { script, is_english: true }] };
        self.library.paragraphs(&self.header.name, &self.header.type_line(), text).into_iter().map(passage).collect()
    }

    /// Script lines, and a text that can restate some of them and add more. `\r\n` parts its paragraphs.
    pub fn scripted(&self, lines: Vec<Line>, text: &str, trust: Trust) -> Vec<Passage> {
        let (riders, mut lines): (Vec<Line>, Vec<Line>) =
            self.merge_mana(lines).into_iter().partition(|line| line.is_rider);
        let text = text.replace("\\r", "").replace("\\n", "\n");
        let mut paragraphs: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !without_reminders(line).trim().is_empty()).collect();
        let whole = paragraphs.join("\n");
        if self.header.types.intersects(Types::INSTANT | Types::SORCERY) && !whole.is_empty() {
            paragraphs = vec![&whole];
        }
        let all_lines = lines.clone();
        let from_text: Vec<Passage> =
            paragraphs.iter().filter_map(|text| self.paragraph(text, &mut lines, &all_lines, trust)).collect();
        let mut passages: Vec<Passage> = lines.iter().map(|line| self.line(line, trust)).chain(from_text).collect();
        for rider in riders {
            // October 2009 says "Draw a card" up to three times.
            let said = |passage: &Passage| passage.source.contains("Draw a card") || passage.source == "Cantrip";
            if rider.translation().is_none_or(|script| !script.ends_with("draw a card")) || !passages.iter().any(said) {
                passages.push(self.line(&rider, trust));
            }
        }
        passages
    }

    fn english(&self, text: &str) -> Attempt<String> {
        self.library.english(&self.header.name, &self.header.type_line(), text)
    }

    fn words(&self, text: &str) -> Words {
        Words::of_text(text, &self.header.name)
    }

    fn line(&self, line: &Line, trust: Trust) -> Passage {
        let script = line.script.clone().map(|script| Reading { script, is_english: false });
        let english = line.description.as_ref().map(|text| Reading { script: self.english(text), is_english: true });
        let mut readings: Vec<Reading> = script.into_iter().chain(english).collect();
        if let (Trust::Text, Some(script), Some(text)) = (trust, &line.script, &line.description) {
            match script.as_ref().map(|script| (Words::of_script(script), self.words(text))) {
                Err(blocker) if blocker.is_misspelling() => readings.truncate(1),
                Ok((script, text)) if !text.contradicts(&script) => {
                    readings.reverse();
                    if text.beyond(&script).any(|word| self.library.is_rules_word(word)) {
                        readings.truncate(1);
                    }
                }
                _ => {}
            }
        }
        Passage { source: line.source.clone(), readings }
    }

    /// A paragraph, with the lines that it restates, which it takes from `lines`. `None` if it only repeats others.
    fn paragraph(&self, text: &str, lines: &mut Vec<Line>, all_lines: &[Line], trust: Trust) -> Option<Passage> {
        let is_keyword = |word: &str| self.library.has_keyword(word);
        let words = self.words(text);
        let is_restated = |line: &mut Line| {
            line.translation().is_some_and(|script| words.restates(&Words::of_script(script), is_keyword))
        };
        // A line that describes itself is not restated but repeated, and then the repeat is dropped.
        let restated: Vec<Line> =
            lines.extract_if(.., |line| line.description.is_none() && is_restated(line)).collect();
        let said_by = |line: &Line| {
            let script = line.translation().map(Words::of_script).unwrap_or_default();
            script.merge(&self.words(line.description.as_deref().unwrap_or_default()))
        };
        let together = restated.iter().fold(Words::default(), |all, line| all.merge(&said_by(line)));
        let is_new = |sentence: &&str| {
            let words = self.words(sentence);
            let says_more = |said: &Words| words.beyond(said).next().is_some();
            (restated.is_empty() || says_more(&together))
                && all_lines
                    .iter()
                    .filter(|line| words.is_like(line.translation()))
                    .map(said_by)
                    .all(|said| says_more(&said))
        };
        let news: String = text.split_inclusive(['.', '\n']).filter(is_new).collect();
        let overlaps = |lines: &[Line], text: &str| {
            let words = self.words(text);
            lines
                .iter()
                .filter_map(Line::translation)
                .any(|script| words.touches(&Words::of_script(script), is_keyword))
        };
        let scripts: Vec<&str> = restated.iter().filter_map(Line::translation).collect();
        let by_script = match without_reminders(&news).trim() {
            "" | "\"" if restated.is_empty() => return None,
            "" | "\"" => Ok(scripts.join("\n")),
            _ if overlaps(&restated, &news) || overlaps(lines, &news) && self.is_spell() => {
                Err(Blocker::new("a text that partly restates a script line").detail(news.trim()))
            }
            _ => self.english(&news).map(|more| format!("{}\n{more}", scripts.join("\n"))),
        };
        let mut readings = vec![Reading { script: by_script, is_english: restated.is_empty() }];
        if !restated.is_empty() {
            let equip = scripts.iter().flat_map(|script| script.lines()).filter(|line| line.starts_with("Equip "));
            let script =
                self.english(text).map(|script| equip.fold(script, |script, line| format!("{script}\n{line}")));
            readings.insert(usize::from(trust == Trust::Script), Reading { script, is_english: true });
        }
        let source =
            [text].into_iter().chain(restated.iter().map(|line| line.source.as_str())).collect::<Vec<_>>().join("\n");
        Some(Passage { source, readings })
    }

    fn is_spell(&self) -> bool {
        self.header.types.intersects(Types::INSTANT | Types::SORCERY)
    }

    /// Forge has a line for each color of a dual land, and for the mana that a basic land type gives by itself.
    fn merge_mana(&self, lines: Vec<Line>) -> Vec<Line> {
        let mut merged: Vec<Line> = Vec::new();
        for line in lines {
            let Some((before, mana, after)) = line.translation().and_then(mana_ability) else {
                merged.push(line);
                continue;
            };
            let gives = |((subtype, _), symbol): (&(&str, _), &str)| {
                symbol == mana && self.header.subtypes.iter().any(|own| own == subtype)
            };
            if (before, after) == ("Activated Ability\nCost: tap", "")
                && BASIC_LAND_TYPES.iter().zip(["W", "U", "B", "R", "G"]).any(gives)
            {
                continue;
            }
            let sibling = merged.iter_mut().find_map(|earlier| {
                let (same_before, choices, same_after) = mana_ability(earlier.translation()?)?;
                let is_alike =
                    (same_before, same_after) == (before, after) && !choices.contains('C') && !mana.contains('C');
                let choices = format!("{choices} or {mana}");
                is_alike.then_some((earlier, choices))
            });
            match sibling {
                Some((earlier, choices)) => {
                    *earlier = Line::scripted(
                        &format!("{}\n{}", earlier.source, line.source),
                        Ok(format!("{before}{ADD}{choices}{after}")),
                    );
                }
                None => merged.push(line),
            }
        }
        for script in merged.iter_mut().filter_map(|line| line.script.as_mut()?.as_mut().ok()) {
            if let Some((before, choices, after)) = mana_ability(script)
                && choices.len() == "W or U or B or R or G".len()
                && "WUBRG".chars().all(|color| choices.contains(color))
            {
                *script = format!("{before}{ADD}1 mana of any color{after}");
            }
        }
        merged
    }
}

const ADD: &str = "\nResolve: add ";

/// An activated ability that adds fixed mana: its lines before the mana, the mana, and its lines after.
fn mana_ability(script: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = script.split_once(ADD).filter(|_| script.starts_with("Activated"))?;
    let (mana, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
    mana.split(' ').all(|word| word == "or" || word.len() == 1).then_some((before, mana, after))
}
