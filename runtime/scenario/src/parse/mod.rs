//! Reads a file line by line. A mistake spoils its own scenario and no other.

mod expectation;
mod phrases;
mod set_up;
mod source;

use cardwright_dsl::{Code, Diagnostic, nearest};
use cardwright_engine::{Fighters, MAX_SEATS, Player, Variant};
use cardwright_ir::Zone;

use self::set_up::{Possession, Setting, contradiction};
use self::source::{Read, Source, before, player, says, split_word};
use crate::syntax::{Action, Answer, BelongingKind, Declaration, Line, Mood, Move, Place, Scenario, Side, Verb};

/// The most cards that one player can start with.
const MAX_CARDS: usize = 2_000;
/// The most items in a list.
const MAX_ITEMS: usize = 500;
/// The most lines in a scenario.
pub(crate) const MAX_LINES: usize = 2_000;
/// The last turn that a scenario can name.
const MAX_TURN: u32 = 500;

/// The scenarios of a file, and its mistakes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Parsed {
    /// In the order of the file. One that has a mistake is here too, and fails when it is run.
    pub scenarios: Vec<Scenario>,
    /// The mistakes, all of which are errors.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
enum Field {
    Scenario,
    Choices,
    Seed,
    Rolls,
    Flips,
    OpeningHands,
    Players,
    Rules,
    Concede,
    At,
    Stop,
    Wait,
    Expect,
    Payments,
    Table(Setting),
    Of(Player, Deed),
}

/// What follows a player before a colon.
#[derive(Clone, Copy)]
enum Deed {
    Has(Possession),
    Chooses,
    Prefers,
    Move(Mood, Verb),
    Declare(Mood, Fighters),
}

const FIELDS: [(&str, Field); 22] = [
    ("Scenario", Field::Scenario),
    ("Choices", Field::Choices),
    ("Seed", Field::Seed),
    ("Rolls", Field::Rolls),
    ("Flips", Field::Flips),
    ("Opening hands", Field::OpeningHands),
    ("Players", Field::Players),
    ("Rules", Field::Rules),
    ("Start", Field::Table(Setting::Start)),
    ("Active player", Field::Table(Setting::Active)),
    ("Priority", Field::Table(Setting::Priority)),
    ("Out of the game", Field::Table(Setting::Left)),
    ("Day or night", Field::Table(Setting::TimeOfDay)),
    ("Attached", Field::Table(Setting::Ties(None))),
    ("Attacking", Field::Table(Setting::Ties(Some(Fighters::Attackers)))),
    ("Blocking", Field::Table(Setting::Ties(Some(Fighters::Blockers)))),
    ("Payments", Field::Payments),
    ("Concede", Field::Concede),
    ("At", Field::At),
    ("Stop", Field::Stop),
    ("Wait", Field::Wait),
    ("Expect", Field::Expect),
];

const DEEDS: [(&str, Deed); 30] = [
    ("battlefield", Deed::Has(Possession::Zone(Zone::Battlefield))),
    ("hand", Deed::Has(Possession::Zone(Zone::Hand))),
    ("graveyard", Deed::Has(Possession::Zone(Zone::Graveyard))),
    ("exile", Deed::Has(Possession::Zone(Zone::Exile))),
    ("library", Deed::Has(Possession::Zone(Zone::Library))),
    ("commander", Deed::Has(Possession::Zone(Zone::Command))),
    ("sideboard", Deed::Has(Possession::Zone(Zone::Outside))),
    ("life", Deed::Has(Possession::Life)),
    ("counters", Deed::Has(Possession::Counters)),
    ("mana", Deed::Has(Possession::Mana)),
    ("lands played", Deed::Has(Possession::LandsPlayed)),
    ("designations", Deed::Has(Possession::Belongings(BelongingKind::Designation))),
    ("emblems", Deed::Has(Possession::Belongings(BelongingKind::Emblem))),
    ("dungeon", Deed::Has(Possession::Belongings(BelongingKind::Room))),
    ("chooses", Deed::Chooses),
    ("prefers", Deed::Prefers),
    ("casts", Deed::Move(Mood::Does, Verb::Cast)),
    ("activates", Deed::Move(Mood::Does, Verb::Activate)),
    ("taps for mana", Deed::Move(Mood::Does, Verb::TapForMana)),
    ("plays", Deed::Move(Mood::Does, Verb::Play)),
    ("attacks", Deed::Declare(Mood::Does, Fighters::Attackers)),
    ("blocks", Deed::Declare(Mood::Does, Fighters::Blockers)),
    ("tries to attack", Deed::Declare(Mood::Tries, Fighters::Attackers)),
    ("tries to block", Deed::Declare(Mood::Tries, Fighters::Blockers)),
    ("cannot cast", Deed::Move(Mood::Cannot, Verb::Cast)),
    ("cannot activate", Deed::Move(Mood::Cannot, Verb::Activate)),
    ("cannot tap for mana", Deed::Move(Mood::Cannot, Verb::TapForMana)),
    ("cannot play", Deed::Move(Mood::Cannot, Verb::Play)),
    ("cannot attack", Deed::Declare(Mood::Cannot, Fighters::Attackers)),
    ("cannot block", Deed::Declare(Mood::Cannot, Fighters::Blockers)),
];

