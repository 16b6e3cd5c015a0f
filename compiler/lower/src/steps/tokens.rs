//! Tokens, emblems and copies.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, DefinitionBody, Kinds, Span, TokenKind, fail};

use super::actors::Player;
use crate::algebra::ONE;
use crate::blocks::THIS_ABILITY;
use crate::card::printed_size;
use crate::effects::subtype_kinds;
use crate::keywords::Bundle;
use crate::state::{Binding, Lowerer, Sort};
use crate::terms::Times;

static AS_USUAL: std::sync::LazyLock<t::Arrival> = std::sync::LazyLock::new(Default::default);

/// The lines under a colon, if there is one.
type Below<'a> = &'a Option<Vec<t::Member>>;

impl<'a> Lowerer<'a> {
    pub(super) fn create(
        &mut self,
        player: Player<'a>,
        tokens: &'a [t::Token],
        arrival: &'a t::Arrival,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let players = self.actor(player)?;
        let mut create = |this: &mut Self| {
            this.each_multiplied(tokens, times, |this, token, times| this.create_one(token, &players, arrival, times))
                .map(drop)
        };
        if tokens.len() == 1 {
            return create(self);
        }
        self.collect(create).map(|steps| self.emit(Effect::Together(steps)))
    }

    fn create_one(
        &mut self,
        tree: &'a t::Token,
        players: &Selector,
        arrival: &'a t::Arrival,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let t::Token { count, is_tapped, is_attacking, host, kind, span } = tree;
        let (token, types) = self.token(kind, *span, players)?;
        let count = self.amount(count, times, None)?;
        let host = host.as_ref().map(|host| self.operand(host)).transpose()?;
        let sort =
            Sort { types, token: true, plural: count != ONE, origin: self.origin(*span), ..Sort::of(Kinds::PERMANENT) };
        let mut arrival = self.arrival(arrival, times)?;
        (arrival.tapped, arrival.attacking) = (arrival.tapped || *is_tapped, arrival.attacking || *is_attacking);
        arrival.attached_to = arrival.attached_to.or(host.map(|host| host.selector));
        let varies = super::varies(&count);
        let made = self.act(Action::Create { players: players.clone(), token, count, arrival }, sort, varies);
        self.mention(&made);
        Ok(())
    }

    /// What a token is made as, and the types that it is known to have.
    pub(super) fn token(&mut self, kind: &'a TokenKind, span: Span, players: &Selector) -> Checked<(Token, Types)> {
        let before = self.before_object();
        Ok(match kind {
            TokenKind::Copy { original, exception } => {
                let original = self.choose(original, players)?;
                (Token::Copy { of: original.selector, except: self.exception(exception, span)? }, original.sort.types)
            }
            TokenKind::Defined { definition, name } => {
                let face = self.defined_token(*definition, *name)?;
                self.check_hosts(&face, None, before)?;
                let types = face.types;
                (Token::Printed(self.output.add_token(face)), types)
            }
            TokenKind::Described { shape, abilities } => {
                let mut face = self.shaped_face(Some(shape), &shape.keywords, abilities)?;
                let varying_size =
                    shape.size.as_deref().map(|size| self.give_size(&mut face, size)).transpose()?.flatten();
                face.name = shape.name.clone().unwrap_or_else(|| token_name(&face));
                self.check_hosts(&face, None, before)?;
                let face = self.output.add_token(face);
                (
                    varying_size.map_or(Token::Printed(face), |(power, toughness)| Token::Sized {
                        face,
                        power,
                        toughness,
                    }),
                    shape.types,
                )
            }
            TokenKind::Same => {
                let help = "write it like `a 1/1 white Soldier creature token`";
                fail!(BadSize, span, "a token needs a permanent type, and a size if it is a creature", "{help}");
            }
        })
    }

    /// Makes the token of the step just written double-faced (111.10i).
    pub(super) fn give_back_face(&mut self, back: &'a [t::Token], span: Span) -> Checked<()> {
        let mut creating = self.written().pop();
        let made =
            self.collect(|this| this.scoped(|this| this.create(&None, back, &AS_USUAL, &mut Times::new(&[], None))))?;
        match (&mut creating, &made[..]) {
            (
                Some(Effect::Do { action: Action::Create { token: Token::Printed(front), .. }, .. }),
                [
                    Effect::Do {
                        action: Action::Create { token: Token::Printed(back), count: ONE, arrival, .. }, ..
                    },
                ],
            ) if *arrival == Default::default() => {
                let mut face = self.output.tokens[usize::from(front.0)].clone();
                face.back = Some(*back);
                *front = self.output.add_token(face);
                self.written().extend(creating);
                Ok(())
            }
            _ => fail!(
                WrongType,
                span,
                "these are not the two faces of a token",
                "describe one token for each, with a fixed size"
            ),
        }
    }

