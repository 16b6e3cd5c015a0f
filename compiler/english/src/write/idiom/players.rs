//! Designations, dungeons and votes, and turns that players take or hand over.

use cardwright_grammar::ast::*;

use crate::build::a;
use crate::scripts;
use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::reference::{Case, kind_of};
use crate::write::tree::*;
use crate::write::words::*;

/// The word of `the vote count of "grace"`.
fn voted_word(count: &Term) -> Option<&Word> {
    match &link(count.as_noun().filter(|_| head(count).is(NounWord::VoteCount))?, Preposition::Of)?.kind {
        TermKind::Text(word) => Some(word),
        _ => None,
    }
}

impl Narrator<'_> {
    /// `the monarch`, `an opponent who has the initiative`
    pub(in crate::write) fn title(&mut self, noun: &Noun) -> Option<String> {
        let is_one = matches!(noun.determiner, Some(Determiner::A | Determiner::Each)) && noun.modifiers.is_empty();
        let is_anyone = is_one && noun.words.len() == 2 && noun.head().is(NounWord::Player);
        let (adjective, rest) = noun.words.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let is_monarch = adjective.head().is(Standard::Monarch);
        if !is_monarch && !adjective.head().is(Standard::InitiativeHolding) {
            return None;
        }
        let holder = match is_anyone {
            true if is_monarch => return Some("the monarch".to_owned()),
            true => "the player".to_owned(),
            false => self.plain_noun(&Noun { words: rest.to_vec(), ..noun.clone() }),
        };
        Some(format!("{holder} who {}", if is_monarch { "is the monarch" } else { "has the initiative" }))
    }

    /// What a tally of the game counts: `time you've cast …` or, of several, `times you've cast …`.
    pub(in crate::write) fn tallied(&mut self, tally: &Term, is_plural: bool) -> Option<String> {
        let ending = if is_plural { "s" } else { "" };
        if let Some(word) = voted_word(tally) {
            return Some(format!("{} vote{ending}", word.text));
        }
        if let Some(coins) = super::chance::coins(tally, ending) {
            return Some(coins);
        }
        let player = possessor_of(tally)?;
        Some(match head(tally).noun()? {
            NounWord::CommanderCastCount => {
                format!("time{ending} {} cast a commander from the command zone this game", self.who_has(player))
            }
            NounWord::PartySize => format!("creature{ending} in {} party", self.term_as(player, Case::Possessive)),
            NounWord::DungeonCount => format!("dungeon{ending} {} completed", self.who_has(player)),
            NounWord::ColorIdentitySize => {
                format!("color{ending} in {} commanders' color identity", self.term_as(player, Case::Possessive))
            }
            _ => return None,
        })
    }

    /// `you've`, `that player has`
    fn who_has(&mut self, player: &Term) -> String {
        if player.is(Pronoun::You) {
            "you've".to_owned()
        } else {
            format!("{} has", self.term_as(player, Case::Subject))
        }
    }

    /// A test of a designation, a dungeon, a vote or how many opponents there are.
    pub(in crate::write) fn standing_of_players(&mut self, test: &Condition) -> Option<String> {
        let (subject, phrase) = simple_clause(test).filter(|(_, it)| it.verb.is_any(&[Verb::Be, Verb::ThereBe]))?;
        let object = phrase.object.as_ref().and_then(Term::as_noun).filter(|it| it.modifiers.is_empty());
        let Some(subject) = subject else {
            let players = object.filter(|_| phrase.mood == Mood::Plain && phrase.arguments.is_empty())?;
            return match (&players.determiner, &players.words[..]) {
                (Some(Determiner::No), [title, _]) if title.head().is(Standard::Monarch) => {
                    Some("there is no monarch".to_owned())
                }
                (Some(Determiner::Count(_)), [only]) if only.head().is(NounWord::Opponent) => {
                    Some(format!("you have {}", self.noun(players)))
                }
                _ => None,
            };
        };
        if let Some(player) = possessor_of(subject).filter(|_| head(subject).is(NounWord::DungeonCount)) {
            let completed = scripts::has_completed_a_dungeon(player.clone());
            return (*test == completed).then(|| format!("{} completed a dungeon", self.who_has(player)));
        }
        if let Some(word) = voted_word(subject) {
            return self.outcome_of_vote(word, phrase);
        }
        let [title] = &object?.words[..] else { return None };
        let words = match title.head() {
            word if word.is(Standard::Monarch) => "be the monarch",
            word if word.is(Standard::InitiativeHolding) => "have the initiative",
            _ => return None,
        };
        let agreement = self.agreement(Some(subject));
        Some(spaced([self.term_as(subject, Case::Subject), self.verb(words, phrase, agreement)]))
    }

    /// `grace gets more votes`, which names no rival and so is only for a vote between two words.
    fn outcome_of_vote(&self, word: &Word, phrase: &VerbPhrase) -> Option<String> {
        let (TermKind::Joined(_, words), [comparison]) = (&self.ballot.as_ref()?.kind, &phrase.arguments[..]) else {
            return None;
        };
        let rival = voted_word(comparison.object.as_ref()?)?;
        let tie = match comparison.word.preposition()? {
            Preposition::GreaterThan => "",
            Preposition::GreaterThanOrEqualTo => " or the vote is tied",
            _ => return None,
        };
        (words.len() == 2 && rival != word && phrase.mood == Mood::Plain)
            .then(|| format!("{} gets more votes{tie}", word.text))
    }

    /// `starting with you, each player votes for …`
    pub(super) fn vote(&mut self, caller: Option<&Term>, ballot: &Term, is_secret: bool) -> String {
        self.ballot = Some(ballot.clone());
        let first = self.term(caller.unwrap_or(&Term::you()));
        let options = match ballot.as_noun() {
            Some(all) if matches!(all.determiner, None | Some(Determiner::All | Determiner::Each)) => {
                let mut one = Noun { determiner: Some(Determiner::A), ..all.clone() };
                set_plural(&mut one, false);
                self.noun(&one)
            }
            _ if self.is_plural(ballot) => format!("one of {}", self.term(ballot)),
            _ => self.term(ballot),
        };
        if is_secret {
            return format!("each player secretly votes for {options}, then those votes are revealed");
        }
        format!("starting with {first}, each player votes for {options}")
    }

    /// The words for a reference to what won the latest vote.
    pub(in crate::write) fn elected(&self, reference: &Term) -> Option<String> {
        let ballot = self.ballot.as_ref().filter(|it| matches!(it.kind, TermKind::Noun(_)))?;
        let is_winner = match &reference.kind {
            TermKind::Name(_) => self.mentions.step_named(reference)?.verb.is(Verb::CallAVoteOn),
            TermKind::Pronoun(_) => self.mentions.referent(reference)?.antecedent.range() == ballot.span.range(),
            _ => false,
        };
        let kind = match kind_of(ballot) {
            kind if kind.is_any(&[NounWord::Card, NounWord::Player]) => kind,
            _ => NounWord::Permanent.into(),
        };
        is_winner.then(|| format!("each {} {}", kind.text, self.this_way(&VerbPhrase::new(Verb::CallAVoteOn))))
    }

    /// Some players without their `starting with`, and the words that open the sentence in its place.
    pub(in crate::write) fn taking_turns(&mut self, players: &Term) -> Option<(Term, String)> {
        let noun = players.as_noun()?;
        let opening = format!("starting with {},", self.term(link(noun, Preposition::StartingWith)?));
        Some((Term { span: players.span, ..without_link(noun, Preposition::StartingWith).into() }, opening))
    }

    pub(super) fn players_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let object = phrase.object.as_ref()?;
        Some(match phrase.verb.verb()? {
            Verb::ControlTheNextTurnOf => {
                let controls = self.verb("control", phrase, agreement);
                let whose = if self.is_plural(object) { "their" } else { "that player's" };
                spaced([controls, self.term(object), format!("during {whose} next turn"), self.arguments(phrase)])
            }
            Verb::DescendInto => spaced([self.verb("venture into", phrase, agreement), self.term(object)]),
            _ => return None,
        })
    }

    /// For targets that are one of each opponent's: how the text describes one of them, within `for each opponent`.
    pub(in crate::write) fn one_per_opponent(&self, targets: &Term) -> Option<Term> {
        let described = self.mentions.described(targets);
        let mut one = described.as_noun().filter(|_| self.mentions.names_target(targets))?.clone();
        let roles = [NounWord::Controller, NounWord::Owner].map(scripts::with_different);
        one.modifiers.pop_if(|last| roles.contains(last))?;
        one.determiner = match one.determiner {
            Some(Determiner::Count(Quantity::AnyNumber)) => Some(Determiner::Count(Quantity::UpTo(1.into()))),
            Some(Determiner::Count(Quantity::Exactly(count))) if head(&count).is(NounWord::Number) => None,
            _ => return None,
        };
        set_plural(&mut one, false);
        let (mut one, mut is_theirs) = (Term::from(one), false);
        crate::walk::term(&mut one, &mut |term| {
            if term.as_noun() == Some(&a(NounWord::Opponent)) {
                (*term, is_theirs) = (scripts::opponent_in_turn(), true);
            }
        });
        is_theirs.then_some(one)
    }
}
