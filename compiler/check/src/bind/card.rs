//! Whole cards: their faces, type lines and sizes.

use cardwright_dsl::ast::{self, Word};
use cardwright_dsl::{MAX_NUMBER, is_label_slip, is_slip, nearest};
use cardwright_ir::{Colors, Layout, ManaCost, Name, Types};
use cardwright_typed::{Card, Checked, Diagnostic, Face, Member, fail, fault};

use super::lines::todo;
use super::terms::{mana_cost, printed_size};
use super::{Binder, Bound};
use crate::Library;
use crate::library::marks_of;

const TYPE_LINE_HELP: &str = "the third line of a card is like `Creature Elf` or `Instant`";
const LAYOUTS: [(&str, Layout); 8] = [
    ("split", Layout::Split),
    ("flip", Layout::Flip),
    ("transforming", Layout::Transforming),
    ("modal", Layout::Modal),
    ("adventure", Layout::Adventure),
    ("omen", Layout::Omen),
    ("preparation", Layout::Preparation),
    ("meld", Layout::Meld),
];

/// Binds a card that was parsed from `source`.
pub(crate) fn card<'a>(tree: &'a ast::Card, source: &'a str, library: &'a Library) -> Bound<'a, Card> {
    let mut binder = Binder::new(library, source);
    let todo = tree.faces.iter().find_map(first_todo).map(todo);
    binder.is_unfinished = todo.is_some();
    let faces = tree.faces.iter().map(|face| binder.face(face, false)).collect();
    let layout = binder.attempt(layout(tree)).unwrap_or(Layout::Split);
    let is_broken = binder.lines_lost > 0;
    binder.finish(Card { layout, faces, todo, is_broken })
}

fn layout(card: &ast::Card) -> Checked<Layout> {
    let members = card.faces.iter().flat_map(|face| &face.members);
    let mut stated =
        members.filter_map(|member| if let ast::Member::Layout(word) = member { Some(word) } else { None });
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
            let known = LAYOUTS.map(|(name, _)| name).join("`, `");
            let fault = fault!(UnknownWord, *span, "`{text}` is not a layout", "write one of `{known}`");
            Err(fault.respelling(text, nearest(text, LAYOUTS.map(|(name, _)| name))).into())
        }
    }
}

/// The first `Todo:` line of a face that is not under a step.
fn first_todo(face: &ast::Face) -> Option<&Word> {
    face.members.iter().find_map(|member| match member {
        ast::Member::Todo(words) => Some(words),
        ast::Member::Ability(block) => block
            .fields
            .iter()
            .find_map(|it| if let ast::FieldKind::Todo(words) = &it.kind { Some(words) } else { None }),
        _ => None,
    })
}

impl<'a> Binder<'a> {
    /// A card's face, or a defined token's.
    pub(super) fn face(&mut self, tree: &'a ast::Face, is_token: bool) -> Face {
        let ast::Face { name, cost, types: _, size, members } = tree;
        let lines_lost = self.lines_lost;
        let cost = cost.as_ref().map(mana_cost).and_then(|cost| self.attempt(cost));
        let size = size.as_ref().map(printed_size).and_then(|size| self.attempt(size));
        let (mut types, mut subtypes) = (Types::empty(), Vec::new());
        let typed = self.type_line(tree, &mut types, &mut subtypes);
        self.attempt(typed);
        let is_spell_block =
            |it: &ast::Member| matches!(it, ast::Member::Ability(it) if it.kind == ast::AbilityKind::Spell);
        let is_spell = types.intersects(Types::INSTANT | Types::SORCERY)
            || (self.lines_lost > lines_lost && members.iter().any(is_spell_block));
        self.marks.extend(marks_of(members));
        self.noticed.x = cost.as_ref().is_some_and(|cost| cost.x > 0);
        let (mut colors, mut loyalty) = (cost.as_ref().map(ManaCost::colors).unwrap_or_default(), None);
        let (mut text, mut bound) = (Vec::new(), Vec::new());
        let (mut defense, mut prototype) = (None, None);
        for member in members {
            let result = match member {
                ast::Member::Text(words) => {
                    text.push(words.as_str());
                    continue;
                }
                ast::Member::Layout(_) | ast::Member::Printing(..) if !is_token => continue,
                ast::Member::Color(words) => words.iter().try_for_each(|word| color(word).map(|own| colors |= own)),
                ast::Member::Loyalty(word) if loyalty.is_some() => repeated("Loyalty", word),
                ast::Member::Loyalty(word) => starting_loyalty(word).map(|number| loyalty = Some((number, word.span))),
                ast::Member::Defense(word) if defense.is_some() => repeated("Defense", word),
                ast::Member::Defense(word) => starting_defense(word).map(|number| defense = Some((number, word.span))),
                ast::Member::Prototype(_, size) if prototype.is_some() => repeated("Prototype", size),
                ast::Member::Prototype(cost, size) if !is_token => mana_cost(cost).and_then(|cost| {
                    bound.push(Member::Text(format!("Prototype {cost} — {}", size.text)));
                    printed_size(size).map(|size| prototype = Some((cost, size)))
                }),
                other => {
                    bound.push(self.member(other));
                    continue;
                }
            };
            self.attempt(result);
        }
        if let Some(ast::Member::Ability(second)) = members.iter().filter(|it| is_spell_block(it)).nth(1) {
            let fault = fault!(Misplaced, second.span, "a card has one `Spell` block", "put these lines in the first");
            self.attempt::<()>(Err(fault.into()));
        }
        Face {
            name: name.as_str().into(),
            span: name.span,
            cost,
            colors,
            types,
            subtypes,
            size,
            loyalty,
            defense,
            prototype,
            text: (!text.is_empty()).then(|| text.join("\n")),
            is_spell,
            announces_x: self.noticed.x,
            members: bound,
        }
    }

