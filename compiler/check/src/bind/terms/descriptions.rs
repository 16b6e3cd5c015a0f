//! The words that say what a thing must be.

use cardwright_dsl::ast::{self, Determiner, Term};
use cardwright_dsl::print;
use cardwright_dsl::signatures::{Inflections, Type};
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, plural};
use cardwright_ir::{AbilityClass, Colors, Relation, Status, Symbol, Types};
use cardwright_typed::*;

use super::is_host;
use super::things::check_quantifier;
use crate::bind::fill::Table;
use crate::bind::noun::{Parts, last_word};
use crate::bind::phrase::{Adjunct, Phrase, Subject};
use crate::bind::{Binder, joiner};

fn noun_word(noun: Noun) -> Option<Word> {
    let (class, types) = (|class| Some(Word::Class(class)), |types| Some(Word::Type(types)));
    match noun {
        Noun::Artifact => types(Types::ARTIFACT),
        Noun::Battle => types(Types::BATTLE),
        Noun::Creature => types(Types::CREATURE),
        Noun::Enchantment => types(Types::ENCHANTMENT),
        Noun::Instant => types(Types::INSTANT),
        Noun::Land => types(Types::LAND),
        Noun::Planeswalker => types(Types::PLANESWALKER),
        Noun::Sorcery => types(Types::SORCERY),
        Noun::Ability => class(Class::Ability),
        Noun::Card => class(Class::Card),
        Noun::Copy => class(Class::Copy),
        Noun::Object => class(Class::Object),
        Noun::Opponent => class(Class::Opponent),
        Noun::Permanent => class(Class::Permanent),
        Noun::Player => class(Class::Player),
        Noun::Recipient => class(Class::Recipient),
        Noun::Source => class(Class::Source),
        Noun::Spell => class(Class::Spell),
        Noun::Target => class(Class::Target),
        Noun::Token => Some(Word::State(State::Is(Status::Token))),
        Noun::Commander => Some(Word::State(State::Is(Status::Commander))),
        Noun::Mana => Some(Word::State(State::Ability(AbilityClass::Mana))),
        Noun::Loyalty => Some(Word::State(State::Ability(AbilityClass::Loyalty))),
        _ => None,
    }
}

fn adjective_word(adjective: Adjective) -> Option<Word> {
    use Adjective as A;
    Some(Word::State(match adjective {
        A::Basic | A::Kindred | A::Legendary | A::Snow | A::World => {
            return Types::from_word(adjective.text()).map(Word::Type);
        }
        A::White | A::Blue | A::Black | A::Red | A::Green => {
            return Colors::from_word(adjective.text()).map(Word::Color);
        }
        A::Other => return Some(Word::Other),
        A::Adventurous => State::Is(Status::Adventurer),
        A::Prepared => State::Is(Status::Prepared),
        A::Goaded => State::Is(Status::Goaded),
        A::Tapped => State::Is(Status::Tapped),
        A::Untapped => State::IsNot(Status::Tapped),
        A::Attacking => State::Is(Status::Attacking),
        A::Blocking => State::Is(Status::Blocking),
        A::Blocked => State::Is(Status::Blocked),
        A::Unblocked => State::Is(Status::Unblocked),
        A::FaceDown => State::Is(Status::FaceDown),
        A::FaceUp => State::IsNot(Status::FaceDown),
        A::Transformed => State::Is(Status::Turned),
        A::Multicolored => State::Is(Status::Multicolored),
        A::GenericCost => State::Is(Status::GenericCost),
        A::TapCost => State::Ability(AbilityClass::Tapping),
        A::Monocolored => State::Is(Status::Monocolored),
        A::Triggering => State::Is(Status::Triggering),
        A::Colored => State::Colored,
        A::Colorless => State::Colorless,
        A::Paired => State::Paired,
        A::Enchanted => State::Enchanted,
        A::Equipped => State::Equipped,
        A::Activated => State::Ability(AbilityClass::Activated),
        A::Triggered => State::Ability(AbilityClass::Triggered),
        _ => return None,
    }))
}

/// What a word of the vocabulary says of a thing.
pub(super) fn builtin_word(word: &ast::Word) -> Option<Word> {
    Noun::of(word.as_str()).and_then(noun_word).or_else(|| Adjective::of(word.as_str()).and_then(adjective_word))
}

