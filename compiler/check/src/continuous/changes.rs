//! Changes to objects: size, types, colors, abilities and control.

use cardwright_dsl::ast::{Descriptor, Determiner, Joiner, Keyword, Member, Mood, Term, TermKind, Word};
use cardwright_ir::*;

use super::Holding;
use crate::abilities::Bundle;
use crate::algebra::*;
use crate::attachment::is_attachment;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, has_plain_article, head};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Habitat, expect};

/// The characteristics that some words give: `3/3 green Ape creature with trample`.
#[derive(Default)]
pub(crate) struct Shape<'a> {
    pub size: Option<&'a Word>,
    pub colors: Option<Colors>,
    pub types: Types,
    pub subtypes: Vec<Name>,
    pub keywords: Vec<&'a [Keyword]>,
}

fn colors_of(descriptor: &Descriptor) -> Option<Colors> {
    match descriptor {
        Descriptor::Word { word, .. } if word.text == "colorless" => Some(Colors::empty()),
        Descriptor::Word { word, .. } => Colors::from_word(word.as_str()),
        Descriptor::Joined(Joiner::And, parts) => {
            parts.iter().try_fold(Colors::empty(), |all, part| Some(all | colors_of(part)?))
        }
        _ => None,
    }
}

fn kind_of(attribute: Attribute) -> Option<SubtypeKind> {
    match attribute {
        Attribute::CreatureType => Some(SubtypeKind::Creature),
        Attribute::LandType | Attribute::BasicLandType => Some(SubtypeKind::Land),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    /// Takes the words of a noun that give characteristics.
    pub(crate) fn shape(&mut self, parts: &Parts<'a>) -> Lowered<Shape<'a>> {
        let library = self.input.library;
        let size = parts.descriptor(|word| if let Descriptor::Size(size) = word { Some(size) } else { None });
        let mut shape = Shape { size, ..Shape::default() };
        while let Some(colors) = parts.descriptor(colors_of) {
            shape.colors = Some(shape.colors.unwrap_or_default() | colors);
        }
        while let Some((name, _)) = parts.word_as(|word| library.subtype(word)) {
            shape.subtypes.push(name.clone());
        }
        while let Some(types) = parts.word_as(Types::from_word) {
            shape.types |= types;
        }
        while let Some(term) = parts.link("with") {
            match &term.kind {
                TermKind::Keywords(Joiner::And, keywords) => shape.keywords.push(keywords),
                _ => fail!(
                    WrongType,
                    term.span,
                    "I expected keywords",
                    "write `with flying and haste`, or end the line in `with:`"
                ),
            }
        }
        Ok(shape)
    }

    /// Adds the changes that a phrase makes to its subject.
    pub(super) fn change(
        &mut self,
        phrase: &Phrase<'a>,
        subject: Option<&Things>,
        holding: &mut Holding,
    ) -> Lowered<()> {
        let verb = phrase.verb();
        match (verb, phrase.subject, subject) {
            ("gain control of" | "control" | "reword", ..) => return self.change_of_object(phrase, holding),
            ("be", Some(term), None) => return self.define_size(term, phrase, holding),
            ("be protected from", _, Some(of)) => {
                let from = self.filter(phrase.object()?, Habitat::Anywhere)?;
                holding.statements.push(Static::Protection {
                    of: among(of.selector.clone(), holding.only_if.clone().unwrap_or(all_of([]))),
                    from,
                });
                return Ok(());
            }
            ("have" | "gain", _, Some(players)) if players.sort.kinds == Kinds::PLAYER => {
                return self.shelter(phrase, players, holding);
            }
            ("have" | "gain", _, Some(both)) if both.sort.kinds.contains(Kinds::PLAYER) => {
                let players = Things::player(among(both.selector.clone(), Filter::Player));
                self.shelter(&Phrase::new(phrase.subject, phrase.tree, phrase.usage.get()), &players, holding)?;
                holding.only_if = Some(all_of([not(Filter::Player)].into_iter().chain(holding.only_if.take())));
            }
            ("get" | "have" | "gain" | "lose" | "be" | "become" | "switch power and toughness", ..) => {}
            _ => fail!(
                Misplaced,
                phrase.span(),
                "`{verb}` is done once, and does not hold",
                "make it a step of a spell, or of a triggered or activated ability"
            ),
        }
        let (term, subject) =
            phrase.subject.zip(subject).map_or_else(|| phrase.missing("objects as its subject"), Ok)?;
        self.check_verb_for_object(phrase)?;
        expect(term, subject.sort.kinds, if verb == "get" { Kinds::PERMANENT } else { Kinds::OBJECT })?;
        match verb {
            "get" => {
                let object = phrase.object()?;
                let Some([Descriptor::Size(size)]) = object
                    .as_noun()
                    .filter(|noun| noun.determiner.is_none() && noun.modifiers.is_empty())
                    .map(|it| &it.words[..])
                else {
                    return phrase.unfit(object);
                };
                let ((power, toughness), times) = (self.size(size, true)?, self.multiplied(ONE, phrase)?);
                holding.changes.push(Change::AddSize {
                    power: product(power, times.clone()),
                    toughness: product(toughness, times),
                });
            }
            "have" | "gain" => match (phrase.optional_object(), phrase.members()) {
                (None, []) => return phrase.missing("keywords, or a colon"),
                (object, members) => self.gain(subject, object, members, phrase, holding)?,
            },
            "lose" => holding.changes.push(self.loss(phrase.object()?, phrase)?),
            "switch power and toughness" => holding.changes.push(Change::SwitchSize),
            _ => {
                self.becoming(subject, phrase, holding)?;
                let intrinsic = |change: &Change| {
                    matches!(
                        change,
                        Change::SetColors(ColorsOf::Listed(_)) | Change::AddSubtypes(Subtypes::EveryCreatureType)
                    )
                };
                holding.defining = subject.selector == Selector::This && holding.changes.iter().all(intrinsic);
            }
        }
        Ok(())
    }

    fn change_of_object(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<()> {
        let player = self.actor(phrase)?;
        let affected = self.things(phrase.object()?, Kinds::PERMANENT | Kinds::SPELL)?.selector;
        let change = if phrase.verb() == "reword" {
            self.check_decides(phrase, &player)?;
            let mut slot = |word| {
                let term = phrase.require(word)?;
                self.quality(term)?.map_or_else(|| phrase.unfit(term), |(slot, _)| Ok(slot))
            };
            Change::Reword { from: slot("from")?, to: slot("to")? }
        } else {
            Change::Controller(player)
        };
        holding.statements.push(Static::Modify { affected, changes: vec![change] });
        Ok(())
    }

    fn gain(
        &mut self,
        receiver: &Things,
        object: Option<&'a Term>,
        members: &'a [Member],
        phrase: &Phrase<'a>,
        holding: &mut Holding,
    ) -> Lowered<()> {
        let mut lines = Vec::new();
        let terms = match object {
            Some(Term { kind: TermKind::Joined(Joiner::And, terms), .. }) => terms.iter().collect(),
            _ => Vec::from_iter(object),
        };
        for term in terms {
            match &term.kind {
                TermKind::Keywords(Joiner::And, keywords) => lines.push(&keywords[..]),
                TermKind::Keywords(..) => fail!(
                    AmbiguousOr,
                    term.span,
                    "this doesn't say which keyword",
                    "write `gains flying or gains haste`, or `and`"
                ),
                _ if let Some(parts) = Parts::headed(term, "ability").filter(|parts| parts.word("activated")) => {
                    let donors = parts.link("of").map_or_else(|| phrase.missing("`of …`"), Ok)?;
                    holding.changes.push(Change::GrantActivatedOf(self.any_of_things(donors)?));
                    parts.finish()?;
                }
                _ => holding.changes.push(self.base_size(term, phrase)?),
            }
        }
        self.grant(receiver, &lines, members, holding)
    }

    fn grant(
        &mut self,
        receiver: &Things,
        lines: &[&'a [Keyword]],
        members: &'a [Member],
        holding: &mut Holding,
    ) -> Lowered<()> {
        if lines.is_empty() && members.is_empty() {
            return Ok(());
        }
        let (is_this, types) = (receiver.selector == Selector::This, receiver.sort.types & Types::CARD_TYPES);
        let is_spell = !types.is_empty() && (Types::INSTANT | Types::SORCERY).contains(types);
        let before = self.before_object();
        let Bundle { keywords, abilities, .. } = self.inner_ability(|this| {
            this.scope.hand_to_receiver();
            this.scope.never_permanent = if is_this { this.scope.never_permanent } else { is_spell };
            let mut bundle = Bundle::default();
            lines.iter().try_for_each(|line| this.keyword_line(line, &mut bundle))?;
            this.members(members, &mut bundle);
            Lowered::Ok(bundle)
        })?;
        // What this object grants to itself is checked with the rest of its face.
        if !is_this {
            let is_plain = is_spell || types == Types::CREATURE || types == Types::LAND;
            match is_plain && !receiver.sort.subtype.is_some_and(is_attachment) {
                true => self.check_attaches_itself("what gets this ability", before)?,
                false => self.allow_hosts(before),
            }
        }
        holding.changes.push(Change::Grant { keywords, abilities });
        Ok(())
    }

    /// `base size 0/2`, `base power 4`
    fn base_size(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<Change> {
        let Some(parts) = Parts::new(term).filter(|parts| parts.determiner().is_none()) else {
            return phrase.unfit(term);
        };
        let which = parts
            .word_as(|word| ["base power", "base toughness", "base size"].into_iter().position(|known| known == word));
        let size = parts.descriptor(|word| if let Descriptor::Size(size) = word { Some(size) } else { None });
        let (power, toughness) = match (which, size) {
            (Some(2), Some(size)) => self.size(size, false)?,
            (Some(_), None) if let [(Comparison::Equal, value)] = &self.measured(&parts)?.0[..] => {
                (value.clone(), value.clone())
            }
            _ => return phrase.unfit(term),
        };
        parts.finish()?;
        Ok(Change::SetSize {
            power: (which != Some(1)).then_some(power),
            toughness: (which != Some(0)).then_some(toughness),
        })
    }

    fn loss(&self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<Change> {
        if let TermKind::Keywords(Joiner::And, lost) = &term.kind {
            let builtin = |keyword: &Keyword| Keywords::from_word(keyword.name.as_str());
            let tagged = lost.iter().filter_map(|keyword| self.sought_tag(keyword)).collect();
            return Ok(Change::Lose { keywords: lost.iter().filter_map(builtin).collect(), tagged });
        }
        let word = head(term);
        let Some(parts) = Parts::headed(term, word)
            .filter(|it| it.determiner() == Some(&Determiner::All) || it.noun.words.len() == 2)
        else {
            return phrase.unfit(term);
        };
        let change = match (word, crate::terms::attribute_of(word).and_then(kind_of)) {
            ("ability", _) => match parts.word_as(Some) {
                Some(tag) if self.input.library.keyword(tag).is_none() => return phrase.unfit(term),
                Some(tag) => {
                    Change::Lose { keywords: Keywords::empty(), tagged: vec![self.input.library.tag(tag, tag)] }
                }
                None => Change::LoseAllAbilities,
            },
            (_, Some(kind)) => Change::SetSubtypes(kind, Subtypes::Listed(Vec::new())),
            _ => return phrase.unfit(term),
        };
        parts.finish().map(|()| change)
    }

    /// `is` and `becomes`
    fn becoming(&mut self, subject: &Things, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<()> {
        // Only what adds a color or a type takes `also`. Anywhere else it is left over, and reported.
        let (object, also) = (phrase.object()?, phrase.tree.also);
        let changes = &mut holding.changes;
        if let Some((slot, attribute)) = self.quality(object)?.filter(|_| phrase.mood() != Mood::Not) {
            changes.push(match (kind_of(attribute), phrase.also()) {
                (Some(_), true) => Change::AddSubtypes(Subtypes::Chosen(slot)),
                (Some(kind), false) => Change::SetSubtypes(kind, Subtypes::Chosen(slot)),
                _ if attribute != Attribute::Color => return phrase.unfit(object),
                (None, true) => Change::AddColors(ColorsOf::Chosen(slot)),
                (None, false) => Change::SetColors(ColorsOf::Chosen(slot)),
            });
            return Ok(());
        }
        let Some(parts) = Parts::new(object).filter(|parts| parts.owner().is_none()) else {
            return phrase.unfit(object);
        };
        if parts.word("copy") {
            let original = parts.link("of").map_or_else(|| phrase.missing("`of …`"), Ok)?;
            changes.push(Change::Copy {
                of: self.things(original, Kinds::OBJECT)?.selector,
                except: self.exception(phrase)?,
            });
            return parts.finish();
        }
        if parts.word("every") || (parts.determiner() == Some(&Determiner::All) && parts.noun.is_plural()) {
            changes.push(match head(object) {
                "creature type" => Change::AddSubtypes(Subtypes::EveryCreatureType),
                "basic land type" => {
                    Change::AddSubtypes(Subtypes::Listed(BASIC_LAND_TYPES.map(|(name, _)| name.into()).into()))
                }
                "color" => Change::SetColors(ColorsOf::Listed(Colors::all())),
                _ => return phrase.unfit(object),
            });
            parts.word(head(object));
            phrase.also();
            return parts.finish();
        }
        let shape = self.shape(&parts)?;
        parts.finish()?;
        if !has_plain_article(object) {
            return phrase.unfit(object);
        }
        if phrase.mood() == Mood::Not {
            let only_types = shape.size.is_none()
                && shape.colors.is_none()
                && shape.subtypes.is_empty()
                && shape.keywords.is_empty();
            changes.push(if only_types { Change::RemoveTypes(shape.types) } else { return phrase.unfit(object) });
            return Ok(());
        }
        if shape.colors.is_some() || !shape.types.is_empty() || !shape.subtypes.is_empty() {
            phrase.also();
        }
        changes.extend(self.type_changes(&shape, also));
        changes.extend(shape.colors.map(ColorsOf::Listed).map(if also {
            Change::AddColors
        } else {
            Change::SetColors
        }));
        if let Some(size) = shape.size {
            let (power, toughness) = self.size(size, false)?;
            changes.push(Change::SetSize { power: Some(power), toughness: Some(toughness) });
        }
        // What it was before says nothing of what it becomes.
        let receiver = Things::new(subject.selector.clone(), Sort::of(Kinds::OBJECT));
        self.grant(&receiver, &shape.keywords, phrase.members(), holding)
    }

    fn type_changes(&self, shape: &Shape<'_>, also: bool) -> Vec<Change> {
        let (card_types, supertypes) = (shape.types & Types::CARD_TYPES, shape.types & Types::SUPERTYPES);
        // "Becomes an artifact creature" keeps its other card types (205.1b).
        let adds = also || card_types == Types::ARTIFACT | Types::CREATURE;
        let (added, set) = if adds { (shape.types, Types::empty()) } else { (supertypes, card_types) };
        let mut changes = Vec::from_iter((!set.is_empty()).then_some(Change::SetTypes(set)));
        changes.extend((!added.is_empty()).then_some(Change::AddTypes(added)));
        let kind_of = |name: &Name| self.input.library.kind_of(name);
        let mut kinds: Vec<SubtypeKind> = shape.subtypes.iter().filter_map(kind_of).collect();
        kinds.sort();
        kinds.dedup();
        for kind in kinds {
            let listed =
                Subtypes::Listed(shape.subtypes.iter().filter(|name| kind_of(name) == Some(kind)).cloned().collect());
            changes.push(if also { Change::AddSubtypes(listed) } else { Change::SetSubtypes(kind, listed) });
        }
        changes
    }

    /// `* is …`, `this's power is …`
    fn define_size(&mut self, subject: &'a Term, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<()> {
        let term = phrase.optional_object().map_or_else(|| phrase.require("equal to"), Ok)?;
        let (power, toughness) = if subject.is_pronoun("*") {
            let Some((power, toughness)) = self.scope.starred.and_then(|size| size.split_once('/')) else {
                fail!(BadSize, subject.span, "this object's size has no `*`", "give it a size such as `*/*`");
            };
            self.mention(&Things::new(self.scope.this.clone(), Sort::of(Kinds::OBJECT)));
            let star = self.value(term)?;
            let side = |text: &str| {
                let signed = if text.contains("-*") { negative(star.clone()) } else { star.clone() };
                text.contains('*').then(|| sum(signed, Value::Constant(crate::card::constant_part(text).unwrap_or(0))))
            };
            (side(power), side(toughness))
        } else {
            let word = head(subject);
            let Some(parts) = Parts::headed(subject, word).filter(|_| matches!(word, "power" | "toughness")) else {
                return phrase.unfit(subject);
            };
            let owner = self.possessor(&parts, Kinds::OBJECT)?;
            if owner.selector != self.scope.this {
                fail!(
                    WrongType,
                    subject.span,
                    "this defines only the size of `this`",
                    "for another object, write `has base {word} equal to …`"
                );
            }
            parts.finish()?;
            self.mention(&owner);
            let value = self.value(term)?;
            if word == "power" { (Some(value), None) } else { (None, Some(value)) }
        };
        holding.defining = self.scope.starred.is_some();
        holding.changes.push(Change::SetSize { power, toughness });
        Ok(())
    }

    /// The keywords that a player can have.
    fn shelter(&mut self, phrase: &Phrase<'a>, players: &Things, holding: &mut Holding) -> Lowered<()> {
        let object = phrase.object()?;
        let TermKind::Keywords(Joiner::And, keywords) = &object.kind else { return phrase.unfit(object) };
        for keyword in keywords {
            let targeted = EventPattern::new(EventKind::Target).with_role(Role::Subject, is(players.selector.clone()));
            holding.statements.push(match keyword.name.as_str() {
                "shroud" => Static::Forbid(targeted),
                "hexproof" => Static::Forbid(targeted.with_role(Role::Actor, not(is(Selector::Event(Role::Subject))))),
                "protection from" if let [(_, Binding::Description(from))] = &self.keyword_arguments(keyword)?[..] => {
                    Static::Protection { of: players.selector.clone(), from: from.clone().filter()? }
                }
                _ => return phrase.unfit(object),
            });
        }
        Ok(())
    }
}

/// Whether a term is a size alone, such as `+1/+1`.
pub(super) fn is_size(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner.is_none() && matches!(noun.words[..], [Descriptor::Size(_)]))
}

impl Checker<'_> {
    /// Reports `gets flying` and `gains +1/+1`.
    fn check_verb_for_object(&self, phrase: &Phrase<'_>) -> Lowered<()> {
        let meant = match (phrase.verb(), &phrase.tree.object) {
            ("get", Some(Term { kind: TermKind::Keywords(..), .. })) => {
                if phrase.tree.arguments.is_empty() {
                    "have"
                } else {
                    "gain"
                }
            }
            ("gain" | "have", Some(object)) if is_size(object) => "get",
            _ => return Ok(()),
        };
        let span = phrase.tree.verb.span;
        let meant = if self.quote(span).ends_with('s') {
            cardwright_dsl::vocabulary::third_person(meant)
        } else {
            meant.into()
        };
        Err(fault!(WrongType, span, "a creature gets a size, and gains or has a keyword", "")
            .correcting(Some(meant))
            .into())
    }
}
