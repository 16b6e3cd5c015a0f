//! So much of something: life, damage, cards, counters, turns.

use cardwright_dsl::Part;
use cardwright_dsl::ast::{self, Descriptor, Determiner, Edge, Term, TermKind};
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, Pronoun};
use cardwright_ir::Name;
use cardwright_typed::{
    self as typed, Allowance, Amount, Checked, CounterKind, Counters, DamageKind, ExtraPhases, HowMany,
};
use cardwright_typed::{Prevented, Shield, ShieldSize, SomeCounters, SomeDamage, Threshold, fail};

use super::pronoun;
use crate::bind::Binder;
use crate::bind::noun::{Parts, determiner, head, is_one_word};
use crate::bind::phrase::Phrase;

/// Takes `combat` or `noncombat`, before `damage`.
pub(super) fn damage_kind(parts: &mut Parts<'_>) -> DamageKind {
    let is_noncombat = |word: &Descriptor| matches!(word, Descriptor::Non(inner) if inner.head().is_some_and(|it| it.text == Noun::Combat.text()));
    if parts.noun(Noun::Combat) {
        DamageKind::Combat
    } else if parts.descriptor(|word| is_noncombat(word).then_some(())).is_some() {
        DamageKind::Noncombat
    } else {
        DamageKind::Any
    }
}

/// Takes the `on it` of `with a counter on it`, which adds nothing.
pub(super) fn on_itself(parts: &mut Parts<'_>) {
    parts.modifier(|modifier| match modifier {
        ast::Modifier::Link { word, object } if word.text == Preposition::On.text() => {
            matches!(pronoun(object), Some(Pronoun::It | Pronoun::Them)).then_some(())
        }
        _ => None,
    });
}

/// Whether a size can name a counter that changes power and toughness (122.1a).
fn is_change_of_size(size: &str) -> bool {
    size.split('/').all(|side| side.strip_prefix(['+', '-']).is_some_and(|digits| digits.parse::<u32>().is_ok()))
}

fn is_that_damage(term: &Term) -> bool {
    head(term) == Some(Noun::Damage) && is_one_word(term) && determiner(term) == Some(&Determiner::That)
}

impl<'a> Binder<'a> {
    /// An amount of one of the types that the typed tree holds as an [`Amount`].
    pub(in crate::bind) fn amount_of(
        &mut self,
        term: &'a Term,
        ty: Type,
        phrase: &mut Phrase<'_, 'a>,
    ) -> Checked<Amount> {
        Parts::bind_headed(term, |parts| {
            if ty == Type::ExtraTurns && !parts.adjective(Adjective::Extra) {
                return phrase.unfit(term);
            }
            // A step's cards are always more than would be drawn without it.
            _ = ty == Type::Amount(Noun::Card) && parts.adjective(Adjective::Additional);
            self.amount(parts, phrase)
        })
    }

    /// The `3` of `3 damage`, the `a` of `a card`, or what follows `equal to`.
    pub(super) fn amount(&mut self, parts: &mut Parts<'a>, phrase: &mut Phrase<'_, 'a>) -> Checked<Amount> {
        let span = parts.term.span;
        match parts.determiner() {
            Some(Determiner::A | Determiner::Another) => Ok(Amount::One),
            Some(Determiner::Count(ast::Quantity::Exactly(number))) => self.number(number).map(Amount::Exactly),
            Some(Determiner::Count(range)) => Ok(Amount::Range(Box::new(self.quantity(range)?), span)),
            Some(Determiner::That) if head(parts.term) == Some(Noun::Damage) => Ok(Amount::ThatMuch(span)),
            Some(_) => phrase.unfit(parts.term),
            None => match parts.after(Preposition::EqualTo).or_else(|| phrase.take_after(&[Preposition::EqualTo])) {
                Some(number) => self.number(number).map(Amount::Exactly),
                None => phrase.missing("an amount, such as `2` or `equal to …`"),
            },
        }
    }

