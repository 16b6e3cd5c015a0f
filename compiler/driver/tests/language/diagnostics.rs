//! One mistake gives one diagnostic, at the right words, and its fix mends it.

use std::fmt::Write;

use cardwright_driver::{Compilation, RulesText, Source, Verdict, compile, standard_library};
use cardwright_dsl::Code::{self, *};
use cardwright_dsl::Severity;

use crate::{around, compiled, drawn};

/// Lines of a block, each with one mistake.
const IN_LINES: &[(Code, &str)] = &[
    (UnknownWord, "Target: creature\nResolve: destory target"),
    (UnknownWord, "Resolve: creatures get +1/+1 until end of trun"),
    (UnknownWord, "Resolve: destroy all nonblak creatures"),
    (UnknownWord, "Cost: XW, tap\nResolve: you gain X life"),
    (UnknownWord, "Cost: 1\nResolve: put a chrage counter on this"),
    (UnknownWord, "Target: creture as prey\nResolve: destroy prey\nResolve: its controller draws a card"),
    (UnknownSubtype, "Effect: Goblns get +1/+1"),
    (UnknownKeyword, "Flyng"),
    (UnknownKeyword, "Flying, vigilence"),
    (UnknownField, "Target: creature\nResolv: destroy target"),
    (UnknownField, "Activated Abilty\nCost: 1\nResolve: draw a card"),
    (Syntax, "Resolve: draw a card."),
    (Syntax, "Target: creature\nResolve: this deals 2 damage target"),
    (Syntax, "Resolve: you gain life equal to"),
    (Syntax, "Resolve: you lose life equal to half your life total"),
    (Syntax, "Resolve:"),
    (WrongType, "Target: player\nResolve: destroy target"),
    (WrongType, "Target: creature\nResolve: target draws a card"),
    (WrongType, "Target: artifact\nResolve: destroy target creature"),
    (WrongType, "Target: creature or player\nResolve: this deals 2 damage to target creature"),
    (WrongType, "Target: target creature\nResolve: destroy target"),
    (WrongType, "Resolve: destroy flying"),
    (WrongType, "Target: player\nResolve: this deals 2 to target"),
    (WrongType, "Effect: creatures get 1/1"),
    (UnboundReference, "Resolve: destroy target creature"),
    (UnboundReference, "Resolve: draw X cards"),
    (UnboundReference, "Resolve: tap it"),
    (UnboundReference, "Trigger: you gain life\nResolve: destroy that creature"),
    (UnboundReference, "Effect: creatures of the chosen color get +1/+1"),
    (AmbiguousReference, "Target: creature\nTarget: land\nResolve: destroy target"),
    (AmbiguousReference, "Trigger: a creature blocks a creature\nResolve: destroy that creature"),
    (AmbiguousReference, "Trigger: this deals damage\nResolve: discard your hand\nResolve: draw that many cards"),
    (UnusedTarget, "Target: creature\nResolve: draw a card"),
    (CannotWork, "Trigger: this attacks\nResolve: draw a card"),
    (TwoPlayers, "Resolve: your opponent draws a card"),
    (NeverMatches, "Target: black nonblack creature\nResolve: destroy target"),
    (NeverMatches, "Target: instant\nResolve: counter target"),
    (NeverMatches, "Target: creature in your graveyard\nResolve: exile target"),
    (AmbiguousOr, "Target: artifact creature or enchantment\nResolve: destroy target"),
    (AmbiguousOr, "Target: red creature or player\nResolve: this deals 1 damage to target"),
    (ExtraWords, "Resolve: draw a card at random"),
    (ExtraWords, "Resolve: draw a red card"),
    (ExtraWords, "Resolve: draw a card where X is 2"),
    (ExtraWords, "Target: 2 creatures\nResolve: destroy them you control"),
    (MissingWords, "Resolve: this deals 2 damage"),
    (MissingWords, "Resolve: destroy creature"),
    (MissingWords, "Target: creature card\nResolve: exile target"),
    (MissingWords, "Target: creature\nResolve: target can't block"),
    (MissingField, "Activated Ability\nResolve: draw a card"),
    (MissingField, "Flying\nTrigger: this enters\nResolve: draw a card"),
    (Misplaced, "Effect: creatures get +1/+1 until end of turn"),
    (Misplaced, "Effect: draw a card"),
    (Misplaced, "Resolve: otherwise draw a card"),
    (Misplaced, "Cost: 1\nResolve: draw a card\nCost: 2\nResolve: draw 2 cards"),
    (Indentation, "Resolve: for each player:"),
    (BadArguments, "Bushido"),
    (BadArguments, "Flying 2"),
    (BadCost, "Cost: this gains flying\nResolve: draw a card"),
    (DuplicateName, "Target: creature as prey\nTarget: land as prey\nResolve: destroy prey"),
    (TooLarge, "Resolve: draw 99999999999 cards"),
    (OldForm, "Resolve: gains X life – controller, 2"),
    (Unfinished, "Todo: the rest"),
];

