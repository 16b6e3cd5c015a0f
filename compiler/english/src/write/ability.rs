//! A face's blocks, each as a paragraph.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::cost::as_mana;
use super::idiom::{PRICE_OF_HURRYING, is_price_of_hurrying, kicker};
use super::reference::Case;
use super::tree::*;
use super::words::*;
use crate::walk;

/// The lines of a block or a mode, by kind.
#[derive(Default)]
pub struct Lines<'a> {
    pub tests: Vec<&'a Condition>,
    pub triggers: Vec<&'a Condition>,
    pub events: Vec<&'a Clause>,
    pub steps: Vec<&'a Statement>,
    pub targets: Vec<(&'a Term, Option<&'a Word>)>,
    zone: Option<&'a Term>,
    pub costs: Vec<Cost>,
    only: Vec<&'a Argument>,
    how: Vec<&'a Argument>,
    pub choose: Option<&'a Term>,
    pub modes: Vec<&'a [Field]>,
    todo: Vec<String>,
}

impl<'a> Lines<'a> {
    pub fn of(fields: &'a [Field]) -> Self {
        let mut lines = Self::default();
        for field in fields {
            match &field.kind {
                FieldKind::If(test) => lines.tests.push(test),
                FieldKind::Trigger(trigger) => lines.triggers.push(trigger),
                FieldKind::Event(event) => lines.events.push(event),
                FieldKind::Resolve(step) | FieldKind::Effect(step) | FieldKind::Instead(step) => lines.steps.push(step),
                FieldKind::Target { what, name } => lines.targets.push((what, name.as_ref())),
                FieldKind::Zone(zone) => lines.zone = Some(zone),
                FieldKind::Cost(costs) => lines.costs.extend_from_slice(costs),
                FieldKind::Only(limits) => lines.only.extend(limits),
                FieldKind::How(ways) => lines.how.extend(ways),
                FieldKind::Choose(count) => lines.choose = Some(count),
                FieldKind::Mode(fields) => lines.modes.push(fields),
                FieldKind::Todo(words) => lines.todo.push(words.text.to_string()),
                FieldKind::Text(_) | FieldKind::Error => {}
            }
        }
        lines
    }

    /// What follows `word` among the `How:` lines.
    pub fn manner(&self, word: Preposition) -> Option<&'a Term> {
        object_after(word, &self.how)
    }

    fn needs_x(&self) -> Option<String> {
        self.only.iter().any(|it| it.word.is(Adverb::WithNonzeroX)).then(|| "X can't be 0.".to_owned())
    }

    pub fn is_done(&self, way: Adverb) -> bool {
        self.how.iter().any(|it| it.word.is(way))
    }
}

/// What follows `word` among a block's `Only:` or `How:` lines.
fn object_after<'a>(word: Preposition, arguments: &[&'a Argument]) -> Option<&'a Term> {
    arguments.iter().find(|argument| argument.word.is(word))?.object.as_ref()
}

/// Whether a condition has `this is in …`.
fn locates_this(test: &Condition) -> bool {
    let clause = match test {
        Condition::Joined(_, parts) => return parts.iter().any(locates_this),
        Condition::Not(inner) => return locates_this(inner),
        Condition::Clause(clause) => clause,
    };
    let is_in = |phrase: &VerbPhrase| {
        phrase.verb.is(Verb::Be) && phrase.mood == Mood::Plain && !phrase.past && has_argument(phrase, Preposition::In)
    };
    let mut found = clause.subject == Some(Term::this()) && clause.phrases.iter().any(is_in);
    walk::clause_terms(&mut clause.clone(), &mut |term| {
        found |= matches!(&term.kind, TermKind::Clause(inner) if locates_this(inner));
    });
    found
}

