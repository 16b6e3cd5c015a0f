//! A decision as its player is asked it: what the answer will do, and what it is about.
//!
//! The words are made only when a caller asks for them, from the tasks that are waiting and the IR of their scripts.

mod actions;
mod amounts;
mod casting;
mod combat;
mod effects;
pub(crate) mod english;
mod kinds;
pub(crate) mod names;
mod nouns;
mod offers;
mod options;
mod rules;
mod script;
mod steps;
mod targets;
pub(crate) mod writer;

use cardwright_ir::{AbilityKind, Zone};
use serde::Serialize;

use self::english::{capitalized, spaced};
use self::names::Names;
use crate::procedures::Frame;
use crate::state::object::Flags;
use crate::{Choice, Decision, Entity, Game, Purpose};

/// The most cards that are shown with a question.
const MOST_SHOWN: usize = 20;

/// A decision in words, for the player who must answer it. It tells them nothing that they do not know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wording {
    /// The question.
    pub text: String,
    /// One for each of the decision's options.
    pub labels: Vec<Label>,
    /// The objects and players to point out while it is asked.
    pub marks: Vec<Mark>,
    /// The cards that it is about, and that are not in plain sight.
    pub cards: Vec<Entity>,
}

/// An option in words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// What taking it does. Two options have the same words only if they are like cards in a hidden zone, or like
    /// sources of mana.
    pub text: String,
    /// The object or player that stands for it on the table.
    pub object: Option<Entity>,
    /// The other objects that it speaks of.
    pub about: Vec<Entity>,
    /// It is a move that is not what a card is usually played for: another face, another cost or an ability.
    pub is_unusual: bool,
}

/// An object or a player that a question points out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// What is pointed out.
    pub object: Entity,
    /// A few words on its part, such as `2 damage`, or none.
    pub note: String,
    /// The question is about it. Otherwise it was picked in an earlier one.
    pub is_subject: bool,
}

/// Puts one decision into words.
struct Asker<'g> {
    game: &'g Game<'g>,
    names: &'g Names<'g>,
    decision: &'g Decision,
    marks: Vec<Mark>,
    cards: Vec<Entity>,
    /// The words that the question has settled for some options, with what they speak of.
    labels: Vec<(Choice, String, Vec<Entity>)>,
}

/// `don't pay`, where the verb can stand alone.
fn refusal_of(deed: &str) -> String {
    let verbs = ["pay", "cast", "play", "draw", "discard", "sacrifice", "reveal", "search", "splice"];
    let verb = verbs.into_iter().find(|verb| deed.split(' ').next() == Some(verb));
    verb.map_or("no".to_owned(), |verb| format!("don't {verb}"))
}

impl Game<'_> {
    /// The present decision as a question to its player.
    pub fn prompt(&self) -> String {
        let names = Names::new(self, self.engine.control.decision.player);
        Asker::new(&names).text()
    }

    /// Likewise, with its options and what it is about.
    pub fn wording(&self) -> Wording {
        let names = Names::new(self, self.engine.control.decision.player);
        let mut asker = Asker::new(&names);
        let text = asker.text();
        asker.marks.sort_by_key(|mark| !mark.is_subject);
        Wording { text, labels: asker.labels(), marks: asker.marks, cards: asker.cards }
    }
}

impl<'g> Asker<'g> {
    fn new(names: &'g Names<'g>) -> Self {
        let (marks, cards, labels) = Default::default();
        Self { game: names.game, names, decision: &names.game.engine.control.decision, marks, cards, labels }
    }

    fn text(&mut self) -> String {
        let question = self.question();
        match self.decision.acting_for {
            own if own == self.decision.player => question,
            other => format!("For {}: {question}", self.names.player(other)),
        }
    }

