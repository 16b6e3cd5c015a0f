//! Conditions about each thing or player in turn.

use cardwright_ir::walk::Node;
use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Quantifier, fail};

use crate::algebra::*;
use crate::players::is_some_player;
use crate::state::{Entities, Identity, Lowerer, Mention, Sort};
use crate::terms::Habitat;

/// A variable of the condition being lowered, and the players that it ranges over.
pub(crate) struct Variable {
    number: u8,
    players: Selector,
    is_universal: bool,
}

fn reads_player(selector: &Selector, number: u8) -> bool {
    Node::Selector(selector)
        .contains(|node| matches!(node, Node::Selector(Selector::TestedPlayer(own)) if *own == number))
}

impl<'a> Lowerer<'a> {
    /// Lowers a condition on the thing that a description is testing, which `it` or `they` means within it.
    pub(crate) fn of_candidate(
        &mut self,
        sort: Sort,
        read: impl FnOnce(&mut Self, &Entities) -> Checked<Condition>,
    ) -> Checked<Filter> {
        let test = |this: &mut Self, selector: Selector| {
            this.scoped(|this| {
                let things = Entities::new(selector, sort.plural(false));
                this.end_clause();
                this.focus(things.clone());
                this.scope.in_steps = false;
                read(this, &things)
            })
        };
        match sort.kinds {
            Kinds::PLAYER => self.of_player(test),
            _ => test(self, Selector::Candidate).map(satisfies),
        }
    }

    /// Lowers a condition on whichever player is being tested.
    fn of_player(&mut self, read: impl FnOnce(&mut Self, Selector) -> Checked<Condition>) -> Checked<Filter> {
        let number = self.frame.tested_players;
        self.frame.tested_players = number.saturating_add(1);
        let condition = read(self, Selector::TestedPlayer(number));
        // A variable that was met meanwhile keeps its number until its clause ends.
        if self.frame.tested_players == number.saturating_add(1) {
            self.frame.tested_players = number;
        }
        self.scope.pending.retain(|mention| !reads_player(&mention.entities.selector, number));
        Ok(Filter::PlayerSatisfies(number, Box::new(condition?)))
    }

    /// `an opponent controls …`, `each player has …`
    pub(crate) fn of_players(
        &mut self,
        subject: &'a t::Things,
        read: impl FnOnce(&mut Self) -> Checked<Condition>,
    ) -> Checked<Condition> {
        let description = self.describe_counted(subject, Habitat::Battlefield)?;
        let (is_anyone, sort) = (description.domain == Some(Filter::Player), description.sort.plural(false));
        let (players, mentioned) = (description.selector()?, self.scope.pending.len());
        let test = self.of_player(|this, player| {
            this.fix(subject, Entities::new(player.clone(), sort));
            this.mention(&Entities::new(player, sort));
            read(this)
        })?;
        if is_anyone {
            self.scope.pending.truncate(mentioned);
        } else {
            let those = match subject.quantifier() {
                Some(Quantifier::No) => players.clone(),
                _ => among(players.clone(), test.clone()),
            };
            let opponent = match is_some_player(subject) {
                true => Mention {
                    identity: Identity::Witness(players.clone()),
                    ..self.mention_of(Entities::new(those, sort))
                },
                false => self.mention_of(Entities::new(those, sort.plural(true))),
            };
            self.scope.pending.insert(mentioned.min(self.scope.pending.len()), opponent);
        }
        Ok(match subject.quantifier() {
            Some(Quantifier::Each | Quantifier::All | Quantifier::Bare) => {
                negated(Condition::Exists(among(players, not(test))))
            }
            Some(Quantifier::No) => negated(Condition::Exists(among(players, test))),
            Some(Quantifier::Count(_)) => self.bounds_of(subject)?.test(Value::Count(among(players, test))),
            _ => Condition::Exists(among(players, test)),
        })
    }

    /// Lowers a clause in which `an opponent` is any for whom it holds: `you have less life than an opponent`.
    pub(crate) fn for_some_players(
        &mut self,
        read: impl FnOnce(&mut Self) -> Checked<Condition>,
    ) -> Checked<Condition> {
        let (outer, tested) = (self.frame.variables.replace(Vec::new()), self.frame.tested_players);
        let condition = read(self);
        let variables = std::mem::replace(&mut self.frame.variables, outer).unwrap_or_default();
        self.frame.tested_players = tested;
        variables.into_iter().try_rfold(condition?, |condition, Variable { number, players, is_universal }| {
            let test = Filter::PlayerSatisfies(number, Box::new(condition));
            self.scope.pending.retain_mut(|Mention { entities, identity, .. }| {
                if entities.selector != Selector::TestedPlayer(number) {
                    return !reads_player(&entities.selector, number);
                }
                (entities.selector, entities.sort.plural) = (among(players.clone(), test.clone()), is_universal);
                *identity = if is_universal { Identity::Settled } else { Identity::Witness(players.clone()) };
                true
            });
            Ok(if is_universal {
                negated(Condition::Exists(among(players, not(test))))
            } else {
                Condition::Exists(among(players, test))
            })
        })
    }

    pub(crate) fn is_in_condition(&self) -> bool {
        self.frame.variables.is_some()
    }

    pub(crate) fn player_variable(&mut self, players: Selector, is_universal: bool) -> Selector {
        let number = self.frame.tested_players;
        self.frame.tested_players = number.saturating_add(1);
        self.frame.variables.get_or_insert_default().push(Variable { number, players, is_universal });
        Selector::TestedPlayer(number)
    }

    /// Those whose number is read. A condition about `each player's life total` must hold of each, and not of the sum.
    pub(crate) fn measured(&mut self, term: &'a t::Operand) -> Checked<Selector> {
        let holders = self.counting(true, |this| this.operand(term))?;
        if !term.is_each() || !self.is_in_condition() || self.is_fixed(term) {
            return Ok(holders.selector);
        } else if holders.are_players() {
            return Ok(self.player_variable(holders.selector, true));
        }
        let help = "for the sum, write `the total power of creatures`; for each, `there are no creatures with power …`";
        fail!(WrongType, term.span, "this would add up their numbers", "{help}");
    }
}
