//! The command's help, its examples and its completions.

use crate::support::Sandbox;
use std::collections::BTreeSet;

/// The words that name each command and nested command, from none, with its `--help`.
pub fn every_help() -> Vec<(Vec<String>, String)> {
    let (sandbox, mut waiting, mut found) = (Sandbox::empty(), vec![Vec::new()], Vec::new());
    while let Some(words) = waiting.pop() {
        let arguments = Vec::from_iter(words.iter().map(String::as_str).chain(["--help"]));
        let help = sandbox.run(&arguments).ok().out;
        let listed = [section(&help, "Commands:"), section(&help, "Formats:")].concat();
        let names = listed.iter().filter_map(|line| line.split(' ').next());
        let nested = names.filter(|name| *name != "help");
        waiting.extend(nested.rev().map(|name| [&words[..], &[name.to_owned()]].concat()));
        found.push((words, help));
    }
    assert!(found.iter().any(|(words, _)| *words == ["export", "pdf"]), "{found:?}");
    found
}

/// The lines under a heading, up to an empty one.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    lines.take_while(|line| !line.is_empty()).map(str::trim).collect()
}

/// The long options that a text names, with their dashes.
pub fn options(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.starts_with("--") && !word.ends_with('-')).collect()
}

#[test]
#[cfg(unix)]
fn each_command_has_an_example_that_runs() {
    let sandbox = crate::cli::shell::project();
    for (words, help) in every_help() {
        let (examples, start) =
            (section(&help, "Example"), format!("cardpress {}", words.join(" ")));
        assert!(!examples.is_empty(), "`{start}` has no example");
        for line in examples {
            assert!(line.starts_with(&start), "`{line}` is no example of `{start}`");
            crate::cli::shell::run(sandbox.root(), line);
        }
    }
}

#[test]
fn each_shell_completes_every_command() {
    let helps = every_help();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::empty().run(&["completions", shell]).ok().out;
        for (words, help) in &helps {
            let names = options(help).into_iter().map(|option| &option[2..]);
            for word in names.chain(words.iter().map(String::as_str)) {
                assert!(script.contains(word), "{shell} lacks `{word}` of {words:?}");
            }
        }
    }
    assert_eq!(Sandbox::empty().run(&["completions", "dos"]).code, 2);
}

#[test]
fn an_export_refuses_the_options_of_other_formats() {
    let sandbox = Sandbox::mini();
    for (format, option) in [
        ("pdf", "--preset"),
        ("print", "--duplex"),
        ("tts", "--dpi"),
        ("cdb", "--base-url"),
        ("csv", "--bounds"),
    ] {
        let run = sandbox.run(&["export", format, "mini", "--out", "out", option, "1"]);
        assert_eq!(run.says(&[option]).code, 2);
    }
}
