//! What sort of thing a noun, a pronoun or a half-written term speaks of.

use cardwright_dsl::ast::Descriptor;
use cardwright_dsl::signatures::{Sorts, Type};
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{Adjective, Noun, Pronoun};

/// With no `noun`, of a subtype. A singular type can go on to `card` or `spell`.
pub(crate) fn of_noun(noun: Option<Noun>, is_plural: bool) -> Sorts {
    use Noun::*;
    match noun {
        None | Some(Artifact | Creature | Enchantment | Land | Permanent | Planeswalker) if is_plural => {
            Sorts::PERMANENT
        }
        None | Some(Artifact | Creature | Enchantment | Land | Permanent | Planeswalker) => Sorts::OBJECT,
        Some(Instant | Sorcery) => Sorts::CARD | Sorts::SPELL,
        Some(Token | Partner) => Sorts::PERMANENT,
        Some(Card) => Sorts::CARD,
        Some(Spell) => Sorts::SPELL,
        Some(Ability) => Sorts::ABILITY,
        Some(Commander | Copy | Object | Source) => Sorts::OBJECT,
        Some(Recipient | Target) => Sorts::THING,
        Some(Controller | Opponent | Owner | Player) => Sorts::PLAYER,
        Some(
            Anywhere | Battlefield | CommandZone | Exile | Graveyard | Hand | Library | Sideboard | Stack
            | StartingDeck | Zone,
        ) => Sorts::ZONE,
        Some(CleanupStep | Combat | CombatDamageStep | DeclareAttackersStep | DeclareBlockersStep | DrawStep)
        | Some(EndOfCombat | EndStep | FirstMainPhase | MainPhase | PostcombatMainPhase | SecondMainPhase)
        | Some(Turn | UntapStep | Upkeep) => Sorts::TIME,
        Some(BasicLandType | CardName | CardType | Color | CreatureType | Kind | LandType | Name | Type) => {
            Sorts::QUALITY
        }
        Some(Counter) => Sorts::COUNTER,
        // These fit only where a signature names them.
        Some(Coin | Control | Emblem | Flip | Game) => Sorts::empty(),
        Some(_) => Sorts::MEASURE,
    }
}

/// With no `adjective`, of one that a set or a card declares.
pub(crate) fn of_adjective(adjective: Option<Adjective>) -> Sorts {
    use Adjective::*;
    match adjective {
        Some(Activated | Triggered) => Sorts::ABILITY,
        Some(Black | Blue | Green | Red | White | Colored | Colorless) => Sorts::OBJECT | Sorts::MEASURE,
        Some(Greatest | Least | Total) => Sorts::MEASURE,
        Some(Next | Extra) => Sorts::TIME,
        Some(Different | Every | One | Same) => Sorts::QUALITY,
        Some(Chosen) => Sorts::THING | Sorts::QUALITY | Sorts::MEASURE,
        Some(Other) => Sorts::THING,
        _ => Sorts::OBJECT,
    }
}

pub(crate) fn of_pronoun(pronoun: Pronoun) -> Sorts {
    use Pronoun::*;
    match pronoun {
        You | ActivePlayer | DefendingPlayer | EnchantedPlayer => Sorts::PLAYER,
        They | Them => Sorts::THING,
        ThisAbility => Sorts::ABILITY,
        ThatMuch => Sorts::COUNT,
        It => Sorts::NOT_PLAYER,
        _ => Sorts::OBJECT,
    }
}

/// What a term may be, or is known to be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Range {
    pub sorts: Sorts,
    pub nouns: Vec<Noun>,
}

impl Range {
    pub fn add(&mut self, ty: Type) {
        let filler = ty.filler();
        // A whole zone stands for the cards in it.
        let takes_zone = matches!(ty, Type::Picked(_) | Type::Every(_)) && filler.sorts.contains(Sorts::CARD);
        self.sorts |= filler.sorts | if takes_zone { Sorts::ZONE } else { Sorts::empty() };
        self.nouns.extend(filler.nouns);
    }

    pub fn admits(&self, head: Head) -> bool {
        self.sorts.intersects(head.sorts) || head.noun.is_some_and(|noun| self.nouns.contains(&noun))
    }
}

impl FromIterator<Type> for Range {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Self {
        let mut range = Self::default();
        types.into_iter().for_each(|ty| range.add(ty));
        range
    }
}

/// The word that says what a term is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub sorts: Sorts,
    pub noun: Option<Noun>,
}

impl Head {
    /// `None` if the token does not say.
    pub fn of(token: &Token) -> Option<Self> {
        let sorts = match token {
            Token::Word(Descriptor::Word { word, plural }) if Adjective::of(word.as_str()).is_none() => {
                let noun = Noun::of(word.as_str());
                let is_known = noun.is_some() || word.as_str().starts_with(char::is_uppercase);
                return is_known.then(|| Self { sorts: of_noun(noun, *plural), noun });
            }
            Token::Word(Descriptor::Size(_)) => Sorts::SIZE | Sorts::COUNTER,
            Token::Pronoun(word) => Pronoun::of(word.as_str()).map_or(Sorts::MEASURE, of_pronoun),
            Token::Target | Token::Name(_) => Sorts::THING,
            Token::Keyword(_) | Token::KeywordWith(_) => Sorts::KEYWORD,
            Token::Mana(_) => Sorts::MANA,
            _ => return None,
        };
        Some(Self { sorts, noun: None })
    }
}
