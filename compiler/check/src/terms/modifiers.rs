//! What follows a noun: `you control`, `in your graveyard`, `with flying`.

use cardwright_dsl::ast::{Determiner, Joiner, Keyword, Modifier, Mood, Noun, Term, TermKind, VerbPhrase, Word};
use cardwright_dsl::vocabulary::Usage;
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use super::numbers::stat_of;
use super::{Description, Habitat, attribute_of, is_place};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, determiner, has_plain_article, head};
use crate::scope::{Kinds, Sort, Things};

fn relation_of(link: &str) -> Option<Relation> {
    Some(match link {
        "attached to" => Relation::Host,
        "enchanted by" => Relation::Attachment,
        "attacking" => Relation::Attacked,
        "blocked by" => Relation::Blocker,
        "blocking" => Relation::Blocked,
        "controlled by" => Relation::Controller,
        "owned by" => Relation::Owner,
        "paired with" => Relation::Partner,
        "targeting" => Relation::Target,
        _ => return None,
    })
}

/// The `greatest power` of `with the greatest power`, if no `among` follows it.
fn superlative(modifier: &Modifier) -> Option<(&Term, bool, Stat)> {
    let Modifier::Link { word, object } = modifier else { return None };
    let noun =
        object.as_noun().filter(|noun| word.text == "with" && noun.words.len() == 2 && has_plain_article(object))?;
    let extreme = noun.words[0].head().map(Word::as_str).filter(|first| matches!(*first, "greatest" | "least"))?;
    Some((object, extreme == "greatest", stat_of(head(object))?))
}

impl<'a> Checker<'a> {
    pub(super) fn modifiers(&mut self, noun: &'a Noun, into: &mut Description<'a>, habitat: Habitat) -> Lowered<()> {
        for modifier in noun.modifiers.iter().filter(|modifier| superlative(modifier).is_none()) {
            let filter = match modifier {
                Modifier::Link { word, object } if noun.words.is_empty() && word.text == "of" => {
                    self.narrow_to(object, into)?;
                    continue;
                }
                Modifier::Link { word, object } => {
                    self.link(word, object, into, habitat)?;
                    continue;
                }
                Modifier::Relative { subject, phrase } => self.relative(subject, phrase, into.sort)?,
                Modifier::That(phrase) => self.predicate(phrase, into.sort)?,
                Modifier::Measure(_) => {
                    fail!(
                        ExtraWords,
                        into.span,
                        "this number measures nothing",
                        "write it like `with power 2 or less`"
                    );
                }
            };
            into.parts.push(filter);
        }
        // The greatest is among those that fit all the rest.
        for (term, greatest, stat) in noun.modifiers.iter().filter_map(superlative) {
            let extreme = if term.as_noun().is_some_and(|noun| noun.modifiers.is_empty()) {
                let rivals = Description { likeness: None, chooser: None, ..into.clone() }.selector()?;
                let own = Box::new(Value::Stat(stat.clone(), Selector::Candidate));
                if greatest { Value::Greatest(rivals, own) } else { Value::Least(rivals, own) }
            } else {
                self.value(term)?
            };
            into.parts.push(Filter::Compare(stat, Comparison::Equal, Box::new(extreme)));
        }
        Ok(())
    }

    /// `among them`, and the `of them` of `2 of them`.
    fn narrow_to(&mut self, whole: &'a Term, into: &mut Description<'a>) -> Lowered<()> {
        let depth = self.scope.descriptions;
        self.scope.descriptions = depth.saturating_sub(1);
        let things = self.things(whole, Kinds::all());
        self.scope.descriptions = depth;
        let things = things?;
        if into.sort.kinds == Kinds::all() {
            into.sort = things.sort;
        }
        into.within = Some(match things.selector {
            // Of cards being looked at, those already put elsewhere are no longer there to pick.
            Selector::Bound(slot)
                if (whole.is_pronoun("them") || matches!(whole.kind, TermKind::Name(_)))
                    && Some(&slot) == self.scope.shown.as_ref() =>
            {
                Selector::Unmoved(slot)
            }
            other => other,
        });
        Ok(())
    }