    /// Gives the two numbers, if they are known only when the token is made.
    fn give_size(&mut self, face: &mut Face, size: &t::Size) -> Checked<Option<(Value, Value)>> {
        if size.is_starred() {
            face.size = Some(printed_size(size)?);
            return Ok(None);
        }
        let (printed, varying) = match self.size(size)? {
            (Value::Constant(power), Value::Constant(toughness)) => (Size { power, toughness, starred: None }, None),
            varying => {
                (Size { power: 0, toughness: 0, starred: size.text.as_deref().map(str::to_owned) }, Some(varying))
            }
        };
        face.size = Some(printed);
        Ok(varying)
    }

    fn defined_token(&mut self, definition: t::DefinitionId, span: Span) -> Checked<Face> {
        let mut face = self.expanding(span, definition, |this, body| match body {
            DefinitionBody::Token(tree) => {
                let (face, bundle) = this.on_new_face(None, |this| this.face(tree));
                Ok(this.worded(face, bundle))
            }
            _ => Ok(Face::default()),
        })?;
        if face.subtypes.iter().any(|subtype| subtype.as_str() == face.name.as_str()) {
            face.name = token_name(&face);
        }
        Ok(face)
    }

    /// Runs `read` for another object's face, whose abilities see none of this one's slots.
    fn on_new_face<T>(&mut self, starred: Option<&'a t::Size>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.inner_ability(|this| {
            let scope = &mut this.scope;
            scope.forget();
            scope.makers.last_mut().into_iter().for_each(|maker| *maker = None);
            scope.names.retain(|named| {
                matches!(
                    named.binding,
                    Binding::Number(Value::Constant(_)) | Binding::Description(_) | Binding::Cost(..)
                )
            });
            (scope.this, scope.you, scope.home) = (Selector::This, Selector::You, Zones::BATTLEFIELD);
            (scope.starred, scope.granted, scope.has_x) = (starred, false, false);
            scope.never_permanent = false;
            scope.tags.clear();
            read(this)
        })
    }

    /// The face that the words of a token, or of an exception to a copy, describe.
    fn shaped_face(
        &mut self,
        shape: Option<&'a t::Shape>,
        lines: &'a [Vec<t::Keyword>],
        members: &'a [t::Member],
    ) -> Checked<Face> {
        let starred = shape.and_then(|shape| shape.size.as_deref()).filter(|size| size.is_starred());
        let mut bundle = self.on_new_face(starred, |this| {
            let mut bundle = Bundle::default();
            lines.iter().try_for_each(|line| this.keyword_line(line, &mut bundle))?;
            this.members(members, &mut bundle);
            Checked::Ok(bundle)
        })?;
        let mut face = Face::new("", shape.map(|shape| shape.types).unwrap_or_default());
        face.subtypes = shape.iter().flat_map(|shape| &shape.subtypes).map(|(name, _)| name.clone()).collect();
        face.colors = shape.and_then(|shape| shape.colors).unwrap_or_default();
        (face.keywords, face.abilities) = (bundle.keywords, std::mem::take(&mut bundle.abilities));
        Ok(self.worded(face, bundle))
    }

    /// How a copy differs from its original: what follows `except`, and any blocks under the line.
    pub(crate) fn exception(
        &mut self,
        t::Exception { difference, sets_types, keeps_colors, costless, abilities }: &'a t::Exception,
        original: Span,
    ) -> Checked<Option<TokenIndex>> {
        if difference.is_none() && abilities.is_none() && !(*costless || *sets_types || *keeps_colors) {
            return Ok(None);
        }
        let shape = difference.as_ref().map(|it| &it.shape);
        let mut face = self.overlay_face(shape, shape.map_or(&[], |it| &it.keywords), abilities)?;
        let mut overrides = Overrides::default();
        if let Some(t::Difference { shape, is_nonlegendary, has_this_ability }) = difference {
            face.abilities.extend(has_this_ability.then_some(THIS_ABILITY));
            overrides.types.set(Types::LEGENDARY, *is_nonlegendary);
            overrides.keeps_colors =
                if *keeps_colors { Some(true) } else { shape.colors.filter(Colors::is_empty).map(|_| false) };
            if *sets_types {
                overrides.types.set(Types::CARD_TYPES, shape.types.intersects(Types::CARD_TYPES));
                overrides.subtypes = subtype_kinds(shape);
            }
        }

        if *sets_types && overrides.subtypes.is_empty() && !overrides.types.intersects(Types::CARD_TYPES)
            || *keeps_colors && face.colors.is_empty()
        {
            fail!(
                MissingWords,
                original,
                "this doesn't say which types or colors the copy has",
                "name them after `except`"
            );
        }
        (face.cost, face.overrides) =
            (costless.then(ManaCost::default), (overrides != Overrides::default()).then(|| Box::new(overrides)));
        Ok(Some(self.output.add_token(face)))
    }

    /// A face that changes copiable values.
    pub(super) fn overlay(
        &mut self,
        shape: Option<&'a t::Shape>,
        lines: &'a [Vec<t::Keyword>],
        members: Below<'a>,
    ) -> Checked<TokenIndex> {
        self.overlay_face(shape, lines, members).map(|face| self.output.add_token(face))
    }

    fn overlay_face(
        &mut self,
        shape: Option<&'a t::Shape>,
        lines: &'a [Vec<t::Keyword>],
        members: Below<'a>,
    ) -> Checked<Face> {
        let size = shape.and_then(|shape| shape.size.as_deref()).map(printed_size).transpose()?;
        let before = self.before_object();
        let mut face = self.shaped_face(shape, lines, members.as_deref().unwrap_or_default())?;
        self.allow_hosts(before);
        (face.size, face.name) = (size, shape.and_then(|shape| shape.name.clone()).unwrap_or(face.name));
        Ok(face)
    }

    /// `it gains ward 2 while face down`
    pub(crate) fn define_face_down(
        &mut self,
        objects: &'a t::Operand,
        keywords: &'a Option<Vec<t::Keyword>>,
        members: Below<'a>,
    ) -> Checked<()> {
        let (what, face) = (self.operand(objects)?, self.overlay(None, keywords.as_slice(), members)?);
        self.act(Action::DefineFaceDown { what: what.selector, face }, what.sort, false);
        Ok(())
    }

    /// Those of these objects that the step just written puts or turns face down, if it is such a step.
    pub(crate) fn just_put_face_down(&mut self, objects: &'a t::Operand) -> Checked<Option<Selector>> {
        let (what, slot) = match self.written().last() {
            Some(Effect::Do {
                action:
                    Action::TurnFaceDown(what)
                    | Action::Move { what, to: Destination::Battlefield(Arrival { face_down: true, .. }) },
                affected: Some(slot),
                ..
            }) => (what.clone(), slot.clone()),
            _ => return Ok(None),
        };
        let objects = self.operand(objects)?.selector;
        let are_meant = objects == what
            || objects == Selector::Bound(slot.clone())
            || matches!(what, Selector::Among(all, _) if *all == objects);
        Ok(are_meant.then(|| Selector::Bound(self.frame.slots.read(&slot))))
    }

    /// What they are then said to be is what they are while face down, and can be copied (708.2).
    pub(crate) fn describe_face_down(
        &mut self,
        what: Selector,
        shape: &'a t::Shape,
        also: bool,
        members: Below<'a>,
    ) -> Checked<()> {
        let mut face = self.overlay_face(Some(shape), &shape.keywords, members)?;
        if !also && shape.types.intersects(Types::CARD_TYPES) {
            let mut overrides = Overrides::default();
            overrides.types = Types::CARD_TYPES;
            face.overrides = Some(Box::new(overrides));
        }
        let face = self.output.add_token(face);
        self.emit(Action::DefineFaceDown { what, face });
        Ok(())
    }

    pub(super) fn emblem(&mut self, player: Player<'a>, name: Name, members: &'a [t::Member]) -> Checked<()> {
        let (player, face) = (self.actor(player)?, self.bodiless_face(name, "an emblem", members)?);
        let face = self.output.add_token(face);
        self.emit(Action::Emblem { player, face });
        Ok(())
    }

    /// The face of something in the command zone that has only abilities.
    pub(super) fn bodiless_face(&mut self, name: Name, what: &'static str, members: &'a [t::Member]) -> Checked<Face> {
        let before = self.before_object();
        let mut face = self.shaped_face(None, &[], members)?;
        face.name = name;
        self.check_attaches_itself(what, before).map(|()| face)
    }
}

/// A token that its maker does not name is called by its subtypes (111.4).
fn token_name(face: &Face) -> Name {
    face.subtypes.iter().map(Name::as_str).chain(["Token"]).collect::<Vec<_>>().join(" ").as_str().into()
}
