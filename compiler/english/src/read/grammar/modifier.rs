//! What follows a noun: `you control`, `with flying`, `in your graveyard`, `that attacked this turn`.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::{comparison, stat};
use super::comparative::{color_count, compared, likeness, superlative, with_same};
use super::counter::counters;
use super::event::{past_phrase, reduced_passive, reoriented, window};
use super::keyword::{keyword_kind, keyword_term};
use super::list::only_item_for;
use super::nominal::{Reading, nominal};
use super::noun::{description, noun_phrase, objects, quality, quality_noun, short_phrase};
use super::zone::{location, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::token::Kind;
use crate::read::tree::*;

pub fn is_this_way(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::That(phrase) if argument(phrase, Placeholder::ThisWay).is_some())
}

pub enum Addition {
    Modifier(Modifier),
    Word(Descriptor),
}

pub fn modifiers(input: &mut Input, noun: &mut Noun) {
    let of_players = noun.head().is_any(&[NounWord::Player, NounWord::Opponent]);
    while !matches!(input.word(), "" | "." | ",") {
        let same = input.pick(&[
            ("from|in a single graveyard", NounWord::Owner),
            ("controlled by the same player", NounWord::Controller),
        ]);
        if let Some(role) = same {
            if role == NounWord::Owner {
                noun.modifiers.push(link(Preposition::In, a(NounWord::Graveyard)));
            }
            noun.modifiers.push(with_same(role));
            continue;
        }
        if let Some(alike) = noun.is_plural().then(|| input.maybe(likeness)).flatten() {
            noun.modifiers.push(alike);
            // `that each have a different mana value X or less`
            if let Some(Modifier::Link { object, .. }) = noun.modifiers.last()
                && head(object).is(NounWord::ManaValue)
                && let Some(most) = input.maybe(comparison)
            {
                noun.modifiers.push(link(Preposition::With, bare(NounWord::ManaValue).with(most)));
            }
            continue;
        }
        if let Some(place) = input.maybe(|input| outside_the_game(input, noun)) {
            noun.modifiers.retain(|modifier| owner_in(modifier).is_none());
            noun.modifiers.push(place);
            continue;
        }
        if noun.head().is(NounWord::Spell)
            && let Some(from) = super::zone::other_origin(input)
        {
            let cast = VerbPhrase { arguments: vec![from], ..verb(Verb::BeCast).in_past() };
            noun.words.insert(0, negated(bare(NounWord::Object).with(Modifier::That(cast))));
            continue;
        }
        // In `a card with mana value less than the number of lands you control from your hand`, the lands are not there.
        let is_in_play = !has_word(noun, NounWord::Card)
            && !noun.head().is_any(&[NounWord::Spell, NounWord::Ability])
            && noun.determiner.is_none()
            && noun.modifiers.contains(&Modifier::relative(Term::you(), Verb::Control));
        if is_in_play && input.sees("from your|among") {
            break;
        }
        let is_yours = noun.modifiers.iter().filter_map(owner_in).any(|owner| owner.is(Pronoun::You));
        if is_yours && let Some(Modifier::Link { object: zone, .. }) = noun.modifiers.last_mut() {
            let left = input.input.len();
            super::zone::further_zones(input, zone);
            if input.input.len() < left {
                continue;
            }
        }
        if let Some(winners) = input.maybe(super::vote::elected) {
            noun.modifiers.push(winners);
            continue;
        }
        // `with flying and without reach`, `that is red and that you control`
        let continues = !noun.modifiers.is_empty() && input.sees("and with|without|that");
        let found = input.maybe(|input| {
            input.advance(usize::from(continues));
            if of_players {
                return of_player(input).map(Addition::Modifier);
            }
            // In `an ability of a land that isn't a mana ability`, the clause is not about the land.
            require(has_word(noun, NounWord::Ability) || !input.sees("that is|are not? a? mana ability|abilities"))?;
            addition(input)
        });
        match found {
            // In `red spells or abilities from red sources`, only the abilities have sources.
            Some(Addition::Modifier(modifier))
                if matches!(&modifier, Modifier::Link { object, .. } if head(object).is(NounWord::Source))
                    && let [Descriptor::Joined(_, parts)] = &mut noun.words[..]
                    && let Some(last) = parts.last_mut() =>
            {
                *last = group(Noun::bare([last.clone()]).with(modifier));
            }
            Some(addition) if let Some(last) = only_item_for(&addition, noun) => {
                let own = match &*last {
                    Descriptor::Group(term) if let Some(own) = term.as_noun() => own.clone(),
                    word => Noun::bare([word.clone()]),
                };
                *last = group(match addition {
                    Addition::Modifier(modifier) => own.with(modifier),
                    Addition::Word(word) => Noun { words: [vec![word], own.words].concat(), ..own },
                });
            }
            Some(Addition::Modifier(modifier)) => noun.modifiers.push(modifier),
            Some(Addition::Word(word)) => {
                let is_target = first_word(noun).is(NounWord::Target);
                noun.words.insert(usize::from(is_target), word);
            }
            None => break,
        }
    }
    super::places::reclaim(noun);
    super::commander::say_what_sort(noun);
}

