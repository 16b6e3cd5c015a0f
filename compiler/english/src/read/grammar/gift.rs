//! Gift, whose effect is part of a spell's own text (702.174).

use super::ability::Draft;
use super::body::{Body, Line};
use crate::build::when;
use crate::gift::{on_entering, presents, promise, was_promised};
use crate::read::input::{Input, NO, Parsed, Words};

/// `Gift a card`
pub fn gift(input: &mut Input, of_spell: bool) -> Parsed<Draft> {
    input.expect("gift")?;
    let (_, given) = presents().into_iter().find(|(words, _)| input.eat(&words.to_lowercase())).ok_or(NO)?;
    if of_spell {
        let lines = vec![Line::Steps(vec![when(was_promised(), vec![given])])];
        return Ok(Draft::Sentences(Body { costs: vec![promise()], lines, ..Body::default() }));
    }
    Ok(Draft::Members(vec![promise(), on_entering(given)]))
}
