//! Targets, names and pronouns. A script declares a target and then refers to it; rules text describes it where it is
//! first used, and says `it` or `that creature` afterwards.

use cardwright_dsl::vocabulary::plural;
use cardwright_grammar::ast::*;

use super::mentions::{Latest, Named, Origin};
use super::tree::*;
use super::words::{ordinal, participle, possessive, spaced};
use super::{Narrator, Referent};

/// What a phrase is to the words around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Subject,
    Object,
    Possessive,
}

/// What a step acts on.
pub fn affected_by(phrase: &VerbPhrase) -> Option<&Term> {
    match phrase.verb.verb() {
        Some(Verb::Search) => argument(phrase, Preposition::For),
        Some(Verb::Deal) => argument(phrase, Preposition::To).or(argument(phrase, Preposition::DividedAmong)),
        _ => phrase.object.as_ref(),
    }
}

/// The plain noun for some things: `creature`, `card`, `permanent or player`.
pub fn kind_of(term: &Term) -> Word {
    fn heads<'a>(descriptor: &'a Descriptor, found: &mut Vec<&'a Word>) {
        match descriptor {
            Descriptor::Word { word, .. } => found.push(word),
            Descriptor::Joined(_, parts) => parts.iter().for_each(|part| heads(part, found)),
            Descriptor::Group(term) => term_heads(term, found),
            Descriptor::Size(_) | Descriptor::Non(_) => {}
        }
    }
    fn term_heads<'a>(term: &'a Term, found: &mut Vec<&'a Word>) {
        match &term.kind {
            TermKind::Noun(noun) => noun.words.last().into_iter().for_each(|last| heads(last, found)),
            TermKind::Joined(_, parts) => parts.iter().for_each(|part| term_heads(part, found)),
            _ => {}
        }
    }
    let mut found = Vec::new();
    term_heads(term, &mut found);
    found.dedup();
    let players = found.iter().filter(|word| word.is_any(PLAYERS)).count();
    let either = || Word::from("permanent or player");
    match found[..] {
        [] => NounWord::Card.into(),
        [only] if only.is(NounWord::Target) => either(),
        _ if players == found.len() => NounWord::Player.into(),
        [pile] if pile.is_any(&[NounWord::Hand, NounWord::Library, NounWord::Graveyard]) => NounWord::Card.into(),
        [only] if only.is(NounWord::Copy) => NounWord::Token.into(),
        [only] => only.clone(),
        [first, second] if players > 0 || first.is(NounWord::Spell) || second.is(NounWord::Spell) => {
            format!("{} or {}", first.text, second.text).into()
        }
        _ if players > 0 => either(),
        _ => NounWord::Permanent.into(),
    }
}