/// The `you` of `you own`.
fn owner_in(modifier: &Modifier) -> Option<&Term> {
    match modifier {
        Modifier::Relative { subject, phrase } if *phrase == verb(Verb::Own) => Some(subject),
        _ => None,
    }
}

/// After `you own`, `from outside the game` is that player's sideboard (400.11).
fn outside_the_game(input: &mut Input, noun: &Noun) -> Parsed<Modifier> {
    let places = [("from outside the game", Preposition::From), ("outside the game", Preposition::In)];
    let preposition = input.pick(&places).ok_or(NO)?;
    let owner = noun.modifiers.iter().find_map(owner_in).ok_or(NO)?;
    Ok(link(preposition, owner.clone().possessing(NounWord::Sideboard)))
}

pub fn link(word: impl KnownWord, object: impl Into<Term>) -> Modifier {
    Modifier::Link { word: word.into(), object: object.into() }
}

/// A preposition that English spells as a script does, and its object.
fn linked(input: &mut Input, word: Preposition) -> Parsed<Modifier> {
    input.expect(word.text())?;
    Ok(link(word, noun_phrase(input)?))
}

/// `drew two or more cards this turn`
fn is_counted(phrase: &VerbPhrase) -> bool {
    let count = phrase
        .object
        .as_ref()
        .and_then(Term::as_noun)
        .filter(|it| !it.head().is_any(&[NounWord::Life, NounWord::Damage]));
    matches!(count.map(|it| &it.determiner), Some(Some(Determiner::Count(Quantity::OrMore(least)))) if *least != Term::from(1))
        && argument(phrase, Adverb::ThisTurn).is_some()
}

fn of_player(input: &mut Input) -> Parsed<Modifier> {
    if input.eat("who|that") {
        let span = input.place();
        if input.sees("can't")
            && input.input.get(1).is_some_and(|next| next.senses.verb.as_ref().is_some_and(|it| it.lemma != next.word))
        {
            input.advance(1);
            return Ok(Modifier::That(verb(Verb::Do).mood(Mood::Cannot).adverb(Placeholder::ThisWay)));
        }
        return match input.maybe(past_phrase) {
            // Each player has a count of their own.
            Some(phrase) if is_counted(&phrase) => {
                let test = reoriented(Pronoun::They.into(), phrase)?.into();
                Ok(link(Preposition::ForWhich, TermKind::Clause(Box::new(test))))
            }
            Some(phrase) => Ok(Modifier::That(phrase)),
            None => {
                let they = Term::from(Pronoun::They);
                let test = super::condition::state(input, &they)?;
                Ok(link(Preposition::ForWhich, Term { kind: TermKind::Clause(Box::new(test)), span }))
            }
        };
    }
    if input.sees("other than") {
        return linked(input, Preposition::OtherThan);
    }
    if let Some(defender) = input.after("attacking", short_phrase) {
        require(is_player(&defender))?;
        let attacker = a(NounWord::Creature).link(Preposition::Attacking, defender);
        let test = holds(Pronoun::They, verb(Verb::Control).object(attacker));
        return Ok(link(Preposition::ForWhich, TermKind::Clause(Box::new(test))));
    }
    if let Some(leader) = input.after("with", superlative) {
        return Ok(leader);
    }
    let had = input.after("with", super::condition::possession);
    if let Some(had) = had.or_else(|| input.after("whose life total is", super::condition::life_within)) {
        let test = holds(Pronoun::They, verb(Verb::Have).object(had));
        return Ok(link(Preposition::ForWhich, TermKind::Clause(Box::new(test))));
    }
    if let Some(attack) = input.maybe(|input| {
        let subject = short_phrase(input)?;
        input.expect("has|have? already? attacked")?;
        Ok(Modifier::Relative { subject, phrase: verb(Verb::Attack).in_past().adverb(window(input)?) })
    }) {
        return Ok(attack);
    }
    if input.eat("chosen at random") {
        return Ok(link(Placeholder::Choice, bare(NounWord::Chance)));
    }
    if input.eat("being attacked") {
        let attackers = Noun::bare(descriptors![Adjective::Attacking, Descriptor::plural(NounWord::Creature)]);
        return Ok(link(Preposition::AttackedBy, attackers));
    }
    if input.eat("starting with you") {
        return Ok(link(Preposition::StartingWith, Term::you()));
    }
    alt((choice, |input: &mut Input| reduced_passive(input).map(Modifier::That))).parse_next(input)
}

