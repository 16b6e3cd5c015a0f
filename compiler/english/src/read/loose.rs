//! Rewords a paragraph that cannot be read as it stands, from the way that designers write to that of printed cards.

use std::ops::Range;
use std::sync::LazyLock;

use super::lexicon::{Category, Lexicon};
use super::token::{Kind, SELF, Token};

/// The most words that `<words>` stands for, and that a missing comma is looked for after.
const LONGEST_PHRASE: usize = 16;

/// A row of `loose.txt`.
struct Row {
    pattern: Vec<Element>,
    replacement: Vec<&'static str>,
    /// The words after which it could mean something else.
    not_after: Vec<&'static str>,
}

struct Element {
    choices: Vec<&'static str>,
    is_negated: bool,
    is_kept: bool,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let element = |text: &'static str| {
        let inner = text.trim_matches(['(', ')']);
        let choices = inner.trim_start_matches('!').split('|').collect();
        Element { choices, is_negated: inner.starts_with('!'), is_kept: inner != text }
    };
    let row = |line: &'static str| {
        let (pattern, replacement) = line.split_once(" => ").expect("a row has a replacement");
        let (replacement, not_after) = replacement.split_once(" ; not after ").unwrap_or((replacement, ""));
        Row {
            pattern: pattern.split(' ').map(element).collect(),
            replacement: replacement.split(' ').collect(),
            not_after: not_after.split_terminator('|').collect(),
        }
    };
    include_str!("loose.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect()
});

fn word_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.word)
}

fn begins_clause(tokens: &[Token], at: usize) -> bool {
    at == 0 || matches!(tokens[at - 1].word, "." | "," | ":" | "-" | "•" | "\"" | "then")
}

fn ends_clause(word: &str) -> bool {
    matches!(word, "" | "." | "," | "•" | "\"")
}

fn is_number(token: &Token) -> bool {
    token.senses.number.is_some() || token.word == "x" || token.word.bytes().all(|byte| byte.is_ascii_digit())
}

fn fits(choice: &str, token: &Token) -> bool {
    match choice {
        "<word>" => !ends_clause(token.word),
        "<number>" => is_number(token),
        "<bonus>" => token.word.starts_with(['+', '-']) && token.word.contains('/'),
        "<mana>" => token.kind == Kind::Symbol,
        "<keyword>" => !token.senses.keywords.is_empty() && token.senses.verb.is_none(),
        "<things>" => token.senses.describer.as_ref().is_some_and(|it| {
            let is_sort = matches!(token.word, "permanents" | "tokens");
            it.plural && (is_sort || matches!(it.category, Category::CardType | Category::Subtype))
        }),
        word => word == token.word,
    }
}

/// Where a pattern that begins at a place ends. The parts that it keeps are added to `kept`, the last of them first.
fn end_of(pattern: &[Element], tokens: &[Token], at: usize, kept: &mut Vec<Range<usize>>) -> Option<usize> {
    let Some((element, rest)) = pattern.split_first() else { return Some(at) };
    let mut lengths = match element.choices[..] {
        ["^"] => begins_clause(tokens, at).then_some(0..=0)?,
        ["$"] => ends_clause(word_at(tokens, at)).then_some(0..=0)?,
        ["<words>"] => 1..=tokens[at..].iter().take(LONGEST_PHRASE).take_while(|it| !ends_clause(it.word)).count(),
        _ => {
            let token = tokens.get(at)?;
            (element.choices.iter().any(|choice| fits(choice, token)) != element.is_negated).then_some(1..=1)?
        }
    };
    lengths.find_map(|length| {
        let end = end_of(rest, tokens, at + length, kept)?;
        kept.extend(element.is_kept.then_some(at..at + length));
        Some(end)
    })
}

/// A word that the text does not have. It has no place until the words are numbered again.
fn added<'a>(word: &'a str, lexicon: &'a Lexicon) -> Token<'a> {
    Token { word, written: word, start: 0, kind: Kind::Word, senses: lexicon.senses(word) }
}

impl Row {
    fn apply<'a>(&self, tokens: &mut Vec<Token<'a>>, lexicon: &'a Lexicon) {
        let mut at = 0;
        while at < tokens.len() && (at == 0 || !self.not_after.contains(&tokens[at - 1].word)) {
            let mut kept = Vec::new();
            let Some(end) = end_of(&self.pattern, tokens, at, &mut kept) else {
                at += 1;
                continue;
            };
            let mut new = Vec::new();
            for word in &self.replacement {
                match word.strip_prefix('$').and_then(|number| number.parse::<usize>().ok()) {
                    Some(number) => new.extend_from_slice(&tokens[kept[kept.len() - number].clone()]),
                    // In an ability that the card grants, its name is not the bearer.
                    None if let Some(same) = tokens[at..end].iter().find(|it| it.word == *word) => new.push(*same),
                    None => new.push(added(word, lexicon)),
                }
            }
            let next = at + new.len();
            tokens.splice(at..end, new);
            at = next;
        }
    }
}

