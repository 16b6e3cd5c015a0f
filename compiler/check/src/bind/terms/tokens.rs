//! What `create` makes.

use cardwright_dsl::as_written;
use cardwright_dsl::ast::{self, DefinitionKind, Term, TermKind};
use cardwright_dsl::signatures::Type;
use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition};
use cardwright_ir::Types;
use cardwright_typed::*;

use super::descriptions::builtin_word;
use crate::bind::Binder;
use crate::bind::noun::{Parts, head};
use crate::bind::phrase::Phrase;

/// Whether a block says what the size of its object is.
fn defines_size(member: &Member) -> bool {
    let defines = |claim: &Claim| matches!(&claim.kind, ClaimKind::Effect(it) if matches!(**it, Effect::DefineStar { .. } | Effect::DefinePower { .. }));
    let Member::Block(block) = member else { return false };
    let BlockKind::Static(lines) = &block.kind else { return false };
    lines.iter().any(|line| matches!(&line.kind, StaticKind::Sentence(sentence) if sentence.claims.iter().any(defines)))
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn tokens(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Vec<Token>> {
        let terms =
            if let TermKind::Joined(ast::Joiner::And, terms) = &term.kind { terms } else { std::slice::from_ref(term) };
        // The lines below follow the last token's `with:`, so it is bound first.
        let mut tokens: Vec<Token> = terms.iter().rev().map(|term| self.token(term, phrase)).collect::<Checked<_>>()?;
        tokens.reverse();
        Ok(tokens)
    }

    fn token(&mut self, term: &'a Term, phrase: &mut Phrase<'_, 'a>) -> Checked<Token> {
        let Some(noun @ (Noun::Token | Noun::Copy)) = head(term) else { return phrase.unfit(term) };
        Parts::bind_headed(term, |parts| {
            let (is_tapped, is_attacking) = (parts.adjective(Adjective::Tapped), parts.adjective(Adjective::Attacking));
            let kind = if noun == Noun::Copy {
                let Some(original) = parts.after(Preposition::Of) else { return phrase.missing("`of …`") };
                let original = self.operand(original, Type::Choice(Kinds::OBJECT))?;
                TokenKind::Copy { original, exception: self.group(phrase)? }
            } else if term.as_noun().is_some_and(|noun| noun.words.len() == 1) {
                TokenKind::Same
            } else if let Some(defined) = self.defined_token(parts, phrase)? {
                defined
            } else {
                self.described_token(parts, phrase)?
            };
            let count = self.amount(parts, phrase)?;
            let host = parts.after(Preposition::AttachedTo).map(|it| self.operand(it, Type::Every(Kinds::DAMAGEABLE)));
            Ok(Token { count, is_tapped, is_attacking, host: host.transpose()?, kind, span: term.span })
        })
    }

    /// `a Treasure token`, `a Monster Role token`
    fn defined_token(&self, parts: &mut Parts<'a>, phrase: &Phrase<'_, 'a>) -> Checked<Option<TokenKind>> {
        let mut words = parts.term.as_noun().into_iter().flat_map(|noun| &noun.words).filter_map(ast::Descriptor::head);
        if words.any(|word| matches!(builtin_word(word), Some(Word::Type(_)))) {
            return Ok(None);
        }
        let Some((word, (definition, DefinitionKind::Token(face)))) =
            parts.word(|word| Some((word, self.library.token_with_id(word.as_str())?)))
        else {
            return Ok(None);
        };
        if !phrase.below.is_empty() {
            fail!(Indentation, word.span, "a defined token can't be given more abilities", "describe it in full");
        }
        for subtype in &face.types {
            parts.word(|own| (as_written(own.as_str()) == as_written(subtype.as_str())).then_some(()));
        }
        Ok(Some(TokenKind::Defined { definition, name: word.span }))
    }

    fn described_token(&mut self, parts: &mut Parts<'a>, phrase: &mut Phrase<'_, 'a>) -> Checked<TokenKind> {
        let (mut shape, span) = (self.shape_of(parts)?, parts.term.span);
        let lines_lost = self.lines_lost;
        let abilities = self.inner_members(std::mem::take(&mut phrase.below));
        if shape.size.is_none() && abilities.iter().any(defines_size) {
            let star = Side::Star { plus: 0, is_negative: false };
            shape.size = Some(Box::new(Size { power: star, toughness: star, text: Some("*/*".into()), span }));
        }
        let has_size =
            shape.types.contains(Types::CREATURE) || shape.subtypes.iter().any(|it| it.0.as_str() == "Vehicle");
        if !shape.types.intersects(Types::PERMANENT)
            || (has_size != shape.size.is_some() && self.lines_lost == lines_lost)
        {
            let help = "write it like `a 1/1 white Soldier creature token`";
            fail!(BadSize, span, "a token needs a permanent type, and a size if it is a creature", "{help}");
        }
        Ok(TokenKind::Described { shape, abilities })
    }
}
