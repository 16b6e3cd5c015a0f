//! `cardwright explain`

use cardwright_dsl::Code;

use crate::support::Sandbox;

#[test]
fn each_page_shows_its_mistake_and_mends_it() {
    let sandbox = Sandbox::new();
    let codes_of = |script: &str| -> Vec<String> {
        let report = sandbox.write("a.card", script).run(&["check", "a.card", "--format", "json"]).json();
        report["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
    };
    let mut faults = Vec::new();
    for code in Code::ALL {
        let page = code.page();
        assert!(!page.text.is_empty(), "`{code}` needs a page in dsl/src/diagnostic/pages.md");
        let examples = [(page.wrong, vec![code.to_string()]), (page.right, Vec::new())];
        for (script, expected) in examples.into_iter().filter_map(|(script, expected)| Some((script?, expected))) {
            let found = codes_of(script);
            faults.extend((found != expected).then(|| format!("{code}: {found:?} from\n{script}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_page_has_its_summary_and_both_examples() {
    let page = Sandbox::new().run(&["explain", "unknown-keyword"]).exits(0).stdout;
    assert!(
        page.starts_with("error[unknown-keyword]: ") && page.contains("    Flyng\n") && page.ends_with("    Flying\n")
    );
}

#[test]
fn words_are_explained_and_slips_get_a_suggestion() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["explain", "destroys"]).exits(0).stdout.starts_with("[PLAYER] destroy PERMANENTS"));
    assert!(sandbox.run(&["explain", "Cycling"]).exits(0).stdout.starts_with("Define Keyword: cycling"));
    assert_eq!(sandbox.run(&["explain"]).exits(0).stdout.lines().count(), Code::ALL.len());
    assert!(sandbox.run(&["explain", "unkown-word"]).exits(2).stderr.contains("did you mean `unknown-word`?"));
}
