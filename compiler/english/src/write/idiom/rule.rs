//! Verbs that forbid, require and permit, and clauses whose subject is not the script's.

use cardwright_dsl::vocabulary::plural;
use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::reference::{Case, kind_of};
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    pub(super) fn rule_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let object = phrase.object.as_ref().and_then(Term::as_noun);
        if let Some(limited @ Noun { determiner: Some(Determiner::Count(Quantity::AtMost(most))), .. }) = object
            && phrase.mood == Mood::Can
        {
            let more =
                Noun { determiner: Some(Determiner::Count(Quantity::MoreThan(most.clone()))), ..limited.clone() };
            return Some(self.plain_predicate(&phrase.clone().mood(Mood::Cannot).object(more), agreement));
        }
        let reworded = |words: &'static str, object: &Term, used| VerbPhrase {
            verb: words.into(),
            ..without_arguments(phrase, &[used]).object(object.clone())
        };
        Some(match (phrase.verb.as_str(), object) {
            (verb, _) if has_argument(phrase, "as a cost") => {
                let mut paying = without_arguments(phrase, &["as a cost"]);
                if verb == "lose" {
                    paying.verb = "pay".into();
                }
                format!("{} to cast spells or activate abilities", self.plain_predicate(&paying, agreement))
            }
            ("cast", _) if phrase.mood == Mood::Cannot && has_argument(phrase, "except as a sorcery") => {
                let allowed = without_arguments(phrase, &["except as a sorcery"]).mood(Mood::Can);
                let who = if self.subject.as_ref().is_none_or(|it| it.is_pronoun("you")) { "you" } else { "they" };
                format!("{} only any time {who} could cast a sorcery", self.plain_predicate(&allowed, agreement))
            }
            ("activate", Some(abilities)) if let Some(keyword) = argument(phrase, "as though it had") => {
                let allowed = without_arguments(phrase, &["as though it had"]).mood(Mood::May);
                let sources = plural(&kind_of(link(abilities, "of")?));
                format!(
                    "{} as though those {sources} had {}",
                    self.plain_predicate(&allowed, agreement),
                    self.term(keyword)
                )
            }
            ("be attached", _)
                if phrase.mood == Mood::Cannot
                    && let [Argument { object: Some(hosts), .. }] = &phrase.arguments[..]
                    && let Some(hosts) =
                        hosts.as_noun().filter(|it| head_of(it) == "permanent" && it.modifiers.len() == 1)
                    && let Some(allowed) = link(hosts, "other than") =>
            {
                format!("can be attached only to {}", self.term(allowed))
            }
            ("go unblocked", _) => {
                let is_not = self.verb("be blocked", &phrase.clone().mood(Mood::Not), agreement);
                spaced([&self.verb("attack", phrase, agreement), "and", &is_not, &self.arguments(phrase)])
            }
            ("be targeted", _) => {
                let words = if self.of_several { "be the targets of" } else { "be the target of" };
                let anything = Noun::bare([Descriptor::Joined(
                    Joiner::Or,
                    vec![Descriptor::plural("spell"), Descriptor::plural("ability")],
                )])
                .into();
                let said = self
                    .plain_predicate(&reworded(words, argument(phrase, "by").unwrap_or(&anything), "by"), agreement);
                said.replace(" and abilities", " or abilities")
            }
            ("block", Some(more)) if has_word(more, "additional") => {
                let said = self.plain_predicate(phrase, agreement);
                if phrase.arguments.is_empty() { format!("{said} each combat") } else { said }
            }
            ("block", Some(_)) if let Some(keyword) = argument(phrase, "despite") => {
                let it = if self.of_several { "they" } else { "it" };
                let said = self.plain_predicate(&without_arguments(phrase, &["despite"]), agreement);
                format!("{said} as though {it} had {}", self.term(keyword))
            }
            ("cost", _) => {
                let purpose = if self.of_abilities { "to activate" } else { "to cast" };
                let mut priced = phrase.clone();
                let place = priced
                    .arguments
                    .iter()
                    .position(|it| matches!(it.word.as_str(), "less" | "more"))
                    .map_or(0, |at| at + 1);
                priced.arguments.insert(place, Argument::adverb(purpose));
                self.plain_predicate(&priced, agreement)
            }
            ("play", Some(lands)) if has_argument(phrase, "each turn") && head_of(lands) == "land" => {
                let whose = if agreement == Agreement::Singular { "their" } else { "your" };
                format!(
                    "{} on each of {whose} turns",
                    self.plain_predicate(&without_arguments(phrase, &["each turn"]), agreement)
                )
            }
            ("cast" | "draw", Some(nth))
                if matches!(nth.determiner, Some(Determiner::Possessive(_)))
                    && ["first", "second", "third"].iter().any(|it| has_word(nth, it)) =>
            {
                spaced([
                    &self.verb(phrase.verb.as_str(), phrase, agreement),
                    &self.noun(nth),
                    "each turn",
                    &self.arguments(phrase),
                ])
            }
            ("look at", _) if phrase.mood == Mood::May && self.is_static => {
                format!("{} any time", self.plain_predicate(phrase, agreement))
            }
            ("win" | "lose", Some(flip)) if head_of(flip) == "flip" => {
                self.plain_predicate(phrase, agreement).replacen("a flip", "a coin flip", 1)
            }
            _ => return None,
        })
    }

    /// A whole clause that Oracle turns around.
    pub(in crate::write) fn clause_idiom(&mut self, clause: &Clause) -> Option<String> {
        let [phrase] = &clause.phrases[..] else { return None };
        let Some(subject) = &clause.subject else { return self.impersonal(phrase) };
        let noun = subject.as_noun();
        self.of_abilities = head(subject) == "ability";
        let said = match (phrase.verb.as_str(), phrase.mood) {
            ("switch power and toughness", _) => {
                format!("switch {}", self.term(&subject.clone().possessing("power and toughness")))
            }
            ("stay tapped", _) => format!("you may choose not to untap {} during your untap step", self.term(subject)),
            ("ignore the legend rule", _) => match self.term(subject).as_str() {
                "permanents" => "the \"legend rule\" doesn't apply".to_owned(),
                exempt => format!("the \"legend rule\" doesn't apply to {exempt}"),
            },
            ("spend only", _) if subject.is_pronoun("you") => {
                format!("spend only {} mana", color_words(&self.mana(phrase.object.as_ref()?)))
            }
            ("cost", _)
                if let Some(keyword) = cardwright_dsl::print::term(subject).strip_suffix(" abilities you activate")
                    && self.writer.parameters(keyword).contains(&ParameterKind::Cost) =>
            {
                return Some(format!("{keyword} costs you pay {}", self.plain_predicate(phrase, Agreement::Plural)));
            }
            ("trigger again", _) => return self.triggering_again(link(noun?, "of")?, phrase),
            ("assign damage as though unblocked", _) => {
                let (its, it) = if self.is_plural(subject) { ("their", "they") } else { ("its", "it") };
                let start = format!("you may have {} assign {its} combat damage", self.term(subject));
                return Some(spaced([start, self.arguments(phrase), format!("as though {it} weren't blocked")]));
            }
            ("enter", Mood::May) => {
                let entering = self.term(subject);
                return Some(format!(
                    "you may have {entering} {}",
                    self.predicate(&phrase.clone().mood(Mood::Plain), Agreement::Command)
                ));
            }
            ("untap", Mood::Plain)
                if argument(phrase, "during").is_some_and(|time| determiner(time) == Some(&Determiner::Each))
                    && self.is_static =>
            {
                return Some(format!("untap {} during each other player's untap step", self.term(subject)));
            }
            ("block", Mood::Must) if determiner(subject) == Some(&Determiner::All) => {
                let blocked = phrase.object.as_ref()?;
                let start = format!("{} able to block {}", self.term(subject), self.term(blocked));
                return Some(spaced([start, self.arguments(&phrase.clone().mood(Mood::Plain)), "do so".to_owned()]));
            }
            ("be put", Mood::Cannot)
                if head(subject) == "counter"
                    && let Some(holder) = argument(phrase, "on") =>
            {
                let counters = self.noun(&Noun { determiner: None, ..noun?.clone() });
                let said = format!(
                    "{} can't have {counters} put on {}",
                    self.term(holder),
                    if self.is_plural(holder) { "them" } else { "it" }
                );
                return Some(spaced([said, self.arguments(&without_arguments(phrase, &["on"]))]));
            }
            ("be attached", Mood::Cannot)
                if noun.is_some_and(|it| it.modifiers.is_empty())
                    && let Some(host) = argument(phrase, "to") =>
            {
                let state = match self.clone().term(subject).as_str() {
                    "Equipment" => "equipped".to_owned(),
                    "Auras" => "enchanted".to_owned(),
                    "other Auras" => "enchanted by other Auras".to_owned(),
                    _ => return None,
                };
                return Some(spaced([
                    format!("{} can't be {state}", self.term(host)),
                    self.arguments(&without_arguments(phrase, &["to"])),
                ]));
            }
            ("be prevented", _) => return Some(self.unpreventable(subject, phrase)),
            ("be activated", Mood::Cannot) => return self.locked_abilities(noun?, phrase),
            ("be", Mood::Plain) if subject.is_pronoun("*") => self.star(phrase.object.as_ref()?),
            ("be", Mood::Plain) if self.is_static && matches!(head(subject), "power" | "toughness") => {
                let value = phrase.object.as_ref()?;
                format!("{} is equal to {}", self.term(subject), self.amount(value))
            }
            ("be" | "be increased by" | "be reduced by", _) if head(subject) == "maximum hand size" => {
                let size = phrase.object.as_ref()?;
                spaced([
                    self.term(subject),
                    self.verb(phrase.verb.as_str(), phrase, Agreement::Singular),
                    self.short_number(size, &Noun::default()),
                ])
            }
            ("look at", Mood::May) if head(subject) == "player" && self.is_plural(subject) => {
                self.shown(phrase.object.as_ref()?.as_noun()?)?
            }
            _ if let Some(cause) = argument(phrase, "because of")
                && !phrase.past
                && matches!(phrase.mood, Mood::Plain | Mood::Would | Mood::Cannot) =>
            {
                let causes = if phrase.mood == Mood::Cannot { "can't cause" } else { "causes" };
                let start = format!("{} {causes} {} to", self.term_as(cause, Case::Subject), self.term(subject));
                let phrase = &phrase.clone().mood(Mood::Plain);
                return Some(spaced([
                    start,
                    self.predicate(&without_arguments(phrase, &["because of"]), Agreement::Command),
                ]));
            }
            _ => return self.impersonal(phrase).filter(|_| subject.is_pronoun("you")),
        };
        Some(spaced([said, self.arguments(phrase)]))
    }

    /// `if a creature dying causes a triggered ability of a permanent you control to trigger, …`
    fn triggering_again(&mut self, source: &Term, phrase: &VerbPhrase) -> Option<String> {
        let said = match argument(phrase, "for").map(|cause| &cause.kind) {
            None => format!("if a triggered ability of {} triggers", self.term(source)),
            Some(TermKind::Clause(cause)) => {
                let (what, event) =
                    simple_clause(cause).filter(|(_, it)| it.object.is_none() && it.arguments.is_empty())?;
                let (what, doing) = (self.term(what?), gerund(event.verb.as_str()));
                format!("if {what} {doing} causes a triggered ability of {} to trigger", self.term(source))
            }
            Some(_) => return None,
        };
        let lasting = self.arguments(&without_arguments(phrase, &["for"]));
        Some(spaced([said, ", that ability triggers an additional time".to_owned(), lasting]))
    }

    /// What `*` is, in the words for the card's size: `*/*`, `*/4`, `*/1+*`.
    fn star(&mut self, value: &Term) -> String {
        let (own, value) = (self.term_as(&Term::this(), Case::Possessive), self.amount(value));
        let side = |side: &str, star: &str| match side.strip_suffix("+*").or(side.strip_prefix("*+")) {
            Some(more) => Some(format!("{star} plus {more}")),
            None if side.contains('*') => Some(side.replace('-', " minus ").replace('*', star)),
            None => None,
        };
        let (power, toughness) = self.size.split_once('/').unwrap_or(("*", "*"));
        match (side(power, &value), side(toughness, &value)) {
            (Some(first), Some(second)) if first == second => {
                format!("{own} power and toughness are each equal to {first}")
            }
            (Some(first), Some(second)) => {
                let second = side(toughness, "that number").filter(|_| power == "*").unwrap_or(second);
                format!("{own} power is equal to {first} and its toughness is equal to {second}")
            }
            (Some(first), None) => format!("{own} power is equal to {first}"),
            (None, second) => format!("{own} toughness is equal to {}", second.unwrap_or(value)),
        }
    }

    fn impersonal(&mut self, phrase: &VerbPhrase) -> Option<String> {
        let phases = |count| {
            ["after this phase, there is an additional combat phase", " followed by an additional main phase"][..count]
                .concat()
        };
        match (phrase.verb.as_str(), phrase.object.as_ref()) {
            ("draw the game", _) => Some("the game is a draw".to_owned()),
            ("take", Some(Term { kind: TermKind::Joined(..), .. })) => Some(phases(2)),
            ("take", Some(extra)) if head(extra) == "combat" => Some(phases(1)),
            _ => None,
        }
    }

    fn unpreventable(&mut self, damage: &Term, phrase: &VerbPhrase) -> String {
        let (scope, rest): (Vec<Argument>, Vec<Argument>) =
            phrase.arguments.iter().cloned().partition(|it| !is_duration(it));
        let dealt = if scope.is_empty() { "" } else { "that would be dealt" };
        let (damage, scope) = (self.term(damage), self.arguments(&VerbPhrase { arguments: scope, ..phrase.clone() }));
        spaced([
            &damage,
            dealt,
            &scope,
            "can't be prevented",
            &self.arguments(&VerbPhrase { arguments: rest, ..phrase.clone() }),
        ])
    }

    /// `its activated abilities can't be activated unless they're mana abilities`
    fn locked_abilities(&mut self, abilities: &Noun, phrase: &VerbPhrase) -> Option<String> {
        let is_mana = |kind: &Descriptor| kind.head().is_some_and(|word| word.text == "mana");
        let spares_mana = matches!(&abilities.words[..], [Descriptor::Non(kind), ..] if is_mana(kind));
        let is_all =
            abilities.words.len() == 1 + usize::from(spares_mana) + usize::from(has_word(abilities, "activated"));
        let source = link(abilities, "of").filter(|_| abilities.modifiers.len() == 1 && is_all)?;
        let whose = match self.is_plural(source) || self.is_long_target(source) {
            true => format!("activated abilities of {}", self.term(source)),
            false => format!("{} activated abilities", self.term_as(source, Case::Possessive)),
        };
        Some(spaced([
            whose.as_str(),
            "can't be activated",
            &self.arguments(phrase),
            if spares_mana { "unless they're mana abilities" } else { "" },
        ]))
    }

    /// `play with the top card of your library revealed`
    fn shown(&mut self, cards: &Noun) -> Option<String> {
        let zone = link(cards, "of").or_else(|| link(cards, "in").filter(|zone| head(zone) == "hand"))?;
        let owner = possessor_of(zone)?;
        let (players, place) = match (determiner(owner), head(owner)) {
            _ if owner.is_pronoun("you") => ("play".to_owned(), format!("your {}", head(zone))),
            (Some(Determiner::Each), "player") => ("players play".to_owned(), format!("their {}", plural(head(zone)))),
            (Some(Determiner::Each), "opponent") => {
                ("your opponents play".to_owned(), format!("their {}", plural(head(zone))))
            }
            _ => (format!("{} plays", self.term_as(owner, Case::Subject)), format!("their {}", head(zone))),
        };
        Some(spaced([
            players.as_str(),
            "with",
            if head(zone) == "hand" { "" } else { "the top card of" },
            &place,
            "revealed",
        ]))
    }
}
