//! The XML cards of the Magic Project, later Firemox. Only a card's header and its named abilities are read.
//!
//! The rest is a program for that game's own engine. It is kept word for word, and leaves the card unfinished.

use cardwright_dsl::print::capitalized;
use cardwright_ir::{BASIC_LAND_TYPES, Types};
use roxmltree::{Document, Node};

use super::{Input, STANDARD, SourceFormat, filled, pattern};
use crate::blocker::Blocker;
use crate::overlap::without_reminders;
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

const COLORS: [(&str, &str); 5] = [("white", "W"), ("blue", "U"), ("black", "B"), ("red", "R"), ("green", "G")];
/// Its own names for types.
const TYPES: [(&str, &str); 8] = [
    ("artifact-creature", "Artifact Creature"),
    ("global-enchantment", "Enchantment"),
    ("local-enchantment", "Enchantment"),
    ("enchant-world", "World Enchantment"),
    ("tribal", "Kindred"),
    ("legend", "Legendary"),
    ("basic-land", "Basic"),
    ("hound", "Dog"),
];
/// The properties and named abilities that are no keywords.
const SENTENCES: [(&str, &str); 10] = [
    ("cannot-block", "~ can't block."),
    ("cannot-attack", "~ can't attack."),
    ("unblockable", "~ can't be blocked."),
    ("attacks-if-able", "~ attacks each combat if able."),
    ("block-only-flying", "~ can block only creatures with flying."),
    ("cannot-be-blocked-by-walls", "~ can't be blocked by Walls."),
    ("cannot-be-countered", "This spell can't be countered."),
    ("does-not-untap", "~ doesn't untap during your untap step."),
    ("may-not-untap", "You may choose not to untap ~ during your untap step."),
    ("come-into-play-tapped", "~ enters tapped."),
];
/// Words by which a comment, which often has the card's text, shows an ability, or says that one is still to write.
const OF_RULES: [&str; 9] = ["complete", "when", "whenever", "if", "may", "except", "unless", "target", "instead"];
const OMISSIONS: &str = "The Magic Project's cards have the creature types of their day, and a few lack an ability with \
    no sign of it. To take their rules from Oracle, convert with --oracle FILE.";
/// The most of its XML that goes on one `Todo:` line, in bytes.
const MAX_PIECE_BYTES: usize = 4000;

pub fn recognizes(text: &str) -> bool {
    text.contains("<init") && pattern!(r"^(?s)\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*<card\s").is_match(text)
}

pub fn input(entries: Vec<Entry>) -> Input {
    Input { remarks: vec![OMISSIONS.into()], ..Input::new(SourceFormat::Firemox, entries) }
}

pub fn read(text: &str, file: Option<&str>) -> Entry {
    let origin = Origin { file: file.map(str::to_owned), line: Some(1) };
    let broken = |cause: String| Unreadable {
        origin: origin.clone(),
        name: file.unwrap_or("(no name)").into(),
        cause,
        source: text.into(),
    };
    let document =
        Document::parse(text.trim_start()).map_err(|error| broken(format!("its XML is not well formed: {error}")))?;
    let card = document.root_element();
    let name = card.attribute("name").and_then(filled).ok_or_else(|| broken("the card has no `name`".into()))?;
    let mut reading = Reading::default();
    for part in elements(card) {
        match part.tag_name().name() {
            "init" => elements(part).for_each(|field| reading.field(field)),
            "abilities" => elements(part).for_each(|ability| reading.ability(ability)),
            // Who wrote it, and whether it was tested.
            "rules-author-comment" | "keywords" => {}
            _ if !elements(part).any(|_| true) && part.attributes().len() == 0 => {}
            _ => reading.unread.push(source(part)),
        }
    }
    // A Wall could not attack, before that was a keyword.
    if reading.types.iter().any(|it| it == "Wall") && !reading.lines.iter().any(|it| it == "Defender") {
        reading.lines.retain(|line| line != "~ can't attack.");
        reading.lines.insert(0, "Defender".into());
    }
    let face = reading.face(name);
    let is_outside_rules = |node: &Node| node.ancestors().count() <= 4;
    let remarks = document
        .descendants()
        .filter(|node| node.is_comment() && is_outside_rules(node) || node.has_tag_name("rules-author-comment"));
    let comments: Vec<String> =
        remarks.filter_map(|node| filled(node.text()?)).map(|text| format!("<!-- {text} -->")).collect();
    let gaps = reading.gaps(&face).chain(unscripted_word(&comments, &face).filter(|_| reading.unread.is_empty()));
    let mut doubts: Vec<Blocker> =
        gaps.map(|gap| Blocker::new("XML that may not be the whole card").detail(gap)).collect();
    if !(doubts.is_empty() && reading.unread.is_empty()) {
        let kept = pieces(&[comments, reading.unread].concat());
        doubts.extend(kept.map(|piece| Blocker::new("rules in XML, which `--oracle` can supply").detail(piece)));
    }
    Ok(Record { doubts, ..Record::single(origin, face) })
}

