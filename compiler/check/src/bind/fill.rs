//! Fills the slots of a form from a phrase. This is the one binder of verbs: it knows none by name.

use std::slice::Iter;
use std::sync::Arc;

use cardwright_dsl::ast::Term;
use cardwright_dsl::signatures::{Form, Position, Presence, Slot, Type, tables};
use cardwright_ir as ir;
use cardwright_typed::{self as typed, Checked, Operand};

use super::Binder;
use super::fit::{Match, after, required_words};
use super::phrase::Phrase;

/// A type of the typed tree that has a variant for each form of a table.
pub(super) trait Table: Sized + 'static {
    const FORMS: &'static [Form];
    const BUILDERS: &'static [Builder<Self>];
}

type Builder<T> = for<'f, 's, 'a> fn(&mut Filling<'f, 's, 'a>) -> Checked<T>;

/// What a slot can hold.
pub(super) trait Value: Sized {
    /// None if the phrase has nothing at the slot's position.
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>>;
}

/// The slots of a form that are yet to be filled.
pub(super) struct Filling<'f, 's, 'a> {
    binder: &'f mut Binder<'a>,
    phrase: &'f mut Phrase<'s, 'a>,
    slots: Iter<'static, Slot>,
}

impl<'a> Binder<'a> {
    /// Binds a phrase by the form that [`Self::nearest`] found.
    pub(super) fn form<T: Table>(&mut self, found: Match, phrase: &mut Phrase<'_, 'a>) -> Checked<T> {
        phrase.forms = T::FORMS;
        phrase.inflect(T::FORMS[found.index].inflections)?;
        self.build(found.index, phrase)
    }

    /// Takes a group of slots that the phrase may lack.
    pub(super) fn optional_group<T: Table>(&mut self, phrase: &mut Phrase<'_, 'a>) -> Checked<Option<T>> {
        if phrase.adjuncts.is_empty() {
            return Ok(None);
        }
        let found = self.nearest_alternative(T::FORMS, phrase);
        found.distance.is_none().then(|| self.build(found.index, phrase)).transpose()
    }

    pub(super) fn group<T: Table>(&mut self, phrase: &mut Phrase<'_, 'a>) -> Checked<T> {
        if let [_] = T::FORMS {
            return self.build(0, phrase);
        }
        let found = self.nearest_alternative(T::FORMS, phrase);
        if found.distance.lacks_words()
            && let Some(options) = T::FORMS.iter().map(required_words).collect::<Option<Vec<_>>>()
        {
            return phrase.missing(&format!("one of {}", options.join(", ")));
        }
        self.build(found.index, phrase)
    }

    fn build<T: Table>(&mut self, index: usize, phrase: &mut Phrase<'_, 'a>) -> Checked<T> {
        let Form { fields, fixed, .. } = T::FORMS[index];
        let mut filling = Filling { binder: self, phrase, slots: fields.iter() };
        let value = T::BUILDERS[index](&mut filling)?;
        filling.slots = fixed.iter();
        for slot in fixed {
            match slot.presence {
                Presence::Required => filling.required::<()>()?,
                Presence::Optional | Presence::Repeated => filling.optional::<()>().map(drop)?,
            }
        }
        Ok(value)
    }

    /// The term at a slot's position, if it has the outline of the slot's type.
    fn term_at(&self, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<&'a Term>> {
        let term = match slot.position {
            Position::Subject => phrase.subject.take().map(|subject| subject.term),
            Position::Object => phrase.object.take(),
            Position::After(prepositions) => phrase.take_after(prepositions),
            Position::Adverb(_) | Position::Also | Position::Below | Position::Group(_) => None,
        };
        // These say more of what is wrong with a term than that it does not fit.
        let explains = matches!(slot.ty, Type::Number | Type::Zone | Type::Time) || !slot.ty.kinds().is_empty();
        match term {
            Some(term) if !explains && !self.looks_like(slot.ty, term) => phrase.unfit(term),
            _ => Ok(term),
        }
    }

