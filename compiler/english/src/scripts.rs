//! The scripts of some fixed phrases, which the reader builds and the writer knows again.

use cardwright_grammar::ast::*;

use crate::build::*;
use crate::known::*;

/// What a script calls the tokens that were `created with` the card (607.2c).
pub const CREATED: &str = "created";

pub const HAS_COMMONEST_COLOR: &str =
    "shares a color with the most common color among all permanents or a color tied for most common";

/// The test for [`HAS_COMMONEST_COLOR`].
pub fn has_commonest_color(subject: &Term) -> Condition {
    let alike = plural(NounWord::Permanent).with(with_same(NounWord::Color));
    let most =
        Noun::of(Determiner::The, descriptors![Adjective::Greatest, NounWord::Number]).link(Preposition::Of, alike);
    let tests = COLORS.map(|color| {
        let count = number_of(Noun::bare(descriptors![color, Descriptor::plural(NounWord::Permanent)]));
        let is_commonest = holds(count, verb(Verb::Be).argument(Preposition::EqualTo, most.clone()));
        Condition::Joined(Joiner::And, vec![holds(subject.clone(), verb(Verb::Be).object(bare(color))), is_commonest])
    });
    Condition::Joined(Joiner::Or, tests.into())
}

pub fn with_same(attribute: NounWord) -> Modifier {
    let object = Noun::of(Determiner::The, descriptors![Adjective::Same, attribute]).into();
    Modifier::Link { word: Preposition::With.into(), object }
}

/// What a permanent is when it was cast out of turn by the older flash.
pub const HURRIED: &str = "hurried";

/// The trigger that sacrifices a [`HURRIED`] permanent at some time.
pub fn price_of_hurrying(time: Term) -> [FieldKind; 3] {
    [
        FieldKind::Trigger(holds(Term::this(), verb(Verb::Enter))),
        FieldKind::If(holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([HURRIED])))),
        FieldKind::Resolve(verb(Verb::Sacrifice).object(Term::this()).argument(Preposition::At, time).into()),
    ]
}

/// `damage that would reduce your life total to less than 1 reduces it to 1 instead`
pub struct LifeFloor {
    pub event: Clause,
    pub is_above: Condition,
    pub would_pass: Condition,
    pub instead: Statement,
}

pub fn life_floor(floor: u32) -> LifeFloor {
    let total = || Term::you().possessing(NounWord::LifeTotal);
    let spare = || arithmetic(Operator::Minus, total(), floor.into());
    LifeFloor {
        event: Clause::new(
            Term::you(),
            verb(Verb::Lose).mood(Mood::Would).object(bare(NounWord::Life)).adverb(Adverb::FromDamage),
        ),
        is_above: holds(total(), verb(Verb::Be).object(Quantity::OrMore(floor.into()))),
        would_pass: holds(that_much(), verb(Verb::Be).argument(Preposition::GreaterThan, spare())),
        instead: Clause::new(Term::you(), verb(Verb::Lose).object(measured(spare(), bare(NounWord::Life)))).into(),
    }
}

/// `would deal combat damage`
pub fn would_deal_combat_damage() -> VerbPhrase {
    verb(Verb::Deal).mood(Mood::Would).object(Noun::bare([NounWord::Combat, NounWord::Damage]))
}

/// `prevent that damage`
pub fn prevent_that_damage() -> Clause {
    verb(Verb::Prevent).object(that(NounWord::Damage)).into()
}

/// `pay this's mana cost`
pub fn own_mana_cost() -> Cost {
    verb(Verb::Pay).object(Term::this().possessing(NounWord::ManaCost)).into()
}

/// The lines that make an activated ability a keyword's, with the limits that this stands for (702.142a, 702.177a).
pub fn part_of(keyword: &Word) -> Vec<FieldKind> {
    let only = |limit| FieldKind::Only(vec![Argument::adverb(limit)]);
    let mut fields = vec![FieldKind::How(vec![Argument::new(Preposition::AsPartOf, Keyword::new(keyword.clone()))])];
    if keyword.is(Standard::Boast) {
        let attacked = holds(Term::this(), verb(Verb::Attack).in_past().adverb(Adverb::ThisTurn));
        fields.extend([FieldKind::If(attacked), only(Adverb::OnceEachTurn)]);
    } else if keyword.is_any(&[Standard::Exhaust, Standard::PowerUp]) {
        fields.push(only(Adverb::Once));
    }
    if keyword.is(Standard::PowerUp) {
        let entered = Modifier::That(verb(Verb::Enter).in_past().adverb(Adverb::ThisTurn));
        let if_new = plural(NounWord::Permanent).link(Preposition::Among, Term::this()).with(entered);
        fields.push(FieldKind::How(vec![Argument::new(Preposition::DiscountedByTheManaCostOf, if_new)]));
    }
    fields
}

/// The X of `bloodthirst X` (702.54b).
pub fn damage_to_opponents() -> Term {
    let opponents = Term::you().possessing(Descriptor::plural(NounWord::Opponent));
    let dealt = verb(Verb::BeDealt).in_past().argument(Preposition::To, opponents).adverb(Adverb::ThisTurn);
    the(NounWord::Damage).with(Modifier::That(dealt)).into()
}

/// `you may exert this`
pub fn may_exert() -> Statement {
    Clause::new(Term::you(), verb(Standard::Exert).mood(Mood::May).object(Term::this())).into()
}

/// `put this onto the battlefield`
pub fn put_onto_battlefield(what: Term) -> Clause {
    verb(Verb::Put).object(what).argument(Preposition::Onto, the(NounWord::Battlefield)).into()
}

