//! Finding the pictures that a sheet names, and noticing those that were repainted.

use super::table::Row;
use crate::cards::{Card, CardValidator, Value};
use crate::import::Report;
use crate::import::pictures::file_stem;
use crate::import::write::Output;
use cardpress_runtime::FieldKind;
use cardpress_source::files::{is_scratch, read_within, real_path};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// A picture that is named without its folder is looked for this many folders below the sheet.
const MAX_DEPTH: usize = 2;
/// A sheet may lie in a home folder, so the search stops after this many files.
const MAX_LISTED: usize = 20_000;
const PROJECT_FOLDERS: [&str; 3] = ["assets-src", "cards-src", "build"];

/// The hash that each picture beside a sheet had when the project last took it.
type Hashes = BTreeMap<String, u64>;

pub(super) struct Pictures {
    root: PathBuf,
    record_file: PathBuf,
    recorded: Hashes,
    taken: Hashes,
    /// The files below each sheet's folder, by their names in lower case.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
    repainted: BTreeMap<PathBuf, Vec<u8>>,
}

/// A picture beside a sheet.
struct Original {
    /// This is from the project's folder if it lies in there, so that a project can move.
    path: String,
    bytes: Vec<u8>,
}

impl Pictures {
    pub fn new(root: &Path, game: &str) -> Self {
        let record_file = root.join(format!("build/imported/{game}.json"));
        let record = read_within(root, &record_file).unwrap_or_default();
        let recorded: Hashes = serde_json::from_slice(&record).unwrap_or_default();
        let (listings, repainted) = Default::default();
        let root = real_path(root).unwrap_or_default();
        Self { root, record_file, taken: recorded.clone(), recorded, listings, repainted }
    }

    /// The pictures that a card names, which lie beside its sheet and not yet in the art folder. The
    /// card is given the project's names for the rest.
    pub fn gather(
        &mut self,
        card: &mut Card,
        old: Option<&Card>,
        row: &Row<'_>,
        validator: &CardValidator,
        report: &mut Report,
    ) -> Vec<(String, Vec<u8>)> {
        let (mut found, card_name) = (Vec::new(), card.name());
        for (index, face) in card.faces.iter_mut().enumerate() {
            let old = old.and_then(|old| old.faces.get(index));
            found.extend(self.gather(face, old, row, validator, report));
        }
        let is_art = |field: &str| validator.kind(field) == Some(FieldKind::Art);
        for (field, value) in card.fields.iter_mut().filter(|(field, _)| is_art(field)) {
            let names = match value {
                Some(Value::Text(name)) => std::slice::from_mut(name),
                Some(Value::List(names)) => names,
                _ => continue,
            };
            let old_names = match old.and_then(|old| old.get(field)) {
                Some(Value::Text(name)) => std::slice::from_ref(name),
                Some(Value::List(names)) => names,
                _ => &[],
            };
            for (index, name) in names.iter_mut().enumerate() {
                let typed = name.replace('\\', "/");
                let file = typed.rsplit('/').next().unwrap_or_default();
                let is_in_project = validator.art(name).is_some();
                let Some(original) = self.find(row.folder, &typed, is_in_project) else {
                    if !is_in_project && validator.art(file).is_some() {
                        *name = file.into();
                    }
                    continue;
                };
                let copy = old_names
                    .get(index)
                    .and_then(|old_name| Some((old_name, validator.art(old_name)?)));
                match copy.map(|(own, path)| (own, self.compare(&original, &typed, own, path))) {
                    Some((own, standing @ (Standing::Current | Standing::Conflict))) => {
                        if standing == Standing::Conflict {
                            let remark = "the picture beside the sheet and the project's copy differ, and the copy is kept";
                            let hint = "the copy may have been edited: delete it from art/ to take the sheet's";
                            report.advise(&card_name, &row.location, remark, hint);
                        }
                        name.clone_from(own);
                    }
                    _ => {
                        self.taken.insert(original.path, xxh3_64(&original.bytes));
                        let is_copied =
                            |copy: PathBuf| crate::import::pictures::holds(&copy, &original.bytes);
                        if !validator.art(name).is_some_and(is_copied) {
                            found.push((name.clone(), original.bytes));
                        }
                    }
                }
            }
        }
        found
    }

    /// Compares an original with the picture that its card has now, and plans to update a copy.
    fn compare(&mut self, original: &Original, typed: &str, name: &str, copy: PathBuf) -> Standing {
        let hash = xxh3_64(&original.bytes);
        let copy_hash = xxh3_64(&std::fs::read(&copy).unwrap_or_default());
        let recorded = self.recorded.get(&original.path).copied();
        if copy_hash != hash {
            let is_of_another = recorded.is_none()
                && self.recorded.values().any(|recorded_hash| *recorded_hash == copy_hash);
            let (stem, wanted) = (file_stem(name), file_stem(typed));
            let is_number =
                |rest: &str| rest.strip_prefix('-').is_some_and(|n| n.parse::<u32>().is_ok());
            let is_named_after =
                stem.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || is_number(rest));
            match recorded {
                Some(own)
                    if own == copy_hash
                        && CardValidator::picture_extension(&original.bytes).is_some() =>
                {
                    self.repainted.insert(copy, original.bytes.clone());
                }
                _ if !is_named_after || is_of_another => return Standing::Another,
                // Only the project's copy has changed.
                Some(own) if own == hash => return Standing::Current,
                _ => return Standing::Conflict,
            }
        }
        self.taken.insert(original.path.clone(), hash);
        Standing::Current
    }

    /// A name that the art folder has is not searched for in the folders below the sheet, unless an
    /// import took it from there.
    fn find(&mut self, folder: &Path, typed: &str, is_in_project: bool) -> Option<Original> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let read = |path: &Path| {
            let bytes = read_within(folder, path).ok()?;
            let real = real_path(path).ok()?;
            let path = real.strip_prefix(&self.root).unwrap_or(&real).to_string_lossy().into();
            Some(Original { path, bytes })
        };
        read(&folder.join(typed)).or_else(|| {
            let listing = self.listings.entry(folder.into()).or_insert_with(|| list(folder));
            let original = read(listing.get(&typed.to_lowercase())?)?;
            (!is_in_project || self.recorded.contains_key(&original.path)).then_some(original)
        })
    }

    /// The repainted copies, and the record for the next import.
    pub fn outputs(self, report: &mut Report) -> Vec<Output> {
        for path in self.repainted.keys() {
            report.wrote(&format!(
                "the repainted `{}`",
                path.file_name().unwrap_or_default().display()
            ));
        }
        let record = serde_json::to_vec(&self.taken).ok().filter(|_| self.taken != self.recorded);
        self.repainted.into_iter().chain(record.map(|bytes| (self.record_file, bytes))).collect()
    }
}

/// What a card's picture is to the original that its row names.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is the original's copy, and needs nothing more.
    Current,
    /// It is the original's copy, and either may be the newer work.
    Conflict,
    /// It is a different picture.
    Another,
}

/// Of files with one name, the nearest is kept.
fn list(folder: &Path) -> HashMap<String, PathBuf> {
    let (mut files, mut folders) = (HashMap::new(), vec![folder.to_owned()]);
    for _ in 0..=MAX_DEPTH {
        let entries =
            folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let mut paths = Vec::from_iter(entries.take(MAX_LISTED).map(|entry| entry.path()));
        paths.sort();
        folders.clear();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            match path.is_dir() {
                _ if is_scratch(&name) => {}
                true if PROJECT_FOLDERS.contains(&&*name) => {}
                true => folders.push(path),
                false => drop(files.entry(name).or_insert(path)),
            }
        }
    }
    files
}
