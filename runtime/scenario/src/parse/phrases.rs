//! The values of set-up lines and moves: cards, references, moments and answers.

use cardwright_dsl::Code;
use cardwright_engine::Fighters;
use cardwright_ir::{Step, Zone};

use super::source::{Read, Source, after, before, is_number, player, possessor, says, split_word, zone};
use super::{MAX_ITEMS, MAX_TURN};
use crate::syntax::{AnswerKind, Moment, Name, Reference, State};

/// A name, and the remarks in brackets after it. Brackets that begin with a capital are part of the name.
pub(super) fn split_remarks(text: &str) -> (&str, Vec<&str>) {
    let is_remark = |inner: &str| {
        !inner.starts_with(char::is_uppercase) || State::from_word(inner).is_some() || inner.contains('=')
    };
    let Some((name, mut rest)) = text.strip_suffix(')').and_then(|it| it.rsplit_once('(')).filter(|it| is_remark(it.1))
    else {
        return (text, Vec::new());
    };
    let mut remarks = Vec::new();
    // A card's name can hold commas, so it comes last or in quotes.
    while after(rest.trim(), "copy of").is_none() && maker(rest.trim()).is_none() {
        let mut commas = rest.match_indices(',').map(|it| it.0);
        let Some(comma) = commas.find(|&at| rest[..at].matches('"').count().is_multiple_of(2)) else { break };
        remarks.push(rest[..comma].trim());
        rest = &rest[comma + 1..];
    }
    remarks.push(rest.trim());
    (name.trim_end(), remarks)
}

/// The name in `from Raise the Alarm` or `2nd from Bestial Menace`, and the ordinal from 0.
pub(super) fn maker(remark: &str) -> Option<(&str, usize)> {
    let (first, rest) = split_word(remark);
    after(remark, "from").zip(Some(0)).or_else(|| after(rest, "from").zip(ordinal(first)))
}

pub(super) fn ordinal(word: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending))?;
    digits.parse::<usize>().ok()?.checked_sub(1)
}

impl Source {
    pub(super) fn name(&self, text: &str, whole: &str) -> Read<Name> {
        if text.is_empty() {
            return Err(self.mistake(Code::MissingWords, whole, "a name is missing", "write the name of a card"));
        } else if let Some(arrow) = text.find("->") {
            let help = "separate names with `;`; one `->` leads from a card to its targets";
            return Err(self.mistake(Code::Syntax, &text[arrow..arrow + 2], "`->` means nothing here", help));
        } else if text.matches('(').count() != text.matches(')').count() {
            return Err(self.mistake(Code::Syntax, text, "a bracket has no partner", "write `Hill Giant (tapped)`"));
        }
        Ok(Name { text: text.to_owned(), span: self.span(text) })
    }