/// Whether the card, if it were named at a place, would be taken for an `it` that may be something spoken of earlier.
fn would_take_a_pronoun(tokens: &[Token], place: usize, of_spell: bool) -> bool {
    let is_thing = |token: &Token| {
        matches!(token.word, "target" | "permanent" | "token" | "card" | "spell" | "source")
            || token
                .senses
                .describer
                .as_ref()
                .is_some_and(|it| matches!(it.category, Category::CardType | Category::Subtype))
    };
    let aims = |at: usize| tokens[at].word == "target" && tokens.get(at + 1).is_some_and(is_thing);
    let refers = |at: usize| match (tokens[at].word, word_at(tokens, at + 1)) {
        ("its", "controller" | "owner") => false,
        ("its", _) => !of_spell,
        ("it", _) => tokens[at - 1].word != "to" && !(place..at).any(aims),
        _ => false,
    };
    tokens[..place].iter().any(is_thing) && (place + 1..tokens.len()).any(refers)
}

/// In `Deal 3 damage to any target`, the source is the card itself. To name it must not change what a later `it` means.
fn name_the_source<'a>(tokens: &mut Vec<Token<'a>>, lexicon: &'a Lexicon, of_spell: bool) {
    for at in (0..tokens.len()).rev() {
        let has_amount =
            tokens.get(at + 1).is_some_and(|next| is_number(next) || matches!(next.word, "that" | "damage"));
        if tokens[at].word != "deal" || !has_amount || would_take_a_pronoun(tokens, at, of_spell) {
            continue;
        }
        let words: &[&str] = match at.checked_sub(1).map(|before| tokens[before].word) {
            Some("may") => &["have", SELF, "deal"],
            // After `then`, the verb may be meant to keep the subject before it.
            Some("then") if !begins_clause(tokens, at - 1) || word_at(tokens, at.wrapping_sub(2)) == "," => continue,
            _ if begins_clause(tokens, at) => &[SELF, "deals"],
            _ => continue,
        };
        tokens.splice(at..=at, words.iter().map(|word| added(word, lexicon)));
    }
}

/// Whatever is created is a token: `create a Treasure`, `create two 2/2 black Zombies`.
fn name_tokens<'a>(tokens: &mut Vec<Token<'a>>, lexicon: &'a Lexicon) {
    for at in (0..tokens.len()).rev() {
        let is_counted = tokens.get(at + 1).is_some_and(|next| is_number(next) || matches!(next.word, "a" | "an"));
        if !matches!(tokens[at].word, "create" | "creates") || !is_counted {
            continue;
        }
        let category = |at: usize| Some(tokens.get(at)?.senses.describer.as_ref()?.category);
        let describes = |&at: &usize| {
            let word = word_at(tokens, at);
            category(at).is_some() || word.contains('/') || word == "and" && category(at + 1) == Some(Category::Color)
        };
        let Some(last) = (at + 2..).take_while(describes).last() else { continue };
        let is_whole = tokens.get(last + 1).is_none_or(|next| !next.written.starts_with(char::is_uppercase));
        let noun = tokens[last].senses.describer.as_ref().filter(|_| is_whole);
        if let Some(noun) = noun.filter(|it| matches!(it.category, Category::CardType | Category::Subtype)) {
            let singular = lexicon.senses(&noun.word.as_str().to_ascii_lowercase());
            let ending = if matches!(tokens[at + 1].word, "a" | "an" | "one" | "1") { "token" } else { "tokens" };
            tokens[last].senses = singular;
            tokens.insert(last + 1, added(ending, lexicon));
        }
    }
}

/// `Choose flying or haste. It gains that ability` is `It gains your choice of flying or haste`.
fn choose_in_place<'a>(tokens: &mut Vec<Token<'a>>, lexicon: &'a Lexicon) -> Option<()> {
    let is_offer = |&at: &usize| {
        let is_of_keywords = tokens.get(at + 1).is_some_and(|next| !next.senses.keywords.is_empty());
        tokens[at].word == "choose" && begins_clause(tokens, at) && is_of_keywords
    };
    let offer = (0..tokens.len()).find(is_offer)?;
    let stop = offer + tokens[offer..].iter().position(|token| token.word == ".")?;
    let is_use = |&at: &usize| (tokens[at].word, word_at(tokens, at + 1)) == ("that", "ability");
    let [at] = (stop..tokens.len()).filter(is_use).collect::<Vec<_>>()[..] else { return None };
    // A test or a step in between would come before the choice.
    let is_next = tokens[stop + 1..at].iter().all(|token| !matches!(token.word, "." | "if" | "then" | "and"));
    (is_next && matches!(tokens[at - 1].word, "gain" | "gains")).then_some(())?;
    let options = tokens[offer + 1..stop].to_vec();
    tokens.splice(at..at + 2, ["your", "choice", "of"].map(|word| added(word, lexicon)).into_iter().chain(options));
    tokens.drain(offer..=stop);
    Some(())
}

