//! What one step does, in words.

use cardwright_ir::{
    Action, Amount, Arrival, CounterKind, Destination, Face, ManaOutput, ManaRange, Payable, Place, Relation, Selector,
    Token, Types, Value, newer_node,
};

use super::amounts::Quantity;
use super::english::{Clause, Noun, listed, plural, spaced};
use super::writer::Writer;
use crate::state::due::Due;

/// Mana to be paid, with so many `{X}`.
pub(super) fn symbols(due: &Due, x: u8) -> String {
    cardwright_ir::ManaCost { x, generic: due.generic, pips: due.pips.to_vec() }.to_string()
}

/// `1/1 white Soldier creature`
fn token_kind(face: &Face) -> String {
    let subtypes: Vec<&str> = face.subtypes.iter().map(|it| it.as_str()).collect();
    if !face.types.contains(Types::CREATURE) {
        return if subtypes.is_empty() { face.name.to_string() } else { subtypes.join(" ") };
    }
    let size = face.size.as_ref().map(ToString::to_string).unwrap_or_default();
    spaced(&[size, listed(&face.colors.words().collect::<Vec<_>>(), "and"), subtypes.join(" ")])
}

impl Writer<'_> {
    /// A step that names no player: `destroy it`, or `it is destroyed`.
    pub fn affect(&self, verb: &str, participle: &str, object: Noun, rest: &str) -> Clause {
        match &self.doer {
            Some(doer) => Clause::Deed(doer.clone(), spaced(&[verb, &object.text, rest])),
            None => Clause::Deed(object, spaced(&["be", participle, rest])),
        }
    }

    fn on(&mut self, verb: &str, participle: &str, what: &Selector, rest: &str) -> Clause {
        let object = self.noun(what);
        self.affect(verb, participle, object, rest)
    }

    fn by(&mut self, player: &Selector, rest: impl FnOnce(&mut Self) -> String) -> Clause {
        Clause::Deed(self.noun(player), rest(self))
    }

    /// The player who has these things, if they are all one player's.
    fn holder(&mut self, what: &Selector) -> Option<Noun> {
        match (self.members(what), what) {
            (Some(members), _) => {
                let holder = |it: &crate::Entity| self.scope.record(*it).controller();
                let first = holder(&members[0]);
                members.iter().all(|it| holder(it) == first).then(|| Noun::one(self.names.player(first)))
            }
            (_, Selector::Bound(slot)) => self.awaited(slot)?.holder.clone(),
            (_, Selector::All(_)) => self.sort_of(what).holder,
            _ => None,
        }
    }

    fn give_up(&mut self, verb: &str, participle: &str, what: &Selector) -> Clause {
        match self.holder(what) {
            Some(holder) => Clause::Deed(holder, format!("{verb} {}", self.noun(what))),
            None => Clause::Deed(self.noun(what), format!("be {participle}")),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn action(&mut self, action: &Action) -> Option<Clause> {
        let fixed = |words: &str| Clause::Fixed(words.to_owned());
        Some(match action {
            Action::Move { what, to } => self.movement(what, to),
            Action::Destroy { what, .. } => self.on("destroy", "destroyed", what, ""),
            Action::Sacrifice { what, by: Some(by @ Selector::You) } => {
                self.by(by, |it| format!("sacrifice {}", it.noun(what)))
            }
            Action::Sacrifice { what, .. } => self.give_up("sacrifice", "sacrificed", what),
            Action::Discard(what) => self.give_up("discard", "discarded", what),
            Action::Mill { players, count } => self.by(players, |it| format!("mill {}", it.quantity(count).of("card"))),
            Action::Draw { players, count } => self.by(players, |it| format!("draw {}", it.quantity(count).of("card"))),
            Action::Counter { what, .. } => self.on("counter", "countered", what, ""),
            Action::Create { players, token, count, arrival } => self.by(players, |it| {
                let count = it.quantity(count);
                spaced(&["create", &it.tokens(token, &count), &it.arrival(arrival)])
            }),
            Action::Copy { player, what, count, .. } => self.by(player, |it| {
                let count = it.quantity(count);
                spaced(&["copy", &it.noun(what).text, &if count.is_one() { String::new() } else { count.of("time") }])
            }),
            Action::Retarget { player, what, .. } => {
                self.by(player, |it| format!("choose new targets for {}", it.noun(what)))
            }
            Action::Damage { sources, to, amount } => self.by(sources, |it| match it.share(amount) {
                Some(Quantity::Words(words)) => format!("deal damage to {} equal to {words}", it.noun(to)),
                Some(amount) => format!("deal {} to {}", amount.much("damage"), it.noun(to).each()),
                None => format!("deal {} divided among {}", it.divided(amount).much("damage"), it.noun(to)),
            }),
            Action::GainLife { players, amount } => {
                self.by(players, |it| format!("gain {}", it.quantity(amount).much("life")))
            }
            Action::LoseLife { players, amount } => {
                let (player, life) = (self.noun(players), self.quantity(amount).much("life"));
                let verb = if self.is_paying && self.doer.as_ref() == Some(&player) { "pay" } else { "lose" };
                Clause::Deed(player, format!("{verb} {life}"))
            }
            Action::SetLife { players, total } => {
                let subject = Noun::one(format!("{} life total", self.noun(players).possessive()));
                Clause::Deed(subject, self.quantity(total).alone().map_or("change".into(), |it| format!("become {it}")))
            }
            Action::AddCounters { to, kind, amount, .. } => {
                let count = self.share(amount);
                let counters = count.as_ref().map_or_else(|| self.divided(amount), Clone::clone);
                let (counters, is_player) = (self.counters(kind, &counters), self.sort_of(to).are_players);
                match (self.noun(to), self.doer.clone().filter(|_| !is_player), count) {
                    (to, Some(doer), None) => Clause::Deed(doer, format!("divide {counters} among {to}")),
                    (to, Some(doer), _) => Clause::Deed(doer, format!("put {counters} on {}", to.each())),
                    (to, None, _) => Clause::Deed(to, format!("get {counters}")),
                }
            }
            Action::RemoveCounters { from, kind, amount } => {
                let count = self.quantity(amount);
                let (counters, is_player) = (self.counters(kind, &count), self.sort_of(from).are_players);
                match (self.noun(from), self.doer.clone()) {
                    (from, Some(doer)) if doer == from => Clause::Deed(doer, format!("pay {counters}")),
                    (from, Some(doer)) if !is_player => Clause::Deed(doer, format!("remove {counters} from {from}")),
                    (from, _) => Clause::Deed(from, format!("lose {counters}")),
                }
            }
            Action::DivideCounters { player, among, kind, amount, are_removed } => self.by(player, |it| {
                let counters =
                    it.quantity(amount).of(&spaced(&[kind.as_ref().map_or("", |it| it.as_str()), "counter"]));
                let holders = it.kind_among(among).many("in");
                if *are_removed {
                    format!("remove {counters} from among {holders}")
                } else {
                    format!("divide {counters} among {holders}")
                }
            }),
            Action::DoubleCounters { player, on, kind } => self.by(player, |it| {
                spaced(&["double the", kind.as_ref().map_or("", |it| it.as_str()), "counters on", &it.noun(on).text])
            }),
            Action::Tap(what) => self.on("tap", "tapped", what, ""),
            Action::Untap(what) => self.on("untap", "untapped", what, ""),
            Action::AddMana { player, output, amount, .. } => {
                self.by(player, |it| format!("add {}", it.mana(output, amount)))
            }
            Action::LoseMana(players) => self.by(players, |_| "lose all unspent mana".to_owned()),
            Action::PayMana { player, cost, times, .. } => self.by(player, |it| format!("pay {}", it.due(cost, times))),
            Action::Attach { what, to } => {
                let (what, host) = (self.noun(what), self.noun(to));
                self.affect("attach", "attached", what, &format!("to {host}"))
            }
            Action::Unattach(what) => self.on("unattach", "unattached", what, ""),
            Action::Regenerate(what) => self.on("regenerate", "regenerated", what, ""),
            Action::RemoveFromCombat(what) => self.on("remove", "removed", what, "from combat"),
            Action::RemoveDamage(what) => self.by(what, |_| "lose all damage marked on it".to_owned()),
            Action::TurnFaceUp(what) => self.on("turn", "turned", what, "face up"),
            Action::TurnFaceDown(what) => self.on("turn", "turned", what, "face down"),
            Action::Turn(what) => self.on("transform", "transformed", what, ""),
            Action::Unlock { player, what } => self.by(player, |it| format!("unlock a door of {}", it.noun(what))),
            Action::Lock { player, what } => self.by(player, |it| format!("lock a door of {}", it.noun(what))),
            Action::Prepare(what) => self.by(what, |_| "become prepared".to_owned()),
            Action::Unprepare(what) => self.by(what, |_| "become unprepared".to_owned()),
            Action::Meld { what, with, .. } => self.by(what, |it| format!("meld with {}", it.noun(with))),
            Action::SetTimeOfDay(time) => fixed(&format!("it becomes {}", time.word())),
            Action::PhaseOut(what) => self.by(what, |_| "phase out".to_owned()),
            Action::Reveal(what) => match self.holder(what) {
                Some(holder) => Clause::Deed(holder, format!("reveal {}", self.noun(what))),
                None => self.on("reveal", "revealed", what, ""),
            },
            Action::Look { players, at } => self.by(players, |it| format!("look at {}", it.noun(at))),
            Action::Shuffle(players) => {
                let player = self.noun(players);
                Clause::Deed(player.clone(), format!("shuffle {} library", player.own()))
            }
            Action::FlipCoin(player) => self.by(player, |_| "flip a coin".to_owned()),
            Action::FlipCoins { player, .. } => self.by(player, |_| "flip coins".to_owned()),
            Action::RollDice { player, count, sides, .. } => {
                self.by(player, |it| format!("roll {}", it.quantity(count).of(&format!("d{sides}"))))
            }
            Action::ExtraTurn(players) => self.by(players, |_| "take an extra turn".to_owned()),
            Action::ExtraCombat { .. } => fixed("there is an additional combat phase"),
            Action::ExtraStep { step, .. } => fixed(&format!("there is an additional {}", step.word())),
            Action::ExtraBeginningPhase => fixed("there is an additional beginning phase"),
            Action::EndTurn => self.affect("end", "ended", Noun::one("the turn"), ""),
            Action::EndGrant => self.affect("end", "ended", Noun::one("this effect"), ""),
            Action::WinGame(players) => self.by(players, |_| "win the game".to_owned()),
            Action::LoseGame(players) => self.by(players, |_| "lose the game".to_owned()),
            Action::DrawGame => fixed("the game is a draw"),
            Action::Emblem { player, .. } => self.by(player, |_| "get an emblem".to_owned()),
            Action::Pair(what) => self.on("pair", "paired", what, ""),
            Action::Block(what) => self.by(what, |_| "become blocked".to_owned()),
            Action::Designate { player, action, .. } => self.by(player, |_| action.to_string()),
            Action::Venture { players, .. } => self.by(players, |_| "venture into the dungeon".to_owned()),
            Action::ControlPlayers { player, controlled } => {
                self.by(player, |it| format!("control {} during their next turn", it.noun(controlled)))
            }
            Action::Announce { .. } | Action::SetGauge { .. } | Action::DefineFaceDown { .. } => return None,
            _ => newer_node(),
        })
    }

    /// Nothing, if the amount is divided.
    fn share(&mut self, amount: &Amount) -> Option<Quantity> {
        if let Amount::Each(value) = amount { Some(self.quantity(value)) } else { None }
    }

    fn divided(&mut self, amount: &Amount) -> Quantity {
        let modes = self.scope.game.pool.body(self.ability).into_iter().flat_map(|body| &body.modes);
        let target = modes.flat_map(|mode| &mode.targets).find(|it| *amount == Amount::Share(it.slot.clone()));
        target.and_then(|it| it.divide.as_ref()).map_or(Quantity::Unknown, |total| self.quantity(total))
    }

    fn counters(&self, kind: &CounterKind, count: &Quantity) -> String {
        match kind {
            CounterKind::Named(name) => count.of(&format!("{name} counter")),
            CounterKind::EachPresent => format!("{} of each kind already there", count.of("counter")),
            CounterKind::Bound(_) => format!("{} of the chosen kind", count.of("counter")),
            CounterKind::Chosen => count.of("counter"),
            CounterKind::Matching(_) | CounterKind::AsEvent => "the same counters".to_owned(),
        }
    }

    fn due(&mut self, cost: &Payable, times: &Value) -> String {
        let count = self.quantity(times);
        let printed = match cost {
            Payable::Cost(mana) => mana,
            Payable::CostOf(card) => return format!("{} mana cost", self.noun(card).possessive()),
            _ => newer_node(),
        };
        let has_x = printed.x > 0 && !matches!(self.quantity(&Value::X), Quantity::Known(_));
        match (&count, self.scope.due(cost, times)) {
            (Quantity::Known(_), Some(due)) if !has_x && due.pips.len() < 20 => symbols(&due, 0),
            (Quantity::Known(1), _) => printed.to_string(),
            _ if printed.to_string() == "{1}" => count.much("mana"),
            _ => format!("{printed} {}", count.of("time")),
        }
    }

    fn mana(&mut self, output: &ManaOutput, amount: &Value) -> String {
        let letters = |types: &mut dyn Iterator<Item = cardwright_ir::ManaType>| {
            types.map(|it| format!("{{{}}}", it.letter())).collect::<Vec<_>>()
        };
        match (output, self.quantity(amount)) {
            (ManaOutput::Exactly(types), Quantity::Known(times @ 1..=5)) => {
                letters(&mut types.iter().copied()).concat().repeat(times as usize)
            }
            (ManaOutput::Exactly(types), amount) => amount.much(&letters(&mut types.iter().copied()).concat()),
            (ManaOutput::OneOf(ManaRange::Types(types)), amount) if types.types().count() < 5 => {
                let each = listed(&letters(&mut types.types()), "or");
                if amount.is_one() { each } else { amount.much(&each) }
            }
            (ManaOutput::OneOf(ManaRange::Chosen(_)), amount) => amount.much("mana") + " of the chosen color",
            (_, amount) => amount.much("mana"),
        }
    }

    pub fn tokens(&mut self, token: &Token, count: &Quantity) -> String {
        let pool = self.scope.game.pool;
        match token {
            Token::Printed(face) | Token::Sized { face, .. } => {
                let face = pool.face(pool.token(self.ability, *face));
                let keywords = listed(&face.keywords.words().collect::<Vec<_>>(), "and");
                let with = if keywords.is_empty() { keywords } else { format!(" with {keywords}") };
                let kind = token_kind(face);
                let kind = if matches!(token, Token::Sized { .. }) { kind.replacen("0/0", "X/X", 1) } else { kind };
                count.of_forms(&format!("{kind} token{with}"), &format!("{kind} tokens{with}"))
            }
            Token::Copy { of, .. } => format!("{} of {}", count.of("token copy"), self.noun(of)),
            _ => count.of("token"),
        }
    }

    /// `tapped and attacking`
    pub fn arrival(&mut self, arrival: &Arrival) -> String {
        let states = [
            (arrival.tapped, "tapped"),
            (arrival.untapped, "untapped"),
            (arrival.attacking, "attacking"),
            (arrival.face_down, "face down"),
            (arrival.turned, "transformed"),
        ];
        let mut words = vec![listed(&states.iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>(), "and")];
        words.extend(arrival.defender.iter().map(|it| self.noun(it).text));
        words.extend(arrival.attached_to.iter().map(|host| format!("attached to {}", self.noun(host))));
        let counters: Vec<String> =
            arrival.counters.iter().map(|(kind, count)| self.quantity(count).of(&format!("{kind} counter"))).collect();
        words.extend((!counters.is_empty()).then(|| format!("with {}", listed(&counters, "and"))));
        match &arrival.controller {
            None | Some(Selector::You) => {}
            Some(Selector::Related(Relation::Owner, _)) => words.push("under its owner's control".to_owned()),
            Some(player) => words.push(format!("under {} control", self.noun(player).possessive())),
        }
        spaced(&words)
    }

    pub fn movement(&mut self, what: &Selector, to: &Destination) -> Clause {
        let members = self.members(what);
        let is_in_play = self.sort_of(what).are_in_play;
        let owner = match &members {
            Some(members) => {
                let first = self.scope.record(members[0]).owner;
                members.iter().all(|&it| self.scope.record(it).owner == first).then(|| self.names.whose(first))
            }
            None => self.owner_of(what).filter(|_| !is_in_play).map(|it| it.possessive()),
        };
        let object = self.noun(what);
        let is_shared = owner.is_none() && object.is_plural;
        let whose = owner.unwrap_or_else(|| if object.is_plural { "their owners'" } else { "its owner's" }.to_owned());
        let own = |zone: &str| format!("{whose} {}", if is_shared { plural(zone) } else { zone.to_owned() });
        let (hand, library) = (own("hand"), own("library"));
        let place = match to {
            Destination::Exile { face_down } => {
                return self.affect("exile", "exiled", object, if *face_down { "face down" } else { "" });
            }
            Destination::Library { place: Place::Shuffled, .. } => {
                return self.affect("shuffle", "shuffled", object, &format!("into {library}"));
            }
            Destination::Hand if is_in_play => {
                return self.affect("return", "returned", object, &format!("to {hand}"));
            }
            Destination::Hand => format!("into {hand}"),
            Destination::Graveyard => format!("into {}", own("graveyard")),
            Destination::Library { place: Place::FromTop(0), .. } => format!("on top of {library}"),
            Destination::Library { place: Place::FromTop(above), .. } => {
                format!("into {library} under {}", Quantity::Known((*above).into()).of("card"))
            }
            Destination::Library { .. } => format!("on the bottom of {library}"),
            Destination::Battlefield(arrival) => spaced(&["onto the battlefield", &self.arrival(arrival)]),
            _ => "into the command zone".to_owned(),
        };
        self.affect("put", "put", object, &place)
    }

    /// The owner of cards that are yet to be picked, if the script says.
    fn owner_of(&mut self, cards: &Selector) -> Option<Noun> {
        match cards {
            Selector::Bound(slot) | Selector::Unmoved(slot) => match self.awaited(slot) {
                Some(awaited) => awaited.holder.clone(),
                None => self.holder(&Selector::Bound(slot.clone())),
            },
            Selector::Among(cards, _) => self.owner_of(cards),
            Selector::Slice { players, .. } | Selector::TopUntil { players, .. } => {
                self.members(players).map(|players| self.peek(|it| it.noun_for(&players)))
            }
            _ => None,
        }
    }

    /// Who has the candidates of a choice, or the things in a set, where the script says.
    pub fn holder_among(&mut self, things: &Selector) -> Option<Noun> {
        self.peek(|it| it.holder(things).or_else(|| it.owner_of(things)))
    }
}