    /// The things in a slot whose type is things.
    pub(super) fn things_at(&mut self, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Operand>> {
        let subject = phrase.subject.filter(|_| slot.position == Position::Subject);
        let Some(term) = self.term_at(phrase, slot)? else { return Ok(None) };
        let things = match subject.and_then(|subject| subject.things.get()) {
            Some(known) => known.clone(),
            None => Arc::new(self.things(term)?),
        };
        subject.into_iter().for_each(|subject| _ = subject.things.set(things.clone()));
        let operand = match slot.ty {
            Type::Party(wanted) if subject.is_some() && phrase.is_subject_quantified => Operand { things, wanted },
            Type::Party(wanted) => self.party(term, things, wanted, phrase.parties)?,
            _ => self.quantified(term, things, slot.ty)?,
        };
        phrase.operands.iter_mut().for_each(|operands| operands.push((slot.position, operand.clone())));
        Ok(Some(operand))
    }
}

impl Filling<'_, '_, '_> {
    fn next(&mut self) -> Slot {
        *self.slots.next().expect("a form and its builder are made from one row")
    }

    fn flag(&mut self) -> Checked<bool> {
        self.optional::<()>().map(|word| word.is_some())
    }

    fn optional<T: Value>(&mut self) -> Checked<Option<T>> {
        let slot = self.next();
        T::take(self.binder, self.phrase, slot)
    }

    fn required<T: Value>(&mut self) -> Checked<T> {
        let slot = self.next();
        T::take(self.binder, self.phrase, slot)?.map_or_else(|| self.phrase.missing(&what_fills(slot)), Ok)
    }

    fn repeated<T: Value>(&mut self) -> Checked<Vec<T>> {
        let slot = self.next();
        std::iter::from_fn(|| T::take(self.binder, self.phrase, slot).transpose()).collect()
    }
}

fn what_fills(slot: Slot) -> String {
    match slot.position {
        Position::Subject => "a subject".to_owned(),
        Position::Object | Position::Group(_) => "something to act on".to_owned(),
        Position::After(prepositions) => format!("`{}`", after(prepositions[0], slot.ty)),
        Position::Adverb(adverbs) => format!("`{}`", adverbs[0]),
        Position::Also => "`also`".to_owned(),
        Position::Below => "`with:` and blocks under it".to_owned(),
    }
}

/// A slot that says nothing more than its form does.
impl Value for () {
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
        Ok(match (slot.position, slot.ty) {
            (Position::Adverb(adverbs), _) => phrase.take_adverb(adverbs).then_some(()),
            (Position::Also, _) => std::mem::take(&mut phrase.also).then_some(()),
            // The clause keeps the subject that its phrases test.
            (_, Type::Tested(_)) => binder.things_at(phrase, slot)?.map(drop),
            (_, Type::AllDamage) => {
                binder.term_at(phrase, slot)?.map(|term| binder.all_damage(term, phrase)).transpose()?
            }
            _ => binder.term_at(phrase, slot)?.map(drop),
        })
    }
}

impl Value for Operand {
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
        if !slot.ty.kinds().is_empty() {
            return binder.things_at(phrase, slot);
        }
        binder.term_at(phrase, slot)?.map(|term| binder.things_within(term, slot.ty, phrase)).transpose()
    }
}

impl Value for typed::Picked {
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
        binder.things_at(phrase, slot)?.map(|things| binder.picked(things, phrase)).transpose()
    }
}

impl Value for typed::Quantity {
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
        match (binder.term_at(phrase, slot)?, slot.ty) {
            (Some(term), Type::NumberRange) => binder.number_range(term).map(Some),
            (Some(term), _) => binder.bounds(term).map(Some),
            (None, _) => binder.comparison(phrase).map(Some),
        }
    }
}

impl Value for Vec<typed::Member> {
    fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, _: Slot) -> Checked<Option<Self>> {
        let members = std::mem::take(&mut phrase.below);
        Ok((!members.is_empty()).then(|| binder.inner_members(members)))
    }
}

/// Says how each other type is made from the term in its slot.
macro_rules! values {
    (|$binder:ident, $term:ident, $ty:ident, $phrase:ident| $($value:ty => $bind:expr;)*) => {$(
        impl Value for $value {
            fn take<'a>($binder: &mut Binder<'a>, $phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
                match ($binder.term_at($phrase, slot)?, slot.ty) {
                    (None, _) => Ok(None),
                    (Some($term), $ty) => {
                        let _ = $ty;
                        $bind.map(Some)
                    }
                }
            }
        }
    )*};
}

