//! Refuses what is sound on a printed card, but from a designer is more likely a few words left out.

use cardwright_grammar::ast::*;

use super::token::{Kind, Token};
use super::tree::*;
use super::{Obstacle, Refusal};
use crate::walk;

fn refusal(obstacle: Obstacle, words: &str) -> Result<(), Refusal> {
    Err(Refusal { obstacle, words: words.to_owned() })
}

/// `text` is what the members were read from.
pub fn refuse(members: &mut [Member], text: &str) -> Result<(), Refusal> {
    for member in members {
        let Member::Ability(ability) = member else { continue };
        let is_on_casting = ability.fields.iter().any(|field| {
            matches!(&field.kind, FieldKind::Trigger(Condition::Clause(event)) if has_verb(event, &[Verb::Cast]))
        });
        let mut steps = steps_of(&ability.fields);
        let (mut sentences, mut granted) = (Vec::new(), Vec::new());
        // The effects of a static ability that a step sets up have its duration.
        let mut sets_up_effects = false;
        walk::statements(&mut steps, &mut |step| {
            sets_up_effects |= walk::established(step).flatten().any(|it| matches!(it.kind, FieldKind::Effect(_)));
            sentences.extend(sentence_of(step).cloned());
        });
        if !(text.contains("indefinitely") || sets_up_effects) {
            endless_change(&sentences, is_on_casting)?;
            endless_animation(&sentences)?;
        }
        unplaced_things(&sentences)?;
        unshuffled_search(&sentences)?;
        sentences.iter().try_for_each(unnamed_opponent)?;
        sentences.iter().try_for_each(either_target)?;
        for effect in ability.fields.iter_mut().filter_map(walk::field_statement) {
            walk::sentences(std::slice::from_mut(effect), &mut |it| granted.extend(it.members.iter().cloned()));
        }
        refuse(&mut granted, text)?;
    }
    Ok(())
}

fn steps_of(fields: &[Field]) -> Vec<Statement> {
    let steps = |field: &Field| match &field.kind {
        FieldKind::Resolve(step) => vec![step.clone()],
        FieldKind::Mode(fields) => steps_of(fields),
        _ => Vec::new(),
    };
    fields.iter().flat_map(steps).collect()
}

fn has_verb(clause: &Clause, verbs: &[Verb]) -> bool {
    clause.phrases.iter().any(|phrase| phrase.verb.is_any(verbs))
}

/// `Target creature gets +2/+2` would last for good (611.2a). That is usual only for what the ability has just brought.
fn endless_change(sentences: &[Sentence], is_on_casting: bool) -> Result<(), Refusal> {
    use Verb::{Add, Become, Cast, Copy, Create, Exile, Put, Return};
    let brings = |phrase: &&VerbPhrase| {
        phrase.verb.is_any(&[Add, Become, Cast, Copy, Create, Exile, Put, Return])
            && !object_head(phrase).is(NounWord::Counter)
    };
    let is_this = |term: &Option<Term>| term.as_ref().is_some_and(|it| it.is(Pronoun::This));
    let (mut has_brought, mut has_brought_this) = (is_on_casting, false);
    for Sentence { clause: Clause { subject, phrases, .. }, guard, .. } in sentences {
        for phrase in phrases.iter().filter(brings) {
            has_brought = true;
            has_brought_this |= is_this(&phrase.object) || is_this(subject);
        }
        let is_class = subject.as_ref().and_then(Term::as_noun).is_some_and(|it| it.determiner.is_none());
        let is_new = if is_this(subject) { has_brought_this } else { has_brought && !is_class };
        let ends = matches!(guard, Some(Guard::While(_)))
            || phrases.iter().flat_map(|phrase| &phrase.arguments).any(is_duration);
        if let Some(words) = phrases.iter().find_map(change).filter(|_| !ends && !is_new) {
            return refusal(Obstacle::Duration, words);
        }
    }
    Ok(())
}

/// `Target land becomes a 4/4 creature` would last for good too. That is usual for what the ability brings or gives
/// counters, and for a creature that grows by taking new creature types.
fn endless_animation(sentences: &[Sentence]) -> Result<(), Refusal> {
    use Verb::{Cast, Copy, Create, Exile, Put, Return};
    if sentences.iter().any(|it| has_verb(&it.clause, &[Cast, Copy, Create, Exile, Put, Return])) {
        return Ok(());
    }
    for Sentence { clause: Clause { subject, phrases, .. }, guard, .. } in sentences {
        let is_this = subject.as_ref().is_some_and(|it| it.is(Pronoun::This));
        let animates = |noun: &Noun| {
            noun.words.iter().any(|it| matches!(it, Descriptor::Size(_)))
                && (!is_this || noun.words.len() == 1 || noun.head().is(NounWord::Creature))
        };
        let ends = matches!(guard, Some(Guard::While(_)))
            || phrases.iter().flat_map(|phrase| &phrase.arguments).any(is_duration);
        let mut shapes =
            phrases.iter().filter(|it| it.verb.is(Verb::Become)).filter_map(|it| it.object.as_ref()?.as_noun());
        if !ends && shapes.any(animates) {
            return refusal(Obstacle::Duration, "becomes");
        }
    }
    Ok(())
}

