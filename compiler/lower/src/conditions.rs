//! Lowers what is true or false.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, ConditionKind, Fact, Joiner, Kinds, Predicate, TestKind, fail};

use crate::algebra::*;
use crate::state::{Entities, Lowerer, Sort};
use crate::terms::{Description, Habitat};

fn joined(joiner: Joiner, parts: Vec<Condition>) -> Condition {
    if joiner == Joiner::And { both(parts) } else { either(parts) }
}

fn denied_if(is_denied: bool, condition: Condition) -> Condition {
    if is_denied { negated(condition) } else { condition }
}

/// Whether a test is of what was once done to a thing, which stays true of it.
fn is_record(filter: &Filter) -> bool {
    match filter {
        Filter::Marked(_) | Filter::CastFrom(_) => true,
        Filter::Not(inner) => is_record(inner),
        Filter::And(parts) | Filter::Or(parts) => parts.iter().all(is_record),
        _ => false,
    }
}

fn is_history(predicate: &Predicate, filter: &Filter) -> bool {
    matches!(predicate, Predicate::BeCast { .. } | Predicate::ComeUnder { .. }) || is_record(filter)
}

/// What a predicate asks.
enum Question<'a> {
    /// A test of the thing by itself, and whether it asks where the thing is.
    Filter(Filter, bool),
    /// What a player controls or owns.
    Holds(Relation, &'a t::Operand),
}

impl<'a> Lowerer<'a> {
    pub(crate) fn condition(&mut self, condition: &'a t::Condition) -> Checked<Condition> {
        Ok(match &condition.kind {
            ConditionKind::Not(inner) => negated(self.condition(inner)?),
            ConditionKind::Joined(joiner, parts) => {
                joined(*joiner, parts.iter().map(|part| self.condition(part)).collect::<Checked<_>>()?)
            }
            ConditionKind::Clause { subject, joiner, tests } => {
                let known = self.scope.fixed.len();
                let result = self.for_some_players(|this| this.clause_condition(subject.as_deref(), *joiner, tests));
                self.scope.fixed.truncate(known);
                result?
            }
        })
    }

    fn clause_condition(
        &mut self,
        subject: Option<&'a t::Things>,
        joiner: Joiner,
        tests: &'a [t::Test],
    ) -> Checked<Condition> {
        let Some(term) = subject.filter(|it| it.description().is_some()) else {
            return self.tests(subject, joiner, tests);
        };
        self.check_says_which(term)?;
        if matches!(term.class(), Some(t::Class::Player | t::Class::Opponent)) {
            return self.of_players(term, |this| this.tests(subject, joiner, tests));
        }
        if tests.iter().any(|test| matches!(test.kind, TestKind::Happened(..))) {
            return self.tests(subject, joiner, tests);
        }
        let description = self.tallied(term)?;
        let tests: Vec<Filter> =
            tests.iter().map(|test| self.relative_test(test, description.sort)).collect::<Checked<_>>()?;
        let test = if joiner == Joiner::And { all_of(tests) } else { any_of(tests) };
        if term.is_universal() {
            return Ok(negated(Condition::Exists(among(description.selector()?, not(test)))));
        }
        Ok(self.bounds_of(term)?.test(Value::Count(among(description.selector()?, test))))
    }

    /// Things of which a condition asks how many there are.
    fn tallied(&mut self, term: &'a t::Things) -> Checked<Description<'a>> {
        self.counting(term.quantity().is_some(), |this| this.describe_counted(term, Habitat::Battlefield))
    }

    fn tests(&mut self, subject: Option<&'a t::Things>, joiner: Joiner, tests: &'a [t::Test]) -> Checked<Condition> {
        let test = |test: &'a t::Test| match (&test.kind, subject) {
            (TestKind::Happened(event, window), _) => Ok(denied_if(test.is_denied, self.happened(event, window)?)),
            (TestKind::Fact(fact), _) => Ok(denied_if(test.is_denied, self.fact(fact, test)?)),
            (TestKind::Predicate(predicate), Some(term)) => self.state(term, predicate, test),
            (TestKind::Predicate(_), None) => {
                fail!(
                    MissingWords,
                    test.span,
                    "this condition has no subject",
                    "say what is so, as in `you control an Island`"
                )
            }
        };
        Ok(joined(joiner, tests.iter().map(test).collect::<Checked<_>>()?))
    }