    fn question(&mut self) -> String {
        if self.game.outcome().is_some() {
            return "The game is over.".to_owned();
        } else if self.game.engine.control.postponed.is_some() {
            return self.headed(&["The player who was to choose has left. Who chooses in their place?"]);
        }
        if let Some(question) = self.game.engine.asking_script().and_then(|script| self.of_script(script)) {
            return question;
        }
        match self.decision.purpose {
            Purpose::Face => self.headed(&["Which of its faces will you play?"]),
            Purpose::Way => self.way(),
            Purpose::OptionalCost => self.optional_cost(),
            Purpose::Splice(card) => self.splice(card),
            Purpose::OrderSplices => self.headed(&["Which spliced card's text comes next?"]),
            Purpose::X => self.x(),
            Purpose::Mode => self.mode(),
            Purpose::PayLife | Purpose::Payment | Purpose::CostlyPayment => self.payment(),
            Purpose::Target { .. } | Purpose::Divide(_) | Purpose::Chooser | Purpose::Quality => self.target(),
            Purpose::Retarget(old) => self.new_target(old),
            Purpose::Attack
            | Purpose::Block
            | Purpose::Band
            | Purpose::Defender
            | Purpose::AssignAsUnblocked
            | Purpose::AssignDamage(_)
            | Purpose::AssignAhead(_) => self.of_combat(),
            Purpose::Priority
            | Purpose::StepBegins { .. }
            | Purpose::StepEnded(_)
            | Purpose::Mulligan
            | Purpose::Companion
            | Purpose::Choose(_)
            | Purpose::Search(_)
            | Purpose::May
            | Purpose::Branch
            | Purpose::Number
            | Purpose::ManaType
            | Purpose::Arrange
            | Purpose::ArrangeGraveyard
            | Purpose::OrderTriggers
            | Purpose::OrderDoers
            | Purpose::Replacement
            | Purpose::Shield(_)
            | Purpose::Enchant
            | Purpose::Protector
            | Purpose::Legend
            | Purpose::Untap
            | Purpose::RevealDrawn
            | Purpose::CommandZone
            | Purpose::Vote
            | Purpose::Venture => self.of_rules(),
        }
    }

    fn frame(&self) -> Option<&'g Frame> {
        self.game.engine.control.frames.last()
    }

    fn source_name(&self) -> String {
        self.decision.source.map(|it| self.names.full(it)).unwrap_or_default()
    }

    /// The object that asks, with the keyword that it asks by: `Sidisi's Faithful (exploit)`.
    fn heading(&self) -> String {
        let keyword = self.decision.source.zip(self.decision.ability).and_then(|(source, id)| {
            let (ability, text) = (self.game.pool().ability(id), self.game.text_on(source, id).to_lowercase());
            let is_cost = matches!(ability.kind, AbilityKind::Casting(_));
            ability.tags.first().filter(|tag| !is_cost && text.starts_with(tag.as_str()))
        });
        spaced(&[capitalized(&self.source_name()), keyword.map(|it| format!("({it})")).unwrap_or_default()])
    }

    /// Some sentences after the name of the object that asks.
    fn headed(&self, sentences: &[impl AsRef<str>]) -> String {
        match self.decision.source {
            Some(_) => format!("{}: {}", self.heading(), spaced(sentences)),
            None => spaced(sentences),
        }
    }

    /// How far a choice of several things has got.
    fn progress(&self) -> String {
        match self.decision.picked.len() {
            0 => String::new(),
            count => format!("({count} chosen so far.)"),
        }
    }

    fn mark(&mut self, object: Entity, note: String, is_subject: bool) {
        if !self.game.engine.record(object).exists() || !self.names.can_point_at(object) {
            return;
        }
        match self.marks.iter_mut().find(|mark| mark.object == object) {
            Some(mark) => {
                mark.is_subject |= is_subject;
                if !note.is_empty() {
                    mark.note = if mark.note.is_empty() { note } else { format!("{}, {note}", mark.note) };
                }
            }
            None => self.marks.push(Mark { object, note, is_subject }),
        }
    }

    /// Points out what the question is about: on the table if it is there, and otherwise by showing its card.
    fn point_out(&mut self, things: impl IntoIterator<Item = Entity>) {
        for thing in things {
            // A permanent that is entering is not on the table yet.
            let record = self.game.engine.record(thing);
            let Some(thing) = (if record.is(Flags::ENTERING) { record.link } else { Some(thing) }) else { continue };
            let record = self.game.engine.record(thing);
            let is_in_hand = record.is_in(Zone::Hand) && record.owner == self.names.viewer;
            if is_in_hand || matches!(record.zone, None | Some(Zone::Battlefield | Zone::Stack)) {
                if thing != self.names.viewer.entity() && !self.decision.options.contains(&Choice::Entity(thing)) {
                    self.mark(thing, String::new(), true);
                }
            } else {
                self.show(thing);
            }
        }
    }

    fn show(&mut self, card: Entity) {
        let is_there = self.game.engine.record(card).exists() && self.names.knows(card);
        if is_there && !self.cards.contains(&card) && self.cards.len() < MOST_SHOWN {
            self.cards.push(card);
        }
    }

    fn label(&mut self, choice: Choice, words: &str) {
        self.labels.push((choice, capitalized(words), Vec::new()));
    }

    /// Labels a yes and a no with what is done.
    fn label_deed(&mut self, deed: &str) {
        const LONGEST: usize = 48;
        if deed.len() <= LONGEST && !deed.starts_with("have ") {
            self.label(Choice::Yes, deed);
            self.label(Choice::No, &refusal_of(deed));
        }
    }
}
