//! The table of what authors write out of habit.

use std::sync::LazyLock;

use cardwright_dsl::{Code, Lexicon, Part};
use regex_lite::Regex;

pub(super) struct Habit {
    /// The only kind of error that it explains, if there is one.
    code: Option<Code>,
    pattern: Regex,
    pub remedy: Remedy,
    /// Whether its remedy is the only thing that can be meant.
    pub is_sure: bool,
    /// What is wrong.
    pub message: &'static str,
}

pub(super) enum Remedy {
    Replacement(&'static str),
    /// Each match is where a new step begins.
    Split,
    /// There is no one right edit.
    Help(&'static str),
}

pub(super) static HABITS: LazyLock<Vec<Habit>> = LazyLock::new(|| {
    let (mut habits, mut code, mut message) = (Vec::new(), None, "");
    for line in include_str!("habits.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let Some(row) = line.strip_prefix("  ") else {
            (code, message) = match line.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
                Some((code, message)) => (Some(Code::from_name(code).expect("a habit's code is known")), message),
                None => (None, line),
            };
            continue;
        };
        let (pattern, remedy) =
            match (row.split_once("  =>").or_else(|| row.split_once("  ~>")), row.split_once("  ?> ")) {
                (Some((pattern, " SPLIT")), _) => (pattern, Remedy::Split),
                (Some((pattern, new)), _) => (pattern, Remedy::Replacement(new.strip_prefix(' ').unwrap_or(new))),
                (_, Some((pattern, help))) => (pattern, Remedy::Help(help)),
                _ => unreachable!("a habit has a remedy: {row}"),
            };
        let pattern = Regex::new(&format!("(?m){pattern}")).expect("a habit's pattern is valid");
        habits.push(Habit { code, pattern, remedy, is_sure: !row.contains("  ~>"), message });
    }
    habits
});

impl Habit {
    pub fn may_explain(&self, code: Code, lines: &str) -> bool {
        self.code.is_none_or(|own| own == code) && self.pattern.is_match(lines)
    }

    /// Some lines, which have no margin, without the habit.
    pub fn mended(&self, lines: &str, lexicon: &Lexicon) -> Option<String> {
        let new = match self.remedy {
            Remedy::Replacement(new) => self.pattern.replace_all(lines, new.replace("\\n", "\n")).into_owned(),
            Remedy::Split => self.in_steps(lines, lexicon)?,
            Remedy::Help(_) => return None,
        };
        (new != lines).then_some(new)
    }

    /// A line of several steps as a line for each, unless a word of one step may also be meant for another.
    fn in_steps(&self, line: &str, lexicon: &Lexicon) -> Option<String> {
        const SHARED: [&str; 10] =
            ["may", "long", "if", "unless", "otherwise", "until", "turn", "where", "each", "next"];
        let (label, value) = line.split_once(": ").filter(|(label, _)| matches!(*label, "Resolve" | "Instead"))?;
        if value.split([' ', ',', '.']).any(|word| SHARED.iter().any(|shared| word.eq_ignore_ascii_case(shared))) {
            return None;
        }
        let mut steps: Vec<String> = Vec::new();
        let mut is_yours = true;
        for step in self.pattern.replace_all(value.trim_end_matches('.'), "\n$1").lines() {
            let (first, rest) = step.split_at(step.find(' ').unwrap_or(step.len()));
            let first = first.to_lowercase();
            // A verb with no subject goes on with the subject before it, but on a line of its own it is yours.
            match lexicon.spellings().find(|own| own.part == Part::Verb && own.text.split(' ').next() == Some(&first)) {
                Some(_) if first != "target" && !is_yours => return None,
                Some(_) if first != "target" => {}
                _ => is_yours = first == "you",
            }
            steps.push(format!("{label}: {first}{rest}"));
        }
        Some(steps.join("\n"))
    }
}
