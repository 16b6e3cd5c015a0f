//! `cardwright render`

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::support::{Run, Sandbox};

const LAYOUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layouts");
const HARE: &str = "Salt Hare\n1 W\nCreature Rabbit\n2/2\n";
const MAGENTA: [u8; 3] = [255, 0, 255];

/// A PNG of one color.
pub fn picture() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(40, 30, Rgb(MAGENTA)).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn render(sandbox: &Sandbox, path: &str, to: &str, out: &str) -> Run {
    sandbox.run(&["render", path, "--to", to, "-o", out, "--dpi", "20", "--format", "json"])
}

/// The words of an SVG file, which must have only elements that draw.
fn words(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let known = "svg title desc defs g path use image clipPath linearGradient radialGradient stop";
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        assert!(known.split(' ').any(|name| name == element.tag_name().name()), "{element:?}");
        let mut values = element.attributes().filter(|it| it.name() != "href").map(|it| it.value());
        assert!(!values.any(|it| it.contains("NaN") || it.contains("inf")), "{element:?}");
    }
    document.descendants().filter(roxmltree::Node::is_text).filter_map(|it| it.text()).collect()
}

#[test]
fn every_side_of_every_layout_is_drawn() {
    let sandbox = Sandbox::new();
    let result = render(&sandbox, LAYOUTS, "svg", "out").exits(0).json();
    assert_eq!([&result["cards"], &result["unfinished"], &result["tokens"]], [25, 1, 2]);
    // Four cards have a back.
    let files = result["files"].as_array().unwrap();
    assert_eq!([files.len(), fs::read_dir(sandbox.path("out")).unwrap().count()], [31, 31]);
    assert!(files.iter().all(|file| !words(&sandbox.read(file.as_str().unwrap())).is_empty()));
    for (file, expected) in [
        ("ysolde-dawns-herald", "did not lend me.\"\nTID · 1 · M"),
        ("ebb-ember", "Ember deals 3 damage"),
        ("cinderwing-drake", "First Spark {R}"),
        ("moor-howler", "Trample\n5/5"),
        ("walking-weir", "7/7"),
        ("orrery-of-hours", "tell it to a stranger.\nTID · 24 · S (unfinished)"),
        ("token-serpent", "Token Creature — Serpent\n3/3"),
        ("emblem-maren-of-the-deep-chart", "Whenever you cast a spell, draw a card."),
    ] {
        let words = words(&sandbox.read(&format!("out/{file}.svg")));
        assert!(words.contains(expected), "{words}");
    }
}

#[test]
fn a_designers_art_is_drawn_from_a_folder_or_a_compiled_set() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", format!("{HARE}Art: hare.png")).write("set/hare.png", picture());
    sandbox.run(&["build", "set", "-o", "set.cardset"]).exits(0);
    render(&sandbox, "set", "png", "one").exits(0);
    fs::remove_file(sandbox.path("set/hare.png")).unwrap();
    render(&sandbox, "set.cardset", "png", "two").exits(0);
    let [one, two] =
        ["one", "two"].map(|out| image::open(sandbox.path(&format!("{out}/salt-hare.png"))).unwrap().into_rgba8());
    assert_eq!(one.dimensions(), (50, 69));
    assert!(one[(0, 0)][3] < 128 && one[(25, 0)][3] == 255, "only the corners are clear");
    assert!(one[(25, 25)].0.into_iter().zip(MAGENTA).all(|(drawn, given)| drawn.abs_diff(given) < 8));
    assert!(one == two);
}

#[test]
fn what_cannot_be_drawn_is_reported_and_text_stays_text() {
    let (sandbox, markup) = (Sandbox::new(), "</desc><script>alert(1)</script> & 龍");
    let wall = format!("Wall of Words\n0\nArtifact\nTodo: all\n{}", "Text: It goes on and on.\n".repeat(40));
    sandbox.write("set/a.card", format!("{HARE}Art: cut.png\nFlavor: {markup}\n\n{wall}"));
    sandbox.write("set/cut.png", &picture()[..50]);
    let warnings = render(&sandbox, "set", "svg", "out").exits(0).stderr;
    for warning in ["drawn without its art, cut.png", "drawn as boxes: 龍", "Wall of Words has too much text"] {
        assert!(warnings.contains(warning), "{warnings}");
    }
    assert!(words(&sandbox.read("out/salt-hare.svg")).contains(markup));
}

#[test]
fn a_card_with_an_error_is_drawn_as_unfinished() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", format!("{HARE}Flyign\n"));
    assert_eq!(render(&sandbox, "a.card", "svg", "out").exits(1).json()["unfinished"], 1);
    assert!(words(&sandbox.read("out/salt-hare.svg")).contains("(unfinished)"));
}

#[test]
fn only_an_unedited_drawing_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", HARE).write("b.card", format!("Ant\nG\nCreature Insect\n1/1\n\n{HARE}Flying"));
    for (to, out, file) in [("png", "p", "p/salt-hare.png"), ("svg", "s", "s/salt-hare.svg"), ("pdf", "a.pdf", "a.pdf")]
    {
        render(&sandbox, "a.card", to, out).exits(0);
        render(&sandbox, "a.card", to, out).exits(0);
        let mut edited = fs::read(sandbox.path(file)).unwrap();
        edited[200] ^= 1;
        for theirs in [edited, picture()] {
            let refusal = render(sandbox.write(file, &theirs), "b.card", to, out).exits(2).stderr;
            assert!(refusal.contains("is not as Cardwright drew it"), "{refusal}");
            assert!(
                fs::read(sandbox.path(file)).unwrap() == theirs && !sandbox.path(&format!("{out}/ant.{to}")).exists()
            );
        }
    }
}

#[test]
fn a_sheet_has_nine_cards_at_their_real_size() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", (1..=10).map(|it| format!("Hare {it}\nW\nCreature Rabbit\n1/1\n\n")).collect::<String>());
    for (paper, size) in [("a4", "[0 0 595.27"), ("letter", "[0 0 612 792")] {
        sandbox.run(&["render", "a.card", "--to", "pdf", "--paper", paper, "-o", "a.pdf"]).exits(0);
        let file = String::from_utf8_lossy(&fs::read(sandbox.path("a.pdf")).unwrap()).into_owned();
        assert_eq!(file.matches(&format!("/MediaBox {size}")).count(), 2);
        // A page's unit is a tenth of a millimetre.
        assert_eq!([file.matches("0.28346").count(), file.matches("630 0 0 880 ").count()], [4, 10]);
    }
}
