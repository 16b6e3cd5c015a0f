//! How rules text says each built-in verb, and what a step with it means for the words that follow.
//!
//! A regular verb is `step(acts_on).event(event::acts_on)`: its own words, and then a noun phrase.

use std::sync::LazyLock;

use cardwright_grammar::ast::{VerbPhrase, Word};

use super::grammar::verb::{Subject, change, choice, damage, faces, mana, movement, resource, retarget, rule, token};
use super::grammar::verb::{acts_on, acts_on_one, alone, gain_or_lose, impersonal};
use super::grammar::{Steps, happening as event, turn};
use super::input::{Input, NO, Parsed};
use crate::known::{Typed, Verb};

/// Reads what follows a verb's words, in a step or an effect.
pub type StepParser = fn(&mut Input, Subject, Verb) -> Parsed<Steps>;
/// Likewise in a trigger, a replacement, a ban or a question about the past.
pub type EventParser = fn(&mut Input, Verb) -> Parsed<VerbPhrase>;

#[deny(clippy::wildcard_enum_match_arm)]
fn teach(verb: Verb) -> English {
    use Doer::{Anything, Combatant, Object, Permanent};
    let it = English::new(verb);
    match verb {
        Verb::Activate => it.event(event::acts_on_one),
        Verb::Add => it.step(mana::add),
        Verb::AssignDamageAsThoughUnblocked => it.step_as("assign", rule::assign).continuous(),
        Verb::Attach => it.step(change::attach).on_permanents(),
        Verb::Attack => it.step(rule::requirement).event(event::attack_or_block).by(Combatant).on_anything(),
        Verb::Be => it.step(change::become_).event(|input, _| event::passive(input)).by(Anything).continuous(),
        Verb::BeActivated | Verb::BeCast | Verb::BePlayed => it.passive(event::done_by),
        Verb::BeAttached => it.passive(event::attached),
        Verb::BeBlocked => it.by(Permanent),
        Verb::BeCountered => it.passive(event::done_by).of(Verb::Counter),
        Verb::BeDealt => it.passive(event::dealt).of(Verb::Deal),
        Verb::BeDestroyed => it.passive(event::done_by).of(Verb::Destroy),
        Verb::BeDiscarded => it.passive(event::done_by).of(Verb::Discard),
        Verb::BeExiled => it.passive(event::exiled).of(Verb::Exile),
        Verb::BePut => it.passive(event::put_there).of(Verb::Put).by(Object),
        Verb::BeRemoved => it.passive(event::removed),
        Verb::BeReturned => it.passive(event::returned).of(Verb::Return),
        Verb::BeSacrificed => it.passive(event::done_by).of(Verb::Sacrifice),
        Verb::BeTurnedFaceUp => it.passive(event::alone),
        Verb::Become => it.step(change::become_).event(event::become_).by(Permanent).continuous(),
        Verb::BecomeAttached => it.event(event::attached),
        Verb::BecomeBlocked => it.event(event::blocked).participle("blocked", event::blocked),
        Verb::BecomeDay | Verb::BecomeNight => it.step(faces::time_of_day),
        Verb::BecomePrepared | Verb::BecomeUnprepared => it.step(alone).by(Permanent),
        Verb::BecomeTheTargetOf => it.event(event::acts_on),
        Verb::BecomeUnattached => it.event(event::unattached),
        Verb::Begin => it.event(turn::begin),
        Verb::Block => it.step(rule::requirement).event(event::attack_or_block).by(Permanent),
        Verb::Cast => it.step(rule::play).event(event::takes).event_as("kick", event::kick),
        Verb::ChangeATargetOf => it.step(retarget::one),
        Verb::ChangeTheTargetOf => it
            .step(retarget::all)
            .step_as("change the targets of", retarget::all)
            .step_as("change any targets of", retarget::any)
            .step_as("change the target to", retarget::of_that_spell),
        Verb::Choose => it.step(choice::choose).step_as("name", choice::name).result("picked"),
        Verb::CommitACrime => it.event(event::alone),
        Verb::Complete => it.event(event::complete),
        Verb::Control => it.step(change::control).continuous(),
        Verb::Copy => it.step(choice::copy).event(event::takes).displacing("made"),
        Verb::Cost => it.step(|input, subject, _| rule::cost_change(input, subject.ok_or(NO)?)).continuous(),
        Verb::Counter => it.step(acts_on).event(event::takes).displacing(AFFECTED),
        Verb::Create => it.step(token::create).event(event::takes).result("made"),
        Verb::Deal => it
            .step(damage::deal)
            .step_as("double all", damage::double)
            .event(event::deal)
            .by(Object)
            .on_anything()
            .result("hit"),
        Verb::Destroy => it.step(movement::destroy).on_permanents().displacing("buried"),
        Verb::Die => it.event(event::die_or_leave).of(Verb::Destroy).by(Object),
        Verb::Discard => it.step(movement::picks).event(event::takes).displacing("buried"),
        Verb::Do => it.step(rule::does_not),
        Verb::DoNothing => it.step_as("gain no life", impersonal),
        Verb::Double => it.step(crate::read::grammar::verb::double::double).on_permanents(),
        Verb::Draw => it.step(resource::draw_or_mill).event(event::takes).displacing("drawn"),
        Verb::EndTheTurn => it.step(impersonal),
        Verb::Enter => it.step(change::enter).event(event::enter).of(Verb::Put).by(Object).continuous(),
        Verb::ExchangeControlOf => it.step(|input, _, verb| acts_on(input, None, verb)),
        Verb::ExchangeLifeTotals => it.step(alone).step_as("exchange", resource::exchange_with_size),
        Verb::ExchangeLifeTotalsWith => it.step(acts_on_one).on_anything(),
        Verb::Exile => it.step(movement::exile).displacing("banished"),
        Verb::Expend => it.event(event::expend),
        Verb::Flip => it.step(change::flip).event(event::flip),
        Verb::Gain | Verb::Lose => it.step(gain_or_lose).event(event::stake).by(Permanent),
        Verb::GainControlOf => it.step(acts_on).event(event::acts_on_one).on_permanents().continuous(),
        Verb::Get => it.step(change::get).by(Permanent),
        Verb::GoUnblocked => it.event_as("attack and is|are not blocked", event::alone),
        Verb::Have => {
            it.step(gain_or_lose).step_as("change", super::grammar::verb::size::change).by(Anything).continuous()
        }
        Verb::Leave => it.event(event::die_or_leave).by(Object),
        Verb::LockADoorOf => {
            it.step(acts_on_one).step_as("lock or unlock a door of", faces::lock_or_unlock).on_permanents()
        }
        Verb::LookAt => it.step(movement::picks).displacing("seen"),
        Verb::LoseControlOf => it.event(event::acts_on_one),
        Verb::Mill => {
            it.step(resource::draw_or_mill).event(event::takes).participle("milled", event::alone).displacing("buried")
        }
        Verb::Move => it.step(resource::move_counters),
        Verb::Note => it.step_as("count", resource::count),
        Verb::Mutate => it.event(event::alone).by(Permanent),
        Verb::Pay => it.step(resource::pay),
        Verb::PhaseIn => it.event(event::alone),
        Verb::PhaseOut => it.step(alone).event(event::alone).by(Permanent),
        Verb::Play => it.step(rule::play).event(event::takes),
        Verb::Prevent => it.step(damage::prevent).this_way("prevented").on_anything(),
        Verb::Produce => it.step(mana::produce).by(Object),
        Verb::Put => it
            .step(movement::put)
            .step_as("distribute", resource::distribute)
            .step_as("give", super::grammar::verb::counters::give)
            .event(event::put)
            .result("moved"),
        Verb::Regenerate => it.step(acts_on).on_permanents(),
        Verb::Remove => it.step(resource::remove).event(event::remove).on_permanents(),
        Verb::Return => it.step(movement::moves).result("moved"),
        Verb::Reveal => it.step(movement::picks).event(event::takes).this_way("revealed").displacing("shown"),
        Verb::Reword => it.step_as("change the text of", choice::reword).continuous(),
        Verb::Roll => it.step(super::grammar::chance::roll).event(super::grammar::chance::rolling),
        Verb::Sacrifice => it.step(movement::picks).event(event::takes).on_permanents().displacing("buried"),
        Verb::Search => it.step(movement::search).event(event::search).displacing("found"),
        Verb::Separate => it.step(super::grammar::piles::separate),
        Verb::Share => it.by(Anything),
        Verb::Shuffle => it.step(movement::shuffle).event(event::shuffle).displacing(AFFECTED),
        Verb::Skip => it.step(rule::skip),
        Verb::StayTapped => it.by(Permanent),
        Verb::SwitchPowerAndToughness => it.step_as("switch", change::switch).by(Permanent).continuous(),
        Verb::Take => it.step(resource::extra_turns),
        Verb::Tap => it.step(rule::tap_or_untap).event(event::tap).participle("tapped", event::tapped).on_permanents(),
        Verb::Transform => it.step(acts_on).step_as("convert", acts_on).event(event::transform),
        Verb::Turn => it.step(change::turn),
        Verb::Unattach => it.step(change::unattach),
        Verb::UnlockADoorOf => it
            .step(acts_on_one)
            .step_as("unlock a locked door of", acts_on_one)
            .event(event::acts_on_one)
            .on_permanents(),
        Verb::UnlockTheLastDoorOf => it.event(event::acts_on_one),
        Verb::UnlockThisDoor => it.event(event::alone),
        Verb::Untap => it.step(rule::tap_or_untap).event(event::takes).by(Permanent).on_permanents(),
        Verb::Win => it.step(resource::win).event(event::stake),

        // No English begins with these. They come of another verb's parser, of a condition or of a whole sentence.
        Verb::AssignDamageByToughness
        | Verb::BeIncreasedBy
        | Verb::BeReducedBy
        | Verb::GainTheAbilitiesBelow
        | Verb::IgnoreTheLegendRule
        | Verb::KeepUnspentMana
        | Verb::NeverTrigger
        | Verb::SpendOnly
        | Verb::StaySilent
        | Verb::SurviveWithoutLife
        | Verb::ChooseAttackers
        | Verb::ChooseBlockers
        | Verb::TriggerAgain => it.continuous(),
        Verb::CallAVoteOn => it.on_anything().result("elected"),
        Verb::ControlTheNextTurnOf => it.on_anything(),
        Verb::StayGoaded | Verb::UseLoyaltyAbilities | Verb::DoublePower | Verb::DoubleToughness => {
            it.by(Permanent).continuous()
        }
        Verb::KeepUnspent | Verb::PayLifeFor | Verb::SpendNoMana | Verb::SpendOnlyManaFrom => it.continuous(),
        Verb::BeDay
        | Verb::BeNight
        | Verb::ChangeBetweenDayAndNight
        | Verb::Meld
        | Verb::BeChosen
        | Verb::ReachLevel
        | Verb::RollADie
        | Verb::RollDice
        | Verb::Toss
        | Verb::BeYourCommander
        | Verb::BePrevented
        | Verb::BeRegenerated
        | Verb::BeSpent
        | Verb::BeTargeted
        | Verb::BeginningOf
        | Verb::ChooseNewTargetsFor
        | Verb::DrawTheGame
        | Verb::EndThisEffect
        | Verb::Own
        | Verb::Proceed
        | Verb::ReachChapter
        | Verb::Resolve
        | Verb::SpendManaAsAnyColor
        | Verb::SpendManaAsAnyType
        | Verb::LoseAllUnspentMana
        | Verb::ThereBe => it,

        // Only keywords and hand-written scripts have these.
        Verb::BeProtectedFrom
        | Verb::Claim
        | Verb::ComeUnder
        | Verb::DescendInto
        | Verb::Pair
        | Verb::PayFor
        | Verb::ReachRoom
        | Verb::ReceiveEmblem
        | Verb::Disclose
        | Verb::Forget
        | Verb::StopBeing => it,
    }
}

