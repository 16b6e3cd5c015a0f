//! What a text has spoken of so far, and the names that its script has declared. The checker says what each reference
//! means; this keeps what is needed to word it.

use std::rc::Rc;

use cardwright_grammar::ast::*;

use super::Referent;
use super::reference::{affected_by, kind_of};
use super::tree::*;

/// What the text has spoken of, and what it may.
#[derive(Clone)]
pub struct Mentions<'a> {
    resolve: &'a dyn Fn(Span) -> Option<Referent>,
    pub named: Vec<Named>,
    /// What a reader would take `it` for.
    pub latest: Latest,
    /// Whether the ability has spoken of any object but its own.
    pub of_others: bool,
    /// Of the words for the latest zone, which is `it` however many cards it holds.
    pub latest_zone: Option<Span>,
    /// The target whose description is being written, which is not yet a rival for `that creature`.
    pub being_described: Option<usize>,
    /// The names whose things a step of the present block exiles.
    exiled: Vec<Word>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Latest {
    Other,
    This,
    Named(usize),
}

#[derive(Clone)]
pub struct Named {
    name: String,
    pub origin: Origin,
    /// Whether an earlier ability declared it.
    pub is_linked: bool,
    /// Whether it holds those players of a loop who were noted under it.
    is_group: bool,
}

#[derive(Clone)]
pub enum Origin {
    Target {
        what: Rc<Term>,
        is_said: bool,
    },
    /// What a step chooses, which is described where it is used: `a red source of your choice`.
    Picked {
        what: Rc<Term>,
        is_said: bool,
    },
    /// What a step or a cost affected.
    Step {
        phrase: Rc<VerbPhrase>,
        is_cost: bool,
    },
    /// Each member of a `for each`.
    Member(Rc<Term>),
}

impl<'a> Mentions<'a> {
    pub fn new(resolve: &'a dyn Fn(Span) -> Option<Referent>) -> Self {
        Self {
            resolve,
            named: Vec::new(),
            latest: Latest::Other,
            of_others: false,
            latest_zone: None,
            being_described: None,
            exiled: Vec::new(),
        }
    }

    pub fn declare_target(&mut self, what: &Term, name: Option<&Word>) {
        self.declare(
            name.map_or(OtherPronoun::Target.text(), Word::as_str),
            Origin::Target { what: Rc::new(what.clone()), is_said: false },
        );
    }

    /// Has the text describe a target by one of its members.
    pub fn declare_in_place_of(&mut self, target: &Term, member: &Term, name: &Word) {
        if let Some(index) = self.find(target) {
            self.named[index].origin = Origin::Member(Rc::new(member.clone()));
        }
        self.declare_target(member, Some(name));
    }

    pub fn declare_result(&mut self, name: &Word, phrase: &VerbPhrase, is_cost: bool) {
        self.declare(name.as_str(), Origin::Step { phrase: Rc::new(phrase.clone()), is_cost });
        if name.as_str().starts_with(char::is_lowercase) {
            self.latest = Latest::Named(self.named.len() - 1);
        }
    }

    pub fn declare_group(&mut self, name: &Word) {
        self.declare_result(name, &VerbPhrase::new(Verb::Note).object(crate::build::plural(NounWord::Player)), false);
        self.named.last_mut().into_iter().for_each(|named| named.is_group = true);
    }

    /// The name of a declaration, if it is of a group of players.
    pub fn group(&self, index: usize) -> Option<&str> {
        self.named[index].is_group.then_some(self.named[index].name.as_str())
    }

    /// Whether the term is the name of each member of a loop.
    pub fn is_member(&self, term: &Term) -> bool {
        self.find(term).is_some_and(|index| matches!(self.named[index].origin, Origin::Member(_)))
    }

    pub fn declare_pick(&mut self, name: &Word, what: &Term) {
        self.declare(name.as_str(), Origin::Picked { what: Rc::new(what.clone()), is_said: false });
    }

    /// Names what a step is yet to affect.
    pub fn declare_ahead(&mut self, name: &Word, phrase: VerbPhrase) {
        self.declare(name.as_str(), Origin::Step { phrase: Rc::new(phrase), is_cost: false });
    }

    pub fn declare_member(&mut self, name: &Word, over: &Term) {
        self.declare(name.as_str(), Origin::Member(Rc::new(over.clone())));
    }