    /// Takes the word before `counter`, if there is one.
    pub(super) fn counter_kind(&self, parts: &mut Parts<'a>) -> Checked<Option<Name>> {
        let kind = parts.descriptor(|word| match word {
            Descriptor::Word { word, .. } | Descriptor::Size(word) => Some(word),
            _ => None,
        });
        let Some(ast::Word { text, span }) = kind else { return Ok(None) };
        if text.contains('/') && !is_change_of_size(text) {
            let help = "a counter that changes size has signs and numbers: `+1/+1` or `-1/-1`";
            fail!(WrongType, *span, "`{text}` is not a kind of counter", "{help}");
        } else if !text.contains('/') && !self.library.lexicon().lookup(text).any(|own| own.part == Part::Counter) {
            let help = format!("declare a new kind of counter with `Define Counters: {text}`");
            fail!(UnknownWord, *span, "`{text}` is not a kind of counter", "{help}");
        }
        Ok(Some(Name::new(text)))
    }

    pub(in crate::bind) fn counters(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Counters> {
        Parts::bind_headed(term, |parts| {
            parts.adjective(Adjective::Additional);
            let name = self.counter_kind(parts)?;
            if name.is_none() && parts.determiner_if(|own| *own == Determiner::Those) {
                parts.yield_to(phrase);
                return Ok(Counters { kind: CounterKind::Those, amount: Some(Amount::One), span: term.span });
            }
            if name.is_none()
                && let Some(model) = parts.after(Preposition::Matching)
            {
                parts.yield_to(phrase);
                let kind = CounterKind::Matching(self.operand(model, Type::Every(typed::Kinds::OBJECT))?);
                return Ok(Counters { kind, amount: Some(Amount::One), span: term.span });
            }
            let is_all = parts.determiner_if(|own| *own == Determiner::All);
            let amount = (!is_all).then(|| self.amount(parts, phrase)).transpose()?;
            let kind = match (name, parts.after(Preposition::Of)) {
                (None, Some(each)) if head(each) == Some(Noun::Kind) => Parts::bind_headed(each, |each| {
                    each.yield_to(phrase);
                    match each.determiner() {
                        Some(Determiner::Each) => Ok(CounterKind::Each),
                        Some(Determiner::The) if each.adjective(Adjective::Chosen) => {
                            Ok(CounterKind::Chosen(each.term.span))
                        }
                        _ => phrase.unfit(each.term),
                    }
                })?,
                (_, Some(other)) => return phrase.unfit(other),
                (name, None) => name.map_or(CounterKind::Unstated, CounterKind::Named),
            };
            parts.yield_to(phrase);
            Ok(Counters { kind, amount, span: term.span })
        })
    }

    /// `2 +1/+1 counters`, `a charge counter and a time counter`
    pub(in crate::bind) fn counter_list(
        &mut self,
        term: &'a Term,
        phrase: &mut Phrase<'_, 'a>,
    ) -> Checked<Vec<(Name, Amount)>> {
        if let TermKind::Joined(ast::Joiner::And, parts) = &term.kind {
            let lists: Vec<_> = parts.iter().map(|part| self.counter_list(part, phrase)).collect::<Checked<_>>()?;
            return Ok(lists.into_iter().flatten().collect());
        } else if head(term) != Some(Noun::Counter) {
            return phrase.unfit(term);
        }
        Parts::bind_headed(term, |parts| {
            parts.adjective(Adjective::Additional);
            on_itself(parts);
            let Some(kind) = self.counter_kind(parts)? else { return phrase.unfit(term) };
            Ok(vec![(kind, self.amount(parts, phrase)?)])
        })
    }

    pub(in crate::bind) fn all_damage(&self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<()> {
        Parts::bind_headed(term, |parts| {
            parts.yield_to(phrase);
            if parts.determiner() == Some(&Determiner::All) { Ok(()) } else { phrase.unfit(term) }
        })
    }

    pub(in crate::bind) fn shield(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Shield> {
        Parts::bind_headed(term, |parts| {
            let size = match determiner(term) {
                Some(Determiner::Count(_)) => ShieldSize::Each(self.amount(parts, phrase)?),
                _ => match parts.determiner() {
                    Some(Determiner::All) => ShieldSize::All,
                    Some(Determiner::Edge(Edge::Next, Some(total))) => ShieldSize::Next(self.number(total)?),
                    _ => return phrase.unfit(term),
                },
            };
            Ok(Shield { kind: damage_kind(parts), size, span: term.span })
        })
    }

    /// `that damage`, `1 of that damage`
    pub(in crate::bind) fn prevented(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Prevented> {
        if term.as_noun().is_none() {
            let is_part = phrase.take_after(&[Preposition::Of]).is_some_and(is_that_damage);
            return if is_part { Ok(Prevented::Part(Amount::Exactly(self.number(term)?))) } else { phrase.unfit(term) };
        }
        Parts::bind(term, |parts| {
            if !parts.noun(Noun::Damage) && !parts.after(Preposition::Of).is_some_and(is_that_damage) {
                return phrase.unfit(term);
            }
            match parts.determiner_if(|own| matches!(own, Determiner::That | Determiner::All)) {
                true => Ok(Prevented::All),
                false => self.amount(parts, phrase).map(Prevented::Part),
            }
        })
    }

    pub(in crate::bind) fn threshold(&mut self, term: &'a Term) -> Checked<Threshold> {
        Parts::bind_headed(term, |parts| self.threshold_of(parts))
    }

    fn threshold_of(&mut self, parts: &mut Parts<'a>) -> Checked<Threshold> {
        // `all damage` is any damage, since it has no parts to count.
        let is_any = !parts.is_plural && parts.determiner_if(|own| *own == Determiner::All);
        let kinds = if head(parts.term) == Some(Noun::Token) { self.descriptors(parts)? } else { Vec::new() };
        Ok(Threshold {
            kinds,
            how_many: if is_any { HowMany::Some } else { self.how_many(parts)? },
            is_plural: parts.is_plural,
        })
    }

    pub(in crate::bind) fn some_damage(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<SomeDamage> {
        Parts::bind_headed(term, |parts| {
            parts.yield_to(phrase);
            let is_excess = parts.adjective(Adjective::Excess);
            Ok(SomeDamage { is_excess, kind: damage_kind(parts), threshold: self.threshold_of(parts)? })
        })
    }

    pub(in crate::bind) fn some_counters(
        &mut self,
        term: &'a Term,
        phrase: &mut Phrase<'_, 'a>,
    ) -> Checked<SomeCounters> {
        Parts::bind_headed(term, |parts| {
            parts.yield_to(phrase);
            let nth = super::things::ordinal(term)
                .filter(|_| !parts.is_plural && parts.the() && parts.descriptor(Some).is_some());
            let threshold =
                Threshold { kinds: Vec::new(), how_many: self.how_many(parts)?, is_plural: parts.is_plural };
            Ok(SomeCounters { kind: self.counter_kind(parts)?, nth: nth.map(|earlier| earlier + 1), threshold })
        })
    }

    /// `2 additional lands`, `any number of creatures`
    pub(in crate::bind) fn allowance(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Allowance> {
        Parts::bind_headed(term, |parts| {
            parts.adjective(Adjective::Additional);
            Ok(match self.amount(parts, phrase)? {
                Amount::Range(range, _) => match *range {
                    typed::Quantity::AnyNumber => Allowance::Unlimited,
                    typed::Quantity::UpTo(most) => Allowance::More(Amount::Exactly(most)),
                    _ => return phrase.unfit(term),
                },
                amount => Allowance::More(amount),
            })
        })
    }

    pub(in crate::bind) fn extra_phases(&self, term: &'a Term, phrase: &Phrase<'_, 'a>) -> Checked<ExtraPhases> {
        let extra = |part: &'a Term, phase| match head(part) == Some(phase) {
            true => Parts::bind_headed(part, |parts| {
                parts.article();
                if parts.adjective(Adjective::Extra) { Ok(()) } else { phrase.unfit(term) }
            }),
            false => phrase.unfit(term),
        };
        match &term.kind {
            TermKind::Joined(ast::Joiner::And, both) if let [first, second] = &both[..] => extra(first, Noun::Combat)
                .and(extra(second, Noun::MainPhase))
                .map(|()| ExtraPhases::Combat { then_main: true }),
            _ => match head(term) {
                Some(Noun::BeginningPhase) => extra(term, Noun::BeginningPhase).map(|()| ExtraPhases::Beginning),
                Some(Noun::Upkeep) => extra(term, Noun::Upkeep).map(|()| ExtraPhases::Upkeep),
                Some(Noun::EndStep) => extra(term, Noun::EndStep).map(|()| ExtraPhases::EndStep),
                _ => extra(term, Noun::Combat).map(|()| ExtraPhases::Combat { then_main: false }),
            },
        }
    }
}
