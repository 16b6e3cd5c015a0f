//! Verbs that forbid, require and permit.

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{counted, integer};
use crate::read::grammar::condition::condition;
use crate::read::grammar::cost::mana;
use crate::read::grammar::event::event_phrase;
use crate::read::grammar::keyword::keyword_term;
use crate::read::grammar::noun::{noun_phrase, objects, possessor};
use crate::read::grammar::terms::{THOSE_SPELLS, offered_price, price, substitution};
use crate::read::grammar::time::{duration, during, inner_duration, step_name};
use crate::read::grammar::turn::{in_next_combat, skipped_in_a_turn};
use crate::read::grammar::zone::origin;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

use crate::scripts::would_deal_combat_damage;

fn about(subject: &Term, phrase: VerbPhrase) -> Parsed<Steps> {
    Ok(says(Some(subject), phrase))
}

/// What follows `can't`: `attack or block`, `be blocked except by Walls this turn`.
pub fn restriction(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if let Some(steps) = input.maybe(|input| forbidden_costs(input, subject)) {
        return Ok(steps);
    }
    if input.eat("spend mana to cast ~") {
        return about(subject, verb(Verb::SpendNoMana).argument(Preposition::On, Term::this()));
    }
    if let Some(TermKind::Keywords(_, withheld)) = input.after("have or? gain?", keyword_term).map(|term| term.kind) {
        return about(subject, verb(Verb::Have).mood(Mood::Cannot).object(TermKind::Keywords(Joiner::And, withheld)));
    }
    if let Some(victim) = input.after("cause", noun_phrase) {
        input.expect("to")?;
        let deeds = [forbidden(input)?].into_iter().chain(input.after("or", forbidden));
        return Ok(deeds
            .flat_map(|deed| says(Some(&victim), deed.argument(Preposition::BecauseOf, subject.clone())))
            .collect());
    }
    let mut phrases = vec![forbidden(input)?];
    let more = input.maybe(|input| {
        let mut more = Vec::new();
        while let Some(middle) = input.after(",", forbidden) {
            more.push(middle);
        }
        input.expect(",? or")?;
        more.push(forbidden(input)?);
        Ok(more)
    });
    phrases.extend(more.into_iter().flatten());
    // In `attack or block alone` and `block or be blocked by Walls`, the end serves both verbs.
    if let [first, last] = &mut phrases[..]
        && first.object.is_none()
        && first.arguments.is_empty()
    {
        first.arguments.extend(argument(last, Adverb::Alone).cloned());
        first.object =
            argument(last, Preposition::By).filter(|_| first.verb.is(Verb::Block)).and_then(|by| by.object.clone());
    }
    if let [first, last] = &mut phrases[..] {
        share_origin(first, last)?;
    }
    // These are said of the other party.

    if let [phrase] = &mut phrases[..]
        && let Some(preposition) = [(Verb::BeAttached, Preposition::To), (Verb::BePut, Preposition::On)]
            .into_iter()
            .find(|&(name, _)| phrase.verb.is(name))
    {
        let party = phrase.object.take().ok_or(NO)?;
        return about(&party, phrase.clone().argument(preposition.1, subject.clone()));
    }
    let mut subject = subject.clone();
    if phrases.iter().all(|phrase| phrase.verb.is(Verb::BeActivated)) && input.eat("unless they are mana abilities") {
        noun_mut(&mut subject).ok_or(NO)?.words.insert(0, Descriptor::non(NounWord::Mana));
    }
    let mut sentence = Sentence::from(Clause { subject: Some(subject), phrases, ..Clause::default() });
    sentence.guard = input.maybe(toll).or_else(|| input.maybe(company)).map(Guard::Unless);
    Ok(vec![sentence.into()])
}

/// In `play lands or cast spells from your hand`, the zone serves both verbs.
fn share_origin(first: &mut VerbPhrase, last: &VerbPhrase) -> Parsed<()> {
    let plays = |phrase: &VerbPhrase| phrase.verb.is_any(&[Verb::Play, Verb::Cast]);
    let origin = |phrase: &VerbPhrase| {
        let is_origin = |it: &&Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::From));
        phrase.object.as_ref()?.as_noun()?.modifiers.iter().find(is_origin).cloned()
    };
    if plays(first) && plays(last) && origin(first).is_none() && argument(first, Preposition::From).is_none() {
        first.arguments.extend(argument(last, Preposition::From).cloned());
        if let Some(origin) = origin(last) {
            first.object.as_mut().and_then(noun_mut).ok_or(NO)?.modifiers.push(origin);
        }
    }
    Ok(())
}

