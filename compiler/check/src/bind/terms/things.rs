//! Terms for objects and players: which kind of reference or description each is, and how it may be quantified.

use std::sync::Arc;

use cardwright_dsl::ast::{self, Determiner, Edge, Term, TermKind};
use cardwright_dsl::signatures::{Quantifiers, Type};
use cardwright_dsl::vocabulary::{self, Adjective, Adverb, Noun, Preposition};
use cardwright_dsl::{as_written, print};
use cardwright_ir::{Pile, Relation, Zones};
use cardwright_typed::*;

use super::places::zones_of;
use super::{is_number, is_quality, is_time, is_zone};
use crate::bind::noun::{Parts, determiner, first_adjective, first_word, head, last_word};
use crate::bind::phrase::Phrase;
use crate::bind::{Binder, joiner};

pub(in crate::bind) fn pronoun(term: &Term) -> Option<vocabulary::Pronoun> {
    if let TermKind::Pronoun(word) = &term.kind { vocabulary::Pronoun::of(word.as_str()) } else { None }
}

/// `enchanted creature`, `equipped creature`
pub(in crate::bind) fn is_host(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner.is_none() && !noun.is_plural() && noun.modifiers.is_empty())
        && matches!(first_adjective(term), Some(Adjective::Enchanted | Adjective::Equipped))
}

/// How many came before `your second spell`.
pub(super) fn ordinal(term: &Term) -> Option<i32> {
    let first = first_adjective(term)?;
    Adjective::ORDINALS.into_iter().zip(0..).find(|it| it.0 == first).map(|it| it.1)
}

fn relation_of(noun: Noun) -> Option<Relation> {
    Some(match noun {
        Noun::Controller => Relation::Controller,
        Noun::Owner => Relation::Owner,
        Noun::Opponent => Relation::Opponent,
        Noun::Partner => Relation::Partner,
        Noun::Convoker => Relation::Convoker,
        Noun::Source => Relation::Source,
        _ => return None,
    })
}

fn quantifiers_of(quantifier: &Quantifier) -> Quantifiers {
    match quantifier {
        Quantifier::Bare => Quantifiers::BARE,
        Quantifier::A | Quantifier::Another | Quantifier::Any => Quantifiers::SOME,
        Quantifier::All | Quantifier::Each | Quantifier::The => Quantifiers::EVERY,
        Quantifier::Count(quantity) if quantity.is_one_or_more() => Quantifiers::ONE_OR_MORE,
        Quantifier::Count(_) => Quantifiers::NUMBER,
        Quantifier::No => Quantifiers::NO,
        Quantifier::Only => Quantifiers::ONLY,
    }
}

fn not_things<T>(term: &Term) -> Checked<T> {
    let (words, help) = (print::term(term), "I expected something like `this`, `target` or `each creature`");
    fail!(WrongType, term.span, "`{words}` is not an object or a player", "{help}");
}

/// Refuses a description that begins in a way that its slot has no meaning for.
pub(super) fn check_quantifier(term: &Term, things: &Things, allowed: Quantifiers) -> Checked<()> {
    let (words, span) = (|| print::term(term), term.span);
    let own = match (&things.kind, &term.kind) {
        (ThingsKind::Described(description), _) => quantifiers_of(&description.quantifier),
        (ThingsKind::Joined(_, parts), TermKind::Joined(_, terms)) => {
            return terms.iter().zip(parts).try_for_each(|(term, part)| check_quantifier(term, part, allowed));
        }
        (ThingsKind::Ordinal(..), _) => {
            fail!(ExtraWords, span, "an ordinal means nothing here", "only a trigger or a replacement can test one")
        }
        _ => return Ok(()),
    };
    if allowed.contains(own) {
        return Ok(());
    }
    let words = words();
    if own == Quantifiers::EVERY {
        let or_count = if allowed.contains(Quantifiers::NUMBER) { ", or count them, as in `2 or more`" } else { "" };
        let help = format!("for any one of them write `a`{or_count}; to ask about them all, use a condition");
        fail!(WrongType, span, "`{words}` is all of them, and here each is tested by itself", "{help}");
    } else if !allowed.contains(Quantifiers::SOME) {
        let help = "write `each` or `all`, or pick it in an earlier step with `choose`";
        fail!(WrongType, span, "`{words}` leaves a choice, and none can be made here", "{help}");
    }
    fail!(ExtraWords, span, "`{words}` can't be counted here", "describe one of them, with `a`");
}

