//! Lowers what is true or false.

use cardwright_dsl::ast::{self, Clause, Determiner, Joiner, Mood, Term, TermKind, VerbPhrase};
use cardwright_dsl::print;
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::costs::mana_cost;
use crate::phrase::{Parts, Phrase, determiner, head, whose_control};
use crate::scope::{Kinds, Sort, Things};
use crate::terms::{Description, Habitat, attribute_of, expect, is_number, is_reference, is_time};

fn joined(joiner: Joiner, parts: Vec<Condition>) -> Condition {
    if joiner == Joiner::And { both(parts) } else { either(parts) }
}

fn asks_history(phrase: &VerbPhrase) -> bool {
    phrase.arguments.iter().any(|argument| argument.word.is_window())
}

/// Whether a phrase says `doesn't`.
fn is_denied(phrase: &Phrase<'_>) -> Lowered<bool> {
    match phrase.mood() {
        Mood::Plain => Ok(false),
        Mood::Not => Ok(true),
        Mood::Cannot if phrase.verb() == "do" => Ok(true),
        _ => fail!(
            Misplaced,
            phrase.span(),
            "a condition can't say what may or would happen",
            "say what is so, as in `this is tapped`"
        ),
    }
}

fn is_universal(term: &Term) -> bool {
    matches!(determiner(term), Some(Determiner::Each | Determiner::All))
}

impl<'a> Checker<'a> {
    pub(crate) fn condition(&mut self, condition: &'a ast::Condition) -> Lowered<Condition> {
        Ok(match condition {
            ast::Condition::Not(inner) => negated(self.condition(inner)?),
            ast::Condition::Joined(joiner, parts) => {
                joined(*joiner, parts.iter().map(|part| self.condition(part)).collect::<Lowered<_>>()?)
            }
            ast::Condition::Clause(clause) => {
                let known = self.scope.fixed.len();
                let result = self.clause_condition(clause);
                self.scope.fixed.truncate(known);
                result?
            }
        })
    }

    fn clause_condition(&mut self, clause: &'a Clause) -> Lowered<Condition> {
        if clause.phrases.is_empty() {
            fail!(
                MissingWords,
                clause.span,
                "this condition has no verb",
                "say what is so, as in `you control an Island`"
            );
        }
        let described = clause.subject.as_ref().filter(|subject| {
            subject.as_noun().is_some() && !is_reference(subject) && !is_number(subject) && head(subject) != "counter"
        });
        let Some(subject) = described else { return self.tests(clause) };
        self.check_says_which(subject)?;
        if matches!(head(subject), "player" | "opponent") {
            return self.of_players(subject, clause);
        }
        if clause.phrases.iter().any(asks_history) {
            return self.tests(clause);
        }
        let description = self.describe_counted(subject, Habitat::Battlefield)?;
        let tests: Vec<Filter> =
            clause.phrases.iter().map(|tree| self.predicate(tree, description.sort)).collect::<Lowered<_>>()?;
        let test = if clause.joiner == Joiner::And { all_of(tests) } else { any_of(tests) };
        if is_universal(subject) {
            return Ok(negated(Condition::Exists(among(description.selector()?, not(test)))));
        }
        Ok(self.bounds_of_noun(subject)?.test(Value::Count(among(description.selector()?, test))))
    }

    /// `an opponent controls …`, `each player has …`: it is asked of each of the two players by name.
    fn of_players(&mut self, subject: &'a Term, clause: &'a Clause) -> Lowered<Condition> {
        let mut description = self.describe_counted(subject, Habitat::Battlefield)?;
        let anyone = description.domain.take() == Some(Filter::Player);
        let fits = description.filter()?;
        let every = is_universal(subject) || (determiner(subject).is_none() && anyone);
        let mut options = Vec::new();
        for player in anyone.then(|| self.scope.you.clone()).into_iter().chain([self.opponent()]) {
            let mentioned = self.scope.pending.len();
            self.fix(subject, Things::player(player.clone()));
            self.scope.pending.push(self.mention_of(Things::player(player.clone())));
            let test = self.tests(clause)?;
            if anyone {
                self.scope.pending.truncate(mentioned);
            }
            options.push(
                match Some(Condition::Matches(player, fits.clone())).filter(|_| fits != Filter::And(Vec::new())) {
                    Some(fits) if every => either(vec![negated(fits), test]),
                    Some(fits) => both(vec![fits, test]),
                    None => test,
                },
            );
        }
        match determiner(subject) {
            _ if every => Ok(both(options)),
            Some(Determiner::No) => Ok(negated(either(options))),
            Some(Determiner::Count(_)) => {
                Ok(self.bounds_of_noun(subject)?.test(options.into_iter().map(truth).fold(ZERO, sum)))
            }
            _ => Ok(either(options)),
        }
    }

