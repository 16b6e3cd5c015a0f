//! Steps that move objects between zones.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Pronoun, Span, Trace, fail};

use super::actors::{Player, is_chosen};
use crate::algebra::*;
use crate::state::{Binding, Declared, Entities, Lowerer, Sort, kinds_in};
use crate::terms::{Picking, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn exile(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        face_down: bool,
        terms: Option<&'a t::Banishment>,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let mut picking = Picking::new(&player, what.things.wanted);
        // `the top card … for each` is that many cards, so that a later step can name them all.
        if terms.is_none()
            && let t::ThingsKind::Slice(slice) = &what.things.kind
            && matches!(slice.extent, t::Extent::Count(_))
        {
            picking.times = self.times(times)?;
        }
        let (things, to) = (self.object(what, picking, times)?, Destination::Exile { face_down });
        let counters = match terms {
            Some(t::Banishment::WhileThisStays {}) => return self.exile_while_here(things, to),
            Some(t::Banishment::WithCounters { counters }) => Some(counters),
            None => None,
        };
        let moved = self.relocate(&things, to, Some(Trace::Exiled));
        if let Some(counters) = counters {
            let to = self.import(&moved, self.scope.depth()).selector;
            for (kind, amount) in self.counter_list(counters, times)? {
                let (kind, amount) = (CounterKind::Named(kind), Amount::Each(amount));
                self.emit(Action::AddCounters { player: player.clone(), to: to.clone(), kind, amount });
            }
        }
        Ok(())
    }

    /// `put` and `return`
    pub(super) fn move_to(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        to: &'a t::Destination,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let last_word = what.things.description().and_then(|it| it.words.last()?.head());
        if last_word == Some(&t::Word::State(t::State::Is(Status::Token)))
            && matches!(to, t::Destination::Battlefield { .. })
        {
            fail!(
                WrongType,
                what.things.span,
                "a token can't be moved onto the battlefield",
                "write `create` to make one"
            );
        }
        let player = self.actor(player)?;
        let things = self.object_of(what, &player, times)?;
        let to = self.destination(to, &player, things.sort, times)?;
        self.relocate(&things, to, None);
        Ok(())
    }

    /// Emits a move or, if it is of the object whose move is being replaced, changes where that goes.
    fn relocate(&mut self, things: &Entities, to: Destination, participle: Option<Trace>) -> Entities {
        let sort = Sort { kinds: kinds_in(to.zone().set()), ..things.sort };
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
            let moved = Entities::new(things.selector.clone(), sort);
            self.conclude(Binding::Things(moved.clone()), ONE, false);
            // What follows in this replacement moves the object anew.
            self.scope.event.iter_mut().for_each(|event| event.replacing = false);
            moved
        } else {
            let what = self.unless_taken(&things.selector);
            self.note_taken(&things.selector);
            self.act(Action::Move { what, to }, sort, sort.plural)
        };
        if let (Selector::Slice { .. } | Selector::TopUntil { .. }, Selector::Bound(slot)) =
            (&things.selector, &moved.selector)
        {
            self.scope.shown = Some(slot.clone());
        }
        self.note_moved(&moved, participle);
        moved
    }

    /// A target card that a step has moved by another name is no longer the card that was targeted (400.7).
    fn unless_taken(&self, things: &Selector) -> Selector {
        let is_it = |it: &&Declared<'a>| it.entities.selector == *things && it.depth == self.scope.depth();
        match self.frame.targets.iter().find(is_it) {
            Some(it) if !it.taken.is_empty() => among(things.clone(), not(is(union(it.taken.clone())))),
            _ => things.clone(),
        }
    }

    /// Notes a move of what could happen to be a target card: this, the event's object, or a card just picked.
    fn note_taken(&mut self, moved: &Selector) {
        let is_apart = match (moved, self.written().last()) {
            (Selector::This | Selector::Event(_), _) => true,
            (Selector::Bound(slot), Some(Effect::Choose { among: Selector::All(_), into, .. })) => slot == into,
            _ => false,
        };
        let depth = self.scope.depth();
        let is_card = |it: &&mut Declared<'a>| it.depth == depth && it.entities.sort.kinds == Kinds::CARD;
        if is_apart {
            self.frame.targets.iter_mut().filter(is_card).for_each(|it| it.taken.push(moved.clone()));
        }
    }

    /// The things last mentioned have moved, and are now of another kind.
    fn note_moved(&mut self, moved: &Entities, participle: Option<Trace>) {
        let Some(mention) = self.scope.pending.iter_mut().rfind(|mention| mention.entities.sort.kinds != Kinds::PLAYER)
        else {
            return;
        };
        mention.participle = participle.or(mention.participle);
        let selector = mention.entities.selector.clone();
        self.scope.departed.extend([selector.clone(), moved.selector.clone()]);
        let mentions =
            self.scope.pending.iter_mut().chain(&mut self.scope.mentions).map(|mention| &mut mention.entities);
        let named = self
            .scope
            .names
            .iter_mut()
            .filter_map(|named| if let Binding::Things(things) = &mut named.binding { Some(things) } else { None });
        for things in mentions.chain(named).chain(self.frame.targets.iter_mut().map(|target| &mut target.entities)) {
            things.sort.kinds |= if things.selector == selector { moved.sort.kinds } else { Kinds::empty() };
        }
        if let Some(key) = participle.filter(|_| selector != Selector::This && !moved.sort.token) {
            self.offer(key.local(), &Binding::Things(moved.clone()));
        }
    }

    /// Nothing is exiled if this has already left. The return is at once, to the zone that each came from (610.3).
    fn exile_while_here(&mut self, things: Entities, to: Destination) -> Checked<()> {
        let this = self.scope.this.clone();
        let steps = self.collect(|lowerer| {
            let mut arrival = Arrival::default();
            arrival.controller = Some(Selector::Affected.related(Relation::Owner));
            let top = Destination::Library { place: Place::FromTop(0), ordered_by: None, random_order: false };
            let mut origins = vec![(Destination::Battlefield(arrival), None)];
            if things.sort.kinds != Kinds::PERMANENT {
                origins.extend([Destination::Hand, Destination::Graveyard, top].map(|origin| (origin, None)));
                for (origin, there) in &mut origins {
                    *there = Some(lowerer.bound(among(things.selector.clone(), Filter::Zone(origin.zone().set()))));
                }
            }
            let exiled = lowerer.relocate(&things, to, Some(Trace::Exiled));
            let exiled = lowerer.import(&exiled, lowerer.scope.depth()).selector;
            // A card that has been cast from there is another object (610.3).
            let exiled = among(exiled, Filter::Zone(Zones::EXILE));
            let back = |(to, there): (Destination, Option<Slot>)| {
                let what =
                    there.map_or_else(|| exiled.clone(), |there| among(exiled.clone(), is(Selector::Bound(there))));
                Effect::from(Action::Move { what, to })
            };
            let returns: Vec<Effect> = origins.into_iter().map(back).collect();
            let body = Body::of_steps(if returns.len() == 1 { returns } else { vec![Effect::Together(returns)] });
            let leaves = Trigger::Each(vec![moving(Zones::BATTLEFIELD, Zones::all(), is(this.clone()))]);
            let kind = AbilityKind::Triggered { trigger: Trigger::Immediate(Box::new(leaves)), body };
            let ability = lowerer.add_ability(kind, Zones::all(), Vec::new());
            lowerer.emit(Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Once });
            Ok(())
        })?;
        self.emit(when(is_on_battlefield(this), steps));
        Ok(())
    }

    /// Whether the words say that it is the owner's zone. Any other player is read, and makes no difference (400.3).
    fn home(&mut self, home: &'a t::Home) -> Checked<bool> {
        match home {
            t::Home::Owners => Ok(true),
            t::Home::Unstated(_) => Ok(false),
            t::Home::Players(player) => self.whose(Some(player)).map(|_| false),
        }
    }

    fn destination(
        &mut self,
        to: &'a t::Destination,
        player: &Selector,
        sort: Sort,
        times: &mut Times<'a>,
    ) -> Checked<Destination> {
        use t::Destination as D;
        let (zone, place, order) = match to {
            D::Hand { zone } => return self.home(zone).map(|_| Destination::Hand),
            D::Command { zone } => return self.home(zone).map(|_| Destination::Command),
            D::Graveyard { zone } => return self.home(zone).map(|_| Destination::Graveyard),
            D::Exile { zone, face_down } => {
                return self.home(zone).map(|_| Destination::Exile { face_down: *face_down });
            }
            D::Battlefield { zone: _, arrival } => {
                let mut arrival = self.arrival(arrival, times)?;
                arrival.controller = arrival.controller.or((*player != Selector::You).then(|| player.clone()));
                return Ok(Destination::Battlefield(arrival));
            }
            D::Top { zone, order } => (zone, Place::FromTop(0), order),
            D::Bottom { zone, order } => (zone, Place::Bottom, order),
            D::Within { zone, position: t::Numeral(position @ 1..=255, _), order } => {
                (zone, Place::FromTop((position - 1) as u8), order)
            }
            D::Within { position, .. } => {
                fail!(WrongType, position.1, "this is not a position in a library", "the top is 1, and the most is 255")
            }
        };
        // Whoever looks at some cards, and puts them back, orders them.
        let (is_owners, were_seen) = (self.home(zone)?, sort.kinds == Kinds::CARD && self.scope.shown.is_some());
        let is_ordered = sort.plural && (!is_owners || were_seen || matches!(order, Some(t::Order::Chosen {})));
        let random_order = matches!(order, Some(t::Order::Random {}));
        Ok(Destination::Library { place, ordered_by: is_ordered.then(|| player.clone()), random_order })
    }

    /// How permanents enter: `tapped under its owner's control with a +1/+1 counter`.
    pub(super) fn arrival(&mut self, tree: &'a t::Arrival, times: &mut Times<'a>) -> Checked<Arrival> {
        let t::Arrival { tapped, untapped, attack, face_down, transformed, prepared, controller, host, counters } =
            tree;
        let (mut arrival, you) = (Arrival::default(), self.scope.you.clone());
        (arrival.tapped, arrival.attacking) = (*tapped, attack.is_some());
        (arrival.untapped, arrival.prepared) = (*untapped, *prepared);
        (arrival.face_down, arrival.turned) = (*face_down, *transformed);
        if let Some(t::Attack::Attacking { defender: Some(defender) }) = attack {
            arrival.defender = Some(self.choose(defender, &you)?.selector);
        }
        if let Some(player) = controller {
            let is_its_own =
                player.related_by(Relation::Owner).is_some_and(|of| of.is(Pronoun::It) || of.is(Pronoun::They));
            arrival.controller = Some(if is_its_own {
                Selector::Affected.related(Relation::Owner)
            } else {
                self.operand(player)?.selector
            });
        }
        arrival.attached_to = host.as_ref().map(|host| self.choose(host, &you)).transpose()?.map(|host| host.selector);
        for list in counters {
            arrival.counters.extend(self.counter_list(list, times)?);
        }
        Ok(arrival)
    }

    fn counter_list(&mut self, list: &'a [(Name, t::Amount)], times: &mut Times<'a>) -> Checked<Vec<(Name, Value)>> {
        self.each_multiplied(list, times, |this, (kind, amount), times| {
            Ok((kind.clone(), this.amount(amount, times, None)?))
        })
    }

    pub(super) fn sacrifice(&mut self, player: Player<'a>, what: &'a t::Picked, times: &mut Times<'a>) -> Checked<()> {
        let player = self.actor(player)?;
        let needs = Some(related(Relation::Controller, is(player.clone())));
        let Entities { selector: what, sort } =
            self.object(what, Picking { needs, ..Picking::new(&player, what.things.wanted) }, times)?;
        self.remove(Action::Sacrifice { what, by: Some(player) }, sort, Some(Trace::Sacrificed));
        Ok(())
    }

    pub(super) fn discard(&mut self, player: Player<'a>, cards: &'a t::Picked, times: &mut Times<'a>) -> Checked<()> {
        let player = self.actor(player)?;
        let (needs, zones) = (Some(related(Relation::Owner, is(player.clone()))), Some(Zones::HAND));
        let Entities { selector, sort } =
            self.object(cards, Picking { needs, zones, ..Picking::new(&player, cards.things.wanted) }, times)?;
        if selector == Selector::This && self.scope.paying {
            self.frame.leaves = Some(Zones::HAND);
        }
        self.remove(Action::Discard(selector), sort, Some(Trace::Discarded));
        Ok(())
    }

    pub(super) fn destroy(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        outright: bool,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.bystander(player, is_chosen(what))?;
        let Entities { selector: what, sort } = self.object_of(what, &player, times)?;
        self.remove(Action::Destroy { what, can_regenerate: !outright }, sort, None);
        Ok(())
    }

    pub(super) fn counter(
        &mut self,
        player: Player<'a>,
        spells: &'a t::Picked,
        to: Option<&'a t::Destination>,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.bystander(player, is_chosen(spells))?;
        let Entities { selector: what, sort } = self.object_of(spells, &player, times)?;
        let to = to.map(|to| self.destination(to, &player, sort, times)).transpose()?;
        self.remove(Action::Counter { what, to }, sort, None);
        Ok(())
    }

    /// Emits an action after which things of this sort are cards.
    fn remove(&mut self, action: Action, sort: Sort, participle: Option<Trace>) {
        let gone = self.act(action, Sort { kinds: sort.kinds | Kinds::CARD, ..sort }, sort.plural);
        self.note_moved(&gone, participle);
    }

    pub(super) fn shuffle(
        &mut self,
        player: Player<'a>,
        owner: Option<&'a t::Operand>,
        if_searched: bool,
        span: Span,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let shuffle =
            Effect::from(Action::Shuffle(owner.map_or(Ok(player), |owner| self.operand(owner).map(|it| it.selector))?));
        match self.scope.searched_library.clone() {
            _ if !if_searched => self.emit(shuffle),
            Some(searched) => self.emit(when(searched, vec![shuffle])),
            None => fail!(ExtraWords, span, "no search here can leave the library out", "remove `after searching`"),
        }
        Ok(())
    }

    pub(super) fn shuffle_into(
        &mut self,
        player: Player<'a>,
        what: &'a t::Picked,
        library: &'a t::Home,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let things = self.object_of(what, &player, times)?;
        self.home(library)?;
        let owners = things.selector.clone().related(Relation::Owner);
        // A library is shuffled even if nothing is put into it (701.24c).
        let shuffler = match library {
            _ if self.scope.replaced().is_some() => None,
            t::Home::Players(owner) if things.sort.plural => Some(self.things(owner, Kinds::PLAYER)?.selector),
            t::Home::Unstated(span) if things.sort.plural => {
                fail!(MissingWords, *span, "this doesn't say whose library", "write `your library` or `their library`")
            }
            _ if self.scope.paying => None,
            t::Home::Players(owner) => {
                let named = self.things(owner, Kinds::PLAYER)?.selector;
                Some(Selector::Bound(self.bound(union(vec![named, owners]))))
            }
            t::Home::Owners | t::Home::Unstated(_) => Some(Selector::Bound(self.bound(owners))),
        };
        let place = if shuffler.is_some() { Place::Bottom } else { Place::Shuffled };
        self.relocate(
            &things,
            Destination::Library { place, ordered_by: None, random_order: shuffler.is_some() },
            None,
        );
        shuffler.into_iter().for_each(|shuffler| self.emit(Action::Shuffle(shuffler)));
        Ok(())
    }
}