/// `of your choice`
pub fn choice(input: &mut Input) -> Parsed<Modifier> {
    input.expect("of")?;
    let chooser = super::noun::possessor(input)?;
    input.expect("choice")?;
    Ok(link(Placeholder::Choice, chooser))
}

fn addition(input: &mut Input) -> Parsed<Addition> {
    let modifier = match input.word() {
        "with" => {
            input.advance(1);
            return possession(input);
        }
        "each" if input.eat("each with") => return possession(input),
        "without" if input.after("without", |input| input.expect(TAP_IN_COST)).is_some() => {
            return Ok(Addition::Word(Descriptor::non(Adjective::TapCost)));
        }
        "without" if let Some(ability) = input.after("without", ability_of_a_kind) => {
            link(Preposition::Without, ability)
        }
        "without" => {
            input.advance(1);
            link(
                Preposition::Without,
                alt((keyword_term, keyword_kind, counters_on_it, super::standing::with_parity)).parse_next(input)?,
            )
        }
        "that" | "which" if !input.sees("that player|opponent|creature") && input.word_at(2) != "'s" => {
            input.advance(1);
            return that_clause(input);
        }
        "in" => {
            input.advance(1);
            // After a hand is revealed: `each green card in it`.
            if input.sees("it") || input.clone().maybe(super::piles::pile).is_some() {
                link(Preposition::Among, noun_phrase(input)?)
            } else {
                link(Preposition::In, zone(input)?)
            }
        }
        "under" => {
            input.advance(1);
            let player = super::noun::possessor(input)?;
            input.expect("control")?;
            Modifier::relative(player, Verb::Control)
        }
        "whose" => {
            input.expect("whose controller")?;
            let mut player = a(NounWord::Player);
            let test = super::condition::state(input, &Term::from(Pronoun::They))?;
            player.modifiers.push(link(Preposition::ForWhich, TermKind::Clause(Box::new(test))));
            link(Preposition::ControlledBy, player)
        }
        "cast" if input.sees("cast from") => {
            input.advance(2);
            Modifier::That(verb(Verb::BeCast).in_past().argument(Preposition::From, zone(input)?))
        }

        "enchanting" => {
            input.advance(1);
            link(Preposition::AttachedTo, noun_phrase(input)?)
        }
        "but" if input.eat("but do not") => {
            let name = input.pick_word(&[Verb::Own, Verb::Control]).ok_or(NO)?;
            Modifier::Relative { subject: Term::you(), phrase: verb(name).mood(Mood::Not) }
        }
        "from" => {
            input.advance(1);
            if let Some(place) = input
                .after("anywhere other than", |input| zone(input).ok().filter(|_| input.sees("cost|costs")).ok_or(NO))
            {
                let cast = verb(Verb::BeCast).in_past().argument(Preposition::From, place);
                return Ok(Addition::Word(negated(bare(NounWord::Spell).with(Modifier::That(cast)))));
            }
            if input.eat("among") || input.sees("it|them") || input.clone().maybe(super::piles::pile).is_some() {
                link(Preposition::Among, noun_phrase(input)?)
            } else if let Some(place) = input.maybe(zone) {
                let other = input.after("or from", zone);
                link(Preposition::From, joined(Joiner::Or, [place].into_iter().chain(other).collect()))
            } else {
                // `an ability from an artifact source`
                let source = noun_phrase(input)?;
                require(head(&source).is(NounWord::Source))?;
                link(Preposition::Of, source)
            }
        }
        "total" => link(Preposition::In, input.after("total in", zone).ok_or(NO)?),
        "on" => {
            require(input.sees("on the battlefield"))?;
            link(Preposition::In, location(input)?)
        }
        "of" => {
            return alt((choice, of_quality, |input: &mut Input| linked(input, Preposition::Of)))
                .map(Addition::Modifier)
                .parse_next(input);
        }
        "named" => {
            input.advance(1);
            let mut names = vec![card_name(input)?];
            names.extend(std::iter::from_fn(|| input.after(",", card_name)));
            if let Some(last) = input.after(",? or", card_name) {
                let options = names
                    .into_iter()
                    .chain([last])
                    .map(|name| group(bare(NounWord::Object).link(Preposition::Named, name)));
                return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, options.collect())));
            }
            names.extend(input.after(",? and", card_name));
            link(Preposition::Named, joined(Joiner::And, names))
        }
        "not" if !input.sees("not named") && !input.sees("not on the battlefield") => return reduced(input),
        "not" => {
            if input.eat("not on the battlefield") {
                return Ok(Addition::Modifier(link(Preposition::In, Noun::of(Determiner::Any, [NounWord::Zone]))));
            }
            input.expect("not named")?;
            return Ok(Addition::Word(negated(bare(NounWord::Object).link(Preposition::Named, card_name(input)?))));
        }
        "other" | "except" => {
            input.expect_any(&["other than", "except for?"])?;
            let begins_exception =
                ["it|they is|are|has|have|gains|enters", "that it|the", "the token|tokens|copy", "those creatures"];
            require(!begins_exception.iter().any(|words| input.sees(words)) && !input.sees("the first one"))?;
            let first = objects(input)?;
            // In `creatures other than this and the chosen creature get -1/-1`, both are left out.
            let second = input.after("and", |input| {
                require(input.sees("the chosen"))?;
                noun_phrase(input).ok().filter(|it| !is_player(it)).ok_or(NO)
            });
            link(Preposition::OtherThan, joined(Joiner::Or, [first].into_iter().chain(second).collect()))
        }
        "attached" => linked(input, Preposition::AttachedTo)?,
        "attacking" => {
            input.advance(1);
            let defender = objects(input)?;
            require(
                is_player(&defender) || defender.is(Pronoun::Them) || matches!(defender.kind, TermKind::Joined(..)),
            )?;
            link(Preposition::Attacking, defender)
        }
        "blocking" if input.eat("blocking or blocked by") => {
            let other = noun_phrase(input)?;
            let either = [Preposition::Blocking, Preposition::BlockedBy]
                .map(|word| group(bare(NounWord::Creature).link(word, other.clone())));
            return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
        }
        "blocking" => linked(input, Preposition::Blocking)?,
        "blocked" => linked(input, Preposition::BlockedBy)?,
        "enchanted" if input.sees("enchanted by") => linked(input, Preposition::EnchantedBy)?,
        "targeted" if input.sees("targeted by") => linked(input, Preposition::TargetedBy)?,
        "controlled" => linked(input, Preposition::ControlledBy)?,
        "owned" => linked(input, Preposition::OwnedBy)?,

        "exiled" if input.eat("exiled with ~|it") => link(Preposition::ExiledWith, Term::this()),
        "created" if input.eat("created with ~|it") => link(Preposition::Among, Term::name(crate::scripts::CREATED)),

        "chosen" if input.eat("chosen at random") => link(Placeholder::Choice, bare(NounWord::Chance)),
        _ => return alt((relative, |input: &mut Input| reduced(input))).parse_next(input),
    };
    Ok(Addition::Modifier(modifier))
}

