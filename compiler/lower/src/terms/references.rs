//! Terms that name particular things: `this`, `target`, `it`, `that player`, `its controller`, `all creatures`.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Joiner, Kinds, Pronoun, Quantifier, Span, ThingsKind, Trace, fail};

use super::Habitat;
use crate::algebra::*;
use crate::state::{Answered, Binding, Entities, Lowerer, Sort, kinds_in};

const COMMANDER: t::Word = t::Word::State(t::State::Is(Status::Commander));

impl<'a> Lowerer<'a> {
    /// The things in a slot, with no choice made.
    pub(crate) fn operand(&mut self, term: &'a t::Operand) -> Checked<Entities> {
        self.things(term, term.wanted)
    }

    /// The things that a term names, with no choice made.
    pub(crate) fn things(&mut self, term: &'a t::Things, wanted: Kinds) -> Checked<Entities> {
        let entities = match self.fixed(term).cloned() {
            Some(mention) => self.recalled(&mention, term.span)?,
            None => self.unfixed(term, wanted)?,
        };
        self.expect(term, entities.sort.kinds, wanted).map(|()| entities)
    }

    fn unfixed(&mut self, term: &'a t::Things, wanted: Kinds) -> Checked<Entities> {
        let span = term.span;
        let (mut entities, points_back) = match &term.kind {
            ThingsKind::Pronoun(pronoun) => (self.pronoun(*pronoun, span, wanted)?, true),
            ThingsKind::Name(name) => match self.named(name)? {
                Binding::Things(entities) => (entities, true),
                _ => return self.not_things(term),
            },
            ThingsKind::Target(words) => (self.target(Some(words), span)?, true),
            ThingsKind::Demonstrative(words) => (self.demonstrative(words, span)?, true),
            ThingsKind::Participle(participle, words) => (self.participle(participle, words, span)?, true),
            ThingsKind::Joined(Joiner::And, parts) => {
                (self.together(parts, |this, part| this.things(part, wanted))?, false)
            }
            ThingsKind::Described(_) | ThingsKind::Joined(Joiner::Or, _) => {
                let entities = self.described(term)?;
                self.expect(term, entities.sort.kinds, wanted)?;
                self.check_says_which(term).map(|()| (entities, false))?
            }
            ThingsKind::Host(noun) => (self.own_host(noun, span)?, false),
            ThingsKind::Related(relation, of) => (self.relatives(*relation, of)?, false),
            ThingsKind::Opponents { of, is_plural: false } => (self.only_opponent(of, span)?, false),
            ThingsKind::Opponents { of, is_plural: true } => (self.opponents_of(of)?, false),
            ThingsKind::Controlled(_, words)
                if words.words.last().and_then(t::Descriptor::head) == Some(&COMMANDER) =>
            {
                let help = "write `a commander you own`, with its zone; a player can have two";
                fail!(MissingWords, span, "this doesn't say which commander, or where", "{help}");
            }
            ThingsKind::Controlled(player, words) => {
                let player = self.things(player, Kinds::PLAYER)?.selector;
                let mut description = self.describe_words(words, Habitat::Battlefield, span)?;
                description.parts.push(related(Relation::Controller, is(player)));
                let sort = description.sort.plural(true);
                (Entities::new(description.selector()?, sort), false)
            }
            ThingsKind::Slice(slice) => (self.slice(slice)?, false),
            ThingsKind::Zone(zone) => {
                self.check_spread(zone, true)?;
                if let Some(owner) = zone.owner.as_deref().filter(|_| self.scope.in_steps || self.scope.in_number) {
                    self.single_out(owner)?;
                }
                let place = self.place(zone)?;
                let sort = Sort::of(kinds_in(place.zones)).plural(true);
                (Entities::new(Selector::all(place.filter()), sort), false)
            }
            ThingsKind::Quality(_) | ThingsKind::Ordinal(..) => return self.not_things(term),
        };
        match points_back {
            true => self.resolved(span, &entities),
            false => entities.sort.origin = self.origin(span),
        }
        Ok(entities)
    }

    fn not_things<T>(&self, term: &t::Things) -> Checked<T> {
        let (words, help) = (self.words(term.span), "I expected something like `this`, `target` or `each creature`");
        fail!(WrongType, term.span, "`{words}` is not an object or a player", "{help}");
    }

    /// Checks that a term can be one of the kinds wanted.
    pub(crate) fn expect(&self, term: &t::Things, found: Kinds, wanted: Kinds) -> Checked<()> {
        if found.intersects(wanted) {
            return Ok(());
        }
        let (words, found, wanted_words) = (self.words(term.span), found.in_words(), wanted.in_words());
        let help = match wanted {
            Kinds::PLAYER => "for an object's player, write `its controller` or `its owner`".to_owned(),
            _ => format!("only {wanted_words} can stand here"),
        };
        fail!(WrongType, term.span, "`{words}` is {found}, and not {wanted_words}", "{help}");
    }

