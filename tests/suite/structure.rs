//! The shape of the code: data flows one way between the modules of a crate.

use crate::support::files_in;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// For each top-level module of a crate, the others that its code names.
fn imports(source_folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    let is_code = |path: &&std::path::PathBuf| path.extension() == Some("rs".as_ref());
    for path in files_in(source_folder).iter().filter(is_code) {
        let inside = path.strip_prefix(source_folder).unwrap().with_extension("");
        let module = inside.iter().next().unwrap().to_str().unwrap().to_owned();
        let is_top = inside.iter().count() == 1 || inside == Path::new(&module).join("mod");
        let text = std::fs::read_to_string(path).unwrap();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = Vec::from_iter(lines).join("\n");
        let roots = ["crate::"].into_iter().chain(is_top.then_some("\nuse super::"));
        let paths = roots.flat_map(|root| code.split(root).skip(1));
        imports.entry(module).or_default().extend(paths.flat_map(first_names));
    }
    imports
}

/// The first name of a path, or those of each path between braces.
fn first_names(path: &str) -> Vec<String> {
    let first = |path: &str| {
        path.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
    };
    match path.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(first).collect(),
        None => vec![first(path)],
    }
}

#[test]
fn no_top_level_modules_import_each_other() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = include_str!("../../Cargo.toml");
    let members = manifest.split("members = [").nth(1).unwrap().split(']').next().unwrap();
    let crates = members.split('"').skip(1).step_by(2).chain(["tools/cli"]);
    let folders =
        crates.map(|folder| repository.join(folder).join("src")).filter(|folder| folder.exists());
    let (mut cycles, mut edges) = (Vec::new(), 0);
    for folder in folders {
        let imports = imports(&folder);
        for (module, named) in &imports {
            // A cycle of any length leads back to where it starts.
            let mut reached = BTreeSet::new();
            let mut waiting = Vec::from_iter(named.iter().filter(|other| *other != module));
            edges += waiting.iter().filter(|other| imports.contains_key(**other)).count();
            while let Some(other) = waiting.pop() {
                if reached.insert(other) {
                    waiting.extend(imports.get(other).into_iter().flatten());
                }
            }
            if reached.contains(module) {
                cycles.push(format!("{}: {module}", folder.display()));
            }
        }
    }
    assert!(edges > 100, "only {edges} imports were found");
    assert!(cycles.is_empty(), "these modules lie on a cycle: {cycles:#?}");
}