fn reduced(input: &mut Input) -> Parsed<Addition> {
    Ok(Addition::Modifier(Modifier::That(reduced_passive(input)?)))
}

pub fn group(noun: Noun) -> Descriptor {
    Descriptor::Group(noun.into())
}

fn negated(noun: Noun) -> Descriptor {
    Descriptor::non(group(noun))
}

fn of_quality(input: &mut Input) -> Parsed<Modifier> {
    input.expect("of")?;
    Ok(link(Preposition::Of, quality(input)?))
}

pub fn card_name(input: &mut Input) -> Parsed<Term> {
    let token = input.token().ok_or(NO)?;
    let name = match token.kind {
        Kind::OwnName => input.state.card_name,
        Kind::OtherName => token.written,
        Kind::Word | Kind::Symbol => return Err(NO),
    };
    input.advance(1);
    Ok(TermKind::Text(name.to_owned().into()).into())
}

/// `you control`, `an opponent owns`, `you cast this turn`, `it is blocking`
fn relative(input: &mut Input) -> Parsed<Addition> {
    let subject = short_phrase(input)?;
    let relation = |subject: &Term, phrase| Modifier::Relative { subject: subject.clone(), phrase };
    if input.eat("is blocking") {
        return Ok(Addition::Modifier(link(Preposition::BlockedBy, subject)));
    }
    if subject.is(Pronoun::It) && input.eat("targets") {
        return Ok(Addition::Modifier(link(Preposition::TargetedBy, subject)));
    }
    if let Some(when) = input.after("blocked", window) {
        let blocked = verb(Verb::BecomeBlocked).in_past().argument(Preposition::By, subject).adverb(when);
        return Ok(Addition::Modifier(Modifier::That(blocked)));
    }
    require(is_player(&subject) || subject.is(Pronoun::They))?;
    if let Some(done) = input.maybe(|input| super::deed::relative(input, &subject)) {
        return Ok(Addition::Modifier(done));
    }
    if input.eat("protect|protects") {
        return Ok(Addition::Modifier(link(Preposition::ProtectedBy, subject)));
    }
    let both = |joiner| {
        let groups = [Verb::Own, Verb::Control]
            .map(|name| group(bare(NounWord::Permanent).with(relation(&subject, verb(name)))));
        match joiner {
            Joiner::Or => Descriptor::Joined(joiner, groups.into()),
            Joiner::And => group(Noun::bare(groups)),
        }
    };
    if let Some(joiner) = input.pick(&[("both? own and control", Joiner::And), ("own or control", Joiner::Or)]) {
        return Ok(Addition::Word(both(joiner)));
    }
    let is_denied = input.eat("do|does not") || (input.sees("did not control would") && input.eat("did not"));
    let mood = if is_denied { Mood::Not } else { Mood::Plain };
    let perfect = input.eat("have|has");
    let is_past = input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| !verb.present);
    let phrase = match input.lemma() {
        // Of something that has left, the controller is the last that it had.
        "control"
            if !perfect
                && (!is_past
                    || matches!(
                        input.word_at(1),
                        "left" | "died" | "dies" | "this" | "dealt" | "was" | "were" | "would" | ","
                    )
                    || (input.word_at(1), input.word_at(2)) == ("that", "died")
                    || super::deed::is_ahead(input)) =>
        {
            verb(Verb::Control)
        }
        name if is_past
            && input.word_at(1) == "this"
            && input.word_at(2) == "way"
            && (subject.is(Pronoun::You) || subject.is(Pronoun::They)) =>
        {
            input.advance(3);
            return Ok(Addition::Modifier(Modifier::That(verb(name.to_owned()).adverb(Placeholder::ThisWay))));
        }
        "own" if !perfect && !is_past => verb(Verb::Own),
        "cast" | "play" if !perfect && !is_past && input.word_at(1) != "this" => verb(Verb::Cast),
        "activate" if !perfect && !is_past => verb(Verb::Activate),
        "cast" | "create" | "draw" | "discard" | "sacrifice" | "play" if input.word_at(1) == "this" => {
            let name = input.verb().ok_or(NO)?;
            input.advance(1);
            input.expect("this turn")?;
            return Ok(Addition::Modifier(relation(&subject, verb(name).in_past().adverb(Adverb::ThisTurn))));
        }
        _ => return Err(NO),
    };
    input.advance(1);
    Ok(Addition::Modifier(relation(&subject, phrase.mood(mood))))
}