    fn declare(&mut self, name: &str, origin: Origin) {
        self.named.push(Named { name: name.to_owned(), origin, is_linked: false, is_group: false });
    }

    pub fn note_exiled(&mut self, steps: &[&Statement]) {
        let exiling = steps.iter().filter_map(|step| phrase_of(step)).filter(|it| it.verb.is(Verb::Exile));
        let name = |it: &VerbPhrase| {
            if let TermKind::Name(name) = &it.object.as_ref()?.kind { Some(name.clone()) } else { None }
        };
        self.exiled = exiling.filter_map(name).collect();
    }

    /// Whether the term names what a search has found, and a step exiles.
    pub fn is_exiled(&self, term: &Term) -> bool {
        matches!(&term.kind, TermKind::Name(name) if self.exiled.iter().any(|it| it.text == name.text))
            && self.step_named(term).is_some_and(|step| step.verb.is(Verb::Search))
    }

    /// After a loop, the name of what each of its rounds found holds all those things.
    pub fn gather_finds<'w>(&mut self, names: impl Iterator<Item = &'w Word>) {
        for name in names {
            let Some(Named { origin: Origin::Step { phrase, .. }, .. }) =
                self.named.iter_mut().rfind(|it| it.name == name.text)
            else {
                continue;
            };
            let all = |kind: NounWord| Noun::of(Determiner::Those, [kind]);
            *phrase = Rc::new(match phrase.verb.verb() {
                Some(Verb::Search) => VerbPhrase::new(Verb::Search).argument(Preposition::For, all(NounWord::Card)),
                Some(Verb::Reveal)
                    if phrase.object.as_ref().is_some_and(|it| {
                        determiner(it) == Some(&Determiner::Edge(Edge::Top, None))
                            && !it.as_noun().is_some_and(Noun::is_plural)
                    }) =>
                {
                    VerbPhrase::new(Verb::Reveal).object(all(NounWord::Card))
                }
                _ if phrase.verb.text.starts_with("manifest") => {
                    VerbPhrase::new(Verb::Note).object(all(NounWord::Creature))
                }
                Some(Verb::Choose)
                    if let Some(one) = phrase.object.as_ref().and_then(Term::as_noun)
                        && one.determiner == Some(Determiner::A)
                        && one.head().is(NounWord::Creature) =>
                {
                    (**phrase).clone().object(Noun { determiner: Some(Determiner::Those), ..one.clone() })
                }
                _ => continue,
            });
            self.latest = Latest::Other;
        }
    }

    /// After a loop, a name that it gave to a token is of the tokens from all its rounds. `start` names came before it.
    pub fn end_loop(&mut self, start: usize) {
        for named in self.named.iter_mut().skip(start) {
            if let Origin::Step { phrase, .. } = &mut named.origin
                && phrase.verb.is(Verb::Create)
                && let Some(made) = &mut Rc::make_mut(phrase).object
            {
                *made = crate::build::plural(NounWord::Token).into();
            }
        }
    }

    /// Forgets the targets of the ability or mode that has ended.
    pub fn end_targets(&mut self) {
        self.named.retain(|named| matches!(named.origin, Origin::Step { .. }));
        self.latest = Latest::Other;
    }

    /// Forgets all but the names that another ability can read.
    pub fn end_ability(&mut self) {
        self.end_targets();
        self.named.retain(|named| named.name.starts_with(char::is_lowercase));
        self.of_others = false;
        for named in &mut self.named {
            named.is_linked = true;
            if let Origin::Step { is_cost, .. } = &mut named.origin {
                *is_cost = true;
            }
        }
    }

    pub fn rewind_to(&mut self, earlier: &Self) {
        self.clone_from(earlier);
    }

    pub fn note_object(&mut self) {
        (self.latest, self.of_others) = (Latest::Other, true);
    }

    /// Makes the next reference a full phrase.
    pub fn forget_latest(&mut self) {
        self.latest = Latest::Other;
    }

    /// Whether `it` would be taken for this term.
    pub fn is_latest(&self, term: &Term) -> bool {
        self.latest
            == self.find(term).map_or(if term.is(Pronoun::This) { Latest::This } else { Latest::Other }, Latest::Named)
    }

    /// Whether the term is `target`, or the name of one.
    pub fn names_target(&self, term: &Term) -> bool {
        self.find(term).is_some_and(|index| matches!(self.named[index].origin, Origin::Target { .. }))
    }

    pub fn is_said_target(&self, term: &Term) -> bool {
        self.find(term).is_some_and(|index| matches!(self.named[index].origin, Origin::Target { is_said: true, .. }))
    }

    /// The targets that the text has not described yet.
    pub fn unsaid_targets(&self) -> Vec<Term> {
        let unsaid = |named: &&Named| matches!(named.origin, Origin::Target { is_said: false, .. });
        self.named.iter().filter(unsaid).map(|named| Term::name(named.name.clone())).collect()
    }

    pub fn referent(&self, term: &Term) -> Option<Referent> {
        (self.resolve)(term.span)
    }

    /// The declaration that gives a term its words. A name has its own, though several can mean the same things. Once
    /// a target is described, the script's `it` or `that creature` is already English.
    pub fn find(&self, term: &Term) -> Option<usize> {
        let says_target = match &term.kind {
            TermKind::Name(name) => return self.named.iter().rposition(|named| named.name == name.text),
            TermKind::Pronoun(word) => word.is(OtherPronoun::Target),
            TermKind::Noun(noun) => noun.determiner == Some(Determiner::Target),
            _ => return None,
        };
        let Some(Referent { antecedent, .. }) = self.referent(term) else {
            // The checker reads a repeated owner once, as in `target's hand and target's graveyard`.
            let name = OtherPronoun::Target.text();
            return self.named.iter().rposition(|named| says_target && named.name == name);
        };
        self.named.iter().rposition(|named| match &named.origin {
            Origin::Target { what, is_said } => what.span.range() == antecedent.range() && (says_target || !is_said),
            _ => false,
        })
    }

    /// The step whose amount a capital letter holds.
    pub fn step_counted_by(&self, letter: char) -> Option<Rc<VerbPhrase>> {
        self.named.iter().rev().find_map(|named| match &named.origin {
            Origin::Step { phrase, .. } if named.name.chars().eq([letter]) => Some(phrase.clone()),
            _ => None,
        })
    }

    /// Whether a letter holds the amount of the step that was named last.
    pub fn is_latest_count(&self, letter: char) -> bool {
        self.named
            .last()
            .is_some_and(|named| matches!(named.origin, Origin::Step { .. }) && named.name.chars().eq([letter]))
    }

    /// Whether the term is a name that an earlier ability declared.
    pub fn is_linked(&self, term: &Term) -> bool {
        self.find(term).is_some_and(|index| self.named[index].is_linked)
    }

    /// The step whose objects a name holds.
    pub fn step_named(&self, term: &Term) -> Option<Rc<VerbPhrase>> {
        match &self.named[self.find(term)?].origin {
            Origin::Step { phrase, .. } => Some(phrase.clone()),
            _ => None,
        }
    }

    /// The term that a reference stands for, or else the term itself.
    pub fn described(&self, term: &Term) -> Term {
        let mut term = term.clone();
        let mut before = self.named.len();
        while let Some(index) = self.find(&term).filter(|&index| index < before) {
            before = index;
            term = match &self.named[index].origin {
                Origin::Target { what, .. } | Origin::Picked { what, .. } => (**what).clone(),
                Origin::Member(over) => {
                    return Noun::of(Determiner::That, [kind_of(&self.described_once(over))]).into();
                }
                Origin::Step { phrase, .. } => affected_by(phrase).map_or_else(|| Term::from(Pronoun::It), as_a_set),
            };
        }
        term
    }

    fn described_once(&self, term: &Term) -> Term {
        match self.find(term).map(|index| &self.named[index].origin) {
            Some(Origin::Target { what, .. }) => (**what).clone(),
            Some(Origin::Step { phrase, .. }) => affected_by(phrase).unwrap_or(term).clone(),
            _ => term.clone(),
        }
    }
}

/// `each creature`, and a hand, are afterwards `those creatures` and `those cards`.
fn as_a_set(things: &Term) -> Term {
    match determiner(things) == Some(&Determiner::Each) || is_zone(things) {
        true => Noun::of(Determiner::Those, [kind_of(things)]).into(),
        false => things.clone(),
    }
}
