//! Lowers what holds continuously: in a static ability, or from a step for a duration.

mod changes;
mod durations;
mod permissions;
mod rules;
mod statics;
mod terms;
mod verbs;

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, ClaimKind, Kinds, Quantifier, Span, fail};

pub(crate) use changes::subtype_kinds;
pub(crate) use statics::Held;

use crate::algebra::*;
use crate::players::is_some_opponent;
use crate::state::{Entities, Lowerer, Mention, Sort};
use crate::steps::is_no_limit;
use crate::terms::Habitat;

/// What the phrases of one clause come to.
#[derive(Default)]
struct Holding {
    /// The clause's subject, if it is objects or players.
    subject: Option<Entities>,
    /// Changes to that subject.
    changes: Vec<Change>,
    statements: Vec<Static>,
    /// Replacements, each with how much it can be used.
    shields: Vec<(AbilityKind, Uses)>,
    /// Where the ability must work, if not in its usual zones.
    zones: Option<Zones>,
    defining: bool,
    /// It permits `a` card to be played, and not every such card.
    permits_one: bool,
    /// It holds during some `next` step or turn.
    is_for_later: bool,
    /// Its member's part of a shield that is divided among targets.
    share: Option<Value>,
    /// What each member of the subject must pass as well.
    only_if: Option<Filter>,
    /// What it costs to do what is forbidden.
    toll: Option<(ManaCost, Value)>,
}

impl Holding {
    /// Refuses a price that no phrase has taken.
    fn check_paid(&self, span: Span) -> Checked<()> {
        if self.toll.is_some() {
            let help = "write `can't attack unless … pays 1`, or `costs 1 more`";
            fail!(Misplaced, span, "only attacking and blocking can have a price", "{help}");
        }
        Ok(())
    }

    /// Those of a set that pass the clause's guard.
    fn those_of(&self, set: Selector) -> Selector {
        among(set, self.only_if.clone().unwrap_or(all_of([])))
    }
}

/// Whether a phrase says what can or must happen to its subject, and not what that is like.
fn is_rule(claim: &t::Claim) -> bool {
    use t::Effect::{BlockMore, FewestBlockers, MostBlockers};
    claim.effect().is_none_or(|effect| matches!(effect, BlockMore { .. } | FewestBlockers { .. } | MostBlockers { .. }))
}

/// Whether the engine works a phrase out for each member of its subject, which `it` or `they` then means.
fn is_of_each(claim: &t::Claim, are_players: bool) -> bool {
    use t::Effect::{MayCast, MayLook, MayPlay, PlayMore};
    match claim.effect() {
        _ if !are_players => !is_rule(claim),
        Some(MayCast { terms, .. } | MayPlay { terms, .. }) => terms.as_though.is_none(),
        other => matches!(other, Some(MayLook { .. } | PlayMore { .. })),
    }
}

impl<'a> Lowerer<'a> {
    /// Lowers some phrases that share a subject.
    fn hold(
        &mut self,
        subject: Option<&'a t::Things>,
        claims: impl IntoIterator<Item = &'a t::Claim>,
        holding: &mut Holding,
    ) -> Checked<()> {
        holding.subject = subject.filter(|subject| is_no_limit(subject)).map(|term| self.holders(term)).transpose()?;
        let mentioned = self.scope.pending.len();
        for claim in claims {
            match &holding.subject {
                Some(objects) if objects.sort.plural && is_of_each(claim, objects.are_players()) => {
                    let each = Entities::new(Selector::Affected, objects.sort.plural(false));
                    self.scope.pending.push(Mention { focus: true, ..self.mention_of(each) });
                }
                Some(entities) => self.mention(entities),
                None => {}
            }
            match &claim.kind {
                ClaimKind::Effect(effect) => self.effect(effect, claim.span, holding)?,
                ClaimKind::Rule(rule) => self.rule(rule, claim.span, holding)?,
            }
            self.scope.pending.truncate(mentioned);
        }
        // `this is also a Wizard` holds in every zone (604.3a).
        holding.defining |= matches!(holding.changes[..], [Change::AddSubtypes(Subtypes::Listed(_))])
            && holding.statements.is_empty()
            && holding.subject.as_ref().is_some_and(|it| it.selector == Selector::This);
        if !holding.changes.is_empty() {
            let affected =
                holding.those_of(holding.subject.as_ref().map_or(self.scope.this.clone(), |it| it.selector.clone()));
            holding.statements.insert(0, Static::Modify { affected, changes: std::mem::take(&mut holding.changes) });
        }
        Ok(())
    }

    /// The subject of what holds, where `any player` is all of them, and so is an opponent whom no step has chosen.
    fn holders(&mut self, term: &'a t::Things) -> Checked<Entities> {
        let is_anyone = matches!(term.quantifier(), Some(Quantifier::Any)) && term.class() == Some(t::Class::Player);
        if (is_anyone || is_some_opponent(term)) && !self.is_fixed(term) {
            return Ok(Entities::new(self.any_of_things(term)?, Sort::PLAYER.plural(true)));
        }
        self.things(term, Kinds::all())
    }

    /// A test for the members of a phrase's subject, which is `this` if it is left out.
    fn who(&mut self, subject: &'a Option<t::Operand>, holding: &Holding) -> Checked<Filter> {
        let Some(subject) = subject else { return Ok(is(self.scope.this.clone())) };
        Ok(all_of([self.test_of(subject, Habitat::Battlefield)?].into_iter().chain(holding.only_if.clone())))
    }

    /// Likewise, for players, who are otherwise `you`.
    fn which_players(&mut self, subject: &'a Option<t::Operand>, holding: &Holding) -> Checked<Filter> {
        if subject.is_none() { Ok(is(self.scope.you.clone())) } else { self.who(subject, holding) }
    }
}
