//! Descriptions: the words that say what a thing must be.

use cardwright_ir::*;
use cardwright_typed::{
    self as t, Checked, Class, DefinitionBody, Descriptor, Joiner, Kinds, Quantifier, Span, State, ThingsKind, Word,
    fail,
};

use crate::algebra::*;
use crate::state::{Binding, Lowerer, Named, Sort};

/// Where a bare type word, such as `creature`, looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Habitat {
    Battlefield,
    /// The phrase around it says where.
    Anywhere,
}

#[derive(Clone, Default)]
pub(crate) struct Description<'a> {
    /// What its last noun says by itself: on the battlefield, a spell, a player.
    pub domain: Option<Filter>,
    pub parts: Vec<Filter>,
    pub sort: Sort,
    /// The zones that `in` or `from` names.
    pub zones: Option<Zones>,
    /// The set that `among` names.
    pub within: Option<Selector>,
    /// Whether its members are tested as they were, after `formerly among`.
    pub is_former: bool,
    pub likeness: Option<Likeness>,
    pub chooser: Option<&'a t::Operand>,
    /// Whether it is `chosen by chance`.
    pub is_random: bool,
    /// What follows `chosen provided`.
    pub only_if_paid: Option<(Name, bool)>,
    pub span: Span,
}

impl Description<'_> {
    fn new(domain: Option<Filter>, parts: Vec<Filter>, kinds: Kinds) -> Self {
        Self { domain, parts, sort: Sort::of(kinds), ..Self::default() }
    }

    fn check_used(&self) -> Checked<()> {
        if self.likeness.is_some() || self.chooser.is_some() || self.is_random || self.only_if_paid.is_some() {
            let help = "`the same`, `different` and `chosen by` describe targets, or things being chosen";
            fail!(ExtraWords, self.span, "nothing is picked here", "{help}");
        }
        Ok(())
    }

    pub fn filter(self) -> Checked<Filter> {
        if self.is_former {
            return self.selector().map(is);
        }
        self.check_used()?;
        let place = self.zones.filter(|zones| !zones.is_all()).map(Filter::Zone);
        Ok(all_of(place.into_iter().chain(self.domain).chain(self.parts).chain(self.within.map(is))))
    }

    pub fn selector(mut self) -> Checked<Selector> {
        let (within, is_former) = (self.within.take(), std::mem::take(&mut self.is_former));
        Ok(match (within, self.filter()?) {
            (Some(set), filter) if is_former => Selector::Formerly(Box::new(set), Box::new(filter)),
            (Some(set), filter) => among(set, filter),
            (None, Filter::Is(selector)) => selector,
            (None, Filter::Opponent) => Selector::You.related(Relation::Opponent),
            (None, filter) => Selector::all(filter),
        })
    }

    /// How many things fit. If they must be alike or different, it is the most that can be.
    pub fn count(mut self) -> Checked<Value> {
        let likeness = self.likeness.take_if(|it| matches!(it, Likeness::Same(_) | Likeness::Different(_)));
        Ok(match (likeness, self.selector()?) {
            (Some(Likeness::Different(attribute)), members) => Value::Distinct(attribute, members),
            (Some(Likeness::Same(attribute)), members) => Value::Commonest(attribute, members),
            (_, members) => Value::Count(members),
        })
    }

    /// Drops what its noun says about where it is, for a phrase that moves it or says where itself.
    pub fn unplaced(mut self) -> Self {
        match self.domain.take() {
            Some(Filter::Zone(Zones::CARDS)) => self.parts.insert(0, Filter::Status(Status::Card)),
            Some(Filter::Zone(_) | Filter::Spell) | None => {}
            other => self.domain = other,
        }
        self
    }

    /// Whether it is of cards, and does not say where they are.
    pub fn lacks_zone(&self) -> bool {
        self.domain == Some(Filter::Zone(Zones::CARDS)) && self.within.is_none()
    }

    /// Takes out the test of whatever is in this relation to it.
    pub fn lift(&mut self, relation: Relation) -> Option<Filter> {
        let index = self.parts.iter().position(|part| matches!(part, Filter::Related(own, _) if *own == relation))?;
        let Filter::Related(_, filter) = self.parts.remove(index) else { return None };
        Some(*filter)
    }
}

