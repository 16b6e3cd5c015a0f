//! Keywords that are not printed as their name and then their arguments, and the abilities that a keyword labels.

use cardwright_grammar::ast::*;

use crate::build::plural;
use crate::scripts;
use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::tree::*;
use crate::write::words::{capitalized, spaced};

fn term_of(argument: &Cost) -> Option<&Term> {
    if let CostKind::Term(term) = &argument.kind { Some(term) } else { None }
}

/// Whether a keyword is printed as a paragraph of its own, though it has no cost.
pub fn is_paragraph(keyword: &Keyword) -> bool {
    keyword.name.is_any(&[Standard::CopyLimit, Standard::UnlimitedCopies, Standard::ForMirrodin])
}

impl Narrator<'_> {
    pub(in crate::write) fn keyword_variant(&mut self, keyword: &Keyword) -> Option<String> {
        let (name, arguments) = (&keyword.name, &keyword.arguments[..]);
        let deck_limit = |most: &str| format!("a deck can have {most} cards named {}.", self.card_name);
        Some(match arguments {
            [] if name.is(Standard::ForMirrodin) => "for Mirrodin!".to_owned(),
            [] if name.is(Standard::CostlessMayhem) => "mayhem".to_owned(),
            [] if name.is(Standard::UnlimitedCopies) => deck_limit("any number of"),
            [most] if name.is(Standard::CopyLimit) => {
                deck_limit(&format!("up to {}", self.clone().short_number(term_of(most)?, &plural(NounWord::Card))))
            }
            [number] if self.writer.parameters(name.as_str()) == [ParameterKind::Number] => match term_of(number)? {
                Term { kind: TermKind::Number(0), .. } if name.is(Standard::Vanishing) => "vanishing".to_owned(),
                Term { kind: TermKind::Number(_) | TermKind::Variable(_), .. } => return None,
                amount if name.is(Standard::Bloodthirst) && *amount == scripts::damage_to_opponents() => {
                    "bloodthirst X".to_owned()
                }
                amount => format!("{} X, where X is {}", name.as_str(), self.amount(amount)),
            },
            [kind] if name.is(Standard::Offering) => format!("{} offering", self.term(term_of(kind)?)),
            [kind, number] if name.is(Standard::Devouring) => {
                format!("devour {} {}", self.term(term_of(kind)?), self.term(term_of(number)?))
            }
            [kind, price @ ..] if name.is(Standard::EquipTo) => {
                let joint = if matches!(price, [only] if term_of(only).is_some()) { " " } else { "—" };
                format!("equip {}{joint}{}", self.term(term_of(kind)?), self.costs_before_colon(price))
            }
            [count, kind, price @ ..] if name.is_any(&[Standard::CraftWith, Standard::CraftWithAtLeast]) => {
                let materials = self.materials(term_of(count)?, name.is(Standard::CraftWithAtLeast), term_of(kind)?)?;
                format!("craft with {materials} {}", self.costs_before_colon(price))
            }
            _ => return None,
        })
    }

    /// `artifact`, `two creatures`, `one or more`
    fn materials(&mut self, count: &Term, or_more: bool, kind: &Term) -> Option<String> {
        let mut kind = kind.as_noun()?.clone();
        let is_several = or_more || count.kind != TermKind::Number(1);
        set_plural(&mut kind, is_several);
        let count = if is_several { self.short_number(count, &kind) } else { String::new() };
        let is_anything = is_several && kind == plural(NounWord::Object);
        let kind = if is_anything { String::new() } else { self.plain_noun(&kind) };
        Some(spaced([count.as_str(), if or_more { "or more" } else { "" }, &kind]))
    }

    /// `Exhaust — {3}: …`, without the limits that the keyword stands for.
    pub(super) fn labelled(&mut self, ability: &Ability, lines: &Lines) -> Option<String> {
        let TermKind::Keywords(_, keywords) = &lines.manner(Preposition::AsPartOf)?.kind else { return None };
        let name = &keywords.first()?.name;
        let mut implied = scripts::part_of(name);
        let is_equip = name.is(Standard::Equip) && matches!(lines.steps[..], [only] if verb_of(only).is(Verb::Attach));
        implied.extend(is_equip.then(|| FieldKind::Only(vec![Argument::adverb(Adverb::AsASorcery)])));
        if !implied.iter().all(|line| ability.fields.iter().any(|field| field.kind == *line)) {
            return None;
        }
        let mut rest = ability.clone();
        rest.fields.retain(|field| !implied.contains(&field.kind));
        let said = self.ability(&rest).join("\n");
        Some(match said.split_once(": ").filter(|_| is_equip) {
            Some((price, steps)) => {
                let joint = if price.starts_with('{') { " " } else { "—" };
                spaced([format!("Equip{joint}{price}.").as_str(), steps.split_once(". ").map_or("", |it| it.1)])
            }
            None => format!("{} — {said}", capitalized(name.as_str())),
        })
    }

    /// `this creature crews Vehicles as though its power were 2 greater`
    pub(in crate::write) fn crewing(&mut self, clause: &Clause) -> Option<String> {
        let (subject, [phrase]) = (clause.subject.as_ref()?, &clause.phrases[..]) else { return None };
        let task = match head(subject).noun()? {
            NounWord::CrewPower => "crews Vehicles",
            NounWord::SaddlePower => "saddles Mounts",
            _ => return None,
        };
        let (creature, value) = (possessor_of(subject)?, phrase.object.as_ref()?);
        let how = match phrase.verb.verb()? {
            Verb::BeIncreasedBy => format!("as though its power were {} greater", self.term(value)),
            Verb::Be if head(value).is(NounWord::Toughness) => "using its toughness rather than its power".to_owned(),
            _ => return None,
        };
        Some(format!("{} {task} {how}", self.term(creature)))
    }
}