/// `unless their controller pays {2} for each creature they control that's attacking you`
fn toll(input: &mut Input) -> Parsed<Condition> {
    input.expect("unless their controller pays")?;
    let price = mana(input)?;
    let each = [
        "for each of those creatures",
        "for each creature they control|controls that is attacking you",
        "for each attacking|blocking creature they control|controls",
    ];
    input.expect_any(&each)?;
    Ok(holds(Term::from(Pronoun::They).possessing(NounWord::Controller), verb(Verb::Pay).object(price)))
}

fn forbidden(input: &mut Input) -> Parsed<VerbPhrase> {
    let mut lasts = None;
    let mut phrase = if input.eat("be blocked") {
        lasts = inner_duration(input);
        let by = input.pick_word(&[Preposition::ExceptBy, Preposition::By]);
        let mut phrase = verb(Verb::BeBlocked);
        if let Some(preposition) = by {
            phrase = phrase.argument(preposition, objects(input)?);
        }
        phrase
    } else if input.eat("be the target|targets of") {
        verb(Verb::BeTargeted).argument(Preposition::By, objects(input)?)
    } else if input.eat("be countered") {
        input.eat("by spells or abilities");
        let arguments = input.after("by", objects).map(|by| Argument::new(Preposition::By, by)).into_iter().collect();
        VerbPhrase { arguments, ..verb(Verb::BeCountered) }
    } else if input.eat("be regenerated") {
        require(input.sees("this turn"))?;
        verb(Verb::BeRegenerated)
    } else if let Some(kind) = input.pick(&[("be enchanted", Standard::Aura), ("be equipped", Standard::Equipment)]) {
        let attachments =
            input.after("by", noun_phrase).unwrap_or_else(|| Noun::bare([Descriptor::plural(kind)]).into());
        verb(Verb::BeAttached).object(attachments)
    } else if let Some(kind) = input.after("have", crate::read::grammar::counter::counters) {
        input.expect("put on it|them")?;
        verb(Verb::BePut).object(Noun { determiner: Some(Determiner::Any), ..kind })
    } else if let Some(kind) = input.after("get", crate::read::grammar::counter::counters) {
        verb(Verb::BePut).object(Noun { determiner: Some(Determiner::Any), ..kind })
    } else if let Some(spells) = input.after("cast additional", noun_phrase) {
        verb(Verb::Cast).object(spells)
    } else if input.eat("search libraries") {
        verb(Verb::Search).object(plural(NounWord::Library))
    } else {
        event_phrase(input)?
    };
    // A ban stops an event, and the library's actions are only announced once they are done.
    require(phrase.verb.verb().is_some() && !phrase.verb.is(Verb::Complete))?;
    phrase.mood = Mood::Cannot;
    phrase.arguments.extend(lasts);
    // `can't cast more than one spell each turn` is a limit.
    if let Some(noun) = phrase.object.as_mut().and_then(noun_mut)
        && let Some(Determiner::Count(Quantity::MoreThan(most))) = noun.determiner.clone()
    {
        noun.determiner = Some(Determiner::Count(Quantity::AtMost(most)));
        phrase.mood = Mood::Can;
        phrase.arguments.extend(input.adverb(Adverb::EachTurn));
    }
    Ok(phrase)
}

