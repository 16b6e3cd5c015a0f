//! A face's rules, cut into passages that each stand or fall by themselves.

use cardwright_dsl::ast::{self, FieldKind};
use cardwright_dsl::print;
use cardwright_english::Piece;

use crate::blocker::{Attempt, Blocker};
use crate::draft::lines_not_in;
use crate::gist::Gist;
use crate::header::Header;
use crate::library::{Library, script_of};
use crate::overlap::{Words, without_reminders};
use crate::script::{Label, Member, Script, joined};
use crate::two_players::{self, Remedy};
use crate::{mana_lines, old_english};

/// A translated script line.
#[derive(Clone, Debug)]
pub struct Line {
    pub source: String,
    /// `None` for a line that is only English.
    pub script: Option<Attempt<Script>>,
    /// The English that it carries.
    pub description: Option<String>,
    /// What its script says without the keys that were not understood. A description must say more to stand for it.
    pub known_part: Option<String>,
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
    pub fn scripted(source: &str, script: Attempt<impl Into<Script>>) -> Self {
        Self {
            source: source.into(),
            script: Some(script.map(Into::into)),
            description: None,
            known_part: None,
            is_rider: false,
        }
    }

    pub fn blocked(source: &str, blocker: Blocker) -> Self {
        Self::scripted(source, Err::<Script, _>(blocker))
    }

    pub fn sentence(source: &str, words: String) -> Self {
        Self { source: source.into(), script: None, description: Some(words), known_part: None, is_rider: false }
    }

    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()?.as_ref().ok()
    }

    /// Its script, in the card language.
    fn translation(&self) -> Option<String> {
        self.script().map(Script::to_string)
    }

    fn script_words(&self) -> Option<Words> {
        self.translation().as_deref().map(Words::of_script)
    }
}

impl Passage {
    /// A paragraph of printed rules text.
    pub fn printed(piece: Piece) -> Self {
        Self { readings: vec![Reading { script: script_of(&piece), is_english: true }], source: piece.text }
    }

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
    /// Script lines, and a text that can restate some of them and add more. `\r\n` parts its paragraphs.
    pub fn scripted(&self, lines: Vec<Line>, text: &str, trust: Trust) -> Vec<Passage> {
        let (riders, mut lines): (Vec<Line>, Vec<Line>) =
            mana_lines::merge(lines, self.header).into_iter().partition(|line| line.is_rider);
        let text = text.replace("\\r", "").replace("\\n", "\n");
        let (asides, mut paragraphs): (Vec<&str>, Vec<&str>) =
            text.lines().map(str::trim).partition(|line| without_reminders(line).trim().is_empty());
        let whole = lines.iter().fold(text.clone(), |whole, line| format!("{whole}\n{}", line.source));
        let strange = |aside: &&str| {
            let blocker =
                self.library.check_brackets(aside, &self.header.name, &self.header.type_line(), &whole).err()?;
            Some(Passage::blocked(aside, blocker))
        };
        let asides: Vec<Passage> = asides.iter().filter_map(strange).collect();
        // A spell's paragraphs are one ability, apart from its keywords.
        let is_step =
            |text: &mut &str| self.header.is_spell() && !self.library.starts_with_keyword(&text.to_lowercase());
        let spell = paragraphs.extract_if(.., is_step).collect::<Vec<_>>().join("\n");
        paragraphs.extend(Some(spell.as_str()).filter(|spell| !spell.is_empty()));
        paragraphs.retain(|text| !self.restricts(text, &mut lines));
        let all_lines = lines.clone();
        let from_text: Vec<Passage> =
            paragraphs.iter().filter_map(|text| self.paragraph(text, &mut lines, &all_lines, trust)).collect();
        let mut passages: Vec<Passage> = lines.iter().map(|line| self.line(line, trust)).chain(from_text).collect();
        for rider in riders {
            // A text often has the rider too: October 2009 says "Draw a card" up to three times.
            let words = |source: &str| source.replace("Cantrip", "Draw a card").trim_end_matches('.').to_owned();
            if trust == Trust::Script
                || !passages.iter().any(|passage| words(&passage.source).contains(&words(&rider.source)))
            {
                passages.push(self.line(&rider, trust));
            }
        }
        passages.extend(asides);
        passages
    }

    fn english(&self, text: &str) -> Attempt<String> {
        old_english::read(text, self.header, self.library).iter().map(script_of).collect()
    }