    /// `2 Forest`, or `Forest` for one.
    pub(super) fn counted<'s>(&self, item: &'s str, most: usize) -> Read<(usize, &'s str)> {
        let (word, rest) = split_word(item);
        let digits = word.strip_suffix('x').unwrap_or(word);
        if is_number(digits) { Ok((self.number(digits, 0..=most as i64)? as usize, rest)) } else { Ok((1, item)) }
    }

    /// `2 +1/+1 counters`.
    pub(super) fn counters(&self, text: &str) -> Option<Read<(String, i32)>> {
        let (count, kind) = split_word(before(text, "counters").or_else(|| before(text, "counter"))?);
        if kind.is_empty() {
            let help = "write how many, and their kind: `2 +1/+1 counters`";
            return Some(Err(self.mistake(Code::MissingWords, text, "counters need a number and a kind", help)));
        }
        Some(self.number(count, 0..=i32::MAX.into()).map(|count| (kind.to_lowercase(), count as i32)))
    }

    pub(super) fn reference(&self, text: &str) -> Read<Reference> {
        if let Some(player) = player(text) {
            return Ok(Reference::of_player(self.seated(player, text)?));
        }
        let (first, rest) = split_word(text);
        let controller = possessor(first).map(|player| self.seated(player, first)).transpose()?;
        let mut reference = Reference { text: text.to_owned(), controller, ..Reference::default() };
        let (name, remarks) = split_remarks(if controller.is_some() { rest } else { text });
        if says(name, "face-down card") {
            reference.states.push(State::FaceDown);
        } else {
            reference.name = Some(self.name(name, text)?);
        }
        for remark in remarks {
            let place = ["in the", "on the", "in", "on"].into_iter().find_map(|words| after(remark, words));
            if let Some(state) = State::from_word(remark) {
                reference.states.push(state);
            } else if let Some(ordinal) = ordinal(remark) {
                reference.ordinal = Some(ordinal);
            } else if let Some(place) = place {
                let unknown = || self.unknown(place, "a zone", &Zone::ALL.map(Zone::word));
                reference.zone = Some(zone(place).ok_or_else(unknown)?);
            } else {
                let known: Vec<&str> = State::WORDS.iter().map(|it| it.1).chain(["2nd", "in graveyard"]).collect();
                return Err(self.unknown(remark, "a way to tell objects apart", &known));
            }
        }
        Ok(reference)
    }

    /// `Shock -> B`.
    pub(super) fn aimed(&self, value: &str) -> Read<(Reference, Vec<Reference>)> {
        let (card, targets) = value.split_once("->").map_or((value, None), |(card, rest)| (card, Some(rest.trim())));
        if card.contains(';') {
            return Err(self.mistake(
                Code::Syntax,
                card,
                "a move is made with one card",
                "give each a line of its own",
            ));
        } else if targets == Some("") {
            let help = "write `A`, `B` or a name after it, or remove it";
            return Err(self.mistake(Code::MissingWords, &value[card.len()..], "`->` has no target", help));
        }
        let targets = targets.map_or(Ok(Vec::new()), |targets| self.list(targets))?;
        let mut references = Vec::new();
        for target in targets {
            let (count, target) = self.counted(target, MAX_ITEMS)?;
            references.extend(std::iter::repeat_n(self.reference(target)?, count));
        }
        Ok((self.reference(card.trim())?, references))
    }

    pub(super) fn pairs(&self, value: &str, fighters: Fighters) -> Read<Vec<(Reference, Reference)>> {
        let mut pairs = Vec::new();
        for item in self.list(value)? {
            let (creature, counterpart) = match item.split_once("->") {
                Some((creature, counterpart)) => (creature.trim(), self.reference(counterpart.trim())?),
                None if fighters == Fighters::Attackers => (item, Reference::of_opponent()),
                None => {
                    let help = "write the attacker after an arrow: `Wall of Stone -> Hill Giant`";
                    return Err(self.mistake(Code::MissingWords, item, "this blocker blocks nothing", help));
                }
            };
            let (count, creature) = self.counted(creature, MAX_ITEMS.saturating_sub(pairs.len()))?;
            pairs.extend(std::iter::repeat_n((self.reference(creature)?, counterpart), count));
        }
        Ok(pairs)
    }

    /// `turn 2, first main`.
    pub(super) fn moment(&self, value: &str) -> Read<Moment> {
        let Some((turn, step)) = after(value, "turn").and_then(|rest| rest.split_once(',')) else {
            return Err(self.mistake(
                Code::Syntax,
                value,
                "this is not a turn and a step",
                "write `turn 2, first main`",
            ));
        };
        let (turn, words) = (self.number(turn.trim(), 1..=MAX_TURN.into())? as u32, step.trim());
        let step = Step::ALL.into_iter().find(|step| says(words, step.word()));
        Ok(Moment { turn, step: step.ok_or_else(|| self.unknown(words, "a step", &Step::ALL.map(Step::word)))? })
    }

    pub(super) fn answer(&self, text: &str) -> Read<AnswerKind> {
        let fixed = [
            ("yes", AnswerKind::Yes),
            ("no", AnswerKind::No),
            ("done", AnswerKind::Done),
            ("mana cost", AnswerKind::ManaCost),
            ("alternative cost", AnswerKind::AlternativeCost),
            ("pay life", AnswerKind::PayLife),
            ("keep hidden", AnswerKind::KeepHidden),
        ];
        let position = |digits| self.number(digits, 1..=255).map(|number| number as usize - 1);
        let x = text.split_once('=').filter(|(letter, _)| says(letter, "x")).map(|(_, number)| number.trim());
        Ok(if let Some((_, kind)) = fixed.into_iter().find(|(words, _)| says(text, words)) {
            kind
        } else if let Some(number) = x.or(is_number(text).then_some(text)) {
            AnswerKind::Number(self.amount(number)?)
        } else if let Some(digits) = after(text, "mode").filter(|rest| !rest.contains(' ')) {
            AnswerKind::Mode(position(digits)?)
        } else if let Some(digits) = after(text, "ability").filter(|rest| !rest.contains(' ')) {
            AnswerKind::Ability(position(digits)?)
        } else if let Some(digits) = after(text, "option").filter(|rest| is_number(rest)) {
            AnswerKind::Option(self.number(digits, 1..=i32::MAX.into())? as usize - 1)
        } else if let Some(number) = after(text, "prevent").filter(|rest| is_number(rest)) {
            AnswerKind::Prevent(self.amount(number)?)
        } else if let Some(number) = after(text, "ahead").filter(|rest| is_number(rest)) {
            AnswerKind::Ahead(self.amount(number)?)
        } else if let Some(card) = text.strip_prefix("order ").and_then(|rest| rest.strip_suffix(" first")) {
            AnswerKind::First(self.reference(card.trim())?)
        } else if let Some(source) = after(text, "pay with") {
            AnswerKind::PayWith(self.reference(source.trim())?)
        } else if let Some(source) = text.strip_prefix("stack ") {
            AnswerKind::Stack(self.reference(source.trim())?)
        } else if player(text).is_some_and(|it| it.index() >= self.seats.get()) {
            // The letter of a type of mana.
            AnswerKind::Word(Reference {
                text: text.to_owned(),
                name: Some(self.name(text, text)?),
                ..Reference::default()
            })
        } else {
            AnswerKind::Word(self.reference(text)?)
        })
    }
}
