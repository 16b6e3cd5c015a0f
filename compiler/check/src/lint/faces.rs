//! Layouts, keywords and kinds of ability that do not fit a face.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Arrival, Change, Comparison, Cost, Destination, EventKind, Face, Filter, Keywords,
    Layout, Perk, Selector, Stat, Static, Trigger, Types, Value, Zones,
};

use super::{Linted, Part, Subject, cannot_work, conjuncts, is_copying, is_this, place};

/// The keywords that mean something only on a creature.
const OF_CREATURES: Keywords = Keywords::DEFENDER
    .union(Keywords::FLYING)
    .union(Keywords::FIRST_STRIKE)
    .union(Keywords::DOUBLE_STRIKE)
    .union(Keywords::VIGILANCE)
    .union(Keywords::REACH)
    .union(Keywords::TRAMPLE)
    .union(Keywords::MENACE)
    .union(Keywords::HASTE)
    .union(Keywords::BANDING);
/// Likewise on a permanent.
const OF_PERMANENTS: Keywords =
    Keywords::HEXPROOF.union(Keywords::SHROUD).union(Keywords::INDESTRUCTIBLE).union(Keywords::PHASING);

/// The number of lore counters that a filter asks for at least.
fn lore_wanted(filter: &Filter) -> Option<i32> {
    conjuncts(filter).iter().find_map(|part| match part {
        Filter::Compare(Stat::Counters(Some(kind)), Comparison::AtLeast, least) if kind.as_str() == "lore" => {
            if let Value::Constant(least) = **least {
                Some(least)
            } else {
                None
            }
        }
        _ => None,
    })
}

/// The chapter that an ability is (714.2b).
fn chapter_of(ability: &Ability) -> Option<i32> {
    let AbilityKind::Triggered { trigger: Trigger::Any(patterns), .. } = &ability.kind else { return None };
    let own = patterns.iter().filter(|it| it.kind == EventKind::AddCounters && is_this(it.subject.as_ref()));
    own.filter_map(|pattern| lore_wanted(pattern.subject.as_ref()?)).max()
}

/// The chapter after which an ability has its Saga sacrificed (714.4).
fn last_chapter_of(ability: &Ability) -> Option<i32> {
    let AbilityKind::Triggered { trigger: Trigger::Immediate(trigger), .. } = &ability.kind else { return None };
    let Trigger::State(condition) = &**trigger else { return None };
    let mut last = None;
    Node::Condition(condition).walk(&mut |node| {
        if let Node::Filter(filter) = node {
            last = last.or(lore_wanted(filter));
        }
    });
    last
}

