//! Mana symbols, and the mana that a step adds.

use cardwright_dsl::ast::{self, Determiner, Joiner, Term, TermKind};
use cardwright_dsl::signatures::{Inflections, Type};
use cardwright_dsl::vocabulary::{Adjective, Adverb, Noun, Preposition, Verb};
use cardwright_dsl::{MAX_NUMBER, print};
use cardwright_ir::{ManaCost, ManaType, ManaTypes, Pip};
use cardwright_typed::{Checked, Kinds, Mana, ManaAmount, ManaKind, ManaOfRange, ManaRange, fail};

use super::is_quality;
use super::numbers::{among, doer};
use crate::bind::Binder;
use crate::bind::noun::{Parts, head};
use crate::bind::phrase::Phrase;

/// The most mana symbols in one cost.
const MAX_PIPS: usize = 32;

fn pip(symbol: &str) -> Option<Pip> {
    let letter = |text: &str| text.parse().ok().and_then(ManaType::from_letter).map(ManaType::set);
    let letters = |text: &str| text.split('/').try_fold(ManaTypes::empty(), |all, one| Some(all | letter(one)?));
    match (symbol.strip_prefix("2/"), symbol.strip_suffix("/P").or_else(|| symbol.strip_prefix("P/"))) {
        _ if symbol == "S" => Some(Pip::Snow),
        (Some(rest), None) => letter(rest).map(Pip::OrTwo),
        (None, Some(rest)) => letters(rest).map(Pip::OrLife),
        _ => letters(symbol).map(Pip::Mana),
    }
}

pub(in crate::bind) fn mana_cost(mana: &ast::Mana) -> Checked<ManaCost> {
    let mut cost = ManaCost::default();
    for (index, ast::Word { text, span }) in mana.symbols.iter().enumerate() {
        match text.parse::<u32>() {
            _ if index == MAX_PIPS => fail!(TooLarge, *span, "this cost has more than {MAX_PIPS} symbols", "use fewer"),
            Ok(generic) if generic <= MAX_NUMBER => cost.generic += generic,
            _ if let Some(pip) = pip(text) => cost.pips.push(pip),
            _ if text == "X" => cost.x += 1,
            _ => {
                let help = "symbols are like `2`, `X`, `G`, `C`, `G/W`, `2/W` and `B/P`";
                fail!(BadCost, *span, "`{text}` is not a mana symbol", "{help}");
            }
        }
    }
    Ok(cost)
}

pub(in crate::bind) fn is_mana(term: &Term) -> bool {
    matches!(term.kind, TermKind::Mana(_) | TermKind::Number(_) | TermKind::Variable('X'))
}

/// The mana that a term is, if it is mana.
pub(super) fn mana_of(term: &Term) -> Checked<Option<ManaCost>> {
    Ok(match &term.kind {
        TermKind::Mana(mana) => Some(mana_cost(mana)?),
        TermKind::Number(generic) => Some(ManaCost { generic: *generic, ..ManaCost::default() }),
        TermKind::Variable('X') => Some(ManaCost { x: 1, ..ManaCost::default() }),
        _ => None,
    })
}

/// The mana that some symbols stand for.
fn produced(term: &Term) -> Checked<Option<Vec<ManaType>>> {
    let TermKind::Mana(mana) = &term.kind else { return Ok(None) };
    let cost = mana_cost(mana)?;
    let single = |pip: &Pip| match pip {
        Pip::Mana(types) if types.bits().count_ones() == 1 => types.types().next(),
        _ => None,
    };
    let types = cost.pips.iter().map(single).collect::<Option<Vec<_>>>().filter(|_| cost.generic == 0 && cost.x == 0);
    if types.is_none() {
        let help = "write `C C` for colorless, or `X mana of G` for an amount";
        fail!(WrongType, term.span, "this is a cost, and not mana that can be added", "{help}");
    }
    Ok(types)
}

/// A term's alternatives, or else itself.
fn options(term: &Term) -> &[Term] {
    if let TermKind::Joined(Joiner::Or, options) = &term.kind { options } else { std::slice::from_ref(term) }
}

