//! Lowers the members of a face, a keyword or a grant: keyword lines and blocks.

use cardwright_dsl::ast::{self, CostKind, DefinitionKind, FieldKind, Keyword, Member, ParameterKind};
use cardwright_dsl::print;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::scope::{Binding, Kinds, Named};
use crate::slots::Slots;
use crate::terms::{Habitat, VARIANTS};

/// Stands for the block being read, in an exception to copying, until that has an index.
pub(crate) const THIS_ABILITY: AbilityIndex = AbilityIndex(u16::MAX);

/// The abilities that some members come to.
#[derive(Default)]
pub(crate) struct Bundle {
    pub keywords: Keywords,
    pub abilities: Vec<AbilityIndex>,
    /// A paragraph of rules text for each member.
    pub text: Vec<String>,
}

impl<'a> Checker<'a> {
    pub(crate) fn members(&mut self, members: &'a [Member], into: &mut Bundle) {
        for member in members {
            self.member(member, into);
        }
    }

    pub(crate) fn member(&mut self, member: &'a Member, into: &mut Bundle) {
        let outermost = self.scope.depth() == 0;
        if outermost && !self.is_expanding() {
            self.incomplete = false;
        }
        let result = match member {
            Member::Keywords(keywords) => self.keyword_line(keywords, into),
            Member::Ability(ability) => self.ability(ability, into),
            Member::Todo(words) => {
                self.todo.get_or_insert(words);
                Ok(())
            }
            Member::Error(_) => {
                self.unreadable();
                Ok(())
            }
            Member::Text(text) if !outermost => {
                into.text.push(text.text.to_string());
                Ok(())
            }
            Member::Text(word) | Member::Loyalty(word) | Member::Layout(word) => misplaced(word.span),
            Member::Color(words) => misplaced(words.first().map(|word| word.span).unwrap_or_default()),
        };
        self.attempt(result);
        if outermost && !self.is_expanding() {
            self.spread_targets(&into.abilities);
        }
    }

    fn ability(&mut self, ability: &'a ast::Ability, into: &mut Bundle) -> Lowered<()> {
        self.count_line(ability.span)?;
        let outermost = self.scope.depth() == 0;
        let of_casting = !matches!(
            ability.kind,
            ast::AbilityKind::Activated
                | ast::AbilityKind::Triggered
                | ast::AbilityKind::Static
                | ast::AbilityKind::Replacement
        );
        if outermost {
            (self.slots, self.leaves) = (Slots::starting_at(if of_casting { self.casting_slots } else { 0 }), None);
            self.targets.clear();
            self.block += 1;
        }
        for field in &ability.fields {
            match &field.kind {
                FieldKind::Todo(words) => drop(self.todo.get_or_insert(words)),
                FieldKind::Error => self.unreadable(),
                _ => {}
            }
        }
        let text = self.ability_text(ability);
        let abilities = self.scoped(|this| {
            this.scope.text = text.as_str().into();
            this.block_abilities(ability)
        })?;
        let kept = self.tokens.iter_mut().flat_map(|face| &mut face.abilities).filter(|index| **index == THIS_ABILITY);
        kept.zip(abilities.first().into_iter().cycle()).for_each(|(index, own)| *index = *own);
        into.abilities.extend(abilities);
        into.text.extend((!self.is_expanding()).then_some(text));
        if outermost && of_casting {
            self.casting_slots = self.slots.used();
        }
        if self.slots.exhausted {
            fail!(TooLarge, ability.span, "this ability has too many steps to keep track of", "split it into several");
        }
        Ok(())
    }

    /// Makes a spell ready for a cost that does away with its targets, once both have been read (702.96b).
    fn spread_targets(&mut self, face: &[AbilityIndex]) {
        let mark = face.iter().find_map(|index| match &self.abilities[usize::from(index.0)].kind {
            AbilityKind::Casting(Casting { perk: Some(Perk::Untargeted), mark, .. }) => mark.clone(),
            _ => None,
        });
        let Some(mark) = mark else { return };
        let paid = Condition::Matches(Selector::This, Filter::Marked(mark));
        for index in face {
            let AbilityKind::Spell(body) = &mut self.abilities[usize::from(index.0)].kind else { continue };
            for mode in &mut body.modes {
                let bind = |target: &Target| Effect::BindSet(target.slot.clone(), Selector::all(target.filter.clone()));
                let spread = when(paid.clone(), mode.targets.iter().map(bind).collect());
                if mode.steps.first() == Some(&spread) {
                    continue;
                }
                mode.steps.insert(0, spread);
                for count in mode.targets.iter_mut().map(|target| &mut target.count) {
                    for bound in [&mut count.min].into_iter().chain(&mut count.max) {
                        let (then, otherwise) = (Box::new(ZERO), Box::new(bound.clone()));
                        *bound = Value::If { condition: Box::new(paid.clone()), then, otherwise };
                    }
                }
            }
        }
    }

    pub(crate) fn keyword_line(&mut self, keywords: &'a [Keyword], into: &mut Bundle) -> Lowered<()> {
        into.text.extend((!self.is_expanding()).then(|| self.keywords_text(keywords)));
        keywords.iter().try_for_each(|keyword| self.keyword(keyword, into))
    }

