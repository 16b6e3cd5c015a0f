//! One word of a set, and what its reminders agree on.

use std::cmp::Reverse;

use cardwright_dsl::vocabulary::past;

use super::casting::Partial;
use super::gloss::{Gloss, THINGS, unread, without_target};
use super::mention::{Doer, Kind, Mention, Slot, Usage};
use super::template::{self, filled, gist, is_retelling, templates, with_parameters};
use super::with_stand_ins;
use super::wording::with_named_self;
use super::words::{first_words, stem};
use crate::blocker::{Attempt, Blocker};
use crate::library::Library;
use crate::patterns::{naming, pattern};

/// How many different reminders of a word are tried as the pattern for all, and how many patterns are read.
const MOST_MODELS: usize = 8;
const MOST_READINGS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Defined,
    /// Its definition has a `Todo:` line.
    Stub,
    /// The user has defined it.
    Handwritten,
    /// It has no definition, and each card does what the reminder says.
    SpelledOut,
}

pub struct Mechanic<'a> {
    pub kind: Kind,
    pub name: String,
    /// The adjective that its script declares.
    pub mark: String,
    /// Whether the name is that of a real keyword, action or token.
    pub is_real: bool,
    /// Whether its cards differ on what it means.
    pub is_contested: bool,
    /// Whether some card asks about it, and so would miss a card that only spelt it out.
    pub is_referred_to: bool,
    pub may_be_stub: bool,
    pub standing: Standing,
    /// What most of its reminders say, with stand-ins for the arguments.
    pub template: Option<String>,
    /// A card that has it.
    pub model: &'a Mention,
    /// Whether an action's number can be left out.
    pub has_default: bool,
    /// The words for an action's target, which a definition cannot have, and so each use is given.
    pub target: Option<String>,
    /// Why the template cannot be trusted, though it may be read.
    doubt: Option<Blocker>,
    mentions: Vec<&'a Mention>,
}

impl<'a> Mechanic<'a> {
    /// `mentions` are of one word, and `text` is all the set's rules text.
    pub fn new(
        mut mentions: Vec<&'a Mention>,
        may_be_stub: bool,
        text: &str,
        standard: &Library,
        library: &Library,
    ) -> Self {
        if mentions.iter().any(|it| !it.is_second_hand) {
            mentions.retain(|it| !it.is_second_hand);
        }
        let (kind, name) = (mentions[0].kind, mentions[0].usage.name.clone());
        let has = |slots: &[Slot]| mentions.iter().any(|it| it.usage.slots() == slots);
        let has_default = kind == Kind::Action && has(&[]) && has(&[Slot::Number]);
        let alike = |own: &Mention| mentions.iter().filter(|it| it.usage.slots() == own.usage.slots()).count();
        let rank = |it: &&&Mention| (has_default && it.usage.arguments.is_empty(), Reverse(alike(it)));
        let model = mentions.iter().min_by_key(rank).copied().unwrap_or(mentions[0]);
        let is_real = match kind {
            Kind::Keyword | Kind::Action => standard.has_keyword(&name) || standard.is_verb(&name),
            _ => kind == Kind::Token && standard.has_token(&name),
        };
        let reference = r"\b(with|without) NAME\b|\bNAME abilit|(?:[Ww]hen|[Ww]henever|\b[Ii]f|time) [^,.\n]*\bNAME(s|e?d)?\b( cost)?";
        let is_referred_to = naming(reference, &name).captures_iter(text).any(|found| found.get(3).is_none());
        let mut mechanic = Self {
            mark: mark(kind, &name, is_real, text, standard),
            standing: Standing::Defined,
            is_contested: false,
            template: None,
            target: None,
            doubt: None,
            kind,
            name,
            is_real,
            is_referred_to,
            may_be_stub,
            model,
            has_default,
            mentions,
        };
        if library.defines(&mechanic.defined_name()) {
            mechanic.standing = Standing::Handwritten;
        }
        mechanic
    }

    /// The rules of a counter or a state are a keyword of each card that speaks of it.
    pub fn defined_name(&self) -> String {
        if matches!(self.kind, Kind::Counter | Kind::State) { format!("{}-rule", self.name) } else { self.name.clone() }
    }

    pub fn reminders(&self) -> impl Iterator<Item = &str> {
        self.mentions.iter().map(|mention| mention.reminder.as_str())
    }

    /// A card's use of it, with the number that was left out.
    fn usage(&self, usage: &Usage) -> Usage {
        let mut usage = usage.clone();
        if self.has_default && usage.arguments.is_empty() {
            usage.arguments.push((Slot::Number, "1".into()));
        }
        usage
    }