    /// As [`Self::things`], but `a creature` means any of them.
    pub(crate) fn any_of_things(&mut self, term: &'a t::Things) -> Checked<Selector> {
        self.describe(term, Habitat::Battlefield)?.selector()
    }

    /// What follows `for each`, where a bare noun is all of them.
    pub(crate) fn each_of(&mut self, term: &'a t::Things) -> Checked<Entities> {
        match &term.kind {
            ThingsKind::Described(_) => self.described(term),
            ThingsKind::Joined(Joiner::And, parts) => self.together(parts, |this, part| this.each_of(part)),
            _ => self.things(term, Kinds::all()),
        }
    }

    fn together(
        &mut self,
        parts: &'a [t::Things],
        read: impl Fn(&mut Self, &'a t::Things) -> Checked<Entities>,
    ) -> Checked<Entities> {
        let parts: Vec<Entities> = parts.iter().map(|part| read(self, part)).collect::<Checked<_>>()?;
        let sort = parts.iter().fold(Sort::default().plural(true), |sort, part| sort.or(part.sort));
        Ok(Entities::new(union(parts.into_iter().map(|part| part.selector).collect()), sort))
    }

    fn described(&mut self, term: &'a t::Things) -> Checked<Entities> {
        let (description, words) = (self.describe_counted(term, Habitat::Battlefield)?, self.words(term.span));
        let (sort, are_opponents) = (description.sort, description.domain == Some(is(self.opponent())));
        if matches!(term.quantifier(), Some(Quantifier::The)) && !sort.plural {
            fail!(MissingWords, term.span, "`{words}` doesn't say which", "begin it with `each`, `a` or `that`");
        }
        let names_all = match &term.kind {
            ThingsKind::Joined(_, parts) => parts.iter().all(|part| !part.is_choice() && !part.is_reference()),
            _ => !term.is_choice() && !term.is_counted(),
        };
        let can_be_any = are_opponents || (sort.kinds == Kinds::PLAYER && self.is_in_condition());
        if !names_all && (!can_be_any || term.is_counted()) {
            let help = "write `each` or `all`, or pick it in an earlier step with `choose`";
            fail!(WrongType, term.span, "`{words}` leaves a choice, and none can be made here", "{help}");
        }
        let members = description.selector()?;
        Ok(Entities::new(if names_all { members } else { self.one_of(members, term.span)? }, sort.plural(names_all)))
    }

    /// Refuses `creature` with no article, which would mean all of them where the author may mean one.
    pub(crate) fn check_says_which(&self, term: &t::Things) -> Checked<()> {
        let is_bare =
            matches!(term.description(), Some(t::Description { quantifier: Quantifier::Bare, is_singular: true, .. }));
        if !is_bare || self.is_fixed(term) {
            return Ok(());
        }
        let words = self.words(term.span);
        let article = if words.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        fail!(
            MissingWords,
            term.span,
            "this doesn't say which {words}",
            "write `target`, `{article} {words}` or `each {words}`"
        );
    }

    /// What `this` can be.
    pub(super) fn kinds_of_this(&self) -> Kinds {
        let is_spell =
            self.scope.never_permanent && self.scope.this == Selector::This && !self.expansion.serves_spells();
        if is_spell { Kinds::CARD | Kinds::SPELL } else { Kinds::OBJECT }
    }

    /// Refuses an event of the battlefield that `this`, at `span`, could never take part in.
    pub(crate) fn check_may_be_permanent(&self, span: Span) -> Checked<()> {
        if self.kinds_of_this().contains(Kinds::PERMANENT) {
            return Ok(());
        }
        let help = "put what it does in its `Spell` block, or make the card a permanent";
        fail!(WrongType, span, "an instant or a sorcery is never on the battlefield", "{help}");
    }

    /// What a name stands for, here or in another ability of the card.
    fn named(&mut self, local: &t::Local) -> Checked<Binding<'a>> {
        let (name, span) = (&local.name, local.span);
        match self.lookup(local.symbol()).cloned() {
            Some(named) => Ok(match named.binding {
                Binding::Things(entities) => Binding::Things(self.import(&entities, named.depth)),
                other => other,
            }),
            None if let Some(binding) = self.recall(local, span)? => Ok(binding),
            None => fail!(
                UnboundReference,
                span,
                "`{name}` is not set before here",
                "name it in an earlier step, with `as {name}`"
            ),
        }
    }

    /// The slot of a term that is a chosen quality, or a name for one.
    pub(super) fn quality_of(&mut self, term: &t::Things) -> Checked<Option<Slot>> {
        match &term.kind {
            ThingsKind::Quality(quality) => Ok(Some(self.quality(quality)?.0)),
            ThingsKind::Name(name) if let Binding::Quality(slot, _) = self.named(name)? => Ok(Some(slot)),
            _ => Ok(None),
        }
    }

