//! The parts of a text box whose abilities a card has only at times: under a level bar, a station symbol, `Solved`,
//! `Max speed` or an anchor word. A script has a test on each block instead.

use cardwright_grammar::ast::*;

use crate::build::*;
use crate::tree::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Section {
    /// 716.2a
    Level(u32),
    /// 721.2a
    Charge(u32),
    /// 719.3c
    Solved,
    /// 702.178a
    MaxSpeed,
    /// 614.12c
    Anchor(Word),
}

pub fn has_max_speed(player: Term) -> Condition {
    holds(player.possessing(NounWord::Speed), verb(Verb::Be).object(4))
}

pub fn was_chosen(word: Word) -> Condition {
    holds(TermKind::Text(word), verb(Verb::BeChosen).in_past())
}

/// `choose "Khans" or "Dragons"`
pub fn choose_between(words: impl IntoIterator<Item = Word>) -> VerbPhrase {
    verb(Verb::Choose).object(joined(Joiner::Or, words.into_iter().map(|it| TermKind::Text(it).into()).collect()))
}

/// The words that stand for the options of a villainous choice. Either can be chosen, though it is impossible (701.55b).
pub const OPTIONS: [&str; 2] = ["the first option", "the second option"];

/// What makes a Spacecraft a creature of its printed size (721.2b).
pub fn launched() -> FieldKind {
    let phrase = VerbPhrase { also: true, ..verb(Verb::Be).object(a(NounWord::Creature)) };
    FieldKind::Effect(Clause::new(Term::this(), phrase).into())
}

/// `To solve — …` (719.3a)
pub fn to_solve(test: Condition) -> Vec<FieldKind> {
    let end_step = verb(Verb::BeginningOf).object(Term::you().possessing(NounWord::EndStep));
    vec![
        FieldKind::Trigger(Clause::from(end_step).into()),
        FieldKind::If(test),
        FieldKind::If(holds(Term::this(), verb(Verb::Be).mood(Mood::Not).object(bare(Standard::Solved)))),
        FieldKind::Resolve(Clause::new(Term::this(), verb(Verb::Become).object(bare(Standard::Solved))).into()),
    ]
}

/// The arguments of each event that a block answers.
fn event_arguments(ability: &mut Ability) -> Vec<&mut Vec<Argument>> {
    let events = ability.fields.iter_mut().filter_map(|field| match &mut field.kind {
        FieldKind::Trigger(Condition::Clause(event)) | FieldKind::Event(event) => Some(event),
        _ => None,
    });
    events.flat_map(|event| &mut event.phrases).map(|phrase| &mut phrase.arguments).collect()
}

fn proviso(arguments: &mut [Argument]) -> Option<&mut Condition> {
    match &mut arguments.iter_mut().find(|it| it.word.is(Preposition::Provided))?.object.as_mut()?.kind {
        TermKind::Clause(test) => Some(test),
        _ => None,
    }
}

impl Section {
    fn test(&self) -> Condition {
        let at_least = |number: &u32| Quantity::OrMore((*number).into());
        match self {
            Self::Level(level) => {
                holds(Term::this().possessing(NounWord::ClassLevel), verb(Verb::Be).object(at_least(level)))
            }
            Self::Charge(charge) => {
                let counters = descriptors![Standard::Charge, Descriptor::plural(NounWord::Counter)];
                holds(Term::this(), verb(Verb::Have).object(Noun::of(Determiner::Count(at_least(charge)), counters)))
            }
            Self::Solved => holds(Term::this(), verb(Verb::Be).object(bare(Standard::Solved))),
            Self::MaxSpeed => has_max_speed(Term::you()),
            Self::Anchor(word) => was_chosen(word.clone()),
        }
    }

    fn tested_by(test: &Condition) -> Option<Self> {
        let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = test else { return None };
        let number = |count: &Quantity| if let TermKind::Number(it) = count.term()?.kind { Some(it) } else { None };
        let section = match (&subject.kind, phrases.first()?.object.as_ref().map(|it| &it.kind)) {
            (TermKind::Text(word), _) => Self::Anchor(word.clone()),
            (_, Some(TermKind::Quantity(count))) => Self::Level(number(count)?),
            (_, Some(TermKind::Noun(noun))) => match &noun.determiner {
                Some(Determiner::Count(count)) => Self::Charge(number(count)?),
                _ => Self::Solved,
            },
            _ => Self::MaxSpeed,
        };
        (section.test() == *test).then_some(section)
    }

    /// A member that works only in this section. A trigger is tested as its event happens, and not again.
    pub fn enclose(&self, member: Member) -> Member {
        let has = |phrase| Clause::new(Term::this(), phrase);
        let mut ability = match member {
            Member::Ability(ability) => ability,
            Member::Keywords(keywords) if keywords.iter().all(|it| it.arguments.is_empty()) => {
                let gift = has(verb(Verb::Have).object(TermKind::Keywords(Joiner::And, keywords)));
                Ability::new(AbilityKind::Static, [FieldKind::Effect(gift.into())])
            }
            other => {
                let gift = Sentence { members: vec![other], ..has(verb(Verb::Have)).into() };
                Ability::new(AbilityKind::Static, [FieldKind::Effect(gift.into())])
            }
        };
        if self.begins_with(&ability) {
            return ability.into();
        }
        let events = event_arguments(&mut ability);
        let has_events = !events.is_empty();
        for arguments in events {
            match proviso(arguments) {
                Some(other) => *other = Condition::Joined(Joiner::And, vec![self.test(), other.clone()]),
                None => arguments.push(Argument::new(Preposition::Provided, TermKind::Clause(Box::new(self.test())))),
            }
        }
        ability.fields.splice(..0, (!has_events).then(|| FieldKind::If(self.test()).into()));
        ability.into()
    }

    /// Whether a block triggers only as the card comes into this section.
    fn begins_with(&self, ability: &Ability) -> bool {
        let Self::Level(level) = *self else { return false };
        let reaching = FieldKind::Trigger(holds(Term::this(), verb(Verb::ReachLevel).object(level)));
        ability.fields.iter().map(|it| &it.kind).filter(|it| matches!(it, FieldKind::Trigger(_))).eq([&reaching])
    }

    /// The section that a block is in, and the block without its test.
    pub fn of(ability: &Ability) -> Option<(Self, Ability)> {
        let mut plain = ability.clone();
        let events = event_arguments(&mut plain);
        let section = if events.is_empty() {
            let FieldKind::If(test) = &ability.fields.first()?.kind else { return None };
            plain.fields.remove(0);
            Self::tested_by(test)?
        } else {
            let take = |arguments: &mut Vec<Argument>| {
                let section = Self::tested_by(proviso(arguments)?);
                arguments.retain(|it| !it.word.is(Preposition::Provided));
                section
            };
            events.into_iter().map(take).reduce(|one, other| one.filter(|it| Some(it) == other.as_ref()))??
        };
        Some((section, plain))
    }
}