    fn fact(&mut self, fact: &'a Fact, test: &t::Test) -> Checked<Condition> {
        Ok(match fact {
            Fact::Now { time } => self.recurring_time(time)?.condition(),
            Fact::Day {} => Condition::TimeOfDay(TimeOfDay::Day),
            Fact::Night {} => Condition::TimeOfDay(TimeOfDay::Night),
            Fact::Compare { number, bounds } => {
                let number = self.value(number)?;
                let is_record = matches!(number, Value::Stat(Stat::ManaSpent(_), _) | Value::ManaSpent { .. });
                self.check_tense(test, is_record || self.has_departed(walk::Node::Value(&number)))?;
                self.bounds(bounds)?.test(number)
            }
            Fact::Odd { number } | Fact::Even { number } => {
                let parity = if matches!(fact, Fact::Odd { .. }) { t::Parity::Odd } else { t::Parity::Even };
                let number = self.value(number)?;
                self.has_parity(number, parity, test.span)?
            }
            Fact::Chosen { word } => self.was_chosen(crate::steps::command::only_name(word)?, word.span)?,
            Fact::Spent { mana, spell } => {
                let spell =
                    spell.as_ref().map_or(Ok(self.scope.this.clone()), |it| self.operand(it).map(|it| it.selector))?;
                let tests = mana.colors().iter().map(|color| {
                    let count = Value::Constant(mana.pips.iter().filter(|pip| pip.colors() == color).count() as i32);
                    Condition::Compare(Value::Stat(Stat::ManaSpent(color), spell.clone()), Comparison::AtLeast, count)
                });
                let snow = Some(Box::new(Filter::Type(Types::SNOW)));
                let others = [
                    (Pip::Mana(ManaTypes::COLORLESS), ManaTypes::COLORLESS, None),
                    (Pip::Snow, ManaTypes::all(), snow),
                ];
                let others = others.into_iter().filter(|it| mana.pips.contains(&it.0)).map(|(symbol, types, from)| {
                    let count = Value::Constant(mana.pips.iter().filter(|pip| **pip == symbol).count() as i32);
                    Condition::Compare(
                        Value::ManaSpent { on: Some(spell.clone()), types, from },
                        Comparison::AtLeast,
                        count,
                    )
                });
                both(tests.chain(others).collect())
            }
            Fact::Done { who } => {
                self.result_of_step(who, self.scope.did.clone(), test, "it asks about the step before it")?
            }
            Fact::Won { who, flip: _ } => {
                self.result_of_step(who, self.scope.won.clone(), test, "flip a coin or clash first")?
            }
            Fact::Lost { who, flip: _ } => {
                negated(self.result_of_step(who, self.scope.won.clone(), test, "flip a coin or clash first")?)
            }
            Fact::ThereAre { things: t::Existing::Tally(how_many, number) } => {
                self.how_many(how_many)?.test(self.value(number)?)
            }
            Fact::ThereAre { things: t::Existing::Things(term) } => {
                let (bounds, description) = (self.bounds_of(term)?, self.tallied(term)?);
                self.check_says_where(term, &description, "`in your graveyard`")?;
                bounds.test(description.count()?)
            }
        })
    }

    /// `you do`, `you win`
    fn result_of_step(
        &mut self,
        who: &'a t::Operand,
        result: Option<Value>,
        test: &t::Test,
        help: &str,
    ) -> Checked<Condition> {
        let player = self.operand(who)?;
        let Some(result) = result else {
            let words = self.words(test.span);
            fail!(UnboundReference, test.span, "`{words}` has nothing to refer to", "{help}");
        };
        self.check_result(who, test, &result)?;
        let is_so = is_positive(self.import_number(&result, self.scope.depth()));
        match self.scope.looped.clone().filter(|(own, _)| *own == result && !player.sort.plural) {
            Some((_, each)) => {
                Ok(Condition::Matches(player.selector, is(self.members_for_which(&each, is_so, test.span)?)))
            }
            None => Ok(is_so),
        }
    }

    /// Whether part of the IR reads an object that an earlier step or the event has moved.
    fn has_departed(&self, node: walk::Node<'_>) -> bool {
        node.contains(|node| matches!(node, walk::Node::Selector(it) if self.is_departed(it)))
    }

    pub(crate) fn is_departed(&self, selector: &Selector) -> bool {
        let is_it = |gone: &Selector| match (gone, selector) {
            (Selector::Bound(gone), Selector::Bound(read)) => self.frame.slots.is_same(gone, read),
            _ => gone == selector,
        };
        // What another ability has kept, it has moved.
        matches!(selector, Selector::Bound(Slot::Linked(_))) || self.scope.departed.iter().any(is_it)
    }