/// `you can't cast this`
pub fn cannot_cast() -> Statement {
    Clause::new(Term::you(), verb(Verb::Cast).mood(Mood::Cannot).object(Term::this())).into()
}

/// `this has 2 or more level counters`
pub fn has_levels(count: Quantity) -> Condition {
    let counters =
        Noun::of(Determiner::Count(count), descriptors![Standard::Level, Descriptor::plural(NounWord::Counter)]);
    holds(Term::this(), verb(Verb::Have).object(counters))
}

/// `have base size 2/2`
pub fn have_base_size(size: Word) -> VerbPhrase {
    verb(Verb::Have).object(Noun::bare(descriptors![NounWord::BaseSize, Descriptor::Size(size)]))
}

/// `the number of times (you activated this ability this turn)`
pub fn times_activated() -> Term {
    times(holds(Term::you(), verb(Verb::Activate).in_past().object(Pronoun::ThisAbility).adverb(Adverb::ThisTurn)))
        .into()
}

/// `the number of times (this ability resolved this turn)`
pub fn times_resolved() -> Term {
    times(holds(Pronoun::ThisAbility, verb(Verb::Resolve).in_past().adverb(Adverb::ThisTurn))).into()
}

/// `a monarch player`: whoever has a designation, which may be nobody.
pub fn holder_of(designation: Standard) -> Noun {
    Noun::of(Determiner::A, descriptors![designation, NounWord::Player])
}

/// `your dungeon count is 1 or more`
pub fn has_completed_a_dungeon(player: Term) -> Condition {
    holds(player.possessing(NounWord::DungeonCount), verb(Verb::Be).object(Quantity::OrMore(1.into())))
}

/// The ability of a companion whose deck must pass a test (702.139a).
pub fn companion(test: Condition) -> Ability {
    let fetch =
        verb(Verb::Put).object(Term::this()).argument(Preposition::Into, Term::you().possessing(NounWord::Hand));
    let fields = [
        FieldKind::How(vec![Argument::adverb(Adverb::AsACompanion)]),
        FieldKind::If(test),
        FieldKind::Cost(vec![Term::from(3).into()]),
        FieldKind::Resolve(fetch.into()),
    ];
    Ability::new(AbilityKind::Activated, fields)
}

/// `If you control a commander as you cast this spell, you may choose both`, as an entwine cost of nothing.
pub fn both_modes_if(test: Condition) -> Ability {
    let free = Cost { name: Some("broadened".into()), ..Term::from(0).into() };
    let fields = [FieldKind::If(test), FieldKind::How(vec![Argument::adverb(Adverb::WithAllModes)])];
    Ability::new(AbilityKind::OptionalCost(vec![free]), fields)
}

/// The mark of a spell whose gift was promised (702.174k).
pub const PROMISED: &str = "promised";

/// The player who may end an effect.
const USER: &str = "user";

/// The step that names that player.
pub fn note_user() -> Statement {
    Sentence { name: Some(USER.into()), ..Clause::from(verb(Verb::Note).object(Term::you())).into() }.into()
}

/// `You may pay {W} to end this effect`, as an ability that the effect gives (116.2c).
pub fn ending(price: Term) -> Member {
    let how = vec![Argument::adverb(Adverb::AsASpecialAction), Argument::new(Preposition::By, Term::name(USER))];
    let end = FieldKind::Resolve(verb(Verb::EndThisEffect).into());
    Ability::new(AbilityKind::Activated, [FieldKind::How(how), FieldKind::Cost(vec![price.into()]), end]).into()
}

/// The mark of a spell that was cast for the alternative cost which its text speaks of by its mana.
pub const UNDERCUT: &str = "undercut";

/// What a loop over opponents calls its member in the description of a target, which is chosen before the loop.
pub fn opponent_in_turn() -> Term {
    Term::you().possessing(NounWord::Opponent)
}

/// `with different controllers`
pub fn with_different(role: NounWord) -> Modifier {
    let object = Noun::bare(descriptors![Adjective::Different, Descriptor::plural(role)]).into();
    Modifier::Link { word: Preposition::With.into(), object }
}

/// The exchange of a life total with this creature's power or toughness.
pub fn exchange_with_size(total: Term, side: NounWord) -> Statement {
    let base = if side == NounWord::Power { NounWord::BasePower } else { NounWord::BaseToughness };
    let [life, size, change] = ['N', 'M', 'Z'].map(|letter| Term::from(TermKind::Variable(letter)));
    let named = |name: &'static str, clause: Clause| Sentence { name: Some(name.into()), ..clause.into() }.into();
    let is_set = vec![
        holds(change, verb(Verb::Be).object(Quantity::OrMore(1.into()))),
        holds(life.clone(), verb(Verb::Be).argument(Preposition::EqualTo, size.clone())),
    ];
    let resize = verb(Verb::Have).object(bare(base).with(Modifier::Measure(Quantity::Exactly(life))));
    let steps = vec![
        named("N", verb(Verb::Note).object(total.clone()).into()),
        named("M", verb(Verb::Note).object(Term::this().possessing(side)).into()),
        named("Z", Clause::new(total, verb(Verb::Become).object(size))),
        when(
            Condition::Joined(Joiner::Or, is_set),
            says(Some(&Term::this()), resize.adverb(Adverb::ForTheRestOfTheGame)),
        ),
    ];
    let is_here = verb(Verb::Be).object(a(NounWord::Creature).link(Preposition::In, the(NounWord::Battlefield)));
    when(holds(Term::this(), is_here), steps)
}
