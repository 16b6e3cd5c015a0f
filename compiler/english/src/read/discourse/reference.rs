//! Replaces each English reference by the script's words for the same thing.

use cardwright_grammar::ast::*;

use super::referent::*;
use super::resolver::{Resolver, Target, is_place};
use super::{Settled, unclear};
use crate::read::grammar::modifier::CHOICE;
use crate::read::tree::*;
use crate::read::walk;

/// Nouns that are not objects or players, so that no pronoun stands for them.
const NOT_THINGS: &[&str] = &[
    "counter",
    "damage",
    "life",
    "mana",
    "coin",
    "game",
    "flip",
    "turn",
    "number",
    "color",
    "card name",
    "emblem",
    "power",
    "toughness",
    "life total",
    "maximum hand size",
];

fn is_thing(noun: &Noun) -> bool {
    match noun.words.last() {
        Some(Descriptor::Word { word, .. }) => {
            let text = word.as_str();
            let is_time = text.ends_with("step")
                || text.ends_with("phase")
                || matches!(text, "upkeep" | "combat" | "end of combat");
            !(NOT_THINGS.contains(&text)
                || is_time
                || text.ends_with("type")
                || matches!(text, "control" | "mana cost" | "name"))
        }
        Some(Descriptor::Size(_)) => false,
        _ => !noun.modifiers.iter().any(|it| matches!(it, Modifier::Link { object, .. } if head(object) == "damage")),
    }
}

fn is_english(term: &Term) -> bool {
    !term.span.range().is_empty()
}

fn is_indefinite_player(term: &Term) -> bool {
    let indefinite =
        |noun: &Noun| matches!(noun.determiner, Some(Determiner::A | Determiner::Each | Determiner::Another));
    is_player(term) && term.as_noun().is_some_and(indefinite)
}

/// The `an opponent` of `an opponent's graveyard`.
fn possessor_of(term: &Term) -> Option<&Term> {
    match &term.as_noun()?.determiner {
        Some(Determiner::Possessive(owner)) => Some(owner),
        _ => None,
    }
}

impl Resolver {
    pub(super) fn was_met(&self, term: &Term) -> bool {
        self.met_as(term).is_some()
    }

    pub(super) fn met_as(&self, term: &Term) -> Option<ReferentId> {
        let place = term.span.range();
        self.met.iter().find(|(met, _)| *met == place && !place.is_empty()).map(|&(_, id)| id)
    }

    pub(super) fn introduce(&mut self, handle: Handle, words: Vec<Word>, plural: Option<bool>) -> ReferentId {
        let gone = words.iter().any(|word| matches!(word.as_str(), "card" | "spell"));
        let born = if matches!(handle, Handle::Fixed(_)) { 0 } else { self.current() };
        self.referents.add(Referent { handle, sort: sort_of(&words), words, plural, gone, born })
    }

    /// A term that is part of another, or that later words cannot refer to as a whole.
    pub(super) fn inner(&mut self, term: &mut Term, want: Want) -> Settled<()> {
        self.refer(term, want).map(drop)
    }

    /// A term that later words can refer to, and that the step does not move.
    pub(super) fn outer(&mut self, term: &mut Term, want: Want) -> Settled<Option<ReferentId>> {
        if let TermKind::Joined(_, parts) = &mut term.kind {
            return parts.iter_mut().try_fold(None, |_, part| self.outer(part, want));
        }
        let found = self.refer(term, want)?.or_else(|| self.introduce_described(term, false));
        // Whoever takes an offer is named again as the subject of its steps.
        self.met.extend(found.filter(|_| self.open.is_none()).map(|id| (term.span.range(), id)));
        Ok(found)
    }