    fn tests(&mut self, clause: &'a Clause) -> Lowered<Condition> {
        let mut tests = Vec::new();
        for tree in &clause.phrases {
            let phrase = Phrase::new(clause.subject.as_ref(), tree, Usage::State);
            tests.push(self.test(&phrase)?);
            phrase.finish()?;
        }
        Ok(joined(clause.joiner, tests))
    }

    fn test(&mut self, phrase: &Phrase<'a>) -> Lowered<Condition> {
        let (verb, denied) = (phrase.verb(), is_denied(phrase)?);
        let object = phrase.tree.object.as_ref();
        let holds = match (verb, phrase.subject) {
            _ if asks_history(phrase.tree) => self.happened(phrase)?,
            ("there be", None) => {
                let object = phrase.object()?;
                self.bounds_of_noun(object)?.test(self.number_of_counted(object)?)
            }
            ("do" | "win" | "lose", _) => self.result_of_step(phrase)?,
            ("be spent", _) => self.was_spent(phrase)?,
            ("be", Some(it)) if it.is_pronoun("it") && object.is_some_and(is_time) => {
                self.recurring_time(phrase.object()?)?.condition()
            }
            ("be", Some(number)) if is_number(number) => {
                let number = self.value(number)?;
                self.compared(phrase)?.test(number)
            }
            _ => {
                let subject = self.things(phrase.required_subject()?, Kinds::all())?;
                self.mention(&subject);
                return self.state(phrase, &subject, denied);
            }
        };
        Ok(if denied { negated(holds) } else { holds })
    }

    /// `you do`, `you win`
    fn result_of_step(&mut self, phrase: &Phrase<'a>) -> Lowered<Condition> {
        let verb = phrase.verb();
        if verb != "do" && phrase.object_head() == "flip" {
            phrase.plain_object("flip")?;
        }
        self.things(phrase.required_subject()?, Kinds::all())?;
        let Some(result) = (if verb == "do" { self.scope.did.clone() } else { self.scope.won.clone() }) else {
            let help = if verb == "do" { "it asks about the step before it" } else { "flip a coin or clash first" };
            fail!(UnboundReference, phrase.span(), "`{verb}` has nothing to refer to", "{help}");
        };
        self.check_whose_result(phrase.subject, &result)?;
        let holds = is_positive(self.import_number(&result, self.scope.depth()));
        Ok(if verb == "lose" { negated(holds) } else { holds })
    }

    /// `R R was spent`
    fn was_spent(&mut self, phrase: &Phrase<'a>) -> Lowered<Condition> {
        let term = phrase.required_subject()?;
        let TermKind::Mana(mana) = &term.kind else { return phrase.unfit(term) };
        let cost = mana_cost(mana)?;
        if cost.generic > 0 || cost.x > 0 || cost.pips.iter().any(|pip| pip.colors().bits().count_ones() != 1) {
            return phrase.unfit(term);
        }
        let spell = phrase
            .take("on")
            .map_or(Ok(self.scope.this.clone()), |on| self.things(on, Kinds::OBJECT).map(|it| it.selector))?;
        let tests = cost.colors().iter().map(|color| {
            let count = Value::Constant(cost.pips.iter().filter(|pip| pip.colors() == color).count() as i32);
            Condition::Compare(Value::Stat(Stat::ManaSpent(color), spell.clone()), Comparison::AtLeast, count)
        });
        Ok(both(tests.collect()))
    }

