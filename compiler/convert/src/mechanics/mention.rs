//! Finds what each pair of brackets explains.

use cardwright_dsl::print::capitalized;
use cardwright_dsl::vocabulary::{past, third_person};

use super::words::{has_form_of, sentences, uncapitalized, without_quotations};
use crate::library::Library;
use crate::overlap::without_reminders;
use crate::patterns::{naming, pattern, rewritten};

/// The real words that cards print without reminder text. A bare use of one is always the real word.
const EVERGREEN: &str = "deathtouch, defender, double strike, enchant, equip, fight, first strike, flash, flying, haste, \
    hexproof, indestructible, lifelink, menace, mill, prowess, reach, regenerate, scry, shroud, surveil, trample, \
    vigilance, ward, Clue, Food, Treasure";
/// The counters to which the game or its keywords give rules, other than keyword counters (122.1).
const RULED_COUNTERS: [&str; 13] = [
    "age", "defense", "energy", "fade", "finality", "level", "lore", "loyalty", "poison", "rad", "shield", "stun",
    "time",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Keyword,
    /// A keyword that stands before an ability and limits it, as boast does.
    Prefix,
    Action,
    Token,
    Adjective,
    /// What holds of every permanent with a kind of counter.
    Counter,
    /// What holds of every permanent that has become so.
    State,
    /// Some words that stand for a condition: `you have momentum`.
    Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Number,
    Quality,
    Cost,
    /// What an action is done to.
    Things,
}

/// Who does an action, as a card puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Doer {
    #[default]
    You,
    Player,
    Object,
}

/// A word with its arguments: `Kindle 2—{R}`.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub name: String,
    pub arguments: Vec<(Slot, String)>,
    pub doer: Doer,
    /// As the card has it.
    pub written: String,
    /// Where that begins, for an action.
    pub at: usize,
}

/// A word that one card explains.
#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: Kind,
    pub usage: Usage,
    /// In which the card is `CARDNAME`.
    pub reminder: String,
    /// Of what has the word.
    pub type_line: String,
    /// The card only gives the keyword, or speaks of it, so its reminder may be a loose one.
    pub is_second_hand: bool,
    /// Its line has a meaning without the brackets, as a real word does.
    pub is_read_without: bool,
}

/// Looks at the lines of one face.
pub struct Finder<'a> {
    pub name: &'a str,
    pub type_line: &'a str,
    /// Whether its text is a designer's. Oracle's reminders only sketch all but keywords.
    pub is_own: bool,
    /// The real words alone, and with the set's subtypes.
    pub standard: &'a Library,
    pub library: &'a Library,
}

impl Usage {
    pub fn slots(&self) -> Vec<Slot> {
        self.arguments.iter().map(|(slot, _)| *slot).collect()
    }

    pub fn argument(&self, slot: Slot) -> Option<&str> {
        self.arguments.iter().find(|(own, _)| *own == slot).map(|(_, text)| text.as_str())
    }
}

pub fn is_evergreen(name: &str) -> bool {
    EVERGREEN.split(", ").any(|word| word == name)
}

pub fn is_spell(type_line: &str) -> bool {
    pattern!(r"(?i)\b(instant|sorcery)\b").is_match(type_line)
}

/// `Ebb` and the rest, in `Ebb — Whenever you draw a card, …`
pub fn heading(line: &str) -> Option<(&str, &str)> {
    let found =
        pattern!(r"^[*_]*([A-Z][A-Za-z']*[a-z][A-Za-z']*(?:[ -][A-Za-z']+){0,3}?(?: \d+)?)[*_!]*DASH[*_]* *(\S.*)$")
            .captures(line)?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
}

