//! How a copy differs from its original (707.9).

use cardwright_grammar::ast::*;

use super::change::{Gifts, Kept, retention};
use crate::read::grammar::counter::counters_as_it_enters;
use crate::read::grammar::modifier::card_name;
use crate::read::grammar::nominal::{Reading, qualities};
use crate::read::grammar::noun::noun_phrase;
use crate::read::input::{Input, Parsed, Words, require};
use crate::read::tree::*;

#[derive(Clone, Default)]
struct Exception {
    words: Vec<Descriptor>,
    keywords: Vec<Keyword>,
    name: Option<Term>,
    has_this_ability: bool,
    /// Whether the original's types stay, once some are given.
    keeps_types: Option<bool>,
    /// What follows the description.
    arguments: Vec<Argument>,
    members: Vec<Member>,
}

/// `, except it's an artifact in addition to its other types and it has haste`
pub fn copy_exception(input: &mut Input) -> Parsed<(Vec<Argument>, Vec<Member>)> {
    if input.eat("and gains this ability") {
        return Ok(Exception { has_this_ability: true, ..Exception::default() }.finish());
    }
    input.expect(",? except that?")?;
    let mut exception = Exception::default().and_part(input)?;
    while input.sees(",|and")
        && let Some(longer) = input.after(",? and?", |input| exception.clone().and_part(input))
    {
        exception = longer;
    }
    Ok(exception.finish())
}

impl Exception {
    fn and_part(mut self, input: &mut Input) -> Parsed<Self> {
        if let Some(name) = input.after("its name is", card_name) {
            return Ok(Self { name: Some(name), ..self });
        }
        input.eat_any(&["it|they", "the token|tokens|copy|copies", "those creatures"]);
        if input.eat("has|have no mana cost") {
            self.arguments.push(Argument::adverb(Adverb::WithoutAManaCost));
        } else if input.eat("has|have|gains") {
            self.gifts(input)?;
        } else if input.eat("is|are not legendary") {
            // What is not legendary has nothing to lose.
            input.after("if", |input| noun_phrase(input).and_then(|_| input.expect("is legendary")));
            self.words.insert(0, Descriptor::non(Adjective::Legendary));
        } else if input.eat("loses|lose all other card types") {
            require(self.keeps_types == Some(false) && self.words.iter().any(is_card_type))?;
        } else if let Some(counters) = input.after("enters|enter with", counters_as_it_enters) {
            require(!input.sees("if|for"))?;
            self.arguments.extend(counters.into_iter().map(|counted| Argument::new(Preposition::With, counted)));
        } else {
            self.nature(input)?;
        }
        Ok(self)
    }

    fn gifts(&mut self, input: &mut Input) -> Parsed<()> {
        let is_first = input.eat("this ability");
        let gifts = if is_first { input.after(",? and", Gifts::read).unwrap_or_default() } else { Gifts::read(input)? };
        self.has_this_ability |= is_first || input.eat(",? and this ability");
        if let Some(TermKind::Keywords(_, keywords)) = gifts.keywords.map(|term| term.kind) {
            self.keywords.extend(keywords);
        }
        self.members.extend(gifts.members);
        Ok(())
    }

    /// `is a 4/4 black Zombie with menace`
    fn nature(&mut self, input: &mut Input) -> Parsed<()> {
        input.expect("is|are")?;
        let is_still = input.eat("still");
        input.eat("a|an");
        let mut nature = Noun::bare(qualities(input, Reading::Literal)?);
        set_plural(&mut nature, false);
        self.name = input.after("named", card_name).or(self.name.take());
        if input.eat("with") {
            self.gifts(input)?;
        }
        let kept = retention(input);
        if nature
            .words
            .iter()
            .any(|word| word.head().is_some() && !is_color(word) && !word.head().is(Adjective::Legendary))
        {
            let keeps = is_still || kept != Kept::Nothing;
            // An artifact creature would keep some of its types, and not others (205.1b).
            let is_mixed = !keeps && has_word(&nature, NounWord::Artifact) && has_word(&nature, NounWord::Creature);
            require(!is_mixed && self.keeps_types.replace(keeps) != Some(!keeps))?;
        }
        if kept == Kept::All && nature.words.iter().any(is_color) {
            self.arguments.push(Argument::adverb(Adverb::KeepingItsColors));
        }
        self.words.extend(nature.words);
        Ok(())
    }

    fn finish(mut self) -> (Vec<Argument>, Vec<Member>) {
        let keywords = (!self.keywords.is_empty()).then(|| Term::from(TermKind::Keywords(Joiner::And, self.keywords)));
        self.words.extend((self.words.is_empty() && self.name.is_some()).then(|| NounWord::Object.into()));
        let described = if self.words.is_empty() {
            keywords
        } else {
            let links = [(Preposition::Named, self.name), (Preposition::With, keywords)];
            let link = |noun: Noun, (word, object): (_, Option<Term>)| {
                object.into_iter().fold(noun, |noun, it| noun.link(word, it))
            };
            Some(links.into_iter().fold(Noun::bare(self.words), link).into())
        };
        let parts: Vec<Term> =
            described.into_iter().chain(self.has_this_ability.then(|| Pronoun::ThisAbility.into())).collect();
        let difference = (!parts.is_empty()).then(|| Argument::new(Preposition::Except, joined(Joiner::And, parts)));
        let replaces = (self.keeps_types == Some(false)).then(|| Argument::adverb(Adverb::LosingItsOtherTypes));
        (difference.into_iter().chain(replaces).chain(self.arguments).collect(), self.members)
    }
}
