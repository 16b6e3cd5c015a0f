//! Dice, coins and piles.

use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// The range and the steps of `if the result is 1 to 9:`.
fn table_row(step: &Statement) -> Option<(String, &[Statement])> {
    let StatementKind::If { condition, steps } = &step.kind else { return None };
    let (subject, phrase) = simple_clause(condition).filter(|(_, it)| it.mood == Mood::Plain)?;
    let figure = |term: &Term| if let TermKind::Number(it) = term.kind { Some(it) } else { None };
    let results = phrase
        .object
        .as_ref()
        .filter(|_| subject.is_some_and(|it| *it == crate::build::the(NounWord::Result).into()))?;
    let range = match &results.kind {
        TermKind::Quantity(range) => match &**range {
            Quantity::Between(least, most) => format!("{least}—{most}"),
            Quantity::OrMore(least) => format!("{}+", figure(least)?),
            _ => return None,
        },
        _ => figure(results)?.to_string(),
    };
    Some((range, steps))
}

/// What a count of coins counts: `flip you won` or, of several, `flips you won`.
pub fn coins(tally: &Term, ending: &str) -> Option<String> {
    Some(match head(tally).noun()? {
        NounWord::WinCount => format!("flip{ending} you won"),
        NounWord::LossCount => format!("flip{ending} you lost"),
        NounWord::HeadsCount => format!("coin{ending} that came up heads"),
        NounWord::TailsCount => format!("coin{ending} that came up tails"),
        _ => return None,
    })
}

impl Narrator<'_> {
    /// The lines of a results table, if the steps are all rows of one (706.3a).
    pub(in crate::write) fn results_table(&mut self, steps: &[&Statement]) -> Option<String> {
        let rows: Vec<_> =
            steps.iter().map(|step| table_row(step)).collect::<Option<_>>().filter(|_| steps.len() > 1)?;
        let row = |narrator: &mut Self, (range, steps): &(String, &[Statement])| {
            format!("\n{range} | {}", narrator.sentences(&steps.iter().collect::<Vec<_>>()))
        };
        Some(self.each_afresh(&rows, row).concat())
    }

    /// `An opponent chooses one of those piles. Put that pile …`, where the script says `it` (700.3).
    pub(super) fn pile_and_its_fate(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [choice, fate, ..] = steps else { return None };
        phrase_of(choice).filter(|it| it.verb.is(Verb::Choose) && object_head(it).is(NounWord::Pile))?;
        let mut fate = sentence_of(fate)?.clone();
        let pile = fate.clause.phrases.first_mut()?.object.as_mut().filter(|it| it.is(Pronoun::It))?;
        *pile = crate::build::that(NounWord::Pile);
        let said = self.statement(choice);
        self.then_say(&[&fate.into()]);
        Some((said, 2))
    }

    pub(super) fn chance_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let (name, object) = (phrase.verb.verb()?, phrase.object.as_ref());
        let (words, rest) = match (name, object_head(phrase).noun()) {
            (Verb::RollDice, _) => ("roll one or more dice", self.arguments(phrase)),
            (Verb::Roll, None) => {
                ("roll a", spaced([self.term(object?).replace("or greater", "or higher"), self.arguments(phrase)]))
            }
            (Verb::Roll, _) if let Some(more) = argument(phrase, Preposition::Adding) => {
                ("roll", format!("{} and add {}", self.term(object?), self.amount(more)))
            }
            (Verb::Toss, _) => ("flip", spaced([self.term(object?), self.arguments(phrase)])),
            (Verb::Flip, _) if has_argument(phrase, Adverb::UntilAFlipIsLost) && agreement == Agreement::Command => {
                ("flip", "a coin until you lose a flip".to_owned())
            }
            (Verb::Choose, Some(NounWord::Result)) => ("choose one result", self.arguments(phrase)),
            (Verb::Choose, Some(NounWord::Pile)) => ("choose one of those piles", self.arguments(phrase)),
            (Verb::Separate, _) => {
                let is_open = has_argument(phrase, Adverb::WithOnePileFaceUp);
                let piles = if is_open { "a face-down pile and a face-up pile" } else { "two piles" };
                ("separate", format!("{} into {piles}", self.term(object?)))
            }
            _ => return None,
        };
        Some(spaced([self.verb(words, phrase, agreement), rest]))
    }
}
