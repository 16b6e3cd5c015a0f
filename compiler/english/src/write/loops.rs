//! `for each` as a sentence.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::tree::*;

/// Who does a step, or decides on it.
fn doer(step: &Statement) -> Option<&Term> {
    match &step.kind {
        StatementKind::May { who, .. } => Some(who),
        _ => sentence_of(step)?.clause.subject.as_ref(),
    }
}

impl Narrator<'_> {
    pub(super) fn for_each(&mut self, over: &Term, name: Option<&Word>, steps: &[&Statement]) -> String {
        if let Some((players, opening)) = self.taking_turns(over) {
            return format!("{opening} {}", self.for_each(&players, name, steps));
        }
        let members = match name.zip(self.one_per_opponent(over)) {
            Some((name, one)) => {
                self.mentions.declare_in_place_of(over, &one, name);
                NounWord::Opponent.text().to_owned()
            }
            None => {
                let members = self.each_of(over);
                name.into_iter().for_each(|name| self.mentions.declare_member(name, over));
                members
            }
        };
        let outer = std::mem::replace(&mut self.of_each_opponent, members == "opponent");
        let is_members = |step: &&Statement| {
            doer(step).is_some_and(|who| {
                who.is(Pronoun::They)
                    || matches!(&who.kind, TermKind::Name(it) if name.is_some_and(|name| name.text == it.text))
            })
        };
        let start = self.mentions.named.len();
        let is_of_group = members.starts_with("of those ");
        let said = if steps.first().is_some_and(is_members) && (self.is_player(over) || is_of_group) {
            self.as_each_ones(&members, steps, steps.iter().take_while(|step| is_members(step)).count())
        } else {
            format!("for each {members}, {}", self.series(steps))
        };
        self.of_each_opponent = outer;
        self.mentions.gather_finds(steps.iter().filter_map(|step| sentence_of(step)?.name.as_ref()));
        self.mentions.end_loop(start);
        said
    }

    /// `each player discards their hand, then draws seven cards`. The first `own` steps are the member's.
    fn as_each_ones(&mut self, members: &str, steps: &[&Statement], own: usize) -> String {
        let said = self.series(&steps[..own]);
        self.then_say(&steps[own..]);
        match said.strip_prefix("that ").and_then(|rest| rest.split_once(' ')) {
            Some((_, rest)) => format!("each {members} {rest}"),
            None => format!("for each {members}, {said}"),
        }
    }
}