    pub(crate) fn link(
        &mut self,
        word: &'a Word,
        object: &'a Term,
        into: &mut Description<'a>,
        habitat: Habitat,
    ) -> Lowered<()> {
        let (link, span) = (word.as_str(), word.span.to(object.span));
        let filter = match link {
            "in" | "from" | "on" if is_place(object) || link != "on" => {
                return self.locate(object, into, habitat, span);
            }
            "among" => return self.narrow_to(object, into),
            "chosen by" => {
                into.chooser = Some(object);
                return Ok(());
            }
            "with" if let Some(likeness) = likeness(object) => {
                into.likeness = Some(likeness);
                return Ok(());
            }
            "with" if let Some(parts) = Parts::new(object).filter(|parts| parts.word("total")) => {
                into.likeness = Some(self.total(&parts)?);
                return Ok(());
            }
            "with" => self.having(object)?,
            "without" => not(self.having(object)?),
            "of" if let Some((slot, _)) = self.quality(object)? => Filter::Quality(slot),
            "of" if into.sort.kinds.contains(Kinds::ABILITY) && Kinds::ON_STACK.contains(into.sort.kinds) => {
                related(Relation::Source, self.filter(object, Habitat::Battlefield)?)
            }
            "named" => match &object.kind {
                TermKind::Text(name) => Filter::Named(name.as_str().into()),
                _ if object.is_pronoun("this") => Filter::Named(self.face.name.as_str().into()),
                _ => fail!(WrongType, object.span, "this is not a card's name", "put the name in quotation marks"),
            },
            "whose own face is" => {
                Filter::Printed(Box::new(self.describe(object, Habitat::Anywhere)?.unplaced().filter()?))
            }
            "other than" => not(self.filter(object, Habitat::Anywhere)?),
            "with the same name as" => Filter::Shares(Attribute::Name, self.any_of_things(object)?),
            "attacked by" => {
                is(self.things(object, Kinds::PERMANENT | Kinds::CARD)?.selector.related(Relation::Attacked))
            }
            "targeted by" => is(self.things(object, Kinds::ON_STACK)?.selector.related(Relation::Target)),
            "for which" => {
                let TermKind::Clause(condition) = &object.kind else {
                    fail!(
                        WrongType,
                        object.span,
                        "this is not a condition",
                        "write it like `for which (it is tapped)`"
                    );
                };
                self.of_candidate(into.sort, |this, _| this.condition(condition))?
            }
            _ if let Some(relation) = relation_of(link) => {
                let party = self.describe(object, Habitat::Battlefield)?;
                if matches!(relation, Relation::Controller | Relation::Owner) {
                    expect(object, party.sort.kinds, Kinds::PLAYER)?;
                }
                related(relation, party.filter()?)
            }
            _ => {
                let help = "it belongs to the nearest noun: if something else is meant, put that noun in parentheses";
                fail!(ExtraWords, span, "`{link}` can't describe a thing in this way", "{help}");
            }
        };
        into.parts.push(filter);
        Ok(())
    }

    /// `total power 3 or more`, of things picked together.
    fn total(&mut self, parts: &Parts<'a>) -> Lowered<Likeness> {
        let likeness = match (parts.word_as(stat_of), &self.measured(parts)?.0[..]) {
            (Some(Stat::Power), &[(Comparison::AtLeast, Value::Constant(least))]) => {
                least.try_into().ok().map(Likeness::PowerAtLeast)
            }
            (Some(Stat::Power), &[(Comparison::AtMost, Value::Constant(most))]) => {
                most.try_into().ok().map(Likeness::PowerAtMost)
            }
            (Some(Stat::ManaValue), &[(Comparison::AtLeast, Value::Constant(least))]) => {
                least.try_into().ok().map(Likeness::ManaValueAtLeast)
            }
            (Some(Stat::ManaValue), &[(Comparison::AtMost, Value::Constant(most))]) => {
                most.try_into().ok().map(Likeness::ManaValueAtMost)
            }
            _ => None,
        };
        let Some(likeness) = likeness else {
            fail!(
                WrongType,
                parts.term.span,
                "things can't be picked by this total",
                "write it like `total power 3 or more` or `total mana value 3 or less`"
            );
        };
        parts.finish().map(|()| likeness)
    }

