//! Keeping a language's warnings few enough to read.

use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, arrange, count};

/// How many warnings of one kind a language gives before the rest are only counted.
const MAX_LISTED: usize = 20;

/// The warnings of one language, by kind. A language that is just begun has thousands.
#[derive(Default)]
pub(crate) struct Gaps {
    pub(crate) missing: Vec<Diagnostic>,
    pub(crate) stale: Vec<Diagnostic>,
    pub unstamped: Vec<Diagnostic>,
    pub drawing: Vec<Diagnostic>,
}

impl Gaps {
    pub fn report(self, game: &str, tag: &str, report: &mut Vec<Diagnostic>) {
        let list =
            format!("`cardpress export csv {game} --lang {tag} --out {tag}.csv` lists them all");
        let (errors, warnings): (Vec<_>, Vec<_>) =
            self.drawing.into_iter().partition(Diagnostic::is_error);
        let (tight, boxes): (Vec<_>, Vec<_>) =
            warnings.into_iter().partition(|found| found.message().contains("only fits"));
        report.extend(errors);
        let next = "mend those that are listed, and check again";
        for (mut found, what, hint) in [
            (self.missing, "missing translation", &*list),
            (self.stale, "stale translation", &*list),
            (self.unstamped, "unmarked translation", "run `cardpress fix`"),
            (tight, "overfull text", next),
            (boxes, "missing glyph", next),
        ] {
            arrange(&mut found);
            if found.len() > MAX_LISTED {
                let all = count(found.len(), what);
                report.push(
                    Diagnostic::warning(format!(
                        "`{tag}` has {all}, of which {MAX_LISTED} are listed"
                    ))
                    .with_hint(hint),
                );
            }
            report.extend(found.into_iter().take(MAX_LISTED).map(|found| found.in_language(tag)));
        }
    }
}
