//! Filters in words, and so many things of a kind.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    AbilityClass, Attribute, Colors, Comparison, Count, Filter, Likeness, Relation, Selector, Stat, Status, Types,
    Value, Zone, Zones,
};

use super::amounts::{Quantity, compared, stat_word};
use super::english::{Noun, listed, number_word, plural, spaced, with_article};
use super::writer::{Writer, slot_read_by};

/// What a filter describes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    /// Alternatives, each with the words up to its noun and those after it.
    heads: Vec<(String, String)>,
    pub is_another: bool,
    /// `you control`
    control: String,
    /// `your graveyard`
    place: String,
    /// Who owns or controls them all.
    pub holder: Option<Noun>,
    pub are_players: bool,
    pub are_in_play: bool,
    /// No part of the filter is left unsaid.
    pub is_exact: bool,
}

impl Kind {
    fn phrase(&self, is_plural: bool, preposition: &str) -> String {
        let head =
            |(head, after): &(String, String)| spaced(&[&if is_plural { plurals(head) } else { head.clone() }, after]);
        let heads: Vec<String> = self.heads.iter().map(head).collect();
        let place = if self.place.is_empty() { String::new() } else { format!("{preposition} {}", self.place) };
        spaced(&[listed(&heads, "or"), place])
    }

    /// `a creature card in your graveyard`
    pub fn a(&self, preposition: &str) -> String {
        let phrase = self.phrase(false, preposition);
        if self.is_another { format!("another {phrase}") } else { with_article(&phrase) }
    }

    pub fn one(&self, preposition: &str) -> String {
        spaced(&[if self.is_another { "other" } else { "" }, &self.phrase(false, preposition)])
    }

    pub fn many(&self, preposition: &str) -> String {
        spaced(&[if self.is_another { "other" } else { "" }, &self.phrase(true, preposition)])
    }

    pub fn place(&self) -> &str {
        &self.place
    }

    /// Without whose they are, for a verb such as `discard` that says so.
    pub fn bare(mut self) -> Self {
        for (_, after) in self.heads.iter_mut().filter(|_| !self.control.is_empty()) {
            *after = after.strip_prefix(&self.control).unwrap_or(after).trim_start().to_owned();
        }
        Self { place: String::new(), ..self }
    }

    /// As it follows the word `target`.
    pub fn targeted(mut self) -> Self {
        for (head, _) in self.heads.iter_mut().take(1).filter(|it| it.0 != "target") {
            head.insert_str(0, "target ");
        }
        self
    }

    /// `it`, `that player`
    pub fn pronoun(&self, is_plural: bool) -> Noun {
        match (self.are_players, is_plural) {
            (true, false) => Noun::one("that player"),
            (true, true) => Noun::many("those players"),
            (false, _) => Noun::pronoun(is_plural),
        }
    }
}

/// `artifacts or creatures`, but `artifact or creature cards`.
fn plurals(head: &str) -> String {
    let is_type = |word: &str| Types::from_word(word).is_some_and(|it| Types::CARD_TYPES.contains(it));
    match head.rsplit_once(" or ") {
        Some((others, last)) if is_type(last) => {
            let each = |it: &str| if it.rsplit(' ').next().is_some_and(is_type) { plural(it) } else { it.to_owned() };
            format!("{} or {}", others.split(", ").map(each).collect::<Vec<_>>().join(", "), plural(last))
        }
        _ => plural(head),
    }
}

/// The tests that a filter makes, sorted by where their words go.
#[derive(Default)]
struct Parts {
    adjectives: Vec<String>,
    subtypes: Vec<String>,
    types: Vec<String>,
    noun: Option<&'static str>,
    zones: Option<Zones>,
    after: Vec<String>,
    owner: Option<Noun>,
    kind: Kind,
}

fn conjuncts(filter: &Filter) -> Vec<&Filter> {
    match filter {
        Filter::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![filter],
    }
}

