//! Splits a paragraph into words, and looks each up once.

use super::lexicon::{Lexicon, Senses};
use super::reminder::part_brackets;
use super::spelling::SELF_NOUNS;

/// The word for the card itself, however the text says it.
pub const SELF: &str = "~";

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// In lower case, and in today's spelling.
    pub word: &'a str,
    /// As written.
    pub written: &'a str,
    /// Its place, which no other word of the ability has.
    pub start: u32,
    pub kind: Kind,
    pub senses: &'a Senses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// `{W}`, `{T}`
    Symbol,
    /// The card's own name, `CARDNAME` or `~`; or a `he` or `she` that stands for it.
    OwnName,
    /// The name after `named` or `partner with`.
    OtherName,
}

/// A paragraph with plain punctuation and no reminder text.
pub struct Paragraph {
    pub text: String,
    pub lower: String,
}

impl Paragraph {
    pub fn new(source: &str) -> Self {
        let (mut text, _) = part_brackets(source);
        text = with_token_as_itself(text);
        if !text.is_ascii() {
            text = cardwright_files::fold_punctuation(&text.replace('—', " - ")).into_owned();
        }
        Self { lower: text.to_ascii_lowercase(), text }
    }

    /// `names` are what the card may call itself, longest first. Places count from `offset`.
    pub fn tokens<'a>(&'a self, lexicon: &'a Lexicon, names: &[&str], offset: u32) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token> = Vec::with_capacity(self.text.len() / 4 + 2);
        let mut start = 0;
        while let Some(&byte) = self.text.as_bytes().get(start) {
            if byte.is_ascii_whitespace() {
                start += 1;
                continue;
            }
            let after_named = awaits_name(&tokens, &self.text[start..], lexicon);
            let (length, mut kind) = match &tokens[..] {
                // The rest of the line is a name, whatever its words.
                [first, second] if (first.word, second.word) == ("partner", "with") && byte.is_ascii_uppercase() => {
                    (self.text[start..].trim_end().len(), Kind::OtherName)
                }
                _ => self.measure(start, lexicon, names, after_named),
            };
            // A name that is also a subtype is the subtype after a word that describes: `each other attacking Aurochs`.
            let follows_quality = tokens.last().is_some_and(|last| matches!(last.word, "other" | "attacking"));
            if kind == Kind::OwnName && follows_quality && lexicon.knows(&self.lower[start..start + length]) {
                kind = Kind::Word;
            }
            let range = start..start + length;
            let word = if kind == Kind::OwnName { SELF } else { &self.lower[range.clone()] };
            let written = &self.text[range];
            tokens.push(Token { word, written, start: offset + start as u32, kind, senses: lexicon.senses(word) });
            start += length;
        }
        respell(&tokens, lexicon)
    }

    fn measure(&self, start: usize, lexicon: &Lexicon, names: &[&str], after_named: bool) -> (usize, Kind) {
        let rest = &self.text[start..];
        let first = rest.as_bytes()[0];
        if !first.is_ascii_lowercase() {
            let ends_word = |name: &&&str| rest.strip_prefix(**name).is_some_and(|after| !starts_word(after));
            let own = names.iter().chain(&["CARDNAME", SELF]).find(ends_word).map(|name| name.len());
            let other = if after_named { name_length(rest) } else { 0 };
            match own {
                Some(length) if length >= other => return (length, Kind::OwnName),
                _ if other > 0 => return (other, Kind::OtherName),
                _ => {}
            }
        }
        let lower = &self.lower[start..];
        match first {
            b'{' => rest.find('}').map_or((1, Kind::Word), |end| (end + 1, Kind::Symbol)),
            b'\'' if lower[1..].starts_with('s') && !starts_word(&lower[2..]) => (2, Kind::Word),
            _ => (word_length(lower, lexicon), Kind::Word),
        }
    }
}

/// In the abilities that `create Beau, a legendary …` quotes, that name is the token itself.
fn with_token_as_itself(text: String) -> String {
    let Some((before, quoted)) = text.split_once('"').filter(|(_, quoted)| !quoted.contains(" '")) else { return text };
    match before.rsplit_once("reate ").and_then(|(_, made)| made.split_once(", a legendary")) {
        Some((name, _)) if name.starts_with(char::is_uppercase) => {
            format!("{before}\"{}", quoted.replace(name, "this token"))
        }
        _ => text,
    }
}

