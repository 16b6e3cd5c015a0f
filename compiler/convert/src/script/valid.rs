//! Forge's filters: `Creature.nonBlack+YouCtrl,Land`.

use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition};
use cardwright_ir::{Colors, Types};

use super::valid_words::with_article;
use super::{Comparison, Host, Modifier, Quality, Thing, counter_kind, joined, keyword};
use crate::blocker::{Attempt, Blocker};

/// Alternatives, any of which may match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Valid(pub Vec<Alternative>);

/// Tests that must all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alternative {
    pub base: Base,
    /// Types, colors and states.
    pub words: Vec<Quality>,
    pub modifiers: Vec<Modifier>,
    /// Whether you are its controller, if that matters.
    pub yours: Option<bool>,
    /// Whether you are its owner, if that matters.
    pub owned: Option<bool>,
    pub other: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Base {
    #[default]
    Object,
    /// One particular thing: `this`, `enchanted creature`, `you`.
    Named(Thing),
    /// `player`, `opponent`
    Player(Noun),
}

/// Properties that are one word, each with whether it has that quality or lacks it.
const ADJECTIVES: &[(&str, (bool, Quality))] = &[
    ("Colorless", (true, Quality::Adjective(Adjective::Colorless))),
    ("nonColorless", (true, Quality::Adjective(Adjective::Colored))),
    ("MultiColor", (true, Quality::Adjective(Adjective::Multicolored))),
    ("MonoColor", (true, Quality::Adjective(Adjective::Monocolored))),
    ("tapped", (true, Quality::Adjective(Adjective::Tapped))),
    ("untapped", (true, Quality::Adjective(Adjective::Untapped))),
    ("attacking", (true, Quality::Adjective(Adjective::Attacking))),
    ("notattacking", (false, Quality::Adjective(Adjective::Attacking))),
    ("blocking", (true, Quality::Adjective(Adjective::Blocking))),
    ("notblocking", (false, Quality::Adjective(Adjective::Blocking))),
    ("blocked", (true, Quality::Adjective(Adjective::Blocked))),
    ("unblocked", (true, Quality::Adjective(Adjective::Unblocked))),
    ("enchanted", (true, Quality::Adjective(Adjective::Enchanted))),
    ("isEnchanted", (true, Quality::Adjective(Adjective::Enchanted))),
    ("unenchanted", (false, Quality::Adjective(Adjective::Enchanted))),
    ("equipped", (true, Quality::Adjective(Adjective::Equipped))),
    ("token", (true, Quality::Noun(Noun::Token))),
    ("nonToken", (false, Quality::Noun(Noun::Token))),
    ("faceDown", (true, Quality::Adjective(Adjective::FaceDown))),
    ("kicked", (true, Quality::Kicked)),
    ("notkicked", (false, Quality::Kicked)),
];

/// Properties that follow the noun.
const MODIFIERS: &[(&str, &str)] = &[
    ("ChosenType", "of the chosen type"),
    ("ChosenColor", "of the chosen color"),
    ("attackingYou", "attacking you"),
    ("blockingSource", "blocking this"),
    ("blockedBySource", "blocked by this"),
    ("SharesColorWith", "that shares a color with this"),
    ("enteredBattlefieldThisTurn", "that entered this turn"),
    ("wasDealtDamageThisTurn", "that was dealt damage this turn"),
    ("DamagedBy", "that was dealt damage by this this turn"),
    ("dealtDamageToYouThisTurn", "that dealt damage to you this turn"),
];

const MEASURES: [(&str, Noun); 3] = [("power", Noun::Power), ("toughness", Noun::Toughness), ("cmc", Noun::ManaValue)];

impl Valid {
    pub fn parse(text: &str, host: &Host) -> Attempt<Self> {
        // A card's name can hold a comma, which is then followed by a space.
        let alternatives =
            if text.contains(".named") && text.contains(", ") { vec![text] } else { text.split([',', ';']).collect() };
        alternatives.into_iter().map(|text| Alternative::parse(text.trim(), host)).collect::<Attempt<_>>().map(Self)
    }

