//! Lowers clauses about what happens: triggers, replaced events, restrictions and history.

mod exceptions;
mod history;
mod moves;
mod triggers;
mod verbs;

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, HappeningKind, Kinds, Span, ThingsKind, fail};

pub(crate) use history::{count_in_history, with_the_gone};
pub(crate) use verbs::{damage_of_kind, split_ability};

use self::exceptions::{leave_out_attacking, leave_out_first_draw, leave_out_sorcery_timing};
use crate::algebra::*;
use crate::players::{holders_of, is_some_player};
use crate::state::{Entities, Lowerer, Sort};
use crate::terms::{Bounds, Habitat};

/// A party that a phrase may leave out.
type Stated<'a> = &'a Option<t::Operand>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Trigger,
    Replacement,
    Rule,
    History,
}

impl Purpose {
    fn is_answer(self) -> bool {
        matches!(self, Self::Trigger | Self::Replacement)
    }
}

/// One who takes part in an event.
pub(crate) struct Party {
    pub role: Role,
    pub sort: Sort,
    /// Who it is, if the script names them.
    pub fixed: Option<Selector>,
}

/// An event pattern, with what its clause says besides.
pub(crate) struct Event<'a> {
    pub pattern: EventPattern,
    purpose: Purpose,
    /// In the order they are written.
    pub parties: Vec<Party>,
    /// Each `a player` or `an opponent` in it, and who that is in one event.
    pub anyone: Vec<(&'a t::Things, Selector)>,
    /// Whether a land that is played fits too.
    pub or_land: bool,
    /// A party with a number or `no`, which the caller must use.
    pub counted: Option<&'a t::Things>,
    pub counted_role: Option<Role>,
    /// The `3 or more` of `3 or more damage`.
    pub amount: Option<Bounds>,
    /// Whether several counters or tokens at once are one event.
    pub batched: bool,
    /// How many such events came before it this turn.
    pub earlier: Option<i32>,
    /// In a relative clause, the thing being described, until it is given a role. It has no kind if it is an amount.
    gap: Option<Sort>,
    pub gap_role: Option<Role>,
    span: Span,
}

impl Event<'_> {
    pub fn role(&mut self, role: Role) -> &mut Option<Filter> {
        self.pattern.role_mut(role)
    }

    /// The role of the clause's subject.
    pub fn first_role(&self) -> Role {
        self.parties.first().map_or(Role::Actor, |party| party.role)
    }

    pub fn patterns(&self) -> Vec<EventPattern> {
        let mut land = self.or_land.then(|| self.pattern.clone());
        land.iter_mut().for_each(|land| land.kind = EventKind::PlayLand);
        land.into_iter().chain([self.pattern.clone()]).collect()
    }

    pub fn has_amount(&self) -> bool {
        use EventKind::*;
        matches!(
            self.pattern.kind,
            Damage
                | Prevent
                | GainLife
                | LoseLife
                | AddCounters
                | RemoveCounters
                | Create
                | Mana
                | Action
                | DrawCards
                | MillCards
                | RollDie
        )
    }

    /// Whether the thing that a relative clause is about is the event's amount, which then has its place.
    fn takes_amount_gap(&mut self) -> bool {
        self.gap.take_if(|gap| gap.kinds.is_empty()).is_some()
    }

    fn lacks<T>(&self, what: &str) -> Checked<T> {
        fail!(MissingWords, self.span, "this event needs {what}", "`cardwright explain` and its verb shows the forms");
    }

    /// Refuses words of the signature that say nothing of this kind of event.
    pub fn excludes<T>(&self, words: &str, help: &str) -> Checked<T> {
        fail!(ExtraWords, self.span, "`{words}` means nothing with this event", "{help}");
    }
}

