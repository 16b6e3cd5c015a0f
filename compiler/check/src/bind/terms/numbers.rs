//! Terms that are numbers, and bounds on numbers.

use cardwright_dsl::ast::{self, Descriptor, Determiner, Edge, Mood, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::signatures::{Inflections, Quantifiers, Type};
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, Pronoun, Verb};
use cardwright_ir::{Colors, Gauge, ManaTypes, Stat};
use cardwright_typed::*;

use super::amounts::damage_kind;
use super::places::flags;
use super::{attribute_of, pronoun};
use crate::bind::Binder;
use crate::bind::noun::{Parts, determiner, first_word, head};
use crate::bind::phrase::{Phrase, Subject};

type Bound = fn(Number) -> Quantity;

const COMPARISONS: [(Preposition, Bound); 5] = [
    (Preposition::EqualTo, Quantity::Exactly),
    (Preposition::GreaterThan, Quantity::MoreThan),
    (Preposition::GreaterThanOrEqualTo, Quantity::OrMore),
    (Preposition::LessThan, Quantity::FewerThan),
    (Preposition::LessThanOrEqualTo, Quantity::OrLess),
];

pub(super) fn stat_of(noun: Noun) -> Option<Stat> {
    Some(match noun {
        Noun::Power => Stat::Power,
        Noun::Toughness => Stat::Toughness,
        Noun::BasePower => Stat::BasePower,
        Noun::BaseToughness => Stat::BaseToughness,
        Noun::CrewPower => Stat::CrewPower,
        Noun::SaddlePower => Stat::SaddlePower,
        Noun::LifePayment => Stat::LifeSpent,
        Noun::ManaValue => Stat::ManaValue,
        Noun::VariableValue => Stat::AnnouncedX,
        Noun::Loyalty => Stat::Counters(Some("loyalty".into())),
        Noun::MutationCount => Stat::Mutations,
        Noun::UnlockedDoorCount => Stat::UnlockedDoors,
        Noun::LifeTotal => Stat::Life,
        Noun::StartingLifeTotal => Stat::StartingLife,
        Noun::SpellCount => Stat::SpellsCast,
        Noun::TurnCount => Stat::TurnsTaken,
        Noun::UnspentMana => Stat::Mana,
        Noun::ColorIdentitySize => Stat::IdentityColors,
        Noun::CommanderCastCount => Stat::CommandCasts,
        Noun::DungeonCount => Stat::DungeonsCompleted,
        Noun::ClassLevel => Stat::Gauge(Gauge::Level),
        Noun::Speed => Stat::Gauge(Gauge::Speed),
        Noun::LastRoll => Stat::Gauge(Gauge::LastRoll),
        Noun::TemptationCount => Stat::Gauge(Gauge::Temptations),
        _ => return None,
    })
}

fn luck_of(noun: Noun) -> Option<Luck> {
    Some(match noun {
        Noun::Result => Luck::Result,
        Noun::WinCount => Luck::Wins,
        Noun::LossCount => Luck::Losses,
        Noun::HeadsCount => Luck::Heads,
        Noun::TailsCount => Luck::Tails,
        _ => return None,
    })
}

fn holders_of(stat: &Stat) -> Kinds {
    let is_players = matches!(
        stat,
        Stat::Life
            | Stat::StartingLife
            | Stat::TurnsTaken
            | Stat::SpellsCast
            | Stat::ColoredMana(_)
            | Stat::Mana
            | Stat::IdentityColors
            | Stat::DungeonsCompleted
            | Stat::Gauge(Gauge::Speed | Gauge::Temptations | Gauge::LastRoll)
    );
    if *stat == Stat::CommandCasts {
        Kinds::PLAYER | Kinds::OBJECT
    } else if is_players {
        Kinds::PLAYER
    } else {
        Kinds::OBJECT
    }
}

fn counts_times(term: &Term) -> bool {
    first_word(term).is_some_and(|word| word.text == Noun::NumberOfTimes.text())
}

/// Whether a term is a number, and not things.
pub(in crate::bind) fn is_number(term: &Term) -> bool {
    use Noun::*;
    match &term.kind {
        TermKind::Noun(_) => match head(term) {
            Some(Number | Devotion | Greater | Lesser | Life | Damage | Mana | VoteCount | PartySize) => true,
            Some(noun) if luck_of(noun).is_some() => true,
            noun => noun.and_then(stat_of).is_some() || counts_times(term),
        },
        TermKind::Number(_)
        | TermKind::Variable(_)
        | TermKind::Arithmetic(..)
        | TermKind::Twice(_)
        | TermKind::Half { .. } => true,
        _ => pronoun(term) == Some(Pronoun::ThatMuch),
    }
}

