//! What follows a noun: `you control`, `with flying`, `that attacked this turn`.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::clause::Agreement;
use super::reference::Case;
use super::tree::*;
use super::words::*;
use crate::build::a;

impl Narrator<'_> {
    pub(super) fn modifiers(&mut self, noun: &Noun) -> String {
        let is_same = |role: NounWord, modifier: &Modifier| match modifier {
            Modifier::Link { object, .. } => {
                head(object).is(role) && object.as_noun().is_some_and(|it| has_word(it, Adjective::Same))
            }
            _ => false,
        };
        let of_one_owner = noun.modifiers.iter().any(|modifier| is_same(NounWord::Owner, modifier));
        let in_graveyard =
            |it: &Modifier| matches!(it, Modifier::Link { object, .. } if head(object).is(NounWord::Graveyard));
        let is_someones = |it: &Modifier| matches!(it, Modifier::Link { object, .. } if possessor_of(object).is_some());
        let of_one_graveyard = of_one_owner && noun.modifiers.iter().any(in_graveyard);
        let were_exiled = link(noun, Preposition::In).is_some()
            && link(noun, Preposition::FormerlyAmong).is_some_and(|found| self.mentions.is_exiled(found));
        let mut parts: Vec<String> = Vec::new();
        // A modifier that followed `other than …` would seem to be of what is left out.
        let mut ordered: Vec<&Modifier> = noun.modifiers.iter().collect();
        ordered.sort_by_key(|it| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::OtherThan)));
        for modifier in ordered {
            let part = match modifier {
                Modifier::Link { word, object } if were_exiled && word.is(Preposition::In) => {
                    format!("exiled from {}", self.term(object))
                }
                Modifier::Link { word, .. } if were_exiled && word.is(Preposition::FormerlyAmong) => {
                    "this way".to_owned()
                }
                _ if of_one_graveyard && is_same(NounWord::Owner, modifier) => continue,
                _ if of_one_graveyard && in_graveyard(modifier) && !is_someones(modifier) => {
                    "from a single graveyard".to_owned()
                }
                _ if is_same(NounWord::Controller, modifier) => "controlled by the same player".to_owned(),
                _ if is_same(NounWord::CreatureType, modifier) && noun.is_plural() => {
                    "that have a creature type in common".to_owned()
                }
                _ => self.modifier(modifier, noun),
            };
            let opens = |part: &String| part.starts_with("with") || part.starts_with("that ");
            let continues = opens(&part) && parts.last().is_some_and(opens) && !part.starts_with("that player");
            let is_second_relative = matches!(modifier, Modifier::Relative { .. })
                && parts.last().is_some_and(|last| last.ends_with(" own"));
            let part = if is_second_relative { format!("that {part}") } else { part };
            parts.push(if continues && !noun.head().is(NounWord::Token) { format!("and {part}") } else { part });
        }
        spaced(parts)
    }

    fn modifier(&mut self, modifier: &Modifier, noun: &Noun) -> String {
        let agreement = Agreement::of(noun.is_plural());
        let that = if noun.head().is_any(PLAYERS) { "who" } else { "that" };
        match modifier {
            Modifier::Link { word, object } if let Some(said) = self.compared_link(word, object, noun) => said,
            Modifier::Link { word, object } => self.link(word, object, noun),
            Modifier::Measure(Quantity::Between(least, most))
                if noun.head().is(NounWord::Number) && noun.determiner == Some(Determiner::A) =>
            {
                format!("between {least} and {most}")
            }
            Modifier::Measure(quantity) => self.measure(quantity),
            Modifier::Relative { subject, phrase }
                if subject.is(Pronoun::They) || self.is_the_player_acting(subject) =>
            {
                spaced(["they".to_owned(), self.predicate(phrase, Agreement::Plural)])
            }
            Modifier::Relative { subject, phrase } => {
                let agreement = self.agreement(Some(subject));
                spaced([self.term_as(subject, Case::Subject), self.predicate(&in_its_tense(phrase), agreement)])
            }
            Modifier::That(phrase) => {
                let mut phrase = in_its_tense(phrase);
                if phrase.past && phrase.verb.is(Verb::BecomeBlocked) {
                    phrase.verb = Verb::BeBlocked.into();
                }
                let said = self.predicate(&phrase, agreement);
                let is_reduced = noun.determiner == Some(Determiner::The) || phrase.verb.is(Verb::BeCast);
                // `the damage dealt to you this turn`
                match said.strip_prefix("was ").filter(|_| is_reduced) {
                    Some(reduced) => reduced.to_owned(),
                    None => format!("{that} {said}"),
                }
            }
        }
    }

    fn link(&mut self, word: &Word, object: &Term, noun: &Noun) -> String {
        let is_plural = noun.is_plural();
        match word.preposition() {
            Some(Preposition::In | Preposition::From) if let Some(said) = self.outside_the_game(word, object) => said,
            Some(Preposition::In) if head(object).is(NounWord::Zone) && noun.head().is(NounWord::Card) => {
                format!("that {}n't on the battlefield", if is_plural { "are" } else { "is" })
            }
            Some(Preposition::In)
                if let Some(zones) = object.as_noun()
                    && let [Descriptor::Joined(Joiner::Or, places)] = &zones.words[..]
                    && let [other, exile] = &places[..]
                    && exile.head().is(NounWord::Exile)
                    && noun.determiner.is_none()
                    && noun.modifiers.contains(&Modifier::relative(Term::you(), Verb::Own)) =>
            {
                let joint = if self.mentions.being_described.is_some() { "or" } else { "and" };
                let other = Noun { words: vec![other.clone()], ..zones.clone() }.into();
                format!("in exile {joint} {}", self.location(&other))
            }
            Some(Preposition::In) if is_plural && matches!(object.kind, TermKind::Joined(..)) => {
                self.location(object).replace("s or ", "s and ").replace(" or exile", " and in exile")
            }
            Some(Preposition::In) if is_plural => self.location(object).replace(" or exile", " and in exile"),
            Some(Preposition::In) => self.location(object),
            Some(Preposition::Of)
                if noun.head().is(NounWord::Power)
                    && let Some(step) = self.mentions.step_named(object)
                    && step.verb.is(Verb::Exile)
                    && step.object.as_ref().is_some_and(|it| self.mentions.names_target(it) && !self.is_plural(it)) =>
            {
                format!("of the card {}", self.this_way(&step))
            }
            Some(Preposition::With) if object.as_noun() == Some(&a(NounWord::VariableCost)) => {
                format!("with {{X}} in {}", if is_plural { "their mana costs" } else { "its mana cost" })
            }
            Some(Preposition::With | Preposition::Without) => self.possession(word.as_str(), object, is_plural),
            Some(Preposition::Among | Preposition::FormerlyAmong) => self.among(object, noun),
            Some(Preposition::ChosenBy) if head(object).is(NounWord::Chance) => "chosen at random".to_owned(),
            // The steps that use it say when they are done.
            Some(Preposition::ChosenProvided) => String::new(),
            Some(Preposition::ExiledWith) if self.own_name == "this emblem" => {
                format!("exiled with {}", self.card_name)
            }
            Some(Preposition::ChosenBy) => format!("of {} choice", self.term_as(object, Case::Possessive)),
            Some(Preposition::ProtectedBy) => {
                let ending = if self.agreement(Some(object)) == Agreement::Singular { "s" } else { "" };
                format!("{} protect{ending}", self.term_as(object, Case::Subject))
            }
            Some(Preposition::AttachableTo) => {
                let attach = if has_word(noun, Standard::Aura) { "enchant" } else { "be attached to" };
                format!("that could {attach} {}", self.term(object))
            }
            // What is copied was chosen just now, and so is no card's `chosen creature`.
            Some(Preposition::Of)
                if noun.head().is(NounWord::Copy)
                    && !self.mentions.is_linked(object)
                    && self.subject.as_ref().is_some_and(|it| self.mentions.names_target(it))
                    && self.mentions.step_named(object).is_some_and(|it| it.verb.is(Verb::Choose)) =>
            {
                format!("of that {}", super::reference::kind_of(&self.mentions.described(object)).text)
            }
            Some(Preposition::ProducibleBy) => format!("that {} could produce", self.term_as(object, Case::Subject)),
            Some(Preposition::SpentOn) if noun.head().is(NounWord::Mana) => {
                format!("spent to cast {}", self.as_spell(object))
            }
            Some(Preposition::SpentOn) => format!("of mana spent to cast {}", self.as_spell(object)),
            Some(Preposition::Targeting) => {
                format!("that {} {}", if is_plural { "target" } else { "targets" }, self.term(object))
            }
            Some(Preposition::Of)
                if head(object).is(NounWord::Source) && determiner(object) == Some(&Determiner::A) =>
            {
                format!("from {}", self.term(object))
            }
            Some(Preposition::Of)
                if self.mentions.step_named(object).is_some()
                    && names_objects(noun.head())
                    && !noun.head().is(NounWord::Copy) =>
            {
                self.among(object, noun)
            }
            Some(Preposition::On) if noun.head().is(NounWord::Counter) && self.is_player(object) => {
                let has = if self.agreement(Some(object)) == Agreement::Singular { "has" } else { "have" };
                format!("{} {has}", self.term_as(object, Case::Subject))
            }
            Some(Preposition::ControlledBy)
                if let Some(player) =
                    object.as_noun().filter(|it| it.modifiers.len() == 1 && it.head().is(NounWord::Player))
                    && let Some(test) = link(player, Preposition::ForWhich)
                    && let Some(rest) = self.clone().for_which(test, player).strip_prefix("who ") =>
            {
                format!("whose controller {rest}")
            }
            Some(Preposition::ForWhich) => self.for_which(object, noun),
            _ => self.prepositional(word, object),
        }
    }

    /// A preposition and its object, as the script has them.
    pub(super) fn prepositional(&mut self, word: &Word, object: &Term) -> String {
        let object = if COMPARISONS.contains(&word.as_str()) { self.amount(object) } else { self.term(object) };
        format!("{} {object}", word.text)
    }

    /// A reference to something as it was cast.
    pub(super) fn as_spell(&mut self, term: &Term) -> String {
        // What another spell targets is not being cast.
        let mut is_aimed = false;
        crate::walk::term(&mut term.clone(), &mut |it| {
            is_aimed |= it.as_noun().and_then(|it| link(it, Preposition::Targeting)).is_some();
        });
        if is_aimed || head(term).is(NounWord::Spell) {
            return self.term(term);
        }
        self.calling_itself("this spell", |narrator| narrator.term(term))
    }

    /// `in your graveyard`, `on the battlefield`
    pub(super) fn location(&mut self, zone: &Term) -> String {
        if let TermKind::Joined(joiner, zones) = &zone.kind
            && zones.iter().any(|it| head(it).is(NounWord::Battlefield))
        {
            return listed(&zones.iter().map(|it| self.location(it)).collect::<Vec<_>>(), conjunction(*joiner));
        }
        let preposition = if head(zone).is_any(&[NounWord::Battlefield, NounWord::Stack]) { "on" } else { "in" };
        let whose = match self
            .subject
            .as_ref()
            .filter(|_| determiner(zone).is_none() && head(zone).is_any(&[NounWord::Graveyard, NounWord::Library]))
        {
            Some(holder) if holder.is(Pronoun::You) => "your",
            Some(_) => "their",
            None => "",
        };
        spaced([preposition, whose, &self.term(zone)])
    }

    /// `with flying`, `with a +1/+1 counter on it`
    pub(super) fn possession(&mut self, word: &str, object: &Term, is_plural: bool) -> String {
        let on_it = if is_plural { "on them" } else { "on it" };
        match object.as_noun() {
            Some(noun) if noun.head().is(NounWord::Counter) => {
                format!("{word} {}", self.counters_on(noun, |_| on_it.to_owned()))
            }
            Some(Noun { determiner: Some(Determiner::Count(count)), .. })
                if head(object).is(NounWord::Target) && is_one(count) =>
            {
                format!("{word} a single target")
            }
            _ => format!("{word} {}", self.term(object)),
        }
    }

    fn among(&mut self, whole: &Term, noun: &Noun) -> String {
        let kind = super::reference::kind_of(&noun.clone().into());
        if !names_objects(noun.head()) && !kind.is(NounWord::Spell) {
            return format!("among {}", self.term(whole));
        }
        if self.is_chosen_pile(whole) {
            return "in that pile".to_owned();
        }
        match self.mentions.step_named(whole) {
            _ if whole.kind == TermKind::Name(crate::scripts::CREATED.into())
                && (self.mentions.is_linked(whole) || self.mentions.find(whole).is_none()) =>
            {
                return format!("created with {}", self.own_name);
            }

            // It is cards that were exiled, and spells that are cast.
            Some(_) if kind.is(NounWord::Spell) => return "from among those cards".to_owned(),
            Some(step) if !step.verb.is_any(&[Verb::LookAt, Verb::Search, Verb::Note]) => return self.this_way(&step),
            _ => {}
        }
        if whole
            .as_noun()
            .is_some_and(|cards| has_word(cards, Adjective::Exiled) && cards.determiner == Some(Determiner::The))
            && (self.is_static || !kind.is(NounWord::Spell))
        {
            return format!("exiled with {}", self.own_name);
        }
        match whole.as_noun().filter(|cards| cards.determiner == Some(Determiner::Edge(Edge::Top, None))) {
            Some(top)
                if let Some(library) = link(top, Preposition::Of)
                    && link(top, Preposition::DownTo).is_none() =>
            {
                format!("from the top of {}", self.term(library))
            }
            _ => format!("from among {}", self.term(whole)),
        }
    }

    fn for_which(&mut self, test: &Term, noun: &Noun) -> String {
        let TermKind::Clause(condition) = &test.kind else { return format!("for which {}", self.term(test)) };
        if let Some(said) = self.who_did(condition) {
            return said;
        }
        if let Condition::Clause(test) = &**condition
            && test.subject.as_ref().is_some_and(|who| who.is(Pronoun::They))
            && noun.is_plural()
        {
            return format!("who {}", self.predicates(test, Agreement::Plural, ""));
        }
        let said = self.condition(condition);
        let openings = [("that player ", "who "), ("their ", "whose "), ("its ", "whose "), ("it ", "that ")];
        let relative =
            openings.iter().find_map(|(pronoun, relative)| Some(format!("{relative}{}", said.strip_prefix(pronoun)?)));
        relative.filter(|_| !noun.is_plural() || said.starts_with("its")).unwrap_or_else(|| format!("for which {said}"))
    }

    /// A word in parentheses, as a clause after its noun: `blocking or blocked by this creature`, `that isn't red`.
    pub(super) fn as_modifier(&mut self, descriptor: &Descriptor, is_plural: bool) -> String {
        let be = if is_plural { "are" } else { "is" };
        match descriptor {
            Descriptor::Joined(joiner, parts) => factored(
                &self.each_afresh(parts, |narrator, part| narrator.as_modifier(part, is_plural)),
                conjunction(*joiner),
            ),
            Descriptor::Non(inner) => {
                let said = self.as_modifier(inner, is_plural);
                let does = if is_plural { "don't" } else { "doesn't" };
                let opening = [
                    (format!("that {be} "), format!("that {be}n't ")),
                    ("with ".to_owned(), format!("that {does} have ")),
                ];
                let negated =
                    opening.iter().find_map(|(plain, negated)| Some(format!("{negated}{}", said.strip_prefix(plain)?)));
                match said.strip_prefix("that target") {
                    Some(rest) => format!("that {does} target{}", rest.trim_start_matches('s')),
                    None if said.starts_with("named") => format!("not {said}"),
                    None => negated.unwrap_or_else(|| format!("that {be}n't {said}")),
                }
            }
            Descriptor::Group(Term { kind: TermKind::Noun(noun), .. }) => self.group_as_modifier(noun, is_plural),
            Descriptor::Word { word, .. } if names_objects(Some(word)) && !is_plural => {
                format!("that is {}", with_article(word.as_str()))
            }
            _ => format!("that {be} {}", self.descriptor(descriptor)),
        }
    }

    fn group_as_modifier(&mut self, noun: &Noun, is_plural: bool) -> String {
        if super::idiom::is_attacking_alone(noun) {
            return "that is attacking alone".to_owned();
        }
        let mut noun = noun.clone();
        if noun.words.len() > 1 && noun.words.iter().all(|word| matches!(word, Descriptor::Group(_))) {
            return self.as_modifier(&Descriptor::Joined(Joiner::And, noun.words), is_plural);
        }
        let is_thing = names_objects(noun.head());
        set_plural(&mut noun, is_plural && is_thing);
        // The noun is there only for its modifiers to have one.
        if noun.words.len() == 1
            && noun.head().is_any(&[NounWord::Object, NounWord::Permanent, NounWord::Creature])
            && !noun.modifiers.is_empty()
        {
            return self.modifiers(&noun).replace("with a single target and that targets", "that targets only");
        }
        noun.determiner = (is_thing && !is_plural).then_some(Determiner::A);
        format!("that {} {}", if is_plural { "are" } else { "is" }, self.plain_noun(&noun))
    }
}