values! { |binder, term, ty, phrase|
    ir::Attribute => binder.attribute(term, phrase);
    ir::ManaCost => binder.spent_symbols(term, phrase);
    ir::ManaTypes => binder.mana_types(term);
    ir::Name => binder.mark(term);
    ir::Types => binder.card_types(term, phrase);
    typed::Allowance => binder.allowance(term, phrase);
    typed::Amount => binder.amount_of(term, ty, phrase);
    typed::CardName => binder.card_name(term);
    typed::Condition => binder.enclosed_condition(term);
    typed::Counters => binder.counters(term, phrase);
    typed::Difference => binder.difference(term, phrase);
    typed::Everything => binder.everything(term, phrase);
    typed::Existing => binder.existing(term);
    typed::ExtraPhases => binder.extra_phases(term, phrase);
    typed::Home => binder.home(term);
    typed::KeywordName => binder.one_keyword(term, phrase);
    typed::Likeness => binder.likeness(term, phrase);
    typed::Losses => binder.losses(term, phrase);
    typed::Mana => binder.mana(term, phrase);
    typed::ManaAmount => binder.mana_amount(term);
    typed::Names => binder.names(term);
    typed::Number => binder.number_as(term, ty, phrase);
    typed::Numeral => binder.numeral(term, phrase);
    typed::Payment => binder.payment(term);
    typed::Place => binder.place(term);
    typed::Possession => binder.possession(term);
    typed::Prevented => binder.prevented(term, phrase);
    typed::Quality => binder.quality(term);
    typed::QualityRange => binder.quality_range(term, phrase);
    typed::Shape => binder.shape(term);
    typed::Shield => binder.shield(term, phrase);
    typed::Size => binder.size_change(term);
    typed::SomeCounters => binder.some_counters(term, phrase);
    typed::SomeDamage => binder.some_damage(term, phrase);
    typed::Superlative => binder.superlative(term, phrase);
    typed::Threshold => binder.threshold(term);
    typed::Time => binder.time(term);
    Vec<(ir::Name, typed::Amount)> => binder.counter_list(term, phrase);
    Vec<typed::Gain> => binder.gains(term, phrase);
    Vec<typed::Happening> => binder.enclosed_events(term, phrase);
    Vec<typed::Keyword> => binder.granted_keywords(term);
    Vec<typed::Token> => binder.tokens(term, phrase);
}

macro_rules! fill {
    ($filling:ident []) => {
        $filling.flag()?
    };
    ($filling:ident ($($ty:tt)+)) => {
        $filling.required()?
    };
    ($filling:ident [$($ty:tt)+]) => {
        $filling.optional()?
    };
    ($filling:ident {$($ty:tt)+}) => {
        $filling.repeated()?
    };
}

macro_rules! builders {
    ($(#[$doc:meta])* struct $name:ident { $($field:ident: $at:tt $ty:tt),* $(,)? }) => {
        builders!($name: |filling| Ok(Self { $($field: fill!(filling $ty)),* }));
    };
    ($(#[$doc:meta])* enum $name:ident in $usual:ident { $(
        $(#[$row_doc:meta])* $variant:ident $($verb:literal)? { $($field:ident: $at:tt $ty:tt),* $(,)? }
        $(+ $fixed:tt)? $(in $inflections:ident)? $(=> $help:literal $example:literal)?;
    )* }) => {
        builders!($name: $(|_filling| Ok(Self::$variant { $($field: fill!(_filling $ty)),* })),*);
    };
    ($name:ident: $($builder:expr),*) => {
        impl Table for typed::$name {
            const FORMS: &'static [Form] = tables::$name::FORMS;
            const BUILDERS: &'static [Builder<Self>] = &[$($builder),*];
        }

        impl Value for typed::$name {
            fn take<'a>(binder: &mut Binder<'a>, phrase: &mut Phrase<'_, 'a>, slot: Slot) -> Checked<Option<Self>> {
                match slot.presence {
                    Presence::Required => binder.group(phrase).map(Some),
                    Presence::Optional | Presence::Repeated => binder.optional_group(phrase),
                }
            }
        }
    };
}

cardwright_dsl::signatures!(builders);
