//! Terms that name particular things: `this`, `target`, `it`, `that player`, `its controller`, `all creatures`.

use cardwright_dsl::ast::{Descriptor, Determiner, Edge, Joiner, Noun, Term, TermKind, Word};
use cardwright_dsl::{Diagnostic, Span, print};
use cardwright_ir::*;

use super::{Habitat, expect, is_place};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, determiner, head};
use crate::scope::{Binding, Kinds, Mention, Sort, Things};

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

fn first_word(noun: &Noun) -> &str {
    match noun.words.first() {
        Some(Descriptor::Word { word, .. }) => word.as_str(),
        _ => "",
    }
}

/// `the exiled card`; or `the haunted creature`, whose adjective a definition declares and uses as a name.
fn is_participle(noun: &Noun) -> bool {
    let word = first_word(noun);
    PARTICIPLES.contains(&word) || (word.ends_with("ed") && cardwright_dsl::vocabulary::rows_of(word).next().is_none())
}

/// `enchanted creature`, `equipped creature`
fn is_host(noun: &Noun) -> bool {
    let names_host = noun.words.len() == 2 && matches!(first_word(noun), "enchanted" | "equipped");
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

/// How well things fit the noun after `that`: 2 if their own words say so, 1 if they might.
fn fit(checker: &Checker<'_>, word: &str, sort: Sort) -> u8 {
    let class = |kinds: Kinds| if kinds.contains(sort.kinds) { 2 } else { u8::from(sort.kinds.intersects(kinds)) };
    let library = checker.input.library;
    let types = Types::from_word(word).or_else(|| library.subtype(word).map(|(_, kind)| kind.carriers()));
    match (word, types) {
        ("player" | "opponent", _) => class(Kinds::PLAYER),
        ("permanent", _) => class(Kinds::PERMANENT),
        ("card", _) if sort.kinds.contains(Kinds::CARD) => 2,
        ("card", _) => u8::from(sort.kinds.intersects(Kinds::SPELL)),
        ("spell", _) => class(Kinds::SPELL),
        ("ability", _) => class(Kinds::ABILITY),
        ("source" | "object", _) => class(Kinds::OBJECT),
        ("recipient", _) => class(Kinds::DAMAGEABLE),
        ("token" | "copy", _) => 2 * u8::from(sort.token),
        (_, Some(types)) if sort.types.intersects(types) => 1 + u8::from(sort.kinds.contains(Kinds::PERMANENT)),
        (_, Some(_)) => u8::from(!sort.types.intersects(Types::CARD_TYPES) && sort.kinds.intersects(Kinds::OBJECT)),
        _ => 0,
    }
}

fn plain_words<'a>(words: &'a [Descriptor], into: &mut Vec<&'a str>) {
    for word in words {
        match word {
            Descriptor::Word { word, .. } | Descriptor::Size(word) => into.push(word.as_str()),
            Descriptor::Non(_) => into.push("non"),
            Descriptor::Joined(_, parts) => plain_words(parts, into),
            Descriptor::Group(term) => term_words(term, into),
        }
    }
}