/// A word of rules that the comments have, and the card lacks.
fn unscripted_word(comments: &[String], face: &Face) -> Option<String> {
    let (said, own) = (without_reminders(&comments.join(" ")).to_lowercase(), face.to_string().to_lowercase());
    let is_of_rules = |word: &&str| OF_RULES.contains(word) || STANDARD.has_keyword(word);
    let word = said.split(|it: char| !it.is_alphabetic()).filter(is_of_rules).find(|word| !own.contains(word))?;
    Some(format!("its comment says `{word}`, and nothing else does"))
}

fn elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}

fn source(node: Node) -> String {
    node.document().input_text()[node.range()].to_owned()
}

/// Some texts, joined and cut again into lines of a fit length.
fn pieces(texts: &[String]) -> impl Iterator<Item = String> + use<> {
    let mut lines: Vec<String> = Vec::new();
    for word in texts.iter().flat_map(|text| text.split_whitespace()) {
        match lines.last_mut().filter(|line| line.len() + word.len() < MAX_PIECE_BYTES) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.into_iter()
}

/// `{2}{W}`, from the number of each kind of mana.
fn mana<'a>(amounts: impl Iterator<Item = (&'a str, &'a str)>) -> Option<String> {
    let (mut generic, mut colored) = (None, Vec::new());
    for (kind, amount) in amounts {
        let amount = amount.trim().parse::<u8>().ok().filter(|&amount| amount <= 20)?;
        match COLORS.iter().position(|(color, _)| *color == kind) {
            Some(color) => colored.extend(std::iter::repeat_n(color, amount.into())),
            None if kind == "colorless" && generic.is_none() => generic = Some(amount),
            None => return None,
        }
    }
    colored.sort_unstable();
    let generic = generic.filter(|&amount| amount > 0).or(colored.is_empty().then_some(0));
    let symbols = generic.iter().map(u8::to_string).chain(colored.iter().map(|&color| COLORS[color].1.into()));
    Some(symbols.map(|symbol| format!("{{{symbol}}}")).collect())
}

#[derive(Default)]
struct Reading<'a> {
    /// Each register of its cost, with its value.
    cost: Vec<(&'a str, &'a str)>,
    power: Option<&'a str>,
    toughness: Option<&'a str>,
    loyalty: Option<&'a str>,
    colors: Vec<String>,
    types: Vec<String>,
    lines: Vec<String>,
    /// Whether it is cast, or played, in the usual way.
    is_cast: bool,
    /// The halves of bushido that it has.
    bushido: Vec<&'a str>,
    unread: Vec<String>,
}

impl<'a> Reading<'a> {
    fn field(&mut self, field: Node<'a, '_>) {
        let words =
            field.children().filter(Node::is_text).filter_map(|node| node.text()).flat_map(str::split_whitespace);
        match field.tag_name().name() {
            "registers" => elements(field).for_each(|register| self.register(register)),
            "colors" => self.colors.extend(words.map(str::to_owned)),
            "idcards" | "properties" => words.for_each(|word| self.property(word)),
            _ => self.unread.push(source(field)),
        }
    }

    fn register(&mut self, register: Node<'a, '_>) {
        let number = register
            .attribute("value")
            .filter(|value| value.parse::<i8>().is_ok() && !elements(register).any(|_| true));
        let index = register.attribute("index").unwrap_or_default();
        match (index, number) {
            ("power", _) => self.power = number.or(Some("*")),
            ("toughness", _) => self.toughness = number.or(Some("*")),
            ("loyalty", _) => self.loyalty = number,
            (_, Some(number)) if mana([(index, number)].into_iter()).is_some() => self.cost.push((index, number)),
            (_, Some(_)) => self.unread.push(source(register)),
            (_, None) => {}
        }
        self.unread.extend(number.is_none().then(|| source(register)));
    }

    /// Types, subtypes and static abilities are all properties.
    fn property(&mut self, word: &str) {
        let name = word.split('-').map(capitalized).collect::<Vec<_>>().join("-");
        let spaced = word.replace('-', " ");
        if let Some((_, types)) = TYPES.iter().find(|(own, _)| *own == word) {
            self.types.push((*types).into());
        } else if BASIC_LAND_TYPES.iter().any(|(land, _)| *land == name) {
            self.types.extend(["Land".into(), name]);
        } else if Types::from_word(&name).is_some() || STANDARD.has_subtype(&name) {
            self.types.push(name);
        } else if let Some((_, sentence)) = SENTENCES.iter().find(|(own, _)| *own == word) {
            self.lines.push((*sentence).into());
        } else if STANDARD.has_keyword(&spaced) || word.ends_with("walk") || word.starts_with("protection-from-") {
            self.lines.push(capitalized(&spaced));
        } else {
            self.unread.push(format!("<properties>{word}</properties>"));
        }
    }