    /// Things that a step describes: what it picks or moves, or else a class that it acts on.
    pub(super) fn introduce_described(&mut self, term: &Term, moves: bool) -> Option<ReferentId> {
        if let TermKind::Joined(joiner, parts) = &term.kind {
            let step = self.open?;
            let words: Vec<Word> = parts.iter().filter_map(Term::as_noun).flat_map(words_of).collect();
            let handle = if moves { Handle::Result(step) } else { Handle::Class(step, term.clone()) };
            return Some(self.introduce(handle, words, Some(*joiner == Joiner::And)));
        }
        let noun = term.as_noun().filter(|noun| is_thing(noun))?;
        // Whoever of them accepts an offer.
        if is_player(term)
            && (noun.determiner == Some(Determiner::Any)
                || (self.open.is_none() && noun.determiner == Some(Determiner::A)))
        {
            return Some(self.introduce(Handle::Fixed(Term::pronoun("they")), words_of(noun), Some(false)));
        }
        let step = self.open.filter(|_| noun.determiner != Some(Determiner::That))?;
        if is_place(term) {
            return Some(self.introduce(Handle::Result(step), vec!["card".into()], None));
        }
        let mut words = words_of(noun);
        if let ([], Some(whole)) = (&words[..], self.referents.for_pronoun(true, Want::OBJECT)) {
            words = self.referents[whole].words.clone();
        }
        if self.step(step).verb.text == "create" {
            words.push("token".into());
        }
        let is_class = matches!(noun.determiner, None | Some(Determiner::All | Determiner::Each)) && is_english(term);
        let handle = match sort_of(&words) {
            _ if is_class && !(moves && sort_of(&words) == Sort::Object) => Handle::Class(step, term.clone()),
            // With two players, there is only one opponent to choose.
            Sort::Player if head(term) == "opponent" && self.step(step).verb.text != "choose" => {
                Handle::Class(step, term.clone())
            }
            _ => Handle::Result(step),
        };
        let id = self.introduce(handle, words, number_of_noun(noun));
        if is_class && matches!(self.referents[id].handle, Handle::Result(_)) {
            self.classes.push((id, term.clone()));
        }
        self.introduce_implied_player(id, noun);
        Some(id)
    }

    /// Something indefinite in a trigger or an event.
    pub(super) fn introduce_participant(&mut self, term: &Term) -> Option<ReferentId> {
        if let Some(id) = self.met_as(term) {
            return Some(id);
        }
        let last = match &term.kind {
            TermKind::Joined(_, parts) => parts.iter().rev().find(|part| part.as_noun().is_some())?,
            _ => term,
        };
        let noun = last.as_noun().filter(|noun| is_thing(noun) && is_english(last) && !is_place(last))?;
        let mut words = words_of(noun);
        if matches!(&term.kind, TermKind::Joined(_, parts) if parts.iter().any(|part| part.is_pronoun("you"))) {
            words.push("player".into());
        }
        let plural = number_of_noun(noun) == Some(true);
        let name: Word = match (sort_of(&words), noun.words.last()) {
            (Sort::Player, _) => "player".into(),
            (Sort::Either, _) => "permanent".into(),
            (_, Some(Descriptor::Word { word, .. })) => word.clone(),
            _ if words.iter().any(|word| word.text == "spell") => "spell".into(),
            _ => "permanent".into(),
        };
        let reference = match plural {
            true => Noun::of(Determiner::Those, [Descriptor::plural(name)]).into(),
            false if sort_of(&words) == Sort::Either => {
                that(Descriptor::Joined(Joiner::Or, vec![name.into(), "player".into()]))
            }
            false => that(name),
        };
        let id = self.introduce(Handle::Participant(reference), words, Some(plural));
        self.met.push((last.span.range(), id));
        self.participants.push(id);
        self.others.extend(is_other(last).then_some(id));
        self.introduce_implied_player(id, noun);
        Some(id)
    }

    /// After `a creature an opponent controls`, `that player` is its controller.
    fn introduce_implied_player(&mut self, id: ReferentId, noun: &Noun) {
        let role = noun.modifiers.iter().find_map(|modifier| match modifier {
            Modifier::Relative { subject, phrase } if is_indefinite_player(subject) => {
                Some(if phrase.verb.text == "own" { "owner" } else { "controller" })
            }
            Modifier::Link { object, .. }
                if is_place(object) && possessor_of(object).is_none_or(is_indefinite_player) =>
            {
                Some("owner")
            }
            _ => None,
        });
        if let Some(role) = role {
            self.introduce(Handle::Role(id, role), vec!["player".into()], Some(false));
        }
    }

    /// After `each player's upkeep` or `into an opponent's graveyard`, there is a `that player`.
    pub(super) fn introduce_possessor(&mut self, term: &Term) {
        let is_anyones = possessor_of(term).is_none_or(is_indefinite_player) && term.as_noun().is_some();
        let handle = match (head(term), self.subject) {
            _ if !is_anyones => return,
            ("control", Some(id)) => Handle::Role(id, "controller"),
            ("graveyard" | "hand" | "library", Some(id)) if self.referents[id].sort == Sort::Object => {
                Handle::Role(id, "owner")
            }
            (_, None) if term.as_noun().is_some_and(|noun| !is_thing(noun)) => Handle::Participant(that("player")),
            _ => return,
        };
        self.introduce(handle, vec!["player".into()], Some(false));
    }