/// `a +1/+1 counter on it`
pub fn counters_on_it(input: &mut Input) -> Parsed<Term> {
    let counted = counters(input)?;
    require(input.eat("on it|them|her") || input.state.is_loose && counted.determiner.is_some() && !input.sees("on"))?;
    Ok(counted.into())
}

/// `power 2 or less`
pub fn stat_test(input: &mut Input) -> Parsed<Term> {
    input.eat("a");
    let name = stat(input)?;
    input.eat("of");
    // It could be the candidate's, or something else's.
    require(!input.sees("less|greater than its|their"))?;
    let test = input.maybe(comparison).map_or_else(|| same_of_another(input, name), Ok)?;
    Ok(bare(name).with(test).into())
}

/// `less than this creature's`, which leaves out the number that is compared.
fn same_of_another(input: &mut Input, name: NounWord) -> Parsed<Modifier> {
    use Preposition::{EqualTo, GreaterThan, GreaterThanOrEqualTo, LessThan, LessThanOrEqualTo};
    let word = input.pick_word(&[LessThanOrEqualTo, GreaterThanOrEqualTo, LessThan, GreaterThan, EqualTo]).ok_or(NO)?;
    require(input.sees("~|that|enchanted|equipped"))?;
    Ok(link(word, super::noun::possessor(input)?.possessing(name)))
}

