//! A filter compiled to tests of bits, so that a whole zone is sifted quickly.

use cardwright_ir::{Colors, Filter, Keywords, Relation, Selector, Status, Symbol, Types, Zones};

use crate::Player;
use crate::state::object::{ANY_HINT, BASIC_LAND_HINTS, Flags, hint_of};

/// Whose an object must be, as the controller of an ability sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Whose {
    pub yours: bool,
    pub others: bool,
}

impl Whose {
    const ANYONE: Self = Self { yours: true, others: true };

    pub(crate) fn admits(self, player: Player, you: Player) -> bool {
        if player == you { self.yours } else { self.others }
    }

    /// The players that a filter names, if it says no more than that.
    pub(crate) fn of(filter: &Filter) -> Option<Self> {
        match filter {
            Filter::Is(Selector::You) => Some(Self { yours: true, others: false }),
            Filter::Opponent => Some(Self { yours: false, others: true }),
            _ => None,
        }
    }

    fn narrow(&mut self, to: Self, is_negated: bool) {
        (self.yours, self.others) = (self.yours && to.yours != is_negated, self.others && to.others != is_negated);
    }
}

/// What a filter's matches must be. Unless it is exact it may let too much through, but never too little.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sieve {
    pub zones: Zones,
    /// A player could match.
    pub players: bool,
    /// Every player matches, whatever else does.
    pub every_player: bool,
    /// Every object that gets through matches, unless some text has been reworded.
    pub is_exact: bool,
    pub controller: Whose,
    pub owner: Whose,
    /// It is not the ability's own object.
    pub is_other: bool,
    pub is_token: Option<bool>,
    pub all_types: Types,
    /// Those, and the types that it must not have.
    pub tested_types: Types,
    no_types: Types,
    /// Of these four sets, it has a member of each that is not empty.
    pub any_type: Types,
    pub any_color: Colors,
    pub any_keyword: Keywords,
    pub any_subtype: Vec<Symbol>,
    /// The hints of those subtypes, or else one that every object is taken to have.
    pub subtype_hints: u16,
    pub no_colors: Colors,
    pub no_keywords: Keywords,
    pub all_flags: Flags,
    pub no_flags: Flags,
    /// It tests more than single types, basic land types and the controller.
    pub is_fine: bool,
}

fn flag_of(status: Status) -> Option<Flags> {
    match status {
        Status::Tapped => Some(Flags::TAPPED),
        Status::Attacking => Some(Flags::ATTACKING),
        Status::Blocking => Some(Flags::BLOCKING),
        _ => None,
    }
}

impl Sieve {
    const EVERYTHING: Self = Self {
        zones: Zones::all(),
        players: true,
        every_player: false,
        is_exact: true,
        controller: Whose::ANYONE,
        owner: Whose::ANYONE,
        is_other: false,
        is_token: None,
        all_types: Types::empty(),
        no_types: Types::empty(),
        tested_types: Types::empty(),
        any_type: Types::empty(),
        any_color: Colors::empty(),
        any_keyword: Keywords::empty(),
        any_subtype: Vec::new(),
        subtype_hints: ANY_HINT,
        no_colors: Colors::empty(),
        no_keywords: Keywords::empty(),
        all_flags: Flags::empty(),
        no_flags: Flags::empty(),
        is_fine: false,
    };

    pub(crate) fn of(filter: &Filter) -> Self {
        let mut sieve = Self::EVERYTHING;
        sieve.require(filter);
        (sieve.zones, sieve.players) = filter.domain();
        sieve.every_player =
            *filter == Filter::Player || matches!(filter, Filter::Or(parts) if parts.contains(&Filter::Player));
        sieve.subtype_hints =
            sieve.any_subtype.iter().map(|&it| hint_of(it)).reduce(|all, it| all | it).unwrap_or(ANY_HINT);
        // With a type both wanted and not, it is left untested and still wanted, so that nothing gets through.
        sieve.tested_types = sieve.all_types ^ sieve.no_types;
        sieve.is_fine = sieve.is_other
            || sieve.subtype_hints & !(BASIC_LAND_HINTS | ANY_HINT) != 0
            || !sieve.any_type.is_empty()
            || sieve.is_token.is_some()
            || sieve.owner != Whose::ANYONE
            || !(sieve.any_color | sieve.no_colors).is_empty()
            || !(sieve.any_keyword | sieve.no_keywords).is_empty()
            || !(sieve.all_flags | sieve.no_flags).is_empty();
        sieve
    }