impl Finder<'_> {
    /// What the brackets of a line explain, and the line without those brackets.
    pub fn mentions(&self, line: &str) -> Option<(String, Vec<Mention>)> {
        let (mut kept, mut all, mut end) = (String::new(), Vec::<Mention>::new(), 0);
        for brackets in pattern!(r" *[*_]?\(([^()]*(?:\([^()]*\)[^()]*)*)\)[*_]?").captures_iter(line) {
            let (whole, before) = (brackets.get(0)?, without_reminders(&line[..brackets.get(0)?.start()]));
            // A word has one reminder. Brackets that add to it stay, for the reader to refuse.
            let adds_to = |own: &Mention| {
                all.iter()
                    .any(|it| it.kind == own.kind && it.usage.name == own.usage.name && it.reminder != own.reminder)
            };
            let found = self
                .explained(self.part_for(before.trim(), &line[whole.end()..]), &brackets[1])
                .filter(|found| !found.is_empty() && !found.iter().any(adds_to));
            kept.push_str(&line[end..if found.is_some() { whole.start() } else { whole.end() }]);
            end = whole.end();
            all.extend(found.into_iter().flatten());
        }
        (!all.is_empty()).then(|| (kept + &line[end..], all))
    }

    /// A list of keywords without those at its end that the reminders `after` this one are of.
    fn part_for<'t>(&self, text: &'t str, after: &str) -> &'t str {
        let reminders =
            pattern!(r"\(([^()]*)\)").captures_iter(after).filter(|_| without_reminders(after).trim().is_empty());
        let others = reminders.filter(|reminder| !self.is_known(text, &reminder[1])).count();
        (0..others).fold(text, |text, _| {
            let last =
                self.keywords(text).and_then(|all| all.into_iter().rfind(|it| !self.is_real(&it.name.to_lowercase())));
            let start = last.and_then(|last| text.rfind(&last.written)).filter(|&start| start > 0);
            start.map_or(text, |start| text[..start].trim_end_matches([',', ';', ' ']))
        })
    }

    pub fn is_known(&self, text: &str, reminder: &str) -> bool {
        let line = format!("{text} ({reminder})");
        self.standard.check_brackets(&line, self.name, self.type_line, &line).is_ok()
    }

    pub fn is_real(&self, name: &str) -> bool {
        self.standard.has_keyword(name) || self.standard.is_verb(name) || self.standard.has_token(name)
    }

    pub fn reads(&self, text: &str) -> bool {
        // A mode is read as a spell.
        let (types, text) = text.strip_prefix('•').map_or((self.type_line, text), |mode| ("Sorcery", mode));
        self.library.english(self.name, types, text).is_ok()
    }

    pub fn is_cost(&self, text: &str) -> bool {
        !text.contains(':') && self.reads(&format!("{}: Draw a card.", text.trim_end_matches('.')))
    }

    fn is_new(&self, word: &str) -> bool {
        word.len() > 2 && self.standard.is_free(word)
    }

    /// Nothing unless all of the reminder is accounted for.
    fn explained(&self, text: &str, reminder: &str) -> Option<Vec<Mention>> {
        // `Fearsome` has a real word in it, and is another all the same.
        let is_new =
            || matches!(self.keywords(text).as_deref(), Some([only]) if self.is_new(&only.name.to_lowercase()));
        let is_known = || self.is_known(text, reminder) && !(self.is_own && is_new() && !self.reads(text));
        if !self.is_own && self.listed_keyword(text, reminder).is_none() || is_known() {
            return None;
        }
        let reminder = self.unnamed(&without_reminders(reminder));
        // One pair of brackets can explain several words.
        let (mut parts, mut context) = (Vec::<(String, String)>::new(), text.to_owned());
        for sentence in sentences(&reminder) {
            match parts.last_mut() {
                Some((_, part)) if !self.begins_another(&context, sentence) => part.extend([" ", sentence]),
                _ => parts.push((context.clone(), sentence.into())),
            }
            context.extend([" ", sentence]);
        }
        let unknown = parts.iter().filter(|(context, part)| parts.len() == 1 || !self.is_known(context, part));
        unknown.map(|(context, part)| self.part(text, context, part)).collect::<Option<Vec<_>>>().map(|it| it.concat())
    }

    fn unnamed(&self, reminder: &str) -> String {
        let names = [self.name, self.name.split(',').next().unwrap_or_default(), "~"].into_iter();
        let own = names.filter(|name| !name.is_empty() && !self.standard.is_rules_word(&name.to_lowercase()));
        let text = own.fold(reminder.trim().to_owned(), |text, name| text.replace(name, "CARDNAME"));
        let text = capitalized(&rewritten!(text, r" +" => " ", r" ([.,])" => "$1"));
        if text.trim_end_matches('"').ends_with('.') { text } else { text + "." }
    }

    fn begins_another(&self, context: &str, sentence: &str) -> bool {
        let is_of_the_card = pattern!(r"\b(CARDNAME|[Tt]his|[Yy]our?)\b").is_match(&without_quotations(sentence));
        let is_general = pattern!(r"^(If a|An?) ").is_match(sentence) && !is_of_the_card;
        self.is_own
            && (self.defined_action(context, sentence).is_some()
                || token(context, sentence).is_some()
                || self.adjective(context, sentence).is_some()
                || self.state(context, sentence).is_some()
                || is_general && self.counter(context, sentence).is_some())
    }

    /// What one reminder explains. `context` is the card's `text`, with any reminders before this one.
    fn part(&self, text: &str, context: &str, reminder: &str) -> Option<Vec<Mention>> {
        let mention = |kind, usage: Usage, reminder: &str| Mention {
            kind,
            usage,
            reminder: reminder.into(),
            type_line: self.type_line.into(),
            is_second_hand: false,
            is_read_without: self.standard_reads(text),
        };
        let named = |kind, name: String| mention(kind, Usage { name, ..Usage::default() }, reminder);
        let listed = || self.listed_keyword(text, reminder).filter(|_| context == text);
        let found = if !self.is_own {
            mention(Kind::Keyword, listed()?, reminder)
        } else if let Some((usage, steps)) = self.defined_action(context, reminder) {
            return Some(vec![mention(Kind::Action, usage, &steps)]);
        } else if let Some(usage) = listed() {
            mention(Kind::Keyword, usage, reminder)
        } else if let Some(name) = token(context, reminder) {
            return (!is_evergreen(&name)).then(|| vec![named(Kind::Token, name)]);
        } else if let Some((name, verb)) = self.state(context, reminder) {
            let things = vec![(Slot::Things, String::new())];
            let usage = verb.map(|name| Usage { name, arguments: things, ..Usage::default() });
            let action = usage.map(|usage| mention(Kind::Action, usage, &format!("It becomes {name}.")));
            return Some(action.into_iter().chain([named(Kind::State, name)]).collect());
        } else if let Some(name) = self.adjective(context, reminder) {
            named(Kind::Adjective, name)
        } else if let Some(name) = phrase(text, reminder) {
            named(Kind::Phrase, name)
        } else if let Some(name) = self.prefix(text).filter(|name| is_limit(name, reminder)) {
            named(Kind::Prefix, name)
        } else if let Some(usage) = self.granted_keyword(text) {
            Mention { type_line: bearer(text).into(), is_second_hand: true, ..mention(Kind::Keyword, usage, reminder) }
        } else if let Some(usage) = self.action(text) {
            mention(Kind::Action, usage, reminder)
        } else if let Some(name) = self.counter(context, reminder) {
            return Some(vec![named(Kind::Counter, name)]);
        } else {
            named(Kind::Prefix, self.prefix(text)?)
        };
        // After a real word, brackets can also hold a rule that is added to it.
        let name = &found.usage.name;
        let may_add = is_evergreen(name) || pattern!(r"^(Also|And|But|If|Only|Then|Unless) ").is_match(reminder);
        (!self.is_real(name) || !may_add || !found.is_read_without).then(|| vec![found])
    }

    pub fn standard_reads(&self, text: &str) -> bool {
        self.standard.english(self.name, self.type_line, text).is_ok()
    }

    /// The keywords of a line that has nothing else.
    pub fn keywords(&self, text: &str) -> Option<Vec<Usage>> {
        // `Gnaw—Pay 2 life.`, `Kindle 2—{R}`
        let priced = pattern!(r"^(?:([^.:]*?)[,;] )?([A-Za-z][A-Za-z' ]*?(?: \d+| X)?)(?:DASH|-)([A-Z{\d][^.:]*)\.?$");
        let (list, last) = match priced.captures(text).filter(|found| self.is_cost(&found[3])) {
            Some(found) => {
                let mut last = self.keyword(&found[2])?;
                last.arguments.push((Slot::Cost, found[3].into()));
                last.written = text[found.get(2)?.start()..].into();
                (found.get(1).map_or("", |list| list.as_str()), Some(last))
            }
            None => (text, None),
        };
        let items = list.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
        items.map(|item| self.keyword(item)).chain(last.map(Some)).collect()
    }

    fn keyword(&self, item: &str) -> Option<Usage> {
        let shape = pattern!(
            r"^([A-Za-z][A-Za-z'-]*(?: [A-Za-z][A-Za-z'-]*){0,3}?)(?: (\d+|X))?(?: ?(MANA)| (\d*[WUBRGC]+))?[.!]?$"
        );
        let found = shape.captures(item)?;
        let number = found.get(2).map(|number| (Slot::Number, number.as_str().to_owned()));
        let cost = found.get(3).or(found.get(4)).map(|cost| (Slot::Cost, cost.as_str().to_owned()));
        let arguments = number.into_iter().chain(cost).collect();
        Some(Usage { name: found[1].into(), arguments, written: item.into(), ..Usage::default() })
    }

    /// Of the keywords on a line, the one that `reminder` is of.
    fn listed_keyword(&self, text: &str, reminder: &str) -> Option<Usage> {
        let mut all = self.keywords(text)?;
        let is_priced = all.last()?.argument(Slot::Cost).is_some();
        // On a spell, `Chart.` is a step.
        let of_casting = pattern!(
            r"^(When|At the|As long as|If [^,]* would|This (spell|card)|CARDNAME costs|[^.]*:)|\bcast(ing)? (this|CARDNAME)"
        );
        if is_spell(self.type_line) && !is_priced && (text.ends_with('.') || !of_casting.is_match(reminder)) {
            return None;
        }
        let is_real = |usage: &Usage| self.is_real(&usage.name.to_lowercase());
        let is_unknown = |usage: &Usage| !is_real(usage) && !self.standard_reads(&usage.written);
        // A short sentence has the same shape.
        let is_word = |usage: &Usage| {
            all.len() == 1 && self.is_new(&usage.name.split(' ').next().unwrap_or_default().to_lowercase())
        };
        let is_clause = |usage: &Usage| !is_real(usage) && !is_word(usage) && usage.name.contains(' ');
        if text.ends_with('.') && !is_priced && all.iter().any(is_clause) {
            return None;
        }
        let named = all.iter().rposition(|usage| is_unknown(usage) && has_form_of(reminder, &usage.name));
        let index = named.or_else(|| all.iter().rposition(is_unknown));
        let usage = all.swap_remove(index.or_else(|| all.iter().rposition(is_real))?);
        let first = usage.name.split(' ').next()?.to_lowercase();

        let is_variant = self.standard.has_keyword(&first) && self.reads(&usage.written);
        (is_real(&usage) || !is_variant).then(|| self.refined(usage, reminder))
    }

    /// Settles what only the reminder shows: that a figure is a cost, or that the last words are a quality.
    pub fn refined(&self, mut usage: Usage, reminder: &str) -> Usage {
        let parted = pattern!(r"^([A-Za-z-]+(?: (?:for|from|of|onto|to|with))?) (?:an? )?(.+)$").captures(&usage.name);
        let is_quality = |words: &str| {
            has_form_of(reminder, &self.library.singular(words)) && self.reads(&format!("Affinity for {words}"))
        };
        if let Some(found) = parted.filter(|found| !self.is_real(&usage.name.to_lowercase()) && is_quality(&found[2])) {
            let (name, quality) = (found[1].to_owned(), found[2].to_owned());
            usage.arguments.insert(0, (Slot::Quality, quality));
            usage.name = name;
        }
        usage.name = usage.name.to_lowercase();
        if let [(slot @ Slot::Number, figure)] = &mut usage.arguments[..]
            && (naming(r"\bNAME cost", &usage.name).is_match(reminder)
                || naming(r"^\{?NAME\}?[,:]", figure).is_match(reminder))
        {
            *slot = Slot::Cost;
        }
        usage
    }

    /// `Creatures you control have smolder 2.`
    fn granted_keyword(&self, text: &str) -> Option<Usage> {
        let text = heading(text).map_or(text, |(_, ability)| ability);
        let shape = pattern!(
            r#"^([a-z][a-z'-]+(?: [A-Za-z][A-Za-z'-]+){0,2}?(?: \d+| X)?(?:(?: |DASH)MANA)?)(?:([.,"]|$)| (?:until|and|as|for|if|you|that|gets?|has|have|can't|costs?|enters?|attacks?|dies|from|in|abilit\w+)\b)"#
        );
        let is_granting = |before: &str| pattern!(r#"\b(has|have|gains?|with|without) [^.:]*$"#).is_match(before);
        let joints = pattern!(r"(\b(has|have|gains?|with|without|and)|,) ").find_iter(text).map(|joint| joint.end());
        let candidates = joints.filter(|&at| is_granting(&text[..at])).filter_map(|at| {
            let written = shape.captures(&text[at..])?.get(1)?.as_str();
            let usage =
                self.keywords(written)?.pop().filter(|it| self.is_new(it.name.split(' ').next().unwrap_or("")))?;
            let after = &text[at + written.len()..];
            let is_last = pattern!(r"\b(has|have|gains?|with) $").is_match(&text[..at])
                && pattern!(r"^( until end of turn)?\.?$").is_match(after);
            let is_keyword =
                is_last && !self.standard_reads(text) || self.reads(&format!("{}flying{after}", &text[..at]));
            (is_keyword && !usage.name.contains(" counter")).then_some(usage)
        });
        let usage = candidates.last()?;
        Some(Usage { name: usage.name.to_lowercase(), ..usage })
    }

    /// `To plumb 2, mill two cards.`, and its steps.
    fn defined_action(&self, context: &str, reminder: &str) -> Option<(Usage, String)> {
        let found = pattern!(r"^To ([A-Za-z][a-z-]+)([^,.]*), (.+)$").captures(reminder)?;
        let verb = found[1].to_lowercase();
        let stated = self.command(&verb, &found[2]).filter(|_| has_form_of(context, &verb))?;
        let used = self.actions(context).into_iter().rfind(|used| used.name == stated.name);
        let usage = match used {
            Some(used) if stated.arguments.is_empty() || stated.arguments == used.arguments => used,
            Some(used) if stated.slots() == [Slot::Things] => Usage { arguments: stated.arguments, ..used },
            _ => stated,
        };
        Some((usage, capitalized(&found[3])))
    }

    /// The last new verb of a text, or else a real one that ends it.
    fn action(&self, text: &str) -> Option<Usage> {
        let text = heading(text).map_or(text, |(_, ability)| ability);
        let is_last = |usage: &Usage| text.trim_end_matches(['.', '"']).ends_with(&usage.written);
        let stands_for_a_verb = |usage: &Usage| {
            let real = match (usage.slots().first(), usage.doer) {
                (Some(Slot::Things), _) => format!("goad {}", usage.argument(Slot::Things).unwrap_or_default()),
                (_, Doer::You) => "investigate".into(),
                _ => "explores".into(),
            };
            self.reads(&text.replace(&usage.written, &real))
        };
        let (new, others): (Vec<_>, Vec<_>) =
            self.actions(text).into_iter().partition(|it| self.is_new(it.name.split(' ').next().unwrap_or_default()));
        let is_read = self.standard_reads(text);
        let new = new.into_iter().rfind(|usage| !is_read && (is_last(usage) || stands_for_a_verb(usage)));
        new.or_else(|| others.into_iter().rfind(|usage| is_last(usage) && self.standard.has_action(&usage.name)))
    }

    /// Each word of a text that stands where a verb can, with what follows it.
    pub fn actions(&self, text: &str) -> Vec<Usage> {
        let opens_command = pattern!(r#"(^|[.,:—–•"-] ?|(?i:\b(then|and|may|or|you|instead)) )$"#);
        let usage = |word: regex_lite::Match| {
            let (before, after, lower) = (&text[..word.start()], &text[word.end()..], word.as_str().to_lowercase());
            let end = pattern!(
                r#"[.,:;"]|$| (then|and|or|if|unless|for|twice|\w+ times|where|at the|instead|again|this turn|during)\b"#
            );
            let rest = &after[..end.find(after)?.start()];
            let follows_player =
                pattern!(r"\b(player|opponent|controller|owner|[Tt]hey)( then| may)? $").is_match(before);
            // `this` is no form of `thi`.
            let may_be_verb = self.standard.is_free(&lower) || self.standard.is_verb(&lower);
            let (verb, doer) = match plain_form(&lower).filter(|_| may_be_verb) {
                Some(verb) if !before.is_empty() && !opens_command.is_match(before) || before.ends_with("then ") => {
                    (verb, if follows_player { Doer::Player } else { Doer::Object })
                }
                _ if follows_player => (lower, Doer::Player),
                _ => (Some(lower).filter(|_| opens_command.is_match(before))?, Doer::You),
            };
            let is_verb = self.is_new(&verb) || self.standard.is_verb(&verb);
            let usage = self.command(Some(&verb).filter(|_| is_verb)?, rest)?;
            Some(Usage { doer, at: word.start(), written: format!("{}{rest}", word.as_str()), ..usage })
        };
        pattern!(r"\b[A-Za-z][a-z]+(-[a-z]+)?\b").find_iter(text).filter_map(usage).collect()
    }

    /// A verb, and the words after it: more of its name, or its argument.
    fn command(&self, verb: &str, rest: &str) -> Option<Usage> {
        let things =
            pattern!(r"^ (an?|another|target|each|all|up to|it|them|that|those|this|CARDNAME|enchanted|equipped)\b");
        let is_object = things.is_match(rest) || rest.trim() == self.name;
        if !rest.is_empty() && (is_object || rest.starts_with(" the ")) && self.is_object(rest) {
            let arguments = vec![(Slot::Things, rest.trim().into())];
            return Some(Usage { name: verb.into(), arguments, ..Usage::default() });
        }
        let found = pattern!(r"^((?: [A-Za-z'-]{2,}| a){0,3})(?: (\d+|X|N)| (MANA))?$").captures(rest)?;
        let number = found.get(2).map(|number| (Slot::Number, number.as_str().to_owned()));
        let arguments =
            number.or(found.get(3).map(|cost| (Slot::Cost, cost.as_str().to_owned()))).into_iter().collect();
        Some(Usage { name: format!("{verb}{}", found[1].to_lowercase()), arguments, ..Usage::default() })
    }

    fn is_object(&self, words: &str) -> bool {
        let is_reference = pattern!(r"^ (it|them|th(at|ose) \w+|a card)$").is_match(words);
        is_reference || self.library.english(self.name, "Enchantment Aura", &format!("{{0}}: Exile{words}.")).is_ok()
    }

    fn prefix(&self, text: &str) -> Option<String> {
        let name = heading(text)?.0.to_lowercase();
        (!self.standard.has_keyword(&name) && !name.starts_with("choose")).then_some(name)
    }

    /// `A creature is mighty if …`, `Elves and Faeries are fey.`
    fn adjective(&self, context: &str, reminder: &str) -> Option<String> {
        let forms = [
            pattern!(
                r"^(?:(?:An? |Each )?[A-Za-z ]+? (?:is|are)|It's|You're) (?:considered |an? )?([a-z-]+) (?:if|as long as|while) "
            ),
            pattern!(r"^[^.]+ (?:is|are) (?:considered |an? )?([a-z-]+?)s?\.$"),
            pattern!(r"^(?:An? )?([A-Za-z-]+) [a-z]+ (?:is|are|has|have) "),
        ];
        let names = forms.into_iter().filter_map(|form| Some(form.captures(reminder)?[1].to_lowercase()));
        let is_used = |name: &String| naming(r"\b(non-?)?NAMEs?\b", name).is_match(context);
        let is_grammar = |name: &String| pattern!(r"^(they|these|those|your|each|some|only|both)$").is_match(name);
        names.filter(|name| self.is_new(name) && !self.standard.is_rules_word(name) && !is_grammar(name)).find(is_used)
    }

    /// `A cursed creature can't block.`, where something becomes cursed. Also any verb that makes it so.
    fn state(&self, context: &str, reminder: &str) -> Option<(String, Option<String>)> {
        let described =
            pattern!(r"^(?:(?:If|When|Whenever) an? |An? |Each )?([A-Za-z-]+) (?:creature|permanent|land|artifact)s? ");
        let name = described.captures(reminder)?[1].to_lowercase();
        if self.standard.is_rules_word(&name) || !self.is_new(&name) {
            return None;
        }
        let makes = |verb: &String| {
            past(verb) == name
                || name.strip_suffix("ed").is_some_and(|it| it.strip_suffix(char::is_alphabetic) == Some(verb))
        };
        let verb = self.actions(context).into_iter().map(|usage| usage.name).find(makes);
        (verb.is_some() || naming(r"\bbecomes? NAME\b", &name).is_match(context)).then_some((name, verb))
    }

    /// `A creature with a rust counter on it gets -1/-0.`
    fn counter(&self, context: &str, reminder: &str) -> Option<String> {
        let kinds = pattern!(r"\b([a-z]{3,}) counters?\b").captures_iter(reminder).map(|found| found[1].to_owned());
        let is_open = |kind: &String| !RULED_COUNTERS.contains(&kind.as_str()) && !self.standard.has_keyword(kind);
        kinds
            .filter(is_open)
            .find(|kind| self.library.has_counter(kind) && context.contains(&format!("{kind} counter")))
    }
}

/// `connive`, of `connives`.
fn plain_form(word: &str) -> Option<String> {
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2)?;
    let hissing = stem.strip_suffix('e').filter(|stem| pattern!(r"(ch|sh|ss|x|zz)$").is_match(stem));
    let forms = [stem.strip_suffix("ie").map(|stem| format!("{stem}y")), hissing.map(Into::into), Some(stem.into())];
    forms.into_iter().flatten().find(|verb| third_person(verb) == word)
}