    fn locate(&mut self, place: &'a Term, into: &mut Description<'a>, habitat: Habitat, span: Span) -> Lowered<()> {
        if into.sort.kinds == Kinds::ABILITY && !is_place(place) {
            into.parts.push(related(Relation::Source, self.filter(place, Habitat::Battlefield)?));
            return Ok(());
        }
        let place = self.place(place)?;
        if into.zones.is_some_and(|said| said != place.zones) {
            fail!(ExtraWords, span, "this already says where", "for either of two zones, join them with `or`");
        }
        let mut zones = place.zones;
        match &into.domain {
            Some(Filter::Zone(Zones::CARDS)) if zones.is_all() => (zones, into.domain) = (Zones::CARDS, None),
            Some(Filter::Zone(own)) if own.intersects(zones) => into.domain = None,
            Some(Filter::Zone(_)) if habitat == Habitat::Battlefield => {
                let help = "a type by itself means a permanent, and `card` one elsewhere: write `creature card`";
                fail!(NeverMatches, span, "no such thing is ever there", "{help}");
            }
            Some(Filter::Spell) if habitat == Habitat::Battlefield && !zones.contains(Zones::STACK) => {
                into.parts.push(Filter::CastFrom(zones));
                into.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
                return Ok(());
            }
            _ => into.domain = None,
        }
        into.zones = Some(zones);
        into.sort.kinds = if into.sort.kinds == Kinds::SPELL { Kinds::SPELL } else { Kinds::in_zones(zones) };
        into.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
        Ok(())
    }

    /// What follows `with` or `has`.
    pub(crate) fn having(&mut self, term: &'a Term) -> Lowered<Filter> {
        if let Some((slot, _)) = self.quality(term)? {
            return Ok(Filter::Quality(slot));
        }
        let parts = match &term.kind {
            TermKind::Keywords(joiner, keywords) => {
                return Ok(joined(*joiner, keywords.iter().map(|it| self.keyword_filter(it))));
            }
            TermKind::Joined(joiner, parts) => {
                let filters: Vec<Filter> = parts.iter().map(|part| self.having(part)).collect::<Lowered<_>>()?;
                return Ok(joined(*joiner, filters));
            }
            _ => Parts::new(term),
        };
        let Some(parts) = parts else { return unhaveable(term) };
        let (stats, bounds) = if let Some(counters) = self.counters_in(term)? {
            counters.parts.modifier(|modifier| is_on_it(modifier).then_some(()));
            let bounds = self.bounds_of_parts(&counters.parts)?;
            counters.parts.finish()?;
            return Ok(bounds.filter(Stat::Counters(counters.kind)));
        } else if parts.word("variable cost") {
            (vec![Stat::XSymbols], self.bounds_of_parts(&parts)?)
        } else if parts.word("life") {
            (vec![Stat::Life], self.bounds_of_parts(&parts)?)
        } else if parts.word("target") {
            let count = Value::Count(Selector::Candidate.related(Relation::Target));
            let test = self.bounds_of_parts(&parts)?.test(count);
            return parts.finish().map(|()| satisfies(test));
        } else if determiner(term) == Some(&Determiner::No) && parts.word("ability") {
            parts.take_count();
            return parts.finish().map(|()| Filter::Status(Status::NoAbilities));
        } else if let Some(stats) = parts.descriptor(super::numbers::stats_of) {
            (stats, self.measured(&parts)?)
        } else if parts.word("ability")
            && let Some(tag) = parts.word_as(|word| self.input.library.keyword(word).map(|_| word))
        {
            return parts.finish().map(|()| Filter::Tagged(self.input.library.tag(tag, tag)));
        } else {
            return unhaveable(term);
        };
        parts.finish()?;
        Ok(any_of(stats.into_iter().map(|stat| bounds.clone().filter(stat))))
    }

    /// `you control`, `an opponent owns`, `you cast this turn`
    fn relative(&mut self, subject: &'a Term, tree: &'a VerbPhrase, sort: Sort) -> Lowered<Filter> {
        let phrase = Phrase::new(Some(subject), tree, Usage::State);
        let filter = match (phrase.verb(), tree.ends_in_window()) {
            ("control", false) if tree.past => {
                fail!(Misplaced, tree.span, "a description tests who controls a thing now", "write `control`")
            }
            (verb @ ("control" | "own" | "cast" | "activate"), false) => {
                let holder = self.describe(subject, Habitat::Battlefield)?;
                expect(subject, holder.sort.kinds, Kinds::PLAYER)?;
                related(if verb == "own" { Relation::Owner } else { Relation::Controller }, holder.filter()?)
            }
            _ => self.did(&phrase, sort)?,
        };
        phrase.finish()?;
        match tree.mood {
            Mood::Plain => Ok(filter),
            Mood::Not => Ok(not(filter)),
            _ => fail!(Misplaced, tree.span, "a description can't say what may or would happen", "say what is so"),
        }
    }

