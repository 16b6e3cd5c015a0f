//! What a Magic player types first: Oracle's wording checks as it is, or `--fix` writes its script.

use cardwright_driver::{Code, Compilation, RulesText, Source, compile, same_effects, standard_library};
use cardwright_dsl::format;

use crate::support::Sandbox;

/// The card that a case goes in, at `@`, by the case's first character.
const CARDS: [(char, &str); 8] = [
    ('I', "Zap\n1 R\nInstant\n@\n"),
    ('S', "Zap\n1 R\nInstant\nKicker 2\nSpell\n@\n"),
    ('C', "Cave Bear\n1 G\nCreature Bear\n2/2\n@\n"),
    ('T', "Cave Bear\n1 G\nCreature Bear\n2/2\nTriggered Ability\nTrigger: this enters\n@\n"),
    ('E', "Cave Bear\n1 G\nCreature Bear\n2/2\nStatic Ability\nEffect: @\n"),
    ('P', "Old Seer\n2 U\nPlaneswalker\n@\n"),
    ('G', "Long Tale\n2 U\nEnchantment Saga\n@\n"),
    ('-', "@\n"),
];

/// Each is some lines that check as they are typed, with `|` for a new line, and a script that means the same.
const ACCEPTED: &str = "
S Resolve: draw two cards = Resolve: draw 2 cards
S Resolve: you gain twenty-one life = Resolve: you gain 21 life
S Resolve: add two mana of any one color = Resolve: add 2 mana of any one color
S Target: one or two creatures|Resolve: tap them = Target: 1 or 2 creatures|Resolve: tap them
S Target: one, two, or three creatures|Resolve: tap them = Target: 1 to 3 creatures|Resolve: tap them
S Choose: one or both|- Resolve: scry 1|- Resolve: scry 2 = Choose: 1 or 2|- Resolve: scry 1|- Resolve: scry 2
S Resolve: scry 1 if you control at least three lands = Resolve: scry 1 if you control 3 or more lands
C Triggered Ability|Trigger: whenever one or more Elves attack|Resolve: scry 1 = Triggered Ability|Trigger: 1 or more Elves attack|Resolve: scry 1
C Triggered Ability|Trigger: at the beginning of your upkeep|Resolve: scry 1 = Triggered Ability|Trigger: beginning of your upkeep|Resolve: scry 1
S Resolve: mill 3 cards|Resolve: exile a land card from among them = Resolve: mill 3 cards|Resolve: exile a land card among them
T Resolve: this gains flying until the end of your next turn = Resolve: this gains flying through your next turn
T Resolve: this gains flying until the end of turn = Resolve: this gains flying until end of turn
T Resolve: until end of turn, this gets +1/+1 and gains flying = Resolve: this gets +1/+1 and gains flying until end of turn
E as long as this is tapped, it has flying = this has flying as long as this is tapped
T Resolve: you may pay 1|Resolve: when you do, scry 1 = Resolve: you may pay 1|Resolve: if you do, once:|  Triggered Ability|  Trigger: you do|  Resolve: scry 1
T Target: land|Resolve: you may pay 1|Resolve: when you do, tap target = Resolve: you may pay 1|Resolve: if you do, once:|  Triggered Ability|  Trigger: you do|  Target: land|  Resolve: tap target
T Resolve: you may pay 1|Resolve: when you do:|  Target: land|  tap target|  Resolve: scry 1 = Resolve: you may pay 1|Resolve: if you do, once:|  Triggered Ability|  Trigger: you do|  Target: land|  Resolve: tap target|  Resolve: scry 1
T Target: land|Resolve: you may tap target|Resolve: when you do, exile target = Target: land|Resolve: you may tap target|Resolve: if you do, once:|  Triggered Ability|  Trigger: you do|  Resolve: exile target
T Target: land as home|Target: Elf as foe|Resolve: you may tap home|Resolve: when you do, tap foe = Target: land|Resolve: you may tap target|Resolve: if you do, once:|  Triggered Ability|  Trigger: you do|  Target: Elf as foe|  Resolve: tap foe
S Target: creature|Resolve: if target would die this turn, exile it instead = Target: creature|Resolve: this turn:|  Replacement Ability|  Event: target would die|  Instead: exile target
C Static Ability|Effect: if this would die, exile it instead = Replacement Ability|Event: this would die|Instead: exile this
C Replacement Ability|Event: this would die|Instead: exile it instead = Replacement Ability|Event: this would die|Instead: exile this
S Target: player|Resolve: this deals 2 damage to target|Resolve: deals 4 damage instead if this was kicked = Target: player|Resolve: if this was kicked, this deals 4 damage to target|Resolve: otherwise this deals 2 damage to target
S Target: creature|Resolve: target gets +1/+1 this turn|Resolve: if this was kicked, it gets +3/+3 instead = Target: creature|Resolve: if this was kicked, target gets +3/+3 this turn|Resolve: otherwise target gets +1/+1 this turn
S Target: land|Resolve: destroy target|Resolve: if this was kicked, instead exile it = Target: land|Resolve: if this was kicked, exile target|Resolve: otherwise destroy target
S Resolve: scry 1|Resolve: draw a card|Resolve: draw 2 cards instead if this was kicked = Resolve: scry 1|Resolve: if this was kicked, draw 2 cards|Resolve: otherwise draw a card
P 3|Activated Ability|Cost: +1|Resolve: scry 1 = Loyalty: 3|Activated Ability|Cost: [+1]|Resolve: scry 1
P 3|Activated Ability|Cost: 0|Resolve: scry 1 = Loyalty: 3|Activated Ability|Cost: [0]|Resolve: scry 1
P 3|Activated Ability|Cost: -X|Resolve: scry X = Loyalty: 3|Activated Ability|Cost: [-X]|Resolve: scry X
G Chapter I, II|Resolve: scry 1|Chapter III|Resolve: scry 2 = Chapters 3|Triggered Ability|Trigger: this reaches chapter 1|Trigger: this reaches chapter 2|Resolve: scry 1|Triggered Ability|Trigger: this reaches chapter 3|Resolve: scry 2
G Chapters 2|Chapter 1:|Resolve: scry 1|II|Resolve: scry 2 = Chapter I|Resolve: scry 1|Chapter II|Resolve: scry 2
";

