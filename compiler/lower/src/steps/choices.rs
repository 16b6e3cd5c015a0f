//! Steps that choose, search, show and remember.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Pronoun, Span, ThingsKind, Trace, fail};

use super::actors::Player;
use crate::algebra::*;
use crate::state::{Binding, Entities, Lowerer, Sort};
use crate::terms::{Picking, Times};

impl<'a> Lowerer<'a> {
    /// `look at` and `reveal`
    pub(super) fn show(
        &mut self,
        player: Player<'a>,
        picked: &'a t::Picked,
        revealing: bool,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (player, term) = (self.actor(player)?, &picked.things);
        if let ThingsKind::Zone(t::Place { owner: Some(owner), .. }) = &term.kind {
            self.single_out(owner)?;
            let owner = self.things(owner, Kinds::PLAYER)?;
            self.mention(&owner);
        }
        let start = self.written().len();
        let shown = self.object_of(picked, &player, times)?;
        // Later steps would have to read the face that is down (708.12), and they read the permanent.
        if revealing && shown.sort.kinds == Kinds::PERMANENT {
            fail!(WrongType, term.span, "a permanent can't be revealed", "write `look at`, or `turn … face up`");
        }
        let mut cards = shown.clone();
        if !is_stable(&shown.selector) {
            cards.selector = Selector::Bound(self.bound(shown.selector));
        }
        if let Some(mention) = self.scope.pending.last_mut() {
            (mention.entities, mention.participle) = (cards.clone(), revealing.then_some(Trace::Revealed));
        }
        // Showing some of the cards already shown leaves `the rest` as it was.

        let is_part = (term.is_choice() || term.is_choices() || term.is(Pronoun::It)) && self.scope.shown.is_some();
        if let (Selector::Bound(slot), false) = (&cards.selector, is_part) {
            self.scope.shown = Some(slot.clone());
        }
        if cards.selector == Selector::This && self.scope.paying {
            self.frame.leaves = self.frame.leaves.or(Some(Zones::HAND));
        }
        let at = cards.selector.clone();
        self.emit(if revealing { Action::Reveal(at) } else { Action::Look { players: player, at } });
        if revealing && cards.selector != Selector::This {
            self.offer(Trace::Revealed.local(), &Binding::Things(cards.clone()));
        }
        let cards = self.only_if_done(cards, start);
        self.conclude_with(cards);
        Ok(())
    }

    pub(super) fn search(
        &mut self,
        player: Player<'a>,
        zone: &'a t::Place,
        any_zones: bool,
        cards: &'a t::Operand,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        zone.owner.as_deref().map_or(Ok(()), |owner| self.single_out(owner))?;
        let (player, place) = (&self.actor(player)?, self.place(zone)?);
        let Some(owner) = place.owner.filter(|_| Zones::CARDS.contains(place.zones)) else {
            let words = self.words(zone.span);
            fail!(WrongType, zone.span, "`{words}` can't be searched", "name one player's zone, as in `your library`");
        };
        let whose = if let Filter::Is(selector) = &owner { selector.clone() } else { Selector::all(owner.clone()) };
        let origin = zone.owner.as_ref().and_then(|owner| self.origin(owner.span));
        self.mention(&Entities::new(whose.clone(), Sort { origin, ..Sort::PLAYER }));
        let has_library = place.zones.contains(Zones::LIBRARY);
        if any_zones && (!has_library || place.zones == Zones::LIBRARY) {
            fail!(ExtraWords, zone.span, "`in any combination` is for a library and other zones", "remove those words");
        }
        let spared = any_zones.then(|| self.ask_about_library(player));
        let searched = match spared.clone() {
            Some(spared) => among(whose, satisfies(negated(spared))),
            None => whose,
        };
        let hidden = Zones::HAND | Zones::LIBRARY;
        let public = if any_zones { Zones::empty() } else { place.zones - hidden };
        let picking = Picking {
            zones: Some(place.zones),
            searched_in_public: place.zones.intersects(hidden).then_some(public),
            needs: Some(related(Relation::Owner, owner)),
            manner: if has_library { Manner::Search(searched) } else { Manner::Freely },
            in_public: spared.filter(|_| !place.zones.contains(Zones::HAND)),
            times: self.times(times)?,
            ..Picking::new(player, cards.wanted)
        };
        let manner = picking.manner.clone();
        let mut found = self.pick(cards, picking)?;
        if !cards.is_choice() && !matches!(cards.kind, ThingsKind::Joined(..)) && place.zones.intersects(hidden) {
            // Even a search for all such cards may leave some unfound, but only in a hidden zone (701.23b).
            let (into, count) = (self.frame.slots.real(), Count { min: ZERO, max: None });
            let mut optional = std::mem::replace(&mut found.selector, Selector::Bound(into.clone()));
            if !any_zones && !hidden.contains(place.zones) {
                let public = among(optional.clone(), not(Filter::Zone(hidden)));
                found.selector = union(vec![public, found.selector]);
                optional = among(optional, Filter::Zone(hidden));
            }
            self.emit(Effect::Choose { player: player.clone(), among: optional, count, likeness: None, manner, into });
        }
        let slot = self.bound(found.selector);
        found.selector = Selector::Bound(slot.clone());
        self.scope.shown = Some(slot);
        self.mention(&found);
        self.conclude_with(found);
        Ok(())
    }