impl Narrator<'_> {
    pub(super) fn members(&mut self, members: &[Member]) -> Vec<String> {
        if let Some((gift, rest)) = super::idiom::gift(members) {
            // A later block may speak of the receiver.
            self.members(&[crate::gift::promise()]);
            return [vec![gift], self.members(&rest)].concat();
        }
        let mut paragraphs: Vec<String> = Vec::new();
        for member in super::idiom::by_level(members) {
            self.mentions.end_ability();
            match member {
                Member::Ability(ability) if let Some((name, price)) = kicker(ability) => {
                    let price = self.costs_before_colon(price);
                    match paragraphs.last_mut().filter(|last| last.starts_with("Kicker ")) {
                        Some(last) => *last += &format!(" and/or {price}"),
                        None => paragraphs.push(format!("Kicker {price}")),
                    }
                    self.kickers.push((name.to_owned(), price));
                }
                Member::Ability(ability)
                    if is_price_of_hurrying(ability)
                        && let Some(last) = paragraphs.last_mut() =>
                {
                    *last += &format!(" {PRICE_OF_HURRYING}")
                }
                Member::Keywords(keywords) => paragraphs.extend(self.keyword_lines(keywords)),
                Member::Ability(ability) => paragraphs.extend(self.ability(ability)),
                Member::Todo(words) => paragraphs.push(words.text.to_string()),
                Member::Prototype(cost, size) => {
                    paragraphs.push(format!("Prototype {} — {}", self.term(&cost.clone().into()), size.text))
                }
                Member::Defense(_)
                | Member::Loyalty(_)
                | Member::Color(_)
                | Member::Layout(_)
                | Member::Printing(..)
                | Member::Text(_)
                | Member::Error(_) => {}
            }
        }
        paragraphs
    }

    pub(super) fn ability(&mut self, ability: &Ability) -> Vec<String> {
        let lines = Lines::of(&ability.fields);
        (self.subject, self.has_event) = (None, false);
        self.letters.clear();
        if let Some(paragraphs) = self.special_block(ability, &lines) {
            return paragraphs;
        }
        let zone =
            lines.zone.filter(|zone| !head(zone).is_any(&[NounWord::Battlefield, NounWord::Stack, NounWord::Anywhere]));
        self.unsaid_zone = zone.map(|zone| match self.term(zone) {
            place if determiner(zone).is_none() && head(zone).is(NounWord::CommandZone) => format!("the {place}"),
            place if determiner(zone).is_none() && !head(zone).is(NounWord::Exile) => format!("your {place}"),
            place => place,
        });
        self.unsaid_zone.take_if(|_| lines.tests.iter().chain(&lines.triggers).any(|test| locates_this(test)));
        self.is_static = ability.kind == AbilityKind::Static;
        let own_name = if zone.is_some() && self.own_name.starts_with("this ") {
            "this card".to_owned()
        } else {
            self.own_name.clone()
        };
        let mut paragraphs = self.calling_itself(&own_name, |narrator| match &ability.kind {
            AbilityKind::Spell => narrator.spell(&lines),
            AbilityKind::Activated => vec![narrator.activated(&lines)],
            AbilityKind::Triggered => vec![narrator.triggered(&lines)],
            AbilityKind::Static | AbilityKind::Replacement => vec![narrator.standing(&lines)],
            AbilityKind::AlternativeCost(_) | AbilityKind::OptionalCost(_) | AbilityKind::AdditionalCost(_) => {
                vec![narrator.calling_itself("this spell", |narrator| narrator.casting_cost(&ability.kind, &lines))]
            }
        });
        paragraphs.extend(lines.todo);
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }

    fn spell(&mut self, lines: &Lines) -> Vec<String> {
        let mut paragraphs = self.calling_itself("this spell", |narrator| {
            let limits = narrator.limits(lines);
            let limits = (!limits.is_empty()).then(|| format!("cast this spell {limits}"));
            let price = (!lines.costs.is_empty()).then(|| {
                format!("as an additional cost to cast this spell, {}", narrator.costs_in_prose(&lines.costs))
            });
            limits.into_iter().chain(price).map(|words| sentence(&words)).collect::<Vec<_>>()
        });
        paragraphs.extend(lines.needs_x());
        paragraphs.extend(lines.manner(Preposition::DiscountedBy).map(|amount| {
            self.discount(amount).replacen("This ability", "This spell", 1).replacen("to activate", "to cast", 1)
        }));
        paragraphs.push(self.body(lines, "", ""));
        paragraphs
    }

    fn activated(&mut self, lines: &Lines) -> String {
        let cost = self.costs_before_colon(&lines.costs);
        // The limits come last, but before any bullets; and they may have to name the zone.
        let body = self.body(lines, "", "");
        let mut limits = self.limits(lines);
        let spent = object_after(Preposition::Spending, &lines.only);
        let body = spaced([
            body,
            spent.map(|kind| format!("Spend only {} mana on X.", color_words(&self.mana(kind)))).unwrap_or_default(),
        ]);
        let body = spaced([body].into_iter().chain(lines.needs_x()));
        let discount = lines.manner(Preposition::DiscountedBy);
        let body = spaced([body, discount.map(|amount| self.discount(amount)).unwrap_or_default()]);
        let priced = lines.manner(Preposition::DiscountedByTheManaCostOf);
        let reduction = priced.map(|it| format!("Reduce the cost by the mana cost of {}.", self.term(it)));
        let body = spaced([body, reduction.unwrap_or_default()]);
        if let Some(test) = self.zone_test() {
            limits = spaced([limits.as_str(), if limits.is_empty() { "only if" } else { "and only if" }, &test]);
        }
        let who = object_after(Preposition::By, &lines.how).map(|who| self.term(who));
        let rule = match who {
            Some(who) if who == "any player" => {
                spaced(["any player may activate this ability", if limits.is_empty() { "" } else { "but" }, &limits])
            }
            Some(who) => spaced([
                format!("only {who} may activate this ability").as_str(),
                if limits.is_empty() { "" } else { "and" },
                &limits,
            ]),
            None if limits.is_empty() => limits,
            None => format!("activate {limits}"),
        };
        let is_special = lines.is_done(Adverb::AsASpecialAction) || lines.is_done(Adverb::AsAFaceDownAction);
        let rule = spaced([
            sentence(&rule),
            if is_special { "This doesn't use the stack.".to_owned() } else { String::new() },
        ]);
        match body.split_once(" —\n").filter(|_| !rule.is_empty()) {
            Some((choice, bullets)) => format!("{cost}: {choice}. {rule}\n{bullets}"),
            None => spaced([format!("{cost}:"), body, rule]),
        }
    }

    /// `only during your turn and only if you control a Swamp`
    fn limits(&mut self, lines: &Lines) -> String {
        let mut limits: Vec<String> = Vec::new();
        let is_of_x =
            |word: &Word| word.is_any(&[Preposition::Spending, Preposition::On]) || word.is(Adverb::WithNonzeroX);
        for limit in lines.only.iter().filter(|limit| !is_of_x(&limit.word)) {
            let said = self.argument(limit);
            match limits.last_mut() {
                Some(last)
                    if last.starts_with("only during")
                        && limit.word.is_any(&[Preposition::Before, Preposition::After]) =>
                {
                    *last += &format!(", {said}")
                }
                _ => limits.push(format!("only {said}")),
            }
        }
        for test in &lines.tests {
            self.mentions.forget_latest();
            limits.push(format!("only if {}", self.condition(test)));
        }
        listed(&limits, "and")
    }

    fn zone_test(&mut self) -> Option<String> {
        self.unsaid_zone.take().map(|zone| format!("this card is in {zone}"))
    }

    fn triggered(&mut self, lines: &Lines) -> String {
        let is_own = |trigger: &&Condition| {
            simple_clause(trigger).is_some_and(|(subject, phrase)| {
                subject.into_iter().chain(&phrase.object).any(|it| it.is(Pronoun::This) || is_haunted(it))
            })
        };
        // An event of the card's own shows where it is.
        if lines.triggers.iter().any(is_own) {
            self.unsaid_zone = None;
        }
        let mut rehearsal = self.clone();
        if self.unsaid_zone.is_some() {
            rehearsal.body(lines, "", "");
        }
        let mut trigger = self.triggers(&lines.triggers, &[]);
        if lines.is_done(Adverb::WithoutTheStack)
            && lines.triggers.iter().all(|it| simple_clause(it).is_some_and(|(_, it)| it.verb.is(Verb::BeTurnedFaceUp)))
        {
            trigger = trigger.replacen("when ", "as ", 1);
        }
        let tests: Vec<String> =
            rehearsal.zone_test().into_iter().chain(lines.tests.iter().map(|test| self.condition(test))).collect();
        let opening =
            if tests.is_empty() { format!("{trigger},") } else { format!("{trigger}, if {},", listed(&tests, "and")) };
        let limits: Vec<String> = lines
            .only
            .iter()
            .map(|limit| match limit.word.adverb() {
                Some(Adverb::DoneOnceEachTurn) => sentence("do this only once each turn"),
                _ => sentence(&format!("this ability triggers only {}", self.argument(limit))),
            })
            .collect();
        self.body(lines, &opening, &spaced(limits))
    }

    /// A static or replacement ability.
    fn standing(&mut self, lines: &Lines) -> String {
        if let Some(said) = self.casting_limit(&lines.tests, &lines.steps) {
            return said;
        }
        let is_replacement = !lines.events.is_empty();
        let is_own = lines.events.iter().any(|event| event.subject.as_ref().is_some_and(|it| it.is(Pronoun::This)));
        let is_permission = lines.steps.iter().all(|step| verb_of(step).is_any(&[Verb::Cast, Verb::Play]));
        let zone = if is_own || (is_permission && !is_replacement) { None } else { self.zone_test() };
        let opening = |narrator: &mut Self| match (&zone, &lines.tests[..]) {
            (None, tests) if tests.is_empty() || is_replacement => String::new(),
            (None, [test]) if lines.steps.iter().any(|step| verb_of(step).is_any(&[Verb::Enter, Verb::Cost])) => {
                format!("if {},", narrator.condition(test))
            }
            (None, [test]) => format!("{},", narrator.while_it_holds(test)),
            (_, tests) => {
                let tests = tests.iter().filter(|_| !is_replacement).map(|test| narrator.condition(test));
                format!("as long as {},", listed(&zone.clone().into_iter().chain(tests).collect::<Vec<_>>(), "and"))
            }
        };
        if is_replacement {
            let said = spaced([opening(self), self.replacement(lines, &[])]);
            return self.finished(&said);
        }
        let lead = opening(self);
        if let Some(said) = self.once_on_your_turn(&lead, &lines.steps) {
            return self.finished(&said);
        }
        if let Some(said) = self.starred_size(&lines.steps) {
            return sentence(&spaced([lead, said]));
        }
        if lead.is_empty() {
            // What follows `as this enters` in its paragraph would be read as one of its steps.
            let paragraphs = lines.steps.split_inclusive(|step| matches!(step.kind, StatementKind::AsEnters(_)));
            return paragraphs.map(|steps| self.sentences(steps)).collect::<Vec<_>>().join("\n");
        }
        let said = spaced([lead, self.together(&lines.steps)]);
        self.finished(&said)
    }

    /// `this creature's power and toughness are each equal to …`
    fn starred_size(&mut self, steps: &[&Statement]) -> Option<String> {
        fn defined(step: &Statement, stat: NounWord) -> Option<&Term> {
            let sentence = sentence_of(step)
                .filter(|it| it.guard.is_none() && it.clause.subject.as_ref().is_some_and(|it| head(it).is(stat)))?;
            sentence.clause.phrases.first()?.object.as_ref()
        }
        let [first, second] = steps else { return None };
        let (power, toughness) = (defined(first, NounWord::Power)?, defined(second, NounWord::Toughness)?);
        let own = self.clone().term_as(&Term::this(), Case::Possessive);
        match &toughness.kind {
            _ if alike(Some(power), Some(toughness)) => {
                self.term(&Term::this());
                Some(format!("{own} power and toughness are each equal to {}", self.amount(power)))
            }
            TermKind::Arithmetic(Operator::Plus, base, more) if alike(Some(power), Some(base)) => Some(format!(
                "{own} power is equal to {} and its toughness is equal to that number plus {}",
                self.amount(power),
                self.amount(more)
            )),
            _ => None,
        }
    }

    fn casting_cost(&mut self, kind: &AbilityKind, lines: &Lines) -> String {
        let zone = self.unsaid_zone.take();
        let opening =
            if lines.tests.is_empty() { String::new() } else { format!("if {},", self.conditions(&lines.tests)) };
        let saving = lines.manner(Preposition::DiscountedBy).and_then(|_| self.given_up(kind.costs()));
        let said = match (kind, zone) {
            (AbilityKind::AlternativeCost(price), Some(zone)) => format!(
                "you may cast this card from {zone} if you {} rather than pay its mana cost",
                self.costs_in_prose(price)
            ),
            (AbilityKind::AdditionalCost(price), Some(zone)) => format!(
                "you may cast this card from {zone} if you {} in addition to paying its other costs",
                self.costs_in_prose(price)
            ),
            (AbilityKind::AlternativeCost(price), _) => match self.costs_in_prose(price) {
                free if free == "pay {0}" => "you may cast this spell without paying its mana cost".to_owned(),
                price => format!("you may {price} rather than pay this spell's mana cost"),
            },
            (AbilityKind::OptionalCost(price), _)
                if lines.is_done(Adverb::AsAnInstant) && self.clone().costs_in_prose(price) == "pay {0}" =>
            {
                "you may cast this spell as though it had flash".to_owned()
            }
            (AbilityKind::OptionalCost(price), _)
                if lines.is_done(Adverb::AsAnInstant) && price.iter().all(|it| as_mana(it).is_some()) =>
            {
                format!(
                    "you may cast this spell as though it had flash if you {} more to cast it",
                    self.costs_in_prose(price)
                )
            }
            (AbilityKind::OptionalCost(price), _) => {
                format!("as an additional cost to cast this spell, you may {}", self.costs_in_prose(price))
            }
            (AbilityKind::AdditionalCost(price), _) => {
                let may = if saving.is_some() { "you may" } else { "" };
                spaced(["as an additional cost to cast this spell,", may, &self.costs_in_prose(price)])
            }
            _ => String::new(),
        };
        let repeated = match () {
            _ if lines.is_done(Adverb::Repeatedly) => "any number of times",
            _ if lines.is_done(Adverb::ForEachExtraMode) => "for each mode chosen beyond the first",
            _ => "",
        };
        let discount = lines.manner(Preposition::DiscountedBy).map(|each| {
            let things = saving.as_deref().unwrap_or("object used this way");
            format!("This spell costs {} less to cast for each {things}.", self.mana(each))
        });
        let perks = [
            (Adverb::WithAllModes, "If you do, choose all its modes."),
            (Adverb::FaceDown, "If you do, cast it face down as a 2/2 creature."),
        ];
        let perks = perks.iter().filter(|(way, _)| lines.is_done(*way)).map(|(_, words)| (*words).to_owned());
        spaced([sentence(&spaced([&opening, &said, repeated]))].into_iter().chain(perks).chain(discount))
    }

    /// The steps or the modes of a block. `opening` begins its first sentence, and `closing` follows its last.
    pub(super) fn body(&mut self, lines: &Lines, opening: &str, closing: &str) -> String {
        self.mentions.note_exiled(&lines.steps);
        let Some(count) = lines.choose else {
            let steps = self.with_targets(lines, |narrator| {
                let chosen = opening
                    .is_empty()
                    .then(|| narrator.further_targets(lines).or_else(|| narrator.either_target(lines)))
                    .flatten();
                spaced([chosen.unwrap_or_default(), narrator.sentences_after(opening, &lines.steps)])
            });
            return spaced([steps.as_str(), closing]);
        };
        let count = match &count.kind {
            TermKind::Quantity(count) if **count == Quantity::Between(1, 2) && lines.modes.len() == 2 => {
                "one or both".to_owned()
            }
            TermKind::Quantity(count) => self.count(count, &Noun::default()),
            _ => self.short_number(count, &Noun::default()),
        };
        let (which, rules) = self.rules_of_modes(lines);
        let closing = spaced([rules.as_str(), closing]);
        let counts_pawprints = lines.modes.iter().any(|mode| Lines::of(mode).manner(Preposition::Worth).is_some());
        let unit = if counts_pawprints { "{P} worth of modes" } else { "" };
        let heading = capitalized(&spaced([opening, "choose", &count, unit, &which]));
        let heading = if closing.is_empty() { format!("{heading} —") } else { format!("{heading}. {closing}") };
        let bullets = self.each_afresh(&lines.modes, |narrator, fields| {
            let price = narrator.price_of_mode(&Lines::of(fields), counts_pawprints);
            format!("\n{} {}", price.as_deref().unwrap_or("•"), narrator.mode(fields))
        });
        heading + &bullets.concat()
    }

    pub(super) fn mode(&mut self, fields: &[Field]) -> String {
        let lines = Lines::of(fields);
        let shared = self.letters.clone();
        let text = spaced([self.body(&lines, "", "")].into_iter().chain(lines.todo));
        self.letters = shared;
        text
    }

    /// Writes steps that may use the targets of some lines.
    pub(super) fn with_targets(&mut self, lines: &Lines, write: impl FnOnce(&mut Self) -> String) -> String {
        if lines.targets.is_empty() {
            return write(self);
        }
        lines.targets.iter().for_each(|(what, name)| self.mentions.declare_target(what, *name));
        let text = write(self);
        let unused: Vec<String> = self.mentions.unsaid_targets().iter().map(|target| self.term(target)).collect();
        if unused.is_empty() { text } else { spaced([text, sentence(&format!("choose {}", listed(&unused, "and")))]) }
    }
}
