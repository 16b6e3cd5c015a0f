//! What objects are given or lose: sizes, colors, types and abilities.

use cardwright_dsl::MAX_NUMBER;
use cardwright_dsl::ast::{self, Determiner, Term, TermKind};
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary::{self, Adjective, Noun, Preposition};
use cardwright_ir::{BASIC_LAND_TYPES, Colors, Name, SubtypeKind, Types};
use cardwright_typed::*;

use super::descriptions::builtin_word;
use super::pronoun;
use crate::bind::Binder;
use crate::bind::noun::{Parts, head};
use crate::bind::phrase::Phrase;

/// Whether a term is a size alone, such as `+1/+1`.
pub(in crate::bind) fn is_size(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner.is_none() && matches!(noun.words[..], [ast::Descriptor::Size(_)]))
}

/// One number of `2/2` or, if it is `signed`, of `+1/-X`.
pub(super) fn side(text: &str, is_signed: bool, span: Span) -> Checked<Side> {
    if !is_signed && let Some(star @ Side::Star { .. }) = printed_side(text) {
        return Ok(star);
    }
    let (digits, is_negative) = (text.trim_start_matches(['+', '-']), text.starts_with('-'));
    if (digits.len() < text.len()) != is_signed || digits == "*" {
        let help = if is_signed { "a change has signs: `+1/+1`" } else { "a size is plain numbers: `2/2`" };
        fail!(WrongType, span, "this is not the kind of size that fits here", "{help}");
    }
    match (digits.parse::<u32>(), digits.parse::<char>()) {
        (Ok(number), _) if number <= MAX_NUMBER => Ok(Side::Constant(if is_negative { -1 } else { 1 } * number as i32)),
        (_, Ok(letter)) if letter.is_ascii_uppercase() => Ok(Side::Variable { letter, is_negative }),
        _ => fail!(TooLarge, span, "this number is too large", "use a smaller one"),
    }
}

/// `2`, `-1`, `*`, `1+*`, `7-*`
fn printed_side(text: &str) -> Option<Side> {
    let number = |text: &str| text.parse().ok().filter(|number: &i32| number.unsigned_abs() <= MAX_NUMBER);
    match (text.strip_suffix("+*").or_else(|| text.strip_prefix("*+")), text.strip_suffix("-*")) {
        _ if text == "*" => Some(Side::Star { plus: 0, is_negative: false }),
        (Some(plus), _) => Some(Side::Star { plus: number(plus)?, is_negative: false }),
        (_, Some(plus)) => Some(Side::Star { plus: number(plus)?, is_negative: true }),
        _ => number(text).map(Side::Constant),
    }
}

fn size_of(word: &ast::Word, power: Side, toughness: Side) -> Size {
    let is_plain = matches!((power, toughness), (Side::Constant(_), Side::Constant(_)));
    Size { power, toughness, text: (!is_plain).then(|| word.as_str().into()), span: word.span }
}

/// The size in a card's corner.
pub(in crate::bind) fn printed_size(size: &ast::Word) -> Checked<Size> {
    match size.text.split_once('/').and_then(|(power, toughness)| printed_side(power).zip(printed_side(toughness))) {
        Some((power, toughness)) => Ok(size_of(size, power, toughness)),
        None => fail!(BadSize, size.span, "this is not a size", "write it like `2/2` or `*/1+*`"),
    }
}

fn colors_of(descriptor: &ast::Descriptor) -> Option<Colors> {
    match descriptor {
        ast::Descriptor::Word { word, .. } => match builtin_word(word)? {
            Word::Color(color) => Some(color),
            Word::State(State::Colorless) => Some(Colors::empty()),
            _ => None,
        },
        ast::Descriptor::Joined(ast::Joiner::And, parts) => {
            parts.iter().try_fold(Colors::empty(), |all, part| Some(all | colors_of(part)?))
        }
        _ => None,
    }
}

fn types(parts: &mut Parts<'_>) -> Types {
    let read = |word| if let Some(Word::Type(types)) = builtin_word(word) { Some(types) } else { None };
    std::iter::from_fn(|| parts.word(read)).collect()
}