/// What follows `can`.
pub fn ability(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if input.eat("cast spells") {
        let forbid = |name: Verb, what: NounWord| verb(name).mood(Mood::Cannot).object(plural(what));
        if input.eat_any(&["only any time they could cast a sorcery", "only as a sorcery"]) {
            return about(subject, forbid(Verb::Cast, NounWord::Spell).adverb(Adverb::ExceptAsASorcery));
        }
        let abilities = input.eat("and activate abilities").then(|| forbid(Verb::Activate, NounWord::Ability));
        input.expect("only during their own turn|turns")?;
        let phrases = [forbid(Verb::Cast, NounWord::Spell)].into_iter().chain(abilities).collect();
        let own_turn =
            holds(Term::from(Pronoun::It), verb(Verb::Be).object(Term::from(Pronoun::They).possessing(NounWord::Turn)));
        let rule = Clause { subject: Some(subject.clone()), phrases, ..Clause::default() };
        return Ok(vec![Sentence { guard: Some(Guard::Unless(own_turn)), ..rule.into() }.into()]);
    }
    if input.eat("only attack alone") {
        let rule = Clause::new(subject.clone(), verb(Verb::Attack).mood(Mood::Cannot));
        return Ok(vec![
            Sentence { guard: Some(Guard::Unless(crate::read::grammar::condition::one_attacker())), ..rule.into() }
                .into(),
        ]);
    }
    if let Some(aimed) = input.after("be the target|targets of", objects) {
        let waived = input.after("as though it|they did not have", keyword_term).ok_or(NO)?;
        return about(
            subject,
            verb(Verb::BeTargeted)
                .mood(Mood::Can)
                .argument(Preposition::By, aimed)
                .argument(Preposition::Despite, waived),
        );
    }
    if input.eat("be your commander") {
        return about(subject, verb(Verb::BeYourCommander).mood(Mood::Can));
    }
    if let Some(hosts) = input.after("be attached only to", noun_phrase) {
        return about(
            subject,
            verb(Verb::BeAttached)
                .mood(Mood::Cannot)
                .argument(Preposition::To, plural(NounWord::Permanent).link(Preposition::OtherThan, hosts)),
        );
    }
    if let Some(spells) = input.after("spend mana of any type to cast", objects) {
        return about(subject, verb(Verb::SpendManaAsAnyType).mood(Mood::May).argument(Preposition::For, spells));
    }
    let name = input.pick_word(&[Verb::Attack, Verb::Block, Verb::BeBlocked]).ok_or(NO)?;
    let mut phrase = verb(name).mood(Mood::Can);
    let additional =
        |count: u32| Noun::counted(count, descriptors![Adjective::Additional, Descriptor::plural(NounWord::Creature)]);
    if name == Verb::Block && input.eat("an additional creature") {
        phrase = phrase.object(Noun::of(Determiner::A, descriptors![Adjective::Additional, NounWord::Creature]));
        input.eat("each combat");
    } else if name == Verb::Block
        && let Some(count) = input.maybe(additional_creatures)
    {
        phrase = phrase.object(additional(count));
        input.eat("each combat");
    } else if name == Verb::Block && input.eat("any number of creatures") {
        phrase = phrase
            .object(Noun { determiner: Some(Determiner::Count(Quantity::AnyNumber)), ..plural(NounWord::Creature) });
    } else if name == Verb::Block && input.eat("only") {
        let mut only = noun_phrase(input)?;
        noun_mut(&mut only).filter(|noun| noun.determiner.is_none()).ok_or(NO)?.determiner = Some(Determiner::Only);
        phrase = phrase.object(only);
    } else {
        phrase.object = input.maybe(objects);
        let lasts = inner_duration(input);
        input.expect("as though it|they|~")?;
        let lacked = input.pick(&[("did not have", true), ("had", false)]).ok_or(NO)?;
        let keyword = keyword_term(input)?;
        // Blocking as though it had shadow is blocking despite the attacker's.
        let is_aerial = |keyword: &Keyword| keyword.name.is_any(&[CoreKeyword::Reach, CoreKeyword::Flying]);
        let reaches = matches!(&keyword.kind, TermKind::Keywords(_, all) if all.iter().all(is_aerial));
        let waived = lacked || (name == Verb::Block && phrase.object.is_some() && !reaches);
        phrase = phrase.argument(if waived { Preposition::Despite } else { Preposition::AsThoughItHad }, keyword);
        phrase.arguments.extend(lasts);
    }
    about(subject, phrase)
}

/// `an additional seven creatures`, `up to two additional creatures`
fn additional_creatures(input: &mut Input) -> Parsed<u32> {
    if let Some(count) = input.after("an additional", integer) {
        return input.expect("creatures").map(|()| count);
    }
    input.eat("up to");
    let count = integer(input)?;
    input.expect("additional creatures").map(|()| count)
}

