//! Says how a text and its script differ, in an author's words.

use cardwright_dsl::ast::{Field, FieldKind, Member};
use cardwright_dsl::{Code, Diagnostic, print};

use super::claim::{Claim, fields_of};

/// How many differing words a message quotes.
const MOST_WORDS: usize = 12;

/// The warning, if the two can be told apart in words. Each is a whole face's text, as the writer words it.
pub fn warning(claim: &Claim, reading: &[Member], scripted: &str, described: &str) -> Option<Diagnostic> {
    // There are no teams, so these are the same.
    let plainly = |text: &str| text.replace("another player", "an opponent").replace("other player", "opponent");
    let (scripted, described) = (&*plainly(scripted), &*plainly(described));
    let differs = |line: &&str, other: &str| !other.lines().any(|other| other == *line);
    let script: Vec<&str> = scripted.lines().filter(|line| differs(line, described)).collect();
    let text: Vec<&str> = described.lines().filter(|line| differs(line, scripted)).collect();
    let script = script.join(" ");
    let (only_script, only_text) = differing_words(&script, &text.join(" "));
    let fields = claim.fields();
    let place = place_of(&fields, &fields_of(reading), &format!("{only_script} {only_text}"));
    let part = place.as_ref().map_or("script", |place| place.name);
    let message = match (only_text.is_empty(), only_script.is_empty()) {
        (true, true) => return None,
        (false, true) => format!("the text says \"{only_text}\", but the {part} does not"),
        (true, false) => format!("the {part} says \"{only_script}\", but the text does not"),
        (false, false) => format!("the text says \"{only_text}\" where the {part} says \"{only_script}\""),
    };
    let mut help = Vec::new();
    help.extend((!script.is_empty()).then(|| format!("the script means \"{script}\"")));
    help.push(match &place {
        Some(place) => format!("if the text is right, write `{}`", place.described),
        None => "change whichever is wrong".to_owned(),
    });
    Some(Diagnostic::new(Code::TextMismatch, claim.span, message, help.join("; ")))
}

/// What is left of each text without the words that both begin and end with.
fn differing_words(first: &str, second: &str) -> (String, String) {
    fn words(text: &str) -> Vec<&str> {
        text.split(' ').map(|word| word.trim_matches(['.', ',', ':', '"'])).filter(|word| !word.is_empty()).collect()
    }
    let is_article = |word: &str| word.eq_ignore_ascii_case("a") || word.eq_ignore_ascii_case("an");
    let same = |(first, second): &(&&str, &&str)| {
        first.eq_ignore_ascii_case(second) || (is_article(first) && is_article(second))
    };
    let (first, second) = (words(first), words(second));
    let lead = first.iter().zip(&second).take_while(same).count();
    let tail = first[lead..].iter().rev().zip(second[lead..].iter().rev()).take_while(same).count();
    let middle = |words: &[&str]| match &words[lead..words.len() - tail] {
        many if many.len() > MOST_WORDS => format!("{} …", many[..MOST_WORDS].join(" ")),
        few => few.join(" "),
    };
    (middle(&first), middle(&second))
}

/// A kind of line, and that line as the text has it.
struct Place {
    name: &'static str,
    described: String,
}

fn name_of(field: &Field) -> Option<&'static str> {
    Some(match field.kind {
        FieldKind::Target { .. } => "target",
        FieldKind::Cost(_) => "cost",
        FieldKind::Trigger(_) => "trigger",
        FieldKind::If(_) => "condition",
        FieldKind::Event(_) => "event",
        FieldKind::Resolve(_) | FieldKind::Instead(_) | FieldKind::Effect(_) => "script",
        _ => return None,
    })
}

/// The first line in which the script and the reading differ by one of these words, if their lines correspond.
fn place_of(script: &[&Field], reading: &[&Field], words: &str) -> Option<Place> {
    let script: Vec<(&'static str, &Field)> =
        script.iter().filter_map(|field| Some((name_of(field)?, *field))).collect();
    let reading: Vec<(&str, &Field)> = reading.iter().filter_map(|field| Some((name_of(field)?, *field))).collect();
    if !script.iter().map(|line| line.0).eq(reading.iter().map(|line| line.0)) {
        return None;
    }
    let lines = script
        .into_iter()
        .zip(reading)
        .map(|((name, scripted), (_, read))| (print::field(scripted), Place { name, described: print::field(read) }));
    let mut differing: Vec<(String, Place)> = lines.filter(|(scripted, place)| *scripted != place.described).collect();
    let has = |line: &str, word: &str| line.split([' ', ',', '\n']).any(|other| other.eq_ignore_ascii_case(word));
    let is_alone = differing.len() == 1;
    differing.retain(|(scripted, place)| {
        is_alone || words.split_whitespace().any(|word| has(scripted, word) != has(&place.described, word))
    });
    let (_, place) = differing.into_iter().next()?;
    let described = place.described.trim_end().to_owned();
    (!described.contains('\n')).then_some(Place { described, ..place })
}