    /// The game knows a thing as it is, or as it last was before it left its zone (608.2h), and at no other time.
    fn check_tense(&self, test: &t::Test, is_remembered: bool) -> Checked<()> {
        if !test.is_past || is_remembered {
            return Ok(());
        }
        let help = "ask about the present; or `note` the answer in an earlier step; or, of an event, add `this turn`";
        fail!(Misplaced, test.span, "the game remembers how a thing was only once it has left its zone", "{help}");
    }

    /// A test of particular things.
    fn state(&mut self, term: &'a t::Things, predicate: &'a Predicate, test: &t::Test) -> Checked<Condition> {
        let subject = self.things(term, Kinds::all())?;
        self.mention(&subject);
        let (filter, is_placed) = match self.question(predicate, subject.sort, test)? {
            Question::Filter(filter, is_placed) => (filter, is_placed),
            Question::Holds(relation, held) => {
                self.expect(term, subject.sort.kinds, Kinds::PLAYER)?;
                let is_candidate = |node: walk::Node<'_>| matches!(node, walk::Node::Selector(Selector::Candidate));
                let holds = if walk::Node::Selector(&subject.selector).contains(is_candidate) {
                    let holds = |this: &mut Self, player: &Entities| {
                        this.holdings(relation, held, held.wanted, &player.selector, test)
                    };
                    Condition::Matches(subject.selector, self.of_candidate(Sort::PLAYER, holds)?)
                } else {
                    self.holdings(relation, held, held.wanted, &subject.selector, test)?
                };
                return Ok(denied_if(test.is_denied, holds));
            }
        };
        let has_left = !subject.are_players() && self.has_departed(walk::Node::Selector(&subject.selector));
        self.check_tense(test, has_left || is_history(predicate, &filter))?;
        let is_of_now = !test.is_past && (is_placed || (self.scope.lasting && !subject.are_players()));
        Ok(match (is_of_now, test.is_denied) {
            (true, true) if is_placed => negated(Condition::Exists(among(subject.selector, filter))),
            (true, is_denied) => {
                Condition::Exists(among(subject.selector, if is_denied { not(filter) } else { filter }))
            }
            (false, is_denied) => Condition::Matches(subject.selector, if is_denied { not(filter) } else { filter }),
        })
    }

    /// What a player controls, owns or has in a zone.
    fn holdings(
        &mut self,
        relation: Relation,
        term: &'a t::Things,
        wanted: Kinds,
        player: &Selector,
        test: &t::Test,
    ) -> Checked<Condition> {
        if let t::ThingsKind::Joined(joiner, parts) = &term.kind {
            let parts = parts.iter().map(|part| self.holdings(relation, part, wanted, player, test));
            return Ok(joined(*joiner, parts.collect::<Checked<_>>()?));
        }
        let held = related(relation, is(player.clone()));
        if term.is_reference() {
            let things = self.things(term, wanted)?.selector;
            self.check_tense(test, self.has_departed(walk::Node::Selector(&things)))?;
            let here = (relation == Relation::Controller).then_some(Filter::Zone(Zones::BATTLEFIELD | Zones::STACK));
            return Ok(match test.is_past {
                true => Condition::Matches(things, held),
                false => Condition::Exists(among(things, all_of(here.into_iter().chain([held])))),
            });
        }
        self.check_tense(test, false)?;
        let mut description = self.describe_counted(term, Habitat::Battlefield)?;
        self.expect(term, description.sort.kinds, wanted)?;
        self.check_says_where(term, &description, "`in hand`")?;
        description.parts.push(held);
        let number = description.count()?;
        Ok(self.bounds_of(term)?.test(number))
    }

