//! Makes referents of the things that an ability describes.

use cardwright_grammar::ast::*;

use super::referent::*;
use super::resolver::Resolver;
use crate::read::tree::*;

impl Resolver {
    pub(super) fn introduce(&mut self, handle: Handle, words: Vec<Word>, plural: Option<bool>) -> ReferentId {
        let gone = words.iter().any(|word| word.is_any(&[NounWord::Card, NounWord::Spell]));
        let born = if matches!(handle, Handle::Fixed(_)) { 0 } else { self.current() };
        self.referents.add(Referent { handle, sort: sort_of(&words), words, plural, gone, born })
    }

    /// Things that a step describes: what it picks or moves, or else a class that it acts on.
    pub(super) fn introduce_described(&mut self, term: &Term, moves: bool) -> Option<ReferentId> {
        if let TermKind::Joined(joiner, parts) = &term.kind {
            let step = self.open?;
            let words: Vec<Word> = parts.iter().filter_map(Term::as_noun).flat_map(words_of).collect();
            let is_choice = parts.iter().filter_map(Term::as_noun).any(|noun| noun.determiner == Some(Determiner::A));
            let handle = if moves || is_choice { Handle::Result(step) } else { Handle::Class(step, term.clone()) };
            return Some(self.introduce(handle, words, Some(*joiner == Joiner::And)));
        }
        let noun = term.as_noun().filter(|noun| is_thing(noun))?;
        // Whoever of them accepts an offer.
        if is_player(term)
            && (noun.determiner == Some(Determiner::Any)
                || (self.open.is_none() && noun.determiner == Some(Determiner::A)))
        {
            return Some(self.introduce(Handle::Fixed(Term::from(Pronoun::They)), words_of(noun), Some(false)));
        }
        let step = self.open.filter(|_| noun.determiner != Some(Determiner::That))?;
        if is_place(term) {
            return Some(self.introduce(Handle::Result(step), vec![NounWord::Card.into()], None));
        }
        let mut words = words_of(noun);
        if let ([], Some(whole)) = (&words[..], self.referents.for_pronoun(true, Want::OBJECT)) {
            words = self.referents[whole].words.clone();
        }
        if self.step(step).verb.is(Verb::Create) {
            words.push(NounWord::Token.into());
        }
        let is_class = matches!(noun.determiner, None | Some(Determiner::All | Determiner::Each)) && is_english(term);
        let handle = match sort_of(&words) {
            _ if is_class && !(moves && sort_of(&words) == Sort::Object) => Handle::Class(step, term.clone()),
            // One who is spoken of again is chosen in a step of their own.
            Sort::Player if head(term).is(NounWord::Opponent) && !self.step(step).verb.is(Verb::Choose) => {
                Handle::Class(step, term.clone())
            }
            _ => Handle::Result(step),
        };
        // `the top card of each player's library` is later `those cards`.
        let is_of_each = |it: &Modifier| {
            let Modifier::Link { object, .. } = it else { return false };
            possessor_of(object).and_then(Term::as_noun).is_some_and(|owner| owner.determiner == Some(Determiner::Each))
        };
        let is_several = matches!(noun.determiner, Some(Determiner::Edge(..))) && noun.modifiers.iter().any(is_of_each);
        let id = self.introduce(handle, words, number_of_noun(noun).filter(|_| !is_several));
        if is_class && matches!(self.referents[id].handle, Handle::Result(_)) {
            self.classes.push((id, term.clone()));
        }
        self.introduce_implied_player(id, noun);
        Some(id)
    }

    /// `an opponent` as the subject of a step, who is the same one for each of its verbs.
    pub(super) fn introduce_opponent(&mut self, term: &Term) -> ReferentId {
        let id =
            self.introduce(Handle::Class(self.current(), term.clone()), vec![NounWord::Opponent.into()], Some(false));
        self.met.push((term.span.range(), id));
        id
    }

