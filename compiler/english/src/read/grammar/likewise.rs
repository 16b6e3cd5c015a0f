//! `The same is true for first strike, trample, and vigilance.`

use cardwright_grammar::ast::*;

use super::Steps;
use super::body::Line;
use super::keyword::keyword_term;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

/// Repeats a sentence that passes one keyword on, for each of some others.
pub fn for_other_keywords(input: &mut Input, before: Option<&Line>) -> Parsed<Line> {
    input.expect_any(&["the same is true for", "do the same for"])?;
    let (Some(Line::Steps(model)), TermKind::Keywords(Joiner::And, others)) = (before, keyword_term(input)?.kind)
    else {
        return Err(NO);
    };
    let repeated = others.iter().map(|other| with_keyword(model.clone(), other)).collect::<Parsed<Vec<_>>>()?;
    Ok(Line::Steps(repeated.concat()))
}

/// The steps must speak of one keyword, or its counter, at least twice, and of no other.
fn with_keyword(mut steps: Steps, new: &Keyword) -> Parsed<Steps> {
    let mut old = Vec::new();
    walk::terms(&mut steps, &mut |term| match &mut term.kind {
        TermKind::Keywords(_, keywords) => old.extend(keywords.iter_mut().map(|it| std::mem::replace(it, new.clone()))),
        TermKind::Noun(noun) if noun.head().is(NounWord::Counter) => {
            if let [Descriptor::Word { word, .. }, _] = &mut noun.words[..] {
                old.push(Keyword::new(std::mem::replace(word, new.name.clone())));
            }
        }
        _ => {}
    });
    require(old.len() > 1 && old.iter().all(|it| *it == old[0])).map(|()| steps)
}
