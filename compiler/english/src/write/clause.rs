//! A subject, its verbs and what they take.

use cardwright_dsl::vocabulary;
use cardwright_grammar::ast::*;

use super::Narrator;
use super::reference::Case;
use super::tree::*;
use super::words::*;

/// How a verb agrees with its subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// There is no subject, or `may` has come between.
    Command,
    Singular,
    Plural,
}

impl Agreement {
    pub fn of(is_plural: bool) -> Self {
        if is_plural { Self::Plural } else { Self::Singular }
    }
}

impl Narrator<'_> {
    pub(super) fn agreement(&self, subject: Option<&Term>) -> Agreement {
        subject.map_or(Agreement::Command, |subject| Agreement::of(subject.is(Pronoun::You) || self.is_plural(subject)))
    }

    /// `gifts` are the abilities in quotation marks that the clause gives, if any.
    pub(super) fn clause(&mut self, clause: &Clause, gifts: &str) -> String {
        let before = self.subject.take();
        if let (Some(said), Some(last)) =
            (self.crewing(clause).or_else(|| self.clause_idiom(clause)), clause.phrases.last())
        {
            return with_gifts(said, last, gifts);
        }
        // `they` is one player, or else it is as `them` is.
        let are_objects = |they: &Term| self.mentions.referent(they).is_some_and(|referent| !referent.are_players);
        let them = clause.subject.as_ref().filter(|it| it.is(Pronoun::They) && are_objects(it));
        let them = them.map(|they| Term { span: they.span, ..Pronoun::Them.into() });
        let subject = them.as_ref().or(clause.subject.as_ref());
        let agreement = self.agreement(subject);
        let mut lead = match subject {
            Some(player)
                if possessor_of(player).is_some()
                    && agreement == Agreement::Singular
                    && self.is_player(player)
                    && alike(before.as_ref(), subject) =>
            {
                "that player".to_owned()
            }
            Some(players) if let Some((players, opening)) = self.taking_turns(players) => {
                spaced([opening, self.subject(&players, &clause.phrases)])
            }
            Some(subject) => self.subject(subject, &clause.phrases),
            None => String::new(),
        };
        let first = clause.phrases.first();
        if subject.is_none() && first.is_some_and(|first| first.mood == Mood::May || needs_subject(first)) {
            lead = "you".to_owned();
        }
        spaced([lead, self.predicates(clause, agreement, gifts)])
    }

    fn subject(&mut self, subject: &Term, phrases: &[VerbPhrase]) -> String {
        let is_cast = phrases.iter().any(|phrase| phrase.verb.is_any(&[Verb::Cost, Verb::BeCountered, Verb::BeCast]));
        let was_paid = phrases.iter().any(|phrase| phrase.past && self.of_spell);
        let several = self.is_plural(subject);
        let said = if (is_cast || was_paid) && !head(subject).is(NounWord::Spell) {
            self.calling_itself("this spell", |narrator| narrator.term_as(subject, Case::Subject))
        } else {
            self.term_as(subject, Case::Subject)
        };
        let is_step = phrases.first().is_some_and(|it| {
            it.mood == Mood::Plain && it.verb.is_any(&[Verb::Get, Verb::Draw, Verb::Gain, Verb::Lose, Verb::Discard])
        });
        let is_listed = has_any(&said, &["target"]) || matches!(subject.kind, TermKind::Joined(..));
        spaced([said.as_str(), if several && is_step && is_listed && !self.is_static { "each" } else { "" }])
    }

    /// The verbs of a clause, without its subject.
    pub(super) fn predicates(&mut self, clause: &Clause, agreement: Agreement, gifts: &str) -> String {
        let phrases = &clause.phrases[..];
        let Some((last, earlier)) = phrases.split_last() else { return String::new() };
        self.subject.clone_from(&clause.subject);
        let several = clause.subject.as_ref().is_some_and(|subject| self.is_plural(subject));
        let outer = std::mem::replace(&mut self.of_several, several);
        let shares_mood =
            matches!(last.mood, Mood::Cannot | Mood::Would) && earlier.iter().all(|it| it.mood == last.mood);
        let said = if !earlier.is_empty() && (clause.joiner == Joiner::Or || shares_mood) {
            self.alternatives(phrases, agreement)
        } else {
            let mut agreement = agreement;
            let mut parts = Vec::new();
            for phrase in phrases {
                let said = self.predicate(phrase, agreement);
                // `deals 4 damage to any target and 2 damage to you`
                let is_more_damage = phrase.verb.is(Verb::Deal) && phrases[0].verb.is(Verb::Deal) && !parts.is_empty();
                parts.push(
                    said.split_once(' ').filter(|_| is_more_damage).map_or(said.clone(), |(_, rest)| rest.to_owned()),
                );
                if phrase.mood == Mood::May {
                    agreement = Agreement::Command;
                }
            }
            listed(&parts, "and")
        };
        self.of_several = outer;
        // After `this deals damage to target creature`, `it` could be either.
        if clause.subject.as_ref().is_some_and(|it| {
            !self.is_player(it) && !it.is(Pronoun::It) && (it.as_noun().is_some() || !self.mentions.is_latest(it))
        }) {
            self.mentions.forget_latest();
        }
        with_gifts(said, last, gifts)
    }

    /// `tap or untap target permanent`, `can't attack or block`, `gains your choice of flying or haste`
    fn alternatives(&mut self, phrases: &[VerbPhrase], agreement: Agreement) -> String {
        let Some(last) = phrases.last() else { return String::new() };
        // The duration, and a `may` on the first verb, cover all of them.
        let covered = |phrase: &VerbPhrase| {
            let mut phrase = phrase.clone();
            phrase.arguments.retain(|argument| !is_duration(argument) || last.past);
            phrase
                .arguments
                .extend(last.arguments.iter().filter(|argument| is_duration(argument) && !last.past).cloned());
            if phrases[0].mood == Mood::May { phrase.mood(Mood::May) } else { phrase }
        };
        let (scripted, phrases) = (phrases, phrases.iter().map(covered).collect::<Vec<_>>());

        let shares_verb = phrases.iter().all(|it| it.verb.text == last.verb.text);
        let is_attack = |phrase: &VerbPhrase| {
            phrase.verb.is_any(&[Verb::Attack, Verb::Block, Verb::BeBlocked, Verb::BecomeBlocked])
        };
        let shares_object = phrases.iter().all(|it| alike(it.object.as_ref(), last.object.as_ref()) || is_attack(it))
            && phrases.iter().all(|it| !has_argument(it, Preposition::On) && !object_head(it).is(NounWord::Life));
        let is_keyword =
            shares_verb && last.object.as_ref().is_some_and(|it| matches!(it.kind, TermKind::Keywords(..)));
        let is_factored = is_keyword || shares_object || (shares_verb && last.verb.is(Verb::Get));
        let parts = match is_factored {
            true => self.each_afresh(&phrases, |narrator, phrase| narrator.predicate(phrase, agreement)),
            false if last.mood == Mood::Cannot => scripted.iter().map(|it| self.predicate(it, agreement)).collect(),
            false => phrases.iter().map(|phrase| self.predicate(phrase, agreement)).collect(),
        };
        if is_keyword {
            let said = factored(&parts, "or");
            return match parts.iter().all(|part| part.contains(" protection from ")) {
                true => said.replace(" or ", " or from "),
                false => said.replacen(' ', " your choice of ", 1),
            };
        }
        if is_factored {
            return factored(&parts, "or");
        }
        let helper = parts[0]
            .split(' ')
            .next()
            .filter(|word| matches!(*word, "can't" | "may" | "would"))
            .map(|word| format!("{word} "));
        let later = parts[1..]
            .iter()
            .map(|part| helper.as_ref().and_then(|helper| part.strip_prefix(helper)).unwrap_or(part).to_owned());
        listed(&parts[..1].iter().cloned().chain(later).collect::<Vec<_>>(), "or")
    }

    pub(super) fn predicate(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> String {
        self.has_clashed |= phrase.verb.is(Standard::ClashWith);
        let multiple = self.as_many_as_removed(phrase).or_else(|| self.as_multiple(phrase));
        let phrase = multiple.as_ref().unwrap_or(phrase);
        self.phrase_idiom(phrase, agreement).unwrap_or_else(|| self.plain_predicate(phrase, agreement))
    }

    /// A verb, its object and its arguments, as the vocabulary has them.
    pub(super) fn plain_predicate(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> String {
        let verb = self.verb(phrase.verb.as_str(), phrase, agreement);
        let object = phrase.object.as_ref().map(|object| self.object(phrase, object)).unwrap_or_default();
        // A target's description may have said where it is from.
        let rest = match argument(phrase, Preposition::From)
            .filter(|zone| head(zone).is(NounWord::Graveyard) && object.ends_with(" graveyard"))
        {
            Some(_) => self.arguments(&without_arguments(phrase, &[Preposition::From])),
            None => self.arguments(phrase),
        };
        spaced([verb, object, rest])
    }

    fn object(&mut self, phrase: &VerbPhrase, object: &Term) -> String {
        let verb = &phrase.verb;
        if verb.is_any(&[Verb::Add, Verb::Cost, Verb::Pay, Verb::Produce])
            || self.writer.parameters(verb.as_str()) == [ParameterKind::Cost]
        {
            return self.mana(object);
        }
        if verb.is(Verb::Cast) && phrase.mood != Mood::May {
            return self.as_spell(object);
        }
        let is_moved = verb.is_any(&[
            Verb::Return,
            Verb::Put,
            Verb::Exile,
            Verb::Discard,
            Verb::Reveal,
            Verb::Cast,
            Verb::Play,
            Verb::Shuffle,
        ]);
        self.is_moved = is_moved;
        let said = self.term(object);
        self.is_moved = false;
        match self.unsaid_zone.take_if(|_| is_moved && object.is(Pronoun::This)) {
            Some(zone) if !verb.is(Verb::Discard) && !has_argument(phrase, Preposition::From) => {
                format!("{said} from {zone}")
            }
            _ => said,
        }
    }

    /// Some words for the verb of a phrase, in its mood and tense.
    pub(super) fn verb(&self, words: &str, phrase: &VerbPhrase, agreement: Agreement) -> String {
        let singular = agreement == Agreement::Singular;
        let after_be = words.strip_prefix("be").filter(|rest| rest.is_empty() || rest.starts_with(' '));
        if let (Some(rest), Mood::Plain | Mood::Not, false) = (after_be, phrase.mood, agreement == Agreement::Command) {
            let form = [["are", "is"], ["were", "was"]][usize::from(phrase.past)][usize::from(singular)];
            return format!("{form}{}{rest}", if phrase.mood == Mood::Not { "n't" } else { "" });
        }
        let helper = match phrase.mood {
            Mood::Must if after_be.is_none() => "",
            mood => mood.helper(phrase.past, singular),
        };
        match helper {
            "" if phrase.past => vocabulary::past(words),
            "" if singular => self.writer.third_person(words),
            _ if words == "do" && !helper.is_empty() => helper.to_owned(),
            _ => spaced([helper, words]),
        }
    }

    /// All that follows a verb's object.
    pub(super) fn arguments(&mut self, phrase: &VerbPhrase) -> String {
        let several = phrase
            .object
            .as_ref()
            .is_some_and(|object| self.is_plural(object) || determiner(object) == Some(&Determiner::Each));
        let is_moved =
            phrase.verb.is_any(&[Verb::Return, Verb::Put, Verb::Shuffle, Verb::Exile, Verb::Cast, Verb::Play]);
        let each = phrase.object.as_ref().is_some_and(|object| determiner(object) == Some(&Determiner::Each));
        let outer = self.of_several;
        if is_moved {
            // The card that ended a reveal is one, though the script says `all`.
            let is_one = phrase
                .object
                .as_ref()
                .is_some_and(|it| determiner(it) == Some(&Determiner::All) && self.clone().term(it) == "that card");
            self.of_several = several && !each && !is_one;
        }
        let mut ordered: Vec<&Argument> = phrase.arguments.iter().collect();
        let comes_late = |word: &Word| {
            word.is_any(&[
                Preposition::AsThoughItHad,
                Preposition::ForEach,
                Preposition::Despite,
                Preposition::ExceptBy,
            ]) || word.is(Adverb::WithoutPayingItsManaCost)
        };
        ordered.sort_by_key(|argument| comes_late(&argument.word));
        let mut parts: Vec<String> = Vec::new();
        for argument in ordered {
            let part = self.argument(argument);
            let follows = |word: &str| parts.last().is_some_and(|last| last.starts_with(word));
            let continues = (part == "attacking" && follows("tapped"))
                || (part.starts_with("with ") && follows("with "))
                || (part.starts_with("as though") && follows("without paying"));
            parts.push(if continues { format!("and {part}") } else { part });
        }
        self.of_several = outer;
        parts.extend((phrase.mood == Mood::Must).then(|| "if able".to_owned()));
        spaced(parts)
    }

    pub(super) fn argument(&mut self, argument: &Argument) -> String {
        if let Some(said) = self.casting_term(argument) {
            return said;
        }
        let word = &argument.word;
        let (it, its) = if self.of_several { ("they", "their") } else { ("it", "its") };
        let Some(object) = &argument.object else {
            return match word.adverb() {
                Some(Adverb::UntilThisLeavesTheBattlefield) => {
                    format!("until {} leaves the battlefield", self.own_name)
                }
                Some(Adverb::WithoutPayingItsManaCost) => {
                    format!("without paying {its} mana cost{}", if self.of_several { "s" } else { "" })
                }
                Some(Adverb::ExceptTheFirstInADrawStep) => {
                    match self.subject.as_ref().is_some_and(|it| it.is(Pronoun::You)) {
                        true => "except the first one you draw in each of your draw steps".to_owned(),
                        false => "except the first one they draw in each of their draw steps".to_owned(),
                    }
                }
                Some(Adverb::ButAtLeastOneMana) => {
                    self.afterwords
                        .push("This effect can't reduce the mana in that cost to less than one mana.".to_owned());
                    String::new()
                }
                Some(Adverb::WithTheExcessToItsController) => {
                    self.afterwords.push("Excess damage is dealt to that creature's controller instead.".to_owned());
                    String::new()
                }
                Some(Adverb::JustNow) => "this way".to_owned(),
                Some(Adverb::ExceptAsAnAttacker) => ", if it isn't being declared as an attacker".to_owned(),
                Some(Adverb::AsYouCouldCastThis) => "any time you could cast this card".to_owned(),
                Some(Adverb::SinceYourLastUpkeepBegan) => "since the beginning of your last upkeep".to_owned(),
                _ => word.text.to_string(),
            };
        };
        match word.preposition() {
            Some(Preposition::Against) => self.term(object),
            Some(Preposition::At) => self.moment(object),
            Some(Preposition::AtPosition) if let TermKind::Number(place) = object.kind => {
                format!("{} from the top", ordinal(place as usize))
            }
            Some(Preposition::AsThoughItHad) => format!("as though {it} had {}", self.term(object)),
            Some(Preposition::ByPaying) => {
                format!("{} rather than paying {its} mana cost", self.by_paying(object))
            }
            Some(Preposition::Despite) => format!("as though {it} didn't have {}", self.term(object)),
            Some(Preposition::DividedAmong) => format!("divided as you choose among {}", self.term(object)),
            Some(Preposition::ExceptFrom) => format!("from anywhere other than {}", self.term(object)),
            Some(Preposition::ExceptTo) if head(object).is(NounWord::Graveyard) => "without dying".to_owned(),
            Some(Preposition::ExceptTo) => format!("for anywhere other than {}", self.term(object)),
            Some(Preposition::ForEach) => format!("for each {}", self.each_of(object)),
            Some(Preposition::In) => self.location(object),
            Some(Preposition::From) if head(object).is(NounWord::Sideboard) => "from outside the game".to_owned(),
            Some(Preposition::To) if self.is_the_object_acting(object) => "to itself".to_owned(),
            Some(Preposition::Provided) => format!("while {}", self.term(object)),
            Some(Preposition::Through) => format!("until the end of {}", self.term(object)),
            Some(Preposition::Using) => format!("using {its} {} ability", self.term(object)),
            Some(Preposition::With) => self.possession(word.as_str(), object, self.of_several),
            Some(when @ (Preposition::During | Preposition::Before | Preposition::After)) => self.timing(when, object),
            _ => self.prepositional(word, object),
        }
    }
}

/// Whether Oracle says `you` before the verb, as in `you gain 3 life`.
fn needs_subject(phrase: &VerbPhrase) -> bool {
    phrase.verb.is_any(&[
        Verb::Gain,
        Verb::Lose,
        Verb::Get,
        Verb::Win,
        Verb::Have,
        Verb::Control,
        Verb::ControlTheNextTurnOf,
    ]) || phrase.verb.is_any(&[Standard::BecomeTheMonarch, Standard::TakeTheInitiative])
        || phrase.mood == Mood::Cannot
}

/// Adds abilities in quotation marks to what a verb gives.
fn with_gifts(said: String, phrase: &VerbPhrase, gifts: &str) -> String {
    let has_keywords = |noun: &Noun| link(noun, Preposition::With).is_some();
    let joint = match (phrase.verb.verb(), phrase.object.as_ref().map(Term::as_noun)) {
        _ if gifts.is_empty() => return said,
        _ if has_argument(phrase, Preposition::Except) => "and it has",
        _ if has_argument(phrase, Preposition::AsACopyOf) || object_head(phrase).is(NounWord::Copy) => {
            ", except it has"
        }
        (Some(Verb::Gain | Verb::Have), None) => "",
        (Some(Verb::Gain | Verb::Have), _) => "and",
        (_, Some(Some(noun))) if has_keywords(noun) => "and",
        _ => "with",
    };
    match said.split_once(" in addition to ") {
        Some((start, end)) if phrase.verb.is_any(&[Verb::Be, Verb::Become]) && joint != "and it has" => {
            spaced([start, joint, gifts, "in addition to", end])
        }
        _ => spaced([&said, joint, gifts]),
    }
}