    /// Settles the references in a term. If the term is itself a reference, it gives the referent.
    pub(super) fn refer(&mut self, term: &mut Term, want: Want) -> Settled<Option<ReferentId>> {
        let place = term.span;
        if let Some(id) = self.met_as(term) {
            if self.in_event && self.participants.contains(&id) && !is_pronoun_like(term) {
                self.children(term)?;
            } else {
                *term = Term { span: place, ..self.words_for(id, term)? };
            }
            return Ok(Some(id));
        }
        let found = self.first_meeting(term, want)?;
        if let Some(id) = found {
            self.referents.mention(id);
            self.met.push((place.range(), id));
            term.span = place;
        }
        Ok(found)
    }

    fn first_meeting(&mut self, term: &mut Term, want: Want) -> Settled<Option<ReferentId>> {
        if self.this_way(term)? {
            return Ok(None);
        }
        let is_english = is_english(term);
        let found = match &mut term.kind {
            TermKind::Pronoun(word) => match word.as_str() {
                "this" | "the granter" => {
                    return Ok(Some(self.introduce(Handle::Fixed(term.clone()), Vec::new(), Some(false))));
                }
                "defending player" | "enchanted player" | "active player" => {
                    return Ok(Some(self.introduce(Handle::Fixed(term.clone()), vec!["player".into()], Some(false))));
                }
                "the rest" if let Some(others) = self.unchosen() => {
                    *term = others;
                    return Ok(None);
                }
                "the difference" => {
                    *term = self.difference.clone().ok_or_else(|| unclear("the difference"))?;
                    return Ok(None);
                }
                "the rest" => return Ok(Some(self.introduce(Handle::Fixed(term.clone()), vec!["card".into()], None))),
                "that much" if is_english => return self.that_much(term).map(|()| None),
                "itself" => self.subject.ok_or_else(|| unclear("itself"))?,
                // In a player's own step, `their` is theirs.
                "they"
                    if is_english
                        && self.open.is_some()
                        && want.sort == Sort::Player
                        && let Some(id) = self.subject.filter(|&id| self.referents[id].sort == Sort::Player) =>
                {
                    id
                }
                text @ ("it" | "they" | "them") if is_english => self
                    .referents
                    .for_pronoun(
                        text != "it",
                        if text == "it" && want.sort == Sort::Player { Want::OBJECT } else { want },
                    )
                    .ok_or_else(|| unclear(text))?,
                _ => return Ok(None),
            },
            TermKind::Noun(noun)
                if is_english && matches!(noun.determiner, Some(Determiner::That | Determiner::Those)) =>
            {
                let (words, plural) = (words_of(noun), noun.determiner == Some(Determiner::Those));
                let phrase =
                    || format!("{} {}", if plural { "those" } else { "that" }, words.last().map_or("", Word::as_str));
                self.referents.for_demonstrative(&words, plural, want.except).ok_or_else(|| unclear(&phrase()))?
            }
            TermKind::Noun(noun) if is_english && let Some(picked) = self.chosen_here(noun) => picked,
            TermKind::Noun(_) => return self.described(term),
            _ => return self.children(term).map(|()| None),
        };
        *term = self.words_for(found, term)?;
        Ok(Some(found))
    }

    /// `the chosen creature`, when this ability chose it, as a target or not.
    fn chosen_here(&self, noun: &Noun) -> Option<ReferentId> {
        let has_chosen = self.steps.iter().any(|step| step.verb.text == "choose");
        let words = words_of(noun);
        let is_chosen = has_chosen && is_thing(noun) && words.len() > 1 && words[0].text == "chosen";
        is_chosen.then(|| self.referents.for_demonstrative(&words[1..], noun.is_plural(), None))?
    }

