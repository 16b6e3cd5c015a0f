//! Zones and times.

use cardwright_dsl::ast::{Descriptor, Determiner, Edge, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary::{Adjective, Noun};
use cardwright_ir::{Steps, Zones};
use cardwright_typed::{Checked, Home, Kinds, Place, Spread, Things, Time, fail};

use crate::bind::Binder;
use crate::bind::noun::{Parts, determiner, head, is_one_word, last_word};

pub(super) fn zones_of(noun: Noun) -> Option<Zones> {
    Some(match noun {
        Noun::Anywhere | Noun::Zone => Zones::all(),
        Noun::Battlefield => Zones::BATTLEFIELD,
        Noun::Exile => Zones::EXILE,
        Noun::Graveyard => Zones::GRAVEYARD,
        Noun::Hand => Zones::HAND,
        Noun::Library => Zones::LIBRARY,
        Noun::Stack => Zones::STACK,
        Noun::CommandZone => Zones::COMMAND,
        Noun::Sideboard => Zones::OUTSIDE,
        Noun::StartingDeck => Place::STARTING_DECK,
        _ => return None,
    })
}

fn steps_of(noun: Noun) -> Option<Steps> {
    Some(match noun {
        Noun::Turn => Steps::all(),
        Noun::UntapStep => Steps::UNTAP,
        Noun::Upkeep => Steps::UPKEEP,
        Noun::DrawStep => Steps::DRAW,
        Noun::MainPhase => Steps::MAIN,
        Noun::FirstMainPhase => Steps::FIRST_MAIN,
        Noun::SecondMainPhase | Noun::PostcombatMainPhase => Steps::SECOND_MAIN,
        Noun::Combat => Steps::COMBAT,
        Noun::DeclareAttackersStep => Steps::DECLARE_ATTACKERS,
        Noun::DeclareBlockersStep => Steps::DECLARE_BLOCKERS,
        Noun::CombatDamageStep => Steps::FIRST_STRIKE_DAMAGE | Steps::COMBAT_DAMAGE,
        Noun::EndOfCombat => Steps::END_OF_COMBAT,
        Noun::EndStep => Steps::END,
        Noun::CleanupStep => Steps::CLEANUP,
        _ => return None,
    })
}

pub(in crate::bind) fn is_zone(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, parts) => parts.iter().all(is_zone),
        _ => head(term).and_then(zones_of).is_some(),
    }
}

pub(in crate::bind) fn is_time(term: &Term) -> bool {
    head(term).and_then(steps_of).is_some()
}

/// The union of what `read` makes of a word, or of each of several alternatives.
pub(super) fn flags<F: bitflags::Flags>(descriptor: &Descriptor, read: fn(&str) -> Option<F>) -> Option<F> {
    match descriptor {
        Descriptor::Word { word, .. } => read(word.as_str()),
        Descriptor::Joined(_, parts) => parts.iter().try_fold(F::empty(), |all, it| Some(all.union(flags(it, read)?))),
        _ => None,
    }
}

fn possessor_of(term: &Term) -> Option<&Term> {
    if let Some(Determiner::Possessive(owner)) = determiner(term) { Some(owner) } else { None }
}

