//! Terms that name particular things: `this`, `target`, `it`, `that player`, `its controller`, `all creatures`.

use cardwright_dsl::ast::{Descriptor, Determiner, Edge, Joiner, Noun, Term, TermKind, Word};
use cardwright_dsl::{Span, print, vocabulary};
use cardwright_ir::*;

use super::{Habitat, expect, is_place};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, determiner, has_plain_article, head, is_counted};
use crate::scope::{Binding, Kinds, Sort, Things};

const PARTICIPLES: [&str; 5] = ["chosen", "discarded", "exiled", "revealed", "sacrificed"];

pub(crate) fn attribute_of(word: &str) -> Option<Attribute> {
    Some(match word {
        "name" | "card name" => Attribute::Name,
        "color" => Attribute::Color,
        "card type" => Attribute::CardType,
        "creature type" => Attribute::CreatureType,
        "land type" => Attribute::LandType,
        "basic land type" => Attribute::BasicLandType,
        "controller" => Attribute::Controller,
        "owner" => Attribute::Owner,
        "mana value" => Attribute::ManaValue,
        _ => return None,
    })
}

pub(super) fn first_word(noun: &Noun) -> &str {
    match noun.words.first() {
        Some(Descriptor::Word { word, .. }) => word.as_str(),
        _ => "",
    }
}

/// A cost that is paid `as sacrificed` leaves `the sacrificed creature` its meaning.
fn participle_of(noun: &Noun) -> &str {
    let word = first_word(noun);
    PARTICIPLES.into_iter().find(|known| *known == cardwright_dsl::as_written(word)).unwrap_or(word)
}

/// `the exiled card`; or `the haunted creature`, whose adjective a definition declares and uses as a name.
fn is_participle(noun: &Noun) -> bool {
    let word = participle_of(noun);
    PARTICIPLES.contains(&word)
        || (cardwright_dsl::as_written(word).ends_with("ed") && vocabulary::rows_of(word).next().is_none())
}

/// `enchanted creature`, `equipped creature`
pub(super) fn is_host(noun: &Noun) -> bool {
    let names_host = noun.words.len() >= 2 && matches!(first_word(noun), "enchanted" | "equipped");
    names_host && noun.determiner.is_none() && !noun.is_plural() && noun.modifiers.is_empty()
}

/// Whether a term refers to things, and does not describe them.
pub(crate) fn is_reference(term: &Term) -> bool {
    use Determiner::*;
    match &term.kind {
        TermKind::Noun(noun) => match &noun.determiner {
            Some(That | Those | Target | Possessive(_) | Edge(..)) => true,
            Some(The) => is_participle(noun) || matches!(head(term), "controller" | "owner"),
            _ => is_host(noun) || is_place(term),
        },
        TermKind::Joined(_, parts) => parts.iter().all(is_reference),
        _ => true,
    }
}

impl<'a> Checker<'a> {
    /// The things that a term names, with no choice made.
    pub(crate) fn things(&mut self, term: &'a Term, wanted: Kinds) -> Lowered<Things> {
        let fixed = self.scope.fixed.iter().rfind(|(known, _)| std::ptr::eq(*known, term));
        let things = match (fixed.map(|(_, mention)| mention.clone()), &term.kind) {
            (Some(mention), _) => self.recalled(&mention, term.span)?,
            (_, TermKind::Pronoun(word)) => self.pronoun(word, wanted)?,
            (_, TermKind::Name(name)) => match self.named(name)? {
                Binding::Things(things) => things,
                _ => return not_things(term),
            },
            (_, TermKind::Joined(Joiner::And, parts)) => {
                self.together(parts, |this, part| this.things(part, wanted))?
            }
            (_, TermKind::Noun(noun)) if is_reference(term) => self.noun_reference(term, noun, wanted)?,
            (_, TermKind::Noun(_) | TermKind::Joined(..)) => {
                let things = self.described(term)?;
                expect(term, things.sort.kinds, wanted)?;
                self.check_says_which(term)?;
                things
            }
            _ => return not_things(term),
        };
        expect(term, things.sort.kinds, wanted)?;
        Ok(things)
    }

    /// As [`Self::things`], but `a creature` means any of them.
    pub(crate) fn any_of_things(&mut self, term: &'a Term) -> Lowered<Selector> {
        self.describe(term, Habitat::Battlefield)?.selector()
    }

