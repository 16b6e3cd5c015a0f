//! Verbs that change what an object is.

use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// Makes `a Y/Y creature where Y is …` into `a creature with power and toughness each equal to …`, if it is that.
pub fn inline_size(clause: &mut Clause, bindings: &[(Word, Term)]) -> bool {
    let [(letter, amount)] = bindings else { return false };
    let size = format!("{0}/{0}", letter.text);
    let is_size = |word: &Descriptor| matches!(word, Descriptor::Size(word) if word.text == size);
    for phrase in clause.phrases.iter_mut().filter(|it| it.verb.is_any(&[Verb::Be, Verb::Become, Verb::Create])) {
        let with = match phrase.verb.is(Verb::Create) {
            true => "with base power and toughness each equal to",
            false => "with power and toughness each equal to",
        };
        if let Some(nature) = phrase.object.as_mut().and_then(noun_mut)
            && letter.text != "X"
            && nature.words.iter().any(is_size)
        {
            nature.words.retain(|word| !is_size(word));
            nature.modifiers.insert(0, Modifier::Link { word: with.into(), object: amount.clone() });
            return true;
        }
    }
    false
}

/// Makes `becomes green and also becomes a 3/3 Ape creature` one phrase, which keeps types but not colors.
pub fn merge_recoloring(clause: &mut Clause) {
    let [recolor, retype] = &mut clause.phrases[..] else { return };
    let Some(colors) = recolor.object.as_ref().and_then(Term::as_noun).filter(|it| it.words.iter().all(is_color))
    else {
        return;
    };
    let is_pair = recolor.verb.is_any(&[Verb::Be, Verb::Become])
        && recolor.verb.text == retype.verb.text
        && !recolor.also
        && retype.also;
    if let Some(Term { kind: TermKind::Noun(nature), .. }) =
        retype.object.as_mut().filter(|_| is_pair && recolor.arguments.is_empty())
    {
        let place = nature.words.iter().position(|word| matches!(word, Descriptor::Size(_))).map_or(0, |size| size + 1);
        nature.words.splice(place..place, colors.words.iter().cloned());
        retype.also = false;
        retype.arguments.insert(
            0,
            Argument::adverb(if nature.is_plural() {
                "in addition to their other types"
            } else {
                "in addition to its other types"
            }),
        );
        clause.phrases.remove(0);
    }
}

/// Takes the first half from `loses all abilities and becomes …`, if the clause is that.
pub fn take_loss_of_abilities(clause: &mut Clause) -> bool {
    let loss = VerbPhrase::new(Verb::Lose).object(Noun::of(Determiner::All, [Descriptor::plural(NounWord::Ability)]));
    let is_so = matches!(&clause.phrases[..], [first, change] if *first == loss && change.verb.is(Verb::Become));
    clause.phrases.drain(..usize::from(is_so));
    is_so
}

/// A phrase without the words that [`Narrator::copy_exception`] writes.
pub(super) fn without_exception(phrase: &VerbPhrase) -> VerbPhrase {
    without_arguments(
        &without_arguments(phrase, &[Preposition::Except]),
        &[Adverb::LosingItsOtherTypes, Adverb::KeepingItsColors],
    )
}

impl Narrator<'_> {
    pub(super) fn change_idiom(&mut self, phrase: &VerbPhrase, agreement: Agreement) -> Option<String> {
        if has_argument(phrase, Preposition::Except) {
            let said = self.plain_predicate(&without_exception(phrase), agreement);
            return Some(spaced([said, self.copy_exception(phrase)]));
        }
        let nature = phrase.object.as_ref()?.as_noun().filter(|_| phrase.verb.is_any(&[Verb::Be, Verb::Become]))?;
        let verb = self.verb(phrase.verb.as_str(), phrase, agreement);
        if has_word(nature, Adjective::Every) && !has_word(nature, NounWord::LandType) {
            let said = if self.is_static {
                format!("{verb} every creature type")
            } else {
                self.verb("gain all creature types", phrase, agreement)
            };
            return Some(spaced([said, self.arguments(phrase)]));
        }
        let mentions = self.mentions.clone();
        let said = if is_every_color(nature) { "all colors".to_owned() } else { self.noun(nature) };
        if !nature.head().is(NounWord::Copy) {
            self.mentions.rewind_to(&mentions);
        }
        let kept = if phrase.also { self.kept(nature) } else { String::new() };
        Some(spaced([verb, said, kept, self.arguments(phrase)]))
    }

    /// `in addition to its other types`
    fn kept(&self, nature: &Noun) -> String {
        let has_color = nature.words.iter().any(is_color) || nature.head().is(NounWord::Color);
        let has_type = !nature.head().is(NounWord::Color) && !nature.words.iter().all(is_color);
        let kinds = [("colors", has_color), ("types", has_type)].map(|(kind, has)| has.then(|| kind.to_owned()));
        format!(
            "in addition to {} other {}",
            if self.of_several { "their" } else { "its" },
            listed(&kinds.into_iter().flatten().collect::<Vec<_>>(), "and")
        )
    }

    /// `, except it's an artifact in addition to its other types and it has haste`
    pub(super) fn copy_exception(&mut self, phrase: &VerbPhrase) -> String {
        let Some(exception) = argument(phrase, Preposition::Except) else { return String::new() };
        let terms =
            if let TermKind::Joined(_, terms) = &exception.kind { terms } else { std::slice::from_ref(exception) };
        let (mut parts, mut gifts) = (Vec::new(), Vec::new());
        for term in terms {
            match term.as_noun() {
                Some(noun) => {
                    parts.extend(link(noun, Preposition::Named).map(|name| format!("its name is {}", self.term(name))));
                    parts.extend(self.excepted_nature(noun, phrase));
                    gifts.extend(link(noun, Preposition::With).map(|keywords| self.term(keywords)));
                }
                None => gifts.push(self.term(term)),
            }
        }
        parts.extend((!gifts.is_empty()).then(|| format!("it has {}", gifts.join(" and "))));
        format!(", except {}", listed(&parts, "and"))
    }

    /// `it isn't legendary`, `it's a 4/4 black Zombie`
    fn excepted_nature(&mut self, noun: &Noun, phrase: &VerbPhrase) -> Vec<String> {
        let mut nature = Noun::bare(noun.words.iter().filter(|word| !word.head().is(NounWord::Object)).cloned());
        let is_denied = nature.words.extract_if(.., |word| matches!(word, Descriptor::Non(_))).count() > 0;
        let has_type = nature.words.iter().any(|word| names_objects(word.head()));
        nature.determiner = has_type.then_some(Determiner::A);
        let kept = match (
            has_argument(phrase, Adverb::KeepingItsColors),
            has_type && !has_argument(phrase, Adverb::LosingItsOtherTypes),
        ) {
            (true, true) => "in addition to its other colors and types",
            (true, false) => "in addition to its other colors",
            (false, true) => "in addition to its other types",
            (false, false) => "",
        };
        let is = (!nature.words.is_empty()).then(|| spaced(["it's", &self.plain_noun(&nature), kept]));
        is_denied.then(|| "it isn't legendary".to_owned()).into_iter().chain(is).collect()
    }
}
