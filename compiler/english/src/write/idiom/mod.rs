//! The phrases that Oracle words in its own way. A verb that is not here is written as the vocabulary has it.

mod block;
mod casting;
mod chance;
mod change;
mod commander;
mod comparison;
mod counters;
mod deed;
mod description;
mod faces;
mod gift;
mod keyword;
mod mana;
mod note;
mod players;
mod price;
mod rephrasing;
mod rule;
mod section;
mod standing;
mod step;
mod test;
mod turn;

use cardwright_grammar::ast::*;

pub use block::{PRICE_OF_HURRYING, is_price_of_hurrying, kicker};
pub use change::{inline_size, merge_recoloring, take_loss_of_abilities};
pub use commander::pairing;
pub use comparison::is_attacking_alone;
pub use deed::split_among;
pub use faces::turn_of_the_day;
pub use gift::{gift, promised};
pub use keyword::is_paragraph;
pub use mana::two_colors;
pub use note::{count_on_casting, rounds};
pub use rephrasing::picks_colors;
pub use section::{by_level, headed_blocks, level_bar};
pub use test::{is_pair, spelled_out};

use super::Narrator;
use super::clause::Agreement;
use super::tree::*;
use super::words::*;

/// Verbs that Oracle spells out, each with its words and whether those are negated.
const SPELLED_OUT: &[(Verb, &str, bool)] = &[
    (Verb::AssignDamageByToughness, "assign combat damage equal to its toughness rather than its power", false),
    (Verb::BeProtectedFrom, "have protection from", false),
    (Verb::KeepUnspentMana, "lose unspent mana as steps and phases end", true),
    (Verb::SpendManaAsAnyColor, "spend mana as though it were mana of any color", false),
    (Verb::SpendManaAsAnyType, "spend mana as though it were mana of any type", false),
    (Verb::StayGoaded, "be goaded", false),
    (Verb::StopBeing, "be no longer", false),
    (Verb::SurviveWithoutLife, "lose the game for having 0 or less life", true),
];

/// `it deals 4 damage instead` leaves out what stays the same.
fn without_repeats(mut better: Statement, usual: &Statement) -> Statement {
    let original = |step: &Statement| link(phrase_of(step)?.object.as_ref()?.as_noun()?, Preposition::Of).cloned();
    let is_copy = verb_of(usual).is(Verb::Create)
        && original(usual).is_some_and(|it| alike(Some(&it), original(&better).as_ref()));
    if let StatementKind::Sentence(sentence) = &mut better.kind
        && let Some(Term { kind: TermKind::Noun(copies), .. }) = &mut sentence.clause.phrases[0].object
        && is_copy
    {
        **copies = Noun { determiner: copies.determiner.take(), ..Noun::bare([Descriptor::plural(NounWord::Token)]) };
    }
    let Some(usual) = sentence_of(usual).map(|it| &it.clause).filter(|_| verb_of(usual).is(Verb::Deal)) else {
        return better;
    };
    if let StatementKind::Sentence(sentence) = &mut better.kind
        && let (Clause { subject, phrases, .. }, [model]) = (&mut sentence.clause, &usual.phrases[..])
        && let [phrase] = &mut phrases[..]
        && alike(subject.as_ref(), usual.subject.as_ref())
        && phrase.arguments.len() == 1
        && has_argument(phrase, Preposition::To)
        && alike(argument(phrase, Preposition::To), argument(model, Preposition::To))
    {
        *subject = Some(Term::from(Pronoun::It));
        phrase.arguments.clear();
    }
    better
}