/// Each is some lines that do not check, and a script that means what `--fix` makes of them.
const MENDED: &str = r#"
C Flying|When Cave Bear dies, you gain 3 life.|{T}: Add {G}. = Flying|Triggered Ability|Trigger: this dies|Resolve: you gain 3 life|Activated Ability|Cost: tap|Resolve: add G
C When this dies, scry 1. = Triggered Ability|Trigger: this dies|Resolve: scry 1
C Triggered Ability|When Cave Bear dies, scry 1. = Triggered Ability|Trigger: this dies|Resolve: scry 1
C Trigger: When Cave Bear dies|Resolve: Draw a card, then scry 1. = Triggered Ability|Trigger: this dies|Resolve: draw a card|Resolve: scry 1
C Activated Ability|Cost: {T}: Add {G}. = Activated Ability|Cost: tap|Resolve: add G
C Static Ability|Effect: You may pay {G} rather than pay this spell's mana cost. = Alternative Cost: G
E lands you control have "{T}: Add {G}." = lands you control have:|  Activated Ability|  Cost: tap|  Resolve: add G
I Destroy target land.|Draw a card. = Spell|Target: land|Resolve: destroy target|Resolve: draw a card
I Choose one —|• Draw a card.|• Destroy target land. = Spell|Choose: 1|- Resolve: draw a card|- Target: land|  Resolve: destroy target
S Choose: 1|- Draw a card.|- Resolve: Destroy target land. = Choose: 1|- Resolve: draw a card|- Target: land|  Resolve: destroy target
S Resolve: tap target creature an opponent controls = Target: creature an opponent controls|Resolve: tap target
S Target: target land you control|Resolve: tap target = Target: land you control|Resolve: tap target
S Resolve: mill 3 cards|Resolve: Put one of those cards into your hand. = Resolve: mill 3 cards|Resolve: put 1 of them into your hand
S Resolve: if you control an Island:|  Draw two cards, then scry 1. = Resolve: if you control an Island:|  draw 2 cards|  scry 1
S Target: Elf|Resolve: target gains haste and "{T}: Add {G}." this turn = Target: Elf|Resolve: target gains haste and gains this turn:|  Activated Ability|  Cost: tap|  Resolve: add G
S Target: Elf|Target: Imp|Resolve: target 2 fights target 1 = Target: Elf as elf|Target: Imp as imp|Resolve: imp fights elf
T Resolve: you may pay 1|Resolve: When you do, tap target land. = Target: land|Resolve: you may pay 1|Resolve: when you do, tap target
T Target: land|Resolve: you may pay 1|Resolve: when you do, tap target|Resolve: exile it = Resolve: you may pay 1|Resolve: when you do:|  Target: land|  tap target|  exile it
P 3|+1: Scry 1.|-2: You get an emblem with "Elves get +1/+1." = 3|Activated Ability|Cost: +1|Resolve: scry 1|Activated Ability|Cost: -2|Resolve: you get an emblem with:|  Static Ability|  Effect: Elves get +1/+1
P 3|+1|Resolve: scry 1|-2:|Resolve: scry 2 = 3|Activated Ability|Cost: +1|Resolve: scry 1|Activated Ability|Cost: -2|Resolve: scry 2
S Resolve: you may pay 1|Resolve: when you do scry 1 = Resolve: you may pay 1|Resolve: when you do, scry 1
G I, II — Scry 1.|III — Draw a card. = Chapter I, II|Resolve: scry 1|Chapter III|Resolve: draw a card
- Elk {1}{G}|Creature — Elk|{T}: Add {G}.|1/1 = Elk|1 G|Creature Elk|1/1|Activated Ability|Cost: tap|Resolve: add G
- Art|U|Enchantment Class|{2}: Level 2|Static Ability|Effect: Elves get +1/+1 = Art|U|Enchantment Class|Level bar 2, 2|Static Ability|If: this's class level is 2 or more|Effect: Elves get +1/+1
- Oda, Seer|U|Planeswalker Oda|3 = Define Planeswalker Types: Oda||Oda, Seer|U|Planeswalker Oda|3
- Zap|R|Sorcery|Spell|Resolve: scry 1|//|Ash Flat|Land = Zap|R|Sorcery|Layout: modal|Spell|Resolve: scry 1|// Ash Flat|no cost|Land
- Define Keyword: peer (C: cost)|Activated Ability|Cost: C|Resolve: scry 1||Orb|1|Artifact|Peer 2 = Define Keyword: peer (price: cost)|Activated Ability|Cost: price|Resolve: scry 1||Orb|1|Artifact|Peer 2
"#;

