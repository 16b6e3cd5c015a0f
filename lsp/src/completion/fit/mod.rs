//! Whether a word that the grammar allows also makes sense. Signatures say which sorts of thing a verb or a
//! preposition takes; the checker says which references and modifiers the card would accept.

mod modifiers;
mod nouns;

use std::cell::RefCell;

use cardwright_check::Library;
use cardwright_dsl::ast::{Descriptor, Determiner, Joiner, Mood};
use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::{self, Usage};
use cardwright_dsl::{Code, Part, Spelling};
use cardwright_ir::SubtypeKind;

use super::sorts::{Sorts, Subject};
use super::trial::Draft;
use super::verdicts::Verdicts;
use crate::words::pattern::{Slot, atoms};
use crate::words::{Clause, Governor, Meaning, Situation, label_row, meanings, narrow, word_of};

/// How high in the list a word goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// The signature names it, or the card does.
    Named,
    Likely,
    Possible,
    /// One of very many, such as a subtype.
    Rare,
    /// It has the letters that were typed, but not side by side.
    Loose,
}

/// What the term being written may be.
#[derive(Default)]
struct Wanted {
    sorts: Sorts,
    /// The words that signatures spell out for it.
    words: Vec<String>,
}

pub(super) struct Fit<'a> {
    library: &'a Library,
    section: &'a str,
    line: &'a SourceLine<'a>,
    /// The line's value up to the cursor.
    before: &'a str,
    at: Situation,
    /// Whether the last word is a keyword that may describe an ability: `a cycling`.
    after_keyword: bool,
    wanted: Wanted,
    /// The signatures and help of the clause's verbs.
    manual: String,
    verdicts: Verdicts<'a>,
    /// The rank of the first subtype of each kind, which answers for the others.
    subtypes: RefCell<Vec<(Option<SubtypeKind>, Option<Rank>)>>,
}

impl<'a> Fit<'a> {
    pub fn new(draft: &'a Draft<'a>, line: &'a SourceLine<'a>, before: &'a str, mut at: Situation) -> Self {
        let is_described = at.phrase.len() > 1 || at.governor == Governor::Subject;
        let after_keyword = is_described && matches!(at.phrase.last(), Some(Token::Keyword(_)));
        let library = draft.library;
        at.await_argument(library);
        let verdicts = Verdicts::new(draft, line.value.offset, before, &at);
        let (wanted, manual, subtypes) = Default::default();
        let section = draft.section;
        let mut fit = Self { library, section, line, before, at, after_keyword, wanted, manual, verdicts, subtypes };
        fit.manual =
            fit.verb_meanings().map(|(_, meaning)| format!(" {} {} ", meaning.signature, meaning.help)).collect();
        fit.want(&fit.at.governor.clone());
        if matches!(fit.at.phrase.first(), Some(Token::TermJoiner(_))) {
            fit.want(&fit.at.outer.clone());
        }
        fit
    }

    fn verb_meanings(&self) -> impl Iterator<Item = (&str, Meaning<'a>)> {
        self.at.verbs.iter().enumerate().flat_map(|(index, verb)| {
            let usages = self.at.usages(index > 0);
            let mut found = meanings(self.library, verb, Part::Verb);
            narrow(&mut found, usages);
            found.into_iter().map(|meaning| (&**verb, meaning))
        })
    }

    fn want(&mut self, governor: &Governor) {
        let of_verbs = |slot| -> Vec<String> {
            self.verb_meanings().flat_map(|(verb, own)| self.slot(&own.signature, verb, slot)).collect()
        };
        let of_word = |word: &str, part| -> Vec<String> {
            let found = meanings(self.library, word, part);
            found.iter().flat_map(|own| self.slot(&own.signature, word, Slot::Object)).collect()
        };
        let atoms: Vec<String> = match governor {
            Governor::Subject if self.at.clause == Clause::Cost => vec!["MANA".into(), "PLAYER".into()],
            Governor::Subject if self.at.clause == Clause::Step => vec!["DESCRIPTION".into()],
            Governor::Subject => vec!["TERM".into()],
            Governor::Verb => of_verbs(Slot::Object),
            Governor::Word(word) => {
                let named = of_verbs(Slot::After(word));
                let own = if named.is_empty() { of_word(word, Part::Preposition) } else { named };
                let atoms = [own, of_word(word, Part::Link)].concat();
                if atoms.is_empty() { vec!["THING".into()] } else { atoms }
            }
            Governor::Keyword(word) => of_word(word, Part::Keyword),
            Governor::Field if self.line.field == "Target" => vec!["THING".into()],
            Governor::Field => {
                label_row(self.line.field).map_or(Vec::new(), |row| self.slot(row.signature, row.word, Slot::Object))
            }
            Governor::Placeholder(placeholder) => vec![(*placeholder).into()],
            Governor::Nothing => Vec::new(),
        };
        for atom in atoms {
            match atom.bytes().all(|byte| byte.is_ascii_uppercase()) {
                true => self.wanted.sorts |= Sorts::wanted_by(&atom),
                false => self.wanted.words.push(atom),
            }
        }
    }

