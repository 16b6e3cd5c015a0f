//! The terms of mana, of permissions to cast, and of choosing modes.

use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// The `How:` words that Oracle puts right after `choose one`.
const NEW_MODES: &[(Adverb, &str)] = &[
    (Adverb::WithANewMode, "that hasn't been chosen"),
    (Adverb::WithANewModeThisTurn, "that hasn't been chosen this turn"),
    (Adverb::AtRandom, "at random"),
];

/// The `How:` words that are a sentence before the modes.
const RULES_OF_MODES: &[(Adverb, &str)] = &[
    (Adverb::RepeatingModes, "You may choose the same mode more than once."),
    (Adverb::WithAPlayerForEachMode, "Each mode must target a different player."),
];

fn said_by(rows: &[(Adverb, &str)], lines: &Lines) -> String {
    spaced(rows.iter().filter(|(way, _)| lines.is_done(*way)).map(|(_, words)| words))
}

pub(super) fn kind_of_mana(symbols: &str) -> String {
    color_words(symbols).replace("{C}", "colorless").replace("{S}", "snow")
}

impl Narrator<'_> {
    pub(super) fn casting_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        let object = phrase.object.as_ref();
        Some(match phrase.verb.verb()? {
            Verb::KeepUnspent => {
                let kind = kind_of_mana(&self.mana(object?));

                let lose = self.verb("lose", &phrase.clone().mood(Mood::Not), agreement);
                let lasting = self.arguments(phrase);
                spaced([&lose, "unspent", &kind, "mana as steps and phases end", &lasting])
            }
            Verb::PayLifeFor => {
                let (pay, mana) = (self.verb("pay", phrase, agreement), self.mana(object?));
                let which = match argument(phrase, Preposition::On) {
                    Some(spells) => format!("one {mana} in the cost of {} you cast", self.term(spells)),
                    None => format!("each {mana} in a cost"),
                };
                let lasting = self.arguments(&without_arguments(phrase, &[Preposition::On]));
                spaced([format!("{pay} 2 life for {which} rather than pay that mana"), lasting])
            }
            Verb::PayFor if let Some(price) = argument(phrase, Preposition::ByPaying) => {
                let price = listed(&self.payments(price), "and");
                let lasting = self.arguments(&without_arguments(phrase, &[Preposition::ByPaying]));
                spaced([format!("may {price} rather than pay the mana cost for {}", self.as_spell(object?)), lasting])
            }
            Verb::SpendNoMana => "can't spend mana to cast this spell".to_owned(),
            Verb::SpendOnlyManaFrom => {
                format!("can spend only mana produced by {} to cast this spell", self.term(object?))
            }
            Verb::UseLoyaltyAbilities => {
                let its = if self.of_several { "their" } else { "its" };
                let said = self.arguments(phrase).replace("as an instant", "any time you could cast an instant");
                format!("may have {its} loyalty abilities activated {said}")
            }
            _ => return None,
        })
    }

    /// An argument of adding mana, casting or copying that Oracle words at length.
    pub(in crate::write) fn casting_term(&mut self, term: &Argument) -> Option<String> {
        let afterword = match (term.word.adverb(), term.word.preposition(), &term.object) {
            (Some(Adverb::KeptThisTurn), ..) => {
                "until end of turn, you don't lose this mana as steps and phases end".to_owned()
            }
            (Some(Adverb::KeptThisCombat), ..) => {
                "until end of combat, you don't lose this mana as steps end".to_owned()
            }
            (Some(Adverb::UsingAnyColor), ..) => {
                "if you cast a spell this way, you may spend mana as though it were mana of any color to cast it"
                    .to_owned()
            }
            (Some(Adverb::UsingAnyType), ..) => {
                "if you cast a spell this way, mana of any type can be spent to cast it".to_owned()
            }
            (_, Some(Preposition::NotFor), Some(spells)) => {
                format!("this mana can't be spent to cast {}", self.term(spells))
            }
            (_, Some(Preposition::Substituting), Some(mana)) => {
                let kind = kind_of_mana(&self.mana(mana));

                format!("you may spend {kind} mana as though it were mana of any color to cast spells this way")
            }
            (_, Some(Preposition::TurningItInto), Some(other)) => {
                format!("if that mana would be lost, it becomes {} instead", kind_of_mana(&self.mana(other)))
            }
            (_, Some(Preposition::ByPaying), Some(price))
                if self.of_several && super::price::is_life_for_mana(price) =>
            {
                "if you cast a spell this way, pay life equal to its mana value rather than pay its mana cost"
                    .to_owned()
            }
            (_, Some(Preposition::ByAlsoPaying), Some(price)) => {
                let its = if self.of_several { "their" } else { "its" };
                return Some(format!("{} in addition to paying {its} other costs", self.by_paying(price)));
            }
            _ => return None,
        };
        self.afterwords.push(sentence(&afterword));
        Some(String::new())
    }

    /// The triggers under a step that adds mana or lets a card be played, each as a sentence (106.6).
    pub(in crate::write) fn riders(&mut self, step: &Sentence) -> Option<Vec<String>> {
        let verb =
            step.clause.phrases.last()?.verb.verb().filter(|it| matches!(it, Verb::Add | Verb::Cast | Verb::Play))?;
        let rider = |member: &Member| {
            let Member::Ability(ability) = member else { return None };
            let lines = Lines::of(&ability.fields);
            let (_, deed) = simple_clause(lines.triggers.first()?)?;
            let mut inner = Self { is_static: false, afterwords: Vec::new(), ..self.clone() };
            let deed = inner.predicate(deed, Agreement::Plural);
            let opening = match (verb, lines.is_done(Adverb::WithoutTheStack)) {
                (Verb::Add, true) => format!("if you spend this mana to {deed},"),
                (Verb::Add, false) => format!("when you spend this mana to {deed},"),
                (_, true) => format!("if you {deed} this way,"),
                (_, false) => format!("when you {deed} this way,"),
            };
            let tests = lines.tests.iter().map(|test| format!("if {},", inner.condition(test)));
            let opening = spaced([opening].into_iter().chain(tests));
            Some(inner.body(&lines, &opening, ""))
        };
        step.members.iter().map(rider).collect()
    }

    /// `the next creature spell you cast this turn costs {1} less to cast`
    pub(in crate::write) fn next_spell_as_cast(&mut self, lines: &Lines, limits: &[Argument]) -> Option<String> {
        let is_next = limits == [Adverb::Once, Adverb::ThisTurn].map(Argument::adverb);
        let ([step], true) = (&lines.steps[..], is_next && lines.tests.is_empty()) else { return None };
        let effect = &sentence_of(step)
            .filter(|it| it.guard.is_none() && it.bindings.is_empty() && it.members.is_empty())?
            .clause;
        if let Some(said) = self.next_spell_for_free(effect) {
            return Some(said);
        }
        let mut spell = effect.subject.as_ref()?.as_noun().filter(|it| it.head().is(NounWord::Spell))?.clone();
        set_plural(&mut spell, false);
        let spell = self.plain_noun(&Noun { determiner: None, ..spell });
        Some(format!(
            "the next {spell} this turn {}",
            self.predicates(&Clause { subject: None, ..effect.clone() }, Agreement::Singular, "")
        ))
    }

    /// What follows `choose one`, and the sentences between that and the modes.
    pub(in crate::write) fn rules_of_modes(&mut self, lines: &Lines) -> (String, String) {
        let (every, more) = match lines.modes.len() {
            2 => ("choose both", "you may choose both"),
            _ => ("choose all of them", "you may choose one or more"),
        };
        let mut rules = vec![said_by(RULES_OF_MODES, lines)];
        for (word, choice) in [(Preposition::AllModesProvided, every), (Preposition::AnyModesProvided, more)] {
            if let Some(test) = lines.manner(word) {
                rules.push(sentence(&format!("if {}, {choice} instead", self.term(test))));
            }
        }
        (said_by(NEW_MODES, lines), spaced(rules))
    }

    /// `+ {2} —` or `{P}{P} —`, before a mode that costs something or counts as several.
    pub(in crate::write) fn price_of_mode(&mut self, mode: &Lines, counts_pawprints: bool) -> Option<String> {
        let worth = match mode.manner(Preposition::Worth).map(|it| &it.kind) {
            Some(TermKind::Number(worth)) => *worth as usize,
            _ => 1,
        };
        match &mode.costs[..] {
            [] => counts_pawprints.then(|| format!("{} —", "{P}".repeat(worth))),
            costs => Some(format!("+ {} —", self.costs_before_colon(costs))),
        }
    }
}