const TAP_IN_COST: &str = "{t} in its|their activation? cost|costs";

/// `a mana ability`, `an activated ability that isn't a mana ability`
fn ability_of_a_kind(input: &mut Input) -> Parsed<Noun> {
    let kind = match input.pick(&[("a? mana ability|abilities", true), ("an activated ability", false)]).ok_or(NO)? {
        true => vec![NounWord::Mana.into()],
        false if input.eat("that is not a mana ability") => {
            vec![Descriptor::non(NounWord::Mana), Adjective::Activated.into()]
        }
        false if input.after("with", |input| input.expect(TAP_IN_COST)).is_some() => vec![Adjective::TapCost.into()],
        false => vec![Adjective::Activated.into()],
    };
    Ok(Noun::of(Determiner::A, kind.into_iter().chain([NounWord::Ability.into()])))
}

/// What follows `with` or `that has`.
fn possession(input: &mut Input) -> Parsed<Addition> {
    let fixed = |input: &mut Input| -> Option<Noun> {
        Some(match input.word() {
            "no" if input.eat("no abilities") => Noun { determiner: Some(Determiner::No), ..plural(NounWord::Ability) },
            "{x}" if input.eat("{x} in its|their mana cost|costs") => a(NounWord::VariableCost),
            "a" if input.eat("a single target") => Noun::counted(1, [NounWord::Target]),

            "the" | "that" if input.eat_any(&["the chosen name", "that name"]) => {
                Noun::of(Determiner::The, descriptors![Adjective::Chosen, NounWord::Name])
            }
            _ => return None,
        })
    };
    if let Some(found) = input.maybe(compared) {
        return Ok(found);
    }
    if input.eat("mana cost {0} or {1}") {
        let cheap = bare(NounWord::ManaValue).with(Modifier::Measure(Quantity::OrLess(1.into())));
        let cards = Noun::bare(descriptors![Adjective::GenericCost, NounWord::Object]).link(Preposition::With, cheap);
        return Ok(Addition::Word(group(cards)));
    }
    if input.eat(TAP_IN_COST) {
        return Ok(Addition::Word(Adjective::TapCost.into()));
    }
    let modifier = if let Some(parity) = input.maybe(super::standing::with_parity) {
        link(Preposition::With, parity)
    } else if let Some(noun) = fixed(input).or_else(|| input.maybe(ability_of_a_kind)) {
        link(Preposition::With, noun)
    } else if input.eat("the same name as") {
        // It would be other than the candidate, which no pronoun of the script names.
        require(!input.sees("another"))?;
        link(Preposition::WithTheSameNameAs, noun_phrase(input)?)
    } else if let Some(name) = input.after("the same", stat) {
        input.expect("as")?;
        link(Preposition::With, bare(name).link(Preposition::EqualTo, noun_phrase(input)?.possessing(name)))
    } else if let Some(leader) = input.maybe(superlative) {
        leader
    } else if let Some(name) = input.after("total", stat) {
        link(Preposition::With, Noun::bare(descriptors![Adjective::Total, name]).with(comparison(input)?))
    } else if input.eat("an adventure") {
        return Ok(Addition::Word(Adjective::Adventurous.into()));
    } else if input.sees("the same controller") && !input.sees("the same controller as") {
        let other = Term { span: input.place(), ..Pronoun::It.into() };
        input.advance(3);
        link(Preposition::ControlledBy, other.possessing(NounWord::Controller))
    } else if let Some(aura) = input.maybe(|input| {
        short_phrase(input).ok().filter(|it| head(it).is(Standard::Aura) && input.eat("attached to it")).ok_or(NO)
    }) {
        link(Preposition::EnchantedBy, aura.kind)
    } else if let Some(least) = input.maybe(|input| {
        let least = super::amount::quantity(input)?;
        input.expect("card types among them").map(|()| least)
    }) {
        let types = Noun::bare(descriptors![Adjective::Total, Descriptor::plural(NounWord::CardType)]);
        link(Preposition::With, types.with(Modifier::Measure(least)))
    } else if input.eat("a basic land type") {
        let types = BASIC_LAND_TYPES.map(Descriptor::from);
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, types.into())));
    } else if input.eat("power or toughness") {
        let test = comparison(input)?;
        let either = [NounWord::Power, NounWord::Toughness]
            .map(|name| group(bare(NounWord::Creature).link(Preposition::With, bare(name).with(test.clone()))));
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
    } else {
        link(
            Preposition::With,
            alt((stat_test, keyword_term, keyword_kind, counters_on_it, stat_of_another)).parse_next(input)?,
        )
    };
    Ok(Addition::Modifier(modifier))
}

