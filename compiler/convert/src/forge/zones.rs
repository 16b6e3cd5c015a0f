//! The effects that move cards: `ChangeZone`, `ChangeZoneAll` and `Dig`.

use cardwright_dsl::vocabulary::{Pronoun, Verb};
use cardwright_ir::Zone;

use super::chain::Effect;
use crate::blocker::{Attempt, Blocker};
use crate::script::{Amount, Destination, Modifier, Place, Quantity, Step, Thing, Valid, zone};

impl Effect<'_, '_> {
    pub fn change_zone(&mut self) -> Attempt<()> {
        let params = self.params;
        let origin = zone(params.need("Origin")?)?;
        let hidden = params.flag("Hidden") || matches!(origin, Zone::Library | Zone::Hand);
        // With nothing else to say what is moved, a card of the hand is picked.
        let picks_any = origin == Zone::Hand
            && ["Defined", "ValidTgts", "ActivationZone"].iter().all(|key| params.peek(key).is_none());
        if hidden && (params.peek("ChangeType").is_some() || picks_any) {
            return self.choose_and_move(origin);
        }
        let _without_choice = (params.flag("Mandatory"), params.accept("ChangeNum", "1"));
        let (what, to) =
            (self.things_in(Place::In(origin), "Self")?, self.destination("Destination", "LibraryPosition")?);
        let is_yours = self.block.target_line(&what).is_some_and(|target| target.is_in_your_zone)
            || what == Thing::THIS && origin == Zone::Graveyard;
        let mut step = to.step(&what, &if is_yours { Thing::YOU } else { Thing::IT.owner() });
        if to.zone() == Zone::Battlefield && params.flag("Transformed") {
            step = step.followed_by("transformed");
        }
        if to == Destination::Exile && params.accept("Duration", "UntilHostLeavesPlay") {
            step = step.followed_by("until this leaves the battlefield");
        }
        self.block.step(step.named(self.memory()))
    }

    /// A player picks the cards, from a zone of their own.
    fn choose_and_move(&mut self, origin: Zone) -> Attempt<()> {
        let params = self.params;
        let (valid, count) =
            (Valid::parse(params.get("ChangeType").unwrap_or("Card"), self.host)?, self.count("ChangeNum")?);
        if params.peek("ValidTgts").is_some() && !params.accept("Chooser", "Targeted") {
            return Err(Blocker::new("choosing cards in another player's zone"));
        }
        let picker = params.peek("Defined").is_none().then(|| params.get("DefinedPlayer")).flatten();
        let who = &self.things_in(Place::BATTLEFIELD, picker.unwrap_or("You"))?;
        let optional = !params.flag("Mandatory");
        // Today's Forge then offers every player's cards, and the older one only yours.
        if origin == Zone::Graveyard && (self.block.says("a graveyard") || self.block.says("graveyards")) {
            return Err(Blocker::new("choosing cards in another player's zone"));
        }
        params.accept("Chooser", params.peek("Defined").or(picker).unwrap_or("You"));
        if origin == Zone::Library {
            let _always_done = (params.accept("Shuffle", "True"), params.accept("Reveal", "True"));
            let to = match self.destination("Destination", "LibraryPosition")? {
                Destination::Shuffled => Destination::Top(0),
                to => to,
            };
            return self.block.search(who, &valid, &count, to);
        }
        let to = self.destination("Destination", "LibraryPosition")?;
        let valid = valid.of_any_player();
        let count = self.block.number(&count)?;
        let player = who.pronoun();
        let (cards, owner) = match origin {
            Zone::Battlefield => {
                let theirs = valid
                    .map(|alternative| alternative.modifiers.insert(0, Modifier::clause(format!("{player} control"))));
                (theirs.counted(&count, Place::BATTLEFIELD)?, Thing::IT.owner())
            }
            Zone::Hand | Zone::Graveyard => (
                format!("{} from {} {}", valid.counted(&count, Place::Cards)?, player.possessive(), origin.word()),
                player,
            ),
            _ => return Err(Blocker::new("choosing cards in exile or on the stack")),
        };
        let step = to.step(&Thing::Described(cards), &owner).named(self.memory());
        // Forge lets a player decline to pick from a hand.
        if params.flag("Optional") || optional && origin == Zone::Hand && to.zone() != Zone::Library {
            self.block.step(step.offered_to(who))
        } else {
            self.block.step_by(who, step)
        }
    }

