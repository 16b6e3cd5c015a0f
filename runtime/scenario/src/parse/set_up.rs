//! The lines that say how a game begins, and the remarks on its cards.

use cardwright_dsl::Code;
use cardwright_engine::position::{Arrangement, Note, Remark};
use cardwright_engine::{Fighters, Player, Quality, Variant};
use cardwright_ir::{Colors, Step, Symbol, TimeOfDay, Types, Zone};

use super::MAX_CARDS;
use super::phrases::{maker, ordinal, split_remarks};
use super::source::{Read, Source, after, before, is_number, player, says, split_word, zone};
use crate::syntax::{BelongingKind, Maker, Name, PLAIN_REMARKS, Place, Scenario, Side, Stock, Tie, Wanted};

/// What a line says of the table.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    Start,
    Active,
    Priority,
    Left,
    TimeOfDay,
    /// With no fighters, attachments.
    Ties(Option<Fighters>),
}

/// What a line says of one player.
#[derive(Clone, Copy)]
pub(super) enum Possession {
    Zone(Zone),
    Life,
    Counters,
    Mana,
    LandsPlayed,
    Belongings(BelongingKind),
}

/// The remarks that are more than words, as a mistake's help shows them.
const OTHER_REMARKS: [&str; 14] = [
    "2 +1/+1 counters",
    "2 damage",
    "token",
    "4/4",
    "owned by B",
    "known to B",
    "marked monstrous",
    "level = 2",
    "cast from hand",
    "fully unlocked",
    "tax 2",
    "7 damage to B",
    "copy of Hill Giant",
    "from Raise the Alarm",
];

impl Source {
    pub(super) fn seed(&self, scenario: &mut Scenario, value: &str) -> Read<()> {
        let (seed, used) = value.split_once(',').map_or((value, None), |(seed, used)| (seed.trim(), Some(used.trim())));
        scenario.seed = seed.parse().or_else(|_| self.number(seed, 0..=i64::MAX).map(i64::unsigned_abs))?;
        if let Some(used) = used {
            let count = before(used, "used").ok_or_else(|| self.unknown(used, "a count of numbers", &["26 used"]))?;
            scenario.chance_used = self.number(count, 0..=Arrangement::MAX_CHANCE_USED.into())? as u32;
        }
        Ok(())
    }

    pub(super) fn player(&self, word: &str) -> Read<Player> {
        self.seated(player(word).ok_or_else(|| self.unknown(word, "a player", &["A", "B"]))?, word)
    }

    /// `A and C`.
    fn players(&self, words: &str) -> Read<Vec<Player>> {
        if says(words, "all") || says(words, "nobody") {
            return Ok(Player::seated(if says(words, "all") { self.seats.get() } else { 0 }).collect());
        }
        words.split(" and ").map(|word| self.player(word.trim())).collect()
    }

    pub(super) fn setting(&self, scenario: &mut Scenario, setting: Setting, value: &str, place: &Place) -> Read<()> {
        match setting {
            Setting::Start => scenario.start = Some(self.moment(value)?),
            Setting::Active => scenario.active = Some(self.player(value)?),
            Setting::Priority => scenario.priority = Some(self.player(value)?),
            Setting::Left => {
                for item in self.list(value)? {
                    scenario.sides[self.player(item)?.index()].has_left = true;
                }
            }
            Setting::TimeOfDay => {
                let time = [TimeOfDay::Day, TimeOfDay::Night].into_iter().find(|it| says(value, it.word()));
                scenario.time_of_day = Some(time.ok_or_else(|| self.unknown(value, "a time", &["day", "night"]))?);
            }
            Setting::Ties(fighters) => {
                if let Some(item) = self.list(value)?.into_iter().find(|it| fighters.is_none() && !it.contains("->")) {
                    let help = "write its host after an arrow: `Rancor -> Hill Giant`";
                    return Err(self.mistake(Code::MissingWords, item, "this is attached to nothing", help));
                }
                let pairs = self.pairs(value, fighters.unwrap_or(Fighters::Blockers))?;
                scenario.ties.extend(pairs.into_iter().map(|pair| Tie { place: place.clone(), fighters, pair }));
            }
        }
        Ok(())
    }

