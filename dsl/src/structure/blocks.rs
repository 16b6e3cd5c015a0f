//! Reads keyword lines, blocks and their fields.

use cardwright_grammar::Line;
use cardwright_grammar::ast::{
    Ability, AbilityKind, Condition, Cost, CostKind, Detail, Field, FieldKind, Member, TermKind, Word,
};
use cardwright_grammar::token::Goal;

use super::faces::is_type_line;
use super::labels::{self, says};
use super::{Reader, Row, chapters};
use crate::nearest::is_label_slip;
use crate::{Code, Diagnostic, Span, nearest};

/// The blocks whose heading is a line of its own.
const HEADED: [AbilityKind; 5] =
    [AbilityKind::Spell, AbilityKind::Activated, AbilityKind::Triggered, AbilityKind::Static, AbilityKind::Replacement];
const FIELD_LABELS: [&str; 14] = [
    "Resolve", "Target", "Cost", "Trigger", "Effect", "If", "Text", "Todo", "Zone", "Only", "How", "Choose", "Event",
    "Instead",
];
const MEMBER_LABELS: [&str; 8] =
    ["Loyalty", "Defense", "Prototype", "Color", "Layout", "Alternative Cost", "Optional Cost", "Additional Cost"];

/// Whether the steps among some fields need `Resolve:`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Steps {
    Labelled,
    Bare,
}

/// The label that a row has, or most likely means.
fn meant_label(label: &str) -> Option<&'static str> {
    let labels = || FIELD_LABELS.into_iter().chain(MEMBER_LABELS).chain(Detail::ALL.map(Detail::label));
    labels().find(|known| *known == label).or_else(|| nearest(label, labels()))
}

