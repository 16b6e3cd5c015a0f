//! A card's text as the English reader can take it, now that the set's words are defined.

use cardwright_dsl::print::capitalized;
use cardwright_dsl::vocabulary::third_person;

use super::mechanic::{Mechanic, Standing};
use super::mention::{Doer, Finder, Kind, Mention, Slot, Usage, heading};
use super::wording::spelled_out;
use super::words::{has_form_of, sentences, uncapitalized, without_quotations};
use super::{Line, Surveyed};
use crate::blocker::{Attempt, Blocker};
use crate::passage::{Passage, Reading};
use crate::patterns::{naming, pattern, rewritten};

/// The rules of a face.
#[derive(Clone, Debug, Default)]
pub struct Prepared {
    /// Each line to be read, with the card's own wording of it.
    pub lines: Vec<(String, String)>,
    /// What is scripted already, or refused.
    pub passages: Vec<Passage>,
}

struct Preparer<'a> {
    mechanics: &'a [Mechanic<'a>],
    finder: &'a Finder<'a>,
    /// Whether the face has levels or the like, so that the place of an ability counts.
    has_sections: bool,
}

/// Nothing, if the face can be read as it stands.
pub fn prepare(face: &Surveyed, mechanics: &[Mechanic], finder: &Finder) -> Option<Prepared> {
    let has_sections =
        face.lines.iter().any(|line| pattern!(r"^LEVEL |: Level \d|^\d+\+ \||^Backup").is_match(&line.text));
    let preparer = Preparer { mechanics, finder, has_sections };
    let mut prepared = Prepared::default();
    let scripted = |source: &str, script| Passage {
        source: source.into(),
        readings: vec![Reading { script: Ok(script), is_english: true }],
    };
    for line in &face.lines {
        let mut scripts = Vec::new();
        // Brackets after a real word may be no definition, and the reader says so.
        let is_real = |mention: &Mention| preparer.mechanic(mention).is_some_and(|it| it.is_real);
        match preparer.line(line, &mut scripts) {
            Ok(text) => {
                prepared.lines.push((text, line.original.clone()));
                prepared.passages.extend(scripts.into_iter().map(|script| scripted(&line.original, script)));
            }
            Err(_) if line.mentions.iter().any(is_real) => {
                prepared.lines.push((line.original.clone(), line.original.clone()))
            }
            Err(blocker) => prepared.passages.push(Passage::blocked(&line.original, blocker)),
        }
    }
    let all: String = face.lines.iter().map(|line| format!("{}\n", line.original)).collect();
    for rule in
        mechanics.iter().filter(|it| matches!(it.kind, Kind::Counter | Kind::State) && preparer.calls_on(it, &all))
    {
        let keyword = capitalized(&rule.defined_name());
        prepared.passages.push(scripted(&keyword, format!("{keyword}\n")));
    }
    (!prepared.passages.is_empty() || prepared.lines.iter().any(|(text, original)| text != original))
        .then_some(prepared)
}

fn in_reminder(mechanic: &Mechanic, blocker: &Blocker) -> Blocker {
    Blocker::new(format!("in the reminder of `{}`, {}", mechanic.name, blocker.cause)).detail(&blocker.detail)
}

fn disputed(mechanic: &Mechanic) -> Blocker {
    Blocker::new(format!("the reminders of `{}` disagree", mechanic.name))
}