/// The name of the predefined token that a reminder describes.
fn token(context: &str, reminder: &str) -> Option<String> {
    let made = pattern!(
        r"(?:[Cc]reates?|and|,) (?:that many|[a-zX]+)(?: tapped)? ([A-Z][a-z'-]+(?: [A-Z][a-z'-]+)??)( Role)?( tokens?\b|[.,]| for | and )"
    );
    let names = made.captures_iter(context).filter(|found| found[3].contains("token") || found[0].contains("reate"));
    let describes = |found: &regex_lite::Captures| {
        let name = found[1].trim_end_matches('s');
        let subject = r"^(It's|It is|They're|They are|Each is|(An? |The |Each )?NAME\w*( tokens?)? (is|are)) (an? |\w+s( with |\.))";
        naming(subject, name).is_match(reminder) || found.get(2).is_some() && reminder.contains("Enchanted ")
    };
    let found = names.filter(describes).last()?;
    let is_plural = !found[3].contains("token") && !pattern!(r" an? ").is_match(&found[0]);
    Some(found[1].strip_suffix('s').filter(|_| is_plural).unwrap_or(&found[1]).into())
}

/// `You have momentum if …`, after `if you have momentum`.
fn phrase(text: &str, reminder: &str) -> Option<String> {
    let words =
        uncapitalized(&pattern!(r"^(You(?:'re|'ve)? [A-Za-z' ]+?) (?:if|as long as|while) ").captures(reminder)?[1]);
    naming(r"\b([Ii]f|long as|[Ww]hile|unless) NAME\b", &words).is_match(text).then(|| words.to_lowercase())
}

fn is_limit(name: &str, reminder: &str) -> bool {
    naming(r"^(Activate|Use|This ability|Do this only|NAME only|You may (only )?activate)|\bNAME abilit", name)
        .is_match(reminder)
}

/// The type line of what a sentence gives a keyword to.
fn bearer(text: &str) -> &'static str {
    let of_spells = pattern!(r"(?i)\b(instant|sorcery) (spell|card)").is_match(text);
    if of_spells { "Sorcery" } else { "Creature" }
}