/// `a color with it`, after `shares`.
pub fn sharing(input: &mut Input) -> Parsed<VerbPhrase> {
    input.expect("share|shares")?;
    input.expect_any(&["a", "at least one"])?;
    let what = a(quality_noun(input)?);
    input.expect("with")?;
    if input.eat("your commander") {
        return Ok(verb(Verb::Share).object(what).argument(Preposition::With, super::commander::your_commander()));
    }
    require(!input.sees("each"))?;
    Ok(verb(Verb::Share).object(what).argument(Preposition::With, noun_phrase(input)?))
}

pub fn that_clause(input: &mut Input) -> Parsed<Addition> {
    if let Some(host) =
        input.after("could enchant", noun_phrase).or_else(|| input.after("could be attached to", noun_phrase))
    {
        return Ok(Addition::Modifier(link(Preposition::AttachableTo, host)));
    }
    if let Some(host) = input.after("was|were attached to", short_phrase) {
        return Ok(Addition::Modifier(link(Placeholder::OnceAttachedTo, host)));
    }
    if input.eat("blocked or was|were blocked") {
        let other = input.after("by", noun_phrase);
        input.expect("this turn")?;
        let blocked = VerbPhrase { object: other.clone(), ..verb(Verb::Block) };
        let by = VerbPhrase {
            arguments: other.map(|by| Argument::new(Preposition::By, by)).into_iter().collect(),
            ..verb(Verb::BecomeBlocked)
        };
        let either = [blocked, by].map(|phrase| {
            group(bare(NounWord::Creature).with(Modifier::That(phrase.in_past().adverb(Adverb::ThisTurn))))
        });
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
    }
    if let Some(phrase) = input.maybe(past_phrase) {
        return Ok(Addition::Modifier(Modifier::That(phrase)));
    }
    if let Some(is_denied) = input.pick(&[("was|were cast", false), ("was|were not cast", true)]) {
        let arguments = super::zone::origin(input).into_iter().collect();
        let cast = Modifier::That(VerbPhrase { arguments, ..verb(Verb::BeCast).in_past() });
        return Ok(if is_denied {
            Addition::Word(negated(bare(NounWord::Object).with(cast)))
        } else {
            Addition::Modifier(cast)
        });
    }
    if let Some((joiner, both)) = input.maybe(super::past::either_event) {
        let both = both.map(|phrase| group(bare(NounWord::Permanent).with(Modifier::That(phrase))));
        return Ok(Addition::Word(match joiner {
            Joiner::Or => Descriptor::Joined(joiner, both.into()),
            Joiner::And => group(Noun::bare(both)),
        }));
    }
    if let Some(found) = input.maybe(relative) {
        return Ok(found);
    }
    if input.eat_any(&["is|are still exiled", "remain|remains exiled"]) {
        return Ok(Addition::Modifier(link(Preposition::In, bare(NounWord::Exile))));
    }
    // A card is never on the battlefield.
    if input.eat("is|are not on the battlefield") {
        return Ok(Addition::Modifier(link(Preposition::In, Noun::of(Determiner::Any, [NounWord::Zone]))));
    }

    let is_be = input.eat("is|are");
    let is_negated = if is_be { input.eat("not") } else { input.eat("do|does not") };
    let found = if is_be {
        alt((addition, being)).parse_next(input)?
    } else if input.eat("each? has|have") {
        possession(input)?
    } else if input.eat("target|targets") {
        let only = input.eat("only");
        let mut targets = match input.after("a single", |input| noun_phrase(input).ok().filter(|_| only).ok_or(NO)) {
            Some(mut single) => {
                noun_mut(&mut single).map(|noun| noun.determiner = Some(Determiner::A)).map(|()| single).ok_or(NO)?
            }
            None => objects(input)?,
        };
        if let Some(noun) =
            noun_mut(&mut targets).filter(|noun| noun.determiner == Some(Determiner::Count(Quantity::OrMore(1.into()))))
        {
            noun.determiner = Some(Determiner::A);
            set_plural(noun, false);
        }
        let targeting = link(Preposition::Targeting, targets);
        match only {
            true => Addition::Word(group(
                bare(NounWord::Object).link(Preposition::With, Noun::counted(1, [NounWord::Target])).with(targeting),
            )),
            false => Addition::Modifier(targeting),
        }
    } else {
        Addition::Modifier(Modifier::That(sharing(input)?))
    };
    Ok(match found {
        Addition::Word(word) if is_negated => Addition::Word(Descriptor::non(word)),
        Addition::Modifier(modifier) if is_negated => Addition::Word(negated(bare(NounWord::Object).with(modifier))),
        plain => plain,
    })
}

