//! Replaces each English reference by the script's words for the same thing.

use cardwright_grammar::ast::*;

use super::referent::*;
use super::resolver::{Resolver, Target};
use super::{Settled, unclear};
use crate::read::tree::*;
use crate::read::verbs::{AFFECTED, english};
use crate::walk;

impl Resolver {
    pub(super) fn was_met(&self, term: &Term) -> bool {
        self.met_as(term).is_some()
    }

    pub(super) fn met_as(&self, term: &Term) -> Option<ReferentId> {
        let place = term.span.range();
        self.met.iter().find(|(met, _)| *met == place && !place.is_empty()).map(|&(_, id)| id)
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
        let found = match self.first_meeting(term, want) {
            Err(_) if is_bare_reference(term) && self.fall_back(term, want) => self.first_meeting(term, want)?,
            Err(_) if want.sort != Sort::Player && self.calls_itself_they(term, want) => {
                term.kind = Term::this().kind;
                self.first_meeting(term, want)?
            }
            found => found?,
        };
        if let Some(id) = found {
            self.referents.mention(id);
            self.met.push((place.range(), id));
            term.span = place;
        }
        Ok(found)
    }

    /// Whether a `they` or a `them` is a legend's pronoun. Nothing but the card itself can have been spoken of.
    fn calls_itself_they(&self, term: &Term, want: Want) -> bool {
        let is_character = |word: &String| ["legendary", "planeswalker"].iter().any(|it| word.eq_ignore_ascii_case(it));
        (term.is(Pronoun::They) || term.is(Pronoun::Them))
            && self.own_types.iter().flatten().any(is_character)
            && self.asides.is_empty()
            && !self.has_tested_others
            && self.referents.latest(|id, it| it.is_this() && Some(id) != want.except).is_some()
            && self.referents.latest(|_, it| !it.is_this()).is_none()
    }