/// Everything that can stand before a colon, in the scenario that the start of a file ends in.
pub fn labels(text: &str) -> impl Iterator<Item = String> + use<> {
    let deeds = Player::seated(seats_in(text.lines().rev()))
        .flat_map(|player| DEEDS.map(|(deed, _)| format!("{player} {deed}")));
    FIELDS.map(|(label, _)| label.to_owned()).into_iter().chain(deeds)
}

/// The number of players that some lines give before they reach a `Scenario:` line.
fn seats_in<'s>(lines: impl Iterator<Item = &'s str>) -> usize {
    let fields = lines.filter_map(|line| line.split_once(':')).map(|(label, value)| (label.trim(), value.trim()));
    let stated = fields.take_while(|field| !says(field.0, "Scenario")).find(|field| says(field.0, "Players"));
    stated.and_then(|field| field.1.parse().ok()).unwrap_or(2).clamp(2, MAX_SEATS)
}

/// Reads the text of a `.scenario` file. Spans are offsets in that text.
pub fn parse(text: &str) -> Parsed {
    let source = Source::new(text);
    let mut parsed = Parsed::default();
    let mut length = 0;
    let lines: Vec<&str> = source.text.lines().map(str::trim).collect();
    for (number, &line) in (1..).zip(&lines) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let place = Place { number, text: line.to_owned() };
        let read = source.field(line).and_then(|(field, value)| {
            if matches!(field, Field::Scenario) {
                parsed.close();
                length = 0;
                let (name, span) = (value.to_owned(), source.span(line));
                source.seats.set(seats_in(lines[number..].iter().copied()));
                let sides = vec![Side::default(); source.seats.get()];
                parsed.scenarios.push(Scenario { name, span, line: number, sides, ..Scenario::default() });
            }
            length += 1;
            match parsed.scenarios.last_mut() {
                None => Err(source.mistake(Code::Misplaced, line, "this line is in no scenario", START)),
                Some(_) if length == MAX_LINES + 1 => {
                    let message = format!("a scenario has at most {MAX_LINES} lines");
                    Err(source.mistake(Code::TooLarge, line, message, "split it in two"))
                }
                Some(_) if value.is_empty() => {
                    let help = "write its value after the colon; an empty list is `nothing`";
                    Err(source.mistake(Code::MissingWords, line, "this line has no value", help))
                }
                Some(scenario) => source.read_line(scenario, field, (line, value), &place),
            }
        });
        if let Err(mistake) = read {
            parsed.report(place, *mistake);
        }
    }
    parsed.close();
    parsed
}

const START: &str = "start one with `Scenario:` and what it shows";

/// One answer, as a scenario of so many players reads it.
pub(crate) fn answer(text: &str, seats: usize) -> Option<crate::syntax::AnswerKind> {
    let source = Source::new(text);
    source.seats.set(seats);
    source.answer(&source.text).ok()
}

/// Likewise, one reference.
pub(crate) fn reference(text: &str, seats: usize) -> Option<crate::syntax::Reference> {
    let source = Source::new(text);
    source.seats.set(seats);
    source.reference(&source.text).ok()
}

impl Parsed {
    fn report(&mut self, place: Place, mistake: Diagnostic) {
        if let Some(scenario) = self.scenarios.last_mut() {
            scenario.mistake.get_or_insert_with(|| (place, mistake.message.clone()));
        }
        self.diagnostics.push(mistake);
    }

    /// Checks the latest scenario as a whole.
    fn close(&mut self) {
        let Some(scenario) = self.scenarios.last().filter(|scenario| scenario.mistake.is_none()) else { return };
        let (code, message, help) = if scenario.lines.is_empty() {
            (Code::MissingField, "this scenario tests nothing", "add a move or an `Expect:` line")
        } else if let Some(found) = contradiction(scenario) {
            found
        } else if !scenario.is_searched && scenario.sides.iter().any(|side| !side.prefers.is_empty()) {
            (
                Code::Misplaced,
                "`prefers` orders a search, and this scenario is strict",
                "write `chooses`, or add `Choices: any`",
            )
        } else {
            return;
        };
        let place = Place { number: scenario.line, text: format!("Scenario: {}", scenario.name) };
        self.report(place, Diagnostic::new(code, scenario.span, message, help));
    }
}