/// Each has a fix that is only a guess.
const GUESSED: &str = "
C When Cave Bear dies, scry 1.|Triggered Ability|Trigger: this dies|Resolve: scry 1
C When Cave Bear dies, scry 1|if you control an Island.
C Text: Flying|When Cave Bear dies, scry 1.
S Draw two cards.|Resolve: draw 2 cards
T Resolve: you may pay 1|Resolve: when you do, tap target land you control|Resolve: scry 1
T Resolve: scry 1|Effect: During your turn, Elves get +1/+1.
";

/// The texts of each case.
fn cases(table: &str) -> impl Iterator<Item = Vec<String>> {
    table.trim().lines().map(|case| {
        let card = CARDS.iter().find(|(letter, _)| case.starts_with(*letter)).unwrap().1;
        case[2..].split(" = ").map(|lines| card.replace('@', &lines.replace('|', "\n"))).collect()
    })
}

fn compiled(text: &str) -> Compilation {
    compile(vec![Source::new("a.card", text)], standard_library(), RulesText::Oracle).with_rewordings()
}

/// Why a text is not a clean card that means what a script does, if it is not.
fn difference(text: &str, script: &str) -> Option<String> {
    let cards = [text, script].map(|text| {
        let compilation = compiled(text).with_texts_compared();
        let found: Vec<_> = compilation.diagnostics().map(|(_, found)| found.clone()).collect();
        compilation.into_card_set().cards.pop().filter(|_| found.is_empty()).ok_or(found)
    });
    match &cards {
        [Ok(own), Ok(other)] => (!same_effects(own, other)).then(|| format!("{text}is not\n{script}")),
        [Err(found), _] | [_, Err(found)] => Some(format!("{text}\n{script}{found:?}")),
    }
}