    fn slot(&self, signature: &str, word: &str, slot: Slot<'_>) -> Vec<String> {
        let atoms = atoms(signature, word, self.library.lexicon()).into_iter().filter(|atom| atom.slot == slot);
        let is_term = |text| self.library.lexicon().lookup(text).all(|own| own.part != Part::Adverb);
        atoms.filter(|atom| is_term(atom.text)).map(|atom| atom.text.to_owned()).collect()
    }

    pub fn rank(&self, spelling: &Spelling) -> Option<Rank> {
        match spelling.part {
            Part::Verb => self.verb(spelling),
            Part::Adjective => self.describing(&spelling.word, Part::Adjective),
            // Zones, times and amounts are seldom plural.
            Part::Noun if spelling.is_plural() && !Sorts::THING.contains(Sorts::of(&spelling.word)) => {
                self.noun(&spelling.word).map(|rank| if rank == Rank::Named { rank } else { Rank::Rare })
            }
            Part::Noun => self.noun(&spelling.word),
            Part::Subtype => self.subtype(&spelling.word),
            Part::Counter => self.counter().then_some(Rank::Possible),
            Part::Keyword => (self.wants(Sorts::KEYWORD) && !self.has_ended()).then_some(Rank::Likely),
            Part::Pronoun => self.reference(&spelling.word).then_some(Rank::Likely),
            Part::Link | Part::Preposition | Part::Adverb => self.modifier(spelling),
            Part::Grammar => self.grammar_word(spelling),
        }
    }

    pub fn wants(&self, sorts: Sorts) -> bool {
        self.wanted.sorts.intersects(sorts)
    }

    fn names(&self, word: &str) -> bool {
        self.wanted.words.iter().any(|named| named == word || *named == vocabulary::plural(word))
    }

    fn last(&self) -> Option<&Token> {
        self.at.phrase.last()
    }

    /// The sort of the last word, if that is a noun.
    fn last_noun(&self) -> Option<Sorts> {
        let word = self.last().and_then(word_of)?;
        let is_noun = |own: &Spelling| matches!(own.part, Part::Noun | Part::Subtype);
        self.library.lexicon().lookup(word).any(is_noun).then(|| Sorts::of(word))
    }

    /// Whether a term could end here, so that the next word would not be its first.
    fn has_ended(&self) -> bool {
        use Token::*;
        let ends =
            |last: &Token| matches!(last, Word(_) | Pronoun(_) | Name(_) | Target | Close | Keyword(_) | Mana(_));
        self.at.governor == Governor::Nothing && self.at.phrase.is_empty() || self.last().is_some_and(ends)
    }

    /// Whether there is a noun before that a link or a relative clause could describe.
    fn has_open_noun(&self) -> bool {
        let describable =
            Sorts::THING | if self.wants(Sorts::ABSTRACT) || self.at.counts { Sorts::ABSTRACT } else { Sorts::empty() };
        self.last() == Some(&Token::Close) || self.at.nouns.iter().any(|noun| describable.intersects(Sorts::of(noun)))
    }