/// `Tap all creatures an opponent controls` would take every opponent's, where one opponent is more likely meant.
fn unnamed_opponent(Sentence { clause, .. }: &Sentence) -> Result<(), Refusal> {
    let is_an_opponents = |modifier: &Modifier| {
        matches!(modifier, Modifier::Relative { subject, .. }
if subject.as_noun().is_some_and(|it| it.determiner == Some(Determiner::A) && it.head().is(NounWord::Opponent)))
    };
    let terms = clause.subject.iter().chain(clause.phrases.iter().filter_map(|it| it.object.as_ref()));
    let mut nouns = terms.filter_map(Term::as_noun);
    if nouns.any(|it| it.determiner == Some(Determiner::All) && it.modifiers.iter().any(is_an_opponents)) {
        return refusal(Obstacle::Reference, "an opponent");
    }
    Ok(())
}

/// The English for a verb that changes a size or abilities.
fn change(phrase: &VerbPhrase) -> Option<&'static str> {
    let object = phrase.object.as_ref();
    let is_size = object.and_then(Term::as_noun).is_some_and(|it| matches!(it.words.last(), Some(Descriptor::Size(_))));
    let is_keywords = object.is_some_and(|it| matches!(it.kind, TermKind::Keywords(..)));
    match phrase.verb.verb()? {
        Verb::Get if is_size => Some("gets"),
        Verb::Gain if is_keywords => Some("gains"),
        Verb::Have if is_keywords || is_size => Some("has"),
        Verb::Lose if is_keywords || object.is_some_and(is_all) && object_head(phrase).is(NounWord::Ability) => {
            Some("loses")
        }
        Verb::SwitchPowerAndToughness => Some("switch"),
        Verb::DoublePower | Verb::DoubleToughness => Some("double"),
        _ => None,
    }
}

/// A `land` with no more said is any on the battlefield (109.2). After `reveal the top four cards`, in `put a land onto
/// the battlefield` and in `target opponent exiles a land`, that is hardly meant.
fn unplaced_things(sentences: &[Sentence]) -> Result<(), Refusal> {
    let says_which = |modifier: &Modifier| match modifier {
        Modifier::Link { word, .. } => !word.is(Preposition::With),
        _ => true,
    };
    let mut has_seen_cards = false;
    for Sentence { clause, .. } in sentences {
        let is_anothers = clause.subject.as_ref().is_some_and(|subject| !subject.is(Pronoun::You));
        for phrase in &clause.phrases {
            let arrives = phrase
                .arguments
                .iter()
                .filter_map(|it| it.object.as_ref())
                .any(|it| head(it).is(NounWord::Battlefield));
            if let Some(noun) = phrase.object.as_ref().and_then(Term::as_noun)
                && if phrase.verb.is_any(&[Verb::Put, Verb::Return, Verb::Exile]) {
                    has_seen_cards || is_anothers || arrives
                } else {
                    has_seen_cards && phrase.verb.is(Verb::Choose)
                }
                && matches!(noun.determiner, Some(Determiner::A | Determiner::All | Determiner::Count(_)))
                && !noun.modifiers.iter().any(says_which)
                && lacks_sort(noun, NounWord::Card)
            {
                return refusal(Obstacle::Reference, text_of(noun.head()));
            }
            if let Some(noun) = argument(phrase, Preposition::ForEach).and_then(|it| it.object.as_ref()?.as_noun())
                && has_seen_cards
                && noun.modifiers.is_empty()
                && lacks_sort(noun, NounWord::Card)
            {
                return refusal(Obstacle::Reference, text_of(noun.head()));
            }
            has_seen_cards |= phrase.verb.is_any(&[Verb::LookAt, Verb::Reveal, Verb::Mill])
                || phrase.object.as_ref().and_then(Term::as_noun).is_some_and(is_off_a_library);
        }
    }
    Ok(())
}

fn is_off_a_library(noun: &Noun) -> bool {
    matches!(noun.determiner, Some(Determiner::Edge(..)))
}

/// A search does not shuffle, so the searcher would know the order of the library.
fn unshuffled_search(sentences: &[Sentence]) -> Result<(), Refusal> {
    let searches_library =
        |phrase: &VerbPhrase| phrase.verb.is(Verb::Search) && object_head(phrase).is(NounWord::Library);
    let searches = sentences.iter().flat_map(|it| &it.clause.phrases).any(searches_library);
    if searches && !sentences.iter().any(|it| has_verb(&it.clause, &[Verb::Shuffle])) {
        return refusal(Obstacle::Wording, "search (with no shuffle)");
    }
    Ok(())
}

/// `Destroy target artifact or destroy target land` would need both targets, where modes are meant.
fn either_target(Sentence { clause, .. }: &Sentence) -> Result<(), Refusal> {
    let is_target = |it: &&Term| matches!(&it.kind, TermKind::Name(name) if name.text.contains('-'));
    let mut targets = clause.phrases.iter().filter_map(|phrase| phrase.object.as_ref()).filter(is_target);
    let first = targets.next().map(|it| &it.kind);
    if clause.joiner == Joiner::Or && targets.any(|it| Some(&it.kind) != first) {
        return refusal(Obstacle::Wording, "or (between two targets)");
    }
    Ok(())
}

/// In `Whenever another Knight enters, she gets +1/+1`, she may be either.
pub fn unclear_character(tokens: &[Token]) -> Result<(), Refusal> {
    let is_character = |it: &&Token| {
        it.word == "it"
            && it.kind != Kind::OwnName
            && ["he", "she"].iter().any(|word| it.written.eq_ignore_ascii_case(word))
    };
    let mut after_another = tokens.iter().skip_while(|it| !matches!(it.word, "another" | "target"));
    after_another.find(is_character).map_or(Ok(()), |it| refusal(Obstacle::Reference, it.written))
}