impl<'a> Binder<'a> {
    /// Takes all that is left of a noun.
    pub(in crate::bind) fn description(&mut self, parts: &mut Parts<'a>) -> Checked<Description> {
        let quantifier = match parts.determiner() {
            None => Quantifier::Bare,
            Some(Determiner::A) => Quantifier::A,
            Some(Determiner::Another) => Quantifier::Another,
            Some(Determiner::Any) => Quantifier::Any,
            Some(Determiner::All) => Quantifier::All,
            Some(Determiner::Each) => Quantifier::Each,
            Some(Determiner::The) => Quantifier::The,
            Some(Determiner::No) => Quantifier::No,
            Some(Determiner::Only) => Quantifier::Only,
            Some(Determiner::Count(quantity)) => Quantifier::Count(Box::new(self.quantity(quantity)?)),
            Some(
                Determiner::That
                | Determiner::Those
                | Determiner::Target
                | Determiner::Possessive(_)
                | Determiner::Edge(..),
            ) => {
                let words = print::term(parts.term);
                fail!(WrongType, parts.term.span, "`{words}` is not a description", "begin it with `a`");
            }
        };
        let words = self.descriptors(parts)?;
        check_or(&words, parts.term)?;
        let mut modifiers = Vec::new();
        while let Some(modifier) = parts.modifier(Some) {
            modifiers.push(self.modifier(modifier, words.is_empty(), parts.term)?);
        }
        let is_invariant = || {
            let last = last_word(parts.term);
            matches!(words.last().and_then(Descriptor::head), Some(Word::Subtype(..))) && plural(last) == last
        };
        let (is_plural, is_singular) = (parts.is_plural, !parts.is_plural && !is_invariant());
        Ok(Description { quantifier, words, modifiers, is_plural, is_singular })
    }

    pub(super) fn descriptors(&mut self, parts: &mut Parts<'a>) -> Checked<Vec<Descriptor>> {
        std::iter::from_fn(|| parts.descriptor(Some)).map(|word| self.descriptor(word)).collect()
    }

    pub(super) fn descriptor(&mut self, descriptor: &'a ast::Descriptor) -> Checked<Descriptor> {
        Ok(match descriptor {
            ast::Descriptor::Word { word, plural: _ } => Descriptor::Word(self.word(word)?, word.span),
            ast::Descriptor::Size(size) => Descriptor::Size(Box::new(self.size(size, false)?)),
            ast::Descriptor::Non(inner) => Descriptor::Non(Box::new(self.descriptor(inner)?)),
            ast::Descriptor::Joined(how, options) => {
                Descriptor::Joined(joiner(*how), options.iter().map(|it| self.descriptor(it)).collect::<Checked<_>>()?)
            }
            ast::Descriptor::Group(term) => {
                let things = self.kind_of_things(term)?;
                check_quantifier(term, &things, Type::Fitting(Kinds::all()).quantifiers())?;
                Descriptor::Group(Box::new(things))
            }
        })
    }

    /// Things as a `Target:` line or parentheses describe them. There, `enchanted creature` is any that has an Aura.
    pub(in crate::bind) fn kind_of_things(&mut self, term: &'a Term) -> Checked<Things> {
        if !is_host(term) {
            return self.things(term);
        }
        let description = Parts::bind(term, |parts| self.description(parts))?;
        Ok(Things { kind: ThingsKind::Described(description), span: term.span })
    }

    fn word(&self, word: &ast::Word) -> Checked<Word> {
        let (text, library) = (word.as_str(), self.library);
        if self.parameters.iter().any(|it| it.kind == ast::ParameterKind::Description && it.name.text == text) {
            return Ok(Word::Parameter(Symbol::of(text)));
        }
        Ok(match builtin_word(word) {
            Some(builtin) => builtin,
            None if let Some((name, kind)) = library.subtype(text) => Word::Subtype(name.clone(), *kind),
            None if self.is_mark(text) => Word::Mark(library.mark(text)),
            None if let Some(id) = library.adjective_id(text) => Word::Defined(id),
            None if library.keyword(text).is_some() => Word::Tag(library.tag(text, text)),
            None if library.action(text).is_some() => Word::Tag(library.announcement(text, text)),
            None => {
                use Adjective::{Chosen, Discarded, Exiled, Revealed, Sacrificed};
                let help = match Adjective::of(text) {
                    Some(Chosen | Exiled | Sacrificed | Discarded | Revealed) => format!("write `the {text} …`"),
                    _ => "I expected a color, a type or a state such as `tapped`".to_owned(),
                };
                fail!(WrongType, word.span, "`{text}` doesn't describe a thing here", "{help}");
            }
        })
    }

    fn modifier(&mut self, modifier: &'a ast::Modifier, is_partitive: bool, noun: &Term) -> Checked<Modifier> {
        Ok(match modifier {
            ast::Modifier::Link { word, object } if is_partitive && word.text == Preposition::Of.text() => {
                Modifier::PartOf(self.operand(object, Type::Every(Kinds::all()))?)
            }
            ast::Modifier::Link { word, object } => Modifier::Qualifier(self.qualifier(word, object)?, modifier.span()),
            ast::Modifier::Relative { subject, phrase } => self.relative(noun, subject, phrase)?,
            ast::Modifier::That(phrase) => Modifier::Test(Box::new(self.test(None, phrase)?)),
            ast::Modifier::Measure(_) => {
                fail!(ExtraWords, noun.span, "this number measures nothing", "write it like `with power 2 or less`")
            }
        })
    }