static ENGLISH: LazyLock<Vec<English>> = LazyLock::new(|| Verb::ALL.iter().copied().map(teach).collect());

pub fn all() -> &'static [English] {
    &ENGLISH
}

/// What is known of a verb, unless it is a defined action.
pub fn english(verb: &Word) -> Option<&'static English> {
    verb.verb().map(|verb| &ENGLISH[verb as usize])
}

/// What a step's result is called, if nothing better.
pub const AFFECTED: &str = "affected";

#[derive(Debug)]
pub struct English {
    pub verb: Verb,
    pub steps: Vec<Wording<StepParser>>,
    pub events: Vec<Wording<EventParser>>,
    /// What follows a form of `be`.
    pub participles: Vec<Wording<EventParser>>,
    /// The verb of the step that brings this event about.
    pub cause: Verb,
    pub doer: Doer,
    /// Its object is on the battlefield.
    pub is_on_permanents: bool,
    /// Its object, or what follows a preposition, can be a player.
    pub is_on_anything: bool,
    /// It says what holds for a time, and not what is done once.
    pub is_continuous: bool,
    /// What it acts on is not on the battlefield afterwards.
    pub displaces: bool,
    /// What a script calls the things that it affected.
    pub result: &'static str,
}

/// One way that English says a verb.
#[derive(Clone, Copy, Debug)]
pub struct Wording<Parser> {
    /// A verb in any of its forms, or a participle.
    pub first: &'static str,
    /// A pattern.
    pub rest: &'static str,
    pub verb: Verb,
    pub parser: Parser,
}

