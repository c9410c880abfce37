//! `cardpress export csv`.

use crate::Stop;
use crate::terminal::{Terminal, shown};
use cardpress_compiler::Diagnostic;
use cardpress_compiler::internal::{count, publish};
use std::io::Write;

pub fn run(arguments: &super::Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let super::Arguments { selection, out, .. } = arguments;
    let opened = selection.open(terminal)?;
    let Some((project, _)) = &opened.sources else {
        let error =
            Diagnostic::error("a sheet holds cards as they are written, and a blob does not");
        return Err(error.with_hint("name the game, in its project").into());
    };
    let ids: Vec<_> =
        arguments.cards(&opened.database, terminal)?.1.iter().map(|own| own.card.id()).collect();
    let mut seen = std::collections::BTreeSet::new();
    let ids = Vec::from_iter(ids.into_iter().filter(|id| seen.insert(*id)));
    let csv = cardpress_interchange::export_csv(project, &selection.game.to_string_lossy(), &ids)?;
    publish(out, |file| file.write_all(&csv)).map_err(|e| Diagnostic::io("write", out, &e))?;
    writeln!(std::io::stdout(), "wrote {} to {}", count(ids.len(), "card"), shown(out))?;
    Ok(())
}