    fn first_meeting(&mut self, term: &mut Term, want: Want) -> Settled<Option<ReferentId>> {
        if self.this_way(term)? {
            return Ok(None);
        }
        let is_english = is_english(term);
        let found = match &mut term.kind {
            TermKind::Pronoun(word) => match word.pronoun() {
                Some(Pronoun::This | Pronoun::TheGranter) => {
                    return Ok(Some(self.introduce(Handle::Fixed(term.clone()), Vec::new(), Some(false))));
                }
                Some(Pronoun::DefendingPlayer | Pronoun::EnchantedPlayer | Pronoun::ActivePlayer) => {
                    return Ok(Some(self.introduce(
                        Handle::Fixed(term.clone()),
                        vec![NounWord::Player.into()],
                        Some(false),
                    )));
                }
                Some(Pronoun::TheRest)
                    if self.open.is_some_and(|id| !self.steps[id as usize - 1].verb.is(Verb::Shuffle))
                        && self.are_shuffled_away() =>
                {
                    return Err(unclear("the rest"));
                }
                Some(Pronoun::TheRest) if let Some(others) = self.unchosen() => {
                    *term = others;
                    return Ok(None);
                }
                None if word.is(OtherPronoun::TheDifference) => {
                    *term = self.difference.clone().ok_or_else(|| unclear("the difference"))?;
                    return Ok(None);
                }
                Some(Pronoun::TheRest) => {
                    return Ok(Some(self.introduce(Handle::Fixed(term.clone()), vec![NounWord::Card.into()], None)));
                }
                // In `they each deal damage equal to their power`, it is each one's own.
                Some(Pronoun::They)
                    if is_english
                        && self.open.is_some()
                        && want.sort == Sort::Object
                        && let Some(id) = self.subject
                        && matches!(&self.referents[id].handle, Handle::Class(_, class) if each_of(class).is_some()) =>
                {
                    id
                }
                Some(Pronoun::ThatMuch) if is_english => return self.that_much(term).map(|()| None),
                None if word.is(OtherPronoun::TheAmassed) => {
                    let step = self.steps.iter().rposition(|it| it.verb.text.starts_with("amass"));
                    let step = step.ok_or_else(|| unclear("the amassed Army"))? as StepId + 1;
                    let army = self.introduce(
                        Handle::Result(step),
                        vec!["Army".into(), NounWord::Creature.into()],
                        Some(false),
                    );
                    self.used.push(step);
                    army
                }
                None if word.is(OtherPronoun::TheRival) => self.rival(self.tested_subject)?,
                None if word.is(OtherPronoun::Itself) => self.subject.ok_or_else(|| unclear("itself"))?,
                // In a player's own step, `their` is theirs.
                Some(Pronoun::They)
                    if is_english
                        && self.open.is_some()
                        && want.sort == Sort::Player
                        && let Some(id) = self.subject.filter(|&id| self.referents[id].sort == Sort::Player) =>
                {
                    id
                }
                Some(pronoun @ (Pronoun::It | Pronoun::They | Pronoun::Them)) if is_english => {
                    let is_it = pronoun == Pronoun::It;
                    let want = if is_it && want.sort == Sort::Player { Want::OBJECT } else { want };
                    // In `exile the top X cards, where X is their total power`, they are not those cards.
                    let is_unborn = |id: &ReferentId| {
                        matches!(self.referents[*id].handle, Handle::Result(step) if Some(step) == self.open)
                            && self.classes.iter().all(|(class, _)| class != id)
                    };
                    let is_their = pronoun == Pronoun::They && want.sort == Sort::Object;
                    let unborn = self.referents.for_pronoun(true, want).filter(|id| is_their && is_unborn(id));
                    let want = Want { except: unborn.or(want.except), ..want };
                    self.referents.for_pronoun(!is_it, want).ok_or_else(|| unclear(pronoun.text()))?
                }
                _ => return Ok(None),
            },
            TermKind::Noun(noun)
                if is_english && matches!(noun.determiner, Some(Determiner::That | Determiner::Those)) =>
            {
                let (words, plural) = (words_of(noun), noun.determiner == Some(Determiner::Those));
                let phrase =
                    || format!("{} {}", if plural { "those" } else { "that" }, words.last().map_or("", Word::as_str));
                let id = self.referents.for_demonstrative(&words, plural, want);
                // The Aura may have moved since it triggered, and `that creature` is still the one in the event.
                if id.is_some() && id == self.bearer && self.current() == 1 && self.targets.is_empty() {
                    return Ok(id);
                }
                id.ok_or_else(|| unclear(&phrase()))?
            }
            TermKind::Noun(noun) if is_english && let Some(picked) = self.chosen_here(noun) => picked,
            TermKind::Noun(noun) if is_english && let Some(last) = self.last_turned_up(noun) => last,
            TermKind::Noun(noun) if noun.head().is_any(LUCK) => {
                let chance = self.steps.iter().rposition(|it| it.verb.is_any(&[Verb::Roll, Verb::Flip, Verb::Toss]));
                self.used.extend(chance.map(|index| index as super::referent::StepId + 1));
                return Ok(None);
            }
            TermKind::Noun(_) => return self.described(term),
            _ => return self.children(term).map(|()| None),
        };
        // It is a permanent only if the step that brought it was taken.
        self.used.extend(self.arrivals.iter().filter(|(id, _)| want.live && *id == found).map(|&(_, step)| step));
        if let Some(step) = self.gathered_by(term, found)? {
            self.use_whole(step);
            *term = Term::name(self.result_name(step));
            return Ok(Some(found));
        }
        *term = self.words_for(found, term)?;
        Ok(Some(found))
    }

