//! The files under a folder, found the same way on every system.

use super::confine::{MAX_FILE_BYTES, confine, escape, read_all};
use super::system::real_path;
use crate::diagnostic::{Diagnostic, DiagnosticExt, suggest};
use crate::text::Source;
use cardpress_core::hash;
use std::collections::BTreeMap;
use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use unicode_normalization::UnicodeNormalization;

/// Far more than anyone files cards or pictures under.
const MAX_DEPTH: usize = 32;
/// Links to folders that hold such links multiply, so a few can stand for billions of files.
const MAX_FOLDER_LINKS: usize = 1000;

#[derive(Clone, Debug)]
pub struct File {
    /// From the project's folder, for messages.
    pub shown: String,
    /// Empty for a link that leads out of the project, so that nothing can read through it.
    pub path: PathBuf,
    /// A hash of its size and times.
    signature: u64,
    /// Bytes that are not saved yet, and are read in place of those on the disk.
    unsaved: Option<Arc<[u8]>>,
}

impl File {
    /// A hash of its name, size and times. While this stays, its content almost always does.
    pub fn identity(&self) -> u64 {
        hash(self.shown.as_bytes()).rotate_left(1) ^ self.signature
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        if let Some(bytes) = &self.unsaved {
            return Ok(bytes.to_vec());
        } else if self.path.as_os_str().is_empty() {
            return Err(escape());
        }
        read_all(std::fs::File::open(&self.path)?, MAX_FILE_BYTES)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.read().map_err(|error| Diagnostic::io("read", &self.shown, &error))
    }

    pub fn source(&self) -> Result<Arc<Source>, Diagnostic> {
        Source::decode(&self.shown, &self.path, self.bytes()?)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.shown.rsplit_once('.').map_or("", |(_, extension)| extension);
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }
}

/// Why a name finds no file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lookup {
    Outside,
    Absent,
}

#[derive(Debug, Default)]
pub struct Folder {
    /// From the project's folder.
    pub shown: String,
    /// By their paths from this folder, with `/` and in NFC. Scratch files are left out.
    pub files: BTreeMap<String, File>,
    lower_case: OnceLock<BTreeMap<String, String>>,
}

impl Folder {
    /// A folder that does not exist is empty.
    pub fn list(root: &Path, shown: String, report: &mut Vec<Diagnostic>) -> Self {
        let mut folder = Self { shown, ..Self::default() };
        let real_root = real_path(root).unwrap_or_else(|_| root.into());
        let mut links = 0;
        let mut pending = vec![(root.join(&folder.shown), String::new(), Vec::new())];
        while let Some((path, prefix, mut above)) = pending.pop() {
            let shown = format!("{}/{prefix}", folder.shown);
            links += usize::from(path.is_symlink());
            if links > MAX_FOLDER_LINKS {
                let why = format!("it has over the limit of {MAX_FOLDER_LINKS} links to folders");
                report.push(Diagnostic::io("read", &folder.shown, &io::Error::other(why)));
                break;
            }
            let entries = confine(root, &path).and_then(|real| {
                if above.contains(&real) {
                    return Ok(Vec::new());
                } else if above.len() > MAX_DEPTH {
                    let why = format!("its folders are nested more than {MAX_DEPTH} deep");
                    return Err(io::Error::other(why));
                }
                above.push(real);
                path.read_dir()?.collect()
            });
            let entries = entries.unwrap_or_else(|error| {
                if error.kind() != io::ErrorKind::NotFound {
                    report.push(Diagnostic::io("read", &shown, &error));
                }
                Vec::new()
            });
            for entry in entries {
                let own = normal(&entry.file_name().to_string_lossy());
                let (path, name) = (entry.path(), format!("{prefix}{own}"));
                let linked = entry.file_type().is_ok_and(|kind| kind.is_symlink());
                let metadata = if linked { path.metadata() } else { entry.metadata() };
                match metadata {
                    _ if is_scratch(&own) => {}
                    Ok(metadata) if metadata.is_dir() => {
                        pending.push((path, name + "/", above.clone()));
                    }
                    Ok(metadata) if !metadata.is_file() => {}
                    // It went away after the listing, as files do while an editor saves.
                    Err(_) if !linked => {}
                    _ => {
                        let outside = |real: PathBuf| !real.starts_with(&real_root);
                        let escapes = linked && real_path(&path).is_ok_and(outside);
                        let signature = metadata.as_ref().map_or(0, signature);
                        let shown = format!("{shown}{own}");
                        let path = if escapes { PathBuf::new() } else { path };
                        folder.files.insert(name, File { shown, path, signature, unsaved: None });
                    }
                }
            }
        }
        folder
    }

