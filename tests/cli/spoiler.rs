//! `cardwright render --to html`. The page itself is tested in `runtime/table/browser-tests`.

use crate::support::Sandbox;

const RENDER: [&str; 6] = ["render", "set", "--to", "html", "-o", "site"];

fn cards(names: &[&str]) -> String {
    names.iter().map(|name| format!("{name}\nG\nCreature Elk\n1/1\n\n")).collect()
}

#[test]
fn a_spoiler_is_updated_and_loses_the_cards_that_were_cut() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", cards(&["Kept", "Cut", "Retouched"])).run(&RENDER).exits(0);
    sandbox
        .write("site/cards/retouched.svg", "<svg/>")
        .write("site/cards/mine.svg", sandbox.read("site/cards/cut.svg"));
    sandbox.write("set/a.card", cards(&["Kept", "Added"])).run(&RENDER).exits(0);
    let is_there = |name: &str| sandbox.path(&format!("site/cards/{name}.svg")).exists();
    assert_eq!(["kept", "added", "retouched", "mine", "cut"].map(is_there), [true, true, true, true, false]);
    assert!(sandbox.read("site/index.html").contains("<h3>Added</h3>"));
}

#[test]
fn a_spoiler_replaces_nothing_of_the_users() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", cards(&["Elk"])).write("site/index.html", "<p>My site</p>");
    assert!(sandbox.run(&RENDER).exits(2).stderr.contains("index.html"));
    assert!(sandbox.read("site/index.html") == "<p>My site</p>" && !sandbox.path("site/cards").exists());

    sandbox.write("site/index.html", "").run(&RENDER).exits(0);
    sandbox.write("site/gallery.css", sandbox.read("site/gallery.css") + "body { color: red }");
    assert!(sandbox.run(&RENDER).exits(2).stderr.contains("gallery.css"));
}

#[test]
fn a_published_page_names_no_file_of_its_author() {
    let sandbox = Sandbox::new();
    sandbox.write("set/secret-plans.card", "Dud\nW\nInstant\nSpell\nResolve: drwa a card").run(&RENDER);
    let page = sandbox.read("site/index.html");
    assert!(page.contains("Unfinished") && !page.contains("secret-plans"));
}
