//! Lowers whole cards: their faces, type lines and sizes.

use cardwright_dsl::ast::{self, Member, Word};
use cardwright_dsl::{Diagnostic, MAX_NUMBER, is_label_slip, is_slip, nearest};
use cardwright_ir::*;

use crate::abilities::Bundle;
use crate::attachment::Before;
use crate::checker::{Checker, Input, Lowered, Memory};
use crate::costs::{mana_cost, mentions_x};
use crate::library::marks_of;
use crate::scope::Scope;
use crate::{CheckedCard, Verdict};

const TYPE_LINE_HELP: &str = "the third line of a card is like `Creature Elf` or `Instant`";
const LAYOUTS: [(&str, Layout); 4] = [
    ("split", Layout::Split),
    ("flip", Layout::Flip),
    ("transforming", Layout::Transforming),
    ("modal", Layout::Modal),
];

pub(crate) fn check(card: &ast::Card, input: Input<'_>, diagnostics: &mut Vec<Diagnostic>) -> CheckedCard {
    let Some(front) = card.faces.first() else {
        return CheckedCard { name: String::new(), span: card.span, verdict: Verdict::Broken };
    };
    let mut checker = Checker::new(input, front, Memory::default());
    let mut faces = checker.faces(card);
    if !checker.memory.wanted.is_empty() {
        let memory = Memory { second_pass: true, ..checker.memory };
        checker = Checker::new(input, front, memory);
        faces = checker.faces(card);
    }
    let layout = layout(card);
    let layout = checker.attempt(layout).unwrap_or(Layout::Split);
    let name = match layout {
        Layout::Split => card.faces.iter().map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // "),
        _ => front.name.text.to_string(),
    };
    let script = checker.quote(card.span).to_owned();
    let (abilities, tokens) = (std::mem::take(&mut checker.abilities), std::mem::take(&mut checker.tokens));
    let mut compiled = Card::new(&name, layout, faces);
    (compiled.tokens, compiled.abilities, compiled.script) = (tokens, abilities, script);
    if !checker.broken
        && checker.todo.is_none()
        && let Err(InvalidCard { problem, .. }) = compiled.validate()
    {
        checker.report(fault!(
            TooLarge,
            front.name.span,
            "this card can't be compiled: {problem}",
            "make its abilities simpler"
        ));
    }
    if !checker.broken && checker.todo.is_none() {
        crate::lint::lint(card, &compiled, &checker.origins, diagnostics);
    }
    let verdict = match checker.todo {
        _ if checker.broken => Verdict::Broken,
        Some(words) => Verdict::Unfinished(words.text.to_string()),
        None => Verdict::Playable(compiled),
    };
    checker.blame_definitions(|_| true);
    diagnostics.append(&mut checker.diagnostics);
    diagnostics.extend(checker.todo.map(|words| {
        fault!(
            Unfinished,
            words.span,
            "{name} is unfinished",
            "it can't be played until this line is replaced by its script"
        )
    }));
    CheckedCard { name, span: front.name.span, verdict }
}

fn layout(card: &ast::Card) -> Lowered<Layout> {
    let members = card.faces.iter().flat_map(|face| &face.members);
    let mut stated = members.filter_map(|member| if let Member::Layout(word) = member { Some(word) } else { None });
    let Some(Word { text, span }) = stated.next() else {
        return Ok(if card.faces.len() == 1 { Layout::Normal } else { Layout::Split });
    };
    if let Some(other) = stated.find(|other| other.text != *text) {
        return repeated("Layout", other);
    }
    match LAYOUTS.iter().find(|(name, _)| name == text) {
        Some(_) if card.faces.len() == 1 => {
            fail!(MissingField, *span, "this card has only one face", "begin the second with `// Its Name`")
        }
        Some((_, layout)) => Ok(*layout),
        None => {
            let fault = fault!(
                UnknownWord,
                *span,
                "`{text}` is not a layout",
                "write `split`, `flip`, `transforming` or `modal`"
            );
            Err(fault.respelling(text, nearest(text, LAYOUTS.map(|(name, _)| name))).into())
        }
    }
}

/// The number in one side of a size, with `*` as 0.
pub(crate) fn constant_part(side: &str) -> Option<i32> {
    let number =
        side.strip_suffix("+*").or_else(|| side.strip_suffix("-*")).or_else(|| side.strip_prefix("*+")).unwrap_or(side);
    if side == "*" { Some(0) } else { number.parse().ok().filter(|number: &i32| number.unsigned_abs() <= MAX_NUMBER) }
}

pub(crate) fn printed_size(size: &Word) -> Lowered<Size> {
    match size.text.split_once('/').and_then(|(power, toughness)| constant_part(power).zip(constant_part(toughness))) {
        Some((power, toughness)) => {
            Ok(Size { power, toughness, starred: size.text.contains('*').then(|| size.text.to_string()) })
        }
        None => fail!(BadSize, size.span, "this is not a size", "write it like `2/2` or `*/1+*`"),
    }
}