    /// Has the file with a name hold some bytes, whether or not it exists. Nothing is written.
    pub fn lay_over(&mut self, name: &str, bytes: &[u8]) {
        let (shown, signature) = (format!("{}/{name}", self.shown), hash(bytes));
        let path = self.files.get(name).map(|old| old.path.clone()).unwrap_or_default();
        self.files
            .insert(name.into(), File { shown, path, signature, unsaved: Some(bytes.into()) });
        self.lower_case = OnceLock::new();
    }

    /// The file that a typed name means in the sub-folder `within`, which is empty or ends in
    /// `/`, and its true name there. Case and the kind of slash do not count.
    pub fn find(&self, within: &str, typed: &str) -> Result<(&str, &File), Lookup> {
        let name = format!("{within}{}", tidy(typed).ok_or(Lookup::Outside)?);
        let found = self.files.get_key_value(&name).or_else(|| {
            let lower_case = self.lower_case.get_or_init(|| {
                self.files.keys().rev().map(|name| (name.to_lowercase(), name.clone())).collect()
            });
            self.files.get_key_value(lower_case.get(&name.to_lowercase())?)
        });
        let (name, file) = found.ok_or(Lookup::Absent)?;
        Ok((name.get(within.len()..).unwrap_or(name), file))
    }

    /// The message and the hint for a name that [`Self::find`] refused.
    pub fn explain(&self, within: &str, typed: &str, why: Lookup) -> (String, String) {
        /// Comparing each missing name with every file is quadratic.
        const MAX_COMPARED: usize = 400;
        let folder = format!("{}/{within}", self.shown);
        if why == Lookup::Outside {
            let hint = format!("copy the file into {folder} and give its name from there");
            return (format!("`{typed}` is outside the project's folder {folder}"), hint);
        }
        let wanted = format!("{within}{}", tidy(typed).unwrap_or_default());
        let before = self.files.range::<String, _>(..&wanted).rev().take(MAX_COMPARED / 2);
        let near = before.chain(self.files.range::<String, _>(&wanted..).take(MAX_COMPARED / 2));
        let names = near.filter_map(|(name, _)| name.strip_prefix(within));
        let hint = suggest(typed.strip_prefix(within).unwrap_or(typed), names);
        let hint = if hint.ends_with('?') { hint } else { format!("put the file in {folder}") };
        (format!("there is no file `{typed}` in {folder}"), hint)
    }
}

/// Whether a name is hidden, or one that editors, browsers and file managers use for their own ends.
pub fn is_scratch(name: &str) -> bool {
    const ENDS: [&str; 12] = [
        "~",
        "#",
        "___",
        ".swp",
        ".swx",
        ".tmp",
        ".bak",
        ".orig",
        ".part",
        ".crdownload",
        "thumbs.db",
        "desktop.ini",
    ];
    let ends_with = |end: &&str| {
        name.as_bytes()[name.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes())
    };
    // Vim tests a folder by making this file in it.
    name.starts_with('.') || name.starts_with("~$") || name == "4913" || ENDS.iter().any(ends_with)
}

/// A relative path with `/` and no dots. `None` if it leaves its folder.
fn tidy(typed: &str) -> Option<String> {
    let drive = typed
        .split_once(':')
        .is_some_and(|(start, rest)| start.len() == 1 || rest.starts_with("//"));
    if typed.starts_with(['/', '\\']) || typed.starts_with("~/") || drive {
        return None;
    }
    let mut parts = Vec::new();
    for part in typed.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(normal(&parts.join("/")))
}

fn normal(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

fn signature(metadata: &Metadata) -> u64 {
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    hasher.hash_one((metadata.len(), metadata.modified().ok(), identity))
}