    fn question(&mut self, predicate: &'a Predicate, sort: Sort, test: &t::Test) -> Checked<Question<'a>> {
        let party = |this: &mut Self, relation, term: &'a t::Operand| {
            Checked::Ok(related(relation, this.filter(term, Habitat::Battlefield)?))
        };
        let filter = match predicate {
            Predicate::Control { things } => return Ok(Question::Holds(Relation::Controller, things)),
            Predicate::Own { things } | Predicate::HaveCards { cards: things } => {
                return Ok(Question::Holds(Relation::Owner, things));
            }
            Predicate::Be { what, alone, face_down, face_up, qualifiers } => {
                let face = || Filter::Status(Status::FaceDown);
                let states = [
                    alone.then_some(Filter::Status(Status::Alone)),
                    face_down.then(face),
                    face_up.then(|| not(face())),
                ];
                return self.being(what.as_ref(), states.into_iter().flatten().collect(), qualifiers, sort, test);
            }
            Predicate::BeExiled {} => return Ok(Question::Filter(Filter::Zone(Zones::EXILE), true)),
            Predicate::Have { what } => self.having(what)?,
            Predicate::BeBlocked { blocker: Some(blocker) } => party(self, Relation::Blocker, blocker)?,
            Predicate::BeBlocked { blocker: None } => Filter::Status(Status::Blocked),
            Predicate::BeAttached { host: Some(host) } => party(self, Relation::Host, host)?,
            Predicate::BeAttached { host: None } => related(Relation::Host, all_of([])),
            Predicate::BeCast { from: None } => Filter::CastFrom(Zones::all()),
            Predicate::BeCast { from: Some(zone) } => {
                let place = self.place(zone)?;
                all_of(
                    [Filter::CastFrom(place.zones)]
                        .into_iter()
                        .chain(place.owner.map(|it| related(Relation::Owner, it))),
                )
            }
            Predicate::ComeUnder { player, since } => {
                let status = match since {
                    t::Since::LastUpkeep {} => Status::NewSinceLastUpkeep,
                    t::Since::Turn {} => Status::NewThisTurn,
                };
                all_of([party(self, Relation::Controller, player)?, Filter::Status(status)])
            }
            Predicate::Share { attribute, with } => Filter::Shares(*attribute, self.any_of_things(with)?),
        };
        Ok(Question::Filter(filter, false))
    }

    /// `is a creature`, `is attacking alone`, `is in your graveyard`
    fn being(
        &mut self,
        what: Option<&'a t::Operand>,
        states: Vec<Filter>,
        qualifiers: &'a [t::Qualifier],
        sort: Sort,
        test: &t::Test,
    ) -> Checked<Question<'a>> {
        let mut description = match what {
            Some(what)
                if let t::ThingsKind::Joined(Joiner::And, parts) = &what.kind
                    && !sort.plural =>
            {
                let mut whole = self.describe(&parts[0], Habitat::Anywhere)?;
                for part in &parts[1..] {
                    whole.parts.push(self.describe(part, Habitat::Anywhere)?.filter()?);
                }
                whole
            }
            Some(what) => self.describe(what, Habitat::Anywhere)?,
            None if states.is_empty() && qualifiers.is_empty() => {
                fail!(MissingWords, test.span, "this doesn't say what it is", "write it like `this is tapped`")
            }
            None => Description { sort, span: test.span, ..Description::default() },
        };
        if let Some(what) = what.filter(|_| sort.kinds == Kinds::PLAYER) {
            self.expect(what, description.sort.kinds, Kinds::PLAYER)?;
        }
        if sort.kinds == Kinds::CARD && description.sort.kinds == Kinds::SPELL {
            let help = "to test the spell that it would be, write `cast it provided (it is …)`";
            fail!(WrongType, test.span, "a card is no spell until it is cast", "{help}");
        }
        description.parts.extend(states);
        qualifiers.iter().try_for_each(|it| self.qualify(it, test.span, &mut description, Habitat::Anywhere))?;
        let is_placed = description.zones.is_some();
        let description = if description.sort.kinds == Kinds::CARD { description.unplaced() } else { description };
        Ok(Question::Filter(description.filter()?, is_placed))
    }

    /// A phrase as a test of the thing that is being described.
    pub(crate) fn relative_test(&mut self, test: &'a t::Test, sort: Sort) -> Checked<Filter> {
        let filter = match &test.kind {
            TestKind::Happened(event, window) => self.did(event, window, sort)?,
            TestKind::Predicate(predicate) => match self.question(predicate, sort, test)? {
                Question::Filter(filter, _) => {
                    self.check_tense(test, is_history(predicate, &filter)).map(|()| filter)?
                }
                Question::Holds(relation, held) if sort.kinds == Kinds::PLAYER => self
                    .of_candidate(sort, |this, player| {
                        this.holdings(relation, held, held.wanted, &player.selector, test)
                    })?,
                Question::Holds(..) => {
                    let help = "for a thing's player, write `controlled by a player that …`";
                    fail!(WrongType, test.span, "only a player can control, own or have that", "{help}");
                }
            },
            TestKind::Fact(_) => {
                let help = "to ask whether it has happened, add `this turn`; a state has `is`, `has` or `controls`";
                fail!(WrongType, test.span, "this is not something that is true or false of a thing", "{help}");
            }
        };
        Ok(if test.is_denied { not(filter) } else { filter })
    }
}
