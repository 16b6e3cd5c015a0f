//! The part of a set-up that is put into the game as it is written, once the players have sat down.

use cardwright_engine::position::{Arrangement, Belonging, Description, Remark};
use cardwright_engine::{CardId, Entity, FaceId, Fighters, Game, Player, Pool};
use cardwright_ir::{Face, Layout, Types, Zone};

use crate::catalog::Catalog;
use crate::expect::is_same_word;
use crate::play::Fault;
use crate::runner::{Failure, Verdict};
use crate::syntax::{BelongingKind, Maker, Place, Reference, Scenario, Side, Stock, Tie, Wanted};

/// What a scenario's names have been found to mean.
#[derive(Default)]
pub(crate) struct Placements {
    objects: Vec<(usize, Description)>,
    belongings: Vec<(Player, Belonging)>,
}

/// Whether a card is placed as written, and not dealt or entered by the game's own set-up.
pub(crate) fn is_placed(scenario: &Scenario, side: &Side, stock: &Stock, catalog: &Catalog<'_>) -> bool {
    // The cards of one pile keep their order.
    let is_odd = |it: &Stock| it.zone == stock.zone && !it.is_plain();
    scenario.start.is_some()
        || match stock.zone {
            Zone::Battlefield => !stock.is_plain() || catalog.is_token(&stock.name.text),
            _ => side.cards.iter().any(is_odd),
        }
}

struct Finder<'a, 'p> {
    pool: &'p Pool,
    catalog: &'a Catalog<'p>,
    /// The cards that the scenario names.
    own: Vec<CardId>,
}

fn mistake(place: &Place, found: String) -> Verdict {
    Verdict::Failed(Failure::new(place, found))
}

impl Placements {
    /// The scenario's names are as the cards spell them.
    pub fn of(scenario: &Scenario, pool: &Pool, catalog: &Catalog<'_>) -> Result<Self, Verdict> {
        let own = scenario.names().iter().filter_map(|name| catalog.card(&name.text).ok()).collect();
        let (finder, mut placements) = (Finder { pool, catalog, own }, Self::default());
        for (player, side) in Player::ALL.into_iter().zip(&scenario.sides) {
            let placed = side.cards.iter().filter(|it| is_placed(scenario, side, it, catalog));
            let (library, rest): (Vec<_>, Vec<_>) = placed.partition(|it| it.zone == Zone::Library);
            for stock in library.into_iter().rev().chain(rest) {
                placements.objects.push((stock.count, finder.describe(player, stock)?));
            }
            side.remarks.iter().try_for_each(|(place, remark)| finder.check_note(place, remark))?;
            for wanted in &side.belongings {
                placements.belongings.push((player, finder.belonging(wanted)?));
            }
        }
        Ok(placements)
    }

    pub fn arrange(&self, scenario: &Scenario, game: &mut Game<'_>) -> Result<(), Fault> {
        let sides = || Player::ALL.into_iter().zip(&scenario.sides);
        let says_nothing = (self.objects.len(), self.belongings.len(), scenario.ties.len(), scenario.chance_used)
            == (0, 0, 0, 0)
            && (scenario.start, scenario.time_of_day) == (None, None)
            && sides().all(|(_, side)| side.remarks.is_empty() && side.lands_played == 0);
        if says_nothing {
            return Ok(());
        }
        let mut arrangement = Arrangement::new(game);
        arrangement.use_chance(scenario.chance_used);
        scenario.time_of_day.into_iter().for_each(|time| arrangement.set_time_of_day(time));
        self.objects.iter().for_each(|(count, object)| (0..*count).for_each(|_| arrangement.put(object)));
        self.belongings.iter().for_each(|(player, belonging)| arrangement.give(*player, belonging));
        for (player, side) in sides() {
            side.remarks.iter().for_each(|(_, remark)| arrangement.remark(player.entity(), remark));
            side.mana.iter().for_each(|&mana| arrangement.add_mana(player, mana));
            arrangement.set_lands_played(player, side.lands_played);
            if side.has_left {
                arrangement.unseat(player);
            }
        }
        // An Aura can change a name or a controller, so attachments are all found before any is made.
        for is_combat in [false, true] {
            arrangement.refresh();
            let mut ties: Vec<&Tie> = scenario.ties.iter().filter(|it| it.fighters.is_some() == is_combat).collect();
            ties.sort_by_key(|it| it.fighters == Some(Fighters::Blockers));
            let mut found = Vec::new();
            for tie in ties {
                let pair = find_pair(arrangement.game(), scenario, tie, &found);
                found.push((tie.fighters, pair.map_err(|found| Fault { place: tie.place.clone(), found })?));
            }
            for (fighters, pair) in found {
                match fighters {
                    Some(fighters) => arrangement.enlist(fighters, pair),
                    None => arrangement.attach(pair.0, pair.1),
                }
            }
        }
        arrangement.finish(scenario.start());
        Ok(())
    }
}