    fn verb(&self, spelling: &Spelling) -> Option<Rank> {
        let relative = self.at.awaits.is_some();
        if !relative && self.awaits_term() {
            return None;
        }
        let usages = self.at.usages(relative);
        let asks = relative || matches!(self.at.clause, Clause::Condition | Clause::Any);
        let subject = if relative { &self.at.phrase } else { &self.at.subject };
        let pronoun = if let [Token::Pronoun(pronoun)] = &subject[..] { pronoun.as_str() } else { "" };
        let is_third = !spelling.is_past() && self.is_third_person(spelling);
        let bare = self.at.mood.is_some() && self.at.verbs.is_empty() || subject.is_empty();
        let agrees = match pronoun {
            _ if relative && subject.is_empty() || spelling.word.starts_with("there ") => true,
            _ if bare && !relative => !is_third && !spelling.is_past() && !spelling.text.starts_with("are"),
            "you" | "they" => !is_third,
            "this" | "it" => is_third || spelling.is_past() || self.at.mood.is_some(),
            _ => true,
        };
        if !agrees || spelling.is_past() && !asks {
            return None;
        }
        let found = meanings(self.library, &spelling.word, Part::Verb);
        let mut found = found.iter().filter(|meaning| meaning.suits(usages));
        let best = found.find(|meaning| relative || self.takes_subject(meaning, &spelling.word, pronoun))?;
        Some(if best.usage.is_none_or(|usage| usage == usages[0]) && !spelling.is_past() {
            Rank::Likely
        } else {
            Rank::Possible
        })
    }

    /// Whether a term must come next. The grammar would let a verb pass, if it is spelt like a noun or could be a cost.
    fn awaits_term(&self) -> bool {
        self.at.phrase.is_empty()
            && match self.at.governor {
                // At the end of a line, `can't` implies `do`.
                Governor::Verb => self.at.verbs.last().is_some_and(|verb| verb != "do"),
                Governor::Word(_) => true,
                Governor::Keyword(_) => !self.wants(Sorts::MANA),
                _ => false,
            }
    }

    fn is_third_person(&self, spelling: &Spelling) -> bool {
        let first = spelling.text.split(' ').next().unwrap_or_default().trim_end_matches("n't");
        first.ends_with('s') && !spelling.word.starts_with(first)
    }

    /// Whether the clause's subject, or its lack of one, suits a signature.
    fn takes_subject(&self, meaning: &Meaning<'_>, verb: &str, pronoun: &str) -> bool {
        let Subject { sorts, is_spelt_out } = Subject::of(&meaning.signature, verb, self.library.lexicon());
        match pronoun {
            _ if is_spelt_out => true,
            _ if self.at.subject.is_empty() => sorts.is_empty() || meaning.signature.starts_with('['),
            "you" | "they" if sorts.is_empty() => meaning.usage != Some(Usage::Event),
            "you" => sorts.contains(Sorts::PLAYER),
            "this" | "it" => sorts.intersects(Sorts::OBJECT | Sorts::TIME),
            _ => true,
        }
    }

    pub fn counter(&self) -> bool {
        self.wants(Sorts::COUNTER) && (!self.has_ended() || self.last() == Some(&Token::Close))
    }

    /// Whether a number, or a word that begins one, fits.
    pub fn number(&self) -> bool {
        match self.has_ended() {
            // `with power 2 or less`
            true => self.last_noun() == Some(Sorts::ABSTRACT) && self.wants(Sorts::ABSTRACT),
            false => self.wants(Sorts::COUNT | Sorts::MANA | Sorts::THING | Sorts::COUNTER) || self.names("card"),
        }
    }

    pub fn size(&self) -> bool {
        self.wants(Sorts::SIZE | Sorts::COUNTER)
            && self.last_noun() != Some(Sorts::OBJECT)
            && !matches!(self.last(), Some(Token::Word(Descriptor::Size(_))))
    }

    /// A pronoun, `target`, or a name that the card gives.
    pub fn reference(&self, word: &str) -> bool {
        let is_player = matches!(word, "you" | "they");
        let fits = match self.has_ended() {
            true => self.has_open_noun() && (is_player || !matches!(word, "them" | "the rest")),
            false if is_player => self.wants(Sorts::PLAYER),
            false if word.ends_with(" player") => self.wants(Sorts::OWNED),
            // The card in `Trigger: you draw a card` can be `this`.
            false if word == "this" && self.at.clause != Clause::Step && self.names("card") => true,
            false => self.wants(Sorts::OBJECT | Sorts::OWNED),
        };
        fits && self.is_bound(word)
    }