impl Source {
    /// What kind of line this is, and its value.
    fn field<'s>(&self, line: &'s str) -> Read<(Field, &'s str)> {
        let Some((label, value)) = line.split_once(':') else {
            let help = "write `Field: value`, or start a comment with `#`";
            return Err(self.mistake(Code::Syntax, line, "this line has no colon", help));
        };
        let (label, value) = (label.trim_end(), value.trim());
        let (first, rest) = split_word(label);
        let deed = DEEDS.iter().find(|(words, _)| says(rest, words));
        let unknown = |piece: &str, known: &[&str], help: &str| {
            let mistake = self.mistake(Code::UnknownField, piece, format!("a scenario has no `{label}` line"), help);
            Box::new(mistake.suggesting(nearest(piece, known.iter().copied())))
        };
        match (player(first), deed) {
            (Some(player), Some(&(_, deed))) => Ok((Field::Of(self.seated(player, first)?, deed), value)),
            (None, Some(_)) => Err(self.mistake(
                Code::UnknownWord,
                first,
                format!("`{first}` is not a player"),
                "write `A`, `B` or the letter of a later seat",
            )),
            (Some(_), None) => {
                let known = DEEDS.map(|it| it.0);
                Err(unknown(rest, &known, &format!("after the player, write one of: {}", known.join(", "))))
            }
            (None, None) => {
                let field = FIELDS.iter().find(|(word, _)| says(label, word)).map(|&(_, field)| (field, value));
                let known = FIELDS.map(|it| it.0);
                field.ok_or_else(|| {
                    unknown(label, &known, &format!("start with a player or one of: {}", known.join(", ")))
                })
            }
        }
    }

    fn read_line(&self, scenario: &mut Scenario, field: Field, (line, value): (&str, &str), place: &Place) -> Read<()> {
        if matches!(field, Field::Players | Field::Rules | Field::Table(_) | Field::Of(_, Deed::Has(_)))
            && !scenario.lines.is_empty()
        {
            let help = "move it above the first move or expectation, or start another scenario";
            return Err(self.mistake(Code::Misplaced, line, "the game has already begun", help));
        }
        let mut add = |action| scenario.lines.push(Line { place: place.clone(), action });
        match field {
            Field::Scenario => {}
            Field::Choices if says(value, "any") || says(value, "strict") => scenario.is_searched = says(value, "any"),
            Field::Choices => return Err(self.unknown(value, "a way to make choices", &["any", "strict"])),
            Field::OpeningHands => scenario.opening_hand = self.number(value, 0..=7)? as u8,
            Field::Seed => self.seed(scenario, value)?,
            Field::Table(setting) => self.setting(scenario, setting, value, place)?,
            Field::Payments if says(value, "asked") || says(value, "automatic") => {
                scenario.asks_payments = says(value, "asked")
            }
            Field::Payments => return Err(self.unknown(value, "a way to pay", &["asked", "automatic"])),
            Field::Rolls => {
                for roll in value.split(';') {
                    scenario.rolls.push(self.number(roll.trim(), 1..=u8::MAX.into())? as u8);
                }
            }
            Field::Flips => {
                const SIDES: [&str; 4] = ["win", "heads", "lose", "tails"];
                for flip in value.split(';').map(str::trim) {
                    let side = SIDES.iter().position(|side| side.eq_ignore_ascii_case(flip));
                    scenario.flips.push(side.ok_or_else(|| self.unknown(flip, "the outcome of a flip", &SIDES))? < 2);
                }
            }
            Field::Players if self.number(value, 2..=MAX_SEATS as i64)? as usize == scenario.sides.len() => {}
            Field::Players => {
                return Err(self.mistake(Code::Misplaced, line, "an earlier line gives another number", "keep one"));
            }
            Field::Rules if says(value, "commander") => scenario.variant = Variant::Commander,
            Field::Rules if says(value, "ordinary") => scenario.variant = Variant::Ordinary,
            Field::Rules => return Err(self.unknown(value, "a set of rules", &["commander", "ordinary"])),
            Field::Concede => add(Action::Concede(self.player(value)?)),
            Field::At => add(Action::At(self.moment(value)?)),
            Field::Stop => add(Action::Stop(self.moment(value)?)),
            Field::Wait if says(value, "stack empty") => add(Action::WaitForEmptyStack),
            Field::Wait if says(value, "one resolves") => add(Action::WaitForOne),
            Field::Wait if says(value, "a decision") => add(Action::WaitForDecision),
            Field::Wait if let Some(holder) = before(value, "has priority") => {
                add(Action::WaitForPriority(self.player(holder)?))
            }
            Field::Wait => {
                let known = ["stack empty", "one resolves", "B has priority", "a decision"];
                return Err(self.unknown(value, "something to wait for", &known));
            }
            Field::Expect => add(Action::Expect(self.expectation(value)?)),
            Field::Of(player, Deed::Move(mood, verb)) => {
                let (card, targets) = self.aimed(value)?;
                add(Action::Move(Move { player, mood, verb, card, targets }));
            }
            Field::Of(player, Deed::Declare(mood, fighters)) => {
                add(Action::Declare(Declaration { player, mood, fighters, pairs: self.pairs(value, fighters)? }));
            }
            Field::Of(player, Deed::Has(it)) => {
                self.add_possession(&mut scenario.sides[player.index()], it, value, place)?
            }
            Field::Of(player, deed @ (Deed::Chooses | Deed::Prefers)) => {
                let side = &mut scenario.sides[player.index()];
                let answers = if matches!(deed, Deed::Chooses) { &mut side.chooses } else { &mut side.prefers };
                for item in self.list(value)? {
                    answers.push(Answer { place: place.clone(), text: item.to_owned(), kind: self.answer(item)? });
                }
            }
        }
        Ok(())
    }
}
