//! Which of a game's files hold the cards of which sheet.

use crate::cards::{WrittenFile, line};
use crate::import::write::slug;
use cardpress_source::files::real_path;
use std::path::Path;

/// A file that a sheet's cards were written to has a comment that starts so, and names the sheet.
const COMMENT: &str = "# From the sheet: ";
const NO_NAME: &str = "imported";

/// Where the cards of one import come from.
#[derive(Default)]
pub(crate) struct Origin {
    /// What new files are named after.
    pub stem: String,
    /// The sheets and their tab, with no extension, as one sheet may be saved in several formats.
    sheet: Option<String>,
}

/// What a file is to the sheet that is being imported.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ownership {
    Own,
    /// It names another sheet.
    Other,
    Unknown,
}

impl Origin {
    /// For files that are not sheets.
    pub fn of_files(files: &[impl AsRef<Path>]) -> Self {
        let [file] = files else { return Self { stem: NO_NAME.into(), sheet: None } };
        let file = file.as_ref();
        let named = file.parent().filter(|_| file.ends_with("set")).unwrap_or(file);
        let stem = slug(&named.file_stem().unwrap_or_default().to_string_lossy(), NO_NAME);
        Self { stem, sheet: None }
    }

    /// A sheet is known by its path in the project at `root`. One outside has only its name, as its
    /// path is not the same for all who share the project.
    pub fn of_sheets(root: &Path, files: &[impl AsRef<Path>], tab: Option<&str>) -> Self {
        let root = real_path(root).unwrap_or_default();
        let name = |file: &Path| {
            let real = real_path(file).unwrap_or_default().with_extension("");
            let own = real.strip_prefix(&root).ok().or(real.file_name().map(Path::new));
            own.unwrap_or(&real).to_string_lossy().replace('\\', "/")
        };
        let mut names = Vec::from_iter(files.iter().map(|file| name(file.as_ref())));
        names.sort();
        names.extend(tab.map(|tab| format!("tab {}", tab.trim().to_lowercase())));
        let stem = tab.map_or_else(|| Self::of_files(files).stem, |tab| slug(tab, NO_NAME));
        Self { stem, sheet: Some(line(&names.join(", "))) }
    }

    /// The line that a new file gets at its top.
    pub fn comment(&self) -> String {
        self.sheet.as_ref().map(|sheet| format!("{COMMENT}{sheet}\n")).unwrap_or_default()
    }

    pub fn ownership(&self, file: &WrittenFile) -> Ownership {
        let source = &file.source;
        let mut top = source.text.lines().take_while(|line| line.starts_with('#'));
        let recorded = top.find_map(|line| line.strip_prefix(COMMENT)).map(str::trim);
        let is_named_after = source.file.file_stem().is_some_and(|stem| *stem == *self.stem);
        match recorded {
            _ if self.sheet.is_none() => Ownership::Unknown,
            Some(_) if recorded == self.sheet.as_deref() => Ownership::Own,
            Some(_) => Ownership::Other,
            None if is_named_after && self.stem != NO_NAME => Ownership::Own,
            None => Ownership::Unknown,
        }
    }
}
