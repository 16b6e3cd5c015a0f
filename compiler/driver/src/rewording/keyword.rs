//! Mends the definition of a keyword that is worded as its reminder text is.

use std::sync::LazyLock;

use cardwright_dsl::outline::Role;
use cardwright_dsl::{Diagnostic, Span, vocabulary};
use regex_lite::Regex;

use super::card::{Better, Card, Edit, content};

static OTHER_COST: LazyLock<Regex> = LazyLock::new(|| {
    let offer = r"^Effect: you may (?:cast this(?: spell)? for|pay) (.+) ";
    Regex::new(&format!(r"{offer}(?:rather than|instead of) (?:pay(?:ing)? )?(?:its|this(?: spell)?['’]s) mana cost$"))
        .expect("it is valid")
});
static COST_WAS_PAID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\bthis was cast for its (\w+) cost\b|\b(?:its|the|this['’]s) (\w+) cost was paid\b")
        .expect("it is valid")
});

impl Card<'_> {
    pub(super) fn with_keyword_mended(&self, error: &Diagnostic) -> Option<Better> {
        let heading = self.lines.first()?.whole.text.strip_prefix("Define Keyword:")?;
        let (name, index) = (heading.split('(').next()?.trim(), self.line_of(error)?);
        self.with_counter_declared(error, name)
            .or_else(|| self.with_alternative_cost(error, index, name))
            .or_else(|| self.with_cost_named(error, index, name))
    }

    /// A counter that the keyword's name or its reminder bears out is no slip.
    fn with_counter_declared(&self, error: &Diagnostic, name: &str) -> Option<Better> {
        let declaration = error.declaration.as_ref()?;
        let kind = declaration.strip_prefix("Define Counters: ")?;
        let counter = format!(" {kind} counter");
        if kind != name && !self.lines.iter().any(|line| line.field == "Reminder" && line.value.text.contains(&counter))
        {
            return None;
        }
        let start = self.lines[0].whole.offset;
        self.verified(error.clone(), Edit { range: start..start, text: format!("{declaration}\n\n"), is_sure: true })
    }

    /// A block whose only effect is to offer another cost.
    fn with_alternative_cost(&self, error: &Diagnostic, index: usize, name: &str) -> Option<Better> {
        let (heading, line) = (&self.lines[index.checked_sub(1)?], &self.lines[index]);
        let cost = OTHER_COST.captures(&self.text[content(line)])?;
        let is_alone = self.lines.get(index + 1).is_none_or(|next| matches!(next.role, Role::Block | Role::Keywords));
        if heading.whole.text != "Static Ability" || !is_alone {
            return None;
        }
        let text = format!("Alternative Cost: {} as {}", &cost[1], vocabulary::past(&name.replace(' ', "-")));
        let help = format!("write `{text}` in place of this block");
        let diagnostic =
            Diagnostic::new(error.code, error.span, "another way to pay for a spell has a line of its own", help);
        self.verified(diagnostic, Edit { range: heading.whole.offset..line.whole.range().end, text, is_sure: true })
    }

    /// `this was cast for its mirage cost`, as the adjective that the keyword's one cost declares.
    fn with_cost_named(&self, error: &Diagnostic, index: usize, name: &str) -> Option<Better> {
        let words = content(&self.lines[index]);
        let found = COST_WAS_PAID.captures(&self.text[words.clone()])?;
        let costs = ["Alternative Cost:", "Optional Cost:"];
        let mut costs =
            self.lines.iter().map(|line| line.whole.text).filter(|line| costs.iter().any(|it| line.starts_with(it)));
        let (_, mark) = costs.next().filter(|_| costs.next().is_none())?.rsplit_once(" as ")?;
        let (whole, keyword) = (found.get(0)?, found.get(1).or(found.get(2))?);
        let (span, new) =
            (Span::new(words.start + whole.start(), words.start + whole.end()), format!("this was {mark}"));
        let diagnostic = Diagnostic::new(
            error.code,
            span,
            "a cost that was paid is known by an adjective",
            format!("write `{new}`"),
        );
        (keyword.as_str() == name).then(|| diagnostic.with_fix(span, new).sure_if(true).into())
    }
}
