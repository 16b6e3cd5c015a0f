//! What follows a noun: `you control`, `with flying`, `in your graveyard`, `that attacked this turn`.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::{comparison, stat};
use super::counter::counters;
use super::event::{past_phrase, reduced_passive};
use super::keyword::{keyword_kind, keyword_term};
use super::list::only_item_for;
use super::nominal::{Reading, nominal};
use super::noun::{description, noun_phrase, objects, quality, quality_noun, short_phrase};
use super::zone::zone;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::token::Kind;
use crate::read::tree::*;

/// The link that stands for `of your choice` until the discourse makes a step of it.
pub const CHOICE: &str = "of the choice of";
/// The adverb that marks what an earlier step affected, until the discourse names it.
pub const THIS_WAY: &str = "this way";

pub fn is_this_way(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::That(phrase) if argument(phrase, THIS_WAY).is_some())
}

pub enum Addition {
    Modifier(Modifier),
    Word(Descriptor),
}

pub fn modifiers(input: &mut Input, noun: &mut Noun) {
    let of_players = matches!(noun.head().map(Word::as_str), Some("player" | "opponent"));
    while !matches!(input.word(), "" | "." | ",") {
        let same =
            input.pick(&[("from|in a single graveyard", "owner"), ("controlled by the same player", "controller")]);
        if let Some(role) = same {
            if role == "owner" {
                noun.modifiers.push(link("in", a("graveyard")));
            }
            noun.modifiers.push(link("with", Noun::of(Determiner::The, ["same", role])));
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
            require(has_word(noun, "ability") || !input.sees("that is|are not? a? mana ability|abilities"))?;
            addition(input)
        });
        match found {
            // In `red spells or abilities from red sources`, only the abilities have sources.
            Some(Addition::Modifier(modifier))
                if matches!(&modifier, Modifier::Link { object, .. } if head(object) == "source")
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
                let is_target =
                    noun.words.first().and_then(Descriptor::head).is_some_and(|first| first.text == "target");
                noun.words.insert(usize::from(is_target), word);
            }
            None => break,
        }
    }
}

fn link(word: &'static str, object: impl Into<Term>) -> Modifier {
    Modifier::Link { word: word.into(), object: object.into() }
}

fn linked(input: &mut Input, pattern: &str, word: &'static str) -> Parsed<Modifier> {
    input.expect(pattern)?;
    Ok(link(word, noun_phrase(input)?))
}

fn of_player(input: &mut Input) -> Parsed<Modifier> {
    if input.eat("who|that") {
        let span = input.place();
        return match input.maybe(past_phrase) {
            Some(phrase) => Ok(Modifier::That(phrase)),
            None => {
                let they = Term::pronoun("they");
                let test = super::condition::state(input, &they)?;
                Ok(link("for which", Term { kind: TermKind::Clause(Box::new(test)), span }))
            }
        };
    }
    if input.sees("other than") {
        return linked(input, "other than", "other than");
    }
    alt((choice, |input: &mut Input| reduced_passive(input).map(Modifier::That))).parse_next(input)
}

/// `of your choice`
pub fn choice(input: &mut Input) -> Parsed<Modifier> {
    input.expect("of")?;
    let chooser = super::noun::possessor(input)?;
    input.expect("choice")?;
    Ok(link(CHOICE, chooser))
}

