//! The committed header and the C# imports follow the crate.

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

#[test]
fn the_header_is_current() {
    let (path, header) = (Path::new(ROOT).join("include/cardpress.h"), generated());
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
