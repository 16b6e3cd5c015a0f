//! Steps that choose, search, show and remember.

use cardwright_dsl::ast::{Descriptor, Determiner, Joiner, Term, TermKind};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, head, is_just};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Habitat, Picking, attribute_of, is_choice, is_number, is_place};

impl<'a> Checker<'a> {
    /// `look at` and `reveal`
    pub(super) fn show(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let term = phrase.peek_object()?;
        if let Some(owner) = Parts::new(term).and_then(|parts| parts.owner()).filter(|_| is_place(term)) {
            let owner = self.things(owner, Kinds::PLAYER)?;
            self.mention(&owner);
        }
        let shown = self.object(phrase, Picking::new(&player, Kinds::OBJECT))?;
        let revealing = phrase.verb() == "reveal";
        // Later steps would have to read the face that is down (708.12), and they read the permanent.
        if revealing && shown.sort.kinds == Kinds::PERMANENT {
            return phrase.unfit(term);
        }
        let mut cards = shown.clone();
        if !is_stable(&shown.selector) {
            cards.selector = Selector::Bound(self.bound(shown.selector));
        }
        if let Some(mention) = self.scope.pending.last_mut() {
            (mention.things, mention.participle) = (cards.clone(), revealing.then_some("revealed"));
        }
        // Showing some of the cards already shown leaves `the rest` as it was.
        let is_part =
            is_choice(term) && self.scope.shown.is_some() || (term.is_pronoun("it") && self.scope.shown.is_some());
        if let (Selector::Bound(slot), false) = (&cards.selector, is_part) {
            self.scope.shown = Some(slot.clone());
        }
        if cards.selector == Selector::This && self.scope.paying {
            self.leaves = self.leaves.or(Some(Zones::HAND));
        }
        let at = cards.selector.clone();
        self.emit(if revealing { Action::Reveal(at) } else { Action::Look { players: player, at } });
        if revealing && cards.selector != Selector::This {
            self.offer("revealed", &Binding::Things(cards.clone()));
        }
        self.conclude_with(cards);
        Ok(())
    }

    pub(super) fn search(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let (pile, wanted) = (phrase.object()?, phrase.require("for")?);
        let place = self.place(pile)?;
        let Some(owner) = place.owner.filter(|_| Zones::CARDS.contains(place.zones)) else { return phrase.unfit(pile) };
        let whose = if let Filter::Is(selector) = &owner { selector.clone() } else { Selector::all(owner.clone()) };
        self.mention(&Things::player(whose.clone()));
        let has_library = place.zones.contains(Zones::LIBRARY);
        let is_optional = has_library && place.zones != Zones::LIBRARY && phrase.flag("in any combination");
        let spared = is_optional.then(|| self.ask_about_library(player));
        let searched = match spared.clone() {
            Some(spared) => among(whose, satisfies(negated(spared))),
            None => whose,
        };
        let picking = Picking {
            zones: Some(place.zones),
            needs: Some(related(Relation::Owner, owner)),
            manner: if has_library { Manner::Search(searched) } else { Manner::Freely },
            in_public: spared.filter(|_| !place.zones.contains(Zones::HAND)),
            times: self.times(phrase)?,
            ..Picking::new(player, Kinds::CARD)
        };
        let manner = picking.manner.clone();
        let mut found = self.pick(wanted, picking)?;
        if !is_choice(wanted) && !matches!(wanted.kind, TermKind::Joined(..)) {
            // Even a search for all such cards may leave some unfound (701.23b).
            let (into, count) = (self.slots.real(), Count { min: ZERO, max: None });
            let among = std::mem::replace(&mut found.selector, Selector::Bound(into.clone()));
            self.emit(Effect::Choose { player: player.clone(), among, count, likeness: None, manner, into });
        }
        let slot = self.bound(found.selector);
        found.selector = Selector::Bound(slot.clone());
        self.scope.shown = Some(slot);
        self.mention(&found);
        self.conclude_with(found);
        Ok(())
    }

    /// Lets a searcher leave the library out, and gives the test that they did. No other zone needs the question: a
    /// search that takes in a hidden zone may find nothing, and only a library's search has consequences.
    fn ask_about_library(&mut self, player: &Selector) -> Condition {
        let slot = self.slots.real();
        let branch = |label: &str, answer| Branch {
            label: label.to_owned(),
            steps: vec![Effect::BindNumber(slot.clone(), Value::Constant(answer))],
        };
        let answered =
            |answer| Condition::Compare(Value::Bound(slot.clone()), Comparison::Equal, Value::Constant(answer));
        let branches = vec![branch("Search the library too", 1), branch("Leave the library out", 2)];
        self.emit(Effect::ChooseBranch { player: player.clone(), branches });
        // A search that is forbidden does not happen.
        let pattern = Box::new(EventPattern::new(EventKind::Search).with_role(Role::Actor, is(player.clone())));
        let searches = Value::History { pattern, window: Window::ThisTurn, amounts: false };
        self.scope.searched_library = Some(both(vec![answered(1), is_positive(searches)]));
        answered(2)
    }