fn term_words<'a>(term: &'a Term, into: &mut Vec<&'a str>) {
    match &term.kind {
        TermKind::Noun(noun) => plain_words(&noun.words, into),
        TermKind::Joined(_, parts) => parts.iter().for_each(|part| term_words(part, into)),
        _ => {}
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
                let parts: Vec<Things> = parts.iter().map(|part| self.things(part, wanted)).collect::<Lowered<_>>()?;
                let sort = parts.iter().fold(Sort::default().plural(true), |sort, part| sort.or(part.sort));
                Things::new(union(parts.into_iter().map(|part| part.selector).collect()), sort)
            }
            (_, TermKind::Noun(noun)) if is_reference(term) => self.noun_reference(term, noun, wanted)?,
            (_, TermKind::Noun(_) | TermKind::Joined(..)) => self.described(term)?,
            _ => return not_things(term),
        };
        expect(term, things.sort.kinds, wanted)?;
        Ok(things)
    }

    /// As [`Self::things`], but `a creature` means any of them.
    pub(crate) fn any_of_things(&mut self, term: &'a Term) -> Lowered<Selector> {
        self.describe(term, Habitat::Battlefield)?.selector()
    }

    fn described(&mut self, term: &'a Term) -> Lowered<Things> {
        let description = self.describe_counted(term, Habitat::Battlefield)?;
        let (sort, only_one) = (description.sort, description.domain == Some(is(self.opponent())));
        let names_all = match &term.kind {
            TermKind::Joined(_, parts) => parts.iter().all(|part| !super::is_choice(part) && !is_reference(part)),
            _ => !super::is_choice(term) && !matches!(determiner(term), Some(Determiner::No | Determiner::Only)),
        };
        if !names_all && !only_one {
            let words = print::term(term);
            let help = "write `each` or `all`, or pick it in an earlier step with `choose`";
            fail!(WrongType, term.span, "`{words}` leaves a choice, and none can be made here", "{help}");
        }
        Ok(Things::new(description.selector()?, sort.plural(!only_one)))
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
            TermKind::Noun(noun) if noun.words.len() == 2 && first_word(noun) == "chosen" => {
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

    fn recalled(&mut self, mention: &Mention, span: Span) -> Lowered<Things> {
        if mention.things.selector == Selector::Candidate && self.scope.descriptions > mention.descriptions {
            fail!(
                Misplaced,
                span,
                "the thing being tested can't be named inside another description",
                "use `for each …:`"
            );
        }
        self.focus_read |= mention.focus;
        Ok(self.import(&mention.things, mention.depth))
    }

    fn pronoun(&mut self, word: &Word, wanted: Kinds) -> Lowered<Things> {
        let (text, span) = (word.as_str(), word.span);
        let object = |selector| Things::new(selector, Sort::of(Kinds::OBJECT));
        Ok(match text {
            "this" => object(self.scope.this.clone()),
            "the granter" if self.scope.granted => object(Selector::Granter),
            "the granter" => fail!(UnboundReference, span, "nothing grants this ability", "write `this`"),
            "this ability" => fail!(
                Misplaced,
                span,
                "`this ability` can't stand here",
                "it is for asking how often it was activated, or has resolved"
            ),
            "you" => Things::player(self.scope.you.clone()),
            "active player" => Things::player(Selector::ActivePlayer),
            "defending player" => Things::player(Selector::DefendingPlayer),
            "enchanted player" => Things::player(self.scope.this.clone().related(Relation::Host)),
            "target" => self.target(None, span)?,
            "the rest" => {
                let Some(slot) = self.scope.shown.clone() else {
                    fail!(
                        UnboundReference,
                        span,
                        "no cards have been looked at or revealed",
                        "`the rest` is what is left of those"
                    );
                };
                Things::new(Selector::Unmoved(self.slots.read(&slot)), Sort::of(Kinds::CARD).plural(true))
            }
            "it" | "them" | "they" => self.latest(text, wanted, true, span)?,
            _ => fail!(WrongType, span, "`{text}` is a number", "I expected objects or players"),
        })
    }

    /// The things that a pronoun means. Unless `own_clause`, those of the clause being read come last.
    pub(crate) fn latest(&mut self, pronoun: &str, wanted: Kinds, own_clause: bool, span: Span) -> Lowered<Things> {
        let scope = &self.scope;
        let (first, second) =
            if own_clause { (&scope.pending, &scope.mentions) } else { (&scope.mentions, &scope.pending) };
        let find = |test: &dyn Fn(&Things) -> bool| {
            first.iter().rev().chain(second.iter().rev()).find(|mention| test(&mention.things)).cloned()
        };
        let objects = wanted & Kinds::NOT_PLAYER;
        let is_object = |things: &Things| things.sort.kinds.intersects(Kinds::NOT_PLAYER);
        let is_player = |things: &Things| things.sort.kinds.intersects(wanted & Kinds::PLAYER);
        let many = |things: &Things| things.sort.plural && things.sort.kinds.intersects(objects);
        let focused =
            |things: &Things| matches!(things.selector, Selector::Affected | Selector::Candidate | Selector::Event(_));
        let found = match pronoun {
            "it" => find(&|things| is_object(things) && !things.sort.plural).or_else(|| find(&is_object)),
            "they"
                if let Some(player) =
                    find(&|things| is_player(things) && (things.sort.kinds == Kinds::PLAYER || objects.is_empty())) =>
            {
                Some(player)
            }
            _ => find(&|things| {
                (is_player(things) && (pronoun == "they" || things.sort.plural || objects.is_empty()))
                    || many(things)
                    || (things.selector == Selector::Affected && !objects.is_empty())
            })
            .or_else(|| {
                find(&|things| {
                    !objects.is_empty() && is_object(things) && (focused(things) || things.selector != scope.this)
                })
            }),
        };
        match found.or_else(|| find(&is_player).filter(|_| pronoun == "them")) {
            Some(mention) => self.recalled(&mention, span),
            None => {
                let help =
                    if pronoun == "it" { "write `this` or `target`" } else { "write `you`, `target` or a description" };
                fail!(UnboundReference, span, "`{pronoun}` has nothing to refer to", "{help}");
            }
        }
    }

    fn target(&mut self, noun: Option<&'a Noun>, span: Span) -> Lowered<Things> {
        let declared = self.targets.get(self.scope.targets.start..self.scope.targets.end.min(self.targets.len()));
        let (things, term, depth) = match declared.unwrap_or_default() {
            [only] => (only.things.clone(), only.term, only.depth),
            [] => {
                let what = noun
                    .map_or("creature".into(), |noun| print::term(&Noun { determiner: None, ..noun.clone() }.into()));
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
                let related = |fault: Diagnostic, target: &crate::checker::Declared<'_>| {
                    fault.with_related(target.term.span, "a target")
                };
                return Err(several.iter().fold(fault, related).into());
            }
        };
        if let Some(noun) = noun {
            let (mut own, mut repeated) = (Vec::new(), Vec::new());
            term_words(term, &mut own);
            plain_words(&noun.words, &mut repeated);
            let kinds = self.describe_noun(noun, &noun.words, Habitat::Anywhere, span)?.sort.kinds;
            let agrees = |word: &&str| {
                own.contains(word) || (matches!(*word, "permanent" | "player") && kinds.intersects(things.sort.kinds))
            };
            if !repeated.iter().all(agrees) || (things.sort.kinds - kinds).contains(Kinds::PLAYER) {
                let declared = print::term(term);
                let help =
                    "a noun after `target` only repeats the `Target:` line: change that line, or write `target` alone";
                let fault = fault!(WrongType, span, "the target is declared as `{declared}`", "{help}");
                return Err(fault.with_related(term.span, "declared here").into());
            }
        }
        Ok(self.import(&things, depth))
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
            Some(Determiner::The) if is_participle(noun) => self.participle(term, noun, first_word(noun)),
            Some(Determiner::The | Determiner::Possessive(_)) => self.possessed(term, wanted),
            Some(_) => not_things(term),
            None => {
                let mut sort = Sort::of(Kinds::PERMANENT);
                self.adjective(&noun.words[1], &mut sort)?;
                Ok(Things::new(self.scope.this.clone().related(Relation::Host), sort))
            }
        }
    }

    /// `that creature`, `those cards`
    fn demonstrative(&mut self, term: &'a Term, noun: &'a Noun) -> Lowered<Things> {
        let words = print::term(term);
        let mut heads = Vec::new();
        plain_words(&noun.words[noun.words.len().saturating_sub(1)..], &mut heads);
        let in_block = self.scope.event.as_ref().is_some_and(|event| event.kind == EventKind::Block);
        let sides = [("blocking", Role::Subject), ("attacking", Role::Other)];
        let combatant = sides.into_iter().find(|(word, _)| in_block && first_word(noun) == *word).map(|(_, role)| role);
        let has_name = |things: &Things| {
            self.scope
                .names
                .iter()
                .any(|named| matches!(&named.binding, Binding::Things(own) if own.selector == things.selector))
        };
        let mentions = self.scope.mentions.iter().chain(&self.scope.pending);
        let rated = mentions.filter(|mention| mention.things.selector != self.scope.this).filter_map(|mention| {
            let sort = mention.things.sort;
            let fit = heads.iter().map(|word| fit(self, word, sort)).max().filter(|&fit| fit > 0)?;
            let named = match heads[..] {
                ["source"] => mention.things.selector == Selector::Event(Role::Subject),
                ["recipient"] => mention.things.selector == Selector::Event(Role::Other),
                _ if let Some(role) = combatant => mention.things.selector == Selector::Event(role),
                [word] => sort.subtype == Some(Symbol::of(word)),
                _ => sort.kinds == Kinds::DAMAGEABLE,
            };
            let fit = if named { 3 } else { fit };
            Some((
                (
                    mention.focus,
                    fit == 3,
                    !mention.declared && !has_name(&mention.things),
                    fit,
                    mention.depth,
                    sort.plural == noun.is_plural(),
                ),
                mention,
            ))
        });
        let rated: Vec<_> = rated.collect();
        let Some(&(best, found)) = rated.iter().max_by_key(|(rating, _)| *rating) else {
            let help = "`that …` means something in the trigger, the event or an earlier step";
            fail!(UnboundReference, term.span, "`{words}` has nothing to refer to", "{help}");
        };
        if !found.focus
            && rated.iter().any(|(rating, other)| *rating == best && other.things.selector != found.things.selector)
        {
            fail!(
                AmbiguousReference,
                term.span,
                "`{words}` could mean more than one thing",
                "name the one meant, with `as`"
            );
        }
        let found = found.clone();
        let things = self.recalled(&found, term.span)?;
        self.narrowed(
            things,
            &noun.words[usize::from(combatant.is_some()).min(noun.words.len() - 1)..noun.words.len() - 1],
            None,
        )
    }

    /// `the exiled card`, `the chosen player`
    fn participle(&mut self, term: &'a Term, noun: &'a Noun, participle: &'a str) -> Lowered<Things> {
        let of_player = matches!(head(term), "player" | "opponent");
        let fits = |mention: &&Mention| {
            mention.participle == Some(participle) && (mention.things.sort.kinds == Kinds::PLAYER) == of_player
        };
        let things = match self.scope.mentions.iter().chain(&self.scope.pending).rfind(fits).cloned() {
            Some(mention) => self.recalled(&mention, term.span)?,
            None => match self.recall(if of_player { "chosen player" } else { participle }, term.span)? {
                Some(Binding::Things(things)) => things,
                _ => fail!(
                    UnboundReference,
                    term.span,
                    "nothing has been {participle}",
                    "an earlier step, or another ability of the card, must do that"
                ),
            },
        };
        if noun.words.len() < 2 || (fit(self, head(term), things.sort) == 0 && head(term) != "card") {
            let (words, kinds) = (print::term(term), things.sort.kinds.in_words());
            fail!(WrongType, term.span, "`{words}` is not what was {participle}", "that is {kinds}");
        }
        let things = Things::new(things.selector, things.sort.plural(noun.is_plural()));
        self.narrowed(
            things,
            &noun.words[1..noun.words.len() - 1],
            Some(noun).filter(|noun| !noun.modifiers.is_empty()),
        )
    }

    /// Those of a plural reference that fit more words. For a single thing they only repeat what is known.
    fn narrowed(&mut self, things: Things, words: &'a [Descriptor], modified: Option<&'a Noun>) -> Lowered<Things> {
        let mut sort = things.sort;
        let mut filters: Vec<Filter> =
            words.iter().map(|word| self.adjective(word, &mut sort)).collect::<Lowered<_>>()?;
        if !things.sort.plural
            && things.sort.types.contains(sort.types)
            && filters.iter().all(|it| matches!(it, Filter::Type(_)))
        {
            filters.clear();
        }
        if let Some(noun) = modified {
            filters.push(self.describe_noun(noun, &[], Habitat::Anywhere, Span::default())?.filter()?);
        }
        Ok(Things::new(among(things.selector, all_of(filters)), sort))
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
        let end = match (edge, pile.word_as(|word| Zones::from_word(word))) {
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