/// What a pronoun is likeliest to mean as a verb's subject.
#[derive(Clone, Copy, Debug)]
pub enum Doer {
    Player,
    Object,
    Permanent,
    /// A player or a permanent.
    Combatant,
    Anything,
}

impl English {
    fn new(verb: Verb) -> Self {
        Self {
            verb,
            steps: Vec::new(),
            events: Vec::new(),
            participles: Vec::new(),
            cause: verb,
            doer: if verb.text().starts_with("be ") { Doer::Anything } else { Doer::Player },
            is_on_permanents: false,
            is_on_anything: false,
            is_continuous: false,
            displaces: false,
            result: AFFECTED,
        }
    }

    fn wording<Parser>(&self, words: &'static str, parser: Parser) -> Wording<Parser> {
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        Wording { first, rest, verb: self.verb, parser }
    }

    fn step(self, parser: StepParser) -> Self {
        let words = self.verb.text();
        self.step_as(words, parser)
    }

    fn step_as(mut self, words: &'static str, parser: StepParser) -> Self {
        self.steps.push(self.wording(words, parser));
        self
    }

    fn event(self, parser: EventParser) -> Self {
        let words = self.verb.text();
        self.event_as(words, parser)
    }

    fn event_as(mut self, words: &'static str, parser: EventParser) -> Self {
        self.events.push(self.wording(words, parser));
        self
    }

