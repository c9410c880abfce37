//! The committed header and the C# imports follow the crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn generated() -> String {
    let root = Path::new(ROOT);
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

/// What a program can depend on: each function, each constant, and each struct as a whole.
fn declarations(header: &str) -> BTreeSet<String> {
    let (mut found, mut open, mut closers) = (BTreeSet::new(), String::new(), ";");
    for line in header.lines().map(|line| line.split("//").next().unwrap().trim()) {
        if line.ends_with('{') {
            closers = if line.contains("struct") { "}" } else { ";,{" };
        }
        open += line;
        let ends = |closer| line.ends_with(closer) || line.starts_with(closer);
        if line.starts_with('#') || closers.chars().any(ends) {
            found.insert(std::mem::take(&mut open));
        }
        if line.starts_with('}') || line.starts_with("extern") {
            closers = ";";
        }
    }
    found
}

#[test]
fn a_changed_function_constant_or_struct_is_noticed() {
    let header = generated();
    for (old, new) in [("uint32_t width", "uint64_t width"), (" = 1,", " = 99,"), ("float x;", "")]
    {
        assert!(!declarations(&header).is_subset(&declarations(&header.replacen(old, new, 1))));
    }
    let grown = header.replacen(" = 1,", " = 1,\n  CARDPRESS_NEW = 99,", 1);
    assert!(declarations(&header).is_subset(&declarations(&grown)));
}

#[test]
fn the_header_is_current() {
    let (path, header) = (Path::new(ROOT).join("include/cardpress.h"), generated());
    let released = declarations(&fs::read_to_string(&path).unwrap());
    let gone = Vec::from_iter(&released - &declarations(&header));
    assert!(gone.is_empty(), "released programs need these as they were: {gone:#?}");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == header,
        "cardpress.h is stale; run `UPDATE_HEADER=1 cargo test -p cardpress-ffi`"
    );
}

#[test]
fn each_csharp_import_has_the_arguments_of_its_function() {
    let header = generated();
    let code: String = header.lines().filter(|line| !line.starts_with("//")).collect();
    let imports = fs::read_to_string(Path::new(ROOT).join("unity/Runtime/Native.cs")).unwrap();
    let commas = |rest: &str| rest.split(';').next().unwrap().matches(',').count();
    let mut checked = 0;
    for import in imports.split(" cardpress_").skip(1) {
        let (name, arguments) = import.split_once('(').unwrap();
        let declared = code.split_once(&format!("cardpress_{name}("));
        assert_eq!(declared.map(|(_, rest)| commas(rest)), Some(commas(arguments)), "{name}");
        checked += 1;
    }
    assert_eq!(checked, imports.matches("[DllImport").count());
}
