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
        if !(text.contains("indefinitely") || is_on_casting || sets_up_effects) {
            endless_change(&sentences)?;
        }
        unplaced_things(&sentences)?;
        unshuffled_search(&sentences)?;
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
fn endless_change(sentences: &[Sentence]) -> Result<(), Refusal> {
    use Verb::{Add, Become, Cast, Copy, Create, Exile, Put, Return};
    let brings = |phrase: &VerbPhrase| {
        phrase.verb.is_any(&[Add, Become, Cast, Copy, Create, Exile, Put, Return])
            && !object_head(phrase).is(NounWord::Counter)
    };
    let is_change = |phrase: &&VerbPhrase| match phrase.object.as_ref().map(|it| &it.kind) {
        Some(TermKind::Keywords(..)) => phrase.verb.is_any(&[Verb::Gain, Verb::Have]),
        Some(TermKind::Noun(noun)) => phrase.verb.is(Verb::Get) && matches!(noun.words[..], [Descriptor::Size(_)]),
        _ => false,
    };
    for sentence in sentences.iter().take_while(|it| !it.clause.phrases.iter().any(brings)) {
        let phrases = &sentence.clause.phrases;
        let ends = matches!(sentence.guard, Some(Guard::While(_)))
            || phrases.iter().flat_map(|phrase| &phrase.arguments).any(is_duration);
        if let Some(change) = phrases.iter().find(is_change).filter(|_| !ends) {
            return refusal(Obstacle::Duration, if change.verb.is(Verb::Get) { "gets" } else { "gains" });
        }
    }
    Ok(())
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
                && phrase.verb.is_any(&[Verb::Put, Verb::Return, Verb::Exile])
                && (has_seen_cards || is_anothers || arrives)
                && matches!(noun.determiner, Some(Determiner::A | Determiner::All | Determiner::Count(_)))
                && !noun.modifiers.iter().any(says_which)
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
