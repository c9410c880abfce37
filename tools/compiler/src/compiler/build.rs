//! Writing a blob: the whole game, a patch, its data alone, or one for a smaller screen.

use super::{Compiler, Outcome, Scope, freshness};
use crate::bake::FONT_NOTICES;
use crate::emit::{self, BaseBuild, Contents};
use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{publish, real_path, refresh};
use std::path::{Path, PathBuf};

/// Choices for [`Compiler::build_with`].
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct BuildOptions {
    out: Option<PathBuf>,
    since: Option<PathBuf>,
    is_data_only: bool,
    max_width: Option<u32>,
    denies_warnings: bool,
}

impl BuildOptions {
    /// The whole game, at its layout's `max_width`, written to [`Compiler::blob_path`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes to this file instead.
    pub fn out(self, path: impl Into<PathBuf>) -> Self {
        Self { out: Some(path.into()), ..self }
    }

    /// Writes a patch: all the tables, and only the pixels that an earlier build lacks. That may be
    /// named by its blob, by the patch that makes it, or by its blob of data alone.
    pub fn since(self, old: impl Into<PathBuf>) -> Self {
        Self { since: Some(old.into()), ..self }
    }

    /// Leaves out every pixel, as a server can. The blob does all but draw.
    pub fn data_only(self, is_data_only: bool) -> Self {
        Self { is_data_only, ..self }
    }

    /// Bakes for cards of this many pixels across, in place of the layout's `max_width`.
    pub fn max_width(self, pixels: u32) -> Self {
        Self { max_width: Some(pixels.max(1)), ..self }
    }

    /// With this, a warning keeps the old file as an error does.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }
}

impl Compiler {
    /// As [`Self::build`], with choices.
    pub fn build_with(&mut self, options: &BuildOptions) -> Outcome {
        let path = options.out.clone().unwrap_or_else(|| self.blob_path());
        let base = || options.since.as_deref().map(|old| self.read_base(old, &path)).transpose();
        let base = match options.out.as_deref().map_or(Ok(()), check_out).and_then(|()| base()) {
            Ok(base) => base,
            Err(error) => return Outcome { diagnostics: vec![error], cards: 0, fingerprint: 0 },
        };
        let contents = Contents { base: base.as_ref(), has_pixels: !options.is_data_only };
        // Other commands take the usual blob to be the whole game, at its layout's own width.
        let is_usual = *options == BuildOptions::new().deny_warnings(options.denies_warnings);
        self.run(Scope { width: options.max_width, subset: None }, |compiler, compiled, outcome| {
            let width = compiled.max_width();
            if let Some(base) = base.as_ref().filter(|base| base.max_width != width) {
                outcome.diagnostics.push(other_width(base.max_width, width));
            }
            if options.denies_warnings && !outcome.diagnostics.is_empty() {
                return Ok(());
            }
            publish(&path, |file| emit::write(file, compiled, contents, &compiler.baker))
                .map_err(|error| Diagnostic::io("write", &path, &error))?;
            if is_usual {
                freshness::record(compiler.baker.cache.folder(), outcome.fingerprint, &path);
            }
            let notices = compiler.project.build_folder().join("font-licenses.txt");
            refresh(&notices, FONT_NOTICES)
                .map_err(|error| Diagnostic::io("write", notices, &error))
        })
    }

    /// Reads what a patch builds on. The patch will be written to `out`.
    fn read_base(&self, old: &Path, out: &Path) -> Result<BaseBuild, Diagnostic> {
        let unreadable = |error: Error| match &error {
            Error::Io { path, error, .. } => Diagnostic::io("open", path, error),
            _ => Diagnostic::error(format!("{}: {error}", old.display())),
        };
        let blob = Blob::open_alone(old).map_err(unreadable)?;
        if real_path(old).is_ok_and(|old| real_path(out).is_ok_and(|out| old == out)) {
            let message = format!("the patch would replace {}, which it builds on", old.display());
            return Err(Diagnostic::error(message).with_hint("write the patch to another file"));
        }
        if Blob::open(out).is_ok_and(|whole| whole.has_pixels()) {
            let message = format!("the patch would replace {}, a whole game", out.display());
            let hint = "write the patch to another file, as players' patches may rest on that one";
            return Err(Diagnostic::error(message).with_hint(hint));
        }
        if blob.schema.game != self.game {
            let message = format!("{} is {}, which is another game", old.display(), blob.build());
            let hint = format!("name an earlier build of `{}`", self.game);
            return Err(Diagnostic::error(message).with_hint(hint));
        }
        BaseBuild::of(&blob).map_err(unreadable)
    }
}

fn other_width(of_base: u32, of_patch: u32) -> Diagnostic {
    Diagnostic::warning(format!(
        "the base was baked for {of_base} pixels, and this patch for {of_patch}, \
         so it holds every picture again"
    ))
    .with_hint(format!("to keep it small, add `--max-width {of_base}`"))
}

/// A blob is written by renaming a new file over the old, which must not befall a folder or a device.
fn check_out(path: &Path) -> Result<(), Diagnostic> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let error = Diagnostic::error(format!("{} is not a plain file", path.display()));
        return Err(error.with_hint("name a file to write, such as `out/game.cards`"));
    }
    Ok(())
}