/// Whole files, each with one mistake.
const IN_FILES: &[(Code, &str)] = &[
    (BadSize, "Bear\n1 G\nCreature Bear\n"),
    (BadSize, "Blob\n1 G\nCreature Ooze\n*/*\n"),
    (BadCost, "Bear\n1GG\nCreature Bear\n2/2\n"),
    (BadHeading, "Bear\nCreature Bear\n2/2\n"),
    (BadHeading, "Flying\n"),
    (BadTypeLine, "Bear\n1 G\nCreture Bear\n2/2\n"),
    (BadTypeLine, "Rock\n1\nArtifact Bear\n"),
    (UnknownSubtype, "Bear\n1 G\nCreature Baer\n2/2\n"),
    (Misplaced, "Well\nno cost\nLand\nSpell\nResolve: draw a card\n"),
    (MissingField, "Charm\nW\nEnchantment Aura\n"),
    (DuplicateName, "Bear\n1 G\nCreature Bear\n2/2\n\nbear\n1 G\nCreature Bear\n2/2\n"),
    (DuplicateName, "Define Adjective: lit\nDefine Adjective: lit\n"),
    (BadDefinition, "Define Keyword: glow (N: nubmer)\n"),
    (BadDefinition, "Define Keywrod: glow\n"),
    (RecursiveDefinition, "Define Action: dig\nResolve: draw a card\nResolve: dig\n"),
];

#[test]
fn each_mistake_has_one_diagnostic() {
    let in_lines = IN_LINES.iter().map(|&(code, lines)| (code, around(lines)));
    let mut report = String::new();
    let mut faults = String::new();
    for (code, text) in in_lines.chain(IN_FILES.iter().map(|&(code, text)| (code, text.to_owned()))) {
        let compilation = compiled(&text);
        let file = &compilation.files[0];
        let [diagnostic] = &file.diagnostics[..] else {
            writeln!(faults, "{text}{}", drawn(&compilation)).unwrap();
            continue;
        };
        let playable = matches!(file.cards.last().map(|card| &card.verdict), Some(Verdict::Playable(_)));
        let mended = diagnostic.fix.as_ref().is_none_or(|fix| {
            let mut text = text.clone();
            text.replace_range(fix.span.range(), &fix.replacement);
            compiled(&text).files[0].diagnostics.is_empty()
        });
        if diagnostic.code != code || diagnostic.help.is_empty() || (diagnostic.is_error() && playable) || !mended {
            writeln!(faults, "{text}{}", drawn(&compilation)).unwrap();
        }
        let (words, fix) = (&text[diagnostic.span.range()], diagnostic.fix.as_ref().map(|fix| &fix.replacement));
        writeln!(report, "{code} at `{words}`\n  {}\n  help: {}", diagnostic.message, diagnostic.help).unwrap();
        fix.into_iter().for_each(|fix| writeln!(report, "  fix: {fix:?}").unwrap());
    }
    assert!(faults.is_empty(), "{faults}");
    insta::assert_snapshot!(report);
}

#[test]
fn checking_goes_on_after_a_mistake() {
    let text = "Æther Bolt\nR\nInstant\nSpell\nTarget: artifact\nResolve: destroy target creature\nResolve: drw a card\n\n\
                Bear\n1 G\nCreature Bear\n\nElk\n1 G\nCreature Elk\n2/2\n";
    let compilation = compiled(text);
    insta::assert_snapshot!(drawn(&compilation));
    let set = compilation.into_card_set();
    assert_eq!((set.cards.len(), set.unfinished.len()), (1, 2));
}