impl Subject<'_> {
    pub(super) fn lint_layout(self, position: usize) -> Linted {
        let is_land = self.face.types.contains(Types::LAND);
        let turns = |node: Node<'_>| {
            matches!(
                node,
                Node::Action(
                    Action::Turn(_) | Action::Move { to: Destination::Battlefield(Arrival { turned: true, .. }), .. }
                )
            )
        };
        let is_room = |face: &Face| Subject { face, ..self }.has_subtype("Room");
        let melds = |node: Node<'_>| matches!(node, Node::Action(Action::Meld { .. }));
        match (self.card.layout, position) {
            (Layout::Split, _) if self.card.faces.iter().all(is_room) => Ok(()),
            (Layout::Adventure | Layout::Omen | Layout::Preparation, 1) if self.is_permanent() => cannot_work(
                Part::Whole,
                format!("this face is only ever a spell, so it can't be {}", self.kind()),
                "make it an instant or a sorcery, or write `Layout: modal`",
            ),
            (Layout::Preparation, 0) if !self.is_permanent() => cannot_work(
                Part::Whole,
                format!("only a permanent is prepared, and this face is {}", self.kind()),
                "write `Layout: modal` if either face can be played",
            ),
            (Layout::Meld, 1) if !self.mentions(melds) => cannot_work(
                Part::Whole,
                "nothing melds the card into this face",
                "add a step such as `meld this with a creature you control named \"…\"`",
            ),
            (layout, 0) if layout != Layout::Meld && self.mentions(melds) => {
                cannot_work(Part::Whole, "this card has nothing to meld into", "add `Layout: meld`, and a second face")
            }
            (layout, _) if layout != Layout::Normal && self.face.prototype.is_some() => {
                cannot_work(Part::Whole, "a card with two faces can't be prototyped", "remove the `Prototype:` line")
            }
            (Layout::Transforming, 1) if self.is_turned_by_the_rules() => Ok(()),
            (Layout::Split, _) if self.is_permanent() => cannot_work(
                Part::Whole,
                format!("two faces with no `Layout:` are a split card, and half of one can't be {}", self.kind()),
                "add `Layout: modal` if either face can be played, or `Layout: transforming`",
            ),
            (Layout::Flip, _) if !self.is_permanent() => cannot_work(
                Part::Whole,
                format!("only a permanent flips, and this face is {}", self.kind()),
                "write `Layout: modal` if either face can be played",
            ),
            (Layout::Flip | Layout::Transforming, 1) if !self.mentions(turns) => cannot_work(
                Part::Whole,
                "nothing turns the card to this face",
                "add a step such as `transform this` or `flip this`, or write `Layout: modal` if it can be played",
            ),
            (Layout::Modal, 1) if self.face.cost.is_none() && !is_land && !self.mentions(turns) => cannot_work(
                Part::Whole,
                "this face has no mana cost, so it can't be cast",
                "give it a cost, or write `Layout: transforming`",
            ),
            _ => Ok(()),
        }
    }

    /// Whether it is a Siege, has daybound, or can be cast transformed.
    fn is_turned_by_the_rules(self) -> bool {
        let front = Subject { face: &self.card.faces[0], ..self };
        let casts_back =
            |it: &Ability| matches!(&it.kind, AbilityKind::Casting(it) if it.perk == Some(Perk::Transformed));
        front.has_subtype("Siege")
            || front.face.keywords.contains(Keywords::DAYBOUND)
            || front.abilities().any(casts_back)
    }

    pub(super) fn lint_keyword(self, word: &str) -> Linted {
        let keyword = Keywords::from_word(word).unwrap_or_default() & self.face.keywords;
        // Some lands are printed with a keyword for the day that another card animates them.
        let has_no_use = keyword.intersects(OF_CREATURES) && !self.can_be(Types::CREATURE | Types::LAND)
            || keyword.intersects(OF_PERMANENTS) && !self.is_permanent();
        if has_no_use {
            let help = match () {
                () if self.has_subtype("Aura") => format!("write `Effect: enchanted creature has {word}`"),
                () if self.has_subtype("Equipment") => format!("write `Effect: equipped creature has {word}`"),
                () if self.is_permanent() => {
                    format!("give it to creatures: `Effect: creatures you control have {word}`")
                }
                () => format!("give it to a creature: `Resolve: target gains {word} until end of turn`"),
            };
            return cannot_work(Part::Whole, format!("{word} does nothing on {}", self.kind()), help);
        } else if keyword == Keywords::FUSE && self.card.layout != Layout::Split {
            return cannot_work(
                Part::Whole,
                "only a split card has halves to fuse",
                "add a second half, with `// Its Name`",
            );
        }
        Ok(())
    }

    /// An ability of a kind that has no use where it works.
    pub(super) fn lint_home(self, ability: &Ability) -> Linted {
        match &ability.kind {
            AbilityKind::Static { statements, .. } => {
                statements.iter().try_for_each(|it| self.lint_statement(it, ability))
            }
            AbilityKind::Activated(activated) => {
                let cost = &activated.cost;
                if (cost.tap || cost.untap) && !ability.zones.contains(Zones::BATTLEFIELD) {
                    let message = format!("only a permanent taps, and this ability works {}", place(ability.zones));
                    return cannot_work(Part::Cost, message, "take `tap` out of the cost");
                } else if *cost == Cost::default()
                    && self.face.types.contains(Types::PLANESWALKER)
                    && activated.per_turn.is_none()
                {
                    let message = "this is no loyalty ability, so it can be used any number of times";
                    return cannot_work(Part::Cost, message, "write `Cost: [0]`");
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn lint_statement(self, statement: &Static, ability: &Ability) -> Linted {
        let (is_of_permanents, is_of_this_creature) = match statement {
            Static::Modify { affected: Selector::All(filter), .. } => (filter.domain().0 == Zones::BATTLEFIELD, false),
            Static::Modify { affected: Selector::This, changes } => {
                let is_for_creatures = |change: &Change| match change {
                    Change::Grant { keywords, .. } => keywords.intersects(OF_CREATURES),
                    other => matches!(other, Change::AddSize { .. } | Change::SetSize { .. } | Change::SwitchSize),
                };
                (false, changes.iter().any(is_for_creatures))
            }
            Static::Forbid(pattern)
            | Static::Require(pattern)
            | Static::Limit { pattern, .. }
            | Static::Toll { pattern, .. }
                if matches!(pattern.kind, EventKind::Attack | EventKind::Block) =>
            {
                let is_blocked = pattern.kind == EventKind::Block && is_this(pattern.other.as_ref());
                (true, is_this(pattern.subject.as_ref()) || is_blocked)
            }
            _ => (false, false),
        };
        if is_of_permanents && ability.zones == Zones::STACK && !self.is_permanent() {
            let message = format!("this holds only while {} is on the stack", self.face.name);
            cannot_work(
                Part::Steps,
                message,
                "make it a `Resolve:` line of the `Spell`, and end it in `until end of turn`",
            )
        } else if is_of_this_creature && !self.can_be(Types::CREATURE) {
            cannot_work(
                Part::Steps,
                format!("this is for a creature, and `this` is {}", self.kind()),
                self.creature_help(),
            )
        } else {
            Ok(())
        }
    }

    pub(super) fn lint_chapter(self, ability: &Ability) -> Linted {
        let Some(chapter) = chapter_of(ability) else { return Ok(()) };
        let greatest = self.abilities().filter_map(chapter_of).max().unwrap_or(chapter);
        let adds_lore = |node: Node<'_>| match node {
            Node::Action(Action::AddCounters { .. } | Action::DivideCounters { are_removed: false, .. })
            | Node::Alteration(_) => node.contains(|it| matches!(it, Node::Name(kind) if kind.as_str() == "lore")),
            _ => false,
        };
        match self.abilities().find_map(last_chapter_of) {
            None if !self.mentions(adds_lore) => cannot_work(
                Part::Event,
                "nothing puts lore counters on this",
                format!("add the line `Chapters {greatest}`"),
            ),
            Some(last) if chapter > last => {
                let message = format!("this is sacrificed after chapter {last}, and never reaches chapter {chapter}");
                cannot_work(Part::Event, message, format!("write `Chapters {greatest}`"))
            }
            _ => Ok(()),
        }
    }

    /// Only an Aura, an Equipment or a Fortification can be attached (301.5, 301.6, 303.4).
    pub(super) fn lint_attaching(self, ability: &Ability) -> Linted {
        let attaches = |node| matches!(node, Node::Action(Action::Attach { what: Selector::This, .. }));
        let retypes = |node: Node<'_>| {
            matches!(node, Node::Change(Change::AddSubtypes(_) | Change::SetSubtypes(..))) || is_copying(node)
        };
        let is_attachable = ["Aura", "Equipment", "Fortification"].into_iter().any(|it| self.has_subtype(it));
        if is_attachable
            || self.card.faces.len() > 1
            || !Node::Ability(ability).contains(attaches)
            || self.mentions(retypes)
        {
            return Ok(());
        }
        let message = format!("{} can't be attached to anything", self.kind());
        cannot_work(Part::Steps, message, "make its type line `Artifact Equipment`, or `Enchantment Aura`")
    }
}
