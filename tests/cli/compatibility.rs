//! What users stored in format version 1 goes on opening.

use crate::support::Sandbox;

fn stored(name: &str) -> String {
    format!("{}/tests/compatibility/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_source_set_checks_and_its_scenarios_pass() {
    let sandbox = Sandbox::new();
    sandbox.run(&["check", &stored("version-1")]).exits(0);
    sandbox.run(&["test", &stored("version-1"), "--deny-skips"]).exits(0);
}

#[test]
fn a_compiled_set_passes_the_same_scenarios() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(stored("version-1")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "scenario") {
            sandbox.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    let arguments = ["test", ".", "--cards", &stored("version-1.cardset"), "--deny-skips", "--format", "json"];
    assert!(sandbox.run(&arguments).exits(0).json()["scenarios"].as_array().unwrap().len() > 3);
}
