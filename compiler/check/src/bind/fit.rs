//! Which form a phrase is, judged by its outline. Only the form that fits best is then bound.

use cardwright_dsl::ast::{self, Descriptor, Determiner, Edge, Joiner, Quantity, Term, TermKind};
use cardwright_dsl::signatures::{Form, Position, Presence, Slot, Type};
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, Pronoun};

use super::Binder;
use super::noun::{determiner, first_adjective, first_word, head, is_one_word, last_word};
use super::phrase::Phrase;
use super::terms::{attribute_of, is_mana, is_number, is_quality, is_size, is_time, is_zone, pronoun};

/// How far a phrase is from a form. Each fault counts for more than all the lighter ones that a phrase can have.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// A subject or an object that is of another type, or that the form has no slot for.
    terms: u8,
    missing: u8,
    /// The object of a preposition that is of another type, or a mood or a tense that the form lacks.
    details: u8,
}

impl Distance {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    pub fn lacks_words(self) -> bool {
        self.missing > 0
    }
}

/// The form of a table that is nearest to a phrase.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub index: usize,
    pub distance: Distance,
}

#[derive(Clone, Copy, Default)]
struct Outline {
    distance: Distance,
    has_subject: bool,
    has_object: bool,
}

/// The grammar gives the `among …` of `remove 2 counters among …` to the noun, which will yield it.
fn after_counters<'a>(object: &'a Term, prepositions: &[Preposition]) -> Option<&'a Term> {
    let is_awaited = head(object) == Some(Noun::Counter) && prepositions == [Preposition::Among];
    match object.as_noun()?.modifiers.last().filter(|_| is_awaited)? {
        ast::Modifier::Link { word, object } if word.text == Preposition::Among.text() => Some(object),
        _ => None,
    }
}