fn addition(input: &mut Input) -> Parsed<Addition> {
    let modifier = match input.word() {
        "with" => {
            input.advance(1);
            return possession(input);
        }
        "without" => {
            input.advance(1);
            link("without", alt((keyword_term, keyword_kind, counters_on_it)).parse_next(input)?)
        }
        "that" | "which" if !input.sees("that player|opponent|creature") && input.word_at(2) != "'s" => {
            input.advance(1);
            return that_clause(input);
        }
        "in" => {
            input.advance(1);
            // After a hand is revealed: `each green card in it`.
            if input.sees("it") { link("among", noun_phrase(input)?) } else { link("in", zone(input)?) }
        }
        "under" => {
            input.advance(1);
            let player = super::noun::possessor(input)?;
            input.expect("control")?;
            Modifier::relative(player, "control")
        }
        "whose" => {
            input.expect("whose controller")?;
            let mut player = a("player");
            let test = super::condition::state(input, &Term::pronoun("they"))?;
            player.modifiers.push(link("for which", TermKind::Clause(Box::new(test))));
            link("controlled by", player)
        }
        "cast" if input.sees("cast from") => {
            input.advance(2);
            Modifier::That(verb("be cast").in_past().argument("from", zone(input)?))
        }

        "enchanting" => linked(input, "enchanting", "attached to")?,
        "but" if input.eat("but do not own") => {
            Modifier::Relative { subject: Term::you(), phrase: verb("own").mood(Mood::Not) }
        }
        "from" => {
            input.advance(1);
            if input.eat("among") || input.sees("it|them") {
                link("among", noun_phrase(input)?)
            } else if let Some(place) = input.maybe(zone) {
                link("from", place)
            } else {
                // `an ability from an artifact source`
                let source = noun_phrase(input)?;
                require(head(&source) == "source")?;
                link("of", source)
            }
        }
        "total" => link("in", input.after("total in", zone).ok_or(NO)?),
        "on" => {
            input.expect("on the battlefield")?;
            link("in", the("battlefield"))
        }
        "of" => {
            return alt((choice, of_quality, |input: &mut Input| linked(input, "of", "of")))
                .map(Addition::Modifier)
                .parse_next(input);
        }
        "named" => {
            input.advance(1);
            link("named", card_name(input)?)
        }
        "not" => {
            input.expect("not named")?;
            return Ok(Addition::Word(negated(bare("object").link("named", card_name(input)?))));
        }
        "other" | "except" => {
            input.expect_any(&["other than", "except for?"])?;
            require(
                !input.sees("it|they is|are|has|have|gains") && !input.sees("that it") && !input.sees("the first one"),
            )?;
            link("other than", objects(input)?)
        }
        "attached" => linked(input, "attached to", "attached to")?,
        "attacking" => {
            input.advance(1);
            let defender = objects(input)?;
            require(is_player(&defender) || matches!(defender.kind, TermKind::Joined(..)))?;
            link("attacking", defender)
        }
        "blocking" if input.eat("blocking or blocked by") => {
            let other = noun_phrase(input)?;
            let either = ["blocking", "blocked by"].map(|word| group(bare("creature").link(word, other.clone())));
            return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
        }
        "blocking" => linked(input, "blocking", "blocking")?,
        "blocked" => linked(input, "blocked by", "blocked by")?,
        "enchanted" if input.sees("enchanted by") => linked(input, "enchanted by", "enchanted by")?,
        "controlled" => linked(input, "controlled by", "controlled by")?,
        "owned" => linked(input, "owned by", "owned by")?,
        "exiled" if input.eat("exiled with ~|it") => {
            link("among", Noun::of(Determiner::The, ["exiled".into(), Descriptor::plural("card")]))
        }
        "chosen" if input.eat("chosen at random") => return Err(NO),
        _ => return alt((relative, |input: &mut Input| reduced(input))).parse_next(input),
    };
    Ok(Addition::Modifier(modifier))
}

fn reduced(input: &mut Input) -> Parsed<Addition> {
    Ok(Addition::Modifier(Modifier::That(reduced_passive(input)?)))
}

fn group(noun: Noun) -> Descriptor {
    Descriptor::Group(noun.into())
}

fn negated(noun: Noun) -> Descriptor {
    Descriptor::non(group(noun))
}