impl<'a> Binder<'a> {
    /// Things of one of the types that are things.
    pub(in crate::bind) fn operand(&mut self, term: &'a Term, ty: Type) -> Checked<Operand> {
        let things = Arc::new(self.things(term)?);
        self.quantified(term, things, ty)
    }

    pub(in crate::bind) fn quantified(&self, term: &Term, things: Arc<Things>, ty: Type) -> Checked<Operand> {
        check_quantifier(term, &things, ty.quantifiers()).map(|()| Operand { things, wanted: ty.kinds() })
    }

    /// Things whose kind the phrase around them decides.
    pub(super) fn boxed(&mut self, term: &'a Term, allowed: Quantifiers) -> Checked<Box<Things>> {
        let things = self.things(term)?;
        check_quantifier(term, &things, allowed).map(|()| Box::new(things))
    }

    /// One who takes part in an event. Only there can things be `your second spell`.
    pub(in crate::bind) fn party(
        &self,
        term: &Term,
        things: Arc<Things>,
        wanted: Kinds,
        allowed: Quantifiers,
    ) -> Checked<Operand> {
        if !matches!(things.kind, ThingsKind::Ordinal(..)) {
            check_quantifier(term, &things, allowed)?;
        }
        Ok(Operand { things, wanted })
    }

    pub(in crate::bind) fn picked(&mut self, things: Operand, phrase: &mut Phrase<'_, 'a>) -> Checked<Picked> {
        let at_random = things.is_choice() && phrase.take_adverb(&[Adverb::AtRandom]);
        let from = phrase.take_after(&[Preposition::From]).map(|zone| self.place(zone).map(Box::new)).transpose()?;
        Ok(Picked { things, at_random, from })
    }

    /// The things inside a term that is something else: the `you` of `your life total`.
    pub(in crate::bind) fn things_within(
        &mut self,
        term: &'a Term,
        ty: Type,
        phrase: &mut Phrase<'_, 'a>,
    ) -> Checked<Operand> {
        if ty == Type::HeldCards {
            return self.operand(term, Type::Counted(Kinds::CARD));
        }
        Parts::bind_headed(term, |parts| match ty {
            Type::Whose(Noun::Power | Noun::Toughness | Noun::ClassLevel | Noun::CrewPower | Noun::SaddlePower) => {
                self.possessor(parts, Kinds::OBJECT)
            }
            Type::Control => match parts.owner() {
                Some(player) => self.operand(player, Type::Any(Kinds::PLAYER)),
                None => phrase.unfit(term),
            },
            Type::AbilitiesOf | Type::CopyOf => {
                let ty = if ty == Type::CopyOf { Type::Choice(Kinds::OBJECT) } else { Type::Fitting(Kinds::all()) };
                if ty == Type::Choice(Kinds::OBJECT) {
                    parts.article()
                } else {
                    _ = parts.adjective(Adjective::Triggered)
                }
                parts.after(Preposition::Of).map_or_else(|| phrase.missing("`of …`"), |of| self.operand(of, ty))
            }
            _ => self.possessor(parts, Kinds::PLAYER),
        })
    }

    /// The `it` of `its power`, or of `the power of it`.
    pub(super) fn possessor(&mut self, parts: &mut Parts<'a>, wanted: Kinds) -> Checked<Operand> {
        self.boxed_possessor(parts).map(|things| Operand { things: things.into(), wanted })
    }

