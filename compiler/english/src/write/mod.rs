//! Writes rules text from the syntax tree, in today's Oracle style.
//!
//! A script is already close to English, so most words are written as the vocabulary has them, and a new word needs
//! nothing here. What differs is worked out from the tree's shapes: targets are woven into their first use
//! ([`reference`]), numbers and costs are spelled out ([`amount`], [`cost`]), and blocks become sentences ([`ability`],
//! [`statement`]). The phrases that Oracle words in its own way are in [`idiom`].

mod ability;
mod amount;
mod clause;
mod condition;
mod cost;
mod event;
mod idiom;
mod keyword;
mod loops;
mod mentions;
mod modifier;
mod noun;
mod offer;
mod reference;
mod statement;
mod tree;
mod words;

use cardwright_grammar::ast::*;

use crate::section::Section;
use mentions::Mentions;
use tree::{Adjective, KnownWord, NounWord, Standard, is_granted};

/// What a reference such as `it` or `target` means, as the checker has found.
#[derive(Clone, Copy, Debug)]
pub struct Referent {
    /// Of the words that first spoke of those things.
    pub antecedent: Span,
    pub is_plural: bool,
    pub are_players: bool,
}

/// Writes rules text with the keywords and actions of some definitions.
///
/// It writes any tree, but only a checked card's text is sure to say what the card does.
///
/// ```
/// use cardwright_dsl::ast::Item;
/// use cardwright_dsl::{Lexicon, parse};
/// use cardwright_english::Writer;
///
/// let source = "Spark\nR\nInstant\nSpell\nResolve: this deals 1 damage to each creature\n";
/// let Item::Card(card) = &parse(source, &Lexicon::default()).file.items[0] else { unreachable!() };
/// assert_eq!(Writer::new(&|_| None, &|_| None).face(&card.faces[0]), "Spark deals 1 damage to each creature.");
/// ```
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    find: &'a dyn Fn(&str) -> Option<&'a Definition>,
    resolve: &'a dyn Fn(Span) -> Option<Referent>,
}

impl<'a> Writer<'a> {
    /// `find` gives the definition of a keyword or an action. Its parameters tell `bushido 2` from `kicker {2}`.
    /// `resolve` gives the meaning of the reference at a span.
    pub fn new(
        find: &'a dyn Fn(&str) -> Option<&'a Definition>,
        resolve: &'a dyn Fn(Span) -> Option<Referent>,
    ) -> Self {
        Self { find, resolve }
    }

    /// The text of a face's script, a paragraph to a line. `Text:` lines are ignored, and `Todo:` lines are copied.
    pub fn face(&self, face: &Face) -> String {
        Narrator::new(*self, face).members(&face.members).join("\n")
    }

    /// The text of one block. `face` is the card or token that it is written on.
    pub fn ability(&self, face: &Face, ability: &Ability) -> String {
        // Blocks that are written one by one stay in the script's order, where a bar may not be above its own.
        let is_under_its_bar = idiom::by_level(&face.members).into_iter().eq(&face.members);
        self.part_of(face, |narrator| {
            narrator.headed.retain(|it| is_under_its_bar || !matches!(Section::of(it), Some((Section::Level(_), _))));
            // The card's name, in an ability that it grants, is for the granter alone.
            if narrator.own_name == narrator.card_name && is_granted(ability, &face.members) {
                (narrator.own_name, narrator.of_spell) = ("this permanent".to_owned(), false);
            }
            narrator.ability(ability).join("\n")
        })
    }

    /// The text of one `-` bullet of a block, without its bullet.
    pub fn mode(&self, face: &Face, fields: &[Field]) -> String {
        self.part_of(face, |narrator| narrator.mode(fields))
    }

    /// The text of one step, with any steps under it.
    pub fn statement(&self, face: &Face, statement: &Statement) -> String {
        self.part_of(face, |narrator| narrator.sentences(&[statement]))
    }

    /// The text of a keyword line: `Flying, protection from red`. A keyword with a cost has a line of its own.
    pub fn keywords(&self, face: &Face, keywords: &[Keyword]) -> String {
        Narrator::new(*self, face).keyword_lines(keywords).join("\n")
    }

    /// Writes a part of a face. If it uses a name that is declared elsewhere, the whole face is gone through first.
    fn part_of(&self, face: &Face, write: impl Fn(&mut Narrator) -> String) -> String {
        let mut narrator = Narrator::new(*self, face);
        let text = write(&mut narrator);
        if !narrator.met_unknown_name {
            return text;
        }
        narrator.members(&face.members);
        narrator.mentions.end_ability();
        write(&mut narrator)
    }

    fn parameters(&self, name: &str) -> Vec<ParameterKind> {
        match (self.find)(name).map(|definition| &definition.kind) {
            Some(DefinitionKind::Keyword { parameters, .. } | DefinitionKind::Action { parameters, .. }) => {
                parameters.iter().map(|it| it.kind).collect()
            }
            _ => Vec::new(),
        }
    }

    fn third_person(&self, verb: &str) -> String {
        match (self.find)(verb).map(|definition| &definition.kind) {
            Some(DefinitionKind::Action { third_person: Some(form), .. }) => form.text.to_string(),
            _ => cardwright_dsl::vocabulary::third_person(verb),
        }
    }
}

