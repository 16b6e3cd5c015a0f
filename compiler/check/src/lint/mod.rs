//! Finds what compiles and yet cannot work. It reads the IR, so a keyword's abilities are judged as a card's own are.
//!
//! Other cards can make almost anything work, by animating an Aura or the like. A card is judged by what it does itself.

mod events;
mod faces;
mod moot;
mod steps;

use cardwright_dsl::ast::{self, FieldKind, Member};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityIndex, Alteration, Card, Change, Face, Filter, Selector, Types, Zones};

/// The lines of a block that a finding is about.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Event,
    Condition,
    Cost,
    Steps,
}

struct Finding {
    part: Part,
    message: String,
    help: String,
}

type Linted = Result<(), Finding>;

fn cannot_work(part: Part, message: impl Into<String>, help: impl Into<String>) -> Linted {
    Err(Finding { part, message: message.into(), help: help.into() })
}

/// One face, and the card that it is of.
#[derive(Clone, Copy)]
struct Subject<'a> {
    card: &'a Card,
    face: &'a Face,
}

impl<'a> Subject<'a> {
    fn abilities(self) -> impl Iterator<Item = &'a Ability> {
        self.face.abilities.iter().map(move |index| &self.card.abilities[usize::from(index.0)])
    }

    /// Whether any ability of the card has such a node, those that it grants or sets up included.
    fn mentions(self, test: impl Fn(Node<'_>) -> bool) -> bool {
        self.card.abilities.iter().any(|ability| Node::Ability(ability).contains(&test))
    }

    fn has_subtype(self, subtype: &str) -> bool {
        self.face.subtypes.iter().any(|own| own.as_str() == subtype)
    }

    fn is_permanent(self) -> bool {
        self.face.types.intersects(Types::PERMANENT)
    }

    /// Whether it has one of these types, or the card could give them to it.
    fn can_be(self, types: Types) -> bool {
        let gives = |node: Node<'_>| match node {
            Node::Change(Change::AddTypes(given) | Change::SetTypes(given)) => given.intersects(types),
            other => is_copying(other),
        };
        self.face.types.intersects(types)
            || types.contains(Types::CREATURE) && self.face.size.is_some()
            || self.is_permanent() && self.mentions(gives)
    }

    /// What to call it in a message.
    fn kind(self) -> String {
        let subtype = ["Aura", "Equipment"].into_iter().find(|subtype| self.has_subtype(subtype));
        let types = || (self.face.types & Types::CARD_TYPES).words().collect::<Vec<_>>().join(" ").to_lowercase();
        let kind = subtype.map_or_else(types, str::to_owned);
        format!("{} {kind}", if kind.to_lowercase().starts_with(['a', 'e', 'i']) { "an" } else { "a" })
    }

    /// What an author who wrote `this` for a creature probably meant.
    fn creature_help(self) -> &'static str {
        match () {
            () if self.has_subtype("Aura") => "write `enchanted creature` in place of `this`",
            () if self.has_subtype("Equipment") => "write `equipped creature` in place of `this`",
            () => "name a creature in place of `this`, or make this one",
        }
    }
}

fn is_copying(node: Node<'_>) -> bool {
    matches!(node, Node::Change(Change::Copy { .. }) | Node::Alteration(Alteration::Copy { .. }))
}

/// The tests that must all hold for a filter to.
fn conjuncts(filter: &Filter) -> &[Filter] {
    if let Filter::And(parts) = filter { parts } else { std::slice::from_ref(filter) }
}

fn is_this(filter: Option<&Filter>) -> bool {
    filter.is_some_and(|filter| conjuncts(filter).contains(&Filter::Is(Selector::This)))
}

/// Some zones as a script names them: `on the battlefield`, `in a graveyard`.
fn place(zones: Zones) -> String {
    if zones == Zones::all() - Zones::BATTLEFIELD {
        return "off the battlefield".to_owned();
    }
    let each = zones.iter().map(|zone| match zone {
        Zones::BATTLEFIELD => "on the battlefield".to_owned(),
        Zones::STACK => "on the stack".to_owned(),
        Zones::EXILE => "in exile".to_owned(),
        other => format!("in a {}", other.words().collect::<String>()),
    });
    each.collect::<Vec<_>>().join(" or ")
}

fn begins_at(member: &Member, start: Span) -> bool {
    match member {
        Member::Ability(block) => block.span.range() == start.range(),
        Member::Keywords(line) => line.first().is_some_and(|first| first.name.span.range() == start.range()),
        _ => false,
    }
}

/// The one line that is this part of a block or, where there are several, the block's heading.
fn span_of(member: &Member, part: Part, ability: &Ability) -> Span {
    match member {
        Member::Ability(block) => {
            let mut lines = block.fields.iter().filter(|field| match field.kind {
                FieldKind::Trigger(_) | FieldKind::Event(_) => part == Part::Event,
                FieldKind::If(_) => part == Part::Condition,
                FieldKind::Cost(_) => part == Part::Cost,
                FieldKind::Resolve(_) | FieldKind::Instead(_) | FieldKind::Effect(_) => part == Part::Steps,
                _ => false,
            });
            lines.next().filter(|_| lines.next().is_none()).map_or(block.span, |only| only.span)
        }
        Member::Keywords(keywords) => {
            let is_meant =
                |it: &&ast::Keyword| ability.tags.first().is_some_and(|tag| it.name.text.starts_with(tag.as_str()));
            keywords.iter().find(is_meant).or(keywords.first()).map(|it| it.name.span).unwrap_or_default()
        }
        _ => Span::default(),
    }
}

/// Adds a warning for each keyword line or block of a card that cannot work, and for each face.
pub(crate) fn lint(tree: &ast::Card, card: &Card, origins: &[(AbilityIndex, Span)], into: &mut Vec<Diagnostic>) {
    let mut report = |span: Span, Finding { message, help, .. }| {
        if !into.last().is_some_and(|last| last.code == Code::CannotWork && last.span.range() == span.range()) {
            into.push(Diagnostic::new(Code::CannotWork, span, message, help));
        }
    };
    for (position, (face, tree)) in card.faces.iter().zip(&tree.faces).enumerate() {
        let subject = Subject { card, face };
        if let Err(finding) = subject.lint_layout(position) {
            report(tree.name.span, finding);
        }
        let keywords = tree.members.iter().flat_map(|it| if let Member::Keywords(list) = it { &list[..] } else { &[] });
        for keyword in keywords {
            if let Err(finding) = subject.lint_keyword(keyword.name.as_str()) {
                report(keyword.name.span, finding);
            }
        }
        for &(index, start) in origins.iter().filter(|(index, _)| face.abilities.contains(index)) {
            let Some(member) = tree.members.iter().find(|member| begins_at(member, start)) else { continue };
            let ability = &card.abilities[usize::from(index.0)];
            // A keyword serves many cards, so it may have a part that this one has no use for.
            let linted = match member {
                Member::Keywords(_) => subject.lint_attaching(ability).and_then(|()| subject.lint_casting(ability)),
                _ => subject.lint_block(ability),
            };
            if let Err(finding) = linted {
                report(span_of(member, finding.part, ability), finding);
            }
        }
    }
}

impl Subject<'_> {
    fn lint_block(self, ability: &Ability) -> Linted {
        self.lint_home(ability)?;
        self.lint_events(ability)?;
        self.lint_chapter(ability)?;
        self.lint_attaching(ability)?;
        self.lint_casting(ability)?;
        self.lint_steps(ability)?;
        self.lint_moot(ability)
    }
}