type Found = (Option<Fighters>, (Entity, Entity));

/// The oldest things that fit a tie, after those that `earlier` ties have taken.
fn find_pair(game: &Game<'_>, scenario: &Scenario, tie: &Tie, earlier: &[Found]) -> Result<(Entity, Entity), String> {
    let active = scenario.start().map_or(Player::A, |it| it.active);
    let present = || game.players().filter(|&it| !game.has_lost(it));
    let meant = |reference: &Reference| -> Vec<Entity> {
        if reference.is_opponent {
            return present().filter(|&it| it != active).map(Player::entity).collect();
        }
        let all = present().map(Player::entity).chain(game.battlefield().iter().copied());
        all.filter(|&it| reference.means(game, it)).collect()
    };
    let (mut own, mut others) = (meant(&tie.pair.0), meant(&tie.pair.1));
    if let Some((absent, _)) = [(&tie.pair.0, &own), (&tie.pair.1, &others)].into_iter().find(|it| it.1.is_empty()) {
        return Err(format!("there is no {} on the battlefield", absent.text));
    } else if tie.pair.1.is_opponent && others.len() > 1 {
        return Err("there is a choice of defender: name it after `->`".to_owned());
    }
    let is_in = |fighters, entity| earlier.iter().any(|it| it.0 == fighters && it.1.0 == entity);
    own.retain(|&it| {
        let is_creature = || game.object(it).types().contains(Types::CREATURE);
        it.player().is_none()
            && match tie.fighters {
                Some(Fighters::Attackers) => is_creature() && game.object(it).controller() == active,
                Some(Fighters::Blockers) => is_creature() && game.object(it).controller() != active,
                None => true,
            }
    });
    // Only a blocker can be in several pairs.
    let again = own.first().filter(|_| tie.fighters == Some(Fighters::Blockers));
    let one = own.iter().find(|&&it| !is_in(tie.fighters, it)).or(again).copied();
    others.retain(|&it| match (tie.fighters, it.player()) {
        (Some(Fighters::Attackers), Some(player)) => player != active,
        (Some(Fighters::Attackers), None) => game.object(it).types().intersects(Types::PLANESWALKER | Types::BATTLE),
        (Some(Fighters::Blockers), _) => is_in(Some(Fighters::Attackers), it),
        (None, _) => Some(it) != one,
    });
    let verb = tie.fighters.map_or("be attached to", |it| if it == Fighters::Attackers { "attack" } else { "block" });
    one.zip(others.first().copied()).ok_or_else(|| format!("no {} can {verb} {}", tie.pair.0.text, tie.pair.1.text))
}

impl Finder<'_, '_> {
    fn card(&self, name: &str) -> Result<CardId, Verdict> {
        self.catalog.card(name).map_err(Verdict::Skipped)
    }

    fn describe(&self, holder: Player, stock: &Stock) -> Result<Description, Verdict> {
        let (pool, name, mut remarks) = (self.pool, stock.name.text.as_str(), stock.remarks.clone());
        remarks.iter().try_for_each(|remark| self.check_note(&stock.place, remark))?;
        let is_face_down = remarks.contains(&Remark::FaceDown);
        let is_made =
            stock.zone == Zone::Battlefield && (self.catalog.is_token(name) || stock.maker.is_some() && !is_face_down);
        let face = if is_made {
            let tokens = |card| {
                pool.faces_made_by(card).filter(|&it| pool.face(it).name.as_str().eq_ignore_ascii_case(name)).collect()
            };
            self.pick(&stock.place, name, stock.maker.as_ref(), tokens, |it| *it)?
        } else {
            let card = self.card(name)?;
            if stock.maker.is_some() {
                let faces = |card| pool.face_down_faces(card);
                remarks.push(Remark::FaceDownAs(self.pick(
                    &stock.place,
                    "face-down card",
                    stock.maker.as_ref(),
                    faces,
                    |it| *it,
                )?));
            }
            self.printed_face(stock, card, &mut remarks)?
        };
        if let Some(original) = &stock.copy_of {
            remarks.push(Remark::CopyOf(pool.face_called(self.card(&original.text)?, &original.text)));
        }
        Ok(Description { face, is_token: is_made || stock.is_token, zone: stock.zone, holder, remarks })
    }