    fn keyword(&mut self, keyword: &'a Keyword, into: &mut Bundle) -> Lowered<()> {
        let name = keyword.name.as_str();
        let arguments = self.keyword_arguments(keyword)?;
        if let Some(flag) = Keywords::from_word(name) {
            into.keywords |= flag;
            return Ok(());
        }
        self.scoped(|this| {
            if !this.is_expanding() {
                this.given = &keyword.arguments;
                this.scope.text = this.keywords_text(std::slice::from_ref(keyword)).into();
            }
            let (definition, members) =
                match (this.input.library.keyword(name).map(|definition| &definition.kind), &arguments[..]) {
                    (_, [(_, Binding::Description(host))]) if name == "enchant" => {
                        if this.scope.depth() == 0 {
                            this.enchants = Some(host.sort);
                        }
                        into.abilities.push(this.add_ability(
                            AbilityKind::Enchant(host.clone().filter()?),
                            Zones::all(),
                            Vec::new(),
                        ));
                        return Ok(());
                    }
                    (Some(definition @ DefinitionKind::Keyword { members, .. }), _) => (definition, members),
                    _ => fail!(
                        UnknownKeyword,
                        keyword.name.span,
                        "`{name}` has no definition",
                        "mend its `Define Keyword:` block"
                    ),
                };
            this.scope.tags.push(this.input.library.tag(name, name));
            if matches!(arguments[..], [(_, Binding::Description(_))]) {
                this.scope.tags.push(this.keyword_tag(keyword));
            }
            this.scope.tags.extend(VARIANTS.iter().filter(|&&(variant, _)| variant == name).map(|&(_, of)| of.into()));
            let depth = this.scope.depth();
            this.scope.forget();
            this.scope.names = arguments.into_iter().map(|(name, binding)| Named { name, binding, depth }).collect();
            let before = into.abilities.len();
            this.expanding(&keyword.name, definition, |this| {
                this.members(members, into);
                Ok(())
            })?;
            if into.abilities.len() == before {
                into.abilities.push(this.add_ability(statics(Vec::new()), Zones::all(), Vec::new()));
            }
            Ok(())
        })
    }

    /// Each parameter of a keyword, with what it is given.
    pub(crate) fn keyword_arguments(&mut self, keyword: &'a Keyword) -> Lowered<Vec<(&'a str, Binding<'a>)>> {
        let name = keyword.name.as_str();
        let parameters: Vec<(&str, ParameterKind)> =
            match self.input.library.keyword(name).map(|definition| &definition.kind) {
                _ if name == "enchant" => vec![("host", ParameterKind::Description)],
                Some(DefinitionKind::Keyword { parameters, .. }) => {
                    parameters.iter().map(|it| (it.name.as_str(), it.kind)).collect()
                }
                _ => Vec::new(),
            };
        let given = &keyword.arguments[..];
        let span = given.iter().fold(keyword.name.span, |span, argument| span.to(argument.span()));
        let takes_rest = parameters.last().is_some_and(|(_, kind)| *kind == ParameterKind::Cost);
        let miscounted = || {
            let wanted: Vec<&str> = parameters
                .iter()
                .map(|(_, kind)| ["a number", "a cost", "a description", "things"][*kind as usize])
                .collect();
            let wanted = if wanted.is_empty() { "nothing".to_owned() } else { wanted.join(", then ") };
            if given.is_empty() {
                return Box::new(fault!(
                    BadArguments,
                    span,
                    "`{name}` needs {wanted} after it",
                    "`cardwright explain {name}` shows its definition"
                ));
            }
            let typed = print::keyword(keyword);
            Box::new(fault!(
                BadArguments,
                span,
                "`{typed}` doesn't fit the keyword",
                "`{name}` takes {wanted} after it"
            ))
        };
        if given.len() < parameters.len() || (given.len() > parameters.len() && !takes_rest) {
            return Err(miscounted());
        }
        let mut bindings = Vec::new();
        for (index, &(parameter, kind)) in parameters.iter().enumerate() {
            let binding = match (kind, &given[index].kind) {
                (ParameterKind::Cost, _) => {
                    let end = if index + 1 == parameters.len() { given.len() } else { index + 1 };
                    Binding::Cost(&given[index..end], self.scope.names.clone())
                }
                (ParameterKind::Number, CostKind::Term(term)) => Binding::Number(self.value(term)?),
                (ParameterKind::Description, CostKind::Term(term)) => Binding::Description(
                    self.describe(term, if name == "enchant" { Habitat::Battlefield } else { Habitat::Anywhere })?,
                ),
                (ParameterKind::Things, CostKind::Term(term)) => Binding::Things(self.things(term, Kinds::all())?),
                (_, CostKind::Action(_)) => return Err(miscounted()),
            };
            bindings.push((parameter, binding));
        }
        Ok(bindings)
    }
}

fn misplaced(span: cardwright_dsl::Span) -> Lowered<()> {
    fail!(Misplaced, span, "this line belongs to a card's face", "put it after the card's size or type line");
}