/// What follows `must`.
pub fn obligation(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if let Some(name) = input.pick_word(&[Verb::Attack, Verb::Block]) {
        return requirement(input, Some(subject), name);
    }
    input.expect("be blocked")?;
    let mut phrase = verb(Verb::BeBlocked).mood(Mood::Must);
    if let Some(mut blocker) = input.after("by", noun_phrase) {
        let noun = noun_mut(&mut blocker).filter(|noun| noun.determiner == Some(Determiner::A)).ok_or(NO)?;
        noun.determiner = Some(Determiner::Count(Quantity::OrMore(1.into())));
        set_plural(noun, true);
        phrase = phrase.argument(Preposition::By, blocker);
    }
    input.eat("each combat|turn");
    phrase.arguments.extend(inner_duration(input));
    input.expect("if able")?;
    about(subject, phrase)
}

/// `attacks each combat if able`, `blocks this this turn if able`
pub fn requirement(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let subject = subject.ok_or(NO)?;
    if name == Verb::Attack
        && let Some(steps) = input.maybe(|input| in_next_combat(input, subject))
    {
        return Ok(steps);
    }
    let mut phrases = vec![verb(name).mood(Mood::Must)];
    if input.eat("or block|blocks") {
        phrases.push(verb(Verb::Block).mood(Mood::Must));
    }
    let last = phrases.last_mut().ok_or(NO)?;
    last.object = input.maybe(objects);
    if input.eat("each combat|turn") {
        last.arguments.push(Argument::adverb(Adverb::EachCombat));
    }
    last.arguments.extend(inner_duration(input));
    input.expect("if able")?;
    Ok(vec![Clause { subject: Some(subject.clone()), phrases, ..Clause::default() }.into()])
}

pub fn does_not(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let subject = subject.ok_or(NO)?;
    if input.eat("not lose unspent mana as steps and phases end") {
        return about(subject, verb(Verb::KeepUnspentMana));
    }
    if let Some(symbol) = input.after("not lose unspent", crate::read::grammar::spent::color_symbol) {
        input.expect("mana as steps and phases end")?;
        return about(subject, verb(Verb::KeepUnspent).object(symbol));
    }
    if input.eat("not lose the game for having 0 or less life") {
        return about(subject, verb(Verb::SurviveWithoutLife));
    }
    input.expect("not untap")?;
    let own = [
        ("during its|their controller|controllers 's untap step|steps", None),
        ("during its|their controller|controllers 's next untap step|steps", Some(Word::from(Adjective::Next))),
    ];
    let time = match input.pick(&own) {
        Some(coming) => {
            let controller = Determiner::Possessive(Term::from(Pronoun::It).possessing(NounWord::Controller));
            Argument::new(
                Preposition::During,
                Noun::of(controller, coming.into_iter().chain([NounWord::UntapStep.into()])),
            )
        }
        None => during(input)?,
    };
    about(subject, VerbPhrase { arguments: vec![time], ..verb(Verb::Untap).mood(Mood::Not) })
}

pub fn tap_or_untap(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let either = input.eat("or untap");
    let things = objects(input)?;
    if either {
        let phrases = [Verb::Tap, Verb::Untap].map(|name| verb(name).object(things.clone())).into();
        return Ok(vec![Clause { subject: subject.cloned(), phrases, joiner: Joiner::Or, ..Clause::default() }.into()]);
    }
    if name == Verb::Untap && input.eat("during each other player 's untap step") {
        return about(
            &things,
            verb(Verb::Untap).argument(Preposition::During, Noun::of(Determiner::Each, [NounWord::UntapStep])),
        );
    }
    Ok(says(subject, verb(name).object(things)))
}

pub fn assign(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let subject = subject.ok_or(NO)?;
    // No damage is prevented: there is none.
    if input.eat("no combat damage") {
        let event = would_deal_combat_damage();
        let fields = vec![
            FieldKind::Event(Clause::new(subject.clone(), event)),
            FieldKind::Instead(verb(Verb::DoNothing).into()),
        ];
        return Ok(vec![establish(vec![inner_duration(input).ok_or(NO)?], AbilityKind::Replacement, fields)]);
    }
    if input.eat("combat damage equal to its toughness rather than its power") {
        return about(subject, verb(Verb::AssignDamageByToughness));
    }
    input.expect("its|their combat damage")?;
    let mut phrase = verb(Verb::AssignDamageAsThoughUnblocked);
    phrase.arguments.extend(inner_duration(input));
    input.expect("as though it|they were not blocked")?;
    about(subject, phrase)
}

