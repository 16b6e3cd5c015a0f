//! The objects of steps, which a player may have to choose first.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Joiner, Kinds, Pronoun, Quantifier, ThingsKind, fail};

use super::Habitat;
use crate::algebra::*;
use crate::state::{Entities, Lowerer, kinds_in};

/// How a step gets its objects.
pub(crate) struct Picking {
    pub player: Selector,
    pub wanted: Kinds,
    /// Where cards are, if their description does not say.
    pub zones: Option<Zones>,
    /// What else the step asks of things that are described.
    pub needs: Option<Filter>,
    pub manner: Manner,
    /// When a search looks in no hidden zone after all, and so must find what is there.
    pub in_public: Option<Condition>,
    /// Of a search that takes in a hidden zone: the public zones that it is sure to look in too.
    pub searched_in_public: Option<Zones>,
    /// What `for each` multiplies the count by.
    pub times: Option<Value>,
    /// One thing may be picked for several of the descriptions that `and` joins.
    pub may_overlap: bool,
}

impl Picking {
    pub fn new(player: &Selector, wanted: Kinds) -> Self {
        Self {
            player: player.clone(),
            wanted,
            zones: None,
            needs: None,
            manner: Manner::Freely,
            in_public: None,
            searched_in_public: None,
            times: None,
            may_overlap: false,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// The things in a slot, which this player chooses if there is a choice.
    pub(crate) fn choose(&mut self, term: &'a t::Operand, player: &Selector) -> Checked<Entities> {
        self.pick(term, Picking::new(player, term.wanted))
    }

    /// The things that a step acts on. A choice among them is emitted first.
    pub(crate) fn pick(&mut self, term: &'a t::Things, picking: Picking) -> Checked<Entities> {
        if self.is_fixed(term) {
            return self.things(term, picking.wanted);
        }
        if let ThingsKind::Joined(Joiner::Or, parts) = &term.kind
            && parts.iter().all(|part| matches!(part.quantifier(), Some(Quantifier::All)))
        {
            fail!(AmbiguousOr, term.span, "this could be a choice, or both", "write `and`, or give each its own verb");
        }
        if let ThingsKind::Joined(Joiner::And, parts) = &term.kind {
            let mut whole = Entities::new(Selector::Union(Vec::new()), Default::default());
            let mut needs = picking.needs.clone();
            for part in parts {
                let again = Picking {
                    player: picking.player.clone(),
                    needs: if part.is_choice() { needs.clone() } else { picking.needs.clone() },
                    manner: picking.manner.clone(),
                    times: picking.times.clone(),
                    in_public: picking.in_public.clone(),
                    ..picking
                };
                let picked = self.pick(part, again)?;
                if part.is_choice() && !picking.may_overlap {
                    needs = Some(all_of(needs.into_iter().chain([not(is(picked.selector.clone()))])));
                }
                whole.sort = whole.sort.or(picked.sort).plural(true);
                if let Selector::Union(members) = &mut whole.selector {
                    members.push(picked.selector);
                }
            }
            whole.sort.origin = self.origin(term.span);
            return Ok(whole);
        }
        if let ThingsKind::Pronoun(pronoun @ (Pronoun::It | Pronoun::Them)) = term.kind {
            let entities = self.latest(pronoun, picking.wanted, false, term.span)?;
            self.resolved(term.span, &entities);
            return self.expect(term, entities.sort.kinds, picking.wanted).map(|()| entities);
        }
        if term.is_reference() && !term.is_choice() {
            return self.things(term, picking.wanted);
        }
        self.pick_described(term, picking)
    }

    fn pick_described(&mut self, term: &'a t::Things, picking: Picking) -> Checked<Entities> {
        let is_spell = picking.wanted == Kinds::CARD && term.class() == Some(t::Class::Spell);
        let habitat = if picking.zones.is_some() || is_spell { Habitat::Anywhere } else { Habitat::Battlefield };
        // Nobody sees into several hidden zones to pick, or picks at random from several zones.
        for zone in term.description().into_iter().flat_map(|it| &it.modifiers).filter_map(t::Modifier::place) {
            let is_blind = picking.manner == Manner::AtRandom || zone.zones.intersects(Zones::HAND | Zones::LIBRARY);
            zone.owner.as_deref().filter(|_| is_blind).map_or(Ok(()), |owner| self.single_out(owner))?;
        }
        let mut description = self.describe_counted(term, habitat)?;
        if is_spell {
            // A card that is about to be cast is spoken of as a spell.
            description.domain = description.zones.is_none().then_some(Filter::Zone(Zones::CARDS));
            description.sort.kinds = Kinds::CARD;
        }
        if let Some(zones) = picking.zones {
            if description.zones.is_some_and(|stated| !zones.contains(stated)) {
                fail!(NeverMatches, term.span, "this step doesn't look in that zone", "leave the zone out");
            }
            description.domain = description.domain.take().filter(|domain| !matches!(domain, Filter::Zone(_)));
            description.zones = description.zones.or(Some(zones));
            description.sort.kinds = kinds_in(zones);
        }
        let sort = description.sort;
        self.expect(term, sort.kinds, picking.wanted)?;
        self.check_says_where(term, &description, "`from your hand`, or `among them`")?;
        description.parts.extend(picking.needs);
        if is_spell {
            description.parts = vec![Filter::AsSpell(Box::new(all_of(std::mem::take(&mut description.parts))))];
        }
        if !term.is_choice() {
            self.check_says_which(term)?;
            if term.is_counted() {
                return self.things(term, Kinds::empty());
            }
            return Ok(Entities::new(description.selector()?, sort.plural(true)));
        }
        // In an offer, an X that nothing has set is however many the player picks (107.3f).
        let sets_x = self.scope.optional
            && self.is_x_free()
            && matches!(
                term.quantity(),
                Some(t::Quantity::Exactly(t::Number { kind: t::NumberKind::Variable('X'), .. }))
            );
        let mut count = if sets_x { Count { min: ZERO, max: None } } else { self.count(term)? };
        if let Some(times) = picking.times {
            count = Count { min: product(count.min, times.clone()), max: count.max.map(|max| product(max, times)) };
        }
        let sort = sort.plural(count.max != Some(ONE));
        let likeness = description.likeness.take().or(self.same_holder(term));
        let player = match description.chooser.take() {
            Some(chooser) => self.operand(chooser)?.selector,
            None => picking.player,
        };
        // A search of a hidden zone for cards of a stated quality may fail to find them (701.23b).
        let stated = description.parts.iter().any(|part| !matches!(part, Filter::Related(Relation::Owner, _)));
        let is_source = description.domain == Some(not(Filter::Player)) && term.class() != Some(t::Class::Object);
        let among = match description.selector()? {
            Selector::All(filter) if is_source => Selector::DamageSources(filter),
            other => other,
        };
        if let Some(public) = picking.searched_in_public.filter(|_| stated) {
            count.min = match picking.in_public {
                Some(in_public) => product(count.min, truth(in_public)),
                None if public.is_empty() || count.min == ZERO => ZERO,
                None => {
                    let in_sight = Selector::Among(Box::new(among.clone()), Box::new(Filter::Zone(public)));
                    Value::Minimum(vec![count.min, Value::Count(in_sight)])
                }
            };
        }
        if sort.kinds == Kinds::PLAYER && count == Count::one() && !self.scope.in_steps {
            return Ok(Entities::new(self.one_of(among, term.span)?, sort));
        }
        let into = self.frame.slots.real();
        self.emit(Effect::Choose { player, among, count, likeness, manner: picking.manner, into: into.clone() });
        if sets_x {
            self.bind(super::X, crate::state::Binding::Number(Value::Bound(into.clone())));
        }
        Ok(Entities::new(Selector::Bound(into), sort))
    }
}
