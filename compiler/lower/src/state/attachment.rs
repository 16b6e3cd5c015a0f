//! Checks that `enchanted creature` and its like can refer to something.

use cardwright_ir::*;
use cardwright_typed::{Checked, Kinds, Span, fail};

use super::{Lowerer, Sort};

#[derive(Default)]
pub(crate) struct Attachments {
    /// Where the objects being read speak of what they are attached to.
    mentions: Vec<HostMention>,
    /// What the `Enchant` line of the card's face describes.
    pub enchants: Option<Sort>,
}

/// A place where an object speaks of what it is attached to.
struct HostMention {
    /// Its words, or the keyword or action whose definition has them.
    span: Span,
    is_in_definition: bool,
    /// What it calls its host.
    sort: Sort,
}

/// How much had been read before an object's own abilities.
#[derive(Clone, Copy, Default)]
pub(crate) struct Before {
    mentions: usize,
    abilities: usize,
}

pub(crate) fn is_attachment(subtype: Symbol) -> bool {
    ["Aura", "Equipment", "Fortification"].into_iter().any(|name| Symbol::of(name) == subtype)
}

fn attaches_this(ability: &Ability) -> bool {
    let is_attach = |node: walk::Node<'_>| {
        matches!(node, walk::Node::Effect(Effect::Do { action: Action::Attach { what: Selector::This, .. }, .. }))
    };
    matches!(ability.kind, AbilityKind::Enchant(_)) || walk::Node::Ability(ability).contains(is_attach)
}

/// Whether what an `Enchant` line allows could be called by these words.
fn could_be(allowed: Sort, called: Sort) -> bool {
    if called.kinds == Kinds::PLAYER {
        return allowed.kinds.contains(Kinds::PLAYER);
    }
    let (own, other) = (allowed.types & Types::CARD_TYPES, called.types & Types::CARD_TYPES);
    allowed.kinds != Kinds::PLAYER && (own.is_empty() || other.is_empty() || own.intersects(other))
}

impl Lowerer<'_> {
    /// What `this` is attached to, which the card calls a `sort` at `span`.
    pub(crate) fn host(&mut self, span: Span, sort: Sort) -> Selector {
        // The subject of an action may be attached though this card is not.
        if self.scope.this == Selector::This {
            let used_at = self.expansion.outermost_use();
            let mention = HostMention { span: used_at.unwrap_or(span), is_in_definition: used_at.is_some(), sort };
            self.attachments.mentions.push(mention);
        }
        self.scope.this.clone().related(Relation::Host)
    }

    pub(crate) fn before_object(&self) -> Before {
        Before { mentions: self.attachments.mentions.len(), abilities: self.output.abilities.len() }
    }

    /// Ends an object of which too little is known to say whether it can be attached.
    pub(crate) fn allow_hosts(&mut self, before: Before) {
        self.attachments.mentions.truncate(before.mentions);
    }

    /// Ends an object, called `name`, that only its own abilities could attach.
    pub(crate) fn check_attaches_itself(&mut self, name: &str, before: Before) -> Checked<()> {
        let first = self.attachments.mentions.drain(before.mentions..).next();
        let Some(mention) = first.filter(|_| self.report.is_whole()) else { return Ok(()) };
        if self.output.abilities[before.abilities..].iter().any(attaches_this) {
            return Ok(());
        }
        let words = match (self.is_expanding(), self.words(mention.span)) {
            (true, _) => "`enchanted` or `equipped`".to_owned(),
            (_, word) if mention.is_in_definition => format!("`enchanted` or `equipped` in `{word}`"),
            (_, words) => format!("`{words}`"),
        };
        let help = "only an Aura or an Equipment has a host; write `this`, `target` or `each …`";
        fail!(UnboundReference, mention.span, "{name} can't be attached, so {words} has nothing to refer to", "{help}");
    }

    /// Ends a card's face or a token. `allowed` is what its `Enchant` line describes.
    pub(crate) fn check_hosts(&mut self, face: &Face, allowed: Option<Sort>, before: Before) -> Checked<()> {
        if !face.subtypes.iter().any(|subtype| is_attachment(subtype.symbol())) {
            return self.check_attaches_itself(face.name.as_str(), before);
        }
        let is_unfit = |mention: &HostMention| allowed.is_some_and(|allowed| !could_be(allowed, mention.sort));
        let Some(HostMention { span, .. }) = self.attachments.mentions.drain(before.mentions..).find(is_unfit) else {
            return Ok(());
        };
        fail!(WrongType, span, "this is not what the Aura enchants", "use the noun of its `Enchant` line");
    }
}
