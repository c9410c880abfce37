//! Standard error: diagnostics, notes and the progress bar.

use crate::Stop;
use cardpress_compiler::{Compiler, Diagnostic, Outcome, Severity};
use cardpress_source::diagnostic::count;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum MessageFormat {
    #[default]
    Human,
    Json,
}

pub struct Terminal {
    format: MessageFormat,
    pub deny_warnings: bool,
    /// It draws only on a terminal.
    bar: ProgressBar,
}

impl Terminal {
    pub fn new(format: MessageFormat, deny_warnings: bool) -> Self {
        let style = ProgressStyle::with_template("{msg:>14} [{bar:30}] {pos}/{len}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = if format == MessageFormat::Json {
            ProgressBar::hidden()
        } else {
            ProgressBar::no_length()
        };
        Self { format, deny_warnings, bar: bar.with_style(style) }
    }

    /// Gives a function that moves the bar to so many steps of a stage.
    pub fn progress(&self) -> impl Fn(&'static str, usize, usize) + Send + Sync + 'static {
        let bar = self.bar.clone();
        move |stage, done, total| {
            if done == 0 {
                bar.reset();
                bar.set_length(total as u64);
                bar.set_message(stage);
            }
            bar.set_position(done as u64);
        }
    }

    pub fn follow(&self, compiler: Compiler) -> Compiler {
        let show = self.progress();
        compiler.on_progress(move |progress| show(progress.stage, progress.done, progress.total))
    }

    pub fn clear_progress(&self) {
        self.bar.finish_and_clear();
    }

    fn print(&self, text: &str) {
        self.clear_progress();
        // With standard error closed there is nobody to tell.
        let _ = writeln!(anstream::stderr().lock(), "{text}");
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.print(&match self.format {
            MessageFormat::Human => diagnostic.to_colored() + "\n",
            MessageFormat::Json => diagnostic.to_json(),
        });
    }

    /// A line for people, which is left out of JSON.
    pub fn note(&self, text: &str) {
        if self.format == MessageFormat::Human {
            self.print(text);
        }
    }

    /// Shows warnings, and fails if there is one and they are denied.
    pub fn warn(&self, warnings: &[Diagnostic]) -> Result<(), Stop> {
        warnings.iter().for_each(|warning| self.show(warning));
        if self.deny_warnings && !warnings.is_empty() { Err(Stop::Reported) } else { Ok(()) }
    }

    /// Shows the warnings of work that is done, and prints its result even if they are denied.
    pub fn finish(
        &self,
        warnings: &[Diagnostic],
        print: impl FnOnce() -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.clear_progress();
        let verdict = self.warn(warnings);
        print().and(verdict)
    }

    /// Shows what a build found, and fails if that stopped it.
    pub fn report(&self, game: &str, outcome: &Outcome) -> Result<(), Stop> {
        self.clear_progress();
        let found = outcome.diagnostics();
        found.iter().for_each(|diagnostic| self.show(diagnostic));
        if outcome.succeeded() && (found.is_empty() || !self.deny_warnings) {
            return Ok(());
        }
        let errors = found.iter().filter(|found| found.severity() == Severity::Error).count();
        let mut summary = format!(
            "{game}: stopped by {} and {}",
            count(errors, "error"),
            count(found.len() - errors, "warning")
        );
        match found.iter().filter(|found| found.is_fixable()).count() {
            0 => {}
            fixable => summary += &format!("; `cardpress fix` mends {fixable}"),
        }
        self.note(&summary);
        Err(Stop::Reported)
    }
}