    fn qualifier(&mut self, word: &'a ast::Word, object: &'a Term) -> Checked<Qualifier> {
        Phrase::bind_adjuncts(word.as_str(), vec![Adjunct::new(word, Some(object))], |phrase| {
            if self.nearest_alternative(Qualifier::FORMS, phrase).distance.lacks_words() {
                let (link, help) = (
                    phrase.verb,
                    "it belongs to the nearest noun: if something else is meant, put that noun in parentheses",
                );
                fail!(ExtraWords, phrase.span, "`{link}` can't describe a thing in this way", "{help}");
            }
            self.group(phrase)
        })
    }

    /// `you control`, `an opponent owns`, `you cast this turn`
    fn relative(&mut self, noun: &Term, subject: &'a Term, tree: &'a ast::VerbPhrase) -> Checked<Modifier> {
        use cardwright_dsl::vocabulary::Verb;
        let (now, subject) = (Inflections::PLAIN | Inflections::NOT | Inflections::PRESENT, Subject::of(Some(subject)));
        let (relation, held, allowed) = match Verb::of(tree.verb.as_str()).filter(|_| !tree.ends_in_window()) {
            Some(Verb::Control) => (Relation::Controller, Kinds::NOT_PLAYER, now),
            Some(Verb::Own) => (Relation::Owner, Kinds::NOT_PLAYER, now),
            // Whoever casts a spell, or activates an ability, controls it.
            Some(Verb::Cast) => (Relation::Controller, Kinds::SPELL, now | Inflections::PAST),
            Some(Verb::Activate) => (Relation::Controller, Kinds::ABILITY, now | Inflections::PAST),
            _ => return Ok(Modifier::Test(Box::new(self.past_event(subject.as_ref(), tree, false)?))),
        };
        Phrase::bind(subject.as_ref(), tree, &[], |phrase| {
            phrase.inflect(allowed)?;
            let holder = phrase.subject.take().map_or_else(|| phrase.missing("a subject"), |it| Ok(it.term))?;
            // A thing has one controller, so `each creature each opponent controls` can only be all that any of them does.
            let is_all = noun.as_noun().is_some_and(|noun| match noun.determiner {
                Some(ast::Determiner::Each | ast::Determiner::All) => true,
                ref other => other.is_none() && noun.is_plural(),
            });
            let holder =
                self.operand(holder, if is_all { Type::Fitting(Kinds::PLAYER) } else { Type::Any(Kinds::PLAYER) })?;
            let is_anyone = matches!(holder.description(), Some(Description { words, modifiers, .. }) if words.len() == 1 && modifiers.is_empty())
                && holder.class() == Some(Class::Player)
                && holder.is_choice();
            if is_anyone && noun.as_noun().is_some_and(|noun| noun.determiner == Some(ast::Determiner::All)) {
                fail!(
                    MissingWords,
                    holder.span,
                    "this doesn't say which player",
                    "write `target`, or leave these words out"
                );
            }
            Ok(Modifier::Held { relation, holder, held, is_denied: tree.mood == ast::Mood::Not })
        })
    }
}

/// `artifact creature or enchantment` reads as `artifact (creature or enchantment)`, which few authors mean.
fn check_or(words: &[Descriptor], term: &Term) -> Checked<()> {
    for (index, pair) in words.windows(2).enumerate() {
        let Descriptor::Joined(Joiner::Or, options) = &pair[1] else { continue };
        let is_after_type = match &pair[0] {
            Descriptor::Word(Word::Type(types), _) => Types::CARD_TYPES.contains(*types),
            other => matches!(other, Descriptor::Word(Word::Subtype(..), _)),
        };
        let is_class = |word: &Word| {
            matches!(
                word,
                Word::Class(Class::Card | Class::Spell | Class::Permanent) | Word::State(State::Is(Status::Token))
            )
        };
        let are_classes = options.iter().all(|option| option.head().is_some_and(is_class));
        let names_player =
            options.iter().any(|it| matches!(it.head(), Some(Word::Class(Class::Player | Class::Opponent))));
        if (is_after_type && !are_classes) || (names_player && pair[0].head() != Some(&Word::Other)) {
            let all = term.as_noun().map_or(&[][..], |noun| &noun.words);
            return ambiguous_or(&all[all.len() - words.len() + index..]);
        }
    }
    Ok(())
}

fn ambiguous_or(words: &[ast::Descriptor]) -> Checked<()> {
    let [before, joined @ ast::Descriptor::Joined(_, options), ..] = words else { return Ok(()) };
    let written = |word: &ast::Descriptor| print::term(&ast::Noun::bare([word.clone()]).into());
    let (span, before, first) = (before.span().to(joined.span()), written(before), written(&options[0]));
    let (all, rest) = (written(joined), written(&ast::Descriptor::Joined(ast::Joiner::Or, options[1..].to_vec())));
    fail!(
        AmbiguousOr,
        span,
        "this `or` can be read in two ways",
        "write `({before} {first}) or {rest}`, or `{before} ({all})`"
    );
}
