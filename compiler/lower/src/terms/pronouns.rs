//! Words that point back: `it`, `they`, `target`, `that creature`, `the exiled card`.

use cardwright_ir::*;
use cardwright_typed::{
    self as t, Checked, Class, Descriptor, Diagnostic, Kinds, Pronoun, Span, State, ThingsKind, Trace, Word, fail,
    fault,
};

use super::Habitat;
use crate::algebra::*;
use crate::state::{Binding, Declared, Entities, Lowerer, Mention, Share, Sort};

/// How well things fit the noun after `that`: 2 if their own words say so, 1 if they might.
fn fit(word: &Word, sort: Sort) -> u8 {
    let class = |kinds: Kinds| if kinds.contains(sort.kinds) { 2 } else { u8::from(sort.kinds.intersects(kinds)) };
    let typed = |types: Types| match sort.types.intersects(types) {
        true => 1 + u8::from(sort.kinds.contains(Kinds::PERMANENT)),
        false => u8::from(!sort.types.intersects(Types::CARD_TYPES) && sort.kinds.intersects(Kinds::OBJECT)),
    };
    match word {
        Word::Class(Class::Player | Class::Opponent) => class(Kinds::PLAYER),
        Word::Class(Class::Permanent) => class(Kinds::PERMANENT),
        Word::Class(Class::Card) if sort.kinds.contains(Kinds::CARD) => 2,
        Word::Class(Class::Card) => u8::from(sort.kinds.intersects(Kinds::SPELL)),
        Word::Class(Class::Spell) => class(Kinds::SPELL),
        Word::Class(Class::Ability) => class(Kinds::ABILITY),
        Word::Class(Class::Source | Class::Object) => class(Kinds::OBJECT),
        Word::Class(Class::Recipient) => class(Kinds::DAMAGEABLE),
        Word::Class(Class::Copy) | Word::State(State::Is(Status::Token)) => 2 * u8::from(sort.token),
        Word::Type(types) => typed(*types),
        Word::Subtype(_, kind) => typed(kind.carriers()),
        _ => 0,
    }
}

/// The test that a noun makes of things which might not fit it.
fn noun_test(noun: &Descriptor, sort: Sort) -> Option<Filter> {
    match noun {
        Descriptor::Word(Word::Class(Class::Player), _) if sort.kinds != Kinds::PLAYER => Some(Filter::Player),
        Descriptor::Word(Word::Type(types), _) if !sort.types.intersects(*types) => Some(Filter::Type(*types)),
        _ => None,
    }
}

/// How well a mention suits `that …`. The greatest is meant, and an earlier field outweighs the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    is_focus: bool,
    /// The words name its role in the event, or its subtype.
    is_singled_out: bool,
    /// The script has no other word for it: it is no bare target, and has no name.
    is_anonymous: bool,
    /// Of those that are not singled out, how surely they are of the kind named.
    fit: u8,
    depth: usize,
    agrees_in_number: bool,
}

/// Each word of some descriptors, and whether `non` denies it. A size is none.
fn plain_words<'a>(words: &'a [Descriptor], is_denied: bool, into: &mut Vec<(Option<&'a Word>, bool)>) {
    for word in words {
        match word {
            Descriptor::Word(word, _) => into.push((Some(word), is_denied)),
            Descriptor::Size(_) => into.push((None, is_denied)),
            Descriptor::Non(inner) => plain_words(std::slice::from_ref(inner), !is_denied, into),
            Descriptor::Joined(_, parts) => plain_words(parts, is_denied, into),
            Descriptor::Group(term) => term_words(term, is_denied, into),
        }
    }
}

