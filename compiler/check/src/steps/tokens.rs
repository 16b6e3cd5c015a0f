//! Tokens, emblems and copies.

use cardwright_dsl::as_written;
use cardwright_dsl::ast::{DefinitionKind, Descriptor, Member, Term, TermKind, Word};
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use crate::abilities::{Bundle, THIS_ABILITY};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::continuous::Shape;
use crate::phrase::{Parts, Phrase, head};
use crate::scope::{Binding, Kinds, Sort};
use crate::terms::Picking;

impl<'a> Checker<'a> {
    pub(super) fn create(&mut self, phrase: &Phrase<'a>, players: Selector) -> Lowered<()> {
        let object = phrase.object()?;
        match &object.kind {
            TermKind::Joined(cardwright_dsl::ast::Joiner::And, kinds) => {
                let steps = self
                    .collect(|this| kinds.iter().try_for_each(|kind| this.create_one(kind, phrase, players.clone())))?;
                self.emit(Effect::Together(steps));
                Ok(())
            }
            _ => self.create_one(object, phrase, players),
        }
    }

    fn create_one(&mut self, term: &'a Term, phrase: &Phrase<'a>, players: Selector) -> Lowered<()> {
        let Some(parts) =
            Parts::new(term).filter(|parts| matches!(head(term), "token" | "copy") && parts.word(head(term)))
        else {
            return phrase.unfit(term);
        };
        let (tapped, attacking) = (parts.word("tapped"), parts.word("attacking"));

        let (token, types) = if head(term) == "copy" {
            let Some(original) = parts.link("of") else { return phrase.missing("`of …`") };
            let original = self.pick(original, Picking::new(&players, Kinds::OBJECT))?;
            (Token::Copy { of: original.selector, except: self.exception(phrase)? }, original.sort.types)
        } else {
            let mut varying_size = None;
            let before = self.before_object();
            let face = self.token_face(&parts, phrase.members(), &mut varying_size)?;
            self.check_hosts(&face, None, before)?;
            let types = face.types;
            let face = self.add_token(face);
            (
                varying_size.map_or(Token::Printed(face), |(power, toughness)| Token::Sized { face, power, toughness }),
                types,
            )
        };
        let count = self.amount(&parts, phrase, None)?;
        let host = parts.link("attached to").map(|host| self.things(host, Kinds::DAMAGEABLE)).transpose()?;
        parts.finish()?;
        let sort = Sort { kinds: Kinds::PERMANENT, types, subtype: None, token: true, plural: count != ONE };
        let mut arrival = self.arrival(phrase, sort)?;
        (arrival.tapped, arrival.attacking) = (arrival.tapped || tapped, arrival.attacking || attacking);
        arrival.attached_to = arrival.attached_to.or(host.map(|host| host.selector));
        let varies = super::varies(&count);
        let made = self.act(Action::Create { players, token, count, arrival }, sort, varies);
        self.mention(&made);
        Ok(())
    }

    fn add_token(&mut self, face: Face) -> TokenIndex {
        let index = self.tokens.iter().position(|known| *known == face).unwrap_or_else(|| {
            self.tokens.push(face);
            self.tokens.len() - 1
        });
        TokenIndex(index as u16)
    }