    pub(super) fn add_possession(
        &self,
        side: &mut Side,
        possession: Possession,
        value: &str,
        place: &Place,
    ) -> Read<()> {
        match possession {
            Possession::Life => side.life = Some(self.amount(value)?),
            Possession::Mana => side.mana.extend(self.mana(value)?),
            Possession::LandsPlayed => side.lands_played = self.number(value, 0..=MAX_CARDS as i64)? as i32,
            Possession::Counters => {
                for item in self.list(value)? {
                    let (count, kind) =
                        split_word(before(item, "counters").or(before(item, "counter")).unwrap_or(item));
                    if kind.is_empty() {
                        let help = "write how many, and their kind: `3 poison`";
                        return Err(self.mistake(Code::MissingWords, item, "counters need a number and a kind", help));
                    }
                    side.remarks.push((place.clone(), Remark::Counters(kind.to_lowercase(), self.count(count)?)));
                }
            }
            Possession::Belongings(kind) => {
                for item in self.list(value)? {
                    match self.note(item, &mut Vec::new()).filter(|_| kind == BelongingKind::Designation) {
                        Some(note) => side.remarks.push((place.clone(), note?)),
                        None => side.belongings.push(self.wanted(item, kind, place)?),
                    }
                }
            }
            Possession::Zone(zone) => {
                side.has_library |= zone == Zone::Library;
                for item in self.list(value)? {
                    side.cards.push(self.stock(item, zone, place)?);
                }
                if side.cards.iter().map(|stock| stock.count).sum::<usize>() > MAX_CARDS {
                    side.cards.clear();
                    let message = format!("a player starts with at most {MAX_CARDS} cards");
                    return Err(self.mistake(Code::TooLarge, value, message, "use fewer"));
                }
            }
        }
        Ok(())
    }

    fn count(&self, digits: &str) -> Read<i32> {
        Ok(self.number(digits, 0..=i32::MAX.into())? as i32)
    }

    /// An emblem goes by the name of its maker.
    fn wanted(&self, item: &str, kind: BelongingKind, place: &Place) -> Read<Wanted> {
        let (name, remarks) = split_remarks(item);
        let found = match (kind, &remarks[..]) {
            (BelongingKind::Emblem, []) => Some((name, 0)),
            (BelongingKind::Emblem, &[remark]) if let Some(ordinal) = ordinal(remark) => Some((name, ordinal)),
            (_, []) => None,
            (_, &[remark]) if let Some(found) = maker(remark) => Some(found),
            (_, &[remark, ..]) => return Err(self.unknown(remark, "a way to say which", &["from Palace Jailer"])),
        };
        let maker =
            found.map(|(name, ordinal)| self.name(name, item).map(|name| Maker { name, ordinal })).transpose()?;
        Ok(Wanted { place: place.clone(), kind, name: after(name, "the").unwrap_or(name).to_owned(), maker })
    }

    fn stock(&self, item: &str, zone: Zone, place: &Place) -> Read<Stock> {
        let (count, rest) = self.counted(item, MAX_CARDS)?;
        let (name, words) = split_remarks(rest);
        let (name, place) = (self.name(name, item)?, place.clone());
        let (remarks, is_token, copy_of, maker, named) = Default::default();
        let mut stock = Stock { place, zone, count, name, remarks, is_token, copy_of, maker, named };
        for &word in &words {
            let home = self.add_remark(&mut stock, word)?;
            if !home.is_empty() && !home.contains(&zone) {
                let holder = match home {
                    [Zone::Battlefield] => "a permanent",
                    [Zone::Exile] => "a card in exile",
                    [Zone::Outside] => "a card in a sideboard",
                    _ => "a permanent or a card in exile",
                };
                let message = format!("only {holder} can start with `{word}`");
                return Err(self.mistake(Code::Misplaced, word, message, "remove the brackets"));
            }
        }
        if !stock.is_commander() && stock.remarks.iter().any(|it| matches!(it, Remark::Tax(_) | Remark::DamageTo(..))) {
            let message = "only a commander has a tax, or keeps count of its damage";
            return Err(self.mistake(Code::Misplaced, item, message, "add `commander` in the brackets"));
        }
        Ok(stock)
    }

