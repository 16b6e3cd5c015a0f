//! Mana costs in every source's spelling.

use std::fmt;

const COLORS: &str = "WUBRG";

/// Mana symbols, each as it stands between braces: `2`, `X`, `W`, `W/U`, `2/W`, `W/P`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mana(Vec<String>);

impl Mana {
    /// Reads Forge's spelling, in which spaces part symbols: `X 0`, `2 GW GW`, `PR`. `None` is no cost.
    pub fn from_forge(text: &str) -> Result<Option<Self>, String> {
        if text.contains('{') || is_no_cost(text) {
            return Self::from_printed(text);
        }
        let mut mana = Self::default();
        for word in text.split_whitespace() {
            mana.push_forge(word)?;
        }
        Ok(Some(mana))
    }

    /// Reads the spelling of print and of designers, in which each letter is a symbol: `{1}{R}`, `1RR`, `2W/U`.
    pub fn from_printed(text: &str) -> Result<Option<Self>, String> {
        if is_no_cost(text) {
            return Ok(None);
        }
        let upper = text.to_uppercase();
        let mut mana = Self::default();
        let mut rest = upper.trim();
        while !rest.is_empty() {
            let (symbol, after) = match rest.strip_prefix(['{', '(', '[']) {
                Some(inside) => inside.split_once(['}', ')', ']']).ok_or_else(|| not_mana(text))?,
                None => rest.split_at(bare_symbol_length(rest)),
            };
            mana.0.push(canonical(symbol).ok_or_else(|| not_mana(text))?);
            rest = after.trim_start();
        }
        Ok(Some(mana))
    }

    /// Adds one of Forge's symbols.
    pub fn push_forge(&mut self, word: &str) -> Result<(), String> {
        let upper = word.to_uppercase();
        let symbol = canonical(&upper).ok_or_else(|| match Self::from_printed(word) {
            Ok(Some(meant)) => format!("`{word}` is not one mana symbol; did you mean `{meant}`?"),
            _ => not_mana(word),
        })?;
        self.0.push(symbol);
        Ok(())
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        // A `0` beside other symbols is padding.
        self.0.iter().map(String::as_str).filter(|&symbol| symbol != "0")
    }

    pub fn is_free(&self) -> bool {
        self.symbols().next().is_none()
    }

    /// `{1}{R}`
    pub fn braced(&self) -> String {
        if self.is_free() { "{0}".into() } else { self.symbols().map(|symbol| format!("{{{symbol}}}")).collect() }
    }
}

/// As a script has it: `1 R`.
impl fmt::Display for Mana {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_free() {
            formatter.write_str("0")
        } else {
            formatter.write_str(&self.symbols().collect::<Vec<_>>().join(" "))
        }
    }
}

fn is_no_cost(text: &str) -> bool {
    text.trim().is_empty() || text.trim().eq_ignore_ascii_case("no cost")
}

fn not_mana(text: &str) -> String {
    format!("`{text}` is not mana")
}

/// The length of the first symbol of `10GG` or `2/WW/U`.
fn bare_symbol_length(text: &str) -> usize {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    // In `22/W`, the second 2 is half of a hybrid symbol.
    if digits > 1 && text[digits - 1..].starts_with("2/") {
        return digits - 1;
    }
    let mut length = if digits > 0 { digits } else { text.chars().next().map_or(0, char::len_utf8) };
    while text[length..].starts_with('/') && text.is_char_boundary(length + 2) {
        length += 2;
    }
    length
}

/// The printed form of one symbol, whatever the order of a hybrid's halves.
fn canonical(symbol: &str) -> Option<String> {
    if let Ok(number) = symbol.parse::<u16>() {
        return symbol.bytes().all(|byte| byte.is_ascii_digit()).then(|| number.to_string());
    }
    let color = |letter: char| COLORS.find(letter);
    match symbol.chars().filter(|&letter| letter != '/').collect::<Vec<_>>()[..] {
        [letter] if symbol.len() == 1 && "WUBRGCSX".contains(letter) => Some(letter.into()),
        ['2', letter] if symbol.contains('/') => color(letter).map(|_| format!("2/{letter}")),
        // Magic Set Editor writes Phyrexian mana with an H.
        ['P' | 'H', letter] | [letter, 'P'] => color(letter).map(|_| format!("{letter}/P")),
        ['P' | 'H', first, second] | [first, second, 'P'] if color(first).is_some() => {
            canonical(&format!("{first}/{second}")).filter(|_| color(second).is_some()).map(|hybrid| hybrid + "/P")
        }
        ['C', letter] if symbol.contains('/') => color(letter).map(|_| format!("C/{letter}")),
        [first, second] => match (color(second)? + 5 - color(first)?) % 5 {
            1 | 2 => Some(format!("{first}/{second}")),
            3 | 4 => Some(format!("{second}/{first}")),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_letters_are_a_hybrid_only_to_forge() {
        let shown = |mana: Result<Option<Mana>, String>| mana.unwrap().unwrap().braced();
        assert_eq!(shown(Mana::from_forge("2 UG PR 2/W")), "{2}{G/U}{R/P}{2/W}");
        assert_eq!(shown(Mana::from_forge("X X 0")), "{X}{X}");
        assert_eq!(shown(Mana::from_printed("10ug")), "{10}{U}{G}");
        assert_eq!(shown(Mana::from_printed("1{U/G/P}{H/R/W}")), "{1}{G/U/P}{R/W/P}");
        assert_eq!(shown(Mana::from_printed("1U/G(w/p){2/W}")), "{1}{G/U}{W/P}{2/W}");
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_no_guess() {
        assert_eq!(Mana::from_forge("2B").unwrap_err(), "`2B` is not one mana symbol; did you mean `2 B`?");
        assert!(Mana::from_printed("1é/").is_err());
    }
}
