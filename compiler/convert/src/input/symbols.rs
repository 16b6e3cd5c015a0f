//! Symbols as designers and their tools write them: `[W]`, `(G/W)`, `{WU}`, `{1G}`.

use regex_lite::Captures;

use super::pattern;
use crate::mana::Mana;

/// What a set means by `{WU}` or `{2W}`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    /// A hybrid symbol, since it writes `{1}{G}`.
    AroundEach,
    /// Two symbols, since it writes `{1G}`.
    AroundAll,
    Unknown,
}

impl Braces {
    /// By the habit of all a set's costs and texts.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (mut apart, mut together) = (0, 0);
        for text in texts {
            apart += text.matches("}{").count();
            together +=
                pattern!(r"\{(\w+)\}").captures_iter(text).filter(|it| is_several(&it[1].to_uppercase())).count();
        }
        match (apart, together) {
            (0, 1..) => Self::AroundAll,
            _ if apart > 4 * together => Self::AroundEach,
            _ => Self::Unknown,
        }
    }

    /// `text` with each pair of braces around one symbol, as Oracle has it.
    pub fn rewrite(self, text: &str) -> String {
        let rewrite = |found: &Captures| {
            let inside = found[1].to_uppercase();
            let mana = |words: &str| Mana::from_printed(words).ok().flatten().map(|mana| mana.braced());
            let is_phyrexian = inside.contains(['P', 'H']);
            let symbols = match self {
                _ if pattern!("^[ETQ]+$").is_match(&inside) => {
                    Some(inside.chars().map(|it| format!("{{{it}}}")).collect())
                }
                _ if is_several(&inside) || self == Self::AroundAll && !is_phyrexian => mana(&inside),
                _ if inside.contains('/') || inside.len() == 1 || inside.parse::<u16>().is_ok() => mana(&inside),
                Self::Unknown if !is_phyrexian => None,
                _ => mana(&format!("{{{}}}", inside.chars().map(String::from).collect::<Vec<_>>().join("/"))),
            };
            symbols.unwrap_or_else(|| found[0].to_owned())
        };
        pattern!(r"\{([\w/]+)\}").replace_all(text, rewrite).into_owned()
    }
}

/// For a source that is known to write `{WU}` for `{W/U}`. A symbol that it invents is never taken apart.
pub fn one_in_each_pair(text: &str) -> String {
    let slashed =
        |found: &Captures| format!("{{{}}}", found[1].chars().map(String::from).collect::<Vec<_>>().join("/"));
    pattern!(r"\{(\d?[A-Z]+)\}").replace_all(text, slashed).into_owned()
}

/// Whether it is mana that no hybrid symbol could be: `1G`, `WW`.
fn is_several(letters: &str) -> bool {
    let is_hybrid = pattern!("^[2CWUBRG][WUBRG]{1,2}$").is_match(letters)
        && letters.chars().all(|letter| letters.matches(letter).count() == 1);
    !is_hybrid && matches!(Mana::from_printed(letters), Ok(Some(mana)) if mana.symbols().count() > 1)
}

/// `[W]` and `(G/W)` as `{W}` and `{G/W}`. In parentheses, a symbol would be passed over as reminder text.
pub fn with_braces(line: &str) -> String {
    let mut text = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(['[', '(']) {
        let (before, inside) = (&rest[..start], &rest[start + 1..]);
        let is_loyalty = |symbol: &str| line.starts_with(&format!("[{symbol}]:")) && symbol == "0";
        let is_symbol = |symbol: &str| {
            let is_mana = symbol == symbol.to_uppercase() && matches!(Mana::from_printed(symbol), Ok(Some(_)));
            (is_mana || matches!(symbol, "T" | "Q" | "E")) && !is_loyalty(symbol)
        };
        match inside.split_once([']', ')']).filter(|(symbol, _)| is_symbol(symbol)) {
            Some((symbol, after)) => {
                let mana = Mana::from_printed(symbol).ok().flatten();
                text.extend([before, &mana.map_or_else(|| format!("{{{symbol}}}"), |mana| mana.braced())]);
                rest = after;
            }
            None => {
                text.push_str(&rest[..=start]);
                rest = inside;
            }
        }
    }
    text + rest
}
