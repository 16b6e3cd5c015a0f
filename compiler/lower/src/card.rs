//! Lowers whole cards.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Span, fail};

use crate::keywords::Bundle;
use crate::state::{Lowerer, Memory, Scope, Source};
use crate::{Context, LoweredCard};

/// Lowers a card that has a face, and was parsed from `source`.
pub fn card(card: &t::Card, source: &str, context: &dyn Context) -> LoweredCard {
    let source = Source { text: source, start: 0 };
    let mut lowerer = Lowerer::new(context, source, Memory::new(&card.faces[0].name));
    let mut faces = lowerer.faces(card, source);
    if lowerer.memory.needs_second_pass() {
        lowerer = Lowerer::new(context, source, lowerer.memory.for_second_pass());
        faces = lowerer.faces(card, source);
    }
    lowerer.blame_definitions(|_| true);
    lowerer.resolutions.sort_by_key(|resolution| resolution.reference.start);
    let is_whole = lowerer.report.is_whole();
    let faces =
        faces.into_iter().map(|(face, bundle)| if is_whole { lowerer.worded(face, bundle) } else { face }).collect();
    for (index, passage) in std::mem::take(&mut lowerer.output.passages).into_iter().enumerate().filter(|_| is_whole) {
        lowerer.output.abilities[index].text = passage.map(|passage| lowerer.text(passage)).unwrap_or_default();
    }
    let Lowerer { output, report, resolutions, .. } = lowerer;
    LoweredCard {
        faces,
        tokens: output.tokens,
        abilities: output.abilities,
        origins: output.origins,
        resolutions,
        diagnostics: report.diagnostics,
        is_broken: report.is_broken,
        todo: report.todo,
    }
}

/// A size as it is printed, with `*` as 0.
pub(crate) fn printed_size(size: &t::Size) -> Checked<Size> {
    let number = |side| match side {
        t::Side::Constant(number) | t::Side::Star { plus: number, .. } => Some(number),
        t::Side::Variable { .. } => None,
    };
    match number(size.power).zip(number(size.toughness)) {
        Some((power, toughness)) => Ok(Size { power, toughness, starred: size.text.as_deref().map(str::to_owned) }),
        None => fail!(BadSize, size.span, "this is not a size", "write it like `2/2` or `*/1+*`"),
    }
}

fn start_of(member: &t::Member) -> Option<Span> {
    match member {
        t::Member::Keywords(keywords) => keywords.first().map(|keyword| keyword.span),
        t::Member::Block(block) => Some(block.span),
        t::Member::Text(_) | t::Member::Todo(_) | t::Member::Error => None,
    }
}

impl<'a> Lowerer<'a> {
    fn faces(&mut self, card: &'a t::Card, source: Source<'a>) -> Vec<(Face, Bundle)> {
        (self.report.todo, self.report.is_broken) = (card.todo.clone(), card.is_broken);
        let lower = |(index, tree): (usize, &'a t::Face)| {
            (self.face, self.scope, self.frame.casting_slots) = ((index, &tree.name), Scope::new(source), 0);
            let (face, bundle) = self.face(tree);
            let allowed = self.attachments.enchants.take();
            let attached = self.check_hosts(&face, allowed, Default::default());
            self.attempt(attached);
            (face, bundle)
        };
        card.faces.iter().enumerate().map(lower).collect()
    }

    /// Lowers a card's face, or a defined token's. It is yet to be [worded](Self::worded).
    pub(crate) fn face(&mut self, tree: &'a t::Face) -> (Face, Bundle) {
        let t::Face {
            name,
            span: _,
            cost,
            colors,
            types,
            subtypes,
            size,
            loyalty,
            defense,
            prototype,
            text,
            is_spell,
            announces_x,
            members,
        } = tree;
        let mut face = Face::new(name.as_str(), *types);
        (face.cost, face.colors, face.subtypes) = (cost.clone(), *colors, subtypes.clone());
        (face.loyalty, face.text) = (loyalty.map(|(number, _)| number), text.clone().unwrap_or_default());
        face.size = size.as_ref().map(printed_size).and_then(|size| self.attempt(size));
        face.defense = defense.map(|(number, _)| number);
        face.prototype = prototype
            .as_ref()
            .and_then(|(cost, size)| Some(Prototype { cost: cost.clone(), size: self.attempt(printed_size(size))? }));
        self.scope.home = if *is_spell { Zones::STACK } else { Zones::BATTLEFIELD };
        (self.scope.never_permanent, self.scope.has_x) = (*is_spell, *announces_x);
        self.scope.starred = size.as_ref().filter(|size| size.is_starred());
        let mut bundle = Bundle::default();
        for member in members {
            let known = bundle.abilities.len();
            self.member(member, &mut bundle);
            if let Some(start) = start_of(member).and_then(|span| self.origin(span)) {
                self.output.origins.extend(bundle.abilities[known..].iter().map(|&index| (index, start)));
            }
        }
        self.settle_grants_below(&bundle);
        let joined = self.join_spells(&mut bundle.abilities, tree.span);
        self.attempt(joined);
        (face.keywords, face.abilities) = (bundle.keywords, std::mem::take(&mut bundle.abilities));
        if self.report.is_whole() {
            let whole = self.launch(tree, &face).and_then(|()| self.check_whole(tree, &face));
            self.report.is_incomplete = false;
            self.attempt(whole);
        }
        (face, bundle)
    }