impl Binder<'_> {
    /// None if the table lacks the phrase's verb.
    pub(super) fn nearest(&self, forms: &[Form], phrase: &Phrase<'_, '_>) -> Option<Match> {
        let mut nearest: Option<Match> = None;
        for (index, form) in forms.iter().enumerate().filter(|(_, form)| form.verb == phrase.verb) {
            let Outline { mut distance, has_subject, has_object } = self.outline(form, phrase);
            distance.terms += u8::from(phrase.subject.is_some() && !has_subject);
            distance.terms += u8::from(phrase.object.is_some() && !has_object);
            distance.details += u8::from(phrase.inflection.is_some_and(|own| !form.inflections.contains(own)));
            if distance.is_none() {
                return Some(Match { index, distance });
            }
            nearest = nearest.filter(|known| known.distance <= distance).or(Some(Match { index, distance }));
        }
        nearest
    }

    /// Likewise, among the alternatives of a group.
    pub(super) fn nearest_alternative(&self, forms: &[Form], phrase: &Phrase<'_, '_>) -> Match {
        self.alternative(forms, phrase).0
    }

    fn alternative(&self, forms: &[Form], phrase: &Phrase<'_, '_>) -> (Match, Outline) {
        let mut nearest: Option<(usize, Outline)> = None;
        for (index, form) in forms.iter().enumerate() {
            let outline = self.outline(form, phrase);
            nearest = nearest.filter(|(_, known)| known.distance <= outline.distance).or(Some((index, outline)));
            if outline.distance.is_none() {
                break;
            }
        }
        let (index, outline) = nearest.unwrap_or_default();
        (Match { index, distance: outline.distance }, outline)
    }

    fn outline(&self, form: &Form, phrase: &Phrase<'_, '_>) -> Outline {
        let mut outline = Outline::default();
        let Distance { terms, missing, details } = &mut outline.distance;
        for &Slot { position, presence, ty } in form.slots() {
            let is_required = presence == Presence::Required;
            let (term, misfits) = match position {
                Position::Subject => {
                    outline.has_subject = true;
                    (phrase.subject.map(|subject| subject.term), &mut *terms)
                }
                Position::Object => {
                    outline.has_object = true;
                    (phrase.object, &mut *terms)
                }
                _ if !is_required => continue,
                Position::After(prepositions) => (
                    phrase.peek_after(prepositions).or_else(|| after_counters(phrase.object?, prepositions)),
                    &mut *details,
                ),
                Position::Adverb(adverbs) => {
                    *missing += u8::from(!phrase.has_adverb(adverbs));
                    continue;
                }
                Position::Group(forms) => {
                    let (_, Outline { distance, has_subject, has_object }) = self.alternative(forms, phrase);
                    (*terms, *missing) = (*terms + distance.terms, *missing + distance.missing);
                    *details += distance.details;
                    (outline.has_subject, outline.has_object) =
                        (outline.has_subject || has_subject, outline.has_object || has_object);
                    continue;
                }
                Position::Also | Position::Below => continue,
            };
            match term {
                Some(term) => *misfits += u8::from(!self.looks_like(ty, term)),
                None => *missing += u8::from(is_required),
            }
        }
        outline
    }

    /// Whether a term has the outline of a type. For a type that holds nothing, that is all there is to it.
    pub(super) fn looks_like(&self, ty: Type, term: &Term) -> bool {
        let ends_in = |noun: Noun| last_word(term) == noun.text();
        let has_article = || matches!(determiner(term), None | Some(Determiner::A | Determiner::The));
        let count = || if let Some(Determiner::Count(quantity)) = determiner(term) { Some(quantity) } else { None };
        let is_creatures = || ends_in(Noun::Creature) && is_one_word(term);
        match ty {
            Type::Word(noun) => ends_in(noun) && is_one_word(term) && has_article(),
            Type::State(state) => last_word(term) == state.text() && is_one_word(term) && determiner(term).is_none(),
            Type::It => pronoun(term) == Some(Pronoun::It),
            Type::This => pronoun(term) == Some(Pronoun::This),
            Type::ThisAbility => pronoun(term) == Some(Pronoun::ThisAbility),
            Type::Star => term.is_pronoun("*"),
            Type::NoHandSize => {
                ends_in(Noun::MaximumHandSize) && is_one_word(term) && determiner(term) == Some(&Determiner::No)
            }
            Type::Agent(_)
            | Type::Picked(_)
            | Type::Choice(_)
            | Type::Every(_)
            | Type::Any(_)
            | Type::Fitting(_)
            | Type::Counted(_)
            | Type::Party(_)
            | Type::Tested(_) => is_things(term),
            Type::Whose(noun) | Type::Amount(noun) | Type::Threshold(noun) | Type::Home(noun) => ends_in(noun),
            Type::Control => ends_in(Noun::Control),
            Type::AbilitiesOf => ends_in(Noun::Ability),
            Type::CopyOf => ends_in(Noun::Copy),
            Type::Number => is_number(term) || matches!(term.kind, TermKind::Clause(_)),
            Type::Numeral => matches!(term.kind, TermKind::Number(_)),
            Type::Bounds => ![Adjective::Odd, Adjective::Even].iter().any(|it| last_word(term) == it.text()),
            Type::Floor => matches!(term.kind, TermKind::Quantity(_)),
            Type::Damage | Type::Shield | Type::AllDamage | Type::NextDamage | Type::SomeDamage => {
                ends_in(Noun::Damage)
            }
            Type::Counters | Type::SomeCounters => ends_in(Noun::Counter),
            Type::Allowance(noun) => {
                let is_more = first_adjective(term) == Some(Adjective::Additional);
                ends_in(noun) && (is_more || matches!(count(), Some(Quantity::AnyNumber)))
            }
            Type::MoreCreaturesThan => is_creatures() && matches!(count(), Some(Quantity::MoreThan(_))),
            Type::AtLeastCreatures => is_creatures() && matches!(count(), Some(Quantity::OrMore(_))),
            Type::ExtraTurns => ends_in(Noun::Turn),
            Type::Symbols => matches!(term.kind, TermKind::Mana(_)),
            Type::ManaAmount => is_mana(term) || (is_number(term) && !ends_in(Noun::Life)),
            Type::Zone => is_zone(term),
            Type::Library => ends_in(Noun::Library),
            Type::Time => is_time(term),
            Type::NextTime => {
                let is_next = matches!(determiner(term), Some(Determiner::Edge(Edge::Next, _)));
                is_next || first_adjective(term) == Some(Adjective::Next)
            }
            Type::Condition | Type::Happening => matches!(term.kind, TermKind::Clause(_)),
            Type::Mark => term.as_noun().is_some() && self.is_mark(last_word(term)),
            Type::NumberRange => ends_in(Noun::Number),
            Type::QualityRange if ends_in(Noun::Kind) || ends_in(Noun::Color) => true,
            Type::QualityRange => match term.as_noun() {
                Some(ast::Noun { determiner: None, words, .. }) => {
                    matches!(words[..], [Descriptor::Joined(Joiner::Or, _)])
                }
                _ => determiner(term) == Some(&Determiner::A) && head(term).and_then(attribute_of).is_some(),
            },
            Type::Quality => is_quality(term) || matches!(term.kind, TermKind::Name(_)),
            Type::Attribute => head(term).and_then(attribute_of).is_some(),
            Type::HeldCards => ends_in(Noun::Card),
            Type::Likeness => {
                matches!(first_adjective(term), Some(Adjective::Same | Adjective::Different | Adjective::Total))
            }
            Type::Names => is_names(term),
            Type::Superlative => matches!(first_adjective(term), Some(Adjective::Greatest | Adjective::Least)),
            Type::Shape | Type::CardTypes => term.as_noun().is_some(),
            Type::SizedShape => {
                term.as_noun().is_some_and(|it| it.words.iter().any(|it| matches!(it, Descriptor::Size(_))))
            }
            Type::Everything => {
                let is_all = determiner(term) == Some(&Determiner::All);
                is_all || first_word(term).is_some_and(|word| word.text == Adjective::Every.text())
            }
            Type::SizeChange => is_size(term),
            Type::Gains => !is_size(term) && !ends_in(Noun::Life),
            Type::Losses => {
                let is_kinds = matches!(head(term), Some(Noun::Ability | Noun::CreatureType | Noun::LandType));
                is_kinds
                    || term.is_pronoun("this ability")
                    || matches!(term.kind, TermKind::Keywords(..) | TermKind::Joined(..))
            }
            Type::Keywords | Type::Keyword => matches!(term.kind, TermKind::Keywords(..)),
            // No other form of their verbs could be meant, and their own messages say more.
            Type::Nothing
            | Type::Tally
            | Type::Existing
            | Type::Prevented
            | Type::CounterList
            | Type::ExtraPhases
            | Type::Mana
            | Type::ManaTypes
            | Type::Payment
            | Type::CardName
            | Type::Possession
            | Type::Tokens
            | Type::Difference
            | Type::Blocks => true,
        }
    }
}

