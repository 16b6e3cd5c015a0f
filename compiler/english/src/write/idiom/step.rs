//! Verbs for what is done.

use cardwright_dsl::vocabulary::plural;
use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::cost::is_mana;
use crate::write::reference::kind_of;
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    pub(super) fn step_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let verb = self.verb(phrase.verb.as_str(), phrase, agreement);
        let object = phrase.object.as_ref()?;
        match (phrase.verb.verb(), object.as_noun()) {
            (Some(Verb::Add), _) => Some(spaced([verb, self.added_mana(phrase, object)])),
            (Some(Verb::Copy), _) => Some(spaced([verb, self.copied(phrase, object)])),
            (Some(Verb::Note), None) if matches!(object.kind, TermKind::Joined(..)) => {
                Some(format!("choose {}", self.term(object)))
            }
            (Some(Verb::Counter), _) => self.countered_into(phrase, agreement),
            (Some(Verb::Destroy), _) if has_argument(phrase, Adverb::WithoutRegeneration) => {
                let several = self.is_plural(object) || determiner(object) == Some(&Determiner::Each);
                self.afterwords.push(format!("{} can't be regenerated.", if several { "They" } else { "It" }));
                Some(self.plain_predicate(&without_arguments(phrase, &[Adverb::WithoutRegeneration]), agreement))
            }
            // `Create` has no way to say that you make a token for another player.
            (Some(Verb::Create), Some(_)) if has_argument(phrase, Preposition::Under) && phrase.mood != Mood::Would => {
                let mut putting = VerbPhrase { verb: Verb::Put.into(), ..phrase.clone() };
                putting
                    .arguments
                    .insert(0, Argument::new(Preposition::Onto, Noun::of(Determiner::The, [NounWord::Battlefield])));
                Some(self.plain_predicate(&putting, agreement))
            }
            (Some(Verb::Create), Some(tokens)) if phrase.mood != Mood::Would => {
                Some(spaced([verb, self.created(phrase, tokens)]))
            }
            (Some(Verb::Deal), Some(damage)) => Some(spaced([verb, self.dealt_late(phrase, damage)?])),
            (Some(Verb::Double), Some(counters)) => {
                let holders = argument(phrase, Preposition::On).or_else(|| link(counters, Preposition::On))?;
                let kind = Noun { determiner: None, ..without_link(counters, Preposition::On) };
                let kind =
                    if kind.words.len() == 1 { "each kind of counter".to_owned() } else { self.plain_noun(&kind) };
                let rest = self.arguments(&without_arguments(phrase, &[Preposition::On]));
                Some(spaced([format!("{verb} the number of {kind} on {}", self.term(holders)), rest]))
            }
            (Some(Verb::Remove), Some(counters))
                if let Some(holders) =
                    argument(phrase, Preposition::Among).or_else(|| link(counters, Preposition::Among)) =>
            {
                let counters = self.noun(&without_link(counters, Preposition::Among));
                let rest = self.arguments(&without_arguments(phrase, &[Preposition::Among]));
                Some(spaced([format!("{verb} {counters} from among {}", self.term(holders)), rest]))
            }
            (Some(Verb::Prevent), Some(damage)) => Some(spaced([verb, self.prevented(phrase, damage)?])),
            (Some(Verb::Produce), Some(mana)) if self.clone().noun(mana) == "twice that much mana" => {
                Some(format!("{verb} twice as much of that mana"))
            }
            (Some(Verb::Put), Some(counters)) if counters.head().is(NounWord::Counter) => {
                self.put_counters(phrase, counters, agreement)
            }
            (Some(Verb::Put | Verb::Return), _)
                if self.is_plural(object) && !has_argument(phrase, Adverb::InARandomOrder) =>
            {
                let is_ordered =
                    has_argument(phrase, Preposition::OnTopOf) || has_argument(phrase, Preposition::OnTheBottomOf);
                is_ordered.then(|| format!("{} in any order", self.plain_predicate(phrase, agreement)))
            }
            (Some(Verb::Search), _) if has_argument(phrase, Adverb::InAnyCombination) => {
                let zones = self.term(object).replace(" and ", " and/or ");
                Some(spaced([verb, zones, self.arguments(&without_arguments(phrase, &[Adverb::InAnyCombination]))]))
            }
            (Some(Verb::Search), _)
                if let Some((cards, count)) =
                    argument(phrase, Preposition::For).and_then(|cards| self.split_amount(cards.as_noun()?)) =>
            {
                let sought = Noun { determiner: Some(Determiner::Count(Quantity::Exactly(count))), ..cards };
                Some(format!("{verb} {} for {}", self.term(object), self.plain_noun(&sought)))
            }
            (Some(Verb::Take), Some(turns)) if turns.head().is(NounWord::Turn) => {
                Some(spaced([verb, self.term(object), "after this one".to_owned(), self.arguments(phrase)]))
            }
            (_, Some(cards)) if phrase.verb.is(Verb::Exile) && link(cards, Preposition::DownTo).is_some() => {
                Some(self.plain_predicate(phrase, agreement).replacen(" reveal ", " exile ", 1))
            }
            _ => None,
        }
    }

    fn added_mana(&mut self, phrase: &VerbPhrase, mana: &Term) -> String {
        if let Some(uses) = argument(phrase, Preposition::OnlyFor) {
            let uses = match &uses.kind {
                TermKind::Joined(_, uses) => &uses[..],
                _ => std::slice::from_ref(uses),
            };
            let purpose = |what: &Term| {
                format!(
                    "{} {}",
                    if head(what).is(NounWord::Ability) { "activate" } else { "cast" },
                    self.clone().term(&super::mana::yet_to_be_cast(what))
                )
            };
            let purposes: Vec<String> = uses.iter().map(purpose).collect();
            self.afterwords.push(format!("Spend this mana only to {}.", listed(&purposes, "or")));
        }
        let kinds = mana.as_noun().and_then(|mana| Some((mana, link(mana, Preposition::Of)?)));
        let said = match kinds {
            Some((mana, kinds)) if has_argument(phrase, Adverb::InAnyCombination) => {
                let kinds =
                    if is_mana(kinds) { self.mana(kinds).replace(" or ", " and/or ") } else { "colors".to_owned() };
                format!("{} in any combination of {kinds}", self.noun(&without_link(mana, Preposition::Of)))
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
        let rest = without_arguments(phrase, &[Preposition::OnlyFor]);
        spaced([said, self.arguments(&without_arguments(&rest, &[Adverb::InAnyCombination]))])
    }

    fn copied(&mut self, phrase: &VerbPhrase, original: &Term) -> String {
        let times = argument(phrase, Preposition::ForEach);
        if has_argument(phrase, Adverb::ChoosingNewTargets) {
            let copies = if times.is_some() || self.is_plural(original) { "copies" } else { "copy" };
            self.afterwords.push(format!("You may choose new targets for the {copies}."));
        }
        let (said, mut rest) = (self.term(original), without_arguments(phrase, &[Adverb::ChoosingNewTargets]));
        let exception = self.copy_exception(phrase);
        rest = super::change::without_exception(&rest);
        if let Some(others) = argument(phrase, Preposition::AimedAt).and_then(Term::as_noun) {
            let (copied, kind) = (kind_of(&self.mentions.described(original)), kind_of(&others.clone().into()));
            let copied = if copied.text.contains("ability") { copied.as_str() } else { "spell" };
            let mut one = Noun { determiner: None, ..others.clone() };
            set_plural(&mut one, false);
            self.afterwords.push(format!("Each copy targets a different one of those {}.", plural(kind.as_str())));
            let aims = format!("for each other {} that the {copied} could target", self.noun(&one));
            return spaced([said, exception, aims, self.arguments(&without_arguments(&rest, &[Preposition::AimedAt]))]);
        }
        let times = match times.map(|times| &times.kind) {
            Some(TermKind::Number(2)) => "twice".to_owned(),
            Some(TermKind::Variable('X')) if self.mentions.step_counted_by('X').is_none() => "X times".to_owned(),
            Some(TermKind::Number(times)) => format!("{} times", number_word(*times)),
            _ => String::new(),
        };
        rest.arguments.retain(|argument| times.is_empty() || !argument.word.is(Preposition::ForEach));
        spaced([said, times, self.arguments(&rest), exception])
    }

    fn countered_into(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        const PLACES: &[Preposition] = &[Preposition::Into, Preposition::OnTopOf, Preposition::OnTheBottomOf];
        let place = phrase.arguments.iter().find(|argument| argument.word.is_any(PLACES))?;
        let said = self.plain_predicate(&without_arguments(phrase, PLACES), agreement);
        let fate = match place.object.as_ref().and_then(head).noun() {
            Some(NounWord::Exile) => "exile it instead of putting it into its owner's graveyard".to_owned(),
            _ => format!("put it {} instead of into that player's graveyard", self.argument(place)),
        };
        self.afterwords.push(format!("If that spell is countered this way, {fate}."));
        Some(said)
    }

    fn created(&mut self, phrase: &VerbPhrase, tokens: &Noun) -> String {
        let mut tokens = tokens.clone();
        let is_state = |word: &Descriptor| word.head().is_any(&[Adjective::Tapped, Adjective::Attacking]);
        let is_tapped = has_word(&tokens, Adjective::Tapped) || has_argument(phrase, Adverb::Tapped);
        let is_attacking = has_word(&tokens, Adjective::Attacking) || has_argument(phrase, Adverb::Attacking);
        tokens.words.retain(|word| !is_state(word));
        if is_tapped && !is_attacking {
            tokens.words.insert(0, Adjective::Tapped.into());
        }
        let several = self.is_plural(&tokens.clone().into()) || self.split_amount(&tokens).is_some();
        let mut parts = Vec::new();
        if let Some(original) = link(&tokens, Preposition::Of).filter(|_| tokens.head().is(NounWord::Copy)).cloned() {
            tokens = without_link(&tokens, Preposition::Of);
            tokens.words.pop();
            tokens.words.push(Descriptor::Word { word: NounWord::Token.into(), plural: several });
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
        let exception = self.copy_exception(phrase);
        let rest = without_arguments(phrase, &[Adverb::Tapped, Adverb::Attacking]);
        let rest = self.arguments(&super::change::without_exception(&rest));
        spaced([said].into_iter().chain(parts).chain([rest, exception]))
    }

    /// `damage to any target equal to the number of Elves you control`: a long amount follows its recipient.
    fn dealt_late(&mut self, phrase: &VerbPhrase, damage: &Noun) -> Option<String> {
        let (plain, amount) = self.split_amount(damage)?;
        if let TermKind::Half { of, round_up } = &amount.kind
            && matches!(of.kind, TermKind::Pronoun(_) | TermKind::Variable('X'))
        {
            let whole = if of.is(Pronoun::ThatMuch) { "that" } else { "X" };
            return Some(spaced([
                format!("half {whole} damage, rounded {},", if *round_up { "up" } else { "down" }),
                self.arguments(phrase),
            ]));
        }
        let recipient = argument(phrase, Preposition::To)?;
        // Moving a pronoun could change what it means.
        let refers = has_any(&self.clone().amount(&amount), &["it", "its", "them", "their", "they", "target"]);
        let is_reflexive = self.is_the_object_acting(recipient);
        if !is_reflexive && (refers || !head(&amount).is_any(&[NounWord::Number, NounWord::Greater, NounWord::Lesser]))
        {
            return None;
        }
        let recipient = if is_reflexive { "itself".to_owned() } else { self.term(recipient) };
        let said = format!("{} to {recipient} equal to {}", self.unnumbered(&plain), self.amount(&amount));
        Some(spaced([said, self.arguments(&without_arguments(phrase, &[Preposition::To]))]))
    }

    /// `the next 2 damage that would be dealt to any target this turn`
    fn prevented(&mut self, phrase: &VerbPhrase, damage: &Noun) -> Option<String> {
        if let Some(Determiner::Count(Quantity::Exactly(Term {
            kind: TermKind::Arithmetic(Operator::Minus, all, spared),
            ..
        }))) = &damage.determiner
            && all.is(Pronoun::ThatMuch)
        {
            return Some(format!("all but {} of that damage", self.amount(spared)));
        }
        if damage.determiner == Some(Determiner::That) || damage.words.is_empty() {
            return None;
        }
        let mut rest = phrase.clone();
        let is_divided = has_argument(phrase, Preposition::DividedAmong);
        rest.arguments
            .iter_mut()
            .filter(|it| it.word.is(Preposition::DividedAmong))
            .for_each(|it| it.word = Preposition::To.into());
        rest.arguments.sort_by_key(|argument| (argument.word.is(Preposition::By), is_duration(argument) != is_divided));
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
        if let Some(among) = argument(phrase, Preposition::DividedAmong) {
            return Some(format!(
                "{} {} among {}",
                self.verb("distribute", phrase, agreement),
                self.noun(counters),
                self.term(among)
            ));
        }
        let place = argument(phrase, Preposition::On).or_else(|| link(counters, Preposition::On))?;
        let is_each = self.is_plural(place)
            && self
                .mentions
                .described(place)
                .as_noun()
                .is_none_or(|it| it.determiner.is_some() && it.determiner != Some(Determiner::All));
        let said = self.counters_on(&without_link(counters, Preposition::On), |narrator| {
            spaced(["on", if is_each { "each of" } else { "" }, &narrator.term(place)])
        });
        Some(spaced([
            self.verb("put", phrase, agreement),
            said,
            self.arguments(&without_arguments(phrase, &[Preposition::On])),
        ]))
    }
}