fn of_quality(input: &mut Input) -> Parsed<Modifier> {
    input.expect("of")?;
    Ok(link("of", quality(input)?))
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
        return Ok(Addition::Modifier(link("blocked by", subject)));
    }
    if input.eat("blocked this turn") {
        let blocked = verb("become blocked").in_past().argument("by", subject).adverb("this turn");
        return Ok(Addition::Modifier(Modifier::That(blocked)));
    }
    require(is_player(&subject) || subject.is_pronoun("they"))?;
    let both = |joiner| {
        let groups = ["own", "control"].map(|name| group(bare("permanent").with(relation(&subject, verb(name)))));
        match joiner {
            Joiner::Or => Descriptor::Joined(joiner, groups.into()),
            Joiner::And => group(Noun::bare(groups)),
        }
    };
    if let Some(joiner) = input.pick(&[("both? own and control", Joiner::And), ("own or control", Joiner::Or)]) {
        return Ok(Addition::Word(both(joiner)));
    }
    let mood = if input.eat("do|does not") { Mood::Not } else { Mood::Plain };
    let perfect = input.eat("have|has");
    let is_past = input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| !verb.present);
    let phrase = match input.lemma() {
        // Of something that has left, the controller is the last that it had.
        "control" if !perfect && (!is_past || matches!(input.word_at(1), "left" | "died" | "dies" | ",")) => {
            verb("control")
        }
        name if is_past
            && input.word_at(1) == "this"
            && input.word_at(2) == "way"
            && (subject.is_pronoun("you") || subject.is_pronoun("they")) =>
        {
            input.advance(3);
            return Ok(Addition::Modifier(Modifier::That(verb(name.to_owned()).adverb(THIS_WAY))));
        }
        "own" if !perfect && !is_past => verb("own"),
        "cast" | "play" if !perfect && !is_past && input.word_at(1) != "this" => verb("cast"),
        "activate" if !perfect && !is_past => verb("activate"),
        name @ ("cast" | "draw" | "discard" | "sacrifice" | "play") if input.word_at(1) == "this" => {
            input.advance(1);
            input.expect("this turn")?;
            return Ok(Addition::Modifier(relation(&subject, verb(name.to_owned()).in_past().adverb("this turn"))));
        }
        _ => return Err(NO),
    };
    input.advance(1);
    Ok(Addition::Modifier(relation(&subject, phrase.mood(mood))))
}

/// `a +1/+1 counter on it`
pub fn counters_on_it(input: &mut Input) -> Parsed<Term> {
    let counted = counters(input)?;
    input.expect("on it|them|her")?;
    Ok(counted.into())
}

/// `power 2 or less`
pub fn stat_test(input: &mut Input) -> Parsed<Term> {
    input.eat("a");
    let name = stat(input)?;
    input.eat("of");
    // It would be the candidate's, which no pronoun of the script names.
    require(!input.sees("less|greater than its|their"))?;
    Ok(bare(name).with(comparison(input)?).into())
}

/// What follows `with` or `that has`.
fn possession(input: &mut Input) -> Parsed<Addition> {
    let fixed = |input: &mut Input| -> Option<Noun> {
        Some(match input.word() {
            "no" if input.eat("no abilities") => Noun { determiner: Some(Determiner::No), ..plural("ability") },
            "{x}" if input.eat("{x} in its|their mana cost|costs") => a("variable cost"),
            "a" if input.eat("a single target") => Noun::counted(1, ["target"]),
            "different" if input.eat("different names") => Noun::bare(["different".into(), Descriptor::plural("name")]),
            "the" | "that" if input.eat_any(&["the chosen name", "that name"]) => {
                Noun::of(Determiner::The, ["chosen", "name"])
            }
            _ => return None,
        })
    };
    let modifier = if let Some(noun) = fixed(input) {
        link("with", noun)
    } else if input.eat("the same name as") {
        // It would be other than the candidate, which no pronoun of the script names.
        require(!input.sees("another"))?;
        link("with the same name as", noun_phrase(input)?)
    } else if let Some(name) = input.after("the same", stat) {
        input.expect("as")?;
        link("with", bare(name).link("equal to", noun_phrase(input)?.possessing(name)))
    } else if let Some(extreme) = input.pick(&[("the greatest|highest", "greatest"), ("the least|lowest", "least")]) {
        let noun = Noun::of(Determiner::The, [extreme, stat(input)?]);
        link(
            "with",
            match input.after("among", noun_phrase) {
                Some(among) => noun.link("among", among),
                None => noun,
            },
        )
    } else if let Some(word) = input.pick(&[("greater power", "greater than"), ("lesser power", "less than")]) {
        require(input.sees("also"))?;
        link("with", bare("power").link(word, Term::this().possessing("power")))
    } else if let Some(name) = input.after("total", stat) {
        link("with", Noun::bare(["total", name]).with(comparison(input)?))
    } else if input.eat("a basic land type") {
        let types = BASIC_LAND_TYPES.map(Descriptor::from);
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, types.into())));
    } else if input.eat("power or toughness") {
        let test = comparison(input)?;
        let either =
            ["power", "toughness"].map(|name| group(bare("creature").link("with", bare(name).with(test.clone()))));
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
    } else {
        link("with", alt((stat_test, keyword_term, keyword_kind, counters_on_it, stat_of_another)).parse_next(input)?)
    };
    Ok(Addition::Modifier(modifier))
}