    pub(super) fn choose(&mut self, phrase: &Phrase<'a>, player: Selector) -> Lowered<()> {
        let term = phrase.peek_object()?;
        if let Some(parts) = Parts::headed(term, "number") {
            phrase.object()?;
            let range = if parts.noun.modifiers.is_empty() {
                Count { min: ZERO, max: None }
            } else {
                self.measured(&parts)?.count()
            };
            parts.finish()?;
            let into = self.quality_slot(&["chosen number"]);
            self.emit(Effect::ChooseNumber { player, range, into: into.clone() });
            let number = Binding::Number(Value::Bound(into.clone()));
            self.remember_choice("chosen number", &number);
            self.conclude(number, Value::Bound(into), true);
            return Ok(());
        }
        if let Some((range, attribute)) = self.quality_range(term, phrase)? {
            phrase.object()?;
            let key = match attribute {
                Attribute::Color => "chosen color",
                Attribute::Name => "chosen name",
                _ => "chosen type",
            };
            let into = self.quality_slot(&[self.scope.naming.unwrap_or(key), key]);
            self.emit(Effect::ChooseQuality { player, range, into: into.clone() });
            let quality = Binding::Quality(into, attribute);
            self.remember_choice(key, &quality);
            self.conclude(quality, ONE, false);
            return Ok(());
        }
        if !is_choice(term) {
            return phrase.unfit(term);
        }
        let chosen = self.object(phrase, Picking { may_overlap: true, ..Picking::new(&player, Kinds::all()) })?;
        if let Some(mention) = self.scope.pending.last_mut() {
            mention.participle = Some("chosen");
        }
        self.offer(
            if chosen.sort.kinds == Kinds::PLAYER { "chosen player" } else { "chosen" },
            &Binding::Things(chosen.clone()),
        );
        self.conclude_with(chosen);
        Ok(())
    }

    fn remember_choice(&mut self, key: &'static str, binding: &Binding<'a>) {
        if !self.memory.second_pass {
            self.offer(key, binding);
        }
        self.bind(key, binding.clone());
    }

    /// `a color`, `a nonland card name`, `artifact or creature`
    fn quality_range(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<Option<(QualityRange, Attribute)>> {
        let Some(parts) = Parts::new(term) else { return Ok(None) };
        let word = head(term);
        match (parts.determiner(), attribute_of(word)) {
            (Some(Determiner::A), Some(Attribute::Name)) => {
                let words = &parts.noun.words[..parts.noun.words.len() - 1];
                let tests: Vec<Filter> = words
                    .iter()
                    .map(|word| self.adjective(word, &mut Sort::of(Kinds::CARD)))
                    .collect::<Lowered<_>>()?;
                let rest = self.describe_noun(parts.noun, &[], Habitat::Anywhere, term.span)?.filter()?;
                Ok(Some((QualityRange::CardName(all_of(tests.into_iter().chain([rest]))), Attribute::Name)))
            }
            (Some(Determiner::A), Some(Attribute::Controller | Attribute::Owner | Attribute::ManaValue)) => {
                phrase.unfit(term)
            }
            (Some(Determiner::A), Some(attribute)) => {
                parts.word(word);
                let range = match parts.link("other than").map(|term| (term, Colors::from_word(head(term)))) {
                    None => QualityRange::Any(attribute),
                    Some((term, _)) if !is_just(term, head(term)) => return phrase.unfit(term),
                    Some((_, Some(barred))) if attribute == Attribute::Color => {
                        QualityRange::Listed((!barred).iter().map(Filter::Color).collect())
                    }
                    Some((term, _))
                        if attribute == Attribute::CreatureType && self.input.library.subtype(head(term)).is_some() =>
                    {
                        let others = self.input.library.subtypes().into_iter();
                        let others = others.filter(|(name, kind)| {
                            *kind == SubtypeKind::Creature && name.as_str() != cardwright_dsl::as_written(head(term))
                        });
                        QualityRange::Listed(others.map(|(name, _)| Filter::Subtype(name)).collect())
                    }
                    Some((term, _)) => return phrase.unfit(term),
                };
                parts.finish().map(|()| Some((range, attribute)))
            }
            (None, _) if let [Descriptor::Joined(Joiner::Or, options)] = &parts.noun.words[..] => {
                let filters: Vec<Filter> = options
                    .iter()
                    .map(|option| self.adjective(option, &mut Sort::default()))
                    .collect::<Lowered<_>>()?;
                let attribute = |filter: &Filter| match filter {
                    Filter::Color(_) => Some(Attribute::Color),
                    Filter::Type(_) => Some(Attribute::CardType),
                    Filter::Subtype(name) => match self.input.library.kind_of(name)? {
                        SubtypeKind::Land => Some(Attribute::LandType),
                        SubtypeKind::Creature => Some(Attribute::CreatureType),
                        _ => None,
                    },
                    _ => None,
                };
                match attribute(&filters[0])
                    .filter(|first| filters.iter().all(|filter| attribute(filter) == Some(*first)))
                {
                    Some(attribute) if parts.noun.modifiers.is_empty() => {
                        Ok(Some((QualityRange::Listed(filters), attribute)))
                    }
                    _ => phrase.unfit(term),
                }
            }
            _ => Ok(None),
        }
    }

    pub(super) fn note(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let term = phrase.object()?;
        if self.scope.naming.is_none() {
            return phrase.missing("`as` and a name");
        }
        if is_number(term) || matches!(term.kind, TermKind::Clause(_)) {
            let (value, slot) = (self.value(term)?, self.slots.real());
            self.emit(Effect::BindNumber(slot.clone(), value));
            self.conclude(Binding::Number(Value::Bound(slot.clone())), Value::Bound(slot), true);
            return Ok(());
        }
        let (things, slot) = (self.things(term, Kinds::all())?, self.slots.real());
        self.emit(Effect::BindSet(slot.clone(), things.selector));
        self.conclude_with(Things::new(Selector::Bound(slot), things.sort));
        Ok(())
    }
}