fn not_a_number<T>(term: &Term) -> Checked<T> {
    let (words, help) = (print::term(term), "I expected something like `2`, `its power` or `the number of …`");
    fail!(WrongType, term.span, "`{words}` is not a number", "{help}");
}

fn colors(parts: &mut Parts<'_>) -> Option<Colors> {
    parts.descriptor(|word| flags(word, Colors::from_word))
}

/// What follows `among` or `of`.
pub(super) fn among<'a>(parts: &mut Parts<'a>) -> Option<&'a Term> {
    parts.after(Preposition::Among).or_else(|| parts.after(Preposition::Of))
}

impl<'a> Binder<'a> {
    /// A number of one of the types that the typed tree holds as a [`Number`].
    pub(in crate::bind) fn number_as(&mut self, term: &'a Term, ty: Type, phrase: &Phrase<'_, 'a>) -> Checked<Number> {
        match ty {
            Type::Tally => self.tally(term, |_, _| Ok(())).map(|(number, _)| number),
            Type::NextDamage | Type::MoreCreaturesThan | Type::AtLeastCreatures => {
                Parts::bind_headed(term, |parts| match (parts.determiner(), ty) {
                    (Some(Determiner::Edge(Edge::Next, Some(number))), Type::NextDamage)
                    | (Some(Determiner::Count(ast::Quantity::MoreThan(number))), Type::MoreCreaturesThan)
                    | (Some(Determiner::Count(ast::Quantity::OrMore(number))), Type::AtLeastCreatures) => {
                        self.number(number)
                    }
                    _ => phrase.unfit(term),
                })
            }
            _ => self.number(term),
        }
    }

    pub(in crate::bind) fn numeral(&self, term: &Term, phrase: &Phrase<'_, '_>) -> Checked<Numeral> {
        match &term.kind {
            TermKind::Number(number) => Ok(Numeral(*number, term.span)),
            TermKind::Quantity(bound)
                if let ast::Quantity::OrMore(Term { kind: TermKind::Number(least), .. }) = **bound =>
            {
                Ok(Numeral(least, term.span))
            }
            _ => phrase.unfit(term),
        }
    }

    pub(in crate::bind) fn number(&mut self, term: &'a Term) -> Checked<Number> {
        let kind = match &term.kind {
            TermKind::Number(number) => NumberKind::Constant(*number),
            TermKind::Variable('T') if self.quote(term.span) == "T" => {
                return Err(fault!(BadCost, term.span, "`T` is not a symbol here", "").correcting(Some("tap")).into());
            }
            TermKind::Variable(letter) => {
                self.noticed.x |= *letter == 'X';
                NumberKind::Variable(*letter)
            }
            TermKind::Twice(single) => NumberKind::Twice(Box::new(self.number(single)?)),
            TermKind::Half { of, round_up } => NumberKind::Half { of: Box::new(self.number(of)?), round_up: *round_up },
            TermKind::Arithmetic(operator, left, right) => {
                let operator = match operator {
                    ast::Operator::Plus => Operator::Plus,
                    ast::Operator::Minus => Operator::Minus,
                    ast::Operator::Times => Operator::Times,
                };
                NumberKind::Arithmetic(operator, Box::new([self.number(left)?, self.number(right)?]))
            }
            TermKind::Clause(condition) => NumberKind::Occurrences(Box::new(self.condition(condition)?)),
            TermKind::Pronoun(_) if is_number(term) => NumberKind::ThatMuch,
            TermKind::Noun(_) if is_number(term) => self.noun_for_number(term)?,
            _ => return not_a_number(term),
        };
        Ok(Number { kind, span: term.span })
    }