/// `cost {1} less to cast`
pub fn cost_change(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if let Some(more) = input.after("an additional", further_cost) {
        input.expect("to cast|activate")?;
        return about(subject, verb(Verb::Cost).object(more).adverb(Adverb::More));
    }
    let is_at_most = input.eat("up to");
    let change = mana(input)?;
    let direction = input.pick_word(&[Adverb::Less, Adverb::More]).ok_or(NO)?;
    // The whole of a reduction is taken to be wanted. How much more to pay would be a real choice.
    require(!is_at_most || direction == Adverb::Less)?;
    require(input.eat("to cast|play|activate") || input.state.is_loose)?;
    let mut subject = subject.clone();
    if head(&subject).is(NounWord::Ability) && input.eat("unless they are mana abilities") {
        noun_mut(&mut subject).ok_or(NO)?.words.insert(0, Descriptor::non(NounWord::Mana));
    }
    let mut phrase = verb(Verb::Cost).object(change).adverb(direction);
    phrase.arguments.extend(input.after("for each", counted).map(|times| Argument::new(Preposition::ForEach, times)));
    if input.eat("except during its controller 's turn") {
        let others = a(NounWord::Player).link(Preposition::OtherThan, Term::from(Pronoun::ActivePlayer));
        noun_mut(&mut subject)
            .ok_or(NO)?
            .modifiers
            .push(Modifier::Link { word: Preposition::ControlledBy.into(), object: others.into() });
    }
    // `costs {1} less to cast if … and {1} less to cast if …`
    if let Some(steps) = input.maybe(|input| two_changes(input, &subject, phrase.clone())) {
        return Ok(steps);
    }
    // In `spells you cast this turn cost less`, they are yet to be cast.
    for modifier in noun_mut(&mut subject).into_iter().flat_map(|noun| &mut noun.modifiers) {
        if let Modifier::Relative { phrase: cast, .. } = modifier
            && cast.verb.is(Verb::Cast)
            && cast.past
        {
            cast.past = false;
            phrase.arguments.append(&mut cast.arguments);
        }
    }
    about(&subject, phrase)
}

fn two_changes(input: &mut Input, subject: &Term, first: VerbPhrase) -> Parsed<Steps> {
    let mut steps = vec![when(input.after("if", condition).ok_or(NO)?, says(Some(subject), first))];
    let second = input.after("and", |input| input.nested(|input| cost_change(input, subject))).ok_or(NO)?;
    steps.push(when(input.after("if", condition).ok_or(NO)?, second));
    Ok(steps)
}

/// `3 life`, `"Sacrifice a land"`
fn further_cost(input: &mut Input) -> Parsed<Term> {
    if input.eat("\"") {
        let parts = crate::read::grammar::cost::costs(input)?;
        let [Cost { kind: CostKind::Action(only), .. }] = &parts[..] else { return Err(NO) };
        return input.expect("\"").map(|()| TermKind::Clause(Box::new(only.clone().into())).into());
    }
    super::resource::life(input).map(Term::from)
}

pub fn skip(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    if input.eat("that draw|turn|step") {
        return Ok(says(None, verb(Verb::DoNothing)));
    }
    if let Some(steps) = input.maybe(|input| skipped_in_a_turn(input, subject.unwrap_or(&Term::you()))) {
        return Ok(steps);
    }
    let owner = possessor(input)?;
    let coming = input.pick_word(&[Adjective::Next]);
    let times = coming.and_then(|_| input.maybe(integer));
    let skipped =
        Noun::of(Determiner::Possessive(owner), coming.map(Word::from).into_iter().chain([step_name(input)?.into()]));
    let steps = says(subject, verb(Verb::Skip).object(skipped));
    Ok(match times {
        Some(times) => vec![StatementKind::Repeat { times: times.into(), steps }.into()],
        None => steps,
    })
}

