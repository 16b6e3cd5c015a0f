//! Conditions: what follows `if`, `unless` and `as long as`.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::reference::Case;
use super::tree::*;
use super::words::*;

impl Narrator<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> String {
        if let Some(said) = self.place_in_turn(condition).or_else(|| super::idiom::spelled_out(condition)) {
            self.mentions.forget_latest();
            return said;
        }
        if let Some(said) = self.standing_of_players(condition).or_else(|| super::idiom::turn_of_the_day(condition)) {
            return said;
        }
        if let Some(said) = self.controlled_on_casting(condition).or_else(|| self.deed(condition)) {
            return said;
        }
        if let Some(said) = self.first_of_the_turn(condition).or_else(|| self.compared_test(condition)) {
            return said;
        }
        if let Some(said) = self.prevented_from(condition) {
            return said;
        }
        if let Some(said) = super::idiom::promised(condition).or_else(|| self.nth_of_a_turn(condition)) {
            return said;
        }
        match condition {
            Condition::Clause(clause) => {
                let clause = Clause { phrases: clause.phrases.iter().map(in_its_tense).collect(), ..clause.clone() };
                self.state(&clause).unwrap_or_else(|| self.clause(&clause, ""))
            }
            Condition::Joined(joiner, parts) => {
                let said: Vec<String> = parts.iter().map(|part| self.condition(part)).collect();
                if let [cast, time] = &said[..]
                    && cast.starts_with("you cast ")
                    && let Some(time) = time.strip_prefix("it is ")
                {
                    return format!("{cast} during {time}");
                }
                let is_control = |part: &String| part.starts_with("you control ");
                if !said.iter().all(is_control) {
                    return listed(&said, conjunction(*joiner));
                }
                let things: Vec<String> = said.iter().map(|part| part.replacen("you control ", "", 1)).collect();
                format!("you control {}", listed(&things, conjunction(*joiner)))
            }
            Condition::Not(inner)
                if let Some(rest) =
                    self.clone().standing_of_players(inner).as_ref().and_then(|it| it.strip_prefix("you've ")) =>
            {
                format!("you haven't {rest}")
            }
            Condition::Not(inner) => match negated(inner) {
                Some(opposite) => self.condition(&opposite),
                None => format!("it isn't true that {}", self.condition(inner)),
            },
        }
    }

    /// Conditions that must all hold.
    pub(super) fn conditions(&mut self, conditions: &[&Condition]) -> String {
        listed(&conditions.iter().map(|condition| self.condition(condition)).collect::<Vec<_>>(), "and")
    }

    /// `as long as you control an Island`, `during your turn`
    pub(super) fn while_it_holds(&mut self, condition: &Condition) -> String {
        match simple_clause(condition) {
            Some((Some(it), VerbPhrase { mood: Mood::Plain, object: Some(time), .. }))
                if it.is(Pronoun::It) && names_time(head(time)) =>
            {
                self.timing(Preposition::During, time)
            }
            _ => format!("as long as {}", self.condition(condition)),
        }
    }

    /// A clause that Oracle words differently as a test than as an effect.
    fn state(&mut self, clause: &Clause) -> Option<String> {
        let [phrase] = &clause.phrases[..] else { return None };
        let (verb, object) = (phrase.verb.as_str(), phrase.object.as_ref());
        if phrase.verb.is(Verb::ThereBe) {
            let agreement = self.agreement(object);
            let things = match self.term(object?) {
                ref said
                    if determiner(object?) == Some(&Determiner::Count(Quantity::Exactly(1.into())))
                        && let Some(rest) = said.strip_prefix("a ").or(said.strip_prefix("an ")) =>
                {
                    format!("exactly one {rest}")
                }
                said => said,
            };
            return Some(spaced([
                "there".to_owned(),
                self.verb("be", phrase, agreement),
                things,
                self.arguments(phrase),
            ]));
        }
        let subject = clause.subject.as_ref()?;
        if subject.is(Pronoun::It) && names_time(object_head(phrase)) {
            return None;
        }
        let agreement = self.agreement(Some(subject));
        let rest = match (phrase.verb.verb(), object) {
            (Some(Verb::BeSpent), _) => {
                let spell = argument(phrase, Preposition::On).cloned().unwrap_or_else(Term::this);
                let spent = self.verb(verb, phrase, super::clause::Agreement::Singular);
                return Some(format!("{} {spent} to cast {}", self.mana(subject), self.as_spell(&spell)));
            }
            (Some(Verb::Be), Some(amount))
                if !phrase.past
                    && phrase.mood == Mood::Plain
                    && matches!(amount.kind, TermKind::Number(0) | TermKind::Quantity(_))
                    && let Some(spell) = subject
                        .as_noun()
                        .filter(|it| it.words.len() == 1 && it.head().is(NounWord::Mana))
                        .and_then(|it| link(it, Preposition::SpentOn)) =>
            {
                let amount = if let TermKind::Quantity(amount) = &amount.kind {
                    self.count(amount, subject.as_noun()?)
                } else {
                    "no".to_owned()
                };
                return Some(format!("{amount} mana was spent to cast {}", self.as_spell(spell)));
            }
            (Some(Verb::BeCast), None)
                if phrase.arguments.is_empty() && phrase.mood == Mood::Plain && subject.is(Pronoun::This) =>
            {
                return Some(format!("you cast {}", self.as_spell(subject)));
            }
            (Some(Verb::Be), Some(object)) => return self.being(subject, phrase, object),
            (Some(Verb::Win | Verb::Lose), None) if !self.has_clashed => "the flip".to_owned(),
            (Some(Verb::Have), Some(counters)) if head(counters).is(NounWord::Counter) && !self.is_player(subject) => {
                let holder = self.term_as(subject, Case::Subject);
                let is_exact = matches!(determiner(counters), Some(Determiner::Count(Quantity::Exactly(_))));
                let has = self.verb(verb, phrase, agreement) + if is_exact { " exactly" } else { "" };
                let said = self.possession(&has, counters, self.is_plural(subject));
                return Some(format!(
                    "{holder} {}",
                    said.replace("exactly a ", "exactly one ").replace("exactly an ", "exactly one ")
                ));
            }
            _ => return None,
        };
        Some(spaced([self.term_as(subject, Case::Subject), self.verb(verb, phrase, agreement), rest]))
    }

    fn being(&mut self, subject: &Term, phrase: &VerbPhrase, object: &Term) -> Option<String> {
        if phrase.mood == Mood::Plain
            && let Some(said) = self.uses_of_this_ability(subject, object).or_else(|| self.any_died(subject, object))
        {
            return Some(said);
        }
        let agreement = self.agreement(Some(subject));
        let is = self.verb("be", phrase, agreement);
        // `there are four or more card types among cards in your graveyard`
        if let TermKind::Quantity(count) = &object.kind
            && head(subject).is(NounWord::Number)
            && let Some(things) =
                subject.as_noun().and_then(|number| link(number, Preposition::Of)).and_then(Term::as_noun)
            && things.determiner.is_none()
            && phrase.mood == Mood::Plain
        {
            let counted = Noun { determiner: Some(Determiner::Count((**count).clone())), ..things.clone() };
            return Some(format!("there are {}", self.noun(&counted)));
        }
        let holder = match phrase.past && self.of_spell {
            _ if self.is_plural(subject)
                && !phrase.past
                && phrase.mood == Mood::Plain
                && self.mentions.step_named(subject).is_some_and(|it| it.verb.is(Verb::Reveal)) =>
            {
                self.mentions.note_object();
                self.term_as(subject, Case::Subject).replacen("the ", "all ", 1)
            }
            true => self.as_spell(subject),
            false => self.term_as(subject, Case::Subject),
        };
        let mentions = self.mentions.clone();
        let what = match object.as_noun() {
            // The noun is there only for its modifier to have one.
            Some(noun @ Noun { words, modifiers, .. })
                if words.len() == 1
                    && noun.head().is_any(&[NounWord::Object, NounWord::Permanent])
                    && let [Modifier::Link { word, .. }] = &modifiers[..]
                    && word.is_any(&[
                        Preposition::Of,
                        Preposition::AttachedTo,
                        Preposition::Blocking,
                        Preposition::BlockedBy,
                    ]) =>
            {
                return Some(spaced([holder, is, self.modifiers(noun)]));
            }
            Some(noun @ Noun { words, modifiers, .. })
                if words.len() == 1
                    && noun.head().is(NounWord::Creature)
                    && matches!(&modifiers[..], [Modifier::Link { word, .. }] if word.text == "paired with") =>
            {
                self.modifiers(noun)
            }
            Some(_) if head(object).is(Adjective::Paired) => "paired with another creature".to_owned(),
            None if object.is(Pronoun::DefendingPlayer) => "the defending player".to_owned(),
            _ => self.term(object),
        };
        // What something is, is not another thing for `it` to mean.
        if self.mentions.unsaid_targets().len() == mentions.unsaid_targets().len() {
            self.mentions.rewind_to(&mentions);
        }
        Some(spaced([holder, is, what, self.arguments(phrase)]))
    }
}

/// The opposite of a condition, where its verb can say so.
pub fn negated(condition: &Condition) -> Option<Condition> {
    let mut clause = match condition {
        Condition::Not(inner) => return Some((**inner).clone()),
        Condition::Joined(joiner, parts) => {
            let other = if *joiner == Joiner::And { Joiner::Or } else { Joiner::And };
            return Some(Condition::Joined(other, parts.iter().map(negated).collect::<Option<_>>()?));
        }
        Condition::Clause(clause) => clause.clone(),
    };
    let is_definite = |subject: &Term| {
        !matches!(
            determiner(subject),
            Some(
                Determiner::A
                    | Determiner::Another
                    | Determiner::No
                    | Determiner::Count(_)
                    | Determiner::Each
                    | Determiner::All
            )
        )
    };
    let [phrase] = &mut clause.phrases[..] else { return None };
    if phrase.object.as_ref().is_some_and(|things| determiner(things) == Some(&Determiner::No)) {
        return None;
    }
    phrase.mood = match phrase.mood {
        Mood::Plain => Mood::Not,
        Mood::Not => Mood::Plain,
        _ => return None,
    };
    clause.subject.as_ref().is_none_or(is_definite).then_some(clause.into())
}