    /// Returns the zones where it makes sense, if that is not everywhere.
    fn add_remark(&self, stock: &mut Stock, words: &str) -> Read<&'static [Zone]> {
        if says(words, "token") {
            stock.is_token = true;
        } else if says(words, "fully unlocked") {
            stock.remarks.extend([Remark::Unlocked(0), Remark::Unlocked(1)]);
        } else if let Some(name) = after(words, "copy of") {
            stock.copy_of = Some(self.name(name, words)?);
        } else if let Some((name, ordinal)) = maker(words) {
            stock.maker = Some(Maker { name: self.name(name, words)?, ordinal });
        } else {
            let remark = self.remark(words, &mut stock.named)?;
            let home: &[Zone] = match remark {
                Remark::FaceDown => &[Zone::Battlefield, Zone::Exile],
                Remark::OnAdventure => &[Zone::Exile],
                Remark::Companion => &[Zone::Outside],
                Remark::Commander | Remark::Tax(_) | Remark::DamageTo(..) => &[],
                Remark::KnownTo(_) | Remark::Counters(..) | Remark::Note(..) => &[],
                _ => &[Zone::Battlefield],
            };
            stock.remarks.push(remark);
            return Ok(home);
        }
        Ok(&[Zone::Battlefield])
    }

    fn remark(&self, words: &str, named: &mut Vec<Name>) -> Read<Remark> {
        let (first, rest) = split_word(words);
        Ok(if let Some((_, remark)) = PLAIN_REMARKS.into_iter().find(|it| says(words, it.0)) {
            remark
        } else if let Some(note) = self.note(words, named) {
            note?
        } else if let Some(counters) = self.counters(words) {
            counters.map(|(kind, count)| Remark::Counters(kind, count))?
        } else if says(rest, "damage") {
            Remark::Damage(self.count(first)?)
        } else if let Some(victim) = after(rest, "damage to") {
            Remark::DamageTo(self.player(victim)?, self.count(first)?)
        } else if let Some(digits) = after(words, "tax") {
            match self.count(digits)?.unsigned_abs() {
                tax if tax.is_multiple_of(2) => Remark::Tax(tax),
                _ => {
                    return Err(self.mistake(
                        Code::Syntax,
                        digits,
                        "a tax is even",
                        "write 2 for each time it was cast",
                    ));
                }
            }
        } else if let Some(owner) = after(words, "owned by") {
            Remark::OwnedBy(self.player(owner)?)
        } else if let Some(players) = after(words, "known to") {
            Remark::KnownTo(self.players(players)?)
        } else if let Some(place) = after(words, "cast from") {
            Remark::CastFrom(zone(place).ok_or_else(|| self.unknown(place, "a zone", &Zone::ALL.map(Zone::word)))?)
        } else if let Some((power, toughness)) = words.split_once('/').filter(|it| is_number(it.0) && is_number(it.1)) {
            Remark::Size(self.amount(power)?, self.amount(toughness)?)
        } else {
            let known: Vec<&str> = PLAIN_REMARKS.map(|it| it.0).into_iter().chain(OTHER_REMARKS).collect();
            return Err(self.unknown(words, "a way to start", &known));
        })
    }

    /// `marked monstrous`, `level = 2` or `color = Blue`.
    fn note(&self, words: &str, named: &mut Vec<Name>) -> Option<Read<Remark>> {
        if let Some(mark) = after(words, "marked") {
            return Some(Ok(Remark::Note(mark.to_owned(), Note::Number(1))));
        }
        let (name, value) = words.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
        let note = if is_number(value) {
            self.amount(value).map(Note::Number)
        } else if let Some(card) = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            named.push(Name { text: card.to_owned(), span: self.span(card) });
            Ok(Note::Quality(Quality::Name(Symbol::of(card))))
        } else if player(split_word(value).0).is_some() {
            self.players(value).map(Note::Players)
        } else {
            let colors: Option<Colors> = value.split(" and ").map(Colors::from_word).collect();
            let quality = colors.map(Quality::Color).or(Types::from_word(value).map(Quality::Type));
            Ok(Note::Quality(quality.unwrap_or(Quality::Subtype(Symbol::of(value)))))
        };
        Some(note.map(|note| Remark::Note(if name == "X" { "x" } else { name }.to_owned(), note)))
    }
}