/// `cast` and `play`, as a step or, after `may`, a permission.
pub fn play(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if name == Verb::Play && input.eat("with") {
        return revealed(input, subject);
    }
    let mut phrase = verb(name);
    if let Some(lands) = input.maybe(more_lands) {
        phrase = phrase.object(lands);
        if input.eat_any(&["on? each of your|their turns", "each turn", "during each of your|their turns"]) {
            phrase = phrase.adverb(Adverb::EachTurn);
        }
        return Ok(says(subject, phrase));
    }
    let mut cards = objects(input)?;
    if input.eat("from the top of your library") {
        let top = Noun::of(Determiner::Edge(Edge::Top, None), [NounWord::Card])
            .link(Preposition::Of, Term::you().possessing(NounWord::Library));
        noun_mut(&mut cards)
            .ok_or(NO)?
            .modifiers
            .push(Modifier::Link { word: Preposition::Among.into(), object: top.into() });
    }
    if head(&cards).is(NounWord::Spell) {
        phrase.verb = Verb::Cast.into();
    }
    let is_own = cards.is(Pronoun::This);
    phrase = phrase.object(cards);
    phrase.arguments.extend(origin(input));

    phrase.arguments.extend(input.eat("as an adventure").then(|| Argument::adverb(Adverb::AsAnAdventure)));
    if input.sees("if able without") {
        input.eat("if able");
    }
    let lasts = inner_duration(input);
    if input.eat("without paying its|their mana cost|costs") {
        phrase = phrase.adverb(Adverb::WithoutPayingItsManaCost);
        if input.eat("and as though it|they had flash") {
            phrase = phrase.argument(Preposition::AsThoughItHad, Keyword::new(CoreKeyword::Flash));
        }
    } else if let Some(price) = input.maybe(|input| price(input, is_own)) {
        phrase.arguments.push(price);
    } else if let Some(keyword) = input.after("using its", |input| input.state.lexicon.keyword(input.word()).ok_or(NO))
    {
        input.advance(1);
        input.expect("ability")?;
        phrase = phrase.argument(Preposition::Using, Keyword::new(keyword.name.clone()));
    } else if input.eat_any(&["as though it|they had flash", "any time you|they could cast|play an instant"]) {
        phrase = phrase.argument(Preposition::AsThoughItHad, Keyword::new(CoreKeyword::Flash));
    }
    phrase.arguments.extend(lasts);
    Ok(says(subject, phrase))
}

fn more_lands(input: &mut Input) -> Parsed<Noun> {
    if input.eat("an additional land") {
        return Ok(Noun::of(Determiner::A, descriptors![Adjective::Additional, NounWord::Land]));
    }
    if input.eat("any number of additional? lands") {
        return Ok(Noun { determiner: Some(Determiner::Count(Quantity::AnyNumber)), ..plural(NounWord::Land) });
    }
    input.eat("up to");
    let count = integer(input)?;
    input.expect("additional lands")?;
    Ok(Noun::counted(count, descriptors![Adjective::Additional, Descriptor::plural(NounWord::Land)]))
}

/// `play with the top card of your library revealed`
fn revealed(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let owner = subject.cloned().unwrap_or_else(Term::you);
    let owner = match head(&owner).noun() {
        Some(name @ (NounWord::Player | NounWord::Opponent)) if owner.as_noun().is_some_and(Noun::is_plural) => {
            Noun::of(Determiner::Each, [name]).into()
        }
        _ => owner,
    };
    let cards = if input.eat("the top card of your|their library|libraries revealed") {
        Noun::of(Determiner::Edge(Edge::Top, None), [NounWord::Card])
            .link(Preposition::Of, owner.possessing(NounWord::Library))
    } else {
        input.expect("your|their hand|hands revealed")?;
        plural(NounWord::Card).link(Preposition::In, owner.possessing(NounWord::Hand))
    };
    about(&plural(NounWord::Player).into(), verb(Verb::LookAt).mood(Mood::May).object(cards))
}