impl Narrator<'_> {
    /// Whether the term is written as several things.
    pub(super) fn is_plural(&self, term: &Term) -> bool {
        match &self.mentions.described(term).kind {
            TermKind::Pronoun(word) if word.is(Pronoun::It) || word.is(OtherPronoun::Target) => {
                self.mentions.referent(term).is_some_and(|referent| self.is_said_as_several(referent))
            }
            TermKind::Pronoun(word) => word.is_any(&[Pronoun::Them, Pronoun::TheRest]),
            TermKind::Noun(noun) => match &noun.determiner {
                Some(Determiner::Count(_))
                    if noun.head().is_any(&[NounWord::Damage, NounWord::Life, NounWord::Mana]) =>
                {
                    false
                }
                Some(Determiner::Count(quantity)) => !is_one(quantity),
                Some(Determiner::Those) => true,
                _ => noun.is_plural(),
            },
            TermKind::Joined(Joiner::And, _) => self.one_of_targets(term).is_none(),
            TermKind::Joined(Joiner::Or, parts) => parts.last().is_some_and(|last| self.is_plural(last)),
            _ => false,
        }
    }

    /// A pronoun agrees with its antecedent's words: a hand is `it`, and each of `creatures you control` is `them`.
    fn is_said_as_several(&self, Referent { antecedent, is_plural, .. }: Referent) -> bool {
        let subject = self.subject.as_ref().filter(|subject| subject.span.range() == antecedent.range());
        let is_zone = self.mentions.latest_zone.is_some_and(|zone| zone.range() == antecedent.range());
        (is_plural && !is_zone) || subject.and_then(Term::as_noun).is_some_and(Noun::is_plural)
    }

    pub(super) fn is_player(&self, term: &Term) -> bool {
        let term = self.mentions.described(term);
        match &term.kind {
            TermKind::Pronoun(word) => word.is_any(&[Pronoun::You, Pronoun::They]) || word.is_any(PLAYER_PRONOUNS),
            _ => kind_of(&term).is(NounWord::Player),
        }
    }

    /// Writes a term that is a target, a name or a pronoun.
    pub(super) fn reference(&mut self, term: &Term, case: Case) -> Option<String> {
        if case == Case::Possessive && self.is_the_player_acting(term) {
            return Some("their".to_owned());
        }
        if self.is_chosen_pile(term) {
            return Some(inflected("that pile", false, case));
        }
        if let Some(chosen) = self.one_of_targets(term) {
            return Some(inflected(&chosen, false, case));
        }
        if let Some(winners) = self.elected(term) {
            return Some(winners);
        }
        if let Some(index) = self.mentions.find(term) {
            return Some(self.named(index, term, case));
        }
        match &term.kind {
            TermKind::Pronoun(word) => Some(self.pronoun(word, self.is_plural(term), case)),
            TermKind::Name(name) => {
                self.met_unknown_name = true;
                Some(inflected(name.as_str(), false, case))
            }
            _ => None,
        }
    }

    /// Whether the term is the player, other than you, who is the subject.
    pub(super) fn is_the_player_acting(&self, term: &Term) -> bool {
        let is_particular =
            !matches!(determiner(term), Some(Determiner::A | Determiner::Each)) && !term.is(Pronoun::You);
        is_particular && alike(self.subject.as_ref(), Some(term)) && self.is_player(term) && !self.is_plural(term)
    }

    /// Whether the term is the one object that is the subject.
    pub(super) fn is_the_object_acting(&self, term: &Term) -> bool {
        alike(self.subject.as_ref(), Some(term)) && !self.is_player(term) && term.as_noun().is_none()
    }

    /// Whether the term is a target that is still to be described, at some length.
    pub(super) fn is_long_target(&self, term: &Term) -> bool {
        self.mentions.find(term).is_some_and(|index| match &self.mentions.named[index].origin {
            Origin::Target { what, is_said: false } => what.as_noun().is_none_or(|noun| !noun.modifiers.is_empty()),
            _ => false,
        })
    }

    fn pronoun(&mut self, word: &Word, is_plural: bool, case: Case) -> String {
        let is_plain = self.mentions.latest == Latest::This && !self.mentions.of_others && !self.of_spell;
        let phrase = match (word.pronoun(), case) {
            (Some(Pronoun::You), Case::Possessive) => return "your".to_owned(),
            (Some(Pronoun::They), Case::Possessive) => return "their".to_owned(),
            (Some(Pronoun::They), _) => "that player",
            (Some(Pronoun::It), Case::Possessive) => return personal(self.of_several, case),
            (Some(Pronoun::It | Pronoun::Them), _) => return personal(is_plural, case),
            (Some(Pronoun::This), _) if is_plain => return personal(false, case),
            (Some(Pronoun::This), _) => {
                self.mentions.latest = Latest::This;
                &self.own_name
            }
            (Some(Pronoun::TheRest), _) => {
                self.mentions.note_object();
                word.as_str()
            }
            (Some(Pronoun::TheGranter), _) => {
                self.mentions.note_object();
                &self.card_name
            }
            _ if word.is(OtherPronoun::Target) && is_plural => return inflected("the targets", true, case),
            _ if word.is(OtherPronoun::Target) => "the target",
            (Some(Pronoun::ActivePlayer), _) => "the active player",
            _ => word.as_str(),
        };
        inflected(phrase, false, case)
    }

    fn named(&mut self, index: usize, term: &Term, case: Case) -> String {
        if let Some(name) = self.mentions.group(index) {
            return inflected(&format!("the players noted as {name}"), true, case);
        }
        let is_plural = self.is_plural(term);
        let kind = kind_of(&self.mentions.described(term));
        let is_object = !kind.text.contains(NounWord::Player.text()) && names_objects(Some(&kind));
        let is_latest = self.mentions.latest == Latest::Named(index);
        let noun = if is_plural {
            kind.text.split(" or ").map(plural).collect::<Vec<_>>().join(" and ")
        } else {
            kind.text.to_string()
        };
        let that = format!("{} {noun}", if is_plural { "those" } else { "that" });
        let phrase = match self.mentions.named[index].origin.clone() {
            Origin::Target { what, is_said: false } => {
                self.mentions.named[index].origin = Origin::Target { what: what.clone(), is_said: true };
                let outer = self.mentions.being_described.replace(index);
                let said = self.target(&what);
                self.mentions.being_described = outer;
                said
            }
            Origin::Picked { what, is_said: false } => {
                self.mentions.named[index].origin = Origin::Picked { what: what.clone(), is_said: true };
                if kind.is(NounWord::Pile) {
                    "one pile".to_owned()
                } else {
                    format!("{} of your choice", self.term(&what))
                }
            }
            Origin::Step { phrase, .. } if phrase.verb.text.starts_with("amass") => "the amassed Army".to_owned(),
            Origin::Step { phrase, is_cost: false } if self.needs_this_way(&phrase) => {
                format!("the {} {}", if is_plural { "cards" } else { "card" }, self.this_way(&phrase))
            }
            _ if is_latest && is_object => return personal(is_plural, case),
            Origin::Target { .. } => match self.place_among_targets(index, &kind) {
                // The subject is the other one.
                Some(1)
                    if case == Case::Object
                        && self.subject.as_ref().and_then(|it| self.mentions.find(it)) == Some(index + 1) =>
                {
                    "it".to_owned()
                }
                Some(place) => format!("the {} {noun}", ordinal(place)),
                None => that,
            },
            Origin::Member(_) | Origin::Picked { .. } => that,
            Origin::Step { phrase, is_cost } => match phrase.verb.verb() {
                Some(Verb::Exile | Verb::Sacrifice | Verb::Tap)
                    if is_cost
                        && !self.mentions.named[index].is_linked
                        && (!phrase.verb.is(Verb::Tap) || phrase.object.as_ref().and_then(determiner).is_none()) =>
                {
                    format!("the {noun} {}", self.this_way(&phrase))
                }
                Some(Verb::Put) if is_plural && let Some(kind) = permanent_type(&phrase) => {
                    format!("those {}", plural(kind.text()))
                }
                Some(Verb::Choose | Verb::Exile | Verb::Sacrifice | Verb::Discard | Verb::Reveal)
                    if is_cost || phrase.verb.is(Verb::Choose) =>
                {
                    format!("the {} {noun}", participle(phrase.verb.as_str()))
                }
                Some(Verb::Exile | Verb::Reveal) if is_plural => format!("the {noun} {}", self.this_way(&phrase)),
                _ => that,
            },
        };
        if is_object {
            (self.mentions.latest, self.mentions.of_others) = (Latest::Named(index), true);
        }
        inflected(&phrase, is_plural, case)
    }

    /// Whether a pronoun for a step's result would be taken for something else: what the step was done to, which it
    /// may have failed on, or the cards that ended a reveal.
    fn needs_this_way(&self, step: &VerbPhrase) -> bool {
        let Some(object) = &step.object else { return false };
        let ends_at = |last: &Term| determiner(last) != Some(&Determiner::A);
        match step.verb.verb() {
            Some(Verb::Destroy | Verb::Return | Verb::Put) => self.mentions.find(object).is_some(),
            Some(Verb::Reveal) => {
                object.as_noun().and_then(|cards| link(cards, Preposition::DownTo)).is_some_and(ends_at)
            }
            _ => false,
        }
    }

    /// Which of several described targets of one kind this is, counting from 1.
    fn place_among_targets(&self, index: usize, kind: &Word) -> Option<usize> {
        let is_rival =
            |named: &Named| matches!(&named.origin, Origin::Target { what, is_said: true } if kind_of(what) == *kind);
        let described = (0..self.mentions.named.len()).filter(|&at| Some(at) != self.mentions.being_described);
        let rivals: Vec<usize> = described.filter(|&at| is_rival(&self.mentions.named[at])).collect();
        rivals.iter().position(|&at| at == index).filter(|_| rivals.len() > 1).map(|place| place + 1)
    }

    /// `destroyed this way`, `put into a graveyard this way`
    pub(super) fn this_way(&self, phrase: &VerbPhrase) -> String {
        if phrase.verb.is(Verb::CallAVoteOn) {
            return "with the most votes or tied for most votes".to_owned();
        }
        let place = [Preposition::Into, Preposition::Onto]
            .into_iter()
            .find_map(|word| Some((word, text_of(head(argument(phrase, word)?)))));
        let place = match place.filter(|_| phrase.verb.is(Verb::Put)) {
            Some((Preposition::Onto, place)) => format!("onto the {place}"),
            Some((word, place)) => format!("{word} a {place}"),
            None if phrase.verb.is(Verb::Deal) => "damage".to_owned(),
            None => String::new(),
        };
        spaced([participle(phrase.verb.as_str()), place, "this way".to_owned()])
    }

    /// A `Target:` line as a phrase: `up to two other target creatures`, `any target`.
    fn target(&mut self, what: &Term) -> String {
        let Some(noun) = what.as_noun() else { return format!("target {}", self.term(what)) };
        let mut noun = noun.clone();
        let is_other = has_word(&noun, Adjective::Other);
        noun.words.retain(|word| !word.head().is(Adjective::Other));
        if !noun.head().is(NounWord::Target) {
            noun.words.insert(0, NounWord::Target.into());
        }
        match noun.determiner {
            None | Some(Determiner::A) if is_other => noun.determiner = Some(Determiner::Another),
            _ if is_other => noun.words.insert(0, Adjective::Other.into()),
            None | Some(Determiner::A) => noun.determiner = (noun.words.len() == 1).then_some(Determiner::Any),
            _ => {}
        }
        if noun.determiner == Some(Determiner::Another) && noun.words.len() == 1 {
            noun = Noun {
                determiner: Some(Determiner::Any),
                words: vec![Adjective::Other.into(), NounWord::Target.into()],
                ..noun
            };
        }
        if self.is_moved {
            for modifier in &mut noun.modifiers {
                match modifier {
                    Modifier::Link { word, object }
                        if word.is(Preposition::In) && head(object).is(NounWord::Graveyard) =>
                    {
                        *word = Preposition::From.into()
                    }
                    _ => {}
                }
            }
        }
        let of_several = std::mem::take(&mut self.of_several);
        let phrase = self.noun(&noun);
        self.of_several = of_several;
        phrase
    }
}

fn personal(is_plural: bool, case: Case) -> String {
    match (is_plural, case) {
        (false, Case::Possessive) => "its",
        (false, _) => "it",
        (true, Case::Subject) => "they",
        (true, Case::Object) => "them",
        (true, Case::Possessive) => "their",
    }
    .to_owned()
}

fn inflected(phrase: &str, is_plural: bool, case: Case) -> String {
    if case == Case::Possessive { possessive(phrase, is_plural) } else { phrase.to_owned() }
}

/// `land`, for a step that puts land cards onto the battlefield.
fn permanent_type(step: &VerbPhrase) -> Option<NounWord> {
    let cards = step.object.as_ref()?.as_noun().filter(|_| has_argument(step, Preposition::Onto))?;
    [NounWord::Land, NounWord::Creature, NounWord::Artifact, NounWord::Enchantment]
        .into_iter()
        .find(|&kind| has_word(cards, kind))
}
