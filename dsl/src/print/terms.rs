//! Prints terms, in parentheses wherever the words after one would otherwise be read as part of it.

use cardwright_grammar::ast::*;

use super::clauses::Agreement;
use super::{Printer, joiner_word};
use crate::vocabulary;

/// What follows a term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Nothing,
    Link,
    /// A relative clause or a measure.
    Clause,
    /// A preposition or adverb of the verb's.
    Argument,
    Window,
    Operator,
}

/// Whether the end of a term would take what follows it.
fn captures(term: &Term, next: Next) -> bool {
    match &term.kind {
        _ if next == Next::Nothing => false,
        TermKind::Noun(noun) if noun.words.is_empty() => false,
        TermKind::Noun(noun) if matches!(next, Next::Link | Next::Clause) && noun.is_open() => true,
        TermKind::Noun(noun) => in_printed_order(noun).last().is_some_and(|last| modifier_captures(last, next)),
        TermKind::Joined(_, parts) => parts.last().is_some_and(|last| captures(last, next)),
        TermKind::Arithmetic(_, _, last) | TermKind::Twice(last) => captures(last, next),
        _ => false,
    }
}

fn modifier_captures(modifier: &Modifier, next: Next) -> bool {
    match modifier {
        Modifier::Link { object, .. } => (next == Next::Operator && modifier.compares()) || captures(object, next),
        Modifier::Measure(_) => false,
        Modifier::Relative { phrase, .. } => next == Next::Window && phrase.awaits_window(),
        Modifier::That(phrase) => !phrase.ends_in_window(),
    }
}

/// A modifier that would take or refuse those after it goes last. Their order has no meaning.
fn in_printed_order(noun: &Noun) -> Vec<&Modifier> {
    let mut modifiers: Vec<&Modifier> = noun.modifiers.iter().collect();
    modifiers.sort_by_key(|modifier| match modifier {
        Modifier::That(phrase) => u8::from(!phrase.ends_in_window()),
        _ => 2 * u8::from(modifier.compares()),
    });
    modifiers
}

fn is_compound(term: &Term) -> bool {
    matches!(term.kind, TermKind::Joined(..) | TermKind::Arithmetic(..))
}

fn is_digit_or_letter(term: &Term) -> bool {
    matches!(term.kind, TermKind::Number(_) | TermKind::Variable(_)) || term.is_pronoun("that much")
}

/// Whether it can stand before `'s`, as the subject of a relative clause, or as a keyword's argument.
fn is_plain(term: &Term) -> bool {
    match &term.kind {
        TermKind::Noun(noun) => noun.modifiers.is_empty(),
        TermKind::Pronoun(_) | TermKind::Name(_) => true,
        _ => false,
    }
}

impl Printer {
    /// Writes a term that `next` follows. With `alone`, it must be a single operand.
    pub(super) fn term_before(&mut self, term: &Term, next: Next, alone: bool) {
        self.enclosed((alone && is_compound(term)) || captures(term, next), |printer| printer.term(term));
    }

    pub(super) fn term(&mut self, term: &Term) {
        match &term.kind {
            TermKind::Noun(noun) => self.noun(noun),
            TermKind::Pronoun(word) | TermKind::Name(word) => self.word(word.as_str()),
            TermKind::Number(number) => self.word(&number.to_string()),
            TermKind::Variable(letter) => self.word(&letter.to_string()),
            TermKind::Quantity(quantity) => self.quantity(quantity),
            TermKind::Mana(mana) if mana.symbols.is_empty() => self.word("0"),
            TermKind::Mana(mana) => mana.symbols.iter().for_each(|symbol| self.word(symbol.as_str())),
            TermKind::Loyalty(change) => self.word(&format!("[{}]", change.text)),
            TermKind::Text(text) => self.word(&format!("\"{}\"", text.text.replace('"', "\\\"").replace('\n', " "))),
            TermKind::Keywords(joiner, keywords) => self.keywords(*joiner, keywords),
            TermKind::Joined(joiner, parts) => self.joined(*joiner, parts),
            TermKind::Arithmetic(operator, left, right) => {
                match &left.kind {
                    TermKind::Arithmetic(inner, ..) if *operator != Operator::Times || inner == operator => {
                        self.term_before(left, Next::Operator, false);
                    }
                    _ => self.term_before(left, Next::Operator, true),
                }
                self.word(match operator {
                    Operator::Plus => "plus",
                    Operator::Minus => "minus",
                    Operator::Times => "times",
                });
                self.term_before(right, Next::Nothing, true);
            }
            TermKind::Twice(single) => {
                self.word("twice");
                self.term_before(single, Next::Nothing, true);
            }
            TermKind::Half { of, round_up } => {
                self.word("half");
                self.term_before(of, Next::Nothing, true);
                self.word(if *round_up { "rounded up" } else { "rounded down" });
            }
            TermKind::Clause(condition) => self.enclosed(true, |printer| printer.condition(condition)),
            TermKind::Costs(costs) => self.enclosed(true, |printer| printer.costs(costs)),
        }
    }