    fn type_line(&self, tree: &ast::Face, types: &mut Types, subtypes: &mut Vec<Name>) -> Checked<()> {
        let mut stated = Vec::new();
        let mut words = tree.types.iter().peekable();
        while let Some(word @ Word { text, span }) = words.next() {
            let with_next = |next: &&Word| self.library.subtype(&format!("{text} {}", next.text));
            match Types::from_word(if text == "Tribal" { "Kindred" } else { text }) {
                Some(own) => *types |= own,
                None if let Some(subtype) = self.library.subtype(text) => stated.push((subtype, *span)),
                // One subtype is two words long (205.3m).
                None if let Some(subtype) = words.peek().and_then(with_next) => {
                    stated.push((subtype, *span));
                    words.next();
                }
                None => return Err(self.unknown_type(word, *types).into()),
            }
        }
        let span = tree.types.iter().map(|word| word.span).reduce(|all, span| all.to(span)).unwrap_or(tree.name.span);
        let (is_spell, is_permanent) =
            (types.intersects(Types::INSTANT | Types::SORCERY), types.intersects(Types::PERMANENT));
        if !is_spell && !is_permanent {
            fail!(BadTypeLine, span, "this card has no card type", "{TYPE_LINE_HELP}");
        } else if is_spell == is_permanent {
            fail!(BadTypeLine, span, "a card is a permanent, or else an instant or a sorcery", "{TYPE_LINE_HELP}");
        }
        for ((name, kind), span) in stated {
            if !types.intersects(kind.carriers()) {
                let carriers = kind.carriers().words().collect::<Vec<_>>().join("` or `");
                fail!(
                    BadTypeLine,
                    span,
                    "this card's types can't have the subtype {name}",
                    "it needs the type `{carriers}`"
                );
            }
            subtypes.push(name.clone());
        }
        Ok(())
    }

    /// Reports a word of a type line, which comes after these types.
    fn unknown_type(&self, Word { text, span }: &Word, types: Types) -> Diagnostic {
        let subtypes = self.library.subtypes();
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
}

pub(super) fn repeated<T>(label: &str, value: &Word) -> Checked<T> {
    fail!(Misplaced, value.span, "this card already has a `{label}:` line", "remove one of them");
}

fn color(word: &Word) -> Checked<Colors> {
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

fn starting_defense(word: &Word) -> Checked<i32> {
    match word.text.parse::<u32>() {
        Ok(defense) if defense <= MAX_NUMBER => Ok(defense as i32),
        _ => fail!(BadSize, word.span, "this is not a defense", "write a number"),
    }
}

fn starting_loyalty(word: &Word) -> Checked<i32> {
    match word.text.parse::<u32>() {
        Ok(loyalty) if loyalty <= MAX_NUMBER => Ok(loyalty as i32),
        _ => {
            let help = "write a number; for X, write 0 and `Effect: this enters with X loyalty counters`";
            fail!(BadSize, word.span, "this is not a loyalty", "{help}");
        }
    }
}