fn spread(zone: &Term) -> Option<Spread> {
    let is_anyone = |owner: &&Term| head(owner) == Some(Noun::Player) && is_one_word(owner);
    match determiner(possessor_of(zone).filter(is_anyone).unwrap_or(zone))? {
        Determiner::A => Some(Spread::One),
        Determiner::Each => Some(Spread::Each),
        _ => None,
    }
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn place(&mut self, term: &'a Term) -> Checked<Place> {
        if let TermKind::Joined(_, parts) = &term.kind {
            if parts.iter().filter_map(possessor_of).any(|owner| Some(owner) != possessor_of(&parts[0])) {
                fail!(WrongType, term.span, "these zones belong to different players", "give each a line of its own");
            }
            let places: Vec<Place> = parts.iter().map(|part| self.place(part)).collect::<Checked<_>>()?;
            let zones = places.iter().map(|place| place.zones).collect();
            return Ok(Place {
                zones,
                spread: places[0].spread,
                owner: places.into_iter().find_map(|place| place.owner),
                span: term.span,
            });
        }
        let not_a_zone = || {
            let (words, help) = (print::term(term), "I expected something like `your graveyard` or `exile`");
            fail!(WrongType, term.span, "`{words}` is not a zone", "{help}");
        };
        if !is_zone(term) {
            return not_a_zone();
        }
        Parts::bind(term, |parts| match parts.descriptor(|word| flags(word, |it| Noun::of(it).and_then(zones_of))) {
            Some(zones) => Ok(Place { zones, owner: self.whose(parts)?, spread: spread(term), span: term.span }),
            None => not_a_zone(),
        })
    }

    pub(in crate::bind) fn time(&mut self, term: &'a Term) -> Checked<Time> {
        let not_a_time = || {
            let (words, help) = (print::term(term), "I expected something like `your upkeep` or `the next end step`");
            fail!(WrongType, term.span, "`{words}` is not a time", "{help}");
        };
        if !is_time(term) {
            return not_a_time();
        }
        Parts::bind(term, |parts| {
            let Some(steps) = parts.descriptor(|word| flags(word, |it| Noun::of(it).and_then(steps_of))) else {
                return not_a_time();
            };
            let is_next = parts.determiner_if(|own| *own == Determiner::Edge(Edge::Next, None))
                || parts.adjective(Adjective::Next);
            if is_next
                && !matches!(
                    determiner(term),
                    None | Some(Determiner::The | Determiner::Possessive(_) | Determiner::Edge(..))
                )
            {
                fail!(WrongType, term.span, "only one such time is the next", "write `the next …` or `your next …`");
            }
            let is_second_main = head(term) == Some(Noun::SecondMainPhase);
            Ok(Time { steps, player: self.whose(parts)?, is_next, is_second_main, span: term.span })
        })
    }

    /// The player that a zone or a time belongs to. With none, it is anyone's.
    fn whose(&mut self, parts: &mut Parts<'a>) -> Checked<Option<Box<Things>>> {
        let is_shared =
            matches!(
                head(parts.term),
                Some(Noun::Anywhere | Noun::Battlefield | Noun::CommandZone | Noun::Exile | Noun::Stack)
            ) && parts.term.as_noun().is_some_and(|noun| matches!(noun.words[..], [Descriptor::Word { .. }]));
        match parts.determiner() {
            Some(Determiner::A | Determiner::Any | Determiner::All | Determiner::Each) if is_shared => {
                let noun = last_word(parts.term);
                fail!(WrongType, parts.term.span, "the players share one {noun}", "write `the {noun}`");
            }
            Some(Determiner::Possessive(owner)) => {
                self.boxed(owner, Type::Fitting(Kinds::PLAYER).quantifiers()).map(Some)
            }
            None | Some(Determiner::A | Determiner::Any | Determiner::All | Determiner::Each | Determiner::The) => {
                Ok(None)
            }
            Some(_) => {
                let (noun, span) = (last_word(parts.term), parts.term.span);
                fail!(
                    WrongType,
                    span,
                    "this doesn't say whose {noun}",
                    "write `your {noun}`, `their {noun}` or `each {noun}`"
                );
            }
        }
    }

    /// Whose zone an object is sent to. The signature has said which zone.
    pub(in crate::bind) fn home(&mut self, term: &'a Term) -> Checked<Home> {
        let span = term.span;
        if head(term) == Some(Noun::Battlefield) && possessor_of(term).is_some() {
            fail!(
                ExtraWords,
                span,
                "the players share one battlefield",
                "write `the battlefield`, and then `under …'s control`"
            );
        }
        let is_owner = |player: &Term| head(player) == Some(Noun::Owner) && is_one_word(player);
        Parts::bind_headed(term, |parts| match self.whose(parts)? {
            Some(_) if possessor_of(term).is_some_and(is_owner) => Ok(Home::Owners),
            Some(player) if player.is_choice() => {
                fail!(ExtraWords, span, "a card goes only to its owner's zones", "write `its owner's …`")
            }
            Some(player) => Ok(Home::Players(player)),
            None => Ok(Home::Unstated(span)),
        })
    }
}
