//! What an ability has mentioned so far, and which of those things a pronoun means.

use cardwright_grammar::ast::*;

use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::tree::*;

/// A statement or a cost, counted from 1 in the order of the text.
pub type StepId = u32;
pub type ReferentId = usize;

#[derive(Clone, Debug)]
pub struct Referent {
    pub handle: Handle,
    pub sort: Sort,
    /// The nouns and adjectives that it was described by.
    pub words: Vec<Word>,
    /// `None` for what can be called either `it` or `them`.
    pub plural: Option<bool>,
    /// It is not on the battlefield, as far as the text says.
    pub gone: bool,
    /// The step in which it was first mentioned.
    pub born: StepId,
}

/// How the script refers to it.
#[derive(Clone, Debug)]
pub enum Handle {
    /// By these words, which mean the same wherever they stand.
    Fixed(Term),
    /// As a participant in the trigger or event: `that creature`.
    Participant(Term),
    /// As what a step affected, or the member of a loop.
    Result(StepId),
    /// As those of a step's result that fit a description.
    Part(StepId, Noun),
    /// As all that fitted a description when a step began.
    Class(StepId, Term),
    /// As the controller or owner of another referent.
    Role(ReferentId, NounWord),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Object,
    Player,
    /// `any target`
    Either,
}

/// What the place of a pronoun in its sentence says about its referent.
#[derive(Clone, Copy, Debug)]
pub struct Want {
    pub sort: Sort,
    /// It should be a permanent.
    pub live: bool,
    /// It is not this one: the object of a verb is not its subject.
    pub except: Option<ReferentId>,
    /// It is the card itself only if nothing else fits.
    pub shuns_this: bool,
    /// It is what could be a player, as `any target` could, only if nothing else fits.
    pub shuns_either: bool,
}

impl Want {
    pub const ANY: Self =
        Self { sort: Sort::Either, live: false, except: None, shuns_this: false, shuns_either: false };
    pub const OBJECT: Self = Self { sort: Sort::Object, ..Self::ANY };
    pub const PLAYER: Self = Self { sort: Sort::Player, ..Self::ANY };
}

impl Referent {
    pub fn is_this(&self) -> bool {
        matches!(&self.handle, Handle::Fixed(term) if term.is(Pronoun::This))
    }

    pub fn is_target(&self) -> bool {
        matches!(&self.handle, Handle::Fixed(Term { kind: TermKind::Name(name), .. }) if name.text.starts_with('#'))
    }

    pub fn is_called(&self, word: impl KnownWord) -> bool {
        self.words.iter().any(|own| own.is(word))
    }

    fn has_number(&self, plural: bool) -> bool {
        self.plural.is_none_or(|own| own == plural)
    }
}

/// The words that a noun is described by, leaving out those after `non`.
pub fn words_of(noun: &Noun) -> Vec<Word> {
    fn gather(descriptor: &Descriptor, found: &mut Vec<Word>) {
        match descriptor {
            Descriptor::Word { word, .. } => found.push(word.clone()),
            Descriptor::Joined(_, parts) => parts.iter().for_each(|part| gather(part, found)),
            Descriptor::Group(term) => found.extend(term.as_noun().into_iter().flat_map(words_of)),
            Descriptor::Size(_) | Descriptor::Non(_) => {}
        }
    }
    let mut found = Vec::new();
    noun.words.iter().for_each(|descriptor| gather(descriptor, &mut found));
    found
}

pub fn sort_of(words: &[Word]) -> Sort {
    let is_plain = |word: &&Word| {
        !word.is_any(&[Adjective::Other, Adjective::Chosen])
            && !word.is(NounWord::Target)
            && !word.is_any(&[Standard::Monarch, Standard::InitiativeHolding])
    };
    let players = words.iter().filter(|word| word.is_any(PLAYERS)).count();
    match words.iter().filter(is_plain).count() {
        0 if words.iter().any(|word| word.is(NounWord::Target)) => Sort::Either,
        _ if players == 0 => Sort::Object,
        all if all == players => Sort::Player,
        _ => Sort::Either,
    }
}

/// Whether a phrase stands for several things; `None` if it can be taken either way.
pub fn number_of_noun(noun: &Noun) -> Option<bool> {
    let is_one = |term: &Term| term.kind == TermKind::Number(1);
    match &noun.determiner {
        Some(Determiner::Each) => None,
        // `the top card of each player's library`
        Some(Determiner::Edge(_, None)) if !noun.is_plural() && noun.modifiers.iter().any(is_of_each_player) => None,
        Some(Determiner::Count(Quantity::Exactly(count) | Quantity::UpTo(count))) => Some(!is_one(count)),
        Some(Determiner::Count(_) | Determiner::All) => Some(true),
        _ => Some(noun.is_plural()),
    }
}

