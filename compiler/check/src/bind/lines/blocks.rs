//! Keyword lines, and the fields of each kind of block.

use cardwright_dsl::ast::{self, Field, FieldKind};
use cardwright_dsl::vocabulary::{Adverb, Pronoun, Verb};
use cardwright_ir::Zones;
use cardwright_typed::{
    self as typed, Block, BlockKind, Casting, CastingKind, CastingManner, Checked, CostPart, Member,
};
use cardwright_typed::{Repetition, Span, Todo, fail};

use crate::bind::fill::Table;
use crate::bind::terms::pronoun;
use crate::bind::{Binder, Replacing};
use crate::library::mark_of;
use crate::wording::Words;

/// The values of the fields of one kind.
macro_rules! values {
    ($fields:expr, $kind:ident) => {
        $fields.iter().filter_map(|field| if let FieldKind::$kind(value) = &field.kind { Some(value) } else { None })
    };
}
pub(super) use values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    If,
    Zone,
    Cost,
    Only,
    How,
    Target,
    Resolve,
    Choose,
    Mode,
    Trigger,
    Effect,
    Event,
    Instead,
}

/// None for a line that any block can have.
pub(super) fn label(field: &Field) -> Option<Label> {
    Some(match field.kind {
        FieldKind::Text(_) | FieldKind::Todo(_) | FieldKind::Error => return None,
        FieldKind::If(_) => Label::If,
        FieldKind::Zone(_) => Label::Zone,
        FieldKind::Cost(_) => Label::Cost,
        FieldKind::Only(_) => Label::Only,
        FieldKind::How(_) => Label::How,
        FieldKind::Target { .. } => Label::Target,
        FieldKind::Resolve(_) => Label::Resolve,
        FieldKind::Choose(_) => Label::Choose,
        FieldKind::Mode(_) => Label::Mode,
        FieldKind::Trigger(_) => Label::Trigger,
        FieldKind::Effect(_) => Label::Effect,
        FieldKind::Event(_) => Label::Event,
        FieldKind::Instead(_) => Label::Instead,
    })
}

/// What a kind of block is called, the lines that it can have, and those that it must.
fn layout(kind: &ast::AbilityKind) -> (&'static str, &'static [Label], &'static [Label]) {
    use Label::*;
    use ast::AbilityKind as A;
    match kind {
        A::Spell => ("a `Spell`", &[Cost, Only, How, Target, Resolve, Choose, Mode, If, Zone], &[]),
        A::Activated => {
            ("an `Activated Ability`", &[Cost, Only, How, Target, Resolve, Choose, Mode, If, Zone], &[Cost])
        }
        A::Triggered => {
            ("a `Triggered Ability`", &[Trigger, Only, How, Target, Resolve, Choose, Mode, If, Zone], &[Trigger])
        }
        A::Static => ("a `Static Ability`", &[Effect, If, Zone], &[Effect]),
        A::Replacement => ("a `Replacement Ability`", &[Event, Instead, If, Zone], &[Event, Instead]),
        A::AlternativeCost(_) | A::OptionalCost(_) | A::AdditionalCost(_) => ("a cost", &[How, If, Zone], &[]),
    }
}

pub(super) fn check_fields(fields: &[Field], name: &str, allowed: &[Label]) -> Checked<()> {
    let mut is_after_steps = false;
    for (field, own) in fields.iter().filter_map(|field| Some((field, label(field)?))) {
        if !allowed.contains(&own) {
            let known: Vec<String> =
                allowed.iter().filter(|it| **it != Label::Mode).map(|it| format!("`{it:?}:`")).collect();
            let (what, known) =
                (if own == Label::Mode { "modes".to_owned() } else { format!("`{own:?}:` line") }, known.join(", "));
            fail!(Misplaced, field.span, "{name} has no {what}", "it takes {known}; a new block needs its heading");
        }
        if is_after_steps && matches!(own, Label::Cost | Label::Trigger | Label::Event) {
            let help = "move it up or, if it begins a new ability, put a heading above it";
            fail!(Misplaced, field.span, "this `{own:?}:` line comes after the steps", "{help}");
        }
        is_after_steps |= matches!(own, Label::Resolve | Label::Instead);
    }
    Ok(())
}

pub(in crate::bind) fn todo(words: &ast::Word) -> Todo {
    Todo { words: words.text.to_string(), span: words.span, definition: None }
}

