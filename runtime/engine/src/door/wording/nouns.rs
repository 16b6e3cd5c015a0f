//! Selectors in words: by name where the game has settled them, and otherwise by description.

use cardwright_ir::walk::Node;
use cardwright_ir::{Pile, Relation, Selector, Slot, Zone};

use super::amounts::Quantity;
use super::english::{Noun, listed, number_word};
use super::kinds::is_mere_place;
use super::writer::{Writer, slot_read_by};
use crate::Entity;

/// More things than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// What the outcome of a step is called, if the step itself is not written.
pub(super) const UNSAID: &str = "what came of that";

impl Writer<'_> {
    /// The things that a selector refers to, if they are settled already.
    pub fn members(&self, selector: &Selector) -> Option<Vec<Entity>> {
        let is_settled = match selector {
            Selector::This
            | Selector::You
            | Selector::Granter
            | Selector::ActivePlayer
            | Selector::DefendingPlayer
            | Selector::Event(_) => true,
            Selector::Bound(slot) => !self.is_awaited(slot),
            Selector::Unmoved(slot) => self.is_now && !self.is_awaited(slot),
            Selector::Related(_, of) => self.members(of).is_some(),
            Selector::Union(parts) => parts.iter().all(|part| self.members(part).is_some()),
            Selector::Among(things, _) | Selector::Formerly(things, _) => {
                self.is_now && self.members(things).is_some() && self.is_known(Node::Selector(selector))
            }
            _ => false,
        };
        let members = is_settled.then(|| self.scope.select(selector))?;
        Some(members.into_iter().map(|it| self.scope.follow(it)).collect()).filter(|it: &Vec<_>| !it.is_empty())
    }

    pub fn name(&mut self, entity: Entity) -> String {
        self.mentioned.push(entity);
        let is_source = entity == self.scope.follow(self.scope.this);
        match self.scope.game.record(entity).zone {
            Some(Zone::Battlefield) if is_source && self.has_heading => self.names.game.own_name(entity, self.ability),
            _ if is_source && self.has_heading => self.names.game.name_for(Some(self.names.viewer), entity),
            _ => self.names.full(entity),
        }
    }

    pub fn noun(&mut self, selector: &Selector) -> Noun {
        if let Some(members) = self.members(selector) {
            let are_opponents =
                *selector == Selector::You.related(Relation::Opponent) && self.scope.you == self.names.viewer;
            return if are_opponents && members.len() > 1 {
                Noun::one("each opponent")
            } else {
                self.noun_for(&members)
            };
        }
        match selector {
            Selector::Bound(slot) => self.awaited_noun(slot),
            Selector::Unmoved(slot) => match self.awaited(slot) {
                Some(pile) if pile.later.text.ends_with(" pile") => pile.later.clone(),
                _ => Noun::many("the rest"),
            },
            Selector::All(filter) | Selector::DamageSources(filter) => match self.kind(filter) {
                kind if !kind.is_exact => self.vaguely(Noun::many(format!("certain {}", kind.many("in")))),
                kind if kind.place().ends_with(" hand") && kind.clone().bare().many("") == "cards" => {
                    Noun::one(kind.place())
                }
                kind if kind.are_players => Noun::one(format!("each {}", kind.one("in"))),
                kind => Noun::many(format!("all {}", kind.many("in"))),
            },
            Selector::Among(things, filter) | Selector::Formerly(things, filter) => {
                let (all, kind) = (self.noun(things), self.kind_among(selector));
                match kind {
                    _ if kind.is_another && **things != Selector::This => self.vaguely(Noun::many("the others")),
                    _ if is_mere_place(filter) || !all.is_plural => all,
                    kind if kind.is_exact => Noun::many(format!("the {} among {all}", kind.many("in"))),
                    _ => self.vaguely(Noun::many(format!("certain of {all}"))),
                }
            }
            Selector::Related(relation, of) => self.relative(*relation, of),
            Selector::Union(parts) => {
                // An "up to one" may have been left empty.
                let is_empty = |part: &&Selector| {
                    slot_read_by(Node::Selector(part))
                        .is_some_and(|slot| !self.is_awaited(slot) && self.scope.bound(slot).is_empty())
                };
                let parts: Vec<&Selector> = parts.iter().filter(|part| !is_empty(part)).collect();
                let nouns: Vec<Noun> = parts.into_iter().map(|part| self.noun(part)).collect();
                match &nouns[..] {
                    [] => self.vaguely(Noun::one("nothing")),
                    [first, rest @ ..] if rest.iter().all(|it| it == first) && first.text != "it" => first.clone(),
                    [only] => only.clone(),
                    all if all.iter().all(|it| it.text == "it") => Noun::many("them"),
                    all => Noun::many(listed(&all.iter().map(|it| &it.text).collect::<Vec<_>>(), "and")),
                }
            }
            Selector::Slice { players, pile, count } => {
                let end = if matches!(pile, Pile::LibraryTop | Pile::GraveyardTop) { "top" } else { "bottom" };
                let zone = if matches!(pile, Pile::LibraryTop | Pile::LibraryBottom) { "library" } else { "graveyard" };
                let whose = self.noun(players).possessive();
                match self.quantity(count) {
                    Quantity::Known(1) => Noun::one(format!("the {end} card of {whose} {zone}")),
                    count @ (Quantity::Known(_) | Quantity::X) => {
                        Noun::many(format!("the {end} {} of {whose} {zone}", count.of("card")))
                    }
                    count => Noun::many(format!("{} from the {end} of {whose} {zone}", count.of("card"))),
                }
            }
            Selector::TopUntil { players, filter, .. } => {
                let last = self.kind(filter).a("in");
                Noun::many(format!("cards from the top of {} library down to {last}", self.noun(players).possessive()))
            }
            Selector::Topmost { players, filter, count } => {
                let (kind, whose) = (self.kind(filter).bare(), self.noun(players).possessive());
                let cards = self.quantity(count).of_forms(&kind.one("in"), &kind.many("in"));
                Noun::many(format!("{cards} from the top of {whose} graveyard"))
            }
            Selector::DefendingPlayer => Noun::one("the defending player"),
            _ => self.vaguely(Noun::one("it")),
        }
    }

    pub fn noun_for(&mut self, members: &[Entity]) -> Noun {
        let is_unseen = |it: &Entity| !self.names.can_point_at(*it);
        if members.len() > MOST_NAMED && members[0].player().is_none()
            || members.len() > 1 && members.iter().any(is_unseen)
        {
            self.mentioned.extend(members);
            let noun = if self.scope.record(members[0]).is_in(Zone::Battlefield) { "permanents" } else { "cards" };
            return Noun::many(format!("those {} {noun}", number_word(members.len())));
        }
        let names: Vec<String> = members.iter().map(|&it| self.name(it)).collect();
        Noun { text: listed(&names, "and"), is_plural: names.len() > 1 }
    }

    fn awaited_noun(&mut self, slot: &Slot) -> Noun {
        match self.awaited.iter_mut().find(|it| it.0 == *slot) {
            Some((_, awaited)) => {
                self.is_vague |= awaited.later.text == UNSAID;
                awaited.first.take().unwrap_or_else(|| awaited.later.clone())
            }
            None => self.vaguely(Noun::one("nothing")),
        }
    }

    fn relative(&mut self, relation: Relation, of: &Selector) -> Noun {
        if let (Relation::Controller | Relation::Owner, Selector::Bound(slot)) = (relation, of)
            && let Some(awaited) = self.awaited(slot).filter(|it| !it.are_in_play || relation == Relation::Controller)
            && let Some(holder) = awaited.holder.clone().filter(Noun::is_you)
        {
            return holder;
        }
        let of = self.noun(of);
        match relation {
            Relation::Controller => Noun::one(format!("{} controller", of.possessive())),
            Relation::Owner => Noun::one(format!("{} owner", of.possessive())),
            Relation::Opponent => Noun::one(format!("each opponent of {of}")),
            Relation::Host => Noun::one(format!("what {}", of.does("be attached to"))),
            Relation::Attachment => Noun::many(format!("the permanents attached to {of}")),
            Relation::Blocker => Noun::many(format!("the creatures blocking {of}")),
            Relation::Blocked => Noun::many(format!("the creatures blocked by {of}")),
            Relation::Attacked => Noun::one(format!("what {}", of.does("attack"))),
            Relation::Target => Noun::many(format!("{} targets", of.possessive())),
            Relation::Partner => Noun::one(format!("the creature paired with {of}")),
            _ => of,
        }
    }
}