fn term_words<'a>(term: &'a t::Things, is_denied: bool, into: &mut Vec<(Option<&'a Word>, bool)>) {
    match &term.kind {
        ThingsKind::Described(description) => plain_words(&description.words, is_denied, into),
        ThingsKind::Joined(_, parts) => parts.iter().for_each(|part| term_words(part, is_denied, into)),
        _ => {}
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn pronoun(&mut self, pronoun: Pronoun, span: Span, wanted: Kinds) -> Checked<Entities> {
        let origin = self.origin(span);
        let named = |selector, kinds| Entities::new(selector, Sort { origin, ..Sort::of(kinds) });
        Ok(match pronoun {
            Pronoun::This => named(self.scope.this.clone(), self.kinds_of_this()),
            Pronoun::Granter if self.scope.granted => named(Selector::Granter, Kinds::OBJECT),
            Pronoun::Granter => fail!(UnboundReference, span, "nothing grants this ability", "write `this`"),
            Pronoun::ThisAbility => {
                let help = "it is for asking how often it was activated, or has resolved";
                fail!(Misplaced, span, "`this ability` can't stand here", "{help}");
            }
            Pronoun::You => named(self.scope.you.clone(), Kinds::PLAYER),
            Pronoun::ActivePlayer => named(Selector::ActivePlayer, Kinds::PLAYER),
            Pronoun::DefendingPlayer => named(self.defending_player(), Kinds::PLAYER),
            Pronoun::EnchantedPlayer => named(self.host(span, Sort::PLAYER), Kinds::PLAYER),
            Pronoun::Target => self.target(None, span)?,
            Pronoun::TheRest => {
                let Some(slot) = self.scope.shown.clone() else {
                    fail!(
                        UnboundReference,
                        span,
                        "no cards have been looked at or revealed",
                        "`the rest` is what is left of those"
                    );
                };
                let rest = named(Selector::Unmoved(self.frame.slots.read(&slot)), Kinds::CARD);
                Entities::new(rest.selector, rest.sort.plural(true))
            }
            Pronoun::It | Pronoun::Them | Pronoun::They => self.latest(pronoun, wanted, true, span)?,
        })
    }

    /// The things that a pronoun means. Unless `own_clause`, those of the phrase being read and of its subject come last.
    pub(crate) fn latest(
        &mut self,
        pronoun: Pronoun,
        wanted: Kinds,
        own_clause: bool,
        span: Span,
    ) -> Checked<Entities> {
        let scope = &self.scope;
        let pending =
            |is_first: bool| scope.pending.iter().rev().filter(move |it| (own_clause || it.is_past) == is_first);
        let find = |test: &dyn Fn(&Entities) -> bool| {
            pending(true)
                .chain(scope.mentions.iter().rev())
                .chain(pending(false))
                .find(|it| test(&it.entities))
                .cloned()
        };
        let objects = wanted & Kinds::NOT_PLAYER;
        let is_object = |things: &Entities| things.sort.kinds.intersects(Kinds::NOT_PLAYER);
        let is_player = |things: &Entities| things.sort.kinds.intersects(wanted & Kinds::PLAYER);
        let many = |things: &Entities| things.sort.plural && things.sort.kinds.intersects(objects);
        let found = match pronoun {
            Pronoun::It => find(&|things| is_object(things) && !things.sort.plural).or_else(|| find(&is_object)),
            Pronoun::They
                if let Some(player) =
                    find(&|things| is_player(things) && (things.sort.kinds == Kinds::PLAYER || objects.is_empty())) =>
            {
                Some(player)
            }
            _ => {
                let is_each = |things: &Entities| things.selector == Selector::Affected && !objects.is_empty();
                let is_other =
                    |things: &Entities| !objects.is_empty() && is_object(things) && things.selector != scope.this;
                // In a loop over players, `them` is the one whose turn it is, and not a group from before the loop.
                let is_looped = |things: &Entities| matches!(&things.selector, Selector::Bound(slot) if Some(slot) == scope.in_loop.as_ref());
                find(&|things| {
                    (is_player(things) && (things.sort.plural || is_looped(things))) || many(things) || is_each(things)
                })
                .or_else(|| find(&is_player))
                .or_else(|| find(&is_other))
            }
        };
        // After `each opponent sacrifices a creature`, `it` in the next loop over them is each one's own.
        let is_own = self.scope.last_amount.as_ref().is_some_and(|it| it.share == Share::Own);
        self.frame.has_read_share |= is_own && pronoun == Pronoun::It;
        match found {
            Some(mention) => self.recalled(&mention, span),
            None => {
                let help = if pronoun == Pronoun::It {
                    "write `this` or `target`"
                } else {
                    "write `you`, `target` or a description"
                };
                let word = self.words(span);
                fail!(UnboundReference, span, "`{word}` has nothing to refer to", "{help}");
            }
        }
    }

    pub(super) fn recalled(&mut self, mention: &Mention, span: Span) -> Checked<Entities> {
        if mention.entities.selector == Selector::Candidate && self.scope.descriptions > mention.descriptions {
            fail!(
                Misplaced,
                span,
                "the thing being tested can't be named inside another description",
                "use `for each …:`"
            );
        }
        self.frame.has_read_focus |= mention.focus;
        let Entities { selector, sort } = self.import(&mention.entities, mention.depth);
        Ok(Entities::new(self.identify(mention, selector, span)?, sort))
    }

    /// `target`, or with words that repeat its line, `target creature`.
    pub(super) fn target(&mut self, words: Option<&'a t::Description>, span: Span) -> Checked<Entities> {
        let all = &self.frame.targets;
        let (entities, term, depth) = match all
            .get(self.scope.targets.start..self.scope.targets.end.min(all.len()))
            .unwrap_or_default()
        {
            [only] => (only.entities.clone(), only.term, only.depth),
            [] => {
                let what =
                    self.words(span).split_once(' ').filter(|_| words.is_some()).map_or("creature", |(_, noun)| noun);
                fail!(
                    UnboundReference,
                    span,
                    "nothing is targeted",
                    "declare it first, on a line such as `Target: {what}`"
                );
            }
            several => {
                let help = "name each, as in `Target: creature as prey`, and use the name";
                let fault = fault!(AmbiguousReference, span, "there is more than one target", "{help}");
                let related =
                    |fault: Diagnostic, target: &Declared<'_>| fault.with_related(target.term.span, "a target");
                return Err(several.iter().fold(fault, related).into());
            }
        };
        if let Some(words) = words {
            let (mut own, mut repeated) = (Vec::new(), Vec::new());
            term_words(term, false, &mut own);
            plain_words(&words.words, false, &mut repeated);
            let kinds = self.describe_words(words, Habitat::Anywhere, span)?.sort.kinds;
            let agrees = |word: &(Option<&Word>, bool)| {
                let is_general = matches!(word, (Some(Word::Class(Class::Permanent | Class::Player)), false));
                own.contains(word) || (is_general && kinds.intersects(entities.sort.kinds))
            };
            if !repeated.iter().all(agrees) || (entities.sort.kinds - kinds).contains(Kinds::PLAYER) {
                let declared = self.words(term.span);
                let help =
                    "a noun after `target` only repeats the `Target:` line: change that line, or write `target` alone";
                let fault = fault!(WrongType, span, "the target is declared as `{declared}`", "{help}");
                return Err(fault.with_related(term.span, "declared here").into());
            }
        }
        Ok(self.import(&entities, depth))
    }

    /// Whether things can be called by a name; or, as in `equipped creature blocks a creature`, by their own words.
    fn is_called_something(&self, things: &Entities) -> bool {
        let names = |binding: &Binding<'_>| matches!(binding, Binding::Things(own) if own.selector == things.selector);
        self.scope.names.iter().any(|named| names(&named.binding)) || self.is_named_combatant(&things.selector)
    }

    /// Whether it is a creature that a block's event calls by words of its own.
    pub(crate) fn is_named_combatant(&self, selector: &Selector) -> bool {
        let Some(event) = self.scope.event.as_ref().filter(|event| event.kind == EventKind::Block) else {
            return false;
        };
        match selector {
            Selector::Event(role) => event.fixed.get(*role as usize).is_some_and(Option::is_some),
            own => event.fixed.iter().flatten().any(|fixed| fixed == own),
        }
    }

    /// How well a mention suits a noun that ends in one of `heads`, if it does at all.
    fn rating(&self, mention: &Mention, is_plural: bool, heads: &[&Word], combatant: Option<Role>) -> Option<Rating> {
        let Entities { selector, sort } = &mention.entities;
        let fit = heads.iter().map(|word| fit(word, *sort)).max().filter(|&fit| fit > 0)?;
        let is_singled_out = match heads {
            [Word::Class(Class::Source)] => *selector == Selector::Event(Role::Subject),
            [Word::Class(Class::Recipient)] => *selector == Selector::Event(Role::Other),
            _ if let Some(role) = combatant => *selector == Selector::Event(role),
            [word] => matches!(word, Word::Subtype(name, _) if sort.subtype == Some(name.symbol())),
            _ => sort.kinds == Kinds::DAMAGEABLE,
        };
        Some(Rating {
            is_focus: mention.focus,
            is_singled_out,
            is_anonymous: !mention.declared && !self.is_called_something(&mention.entities),
            fit: if is_singled_out { 0 } else { fit },
            depth: mention.depth,
            agrees_in_number: sort.plural == is_plural,
        })
    }

    /// `that creature`, `those cards`
    pub(super) fn demonstrative(&mut self, noun: &'a t::Description, span: Span) -> Checked<Entities> {
        let (words, mut last) = (self.words(span), Vec::new());
        let (adjectives, head) = noun.words.split_at(noun.words.len().saturating_sub(1));
        plain_words(head, false, &mut last);
        let heads: Vec<&Word> = last.into_iter().filter_map(|(word, is_denied)| word.filter(|_| !is_denied)).collect();
        let in_block = self.scope.event.as_ref().is_some_and(|event| event.kind == EventKind::Block);
        let (combatant, adjectives) = match adjectives {
            [Descriptor::Word(Word::State(State::Is(Status::Blocking)), _), rest @ ..] if in_block => {
                (Some(Role::Subject), rest)
            }
            [Descriptor::Word(Word::State(State::Is(Status::Attacking)), _), rest @ ..] if in_block => {
                (Some(Role::Other), rest)
            }
            all => (None, all),
        };
        let mentions = self.scope.mentions.iter().chain(&self.scope.pending);
        let others = mentions.filter(|mention| mention.entities.selector != self.scope.this);
        let mut rated: Vec<_> =
            others.filter_map(|it| Some((self.rating(it, noun.is_plural, &heads, combatant)?, it))).collect();
        // After `that source deals … to`, the same clause can't mean the source again.
        let is_source = heads == [&Word::Class(Class::Source)];
        let own_subject =
            self.scope.fixed.last().filter(|(subject, _)| subject.class() == Some(Class::Source) && !is_source);
        if let Some((_, subject)) = own_subject.filter(|_| rated.len() > 1) {
            rated.retain(|(_, mention)| mention.entities.selector != subject.entities.selector);
        }
        // In `each Dragon deals 1 damage to that creature`, it is the event's, and not each Dragon.
        if let Some((_, subject)) =
            self.scope.fixed.last().filter(|(subject, it)| subject.is_each() && !it.entities.are_players())
            && rated.iter().any(|(_, mention)| matches!(mention.entities.selector, Selector::Event(_)))
        {
            rated.retain(|(_, mention)| mention.entities.selector != subject.entities.selector);
        }
        let Some(&(best, found)) = rated.iter().max_by_key(|(rating, _)| *rating) else {
            let help = "`that …` means something in the trigger, the event or an earlier step";
            fail!(UnboundReference, span, "`{words}` has nothing to refer to", "{help}");
        };
        if !found.focus
            && rated.iter().any(|(rating, other)| *rating == best && other.entities.selector != found.entities.selector)
        {
            let help =
                "name the one meant with `as`, or write `that source`, `that recipient` or `that blocking creature`";
            fail!(AmbiguousReference, span, "`{words}` could mean more than one thing", "{help}");
        }
        let is_picked = matches!(found.entities.selector, Selector::Bound(Slot::Local(_)));
        let mut entities = self.recalled(&found.clone(), span)?;
        // Of a target or a choice that could be something else, the noun is a test.
        if let ([head], true) = (head, is_picked && !self.is_departed(&entities.selector))
            && let Some(test) = noun_test(head, entities.sort)
        {
            entities.selector = among(entities.selector, test);
        }
        self.narrowed(entities, adjectives, &noun.modifiers, span)
    }

    /// `the exiled card`, `the chosen player`
    pub(super) fn participle(
        &mut self,
        participle: &'a t::Participle,
        noun: &'a t::Description,
        span: Span,
    ) -> Checked<Entities> {
        let head = noun.words.last().and_then(Descriptor::head);
        let is_of_player = matches!(head, Some(Word::Class(Class::Player | Class::Opponent)));
        let (trace, local) = match participle {
            t::Participle::Builtin(trace) => (Some(*trace), trace.local()),
            t::Participle::Declared(local) => (None, local),
        };
        let key = if is_of_player && trace == Some(Trace::Chosen) { Trace::ChosenPlayer.local() } else { local };
        let fits =
            |it: &&Mention| trace.is_some() && it.participle == trace && it.entities.are_players() == is_of_player;
        let done = &local.name;
        let entities = match self.scope.mentions.iter().chain(&self.scope.pending).rfind(fits).cloned() {
            Some(mention) => self.recalled(&mention, span)?,
            None if let Some(Binding::Things(kept)) = self.recall(key, span)? => kept,
            None => {
                let help = "an earlier step, or another ability of the card, must do that";
                fail!(UnboundReference, span, "nothing has been {done}", "{help}");
            }
        };
        if head.is_none_or(|head| fit(head, entities.sort) == 0 && *head != Word::Class(Class::Card)) {
            let (words, kinds) = (self.words(span), entities.sort.kinds.in_words());
            fail!(WrongType, span, "`{words}` is not what was {done}", "that is {kinds}");
        }
        let entities = Entities::new(entities.selector, entities.sort.plural(noun.is_plural));
        self.narrowed(entities, &noun.words[..noun.words.len() - 1], &noun.modifiers, span)
    }

    /// Those of a plural reference that fit more words. For a single thing they only repeat what is known.
    fn narrowed(
        &mut self,
        entities: Entities,
        words: &'a [Descriptor],
        modifiers: &'a [t::Modifier],
        span: Span,
    ) -> Checked<Entities> {
        let mut sort = entities.sort;
        let mut filters = self.adjectives(words, &mut sort)?;
        if !sort.plural
            && entities.sort.types.contains(sort.types)
            && filters.iter().all(|it| matches!(it, Filter::Type(_)))
        {
            filters.clear();
        }
        filters.push(self.modifiers_alone(modifiers, span)?);
        Ok(Entities::new(among(entities.selector, all_of(filters)), sort))
    }
}
