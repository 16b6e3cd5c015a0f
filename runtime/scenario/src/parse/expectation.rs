//! The value of an `Expect:` line.

use cardwright_dsl::Code;
use cardwright_engine::Player;
use cardwright_ir::{Colors, Gauge, ManaType, TimeOfDay, Zone};

use super::source::{Read, Source, after, before, is_number, player, possessor, says, split_word, zone};
use crate::syntax::{Expectation, Property, State};

const EXAMPLES: &str = "write, for example, `A life is 17`, `A graveyard has 2 Shock` or `A's Hill Giant is 4/4`";

fn colors(text: &str) -> Option<Colors> {
    if says(text, "colorless") {
        return Some(Colors::empty());
    }
    let words = text.split([' ', ',']).filter(|word| !word.is_empty() && *word != "and");
    words.map(Colors::from_word).collect::<Option<Colors>>().filter(|colors| !colors.is_empty())
}

/// `is the monarch`, `lacks the initiative`
fn designation(text: &str) -> Option<(&str, bool)> {
    let verbs = [("is the", true), ("has the", true), ("is not the", false), ("lacks the", false)];
    verbs.into_iter().find_map(|(words, holds)| Some((after(text, words)?, holds)))
}

impl Source {
    pub(super) fn expectation(&self, value: &str) -> Read<Expectation> {
        if let Some(state) = after(value, "the game is") {
            return match () {
                () if says(state, "a draw") => Ok(Expectation::Draw),
                () if says(state, "not over") => Ok(Expectation::NotOver),
                () => Err(self.unknown(state, "a state of the game", &["a draw", "not over"])),
            };
        }
        let times = [("day", Some(TimeOfDay::Day)), ("night", Some(TimeOfDay::Night)), ("neither day nor night", None)];
        if let Some((_, time)) = times
            .into_iter()
            .find(|(words, _)| after(value, "it is").is_some_and(|rest| rest.eq_ignore_ascii_case(words)))
        {
            return Ok(Expectation::TimeOfDay(time));
        }
        if let Some(player) = after(value, "it is").and_then(|rest| before(rest, "turn")).and_then(possessor) {
            return Ok(Expectation::Turn(self.seated(player, value)?));
        }
        let (first, rest) = split_word(value);
        if let Some(player) = player(first).or_else(|| possessor(first))
            && let Some(expectation) = self.about_player(player, rest)
        {
            return self.seated(player, first).and(expectation);
        }
        let contents = self.contents(None, value.strip_prefix("the ").unwrap_or(value));
        if let Some(expectation) = contents {
            return expectation;
        }
        let (subject, after_subject) = split_word(rest);
        let has_verb = ["is", "has"].into_iter().any(|verb| after(after_subject, verb).is_some());
        if player(first).is_some() && has_verb && subject.starts_with(char::is_lowercase) {
            let known = ["life", "battlefield", "hand", "graveyard", "exile", "library", "command", "sideboard"];
            if !known.contains(&subject) {
                return Err(self.unknown(subject, "something that a player has", &known));
            }
            let help = "write `A life is 17`, or `A hand has 2 Shock`";
            return Err(self.mistake(Code::Syntax, after_subject, format!("`{subject}` takes the other verb"), help));
        }
        self.about_object(value)
    }

    fn about_player(&self, player: Player, text: &str) -> Option<Read<Expectation>> {
        if let Some(life) = after(text, "life is") {
            Some(self.amount(life).map(|life| Expectation::Life(player, life)))
        } else if let Some(speed) = after(text, "speed is") {
            Some(self.amount(speed).map(|speed| Expectation::Gauge(player, Gauge::Speed, speed)))
        } else if let Some(times) = after(text, "temptation count is") {
            Some(self.amount(times).map(|times| Expectation::Gauge(player, Gauge::Temptations, times)))
        } else if let Some(result) = after(text, "rolled") {
            Some(self.amount(result).map(|result| Expectation::Rolled(player, result)))
        } else if let Some(mana) = after(text, "mana pool is") {
            Some(self.mana(mana).map(|mana| Expectation::ManaPool(player, mana)))
        } else if says(text, "has won") {
            Some(Ok(Expectation::Won(player)))
        } else if says(text, "has lost") {
            Some(Ok(Expectation::Lost(player, true)))
        } else if says(text, "has not lost") {
            Some(Ok(Expectation::Lost(player, false)))
        } else if says(text, "is in no dungeon") {
            Some(Ok(Expectation::InRoom(player, None)))
        } else if let Some(room) = after(text, "is in") {
            Some(Ok(Expectation::InRoom(player, Some(room.to_owned()))))
        } else if let Some((name, holds)) = designation(text) {
            Some(Ok(Expectation::Designated(player, name.to_owned(), holds)))
        } else if let Some((amount, rest)) = after(text, "has").map(split_word)
            && let Some(commander) = after(rest, "damage from")
        {
            Some(
                self.amount(amount)
                    .and_then(|amount| Ok(Expectation::CommanderDamage(player, amount, self.reference(commander)?))),
            )
        } else if let Some(what) = after(text, "has") {
            let unknown =
                || Err(self.unknown(what, "something that a player has", &["won", "lost", "3 poison counters"]));
            let counters = self.counters(what).unwrap_or_else(unknown);
            Some(counters.map(|(kind, count)| Expectation::PlayerCounters(player, kind, count)))
        } else {
            self.contents(Some(player), text)
        }
    }