    /// Narrows every alternative by a property.
    pub fn and(mut self, property: &str, host: &Host) -> Attempt<Self> {
        self.0.iter_mut().try_for_each(|alternative| alternative.add(property, host))?;
        Ok(self)
    }

    /// Narrows it to what has at least one of the properties.
    pub fn and_any(&self, properties: impl Iterator<Item = impl AsRef<str>>, host: &Host) -> Attempt<Self> {
        let mut alternatives = Vec::new();
        for property in properties {
            alternatives.extend(self.clone().and(property.as_ref(), host)?.0);
        }
        Ok(Self(alternatives))
    }

    /// Without its tests of controller and owner, for a sentence that names the player in another way.
    pub fn of_any_player(self) -> Self {
        self.map(|alternative| (alternative.yours, alternative.owned) = (None, None))
    }

    pub fn map(mut self, change: impl Fn(&mut Alternative)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    /// The particular thing that it is about, if it is about one.
    pub fn named(&self) -> Option<&Thing> {
        match &self.0[..] {
            [Alternative { base: Base::Named(name), .. }] => Some(name),
            _ => None,
        }
    }

    /// `player` or `opponent`, if that is all that it says.
    pub fn player(&self) -> Option<Noun> {
        match self.0[..] {
            [Alternative { base: Base::Player(noun), .. }] => Some(noun),
            _ => None,
        }
    }

    /// Whether every object matches.
    pub fn is_anything(&self) -> bool {
        self.0 == [Alternative::default()]
    }
}

impl Alternative {
    fn parse(text: &str, host: &Host) -> Attempt<Self> {
        let mut parts = text.split(['.', '+']).map(str::trim);
        let mut alternative = Self::default();
        match parts.next().unwrap_or_default() {
            "Card" | "Spell" => {}
            "Self" | "CARDNAME" | "NICKNAME" => alternative.base = Base::Named(Thing::THIS),
            "You" => alternative.base = Base::Named(Thing::YOU),
            "Player" | "Each" => alternative.base = Base::Player(Noun::Player),
            "Opponent" => alternative.base = Base::Player(Noun::Opponent),
            "Permanent" => alternative.words.push(Noun::Permanent.into()),
            word => alternative.words.push(quality(word, host)?),
        }
        let base_words = alternative.words.len();
        parts.try_for_each(|property| alternative.add(property, host))?;
        if matches!(alternative.base, Base::Named(_)) {
            // In `Creature.Self` the type only says what the card is.
            alternative.words.drain(..base_words.min(usize::from(is_card_type(text))));
        }
        Ok(alternative)
    }

    fn add(&mut self, property: &str, host: &Host) -> Attempt<()> {
        match (&self.base, property) {
            (Base::Player(_), "Opponent") => self.base = Base::Player(Noun::Opponent),
            (Base::Player(_), _) => return Err(Blocker::unknown("property of players", property)),
            (_, "Self" | "StrictlySelf") => self.base = Base::Named(Thing::THIS),
            // On an Aura that enchants any permanent, the type is a condition.
            (_, "AttachedBy" | "EnchantedBy")
                if matches!(host.attached, Thing::Attached(_, Noun::Permanent))
                    && self.words.iter().any(|word| *word != Noun::Permanent.into()) =>
            {
                return Err(Blocker::new("a condition on what an Aura enchants").detail(joined(&self.words, " ")));
            }
            (_, "AttachedBy" | "EnchantedBy" | "EquippedBy") => self.base = Base::Named(host.attached.clone()),
            (_, "Other" | "StrictlyOther") => self.other = true,
            (_, "YouCtrl") => self.yours = Some(true),
            (_, "YouDontCtrl" | "OppCtrl") => self.yours = Some(false),
            (_, "YouOwn") => self.owned = Some(true),
            (_, "YouDontOwn" | "OppOwn") => self.owned = Some(false),
            _ if let Some((has, word)) = listed(property, ADJECTIVES) => {
                self.words.push(if has { word } else { word.negated() })
            }
            _ if let Some((has, word)) = property.strip_prefix('!').and_then(|plain| listed(plain, ADJECTIVES)) => {
                self.words.push(if has { word.negated() } else { word })
            }
            _ if let Some(words) = listed(property, MODIFIERS) => self.modifiers.push(Modifier::clause(words.into())),
            _ if let Some(modifier) = modifier(property, host) => self.modifiers.push(modifier?),
            _ => self.words.push(match property.strip_prefix("non") {
                Some(word) => quality(word, host)?.negated(),
                None => quality(property, host)?,
            }),
        }
        Ok(())
    }
}

fn listed<T: Clone>(property: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(key, _)| *key == property).map(|(_, meaning)| meaning.clone())
}