fn is_of_each_player(modifier: &Modifier) -> bool {
    let is_each = |term: &Term| term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Each));
    matches!(modifier, Modifier::Link { object, .. } if is_each(possessor_of(object).unwrap_or(object)))
}

#[derive(Default)]
pub struct Referents {
    all: Vec<Referent>,
    /// The most salient last.
    mentions: Vec<ReferentId>,
    /// The places in `mentions` that only make a subject the likeliest `it`. `that creature` passes over them.
    emphases: Vec<usize>,
    /// The places in `mentions` of the latest event, and of the conditions on it.
    event: std::ops::Range<usize>,
    /// What the step whose condition is being read would bring about. It is not there to be tested.
    pub unborn: Vec<ReferentId>,
    /// The players whom the present condition tests in turn. They are `they`, and `that player` is someone else.
    pub in_turn: Option<ReferentId>,
}

impl std::ops::Index<ReferentId> for Referents {
    type Output = Referent;

    fn index(&self, id: ReferentId) -> &Referent {
        &self.all[id]
    }
}

impl std::ops::IndexMut<ReferentId> for Referents {
    fn index_mut(&mut self, id: ReferentId) -> &mut Referent {
        &mut self.all[id]
    }
}

impl Referents {
    /// A fixed phrase that was met before is the same referent again.
    pub fn add(&mut self, referent: Referent) -> ReferentId {
        let is_same = |other: &Referent| match (&other.handle, &referent.handle) {
            (Handle::Fixed(earlier), Handle::Fixed(phrase)) => earlier == phrase,
            _ => false,
        };
        let id = self.all.iter().position(is_same).unwrap_or(self.all.len());
        if id == self.all.len() {
            self.all.push(referent);
        }
        self.mention(id);
        id
    }

