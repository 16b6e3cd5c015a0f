//! Terms, and the words of a noun up to its modifiers.

use cardwright_dsl::vocabulary::plural;
use cardwright_grammar::ast::*;

use super::Narrator;
use super::reference::Case;
use super::tree::*;
use super::words::*;

impl Narrator<'_> {
    pub(super) fn term(&mut self, term: &Term) -> String {
        self.term_as(term, Case::Object)
    }

    pub(super) fn term_as(&mut self, term: &Term, case: Case) -> String {
        if let Some(reference) = self.reference(term, case) {
            return reference;
        }
        if is_zone(term) {
            self.mentions.latest_zone = Some(term.span);
        }
        let phrase = match &term.kind {
            TermKind::Noun(noun) => self.noun(noun),
            TermKind::Pronoun(word) | TermKind::Name(word) | TermKind::Text(word) => word.text.to_string(),
            TermKind::Loyalty(change) => change.text.replace('-', "−"),
            TermKind::Mana(_) => self.mana(term),
            TermKind::Keywords(joiner, keywords) => listed(&self.keywords(keywords), conjunction(*joiner)),
            TermKind::Joined(..) if super::idiom::is_pair(term) => "both creatures".to_owned(),
            TermKind::Joined(Joiner::And, parts) if let Some(said) = self.namesakes(parts) => said,
            TermKind::Joined(joiner, parts) => self.joined(*joiner, parts, case),
            TermKind::Clause(condition) => self.condition(condition),
            TermKind::Costs(costs) => self.costs_in_prose(costs),
            TermKind::Quantity(quantity) => self.measure(quantity),
            TermKind::Number(_)
            | TermKind::Variable(_)
            | TermKind::Arithmetic(..)
            | TermKind::Twice(_)
            | TermKind::Half { .. } => self.amount(term),
        };
        if case == Case::Possessive {
            possessive(&phrase, self.is_plural(term) || phrase.starts_with("their"))
        } else {
            phrase
        }
    }

    fn joined(&mut self, joiner: Joiner, parts: &[Term], case: Case) -> String {
        if let Some(said) = self.those_and_more(parts) {
            return said;
        }
        let is_own_zone = |part: &Term| is_zone(part) && alike(possessor_of(part), possessor_of(&parts[0]));
        if parts.iter().all(|part| is_own_zone(part) && determiner(part) == Some(&Determiner::A)) {
            return listed(
                &parts.iter().map(|zone| plural(text_of(head(zone)))).collect::<Vec<_>>(),
                conjunction(joiner),
            );
        }
        if parts.iter().all(is_own_zone) {
            let joiner =
                if parts.iter().all(|it| determiner(it) == Some(&Determiner::All)) { Joiner::And } else { joiner };
            return factored(&self.each_afresh(parts, Self::term), conjunction(joiner));
        }
        let case = if case == Case::Possessive { Case::Object } else { case };
        listed(&parts.iter().map(|part| self.term_as(part, case)).collect::<Vec<_>>(), conjunction(joiner))
    }

    pub(super) fn noun(&mut self, noun: &Noun) -> String {
        let is_object = names_objects(noun.head()) || noun.words.is_empty();
        // In its modifiers, `it` would be the noun itself.
        if is_object && !matches!(noun.determiner, Some(Determiner::Possessive(_))) && !noun.words.is_empty() {
            self.mentions.forget_latest();
        }
        let phrase = self
            .compared_noun(noun)
            .or_else(|| self.number_phrase(noun))
            .or_else(|| self.special_noun(noun))
            .unwrap_or_else(|| self.plain_noun(noun));
        if is_object {
            self.mentions.note_object();
        }
        phrase
    }

    fn special_noun(&mut self, noun: &Noun) -> Option<String> {
        if let Some(said) = self
            .title(noun)
            .or_else(|| self.commander(noun))
            .or_else(|| self.set_phrase(noun))
            .or_else(|| self.standing_noun(noun))
            .or_else(|| self.layout_noun(noun))
            .or_else(|| self.noun_of_deed(noun))
        {
            return Some(said);
        }
        if let Some(model) = link(noun, Preposition::Matching).filter(|_| noun.modifiers.len() == 1) {
            return Some(format!("{} counters", self.term_as(model, Case::Possessive)));
        }
        if self.has_unsaid_colors && crate::build::chosen(NounWord::Color).as_noun() == Some(noun) {
            self.has_unsaid_colors = false;
            return Some("the color or colors of your choice".to_owned());
        }
        if let (Some(last), Some(library)) = (link(noun, Preposition::DownTo), link(noun, Preposition::Of)) {
            let who = if possessor_of(library).is_some_and(|owner| owner.is(Pronoun::You)) { "you" } else { "they" };
            return Some(format!(
                "cards from the top of {} until {who} reveal {}",
                self.term(library),
                self.term(last)
            ));
        }
        match (&noun.determiner, &noun.words[..]) {
            (Some(Determiner::The), _) if has_word(noun, Standard::Haunted) => {
                Some(format!("the creature {} haunts", self.term(&Term::this())))
            }
            (Some(Determiner::Possessive(owner)), _)
                if noun.head().is(NounWord::TurnCount) && owner.is(Pronoun::You) =>
            {
                Some("the number of turns you've taken this game".to_owned())
            }
            // In a loop over opponents, a target's description has no other name for the member.
            (Some(Determiner::Possessive(owner)), [_]) if noun.head().is(NounWord::Opponent) && !noun.is_plural() => {
                match owner.is(Pronoun::You) {
                    true => self.of_each_opponent.then(|| "that player".to_owned()),
                    false => Some(format!("each of {} opponents", self.term_as(owner, Case::Possessive))),
                }
            }
            (Some(Determiner::Each), _) if let Some(attacker) = link(noun, Preposition::AttackedBy) => {
                let attacked =
                    Noun { determiner: Some(Determiner::The), ..without_link(noun, Preposition::AttackedBy) };
                Some(format!("{} {} is attacking", self.plain_noun(&attacked), self.term_as(attacker, Case::Subject)))
            }
            (None, _) if let Some(kind) = self.kind_that_died(noun) => Some(match kind {
                NounWord::Creature => "creatures that died this way".to_owned(),
                _ => "permanents put into a graveyard this way".to_owned(),
            }),
            (Some(Determiner::Count(count)), [Descriptor::Group(whole)])
                if let Some(Noun { determiner: Some(Determiner::All), words, .. }) = whole.as_noun() =>
            {
                let those = Noun::of(Determiner::Those, words.clone());
                Some(format!("{} of {}", self.count(count, &Noun::default()), self.plain_noun(&those)))
            }
            (Some(Determiner::Edge(Edge::Top, Some(count))), [_])
                if self.clone().short_number(count, noun) == "that many" =>
            {
                Some(format!("that many cards from the top of {}", self.term(link(noun, Preposition::Of)?)))
            }
            (_, [base, Descriptor::Size(size)]) if base.head()?.is(NounWord::BaseSize) => {
                Some(format!("base power and toughness {}", self.size(size.as_str())))
            }
            // A modifier on the last alternative alone would be taken for all of them.
            (Some(Determiner::A), [Descriptor::Joined(Joiner::Or, kinds)])
                if noun.modifiers.is_empty() && kinds.last().is_some_and(is_heavy) && !is_heavy(&kinds[0]) =>
            {
                let each: Vec<String> = kinds.iter().map(|kind| with_article(&self.descriptor(kind))).collect();
                Some(listed(&each, "or"))
            }
            // Each alternative has said `card` for itself.
            (Some(Determiner::A), [Descriptor::Joined(Joiner::Or, kinds), last])
                if last.head().is(NounWord::Card)
                    && kinds.iter().all(|it| {
                        matches!(it, Descriptor::Group(kind) if head(kind).is(NounWord::Card)) && !is_heavy(it)
                    }) =>
            {
                let each: Vec<String> = kinds.iter().map(|kind| with_article(&self.descriptor(kind))).collect();
                Some(spaced([listed(&each, "or"), self.modifiers(noun)]))
            }
            (None, [Descriptor::Joined(Joiner::Or, kinds), last])
                if last.head().is(NounWord::Card)
                    && noun.is_plural()
                    && let [most @ .., Descriptor::Group(odd)] = &kinds[..]
                    && odd.as_noun().is_some_and(|it| has_word(it, Adjective::Adventurous)) =>
            {
                let mut each: Vec<String> = most.iter().map(|kind| plural(&self.descriptor(kind))).collect();
                each.push("have an Adventure".to_owned());
                Some(spaced(["cards", &self.modifiers(noun), "that are", &listed(&each, "and/or")]))
            }
            (Some(Determiner::Possessive(owner)), _) => self.possessed(owner, noun),
            (Some(Determiner::That), [only]) if only.head()?.is(NounWord::Recipient) => {
                let named = self.recipient.clone()?;
                Some(self.noun(&named))
            }
            (Some(Determiner::That), [only]) if only.head()?.is(NounWord::Target) => {
                Some("that permanent or player".to_owned())
            }
            (_, [Descriptor::Non(kind), ..]) if kind.head()?.is(NounWord::Mana) => {
                let rest = Noun { words: noun.words[1..].to_vec(), ..noun.clone() };
                let test = if noun.is_plural() { "that aren't mana abilities" } else { "that isn't a mana ability" };
                Some(format!("{} {test}", self.plain_noun(&rest)))
            }
            (Some(Determiner::All), _) if let Some(picked) = link(noun, Preposition::OtherThan) => {
                let choice = self.mentions.step_named(picked).filter(|step| step.verb.is(Verb::Choose))?;
                let kind = |noun: &Noun| {
                    let mut kind = Noun { determiner: None, ..without_link(noun, Preposition::OtherThan) };
                    set_plural(&mut kind, true);
                    Term::from(kind)
                };
                alike(Some(&kind(noun)), Some(&kind(choice.object.as_ref()?.as_noun()?))).then(|| "the rest".to_owned())
            }
            (Some(Determiner::All), _) => {
                // The card that ended a reveal.
                let (cards, whole) = super::idiom::split_among(noun)?;
                let revealed = self.mentions.step_named(whole)?;
                let last = link(revealed.object.as_ref()?.as_noun()?, Preposition::DownTo)?
                    .as_noun()
                    .filter(|last| last.determiner == Some(Determiner::A))?;
                let mut one = Noun { determiner: Some(Determiner::A), ..cards };
                set_plural(&mut one, false);
                alike(Some(&one.into()), Some(&last.clone().into())).then(|| "that card".to_owned())
            }
            _ => None,
        }
    }

    /// `creature` or `permanent`, if the noun is those of a step's victims that reached a graveyard.
    pub(super) fn kind_that_died(&self, noun: &Noun) -> Option<NounWord> {
        let victims = link(noun, Preposition::Among)
            .filter(|_| link(noun, Preposition::In).is_some_and(|zone| head(zone).is(NounWord::Graveyard)))?;
        let step = self
            .mentions
            .step_named(victims)
            .filter(|_| noun.head().is(NounWord::Object) && noun.modifiers.len() == 2)?;
        let is_creature =
            super::reference::kind_of(&self.mentions.described(step.object.as_ref()?)).is(NounWord::Creature);
        Some(if is_creature { NounWord::Creature } else { NounWord::Permanent })
    }

    /// `the power of target creature you control`, where `'s` would come after too long a phrase.
    fn possessed(&mut self, owner: &Term, noun: &Noun) -> Option<String> {
        if noun.head().is(NounWord::Controller)
            && super::reference::kind_of(&self.mentions.described(owner)).text == "player or planeswalker"
        {
            return (!self.is_long_target(owner)).then(|| "that player or that planeswalker's controller".to_owned());
        }
        let is_long = self.is_long_target(owner)
            || (self.mentions.step_named(owner).is_some() && self.clone().term(owner).ends_with(" this way"))
            || owner
                .as_noun()
                .is_some_and(|owner| !owner.modifiers.is_empty() && self.clone().noun(owner) != "that card");
        let the = Noun { determiner: Some(Determiner::The), ..noun.clone() };
        is_long.then(|| format!("{} of {}", self.plain_noun(&the), self.term(owner)))
    }

    pub(super) fn plain_noun(&mut self, noun: &Noun) -> String {
        let mut noun = noun.clone();
        match &noun.determiner {
            Some(Determiner::Count(quantity)) => {
                let is_several = !is_one(quantity);
                set_plural(&mut noun, is_several);
            }
            Some(Determiner::Those) => set_plural(&mut noun, true),
            Some(Determiner::Possessive(owner)) if self.of_several && is_each_ones(owner, &noun) => {
                set_plural(&mut noun, true)
            }
            _ => {}
        }

        // `other` comes first, and what stood before it must follow the noun.
        let other = noun.words.iter().position(|word| word.head().is(Adjective::Other)).unwrap_or(0);
        let last = noun.words.len().saturating_sub(1);

        let (mut light, mut heavy) = (Vec::new(), Vec::new());
        for (index, word) in noun.words.iter().enumerate() {
            if index < other || (index < last && is_heavy(word)) { heavy.push(word) } else { light.push(word) }
        }
        let lead = self.determiner(&noun);
        let words = self.descriptors(&light, &noun);
        let start = if noun.determiner == Some(Determiner::A) || lead == "a" {
            with_article(&words)
        } else {
            spaced([lead, words])
        };
        let modifiers = self.modifiers(&noun);
        let clauses: Vec<String> = heavy.into_iter().map(|word| self.as_modifier(word, noun.is_plural())).collect();
        spaced([start, modifiers, listed(&clauses, "and")])
    }

    fn determiner(&mut self, noun: &Noun) -> String {
        let Some(determiner) = &noun.determiner else { return String::new() };
        match determiner {
            Determiner::A => "a",
            Determiner::Another => "another",
            Determiner::All => "all",
            Determiner::Each => "each",
            Determiner::Any => "any",
            Determiner::No => "no",
            Determiner::The => "the",
            Determiner::That => "that",
            Determiner::Those => "those",
            Determiner::Target => "target",
            Determiner::Only => "only",
            Determiner::Possessive(owner) => return self.term_as(owner, Case::Possessive),
            Determiner::Count(quantity) => return self.count(quantity, noun),
            Determiner::Edge(edge, count) => {
                let edge = match edge {
                    Edge::Top => "the top",
                    Edge::Bottom => "the bottom",
                    Edge::Next if noun.head().is(NounWord::Upkeep) => "the next turn's",
                    Edge::Next => "the next",
                };
                return spaced([
                    edge.to_owned(),
                    count.as_ref().map(|count| self.short_number(count, noun)).unwrap_or_default(),
                ]);
            }
        }
        .to_owned()
    }

    fn descriptors(&mut self, words: &[&Descriptor], noun: &Noun) -> String {
        // A plural with alternatives means them all: `destroy all artifacts and enchantments`.
        let means_all = noun.is_plural()
            && matches!(noun.determiner, None | Some(Determiner::All))
            && !has_word(noun, NounWord::Target);
        let mut parts: Vec<String> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let is_last = index + 1 == words.len();
            let is_negation = |word: &Descriptor| matches!(word, Descriptor::Non(_));
            let mut part = match word {
                Descriptor::Joined(Joiner::Or, nouns) if is_last && means_all => {
                    let mut each = |word: &Descriptor| {
                        let mut alone = Noun::bare([word.clone()]);
                        if !matches!(word, Descriptor::Group(_)) {
                            set_plural(&mut alone, true);
                        }
                        self.descriptor(&alone.words[0])
                    };
                    listed(&nouns.iter().map(&mut each).collect::<Vec<_>>(), "and")
                }
                _ => self.descriptor(word),
            };
            if is_negation(word) && words.get(index + 1).is_some_and(|next| is_negation(next)) {
                part.push(',');
            }
            parts.push(part);
        }
        spaced(parts)
    }

    pub(super) fn descriptor(&mut self, descriptor: &Descriptor) -> String {
        match descriptor {
            Descriptor::Word { word, plural: true } => plural(word.as_str()),
            Descriptor::Word { word, .. } if word.text.starts_with("kicked-") => {
                match self.kickers.iter().find(|(name, _)| *name == word.text) {
                    Some((_, price)) => format!("kicked with its {price} kicker"),
                    None => {
                        self.met_unknown_name = true;
                        word.text.to_string()
                    }
                }
            }
            Descriptor::Word { word, plural: false } => cardwright_dsl::as_written(word.as_str()).into_owned(),
            Descriptor::Size(size) => self.size(size.as_str()),
            Descriptor::Non(inner) => {
                let word = self.descriptor(inner);
                format!("non{}{word}", if word.chars().all(char::is_lowercase) { "" } else { "-" })
            }
            Descriptor::Joined(joiner, parts) => {
                listed(&parts.iter().map(|part| self.descriptor(part)).collect::<Vec<_>>(), conjunction(*joiner))
            }
            Descriptor::Group(term) => self.term(term),
        }
    }
}

/// Whether the noun is `its owner`, or `its owner's hand`: each of several things has its own.
fn is_each_ones(owner: &Term, noun: &Noun) -> bool {
    let is_role = |term: &Term| head(term).is_any(PLAYERS) && possessor_of(term).is_some_and(|it| it.is(Pronoun::It));
    (owner.is(Pronoun::It) && noun.head().is_any(PLAYERS)) || (is_role(owner) && !noun.head().is(NounWord::Control))
}

/// Whether a word cannot stand before a noun in English.
fn is_heavy(descriptor: &Descriptor) -> bool {
    match descriptor {
        Descriptor::Word { .. } | Descriptor::Size(_) => false,
        Descriptor::Non(inner) => !matches!(**inner, Descriptor::Word { .. }),
        Descriptor::Joined(_, parts) => parts.iter().any(is_heavy),
        Descriptor::Group(term) => {
            term.as_noun().is_none_or(|noun| !noun.modifiers.is_empty() || noun.words.iter().any(is_heavy))
        }
    }
}
