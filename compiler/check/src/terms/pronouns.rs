//! Words that point back: `it`, `they`, `target`, `that creature`, `the exiled card`.

use cardwright_dsl::ast::{Descriptor, Noun, Term, TermKind, Word};
use cardwright_dsl::{Diagnostic, Span, print};
use cardwright_ir::*;

use super::Habitat;
use super::references::first_word;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::head;
use crate::scope::{Binding, Kinds, Mention, Sort, Things};

/// How well things fit the noun after `that`: 2 if their own words say so, 1 if they might.
fn fit(checker: &Checker<'_>, word: &str, sort: Sort) -> u8 {
    let class = |kinds: Kinds| if kinds.contains(sort.kinds) { 2 } else { u8::from(sort.kinds.intersects(kinds)) };
    let library = checker.input.library;
    let types = Types::from_word(word).or_else(|| library.subtype(word).map(|(_, kind)| kind.carriers()));
    match (word, types) {
        ("player" | "opponent", _) => class(Kinds::PLAYER),
        ("permanent", _) => class(Kinds::PERMANENT),
        ("card", _) if sort.kinds.contains(Kinds::CARD) => 2,
        ("card", _) => u8::from(sort.kinds.intersects(Kinds::SPELL)),
        ("spell", _) => class(Kinds::SPELL),
        ("ability", _) => class(Kinds::ABILITY),
        ("source" | "object", _) => class(Kinds::OBJECT),
        ("recipient", _) => class(Kinds::DAMAGEABLE),
        ("token" | "copy", _) => 2 * u8::from(sort.token),
        (_, Some(types)) if sort.types.intersects(types) => 1 + u8::from(sort.kinds.contains(Kinds::PERMANENT)),
        (_, Some(_)) => u8::from(!sort.types.intersects(Types::CARD_TYPES) && sort.kinds.intersects(Kinds::OBJECT)),
        _ => 0,
    }
}

/// How well a mention suits `that …`. The greatest is meant, and an earlier field outweighs the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    is_focus: bool,
    /// The words name its role in the event, or its subtype.
    is_singled_out: bool,
    /// The script has no other word for it: it is no bare target, and has no name.
    is_anonymous: bool,
    /// Of those that are not singled out, how surely they are of the kind named.
    fit: u8,
    depth: usize,
    agrees_in_number: bool,
}

fn plain_words<'a>(words: &'a [Descriptor], into: &mut Vec<&'a str>) {
    for word in words {
        match word {
            Descriptor::Word { word, .. } | Descriptor::Size(word) => into.push(word.as_str()),
            Descriptor::Non(_) => into.push("non"),
            Descriptor::Joined(_, parts) => plain_words(parts, into),
            Descriptor::Group(term) => term_words(term, into),
        }
    }
}

fn term_words<'a>(term: &'a Term, into: &mut Vec<&'a str>) {
    match &term.kind {
        TermKind::Noun(noun) => plain_words(&noun.words, into),
        TermKind::Joined(_, parts) => parts.iter().for_each(|part| term_words(part, into)),
        _ => {}
    }
}

impl<'a> Checker<'a> {
    pub(super) fn pronoun(&mut self, word: &Word, wanted: Kinds) -> Lowered<Things> {
        let (text, span) = (word.as_str(), word.span);
        Ok(match text {
            "this" => Things::new(self.scope.this.clone(), Sort::of(self.kinds_of_this())),
            "the granter" if self.scope.granted => Things::new(Selector::Granter, Sort::of(Kinds::OBJECT)),
            "the granter" => fail!(UnboundReference, span, "nothing grants this ability", "write `this`"),
            "this ability" => fail!(
                Misplaced,
                span,
                "`this ability` can't stand here",
                "it is for asking how often it was activated, or has resolved"
            ),
            "you" => Things::player(self.scope.you.clone()),
            "active player" => Things::player(Selector::ActivePlayer),
            "defending player" => Things::player(Selector::DefendingPlayer),
            "enchanted player" => Things::player(self.host(span, Sort::PLAYER)),
            "target" => self.target(None, span)?,
            "the rest" => {
                let Some(slot) = self.scope.shown.clone() else {
                    fail!(
                        UnboundReference,
                        span,
                        "no cards have been looked at or revealed",
                        "`the rest` is what is left of those"
                    );
                };
                Things::new(Selector::Unmoved(self.slots.read(&slot)), Sort::of(Kinds::CARD).plural(true))
            }
            "it" | "them" | "they" => self.latest(text, wanted, true, span)?,
            _ => fail!(WrongType, span, "`{text}` is a number", "I expected objects or players"),
        })
    }

