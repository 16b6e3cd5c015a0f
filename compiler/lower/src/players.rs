//! Settles which player is meant, where the words could mean any of several.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Class, Kinds, Modifier, Qualifier, Quantifier, Span, ThingsKind, fault};

use crate::algebra::*;
use crate::state::{Entities, Identity, Lowerer, Mention};
use crate::terms::Habitat;

/// Whether a term is one player, and does not say which: `a player`, `an opponent with the most life`.
pub(crate) fn is_some_player(term: &t::Things) -> bool {
    matches!(term.class(), Some(Class::Player | Class::Opponent)) && term.is_choice() && !term.is_counted()
}

/// Likewise, of opponents only.
pub(crate) fn is_some_opponent(term: &t::Things) -> bool {
    (is_some_player(term) && term.class() == Some(Class::Opponent)) || is_the_opponent(term)
}

/// Whether it is `your opponent`, as if there were one.
pub(crate) fn is_the_opponent(term: &t::Things) -> bool {
    matches!(term.kind, ThingsKind::Opponents { is_plural: false, .. })
}

/// `each opponent`, `your opponents`
pub(crate) fn is_every_opponent(term: &t::Things) -> bool {
    (term.is_universal() && term.class() == Some(Class::Opponent))
        || matches!(term.kind, ThingsKind::Opponents { is_plural: true, .. })
}

/// Whether `may` is offered to each of some players until one accepts: `any opponent may`, `unless an opponent pays`.
pub(crate) fn is_open_offer(term: &t::Things, is_price: bool) -> bool {
    match term.class() {
        Some(Class::Player) => term.is_choice(),
        _ => is_some_player(term) && (is_price || matches!(term.quantifier(), Some(Quantifier::Any))),
    }
}

/// The players whom a description says that its things belong to, and in what way.
pub(crate) fn holders_of(term: &t::Things) -> impl Iterator<Item = (Relation, &t::Things)> {
    term.description().into_iter().flat_map(|it| &it.modifiers).filter_map(holder)
}

pub(crate) fn holder(modifier: &Modifier) -> Option<(Relation, &t::Things)> {
    match modifier {
        Modifier::Held { relation, holder, is_denied: false, .. } => Some((*relation, holder)),
        Modifier::Qualifier(Qualifier::ControlledBy { player }, _) => Some((Relation::Controller, player)),
        Modifier::Qualifier(Qualifier::OwnedBy { player }, _) => Some((Relation::Owner, player)),
        Modifier::Qualifier(Qualifier::In { zone }, _) => Some((Relation::Owner, zone.owner.as_deref()?)),
        _ => None,
    }
}

fn choice_of_one(player: Selector, among: Selector, into: Slot) -> Effect {
    Effect::Choose { player, among, count: Count::one(), likeness: None, manner: Manner::Freely, into }
}

impl<'a> Lowerer<'a> {
    /// `an opponent`: any one in a condition, and one that you choose in a step or in what a step sets up.
    pub(crate) fn one_of(&mut self, players: Selector, span: Span) -> Checked<Selector> {
        if self.is_in_condition() {
            return Ok(self.player_variable(players, false));
        }
        let (into, you) = (self.frame.slots.real(), self.scope.you.clone());
        let Some(steps) = self.steps_before() else {
            let help = "for all of them, write `your opponents`; for one, add `as this enters, choose an opponent`, and \
                        write `the chosen player`";
            self.presume_two(span, format!("nobody can pick one for `{}` here", self.words(span)), help);
            return Ok(players);
        };
        steps.push(choice_of_one(you, players, into.clone()));
        Ok(Selector::Bound(into))
    }

    /// Notes that words have a meaning only where there is one opponent. The card is then kept out of larger games.
    pub(crate) fn presume_two(&mut self, span: Span, cause: String, help: &str) {
        self.report(fault!(TwoPlayers, span, "{cause}, so this card is only for games of two", "{help}"));
    }

    /// `your opponent`
    pub(crate) fn only_opponent(&mut self, of: &'a t::Things, span: Span) -> Checked<Entities> {
        let help = "write `an opponent` for any one, or `each opponent` for them all";
        self.presume_two(span, format!("`{}` doesn't say which", self.words(span)), help);
        let Entities { selector, sort } = self.opponents_of(of)?;
        Ok(Entities::new(selector, sort.plural(false)))
    }

    /// Makes a term for some player mean one and the same for the rest of its sentence. In a condition, `each opponent`
    /// is then each alone.
    pub(crate) fn single_out(&mut self, term: &'a t::Things) -> Checked<()> {
        let of_players = self.is_in_condition() && matches!(term.class(), Some(Class::Player | Class::Opponent));
        let is_each = of_players && term.is_each();
        if self.is_fixed(term) || !(is_each || is_some_opponent(term) || (of_players && is_some_player(term))) {
            return Ok(());
        } else if let ThingsKind::Opponents { of, is_plural: false } = &term.kind {
            let opponent = self.only_opponent(of, term.span)?;
            self.fix(term, opponent);
            return Ok(());
        }
        let description = self.describe(term, Habitat::Battlefield)?;
        let sort = description.sort.plural(false);
        if sort.kinds == Kinds::PLAYER {
            let players = description.selector()?;
            let one = if is_each { self.player_variable(players, true) } else { self.one_of(players, term.span)? };
            self.fix(term, Entities::new(one, sort));
        }
        Ok(())
    }

