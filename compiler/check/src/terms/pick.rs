//! The objects of steps, which a player may have to choose first.

use cardwright_dsl::ast::{Determiner, Joiner, Term, TermKind};
use cardwright_dsl::print;
use cardwright_ir::*;

use super::{Habitat, expect, is_reference};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{determiner, head};
use crate::scope::{Kinds, Mention, Things};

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
            times: None,
            may_overlap: false,
        }
    }
}

/// Whether a term leaves it to a player which things are meant: `a creature`, `up to 2 lands`, `1 of them`.
pub(crate) fn is_choice(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(Joiner::Or, parts) => parts.iter().all(|part| is_choice(part) || is_reference(part)),
        _ => matches!(
            determiner(term),
            Some(Determiner::A | Determiner::Another | Determiner::Any | Determiner::Count(_))
        ),
    }
}

impl<'a> Checker<'a> {
    /// The things that a step acts on. A choice among them is emitted first.
    pub(crate) fn pick(&mut self, term: &'a Term, picking: Picking) -> Lowered<Things> {
        if self.is_fixed(term) {
            return self.things(term, picking.wanted);
        }
        if let TermKind::Joined(Joiner::Or, parts) = &term.kind
            && parts.iter().all(|part| determiner(part) == Some(&Determiner::All))
        {
            fail!(AmbiguousOr, term.span, "this could be a choice, or both", "write `and`, or give each its own verb");
        }
        if let TermKind::Joined(Joiner::And, parts) = &term.kind {
            let mut whole = Things::new(Selector::Union(Vec::new()), Default::default());
            let mut needs = picking.needs.clone();
            for part in parts {
                let again = Picking {
                    player: picking.player.clone(),
                    needs: if is_choice(part) { needs.clone() } else { picking.needs.clone() },
                    manner: picking.manner.clone(),
                    times: picking.times.clone(),
                    in_public: picking.in_public.clone(),
                    ..picking
                };
                let picked = self.pick(part, again)?;
                if is_choice(part) && !picking.may_overlap {
                    needs = Some(all_of(needs.into_iter().chain([not(is(picked.selector.clone()))])));
                }
                whole.sort = whole.sort.or(picked.sort).plural(true);
                if let Selector::Union(members) = &mut whole.selector {
                    members.push(picked.selector);
                }
            }
            return Ok(whole);
        }
        if let TermKind::Pronoun(word) = &term.kind
            && matches!(word.as_str(), "it" | "them")
        {
            let things = self.latest(word.as_str(), picking.wanted, false, word.span)?;
            return expect(term, things.sort.kinds, picking.wanted).map(|()| things);
        }
        if is_reference(term) && !is_choice(term) {
            return self.things(term, picking.wanted);
        }
        self.pick_described(term, picking)
    }

    fn pick_described(&mut self, term: &'a Term, picking: Picking) -> Lowered<Things> {
        let is_spell = picking.wanted == Kinds::CARD && head(term) == "spell";
        let habitat = if picking.zones.is_some() || is_spell { Habitat::Anywhere } else { Habitat::Battlefield };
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
            description.sort.kinds = Kinds::in_zones(zones);
        }
        let sort = description.sort;
        expect(term, sort.kinds, picking.wanted)?;
        if description.is_homeless() {
            let words = print::term(term);
            fail!(
                MissingWords,
                term.span,
                "`{words}` doesn't say where",
                "add a zone, such as `from your hand`, or `among them`"
            );
        }
        description.parts.extend(picking.needs);
        if is_spell {
            description.parts = vec![Filter::AsSpell(Box::new(all_of(std::mem::take(&mut description.parts))))];
        }
        if !is_choice(term) {
            self.check_says_which(term)?;
            if matches!(determiner(term), Some(Determiner::No | Determiner::Only)) || picking.manner == Manner::AtRandom
            {
                return self.things(term, Kinds::empty());
            }
            return Ok(Things::new(description.selector()?, sort.plural(true)));
        }
        let mut count = self.count(term)?;
        if let Some(times) = picking.times {
            count = Count { min: product(count.min, times.clone()), max: count.max.map(|max| product(max, times)) };
        }
        let sort = sort.plural(count.max != Some(ONE));
        let likeness = description.likeness.take();
        let player = match description.chooser.take() {
            Some(chooser) => self.things(chooser, Kinds::PLAYER)?.selector,
            None => picking.player,
        };
        // A search of a hidden zone for cards of a stated quality may fail to find them (701.23b).
        let stated = description.parts.iter().any(|part| !matches!(part, Filter::Related(Relation::Owner, _)));
        if matches!(picking.manner, Manner::Search(_)) && stated {
            count.min = picking.in_public.map_or(ZERO, |in_public| product(count.min, truth(in_public)));
        }
        let among = description.selector()?;
        if among == self.opponent() && count == Count::one() {
            return Ok(Things::new(among, sort));
        }
        let into = self.slots.real();
        self.emit(Effect::Choose { player, among, count, likeness, manner: picking.manner, into: into.clone() });
        Ok(Things::new(Selector::Bound(into), sort))
    }

    pub(crate) fn is_fixed(&self, term: &Term) -> bool {
        self.scope.fixed.iter().any(|(known, _)| std::ptr::eq(*known, term))
    }

    /// Makes a term mean these things for the rest of its sentence.
    pub(crate) fn fix(&mut self, term: &'a Term, things: Things) {
        self.scope.fixed.push((term, self.mention_of(things)));
    }

    /// Mentions things as they are now, so that a later `them` means the same ones whatever has become of them.
    pub(crate) fn remember(&mut self, things: &Things) {
        let fixed = is_stable(&things.selector) || !self.scope.in_steps;
        if fixed
            || matches!(things.selector, Selector::Event(_) | Selector::Bound(_))
            || things.sort.kinds == Kinds::PLAYER
        {
            return self.mention(things);
        }
        let slot = self.slots.spare();
        self.emit(Effect::BindSet(slot.clone(), things.selector.clone()));
        let declared = self.is_named_combatant(&things.selector);
        let mention = self.mention_of(Things::new(Selector::Bound(slot), things.sort));
        self.scope.pending.push(Mention { declared, ..mention });
    }
}