/// Takes an adjective that has `non` before it.
fn takes_denial(parts: &mut Parts<'_>, adjective: Adjective) -> bool {
    let denies = |word: &ast::Descriptor| matches!(word, ast::Descriptor::Non(inner) if inner.head().is_some_and(|it| it.text == adjective.text()));
    parts.descriptor(|word| denies(word).then_some(())).is_some()
}

fn size_word<'a>(parts: &mut Parts<'a>) -> Option<&'a ast::Word> {
    parts.descriptor(|word| if let ast::Descriptor::Size(size) = word { Some(size) } else { None })
}

impl<'a> Binder<'a> {
    pub(super) fn size(&self, size: &ast::Word, is_signed: bool) -> Checked<Size> {
        let (power, toughness) = size.text.split_once('/').unwrap_or_default();
        Ok(size_of(size, side(power, is_signed, size.span)?, side(toughness, is_signed, size.span)?))
    }

    pub(in crate::bind) fn size_change(&self, term: &'a Term) -> Checked<Size> {
        Parts::bind(term, |parts| match size_word(parts) {
            Some(size) => self.size(size, true),
            None => fail!(WrongType, term.span, "this is not a change of size", "write it like `+1/+1`"),
        })
    }

    pub(in crate::bind) fn shape(&mut self, term: &'a Term) -> Checked<Shape> {
        Parts::bind(term, |parts| {
            parts.determiner_if(|own| *own == Determiner::A);
            self.shape_of(parts)
        })
    }

    /// Takes the words of a noun that give characteristics.
    pub(super) fn shape_of(&mut self, parts: &mut Parts<'a>) -> Checked<Shape> {
        let size = size_word(parts).map(|size| self.size(size, false).map(Box::new)).transpose()?;
        let colors = std::iter::from_fn(|| parts.descriptor(colors_of)).reduce(Colors::union);
        let types = types(parts);
        let subtypes = std::iter::from_fn(|| parts.word(|word| self.library.subtype(word.as_str()).cloned())).collect();
        let mut keywords = Vec::new();
        while let Some(term) = parts.after(Preposition::With) {
            if !matches!(term.kind, TermKind::Keywords(ast::Joiner::And, _)) {
                fail!(
                    WrongType,
                    term.span,
                    "I expected keywords",
                    "write `with flying and haste`, or end the line in `with:`"
                );
            }
            keywords.push(self.granted_keywords(term)?);
        }
        let name = match parts.after(Preposition::Named).map(|term| (term, &term.kind)) {
            Some((_, TermKind::Text(name))) => Some(name.as_str().into()),
            Some((term, _)) => fail!(WrongType, term.span, "this is not a name", "put the name in quotation marks"),
            None => None,
        };
        Ok(Shape { size, colors, types, subtypes, keywords, name })
    }