/// The first `Todo:` line of a face that is not nested in a step.
fn first_todo(face: &ast::Face) -> Option<&Word> {
    face.members.iter().find_map(|member| match member {
        Member::Todo(words) => Some(words),
        Member::Ability(ability) => ability
            .fields
            .iter()
            .find_map(|field| if let ast::FieldKind::Todo(words) = &field.kind { Some(words) } else { None }),
        _ => None,
    })
}

/// Whether X is announced when a face is cast.
fn announces_x(face: &ast::Face) -> bool {
    face.members.iter().any(|member| match member {
        Member::Keywords(keywords) => keywords.iter().any(|keyword| mentions_x(&keyword.arguments)),
        Member::Ability(ability) => mentions_x(ability.kind.costs()),
        _ => false,
    })
}

impl<'a> Checker<'a> {
    fn faces(&mut self, card: &'a ast::Card) -> Vec<Face> {
        self.todo = card.faces.iter().find_map(first_todo);
        let lower = |tree| {
            (self.face, self.scope, self.casting_slots) = (tree, Scope::new(Zones::BATTLEFIELD), 0);
            let face = self.face(tree, false);
            let allowed = self.enchants.take();
            let attached = self.check_hosts(&face, allowed, Before::default());
            self.attempt(attached);
            face
        };
        card.faces.iter().map(lower).collect()
    }

    /// Lowers a card's face, or a defined token's.
    pub(crate) fn face(&mut self, tree: &'a ast::Face, is_token: bool) -> Face {
        let mut face = Face::new(tree.name.as_str(), Types::empty());
        let reported = self.diagnostics.len();
        face.cost = tree.cost.as_ref().map(mana_cost).and_then(|cost| self.attempt(cost));
        face.colors = face.cost.as_ref().map(ManaCost::colors).unwrap_or_default();
        face.size = tree.size.as_ref().map(printed_size).and_then(|size| self.attempt(size));
        let typed = self.type_line(tree, &mut face);
        self.attempt(typed);
        self.marks.extend(marks_of(&tree.members));
        let is_spell = face.types.intersects(Types::INSTANT | Types::SORCERY);
        let has_spell =
            |member: &&Member| matches!(member, Member::Ability(ability) if ability.kind == ast::AbilityKind::Spell);
        let untyped = self.diagnostics.len() > reported && tree.members.iter().any(|member| has_spell(&member));
        self.scope.home = if is_spell || untyped { Zones::STACK } else { Zones::BATTLEFIELD };
        self.scope.never_permanent = self.scope.home == Zones::STACK;
        self.scope.starred = tree.size.as_ref().map(Word::as_str).filter(|size| size.contains('*'));
        self.scope.has_x = face.cost.as_ref().is_some_and(|cost| cost.x > 0) || announces_x(tree);
        let (mut bundle, mut given_text) = (Bundle::default(), Vec::new());
        for member in &tree.members {
            let result = match member {
                Member::Text(text) => {
                    given_text.push(text.as_str());
                    Ok(())
                }
                Member::Layout(_) if !is_token => Ok(()),
                Member::Color(words) => words.iter().try_for_each(|word| color(word).map(|color| face.colors |= color)),
                Member::Loyalty(word) if face.loyalty.is_some() => repeated("Loyalty", word),
                Member::Loyalty(word) => loyalty(word).map(|loyalty| face.loyalty = Some(loyalty)),
                _ => {
                    let known = bundle.abilities.len();
                    self.member(member, &mut bundle);
                    self.origins.extend(bundle.abilities[known..].iter().map(|&index| (index, member)));
                    Ok(())
                }
            };
            self.attempt(result);
        }
        face.text = if given_text.is_empty() { bundle.text.join("\n") } else { given_text.join("\n") };
        (face.keywords, face.abilities) = (bundle.keywords, bundle.abilities);
        if let Some(Member::Ability(second)) = tree.members.iter().filter(has_spell).nth(1) {
            self.report(fault!(Misplaced, second.span, "a card has one `Spell` block", "put these lines in the first"));
        }
        if self.todo.is_none() && !self.broken {
            let whole = self.check_whole(tree, &face);
            self.incomplete = false;
            self.attempt(whole);
        }
        face
    }

    fn type_line(&mut self, tree: &ast::Face, face: &mut Face) -> Lowered<()> {
        let library = self.input.library;
        let mut subtypes = Vec::new();
        for word @ Word { text, span } in &tree.types {
            match (Types::from_word(if text == "Tribal" { "Kindred" } else { text }), library.subtype(text)) {
                (Some(types), _) => face.types |= types,
                (_, Some(subtype)) => subtypes.push((subtype, *span)),
                _ => return Err(self.unknown_type(word, face.types).into()),
            }
        }
        let span = tree.types.iter().map(|word| word.span).reduce(|all, span| all.to(span)).unwrap_or(tree.name.span);
        let (is_spell, is_permanent) =
            (face.types.intersects(Types::INSTANT | Types::SORCERY), face.types.intersects(Types::PERMANENT));
        if !is_spell && !is_permanent {
            fail!(BadTypeLine, span, "this card has no card type", "{TYPE_LINE_HELP}");
        } else if is_spell == is_permanent {
            fail!(BadTypeLine, span, "a card is a permanent, or else an instant or a sorcery", "{TYPE_LINE_HELP}");
        }
        for ((name, kind), span) in subtypes {
            if !face.types.intersects(kind.carriers()) {
                let carriers = kind.carriers().words().collect::<Vec<_>>().join("` or `");
                fail!(
                    BadTypeLine,
                    span,
                    "this card's types can't have the subtype {name}",
                    "it needs the type `{carriers}`"
                );
            }
            face.subtypes.push(name.clone());
        }
        Ok(())
    }

