//! Adding mana.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, ManaKind, fail};

use super::actors::Player;
use crate::algebra::*;
use crate::state::{Lowerer, Sort};
use crate::terms::{Habitat, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn add_mana(
        &mut self,
        player: Player<'a>,
        mana: &'a t::Mana,
        only_for: Option<&'a t::Operand>,
        t::ManaTerms { not_for, kept, riders }: &'a t::ManaTerms,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let only_for = only_for.map(|spells| self.filter(spells, Habitat::Battlefield)).transpose()?;
        let mut terms = ManaTerms::default();
        terms.not_for = not_for.as_ref().map(|spells| self.filter(spells, Habitat::Battlefield)).transpose()?;
        terms.kept = kept.as_ref().map(|kept| match kept {
            t::Keeping::ThisTurn {} => Keeping::EndOfTurn,
            t::Keeping::ThisCombat {} => Keeping::EndOfCombat,
        });
        terms.riders = self.riders(riders.as_deref(), mana.span)?;
        let terms = (terms != ManaTerms::default()).then(|| Box::new(terms));
        let times = self.multiplied(ONE, times)?;
        let add = |this: &mut Self, mana| {
            let (output, amount) = this.mana_output(mana, &mut Times::default())?;
            Checked::Ok(Action::AddMana {
                player: player.clone(),
                output,
                amount: product(amount, times.clone()),
                only_for: only_for.clone(),
                terms: terms.clone(),
            })
        };
        match &mana.kind {
            ManaKind::All(parts) => parts.iter().try_for_each(|part| add(self, part).map(|action| self.emit(action))),
            ManaKind::Either(options) => {
                let branch = |(label, option): &'a (String, t::Mana)| {
                    Ok(Branch { label: label.clone(), steps: vec![add(self, option)?.into()] })
                };
                let branches = options.iter().map(branch).collect::<Checked<_>>()?;
                self.emit(Effect::ChooseBranch { player: player.clone(), branches });
                Ok(())
            }
            _ => add(self, mana).map(|action| _ = self.act(action, Sort::PLAYER, false)),
        }
    }

    /// The mana that a term describes, and how many times over.
    pub(super) fn mana_output(&mut self, mana: &'a t::Mana, times: &mut Times<'a>) -> Checked<(ManaOutput, Value)> {
        let t::ManaOfRange { amount, range, is_one_type, is_mixed } = match &mana.kind {
            ManaKind::Symbols(types) => return Ok((ManaOutput::Exactly(types.clone()), ONE)),
            ManaKind::OneOf(types) => return Ok((ManaOutput::OneOf(ManaRange::Types(*types)), ONE)),
            ManaKind::Amount(amount) => &**amount,
            ManaKind::Same(_) => {
                fail!(MissingWords, mana.span, "this doesn't say which mana", "write it like `1 mana of any color`")
            }
            ManaKind::All(_) | ManaKind::Either(_) => {
                fail!(WrongType, mana.span, "this must be one kind of mana", "give each kind a step of its own")
            }
        };
        let (range, amount) = (self.mana_range(range, mana)?, self.amount(amount, times, None)?);
        let output = match range {
            ManaRange::Types(types) if types.bits().count_ones() == 1 => ManaOutput::Exactly(types.types().collect()),
            range if *is_mixed || !(*is_one_type || amount == ONE) => ManaOutput::Mixed(range),
            range => ManaOutput::OneOf(range),
        };
        Ok((output, amount))
    }

    fn mana_range(&mut self, range: &'a t::ManaRange, mana: &t::Mana) -> Checked<ManaRange> {
        Ok(match range {
            t::ManaRange::Types(types) => ManaRange::Types(*types),
            t::ManaRange::Chosen(quality) => match self.quality(quality)? {
                (slot, Attribute::Color) => ManaRange::Chosen(slot),
                _ => fail!(WrongType, mana.span, "what was chosen is not a color", "write `the chosen color`"),
            },
            t::ManaRange::Produced(source) => {
                let source = self.operand(source)?.selector;
                if !self
                    .scope
                    .event
                    .as_ref()
                    .is_some_and(|event| event.kind == EventKind::Mana && event.has(Role::Subject, &source))
                {
                    let help = "use it under a trigger such as `a player taps a land for mana`";
                    fail!(UnboundReference, mana.span, "no mana has been produced by this", "{help}");
                }
                ManaRange::Produced
            }
            t::ManaRange::Producible(sources, among) => {
                ManaRange::CouldProduce { sources: self.any_of_things(sources)?, among: *among }
            }
            t::ManaRange::Identity(player) => {
                if self.operand(player)?.selector != Selector::You {
                    fail!(
                        WrongType,
                        player.span,
                        "only your own color identity gives mana",
                        "write `your color identity`"
                    );
                }
                ManaRange::CommanderIdentity
            }
            t::ManaRange::ColorsOf(objects) => ManaRange::ColorsOf(self.any_of_things(objects)?),
        })
    }
}