    /// `graveyard has 2 Shock`.
    fn contents(&self, player: Option<Player>, text: &str) -> Option<Read<Expectation>> {
        let (word, rest) = split_word(text);
        let (zone, contents) = (zone(word)?, after(rest, "has").or_else(|| after(rest, "zone has"))?);
        if let (Some(card), Some(player), Zone::Library | Zone::Graveyard) = (before(contents, "on top"), player, zone)
        {
            return Some(self.reference(card).map(|card| Expectation::OnTop { player, zone, card }));
        }
        let (count, what) = split_word(contents);
        if !is_number(count) {
            let help = "write how many first: `1 Shock`, or `3 in all`";
            return Some(Err(self.mistake(Code::MissingWords, contents, "the count is missing", help)));
        }
        Some(self.number(count, 0..=i32::MAX.into()).and_then(|count| {
            let of = if says(what, "in all") { None } else { Some(self.reference(what)?) };
            Ok(Expectation::Count { player, zone, count: count as usize, of })
        }))
    }

    pub(super) fn mana(&self, text: &str) -> Read<Vec<ManaType>> {
        if says(text, "empty") {
            return Ok(Vec::new());
        }
        let letters = text.chars().filter(|letter| !letter.is_whitespace() && !matches!(letter, '{' | '}'));
        let mana: Option<Vec<_>> = letters.map(|letter| ManaType::from_letter(letter.to_ascii_uppercase())).collect();
        let help = "write a letter of W, U, B, R, G or C for each mana, or `empty`";
        mana.filter(|mana| !mana.is_empty()).ok_or_else(|| self.mistake(Code::Syntax, text, "this is not mana", help))
    }

    fn about_object(&self, value: &str) -> Read<Expectation> {
        // A name may hold one of the verbs, so the last one counts; but a host's name comes after its own.
        let verbs = [" is ", " has ", " lacks "].into_iter().filter_map(|verb| value.rfind(verb));
        let Some(at) = value.find(" is attached to ").or_else(|| verbs.max()) else {
            return Err(self.mistake(Code::Syntax, value, "this says nothing that can be checked", EXAMPLES));
        };
        let subject = self.reference(value[..at].trim_end())?;
        if subject.player.is_some() {
            return Err(self.mistake(Code::Syntax, value, "this cannot be said of a player", EXAMPLES));
        }
        let (verb, rest) = split_word(&value[at + 1..]);
        let (holds, property) = match (verb, after(rest, "not")) {
            ("is", Some(rest)) => (false, self.quality(rest)?),
            ("is", None) => (true, self.quality(rest)?),
            _ => (verb == "has", self.possession(rest)?),
        };
        Ok(Expectation::Object { subject, holds, property })
    }

    /// What follows `is`.
    fn quality(&self, text: &str) -> Read<Property> {
        if let Some(host) = after(text, "attached to") {
            Ok(Property::AttachedTo(self.reference(host)?))
        } else if let Some(level) = after(text, "level") {
            Ok(Property::Level(self.amount(level)?))
        } else if let Some(mark) = after(text, "marked") {
            Ok(Property::Mark(mark.to_owned()))
        } else if says(text, "solved") {
            Ok(Property::Mark("solved".to_owned()))
        } else if says(text, "the Ring-bearer") {
            Ok(Property::Mark("ring-bearing".to_owned()))
        } else if says(text, "attached") {
            Ok(Property::Attached)
        } else if let Some(state) = State::from_word(after(text, "a").unwrap_or(text)) {
            Ok(Property::State(state))
        } else if let Some(colors) = colors(text) {
            Ok(Property::Colors(colors))
        } else if let Some((power, toughness)) = text.split_once('/') {
            Ok(Property::Size(self.amount(power.trim())?, self.amount(toughness.trim())?))
        } else {
            let words = State::WORDS.iter().map(|it| it.1).chain(Colors::all().words());
            let known: Vec<&str> = ["4/4"].into_iter().chain(words).chain(["colorless", "attached"]).collect();
            Err(self.unknown(text, "something that an object can be", &known))
        }
    }

    /// What follows `has` or `lacks`.
    fn possession(&self, text: &str) -> Read<Property> {
        let (first, rest) = split_word(text);
        if let Some(kind) = after(text, "type").filter(|kind| !kind.is_empty()) {
            Ok(Property::Type(kind.to_owned()))
        } else if let Some(counters) = self.counters(text) {
            counters.map(|(kind, count)| Property::Counters(kind, count))
        } else if says(rest, "damage") {
            Ok(Property::Damage(self.amount(first)?))
        } else if is_number(first) {
            Err(self.unknown(rest, "something that is counted", &["damage", "+1/+1 counters"]))
        } else {
            Ok(Property::Keyword(text.to_lowercase()))
        }
    }
}