    fn boxed_possessor(&mut self, parts: &mut Parts<'a>) -> Checked<Box<Things>> {
        match parts.owner().or_else(|| parts.the().then(|| parts.after(Preposition::Of)).flatten()) {
            Some(owner) => self.boxed(owner, Type::Fitting(Kinds::all()).quantifiers()),
            None => {
                let (words, noun) = (print::term(parts.term), last_word(parts.term));
                let help = format!("write `its {noun}`, `your {noun}` or `the {noun} of …`");
                fail!(MissingWords, parts.term.span, "`{words}` doesn't say whose", "{help}");
            }
        }
    }

    /// Objects or players, however they are quantified.
    pub(in crate::bind) fn things(&mut self, term: &'a Term) -> Checked<Things> {
        let kind = match &term.kind {
            TermKind::Pronoun(word) => ThingsKind::Pronoun(self.pronoun(word, term)?),
            TermKind::Name(name) => ThingsKind::Name(self.local(name)),
            TermKind::Joined(ast::Joiner::Or, _) if is_zone(term) => return either_zone(term),
            TermKind::Joined(how, parts) => {
                ThingsKind::Joined(joiner(*how), parts.iter().map(|part| self.things(part)).collect::<Checked<_>>()?)
            }
            TermKind::Noun(noun) => self.noun_for_things(term, noun)?,
            _ => return not_things(term),
        };
        Ok(Things { kind, span: term.span })
    }

    fn pronoun(&mut self, word: &ast::Word, term: &Term) -> Checked<Pronoun> {
        use vocabulary::Pronoun as P;
        let pronoun = match P::of(word.as_str()) {
            Some(P::This) => Pronoun::This,
            Some(P::ThisAbility) => Pronoun::ThisAbility,
            Some(P::TheGranter) => Pronoun::Granter,
            Some(P::You) => Pronoun::You,
            Some(P::ActivePlayer) => Pronoun::ActivePlayer,
            Some(P::DefendingPlayer) => Pronoun::DefendingPlayer,
            Some(P::EnchantedPlayer) => Pronoun::EnchantedPlayer,
            Some(P::TheRest) => Pronoun::TheRest,
            Some(P::It) => Pronoun::It,
            Some(P::Them) => Pronoun::Them,
            Some(P::They) => Pronoun::They,
            None if Noun::of(word.as_str()) == Some(Noun::Target) => Pronoun::Target,
            Some(P::ThatMuch) | None => {
                let words = print::term(term);
                fail!(WrongType, term.span, "`{words}` is a number", "I expected objects or players");
            }
        };
        self.noticed.anaphor |= matches!(pronoun, Pronoun::It | Pronoun::They);
        Ok(pronoun)
    }