    fn passive(self, parser: EventParser) -> Self {
        let words = self.verb.text().trim_start_matches("be ");
        self.participle(words, parser)
    }

    /// A participle that is read only before `this way`.
    fn this_way(self, word: &'static str) -> Self {
        self.participle(word, event::this_way)
    }

    fn participle(mut self, words: &'static str, parser: EventParser) -> Self {
        self.participles.push(self.wording(words, parser));
        self
    }

    fn of(self, cause: Verb) -> Self {
        Self { cause, ..self }
    }

    fn by(self, doer: Doer) -> Self {
        Self { doer, ..self }
    }

    fn on_permanents(self) -> Self {
        Self { is_on_permanents: true, ..self }
    }

    fn on_anything(self) -> Self {
        Self { is_on_anything: true, ..self }
    }

    fn continuous(self) -> Self {
        Self { is_continuous: true, ..self }
    }

    fn displacing(self, result: &'static str) -> Self {
        Self { displaces: true, result, ..self }
    }

    fn result(self, result: &'static str) -> Self {
        Self { result, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second of two could never be read.
    #[test]
    fn no_two_verbs_have_one_wording() {
        fn check<Parser>(wordings: impl Fn(&English) -> &[Wording<Parser>]) {
            let mut verbs = std::collections::BTreeMap::new();
            for wording in all().iter().flat_map(wordings) {
                assert_eq!(verbs.insert((wording.first, wording.rest), wording.verb), None, "{}", wording.verb);
            }
        }
        check(|english| &english.steps);
        check(|english| &english.events);
        check(|english| &english.participles);
    }
}