    fn children(&mut self, term: &mut Term) -> Settled<()> {
        let owner_want = match head(term) {
            "controller" | "owner" | "mana value" => Want { shuns_this: true, ..Want::OBJECT },
            "power" | "toughness" => Want { shuns_this: self.of_spell, ..Want::OBJECT },
            "mana cost" | "loyalty" | "ability" => Want::OBJECT,
            _ => Want::PLAYER,
        };
        let has_owner = possessor_of(term).is_some();
        let relatives: Vec<_> =
            term.as_noun().iter().flat_map(|noun| &noun.modifiers).filter_map(relative_subject).collect();
        let mut result = Ok(());
        walk::children(term, &mut |child| {
            let want = match has_owner {
                true => owner_want,
                false if relatives.contains(&child.span.range()) => Want::PLAYER,
                false if child.is_pronoun("they") => Want::PLAYER,
                false => Want::OBJECT,
            };
            if result.is_ok() {
                result = match &mut child.kind {
                    TermKind::Clause(test) => self.condition(test),
                    _ => self.inner(child, want),
                };
            }
        });
        result
    }

    /// A noun that is not `that …`: a target, a choice, a fixed phrase or a description.
    fn described(&mut self, term: &mut Term) -> Settled<Option<ReferentId>> {
        self.children(term)?;
        let is_english = is_english(term);
        // The grammar repeats a phrase for each verb, and it must not be other than itself.
        if is_english && self.settled_others.iter().all(|(place, _)| *place != term.span.range()) {
            let before = term.clone();
            self.settle_other(term)?;
            self.settled_others.extend((before != *term || is_other(term)).then(|| (term.span.range(), term.clone())));
        } else if let Some((_, same)) = self.settled_others.iter().find(|(place, _)| *place == term.span.range()) {
            *term = same.clone();
        }
        let Some(noun) = noun_mut(term) else { return Ok(None) };
        let first = noun.words.first().and_then(Descriptor::head).map_or("", Word::as_str);
        let is_target = is_english && first == "target";
        let is_attached = matches!(first, "enchanted" | "equipped") && noun.determiner.is_none() && !noun.is_plural();
        let is_remembered =
            matches!(first, "chosen" | "exiled" | "sacrificed" | "discarded" | "revealed") && is_thing(noun);
        let is_role = matches!(first, "controller" | "owner");
        let (words, plural) = (words_of(noun), number_of_noun(noun));
        if is_target {
            return self.target(term).map(Some);
        }
        if let Some(position) =
            noun.modifiers.iter().position(|it| matches!(it, Modifier::Link { word, .. } if word.text == CHOICE))
        {
            return self.choice(term, position);
        }
        Ok((is_english && (is_attached || is_remembered || is_role))
            .then(|| self.introduce(Handle::Fixed(term.clone()), words, plural)))
    }