fn is_names(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, parts) => parts.iter().all(is_names),
        kind => matches!(kind, TermKind::Text(_)),
    }
}

fn is_things(term: &Term) -> bool {
    match &term.kind {
        TermKind::Noun(_) => {
            !is_number(term) && !matches!(head(term), Some(Noun::Counter | Noun::MaximumHandSize | Noun::Coin))
        }
        TermKind::Pronoun(_) => !is_number(term) && !term.is_pronoun("*"),
        TermKind::Name(_) | TermKind::Joined(..) => true,
        _ => false,
    }
}

/// The first words of the slots that a form requires, to say what is missing.
pub(super) fn required_words(form: &Form) -> Option<String> {
    let words = |slot: &Slot| match slot.position {
        Position::After(prepositions) => Some(after(prepositions[0], slot.ty)),
        Position::Adverb(adverbs) => Some(adverbs[0].to_string()),
        _ => None,
    };
    let all: Vec<String> = form.slots().filter(|slot| slot.presence == Presence::Required).filter_map(words).collect();
    (!all.is_empty()).then(|| format!("`{}`", all.join(" ")))
}

pub(super) fn after(preposition: Preposition, ty: Type) -> String {
    match ty {
        Type::Home(zone) => format!("{preposition} … {zone}"),
        _ => format!("{preposition} …"),
    }
}