    pub fn emphasize(&mut self, id: ReferentId) {
        self.emphases.push(self.mentions.len());
        self.mention(id);
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Whether the controller or owner of `id` has been spoken of.
    pub fn has_role(&self, id: ReferentId) -> bool {
        self.all.iter().any(|referent| matches!(referent.handle, Handle::Role(of, _) if of == id))
    }

    pub fn mention(&mut self, id: ReferentId) {
        self.mentions.push(id);
    }

    /// How many mentions there have been, to [`Self::forget_since`] later.
    pub fn mark(&self) -> usize {
        self.mentions.len()
    }

    pub fn mentioned_since(&self, mark: usize) -> Vec<ReferentId> {
        self.mentions.get(mark..).unwrap_or_default().to_vec()
    }

    /// Takes the mentions since `mark` to be those of an event.
    pub fn note_event(&mut self, mark: usize) {
        // One trigger can have several events.
        self.event = if self.event.end == mark { self.event.start } else { mark }..self.mentions.len();
    }

    /// Whether nothing has been mentioned since the event.
    pub fn ends_with_event(&self) -> bool {
        self.event.end == self.mentions.len()
    }

    /// Takes the mentions since the event to be those of a condition on it.
    pub fn extend_event(&mut self) {
        self.event.end = self.mentions.len();
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.mentions.truncate(mark);
        self.emphases.retain(|&place| place < mark);
    }

    pub fn forget_the_rest(&mut self) {
        self.mentions.retain(|&id| !matches!(&self.all[id].handle, Handle::Fixed(term) if term.is(Pronoun::TheRest)));
    }

    pub fn forget_results_of(&mut self, steps: std::ops::Range<StepId>) {
        let is_result = |id: &ReferentId| matches!(self.all[*id].handle, Handle::Result(step) if steps.contains(&step));
        self.mentions.retain(|id| !is_result(id));
    }

    pub fn latest(&self, fits: impl Fn(ReferentId, &Referent) -> bool) -> Option<ReferentId> {
        self.mentions.iter().rev().copied().find(|&id| !self.unborn.contains(&id) && fits(id, &self.all[id]))
    }

    fn latest_spoken(&self, fits: impl Fn(ReferentId, &Referent) -> bool) -> Option<ReferentId> {
        let spoken = self.mentions.iter().enumerate().rev().filter(|(place, _)| !self.emphases.contains(place));
        spoken.map(|(_, &id)| id).find(|&id| !self.unborn.contains(&id) && fits(id, &self.all[id]))
    }

    /// What `it` means or, if `plural`, `they` and `them`, which can also be one player.
    pub fn for_pronoun(&self, plural: bool, want: Want) -> Option<ReferentId> {
        let fits = |id, referent: &Referent| {
            let as_object = want.sort != Sort::Player && referent.sort != Sort::Player && referent.has_number(plural);
            let as_player = plural && want.sort != Sort::Object && referent.sort == Sort::Player;
            (as_object || as_player) && Some(id) != want.except
        };
        let suits = |referent: &Referent| {
            !((want.live && referent.gone)
                || (want.shuns_this && referent.is_this())
                || (want.shuns_either && referent.sort == Sort::Either))
        };
        self.latest(|id, referent| fits(id, referent) && suits(referent)).or_else(|| self.latest(fits))
    }

    /// What `that creature` or `those cards` means.
    pub fn for_demonstrative(&self, words: &[Word], plural: bool, want: Want) -> Option<ReferentId> {
        let Want { except, live, .. } = want;
        let sort = sort_of(words);
        let noun = words.last()?;
        // `the first creature`, of exactly two.
        if let Some(position) =
            [Adjective::First, Adjective::Second].into_iter().position(|ordinal| words[0].is(ordinal))
        {
            let alike: Vec<ReferentId> = (0..self.all.len()).filter(|&id| self.all[id].words.contains(noun)).collect();
            return (alike.len() == 2).then(|| alike[position]);
        }
        // `that card` is the one that was taken, and not the rest.
        let is_rest = |it: &Referent| !plural && matches!(&it.handle, Handle::Fixed(term) if term.is(Pronoun::TheRest));
        let candidate = |referent: &Referent| !referent.is_this() && referent.has_number(plural) && !is_rest(referent);
        if sort != Sort::Object {
            let is_exact =
                |id, referent: &Referent| candidate(referent) && referent.sort == sort && Some(id) != self.in_turn;
            // `that opponent` passes over `the attacking player`.
            let is_opponent =
                |id, it: &Referent| noun.is(NounWord::Opponent) && it.is_called(NounWord::Opponent) && is_exact(id, it);
            return match self.latest_spoken(is_opponent).or_else(|| self.latest_spoken(is_exact)) {
                Some(found) if matches!(self.all[found].handle, Handle::Fixed(_)) => {
                    self.or_of_event(found, false, is_exact)
                }
                exact => {
                    exact.or_else(|| self.latest_spoken(|_, referent| sort == Sort::Either && candidate(referent)))
                }
            };
        }
        let deals =
            |referent: &Referent| matches!(&referent.handle, Handle::Participant(it) if head(it).is(NounWord::Source));
        if let Some(dealer) = self.latest(|_, referent| noun.is(NounWord::Source) && deals(referent)) {
            return Some(dealer);
        }
        let is_only_ability =
            |referent: &Referent| referent.is_called(NounWord::Ability) && !referent.is_called(NounWord::Spell);
        let object = |referent: &Referent| {
            candidate(referent)
                && referent.sort != Sort::Player
                && (noun.is(NounWord::Ability) || !is_only_ability(referent))
        };
        // `the attacking creature` is not a target that was never called so.
        let state = words.first().filter(|word| word.is_any(&[Adjective::Attacking, Adjective::Blocking]));
        let object = |referent: &Referent| {
            object(referent) && state.is_none_or(|state| referent.words.contains(state) || !referent.is_target())
        };
        let by_name = |referent: &Referent| match noun.noun() {
            Some(NounWord::Card) => {
                referent.gone && !referent.is_called(NounWord::Spell) || referent.is_called(NounWord::Card)
            }
            Some(NounWord::Permanent) => !referent.gone || referent.is_called(NounWord::Permanent),
            Some(NounWord::Copy) => referent.is_called(NounWord::Copy),
            Some(NounWord::Spell) if referent.is_called(NounWord::Copy) => false,
            _ => words.iter().any(|word| referent.words.contains(word)),
        };
        let is_vague = |referent: &Referent| {
            let kinds =
                [NounWord::Artifact, NounWord::Creature, NounWord::Enchantment, NounWord::Land, NounWord::Spell];
            let names_a_type = referent.words.iter().any(|word| word.is_any(&kinds));
            !noun.is(NounWord::Copy)
                && (!names_a_type
                    || noun.is_any(&[NounWord::Card, NounWord::Source, NounWord::Permanent, NounWord::Token])
                    || noun.text.starts_with(char::is_uppercase))
        };
        // A creature that was named by its subtype, or a card that became one, can be later than one named `creature`.
        let is_creature = |referent: &Referent| {
            let by_subtype = referent.words.last().is_some_and(|word| word.text.starts_with(char::is_uppercase));
            noun.is(NounWord::Creature)
                && !referent.gone
                && (referent.is_called(NounWord::Token) || (by_subtype && !is_other_subtype(referent)))
        };
        let named = |referent: &Referent| object(referent) && (by_name(referent) || is_creature(referent));
        // In `that Archer deals damage to that creature`, what has just been called something else is passed over.
        let is_renamed = |id: ReferentId| {
            let own = &self.all[id];
            !by_name(own)
                && self.mentions.last() == Some(&id)
                && self.mentions.iter().filter(|&&it| it == id).count() > 1
        };
        let found = self
            .latest_spoken(|id, referent| named(referent) && Some(id) != except && !is_renamed(id))
            .or_else(|| self.latest_spoken(|id, referent| named(referent) && Some(id) != except))
            .or_else(|| self.latest_spoken(|_, referent| named(referent)))
            .or_else(|| self.latest_spoken(|_, referent| object(referent) && is_vague(referent)))?;
        // After a token copy of a card that was put away, `that creature` is the token.
        let is_made = |it: &Referent| matches!(it.handle, Handle::Result(_)) && it.is_called(NounWord::Token);
        let is_put_away =
            noun.is(NounWord::Creature) && self.all[found].is_called(NounWord::Card) && self.all[found].gone;
        let found = self.latest_spoken(|id, it| live && is_put_away && id > found && is_made(it)).unwrap_or(found);
        let fits = |id, referent: &Referent| named(referent) && Some(id) != except;
        // Rules text calls what it has just created `that token`, so `that creature` is still the event's.
        let is_token =
            matches!(self.all[found].handle, Handle::Result(_)) && self.all[found].is_called(NounWord::Token);
        if is_token
            && words.iter().all(|word| !word.is(NounWord::Token))
            && let Some(rival) = self.latest_spoken(|id, it| self.is_in_event(id) && fits(id, it) && !(live && it.gone))
        {
            return if noun.is(NounWord::Creature) { self.or_of_event(rival, live, fits) } else { None };
        }
        self.or_of_event(found, live, fits)
    }

    fn is_in_event(&self, id: ReferentId) -> bool {
        self.mentions.get(self.event.clone()).is_some_and(|it| it.contains(&id))
    }

    /// In `a creature blocks equipped creature`, only the first has no words of its own, and so is `that creature`.
    /// `found` is the latest that `fits`.
    fn or_of_event(
        &self,
        found: ReferentId,
        live: bool,
        fits: impl Fn(ReferentId, &Referent) -> bool,
    ) -> Option<ReferentId> {
        // Nothing is done to one that has just died.
        let rank = |it: &Referent| (!(live && it.gone), matches!(it.handle, Handle::Participant(_)));
        let own = &self.all[found];
        let Some(rival) = self.latest_spoken(|id, it| self.is_in_event(id) && fits(id, it) && rank(it) > rank(own))
        else {
            return Some(found);
        };
        let is_attached = matches!(own.handle, Handle::Fixed(_))
            && !own.is_target()
            && (own.is_called(Adjective::Enchanted) || own.is_called(Adjective::Equipped));
        let is_in_a_step = self.mentions.iter().skip(self.event.end).any(|&id| id == found);
        match (self.is_in_event(found), is_in_a_step) {
            (true, false) => Some(rival),
            (true, true) if is_attached => Some(rival),
            (false, true) if is_attached => None,
            _ => Some(found),
        }
    }
}

fn is_other_subtype(referent: &Referent) -> bool {
    referent
        .words
        .iter()
        .any(|word| word.is_any(&[Standard::Aura, Standard::Equipment]) || BASIC_LAND_TYPES.contains(&word.as_str()))
}

/// Whether it is of objects or players, so that a pronoun can stand for it.
pub fn is_thing(noun: &Noun) -> bool {
    use NounWord::*;
    match noun.words.last() {
        Some(Descriptor::Word { word, .. }) => word.noun().is_none_or(|word| {
            let is_amount = matches!(word, Counter | Damage | Life | Mana | ManaCost | Number | Power | Toughness)
                || matches!(word, LifeTotal | StartingLifeTotal | MaximumHandSize)
                || matches!(word, ColorIdentitySize | CommanderCastCount | DungeonCount | VoteCount)
                || matches!(
                    word,
                    ClassLevel | LastRoll | PartySize | Speed | TemptationCount | D4 | D6 | D8 | D10 | D12 | D20 | Roll
                )
                || LUCK.contains(&word);
            let is_quality =
                matches!(word, Color | CounterKind | PermanentType | ColorIdentity | CardName | Name | Control)
                    || TYPES.contains(&word);
            let is_time = STEPS.contains(&word) || OTHER_TIMES.contains(&word);
            !(is_amount || is_quality || is_time || matches!(word, Coin | Dungeon | Game | Flip | Emblem | Vote))
        }),
        Some(Descriptor::Size(_)) => false,
        _ => !noun
            .modifiers
            .iter()
            .any(|it| matches!(it, Modifier::Link { object, .. } if head(object).is(NounWord::Damage))),
    }
}

pub fn is_english(term: &Term) -> bool {
    !term.span.range().is_empty()
}

/// Whether it is `an opponent`, whom a step has you choose.
pub fn is_any_opponent(term: &Term) -> bool {
    head(term).is(NounWord::Opponent) && term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::A))
}
