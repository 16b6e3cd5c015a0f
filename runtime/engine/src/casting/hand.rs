//! Lists the plays from a hand, looking no deeper into each card than it needs.

use cardwright_ir::Types;

use super::glance::TIMING_RULES;
use super::offer::Listing;
use super::readiness::Verdict;
use crate::mana::{Need, Tally};
use crate::masks::Rules;
use crate::object::{Flags, Marks, Object};
use crate::pool::{BLANK_FACE, Play};
use crate::{Choice, Entity, Game, Player};

/// How far the obvious cards of a hand went.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Done,
    StoppedAt(usize),
    /// An effect bears on every card, so none is obvious.
    Contested,
}

impl Game<'_> {
    /// The least mana that a card could be cast for when a sorcery could not be, effects aside.
    #[inline]
    pub(crate) fn quick_price(&self, card: &Object) -> u16 {
        if !card.is_quick() {
            return u16::MAX;
        }
        let is_fixed = card.is_plain_card() && !card.is_marked(Marks::OWN_PRICE);
        self.face_of(card).need.as_ref().filter(|_| is_fixed).map_or(0, Need::size)
    }

    /// Lists cards until one needs more than its face and the tally. Also returns the least that a quick one costs.
    #[inline(always)]
    pub(super) fn list_obvious_cards<const IS_SORCERY_TIME: bool>(
        &mut self,
        player: Player,
        tally: &Tally,
    ) -> (Progress, u16) {
        let may_play_land = IS_SORCERY_TIME && self.has_land_play(player);
        let is_unguarded = !self.has_rule(Rules::GUARDS_OTHERS);
        let (objects, faces) = (&self.world.objects[..], self.pool.face_infos());
        let (hand, options) = (&self.world.seat(player).hand[..], &mut self.control.decision.options);
        let (mut cards, mut cheapest) = (hand.iter(), u16::MAX);
        while let Some(&card) = cards.next() {
            let object = &objects[card.index()];
            let face = &faces[object.base.face.0 as usize];
            let is_obvious = !object.is(Flags::MODIFIED)
                && match face.play {
                    Play::Land => {
                        if may_play_land {
                            options.push(Choice::PlayLand { card, face: 0 });
                        }
                        true
                    }
                    Play::Slow(_) if !IS_SORCERY_TIME => true,
                    Play::Slow(ref need) | Play::Quick(ref need) => {
                        let is_obvious = match tally.meets(need) {
                            Some(true) if face.is_always_aimed && is_unguarded => {
                                options.push(Choice::Cast { card, face: 0 });
                                true
                            }
                            verdict => verdict == Some(false),
                        };
                        if is_obvious && matches!(face.play, Play::Quick(_)) {
                            cheapest = cheapest.min(need.size());
                        }
                        is_obvious
                    }
                    Play::Odd => !IS_SORCERY_TIME && !object.is_quick(),
                };
            if !is_obvious {
                return (Progress::StoppedAt(hand.len() - cards.len() - 1), cheapest);
            }
        }
        (Progress::Done, cheapest)
    }

    /// Lists the cards from this position on, in a hand on which no effect bears.
    #[inline]
    pub(super) fn list_rest_of_hand(&self, position: usize, tally: &Tally, listing: &mut Listing) {
        let may_play_land = listing.is_sorcery_time && self.has_land_play(listing.player);
        // The latest face that was looked into, and what came of that.
        let mut precedent = (BLANK_FACE, Verdict::Illegal);
        for &card in &self.world.seat(listing.player).hand[position..] {
            let object = self.record(card);
            if !listing.is_sorcery_time && !object.is_quick() {
                continue;
            }
            let face = self.pool.face_info(object.base.face);
            match &face.play {
                _ if object.is(Flags::MODIFIED) => self.list_odd_card(card, tally, listing),
                Play::Odd => self.list_odd_card(card, tally, listing),
                Play::Land if may_play_land => listing.options.push(Choice::PlayLand { card, face: 0 }),
                Play::Land => {}
                Play::Slow(need) | Play::Quick(need) => {
                    if precedent.0 != object.base.face {
                        let verdict = match tally.meets(need) {
                            Some(false) => Verdict::Illegal,
                            Some(true) if face.details.digest.spell.is_none() => Verdict::Legal,
                            _ => self.judge_plain_card(card, tally, listing),
                        };
                        precedent = (object.base.face, verdict);
                        if matches!(face.play, Play::Quick(_)) {
                            listing.readiness.note(need.size(), verdict);
                        }
                    }
                    if precedent.1 == Verdict::Legal {
                        listing.options.push(Choice::Cast { card, face: 0 });
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn judge_plain_card(&self, card: Entity, tally: &Tally, listing: &Listing) -> Verdict {
        self.glance_at_card(card, self.record(card), tally)
            .unwrap_or_else(|| self.can_cast(listing.player, card, 0, &listing.purse).into())
    }

    /// Lists the plays of a card in hand that its face alone does not tell.
    #[inline(never)]
    fn list_odd_card(&self, card: Entity, tally: &Tally, listing: &mut Listing) {
        let object = self.record(card);
        listing.readiness.allow_for(self.quick_price(object));
        let verdict = if object.traits.form != object.base || object.has_type(Types::LAND) {
            None
        } else if object.is_plain_card() {
            Some(self.judge_plain_card(card, tally, listing))
        } else {
            self.glance_at_costly_card(card, object, tally)
        };
        match verdict {
            Some(Verdict::Legal) => listing.options.push(Choice::Cast { card, face: 0 }),
            Some(_) => {}
            None => self.list_plays(listing.player, card, &listing.purse, &mut listing.options),
        }
    }

    #[inline(never)]
    pub(super) fn list_hand_in_full(&self, listing: &mut Listing) {
        for &card in &self.world.seat(listing.player).hand {
            let object = self.record(card);
            listing.readiness.allow_for(self.quick_price(object));
            if listing.is_sorcery_time || object.is_quick() || self.has_rule(TIMING_RULES) {
                self.list_plays(listing.player, card, &listing.purse, &mut listing.options);
            }
        }
    }
}