    /// Adds the remarks that go without saying, and refuses those that the card has no face for.
    fn printed_face(&self, stock: &Stock, card: CardId, remarks: &mut Vec<Remark>) -> Result<FaceId, Verdict> {
        let (pool, printed) = (self.pool, self.pool.card(card));
        let (front, named) = (pool.face_called(card, ""), pool.face_called(card, &stock.name.text));
        let can_turn = matches!(printed.layout, Layout::Transforming | Layout::Modal | Layout::Flip);
        if stock.zone == Zone::Battlefield {
            remarks.extend((can_turn && named != front).then_some(Remark::Turned));
            let is_own = stock.maker.is_none() && remarks.contains(&Remark::FaceDown);
            remarks.extend(pool.own_face_down(front).filter(|_| is_own).map(Remark::FaceDownAs));
        }
        let lack = |remark: &Remark| match remark {
            Remark::Turned if !can_turn => Some("has no other face"),
            Remark::Prototyped if printed.faces[0].prototype.is_none() => Some("has no prototype"),
            Remark::Unlocked(_) if printed.layout != Layout::Split => Some("has no doors"),
            Remark::Prepared if printed.layout != Layout::Preparation => Some("has no prepare spell"),
            _ => None,
        };
        match remarks.iter().find_map(lack).filter(|_| stock.copy_of.is_none()) {
            Some(lack) => Err(mistake(&stock.place, format!("{} {lack}", printed.name))),
            None => Ok(front),
        }
    }

    fn check_note(&self, place: &Place, remark: &Remark) -> Result<(), Verdict> {
        match remark {
            Remark::Note(name, _) if !self.pool.has_slot(&self.own, name) => {
                Err(mistake(place, format!("no card marks or notes anything as `{name}`")))
            }
            _ => Ok(()),
        }
    }

    fn belonging(&self, wanted: &Wanted) -> Result<Belonging, Verdict> {
        let is_meant = |it: &Belonging| match (wanted.kind, it) {
            (BelongingKind::Emblem, Belonging::Emblem(_)) => true,
            (BelongingKind::Designation, Belonging::Designation(_)) | (BelongingKind::Room, Belonging::Room(..)) => {
                is_same_word(self.pool.belonging_name(it), &wanted.name)
            }
            _ => false,
        };
        let name = if wanted.kind == BelongingKind::Emblem { "emblem" } else { &wanted.name };
        let made = |card| self.pool.belongings_from(card).into_iter().filter(is_meant).collect();
        self.pick(&wanted.place, name, wanted.maker.as_ref(), made, Belonging::face)
    }

    /// Of the things that cards make, the one that is meant. With no maker named, the scenario's own cards are asked
    /// first, and those that answer must agree.
    fn pick<T: Clone>(
        &self,
        place: &Place,
        name: &str,
        maker: Option<&Maker>,
        made: impl Fn(CardId) -> Vec<T>,
        face: impl Fn(&T) -> FaceId,
    ) -> Result<T, Verdict> {
        if let Some(Maker { name: maker, ordinal }) = maker {
            let found = made(self.card(&maker.text)?).get(*ordinal).cloned();
            return found.ok_or_else(|| mistake(place, format!("{} makes no such {name}", maker.text)));
        }
        let mut found: Vec<T> = self.own.iter().flat_map(|&card| made(card)).collect();
        if found.is_empty() {
            found = self.pool.cards().flat_map(made).collect();
        }
        let looks = |it: &T| {
            let Face { colors, types, size, keywords, text, .. } = self.pool.face(face(it));
            (*colors, *types, size, *keywords, text)
        };
        let maker_of = |it: &T| &self.pool.card(self.pool.card_with(face(it))).name;
        let Some(first) = found.first() else {
            return Err(mistake(
                place,
                format!("no card here makes `{name}`: name one that does, as in `(from CARD)`"),
            ));
        };
        match found.iter().find(|it| looks(it) != looks(first)) {
            Some(other) => Err(mistake(
                place,
                format!(
                    "`{name}` could be that of {} or of {}: write which, as in `(from {0})`",
                    maker_of(first),
                    maker_of(other)
                ),
            )),
            None => Ok(first.clone()),
        }
    }
}
