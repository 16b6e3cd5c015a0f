//! Commanders, their partners, and cards outside the game.

use cardwright_grammar::ast::*;

use crate::scripts;
use crate::write::Narrator;
use crate::write::ability::Lines;

use crate::write::reference::Case;
use crate::write::tree::*;
use crate::write::words::*;

/// How a keyword that pairs two commanders is printed (702.124).
pub fn pairing(keyword: &Keyword) -> Option<String> {
    let name = &keyword.name;
    match &keyword.arguments[..] {
        [] if name.is(Standard::ChooseABackground) => Some("choose a Background".to_owned()),
        [] if name.is(Standard::DoctorsCompanion) => Some(capitalized(name.as_str())),
        [] if name.is_any(PARTNER_GROUPS) => {
            Some(format!("partner—{}", capitalized(name.as_str()).replace(" and ", " & ")))
        }
        [Cost { kind: CostKind::Term(mate), .. }] if name.is(Standard::PartnerWith) => {
            match &link(mate.as_noun()?, Preposition::Named)?.kind {
                TermKind::Text(mate) => Some(format!("partner with {}", mate.text)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `land cards`, for `non-(land card)`.
fn excepted(word: &Descriptor) -> Option<Noun> {
    let Descriptor::Non(group) = word else { return None };
    let Descriptor::Group(kind) = &**group else { return None };
    let mut kind = kind.as_noun()?.clone();
    set_plural(&mut kind, true);
    Some(kind)
}

impl Narrator<'_> {
    /// `your commander`, `your commander's color identity`. Oracle calls a commander by that word in any zone.
    pub(in crate::write) fn commander(&mut self, noun: &Noun) -> Option<String> {
        if let (true, Some(Determiner::Possessive(player))) =
            (noun.head().is(NounWord::ColorIdentity), &noun.determiner)
        {
            return Some(format!("{} commander's color identity", self.term_as(player, Case::Possessive)));
        }
        let (first, rest) = noun.words.split_first().filter(|(first, _)| first.head().is(NounWord::Commander))?;
        let is_placed = link(noun, Preposition::From).or(link(noun, Preposition::In)).is_some();
        match rest {
            [] => {}
            [sort] if is_placed && sort.head().is_any(&[NounWord::Card, NounWord::Object]) => {}
            _ => return None,
        }
        let mut plain = Noun { words: vec![first.clone()], ..noun.clone() };
        set_plural(&mut plain, noun.is_plural());
        let said = self.plain_noun(&plain);
        Some(match said.strip_prefix("a commander you own") {
            Some(origin @ ("" | " from the command zone")) => format!("your commander{origin}"),
            _ if said == "commanders you own in any zone" => "your commanders".to_owned(),
            _ => said,
        })
    }

    /// `you own from outside the game`, for cards in a sideboard.
    pub(in crate::write) fn outside_the_game(&mut self, preposition: &Word, zone: &Term) -> Option<String> {
        let owner = possessor_of(zone).filter(|_| head(zone).is(NounWord::Sideboard))?;
        let owns = match self.clone().term_as(owner, Case::Possessive).as_str() {
            "their" => "they own".to_owned(),
            _ => spaced([
                self.term_as(owner, Case::Subject),
                self.verb("own", &VerbPhrase::default(), self.agreement(Some(owner))),
            ]),
        };
        Some(spaced([owns.as_str(), if preposition.is(Preposition::From) { "from" } else { "" }, "outside the game"]))
    }

    /// `Companion — Each permanent card in your starting deck has mana value 2 or less.`
    pub(super) fn companion(&mut self, lines: &Lines) -> Option<String> {
        if !lines.is_done(Adverb::AsACompanion) {
            return None;
        }
        let tests: Vec<String> = lines.tests.iter().map(|test| self.deck_rule(test)).collect();
        let rule = if tests.is_empty() { "your starting deck can be any".to_owned() } else { listed(&tests, "and") };
        let usual = scripts::companion(scripts::has_completed_a_dungeon(Term::you()));
        let usual = Lines::of(&usual.fields);
        let deed = if (&lines.costs, &lines.steps) == (&usual.costs, &usual.steps) {
            String::new()
        } else {
            let price = self.costs_in_prose(&lines.costs);
            self.body(
                lines,
                &format!("if this card is your chosen companion, you may {price} as a sorcery. If you do,"),
                "",
            )
        };
        Some(spaced([format!("Companion — {}", sentence(&rule)), deed]))
    }

    fn deck_rule(&mut self, test: &Condition) -> String {
        let is_in_deck =
            |it: &&Noun| link(it, Preposition::In).is_some_and(|zone| head(zone).is(NounWord::StartingDeck));
        let Some(cards) = simple_clause(test)
            .filter(|(_, phrase)| phrase.verb.is(Verb::ThereBe) && phrase.mood == Mood::Plain)
            .and_then(|(_, phrase)| phrase.object.as_ref()?.as_noun())
            .filter(is_in_deck)
        else {
            return self.condition(test);
        };
        let mut cards = without_link(cards, Preposition::In);
        if let (Some(Determiner::No), [others @ .., _]) = (&cards.determiner, &cards.words[..])
            && let Some(allowed @ [_, _, ..]) = others.iter().map(excepted).collect::<Option<Vec<_>>>().as_deref()
        {
            let kinds: Vec<String> = allowed.iter().map(|kind| self.noun(kind)).collect();
            return format!("your starting deck contains only {}", listed(&kinds, "and"));
        }
        if let (Some(Determiner::No), [Descriptor::Non(required), _, ..]) = (&cards.determiner, &cards.words[..])
            && matches!(**required, Descriptor::Group(_))
        {
            let required = self.as_modifier(required, false);
            cards = Noun { determiner: Some(Determiner::Each), words: cards.words[1..].to_vec(), ..cards };
            set_plural(&mut cards, false);
            let required = match required.strip_prefix("with ") {
                Some(quality) => format!("has {quality}"),
                None => required.trim_start_matches("that ").to_owned(),
            };
            return format!("{} in your starting deck {required}", self.noun(&cards));
        }
        format!("your starting deck contains {}", self.noun(&cards))
    }

    /// `If you control a commander as you cast this spell, you may choose both.`
    pub(super) fn offer_of_both_modes(&mut self, ability: &Ability) -> Option<String> {
        let FieldKind::If(test) = &ability.fields.first()?.kind else { return None };
        (*ability == scripts::both_modes_if(test.clone()))
            .then(|| sentence(&format!("if {} as you cast this spell, you may choose both", self.condition(test))))
    }
}
