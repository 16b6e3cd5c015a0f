//! Changes to objects: size, types, colors and abilities.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Gain, KeywordKind, Kinds, Span, fail};

use super::Holding;
use crate::algebra::*;
use crate::blocks::THIS_ABILITY;
use crate::keywords::Bundle;
use crate::state::{Entities, Lowerer, Sort, is_attachment};
use crate::terms::Habitat;

/// The kinds of the subtypes that a shape has.
pub(crate) fn subtype_kinds(shape: &t::Shape) -> Vec<SubtypeKind> {
    let mut kinds: Vec<SubtypeKind> = shape.subtypes.iter().map(|(_, kind)| *kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

fn type_changes(shape: &t::Shape, also: bool) -> Vec<Change> {
    let (card_types, supertypes) = (shape.types & Types::CARD_TYPES, shape.types & Types::SUPERTYPES);
    // "Becomes an artifact creature" keeps its other card types (205.1b).
    let adds = also || card_types == Types::ARTIFACT | Types::CREATURE;
    let (added, set) = if adds { (shape.types, Types::empty()) } else { (supertypes, card_types) };
    let mut changes = Vec::from_iter((!set.is_empty()).then_some(Change::SetTypes(set)));
    changes.extend((!added.is_empty()).then_some(Change::AddTypes(added)));
    for kind in subtype_kinds(shape) {
        let listed =
            Subtypes::Listed(shape.subtypes.iter().filter(|it| it.1 == kind).map(|(name, _)| name.clone()).collect());
        changes.push(if also { Change::AddSubtypes(listed) } else { Change::SetSubtypes(kind, listed) });
    }
    changes
}

impl<'a> Lowerer<'a> {
    pub(super) fn loss(&mut self, losses: &t::Losses) -> Change {
        match losses {
            t::Losses::Keywords(lost) => Change::Lose {
                keywords: lost.iter().map(|keyword| keyword.builtin).collect(),
                tagged: lost.iter().filter(|keyword| keyword.is_tagged).map(|keyword| keyword.tag.clone()).collect(),
            },
            t::Losses::Abilities(tag) => Change::Lose { keywords: Keywords::empty(), tagged: vec![tag.clone()] },
            t::Losses::ThisAbility => {
                let mut listed = Face::default();
                listed.abilities.push(THIS_ABILITY);
                Change::LoseListed(self.output.add_token(listed))
            }
            t::Losses::AllAbilities => Change::LoseAllAbilities,
            t::Losses::Subtypes(kind) => Change::SetSubtypes(*kind, Subtypes::Listed(Vec::new())),
        }
    }

    /// The clause's subject, which a phrase changes.
    pub(super) fn changed(&self, subject: &t::Operand, holding: &Holding) -> Checked<Entities> {
        let Some(entities) = holding.subject.clone() else {
            let words = self.words(subject.span);
            fail!(
                WrongType,
                subject.span,
                "`{words}` is a limit, and not things to change",
                "write `each …` or `all …`"
            );
        };
        self.expect(subject, entities.sort.kinds, subject.wanted).map(|()| entities)
    }

    /// `has` and `gains`
    pub(super) fn gain(
        &mut self,
        subject: &'a t::Operand,
        gains: &'a [Gain],
        members: &'a [t::Member],
        span: Span,
        holding: &mut Holding,
    ) -> Checked<()> {
        let receiver = self.changed(subject, holding)?;
        if gains.is_empty() && members.is_empty() {
            fail!(
                MissingWords,
                span,
                "this doesn't say what is gained",
                "add keywords, or a colon and blocks under it"
            );
        }
        if receiver.sort.kinds.contains(Kinds::PLAYER) {
            let players = if receiver.are_players() {
                receiver.selector.clone()
            } else {
                among(receiver.selector.clone(), Filter::Player)
            };
            self.shelter(&holding.those_of(players), gains, span, holding)?;
            if receiver.are_players() {
                return if members.is_empty() { Ok(()) } else { unsheltered(span) };
            }
            holding.only_if = Some(all_of([not(Filter::Player)].into_iter().chain(holding.only_if.take())));
        }
        self.expect(subject, receiver.sort.kinds, Kinds::OBJECT)?;
        let mut lines = Vec::new();
        for gain in gains {
            let change = match gain {
                Gain::Keywords(keywords) => {
                    lines.push(&keywords[..]);
                    continue;
                }
                Gain::ActivatedAbilitiesOf(donors) => Change::GrantActivatedOf(self.any_of_things(donors)?),
                Gain::BaseSize(size) => self.set_size(size)?,
                Gain::BasePower(power) => Change::SetSize { power: Some(self.value(power)?), toughness: None },
                Gain::BaseToughness(toughness) => {
                    Change::SetSize { power: None, toughness: Some(self.value(toughness)?) }
                }
            };
            holding.changes.push(change);
        }
        self.grant(&receiver, &lines, members, holding)
    }

    fn set_size(&mut self, size: &t::Size) -> Checked<Change> {
        self.size(size).map(|(power, toughness)| Change::SetSize { power: Some(power), toughness: Some(toughness) })
    }

    /// The keywords that a player can have.
    fn shelter(&mut self, players: &Selector, gains: &'a [Gain], span: Span, holding: &mut Holding) -> Checked<()> {
        let [Gain::Keywords(keywords)] = gains else { return unsheltered(span) };
        for keyword in keywords {
            let targeted = EventPattern::new(EventKind::Target).with_role(Role::Subject, is(players.clone()));
            holding.statements.push(match &keyword.kind {
                KeywordKind::Builtin(Keywords::SHROUD) => Static::Forbid(targeted),
                KeywordKind::Builtin(Keywords::HEXPROOF) => {
                    Static::Forbid(targeted.with_role(Role::Actor, not(is(Selector::Event(Role::Subject)))))
                }
                KeywordKind::Defined { is_protection: true, arguments, .. }
                    if let [t::Argument::Description(from)] = &arguments[..] =>
                {
                    Static::Protection { of: players.clone(), from: self.filter(from, Habitat::Anywhere)? }
                }
                KeywordKind::Defined { tags, arguments, .. }
                    if tags.contains(&"hexproof from".into())
                        && let [t::Argument::Description(from)] = &arguments[..] =>
                {
                    let source = related(Relation::Source, self.filter(from, Habitat::Anywhere)?);
                    let by_others = targeted.with_role(Role::Actor, not(is(Selector::Event(Role::Subject))));
                    Static::Forbid(by_others.with_role(Role::Other, source))
                }
                _ => return unsheltered(keyword.span),
            });
        }
        Ok(())
    }

    fn grant(
        &mut self,
        receiver: &Entities,
        lines: &[&'a [t::Keyword]],
        members: &'a [t::Member],
        holding: &mut Holding,
    ) -> Checked<()> {
        if lines.is_empty() && members.is_empty() {
            return Ok(());
        }
        let (is_this, types) = (receiver.selector == Selector::This, receiver.sort.types & Types::CARD_TYPES);
        let is_spell = !types.is_empty() && (Types::INSTANT | Types::SORCERY).contains(types);
        let before = self.before_object();
        let Bundle { keywords, abilities, .. } = self.inner_ability(|this| {
            this.scope.hand_to_receiver();
            this.scope.never_permanent = if is_this { this.scope.never_permanent } else { is_spell };
            let mut bundle = Bundle::default();
            lines.iter().try_for_each(|line| this.keyword_line(line, &mut bundle))?;
            this.members(members, &mut bundle);
            Checked::Ok(bundle)
        })?;
        // What this object grants to itself is checked with the rest of its face.
        if !is_this {
            let is_plain = is_spell || types == Types::CREATURE || types == Types::LAND;
            match is_plain && !receiver.sort.subtype.is_some_and(is_attachment) {
                true => self.check_attaches_itself("what gets this ability", before)?,
                false => self.allow_hosts(before),
            }
        }
        holding.changes.push(Change::Grant { keywords, abilities });
        Ok(())
    }

    /// `is` and `becomes`
    pub(super) fn becoming(
        &mut self,
        subject: &'a t::Operand,
        what: &'a t::Becoming,
        span: Span,
        holding: &mut Holding,
    ) -> Checked<()> {
        let selector = self.changed(subject, holding)?.selector;
        match what {
            t::Becoming::Chosen { quality, also } => holding.changes.push(match (self.quality(quality)?, also) {
                ((slot, Attribute::Color), true) => Change::AddColors(ColorsOf::Chosen(slot)),
                ((slot, Attribute::Color), false) => Change::SetColors(ColorsOf::Chosen(slot)),
                ((slot, Attribute::CreatureType | Attribute::LandType | Attribute::BasicLandType), true) => {
                    Change::AddSubtypes(Subtypes::Chosen(slot))
                }
                ((slot, Attribute::CreatureType), false) => {
                    Change::SetSubtypes(SubtypeKind::Creature, Subtypes::Chosen(slot))
                }
                ((slot, Attribute::LandType | Attribute::BasicLandType), false) => {
                    Change::SetSubtypes(SubtypeKind::Land, Subtypes::Chosen(slot))
                }
                _ => fail!(
                    WrongType,
                    span,
                    "nothing can become what was chosen",
                    "it must be a color, a creature type or a land type"
                ),
            }),
            t::Becoming::Copy { original, exception } => holding
                .changes
                .push(Change::Copy { of: self.operand(original)?.selector, except: self.exception(exception, span)? }),
            // To have them all is to keep those that it had.
            t::Becoming::Everything { what, also: _ } => holding.changes.push(match what {
                t::Everything::CreatureTypes => Change::AddSubtypes(Subtypes::EveryCreatureType),
                t::Everything::BasicLandTypes => {
                    Change::AddSubtypes(Subtypes::Listed(BASIC_LAND_TYPES.map(|(name, _)| name.into()).into()))
                }
                t::Everything::LandTypes(names) => Change::AddSubtypes(Subtypes::Listed(names.clone())),
                t::Everything::Colors => Change::SetColors(ColorsOf::Listed(Colors::all())),
            }),
            t::Becoming::Shaped { shape, also, abilities } => {
                if *also && shape.colors.is_none() && shape.types.is_empty() && shape.subtypes.is_empty() {
                    fail!(
                        ExtraWords,
                        span,
                        "`also` means nothing with a size alone",
                        "it keeps colors and types: remove it"
                    );
                }
                let named =
                    shape.name.as_ref().map(|name| self.output.add_token(Face::new(name.as_str(), Types::empty())));
                holding.changes.extend(named.map(Change::Rename));
                holding.changes.extend(type_changes(shape, *also));
                holding.changes.extend(shape.colors.map(ColorsOf::Listed).map(if *also {
                    Change::AddColors
                } else {
                    Change::SetColors
                }));
                holding.changes.extend(shape.size.as_deref().map(|size| self.set_size(size)).transpose()?);
                // What it was before says nothing of what it becomes.
                let receiver = Entities::new(selector.clone(), Sort::of(Kinds::OBJECT));
                let lines: Vec<&[t::Keyword]> = shape.keywords.iter().map(Vec::as_slice).collect();
                self.grant(&receiver, &lines, abilities.as_deref().unwrap_or_default(), holding)?;
            }
        }
        let is_intrinsic = |change: &Change| {
            matches!(change, Change::SetColors(ColorsOf::Listed(_)) | Change::AddSubtypes(Subtypes::EveryCreatureType))
        };

        holding.defining = selector == Selector::This && holding.changes.iter().all(is_intrinsic);
        Ok(())
    }

    pub(super) fn equality(
        &mut self,
        (t::Equality::Is { number } | t::Equality::EqualTo { number }): &'a t::Equality,
    ) -> Checked<Value> {
        self.value(number)
    }

    /// `* is …`
    pub(super) fn define_star(&mut self, value: &'a t::Equality, span: Span, holding: &mut Holding) -> Checked<()> {
        let Some(size) = self.scope.starred else {
            fail!(BadSize, span, "this object's size has no `*`", "give it a size such as `*/*`");
        };
        self.mention(&Entities::new(self.scope.this.clone(), Sort::of(Kinds::OBJECT)));
        let star = self.equality(value)?;
        let side = |side| match side {
            t::Side::Star { plus, is_negative } => {
                Some(sum(if is_negative { negative(star.clone()) } else { star.clone() }, Value::Constant(plus)))
            }
            t::Side::Constant(_) | t::Side::Variable { .. } => None,
        };
        holding.defining = true;
        holding.changes.push(Change::SetSize { power: side(size.power), toughness: side(size.toughness) });
        Ok(())
    }

    /// `this's power is …`
    pub(super) fn define_side(
        &mut self,
        object: &'a t::Operand,
        value: &'a t::Equality,
        holding: &mut Holding,
        size: fn(Value) -> (Option<Value>, Option<Value>),
    ) -> Checked<()> {
        let owner = self.operand(object)?;
        if owner.selector != self.scope.this {
            let help = "for another object, write `has base power equal to …` or `has base toughness equal to …`";
            fail!(WrongType, object.span, "this defines only the size of `this`", "{help}");
        }
        self.mention(&owner);
        let (power, toughness) = size(self.equality(value)?);
        holding.defining = self.scope.starred.is_some();
        holding.changes.push(Change::SetSize { power, toughness });
        Ok(())
    }
}

fn unsheltered(span: Span) -> Checked<()> {
    fail!(WrongType, span, "a player can't have this", "a player can have `hexproof`, `shroud` or `protection from …`");
}