    /// Reports a word of a type line, which comes after these types.
    fn unknown_type(&self, Word { text, span }: &Word, types: Types) -> Diagnostic {
        let subtypes = self.input.library.subtypes();
        let known = subtypes.iter().map(|(name, _)| name.as_str()).chain(Types::WORDS.iter().map(|(_, word)| *word));
        let near = nearest(text, known);
        if !types.intersects(Types::CARD_TYPES) {
            return fault!(BadTypeLine, *span, "`{text}` is not a card type", "{TYPE_LINE_HELP}")
                .suggesting(near)
                .sure_if(near.is_some_and(|near| is_label_slip(text, near)));
        }
        let last = (types & Types::CARD_TYPES).words().last().filter(|_| types.intersects(Types::PERMANENT));
        let kind =
            if types.intersects(Types::CREATURE | Types::KINDRED) { "Creature" } else { last.unwrap_or("Spell") };
        // Subtypes are made up all the time, so one that is near another is no sign of a slip.
        let is_sure = |near: &str| {
            near.eq_ignore_ascii_case(text) || Types::from_word(near).is_some() && near.len() > 5 && is_slip(text, near)
        };
        let fault = fault!(UnknownSubtype, *span, "`{text}` is not a subtype", "");
        fault.declared_by(format!("Define {kind} Types: {text}")).suggesting(near).sure_if(near.is_some_and(is_sure))
    }

    /// Checks that a face has what its types call for, and no more.
    fn check_whole(&self, tree: &ast::Face, face: &Face) -> Lowered<()> {
        let (name, span) = (tree.name.as_str(), tree.name.span);
        let abilities = || face.abilities.iter().map(|index| &self.abilities[usize::from(index.0)]);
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
            Some(size) if !face.types.contains(Types::CREATURE) && !has_subtype("Vehicle") => {
                fail!(
                    BadSize,
                    size.span,
                    "{name} has a size, and is not a creature",
                    "add `Creature` to its types, or remove the size"
                );
            }
            Some(size) if size.text.contains('*') && !self.abilities.iter().any(sets_size) => {
                fail!(BadSize, size.span, "nothing says what `*` is", "add a `Static Ability` with `Effect: * is …`");
            }
            _ => {}
        }
        let loyalty = tree
            .members
            .iter()
            .find_map(|member| if let Member::Loyalty(word) = member { Some(word.span) } else { None });
        match (face.types.contains(Types::PLANESWALKER), loyalty) {
            _ if face.cost.is_none() => {}
            (true, None) => {
                fail!(BadSize, span, "{name} is a planeswalker with no loyalty", "add a line such as `Loyalty: 3`")
            }
            (false, Some(span)) => fail!(BadSize, span, "only a planeswalker has loyalty", "remove this line"),
            _ => {}
        }
        if has_subtype("Aura") && !abilities().any(|ability| matches!(ability.kind, AbilityKind::Enchant(_))) {
            fail!(
                MissingField,
                span,
                "{name} is an Aura that enchants nothing",
                "add a line such as `Enchant creature`"
            );
        }
        let mut keywords =
            tree.members.iter().flat_map(|member| if let Member::Keywords(list) = member { &list[..] } else { &[] });
        if let Some(enchant) = keywords.find(|keyword| keyword.name.text == "enchant").filter(|_| !has_subtype("Aura"))
        {
            fail!(
                Misplaced,
                enchant.name.span,
                "only an Aura enchants something",
                "make its type line `Enchantment Aura`"
            );
        }
        if self.scope.home == Zones::STACK && face.abilities.is_empty() {
            fail!(MissingField, span, "{name} does nothing", "add a `Spell` block, with a `Resolve:` line");
        }
        Ok(())
    }
}

fn repeated<T>(label: &str, value: &Word) -> Lowered<T> {
    fail!(Misplaced, value.span, "this card already has a `{label}:` line", "remove one of them");
}

fn color(word: &Word) -> Lowered<Colors> {
    let text = word.as_str();
    Colors::from_word(text).ok_or_else(|| {
        let fault = fault!(
            UnknownWord,
            word.span,
            "`{text}` is not a color",
            "write `white`, `blue`, `black`, `red` or `green`"
        );
        fault.respelling(text, nearest(text, Colors::all().words())).into()
    })
}

fn loyalty(word: &Word) -> Lowered<i32> {
    match constant_part(word.as_str()).filter(|&loyalty| loyalty >= 0 && !word.text.contains('*')) {
        Some(loyalty) => Ok(loyalty),
        None => fail!(
            BadSize,
            word.span,
            "this is not a loyalty",
            "write a number; for X, write 0 and `Effect: this enters with X loyalty counters`"
        ),
    }
}