    fn noun_for_number(&mut self, term: &'a Term) -> Checked<NumberKind> {
        let span = term.span;
        if !matches!(determiner(term), Some(Determiner::The | Determiner::Possessive(_))) {
            return not_a_number(term);
        }
        if counts_times(term) {
            return Parts::bind(term, |parts| {
                (_, _) = (parts.the(), parts.noun(Noun::NumberOfTimes));
                match parts
                    .descriptor(|word| if let Descriptor::Group(group) = word { Some(&group.kind) } else { None })
                {
                    Some(TermKind::Clause(condition)) => {
                        Ok(NumberKind::Occurrences(Box::new(self.condition(condition)?)))
                    }
                    _ => fail!(
                        MissingWords,
                        span,
                        "this doesn't say of what",
                        "add it in parentheses: `(this was kicked)`"
                    ),
                }
            });
        }
        let Some(noun) = head(term) else { return not_a_number(term) };
        let of = |parts: &mut Parts<'a>| {
            let help = "write it like `the number of lands you control`";
            parts
                .after(Preposition::Of)
                .ok_or_else(|| Box::new(fault!(MissingWords, span, "`{noun}` needs `of …`", "{help}")))
        };
        Parts::bind_headed(term, |parts| {
            if let Some(stat) = stat_of(noun) {
                return self.stat(parts, stat);
            }
            Ok(match noun {
                Noun::Devotion if let Some(colors) = colors(parts) => {
                    NumberKind::Devotion(colors, self.possessor(parts, Kinds::PLAYER)?)
                }
                Noun::PartySize => NumberKind::Party(self.possessor(parts, Kinds::PLAYER)?),
                _ if !parts.the() => return not_a_number(term),
                Noun::Result if parts.adjective(Adjective::Other) => NumberKind::Luck(Luck::OtherResult),
                _ if let Some(luck) = luck_of(noun) => NumberKind::Luck(luck),
                Noun::Number if parts.adjective(Adjective::Chosen) => NumberKind::Chosen,
                Noun::Number if parts.adjective(Adjective::Least) => {
                    NumberKind::LeastCount(self.boxed(of(parts)?, Quantifiers::BARE)?)
                }
                Noun::Number if parts.adjective(Adjective::Greatest) => {
                    NumberKind::GreatestCount(self.boxed(of(parts)?, Quantifiers::BARE)?)
                }
                Noun::VoteCount => NumberKind::Votes(Box::new(self.names(of(parts)?)?)),
                Noun::Number => self.tally(of(parts)?, |_, _| Ok(()))?.0.kind,
                Noun::Greater | Noun::Lesser if let TermKind::Joined(_, numbers) = &of(parts)?.kind => {
                    let numbers = numbers.iter().map(|number| self.number(number)).collect::<Checked<_>>()?;
                    if noun == Noun::Greater { NumberKind::Greater(numbers) } else { NumberKind::Lesser(numbers) }
                }
                Noun::Mana if let Some(spell) = parts.after(Preposition::SpentOn) => self.mana_spent(parts, spell)?,
                Noun::Damage if let Some(bearer) = parts.after(Preposition::On) => {
                    NumberKind::Stat(Box::new(Stat::Damage), self.operand(bearer, Type::Every(Kinds::PERMANENT))?)
                }
                Noun::Life | Noun::Damage => self.total(parts, noun)?,
                _ => return not_a_number(term),
            })
        })
    }

    fn mana_spent(&mut self, parts: &mut Parts<'a>, spell: &'a Term) -> Checked<NumberKind> {
        let is_own = super::pronoun(spell) == Some(cardwright_dsl::vocabulary::Pronoun::ThisAbility);
        let on = (!is_own).then(|| self.operand(spell, Type::Every(Kinds::OBJECT))).transpose()?;
        let from =
            parts.after(Preposition::ProducedBy).map(|it| self.operand(it, Type::Any(Kinds::OBJECT))).transpose()?;
        let types = match colors(parts) {
            Some(colors) => ManaTypes::of_colors(colors),
            None if parts.adjective(Adjective::Colorless) => ManaTypes::COLORLESS,
            None if parts.adjective(Adjective::Colored) => ManaTypes::ANY_COLOR,
            None => ManaTypes::all(),
        };
        Ok(match (on, from) {
            (Some(on), None) if types.is_all() || !types.colors().is_empty() && !types.colors().is_all() => {
                NumberKind::Stat(Box::new(Stat::ManaSpent(types.colors())), on)
            }
            (on, from) => NumberKind::ManaSpent { on, types, from },
        })
    }

    fn stat(&mut self, parts: &mut Parts<'a>, stat: Stat) -> Checked<NumberKind> {
        let stat = if stat == Stat::Mana { colors(parts).map_or(stat, Stat::ColoredMana) } else { stat };
        let (holders, stat) = (holders_of(&stat), Box::new(stat));
        let is_greatest = parts.adjective(Adjective::Greatest);
        if is_greatest || parts.adjective(Adjective::Least) {
            let Some(rivals) = among(parts).filter(|_| parts.the()) else {
                fail!(MissingWords, parts.term.span, "this doesn't say among what", "add `among …`");
            };
            return Ok(NumberKind::Extreme { is_greatest, stat, among: self.operand(rivals, Type::Every(holders))? });
        }
        // The number of several things is their total, said or not.
        parts.adjective(Adjective::Total);
        Ok(NumberKind::Stat(stat, self.possessor(parts, holders)?))
    }

    /// `the life you gained this turn`, `the damage that was dealt to you this turn`
    fn total(&mut self, parts: &mut Parts<'a>, noun: Noun) -> Checked<NumberKind> {
        let clause = parts.modifier(|modifier| match modifier {
            ast::Modifier::Relative { subject, phrase } if phrase.mood == Mood::Plain => Some((Some(subject), phrase)),
            ast::Modifier::That(phrase) if phrase.mood == Mood::Plain => Some((None, phrase)),
            _ => None,
        });
        let Some((subject, tree)) = clause else {
            fail!(
                MissingWords,
                parts.term.span,
                "this doesn't say which",
                "write it like `the life you gained this turn`"
            );
        };
        let (happening, window) = self.happened(Subject::of(subject).as_ref(), tree, false)?;
        let damage = (noun == Noun::Damage).then(|| damage_kind(parts));
        let is_excess = damage.is_some() && parts.adjective(Adjective::Excess);
        Ok(NumberKind::Total(Box::new(Total { damage, is_excess, happening, window })))
    }

    /// What follows `the number of` or `for each`. If it is of counters or qualities, `count` takes its determiner.
    pub(super) fn tally<T>(
        &mut self,
        term: &'a Term,
        count: impl FnOnce(&mut Self, &mut Parts<'a>) -> Checked<T>,
    ) -> Checked<(Number, Option<T>)> {
        let span = term.span;
        if matches!(term.kind, TermKind::Clause(_))
            || (is_number(term) && (term.as_noun().is_none() || determiner(term).is_some()))
        {
            return Ok((self.number(term)?, None));
        }
        let is_possessed = matches!(determiner(term), Some(Determiner::Possessive(_)));
        let is_measure = |noun: &Noun| {
            matches!(noun, Noun::Counter | Noun::ManaSymbol | Noun::Life | Noun::Damage)
                || (attribute_of(*noun).is_some() && !is_possessed)
        };
        let Some(noun) = head(term).filter(is_measure) else {
            let things = self.boxed(term, Quantifiers::BARE | Quantifiers::EVERY)?;
            return Ok((Number { kind: NumberKind::Count(things), span }, None));
        };
        Parts::bind_headed(term, |parts| {
            let counted = count(self, parts)?;
            let kind = match noun {
                Noun::Counter => self.number_of_counters(parts)?,
                Noun::Life | Noun::Damage => self.total(parts, noun)?,
                _ => self.number_of_qualities(parts, noun)?,
            };
            Ok((Number { kind, span }, Some(counted)))
        })
    }

    /// `charge counters on this`, `poison counters you have`
    fn number_of_counters(&mut self, parts: &mut Parts<'a>) -> Checked<NumberKind> {
        let kind = self.counter_kind(parts)?;
        let Some(bearer) =
            parts.after(Preposition::On).map(Ok).or_else(|| doer(parts, Verb::Have, Inflections::PRESENT))
        else {
            fail!(
                MissingWords,
                parts.term.span,
                "this doesn't say where the counters are",
                "add `on this`, or `you have`"
            );
        };
        Ok(NumberKind::Counters(Box::new(kind), self.boxed(bearer?, Type::Fitting(Kinds::all()).quantifiers())?))
    }

    /// `colors among permanents you control`, `black mana symbols among …`
    fn number_of_qualities(&mut self, parts: &mut Parts<'a>, noun: Noun) -> Checked<NumberKind> {
        let objects = Type::Every(Kinds::OBJECT);
        if noun == Noun::Color
            && let Some(spell) = parts.after(Preposition::SpentOn)
        {
            return Ok(NumberKind::Stat(Box::new(Stat::ColorsSpent), self.operand(spell, objects)?));
        }
        let Some(bearers) = among(parts) else {
            fail!(MissingWords, parts.term.span, "this doesn't say where to count them", "add `among …`");
        };
        let bearers =
            self.operand(bearers, if noun == Noun::CounterKind { Type::Every(Kinds::all()) } else { objects })?;
        Ok(match attribute_of(noun) {
            Some(attribute) => {
                parts.adjective(Adjective::Different);
                NumberKind::Distinct(attribute, bearers)
            }
            None => NumberKind::Stat(Box::new(Stat::ManaSymbols(colors(parts).unwrap_or(Colors::all()))), bearers),
        })
    }

    /// What follows `there are`.
    pub(in crate::bind) fn existing(&mut self, term: &'a Term) -> Checked<Existing> {
        if !head(term).is_some_and(|noun| noun == Noun::Counter || attribute_of(noun).is_some()) {
            return self.operand(term, Type::Counted(Kinds::all())).map(Existing::Things);
        }
        let (number, how_many) = self.tally(term, Self::how_many)?;
        how_many.map_or_else(|| not_a_number(term), |how_many| Ok(Existing::Tally(how_many, number)))
    }

    pub(super) fn quantity(&mut self, quantity: &'a ast::Quantity) -> Checked<Quantity> {
        Ok(match quantity {
            ast::Quantity::Exactly(number) => Quantity::Exactly(self.number(number)?),
            ast::Quantity::UpTo(number) => Quantity::UpTo(self.number(number)?),
            ast::Quantity::AtMost(number) => Quantity::AtMost(self.number(number)?),
            ast::Quantity::OrLess(number) => Quantity::OrLess(self.number(number)?),
            ast::Quantity::OrMore(number) => Quantity::OrMore(self.number(number)?),
            ast::Quantity::MoreThan(number) => Quantity::MoreThan(self.number(number)?),
            ast::Quantity::FewerThan(number) => Quantity::FewerThan(self.number(number)?),
            ast::Quantity::Between(least, most) => Quantity::Between(*least, *most),
            ast::Quantity::AnyNumber => Quantity::AnyNumber,
        })
    }

    /// A number, or a range such as `3 or less`.
    pub(in crate::bind) fn bounds(&mut self, term: &'a Term) -> Checked<Quantity> {
        match &term.kind {
            TermKind::Quantity(quantity) => self.quantity(quantity),
            _ => self.number(term).map(Quantity::Exactly),
        }
    }

    /// The `greater than X` after `is`.
    pub(in crate::bind) fn comparison(&mut self, phrase: &mut Phrase<'_, 'a>) -> Checked<Quantity> {
        match COMPARISONS.into_iter().find_map(|(word, how)| Some((phrase.take_after(&[word])?, how))) {
            Some((number, how)) => self.number(number).map(how),
            None => phrase.missing("a number to compare with"),
        }
    }

    /// The comparison after a number's name: the `2 or less` of `power 2 or less`.
    pub(super) fn measure(&mut self, parts: &mut Parts<'a>) -> Checked<Quantity> {
        if let Some(quantity) = parts.modifier(|it| if let ast::Modifier::Measure(own) = it { Some(own) } else { None })
        {
            return self.quantity(quantity);
        }
        let Some((number, how)) = COMPARISONS.into_iter().find_map(|(word, how)| Some((parts.after(word)?, how)))
        else {
            let (words, help) = (print::term(parts.term), "add a number, such as `2 or less` or `equal to X`");
            fail!(MissingWords, parts.term.span, "`{words}` is compared with nothing", "{help}");
        };
        self.number(number).map(how)
    }

    /// `a number`, `a number 3 or less`
    pub(in crate::bind) fn number_range(&mut self, term: &'a Term) -> Checked<Quantity> {
        let is_bounded = term.as_noun().is_some_and(|noun| !noun.modifiers.is_empty());
        Parts::bind_headed(term, |parts| {
            parts.determiner_if(|own| matches!(own, Determiner::A | Determiner::Any));
            if is_bounded { self.measure(parts) } else { Ok(Quantity::AnyNumber) }
        })
    }

    /// What a noun's determiner asks in a condition, where `a` means at least one.
    pub(super) fn how_many(&mut self, parts: &mut Parts<'a>) -> Checked<HowMany> {
        match parts.determiner() {
            None | Some(Determiner::A | Determiner::Any) => Ok(HowMany::Some),
            Some(Determiner::No) => Ok(HowMany::None),
            Some(Determiner::Count(quantity)) => Ok(HowMany::Count(Box::new(self.quantity(quantity)?))),
            Some(_) => {
                let (words, help) = (print::term(parts.term), "write `a`, `no`, or a number such as `2 or more`");
                fail!(WrongType, parts.term.span, "`{words}` can't be counted here", "{help}");
            }
        }
    }
}

/// The `you` of a relative clause that is only a subject and this verb, in one of these tenses: `you have`.
pub(super) fn doer<'a>(parts: &mut Parts<'a>, verb: Verb, tenses: Inflections) -> Option<Checked<&'a Term>> {
    let (subject, tree) = parts.modifier(|modifier| match modifier {
        ast::Modifier::Relative { subject, phrase } if phrase.verb.text == verb.text() => Some((subject, phrase)),
        _ => None,
    })?;
    Some(Phrase::bind(None, tree, &[], |phrase| phrase.inflect(Inflections::PLAIN | tenses)).map(|()| subject))
}
