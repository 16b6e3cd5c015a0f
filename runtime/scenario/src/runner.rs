//! From a scenario to its verdict.

use cardwright_engine::position::Remark;
use cardwright_engine::{Game, Placed, Pool, Setup};
use cardwright_ir::{Symbol, Zone};
use rustc_hash::FxHashSet;

use crate::arranging::{Placements, is_placed};
use crate::catalog::Catalog;
use crate::play::{Play, Script};
use crate::search::{MAX_POSITIONS, Miss, search};
use crate::syntax::{Action, Place, Scenario};

/// The library of a player who is given none.
const DEFAULT_LIBRARY: (usize, &str) = (40, "Mountain");

/// How a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every move was made, and every expectation held.
    Passed,
    /// It names a card that is unknown or unfinished, as this says.
    Skipped(String),
    /// One of its lines has a mistake, could not be carried out, or did not hold.
    Failed(Failure),
}

/// Where a scenario failed, and why. It displays as one line, without the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The number of the line that failed, from 1.
    pub line: usize,
    /// What that line says.
    pub text: String,
    /// What was found instead, or why the move is illegal.
    pub found: String,
    /// The game so far, a sentence to an entry.
    pub log: Vec<String>,
}

impl Failure {
    pub(crate) fn new(place: &Place, found: String) -> Self {
        Self { line: place.number, text: place.text.clone(), found, log: Vec::new() }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "line {}, `{}`: {}", self.line, self.text, self.found)
    }
}

/// Plays scenarios with the cards of a pool.
pub struct Runner<'p> {
    pool: &'p Pool,
    catalog: Catalog<'p>,
}

impl<'p> Runner<'p> {
    /// Indexes the pool's names, so make one runner for many scenarios.
    pub fn new(pool: &'p Pool) -> Self {
        Self { pool, catalog: Catalog::new(pool) }
    }

    /// Plays a scenario in a new game. The verdict is the same every time.
    pub fn run(&self, scenario: &Scenario) -> Verdict {
        match self.prepare(scenario) {
            Ok((script, game)) => {
                search(&Play::new(&script, game)).map_or_else(|miss| self.judge(*miss), |()| Verdict::Passed)
            }
            Err(verdict) => verdict,
        }
    }