#[test]
fn regular_wording_means_what_its_script_does() {
    let faults: Vec<String> = cases(ACCEPTED).filter_map(|case| difference(&case[0], &case[1])).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn formatting_keeps_regular_wording() {
    let mana = "Old Seer\n2 U\nPlaneswalker\n3\nActivated Ability\nCost: {0}\nOnly: once each turn\nResolve: scry 1\n";
    for typed in cases(ACCEPTED).map(|mut case| case.remove(0)).chain([mana.to_owned()]) {
        assert_eq!(format(&typed.replace(": ", ":  "), standard_library().lexicon()), typed);
    }
    assert!(difference(mana, &mana.replace("{0}", "0")).is_some_and(|fault| fault.contains("is not")));
}

#[test]
fn regular_wording_is_printed_as_oracle_has_it() {
    let cases = cases(
        "T Target: land|Resolve: you may pay 1|Resolve: when you do, tap target = When you do, tap target land.
T Resolve: you may pay 1|Resolve: when you do:|  Choose: 1|  - Resolve: scry 1|  - Resolve: scry 2 = • Scry 1.|• Scry 2.
S Resolve: draw a card|Resolve: draw two cards instead if this was kicked = was kicked, draw two cards instead.
P 3|Activated Ability|Cost: 0|Resolve: scry 1|Activated Ability|Cost: -2|Resolve: scry 2 = 0: Scry 1.|−2: Scry 2.
G Chapter I, II|Resolve: scry 1|Chapter III|Resolve: scry 2 = I, II — Scry 1.|III — Scry 2.",
    );
    for case in cases {
        let text = compiled(&case[0]).into_card_set().cards.remove(0).faces.remove(0).text;
        let expected = case[1].lines().rev().take_while(|line| line.ends_with('.'));
        assert!(
            expected.clone().count() > 0
                && expected.into_iter().all(|line| text.lines().any(|own| own.ends_with(line))),
            "{text}"
        );
    }
}

#[test]
fn one_fix_writes_the_script() {
    let mended = |case: Vec<String>| match compiled(&case[0]).mended(|_| true).0.pop() {
        Some(source) => difference(&source.text, &case[1]),
        None => Some(format!("{}was not mended: {:?}", case[0], compiled(&case[0]).files[0].diagnostics)),
    };
    let faults: Vec<String> = cases(MENDED).filter_map(mended).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_script_that_may_not_be_meant_is_only_offered() {
    for case in cases(GUESSED) {
        let compilation = compiled(&case[0]);
        let first = &compilation.files[0].diagnostics[0];
        assert!(first.fix.as_ref().is_some_and(|fix| !fix.is_sure), "{}{first:?}", case[0]);
    }
}

#[test]
fn pasted_text_is_kept_with_its_comments_and_line_endings() {
    let heading = "Tomb Moth\nB\nCreature Insect\n1/1\n# Was 2 life\n";
    let text = "When Tomb Moth dies, each opponent loses 1 life.\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.card", format!("{heading}{text}").replace('\n', "\r\n")).run(&["check", "--fix"]).exits(0);
    let script = format!("Triggered Ability\nText: {text}Trigger: this dies\nResolve: each opponent loses 1 life\n");
    assert_eq!(sandbox.read("a.card"), format!("{heading}{script}").replace('\n', "\r\n"));
}

#[test]
fn cards_of_one_planeswalker_declare_the_type_once() {
    let text = "Oda, Seer\nU\nPlaneswalker Oda\n3\n\nOda, Elder\nU\nPlaneswalker Oda\n5\n";
    assert_eq!(compiled(text).mended(|_| true).0[0].text, format!("Define Planeswalker Types: Oda\n\n{text}"));
}

#[test]
fn what_has_no_fix_is_told_the_right_form() {
    let helps = [
        ("C When Cave Bear dies, juggle a card.", "cannot read \"juggle"),
        ("E you may cast this for G rather than its mana cost", "`Alternative Cost: COST`"),
        ("T If: this was cast for its morph cost|Resolve: scry 1", "`as ADJECTIVE`"),
        ("T Resolve: put a storm counter on this", "`Define Counters: storm`"),
        ("S Target: 2 creatures|Resolve: target 1 fights target 2", "`as NAME`"),
        ("C Activated Ability|Cost: 1|Limit: seldom|Resolve: scry 1", "`Only:`"),
        ("- Define Keyword: peer (C: cost)|Activated Ability|Cost: C|Resolve: add C", "one word in lower case"),
        ("C Level 2|Cost: 1 G", "`Level bar 2, COST`"),
    ];
    for (case, help) in helps {
        let compilation = compiled(&cases(case).next().unwrap()[0]);
        let found = &compilation.files[0].diagnostics;
        assert!(matches!(&found[..], [only] if only.is_error() && only.help.contains(help)), "{case}\n{found:?}");
    }
}

#[test]
fn text_that_cannot_be_compared_says_so_and_fails_nothing() {
    let sandbox = Sandbox::new();
    for (text, help) in [("Do a little dance.", "cannot read \""), ("Draw X cards.", "does not check")] {
        sandbox.write("a.card", format!("Zap\nR\nSorcery\nSpell\nText: {text}\nResolve: draw a card\n"));
        let report = sandbox.run(&["check", "--deny-warnings", "--format", "json"]).exits(0).json();
        let found = &report["diagnostics"][0];
        assert_eq!((&found["code"], &found["line"]), (&Code::UnreadText.as_str().into(), &5.into()));
        assert!(found["help"].as_str().unwrap().contains(help), "{found}");
    }
}
