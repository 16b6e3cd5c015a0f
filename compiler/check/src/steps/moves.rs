//! Steps that move objects between zones.

use cardwright_dsl::ast::{Determiner, Term, TermKind};
use cardwright_ir::*;
use cardwright_ir::{Filter, Slot};

use crate::algebra::among;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, is_just, whose_control};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Counters, Picking, is_choice};

impl<'a> Checker<'a> {
    /// `exile`, `put` and `return`
    pub(super) fn move_step(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let things = self.object(phrase, Picking::new(player, Kinds::OBJECT))?;
        let exiles = phrase.verb() == "exile";
        let to = match exiles {
            true => Destination::Exile { face_down: phrase.flag("face down") },
            false => {
                self.destination(phrase, player, things.sort)?.map_or_else(|| phrase.missing("a zone to go to"), Ok)?
            }
        };
        if exiles && phrase.flag("until this leaves the battlefield") {
            return self.exile_while_here(things, to);
        }
        let moved = self.relocate(&things, to, exiles.then_some("exiled"));
        if exiles && let Some(term) = phrase.take("with") {
            let to = self.import(&moved, self.scope.depth()).selector;
            for (kind, amount) in self.counter_list(term, phrase)? {
                self.emit(Action::AddCounters {
                    player: player.clone(),
                    to: to.clone(),
                    kind: CounterKind::Named(kind),
                    amount: Amount::Each(amount),
                });
            }
        }
        Ok(())
    }

    /// Emits a move or, if it is of the object whose move is being replaced, changes where that goes.
    fn relocate(&mut self, things: &Things, to: Destination, participle: Option<&'static str>) -> Things {
        let sort = Sort { kinds: Kinds::in_zones(to.zone().set()), ..things.sort };
        let redirects = self.scope.replaced().is_some_and(|event| {
            event.kind.moves() && event.kind != EventKind::Destroy && event.has(Role::Subject, &things.selector)
        });
        let moved = if redirects {
            let enters = self.scope.replaced().is_some_and(|event| event.enters);
            self.emit(Effect::Alter(match to {
                Destination::Battlefield(arrival) if enters && arrival == Arrival::default() => Vec::new(),
                Destination::Battlefield(arrival) if enters => vec![Alteration::Arrive(arrival)],
                other => vec![Alteration::Destination(other)],
            }));
            let moved = Things::new(things.selector.clone(), sort);
            self.conclude(Binding::Things(moved.clone()), ONE, false);
            // What follows in this replacement moves the object anew.
            self.scope.event.iter_mut().for_each(|event| event.replacing = false);
            moved
        } else {
            self.act(Action::Move { what: things.selector.clone(), to }, sort, sort.plural)
        };
        if let (Selector::Slice { .. } | Selector::TopUntil { .. }, Selector::Bound(slot)) =
            (&things.selector, &moved.selector)
        {
            self.scope.shown = Some(slot.clone());
        }
        self.note_moved(&moved, participle);
        moved
    }

    /// The things last mentioned have moved, and are now of another kind.
    fn note_moved(&mut self, moved: &Things, participle: Option<&'static str>) {
        let Some(mention) = self.scope.pending.iter_mut().rfind(|mention| mention.things.sort.kinds != Kinds::PLAYER)
        else {
            return;
        };
        mention.participle = participle.or(mention.participle);
        let selector = mention.things.selector.clone();
        let mentions = self.scope.pending.iter_mut().chain(&mut self.scope.mentions).map(|mention| &mut mention.things);
        let named = self
            .scope
            .names
            .iter_mut()
            .filter_map(|named| if let Binding::Things(things) = &mut named.binding { Some(things) } else { None });
        for things in mentions.chain(named).chain(self.targets.iter_mut().map(|target| &mut target.things)) {
            things.sort.kinds |= if things.selector == selector { moved.sort.kinds } else { Kinds::empty() };
        }
        if let Some(key) = participle.filter(|_| selector != Selector::This && !moved.sort.token) {
            self.offer(key, &Binding::Things(moved.clone()));
        }
    }