    /// Runs `read` on things that are counted or added up, if they `are`. Those of `an opponent` are then one player's.
    pub(crate) fn counting<T>(&mut self, are: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.counted, are.then_some(self.scope.descriptions + 1));
        let result = read(self);
        self.scope.counted = outer;
        result
    }

    /// Singles out a player whom the description being read names, if its things are counted.
    pub(crate) fn single_out_if_counting(&mut self, term: &'a t::Things) -> Checked<()> {
        if self.scope.counted == Some(self.scope.descriptions) { self.single_out(term) } else { Ok(()) }
    }

    /// What several things of `an opponent's` have in common, when they are picked together.
    pub(crate) fn same_holder(&self, term: &t::Things) -> Option<Likeness> {
        let is_open = |(_, player): &(Relation, &t::Things)| is_some_opponent(player) && !self.is_fixed(player);
        let (relation, _) =
            holders_of(term).find(is_open).filter(|_| term.description().is_some_and(|it| it.is_plural))?;
        Some(Likeness::Same(if relation == Relation::Owner { Attribute::Owner } else { Attribute::Controller }))
    }

    /// Whoever picks a target. Of `an opponent`, the controller says which as it is picked (601.6).
    pub(crate) fn chooser_of_target(&mut self, term: &'a t::Operand) -> Checked<Selector> {
        if is_some_opponent(term) { self.any_of_things(term) } else { self.operand(term).map(|it| it.selector) }
    }

    /// Before the steps that a condition guards, picks one of those of whom it holds, if a step asks for `that player`.
    pub(crate) fn pick_witnesses(&mut self) {
        for index in 0..self.scope.mentions.len() {
            let Mention { identity: Identity::Witness(anyone), entities, depth, .. } =
                self.scope.mentions[index].clone()
            else {
                continue;
            };
            if depth == self.scope.depth() {
                let slot = self.frame.slots.spare();
                self.emit(choice_of_one(self.scope.you.clone(), entities.selector, slot.clone()));
                let mention = &mut self.scope.mentions[index];
                (mention.entities.selector, mention.identity) = (Selector::Bound(slot), Identity::Unsure(anyone));
            }
        }
    }

    /// After some steps that may not have been done, an opponent whom they chose may be yet to choose.
    pub(crate) fn doubt_choice_of_opponent(&mut self, steps: &[Effect]) {
        for step in steps {
            let Effect::Choose { among: anyone @ Selector::Related(Relation::Opponent, _), into, count, .. } = step
            else {
                continue;
            };
            let mentions = self.scope.mentions.iter_mut().chain(&mut self.scope.pending);
            mentions
                .filter(|it| *count == Count::one() && it.entities.selector == Selector::Bound(into.clone()))
                .for_each(|it| it.identity = Identity::Unsure(anyone.clone()));
        }
    }

    /// The one player that a reference means, of those whom its mention leaves open.
    pub(crate) fn identify(&mut self, mention: &Mention, selector: Selector, span: Span) -> Checked<Selector> {
        if !matches!(mention.identity, Identity::Settled) {
            let is_picked = self.is_in_condition() || self.scope.in_steps || self.scope.in_number;
            if !is_picked && self.scope.targets.end > self.frame.targets.len() {
                self.frame.targets_witness = Some(self.frame.number);
            } else if self.frame.targets_witness == Some(self.frame.number) {
                let (words, help) = (self.words(span), "write `target's controller`, or make the player a target");
                self.presume_two(span, format!("`{words}` may not be the one whose thing is targeted"), help);
            }
        }
        match (&mention.identity, &selector) {
            (Identity::Witness(_), _) if self.is_in_condition() || self.scope.in_steps || self.scope.in_number => {
                return self.one_of(selector, span);
            }
            (Identity::Unsure(anyone), Selector::Bound(slot)) => self.choose_unless_chosen(anyone.clone(), slot),
            _ => {}
        }
        Ok(selector)
    }

    fn choose_unless_chosen(&mut self, among: Selector, slot: &Slot) {
        let is_empty = Condition::Compare(Value::Bound(slot.clone()), Comparison::Equal, ZERO);
        let choice = when(is_empty, vec![choice_of_one(self.scope.you.clone(), among, slot.clone())]);
        if let Some(steps) = self.steps_before().filter(|steps| !steps.contains(&choice)) {
            steps.push(choice);
        }
    }

    /// Where no one attacker says who is defending, the controller picks one of those who are (508.5a).
    pub(crate) fn defending_player(&mut self) -> Selector {
        let mut mentions = self.scope.mentions.iter().chain(&self.scope.pending);
        if !self.scope.lacks_attacker || mentions.any(|it| it.entities.selector == Selector::Affected) {
            return Selector::DefendingPlayer;
        }
        // Each member of a loop may be an attacker with a defending player of its own.
        let known = self.scope.defender.clone().filter(|(_, in_loop)| *in_loop == self.scope.in_loop);
        let slot = match known {
            None if self.is_in_condition() => return self.player_variable(Selector::DefendingPlayer, false),
            None if !self.scope.in_steps => return Selector::DefendingPlayer,
            None => self.frame.slots.real(),
            Some((slot, _)) => slot,
        };
        self.choose_unless_chosen(Selector::DefendingPlayer, &slot);
        self.scope.defender = Some((slot.clone(), self.scope.in_loop.clone()));
        Selector::Bound(slot)
    }

    /// Finds a target of `your opponent` that a loop over opponents uses, as though each had one.
    pub(crate) fn check_one_for_all(&mut self, mode: &t::Mode) {
        let is_loop = |step: &t::Statement| matches!(&step.kind, t::StatementKind::ForEach { over, .. } if over.class() == Some(Class::Opponent));
        let mut holders = mode.targets.iter().flat_map(|target| holders_of(&target.what));
        let Some((_, player)) = holders.find(|(_, it)| is_the_opponent(it) && mode.steps.iter().any(is_loop)) else {
            return;
        };
        let help = "for one of each opponent's, write it like `any number of creatures an opponent controls with \
                    different controllers`";
        self.presume_two(player.span, "a target is picked once, and not for each opponent".into(), help);
    }
}