    /// Something indefinite in a trigger or an event.
    pub(super) fn introduce_participant(&mut self, term: &Term) -> Option<ReferentId> {
        if let Some(id) = self.met_as(term) {
            return Some(id);
        }
        let last = match &term.kind {
            TermKind::Joined(_, parts) => parts.iter().rev().find(|part| part.as_noun().is_some())?,
            _ => term,
        };
        let noun = last.as_noun().filter(|noun| is_thing(noun) && is_english(last) && !is_place(last))?;
        let mut words = words_of(noun);
        if matches!(&term.kind, TermKind::Joined(_, parts) if parts.iter().any(|part| part.is(Pronoun::You))) {
            words.push(NounWord::Player.into());
        }
        let plural = number_of_noun(noun) == Some(true);
        let name: Word = match (sort_of(&words), noun.words.last()) {
            (Sort::Player, _) => NounWord::Player.into(),
            (Sort::Either, _) => NounWord::Permanent.into(),
            (_, Some(Descriptor::Word { word, .. })) if !word.is(NounWord::Commander) => word.clone(),
            _ if words.iter().any(|word| word.is(NounWord::Spell)) => NounWord::Spell.into(),
            _ => NounWord::Permanent.into(),
        };
        let reference = match plural {
            true => Noun::of(Determiner::Those, [Descriptor::plural(name)]).into(),
            false if sort_of(&words) == Sort::Either => {
                that(Descriptor::Joined(Joiner::Or, vec![name.into(), NounWord::Player.into()]))
            }
            false => that(name),
        };
        // `a spell that targets one or more creatures, those creatures …`
        for modifier in &noun.modifiers {
            if let Modifier::Link { word, object } = modifier
                && let Some(aimed) = object.as_noun()
                && word.is(Preposition::Targeting)
                && !plural
            {
                self.set_aside_all(aimed.clone().link(Preposition::TargetedBy, reference.clone()), true);
            }
        }
        let id = self.introduce(Handle::Participant(reference), words, Some(plural));
        self.met.push((last.span.range(), id));
        self.participants.push(id);
        self.others.extend(is_other(last).then_some(id));
        self.introduce_implied_player(id, noun);
        Some(id)
    }

    /// After `a creature an opponent controls`, `that player` is its controller.
    pub(super) fn introduce_implied_player(&mut self, id: ReferentId, noun: &Noun) {
        // With none of `up to two cards from a player's graveyard` picked, there would be no owner to be that player.
        let may_be_none = matches!(noun.determiner, Some(Determiner::Count(Quantity::UpTo(_))));
        let role = noun.modifiers.iter().find_map(|modifier| match modifier {
            Modifier::Link { object, .. } if may_be_none && possessor_of(object).is_some() => None,
            Modifier::Relative { subject, phrase } if is_indefinite_player(subject) => {
                Some(if phrase.verb.is(Verb::Own) { NounWord::Owner } else { NounWord::Controller })
            }
            Modifier::Link { object, .. }
                if is_place(object) && possessor_of(object).is_none_or(is_indefinite_player) =>
            {
                Some(NounWord::Owner)
            }
            _ => None,
        });
        if let Some(role) = role {
            self.introduce(Handle::Role(id, role), vec![NounWord::Player.into()], Some(false));
        }
    }

    /// After `each player's upkeep` or `into an opponent's graveyard`, there is a `that player`.
    pub(super) fn introduce_possessor(&mut self, term: &Term) {
        let is_anyones = possessor_of(term).is_none_or(is_indefinite_player) && term.as_noun().is_some();
        let handle = match (head(term).noun(), self.subject) {
            _ if !is_anyones => return,
            // `a graveyard` names nobody, so `that player` stays the one who was named.
            (_, Some(id)) if possessor_of(term).is_none() && self.referents.has_role(id) => return,
            (Some(NounWord::Control), Some(id)) => Handle::Role(id, NounWord::Controller),
            (Some(NounWord::Graveyard | NounWord::Hand | NounWord::Library), Some(id))
                if self.referents[id].sort == Sort::Object =>
            {
                Handle::Role(id, NounWord::Owner)
            }
            (_, None) if term.as_noun().is_some_and(|noun| !is_thing(noun)) => {
                Handle::Participant(that(NounWord::Player))
            }
            _ => return,
        };
        self.introduce(handle, vec![NounWord::Player.into()], Some(false));
    }
}

fn is_indefinite_player(term: &Term) -> bool {
    let indefinite =
        |noun: &Noun| matches!(noun.determiner, Some(Determiner::A | Determiner::Each | Determiner::Another));
    is_player(term) && term.as_noun().is_some_and(indefinite)
}