    fn noun_for_things(&mut self, term: &'a Term, noun: &'a ast::Noun) -> Checked<ThingsKind> {
        if is_zone(term) {
            return self.whole_zone(term, noun);
        } else if is_quality(term) {
            return self.quality(term).map(ThingsKind::Quality);
        } else if is_number(term) || is_time(term) {
            return not_things(term);
        }
        let relation = head(term).and_then(relation_of);
        Parts::bind(term, |parts| {
            Ok(match (&noun.determiner, ordinal(term)) {
                (Some(Determiner::Possessive(_) | Determiner::The), Some(earlier)) => {
                    // `lines` checks that the possessor is the player of the event.
                    (_, _) = (parts.determiner(), parts.descriptor(Some));
                    ThingsKind::Ordinal(earlier, self.description(parts)?)
                }
                (Some(Determiner::Target), _) => {
                    parts.determiner();
                    ThingsKind::Target(self.description(parts)?)
                }
                (Some(own @ (Determiner::That | Determiner::Those)), _) => {
                    check_agreement(term, *own == Determiner::Those)?;
                    self.noticed.anaphor |= parts.determiner() == Some(&Determiner::That);
                    ThingsKind::Demonstrative(self.description(parts)?)
                }
                (Some(Determiner::Edge(edge, count)), _) => {
                    parts.determiner();
                    ThingsKind::Slice(Box::new(self.slice(parts, *edge, count.as_ref())?))
                }
                (Some(Determiner::The), _) if let Some(participle) = self.participle(term) => {
                    (_, _) = (parts.determiner(), parts.descriptor(Some));
                    ThingsKind::Participle(participle, self.description(parts)?)
                }
                (Some(own @ (Determiner::The | Determiner::Possessive(_))), _)
                    if let Some(relation) = relation
                        && (*own != Determiner::The || matches!(relation, Relation::Controller | Relation::Owner)) =>
                {
                    parts.word(|word| Noun::of(word.as_str()).and_then(relation_of));
                    let of = self.boxed_possessor(parts)?;
                    if relation != Relation::Opponent && matches!(of.class(), Some(Class::Player | Class::Opponent)) {
                        let noun = last_word(term);
                        fail!(WrongType, of.span, "a player has no {noun}", "name the player alone");
                    }
                    match relation {
                        Relation::Opponent => ThingsKind::Opponents { of, is_plural: parts.is_plural },
                        _ => ThingsKind::Related(relation, of),
                    }
                }
                (Some(Determiner::Possessive(_)), _) => {
                    let owner = self.boxed_possessor(parts)?;
                    ThingsKind::Controlled(owner, self.description(parts)?)
                }
                (None, _) if is_host(term) => {
                    parts.descriptor(Some);
                    ThingsKind::Host(self.host_noun(parts)?)
                }
                _ => ThingsKind::Described(definite(term, self.description(parts)?)?),
            })
        })
    }

    /// `your hand`, `all graveyards`
    fn whole_zone(&mut self, term: &'a Term, noun: &ast::Noun) -> Checked<ThingsKind> {
        if matches!(noun.words[..], [ast::Descriptor::Joined(..)]) {
            return either_zone(term);
        }
        if matches!(determiner(term), Some(Determiner::A | Determiner::Any)) {
            let zone = last_word(term);
            let help = format!("write `target's {zone}` or `all {}`", vocabulary::plural(zone));
            fail!(MissingWords, term.span, "this doesn't say whose {zone}", "{help}");
        }
        self.place(term).map(ThingsKind::Zone)
    }

    /// The `exiled` of `the exiled card`; or the `haunted` of `the haunted creature`.
    fn participle(&self, term: &Term) -> Option<Participle> {
        let word = first_word(term)?;
        // A cost that is paid `as sacrificed` leaves `the sacrificed creature` its meaning.
        let written = as_written(word.as_str());
        Some(Participle::Builtin(match Adjective::of(&written) {
            Some(Adjective::Chosen) => Trace::Chosen,
            Some(Adjective::Discarded) => Trace::Discarded,
            Some(Adjective::Exiled) => Trace::Exiled,
            Some(Adjective::Revealed) => Trace::Revealed,
            Some(Adjective::Sacrificed) => Trace::Sacrificed,
            _ if written.ends_with("ed") && Adjective::of(word.as_str()).is_none() => {
                return Some(Participle::Declared(self.local(word)));
            }
            _ => return None,
        }))
    }

    /// The noun is not tested in play, so it can only repeat what the host is.
    fn host_noun(&mut self, parts: &mut Parts<'a>) -> Checked<Descriptor> {
        match <[Descriptor; 1]>::try_from(self.description(parts)?.words) {
            Ok([noun @ Descriptor::Word(Word::Class(Class::Permanent) | Word::Type(_) | Word::Subtype(..), _)]) => {
                Ok(noun)
            }
            _ => {
                let help = "write it like `enchanted creature`";
                fail!(ExtraWords, parts.term.span, "what this is attached to takes one noun", "{help}");
            }
        }
    }