fn numbered(mut tokens: Vec<Token>, offset: u32) -> Vec<Token> {
    tokens.iter_mut().zip(offset..).for_each(|(token, start)| token.start = start);
    tokens
}

/// The words as a printed card would have them. Places count from `offset`.
pub fn reworded<'a>(mut tokens: Vec<Token<'a>>, lexicon: &'a Lexicon, of_spell: bool, offset: u32) -> Vec<Token<'a>> {
    ROWS.iter().for_each(|row| row.apply(&mut tokens, lexicon));
    name_the_source(&mut tokens, lexicon, of_spell);
    name_tokens(&mut tokens, lexicon);
    choose_in_place(&mut tokens, lexicon);
    numbered(tokens, offset)
}

/// Each way to put in the comma that an opening trigger or condition lacks. Only if one alone can be read is it meant.
pub fn with_opening_comma<'a>(tokens: &[Token<'a>], lexicon: &'a Lexicon) -> Vec<Vec<Token<'a>>> {
    let opens = matches!(word_at(tokens, 0), "when" | "whenever" | "at" | "if" | "as" | "during" | "until");
    let length = tokens.iter().take_while(|token| opens && !ends_clause(token.word)).count().min(LONGEST_PHRASE);
    let with_comma =
        |at: usize| numbered([&tokens[..at], &[added(",", lexicon)], &tokens[at..]].concat(), tokens[0].start);
    (2..length).map(with_comma).collect()
}

/// In a spell that has the optional cost `sacrifice a creature`, `you sacrificed a creature this way` asks whether
/// that cost was paid. `cost` is what follows `you may`.
pub fn ask_about_cost<'a>(tokens: &mut Vec<Token<'a>>, cost: &[Token], lexicon: &'a Lexicon) {
    let verb = |token: &Token| token.senses.verb.as_ref().map(|form| (form.lemma.clone(), form.past));
    let Some((lemma, _)) = cost.first().and_then(verb) else { return };
    let is_past = |token: &Token| verb(token) == Some((lemma.clone(), true));
    let is_a_choice = cost.iter().any(|token| token.word == "or" || token.word == "any");
    if is_a_choice || tokens.iter().any(|token| verb(token) == Some((lemma.clone(), false))) {
        return;
    }
    let ends = |token: &&Token| ends_clause(token.word) || matches!(token.word, "from" | "to" | "you");
    let thing: Vec<&str> = cost[1..].iter().take_while(|token| !ends(token)).map(|token| token.word).collect();
    let length_of = |at: usize| {
        let says = |words: &[&str]| words.iter().enumerate().all(|(ahead, word)| word_at(tokens, at + ahead) == *word);
        let is_card = thing.len() > 1 && thing[0].starts_with('a') && thing.last() == Some(&"card");
        if !thing.is_empty() && says(&thing) {
            Some(thing.len())
        } else {
            (is_card && says(&["a", "card"])).then_some(2)
        }
    };
    let test_at = |at: usize| {
        let is_done = |at: usize| tokens.get(at).is_some_and(is_past);
        let end = match word_at(tokens, at) {
            "you" if is_done(at + 1) => at + 2 + length_of(at + 2)?,
            _ => Some(at + length_of(at)?).filter(|&end| word_at(tokens, end) == "was" && is_done(end + 1))? + 2,
        };
        let is_this_way = (word_at(tokens, end), word_at(tokens, end + 1)) == ("this", "way");
        let end = if is_this_way { end + 2 } else { end };
        ends_clause(word_at(tokens, end)).then_some(at..end)
    };
    let tests: Vec<Range<usize>> =
        (1..tokens.len()).filter(|&at| tokens[at - 1].word == "if").filter_map(test_at).collect();
    for test in tests.into_iter().rev() {
        let first = tokens[test.start].start;
        let words = ["its", "additional", "cost", "was", "paid"].map(|word| added(word, lexicon));
        tokens.splice(test, numbered(words.into(), first));
    }
}
