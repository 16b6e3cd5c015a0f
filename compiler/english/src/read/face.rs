//! Gathers a face's paragraphs into blocks.

use cardwright_grammar::ast::{Keyword, Member};
use winnow::Parser;
use winnow::combinator::separated;

use super::input::{Input, NO, Parsed, Scope, Words, words};
use super::lexicon::Lexicon;
use super::token::Paragraph;
use super::{FaceText, Obstacle, Piece, Refusal};

pub fn read(lexicon: &Lexicon, face: &FaceText) -> Vec<Piece> {
    let piece = |line: &str| {
        let paragraph = Paragraph::new(line);
        let tokens = paragraph.tokens(lexicon, &[face.name]);
        let scope = Scope::new(lexicon, face.name, &paragraph.text);
        let mut input = Input { input: &tokens, state: &scope };
        let reading = match separated(1.., keyword, words(",")).parse_next(&mut input) {
            Ok(keywords) if input.input.is_empty() => Ok(vec![Member::Keywords(keywords)]),
            _ => {
                let words: Vec<_> = input.input.iter().take(4).map(|token| token.word).collect();
                Err(Refusal { obstacle: Obstacle::Wording, words: words.join(" ") })
            }
        };
        Piece { text: line.to_owned(), reading }
    };
    face.text.lines().map(piece).collect()
}

fn keyword(input: &mut Input) -> Parsed<Keyword> {
    let candidates = &input.token().ok_or(NO)?.senses.keywords;
    input.advance(1);
    let found = candidates.iter().find(|keyword| keyword.parameters.is_empty() && input.eat(&keyword.rest));
    Ok(Keyword::new(found.ok_or(NO)?.name.clone()))
}
