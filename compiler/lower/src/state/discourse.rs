//! What the lines so far have spoken of and named.

use cardwright_ir::{Effect, Selector, Symbol};
use cardwright_typed::{self as t, Checked, Resolution, Span, Trace, fail};

use super::{Binding, Entities, Lowerer, Named};
use crate::algebra::is_stable;

/// Things that `it`, `they` or `that …` can mean.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub entities: Entities,
    /// What was done to them, for `the exiled card`.
    pub participle: Option<Trace>,
    /// How many abilities enclose the one that mentioned them.
    pub depth: usize,
    /// How many descriptions enclose it: a candidate can't be read inside a further one.
    pub descriptions: usize,
    /// Whether it is each member of a loop or a set in turn, which `that …` prefers.
    pub focus: bool,
    /// Whether they go by other words: only a `Target:` line has mentioned them, or a block's event names them.
    pub declared: bool,
    /// Whether the phrase that mentioned them has ended, though its clause may go on.
    pub is_past: bool,
    pub identity: Identity,
}

/// How far it is settled which player a mention means. Each variant that leaves it open has all whom it could be.
#[derive(Clone, Debug)]
pub(crate) enum Identity {
    Settled,
    /// Any one of those of whom a condition holds.
    Witness(Selector),
    /// The one in a slot, if the step that fills it was done.
    Unsure(Selector),
}

impl<'a> Lowerer<'a> {
    pub fn mention_of(&self, entities: Entities) -> Mention {
        let (depth, descriptions) = (self.scope.depth(), self.scope.descriptions);
        Mention {
            entities,
            participle: None,
            depth,
            descriptions,
            focus: false,
            declared: false,
            is_past: false,
            identity: Identity::Settled,
        }
    }

    /// Makes things what a later `it` or `they` means.
    pub fn mention(&mut self, entities: &Entities) {
        if entities.selector != self.scope.you {
            self.scope.pending.push(self.mention_of(entities.clone()));
        }
    }

    /// Mentions things as they are now, so that a later `them` means the same ones whatever has become of them.
    pub fn remember(&mut self, entities: &Entities) {
        let stays =
            is_stable(&entities.selector) || matches!(entities.selector, Selector::Event(_) | Selector::Bound(_));
        if stays || !self.scope.in_steps || entities.are_players() {
            return self.mention(entities);
        }
        let slot = self.frame.slots.spare();
        self.emit(Effect::BindSet(slot.clone(), entities.selector.clone()));
        // What was already spoken of stays `that creature`, and this is not a second one.
        let is_known = self.scope.mentions.iter().any(|it| it.entities.selector == entities.selector);
        let declared = is_known || self.is_named_combatant(&entities.selector);
        let mention = self.mention_of(Entities::new(Selector::Bound(slot), entities.sort));
        self.scope.pending.push(Mention { declared, ..mention });
    }

    /// Makes things what `it`, `they` and `that …` mean from here on, above any other.
    pub fn focus(&mut self, entities: Entities) {
        self.scope.mentions.push(Mention { focus: true, ..self.mention_of(entities) });
    }

    /// Ends a clause: what it mentioned becomes the latest.
    pub fn end_clause(&mut self) {
        self.scope.mentions.append(&mut self.scope.pending);
    }

    /// What a term has been made to mean for the rest of its sentence.
    pub fn fixed(&self, term: &t::Things) -> Option<&Mention> {
        self.scope.fixed.iter().rfind(|(known, _)| std::ptr::eq(*known, term)).map(|(_, mention)| mention)
    }

    pub fn is_fixed(&self, term: &t::Things) -> bool {
        self.fixed(term).is_some()
    }

    pub fn fix(&mut self, term: &'a t::Things, entities: Entities) {
        self.scope.fixed.push((term, self.mention_of(entities)));
    }

    pub fn bind(&mut self, name: Symbol, binding: Binding<'a>) {
        self.scope.names.push(Named { name, binding, depth: self.scope.depth() });
    }

    pub fn lookup(&self, name: Symbol) -> Option<&Named<'a>> {
        self.scope.names.iter().rfind(|named| named.name == name)
    }

    /// Gives a name, from `as`, to things or a number.
    pub fn declare(&mut self, local: &'a t::Local, binding: Binding<'a>) -> Checked<()> {
        let (name, span) = (&local.name, local.span);
        match (matches!(binding, Binding::Number(_)), local.is_letter) {
            (true, false) => {
                fail!(WrongType, span, "`{name}` can't name a number", "numbers are called `N`, `M`, `X`, `Y` or `Z`")
            }
            (false, true) => {
                fail!(WrongType, span, "`{name}` can't name things", "use a word in lower case, such as `victim`")
            }
            _ => {}
        }
        let is_own =
            |known: &Named<'_>| known.depth == self.scope.depth() && !matches!(known.binding, Binding::Deferred(_));
        if self.lookup(local.symbol()).is_some_and(is_own) {
            fail!(DuplicateName, span, "`{name}` already names something", "pick another name");
        }
        self.offer(local, &binding);
        self.bind(local.symbol(), binding);
        Ok(())
    }

    /// A span of the card's own words. Those of a definition may be in another file.
    pub fn origin(&self, span: Span) -> Option<Span> {
        (!self.is_expanding()).then_some(span)
    }

    /// Keeps what a reference of the card's own means.
    pub fn resolved(&mut self, reference: Span, entities: &Entities) {
        let sort = entities.sort;
        if let Some(antecedent) = sort.origin.filter(|_| !self.is_expanding())
            && antecedent.range() != reference.range()
            && !self.resolutions.iter().rev().any(|known| known.reference.range() == reference.range())
        {
            self.resolutions.push(Resolution { reference, antecedent, kinds: sort.kinds, is_plural: sort.plural });
        }
    }
}