    pub(in crate::bind) fn card_types(&self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Types> {
        Parts::bind(term, |parts| {
            parts.determiner_if(|own| *own == Determiner::A);
            Some(types(parts)).filter(|types| !types.is_empty()).map_or_else(|| phrase.unfit(term), Ok)
        })
    }

    pub(in crate::bind) fn everything(&self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Everything> {
        Parts::bind_headed(term, |parts| {
            _ = parts.adjective(Adjective::Every) || parts.determiner_if(|own| *own == Determiner::All);
            match head(term) {
                Some(Noun::CreatureType) => Ok(Everything::CreatureTypes),
                Some(Noun::BasicLandType) => Ok(Everything::BasicLandTypes),
                Some(Noun::LandType) => {
                    let is_nonbasic = takes_denial(parts, Adjective::Basic);
                    let is_meant = |(name, kind): &(Name, SubtypeKind)| {
                        *kind == SubtypeKind::Land
                            && !(is_nonbasic && BASIC_LAND_TYPES.iter().any(|basic| basic.0 == name.as_str()))
                    };
                    Ok(Everything::LandTypes(
                        self.library.subtypes().into_iter().filter(is_meant).map(|it| it.0).collect(),
                    ))
                }
                Some(Noun::Color) => Ok(Everything::Colors),
                _ => phrase.unfit(term),
            }
        })
    }

    /// What follows `except`.
    pub(in crate::bind) fn difference(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Difference> {
        let is_this_ability =
            |term: &Term| pronoun(term) == Some(vocabulary::Pronoun::ThisAbility) && !self.in_definition;
        let (rest, has_this_ability) = match &term.kind {
            TermKind::Joined(ast::Joiner::And, both)
                if let [first, last] = &both[..]
                    && is_this_ability(last) =>
            {
                (Some(first), true)
            }
            _ if is_this_ability(term) => (None, true),
            _ => (Some(term), false),
        };
        let (shape, is_nonlegendary) = match rest.map(|term| (term, &term.kind)) {
            None => (Shape::default(), false),
            Some((term, TermKind::Keywords(..))) => {
                (Shape { keywords: vec![self.granted_keywords(term)?], ..Shape::default() }, false)
            }
            Some((term, TermKind::Noun(_))) => Parts::bind(term, |parts| {
                parts.determiner_if(|own| *own == Determiner::A);
                let (is_nonlegendary, shape) = (takes_denial(parts, Adjective::Legendary), self.shape_of(parts)?);
                // A name needs a noun to follow.
                _ = shape.name.is_some() && parts.noun(Noun::Object);
                Ok((shape, is_nonlegendary))
            })?,
            Some((term, _)) => return phrase.unfit(term),
        };
        Ok(Difference { shape, is_nonlegendary, has_this_ability })
    }

    pub(in crate::bind) fn gains(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Vec<Gain>> {
        let terms =
            if let TermKind::Joined(ast::Joiner::And, terms) = &term.kind { terms } else { std::slice::from_ref(term) };
        terms.iter().map(|term| self.gain(term, phrase)).collect()
    }

    fn gain(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Gain> {
        match &term.kind {
            TermKind::Keywords(..) => return self.granted_keywords(term).map(Gain::Keywords),
            TermKind::Noun(_) => {}
            _ => return phrase.unfit(term),
        }
        Parts::bind(term, |parts| {
            if parts.noun(Noun::Ability) && parts.adjective(Adjective::Activated) {
                parts.determiner_if(|own| matches!(own, Determiner::All | Determiner::The));
                let Some(donors) = parts.after(Preposition::Of) else { return phrase.missing("`of …`") };
                return self.operand(donors, Type::Every(Kinds::all())).map(Gain::ActivatedAbilitiesOf);
            } else if parts.noun(Noun::BaseSize)
                && let Some(size) = size_word(parts)
            {
                return self.size(size, false).map(Gain::BaseSize);
            }
            let gain = match () {
                () if parts.noun(Noun::BasePower) => Gain::BasePower,
                () if parts.noun(Noun::BaseToughness) => Gain::BaseToughness,
                () => return phrase.unfit(term),
            };
            if let Quantity::Exactly(number) = self.measure(parts)? { Ok(gain(number)) } else { phrase.unfit(term) }
        })
    }

    pub(in crate::bind) fn losses(&self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<Losses> {
        match &term.kind {
            _ if pronoun(term) == Some(vocabulary::Pronoun::ThisAbility) && !self.in_definition => {
                return Ok(Losses::ThisAbility);
            }
            TermKind::Keywords(ast::Joiner::And, lost) => {
                return Ok(Losses::Keywords(lost.iter().map(|keyword| self.keyword_name(keyword)).collect()));
            }
            TermKind::Noun(_) => {}
            _ => return phrase.unfit(term),
        }
        Parts::bind_headed(term, |parts| {
            let is_all = parts.determiner_if(|own| *own == Determiner::All);
            match head(term) {
                Some(Noun::Ability) if let Some(tag) = self.ability_tag(parts) => {
                    // To lose an ability is to lose every instance of it (113.10b).
                    parts.determiner_if(|own| !is_all && *own == Determiner::A);
                    Ok(Losses::Abilities(tag))
                }
                Some(Noun::Ability) if is_all => Ok(Losses::AllAbilities),
                Some(Noun::CreatureType) if is_all => Ok(Losses::Subtypes(SubtypeKind::Creature)),
                Some(Noun::LandType) if is_all => Ok(Losses::Subtypes(SubtypeKind::Land)),
                _ => phrase.unfit(term),
            }
        })
    }
}
