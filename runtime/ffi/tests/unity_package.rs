//! Unity ignores a file of an installed package that has no `.meta` file beside it.

use std::collections::BTreeSet;
use std::path::Path;

#[test]
fn each_asset_has_a_meta_file_with_a_guid_of_its_own() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("unity");
    let (mut guids, mut metas) = (BTreeSet::new(), 0);
    for folder in ["", "Runtime", "Samples~/CardTexture"] {
        for entry in package.join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path().to_str().unwrap().to_owned();
            metas += usize::from(path.ends_with(".meta"));
            if path.ends_with(".meta") || path.ends_with('~') {
                continue;
            }
            let meta = std::fs::read_to_string(format!("{path}.meta"));
            let meta =
                meta.unwrap_or_else(|_| panic!("copy a .meta file for {path}, with a new guid"));
            let guid = meta.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap();
            assert!(guid.len() == 32 && guids.insert(guid.to_owned()), "{path}");
        }
    }
    assert_eq!(metas, guids.len(), "a .meta file has outlived its asset");
}