    pub(crate) fn quality(&mut self, quality: &t::Quality) -> Checked<(Slot, Attribute)> {
        let (binding, said, span) = match quality {
            t::Quality::Named(name) => (self.named(name)?, None, name.span),
            t::Quality::Chosen(trace, attribute, span) => (self.chosen(*trace, *span)?, *attribute, *span),
        };
        let kind = |attribute| if attribute == Attribute::BasicLandType { Attribute::LandType } else { attribute };
        match binding {
            Binding::Quality(slot, attribute) if said.is_none_or(|said| kind(said) == kind(attribute)) => {
                Ok((slot, attribute))
            }
            _ => {
                let (words, help) = (self.words(span), "name a color, a type or a card name that a step chooses");
                fail!(WrongType, span, "`{words}` is not what was chosen", "{help}");
            }
        }
    }

    /// What a `choose` step has left.
    pub(crate) fn chosen(&mut self, trace: Trace, span: Span) -> Checked<Binding<'a>> {
        let local = trace.local();
        let own = self.lookup(local.symbol()).map(|named| named.binding.clone());
        match own.map_or_else(|| self.recall(local, span), |binding| Ok(Some(binding)))? {
            Some(binding) => Ok(binding),
            None => {
                let what = local.name.as_str().trim_start_matches("chosen ");
                fail!(
                    UnboundReference,
                    span,
                    "no {what} is chosen",
                    "add a `choose` step, or `as this enters, choose …`"
                );
            }
        }
    }

    /// `enchanted creature`
    fn own_host(&mut self, noun: &'a t::Descriptor, span: Span) -> Checked<Entities> {
        let mut sort = Sort::of(Kinds::PERMANENT);
        self.adjective(noun, &mut sort)?;
        let host = self.host(span, sort);
        // By the time that a trigger on its bearer resolves, an Equipment may be on another creature, or on none.
        let event = self.scope.event.as_ref().filter(|it| !it.replacing && it.roles_agree);
        let role_in = |event: &Answered| [Role::Subject, Role::Other].into_iter().find(|&role| event.has(role, &host));
        match event.and_then(|event| Some((role_in(event)?, event.depth))) {
            Some((role, depth)) => Ok(self.import(&Entities::new(Selector::Event(role), sort), depth)),
            None => Ok(Entities::new(host, sort)),
        }
    }

    pub(crate) fn opponents_of(&mut self, player: &'a t::Things) -> Checked<Entities> {
        let player = self.things(player, Kinds::PLAYER)?.selector;
        Ok(Entities::new(player.related(Relation::Opponent), Sort::PLAYER.plural(true)))
    }

    /// `its controller`
    fn relatives(&mut self, relation: Relation, term: &'a t::Things) -> Checked<Entities> {
        let (wanted, kinds) = match relation {
            Relation::Controller if !term.is(Pronoun::They) => (Kinds::all(), Kinds::PLAYER),
            Relation::Partner if !term.is(Pronoun::They) => (Kinds::PERMANENT, Kinds::OBJECT),
            Relation::Convoker => (Kinds::OBJECT, Kinds::PERMANENT),
            Relation::Partner | Relation::Source => (Kinds::NOT_PLAYER, Kinds::OBJECT),
            _ => (Kinds::NOT_PLAYER, Kinds::PLAYER),
        };
        let of = self.things(term, wanted)?;
        Ok(Entities::new(
            of.selector.related(relation),
            Sort::of(kinds).plural(of.sort.plural || relation == Relation::Convoker),
        ))
    }

    /// `the top 3 cards of your library`
    fn slice(&mut self, t::Slice { pile, owner, extent, is_plural }: &'a t::Slice) -> Checked<Entities> {
        let owner = match owner {
            Some(owner) => self.things(owner, Kinds::PLAYER)?,
            None => Entities::new(Selector::all(Filter::Player), Sort::PLAYER.plural(true)),
        };
        self.mention(&owner);
        let mut sort = Sort::of(Kinds::CARD).plural(*is_plural || owner.sort.plural);
        let players = Box::new(owner.selector);
        let count = |this: &mut Self, count: &'a Option<t::Number>| {
            count.as_ref().map_or(Ok(ONE), |it| this.value(it)).map(Box::new)
        };
        let selector = match extent {
            t::Extent::Count(number) => Selector::Slice { players, pile: *pile, count: count(self, number)? },
            t::Extent::Fitting(number, words) => {
                let filter = Box::new(all_of(self.adjectives(words, &mut sort)?));
                Selector::Topmost { players, filter, count: count(self, number)? }
            }
            t::Extent::DownTo(last) => {
                let count = Box::new(self.count(last)?.min);
                let filter = Box::new(self.describe_counted(last, Habitat::Anywhere)?.unplaced().filter()?);
                Selector::TopUntil { players, filter, count }
            }
        };
        Ok(Entities::new(selector, sort))
    }
}