#[test]
fn files_share_definitions_and_not_names() {
    let bear = "Bear\n1 G\nCreature Gnoblin\n2/2\nGlow\n";
    let definitions = "Define Keyword: glow\nFlying\n\nDefine Creature Types: Gnoblin\n";
    let sources = [("a.card", bear), ("b.card", definitions), ("c.card", bear)];
    let compilation =
        compile(sources.map(|(name, text)| Source::new(name, text)).into(), standard_library(), RulesText::Script);
    let found: Vec<_> = compilation.diagnostics().map(|(source, it)| (source.name(), it.code, &it.help)).collect();
    assert_eq!(found, [("c.card".into(), DuplicateName, &"rename or remove one; the other is at a.card:1".into())]);
}

/// The severity, code and words of each diagnostic.
fn found(compilation: &Compilation) -> Vec<(Severity, Code, &str)> {
    compilation.diagnostics().map(|(source, it)| (it.severity(), it.code, &source.text[it.span.range()])).collect()
}

#[test]
fn a_mistake_in_an_argument_is_shown_at_its_words() {
    let wrapper = "Define Keyword: recycling (price: cost)\nCycling price\n\n";
    for line in ["Cycling 2, discard target", "Ward discard target", "Recycling discard target"] {
        let compilation = compiled(&format!("{wrapper}{}", around(line)));
        assert_eq!(found(&compilation), [(Severity::Error, UnboundReference, "target")], "{line}");
    }
}

#[test]
fn a_mistake_in_a_definition_is_one_error_and_a_hint_at_each_use() {
    let cases = [
        ("Define Keyword: glow\nStatic Ability\nEffect: this gets +1/+1 forever", UnknownWord, "forever", "Glow"),
        ("Define Keyword: glow\nStatic Ability\nEfect: this gets +1/+1", UnknownField, "Efect", "Glow"),
        ("Define Action: glow\nResolve: destroy you", WrongType, "you", "Resolve: glow"),
        ("Define Action: glow\nResolve: glow", RecursiveDefinition, "glow", "Resolve: glow"),
        ("Define Adjective: glow\nMeans: shiny", UnknownWord, "shiny", "Resolve: destroy all glow lands"),
    ];
    for (definition, code, words, line) in cases {
        let cards = around(line) + &around(line).replace("Sample", "Second");
        let both = compiled(&format!("{definition}\n\n{cards}"));
        let hint = (Severity::Hint, BrokenDefinition, if line == "Glow" { line } else { "glow" });
        assert_eq!(found(&both), [(Severity::Error, code, words), hint, hint], "{definition}");
        let alone = compile(vec![Source::new("", around(line))], &both.library, RulesText::Script);
        assert_eq!(found(&alone), [(Severity::Error, hint.1, hint.2)], "{definition}");
        assert!(both.into_card_set().cards.is_empty());
    }
}

#[test]
fn a_sound_definition_that_does_not_suit_a_card_is_the_cards_error() {
    let compilation = compiled(&format!(
        "Define Action: zap (rival: things)\nResolve: destroy rival\n\n{}",
        around("Resolve: zap you")
    ));
    assert_eq!(found(&compilation), [(Severity::Error, WrongType, "zap")]);
}

#[test]
fn what_can_be_attached_or_may_be_a_permanent_is_not_refused() {
    let scripts = [
        "Instant\nHaunt\nSpell\nResolve: draw a card",
        "Sorcery\nSpell\nResolve: Auras gain until end of turn:\n  Static Ability\n  Effect: enchanted creature gets +1/+1",
        "Sorcery\nSpell\nResolve: lands gain until end of turn:\n  Activated Ability\n  Cost: 1\n  Resolve: untap this",
        "Enchantment\nActivated Ability\nCost: 1\nTarget: land\nResolve: this also becomes an Aura enchantment\n\
         Resolve: attach this to target\n\
         Static Ability\nEffect: enchanted land has shroud",
    ];
    for script in scripts {
        assert_eq!(drawn(&compiled(&format!("Sample\n1\n{script}\n"))), "");
    }
}