    /// Lets a searcher leave the library out, and gives the test that they did. No other zone needs the question: a
    /// search that takes in a hidden zone may find nothing, and only a library's search has consequences.
    fn ask_about_library(&mut self, player: &Selector) -> Condition {
        let slot = self.frame.slots.real();
        let branch = |label: &str, answer| Branch {
            label: label.to_owned(),
            steps: vec![Effect::BindNumber(slot.clone(), Value::Constant(answer))],
        };
        let answered =
            |answer| Condition::Compare(Value::Bound(slot.clone()), Comparison::Equal, Value::Constant(answer));
        let branches = vec![branch("Search the library too", 1), branch("Leave the library out", 2)];
        self.emit(Effect::ChooseBranch { player: player.clone(), branches });
        // A search that is forbidden does not happen.
        let pattern = Box::new(EventPattern::new(EventKind::Search).with_role(Role::Actor, is(player.clone())));
        let searches = Value::History { pattern, window: Window::ThisTurn, amounts: false };
        self.scope.searched_library = Some(both(vec![answered(1), is_positive(searches)]));
        answered(2)
    }

    pub(super) fn choose_number(
        &mut self,
        player: Player<'a>,
        range: &'a t::Quantity,
        above: Option<&'a t::Number>,
    ) -> Checked<()> {
        let (player, mut range) = (self.actor(player)?, self.bounds(range)?.count());
        if let Some(above) = above {
            range.min = Value::Maximum(vec![range.min, sum(self.value(above)?, ONE)]);
        }
        let into = self.choice_slot([Trace::ChosenNumber.local()]);
        self.emit(Effect::ChooseNumber { player, range, into: into.clone() });
        let number = Binding::Number(Value::Bound(into.clone()));
        self.remember_choice(Trace::ChosenNumber, &number);
        self.conclude(number, Value::Bound(into), true);
        Ok(())
    }

