//! Votes (701.38).

use cardwright_grammar::ast::*;

use super::Steps;
use super::noun::noun_phrase;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::token::Token;
use crate::read::tree::*;

/// The most words in one option: `Mines of Moria`.
const LONGEST_OPTION: usize = 3;

/// The options of a paragraph's only vote, if that is between words.
pub fn ballot(tokens: &[Token]) -> Vec<String> {
    let mut votes = (2..tokens.len()).filter(|&at| (tokens[at - 2].word, tokens[at - 1].word) == ("votes", "for"));
    let (Some(start), None) = (votes.next(), votes.next()) else { return Vec::new() };
    let words: Vec<&str> =
        tokens[start..].iter().map(|token| token.word).take_while(|word| !matches!(*word, "." | "then")).collect();
    let options: Vec<&[&str]> = words.split(|word| matches!(*word, "," | "or")).filter(|it| !it.is_empty()).collect();
    let is_word = |word: &&str| {
        word.chars().all(char::is_alphabetic) && !matches!(*word, "a" | "an" | "another" | "one" | "target" | "then")
    };
    let are_words = options.iter().all(|option| option.len() <= LONGEST_OPTION && option.iter().all(is_word));
    if are_words && words.contains(&"or") {
        options.iter().map(|option| option.join(" ")).collect()
    } else {
        Vec::new()
    }
}

fn option(input: &mut Input) -> Parsed<String> {
    let scope = input.state;
    scope.ballot.iter().find(|option| input.eat(option)).cloned().ok_or(NO)
}

fn quoted(option: String) -> Term {
    TermKind::Text(option.into()).into()
}

fn count_of(option: String) -> Term {
    the(NounWord::VoteCount).link(Preposition::Of, quoted(option)).into()
}

/// What follows `starting with you, each player votes for`.
pub fn vote(input: &mut Input) -> Parsed<Steps> {
    let options = if input.state.ballot.is_empty() {
        let mut candidates = noun_phrase(input)?;
        let noun = noun_mut(&mut candidates).filter(|noun| noun.determiner == Some(Determiner::A)).ok_or(NO)?;
        noun.determiner = Some(Determiner::All);
        set_plural(noun, true);
        // Every voter has the same candidates.
        let mut is_of_voter = false;
        crate::walk::term(&mut candidates, &mut |term| is_of_voter |= term.is(Pronoun::They));
        require(!is_of_voter)?;
        candidates
    } else {
        joined(Joiner::Or, std::iter::from_fn(|| input.after(",? or?", option)).map(quoted).collect())
    };
    Ok(says(None, verb(Verb::CallAVoteOn).object(options)))
}

/// `each player secretly votes for war or peace, then those votes are revealed`
pub fn secret(input: &mut Input) -> Parsed<Steps> {
    let steps = input.after("each player secretly votes for", vote).ok_or(NO)?;
    input.expect(", then those votes are revealed")?;
    Ok(says(None, phrase_of(&steps[0]).ok_or(NO)?.clone().adverb(Adverb::Secretly)))
}

/// `grace vote`, after `for each` or `the number of`.
pub fn votes(input: &mut Input) -> Parsed<Term> {
    let option = option(input)?;
    input.expect("vote|votes").map(|()| count_of(option))
}

/// `grace gets more votes or the vote is tied`
pub fn outcome(input: &mut Input) -> Parsed<Condition> {
    let own = option(input)?;
    input.expect("gets more votes")?;
    let [first, second] = &input.state.ballot[..] else { return Err(NO) };
    let rival = if own == *first { second } else { first }.clone();
    let comparison =
        if input.eat("or the vote is tied") { Preposition::GreaterThanOrEqualTo } else { Preposition::GreaterThan };
    Ok(holds(count_of(own), verb(Verb::Be).argument(comparison, count_of(rival))))
}

/// `with the most votes or tied for most votes`, which is what the vote has left.
pub fn elected(input: &mut Input) -> Parsed<Modifier> {
    input.expect("with the most votes or tied for most votes")?;
    Ok(Modifier::That(verb(Verb::CallAVoteOn).adverb(Placeholder::ThisWay)))
}
