//! A project cannot read or write outside its folder.

use super::files::{embedding, mse_set, png, svg};
use super::{BLOB, CARDS, GAME, LAYOUT, Snapshot, append, capped, link, pipe, snapshot};
use crate::support::{Run, Sandbox, zipped};
use cardpress_core::format::container::{Directory, LINK};
use std::time::Duration;

pub const LEADS_OUT: &str = "links to a place outside the project";
const SECRET: &str = "Swordfish";

/// A folder beside the project's, which holds a good file of each kind.
pub struct Outside(pub Sandbox, Snapshot);

impl Outside {
    pub fn new() -> Self {
        let sandbox = project();
        sandbox.write("cards.yaml", format!("- {{ name: {SECRET} }}\n"));
        sandbox.write("text", SECRET);
        sandbox.write("a.png", png(7));
        sandbox.write("a.svg", svg(r#"<rect id="a" width="10" height="10" fill="red"/>"#));
        sandbox.write("a.css", "rect { fill: red }");
        sandbox.write("a.ttf", dejavu::sans::regular());
        sandbox.write("9-gone.png", png(9));
        let files = snapshot(&sandbox);
        Self(sandbox, files)
    }

    /// One of its files, by its full path and from a folder this deep in the project.
    fn paths(&self, name: &str, depth: usize) -> [String; 2] {
        let own = self.0.root().file_name().unwrap().display();
        [
            self.0.path(name).display().to_string(),
            format!("{}{own}/{name}", "../".repeat(depth + 1)),
        ]
    }

    /// Runs a command, and asserts that it changed nothing here and printed nothing from here.
    #[track_caller]
    pub fn watch(&self, sandbox: &Sandbox, arguments: &[&str]) -> Run {
        let run = capped(sandbox, arguments);
        self.assert_untouched();
        assert!(!run.out.contains(SECRET) && !run.err.contains(SECRET), "{run:?}");
        run
    }

    #[track_caller]
    pub fn assert_untouched(&self) {
        assert!(snapshot(&self.0) == self.1, "{:?}", snapshot(&self.0).keys());
    }
}

pub fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(CARDS, "- { id: 1, name: Heron }\n");
    sandbox
}

fn with_art(name: &str) -> Sandbox {
    let sandbox = project();
    sandbox.write(CARDS, format!("- {{ id: 1, name: Heron, art: '{name}' }}\n"));
    sandbox
}

#[test]
fn a_path_cannot_lead_out() {
    let outside = Outside::new();
    for path in outside.paths("a.png", 3) {
        outside.watch(&with_art(&path), &["build"]).fails_with(&["is outside the project"]);
    }
    for (lines, name, depth, message) in [
        ("  - { image: '@' }", "a.svg", 2, "is outside the project"),
        ("symbols: { a: '@' }", "a.svg", 3, "is outside the project"),
        ("fonts: { serif: '@' }", "a.ttf", 3, "is outside the project"),
        ("languages: { en: { fallback: '@' } }", "a.ttf", 3, "is outside the project"),
        // Only a name in the same file can be extended.
        ("card_styles: { a: { extend: '@' } }", LAYOUT, 2, "layout.yaml:8:"),
    ] {
        for path in outside.paths(name, depth) {
            let sandbox = project();
            append(&sandbox, LAYOUT, &lines.replace('@', &path));
            outside.watch(&sandbox, &["build"]).fails_with(&[message]);
        }
    }
    for path in outside.paths("cards-src/mini", 1) {
        outside.watch(&project(), &["build", &path]).fails_with(&["has no game"]);
        let export = ["export", "csv", "mini", "--lang", &path, "--out", "a.csv"];
        outside.watch(&project(), &export).fails_with(&["cannot be translated"]);
    }
}

#[test]
fn a_linked_source_cannot_lead_out() {
    let outside = Outside::new();
    for (path, target) in [
        (CARDS, "cards.yaml"),
        (GAME, GAME),
        (LAYOUT, LAYOUT),
        ("cards-src", "cards-src"),
        ("cards-src/mini", "cards-src/mini"),
        ("cards-src/mini/more", ""),
        ("cards-src/mini/lang/fr/cards.yaml", "cards.yaml"),
        ("cards-src/mini/lang/fr/game.yaml", "cards.yaml"),
        ("assets-src", ""),
        ("assets-src/mini/art", ""),
        ("assets-src/mini/art/a.png", "a.png"),
        ("assets-src/mini/symbols/a.svg", "a.svg"),
        ("assets-src/mini/frame.svg", "a.svg"),
        ("assets-src/mini/fonts/a.ttf", "a.ttf"),
    ] {
        let sandbox = with_art("a.png");
        for name in ["art/a.png", "frame.svg", "fonts/a.ttf"] {
            let bytes = outside.0.read(&format!("a.{}", &name[name.len() - 3..]));
            sandbox.write(&format!("assets-src/mini/{name}"), bytes);
        }
        append(&sandbox, LAYOUT, "  - { image: frame.svg }\nfonts: { serif: a.ttf }\n");
        link(&sandbox, path, outside.0.path(target));
        for command in ["build", "fix"] {
            outside.watch(&sandbox, &[command]).fails_with(&[LEADS_OUT]);
        }
        if target.is_empty() || !path.contains("/mini/") {
            sandbox.write("in.json", "{\"object\":\"card\",\"name\":\"A\"}");
            outside.watch(&sandbox, &["import", "mini", "in.json"]).fails_with(&[LEADS_OUT]);
        }
    }
}

#[test]
fn a_linked_deck_or_ban_list_cannot_lead_out() {
    let outside = Outside::new();
    for name in ["a.deck", "lflist.conf"] {
        let (sandbox, deck) = (project(), "cards-src/mini/decks/a.deck");
        sandbox.write(deck, "1 1 Heron\n");
        link(&sandbox, &format!("cards-src/mini/decks/{name}"), outside.0.path("text"));
        outside.watch(&sandbox, &["deck", "check", "mini", deck]).fails_with(&[name, LEADS_OUT]);
        pipe(&sandbox, &format!("cards-src/mini/decks/{name}"));
        outside.watch(&sandbox, &["deck", "check", "mini", deck]).fails_with(&["not a plain file"]);
    }
}

#[test]
fn links_inside_the_project_work_and_pipes_are_passed_over() {
    let sandbox = with_art("a.png");
    sandbox.write("shared/a.png", png(1));
    sandbox.write("out/kept", "");
    link(&sandbox, "assets-src/mini/art", "../../shared");
    link(&sandbox, "cards-src/mini/loop", ".");
    link(&sandbox, "build", "out");
    pipe(&sandbox, "cards-src/mini/pipe.yaml");
    link(&sandbox, "cards-src/mini/linked.yaml", "pipe.yaml");
    assert!(capped(&sandbox, &["build"]).ok().out.contains("1 card,"));
    assert!(sandbox.path("out/mini.cards").is_file());
    pipe(&sandbox, "shared/a.png");
    capped(&sandbox, &["build"]).fails_with(&["there is no file `a.png`"]);
    capped(&sandbox, &["import", "mini", "shared"]).fails_with(&["not a plain file"]);
}

#[test]
fn a_linked_folder_of_the_build_is_refused() {
    let outside = Outside::new();
    for (path, arguments) in [
        ("build", &["build"][..]),
        ("build", &["check"]),
        ("build", &["search", "mini"]),
        ("build/cache", &["build"]),
        ("build/cache/mini", &["build"]),
        ("build/cache/mini.proofs", &["render", "mini", "--width", "400"]),
        ("build/mini", &["render", "mini"]),
        ("build", &["init", "starter"]),
    ] {
        let sandbox = project();
        link(&sandbox, path, outside.0.root());
        outside.watch(&sandbox, arguments).fails_with(&[path, LEADS_OUT]);
    }
}

/// The errors of a watcher's first build.
fn first_errors(sandbox: &Sandbox) -> String {
    let project = cardpress_compiler::Project::open(sandbox.root()).unwrap();
    let mut watcher = cardpress_compiler::Watcher::new(&project, None).unwrap();
    let rebuild = watcher.next_within(Duration::from_secs(120)).unwrap();
    rebuild.diagnostics().iter().map(ToString::to_string).collect()
}

#[test]
fn a_link_or_a_pipe_among_the_built_files_is_replaced() {
    let outside = Outside::new();
    let names =
        [BLOB, "build/mini.schema.json", "build/font-licenses.txt", "build/mini/1-heron.png"];
    let live = ["build/live/mini.cards", "build/live/mini.0.pixels"];
    let linked = |sandbox: &Sandbox, path: &str| link(sandbox, path, outside.0.path("text"));
    for plant in [&linked as &dyn Fn(&Sandbox, &str), &pipe] {
        let sandbox = project();
        names.iter().chain(&live).for_each(|path| plant(&sandbox, path));
        outside.watch(&sandbox, &["fix"]).ok();
        outside.watch(&sandbox, &["render", "mini"]).ok();
        assert_eq!(first_errors(&sandbox), "");
        let files = snapshot(&sandbox);
        assert!(names.iter().chain(&live[..1]).all(|path| files.contains_key(*path)));
    }
    let sandbox = project();
    link(&sandbox, "build/live", outside.0.root());
    assert!(first_errors(&sandbox).contains(LEADS_OUT));
    outside.assert_untouched();
}

#[test]
fn an_svg_loads_no_other_file() {
    let outside = Outside::new();
    let build = |text: &str| {
        let sandbox = with_art("a.svg");
        sandbox.write("assets-src/mini/art/a.svg", text);
        (outside.watch(&sandbox, &["build"]), snapshot(&sandbox).remove(BLOB))
    };
    let square = r#"<rect width="10" height="10"/>"#;
    let plain = build(&svg(square)).1.unwrap();
    for path in outside.paths("a", 0) {
        for body in [
            format!(r#"<image href="{path}.png"/>"#),
            format!(
                r#"<image xmlns:x="http://www.w3.org/1999/xlink" x:href="file://{path}.png"/>"#
            ),
            format!(r#"<use href="{path}.svg#a"/>"#),
            format!(r#"<filter id="f"><feImage href="{path}.png"/></filter>"#),
        ] {
            build(&svg(&body)).0.fails_with(&["links to another file"]);
            build(&embedding("svg+xml", svg(&body).as_bytes())).0.fails_with(&["links to another"]);
        }
        let entity = format!(r#"<!DOCTYPE svg [<!ENTITY a SYSTEM "{path}.svg">]>"#);
        build(&(entity + &svg("&a;"))).0.fails_with(&["unknown entity"]);
        for text in [
            svg(&format!("<style>@import url({path}.css);</style>{square}")),
            format!(r#"<?xml-stylesheet href="{path}.css"?>{}"#, svg(square)),
        ] {
            assert!(build(&text).1.unwrap() == plain, "{text}");
        }
    }
}

#[test]
fn a_set_or_a_sheet_takes_no_picture_from_outside() {
    let (outside, sandbox) = (Outside::new(), Sandbox::empty());
    sandbox.run(&["init", "mtg", "--empty"]).ok();
    let import = |file| outside.watch(&sandbox, &["import", "mtg", file]);
    for (old, new) in outside.paths("a.png", 1).into_iter().zip(outside.paths("new.png", 3)) {
        sandbox.write("folder/set", mse_set(&old));
        import("folder").ok().says(&["the picture is absent"]);
        sandbox.write("a.mse-set", zipped(&[("set", mse_set(&new).as_bytes()), (&new, &png(1))]));
        import("a.mse-set").ok().says(&["the picture is absent"]);
        sandbox.write("folder/set", mse_set("") + &format!("include file: {old}\n"));
        import("folder").fails_with(&["has no file"]);
        sandbox.write("in/a.csv", format!("name,type,art\nEgret,Sorcery,{old}\n"));
        import("in/a.csv").ok().says(&["the picture is absent"]);
    }
    sandbox.write("folder/set", mse_set("image1"));
    link(&sandbox, "folder/image1", outside.0.path("a.png"));
    import("folder").fails_with(&["image1", LEADS_OUT]);
    link(&sandbox, "folder/set", outside.0.path("text"));
    import("folder").fails_with(&["set", LEADS_OUT]);
    assert!(sandbox.list("assets-src/mtg/art").is_empty());
}

#[test]
fn a_link_beside_a_sheet_gives_no_picture() {
    let (outside, sandbox) = (Outside::new(), project());
    sandbox.write("in/a.csv", "name,art\nEgret,a.png\n");
    link(&sandbox, "in/a.png", outside.0.path("a.png"));
    outside.watch(&sandbox, &["import", "mini", "in/a.csv"]).ok().says(&["picture is absent"]);
}

#[test]
fn a_drafted_game_or_a_translation_is_not_written_outside() {
    let outside = Outside::new();
    for path in ["assets-src/new", "cards-src/new", "build"] {
        let sandbox = project();
        sandbox.write("a.csv", "name,text\nEgret,Wades.\n");
        link(&sandbox, path, outside.0.root());
        outside.watch(&sandbox, &["import", "new", "a.csv"]).fails_with(&[LEADS_OUT]);
    }
    let sandbox = project();
    sandbox.run(&["export", "csv", "mini", "--lang", "fr", "--out", "fr.csv"]).ok();
    link(&sandbox, "cards-src/mini/lang", outside.0.root());
    outside.watch(&sandbox, &["import", "mini", "fr.csv", "--lang", "fr"]).fails_with(&[LEADS_OUT]);
}

#[test]
fn the_studio_reads_no_art_choices_from_outside() {
    let (outside, sandbox) = (Outside::new(), project());
    link(&sandbox, "cards-src/mini/art-choices.txt", outside.0.path("text"));
    let state = crate::studio::Served::of(sandbox).get("/api/state").json(200).to_string();
    assert!(state.contains(LEADS_OUT) && !state.contains(SECRET), "{state}");
}

/// A blob with some bytes of a section replaced by as many others, and its checksums made good.
fn forged(mut blob: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let at = blob.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    blob[at..at + old.len()].copy_from_slice(new.as_bytes());
    crate::fuzzing::targets::blob::reseal(&mut blob);
    blob
}

#[test]
fn a_blobs_name_chooses_no_folder() {
    let (outside, sandbox) = (Outside::new(), project());
    for path in outside.paths("new", 1) {
        let name = "x".repeat(path.len());
        sandbox.write(&format!("cards-src/{name}/game.yaml"), sandbox.read(GAME));
        append(&sandbox, &format!("cards-src/{name}/game.yaml"), "title: Birds\n");
        sandbox.write(&format!("cards-src/{name}/cards.yaml"), sandbox.read(CARDS));
        sandbox.write(&format!("assets-src/{name}/layout.yaml"), sandbox.read(LAYOUT));
        let blob = forged(sandbox.blob(&name), &name, &path);
        assert_eq!(cardpress_runtime::Database::from_bytes(blob.clone()).unwrap().game(), path);
        sandbox.write("a.cards", blob);
        let run = outside.watch(&sandbox, &["render", "a.cards"]).ok();
        assert!(run.out.contains("to build/") && run.out.matches('/').count() == 1, "{run:?}");
    }
}

#[test]
fn a_blobs_pack_is_a_plain_file_beside_it() {
    let sandbox = project();
    assert_eq!(first_errors(&sandbox), "");
    let (live, verify) = ("build/live/mini.cards", ["verify", "build/live/mini.cards"]);
    let blob = sandbox.read(live);
    let section = Directory::read(&blob).unwrap().find(LINK, 0).unwrap().range();
    let name = String::from_utf8(blob[section].into()).unwrap();
    let (pack, above) = (format!("build/live/{name}"), format!("../{}", &name[3..]));
    sandbox.write(&format!("build/live/{above}"), sandbox.read(&pack));
    capped(&sandbox, &verify).ok();
    link(&sandbox, &pack, &above);
    capped(&sandbox, &verify).fails_with(&["not a plain file"]);
    pipe(&sandbox, &pack);
    capped(&sandbox, &verify).fails_with(&["not a plain file"]);
    sandbox.write(live, forged(blob, &name, &above));
    capped(&sandbox, &verify).fails_with(&["damaged"]);
}