    fn words(&self, text: &str) -> Words {
        Words::of_text(text, &self.header.name, |start| self.library.starts_with_keyword(start))
    }

    fn line(&self, line: &Line, trust: Trust) -> Passage {
        let translation =
            line.script.as_ref().map(|script| script.as_ref().map(Script::to_string).map_err(Blocker::clone));
        let script = translation.clone().map(|script| Reading { script, is_english: false });
        let accounts_for_keys = |script: String| match &line.known_part {
            Some(known) if !Gist::of(&script).says_more_than(&Gist::of(known)) => {
                Err(Blocker::new("its description says nothing of that"))
            }
            _ => Ok(script),
        };
        let english = line.description.as_ref().map(|text| self.english(text).and_then(accounts_for_keys));
        let english = english.map(|script| Reading { script, is_english: true });
        let mut readings: Vec<Reading> = script.into_iter().chain(english).collect();
        if let (Some(Ok(script)), Some(text)) = (&translation, &line.description)
            && let Some(remedy) = two_players::remedy(script, text)
        {
            readings[0].script = Err(Blocker::new("a script that is right only with two players"));
            let agrees = |text: &String| Gist::of(text).differences(&Gist::of(script)).is_empty();
            if remedy == Remedy::Refuse || !readings[1].script.as_ref().is_ok_and(agrees) {
                readings.truncate(1);
            }
        } else if let (Trust::Text, Some(script), Some(text)) = (trust, &translation, &line.description) {
            match script.as_ref().map(|script| (Words::of_script(script), self.words(text))) {
                Err(blocker) if blocker.is_misspelling() => readings.truncate(1),
                Ok(_) if let Some(conflict) = self.conflict(&readings[0], &readings[1]) => {
                    return Passage::blocked(&line.source, conflict);
                }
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
        let is_restated =
            |line: &mut Line| line.script_words().is_some_and(|script| words.restates(&script, is_keyword));
        // A line that describes itself is not restated but repeated, and then the repeat is dropped.
        let restated: Vec<Line> =
            lines.extract_if(.., |line| line.description.is_none() && is_restated(line)).collect();
        let news = self.new_sentences(text, &restated, all_lines);
        let overlaps = |lines: &[Line], text: &str| {
            let words = self.words(text);
            let undescribed = lines.iter().filter(|line| line.description.is_none() || self.header.is_spell());
            undescribed.filter_map(Line::script_words).any(|script| words.touches(&script, is_keyword))
        };
        let scripts: Vec<String> = restated.iter().filter_map(Line::translation).collect();
        let brackets = self.library.check_brackets(text, &self.header.name, &self.header.type_line(), text);
        let by_script = match without_reminders(&news).trim() {
            _ if let Err(blocker) = brackets => Err(blocker),
            "" | "\"" if restated.is_empty() => return None,
            "" | "\"" => Ok(scripts.join("\n")),
            _ if overlaps(&restated, &news) || overlaps(lines, &news) => {
                Err(Blocker::new("a text that partly restates a script line").detail(news.trim()))
            }
            _ => old_english::read_abilities(news.trim(), self.header, self.library)
                .map(|more| format!("{}\n{more}", scripts.join("\n"))),
        };
        if let (Ok(said), []) = (&by_script, &restated[..])
            && let Some(doer) = all_lines.iter().find(|line| self.also_does(line, said))
        {
            let described =
                lines.iter_mut().filter(|line| line.source == doer.source).flat_map(|it| &mut it.description);
            described.for_each(|description| description.extend(["\n", text]));
            return None;
        }
        let mut readings = vec![Reading { script: by_script, is_english: restated.is_empty() }];
        if !restated.is_empty() {
            let equip = restated
                .iter()
                .filter_map(Line::script)
                .flat_map(|script| &script.0)
                .filter(|member| matches!(member, Member::Equip(_)));
            let script = old_english::read_abilities(text, self.header, self.library)
                .map(|script| equip.fold(script, |script, line| format!("{script}\n{line}")));
            readings.insert(usize::from(trust == Trust::Script), Reading { script, is_english: true });
        }
        let source =
            [text].into_iter().chain(restated.iter().map(|line| line.source.as_str())).collect::<Vec<_>>().join("\n");
        Some(match &readings[..] {
            [text, script]
                if trust == Trust::Text
                    && let Some(conflict) = self.conflict(script, text) =>
            {
                Passage::blocked(&source, conflict)
            }
            _ => Passage { source, readings },
        })
    }

    /// The sentences of a paragraph that neither the lines it restates, nor any others, already say.
    fn new_sentences(&self, text: &str, restated: &[Line], all_lines: &[Line]) -> String {
        let said_by = |line: &Line| {
            let script = line.script_words().unwrap_or_default();
            script.merge(&self.words(line.description.as_deref().unwrap_or_default()))
        };
        let together = restated.iter().fold(Words::default(), |all, line| all.merge(&said_by(line)));
        // A later sentence can share all its words with an unrelated line, so it must follow a repeat or be the same.
        let mut follows_repeat = true;
        let is_new = |sentence: &&str| {
            let words = self.words(sentence);
            let says_no_more = |said: &Words| words.beyond(said).next().is_none();
            let is_same = |script: Words| script.beyond(&words).next().is_none();
            let repeats = |line: &Line| {
                // A script that is beyond us is of the kind that its description shows.
                let own = line.script_words().or_else(|| line.description.as_ref().map(|text| self.words(text)));
                own.is_none_or(|own| words.is_like(&own))
                    && says_no_more(&said_by(line))
                    && (follows_repeat || line.script_words().is_some_and(is_same))
            };
            let is_repeat =
                !restated.is_empty() && follows_repeat && says_no_more(&together) || all_lines.iter().any(repeats);
            follows_repeat = is_repeat;
            !is_repeat
        };
        text.split_inclusive(['.', '\n']).filter(is_new).collect()
    }

    /// Whether `said` is a part of a line's script that the line's own description leaves out.
    fn also_does(&self, line: &Line, said: &str) -> bool {
        let (said, Some(script), Some(description)) = (Gist::of(said), line.translation(), &line.description) else {
            return false;
        };
        !said.says_more_than(&Gist::of(&script))
            && self.english(description).is_ok_and(|described| said.says_more_than(&Gist::of(&described)))
    }

    /// A text can refine its script. One that only drops part of it leaves no way to tell which is right.
    fn conflict(&self, script: &Reading, text: &Reading) -> Option<Blocker> {
        let (script, text) = (script.script.as_ref().ok()?, text.script.as_ref().ok()?);
        let lasts = |script: &str| script.contains("until ") || script.contains("this turn");
        let says_less =
            Words::of_script(text).says_less(&Words::of_script(script), |word| self.library.has_keyword(word));
        (says_less || lasts(script) && !lasts(text))
            .then(|| Blocker::new("a text that leaves out part of its script").detail(lines_not_in(script, text)))
    }

    /// Adds a text such as "Play this ability only once each turn." to the card's one activated ability.
    fn restricts(&self, text: &str, lines: &mut [Line]) -> bool {
        let mut activated = lines.iter_mut().filter(|line| line.script().and_then(Script::activated).is_some());
        let (Some(line), None) = (activated.next(), activated.next()) else { return false };
        let (Some(limits), Some(mut script)) = (self.limits_in(text), line.script().cloned()) else { return false };
        if let Some(ability) =
            script.activated_mut().filter(|ability| !limits.iter().all(|limit| ability.fields.contains(limit)))
        {
            ability.fields.splice(..0, limits);
        }
        *line = Line::scripted(&format!("{}\n{text}", line.source), Ok(script));
        true
    }

    /// The `Only:` lines that a text would add to an activated ability, if it adds those and nothing else.
    fn limits_in(&self, text: &str) -> Option<Vec<(Label, String)>> {
        let fields = |text: &str| {
            let pieces = old_english::read(&format!("{{T}}: Draw a card. {text}"), self.header, self.library);
            match &pieces.into_iter().map(|piece| piece.reading.ok()).collect::<Option<Vec<_>>>()?.concat()[..] {
                [ast::Member::Ability(ability)] => Some(ability.fields.clone()),
                _ => None,
            }
        };
        let mut rest = fields(text)?;
        let words = |limit: &ast::Argument| match &limit.object {
            Some(time) => format!("{} {}", limit.word.text, print::term(time)),
            None => limit.word.text.to_string(),
        };
        let limit = |field: ast::Field| match field.kind {
            FieldKind::Only(limits) => Some((Label::Only, joined(limits.iter().map(words), " "))),
            _ => None,
        };
        let limits: Vec<_> =
            rest.extract_if(.., |field| matches!(field.kind, FieldKind::Only(_))).filter_map(limit).collect();
        (!limits.is_empty() && Some(rest) == fields("")).then_some(limits)
    }
}