    /// After `for each …, create a token`, `those tokens` is what all the rounds of that step made.
    fn gathered_by(&self, said: &Term, found: ReferentId) -> Settled<Option<StepId>> {
        let is_plural = said.as_noun().map_or(said.is(Pronoun::They) || said.is(Pronoun::Them), Noun::is_plural);
        let Referent { handle: Handle::Result(step), sort: Sort::Object, plural, .. } = self.referents[found] else {
            return Ok(None);
        };
        let own = &self.steps[step as usize - 1];
        let is_looped = self.loops.iter().any(|steps| steps.contains(&step));
        if !is_plural
            || Some(step) == self.open
            || own.verb.is(Preposition::ForEach)
            || !(is_looped || own.is_shared && plural.is_none())
        {
            return Ok(None);
        }
        // In a later loop, or a step of each player's, it may be only that one's share.
        let is_each_ones = self.open_loops > 0 || self.open.is_some_and(|id| self.steps[id as usize - 1].is_shared);
        if is_each_ones { Err(unclear("those")) } else { Ok(Some(step)) }
    }

    /// `the chosen creature`, when this ability chose it, as a target or not.
    fn chosen_here(&self, noun: &Noun) -> Option<ReferentId> {
        let has_chosen = self.steps.iter().any(|step| step.verb.is(Verb::Choose));
        let words = words_of(noun);
        let is_chosen = has_chosen && is_thing(noun) && words.len() > 1 && words[0].is(Adjective::Chosen);
        let is_picked = |_, it: &Referent| {
            let step = if let Handle::Result(step) = it.handle { step } else { StepId::from(it.is_target()) * it.born };
            step > 0
                && self.steps[step as usize - 1].verb.is(Verb::Choose)
                && it.plural == Some(noun.is_plural())
                && words[1..].iter().all(|word| it.words.contains(word))
        };
        let named = || self.referents.for_demonstrative(&words[1..], noun.is_plural(), Want::ANY);
        is_chosen.then(|| self.referents.latest(is_picked).or_else(named))?
    }

    /// After `exile cards … until you exile a nonland card`, `the exiled card` is that one.
    fn last_turned_up(&self, noun: &Noun) -> Option<ReferentId> {
        let words = words_of(noun);
        let (done, kind) =
            words.split_first().filter(|_| noun.determiner == Some(Determiner::The) && !noun.is_plural())?;
        let name = [(Adjective::Exiled, Verb::Exile), (Adjective::Revealed, Verb::Reveal)]
            .into_iter()
            .find(|it| done.is(it.0))?
            .1;
        let latest =
            self.steps[..self.steps.len().saturating_sub(1)].iter().rposition(|step| step.verb.is(name))? as StepId + 1;
        self.referents.latest(|_, it| {
            matches!(it.handle, Handle::Part(step, _) if step == latest)
                && kind.iter().all(|word| it.words.contains(word))
        })
    }