/// Writes one face's text from left to right, and remembers what it has said.
#[derive(Clone)]
struct Narrator<'a> {
    writer: Writer<'a>,
    card_name: String,
    /// What the object with the ability is called: `this creature`, or its name.
    own_name: String,
    /// Whether that object is an instant or a sorcery.
    of_spell: bool,
    /// Its printed size, if it has one.
    size: String,
    mentions: Mentions<'a>,
    met_unknown_name: bool,
    /// Whole sentences that are to follow the present one: `It can't be regenerated.`
    afterwords: Vec<String>,
    /// The letters that the present sentence must end by defining, each with its amount.
    definitions: Vec<(char, String)>,
    /// The letter for an amount that has to be said in a word: `X`, unless the card's cost has taken that.
    free_letter: char,
    /// The letters of the script that the ability has used so far, each with the one that the text has for it.
    letters: Vec<(char, char)>,
    /// The letters that the script defines at the end of the sentence being written.
    bindings: Vec<(Word, Term)>,
    /// The subject of the clause being written, or else of the last one.
    subject: Option<Term>,
    /// Whether the phrase being written is moved, and so is `from` its zone rather than `in` it.
    is_moved: bool,
    /// The adjective that each of several kickers declares, and its price.
    kickers: Vec<(String, String)>,
    /// What the trigger's amount counts: `1 life you lost`.
    event_unit: Option<String>,
    /// What `that recipient` is called: `that creature`.
    recipient: Option<Noun>,
    /// The zone that the ability works from, until the text has said so.
    unsaid_zone: Option<String>,
    /// Whether the verb being written acts on several things, so that `its owner's hand` is `their owners' hands`.
    of_several: bool,
    /// Whether the subject of the clause being written is abilities, which are activated rather than cast.
    of_abilities: bool,
    /// Whether the steps being written are done for each opponent.
    of_each_opponent: bool,
    /// Whether there has been a clash, which `you win` is then of, rather than of a flip.
    has_clashed: bool,
    /// Whether a test has asked that one player have the most of something.
    has_leader: bool,
    /// Whether colors have been picked that the text is yet to speak of.
    has_unsaid_colors: bool,
    /// Whether the statements say what holds all the time, rather than what is done.
    is_static: bool,
    /// Whether the ability has an event, which `that many` would mean.
    has_event: bool,

    /// Whether a test has found that a countered ability was a permanent's.
    is_source_a_permanent: bool,
    /// The letter that counts some things as the spell is cast, and one of those things.
    counted_on_casting: Option<(char, Noun)>,
    /// What the latest vote was on.
    ballot: Option<Term>,
    /// The blocks whose test is said by a heading, such as `Solved`.
    headed: Vec<Ability>,
}

impl<'a> Narrator<'a> {
    fn new(writer: Writer<'a>, face: &Face) -> Self {
        let has = |word: &str| face.types.iter().any(|it| it.text.eq_ignore_ascii_case(word));
        let of_spell = has(NounWord::Instant.text()) || has(NounWord::Sorcery.text());
        let is_named = of_spell || has(Adjective::Legendary.text()) || has(NounWord::Planeswalker.text());
        let subtypes = [
            Standard::Aura,
            Standard::Equipment,
            Standard::Vehicle,
            Standard::Saga,
            Standard::Case,
            Standard::Class,
            Standard::Spacecraft,
        ]
        .map(Standard::text);
        let types = [NounWord::Land, NounWord::Artifact, NounWord::Enchantment].map(NounWord::text);
        let own_name = match [NounWord::Creature.text()].into_iter().chain(subtypes).chain(types).find(|kind| has(kind))
        {
            _ if is_named => face.name.text.to_string(),
            Some(kind) => format!("this {kind}"),
            None => "this permanent".to_owned(),
        };
        Self {
            writer,
            card_name: face.name.text.to_string(),
            own_name,
            of_spell,
            size: face.size.as_ref().map(|size| size.text.to_string()).unwrap_or_default(),
            mentions: Mentions::new(writer.resolve),
            met_unknown_name: false,
            afterwords: Vec::new(),
            definitions: Vec::new(),
            free_letter: if face.cost.iter().flat_map(|cost| &cost.symbols).any(|symbol| symbol.text == "X") {
                'Y'
            } else {
                'X'
            },
            letters: Vec::new(),
            bindings: Vec::new(),
            subject: None,
            is_moved: false,
            kickers: Vec::new(),
            event_unit: None,
            recipient: None,
            unsaid_zone: None,
            of_several: false,
            of_abilities: false,
            of_each_opponent: false,
            has_clashed: false,
            has_leader: false,
            has_unsaid_colors: false,
            is_static: false,
            has_event: false,

            is_source_a_permanent: false,
            counted_on_casting: face.members.iter().find_map(|member| match member {
                Member::Ability(ability) => idiom::count_on_casting(ability),
                _ => None,
            }),
            ballot: None,
            headed: idiom::headed_blocks(face),
        }
    }

    /// Writes with another name for the object itself: `this spell`, `this card`.
    fn calling_itself<T>(&mut self, name: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.own_name, name.to_owned());
        let written = write(self);
        self.own_name = usual;
        written
    }

    /// Writes each of some alternatives as if the others had not been said.
    fn each_afresh<T>(&mut self, parts: &[T], write: impl Fn(&mut Self, &T) -> String) -> Vec<String> {
        let before = self.mentions.clone();
        let afresh = |part| {
            self.mentions.rewind_to(&before);
            write(self, part)
        };
        parts.iter().map(afresh).collect()
    }
}
