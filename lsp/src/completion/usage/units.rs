//! Cuts a value into the words that are counted, which are those that completion offers.

use cardwright_dsl::ast::Descriptor;
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{Adjective, Noun};
use cardwright_dsl::{Part, Span, as_written, word_ranges};

use crate::completion::catalog::Literal;
use crate::completion::draft::Draft;

macro_rules! classes {
    ($($variant:ident $name:literal,)*) => {
        /// Words that are used alike, and are also counted together.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Class { $($variant,)* }

        impl Class {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

classes! {
    Subtype "<subtype>",
    Subtypes "<subtypes>",
    Counter "<counter>",
    Counters "<counters>",
    Keyword "<keyword>",
    Action "<act>",
    ActionInThirdPerson "<acts>",
    ActionInPast "<acted>",
    Adjective "<adjective>",
    Name "<name>",
    Possessor "<name's>",
    Number "<number>",
    Mana "<mana>",
    Size "<size>",
    Bonus "<bonus>",
}

impl Class {
    pub fn of_action(text: &str, verb: &str, is_past: bool) -> Self {
        match text == verb {
            _ if is_past => Self::ActionInPast,
            true => Self::Action,
            false => Self::ActionInThirdPerson,
        }
    }

    pub fn of_literal(text: &str) -> Option<Self> {
        match Literal::of(text)? {
            Literal::Number | Literal::Letter => Some(Self::Number),
            Literal::Mana => Some(Self::Mana),
            Literal::Size => Some(Self::Size),
            Literal::Bonus => Some(Self::Bonus),
            Literal::Loyalty | Literal::Star => None,
        }
    }

    /// Whether a card that has one word of it is likely to have the same word again.
    pub(super) fn recurs(self) -> bool {
        !matches!(self, Self::Keyword | Self::Size | Self::Bonus)
    }
}

/// A word, a compound such as `until end of turn`, or a mark of punctuation.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub start: usize,
    pub text: String,
    pub class: Option<Class>,
}

impl Unit {
    pub(super) fn new(start: usize, text: &str) -> Self {
        Self { start, text: text.to_owned(), class: Class::of_literal(text) }
    }

    pub(super) fn is_word(&self) -> bool {
        !self.text.starts_with([',', ':', '(', ')', '"', '\''])
    }

    /// As a general context names it.
    pub(super) fn coarse(&self) -> &str {
        self.class.filter(|_| !matches!(&*self.text, "1" | "+1/+1")).map_or(&self.text, |class| class.name())
    }

    /// As a particular context does.
    pub(super) fn fine(&self) -> &str {
        let tells = matches!(self.class, Some(Class::Keyword | Class::Action | Class::ActionInThirdPerson));
        if tells { &self.text } else { self.coarse() }
    }
}

/// The units of a value, whose tokens count from its start.
pub(crate) fn units(value: &str, tokens: &[(Token, Span)], draft: &Draft<'_>) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    let words = |from: usize, to: usize| {
        word_ranges(&value[from..to]).map(move |word| Unit::new(from + word.start, &value[from..][word]))
    };
    let mut end = 0;
    for (index, (token, span)) in tokens.iter().enumerate() {
        let range = span.range();
        if range.start < end || matches!(token, Token::Relative | Token::Measure) {
            continue;
        }
        // Some words have no token, such as the `of` in `any number of`.
        units.extend(words(end, range.start));
        end = range.end;
        let (start, text) = (range.start, &value[range.clone()]);
        let follows_kind = index > 0 && is_kind(&tokens[index - 1].0, token, draft);
        match (token, units.last_mut()) {
            (Token::Apostrophe, Some(last)) => {
                last.text += "'s";
                last.class = (last.class == Some(Class::Name)).then_some(Class::Possessor);
            }
            (Token::Word(Descriptor::Word { plural, .. }), Some(last)) if follows_kind => {
                last.text.extend([" ", text]);
                last.class = Some(if *plural { Class::Counters } else { Class::Counter });
            }
            (Token::Mana(_) | Token::Range(_), _) => units.extend(words(start, end)),
            (Token::CommaAnd | Token::CommaOr, _) => {
                units.extend([Unit::new(start, ",")].into_iter().chain(words(start, end)))
            }
            (Token::As(name), _) => {
                let name = Unit { class: Some(Class::Name), ..Unit::new(name.span.range().start, "\"") };
                units.extend([Unit::new(start, "as"), name]);
            }
            (Token::Number(number), _) => units.push(Unit::new(start, &number.to_string())),
            (Token::Text(_), _) => units.push(Unit::new(start, "\"")),
            (Token::ListedKeyword(_), _) => {
                units.push(Unit { start, text: text.to_lowercase(), class: Some(Class::Keyword) })
            }
            _ => units.push(Unit { start, text: text.replace('’', "'"), class: class_of(token, text, draft) }),
        }
    }
    units.extend(words(end, value.len()));
    units
}

/// Whether one token is the kind of counter that the next names.
fn is_kind(first: &Token, second: &Token, draft: &Draft<'_>) -> bool {
    let (Token::Word(Descriptor::Word { word: kind, .. }), Token::Word(Descriptor::Word { word, .. })) =
        (first, second)
    else {
        return false;
    };
    Noun::of(word.as_str()) == Some(Noun::Counter)
        && draft.scope.lexicon.lookup(kind.as_str()).any(|own| own.part == Part::Counter)
}

fn class_of(token: &Token, text: &str, draft: &Draft<'_>) -> Option<Class> {
    match token {
        Token::Word(Descriptor::Word { word, plural }) => match word.as_str() {
            word if word.starts_with(char::is_uppercase) => {
                Some(if *plural { Class::Subtypes } else { Class::Subtype })
            }
            word => (Noun::of(word).is_none() && Adjective::of(word).is_none()).then_some(Class::Adjective),
        },
        Token::Keyword(_) | Token::KeywordWith(_) => Some(Class::Keyword),
        Token::Verb(verb) if draft.library.action(verb.word.as_str()).is_some() => {
            Some(Class::of_action(text, &as_written(verb.word.as_str()), verb.past))
        }
        Token::Name(_) => Some(Class::Name),
        _ => Class::of_literal(text),
    }
}