impl<'a> Reader<'_, 'a> {
    /// Reads every remaining row.
    pub(super) fn all_members(&mut self) -> Vec<Member> {
        let mut members = Vec::new();
        while let Some(row) = self.peek() {
            members.extend(self.members(row.indent.min(self.rows[0].indent)));
        }
        members
    }

    pub(super) fn members(&mut self, indent: usize) -> Vec<Member> {
        let mut members = Vec::new();
        while let Some(row) = self.peek_at(indent) {
            let member = self.member(row);
            if matches!(member, Member::Error(_)) {
                self.skip_deeper(indent);
            }
            members.push(member);
        }
        members
    }

    fn member(&mut self, row: Row<'a>) -> Member {
        if let Some(numbers) = chapters::heading(row, self.scope.lexicon) {
            self.index += 1;
            let indent = self.indent_of_fields(row);
            return chapters::ability(&numbers, self.fields(indent), row.span()).into();
        }
        if let Some(kind) = self.heading(row) {
            if self.hoist_intruder(row) {
                return self.member(self.rows[self.index]);
            }
            self.index += 1;
            let indent = self.indent_of_fields(row);
            let fields = self.fields(indent);
            return self.with_replacement(Ability { kind, fields, span: row.span() }).into();
        }
        let Some((label, value)) = row.bulleted().unwrap_or(row).labelled() else {
            self.index += 1;
            if !self.misplaced_size(row)
                && let Some(Line::Keywords(keywords)) = self.value(Goal::Keywords, row)
            {
                return Member::Keywords(keywords);
            }
            return Member::Error(row.span());
        };
        if FIELD_LABELS.contains(&label.text) && !matches!(label.text, "Text" | "Todo") {
            return self.headless_block(row);
        }
        self.index += 1;
        let cost_kind = match self.label(label) {
            Some("Text") => return Member::Text(value.word()),
            Some("Todo") => return Member::Todo(value.word()),
            Some("Loyalty") => return Member::Loyalty(value.word()),
            Some("Defense") => return Member::Defense(value.word()),
            Some("Prototype") => return self.prototype(value),
            Some("Layout") => return Member::Layout(value.word()),
            Some(label) if let Some(detail) = Detail::labelled(label) => return Member::Printing(detail, value.word()),
            Some("Color") => {
                let words = value
                    .text
                    .split(|mark: char| mark.is_whitespace() || mark == ',')
                    .filter(|word| !matches!(*word, "" | "and"));
                return Member::Color(words.map(|word| value.part(word).word()).collect());
            }
            Some("Alternative Cost") => AbilityKind::AlternativeCost,
            Some("Optional Cost") => AbilityKind::OptionalCost,
            Some("Additional Cost") => AbilityKind::AdditionalCost,
            _ => {
                // The rest of a card that has been given labels would only repeat this.
                while label.text == "Name" && self.peek().is_some_and(|next| !next.after_blank) {
                    self.index += 1;
                }
                return Member::Error(row.span());
            }
        };
        let costs = self.value(Goal::Costs, value);
        let fields = self.fields(row.indent);
        match costs {
            Some(Line::Costs(costs)) => Ability { kind: cost_kind(costs), fields, span: row.span() }.into(),
            _ => Member::Error(row.span()),
        }
    }

    /// The kind of block that a row begins. A slip in its name is reported.
    fn heading(&mut self, row: Row<'_>) -> Option<AbilityKind> {
        let named = |name: &str| HEADED.iter().find(|kind| says(name, kind.heading())).cloned();
        if let Some(kind) = named(row.text) {
            return Some(kind);
        }
        let is_field = |next: &Row<'_>| next.labelled().is_some_and(|(label, _)| FIELD_LABELS.contains(&label.text));
        self.rows.get(self.index + 1).filter(|next| is_field(next))?;
        let names = || HEADED.iter().map(AbilityKind::heading);
        let short = || names().find(|name| name.strip_suffix(" Ability") == Some(row.text));
        let meant = nearest(row.text, names()).or_else(short)?;
        let diagnostic = Diagnostic::new(Code::UnknownField, row.span(), format!("`{}` is not a block", row.text), "");
        self.diagnostics
            .push(diagnostic.suggesting(Some(meant)).sure_if(meant.contains(' ') || is_label_slip(row.text, meant)));
        named(meant)
    }

    /// Reads fields that have no heading, as the block that they most likely are.
    fn headless_block(&mut self, row: Row<'a>) -> Member {
        let start = self.index;
        let reported = self.diagnostics.len();
        let fields = self.fields(row.indent);
        self.index = self.index.max(start + 1);
        // A label tells, though its line could not be read.
        let own = self.rows[start..self.index].iter().filter(|own| own.indent == row.indent);
        let telling = own.filter_map(Row::labelled).find_map(|(label, _)| match label.text {
            "Cost" => Some(AbilityKind::Activated),
            "Trigger" => Some(AbilityKind::Triggered),
            "Effect" => Some(AbilityKind::Static),
            "Event" => Some(AbilityKind::Replacement),
            _ => None,
        });
        let kind = telling.unwrap_or(AbilityKind::Spell);
        let name = kind.heading();
        let after_bad_line = self.diagnostics[..reported]
            .last()
            .is_some_and(|last| start > 0 && self.rows[start - 1].span().touches(last.span.start as usize));
        if !after_bad_line {
            let help = format!("put `{name}` on the line above");
            let diagnostic = Diagnostic::new(Code::MissingField, row.span(), "this line is in no block", help);
            let heading = format!("{name}\n{}", " ".repeat(row.indent));
            let diagnostic = diagnostic.with_fix(Span::new(row.offset, row.offset), heading);
            self.diagnostics.insert(reported, diagnostic.sure_if(self.can_only_be(&kind, &fields)));
        } else if kind == AbilityKind::Activated && fields.len() == 1 {
            // The cost is of whatever that line meant to begin.
            return Member::Error(row.span());
        }
        self.with_replacement(Ability { kind, fields, span: row.span() }).into()
    }

    /// Whether some fields with no heading must be one block of this kind. On an instant, a `Cost:` or an `Effect:` is
    /// more likely the spell's.
    fn can_only_be(&self, kind: &AbilityKind, fields: &[Field]) -> bool {
        use FieldKind::*;
        let types = self.rows.iter().take(3).rfind(|row| is_type_line(row)).filter(|_| self.depth == 0);
        let is_spell = types.is_some_and(|row| row.text.contains("Instant") || row.text.contains("Sorcery"));
        let mut after_step =
            fields.iter().skip_while(|field| !matches!(field.kind, Resolve(_) | Instead(_) | Effect(_)));
        let is_several =
            after_step.any(|field| matches!(field.kind, Cost(_) | Trigger(_) | Event(_) | If(_) | Zone(_)));
        let suits = match kind {
            AbilityKind::Spell => is_spell,
            AbilityKind::Activated | AbilityKind::Static => !is_spell,
            _ => true,
        };
        suits && !is_several
    }

    /// The label that is meant. A slip in it is reported.
    fn label(&mut self, label: Row<'_>) -> Option<&'static str> {
        let meant = meant_label(label.text);
        if meant != Some(label.text) {
            let help = match label.text {
                "Reminder" | "Means" => "it comes straight after the first line of a definition",
                "Name" | "Type" | "Types" => "a card's first three lines have no labels",
                "Keyword" | "Keywords" => "list keywords with no label, or make one with `Define Keyword:`",
                _ => {
                    "a block's lines begin with `Cost:`, `Trigger:`, `Target:`, `If:`, `Only:`, `Zone:`, `How:`, \
                     `Choose:`, `Resolve:`, `Effect:`, `Event:` or `Instead:`"
                }
            };
            let message = format!("`{}` is not a field here", label.text);
            let diagnostic = Diagnostic::new(Code::UnknownField, label.span(), message, help).suggesting(meant);
            self.diagnostics.push(diagnostic.sure_if(meant.is_some_and(|meant| is_label_slip(label.text, meant))));
        }
        meant
    }

    fn fields(&mut self, indent: usize) -> Vec<Field> {
        self.fields_with(indent, Steps::Labelled)
    }

    pub(super) fn fields_with(&mut self, indent: usize, steps: Steps) -> Vec<Field> {
        let (mut fields, start) = (Vec::new(), self.index);
        while let Some(row) = self.peek_at(indent).filter(|row| chapters::heading(*row, self.scope.lexicon).is_none()) {
            let kind = if let Some(first) = row.bulleted() {
                self.rows[self.index] = first;
                self.nested(row, |reader| reader.mode(first)).unwrap_or(FieldKind::Error)
            } else {
                let usual = match fields.last() {
                    Some(Field { kind: FieldKind::Effect(_), .. }) => "Effect",
                    Some(Field { kind: FieldKind::Event(_) | FieldKind::Instead(_), .. }) => "Instead",
                    _ if self.index > 0 && says(self.rows[self.index - 1].text, "Static Ability") => "Effect",
                    _ => "Resolve",
                };
                let (label, value) = match row.labelled() {
                    found
                        if steps == Steps::Bare
                            && found.is_none_or(|(label, _)| labels::standard(label.text).is_none()) =>
                    {
                        (Some("Resolve"), row)
                    }
                    Some((label, _)) if label.text == "Name" => break,
                    Some((label, value))
                        if meant_label(label.text).is_none_or(|meant| FIELD_LABELS.contains(&meant)) =>
                    {
                        (self.label(label), value)
                    }
                    None if let Some((label, value)) = self.unlabelled_field(row, &FIELD_LABELS, usual) => {
                        (Some(label), value)
                    }
                    _ => break,
                };
                self.index += 1;
                label.and_then(|label| self.field(label, value)).unwrap_or_else(|| {
                    self.skip_deeper(indent);
                    FieldKind::Error
                })
            };
            fields.push(Field { kind, span: row.span() });
        }
        self.settle_fields(&mut fields);
        self.give_targets_to_reflexive_triggers(&mut fields, start..self.index);
        fields
    }

    fn mode(&mut self, first: Row<'a>) -> FieldKind {
        let fields = self.fields(first.indent);
        let Some(extra) = self.peek().filter(|row| row.indent >= first.indent) else { return FieldKind::Mode(fields) };
        let help = "a mode has `Target:` and `Resolve:` lines, as in `- Resolve: draw a card`";
        self.error(Code::Misplaced, extra.span(), "this line of a mode has no label", help);
        self.skip_deeper(first.indent - 1);
        FieldKind::Error
    }

    fn field(&mut self, label: &str, value: Row<'a>) -> Option<FieldKind> {
        let goal = match label {
            "Text" => return Some(FieldKind::Text(value.word())),
            "Todo" => return Some(FieldKind::Todo(value.word())),
            "Resolve" => return Some(FieldKind::Resolve(self.statement(value))),
            "Effect" => return Some(FieldKind::Effect(self.statement(value))),
            "Instead" => return Some(FieldKind::Instead(self.statement(value))),
            "If" | "Trigger" | "Event" => Goal::Condition,
            "Cost" => Goal::Costs,
            "Only" | "How" => Goal::Arguments,
            _ => Goal::Term,
        };
        Some(match (label, self.value(goal, value)?) {
            ("If", Line::Condition(condition)) => FieldKind::If(condition),
            ("Trigger", Line::Condition(condition)) => FieldKind::Trigger(condition),
            (_, Line::Condition(Condition::Clause(clause))) => FieldKind::Event(clause),
            (_, Line::Condition(_)) => {
                let help = "give each event an `Event:` line of its own";
                self.error(Code::Syntax, value.span(), "this is not one event", help);
                return None;
            }
            (_, Line::Costs(costs)) => FieldKind::Cost(self.with_loyalty(costs, value)),
            ("Only", Line::Arguments(arguments)) => FieldKind::Only(arguments),
            (_, Line::Arguments(arguments)) => FieldKind::How(arguments),
            ("Target", Line::Term(what, name)) => FieldKind::Target { what, name },
            ("Zone", Line::Term(term, None)) => FieldKind::Zone(term),
            ("Choose", Line::Term(term, None)) => FieldKind::Choose(term),
            _ => return self.unnameable(value),
        })
    }

    /// On a planeswalker, a bare `0` is a loyalty cost (606.3). `{0}` is mana there too.
    fn with_loyalty(&self, mut costs: Vec<Cost>, value: Row<'_>) -> Vec<Cost> {
        if let Some(Cost { kind: CostKind::Term(term), .. }) = costs.first_mut()
            && self.is_planeswalker
            && self.depth == 0
            && term.kind == TermKind::Number(0)
            && value.text.starts_with('0')
        {
            term.kind = TermKind::Loyalty(Word { text: "0".into(), span: term.span });
        }
        costs
    }

    pub(super) fn unnameable<T>(&mut self, value: Row<'_>) -> Option<T> {
        self.error(Code::ExtraWords, value.span(), "this line can't be given a name", "remove `as` and the name");
        None
    }
}
