//! One mistake gives one diagnostic, at the right words, and a fix only where it is sure.

use cardwright_driver::{RulesText, Source, compile, standard_library};
use cardwright_dsl::{Diagnostic, Severity, apply_fixes};

/// The card that a case goes in, at `@`, by the case's first character.
const CARDS: [(char, &str); 7] = [
    ('S', "Zap\n1 B\nInstant\nSpell\n@"),
    ('t', "Zap\n1 B\nInstant\nSpell\nTarget: creature\nResolve: @"),
    ('C', "Cave Bear\n1 G\nCreature Bear\n2/2\n@"),
    ('T', "Cave Bear\n1 G\nCreature Bear\n2/2\nTriggered Ability\nTrigger: @\nResolve: draw a card"),
    ('A', "Cave Bear\n1 G\nCreature Bear\n2/2\nActivated Ability\nCost: @\nResolve: draw a card"),
    ('E', "Cave Bear\n1 G\nCreature Bear\n2/2\nStatic Ability\nEffect: @"),
    ('-', "Cave Bear\n1 G\nCreature Bear\n2/2\n\n@"),
];

/// Each is a script, with `|` for a new line and «» round what is wrong; its code; and what `--fix` makes of it,
/// which is the whole card if it begins with `^`.
const CASES: &str = "
t «destory» target = unknown-word = destroy target
T «all creatures you control» attack = wrong-type
T «this and another Cat» enters = ambiguous-or
S Resolve: draw a card if you «had 5 or less life» = misplaced
S Resolve: you «may drew» a card = syntax
S Resolve: destroy «the creature» = missing-words
S Resolve: exile a card from «each graveyard» = wrong-type = Resolve: for each player:|  exile a card from their graveyard
S Resolve: exile all cards from «a graveyard» = missing-words
S Resolve: destroy all creatures «a player» controls = missing-words
S Resolve: draw a card if «each creature»'s power is 2 or less = wrong-type
S Resolve: you may pay 1|Resolve: if you «can't», draw a card = wrong-type
S Target: player|Resolve: target discards a card|Resolve: if «you» do, draw a card = wrong-type
S Resolve: you skip «an opponent»'s next turn = wrong-type
t return target to «each battlefield» = wrong-type
E «an opponent» may cast this as though it had flash = wrong-type
t «kill» target = unknown-word = destroy target
t «bounce» target = unknown-word
t «Zap» deals 2 damage to target = unknown-word = this deals 2 damage to target
t «CARDNAME» deals 2 damage to target = unknown-word = this deals 2 damage to target
t this deals 2 damage to «any target» = syntax
S Target: any target|Resolve: this deals 2 damage to «any target» = syntax = Target: any target|Resolve: this deals 2 damage to target
t target gets +2/+2 until end of «trun» = unknown-word = target gets +2/+2 until end of turn
t target gets +2/+2 until «eot» = unknown-word = target gets +2/+2 until end of turn
t target gets «+2» until end of turn = syntax
t target «gets» flying until end of turn = wrong-type = target gains flying until end of turn
t target «gains» +2/+2 until end of turn = wrong-type = target gets +2/+2 until end of turn
t put a «chrage» counter on target = unknown-word
t tap «target and» you gain 2 life = syntax = tap target|Resolve: you gain 2 life
t counter «target» = wrong-type
t destroy «target land» = wrong-type
S Target: creature as prey|Resolve: destroy «pray» = unknown-word = Target: creature as prey|Resolve: destroy prey
S Target: «artifact, creature, or» land|Resolve: tap target = syntax = Target: artifact or creature or land|Resolve: tap target
S Target: «artifact creature or enchantment»|Resolve: tap target = ambiguous-or
S Target: «artifact and enchantment»|Resolve: tap target = ambiguous-or
S Target: «non black» creature|Resolve: tap target = syntax = Target: nonblack creature|Resolve: tap target
S Target: «flying creature»|Resolve: tap target = syntax
S Target: «black nonblack creature»|Resolve: tap target = never-matches
S Target: «creature»|Resolve: draw a card = unused-target
S Resolve: destroy «target creature» = unbound-reference = Target: creature|Resolve: destroy target
S Resolve: destroy «it» = unbound-reference
S Resolve: destroy «that creature» = unbound-reference
S Resolve: draw «X» cards = unbound-reference
S Resolve: draw «(»2 cards = syntax
S Resolve: if you control an «Island» draw a card = syntax = Resolve: if you control an Island, draw a card
S Resolve: «for each player»|  they draw a card = indentation = Resolve: for each player:|  they draw a card
S Resolve: «for each player:»|they draw a card = indentation = Resolve: for each player:|  they draw a card
S Resolve: draw a card|«you gain 1 life» = missing-field = Resolve: draw a card|Resolve: you gain 1 life
S «Resolve» draw a card = syntax = Resolve: draw a card
S Resolve: «opponent» loses 2 life = missing-words
S Resolve: «creature» gets +2/+2 until end of turn = missing-words
S Resolve: draw a card if «creature» is tapped = missing-words
E «creature» can't block = missing-words
T «creature» dies = missing-words
t put a «1/1» counter on target = wrong-type
t put a «+X/+X» counter on target = wrong-type
t put a «red» counter on target = unknown-word
E this enters with a «1/1» counter = wrong-type
S Resolve: «this» gets +2/+2 until end of turn = wrong-type
S Resolve: draw a card|Triggered Ability|Trigger: «this» enters|Resolve: draw a card = wrong-type
S Resolve: draw a card|Triggered Ability|Trigger: «this» dies|Resolve: draw a card = wrong-type
S Resolve: draw a card|Static Ability|Effect: «this» enters tapped = wrong-type
S Resolve: draw a card|Static Ability|Effect: «as this enters, you gain 1 life» = wrong-type
S Resolve: destroy «enchanted creature» = unbound-reference
E «equipped creature» gets +1/+1 = unbound-reference
T «enchanted player» draws a card = unbound-reference
S Resolve: once:|  Triggered Ability|  Trigger: you do «during your turn»|  Resolve: draw a card = extra-words
- Seer|U|Planeswalker|Loyalty: 3|Loyalty: «4» = misplaced
- Up|U|Artifact|Layout: flip|// Down|no cost|Artifact|Layout: «modal» = misplaced
S Resolve: «no opponent» discards a card = wrong-type
S Resolve: exile each creature that shares «no color with this» = extra-words
E this «may have flying» = misplaced
E «would prevent all damage to you» = misplaced
S Resolve: you gain 1 life and «may draw a card» = misplaced
S Resolve: exile a card from exile «from your hand» = extra-words
T «a creature from exile» dies = never-matches
t put target onto «an opponent's battlefield» = extra-words
C Activated Ability|Zone: «an opponent's graveyard»|Cost: 1|Resolve: draw a card = extra-words
A «also tap» = extra-words
A «also pay 2» = extra-words
A «paid 2» = misplaced
T this «attacked» = misplaced
t target «also becomes a copy of this» = extra-words
t target «also becomes 3/3» = extra-words
E this «isn't also a creature» = extra-words
S Resolve: you may draw a card|Resolve: scry 1 if you «also do» = extra-words
S Resolve: you may draw a card|Resolve: scry 1 if you «would do» = misplaced
S Resolve: you may draw a card|Resolve: scry 1 if «an opponent» does = wrong-type
S Resolve: an opponent may draw a card|Resolve: scry 1 if «you» do = wrong-type
S Resolve: flip a coin|Resolve: scry 1 if «an opponent» wins = wrong-type
S Resolve: scry 1 if you «controlled a creature» = misplaced
t «an opponent» destroys target = extra-words
t «its controller» regenerates target = extra-words
t «an opponent» removes target from combat = extra-words
t you may:|  «an opponent» transforms target = extra-words
S Resolve: «an opponent» destroys a creature at random = extra-words
S Resolve: «an opponent» takes an extra combat = extra-words
S Resolve: «each player» ends the turn = extra-words
S Resolve: «an opponent» prevents all damage this turn = extra-words
t an opponent removes «a counter from target» = missing-words
- Vine|G|Enchantment Aura|Enchant creature|Static Ability|Effect: «enchanted creature or Bear» gets +1/+1 = extra-words
- Vine|G|Enchantment Aura|Enchant creature|Static Ability|Effect: «enchanted tapped» gets +1/+1 = extra-words
- Vine|G|Enchantment Aura|Enchant creature|Static Ability|Effect: «enchanted land» has flying = wrong-type
- Vine|G|Enchantment Aura|Enchant creature|Static Ability|Effect: «enchanted player» can't gain life = wrong-type
- Vine|G|Enchantment Aura|Enchant creature|Static Ability|Effect: enchanted creature has:|  Static Ability|  Effect: «enchanted creature» can't block = unbound-reference
C «Umbra armor» = unbound-reference
E this has:|  Static Ability|  Effect: «equipped creature» can't block = unbound-reference
S Resolve: once:|  Triggered Ability|  Trigger: «enchanted creature» dies|  Resolve: scry 1 = unbound-reference
S Resolve: create a 1/1 red Elf creature token with:|  Static Ability|  Effect: «enchanted creature» can't block = unbound-reference
- Define Token: Imp|Creature Imp|1/1|Static Ability|Effect: «equipped creature» can't block = unbound-reference
- Zap|B|Instant|«Afterlife» 1|Spell|Resolve: scry 1 = wrong-type
- Zap|B|Instant|«Prowess»|Spell|Resolve: scry 1 = wrong-type
E instant spells you control have:|  Triggered Ability|  Trigger: «this» enters|  Resolve: scry 1 = wrong-type
t target loses all «red» abilities = extra-words
t target becomes «another creature» = extra-words
t put target into «an opponent's graveyard» = extra-words
S Resolve: shuffle your «red» library = extra-words
S Resolve: take «each extra combat» = extra-words
S Resolve: choose a creature type other than «2 red Walls» = extra-words
S Resolve: discard «a card from your graveyard» = never-matches
E creatures can't attack unless «you» pay 1 = bad-cost
C Activated Ability|Cost: 1|Only: once each turn|Only: «twice each turn»|Resolve: scry 1 = extra-words
C Activated Ability|Cost: 1|How: by an opponent|How: «by you»|Resolve: scry 1 = extra-words
t target gets +1/+1 until end of turn and «gains flying» = missing-words
S Resolve: destroy all creatures you «controlled» = misplaced
T «Whenever» this attacks = unknown-word = whenever this attacks
T you draw your second «card each turn» = extra-words = you draw your second card
T «this creature» enters = syntax = this enters
A 2, «T» = bad-cost = 2, tap
A 2 «g» = unknown-word = 2 G
E this «cant» block = unknown-word = this can't block
E this «is unblockable» = unknown-word = this can't be blocked
C «Flesh» = unknown-keyword
C «Fling» = unknown-keyword
t target «explodes» = unknown-word
t target deals 2 damage to «itself» = unknown-word = target deals 2 damage to target
t target gains:|  Triggered Ability|  Trigger: this dies|  Resolve: «Zap» deals 1 damage to you = unknown-word
S Target: «Priest»|Resolve: tap target = unknown-subtype
S Text: Untap all lands, then|«draw a card»|Resolve: untap all lands = missing-field
S «sacrifice a creature»|Resolve: draw a card = missing-field
S «Test»: Draw.|Resolve: draw a card = unknown-field
- Zap|B|Instant|«Cost: sacrifice a creature»|Resolve: draw a card = missing-field
- Zap|B|Sorcery|«Effect: creatures get +1/+1» = missing-field
C Triggered Ability|Trigger: this dies|Resolve: scry 1|«Effect:» Elves get +1/+1 = misplaced
E this can't attack «or» block alone = ambiguous-or = this can't attack alone and can't block alone
C «Flyng» = unknown-keyword = Flying
C Flying« and trample» = syntax = Flying, trample
C Flying« Trample» = syntax = Flying, trample
C Protection from «purple» = unknown-word
C «Kicker» = bad-arguments
C «Enchant» creature = misplaced
C Loyalty: «3» = bad-size
C «When this dies, juggle a card.» = unscripted
- «Frog»|G|Creature Frog = bad-size
- Frog|G|Creature Frog|«1 / 1» = bad-size = Frog|G|Creature Frog|1/1
- Frog|«Creature Frog|G»|1/1 = bad-heading = Frog|G|Creature Frog|1/1
- Frog|G|Creature «Frogg»|1/1 = unknown-subtype
- Frog|G|Creature «frog»|1/1 = unknown-subtype = Frog|G|Creature Frog|1/1
- Hill|no cost|Land|«Spell»|Resolve: draw a card = misplaced
- «Cave Bear»|G|Creature Bear|1/1 = duplicate-name
- Define Action: spin|Resolve: «spin» = recursive-definition
- Define Keyword: «Hop»|Reach||Frog|G|Creature Frog|1/1|Hop = bad-definition = Define Keyword: hop|Reach||Frog|G|Creature Frog|1/1|Hop
- Define Action: «gleam N»|Resolve: you gain N life = bad-definition
- Define Action: gleam (N: «amount»)|Resolve: you gain N life = bad-definition
- Define Action: dig|«Target: creature»|Resolve: tap target = misplaced
- Define Keyword: hop|«Cost: 1»|Resolve: draw a card = missing-field = Define Keyword: hop|Activated Ability|Cost: 1|Resolve: draw a card
- «Hill»|Land = bad-heading = Hill|no cost|Land
- «Name»: Frog|Cost: G|Type: Creature Frog|PT: 1/1 = unknown-field
- Frog|G|«Creature:» Frog|1/1 = unknown-field = Frog|G|Creature Frog|1/1
- Frog|G|Creature «Frog 1/1» = unknown-subtype = Frog|G|Creature Frog|1/1
- Seer|U|Planeswalker|«(3)» = unknown-keyword = Seer|U|Planeswalker|Loyalty: 3
C Triggered Ability|  «Trigger: this dies»|  Resolve: draw a card = indentation
C «Ability»|Trigger: this dies|Resolve: draw a card = unknown-keyword = Triggered Ability|Trigger: this dies|Resolve: draw a card
C «Ward:» 2 = unknown-field = Ward 2
S «Kicker 2»|Resolve: draw a card = misplaced = ^Zap|1 B|Instant|Kicker 2|Spell|Resolve: draw a card
S «//» cantrip|Resolve: draw a card = unknown-keyword = # cantrip|Resolve: draw a card
S «Effect:» draw a card = misplaced = Resolve: draw a card
S Resolve: scry 1|«Effect:» draw a card = misplaced = Resolve: scry 1|Resolve: draw a card
S «Effect:» sacrifice a land|Resolve: draw a card = misplaced
S «Choose one:»|- Resolve: draw a card|- Resolve: scry 1 = unknown-field = Choose: 1|- Resolve: draw a card|- Resolve: scry 1
S Resolve: draw «2» = wrong-type = Resolve: draw 2 cards
S Resolve: draw a «card, then» discard a card = unknown-word = Resolve: draw a card|Resolve: discard a card
S «Resolve: you may draw a card, then discard a card» = unscripted
S Target: player|Resolve: target draws a card, «then» discards a card = unknown-word
S Resolve: create a 1/1 white Soldier «token» = bad-size = Resolve: create a 1/1 white Soldier creature token
S Target: «enemy creature»|Resolve: tap target = unknown-word = Target: creature an opponent controls|Resolve: tap target
S Target: creature with «cmc <= 2»|Resolve: tap target = unknown-word = Target: creature with mana value 2 or less|Resolve: tap target
S Target: «face—down» creature|Resolve: tap target = unknown-word = Target: face-down creature|Resolve: tap target
t target gets +2/+2 and «flying» this turn = wrong-type = target gets +2/+2 and gains flying this turn
t destroy target«,» it can't be regenerated = syntax
T «your» upkeep = missing-words = beginning of your upkeep
T «upkeep» = missing-words
A «2» tap = wrong-type = 2, tap
E this can't attack «or» block = ambiguous-or = this can't attack and can't block
A 1|«Limit:» once each turn = unknown-field = 1|Only: once each turn
A 1|«Often:» once each turn = unknown-field
A 1|Resolve: scry 1|«Activate only» as a sorcery = unknown-keyword = 1|Resolve: scry 1|Only: as a sorcery
t put a «storm» counter on target = unknown-word
t put a «land» counter on target = unknown-word
E this has all activated abilities of «a land card in your graveyard» = wrong-type
E «this's activated abilities» can't be activated = wrong-type = activated abilities of this can't be activated
S Resolve: scry 1|«//»|Zip|B|Instant|Spell|Resolve: scry 2 = bad-heading = Resolve: scry 1|// Zip|B|Instant|Spell|Resolve: scry 2
C «Chapter I»|Resolve: scry 1 = misplaced
S Resolve: draw 2 cards «instead» if you control an Island = unbound-reference
S Resolve: draw a card|Resolve: draw 2 cards «instead» = missing-words
S Resolve: scry 1|Resolve: draw a card|Resolve: mill 2 cards «instead» if you control an Island = ambiguous-reference
S Resolve: you may draw a card|Resolve: draw 2 cards «instead» if you control an Island = ambiguous-reference
S Resolve: discard a card at random|Resolve: discard 2 cards «instead» if you control an Island = ambiguous-reference
S Resolve: each player draws a card|Resolve: draw 2 cards «instead» if you control an Island = ambiguous-reference
t this deals 1 damage to target|Resolve: if it is red, this deals 2 damage «instead» = ambiguous-reference
t if target would die, exile it «instead» = missing-words
E this gets +1/+1|Effect: this gets +2/+2 «instead» as long as you control a Forest = misplaced
S Resolve: you may pay 1|Resolve: when you do, scry 1|Resolve: «draw a card» = ambiguous-reference
t «this turn», target gets +1/+1 until end of turn = syntax
";

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut compilation =
        compile(vec![Source::new("a.card", text)], standard_library(), RulesText::Script).with_rewordings();
    let mut found = compilation.files.remove(0).diagnostics;
    found.retain(|diagnostic| diagnostic.severity() != Severity::Hint);
    found
}

