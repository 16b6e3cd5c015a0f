//! Verbs for what is done.

use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::cost::is_mana;
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    pub(super) fn step_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let verb = self.verb(phrase.verb.as_str(), phrase, agreement);
        let object = phrase.object.as_ref()?;
        match (phrase.verb.as_str(), object.as_noun()) {
            ("add", _) => Some(spaced([verb, self.added_mana(phrase, object)])),
            ("copy", _) => Some(spaced([verb, self.copied(phrase, object)])),
            ("note", None) if matches!(object.kind, TermKind::Joined(..)) => {
                Some(format!("choose {}", self.term(object)))
            }
            ("counter", _) => self.countered_into(phrase, agreement),
            ("destroy", _) if has_argument(phrase, "without regeneration") => {
                let several = self.is_plural(object) || determiner(object) == Some(&Determiner::Each);
                self.afterwords.push(format!("{} can't be regenerated.", if several { "They" } else { "It" }));
                Some(self.plain_predicate(&without_arguments(phrase, &["without regeneration"]), agreement))
            }
            // `Create` has no way to say that you make a token for another player.
            ("create", Some(_)) if has_argument(phrase, "under") && phrase.mood != Mood::Would => {
                let mut putting = VerbPhrase { verb: "put".into(), ..phrase.clone() };
                putting.arguments.insert(0, Argument::new("onto", Noun::of(Determiner::The, ["battlefield"])));
                Some(self.plain_predicate(&putting, agreement))
            }
            ("create", Some(tokens)) if phrase.mood != Mood::Would => {
                Some(spaced([verb, self.created(phrase, tokens)]))
            }
            ("deal", Some(damage)) => Some(spaced([verb, self.dealt_late(phrase, damage)?])),
            ("prevent", Some(damage)) => Some(spaced([verb, self.prevented(phrase, damage)?])),
            ("produce", Some(mana)) if self.clone().noun(mana) == "twice that much mana" => {
                Some(format!("{verb} twice as much of that mana"))
            }
            ("put", Some(counters)) if head_of(counters) == "counter" => self.put_counters(phrase, counters, agreement),
            ("put" | "return", _) if self.is_plural(object) && !has_argument(phrase, "in a random order") => {
                let is_ordered = has_argument(phrase, "on top of") || has_argument(phrase, "on the bottom of");
                is_ordered.then(|| format!("{} in any order", self.plain_predicate(phrase, agreement)))
            }
            ("search", _) if has_argument(phrase, "in any combination") => {
                let zones = self.term(object).replace(" and ", " and/or ");
                Some(spaced([verb, zones, self.arguments(&without_arguments(phrase, &["in any combination"]))]))
            }
            ("search", _)
                if let Some((cards, count)) =
                    argument(phrase, "for").and_then(|cards| self.split_amount(cards.as_noun()?)) =>
            {
                let sought = Noun { determiner: Some(Determiner::Count(Quantity::Exactly(count))), ..cards };
                Some(format!("{verb} {} for {}", self.term(object), self.plain_noun(&sought)))
            }
            ("take", Some(turns)) if head_of(turns) == "turn" => {
                Some(spaced([verb, self.term(object), "after this one".to_owned(), self.arguments(phrase)]))
            }
            (_, Some(cards)) if phrase.verb.text == "exile" && link(cards, "down to").is_some() => {
                Some(self.plain_predicate(phrase, agreement).replacen(" reveal ", " exile ", 1))
            }
            _ => None,
        }
    }

    fn added_mana(&mut self, phrase: &VerbPhrase, mana: &Term) -> String {
        if let Some(uses) = argument(phrase, "only for") {
            let uses = match &uses.kind {
                TermKind::Joined(_, uses) => &uses[..],
                _ => std::slice::from_ref(uses),
            };
            let purpose = |what: &Term| {
                format!("{} {}", if head(what) == "ability" { "activate" } else { "cast" }, self.clone().term(what))
            };
            let purposes: Vec<String> = uses.iter().map(purpose).collect();
            self.afterwords.push(format!("Spend this mana only to {}.", listed(&purposes, "or")));
        }
        let kinds = mana.as_noun().and_then(|mana| Some((mana, link(mana, "of")?)));
        let said = match kinds {
            Some((mana, kinds)) if has_argument(phrase, "in any combination") => {
                let kinds =
                    if is_mana(kinds) { self.mana(kinds).replace(" or ", " and/or ") } else { "colors".to_owned() };
                format!("{} in any combination of {kinds}", self.noun(&without_link(mana, "of")))
            }
            Some((mana, kind)) if matches!(kind.kind, TermKind::Mana(_)) => {
                match (self.split_amount(mana), &mana.determiner) {
                    (Some((_, count)), _) => {
                        format!("an amount of {} equal to {}", self.mana(kind), self.amount(&count))
                    }
                    (None, Some(Determiner::Count(count))) => {
                        format!("{} {}", self.count(count, mana), self.mana(kind))
                    }
                    (None, _) => self.mana(kind),
                }
            }
            Some((whole, _)) if self.split_amount(whole).is_some() => format!("an amount of {}", self.term(mana)),
            _ => self.mana(mana),
        };
        spaced([said, self.arguments(&without_arguments(phrase, &["only for", "in any combination"]))])
    }

    fn copied(&mut self, phrase: &VerbPhrase, original: &Term) -> String {
        let times = argument(phrase, "for each");
        if has_argument(phrase, "choosing new targets") {
            let copies = if times.is_some() || self.is_plural(original) { "copies" } else { "copy" };
            self.afterwords.push(format!("You may choose new targets for the {copies}."));
        }
        let (said, mut rest) = (self.term(original), without_arguments(phrase, &["choosing new targets"]));
        let times = match times.map(|times| &times.kind) {
            Some(TermKind::Number(2)) => "twice".to_owned(),
            Some(TermKind::Number(times)) => format!("{} times", number_word(*times)),
            _ => String::new(),
        };
        rest.arguments.retain(|argument| times.is_empty() || argument.word.text != "for each");
        spaced([said, times, self.arguments(&rest)])
    }

    fn countered_into(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        const PLACES: [&str; 3] = ["into", "on top of", "on the bottom of"];
        let place = phrase.arguments.iter().find(|argument| PLACES.contains(&argument.word.as_str()))?;
        let said = self.plain_predicate(&without_arguments(phrase, &PLACES), agreement);
        let fate = match place.object.as_ref().map(head) {
            Some("exile") => "exile it instead of putting it into its owner's graveyard".to_owned(),
            _ => format!("put it {} instead of into that player's graveyard", self.argument(place)),
        };
        self.afterwords.push(format!("If that spell is countered this way, {fate}."));
        Some(said)
    }

    fn created(&mut self, phrase: &VerbPhrase, tokens: &Noun) -> String {
        let mut tokens = tokens.clone();
        let is_state =
            |word: &Descriptor| word.head().is_some_and(|word| matches!(word.as_str(), "tapped" | "attacking"));
        let has = |state: &str| has_word(&tokens, state) || has_argument(phrase, state);
        let (is_tapped, is_attacking) = (has("tapped"), has("attacking"));
        tokens.words.retain(|word| !is_state(word));
        if is_tapped && !is_attacking {
            tokens.words.insert(0, "tapped".into());
        }
        let several = self.is_plural(&tokens.clone().into()) || self.split_amount(&tokens).is_some();
        let mut parts = Vec::new();
        if let Some(original) = link(&tokens, "of").filter(|_| head_of(&tokens) == "copy").cloned() {
            tokens = without_link(&tokens, "of");
            tokens.words.pop();
            tokens.words.push(Descriptor::Word { word: "token".into(), plural: several });
            parts.push(format!(
                "that {} of {}",
                if several { "are copies" } else { "is a copy" },
                self.term(&original)
            ));
        }
        if is_attacking {
            parts.push(format!(
                "that {} {}attacking",
                if several { "are" } else { "is" },
                if is_tapped { "tapped and " } else { "" }
            ));
        }
        let said = match self.noun(&tokens) {
            said if tokens.words.len() == 1 && parts.is_empty() => said.replace(" tokens", " of those tokens"),
            said => said,
        };
        let exception = argument(phrase, "except").map(|exception| self.copy_exception(exception)).unwrap_or_default();
        let rest = self.arguments(&without_arguments(phrase, &["tapped", "attacking", "except"]));
        spaced([said].into_iter().chain(parts).chain([rest, exception]))
    }

    /// `damage to any target equal to the number of Elves you control`: a long amount follows its recipient.
    fn dealt_late(&mut self, phrase: &VerbPhrase, damage: &Noun) -> Option<String> {
        let (plain, amount) = self.split_amount(damage)?;
        if let TermKind::Half { of, round_up } = &amount.kind
            && matches!(of.kind, TermKind::Pronoun(_) | TermKind::Variable('X'))
        {
            let whole = if of.is_pronoun("that much") { "that" } else { "X" };
            return Some(spaced([
                format!("half {whole} damage, rounded {},", if *round_up { "up" } else { "down" }),
                self.arguments(phrase),
            ]));
        }
        let recipient = argument(phrase, "to")?;
        // Moving a pronoun could change what it means.
        let refers = has_any(&self.clone().amount(&amount), &["it", "its", "them", "their", "they", "target"]);
        let is_reflexive = self.is_the_object_acting(recipient);
        if !is_reflexive && (refers || head(&amount) != "number") {
            return None;
        }
        let recipient = if is_reflexive { "itself".to_owned() } else { self.term(recipient) };
        let said = format!("{} to {recipient} equal to {}", self.unnumbered(&plain), self.amount(&amount));
        Some(spaced([said, self.arguments(&without_arguments(phrase, &["to"]))]))
    }

    /// `the next 2 damage that would be dealt to any target this turn`
    fn prevented(&mut self, phrase: &VerbPhrase, damage: &Noun) -> Option<String> {
        if let Some(Determiner::Count(Quantity::Exactly(Term {
            kind: TermKind::Arithmetic(Operator::Minus, all, spared),
            ..
        }))) = &damage.determiner
            && all.is_pronoun("that much")
        {
            return Some(format!("all but {} of that damage", self.amount(spared)));
        }
        if damage.determiner == Some(Determiner::That) || damage.words.is_empty() {
            return None;
        }
        let mut rest = phrase.clone();
        let is_divided = has_argument(phrase, "divided among");
        rest.arguments.iter_mut().filter(|it| it.word.text == "divided among").for_each(|it| it.word = "to".into());
        rest.arguments.sort_by_key(|argument| (argument.word.text == "by", is_duration(argument) != is_divided));
        let whole = match &damage.determiner {
            Some(Determiner::Count(_)) => self.noun(damage).replacen(' ', " of any ", 1),
            _ => self.noun(damage),
        };
        Some(spaced([
            whole.as_str(),
            "that would be dealt",
            &self.arguments(&rest),
            if is_divided { ", divided as you choose" } else { "" },
        ]))
    }

    fn put_counters(&mut self, phrase: &VerbPhrase, counters: &Noun, agreement: Agreement) -> Option<String> {
        if let Some(among) = argument(phrase, "divided among") {
            return Some(format!(
                "{} {} among {}",
                self.verb("distribute", phrase, agreement),
                self.noun(counters),
                self.term(among)
            ));
        }
        let place = argument(phrase, "on").or_else(|| link(counters, "on"))?;
        let is_each = self.is_plural(place)
            && self
                .mentions
                .described(place)
                .as_noun()
                .is_none_or(|it| it.determiner.is_some() && it.determiner != Some(Determiner::All));
        let said = self.counters_on(&without_link(counters, "on"), |narrator| {
            spaced(["on", if is_each { "each of" } else { "" }, &narrator.term(place)])
        });
        Some(spaced([self.verb("put", phrase, agreement), said, self.arguments(&without_arguments(phrase, &["on"]))]))
    }
}