    /// A test of particular things.
    fn state(&mut self, phrase: &Phrase<'a>, subject: &Things, denied: bool) -> Lowered<Condition> {
        let selector = subject.selector.clone();
        let Some((filter, placed)) = self.quality_of(phrase, subject.sort)? else {
            if let Some(term) = phrase.subject {
                expect(term, subject.sort.kinds, Kinds::PLAYER)?;
            }
            let holds = if walk::Node::Selector(&selector)
                .contains(|node| matches!(node, walk::Node::Selector(Selector::Candidate)))
            {
                let object = phrase.object()?;
                Condition::Matches(
                    selector,
                    self.of_candidate(Sort::PLAYER, |this, player| this.holdings(phrase, object, &player.selector))?,
                )
            } else {
                self.holdings(phrase, phrase.object()?, &selector)?
            };
            return Ok(if denied { negated(holds) } else { holds });
        };
        let of_now = !phrase.tree.past && (placed || (self.scope.lasting && subject.sort.kinds != Kinds::PLAYER));
        Ok(match (of_now, denied) {
            (true, true) if placed => negated(Condition::Exists(among(selector, filter))),
            (true, _) => Condition::Exists(among(selector, if denied { not(filter) } else { filter })),
            (false, _) => Condition::Matches(selector, if denied { not(filter) } else { filter }),
        })
    }

    /// What a player controls, owns or has in a zone.
    fn holdings(&mut self, phrase: &Phrase<'a>, object: &'a Term, player: &Selector) -> Lowered<Condition> {
        if let TermKind::Joined(joiner, parts) = &object.kind {
            return Ok(joined(
                *joiner,
                parts.iter().map(|part| self.holdings(phrase, part, player)).collect::<Lowered<_>>()?,
            ));
        }
        let relation = if phrase.verb() == "control" { Relation::Controller } else { Relation::Owner };
        let held = related(relation, is(player.clone()));
        if is_reference(object) {
            let things = self.things(object, Kinds::NOT_PLAYER)?;
            let here = (relation == Relation::Controller).then_some(Filter::Zone(Zones::BATTLEFIELD | Zones::STACK));
            return Ok(Condition::Exists(among(things.selector, all_of(here.into_iter().chain([held])))));
        }
        if phrase.tree.past {
            fail!(
                Misplaced,
                phrase.span(),
                "the game doesn't remember what a player had",
                "ask about the present, or `note` it in an earlier step"
            );
        }
        let mut description = self.describe_counted(object, Habitat::Battlefield)?;
        expect(object, description.sort.kinds, if phrase.verb() == "have" { Kinds::CARD } else { Kinds::NOT_PLAYER })?;
        if description.is_homeless() {
            return phrase.missing("a zone, such as `in hand`");
        }
        description.parts.push(held);
        let different = match description.likeness.take_if(|likeness| matches!(likeness, Likeness::Different(_))) {
            Some(Likeness::Different(attribute)) => Some(attribute),
            _ => None,
        };
        let held = description.selector()?;
        let number =
            if let Some(attribute) = different { Value::Distinct(attribute, held) } else { Value::Count(held) };
        Ok(self.bounds_of_noun(object)?.test(number))
    }

    /// The filter for a verb that tests a thing by itself, and whether it asks where the thing is.
    fn quality_of(&mut self, phrase: &Phrase<'a>, sort: Sort) -> Lowered<Option<(Filter, bool)>> {
        let verb = phrase.verb();
        let filter = match verb {
            "control" | "own" => return Ok(None),
            "have" if phrase.object_head() == "card" => return Ok(None),
            "have" => self.having(phrase.object()?)?,
            "be" => return self.being(phrase, sort).map(Some),
            "be exiled" => return Ok(Some((Filter::Zone(Zones::EXILE), true))),
            "be blocked" | "be attached" | "be targeted" => {
                let (word, relation) =
                    if verb == "be blocked" { ("by", Relation::Blocker) } else { ("to", Relation::Host) };
                match phrase.take(word) {
                    Some(term) => related(relation, self.filter(term, Habitat::Battlefield)?),
                    None if verb == "be blocked" => Filter::Status(Status::Blocked),
                    None if verb == "be attached" => related(relation, all_of([])),
                    None => return phrase.missing("`this turn`"),
                }
            }
            "be cast" => match phrase.take("from").map(|term| self.place(term)).transpose()? {
                Some(place) => all_of(
                    [Filter::CastFrom(place.zones)]
                        .into_iter()
                        .chain(place.owner.map(|it| related(Relation::Owner, it))),
                ),
                None => Filter::CastFrom(Zones::all()),
            },
            "come under" => {
                let term = phrase.object()?;
                let Some(owner) = whose_control(term) else {
                    return phrase.unfit(term);
                };
                let status = match (phrase.flag("since your last upkeep began"), phrase.flag("since your turn began")) {
                    (true, false) => Status::NewSinceLastUpkeep,
                    (false, true) => Status::NewThisTurn,
                    _ => return phrase.missing("to say since when"),
                };
                all_of([
                    related(Relation::Controller, self.filter(owner, Habitat::Battlefield)?),
                    Filter::Status(status),
                ])
            }
            "share" => {
                let term = phrase.object()?;
                let parts = Parts::headed(term, head(term));
                let Some((parts, attribute)) = parts.zip(attribute_of(head(term))) else { return phrase.unfit(term) };
                let others = parts.link("with").map_or_else(|| phrase.require("with"), Ok)?;
                parts.finish()?;
                Filter::Shares(attribute, self.any_of_things(others)?)
            }
            _ => {
                let help = "to ask whether it has happened, add `this turn`; a state has `is`, `has` or `controls`";
                fail!(WrongType, phrase.tree.verb.span, "`{verb}` is not something that is true or false", "{help}");
            }
        };
        Ok(Some((filter, false)))
    }