impl<'a> Lowerer<'a> {
    /// The event that a phrase describes. `gap` is the thing that a relative clause is about.
    pub(crate) fn event(&mut self, tree: &'a t::Happening, purpose: Purpose, gap: Option<Sort>) -> Checked<Event<'a>> {
        let t::Happening { kind, circumstances, span } = tree;
        let mut event = Event {
            pattern: EventPattern::new(EventKind::Move),
            purpose,
            parties: Vec::new(),
            anyone: Vec::new(),
            or_land: false,
            counted: None,
            counted_role: None,
            amount: None,
            batched: false,
            earlier: None,
            gap,
            gap_role: None,
            span: *span,
        };
        let mentioned = self.scope.pending.len();
        let result = match kind {
            HappeningKind::Event(verb) => self.event_verb(verb, &mut event),
            HappeningKind::Action { names, doer, patient } => self.action_event(names, doer, patient, &mut event),
        };
        let result = result.and_then(|()| self.circumstances(circumstances, &mut event));
        self.scope.pending.truncate(mentioned);
        result.map(|()| event)
    }

    /// Reports a count that the caller has not used.
    pub(crate) fn finish_event(&self, event: &Event<'_>) -> Checked<()> {
        if let Some(term) = event.counted {
            let words = self.words(term.span);
            fail!(WrongType, term.span, "`{words}` can't be counted here", "describe one of them, with `a`");
        } else if event.amount.is_some() || event.earlier.is_some() {
            let help = "only a trigger or a replacement can test one";
            fail!(ExtraWords, event.span, "an amount or an ordinal means nothing here", "{help}");
        }
        Ok(())
    }

    fn circumstances(&mut self, tree: &'a t::Circumstances, event: &mut Event<'a>) -> Checked<()> {
        let t::Circumstances {
            cause,
            as_cost,
            from_damage,
            by_effect,
            except_first_draw,
            except_as_sorcery,
            except_as_attacker,
            except_from,
            except_to,
            as_extra_turn,
            in_that_turn,
            provided,
            first_time,
            during,
        } = tree;
        self.optional_party(event, Role::Cause, cause)?;
        event.pattern.with |= if *as_cost { Circumstances::COST } else { Circumstances::empty() };
        event.pattern.with |= if *from_damage { Circumstances::FROM_DAMAGE } else { Circumstances::empty() };
        if *by_effect {
            if event.pattern.kind == EventKind::Draw {
                return event.excludes("by an effect", "write `except the first in a draw step`");
            }
            event.pattern.without |= Circumstances::COST | Circumstances::FROM_DAMAGE | Circumstances::TURN_BASED;
        }
        if *except_first_draw {
            leave_out_first_draw(event)?;
        }
        if *except_as_sorcery {
            leave_out_sorcery_timing(event)?;
        }
        if *except_as_attacker {
            leave_out_attacking(event)?;
        }
        except_from.as_ref().map_or(Ok(()), |zone| self.leave_out_origin(zone, event))?;
        except_to.as_ref().map_or(Ok(()), |zone| self.leave_out_destination(zone, event))?;
        if *as_extra_turn {
            if event.pattern.kind != EventKind::BeginTurn {
                return event.excludes("as an extra turn", "it is for a turn that begins");
            }
            narrow(&mut event.pattern.cause, all_of([]));
        }
        if *in_that_turn {
            self.in_added_turn(event)?;
        }
        if let Some(condition) = provided {
            if !event.purpose.is_answer() {
                return event.excludes("provided", "it is for a trigger or a replacement; write `if`");
            }
            let (role, test) = (event.first_role(), self.scoped(|this| this.condition(condition))?);
            narrow(event.role(role), satisfies(test));
        }
        if *first_time && event.earlier.replace(0).is_some() {
            return event.excludes("for the first time each turn", "it already says which");
        }
        during.as_ref().map_or(Ok(()), |time| self.during(time, event))
    }

    fn in_added_turn(&mut self, event: &mut Event<'a>) -> Checked<()> {
        let adds_turn = |step: &Effect| matches!(step, Effect::Do { action: Action::ExtraTurn(_), .. });
        let begins = matches!(event.pattern.kind, EventKind::BeginStep | EventKind::BeginTurn);
        if !begins || !self.steps_before().is_some_and(|steps| steps.iter().any(adds_turn)) {
            return event.excludes("in that turn", "it is for a step that begins, after `take an extra turn`");
        }
        narrow(&mut event.pattern.cause, is(Selector::This));
        Ok(())
    }

    fn during(&mut self, time: &'a t::Time, event: &mut Event<'a>) -> Checked<()> {
        let time = self.recurring_time(time)?;
        event.pattern.steps &= time.steps;
        if let Some(ordinal) = time.ordinal().filter(|_| event.purpose != Purpose::History) {
            let role = event.first_role();
            narrow(event.role(role), satisfies(ordinal));
        }
        if event.pattern.kind == EventKind::Untap && time.steps == Steps::UNTAP {
            (event.pattern.steps, event.pattern.with) = (Steps::all(), event.pattern.with | Circumstances::TURN_BASED);
        }
        match time.player {
            Some(_) if event.purpose == Purpose::History => {
                event.excludes("during", "ask whose turn it is apart, with `it is your turn`")
            }
            Some(player) => {
                let role = event.first_role();
                narrow(event.role(role), satisfies(Condition::Matches(Selector::ActivePlayer, player)));
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Gives a role to a phrase's subject. With none it goes to the gap of a relative clause, or else to `this`.
    fn subject(&mut self, event: &mut Event<'a>, role: Role, term: Stated<'a>) -> Checked<Sort> {
        match term {
            Some(term) => self.party(event, role, term, term.wanted),
            None => Ok(implicit_party(event, role, Entities::new(self.scope.this.clone(), Sort::of(Kinds::OBJECT)))),
        }
    }

    /// Likewise, for a player, who is otherwise `you`.
    fn player(&mut self, event: &mut Event<'a>, role: Role, term: Stated<'a>) -> Checked<Sort> {
        match term {
            Some(term) => self.party(event, role, term, term.wanted),
            None => Ok(implicit_party(event, role, Entities::player(self.scope.you.clone()))),
        }
    }

    /// Gives a role to a phrase's object, or to the gap where its object would be.
    fn object_party(&mut self, event: &mut Event<'a>, role: Role, term: Stated<'a>) -> Checked<Sort> {
        if term.is_none() && event.gap.is_none() {
            event.lacks("something to act on")
        } else {
            self.subject(event, role, term)
        }
    }

    /// Gives a role to a term, if there is one.
    fn optional_party(&mut self, event: &mut Event<'a>, role: Role, term: Stated<'a>) -> Checked<()> {
        term.as_ref().map_or(Ok(()), |term| self.party(event, role, term, term.wanted).map(drop))
    }

    /// Notes a player who holds one of an event's parties, if the words don't say which.
    fn note_holder(&self, event: &mut Event<'a>, role: Role, relation: Relation, player: &'a t::Things) {
        if is_some_player(player) && !self.is_fixed(player) {
            event.anyone.push((player, Selector::Event(role).related(relation)));
        }
    }

    fn party(&mut self, event: &mut Event<'a>, role: Role, term: &'a t::Things, wanted: Kinds) -> Checked<Sort> {
        let kind = event.pattern.kind;
        let moves = role == Role::Subject && (kind.moves() || matches!(kind, EventKind::Cast | EventKind::Draw));
        let habitat = if moves { Habitat::Anywhere } else { Habitat::Battlefield };
        if event.purpose == Purpose::History && role == Role::Actor {
            self.single_out_if_counting(term)?;
        }
        let mut description = match &term.kind {
            ThingsKind::Ordinal(earlier, words) => {
                event.earlier = Some(*earlier);
                self.describe_words(words, habitat, term.span)?
            }
            _ => self.describe_counted(term, habitat)?,
        };
        let counts = !self.is_fixed(term) && term.is_counted();
        let is_batch =
            |first: &t::Things| event.purpose == Purpose::Trigger && first.is_one_or_more() && term.is_one_or_more();
        if counts && !event.counted.is_some_and(is_batch) && event.counted.replace(term).is_some() {
            fail!(ExtraWords, term.span, "only one party to an event can be counted", "write `a` here");
        }
        event.counted_role = event.counted_role.or(counts.then_some(role));
        self.expect(term, description.sort.kinds, wanted)?;
        self.check_says_which(term)?;
        // Of several players, `they` is the one in the event.
        let is_anyone = description.sort.plural && description.sort.kinds == Kinds::PLAYER;
        let sort = description.sort.plural(counts);
        if sort.kinds.contains(Kinds::PLAYER)
            && term.description().is_some()
            && term.is_choice()
            && !counts
            && !self.is_fixed(term)
        {
            event.anyone.push((term, Selector::Event(role)));
        }
        holders_of(term).for_each(|(relation, player)| self.note_holder(event, role, relation, player));
        if moves {
            event.pattern.from &= description.zones.take().unwrap_or(Zones::all());
            description = description.unplaced();
            // A copy of a card is no card, though it is cast from the same zone (707.12).
            let card = Filter::Status(Status::Card);
            let is_played = matches!(kind, EventKind::Cast | EventKind::PlayLand);
            if is_played && term.class() == Some(t::Class::Card) && !description.parts.contains(&card) {
                description.parts.insert(0, card);
            }
        }
        let filter = description.filter()?;
        let fixed = match &filter {
            Filter::Is(selector) if !sort.plural && !is_anyone => Some(selector.clone()),
            _ => None,
        };
        if event.purpose != Purpose::History || fixed.is_some() {
            self.mention(&Entities::new(fixed.clone().unwrap_or(Selector::Event(role)), sort));
        }
        // A pattern needs no test for a role that is always filled, and always by such a thing.
        let implied = filter == Filter::And(Vec::new()) || (role == Role::Actor && filter == Filter::Player);
        if !implied {
            narrow(event.role(role), filter);
        }
        event.parties.push(Party { role, sort, fixed });
        Ok(sort)
    }
}

fn implicit_party(event: &mut Event<'_>, role: Role, usual: Entities) -> Sort {
    let (sort, fixed) = event.gap.take().map_or((usual.sort, Some(usual.selector)), |sort| (sort, None));
    match &fixed {
        Some(selector) => narrow(event.role(role), is(selector.clone())),
        None => event.gap_role = Some(role),
    }
    event.parties.push(Party { role, sort, fixed });
    sort
}
