//! A choice between words (614.12c), such as `odd` and `even`.

use cardwright_ir::{Attribute, Comparison, Condition, Effect, Name, QualityRange, Value};
use cardwright_typed::{self as t, Checked, Parity, Span, Trace, fail};

use super::actors::Player;
use crate::algebra::{ONE, both, either, product};
use crate::state::{Binding, Lowerer};

impl<'a> Lowerer<'a> {
    pub(super) fn choose_word(&mut self, player: Player<'a>, words: &'a t::Names) -> Checked<()> {
        if !(2..=32).contains(&words.names.len()) {
            fail!(MissingWords, words.span, "a choice is between 2 to 32 words", "join them with `or`");
        }
        let (player, into) = (self.actor(player)?, self.choice_slot([Trace::ChosenWord.local()]));
        self.emit(Effect::ChooseQuality {
            player,
            range: QualityRange::Words(words.names.clone()),
            into: into.clone(),
        });
        for word in &words.names {
            self.remember_word(word);
        }
        let word = Binding::Quality(into, Attribute::Name);
        self.remember_choice(Trace::ChosenWord, &word);
        self.conclude(word, ONE, false);
        Ok(())
    }

    pub(crate) fn was_chosen(&mut self, word: &Name, span: Span) -> Checked<Condition> {
        match self.chosen(Trace::ChosenWord, span)? {
            Binding::Quality(slot, _) if self.is_offered_word(word) => Ok(Condition::Chosen(slot, word.clone())),
            _ => fail!(UnboundReference, span, "nobody can choose \"{word}\"", "spell it as the `choose` step does"),
        }
    }

    pub(crate) fn has_parity(&mut self, number: Value, parity: Parity, span: Span) -> Checked<Condition> {
        let half = Value::Quotient { dividend: Box::new(number.clone()), divisor: 2, round_up: false };
        let compare = |how| Condition::Compare(number.clone(), how, product(Value::Constant(2), half.clone()));
        let (odd, even) = (compare(Comparison::Greater), compare(Comparison::Equal));
        Ok(match parity {
            Parity::Odd => odd,
            Parity::Even => even,
            Parity::Chosen => either(vec![
                both(vec![self.was_chosen(&"odd".into(), span)?, odd]),
                both(vec![self.was_chosen(&"even".into(), span)?, even]),
            ]),
        })
    }
}