    pub(super) fn choose_quality(&mut self, player: Player<'a>, tree: &'a t::QualityRange, span: Span) -> Checked<()> {
        let is_of_counters = matches!(tree, t::QualityRange::CountersOn(_));
        let (player, trace) = (
            self.actor(player)?,
            if is_of_counters { Trace::ChosenKind } else { Trace::of_choosing(tree.attribute()) },
        );
        let range = match tree {
            t::QualityRange::Any(attribute) => QualityRange::Any(*attribute),
            t::QualityRange::Colors(colors) => QualityRange::Listed(colors.iter().map(Filter::Color).collect()),
            t::QualityRange::SomeColors => {
                let sets = (1..=Colors::all().bits()).filter_map(Colors::from_bits);
                QualityRange::Listed(sets.map(Filter::Color).collect())
            }
            t::QualityRange::CountersOn(bearers) => QualityRange::CountersOn(self.any_of_things(bearers)?),
            t::QualityRange::CardTypes(types) => QualityRange::Listed(types.iter().map(Filter::Type).collect()),
            t::QualityRange::Listed(_, options) => {
                QualityRange::Listed(self.adjectives(options, &mut Sort::default())?)
            }
            t::QualityRange::CreatureTypesOtherThan(barred) => {
                let others = self.context.creature_types().into_iter().filter(|name| name.as_str() != barred.as_str());
                QualityRange::Listed(others.map(Filter::Subtype).collect())
            }
            t::QualityRange::CardName(card) => {
                let tests = self.adjectives(&card.words, &mut Sort::of(Kinds::CARD))?;
                QualityRange::CardName(all_of(tests.into_iter().chain([self.modifiers_alone(&card.modifiers, span)?])))
            }
        };
        let into = self.choice_slot(self.scope.naming.into_iter().chain([trace.local()]));
        self.emit(Effect::ChooseQuality { player, range, into: into.clone() });
        let quality = Binding::Quality(into, tree.attribute());
        self.remember_choice(trace, &quality);
        self.conclude(quality, ONE, false);
        Ok(())
    }

    pub(super) fn choose_things(
        &mut self,
        player: Player<'a>,
        picked: &'a t::Picked,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (player, term) = (self.actor(player)?, &picked.things);
        if !term.is_choice() && !term.is_choices() {
            let words = self.words(term.span);
            fail!(
                WrongType,
                term.span,
                "`{words}` leaves nothing to choose",
                "begin it with `a` or a number, or use `note`"
            );
        }
        let chosen = self.object(picked, Picking { may_overlap: true, ..Picking::new(&player, term.wanted) }, times)?;
        if let Some(mention) = self.scope.pending.last_mut() {
            mention.participle = Some(Trace::Chosen);
        }
        let trace = if chosen.are_players() { Trace::ChosenPlayer } else { Trace::Chosen };
        self.offer(trace.local(), &Binding::Things(chosen.clone()));
        self.conclude_with(chosen);
        Ok(())
    }

    /// Checks that a `note` has a name, and is yours.
    pub(super) fn noting(&mut self, player: Player<'a>, span: Span) -> Checked<()> {
        self.bystander(player, false)?;
        if self.scope.naming.is_none() {
            fail!(MissingWords, span, "`note` needs `as` and a name", "write it like `note your life total as N`");
        }
        Ok(())
    }

    pub(super) fn note_number(&mut self, number: &'a t::Number) -> Checked<()> {
        let (value, slot) = (self.value(number)?, self.frame.slots.real());
        self.emit(Effect::BindNumber(slot.clone(), value));
        self.conclude(Binding::Number(Value::Bound(slot.clone())), Value::Bound(slot), true);
        Ok(())
    }

    /// A number takes the place of a remembered set, where another set would be added to it.
    pub(super) fn forget_things(&mut self, things: &'a t::Operand, span: Span) -> Checked<()> {
        match self.operand(things)?.selector {
            Selector::Bound(slot @ Slot::Linked(_)) => self.emit(Effect::BindNumber(slot, ZERO)),
            _ => fail!(WrongType, span, "the card does not remember this", "write it like `forget the chosen player`"),
        }
        Ok(())
    }

    pub(super) fn note_things(&mut self, things: &'a t::Operand) -> Checked<()> {
        let (entities, slot) = (self.operand(things)?, self.frame.slots.real());
        self.emit(Effect::BindSet(slot.clone(), entities.selector));
        self.conclude_with(Entities::new(Selector::Bound(slot), entities.sort));
        Ok(())
    }
}