/// Whether the words so far end in `named`, or in a list of names that goes on.
fn awaits_name(tokens: &[Token], next: &str, lexicon: &Lexicon) -> bool {
    let is_listed =
        |it: &&Token| matches!(it.word, "," | "and" | "or") || matches!(it.kind, Kind::OwnName | Kind::OtherName);
    match tokens {
        [.., last] if last.word == "named" => true,
        [.., name, is] if (name.word, is.word) == ("name", "is") => true,
        [.., last] if matches!(last.word, "," | "and" | "or") => {
            tokens.iter().rev().find(|it| !is_listed(it)).is_some_and(|it| it.word == "named")
                && !lexicon.knows(&next[..name_length(next)].to_ascii_lowercase())
        }
        _ => false,
    }
}

fn starts_word(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
}

fn word_length(text: &str, lexicon: &Lexicon) -> usize {
    let bytes = text.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'+' | b'*' | b'-' | b'\'');
    let length = bytes.iter().position(|&byte| !in_word(byte)).unwrap_or(bytes.len());
    let word = &text[..length];
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) || word.starts_with('\'') {
        let single = text.chars().next().map_or(1, char::len_utf8);
        return if word.starts_with('\'') { 1 } else { length.max(single) };
    }
    if lexicon.knows(word) {
        return length;
    }
    let word = word.strip_suffix("'s").or(word.strip_suffix('\'')).unwrap_or(word);
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit() || first == 'x');
    match word.find('-') {
        _ if word.contains('/') || word.starts_with("non-") || lexicon.knows(word) => word.len(),
        Some(0) if !is_number(&word[1..]) => 1,
        Some(0) | None => word.len(),
        Some(dash) => dash,
    }
}

/// How much of the text is a card's name: capitalized words, and the small words between them.
fn name_length(text: &str) -> usize {
    let (mut length, mut offset) = (0, 0);
    for word in text.split(' ') {
        let bare = word.trim_end_matches(['.', ',', ':', ';', '"']);
        if bare.starts_with(char::is_uppercase) {
            length = offset + bare.len();
        } else if !matches!(word, "of" | "the" | "to" | "from" | "en" | "il") {
            break;
        }
        if bare.len() < word.len() && !word.ends_with(',') {
            break;
        }
        offset += word.len() + 1;
    }
    // In `A, B, and C`, the commas part the names.
    let goes_on = [", and ", ", or "]
        .iter()
        .any(|it| text[length..].strip_prefix(it).is_some_and(|next| next.starts_with(char::is_uppercase)));
    text[..length].find(',').filter(|_| goes_on).unwrap_or(length)
}

/// Whether the card itself is the last thing spoken of that could be called `he` or `she`.
fn is_last_character(earlier: &[Token]) -> bool {
    let is_character = |it: &&Token| {
        matches!(it.kind, Kind::OwnName | Kind::OtherName)
            || matches!(it.word, "target" | "legendary" | "enchanted" | "equipped" | "\"")
    };
    earlier.iter().rfind(is_character).is_some_and(|it| it.kind == Kind::OwnName)
}

fn respell<'a>(tokens: &[Token<'a>], lexicon: &'a Lexicon) -> Vec<Token<'a>> {
    let mut result: Vec<Token> = Vec::with_capacity(tokens.len() + 4);
    let mut rest = tokens;
    let mut quoted = false;
    while let [first, after @ ..] = rest {
        let spelled = |word: &'a str| Token { word, senses: lexicon.senses(word), ..*first };
        let fits =
            |old: &str| old.split(' ').enumerate().all(|(at, word)| rest.get(at).is_some_and(|t| t.word == word));
        if let Some((old, new)) = first.senses.respellings.iter().find(|(old, _)| fits(old)) {
            let is_own = matches!(*old, "he" | "she") && is_last_character(&result);
            let kind = if is_own { Kind::OwnName } else { first.kind };
            let placed = |(word, start)| Token { start, kind, ..spelled(word) };
            result.extend(new.split(' ').zip(first.start..).map(placed));
            rest = &rest[old.split(' ').count()..];
            continue;
        }
        rest = after;
        match first.word {
            "this" if after.first().is_some_and(|noun| SELF_NOUNS.contains(&noun.word)) => {
                result.push(spelled(SELF));
                rest = &after[1..];
            }
            "'" if result.last().is_some_and(|last| last.word.ends_with('s') || last.word == SELF) => {
                result.push(spelled("'s"));
            }
            "\"" => {
                // The stop or comma inside a closing quote belongs to the outer sentence.
                let stop = result.pop_if(|last| quoted && matches!(last.word, "." | ","));
                result.push(*first);
                // A sentence that goes on has not ended.
                result.extend(
                    stop.filter(|stop| stop.word != "." || after.first().is_none_or(|next| next.written != "and")),
                );
                quoted = !quoted;
            }
            _ => result.push(*first),
        }
    }
    result
}