impl Preparer<'_> {
    fn mechanic(&self, mention: &Mention) -> Option<&Mechanic<'_>> {
        self.mechanics.iter().find(|it| it.kind == mention.kind && it.name == mention.usage.name)
    }

    /// Whether some text, or a word of the set in it, speaks of a counter or a state.
    fn calls_on(&self, rule: &Mechanic, text: &str) -> bool {
        let words = if rule.kind == Kind::Counter { format!("{} counter", rule.name) } else { rule.name.clone() };
        let is_through =
            |it: &Mechanic| it.reminders().any(|reminder| reminder.contains(&words)) && has_form_of(text, &it.name);
        text.to_lowercase().contains(&words) || self.mechanics.iter().filter(|it| it.name != rule.name).any(is_through)
    }

    /// One line. What must be spelt out as a script goes to `scripts`.
    fn line(&self, line: &Line, scripts: &mut Vec<String>) -> Attempt<String> {
        let mut text = line.text.clone();
        for mechanic in self.mechanics {
            let own = line.mentions.iter().find(|it| it.kind == mechanic.kind && it.usage.name == mechanic.name);
            if own.is_none() && !has_form_of(&text, &mechanic.name) {
                continue;
            }
            let is_shared =
                mechanic.standing != Standing::SpelledOut && own.is_none_or(|own| self.goes_by(mechanic, own));
            text = match mechanic.kind {
                Kind::Prefix => self.with_limits(mechanic, own, text)?,
                Kind::Phrase => self.with_condition(mechanic, own, &text)?,
                Kind::Keyword if is_shared => with_mark(mechanic, &text),
                Kind::Keyword => with_mark(mechanic, &self.without_keyword(mechanic, own, text, scripts)?),
                Kind::Action if is_shared => self.with_target(mechanic, text),
                Kind::Action => self.with_steps(mechanic, own, text)?,
                _ if !is_shared => {
                    let reading = own.map(|own| mechanic.reading(&own.reminder, own, self.finder.library));
                    match reading {
                        None if mechanic.is_real => text,
                        Some(Err(blocker)) => return Err(in_reminder(mechanic, &blocker)),
                        _ => return Err(disputed(mechanic)),
                    }
                }
                Kind::Token => {
                    let bare = r"\b([Cc]reates? \w+(?: tapped)? NAME)(s?)([.,]| and | for )";
                    naming(bare, &mechanic.name).replace_all(&text, "$1 token$2$3").into_owned()
                }
                Kind::Adjective => {
                    naming(r"\b(NAME)s\b", &mechanic.name).replace_all(&text, "$1 permanents").into_owned()
                }
                Kind::Counter | Kind::State => text,
            };
        }
        Ok(text)
    }

    /// Whether a card's reminder lets it use the word's definition.
    fn goes_by(&self, mechanic: &Mechanic, own: &Mention) -> bool {
        let Finder { library, name, type_line, .. } = self.finder;
        let is_known = || {
            let line = format!("{} {} ({})", mechanic.name, own.usage.written, own.reminder);
            library.check_brackets(&line, name, type_line, &line).is_ok()
        };
        mechanic.agrees(own, library)
            || mechanic.standing == Standing::Handwritten && (mechanic.template.is_none() || is_known())
    }

    /// The reminder that a use with no definition goes by, and the use as a mention.
    fn meaning(&self, mechanic: &Mechanic, own: Option<&Mention>, usage: Usage) -> Attempt<(String, String)> {
        let library = self.finder.library;
        let reminder =
            own.map(|own| own.reminder.as_str()).or(mechanic.trusted_template()).ok_or_else(|| disputed(mechanic))?;
        let type_line = self.finder.type_line.into();
        let mention = Mention { usage, type_line, ..own.unwrap_or(mechanic.model).clone() };
        let script =
            mechanic.reading(reminder, &mention, library).map_err(|blocker| in_reminder(mechanic, &blocker))?;
        if mechanic.is_referred_to && (mechanic.standing != Standing::SpelledOut || mechanic.is_real) {
            return Err(disputed(mechanic));
        }
        Ok((spelled_out(&mechanic.words(reminder, &mention, library), &mechanic.name), script))
    }

    fn without_keyword(
        &self,
        mechanic: &Mechanic,
        own: Option<&Mention>,
        text: String,
        scripts: &mut Vec<String>,
    ) -> Attempt<String> {
        let listed = || {
            let refined = |usage| self.finder.refined(usage, &mechanic.model.reminder);
            let fits = |usage: &Usage| usage.name == mechanic.name && usage.slots() == mechanic.model.usage.slots();
            self.finder.keywords(&text)?.into_iter().map(refined).find(fits).filter(|_| !mechanic.is_real)
        };
        let Some(usage) = own.map(|own| own.usage.clone()).or_else(listed) else { return Ok(text) };
        let rest = text.replacen(&usage.written, "", 1);
        let (_, script) = self.meaning(mechanic, own, usage)?;
        if self.has_sections || own.is_some_and(|own| own.is_second_hand) {
            return Err(disputed(mechanic));
        }
        scripts.push(script);
        Ok(rewritten!(rest, r"^[,; ]+|[,; ]+$" => "", r"[,;] *[,;]" => ","))
    }

    /// The commands to do an action, the last first.
    fn commands(&self, mechanic: &Mechanic, text: &str) -> Vec<Usage> {
        let is_event =
            |usage: &Usage| pattern!(r"\b([Ww]hen|[Ww]henever|[Ii]f|time) [^,.]*$").is_match(&text[..usage.at]);
        self.finder.actions(text).into_iter().rev().filter(|it| it.name == mechanic.name && !is_event(it)).collect()
    }

    fn with_target(&self, mechanic: &Mechanic, mut text: String) -> String {
        let Some(target) = &mechanic.target else { return text };
        for usage in self.commands(mechanic, &text).into_iter().filter(|it| it.doer == Doer::You) {
            let words = match usage.argument(Slot::Number) {
                None => format!("{} {target}", usage.written),
                Some(number) if text[..usage.at].ends_with("may ") => format!("have {target} {} {number}", usage.name),
                Some(number) => format!("{target} {} {number}", third_person(&usage.name)),
            };
            // Each time would have a target of its own.
            let end = usage.at + usage.written.len();
            if !pattern!(r"^ (twice|\w+ times|for each|again)").is_match(&text[end..]) {
                text.replace_range(usage.at..end, &words);
            }
        }
        text
    }

    fn with_steps(&self, mechanic: &Mechanic, own: Option<&Mention>, mut text: String) -> Attempt<String> {
        if own.is_none() && (mechanic.is_real || !self.finder.standard.is_free(&mechanic.name)) {
            return Ok(text);
        }
        let commands = self.commands(mechanic, &text);
        if let Some(own) = own.filter(|_| commands.is_empty()) {
            self.meaning(mechanic, Some(own), own.usage.clone())?;
            return Err(disputed(mechanic));
        }
        for usage in commands {
            let (before, after) = (&text[..usage.at], &text[usage.at + usage.written.len()..]);
            let is_plain = usage.doer == Doer::You && usage.argument(Slot::Things).is_none();
            let range = usage.at..usage.at + usage.written.len();
            let (steps, _) = self.meaning(mechanic, own, usage)?;
            // Only the first sentence would fall under a `may` or an `if`, and only the last under what follows.
            let is_governed =
                pattern!(r"\bmay [^.]*$|(^|\. |: |— )(If|Then if|Otherwise|For each)[^.]*$|\b(unless|or) [^.]*$")
                    .is_match(before);
            let is_alone = after.starts_with('.') && !is_governed;
            let is_one_step = sentences(&steps).len() == 1 && !pattern!(r",|\b(and|or|if|may)\b").is_match(&steps);
            if !is_plain || !is_alone && !is_one_step || after.contains(':') && !is_one_step {
                return Err(Blocker::new(format!(
                    "`{}` has no definition, and its reminder cannot stand in its place",
                    mechanic.name
                )));
            }
            text.replace_range(range, &uncapitalized(steps.trim_end_matches('.')));
        }
        Ok(text)
    }

    /// An ability after a prefix, with the limits that the prefix stands for.
    fn with_limits(&self, mechanic: &Mechanic, own: Option<&Mention>, text: String) -> Attempt<String> {
        let Some((word, ability)) = heading(&text).filter(|(word, _)| word.eq_ignore_ascii_case(&mechanic.name)) else {
            return Ok(text);
        };
        let Finder { library, name, type_line, .. } = self.finder;
        let reminder = own.map(|own| &own.reminder).or(mechanic.template.as_ref()).ok_or_else(|| disputed(mechanic))?;
        let limits = mechanic
            .reading(reminder, own.unwrap_or(mechanic.model), library)
            .map_err(|it| in_reminder(mechanic, &it))?;
        let is_activated = without_quotations(ability).contains(':');
        if let Some(test) =
            limits.strip_prefix("Activate only if ").filter(|_| !is_activated && !reminder.starts_with("Activate"))
        {
            return Ok(format!("As long as {}, CARDNAME has \"{ability}\"", test.trim_end_matches('.')));
        }
        let label = if is_activated && mechanic.standing != Standing::SpelledOut {
            format!("{word} — ")
        } else {
            String::new()
        };
        let ability = crate::overlap::without_reminders(ability);
        let [plain, limited] = [format!("{label}{ability}"), format!("{label}{} {limits}", ability.trim_end())];
        // An exported card has them spelt out already.
        let [said, all] = [&plain, &limited].map(|text| library.english(name, type_line, text).unwrap_or_default());
        let adds_nothing = !all.is_empty() && all.lines().all(|line| said.lines().any(|known| known == line));
        let brackets: String = pattern!(r" \(.*\)").find_iter(&text).map(|found| found.as_str()).collect();
        Ok(if adds_nothing { plain } else { limited } + &brackets)
    }

    /// The condition that a phrase stands for, in its place.
    fn with_condition(&self, mechanic: &Mechanic, own: Option<&Mention>, text: &str) -> Attempt<String> {
        let phrase = naming(r"\b([Ii]f|long as|[Ww]hile|unless) NAME\b", &mechanic.name);
        if !phrase.is_match(text) {
            return Ok(text.into());
        }
        let reminder = own.map(|own| &own.reminder).or(mechanic.template.as_ref()).ok_or_else(|| disputed(mechanic))?;
        let test =
            mechanic.reading(reminder, mechanic.model, self.finder.library).map_err(|it| in_reminder(mechanic, &it))?;
        Ok(phrase.replace_all(text, |found: &regex_lite::Captures| format!("{} {test}", &found[1])).into_owned())
    }
}

