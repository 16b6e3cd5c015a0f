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
        let reworded = |words: &'static str, object: &Term, used: Preposition| VerbPhrase {
            verb: words.into(),
            ..without_arguments(phrase, &[used]).object(object.clone())
        };
        Some(match (phrase.verb.verb(), object) {
            _ if has_argument(phrase, Adverb::AsACost) => {
                let mut paying = without_arguments(phrase, &[Adverb::AsACost]);
                if phrase.verb.is(Verb::Lose) {
                    paying.verb = Verb::Pay.into();
                }
                format!("{} to cast spells or activate abilities", self.plain_predicate(&paying, agreement))
            }
            (Some(Verb::Cast), _) if phrase.mood == Mood::Cannot && has_argument(phrase, Adverb::ExceptAsASorcery) => {
                let allowed = without_arguments(phrase, &[Adverb::ExceptAsASorcery]).mood(Mood::Can);
                let who = if self.subject.as_ref().is_none_or(|it| it.is(Pronoun::You)) { "you" } else { "they" };
                format!("{} only any time {who} could cast a sorcery", self.plain_predicate(&allowed, agreement))
            }
            (Some(Verb::Activate), Some(abilities))
                if let Some(keyword) = argument(phrase, Preposition::AsThoughItHad) =>
            {
                let allowed = without_arguments(phrase, &[Preposition::AsThoughItHad]).mood(Mood::May);
                let sources = plural(kind_of(link(abilities, Preposition::Of)?).as_str());
                format!(
                    "{} as though those {sources} had {}",
                    self.plain_predicate(&allowed, agreement),
                    self.term(keyword)
                )
            }
            (Some(Verb::BeAttached), _)
                if phrase.mood == Mood::Cannot
                    && let [Argument { object: Some(hosts), .. }] = &phrase.arguments[..]
                    && let Some(hosts) =
                        hosts.as_noun().filter(|it| it.head().is(NounWord::Permanent) && it.modifiers.len() == 1)
                    && let Some(allowed) = link(hosts, Preposition::OtherThan) =>
            {
                format!("can be attached only to {}", self.term(allowed))
            }
            (Some(side @ (Verb::ChooseAttackers | Verb::ChooseBlockers)), _) => {
                let (what, how) = if side == Verb::ChooseAttackers {
                    ("attack", "")
                } else {
                    ("block", "and how those creatures block")
                };
                spaced([&self.verb("choose", phrase, agreement), "which creatures", what, &self.arguments(phrase), how])
            }
            (Some(Verb::BeBlocked), _)
                if phrase.mood == Mood::Must
                    && let Some(blockers) = argument(phrase, Preposition::By).and_then(Term::as_noun)
                    && blockers.determiner == Some(Determiner::Count(Quantity::OrMore(1.into()))) =>
            {
                let mut one = Noun { determiner: Some(Determiner::A), ..blockers.clone() };
                set_plural(&mut one, false);
                let mut rest = without_arguments(phrase, &[Preposition::By]);
                rest.arguments.insert(0, Argument::new(Preposition::By, one));
                self.plain_predicate(&rest, agreement)
            }
            (Some(Verb::GoUnblocked), _) => {
                let is_not = self.verb("be blocked", &phrase.clone().mood(Mood::Not), agreement);
                spaced([&self.verb("attack", phrase, agreement), "and", &is_not, &self.arguments(phrase)])
            }
            (Some(Verb::BeTargeted), _) => {
                let words = if self.of_several { "be the targets of" } else { "be the target of" };
                let anything = Noun::bare([Descriptor::Joined(
                    Joiner::Or,
                    vec![Descriptor::plural(NounWord::Spell), Descriptor::plural(NounWord::Ability)],
                )])
                .into();
                let said = self.plain_predicate(
                    &reworded(words, argument(phrase, Preposition::By).unwrap_or(&anything), Preposition::By),
                    agreement,
                );
                said.replace(" and abilities", " or abilities")
            }
            (Some(Verb::Block), Some(more)) if has_word(more, Adjective::Additional) => {
                let said = self.plain_predicate(phrase, agreement);
                if phrase.arguments.is_empty() { format!("{said} each combat") } else { said }
            }
            (Some(Verb::Block), Some(_)) if let Some(keyword) = argument(phrase, Preposition::Despite) => {
                let it = if self.of_several { "they" } else { "it" };
                let said = self.plain_predicate(&without_arguments(phrase, &[Preposition::Despite]), agreement);
                format!("{said} as though {it} had {}", self.term(keyword))
            }
            (Some(Verb::Cost), _) => {
                let purpose = if self.of_abilities { "to activate" } else { "to cast" };
                if let Some(said) = self.surcharge(phrase, purpose, agreement) {
                    return Some(said);
                }
                let mut priced = phrase.clone();
                let place = priced
                    .arguments
                    .iter()
                    .position(|it| it.word.is_any(&[Adverb::Less, Adverb::More]))
                    .map_or(0, |at| at + 1);
                priced.arguments.insert(place, Argument::adverb(purpose));
                self.plain_predicate(&priced, agreement)
            }
            (Some(Verb::Play), Some(lands))
                if has_argument(phrase, Adverb::EachTurn) && lands.head().is(NounWord::Land) =>
            {
                let whose = if agreement == Agreement::Singular { "their" } else { "your" };
                format!(
                    "{} on each of {whose} turns",
                    self.plain_predicate(&without_arguments(phrase, &[Adverb::EachTurn]), agreement)
                )
            }
            (Some(Verb::Cast | Verb::Draw), Some(nth))
                if matches!(nth.determiner, Some(Determiner::Possessive(_)))
                    && Adjective::ORDINALS.into_iter().any(|it| has_word(nth, it)) =>
            {
                spaced([
                    self.verb(phrase.verb.as_str(), phrase, agreement).as_str(),
                    &self.noun(nth),
                    if has_argument(phrase, Preposition::During) { "" } else { "each turn" },
                    &self.arguments(phrase),
                ])
            }
            (Some(Verb::LookAt), _) if phrase.mood == Mood::May && self.is_static => {
                format!("{} any time", self.plain_predicate(phrase, agreement))
            }
            (Some(Verb::Win | Verb::Lose), Some(flip)) if flip.head().is(NounWord::Flip) => {
                self.plain_predicate(phrase, agreement).replacen("a flip", "a coin flip", 1)
            }
            _ => return None,
        })
    }

    /// A whole clause that Oracle turns around.
    pub(in crate::write) fn clause_idiom(&mut self, clause: &Clause) -> Option<String> {
        if let Some(said) = self.rephrased_clause(clause) {
            return Some(said);
        }

        let [phrase] = &clause.phrases[..] else { return None };
        if let Some(said) = self.standing_clause(clause.subject.as_ref(), phrase) {
            return Some(said);
        }
        if let Some(ballot) =
            phrase.object.as_ref().filter(|_| phrase.verb.is(Verb::CallAVoteOn) && phrase.mood == Mood::Plain)
        {
            return Some(self.vote(
                clause.subject.as_ref(),
                ballot,
                phrase.arguments.iter().any(|it| it.word.is(Adverb::Secretly)),
            ));
        }
        let Some(subject) = &clause.subject else { return self.impersonal(phrase) };
        if let Some(said) = self.mana_rule(subject, phrase) {
            return Some(said);
        }
        let noun = subject.as_noun();
        self.of_abilities = head(subject).is(NounWord::Ability);
        let said = match (phrase.verb.verb(), phrase.mood) {
            (Some(name @ (Verb::DoublePower | Verb::DoubleToughness)), _) => {
                let side = if name == Verb::DoublePower { NounWord::Power } else { NounWord::Toughness };
                format!("double the {side} of {}", self.term(subject))
            }
            (Some(Verb::SwitchPowerAndToughness), _) => {
                format!("switch {}", self.term(&subject.clone().possessing("power and toughness")))
            }
            (Some(Verb::Get), _)
                if object_head(phrase).is(NounWord::OptionalVote)
                    && phrase.object.as_ref()?.as_noun()?.determiner == Some(Determiner::A) =>
            {
                return Some(format!(
                    "while voting, {} may vote an additional time",
                    self.term_as(subject, Case::Subject)
                ));
            }
            (Some(Verb::Get), _) if object_head(phrase).is(NounWord::Vote) => {
                let voter = self.term_as(subject, Case::Subject);
                return Some(format!(
                    "while voting, {voter} {}",
                    self.predicate(phrase, self.agreement(Some(subject)))
                ));
            }
            (Some(Verb::NeverTrigger), _) => format!("{} don't trigger", self.term(subject)),
            (Some(Verb::StayTapped), _) => {
                format!("you may choose not to untap {} during your untap step", self.term(subject))
            }
            (Some(Verb::IgnoreTheLegendRule), _) => match self.term(subject).as_str() {
                "permanents" => "the \"legend rule\" doesn't apply".to_owned(),
                exempt => format!("the \"legend rule\" doesn't apply to {exempt}"),
            },
            (Some(Verb::SpendOnly), _) if subject.is(Pronoun::You) => {
                format!("spend only {} mana", color_words(&self.mana(phrase.object.as_ref()?)))
            }
            (Some(Verb::Cost), _)
                if let Some(keyword) = noun.and_then(keyword_of_own_abilities)
                    && keyword == Standard::Equip.text() =>
            {
                return Some(format!("{keyword} costs you pay {}", self.plain_predicate(phrase, Agreement::Plural)));
            }
            (Some(Verb::StaySilent), _) => return self.not_triggering(link(noun?, Preposition::Of)?, phrase),
            (Some(Verb::TriggerAgain), _) => return self.triggering_again(link(noun?, Preposition::Of)?, phrase),

            (Some(Verb::AssignDamageAsThoughUnblocked), _) => {
                let (its, it) = if self.is_plural(subject) { ("their", "they") } else { ("its", "it") };
                let start = format!("you may have {} assign {its} combat damage", self.term(subject));
                return Some(spaced([start, self.arguments(phrase), format!("as though {it} weren't blocked")]));
            }
            (Some(Verb::Enter), Mood::May) => {
                let entering = self.term(subject);
                return Some(format!(
                    "you may have {entering} {}",
                    self.predicate(&phrase.clone().mood(Mood::Plain), Agreement::Command)
                ));
            }
            (Some(Verb::Untap), Mood::Plain)
                if argument(phrase, Preposition::During)
                    .is_some_and(|time| determiner(time) == Some(&Determiner::Each))
                    && self.is_static =>
            {
                return Some(format!("untap {} during each other player's untap step", self.term(subject)));
            }
            (Some(Verb::Block), Mood::Must) if determiner(subject) == Some(&Determiner::All) => {
                let blocked = phrase.object.as_ref()?;
                let start = format!("{} able to block {}", self.term(subject), self.term(blocked));
                return Some(spaced([start, self.arguments(&phrase.clone().mood(Mood::Plain)), "do so".to_owned()]));
            }
            (Some(Verb::BePut), Mood::Cannot)
                if head(subject).is(NounWord::Counter)
                    && let Some(holder) = argument(phrase, Preposition::On) =>
            {
                let counters = self.noun(&Noun { determiner: None, ..noun?.clone() });
                let said = format!(
                    "{} can't have {counters} put on {}",
                    self.term(holder),
                    if self.is_plural(holder) { "them" } else { "it" }
                );
                return Some(spaced([said, self.arguments(&without_arguments(phrase, &[Preposition::On]))]));
            }
            (Some(Verb::BeAttached), Mood::Cannot)
                if noun.is_some_and(|it| it.modifiers.is_empty())
                    && let Some(host) = argument(phrase, Preposition::To) =>
            {
                let state = match self.clone().term(subject).as_str() {
                    "Equipment" => "equipped".to_owned(),
                    "Auras" => "enchanted".to_owned(),
                    "other Auras" => "enchanted by other Auras".to_owned(),
                    _ => return None,
                };
                return Some(spaced([
                    format!("{} can't be {state}", self.term(host)),
                    self.arguments(&without_arguments(phrase, &[Preposition::To])),
                ]));
            }
            (Some(Verb::BePrevented), _) => return Some(self.unpreventable(subject, phrase)),
            (Some(Verb::BeActivated), Mood::Cannot) => return self.locked_abilities(noun?, phrase),
            (Some(Verb::Be), Mood::Plain) if subject.is(OtherPronoun::Star) => self.star(phrase.object.as_ref()?),
            (Some(Verb::Be), Mood::Plain)
                if self.is_static && head(subject).is_any(&[NounWord::Power, NounWord::Toughness]) =>
            {
                let value = phrase.object.as_ref()?;
                format!("{} is equal to {}", self.term(subject), self.amount(value))
            }
            (Some(Verb::Be | Verb::BeIncreasedBy | Verb::BeReducedBy), _)
                if head(subject).is(NounWord::MaximumHandSize) =>
            {
                let size = phrase.object.as_ref()?;
                spaced([
                    self.term(subject),
                    self.verb(phrase.verb.as_str(), phrase, Agreement::Singular),
                    self.short_number(size, &Noun::default()),
                ])
            }
            (Some(Verb::LookAt), Mood::May) if head(subject).is(NounWord::Player) && self.is_plural(subject) => {
                self.shown(phrase.object.as_ref()?.as_noun()?)?
            }
            _ if let Some(cause) = argument(phrase, Preposition::BecauseOf)
                && !phrase.past
                && matches!(phrase.mood, Mood::Plain | Mood::Would | Mood::Cannot) =>
            {
                let causes = if phrase.mood == Mood::Cannot { "can't cause" } else { "causes" };
                let start = format!("{} {causes} {} to", self.term_as(cause, Case::Subject), self.term(subject));
                let phrase = &phrase.clone().mood(Mood::Plain);
                return Some(spaced([
                    start,
                    self.predicate(&without_arguments(phrase, &[Preposition::BecauseOf]), Agreement::Command),
                ]));
            }
            _ => return self.impersonal(phrase).filter(|_| subject.is(Pronoun::You)),
        };
        Some(spaced([said, self.arguments(phrase)]))
    }

    /// `if a creature dying causes a triggered ability of a permanent you control to trigger, …`
    fn triggering_again(&mut self, source: &Term, phrase: &VerbPhrase) -> Option<String> {
        let said = match argument(phrase, Preposition::For).map(|cause| &cause.kind) {
            None => format!("if a triggered ability of {} triggers", self.term(source)),
            Some(TermKind::Clause(cause)) => {
                format!("if {} causes a triggered ability of {} to trigger", self.cause(cause)?, self.term(source))
            }
            Some(_) => return None,
        };
        let lasting = self.arguments(&without_arguments(phrase, &[Preposition::For]));
        Some(spaced([said, ", that ability triggers an additional time".to_owned(), lasting]))
    }

    fn not_triggering(&mut self, sources: &Term, phrase: &VerbPhrase) -> Option<String> {
        let TermKind::Clause(cause) = &argument(phrase, Preposition::For)?.kind else { return None };
        let Condition::Clause(Clause { subject: Some(what), phrases, .. }) = &**cause else { return None };
        let is_bare = |it: &VerbPhrase| it.object.is_none() && it.arguments.is_empty();
        let doings =
            phrases.iter().map(|it| is_bare(it).then(|| gerund(it.verb.as_str()))).collect::<Option<Vec<_>>>()?;
        let is_any = sources.as_noun() == Some(&crate::build::plural(NounWord::Object));
        let mut what = Noun { determiner: None, ..what.as_noun()?.clone() };
        set_plural(&mut what, true);
        let said = format!("{} {} don't cause abilities", self.noun(&what), listed(&doings, "or"));
        let whose = if is_any { String::new() } else { format!("of {}", self.term(sources)) };
        let lasting = self.arguments(&without_arguments(phrase, &[Preposition::For]));
        Some(spaced([said, whose, "to trigger".to_owned(), lasting]))
    }

    /// `a creature entering or dying`
    fn cause(&mut self, events: &Condition) -> Option<String> {
        let Condition::Clause(Clause { subject: Some(what), phrases, .. }) = events else { return None };
        let (subject, mut said) = (self.term(what), Vec::new());
        for event in phrases {
            let (name, rest) = event.verb.as_str().split_once(' ').unwrap_or((event.verb.as_str(), ""));
            let doing = if name == "be" { "being".to_owned() } else { gerund(name) };
            let object = event.object.as_ref().map(|object| self.term(object)).unwrap_or_default();
            said.push(spaced([&doing, rest, &object, &self.arguments(event)]));
        }
        Some(spaced([subject, listed(&said, "or")]))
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
        match (phrase.verb.verb(), phrase.object.as_ref()) {
            (Some(Verb::DrawTheGame), _) => Some("the game is a draw".to_owned()),
            (Some(Verb::Take), Some(Term { kind: TermKind::Joined(..), .. })) => Some(phases(2)),
            (Some(Verb::Take), Some(extra)) if head(extra).is(NounWord::Combat) => Some(phases(1)),
            (Some(Verb::Take), Some(extra)) => Some(
                match head(extra).noun()? {
                    NounWord::BeginningPhase => "there is an additional beginning phase after this phase",
                    NounWord::EndStep => "there is an additional end step after this step",
                    NounWord::Upkeep if has_argument(phrase, Adverb::AfterThisPhase) => {
                        "you get an additional upkeep step after this phase"
                    }
                    NounWord::Upkeep => "you get an additional upkeep step after this step",
                    _ => return None,
                }
                .to_owned(),
            ),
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
        let is_mana = |kind: &Descriptor| kind.head().is(NounWord::Mana);
        let spares_mana = matches!(&abilities.words[..], [Descriptor::Non(kind), ..] if is_mana(kind));
        let is_all = abilities.words.len()
            == 1 + usize::from(spares_mana) + usize::from(has_word(abilities, Adjective::Activated));
        let source = link(abilities, Preposition::Of).filter(|_| abilities.modifiers.len() == 1 && is_all)?;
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
        let zone = link(cards, Preposition::Of)
            .or_else(|| link(cards, Preposition::In).filter(|zone| head(zone).is(NounWord::Hand)))?;
        let owner = possessor_of(zone)?;
        let pile = text_of(head(zone));
        let (players, place) = match (determiner(owner), head(owner).noun()) {
            _ if owner.is(Pronoun::You) => ("play".to_owned(), format!("your {pile}")),
            (Some(Determiner::Each), Some(NounWord::Player)) => {
                ("players play".to_owned(), format!("their {}", plural(pile)))
            }
            (Some(Determiner::Each), Some(NounWord::Opponent)) => {
                ("your opponents play".to_owned(), format!("their {}", plural(pile)))
            }
            _ => (format!("{} plays", self.term_as(owner, Case::Subject)), format!("their {pile}")),
        };
        Some(spaced([
            players.as_str(),
            "with",
            if head(zone).is(NounWord::Hand) { "" } else { "the top card of" },
            &place,
            "revealed",
        ]))
    }
}

/// The `equip` of `equip abilities you activate`.
fn keyword_of_own_abilities(abilities: &Noun) -> Option<&str> {
    let keyword = abilities.words.first()?.head()?;
    let own = Noun::bare([keyword.clone().into(), Descriptor::plural(NounWord::Ability)]);
    (*abilities == own.with(Modifier::relative(Term::you(), Verb::Activate))).then_some(keyword.as_str())
}