fn misplaced<T>(span: Span) -> Checked<T> {
    fail!(Misplaced, span, "this line belongs to a card's face", "put it after the card's size or type line");
}

impl<'a> Binder<'a> {
    /// The lines under a colon, which belong to an ability or an object of their own.
    pub(in crate::bind) fn inner_members(&mut self, members: &'a [ast::Member]) -> Vec<Member> {
        let outer = std::mem::take(&mut self.noticed);
        let bind = |member: &'a ast::Member| match member {
            ast::Member::Text(text) => Member::Text(text.text.to_string()),
            other => self.member(other),
        };
        let members = members.iter().map(bind).collect();
        self.noticed = outer;
        members
    }

    pub(in crate::bind) fn member(&mut self, member: &'a ast::Member) -> Member {
        let bound = self.while_replacing(Replacing::Nothing, |this| match member {
            ast::Member::Keywords(keywords) => this.keywords(keywords).map(Member::Keywords),
            ast::Member::Ability(block) => this.block(block),
            ast::Member::Todo(words) => Ok(Member::Todo(todo(words))),
            ast::Member::Error(_) => {
                this.lines_lost += 1;
                Ok(Member::Error)
            }
            ast::Member::Text(word)
            | ast::Member::Loyalty(word)
            | ast::Member::Defense(word)
            | ast::Member::Printing(_, word)
            | ast::Member::Prototype(_, word)
            | ast::Member::Layout(word) => misplaced(word.span),
            ast::Member::Color(words) => misplaced(words.first().map(|word| word.span).unwrap_or_default()),
        });
        self.attempt(bound).unwrap_or(Member::Error)
    }

    fn block(&mut self, tree: &'a ast::Ability) -> Checked<Member> {
        let ast::Ability { kind, fields, span } = tree;
        self.passages.push(Words::Block(tree));
        let (lines_lost, todo) = (self.lines_lost, values!(fields, Todo).next().map(todo));
        self.lines_lost += fields.iter().filter(|field| field.kind == FieldKind::Error).count();
        let (name, allowed, needed) = layout(kind);
        check_fields(fields, name, allowed)?;
        let zones = self.zones(fields)?;
        // The lines that are left out, or not yet written, may be those that it lacks.
        let is_partial = self.lines_lost > lines_lost || todo.is_some() || self.is_unfinished;
        // What is done from an opening hand needs no cost.
        let is_free = values!(fields, How).flatten().any(|how| how.word.text == Adverb::FromYourOpeningHand.text());
        match needed.iter().find(|it| !is_free && fields.iter().all(|field| label(field) != Some(**it))) {
            Some(_) if is_partial => return Ok(todo.map_or(Member::Error, Member::Todo)),
            Some(missing) => fail!(MissingField, *span, "this block has no `{missing:?}:` line", "{name} needs one"),
            None => {}
        }
        // Only the X of a heading is announced as the card is cast.
        let announces_x = self.noticed.x;
        let kind = self.block_kind(tree, is_partial)?;
        let announces_x = if matches!(kind, BlockKind::Casting(_)) { self.noticed.x } else { announces_x };
        let mut conditions = Vec::new();
        for line in values!(fields, If) {
            let condition = self.condition(line);
            conditions.extend(self.attempt(condition));
        }
        self.noticed.x = announces_x;
        let is_incomplete = self.lines_lost > lines_lost;
        Ok(Member::Block(Box::new(Block { kind, zones, conditions, todo, is_incomplete, span: *span })))
    }

    fn block_kind(&mut self, tree: &'a ast::Ability, is_partial: bool) -> Checked<BlockKind> {
        use ast::AbilityKind as A;
        let fields = &tree.fields[..];
        let body = |this: &mut Self| this.body(fields, tree.span, is_partial);
        Ok(match &tree.kind {
            A::Spell => BlockKind::Spell {
                limits: self.limits(fields),
                choosing: self.manner(fields),
                cost: self.cost_lines(fields),
                body: body(self)?,
            },
            A::Activated => BlockKind::Activated {
                cost: self.cost_lines(fields),
                limits: self.limits(fields),
                manner: self.manner(fields),
                body: body(self)?,
            },
            A::Triggered => {
                let trigger = self.trigger(&values!(fields, Trigger).collect::<Vec<_>>());
                let trigger = self.attempt(trigger);
                BlockKind::Triggered {
                    trigger,
                    limits: self.limits(fields),
                    manner: self.manner(fields),
                    body: body(self)?,
                }
            }
            A::Static => BlockKind::Static(self.statics(values!(fields, Effect))),
            A::Replacement => {
                let events = self.events(values!(fields, Event), true)?;
                let is_own_entry = |clause: &ast::Clause| {
                    clause.subject.as_ref().and_then(pronoun) == Some(Pronoun::This)
                        && clause.phrases.first().is_some_and(|first| first.verb.text == Verb::Enter.text())
                };
                let replacing =
                    if values!(fields, Event).all(is_own_entry) { Replacing::OwnEntry } else { Replacing::Event };
                BlockKind::Replacement {
                    events,
                    steps: self.while_replacing(replacing, |it| it.statements(values!(fields, Instead))),
                }
            }
            A::AlternativeCost(_) => BlockKind::Casting(self.casting(tree, CastingKind::Alternative)?),
            A::OptionalCost(_) => BlockKind::Casting(self.casting(tree, CastingKind::Optional)?),
            A::AdditionalCost(_) => BlockKind::Casting(self.casting(tree, CastingKind::Additional)?),
        })
    }

    fn zones(&mut self, fields: &'a [Field]) -> Checked<Option<Zones>> {
        let mut zones = None;
        for term in values!(fields, Zone) {
            let place = self.place(term)?;
            if place.owner.is_some_and(|owner| !owner.is(typed::Pronoun::You)) {
                fail!(ExtraWords, term.span, "a card is only ever in its owner's zones", "name the zone alone");
            }
            zones = Some(zones.unwrap_or(Zones::empty()) | place.zones);
        }
        Ok(zones)
    }

    pub(super) fn cost_lines(&mut self, fields: &'a [Field]) -> Vec<CostPart> {
        let mut all = Vec::new();
        for line in values!(fields, Cost) {
            let parts = self.cost(line, false);
            all.extend(self.attempt(parts).into_iter().flatten());
        }
        all
    }

    fn limits<T: Table + Default>(&mut self, fields: &'a [Field]) -> T {
        let limits = self.line_of_adjuncts("Only:", values!(fields, Only).flatten());
        self.attempt(limits).unwrap_or_default()
    }

    pub(super) fn manner<T: Table + Default>(&mut self, fields: &'a [Field]) -> T {
        let manner = self.line_of_adjuncts("How:", values!(fields, How).flatten());
        self.attempt(manner).unwrap_or_default()
    }

    fn casting(&mut self, tree: &'a ast::Ability, kind: CastingKind) -> Checked<Casting> {
        let (library, mark) = (self.library, mark_of(&tree.kind));
        let cost = self.cost(tree.kind.costs(), mark.is_some())?;
        let manner: CastingManner = self.manner(&tree.fields);
        if manner.repetition.is_some() && kind != CastingKind::Optional {
            let span =
                values!(tree.fields, How).flatten().map(ast::Argument::span).reduce(Span::to).unwrap_or(tree.span);
            fail!(ExtraWords, span, "only an optional cost is paid `repeatedly` or `onto …`", "write `Optional Cost:`");
        }
        if matches!(manner.perk, Some(typed::Perk::Transformed {} | typed::Perk::Mutating {}))
            && kind != CastingKind::Alternative
        {
            fail!(
                ExtraWords,
                tree.span,
                "only an alternative cost casts a card in this way",
                "write `Alternative Cost:`"
            );
        }
        if matches!(manner.perk, Some(typed::Perk::Untargeted {})) && mark.is_none() {
            fail!(
                MissingWords,
                tree.span,
                "a cost `without targets` needs a name",
                "end it in `as overloaded`, or the like"
            );
        }
        let seen = |text| library.lexicon().mark(text).filter(|_| !self.in_definition).unwrap_or(text);
        let is_spliced = matches!(manner.repetition, Some(Repetition::Splice { .. }));
        let is_own_option = kind == CastingKind::Optional && !is_spliced && !self.in_definition;
        let mark = mark.or(is_own_option.then(|| seen("enhanced")));
        let family = mark.and_then(|mark| mark.split_once('-')).map(|(family, _)| seen(family));
        let family = family.filter(|family| library.has_mark(family)).map(|family| library.mark(family));
        Ok(Casting { kind, cost, manner, mark: mark.map(|mark| library.mark(mark)), family })
    }
}
