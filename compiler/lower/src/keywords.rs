//! Lowers the members of a face, a keyword or a grant: keyword lines, and whatever blocks they come to.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, DefinitionBody, KeywordKind};

use crate::algebra::statics;
use crate::state::{Binding, Lowerer, Named};
use crate::terms::Habitat;
use crate::{Passage, PassageKind};

/// The abilities that some members come to.
#[derive(Default)]
pub(crate) struct Bundle {
    pub keywords: Keywords,
    pub abilities: Vec<AbilityIndex>,
    pub below: Vec<crate::whole_face::Below>,
    /// One for each member that the card itself has.
    pub paragraphs: Vec<Paragraph>,
}

pub(crate) enum Paragraph {
    Given(String),
    Worded(Passage),
}

impl Bundle {
    pub fn text(self, lowerer: &mut Lowerer<'_>) -> String {
        let text = |paragraph| match paragraph {
            Paragraph::Given(text) => text,
            Paragraph::Worded(passage) => lowerer.text(passage),
        };
        // A Saga's count of chapters has no words.
        self.paragraphs.into_iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn members(&mut self, members: &'a [t::Member], into: &mut Bundle) {
        members.iter().for_each(|member| self.member(member, into));
    }

    pub(crate) fn member(&mut self, member: &'a t::Member, into: &mut Bundle) {
        let is_cards_own = self.scope.depth() == 0 && !self.is_expanding();
        self.report.is_incomplete &= !is_cards_own;
        match member {
            t::Member::Keywords(keywords) => {
                let result = self.keyword_line(keywords, into);
                self.attempt(result);
            }
            t::Member::Block(block) => {
                let result = self.ability(block, into);
                self.attempt(result);
                self.note_grant_below(into);
            }
            t::Member::Text(text) => into.paragraphs.push(Paragraph::Given(text.clone())),
            t::Member::Todo(todo) => self.report.unfinished(Some(todo)),
            t::Member::Error => self.report.lost_line(),
        }
        if is_cards_own {
            self.spread_targets(&into.abilities);
        }
    }

    pub(crate) fn keyword_line(&mut self, keywords: &'a [t::Keyword], into: &mut Bundle) -> Checked<()> {
        if let Some(first) = keywords.first().filter(|_| self.has_own_words()) {
            // A line of one keyword is worded as that keyword is.
            let kind = if keywords.len() == 1 { PassageKind::Keyword } else { PassageKind::KeywordLine };
            into.paragraphs.push(Paragraph::Worded(self.passage(kind, first.span)));
        }
        keywords.iter().try_for_each(|keyword| self.keyword(keyword, into))
    }

    fn keyword(&mut self, keyword: &'a t::Keyword, into: &mut Bundle) -> Checked<()> {
        match &keyword.kind {
            KeywordKind::Builtin(flag) => {
                into.keywords |= *flag;
                into.below.iter_mut().for_each(|below| below.keywords |= *flag);
            }
            KeywordKind::Enchant(host) => {
                let host = self.describe(host, Habitat::Battlefield)?;
                if self.scope.depth() == 0 {
                    self.attachments.enchants = Some(host.sort);
                }
                let kind = AbilityKind::Enchant(host.filter()?);
                into.abilities.push(self.scoped(|this| {
                    this.entitle(PassageKind::Keyword, keyword.span);
                    this.add_ability(kind, Zones::all(), Vec::new())
                }));
            }
            KeywordKind::Defined { definition, arguments, tags, is_protection: _ } => {
                let names = self.arguments(*definition, arguments)?;
                self.scoped(|this| {
                    if !this.is_expanding() {
                        this.expansion.arguments = arguments;
                    }
                    this.entitle(PassageKind::Keyword, keyword.span);
                    this.scope.tags.extend_from_slice(tags);
                    this.scope.forget();
                    this.scope.names = names;
                    let before = into.abilities.len();
                    this.expanding(keyword.span, *definition, |this, body| {
                        if let DefinitionBody::Keyword { members, serves_spells: _ } = body {
                            this.members(members, into);
                        }
                        Ok(())
                    })?;
                    if into.abilities.len() == before {
                        into.abilities.push(this.add_ability(statics(Vec::new()), Zones::all(), Vec::new()));
                    }
                    Checked::Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Each parameter of a keyword, with what it is given.
    fn arguments(&mut self, definition: t::DefinitionId, arguments: &'a [t::Argument]) -> Checked<Vec<Named<'a>>> {
        let parameters = &self.context.definition(definition).parameters;
        let named = |(parameter, argument): (&t::Parameter, &'a t::Argument)| {
            let binding = match argument {
                t::Argument::Cost(parts) => Binding::Cost(parts, self.scope.names.clone(), self.scope.source),
                t::Argument::Number(number) => Binding::Number(self.value(number)?),
                t::Argument::Description(kind) => Binding::Description(self.describe(kind, Habitat::Anywhere)?),
                t::Argument::Things(picked) => Binding::Things(self.operand(&picked.things)?),
            };
            Ok(Named { name: parameter.name, binding, depth: self.scope.depth() })
        };
        parameters.iter().zip(arguments).map(named).collect()
    }
}
