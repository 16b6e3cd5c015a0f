//! The examples in the documentation work as they are written.

use std::path::Path;

use crate::support::Sandbox;

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// Each fenced block's language, the rest of its first line, and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| {
        let (info, text) = block.split_once('\n')?;
        let (language, file) = info.split_once(' ').unwrap_or((info, ""));
        Some((language, file, text))
    })
}

/// The words of a command line, in which quotes keep words together.
fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[test]
fn the_tutorial_can_be_followed() {
    let (sandbox, page) = (Sandbox::new(), read("docs/tutorial.md"));
    let mut folder = "";
    for (language, file, text) in blocks(&page) {
        if language != "console" {
            sandbox.write(&format!("{folder}/{file}"), text);
            continue;
        }
        for step in text.split("$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap();
            let words = arguments(command);
            if let ["cd", name] = words[..] {
                folder = name;
                continue;
            }
            let output = sandbox.command(&words[1..]).current_dir(sandbox.path(folder)).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(output.status.code(), Some(i32::from(shown.starts_with("error"))), "{command}\n{printed}");
            assert!(shown.lines().all(|line| printed.contains(line)), "{command}\n{printed}");
        }
    }
}

#[test]
fn every_card_on_the_other_pages_checks() {
    let list = |folder: &'static str| {
        let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
        entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
    };
    let pages = list("docs").chain(list("."));
    for name in pages.filter(|name| name.ends_with(".md") && name != "docs/tutorial.md") {
        let (sandbox, page) = (Sandbox::new(), read(&name));
        // A later block may use an earlier one's definitions, or show the same card again.
        let mut earlier: Vec<String> = Vec::new();
        for (index, (_, _, text)) in blocks(&page).filter(|(language, ..)| *language == "card").enumerate() {
            let file = format!("{index}.card");
            let context = earlier.iter().flat_map(|file| ["--cards", file]);
            let run = sandbox.write(&file, text).run(&["check", &file].into_iter().chain(context).collect::<Vec<_>>());
            assert_eq!(run.status, 0, "{name}\n{}{}", run.stdout, run.stderr);
            earlier.push(file);
        }
    }
}