/// Scripts that are close to a case above, and right.
const SOUND: &str = "
S Resolve: an opponent destroys a creature
t an opponent may destroy target|Resolve: scry 1 if they don't
t any player may destroy target
t scry 1 unless an opponent destroys target
t an opponent destroys target or regenerates target
t its controller untaps target
t its controller exiles target
t target also becomes red
E this can't attack unless you pay 1
E Auras you control have umbra armor
E creatures you control have:|  Equip 1|  Static Ability|  Effect: equipped creature can't block
- Zap|B|Instant|Haunt|Sneak 1|Spell|Resolve: scry 1
";

#[test]
fn the_sound_neighbors_of_mistakes_are_accepted() {
    for case in SOUND.trim().lines() {
        let card = CARDS.iter().find(|(letter, _)| case.starts_with(*letter)).unwrap().1;
        let found = diagnostics(&card.replace('@', &case[2..].replace('|', "\n")));
        assert!(found.is_empty(), "{case}\n  {found:?}");
    }
}

#[test]
fn one_mistake_gives_one_diagnostic() {
    let mut faults = Vec::new();
    for case in CASES.trim().lines() {
        let card = CARDS.iter().find(|(letter, _)| case.starts_with(*letter)).unwrap().1;
        let whole = |lines: &str| match lines.strip_prefix('^') {
            Some(whole) => whole.replace('|', "\n"),
            None => card.replace('@', &lines.replace('|', "\n")),
        };
        let mut parts = case[2..].split(" = ");
        let (marked, code, mended) = (whole(parts.next().unwrap()), parts.next().unwrap(), parts.next().map(whole));
        let text = marked.replace(['«', '»'], "");
        let place = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
        let found = diagnostics(&text);
        let is_right = matches!(&found[..], [only] if only.code.as_str() == code && only.span.range() == place);
        let fixed = Some(apply_fixes(&text, &found).0).filter(|fixed| *fixed != text);
        if !is_right || fixed != mended || mended.is_some_and(|mended| !diagnostics(&mended).is_empty()) {
            faults.push(format!("{case}\n  {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