/// What is wrong with a scenario's set-up as a whole, and what to do about it.
pub(super) fn contradiction(scenario: &Scenario) -> Option<(Code, &'static str, &'static str)> {
    let (sides, start) = (&scenario.sides, scenario.start());
    let stocks =
        || Player::ALL.into_iter().zip(sides).flat_map(|(holder, side)| side.cards.iter().map(move |it| (holder, it)));
    let owner = |holder, stock: &Stock| {
        stock
            .remarks
            .iter()
            .find_map(|it| if let Remark::OwnedBy(owner) = *it { Some(owner) } else { None })
            .unwrap_or(holder)
    };
    let commanders = |player| -> usize {
        stocks().filter(|&(holder, it)| it.is_commander() && owner(holder, it) == player).map(|it| it.1.count).sum()
    };
    let most_commanders = Player::ALL.map(commanders).into_iter().max().unwrap_or(0);
    let is_too_early_or_late = |tie: &Tie| {
        let first =
            if tie.fighters == Some(Fighters::Attackers) { Step::DeclareAttackers } else { Step::DeclareBlockers };
        tie.fighters.is_some() && !start.is_some_and(|it| (first..=Step::EndOfCombat).contains(&it.step))
    };
    let has_left = |player: Player| sides[player.index()].has_left;
    let needs_start =
        scenario.active.or(scenario.priority).is_some() || sides.iter().any(|it| it.has_left || !it.mana.is_empty());
    Some(if scenario.variant != Variant::Commander && most_commanders > 0 {
        (Code::MissingField, "only a Commander game has commanders", "add the line `Rules: commander`")
    } else if most_commanders > 2 {
        (Code::TooLarge, "a player has at most two commanders (702.124g)", "name fewer")
    } else if start.is_none() && needs_start {
        (
            Code::MissingField,
            "this set-up is of a game that has begun",
            "add a line such as `Start: turn 3, first main`",
        )
    } else if scenario.ties.iter().any(is_too_early_or_late) {
        let help = "start in a step of combat after they are declared: `Start: turn 3, declare blockers`";
        (Code::MissingField, "creatures cannot be attacking or blocking where this scenario starts", help)
    } else if scenario.opening_hand > 0
        && (start.is_some() || stocks().any(|(_, it)| it.zone == Zone::Library && !it.is_plain()))
    {
        (Code::Misplaced, "a game that has begun has no opening hands", "write `A hand:` in place of `Opening hands:`")
    } else if sides.iter().filter(|it| !it.has_left).count() < 2 {
        (Code::Misplaced, "fewer than two players are in this game", "name fewer in `Out of the game:`")
    } else if start.is_some_and(|it| has_left(it.priority))
        || stocks().any(|(holder, it)| has_left(holder) || has_left(owner(holder, it)))
        || sides.iter().any(|it| it.has_left && !it.belongings.is_empty())
    {
        (Code::Misplaced, "a player who is out of the game has no cards and no priority", "give them to another player")
    } else {
        return None;
    })
}
