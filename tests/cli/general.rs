//! What all commands share.

use crate::support::Sandbox;

#[test]
fn an_unknown_command_cannot_run() {
    let run = Sandbox::new().run(&["conjure"]).exits(2);
    assert!(run.stderr.contains("conjure"));
}

#[test]
fn completions_know_the_global_options() {
    let run = Sandbox::new().run(&["completions", "bash"]).exits(0);
    assert!(run.stdout.contains("--cards") && run.stdout.contains("--format"));
}

#[test]
fn a_closed_pipe_gets_a_plain_message() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command(&["completions", "zsh"]).current_dir(".").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "error: the output was closed before the end\n");
}
