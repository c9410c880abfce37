//! `cardpress fix`.

use crate::Stop;
use crate::build::{Arguments, check_game};
use crate::output::say;
use crate::terminal::Terminal;
use cardpress_source::diagnostic::count;

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    arguments.each_game(terminal, |compiler| {
        let files = compiler.fix()?;
        terminal.clear_progress();
        for fixed in files {
            let changes = [
                (fixed.ids, "new id"),
                (fixed.quotes, "quoted value"),
                (fixed.stamps, "marked translation"),
            ];
            let changes: Vec<_> =
                changes.iter().filter(|(n, _)| *n > 0).map(|&(n, what)| count(n, what)).collect();
            say(format!("fixed {}: {}", fixed.path, changes.join(", ")))?;
        }
        check_game(compiler, terminal)
    })
}
