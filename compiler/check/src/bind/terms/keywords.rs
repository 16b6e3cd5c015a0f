//! Keywords, as they are had and as they are looked for.

use cardwright_dsl::ast::{self, DefinitionKind, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary;
use cardwright_ir::{Keywords, Name};
use cardwright_typed::*;

use crate::bind::Binder;
use crate::bind::phrase::Phrase;
use crate::wording::Words;

/// Each keyword that the rules make a variant of another, with that other: what looks for the second finds the first
/// (702.6c, 702.11e, 702.29f, 702.33c, 702.37b, 702.49d, 702.82c, 702.187c).
const VARIANTS: &[(&str, &str)] = &[
    ("equip to", "equip"),
    ("hexproof from", "hexproof"),
    ("typecycling", "cycling"),
    ("multikicker", "kicker"),
    ("megamorph", "morph"),
    ("commander ninjutsu", "ninjutsu"),
    ("devouring", "devour"),
    ("costless mayhem", "mayhem"),
];

/// The one defined keyword that the rules let a player have (702.16).
const PROTECTION: &str = "protection from";

fn miscounted<T>(keyword: &ast::Keyword, wanted: &[ast::ParameterKind]) -> Checked<T> {
    let name = keyword.name.as_str();
    let span = keyword.arguments.iter().fold(keyword.name.span, |span, argument| span.to(argument.span()));
    let wanted: Vec<&str> =
        wanted.iter().map(|&it| ["a number", "a cost", "a description", "things"][it as usize]).collect();
    let wanted = if wanted.is_empty() { "nothing".to_owned() } else { wanted.join(", then ") };
    if keyword.arguments.is_empty() {
        fail!(
            BadArguments,
            span,
            "`{name}` needs {wanted} after it",
            "`cardwright explain {name}` shows its definition"
        );
    }
    let typed = print::keyword(keyword);
    fail!(BadArguments, span, "`{typed}` doesn't fit the keyword", "`{name}` takes {wanted} after it");
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn granted_keywords(&mut self, term: &'a Term) -> Checked<Vec<Keyword>> {
        match &term.kind {
            TermKind::Keywords(ast::Joiner::And, keywords) => self.keywords(keywords),
            _ => {
                let help = "write `gains flying or gains haste`, or `and`";
                fail!(AmbiguousOr, term.span, "this doesn't say which keyword", "{help}");
            }
        }
    }

    pub(in crate::bind) fn keywords(&mut self, keywords: &'a [ast::Keyword]) -> Checked<Vec<Keyword>> {
        self.passages.push(Words::Keywords(keywords));
        keywords.iter().map(|keyword| Ok(Keyword { kind: self.keyword(keyword)?, span: keyword.name.span })).collect()
    }

    fn keyword(&mut self, keyword: &'a ast::Keyword) -> Checked<KeywordKind> {
        let (name, library) = (keyword.name.as_str(), self.library);
        match vocabulary::Keyword::of(name) {
            Some(vocabulary::Keyword::Enchant) => {
                let wanted = [ast::ParameterKind::Description];
                return match self.arguments(keyword, &wanted)?.pop() {
                    Some(Argument::Description(host)) => Ok(KeywordKind::Enchant(host)),
                    _ => miscounted(keyword, &wanted),
                };
            }
            Some(_) if let Some(flag) = Keywords::from_word(name) => {
                return self.arguments(keyword, &[]).map(|_| KeywordKind::Builtin(flag));
            }
            _ => {}
        }
        let Some((definition, DefinitionKind::Keyword { parameters, .. })) = library.keyword_with_id(name) else {
            fail!(UnknownKeyword, keyword.name.span, "`{name}` has no definition", "mend its `Define Keyword:` block");
        };
        let arguments = self.arguments(keyword, &parameters.iter().map(|it| it.kind).collect::<Vec<_>>())?;
        let mut tags = vec![library.tag(name, name)];
        tags.extend(matches!(arguments[..], [Argument::Description(_)]).then(|| self.full_tag(keyword)));
        tags.extend(VARIANTS.iter().filter(|&&(variant, _)| variant == name).map(|&(_, of)| of.into()));
        Ok(KeywordKind::Defined { definition, arguments, tags, is_protection: name == PROTECTION })
    }

    /// One argument for each parameter. A last parameter that is a cost takes all the rest.
    fn arguments(&mut self, keyword: &'a ast::Keyword, wanted: &[ast::ParameterKind]) -> Checked<Vec<Argument>> {
        let given = &keyword.arguments[..];
        let takes_rest = wanted.last() == Some(&ast::ParameterKind::Cost);
        if given.len() < wanted.len() || (given.len() > wanted.len() && !takes_rest) {
            return miscounted(keyword, wanted);
        }
        let argument = |(index, kind): (usize, &ast::ParameterKind)| match (kind, &given[index]) {
            (ast::ParameterKind::Cost, _) => {
                let end = if index + 1 == wanted.len() { given.len() } else { index + 1 };
                self.cost(&given[index..end], false).map(Argument::Cost)
            }
            (_, ast::Cost { kind: ast::CostKind::Term(term), name: None }) => {
                // Only an X that is the whole number is announced, and not one in a description.
                let announces_x = self.noticed.x || term.kind == TermKind::Variable('X');
                let argument = match kind {
                    ast::ParameterKind::Number => Argument::Number(self.number(term)?),
                    ast::ParameterKind::Description => {
                        Argument::Description(self.operand(term, Type::Fitting(Kinds::all()))?)
                    }
                    _ => {
                        let things = self.operand(term, Type::Every(Kinds::all()))?;
                        Argument::Things(Picked { things, at_random: false, from: None })
                    }
                };
                self.noticed.x = announces_x;
                Ok(argument)
            }
            _ => miscounted(keyword, wanted),
        };
        wanted.iter().enumerate().map(argument).collect()
    }

    /// A keyword's name, with its arguments if it is given any.
    fn full_tag(&self, keyword: &ast::Keyword) -> Name {
        let name = keyword.name.as_str();
        match keyword.arguments.is_empty() {
            true => self.library.tag(name, name),
            false => self.library.tag(name, &print::keyword(keyword)),
        }
    }

    pub(super) fn keyword_name(&self, keyword: &ast::Keyword) -> KeywordName {
        let name = keyword.name.as_str();
        let builtin = Keywords::from_word(name).unwrap_or_default();
        let is_tagged = builtin.is_empty() || VARIANTS.iter().any(|&(_, of)| of == name);
        KeywordName { builtin, tag: self.full_tag(keyword), is_tagged, span: keyword.name.span }
    }

    pub(in crate::bind) fn one_keyword(&self, term: &Term, phrase: &Phrase<'_, '_>) -> Checked<KeywordName> {
        match &term.kind {
            TermKind::Keywords(_, keywords) if let [only] = &keywords[..] => Ok(self.keyword_name(only)),
            _ => phrase.unfit(term),
        }
    }
}