/// What only `may` can begin.
pub fn permission(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    if let Some(permanent) = input.after("choose not to untap", noun_phrase) {
        input.expect("during your untap step")?;
        return about(&permanent, verb(Verb::StayTapped).mood(Mood::May));
    }
    let used =
        |input: &mut Input| Ok((input.pick(&[("play", Verb::Play), ("cast", Verb::Cast)]).ok_or(NO)?, objects(input)?));
    if let Some((how, cards)) = input.after("look at and", used) {
        let phrases = [Verb::LookAt, how].map(|name| verb(name).mood(Mood::May).object(cards.clone()));
        let mut steps = phrases.into_iter().flat_map(|phrase| says(Some(subject), phrase)).collect();
        input.maybe(duration).map_or(Ok(()), |lasts| super::last_for(&mut steps, &lasts))?;
        return Ok(steps);
    }
    if let Some(cards) = input.after("look at", objects) {
        input.expect("any time")?;
        return about(subject, verb(Verb::LookAt).mood(Mood::May).object(cards));
    }
    if let Some(steps) = input.maybe(|input| offered_price(input, subject)).or_else(|| input.maybe(loyalty_freedom)) {
        return Ok(steps);
    }
    if let Some(abilities) = input.after("activate", noun_phrase) {
        input.expect("as though those creatures had haste")?;
        return about(
            subject,
            verb(Verb::Activate)
                .mood(Mood::Can)
                .object(abilities)
                .argument(Preposition::AsThoughItHad, Keyword::new(CoreKeyword::Haste)),
        );
    }
    let leniency = substitution(input)?;
    // Of a spell that was just permitted, it is a term of that permission.
    require(!THOSE_SPELLS.iter().any(|words| input.sees(words)))?;
    let name =
        if leniency.word.is(Adverb::UsingAnyType) { Verb::SpendManaAsAnyType } else { Verb::SpendManaAsAnyColor };
    let mut phrase = verb(name).mood(Mood::May);
    phrase.arguments.extend(leniency.object.is_some().then_some(leniency));
    let abilities = input.after("to pay the activation costs of", possessor).filter(|_| input.eat("abilities"));
    let abilities = abilities.map(|owner| plural(NounWord::Ability).link(Preposition::Of, owner).into());
    let what = abilities.or_else(|| input.after("to cast|activate", objects));
    phrase.arguments.extend(what.map(|what| Argument::new(Preposition::For, what)));
    about(subject, phrase)
}

/// `activate loyalty abilities of planeswalkers you control any time you could cast an instant`
fn loyalty_freedom(input: &mut Input) -> Parsed<Steps> {
    let walkers = match input.after("activate the? loyalty abilities of", noun_phrase) {
        Some(walkers) => walkers,
        None => input.after("activate", possessor).filter(|_| input.eat("loyalty abilities")).ok_or(NO)?,
    };
    input.eat("on any player 's turn");
    let freedoms = [
        ("any time you could cast an instant", &[Adverb::AsAnInstant][..]),
        ("twice each turn rather than only once", &[Adverb::TwiceEachTurn]),
        ("twice this turn rather than only once", &[Adverb::TwiceEachTurn, Adverb::ThisTurn]),
    ];
    let arguments = input.pick(&freedoms).ok_or(NO)?.iter().copied().map(Argument::adverb).collect();
    about(&walkers, VerbPhrase { arguments, ..verb(Verb::UseLoyaltyAbilities).mood(Mood::May) })
}

/// `unless a green creature also attacks`, `unless at least two other creatures block`
fn company(input: &mut Input) -> Parsed<Condition> {
    input.expect("unless")?;
    let mut others = noun_phrase(input)?;
    input.eat("also");
    let state =
        input.pick(&[("attack|attacks", Adjective::Attacking), ("block|blocks", Adjective::Blocking)]).ok_or(NO)?;
    let noun = noun_mut(&mut others).ok_or(NO)?;
    noun.words.insert(0, state.into());
    if !has_word(noun, Adjective::Other) {
        noun.words.insert(0, Adjective::Other.into());
    }
    Ok(there_are(others))
}

/// `pay life or sacrifice creatures to cast spells or activate abilities`
fn forbidden_costs(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let payment = |input: &mut Input| match input.eat("pay life") {
        true => Ok(verb(Verb::Lose).object(bare(NounWord::Life))),
        false => input.expect("sacrifice").and_then(|()| Ok(verb(Verb::Sacrifice).object(noun_phrase(input)?))),
    };
    let payments: Vec<VerbPhrase> = [payment(input)?].into_iter().chain(input.after("or", payment)).collect();
    input.expect("to cast spells or activate abilities")?;
    Ok(payments
        .into_iter()
        .flat_map(|phrase| says(Some(subject), phrase.mood(Mood::Cannot).adverb(Adverb::AsACost)))
        .collect())
}