    /// The things that a pronoun means. Unless `own_clause`, those of the clause being read come last.
    pub(crate) fn latest(&mut self, pronoun: &str, wanted: Kinds, own_clause: bool, span: Span) -> Lowered<Things> {
        let scope = &self.scope;
        let (first, second) =
            if own_clause { (&scope.pending, &scope.mentions) } else { (&scope.mentions, &scope.pending) };
        let find = |test: &dyn Fn(&Things) -> bool| {
            first.iter().rev().chain(second.iter().rev()).find(|mention| test(&mention.things)).cloned()
        };
        let objects = wanted & Kinds::NOT_PLAYER;
        let is_object = |things: &Things| things.sort.kinds.intersects(Kinds::NOT_PLAYER);
        let is_player = |things: &Things| things.sort.kinds.intersects(wanted & Kinds::PLAYER);
        let many = |things: &Things| things.sort.plural && things.sort.kinds.intersects(objects);
        let found = match pronoun {
            "it" => find(&|things| is_object(things) && !things.sort.plural).or_else(|| find(&is_object)),
            "they"
                if let Some(player) =
                    find(&|things| is_player(things) && (things.sort.kinds == Kinds::PLAYER || objects.is_empty())) =>
            {
                Some(player)
            }
            _ => {
                let is_each = |things: &Things| things.selector == Selector::Affected && !objects.is_empty();
                let is_other =
                    |things: &Things| !objects.is_empty() && is_object(things) && things.selector != scope.this;
                find(&|things| (is_player(things) && things.sort.plural) || many(things) || is_each(things))
                    .or_else(|| find(&is_player))
                    .or_else(|| find(&is_other))
            }
        };
        match found {
            Some(mention) => self.recalled(&mention, span),
            None => {
                let help =
                    if pronoun == "it" { "write `this` or `target`" } else { "write `you`, `target` or a description" };
                fail!(UnboundReference, span, "`{pronoun}` has nothing to refer to", "{help}");
            }
        }
    }

    pub(super) fn recalled(&mut self, mention: &Mention, span: Span) -> Lowered<Things> {
        if mention.things.selector == Selector::Candidate && self.scope.descriptions > mention.descriptions {
            fail!(
                Misplaced,
                span,
                "the thing being tested can't be named inside another description",
                "use `for each …:`"
            );
        }
        self.focus_read |= mention.focus;
        Ok(self.import(&mention.things, mention.depth))
    }

