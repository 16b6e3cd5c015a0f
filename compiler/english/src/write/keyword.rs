//! Keywords, and abilities in quotation marks.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::cost::as_mana;
use super::idiom::pairing;
use super::tree::*;
use super::words::*;
use crate::scripts;

/// Keywords that are joined to their description, each with its ending: `swampwalk`, `basic landcycling`.
const COMPOUNDS: [(Standard, &str); 2] = [(Standard::Landwalk, "walk"), (Standard::Typecycling, "cycling")];

impl Narrator<'_> {
    /// A keyword with a cost has a line of its own, and the others share one.
    pub(super) fn keyword_lines(&mut self, keywords: &[Keyword]) -> Vec<String> {
        let writer = self.writer;
        let stands_alone = |keyword: &Keyword| {
            keyword.name.is(CoreKeyword::Enchant)
                || pairing(keyword).is_some()
                || super::idiom::is_paragraph(keyword)
                || writer.parameters(keyword.name.as_str()).contains(&ParameterKind::Cost)
        };
        let line = |group: &[Keyword]| {
            let line = self.keywords(group).join(", ");
            let has_words_for_cost = line.contains('—') && !line.ends_with('}') && pairing(&group[0]).is_none();
            if has_words_for_cost { sentence(&line) } else { capitalized(&line) }
        };
        // A Saga's chapters speak for themselves, and the rules of a counter or a state are no card's text.
        let is_printed = |it: &&Keyword| !it.name.is(Standard::Chapters) && !it.name.text.ends_with("-rule");
        let printed: Vec<Keyword> = keywords.iter().filter(is_printed).cloned().collect();
        printed.chunk_by(|first, second| !stands_alone(first) && !stands_alone(second)).map(line).collect()
    }

    /// One phrase for each keyword, or for each run such as `protection from red and from blue`.
    pub(super) fn keywords(&mut self, keywords: &[Keyword]) -> Vec<String> {
        let run = |run: &[Keyword]| {
            let each: Vec<String> = run.iter().map(|keyword| self.keyword(keyword)).collect();
            let lead = run[0].name.as_str().trim_end_matches("from");
            let later = each.iter().skip(1).map(|phrase| phrase.strip_prefix(lead).unwrap_or(phrase).to_owned());
            listed(&each.iter().take(1).cloned().chain(later).collect::<Vec<_>>(), "and")
        };
        keywords
            .chunk_by(|first, second| first.name.text == second.name.text && first.name.text.ends_with(" from"))
            .map(run)
            .collect()
    }

    fn keyword(&mut self, keyword: &Keyword) -> String {
        if let Some(printed) = pairing(keyword).or_else(|| self.keyword_variant(keyword)) {
            return printed;
        }
        if let Some((level, price)) = super::idiom::level_bar(keyword) {
            return format!("{}: Level {level}", self.costs_before_colon(price));
        }
        if keyword.name.is(Standard::StartYourEngines) {
            return format!("{}!", keyword.name.text);
        }
        let name = keyword.name.as_str();
        let parameters = self.writer.parameters(name);
        let priced = parameters.iter().position(|kind| *kind == ParameterKind::Cost).unwrap_or(usize::MAX);
        let (values, price) = keyword.arguments.split_at(priced.min(keyword.arguments.len()));
        let mentions = self.mentions.clone();
        let mut values: Vec<String> = values.iter().map(|value| self.keyword_argument(value)).collect();
        match (COMPOUNDS.iter().find(|(compound, _)| keyword.name.is(*compound)), values.first_mut()) {
            (Some(_), Some(kind)) if kind.starts_with("the ") => *kind = format!("{name} of {kind}"),
            (Some((_, ending)), Some(kind)) => *kind = kind.to_lowercase() + ending,
            _ => values.insert(0, name.to_owned()),
        }
        let is_plain = matches!(price, [only] if as_mana(only).is_some()) && values.len() == 1;
        let text = match price {
            [] => spaced(values),
            [only] if *only == scripts::own_mana_cost() => {
                self.afterwords.push(format!("The {name} cost is equal to its mana cost."));
                spaced(values)
            }
            _ => format!("{}{}{}", spaced(values), if is_plain { " " } else { "—" }, self.costs_before_colon(price)),
        };
        self.mentions.rewind_to(&mentions);
        text
    }

    fn keyword_argument(&mut self, value: &Cost) -> String {
        match &value.kind {
            CostKind::Term(term) => match term.as_noun() {
                Some(noun) if is_every_color(noun) => "each color".to_owned(),
                Some(noun)
                    if noun.head().is(NounWord::Object) && noun.words.len() == 1 && noun.modifiers.is_empty() =>
                {
                    "everything".to_owned()
                }
                Some(noun) if link(noun, Preposition::OtherThan).is_some_and(|it| it.is(Pronoun::TheGranter)) => {
                    self.afterwords.push(format!("This effect doesn't remove {}.", self.own_name));
                    let kinds = self.noun(&without_link(noun, Preposition::OtherThan));
                    kinds.trim_start_matches("objects of ").trim_end_matches(" objects").to_owned()
                }
                _ => self.term(term),
            },
            CostKind::Action(_) => self.costs_before_colon(std::slice::from_ref(value)),
        }
    }

    /// What something is given: `flying and "{T}: Draw a card"`. `receiver` is what it calls itself.
    pub(super) fn gifts(&mut self, members: &[Member], receiver: &str) -> String {
        let mut inner = Narrator { own_name: receiver.to_owned(), of_spell: false, unsaid_zone: None, ..self.clone() };
        let mut parts = Vec::new();
        for member in members {
            match member {
                Member::Keywords(keywords) => parts.extend(inner.keywords(keywords)),
                _ => parts.extend(inner.members(std::slice::from_ref(member)).iter().map(|ability| quoted(ability))),
            }
        }
        listed(&parts, "and")
    }
}