    fn require(&mut self, part: &Filter) {
        match part {
            Filter::And(parts) => parts.iter().for_each(|part| self.require(part)),
            Filter::Or(parts) => self.require_any(parts),
            Filter::Not(inner) => self.exclude(inner),
            Filter::Zone(_) | Filter::Player => {}
            Filter::Type(types) if types.bits().is_power_of_two() => self.all_types |= *types,
            Filter::Type(types) if self.any_type.is_empty() && !types.is_empty() => self.any_type = *types,
            Filter::Subtype(name) if self.any_subtype.is_empty() => self.any_subtype.push(name.symbol()),
            Filter::Color(colors) if self.any_color.is_empty() && !colors.is_empty() => self.any_color = *colors,
            Filter::Keyword(words) if self.any_keyword.is_empty() && !words.is_empty() => self.any_keyword = *words,
            _ => self.require_status(part, false),
        }
    }

    fn exclude(&mut self, part: &Filter) {
        match part {
            Filter::Is(Selector::This) => self.is_other = true,
            Filter::Type(types) => self.no_types |= *types,
            Filter::Color(colors) => self.no_colors |= *colors,
            Filter::Keyword(keywords) => self.no_keywords |= *keywords,
            _ => self.require_status(part, true),
        }
    }

    fn require_status(&mut self, part: &Filter, is_negated: bool) {
        match part {
            Filter::Related(Relation::Controller, who) if let Some(whose) = Whose::of(who) => {
                self.controller.narrow(whose, is_negated);
            }
            Filter::Related(Relation::Owner, who) if let Some(whose) = Whose::of(who) => {
                self.owner.narrow(whose, is_negated);
            }
            Filter::Status(Status::Token) if self.is_token.is_none() => self.is_token = Some(!is_negated),
            Filter::Status(status) if let Some(flag) = flag_of(*status) => {
                *(if is_negated { &mut self.no_flags } else { &mut self.all_flags }) |= flag;
            }
            _ => self.is_exact = false,
        }
    }

    /// Keeps what all the alternatives have in common. That is exact if they differ only in one type or subtype.
    fn require_any(&mut self, parts: &[Filter]) {
        let parts: Vec<&Filter> = parts.iter().filter(|part| !part.domain().0.is_empty()).collect();
        let sieves: Vec<Self> = parts.iter().map(|part| Self::of(part)).collect();
        let (first, Some(model)) = (parts.first(), sieves.first()) else { return };
        if let (Some(only), 1) = (first, parts.len()) {
            return self.require(only);
        }
        let common = sieves.iter().fold(Types::all(), |common, it| common & it.all_types);
        let own_types = |it: &Self| Some(it.all_types - common).filter(|own| !own.is_empty()).unwrap_or(it.any_type);
        let by_subtype = self.any_subtype.is_empty() && sieves.iter().all(|it| !it.any_subtype.is_empty());
        let by_type = !by_subtype && self.any_type.is_empty() && sieves.iter().all(|it| !own_types(it).is_empty());
        let (controller, owner) = (model.controller, model.owner);
        let is_one_side = sieves.iter().all(|it| (it.controller, it.owner) == (controller, owner));
        if is_one_side {
            self.controller.narrow(controller, false);
            self.owner.narrow(owner, false);
        }
        self.all_types |= common;
        let bare =
            Self { zones: model.zones, players: false, controller, owner, all_types: common, ..Self::EVERYTHING };
        for sieve in &sieves {
            let mut rest = Self {
                players: false,
                subtype_hints: ANY_HINT,
                tested_types: Types::empty(),
                is_fine: false,
                ..sieve.clone()
            };
            if by_subtype {
                self.any_subtype.append(&mut rest.any_subtype);
            } else if by_type {
                self.any_type |= own_types(sieve);
                match (sieve.all_types - common).bits().count_ones() {
                    0 => rest.any_type = Types::empty(),
                    1 => rest.all_types = common,
                    _ => {}
                }
            }
            self.is_exact &= rest == bare;
        }
    }

    /// One that tests only the zone.
    pub(crate) fn of_domain(filter: &Filter) -> Self {
        let (zones, players) = filter.domain();
        Self { zones, players, is_exact: false, ..Self::EVERYTHING }
    }

    pub(crate) fn tests_status(&self) -> bool {
        !(self.all_flags | self.no_flags).is_empty()
    }
}