/// Whether a filter only asks that something is still where, and what, it was.
pub(super) fn is_mere_place(filter: &Filter) -> bool {
    let parts = conjuncts(filter);
    let is_permanent = parts.contains(&&Filter::Zone(Zones::BATTLEFIELD));
    parts.iter().all(|part| match part {
        Filter::Zone(_) | Filter::Status(Status::Card) => true,
        Filter::Related(Relation::Owner, _) => !is_permanent,
        Filter::Not(inner) => matches!(**inner, Filter::Is(_)),
        _ => is_permanent && **part == Filter::Type(Types::CREATURE),
    })
}

fn is_any_target(filter: &Filter) -> bool {
    let permanents = [&Filter::Zone(Zones::BATTLEFIELD), &Filter::Type(Types::DAMAGEABLE)];
    let Filter::Or(parts) = filter else { return false };
    parts.len() == 2 && parts.contains(&Filter::Player) && parts.iter().any(|part| conjuncts(part) == permanents)
}

fn type_words(types: Types) -> Vec<String> {
    let mut words: Vec<String> = types.words().map(str::to_lowercase).collect();
    words.sort();
    words
}

fn status_word(status: Status) -> Option<&'static str> {
    Some(match status {
        Status::Tapped => "tapped",
        Status::Attacking => "attacking",
        Status::Blocking => "blocking",
        Status::Blocked => "blocked",
        Status::Unblocked => "unblocked",
        Status::FaceDown => "face-down",
        Status::Multicolored => "multicolored",
        Status::Monocolored => "monocolored",
        Status::Goaded => "goaded",
        Status::Commander => "commander",
        Status::Token => "token",
        _ => return None,
    })
}

/// The words of a test that can stand before a noun.
fn modifier(filter: &Filter) -> Option<String> {
    Some(match filter {
        Filter::Type(types) if *types == Types::PERMANENT => "permanent".to_owned(),
        Filter::Type(types) => listed(&type_words(*types), "or"),
        Filter::Subtype(name) => name.to_string(),
        Filter::Color(colors) if colors.is_all() => "colored".to_owned(),
        Filter::Color(colors) => listed(&colors.words().collect::<Vec<_>>(), "or"),
        Filter::Status(status) => status_word(*status)?.to_owned(),
        Filter::Or(parts) => listed(&parts.iter().map(modifier).collect::<Option<Vec<_>>>()?, "or"),
        Filter::Not(inner) => match &**inner {
            Filter::Color(colors) if *colors == Colors::all() => "colorless".to_owned(),
            Filter::Status(Status::Tapped) => "untapped".to_owned(),
            Filter::Status(Status::FaceDown) => "face-up".to_owned(),
            Filter::Subtype(name) => format!("non-{name}"),
            _ => format!("non{}", modifier(inner)?.replace(" or ", ", non")),
        },
        _ => return None,
    })
}

fn attribute_word(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Name => "name",
        Attribute::Color => "color",
        Attribute::CardType | Attribute::PermanentType => "card type",
        Attribute::CreatureType => "creature type",
        Attribute::LandType => "land type",
        Attribute::BasicLandType => "basic land type",
        Attribute::Controller => "controller",
        Attribute::Owner => "owner",
        Attribute::ManaValue => "mana value",
        Attribute::Power => "power",
        Attribute::Toughness => "toughness",
        _ => "kind of counter",
    }
}

/// `a color`
pub(super) fn any_of(attribute: Attribute) -> String {
    with_article(attribute_word(attribute))
}

fn likeness_words(likeness: Likeness) -> String {
    match likeness {
        Likeness::Same(attribute) => format!("that share {}", any_of(attribute)),
        Likeness::Different(attribute) => format!("with different {}", plural(attribute_word(attribute))),
        Likeness::PowerAtLeast(least) | Likeness::CrewPowerAtLeast(least) | Likeness::SaddlePowerAtLeast(least) => {
            format!("with total power {least} or more")
        }
        Likeness::PowerAtMost(most) => format!("with total power {most} or less"),
        Likeness::ManaValueAtMost(most) => format!("with total mana value {most} or less"),
        Likeness::ManaValueAtLeast(least) => format!("with total mana value {least} or more"),
        Likeness::DistinctAtLeast(attribute, least) => {
            format!("with {least} or more {} among them", plural(attribute_word(attribute)))
        }
        _ => String::new(),
    }
}