impl Narrator<'_> {
    /// A verb and what it takes, where that is not in the script's order or words.
    pub(super) fn phrase_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        if let Some((_, words, is_negated)) = SPELLED_OUT.iter().find(|row| phrase.verb.is(row.0)) {
            let mood = if *is_negated { Mood::Not } else { phrase.mood };
            let words = match argument(phrase, Preposition::Substituting) {
                Some(mana) => words.replacen("mana", &format!("{} mana", casting::kind_of_mana(&self.mana(mana))), 1),
                None => (*words).to_owned(),
            };
            let rest = without_arguments(phrase, &[Preposition::Substituting]);
            let mut spelled = VerbPhrase { verb: words.into(), mood, ..rest };
            for purpose in spelled.arguments.iter_mut().filter(|it| it.word.is(Preposition::For)) {
                let are_abilities = purpose.object.as_ref().is_some_and(|it| head(it).is(NounWord::Ability));
                purpose.word = if are_abilities { "to activate" } else { "to cast" }.into();
            }
            return Some(self.plain_predicate(&spelled, agreement));
        }
        if phrase.verb.is(Standard::ComeUpon) {
            return Some(
                self.plain_predicate(&VerbPhrase { verb: Standard::Explore.into(), ..phrase.clone() }, agreement),
            );
        }
        if phrase.verb.is(Verb::UnlockTheLastDoorOf) && phrase.mood == Mood::Plain && !phrase.past {
            let unlock = VerbPhrase { verb: "unlock".into(), ..phrase.clone() };
            return Some(format!("fully {}", self.plain_predicate(&unlock, agreement)));
        }
        if phrase.verb.is(Verb::Cast)
            && phrase.mood == Mood::May
            && let Some(test) = argument(phrase, Preposition::Provided)
            && let Some(test) = self.clone().term(test).strip_prefix("its ")
        {
            let said = self.predicate(&without_arguments(phrase, &[Preposition::Provided]), agreement);
            return Some(format!("{said} if that spell's {test}"));
        }
        self.casting_idiom(phrase, agreement)
            .or_else(|| self.step_idiom(phrase, agreement))
            .or_else(|| self.change_idiom(phrase, agreement))
            .or_else(|| self.rule_idiom(phrase, agreement))
            .or_else(|| self.players_idiom(phrase, agreement))
            .or_else(|| self.chance_idiom(phrase, agreement))
    }

    /// Some steps at the start of a row that Oracle words as a whole, and how many they are.
    pub(super) fn sequence_idiom(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        if steps.first().is_some_and(|step| is_shuffle_after_searching(step)) {
            return Some(("if you search your library this way, shuffle".to_owned(), 1));
        }
        self.villainous_choice(steps)
            .map(|said| (said, 3))
            .or_else(|| self.rewording(steps))
            .or_else(|| self.pile_and_its_fate(steps))
            .or_else(|| self.optional_upgrade(steps))
            .or_else(|| self.counted_first(steps))
            .or_else(|| self.mana_of_each_color(steps))
            .or_else(|| self.each_of_them_is(steps))
            .or_else(|| self.upgrade(steps))
            .or_else(|| self.paid_upgrade(steps))
            .or_else(|| self.unless_paid(steps))
    }

    /// `change the text of target permanent by replacing all instances of one color word with another`
    fn rewording(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [old, new, change, ..] = steps else { return None };
        let (old, change) = (
            phrase_of(old).filter(|_| verb_of(old).is(Verb::Choose) && verb_of(new).is(Verb::Choose))?,
            phrase_of(change)?,
        );
        let changed = change.object.as_ref().filter(|_| change.verb.is(Verb::Reword))?;
        let kind = if object_head(old).is(NounWord::Color) { "color word" } else { text_of(object_head(old)) };
        let said =
            format!("change the text of {} by replacing all instances of one {kind} with another", self.term(changed));
        Some((spaced([said, self.arguments(&without_arguments(change, &[Preposition::From, Preposition::To]))]), 3))
    }

    /// `… all instances of one color word with another or one basic land type with another`
    pub(super) fn either_rewording(&mut self, branches: &[Vec<Statement>]) -> Option<String> {
        const KINDS: &str = " with another";
        let [first, second] = branches else { return None };
        let whole = |narrator: &mut Self, steps: &[Statement]| {
            narrator.rewording(&steps.iter().collect::<Vec<_>>()).filter(|(_, length)| *length == steps.len())
        };
        let (other, _) = whole(&mut self.clone(), second)?;
        let kind = other.split_once("instances of ")?.1.split_once(KINDS)?.0;
        Some(whole(self, first)?.0.replacen(KINDS, &format!("{KINDS} or {kind}{KINDS}"), 1))
    }

    /// `Deal 2 damage. If this spell was kicked, deal 4 damage instead`, where both branches do the same kind of thing.
    fn upgrade(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [first, Statement { kind: StatementKind::Otherwise(usual), .. }, ..] = steps else { return None };
        let (test, better) = match &first.kind {
            StatementKind::If { condition, steps } if steps.len() == 1 => (condition, steps[0].clone()),
            StatementKind::If { condition, steps } => return self.other_way(condition, steps, usual),
            StatementKind::Sentence(sentence) if let Some(Guard::If(test)) = &sentence.guard => {
                (test, Sentence { guard: None, ..(**sentence).clone() }.into())
            }
            _ => return None,
        };
        let is_outcome = simple_clause(test).is_some_and(|(_, it)| it.verb.is_any(&[Verb::Do, Verb::Win, Verb::Lose]));
        let [usual] = &usual[..] else { return None };
        // A test of what an earlier step found would seem to be about the usual step.
        let is_of_result = simple_clause(test).and_then(|(subject, _)| self.mentions.step_named(subject?)).is_some()
            || self.clone().deed(test).is_some();
        // A target that the first words gave to one way of casting would be had only in that way (601.2c).
        let shares_target = simple_clause(test).is_some_and(|(it, was)| was.past && it == Some(&Term::this()))
            && [usual, &better].iter().all(|step| has_term(step, |it| it.is(OtherPronoun::Target)));
        let is_alike = shares_target || verb_of(usual) == verb_of(&better);
        if is_outcome || is_of_result || verb_of(usual).is_none() || !is_alike {
            return None;
        }
        let said = self.statement(usual);
        let amendments = std::mem::take(&mut self.afterwords);
        let upgrade =
            format!("if {}, {} instead", self.condition(test), self.statement(&without_repeats(better, usual)));
        let upgrade = self.finished(&upgrade);
        self.afterwords = amendments.into_iter().chain([upgrade]).collect();
        Some((said, 2))
    }

    /// `Search …. If you have no cards in hand, instead search …`, where both branches are as many steps.
    fn other_way(&mut self, test: &Condition, better: &[Statement], usual: &[Statement]) -> Option<(String, usize)> {
        let (better, usual): (Vec<_>, Vec<_>) = (better.iter().collect(), usual.iter().collect());
        if better.len() != usual.len() || !verb_of(better[0]).is(Verb::Search) || !verb_of(usual[0]).is(Verb::Search) {
            return None;
        }
        let said = self.series(&usual);
        let other = format!("if {}, instead {}", self.condition(test), self.series(&better));
        self.afterwords.push(sentence(&other));
        Some((said, 2))
    }

    /// `you may pay {2}. If you don't, …`
    fn unless_paid(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [first, Statement { kind: StatementKind::Otherwise(penalty), .. }, ..] = steps else { return None };
        let who = match &first.kind {
            StatementKind::May { who, .. } => Some(who),
            StatementKind::Sentence(it) if it.guard.is_none() && phrase_of(first)?.mood == Mood::May => {
                it.clause.subject.as_ref()
            }
            _ => return None,
        };
        let said = self.statement(first);
        let place = self.afterwords.len();
        let penalty = self.series(&penalty.iter().collect::<Vec<_>>());
        let declined = match who.filter(|who| !who.is(Pronoun::You)) {
            None => "you don't",
            Some(who) if determiner(who) == Some(&Determiner::Any) => "no one does",
            Some(_) => "that player doesn't",
        };
        // Where a later step asks the same, only `otherwise` is sure to be of this choice.
        let is_asked_again = steps.get(2).is_some_and(|next| match &next.kind {
            StatementKind::If { condition, .. } => simple_clause(condition).is_some_and(|(_, it)| it.verb.is(Verb::Do)),
            _ => false,
        });
        let opening = if is_asked_again { "otherwise".to_owned() } else { format!("if {declined}") };
        self.afterwords.insert(place, sentence(&format!("{opening}, {penalty}")));
        Some((said, 2))
    }
}