    fn joined(&mut self, joiner: Joiner, parts: &[Term]) {
        // An `or` before a bare word or a parenthesis would join only the words beside it.
        let is_bare = |term: &Term| term.as_noun().is_some_and(|noun| noun.determiner.is_none());
        let begins_bare = |part: &Term| match part.as_noun().and_then(|noun| noun.determiner.as_ref()) {
            Some(Determiner::Possessive(owner)) => is_bare(owner),
            _ => is_compound(part) || is_bare(part),
        };
        let ends_in_word = |part: &Term| is_compound(part) || part.as_noun().is_some();
        let enclose_all =
            joiner == Joiner::Or && parts.windows(2).any(|pair| ends_in_word(&pair[0]) && begins_bare(&pair[1]));
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.word(joiner_word(joiner));
            }
            self.enclosed(enclose_all || matches!(part.kind, TermKind::Joined(..)), |printer| printer.term(part));
        }
    }

    fn keywords(&mut self, joiner: Joiner, keywords: &[Keyword]) {
        for (index, keyword) in keywords.iter().enumerate() {
            if index > 0 {
                self.word(joiner_word(joiner));
            }
            self.word(keyword.name.as_str());
            let simple =
                |term: &Term| is_plain(term) || is_digit_or_letter(term) || matches!(term.kind, TermKind::Mana(_));
            let bare = match &keyword.arguments[..] {
                [] => true,
                [Cost { kind: CostKind::Term(term), name: None }] => simple(term),
                _ => false,
            };
            self.enclosed(!bare, |printer| printer.costs(&keyword.arguments));
        }
    }

    fn atom(&mut self, number: &Term) {
        self.enclosed(!is_digit_or_letter(number), |printer| printer.term(number));
    }

    fn quantity(&mut self, quantity: &Quantity) {
        let (before, after) = match quantity {
            Quantity::AnyNumber => return self.word("any number"),
            Quantity::Between(least, most) => {
                return self.word(&format!("{least} {} {most}", if *most == least + 1 { "or" } else { "to" }));
            }
            Quantity::Exactly(Term { kind: TermKind::Twice(single), .. }) if is_digit_or_letter(single) => {
                self.word("twice");
                return self.term(single);
            }
            Quantity::Exactly(_) => (None, None),
            Quantity::UpTo(_) => (Some("up to"), None),
            Quantity::AtMost(_) => (Some("at most"), None),
            Quantity::MoreThan(_) => (Some("more than"), None),
            Quantity::FewerThan(_) => (Some("fewer than"), None),
            Quantity::OrLess(_) => (None, Some("or less")),
            Quantity::OrMore(_) => (None, Some("or more")),
        };
        before.iter().for_each(|word| self.word(word));
        quantity.term().iter().for_each(|number| self.atom(number));
        after.iter().for_each(|word| self.word(word));
    }

    fn noun(&mut self, noun: &Noun) {
        if let Some(determiner) = &noun.determiner {
            self.determiner(determiner, noun);
        }
        let start = self.text.len();
        noun.words.iter().for_each(|word| self.descriptor(word));
        if noun.determiner == Some(Determiner::A) && takes_an(self.text[start..].trim_start()) {
            self.text.insert(start, 'n');
        }
        let modifiers = in_printed_order(noun);
        for (index, modifier) in modifiers.iter().enumerate() {
            let next = match modifiers.get(index + 1) {
                None => Next::Nothing,
                Some(Modifier::Link { .. }) => Next::Link,
                Some(_) => Next::Clause,
            };
            self.modifier(modifier, noun, next);
        }
    }

    fn modifier(&mut self, modifier: &Modifier, noun: &Noun, next: Next) {
        match modifier {
            Modifier::Link { word, object } => {
                self.word(word.as_str());
                if noun.words.is_empty() {
                    let describes = object.as_noun().is_some_and(|whole| whole.determiner.is_none());
                    return self.enclosed(!is_plain(object) || describes, |printer| printer.term(object));
                }
                let takes_arithmetic = modifier.compares() && matches!(object.kind, TermKind::Arithmetic(..));
                self.term_before(object, next, !takes_arithmetic);
            }
            Modifier::Measure(Quantity::Exactly(number)) if !is_digit_or_letter(number) => {
                self.word("equal to");
                self.term(number);
            }
            Modifier::Measure(quantity) => self.quantity(quantity),
            Modifier::Relative { subject, phrase } => {
                self.term(subject);
                self.verb(phrase, Agreement::with(subject));
                self.complements(phrase, next, true);
            }
            Modifier::That(phrase) => {
                self.word("that");
                self.verb(phrase, if noun.is_plural() { Agreement::Plural } else { Agreement::Singular });
                self.complements(phrase, next, true);
            }
        }
    }

    fn determiner(&mut self, determiner: &Determiner, noun: &Noun) {
        match determiner {
            Determiner::A => self.word("a"),
            Determiner::Another => self.word("another"),
            Determiner::All => self.word("all"),
            Determiner::Each => self.word("each"),
            Determiner::Any => self.word("any"),
            Determiner::No => self.word("no"),
            Determiner::The => self.word("the"),
            Determiner::That => self.word("that"),
            Determiner::Those => self.word("those"),
            Determiner::Target => self.word("target"),
            Determiner::Only => self.word("only"),
            Determiner::Possessive(owner) if owner.is_pronoun("you") => self.word("your"),
            Determiner::Possessive(owner) if owner.is_pronoun("it") => self.word("its"),
            Determiner::Possessive(owner) if owner.is_pronoun("they") || owner.is_pronoun("them") => self.word("their"),
            Determiner::Possessive(owner) => {
                self.enclosed(!is_plain(owner), |printer| printer.term(owner));
                let plural = owner.as_noun().is_some_and(Noun::is_plural) && self.text.ends_with('s');
                self.text.push_str(if plural { "'" } else { "'s" });
            }
            Determiner::Count(Quantity::AnyNumber) if !noun.words.is_empty() => self.word("any number of"),
            Determiner::Count(Quantity::Exactly(count)) if count.is_pronoun("that much") && noun.is_plural() => {
                self.word("that many");
            }
            Determiner::Count(quantity) => self.quantity(quantity),
            Determiner::Edge(edge, count) => {
                self.word(match edge {
                    Edge::Top => "the top",
                    Edge::Bottom => "the bottom",
                    Edge::Next => "the next",
                });
                count.iter().for_each(|count| self.atom(count));
            }
        }
    }

    fn descriptor(&mut self, descriptor: &Descriptor) {
        match descriptor {
            Descriptor::Word { word, plural: true } => self.word(&vocabulary::plural(word.as_str())),
            Descriptor::Word { word, plural: false } | Descriptor::Size(word) => self.word(word.as_str()),
            Descriptor::Non(inner) => {
                let written = Self::written(|printer| printer.descriptor_alone(inner));
                let fused = written.chars().all(char::is_lowercase);
                self.word(&format!("non{}{written}", if fused { "" } else { "-" }));
            }
            Descriptor::Joined(joiner, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 {
                        self.word(joiner_word(*joiner));
                    }
                    self.descriptor_alone(part);
                }
            }
            Descriptor::Group(term @ Term { kind: TermKind::Clause(_) | TermKind::Costs(_), .. }) => self.term(term),
            Descriptor::Group(term) => self.enclosed(true, |printer| printer.term(term)),
        }
    }

    fn descriptor_alone(&mut self, descriptor: &Descriptor) {
        self.enclosed(matches!(descriptor, Descriptor::Joined(..)), |printer| printer.descriptor(descriptor));
    }
}

/// Whether the words begin with a vowel sound.
fn takes_an(words: &str) -> bool {
    let words = words.trim_start_matches('(');
    (words.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U', '8']) && !words.starts_with("Uni"))
        || words.starts_with("X/")
        || words.starts_with("11/")
}