    /// Gives a face the text of its members, unless it has its own.
    pub(crate) fn worded(&mut self, mut face: Face, bundle: Bundle) -> Face {
        if face.text.is_empty() {
            face.text = bundle.text(self);
        }
        face
    }

    /// A Spacecraft's printed size is what the ability that makes it a creature sets (721.2b).
    fn launch(&mut self, tree: &t::Face, face: &Face) -> Checked<()> {
        if face.types.contains(Types::CREATURE) || face.subtypes.iter().all(|it| it.as_str() != "Spacecraft") {
            return Ok(());
        }
        let (name, mut is_launched) = (&tree.name, false);
        for &index in &face.abilities {
            let AbilityKind::Static { statements, .. } = &mut self.output.ability_mut(index).kind else { continue };
            for statement in statements {
                if let Static::Modify { affected: Selector::This, changes } = statement
                    && changes.iter().any(|it| matches!(it, Change::AddTypes(types) if types.contains(Types::CREATURE)))
                {
                    is_launched = true;
                    if changes.iter().any(|it| matches!(it, Change::SetSize { .. })) {
                        continue;
                    }
                    let Some(size) = &face.size else {
                        fail!(
                            BadSize,
                            tree.span,
                            "{name} becomes a creature with no size",
                            "put one after its type line"
                        );
                    };
                    let [power, toughness] = [size.power, size.toughness].map(|it| Some(Value::Constant(it)));
                    changes.push(Change::SetSize { power, toughness });
                }
            }
        }
        if let (Some(size), false) = (&tree.size, is_launched) {
            let help = "add a `Static Ability` with an `If:` line and `Effect: this is also a creature`";
            fail!(BadSize, size.span, "{name} has a size, and never becomes a creature", "{help}");
        }
        Ok(())
    }

    /// Checks that a face has what its types call for, and no more.
    fn check_whole(&self, tree: &t::Face, face: &Face) -> Checked<()> {
        let (name, span) = (&tree.name, tree.span);
        let has_subtype = |subtype: &str| face.subtypes.iter().any(|own| own.as_str() == subtype);
        let sets_size = |ability| {
            walk::Node::Ability(ability).contains(|node| {
                matches!(
                    node,
                    walk::Node::Change(Change::SetSize { .. }) | walk::Node::Alteration(Alteration::Copy { .. })
                )
            })
        };
        match &tree.size {
            None if face.types.contains(Types::CREATURE) => {
                fail!(BadSize, span, "{name} is a creature with no size", "put one, such as `2/2`, after its type line")
            }
            Some(size)
                if !face.types.contains(Types::CREATURE) && !has_subtype("Vehicle") && !has_subtype("Spacecraft") =>
            {
                fail!(
                    BadSize,
                    size.span,
                    "{name} has a size, and is not a creature",
                    "add `Creature` to its types, or remove the size"
                );
            }
            Some(size) if size.is_starred() && !self.output.abilities.iter().any(sets_size) => {
                fail!(BadSize, size.span, "nothing says what `*` is", "add a `Static Ability` with `Effect: * is …`");
            }
            _ => {}
        }
        match (face.types.contains(Types::PLANESWALKER), tree.loyalty) {
            _ if face.cost.is_none() => {}
            (true, None) => {
                fail!(BadSize, span, "{name} is a planeswalker with no loyalty", "add a line such as `Loyalty: 3`")
            }
            (false, Some((_, span))) => fail!(BadSize, span, "only a planeswalker has loyalty", "remove this line"),
            _ => {}
        }
        match (face.types.contains(Types::BATTLE), tree.defense) {
            (true, None) => {
                fail!(BadSize, span, "{name} is a battle with no defense", "add a line such as `Defense: 4`")
            }
            (false, Some((_, span))) => fail!(BadSize, span, "only a battle has defense", "remove this line"),
            _ => {}
        }
        if let Some((_, size)) = tree.prototype.as_ref().filter(|_| tree.size.is_none()) {
            fail!(BadSize, size.span, "only a card with a size can be prototyped", "remove this line");
        }
        let enchants = |index: &AbilityIndex| matches!(self.output.ability(*index).kind, AbilityKind::Enchant(_));
        if has_subtype("Aura") && !face.abilities.iter().any(enchants) {
            fail!(
                MissingField,
                span,
                "{name} is an Aura that enchants nothing",
                "add a line such as `Enchant creature`"
            );
        }
        let mut keywords =
            tree.members.iter().flat_map(|it| if let t::Member::Keywords(list) = it { &list[..] } else { &[] });
        if let Some(enchant) =
            keywords.find(|it| matches!(it.kind, t::KeywordKind::Enchant(_))).filter(|_| !has_subtype("Aura"))
        {
            fail!(Misplaced, enchant.span, "only an Aura enchants something", "make its type line `Enchantment Aura`");
        }
        if tree.is_spell && face.abilities.is_empty() {
            fail!(MissingField, span, "{name} does nothing", "add a `Spell` block, with a `Resolve:` line");
        }
        Ok(())
    }
}
