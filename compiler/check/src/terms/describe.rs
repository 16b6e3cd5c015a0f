//! Descriptions: the words that say what a thing must be.

use cardwright_dsl::ast::{DefinitionKind, Descriptor, Determiner, Joiner, Noun, Term, TermKind, Word};
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use super::is_reference;
use super::references::is_host;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::events::is_one_or_more;
use crate::phrase::is_counted;
use crate::scope::{Binding, Kinds, Sort};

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
    pub likeness: Option<Likeness>,
    pub chooser: Option<&'a Term>,
    pub span: Span,
}

impl Description<'_> {
    fn new(domain: Option<Filter>, parts: Vec<Filter>, kinds: Kinds) -> Self {
        Self { domain, parts, sort: Sort::of(kinds), ..Self::default() }
    }

    fn check_used(&self) -> Lowered<()> {
        if self.likeness.is_some() || self.chooser.is_some() {
            let help = "`the same`, `different` and `chosen by` describe targets, or things being chosen";
            fail!(ExtraWords, self.span, "nothing is picked here", "{help}");
        }
        Ok(())
    }

    pub fn filter(self) -> Lowered<Filter> {
        self.check_used()?;
        let place = self.zones.filter(|zones| !zones.is_all()).map(Filter::Zone);
        Ok(all_of(place.into_iter().chain(self.domain).chain(self.parts).chain(self.within.map(is))))
    }

    pub fn selector(mut self) -> Lowered<Selector> {
        let within = self.within.take();
        Ok(match (within, self.filter()?) {
            (Some(set), filter) => among(set, filter),
            (None, Filter::Is(selector)) => selector,
            (None, Filter::Opponent) => Selector::You.related(Relation::Opponent),
            (None, filter) => Selector::all(filter),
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
    pub fn is_homeless(&self) -> bool {
        self.domain == Some(Filter::Zone(Zones::CARDS)) && self.within.is_none()
    }

    /// Takes out the test of whatever is in this relation to it.
    pub fn lift(&mut self, relation: Relation) -> Option<Filter> {
        let index = self.parts.iter().position(|part| matches!(part, Filter::Related(own, _) if *own == relation))?;
        let Filter::Related(_, filter) = self.parts.remove(index) else { return None };
        Some(*filter)
    }
}

fn status(word: &str) -> Option<Filter> {
    let attached = |subtype: &str| related(Relation::Attachment, Filter::Subtype(subtype.into()));
    Some(match word {
        "tapped" => Filter::Status(Status::Tapped),
        "untapped" => not(Filter::Status(Status::Tapped)),
        "attacking" => Filter::Status(Status::Attacking),
        "blocking" => Filter::Status(Status::Blocking),
        "blocked" => Filter::Status(Status::Blocked),
        "unblocked" => Filter::Status(Status::Unblocked),
        "face-down" => Filter::Status(Status::FaceDown),
        "face-up" => not(Filter::Status(Status::FaceDown)),
        "transformed" => Filter::Status(Status::Turned),
        "token" => Filter::Status(Status::Token),
        "card" => Filter::Status(Status::Card),
        "multicolored" => Filter::Status(Status::Multicolored),
        "monocolored" => Filter::Status(Status::Monocolored),
        "colored" => Filter::Color(Colors::all()),
        "colorless" => not(Filter::Color(Colors::all())),
        "permanent" => Filter::Type(Types::PERMANENT),
        "paired" => related(Relation::Partner, all_of([])),
        "triggering" => Filter::Status(Status::Triggering),
        "enchanted" => attached("Aura"),
        "equipped" => attached("Equipment"),
        "activated" => Filter::Ability(AbilityClass::Activated),
        "triggered" => Filter::Ability(AbilityClass::Triggered),
        "mana" => Filter::Ability(AbilityClass::Mana),
        "loyalty" => Filter::Ability(AbilityClass::Loyalty),
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    pub(crate) fn opponent(&self) -> Selector {
        self.scope.you.clone().related(Relation::Opponent)
    }

    /// A test for whatever a term describes or refers to. Its determiner may not count.
    pub(crate) fn filter(&mut self, term: &'a Term, habitat: Habitat) -> Lowered<Filter> {
        self.describe(term, habitat)?.filter()
    }

    pub(crate) fn describe(&mut self, term: &'a Term, habitat: Habitat) -> Lowered<Description<'a>> {
        self.check_uncounted(term)?;
        self.describe_counted(term, habitat)
    }

    pub(super) fn check_uncounted(&self, term: &Term) -> Lowered<()> {
        if is_counted(term) && !self.is_fixed(term) && !is_one_or_more(term) {
            let words = print::term(term);
            fail!(ExtraWords, term.span, "`{words}` can't be counted here", "describe one of them, with `a`");
        }
        Ok(())
    }

    /// As [`Self::describe`], for a caller that reads the determiner itself.
    pub(crate) fn describe_counted(&mut self, term: &'a Term, habitat: Habitat) -> Lowered<Description<'a>> {
        self.scope.descriptions += 1;
        let description = self.any_description(term, habitat);
        self.scope.descriptions -= 1;
        Ok(Description { span: term.span, ..description? })
    }

    fn any_description(&mut self, term: &'a Term, habitat: Habitat) -> Lowered<Description<'a>> {
        if let Some((slot, _)) = self.quality(term)? {
            return Ok(Description::new(None, vec![Filter::Quality(slot)], Kinds::OBJECT));
        }
        match &term.kind {
            _ if term.is_pronoun("this ability") && self.scope.depth() == 0 => {
                self.self_aware.get_or_insert(false);
                let parts = vec![Filter::Tagged(self.own_tag()), related(Relation::Source, is(Selector::This))];
                Ok(Description::new(None, parts, Kinds::ABILITY))
            }
            _ if self.is_fixed(term) => self.described_as(term),
            TermKind::Noun(noun) if !is_reference(term) => self.describe_noun(noun, &noun.words, habitat, term.span),
            TermKind::Joined(_, parts) => {
                let parts = parts.iter().map(|part| self.describe(part, habitat)).collect::<Lowered<_>>()?;
                alternatives(parts, habitat)
            }
            _ => self.described_as(term),
        }
    }

    /// The description that only the things a term names fit.
    pub(crate) fn described_as(&mut self, term: &'a Term) -> Lowered<Description<'a>> {
        let things = self.things(term, Kinds::all())?;
        Ok(Description { sort: things.sort, ..Description::new(None, vec![is(things.selector)], Kinds::all()) })
    }

    /// A noun, with `words` for its own.
    pub(crate) fn describe_noun(
        &mut self,
        noun: &'a Noun,
        words: &'a [Descriptor],
        habitat: Habitat,
        span: Span,
    ) -> Lowered<Description<'a>> {
        let mut description = match words.split_last() {
            None => Description::new(None, Vec::new(), Kinds::all()),
            Some((last, others)) => {
                self.lint_or(words)?;
                let mut description = self.head(last, habitat)?;
                let mut parts = Vec::with_capacity(words.len() + noun.modifiers.len());
                for word in others {
                    parts.push(self.adjective(word, &mut description.sort)?);
                }
                parts.append(&mut description.parts);
                Description { parts, ..description }
            }
        };
        description.span = span;
        description.sort.plural =
            noun.is_plural() || matches!(noun.determiner, Some(Determiner::All | Determiner::Each));
        if noun.determiner == Some(Determiner::Another) {
            description.parts.push(self.other(description.sort.kinds));
        }
        self.modifiers(noun, &mut description, habitat)?;
        match contradiction(&description) {
            Some(help) => fail!(NeverMatches, span, "nothing can fit this description", "{help}"),
            None => Ok(description),
        }
    }

    /// `artifact creature or enchantment` reads as `artifact (creature or enchantment)`, which few authors mean.
    fn lint_or(&self, words: &[Descriptor]) -> Lowered<()> {
        let is_type = |word: &Word| {
            Types::from_word(word.as_str()).is_some_and(|types| Types::CARD_TYPES.contains(types))
                || self.input.library.subtype(word.as_str()).is_some()
        };
        for pair in words.windows(2) {
            let Descriptor::Joined(Joiner::Or, options) = &pair[1] else { continue };
            let any_option = |test: &dyn Fn(&Word) -> bool| options.iter().filter_map(Descriptor::head).any(test);
            let after_type = matches!(&pair[0], Descriptor::Word { word, .. } if is_type(word));
            let is_class = |word: &Word| matches!(word.as_str(), "card" | "spell" | "permanent" | "token");
            let all_classes = options.iter().all(|option| option.head().is_some_and(is_class));
            let names_player = any_option(&|word| matches!(word.as_str(), "player" | "opponent"));
            let is_other = pair[0].head().is_some_and(|word| word.text == "other");
            if (after_type && !all_classes) || (names_player && !is_other) {
                let written = |word: &Descriptor| print::term(&Noun::bare([word.clone()]).into());
                let (before, first) = (written(&pair[0]), written(&options[0]));
                let (all, rest) = (written(&pair[1]), written(&Descriptor::Joined(Joiner::Or, options[1..].to_vec())));
                let span = pair[0].span().to(pair[1].span());
                fail!(
                    AmbiguousOr,
                    span,
                    "this `or` can be read in two ways",
                    "write `({before} {first}) or {rest}`, or `{before} ({all})`"
                );
            }
        }
        Ok(())
    }

    /// The last word of a description, which says what sort of thing it is.
    fn head(&mut self, descriptor: &'a Descriptor, habitat: Habitat) -> Lowered<Description<'a>> {
        let placed = |domain, kinds| Ok(Description::new(Some(domain), Vec::new(), kinds));
        let bare = || (habitat == Habitat::Battlefield).then_some(ON_BATTLEFIELD);
        let word = match descriptor {
            Descriptor::Group(term) => return self.group(term, habitat),
            Descriptor::Joined(Joiner::Or, options) => {
                let options = options.iter().map(|option| self.head(option, habitat)).collect::<Lowered<_>>()?;
                return alternatives(options, habitat);
            }
            Descriptor::Word { word, .. } => word.as_str(),
            _ => "",
        };
        if let Some(Binding::Description(given)) = self.lookup(word).map(|named| named.binding) {
            return Ok(Description { domain: given.domain.clone().or_else(bare), ..given });
        }
        match word {
            "player" => placed(Filter::Player, Kinds::PLAYER),
            "opponent" => placed(is(self.opponent()), Kinds::PLAYER),
            "permanent" => placed(ON_BATTLEFIELD, Kinds::PERMANENT),
            "card" => placed(Filter::Zone(Zones::CARDS), Kinds::CARD),
            "spell" => placed(Filter::Spell, Kinds::SPELL),
            "source" | "object" => placed(not(Filter::Player), Kinds::OBJECT),
            "ability" => {
                placed(any_of([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability)), Kinds::ABILITY)
            }
            "target" => {
                let permanent = all_of([ON_BATTLEFIELD, Filter::Type(Types::CREATURE | Types::PLANESWALKER)]);
                placed(any_of([permanent, Filter::Player]), Kinds::DAMAGEABLE)
            }
            _ => {
                let of_anyone = habitat == Habitat::Anywhere && self.is_mark(word);
                let kinds = if of_anyone { Kinds::PERMANENT | Kinds::PLAYER } else { Kinds::PERMANENT };
                let mut description = Description::new(bare(), Vec::new(), kinds);
                let filter = self.adjective(descriptor, &mut description.sort)?;
                Ok(Description { parts: vec![filter], ..description })
            }
        }
    }

    /// Words in parentheses, among others that describe a thing. There `(enchanted creature)` is any that has an Aura.
    fn group(&mut self, term: &'a Term, habitat: Habitat) -> Lowered<Description<'a>> {
        match term.as_noun().filter(|noun| is_host(noun)) {
            Some(noun) => self.describe_noun(noun, &noun.words, habitat, term.span),
            None => self.describe(term, habitat),
        }
    }

    fn other(&mut self, kinds: Kinds) -> Filter {
        let declaring = self.scope.targets.end > self.targets.len();
        let earlier = self.targets.get(self.scope.targets.start..).filter(|_| declaring).unwrap_or_default();
        let earlier = earlier.iter().filter(|target| target.things.sort.kinds.intersects(kinds));
        let earlier: Vec<Selector> = earlier.map(|target| target.things.selector.clone()).collect();
        not(is(match kinds {
            _ if !earlier.is_empty() => union(earlier),
            Kinds::PLAYER => self.scope.you.clone(),
            _ => self.scope.this.clone(),
        }))
    }

    /// A word as a test that says nothing of where a thing is.
    pub(crate) fn adjective(&mut self, descriptor: &'a Descriptor, sort: &mut Sort) -> Lowered<Filter> {
        match descriptor {
            Descriptor::Word { word, .. } => self.word(word, sort),
            Descriptor::Non(inner) => Ok(not(self.adjective(inner, &mut Sort::of(sort.kinds))?)),
            Descriptor::Joined(joiner, options) => {
                let parts: Vec<Filter> =
                    options.iter().map(|option| self.adjective(option, sort)).collect::<Lowered<_>>()?;
                Ok(if *joiner == Joiner::Or { any_of(parts) } else { all_of(parts) })
            }
            Descriptor::Group(term) => {
                let inner = self.group(term, Habitat::Anywhere)?;
                sort.types |= inner.sort.types;
                inner.filter()
            }
            Descriptor::Size(size) => {
                let (power, toughness) = self.size(size, false)?;
                let equals = |stat, value| Filter::Compare(stat, Comparison::Equal, Box::new(value));
                Ok(all_of([equals(Stat::Power, power), equals(Stat::Toughness, toughness)]))
            }
        }
    }

    fn word(&mut self, word: &'a Word, sort: &mut Sort) -> Lowered<Filter> {
        let (text, library) = (word.as_str(), self.input.library);
        if let Some(Binding::Description(given)) = self.lookup(text).map(|named| named.binding) {
            sort.types |= given.sort.types;
            return given.filter();
        }
        if let Some((name, kind)) = library.subtype(text) {
            sort.types |= kind.carriers() - Types::KINDRED;
            sort.subtype = Some(name.symbol());
            return Ok(Filter::Subtype(name.clone()));
        }
        if let Some(types) = Types::from_word(text) {
            sort.types |= types;
            return Ok(Filter::Type(types));
        }
        sort.token |= text == "token";
        if let Some(filter) = Colors::from_word(text).map(Filter::Color).or_else(|| status(text)) {
            return Ok(filter);
        }
        match library.adjective(text).map(|definition| &definition.kind) {
            _ if text == "other" => Ok(self.other(sort.kinds)),
            _ if self.is_mark(text) => Ok(Filter::Marked(library.mark(text))),
            Some(definition @ DefinitionKind::Adjective { means: Some(means), .. }) => {
                self.expanding(word, definition, |this| this.filter(means, Habitat::Anywhere))
            }
            _ if library.keyword(text).is_some() => Ok(Filter::Tagged(library.tag(text, text))),
            _ if library.action(text).is_some() => Ok(Filter::Tagged(library.announcement(text, text))),
            _ => {
                let help = match text {
                    "chosen" | "exiled" | "sacrificed" | "discarded" | "revealed" => format!("write `the {text} …`"),
                    "player" | "opponent" | "spell" | "ability" | "source" => "it must be the last word".to_owned(),
                    _ => "I expected a color, a type or a state such as `tapped`".to_owned(),
                };
                fail!(WrongType, word.span, "`{text}` doesn't describe a thing here", "{help}");
            }
        }
    }

    /// Whether an adjective is one that a cost or a step sets on an object: `kicked`, `monstrous`.
    pub(crate) fn is_mark(&self, text: &str) -> bool {
        let library = self.input.library;
        let meaningless = |kind: &DefinitionKind| matches!(kind, DefinitionKind::Adjective { means: None, .. });
        self.marks.contains(&text)
            || library.has_mark(text)
            || library.adjective(text).is_some_and(|it| meaningless(&it.kind))
    }
}

/// A description of whatever fits any of several.
fn alternatives(options: Vec<Description<'_>>, habitat: Habitat) -> Lowered<Description<'_>> {
    let sort = options.iter().map(|option| option.sort).reduce(Sort::or).unwrap_or_default();
    let (domain, zones) = options.first().map(|first| (first.domain.clone(), first.zones)).unwrap_or_default();
    let shared = options.iter().all(|option| option.domain == domain && option.zones == zones);
    let filters = options.into_iter().map(|option| match shared {
        true => Description { domain: None, zones: None, ..option }.filter(),
        false if habitat == Habitat::Anywhere && option.is_homeless() => option.unplaced().filter(),
        false => option.filter(),
    });
    let parts = vec![any_of(filters.collect::<Lowered<Vec<_>>>()?)];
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