    fn ability(&mut self, ability: Node<'a, '_>) {
        let name =
            ability.attribute("ref").filter(|_| ability.has_tag_name("ability") && ability.attributes().len() == 1);
        let actions: Vec<Node> = elements(ability).flat_map(elements).collect();
        let is_read = match (name, &actions[..]) {
            (Some(name), []) => self.named(name),
            (Some(name @ ("cycling" | "morph" | "madness" | "echo" | "transmute")), [cost])
                if cost.has_tag_name("pay-mana") && !elements(*cost).any(|_| true) =>
            {
                let cost = mana(cost.attributes().map(|it| (it.name(), it.value())));
                self.lines.extend(cost.iter().map(|cost| format!("{} {cost}", capitalized(name))));
                cost.is_some()
            }
            _ => false,
        };
        self.unread.extend((!is_read).then(|| source(ability)));
    }

    /// Whether an ability with no arguments is known.
    fn named(&mut self, name: &'a str) -> bool {
        let line = match name {
            "cast-spell" | "cast-land" => {
                self.is_cast = true;
                return true;
            }
            // The way to cast it face down, beside `morph` and its cost.
            "cast-morph" => return true,
            "flanking" | "deathtouch" | "indestructible" | "provoke" => capitalized(name),
            _ if let Some((_, sentence)) = SENTENCES.iter().find(|(own, _)| *own == name) => (*sentence).into(),
            _ if let Some(found) = pattern!("^tap-add-([WUBRGC])$").captures(name) => {
                format!("{{T}}: Add {{{}}}.", &found[1])
            }
            _ if let Some(found) =
                pattern!(r"^(soulshift|dredge|bloodthirst|rampage|amplify)-?(\d)$").captures(name) =>
            {
                format!("{} {}", capitalized(&found[1]), &found[2])
            }
            _ if let Some(found) = pattern!(r"^bushido(\d)-block(ed|ing)$").captures(name) => {
                self.bushido.push(name);
                if &found[2] == "ing" {
                    return true;
                }
                format!("Bushido {}", &found[1])
            }
            _ => return false,
        };
        self.lines.push(line);
        true
    }

    fn face(&self, name: String) -> Face {
        let mut types: Vec<&str> = Vec::new();
        for word in self.types.iter().flat_map(|words| words.split(' ')) {
            types.extend((!types.contains(&word)).then_some(word));
        }
        let is_sized = types.contains(&"Creature");
        Face {
            name: name.replace("//", " // "),
            cost: mana(self.cost.iter().copied()).filter(|_| !types.contains(&"Land")).unwrap_or_default(),
            types: types.join(" "),
            size: is_sized.then(|| format!("{}/{}", self.power.unwrap_or("0"), self.toughness.unwrap_or("0"))),
            loyalty: self.loyalty.map(str::to_owned),
            // Hybrid mana is written as one color or as generic mana, so only a free card's colors can be its own.
            colors: if self.cost.iter().all(|(_, amount)| *amount == "0") { self.colors.clone() } else { Vec::new() },
            rules: Rules::Printed(self.lines.join("\n")),
            ..Face::default()
        }
    }

    /// Signs that what was read is not all of the card.
    fn gaps(&self, face: &Face) -> impl Iterator<Item = String> {
        let is = |word: &str| face.types.split(' ').any(|own| own == word);
        let differs =
            |(color, letter): &(&str, &str)| self.colors.iter().any(|own| own == color) != face.cost.contains(letter);
        let lands = BASIC_LAND_TYPES.iter().filter(|(land, _)| is(land)).count();
        let is_paired = |half: &&str| {
            ["ed", "ing"].iter().all(|end| self.bushido.contains(&&*pattern!("(ed|ing)$").replace(half, *end)))
        };
        let is_whole = self.unread.is_empty();
        let signs = [
            (
                face.colors.is_empty() && COLORS.iter().any(differs),
                format!("its cost does not give its colors: {}", self.colors.join(" ")),
            ),
            (
                !is("Creature") && self.power.or(self.toughness).is_some(),
                format!(
                    "it is no creature, and has the size {}/{}",
                    self.power.unwrap_or_default(),
                    self.toughness.unwrap_or_default()
                ),
            ),
            (!self.bushido.iter().all(is_paired), format!("it has half of bushido: {}", self.bushido.join(" "))),
            (
                is_whole && lands == 1 && self.lines.is_empty() && !is("Basic"),
                "it is like a basic land, and is not basic".into(),
            ),
            (is_whole && !self.is_cast, "nothing casts or plays it".into()),
            (
                is_whole && !is("Creature") && lands == 0 && !self.lines.iter().any(|line| line.contains("{T}")),
                "it does nothing".into(),
            ),
            (
                is_whole
                    && is("Creature")
                    && self.toughness.is_none_or(|it| it == "0")
                    && !self.lines.contains(&"Sunburst".into()),
                "it dies at once".into(),
            ),
        ];
        signs.into_iter().filter_map(|(shows, sign)| shows.then_some(sign))
    }
}
