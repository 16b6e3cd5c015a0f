//! Says, in an author's terms, why a line cannot be read.

use cardwright_files::fold_punctuation;
use cardwright_grammar::token::{Goal, Token};
use cardwright_grammar::{Misfit, Problem};

use super::tag::Tagger;
use super::{Origin, Scope};
use crate::lexer::{Lexeme, Shape};
use crate::lexicon::{Part, Spelling};
use crate::signatures::{Position, Presence, Slot};
use crate::vocabulary::{self, Adverb, Class, Signature, Typed, Usage};
use crate::{Code, Diagnostic, Span, is_slip, nearest};

/// How many near words are tried in place of an unknown one.
const MAX_TRIED: usize = 4;

pub(super) fn stray(tagger: &Tagger<'_>) -> Diagnostic {
    let (text, span) = (tagger.text(tagger.index), tagger.span(1));
    let diagnostic = |help| Diagnostic::new(Code::Syntax, span, format!("`{text}` has no meaning in a script"), help);
    match text {
        "." if tagger.index + 1 == tagger.lexemes.len() => diagnostic("lines have no full stop").with_fix(span, ""),
        "." | ";" => diagnostic("put each step on a line of its own"),
        "~" => diagnostic("").correcting(Some("this")),
        "#" => diagnostic("a comment takes a whole line"),
        _ if text.starts_with('"') => diagnostic("close the name with a second `\"`"),
        _ if fold_punctuation(text) != text => {
            let plain = fold_punctuation(text);
            let message = format!("`{text}` is a word processor's mark, or an invisible one");
            let help = if plain.is_empty() { "remove it".to_owned() } else { format!("type `{plain}`") };
            Diagnostic::new(Code::Syntax, span, message, help).with_fix(span, plain)
        }
        _ => diagnostic("remove it"),
    }
}

pub(super) fn nameless(is_where: bool, span: Span) -> Diagnostic {
    let (word, example) = if is_where { ("where", "where X is your life total") } else { ("as", "as victim") };
    Diagnostic::new(Code::Syntax, span, format!("`{word}` needs a name after it"), format!("for example, `{example}`"))
}

pub(super) fn unknown_keyword(tagger: &Tagger<'_>) -> Diagnostic {
    let keywords = || tagger.scope.lexicon.spellings().filter(|spelling| spelling.part == Part::Keyword);
    let words = tagger.lexemes[tagger.index..].iter().take_while(|lexeme| lexeme.shape == Shape::Word).count();
    let typed = |count| joined(&tagger.lexemes[tagger.index..][..count]);
    let near = (1..=words.min(3)).filter_map(|count| {
        nearest(&typed(count).to_lowercase(), keywords().map(|keyword| &*keyword.text)).map(|found| (count, found))
    });
    // The word after a keyword is no part of the slip: `Kickr R`.
    let near = near.max_by_key(|&(count, found)| (found.split(' ').count() >= count, count));
    let count = near.map_or(1, |(count, _)| count).min(tagger.lexemes.len());
    let suggestion =
        near.map(|(_, found)| if tagger.index == 0 { crate::print::capitalized(found) } else { found.into() });
    let help = "a line with no label lists keywords; define a new one with `Define Keyword:`";
    Diagnostic::new(Code::UnknownKeyword, tagger.span(count), format!("`{}` is not a keyword", typed(count)), help)
        .suggesting(suggestion)
        .sure_if(near.is_some_and(|(count, found)| is_only_slip(&typed(count), found, keywords().map(|it| &*it.text))))
}

/// Whether `typed` is a slip for `near`, and is as near to no other word.
fn is_only_slip<'a>(typed: &str, near: &str, mut known: impl Iterator<Item = &'a str>) -> bool {
    is_slip(typed, near) && !known.any(|other| other != near && strsim::osa_distance(&typed.to_lowercase(), other) <= 1)
}