/// The ways to ask whether a card was cast by a keyword, as the one that the reader knows.
fn with_mark(mechanic: &Mechanic, text: &str) -> String {
    let asked = r"\b(?:(?:its|the|this \w+'s) NAME cost (?:was|has been) paid|you paid (?:its|the|this \w+'s) NAME cost|you cast (?:it|this \w+) (?:for its NAME cost|with NAME|using NAME))";
    let (name, mark) = (&mechanic.name, &mechanic.mark);
    let text = &naming(r"\b(NAME)!", name).replace_all(text, "$1");
    // After an event of another object, it is that one's cost.
    let of_other = r"(When(?:ever)? [^,]*\b(?:an?|another) [^,]*, if )(?:its NAME cost was paid|you paid its NAME cost|you cast it (?:for its NAME cost|with NAME))";
    let text = &naming(of_other, name).replace_all(text, format!("${{1}}it was {mark}"));
    if mechanic.standing == Standing::Handwritten {
        return naming(asked, name).replace_all(text, format!("its {name} cost was paid")).into_owned();
    }
    let text = naming(asked, name).replace_all(text, format!("CARDNAME was {mark}")).into_owned();
    naming(r"\b(an? |another )((?:\w+ )?spell) for its NAME cost", name)
        .replace_all(&text, format!("${{1}}{mark} $2"))
        .into_owned()
}