    /// Whether a reference has something to refer to, as far as can be told.
    pub fn is_bound(&self, word: &str) -> bool {
        if word == "target" && self.line.goal != Some(Goal::Term) && !self.section.contains("Target:") {
            return false;
        }
        // The line's own words may be what a pronoun refers to.
        let stands_alone = word == "target" || self.before.split_whitespace().count() <= 1;
        if self.line.field != "Resolve" || !stands_alone {
            return true;
        }
        self.verdicts.binds(word)
    }

    /// Whether a number was just written, and what it counts must follow.
    fn awaits_unit(&self) -> bool {
        let counted = matches!(self.last(), Some(Token::Number(_) | Token::Variable(_) | Token::ThatMuch));
        counted && !self.wanted.words.is_empty() && !self.wants(Sorts::MANA | Sorts::ABSTRACT | Sorts::OBJECT)
    }

    fn grammar_word(&self, spelling: &Spelling) -> Option<Rank> {
        use Token::*;
        let is_statement = matches!(self.at.clause, Clause::Step | Clause::Effect | Clause::Any);
        let wants_noun = self.wants(!(Sorts::KEYWORD | Sorts::MANA)) || !self.wanted.words.is_empty();
        let begins_line = self.at.subject.is_empty() && self.at.verbs.is_empty();
        if self.names(&spelling.text) && !self.has_ended() {
            return Some(Rank::Named);
        }
        let fits = match spelling.token()? {
            Determiner(_) if self.has_ended() => self.has_open_noun(),
            Determiner(determiner) if self.wanted.sorts == Sorts::COUNT => {
                matches!(
                    **determiner,
                    self::Determiner::A | self::Determiner::No | self::Determiner::All | self::Determiner::Another
                )
            }
            Determiner(_) => wants_noun && self.wanted.sorts != Sorts::SIZE || self.wants(Sorts::MANA),
            Edge(_) => !self.has_ended() && self.wants(Sorts::OBJECT | Sorts::TIME),
            Possessive(owner) if self.has_ended() => self.has_open_noun() && self.is_bound(owner.as_str()),
            Possessive(owner) => self.wants(Sorts::OBJECT | Sorts::OWNED) && self.is_bound(owner.as_str()),
            Target => {
                (self.line.field != "Target" || self.at.governor != Governor::Field || self.has_ended())
                    && self.reference("target")
            }
            ThatMuch => self.number() && self.is_bound("that much"),
            BoundBefore(_) | AnyNumber => self.number(),
            Twice | Half => self.wants(Sorts::COUNT),
            Operator(_) => {
                self.at.counts
                    || self.at.open_parentheses > 0
                    || self.wants(Sorts::ABSTRACT) && self.at.governor != Governor::Subject
            }
            Rounded(_) => self.at.halves,
            Mood((self::Mood::Would, _)) => self.at.clause == Clause::Event && !begins_line,
            Mood((self::Mood::Not, false)) => self.at.clause != Clause::Event && !begins_line,
            Mood((self::Mood::Not, true)) => {
                (!is_statement || self.at.clause == Clause::Any || self.at.awaits.is_some()) && !begins_line
            }
            Mood((self::Mood::Cannot, _)) => (is_statement || self.at.clause == Clause::Condition) && !begins_line,
            Mood(_) | Also => is_statement && !begins_line,
            TermJoiner(Joiner::Or) | BoundAfter(_) => true,
            TermJoiner(_) => !self.awaits_unit(),
            Otherwise | Repeat | RepeatWhile | AtOnce | ChooseOne => {
                self.line.field != "Effect" || self.line.label.is_none() || spelling.text == "otherwise"
            }
            AsEnters => self.line.field == "Effect",
            As(_) if self.manual.contains(" as NAME") => true,
            If | Unless | While | As(_) | Where(_) => begins_line || !(self.awaits_unit() || self.lacks_words()),
            _ => true,
        };
        fits.then_some(Rank::Possible)
    }

    /// Whether the verb still lacks a part that must come before anything else does.
    fn lacks_words(&self) -> bool {
        self.verdicts
            .error()
            .is_some_and(|error| error.code == Code::MissingWords && error.message.contains("` needs "))
    }
}