fn state(state: State) -> Filter {
    let attached = |subtype: &str| related(Relation::Attachment, Filter::Subtype(subtype.into()));
    match state {
        State::Is(status) => Filter::Status(status),
        State::IsNot(status) => not(Filter::Status(status)),
        State::Colored => Filter::Color(Colors::all()),
        State::Colorless => not(Filter::Color(Colors::all())),
        State::Paired => related(Relation::Partner, all_of([])),
        State::Enchanted => attached("Aura"),
        State::Equipped => attached("Equipment"),
        State::Ability(class) => Filter::Ability(class),
    }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn opponent(&self) -> Selector {
        self.scope.you.clone().related(Relation::Opponent)
    }

    /// A test for whatever a term describes or refers to.
    pub(crate) fn filter(&mut self, term: &'a t::Things, habitat: Habitat) -> Checked<Filter> {
        self.describe(term, habitat)?.filter()
    }

    /// Likewise, for things that must be of a kind that their slot allows.
    pub(crate) fn test_of(&mut self, term: &'a t::Operand, habitat: Habitat) -> Checked<Filter> {
        self.describe_operand(term, habitat)?.filter()
    }

    pub(crate) fn describe_operand(&mut self, term: &'a t::Operand, habitat: Habitat) -> Checked<Description<'a>> {
        let description = self.describe(term, habitat)?;
        self.expect(term, description.sort.kinds, term.wanted).map(|()| description)
    }

    pub(crate) fn describe(&mut self, term: &'a t::Things, habitat: Habitat) -> Checked<Description<'a>> {
        if term.is_counted() && !self.is_fixed(term) && !term.is_one_or_more() {
            let words = self.words(term.span);
            fail!(ExtraWords, term.span, "`{words}` can't be counted here", "describe one of them, with `a`");
        }
        self.describe_counted(term, habitat)
    }

    /// As [`Self::describe`], for a caller that gives the quantifier its meaning.
    pub(crate) fn describe_counted(&mut self, term: &'a t::Things, habitat: Habitat) -> Checked<Description<'a>> {
        self.scope.descriptions += 1;
        let description = self.any_description(term, habitat);
        self.scope.descriptions -= 1;
        Ok(Description { span: term.span, ..description? })
    }

    fn any_description(&mut self, term: &'a t::Things, habitat: Habitat) -> Checked<Description<'a>> {
        if let Some(slot) = self.quality_of(term)? {
            return Ok(Description::new(None, vec![Filter::Quality(slot)], Kinds::OBJECT));
        }
        match &term.kind {
            ThingsKind::Pronoun(t::Pronoun::ThisAbility) if self.scope.depth() == 0 => {
                self.frame.self_aware.get_or_insert(false);
                let parts = vec![Filter::Tagged(self.own_tag()), related(Relation::Source, is(Selector::This))];
                Ok(Description::new(None, parts, Kinds::ABILITY))
            }
            // As a test of one player, `your opponent` is any of them.
            ThingsKind::Opponents { of, is_plural: false } => {
                Ok(Description::new(None, vec![is(self.opponents_of(of)?.selector)], Kinds::PLAYER))
            }
            ThingsKind::Described(words) if !self.is_fixed(term) => self.describe_words(words, habitat, term.span),
            ThingsKind::Joined(joiner, parts) if !self.is_fixed(term) => {
                let is_one =
                    |part: &t::Things| part.description().is_some_and(|it| !it.is_plural) && !part.is_universal();
                if *joiner == Joiner::And && (parts.iter().any(t::Things::is_choice) || parts.iter().all(is_one)) {
                    let help = "for either, write `or`; for both, give each a verb of its own";
                    fail!(AmbiguousOr, term.span, "one thing is tested at a time here, so it can't be both", "{help}");
                }
                let parts = parts.iter().map(|part| self.describe(part, habitat)).collect::<Checked<_>>()?;
                alternatives(parts, habitat)
            }
            _ => {
                let entities = self.things(term, Kinds::all())?;
                Ok(Description {
                    sort: entities.sort,
                    ..Description::new(None, vec![is(entities.selector)], Kinds::all())
                })
            }
        }
    }

    pub(crate) fn describe_words(
        &mut self,
        tree: &'a t::Description,
        habitat: Habitat,
        span: Span,
    ) -> Checked<Description<'a>> {
        let t::Description { quantifier, words, modifiers, is_plural, is_singular: _ } = tree;
        let mut description = match words.split_last() {
            None => Description::new(None, Vec::new(), Kinds::all()),
            Some((last, others)) => {
                let mut description = self.head(last, habitat)?;
                let mut parts = Vec::with_capacity(words.len() + modifiers.len());
                for word in others {
                    parts.push(self.adjective(word, &mut description.sort)?);
                }
                parts.append(&mut description.parts);
                Description { parts, ..description }
            }
        };
        description.span = span;
        description.sort.plural = *is_plural || matches!(quantifier, Quantifier::All | Quantifier::Each);
        if matches!(quantifier, Quantifier::Another) {
            description.parts.push(self.other(description.sort.kinds));
        }
        let says_other =
            matches!(quantifier, Quantifier::Another) || words.iter().any(|it| it.head() == Some(&Word::Other));
        if says_other && description.domain == Some(is(self.opponent())) {
            // No opponent is you, so it is another than the player last spoken of.
            description.parts.push(not(is(self.latest(t::Pronoun::They, Kinds::PLAYER, true, span)?.selector)));
        }
        for modifier in modifiers {
            match (modifier, quantifier) {
                (_, Quantifier::Bare | Quantifier::The | Quantifier::No | Quantifier::Each) => {}
                (t::Modifier::Qualifier(t::Qualifier::In { zone }, _), _) => {
                    let is_for_all = matches!(quantifier, Quantifier::All);
                    self.check_spread(zone, is_for_all)?;
                    if let Some(owner) = zone.owner.as_deref().filter(|_| is_for_all && self.scope.in_steps) {
                        self.single_out(owner)?;
                    }
                }
                _ => {}
            }
        }
        self.modifiers(modifiers, &mut description, habitat)?;
        if description.is_former && !description.sort.kinds.contains(Kinds::PLAYER) {
            // They may have moved on since.
            description.sort.kinds |= Kinds::OBJECT;
        }
        description.sort.origin = self.origin(span);
        match contradiction(&description) {
            Some(help) => fail!(NeverMatches, span, "nothing can fit this description", "{help}"),
            None => Ok(description),
        }
    }

    /// Refuses cards that could be in any zone. `example` says one.
    pub(crate) fn check_says_where(
        &self,
        term: &t::Things,
        description: &Description<'_>,
        example: &str,
    ) -> Checked<()> {
        if description.lacks_zone() {
            let words = self.words(term.span);
            fail!(MissingWords, term.span, "`{words}` doesn't say where", "add a zone, such as {example}");
        }
        Ok(())
    }

    /// What a definition was given for a parameter that is a description.
    fn given(&self, parameter: Symbol, span: Span) -> Checked<Description<'a>> {
        match self.lookup(parameter) {
            Some(Named { binding: Binding::Description(given), .. }) => Ok(given.clone()),
            _ => {
                let word = self.words(span);
                fail!(WrongType, span, "`{word}` doesn't describe a thing here", "a later name has taken its place");
            }
        }
    }

    /// The last word of a description, which says what sort of thing it is.
    fn head(&mut self, descriptor: &'a Descriptor, habitat: Habitat) -> Checked<Description<'a>> {
        let placed = |domain, kinds| Ok(Description::new(Some(domain), Vec::new(), kinds));
        let bare = || (habitat == Habitat::Battlefield).then_some(ON_BATTLEFIELD);
        match descriptor {
            Descriptor::Group(term) => self.describe(term, habitat),
            Descriptor::Joined(Joiner::Or, options) => {
                alternatives(options.iter().map(|option| self.head(option, habitat)).collect::<Checked<_>>()?, habitat)
            }
            Descriptor::Word(Word::Parameter(name), span) => {
                let given = self.given(*name, *span)?;
                Ok(Description { domain: given.domain.clone().or_else(bare), ..given })
            }
            Descriptor::Word(Word::Class(class), span) => match class {
                Class::Player => placed(Filter::Player, Kinds::PLAYER),
                Class::Opponent => placed(is(self.opponent()), Kinds::PLAYER),
                Class::Permanent => placed(ON_BATTLEFIELD, Kinds::PERMANENT),
                Class::Card => placed(Filter::Zone(Zones::CARDS), Kinds::CARD),
                Class::Spell => placed(Filter::Spell, Kinds::SPELL),
                Class::Source | Class::Object => placed(not(Filter::Player), Kinds::OBJECT),
                Class::Ability => placed(
                    any_of([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability)),
                    Kinds::ABILITY,
                ),
                Class::Target => {
                    let permanent = all_of([ON_BATTLEFIELD, Filter::Type(Types::DAMAGEABLE)]);
                    placed(any_of([permanent, Filter::Player]), Kinds::DAMAGEABLE)
                }
                Class::Recipient | Class::Copy => {
                    let word = self.words(*span);
                    fail!(WrongType, *span, "`{word}` doesn't describe a thing here", "write `that {word}`");
                }
            },
            Descriptor::Word(word @ Word::Defined(definition), span) if self.describes_players(*definition) => {
                let filter = self.word(word, *span, &mut Sort::PLAYER.plural(false))?;
                Ok(Description::new(Some(Filter::Player), vec![filter], Kinds::PLAYER))
            }
            _ => {
                let is_anyones =
                    habitat == Habitat::Anywhere && matches!(descriptor, Descriptor::Word(Word::Mark(_), _));
                let kinds = if is_anyones { Kinds::PERMANENT | Kinds::PLAYER } else { Kinds::PERMANENT };
                let mut description = Description::new(bare(), Vec::new(), kinds);
                let filter = self.adjective(descriptor, &mut description.sort)?;
                Ok(Description { parts: vec![filter], ..description })
            }
        }
    }

    /// Whether an adjective is defined by a description of players.
    fn describes_players(&self, adjective: t::DefinitionId) -> bool {
        matches!(&self.context.definition(adjective).body, DefinitionBody::Adjective(Some(means))
            if matches!(means.class(), Some(Class::Player | Class::Opponent)))
    }

    fn other(&mut self, kinds: Kinds) -> Filter {
        let declaring = self.scope.targets.end > self.frame.targets.len();
        let earlier = self.frame.targets.get(self.scope.targets.start..).filter(|_| declaring).unwrap_or_default();
        let earlier = earlier.iter().filter(|target| target.entities.sort.kinds.intersects(kinds));
        let earlier: Vec<Selector> = earlier.map(|target| target.entities.selector.clone()).collect();
        not(is(match kinds {
            _ if !earlier.is_empty() => union(earlier),
            Kinds::PLAYER => self.scope.you.clone(),
            _ => self.scope.this.clone(),
        }))
    }

    /// A word as a test that says nothing of where a thing is.
    pub(crate) fn adjective(&mut self, descriptor: &'a Descriptor, sort: &mut Sort) -> Checked<Filter> {
        match descriptor {
            Descriptor::Word(word, span) => self.word(word, *span, sort),
            Descriptor::Non(inner) => Ok(not(self.adjective(inner, &mut Sort::of(sort.kinds))?)),
            Descriptor::Joined(joiner, options) => {
                let parts = self.adjectives(options, sort)?;
                Ok(if *joiner == Joiner::Or { any_of(parts) } else { all_of(parts) })
            }
            Descriptor::Group(term) => {
                let inner = self.describe(term, Habitat::Anywhere)?;
                sort.types |= inner.sort.types;
                inner.filter()
            }
            Descriptor::Size(size) => {
                let (power, toughness) = self.size(size)?;
                let equals = |stat, value| Filter::Compare(stat, Comparison::Equal, Box::new(value));
                Ok(all_of([equals(Stat::Power, power), equals(Stat::Toughness, toughness)]))
            }
        }
    }

    pub(crate) fn adjectives(&mut self, words: &'a [Descriptor], sort: &mut Sort) -> Checked<Vec<Filter>> {
        words.iter().map(|word| self.adjective(word, sort)).collect()
    }

    fn word(&mut self, word: &'a Word, span: Span, sort: &mut Sort) -> Checked<Filter> {
        Ok(match word {
            Word::Parameter(name) => {
                let given = self.given(*name, span)?;
                sort.types |= given.sort.types;
                given.filter()?
            }
            Word::Subtype(name, kind) => {
                sort.types |= kind.carriers() - Types::KINDRED;
                sort.subtype = Some(name.symbol());
                Filter::Subtype(name.clone())
            }
            Word::Type(types) => {
                sort.types |= *types;
                Filter::Type(*types)
            }
            Word::State(own) => {
                sort.token |= *own == State::Is(Status::Token);
                state(*own)
            }
            Word::Color(color) => Filter::Color(*color),
            Word::Other => self.other(sort.kinds),
            Word::Mark(mark) => Filter::Marked(mark.clone()),
            Word::Tag(tag) => Filter::Tagged(tag.clone()),
            Word::Defined(definition) => self.expanding(span, *definition, |this, body| match body {
                DefinitionBody::Adjective(Some(means)) => this.filter(means, Habitat::Anywhere),
                _ if this.report.todo.is_some() => {
                    Ok(Filter::Marked(this.context.definition(*definition).name.clone()))
                }
                _ => fail!(MissingField, span, "this adjective has no meaning", "give it a `Means:` line"),
            })?,
            Word::Class(Class::Permanent) => Filter::Type(Types::PERMANENT),
            Word::Class(Class::Card) => Filter::Status(Status::Card),
            Word::Class(_) => {
                let word = self.words(span);
                fail!(WrongType, span, "`{word}` doesn't describe a thing here", "it must be the last word");
            }
        })
    }
}

/// A description of whatever fits any of several.
fn alternatives(options: Vec<Description<'_>>, habitat: Habitat) -> Checked<Description<'_>> {
    let sort = options.iter().map(|option| option.sort).reduce(Sort::or).unwrap_or_default();
    let (domain, zones) = options.first().map(|first| (first.domain.clone(), first.zones)).unwrap_or_default();
    let shared = options.iter().all(|option| option.domain == domain && option.zones == zones);
    let filters = options.into_iter().map(|option| match shared {
        true => Description { domain: None, zones: None, ..option }.filter(),
        false if habitat == Habitat::Anywhere && option.lacks_zone() => option.unplaced().filter(),
        false => option.filter(),
    });
    let parts = vec![any_of(filters.collect::<Checked<Vec<_>>>()?)];
    let (domain, zones) = if shared { (domain, zones) } else { (None, None) };
    Ok(Description { domain, zones, parts, sort, ..Description::default() })
}

/// Why nothing fits a description, if that is plain to see.
fn contradiction(description: &Description<'_>) -> Option<&'static str> {
    let (parts, kinds) = (&description.parts, description.sort.kinds);
    let of_objects = |part: &Filter| {
        matches!(part, Filter::Type(_) | Filter::Subtype(_) | Filter::Color(_) | Filter::Status(_) | Filter::Keyword(_))
    };
    let in_play = |part: &Filter| matches!(part, Filter::Status(Status::Tapped | Status::Attacking | Status::Blocking));
    let never_permanent =
        |part: &Filter| matches!(part, Filter::Type(types) if (Types::INSTANT | Types::SORCERY).contains(*types));
    let denies = |part: &Filter| match part {
        Filter::Not(denied) => parts.iter().any(|other| match (other, &**denied) {
            (Filter::Color(has), Filter::Color(lacks)) => lacks.contains(*has),
            (other, denied) => other == denied,
        }),
        _ => false,
    };
    if kinds == Kinds::PLAYER && parts.iter().any(of_objects) {
        Some("a player has no color, type or state")
    } else if description.domain == Some(ON_BATTLEFIELD) && parts.iter().any(never_permanent) {
        Some("a type by itself means a permanent: add `spell` or `card`")
    } else if !kinds.contains(Kinds::PERMANENT) && parts.iter().any(in_play) {
        Some("only a permanent can be tapped or in combat")
    } else {
        parts.iter().any(denies).then_some("two of its words contradict each other")
    }
}
