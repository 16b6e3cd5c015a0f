//! `cardwright export`

use std::fs;
use std::path::Path;

use cardwright_driver::{RulesText, check_paths, same_meaning, store_art};
use cardwright_ir::{ArtSource, Card, CardSet};
use serde_json::{Value, json};

use crate::support::Sandbox;

/// One orange pixel.
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\
    \0\0\0\x0cIDATx\x9cc\xf8\xdf\xc0\0\0\x04\x01\x01\x80\xc5*\x18]\0\0\0\0IEND\xaeB`\x82";
const READ_BACK: [&str; 4] = ["cockatrice", "json", "csv", "mse"];

/// The folder `set`, with a card of each layout and words of its own.
fn every_layout() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", include_str!("export/every-layout.csv")).write("art/cat.png", PICTURE);
    sandbox.run(&["convert", "cards.csv", "-o", "set"]).exits(0);
    sandbox.write("set/own.card", include_str!("export/own-words.card"));
    sandbox.write("set/set.toml", "name = \"Every Layout\"\ncode = \"EVL\"\n");
    sandbox
}

fn export(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("export {arguments}").split(' ').collect::<Vec<_>>()).exits(0).stdout
}

#[track_caller]
fn has_all(text: &str, parts: &[&str]) {
    let flat: String = text.lines().map(str::trim).collect();
    parts.iter().for_each(|part| assert!(flat.contains(part), "{part} in {text}"));
}

fn compiled(path: &Path) -> CardSet {
    let mut set = check_paths(&[path.into()], &[], RulesText::Script).unwrap().into_card_set();
    store_art(&mut set);
    set
}

const SET: &str = "Tom & <Jerry>\n1 G/W\nCreature Cat\n2/1\nTriggered Ability\nTrigger: this enters\n\
    Resolve: create a 1/1 white Mouse creature token\n\nHalf Done\nU\nInstant\nTodo: everything\n";

#[test]
fn cockatrice_gets_escaped_text_and_the_tokens() {
    let run = Sandbox::new().write("pets/cards.card", SET).run(&["export", "pets", "--to", "cockatrice"]).exits(0);
    for part in [
        "<cockatrice_carddatabase version=\"4\">",
        "<name>Tom &amp; &lt;Jerry&gt;</name>",
        "<manacost>1{G/W}</manacost>",
        "create a 1/1 white Mouse creature token.</text>",
        "<reverse-related>Tom &amp; &lt;Jerry&gt;</reverse-related>",
    ] {
        assert!(run.stdout.contains(part), "{part} in {}", run.stdout);
    }
    has_all(&run.stdout, &["<name>Half Done</name><text>everything</text>"]);
}

#[test]
fn a_token_does_not_take_the_name_of_a_card() {
    let set = format!("{SET}\nMouse Token\n1\nArtifact\n");
    let run = Sandbox::new().write("pets.card", set).run(&["export", "pets.card", "--to", "cockatrice"]).exits(0);
    for name in ["Mouse Token", "Mouse Token (Token)"] {
        assert_eq!(run.stdout.matches(&format!("<name>{name}</name>")).count(), 1, "{name} in {}", run.stdout);
    }
}

#[test]
fn cockatrice_is_told_what_enters_tapped() {
    let set = "Bog\nno cost\nLand\nStatic Ability\nEffect: this enters tapped\n";
    let run = Sandbox::new().write("bog.card", set).run(&["export", "bog.card", "--to", "cockatrice"]).exits(0);
    assert!(run.stdout.contains("<tablerow>0</tablerow>\n      <cipt>1</cipt>"), "{}", run.stdout);
}

#[test]
fn json_has_scryfalls_fields() {
    let cards = Sandbox::new().write("pets.card", SET).run(&["export", "pets.card", "--to", "json"]).exits(0).json();
    let fields = ["mana_cost", "type_line", "power", "layout"].map(|field| cards[0][field].clone());
    assert_eq!(fields, ["{1}{G/W}", "Creature — Cat", "2", "normal"]);
}

#[test]
fn json_leaves_out_unfinished_cards_and_has_the_printing() {
    let run = every_layout().run(&["export", "set", "--to", "json"]).exits(0);
    assert_eq!(run.stderr, "Unfinished cards left out: 1, such as Half Done.\n");
    let cards = run.json();
    let cat = cards.as_array().unwrap().iter().find(|card| card["collector_number"] == "007").unwrap();
    let fields = ["rarity", "flavor_text", "artist", "set", "set_name"].map(|field| cat[field].clone());
    assert_eq!(fields, ["common", "-Dash <b, \"quoted\"\n@second line", "+Ann", "evl", "Every Layout"]);
    assert_eq!(cat["all_parts"][0]["type_line"], "Token Creature — Mouse");
}

#[test]
fn cockatrice_gets_each_layout_as_its_own_importer_writes_it() {
    has_all(
        &export(&every_layout(), "set --to cockatrice"),
        &[
            "<name>The Long Dry</name><text>I, II — ",
            "<type>Instant</type><maintype>Instant</maintype><manacost>U // 1U</manacost>",
            "<set num=\"4\" rarity=\"uncommon\">EVL</set><tablerow>3</tablerow><cipt>1</cipt><landscapeOrientation>1<",
            "Pupil</related><tablerow>2</tablerow><upsidedown>1<",
            "<colors>WBG</colors><coloridentity>WBG<",
            "<name>Treasure Token (EVL)</name><text>{T}, Sacrifice this artifact: Add one mana of any color.<",
            "<reverse-related count=\"2\">=Tom &amp; ",
            "<name>Vess the Tidal Emblem (EVL)<",
        ],
    );
}

#[test]
fn cockatrices_pictures_are_named_as_it_looks_for_them() {
    let sandbox = Sandbox::new();
    sandbox
        .write("set/cards.card", "Who: Me?\nU\nInstant\nTodo: ask\n// Yes/No\nU\nInstant\nTodo: answer\n")
        .write("set/set.toml", "code = \"CON\"");
    let xml = export(&sandbox, "set --to cockatrice --pictures pics --hosted-at https://example.org/s/index.html");
    assert!(fs::read(sandbox.path("pics/CON_/Who MeYes No.png")).unwrap().starts_with(b"\x89PNG"));
    has_all(
        &xml,
        &["<set picurl=\"https://example.org/s/cards/who-me-yes-no.png\">CON</set><tablerow>3</tablerow></card>"],
    );
    for misuse in [["cockatrice", "--hosted-at", "spoiler/"], ["json", "--pictures", "pics"]] {
        sandbox.run(&[&["export", "set", "--to"], &misuse[..]].concat()).exits(2);
    }
}

/// The cards, the settings and the sheets.
fn draftmancers_parts(list: &str) -> (Value, Value, &str) {
    let (cards, rest) = list.strip_prefix("[CustomCards]\n").unwrap().split_once("\n#").unwrap();
    let (settings, sheets) = rest.split_once("[Settings]\n").unwrap().1.split_once("\n\n").unwrap();
    (serde_json::from_str(cards).unwrap(), serde_json::from_str(settings).unwrap(), sheets)
}

#[test]
fn draftmancer_gets_backs_tokens_and_boosters_by_rarity() {
    let list = export(&every_layout(), "set --to draftmancer --hosted-at https://example.org");
    let (cards, settings, sheets) = draftmancers_parts(&list);
    let card = |name: &str| cards.as_array().unwrap().iter().find(|card| card["name"] == name).unwrap();
    assert_eq!(card("Dune Scout")["back"]["image"], "https://example.org/cards/dune-camp.svg");
    assert_eq!(card("Vess the Tidal")["related_cards"][0]["image"], "https://example.org/cards/token-treasure.svg");
    assert_eq!(card("Pupil")["layout"], "flip");
    assert_eq!(card("Half Done")["oracle_text"], "Juggle three cards.");
    let layouts = settings["layouts"].as_object().unwrap().values();
    assert_eq!(layouts.map(|layout| layout["weight"].as_u64().unwrap()).sum::<u64>(), 1000);
    assert!(sheets.ends_with("[Mythic]\n1 Vess the Tidal (EVL) 2\n"), "{sheets}");
    assert!(list.contains("\\u005bCat\\u005d"), "it counts brackets, even in a string");
}

#[test]
fn a_set_with_no_rarities_is_drafted_as_a_cube() {
    let list = export(Sandbox::new().write("big.card", "Colossus\n25 C/G\nArtifact\n"), "big.card --to draftmancer");
    let (cards, settings, sheets) = draftmancers_parts(&list);
    assert_eq!(cards[0]["mana_cost"], "{20}{5}{C/G}");
    assert_eq!(settings["layouts"], json!({ "Booster 1": { "weight": 1, "slots": [{ "name": "Cube", "count": 1 }] } }));
    assert_eq!(sheets, "[Cube]\n1 Colossus (CWBIG)\n");
}

#[test]
fn no_cell_is_a_formula_or_a_date() {
    let sheet = export(&every_layout(), "set --to csv");
    assert!(sheet.starts_with("\u{feff}Number,Name,"));
    has_all(
        &sheet,
        &["\"'007\",\"'=Tom & ", "flying.\",\"2\",\"1\",", ",\"'-Dash", ",\"'+Ann\"", ",\"'+1: Draw a card."],
    );
    assert!(["=", "+", "-", "@"].iter().all(|operator| !sheet.contains(&format!(",\"{operator}"))), "{sheet}");
}

#[test]
fn reminders_have_their_arguments_and_come_from_a_compiled_set_too() {
    let sandbox = Sandbox::new();
    sandbox
        .write("own.card", include_str!("export/own-words.card"))
        .run(&["build", "own.card", "-o", "own.cardset"])
        .exits(0);
    let list = export(&sandbox, "own.cardset --to json");
    assert_eq!(list, export(&sandbox, "own.card --to json"));
    has_all(
        &list,
        &[
            "Gnaw {2}{B} ({2}{B}: This gets +1/+1 until end of turn.)",
            "Gnaw—Pay 2 life. (Pay 2 life: This gets +1/+1 until end of turn.)",
            "Stoke 1. (Put an ember counter on this.)",
            "Stoke 3. (Put three ember counters on this.)",
            "two Scrap tokens. (They're artifacts with \\\"{1}, Sacrifice this artifact: Scry 2.\\\")",
            "card. (Artifacts and Rats are shabby.)",
        ],
    );
}

#[test]
fn a_sets_own_keyword_gets_its_reminder() {
    let set = "Define Keyword: gleam (N: number)\nReminder: When this enters, you gain N life.\nTriggered Ability\n\
        Trigger: this enters\nResolve: you gain N life\n\nLamp\n1\nArtifact\nGleam 3\n";
    let cards = Sandbox::new().write("set.card", set).run(&["export", "set.card", "--to", "json"]).exits(0).json();
    assert_eq!(cards[0]["oracle_text"], "Gleam 3 (When this enters, you gain 3 life.)");
}

#[test]
fn a_token_speaks_of_itself_and_each_keyword_has_its_own_reminder() {
    let set = "Define Keyword: calm\nReminder: It has reach.\nReach\n\nDefine Keyword: bold\nReminder: It has haste.\nHaste\n\n\
        Rat King\nB\nLegendary Creature Rat\n1/1\nCalm, flying, bold\nTriggered Ability\nTrigger: this enters\n\
        Resolve: create a 1/1 black Rat creature token with:\n  Static Ability\n  Effect: this can't block\n";
    let cards = Sandbox::new().write("set.card", set).run(&["export", "set.card", "--to", "json"]).exits(0).json();
    let text = cards[0]["oracle_text"].as_str().unwrap();
    assert!(text.starts_with("Calm (It has reach.)\nFlying, bold (It has haste.)\n"), "{text}");
    assert_eq!(cards[0]["all_parts"][0]["oracle_text"], "This token can't block.");
}

#[test]
fn a_set_with_errors_is_not_exported() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.card", "Bad\nR\nInstant\nSpell\nResolve: frolic\n");
    sandbox.run(&["export", "bad.card", "--to", "json", "-o", "bad.json"]).exits(1);
    assert!(!sandbox.path("bad.json").exists());
}

#[test]
fn the_bundled_sets_convert_back_to_the_same_rules() {
    let mut changed = Vec::new();
    for set in ["core", "examples/tidewrack"] {
        let source = format!("{}/cards/{set}", env!("CARGO_MANIFEST_DIR"));
        let originals = compiled(source.as_ref()).cards;
        for format in READ_BACK {
            let sandbox = Sandbox::new();
            sandbox.run(&["export", &source, "--to", format, "-o", "exported"]).exits(0);
            sandbox.run(&["convert", "exported", "-o", "back"]).exits(0);
            let returned = compiled(&sandbox.path("back")).cards;
            let differs = |original: &&Card| {
                !returned.iter().any(|card| card.name == original.name && same_meaning(card, original))
            };
            changed.extend(originals.iter().filter(differs).map(|card| format!("{} ({format})", card.name)));
        }
    }
    assert_eq!(changed, [""; 0]);
}

#[test]
fn every_layout_converts_back_with_its_rules_and_printing() {
    let sandbox = every_layout();
    let set = compiled(&sandbox.path("set"));
    assert_eq!((set.cards.len(), set.unfinished.len()), (18, 1));
    for format in READ_BACK {
        export(&sandbox, &format!("set --to {format} -o {format}.out"));
        sandbox.run(&["convert", &format!("{format}.out"), "-o", format]).exits(0);
        let back = compiled(&sandbox.path(format));
        let printing = |card: &Card| {
            let face = |at| {
                let own = card.illustration(at);
                let art = own.art.iter().filter(|_| format != "cockatrice").map(|art| art.source.clone());
                (own.flavor.clone(), own.artist.clone(), art.collect::<Vec<ArtSource>>())
            };
            (card.name.clone(), card.rarity(), card.number().map(str::to_owned), [0, 1].map(face))
        };
        let printings = |set: &CardSet| -> Vec<_> {
            let kept = set.printed().into_iter().filter(|it| it.unfinished.is_none() || format != "json");
            kept.map(|it| (printing(it.card), it.unfinished.map(str::to_owned))).collect()
        };
        for (returned, original) in printings(&back).into_iter().zip(printings(&set)) {
            assert_eq!(returned, original, "{format}");
        }
        assert_eq!((&back.edition, printings(&back).len()), (&set.edition, printings(&set).len()), "{format}");
        for (returned, original) in back.cards.iter().zip(&set.cards) {
            assert!(same_meaning(returned, original), "{} from {format}", original.name);
        }
    }
}

#[test]
fn a_cost_or_type_that_was_not_read_does_not_vanish_on_the_way_back() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cards.csv",
        "Name,Cost,Type,Text,P/T\nOdd,{1}{L},Creature - Elf,,1/1\nOak,G,Ancient Creature,Reach,1/1\n",
    );
    sandbox.run(&["convert", "cards.csv", "-o", "set"]).exits(0);
    export(&sandbox, "set --to csv -o again.csv");
    has_all(&sandbox.run(&["convert", "again.csv", "-o", "back"]).exits(0).stdout, &["0 converted, 2 unfinished"]);
}

#[test]
fn an_edited_script_is_shown_in_its_own_words() {
    let sandbox = Sandbox::new();
    let rows = [
        "Smith,\"When ~ enters, kindle. (To kindle, create a Wick token. It's an artifact with \"\"{T}: Scry 1.\"\")\"",
        "Imp,\"{T}: Put a soot counter on target creature. (A creature with a soot counter on it gets -1/-0.)\"",
        "Eater,\"Whenever you kindle, you gain 2 life.\"",
    ];
    let rows = rows.map(|row| format!("R,Creature - Elf,1/1,{row}\n")).concat();
    sandbox.write("cards.csv", format!("Cost,Type,P/T,Name,Text\n{rows}"));
    sandbox.run(&["convert", "cards.csv", "-o", "set"]).exits(0);
    let checked = sandbox.run(&["check", "set"]).exits(0).stdout;
    assert!(!checked.contains("unread-text"), "{checked}");
    has_all(&export(&sandbox, "set --to json"), &["you gain 2 life. (To kindle, create a Wick token.)"]);

    sandbox
        .write("set/cards.card", sandbox.read("set/cards.card").replace("Trigger: this enters", "Trigger: this dies"));
    let run = sandbox.run(&["export", "set", "--to", "json"]).exits(0);
    has_all(&run.stdout, &["When this creature dies, kindle."]);
    has_all(&run.stderr, &["Smith is worded from its script"]);
    has_all(&sandbox.run(&["search", "o:dies", "--cards", "set"]).exits(0).stdout, &["Smith"]);
}