/// What follows `that is`, as a word.
fn being(input: &mut Input) -> Parsed<Addition> {
    require(!input.sees("still|tapped and? attacking|a") && !input.sees("a copy"))?;
    if input.eat("attacking alone") {
        let alone = TermKind::Clause(Box::new(super::condition::one_attacker()));
        return Ok(Addition::Word(group(
            Noun::bare(descriptors![Adjective::Attacking, NounWord::Creature]).link(Preposition::ForWhich, alone),
        )));
    }
    if input.eat("one or more colors") {
        return Ok(Addition::Word(Adjective::Colored.into()));
    }
    if let Some(count) = input.maybe(color_count) {
        return Ok(count);
    }
    if input.eat("a? mana ability|abilities") {
        return Ok(Addition::Word(NounWord::Mana.into()));
    }
    let plural_nouns = |input: &mut Input| nominal(input, Reading::One).map(|words| Noun::bare(words).into());
    let mut term = alt((description, plural_nouns)).parse_next(input)?;
    let noun = noun_mut(&mut term).ok_or(NO)?;
    noun.determiner = None;
    set_plural(noun, false);
    Ok(Addition::Word(match (&noun.words[..], &noun.modifiers[..]) {
        ([only], []) => only.clone(),
        _ => Descriptor::Group(term),
    }))
}

/// `that spell's mana value`, as a test.
fn stat_of_another(input: &mut Input) -> Parsed<Term> {
    let owner = super::noun::possessor(input)?;
    let name = stat(input)?;
    Ok(bare(name).link(Preposition::EqualTo, owner.possessing(name)).into())
}

/// What follows the subject in `it has the chosen name` or `it targets a creature`, as a description.
pub fn as_description(input: &mut Input) -> Parsed<Term> {
    require(input.sees("has|have|target|targets"))?;
    Ok(match that_clause(input)? {
        Addition::Modifier(modifier) => a(NounWord::Object).with(modifier),
        Addition::Word(word) => Noun::of(Determiner::A, descriptors![word, NounWord::Object]),
    }
    .into())
}
