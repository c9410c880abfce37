//! The examples and the links in the docs work.

use crate::cli::help::{every_help, options};
use crate::cli::shell::{SQUARE, blocks};
use crate::support::{Sandbox, samples};
use cardpress_runtime::Renderer;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The README, then each page of `docs`, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = BTreeSet::from_iter(paths.filter(|path| path.extension() == Some("md".as_ref())));
    let read = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap());
    [root.join("README.md")].into_iter().chain(paths).map(read).collect()
}

/// A page without its fenced blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn code_spans(page: &str) -> Vec<String> {
    prose(page).split('`').skip(1).step_by(2).map(|span| span.replace('\n', " ")).collect()
}

/// Where a page's links and pictures lead.
fn links(page: &str) -> Vec<String> {
    let text: String = prose(page).split('`').step_by(2).collect();
    let after = |(start, end)| text.split(start).skip(1).map(move |rest| rest.split(end).next());
    [("](", ')'), ("src=\"", '"')].into_iter().flat_map(after).flatten().map(Into::into).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let pages = pages();
    let listed = links(&pages[0].1);
    for (path, page) in &pages[1..] {
        let link = format!("docs/{}", path.file_name().unwrap().display());
        assert!(listed.contains(&link), "the README has no link to {link}");
        assert!(page.starts_with("# "), "{link} has no title");
    }
    for (path, page) in &pages {
        for link in links(page).iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor =
                || anchors(&std::fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{path:?}: {link}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_commands_in_shell_blocks_run() {
    let (sandbox, mut lines) = (crate::cli::shell::project(), 0);
    for (_, page) in pages() {
        for block in blocks(&page, "sh") {
            let mut folder = sandbox.root().to_owned();
            for line in block.lines() {
                if let Some(next) = line.strip_prefix("cd ") {
                    folder.push(next);
                } else if line.starts_with("cardpress ") {
                    crate::cli::shell::run(&folder, line);
                    lines += 1;
                }
            }
        }
    }
    assert!(lines > 20, "only {lines} commands were found");
}

#[test]
fn the_commands_in_prose_are_understood() {
    let sandbox = Sandbox::empty();
    let spans = pages().into_iter().flat_map(|(_, page)| code_spans(&page));
    let lines = Vec::from_iter(spans.filter(|span| span.starts_with("cardpress ")));
    assert!(lines.len() > 10, "{lines:?}");
    for line in lines {
        // What follows a placeholder or a pipe cannot be typed as it stands.
        let is_literal = |word: &&str| !word.starts_with(['[', '\\']) && *word != "FORMAT";
        let words = line.split(' ').skip(1).take_while(is_literal).chain(["--help"]);
        let run = sandbox.run(&Vec::from_iter(words));
        assert_eq!(run.code, 0, "{line}\n{}", run.err);
    }
}

#[test]
fn the_docs_name_every_command_and_option_and_no_other() {
    let helps = every_help();
    let all = String::from_iter(helps.iter().map(|(_, help)| help.as_str()));
    let (known, pages) = (options(&all), pages());
    let spans = Vec::from_iter(pages.iter().flat_map(|(_, page)| code_spans(page)));
    let text = spans.join(" ");
    let missing = Vec::from_iter(&known - &options(&text));
    assert!(missing.is_empty(), "the docs lack {missing:?}");

    let table = code_spans(include_str!("../../../docs/commands.md"));
    for name in helps.iter().flat_map(|(words, _)| words) {
        assert!(table.iter().any(|span| span.split(' ').any(|word| word == name)), "{name}");
    }
    for span in table.iter().chain(spans.iter().filter(|span| span.starts_with("--"))) {
        assert!(options(span).is_subset(&known), "`{span}` is not an option");
    }
}

#[test]
fn the_readmes_card_is_the_sample_in_its_picture() {
    let card = blocks(include_str!("../../../README.md"), "yaml")[0];
    assert!(include_str!("../../../cards-src/ygo/effect-monsters.yaml").contains(card));
    let shown = image::load_from_memory(include_bytes!("../../../docs/images/card.png"))
        .unwrap()
        .into_rgba8();
    let drawn = Renderer::new().render(&samples().card(420017).unwrap(), shown.width()).unwrap();
    let far = shown.iter().zip(drawn.pixels()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
    assert!(far < 100, "draw docs/images/card.png again");
}

#[test]
fn the_reference_pages_make_a_game() {
    let sandbox = Sandbox::empty();
    let game = blocks(include_str!("../../../docs/game.md"), "yaml");
    sandbox.write("cards-src/demo/game.yaml", game[0]);
    sandbox.write(
        "cards-src/demo/cards.yaml",
        blocks(include_str!("../../../docs/cards.md"), "yaml")[0],
    );
    let layout = blocks(include_str!("../../../docs/layout.md"), "yaml");
    sandbox.write("assets-src/demo/layout.yaml", layout[..3].concat());
    for file in ["frames/unit", "frames/spell", "symbols/coin", "art/heron", "art/heron-dusk"] {
        sandbox.write(&format!("assets-src/demo/{file}.svg"), SQUARE);
    }
    assert_eq!(
        sandbox.run(&["render", "demo", "--deny-warnings"]).ok().out,
        "wrote 2 pictures to build/demo\n"
    );
}

#[test]
fn the_query_examples_are_queries() {
    let examples = blocks(include_str!("../../../docs/queries.md"), "text")[0];
    for query in examples.lines().map(|line| line.split("  ").next().unwrap()) {
        assert!(!samples().search(query).unwrap().is_empty(), "{query}");
    }
}
