//! What things have, share or are chosen by: colors, types, names, keywords and numbers.

use cardwright_dsl::ast::{self, Determiner, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary::{self, Adjective, Noun, Preposition};
use cardwright_ir::{Attribute, Name, Stat, SubtypeKind, Types};
use cardwright_typed::Names;
use cardwright_typed::*;

use super::amounts::on_itself;
use super::numbers::{among, stat_of};
use super::pronoun;
use crate::bind::noun::{Parts, determiner, first_adjective, head, is_one_word, last_word};
use crate::bind::phrase::Phrase;
use crate::bind::{Binder, joiner};

pub(in crate::bind) fn attribute_of(noun: Noun) -> Option<Attribute> {
    Some(match noun {
        Noun::Name | Noun::CardName => Attribute::Name,
        Noun::Color => Attribute::Color,
        Noun::CardType => Attribute::CardType,
        Noun::CreatureType => Attribute::CreatureType,
        Noun::LandType => Attribute::LandType,
        Noun::BasicLandType => Attribute::BasicLandType,
        Noun::Controller => Attribute::Controller,
        Noun::Owner => Attribute::Owner,
        Noun::ManaValue => Attribute::ManaValue,
        Noun::Power => Attribute::Power,
        Noun::Toughness => Attribute::Toughness,
        Noun::PermanentType => Attribute::PermanentType,
        Noun::CounterKind => Attribute::CounterKind,
        _ => return None,
    })
}

fn is_choosable(attribute: Attribute) -> bool {
    use Attribute::*;
    matches!(attribute, Name | Color | CardType | CreatureType | LandType | BasicLandType)
}

/// `the chosen color`
pub(in crate::bind) fn is_quality(term: &Term) -> bool {
    first_adjective(term) == Some(Adjective::Chosen)
        && head(term).is_some_and(|noun| noun == Noun::Type || attribute_of(noun).is_some_and(is_choosable))
}

/// `power`, or `power or toughness`.
fn stats_of(descriptor: &ast::Descriptor) -> Option<Vec<Stat>> {
    let stat = |word: &ast::Descriptor| match word {
        ast::Descriptor::Word { word, .. } => Noun::of(word.as_str()).and_then(stat_of),
        _ => None,
    };
    match descriptor {
        ast::Descriptor::Joined(ast::Joiner::Or, parts) => parts.iter().map(stat).collect(),
        other => Some(vec![stat(other)?]),
    }
}

fn unhaveable<T>(term: &Term) -> Checked<T> {
    let (words, help) = (print::term(term), "a thing has keywords, counters, or a number such as `power 2 or less`");
    fail!(WrongType, term.span, "a thing can't have `{words}`", "{help}");
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn quality(&mut self, term: &'a Term) -> Checked<Quality> {
        if let TermKind::Name(name) = &term.kind {
            return Ok(Quality::Named(Box::new(self.local(name))));
        }
        let attribute = head(term).and_then(attribute_of);
        let trace = attribute.map_or(Trace::ChosenType, Trace::of_choosing);
        self.noticed.choices.push(trace);
        Parts::bind_headed(term, |parts| {
            (_, _) = (parts.the(), parts.adjective(Adjective::Chosen));
            Ok(Quality::Chosen(trace, attribute, term.span))
        })
    }

    /// `a color`, `a nonland card name`, `artifact or creature`
    pub(in crate::bind) fn quality_range(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<QualityRange> {
        if head(term) == Some(Noun::Kind) {
            return Parts::bind_headed(term, |parts| {
                parts.article();
                let Some(bearers) = parts.after(Preposition::On) else { return phrase.missing("`on …`") };
                self.operand(bearers, Type::Every(Kinds::all())).map(QualityRange::CountersOn)
            });
        }
        let Some(attribute) = head(term).and_then(attribute_of).filter(|_| determiner(term).is_some()) else {
            return Parts::bind(term, |parts| match self.descriptors(parts)?.pop() {
                Some(Descriptor::Joined(_, options)) if let Some(attribute) = shared_attribute(&options) => {
                    Ok(QualityRange::Listed(attribute, options))
                }
                _ => phrase.unfit(term),
            });
        };
        Parts::bind_headed(term, |parts| {
            let is_some = |own: &Determiner| matches!(own, Determiner::Count(ast::Quantity::OrMore(least)) if least.kind == TermKind::Number(1));
            if attribute == Attribute::Color && parts.determiner_if(is_some) {
                return Ok(QualityRange::SomeColors);
            }
            parts.determiner_if(|own| matches!(own, Determiner::A | Determiner::Any));
            if attribute == Attribute::Name {
                return Ok(QualityRange::CardName(Box::new(self.description(parts)?)));
            }
            let Some(barred) = parts.after(Preposition::OtherThan) else {
                return if is_choosable(attribute) { Ok(QualityRange::Any(attribute)) } else { phrase.unfit(term) };
            };
            match (attribute, &Parts::bind(barred, |barred| self.descriptors(barred))?[..]) {
                (Attribute::Color, [Descriptor::Word(Word::Color(color), _)]) => Ok(QualityRange::Colors(!*color)),
                (Attribute::CardType, [barred]) if let Some(types) = card_types(barred) => {
                    Ok(QualityRange::CardTypes(Types::CARD_TYPES - types))
                }
                (Attribute::CreatureType, [Descriptor::Word(Word::Subtype(name, _), _)]) => {
                    Ok(QualityRange::CreatureTypesOtherThan(name.clone()))
                }
                _ => phrase.unfit(barred),
            }
        })
    }

    /// The `a color` that things share.
    pub(in crate::bind) fn attribute(&self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Attribute> {
        Parts::bind_headed(term, |parts| {
            parts.determiner_if(|own| matches!(own, Determiner::A | Determiner::Any));
            parts.yield_to(phrase);
            head(term).and_then(attribute_of).map_or_else(|| phrase.unfit(term), Ok)
        })
    }

    pub(in crate::bind) fn card_name(&self, term: &Term) -> Checked<CardName> {
        match &term.kind {
            TermKind::Text(name) => Ok(CardName::Quoted(name.as_str().into())),
            _ if pronoun(term) == Some(vocabulary::Pronoun::This) => Ok(CardName::Own),
            _ => fail!(WrongType, term.span, "this is not a card's name", "put the name in quotation marks"),
        }
    }

    pub(in crate::bind) fn names(&self, term: &Term) -> Checked<Names> {
        let parts = match &term.kind {
            TermKind::Joined(ast::Joiner::Or, parts) => &parts[..],
            _ => std::slice::from_ref(term),
        };
        let mut names: Vec<Name> = Vec::new();
        for part in parts {
            match &part.kind {
                TermKind::Text(text) if names.iter().all(|it| it.as_str() != text.as_str()) => {
                    names.push(text.as_str().into())
                }
                TermKind::Text(_) => fail!(DuplicateName, part.span, "this is listed twice", "remove one"),
                _ => fail!(WrongType, part.span, "this is not words in quotation marks", "join several with `or`"),
            }
        }
        Ok(Names { names, span: term.span })
    }

    pub(in crate::bind) fn mark(&self, term: &'a Term) -> Checked<Name> {
        Parts::bind_headed(term, |parts| {
            parts.article();
            Ok(self.library.mark(last_word(term)))
        })
    }

    /// What follows `with` or `has`.
    pub(in crate::bind) fn possession(&mut self, term: &'a Term) -> Checked<Possession> {
        match &term.kind {
            TermKind::Name(_) => return self.quality(term).map(Possession::Quality),
            TermKind::Noun(_) if is_quality(term) => return self.quality(term).map(Possession::Quality),
            TermKind::Keywords(how, keywords) => {
                let keywords = keywords.iter().map(|keyword| Possession::Keyword(self.keyword_name(keyword)));
                return Ok(Possession::Joined(joiner(*how), keywords.collect()));
            }
            TermKind::Joined(how, parts) => {
                let parts = parts.iter().map(|part| self.possession(part)).collect::<Checked<_>>()?;
                return Ok(Possession::Joined(joiner(*how), parts));
            }
            TermKind::Noun(_) => {}
            _ => return unhaveable(term),
        }
        let Some(noun @ (Noun::Counter | Noun::VariableCost | Noun::Life | Noun::Target | Noun::Ability)) = head(term)
        else {
            return Parts::bind(term, |parts| {
                parts.determiner_if(|own| *own == Determiner::A);
                let parities = [
                    (Adjective::Odd, Parity::Odd),
                    (Adjective::Even, Parity::Even),
                    (Adjective::ChosenParity, Parity::Chosen),
                ];
                let parity = parities.into_iter().find(|it| parts.adjective(it.0));
                let Some(stats) = parts.descriptor(stats_of) else { return unhaveable(term) };
                if let Some((_, parity)) = parity {
                    let [stat] = &stats[..] else { return unhaveable(term) };
                    return Ok(Possession::Parity(stat.clone(), parity, term.span));
                }
                Ok(Possession::Stats(stats, self.measure(parts)?))
            });
        };
        let is_tag = |word: &cardwright_dsl::ast::Descriptor| {
            word.head().is_some_and(|it| self.library.keyword(it.as_str()).is_some())
        };
        if let Some(own) = term.as_noun().filter(|_| noun == Noun::Ability)
            && own.determiner == Some(Determiner::A)
            && own.words.len() > 1
            && !own.words.iter().any(is_tag)
        {
            return self
                .operand(term, cardwright_dsl::signatures::Type::Any(Kinds::ABILITY))
                .map(Possession::AbilityLike);
        }
        Parts::bind_headed(term, |parts| {
            Ok(match (noun, self.how_many(parts)?) {
                (Noun::Counter, how_many) => {
                    on_itself(parts);
                    Possession::Tally(Stat::Counters(self.counter_kind(parts)?), how_many)
                }
                (Noun::VariableCost, how_many) => Possession::Tally(Stat::XSymbols, how_many),
                (Noun::Life, how_many) => Possession::Tally(Stat::Life, how_many),
                (Noun::Target, how_many) => Possession::Targets(how_many),
                (_, HowMany::None) if is_one_word(term) => Possession::NoAbilities,
                (_, HowMany::Some) if let Some(tag) = self.ability_tag(parts) => Possession::Ability(tag),
                _ => return unhaveable(term),
            })
        })
    }

    /// Takes the `cycling` of `cycling abilities`.
    pub(super) fn ability_tag(&self, parts: &mut Parts<'a>) -> Option<Name> {
        parts.word(|word| self.library.keyword(word.as_str()).map(|_| self.library.tag(word.as_str(), word.as_str())))
    }

    /// `the same controller`, `different names`, `total power 3 or more`
    pub(in crate::bind) fn likeness(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Likeness> {
        Parts::bind_headed(term, |parts| {
            parts.article();
            Ok(match (head(term).and_then(attribute_of), head(term).and_then(stat_of)) {
                (Some(attribute), _) if parts.adjective(Adjective::Same) => Likeness::Same(attribute),
                (Some(attribute), _) if parts.adjective(Adjective::Different) => Likeness::Different(attribute),
                (_, Some(stat)) if parts.adjective(Adjective::Total) => {
                    Likeness::Total(stat, Box::new(self.measure(parts)?))
                }
                (Some(attribute), None) if parts.adjective(Adjective::Total) => {
                    Likeness::Distinct(attribute, Box::new(self.measure(parts)?))
                }
                _ => return phrase.unfit(term),
            })
        })
    }

    pub(in crate::bind) fn superlative(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Superlative> {
        let Some(stat) = head(term).and_then(stat_of) else { return phrase.unfit(term) };
        Parts::bind_headed(term, |parts| {
            parts.the();
            let is_greatest = parts.adjective(Adjective::Greatest) || !parts.adjective(Adjective::Least);
            let rivals = among(parts).map(|rivals| self.boxed(rivals, Type::Every(Kinds::all()).quantifiers()));
            Ok(Superlative { is_greatest, stat, among: rivals.transpose()? })
        })
    }
}

/// `creature`, or `creature or land`.
fn card_types(word: &Descriptor) -> Option<Types> {
    match word {
        Descriptor::Word(Word::Type(types), _) => Some(*types),
        Descriptor::Joined(_, options) => options.iter().map(card_types).collect(),
        _ => None,
    }
}

/// What each of some words is, if they are all colors, all card types, or all subtypes of one kind.
fn shared_attribute(options: &[Descriptor]) -> Option<Attribute> {
    let attribute = |option: &Descriptor| match option {
        Descriptor::Word(Word::Color(_) | Word::State(State::Colored), _) => Some(Attribute::Color),
        Descriptor::Word(Word::Type(_) | Word::Class(Class::Permanent), _) => Some(Attribute::CardType),
        Descriptor::Word(Word::Subtype(_, SubtypeKind::Land), _) => Some(Attribute::LandType),
        Descriptor::Word(Word::Subtype(_, SubtypeKind::Creature), _) => Some(Attribute::CreatureType),
        _ => None,
    };
    attribute(options.first()?).filter(|first| options.iter().all(|option| attribute(option) == Some(*first)))
}
