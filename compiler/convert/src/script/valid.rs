//! Forge's filters: `Creature.nonBlack+YouCtrl,Land`.

use cardwright_ir::{Colors, Types};

use super::valid_words::with_article;
use super::{Comparison, Host, counter_kind, keyword};
use crate::blocker::{Attempt, Blocker};

/// Alternatives, any of which may match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Valid(pub Vec<Alternative>);

/// Tests that must all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alternative {
    pub base: Base,
    /// Types, colors and states, in the card language: `creature`, `nonblack`, `tapped`.
    pub words: Vec<String>,
    /// What follows a noun: `with flying`.
    pub modifiers: Vec<String>,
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
    Named(String),
    /// `player`, `opponent`
    Player(&'static str),
}

/// Properties that are one adjective.
const ADJECTIVES: &[(&str, &str)] = &[
    ("Colorless", "colorless"),
    ("nonColorless", "colored"),
    ("MultiColor", "multicolored"),
    ("MonoColor", "monocolored"),
    ("tapped", "tapped"),
    ("untapped", "untapped"),
    ("attacking", "attacking"),
    ("notattacking", "nonattacking"),
    ("blocking", "blocking"),
    ("notblocking", "nonblocking"),
    ("blocked", "blocked"),
    ("unblocked", "unblocked"),
    ("enchanted", "enchanted"),
    ("isEnchanted", "enchanted"),
    ("unenchanted", "nonenchanted"),
    ("equipped", "equipped"),
    ("token", "token"),
    ("nonToken", "nontoken"),
    ("faceDown", "face-down"),
    ("kicked", "kicked"),
    ("notkicked", "nonkicked"),
];

/// Properties that follow the noun.
const MODIFIERS: &[(&str, &str)] = &[
    ("ChosenType", "of the chosen type"),
    ("ChosenColor", "of the chosen color"),
    ("blockingSource", "blocking this"),
    ("blockedBySource", "blocked by this"),
    ("SharesColorWith", "that shares a color with this"),
    ("enteredBattlefieldThisTurn", "that entered this turn"),
    ("wasDealtDamageThisTurn", "that was dealt damage this turn"),
    ("DamagedBy", "that was dealt damage by this this turn"),
    ("dealtDamageToYouThisTurn", "that dealt damage to you this turn"),
];

const MEASURES: [(&str, &str); 3] = [("power", "power"), ("toughness", "toughness"), ("cmc", "mana value")];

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
    pub fn named(&self) -> Option<&str> {
        match &self.0[..] {
            [Alternative { base: Base::Named(name), .. }] => Some(name),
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
            "Self" | "CARDNAME" => alternative.base = Base::Named("this".into()),
            "You" => alternative.base = Base::Named("you".into()),
            "Player" | "Each" => alternative.base = Base::Player("player"),
            "Opponent" => alternative.base = Base::Player("opponent"),
            "Permanent" => alternative.words.push("permanent".into()),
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
        let listed =
            |table: &[(&str, &str)]| table.iter().find(|(key, _)| *key == property).map(|&(_, words)| words.to_owned());
        match (&self.base, property) {
            (Base::Player(_), "Opponent") => self.base = Base::Player("opponent"),
            (Base::Player(_), _) => return Err(Blocker::unknown("property of players", property)),
            (_, "Self") => self.base = Base::Named("this".into()),
            // On an Aura that enchants any permanent, the type is a condition.
            (_, "AttachedBy" | "EnchantedBy")
                if host.attached.ends_with("permanent") && self.words.iter().any(|word| word != "permanent") =>
            {
                return Err(Blocker::new("a condition on what an Aura enchants").detail(self.words.join(" ")));
            }
            (_, "AttachedBy" | "EnchantedBy" | "EquippedBy") => self.base = Base::Named(host.attached.clone()),
            (_, "Other" | "StrictlyOther") => self.other = true,
            (_, "YouCtrl") => self.yours = Some(true),
            (_, "YouDontCtrl" | "OppCtrl") => self.yours = Some(false),
            (_, "YouOwn") => self.owned = Some(true),
            (_, "YouDontOwn" | "OppOwn") => self.owned = Some(false),
            _ if let Some(word) = listed(ADJECTIVES) => self.words.push(word),
            _ if let Some(modifier) = listed(MODIFIERS) => self.modifiers.push(modifier),
            _ if let Some(modifier) = modifier(property, host) => self.modifiers.push(modifier?),
            _ => self.words.push(match property.strip_prefix("non") {
                Some(word) => negated(&quality(word, host)?),
                None => quality(property, host)?,
            }),
        }
        Ok(())
    }
}

fn is_card_type(alternative: &str) -> bool {
    let base = alternative.split('.').next().unwrap_or_default();
    base == "Permanent" || Types::from_word(base).is_some()
}

/// A property that takes an argument: `withFlying`, `powerLE2`, `countersGE1TIME`, `namedForest`.
fn modifier(property: &str, host: &Host) -> Option<Attempt<String>> {
    let measured = MEASURES.iter().find_map(|&(key, measure)| Some((property.strip_prefix(key)?, measure)));
    Some(if let Some(name) = property.strip_prefix("without") {
        keyword(name, host).map(|keyword| format!("without {keyword}"))
    } else if let Some(name) = property.strip_prefix("with") {
        keyword(name, host).map(|keyword| format!("with {keyword}"))
    } else if let Some(name) = property.strip_prefix("named") {
        Ok(format!("named \"{name}\""))
    } else if let Some((comparison, measure)) = measured {
        Comparison::parse(comparison, host)
            .and_then(|comparison| comparison.words())
            .map(|words| format!("with {measure} {words}"))
    } else {
        counters(property.strip_prefix("counters")?, host)
    })
}

/// `GE2CHARGE`, or today's `_GE2_CHARGE`.
fn counters(text: &str, host: &Host) -> Attempt<String> {
    let text = text.replace('_', "");
    let end = 2 + text.bytes().skip(2).take_while(u8::is_ascii_digit).count();
    let (comparison, kind) = text.split_at_checked(end).ok_or_else(|| Blocker::unknown("test of counters", &text))?;
    let (comparison, kind) = (Comparison::parse(comparison, host)?, counter_kind(kind));
    Ok(match comparison.presence() {
        Some(true) => format!("with {}", with_article(&format!("{kind} counter"))),
        Some(false) => format!("without {}", with_article(&format!("{kind} counter"))),
        None => format!("with {} {kind} counters", comparison.quantity()?),
    })
}

/// A color, type or subtype, as the card language spells it.
pub fn quality(word: &str, host: &Host) -> Attempt<String> {
    if word.eq_ignore_ascii_case("Colorless") {
        Ok("colorless".into())
    } else if word == "Tribal" {
        Ok("kindred".into())
    } else if Colors::from_word(word).is_some() || Types::from_word(word).is_some() {
        Ok(word.to_lowercase())
    } else if host.library.has_subtype(word) {
        Ok(word.into())
    } else {
        let negated_colors = ["nonWhite", "nonBlue", "nonBlack", "nonRed", "nonGreen"];
        let properties = ADJECTIVES.iter().chain(MODIFIERS).map(|&(key, _)| key).chain(negated_colors);
        let known = Types::all().words().chain(properties).chain(["YouCtrl", "YouDontCtrl"]);
        Err(Blocker::misspelt("type or property", word, host.library.subtypes().chain(known.map(|word| word as &str))))
    }
}

fn negated(word: &str) -> String {
    if word.starts_with(char::is_uppercase) { format!("non-{word}") } else { format!("non{word}") }
}