    /// Runs `read` for another object's face, whose abilities see none of this one's slots.
    pub(crate) fn on_new_face<T>(&mut self, starred: Option<&'a str>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.inner_ability(|this| {
            let scope = &mut this.scope;
            scope.forget();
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
    fn shaped_face(&mut self, shape: Shape<'a>, members: &'a [Member]) -> Lowered<Face> {
        let starred = shape.size.map(|size| size.as_str()).filter(|size| size.contains('*'));
        let bundle = self.on_new_face(starred, |this| {
            let mut bundle = Bundle::default();
            shape.keywords.iter().try_for_each(|line| this.keyword_line(line, &mut bundle))?;
            this.members(members, &mut bundle);
            Lowered::Ok(bundle)
        })?;
        let mut face = Face::new("", shape.types);
        (face.subtypes, face.colors) = (shape.subtypes, shape.colors.unwrap_or_default());
        (face.keywords, face.abilities, face.text) = (bundle.keywords, bundle.abilities, bundle.text.join("\n"));
        Ok(face)
    }

    fn token_face(
        &mut self,
        parts: &Parts<'a>,
        members: &'a [Member],
        varying_size: &mut Option<(Value, Value)>,
    ) -> Lowered<Face> {
        let library = self.input.library;
        let is_described =
            parts.noun.words.iter().filter_map(Descriptor::head).any(|word| Types::from_word(word.as_str()).is_some());
        let defined = parts.descriptor(|word| match word {
            Descriptor::Word { word, .. } if !is_described => {
                library.token(word.as_str()).map(|definition| (word, &definition.kind))
            }
            _ => None,
        });
        if let Some((word, definition @ DefinitionKind::Token(tree))) = defined {
            if let Some(first) = members.first().map(|_| word) {
                fail!(Indentation, first.span, "a defined token can't be given more abilities", "describe it in full");
            }
            let mut face =
                self.expanding(word, definition, |this| Ok(this.on_new_face(None, |this| this.face(tree, true))))?;
            // `a Monster Role token`
            for subtype in &face.subtypes {
                parts.word_as(|own| (as_written(own) == subtype.as_str()).then_some(()));
            }
            if face.subtypes.iter().any(|subtype| subtype.as_str() == as_written(word.as_str())) {
                face.name = token_name(&face);
            }
            return Ok(face);
        }
        static STARRED: Word = Word { text: std::borrow::Cow::Borrowed("*/*"), span: Span { start: 0, end: 0 } };
        let mut shape = self.shape(parts)?;
        let defines_size = |member: &Member| {
            ["Effect: * is", "Effect: this's power is"].iter().any(|line| print::member(member).contains(line))
        };
        shape.size = shape.size.or(members.iter().any(defines_size).then_some(&STARRED));
        let (size, span) = (shape.size, parts.term.span);
        let creature =
            shape.types.contains(Types::CREATURE) || shape.subtypes.iter().any(|it| it.as_str() == "Vehicle");
        if !shape.types.intersects(Types::PERMANENT) || creature != size.is_some() {
            fail!(
                BadSize,
                span,
                "a token needs a permanent type, and a size if it is a creature",
                "write it like `a 1/1 white Soldier creature token`"
            );
        }
        let mut face = self.shaped_face(shape, members)?;
        face.size = match size {
            Some(size) if size.text.contains('*') => Some(crate::card::printed_size(size)?),
            Some(size) => Some(match self.size(size, false)? {
                (Value::Constant(power), Value::Constant(toughness)) => Size { power, toughness, starred: None },
                (power, toughness) => {
                    *varying_size = Some((power, toughness));
                    Size { power: 0, toughness: 0, starred: Some(size.text.to_string()) }
                }
            }),
            None => None,
        };
        face.name = match parts.link("named").map(|term| (term, &term.kind)) {
            Some((_, TermKind::Text(name))) => name.as_str().into(),
            Some((term, _)) => fail!(WrongType, term.span, "this is not a name", "put the name in quotation marks"),
            None => token_name(&face),
        };
        Ok(face)
    }

    /// How a copy differs from its original: what follows `except`, and any blocks under the line.
    pub(crate) fn exception(&mut self, phrase: &Phrase<'a>) -> Lowered<Option<TokenIndex>> {
        let (term, members) = (phrase.take("except"), phrase.members());
        let shape = match term.map(|term| (term, Parts::new(term))) {
            None if members.is_empty() => return Ok(None),
            None => Shape::default(),
            Some((term, _)) if term.is_pronoun("this ability") && members.is_empty() && !self.is_expanding() => {
                let mut face = Face::default();
                face.abilities.push(THIS_ABILITY);
                return Ok(Some(self.add_token(face)));
            }
            Some((Term { kind: TermKind::Keywords(_, keywords), .. }, _)) => {
                Shape { keywords: vec![keywords], ..Shape::default() }
            }
            Some((_, Some(parts))) => self.shape(&parts).and_then(|shape| parts.finish().map(|()| shape))?,
            Some((term, None)) => return phrase.unfit(term),
        };
        let cost = phrase.flag("without a mana cost").then(ManaCost::default);
        self.overlay(shape, members, cost).map(Some)
    }

    /// A face that changes copiable values.
    pub(super) fn overlay(
        &mut self,
        shape: Shape<'a>,
        members: &'a [Member],
        cost: Option<ManaCost>,
    ) -> Lowered<TokenIndex> {
        let size = shape.size.map(crate::card::printed_size).transpose()?;
        let before = self.before_object();
        let mut face = self.shaped_face(shape, members)?;
        self.allow_hosts(before);
        (face.size, face.cost) = (size, cost);
        Ok(self.add_token(face))
    }

    /// `it gains ward 2 while face down`
    pub(crate) fn define_face_down(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let what = self.things(phrase.required_subject()?, Kinds::OBJECT)?;
        let keywords = match phrase.optional_object() {
            None => Vec::new(),
            Some(Term { kind: TermKind::Keywords(_, keywords), .. }) => vec![&keywords[..]],
            Some(term) => return phrase.unfit(term),
        };
        let face = self.overlay(Shape { keywords, ..Shape::default() }, phrase.members(), None)?;
        self.act(Action::DefineFaceDown { what: what.selector, face }, what.sort, false);
        Ok(())
    }

    pub(super) fn emblem(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        phrase.plain_object("emblem")?;
        let members = phrase.members();
        if members.is_empty() {
            return phrase.missing("`with:` and blocks under it");
        }
        let before = self.before_object();
        let mut face = self.shaped_face(Shape::default(), members)?;
        self.check_attaches_itself("an emblem", before)?;
        face.name = "Emblem".into();
        let face = self.add_token(face);
        self.emit(Action::Emblem { player, face });
        Ok(())
    }
}

/// A token that its maker does not name is called by its subtypes (111.4).
fn token_name(face: &Face) -> Name {
    face.subtypes.iter().map(Name::as_str).chain(["Token"]).collect::<Vec<_>>().join(" ").as_str().into()
}