fn is_card_type(alternative: &str) -> bool {
    let base = alternative.split('.').next().unwrap_or_default();
    base == "Permanent" || Types::from_word(base).is_some()
}

/// A property that takes an argument: `withFlying`, `powerLE2`, `countersGE1TIME`, `namedForest`.
fn modifier(property: &str, host: &Host) -> Option<Attempt<Modifier>> {
    let measured = MEASURES.iter().find_map(|&(key, measure)| Some((property.strip_prefix(key)?, measure)));
    Some(if let Some(name) = property.strip_prefix("without") {
        keyword(name, host).map(|keyword| Modifier::link(Preposition::Without, keyword))
    } else if let Some(name) = property.strip_prefix("with") {
        keyword(name, host).map(|keyword| Modifier::link(Preposition::With, keyword))
    } else if let Some(name) = property.strip_prefix("named") {
        Ok(Modifier::link(Preposition::Named, format_args!("\"{}\"", name.replace('_', " "))))
    } else if let Some((comparison, measure)) = measured {
        Comparison::parse(comparison, host).and_then(|comparison| {
            let test = Modifier::link(Preposition::With, format_args!("{measure} {}", comparison.words()?));
            Ok(Modifier { must_be_last: !comparison.is_plain(), ..test })
        })
    } else {
        counters(property.strip_prefix("counters")?, host)
    })
}

/// `GE2CHARGE`, or today's `_GE2_CHARGE`.
fn counters(text: &str, host: &Host) -> Attempt<Modifier> {
    let text = text.replace('_', "");
    let end = 2 + text.bytes().skip(2).take_while(u8::is_ascii_digit).count();
    let (comparison, kind) = text.split_at_checked(end).ok_or_else(|| Blocker::unknown("test of counters", &text))?;
    let (comparison, kind) = (Comparison::parse(comparison, host)?, counter_kind(kind));
    Ok(match comparison.presence() {
        Some(true) => Modifier::link(Preposition::With, with_article(&format!("{kind} counter"))),
        Some(false) => Modifier::link(Preposition::Without, with_article(&format!("{kind} counter"))),
        None => Modifier::link(Preposition::With, format_args!("{} {kind} counters", comparison.quantity()?)),
    })
}

/// A color, type or subtype.
pub fn quality(word: &str, host: &Host) -> Attempt<Quality> {
    let built_in = |word: String| Adjective::of(&word).map(Quality::from).or(Noun::of(&word).map(Quality::from));
    if word.eq_ignore_ascii_case("Colorless") {
        Ok(Adjective::Colorless.into())
    } else if word == "Tribal" {
        Ok(Adjective::Kindred.into())
    } else if (Colors::from_word(word).is_some() || Types::from_word(word).is_some())
        && let Some(quality) = built_in(word.to_lowercase())
    {
        Ok(quality)
    } else if host.library.has_subtype(word) {
        Ok(Quality::Subtype(word.into()))
    } else {
        let negated_colors = ["nonWhite", "nonBlue", "nonBlack", "nonRed", "nonGreen"];
        let properties =
            ADJECTIVES.iter().map(|row| row.0).chain(MODIFIERS.iter().map(|row| row.0)).chain(negated_colors);
        let known = Types::all().words().chain(properties).chain(["YouCtrl", "YouDontCtrl"]);
        Err(Blocker::misspelt("type or property", word, host.library.subtypes().chain(known.map(|word| word as &str))))
    }
}