    pub fn change_zone_all(&mut self) -> Attempt<()> {
        let params = self.params;
        let (origin, to) = (zone(params.need("Origin")?)?, self.destination("Destination", "LibraryPosition")?);
        let valid = Valid::parse(params.get("ChangeType").unwrap_or("Card"), self.host)?;
        // Only a library can be shuffled.
        if to.zone() != Zone::Library {
            params.flag("Shuffle");
        }
        let has_player = params.peek("ValidTgts").or(params.peek("Defined")).is_some();
        let (what, owner) = match origin {
            Zone::Battlefield if params.peek("ChangeType").is_some() => {
                (self.every("ChangeType")?, Thing::THEY.owner())
            }
            Zone::Graveyard | Zone::Hand if has_player => {
                let (player, cards) = (self.players()?, valid.of_any_player().all(Place::Cards)?);
                (Thing::Described(format!("{cards} from {} {}", player.possessive(), origin.word())), player)
            }
            Zone::Graveyard | Zone::Hand => (valid.all(Place::In(origin))?, Thing::THEY.owner()),
            _ => return Err(Blocker::new(format!("moving all cards from the {}", origin.word()))),
        };
        self.block.step(to.step(&what, &owner).named(self.memory()))
    }

    /// Looks at or reveals the top of a library, moves some of those cards, and then the rest.
    pub fn dig(&mut self) -> Attempt<()> {
        let (params, who) = (self.params, &self.players()?);
        let (depth, revealed) = (self.amount("DigNum")?, params.flag("Reveal"));
        let (verb, cards) = (if revealed { Verb::Reveal } else { Verb::LookAt }, self.top_cards(&depth, who)?);
        let takes_all =
            params.peek("ChangeValid").is_none_or(|valid| valid == "Card") && params.peek("ChangeNum") == Some("All");
        if takes_all && !revealed && params.accept("DestinationZone", "Exile") {
            let _all = (params.get("ChangeNum"), params.get("ChangeValid"));
            return self.block.step(Step::from(format!("exile {cards}")).named(self.memory()));
        }
        self.block.step(Step::from(format!("{verb} {cards}")).named(Some("seen")))?;
        if params.flag("NoMove") {
            return Ok(());
        }
        let valid = Valid::parse(params.get("ChangeValid").unwrap_or("Card"), self.host)?;
        let count = match params.get("ChangeNum").unwrap_or("1") {
            _ if params.flag("AnyNumber") => Quantity::Words("any number of".into()),
            "All" => Quantity::Words("all".into()),
            count if params.flag("Optional") || !valid.is_anything() => {
                Amount::parse(count, self.host)?.quantity()?.or_fewer()
            }
            count => Amount::parse(count, self.host)?.quantity()?,
        };
        let picked = Thing::Seen(format!("{} among seen", valid.counted(&count, Place::Cards)?));
        let to = self.dig_destination("DestinationZone", "LibraryPosition", "Hand")?;
        if revealed || valid.is_anything() || to.zone() != Zone::Hand {
            self.block.step(to.step(&picked, who).named(self.memory()))?;
        } else {
            self.block.step(Step::from(format!("reveal {picked}")).named(Some("picked")))?;
            self.block.step(to.step(&Thing::Seen("picked".into()), who))?;
        }
        let rest = self.dig_destination("DestinationZone2", "LibraryPosition2", "Library")?;
        if takes_all {
            return Ok(());
        }
        let step = rest.step(&Thing::Pronoun(Pronoun::TheRest), who);
        self.block.step(if params.flag("RestRandomOrder") { step.followed_by("in a random order") } else { step })
    }

    pub fn top_cards(&mut self, count: &Amount, who: &Thing) -> Attempt<String> {
        let cards =
            if *count == Amount::Fixed(1) { "card".into() } else { format!("{} cards", self.block.number(count)?) };
        Ok(format!("the top {cards} of {} library", who.possessive()))
    }

    fn destination(&self, key: &'static str, position: &'static str) -> Attempt<Destination> {
        self.place(self.params.need(key)?, self.params.get(position).unwrap_or("0"))
    }

    fn dig_destination(&self, key: &'static str, position: &'static str, default: &str) -> Attempt<Destination> {
        self.place(self.params.get(key).unwrap_or(default), self.params.get(position).unwrap_or("-1"))
    }

    fn place(&self, word: &str, position: &str) -> Attempt<Destination> {
        let params = self.params;
        Ok(match zone(word)? {
            Zone::Hand => Destination::Hand,
            Zone::Graveyard => Destination::Graveyard,
            Zone::Exile => Destination::Exile,
            Zone::Battlefield => {
                Destination::Battlefield { tapped: params.flag("Tapped"), yours: params.flag("GainControl") }
            }
            Zone::Library if params.peek("Origin") != Some("Library") && params.flag("Shuffle") => {
                Destination::Shuffled
            }
            Zone::Library if position == "-1" => Destination::Bottom,
            Zone::Library => {
                Destination::Top(position.parse().map_err(|_| Blocker::unknown("place in a library", position))?)
            }
            Zone::Stack => return Err(Blocker::new("moving a card to the stack")),
            Zone::Command | Zone::Outside => return Err(Blocker::new("moving a card out of play")),
        })
    }
}