    /// In a script, what is attached to an object that has gone is what last was (608.2h).
    fn settle_former_host(&mut self, noun: &mut Noun) -> Settled<()> {
        // A card in another zone is a new object, and no script can ask what it was attached to.
        let is_card = has_word(noun, NounWord::Card);
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, object } = modifier
                && word.is(Placeholder::OnceAttachedTo)
            {
                let mark = self.referents.mark();
                let gone = self.referents.latest(|_, it| it.gone && it.plural == Some(false));

                gone.filter(|_| object.is(Pronoun::It)).into_iter().for_each(|id| self.referents.mention(id));
                self.refer(object, Want::OBJECT)?
                    .filter(|&id| self.referents[id].gone && !is_card)
                    .ok_or_else(|| unclear("was attached"))?;
                // It only says which attachments, so a later `that creature` passes over it.
                self.referents.forget_since(mark);
                *word = Preposition::AttachedTo.into();
            }
        }
        Ok(())
    }

    fn children(&mut self, term: &mut Term) -> Settled<()> {
        noun_mut(term).map_or(Ok(()), |noun| self.settle_former_host(noun))?;
        let owner_want = match head(term).noun() {
            Some(NounWord::Controller | NounWord::Owner | NounWord::ManaValue) => {
                Want { shuns_this: true, ..Want::OBJECT }
            }
            Some(NounWord::Power | NounWord::Toughness) => Want { shuns_this: self.of_spell, ..Want::OBJECT },
            Some(NounWord::Convoker | NounWord::CrewPower | NounWord::SaddlePower) => Want::OBJECT,
            Some(NounWord::ManaCost | NounWord::Loyalty | NounWord::Ability) => Want::OBJECT,
            _ => Want::PLAYER,
        };
        if let Some(size) = head(term).filter(|word| word.is_any(&[NounWord::Power, NounWord::Toughness])) {
            possessor_of(term).into_iter().try_for_each(|owner| self.settle_party(size, owner, owner_want))?;
        }
        let has_owner = possessor_of(term).is_some();
        let is_copy = head(term).is(NounWord::Copy) && self.is_continuous;
        let relatives: Vec<_> =
            term.as_noun().iter().flat_map(|noun| &noun.modifiers).filter_map(relative_subject).collect();
        let is_among = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::Among));
        let is_survey = term.as_noun().is_some_and(|noun| noun.modifiers.iter().any(is_among));
        let is_of_objects = head(term).is_any(&[NounWord::Power, NounWord::Toughness, NounWord::ManaValue]);
        let is_attacked = |it: &Modifier| matches!(it, Modifier::Link { word, object } if object.is(Pronoun::Them) && (word.is(Preposition::Attacking) || word.is(Preposition::AttachedTo) && text_of(head(term)) == "Curse"));
        let attacks_them = term.as_noun().is_some_and(|noun| noun.modifiers.iter().any(is_attacked));
        let mut result = Ok(());
        walk::children(term, &mut |child| {
            let want = match has_owner {
                true => owner_want,
                false if relatives.contains(&child.span.range()) => Want::PLAYER,
                false if child.is(Pronoun::They) && !is_of_objects => Want::PLAYER,
                false if child.is(Pronoun::Them) && attacks_them => Want::PLAYER,
                false if is_copy => Want { except: self.subject, ..Want::OBJECT },
                false => Want::OBJECT,
            };
            if result.is_ok() {
                result = match &mut child.kind {
                    TermKind::Clause(test) => {
                        let outer = std::mem::replace(&mut self.in_description, true);
                        self.condition(test).map(|()| self.in_description = outer)
                    }
                    TermKind::Noun(noun) if is_survey && noun.determiner == Some(Determiner::Those) => {
                        self.as_a_whole(child, want)
                    }
                    _ => self.inner(child, want),
                };
            }
        });
        result
    }

    /// `colors among those creatures` is of them all, even in their own sentence, where `it` would be each in turn.
    fn as_a_whole(&mut self, those: &mut Term, want: Want) -> Settled<()> {
        if let Some(id) = self.refer(those, want)?
            && let Handle::Class(_, class) = &self.referents[id].handle
            && those.is(Pronoun::It)
        {
            *those = class.kind.clone().into();
        }
        Ok(())
    }

    /// A noun that is not `that …`: a target, a choice, a fixed phrase or a description.
    fn described(&mut self, term: &mut Term) -> Settled<Option<ReferentId>> {
        let results_read = self.read.len();
        self.say_implied_sort(term);
        noun_mut(term).into_iter().for_each(|noun| self.settle_own_numbers(noun));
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
        let first = first_word(noun);
        let is_target = is_english && first.is(NounWord::Target);
        let is_attached = first.is_any(ATTACHED) && noun.determiner.is_none() && !noun.is_plural();
        let is_remembered = first.is_any(REMEMBERED) && is_thing(noun);
        let is_role = first.is_any(&[NounWord::Controller, NounWord::Owner]);
        let (words, plural) = (words_of(noun), number_of_noun(noun));
        if is_target {
            // Targets are chosen before any step has a result.
            let is_early = self.read[results_read..].iter().all(|&step| step <= self.cost_steps);
            return if is_early { self.target(term).map(Some) } else { Err(unclear("target")) };
        }
        if let Some(position) = noun
            .modifiers
            .iter()
            .position(|it| matches!(it, Modifier::Link { word, .. } if word.is(Placeholder::Choice)))
        {
            return self.choice(term, position);
        }
        Ok((is_english && (is_attached || is_remembered || is_role))
            .then(|| self.introduce(Handle::Fixed(term.clone()), words, plural)))
    }

    /// A `creature` in a graveyard is a card, and one that you cast is a spell.
    fn say_implied_sort(&self, term: &mut Term) {
        let is_played = self.in_event
            || self.open.is_some_and(|id| self.steps[id as usize - 1].verb.is_any(&[Verb::Cast, Verb::Play]));
        let is_said = is_english(term) && !is_played;
        let Some(noun) = noun_mut(term).filter(|_| is_said) else { return };
        let is_related = |name: Verb| {
            noun.modifiers
                .iter()
                .any(|it| matches!(it, Modifier::Relative { phrase, .. } if phrase.verb.is(name) && !phrase.past))
        };
        let is_pile = |it: &Modifier| {
            matches!(it, Modifier::Link { word, object } if word.is_any(&[Preposition::From, Preposition::In])
   && head(object).is_any(&[NounWord::Graveyard, NounWord::Hand, NounWord::Library]))
        };
        let is_aimed_at_spell =
            has_word(noun, NounWord::Target) && has_any_word(noun, &[NounWord::Instant, NounWord::Sorcery]);
        if is_related(Verb::Cast) {
            say_sort(noun, NounWord::Spell);
        } else if noun.modifiers.iter().any(is_pile) && !is_related(Verb::Control) {
            say_sort(noun, NounWord::Card);
        } else if is_aimed_at_spell
            && noun.modifiers.iter().all(|it| !matches!(it, Modifier::Link { object, .. } if is_place(object)))
        {
            say_sort(noun, NounWord::Spell);
        }
    }

    fn target(&mut self, term: &mut Term) -> Settled<ReferentId> {
        let placeholder = Word::from(format!("#{}", self.targets_seen));
        self.targets_seen += 1;
        let mut what = std::mem::replace(term, Term::name(placeholder.clone()));
        let noun = noun_mut(&mut what).ok_or_else(|| unclear("target"))?;
        // `any target that isn't a Dragon` can still be a player.
        if let (Some(Determiner::Any), [_, Descriptor::Non(kind)]) = (&noun.determiner, &noun.words[..]) {
            let mut excluded = Noun::bare([(**kind).clone()]);
            set_plural(&mut excluded, true);
            noun.words.truncate(1);
            noun.modifiers.push(Modifier::Link { word: Preposition::OtherThan.into(), object: excluded.into() });
        }
        if noun.words.len() > 1 && !(noun.words.len() == 2 && noun.words[1] == Adjective::Other.into()) {
            noun.words.remove(0);
        } else {
            noun.words.reverse();
        }
        // With no determiner, it would be what this is attached to.
        if has_any_word(noun, ATTACHED) {
            noun.determiner.get_or_insert(Determiner::A);
        }
        for modifier in &mut noun.modifiers {
            if let Modifier::Link { word, .. } = modifier {
                if word.is(Preposition::From) {
                    *word = Preposition::In.into();
                } else if word.is(Placeholder::Choice) {
                    *word = Preposition::ChosenBy.into();
                }
            }
        }
        super::implied::hold_to_one_player(noun);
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
        let is_random = head(&chooser).is(NounWord::Chance);
        let chooser = Some(chooser).filter(|chooser| !chooser.is(Pronoun::You) && !is_random);
        let mut choice = verb(Verb::Choose).object(term.clone());
        choice.arguments.extend(is_random.then(|| Argument::adverb(Adverb::AtRandom)));
        let mut sentence = Sentence::from(clause(chooser.as_ref(), choice));
        if !of_thing {
            *term = chosen(head(term).cloned().unwrap_or_default());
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
        let own_pronoun = || {
            Term::from(if referent.sort == Sort::Player || said.is(Pronoun::They) {
                Pronoun::They
            } else {
                Pronoun::It
            })
        };
        let open = self.open;
        let is_present = |step: StepId| Some(step) == open;
        Ok(match referent.handle {
            Handle::Participant(_) if self.in_event && self.participants.contains(&id) => own_pronoun(),
            Handle::Fixed(term) | Handle::Participant(term) => term,
            Handle::Role(of, role) => self.words_for(of, said)?.possessing(role),
            Handle::Class(step, ref class) if is_present(step) && self.is_continuous && each_of(class).is_none() => {
                own_pronoun()
            }
            Handle::Class(step, class) if is_any_opponent(&class) && !is_present(step) => {
                Term::name(self.noted(step, class))
            }
            Handle::Class(step, class) if is_present(step) => self.member_of(class)?,
            // The spells that a step allows are yet to be cast.
            Handle::Class(step, class)
                if self.steps[step as usize - 1].verb.is(Verb::Cast) && head(&class).is(NounWord::Spell) =>
            {
                class
            }
            Handle::Class(_, class) if referent.sort == Sort::Player || self.is_forking => class,
            // A static ability can say it again, unless it has changed what they are.
            Handle::Class(step, class)
                if self.is_static
                    && !self.step(step).verb.is_any(&[Verb::Be, Verb::Become, Verb::Control])
                    && self.is_continuous =>
            {
                class
            }
            Handle::Class(_, ref class) if let Some(whole) = each_of(class) => whole.clone(),
            Handle::Class(step, class) => Term::name(self.noted(step, class)),
            Handle::Result(step) if is_present(step) => match self.classes.iter().find(|(class, _)| *class == id) {
                Some((_, class)) => self.member_of(class.clone())?,
                None => own_pronoun(),
            },
            Handle::Result(step) if let Some(ways) = self.alternatives.iter().find(|it| it.0.contains(&step)) => {
                self.result_of_any(ways.clone(), step)?
            }
            Handle::Result(step) => Term::name(self.result_name(step)),
            Handle::Part(step, noun) => {
                let mut part = Noun { determiner: Some(Determiner::All), ..noun };
                set_plural(&mut part, true);
                // It may be spoken of after it has been put somewhere.
                let moves = |later: &super::resolver::Step| {
                    later.course.to.is_some() || later.verb.is_any(&[Verb::Cast, Verb::Play])
                };
                let earlier =
                    &self.steps[step as usize..self.steps.len() - usize::from(open.is_some_and(|it| it > step))];
                let link = if earlier.iter().any(moves) { Preposition::FormerlyAmong } else { Preposition::Among };
                part.link(link, Term::name(self.result_name(step))).into()
            }
        })
    }

    /// After `reveal a card or choose a card in exile`, `that card` is what either way found.
    fn result_of_any(&mut self, (steps, ways): (std::ops::Range<StepId>, usize), latest: StepId) -> Settled<Term> {
        let noun = self.step(latest).words.last().cloned();
        if steps.len() != ways || steps.clone().any(|step| self.step(step).words.last() != noun.as_ref()) {
            return Err(unclear("that"));
        }
        let name = self.result_name(latest);
        steps.for_each(|step| self.step(step).name = Some(name.clone()));
        Ok(Term::name(name))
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
        let name = self.fresh_name(if is_any_opponent(&class) { "rival" } else { "group" });
        self.step(step).notes.push((name.clone(), class));
        name
    }

    pub(super) fn result_name(&mut self, step: StepId) -> Word {
        self.read.push(step);
        if let Some(name) = &self.step(step).name {
            return name.clone();
        }
        let verb = &self.step(step).verb;
        let stem =
            if verb.is(Preposition::ForEach) { "member" } else { english(verb).map_or(AFFECTED, |verb| verb.result) };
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

fn is_bare_reference(term: &Term) -> bool {
    let is_pronoun = [Pronoun::It, Pronoun::They, Pronoun::Them].into_iter().any(|it| term.is(it));
    is_pronoun || (term.as_noun().is_some() && is_pronoun_like(term))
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