impl Writer<'_> {
    pub fn kind(&mut self, filter: &Filter) -> Kind {
        self.kind_of_all(&conjuncts(filter))
    }

    fn kind_of_all(&mut self, tests: &[&Filter]) -> Kind {
        let is_fork =
            |test: &&Filter| matches!(test, Filter::Or(_)) && modifier(test).is_none() && !is_any_target(test);
        // Each further fork would multiply the alternatives.
        let fork = tests.iter().position(is_fork).filter(|_| tests.iter().copied().filter(is_fork).count() <= 2);
        let Some((at, Filter::Or(alternatives))) = fork.map(|at| (at, tests[at])) else {
            return self.plain_kind(tests);
        };
        let each = |alternative| self.kind_of_all(&[&tests[..at], &conjuncts(alternative), &tests[at + 1..]].concat());
        let kinds: Vec<Kind> = alternatives.iter().map(each).collect();
        let Some(first) = kinds.first() else { return self.plain_kind(&[]) };
        let is_one_place = kinds.iter().all(|it| it.place == first.place);
        let mut heads = Vec::new();
        for kind in &kinds {
            let place =
                if is_one_place || kind.place.is_empty() { String::new() } else { format!("in {}", kind.place) };
            heads.extend(kind.heads.iter().map(|(head, after)| (head.clone(), spaced(&[after, &place]))));
        }
        heads.dedup();
        // Words that follow every alternative are said once.
        if let Some(((_, last), others)) =
            heads.split_last_mut().filter(|(last, rest)| rest.iter().all(|it| it.1 == last.1))
            && !last.is_empty()
        {
            others.iter_mut().for_each(|it| it.1.clear());
        }
        Kind {
            heads,
            place: if is_one_place { first.place.clone() } else { String::new() },
            holder: first.holder.clone().filter(|_| kinds.iter().all(|it| it.holder == first.holder)),
            are_players: kinds.iter().all(|it| it.are_players),
            are_in_play: kinds.iter().any(|it| it.are_in_play),
            is_exact: kinds.iter().all(|it| it.is_exact),
            ..first.clone()
        }
    }

    fn plain_kind(&mut self, tests: &[&Filter]) -> Kind {
        let mut parts = Parts::default();
        let unsaid = tests.iter().filter(|test| self.sort_test(test, &mut parts).is_none()).count();
        let Parts { adjectives, subtypes, types, noun, zones, mut after, owner, mut kind } = parts;
        let has_noun = !types.is_empty() || !subtypes.is_empty();
        let noun = noun.unwrap_or(match zones {
            Some(Zones::BATTLEFIELD) | None if has_noun => "",
            Some(Zones::BATTLEFIELD) | None => "permanent",
            Some(Zones::STACK) => "spell",
            Some(zones) if zones.contains(Zones::BATTLEFIELD) => "source",
            Some(_) => "card",
        });
        kind.are_in_play = zones == Some(Zones::BATTLEFIELD);
        let places = zones.unwrap_or(Zones::BATTLEFIELD) - Zones::BATTLEFIELD - Zones::STACK;
        let is_personal = (Zones::LIBRARY | Zones::HAND | Zones::GRAVEYARD | Zones::OUTSIDE).contains(places);
        if (1..=3).contains(&places.bits().count_ones()) {
            let words = listed(&places.words().collect::<Vec<_>>(), "or");
            kind.place = match &owner {
                _ if places == Zones::COMMAND => "the command zone".to_owned(),
                _ if !is_personal => words,
                Some(owner) => format!("{} {words}", owner.possessive()),
                None => with_article(&words),
            };
        }
        if let Some(owner) = owner.as_ref().filter(|_| kind.place.is_empty() || !is_personal) {
            if owner.is_you() && kind.control == "you control" {
                kind.control = "you own and control".to_owned();
            } else {
                after.push(owner.does("own"));
            }
        }
        after.insert(0, kind.control.clone());
        let head = spaced(&[spaced(&adjectives), spaced(&subtypes), spaced(&types), noun.to_owned()]);
        Kind {
            heads: vec![(head, spaced(&after))],
            holder: kind.holder.clone().or(owner),
            is_exact: unsaid == 0,
            ..kind
        }
    }

    /// Gives nothing for a test that it has no words for.
    fn sort_test(&mut self, test: &Filter, parts: &mut Parts) -> Option<()> {
        match test {
            _ if is_any_target(test) => parts.noun = Some("target"),
            Filter::Player => (parts.noun, parts.kind.are_players) = (parts.noun.or(Some("player")), true),
            Filter::Opponent => (parts.noun, parts.kind.are_players) = (Some(self.opponent_word()), true),
            Filter::Is(who) if self.members(who).is_some_and(|it| it[0].player().is_some()) => {
                (parts.noun, parts.kind.are_players) = (Some("player"), true);
                return None;
            }
            Filter::Spell => parts.noun = Some("spell"),
            Filter::Ability(class) => {
                parts.noun =
                    Some(if *class == AbilityClass::Triggered { "triggered ability" } else { "activated ability" })
            }
            Filter::Status(Status::Card) => parts.noun = Some("card"),
            Filter::Status(Status::Token) => parts.noun = Some("token"),
            Filter::Zone(zones) => parts.zones = Some(parts.zones.unwrap_or(Zones::all()) & *zones),
            Filter::Type(types) if !Types::SUPERTYPES.contains(*types) => parts.types.push(modifier(test)?),
            Filter::Subtype(_) => parts.subtypes.push(modifier(test)?),
            Filter::Or(words) if words.iter().all(|it| matches!(it, Filter::Type(_) | Filter::Subtype(_))) => {
                parts.types.push(modifier(test)?)
            }
            _ if let Some(word) = modifier(test) => parts.adjectives.push(word),
            Filter::Related(Relation::Controller, who) => {
                let who = self.somebody(who)?;
                (parts.kind.control, parts.kind.holder) = (who.does("control"), Some(who));
            }
            Filter::Related(Relation::Owner, who) => parts.owner = Some(self.somebody(who)?),
            Filter::Not(inner) => match &**inner {
                Filter::Is(_) => parts.kind.is_another = true,
                Filter::Related(Relation::Controller, who) => {
                    parts.kind.control = self.somebody(who)?.does("don't control")
                }
                Filter::Keyword(_) | Filter::Tagged(_) => parts.after.push(format!("without {}", self.feature(inner)?)),
                _ => return None,
            },
            Filter::Named(name) => parts.after.push(format!("named {name}")),
            Filter::Quality(slot) => {
                let quality = self.scope.quality(slot).filter(|_| !self.is_awaited(slot));
                match quality.map(|it| self.names.game.quality_word(it)) {
                    Some(word) => parts.after.push(format!("of the chosen kind ({word})")),
                    None => parts.after.push("of the chosen kind".to_owned()),
                }
            }
            Filter::Shares(attribute, with) => {
                parts.after.push(format!("sharing {} with {}", any_of(*attribute), self.noun(with)))
            }
            _ => parts.after.push(format!("with {}", self.feature(test)?)),
        }
        Some(())
    }

    /// A card says `opponent` from its controller's side.
    fn opponent_word(&self) -> &'static str {
        if self.scope.you == self.names.viewer { "opponent" } else { "player" }
    }

    /// What follows `with`.
    fn feature(&mut self, test: &Filter) -> Option<String> {
        Some(match test {
            Filter::Keyword(keywords) => listed(&keywords.words().collect::<Vec<_>>(), "or"),
            Filter::Tagged(keyword) => keyword.to_string(),
            Filter::Compare(Stat::Counters(kind), Comparison::AtLeast, least) if **least == Value::Constant(1) => {
                with_article(&spaced(&[kind.as_ref().map_or("", |it| it.as_str()), "counter"]))
            }
            Filter::Compare(stat, comparison, value) => {
                format!("{} {}", stat_word(stat)?, compared(*comparison, &self.quantity(value).alone()?))
            }
            _ => return None,
        })
    }

    fn somebody(&mut self, filter: &Filter) -> Option<Noun> {
        match filter {
            Filter::Is(who) => Some(self.noun(who)),
            Filter::Opponent if self.scope.you == self.names.viewer => Some(Noun::one("an opponent")),
            _ => None,
        }
    }

    /// What the candidates of a choice are.
    pub fn kind_among(&mut self, among: &Selector) -> Kind {
        match among {
            Selector::All(filter) => self.kind(filter),
            Selector::DamageSources(filter) => {
                self.kind_of_all(&[vec![&Filter::Zone(Zones::all())], conjuncts(filter)].concat())
            }
            Selector::Related(Relation::Opponent, _) => self.kind(&Filter::Opponent),
            Selector::Union(parts) => {
                let kinds: Vec<Kind> = parts.iter().map(|part| self.kind_among(part)).collect();
                let placed = |kind: &Kind| {
                    let place = if kind.place.is_empty() { String::new() } else { format!("in {}", kind.place) };
                    kind.heads.iter().map(|(head, after)| (head.clone(), spaced(&[after, &place]))).collect::<Vec<_>>()
                };
                let mut heads: Vec<_> = kinds.iter().flat_map(placed).collect();
                heads.dedup();
                Kind { heads, are_in_play: kinds.iter().all(|it| it.are_in_play), ..Kind::default() }
            }
            _ => {
                let (things, tests) = match among {
                    Selector::Among(things, filter) | Selector::Formerly(things, filter) => {
                        (&**things, conjuncts(filter))
                    }
                    _ => (among, Vec::new()),
                };
                let first = self.members(things).and_then(|members| members.first().copied());
                let awaited = slot_read_by(Node::Selector(things)).and_then(|slot| self.awaited(slot));
                let general = match first.map(|it| (it, self.scope.record(it).zone)) {
                    None if awaited.is_some_and(|it| it.later.text.contains("player")) => Filter::Player,
                    None if awaited.is_some_and(|it| it.are_in_play) => Filter::Zone(Zones::BATTLEFIELD),
                    Some((it, _)) if it.player().is_some() => Filter::Player,
                    Some((_, Some(zone @ (Zone::Battlefield | Zone::Stack)))) => Filter::Zone(zone.set()),
                    None if matches!(things, Selector::Related(Relation::Opponent, _)) => Filter::Opponent,
                    _ if tests.iter().any(|it| matches!(it, Filter::Zone(_))) => Filter::Zone(Zones::all()),
                    _ => Filter::Zone(Zones::CARDS),
                };
                self.kind_of_all(&[vec![&general], tests].concat())
            }
        }
    }

    /// Likewise, for a step that does not say so.
    pub fn sort_of(&mut self, things: &Selector) -> Kind {
        self.peek(|it| it.kind_among(things))
    }

    /// `up to two creatures`
    pub fn so_many(&mut self, kind: &Kind, count: &Count, likeness: Option<Likeness>) -> Noun {
        let (least, most) = (self.quantity(&count.min), count.max.as_ref().map(|most| self.quantity(most)));
        let (one, many) = (kind.one("from"), kind.many("from"));
        let word = |number: i32| number_word(usize::try_from(number).unwrap_or(0));
        let words = match (&least, &most) {
            (Quantity::Known(1..), Some(Quantity::Known(1))) => return Noun::one(kind.a("from")),
            (_, Some(Quantity::Known(1))) => return Noun::one(format!("up to one {one}")),
            (Quantity::Known(..=0), None) => format!("any number of {many}"),
            (Quantity::Known(least), None) => format!("{} or more {many}", word(*least)),
            (Quantity::Known(..=0), Some(most)) => format!("up to {}", most.of_forms(&one, &many)),
            (Quantity::Known(least), Some(Quantity::Known(most))) if least < most => {
                format!("{} {} {} {many}", word(*least), if least + 1 == *most { "or" } else { "to" }, word(*most))
            }
            (Quantity::Known(1), Some(most)) => {
                format!("one or more {many}, up to {}", most.alone().unwrap_or("X".into()))
            }
            (least, most) => most.as_ref().unwrap_or(least).of_forms(&one, &many),
        };
        Noun::many(spaced(&[words, likeness.map(likeness_words).unwrap_or_default()]))
    }
}