/// `a color with it`, after `shares`.
pub fn sharing(input: &mut Input) -> Parsed<VerbPhrase> {
    input.expect("share|shares")?;
    input.expect_any(&["a", "at least one"])?;
    let what = a(quality_noun(input)?);
    input.expect("with")?;
    require(!input.sees("each"))?;
    Ok(verb("share").object(what).argument("with", noun_phrase(input)?))
}

fn that_clause(input: &mut Input) -> Parsed<Addition> {
    if input.eat("blocked or was|were blocked") {
        let other = input.after("by", noun_phrase);
        input.expect("this turn")?;
        let blocked = VerbPhrase { object: other.clone(), ..verb("block") };
        let by = VerbPhrase {
            arguments: other.map(|by| Argument::new("by", by)).into_iter().collect(),
            ..verb("become blocked")
        };
        let either = [blocked, by]
            .map(|phrase| group(bare("creature").with(Modifier::That(phrase.in_past().adverb("this turn")))));
        return Ok(Addition::Word(Descriptor::Joined(Joiner::Or, either.into())));
    }
    if let Some(phrase) = input.maybe(past_phrase) {
        return Ok(Addition::Modifier(Modifier::That(phrase)));
    }
    if let Some(found) = input.maybe(relative) {
        return Ok(found);
    }
    // A card is never on the battlefield.
    if input.eat("is|are not on the battlefield") {
        return Ok(Addition::Modifier(link("in", Noun::of(Determiner::Any, ["zone"]))));
    }
    let is_be = input.eat("is|are");
    let is_negated = if is_be { input.eat("not") } else { input.eat("do|does not") };
    let found = if is_be {
        alt((addition, being)).parse_next(input)?
    } else if input.eat("has|have") {
        possession(input)?
    } else if input.eat("target|targets") {
        let only = input.eat("only");
        let mut targets = objects(input)?;
        if let Some(noun) =
            noun_mut(&mut targets).filter(|noun| noun.determiner == Some(Determiner::Count(Quantity::OrMore(1.into()))))
        {
            noun.determiner = Some(Determiner::A);
            set_plural(noun, false);
        }
        let targeting = link("targeting", targets);
        match only {
            true => Addition::Word(group(bare("object").link("with", Noun::counted(1, ["target"])).with(targeting))),
            false => Addition::Modifier(targeting),
        }
    } else {
        Addition::Modifier(Modifier::That(sharing(input)?))
    };
    Ok(match found {
        Addition::Word(word) if is_negated => Addition::Word(Descriptor::non(word)),
        Addition::Modifier(modifier) if is_negated => Addition::Word(negated(bare("object").with(modifier))),
        plain => plain,
    })
}

/// What follows `that is`, as a word.
fn being(input: &mut Input) -> Parsed<Addition> {
    require(!input.sees("still|tapped and? attacking|a") && !input.sees("a copy"))?;
    if input.eat("one or more colors") {
        return Ok(Addition::Word("colored".into()));
    }
    if input.eat("a? mana ability|abilities") {
        return Ok(Addition::Word("mana".into()));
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
    Ok(bare(name).link("equal to", owner.possessing(name)).into())
}

/// What follows the subject in `it has the chosen name` or `it targets a creature`, as a description.
pub fn as_description(input: &mut Input) -> Parsed<Term> {
    require(input.sees("has|have|target|targets"))?;
    Ok(match that_clause(input)? {
        Addition::Modifier(modifier) => a("object").with(modifier),
        Addition::Word(word) => Noun::of(Determiner::A, [word, "object".into()]),
    }
    .into())
}