    /// `is a creature`, `is attacking alone`, `is in your graveyard`
    fn being(&mut self, phrase: &Phrase<'a>, sort: Sort) -> Lowered<(Filter, bool)> {
        let mut description = match phrase.optional_object() {
            Some(object) => self.describe(object, Habitat::Anywhere)?,
            None if phrase.tree.arguments.is_empty() => return phrase.missing("a description"),
            None => Description { sort, ..Description::default() },
        };
        if let Some(object) = phrase.tree.object.as_ref().filter(|_| sort.kinds == Kinds::PLAYER) {
            expect(object, description.sort.kinds, Kinds::PLAYER)?;
        }
        if phrase.flag("alone") {
            description.parts.push(Filter::Status(Status::Alone));
        }
        while let Some(argument) = phrase.any() {
            match (&argument.object, argument.word.as_str()) {
                (Some(object), _) => self.link(&argument.word, object, &mut description, Habitat::Anywhere)?,
                (None, "face down") => description.parts.push(Filter::Status(Status::FaceDown)),
                (None, "face up") => description.parts.push(not(Filter::Status(Status::FaceDown))),
                (None, word) => {
                    fail!(ExtraWords, argument.span(), "`{word}` means nothing in a condition", "remove it")
                }
            }
        }
        let placed = description.zones.is_some();
        let description = if description.sort.kinds == Kinds::CARD { description.unplaced() } else { description };
        Ok((description.filter()?, placed))
    }

    /// The clause after `that`, as a test of the thing described.
    pub(crate) fn predicate(&mut self, tree: &'a VerbPhrase, sort: Sort) -> Lowered<Filter> {
        let phrase = Phrase::new(None, tree, Usage::State);
        let denied = is_denied(&phrase)?;
        let filter = if asks_history(tree) {
            self.did(&phrase, sort)?
        } else if let Some((filter, _)) = self.quality_of(&phrase, sort)? {
            filter
        } else if sort.kinds == Kinds::PLAYER {
            let object = phrase.object()?;
            self.of_candidate(sort, |this, player| this.holdings(&phrase, object, &player.selector))?
        } else {
            let verb = phrase.verb();
            fail!(
                WrongType,
                tree.span,
                "only a player can {verb} that",
                "for a thing's player, write `controlled by a player that …`"
            );
        };
        phrase.finish()?;
        Ok(if denied { not(filter) } else { filter })
    }

    /// How many there are of what a noun with its own count describes: `3 or more charge counters on this`.
    fn number_of_counted(&mut self, term: &'a Term) -> Lowered<Value> {
        if head(term) == "counter" || attribute_of(head(term)).is_some() {
            return self.tally(term);
        }
        let description = self.describe_counted(term, Habitat::Battlefield)?;
        if description.is_homeless() {
            let words = print::term(term);
            fail!(MissingWords, term.span, "`{words}` doesn't say where", "add a zone, such as `in your graveyard`");
        }
        Ok(Value::Count(description.selector()?))
    }
}