    /// What follows `for each`, where a bare noun is all of them.
    pub(crate) fn each_of(&mut self, term: &'a Term) -> Lowered<Things> {
        match term.kind {
            TermKind::Noun(_) if !is_reference(term) => self.described(term),
            TermKind::Joined(Joiner::And, ref parts) => self.together(parts, |this, part| this.each_of(part)),
            _ => self.things(term, Kinds::all()),
        }
    }

    fn together(
        &mut self,
        parts: &'a [Term],
        read: impl Fn(&mut Self, &'a Term) -> Lowered<Things>,
    ) -> Lowered<Things> {
        let parts: Vec<Things> = parts.iter().map(|part| read(self, part)).collect::<Lowered<_>>()?;
        let sort = parts.iter().fold(Sort::default().plural(true), |sort, part| sort.or(part.sort));
        Ok(Things::new(union(parts.into_iter().map(|part| part.selector).collect()), sort))
    }

    fn described(&mut self, term: &'a Term) -> Lowered<Things> {
        let description = self.describe_counted(term, Habitat::Battlefield)?;
        let (sort, only_one) = (description.sort, description.domain == Some(is(self.opponent())));
        if determiner(term) == Some(&Determiner::The) && !sort.plural {
            let words = print::term(term);
            fail!(MissingWords, term.span, "`{words}` doesn't say which", "begin it with `each`, `a` or `that`");
        }
        let names_all = match &term.kind {
            TermKind::Joined(_, parts) => parts.iter().all(|part| !super::is_choice(part) && !is_reference(part)),
            _ => !super::is_choice(term) && !matches!(determiner(term), Some(Determiner::No | Determiner::Only)),
        };
        if !names_all && (!only_one || is_counted(term)) {
            let words = print::term(term);
            let help = "write `each` or `all`, or pick it in an earlier step with `choose`";
            fail!(WrongType, term.span, "`{words}` leaves a choice, and none can be made here", "{help}");
        }
        Ok(Things::new(description.selector()?, sort.plural(!only_one)))
    }

    /// Refuses `creature` with no article, which would mean all of them where the author may mean one.
    pub(crate) fn check_says_which(&self, term: &Term) -> Lowered<()> {
        let is_singular = term.as_noun().is_some_and(|noun| noun.determiner.is_none() && !noun.is_plural());
        let word = head(term);
        if !is_singular || is_reference(term) || self.is_fixed(term) || vocabulary::plural(word) == word {
            return Ok(());
        }
        let words = print::term(term);
        let one = print::term(
            &Noun { determiner: Some(Determiner::A), ..term.as_noun().cloned().unwrap_or_default() }.into(),
        );
        fail!(MissingWords, term.span, "this doesn't say which {words}", "write `target`, `{one}` or `each {words}`");
    }

    /// What `this` can be.
    pub(super) fn kinds_of_this(&self) -> Kinds {
        let is_spell =
            self.scope.never_permanent && self.scope.this == Selector::This && !self.expansion_serves_spells();
        if is_spell { Kinds::CARD | Kinds::SPELL } else { Kinds::OBJECT }
    }

    /// Refuses an event of the battlefield that `this`, at `span`, could never take part in.
    pub(crate) fn check_may_be_permanent(&self, span: Span) -> Lowered<()> {
        if self.kinds_of_this().contains(Kinds::PERMANENT) {
            return Ok(());
        }
        let help = "put what it does in its `Spell` block, or make the card a permanent";
        fail!(WrongType, span, "an instant or a sorcery is never on the battlefield", "{help}");
    }

    /// What a name stands for, here or in another ability of the card.
    pub(crate) fn named(&mut self, name: &'a Word) -> Lowered<Binding<'a>> {
        let text = name.as_str();
        match self.lookup(text) {
            Some(named) => Ok(match named.binding {
                Binding::Things(things) => Binding::Things(self.import(&things, named.depth)),
                other => other,
            }),
            None => match self.recall(text, name.span)? {
                Some(binding) => Ok(binding),
                None => fail!(
                    UnboundReference,
                    name.span,
                    "`{text}` is not set before here",
                    "name it in an earlier step, with `as {text}`"
                ),
            },
        }
    }

    /// The slot of `the chosen color`, or of a name for a chosen quality.
    pub(crate) fn quality(&mut self, term: &'a Term) -> Lowered<Option<(Slot, Attribute)>> {
        let binding = match &term.kind {
            TermKind::Name(name) => self.named(name)?,
            TermKind::Noun(noun)
                if noun.words.len() == 2 && first_word(noun) == "chosen" && has_plain_article(term) =>
            {
                let key = match head(term) {
                    "color" => "chosen color",
                    "name" | "card name" => "chosen name",
                    word if word == "type" || word.ends_with(" type") => "chosen type",
                    _ => return Ok(None),
                };
                self.chosen(key, term.span)?
            }
            _ => return Ok(None),
        };
        Ok(if let Binding::Quality(slot, attribute) = binding { Some((slot, attribute)) } else { None })
    }

    /// What a `choose` step has set under a key such as `chosen color`.
    pub(crate) fn chosen(&mut self, key: &'static str, span: Span) -> Lowered<Binding<'a>> {
        let own = self.lookup(key).map(|named| named.binding);
        let what = key.trim_start_matches("chosen ");
        match own.map_or_else(|| self.recall(key, span), |binding| Ok(Some(binding)))? {
            Some(binding) => Ok(binding),
            None => fail!(
                UnboundReference,
                span,
                "no {what} is chosen",
                "add a `choose` step, or `as this enters, choose …`"
            ),
        }
    }

    fn noun_reference(&mut self, term: &'a Term, noun: &'a Noun, wanted: Kinds) -> Lowered<Things> {
        if is_place(term) {
            let place = self.place(term)?;
            let sort = Sort::of(Kinds::in_zones(place.zones)).plural(true);
            return Ok(Things::new(Selector::all(place.filter()), sort));
        }
        match &noun.determiner {
            Some(Determiner::Target) => self.target(Some(noun), term.span),
            Some(Determiner::That | Determiner::Those) => self.demonstrative(term, noun),
            Some(Determiner::Edge(edge @ (Edge::Top | Edge::Bottom), count)) => self.slice(term, *edge, count.as_ref()),
            Some(Determiner::The) if is_participle(noun) => self.participle(term, noun, participle_of(noun)),
            Some(Determiner::The | Determiner::Possessive(_)) => self.possessed(term, wanted),
            Some(_) => not_things(term),
            None => {
                let mut sort = Sort::of(Kinds::PERMANENT);
                // The noun is not tested in play, so it can only repeat what the host is.
                let is_noun = |word: &str| {
                    word == "permanent"
                        || Types::from_word(word).is_some()
                        || self.input.library.subtype(word).is_some()
                };
                if !matches!(&noun.words[1..], [Descriptor::Word { word, .. }] if is_noun(word.as_str())) {
                    fail!(
                        ExtraWords,
                        term.span,
                        "what this is attached to takes one noun",
                        "write it like `enchanted creature`"
                    );
                }
                self.adjective(&noun.words[1], &mut sort)?;
                let host = self.host(term.span, sort);
                // By the time that its bearer's leaving is answered, an Equipment is attached to nothing.
                match self
                    .scope
                    .event
                    .clone()
                    .filter(|it| it.kind.moves() && !it.replacing && it.has(Role::Subject, &host))
                {
                    Some(event) => Ok(self.import(&Things::new(Selector::Event(Role::Subject), sort), event.depth)),
                    None => Ok(Things::new(host, sort)),
                }
            }
        }
    }

    /// The possessor of `its power` or `their hand`.
    pub(crate) fn possessor(&mut self, parts: &Parts<'a>, wanted: Kinds) -> Lowered<Things> {
        let stated = || parts.link("of").filter(|_| parts.determiner() == Some(&Determiner::The));
        match parts.owner().or_else(stated) {
            Some(owner) => self.things(owner, wanted),
            None => {
                let (words, noun) = (print::term(parts.term), head(parts.term));
                fail!(
                    MissingWords,
                    parts.term.span,
                    "`{words}` doesn't say whose",
                    "write `its {noun}`, `your {noun}` or `the {noun} of …`"
                );
            }
        }
    }

    /// `its controller`, `your opponents`, `your creatures`
    fn possessed(&mut self, term: &'a Term, wanted: Kinds) -> Lowered<Things> {
        let Some(parts) = Parts::new(term) else { return not_things(term) };
        let (relation, of) = match head(term) {
            "controller" => (Relation::Controller, Kinds::all()),
            "owner" => (Relation::Owner, Kinds::NOT_PLAYER),
            "opponent" => (Relation::Opponent, Kinds::PLAYER),
            "partner" => (Relation::Partner, Kinds::PERMANENT),
            "source" => (Relation::Source, Kinds::NOT_PLAYER),
            _ if super::is_number(term) || super::is_time(term) => return not_things(term),
            _ => {
                let owner = self.possessor(&parts, Kinds::PLAYER)?.selector;
                let mut description =
                    self.describe_noun(parts.noun, &parts.noun.words, Habitat::Battlefield, term.span)?;
                description.parts.push(related(Relation::Controller, is(owner)));
                let sort = description.sort.plural(true);
                expect(term, sort.kinds, wanted)?;
                return Ok(Things::new(description.selector()?, sort));
            }
        };
        parts.word(head(term));
        let of_objects = parts.owner().is_some_and(|owner| owner.is_pronoun("they")) && of != Kinds::PLAYER;
        let owner = self.possessor(&parts, if of_objects { Kinds::NOT_PLAYER } else { of })?;
        parts.finish()?;
        let kinds =
            if matches!(relation, Relation::Source | Relation::Partner) { Kinds::OBJECT } else { Kinds::PLAYER };
        Ok(Things::new(owner.selector.related(relation), Sort::of(kinds).plural(owner.sort.plural)))
    }

    /// `the top 3 cards of your library`
    fn slice(&mut self, term: &'a Term, edge: Edge, count: Option<&'a Term>) -> Lowered<Things> {
        let parts = Parts::headed(term, "card");
        let pile = parts.as_ref().and_then(|parts| parts.link("of")).and_then(Parts::new);
        let (Some(parts), Some(pile)) = (parts, pile) else {
            fail!(
                MissingWords,
                term.span,
                "this doesn't say which pile",
                "write it like `the top card of your library`"
            );
        };
        let end = match (edge, pile.word_as(Zones::from_word)) {
            (Edge::Top, Some(Zones::LIBRARY)) => Pile::LibraryTop,
            (Edge::Top, Some(Zones::GRAVEYARD)) => Pile::GraveyardTop,
            (_, Some(Zones::LIBRARY)) => Pile::LibraryBottom,
            (_, Some(Zones::GRAVEYARD)) => Pile::GraveyardBottom,
            _ => fail!(
                WrongType,
                pile.term.span,
                "this has no top or bottom",
                "only a library and a graveyard are in order"
            ),
        };
        let owner = match pile.determiner() {
            Some(Determiner::Each | Determiner::All) => {
                Things::new(Selector::all(Filter::Player), Sort::PLAYER.plural(true))
            }
            _ => self.possessor(&pile, Kinds::PLAYER)?,
        };
        self.mention(&owner);
        let sort = Sort::of(Kinds::CARD).plural(parts.noun.is_plural() || owner.sort.plural);
        let players = Box::new(owner.selector);
        let words = &parts.noun.words[..parts.noun.words.len() - 1];
        if end == Pile::GraveyardTop && !words.is_empty() {
            let mut sort = sort;
            let tests: Vec<Filter> =
                words.iter().map(|word| self.adjective(word, &mut sort)).collect::<Lowered<_>>()?;
            while parts.descriptor(Some).is_some() {}
            let count = Box::new(count.map_or(Ok(ONE), |count| self.value(count))?);
            pile.finish().and_then(|()| parts.finish())?;
            return Ok(Things::new(Selector::Topmost { players, filter: Box::new(all_of(tests)), count }, sort));
        }
        let selector = match parts.link("down to").filter(|_| end == Pile::LibraryTop && count.is_none()) {
            Some(last) => {
                let count = Box::new(self.count(last)?.min);
                let filter = Box::new(self.describe_counted(last, Habitat::Anywhere)?.unplaced().filter()?);
                Selector::TopUntil { players, filter, count }
            }
            None if count.is_none() && parts.noun.is_plural() => {
                fail!(
                    MissingWords,
                    term.span,
                    "this doesn't say how many cards",
                    "write `the top 3 cards`, or add `down to …`"
                );
            }
            None => Selector::Slice {
                players,
                pile: end,
                count: Box::new(count.map_or(Ok(ONE), |count| self.value(count))?),
            },
        };
        pile.finish()?;
        parts.finish()?;
        Ok(Things::new(selector, sort))
    }
}

fn not_things<T>(term: &Term) -> Lowered<T> {
    let words = print::term(term);
    fail!(
        WrongType,
        term.span,
        "`{words}` is not an object or a player",
        "I expected something like `this`, `target` or `each creature`"
    );
}