    fn target(&mut self, term: &mut Term) -> Settled<ReferentId> {
        let placeholder = Word::from(format!("#{}", self.targets_seen));
        self.targets_seen += 1;
        let mut what = std::mem::replace(term, Term::name(placeholder.clone()));
        let noun = noun_mut(&mut what).ok_or_else(|| unclear("target"))?;
        if noun.words.len() > 1 && !(noun.words.len() == 2 && noun.words[1] == "other".into()) {
            noun.words.remove(0);
        } else {
            noun.words.reverse();
        }
        // With no determiner, it would be what this is attached to.
        if has_word(noun, "enchanted") || has_word(noun, "equipped") {
            noun.determiner.get_or_insert(Determiner::A);
        }
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, .. } = modifier {
                match word.as_str() {
                    "from" => *word = "in".into(),
                    CHOICE => *word = "chosen by".into(),
                    _ => {}
                }
            }
        }
        let plural = number_of_noun(noun);
        let id = self.introduce(Handle::Fixed(term.clone()), words_of(noun), plural);
        self.referents[id].born = self.current();
        self.introduce_implied_player(id, noun);
        self.targets.push(Target { placeholder, what });
        Ok(id)
    }

    /// `a source of your choice` is a step that chooses, and then what was chosen.
    fn choice(&mut self, term: &mut Term, position: usize) -> Settled<Option<ReferentId>> {
        let noun = noun_mut(term).ok_or_else(|| unclear("of your choice"))?;
        let Modifier::Link { object: chooser, .. } = noun.modifiers.remove(position) else { return Ok(None) };
        let (words, plural, of_thing) = (words_of(noun), number_of_noun(noun), is_thing(noun));
        let chooser = Some(chooser).filter(|chooser| !chooser.is_pronoun("you"));
        let mut sentence = Sentence::from(clause(chooser.as_ref(), verb("choose").object(term.clone())));
        if !of_thing {
            *term = chosen(head(term).to_owned());
            self.preludes.push(sentence.into());
            return Ok(None);
        }
        let name = self.fresh_name("picked");
        sentence.name = Some(name.clone());
        self.preludes.push(sentence.into());
        *term = Term::name(name);
        Ok(Some(self.introduce(Handle::Fixed(term.clone()), words, plural)))
    }

    /// The script's words for a referent. `said` is how the text referred to it.
    pub(super) fn words_for(&mut self, id: ReferentId, said: &Term) -> Settled<Term> {
        let referent = self.referents[id].clone();
        self.used.extend((id < self.earlier).then_some(referent.born));
        let own_pronoun =
            || Term::pronoun(if referent.sort == Sort::Player || said.is_pronoun("they") { "they" } else { "it" });
        let open = self.open;
        let is_present = |step: StepId| Some(step) == open;
        Ok(match referent.handle {
            Handle::Participant(_) if self.in_event && self.participants.contains(&id) => own_pronoun(),
            Handle::Fixed(term) | Handle::Participant(term) => term,
            Handle::Role(of, role) => self.words_for(of, said)?.possessing(role),
            Handle::Class(step, ref class) if is_present(step) && self.is_continuous && each_of(class).is_none() => {
                own_pronoun()
            }
            Handle::Class(step, class) if is_present(step) => self.member_of(class)?,
            Handle::Class(_, class) if referent.sort == Sort::Player || self.is_forking => class,
            Handle::Class(_, ref class) if let Some(whole) = each_of(class) => whole.clone(),
            Handle::Class(step, class) => Term::name(self.noted(step, class)),
            Handle::Result(step) if is_present(step) => match self.classes.iter().find(|(class, _)| *class == id) {
                Some((_, class)) => self.member_of(class.clone())?,
                None => own_pronoun(),
            },
            Handle::Result(step) => Term::name(self.result_name(step)),
            Handle::Part(step, noun) => {
                let mut part = Noun { determiner: Some(Determiner::All), ..noun };
                set_plural(&mut part, true);
                part.link("among", Term::name(self.result_name(step))).into()
            }
        })
    }

    /// A pronoun for a class in the class's own sentence means each member in turn.
    fn member_of(&mut self, class: Term) -> Settled<Term> {
        match &self.each {
            Some((other, name)) if other.span.range() == class.span.range() => Ok(Term::name(name.clone())),
            None if class.as_noun().is_some() => {
                let name = self.fresh_name("member");
                self.each = Some((class, name.clone()));
                Ok(Term::name(name))
            }
            _ => Err(unclear("each")),
        }
    }

    fn noted(&mut self, step: StepId, class: Term) -> Word {
        if let Some((name, _)) = self.step(step).notes.iter().find(|(_, noted)| *noted == class) {
            return name.clone();
        }
        let name = self.fresh_name("group");
        self.step(step).notes.push((name.clone(), class));
        name
    }

    pub(super) fn result_name(&mut self, step: StepId) -> Word {
        self.read.push(step);
        if let Some(name) = &self.step(step).name {
            return name.clone();
        }
        let stem = match self.step(step).verb.as_str() {
            "search" => "found",
            "reveal" => "shown",
            "look at" => "seen",
            "choose" => "picked",
            "create" | "copy" => "made",
            "draw" => "drawn",
            "for each" => "member",
            "exile" => "banished",
            "deal" => "hit",
            "destroy" | "sacrifice" | "discard" | "mill" => "buried",
            "put" | "return" => "moved",
            _ => "affected",
        };
        let name = self.fresh_name(stem);
        self.step(step).name = Some(name.clone());
        name
    }

    fn fresh_name(&mut self, stem: &'static str) -> Word {
        let earlier = self.names.iter().filter(|name| name.text.starts_with(stem)).count();
        let name: Word = if earlier == 0 { stem.into() } else { format!("{stem}{}", "-again".repeat(earlier)).into() };
        self.names.push(name.clone());
        name
    }
}

fn is_pronoun_like(term: &Term) -> bool {
    term.as_noun().is_none_or(|noun| matches!(noun.determiner, Some(Determiner::That | Determiner::Those)))
}

fn relative_subject(modifier: &Modifier) -> Option<std::ops::Range<usize>> {
    match modifier {
        Modifier::Relative { subject, .. } => Some(subject.span.range()),
        _ => None,
    }
}

fn is_other(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Another) || has_word(noun, "other"))
}
