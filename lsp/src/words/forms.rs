//! Which forms of a verb a half-written phrase can still have, and which slots of them are left.

use cardwright_dsl::ast::Mood;
use cardwright_dsl::signatures::{Form, Inflections, Position, Presence, Slot, Type, tables};
use cardwright_dsl::vocabulary::{Adverb, Noun, Preposition};

use super::Phrase;
use super::sorts::{Head, Range};

/// A place for words in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Subject,
    Object,
    After(Preposition),
    Adverb(Adverb),
}

/// A preposition or an adverb that a phrase has, with the last noun after it.
pub(crate) type Argument = (Place, Option<Noun>);

/// A slot, with its groups spelt out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub place: Place,
    pub ty: Type,
    /// Whether the phrase has filled it, and cannot again.
    pub is_filled: bool,
}

/// Where some slots take words. Once a phrase has begun one alternative of a group, the others are left out.
pub(crate) fn openings(slots: impl IntoIterator<Item = Slot>, written: &[Argument]) -> Vec<Opening> {
    let mut all: Vec<Opening> = Vec::new();
    for Slot { position, presence, ty } in slots {
        let repeats = presence == Presence::Repeated;
        let opening = |place, ty| Opening { place, ty, is_filled: written.iter().any(|(own, _)| *own == place) };
        let first = all.len();
        match position {
            Position::Subject => all.push(opening(Place::Subject, ty)),
            Position::Object => all.push(opening(Place::Object, ty)),
            Position::After(words) => all.extend(words.iter().map(|&word| opening(Place::After(word), ty))),
            Position::Adverb(words) => all.extend(words.iter().map(|&word| opening(Place::Adverb(word), ty))),
            Position::Also | Position::Below => {}
            Position::Group(forms) => {
                let mut each: Vec<_> = forms.iter().map(|form| openings(form.slots().copied(), written)).collect();
                let is_begun = |own: &Vec<Opening>| own.iter().any(|own| written.iter().any(|it| own.holds(it)));
                if !repeats && each.iter().any(is_begun) {
                    each.retain(is_begun);
                }
                all.extend(
                    each.into_iter().flatten().map(|own| Opening { is_filled: own.is_filled && !repeats, ..own }),
                );
                continue;
            }
        }
        let is_filled = !repeats && all[first..].iter().any(|own| own.is_filled);
        all[first..].iter_mut().for_each(|own| own.is_filled = is_filled);
        all.extend(ty.prepositions().iter().map(|&(word, ty)| opening(Place::After(word), ty)));
        all.extend(ty.adverbs().iter().map(|&word| opening(Place::Adverb(word), Type::Nothing)));
    }
    all
}

/// The slot that a group's forms make.
pub(crate) fn group(forms: &'static [Form]) -> Slot {
    Slot { position: Position::Group(forms), presence: Presence::Optional, ty: Type::Nothing }
}

/// What can be written in one place.
pub(crate) fn range(openings: &[Opening], place: Place) -> Range {
    openings.iter().filter(|opening| opening.place == place).map(|opening| opening.ty).collect()
}

impl Opening {
    fn holds(&self, &(place, noun): &Argument) -> bool {
        self.place == place && !matches!((self.ty, noun), (Type::Home(own), Some(noun)) if own != noun)
    }
}

/// Whether a form can have this mood and tense.
pub(crate) fn inflects(allowed: Inflections, mood: Mood, is_past: bool) -> bool {
    use Inflections as I;
    let mood = match mood {
        Mood::Plain => I::PLAIN,
        Mood::Not => I::NOT,
        // `may` also makes a whole step or a replacement optional.
        Mood::May if allowed.contains(I::NOT) => I::MAY,
        Mood::May => I::MAY | I::PLAIN,
        Mood::Can => I::CAN,
        Mood::Cannot => I::CANNOT,
        Mood::Must => I::MUST,
        Mood::Would => I::WOULD,
    };
    allowed.intersects(mood) && allowed.intersects(if is_past { I::PAST } else { I::PRESENT })
}

/// How many parts of a phrase a form has no place for.
pub(crate) fn misfits(form: &Form, subject: Option<Head>, phrase: &Phrase) -> usize {
    // A rule takes these, whatever its form.
    let openings = openings(form.slots().copied().chain([group(tables::RuleTerms::FORMS)]), &[]);
    let refuses = |place, head: Option<Head>| head.is_some_and(|head| !range(&openings, place).admits(head));
    let lacks = |(place, _): &&Argument| openings.iter().all(|opening| opening.place != *place);
    let parts = [
        !inflects(form.inflections, phrase.mood, phrase.is_past),
        refuses(Place::Subject, subject),
        refuses(Place::Object, phrase.object),
    ];
    parts.into_iter().filter(|&misfits| misfits).count() + phrase.arguments.iter().filter(lacks).count()
}
