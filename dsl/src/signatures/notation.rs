//! Writes a form for people: `[PLAYER] destroy PERMANENTS [without regeneration]`.

use std::fmt;
use std::ops::Range;

use super::{Form, Inflections, Position, Presence, Slot, Type, tables};
use crate::vocabulary::{past, third_person};

/// The groups that are too long to spell out in each form that has them. One comes before those in it.
pub const NAMED_GROUPS: &[(&str, &[Form])] = &[
    ("DESTINATION", tables::Destination::FORMS),
    ("ARRIVAL", tables::Arrival::FORMS),
    ("SHAPE", tables::Becoming::FORMS),
    ("EXCEPTION", tables::Exception::FORMS),
    ("QUALIFIER", tables::Qualifier::FORMS),
    ("DURATION", tables::Duration::FORMS),
];

/// A form as it is shown.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    pub text: String,
    /// Where each slot that takes a term is shown. A group that goes by its name is one slot.
    pub slots: Vec<(Range<usize>, Slot)>,
}

impl Form {
    pub fn notation(&self) -> Notation {
        let mut notation = Notation::default();
        notation.form(self);
        notation
    }

    /// The verb, with any helping verb that it needs.
    fn verb_phrase(&self) -> String {
        use Inflections as I;
        let subject = self.slots().find(|slot| slot.position == Position::Subject).map(|slot| slot.ty);
        let is_plural = subject.is_none_or(|subject| subject.filler().notation.ends_with('S'));
        let is_player = subject.is_some_and(|subject| subject.kinds() == super::Kinds::PLAYER);
        let (verb, has) = (self.verb, |inflection| self.inflections.contains(inflection));
        let is_be = verb.split(' ').any(|word| word == "be");
        let stated = match (has(I::PRESENT), is_be, is_plural) {
            (true, true, true) => verb.replacen("be", "are", 1),
            (false, true, true) => verb.replacen("be", "were", 1),
            (false, ..) => past(verb),
            _ if is_plural || is_player => verb.to_owned(),
            _ => third_person(verb),
        };
        let helpers = [(I::MAY, "may"), (I::CAN, "can"), (I::CANNOT, "can't"), (I::MUST, "must"), (I::WOULD, "would")];
        match helpers.into_iter().find(|(mood, _)| has(*mood)) {
            _ if has(I::PLAIN) => stated,
            Some((_, helper)) => format!("{helper} {verb}"),
            None if verb == "be" => format!("{stated}n't"),
            None => format!("don't {verb}"),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.notation().text)
    }
}

impl Notation {
    fn word(&mut self, word: &str) -> Range<usize> {
        if !word.is_empty() && !self.text.is_empty() && !self.text.ends_with(['(', '[']) {
            self.text.push(' ');
        }
        self.text += word;
        self.text.len() - word.len()..self.text.len()
    }

    fn form(&mut self, form: &Form) {
        let at = |position| form.slots().filter(move |slot| slot.position == position);
        at(Position::Subject).chain(at(Position::Also)).for_each(|slot| self.slot(slot));
        if !form.verb.is_empty() {
            self.word(&form.verb_phrase());
        }
        let is_placed = |slot: &&Slot| {
            matches!(slot.position, Position::Subject | Position::Also | Position::Object | Position::Below)
        };
        let others = form.fixed.iter().chain(form.fields).filter(|slot| !is_placed(slot));
        at(Position::Object).chain(others).chain(at(Position::Below)).for_each(|slot| self.slot(slot));
    }

    fn slot(&mut self, slot: &Slot) {
        let (name, forms) = match slot.position {
            Position::Group(forms) => (NAMED_GROUPS.iter().find(|(_, own)| *own == forms).map(|(name, _)| name), forms),
            _ => (None, &[][..]),
        };
        let can_be_empty = |form: &Form| form.slots().all(|slot| slot.presence != Presence::Required);
        let (open, close) = match slot.presence {
            Presence::Repeated => ("[", "]…"),
            Presence::Optional => ("[", "]"),
            Presence::Required if name.is_some() && forms.iter().any(can_be_empty) => ("[", "]"),
            Presence::Required if name.is_none() && forms.len() > 1 => ("(", ")"),
            Presence::Required => ("", ""),
        };
        self.word(open);
        match (slot.position, name) {
            (_, Some(name)) => self.term(name, slot),
            (Position::Group(_), None) => {
                for (index, form) in forms.iter().enumerate() {
                    self.word(if index > 0 { "|" } else { "" });
                    self.form(form);
                }
            }
            (Position::Subject | Position::Object, _) => self.term(&slot.ty.filler().notation, slot),
            (Position::After(prepositions), _) => {
                self.word(prepositions[0].text());
                self.term(&slot.ty.filler().notation, slot);
            }
            (Position::Adverb([adverb]), _) => _ = self.word(adverb.text()),
            (Position::Adverb(adverbs), _) => {
                _ = self.word(&adverbs.iter().map(|adverb| adverb.text()).collect::<Vec<_>>().join(" | "));
            }
            (Position::Also, _) => _ = self.word("also"),
            (Position::Below, _) => _ = self.word(&format!(": {}", Type::Blocks.filler().notation)),
        }
        self.text += close;
    }

    fn term(&mut self, text: &str, slot: &Slot) {
        let range = self.word(text);
        self.slots.push((range, *slot));
    }
}