    pub fn gloss<'b>(&'b self, mention: &'b Mention, library: &'b Library) -> Gloss<'b> {
        let (type_line, doer) = (&mention.type_line, mention.usage.doer);
        let object = mention.usage.argument(Slot::Things);
        Gloss { name: &self.name, mark: &self.mark, type_line, doer, object, library }
    }

    /// What a reminder or a template says on the card of `mention`, in English.
    pub fn words(&self, reminder: &str, mention: &Mention, library: &Library) -> String {
        filled(reminder, &self.usage(&mention.usage), library)
    }

    /// Likewise, as a script.
    pub fn reading(&self, reminder: &str, mention: &Mention, library: &Library) -> Attempt<String> {
        let Partial { script, rest } =
            self.gloss(mention, library).body(self.kind, &self.words(reminder, mention, library));
        rest.map(|()| script)
    }

    /// Whether a card's own reminder says what the template does.
    pub fn agrees(&self, mention: &Mention, library: &Library) -> bool {
        self.template.as_ref().is_some_and(|template| self.fits(template, mention, library))
    }

    fn fits(&self, template: &str, mention: &Mention, library: &Library) -> bool {
        if self.is_worded_as(template, mention, library) {
            return true;
        }
        let [own, shared] = [&mention.reminder, template].map(|text| self.words(text, mention, library));
        let is_retold = || is_retelling(&own, &shared, &self.name);
        // A card that only speaks of the word has no arguments to give.
        let fits_slots = self.usage(&mention.usage).slots() == self.model.usage.slots();
        match self.reading(&mention.reminder, mention, library) {
            Ok(script) if fits_slots && self.reading(template, mention, library).is_ok_and(|it| it == script) => true,
            Ok(_) if !mention.is_second_hand => false,
            _ => is_retold(),
        }
    }

    fn is_worded_as(&self, template: &str, mention: &Mention, library: &Library) -> bool {
        gist(&self.words(template, mention, library)) == gist(&self.words(&mention.reminder, mention, library))
    }

    /// Finds the template that more than half of its reminders fit.
    pub fn settle(&mut self, text: &str, library: &Library) {
        let mut kinds: Vec<(&Mention, usize)> = Vec::new();
        for &mention in &self.mentions {
            let is_same =
                |it: &Mention| it.reminder == mention.reminder && it.usage.arguments == mention.usage.arguments;
            match kinds.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, count)) => *count += 1,
                None => kinds.push((mention, 1)),
            }
        }
        // "A counter" hides a 1, so another number shows better where the argument goes.
        kinds.sort_by_key(|(it, count)| (it.usage.argument(Slot::Number) == Some("1"), Reverse(*count)));
        let count = |test: &dyn Fn(&Mention) -> bool| {
            kinds.iter().filter(|(it, _)| test(it)).map(|(_, count)| count).sum::<usize>()
        };
        let models = kinds.iter().map(|(it, _)| *it).filter(|it| it.usage.slots() == self.model.usage.slots());
        let mut candidates: Vec<(usize, String, &Mention)> = Vec::new();
        for model in models.take(MOST_MODELS) {
            for template in templates(&model.usage, &model.reminder, library) {
                if candidates.iter().all(|(_, known, _)| *known != template) {
                    candidates.push((count(&|it| self.is_worded_as(&template, it, library)), template, model));
                }
            }
        }
        candidates.sort_by_key(|(count, ..)| Reverse(*count));
        let is_tied = matches!(&candidates[..], [one, other, ..] if one.0 == other.0 && std::ptr::eq(one.2, other.2));
        let mut best: Option<((bool, bool, usize), String, &Mention)> = None;
        for (_, template, model) in candidates.into_iter().take(MOST_READINGS) {
            let agreeing = count(&|it| self.fits(&template, it, library));
            let score = (2 * agreeing > self.mentions.len(), self.reading(&template, model, library).is_ok(), agreeing);
            if best.as_ref().is_none_or(|(known, ..)| score > *known) {
                best = Some((score, template, model));
            }
            if score == (true, true, self.mentions.len()) {
                break;
            }
        }
        self.is_contested =
            best.as_ref().map_or(kinds.len() > 1, |((.., agreeing), ..)| *agreeing < self.mentions.len());
        if let Some(((true, ..), template, model)) = best {
            (self.template, self.model) = (Some(template), model);
        } else if let [(only, _)] = kinds[..] {
            self.template = Some(only.reminder.clone());
            self.doubt = Some(Blocker::new(format!("cannot tell where \"{}\" goes", only.usage.written)));
        }
        // `Whenever a Sliver attacks, …` may be of each Sliver that is given the keyword.
        if self.model.is_second_hand
            && pattern!(r"^(Whenever|When|If|As) an? ").is_match(&self.model.reminder)
            && !with_named_self(&self.model.reminder).contains("CARDNAME")
        {
            self.doubt =
                Some(Blocker::new(format!("cannot tell what \"{}\" is said of", first_words(&self.model.reminder))));
        }
        let numbers = naming(r"\bNAME\w* (\d+|X)\b", &self.name);
        if is_tied
            && self.model.usage.argument(Slot::Number) == Some("1")
            && numbers.captures_iter(text).any(|it| &it[1] != "1")
        {
            self.doubt = Some(Blocker::new("cannot tell which of its numbers is the 1"));
        }
    }

    /// The body of its definition, as far as the template can be read.
    pub fn body(&mut self, library: &Library) -> Partial {
        let template = self.template.clone().unwrap_or_default();
        let usage = with_stand_ins(&self.model.usage);
        let text = filled(&template, &usage, library);
        let gloss = self.gloss(self.model, library);
        let Partial { mut script, mut rest } = gloss.body(self.kind, &text);
        let mut target = None;
        if self.kind == Kind::Action && script.contains("Target:") {
            target = gloss.target(&text, &script).filter(|_| usage.doer == Doer::You);
            // An action has one parameter. With a number, the target is its subject, whose controller does it.
            let name = match usage.slots()[..] {
                [] => Some(THINGS),
                [Slot::Number]
                    if target.as_ref().is_some_and(|it| it.starts_with("target ") && it.ends_with(" you control")) =>
                {
                    Some("this")
                }
                _ => None,
            };
            let is_apart = |name: &&str| {
                target.is_some() && (*name == THINGS || !text.contains("CARDNAME") && !script.contains("this "))
            };
            match name.filter(is_apart).and_then(|name| without_target(&script, name)) {
                Some(steps) => script = steps,
                None => {
                    (script, rest, target) =
                        (String::new(), Err(unread(&text[text.find("target").unwrap_or(0)..])), None)
                }
            }
        }
        self.target = target;
        let is_unused = |(slot, stand_in): &&(Slot, String)| {
            *slot != Slot::Things && !script.contains(stand_in.trim_matches(['{', '}']))
        };
        if rest.is_ok() && usage.arguments.iter().any(|it| is_unused(&it)) {
            rest = Err(Blocker::new(format!("cannot tell where \"{}\" goes", self.model.usage.written)));
        }
        let rest = rest.and(self.doubt.clone().map_or(Ok(()), Err));
        let rest = rest.map_err(|blocker| Blocker::new(with_parameters(&blocker.to_string())));
        // `kind` has no plural, and stands for a description.
        let script =
            script.replace(&format!("other {}s", template::QUALITY), &format!("each other {}", template::QUALITY));
        Partial { script: with_parameters(&script).replace("kinds", "kind permanents"), rest }
    }

    /// Whether its cards can do without a definition.
    pub fn can_be_spelled_out(&self, library: &Library) -> bool {
        let checks = |script: String| match self.kind {
            Kind::Action => self.model.usage.doer == Doer::You && self.model.usage.argument(Slot::Things).is_none(),
            _ => library.extended(&format!("Define Keyword: spelled-out\n{script}")).is_some(),
        };
        matches!(self.kind, Kind::Keyword | Kind::Action)
            && !self.is_referred_to
            && !self.model.is_second_hand
            && self.reading(&self.model.reminder, self.model, library).is_ok_and(checks)
    }

    /// The template, if a card with no reminder can go by it.
    pub fn trusted_template(&self) -> Option<&str> {
        self.template
            .as_deref()
            .filter(|_| self.doubt.is_none() && !(self.is_real && self.standing == Standing::SpelledOut))
    }
}

/// What a set's cards call a card that was cast by a keyword: `overcharged`.
fn mark(kind: Kind, name: &str, is_real: bool, text: &str, standard: &Library) -> String {
    if kind != Kind::Keyword {
        return format!("{name}-ruled");
    }
    let root = name.strip_suffix("er").unwrap_or(stem(name));
    let used = naming(r"\b(?:was|wasn't|were|is|it's|an?) (NAME[a-z]{0,3}(?:ed|en|t))\b", root);
    let used = used.captures_iter(text).map(|found| found[1].to_lowercase()).find(|word| word != name);
    let mark = used.unwrap_or_else(|| past(name).replace(' ', "-"));
    if standard.is_rules_word(&mark) && !is_real || mark == name {
        format!("{}-cast", name.replace(' ', "-"))
    } else {
        mark
    }
}