    /// The game as the last line of a strict scenario leaves it, or why it does not get there.
    #[doc(hidden)]
    pub fn play(&self, scenario: &Scenario) -> Result<Game<'p>, Verdict> {
        let (script, game) = self.prepare(scenario)?;
        let mut play = Play::new(&script, game);
        match play.advance() {
            Ok(_) => Ok(Game::resume(self.pool, play.game().clone().save()).expect("it is of this pool")),
            Err(fault) => Err(self.judge(Miss { play, fault, gave_up: false, had_choices: false })),
        }
    }

    fn prepare(&self, scenario: &Scenario) -> Result<(Script, Game<'p>), Verdict> {
        if let Some((place, message)) = &scenario.mistake {
            return Err(Verdict::Failed(Failure::new(place, message.clone())));
        }
        let setup = self.setup(scenario).map_err(Verdict::Skipped)?;
        let mut script = self.script(scenario).map_err(Verdict::Skipped)?;
        script.placements = Placements::of(&script.scenario, self.pool, &self.catalog)?;
        for line in &scenario.lines {
            if let Action::Expect(expectation) = &line.action {
                expectation
                    .check_words(&self.catalog)
                    .map_err(|found| Verdict::Failed(Failure::new(&line.place, found)))?;
            }
        }
        Ok((script, Game::new(self.pool, &setup)))
    }

    /// A token need not be one that any card makes, for a scenario may expect none of it.
    fn spelling(&self, name: &str) -> Result<String, String> {
        let token = name.to_lowercase().ends_with(" token").then_some(name);
        self.catalog.spelling(name).or(token).map(str::to_owned).ok_or_else(|| self.catalog.lack(name))
    }

    fn setup(&self, scenario: &Scenario) -> Result<Setup, String> {
        let mut setup = Setup::default();
        (setup.seed, setup.variant) = (scenario.seed, scenario.variant);
        (setup.rolls, setup.flips) = (scenario.rolls.clone(), scenario.flips.clone());
        setup.opening_hand = scenario.opening_hand;
        setup.sides.resize_with(scenario.sides.len(), Default::default);
        let settings = &mut setup.settings;
        (settings.every_priority, settings.step_pauses, settings.keep_log) = (true, true, true);
        (settings.offer_mana_abilities, settings.order_triggers) = (true, true);
        settings.choose_payments = scenario.is_searched || scenario.asks_payments;
        for (written, side) in scenario.sides.iter().zip(&mut setup.sides) {
            side.life = written.life.unwrap_or(scenario.variant.starting_life());
            for stock in &written.cards {
                let card = self.catalog.card(&stock.name.text);
                if let Some(card) = card
                    .as_ref()
                    .ok()
                    .map(|&it| self.pool.card(it))
                    .filter(|it| it.is_for_two && scenario.sides.len() > 2)
                {
                    return Err(format!("`{}` is only for games of two", card.name));
                } else if is_placed(scenario, written, stock, &self.catalog) {
                    continue;
                }
                let card = card?;
                let list = match stock.zone {
                    Zone::Library => &mut side.library,
                    Zone::Hand => &mut side.hand,
                    Zone::Graveyard => &mut side.graveyard,
                    Zone::Exile => &mut side.exile,
                    Zone::Command => &mut side.commanders,
                    Zone::Outside => &mut side.sideboard,
                    Zone::Battlefield | Zone::Stack => {
                        let mut placed = Placed::from(card);
                        for remark in &stock.remarks {
                            match remark {
                                Remark::Counters(kind, count) => placed.counters.push((Symbol::of(kind), *count)),
                                _ => placed.tapped = true,
                            }
                        }
                        side.battlefield.extend(std::iter::repeat_n(placed, stock.count));
                        continue;
                    }
                };
                list.extend(std::iter::repeat_n(card, stock.count));
            }
            if !written.has_library && !written.has_left {
                side.library = vec![self.catalog.card(DEFAULT_LIBRARY.1)?; DEFAULT_LIBRARY.0];
            }
        }
        Ok(setup)
    }

    /// The scenario with its names as the cards spell them.
    fn script(&self, scenario: &Scenario) -> Result<Script, String> {
        let mut scenario = scenario.clone();
        let mut names = FxHashSet::default();
        for name in scenario.names_mut() {
            name.text = self.spelling(&name.text)?;
            names.insert(name.text.clone());
        }
        for name in scenario.answered_names_mut() {
            name.text = self.catalog.spelling(&name.text).unwrap_or(&name.text).to_owned();
            names.insert(name.text.clone());
        }
        let mut words: FxHashSet<Symbol> = names.iter().map(|name| Symbol::of(name)).collect();
        let cards = names.iter().map(String::as_str).chain([DEFAULT_LIBRARY.1]).filter_map(|name| self.pool.find(name));
        for face in cards.map(|card| self.pool.card(card)).flat_map(|card| card.faces.iter().chain(&card.tokens)) {
            words.extend(face.subtypes.iter().chain([&face.name]).map(|name| name.symbol()));
        }
        Ok(Script { scenario, words, placements: Placements::default() })
    }

    fn judge(&self, Miss { play, fault, gave_up, had_choices }: Miss<'_>) -> Verdict {
        if let Some(name) =
            play.unusable_name(|name| self.catalog.is_unfinished(name), |name| self.catalog.spelling(name).is_none())
        {
            return Verdict::Skipped(self.catalog.lack(name));
        }
        let note = match (gave_up, had_choices) {
            (true, _) => {
                format!(" (in the nearest line of play; the search gave up, at its limit of {MAX_POSITIONS} positions)")
            }
            (false, true) => " (in the nearest line of play; every one was tried)".to_owned(),
            (false, false) => String::new(),
        };
        let game = play.game();
        let log = game.log().iter().filter_map(|entry| game.narrate(entry, None)).collect();
        Verdict::Failed(Failure { log, ..Failure::new(&fault.place, fault.found + &note) })
    }
}