/// The types of `W or U or B`, if each option is one mana.
fn single_types<'t>(options: impl IntoIterator<Item = &'t Term>) -> Checked<Option<ManaTypes>> {
    let mut all = ManaTypes::empty();
    for option in options {
        match produced(option)?.as_deref() {
            Some([only]) => all |= only.set(),
            _ => return Ok(None),
        }
    }
    Ok(Some(all))
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn mana(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Mana> {
        // In `2 mana of R or G`, the `or` has parted the last symbols from the noun.
        let (first, more) = (&options(term)[0], &options(term)[1..]);
        let is_amount = head(first) == Some(Noun::Mana) && (more.is_empty() || single_types(more)?.is_some());
        let kind = match &term.kind {
            _ if let Some(types) = produced(term)? => ManaKind::Symbols(types),
            _ if is_amount => Parts::bind_headed(first, |parts| self.amount_of_mana(parts, more, phrase))?,
            TermKind::Joined(Joiner::Or, options) if let Some(types) = single_types(options)? => ManaKind::OneOf(types),
            TermKind::Joined(Joiner::Or, options) => {
                let offer = |option| Ok((format!("add {}", print::term(option)), self.mana(option, phrase)?));
                ManaKind::Either(options.iter().map(offer).collect::<Checked<_>>()?)
            }
            TermKind::Joined(Joiner::And, parts) => {
                ManaKind::All(parts.iter().map(|part| self.mana(part, phrase)).collect::<Checked<_>>()?)
            }
            _ => return phrase.unfit(term),
        };
        Ok(Mana { kind, span: term.span })
    }

    fn amount_of_mana(
        &mut self,
        parts: &mut Parts<'a>,
        more: &'a [Term],
        phrase: &mut Phrase<'_, 'a>,
    ) -> Checked<ManaKind> {
        let (range, is_one_type) = match (parts.after(Preposition::Of), more) {
            (None, []) => return Ok(ManaKind::Same(Box::new(self.amount(parts, phrase)?))),
            (Some(kind), _) if let Some(types) = single_types(options(kind).iter().chain(more))? => {
                (ManaRange::Types(types), true)
            }
            (Some(kind), []) => self.mana_range(kind, phrase)?,
            (_, [other, ..]) => return phrase.unfit(other),
        };
        let (amount, is_mixed) = (self.amount(parts, phrase)?, phrase.take_adverb(&[Adverb::InAnyCombination]));
        Ok(ManaKind::Amount(Box::new(ManaOfRange { amount, range, is_one_type, is_mixed })))
    }

    /// What follows `mana of`, and whether all the mana is of one type.
    fn mana_range(&mut self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<(ManaRange, bool)> {
        let types = match head(term) {
            _ if is_quality(term) || matches!(term.kind, TermKind::Name(_)) => {
                return Ok((ManaRange::Chosen(self.quality(term)?), true));
            }
            Some(Noun::Color) => ManaTypes::ANY_COLOR,
            Some(Noun::Type) => ManaTypes::all(),
            _ => return phrase.unfit(term),
        };
        Parts::bind_headed(term, |parts| {
            if parts.determiner() != Some(&Determiner::Any) {
                return phrase.unfit(term);
            }
            let range = if let Some(source) = doer(parts, Verb::Produce, Inflections::PAST | Inflections::PRESENT) {
                ManaRange::Produced(self.operand(source?, Type::Every(Kinds::PERMANENT))?)
            } else if let Some(sources) = parts.after(Preposition::ProducibleBy) {
                ManaRange::Producible(self.operand(sources, Type::Any(Kinds::all()))?, types)
            } else if let Some(identity) = parts.after(Preposition::In) {
                if head(identity) != Some(Noun::ColorIdentity) || types != ManaTypes::ANY_COLOR {
                    return phrase.unfit(term);
                }
                ManaRange::Identity(Parts::bind_headed(identity, |parts| self.possessor(parts, Kinds::PLAYER))?)
            } else if let Some(objects) = among(parts) {
                ManaRange::ColorsOf(self.operand(objects, Type::Fitting(Kinds::all()))?)
            } else {
                ManaRange::Types(types)
            };
            Ok((range, parts.adjective(Adjective::One)))
        })
    }

    /// `B or R`
    pub(in crate::bind) fn mana_types(&self, term: &Term) -> Checked<ManaTypes> {
        match single_types(options(term))? {
            Some(types) => Ok(types),
            None => {
                fail!(WrongType, term.span, "this doesn't say which mana pays for what", "write it like `B or R on X`")
            }
        }
    }

    /// The `R R` of `R R was spent`.
    pub(in crate::bind) fn spent_symbols(&self, term: &Term, phrase: &Phrase<'_, '_>) -> Checked<ManaCost> {
        let is_single =
            |pip: &Pip| *pip == Pip::Snow || matches!(pip, Pip::Mana(types) if types.bits().is_power_of_two());
        let is_colors = |cost: &ManaCost| cost.generic == 0 && cost.x == 0 && cost.pips.iter().all(is_single);
        mana_of(term)?.filter(is_colors).map_or_else(|| phrase.unfit(term), Ok)
    }

    pub(in crate::bind) fn mana_amount(&mut self, term: &'a Term) -> Checked<ManaAmount> {
        match mana_of(term)?.filter(|cost| cost.x == 0) {
            Some(cost) => Ok(ManaAmount::Cost(cost)),
            None => self.number(term).map(ManaAmount::Generic),
        }
    }
}