    /// Lowers a condition on the thing that a description is testing, which `it` or `they` means within it.
    pub(crate) fn of_candidate(
        &mut self,
        sort: Sort,
        mut read: impl FnMut(&mut Self, &Things) -> Lowered<Condition>,
    ) -> Lowered<Filter> {
        let mut test = |this: &mut Self, selector: Selector| {
            this.scoped(|this| {
                let things = Things::new(selector, sort.plural(false));
                this.end_clause();
                this.focus(things.clone());
                this.scope.in_steps = false;
                read(this, &things)
            })
        };
        if sort.kinds != Kinds::PLAYER {
            return test(self, Selector::Candidate).map(satisfies);
        }
        // A description inside the condition has a candidate of its own, so each of the two players is tested by name.
        let mut options = Vec::new();
        for player in [self.scope.you.clone(), self.opponent()] {
            options.push(all_of([is(player.clone()), satisfies(test(self, player)?)]));
        }
        Ok(any_of(options))
    }
}

/// The `on it` of `with a counter on it`, which adds nothing.
fn is_on_it(modifier: &Modifier) -> bool {
    let Modifier::Link { word, object } = modifier else { return false };
    word.text == "on" && (object.is_pronoun("it") || object.is_pronoun("them"))
}

fn joined(joiner: Joiner, filters: impl IntoIterator<Item = Filter>) -> Filter {
    if joiner == Joiner::And { all_of(filters) } else { any_of(filters) }
}

fn unhaveable<T>(term: &Term) -> Lowered<T> {
    let words = print::term(term);
    let help = "a thing has keywords, counters, or a number such as `power 2 or less`";
    fail!(WrongType, term.span, "a thing can't have `{words}`", "{help}");
}

fn likeness(term: &Term) -> Option<Likeness> {
    let noun =
        term.as_noun().filter(|noun| noun.words.len() == 2 && noun.modifiers.is_empty() && has_plain_article(term))?;
    let attribute = attribute_of(head(term))?;
    match noun.words[0].head()?.as_str() {
        "same" => Some(Likeness::Same(attribute)),
        "different" => Some(Likeness::Different(attribute)),
        _ => None,
    }
}

/// Each keyword that the rules make a variant of another, with that other: what looks for the second finds the first
/// (702.11e, 702.29f, 702.33c, 702.37b).
pub(crate) const VARIANTS: [(&str, &str); 4] =
    [("hexproof from", "hexproof"), ("typecycling", "cycling"), ("multikicker", "kicker"), ("megamorph", "morph")];

impl Checker<'_> {
    /// The tag of the abilities that a keyword stands for: its name, with its arguments if it is given any.
    pub(crate) fn keyword_tag(&self, keyword: &Keyword) -> Name {
        self.input.library.tag(keyword.name.as_str(), &print::keyword(keyword))
    }

    /// The tag of the abilities that count as a keyword, unless it is built in and has no variant.
    pub(crate) fn sought_tag(&self, keyword: &Keyword) -> Option<Name> {
        let name = keyword.name.as_str();
        (Keywords::from_word(name).is_none() || VARIANTS.iter().any(|&(_, of)| of == name))
            .then(|| self.keyword_tag(keyword))
    }

    fn keyword_filter(&self, keyword: &Keyword) -> Filter {
        let built_in = Keywords::from_word(keyword.name.as_str()).map(Filter::Keyword);
        any_of(built_in.into_iter().chain(self.sought_tag(keyword).map(Filter::Tagged)))
    }
}

/// Checks that a term can be one of the kinds wanted.
pub(crate) fn expect(term: &Term, found: Kinds, wanted: Kinds) -> Lowered<()> {
    if found.intersects(wanted) {
        return Ok(());
    }
    let (words, found, wanted_words) = (print::term(term), found.in_words(), wanted.in_words());
    let help = match wanted {
        Kinds::PLAYER => "for an object's player, write `its controller` or `its owner`".to_owned(),
        _ => format!("only {wanted_words} can stand here"),
    };
    fail!(WrongType, term.span, "`{words}` is {found}, and not {wanted_words}", "{help}");
}
