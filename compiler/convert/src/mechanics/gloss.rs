//! From a reminder to the body of a definition.

use cardwright_dsl::print::capitalized;
use cardwright_ir::{Colors, Types};

use super::casting::Partial;
use super::mention::{Doer, Kind, is_spell};
use super::wording::{abilities, as_yours, spelled_out, with_named_self};
use super::words::{first_words, outside_quotations, sentences, without_quotations};
use crate::blocker::{Attempt, Blocker};
use crate::library::Library;
use crate::patterns::{naming, pattern, rewritten};

/// What an action calls the things that it is done to.
pub const THINGS: &str = "subject";
/// The most words of `up to one other target creature you control with …`
const MOST_TARGET_WORDS: usize = 14;

/// Reads the reminders of one word.
#[derive(Clone, Copy)]
pub struct Gloss<'a> {
    pub name: &'a str,
    /// The adjective for a card that was cast by it.
    pub mark: &'a str,
    pub type_line: &'a str,
    pub doer: Doer,
    /// What an action is done to, if anything.
    pub object: Option<&'a str>,
    pub library: &'a Library,
}

pub fn unread(words: &str) -> Blocker {
    Blocker::new(format!("cannot read \"{}\"", first_words(words).replace("CARDNAME", "this")))
}

impl Gloss<'_> {
    pub fn body(&self, kind: Kind, reminder: &str) -> Partial {
        let text = spelled_out(reminder, self.name);
        let script = match kind {
            Kind::Keyword => match self.casting(&text) {
                Some(Partial { rest: Err(_), .. }) if let Ok(script) = self.keyword(&text) => Ok(script),
                Some(partial) => return partial,
                None => self.keyword(&text),
            },
            Kind::Prefix => self.limits(&text),
            Kind::Action => self.action(&text),
            Kind::Token => self.token(&text),
            Kind::Adjective => match self.meaning(&text) {
                Ok(meaning) => Ok(format!("Means: {meaning}\n")),
                Err(blocker) => Err(Blocker::new(rewritten!(blocker.cause, r#", draw( a( card)?)?\.?"$"# => ".\""))),
            },
            Kind::Counter | Kind::State => self.rule(kind, &text),
            Kind::Phrase => self.phrase(&text),
        };
        match script {
            Ok(script) if script.is_empty() => Partial { script, rest: Err(unread(reminder)) },
            Ok(script) => Partial { script, rest: Ok(()) },
            Err(blocker) => Partial { script: String::new(), rest: Err(blocker) },
        }
    }

    pub fn is_of_spell(&self) -> bool {
        is_spell(self.type_line)
    }

    pub fn script(&self, text: &str) -> Attempt<String> {
        self.library.english("CARDNAME", self.type_line, text)
    }

    /// As [`Self::script`], for a permanent.
    fn standing(&self, text: &str) -> Attempt<String> {
        self.library.english("CARDNAME", if self.is_of_spell() { "Creature" } else { self.type_line }, text)
    }

    /// The lines with one label, of an ability that has no others but its cost and the step `draw a card`.
    pub fn fields(&self, ability: &str, label: &str) -> Attempt<String> {
        let script = self.standing(ability)?;
        let (own, others): (Vec<_>, Vec<_>) = script.lines().skip(1).partition(|line| line.starts_with(label));
        let is_frame = |line: &&str| {
            pattern!(r"^(Cost: 0|Resolve: draw a card|Trigger: a \w+ (attacks|casts a spell))$").is_match(line)
        };
        if own.is_empty() || !others.iter().all(is_frame) { Err(unread(ability)) } else { Ok(own.join("\n")) }
    }

    pub fn cost(&self, text: &str) -> Attempt<String> {
        let text = rewritten!(text, r" with it$" => " with CARDNAME");
        Ok(self.fields(&format!("{}: Draw a card.", capitalized(&text)), "Cost:")?.replacen("Cost: ", "", 1))
    }

    /// Its `If:` lines.
    pub fn condition(&self, text: &str) -> Attempt<String> {
        let text = rewritten!(text, r"^it was\b" => "CARDNAME was", r"\b(discarded|drew|milled) it\b" => "$1 CARDNAME");
        self.fields(&format!("{{0}}: Draw a card. Activate only if {text}."), "If:")
    }

    /// Their `Target:` and `Resolve:` lines.
    pub fn steps(&self, text: &str) -> Attempt<String> {
        let script = self.standing(&format!("{{0}}: {}", capitalized(text)))?;
        let steps = script.strip_prefix("Activated Ability\n").map(|it| it.replace("Zone: graveyard\n", ""));
        let steps = steps.and_then(|steps| steps.strip_prefix("Cost: 0\n").map(str::to_owned));
        let is_step = |line: &str| pattern!(r"^(Target:|Resolve:| )").is_match(line);
        steps.filter(|steps| steps.lines().all(is_step)).ok_or_else(|| unread(text))
    }

    /// What a script calls `each …` or `all …`, without that word.
    pub fn description(&self, things: &str) -> Attempt<String> {
        let steps = self.steps(&format!("Exile {things}."))?;
        let found = pattern!(r"^Resolve: exile (?:each|all) (.+)\n$").captures(&steps);
        found.map(|found| found[1].to_owned()).ok_or_else(|| unread(things))
    }

    fn keyword(&self, text: &str) -> Attempt<String> {
        let script = self.script(&abilities(text).join("\n"))?;
        // As a step, it would be cast at once, where the reminder means at any later time.
        if script.contains("Resolve: you may cast this from exile\n") {
            return Err(unread("you may cast this from exile"));
        }
        // What takes the card from a graveyard works there.
        Ok(
            rewritten!(script, r"(?m)^(Replacement Ability\n)((?:(?:Event|If|Instead): .*\n)*?Instead: .* this from your graveyard)" => "${1}Zone: graveyard\n$2"),
        )
    }

    /// The sentences that a prefix adds to its ability.
    fn limits(&self, text: &str) -> Attempt<String> {
        let text = rewritten!(text,
            r"^(?:This ability (?:is active|works|applies)|(?:It|CARDNAME) has this ability)(?: only)? (?:as long as|while|if) " => "Activate only if ",
            r"\bActivate (?:this ability )?only if (?:it|CARDNAME)\b" => "Activate only if CARDNAME",
        );
        let is_limit = |sentence: &&str| pattern!(r"^(Activate|This ability|Do this only) ").is_match(sentence);
        if let Some(other) = sentences(&text).into_iter().find(|sentence| !is_limit(sentence)) {
            return Err(unread(other));
        }
        self.standing(&format!("{{0}}: Draw a card. {text}")).map(|_| text)
    }

    /// The condition that a phrase stands for, in English.
    fn phrase(&self, text: &str) -> Attempt<String> {
        let found =
            pattern!(r"^[^.]+? (?:if|as long as|while) ([^.]+)\.$").captures(text).ok_or_else(|| unread(text))?;
        self.condition(&found[1]).map(|_| found[1].to_owned())
    }

    fn action(&self, text: &str) -> Attempt<String> {
        let text = if self.doer == Doer::Player { as_yours(text) } else { text.into() };
        let (noun, name) = match (self.object, self.doer) {
            (Some(object), _) => (noun_of(object, &text), THINGS),
            (None, Doer::Object) => (noun_of("", &text), "this"),
            (None, _) => return self.steps(&text),
        };
        // Read after a target, the pronouns are settled as on any card.
        let text = rewritten!(&text, r"^They\b" => "It", r"\b([Tt])hose (creature|permanent)s\b" => "${1}hat $2", r"^(Exile|Tap|Destroy|Return) them\b" => "$1 it");
        let script = self.steps(&format!("Choose target {noun}. {text}"))?;
        without_target(&script, name).ok_or_else(|| unread(&text[text.find("target").unwrap_or(0)..]))
    }

    /// The words of an action's one target: `target creature you control`.
    pub fn target(&self, reminder: &str, script: &str) -> Option<String> {
        let text = spelled_out(reminder, self.name);
        let start = pattern!(r"(?i)(up to \w+ )?(another |other )?target ").find(&text)?.start();
        let words: Vec<&str> = text[start..].split(' ').take(MOST_TARGET_WORDS).collect();
        let mut phrases = (2..=words.len()).map(|end| words[..end].join(" ").trim_end_matches(['.', ',']).to_owned());
        let is_it = |phrase: &String| {
            self.steps(&format!("Exile {phrase}.")).is_ok_and(|it| it.lines().next() == script.lines().next())
        };
        phrases.find(is_it).map(|phrase| super::words::uncapitalized(&phrase))
    }

    /// `It's an artifact with "…"`
    fn token(&self, text: &str) -> Attempt<String> {
        let role =
            pattern!(r"^(?:If you control another Role on it, put that one into the graveyard\. )?(Enchanted .+)$");
        if let Some(found) = role.captures(text) {
            let script = self.library.english("CARDNAME", "Enchantment Aura Role", &abilities(&found[1]).join("\n"))?;
            return Ok(format!("Enchantment Aura Role\nEnchant creature\nUnderstudy\n{script}"));
        }
        let shape = pattern!(
            r#"^(?:It's|They're|[^"]*? (?:is|are)) (?:an? )?([^".]+?)(?: tokens?)?(?:(?: with| that has|\. It has) (.+)|\.)$"#
        );
        let found = shape.captures(text).ok_or_else(|| unread(text))?;
        let (type_line, heading) = self.token_heading(&found[1])?;
        let gifts = found.get(2).map_or("", |gifts| gifts.as_str());
        let keywords = rewritten!(without_quotations(gifts), r"\band\b|\." => ",");
        let keywords = keywords.split(',').map(str::trim).filter(|keyword| !keyword.is_empty()).map(capitalized);
        let own_name = naming(r"\bNAME('s)", self.name);
        let quoted = gifts
            .split('"')
            .skip(1)
            .step_by(2)
            .map(|ability| own_name.replace_all(ability.trim_end_matches(','), "CARDNAME$1"));
        let lines: Vec<String> = keywords.chain(quoted.map(|ability| with_named_self(&ability))).collect();
        Ok(heading + &self.library.english("CARDNAME", &type_line, &lines.join("\n"))?)
    }

    /// The type line of `1/1 red Goblin creature`, and all the lines that those words come to.
    fn token_heading(&self, words: &str) -> Attempt<(String, String)> {
        let (mut types, mut subtypes, mut colors, mut size) = (Vec::new(), Vec::new(), Vec::new(), String::new());
        for word in words.split([' ', ',']).filter(|word| !matches!(*word, "" | "and" | "colorless")) {
            let single = capitalized(word.trim_end_matches('s'));
            match word {
                _ if pattern!(r"^\d+/\d+$").is_match(word) => size = format!("{word}\n"),
                _ if Colors::from_word(word).is_some() => colors.push(word),
                _ if Types::all().words().any(|known| known.eq_ignore_ascii_case(&single)) => types.push(single),
                _ if word.starts_with(char::is_uppercase) => subtypes.push(word),
                _ => return Err(unread(word)),
            }
        }
        // `sacrifice a Scrap` looks for the subtype.
        if size.is_empty() && subtypes.is_empty() && !self.name.contains(' ') {
            subtypes.push(self.name);
        }
        let type_line = types.iter().map(String::as_str).chain(subtypes).collect::<Vec<_>>().join(" ");
        let colors = if colors.is_empty() { String::new() } else { format!("Color: {}\n", colors.join(" ")) };
        let heading = format!("{type_line}\n{size}{colors}");
        Ok((type_line, heading))
    }

    /// What an adjective stands for.
    fn meaning(&self, text: &str) -> Attempt<String> {
        let form = |source: &str| naming(source, self.name).captures(text);
        let tested = form(
            r"^(?:(?:An? |Each )?([A-Za-z ]+?) (?:is|are)|(It)'s|(You)'re) (?:considered |an? )?NAME (?:if|as long as|while) ([^.]+)\.$",
        );
        if let Some(found) = tested {
            let subject = found.iter().skip(1).flatten().next().map_or("", |subject| subject.as_str());
            return self.tested(&subject.to_lowercase(), &found[4]);
        }
        if let Some(found) = form(
            r"^(?:An? )?NAME ([a-z]+?)s? (?:is one|are those|are ones|is an? [a-z]+|are [a-z]+s) ((?:with|without|that) [^.]+)\.$",
        ) {
            return self.description(&format!("each {} {}", &found[1], &found[2]));
        }
        if let Some(found) = form(r"^(?:An? )?NAME ([a-z]+?)s? (?:has|have) ([^.]+)\.$") {
            return self.tested(&found[1], &format!("it has {}", &found[2]));
        }
        let found =
            form(r"^(?:An? |Each )?([^.]+) (?:is|are) (?:considered |an? )?NAMEs?\.$").ok_or_else(|| unread(text))?;
        let list = rewritten!(&found[1], r",? (and/or|and|or) " => ", ");
        let word = |item: &str| {
            let forms = [item.to_lowercase(), capitalized(item)]
                .map(|form| self.library.singular(&form.replace("legendaries", "legendary")));
            forms.into_iter().find(|form| !form.contains(' ') && self.library.is_rules_word(form))
        };
        match list.split(", ").map(word).collect::<Option<Vec<_>>>() {
            Some(words) => Ok(words.join(" or ")),
            None => self.description(&format!("all {}", super::words::uncapitalized(&found[1]))),
        }
    }

    /// Those of a kind of which a condition holds.
    fn tested(&self, subject: &str, test: &str) -> Attempt<String> {
        let subject = subject.trim_end_matches('s');
        if matches!(subject, "you" | "player") {
            let test = rewritten!(test, r"\byou've\b" => "they have", r"\byou're\b" => "they are", r"\byour\b" => "their", r"\byou\b" => "they");
            // Whose opponents they are would change.
            let lines = match subject == "you" && test.contains("opponent") {
                true => Err(unread(&test[test.find("opponent").unwrap_or(0)..])),
                false => self.fields(&format!("Whenever a player casts a spell, if {test}, draw a card."), "If:"),
            }?;
            let test = rewritten!(joined(&lines), r"\bthat player's" => "their", r"\bthat player\b" => "they",
                r"\bthey has\b" => "they have", r"\bthey is\b" => "they are", r"\bthey controls\b" => "they control");
            return Ok(format!("player for which ({test})"));
        }
        let test = rewritten!(test, r"\bthey're\b" => "it's", r"\bthey have\b" => "it has", r"\btheir\b" => "its", r"\bthem\b" => "it");
        let lines = self.fields(&format!("Whenever a creature attacks, if {test}, draw a card."), "If:")?;
        let test = rewritten!(joined(&lines), r"\bthat creature's" => "its", r"\bthat creature\b" => "it");
        let noun = if subject == "it" { "object".into() } else { self.description(&format!("each {subject}"))? };
        Ok(format!("{noun} for which ({test})"))
    }

    /// What holds of everything with a counter or in a state. The first card with it to be seen makes it hold, once.
    fn rule(&self, kind: Kind, text: &str) -> Attempt<String> {
        let plain = without_quotations(text);
        let subject = if kind == Kind::Counter { r"\bwith [a-z ]*NAME counter" } else { r"\bNAME [a-z]+" };
        let all = abilities(text);
        let is_general = |ability: &&String| naming(subject, self.name).is_match(ability);
        if let Some(other) = all.iter().find(|ability| !is_general(ability)) {
            return Err(unread(other));
        }
        // The rule has no controller, and no source.
        if let Some(word) = pattern!(r"\b([Yy]our?|CARDNAME|opponents?|target)\b").find(&plain) {
            return Err(unread(&plain[word.start()..]));
        }
        let text = outside_quotations(&all.join("\n"), |text| rewritten!(text, r"(?m)^An? " => "Each "));
        let script = self.library.english("CARDNAME", "Enchantment", &text)?;
        let blocks: String = script.lines().map(|line| format!("    {line}\n")).collect();
        let title =
            capitalized(&if kind == Kind::Counter { format!("{} counters", self.name) } else { self.name.into() });
        let (mark, is_new) = (self.mark, format!("there are no {} players", self.mark));
        Ok(format!(
            "Triggered Ability\nZone: battlefield or stack or graveyard or exile\nTrigger: {is_new}\nHow: without the \
            stack\nResolve: if {is_new}:\n  you become {mark}\n  you receive emblem \"{title}\" with:\n{blocks}"
        ))
    }
}

/// Some `If:` lines as one condition.
fn joined(lines: &str) -> String {
    lines.replacen("If: ", "", 1).replace("\nIf: ", ", and ")
}

/// What kind of thing an action is done to, or by.
fn noun_of<'a>(object: &'a str, reminder: &'a str) -> &'a str {
    let called = pattern!(r"\b[Tt]hat (creature|permanent|land|artifact|player)\b").captures(reminder);
    let found = pattern!(r"\b(creature|permanent|land|artifact|enchantment|player|opponent|spell)").captures(object);
    found.or(called).and_then(|found| found.get(1)).map_or("creature", |noun| noun.as_str())
}

/// Steps with one target, with a name in its place.
pub fn without_target(script: &str, name: &str) -> Option<String> {
    let (target, steps) = script.split_once('\n')?;
    let steps = Some(steps).filter(|steps| target.starts_with("Target:") && !steps.contains("Target:"))?;
    // There can be several things, and each has its own power and controller.
    if name == THINGS && pattern!(r"target's|\bits\b|\b(if|unless)\b").is_match(steps) {
        let steps = rewritten!(steps, r"\btarget\b" => "member", r"(?m)^(Resolve: )?(.)" => "  $2");
        return Some(format!("Resolve: for each of {name} as member:\n{steps}"));
    }
    Some(pattern!(r"\btarget\b").replace_all(steps, name).into_owned())
}