fn joined(lexemes: &[Lexeme<'_>]) -> String {
    lexemes.iter().map(|lexeme| lexeme.text).collect::<Vec<_>>().join(" ")
}

pub(super) fn unknown_word(tagger: &Tagger<'_>) -> Diagnostic {
    let (text, span) = (tagger.text(tagger.index), tagger.span(1));
    if let Some(lower) = sentence_opening(tagger) {
        let message = format!("`{text}` is in lower case in a script");
        return Diagnostic::new(Code::UnknownWord, span, message, "").correcting(Some(lower));
    }
    // The slip can also be after this word, if this word only begins a phrase.
    let begins_phrase = tagger.scope.lexicon.starting_with(text).next().is_some();
    let slips = (tagger.index..tagger.lexemes.len()).take(if begins_phrase { 5 } else { 1 });
    let mut slips = slips.filter(|&index| tagger.scope.lexicon.starting_with(tagger.text(index)).next().is_none());
    if let Some(diagnostic) = slips.find_map(|index| broken_phrase(tagger.scope, tagger.lexemes, index, tagger.origin))
    {
        return diagnostic;
    }
    if tagger.goal == Goal::Keywords && tagger.last() == Some(&Token::Comma) {
        return unknown_keyword(tagger);
    }
    let unknown =
        |help: String| Diagnostic::new(Code::UnknownWord, span, format!("`{text}` is not a word I know"), help);
    if text.chars().all(|letter| "XWUBRGC".contains(letter))
        || tagger.goal == Goal::Costs && text.chars().all(|letter| "wubrg".contains(letter))
    {
        let spaced: Vec<String> = text.to_uppercase().chars().map(String::from).collect();
        return unknown(String::new())
            .suggesting(Some(spaced.join(" ")))
            .sure_if(text.len() < 3 || text.starts_with(char::is_uppercase));
    }
    let counts =
        matches!(tagger.text(tagger.index + 1), "counter" | "counters") && !text.starts_with(char::is_uppercase);
    let (prefix, stem) = match text.strip_prefix("non") {
        Some(rest) => text.split_at(text.len() - rest.trim_start_matches('-').len()),
        None => ("", text),
    };
    let (near, rival) = meant_words(tagger, prefix, stem, counts);
    let is_subtype =
        stem.starts_with(char::is_uppercase) && near.as_ref().is_none_or(|near| *near != text.to_lowercase());
    let diagnostic = if let Some(near) = near.as_ref().filter(|near| near.eq_ignore_ascii_case(text)) {
        let message = match near.contains(char::is_uppercase) {
            true => format!("`{text}` is a subtype, and so has a capital"),
            false => format!("`{text}` is in lower case in a script"),
        };
        Diagnostic::new(Code::UnknownWord, span, message, "")
    } else if counts {
        unknown_counter(text, span)
    } else if is_subtype {
        let unknown = Diagnostic::new(Code::UnknownSubtype, span, format!("`{stem}` is not a subtype"), "");
        let unknown = unknown.declared_by(format!("Define Creature Types: {stem}"));
        let help = format!("{}; a card calls itself `this`", unknown.help);
        unknown.with_help(help)
    } else {
        unknown("`cardwright explain --reference` lists every word, and a set can define its own".to_owned())
    };
    // Subtypes and counters are made up all the time, so one that is near another is no sign of a slip.
    let is_open = diagnostic.declaration.is_some();
    let is_sure = |near: &str| {
        let is_local = || tagger.local(near).is_some() && strsim::osa_distance(text, near) == 1;
        letters(text).eq(letters(near)) || !is_open && (is_slip(text, near) || is_local())
    };
    match (near, rival) {
        (Some(near), Some(rival)) if !is_open => diagnostic.with_help(format!("did you mean `{near}` or `{rival}`?")),
        (near, _) => diagnostic.suggesting(near.as_ref()).sure_if(near.is_some_and(|near| is_sure(&near))),
    }
}

/// A line's first word in lower case, if its capital is only that of a sentence and keeps a phrase from being read.
fn sentence_opening(tagger: &Tagger<'_>) -> Option<String> {
    let lower = Some(tagger.text(0).to_lowercase()).filter(|lower| tagger.index == 0 && lower != tagger.text(0))?;
    let begins_phrase = |own: &Spelling| own.is_phrase() && own.shared_with(tagger.lexemes) == own.length();
    let is_trigger = matches!(&*lower, "when" | "whenever");
    (is_trigger || tagger.scope.lexicon.starting_with(&lower).any(begins_phrase)).then_some(lower)
}

pub(super) fn unknown_counter(kind: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::UnknownWord, span, format!("`{kind}` is not a kind of counter"), "")
        .declared_by(format!("Define Counters: {kind}"))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The word that `stem` is most likely a slip for, and any other that is as likely. Both fit the words before them.
fn meant_words(tagger: &Tagger<'_>, prefix: &str, stem: &str, counts: bool) -> (Option<String>, Option<String>) {
    let scope = tagger.scope;
    let spellings = scope.lexicon.spellings().filter(|spelling| (spelling.part == Part::Counter) == counts);
    let spellings = spellings.map(|spelling| (&*spelling.text, &*spelling.word));
    let mut known: Vec<(&str, &str)> = spellings.collect();
    let respelt = known.iter().map(|(text, _)| *text).filter(|text| letters(text).eq(letters(stem))).min();
    if let Some(sure) = respelt.or_else(|| nearest(stem, scope.locals.iter().map(|local| local.text))) {
        return (Some(format!("{prefix}{sure}")), None);
    }
    known.retain(|(text, _)| text.starts_with(char::is_uppercase) == stem.starts_with(char::is_uppercase));
    let before = joined(&tagger.lexemes[..tagger.index]);
    // Trying a word costs a parse, which reports no unknown word of its own: all before this one are known.
    let fits = |text: &str| counts || !prefix.is_empty() || scope.can_begin(tagger.goal, &format!("{before} {text}"));
    let mut found: Vec<&str> = Vec::new();
    for _ in 0..MAX_TRIED {
        let Some(near) = nearest(stem, known.iter().map(|(text, _)| *text)) else { break };
        let word = known.iter().find(|(text, _)| *text == near).map(|(_, word)| *word);
        let fits = fits(near);
        found.extend(fits.then_some(near));
        known.retain(|(text, own)| *text != near && !(fits && Some(*own) == word));
    }
    let distance = |text: &str| strsim::osa_distance(stem, text);
    let rival = found.get(1).filter(|rival| distance(rival) == distance(found[0]));
    let whole = |text: &&str| format!("{prefix}{text}");
    (found.first().map(whole), rival.map(whole))
}

/// Finds a fixed phrase, such as `until end of turn`, that is nearly there around the lexeme at `index`.
fn broken_phrase(scope: Scope<'_>, lexemes: &[Lexeme<'_>], index: usize, origin: Origin) -> Option<Diagnostic> {
    let slip = lexemes[index];
    let phrases = scope.lexicon.spellings().filter(|spelling| spelling.length() > 1);
    let near = phrases.filter_map(|phrase| {
        let is_around = |position: usize| {
            let typed = lexemes.get(index.checked_sub(position)?..)?.get(..phrase.length())?;
            let agrees = |(at, (typed, meant)): (usize, (&Lexeme<'_>, &str))| at == position || typed.text == meant;
            typed.iter().zip(phrase.text.split(' ')).enumerate().all(agrees).then_some(())?;
            let meant = phrase.text.split(' ').nth(position)?;
            // With another first letter, it is another word: `rather` is no slip for `other`.
            let is_long = slip.text.len() > 5 && slip.text.chars().next() == meant.chars().next();
            (strsim::osa_distance(slip.text, meant) <= 1 + usize::from(is_long)).then_some(meant)
        };
        let beside = |offset: Option<usize>| {
            offset.and_then(|at| lexemes.get(at)).is_some_and(|it| phrase.text.contains(it.text))
        };
        (beside(index.checked_sub(1)) || beside(Some(index + 1))).then_some(())?;
        Some((std::cmp::Reverse(phrase.length()), &phrase.text, (0..phrase.length()).find_map(is_around)?))
    });
    let (_, phrase, meant) = near.min()?;
    let (span, message) = (origin.span(slip.start, slip.end()), format!("`{}` is not a word I know", slip.text));
    // The other words of a long phrase bear it out.
    let is_sure =
        is_slip(slip.text, meant) || phrase.split(' ').count() > 2 && strsim::osa_distance(slip.text, meant) == 1;
    let diagnostic = Diagnostic::new(Code::UnknownWord, span, message, format!("did you mean `{phrase}`?"));
    Some(diagnostic.with_fix(span, meant).sure_if(is_sure))
}

pub(super) fn misfit(misfit: &Misfit, goal: Goal, tokens: &[(Token, Span)], text: &str, origin: Origin) -> Diagnostic {
    let whole = origin.span(0, text.len());
    let quote = |span: Span| {
        let range = span.start.saturating_sub(whole.start) as usize..span.end.saturating_sub(whole.start) as usize;
        text.get(range).unwrap_or(text)
    };
    let (span, words) = (misfit.span, quote(misfit.span));
    let syntax = |span, message: String, help: String| Diagnostic::new(Code::Syntax, span, message, help);
    let advice = |expected: &[String]| match usage(goal, tokens, span) {
        Some(usage) => format!("{}; {usage}", what_fits(expected)),
        None => what_fits(expected),
    };
    match &misfit.problem {
        Problem::Unfinished(expected) | Problem::Unexpected(expected) if tokens.is_empty() => {
            syntax(whole, "this line has nothing after its label".into(), what_fits(expected))
        }
        Problem::Unfinished(expected) => {
            let last = tokens.last().map_or(whole, |(_, span)| *span);
            let relative = tokens.iter().rposition(|(token, _)| matches!(token, Token::Relative | Token::Verb(_)));
            match relative.map(|index| &tokens[index]) {
                Some((Token::Relative, start)) => {
                    let span = start.to(last);
                    let help =
                        usage(goal, tokens, span).unwrap_or("join it with a word such as `to`, `and` or `or`".into());
                    syntax(span, format!("`{}` isn't joined to the words before it", quote(span)), help)
                }
                _ => syntax(last, format!("the line stops short after `{}`", quote(last)), advice(expected)),
            }
        }
        Problem::Unexpected(expected) => syntax(span, format!("`{words}` doesn't fit here"), advice(expected)),
        Problem::Unattached => Diagnostic::new(
            Code::ExtraWords,
            span,
            format!("`{words}` has nothing to describe"),
            "a reference such as `target` or `them` can't be narrowed: write `creatures among them with flying`",
        ),
        Problem::MixedJoiners => Diagnostic::new(
            Code::AmbiguousOr,
            span,
            "this mixes `and` with `or`",
            "put parentheses round the part that belongs together",
        ),
        Problem::Unrounded => {
            syntax(span, "`half` must say how it rounds".into(), "add `rounded up` or `rounded down`".into())
        }
        Problem::Fronted => syntax(
            span,
            format!("`{words}` can't come before this step"),
            "put it at the end of the line, which can have one duration and one condition".into(),
        ),
        Problem::Inflected => syntax(
            span,
            format!("the last verb of `{words}` can't have a tense or a `n't`"),
            "write it in its plain form, as in `may draw` or `can't be blocked`".into(),
        ),
        Problem::JoinedCosts => {
            syntax(span, "costs are separated by commas alone".into(), "remove `and` or `or`".into())
        }
    }
}

/// The likeliest signatures of the last verb before a span.
fn usage(goal: Goal, tokens: &[(Token, Span)], before: Span) -> Option<String> {
    let verb = tokens.iter().rev().find_map(|(token, span)| match token {
        Token::Verb(verb) if span.start < before.start => Some(&verb.word),
        _ => None,
    })?;
    let is_asked = |usage| matches!(usage, Usage::Event | Usage::State);
    let suits =
        |class| matches!(class, Class::Verb(usage) if is_asked(usage) != matches!(goal, Goal::Statement | Goal::Costs));
    let is_written =
        |adverb: &Adverb| tokens.iter().any(|(token, _)| matches!(token, Token::Adverb(it) if it.is(*adverb)));
    let is_lacking = |slot: &&Slot| match (slot.presence, slot.position) {
        (Presence::Required, Position::Adverb(adverbs)) => !adverbs.iter().any(is_written),
        _ => false,
    };
    let mut rows: Vec<_> =
        vocabulary::rows_of(verb.as_str()).filter(|row| suits(row.class) && !row.signature.is_empty()).collect();
    // The tables have a special form before the usual one. It is seldom the one meant, unless its adverb is written.
    rows.sort_by_key(|row| match row.signature {
        Signature::Verb(form) => form.slots().filter(is_lacking).count(),
        _ => 0,
    });
    let forms: Vec<String> = rows.iter().take(2).map(|row| format!("`{}`", row.signature)).collect();
    (!forms.is_empty()).then(|| format!("the form is {}", forms.join(", or ")))
}

/// Groups the grammar's terminals into a few things that an author knows.
fn what_fits(expected: &[String]) -> String {
    const GROUPS: [(&str, &str); 8] = [
        ("VERB", "a verb"),
        ("PRONOUN", "a thing such as `this` or `a creature`"),
        ("WORD", "a noun"),
        ("NUMBER", "a number"),
        ("LISTED_KEYWORD", "a keyword"),
        ("PREPOSITION", "a phrase such as `to …` or `during …`"),
        ("\")\"", "`)`"),
        ("\"(\"", "`(`"),
    ];
    let has = |name: &str| expected.iter().any(|terminal| terminal == name);
    let implied =
        |name: &str| (has("PRONOUN") && matches!(name, "WORD" | "NUMBER")) || (has("WORD") && name == "\"(\"");
    let groups = GROUPS.iter().filter(|(name, _)| has(name) && !implied(name));
    let shown: Vec<&str> = groups.map(|(_, shown)| *shown).take(3).collect();
    match shown.split_last() {
        None if expected.len() == 1 && has("\":\"") => "I expected a colon".to_owned(),
        None if expected.len() == 2 && has("\":\"") && has("\",\"") => "I expected a comma or a colon".to_owned(),
        None => "the line should end before it".to_owned(),
        Some((only, [])) => format!("I expected {only}"),
        Some((last, others)) => format!("I expected {}, or {last}", others.join(", ")),
    }
}