    /// `the top 3 cards of your library`
    fn slice(&mut self, parts: &mut Parts<'a>, edge: Edge, count: Option<&'a Term>) -> Checked<Slice> {
        let span = parts.term.span;
        let is_cards = head(parts.term) == Some(Noun::Card) && parts.noun(Noun::Card);
        let zone = match parts.after(Preposition::Of).filter(|zone| is_cards && zone.as_noun().is_some()) {
            _ if edge == Edge::Next => return not_things(parts.term),
            Some(zone) => zone,
            None => {
                fail!(MissingWords, span, "this doesn't say which pile", "write it like `the top card of your library`")
            }
        };
        let pile = match (edge, head(zone).and_then(zones_of)) {
            (Edge::Top, Some(Zones::LIBRARY)) => Pile::LibraryTop,
            (Edge::Top, Some(Zones::GRAVEYARD)) => Pile::GraveyardTop,
            (_, Some(Zones::LIBRARY)) => Pile::LibraryBottom,
            (_, Some(Zones::GRAVEYARD)) => Pile::GraveyardBottom,
            _ => {
                fail!(WrongType, zone.span, "this has no top or bottom", "only a library and a graveyard are in order")
            }
        };
        let owner = Parts::bind_headed(zone, |zone| {
            let is_everyones = zone.determiner_if(|own| matches!(own, Determiner::Each | Determiner::All));
            (!is_everyones).then(|| self.boxed_possessor(zone).map(|owner| *owner)).transpose()
        })?;
        let count = count.map(|count| self.number(count)).transpose()?;
        let words = if pile == Pile::GraveyardTop { self.descriptors(parts)? } else { Vec::new() };
        let last = (pile == Pile::LibraryTop && count.is_none()).then(|| parts.after(Preposition::DownTo)).flatten();
        let extent = match last {
            Some(last) => {
                Extent::DownTo(*self.boxed(last, Type::Counted(Kinds::CARD).quantifiers() - Quantifiers::NO)?)
            }
            None if count.is_none() && parts.is_plural => {
                fail!(
                    MissingWords,
                    span,
                    "this doesn't say how many cards",
                    "write `the top 3 cards`, or add `down to …`"
                )
            }
            None if words.is_empty() => Extent::Count(count),
            None => Extent::Fitting(count, words),
        };
        Ok(Slice { pile, owner, extent, is_plural: parts.is_plural })
    }
}

/// Refuses `the creature`, unless its words single one out. `the opponent` is read as `an opponent`.
fn definite(term: &Term, description: Description) -> Checked<Description> {
    let singles_out = |it: &Modifier| matches!(it, Modifier::Qualifier(Qualifier::Extreme { .. }, _));
    match description {
        Description { quantifier: Quantifier::The, is_singular: true, ref modifiers, .. }
            if !modifiers.iter().any(singles_out) =>
        {
            if head(term) == Some(Noun::Opponent) {
                return Ok(Description { quantifier: Quantifier::A, ..description });
            }
            let words = print::term(term);
            fail!(MissingWords, term.span, "`{words}` doesn't say which", "begin it with `each`, `a` or `that`");
        }
        _ => Ok(description),
    }
}

fn either_zone<T>(term: &Term) -> Checked<T> {
    let help = "for both, write `and`; for a choice, use `choose one:`";
    fail!(AmbiguousOr, term.span, "this could be one of the zones, or both", "{help}");
}

/// Refuses `that cards` and `those card`, either of which could be one or several.
fn check_agreement(term: &Term, says_those: bool) -> Checked<()> {
    let (word, is_plural) = (last_word(term), term.as_noun().is_some_and(ast::Noun::is_plural));
    if says_those == is_plural || (says_those && vocabulary::plural(word) == word) {
        return Ok(());
    }
    let (words, plural) = (print::term(term), vocabulary::plural(word));
    fail!(WrongType, term.span, "`{words}` could be one or several", "write `that {word}` or `those {plural}`");
}
