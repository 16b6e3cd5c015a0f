//! The pattern of each event verb.

use cardwright_dsl::ast::{DefinitionKind, Determiner, Joiner, ParameterKind, Term, TermKind};
use cardwright_ir::*;

use super::{Event, Party, Purpose};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, head, is_just, whose_control};
use crate::scope::{Kinds, Sort};
use crate::terms::{Bounds, Counters, Habitat};

/// Verbs of the form `PLAYER verb THING`, with their passives.
const TRANSITIVE: [(&str, &str, EventKind, Kinds); 9] = [
    ("cast", "be cast", EventKind::Cast, Kinds::OBJECT),
    ("discard", "be discarded", EventKind::Discard, Kinds::CARD),
    ("draw", "", EventKind::Draw, Kinds::CARD),
    ("gain control of", "", EventKind::GainControl, Kinds::PERMANENT),
    ("mill", "", EventKind::Mill, Kinds::CARD),
    ("play", "be played", EventKind::PlayLand, Kinds::OBJECT),
    ("reveal", "", EventKind::Reveal, Kinds::CARD),
    ("sacrifice", "be sacrificed", EventKind::Sacrifice, Kinds::PERMANENT),
    ("tap", "", EventKind::Tap, Kinds::PERMANENT),
];

/// The kind of a verb whose subject is the event's, with the preposition and role of a second party.
fn intransitive(verb: &str) -> Option<(EventKind, Kinds, &'static str, Role)> {
    use EventKind::*;
    let plain = |kind| Some((kind, Kinds::PERMANENT, "", Role::Other));
    match verb {
        "be attached" | "become attached" => Some((Attach, Kinds::OBJECT, "to", Role::Other)),
        "become unattached" => Some((Unattach, Kinds::PERMANENT, "from", Role::Other)),
        "be countered" => Some((Counter, Kinds::ON_STACK, "by", Role::Cause)),
        "be destroyed" => Some((Destroy, Kinds::PERMANENT, "by", Role::Cause)),
        "be targeted" => Some((Target, Kinds::all(), "by", Role::Other)),
        "be regenerated" => plain(Regenerate),
        "be turned face up" => plain(TurnFaceUp),
        "go unblocked" => plain(Unblocked),
        "phase in" => plain(PhaseIn),
        "phase out" => plain(PhaseOut),
        "transform" => plain(Turn),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn event_verb(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        use EventKind::*;
        let (verb, subject) = (phrase.verb(), phrase.subject);
        let of_counters = |term: Option<&Term>| term.is_some_and(|term| head(term) == "counter");
        if let Some(&(active, _, kind, kinds)) = TRANSITIVE.iter().find(|row| row.0 == verb || row.1 == verb) {
            return self.transitive(phrase, event, kind, kinds, verb == active);
        }
        if let Some((kind, kinds, preposition, role)) = intransitive(verb) {
            event.pattern.kind = kind;
            self.party(event, Role::Subject, subject, kinds)?;
            return self.optional_party(event, role, phrase.take(preposition), Kinds::all());
        }
        match verb {
            "resolve"
                if subject.is_some_and(|subject| subject.is_pronoun("this ability")) && self.scope.depth() == 0 =>
            {
                self.self_aware = Some(true);
                (event.pattern.kind, event.pattern.name) = (Action, Some(self.own_tag()));
                self.party(event, Role::Subject, None, Kinds::OBJECT).map(drop)
            }
            "be put" | "be removed" if of_counters(subject) => {
                self.counter_event(phrase, event, phrase.required_subject()?)
            }
            "put" | "remove" if of_counters(phrase.tree.object.as_ref()) => {
                self.party(event, Role::Actor, subject, Kinds::PLAYER)?;
                self.counter_event(phrase, event, phrase.object()?)
            }
            "enter" | "die" | "leave" | "be put" | "be returned" | "be exiled" | "resolve" => {
                self.move_event(phrase, event)
            }
            "attack" | "block" | "be blocked" | "become blocked" => self.combat_event(phrase, event),
            "deal" | "be dealt" | "be prevented" => self.damage_event(phrase, event),
            "activate" | "be activated" => self.activation(phrase, event),
            "become" if self.is_mark(phrase.object_head()) => {
                (event.pattern.kind, event.pattern.name) =
                    (Action, Some(self.input.library.mark(phrase.object_head())));
                phrase.plain_object(phrase.object_head())?;
                self.party(event, Role::Subject, subject, Kinds::PERMANENT).map(drop)
            }
            "be" | "become" | "untap" | "produce" => self.tap_event(phrase, event),
            "become the target of" | "counter" => {
                let (kind, first, second) = if verb == "counter" {
                    (Counter, Role::Cause, Role::Subject)
                } else {
                    (Target, Role::Subject, Role::Other)
                };
                event.pattern.kind = kind;
                self.party(event, first, subject, Kinds::all())?;
                self.object_party(event, second, phrase, Kinds::ON_STACK).map(drop)
            }
            "reach chapter" => self.chapter_event(phrase, event),
            "expend" => self.expend_event(phrase, event),
            "begin" | "beginning of" => self.beginning_event(phrase, event),
            "lose control of" => {
                event.pattern.kind = GainControl;
                self.party(event, Role::Other, subject, Kinds::PLAYER)?;
                self.object_party(event, Role::Subject, phrase, Kinds::PERMANENT).map(drop)
            }
            "gain" | "lose" | "win" | "create" | "flip" | "shuffle" | "search" => {
                self.party(event, Role::Actor, subject, Kinds::PLAYER)?;
                self.player_event(phrase, event)
            }
            _ => self.action_event(phrase, event),
        }
    }

    /// Lore counters are added, and their number passes the chapter's (714.2b).
    fn chapter_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        (event.pattern.kind, event.pattern.name) = (EventKind::AddCounters, Some("lore".into()));
        self.party(event, Role::Subject, phrase.subject, Kinds::PERMANENT)?;
        event.batched = true;
        let chapter = self.value(phrase.object()?)?;
        let lore = |how, bound| Filter::Compare(Stat::Counters(Some("lore".into())), how, Box::new(bound));
        let crossed =
            [lore(Comparison::AtLeast, chapter.clone()), lore(Comparison::Less, sum(chapter, Value::EventAmount))];
        narrow(&mut event.pattern.subject, all_of(crossed));
        Ok(())
    }

    /// A spell is cast, and the mana spent on spells this turn passes a mark (700.14).
    fn expend_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        event.pattern.kind = EventKind::Cast;
        self.party(event, Role::Actor, phrase.subject, Kinds::PLAYER)?;
        let own = event.pattern.clone();
        if !matches!(own.actor, Some(Filter::Is(_) | Filter::Opponent)) {
            return phrase.missing("one player as its subject");
        }
        let total = Value::History { pattern: Box::new(own), window: Window::ThisTurn, amounts: true };
        let (mark, spent) =
            (self.value(phrase.object()?)?, Value::Stat(Stat::ManaSpent(Colors::all()), Selector::Candidate));
        let crossed = [
            Condition::Compare(total.clone(), Comparison::AtLeast, mark.clone()),
            Condition::Compare(total, Comparison::Less, sum(mark, spent)),
        ];
        event.pattern.subject = Some(all_of(crossed.map(satisfies)));
        Ok(())
    }

    /// `beginning of your upkeep`, `your upkeep would begin`
    fn beginning_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        let term = if verb == "begin" { phrase.required_subject()? } else { phrase.object()? };
        if let Some(extra) = phrase.subject.filter(|_| verb != "begin") {
            return phrase.unfit(extra);
        }
        let time = if self.scope.depth() > 0 { self.time(term)? } else { self.recurring_time(term)? };
        event.pattern = time.beginning();
        let fixed = if let Some(Filter::Is(player)) = &event.pattern.actor { Some(player.clone()) } else { None };
        event.parties.push(Party { role: Role::Actor, sort: Sort::PLAYER, fixed });
        Ok(())
    }

    fn transitive(
        &mut self,
        phrase: &Phrase<'a>,
        event: &mut Event<'a>,
        kind: EventKind,
        kinds: Kinds,
        active: bool,
    ) -> Lowered<()> {
        event.pattern.kind = kind;
        if kind == EventKind::Tap && phrase.flag("for mana") {
            (event.pattern.kind, event.pattern.with) = (EventKind::Mana, Circumstances::TAPPED_FOR_MANA);
        }
        let sort = if active {
            self.party(event, Role::Actor, phrase.subject, Kinds::PLAYER)?;
            self.object_party(event, Role::Subject, phrase, kinds)?
        } else {
            let sort = self.party(event, Role::Subject, phrase.subject, kinds)?;
            self.optional_party(event, Role::Actor, phrase.take("by"), Kinds::PLAYER)?;
            sort
        };
        if kind == EventKind::PlayLand && !sort.types.contains(Types::LAND) {
            (event.pattern.kind, event.or_land) = (EventKind::Cast, true);
        }
        // Every card drawn, discarded or milled is a card.
        if event.pattern.subject == Some(Filter::Status(Status::Card)) {
            event.pattern.subject = None;
        }
        if matches!(kind, EventKind::Cast | EventKind::PlayLand) {
            self.origin(phrase.take("from"), event)?;
        }
        Ok(())
    }

    fn origin(&mut self, term: Option<&'a Term>, event: &mut Event<'a>) -> Lowered<()> {
        if let Some(term) = term {
            event.pattern.from = self.zones_of_subject(term, event)?;
        }
        Ok(())
    }

    /// The zones of a place that the event's subject comes from or goes to. Whose they are says who owns it.
    fn zones_of_subject(&mut self, term: &'a Term, event: &mut Event<'a>) -> Lowered<Zones> {
        let owners = Parts::new(term).and_then(|parts| parts.owner()).is_some_and(|owner| is_just(owner, "owner"));
        let place = self.place(term)?;
        if let Some(owner) = place.owner.filter(|_| !owners) {
            if matches!(owner, Filter::Opponent) && event.purpose == Purpose::Answer {
                event.parties.push(Party { role: Role::Cause, sort: Sort::PLAYER, fixed: Some(self.opponent()) });
            }
            narrow(&mut event.pattern.subject, related(Relation::Owner, owner));
        }
        Ok(place.zones)
    }

    fn move_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        let wanted = if matches!(verb, "enter" | "die") && phrase.mood() != cardwright_dsl::ast::Mood::Cannot {
            Kinds::PERMANENT | Kinds::CARD
        } else {
            Kinds::OBJECT
        };
        let sort = self.party(event, Role::Subject, phrase.subject, wanted)?;
        if matches!(verb, "enter" | "die") && event.pattern.subject == Some(is(Selector::This)) {
            self.check_may_be_permanent(phrase.subject.map_or(phrase.span(), |subject| subject.span))?;
        }
        if event.pattern.from.is_all() && verb != "enter" {
            match sort.kinds {
                Kinds::PERMANENT => event.pattern.from = Zones::BATTLEFIELD,
                Kinds::SPELL => event.pattern.from = Zones::STACK,
                _ => {}
            }
        }
        match verb {
            "enter" => {
                event.pattern.to = Zones::BATTLEFIELD;
                if phrase.flag("tapped") {
                    narrow(&mut event.pattern.subject, Filter::Status(Status::Tapped));
                }
            }
            "die" if !event.pattern.from.contains(Zones::BATTLEFIELD) => {
                let span = phrase.subject.map_or(phrase.span(), |subject| subject.span);
                fail!(NeverMatches, span, "a thing dies only from the battlefield", "write `is put into a graveyard`");
            }
            "die" => (event.pattern.from, event.pattern.to) = (Zones::BATTLEFIELD, Zones::GRAVEYARD),
            "be exiled" => event.pattern.to = Zones::EXILE,
            "resolve" => (event.pattern.from, event.pattern.with) = (Zones::STACK, Circumstances::RESOLVED),
            "leave" => self.origin(Some(phrase.object()?), event)?,
            _ => {
                let stated = ["to", "onto"].into_iter().find_map(|word| phrase.take(word));
                event.pattern.to = self.zones_of_subject(stated.map_or_else(|| phrase.require("into"), Ok)?, event)?;
            }
        }
        if !matches!(verb, "die" | "leave" | "resolve") {
            self.origin(phrase.take("from"), event)?;
        }
        let departs = event.pattern.from == Zones::BATTLEFIELD;
        match phrase.take("under").filter(|_| departs || event.pattern.to == Zones::BATTLEFIELD) {
            Some(term) => match whose_control(term) {
                Some(player) if departs => {
                    let controller = is(self.things(player, Kinds::PLAYER)?.selector);
                    narrow(&mut event.pattern.subject, related(Relation::Controller, controller));
                    Ok(())
                }
                Some(player) => self.party(event, Role::Actor, Some(player), Kinds::PLAYER).map(drop),
                None => phrase.unfit(term),
            },
            None if phrase.has("under") => phrase.missing("to be of the battlefield, for `under`"),
            None => Ok(()),
        }
    }

    fn combat_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        event.pattern.kind = if verb == "attack" { EventKind::Attack } else { EventKind::Block };
        let own = if verb.ends_with("blocked") { Role::Other } else { Role::Subject };
        // In `this and 2 or more other creatures attack`, the event is this one's, in that company.
        let mut subject = phrase.subject;
        if let Some(TermKind::Joined(Joiner::And, parts)) = subject.map(|subject| &subject.kind)
            && let ([first, company], "attack", Purpose::Answer) = (&parts[..], verb, event.purpose)
        {
            let others = self.describe_counted(company, Habitat::Battlefield)?.selector()?;
            let attackers = Value::Count(among(others, Filter::Status(Status::Attacking)));
            event.pattern.subject = Some(satisfies(self.bounds_of_noun(company)?.test(attackers)));
            subject = Some(first);
        }
        let sort =
            self.party(event, own, subject, if verb == "attack" { Kinds::DAMAGEABLE } else { Kinds::PERMANENT })?;
        if sort.kinds == Kinds::PLAYER {
            event.pattern.actor = event.pattern.subject.take();
            event.gap_role = event.gap_role.map(|_| Role::Actor);
            event.parties[0].role = Role::Actor;
            self.optional_party(event, Role::Subject, phrase.take("with"), Kinds::PERMANENT)?;
        }
        if phrase.flag("alone") {
            narrow(event.role(own), Filter::Status(Status::Alone));
        }
        if own == Role::Subject {
            return match phrase.optional_object() {
                None if event.gap.is_none() => Ok(()),
                object => self.party(event, Role::Other, object, Kinds::DAMAGEABLE).map(drop),
            };
        }
        self.optional_party(event, Role::Subject, phrase.take("by"), Kinds::PERMANENT)
    }

    fn damage_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        event.pattern.kind = if verb == "be prevented" { EventKind::Prevent } else { EventKind::Damage };
        let is_amount = |event: &mut Event<'a>| event.gap.take_if(|gap| gap.kinds.is_empty()).is_some();
        match phrase.subject {
            Some(damage) if head(damage) == "damage" => self.damage_noun(damage, phrase, event)?,
            None if verb != "deal" && is_amount(event) => {}
            subject if verb != "be prevented" => {
                let (role, wanted) =
                    if verb == "deal" { (Role::Subject, Kinds::OBJECT) } else { (Role::Other, Kinds::DAMAGEABLE) };
                self.party(event, role, subject, wanted)?;
                if !is_amount(event) {
                    self.damage_noun(phrase.object()?, phrase, event)?;
                }
            }
            _ => return phrase.missing("`damage` as its subject"),
        }
        for (word, role, wanted) in [("to", Role::Other, Kinds::DAMAGEABLE), ("by", Role::Subject, Kinds::OBJECT)] {
            if event.parties.iter().all(|party| party.role != role) {
                self.optional_party(event, role, phrase.take(word), wanted)?;
            }
        }
        Ok(())
    }

    fn damage_noun(&mut self, term: &'a Term, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let Some(parts) = Parts::headed(term, "damage") else { return phrase.unfit(term) };
        combat_or_not(&parts, &mut event.pattern);
        self.event_amount(&parts, phrase, event)
    }

    /// The `3 or more` before `damage` or `life`.
    fn event_amount(&mut self, parts: &Parts<'a>, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        event.batched = parts.noun.is_plural() && head(parts.term) == "token";
        event.amount = match parts.take_count() {
            None | Some(Determiner::All | Determiner::A | Determiner::Any) => None,
            Some(Determiner::Count(_) | Determiner::No) => {
                Some(self.bounds_of_noun(parts.term)?).filter(|bounds| *bounds != Bounds::some())
            }
            _ => return phrase.unfit(parts.term),
        };
        parts.finish()
    }

    fn counter_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>, term: &'a Term) -> Lowered<()> {
        let Some(Counters { parts, kind }) = self.counters_in(term)? else { return phrase.unfit(term) };
        let (event_kind, link) = if phrase.verb().ends_with("put") {
            (EventKind::AddCounters, "on")
        } else {
            (EventKind::RemoveCounters, "from")
        };
        (event.pattern.kind, event.pattern.name) = (event_kind, kind);
        let bearer = parts.link(link).map_or_else(|| phrase.require(link), Ok)?;
        self.party(event, Role::Subject, Some(bearer), Kinds::all())?;
        self.event_amount(&parts, phrase, event)?;
        // "1 or more counters" triggers once, and "a counter" for each.
        if matches!(parts.determiner(), Some(Determiner::Count(_)))
            || (parts.noun.is_plural() && event.purpose == Purpose::Answer)
        {
            // On one thing, counters of several kinds are one time.
            event.batched = event.parties.last().is_some_and(|bearer| bearer.fixed.is_some());
            event.amount.get_or_insert_with(Bounds::some);
        }
        Ok(())
    }

    fn activation(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        event.pattern.kind = EventKind::Activate;
        if phrase.verb() == "activate" {
            self.party(event, Role::Actor, phrase.subject, Kinds::PLAYER)?;
            self.object_party(event, Role::Other, phrase, Kinds::ABILITY)?;
        } else {
            self.party(event, Role::Other, phrase.subject, Kinds::ABILITY)?;
            self.optional_party(event, Role::Actor, phrase.take("by"), Kinds::PLAYER)?;
        }
        split_ability(&mut event.pattern);
        Ok(())
    }

    fn tap_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        if verb == "untap" && phrase.tree.object.is_some() {
            return self.transitive(phrase, event, EventKind::Untap, Kinds::PERMANENT, true);
        }
        event.pattern.kind = match (verb, phrase.object_head()) {
            ("untap", _) => EventKind::Untap,
            ("produce", _) => phrase.plain_object("mana").map(|()| EventKind::Mana)?,
            (_, "untapped") => phrase.plain_object("untapped").map(|()| EventKind::Untap)?,
            _ => phrase.plain_object("tapped").map(|()| EventKind::Tap)?,
        };
        if event.pattern.kind == EventKind::Tap && phrase.flag("for mana") {
            (event.pattern.kind, event.pattern.with) = (EventKind::Mana, Circumstances::TAPPED_FOR_MANA);
        }
        self.party(event, Role::Subject, phrase.subject, Kinds::PERMANENT).map(drop)
    }

    fn player_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        use EventKind::*;
        let verb = phrase.verb();
        let is_amount = event.gap.take_if(|gap| gap.kinds.is_empty()).is_some();
        let word = if is_amount { "life" } else { phrase.object_head() };
        event.pattern.kind = match (verb, word) {
            ("gain", "life") => GainLife,
            ("lose", "life") => LoseLife,
            ("create", "token") => Create,
            ("lose", "game") => LoseGame,
            ("win", "game") => WinGame,
            ("flip", "coin") | ("win" | "lose", "flip") => FlipCoin,
            ("shuffle", "" | "library") => Shuffle,
            ("search", "library") => Search,
            _ => return phrase.unfit(phrase.object()?),
        };
        if word == "flip" {
            event.amount = Some(Bounds::one(Comparison::Equal, Value::Constant(i32::from(verb == "win"))));
        }
        match word {
            "" => Ok(()),
            "life" if is_amount => Ok(()),
            "life" | "token" if let Some(parts) = Parts::headed(phrase.object()?, word) => {
                self.event_amount(&parts, phrase, event)
            }
            "library" => {
                let term = phrase.object()?;
                match (self.place(term)?.owner, verb) {
                    (Some(Filter::Is(Selector::Event(Role::Actor))) | None, "shuffle") => {}
                    (owner, "shuffle") if owner == event.pattern.actor => {}
                    (_, "shuffle") => return phrase.unfit(term),
                    (owner, _) => event.pattern.subject = owner,
                }
                Ok(())
            }
            _ => phrase.plain_object(word),
        }
    }

    /// A library action, as an event.
    fn action_event(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let verb = phrase.verb();
        let Some(DefinitionKind::Action { parameters, .. }) =
            self.input.library.action(verb).map(|definition| &definition.kind)
        else {
            let help = "events are such as `enters`, `dies`, `attacks`, `casts` and `beginning of your upkeep`";
            fail!(WrongType, phrase.tree.verb.span, "`{verb}` is not something that happens", "{help}");
        };
        (event.pattern.kind, event.pattern.name) =
            (EventKind::Action, Some(self.input.library.announcement(verb, verb)));
        if let Some(object) = &phrase.tree.object
            && parameters.iter().all(|it| it.kind != ParameterKind::Things)
        {
            return phrase.unfit(object);
        }
        if self.party(event, Role::Subject, phrase.subject, Kinds::all())?.kinds != Kinds::PLAYER {
            // In `this exploits a creature`, the doer is known as the source of the ability that did it.
            let Some(patient) = phrase.optional_object() else { return Ok(()) };
            event.pattern.name = Some(self.passive_name(verb));
            event.pattern.cause = event.pattern.subject.take().map(|doer| related(Relation::Source, doer));
            event.parties[0].role = Role::Cause;
            if event.parties[0].fixed.is_none() {
                event.parties.clear();
            }
            let description = self.describe(patient, Habitat::Anywhere)?;
            event.parties.push(Party { role: Role::Subject, sort: description.sort, fixed: None });
            event.pattern.subject = Some(description.unplaced().filter()?);
            return Ok(());
        }
        event.pattern.actor = event.pattern.subject.take();
        event.gap_role = event.gap_role.map(|_| Role::Actor);
        event.parties[0].role = Role::Actor;
        self.optional_party(event, Role::Subject, phrase.optional_object(), Kinds::all())?;
        if event.pattern.subject == Some(Filter::Zone(Zones::CARDS)) {
            event.pattern.subject = None;
        }
        Ok(())
    }

    /// The name under which an action that one object does to another is announced of the second.
    pub(crate) fn passive_name(&self, action: &str) -> Name {
        self.input.library.announcement(action, &format!("{action}, done to"))
    }
}

/// Reads `combat` or `noncombat` before `damage`.
pub(crate) fn combat_or_not(parts: &Parts<'_>, pattern: &mut EventPattern) {
    use cardwright_dsl::ast::Descriptor;
    pattern.with.set(Circumstances::COMBAT, parts.word("combat"));
    let noncombat = |word: &Descriptor| matches!(word, Descriptor::Non(inner) if inner.head().is_some_and(|it| it.text == "combat"));
    pattern.without.set(Circumstances::COMBAT, parts.descriptor(|word| noncombat(word).then_some(())).is_some());
}

/// Moves what a pattern says of an ability's source and controller to the roles that hold those.
pub(crate) fn split_ability(pattern: &mut EventPattern) {
    let parts = match pattern.other.take() {
        Some(Filter::And(parts)) => parts,
        other => other.into_iter().collect(),
    };
    let any_ability = any_of([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability));
    for part in parts {
        match part {
            Filter::Related(Relation::Source, source) => narrow(&mut pattern.subject, *source),
            Filter::Related(Relation::Controller, player) => narrow(&mut pattern.actor, *player),
            Filter::Ability(AbilityClass::Activated) => {}
            other if other == any_ability => {}
            other => narrow(&mut pattern.other, other),
        }
    }
}