    /// Nothing is exiled if this has already left. The return is at once, to the zone that each came from (610.3).
    fn exile_while_here(&mut self, things: Things, to: Destination) -> Lowered<()> {
        let this = self.scope.this.clone();
        let steps = self.collect(|checker| {
            let mut arrival = Arrival::default();
            arrival.controller = Some(Selector::Affected.related(Relation::Owner));
            let top = Destination::Library { place: Place::FromTop(0), ordered_by: None, random_order: false };
            let mut origins = vec![(Destination::Battlefield(arrival), None)];
            if things.sort.kinds != Kinds::PERMANENT {
                origins.extend([Destination::Hand, Destination::Graveyard, top].map(|origin| (origin, None)));
                for (origin, there) in &mut origins {
                    *there = Some(checker.bound(among(things.selector.clone(), Filter::Zone(origin.zone().set()))));
                }
            }
            let exiled = checker.relocate(&things, to, Some("exiled"));
            let exiled = checker.import(&exiled, checker.scope.depth()).selector;
            let back = |(to, there): (Destination, Option<Slot>)| {
                let what =
                    there.map_or_else(|| exiled.clone(), |there| among(exiled.clone(), is(Selector::Bound(there))));
                Effect::from(Action::Move { what, to })
            };
            let returns: Vec<Effect> = origins.into_iter().map(back).collect();
            let body = Body::of_steps(if returns.len() == 1 { returns } else { vec![Effect::Together(returns)] });
            let leaves = Trigger::Each(vec![moving(Zones::BATTLEFIELD, Zones::all(), is(this.clone()))]);
            let kind = AbilityKind::Triggered { trigger: Trigger::Immediate(Box::new(leaves)), body };
            let ability = checker.add_ability(kind, Zones::all(), Vec::new());
            checker.emit(Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Once });
            Ok(())
        })?;
        self.emit(when(is_on_battlefield(this), steps));
        Ok(())
    }

    /// The one zone that a term names, and whether it says that it is the owner's.
    fn zone_of(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<(Zones, bool)> {
        let Some(parts) = Parts::new(term) else { return phrase.unfit(term) };
        let owners = parts.owner().is_some_and(|owner| is_just(owner, "owner"));
        let zones = match parts.word_as(Zones::from_word) {
            Some(zones) if owners => parts.finish().map(|()| zones)?,
            _ => self.place(term)?.zones,
        };
        if zones == Zones::BATTLEFIELD && parts.owner().is_some() {
            let help = "write `the battlefield`, and then `under …'s control`";
            fail!(ExtraWords, term.span, "the players share one battlefield", "{help}");
        }
        if parts.owner().is_some_and(is_choice) {
            fail!(ExtraWords, term.span, "a card goes only to its owner's zones", "write `its owner's …`");
        }
        if zones.bits().count_ones() == 1 && zones != Zones::STACK { Ok((zones, owners)) } else { phrase.unfit(term) }
    }

    pub(super) fn destination(
        &mut self,
        phrase: &Phrase<'a>,
        player: &Selector,
        sort: Sort,
    ) -> Lowered<Option<Destination>> {
        let words = ["to", "into", "onto", "on top of", "on the bottom of"];
        let Some((word, term)) = words.into_iter().find_map(|word| Some((word, phrase.take(word)?))) else {
            return Ok(None);
        };
        let (zones, owners) = self.zone_of(term, phrase)?;
        let place = match word {
            "on top of" => Some(Place::FromTop(0)),
            "on the bottom of" => Some(Place::Bottom),
            _ if zones == Zones::LIBRARY => match phrase.take("at position").map(|term| (term, &term.kind)) {
                Some((_, TermKind::Number(position @ 1..=255))) => Some(Place::FromTop((position - 1) as u8)),
                Some((term, _)) => return phrase.unfit(term),
                None => {
                    return phrase
                        .missing("to say where in the library: `on top of`, `on the bottom of`, or use `shuffle`");
                }
            },
            _ => None,
        };
        Ok(Some(match (zones, place) {
            (Zones::LIBRARY, Some(place)) => {
                // Whoever looks at some cards, and puts them back, orders them.
                let were_seen = sort.kinds == Kinds::CARD && self.scope.shown.is_some();
                let is_chosen = !phrase.has("in a random order") && phrase.flag("in any order");
                let ordered_by = (is_chosen || sort.plural && (!owners || were_seen)).then(|| player.clone());
                Destination::Library { place, ordered_by, random_order: phrase.flag("in a random order") }
            }
            (_, Some(_)) => return phrase.unfit(term),
            (Zones::HAND, _) => Destination::Hand,
            (Zones::GRAVEYARD, _) => Destination::Graveyard,
            (Zones::EXILE, _) => Destination::Exile { face_down: phrase.flag("face down") },
            _ => {
                let mut arrival = self.arrival(phrase, sort)?;
                arrival.controller = arrival.controller.or((*player != Selector::You).then(|| player.clone()));
                Destination::Battlefield(arrival)
            }
        }))
    }

    /// How permanents enter: `tapped under its owner's control with a +1/+1 counter`.
    pub(super) fn arrival(&mut self, phrase: &Phrase<'a>, sort: Sort) -> Lowered<Arrival> {
        let mut arrival = Arrival::default();
        (arrival.tapped, arrival.attacking) = (phrase.flag("tapped"), phrase.flag("attacking"));
        (arrival.face_down, arrival.turned) = (phrase.flag("face down"), phrase.flag("transformed"));
        if arrival.attacking
            && let Some(term) = phrase.take("against")
        {
            arrival.defender = Some(self.pick(term, Picking::new(&self.scope.you, Kinds::DAMAGEABLE))?.selector);
        }
        if let Some(term) = phrase.take("under") {
            let Some(player) = whose_control(term) else {
                return phrase.unfit(term);
            };
            let its_own = Parts::new(player)
                .filter(|_| is_just(player, "owner"))
                .and_then(|parts| parts.owner())
                .is_some_and(|of| of.is_pronoun("it") || of.is_pronoun("they"));
            arrival.controller = Some(match its_own {
                true => Selector::Affected.related(Relation::Owner),
                false => self.things(player, Kinds::PLAYER)?.selector,
            });
        }
        if let Some(term) = phrase.take("attached to") {
            let picking = Picking::new(&self.scope.you, Kinds::DAMAGEABLE | sort.kinds);
            arrival.attached_to = Some(self.pick(term, picking)?.selector);
        }
        while let Some(term) = phrase.take("with") {
            arrival.counters.extend(self.counter_list(term, phrase)?);
        }
        Ok(arrival)
    }

    /// `2 +1/+1 counters`, `a charge counter and a time counter`
    fn counter_list(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<Vec<(Name, Value)>> {
        if let TermKind::Joined(cardwright_dsl::ast::Joiner::And, parts) = &term.kind {
            return Ok(parts.iter().map(|part| self.counter_list(part, phrase)).collect::<Lowered<Vec<_>>>()?.concat());
        }
        let Some(Counters { parts, kind: Some(kind) }) = self.counters_in(term)? else { return phrase.unfit(term) };
        if let Some(bearer) = parts.link("on").filter(|bearer| !bearer.is_pronoun("it") && !bearer.is_pronoun("them")) {
            return phrase.unfit(bearer);
        }
        let amount = self.amount(&parts, phrase, None)?;
        parts.finish().map(|()| vec![(kind, amount)])
    }

    /// `sacrifice`, `discard`, `destroy` and `counter`
    pub(super) fn remove_step(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let held = |relation| Some(related(relation, is(player.clone())));
        let (picking, participle) = match phrase.verb() {
            "sacrifice" => (
                Picking { needs: held(Relation::Controller), ..Picking::new(player, Kinds::PERMANENT) },
                Some("sacrificed"),
            ),
            "discard" => (
                Picking { needs: held(Relation::Owner), zones: Some(Zones::HAND), ..Picking::new(player, Kinds::CARD) },
                Some("discarded"),
            ),
            "destroy" => (Picking::new(player, Kinds::PERMANENT), None),
            _ => (Picking::new(player, Kinds::ON_STACK), None),
        };
        let Things { selector: what, sort } = self.object(phrase, picking)?;
        let action = match phrase.verb() {
            "sacrifice" => Action::Sacrifice { what, by: Some(player.clone()) },
            "discard" => {
                if what == Selector::This && self.scope.paying {
                    self.leaves = Some(Zones::HAND);
                }
                Action::Discard(what)
            }
            "destroy" => Action::Destroy { what, can_regenerate: !phrase.flag("without regeneration") },
            _ => Action::Counter { what, to: self.destination(phrase, player, sort)? },
        };
        let gone = self.act(action, Sort { kinds: sort.kinds | Kinds::CARD, ..sort }, sort.plural);
        self.note_moved(&gone, participle);
        Ok(())
    }

    pub(super) fn shuffle(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let Some(library) = phrase.take("into") else {
            let shufflers = match phrase.optional_object().map(|term| (term, Parts::headed(term, "library"))) {
                None => player,
                Some((_, Some(parts))) if parts.determiner() != Some(&Determiner::A) => {
                    let owner = self.possessor(&parts, Kinds::PLAYER)?;
                    parts.finish().map(|()| owner.selector)?
                }
                Some((term, _)) => return phrase.unfit(term),
            };
            let shuffle = Effect::from(Action::Shuffle(shufflers));
            match self.scope.searched_library.clone().filter(|_| phrase.flag("after searching")) {
                Some(searched) => self.emit(when(searched, vec![shuffle])),
                None => self.emit(shuffle),
            }
            return Ok(());
        };
        let things = self.object(phrase, Picking::new(&player, Kinds::OBJECT))?;
        let (Zones::LIBRARY, owners) = self.zone_of(library, phrase)? else { return phrase.unfit(library) };
        // A library is shuffled even if nothing is put into it (701.24c).
        let shuffler = Parts::new(library).filter(|_| !owners && things.sort.plural && self.scope.replaced().is_none());
        let shuffler = shuffler.map(|parts| self.possessor(&parts, Kinds::PLAYER)).transpose()?;
        let place = if shuffler.is_some() { Place::Bottom } else { Place::Shuffled };
        self.relocate(
            &things,
            Destination::Library { place, ordered_by: None, random_order: shuffler.is_some() },
            None,
        );
        if let Some(shuffler) = shuffler {
            self.emit(Action::Shuffle(shuffler.selector));
        }
        Ok(())
    }
}