    pub(super) fn target(&mut self, noun: Option<&'a Noun>, span: Span) -> Lowered<Things> {
        let declared = self.targets.get(self.scope.targets.start..self.scope.targets.end.min(self.targets.len()));
        let (things, term, depth) = match declared.unwrap_or_default() {
            [only] => (only.things.clone(), only.term, only.depth),
            [] => {
                let what = noun
                    .map_or("creature".into(), |noun| print::term(&Noun { determiner: None, ..noun.clone() }.into()));
                fail!(
                    UnboundReference,
                    span,
                    "nothing is targeted",
                    "declare it first, on a line such as `Target: {what}`"
                );
            }
            several => {
                let help = "name each, as in `Target: creature as prey`, and use the name";
                let fault = fault!(AmbiguousReference, span, "there is more than one target", "{help}");
                let related = |fault: Diagnostic, target: &crate::checker::Declared<'_>| {
                    fault.with_related(target.term.span, "a target")
                };
                return Err(several.iter().fold(fault, related).into());
            }
        };
        if let Some(noun) = noun {
            let (mut own, mut repeated) = (Vec::new(), Vec::new());
            term_words(term, &mut own);
            plain_words(&noun.words, &mut repeated);
            let kinds = self.describe_noun(noun, &noun.words, Habitat::Anywhere, span)?.sort.kinds;
            let agrees = |word: &&str| {
                own.contains(word) || (matches!(*word, "permanent" | "player") && kinds.intersects(things.sort.kinds))
            };
            if !repeated.iter().all(agrees) || (things.sort.kinds - kinds).contains(Kinds::PLAYER) {
                let declared = print::term(term);
                let help =
                    "a noun after `target` only repeats the `Target:` line: change that line, or write `target` alone";
                let fault = fault!(WrongType, span, "the target is declared as `{declared}`", "{help}");
                return Err(fault.with_related(term.span, "declared here").into());
            }
        }
        Ok(self.import(&things, depth))
    }

    /// Whether things can be called by a name; or, as in `equipped creature blocks a creature`, by their own words.
    fn is_called_something(&self, things: &Things) -> bool {
        let names = |binding: &Binding<'_>| matches!(binding, Binding::Things(own) if own.selector == things.selector);
        self.scope.names.iter().any(|named| names(&named.binding)) || self.is_named_combatant(&things.selector)
    }

    /// Whether it is a creature that a block's event calls by words of its own.
    pub(super) fn is_named_combatant(&self, selector: &Selector) -> bool {
        let Some(event) = self.scope.event.as_ref().filter(|event| event.kind == EventKind::Block) else {
            return false;
        };
        match selector {
            Selector::Event(role) => event.fixed.get(*role as usize).is_some_and(Option::is_some),
            own => event.fixed.iter().flatten().any(|fixed| fixed == own),
        }
    }

    /// How well a mention suits a noun that ends in one of `heads`, if it does at all.
    fn rating(&self, mention: &Mention, noun: &Noun, heads: &[&str], combatant: Option<Role>) -> Option<Rating> {
        let Things { selector, sort } = &mention.things;
        let fit = heads.iter().map(|word| fit(self, word, *sort)).max().filter(|&fit| fit > 0)?;
        let is_singled_out = match heads {
            ["source"] => *selector == Selector::Event(Role::Subject),
            ["recipient"] => *selector == Selector::Event(Role::Other),
            _ if let Some(role) = combatant => *selector == Selector::Event(role),
            [word] => self.input.library.subtype(word).is_some_and(|(name, _)| sort.subtype == Some(name.symbol())),
            _ => sort.kinds == Kinds::DAMAGEABLE,
        };
        Some(Rating {
            is_focus: mention.focus,
            is_singled_out,
            is_anonymous: !mention.declared && !self.is_called_something(&mention.things),
            fit: if is_singled_out { 0 } else { fit },
            depth: mention.depth,
            agrees_in_number: sort.plural == noun.is_plural(),
        })
    }

    /// `that creature`, `those cards`
    pub(super) fn demonstrative(&mut self, term: &'a Term, noun: &'a Noun) -> Lowered<Things> {
        let words = print::term(term);
        let mut heads = Vec::new();
        plain_words(&noun.words[noun.words.len().saturating_sub(1)..], &mut heads);
        let in_block = self.scope.event.as_ref().is_some_and(|event| event.kind == EventKind::Block);
        let sides = [("blocking", Role::Subject), ("attacking", Role::Other)];
        let combatant = sides.into_iter().find(|(word, _)| in_block && first_word(noun) == *word).map(|(_, role)| role);
        let mentions = self.scope.mentions.iter().chain(&self.scope.pending);
        let others = mentions.filter(|mention| mention.things.selector != self.scope.this);
        let mut rated: Vec<_> =
            others.filter_map(|mention| Some((self.rating(mention, noun, &heads, combatant)?, mention))).collect();
        // After `that source deals … to`, the same clause can't mean the source again.
        let own_subject =
            self.scope.fixed.last().filter(|(subject, _)| head(subject) == "source" && heads != ["source"]);
        if let Some((_, subject)) = own_subject.filter(|_| rated.len() > 1) {
            rated.retain(|(_, mention)| mention.things.selector != subject.things.selector);
        }
        let Some(&(best, found)) = rated.iter().max_by_key(|(rating, _)| *rating) else {
            let help = "`that …` means something in the trigger, the event or an earlier step";
            fail!(UnboundReference, term.span, "`{words}` has nothing to refer to", "{help}");
        };
        if !found.focus
            && rated.iter().any(|(rating, other)| *rating == best && other.things.selector != found.things.selector)
        {
            fail!(
                AmbiguousReference,
                term.span,
                "`{words}` could mean more than one thing",
                "name the one meant with `as`, or write `that source`, `that recipient` or `that blocking creature`"
            );
        }
        let found = found.clone();
        let things = self.recalled(&found, term.span)?;
        self.narrowed(
            things,
            &noun.words[usize::from(combatant.is_some()).min(noun.words.len() - 1)..noun.words.len() - 1],
            None,
        )
    }

    /// `the exiled card`, `the chosen player`
    pub(super) fn participle(&mut self, term: &'a Term, noun: &'a Noun, participle: &'a str) -> Lowered<Things> {
        let of_player = matches!(head(term), "player" | "opponent");
        let fits = |mention: &&Mention| {
            mention.participle == Some(participle) && (mention.things.sort.kinds == Kinds::PLAYER) == of_player
        };
        let things = match self.scope.mentions.iter().chain(&self.scope.pending).rfind(fits).cloned() {
            Some(mention) => self.recalled(&mention, term.span)?,
            None => match self.recall(if of_player { "chosen player" } else { participle }, term.span)? {
                Some(Binding::Things(things)) => things,
                _ => fail!(
                    UnboundReference,
                    term.span,
                    "nothing has been {participle}",
                    "an earlier step, or another ability of the card, must do that"
                ),
            },
        };
        if noun.words.len() < 2 || (fit(self, head(term), things.sort) == 0 && head(term) != "card") {
            let (words, kinds) = (print::term(term), things.sort.kinds.in_words());
            fail!(WrongType, term.span, "`{words}` is not what was {participle}", "that is {kinds}");
        }
        let things = Things::new(things.selector, things.sort.plural(noun.is_plural()));
        self.narrowed(
            things,
            &noun.words[1..noun.words.len() - 1],
            Some(noun).filter(|noun| !noun.modifiers.is_empty()),
        )
    }

    /// Those of a plural reference that fit more words. For a single thing they only repeat what is known.
    fn narrowed(&mut self, things: Things, words: &'a [Descriptor], modified: Option<&'a Noun>) -> Lowered<Things> {
        let mut sort = things.sort;
        let mut filters: Vec<Filter> =
            words.iter().map(|word| self.adjective(word, &mut sort)).collect::<Lowered<_>>()?;
        if !things.sort.plural
            && things.sort.types.contains(sort.types)
            && filters.iter().all(|it| matches!(it, Filter::Type(_)))
        {
            filters.clear();
        }
        if let Some(noun) = modified {
            filters.push(self.describe_noun(noun, &[], Habitat::Anywhere, Span::default())?.filter()?);
        }
        Ok(Things::new(among(things.selector, all_of(filters)), sort))
    }
}
